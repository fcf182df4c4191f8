// TODO: import Lecturer from './provided/index', and give each class its real parent after `extends`.

// These keep your editor from showing errors in the tests until then. Delete both when nothing uses them.
type Speaker = { lecture(text: string): void; profess(text: string): void };
const NoParentYet = class {} as unknown as new (name: string) => Speaker;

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
