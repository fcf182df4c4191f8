import { describe, expect, test } from 'vitest';
import { assignmentIn, loadAssignment } from '../../grader/assignment/assignment.ts';
import { handedOut } from '../../grader/authoring/handed-out.ts';
import { checkLeaks } from '../../grader/authoring/leaks.ts';
import { functionsIn } from '../../grader/languages/passages.ts';
import { makeAssignment } from '../helpers/assignment.ts';

const IN_TYPESCRIPT = `export function sumUp(xs: number[]): number {
  let t = 0; for (const x of xs) { if (x > 0 && x < 99) t += x * 2; else t -= x; } return t; }`;
const IN_PYTHON = `def sum_up(xs: list[int]) -> int:
    t = 0
    for x in xs:
        if 0 < x < 99 and x != 50:
            t += x * 2
        else:
            t -= x
    return t
`;
const STUB = 'def sum_up(xs: list[int]) -> int:\n    raise NotImplementedError\n';
const HIDDEN =
  "import { sumUp } from './solution/work';\ntest('large', () => expect(sumUp([7000])).toBe(-7000));";
const PLAN = [
  { suite: 'starter/work.test.ts', titles: ['adds'], hidden: false },
  { suite: 'hidden.test.ts', titles: ['large'], hidden: true },
];

async function search(language, changes = {}) {
  const files = {
    'solution/work.ts': IN_TYPESCRIPT,
    'starter/work.ts': "export function sumUp(xs: number[]): number { throw new Error('TODO'); }",
    'starter/README.md': 'In TypeScript',
    'starter/work.test.ts':
      "import { sumUp } from './work';\ntest('adds', () => expect(sumUp([1])).toBe(2));",
    'hidden.test.ts': HIDDEN,
    'py/solution/work.py': IN_PYTHON,
    'py/starter/work.py': STUB,
    ...changes,
  };
  const path = makeAssignment(files, {
    starter: 'starter',
    files: ['work.*'],
    suites: PLAN.map(({ suite }) => suite),
    python: { reference: 'py/solution', starter: 'py/starter' },
  });
  const assignment = assignmentIn(loadAssignment(path), language);
  const handed = handedOut(assignment, assignment.starter, PLAN);
  return { handed, problems: (await checkLeaks(assignment, PLAN, handed)).problems.join('\n') };
}

test('a Python kit has the public suite backstage, an empty file for its import, and no compiled file', async () => {
  const { handed, problems } = await search('python', { 'py/starter/__pycache__/work.pyc': IN_PYTHON });
  expect(problems).toBe('');
  expect([...handed.files.keys()].sort()).toEqual(['work.py', 'work.test.ts', 'work.ts']);
  expect(handed.backstage.sort()).toEqual(['work.test.ts', 'work.ts']);
  expect(handed.files.get('work.ts')).toHaveLength(0);
});

describe('the search finds', () => {
  const commented = IN_PYTHON.replace(/\n/g, '  # step\n').replace('\n', '\n    """Adds up."""\n');
  test.each([
    ['a solved stub', 'python', 'py/starter/work.py', IN_PYTHON, 'Turn sum_up back into a stub'],
    ['one with comments', 'python', 'py/starter/work.py', commented, "the solution's sum_up (work.py:1)"],
    ['one commented out', 'python', 'py/starter/work.py', STUB + IN_PYTHON.replace(/^/gm, '# '), 'sum_up'],
    ['other variables', 'python', 'py/starter/README.md', IN_PYTHON.replace(/\bt\b/g, 'sum'), 'sum_up'],
    ['JavaScript for Python', 'python', 'py/starter/a.txt', IN_TYPESCRIPT, "JavaScript solution's sumUp"],
    ['Python for JavaScript', 'javascript', 'starter/a.txt', IN_PYTHON, "Python solution's sum_up"],
    ['a hidden test', 'python', 'py/starter/README.md', HIDDEN, 'the hidden test "large"'],
  ])('%s', async (_, language, path, text, expected) => {
    expect((await search(language, { [path]: text })).problems).toContain(expected);
  });
});

test.each([
  ['a comment', `# @given\n@cache\n${IN_PYTHON}`],
  ['a docstring', IN_PYTHON.replace('\n', '\n    """@given"""\n')],
])('a function is given by %s', async (_, text) => {
  expect((await search('python', { 'py/starter/work.py': text })).problems).toBe('');
});

test('Python is cut into functions whatever its strings and line breaks hold', () => {
  const text = [
    'HELP = """',
    'def not_code(): (',
    '"""',
    'class Game:',
    '    def move(',
    '        self, to: dict[str, int] = {"#": 1},',
    '    ) -> None:',
    "        '''Says why.'''",
    '        raise ValueError(")")  # (',
    '    async def wait(self): return 1 + \\',
    '2',
    'while True:',
    '    pass',
  ].join('\r\n');
  expect(functionsIn('game.py', text)).toMatchObject([
    { name: 'move', line: 5, isTopLevel: false, throws: [['raise', 'ValueError', '(', ')', ')']] },
    { name: 'wait', line: 10, tokens: ['return', '1', '+', '2'] },
    { name: 'top-level code', line: 12, tokens: ['while', 'True', ':', 'pass'] },
  ]);
});
