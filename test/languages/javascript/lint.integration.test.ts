import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { gradeSubmission } from '../../../grader/grade/grader.ts';
import { judgeLint } from '../../../grader/languages/javascript/lint/findings.ts';
import { renderReport } from '../../../grader/report/markdown.ts';
import { AssignmentError } from '../../../grader/support/errors.ts';
import { PACKAGE_ROOT } from '../../../grader/support/paths.ts';
import { makeAssignment, makeFolder } from '../../helpers/assignment.ts';

const CLEAN = 'const two = 2;\nexports.two = () => two;\n';
const UNTIDY = CLEAN.replace('const', 'var');
const RULES = { 'no-var': 'error', 'no-console': 'warn' };
const flat = (config) => ({ 'eslint.config.cjs': `module.exports = [${config}];` });
const FLAT = flat(`{ ignores: ['vendor/'] }, { files: ['**/*.js'], rules: ${JSON.stringify(RULES)} }`);
const PASSING = { verdicts: new Map([['two', { outcome: 'passed' }]]) };

function linted(files, { isInstalled = true, ...fields } = {}) {
  const suite =
    "import { two } from './solution/work'; test('two', { tags: ['all'] }, () => expect(two()).toBe(2));";
  const criteria = [
    { id: 'all', title: 'Works', points: 3 },
    { id: 'tidy', title: 'Tidy', points: 2, kind: 'lint', ...fields },
  ];
  const path = makeAssignment({ 'solution/work.js': CLEAN, 'work.test.ts': suite, ...files }, { criteria });
  if (isInstalled)
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dirname(path), 'node_modules'), 'junction');
  return loadAssignment(path);
}

async function faults(assignment, files) {
  const [[, findings]] = await judgeLint(assignment, new Map(Object.entries(files)), PASSING);
  return findings
    .filter(({ met }) => !met)
    .map(({ description, places }) => `${places[0]?.file} ${description}`);
}

describe.concurrent('a lint criterion', () => {
  test("reports the file, line and rule, whatever the student's settings and comments say", async () => {
    const work = makeFolder({
      'work.js': `/* eslint-disable */\n/* eslint no-var: off */\n${UNTIDY.replace('2;', '2; // eslint-disable-line')}`,
      'eslint.config.js': "throw new Error('loaded');",
      '.eslintrc.json': { rules: { 'no-var': 'off' } },
      '.eslintignore': '*',
      'node_modules/eslint/index.js': "throw new Error('loaded');",
    });
    const result = await gradeSubmission(linted(FLAT), work);
    expect(result.score).toBe(3);
    expect(renderReport(result)).toMatch(/a lint error \(`no-var`\): Unexpected var.*`work.js:3/);
  });

  test('passes over warnings and ignored files, but not a file that was renamed to escape it', async () => {
    const files = { 'work.ts': UNTIDY, 'vendor/old.js': UNTIDY, 'log.js': 'console.log(1);' };
    expect(await faults(linted(FLAT), files)).toEqual([
      expect.stringMatching(/^work.ts .*name it `work.js`/),
    ]);
  });

  test('reads a named eslintrc, and counts the errors that it does not list', async () => {
    const files = { 'style/.eslintrc.json': { env: { es6: true }, rules: RULES } };
    const found = await faults(linted(files, { config: 'style/.eslintrc.json' }), {
      'work.js': 'var a;\n'.repeat(12),
    });
    expect(found).toHaveLength(11);
    expect(found.at(-1)).toContain('2 more lint errors');
  });

  test("gives no mark when ESLint itself fails on a student's file", async () => {
    const plugin = '{ rules: { frail: { create: () => ({ DebuggerStatement() { process.exit(1); } }) } } }';
    const assignment = linted(flat(`{ plugins: { own: ${plugin} }, rules: { 'own/frail': 'error' } }`));
    await expect(faults(assignment, { 'work.js': 'debugger;' })).rejects.toThrow(/ESLint failed.*crashed/);
  });

  test.for([
    ['no configuration', {}, {}, /has no ESLint configuration/],
    ['no ESLint', FLAT, { isInstalled: false }, /Cannot find module 'eslint'.*Install ESLint/s],
    ['an unknown rule', flat("{ rules: { 'no-such': 'error' } }"), {}, /no-such/],
    ['rules for no file', flat("{ ignores: ['*.js'] }"), {}, /has rules for none/],
    ['an untidy reference', { ...FLAT, 'solution/work.js': UNTIDY }, {}, /work.js:1: a lint error/],
  ])("is the author's fault with %s", async ([, files, fields, message]) => {
    const { toolchain, referenceFiles } = linted(files, fields);
    const error = await toolchain.prove(referenceFiles).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AssignmentError);
    expect(error.message).toMatch(message);
  });
});
