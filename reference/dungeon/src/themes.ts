// Two ways to tell the story. This file is provided: changes to it are not graded.
import type { Theme } from './types';

const cave: Theme = {
  welcome: 'You light your lamp in the southwest corner of the cave. Find the gold and bring it back here.',
  prompt: 'Which way (N, S, E or W)? ',
  prize: 'Gold glitters at your feet. You fill your pockets.',
  pit: 'The floor is missing. It is a very long way down.',
  monster: 'The wumpus wakes up, and is glad that you came for dinner.',
  nearMonster: 'Something close by smells terrible.',
  nearPit: 'A cold draught tugs at your lamp.',
  allClear: 'The air is still.',
  wall: 'That way is solid rock.',
  unknown: 'Your compass shows only N, S, E and W.',
  won: 'You climb into the daylight, rich.',
  escaped: 'You climb into the daylight, poor but alive.',
  lost: 'The cave keeps you.',
};

const station: Theme = {
  welcome: 'You dock at the southwest corner of a dead space station. Fetch its data core and return.',
  prompt: 'Heading (N, S, E or W)? ',
  prize: 'The data core floats past. You clip it to your suit.',
  pit: 'This module has no hull. You drift away among the stars.',
  monster: 'The guard robot asks for a password that you do not have.',
  nearMonster: 'Metal feet clank behind a hatch.',
  nearPit: 'Air is hissing away somewhere near.',
  allClear: 'Your scanner shows green.',
  wall: 'There is no hatch on that side.',
  unknown: 'Your thrusters accept only N, S, E and W.',
  won: 'You undock with the core. Mission control cheers.',
  escaped: 'You undock without the core. Mission control sighs.',
  lost: 'Mission control has lost your signal.',
};

export const THEMES = { cave, station };
