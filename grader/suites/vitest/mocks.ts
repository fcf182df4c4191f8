// Finds the modules that a suite has replaced with `vi.mock`, so that the submission's own imports get them too.
import { mockKey } from '../../protocol/messages.ts';
import type { AuthoredFile } from '../authored-files.ts';
import { standInPath } from './plugin.ts';

interface Mocker {
  resolveMocks(): Promise<void>;
  getMockerRegistry(): { keys(): Iterable<string>; get(url: string): { id: string; raw: string } };
  findMockRedirect(path: string, external: string | null): string | null;
  resolveId(specifier: string, importer: string): Promise<{ url: string }>;
  moduleRunner: { import(url: string): Promise<object> };
}

const mocker = (): Mocker => Reflect.get(globalThis, '__vitest_mocker__');

/** The mocks' exports by key. A mock of a file in `loading` is waiting for that file, and is left out. */
export async function vitestMocks(loading: ReadonlySet<string>): Promise<Map<string, object>> {
  await mocker().resolveMocks();
  const registry = mocker().getMockerRegistry();
  const mocks = new Map<string, object>();
  for (const url of [...registry.keys()]) {
    const { id, raw } = registry.get(url);
    const path = standInPath(id);
    // A suite's own helper is nothing that the submission could import.
    if (path === undefined ? /^[./]/.test(raw) : loading.has(path)) continue;
    const exports = await mocker().moduleRunner.import(url);
    mocks.set(mockKey(path, raw), Object.defineProperty({ ...exports }, '__esModule', { value: true }));
  }
  return mocks;
}

/** An `import()` in a file that Node has loaded. Node's own would look for the reference, and know no mocks. */
export async function importThroughVitest(specifier: string, importer: string): Promise<object> {
  const { url } = await mocker().resolveId(`${specifier}`, importer);
  return mocker().moduleRunner.import(url);
}

/** Vitest looks for `__mocks__` beside a file and in its root, and here a file is a stand-in and has two roots. */
export function findMockFilesBeside(authored: readonly AuthoredFile[]): void {
  const prototype: Mocker = Object.getPrototypeOf(mocker());
  const { findMockRedirect } = prototype;
  const roots = new Set(authored.map(({ path, location }) => location.slice(0, -path.length)));
  prototype.findMockRedirect = function (id, external) {
    const path = standInPath(id);
    const beside = authored
      .filter((file) => file.path === path)
      .map(({ location }) => findMockRedirect.call(this, location, null));
    const inRoots =
      external && path === undefined
        ? [...roots].map((root) => findMockRedirect.call({ root }, id, external))
        : [];
    return [...beside, ...inRoots].find(Boolean) ?? findMockRedirect.call(this, id, external);
  };
}
