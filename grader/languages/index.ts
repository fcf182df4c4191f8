import type { Language } from '../model/language.ts';
import { javascript } from './javascript/index.ts';

/** A rubric names no language, so every assignment is in this one. */
export const DEFAULT_LANGUAGE: Language = javascript;

/** Whether a file holds code in any language, for callers that have no assignment at hand. */
export function isSourceFile(path: string): boolean {
  return javascript.isSource(path);
}
