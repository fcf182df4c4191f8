import type { Lake, Placement, Thing } from './types';

/** From north to south. */
export const LAKES: Lake[] = ['okanagan', 'skaha', 'vaseux'];
export const SHORE_COUNT = 8;
export const NORTH = 0;
export const SOUTH = 4;

/** A list of lakes, each a list of what is on its shores. */
export type Board = Thing[][];

export interface Place {
  lake: Lake;
  shore: number;
}

export function defaultBoard(): Board {
  return [
    ['nothing', 'nothing', 'camera', 'nothing', 'canal', 'nothing', 'searchlight', 'nothing'],
    ['canal', 'camera', 'juvenile', 'camera', 'canal', 'nothing', 'juvenile', 'nothing'],
    ['canal', 'nothing', 'juvenile', 'nothing', 'nothing', 'camera', 'nothing', 'camera'],
  ];
}

export function boardWith(placements: Placement[]): Board {
  const board: Board = LAKES.map(() => new Array(SHORE_COUNT).fill('nothing'));
  for (const placement of placements) put(board, placement, placement.thing);
  return board;
}

export function look(board: Board, { lake, shore }: Place): Thing {
  return board[LAKES.indexOf(lake)]?.[shore] ?? 'nothing';
}

export function put(board: Board, { lake, shore }: Place, thing: Thing): void {
  const shores = board[LAKES.indexOf(lake)];
  if (shores) shores[shore] = thing;
}

export function emptyPlaces(board: Board, lake: Lake): Place[] {
  const places = Array.from({ length: SHORE_COUNT }, (_, shore) => ({ lake, shore }));
  return places.filter((place) => look(board, place) === 'nothing');
}
