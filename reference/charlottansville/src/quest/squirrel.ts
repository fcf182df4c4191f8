import { Person, type World } from '../provided/index';
import { Dumpling } from './cook';

/** Runs from people, unless one of them smells of dumplings. */
export class Squirrel extends Person {
  override say(): void {
    console.log(`At ${this.here().name}: ${this.name} chitters.`);
  }

  override tick(): void {
    const place = this.here();
    const people = place.getThings().filter((thing) => thing instanceof Person);
    if (people.length === 1 || people.some(dumplingOf)) return;
    // It stays outdoors, since nothing comes back from the Lambda Dome.
    const exits = place.getExits().filter((exit) => exit !== 'enter');
    const exit = exits[Math.floor(place.random() * exits.length)];
    if (exit) this.go(exit);
  }

  beFedBy(feeder: Person, world: World): void {
    const dumpling = dumplingOf(feeder);
    if (feeder.location !== this.location) feeder.say('I see no squirrel to feed.');
    else if (!dumpling) feeder.say('I have nothing that a squirrel would eat.');
    else {
      world.removeThing(dumpling);
      for (const loot of this.getPossessions()) {
        console.log(`${this.name} drops the ${loot.name} to eat.`);
        this.lose(loot);
      }
    }
  }
}

function dumplingOf(person: Person): Dumpling | undefined {
  return person.getPossessions().find((thing) => thing instanceof Dumpling);
}
