import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { loadRubric } from '../../../grader/assignment/rubric/load.ts';
import { DEFAULT_LIMITS } from '../../../grader/model/limits.ts';
import { AssignmentError, UsageError } from '../../../grader/support/errors.ts';
import { PACKAGE_ROOT } from '../../../grader/support/paths.ts';
import { SMALLEST, writeAssignment, YEARS } from './assignment.ts';

function mistakesIn(rubric, otherFiles) {
  const { folder, path } = writeAssignment(rubric, otherFiles);
  try {
    loadRubric(path);
    return [];
  } catch (error) {
    expect(error).toBeInstanceOf(AssignmentError);
    return error.message.replaceAll(`${folder}/`, '').split('\n');
  }
}

const line = (fields) => ({ criteria: [YEARS, { id: 'b', title: 'B', points: 1, ...fields }] });
const LOOP = [{ construct: 'loop' }];

describe('a sound rubric', () => {
  test('the smallest one loads with its defaults', () => {
    const { folder, path } = writeAssignment();
    expect(loadRubric(path)).toStrictEqual({
      path,
      title: 'Leap years',
      reference: join(folder, 'solution'),
      files: ['leap.ts'],
      provided: [],
      packages: [],
      suites: [join(folder, 'solution/leap.test.ts')],
      criteria: [{ ...YEARS, kind: 'tests', scoring: 'shared', extraCredit: false, requires: [] }],
      limits: DEFAULT_LIMITS,
    });
  });

  test("globs expand in the author's order, without repeats, and Windows paths work", () => {
    const { folder, path } = writeAssignment(
      {
        $schema: './rubric.schema.json',
        starter: 'start/',
        files: ['.\\leap.ts', '*.js'],
        provided: ['lib/*.ts'],
        play: './lib/play.ts',
        suites: ['t\\z.test.ts', 't/*.test.ts', '!t/old.*'],
        samples: 'samples.json',
        limits: { testSeconds: 0.5 },
      },
      ['start/a', 'solution/lib/play.ts', 'samples.json', ...['a', 'old', 'z'].map((n) => `t/${n}.test.ts`)],
    );
    expect(loadRubric(path)).toMatchObject({
      starter: join(folder, 'start'),
      files: ['leap.ts', '*.js'],
      provided: ['lib/play.ts'],
      play: 'lib/play.ts',
      suites: [join(folder, 't/z.test.ts'), join(folder, 't/a.test.ts')],
      samples: join(folder, 'samples.json'),
      limits: { ...DEFAULT_LIMITS, testSeconds: 0.5 },
    });
  });

  test('a glob may climb out of the folder of the rubric', () => {
    const { folder, path } = writeAssignment(
      { reference: '../solution', suites: ['../solution/*.test.ts'] },
      ['rubrics (new)/a'],
    );
    const moved = join(folder, 'rubrics (new)/rubric.json');
    renameSync(path, moved);
    expect(loadRubric(moved).suites).toEqual([join(folder, 'solution/leap.test.ts')]);
  });

  test('a structure makes a structure line, and one id is a list of one', () => {
    const { path } = writeAssignment(line({ structure: { banned: LOOP }, requires: 'years' }));
    expect(loadRubric(path).criteria[1]).toMatchObject({ kind: 'structure', requires: ['years'] });
  });

  const text = JSON.stringify({ ...SMALLEST, title: 'Années' }, null, 2);
  test.each([
    ['a BOM and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('may be saved with %s', (_name, bytes) => {
    expect(loadRubric(writeAssignment(bytes).path).title).toBe('Années');
  });
});

describe('each mistake gets one sentence', () => {
  test.each([
    [{ title: undefined }, 'rubric.json:1: title is missing, but it is required'],
    [{ title: ' ' }, 'rubric.json:3: title is " ", but it must not be blank.'],
    [{ version: '1' }, 'version is "1", but it must be 1.'],
    [{ version: 2, novelty: true }, 'version is 2, but this Rubricon reads only version 1'],
    [{ Starter: 'x' }, 'Starter is not a known field (did you mean "starter"?)'],
    [{ files: 'leap.ts' }, 'files is "leap.ts", but it must be a list'],
    [{ criteria: [] }, 'criteria is [], but it must list at least one item.'],
    [{ criteria: [null] }, 'criteria[0] is null, but it must be an object'],
    [{ limits: { testSeconds: 0 } }, 'limits.testSeconds is 0, but it must be more than 0.'],
    [{ reference: 'soln' }, 'reference is "soln", but it must name a folder, and there is none at soln.'],
    [{ starter: 'solution/leap.ts' }, 'starter is "solution/leap.ts", but it must name a folder'],
    [{ samples: 'none.json' }, 'samples is "none.json", but it must name a file'],
    [{ files: ['src/*.ts'] }, 'files is ["src/*.ts"], but it must match a file in the reference'],
    [{ files: ['../leap.ts'] }, 'files[0] is "../leap.ts", but it must be a relative path'],
    [{ provided: ['C:\\x.ts'] }, 'must be a relative path'],
    [{ provided: ['lib/*'] }, 'provided[0] is "lib/*", but it must match a file'],
    [{ provided: 'leap.ts', play: 'leap.ts' }, 'provided is "leap.ts", but it must be a list'],
    [{ play: 'leap.ts' }, 'play is "leap.ts", but it must be one of the "provided" files'],
    [{ suites: ['a.test.ts'] }, 'suites[0] is "a.test.ts", but it must name a file'],
    [{ suites: ['solution'] }, 'a glob such as "solution/*.test.ts"'],
    [line({ points: '5' }), 'criteria[1].points is "5", but it must be a number.'],
    [line({ points: -1 }), 'must be at least 0'],
    [line({ points: 1 / 3 }), 'at most four decimal places'],
    [
      line({ kind: 'test' }),
      'must be "tests", "structure", "typecheck", "lint", "student-tests" or "manual" (did you mean "tests"?).',
    ],
    [line({ id: 'years' }), 'criteria[1].id is "years", as criteria[0].id is'],
    [line({ id: 'hidden' }), 'marks hidden tests'],
    ...['a b', 'a|b', 'f()', 'Not', ''].map((id) => [line({ id }), 'must be usable as a Vitest tag']),
    [line({ requires: 3 }), 'must be text in quotes or a list'],
    [line({ requires: 'yeers' }), 'requires names "yeers" (did you mean "years"?)'],
    [line({ requires: 'b' }), 'goes in a circle ("b" requires "b")'],
    [line({ kind: 'structure' }), 'structure has no rule'],
    [line({ kind: 'tests', structure: { required: LOOP } }), 'must be of kind "structure" or "manual"'],
    [line({ kind: 'manual', scoring: 'shared' }), 'so leave it out'],
    [line({ scoring: 'shared', structure: { required: LOOP } }), 'always "all-or-nothing"'],
    [line({ structure: { banned: LOOP } }), 'only bans constructs'],
    [line({ structure: { required: LOOP, testedBy: ['b'] } }), 'names "b", a "structure" line'],
    [line({ structure: { required: [{ construct: 'lop' }] } }), 'required[0].construct is "lop"'],
    [
      {
        criteria: [
          { ...YEARS, requires: 'essay' },
          { ...YEARS, id: 'essay', kind: 'manual' },
        ],
      },
      'names "essay", a "manual" line',
    ],
    [
      {
        criteria: [
          { ...YEARS, requires: 'b' },
          { ...YEARS, id: 'b', requires: ['years'] },
        ],
      },
      '("years" requires "b" requires "years")',
    ],
    ['', 'the file is empty'],
    ['[]', 'the rubric is [], but it must be an object'],
    ['{\r\n"a": 1\r\n"b": 2}', 'rubric.json:3: the JSON breaks at `"b"`: a comma is missing'],
    ['{\n"a": 1,\n}', 'rubric.json:3: the JSON breaks at `}`'],
    ['{\n// why\n}', 'rubric.json:2: the JSON breaks at `// why`: JSON has no comments.'],
    ['{ “title”: 1 }', 'straight double quotes'],
    ['{"a": [', 'the end of the file'],
    [JSON.stringify(SMALLEST).replace('"points"', '"points":1,"points"'), 'points is given twice'],
  ])('%j', (rubric, sentence) => {
    expect(mistakesIn(rubric)).toEqual([expect.stringContaining(sentence)]);
  });

  test('and all come at once, in the order of the file', () => {
    const criteria = [
      { ...YEARS, points: 'ten' },
      { ...YEARS, id: 'b', requires: ['years', 'c'] },
    ];
    const fields = mistakesIn({ title: 4, suites: ['*.spec.ts'], criteria }).map(
      (text) => text.split(' ')[1],
    );
    expect(fields).toEqual(['title', 'suites[0]', 'criteria[0].points', 'criteria[1].requires']);
  });

  test('endless nesting is refused', () => {
    expect(mistakesIn('['.repeat(200_000))).toEqual([expect.stringContaining('nested too deeply')]);
  });
});

test('a file that is unreadable or huge is wrong usage', () => {
  const { folder, path } = writeAssignment(' '.repeat(2 ** 21));
  expect(() => loadRubric(path)).toThrow(/over 1 MB/);
  expect(() => loadRubric(join(folder, 'absent.json'))).toThrow(UsageError);
});

test('the schema is valid JSON Schema and knows every limit', () => {
  const read = (name) => JSON.parse(readFileSync(join(PACKAGE_ROOT, `schema/${name}.schema.json`), 'utf8'));
  const ajv = new Ajv({
    allowUnionTypes: true,
    keywords: ['patternErrorMessage'],
    schemas: [read('structure')],
  });
  expect(ajv.validate(read('rubric'), SMALLEST)).toBe(true);
  expect(Object.keys(read('rubric').properties.limits.properties)).toEqual(Object.keys(DEFAULT_LIMITS));
});
