import { PoliceOfficer } from './police';
import { type Ask, type Person, setupCville, type World } from './provided/index';
import { Student } from './student';

/** Plays as Alyssa, in a town with one other student and one police officer. */
export function playGameAsAPH(
  ask: Ask,
  random?: () => number,
  extension?: (world: World, player: Person) => void,
): void {
  const cville = setupCville(random);
  const alyssa = new Student('Alyssa P. Hacker');
  const ben = new Student('Ben Bitdiddle');
  ben.setRestlessness(0.2);
  cville.installThing(alyssa, 'The Green');
  cville.installThing(ben, 'Cdrs Hill');
  cville.installThing(new PoliceOfficer('Officer Krumpke', cville.getPlace('Jail')), 'Bart Statue');
  cville.addCommand('get undressed', () => alyssa.getUndressed());
  cville.addCommand('get dressed', () => alyssa.getDressed());
  extension?.(cville, alyssa);
  cville.playInteractively(alyssa, ask);
}
