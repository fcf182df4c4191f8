import { groupBy } from '../../support/lists.ts';
import { type Contents, handInWithTyped, type Part, recognise } from '../download/hand-in.ts';
import type { Item, Level } from '../download/item.ts';

interface Parsed extends Part {
  id: string;
  owner: string;
  isLate: boolean;
  /** Absent for typed text or a link. */
  attachment?: string | undefined;
}

const ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
/** A quiz's file has the user id touching the name, then the question's id and the attachment's. */
const QUIZ_ANSWER = /^([-\p{L}\p{M}\p{N}_]*?)(?<!\d)(\d+)_question_\d+_(\d+)_(.+)$/su;
const SORTABLE_NAME = /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}_]*$/u;
const AFTER_NAME = /_(?:(LATE|late)_)?([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$/sy;
const DATE = /^(?:(?:19|20)\d\d_\d\d?|\d\d?_(?:19|20)\d\d)$/;
const LONGEST_NUMBER_IN_A_NAME = 2;

export function readCanvas({ items }: Level): Contents | undefined {
  const found = recognise(items, (item) => {
    const readings = readingsOf(item);
    return readings.length > 0 ? readings : undefined;
  });
  if (!found) return undefined;
  const sure = found.known.flatMap((readings) => (readings.length === 1 && readings[0]?.attachment) || []);
  const usual = sure.map(Number).sort((a, b) => a - b)[sure.length >> 1];
  const parsed = found.known.map((readings) => likeliest(readings, usual));
  const students = groupBy(parsed, ({ id }) => id);
  if (!isCanvas(parsed, students.size)) return undefined;

  const handIns = Array.from(students, ([id, parts]) => ({
    ...handInWithTyped(
      { students: [{ id, name: parts[0].owner || id, aliases: [] }] },
      parts.filter(({ attachment }) => attachment),
      parts.filter(({ attachment }) => !attachment),
    ),
    ...(parts.some(({ isLate }) => isLate) && { isCalledLate: true }),
  }));
  return { handIns, strays: found.strays };
}

/** Canvas gives files, never folders, and an id of each person's own, which a date or a course number is not. */
function isCanvas(parsed: Parsed[], idCount: number): boolean {
  return (
    parsed.some(({ item, id, attachment }) => item.kind !== 'folder' && !DATE.test(`${id}_${attachment}`)) &&
    idCount * 2 > new Set(parsed.map(({ owner }) => owner)).size
  );
}

/** There can be several, since a group's name and a file's name may both hold `_3_`. */
function readingsOf(item: Item): Parsed[] {
  const anonymous = ANONYMOUS.exec(item.name);
  if (anonymous) return [parsedFrom(item, `anon_${anonymous[2]}`, anonymous)];
  const [, author = '', id, attachment, name = ''] = QUIZ_ANSWER.exec(item.name) ?? [];
  // In an assignment's download, those words can only be part of the student's own name for the file.
  if (id && !/_\d+_\d+_/.test(author)) return [{ item, owner: author, id, attachment, name, isLate: false }];
  const readings: Parsed[] = [];
  for (const { index } of item.name.matchAll(/_/g)) {
    const owner = item.name.slice(0, index);
    if (!SORTABLE_NAME.test(owner)) break;
    AFTER_NAME.lastIndex = index;
    const match = AFTER_NAME.exec(item.name);
    if (!match) continue;
    if (match[1]) return [parsedFrom(item, owner, match)];
    readings.push(parsedFrom(item, owner, match));
  }
  return readings;
}

function parsedFrom(item: Item, owner: string, [, late, id = '', attachment, file, typed]: string[]): Parsed {
  return { item, owner, id, attachment, name: file ?? typed ?? '', isLate: late !== undefined };
}

/** The attachments of one assignment are numbered close together. */
function likeliest(readings: Parsed[], usual: number | undefined): Parsed {
  const oddness = ({ id, attachment }: Parsed): number =>
    usual === undefined || attachment === undefined
      ? Number(id.length <= LONGEST_NUMBER_IN_A_NAME || attachment === undefined)
      : Math.abs(Math.log10(Number(attachment) / usual));
  return readings.reduce((best, reading) => (oddness(reading) < oddness(best) ? reading : best));
}
