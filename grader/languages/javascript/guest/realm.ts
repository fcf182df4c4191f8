/*
 * Vitest gives each test file a new process. A new sandbox is dear, so one serves all of a submission's suites
 * for as long as its globals and built-ins are as they began. A submission that lies here only fails its own tests.
 */
const { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, isExtensible } = Reflect;
const { is } = Object;

interface Watched {
  object: object;
  contents: unknown[];
}

const watched: Watched[] = [];
const seen = new Set<unknown>();
let isSpoiled = false;

/** Call it once everything is installed, and before any of the submission runs. */
export function rememberRealm(): void {
  watchModule(globalThis);
  const { _events: listeners } = process as unknown as { _events: object };
  for (const object of [process, process.env, process.argv, listeners, Buffer, Buffer.prototype, Intl])
    watchObject(object);
  const unnamed = [
    [].values(),
    new Map().values(),
    new Set().values(),
    ''[Symbol.iterator](),
    async () => {},
  ];
  for (const made of [...unnamed, (function* () {})(), (async function* () {})()]) watchObject(made);
}

/** Watches an object, all that it holds, and the prototypes of its classes. */
export function watchModule(module: object): void {
  watchObject(module);
  const keys = ownKeys(module);
  for (let index = 0; index < keys.length; index++) {
    const value: unknown = getOwnPropertyDescriptor(module, keys[index] as string)?.value;
    watchObject(value);
    if (typeof value === 'function') watchObject(getOwnPropertyDescriptor(value, 'prototype')?.value);
  }
}

/** Watches an object and whatever it inherits from. */
export function watchObject(value: unknown): void {
  if ((typeof value !== 'object' && typeof value !== 'function') || value === null || seen.has(value)) return;
  seen.add(value);
  watched[watched.length] = { object: value, contents: contentsOf(value) };
  watchObject(getPrototypeOf(value));
}

/** Runs set-up that is none of the submission's, and is done only once. What it changes counts as how things began. */
export function setUpRealm<T>(work: () => T): T {
  hasRealmChanged();
  const result = work();
  for (let index = 0; index < watched.length; index++) {
    const one = watched[index] as Watched;
    one.contents = contentsOf(one.object);
  }
  return result;
}

/** For state that cannot be compared, such as files. */
export function spoilRealm(): void {
  isSpoiled = true;
}

export function hasRealmChanged(): boolean {
  // Plain loops, since the submission may have changed the methods of arrays.
  for (let index = 0; index < watched.length && !isSpoiled; index++) {
    const { object, contents } = watched[index] as Watched;
    const now = contentsOf(object);
    isSpoiled = now.length !== contents.length;
    for (let at = 0; at < now.length && !isSpoiled; at++) isSpoiled = !is(now[at], contents[at]);
  }
  return isSpoiled;
}

function contentsOf(object: object): unknown[] {
  const contents: unknown[] = [getPrototypeOf(object), isExtensible(object)];
  const keys = ownKeys(object);
  for (let index = 0; index < keys.length; index++) {
    const { value, get, writable } = getOwnPropertyDescriptor(
      object,
      keys[index] as string,
    ) as PropertyDescriptor;
    contents[contents.length] = keys[index];
    contents[contents.length] = get ?? value;
    contents[contents.length] = writable;
  }
  return contents;
}
