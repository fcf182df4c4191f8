import { Person } from './provided/index';

/** Question 5. */
export class Student extends Person {
  // TODO: add a field that remembers whether this student is dressed.

  isDressed(): boolean {
    throw new Error('TODO: write Student.isDressed');
  }

  getUndressed(): void {
    throw new Error('TODO: write Student.getUndressed');
  }

  getDressed(): void {
    throw new Error('TODO: write Student.getDressed');
  }
}
