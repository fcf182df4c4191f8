// Which tests count toward which criteria, and for how much. No verdict depends on this, so it is worked out
// afresh from the rubric whenever evidence is scored.
import picomatch from 'picomatch';
import { type Criterion, HIDDEN_TAG, type TestSelector } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { fitsPattern } from '../support/words.ts';
import { KINDS } from './kinds.ts';

type Selectable = Pick<PlannedTest, 'suite' | 'titles' | 'tags' | 'writtenTags' | 'hidden'>;

/** Gives each test the ids of the criteria that select it, and its weights. It can be applied again to its own result. */
export function applySelectors(criteria: Criterion[], plan: PlannedTest[]): PlannedTest[] {
  const tested = criteria
    .filter(({ kind }) => KINDS[kind].hasTests)
    .map(({ id, tests = [] }) => ({
      id,
      selectors: tests.map((selector) => ({ weight: selector.weight, selects: matcherOf(selector) })),
    }));
  const hasSelectors = tested.some(({ selectors }) => selectors.length > 0);
  return plan.map((planned) => {
    if (!hasSelectors && !planned.writtenTags) return planned;
    const { weights: _, writtenTags = planned.tags, ...test } = planned;
    const tags: string[] = [];
    const weights: [criterion: string, weight: number][] = [];
    for (const { id, selectors } of tested) {
      const matching = selectors.filter(({ selects }) => selects(planned));
      if (matching.length > 0 || writtenTags.includes(id)) tags.push(id);
      const weight = matching.findLast((selector) => selector.weight !== undefined)?.weight ?? 1;
      if (weight !== 1) weights.push([id, weight]);
    }
    return {
      ...test,
      tags,
      writtenTags,
      ...(weights.length > 0 && { weights: Object.fromEntries(weights) }),
    };
  });
}

export function matcherOfAny(selectors: TestSelector[] = []): (test: Selectable) => boolean {
  const matchers = selectors.map(matcherOf);
  return (test) => matchers.some((selects) => selects(test));
}

/** A test must fit every field that the selector has. */
export function matcherOf({ file, title, tag }: TestSelector): (test: Selectable) => boolean {
  const isInFile = file === undefined ? () => true : fileMatcher(file);
  const parts = title?.split(/(?<!\\)\*/).map((part) => part.replaceAll('\\*', '*'));
  return ({ suite, titles, tags, writtenTags = tags, hidden }) =>
    isInFile(suite) &&
    (tag === undefined || (tag === HIDDEN_TAG ? hidden : writtenTags.includes(tag))) &&
    (parts === undefined || titlePaths(titles).some((path) => fitsPattern(path, parts)));
}

export function fileMatcher(file: string): (suite: string) => boolean {
  const isGlobbed = picomatch([file, `${file}/**`], { dot: true });
  // A real file's name may hold characters that mean something in a glob.
  return (suite) => suite === file || isGlobbed(suite);
}

/** Whether the tests are a course's own, which were not written to Rubricon's advice and should need no edit. */
export function selectsTests({ criteria }: { criteria: Criterion[] }): boolean {
  return criteria.some(({ tests }) => tests !== undefined);
}

/** `a`, `a > b`, `a > b > c`: each way to name a test or a group around it. */
export function titlePaths(titles: string[]): string[] {
  return titles.map((_, depth) => titles.slice(0, depth + 1).join(' > '));
}
