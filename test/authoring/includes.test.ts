import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withIncludes } from '../../grader/authoring/includes.ts';
import { makeFolder } from '../helpers/assignment.ts';

const RULES = `# Game

## The \`score\`

Call getScore, not
forgetScore. It gives null.

\`\`\`sh
# not a heading
\`\`\`

### Bonus

One point.

## The end

Over.
`;
const folder = makeFolder({
  'rules.md': RULES,
  'windows.md': RULES.replaceAll('\n', '\r\n'),
  'nested.md': '<!-- rubricon:include rules.md -->',
  'table.md': '| Call | Cost |\n| ---- | ---: |\n| `a \\|\\| b` | 1 |\n|  | 2 |\n',
  'secret.ts': '',
});
const expand = (text) => withIncludes(join(folder, 'starter/README.md'), Buffer.from(text)).toString();
const include = (target) => `<!-- rubricon:include ../${target} -->`;
const replace = (...lines) => `<!-- rubricon:replace\n${lines.join('\n')}\n-->`;

test.each(['rules.md', 'windows.md'])('a section of %s comes with its subsections', (file) => {
  const section = RULES.slice(RULES.indexOf('## The `score`'), RULES.indexOf('## The end'));
  expect(expand(`# Mine\n\n${include(`${file}#the-score`)}\n\nLast.\n`)).toBe(`# Mine\n\n${section}Last.\n`);
});

test('sections on neighbouring lines stay apart, and no anchor means the whole file', () => {
  expect(expand(`${include('rules.md#bonus')}\n${include('rules.md')}`)).toBe(
    `### Bonus\n\nOne point.\n\n${RULES}`,
  );
});

test('replacements change whole words of the included text, once, across line breaks', () => {
  const pairs = replace(
    'getScore -> null $&',
    'null -> None',
    'not forgetScore. -> please.',
    'One point. ->',
  );
  const page = expand(`${pairs}\n\nMy null.\n\n${include('rules.md#the-score')}`);
  expect(page).toMatch(/^My null\.\n\n## The `score`\n\nCall null \$&, please\. It gives None\.\n/);
  expect(page).toMatch(/### Bonus\n$/);
});

test('a table is aligned again after replacements', () => {
  expect(expand(`${replace('Cost -> Its price')}\n${include('table.md')}`).split('\n')).toEqual([
    '| Call       | Its price |',
    '| ---------- | --------: |',
    '| `a \\|\\| b` | 1         |',
    '|            | 2         |',
    '',
  ]);
});

test('a comment in a code block, another comment and another kind of file stay as they are', () => {
  const page = `<!-- include x.md -->\r\n\r\n\`\`\`md\r\n${include('missing.md')}\r\n\`\`\`\r\n\r\n`;
  expect(expand(page)).toBe(page);
  const bytes = Buffer.from(include('rules.md'));
  expect(withIncludes(join(folder, 'starter/index.html'), bytes)).toBe(bytes);
});

test.each([
  [include('missing.md'), 'There is no Markdown file "../missing.md"'],
  [include('secret.ts'), 'There is no Markdown file "../secret.ts"'],
  [include('rules.md#score'), 'has no section #score. It has #game, #the-score, #bonus, #the-end.'],
  [include('nested.md'), 'Include from the page that holds the text'],
  [`${include('rules.md')} More.`, 'Text follows the comment'],
  ['<!-- rubricon:import ../rules.md -->', 'rubricon:import is unknown'],
  [replace('null = None'), '"null = None" is no replacement'],
  [`${replace('Score -> points')}\n${include('rules.md')}`, 'No included text has "Score" to replace'],
])('%s is refused, with its line', (text, problem) => {
  expect(() => expand(`# Mine\n\n${text}`)).toThrow(/README\.md, line 3: /);
  expect(() => expand(`# Mine\n\n${text}`)).toThrow(problem);
});
