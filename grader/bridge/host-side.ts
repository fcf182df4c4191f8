import { types } from 'node:util';
import { BUILTIN_PROTOTYPES } from '../protocol/builtins.ts';
import type { Pinned } from '../protocol/changes.ts';
import type { DataKind } from '../protocol/data-kinds.ts';
import { Heap } from '../protocol/heap.ts';
import { ProtocolError } from '../protocol/messages.ts';
import { isObject } from '../protocol/properties.ts';
import type { Rider } from '../protocol/side.ts';
import { createHandle, type Forward, type HandleNotes } from './handle.ts';
import { crossingOf, OPAQUE, type Trust } from './host-objects.ts';
import { isPowerful } from './names.ts';
import { admitProperty, type BuiltinWatch } from './steering.ts';

/** About 8 bytes each, and each is held twice. */
const CAPACITY_IN_SLOTS = 48_000_000;

export interface HostHeapOptions {
  pinned: Pinned;
  trust: Trust;
  builtins: BuiltinWatch;
  rider(): Rider | undefined;
  forward: Forward;
  unpatched: HandleNotes['unpatched'];
  /** The guest has been given an object of Node's, which may call functions for it. */
  onNodeObject(): void;
  onOpaque(object: object): void;
  onSettled(): void;
  onChange(object: object): void;
}

/** The heap of the trusted side, with the rules for what may cross in each direction. */
export function createHostHeap(options: HostHeapOptions): Heap {
  const { matchers } = options.trust;
  const notes: HandleNotes = { matchers, askedAs: new Map(), tags: new Map(), unpatched: options.unpatched };
  const noteKey = (key: unknown, value: unknown): void => {
    if (typeof value === 'function' && matchers.asked.has(key as string))
      notes.askedAs.set(value, key as string);
  };
  const forward: Forward = (operation, values) => {
    const reply = options.forward(operation, values);
    if (operation === 'get') noteKey(values[1], reply[0]);
    return reply;
  };

  const heap: Heap = new Heap(
    {
      firstId: 2,
      capacity: CAPACITY_IN_SLOTS,
      crossingOf(object) {
        const crossing =
          options.rider()?.crossingOf(object) ??
          crossingOf(object, options.trust, (value) => heap.isForeign(value));
        if (crossing === OPAQUE) options.onOpaque(object);
        if (crossing.as === 'remote' && crossing.kind === 'node-object') options.onNodeObject();
        if (crossing.as !== 'remote' || crossing.kind !== 'global' || !isPowerful(object)) return crossing;
        // The guest must not be able to have the suite, or Node, use the host's copy for it.
        const kind = typeof object === 'function' ? 'function' : 'handle';
        return { ...crossing, returnsAs: createHandle(kind, forward, notes) };
      },
      standIn(kind, details) {
        const rider = options.rider();
        if (kind === 'page' && rider) return rider.standIn(details);
        if (kind !== 'function' && kind !== 'handle' && kind !== 'array-handle') {
          throw new ProtocolError('an object is of an unknown kind');
        }
        return createHandle(kind, forward, notes);
      },
      checkPrototype,
      mockedPrototype,
      admit(kind, key, descriptor) {
        noteKey(key, descriptor.value);
        // What a getter on data returns is not seen again here, so it cannot be marked.
        return admitProperty(matchers, kind, key, descriptor) && !(descriptor.get && matchers.asked.has(key));
      },
      onBuiltin: (builtin) => options.builtins.add(builtin as object),
      onSettled: options.onSettled,
      onChange: options.onChange,
    },
    options.pinned,
  );
  return heap;

  /** Data may inherit from nothing, from a student's class or from the suite's, but may not pose as another kind. */
  function checkPrototype(kind: DataKind, prototype: unknown): void {
    if (prototype === null) return;
    const name = BUILTIN_PROTOTYPES.nameOf(prototype);
    const isAllowed =
      name === undefined
        ? isObject(prototype) && (types.isProxy(prototype) || heap.ids.has(prototype))
        : name === 'Object.prototype' || (kind.name === 'error' && name.endsWith('Error.prototype'));
    if (!isAllowed) throw new ProtocolError('data has a prototype that it may not have');
    if (kind.name !== 'object') notes.tags.set(prototype as object, kind.prototype.constructor.name);
  }
}

/** After `vi.setSystemTime` alone, `Date` is a subclass, and in-process the student's dates would be of it. */
function mockedPrototype(kind: DataKind): object | undefined {
  const isReplaced = kind.name === 'date' && Object.getPrototypeOf(Date.prototype ?? {}) === kind.prototype;
  // Fake timers have a subclass too, but its dates pass for real ones.
  return isReplaced && !('isFake' in Date) ? Date.prototype : undefined;
}
