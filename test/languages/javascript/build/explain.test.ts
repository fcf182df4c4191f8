import { expect, test } from 'vitest';
import { build, syntaxErrorOf } from './support.ts';

test('only the first error is told, at its place, and other files still compile', async () => {
  const { program } = await build({ 'a.ts': "\r\nlet é = '🐉' + ;\r\nlet = = 2;", 'b.ts': 'export {};' });
  expect(program.modules['a.ts'].syntaxError).toEqual({
    message: '";" was not expected here. Check this line and the one before.',
    location: { file: 'a.ts', line: 2, column: 16, code: "let é = '🐉' + ;" },
  });
  expect(program.modules['b.ts'].format).toBe('commonjs');
});

test.each([
  ['the last brace', 'function f() {\n  return 1;\n', 1, 'The { on line 1 is probably never closed'],
  ['an inner brace', 'function f() {\n  if (a) {\n    b();\n  return 1;\n}\n', 2, 'The { on line 2'],
  [
    'a brace among decoys',
    "function f() {\n  if (a &&\n      b) {\n    g('}', /[}]/, `}`); // }\n  }\n  for (;;) {\n    g();\n}\n",
    6,
    'The { on line 6',
  ],
  [
    'a brace before an export',
    'export function f() {\n  g();\n\nexport const x = 1;\n',
    4,
    'The { on line 1',
  ],
  ['a brace too many', 'function f() {\n}\n}\n', 3, 'one } too many'],
  ['a cut-off statement', 'const x = 1 +\n\n', 1, 'ends in the middle'],
  ['a merge conflict', 'f();\n<<<<<<< HEAD\na();\n=======\nb();\n>>>>>>> main\n', 2, 'merge conflict'],
  ['smart quotes', '\nconst a = “hi”;', 2, 'smart quote'],
  ['one smart quote', "const a = 'hi’;", 1, 'smart quote'],
  ['a dash', 'const a = 2 – 1;', 1, 'minus sign'],
  ['an invisible character', 'let a\u200b = 1;', 1, 'invisible'],
  ['an open string', "const a = 'hi;\nf();", 1, 'closing quote'],
  ['an open template', 'f();\nconst a = `hi;\nf();\n', 2, 'starts with `'],
  ['an open comment', 'f();\n/* note\nf();\n', 2, 'never closed with */'],
  ['a name declared twice', 'let a;\nlet a;', 2, 'declared twice. Rename or remove one. See also line 1.'],
  ['a bad regular expression', 'type T = 1;\n\nexport const r = /(/;', 3, 'Invalid regular expression'],
  ['a bad regular expression after an await', 'await 0;\nexport const r = /(/;', 2, 'Invalid regular'],
])('explains %s', async (_name, text, line, words) => {
  const { message, location } = await syntaxErrorOf(text);
  expect(message).toContain(words);
  expect(location).toMatchObject({ line, code: text.split('\n')[line - 1] });
});

test('explains broken JSON', async () => {
  expect((await syntaxErrorOf('{\n  "a": 1,\n}', 'a.json')).message).toContain('trailing comma');
});

test('bounds a long line and a long message', async () => {
  const { message, location } = await syntaxErrorOf(`${'f();'.repeat(5000)} let a ${'b'.repeat(5000)}`);
  expect(message.length).toBeLessThan(300);
  expect(location.code).toMatch(/^….{90,110}let a b{90,110}…$/);
});
