import type { CriterionResult, TestResult } from '../model/result.ts';
import type { Criterion } from '../model/rubric.ts';
import { judgesSource } from '../model/rubric.ts';
import type { StructureFinding } from '../model/structure.ts';
import { shareOfPoints } from './points.ts';

/** All that is known of a submission. */
export interface Evidence {
  tests: TestResult[];
  findings: ReadonlyMap<string, StructureFinding[]>;
}

interface Mark {
  score: number | null;
  /** Kept apart from the score, since a line worth nothing can still be required. */
  isFull: boolean;
  blockedBy: string[];
}

/** A `waived` line meets other lines' requirements, whatever it scores. */
export function scoreCriteria(
  criteria: Criterion[],
  evidence: Evidence,
  waived: Criterion[] = [],
): CriterionResult[] {
  const marks = new Map<Criterion, Mark>();
  const markOf = (criterion: Criterion): Mark => {
    const mark = marks.get(criterion) ?? markCriterion(criterion, unmetRequirements(criterion), evidence);
    marks.set(criterion, mark);
    return mark;
  };
  const unmetRequirements = ({ requires }: Criterion): string[] =>
    criteria
      .filter((other) => requires.includes(other.id) && !waived.includes(other) && !markOf(other).isFull)
      .map(({ id }) => id);

  return criteria.map((criterion) => {
    const { score, blockedBy } = markOf(criterion);
    const findings = evidence.findings.get(criterion.id);
    return {
      ...unscoredCriterion(criterion),
      score,
      ...(blockedBy.length > 0 && { blockedBy }),
      ...(findings && { findings }),
    };
  });
}

export function unscoredCriterion({
  id,
  title,
  kind,
  points,
  extraCredit,
  hint,
}: Criterion): CriterionResult {
  return {
    id,
    title,
    kind,
    score: null,
    maxScore: points,
    ...(extraCredit && { extraCredit }),
    ...(hint && { hint }),
  };
}

function markCriterion(criterion: Criterion, unmet: string[], evidence: Evidence): Mark {
  const { id, kind, points, scoring, structure } = criterion;
  if (kind === 'manual') return { score: null, isFull: false, blockedBy: unmet };
  if (judgesSource(kind)) {
    const testedBy = structure?.testedBy ?? [];
    const isTested = tally(evidence.tests, testedBy).passed > 0;
    const blockedBy = [...new Set([...unmet, ...(isTested ? [] : testedBy)])];
    const isMet = evidence.findings.get(id)?.every(({ met }) => met) ?? false;
    const isFull = isMet && blockedBy.length === 0 && builds(evidence.tests);
    return { score: isFull ? points : 0, isFull, blockedBy };
  }
  const { passed, total } = tally(evidence.tests, [id]);
  const isFull = passed === total && unmet.length === 0;
  const earns = isFull || (scoring === 'shared' && unmet.length === 0);
  return { score: earns ? shareOfPoints(points, passed, total) : 0, isFull, blockedBy: unmet };
}

/** Counts the tests of any of the criteria. */
export function tally(tests: TestResult[], ids: string[]): { passed: number; total: number } {
  const related = tests.filter(({ tags }) => tags.some((tag) => ids.includes(tag)));
  return { passed: related.filter(({ outcome }) => outcome === 'passed').length, total: related.length };
}

/** Where one file is broken and tests of another pass, the working part keeps its marks. */
export function builds(tests: { outcome: string }[]): boolean {
  const outcomes = new Set(tests.map(({ outcome }) => outcome));
  return outcomes.has('passed') || !outcomes.has('build-error');
}
