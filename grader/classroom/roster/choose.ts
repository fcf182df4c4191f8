// One hand-in from several, for partners who each handed in or a student who did so twice.
import { type Entry, quoteAll, Refusal } from '../../intake/entry.ts';
import { isIgnored } from '../../intake/ignored.ts';
import { unpack } from '../../intake/unpack.ts';
import type { HandIn } from '../model.ts';

const HAS_OFFSET = /T.*(?:Z|[+-]\d\d(?::?\d\d)?)$/i;

interface Chosen {
  handIn: HandIn | undefined;
  /** For the students. */
  note?: string;
  /** For staff: whose work gave way to whose. */
  replaced?: string;
}

export function chooseHandIn(handIns: HandIn[]): Chosen {
  if (handIns.length < 2) return { handIn: handIns[0] };
  const latest = latestOf(handIns);
  const [first] = latest as [HandIn];
  const count = `Work was handed in ${handIns.length} times for you or your team.`;
  if (latest.length === 1) {
    const others = [...new Set(handIns.map(labelOf))].filter((label) => label !== labelOf(first));
    return {
      handIn: first,
      ...(others.length > 0 && { replaced: `${quoteAll([labelOf(first)])} over ${quoteAll(others)}` }),
      note: `${count} The latest, from ${quoteAll([labelOf(first)])}, is the one that counts.`,
    };
  }
  const problem = latest.find((handIn) => handIn.problem)?.problem;
  const handIn: HandIn = {
    ...first,
    students: latest.flatMap(({ students }) => students),
    notes: [...new Set(latest.flatMap(({ notes }) => notes))],
    ...(problem && { problem }),
    list: () => listIfAlike(latest),
  };
  // The same files were in on time if any copy was.
  if (!latest.every(({ isCalledLate }) => isCalledLate)) delete handIn.isCalledLate;
  return { handIn, note: `${count} Nothing tells which is the latest, so the copies were compared.` };
}

/** All of them, unless every one has a time and the times can be compared. */
function latestOf(handIns: HandIn[]): HandIn[] {
  const written = handIns.map(({ submittedAt }) => submittedAt ?? '');
  const times = written.map((time) => Date.parse(HAS_OFFSET.test(time) ? time : `${time}Z`));
  if (times.some(Number.isNaN) || new Set(written.map((time) => HAS_OFFSET.test(time))).size > 1)
    return handIns;
  const last = Math.max(...times);
  return handIns.filter((_, at) => times[at] === last);
}

function labelOf({ team, students }: HandIn): string {
  return team ?? students.map(({ name, id }) => name || id).join(', ');
}

async function listIfAlike(handIns: HandIn[]): Promise<Entry[]> {
  let kept: { entries: Entry[]; files: Map<string, Entry> } | undefined;
  for (const handIn of handIns) {
    const entries = await handIn.list();
    const files = await filesOf(entries);
    // A partner's empty folder is no rival to the work.
    if (!kept?.files.size) kept = { entries, files };
    const path =
      files.size > 0 && files !== kept.files ? await firstDifference(kept.files, files) : undefined;
    if (path === undefined) continue;
    throw new Refusal(
      `The hand-ins of ${quoteAll(handIns.map(labelOf))} differ in ${quoteAll([path])}, and nothing tells which is ` +
        'the latest. Keep only the one that counts.',
    );
  }
  return kept?.entries ?? [];
}

/** By path below the folders that hold them all, since a zip often adds one. */
async function filesOf(handedIn: Entry[]): Promise<Map<string, Entry>> {
  const entries = (await unpack(handedIn)).entries.filter(({ path }) => !isIgnored(path));
  let root = entries[0]?.path.replace(/[^/]*$/, '') ?? '';
  while (!entries.every(({ path }) => path.startsWith(root))) root = root.replace(/[^/]*\/$/, '');
  return new Map(entries.map((entry) => [entry.path.slice(root.length), entry]));
}

async function firstDifference(
  ours: Map<string, Entry>,
  theirs: Map<string, Entry>,
): Promise<string | undefined> {
  for (const path of new Set([...ours.keys(), ...theirs.keys()])) {
    const [a, b] = [ours.get(path), theirs.get(path)];
    if (!a || !b || a.kind !== b.kind || a.size !== b.size) return path;
    if (a.kind === 'file' && Buffer.compare(await a.read(), await b.read()) !== 0) return path;
  }
  return undefined;
}
