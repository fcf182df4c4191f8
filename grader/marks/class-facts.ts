// What the entries say about the whole class: items, comments by cause and faulty tests.
import type { MarkingEntry } from '../model/marking.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { compareText } from '../support/lists.ts';
import type { Marks } from './model.ts';
import { disagreement, distinct, factsOf, standing, type Valued } from './standing.ts';

export interface ClassFacts extends Required<Pick<Marks, 'causes' | 'faultyTests'>> {
  /** By id, each different version that stands. An item that was taken away has none. */
  items: Map<string, Valued<'item'>[]>;
  notices: string[];
}

/** An entry's id does not depend on its words or points, so a change at the desk outlives an edit of the rubric. */
export function rubricItems({ criteria }: Rubric): MarkingEntry[] {
  return criteria.flatMap(({ id: criterion, items = [] }) =>
    items.map(
      ({ id, text, points }): MarkingEntry => ({
        id: `rubric:${criterion}/${id}`,
        marker: 'the rubric',
        kind: 'item',
        key: { id: `${criterion}/${id}` },
        value: { text, points, criterion },
        replaces: [],
      }),
    ),
  );
}

export function classFacts(entries: MarkingEntry[], plan?: PlannedTest[]): ClassFacts {
  const heads = standing(entries);
  const facts: ClassFacts = { items: new Map(), causes: [], faultyTests: [], notices: [] };
  for (const { kind, key } of entries) if (kind === 'item') facts.items.set(key.id, []);
  for (const [id, group] of factsOf(heads, 'item', (key) => key.id)) {
    const versions = distinct(group, ({ value }) => [value.text, value.points, value.criterion]);
    facts.items.set(id, versions);
    if (versions.length > 1) facts.notices.push(itemConflict(versions));
  }
  for (const [id, group] of factsOf(heads, 'cause', (key) => key.cause))
    facts.causes.push(...distinct(group.map(({ value }) => ({ id, text: value.text }))));
  for (const [id, group] of factsOf(heads, 'test', (key) => key.test)) {
    if (plan && !plan.some((test) => test.id === id))
      facts.notices.push(
        `The test "${id}" was marked as faulty, but the suites no longer have it. If it was renamed, mark it again.`,
      );
    else if (distinct(group, ({ value }) => value).length > 1)
      facts.notices.push(
        `${disagreement(`What to do with the test "${id}"`, group, ({ value }) => value)} Until then it counts as it did.`,
      );
    else facts.faultyTests.push({ id, action: group[0].value });
  }
  facts.faultyTests.sort((a, b) => compareText(a.id, b.id));
  return facts;
}

export function itemConflict(versions: Valued<'item'>[]): string {
  return disagreement('An item', versions, ({ value }) => `${value.points}, ${value.text}`);
}
