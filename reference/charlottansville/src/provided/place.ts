import { type PhysicalObject, SimObject } from './objects';

/** Somewhere to be. It knows its neighbours, and what is in it. */
export class Place extends SimObject {
  /** Gives a number from 0 up to 1. A world shares its own source with each place that it adds. */
  random: () => number = () => Math.random();
  readonly #neighbors = new Map<string, Place>();
  readonly #things: PhysicalObject[] = [];

  /** Adds an exit, in one direction only. */
  addNeighbor(direction: string, place: Place): void {
    this.#neighbors.set(direction, place);
  }

  getExits(): string[] {
    return [...this.#neighbors.keys()];
  }

  neighborTowards(direction: string): Place | null {
    return this.#neighbors.get(direction) ?? null;
  }

  /** A copy of the list of what is here, people included, in order of arrival. */
  getThings(): PhysicalObject[] {
    return [...this.#things];
  }

  hasThing(thing: PhysicalObject): boolean {
    return this.#things.includes(thing);
  }

  /** Changes only this place's list. To put a thing here, use its `install` or `move`. */
  addThing(thing: PhysicalObject): void {
    this.#things.push(thing);
  }

  removeThing(thing: PhysicalObject): void {
    if (!this.hasThing(thing)) throw new Error(`${thing.name} is not at ${this.name}.`);
    this.#things.splice(this.#things.indexOf(thing), 1);
  }

  override toString(): string {
    return `<place: ${this.name}>`;
  }
}
