// Characters that differ may look the same. Any pair that could is named by its code points.
import { codeSpan } from './escape.ts';

const ALIKE_IN_ASCII = ['Il1|', 'O0', '\'`"'];
const KINDS: [RegExp, string][] = [
  [/\p{M}/u, 'a mark that joins the character before it'],
  [/\p{Default_Ignorable_Code_Point}|\u2800/u, 'invisible'],
  [/\p{Script=Cyrillic}/u, 'Cyrillic'],
  [/\p{Script=Greek}/u, 'Greek'],
  [/[\p{Pi}\p{Pf}]/u, 'a curly quote'],
  [/(?!-)\p{Pd}|\u2212/u, 'not the hyphen of a keyboard'],
];

/** A sentence on the characters at `column`, where two lines first differ, if the eye could confuse them. */
export function tellLookAlikes(expected: string, actual: string, column: number): string[] {
  const start = (expected.codePointAt(column - 1) ?? 0) > 0xffff ? column - 1 : column;
  const [wanted = '', got = ''] = [expected, actual].map(
    (line) => /^(?:\\(?="))?(.)/su.exec(line.slice(start))?.[1],
  );
  const pair = [wanted, got];
  const couldConfuse = ALIKE_IN_ASCII.some((group) => pair.every((one) => one && group.includes(one)));
  if (column < 0 || wanted === got || !(couldConfuse || /[^ -~]/.test(wanted + got))) return [];
  const isSameNormalised = expected.normalize() === actual.normalize();
  return [
    `Where they first differ, the test expects ${name(wanted)} and yours has ${name(got)}.${
      isSameNormalised ? ' These are the same letters stored in two ways: see `normalize()` for strings.' : ''
    }`,
  ];
}

function name(character: string): string {
  if (character === '') return 'nothing';
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const kind = KINDS.find(([pattern]) => pattern.test(character))?.[1];
  return `${codeSpan(character)} (U+${code}${kind ? `, ${kind}` : ''})`;
}
