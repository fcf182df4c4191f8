import type { CriterionResult } from '../model/result.ts';
import { clip } from '../support/words.ts';
import { fence, inlineText } from './escape.ts';
import type { StudentResult, StudentTest } from './student-view.ts';
import { lineTitle } from './summary.ts';

const MAX_TITLE = 200;
const MAX_HINT = 1500;

/** What a report has said so far, so that nothing is said twice. */
export interface ReportState {
  view: StudentResult;
  /** Each test's title, as Markdown. */
  claims: Map<StudentTest, string>;
  /** The heading under which a test's failure was explained. */
  toldUnder: Map<StudentTest, string>;
  hintsTold: Set<string>;
}

export function startReport(view: StudentResult): ReportState {
  return { view, claims: claimsOf(view.tests), toldUnder: new Map(), hintsTold: new Set() };
}

export function titleText(title: string): string {
  return inlineText(clip(title, MAX_TITLE));
}

export function criterionName(criterion: CriterionResult): string {
  return titleText(lineTitle(criterion));
}

/** The hint as a block, unless the report has given it already. */
export function tellHint(hint: string | undefined, { hintsTold }: ReportState): string[] {
  if (!hint?.trim() || hintsTold.has(hint)) return [];
  hintsTold.add(hint);
  const text = clip(hint.trim(), MAX_HINT);
  return text.includes('\n') ? ['**Hint:**', fence(text)] : [`**Hint:** ${inlineText(text)}`];
}

function claimsOf(tests: StudentTest[]): Map<StudentTest, string> {
  const byTitle = new Map<string, StudentTest[]>();
  for (const test of tests) {
    const title =
      clip(test.titles.filter((part) => part.trim()).join(' › '), MAX_TITLE) || 'A test with no title';
    const key = test.hidden ? `${title} (hidden)` : title;
    const twins = byTitle.get(key) ?? [];
    twins.push(test);
    byTitle.set(key, twins);
  }
  const claims = new Map<StudentTest, string>();
  for (const [title, twins] of byTitle) {
    for (const test of twins)
      claims.set(test, inlineText(test.hidden ? title : title + tellApart(test, twins)));
  }
  return claims;
}

function tellApart(test: StudentTest, twins: StudentTest[]): string {
  const inSuite = twins.filter(({ suite }) => suite === test.suite);
  const file = test.suite?.replace(/^(\.\.\/)+/, '');
  const parts = [
    ...(inSuite.length > 1 ? [`test ${inSuite.indexOf(test) + 1} of ${inSuite.length} with this title`] : []),
    ...(inSuite.length < twins.length ? [`in \`${file}\``] : []),
  ];
  return parts.length > 0 ? ` (${parts.join(' ')})` : '';
}
