// A page runs the student's scripts as they were written, and not as compiled modules.

import { type Program, SUBMISSION_ROOT } from '../../../../model/program.ts';
import { withScripts } from '../../../../protocol/page/operations.ts';
import { realImmediate } from '../../../../protocol/timers.ts';
import { resolveModule } from '../../resolve.ts';
import { realBuiltin } from '../guards/builtins.ts';

/** Puts the scripts back into text that a suite made from them. */
export function reviveScripts(program: Program, text: string): string {
  return withScripts(text, (path) => textAt(program, path)?.replace(/<(?=\/script)/gi, '<\\') ?? '');
}

/** All the file system that a DOM library needs: it loads what the page links to. */
export function pageFiles(program: Program): object {
  const read = async (given: string | URL): Promise<Buffer> => {
    // A real disk takes a turn.
    await new Promise(realImmediate);
    const path = decodeURI(given instanceof URL ? given.pathname : given).slice(SUBMISSION_ROOT.length);
    const text = textAt(program, path);
    if (text === undefined) throw Object.assign(new Error(`${path} was not handed in.`), { code: 'ENOENT' });
    return Buffer.from(text);
  };
  async function* chunks(path: string): AsyncGenerator<Buffer> {
    yield await read(path);
  }
  return {
    createReadStream: (path: string) => realBuiltin('node:stream').Readable.from(chunks(path)),
    promises: { readFile: read },
  };
}

function textAt({ texts = {}, modules }: Program, given: string): string | undefined {
  const path = resolveModule(Object.keys(texts), '', `./${given}`);
  const module = path === undefined ? undefined : modules[path];
  if (path === undefined || !module) return path && texts[path]?.running;
  if ('syntaxError' in module) {
    const [message, file] = [module.syntaxError.message, path].map((text) => JSON.stringify(text));
    return `throw Object.assign(new SyntaxError(${message}), { uncompiledFile: ${file} });`;
  }
  return `${texts[path]?.running}\n//# sourceURL=file://${SUBMISSION_ROOT}${encodeURI(path)}\n`;
}
