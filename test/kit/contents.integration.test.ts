import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadAssignment, starterContents } from '../../grader/assignment/assignment.ts';
import { listBuiltins } from '../../grader/assignment/rubric/builtins.ts';
import { verifyAssignment } from '../../grader/authoring/verify.ts';
import { handoutHtml } from '../../grader/kit/handout.ts';
import { writeKit } from '../../grader/kit/write.ts';
import { importedPackages, packageJson } from '../../grader/languages/javascript/kit/package-json.ts';
import { WORKFLOW } from '../../grader/languages/javascript/kit/templates.ts';
import { makeAssignment, makeFolder } from '../helpers/assignment.ts';

const read = (cwd) => globSync('**', { cwd, dot: true }).map((path) => readFileSync(join(cwd, path), 'utf8'));
const buffers = (files) => new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

test.each(listBuiltins())('the kit of $id has no line of the solution or hidden suites', async ({ path }) => {
  const rubric = loadAssignment(path);
  const kit = makeFolder();
  await writeKit(rubric, kit, () => {});
  const given = [...starterContents(rubric).values()].join('\n');
  const secrets = [...read(rubric.reference), ...read(join(dirname(path), 'hidden'))]
    .flatMap((text) => text.split('\n').map((line) => line.trim()))
    .filter((line) => line.length > 50 && !given.includes(line));
  const everything = read(kit).join('\n');
  expect(secrets.length).toBeGreaterThan(50);
  expect(secrets.filter((line) => everything.includes(line))).toEqual([]);
  expect(everything).not.toMatch(
    /hidden\/\w+\.test|samples\.json"|\.\.\/reference|"sourcesContent":|sourceMappingURL=data:[^,]*,ey/,
  );
});

const SOLUTION = 'export function total(list) { let sum = 0; for (const n of list) sum += n; return sum; }';
const FILES = {
  'solution/total.js': SOLUTION,
  'starter/total.js': 'export function total() {}',
  'starter/total.test.ts': `import { total } from './total.js';
    test('adds', { tags: ['all'] }, () => expect(total([1, 2])).toBe(3));`,
};

test.each([
  ['no starter', {}, { starter: undefined }, /names no starter/],
  [
    'the solution in the starter',
    { 'starter/notes.md': SOLUTION },
    {},
    /notes.md holds part of the solution/,
  ],
  ['the rubric in the starter', {}, { starter: '.' }, /is for staff/],
])('an assignment with %s gets no kit', async (_, files, fields, message) => {
  const rubric = loadAssignment(makeAssignment({ ...FILES, ...files }, { starter: 'starter', ...fields }));
  const target = join(makeFolder(), 'kit.zip');
  await expect(writeKit(rubric, target, () => {})).rejects.toThrow(message);
  expect(existsSync(target)).toBe(false);
});

test.each([
  ['as it is in the solution', SOLUTION, /holds part of the solution's total.*Turn total back into a stub/],
  [
    'in other words',
    'export const total = (xs) => xs.reduce((a, b) => a + b, 0);',
    /passes "adds".*back into a stub/s,
  ],
])('a stub that is solved %s gets no kit, and verify says the same', async (_, solved, message) => {
  const path = makeAssignment({ ...FILES, 'starter/total.js': solved }, { starter: 'starter' });
  const target = join(makeFolder(), 'kit.zip');
  await expect(writeKit(loadAssignment(path), target, () => {})).rejects.toThrow(message);
  expect(existsSync(target)).toBe(false);
  const { checks } = await verifyAssignment(path);
  expect(checks.flatMap(({ problems }) => problems).join('\n')).toMatch(message);
});

test('a .tsx starter gets a kit, with no copy of what only hidden tests use', async () => {
  const files = {
    'solution/total.tsx': SOLUTION,
    'starter/total.tsx': FILES['starter/total.js'],
    'starter/total.test.ts': FILES['starter/total.test.ts'].replace('./total.js', './total'),
    'starter/oracle.ts': 'export const SECRET = 8675309;',
    'hidden.test.ts': `import { total } from './solution/total'; import { SECRET } from './starter/oracle';
      test('large', { tags: ['all', 'hidden'] }, () => expect(total([SECRET])).toBe(SECRET));`,
  };
  const [kit, warnings] = [makeFolder(), []];
  const rubric = loadAssignment(makeAssignment(files, { starter: 'starter', files: ['total.tsx'] }));
  expect(await writeKit(rubric, kit, (text) => warnings.push(text))).toEqual({ given: 1, withheld: 1 });
  expect(existsSync(join(kit, 'total.tsx'))).toBe(true);
  expect(read(kit).join('')).not.toContain('8675309');
  expect(warnings).toEqual([expect.stringContaining("leaves out the starter's oracle.ts")]);
});

test("suites' imports are followed through helpers, and must stay in the starter", () => {
  const suite = { 't/a.test.ts': "import './help.js'; import type { T } from '../../types';" };
  const packagesWith = (helper) =>
    importedPackages(buffers({ ...suite, 't/help.ts': helper }), { suites: ['t/a.test.ts'] });
  expect(packagesWith("import 'node:util'; export * from 'fast-check';")).toEqual(['fast-check']);
  expect(() => packagesWith("import '../../solution/x';")).toThrow(/t\/help.ts imports .*would not have/);
});

test("package.json has the instructor's packages, and never the grader itself", () => {
  const files = { ...FILES, 'node_modules/pad/package.json': { version: '1.2.3' } };
  const criteria = [{ id: 'types', title: 'Types', points: 1, kind: 'typecheck' }];
  const rubric = loadAssignment(makeAssignment(files, { packages: ['pad/left'], criteria }));
  const { devDependencies, scripts } = packageJson(rubric, '{"devDependencies":{"rubricon":"*"}}', []);
  expect(devDependencies).toMatchObject({ pad: '1.2.3', typescript: expect.any(String) });
  expect(devDependencies).not.toHaveProperty('rubricon');
  expect(Object.keys(scripts)).toEqual(['test', 'check', 'submit']);
});

test('a starter that names a package manager gets a project and a workflow that need no lock file', () => {
  const written = {
    packageManager: 'pnpm@9.0.0',
    devEngines: { packageManager: { name: 'pnpm' } },
    author: 'Ada',
  };
  const manifest = packageJson(loadAssignment(makeAssignment(FILES)), JSON.stringify(written), []);
  expect(Object.keys(written).filter((field) => field in manifest)).toEqual(['author']);
  const setup = parse(WORKFLOW).jobs.check.steps.find(({ uses }) => uses?.includes('setup-node'));
  expect(setup.with['package-manager-cache']).toBe(false);
});

test('the HTML handout has anchors and holds its pictures', () => {
  const html = handoutHtml(
    'A <b>',
    '## Step 1: `go`\n![map](<./my map.png>)',
    buffers({ 'my map.png': 'x' }),
  );
  expect(html).toMatch(/A &lt;b&gt;.*id="step-1-go".*src="data:image\/png;base64,eA=="/s);
});
