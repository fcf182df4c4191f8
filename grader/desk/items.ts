import type { Marking } from '../batch/marking.ts';
import { factsOf, standing } from '../marks/standing.ts';
import { groupBy } from '../support/lists.ts';
import type { ClassView } from './api.ts';

/** In the order in which they were first made, so that an edit does not move an item's number key. */
export function listItems({ classEntries, entries }: Marking): ClassView['items'] {
  const uses = factsOf(standing(entries), 'use', ({ item }) => item);
  const versions = groupBy(classEntries, ({ kind, key }) => (kind === 'item' ? key.id : []));
  return [...versions].flatMap(([id, all]) => {
    const heads = standing(all);
    const item = factsOf(heads, 'item', (key) => key.id)
      .get(id)
      ?.at(-1)?.value;
    const students = new Set(uses.get(id)?.map(({ key }) => key.student));
    return item ? { ...item, id, uses: students.size, heads: heads.map((entry) => entry.id) } : [];
  });
}
