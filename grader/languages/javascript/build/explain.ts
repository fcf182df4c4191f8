import type { BuildError } from '../../../model/program.ts';
import { findUnclosed, indentOf } from './brackets.ts';
import { type Position, type Problem, TOO_COMPLEX } from './compiled.ts';
import { lineAt, locationIn, positionAt } from './positions.ts';

const LONGEST_COMPILER_MESSAGE = 200;

interface Explanation {
  message: string;
  at?: Position;
}

/** The compiler's words, and the same thing said to a beginner. */
const REWORDINGS: [RegExp, string][] = [
  [/^Unterminated string literal$/, 'A string starts on this line, but its closing quote is missing.'],
  [/^Expected "\*\/" to terminate.*/, 'A comment starts with /* and is never closed with */.'],
  [/^Unterminated regular expression$/, 'A / starts a regular expression here that is never closed.'],
  [/^Unexpected "}"$/, 'This } was not expected. Look for one } too many, or an unfinished line above it.'],
  [/^Unexpected "else"$/, 'This else does not follow an if. Look for a stray ; or a missing } above it.'],
  [/^The symbol (".*") has already been declared$/, 'The name $1 is declared twice. Rename or remove one.'],
  [/^Multiple exports with the same name (".*")$/, 'The name $1 is exported twice. Rename or remove one.'],
  [/^The constant (".*") must be initialized$/, 'The constant $1 needs a value. Give it one, or use let.'],
  [/^Invalid assignment target$/, 'What is left of this = cannot be given a value. To compare, write ===.'],
  [/^"await" can only be used.*/, 'await works only in a function that is marked async.'],
  [/^Expected identifier but found (.*)$/, 'A name was expected here, not $1.'],
  [/^Expected (.*) but found (.*)$/, 'Expected $1 here, but found $2. Check this line and the one before.'],
  [/^Unexpected (".*")$/, '$1 was not expected here. Check this line and the one before.'],
];

/** Tells a file's first syntax error so that a beginner can mend it. */
export function explain(file: string, text: string, problem: Problem): BuildError {
  if (problem.text === TOO_COMPLEX) {
    return { message: TOO_COMPLEX, location: locationIn(file, text, problem.at ?? { line: 1 }) };
  }
  const { message, at } =
    mergeConflict(text) ??
    strangeCharacter(text, problem) ??
    unclosed(text, problem) ??
    reword(text, problem);
  return { message, location: locationIn(file, text, at ?? { line: 1 }) };
}

function mergeConflict(text: string): Explanation | undefined {
  const offset = text.search(/^(?:<{7}|={7}|>{7})(?: |$)/m);
  if (offset < 0 || !/^(?:<{7}|>{7})(?: |$)/m.test(text)) return undefined;
  return {
    message:
      'This file still has merge conflict markers from Git. Keep the version that you want, and delete ' +
      'the lines that start with <<<<<<<, ======= and >>>>>>>.',
    at: positionAt(text, offset),
  };
}

function strangeCharacter(text: string, { text: said, at }: Problem): Explanation | undefined {
  if (!at) return undefined;
  const line = lineAt(text, at.line);
  const character = line.charAt(at.column - 1);
  const quote = (said === 'Unterminated string literal' ? line : character).match(/[‘’“”„]/)?.[0];
  if (quote) {
    const message = `This line has a curly "smart quote" (${quote}). Type a straight quote (' or ") in its place.`;
    return { message, at };
  }
  if (/[–—−]/.test(character)) {
    return { message: `This line has a dash (${character}) where code needs a minus sign (-).`, at };
  }
  if (/\p{Cf}/u.test(character)) {
    return { message: 'This line has an invisible character. Delete the line and type it again.', at };
  }
  return undefined;
}

function unclosed(text: string, { text: said, at }: Problem): Explanation | undefined {
  if (!at || !/^(?:Unexpected|Expected (?!"\*\/"))/.test(said)) return undefined;
  const opener = findUnclosed(text);
  const endsEarly = said.includes('end of file');
  if (!opener) {
    if (!endsEarly) return undefined;
    const end = positionAt(text, Math.max(0, text.trimEnd().length - 1));
    return { message: 'The file ends in the middle of a statement.', at: end };
  }
  const opened = positionAt(text, opener.offset);
  const advice = `The ${opener.text} on line ${opened.line} is probably never closed: add its ${opener.closer}.`;
  if (endsEarly) return { message: `The end of the file came too soon. ${advice}`, at: opened };
  const isOutsideIt = at.line > opened.line && indentOf(lineAt(text, at.line)) <= opener.indent;
  return isOutsideIt ? { message: `${shorten(said)}. ${advice}`, at } : undefined;
}

function reword(text: string, { text: said, at, related }: Problem): Explanation {
  const short = shorten(said);
  const [pattern, plain] = REWORDINGS.find(([candidate]) => candidate.test(short)) ?? [/\.?$/, '.'];
  const message = short.replace(pattern, plain);
  if (said.includes('"*/"')) return { message, at: related ?? at };
  // Only a string in backticks can run on to the end of the file.
  if (
    said === 'Unterminated string literal' &&
    at &&
    !/['"]/.test(lineAt(text, at.line).slice(0, at.column))
  ) {
    return {
      message: 'A string starts with ` and is never closed.',
      at: positionAt(text, text.lastIndexOf('`')),
    };
  }
  return {
    message: related && related.line !== at?.line ? `${message} See also line ${related.line}.` : message,
    at,
  };
}

function shorten(said: string): string {
  return said.length > LONGEST_COMPILER_MESSAGE ? `${said.slice(0, LONGEST_COMPILER_MESSAGE)}…` : said;
}
