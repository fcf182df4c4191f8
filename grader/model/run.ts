import type { LanguageName } from './rubric.ts';
import type { SourceLocation } from './source.ts';
import type { Suspect } from './suspect.ts';

/** A test as the reference run found it. No submission can change this list. */
export interface PlannedTest {
  /** Unique within the assignment, even where two tests share a title. */
  id: string;
  /** The suite's path, relative to the rubric. */
  suite: string;
  /** The titles of the enclosing `describe` blocks, then the test's own. */
  titles: string[];
  /** The titles that a student may see: for a hidden test, only words that its author typed. */
  safeTitles: string[];
  /** The criteria that the test counts toward. */
  tags: string[];
  /** Its tags in the suite, but for `hidden`. Absent if no criterion has selectors, when they are `tags`. */
  writtenTags?: string[];
  /** By criterion id, where the test does not count as 1. */
  weights?: Record<string, number>;
  hidden: boolean;
  /** From the test's `meta: { hint }` option. */
  hint?: string;
}

export type Outcome =
  | 'passed'
  | 'wrong-answer'
  | 'build-error'
  /** The student's code threw, called `process.exit` or brought its process down. */
  | 'crash'
  | 'timeout'
  | 'memory-limit'
  | 'output-limit'
  | 'disk-limit'
  | 'reply-limit'
  | 'not-run'
  | 'grader-fault';

/** What `expected` and `actual` are. Strings of several lines are `text`, and are also given without quotes or escapes. */
export type Compared =
  | { kind: 'value' }
  | {
      kind: 'text';
      expected?: string;
      actual?: string;
      /** Where the texts are excerpts: how many lines come before them, and how many each whole text has. */
      lines?: { above: number; expected?: number; actual: number };
    };

/** Where two long values first differ, and their parts there. A side that has no such part is absent. */
export interface Difference {
  /** Such as `.rows[3]`. */
  path: string;
  expected?: string;
  actual?: string;
}

/** One run of the student's program. With neither an exit code nor a signal, it had not ended. */
export interface Session {
  command: string;
  /** The start and the end of what a terminal would show: the output, and the input as if typed. */
  screen: string;
  exitCode?: number;
  signal?: string;
}

/** One request to the student's server. Bodies are cut short. With no status, it was not answered. */
export interface Exchange {
  method: string;
  path: string;
  requestBody?: string;
  status?: number;
  /** Where a redirect leads. */
  location?: string;
  responseBody?: string;
}

/** A call that was under way when the student's code raised an exception. */
export interface Frame extends SourceLocation {
  /** The function's name. */
  name: string;
  /** How many more times it was on the stack, or on the part of a deep stack that was kept. */
  repeats?: number;
}

/** Why a test did not pass. Every string may hold text that a student chose. */
export interface Failure {
  /** A sentence or two. For a throw, `TypeError: ...`. */
  message: string;
  /** The class of the error that the student's code threw. Null where the test objected to a result. */
  errorName?: string | null;
  /** The language of the values and the calls, unless it is JavaScript. */
  language?: LanguageName;
  /** Values as source code, each bounded in length. */
  expected?: string;
  actual?: string;
  compared?: Compared;
  difference?: Difference;
  /** Lines of code, imports first, that repeat the calls which led here. */
  calls?: string[];
  /** Where the student's own code threw or failed to compile, or the loop in which it reached a limit. */
  location?: SourceLocation;
  /** For Python: the student's own frames, outermost first. */
  traceback?: Frame[];
  /** The method or attribute that the test needed, and that the student's object did not have as such. */
  lacks?: string;
  /** The test did not get its whole limit, since it was in a loop that had used up the limits of others. */
  cutShort?: true;
  /** What the student's code printed during the test: its start and its end. */
  output?: string;
  /** The last programs that the test ran. */
  sessions?: Session[];
  /** The last requests that the test sent. */
  exchanges?: Exchange[];
  /** What the test did to the page, such as `Click <button> "Add"`, the latest last. */
  steps?: string[];
  /** The page's HTML when the test failed, trimmed. */
  page?: string;
  /** The failure came while the student's files loaded, so it stopped every test of the suite. */
  whileLoading?: true;
  /** The test is hidden, but no hidden input had reached the submission, so a student may see this. */
  safeToShow?: true;
}

export interface Verdict {
  outcome: Outcome;
  failure?: Failure;
  suspect?: Suspect;
  /** The instrumented sites that ran during the test and its hooks. */
  ranSites: number[];
}

export interface ExportUse {
  offered: Set<string>;
  used: Set<string>;
}

/** What running every suite on one submission gave. */
export interface SuiteRun {
  /** By test id. A planned test with no entry did not run. */
  verdicts: Map<string, Verdict>;
  /** The instrumented sites that ran outside any test, such as while the files loaded. */
  loadSites: number[];
  /** Exports, as `path#name`: those that the submission has, and those of them that the suites read. */
  exports?: ExportUse;
  /** The most time that each phase took: a test by its id, loading by the suite's name, hooks by their group's title. */
  phaseSeconds?: Map<string, number>;
  /** A suite names a source of chance, so one run proves less. */
  usesChance?: true;
  /** For staff: what was odd about a run that still counts. */
  flags?: string[];
  /** Set when no mark can be given, with the reason for staff. */
  halted?: { status: 'needs-attention' | 'grader-fault'; reason: string };
}

/** Shortens a run that only has to show whether any test fails. Such runs share sandboxes, so none may be a student's. */
export interface Shortcuts {
  /** The tests, by id, whose failure ends the run. */
  stopAt: ReadonlySet<string>;
  /** CPU seconds, by the names of `SuiteRun.phaseSeconds`. They only ever lower a limit. */
  limits: ReadonlyMap<string, number>;
}

export interface LoopOptions {
  /** Gives every test its whole limit, even in a loop that seems endless. */
  inFull?: boolean;
  /** Hears why grading is taking long. It is told nothing of hidden tests. */
  onProgress?: (message: string) => void;
}
