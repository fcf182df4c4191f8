// Tells which language a submission is in, by where the student's own work is.

import { LANGUAGES } from '../languages/index.ts';
import type { Assignment, Layout } from '../model/assignment.ts';
import type { Entry } from '../model/entry.ts';
import type { Language } from '../model/language.ts';
import { languagesOf } from '../model/rubric.ts';
import type { SourceFiles, Submission } from '../model/source.ts';
import type { Intake } from './arrange.ts';
import { quoteAll } from './entry.ts';
import { editedFiles } from './layout.ts';
import { plainerNames } from './names.ts';
import { isInTestFolder } from './scope.ts';
import { peek } from './texts.ts';

/** Work of less than this share of the reference's size is a false start, if there is more in another language. */
const FALSE_START = 0.2;
const MOST_FILES_READ = 50;

/** What came of reading a submission as work in one language. */
export interface Attempt {
  assignment: Assignment;
  intake: Intake;
  /** Its files were found, but could not be put together. */
  isRefused?: boolean;
}

/** The assignment in each language that some entry may be written in, or else in its own. */
export function possibleLanguages(assignment: Assignment, entries: readonly Entry[]): Assignment[] {
  if (!assignment.otherLanguages) return [assignment];
  const offered = [assignment, ...assignment.otherLanguages];
  const withCode = offered.filter(({ language }) => entries.some(({ path }) => mayBeIn(language, path)));
  // The kit of any language holds suites in JavaScript, with their helpers.
  const beyondTests = withCode.filter(
    ({ language, layout }) =>
      layout.places.some(layout.isOwnTest) ||
      entries.some(({ path, size }) => size > 0 && mayBeIn(language, path) && !isAmongTests(language, path)),
  );
  return [beyondTests, withCode].find(({ length }) => length > 0) ?? [assignment];
}

function mayBeIn(language: Language, path: string): boolean {
  return plainerNames(path).some(language.isWork) || language.whyNotSource?.(path) !== undefined;
}

function isAmongTests(language: Language, path: string): boolean {
  return language.isTestOrConfiguration(path) || path.split('/').some((name) => isInTestFolder(`${name}/`));
}

/** Tells the language of files that are in their places already, unless the submission names it. */
export function withLanguage(assignment: Assignment, submission: Submission): Promise<Intake> {
  const entries = Array.from(submission.files, ([path, text]): Entry => {
    return { path, size: text.length, kind: 'file', read: async () => Buffer.from(text) };
  });
  const named = languagesOf(assignment).filter(({ language }) => language.name === submission.language);
  const attempts = (named.length > 0 ? named : possibleLanguages(assignment, entries)).map((one): Attempt => {
    const own = { ...submission, language: one.languageName };
    return { assignment: one, intake: { status: 'ready', submission: own, borrowed: [], flags: [] } };
  });
  return chooseLanguage(assignment, attempts, entries);
}

/** There is at least one attempt. */
export async function chooseLanguage(
  assignment: Assignment,
  attempts: Attempt[],
  entries: readonly Entry[],
): Promise<Intake> {
  const begun = attempts.filter((attempt) => attempt.isRefused || workIn(attempt).size > 0);
  // A stray script beside an untouched stub is no rival to work in the files that were asked for.
  const rivals = begun.some(fillsAPlace) ? begun.filter((one) => one.isRefused || fillsAPlace(one)) : begun;
  if (rivals.length > 1) return chooseAmongWork(rivals);
  if (rivals[0]) return rivals[0].intake;

  // Stubs earn a zero, which would be wrong if the work lies beside them in another language.
  const stubs = attempts.find(({ intake }) => intake.status === 'ready');
  const offered = languagesOf(assignment);
  for (const language of Object.values(LANGUAGES)) {
    if (language === stubs?.assignment.language) continue;
    const code = await unknownCode(language, entries, offered);
    if (code.length === 0) continue;
    const own = attempts.find((attempt) => attempt.assignment.language === language);
    if (!own) return inWrongLanguage(language, code, offered);
    if (own.intake.status !== 'ready') return own.intake;
  }
  return (stubs ?? (attempts.at(-1) as Attempt)).intake;
}

function chooseAmongWork(begun: Attempt[]): Intake {
  const describe = (attempt: Attempt): string => {
    const { title } = attempt.assignment.language;
    return attempt.isRefused ? title : `${title} (${quoteAll([...workIn(attempt).keys()])})`;
  };
  const [chosen, ...rivals] = begun.filter(isSubstantial);
  if (chosen?.intake.status !== 'ready' || rivals.length > 0) {
    const reason = `There is work in both ${begun.map(describe).join(' and ')}, and only one can be graded. Keep only one of them.`;
    return { status: 'needs-attention', reason, notes: [] };
  }
  const { intake } = chosen;
  const others = begun.filter((attempt) => attempt !== chosen);
  const note = `The work in ${chosen.assignment.language.title} was graded, and not the work in ${others.map(describe).join(' or ')}.`;
  const why = others.map(({ intake: other }) =>
    other.status === 'ready' ? 'That is barely begun.' : other.reason,
  );
  return {
    ...intake,
    submission: { ...intake.submission, notes: [note, ...intake.submission.notes] },
    flags: [[note, ...why].join(' '), ...intake.flags],
  };
}

function workIn({ assignment: { layout }, intake }: Attempt): SourceFiles {
  return intake.status === 'ready' ? workAmong(layout, intake.submission.files) : new Map();
}

function workAmong(layout: Layout, files: SourceFiles): SourceFiles {
  return new Map([...editedFiles(layout, files)].filter(([path]) => layout.language.isWork(path)));
}

function fillsAPlace(attempt: Attempt): boolean {
  const { language, asked, places } = attempt.assignment.layout;
  const wanted = (asked.length > 0 ? asked : places).map(language.fileKey);
  return [...workIn(attempt).keys()].some((path) => wanted.includes(language.fileKey(path)));
}

function isSubstantial(attempt: Attempt): boolean {
  const { layout } = attempt.assignment;
  const linesOf = (files: SourceFiles): string[] =>
    [...files.values()].flatMap((text) =>
      layout.language
        .withoutComments(text)
        .replace(/[^\S\n]/g, '')
        .split('\n'),
    );
  const given = new Set(linesOf(layout.starter));
  const sizeOf = (files: SourceFiles): number =>
    linesOf(files)
      .filter((line) => !given.has(line))
      .join('').length;
  return sizeOf(workIn(attempt)) > FALSE_START * sizeOf(workAmong(layout, layout.reference));
}

/** The paths of a language's scripts that are not tests, and did not come with the assignment. */
async function unknownCode(
  language: Language,
  entries: readonly Entry[],
  offered: Assignment[],
): Promise<string[]> {
  const given = new Set(offered.flatMap(({ starterFiles }) => [...starterFiles.values()]));
  const scripts = entries.filter(
    ({ path }) =>
      (plainerNames(path).some(language.isSource) || language.whyNotSource?.(path)) &&
      !isAmongTests(language, path),
  );
  const paths: string[] = [];
  for (const entry of scripts.slice(0, MOST_FILES_READ)) {
    const text = await peek(entry);
    if (text?.trim() !== '' && !given.has(text ?? '')) paths.push(entry.path);
  }
  return paths;
}

function inWrongLanguage({ title }: Language, code: string[], offered: Assignment[]): Intake {
  const wanted = offered.map(({ language }) => language.title).join(' or ');
  const expected = quoteAll(
    offered.flatMap(({ layout }) => (layout.asked[0] ? layout.asked : layout.places)),
  );
  const reason = `${quoteAll(code)} ${code.length > 1 ? 'are' : 'is'} ${title}, but this assignment is graded only in ${wanted}. No work was found in ${expected}.`;
  return { status: 'needs-attention', reason, notes: [] };
}
