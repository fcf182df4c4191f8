// TODO: import Lecturer from './provided/index', and give each class its real parent after `extends`.

/** Keeps your editor from showing errors in the tests until then. Delete it when nothing uses it. */
const NoParentYet = class {} as new (
  name: string,
) => {
  lecture(text: string): void;
  profess(text: string): void;
};

/** Question 3. */
export class Professor extends NoParentYet {
  profess(_statement: string): void {
    throw new Error('TODO: write Professor.profess');
  }
}

/** Question 4. */
export class Dean extends NoParentYet {
  say(_utterance: string): void {
    throw new Error('TODO: write Dean.say');
  }
}
