import { LAKES, look, NORTH, SHORE_COUNT, SOUTH } from './board';
import type { State } from './state';
import type { Direction } from './types';

export function paddle(state: State, direction: Direction): void {
  const here = look(state.board, state);
  if ((here === 'juvenile' || here === 'parent') && direction === state.arrivedBy) {
    console.log('The Ogopogo rises under your canoe and tips you into the lake. You lose.');
    state.status = 'lost';
    return;
  }
  const step = direction === 'right' ? 1 : -1;
  // Adding SHORE_COUNT keeps the sum from going below zero, where % would give -1.
  state.shore = (state.shore + step + SHORE_COUNT) % SHORE_COUNT;
  state.arrivedBy = direction;
}

export function portage(state: State): void {
  const goingNorth = state.shore === NORTH;
  const nextLake = LAKES[LAKES.indexOf(state.lake) + (goingNorth ? -1 : 1)];
  if (look(state.board, state) !== 'canal' || nextLake === undefined) {
    console.log('You cannot portage from here.');
    return;
  }
  console.log('You carry your canoe to the next lake.');
  state.lake = nextLake;
  state.shore = goingNorth ? SOUTH : NORTH;
}
