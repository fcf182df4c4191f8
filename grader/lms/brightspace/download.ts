import type { HandIn } from '../../model/classroom.ts';
import { groupBy } from '../../support/lists.ts';
import { readWallTime } from '../../support/tables/dates.ts';
import { type Contents, latestOf, type Part, recognise } from '../download/hand-in.ts';
import type { Item, Level } from '../download/item.ts';

interface Parsed extends Part {
  id: string;
  owner: string;
  label: string;
}

/** The dash may touch the field before it, as in `Mara Quill- Oct 5`. */
const BEFORE_DASH = /(?= - )|(?<! )(?=- )/;
const YEAR_AND_MORE = /\d{4}\D+\d|\d\D+\d{4}/;
/** A file name cannot hold a colon, so 9:41 is `941`, `9_41` or `9.41`. */
const CLOCK = /(?<!\d)(\d\d?)[._]?(\d\d)(?=\s?(?:[ap]\.?\s?m\.?|u[uh]r)?$)/i;

export async function readBrightspace({ items }: Level): Promise<Contents | undefined> {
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
  return { handIns, strays: found.strays, notices };
}

/** The student's name and the file's may both hold ` - `, so the fields are told apart by finding the date. */
function parse(item: Item): Parsed | undefined {
  const [numbers = '', ...fields] = item.name.split(BEFORE_DASH);
  const id = /^(\d+)-\d+$/.exec(numbers)?.[1];
  const dated = fields.slice(1).filter((field) => YEAR_AND_MORE.test(field));
  const date = dated.find((field) => readBrightspaceTime(textOf([field]))) ?? dated[0];
  if (!id || !date) return undefined;
  const at = fields.indexOf(date, 1);
  const [owner, name] = [textOf(fields.slice(0, at)), textOf(fields.slice(at + 1))];
  return { item, id, label: textOf([date]), owner, name };
}

function textOf(fields: string[]): string {
  return fields.join('').replace(/^ ?- /, '');
}

/** Reads `Oct 5, 2026 941 PM` and its kin in other locales as ISO 8601. Gives nothing for a date that is in doubt. */
export function readBrightspaceTime(label: string): string | undefined {
  const text = label.trim().replace(CLOCK, '$1:$2');
  const { value } = readWallTime(text);
  // With a year of two digits, `26-10-05` could have it first or last.
  if (!value?.clock || !text.includes(String(value.year))) return undefined;
  const { year, month, day, clock } = value;
  const two = (number: number): string => String(number).padStart(2, '0');
  const time = `${year}-${two(month)}-${two(day)}T${two(clock.hour)}:${two(clock.minute)}:00`;
  return new Date(`${time}Z`).toJSON()?.startsWith(time) ? time : undefined;
}
