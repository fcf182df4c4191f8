import type { Entry } from '../model/entry.ts';
import type { Language } from '../model/language.ts';
import { decodeText, encodingOf } from '../support/text.ts';
import { notAFile, quote, Refusal } from './entry.ts';
import { INTAKE_LIMITS, megabytes } from './limits.ts';

/** How zips (Word files among them), PDFs, rich text and older Word files begin. */
const DOCUMENT_MARKS = ['PK\x03\x04', '%PDF-', '{\\rtf', 'ÐÏ\x11à'];
/** Zero bytes close together, as in an image, or in UTF-16 that lacks its byte order mark. */
const BINARY = /\0.?\0.?\0/s;

export type ReadText = (entry: Entry) => Promise<string>;

/** The same text whatever the encoding and the line endings. */
export function sourceText(bytes: Uint8Array, declaredEncoding?: Language['declaredEncoding']): string {
  const text = decodeText(bytes);
  // An editor that saves a file again as UTF-8 leaves its old declaration in place, so Unicode comes first.
  const declared = declaredEncoding && encodingOf(bytes) === 'windows-1252' && declaredEncoding(text);
  return ((declared && decodeAs(declared, bytes)) || text).replace(/\r{1,2}\n|\r/g, '\n');
}

/** Gives nothing for an encoding that is unknown, that the bytes do not fit, or that has been tried. */
function decodeAs(name: string, bytes: Uint8Array): string | undefined {
  for (const label of [name, name.replaceAll('_', '-')]) {
    try {
      const decoder = new TextDecoder(label, { fatal: true });
      return decoder.encoding === 'windows-1252' ? undefined : decoder.decode(bytes);
    } catch {}
  }
  return undefined;
}

/** The text of a file that may be no part of the work, so that being unreadable is no reason to refuse anyone. */
export async function peek(entry: Entry): Promise<string | undefined> {
  if (entry.kind !== 'file' || entry.size > INTAKE_LIMITS.sourceFileBytes) return undefined;
  return entry.read().then(
    (bytes) => sourceText(bytes),
    () => undefined,
  );
}

/** Reads each entry of one submission at most once, within the limits on source. */
export function textReader(language: Pick<Language, 'isSource' | 'declaredEncoding'>): ReadText {
  const texts = new Map<Entry, string>();
  let bytes = 0;
  return async (entry) => {
    const known = texts.get(entry);
    if (known !== undefined) return known;
    if (entry.kind !== 'file') throw notAFile(entry);
    bytes += entry.size;
    checkLimits(entry, texts.size + 1, bytes);
    const text = sourceText(await entry.read(), language.declaredEncoding);
    const isDocument = DOCUMENT_MARKS.some((mark) => text.startsWith(mark)) || BINARY.test(text);
    if (isDocument && language.isSource(entry.path.replace(/\.txt$/i, ''))) {
      throw new Refusal(`${quote(entry.path)} is not plain text. Save it again from a code editor.`);
    }
    texts.set(entry, text);
    return text;
  };
}

function checkLimits({ path, size }: Entry, files: number, bytes: number): void {
  const { sourceFileBytes, sourceFiles, sourceBytes } = INTAKE_LIMITS;
  if (size > sourceFileBytes) {
    const limit = megabytes(sourceFileBytes);
    throw new Refusal(`${quote(path)} is ${megabytes(size)}, and the limit for one source file is ${limit}.`);
  }
  if (files > sourceFiles || bytes > sourceBytes) {
    throw new Refusal(
      `The source is over the limit of ${sourceFiles} files or ${megabytes(sourceBytes)} in all.`,
    );
  }
}
