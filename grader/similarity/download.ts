// The works in a folder or an LMS's download, under the ids that `batch` would give.

import { parse } from 'node:path';
import { openDownload } from '../lms/download/index.ts';
import { unlessRefused } from '../lms/download/item.ts';
import type { Download, Enrolment, HandIn } from '../model/classroom.ts';
import type { Entry } from '../model/entry.ts';
import { enrolClass } from '../roster/enrol.ts';
import type { Roster } from '../roster/read.ts';
import { groupBy } from '../support/lists.ts';
import { nameAndId } from '../support/words.ts';
import { readCode } from './code.ts';
import { isComparable } from './engine/index.ts';
import { type NamedWork, teamWork } from './works.ts';

export interface Gathered {
  works: NamedWork[];
  notices: string[];
}

export async function readDownload(
  path: string,
  { roster, skip }: { roster?: Roster; skip: string[] },
): Promise<Gathered> {
  const download = await openDownload(path, { skip });
  try {
    const enrolled = enrolClass(await splitLooseFiles(path, download), roster);
    const teams = new Map<HandIn, Enrolment[]>();
    for (const one of enrolled.enrolments)
      if (one.handIn) teams.set(one.handIn, [...(teams.get(one.handIn) ?? []), one]);
    const works: NamedWork[] = [];
    const notices = [...download.notices, ...enrolled.notices];
    for (const [handIn, team] of teams) {
      const { files, problems } = await readCode(() => listCopies(handIn));
      const work = teamWork(team, files);
      const who = nameAndId(work.name, work.id);
      if (files.size > 0) works.push(work);
      if (files.size === 0)
        notices.push(
          `${who} was not compared. ${problems[0] ?? handIn.problem ?? 'No source file was found.'}`,
        );
      else if (problems[0]) notices.push(`${who} was compared in part. ${problems[0]}`);
    }
    return { works, notices };
  } finally {
    download.close();
  }
}

/** `lab1.zip` that holds `lab1/ada.py` and `lab1/bo.py` is a class, though it could pass for one student's project. */
async function splitLooseFiles(path: string, download: Download): Promise<Download> {
  const [only, ...others] = download.handIns;
  if (!only || others.length > 0 || only.students[0]?.id !== parse(path).name) return download;
  const code = ((await unlessRefused(only.list)) ?? []).filter((entry) => isComparable(entry.path));
  if (code.some((entry) => entry.path.includes('/'))) return download;
  const handIns = Array.from(
    groupBy(code, (entry) => parse(entry.path).name),
    ([id, entries]): HandIn => ({
      students: [{ id, name: id, aliases: [] }],
      isLoose: true,
      notes: [],
      list: async () => entries,
    }),
  );
  return { ...download, handIns };
}

/** Where nothing tells which of a team's copies is the latest, all of them are its work. */
async function listCopies(handIn: HandIn): Promise<Entry[]> {
  if (!handIn.equals) return handIn.list();
  const listings = await Promise.all(handIn.equals.map((copy) => copy.list()));
  return listings.flatMap((entries, at) =>
    entries.map((entry) => ({ ...entry, path: `copy ${at + 1}/${entry.path}` })),
  );
}
