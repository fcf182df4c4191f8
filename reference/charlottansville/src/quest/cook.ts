import { OwnableObject, Person, type World } from '../provided/index';

const MOST_DUMPLINGS = 3;

export class Dumpling extends OwnableObject {
  constructor() {
    super('dumpling');
  }
}

/** Keeps a dumpling on the counter, unless the town has plenty. */
export class Cook extends Person {
  readonly #world: World;

  constructor(name: string, world: World) {
    super(name);
    this.#world = world;
  }

  override say(utterance: string): void {
    console.log('A bell rings.');
    super.say(utterance);
  }

  override tick(): void {
    const counter = this.here();
    const dumplings = this.#world.getThings().filter((thing) => thing instanceof Dumpling);
    if (dumplings.length >= MOST_DUMPLINGS || dumplings.some((one) => counter.hasThing(one))) return;
    this.#world.installThing(new Dumpling(), counter.name);
    this.say('Order up!');
  }
}
