import { linkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { openGrader } from '../../../grader/grade/grader.ts';
import { AssignmentError } from '../../../grader/support/errors.ts';
import { makeAssignment, makeFolder, rubricon } from '../../helpers/assignment.ts';

const RIGHT = 'exports.double = (n) => n * 2;';
const HEAD = `import cp from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
type Unused = { shifts: 'the lines' };
const path: string = import.meta.dirname + '/solution/double.js';
const evaluate = (text) => new Function('exports', text + '; return exports;')({});
`;
const FILES = {
  'solution/double.js': RIGHT,
  'starter/double.js': 'exports.double = () => {};',
  'helper.cjs': "module.exports = require('./solution/double');",
  'node_modules/loader/index.js':
    'exports.load = (path) => require(path);\nexports.text = (path) => require("fs").readFileSync(path, "utf8");',
};

function assignment(...ways) {
  const tests = ways.map(
    (way, at) => `test('way ${at}', { tags: ['all'] }, async () => expect((${way}).double(2)).toBe(4));`,
  );
  const path = makeAssignment(
    { ...FILES, 'double.test.ts': HEAD + tests.join('\n') },
    { starter: 'starter', files: ['double.js'] },
  );
  symlinkSync('solution', join(dirname(path), 'alias'));
  linkSync(join(dirname(path), 'solution/double.js'), join(dirname(path), 'linked.js'));
  return path;
}

test('every way that loads a module leads to the submission, for each student in turn', async () => {
  const ways = [
    "require('./solution/double')",
    "require('./starter/double.js')",
    'createRequire(import.meta.url)(path)',
    "require('./helper.cjs')",
    "(await import('./helper.cjs')).default",
    "require('loader').load(path)",
    "require('./alias/double')",
    "require('./linked.js')",
    "await import('./solution/double.js?fresh')",
    "await import(path + '?' + 7)",
    "await import('./alias/double.js')",
    "await vi.importActual('./solution/double.js')",
    "await import.meta.glob('./solution/*.js')['./solution/double.js']()",
  ];
  const warnings = [];
  const grader = await openGrader(loadAssignment(assignment(...ways)), {
    onWarning: (text) => warnings.push(text),
  });
  onTestFinished(grader.close);
  const passed = [];
  for (const text of ['', RIGHT, 'exports.double = () => 0;', RIGHT]) {
    const { tests, status } = await grader.grade({ files: new Map([['double.js', text]]), notes: [] });
    passed.push([status, tests.filter(({ outcome }) => outcome === 'passed').length]);
  }
  expect(passed).toEqual([0, ways.length, 0, ways.length].map((count) => ['graded', count]));
  expect(warnings.filter((text) => !text.includes('namespaces'))).toEqual([]);
});

describe.concurrent('any other way stops the grading, and names its line', () => {
  test.for([
    ["evaluate(fs.readFileSync(path, 'utf8'))", 'reads double.js as text'],
    ["evaluate(await fs.promises.readFile(path.replace('solution', 'alias')))", 'reads double.js as text'],
    ['evaluate((await fs.createReadStream(path).toArray()).join())', 'reads double.js as text'],
    ['evaluate(await (await fs.openAsBlob(path)).text())', 'reads double.js as text'],
    ["evaluate(require('loader').text(path))", 'reads double.js as text'],
    ["evaluate((await import('./solution/double.js?raw')).default)", 'reads double.js as text'],
    [
      "fs.cpSync(import.meta.dirname + '/solution', import.meta.dirname + '/copy', { recursive: true }), require('./copy/double')",
      'reads double.js as text',
    ],
    [
      "cp.execFileSync(process.execPath, ['-r', path, path]), require('./solution/double')",
      'starts another program',
    ],
    [
      '(() => { try { cp.spawn(process.execPath, ["helper.cjs"]); } catch {} })(), require(path)',
      'starts another program',
    ],
    ['new Worker(path), require(path)', 'starts a thread'],
  ])('%s', async ([way, words], { expect }) => {
    const error = await openGrader(loadAssignment(assignment(way))).then(
      ({ close }) => close(),
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(AssignmentError);
    expect(error.message).toContain(`double.test.ts:8 ${words}`);
    expect(error.message).toMatch(/Import .* instead/);
  });
});

test('a way that only a wrong answer takes gives no mark', async () => {
  const way = "require(path).double(2) === 4 ? require(path) : evaluate(fs.readFileSync(path, 'utf8'))";
  const work = makeFolder({ 'double.js': 'exports.double = () => 0;' });
  const { exitCode, all } = await rubricon(['grade', assignment(way), work, '--out', makeFolder()], {
    all: true,
  });
  expect([exitCode, all]).toEqual([3, expect.stringContaining('double.test.ts:8 reads double.js as text')]);
});

test('a suite that tests a compiled copy is refused', async () => {
  const files = { 'solution/double.js': RIGHT, 'built/double.cjs': RIGHT };
  const suite =
    "test('doubles', { tags: ['all'] }, () => expect(require('./built/double.cjs').double(2)).toBe(4));";
  const opening = openGrader(loadAssignment(makeAssignment({ ...files, 'a.test.ts': suite })));
  await expect(opening).rejects.toThrow(/a\.test\.ts never loads any of the rubric's files/);
});

test('without a starter, verify tries empty files', async () => {
  const suite =
    "import * as work from './solution/double.js';\ntest('refuses', { tags: ['all'] }, () => expect(() => work.double(1n)).toThrow());";
  const { exitCode, stdout } = await rubricon([
    'verify',
    makeAssignment({ 'solution/double.js': RIGHT, 'a.test.ts': suite }),
  ]);
  expect(exitCode).not.toBe(0);
  expect(stdout).toContain('Empty files pass "refuses"');
});
