import { finding, grade, pass } from '../score/grade.ts';

export const crash = (tags, message, line = 9) => ({
  tags,
  outcome: 'crash',
  failure: { message, location: { file: 'src/leap.ts', line, column: 3, code: '  throw new Error(why);' } },
});

/** A partly wrong submission with one of everything. */
export function sampleResult() {
  const imports = "import { isLeap } from './src/leap.ts';";
  const criteria = [
    { id: 'years', title: 'Tells leap years', points: 20, hint: 'Centuries have a rule of their own.' },
    { id: 'days', title: 'Counts days', points: 5, hint: 'Start from `isLeap`.' },
    { id: 'loop', title: 'Uses a loop', points: 5, structure: { testedBy: ['years'] } },
    { id: 'essay', title: 'Explains the rule', kind: 'manual' },
    { id: 'julian', title: 'Julian calendar', points: 2, extraCredit: true },
  ];
  const tests = [
    pass('years', 'julian'),
    {
      tags: ['years'],
      titles: ['isLeap', '1900 is not a leap year'],
      outcome: 'wrong-answer',
      failure: {
        message: 'expected true to be false // Object.is equality',
        expected: 'false',
        actual: 'true',
        calls: [imports, 'isLeap(1900);'],
        output: 'checking 1900\n',
      },
    },
    ...['passed', 'crash', 'timeout'].map((outcome) => ({
      tags: ['years'],
      hidden: true,
      safeTitles: ['far-off years'],
      hint: 'Try a year past 9999.',
      outcome,
    })),
    { ...crash(['days'], 'Error: not written yet'), titles: ['a year has 365 days'] },
    { ...crash(['days'], 'Error: not written yet'), titles: ['a leap year has 366'] },
  ];
  const loop = [finding(false, { reason: 'it never ran', places: [{ file: 'src/leap.ts', line: 14 }] })];
  return grade(criteria, tests, { findings: { loop }, notes: ['Read Leap.ts as src/leap.ts.'] });
}
