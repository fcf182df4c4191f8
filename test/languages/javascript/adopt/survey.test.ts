import { describe, expect, test } from 'vitest';
import { readProject } from '../../../../grader/adopt/project.ts';
import { surveyProject } from '../../../../grader/languages/javascript/adopt/survey.ts';
import { makeFolder } from '../../../helpers/assignment.ts';

const survey = (files, starter) =>
  surveyProject(readProject(makeFolder(files), starter && makeFolder(starter)));
const suite = (...imports) =>
  `${imports.map((path) => `require('${path}');\n`).join('')}it('works', () => {});`;
const installed = (name, manifest = {}) => ({
  [`node_modules/${name}/package.json`]: { name, version: '1.0.0', ...manifest },
  [`node_modules/${name}/index.js`]: 'module.exports = 1;',
});
const SUM = { 'src/sum.js': 'module.exports = 1;', 'test/sum.test.js': suite('../src/sum') };
const pathsOf = ({ suites }) => suites.map(({ path }) => path);
const placesOf = ({ obstacles }) => obstacles.map(({ file, line }) => `${file}:${line}`);

describe('the runner', () => {
  test.each([
    ['jest', { 'package.json': { scripts: { test: 'eslint . && jest' }, devDependencies: { mocha: '1' } } }],
    ['mocha', { 'package.json': { scripts: { test: 'npm run unit', unit: 'nyc mocha' } } }],
    ['node:test', { 'package.json': { scripts: { test: 'node --import tsx --test' } } }],
    ['vitest', { 'package.json': { devDependencies: { vitest: '1' } } }],
    ['jest', { 'jest.config.json': {} }],
    [
      'node:test',
      {
        'package.json': { devDependencies: { jest: '1' } },
        'test/sum.test.js': suite('node:test', '../src/sum'),
      },
    ],
  ])('is %s for %j', async (runner, files) => {
    expect((await survey({ ...SUM, ...files })).runner).toBe(runner);
  });

  test('is that of most suites, and the others are named', async () => {
    const vitest = suite('vitest', '../src/sum');
    const found = await survey({
      ...SUM,
      'jest.config.json': {},
      'test/a.test.js': vitest,
      'test/b.test.js': vitest,
    });
    expect([found.runner, placesOf(found)]).toEqual(['vitest', ['test/sum.test.js:1']]);
  });
});

describe('the configuration', () => {
  test('of Jest gives set-up files, aliases, switches and what to leave out', async () => {
    const found = await survey({
      ...SUM,
      'test/sum.test.js': suite('@/sum'),
      'old/sum.test.js': suite('../src/sum'),
      'prepare.js': '',
      'jest.config.js': `module.exports = async () => ({
        setupFilesAfterEnv: ['<rootDir>/prepare'], clearMocks: true, testTimeout: 9000,
        testPathIgnorePatterns: ['<rootDir>/old/'],
        moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1', '^(\\\\./.+)\\\\.js$': '$1' },
      });`,
    });
    expect(found).toMatchObject({ setup: ['prepare.js'], owned: ['src/sum.js'], testSeconds: 9 });
    expect([found.aliases, pathsOf(found)]).toEqual([{ '@': 'src' }, ['test/sum.test.js']]);
    expect(found.extraSetup.text).toContain('jest.clearAllMocks()');
  });

  test('of Vitest is run, wherever its paths come from', async () => {
    const found = await survey({
      'src/sum.ts': 'export default 1;',
      'checks/sum.ts': "import '~/sum'; test('works', () => {});",
      'checks/prepare.ts': '',
      'vitest.config.ts': `import { fileURLToPath } from 'node:url';
        import { defineConfig } from 'vitest/config';
        export default defineConfig({
          resolve: { alias: [{ find: '~', replacement: fileURLToPath(new URL('./src', import.meta.url)) }] },
          test: { include: ['checks/*.ts'], setupFiles: __dirname + '/checks/prepare.ts' },
        });`,
    });
    expect(found).toMatchObject({ aliases: { '~': 'src' }, setup: ['checks/prepare.ts'], obstacles: [] });
    expect(pathsOf(found)).toEqual(['checks/sum.ts']);
  });

  test('of Mocha is joined by its flags, and by the other files that it loads', async () => {
    const found = await survey({
      ...SUM,
      ...installed('chai'),
      'package.json': { scripts: { test: 'mocha -r ts-node/register --require=chai/register-expect' } },
      '.mocharc.yml': 'require: [hooks.js]',
      'hooks.js': '',
      'test/globals.js': 'global.two = 2;',
    });
    expect(found.setup).toEqual(['hooks.js', 'test/globals.js']);
    expect(found.extraSetup.text.match(/require\(.*\)/g)).toEqual(["require('chai/register-expect')"]);
  });

  test('is named if it cannot be read', async () => {
    const found = await survey({ ...SUM, 'jest.config.js': 'throw new Error("no such preset");' });
    expect(found.obstacles).toEqual([
      { file: 'jest.config.js', line: 1, message: expect.stringContaining('no such preset') },
    ]);
  });
});

describe('students own', () => {
  const shop = {
    'shop.js': "require('./tax'); require('./rates.json'); require('fs').readFileSync('data/stock.csv');",
    'tax.js': '',
    'rates.json': '{}',
    'data/stock.csv': '',
    'helpers/oracle.js': '',
    'check.js': 'module.exports = (value) => expect(value).toBe(1);',
    'shop.test.js': suite('./shop', './helpers/oracle', './check'),
  };

  test("the code under test, and neither data nor the tests' helpers", async () => {
    expect(await survey(shop)).toMatchObject({
      owned: ['shop.js', 'tax.js'],
      provided: ['data/stock.csv', 'rates.json'],
    });
  });

  test('what differs from the starter, line endings aside', async () => {
    const found = await survey(
      { ...shop, 'tax.js': 'a;\nb;' },
      { ...shop, 'shop.js': '', 'tax.js': 'a;\r\nb;' },
    );
    expect(found).toMatchObject({ owned: ['shop.js'], provided: ['data/stock.csv', 'rates.json', 'tax.js'] });
  });

  test('a program that the tests start', async () => {
    const found = await survey({
      'bin/greet.js': '',
      'old/greet.js': '',
      'test/greet.test.js':
        "const { execSync } = require('child_process'); it('greets', () => execSync('node bin/greet.js Ada'));",
    });
    expect(found.owned).toEqual(['bin/greet.js']);
  });

  test('no model answer, but a file that is only named like one', async () => {
    const found = await survey({
      '1/add.js': '',
      '1/add.spec.js': suite('./add'),
      '1/solution/add-solution.js': '',
      '1/solution/add-solution.spec.js': suite('./add-solution'),
      '2/solution.js': '',
      '2/solution.spec.js': suite('./solution'),
    });
    expect(found.owned).toEqual(['1/add.js', '2/solution.js']);
    expect([...found.answers]).toEqual([['1/add.js', '1/solution/add-solution.js']]);
  });
});

test("students may use the work's packages and the project's other dependencies, but not its tools", async () => {
  const found = await survey({
    ...{
      ...installed('hash', { dependencies: { bits: '1' } }),
      ...installed('bits'),
      ...installed('dates'),
      ...installed('chai'),
    },
    'package.json': { dependencies: { dates: '1', chai: '1', absent: '1' } },
    'sum.js': "require('hash');",
    'sum.test.js': suite('chai', './sum'),
  });
  expect(found.packages).toEqual(['dates', 'hash']);
  expect([...found.installed.keys()].sort()).toEqual(
    ['bits', 'chai', 'dates', 'hash'].map((name) => `node_modules/${name}`),
  );
});

test.each([
  [true, "xit('b', () => {}); describe.skip('c', () => { it('d', () => {}); });"],
  [false, "it('b', () => {}); it.skip('c', () => {});"],
])('runSkipped is %s after %s', async (runSkipped, more) => {
  expect(await survey({ ...SUM, 'test/sum.test.js': suite('../src/sum') + more })).toMatchObject({
    runSkipped,
  });
});

test.each([
  ["it.only('a', () => {});", '.only'],
  ['const = 1;', 'does not compile'],
  ["require('left-pad');", 'npm install'],
  ["require('ava');", 'for ava'],
  ["require('enzyme');", 'Testing Library'],
])('%s is named by its line, and the other suite is taken', async (line, words) => {
  const found = await survey({ ...SUM, 'test/odd.test.js': `${suite('../src/sum')}\n${line}` });
  expect(found.obstacles).toEqual([
    { file: 'test/odd.test.js', line: 3, message: expect.stringContaining(words) },
  ]);
  expect(pathsOf(found)).toEqual(['test/sum.test.js']);
});

describe('the environment', () => {
  const LOOKS = `${suite('../src/sum')}\ndocument.querySelector('p');`;
  const jest = (testEnvironment) => ({ 'jest.config.json': { testEnvironment } });
  test.each([
    ['is the configured one', 'jsdom', jest('jsdom'), LOOKS],
    ['may be happy-dom', 'happy-dom', jest('@happy-dom/jest-environment'), LOOKS],
    ['is jsdom for a page that nothing configures', 'jsdom', {}, LOOKS],
    [
      'is jsdom if only the work uses a page',
      'jsdom',
      { ...jest('jsdom'), 'src/sum.js': 'document.title = 1;' },
      suite('../src/sum'),
    ],
    [
      'is left out if nothing uses a page',
      undefined,
      jest('jsdom'),
      `${suite('../src/sum')}\n// document.title`,
    ],
    ["is left to a suite's comment", undefined, {}, `/** @jest-${'environment'} jsdom */\n${LOOKS}`],
    ['is left out if the suite makes its page', undefined, installed('jsdom'), `require('jsdom');\n${LOOKS}`],
  ])('%s', async (_, environment, files, text) => {
    const found = await survey({ ...SUM, ...files, 'test/sum.test.js': text });
    expect([found.environment, found.obstacles]).toEqual([environment, []]);
  });

  test("the HTML that a suite reads is the student's, with the files that it links to", async () => {
    const found = await survey({
      ...installed('jsdom'),
      'index.html': '<link rel="stylesheet" href="look.css"><script src="app.js"></script>',
      'look.css': 'p { color: red }',
      'app.js': 'document.title = 1;',
      'test/page.test.js': "it('works', () => require('jsdom').JSDOM.fromFile('index.html'));",
    });
    expect(found.owned.toSorted()).toEqual(['app.js', 'index.html', 'look.css']);
  });
});
