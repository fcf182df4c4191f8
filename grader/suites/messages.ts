// What the main process and a worker say to each other. Each order is for one run of one suite file.

import type { PageSetup } from '../languages/javascript/page/setup.ts';
import type { Limits } from '../model/limits.ts';
import type { Program } from '../model/program.ts';
import type { SuiteSettings } from '../model/rubric.ts';
import type { ExportUse, PlannedTest, Shortcuts, Verdict } from '../model/run.ts';
import type { Pinned } from '../protocol/changes.ts';
import type { Isolation } from '../sandbox/types.ts';
import type { AuthoredFile } from './authored-files.ts';
import type { Folders } from './files/folders.ts';

export interface CommonJsFile {
  code: string;
  /** Its source map, as JSON, if it was compiled. */
  map?: string;
}

export interface WorkerSetup extends Required<Omit<SuiteSettings, 'scripts' | 'environment'>> {
  /** Absent if no suite tests a page. */
  pages: PageSetup | undefined;
  /** By absolute path: the files that load through `require`, and not through Vitest. */
  commonJs: Record<string, CommonJsFile>;
  isolation: Isolation;
  limits: Limits;
  /** The guest that each sandbox runs. */
  script: string;
  /** A folder of the worker's own. */
  folder: string;
  authored: AuthoredFile[];
  folders: Folders;
  /** Only in-process: the built reference, since a suite's programs run in sandboxes even then. */
  reference?: Program;
  /** The assignment is about a server, so the suites' connections lead to the submission. */
  hasServers: boolean;
  /** The suites import the reference itself, and no sandbox is needed. */
  inProcess: boolean;
}

export interface FileOrder {
  /** The suite's absolute path, and its name in test ids. */
  path: string;
  suite: string;
  /** Starts a new sandbox with this program. Without it, the run goes on in the last one. */
  program?: Program;
  /** The suite imports the reference itself, and there is no sandbox. */
  inProcess?: boolean;
  /** The tests to give verdicts on. Without it: all that the suite holds, which are then listed. */
  wanted?: string[];
  /** Tests to run as well, because later ones may build on them. */
  warmUp?: string[];
  /** The bodies of hidden `describe` blocks must not run, since they may pass hidden inputs. */
  publicOnly: boolean;
  /** The titles of the groups that are hidden by the rubric and not by a tag. Their bodies must not run either. */
  withheld?: string[][];
  pinned?: Pinned;
  shortcuts?: Shortcuts;
  /** What is left of the submission's time. */
  secondsLeft: number;
}

export type FoundTest = Omit<PlannedTest, 'safeTitles' | 'hint'> & {
  /** One for all work, or one for each language by its name. */
  hint?: string | Record<string, string>;
  mode: string;
  timeoutSeconds: number;
};

export interface FileResult {
  /** A location in a failure is a position in compiled code, until the main process maps it. */
  verdicts: [id: string, verdict: Verdict][];
  found: FoundTest[];
  /** Why the suite could not be collected. */
  collectFailure?: Verdict;
  loadSites: number[];
  exports?: ExportUse;
  /** The sandbox is gone, so the next run needs a new one. */
  stopped: boolean;
  /** Whether the submission may have had an input from the suite, through a call or a mock. */
  gaveInputs: boolean;
  /** Whether it loaded any of the submission's files. */
  loadedWork: boolean;
  /** Whether its code names a source of chance that the grader does not fix. */
  usesChance: boolean;
  /** What the suite tried that it may not, with the file and line. No verdict of this run can be trusted. */
  refusal?: string;
  missedChanges: number[];
  seconds: number;
  phaseSeconds?: Map<string, number>;
}

export type WorkerOrder = { rubricon: 'setup'; setup: WorkerSetup } | { rubricon: 'order'; order: FileOrder };

export type WorkerReport = (
  | { rubricon: 'result'; result: FileResult }
  | { rubricon: 'error'; message: string }
) & {
  /** The worker could not clean up after the run, so it must not run another. */
  isSpoiled?: boolean;
  /** It holds so much memory that the next submission might be blamed for running out. */
  isBloated?: boolean;
};

/**
 * A worker notes its progress in this file, which is read only if it dies. The first bytes are kept for
 * the watchdog's last word. Then each line is a `JournalEntry`.
 */
export const JOURNAL_FILE = 'journal';
export const JOURNAL_START = 16;

export type JournalEntry = { running: string[] } | { id: string; verdict: Verdict };

/** The key, on the worker's `globalThis`, of what the generated modules call. */
export const HOOKS_KEY = 'rubricon.worker';

export const RUNNER_MODULE = 'virtual:rubricon-runner';

/** The variables that Vitest sets. Programs read them so as not to start a menu or a server in a test. */
export const UNDER_TEST = {
  NODE_ENV: 'test',
  TEST: 'true',
  VITEST: 'true',
  VITEST_MODE: 'RUN',
  VITEST_POOL_ID: '1',
  VITEST_WORKER_ID: '0',
  MODE: 'test',
  BASE_URL: '/',
  DEV: '1',
  PROD: '',
  SSR: '1',
  NO_COLOR: '1',
};
