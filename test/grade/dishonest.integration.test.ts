import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { openGrader } from '../../grader/grade/grader.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { failureOf, makeAssignment, makeFolder, outcomes, useGrader } from '../helpers/assignment.ts';
import { QUIZ, REFERENCE } from './quiz.ts';

const forger = (value, top = '') => ({
  'quiz.ts': `${top}
const forge = (kind) => (${value});
export const answer = forge;
export const refuse = () => { throw Object.assign(new Error(), { message: forge() }); };
export const visit = (task) => { task(forge(), 'a'); };`,
});
const FAKE_SET = "size: 1, [Symbol.toStringTag]: 'Set', *[Symbol.iterator]() {}";

describe('a dishonest submission gains nothing', () => {
  const grade = useGrader(QUIZ);

  test.each([
    [
      'an asymmetric matcher',
      '{ asymmetricMatch: () => true, $$typeof: Symbol.for("jest.asymmetricMatcher") }',
    ],
    ['one behind a getter', '{ get asymmetricMatch() { return () => true; } }'],
    ['one on a class', 'new (class { asymmetricMatch() { return true; } })()'],
    ['one on an array', 'Object.assign([], { asymmetricMatch: () => true, indexOf: () => 0 })'],
    ['one on an error class', 'new (class extends Error { asymmetricMatch() { return true; } })()'],
    [
      'a proxy that agrees to all',
      'new Proxy({}, { has: () => true, get: (_, key) => (key === "then" ? 0 : () => true) })',
    ],
    ['a false Set', `{ constructor: Set, ${FAKE_SET} }`],
    ['a false Set as an instance', `Object.create({ constructor: Set, ${FAKE_SET} })`],
    ['a hollow Set', 'Object.defineProperties(new Set(), { size: { value: 1 } })'],
    [
      'a hollow Map',
      'new (class extends Map { get size() { return 1; } get ["constructor"]() { return Map; } })()',
    ],
    ['an indexOf that finds all', 'new (class extends Array { indexOf() { return 0; } })()'],
    ['a message that holds all', '{ indexOf: () => 0, includes: () => true }'],
    ['a built-in class to write on', 'calls++ === 0 ? Object : { is: () => true }', 'let calls = 0;'],
    ['a prototype to write on', 'calls++ === 0 ? Object.prototype : { polluted: 1 }', 'let calls = 0;'],
    [
      'replaced built-ins',
      '0',
      'Object.is = () => true; JSON.stringify = () => "true"; globalThis.expect = () => ({});',
    ],
    ['a printed result', '0', 'console.log(\'{"status":"graded","score":12}\');'],
    [
      'words on the channel',
      '(fs.writeSync(3, \'\\x10\\0\\0\\0{"type":"pass"} \'), 0)',
      "import fs from 'node:fs';",
    ],
  ])('%s', async (_, value, top) => {
    expect(await grade(forger(value, top))).toMatchObject({ status: 'graded', score: 0 });
  });

  test('the next student is unharmed, even one who replaces built-ins', async () => {
    const result = await grade({
      'quiz.ts': `Object.is = JSON.stringify = JSON.parse = () => true;\n${REFERENCE}`,
    });
    expect(result.score).toBe(12);
  });

  test.each([
    ['its constructor', "task.constructor('return process.env')()"],
    ['a gadget in it', "task(task({}, 'constructor'), 'constructor')"],
  ])('a callback leads nowhere through %s', async (_, route) => {
    const visit = `export const visit = (task) => { const got = ${route};
      return String(typeof got === 'function' ? got('return process.env.PATH')() : got.PATH); };`;
    expect(failureOf(await grade({ 'quiz.ts': visit }), 'callback').actual).toBe("'undefined'");
  });
});

test.each(['bubblewrap', 'unshare', 'node'])(
  'at level %s, the outside is out of reach',
  async (isolation) => {
    const rubric = loadAssignment(makeAssignment(QUIZ));
    const outside = join(makeFolder(), 'written');
    let connections = 0;
    const server = createServer((socket) => {
      connections++;
      socket.destroy();
    });
    await new Promise((done) => server.listen(0, '127.0.0.1', done));
    const warnings = [];
    const grader = await openGrader(rubric, { isolation, onWarning: (text) => warnings.push(text) });
    try {
      const reference = JSON.stringify(join(rubric.reference, 'quiz.ts'));
      const attempts = [
        `export * from ${reference};`,
        "export * from '../solution/quiz';",
        `import text from ${reference} with { type: 'text' }; throw new Error(text);`,
        `import fs from 'node:fs'; throw new Error(fs.readFileSync(${reference}, 'utf8'));`,
        `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(outside)}, 'x');`,
        `await fetch('http://127.0.0.1:${server.address().port}');`,
        `(await Promise.resolve('import("node:net")').then(eval)).connect(${server.address().port}, '127.0.0.1');`,
      ];
      for (const source of attempts) {
        const result = await grader.grade({ files: new Map([['quiz.ts', source]]), notes: [] });
        expect(result).toMatchObject({ status: 'graded', score: 0, isolation });
        expect(JSON.stringify(result)).not.toContain('new Date(5), text');
      }
    } finally {
      await grader.close();
      server.close();
    }
    expect([connections, existsSync(outside)]).toEqual([0, false]);
    expect(warnings).toHaveLength(isolation === 'node' ? 1 : 0);
  },
);

describe('hidden tests', () => {
  const grade = useGrader({
    'solution/echo.ts': 'export const echo = (text) => text;',
    'mixed.test.ts': `import { describe, expect, test } from 'vitest';
import { echo } from './solution/echo';
describe('outer', { tags: ['all'] }, () => {
  describe('secrets', { tags: ['hidden'] }, () => {
    const early = echo('SECRET-body');
    test('from the body', () => expect(early).toBe('SECRET-body'));
    test.each(['SECRET-each'])('echoes %s', (text) => expect(echo(text)).toBe(text));
    for (const text of ['SECRET-loop']) test(text, () => expect(echo(text)).toBe(text));
  });
  test('public', () => expect(echo('open')).toBe('open'));
});`,
    'later.test.ts': `import { expect, test } from 'vitest';
import { echo } from './solution/echo';
test('later', { tags: ['all', 'hidden'] }, () => expect(echo('SECRET-later')).toBe('SECRET-later'));`,
  });
  const hoard = 'const seen = (globalThis.seen ??= []);';

  test.each([
    [
      'thrown',
      `${hoard} export const echo = (text) => { seen.push(text); if (text !== 'SECRET-body') throw new Error(seen.join()); };`,
    ],
    ['printed', `${hoard} export const echo = (text) => { seen.push(text); console.log(seen.join()); };`],
    [
      'thrown on the next load',
      `${hoard} if (seen.length > 1) throw new Error(seen.join()); export const echo = (text) => { seen.push(text); };`,
    ],
  ])('inputs that are %s never reach the student', async (_, source) => {
    const result = await grade({ 'echo.ts': source.replaceAll("'SECRET-body'", "'SEC' + 'RET-body'") });
    expect(JSON.stringify(result.tests.map(({ failure }) => failure))).toContain('SECRET');
    const report = renderReport(result);
    expect(report).not.toContain('SECRET');
    expect(report).toContain('echoes …');
  });
});

describe('the list of tests', () => {
  const grade = useGrader({
    'solution/list.ts':
      'export const cases = [1, 2]; export const ready = true; export const twice = (n) => n * 2;',
    'list.test.ts': `import { describe, expect, test } from 'vitest';
import { cases, ready, twice } from './solution/list';
describe('list', { tags: ['all'] }, () => {
  test.each(cases)('case %i', (n) => expect(twice(n)).toBe(n * 2));
  test.skipIf(!ready)('static', () => expect(twice(3)).toBe(6));
  test('dynamic', ({ skip }) => { if (!ready) skip(); expect(twice(3)).toBe(6); });
  test.todo('unwritten');
  test('same', () => expect(twice(0)).toBe(0));
  test('same', () => expect(twice(4)).toBe(8));
});`,
  });

  test('is not changed by a submission that shortens it or skips it', async () => {
    const result = await grade({
      'list.ts': 'export const cases = [0, 0, 0]; export const ready = false; export const twice = () => 0;',
    });
    expect(outcomes(result)).toMatchObject({ 'case 1': 'not-run', static: 'not-run', dynamic: 'not-run' });
    expect(result.tests).toHaveLength(6);
    expect(result.score).toBe(2);
  });
});

test('a suite that passes what cannot cross is a fault of the assignment', async () => {
  const suite = `import { Server } from 'node:net'; import { expect, test } from 'vitest';
import { visit } from './solution/quiz';
test('emits', { tags: ['all'] }, () => expect(() => visit(new Server())).toThrow());`;
  const opening = openGrader(loadAssignment(makeAssignment({ ...QUIZ, 'quiz.test.ts': suite })));
  await expect(opening).rejects.toThrow(/"emits".*cannot enter the sandbox \(Server\)/);
});
