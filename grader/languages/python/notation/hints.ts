// Reads an assignment's type hints as the guest does, in guest/shapes.py and guest/names.py.
import type { Definitions, Interface } from '../../../model/program.ts';
import { snakeCase } from '../names.ts';

/**
 * A kind followed by its parts, as tools/signatures.py lists them. Three more say what a name stands for:
 * `['module']`, `['type', name]` and `['function', key]`, with a key of `Interface.functions`.
 */
export type Shape = [kind: string, ...parts: unknown[]] | null | undefined;

export interface Signature {
  parameters: Shape[];
  required: number;
  keywords: Record<string, Shape>;
  returns: Shape;
  rest?: Shape;
}

interface ClassEntry {
  kind: string;
  module: string;
  fields: Record<string, Shape>;
  /** An enum's values by name. Null for one that only running the code would tell. */
  members?: Record<string, unknown>;
}

export const SEQUENCE_KINDS = ['list', 'tuple', 'fixed', 'set', 'frozenset', 'NamedTuple'];
const OBJECT_KINDS = ['dict', 'TypedDict', 'dataclass', 'NamedTuple', 'class'];

export class Hints {
  readonly #functions: Map<string, Signature>;
  readonly #classes: Map<string, ClassEntry>;
  readonly #names: Map<string, string>;
  readonly #defined: Set<string>;
  readonly #ownClasses: Definitions['classes'];
  readonly #spellings = new Map<string, string[]>();
  /** Whether the suites spell `shoot_ray` as `shootRay`. */
  readonly camelCase: boolean;

  constructor({ functions, classes, names, defined, camelCase }: Interface) {
    this.#functions = new Map(Object.entries(functions as Record<string, Signature>));
    this.#classes = new Map(Object.entries(classes as Record<string, ClassEntry>));
    this.#names = new Map(Object.entries(names));
    this.#ownClasses = defined.classes;
    this.#defined = new Set([...defined.names, ...defined.classes.map(({ name }) => name)]);
    this.camelCase = camelCase;
  }

  /** What the assignment calls a suite's name. */
  pythonName(key: string): string {
    return this.#spellingsOf(key)[0] as string;
  }

  /** What the submission calls it. */
  ownName(key: string): string {
    return this.#spellingsOf(key).find((name) => this.#defined.has(name)) ?? this.pythonName(key);
  }

  isDefined(key: string): boolean {
    return this.#defined.has(this.ownName(key));
  }

  /** What these fields or keywords call it. */
  nameAmong(fields: Record<string, Shape>, key: string): string {
    return this.#spellingsOf(key).find((name) => Object.hasOwn(fields, name)) ?? this.pythonName(key);
  }

  /** The submission's file that has a class. */
  homeOf(name: string): string | undefined {
    const homes = this.#ownClasses.filter((one) => one.name === name).map(({ module }) => module);
    return homes.find((module) => module === this.intendedHomeOf(name)) ?? homes[0];
  }

  /** The assignment's file that has it. */
  intendedHomeOf(name: string): string | undefined {
    return this.#classes.get(name)?.module;
  }

  /** The shape of a name in a module. */
  global(name: string): Shape {
    return this.homeOf(name) === undefined ? ['function', name] : ['type', name];
  }

  /** The shape of an attribute or a method, of a class or of its instance. */
  attribute(owner: Shape, name: string): Shape {
    const line = this.#lineOf(owner?.[0] === 'type' ? owner : this.choose(owner, OBJECT_KINDS));
    const field = line.map((one) => shapeAt(this.fieldsOf(['class', one]), name)).find(Boolean);
    const key = line.map((one) => `${one}.${name}`).find((one) => this.#functions.has(one));
    return field ?? ['function', key ?? `.${name}`];
  }

  signatureOf(callee: Shape): Signature | undefined {
    if (callee?.[0] === 'function') return this.#functions.get(callee[1] as string);
    if (callee?.[0] !== 'type') return undefined;
    return this.#lineOf(callee)
      .map((one) => this.#functions.get(`${one}.__init__`))
      .find(Boolean);
  }

  kindOf(shape: Shape): string {
    if (!shape) return 'any';
    return shape[0] === 'class' ? (this.#classes.get(shape[1] as string)?.kind ?? 'class') : shape[0];
  }

  /** The first of a union's options that is of one of these kinds, and that fits if any does. */
  choose(shape: Shape, kinds: string[], fits?: (option: NonNullable<Shape>) => boolean): Shape {
    if (!shape) return undefined;
    const found = optionsOf(shape).filter((option) => kinds.includes(this.kindOf(option)));
    return (found.length > 1 && fits && found.find((option) => option && fits(option))) || found[0];
  }

  forSequence(shape: Shape, length: number): Shape {
    return this.choose(shape, SEQUENCE_KINDS, (one) => one[0] !== 'fixed' || one.length === length + 1);
  }

  forObject(shape: Shape, keys: string[]): Shape {
    return this.choose(shape, OBJECT_KINDS, (one) => this.#hasFields(one, keys));
  }

  /** The record that has just these fields. A suite may have copied one, and so lost its hint. */
  recordWith(keys: string[]): Shape {
    for (const [name, { kind, fields }] of this.#classes) {
      const isAlike = keys.length > 1 && Object.keys(fields).length === keys.length;
      if (kind !== 'class' && isAlike && this.#hasFields(['class', name], keys)) return ['class', name];
    }
    return undefined;
  }

  fieldsOf(shape: Shape): Record<string, Shape> {
    return (shape?.[0] === 'class' && this.#classes.get(shape[1] as string)?.fields) || {};
  }

  membersOf(shape: Shape): [name: string, value: unknown][] {
    return Object.entries(this.#classes.get(shape?.[1] as string)?.members ?? {});
  }

  /** `shape` is one that `forSequence` gave. */
  itemAt(shape: Shape, index: number): Shape {
    if (shape?.[0] === 'class') return Object.values(this.fieldsOf(shape))[index];
    return shape?.[shape[0] === 'fixed' ? index + 1 : 1] as Shape;
  }

  #hasFields(shape: Shape, keys: string[]): boolean {
    const fields = this.fieldsOf(shape);
    return keys.every((key) => Object.hasOwn(fields, this.nameAmong(fields, key)));
  }

  /** A class, and then those that it inherits from. */
  #lineOf(shape: Shape): string[] {
    const line = new Set(typeof shape?.[1] === 'string' ? [shape[1]] : []);
    for (const name of line)
      for (const base of this.#ownClasses.find((one) => one.name === name)?.bases ?? []) line.add(base);
    return [...line];
  }

  #spellingsOf(key: string): string[] {
    let spellings = this.#spellings.get(key);
    if (!spellings) {
      const snake = snakeCase(key);
      spellings = [this.#names.get(key) ?? snake, snake, key, snake.toUpperCase()];
      this.#spellings.set(key, spellings);
    }
    return spellings;
  }
}

export function optionsOf(shape: Shape): Shape[] {
  return shape?.[0] === 'union' ? (shape.slice(1) as Shape[]) : [shape];
}

export function shapeAt(fields: Record<string, Shape>, name: string): Shape {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}
