import { type Board, boardWith, defaultBoard, SOUTH } from './board';
import type { Direction, Item, Lake, Setup, Status } from './types';

/** Everything that one game remembers. */
export interface State {
  board: Board;
  lake: Lake;
  shore: number;
  inventory: Item[];
  arrivedBy: Direction | undefined;
  startled: number;
  random: (() => number) | undefined;
  status: Status;
}

export function startingState(setup: Setup): State {
  return {
    board: setup.placements ? boardWith(setup.placements) : defaultBoard(),
    lake: setup.lake ?? 'vaseux',
    shore: setup.shore ?? SOUTH,
    inventory: [...(setup.inventory ?? [])],
    arrivedBy: setup.arrivedBy,
    startled: setup.startled ?? 0,
    random: setup.random,
    status: 'ongoing',
  };
}
