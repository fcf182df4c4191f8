export { applyMarks } from './apply.ts';
export type { Lateness, Marks } from './model.ts';
export { type ClassMarks, readMarks } from './read.ts';
export { renderMarksSheet } from './sheet.ts';
