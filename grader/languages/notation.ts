// A worker's way to a language's notation. It loads nothing else of any language.
import { SUITE_NOTATION } from '../bridge/trace/notation.ts';
import type { Notation } from '../model/notation.ts';
import type { Program } from '../model/program.ts';

export async function notationOf(program: Program): Promise<Notation> {
  if (!program.interface) return SUITE_NOTATION;
  const { pythonNotation } = await import('./python/notation/notation.ts');
  return pythonNotation(program.interface, Object.keys(program.modules));
}
