import { makeAssignment } from '../helpers/assignment.ts';

export const leap = (rule) => `export const isLeap = (year: number): boolean => ${rule};\n`;
export const RIGHT = leap('year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)');

/** A test file that expects these answers. */
export const testsOf = (answers) =>
  [
    "import { expect, test } from 'vitest';",
    "import { isLeap } from './leap';",
    ...Object.entries(answers).map(
      ([year, is]) => `test('year ${year}', () => expect(isLeap(${year})).toBe(${is}));`,
    ),
  ].join('\n');
export const THOROUGH = testsOf({ 1900: false, 1998: false, 2000: true });

export const OWN = {
  id: 'own',
  title: 'Your tests',
  points: 6,
  kind: 'student-tests',
  files: ['leap.test.ts'],
  faults: ['faults/*'],
};

/** An assignment with three faults and no suites. */
export const testingAssignment = (files = {}, criterion = {}, rubric = {}) =>
  makeAssignment(
    {
      'solution/leap.ts': RIGHT,
      'solution/leap.test.ts': THOROUGH,
      'faults/secret-a/leap.ts': leap('year % 4 === 0'),
      'faults/secret-a/hint.md': '\ufeffTry a century.\r\n',
      'faults/secret-b/leap.ts': leap('year % 4 === 0 && year % 100 !== 0'),
      'faults/secret-c/leap.ts': leap('year % 2 === 0 && (year % 100 !== 0 || year % 400 === 0)'),
      ...files,
    },
    { suites: undefined, criteria: [{ ...OWN, ...criterion }], ...rubric },
  );
