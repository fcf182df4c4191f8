import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { makeFolder, rubricon } from '../helpers/assignment.ts';
import { makeCourse, SOLVED } from '../helpers/course.ts';
import { verdictsIn } from '../helpers/verdicts.ts';

const PACKAGES = [
  'jest@29',
  '@babel/preset-env@7',
  '@babel/preset-typescript@7',
  'mocha@11',
  'chai@4',
  'eslint@9',
];
const NODE_REPORTER = `export default async function* (events) {
  const open = [];
  for await (const { type, data } of events) {
    if (type === 'test:start') open.splice(data.nesting, Infinity, data.name);
    const isVerdict = /^test:(pass|fail)$/.test(type) && data.details.type !== 'suite' && !data.skip;
    if (isVerdict) yield open.slice(0, data.nesting + 1).join(' > ') + ': ' + type.slice(5) + 'ed\\n';
  }
}`;
const home = makeFolder({ 'package.json': { private: true }, 'reporter.mjs': NODE_REPORTER });
const run = async (name, ...command) =>
  (await execa(process.execPath, command, { cwd: join(home, name), reject: false })).stdout;

beforeAll(async () => {
  cpSync(join(PACKAGE_ROOT, 'test/suites/styles/fixtures'), home, { recursive: true });
  await execa('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', ...PACKAGES], {
    cwd: home,
  });
});

async function fromJestJson(name, ...command) {
  await run(name, ...command, '--outputFile=verdicts.json');
  const { testResults } = JSON.parse(readFileSync(join(home, name, 'verdicts.json'), 'utf8'));
  return testResults
    .flatMap((file) => file.assertionResults)
    .filter(({ status }) => status === 'passed' || status === 'failed')
    .map(({ ancestorTitles, title, status }) => `${[...ancestorTitles, title].join(' > ')}: ${status}`);
}

const OWN_VERDICTS = {
  jest: () => fromJestJson('jest', '../node_modules/jest/bin/jest.js', '--ci', '--json'),
  vitest: () =>
    fromJestJson('vitest', join(PACKAGE_ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter=json'),
  'node-test': async () => (await run('node-test', '--test', '--test-reporter=../reporter.mjs')).split('\n'),
  async mocha() {
    const { passes, failures } = JSON.parse(
      await run('mocha', '../node_modules/mocha/bin/mocha.js', '--reporter=json'),
    );
    return [
      ...passes.map(({ fullTitle }) => `${fullTitle}: passed`),
      ...failures.map(({ fullTitle }) => `${fullTitle}: failed`),
    ];
  },
};

test.each(Object.keys(OWN_VERDICTS))('every test gets the verdict that %s gives it', async (name) => {
  const plain = (lines) => lines.map((line) => line.replaceAll(' > ', ' ')).sort();
  const own = await OWN_VERDICTS[name]();
  expect(own.length).toBeGreaterThan(5);
  expect(plain(await verdictsIn(join(home, name)))).toEqual(plain(own));
});

test.concurrent.for([
  [
    'jest',
    { jest: { setupFiles: ['./setup.js'], moduleNameMapper: { '^@/(.*)': '<rootDir>/src/$1' } } },
    /2 passed, 2 total/,
  ],
  ['mocha', {}, /2 passing/],
  ['node:test', {}, /pass 2\n/],
])(
  'a kit for %s runs the public tests, checks, lints and submits',
  async ([runner, settings, passed], { expect }) => {
    const files = {
      'starter/package.json': { ...settings, ...(runner === 'jest' && { scripts: { test: 'jest' } }) },
      'starter/eslint.config.js': "module.exports = [{ rules: { 'no-var': 'error' } }];",
    };
    const criteria = [
      { id: 'all', title: 'Totals', points: 8, tests: [{ file: 'starter/test' }] },
      { id: 'tidy', title: 'Tidy', points: 1, kind: 'lint' },
    ];
    const [rubric, kit] = [makeCourse(runner, files, { criteria }), join(makeFolder(), 'kit')];
    symlinkSync(join(home, 'node_modules'), join(dirname(rubric), 'node_modules'), 'junction');
    expect(await rubricon(['starter', rubric, kit])).toMatchObject({ exitCode: 0 });
    const npm = async (...args) => (await execa('npm', args, { cwd: kit, all: true })).all;
    await npm('install', '--ignore-scripts', '--prefer-offline', '--no-audit');
    writeFileSync(join(kit, 'src/shop.js'), SOLVED);
    expect(await npm('test')).toMatch(passed);
    expect(await npm('run', 'check')).toMatch(/5 of the 9 points/);
    await npm('exec', '--no', 'eslint');
    await npm('run', 'submit');
    expect(existsSync(join(kit, 'submission.zip'))).toBe(true);
  },
);
