// What can be told of a student's code before it is built. It may be broken, so patterns stand in for a parser.

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]{1,200})[ \t]+)?import[ \t]+\(?([\w., \t]{0,500})/gm;
const MOST_IMPORTS_IN_A_FILE = 200;
const TOP_LEVEL_NAME = /^(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)/gm;
const DECLARED_NAME = /\b(?:def|class)[ \t]+(\w+)/g;
/** Only comments that start a line, which no ordinary string is mistaken for. */
const COMMENT = /^[ \t]*#.*/gm;
const USES_FILES = /\b(?:open|pathlib|os|shutil|glob|fileinput|sqlite3|shelve|importlib)\b/;

/** In `from game import board`, either name may be a file. */
export function importsOf(_path: string, text: string): string[] {
  const found = [...text.matchAll(IMPORT)].flatMap(([, from, list = '']) => {
    const names = list.split(',').flatMap((part) => part.trim().split(/\s/)[0] || []);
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

export function withoutComments(text: string): string {
  return text.replace(COMMENT, '');
}

export function mayReadFiles(text: string): boolean {
  return USES_FILES.test(text);
}
