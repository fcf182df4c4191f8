// A folder whose attempts.json says whose each attempt is, and when it was handed in.
import { quote } from '../../intake/entry.ts';
import { megabytes } from '../../intake/limits.ts';
import type { HandIn } from '../../model/classroom.ts';
import { UsageError } from '../../support/errors.ts';
import { groupBy } from '../../support/lists.ts';
import { type Contents, handInOf } from '../download/hand-in.ts';
import { DOWNLOAD_LIMITS, type Item, type Level, readText, unlessRefused } from '../download/item.ts';

const INDEX = 'attempts.json';
const VERSION = 1;
const MOST_ATTEMPTS = 100_000;
const TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/;
const A_TIME = 'a time with its offset, such as "2026-10-01T23:10:00Z"';

interface Listed {
  folder: string;
  students: { id: string; name: string }[];
  team?: string;
  submittedAt: string;
}

interface Index {
  version: number;
  attempts: Listed[];
  due?: Record<string, string>;
}

export async function readAttemptFolder({ items }: Level): Promise<Contents | undefined> {
  const file = items.find(({ name }) => name === INDEX);
  if (!file) return undefined;
  const { attempts, due } = checkIndex(await readJson(file));
  const tops = new Map(items.map((item) => [item.name, item]));
  const owners = groupBy(attempts, ({ students }) => JSON.stringify(students.map(({ id }) => id).sort()));
  const handIns: HandIn[] = [];
  for (const own of owners.values()) {
    const earlier: HandIn[] = [];
    for (const attempt of own.toSorted((a, b) => Date.parse(a.submittedAt) - Date.parse(b.submittedAt)))
      earlier.push(await handInAt(attempt, tops));
    const latest = earlier.pop() as HandIn;
    handIns.push(earlier.length > 0 ? { ...latest, earlier, passedOver: earlier } : latest);
  }
  const used = new Set(attempts.map(({ folder }) => folder.normalize('NFC').split('/')[0]));
  return { handIns, strays: [], beside: items.filter((item) => item !== file && !used.has(item.name)), due };
}

/** The path is followed through the download's own listing, which enters no link. */
async function handInAt(
  { folder, students, team, submittedAt }: Listed,
  tops: Map<string, Item>,
): Promise<HandIn> {
  const [top = '', ...rest] = folder.normalize('NFC').split('/');
  const item = await unlessRefused(() =>
    rest.reduce((at, name) => at?.children().find((child) => child.name === name), tops.get(top)),
  );
  const owner = {
    students: students.map(({ id, name }) => ({ id, name: name || id, aliases: [] })),
    ...(team && { team }),
  };
  const isThere = item?.kind === 'folder';
  return {
    ...handInOf(owner, isThere ? [{ item, name: '' }] : []),
    label: folder,
    submittedAt,
    ...(!isThere && {
      problem: `${INDEX} lists ${quote(folder)}, which is not a folder in the download. Download it again.`,
    }),
  };
}

async function readJson(file: Item): Promise<Index | null> {
  try {
    return JSON.parse((await readText(file, DOWNLOAD_LIMITS.metadataBytes)) ?? '');
  } catch {
    throw new UsageError(
      `${INDEX} is not JSON, or is larger than ${megabytes(DOWNLOAD_LIMITS.metadataBytes)}. Download it again.`,
    );
  }
}

function checkIndex(index: Index | null): Index {
  if (typeof index?.version === 'number' && index.version > VERSION)
    throw new UsageError(`${INDEX} was written by a later Rubricon. Upgrade to read it.`);
  need(index?.version === VERSION, 'version', `${VERSION}`);
  const { attempts, due = {} } = index;
  need(
    Array.isArray(attempts) && attempts.length <= MOST_ATTEMPTS,
    'attempts',
    `a list of at most ${MOST_ATTEMPTS}`,
  );
  for (const [at, attempt] of attempts.entries()) {
    const { folder, students, team, submittedAt } = attempt ?? {};
    const where = `attempts[${at}]`;
    need(isPathInside(folder), `${where}.folder`, 'a path inside the download, such as "1001/2"');
    need(
      Array.isArray(students) &&
        students.length > 0 &&
        students.every((one) => typeof one?.id === 'string' && one.id !== '' && typeof one.name === 'string'),
      `${where}.students`,
      'a list such as [{"id": "1001", "name": "Bo Ash"}]',
    );
    need(typeof (team ?? '') === 'string', `${where}.team`, 'a name');
    need(isTime(submittedAt), `${where}.submittedAt`, A_TIME);
  }
  need(typeof due === 'object' && due !== null && !Array.isArray(due), 'due', 'an object of times by id');
  for (const [id, time] of Object.entries(due)) need(isTime(time), `due[${quote(id)}]`, A_TIME);
  return index;
}

function need(holds: boolean, field: string, what: string): asserts holds {
  if (!holds)
    throw new UsageError(`In ${INDEX}, ${field} must be ${what}. Correct it, or download it again.`);
}

function isPathInside(path: unknown): boolean {
  return typeof path === 'string' && path.split('/').every((name) => /^[^.\\:][^\\:]*$/.test(name));
}

/** `Date.parse` alone would take 30 February for a day in March. */
function isTime(text: unknown): boolean {
  const day = typeof text === 'string' && !Number.isNaN(Date.parse(text)) && TIME.exec(text)?.[1];
  return Boolean(day && new Date(day).toJSON()?.startsWith(day));
}
