import type { Theme } from './types';

// TODO: tell your own story. types.ts says what each line is for, and themes.ts has two examples.
export const myTheme: Theme = {
  welcome: '',
  prompt: '',
  prize: '',
  pit: '',
  monster: '',
  nearMonster: '',
  nearPit: '',
  allClear: '',
  wall: '',
  unknown: '',
  won: '',
  escaped: '',
  lost: '',
};
