import { closes, opens, scan } from './tokens.ts';

const DEEPEST_BRACKETS = 1000;
const LONGEST_CHAIN = 10_000;

/** Lists, statements, sums and unions may be of any length: compilers do not recurse on them. */
const BREAKS_A_CHAIN = new Set([',', ';', '+', '|', '\n']);

/**
 * Where a file nests too deeply to be worth compiling, in brackets or in a chain such as `!!!!a`. This
 * spares the seconds and the memory in which esbuild would fail. What it misses, the supervisor stops.
 */
export function tooDeepAt(source: string): number | undefined {
  // Counting is far quicker than scanning, and clears nearly every file.
  if (source.length <= LONGEST_CHAIN && source.split(/[([{]/).length <= DEEPEST_BRACKETS) return undefined;
  let depth = 0;
  let chain = 0;
  for (const token of scan(source)) {
    depth = Math.max(0, depth + Number(opens(token)) - Number(closes(token)));
    chain = BREAKS_A_CHAIN.has(token.text) ? 0 : chain + 1;
    if (depth > DEEPEST_BRACKETS || chain > LONGEST_CHAIN) return token.offset;
  }
  return undefined;
}
