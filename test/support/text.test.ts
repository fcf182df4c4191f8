import { expect, test } from 'vitest';
import { decodeText } from '../../grader/support/text.ts';

const TEXT = "const name = 'Zoë Łukasz 李 🐉';\r\n";
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16 LE with a mark', utf16(`\ufeff${TEXT}`)],
  ['UTF-16 BE with a mark', utf16(`\ufeff${TEXT}`).swap16()],
  ['UTF-16 LE with no mark', utf16(TEXT)],
  ['UTF-16 BE with no mark', utf16(TEXT).swap16()],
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
