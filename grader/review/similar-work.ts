// What a comparison found, for the summary and for the terminal.
import type { SimilarWork } from '../model/similar-work.ts';
import { groupBy } from '../support/lists.ts';
import { bullets, count, firstFew } from '../support/words.ts';
import { nameText, section, sentence } from './words.ts';

const MOST_IN_SUMMARY = 30;
const MOST_IN_TERMINAL = 8;
const MOST_NAMED = 4;

type Leads = SimilarWork['open'];

export function similarWorkSection(similar: SimilarWork | undefined): string[] {
  if (!similar) return [];
  const { open, dismissed, groups, names, notices, classPage } = similar;
  const nameOf = (id: string): string => nameText(names.get(id) ?? id);
  const list = (items: string[]): string[] => (items.length > 0 ? [bullets(items, MOST_IN_SUMMARY)] : []);
  const item = ({ a, b, score, page, state, dismissal }: Leads[number]): string => {
    const link = page ? ` ([side by side](${page}))` : '';
    const note = state === 'changed' ? 'The work has changed since this was dismissed.' : dismissal?.note;
    return `Score ${score.toFixed(2)}: ${nameOf(a)} and ${nameOf(b)}${link}${note ? `. ${sentence(note)}` : ''}`;
  };
  return section('## Similar work', [
    `${overviewOf(similar).join(' ')} See [the whole comparison](${classPage}).`,
    ...section(`### Leads (${open.length})`, list(open.map(item))),
    ...section('### Groups', list(groups.map((group) => describeGroup(group.map(nameOf), MOST_IN_SUMMARY)))),
    ...section(`### Dismissed leads (${dismissed.length})`, list(dismissed.map(item))),
    ...section('### Left out of the comparison', list(notices.map(sentence))),
  ]);
}

/** Plain text, which the caller makes safe for a terminal. `indent` goes before each lead and group. */
export function similarWorkLines(similar: SimilarWork, indent = ''): string[] {
  const nameOf = (id: string): string => similar.names.get(id) ?? id;
  const sets = linkedSets(similar.open).map((leads) => {
    const names = [...new Set(leads.flatMap(({ a, b }) => [a, b]))].map(nameOf);
    const score = leads[0].score.toFixed(2);
    return leads.length === 1
      ? `${score}  ${names.join(' and ')}`
      : `${score}  ${count(leads.length, 'lead')} among ${firstFew(names, MOST_NAMED).join('; ')}`;
  });
  const groups = similar.groups.map((group) => describeGroup(group.map(nameOf), MOST_NAMED));
  return [
    ...overviewOf(similar),
    ...[...firstFew(sets, MOST_IN_TERMINAL), ...groups].map((line) => indent + line),
  ];
}

function overviewOf({ submissions, outside, open, dismissed, tooShort }: SimilarWork): string[] {
  const compared = `Compared ${count(submissions, 'submission')}${outside > 0 ? ` and ${count(outside, 'outside source')}` : ''}`;
  if (tooShort.length === submissions && open.length === 0)
    return [`${compared}: there is too little code to judge.`];
  const leads = open.length > 0 ? `${count(open.length, 'lead')} to read` : 'no lead to read';
  return [
    `${compared}: ${leads}${dismissed.length > 0 ? `, and ${dismissed.length} dismissed` : ''}.`,
    tooShort.length > 0 && `There is too little code to judge in ${tooShort.length} of them.`,
    open.length > 0 && 'A lead is not proof of copying, and changes no mark.',
  ].filter((line) => line !== false);
}

function describeGroup(names: string[], limit: number): string {
  return `A group of ${names.length} works have one solution, too common to be a lead: ${firstFew(names, limit).join('; ')}`;
}

/** Five students with one solution make ten leads, which are one matter. The sets keep the leads' order. */
function linkedSets(leads: Leads): [Leads[number], ...Leads][] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    if (root !== id) parents.set(id, root);
    return root;
  };
  for (const { a, b } of leads) if (rootOf(a) !== rootOf(b)) parents.set(rootOf(b), rootOf(a));
  return [...groupBy(leads, ({ a }) => rootOf(a)).values()];
}
