import { types } from 'node:util';
import type { SourceOptions } from '../../model/notation.ts';

/** Writes a value as the JavaScript that would make it. Bounded in time and length, whatever the value. */
export function toSource(root: unknown, options: SourceOptions): string {
  let left = options.budget;
  const open: unknown[] = [];
  return write(root);

  function write(value: unknown): string {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) {
      const text = primitiveSource(value, Math.max(left, 20));
      left -= text.length;
      return text;
    }
    left -= 2;
    const name = options.nameOf?.(value, undefined);
    if (name !== undefined) return name;
    if (open.includes(value)) return '[Circular]';
    if (open.length > 20) return '…';
    open.push(value);
    const text = writeObject(value);
    open.pop();
    return text;
  }

  function writeObject(object: object): string {
    if (typeof object === 'function') return `[Function ${label(object.name) || '(anonymous)'}]`;
    if (Array.isArray(object)) return `[${list(Array.prototype.values.call(object), write)}]`;
    if (types.isDate(object)) return `new Date(${write(Date.prototype.toJSON.call(object) ?? Number.NaN)})`;
    if (types.isRegExp(object)) return RegExp.prototype.toString.call(object).slice(0, 200);
    if (types.isMap(object)) return `new Map([${list(Map.prototype.entries.call(object), write)}])`;
    if (types.isSet(object)) return `new Set([${list(Set.prototype.values.call(object), write)}])`;
    if (types.isPromise(object)) return '[a Promise]';
    const type = label(Object.getPrototypeOf(object)?.constructor?.name);
    if (types.isNativeError(object)) return `new ${type || 'Error'}(${write(object.message)})`;
    if (types.isTypedArray(object)) return `${type}.from([${list<unknown>(object, write)}])`;
    // The suite's own matchers, such as `expect.any(Number)`. A submission's never have this method.
    if ('toAsymmetricMatcher' in object && typeof object.toAsymmetricMatcher === 'function') {
      return String(object.toAsymmetricMatcher());
    }
    if ('asymmetricMatch' in object && 'sample' in object) return `${type}(${write(object.sample)})`;
    const fields = list(
      Object.keys(object),
      (key) => `${keySource(key)}: ${write(Reflect.get(object, key))}`,
    );
    return `${type === 'Object' || type === '' ? '' : `${type} `}${fields === '' ? '{}' : `{ ${fields} }`}`;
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

  function keySource(key: string): string {
    left -= Math.min(key.length, 200);
    return isIdentifier(key) ? key : primitiveSource(key, 200);
  }
}

export function isIdentifier(text: string): boolean {
  return text.length < 200 && /^[A-Za-z_$][\w$]*$/.test(text);
}

/** The code that reads a property, such as `.length` or `[0]`. */
export function memberSource(key: unknown): string {
  if (typeof key === 'symbol') return `[${key.description?.slice(0, 80)}]`;
  const text = String(key);
  if (isIdentifier(text)) return `.${text}`;
  return `[${/^\d{1,15}$/.test(text) ? text : primitiveSource(text, 200)}]`;
}

function label(name: unknown): string {
  return typeof name === 'string' ? name.slice(0, 80) : '';
}

function primitiveSource(value: unknown, room: number): string {
  switch (typeof value) {
    case 'string': {
      const quoted = JSON.stringify(value.length > room ? `${value.slice(0, room)}…` : value);
      return /['"]/.test(value) ? quoted : `'${quoted.slice(1, -1)}'`;
    }
    case 'bigint':
      return value > 1n << 4096n || value < -(1n << 4096n) ? '[a huge BigInt]' : `${value}n`;
    case 'symbol':
      return `Symbol(${primitiveSource(value.description, 80)})`;
    default:
      return Object.is(value, -0) ? '-0' : String(value);
  }
}
