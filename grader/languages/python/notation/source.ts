// Writes a suite's value as the Python value that guest/convert.py would make of it.
import { types } from 'node:util';
import { toSource } from '../../../bridge/trace/source.ts';
import type { SourceOptions } from '../../../model/notation.ts';
import { type Hints, optionsOf, type Shape, shapeAt } from './hints.ts';

const MAX_DEPTH = 20;
const MAX_NAME = 80;
const LARGEST_INT = 1n << 4096n;
/** A set's member and a dict's key must be hashable, at every depth. */
const HASHABLE: NonNullable<Shape> = ['tuple'];
HASHABLE.push(HASHABLE);

export const BUILTIN_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Number: 'float',
    BigInt: 'int',
    String: 'str',
    Boolean: 'bool',
    Array: 'list',
    Set: 'set',
    Map: 'dict',
    Object: 'dict',
    Date: 'datetime',
    Function: 'function',
    Promise: 'coroutine',
    Uint8Array: 'bytes',
  }),
);

export interface Context {
  hints: Hints;
  /** Python's name for one of JavaScript's error classes. */
  exceptionName(name: string): string;
}

export function pythonSource(root: unknown, options: SourceOptions, context: Context): string {
  const { hints } = context;
  const isToRun = options.use !== undefined;
  const use = options.use ?? ((_: string, name: string): string => name);
  const open: unknown[] = [];
  let left = options.budget;
  let isInInstance = false;
  return write(root, options.type as Shape);

  function write(value: unknown, shape: Shape): string {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) {
      const text = enumMember(value, shape) ?? primitiveSource(value, shape, Math.max(left, 20));
      left -= text.length;
      return text;
    }
    left -= 2;
    const name = options.nameOf?.(value, shape);
    if (name !== undefined) return name;
    if (open.includes(value) || open.length > MAX_DEPTH) return '...';
    open.push(value);
    const text = writeObject(value, shape);
    open.pop();
    return text;
  }

  function enumMember(value: unknown, shape: Shape): string | undefined {
    if (!shape || (typeof value !== 'string' && typeof value !== 'number')) return undefined;
    for (const option of optionsOf(shape).filter((one) => hints.kindOf(one) === 'Enum')) {
      const members = hints.membersOf(option);
      const [member] = members.find(([, own]) => own === value) ?? [];
      const name = member !== undefined || members.some(([, own]) => own === null) ? ownClass(option) : '';
      if (name) return member ? `${name}.${member}` : `${name}(${primitiveSource(value, undefined, 200)})`;
    }
    return undefined;
  }

  /** Undefined if the submission has no such class. The guest then makes do without it. */
  function ownClass(shape: Shape): string | undefined {
    const name = shape?.[1] as string;
    const home = hints.homeOf(name);
    return home && use(home, name);
  }

  function writeObject(object: object, shape: Shape): string {
    if (typeof object === 'function') return writeFunction(label(object.name));
    if (types.isProxy(object)) return writeInstance(object);
    if (Array.isArray(object)) return writeSequence(object, object.length, shape, 'list');
    if (types.isSet(object)) return writeSequence(object, object.size, shape, 'set');
    if (types.isMap(object)) return writeDict(Map.prototype.entries.call(object), shape);
    if (types.isDate(object)) return writeDate(Date.prototype.toJSON.call(object));
    if (types.isRegExp(object)) return writePattern(object);
    if (types.isPromise(object)) return '<coroutine>';
    if (types.isNativeError(object)) {
      const name = label(Reflect.get(object, 'typeName')) || context.exceptionName(label(object.name));
      return `${name}(${write(object.message, undefined)})`;
    }
    if (types.isTypedArray(object)) {
      const items = `[${list<unknown>(object, (item) => write(item, undefined))}]`;
      return types.isUint8Array(object) ? `bytes(${items})` : items;
    }
    // The suite's own matchers, such as `expect.any(Number)`. A submission's values never have this method.
    if ('asymmetricMatch' in object) return writeMatcher(object, shape);
    return types.isProxy(Object.getPrototypeOf(object)) ? writeInstance(object) : writeRecord(object, shape);
  }

  function writeFunction(name: string): string {
    if (/^[A-Z]/.test(name)) return BUILTIN_TYPES.get(name) ?? context.exceptionName(name);
    return name === '' ? '<function>' : `<function ${hints.pythonName(name)}>`;
  }

  function writeSequence(items: Iterable<unknown>, length: number, hint: Shape, ownKind: string): string {
    const shape = hints.forSequence(hint, length);
    const hinted = hints.kindOf(shape);
    // A set where a list belongs is a real difference, which the hint must not hide.
    const isMisleading = !isToRun && hinted.endsWith('set') !== (ownKind === 'set');
    const kind = hinted === 'any' || isMisleading ? ownKind : hinted;
    const fallback = kind.endsWith('set') ? HASHABLE : undefined;
    let index = 0;
    const text = list(items, (item) => write(item, hints.itemAt(shape, index++) ?? fallback));
    if (kind === 'list') return `[${text}]`;
    if (kind === 'set') return length === 0 ? 'set()' : `{${text}}`;
    if (kind === 'frozenset') return length === 0 ? 'frozenset()' : `frozenset({${text}})`;
    const fits = kind === 'NamedTuple' && (isToRun || length === Object.keys(hints.fieldsOf(shape)).length);
    const name = fits ? ownClass(shape) : undefined;
    return name ? `${name}(${text})` : `(${text}${length === 1 ? ',' : ''})`;
  }

  function writeDict(entries: Iterable<[unknown, unknown]>, hint: Shape): string {
    const [, keyShape, itemShape] = (hints.choose(hint, ['dict']) ?? []) as Shape[];
    return `{${list(entries, ([key, item]) => `${write(key, keyShape ?? HASHABLE)}: ${write(item, itemShape)}`)}}`;
  }

  function writeRecord(object: object, hint: Shape): string {
    const keys = Object.keys(object);
    const shape = hints.forObject(hint, keys) ?? (isToRun ? undefined : hints.recordWith(keys));
    const fields = hints.fieldsOf(shape);
    const kind = hints.kindOf(shape);
    const at = (key: string): unknown => Reflect.get(object, key);
    const field = (key: string, asLabel: (name: string) => string): string => {
      const name = hints.nameAmong(fields, key);
      return asLabel(name) + write(at(key), shapeAt(fields, name));
    };
    if (kind === 'TypedDict')
      return `{${list(keys, (key) => field(key, (name) => `${write(name, undefined)}: `))}}`;

    const prototype: unknown = Object.getPrototypeOf(object);
    const hasMethods =
      (prototype !== null && prototype !== Object.prototype) ||
      keys.some((key) => typeof Object.getOwnPropertyDescriptor(object, key)?.value === 'function');
    // An attribute would have crossed in camelCase, so a key that has not is a dict's.
    const isDict = !isToRun && hints.camelCase && keys.some((key) => /[a-z]_[a-z]/.test(key));
    if (kind === 'dict' || (kind === 'any' && !hasMethods) || isDict || !keys.every(isPythonName)) {
      const entries = keys.map((key): [unknown, unknown] => [dictKey(key, shape), at(key)]);
      return writeDict(entries, shape);
    }
    const name = kind === 'dataclass' || kind === 'NamedTuple' ? ownClass(shape) : undefined;
    const isTaken = (key: string): boolean =>
      at(key) !== undefined && Object.hasOwn(fields, hints.nameAmong(fields, key));
    const given = name && isToRun ? keys.filter(isTaken) : keys;
    return `${name ?? use('types', 'SimpleNamespace')}(${list(given, (key) => field(key, (own) => `${own}=`))})`;
  }

  /** Instances often lead to each other, so only the outermost shows its attributes. */
  function writeInstance(object: object): string {
    const name = className(object);
    if (name === 'generator') return '<generator>';
    if (isInInstance) return `${name}(...)`;
    isInInstance = true;
    const text = list(Object.keys(object), (key) => {
      const own = hints.ownName(label(key));
      left -= own.length;
      return `${own}=${write(Reflect.get(object, key), hints.attribute(['class', name], own))}`;
    });
    isInInstance = false;
    return text === '' ? `<${name} object>` : `${name}(${text})`;
  }

  function writePattern({ source, flags }: RegExp): string {
    const kept = flags.replace(/[^ims]/g, '');
    const pattern = kept === '' ? source : `(?${kept})${source}`;
    const text = /^[ -&(-~]{1,200}$/.test(pattern) ? `r'${pattern}'` : write(pattern, undefined);
    return `${isToRun ? use('re', 'compile') : 're.compile'}(${text})`;
  }

  function writeDate(text: string | null): string {
    if (text === null) return 'None';
    const [year, month, day, hour, minute, second, milli = 0] = (text.match(/\d+/g) ?? []).map(Number);
    const parts = [year, month, day, hour, minute, second, milli * 1000];
    while (parts.at(-1) === 0) parts.pop();
    return `${use('datetime', 'datetime')}(${parts.join(', ')})`;
  }

  function writeMatcher(matcher: object, shape: Shape): string {
    const sample: unknown = Reflect.get(matcher, 'sample');
    if (sample === undefined) return '<anything but None>';
    if (typeof sample === 'function') return `<any ${sample === Number ? 'number' : write(sample, shape)}>`;
    const relation =
      typeof sample === 'number' ? 'close to' : types.isRegExp(sample) ? 'matching' : 'containing';
    return `<anything ${Reflect.get(matcher, 'inverse') ? 'not ' : ''}${relation} ${write(sample, shape)}>`;
  }

  function list<T>(items: Iterable<T>, writeItem: (item: T) => string): string {
    let text = '';
    for (const item of items) {
      if (text !== '') text += ', ';
      left -= 2;
      if (left < 0) return `${text}…`;
      text += writeItem(item);
    }
    return text;
  }
}

export function className(instance: object): string {
  return label(Reflect.get(instance, 'constructor')?.name) || 'object';
}

export function isPythonName(text: string): boolean {
  return text.length < 200 && /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(text);
}

/** An object's keys are all text, whatever the suite wrote. */
export function dictKey(key: string, shape: Shape): string | number {
  return (shape?.[1] as Shape)?.[0] === 'int' && /^-?\d{1,15}$/.test(key) ? Number(key) : key;
}

function label(name: unknown): string {
  return typeof name === 'string' ? name.slice(0, MAX_NAME) : '';
}

function primitiveSource(value: unknown, shape: Shape, room: number): string {
  switch (typeof value) {
    case 'string':
      // JSON's escapes are Python's too. The report's own escape for these characters would not be.
      return toSource(value, { budget: room }).replace(/(?=\p{Cf})[^\0-\uffff]/gu, (character) => {
        return `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`;
      });
    case 'number':
      return numberSource(value, shape);
    case 'bigint':
      return value > LARGEST_INT || value < -LARGEST_INT ? '<a huge int>' : String(value);
    case 'boolean':
      return value ? 'True' : 'False';
    case 'symbol':
      return 'object()';
    default:
      return 'None';
  }
}

function numberSource(value: number, shape: Shape): string {
  if (!Number.isFinite(value)) return `float('${String(value).replace('Infinity', 'inf').toLowerCase()}')`;
  const text = String(value);
  const kinds = shape ? optionsOf(shape).map((option) => option?.[0]) : [];
  return kinds.includes('float') && !kinds.includes('int') && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
