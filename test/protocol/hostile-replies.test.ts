import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Channel } from '../../grader/bridge/channel.ts';
import { Connection } from '../../grader/bridge/connection.ts';
import { Stopped } from '../../grader/bridge/stop.ts';
import { DEFAULT_LIMITS } from '../../grader/model/limits.ts';
import { MATCHERS } from '../../grader/suites/vitest/matchers.ts';

const frame = (message) => {
  const body = Buffer.from(JSON.stringify(message));
  const size = Buffer.alloc(4);
  size.writeUInt32LE(body.length);
  return Buffer.concat([size, body]);
};
const NOTHING = frame({ type: 'return', values: [] });

/** Makes one call, to a guest that has these bytes to say and then ends. */
function hear(bytes) {
  let stream = Buffer.concat([NOTHING, NOTHING, NOTHING, bytes]);
  let readsAfterEnd = 0;
  const sandbox = {
    write() {},
    close() {},
    whyStopped: () => ({ reason: 'exited', detail: '' }),
    read(into) {
      if (stream.length === 0 && ++readsAfterEnd > 1) throw new Error('read past the end');
      const count = stream.copy(into, 0, 0, 7);
      stream = stream.subarray(count);
      return count;
    },
  };
  const channel = new Channel(sandbox, { ...DEFAULT_LIMITS, replyMegabytes: 1 }, { modules: {} });
  const connection = new Connection(
    channel,
    { isSuiteCode: () => false, suiteTexts: () => [], secrets: new Set(), matchers: MATCHERS },
    [],
  );
  try {
    return { values: connection.request('has', [{ shared: [1] }, () => 'called']) };
  } catch (error) {
    return error instanceof Stopped
      ? { outcome: error.outcome }
      : { thrown: connection.trace.lastThrown?.value === error };
  } finally {
    connection.close();
    expect(readsAfterEnd).toBeLessThanOrEqual(1);
  }
}

const id = fc.oneof(fc.integer({ min: -1, max: 9 }), fc.constantFrom(1.5, 2 ** 53, '1'));
const word = fc.constantFrom(
  '__proto__',
  'constructor',
  'length',
  'Object',
  'Object.prototype',
  'Function',
  'fetch',
  'setTimeout',
  'Symbol.iterator',
  'ff',
);
const tag = fc.constantFrom('undefined', 'hole', 'number', 'bigint', 'builtin', 'registered-symbol');
const value = fc.oneof(
  fc.tuple(fc.constant('ref'), id),
  fc.tuple(tag, word),
  word,
  fc.constantFrom(true, null, 0, 7, 15, 2 ** 32, -1),
  fc.jsonValue({ maxDepth: 1 }),
);
const values = fc.array(value, { maxLength: 8 });
const kind = fc.constantFrom(
  'object',
  'array',
  'map',
  'date',
  'regexp',
  'error',
  'url',
  'search-params',
  'node-object',
  'Number',
  'Uint16Array',
  'function',
  'handle',
  'promise',
  'symbol',
  'callback',
);
const message = fc.record(
  {
    type: fc.constantFrom('return', 'throw', 'apply', 'construct', 'ambient', 'print', 'exit', 'ready', 7),
    values: fc.oneof({ weight: 9, arbitrary: values }, { weight: 1, arbitrary: value }),
    headers: fc.array(
      fc.tuple(id, kind, values).map(([n, name, rest]) => [n, name, true, ...rest]),
      { maxLength: 3 },
    ),
    states: fc.array(fc.tuple(id, values, values, id), { maxLength: 3 }),
    settled: fc.array(fc.tuple(id, value, value), { maxLength: 1 }),
    printed: value,
    ran: value,
  },
  { requiredKeys: ['type', 'values'] },
);
const VALID = {
  type: 'return',
  values: [['ref', 1]],
  headers: [
    [1, 'array', true],
    [3, 'map', true],
    [5, 'error', true, 'stack'],
    [7, 'Uint16Array', true, 2],
  ],
  states: [
    [
      1,
      [
        ['ref', 3],
        ['ref', 5],
        ['ref', 7],
      ],
      [],
      0,
    ],
    [3, [1, ['ref', 2]], [], 0],
    [5, [], ['message', 7, 'm', null], 3],
    [7, ['AQA='], [], 0],
  ],
};
/** The valid reply, with one of its words or numbers swapped for another value. */
const mutant = fc.tuple(fc.nat(), value).map(([choice, swap]) => {
  const text = JSON.stringify(VALID);
  const tokens = [...text.matchAll(/"[\w=]+"(?!:)|\d+(?!\w)|true|null|\[\]/g)];
  const { index, 0: token } = tokens[choice % tokens.length];
  return JSON.parse(text.slice(0, index) + JSON.stringify(swap) + text.slice(index + token.length));
});

test('a valid reply is understood', () => {
  const [[map, error, words]] = hear(frame(VALID)).values;
  expect([map.get(1), error.message, [...words]]).toEqual([{ shared: [1] }, 'm', [1]]);
});

test('random, altered and truncated replies end in a value or a stop, and change no built-in', () => {
  const builtins = () => [Object, Object.prototype, Array.prototype, Function.prototype].map(Reflect.ownKeys);
  const before = builtins();
  const conversation = fc
    .array(fc.oneof(message, mutant), { minLength: 1, maxLength: 3 })
    .map((list) => Buffer.concat(list.map(frame)));
  const truncated = fc
    .tuple(conversation, fc.nat())
    .map(([bytes, cut]) => bytes.subarray(0, cut % bytes.length));
  fc.assert(
    fc.property(fc.oneof(conversation, truncated, fc.uint8Array()), (bytes) => {
      const heard = hear(bytes);
      if ('outcome' in heard) expect(['crash', 'reply-limit']).toContain(heard.outcome);
      else expect(heard.values ?? heard.thrown).toBeTruthy();
    }),
    { seed: 1, numRuns: 2500 },
  );
  expect(builtins()).toEqual(before);
});

test.each([
  ['a frame that claims four gigabytes', Buffer.from([255, 255, 255, 255])],
  [
    'a buffer that claims four gigabytes',
    frame({ type: 'return', values: [], headers: [[1, 'ArrayBuffer', true, 2 ** 32]] }),
  ],
])('%s is refused before anything is allocated', (_, bytes) => {
  expect(hear(bytes)).toEqual({ outcome: 'reply-limit' });
});
