// TODO: import Lecturer from './provided/index', and give each class its parent with `extends`.

/** Question 3. */
export class Professor {
  profess(_statement: string): void {
    throw new Error('TODO: write Professor.profess');
  }
}

/** Question 4. */
export class Dean {
  say(_utterance: string): void {
    throw new Error('TODO: write Dean.say');
  }
}
