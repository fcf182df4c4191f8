import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runSimilar } from '../../../grader/batch/similar/command.ts';
import { similarWorkLines, similarWorkSection } from '../../../grader/review/similar-work.ts';
import { readCorpus } from '../../../grader/similarity/works.ts';
import { PACKAGE_ROOT } from '../../../grader/support/paths.ts';
import { zipFiles } from '../../../grader/support/zip.ts';
import { makeFolder } from '../../helpers/assignment.ts';
import { JAVA, LEDGER, PYTHON, QUEUE, shortAnswers } from './solutions.ts';

const CLASS = {
  'class/ada/maze.py': PYTHON,
  'class/bo/route.py': `\ufeff${PYTHON.replaceAll('frontier', 'queue').replaceAll('\n', '\r\n')}`,
  'class/cy/Primes.java': JAVA,
  'class/di/src/ledger.ts': LEDGER,
  ...shortAnswers((id) => `class/${id}/maze.py`),
};

function setUp(files = {}, base = CLASS) {
  const home = makeFolder({ ...base, ...files });
  const at = (path) => join(home, path);
  const out = at('out');
  const run = (options = {}, source = 'class') => runSimilar(source && at(source), { out, ...options });
  const act = (options) => runSimilar(undefined, { out, ...options });
  return { home, at, out, run, act };
}
const idsOf = (leads) => leads.map(({ a, b }) => `${a} ${b}`);

test('the command writes the pairs and the pages, and says what to read', () => {
  const { home, at } = setUp();
  const args = [join(PACKAGE_ROOT, 'bin/rubricon.js'), 'similar', 'class', '--out', 'out'];
  const printed = execFileSync(process.execPath, args, { cwd: home, encoding: 'utf8' });
  expect(printed).toContain(
    'Compared 10 submissions: 1 lead to read.\nThere is too little code to judge in 6',
  );
  const { version, pairs } = JSON.parse(readFileSync(at('out/similarity.json'), 'utf8'));
  expect([version, pairs.length, pairs[0]]).toMatchObject([1, 45, { a: 'ada', b: 'bo', lead: true }]);
  const page = readFileSync(at('out/similarity.html'), 'utf8');
  const [, link] = /href="(similarity\/\w+\.html)"/.exec(page);
  const pair = readFileSync(at(`out/${link}`), 'utf8');
  expect(pair).toContain('route.py');
  expect(printed + page + pair).not.toMatch(/plagiar/i);
});

test('single files are students, in a folder or in a zip of that folder', async () => {
  const files = { 'lab/ada.java': JAVA, 'lab/bo.java': JAVA, ...shortAnswers((id) => `lab/${id}.py`) };
  const { at, run } = setUp({}, files);
  writeFileSync(at('lab.zip'), await zipFiles(new Map(Object.entries(files))));
  for (const source of ['lab', 'lab.zip'])
    expect(idsOf((await run({}, source)).similar.open)).toEqual(['ada bo']);
});

test('what tools made is left out, and work that cannot be read is named', async () => {
  const made = [
    'node_modules/a/i.js',
    'dist/i.js',
    'build/i.js',
    'env/site-packages/i.py',
    'src/ledger.js',
    'src/a.test.ts',
  ];
  const { out, run } = setUp({
    ...Object.fromEntries(made.map((path) => [`class/di/${path}`, `// ${path}`])),
    'class/di/src/build/own.ts': QUEUE,
    'class/di/huge.js': 'x'.repeat(9e6),
    'class/ed.zip': 'not a zip',
  });
  const { notices } = (await run()).similar;
  const { files } = readCorpus(out).works.find(({ id }) => id === 'di');
  expect([...files.keys()]).toEqual(['src/build/own.ts', 'src/ledger.ts']);
  expect(notices).toEqual([
    expect.stringMatching(/^di was compared in part.*huge\.js/),
    expect.stringMatching(/^ed was not compared.*damaged/),
  ]);
});

test('the starter and partners count for nothing', async () => {
  const { at, run } = setUp({
    'class/handout/maze.py': PYTHON,
    'roster.csv': 'id,name,group\nada,Ada,1\nbo,Bo,1\nhandout,H,1\n',
  });
  const { similar } = await run({ starter: at('class/handout') });
  expect([similar.submissions, similar.open]).toEqual([10, []]);
  expect((await run({ roster: at('roster.csv') })).similar.open).toEqual([]);
});

test("a further source may be a class or one solution, and a student's own earlier work is no lead", async () => {
  const { at, run } = setUp({
    'old/cy/Primes.java': JAVA,
    'old/zed/ledger.ts': LEDGER,
    'repo/src/Primes.java': JAVA,
    'repo/src/more.py': 'x = 0',
  });
  const { similar } = await run({ with: [at('old'), at('repo')] });
  expect([similar.outside, idsOf(similar.open).sort()]).toEqual([3, ['ada bo', 'cy repo', 'di old/zed']]);
});

test('a dismissal outlasts later runs until the work changes, and an unchanged class is not compared again', async () => {
  const { at, run, act } = setUp();
  await run();
  const stamp = () => statSync(at('out/similarity.json')).mtimeMs;
  const before = stamp();
  await act({ dismiss: ['bo', 'ada'], note: 'From the <b>lecture</b>.' });
  const { similar } = await run();
  expect([stamp(), similar.open, idsOf(similar.dismissed)]).toEqual([before, [], ['ada bo']]);
  expect(similarWorkLines(similar)[0]).toBe('Compared 10 submissions: no lead to read, and 1 dismissed.');
  expect(similarWorkSection(similar).join()).toMatch(/Dismissed leads \(1\).*lecture/);
  expect(readFileSync(at('out/similarity.html'), 'utf8')).toContain('&lt;b&gt;lecture');

  writeFileSync(at('class/bo/route.py'), `${PYTHON}print(1)\n`);
  expect((await run()).similar.open).toMatchObject([{ state: 'changed' }]);
  expect((await act({ reopen: ['ada', 'bo'] })).similar.open).toMatchObject([{ state: 'open' }]);
});

test('a saved pair holds nobody else, and outlasts its lead', async () => {
  const { at, out, run } = setUp();
  const { saved, similar } = await run({ pair: ['bo', 'ada'] });
  writeFileSync(at('class/bo/route.py'), 'x = 0');
  await run({ starter: at('class/ada') });
  const page = readFileSync(saved, 'utf8');
  expect([page.includes('shortest_route'), page.includes('Primes')]).toEqual([true, false]);
  expect(existsSync(join(out, similar.open[0].page))).toBe(false);
});

test('it says when there is too little code to judge', async () => {
  const { run } = setUp(
    {},
    shortAnswers((id) => `class/${id}.py`),
  );
  expect(similarWorkLines((await run()).similar)).toEqual([
    'Compared 6 submissions: there is too little code to judge.',
  ]);
});

test('bad input is refused with what to do', async () => {
  const { at, run, act } = setUp({ 'c/ada/a.c': 'int a;', 'c/bo/a.c': 'int b;', 'one/ada.py': PYTHON });
  const refusals = [
    [() => act({}), 'holds no similarity.json'],
    [() => run({}, 'nowhere'), 'does not exist'],
    [() => run({}, 'c'), 'holds no TypeScript, JavaScript, Python or Java'],
    [() => run({}, 'one'), 'only one submission'],
    [() => run({ out: at('class') }), 'Name another folder'],
    [() => run({ starter: at('c') }), 'holds no source code'],
    [() => run({ with: [at('nowhere')] }), 'from --with, does not exist'],
    [() => run({ pair: ['ada'] }), 'takes two ids'],
    [() => run({ pair: ['ada', 'zed'] }), 'has the id "zed"'],
    [() => act({ dismiss: ['ada', 'bo'] }), 'needs a reason'],
    [() => act({ dismiss: ['ada', 'cy'], note: 'No.' }), 'are not a lead'],
  ];
  for (const [attempt, words] of refusals) await expect(attempt()).rejects.toThrow(words);
});
