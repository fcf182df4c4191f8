import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../../grader/assignment/assignment.ts';
import { openGrader } from '../../../grader/grade/grader.ts';
import type { Result } from '../../../grader/model/result.ts';
import { diagnose } from '../../../grader/report/causes.ts';
import { describeFailure } from '../../../grader/report/failure.ts';
import { renderReport } from '../../../grader/report/markdown.ts';
import { studentView } from '../../../grader/report/student-view.ts';
import { failureOf } from '../../helpers/assignment.ts';
import { javascriptIn, readWork, runPasted } from '../../helpers/python-report.ts';

const folder = join(import.meta.dirname, 'fixtures/wording');
const student = join(folder, 'student');
let result: Result;

beforeAll(async () => {
  const grader = await openGrader(assignmentIn(loadAssignment(folder), 'python'));
  result = await grader.grade(readWork(student)).finally(() => grader.close());
});

const told = (title) =>
  describeFailure(result.tests.find(({ titles }) => titles.at(-1) === title)).join('\n');

test('pasted calls give plain CPython the very values that the guest gave the work', async () => {
  const failures = result.tests.filter(({ titles }) => titles[0] === 'pasted').map(({ failure }) => failure);
  const compared = failures.filter(({ actual }) => actual !== undefined);
  expect(compared).toHaveLength(7);
  // The work answers with the `repr` of its arguments, so `actual` is a literal of what the calls should print.
  const pasted = await runPasted(
    student,
    compared.map(({ calls }) => calls),
  );
  const literals = await runPasted(
    student,
    compared.map(({ actual }) => [`print(${actual})`]),
  );
  expect(pasted).toEqual(literals);
  expect(pasted[0]).toBe("([(3, 2)], {(1, 1)}, (2.0,), {7: 'a'})");
});

test('pasted calls show each failure again', async () => {
  const shown = {
    'a property': '(0, None)',
    'in place': '[(2, 2), (1, 1)]',
    tuple: 'None',
    dataclass: 'Point(x=2.0, step_count=2)',
    instance: 'False',
    'no method': "AttributeError: 'Piece' object has no attribute 'get_status'",
    'no attribute': "AttributeError: 'Rook' object has no attribute 'piece_name'",
    traceback: "ValueError: invalid literal for int() with base 10: 'one'",
    exit: 'SystemExit: 3',
    'after an exception': 'None',
  };
  const snippets = Object.keys(shown).map((title) => failureOf(result, title).calls);
  expect(await runPasted(student, snippets)).toEqual(Object.values(shown));
});

test('the calls are a block of Python', () => {
  expect(told('tuple')).toContain('```python\nfrom work import find_exit\n\nprint(find_exit(3))\n```');
});

test.each([
  ['tuple', 'find_exit(3), which is not None: expected None to equal (3, 9)'],
  ['find_exit gives None for 0', 'expected (0, 0) to be None'],
  ['negated', 'expected None not to equal None'],
  ['node:assert', 'expected None to equal (2, 9)'],
  ['dataclass', 'expected Point(x=2.0, step_count=2) to equal Point(x=1.0, step_count=2)'],
  ['large int', 'expected 2361183241434822606848 to equal 1180591620717411303424'],
  ['instance', 'expected Piece(start_square=(0, 0), atoms_left=1) to be an instance of Rook'],
  ['type', 'expected a value with a length, but got None'],
  ['no exception', 'expected the call to raise an exception'],
  ['spy', 'expected the function that the test passed in to be called with arguments: [True]'],
  ['soft', 'expected [None, True] to equal [[1, 9], True]'],
  ['matcher', 'expected None to equal <any list>'],
  ['pattern', "to match re.compile(r'(?i)^o\\w')"],
  ['item of None', 'It got None where it needs a value.'],
  ['unpacking None', 'It got None where it needs a value.'],
  ['no method', 'The class Piece has no method `get_status`.'],
  ['hidden method', 'In Piece, `atoms_left` is a value, where the test needs a method.'],
  ['no attribute', 'This Rook has no attribute `piece_name`.'],
  ['no function', 'work.py has no function or variable `misspelled`.'],
  ['exit', 'Your code called sys.exit(3)'],
])('the failure "%s" says: %s', (title, message) => {
  expect(failureOf(result, title).message).toContain(message);
});

test('the way to a difference is Python too', () => {
  const { difference } = failureOf(result, 'difference');
  expect(difference).toEqual({ path: "[8]['home_square'][1]", expected: '8', actual: '7' });
});

test("an exception has its own name, and a traceback of the student's frames alone", () => {
  expect(failureOf(result, 'traceback').errorName).toBe('ValueError');
  expect(told('traceback').replace(/line \d+/g, 'line N')).toContain(`\`\`\`text
Traceback (most recent call last):
  File "work.py", line N, in divide_all
    return divide(numbers[0])
  File "work.py", line N, in divide
    return 1 / int(text)
ValueError: invalid literal for int() with base 10: 'one'
\`\`\``);
  expect(told('stub')).toContain('    raise NotImplementedError\nNotImplementedError\n```');
});

test('a deep traceback is folded', () => {
  expect(failureOf(result, 'recursion').traceback).toHaveLength(1);
  expect(told('recursion')).toContain('  [Previous line repeated many more times]\nRecursionError: ');
});

test('tests that lack one method have one cause', () => {
  const groups = diagnose(studentView(result)).shared.map(({ tests }) =>
    tests.map(({ titles }) => titles[0]),
  );
  expect(groups).toContainEqual(['no method', 'no method, again']);
});

test("titles and hints are translated, and a test's id is not", () => {
  expect(result.criteria[0]).toMatchObject({
    title: '`find_exit` and the others work',
    hint: 'find_exit returns `None`, not `False`.',
  });
  expect(result.tests.find(({ id }) => id.includes('findExit gives null')).titles).toEqual([
    'find_exit gives None for 0',
  ]);
});

test('nothing that a student reads is JavaScript, or comes from a hidden test', () => {
  const shown = studentView(result).tests.flatMap((one) => describeFailure(one));
  const text = [renderReport(result), ...shown].join('\n');
  // The first is the student's own spelling, and the second a key of a dict.
  expect(javascriptIn(text)).toEqual(['takeAnything', 'someKey']);
  expect(text).not.toContain('swordfish');
});
