import { BUILTIN_PROTOTYPES, BUILTIN_VALUES } from './builtins.ts';
import type { DataKind } from './data-kinds.ts';
import { readState } from './data-state.ts';
import type { Heap } from './heap.ts';
import { type Payload, TooLargeError, type WireHeader, type WireState, type WireValue } from './messages.ts';
import { encodePrimitive } from './primitives.ts';
import { PrototypeOf } from './side.ts';

const { then } = Promise.prototype;

/**
 * Encodes values together with every change that the other side has yet to hear of. `inPlay` is other
 * data that is likely to have changed, such as the arguments of the call being answered. A payload of
 * more than `maxSlots` values is refused before it is built.
 */
export function encode(
  heap: Heap,
  values: readonly unknown[],
  inPlay: readonly unknown[],
  maxSlots: number,
): Payload {
  const { changes } = heap;
  const headers: WireHeader[] = [];
  const settled = heap.settled.length > 0 ? heap.settled.splice(0) : undefined;
  changes.touchArguments(inPlay, 'answering');
  changes.touchArguments(values, 'sending');
  if (settled)
    changes.touch(
      settled.map((news) => news[2]),
      'sending',
    );
  const unsent: { id: number; object: object; kind: DataKind }[] = changes.collect();
  if (unsent.length > 0) for (const { object } of unsent) heap.side.onChange?.(object);

  const payload: Payload = { values: encodeAll(values) };
  if (settled) payload.settled = settled.map(([id, fulfilled, value]) => [id, fulfilled, encodeValue(value)]);
  if (unsent.length > 0) payload.states = encodeUnsent();
  if (headers.length > 0) payload.headers = headers;
  changes.touchArguments(values, 'sending');
  return payload;

  function encodeUnsent(): WireState[] {
    const states: WireState[] = [];
    let slots = 0;
    // The list grows as it is read, so data of any depth needs no recursion.
    for (let index = 0; index < unsent.length; index++) {
      const { id, object, kind } = unsent[index] as (typeof unsent)[number];
      if (Array.isArray(object) && slots + object.length > maxSlots) throw new TooLargeError();
      const state = readState(object, kind);
      slots += 8 + state.items.length + state.properties.length;
      if (slots > maxSlots) throw new TooLargeError();
      changes.agree(id, object, kind, state);
      states[index] = [id, encodeAll(state.items), encodeAll(state.properties), state.lock];
    }
    return states;
  }

  function encodeAll(list: readonly unknown[]): WireValue[] {
    const encoded: WireValue[] = [];
    for (let index = 0; index < list.length; index++) encoded[index] = encodeValue(list[index]);
    return encoded;
  }

  function encodeValue(value: unknown): WireValue {
    const primitive = encodePrimitive(value);
    if (primitive !== undefined) return primitive;
    const id = heap.ids.get(value);
    if (id !== undefined) return ['ref', id];
    const name = BUILTIN_VALUES.nameOf(value);
    if (name !== undefined) return ['builtin', name];
    if (PrototypeOf.wraps(value)) return encodePrototype(value.prototype);
    return ['ref', introduce(value as object | symbol)];
  }

  function encodePrototype(prototype: object | null): WireValue {
    const name = BUILTIN_PROTOTYPES.nameOf(prototype);
    return name === undefined ? encodeValue(prototype) : ['builtin', name];
  }

  function introduce(value: object | symbol): number {
    if (typeof value === 'symbol') return announce(value, 'symbol', [encodeValue(value.description)]);
    const crossing = heap.side.crossingOf(value);
    if (crossing.as === 'remote') {
      if (crossing.kind === 'callback') heap.callbacks.add(value);
      const id = announce(value, crossing.kind, encodeAll(crossing.details));
      if (crossing.returnsAs) heap.add(id, crossing.returnsAs);
      return id;
    }
    if (crossing.as === 'promise') {
      const id = announce(value, 'promise', []);
      const report = (fulfilled: boolean) => (result: unknown) => {
        heap.settled.push([id, fulfilled, result]);
        heap.side.onSettled();
      };
      then.call(value, report(true), report(false));
      return id;
    }
    const { kind, prototype, stack } = crossing;
    const details = stack === undefined ? kind.details(value as never) : [stack];
    // Nearly all data has the usual prototype for its kind, which `true` stands for.
    const parent = prototype === kind.prototype ? true : encodePrototype(prototype);
    const id = announce(value, kind.name, details.length > 0 ? [parent, ...encodeAll(details)] : [parent]);
    if (crossing.readOnly) heap.readOnly.add(value);
    unsent.push({ id, object: value, kind });
    return id;
  }

  function announce(value: unknown, kind: string, details: WireValue[]): number {
    const id = heap.addOwn(value);
    headers.push([id, kind, ...details]);
    return id;
  }
}
