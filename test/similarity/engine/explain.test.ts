import { expect, it } from 'vitest';
import type { Lines, Work } from '../../../grader/model/similarity.ts';
import { compareWorks, explainPair } from '../../../grader/similarity/engine/index.ts';
import { disguise } from './disguises.ts';
import { HOSTILE } from './hostile.ts';
import { EXTENSIONS, makeClass, makeProgram, workOf } from './programs.ts';

const NONE = new Map<string, string>();
const textAt = ({ files }: Work, { file, from, to }: Lines) =>
  (files.get(file) ?? '').split('\n').slice(from - 1, to);

it.each(EXTENSIONS)('links each moved function in .%s to its source', (extension) => {
  const works = makeClass(4, extension);
  const copy = workOf('copy', disguise(works[0].files, 3, ['reordering', 'splitting']));
  const { passages } = explainPair(works[0], copy, [...works, copy], NONE);
  const inner = (lines: string[]) => lines.filter((line) => /[=+]/.test(line));
  for (const { a, b } of passages) expect(inner(textAt(copy, b))).toEqual(inner(textAt(works[0], a)));
  const [source] = works[0].files.values();
  const linked = passages.flatMap(({ a }) => textAt(works[0], a));
  expect(inner(source.split('\n')).filter((line) => !linked.includes(line))).toEqual([]);
});

it('links renamed code, but not the starter', () => {
  const starter = makeProgram(-1, 'py');
  const a = workOf('a', { 'given.py': starter, 'own.py': makeProgram(1, 'py') });
  const b = workOf('b', disguise(a.files, 1, ['renaming']));
  const { passages } = explainPair(a, b, [a, b], new Map([['given.py', starter]]));
  expect(new Set(passages.map((passage) => passage.b.file))).toEqual(new Set(['own.py']));
});

it('names what only the pair has, and not what the class or the starter has', () => {
  const odd =
    '// recieve the wierd total\nlet leftover = 41 + 1;\nshow(zigzagger, "all done, folks");\n// Write your code here\n';
  const works = makeClass(10, 'js').map(({ id, files }, at) =>
    workOf(id, { 'main.js': `${at < 2 ? odd : ''}// Assignment three\n${files.get('main.js')}` }),
  );
  const partners = ['p1', 'p2'].map((id) => ({ ...works[0], id }));
  const given = new Map([['main.js', '// Write your code here']]);
  const { oddities } = explainPair(works[0], works[1], [...works, ...partners], given);
  expect(oddities.map(({ kind, text, b }) => [kind, text, b.from])).toEqual([
    ['comment', 'recieve the wierd total', 1],
    ['dead code', 'let leftover = 41 + 1 ;', 2],
    ['text', 'all done, folks', 3],
    ['name', 'zigzagger', 3],
  ]);
});

it.each(Object.keys(HOSTILE))('still finds a copy beside %s', (kind) => {
  const junk = HOSTILE[kind](6000);
  const [a, b] = ['a', 'b'].map((id) =>
    workOf(id, { 'junk.js': junk, 'junk.py': junk, 'main.ts': makeProgram(1, 'ts') }),
  );
  expect(compareWorks([a, b], NONE).pairs).toMatchObject([{ score: 1, lead: true }]);
  expect(explainPair(a, b, [a, b], NONE).passages.map((passage) => passage.a.file)).toContain('main.ts');
});
