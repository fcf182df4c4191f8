import type { TestResult } from '../model/result.ts';
import { groupBy } from '../support/lists.ts';
import { count } from '../support/words.ts';
import { htmlList, htmlText, preformatted } from './html.ts';
import type { ShownFiles } from './page-files.ts';
import { OUTCOMES } from './slips.ts';
import { testNames } from './tests.ts';

/** Every failure in full. Tests that failed in the very same way share one telling. */
export function showFailures(tests: TestResult[], files: ShownFiles): string {
  const failed = tests.filter(({ outcome }) => outcome !== 'passed');
  if (failed.length === 0) return tests.length > 0 ? '<p>Every test passed.</p>' : '';
  const names = testNames(tests.map((test) => ({ ...test, hidden: false })));
  const nameOf = ({ id, hidden, tags }: TestResult): string =>
    `${htmlText(names.get(id) ?? id)}${hidden ? ' <span class="label">hidden</span>' : ''} <span class="soft">· ${htmlText(tags.join(', '))}</span>`;
  const groups = groupBy(failed, (test) => [tell(test, files)]);
  const told = [...groups].map(([telling, group]) => {
    const titles = group.map(nameOf);
    return group.length === 1
      ? `<h3>${titles[0]}</h3>\n${telling}`
      : `<h3>${group.length} tests fail in the same way</h3>\n${telling}${htmlList(titles)}`;
  });
  return `<p>${failed.length} of ${count(tests.length, 'test')} did not pass.</p>\n${told.join('\n')}`;
}

function tell({ outcome, failure }: TestResult, { place }: ShownFiles): string {
  const { message, expected, actual, calls, output, location, whileLoading } = failure ?? {};
  const parts = Object.entries({
    Message: message || undefined,
    Expected: expected,
    Actual: actual,
    Calls: calls?.join('\n') || undefined,
    Printed: output || undefined,
  }).map(([label, text]) => (text === undefined ? '' : `<dt>${label}</dt><dd>${preformatted(text)}</dd>`));
  const when = whileLoading && outcome !== 'build-error' ? ' while the files load' : '';
  return `<p><strong class="short">${OUTCOMES[outcome]}${when}</strong>${location ? ` at ${place(location)}` : ''}</p><dl>${parts.join('')}</dl>`;
}
