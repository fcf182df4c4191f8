import { BUILTIN_PROTOTYPES, BUILTIN_VALUES } from './builtins.ts';
import { type DataKind, dataKind, expectList, expectNumber, expectText, HOLE } from './data-kinds.ts';
import { applyLock, type DataState, readState, writePlainState, writeState } from './data-state.ts';
import type { Heap } from './heap.ts';
import { type Payload, ProtocolError, TooLargeError } from './messages.ts';
import { decodeTagged } from './primitives.ts';

const RealPromise = Promise;
const SLOTS_PER_OBJECT = 48;
const BYTES_PER_SLOT = 8;
const CHARACTERS_PER_SLOT = 32;

/**
 * Applies a payload to the heap and returns its values. Nothing about the payload is taken on trust:
 * whatever it holds, this returns or throws, in time and space that its size bounds.
 */
export function decode(
  heap: Heap,
  payload: Payload,
  expecting: 'values' | 'prototype' = 'values',
): unknown[] {
  // Most messages bring no data, and a sandbox runs this code cold: so it makes little, and loops by index.
  if (payload.headers !== undefined || payload.states !== undefined) {
    receiveData(heap, expectList(payload.headers ?? []), expectList(payload.states ?? []));
  }
  const wire = expectList(payload.values);
  const values =
    expecting === 'prototype' ? wire.map((one) => decodePrototype(heap, one)) : decodeAll(heap, wire);
  if (payload.settled !== undefined)
    for (const news of expectList(payload.settled)) settle(heap, expectList(news));
  heap.changes.touchArguments(values, 'receiving');
  return values;
}

/** Data that is announced and not yet filled, with the prototype that it will get. */
type Fresh = Map<unknown, { kind: DataKind; prototype: object | null | undefined }>;

interface Filled {
  id: number;
  object: object;
  kind: DataKind;
  prototype: object | null | undefined;
  lock: number;
  /** Known already if the object is new, and took its contents just as they came. */
  state: DataState | undefined;
}

function receiveData(heap: Heap, headers: unknown[], states: unknown[]): void {
  const fresh: Fresh = new Map();
  for (let index = 0; index < headers.length; index++) create(heap, expectList(headers[index]), fresh);
  const filled: Filled[] = [];
  for (let index = 0; index < states.length; index++) fill(heap, expectList(states[index]), fresh, filled);
  if (fresh.size > 0) throw new ProtocolError('data was announced but not sent');
  // Prototypes go on last, so that filling an object never runs a setter of the other side's.
  for (let index = 0; index < filled.length; index++) {
    const { object, prototype } = filled[index] as Filled;
    if (prototype !== undefined) Reflect.setPrototypeOf(object, prototype);
  }
  const objects: object[] = [];
  for (let index = 0; index < filled.length; index++) {
    const { id, object, kind, lock, state } = filled[index] as Filled;
    if (lock !== 0) applyLock(object, lock);
    heap.changes.agree(id, object, kind, (lock === 0 && state) || readState(object, kind));
    objects[index] = object;
  }
  heap.changes.touch(objects, 'receiving');
}

function create(heap: Heap, header: unknown[], fresh: Fresh): void {
  const id = expectNumber(header[0]);
  if (!Number.isSafeInteger(id) || id < 1 || heap.isOwnId(id) || heap.objects.has(id)) {
    throw new ProtocolError('an object has an id that is not free');
  }
  spend(heap, SLOTS_PER_OBJECT);
  const name = expectText(header[1]);
  const kind = dataKind(name);
  if (kind) heap.add(id, createData(heap, kind, header, fresh));
  else if (name === 'promise') heap.add(id, createPromise(heap, id));
  else if (name === 'symbol') heap.add(id, createSymbol(decodeValue(heap, header[2])));
  else heap.add(id, heap.side.standIn(name, decodeAll(heap, header.slice(2))));
}

function createData(heap: Heap, kind: DataKind, header: unknown[], fresh: Fresh): object {
  const details = header.length > 3 ? decodeAll(heap, header.slice(3)) : [];
  const isBinary = typeof details[0] === 'number' && kind.name !== 'Number';
  if (isBinary) spend(heap, Math.abs(details[0] as number) / BYTES_PER_SLOT || 0);
  const object = kind.create(details);
  if (kind.name === 'error') (object as Error).stack = typeof details[0] === 'string' ? details[0] : 'Error';
  const isUsual = header[2] === true;
  const prototype = isUsual ? heap.side.mockedPrototype?.(kind) : decodePrototype(heap, header[2]);
  if (!isUsual) heap.side.checkPrototype(kind, prototype);
  fresh.set(object, { kind, prototype: prototype as object | null | undefined });
  return object;
}

function fill(heap: Heap, wire: unknown[], fresh: Fresh, filled: Filled[]): void {
  const id = expectNumber(wire[0]);
  const object = heap.objects.get(id) as object;
  const announced = fresh.get(object);
  const known = announced ? undefined : heap.changes.find(object);
  const kind = announced?.kind ?? known?.kind;
  if (!kind) throw new ProtocolError('contents were sent for something that is not data');
  fresh.delete(object);
  if (known && heap.readOnly.has(object)) {
    heap.changes.touch([object], 'receiving');
    return;
  }
  const items = decodeAll(heap, expectList(wire[1]), kind.name === 'array');
  const properties = decodeAll(heap, expectList(wire[2]));
  const held = known ? known.state.items.length + known.state.properties.length : 0;
  spend(heap, items.length + properties.length - held);
  const state = { items, properties, lock: 0 };
  const isExact = announced !== undefined && writePlainState(object, kind, state, heap.side.admit);
  if (!isExact) writeState(object, kind, state, heap.side.admit);
  const lock = expectNumber(wire[3]);
  filled.push({
    id,
    object,
    kind,
    prototype: announced?.prototype,
    lock,
    state: isExact ? state : undefined,
  });
}

function createPromise(heap: Heap, id: number): Promise<unknown> {
  const promise = new RealPromise((resolve, reject) => heap.pending.set(id, { resolve, reject }));
  // The side that made the promise answers for a rejection that nobody handles.
  promise.catch(() => {});
  return promise;
}

function settle(heap: Heap, [id, fulfilled, wire]: unknown[]): void {
  const settlers = heap.pending.get(expectNumber(id));
  if (!settlers) throw new ProtocolError('something settled that was not pending');
  heap.pending.delete(id as number);
  const value = decodeValue(heap, wire);
  heap.changes.touch([value], 'receiving');
  // Resolving looks for `then` on the value, which may be a call to the other side: not mid-message.
  RealPromise.resolve().then(() => (fulfilled ? settlers.resolve(value) : settlers.reject(value)));
}

function decodePrototype(heap: Heap, wire: unknown): unknown {
  const isNamed = Array.isArray(wire) && wire[0] === 'builtin';
  return (isNamed && BUILTIN_PROTOTYPES.valueOf(wire[1])) || decodeValue(heap, wire);
}

/** Decodes a list in place, since it came from this message and nothing else holds it. */
function decodeAll(heap: Heap, list: unknown[], mayHaveHoles = false): unknown[] {
  let characters = 0;
  for (let index = 0; index < list.length; index++) {
    const wire = list[index];
    if (typeof wire === 'string') characters += wire.length;
    else if (typeof wire === 'object' && wire !== null)
      list[index] = mayHaveHoles && (wire as unknown[])[0] === 'hole' ? HOLE : decodeValue(heap, wire);
  }
  if (characters > 0) spend(heap, characters / CHARACTERS_PER_SLOT);
  return list;
}

function decodeValue(heap: Heap, wire: unknown): unknown {
  if (typeof wire === 'string') spend(heap, wire.length / CHARACTERS_PER_SLOT);
  if (typeof wire !== 'object' || wire === null) return wire;
  const tag = expectList(wire)[0];
  const detail = (wire as unknown[])[1];
  if (tag !== 'ref' && tag !== 'builtin') return decodeTagged(tag, detail);
  const value =
    tag === 'ref' ? heap.objects.get(detail as number) : BUILTIN_VALUES.valueOf(expectText(detail));
  if (value === undefined) throw new ProtocolError('a value is unknown');
  if (tag === 'builtin' && typeof value === 'function') heap.side.onBuiltin?.(value);
  return value;
}

function spend(heap: Heap, slots: number): void {
  heap.slots += slots;
  if (heap.slots > heap.side.capacity) throw new TooLargeError();
}

function createSymbol(description: unknown): symbol {
  return Symbol(description === undefined ? undefined : expectText(description));
}
