import type { Lake, Placement, Thing } from './types';

/** From north to south. */
export const LAKES: Lake[] = ['okanagan', 'skaha', 'vaseux'];
export const SHORE_NAMES = [
  'north',
  'northeast',
  'east',
  'southeast',
  'south',
  'southwest',
  'west',
  'northwest',
];
export const NORTH = 0;
export const SOUTH = 4;

/** Makes a fresh board: one list of shores for each lake, in the order of LAKES. */
export function makeBoard(placements?: Placement[]): Thing[][] {
  if (placements === undefined) {
    return [
      ['nothing', 'nothing', 'camera', 'nothing', 'canal', 'nothing', 'searchlight', 'nothing'],
      ['canal', 'camera', 'juvenile', 'camera', 'canal', 'nothing', 'juvenile', 'nothing'],
      ['canal', 'nothing', 'juvenile', 'nothing', 'nothing', 'camera', 'nothing', 'camera'],
    ];
  }
  const board = LAKES.map(() => SHORE_NAMES.map((): Thing => 'nothing'));
  for (const { lake, shore, thing } of placements) {
    board[LAKES.indexOf(lake)][shore] = thing;
  }
  return board;
}
