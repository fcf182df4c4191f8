import { OwnableObject, Person, PhysicalObject, type World } from './provided/index';

class Acorn extends OwnableObject {}

/** Keeps one acorn in town: it drops another only when the last has been eaten. */
class Oak extends PhysicalObject {
  readonly #world: World;

  constructor(world: World) {
    super('old oak');
    this.#world = world;
  }

  override tick(): void {
    if (this.#world.getThings().some((thing) => thing instanceof Acorn)) return;
    this.#world.installThing(new Acorn('acorn'), this.here().name);
  }
}

function acornOf(person: Person): Acorn | undefined {
  return person.getPossessions().find((thing) => thing instanceof Acorn);
}

function carriesAcorn(thing: PhysicalObject): boolean {
  return thing instanceof Person && acornOf(thing) !== undefined;
}

/** Follows anyone next door who carries an acorn. */
class Squirrel extends Person {
  override say(utterance: string): void {
    super.say(`Chk chk! ${utterance}`);
  }

  override tick(): void {
    const place = this.here();
    if (place.getThings().some(carriesAcorn)) {
      this.say('Is that for me?');
      return;
    }
    const trail = place
      .getExits()
      .find((exit) => place.neighborTowards(exit)?.getThings().some(carriesAcorn));
    if (trail) this.go(trail);
  }
}

export function extend(world: World, _player: Person): void {
  const squirrel = new Squirrel('Nutkin');
  world.installThing(new Oak(world), 'The Green');
  world.installThing(squirrel, 'The Recursa');

  world.addCommand('take', (player, name) => {
    const thing = player
      .here()
      .getThings()
      .find((other) => other.name.toLowerCase() === name);
    if (thing) player.take(thing);
    else player.say('Take what?');
  });

  world.addCommand('feed', (player) => {
    const acorn = acornOf(player);
    if (!acorn || squirrel.location !== player.location) {
      player.say('I need an acorn and a squirrel for that.');
      return;
    }
    world.removeThing(acorn);
    squirrel.say('Delicious. Here is a tip: the secret passage starts at Sture G. Hall.');
  });
}
