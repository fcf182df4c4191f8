import type { DataKind } from './data-kinds.ts';
import type { PropertyFilter } from './data-state.ts';

/** How one of this side's objects crosses. */
export type Crossing =
  | {
      as: 'data';
      kind: DataKind;
      prototype: object | null;
      /** The other side gets a copy, but cannot change the original. */
      readOnly?: boolean;
      /** For an error: its stack. */
      stack?: string;
    }
  | { as: 'promise' }
  /** The other side makes a stand-in from the details. */
  | {
      as: 'remote';
      kind: string;
      details: unknown[];
      /** What this side gets in place of the original, if the other side sends it back. */
      returnsAs?: object;
    };

/** All that differs between the host's heap and the guest's. */
export interface Side {
  /** 1 for the guest and 2 for the host. Ids go up in twos. */
  firstId: 1 | 2;
  /** How many slots of data the other side may make this one hold. */
  capacity: number;
  crossingOf(object: object): Crossing;
  /** Makes the stand-in for a `remote` object of the other side's. */
  standIn(kind: string, details: unknown[]): object;
  /** Throws unless data of this kind from the other side may have this prototype. */
  checkPrototype(kind: DataKind, prototype: unknown): void;
  /** What new data of this kind inherits from just now, if a mock has replaced its class. */
  mockedPrototype?(kind: DataKind): object | undefined;
  admit: PropertyFilter;
  /** The other side named one of this side's built-in classes as a value. */
  onBuiltin?(builtin: unknown): void;
  /** One of this side's promises has settled, and the news is waiting for the next message. */
  onSettled(): void;
  /** This side changed data that both hold. */
  onChange?(object: object): void;
}

/** State that both sides keep, and whose changes ride on every message: the open pages. */
export interface Rider {
  /** Undefined for an object that is not one of its own. */
  crossingOf(object: object): Crossing | undefined;
  standIn(details: unknown[]): object;
  /** Whether both sides have their own of this object. */
  holds(object: object): boolean;
  /** Call it before encoding a message, and what it returns afterwards, since the message may bring new objects. */
  collect(): () => string | undefined;
  /** Call it before decoding a message, and what it returns afterwards. */
  receive(changes: unknown): () => void;
}

/** Wraps a value that is being sent as the prototype of something. */
export class PrototypeOf {
  readonly #prototype: object | null;

  constructor(prototype: object | null) {
    this.#prototype = prototype;
  }

  get prototype(): object | null {
    return this.#prototype;
  }

  /** Unlike `instanceof`, this never wakes a proxy. */
  static wraps(value: unknown): value is PrototypeOf {
    return typeof value === 'object' && value !== null && #prototype in value;
  }
}
