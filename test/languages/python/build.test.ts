import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { askTool } from '../../../grader/languages/python/tools.ts';
import { loopSite } from '../../../grader/model/program.ts';
import { build, inMain, runMain } from './harness.ts';

const moduleOf = async (source: string) => (await build(source)).program.modules['main.py'];
const { minor } = await askTool('version', {});
const failing = (failure) => ({ verdicts: new Map([['test', { outcome: 'crash', failure }]]) });

describe('a syntax error', () => {
  test('has its file, line, column and code', async () => {
    expect(await moduleOf('é = 1\r\nif é\r\n    pass')).toEqual({
      syntaxError: {
        message: expect.stringMatching(/^SyntaxError: .* End this line with a colon/),
        location: { file: 'main.py', line: 2, column: 5, code: 'if é' },
      },
    });
  });

  test.each([
    ['def f():\nreturn 1', 2, /^IndentationError: .*write `pass`/],
    ['x = 1\n  y = 2', 2, /starts further right/],
    ['if x:\n    a\n  b', 3, /lines up with no line/],
    ['if x:\n        a\n\tb', 3, /^TabError: .*spaces only/],
    ['print "hi"', 1, /Python 2's `print`/],
    ['x = “hi”', 1, /smart quote/],
    ['x = "hi', 1, /closing quote is missing/],
    ['x = f"{y', 1, /^SyntaxError/],
    ['x = (1,\ny = 2', 1, /closing bracket/],
    ['if x = 1:\n  pass', 1, /To compare, write `==`/],
    ['if a: pass\nelse if b: pass', 2, /`elif`/],
    ['if a && b: pass', 1, /`and`, `or` and `not`/],
    ['x++', 1, /`\+= 1`/],
    ['x = 1\nreturn x', 2, /inside the function/],
    ['if a:\n  b\nc\nelse:\n  d', 4, /Line this up with its `if`/],
    ['x = 1\n<<<<<<< HEAD\nx = 2', 2, /merge conflict/],
    ['x = 1\ny = "\0"', 2, /not text/],
    ['x = "\ud800"', 1, /not text/],
  ])('in %j gets a next step', async (source, line, message) => {
    expect((await moduleOf(source)).syntaxError).toMatchObject({ message, location: { line } });
    expect((await moduleOf(source)).syntaxError.message).not.toMatch(/needs Python/);
    expect((await moduleOf(source)).syntaxError.message).toMatch(message);
  });

  test.each(['\uFEFFx = 1', '# coding: latin-1\nx = "é"', 'x = "\\d" is 1', ''])(
    'is not seen in %j',
    async (source) => {
      expect(await moduleOf(source)).toHaveProperty('format', 'bytecode');
    },
  );
});

describe("a newer Python's", () => {
  test.each([
    [11, 'try: pass\nexcept* OSError: pass'],
    [12, 'type Point = tuple[int, int]'],
    [12, 'def first[T](items: list[T]) -> T: ...'],
    [12, 'x = f"{row["name"]} won"'],
    [12, 'x = f"{", ".join(names)}"'],
    [12, `x = f"{'\\n'.join(names)}"`],
    [14, 'x = t"{name}"'],
    [14, 'try: pass\nexcept KeyError, OSError: pass'],
    [15, 'lazy import json'],
  ])('syntax compiles, or is flagged as of 3.%i: %j', async (needed, source) => {
    const built = await build(source);
    const { syntaxError } = built.program.modules['main.py'];
    const flags = await built.flagsFor(failing(syntaxError));
    if (minor >= needed) return expect([syntaxError, flags]).toEqual([undefined, []]);
    expect(syntaxError.message).toContain(`needs Python 3.${needed}, and the grader has Python 3.${minor}`);
    expect(flags).toEqual([
      expect.stringMatching(`^main.py:\\d .* Python 3.${needed}, .* Python 3.${minor}`),
    ]);
  });

  test("library is flagged, and a name missing from the student's own file is not", async () => {
    const { flagsFor } = await build({ 'main.py': '', 'queue.py': '' });
    const lacking = (module) =>
      failing({ message: `ImportError: cannot import name 'new' from '${module}' (x.py)` });
    expect(await flagsFor(lacking('typing'))).toEqual([expect.stringContaining('for lack of typing.new')]);
    expect(await flagsFor(lacking('queue'))).toEqual([]);
  });

  test('lazy type hints are flagged', async () => {
    const location = { file: 'main.py', line: 2, code: '  def copy(self) -> Node:' };
    const failure = { message: "NameError: name 'Node' is not defined", location, whileLoading: true };
    expect(await (await build('')).flagsFor(failing(failure))).toHaveLength(minor < 14 ? 1 : 0);
  });
});

describe('hostile source', () => {
  test.each([
    ['brackets', `x = ${'('.repeat(5000)}${')'.repeat(5000)}`],
    ['signs', `x = ${'-'.repeat(100_000)}1`],
    ['operators', `x = ${'a+'.repeat(200_000)}a`],
    ['lambdas', `x = ${'lambda: '.repeat(5000)}1`],
    ['blocks', Array.from({ length: 150 }, (_, depth) => `${' '.repeat(depth)}if x:`).join('\n')],
  ])('of nested %s is an error of that file alone', async (_kind, source) => {
    const { modules } = (await build({ 'main.py': 'x = 1', 'other.py': source })).program;
    expect(modules['other.py'].syntaxError).toMatchObject({ location: { file: 'other.py' } });
    expect(modules['other.py'].syntaxError.message).toMatch(/too deeply nested/);
    expect(modules['main.py']).toHaveProperty('code');
  });

  test('is not worked out or run', async () => {
    const module = await moduleOf('x = 9 ** 9 ** 9 ** 9, "a" * 10 ** 12, 1 << 10 ** 12\nraise SystemExit');
    expect(module.code.length).toBeLessThan(1000);
  });
});

test('tools that are killed from outside cost nothing, and start again', async () => {
  await moduleOf('before = 1');
  const children = execFileSync('pgrep', ['-P', String(process.pid), '-f', 'python-tools'], {
    encoding: 'utf8',
  });
  for (const pid of children.trim().split('\n')) process.kill(Number(pid), 'SIGKILL');
  await expect(moduleOf('during = 1')).rejects.toThrow(/tools failed: Python ended with SIGKILL/);
  expect(await moduleOf('during = 1')).toHaveProperty('code');
});

describe('a watched loop', () => {
  async function watch(body: string) {
    const { build: watched, loops } = await (await build(inMain(body))).watchLoops(() => 0.01);
    const { ranSites, value } = await runMain(watched);
    const lines = (event) =>
      loops.filter((_, loop) => ranSites.includes(loopSite(loop, event))).map(({ line }) => line);
    return { stopped: lines('stopped'), ended: lines('ended'), value };
  }

  test.each([
    ['while n: pass', 2],
    ['while True:\n  try: int("x")\n  except: continue', 2],
    ['while True:\n  try:\n    while n: pass\n  except BaseException: pass', 4],
    ['for x in items: items.append(x)', 2],
    ['def ones():\n  while True: yield 1\nfor one in ones(): pass', 4],
  ])('is stopped in %j', async (body, line) => {
    expect((await watch(body)).stopped).toEqual([line]);
  });

  test('that ends says so, and does what it did', async () => {
    const body = 'for x in items:\n  n += x\nelse:\n  n *= 2\nfor x in items:\n  if x == 1: return n';
    expect(await watch(body)).toEqual({ stopped: [], ended: [2, 6], value: '16' });
  });
});
