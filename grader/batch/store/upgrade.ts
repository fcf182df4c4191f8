// Works out the settings and the class of a folder that has no record of them: one that Rubricon 0.1 wrote,
// one whose first run was stopped, or one whose class.json is damaged.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Result } from '../../model/result.ts';
import type { Settings } from '../settings.ts';
import { hashIntake, NOTHING } from '../work.ts';
import { readStored } from './folder.ts';
import { type ClassMember, nameWork, readEvidence, writeEvidence, writeSources } from './graded.ts';
import { hashOf } from './hashes.ts';
import type { OldRecord } from './record.ts';
import { pathsOf } from './student-files.ts';

/** A result as `batch` writes it. */
type StoredResult = Result & Required<Pick<Result, 'student' | 'hashes' | 'automatic'>>;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };

/** The old record names the marks files, and says only whether there was a roster or a due time. */
export function recoverSettings(out: string, { flags, marksFiles }: OldRecord): Settings {
  const named = marksFiles?.map((path) => ({
    path,
    copy: `given-marks/${hashOf(path).slice(0, 8)}-${basename(path)}`,
  }));
  const copies = namesIn(join(out, 'given-marks')).map((name) => ({
    path: `given-marks/${name}`,
    copy: `given-marks/${name}`,
  }));
  const mayHaveHad = (option: string): boolean =>
    flags?.includes(`--${option}`) ?? existsSync(join(out, 'students'));
  return { marks: named ?? copies, unknown: (['roster', 'due'] as const).filter(mayHaveHad) };
}

/** Everyone who has a result. Where a result has no evidence behind it, the result becomes the evidence. */
export function recoverClass(out: string, record: OldRecord): ClassMember[] {
  const oldWork = new Map(record.work);
  const teams = new Map<string, ClassMember[]>();
  return namesIn(join(out, 'students')).flatMap((folder) => {
    const result = readStored<StoredResult>(pathsOf(out, folder).result, 'result').value;
    if (!result) return [];
    const { student, partners = [], hashes, late } = result;
    // A copy, since a slice of a string keeps the whole of the file's text alive.
    const member: ClassMember = structuredClone({
      student: { ...student, aliases: [] },
      folder,
      partners: [],
      notes: result.notes,
      late,
    });
    const key = JSON.stringify([
      hashes.submission,
      partners.length > 0 ? [student.name, ...partners].sort() : folder,
    ]);
    const team = teams.get(key) ?? [];
    teams.set(key, [...team, member]);
    for (const partner of team) {
      partner.partners.push(member.student);
      member.partners.push(partner.student);
    }
    if (team[0]) return Object.assign(member, { handIn: team[0].handIn, work: team[0].work });

    const hash = structuredClone(hashes.submission);
    const work = { name: nameWork(folder, hash), hash, repair: oldWork.get(folder)?.repair };
    if ((work.repair?.over ?? hash) === hashIntake(NOTHING)) return member;
    if (!readEvidence(out, work.name)) storeAsEvidence(out, work.name, folder, result);
    return Object.assign(member, { handIn: { students: [], notes: [], list: async () => [] }, work });
  });
}

function storeAsEvidence(out: string, name: string, folder: string, result: StoredResult): void {
  const { submission, suites, rubric } = result.hashes;
  const { status, reason = '', criteria, notes, flags, isolation } = result.automatic;
  // The page shows some characters by name, so its text is fit to read but not to grade.
  writeSources(out, name, filesOnPage(pathsOf(out, folder).page));
  writeEvidence(out, name, {
    submission,
    // No grader has this hash, so the work is graded again as soon as it is at hand.
    hashes: { suites, rubric, grader: '' },
    plan: result.tests.map(({ outcome: _outcome, failure: _failure, ...test }) => test),
    verdicts: result.tests.map(({ id, outcome, failure }) => [id, { outcome, failure }]),
    findings: criteria.flatMap(({ id, findings }) => (findings ? [[id, findings]] : [])),
    notes,
    flags,
    isolation,
    halted: status === 'graded' ? undefined : { status, reason },
  });
}

/** The staff page was the only place where Rubricon 0.1 kept a student's files. */
function filesOnPage(path: string): Map<string, string> {
  const page = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const plain = (html = ''): string =>
    html.replace(/<[^>]*>/g, '').replace(/&(amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name] ?? '');
  const files = page.matchAll(
    /<h3><code>([^<]*)<\/code><\/h3>\n<pre class="(?:answer">\n|source">)(.*?)<\/pre>(?:\n<pre>\n(.*?)<\/pre>)?/gs,
  );
  return new Map(Array.from(files, ([, name, text, rest]) => [plain(name), plain(text) + plain(rest)]));
}

function namesIn(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];
}
