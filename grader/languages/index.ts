import type { Language } from '../model/language.ts';
import type { LanguageName, Rubric } from '../model/rubric.ts';
import { javascript } from './javascript/index.ts';
import { python } from './python/index.ts';

export const LANGUAGES: Record<LanguageName, Language> = { javascript, python };

/** The language of a rubric that names none. */
const DEFAULT_LANGUAGE: Language = javascript;

export function languageOf({ languageName }: Pick<Rubric, 'languageName'>): Language {
  return languageName ? LANGUAGES[languageName] : DEFAULT_LANGUAGE;
}

/** Whether a file holds code in any language, for callers that have no assignment at hand. */
export function isSourceFile(path: string): boolean {
  return languageOfFile(path).isSource(path);
}

/** A file that is no code counts as the default language's. */
export function languageOfFile(path: string): Language {
  return Object.values(LANGUAGES).find(({ isCode }) => isCode(path)) ?? DEFAULT_LANGUAGE;
}

/** Whether a file holds code in a form that cannot be graded, as a notebook does. */
export function isUngradableCode(path: string): boolean {
  return Object.values(LANGUAGES).some(({ whyNotSource }) => whyNotSource?.(path));
}
