/*
 * A suite may change what both sides have a copy of: it spies on `fs.readFileSync` or `Array.prototype.map`, or sets
 * a global or an environment variable. Each such patch is made in the guest too, before the guest next runs.
 *
 * Finding patches means comparing properties before every message, so only objects that the suites mention are watched.
 */
import { AMBIENT, TIMERS } from '../protocol/ambient.ts';
import { isObject } from '../protocol/properties.ts';
import { globalAt } from './names.ts';

type Descriptors = Record<string, PropertyDescriptor | undefined>;

/** An object whose patches are copied. */
interface Owner {
  /** What the guest knows it by: a name, or a handle. */
  name: string | object;
  /** A suite may replace some of them whole, as with `process.env = {}`. */
  find(): object;
  before: Descriptors;
  /** How many properties it had. */
  size: number;
  /** The only keys to compare. */
  only?: string[];
  /** The bridge itself is written with these, and must neither count as a caller nor meet a thrower. */
  isLanguage: boolean;
  /** A part of a page. Its accessors work only on its own instances, and its keys with `_` are its library's. */
  isTwin?: boolean;
}

interface Patch {
  owner: Owner;
  key: string;
  /** Undefined for a property that was deleted. */
  descriptor: PropertyDescriptor | undefined;
}

export interface PatchOptions {
  /** Whether the guest may have this value. A library's, such as a global `chai`, is not for it. */
  mayShare(value: unknown): boolean;
  send(values: unknown[]): void;
}

const CLASSES = 'Array String Object Number Map Set RegExp Promise'.split(' ');
const LANGUAGE = [
  ...CLASSES,
  ...CLASSES.map((name) => `${name}.prototype`),
  'Date.prototype',
  'Math',
  'JSON',
];
const MODULES = 'fs fs/promises os path crypto readline readline/promises util zlib'.split(' ');
/** These reach the guest in other ways, or are the runner's. */
const NOT_PATCHES = new Set<string>([
  ...[
    ...AMBIENT,
    ...TIMERS,
    'clearTimeout',
    'clearInterval',
    'clearImmediate',
    'console',
    'performance',
    'process',
  ],
  ...['env', 'argv', 'exitCode', 'hrtime', 'nextTick'].map((key) => `process.${key}`),
]);
const { getOwnPropertyDescriptor, getOwnPropertyDescriptors, getOwnPropertyNames, hasOwn, is } = Object;
const { defineProperty, deleteProperty } = Reflect;

let known: { owner: Owner; mention: RegExp }[] | undefined;

export class Patches {
  readonly #watched: Owner[] = [];
  /** The patches as they were last seen, and which of them the guest has. */
  #seen: Patch[] = [];
  readonly #shared = new Set<Patch>();
  #isLifted = false;
  /** Called before patches are looked for, so that more objects can be watched. */
  beforeLooking: (() => void) | undefined;

  constructor(private readonly options: PatchOptions) {}

  /** Call it before the first suite loads, to see the objects as they should be. */
  static prepare(): void {
    known ??= listOwners();
    // A suite that has a page has other globals.
    for (const one of known)
      if (one.owner.name === 'globalThis') one.owner = ownerOf('globalThis', () => globalThis);
  }

  watchMentioned(texts: string[]): void {
    for (const { owner, mention } of known ?? []) {
      if (this.#watched.includes(owner) || !texts.some((text) => mention.test(text))) continue;
      const partial = this.#watched.findIndex(({ name, only }) => only && name === owner.name);
      this.#watched.splice(partial < 0 ? this.#watched.length : partial, 1, owner);
    }
  }

  watch(name: string | object, object: object): void {
    this.#watched.push(ownerOf(name, () => object));
  }

  watchGlobal(key: string): void {
    this.#watched.push({ ...ownerOf('globalThis', () => globalThis), only: [key] });
  }

  /** Watches a part of a page, which the guest has its own of. The `patched` keys have been replaced already. */
  watchTwin(object: object, patched: string[] = []): void {
    const owner = { ...ownerOf(object, () => object, patched.length === 0), isTwin: true };
    for (const key of patched) deleteProperty(owner.before, key);
    owner.size -= patched.length;
    this.#watched.push(owner);
  }

  /** Runs the bridge's own code: the guest has every patch, and this side's language has none. */
  lifted<T>(run: () => T): T {
    if (this.#isLifted || this.#watched.length === 0) return run();
    try {
      this.#lift();
      return run();
    } finally {
      this.#lower();
    }
  }

  /** Runs the suite's code from within the bridge's. */
  lowered<T>(run: () => T): T {
    if (!this.#isLifted) return run();
    this.#lower();
    try {
      return run();
    } finally {
      this.#lift();
    }
  }

  /** A test that was cut short never restored its spies, and the next student must not meet them. */
  undo(): void {
    this.lifted(() => {});
    for (const { owner, key } of this.#shared) put(owner, key, owner.before[key]);
    this.#watched.length = 0;
  }

  // Until the patches are off, this calls no method that a suite may have replaced.
  #lift(): void {
    const found: Patch[] = [];
    this.beforeLooking?.();
    for (let index = 0; index < this.#watched.length; index++)
      findPatches(this.#watched[index] as Owner, found);
    for (let index = 0; index < found.length; index++) {
      const { owner, key } = found[index] as Patch;
      if (owner.isLanguage && !isAmbient(owner, key)) put(owner, key, owner.before[key]);
    }
    this.#isLifted = true;
    const seen = this.#seen;
    const now = found.map((patch) => seen.find((other) => isSame(patch, other)) ?? patch);
    this.#seen = now;
    const changes: unknown[] = [];
    for (const patch of seen) {
      if (!now.includes(patch) && this.#shared.delete(patch))
        changes.push(patch.owner.name, patch.key, 'restore', null);
    }
    for (const patch of now) if (!seen.includes(patch)) changes.push(...this.#share(patch));
    if (changes.length > 0) this.options.send(changes);
  }

  #lower(): void {
    this.#isLifted = false;
    for (let index = 0; index < this.#seen.length; index++) {
      const { owner, key, descriptor } = this.#seen[index] as Patch;
      if (owner.isLanguage && !isAmbient(owner, key)) put(owner, key, descriptor);
    }
  }

  #share(patch: Patch): unknown[] {
    const { owner, key, descriptor } = patch;
    const path = typeof owner.name === 'string' ? `${owner.name}.${key}`.replace('globalThis.', '') : '';
    if (NOT_PATCHES.has(path) || /^(?:__vi|process\._)/.test(path)) return [];
    if (owner.isTwin && key.startsWith('_')) return [];
    if (owner.isTwin && descriptor?.get) {
      const accessor = { get: descriptor.get, set: descriptor.set };
      if (!this.options.mayShare(accessor)) return [];
      this.#shared.add(patch);
      return [owner.name, key, 'define', accessor];
    }
    const value: unknown = descriptor?.get ? descriptor.get.call(owner.find()) : descriptor?.value;
    if (!this.options.mayShare(value)) return [];
    this.#shared.add(patch);
    return [owner.name, key, descriptor ? 'set' : 'delete', value];
  }
}

function findPatches(owner: Owner, found: Patch[]): void {
  const object = owner.find();
  const keys = owner.only ?? getOwnPropertyNames(object);
  let kept = 0;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const before = owner.before[key];
    if (before) kept++;
    // Most are plain values that have not changed, and this runs before every message.
    if (before?.value !== undefined && (object as Record<string, unknown>)[key] === before.value) continue;
    const descriptor = getOwnPropertyDescriptor(object, key);
    if (!holdsSame(descriptor, before)) found[found.length] = { owner, key, descriptor };
  }
  if (owner.only || kept === owner.size) return;
  for (const key in owner.before) {
    if (!hasOwn(object, key)) found[found.length] = { owner, key, descriptor: undefined };
  }
}

/** The bridge finds a mock of `Math.random` by looking at it, so that one stays in place. */
function isAmbient(owner: Owner, key: string): boolean {
  return owner.name === 'Math' && key === 'random';
}

function isSame(one: Patch, other: Patch): boolean {
  return one.owner === other.owner && one.key === other.key && holdsSame(one.descriptor, other.descriptor);
}

function holdsSame(one: PropertyDescriptor | undefined, other: PropertyDescriptor | undefined): boolean {
  return one && other ? is(one.get ?? one.value, other.get ?? other.value) : one === other;
}

function put(owner: Owner, key: string, descriptor: PropertyDescriptor | undefined): void {
  if (descriptor) defineProperty(owner.find(), key, descriptor);
  else deleteProperty(owner.find(), key);
}

function ownerOf(name: string | object, find: () => object, isLanguage = false): Owner {
  const before = Object.assign(Object.create(null), getOwnPropertyDescriptors(find()));
  return { name, find, before, size: getOwnPropertyNames(before).length, isLanguage };
}

function listOwners(): { owner: Owner; mention: RegExp }[] {
  const fixed = (name: string, object: unknown, isLanguage = false): Owner =>
    ownerOf(name, () => object as object, isLanguage);
  // To be patched, an object must be passed somewhere, given another name, or have a property assigned.
  const handling = (path: string): string =>
    `\\b${path}(?:\\s*[,;[\\]}]|\\.\\w+\\s*=[^=])|delete ${path}\\.|(?:=|\\(|,)\\s*${path}\\s*${path.includes('.') ? '(?:\\)|$)' : '$'}`;
  const ofProcess = (key: 'env' | 'argv'): Owner =>
    ownerOf(`process.${key}`, () => (isObject(process[key]) ? process[key] : {}));
  return [
    ...LANGUAGE.map((name) => [fixed(name, globalAt(name), true), handling(name)] as const),
    ...MODULES.map((name) => {
      const mention = `["'](?:node:)?${name.split('/')[0]}(?:/promises)?["']`;
      return [fixed(`node:${name}`, process.getBuiltinModule(name)), mention] as const;
    }),
    [
      fixed('globalThis', globalThis),
      `${handling('(?:global|globalThis|window)(?!\\[Symbol)')}|stubGlobal`,
    ] as const,
    [fixed('process', process), handling('process')] as const,
    [ofProcess('env'), 'process\\.env|stubEnv'] as const,
    [ofProcess('argv'), 'process\\.argv'] as const,
  ].map(([owner, mention]) => ({ owner, mention: new RegExp(mention, 'm') }));
}
