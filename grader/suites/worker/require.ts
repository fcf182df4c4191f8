import Module, { createRequire } from 'node:module';
import { type AuthoredFile, authoredFinder, type FindAuthored } from '../authored-files.ts';

type Loadable = NodeJS.Module & { load(filename: string): void };

/** Gives a file's `module.exports`. `stillCached` lists the files that the suite has not asked to load afresh. */
export type RequireWork = (file: AuthoredFile, stillCached: string[]) => unknown;

const require = createRequire(import.meta.url);
const { cache } = require;

/**
 * Leads Node's `require` to the submission, whoever calls it. Returns the function that ends a run: it
 * forgets the suite's own modules, and any package that holds something of this student's.
 */
export function redirectRequire(find: FindAuthored, requireWork: RequireWork): () => void {
  const prototype = Module.prototype as Loadable;
  const { load } = prototype;
  const required = new Map<string, string>();
  const stale = new Set<string>();
  prototype.load = function (this: Loadable, filename) {
    const file = find(filename);
    if (!filename.includes('node_modules')) stale.add(filename);
    if (!file) return load.call(this, filename);
    required.delete(filename);
    const stillCached = [...required].flatMap(([name, path]) => (name in cache ? [path] : []));
    required.set(filename, file.path);
    Object.assign(this, { filename, exports: requireWork(file, stillCached), loaded: true });
    for (let holder: NodeJS.Module | null | undefined = this; holder; holder = holder.parent)
      stale.add(holder.filename);
  };
  return () => {
    for (const filename of stale) delete cache[filename];
    stale.clear();
    required.clear();
  };
}

/** In-process, the starter's files mean the reference's, which come first in the list and load as usual. */
export function requireReference(authored: AuthoredFile[]): () => void {
  const referenceOf = (file: AuthoredFile): AuthoredFile =>
    authored.find(({ path }) => path === file.path) ?? file;
  const stubs = authored.filter((file) => referenceOf(file).location !== file.location);
  return redirectRequire(authoredFinder(stubs), (file) => require(referenceOf(file).location));
}
