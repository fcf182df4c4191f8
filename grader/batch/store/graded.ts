// What grading stores and publishing reads: class.json, and each submission's evidence and sources.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Intake } from '../../intake/arrange.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { DownloadKind, Enrolment, HandIn } from '../../model/classroom.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { IsolationLevel } from '../../model/limits.ts';
import type { Result } from '../../model/result.ts';
import { inLanguage, type LanguageName, type Rubric } from '../../model/rubric.ts';
import type { PlannedTest } from '../../model/run.ts';
import type { SourceFiles } from '../../model/source.ts';
import { fileStamp } from '../../support/files.ts';
import { readStored, writeStored } from './folder.ts';
import type { AssignmentHashes, ClassHashes } from './hashes.ts';

export const CLASS_FILE = 'class.json';

/** One submission of a student's. Partners have the same. */
export interface StoredWork {
  /** Of its files in `evidence/` and `sources/`. Each attempt has its own, so none is overwritten by the next. */
  name: string;
  hash: string;
  /** The hashes of a repaired copy, and of the work that it was first laid over. */
  repair?: { own: string; over: string };
  /** Stamps of the handed-in files and of the stored ones. While both hold, neither need be read. */
  stamp?: string;
  evidence?: string;
  isolation?: IsolationLevel;
  /** As in its evidence. */
  language?: LanguageName;
  interpreter?: string;
}

export interface KeptAttempt extends Pick<HandIn, 'submittedAt' | 'isCalledLate' | 'notes'> {
  /** The time that a marks sheet or the roster gave it while it was the latest. */
  entered?: string;
  /** It has sources, but no evidence until a policy needs that. */
  work: StoredWork;
}

export interface ClassMember extends Enrolment, Pick<KeptAttempt, 'entered'> {
  /** Every attempt but that of `handIn` and `work`, in the order in which they were seen. */
  earlier?: KeptAttempt[];
  /** Absent until the student is graded. */
  work?: StoredWork;
  /** The lateness in a result whose due time is not known. */
  late?: Result['late'];
}

export interface GradedClass {
  /** As it was at grading, for when the rubric's own file is not at hand. */
  rubric: Rubric;
  hashes: ClassHashes;
  plan?: PlannedTest[];
  kind: DownloadKind;
  /** All that were in the download, whether or not they count. */
  handIns: HandIn[];
  enrolments: ClassMember[];
  /** By folder, the attempts of students who have left the class or have no hand-in now. */
  setAside?: [folder: string, attempts: KeptAttempt[]][];
  notices: string[];
  /** Why nothing may be uploaded. */
  misread?: string;
}

interface ClassFile extends Omit<GradedClass, 'handIns' | 'enrolments'> {
  handIns: Omit<HandIn, 'list'>[];
  /** `handIn` is a place in `handIns`. */
  enrolments: (Omit<ClassMember, 'handIn'> & { handIn?: number })[];
}

export interface StoredEvidence extends Evidence {
  submission: string;
  hashes: AssignmentHashes;
  /** The version of the machine's interpreter that ran the work. */
  interpreter?: string;
}

type Pairs = [path: string, contents: string][];

interface Sources {
  /** What was graded. */
  files: Pairs;
  /** Enough to grade it again. `files` is here only if a repair changed them, and `data` is in base64. */
  handedIn?:
    | Exclude<Intake, { status: 'ready' }>
    | {
        status: 'ready';
        files?: Pairs;
        data: Pairs;
        notes: string[];
        borrowed: string[];
        flags: string[];
        language?: LanguageName;
      };
}

export function readClass(out: string): { value?: GradedClass; damage?: string } {
  const { value, damage } = readStored<ClassFile>(join(out, CLASS_FILE), 'class');
  if (!value) return { damage };
  const handIns = value.handIns.map((handIn): HandIn => ({ ...handIn, list: async () => [] }));
  const enrolments = value.enrolments.map((one) => ({ ...one, handIn: handIns[one.handIn ?? -1] }));
  return { value: { ...value, handIns, enrolments } };
}

export function writeClass(out: string, graded: GradedClass): void {
  const all = new Set([...graded.handIns, ...graded.enrolments.flatMap(({ handIn }) => handIn ?? [])]);
  const places = new Map<HandIn | undefined, number>(Array.from(all, (handIn, at) => [handIn, at]));
  const file: ClassFile = {
    ...graded,
    rubric: storedRubric(graded.rubric),
    handIns: Array.from(all, ({ students, team, submittedAt, isCalledLate, notes }) => ({
      students,
      team,
      submittedAt,
      isCalledLate,
      notes,
    })),
    enrolments: graded.enrolments.map((one) => ({ ...one, handIn: places.get(one.handIn) })),
  };
  writeStored(join(out, CLASS_FILE), file, { fsync: true });
}

function storedRubric(rubric: Rubric): Rubric {
  const { path, title, reference, starter, files, provided, suites, packages, criteria, limits } = rubric;
  return {
    ...{ path, title, reference, starter, files, provided, suites, packages, criteria, limits },
    languageName: rubric.languageName,
    suitesStarter: rubric.suitesStarter,
    translation: rubric.translation,
    otherLanguages: rubric.otherLanguages?.map(storedRubric),
  };
}

export function nameWork(folder: string, hash: string): string {
  return `${folder}-${hash.slice(0, 12)}`;
}

export function readEvidence(out: string, name: string): StoredEvidence | undefined {
  return readStored<StoredEvidence>(pathOf(out, 'evidence', name), 'evidence').value;
}

export function writeEvidence(out: string, name: string, evidence: StoredEvidence): void {
  writeStored(pathOf(out, 'evidence', name), evidence);
}

/** Changes when either of a submission's stored files is written or removed. */
export function stampStored(out: string, name: string): string {
  return `${fileStamp(pathOf(out, 'evidence', name))} ${fileStamp(pathOf(out, 'sources', name))}`;
}

export function hasSources(out: string, name: string): boolean {
  return existsSync(pathOf(out, 'sources', name));
}

export function readGradedFiles(out: string, name: string): SourceFiles {
  return new Map(readStored<Sources>(pathOf(out, 'sources', name), 'sources').value?.files);
}

/** The work as it was handed in, with the files that the assignment provides today. */
export function readHandedIn(out: string, name: string, whole: Assignment): Intake | undefined {
  const { handedIn, files: graded } =
    readStored<Sources>(pathOf(out, 'sources', name), 'sources').value ?? {};
  if (handedIn?.status !== 'ready') return handedIn;
  const { status, notes, borrowed, flags, language } = handedIn;
  const assignment = inLanguage(whole, language);
  // The assignment is no longer offered in that language.
  if (assignment.languageName !== language) return undefined;
  const provided = [...assignment.referenceFiles].filter(([path]) => assignment.provided.includes(path));
  const files = new Map([...(handedIn.files ?? graded ?? []), ...provided]);
  const data = new Map(handedIn.data.map(([path, text]) => [path, Buffer.from(text, 'base64')]));
  return {
    status,
    submission: { files, ...(data.size > 0 && { data }), notes, ...(language && { language }) },
    borrowed,
    flags,
  };
}

export function writeSources(out: string, name: string, files: SourceFiles, own?: Intake): void {
  const pack = ({ submission, ...rest }: Extract<Intake, { status: 'ready' }>): Sources['handedIn'] => ({
    ...rest,
    files: submission.files === files ? undefined : [...submission.files],
    data: Array.from(submission.data ?? [], ([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]),
    notes: submission.notes,
    language: submission.language,
  });
  const sources: Sources = { files: [...files], handedIn: own?.status === 'ready' ? pack(own) : own };
  writeStored(pathOf(out, 'sources', name), sources);
}

function pathOf(out: string, folder: 'evidence' | 'sources', name: string): string {
  return join(out, folder, `${name}.json`);
}
