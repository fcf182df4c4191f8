import { groupBy } from '../../support/lists.ts';
import { type Contents, handInWithTyped, type Part, recognise } from '../download/hand-in.ts';
import type { Item, Level } from '../download/item.ts';

interface Parsed extends Part {
  owner: string;
  /** The default group has none. */
  id: string | undefined;
  isFile: boolean;
}

const NAME = /^(.+?)(?:_(\d*))?_assignsubmission_([a-z\d]+)(?:_(.*))?$/s;
const GROUP = /^(?:team|group|pair|gruppe|groupe|groep|grupo|gruppo|[eé]quipe|equipo|bin[oô]me)(?!\p{L})/iu;
/** Older releases give each member a copy, under the group's name and their own. */
const GROUP_AND_MEMBER = /\S-\p{L}+ \p{L}/u;

export function readMoodle({ items }: Level): Contents | undefined {
  const found = recognise(items, parse);
  if (!found) return undefined;
  const owners = [...groupBy(found.known, ({ id, owner }) => `${id}/${owner}`).values()];
  const handIns = owners.map((parts) => {
    const [{ id, owner: name }] = parts;
    const isGroup = !id || (GROUP.test(name) && !GROUP_AND_MEMBER.test(name));
    return handInWithTyped(
      { students: id ? [{ id, name, aliases: [] }] : [], ...(isGroup && { team: name }) },
      parts.filter(({ isFile }) => isFile),
      parts.filter(({ isFile }) => !isFile),
    );
  });
  return { handIns, strays: found.strays };
}

function parse(item: Item): Parsed | undefined {
  const [, owner, id, plugin, name = ''] = NAME.exec(item.name) ?? [];
  return owner ? { item, name, owner, id: id || undefined, isFile: plugin === 'file' } : undefined;
}
