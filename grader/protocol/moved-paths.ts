import fs from 'node:fs';

/** Rewrites a path, a list of them, or those in an error or a directory entry. Both sides move the paths of `node:fs`. */
export function restoreIn(value: unknown, restore: (text: string) => string): unknown {
  if (typeof value === 'string') return restore(value);
  if (Array.isArray(value)) return value.map((item) => restoreIn(item, restore));
  if (!(value instanceof Error || value instanceof fs.Dirent)) return value;
  for (const key of ['message', 'stack', 'path', 'dest', 'parentPath']) {
    const text: unknown = Object.hasOwn(value, key) && Reflect.get(value, key);
    if (typeof text === 'string') Reflect.set(value, key, restore(text));
  }
  return value;
}
