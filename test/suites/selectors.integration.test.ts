import { describe, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { gradeSubmission, openGrader } from '../../grader/grade/grader.ts';
import { studentView } from '../../grader/report/student-view.ts';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';

const SOLUTION = 'exports.echo = (text) => text; exports.seen = () => "";';
/** Fails every test, with all that it has been given in the message. */
const SPY =
  'let all = ""; exports.echo = (text) => { all += text; console.log(all); }; exports.seen = () => "saw " + all;';

describe.concurrent('a test that a selector hides', () => {
  test.for([
    [
      'vitest',
      `describe('secret', () => { beforeAll(() => console.log(echo('XYZZY'))); it.each(['XYZZY'])('echoes %s', check); });`,
      ['secret > echoes …'],
    ],
    [
      'jest',
      `describe('secret', () => { echo('XYZZY'); beforeAll(() => echo('XYZZY')); xit('typed', () => check('XYZZY')); it.each(['XYZZY'])('echoes %p', check); });`,
      ['secret > typed', 'secret > echoes …'],
    ],
    [
      'mocha',
      `context('secret', () => { echo('XYZZY'); before(() => echo('XYZZY')); specify('typed', () => check('XYZZY')); it('echoes ' + 'XYZZY', () => check('XYZZY')); });`,
      ['secret > typed', 'secret > a hidden case'],
    ],
    [
      'node:test',
      `const { it } = require('node:test');
       it('secret', async (t) => { for (const s of ['XYZZY']) await t.test(\`echoes \${s}\`, () => check(s)); });`,
      ['secret', 'secret > echoes …'],
    ],
  ])('shows a student only its typed title in %s', async ([runner, hidden, titles], { expect }) => {
    const suite = `const assert = require('assert'); const { echo, seen } = require('./solution/work');
      const check = (text) => assert.equal(echo(text), text);
      ${hidden}
      it('open', () => assert.equal(seen(), ''));`;
    const rubric = makeAssignment(
      { 'package.json': {}, 'solution/work.js': SOLUTION, 'work.spec.js': suite },
      {
        runner,
        runSkipped: true,
        suites: ['work.spec.js'],
        hidden: [{ title: 'secret' }],
        criteria: [{ id: 'all', title: 'All', points: 4, tests: [{ file: 'work.spec.js' }] }],
      },
    );
    const grader = await openGrader(loadAssignment(rubric));
    const result = await grader
      .grade({ files: new Map([['work.js', SPY]]), notes: [] })
      .finally(grader.close);
    const view = studentView(result);
    expect(result.score).toBe(0);
    expect(view.tests.map((one) => one.titles.join(' > '))).toEqual([...titles, 'open']);
    expect(JSON.stringify(view)).toContain('saw ');
    expect(JSON.stringify(view)).not.toContain('XYZZY');
  });

  test("cannot be read from its file's mock while the submission loads", async ({ expect }) => {
    const rubric = makeAssignment(
      {
        'solution/work.js': "exports.word = () => require('./words').first;",
        'solution/words.js': 'exports.first = "";',
        'secret.spec.js': `jest.mock('./solution/words', () => ({ first: 'XYZZY' }));
          const { word } = require('./solution/work');
          it('reads', () => expect(word()).toBe('XYZZY'));`,
      },
      {
        runner: 'jest',
        suites: ['secret.spec.js'],
        hidden: [{ file: 'secret.spec.js' }],
        criteria: [{ id: 'all', title: 'All', points: 4, tests: [{ file: '*' }] }],
      },
    );
    const work = makeFolder({ 'work.js': "throw new Error(require('./words').first);", 'words.js': '' });
    const result = await gradeSubmission(loadAssignment(rubric), work);
    expect(result.tests[0].failure.message).toContain('XYZZY');
    expect(JSON.stringify(studentView(result))).not.toContain('XYZZY');
  });
});
