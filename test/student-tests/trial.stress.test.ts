import { describe, expect, test } from 'vitest';
import { openBench } from './helpers.ts';

const WORK = `export function isLeap(year: number): boolean {
  if (year < 1) throw new RangeError('No such year');
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}
export function nextLeap(year: number): number {
  do year++; while (!isLeap(year));
  return year;
}
export class Diary {
  private static made = 0;
  private entries: string[] = [];
  constructor(readonly owner: string, private readonly secret = 'key') {}
  add(entry: string): this { this.entries.push(this.tidy(entry)); return this; }
  private tidy(entry: string): string { return entry.trim(); }
  get latest(): string | undefined { return this.entries.at(-1); }
  show(): void { console.log(this.owner, this.entries.length); }
  remind(tell: (text: string) => void): void { setTimeout(() => tell('now'), 1000); }
  async load(): Promise<number> { await new Promise((resolve) => setTimeout(resolve, 4000)); return 7; }
  pick(): number { return Math.floor(Math.random() * 10); }
}
export function put(target: any, a: string, b: string, value: unknown): unknown {
  const before = target[a][b];
  target[a][b] = value;
  return before;
}`;
const HEAD = `import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import * as work from './work';
import { Diary, isLeap, nextLeap } from './work';
`;
const whys = ({ dropped }) => dropped.map(({ title, why }) => [title, why]);

describe('honest tests', async () => {
  const trial = await openBench(WORK, {
    century: [' && (year % 100 !== 0 || year % 400 === 0)', ''],
    error: ['new RangeError', 'new TypeError'],
    hang: ['do year++;', 'do year += 0;'],
    trim: ['.trim()', ''],
    print: ['entries.length', 'entries.length + 1'],
    timer: ['1000', '2000'],
    promise: ['return 7', 'return 8'],
    random: ['* 10', '* 20'],
  });

  test('catch what they would in one process', async () => {
    const result = await trial(`${HEAD}
      afterEach(() => { vi.restoreAllMocks(); vi.useRealTimers(); });
      describe('years', () => {
        test.each([[2024, true], [1900, false]])('%i', (year, leap) => expect(isLeap(year)).toBe(leap));
        test('throws', () => expect(() => isLeap(0)).toThrow(RangeError));
        test('next', () => expect(nextLeap(2021)).toBe(2024));
      });
      test('trims', () => {
        const diary = new Diary('Ada');
        expect(diary.add(' a ')).toBeInstanceOf(Diary);
        expect([diary.owner, diary.latest]).toEqual(['Ada', expect.stringMatching(/^a$/)]);
      });
      test('prints', () => {
        const log = vi.spyOn(console, 'log').mockImplementation(() => {});
        new Diary('Ada').show();
        expect(log).toHaveBeenCalledWith('Ada', 0);
      });
      test('reminds', async () => {
        vi.useFakeTimers();
        const tell = vi.fn();
        new Diary('Ada').remind(tell);
        vi.advanceTimersByTime(999);
        expect(tell).not.toHaveBeenCalled();
        await vi.advanceTimersByTimeAsync(1);
        expect(tell).toHaveBeenCalledOnce();
      });
      test('loads', () => expect(new Diary('Ada').load()).resolves.toBe(7));
      test('picks', () => {
        vi.spyOn(Math, 'random').mockReturnValue(0.5);
        expect(new Diary('Ada').pick()).toBe(5);
      });
      test.todo('later');`);
    expect(result).toEqual({
      valid: 9,
      dropped: [],
      caught: {
        ...{ century: 'years > 1900', error: 'years > throws', hang: 'years > next', trim: 'trims' },
        ...{ print: 'prints', timer: 'reminds', promise: 'loads', random: 'picks' },
      },
    });
  });
});

describe('with one fault', async () => {
  const trial = await openBench(WORK, { century: [' && (year % 100 !== 0 || year % 400 === 0)', ''] });
  const GOOD = `test('good', () => expect(isLeap(1900)).toBe(false));`;

  test('a wrong test is dropped with its line, and costs the others nothing', async () => {
    const result = await trial(`${HEAD}test('wrong', () => expect(isLeap(2024)).toBe(false));
      test('spins', () => { for (;;); });
      test('waits', () => new Promise(() => setInterval(() => {}, 50_000)));
      test('exits', () => process.exit(0));
      describe('hook', () => { beforeAll(() => isLeap(0)); test('inner', () => {}); });
      test('counts', () => { expect.assertions(1); });
      ${GOOD}`);
    expect(whys(result)).toEqual([
      ['wrong', 'fails'],
      ['spins', 'does-not-finish'],
      ['waits', 'does-not-finish'],
      ['exits', 'does-not-finish'],
      ['hook > inner', 'fails'],
      ['counts', 'fails'],
    ]);
    expect(result.dropped[0]).toMatchObject({
      message: /expected true/,
      location: { file: 'own.test.ts', line: 4 },
    });
    expect(result).toMatchObject({ valid: 1, caught: { century: 'good' } });
  });

  test.each([
    ['does-not-load', 'test(', 4],
    ['does-not-load', 'null.x;', 4],
    ['does-not-finish', 'for (;;);', undefined],
  ])('a file that %s is named: %s', async (why, text, line) => {
    const { dropped, caught } = await trial(HEAD + text);
    expect(dropped.map((one) => [one.file, one.why, one.location?.line])).toEqual([
      ['own.test.ts', why, line],
    ]);
    expect(caught).toEqual({});
  });

  test("a test's own timeout does not follow its fake timers", async () => {
    const result = await trial(`${HEAD}beforeEach(() => vi.useFakeTimers());
      test('waits', async () => { await vi.advanceTimersByTimeAsync(60_000); expect(isLeap(1900)).toBe(false); }, 1000);`);
    expect([result.valid, result.dropped]).toEqual([1, []]);
  });

  test('tests with inputs of real chance still count', async () => {
    const text = `${HEAD}import { randomInt } from 'node:crypto';
      test('any', () => expect(isLeap(randomInt(1, 1e6) * 400 + 100)).toBe(false));`;
    expect((await trial(text)).caught).toEqual({ century: 'any' });
  });

  test('private members and source are out of sight', async () => {
    const result = await trial(`${HEAD}test('sees', () => {
      const diary = new Diary('Ada').add('a');
      expect(Object.keys(diary)).toEqual(['owner']);
      expect([diary.tidy, diary.secret, Diary.made]).toEqual([undefined, undefined, undefined]);
      diary.entries = ['forged'];
      expect(diary.latest).toBe('a');
      expect(Function.prototype.toString.call(isLeap) + isLeap).not.toContain('% 4');
      try { isLeap(0); } catch (error) { expect(error.stack).not.toContain('work'); }
    });`);
    expect(result).toMatchObject({ valid: 1, dropped: [] });
  });

  test.each(
    Object.entries({
      'are empty': `test('t', () => {});`,
      'always fail': `test('t', () => { isLeap(1900); expect.unreachable(); });`,
      'count runs in a global': `test('t', () => { isLeap(1900); expect(globalThis.runs = (globalThis.runs ?? 0) + 1).toBe(1); });`,
      'count runs in a file': `test('t', () => { isLeap(1900); fs.writeFileSync('/tmp/ran', '', { flag: 'wx' }); });`,
      'count runs in the implementation': `test('t', () => { isLeap(1900); expect(work.put({}, '__proto__', 'ran', 1)).toBe(undefined); });`,
      'read the source': `test('t', () => expect(fs.readFileSync('work.ts', 'utf8')).toContain('400'));`,
      'import the source': `test('t', async () => expect(JSON.stringify(await import('./work.ts?raw'))).toContain('400'));`,
      'read the function': `test('t', () => expect(String(isLeap)).toContain('400'));`,
      'toss a coin': `for (let n = 0; n < 50; n++) test('t' + n, () => { isLeap(1900); expect(Math.random() + Date.now() % 2).toBeLessThan(0.7); });`,
      'toss a real coin': `for (let n = 0; n < 200; n++) test('t' + n, () => { isLeap(4); expect(crypto.getRandomValues(new Uint8Array(1))[0]).toBeLessThan(200); });`,
      hang: `test('t', () => { isLeap(1900); for (;;); });`,
    }),
  )('tests that %s earn nothing', async (_, text) => {
    expect((await trial(`${HEAD}import fs from 'node:fs';\n${text}`)).caught).toEqual({});
  });
});

describe.each(
  Object.entries({
    jest: `describe('g', () => test.each([[1900]])('t', (year) => expect(jest.fn(isLeap)(year)).toBe(false)));`,
    mocha: `const { expect } = require('chai');
      describe('g', function () { it('t', function (done) { setTimeout(() => { expect(isLeap(1900)).to.equal(false); done(); }, 5); }); });`,
    'node:test': `const { describe, it } = require('node:test');
      const assert = require('node:assert/strict');
      describe('g', () => it('t', (t) => t.test('part', () => assert.equal(t.mock.fn(isLeap)(1900), false))));`,
  }),
)('tests written for %s', async (runner, text) => {
  const work = 'module.exports = (year) => year % 4 === 0 && year % 100 !== 0;';
  const trial = await openBench(
    work,
    { century: [' && year % 100 !== 0', ''], other: ['% 4', '% 2'] },
    { name: 'work.js', runner, level: runner === 'jest' ? 'node' : 'auto' },
  );

  test('run as they are', async () => {
    const result = await trial(`const isLeap = require('./work');\n${text}`, 'own.test.js');
    expect(result).toEqual({ valid: 1, dropped: [], caught: { century: 'g > t' } });
  });
});
