import { expect, test, vi } from 'vitest';
import { renderReport } from '../../../grader/report/markdown.ts';
import { failureOf, outcomes, useGrader } from '../../helpers/assignment.ts';

const RIGHT = `const fs = require('fs');
process.stdout.write('Number: ');
const n = Number(fs.readFileSync(0, 'utf8'));
console.log('Twice\\n' + n * 2);
if (process.argv[2]) fs.writeFileSync(process.argv[2] + '/out.txt', String(n * 2));`;
const SUITE = `import { spawnSync } from 'node:child_process';
import * as files from 'node:fs';
const { join } = require('node:path');
const run = (input, ...args) => spawnSync('node', [join(import.meta.dirname, 'solution/main.js'), ...args], { input, encoding: 'utf8' });
const folder = () => files.mkdtempSync('/tmp/doubling-');
test('hidden', { tags: ['all', 'hidden'] }, () => {
  files.writeFileSync('left.txt', '4321');
  expect(run('4321').stdout).toContain('8642');
});
test('writes', { tags: ['all'] }, () => {
  const [given, kept] = [folder(), folder()];
  files.writeFileSync(join(kept, 'answer.txt'), '14');
  files.writeFileSync(join(given, 'note.txt'), 'note');
  run('7', given);
  expect(files.readFileSync(join(given, 'out.txt'), 'utf8')).toBe(files.readFileSync('expected.txt', 'utf8'));
});
test('prints', { tags: ['all'] }, () => expect(run('2\\n').stdout).toBe('Number: Twice\\n4\\n'));`;

vi.stubEnv('GRADER_SECRET', 'hunter2');
const grade = useGrader(
  { 'solution/main.js': RIGHT, 'expected.txt': '14', 'main.test.ts': SUITE },
  {
    limits: { testSeconds: 0.5, outputMegabytes: 1 },
    criteria: [
      { id: 'all', title: 'Everything', points: 12 },
      { id: 'loop', title: 'Loops', points: 1, structure: { required: [{ construct: 'loop' }] } },
    ],
  },
);

test("it is the submission's program that runs, and its constructs count", async () => {
  const looping = RIGHT.replace(
    "process.stdout.write('Number: ');",
    "for (const c of 'Number: ') process.stdout.write(c);",
  );
  expect((await grade({ 'main.js': looping })).score).toBe(13);
});

test('the report shows the session and the first line that differs, and nothing hidden', async () => {
  const report = renderReport(await grade({ 'main.js': RIGHT.replaceAll('n * 2', "n + '```\\x1b'") }));
  expect(report).toContain('````text\n$ node main.js\nNumber: 2\nTwice\n2```\\x1b\n````');
  expect(report).toContain('They first differ on line 2');
  expect(report).not.toContain('4321');
});

test("a program finds only its own test's folder, and cannot replace what the test expects", async () => {
  const result = await grade({
    'main.js': `const fs = require('fs');
      const found = fs.readdirSync('/', { recursive: true }).filter((path) => /\\.\\w+$/.test(path));
      console.log(found.map((path) => path.split('/').at(-1)).sort().join(), process.env.GRADER_SECRET);
      fs.writeFileSync('expected.txt', 'forged');
      if (process.argv[2]) fs.writeFileSync(process.argv[2] + '/out.txt', 'forged');`,
  });
  expect(result.score).toBe(0);
  expect(failureOf(result, 'writes').sessions[0].screen).toBe('7\nmain.js,note.txt undefined\n');
  expect(failureOf(result, 'prints').sessions[0].screen).toBe('2\nexpected.txt,main.js undefined\n');
});

test('an error that ends a program is shown at its line', async () => {
  const result = await grade({ 'main.js': '\n\nnull.size;' });
  expect(outcomes(result).prints).toBe('crash');
  expect(failureOf(result, 'prints')).toMatchObject({
    location: { file: 'main.js', line: 3 },
    sessions: [{ exitCode: 1 }],
  });
});

test.each([
  ['for (;;);', 'timeout'],
  ['setInterval(() => {}, 1000);', 'timeout'],
  ["for (;;) console.log('x'.repeat(1e5));", 'output-limit'],
  ["fs.writeSync(3, 'nonsense'); fs.readFileSync(0);", 'reply-limit'],
])('%s fails only its own test', async (code, outcome) => {
  const result = await grade({ 'main.js': `${RIGHT}\nif (n === 2) { ${code} }` });
  expect(outcomes(result)).toEqual({ hidden: 'passed', writes: 'passed', prints: outcome });
});
