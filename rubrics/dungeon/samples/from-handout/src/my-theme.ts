import type { Theme } from './types';

export const myTheme: Theme = {
  welcome: 'You are a mouse in a bakery at midnight. Find the cheese scone and drag it home.',
  prompt: 'Scurry where (N, S, E or W)? ',
  prize: 'The scone! You sink your teeth in and pull.',
  pit: 'You slide into a vat of treacle.',
  monster: 'The cat was only pretending to sleep.',
  nearMonster: 'You hear purring.',
  nearPit: 'The tiles are getting sticky.',
  allClear: 'Only flour dust stirs.',
  wall: 'You bump your nose on the skirting board.',
  unknown: 'Your whiskers point only N, S, E and W.',
  won: 'The whole nest feasts until dawn.',
  escaped: 'You creep into bed hungry.',
  lost: 'Your family waits up in vain.',
};
