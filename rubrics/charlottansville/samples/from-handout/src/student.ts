import { Person } from './provided/index';

export class Student extends Person {
  #dressed = true;

  isDressed(): boolean {
    return this.#dressed;
  }

  getUndressed(): void {
    const wasDressed = this.#dressed;
    this.#dressed = false;
    this.say(wasDressed ? 'What a bracing breeze!' : 'There is nothing left to take off.');
  }

  getDressed(): void {
    if (this.#dressed) return;
    this.#dressed = true;
    this.say('I feel much better now.');
  }
}
