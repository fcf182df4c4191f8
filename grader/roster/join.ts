// Gives each hand-in to the people whose work it is.

import { quote, quoteAll } from '../intake/entry.ts';
import type { Download, HandIn, Student } from '../model/classroom.ts';
import { type Identity, identifierFor } from './identify.ts';
import { idsOf, indexBy, withoutCopyMark } from './match.ts';
import { describe, type Person, personOf } from './person.ts';
import type { Roster } from './read.ts';

/** Someone whom the download names. */
interface Claim extends Identity {
  student: Student;
  handIns: HandIn[];
}

const MOST_GUESSES_SHOWN = 20;
const REMEDY = 'Put the id that the download uses on the roster.';
const UNKNOWN_GROUP =
  "Work filed under a group that the roster lacks may be this student's. Give the roster a group column, with the groups' names.";
const UNKNOWN_AUTHOR = "Work that was handed in for blind marking may be this student's.";

export function joinPeople(
  download: Download,
  roster: Roster | undefined,
): { people: Person[]; notices: string[] } {
  const members = roster?.members.map((member) => personOf(member.student, member)) ?? [];
  const { areFolderNames, areSharedWithGroups, blind } = download.ids;
  const identify = identifierFor(download, members);
  const claims = new Map<string, Claim>();
  for (const handIn of download.handIns) {
    const team = handIn.team === undefined ? [] : identify.team(handIn.team);
    for (const person of team) person.handIns.push(handIn);
    for (const student of namedIn(handIn, team.length > 0)) {
      const key = areSharedWithGroups ? `${student.id}/${student.name}` : student.id;
      const claim = claims.get(key) ?? { student, handIns: [], ...identify.student(student) };
      claims.set(key, claim);
      claim.handIns.push(handIn);
    }
  }
  const all = [...claims.values()];
  const isContradicted = contradictionTest(download, roster, all);
  // A folder's name, or a stray's in a bulk download, is no id of the LMS's, so one student may have several.
  const hasLmsId = ({ handIns }: Claim) => !areFolderNames && !handIns.every(({ isStray }) => isStray);
  const namesakes = (claim: Claim) =>
    claim.byName.filter((person) => !hasLmsId(claim) || !isContradicted(claim, person));
  const rivals = indexBy(all.filter(hasLmsId), (claim) => namesakes(claim).map(({ student }) => student.id));
  const strangers = new Map<Claim, Person>();
  const notices: string[] = [];
  const guesses: string[] = [];
  const partial: string[] = [];
  for (const claim of all) {
    const { student, byId, byName, team, mention, handIns } = claim;
    const isUnsure = mention?.isSure === false;
    const candidates = isUnsure ? mention.people : byId.length > 0 ? byId : namesakes(claim);
    const [person] = candidates;
    const isContested = hasLmsId(claim) && person && (rivals.get(person.student.id)?.length ?? 0) > 1;
    if (team.length > 0) {
      for (const partner of team) partner.handIns.push(...handIns);
      if (mention) partial.push(`${describe(student)} to the group ${quote(team[0]?.member?.group ?? '')}`);
    } else if (person && candidates.length === 1 && !isContested && !isUnsure) {
      give(person, claim);
      if (byId.length > 0) continue;
      const how = mention ? 'by the id or name in it' : 'by name alone';
      person.notes.push(`The work filed under ${describe(student)} was matched to you ${how}.`);
      (mention ? partial : guesses).push(`${describe(student)} to ${describe(person.student)}`);
    } else {
      strangers.set(claim, strangerOf(claim));
      if (roster) notices.push(strangerNotice(student, candidates, byName));
      for (const candidate of candidates) {
        candidate.doubtful.push(...handIns);
        candidate.doubt = `The work filed under ${describe(student)} may be this student's or another's. ${REMEDY}`;
      }
    }
  }
  if (areFolderNames) notices.push(...joinCopies(strangers));
  const unplaced = [...strangers.values()].flatMap((stranger) => stranger.handIns);
  const isGroupUnknown = unplaced.some(({ team }) => team !== undefined);
  const isBlind =
    members.every(({ handIns }) => handIns.length === 0) &&
    unplaced.some(({ students }) => students.some(({ name }) => name.toLowerCase() === blind?.name));
  for (const person of members) {
    if (isGroupUnknown && !person.member?.group) person.doubt ??= UNKNOWN_GROUP;
    if (isBlind) person.doubt ??= `${UNKNOWN_AUTHOR} ${blind?.advice}`;
  }
  if (guesses.length > 0) notices.push(guessNotice('by name alone', guesses));
  if (partial.length > 0) notices.push(guessNotice('by an id or name among other words', partial));
  return { people: [...members, ...strangers.values()], notices };
}

/** With no roster to say so, `ada (1)` is surely a copy of `ada`, but `ada-1` may be another student. */
function joinCopies(strangers: Map<Claim, Person>): string[] {
  const byId = new Map(Array.from(strangers.values(), (person) => [person.student.id, person]));
  const notices: string[] = [];
  for (const [claim, person] of strangers) {
    const { id } = person.student;
    const [original, lookalike] = [withoutCopyMark(id), id.replace(/[- ]\d$/, '')].map((plain) =>
      plain === id ? undefined : byId.get(plain),
    );
    if (original) {
      give(original, claim);
      strangers.delete(claim);
    } else if (lookalike) {
      lookalike.doubtful.push(...person.handIns);
      notices.push(
        `${quote(id)} may be a second copy of ${quote(lookalike.student.id)}, and has a row of its own. Give a roster that lists whichever are students.`,
      );
    }
  }
  return notices;
}

/** Work filed under a team that the roster lacks is enrolled under the team's name. */
function namedIn({ students, team }: HandIn, isTeamKnown: boolean): Student[] {
  if (isTeamKnown)
    return students.filter(({ name, id }) => name !== team || !/^\d*$/.test(id) || students.length > 1);
  return students.length > 0 || team === undefined ? students : [{ id: team, name: team, aliases: [] }];
}

/** Ids that differ tell two people apart only if the roster and the download use the same sort of id. */
function contradictionTest(
  { kind }: Download,
  roster: Roster | undefined,
  claims: Claim[],
): (claim: Claim, person: Person) => boolean {
  const joined = new Set(claims.flatMap(({ byId }) => byId));
  const isOwnExport = roster?.format.source === kind && roster.format.hasDownloadIds;
  if (!isOwnExport && joined.size === 0) return () => false;
  return ({ student }, person) =>
    joined.has(person) ||
    idsOf(person.student).some((id) => idsOf(student).map(shapeOf).includes(shapeOf(id)));
}

function shapeOf(id: string): string {
  if (id.includes('@')) return 'address';
  return /^\d+$/.test(id) ? 'number' : 'word';
}

function give(person: Person, { student, handIns, isIdForeign }: Claim): void {
  person.handIns.push(...handIns);
  if (!isIdForeign) person.knownAs.push(student);
}

function strangerOf(claim: Claim): Person {
  const { student, isIdForeign } = claim;
  const person = personOf(
    isIdForeign ? { id: `${student.name}_${student.id}`, name: student.name, aliases: [] } : student,
  );
  give(person, claim);
  return person;
}

function guessNotice(how: string, guesses: string[]): string {
  const shown = guesses.slice(0, MOST_GUESSES_SHOWN);
  if (guesses.length > shown.length)
    shown.push(`and ${guesses.length - shown.length} more, each noted in the report`);
  return `Matched to the roster ${how}, so check: ${shown.join('; ')}.`;
}

function strangerNotice(student: Student, candidates: Person[], namesakes: Person[]): string {
  const ids = (people: Person[]) => quoteAll(people.map((person) => person.student.id));
  const outcome = 'The work is graded in a row of its own.';
  if (candidates.length > 0) {
    return `${describe(student)} cannot be told for sure from ${ids(candidates)} on the roster. ${outcome} ${REMEDY}`;
  }
  const namesake = namesakes.length > 0 ? `, which has that name under another id (${ids(namesakes)})` : '';
  return `${describe(student)} is not on the roster${namesake}. ${outcome}`;
}
