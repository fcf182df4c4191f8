export { type ClassPage, classPage } from './class-page.ts';
export { PAIR_STYLE_SOURCE, type PairPage, pairPage } from './pair-page.ts';
export type { Party } from './parts.ts';
export { layOutPair } from './side-by-side.ts';
