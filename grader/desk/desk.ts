// What each route does to the folder. The lock is held only while writing, so that several desks can share it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import pLimit from 'p-limit';
import { runPublish } from '../batch/batch.ts';
import { type Marking, openMarking } from '../batch/marking.ts';
import { withLock } from '../batch/store/folder.ts';
import { CLASS_FILE, type ClassMember } from '../batch/store/graded.ts';
import { isBatchOutput } from '../grade/batch-output.ts';
import { quote } from '../intake/entry.ts';
import { appendEntries, standing } from '../marks/index.ts';
import { reportHtml } from '../report/html.ts';
import { renderReport } from '../report/markdown.ts';
import { sumPoints } from '../score/points.ts';
import { UsageError } from '../support/errors.ts';
import { once } from '../support/once.ts';
import type {
  ClassView,
  DismissRequest,
  FailuresView,
  PairDownload,
  PairView,
  Preview,
  Published,
  Saved,
  SaveRequest,
  SimilarView,
  StudentView,
} from './api.ts';
import { checkChanges, type Known } from './changes.ts';
import { listItems } from './items.ts';
import { type Leads, openLeads } from './leads.ts';
import { openRows, type Rows } from './rows.ts';
import { showWork, starterReader } from './work.ts';

export interface Desk {
  showClass(): Promise<ClassView>;
  showStudent(id: string): Promise<StudentView>;
  showFailures(): Promise<FailuresView>;
  preview(id: string): Promise<Preview>;
  save(request: SaveRequest): Promise<Saved>;
  publish(): Promise<Published>;
  showLead(key: string): Promise<PairView>;
  downloadLead(key: string, usesAliases: boolean): Promise<PairDownload>;
  dismissLead(key: string, request: DismissRequest): Promise<SimilarView | undefined>;
}

/** The folder as it was last read. */
interface Reading {
  marking: Marking;
  members: Map<string, ClassMember>;
  rows: Rows;
  leads: Leads;
  starterOf: ReturnType<typeof starterReader>;
}

export async function openDesk(out: string, marker: string | undefined): Promise<Desk> {
  let reading = await read(out);
  const current = async (): Promise<Reading> => {
    if (reading.marking.hasChanged()) reading = await read(out, reading);
    return reading;
  };
  // This desk's own writes wait here, in order, and not at the lock.
  const inTurn = pLimit(1);

  return {
    async showClass() {
      const { marking, rows, leads } = await current();
      const { rubric, enrolments, classEntries, notices } = marking;
      return {
        title: rubric.title,
        marker,
        maxScore: sumPoints(rubric.criteria.map(({ points, extraCredit }) => (extraCredit ? 0 : points))),
        criteria: rubric.criteria.map(({ id, title, points, kind }) => ({ id, title, points, kind })),
        students: enrolments.map(rows.of),
        items: listItems(marking),
        entries: standing(classEntries).filter(({ kind }) => kind !== 'item'),
        notices,
        isUnpublished: !enrolments.every(rows.isPublished),
        similar: leads.list(),
      };
    },
    async showStudent(id) {
      const { marking, members, rows, starterOf } = await current();
      const member = members.get(id) ?? refuseStudent(id);
      return { row: rows.of(member), ...showWork(marking, member, starterOf) };
    },
    showFailures: async () => (await current()).marking.failures(),
    async preview(id) {
      const { marking, members } = await current();
      const markdown = renderReport(marking.resultOf(members.get(id) ?? refuseStudent(id)));
      return { markdown, html: reportHtml(markdown) };
    },
    async save(request) {
      const write = async () => {
        const now = await current();
        checkChanges(request, knownIn(now));
        const entries = appendEntries(out, request.marker, request.changes);
        const touched = now.marking.add(entries);
        now.rows.forget(touched);
        return { ...now, entries, touched };
      };
      const { marking, rows, entries, touched } = await inTurn(() => withLock(out, write));
      return { entries, students: touched.map(rows.of), items: listItems(marking) };
    },
    async publish() {
      const { uploads, notices } = await inTurn(() => runPublish({ out }));
      return { uploads: uploads.names, notices };
    },
    showLead: async (key) => (await current()).leads.show(key),
    downloadLead: async (key, usesAliases) => (await current()).leads.download(key, usesAliases),
    dismissLead(key, request) {
      const write = async () => {
        const { leads } = await current();
        leads.dismiss(key, request);
        return leads.list();
      };
      return inTurn(() => withLock(out, write));
    },
  };
}

async function read(out: string, earlier?: Reading): Promise<Reading> {
  if (!existsSync(join(out, CLASS_FILE)))
    throw new UsageError(
      isBatchOutput(out)
        ? `${out} is from Rubricon 0.1, or its first run has not finished. Run "rubricon batch" with it as --out, which keeps its marks, and then open the desk.`
        : `${out} holds no graded class to mark. Run "rubricon batch" with it as --out first.`,
    );
  const marking = await openMarking(out);
  const members = new Map(marking.enrolments.map((member) => [member.student.id, member]));
  return {
    marking,
    members,
    leads: openLeads(out, marking.rubric.title, members, earlier?.leads),
    rows: openRows(marking, earlier?.rows),
    starterOf: starterReader(),
  };
}

function knownIn({ marking, members }: Reading): Known {
  const items = once(() => new Map(listItems(marking).map((item) => [item.id, item])));
  const entries = once(() => new Map(marking.entries.map((entry) => [entry.id, entry])));
  const causes = once(() => new Set(marking.failures().causes.map(({ id }) => id)));
  return {
    criteria: marking.rubric.criteria,
    hasStudent: (id) => members.has(id),
    hasTest: (id) => marking.plan.some((test) => test.id === id),
    hasCause: (id) => causes().has(id),
    item: (id) => items().get(id),
    entry: (id) => entries().get(id),
  };
}

function refuseStudent(id: string): never {
  throw new HTTPException(404, {
    message: `There is no student ${quote(id)}. Choose one from the class list.`,
  });
}
