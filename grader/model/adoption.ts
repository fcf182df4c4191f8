// What a language finds out about a course's project, for `adopt`. Paths start at the project's top.
import type { DomLibrary, RunnerName } from './rubric.ts';

export type ProjectFiles = ReadonlyMap<string, Buffer>;

export interface Project {
  /** Where it lies, with its installed packages. */
  folder: string;
  files: ProjectFiles;
  starter?: ProjectFiles;
}

/** Something that cannot be taken as it is. */
export interface Obstacle {
  file: string;
  line: number;
  /** What is wrong there, and the change to make. */
  message: string;
}

/** A test as it is written. One declaration may make many tests. */
export interface DeclaredTest {
  /** Absent if it is worked out at run time. */
  title?: string;
  line: number;
  isSkipped: boolean;
}

export interface SurveyedSuite {
  path: string;
  /** The helpers, snapshots and data that it needs. */
  needs: string[];
  /** The students' files that it leads to. */
  work: string[];
  declared: DeclaredTest[];
}

export interface Survey {
  title: string;
  runner: RunnerName;
  environment?: DomLibrary;
  suites: SurveyedSuite[];
  /** The suites that cannot run here. */
  obstacles: Obstacle[];
  /** The files that students write, and globs for those that they may add. */
  owned: string[];
  addable: string[];
  provided: string[];
  scripts: string[];
  setup: string[];
  /** The text of one more set-up file, for what the runner's configuration asks. */
  extraSetup?: { name: string; text: string };
  aliases: Record<string, string>;
  /** By helper: its stand-in's text, given the way from the top of the stand-ins to the top of the project. */
  standIns: Map<string, (toProject: string) => string>;
  /** The packages that students may import. */
  packages: string[];
  /** By their place in the assignment: the installed folders of all the packages that are needed. */
  installed: Map<string, string>;
  runSkipped: boolean;
  testSeconds?: number;
  /** By a file that students write: the model answer that the project keeps beside it. */
  answers: Map<string, string>;
  /** The model answers, and the suites that test only them. */
  staffOnly: Set<string>;
}
