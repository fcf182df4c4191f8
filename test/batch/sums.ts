import { makeAssignment } from '../helpers/assignment.ts';

export const RIGHT = 'export const add = (a, b) => a + b;\nexport const double = (n) => 2 * n;\n';
export const HALF = RIGHT.replace('2 * n', 'n');
export const BROKEN = `${RIGHT}function unfinished() {\n`;

/** A small assignment with a public line, a hidden line and a manual one. Returns the rubric's path. */
export function makeSums(suiteTop = '') {
  return makeAssignment(
    {
      'solution/sums.ts': RIGHT,
      'secret.ts': 'export const SECRET = 4321;\n',
      'sums.test.ts': `${suiteTop}
        import { SECRET } from './secret';
        import { add, double } from './solution/sums';
        test('adds', { tags: ['add'] }, () => expect(add(1, 2)).toBe(3));
        test('doubles', { tags: ['double', 'hidden'] }, () => expect(double(SECRET)).toBe(2 * SECRET));`,
    },
    {
      files: ['sums.ts'],
      criteria: [
        { id: 'add', title: 'Adds', points: 4 },
        { id: 'double', title: 'Doubles', points: 4 },
        { id: 'style', title: 'Style', points: 2, kind: 'manual' },
      ],
    },
  );
}
