import { Person } from './provided/index';

export class Student extends Person {
  #dressed = true;

  isDressed(): boolean {
    return this.#dressed;
  }

  getUndressed(): void {
    this.say(this.#dressed ? "Brr! It's cold!" : 'I have no more clothes left to remove.');
    this.#dressed = false;
  }

  getDressed(): void {
    this.#dressed = true;
    this.say('I feel much better now.');
  }
}
