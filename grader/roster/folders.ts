import { createHash } from 'node:crypto';

/** Leaves room in a 255-byte file name for an extension and a temporary suffix. */
const MOST_BYTES = 160;
const LETTERS_KEPT = 32;
const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|^[. ]+|[. ]$/gu;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;

/** A changed name ends in a hash of the id, so that it does not depend on who else is in the class. */
export function folderNames(ids: string[]): Map<string, string> {
  const folders = new Map<string, string>();
  const taken = new Set<string>();
  const claim = (id: string, folder: string) => {
    const key = folder.normalize('NFC').toUpperCase().toLowerCase();
    if (taken.has(key)) return;
    taken.add(key);
    folders.set(id, folder);
  };
  // Backwards, so that `ada` keeps its name beside `Ada`.
  const sorted = ids.toSorted().reverse();
  for (const id of sorted.filter(isSafe)) claim(id, id);
  for (const id of sorted) {
    for (let attempt = 0; !folders.has(id); attempt++) claim(id, madeSafe(id, attempt));
  }
  return folders;
}

function isSafe(id: string): boolean {
  return (
    id !== '' && Buffer.byteLength(id) <= MOST_BYTES && id.search(UNSAFE) < 0 && !WINDOWS_DEVICE.test(id)
  );
}

function madeSafe(id: string, attempt: number): string {
  const stem = [...id].slice(0, LETTERS_KEPT).join('').replace(UNSAFE, '_').replaceAll('.', '_');
  return `${stem || '_'}-${createHash('sha256').update(`${attempt}:${id}`).digest('hex').slice(0, 8)}`;
}
