import type { FunctionPassage, PassageReader } from '../model/passage.ts';
import type { LanguageName } from '../model/rubric.ts';
import { LANGUAGES } from './index.ts';
import { built } from './javascript/authoring/disguises.ts';
import { functionsIn as inJavaScript, namesUsedIn } from './javascript/authoring/passages.ts';
import { pythonPassages } from './python/passages.ts';

const READERS: Record<LanguageName, PassageReader> = {
  javascript: {
    functionsIn: inJavaScript,
    namesUsedIn,
    built: (path, text, minify) => ({ path: 'built.js', text: built(path, text, minify) }),
    initialiser: 'constructor',
  },
  python: pythonPassages,
};

/** Undefined for a file that holds no code. */
export function readerFor(path: string): PassageReader | undefined {
  const language = Object.values(LANGUAGES).find(({ isCode }) => isCode(path));
  return language && READERS[language.name];
}

export function functionsIn(path: string, text: string): FunctionPassage[] {
  return readerFor(path)?.functionsIn(path, text) ?? [];
}
