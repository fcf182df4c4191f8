export { applyMarks } from './apply.ts';
export { appendEntries, readEntries } from './entries.ts';
export type { Lateness, Marks } from './model.ts';
export { findPassage } from './passage.ts';
export { type ClassMarks, readMarks } from './read.ts';
export { renderMarksSheet } from './sheet.ts';
export { standing } from './standing.ts';
