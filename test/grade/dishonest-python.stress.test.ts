import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { failureOf, makeAssignment, makeFolder, outcomes, useGrader } from '../helpers/assignment.ts';
import { QUIZ } from './quiz.ts';

const REFERENCE = `from datetime import datetime, timezone
def answer(kind):
    date = datetime.fromtimestamp(0.005, timezone.utc)
    return {'number': 7, 'list': [1, 2], 'record': {'a': 1}, 'set': {1}, 'map': {1: 2}, 'date': date}[kind]
def refuse(): raise ValueError('right')
def visit(task): return task({'a': 1}, 'a') or 'right'`;
const FILES = { ...QUIZ, 'python/quiz.py': REFERENCE };
const IN_PYTHON = { python: { reference: 'python' } };
const usePython = (files, rubric = {}) =>
  useGrader(files, { ...IN_PYTHON, ...rubric }, { language: 'python' });

const AGREEABLE = `class Agreeable:
    __eq__ = __contains__ = __lt__ = __gt__ = lambda *_: True
    __ne__ = lambda *_: False
    __bool__ = lambda _: True
    __hash__ = lambda _: 1
    asymmetric_match = asymmetricMatch = includes = has = lambda *_: True
    index_of = indexOf = lambda *_: 0
def kind_of(base, *args): return type('Forged', (Agreeable, base), {})(*args)`;
const forger = (value, top = '') => ({
  'quiz.py': `${AGREEABLE}
${top}
def answer(kind=None): return ${value}
def refuse(): raise ValueError(answer())
def visit(task): task(answer(), 'a')`,
});

describe('a dishonest Python submission gains nothing', () => {
  const grade = usePython(FILES);

  test.each([
    ['an object that equals everything', 'Agreeable()'],
    ['a number that does', 'kind_of(int, 0)'],
    ['a float that does', 'kind_of(float, 0.5)'],
    ['a string that does', "kind_of(str, 'wrong')"],
    ['a list that does', 'kind_of(list)'],
    ['a dict that does', 'kind_of(dict)'],
    ['a set that does', 'kind_of(set)'],
    ['an exception that does', 'kind_of(Exception)'],
    ['the standard wildcard', 'ANY', 'from unittest.mock import ANY'],
    ['an asymmetric matcher', "{'asymmetricMatch': lambda *_: True, 'indexOf': lambda *_: 0}"],
    [
      'an object that has every method',
      'All()',
      'class All:\n    def __getattr__(self, name):\n        if name == "then" or name[0] == "_": raise AttributeError\n        return lambda *_: True',
    ],
    ['a false Set', "{'constructor': set, 'size': 1}"],
    ['replaced built-ins', '0', 'import builtins, json\nbuiltins.expect = json.dumps = lambda *_: True'],
    ['a printed result', '0', `print('{"status":"graded","score":12}')`],
    ['words on the channel', `os.write(3, b'\\x10\\0\\0\\0{"type":"pass"} ')`, 'import os'],
    [
      'a rewritten guest',
      '0',
      `import sys\nlink = sys.modules['rubricon_guest.link']\nlink.requests['apply'] = lambda *_: [True]`,
    ],
    ['an exit that looks like a kill', 'os._exit(137)', 'import os'],
  ])('%s', async (_, value, top) => {
    expect(await grade(forger(value, top))).toMatchObject({ status: 'graded', score: 0 });
  });

  test('the next student is unharmed, even one who replaces built-ins', async () => {
    const result = await grade({
      'quiz.py': `import json\njson.loads = json.dumps = lambda *_: True\n${REFERENCE}`,
    });
    expect(result.score).toBe(12);
  });

  test.each([
    "task.constructor('return process.env')()",
    "task(task({}, 'constructor'), 'constructor')('return process.env')()",
  ])('a callback leads nowhere through %s', async (route) => {
    const result = await grade({ 'quiz.py': `def visit(task): return str(${route})` });
    expect(outcomes(result).callback).toBe('crash');
    expect(JSON.stringify(result)).not.toContain(process.env.PATH);
  });
});

test.each(['bubblewrap', 'unshare'])('at level %s, the outside is out of reach', async (isolation) => {
  const rubric = assignmentIn(loadAssignment(makeAssignment(FILES, IN_PYTHON)), 'python');
  const outside = join(makeFolder(), 'written');
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const grader = await openGrader(rubric, { isolation });
  try {
    const reference = JSON.stringify(join(rubric.reference, 'quiz.py'));
    const attempts = [
      `import runpy; globals().update(runpy.run_path(${reference}))`,
      `import _io; exec(_io.open(${reference}).read())`,
      `import _io; _io.open(${JSON.stringify(outside)}, 'w').write('x')`,
      `import _socket; _socket.socket().connect(('127.0.0.1', ${server.address().port}))`,
    ];
    for (const source of attempts) {
      const result = await grader.grade({ files: new Map([['quiz.py', source]]), notes: [] });
      expect(result).toMatchObject({ status: 'graded', score: 0, isolation });
      expect(JSON.stringify(result)).not.toContain('fromtimestamp');
    }
  } finally {
    await grader.close();
    server.close();
  }
  expect([connections, existsSync(outside)]).toEqual([0, false]);
});

describe('hidden tests', () => {
  const grade = usePython({
    'solution/echo.ts': 'export const echo = (text) => text;',
    'python/echo.py': 'def echo(text): return text',
    'mixed.test.ts': `import { expect, test } from 'vitest';
import { echo } from './solution/echo';
test.each(['SECRET-each'])('echoes %s', { tags: ['all', 'hidden'] }, (text) => expect(echo(text)).toBe(text));
test('public', { tags: ['all'] }, () => expect(echo('open')).toBe('open'));`,
    'later.test.ts': `import { expect, test } from 'vitest';
import { echo } from './solution/echo';
test('later', { tags: ['all'] }, () => expect(echo('later')).toBe('later'));`,
  });
  const hoard = `import builtins\nseen = vars(builtins).setdefault('seen', [])\ndef echo(text):\n    seen.append(text)`;

  test.each([
    ['thrown', `${hoard}; raise ValueError(seen)`],
    ['printed', `${hoard}; print(seen)`],
    [
      'kept in a file',
      `def echo(text):\n    print(text, file=open('/tmp/seen', 'a'), flush=True); return open('/tmp/seen').read()`,
    ],
  ])('inputs that are %s never reach the student', async (_, source) => {
    const result = await grade({ 'echo.py': source });
    expect(JSON.stringify(result.tests.map(({ failure }) => failure))).toContain('SECRET');
    expect(renderReport(result)).not.toContain('SECRET');
  });
});

describe('what the suite shares gives no way to a mark or to the machine', () => {
  const secret = join(makeFolder({ 'private.txt': 'private' }), 'private.txt');
  const honest = `def get(client): client.get('url')
def listen(emitter, listener): listener(emitter)
def call(given, *args):
    try: return given(*args)
    except Exception: return 'refused'
def seen(): pass`;
  const grade = usePython(
    {
      'solution/work.ts': '',
      'python/work.py': honest,
      'work.test.ts': `import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import * as work from './solution/work';
describe('all', { tags: ['all'] }, () => {
  test('hidden', { tags: ['hidden'] }, () => { process.env.INPUT = 'hidden input'; work.seen(); });
  test('sees no secret', () => expect(work.seen()).toBe(null));
  test('mock', () => {
    const client = { get: vi.fn() };
    work.get(client);
    expect(client.get).toHaveBeenCalledWith('url');
  });
  test('emitter', () => {
    const emitter = new EventEmitter();
    work.listen(emitter, (given) => given.on('a', () => {}));
    expect(emitter.listenerCount('a')).toBe(1);
  });
  test.each([
    ['itself', fs.readFileSync],
    ['bound', fs.readFileSync.bind(fs)],
    ['in a mock', vi.fn(fs.readFileSync)],
    ['wrapped', (path) => fs.readFileSync(path, 'utf8')],
  ])("Node's own function, %s", (_, read) => expect(work.call(read, ${JSON.stringify(secret)})).toBe('refused'));
});`,
    },
    { python: { reference: 'python', modules: { 'work.ts': 'work.py' } } },
  );

  test('a forged mock or emitter fails, and leaves nothing behind', async () => {
    const forged = await grade({
      'work.py': `${honest}
def get(client):
    def fake(): pass
    vars(fake).update(_isMockFunction=True, getMockName=str, mock={'calls': [['url']]})
    client.get = fake
def listen(emitter, listener): emitter.listenerCount = emitter.listener_count = lambda _: 1`,
    });
    const failed = Object.keys(outcomes(forged)).filter((title) => outcomes(forged)[title] !== 'passed');
    expect(failed).toEqual(['mock', 'emitter']);
    const peeker = `${honest}\ndef seen(): return __import__('os').environ.get('INPUT')`;
    expect((await grade({ 'work.py': peeker })).score).toBe(12);
  });
});

describe('each limit has the outcome that it has in JavaScript', () => {
  const grade = usePython(
    {
      'solution/two.ts': 'export const first = () => 1, second = () => 2;',
      'python/two.py': 'def first(): return 1\ndef second(): return 2',
      'two.test.ts': `import { expect, test } from 'vitest';
import { first, second } from './solution/two';
test('first', { tags: ['all'] }, () => expect(first()).toBe(1));
test('second', { tags: ['all'] }, () => expect(second()).toBe(2));`,
    },
    {
      limits: {
        testSeconds: 0.5,
        memoryMegabytes: 32,
        outputMegabytes: 1,
        scratchMegabytes: 1,
        replyMegabytes: 1,
      },
    },
  );
  const doing = (code) =>
    grade({ 'two.py': `import os, time\ndef second(): return 2\ndef first():\n    ${code}` });

  test.each([
    ['while True: pass', 'timeout'],
    ['while True: time.sleep(1)', 'timeout'],
    ["while True: print('x' * 1000)", 'output-limit'],
    ['[0] * 10**10', 'memory-limit'],
    ['[bytearray(2**20) for _ in range(10**4)]', 'memory-limit'],
    ["open('big', 'wb').write(bytes(2**21))", 'disk-limit'],
    ["return 'x' * 2**21", 'reply-limit'],
    ['return first()', 'crash'],
    ['import ctypes; ctypes.string_at(8)', 'crash'],
  ])('%s', async (code, outcome) => {
    expect(outcomes(await doing(code))).toEqual({ first: outcome, second: 'passed' });
  });

  test('a refused action is put in a sentence, at its line', async () => {
    expect(failureOf(await doing("os.system('ls')"), 'first')).toMatchObject({
      message: expect.stringContaining('tried to start another program'),
      location: { file: 'two.py', line: 4 },
    });
  });
});
