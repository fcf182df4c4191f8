import { Person, type Place } from './provided/index';
import { Student } from './student';

export class PoliceOfficer extends Person {
  protected readonly jail: Place;

  constructor(name: string, jail: Place) {
    super(name);
    this.jail = jail;
    this.setRestlessness(0.5);
  }

  arrest(suspect: Person): void {
    if (suspect.location !== this.location) {
      this.say(`${suspect.name} is not here`);
      return;
    }
    this.say(`${suspect.name}, you are under arrest!`);
    this.say('You have the right to remain silent, call methods, and mutate instance variables.');
    suspect.move(this.jail);
  }

  override tick(): void {
    const streakers = streakersAt(this.location);
    for (const streaker of streakers) this.arrest(streaker);
    if (streakers.length === 0) {
      this.say('No one to arrest.  Must find donuts.');
      super.tick();
    }
  }
}

export function streakersAt(place: Place | null): Student[] {
  const students = (place?.getThings() ?? []).filter((thing) => thing instanceof Student);
  return students.filter((student) => !student.isDressed());
}
