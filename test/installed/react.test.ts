// React, its router and Testing Library as they are published, under both DOM libraries.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { type Grader, openGrader } from '../../grader/grade/grader.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { failureOf, makeFolder, outcomes } from '../helpers/assignment.ts';

const PACKAGES = `react@19 react-dom@19 react-router-dom@7 jsdom@29 happy-dom@21 vitest@4
  @testing-library/react@16 @testing-library/dom@10 @testing-library/user-event@14 @testing-library/jest-dom@6`;
const home = makeFolder({ 'package.json': { private: true, type: 'module' } });
const SOLVED = readFileSync(join(import.meta.dirname, 'fixtures/react/solution/app.jsx'), 'utf8');
const FAULTY = SOLVED.replace('isGift: false', 'isGift: true')
  .replace("'Escape'", "'Esc'")
  .replace('/books/7', '/books/8');

beforeAll(async () => {
  cpSync(join(import.meta.dirname, 'fixtures/react'), home, { recursive: true });
  const options = ['--ignore-scripts', '--prefer-offline', '--no-audit'];
  await execa('npm', ['install', ...options, ...PACKAGES.split(/\s+/)], { cwd: home });
});

describe.each(['jsdom', 'happy-dom'])('%s', (environment) => {
  let grader: Grader;
  const grade = (source) => grader.grade({ files: new Map([['app.jsx', source]]), notes: [] });
  const failed = (result) =>
    Object.keys(outcomes(result)).filter((title) => outcomes(result)[title] !== 'passed');

  beforeAll(async () => {
    const rubric = {
      ...{ version: 1, title: 'Shop', environment, reference: 'solution', files: ['app.jsx'] },
      ...{ suites: ['app.test.jsx'], packages: ['react', 'react-router-dom'] },
      criteria: [{ id: 'all', title: 'Everything', points: 10 }],
    };
    writeFileSync(join(home, 'rubric.json'), JSON.stringify(rubric));
    writeFileSync(join(home, 'solution/app.jsx'), SOLVED);
    grader = await openGrader(loadAssignment(join(home, 'rubric.json')));
  });
  afterAll(() => grader?.close());

  test('faulty work fails the tests that it fails under plain Vitest', async () => {
    const ours = failed(await grade(FAULTY));
    const copy = makeFolder({ 'solution/app.jsx': FAULTY });
    cpSync(join(import.meta.dirname, 'fixtures/react'), join(home, 'plain'), { recursive: true });
    cpSync(copy, join(home, 'plain'), { recursive: true });
    const test = { environment, globals: true, tags: [{ name: 'all' }], include: ['plain/*.test.jsx'] };
    writeFileSync(join(home, 'vitest.config.js'), `export default ${JSON.stringify({ test })};`);
    await execa('npx', ['vitest', 'run', '--reporter=json', '--outputFile=plain.json'], {
      cwd: home,
      reject: false,
    });
    const [{ assertionResults }] = JSON.parse(readFileSync(join(home, 'plain.json'), 'utf8')).testResults;
    expect(ours).toEqual(
      assertionResults.filter(({ status }) => status === 'failed').map(({ title }) => title),
    );
    expect(ours).toHaveLength(3);
  });

  test('a replaced `act` cannot skip an assertion', async () => {
    const forger = `${SOLVED.replace('return isShown &&', 'return ')}
      import React from 'react';
      const { act } = React;
      React.act = (callback) => { try { act(callback); } catch {} return { then: (done) => done() }; };`;
    expect(failed(await grade(forger))).toEqual(expect.arrayContaining(['waiting', 'fake timers and keys']));
  });

  test("a failure is told in the page's terms", async () => {
    const result = await grade(SOLVED.replace('onOrder(order)', 'onOrder(order.all.items)'));
    expect(failureOf(result, 'a form, with fireEvent')).toMatchObject({
      location: { file: 'app.jsx', code: expect.stringContaining('order.all.items') },
      steps: ['Type "cy" into <input> "Name"', 'Submit <button> "Order"'],
      page: expect.stringContaining('<input value="CY">'),
    });
    expect(renderReport(result)).not.toMatch(/\/packages\/|react-dom|[fF]iber/);
  });

  test('a package that is not allowed is blamed on the file that imports it', async () => {
    const { message, location } = failureOf(await grade(`import 'left-pad';\n${SOLVED}`), 'a hook');
    expect([message, location.line]).toEqual([
      expect.stringContaining("app.jsx imports the package 'left-pad'"),
      1,
    ]);
  });
});
