import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { hashAssignment } from '../../grader/batch/store/hashes.ts';
import { scoreEvidence } from '../../grader/grade/grade.ts';
import { readSubmission } from '../../grader/intake/arrange.ts';
import { withoutOwnTests } from '../../grader/intake/own-tests.ts';
import { renderReport } from '../../grader/report/markdown.ts';
import { makeFolder } from '../helpers/assignment.ts';
import { leap, RIGHT, THOROUGH, testingAssignment } from './own-tests.ts';

const [A, B, C] = ['a', 'b', 'c'].map((name) => `faults/secret-${name}`);

describe('the rubric', () => {
  test.each([
    [{ faults: undefined }, 'faults is missing'],
    [{ files: undefined }, 'files is missing'],
    [{ faults: ['bugs/*'] }, 'must match a folder'],
    [{ files: ['other.test.ts'] }, 'the reference has no such file'],
    [{ files: ['../leap.test.ts'] }, 'inside a submission'],
    [{ faults: [{ hint: 'Look.' }] }, 'exactly one of'],
    [{ faults: [{ sample: 'odd' }] }, 'no "samples" file'],
    [{ faults: ['faults/*', { folder: A, points: 6 }] }, 'leaves none'],
    [{ faults: [{ folder: A, points: 5 }] }, 'add up to 5'],
    [{ correct: [A] }, 'one of the "faults" too'],
    [{ kind: 'manual' }, 'only for a "student-tests" line'],
  ])('refuses %j', (criterion, words) => {
    expect(() => loadAssignment(testingAssignment({}, criterion))).toThrow(words);
  });

  test('refuses faults that students would receive', () => {
    expect(() => loadAssignment(testingAssignment({}, {}, { starter: 'faults' }))).toThrow('move it out');
  });

  test('keeps faults and tests out of a reference that holds them', () => {
    const rubric = testingAssignment(
      { 'solution/bugs/x/leap.ts': leap('true') },
      { faults: ['solution/bugs/*'] },
    );
    expect([...loadAssignment(rubric).referenceFiles.keys()]).toEqual(['leap.ts']);
  });

  test("evidence depends on a fault's code, and not on its hint or points", () => {
    const hashes = (...changes) => hashAssignment(loadAssignment(testingAssignment(...changes)), []);
    expect(
      hashes({ [`${A}/hint.md`]: 'Other.' }, { faults: [{ folder: C, points: 1 }, 'faults/*'] }),
    ).toEqual(hashes());
    expect(hashes({ [`${A}/leap.ts`]: leap('true') })).not.toEqual(hashes());
  });
});

describe('intake', () => {
  const read = async (files, criterion = {}) => {
    const assignment = loadAssignment(testingAssignment({}, criterion));
    const { submission } = await readSubmission(assignment, makeFolder(files));
    const code = withoutOwnTests(assignment.layout, submission.files);
    return {
      all: [...submission.files.keys()].sort(),
      code: [...code.keys()].sort(),
      notes: submission.notes,
    };
  };

  test('keeps tests, and helpers that only they import, apart from the code', async () => {
    const { all, code } = await read({
      'work/leap.ts': `import './shared';\n${RIGHT}`,
      'work/shared.ts': '',
      'work/years.ts': '',
      'work/Leap.Test.js': `import './years';\nimport './shared';\n${THOROUGH}`,
      'work/other.test.ts': THOROUGH,
    });
    expect(all).toEqual(['leap.test.js', 'leap.ts', 'shared.ts', 'years.ts']);
    expect(code).toEqual(['leap.ts', 'shared.ts']);
  });

  test('takes tests alone, code alone, and renamed code beside tests', async () => {
    expect((await read({ 'leap.test (1).ts': THOROUGH })).all).toEqual(['leap.test.ts']);
    expect((await read({ 'leap.ts': RIGHT })).notes.join()).toMatch(/leap\.test\.ts.* was not handed in/);
    expect((await read({ 'ada.ts': RIGHT, 'leap.test.ts': THOROUGH })).code).toEqual(['leap.ts']);
  });

  test('takes every file that a glob fits', async () => {
    const { all } = await read({ 'leap.ts': RIGHT, 'mine.test.js': THOROUGH }, { files: ['*.test.ts'] });
    expect(all).toEqual(['leap.ts', 'mine.test.js']);
  });
});

describe('scoring', () => {
  const score = (trial, criterion = {}) =>
    scoreEvidence(loadAssignment(testingAssignment({}, criterion)), {
      ...{ plan: [], verdicts: [], findings: [], notes: [], flags: [] },
      trials: trial && [
        ['own', { files: ['leap.test.ts'], valid: 1, dropped: [], caught: [], given: [], ...trial }],
      ],
    });
  const priced = { faults: ['faults/*', { folder: A, points: 4 }] };

  test.each([
    [{ caught: [A] }, {}, 2],
    [{ caught: [A], given: [B] }, {}, 3],
    [{ caught: [A, C], given: [B] }, {}, 6],
    [{ caught: [A] }, priced, 4],
    [{ caught: [C] }, priced, 1],
    [{ caught: [A], given: [B] }, priced, 4.8],
    [{ caught: [A, B] }, { scoring: 'all-or-nothing' }, 0],
  ])('%j with %j earns %d', (trial, criterion, points) => {
    expect(score(trial, criterion).score).toBe(points);
  });

  test('a trial that was never made is not a zero', () => {
    expect(score(undefined)).toMatchObject({ status: 'grader-fault', score: null });
  });

  test('names each dropped test, but tells few answers and no folder', () => {
    const dropped = [1, 2, 3, 4].map((line) => ({
      file: 'leap.test.ts',
      title: `probe ${line}`,
      why: 'fails',
      message: `answer${line} ${'x'.repeat(300)} end`,
      location: { file: 'leap.test.ts', line },
    }));
    const result = score({ dropped });
    const report = renderReport(result);
    expect(report).toMatch(/probe 4.*leap\.test\.ts:4.*fails on a correct solution/);
    expect(report).toContain('answer3');
    expect(report).toContain('Missed fault 1. Hint: Try a century.');
    expect(report + JSON.stringify(result)).not.toMatch(/answer4|x{101}|secret/);
  });
});
