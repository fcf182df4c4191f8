import { expect, test } from 'vitest';
import { applyMutant, applyNamedMutant, nameMutant } from '../../grader/assignment/mutant-names.ts';
import { listMutants } from '../../grader/languages/javascript/mutants.ts';

async function mutantsOf(text: string, file = 'a.js') {
  const files = new Map([[file, text]]);
  const { mutants } = await listMutants(files);
  return mutants.map((mutant) => ({
    line: mutant.line,
    name: nameMutant(files, mutant),
    text: applyMutant(files, mutant).get(file),
  }));
}

test.each([
  ['f(a && b && c);', 'f((a || b) && c);'],
  ['f(a && b);', 'f(a || b);'],
  ['f(!(a || b) && c);', 'f((a || b) && c);'],
  ['f(a+-b);', 'f(a+(+b));'],
  ['a.sort().at(0)', 'a.at(0)'],
  ['\uFEFFf("😀", a < b);\r\n', '\uFEFFf("😀", a <= b);\r\n'],
])('a mutant of %j is %j', async (text, mutated) => {
  expect((await mutantsOf(text)).map(({ text }) => text)).toContain(mutated);
});

test("a page's own scripts are mutated, and its data and comments are not", async () => {
  const page =
    '<!-- <script>a + b</script> -->\n<script type="text/plain">a + b</script>\n<script>f(a + b)</script>';
  expect(await mutantsOf(page, 'a.html')).toMatchObject([
    { line: 3, name: { to: '<script>f(a - b)</script>' } },
  ]);
});

test('a name survives edits elsewhere, and says when it no longer fits', async () => {
  const [, { name }] = await mutantsOf('f(a + b);\ng();\nf(a + b);');
  const apply = (text: string) => applyNamedMutant(new Map([['a.js', text]]), name);
  expect(name).toEqual({ file: 'a.js', from: 'f(a + b);', to: 'f(a - b);', occurrence: '2 of 2' });
  expect(apply('h();\r\nf(a + b);\r\n  f(a + b);')).toEqual({
    files: new Map([['a.js', 'h();\r\nf(a + b);\r\nf(a - b);']]),
    line: 3,
  });
  expect(apply('f(a + c);')).toEqual({ stale: 'a.js no longer has `f(a + b);`' });
  expect(apply('f(a + b);\n'.repeat(3))).toEqual({ stale: expect.stringContaining('is now 3, not 2') });
});
