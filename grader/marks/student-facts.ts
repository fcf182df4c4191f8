// What the standing entries say about one student. Scores and totals become rows, and are merged with the sheets'.
import type { MarkingEntry } from '../model/marking.ts';
import type { Remark } from '../model/result.ts';
import type { Criterion, Rubric } from '../model/rubric.ts';
import { sumPoints, withinPoints } from '../score/points.ts';
import { type ClassFacts, itemConflict } from './class-facts.ts';
import { type Column, isManual } from './columns.ts';
import type { MarksRow } from './file.ts';
import { disagreement, distinct, factsOf, placeOf, type Valued } from './standing.ts';

export interface StudentFacts {
  scores: MarksRow[];
  totals: MarksRow[];
  comments: string[];
  remarks: Remark[];
  /** The manual criteria that wait for an item's points to be settled. */
  unsettled: Set<string>;
  flags: string[];
  problems: string[];
}

interface Given {
  use: MarkingEntry;
  remark: Remark;
}

/** `heads` are the standing entries of the student's whole team. */
export function studentFacts(
  { criteria }: Rubric,
  student: string,
  heads: MarkingEntry[],
  { items }: ClassFacts,
): StudentFacts {
  const facts: StudentFacts = {
    scores: [],
    totals: [],
    comments: [],
    remarks: [],
    unsettled: new Set(),
    flags: [],
    problems: [],
  };
  const own = heads.filter(({ key }) => 'student' in key && key.student === student);
  const given = givenItems(facts, { criteria, student, heads, items });
  const scores = factsOf(heads, 'score', (key) => key.criterion);
  for (const criterion of criteria) {
    const ofCriterion = given.filter(({ remark }) => remark.criterion === criterion.id);
    addScores(facts, criterion, scores.get(criterion.id) ?? [], ofCriterion);
    scores.delete(criterion.id);
  }
  for (const id of scores.keys())
    facts.flags.push(`The mark for "${id}" does not count, since the rubric has no such line.`);
  facts.remarks.push(...given.map(({ remark }) => remark));

  for (const entry of factsOf(own, 'total', () => '').get('') ?? [])
    if (entry.at) facts.totals.push(rowOf(entry, 'total', entry.value));
  for (const group of factsOf(own, 'adjustment', (key) => key.id).values()) {
    const { points, text } = group[0].value;
    if (group.every(({ value }) => value.points === points)) facts.remarks.push({ text, points });
    else facts.problems.push(disagreement('An adjustment', group, ({ value }) => String(value.points)));
  }
  for (const group of factsOf(heads, 'comment', (key) => JSON.stringify([key.student, key.id])).values()) {
    // A comment on the code or on a criterion is about the whole team's work.
    const seen = group.filter(
      ({ key, value }) => key.student === student || value.passage || value.criterion,
    );
    const versions = distinct(seen, ({ value }) => value.text);
    if (versions.length > 1) facts.flags.push(disagreement('A comment', versions, ({ value }) => value.text));
    for (const { text, criterion, passage } of versions.map(({ value }) => value)) {
      if (criterion || passage)
        facts.remarks.push({ text, ...(criterion && { criterion }), ...(passage && { passage }) });
      else facts.comments.push(text);
    }
  }
  return facts;
}

/** An item counts once, however many markers or partners have a use of it. */
function givenItems(
  facts: StudentFacts,
  {
    criteria,
    student,
    heads,
    items,
  }: Pick<Rubric, 'criteria'> & Pick<ClassFacts, 'items'> & { student: string; heads: MarkingEntry[] },
): Given[] {
  return [...factsOf(heads, 'use', (key) => key.item)].flatMap(([id, all]): Given[] => {
    const versions = items.get(id);
    if (!versions) {
      facts.flags.push(
        `The item "${id}" was given, but is in neither the rubric nor any marks file. Add the file of the marker who made it.`,
      );
      return [];
    }
    const item = versions[0]?.value;
    const uses = all.filter(
      ({ key }) => key.student === student || versions.some(({ value }) => value.criterion),
    );
    const [use] = uses;
    if (!item || !use) return [];
    const criteriaOf = versions.map(({ value }) => criteria.find(({ id }) => id === value.criterion));
    if (distinct(versions, ({ value }) => [value.points, value.criterion]).length > 1) {
      const canWait = criteriaOf.every((criterion) => criterion && isManual(criterion));
      (canWait ? facts.flags : facts.problems).push(itemConflict(versions));
      for (const criterion of criteriaOf) if (criterion) facts.unsettled.add(criterion.id);
      return [];
    }
    if (item.criterion && !criteriaOf[0]) {
      facts.flags.push(
        `The item "${item.text}" does not count, since the rubric has no line "${item.criterion}".`,
      );
      return [];
    }
    const passages = distinct(uses.flatMap(({ value }) => value.passage ?? []));
    const { text, points, criterion } = item;
    return (passages.length > 0 ? passages : [undefined]).map((passage, at) => ({
      use,
      remark: {
        text,
        ...(at === 0 && points !== 0 && { points }),
        ...(criterion && { criterion }),
        ...(passage && { passage }),
      },
    }));
  });
}

function addScores(
  facts: StudentFacts,
  criterion: Criterion,
  scores: Valued<'score'>[],
  given: Given[],
): void {
  const typed = scores.filter(({ value }) => value !== 'items');
  for (const entry of typed) if (entry.at) facts.scores.push(rowOf(entry, criterion, entry.value));
  if (isManual(criterion)) {
    // A number stands over the items that its own marker gave. Over another's, it needs a reason.
    const implied = given.find(({ use, remark }) =>
      typed.every(({ marker, reason }) => remark.points && marker !== use.marker && !reason),
    );
    const source = scores.find(({ value }) => value === 'items') ?? implied?.use;
    const sum = sumPoints([criterion.points, ...given.map(({ remark }) => remark.points ?? 0)]);
    if (source) {
      facts.scores.push({
        ...rowOf(source, criterion, withinPoints(sum, criterion.points)),
        where: `the items of ${source.marker}`,
      });
      return;
    }
  }
  if (typed.length > 0) for (const { remark } of given) delete remark.points;
}

function rowOf(entry: MarkingEntry, column: Column, value: number | string): MarksRow {
  const reason = { column: 'reason' as const, text: entry.reason ?? `Set by ${entry.marker}` };
  return { ids: [], where: placeOf(entry), entries: [{ column, text: String(value) }, reason] };
}
