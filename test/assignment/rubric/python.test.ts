import { dirname, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../../grader/assignment/assignment.ts';
import { loadRubric } from '../../../grader/assignment/rubric/load.ts';
import { isInKit } from '../../../grader/score/rerun.ts';
import { listAuthoredFiles } from '../../../grader/suites/authored-files.ts';
import { checkCounterparts } from '../../../grader/suites/runner/counterparts.ts';
import { makeBilingual, SUITE } from '../../helpers/bilingual.ts';

const PYTHON_ONLY = { reference: undefined, starter: undefined, files: undefined };
const LOOP = { required: [{ construct: 'loop' }] };
const WITH_STRUCTURE = [
  { id: 'centuries', title: 'Centuries', points: 6 },
  { id: 'loop', title: 'Loops', points: 1, structure: LOOP },
];
const DATA = {
  files: { 'solution/years.json': '[4]', 'solution-py/years.json': '[4]' },
  fields: { provided: ['years.json'] },
  python: { provided: ['play.py', 'years.json'] },
};

/** Each file that a suite cannot have for itself, with the path in a submission that it means. */
function standIns(assignment) {
  const files = listAuthoredFiles(assignment);
  return Object.fromEntries(
    files.map(({ location, path }) => [relative(dirname(assignment.path), location), path]),
  );
}

test.each([
  [
    { python: { criteria: { century: { hint: 'x' } } } },
    'python.criteria.century names no criterion (did you mean "centuries"?)',
  ],
  [
    { python: { criteria: { years: { structure: LOOP } } } },
    'python.criteria.years.structure is only for a line of kind "structure" or "manual"',
  ],
  [
    { python: { criteria: { loop: { structure: {} } } }, fields: { criteria: WITH_STRUCTURE } },
    'python.criteria.loop.structure has no rule',
  ],
  [
    {
      python: { criteria: { loop: { structure: { ...LOOP, testedBy: ['no'] } } } },
      fields: { criteria: WITH_STRUCTURE },
    },
    'python.criteria.loop.structure.testedBy names "no"',
  ],
  [{ python: { modules: { 'src/laep.ts': 'leap.py' } } }, '(did you mean "src/leap.ts"?)'],
  [{ python: { modules: { 'src/leap.ts': 'year.py' } } }, 'python.modules["src/leap.ts"] is "year.py", but'],
  [{ python: { modules: { 'src/leap.ts': '../starter-py/leap.py' } } }, 'has no such file'],
  [{ python: { reference: 'nowhere' } }, 'python.reference is "nowhere", but it must name a folder'],
  [{ fields: { environment: 'jsdom' } }, 'environment makes the suites test a page'],
  [{ fields: { files: undefined } }, 'files is missing'],
  [{ fields: { ...PYTHON_ONLY, starter: 'starter-py' } }, 'so move it into "python"'],
  [{ fields: { ...PYTHON_ONLY, packages: ['numpy'] } }, 'packages is for work in JavaScript'],
  [
    { fields: PYTHON_ONLY, python: { modules: { 'a.js': 'leap.py' } } },
    'python.modules pairs JavaScript files',
  ],
  [
    { ...DATA, files: { ...DATA.files, 'solution-py/years.json': '[5]' } },
    'python.provided has "years.json", which differs',
  ],
])('a mistake in the Python block has its line (case %#)', (changes, sentence) => {
  const load = () => loadRubric(makeBilingual(changes));
  expect(load).toThrow(sentence);
  expect(load).toThrow(/^\S*rubric\.json:\d+: [^\n]*$/);
});

test('Python has its own words for a criterion, and the same points', () => {
  const rubric = loadRubric(makeBilingual());
  expect(rubric.criteria[1]).toMatchObject({ title: 'Centuries', points: 6 });
  expect(rubric.otherLanguages[0].criteria[1]).toMatchObject({ title: 'Centuries in Python', points: 6 });
});

describe('a suite', () => {
  test("in the JavaScript starter is in Python's kit too", () => {
    const [python] = loadRubric(makeBilingual()).otherLanguages;
    expect(isInKit(python, { suite: 'starter/test/leap.test.ts', hidden: false })).toBe(true);
  });

  test.each([
    ['javascript', (assignment) => assignment, 'src/leap.ts'],
    ['python', (assignment) => assignment.otherLanguages[0], 'leap.py'],
  ])('reaches neither solution when %s is graded', (_, pick, path) => {
    expect(standIns(pick(loadAssignment(makeBilingual())))).toMatchObject({
      'solution/src/leap.ts': path,
      'starter/src/leap.ts': path,
      'solution-py/leap.py': 'leap.py',
      'starter-py/leap.py': 'leap.py',
    });
  });

  test('keeps its helpers and the provided data when Python is graded', () => {
    const files = { ...DATA.files, 'starter/test/helper.ts': '', 'starter/notes.md': '' };
    const fields = { ...DATA.fields, files: ['**/*.ts', 'notes.md'] };
    const found = standIns(loadAssignment(makeBilingual({ ...DATA, files, fields })).otherLanguages[0]);
    expect(Object.keys(found).filter((path) => /helper|json/.test(path))).toEqual([]);
    expect(found['starter/notes.md']).toBe('notes.md');
  });

  test('gets the namesake in the same folder', () => {
    const names = [
      'solution/src/maps/area.ts',
      'solution/src/shapes/area.ts',
      'solution-py/maps/area.py',
      'solution-py/shapes/area.py',
    ];
    const files = Object.fromEntries(names.map((name) => [name, '']));
    expect(standIns(loadAssignment(makeBilingual({ files })).otherLanguages[0])).toMatchObject({
      'solution/src/maps/area.ts': 'maps/area.py',
      'solution/src/shapes/area.ts': 'shapes/area.py',
    });
  });

  test('may import types, but no code, from a file with no Python counterpart', () => {
    const check = (line) => () => {
      const files = { 'starter/src/dayCount.ts': '', 'starter/test/leap.test.ts': SUITE + line };
      checkCounterparts(loadAssignment(makeBilingual({ files })).otherLanguages[0]);
    };
    expect(check("import type { Days } from '../src/dayCount.ts';")).not.toThrow();
    expect(check("import { days } from '../src/dayCount.ts';")).toThrow(
      /leap\.test\.ts:5 imports \S+dayCount\.ts, but the Python reference has no day_count\.py .* "python\.modules"/,
    );
  });
});
