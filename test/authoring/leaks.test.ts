import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { handedOut } from '../../grader/authoring/handed-out.ts';
import { checkLeaks } from '../../grader/authoring/leaks.ts';
import { zipFiles } from '../../grader/support/zip.ts';
import { makeAssignment } from '../helpers/assignment.ts';

const LOOP = 'let t: number = 0; for (const x of xs) { if (x > 0 && x < 99) t += x * 2; else t -= x; }';
const TOTAL = `export function total(xs: number[]): number {\n${LOOP}\nreturn t; }`;
const STUB = "export function total(xs: number[]): number { throw new Error('TODO'); }";
const CLAMP = 'export function clamp(n: number) { return Math.min(Math.max(n, 0), 100); }';
const PUBLIC = "import { total } from './work';\ntest('adds', () => expect(total([1, -3])).toBe(5));";
const HIDDEN =
  "import { total } from './solution/work';\ntest('large', () => expect(total([7000])).toBe(-7000));";
const READ = "import { readdirSync, readFileSync } from 'node:fs';";
const TABLE = '[[1, 2], [3, 6], [4, 8], [5, 10], [6, 12], [7, 14]]';
const PLAN = [
  { suite: 'starter/work.test.ts', titles: ['adds'], hidden: false },
  { suite: 'hidden.test.ts', titles: ['large'], hidden: true },
];

async function search(changes, { plan = PLAN, ...fields } = {}) {
  const files = {
    'solution/work.ts': TOTAL,
    'starter/work.ts': STUB,
    'starter/work.test.ts': PUBLIC,
    'hidden.test.ts': HIDDEN,
    ...changes,
  };
  const suites = PLAN.map(({ suite }) => suite);
  const rubric = loadAssignment(
    makeAssignment(files, { starter: 'starter', files: ['work.*', 'view.*'], suites, ...fields }),
  );
  for (const [path, bytes] of Object.entries(changes))
    if (Buffer.isBuffer(bytes)) writeFileSync(join(rubric.path, '..', path), bytes);
  const handed = handedOut(rubric, rubric.starter, plan);
  const { problems, warnings } = await checkLeaks(rubric, plan, handed);
  return { problems: problems.join('\n'), warnings: warnings.join('\n'), leftOut: handed.leftOut };
}

describe('the solution is found', async () => {
  const build = (options) => transformSync(TOTAL, { loader: 'ts', ...options });
  test.each([
    ['notes.txt', TOTAL],
    ['work.ts.bak', TOTAL],
    ['old.jsx', build({}).code],
    ['build/work.cjs', build({ format: 'cjs' }).code],
    ['build/work.min.js', build({ minify: true }).code],
    ['build/work.js.map', build({ sourcemap: true }).map],
    ['README.md', TOTAL.replaceAll('xs', 'list').replace(/\bt\b/g, 'sum').replace(/\bx\b/g, 'each')],
    ['answer.patch', TOTAL.replace(/^|(?<=;)/gm, '\n+')],
    [
      'help.html',
      TOTAL.replaceAll('&', '&amp;')
        .replaceAll('<', '&lt;')
        .replaceAll('>', '&#62;')
        .replace(/if|for/g, '<b>$&</b>'),
    ],
    ['wide.txt', Buffer.from(`\ufeff${TOTAL}`, 'utf16le')],
    ['work.gz', gzipSync(TOTAL)],
    ['old.zip', Buffer.from(await zipFiles(new Map([['work.ts', TOTAL]])))],
  ])('in %s', async (path, contents) => {
    const { problems } = await search({ [`starter/${path}`]: contents });
    expect(problems).toContain(`The starter's ${path}`);
    expect(problems).toContain("holds part of the solution's total (work.ts:1). Take it out.");
  });

  test.each([
    ['view.tsx', 'export const View = ({ n }: { n: number }) => <p>{n > 0 ? n + 1 : 0}</p>;'],
    ['view.jsx', 'export const View = memo(({ n }) => <p>{n > 0 ? n + 1 : 0}</p>);'],
    ['view.cjs', 'exports.double = (n) => n * 2;'],
    ['view.mjs', 'for (let i = 1; i <= 100; i++) console.log(i % 3 ? i : "Fizz");'],
  ])('when it is written as in %s', async (path, code) => {
    const { problems } = await search({ [`solution/${path}`]: code, 'starter/README.md': code });
    expect(problems).toMatch(/README.md holds part of the solution/);
  });

  test.each([
    ['solved', TOTAL],
    ['partly solved', TOTAL.replace('return t;', 'return 0;')],
    [
      'solved behind a throw, and in use',
      `${TOTAL.replace('{\n', "{ throw new Error('TODO');")}\nexport const main = () => total([]);`,
    ],
    [
      'solved, and exported apart',
      `${TOTAL.replace('export ', '')}\nexport { total }; module.exports = { total };`,
    ],
  ])('in a stub that is %s', async (_, stub) => {
    expect((await search({ 'starter/work.ts': stub })).problems).toContain('Turn total back into a stub');
  });

  test('in a helper of the solution that nothing in the starter uses', async () => {
    const changes = { 'solution/work.ts': TOTAL + CLAMP, 'starter/work.ts': STUB + CLAMP };
    expect((await search(changes)).problems).toContain("the solution's clamp");
  });
});

describe('given code is no leak', () => {
  const shared = { 'solution/work.ts': TOTAL + CLAMP, 'starter/work.ts': STUB + CLAMP };
  const nothing = { problems: '', warnings: '', leftOut: [] };

  test.each([
    ['the starter uses it', { 'starter/work.ts': `${STUB}${CLAMP} export const api = { clamp };` }],
    [
      'it is marked @given',
      { 'starter/work.ts': `/** @given Mend its slip. */\n${TOTAL.replace('return t', 'return -t')}` },
    ],
  ])('when %s', async (_, changes) => {
    expect(await search({ ...shared, ...changes })).toEqual(nothing);
  });

  test('when it is provided', async () => {
    expect(
      await search({ 'solution/clamp.ts': CLAMP, 'starter/clamp.ts': CLAMP }, { provided: ['clamp.ts'] }),
    ).toEqual(nothing);
  });

  test.each([
    [
      'a public test builds its input with it',
      { 'starter/work.test.ts': PUBLIC.replace('[1,', '[clamp(1),') },
    ],
    ['the handout offers it', { 'starter/README.md': 'You may use `clamp`.' }],
  ])('when %s, but the author is asked to look', async (_, changes) => {
    const warnings = expect.stringContaining("Students receive clamp in the starter's work.ts");
    expect(await search({ ...shared, ...changes })).toEqual({ ...nothing, warnings });
  });
});

describe('what only hidden tests use', () => {
  test('is left out, and what students also need is kept', async () => {
    const data = ['both.txt', 'public.txt', 'secret.txt', 'handout.txt', 'work.txt'];
    const { leftOut, problems } = await search({
      ...Object.fromEntries(data.map((name) => [`starter/data/${name}`, '1'])),
      'starter/README.md': 'Try it on handout.txt.',
      'solution/work.ts': `${TOTAL} const words = './data/work.txt';`,
      'starter/oracle.tsx': "export * from './deep';",
      'starter/deep.cjs': "require('./answers.json');",
      'starter/answers.json': '[]',
      'starter/cases/1.in': '1',
      'starter/read.ts': `${READ} export const read = (name) => readFileSync(join(__dirname, 'data', \`\${name}.txt\`));`,
      'starter/work.test.ts': `${PUBLIC} import { read } from './read'; read('both'); read('public');`,
      'hidden.test.ts': `${HIDDEN} import './starter/oracle'; import { read } from './starter/read';
        ['both', 'secret', 'handout', 'work'].map(read); readFileSync(\`starter/cases/\${1}.in\`);`,
    });
    expect(leftOut).toEqual(['answers.json', 'cases/1.in', 'data/secret.txt', 'deep.cjs', 'oracle.tsx']);
    expect(problems).toBe('');
  });

  test.each([
    [
      'an oracle among public helpers',
      {
        'starter/help.ts': 'export const list = () => [1]; export const oracle = (xs) => -xs[0];',
        'starter/work.test.ts': `${PUBLIC} import { list } from './help'; list();`,
        'hidden.test.ts': `${HIDDEN} import { list, oracle as expected } from './starter/help';`,
      },
      /^The starter's help.ts:1 holds oracle, which only hidden tests use[^\n]*$/,
    ],
    [
      'a copy of a helper',
      { 'oracle.tsx': CLAMP, 'hidden.test.ts': `${HIDDEN} require('./oracle');`, 'starter/old.txt': CLAMP },
      /old.txt holds part of the hidden tests' helper clamp/,
    ],
    [
      'a copy of a data file',
      {
        'cases.json': TABLE,
        'hidden.test.ts': `${HIDDEN} import './cases.json';`,
        'starter/cases.json': TABLE,
      },
      /cases.json holds the hidden tests' data/,
    ],
    [
      'a table of cases',
      { 'hidden.test.ts': `${HIDDEN} const CASES = ${TABLE} as const;`, 'starter/notes.md': TABLE },
      /notes.md holds the hidden tests' table CASES/,
    ],
    [
      'a snapshot that was left behind',
      {
        'starter/__snapshots__/work.test.ts.snap': 'exports[`adds 1`] = `5`;\nexports[`large 1`] = `-7000`;',
      },
      /^[^\n]*snapshot of the hidden test "large"[^\n]*$/,
    ],
    [
      'a skipped hidden test in a public suite',
      {
        'starter/work.test.ts': `${PUBLIC}\ndescribe.skip('more', { tags: ['hidden'] }, () => test('odd', () => {}));`,
      },
      /work.test.ts:3 holds "odd", which is tagged hidden/,
    ],
    [
      'a hidden suite that the rubric does not list',
      { 'starter/old.test.ts': `// @module-${'tag'} hidden\ntest('odd', () => {});` },
      /old.test.ts:2 holds "odd"/,
    ],
  ])('is refused as %s', async (_, changes, message) => {
    expect((await search(changes)).problems).toMatch(message);
  });

  test('is pointed out where it lies in a folder that public tests read whole', async () => {
    const { leftOut, warnings } = await search({
      'starter/cases/one.txt': '1',
      'starter/cases/two.txt': '2',
      'starter/work.test.ts': `${PUBLIC} ${READ} readdirSync('cases');`,
      'hidden.test.ts': `${HIDDEN} ${READ} readFileSync('starter/cases/two.txt');`,
    });
    expect(leftOut).toEqual([]);
    expect(warnings).toMatch(/^Students receive cases\/two.txt[^\n]*$/);
  });

  test('is not handed out because a tag or a setting has the name of its folder', async () => {
    const { leftOut } = await search({
      'starter/vitest.config.ts': "export default { test: { globals: true, include: ['test/**'] } };",
      'starter/test/oracle.ts': '',
      'hidden/uses.ts': "import '../starter/test/oracle';",
      'starter/work.test.ts': `${PUBLIC} ${READ} readdirSync(join(__dirname, '..', 'hidden'), 'test');`,
      'hidden.test.ts': `${HIDDEN} import './hidden/uses';`,
    });
    expect(leftOut).toEqual(['test/oracle.ts']);
  });

  test("does not take with it the starter's own files of the same name or ending", async () => {
    const { leftOut } = await search({
      ...Object.fromEntries(
        ['cases/1.txt', 'input.txt', 'starter/input.txt', 'starter/cases/1.txt'].map((path) => [path, '1']),
      ),
      'hidden.test.ts': `${HIDDEN} ${READ} readFileSync('input.txt'); readFileSync(\`cases/\${1}.txt\`);`,
    });
    expect(leftOut).toEqual([]);
  });

  test('is found though a public test has the same title', async () => {
    const hidden = HIDDEN.replace('large', 'adds');
    const plan = [PLAN[0], { ...PLAN[1], titles: ['adds'] }];
    const { problems } = await search({ 'hidden.test.ts': hidden, 'starter/notes.md': hidden }, { plan });
    expect(problems).toContain('notes.md holds the hidden test "adds"');
  });
});

test("a copy of the solution's written answers is refused, and the starter's own file gets a warning", async () => {
  const answers = 'Why is it slow? Because it walks the whole list for each price.';
  const copies = ['solution/work.md', 'starter/work.md', 'starter/answers.bak'];
  const { problems, warnings } = await search(Object.fromEntries(copies.map((path) => [path, answers])));
  expect(problems).toBe("The starter's answers.bak holds the solution's work.md. Take it out.");
  expect(warnings).toContain("work.md has all of the solution's text");
});

test('a file that cannot be searched is named', async () => {
  const { warnings } = await search({ 'starter/slides.pdf': '%PDF-1.7', 'starter/cut.zip': 'PK\x03\x04' });
  expect(warnings).toMatch(/cut.zip could not be searched.*slides.pdf could not be searched/s);
});

test.each([
  ['README.md', TOTAL, 'warnings'],
  ['work.ts', TOTAL.replace('return t', 'return -t'), 'warnings'],
  ['work.ts', TOTAL, 'problems'],
  ['work-solution.ts', TOTAL, 'problems'],
])("with a course's own tests, the solution's code in %s (case %#)", async (path, text, kind) => {
  const criteria = [{ id: 'all', title: 'All', points: 1, tests: [{ file: '**' }] }];
  const found = await search({ [`starter/${path}`]: text }, { criteria });
  expect(found[kind]).toContain(`The starter's ${path} holds part of the solution's total`);
  expect(found.problems === '').toBe(kind === 'warnings');
});

test("a part of the solution's HTML is found, and the starter's own part is not", async () => {
  const head = '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Shop</title></head><body>';
  const form = '<form><label for="item">Item</label><input id="item" name="item"><button>Add</button></form>';
  const page = { 'solution/view.html': head + form, 'starter/view.html': head };
  expect((await search({ ...page, 'starter/README.md': head })).problems).toBe('');
  expect((await search({ ...page, 'starter/README.md': form })).problems).toContain(
    "README.md holds part of the solution's view.html",
  );
});
