import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../grader/support/text.ts';

const TEXT = "const name = 'Zoë Łukasz 李 🐉';\r\n";
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16 LE with a mark', utf16(`\ufeff${TEXT}`)],
  ['UTF-16 BE with a mark', utf16(`\ufeff${TEXT}`).swap16()],
])('reads %s', (_name, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test('reads what is not UTF-8 as Windows-1252, not Latin-1', () => {
  expect(decodeText(Uint8Array.of(0x80, 0x93, 0xe9, 0x94, 0x92, 0x8a, 0x9f))).toBe('€“é”’ŠŸ');
});

test('does not take a stray zero byte for UTF-16', () => {
  expect(decodeText(Buffer.from("const separator = '\0';"))).toBe("const separator = '\0';");
});

test('reads an empty file, and one that holds only a mark, as no text', () => {
  expect(decodeText(new Uint8Array())).toBe('');
  expect(decodeText(Uint8Array.of(0xff, 0xfe))).toBe('');
});

const SOURCES = [
  (word) => word,
  (word) => `export const sign = '${word}';\n`,
  (word) =>
    `// This is the function that returns the name of the student\nexport const greet = (name) => '${word} ' + name;\n`,
  (word) => `id,name\r\n1,${word}\r\n`,
];

test('never misreads UTF-8, however short', () => {
  const letter = fc.oneof(
    fc.constantFrom(...'éñß£°½€’→π李🐉'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.constantFrom(...SOURCES), letter, (source, word) => {
      expect(decodeText(Buffer.from(source(word)))).toBe(source(word).replace(/^\ufeff/, ''));
    }),
    { seed: 11, numRuns: 5000 },
  );
});

test.each(['é', 'Zoë', 'Straße', '£', 'São João', 'Øystein'])('reads %s in Windows-1252', (word) => {
  for (const source of SOURCES) expect(decodeText(Buffer.from(source(word), 'latin1'))).toBe(source(word));
});
