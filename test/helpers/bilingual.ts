import { makeAssignment } from './assignment.ts';

export const TS_STUB = "export function isLeap(year: number): boolean {\n  throw new Error('TODO');\n}\n";
export const TS_WORK =
  'export function isLeap(year: number): boolean {\n  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);\n}\n';
export const PY_STUB = 'def is_leap(year: int) -> bool:\n    raise NotImplementedError\n';
export const PY_WORK =
  'def is_leap(year: int) -> bool:\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n';
export const PY_PLAY = 'from leap import is_leap\n\n\ndef ask():\n    print(is_leap(int(input())))\n';
export const SUITE = `import { expect, test } from 'vitest';
import { isLeap } from '../src/leap.ts';
test('2024', { tags: ['years'] }, () => expect(isLeap(2024)).toBe(true));
test('1900', { tags: ['centuries'] }, () => expect(isLeap(1900)).toBe(false));
`;

/** An assignment in both languages. `python` changes its block, and null leaves the block out. */
export function makeBilingual({ files = {}, python = {}, fields = {} } = {}) {
  const block = {
    reference: 'solution-py',
    starter: 'starter-py',
    provided: ['play.py'],
    criteria: { centuries: { title: 'Centuries in Python', hint: 'Use `and`.' } },
    ...python,
  };
  return makeAssignment(
    {
      'solution/src/leap.ts': TS_WORK,
      'starter/src/leap.ts': TS_STUB,
      'starter/test/leap.test.ts': SUITE,
      ...(python && {
        'solution-py/leap.py': PY_WORK,
        'solution-py/play.py': PY_PLAY,
        'starter-py/leap.py': PY_STUB,
        'starter-py/play.py': PY_PLAY,
      }),
      ...files,
    },
    {
      starter: 'starter',
      files: ['src/**/*.ts'],
      ...(python && { python: block }),
      criteria: [
        { id: 'years', title: 'Years', points: 4 },
        { id: 'centuries', title: 'Centuries', points: 6, hint: 'Use `&&`.' },
      ],
      ...fields,
    },
  );
}
