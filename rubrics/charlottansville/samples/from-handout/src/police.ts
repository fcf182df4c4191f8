import { Person, type PhysicalObject, type Place } from './provided/index';
import { Student } from './student';

function isStreaker(thing: PhysicalObject): thing is Student {
  return thing instanceof Student && !thing.isDressed();
}

export class PoliceOfficer extends Person {
  protected readonly jail: Place;

  constructor(name: string, jail: Place) {
    super(name);
    this.jail = jail;
    this.setRestlessness(0.5);
  }

  arrest(suspect: Person): void {
    if (suspect.location === null || suspect.location !== this.location) {
      this.say(`I see no sign of ${suspect.name}.`);
      return;
    }
    this.say(`Hold it, ${suspect.name}. You are coming with me. Anything you say may be logged.`);
    suspect.move(this.jail);
  }

  override tick(): void {
    const streakers = this.location?.getThings().filter(isStreaker) ?? [];
    for (const streaker of streakers) this.arrest(streaker);
    if (streakers.length === 0) super.tick();
  }
}
