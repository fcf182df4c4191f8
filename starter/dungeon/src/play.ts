import { myTheme } from './my-theme';
import type { Ask, Theme } from './types';

export function play(text: string, ask: Ask, theme: Theme = myTheme): number {
  throw new Error('TODO: write play');
}
