import { html } from 'hono/html';
import type { TestResult } from '../model/result.ts';
import type { Html } from '../support/html.ts';
import { groupBy } from '../support/lists.ts';
import { count } from '../support/words.ts';
import { OUTCOMES } from './failure-causes.ts';
import { htmlList } from './html.ts';
import type { ShownFiles } from './page-files.ts';
import { testNames } from './tests.ts';

/** Every failure in full. Tests that failed in the very same way are shown together. */
export function showFailures(tests: TestResult[], files: ShownFiles): Html | undefined {
  const failed = tests.filter(({ outcome }) => outcome !== 'passed');
  if (failed.length === 0) return tests.length > 0 ? html`<p>Every test passed.</p>` : undefined;
  const names = testNames(tests.map((test) => ({ ...test, hidden: false })));
  const nameOf = ({ id, hidden, tags }: TestResult): Html =>
    html`${names.get(id) ?? id}${hidden && html` <span class="label">hidden</span>`} <span class="soft">· ${tags.join(', ')}</span>`;
  const shown = failed.map((test) => ({ name: nameOf(test), failure: showFailure(test, files) }));
  const groups = [...groupBy(shown, ({ failure }) => String(failure)).values()].map((group) => {
    const [{ name, failure }] = group;
    return group.length === 1
      ? html`<h3>${name}</h3>\n${failure}\n`
      : html`<h3>${group.length} tests fail in the same way</h3>\n${failure}${htmlList(group.map((each) => each.name))}\n`;
  });
  return html`<p>${failed.length} of ${count(tests.length, 'test')} did not pass.</p>\n${groups}`;
}

function showFailure({ outcome, failure }: TestResult, { place }: ShownFiles): Html {
  const { message, expected, actual, calls, output, location, whileLoading } = failure ?? {};
  // A browser drops the newline that follows `<pre>`, which must not be the text's own.
  const parts = Object.entries({
    Message: message || undefined,
    Expected: expected,
    Actual: actual,
    Calls: calls?.join('\n') || undefined,
    Printed: output || undefined,
  }).map(([label, text]) => text !== undefined && html`<dt>${label}</dt><dd><pre>\n${text}</pre></dd>`);
  const when = whileLoading && outcome !== 'build-error' ? ' while the files load' : '';
  return html`<p><strong class="short">${OUTCOMES[outcome]}${when}</strong>${location && html` at ${place(location)}`}</p><dl>${parts}</dl>`;
}
