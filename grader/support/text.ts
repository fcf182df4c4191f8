import { isUtf8 } from 'node:buffer';

/** What Windows-1252 puts at 0x80 to 0x9F, the only bytes on which it differs from Latin-1. */
const WINDOWS_1252_EXTRAS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

const SNIFFED_BYTES = 4096;

/**
 * Reads text as people save it: UTF-8 or UTF-16, with or without a byte order mark, or else
 * Windows-1252. The mark is dropped and line endings are left as they are.
 */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingByMark(bytes) ?? sniffUtf16(bytes);
  if (encoding) return new TextDecoder(encoding).decode(bytes);
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeWindows1252(bytes);
}

function encodingByMark([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return undefined;
}

/** In UTF-16 every ASCII character has a zero byte, always on the same side. Other text has none. */
function sniffUtf16(bytes: Uint8Array): string | undefined {
  const pairs = Math.min(bytes.length, SNIFFED_BYTES) >> 1;
  let zeroFirst = 0;
  let zeroSecond = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[2 * pair] === 0) zeroFirst++;
    if (bytes[2 * pair + 1] === 0) zeroSecond++;
  }
  if (Math.abs(zeroSecond - zeroFirst) * 8 <= pairs) return undefined;
  return zeroSecond > zeroFirst ? 'utf-16le' : 'utf-16be';
}

/** Some releases of Node read `windows-1252` as Latin-1 in `TextDecoder`, which loses quotes and €. */
function decodeWindows1252(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_EXTRAS.charAt(character.charCodeAt(0) - 0x80));
}
