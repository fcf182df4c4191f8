import { quote } from '../../intake/entry.ts';
import { megabytes } from '../../intake/limits.ts';
import type { HandIn, Student } from '../../model/classroom.ts';
import { UsageError } from '../../support/errors.ts';
import { groupBy } from '../../support/lists.ts';
import { type Contents, handInOf } from '../download/hand-in.ts';
import { DOWNLOAD_LIMITS, type Item, type Level, readText } from '../download/item.ts';

const METADATA = 'submission_metadata.yml';
const TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d))?$/;

export async function readGradescope({ name, items }: Level): Promise<Contents | undefined> {
  const file = items.find((item) => item.name === METADATA);
  const isExport =
    /^assignment_\d+_export$/.test(name) && items.some((item) => /^submission_\d+$/.test(item.name));
  if (!file && !isExport) return undefined;
  const records = Object.entries(await readMetadata(file));
  const strays = new Map(items.filter((item) => item !== file).map((item) => [item.name, item]));
  const bySid = groupBy(
    records.flatMap(([, record]) => submittersOf(record)),
    (person) => textOf(person, 'sid'),
  );
  // Students can type their own, so two may share one.
  const shared = new Set(
    [...bySid].flatMap(([sid, all]) =>
      new Set(all.map((person) => textOf(person, 'email'))).size > 1 ? sid : [],
    ),
  );
  const handIns = records.flatMap(([folder, record]): HandIn[] => {
    const students = submittersOf(record).flatMap((person) => studentOf(person, shared));
    if (students.length === 0) return [];
    const item = strays.get(folder);
    strays.delete(folder);
    const submittedAt = isoTime(textOf(record, 'created_at'));
    const handIn = {
      ...handInOf({ students }, item ? [{ item, name: '' }] : []),
      ...(submittedAt && { submittedAt }),
    };
    return [
      item
        ? handIn
        : { ...handIn, problem: `The export lists ${quote(folder)} but does not hold it. Export it again.` },
    ];
  });
  return { handIns, strays: [...strays.values()] };
}

async function readMetadata(file: Item | undefined): Promise<object> {
  const text = file && (await readText(file, DOWNLOAD_LIMITS.metadataBytes));
  if (text) {
    const { parseDocument } = await import('yaml');
    // The whole is parsed only if the part that is needed refers to the rest.
    for (const source of [withoutResults(text), text]) {
      const document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false, logLevel: 'silent' });
      const records = document.errors.length === 0 ? resolved(document) : undefined;
      if (records && typeof records === 'object' && !Array.isArray(records)) return records;
    }
  }
  const fault = file ? `is damaged or larger than ${megabytes(DOWNLOAD_LIMITS.metadataBytes)}` : 'is missing';
  throw new UsageError(
    `${METADATA}, which says whose work each folder is, ${fault}. Export the submissions again.`,
  );
}

function resolved(document: { toJS(): unknown }): unknown {
  try {
    return document.toJS();
  } catch {
    // An alias without its anchor, or too many aliases.
    return undefined;
  }
}

/** Earlier results and history are nearly all of the file, and take seconds to parse. */
function withoutResults(text: string): string {
  let isKept = true;
  const lines = text.split(/\r?\n/).filter((line) => {
    if (/^["']?\w/.test(line)) isKept = true;
    else if (/^ {2}:?\w+:/.test(line)) isKept = /^ {2}:?(?:submitters|created_at):/.test(line);
    return isKept;
  });
  return lines.join('\n');
}

function submittersOf(record: unknown): unknown[] {
  const submitters = fieldOf(record, 'submitters');
  return Array.isArray(submitters) ? submitters : [];
}

function studentOf(person: unknown, sharedSids: Set<string>): Student[] {
  const [sid, name] = [textOf(person, 'sid'), textOf(person, 'name')];
  const [id = name, ...aliases] = [sharedSids.has(sid) ? '' : sid, textOf(person, 'email')].filter(Boolean);
  return id ? [{ id, name: name || id, aliases }] : [];
}

function fieldOf(record: unknown, key: string): unknown {
  const fields = record as Record<string, unknown> | null | undefined;
  return fields?.[`:${key}`] ?? fields?.[key];
}

function textOf(record: unknown, key: string): string {
  const value = fieldOf(record, key);
  return typeof value === 'string' && value !== '~' && value !== 'null' ? value.trim() : '';
}

/** In YAML a time without an offset is in UTC. */
function isoTime(text: string): string | undefined {
  const [, date, clock, , hours, minutes] = TIME.exec(text) ?? [];
  return date && `${date}T${clock}${hours ? `${hours}:${minutes}` : 'Z'}`;
}
