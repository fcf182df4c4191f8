// What the pages and the desk both say. The desk's page imports this, so it uses nothing of Node's.
import type { Lead } from '../../model/leads.ts';
import type { Likeness, Lines } from '../../model/similarity.ts';
import { count } from '../../support/words.ts';

export const CAUTION =
  'A lead is a reason to read two works, and no finding. Work can be alike because the task leaves little choice, or because both follow a lecture or a book. Nothing here changes a mark.';
export const ABOUT_GROUPS =
  'So many share nearly the same solution that no pair within a group is a lead. It may be the natural answer, or come from a lecture or a public source.';
export const ABOUT_TOO_SHORT = 'These have too little code of their own for a likeness to mean anything.';
export const ABOUT_ODDITIES = 'Both have these, and hardly anyone else in the class does.';
export const NO_ODDITIES = 'Nothing: they share no rare comment, dead code, name or string.';
export const OUTSIDE = 'outside source';

export const ODDITIES: Record<Likeness['oddities'][number]['kind'], string> = {
  comment: 'Comment',
  'dead code': 'Dead code',
  name: 'Name',
  text: 'String',
};

/** The colours that passages take in turn. */
export const HUES = [210, 35, 140, 320, 265, 0];

export const scoreText = (score: number): string => score.toFixed(2);

export function linesText({ file, from, to }: Lines): string {
  return `${file}:${from}${to > from ? `–${to}` : ''}`;
}

export function dismissalText({ state, dismissal }: Partial<Lead>): string {
  if (!dismissal) return '';
  const said = `${dismissal.by} on ${dismissal.at.slice(0, 10)}: ${dismissal.note}`;
  return `${state === 'changed' ? 'Open again, because the work has changed since it was dismissed' : 'Dismissed'} by ${said}`;
}

export function bandOf(score: number, spread: number[]): number {
  return Math.min(spread.length - 1, Math.floor(score * spread.length));
}

export function bandText(band: number, spread: number[]): string {
  return `${scoreText(band / spread.length)} to ${scoreText((band + 1) / spread.length)}`;
}

/** From 0 to 1, on a logarithmic scale, so that one pair shows beside thousands. */
export function barHeights(spread: number[]): number[] {
  const tallest = Math.log1p(Math.max(1, ...spread));
  return spread.map((pairs) => Math.log1p(pairs) / tallest);
}

/** With a score, it also says where that stands. */
export function spreadText(spread: number[], score?: number): string {
  const sumFrom = (band: number) => spread.slice(band).reduce((sum, pairs) => sum + pairs, 0);
  const all = sumFrom(0);
  if (all === 0) return 'The class has no pairs to compare with.';
  const middle = spread.findLastIndex((_, band) => sumFrom(band) >= all / 2);
  const typical = `The class has ${count(all, 'pair')}, and the middle one scores ${bandText(middle, spread)}.`;
  if (score === undefined) return typical;
  const band = bandOf(score, spread);
  const above = sumFrom(band);
  return `This pair scores ${scoreText(score)}, on a scale from 0 to 1. ${typical} Of them, ${above} ${above === 1 ? 'scores' : 'score'} ${scoreText(band / spread.length)} or more.`;
}
