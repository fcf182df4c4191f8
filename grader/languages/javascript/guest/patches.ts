// Makes the suite's patches here too, such as a spy on `fs.readFileSync`. See bridge/patches.ts.

import { callerFiles } from '../../../protocol/callers.ts';
import { findNamed, originals } from './names.ts';
import { riding } from './rider.ts';

type Callable = (...args: unknown[]) => unknown;

const { apply, construct, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
/** By owner and key, what takes the patch off again. */
const undoings = new Map<object, Map<string, () => void>>();

/** Takes four values for each change: the owner, the key, what to do, and the new value. */
export function applyPatches(changes: unknown[]): void {
  for (let index = 0; index < changes.length; index += 4) {
    const [name, key, action, value] = changes.slice(index, index + 4) as [
      string | object,
      string,
      string,
      unknown,
    ];
    const owner = typeof name === 'string' ? findNamed(name) : name;
    const ofOwner = undoings.get(owner) ?? new Map<string, () => void>();
    undoings.set(owner, ofOwner);
    ofOwner.get(key)?.();
    ofOwner.delete(key);
    const path = typeof name === 'string' ? `${name}.${key}` : undefined;
    const given = { set: { value, writable: true }, define: value as PropertyDescriptor }[action];
    if (action !== 'restore') ofOwner.set(key, patch(owner, key, path, given));
  }
}

export function undoPatches(): void {
  for (const ofOwner of undoings.values()) for (const undo of ofOwner.values()) undo();
  undoings.clear();
}

function patch(owner: object, key: string, path: string | undefined, given?: PropertyDescriptor): () => void {
  const before = getOwnPropertyDescriptor(owner, key);
  const isUsedHere = path !== undefined || riding.pages?.holds(owner);
  const original: unknown = isUsedHere && typeof given?.value === 'function' && Reflect.get(owner, key);
  if (given && typeof original === 'function') {
    if (path) originals.set(path, original);
    given.value = forSubmissionOnly(given.value, original as Callable, path ? owner : undefined);
  }
  const { enumerable = true, configurable = true } = before ?? {};
  if (given) defineProperty(owner, key, { ...given, enumerable, configurable });
  else deleteProperty(owner, key);
  return () => {
    if (path) originals.delete(path);
    if (before) defineProperty(owner, key, before);
    else deleteProperty(owner, key);
  };
}

/** The guest's own code uses built-ins too, and a spy must not count that against the student. */
function forSubmissionOnly(replacement: Callable, original: Callable, owner?: object): Callable {
  const made: Callable = new Proxy(replacement, {
    apply: function call(_, self, args) {
      if (isOwnCall(call)) return apply(original, self, args);
      // As `this`, a whole module would be copied to the host.
      return apply(replacement, self === owner && typeof owner === 'object' ? undefined : self, args);
    },
    construct: function make(_, args, target): object {
      const maker = isOwnCall(make) ? original : replacement;
      return construct(maker, args, target === made ? maker : target);
    },
  });
  return made;
}

function isOwnCall(trap: (...args: never[]) => unknown): boolean {
  const files = callerFiles(trap, 4);
  for (let index = 0; index < files.length; index++) if (files[index]) return files[index] === __filename;
  return false;
}
