// The entry of `dist/parser.js`. Oxc and Vite parse in native code, where deep nesting overflows the stack
// and ends the process, so they get a process of their own. Source is read here, and never run.
import type { ParserOptions } from 'oxc-parser';
import { MEGABYTE } from '../../../support/sizes.ts';
import type { Mapped } from './compiled.ts';

const LARGEST_TREE = 32 * MEGABYTE;

export type ParserRequest =
  { kind: 'parse'; text: string; options: ParserOptions } | ({ kind: 'module-runner' } & Mapped);

process.on('message', async (request: ParserRequest) => {
  process.send?.(
    await (request.kind === 'parse' ? parse(request.text, request.options) : toModuleRunner(request)),
  );
});

/** The syntax tree as JSON, which is `null` if the tree is too large or too deep to send. */
async function parse(text: string, options: ParserOptions): Promise<string> {
  const { parseSync } = await import('oxc-parser');
  try {
    const { program, comments, errors } = parseSync('file', text, options);
    const json = JSON.stringify({ program, comments, errors: errors.map(() => 0) }, (_key, value) =>
      typeof value === 'bigint' ? null : value,
    );
    return json.length <= LARGEST_TREE ? json : 'null';
  } catch (error) {
    if (error instanceof RangeError) return 'null';
    throw error;
  }
}

async function toModuleRunner({ code, map }: Mapped): Promise<string> {
  const { moduleRunnerTransform } = await import('vite');
  const sources = ['module'];
  const result = await moduleRunnerTransform(code, { ...JSON.parse(map), sources }, 'module', '');
  const { mappings, names } = (result?.map ?? {}) as { mappings?: string; names?: string[] };
  return JSON.stringify({
    code: result?.code,
    map: JSON.stringify({ version: 3, sources, names, mappings }),
  });
}
