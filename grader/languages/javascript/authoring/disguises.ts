// The forms that a copy of some code may have taken.
import { transformSync } from 'esbuild';
import { syntaxOf } from '../files.ts';

const KEYWORD =
  /^(?:if|else|for|of|in|while|do|switch|case|break|continue|return|throw|try|catch|new|typeof|await|yield|function|this|true|false|null|\d.*)$/;

/** Tokens with every variable's name blanked, so that renamed or minified code looks the same. */
export function shapeOf(tokens: string[]): string[] {
  return tokens.map((token, index) =>
    /^[\p{L}_$]/u.test(token) && !KEYWORD.test(token) && tokens[index - 1] !== '.' ? '_' : token,
  );
}

/** Code as a build writes it: without types and, if `minify`, with a minifier's syntax. Empty if it is broken. */
export function built(path: string, text: string, minify: boolean): string {
  try {
    return transformSync(text, { loader: syntaxOf(path), minifySyntax: minify, logLevel: 'silent' }).code;
  } catch {
    return '';
  }
}
