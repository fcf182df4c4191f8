import { MobileObject, OwnableObject, type SimObject } from './objects';
import type { Place } from './place';

/** Someone who can talk, walk and carry things. */
export class Person extends MobileObject {
  #possessions: OwnableObject[] = [];
  #restlessness = 0;

  say(utterance: string): void {
    const where = this.location ? `At ${this.location.name}: ` : '';
    console.log(`${where}${this.name} says -- ${utterance}`);
  }

  haveFit(): void {
    this.say('Aaargh! Nothing ever goes my way!');
  }

  look(): void {
    const place = this.here();
    this.say(`I see ${namesOf(place.getThings().filter((thing) => thing !== this))}`);
    this.say(`I can go ${place.getExits().join(', ') || 'nothing'}`);
  }

  /** Walks through an exit, and tells whether there was one. */
  go(direction: string): boolean {
    const destination = this.here().neighborTowards(direction);
    if (destination) this.move(destination);
    else console.log(`You cannot go ${direction} from ${this.here()}`);
    return destination !== null;
  }

  /** Goes straight to any place, and greets whoever is there. */
  override move(place: Place): void {
    console.log(`${this.name} moves from ${this.here().name} to ${place.name}`);
    super.move(place);
    const others = place.getThings().filter((thing) => thing instanceof Person && thing !== this);
    this.say(others.length > 0 ? `Hi ${namesOf(others)}` : 'Its lonely here...');
  }

  /** Picks up an ownable thing that is lying here, and tells whether that worked. */
  take(thing: SimObject): boolean {
    if (!(thing instanceof OwnableObject) || !this.here().hasThing(thing)) {
      this.say(`I cannot take ${thing.name}`);
      return false;
    }
    thing.setOwner(this);
    this.#possessions.push(thing);
    this.say(`I take ${thing.name}`);
    return true;
  }

  /** Puts down a possession, and tells whether that worked. */
  lose(thing: OwnableObject): boolean {
    if (!this.#possessions.includes(thing)) {
      this.say(`I do not have ${thing.name}`);
      return false;
    }
    thing.setOwner(null);
    this.#possessions = this.#possessions.filter((other) => other !== thing);
    this.say(`I lose ${thing.name}`);
    return true;
  }

  /** A copy, so that changing the list does not change what the person carries. */
  getPossessions(): OwnableObject[] {
    return [...this.#possessions];
  }

  displayPossessions(): void {
    this.say(`I have ${namesOf(this.#possessions)}`);
  }

  /** Sets the chance of wandering off on each tick, from 0 (never) to 1 (always). */
  setRestlessness(chance: number): void {
    this.#restlessness = chance;
  }

  override tick(): void {
    const place = this.location;
    if (!place || this.#restlessness === 0 || place.random() >= this.#restlessness) return;
    const exits = place.getExits();
    const direction = exits[Math.floor(place.random() * exits.length)];
    if (direction !== undefined) this.go(direction);
  }
}

export class Lecturer extends Person {
  lecture(statement: string): void {
    this.say(`${statement} - you should be taking notes`);
  }
}

function namesOf(things: SimObject[]): string {
  return things.map((thing) => thing.name).join(', ') || 'nothing';
}
