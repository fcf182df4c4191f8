// The guest's own copies of what the host sends by name, such as `Math.max` or `node:fs.readFileSync`.
import { isObject } from '../../../protocol/properties.ts';
import { loadBuiltin } from './guards/builtins.ts';
import { refusal } from './guards/refuse.ts';

/** By name, what was there before a replacement of the suite's took its place. */
export const originals = new Map<string, unknown>();

/** By `packageName`, what loads each package. */
export const packages = new Map<string, () => object>();

/** Throws if the submission may not have it. */
export function findNamed(name: string): object {
  const [first = '', ...keys] = name.split('.');
  const root: unknown = first.startsWith('node:')
    ? loadBuiltin(first)
    : (packages.get(first)?.() ?? Reflect.get(globalThis, first));
  const found = originals.get(name) ?? keys.reduce((owner, key) => Reflect.get(Object(owner), key), root);
  if (!isObject(found))
    throw refusal(`Your code used ${name}, which is not available while it is being graded.`);
  return found;
}

/** A partial mock holds a whole module, so what is refused is refused only when it is used. */
export function standInForNamed(name: string, isFunction: boolean): object {
  const find = (): (() => unknown) & (new () => object) => findNamed(name) as never;
  let target: object = isFunction ? class {}.bind(undefined) : {};
  try {
    target = find();
    // A class must be itself, for `instanceof` and `extends`.
    if (/^node:.*\.[A-Z]\w+$|^node:(?:events|stream)$/.test(name)) return target;
  } catch {
    // Each use throws the same again.
  }
  const standIn: object = new Proxy(target, {
    get: (_, key) => Reflect.get(find(), key),
    apply: (_, self, args) => Reflect.apply(find(), self ?? ownerOf(name), args),
    construct: (_, args, made) => Reflect.construct(find(), args, made === standIn ? find() : made),
  });
  return standIn;
}

/** A spy is called without its module as `this`, and a package's function may need it. */
function ownerOf(name: string): object | undefined {
  return /^package:.*\./.test(name) ? findNamed(name.slice(0, name.lastIndexOf('.'))) : undefined;
}
