import { BUILTIN_PROTOTYPES, BUILTIN_VALUES } from './builtins.ts';
import { type DataKind, dataKind, expectList, expectNumber, expectText, HOLE } from './data-kinds.ts';
import { applyLock, readState, writeState } from './data-state.ts';
import type { Heap } from './heap.ts';
import { type Payload, ProtocolError, TooLargeError } from './messages.ts';
import { decodeTagged } from './primitives.ts';

const RealPromise = Promise;
const SLOTS_PER_OBJECT = 48;
const BYTES_PER_SLOT = 8;

/**
 * Applies a payload to the heap and returns its values. Nothing about the payload is taken on trust:
 * whatever it holds, this returns or throws, in time and space that its size bounds.
 */
export function decode(
  heap: Heap,
  payload: Payload,
  expecting: 'values' | 'prototype' = 'values',
): unknown[] {
  const fresh = new Map<unknown, DataKind>();
  // Prototypes go on last, so that filling an object never runs a setter of the other side's.
  const prototypes: [object, object | null][] = [];
  for (const header of expectList(payload.headers ?? [])) create(expectList(header));
  const filled = expectList(payload.states ?? []).map((state) => fill(expectList(state)));
  if (fresh.size > 0) throw new ProtocolError('data was announced but not sent');
  for (const [object, prototype] of prototypes) Reflect.setPrototypeOf(object, prototype);
  heap.changes.receive(filled.map((finish) => finish()));

  const values = expectList(payload.values).map(expecting === 'prototype' ? decodePrototype : decodeValue);
  for (const news of expectList(payload.settled ?? [])) settle(expectList(news));
  heap.changes.receive(values);
  return values;

  function create([wireId, wireKind, ...wireDetails]: unknown[]): void {
    const id = expectNumber(wireId);
    if (!Number.isSafeInteger(id) || id < 1 || heap.isOwnId(id) || heap.objects.has(id)) {
      throw new ProtocolError('an object has an id that is not free');
    }
    spend(SLOTS_PER_OBJECT);
    const name = expectText(wireKind);
    const kind = dataKind(name);
    if (kind) heap.add(id, createData(kind, wireDetails));
    else if (name === 'promise') heap.add(id, createPromise(id));
    else if (name === 'symbol') heap.add(id, createSymbol(decodeValue(wireDetails[0])));
    else heap.add(id, heap.side.standIn(name, wireDetails.map(decodeValue)));
  }

  function createData(kind: DataKind, [wirePrototype, ...wireDetails]: unknown[]): object {
    const details = wireDetails.map(decodeValue);
    const isBinary = kind.name !== 'Number' && typeof details[0] === 'number';
    if (isBinary) spend(Math.abs(details[0] as number) / BYTES_PER_SLOT || 0);
    const object = kind.create(details);
    if (kind.name === 'error')
      (object as Error).stack = typeof details[0] === 'string' ? details[0] : 'Error';
    if (wirePrototype !== true) {
      const prototype = decodePrototype(wirePrototype);
      heap.side.checkPrototype(kind, prototype);
      prototypes.push([object, prototype as object | null]);
    }
    fresh.set(object, kind);
    return object;
  }

  /** Writes the contents, and returns the step that locks the object and records its state. */
  function fill([wireId, wireItems, wireProperties, wireLock]: unknown[]): () => object {
    const id = expectNumber(wireId);
    const object = heap.objects.get(id) as object;
    const known = heap.changes.find(object);
    const kind = fresh.get(object) ?? known?.kind;
    if (!kind) throw new ProtocolError('contents were sent for something that is not data');
    fresh.delete(object);
    if (heap.readOnly.has(object)) return () => object;
    const items = expectList(wireItems).map((wire) =>
      kind.name === 'array' && Array.isArray(wire) && wire[0] === 'hole' ? HOLE : decodeValue(wire),
    );
    const properties = expectList(wireProperties).map(decodeValue);
    const held = known ? known.state.items.length + known.state.properties.length : 0;
    spend(items.length + properties.length - held);
    writeState(object, kind, { items, properties }, heap.side.admit);
    const lock = expectNumber(wireLock);
    return () => {
      applyLock(object, lock);
      heap.changes.agree(id, object, kind, readState(object, kind));
      return object;
    };
  }

  function createPromise(id: number): Promise<unknown> {
    const promise = new RealPromise((resolve, reject) => heap.pending.set(id, { resolve, reject }));
    // The side that made the promise answers for a rejection that nobody handles.
    promise.catch(() => {});
    return promise;
  }

  function settle([id, fulfilled, wire]: unknown[]): void {
    const settlers = heap.pending.get(expectNumber(id));
    if (!settlers) throw new ProtocolError('something settled that was not pending');
    heap.pending.delete(id as number);
    const value = decodeValue(wire);
    heap.changes.receive([value]);
    // Resolving looks for `then` on the value, which may be a call to the other side: not mid-message.
    RealPromise.resolve().then(() => (fulfilled ? settlers.resolve(value) : settlers.reject(value)));
  }

  function decodePrototype(wire: unknown): unknown {
    const isNamed = Array.isArray(wire) && wire[0] === 'builtin';
    return (isNamed && BUILTIN_PROTOTYPES.valueOf(wire[1])) || decodeValue(wire);
  }

  function decodeValue(wire: unknown): unknown {
    if (typeof wire === 'string') spend(wire.length / BYTES_PER_SLOT / 4);
    if (typeof wire !== 'object' || wire === null) return wire;
    const [tag, detail] = expectList(wire);
    if (tag !== 'ref' && tag !== 'builtin') return decodeTagged(tag, detail);
    const value =
      tag === 'ref' ? heap.objects.get(expectNumber(detail)) : BUILTIN_VALUES.valueOf(expectText(detail));
    if (value === undefined) throw new ProtocolError('a value is unknown');
    if (tag === 'builtin' && typeof value === 'function') heap.side.onBuiltin?.(value);
    return value;
  }

  function spend(slots: number): void {
    heap.slots += slots;
    if (heap.slots > heap.side.capacity) throw new TooLargeError();
  }
}

function createSymbol(description: unknown): symbol {
  return Symbol(description === undefined ? undefined : expectText(description));
}
