// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source text
import { expect, test } from 'vitest';
import { isSurelyShallow } from '../../../../grader/languages/javascript/structure/syntax/nesting.ts';
import { banned, inMain, required } from './harness.ts';

const nest = (opening, closing = '', times = 10_000) =>
  `x = ${opening.repeat(times)}1${closing.repeat(times)}`;

test.each([
  ['(', ')'],
  ['[', ']'],
  ['`${', '}`'],
  ['a=>'],
  ['!'],
  ['1+'],
  ['typeof '],
  ['a?b:'],
  ['1;if(a);else '],
  ['a as A<B,', '>'],
  ['(")"+', '+"(")'],
  ['(/*)*/', '/*(*/)'],
  ['(/[)]/+', '+/[(]/)'],
  ['(typeof /[)]/+', '+typeof /[(]/)'],
  ['(a++/[', ']/1)'],
  ['(f()/[', ']/1)'],
  ['1;{if(f())/[}]/;', ';if(f())/[{]/}'],
  ['1;{for await(a of b)/[}]/;', ';while(a)/[{]/}'],
  ['1;{type A=(B)\n/[}]/;', ';type A=(B)\n/[{]/}'],
  ['('],
  ['(`)`+', '+`(`)'],
  ['(<!--)\n', '<!--(\n)'],
])('deep nesting of %j never reaches the parser in this process', (opening, closing) => {
  expect(isSurelyShallow(nest(opening, closing))).toBe(false);
});

test('everyday code is parsed in this process', () => {
  const body = 'if (!/^[a(]/.test(`${n / 2}é`)) return (n + 1) / 2;\n// it’s a "comment\n';
  expect(isSurelyShallow(inMain(body.repeat(50)))).toBe(true);
});

test.each(['const mid = (n + 1) / 2 + Math.abs(n) / 2;', 'if (n) {'])('so is %j', (body) => {
  expect(isSurelyShallow(inMain(body))).toBe(true);
});

test.each([nest('(', ')'), nest('1+', '', 600)])(
  'a file too deep to check cannot hide a banned construct (%#)',
  async (deep) => {
    expect(await banned('var', `var x; ${deep}`)).toMatchObject({
      met: false,
      reason: 'a file is too large or too deeply nested to check',
    });
  },
);

test('such a file does not cost what the other files earn', async () => {
  expect(
    (await required('if', { 'index.ts': inMain('if (n) return 1'), 'deep.ts': nest('[', ']') })).met,
  ).toBe(true);
});

test('honest code that the scan cannot vouch for is judged all the same', async () => {
  const source = inMain('const größe = (n + 1) / 2 / 1; if (größe > 1n) return /a/');
  expect(isSurelyShallow(source)).toBe(false);
  expect((await required('if', source)).met).toBe(true);
  expect((await required('regex', source)).met).toBe(true);
});

test('long chains of variables and functions do not overflow the stack', async () => {
  const links = Array.from(
    { length: 5000 },
    (_, i) => `const v${i + 1} = v${i}; function f${i}() { f${i + 1}() }`,
  );
  const source = `const v0 = 1;\n${links.join('\n')}\nfunction f5000() { f0() }\n${inMain('if (v5000) return f0')}`;
  expect((await banned('recursion', source)).met).toBe(false);
  expect((await required('if', source)).places).toHaveLength(1);
});
