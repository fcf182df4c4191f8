// One record for each kind of criterion. Other code asks the record, and does not compare kinds by name.
import type { TestResult, TrialResult } from '../model/result.ts';
import type { Criterion, CriterionKind } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import type { StructureFinding } from '../model/structure.ts';
import { shareOfPoints, sumPoints } from './points.ts';
import { tallyFaults } from './trial.ts';

/** All that is known of a submission. */
export interface Evidence {
  tests: TestResult[];
  findings: ReadonlyMap<string, StructureFinding[]>;
  trials?: ReadonlyMap<string, TrialResult | undefined>;
}

export interface Mark {
  score: number | null;
  /** Kept apart from the score, since a criterion worth nothing can still be required. */
  isFull: boolean;
  blockedBy: string[];
}

interface Kind {
  /** The grader gives the points, and not a person. */
  isAutomatic: boolean;
  /** Tests earn its points. */
  hasTests: boolean;
  /** Findings about the source earn its points, all or nothing. */
  judgesSource: boolean;
  /** The student's own tests earn its points, by catching faults. */
  triesTests?: true;
  /** Whether a rubric gives it `structure` rules. */
  rules: 'required' | 'optional' | 'forbidden';
  /** False if the grader failed to gather what `mark` needs. */
  hasEvidence(criterion: Criterion, evidence: Evidence): boolean;
  /** `unmet` are the ids of the required criteria that lack full marks. */
  mark(criterion: Criterion, unmet: string[], evidence: Evidence): Mark;
}

const BY_FINDINGS: Omit<Kind, 'rules'> = {
  isAutomatic: true,
  hasTests: false,
  judgesSource: true,
  hasEvidence: ({ id }, { tests, findings }) => !builds(tests) || Boolean(findings.get(id)?.length),
  mark({ id, points, structure }, unmet, { tests, findings }) {
    const testedBy = structure?.testedBy ?? [];
    const isTested = tally(tests, testedBy).passed > 0;
    const blockedBy = [...new Set([...unmet, ...(isTested ? [] : testedBy)])];
    const isMet = findings.get(id)?.every(({ met }) => met) ?? false;
    const isFull = isMet && blockedBy.length === 0 && builds(tests);
    return { score: isFull ? points : 0, isFull, blockedBy };
  },
};

export const KINDS: Record<CriterionKind, Kind> = {
  tests: {
    isAutomatic: true,
    hasTests: true,
    judgesSource: false,
    rules: 'forbidden',
    hasEvidence: ({ id }, { tests }) => tally(tests, [id]).total > 0,
    mark({ id, points, scoring }, unmet, { tests }) {
      const passed = weightOf(
        tests.filter(({ outcome }) => outcome === 'passed'),
        id,
      );
      const total = weightOf(tests, id);
      const isFull = passed === total && unmet.length === 0;
      const earns = isFull || (scoring === 'shared' && unmet.length === 0);
      return { score: earns ? shareOfPoints(points, passed, total) : 0, isFull, blockedBy: unmet };
    },
  },
  structure: { ...BY_FINDINGS, rules: 'required' },
  typecheck: { ...BY_FINDINGS, rules: 'forbidden' },
  lint: { ...BY_FINDINGS, rules: 'forbidden' },
  'student-tests': {
    isAutomatic: true,
    hasTests: false,
    judgesSource: false,
    triesTests: true,
    rules: 'forbidden',
    hasEvidence: ({ id, faults }, { trials }) => !faults || Boolean(trials?.get(id)),
    mark({ id, points, scoring }, unmet, { trials }) {
      const trial = trials?.get(id);
      // A kit has no faults to try.
      if (!trial) return { score: null, isFull: false, blockedBy: unmet };
      const { caught, total, earned } = tallyFaults(trial);
      const isFull = caught === total && unmet.length === 0;
      const isShared = scoring === 'shared' && unmet.length === 0;
      const score = isFull ? points : isShared ? shareOfPoints(points, earned, points) : 0;
      return { score, isFull, blockedBy: unmet };
    },
  },
  manual: {
    isAutomatic: false,
    hasTests: false,
    judgesSource: false,
    rules: 'optional',
    hasEvidence: () => true,
    mark: (_criterion, unmet) => ({ score: null, isFull: false, blockedBy: unmet }),
  },
};

/** The criteria for tests that the student writes. */
export function ownTestCriteria<T extends Pick<Criterion, 'kind'>>({ criteria }: { criteria: T[] }): T[] {
  return criteria.filter(({ kind }) => KINDS[kind].triesTests);
}

/** Counts the tests of any of the criteria. */
export function tally(tests: TestResult[], ids: string[]): { passed: number; total: number } {
  const related = tests.filter(({ tags }) => tags.some((tag) => ids.includes(tag)));
  return { passed: related.filter(({ outcome }) => outcome === 'passed').length, total: related.length };
}

/** What those of the tests that count toward a criterion weigh in it. */
export function weightOf(tests: PlannedTest[], id: string): number {
  const own = tests.filter(({ tags }) => tags.includes(id));
  return sumPoints(own.map(({ weights = {} }) => (Object.hasOwn(weights, id) ? (weights[id] as number) : 1)));
}

/** Where one file is broken and tests of another pass, the working part keeps its marks. */
export function builds(tests: { outcome: string }[]): boolean {
  const outcomes = new Set(tests.map(({ outcome }) => outcome));
  return outcomes.has('passed') || !outcomes.has('build-error');
}
