import { Person, type Place } from './provided/index';

export class PoliceOfficer extends Person {
  protected readonly jail: Place;

  constructor(name: string, jail: Place) {
    super(name);
    this.jail = jail;
    this.setRestlessness(0.5);
  }

  /** Question 6. */
  arrest(_suspect: Person): void {
    throw new Error('TODO: write PoliceOfficer.arrest');
  }

  /** Question 7. */
  override tick(): void {
    throw new Error('TODO: write PoliceOfficer.tick');
  }
}
