// Makes the suite's patches here too, such as a spy on `fs.readFileSync`. See bridge/patches.ts.
import { callerFiles } from '../../../protocol/callers.ts';
import { findNamed, originals } from './names.ts';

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
    if (action !== 'restore')
      ofOwner.set(key, patch(owner, key, path, action === 'set' ? { value } : undefined));
  }
}

export function undoPatches(): void {
  for (const ofOwner of undoings.values()) for (const undo of ofOwner.values()) undo();
  undoings.clear();
}

function patch(owner: object, key: string, path: string | undefined, given?: { value: unknown }): () => void {
  const before = getOwnPropertyDescriptor(owner, key);
  let value = given?.value;
  const original: unknown = path && typeof value === 'function' && Reflect.get(owner, key);
  if (path && typeof original === 'function') {
    originals.set(path, original);
    value = forSubmissionOnly(value as Callable, original as Callable, owner);
  }
  const { enumerable = true, configurable = true } = before ?? {};
  if (given) defineProperty(owner, key, { value, enumerable, configurable, writable: true });
  else deleteProperty(owner, key);
  return () => {
    if (path) originals.delete(path);
    if (before) defineProperty(owner, key, before);
    else deleteProperty(owner, key);
  };
}

/** The guest's own code uses built-ins too, and a spy must not count that against the student. */
function forSubmissionOnly(replacement: Callable, original: Callable, owner: object): Callable {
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
