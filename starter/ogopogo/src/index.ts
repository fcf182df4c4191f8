// Your game goes here. README.md has the rules, and types.ts describes Setup and Game.
import type { Ask, Game, Lake, Setup, Status } from './types';

/** Makes a game that is ready for its first command. */
export function newGame(setup: Setup = {}): Game {
  // TODO: make variables here for the board, the position, the inventory and the status.
  // The six functions below can all read them and change them.

  return {
    command(text: string) {
      throw new Error('TODO: write command');
    },
    lake() {
      throw new Error('TODO: write lake');
    },
    shore() {
      throw new Error('TODO: write shore');
    },
    inventory() {
      throw new Error('TODO: write inventory');
    },
    thingAt(lake: Lake, shore: number) {
      throw new Error('TODO: write thingAt');
    },
    status() {
      throw new Error('TODO: write status');
    },
  };
}

/** Plays one whole game, asking for commands until it ends or the input runs out. */
export function play(ask: Ask, setup: Setup = {}): Status {
  throw new Error('TODO: write play');
}
