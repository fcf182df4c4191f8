// What can be told of a student's code before it is built. It may be broken, so patterns stand in for a parser.
import { isSource } from './files.ts';

/** At worst this finds a file that nothing loads. */
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]{0,200}['"`](\.\.?(?:\/[^'"`\n]{0,300})?)['"`]/g;
const MOST_IMPORTS_IN_A_FILE = 200;
const EXPORTED_NAME =
  /^export\s+(?:default\s+)?(?:(?:async|abstract)\s+)?(?:function\*?|class|const|let|var|enum)\s+([\w$]+)/gm;
const DECLARED_NAME = /\b(?:function\*?|class|const|let|var|enum)\s+([\w$]+)/g;
/** Only comments that start a line, which no ordinary string is mistaken for. */
const COMMENT = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S])))/gm;
const NAMES_FILE_SYSTEM = /['"`](?:node:)?fs(?:\/promises)?['"`]/;

export function importsOf(path: string, text: string): string[] {
  return isSource(path) ? [...new Set(captures(text, RELATIVE_IMPORT))].slice(0, MOST_IMPORTS_IN_A_FILE) : [];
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
