// What can be told of a student's code before it is built. It may be broken, so patterns stand in for a parser.
import { isMarkup, isSource } from './files.ts';

/** At worst this finds a file that nothing loads. */
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]{0,200}['"`](\.\.?(?:\/[^'"`\n]{0,300})?)['"`]/g;
const LINKED_FILE = /\b(?:src|href)\s{0,9}=\s{0,9}['"]?([^'":<>/][^'":<>]{0,300}?\.(?:m?js|css))\b/gi;
const MOST_IMPORTS_IN_A_FILE = 200;
const EXPORTED_NAME =
  /^export\s+(?:default\s+)?(?:(?:async|abstract)\s+)?(?:function\*?|class|const|let|var|enum)\s+([\w$]+)/gm;
const DECLARED_NAME = /\b(?:function\*?|class|const|let|var|enum)\s+([\w$]+)/g;
/** Only comments that start a line, which no ordinary string is mistaken for. */
const COMMENT = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S])))/gm;
const NAMES_FILE_SYSTEM = /['"`](?:node:)?fs(?:\/promises)?['"`]/;

export function importsOf(path: string, text: string): string[] {
  const linked = (): string[] =>
    captures(text, LINKED_FILE).map((link) => (link.startsWith('.') ? link : `./${link}`));
  const found = isSource(path) ? captures(text, RELATIVE_IMPORT) : isMarkup(path) ? linked() : [];
  return [...new Set(found)].slice(0, MOST_IMPORTS_IN_A_FILE);
}

export function exportedNames(text: string): string[] {
  return captures(text, EXPORTED_NAME);
}

export function declaredNames(text: string): string[] {
  return captures(text, DECLARED_NAME);
}

export function withoutComments(text: string): string {
  return text.replace(COMMENT, '');
}

export function mayReadFiles(text: string, packages: readonly string[]): boolean {
  return NAMES_FILE_SYSTEM.test(text) || packages.some((name) => text.includes(name));
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, captured = '']) => captured);
}
