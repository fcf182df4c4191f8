import { describe, expect, test, vi } from 'vitest';
import { assignmentIn, loadAssignment } from '../../../grader/assignment/assignment.ts';
import { openGrader } from '../../../grader/grade/grader.ts';
import { renderReport } from '../../../grader/report/markdown.ts';
import { failureOf, makeAssignment, outcomes, useGrader } from '../../helpers/assignment.ts';

const RIGHT = `import os, sys
n = int(input('Number: '))
print('Twice', n * 2, sep='\\n')
if sys.argv[1:]:
    out = open(os.path.join(sys.argv[1], 'out.txt'), 'w')
    out.write(str(n * 2))`;
const HEAD = `import { spawnSync } from 'node:child_process';
import * as files from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
const run = (input, ...args) => spawnSync('node', ['src/main', ...args], { input, encoding: 'utf8' });
const folder = () => files.mkdtempSync('/tmp/doubling-');`;
const HIDDEN = `${HEAD}
test('hidden', { tags: ['all', 'hidden'] }, () => {
  files.writeFileSync('left.txt', '4321');
  expect(run('4321').stdout).toContain('8642');
});`;
const SUITE = `${HEAD}
test('writes', { tags: ['all'] }, () => {
  const [given, kept] = [folder(), folder()];
  files.writeFileSync(join(kept, 'answer.txt'), '14');
  files.writeFileSync(join(given, 'note.txt'), 'note');
  run('7', given);
  expect(files.readFileSync(join(given, 'out.txt'), 'utf8')).toBe(files.readFileSync('expected.txt', 'utf8'));
});
test('prints', { tags: ['all'] }, () => expect(run('2\\n').stdout).toBe('Number: Twice\\n4\\n'));`;

vi.stubEnv('GRADER_SECRET', 'hunter2');

describe('a suite that starts `node src/main`, which the starter lacks', () => {
  const grade = useGrader(
    {
      'solution/src/main.js': '',
      'python/main.py': RIGHT,
      'starter/expected.txt': '14',
      'starter/main.test.ts': SUITE,
      'hidden.test.ts': HIDDEN,
    },
    {
      starter: 'starter',
      files: ['src/*.js'],
      python: { reference: 'python' },
      limits: { testSeconds: 0.5, outputMegabytes: 1 },
    },
    { language: 'python' },
  );

  test('shows the session in Python, and nothing hidden', async () => {
    const report = renderReport(await grade({ 'main.py': RIGHT.replaceAll('n * 2', 'n * 3') }));
    expect(report).toContain('$ python3 main.py\nNumber: 2\nTwice\n6\n');
    expect(report).not.toContain('4321');
  });

  test("a program finds only its own test's folder, and cannot replace what the test expects", async () => {
    const result = await grade({
      'main.py': `import os, sys
print(sorted(name for _, _, names in os.walk('/') for name in names), os.environ.get('GRADER_SECRET'))
for path in 'expected.txt', *(one + '/out.txt' for one in sys.argv[1:]):
    open(path, 'w').write('forged')`,
    });
    expect(result.score).toBe(0);
    expect(failureOf(result, 'writes').sessions[0].screen).toBe("7\n['main.py', 'note.txt'] None\n");
    expect(failureOf(result, 'prints').sessions[0].screen).toBe("2\n['expected.txt', 'main.py'] None\n");
  });

  test('an error that ends a program is shown at its line', async () => {
    const result = await grade({ 'main.py': '\n\nNone.size' });
    expect(outcomes(result).prints).toBe('crash');
    expect(failureOf(result, 'prints')).toMatchObject({
      location: { file: 'main.py', line: 3 },
      sessions: [{ exitCode: 1 }],
    });
  });

  test.each([
    ['while True: pass', 'timeout'],
    ["while True: print('x' * 100_000)", 'output-limit'],
    ["os.write(3, b'nonsense'); input()", 'reply-limit'],
  ])('%s fails only its own test', async (code, outcome) => {
    const result = await grade({ 'main.py': `${RIGHT}\nif n == 2:\n    ${code}` });
    expect(outcomes(result)).toEqual({ hidden: 'passed', writes: 'passed', prints: outcome });
  });
});

test.each([
  ['a server', '', "fetch('http://localhost:3000/')"],
  // In two parts, or it would be taken for this file's own.
  ['a page', `// @vitest-${'environment'} jsdom`, 'document.title'],
])('an author whose suite needs %s is told that it cannot grade Python', async (_, comment, use) => {
  const suite = `${comment}
import { test } from 'vitest';
import './solution/main.js';
test('uses it', { tags: ['all'] }, async () => void (await ${use}));`;
  const files = { 'solution/main.js': '', 'python/main.py': '', 'main.test.ts': suite };
  const assignment = loadAssignment(makeAssignment(files, { python: { reference: 'python' } }));
  await expect(openGrader(assignmentIn(assignment, 'python'))).rejects.toThrow('can grade only JavaScript');
});
