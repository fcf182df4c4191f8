import type { Person } from './person';
import type { Place } from './place';

/** Anything that has a name. Every person, place and thing is one. */
export class SimObject {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  isOwnable(): boolean {
    return false;
  }

  toString(): string {
    return `<simobject: ${this.name}>`;
  }
}

/** Something that can be in a place. */
export class PhysicalObject extends SimObject {
  #place: Place | null = null;

  /** Where it is, or null if it has not been installed. */
  get location(): Place | null {
    return this.#place;
  }

  /** Like `location`, for code that makes no sense until the object is installed. */
  here(): Place {
    if (!this.location) throw new Error(`${this.name} is nowhere. Install it in a place first.`);
    return this.location;
  }

  install(place: Place): void {
    console.log(`${this}: Installing at ${place}`);
    this.putIn(place);
  }

  /** Takes it out of its place. */
  uninstall(): void {
    this.putIn(null);
  }

  /** Called each time that the world's clock ticks. Most things do nothing. */
  tick(): void {}

  protected putIn(place: Place | null): void {
    this.#place?.removeThing(this);
    this.#place = place;
    place?.addThing(this);
  }
}

/** Something that can change places. */
export class MobileObject extends PhysicalObject {
  /** Goes straight to any place, near or far. */
  move(place: Place): void {
    this.putIn(place);
  }
}

/** Something that a person can carry. While carried, it is not among a place's things. */
export class OwnableObject extends MobileObject {
  #owner: Person | null = null;

  get owner(): Person | null {
    return this.#owner;
  }

  override get location(): Place | null {
    return this.#owner ? this.#owner.location : super.location;
  }

  override isOwnable(): boolean {
    return true;
  }

  /** For `Person.take` and `Person.lose`. Call those, which keep the person's list right too. */
  setOwner(owner: Person | null): void {
    this.putIn(owner ? null : this.location);
    this.#owner = owner;
  }
}
