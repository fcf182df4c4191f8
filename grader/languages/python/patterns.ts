// What can be told of a student's code before it is built. It may be broken, so patterns stand in for a parser.
import { isSource } from './files.ts';

const IMPORT =
  /(?:^|[;:])[ \t]{0,200}(?:from[ \t]{1,9}([\p{ID_Continue}.]{1,200})[ \t]{1,9})?import\b[ \t]{0,9}(\([^()]{0,2000}|[^\n;#]{0,500})/gmu;
const DOTTED_NAME = /^\s*([\p{ID_Continue}.]+)/u;
const MOST_IMPORTS_IN_A_FILE = 200;
/** A name that starts with an underscore is its module's own affair. */
const TOP_LEVEL_NAME = /^(?:async[ \t]+)?(?:def|class)[ \t]+(?!_)(\p{ID_Continue}+)/gmu;
const DECLARED_NAME = /\b(?:def|class)[ \t]+(\p{ID_Continue}+)/gu;
/** Only comments that start a line, which no ordinary string is mistaken for. */
const COMMENT = /^[ \t]*#.*/gm;
const USES_FILES =
  /\b(?:open|pathlib|os|shutil|glob|fileinput|linecache|configparser|zipfile|sqlite3|shelve|importlib|pkgutil)\b/;
/** PEP 263: a comment on the first or second line. */
const CODING_LINE = /^(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)/;

/** In `from game import board`, either name may be a file. */
export function importsOf(path: string, text: string): string[] {
  if (!isSource(path)) return [];
  const found = [...text.replaceAll('\\\n', ' ').matchAll(IMPORT)].flatMap(([, from, list = '']) => {
    const parts = list.replace(/^\(|#.*/g, '').split(',');
    const names = parts.flatMap((part) => DOTTED_NAME.exec(part)?.[1] ?? []);
    if (from === undefined) return names;
    return [from, ...names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`))];
  });
  return [...new Set(found)].slice(0, MOST_IMPORTS_IN_A_FILE);
}

export function exportedNames(text: string): string[] {
  return Array.from(text.matchAll(TOP_LEVEL_NAME), ([, name = '']) => name);
}

export function declaredNames(text: string): string[] {
  return Array.from(text.matchAll(DECLARED_NAME), ([, name = '']) => name);
}

export function declaredEncoding(text: string): string | undefined {
  return CODING_LINE.exec(text.slice(0, 1000))?.[1];
}

export function withoutComments(text: string): string {
  return text.replace(COMMENT, '');
}

export function mayReadFiles(text: string): boolean {
  return USES_FILES.test(text);
}
