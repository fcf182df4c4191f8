// A spreadsheet's cells as entries, so that the desk and the sheets can replace each other's marks.
import { createHash } from 'node:crypto';
import type { Change, Facts, MarkingEntry } from '../model/marking.ts';
import type { PlannedTest } from '../model/run.ts';
import { sumPoints } from '../score/points.ts';
import { readNumber } from '../support/tables/numbers.ts';
import { quoteCell } from './cells.ts';
import type { Column } from './columns.ts';
import type { MarksRow } from './file.ts';

const ADJUSTMENT = /^'?([-+−–]?)\s*(\d+(?:[.,]\d+)?)(?:(?:[,:;]\s*(?=\D)|[,:;]\s+|\s+(?=[\p{L}(]))(.*))?$/su;

type Fact = Pick<Change, 'kind' | 'key' | 'value'>;

export function textIn({ entries }: MarksRow, wanted: Column): string | undefined {
  return entries.find(({ column }) => column === wanted)?.text;
}

/** Undefined for a cell that holds no score, total or adjustment. */
export function cellEntry(
  student: string,
  row: MarksRow,
  { column, text }: MarksRow['entries'][number],
): MarkingEntry | undefined {
  if (column === 'adjust') {
    const value = readAdjustment(text, textIn(row, 'adjustNote'));
    return value && entryOf({ kind: 'adjustment', key: { student, id: `sheet:${value.text}` }, value }, row);
  }
  const value = readNumber(text);
  if (value === undefined) return undefined;
  if (column === 'total') return entryOf({ kind: 'total', key: { student }, value }, row);
  if (typeof column === 'string') return undefined;
  return entryOf({ kind: 'score', key: { student, criterion: column.id }, value }, row);
}

function readAdjustment(text: string, note?: string): Facts['adjustment']['value'] | undefined {
  const [, sign, digits = '', words] = ADJUSTMENT.exec(text) ?? [];
  const size = readNumber(digits);
  if (size === undefined) return undefined;
  return {
    points: sumPoints([sign && sign !== '+' ? -size : size]),
    text: [words, note].filter(Boolean).join(' '),
  };
}

/** The id comes from what the cell says, so it outlives sorting, renaming and copying the sheet. */
function entryOf(fact: Fact, row: MarksRow): MarkingEntry {
  const reason = textIn(row, 'reason');
  const hash = createHash('sha256').update(JSON.stringify([fact, textIn(row, 'replaces')]));
  const id = `sheet:${hash.digest('hex').slice(0, 20)}`;
  return { ...fact, id, marker: row.where, replaces: [], ...(reason && { reason }) } as MarkingEntry;
}

/** The entries of a row's `credit test` and `drop test` cells. */
export function testEntries(
  row: MarksRow,
  plan: PlannedTest[],
): { entries: MarkingEntry[]; notices: string[] } {
  const entries: MarkingEntry[] = [];
  const notices: string[] = [];
  for (const { column, text } of row.entries) {
    if (column !== 'credit' && column !== 'drop') continue;
    const named = testsNamed(text, plan);
    const [test] = named;
    const fault =
      (row.ids.length > 0 && 'it is for the whole class, so its row must have no id') ||
      (named.length !== 1 &&
        `${test ? 'several tests have' : 'no test has'} that title. Copy the test's id from a result.json`);
    if (fault)
      notices.push(`The test ${quoteCell({ text, where: row.where })} still counts as it did: ${fault}.`);
    else if (test) entries.push(entryOf({ kind: 'test', key: { test: test.id }, value: column }, row));
  }
  return { entries, notices };
}

function testsNamed(name: string, plan: PlannedTest[]): PlannedTest[] {
  const plain = (text: string): string => text.replaceAll('›', '>').replace(/ \(hidden\)$/, '');
  const ways: ((test: PlannedTest) => string)[] = [
    ({ id }) => id,
    ({ titles }) => titles.join(' > '),
    ({ titles }) => titles.at(-1) ?? '',
  ];
  const found = ways.map((nameOf) => plan.filter((test) => plain(nameOf(test)) === plain(name)));
  return found.find((tests) => tests.length > 0) ?? [];
}

/**
 * A row's `replaces` cell names old values, such as `4; 4.5`. This turns them into the ids of the entries that give
 * those values for the same fact. A row with no reason replaces nothing.
 */
export function linkCells(
  cells: { entry: MarkingEntry; row: MarksRow }[],
  others: MarkingEntry[],
): MarkingEntry[] {
  const all = [...cells.map(({ entry }) => entry), ...others];
  const wanted = cells.map(({ entry, row }) => {
    const words = (entry.reason && textIn(row, 'replaces')?.split(';')) || [];
    const values = words.map((word) => readNumber(word.trim()) ?? word.trim().toLowerCase());
    const targets = all.filter(
      (other) =>
        values.includes(amountOf(other)) && other.id !== entry.id && subjectOf(other) === subjectOf(entry),
    );
    return { ...entry, replaces: [...new Set(targets.map(({ id }) => id))].sort() };
  });
  const linked = [...wanted, ...others];
  const leadsTo = (from: string, to: string): boolean => {
    const reached = new Set([from]);
    for (const id of reached)
      for (const entry of linked) if (entry.id === id) for (const next of entry.replaces) reached.add(next);
    return reached.has(to);
  };
  // Entries that replaced each other in a ring would all be lost.
  return wanted.map((entry) => ({
    ...entry,
    replaces: entry.replaces.filter((id) => !leadsTo(id, entry.id)),
  }));
}

function amountOf(entry: MarkingEntry): number | string {
  const amount = entry.kind === 'adjustment' ? entry.value?.points : entry.value;
  return typeof amount === 'number' || typeof amount === 'string' ? amount : '(none)';
}

/** A team shares its scores, but not its totals or adjustments. */
function subjectOf({ kind, key }: MarkingEntry): string {
  return JSON.stringify([kind, 'criterion' in key ? key.criterion : 'student' in key ? key.student : key]);
}
