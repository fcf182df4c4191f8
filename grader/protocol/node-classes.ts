/*
 * Each side has its own copy of Node's classes. So that `instanceof` holds across the bridge, the owner of an
 * instance says which of these it inherits from, and the other side uses its own prototype of that name.
 */
type LoadBuiltin = (name: string) => object | undefined;

/** By name, the module that exports the class. The others are globals. */
const MODULES = new Map<unknown, string | undefined>([
  ['AssertionError', 'node:assert'],
  ['EventEmitter', 'node:events'],
  ['Interface', 'node:readline'],
  ...'Stream Readable Writable Duplex Transform PassThrough'
    .split(' ')
    .map((name) => [name, 'node:stream'] as const),
  ...`AbortController AbortSignal Blob CustomEvent DOMException Event EventTarget File FormData Headers
    ReadableStream ReadableStreamDefaultReader ReadableStreamDefaultController WritableStreamDefaultWriter WeakMap WeakSet
    Request Response TextDecoder TextEncoder TransformStream WeakRef WritableStream`
    .split(/\s+/)
    .map((name) => [name, undefined] as const),
]);

export function prototypeOfNodeClass(name: unknown, load: LoadBuiltin): object | undefined {
  if (!MODULES.has(name)) return undefined;
  const module = MODULES.get(name);
  const owner = module === undefined ? globalThis : load(module);
  return (owner as Record<string, { prototype: object } | undefined>)[name as string]?.prototype;
}

/** The name of the class of Node's whose prototype this is. */
export function nodeClassOf(prototype: object, load: LoadBuiltin): string | undefined {
  const maker: unknown = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  const name = typeof maker === 'function' ? maker.name : undefined;
  return prototypeOfNodeClass(name, load) === prototype ? name : undefined;
}

/** Whether the other side may use this member of an instance. The rest are Node's insides, or lead to a prototype. */
export function isPublicKey(key: unknown): boolean {
  if (typeof key === 'string') return key[0] !== '_' && (key === 'toString' || !(key in Object.prototype));
  return key === Symbol.iterator || key === Symbol.asyncIterator || key === Symbol.toStringTag;
}
