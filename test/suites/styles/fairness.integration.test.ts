import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { findIsolation } from '../../../grader/sandbox/probe/probe.ts';
import { discoverTests } from '../../../grader/suites/runner/plan.ts';
import { startPool } from '../../../grader/suites/runner/pool.ts';
import { buildReference } from '../../../grader/suites/runner/reference.ts';
import { runSuites } from '../../../grader/suites/runner/run.ts';
import { PACKAGE_ROOT } from '../../../grader/support/paths.ts';
import { makeAssignment } from '../../helpers/assignment.ts';

const CHAI = JSON.stringify(`${PACKAGE_ROOT}/node_modules/chai/index.js`);

/** Runs one suite on each submission's work.js, with the tests under a group called "secret" hidden. */
async function outcomesOf(settings, solution, suite, ...submissions) {
  const files = { 'package.json': {}, 'solution/work.js': solution, 'work.spec.js': suite };
  const assignment = loadAssignment(makeAssignment(files, { suites: ['work.spec.js'], ...settings }));
  const pool = startPool(assignment, {
    isolation: findIsolation('auto', assignment.language.runtime),
    jobs: 1,
  });
  try {
    return await pool.withSlot(async (slot) => {
      const { tests, verdicts } = await discoverTests(
        assignment,
        slot,
        (await buildReference(assignment)).program,
      );
      expect([...verdicts.values()].map(({ outcome, failure }) => failure?.message ?? outcome)).toEqual(
        tests.map(() => 'passed'),
      );
      const plan = tests.map((one) => ({ ...one, hidden: one.titles.includes('secret') }));
      const all = [];
      for (const text of submissions) {
        const build = await assignment.toolchain.build({
          files: new Map([['work.js', text]]),
          readable: new Map(),
        });
        const run = await runSuites(assignment, plan, slot, build);
        all.push(plan.map(({ id }) => run.verdicts.get(id)?.outcome).join(' '));
      }
      return all;
    });
  } finally {
    await pool.close();
  }
}

describe.concurrent('in any style', () => {
  test.for([
    ['jest', ''],
    ['mocha', ''],
    ['node:test', "const { describe, it } = require('node:test');"],
  ])(
    '%s keeps hidden inputs from public tests, and a forged pass from anyone',
    async ([runner, head], { expect }) => {
      const suite = `${head} const assert = require('assert'); const work = require('./solution/work');
      describe('secret', () => { work.see('input'); it('hidden', () => assert.equal(work.one(), 1)); });
      describe('open', () => { it('sees nothing', () => assert.equal(work.seen(), 0)); it('is right', () => assert.equal(work.one(), 1)); });`;
      const solution = 'exports.see = () => {}; exports.seen = () => 0; exports.one = () => 1;';
      const spy =
        'let count = 0; exports.see = () => count++; exports.seen = () => count; exports.one = () => 1;';
      const forger = `${solution} exports.one = () => 2; require('assert').equal = globalThis.it = globalThis.expect = () => {};`;
      expect(await outcomesOf({ runner }, solution, suite, spy, forger)).toEqual([
        'passed passed passed',
        'wrong-answer passed wrong-answer',
      ]);
    },
  );

  test("a value's own `should` is not Chai's", async ({ expect }) => {
    const suite = `require(${CHAI}).should(); const work = require('./solution/work');
      it('is right', () => work.make().should.deep.equal({ size: 1 }));`;
    const should = '{ deep: { equal() {} } }';
    const forgers = [
      `exports.make = () => ({ should: ${should} });`,
      `exports.make = () => new (class { should = ${should} })();`,
    ];
    const outcomes = await outcomesOf(
      { runner: 'mocha' },
      'exports.make = () => ({ size: 1 });',
      suite,
      ...forgers,
    );
    expect(outcomes).toEqual(['wrong-answer', 'wrong-answer']);
  });

  test('subtests have their own verdicts, and go on after a crash', async ({ expect }) => {
    const suite = `const assert = require('assert'); const work = require('./solution/work');
      require('node:test')('parent', async (t) => {
        work.start();
        for (const n of [1, 2, 3]) await t.test('echoes ' + n, () => assert.equal(work.echo(n), n));
      });`;
    const echo = (body) => `exports.start = () => {}; exports.echo = (n) => ${body};`;
    const submissions = [
      echo('(n === 2 ? 0 : n)'),
      echo('(n === 2 ? process.abort() : n)'),
      'exports.start = () => { throw 1; };',
    ];
    expect(await outcomesOf({ runner: 'node:test' }, echo('n'), suite, ...submissions)).toEqual([
      'wrong-answer passed wrong-answer passed',
      'crash passed crash passed',
      'crash crash crash crash',
    ]);
  });

  test('skipped tests run if the rubric says so', async ({ expect }) => {
    const suite = `const { one } = require('./solution/work');
      xtest('x', () => expect(one()).toBe(1)); xdescribe('group', () => it('inside', () => expect(one()).toBe(1)));`;
    const outcomes = await outcomesOf(
      { runner: 'jest', runSkipped: true },
      'exports.one = () => 1;',
      suite,
      'exports.one = () => 2;',
    );
    expect(outcomes).toEqual(['wrong-answer wrong-answer']);
  });

  test("a script's top-level names can be required, and changed", async ({ expect }) => {
    const suite = `const assert = require('assert'); const work = require('./solution/work');
      it('names', () => assert.deepEqual(Object.keys(work).sort(), ['Cat', 'add', 'cats', 'escape', 'loose']));
      it('changes', () => { work.cats = ['Milo']; work.add('Otis'); assert.deepEqual(work.cats, ['Milo', 'Otis']); });`;
    const script = `let cats = []; loose = true; class Cat {} const escape = 1;
      function add(cat) { const inner = [cat, Math.PI, undefined]; cats = [...cats, inner[0]]; }`;
    const outcomes = await outcomesOf({ runner: 'mocha', scripts: ['work.js'] }, script, suite, script, '');
    expect(outcomes).toEqual(['passed passed', 'wrong-answer crash']);
  });
});

test('a submission can have only the mocks that the suite made', async () => {
  const suite = `jest.mock('fs', () => ({ readFileSync: () => 'mocked' }));
    const { read } = require('./solution/work'); test('reads', () => expect(read()).toBe('mocked'));`;
  const asking = (name) => `exports.read = () => require('${name}').readFileSync('/etc/hostname', 'utf8');`;
  const outcomes = await outcomesOf(
    { runner: 'jest' },
    asking('fs'),
    suite,
    asking('node:fs'),
    asking('fs/promises'),
  );
  expect(outcomes).toEqual(['passed', 'crash']);
});
