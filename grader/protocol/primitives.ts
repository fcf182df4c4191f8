import { expectText, HOLE } from './data-kinds.ts';
import { ProtocolError, type WireValue } from './messages.ts';

/** Returns undefined for objects, functions and symbols, which have an identity to keep. */
export function encodePrimitive(value: unknown): WireValue | undefined {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return value;
    case 'number':
      if (value === 0 && 1 / value < 0) return ['number', '-0'];
      return value - value === 0 ? value : ['number', `${value}`];
    case 'undefined':
      return ['undefined'];
    case 'bigint':
      // Hexadecimal is read in linear time, however long it is.
      return ['bigint', value.toString(16)];
    case 'symbol': {
      if (value === HOLE) return ['hole'];
      const key = Symbol.keyFor(value);
      return key === undefined ? undefined : ['registered-symbol', key];
    }
    default:
      return value === null ? null : undefined;
  }
}

export function decodeTagged(tag: unknown, detail: unknown): unknown {
  switch (tag) {
    case 'undefined':
      return undefined;
    case 'number':
      return Number(expectText(detail));
    case 'bigint': {
      const text = expectText(detail);
      return text.startsWith('-') ? -BigInt(`0x${text.slice(1)}`) : BigInt(`0x${text}`);
    }
    case 'registered-symbol':
      return Symbol.for(expectText(detail));
    default:
      throw new ProtocolError('a value has an unknown tag');
  }
}
