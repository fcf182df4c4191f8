import { groupBy } from '../../model/lists.ts';
import type { HandIn } from '../model.ts';
import { readBrightspaceTime } from './brightspace-time.ts';
import { latestOf, type Part, type Reading, recognise } from './hand-in.ts';
import type { Item, Level } from './item.ts';

interface Parsed extends Part {
  id: string;
  owner: string;
  label: string;
}

export async function readBrightspace({ items }: Level): Promise<Reading | undefined> {
  const found = recognise(items, parse);
  if (!found) return undefined;
  const notices: string[] = [];
  const handIns: HandIn[] = [];
  for (const [id, all] of groupBy(found.known, (part) => part.id)) {
    const attempts = Array.from(
      groupBy(all, ({ label }) => label),
      ([label, parts]) => ({
        label,
        time: readBrightspaceTime(label),
        parts,
      }),
    );
    handIns.push(await latestOf({ students: [{ id, name: all[0].owner, aliases: [] }] }, attempts, notices));
  }
  return { kind: 'brightspace', handIns, strays: found.strays, notices };
}

/** The student's name and the file's may both hold ` - `. The date is the first field with a year and more. */
function parse(item: Item): Parsed | undefined {
  const [numbers = '', ...fields] = item.name.split(' - ');
  const id = /^(\d+)-\d+$/.exec(numbers)?.[1];
  const at = fields.findIndex((field, index) => index > 0 && /\d{4}\D+\d|\d\D+\d{4}/.test(field));
  const label = fields[at];
  if (!id || !label) return undefined;
  return { item, id, label, owner: fields.slice(0, at).join(' - '), name: fields.slice(at + 1).join(' - ') };
}
