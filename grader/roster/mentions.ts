// Finds the roster's ids, names and groups among the other words of a name in the download, as in
// `N0100001 - Bo Ash` or `lab-1-cbirch-1`. Only whole words count, so `cbirch2` is not `cbirch`.
import { groupBy } from '../support/lists.ts';
import { bareGroupKey, groupKey, idsOf, indexBy, nameKeys, nameWords, withoutCopyMark } from './match.ts';
import type { Person } from './person.ts';

export interface Mention {
  /** If `isSure`, one student or members of one team. Otherwise everyone whose work it may be. */
  people: Person[];
  isSure: boolean;
}

/** A run of words that is on the roster. */
interface Hit {
  kind: 'id' | 'name' | 'group';
  text: string;
  start: number;
  end: number;
  people: Person[];
}

interface ParsedName {
  words: string[];
  hits: Hit[];
}

/** What the download's names have in common, which tells an id from a date or a course's number. */
interface NamingPattern {
  /** In how many names each word is. */
  uses: Map<string, number>;
  /** Which of a name's numbers, counting from 0, is an id in at least half of the names. */
  idSlots: Set<number>;
  idShapes: Set<string>;
}

const MOST_WORDS_IN_A_HIT = 8;
/** A number of fewer digits is more likely a day, a lab's number or a copy's. */
const LONG_NUMBER = /^\d{3,}$/;
/** Words that are in more names than this are the assignment's, or the course's. */
const MOST_NAMES_OF_ONE_STUDENT = 12;
const NOT_A_NAME = /\d|^(?:copy|final|new|old|late|fixed|main|master|submission|lab|hw|homework|project)$/;

/** `names` are all of the download's. The roster is indexed on first use, since most classes need none of this. */
export function mentionFinder(members: Person[], names: string[]): (name: string) => Mention | undefined {
  let mentions: Map<string, Mention | undefined> | undefined;
  return (name) => {
    mentions ??= findMentions(members, [...new Set(names)]);
    return mentions.get(name);
  };
}

function findMentions(members: Person[], names: string[]): Map<string, Mention | undefined> {
  const hitsIn = hitFinder(members);
  const parsed = withoutBoilerplate(
    names.map((name) => nameWords(withoutCopyMark(name))).map((words) => ({ words, hits: hitsIn(words) })),
  );
  const pattern = patternOf(parsed);
  return new Map(parsed.map((name, at) => [names[at] as string, mentionIn(name, pattern)]));
}

function hitFinder(members: Person[]): (words: string[]) => Hit[] {
  const ids = indexBy(members, ({ student }) =>
    idsOf(student)
      .flatMap((id) => [id, id.replace(/@.*/, '')])
      .map((id) => idKey(nameWords(id))),
  );
  const names = indexBy(members, ({ student }) => {
    const keys = student.name === student.id ? [] : nameKeys(student.name);
    // The student's own number may touch their name, as in `ash_bo101`.
    return keys.flatMap((key) => [key, key + student.id, student.id + key]);
  });
  const groups = indexBy(members, ({ member }) => (member?.group ? [groupKey(member.group)] : []));
  const lookUp = (run: string[]): [Hit['kind'], Person[] | undefined][] => {
    const text = run.join(' ');
    if (/^\d\d?$|^[a-z]$/.test(text)) return [];
    return [
      ['id', ids.get(idKey(run))],
      ['name', names.get(run.join(''))],
      ['group', groups.size > 0 ? (groups.get(groupKey(text)) ?? groups.get(bareGroupKey(text))) : undefined],
    ];
  };
  return (words) => {
    const hits: Hit[] = [];
    for (const start of words.keys()) {
      for (let end = start + 1; end <= Math.min(words.length, start + MOST_WORDS_IN_A_HIT); end++) {
        const run = words.slice(start, end);
        for (const [kind, people] of lookUp(run))
          if (people) hits.push({ kind, text: run.join(' '), start, end, people });
      }
    }
    // `Bo Ash Lee` is not also `Bo Ash`.
    return hits.filter(
      (hit) =>
        !hits.some(
          ({ start, end }) => start <= hit.start && end >= hit.end && end - start > hit.end - hit.start,
        ),
    );
  };
}

function idKey(words: string[]): string {
  return words.join(' ').replace(/^0+(?=\d{3,}$)/, '');
}

/** In `CS 101 - Bo Ash` and `CS 101 - Cy Birch`, 101 is nobody's id. */
function withoutBoilerplate(parsed: ParsedName[]): ParsedName[] {
  const boilerplate = new Set<string>();
  for (const [text, holders] of groupBy(parsed, ({ hits }) => hits.map((hit) => hit.text))) {
    const beside = holders.flatMap(({ hits }) => hits.filter((hit) => hit.text !== text));
    const named = new Set(beside.flatMap(({ people }) => (people.length === 1 ? people : [])));
    const isEverywhere = holders.length * 2 > parsed.length && named.size > 1;
    if (isEverywhere || holders.length > MOST_NAMES_OF_ONE_STUDENT) boilerplate.add(text);
  }
  return parsed.map(({ words, hits }) => ({
    words,
    hits: hits.filter(({ text }) => !boilerplate.has(text)),
  }));
}

function patternOf(parsed: ParsedName[]): NamingPattern {
  const isUncontested = ({ people }: Hit, hits: Hit[]): boolean =>
    hits.every((other) => other.kind !== 'name' || other.people.some((person) => people.includes(person)));
  const ids = parsed.flatMap(({ words, hits }) =>
    hits
      .filter((hit) => hit.kind === 'id' && isUncontested(hit, hits))
      .map((hit) => ({ text: hit.text, slot: slotOf(words, hit) })),
  );
  const slots = [...groupBy(ids, ({ text, slot }) => (LONG_NUMBER.test(text) ? String(slot) : [])).values()];
  const uses = groupBy(parsed, ({ words }) => words);
  return {
    uses: new Map(Array.from(uses, ([word, { length }]) => [word, length])),
    idSlots: new Set(
      slots.filter(({ length }) => length >= Math.max(2, parsed.length / 2)).map(([{ slot }]) => slot),
    ),
    idShapes: new Set(ids.flatMap(({ text }) => (/\d{3}/.test(text) ? shapeOf(text) : []))),
  };
}

function mentionIn(name: ParsedName, pattern: NamingPattern): Mention | undefined {
  const { hits } = name;
  if (hits.length === 0) return undefined;
  const firm = hits.filter((hit) => !mayBeChance(hit, name, pattern));
  const everyone = [...new Set((firm.length > 0 ? firm : hits).flatMap(({ people }) => people))];
  if (firm.length === 0) return { people: everyone, isSure: false };
  // An id settles a name that two students share.
  const agreed = everyone.filter((person) => firm.every(({ people }) => people.includes(person)));
  const people = agreed.length > 0 ? agreed : everyone;
  const teams = new Set(
    people.map((person) => (person.member?.group ? groupKey(person.member.group) : person)),
  );
  const hasId = firm.some(({ kind }) => kind === 'id');
  return { people, isSure: teams.size === 1 && (hasId || !hasOtherId(name, pattern)) };
}

/** A number among other numbers may be a time, and `ada` in `ada-lark` may be somebody else's first name. */
function mayBeChance(hit: Hit, { words, hits }: ParsedName, { uses, idSlots }: NamingPattern): boolean {
  if (LONG_NUMBER.test(hit.text)) {
    const isOnlyNumber = words.filter((word) => LONG_NUMBER.test(word)).length === 1;
    return !isOnlyNumber && hit.text.length < 6 && !idSlots.has(slotOf(words, hit));
  }
  const isPlainWord = hit.people.some(({ student }) => nameWords(student.name).includes(hit.text));
  if (hit.kind !== 'group' && (!isPlainWord || /\d/.test(hit.text))) return false;
  return [hit.start - 1, hit.end].some((at) => {
    const word = words[at];
    const isKnown = hits.some(({ start, end }) => start <= at && at < end);
    return word !== undefined && !isKnown && uses.get(word) === 1 && !NOT_A_NAME.test(word);
  });
}

/** Where other names hold an id, a student's name beside an id that the roster lacks is a namesake's. */
function hasOtherId({ words, hits }: ParsedName, { idShapes, uses }: NamingPattern): boolean {
  return words.some(
    (word, at) =>
      idShapes.has(shapeOf(word)) &&
      uses.get(word) === 1 &&
      !hits.some(({ start, end }) => start <= at && at < end),
  );
}

function slotOf(words: string[], { start }: Hit): number {
  return words.slice(0, start).filter((word) => LONG_NUMBER.test(word)).length;
}

function shapeOf(word: string): string {
  return word.replace(/\d/g, '0');
}
