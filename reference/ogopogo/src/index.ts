import { look } from './board';
import { grab, shoot } from './items';
import { describeShore, showHelp, showInventory } from './messages';
import { type State, startingState } from './state';
import { paddle, portage } from './travel';
import type { Ask, Game, Setup, Status } from './types';

export function newGame(setup: Setup = {}): Game {
  const state = startingState(setup);
  return {
    command: (text) => takeTurn(state, text),
    lake: () => state.lake,
    shore: () => state.shore,
    inventory: () => [...state.inventory],
    thingAt: (lake, shore) => look(state.board, { lake, shore }),
    status: () => state.status,
  };
}

export function play(ask: Ask, setup: Setup = {}): Status {
  const state = startingState(setup);
  console.log('Nobody has ever taken a clear picture of Ogopogo. Be the first! Type help for the commands.');
  describeShore(state);
  while (state.status === 'ongoing') {
    const line = ask('> ');
    if (line === null) break;
    takeTurn(state, line);
  }
  return state.status;
}

function takeTurn(state: State, text: string): void {
  if (state.status !== 'ongoing') return;
  obey(state, text.trim().toLowerCase());
  if (state.status === 'ongoing') describeShore(state);
}

function obey(state: State, command: string): void {
  if (command === 'left' || command === 'right') paddle(state, command);
  else if (command === 'portage') portage(state);
  else if (command === 'grab') grab(state);
  else if (command === 'shoot') shoot(state);
  else if (command === 'inventory') showInventory(state);
  else if (command === 'help') showHelp();
  else console.log(`"${command}" is not a command. Type help to see them all.`);
}
