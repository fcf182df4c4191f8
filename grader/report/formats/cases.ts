import type { TrialResult } from '../../model/result.ts';
import type { SourceLocation } from '../../model/source.ts';
import { KINDS } from '../../score/kinds.ts';
import { clip, firstFew } from '../../support/words.ts';
import { showControls } from '../escape.ts';
import type { StudentResult, StudentTest } from '../student-view.ts';
import { lineTitle, summariseCriterion } from '../summary.ts';
import { droppedLines, missedLines, missingSentence } from '../trial.ts';

const MAX_NAME = 200;
const MAX_PART = 500;
const MAX_LISTED = 20;

/** One thing that was checked: a test, or a criterion that tests alone do not decide. All plain text. */
export interface Case {
  /** No other case has the same name. */
  name: string;
  /** The ids of the criteria that it counts toward. */
  criteria: string[];
  state: 'passed' | 'failed' | 'waiting';
  /** Empty for a pass. */
  details: string;
  location?: SourceLocation;
}

export function casesOf(view: StudentResult): Case[] {
  return withDistinctNames([...view.tests.map(testCase), ...criterionCases(view)]);
}

function testCase({ titles, tags, hidden, outcome, hint, failure }: StudentTest): Case {
  const title = clip(titles.filter((part) => part.trim()).join(' › '), MAX_NAME) || 'A test with no title';
  const named = { name: hidden ? `${title} (hidden)` : title, criteria: tags };
  if (outcome === 'passed') return { ...named, state: 'passed', details: '' };
  const { message, expected, actual, location, calls } = failure ?? {};
  const details = joinParts([
    message || (outcome === 'withheld' ? 'This hidden test did not pass.' : `Did not pass (${outcome}).`),
    expected && `Expected: ${expected}`,
    actual && `Actual: ${actual}`,
    location && `At ${location.file}:${location.line}`,
    calls?.join('\n'),
    hint && `Hint: ${hint}`,
  ]);
  return { ...named, state: 'failed', details, location };
}

function criterionCases(view: StudentResult): Case[] {
  return view.criteria
    .filter(({ kind, score }) => !KINDS[kind].hasTests || score === null)
    .map((criterion): Case => {
      const { state, points, detail } = summariseCriterion(criterion, view);
      const named = { name: clip(lineTitle(criterion), MAX_NAME), criteria: [criterion.id] };
      if (state === 'full') return { ...named, state: 'passed', details: '' };
      if (state === 'waiting') return { ...named, state, details: detail };
      const unmet = criterion.findings?.filter(({ met }) => !met) ?? [];
      const details = joinParts([
        `${points}: ${detail}`,
        ...unmet.map(({ kind, description }) => `${kind === 'banned' ? 'Found' : 'Needs'}: ${description}`),
        ...(criterion.trial ? trialLines(criterion.trial) : []),
        criterion.hint && `Hint: ${criterion.hint}`,
      ]);
      return { ...named, state: 'failed', details, location: unmet.flatMap(({ places }) => places)[0] };
    });
}

function trialLines(trial: TrialResult): string[] {
  if (trial.missing) return [missingSentence(trial.missing)];
  return [droppedLines(trial), missedLines(trial)].flatMap((lines) => firstFew(lines, MAX_LISTED));
}

function joinParts(parts: (string | undefined)[]): string {
  return parts.flatMap((part) => (part ? [clip(showControls(part), MAX_PART)] : [])).join('\n');
}

/** GitLab keeps only the first of two cases with one name. */
function withDistinctNames(cases: Case[]): Case[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return cases.map((one) => {
    const base = showControls(one.name).replace(/\s+/g, ' ').trim();
    let copy = copies.get(base) ?? 1;
    let name = base;
    while (taken.has(name)) name = `${base} (${++copy})`;
    taken.add(name);
    copies.set(base, copy);
    return { ...one, name };
  });
}
