import { compileFunction } from 'node:vm';
import { USE_STRICT } from '../../../model/program.ts';
import { type Compiled, type Problem, TOO_COMPLEX } from './compiled.ts';
import { sourcePosition } from './positions.ts';

/** Node starts a syntax error's stack with `file:line`, that line's text, and carets below it. */
const ARROW = /^module:(\d+)\n[^\n]*\n([ \t]*)/;

/**
 * Finds what esbuild lets through and V8 does not, such as a malformed regular expression. The code is
 * parsed here, and never run.
 */
export function v8Problem(compiled: Compiled): Problem | undefined {
  const code = compiled.isScript ? compiled.code.replace(USE_STRICT, '') : compiled.code;
  const body = compiled.format === 'async' ? `async () => {${code}}` : code;
  try {
    compileFunction(body, [], { filename: 'module' });
    return undefined;
  } catch (error) {
    const { name, message, stack = '' } = error as Error;
    if (name === 'RangeError') return { text: TOO_COMPLEX };
    if (name !== 'SyntaxError') throw error;
    const [, line, indent = ''] = ARROW.exec(stack) ?? [];
    return { text: message, at: sourcePosition(compiled, { line: Number(line), column: indent.length + 1 }) };
  }
}
