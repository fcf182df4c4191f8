// The options that an output folder remembers, in settings.json, so that a rerun without them gives the same marks.

import { existsSync, rmSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { quote, quoteAll } from '../intake/entry.ts';
import type { LateOptions, LatePolicy } from '../lateness/policy.ts';
import { type Gradebook, openGradebook } from '../lms/gradebook/gradebook.ts';
import { gradebookAsRoster, readRoster, withGradebook } from '../lms/roster.ts';
import type { AttemptPolicy, CommitPolicy, Term } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import type { Roster } from '../roster/read.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { displayPath, isInside } from '../support/paths.ts';
import { readTableBytes } from '../support/tables/table.ts';
import { readStored, writeStored } from './store/folder.ts';
import { hashOf } from './store/hashes.ts';
import type { OldRecord } from './store/record.ts';
import { recoverSettings } from './store/upgrade.ts';

export const SETTINGS_FILE = 'settings.json';
const FILES = ['roster', 'gradebook', 'marks'] as const;
const TEXTS = [
  'column',
  'due',
  'zone',
  'grace',
  'latePenalty',
  'lateCap',
  'attempt',
  'commit',
  'similarity',
] as const;
const NAMES = [...FILES, ...TEXTS, 'with' as const];
/** An option that does nothing without another, and is forgotten with it. */
const NEEDS: Partial<Record<Name, Name>> = {
  column: 'gradebook',
  zone: 'due',
  grace: 'due',
  latePenalty: 'due',
  lateCap: 'latePenalty',
};
const GENERATED = 'similarity students feedback staff upload removed evidence sources grades.csv'.split(' ');
const UNKNOWN = {
  roster:
    'The roster of an earlier run is not known, so everyone who had a result stays in the class. Give --roster or --gradebook, or --forget roster.',
  due: 'The due time of an earlier run is not known, so its late penalties stay as they were and no new ones are worked out. Give --due and its options, or --forget due.',
};

type Name = (typeof NAMES)[number];

export interface SettingOptions extends Partial<LateOptions> {
  out: string;
  roster?: string;
  marks?: string[];
  gradebook?: string;
  column?: string;
  attempt?: AttemptPolicy;
  commit?: CommitPolicy;
  similarity?: 'on' | 'off';
  /** Further sources to compare the class with. */
  with?: string[];
  term?: Term;
  /** The names of remembered options to drop. */
  forget?: string[];
}

/** Both paths are relative to the output folder. The copy is read if the file has gone. */
interface GivenFile {
  path: string;
  copy: string;
}

export interface Settings extends Partial<Record<(typeof TEXTS)[number], string>> {
  roster?: GivenFile;
  gradebook?: GivenFile;
  marks?: GivenFile[];
  /** They have no copies, since no mark depends on them. */
  with?: Pick<GivenFile, 'path'>[];
  term?: Term;
  /** Options that an earlier run may have had, and did not record. */
  unknown?: (keyof typeof UNKNOWN)[];
}

/** The settings in force, with the files that they name read. */
export interface Inputs extends Required<Pick<Settings, 'unknown'>> {
  roster?: Roster;
  gradebook?: { path: string; contents: Gradebook };
  marksFiles: string[];
  policy?: LatePolicy;
  attempt: AttemptPolicy;
  commit: CommitPolicy;
  similarity?: string;
  /** The absolute paths of the further sources to compare the class with. */
  outside: string[];
  term?: Term;
  /** The absolute paths of the output folder and of each file. */
  paths: string[];
  /** Each setting as it would be typed. */
  shown: string[];
  notices: string[];
  /** Call it once the files have proved sound, so that a mistake is not remembered. */
  remember(): void;
}

/** Refuses an input that a run would write over. */
export function checkPaths({ out, roster, gradebook, marks = [] }: SettingOptions, source?: string): void {
  const endangered = [source, roster, gradebook, ...marks]
    .flatMap((path) => (path === undefined ? [] : resolve(path)))
    .find((path) => path === resolve(out) || GENERATED.some((name) => isInside(resolve(out, name), path)));
  if (endangered)
    throw new UsageError(
      `${endangered} is where the results would go. Move it, or name another folder with --out.`,
    );
}

/** Lays the given options over the remembered ones. A mistake in them is found here, before any grading. */
export async function openInputs(
  { title }: Rubric,
  options: SettingOptions,
  record: OldRecord,
): Promise<Inputs> {
  const { out } = options;
  const { value: stored, damage } = readStored<Settings>(join(out, SETTINGS_FILE), 'settings');
  if (damage) {
    throw new UsageError(
      `${join(out, SETTINGS_FILE)} is damaged (${damage}), so nothing was changed. Correct it, or delete it and give the options again.`,
    );
  }
  const earlier = stored ?? recoverSettings(out, record);
  const settings = mergeSettings(earlier, options);
  const { column, due, unknown = [] } = settings;
  // The schema and the command line allow no other words.
  const { attempt = 'latest', commit = 'head' } = settings as Pick<SettingOptions, 'attempt' | 'commit'>;
  if (due === undefined && (attempt === 'on-time' || commit === 'deadline')) {
    const [name, value] = commit === 'deadline' ? ['commit', commit] : ['attempt', attempt];
    throw new UsageError(`--${name} ${value} needs a due time. Add --due, or --forget ${name}.`);
  }
  const notices = unknown.map((name) => UNKNOWN[name]);
  const [roster = [], gradebook = [], marks = []] = FILES.map((name) =>
    filesOf(settings, name).map(({ path, copy }) => {
      const [original, kept] = [resolve(out, path), resolve(out, copy)];
      const isGone = options[name] === undefined && !existsSync(original);
      if (isGone && !existsSync(kept))
        throw new UsageError(
          `${displayPath(original)}, remembered from --${name}, has gone. Give --${name} again, or --forget ${name}.`,
        );
      if (isGone) notices.push(`${quote(basename(path))} has gone, so its copy in ${copy} was read.`);
      if (original === kept)
        notices.push(
          `The settings were lost, so the marks in ${copy} were read. Give --marks to choose which files count.`,
        );
      return { path: isGone ? kept : original, kept };
    }),
  );
  const files = [...roster, ...gradebook, ...marks];
  const isDropped = ({ copy }: GivenFile): boolean => !files.some(({ kept }) => kept === resolve(out, copy));
  const dropped = filesOf(earlier, 'marks')
    .filter(isDropped)
    .map(({ path }) => basename(path));
  if (dropped.length > 0)
    notices.push(`--marks no longer names ${quoteAll(dropped)}, so the marks there do not count.`);
  return {
    ...readTables(roster[0]?.path, gradebook[0]?.path, { column, title }),
    marksFiles: marks.map(({ path }) => path),
    policy:
      due === undefined
        ? undefined
        : (await import('../lateness/policy.ts')).parseLatePolicy({ ...settings, due }),
    // Work that was seen before may be from after the deadline.
    attempt: commit === 'deadline' ? 'latest' : attempt,
    commit,
    similarity: settings.similarity,
    outside: (settings.with ?? []).map(({ path }) => resolve(out, path)),
    term: settings.term,
    unknown,
    paths: [resolve(out), ...files.map(({ path }) => path)],
    shown: showSettings(out, settings),
    notices,
    remember() {
      for (const { path, kept } of files)
        if (path !== kept) writeWhole(kept, readTableBytes(path, 'file'), { fsync: true });
      writeStored(join(out, SETTINGS_FILE), settings, { fsync: true });
      // A dropped copy may be all that is left of somebody's marking, but must never be read again.
      for (const { copy } of filesOf(earlier, 'marks').filter(isDropped)) {
        if (!existsSync(join(out, copy))) continue;
        writeWhole(join(out, 'removed', copy), readTableBytes(join(out, copy), 'marks file'));
        rmSync(join(out, copy));
      }
    },
  };
}

function mergeSettings(earlier: Settings, options: SettingOptions): Settings {
  const forgotten = (options.forget ?? [])
    .flatMap((list) => list.split(','))
    .map((word) => {
      const name = NAMES.find((one) => flagOf(one) === word);
      if (name) return name;
      throw new UsageError(
        `--forget does not know ${quote(word)}. Name any of: ${NAMES.map(flagOf).join(', ')}.`,
      );
    });
  const isForgotten = (name?: Name): boolean =>
    name !== undefined && (forgotten.includes(name) || isForgotten(NEEDS[name]));
  const settings = { ...earlier };
  for (const name of NAMES.filter(isForgotten)) delete settings[name];

  const given = (name: (typeof FILES)[number], file: string): GivenFile => {
    const path = relative(options.out, file);
    // A gradebook's copy keeps its name, which the upload takes. Two marks files may share one.
    const prefix = name === 'marks' ? `${hashOf(path).slice(0, 8)}-` : '';
    const known = filesOf(earlier, name).find((one) => resolve(options.out, one.path) === resolve(file));
    return { path, copy: known?.copy ?? `given-${name}/${prefix}${basename(file)}` };
  };
  for (const name of TEXTS) settings[name] = options[name] ?? settings[name];
  // Through JSON, so that it is the same now as when it is read back.
  if (options.term) settings.term = JSON.parse(JSON.stringify(options.term));
  if (options.roster !== undefined) settings.roster = given('roster', options.roster);
  if (options.gradebook !== undefined) settings.gradebook = given('gradebook', options.gradebook);
  if (options.with) settings.with = options.with.map((path) => ({ path: relative(options.out, path) }));
  const isOwnSheet = ({ path }: GivenFile): boolean => /^marks[^/\\]*\.(?:[ct]sv|jsonl)$/i.test(path);
  if (options.marks)
    settings.marks = options.marks.map((file) => given('marks', file)).filter((file) => !isOwnSheet(file));

  for (const name of NAMES) {
    const needed = NEEDS[name];
    if (needed && settings[name] !== undefined && settings[needed] === undefined)
      throw new UsageError(`--${flagOf(name)} does nothing without --${flagOf(needed)}. Add that too.`);
  }
  const known = { roster: settings.roster ?? settings.gradebook, due: settings.due };
  return { ...settings, unknown: earlier.unknown?.filter((name) => !known[name] && !isForgotten(name)) };
}

export function readTables(
  roster: string | undefined,
  path: string | undefined,
  wanted: { column?: string; title: string },
): Pick<Inputs, 'roster' | 'gradebook'> {
  const gradebook = path === undefined ? undefined : { path, contents: openGradebook(path, wanted) };
  const own = roster === undefined ? undefined : readRoster(roster);
  if (!gradebook) return { roster: own };
  return {
    gradebook,
    roster: own
      ? withGradebook(own, gradebook.path, gradebook.contents)
      : gradebookAsRoster(gradebook.path, gradebook.contents),
  };
}

function showSettings(out: string, settings: Settings): string[] {
  return NAMES.flatMap((name) => {
    const words = [settings[name] ?? []]
      .flat()
      .map((value) => (typeof value === 'string' ? value : displayPath(resolve(out, value.path))));
    return words.length > 0
      ? `--${flagOf(name)} ${words.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`
      : [];
  });
}

function filesOf(settings: Settings, name: (typeof FILES)[number]): GivenFile[] {
  return [settings[name] ?? []].flat();
}

function flagOf(name: Name): string {
  return name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
}
