// The summary's sections on single tests.

import { basename } from 'node:path';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { compareText, groupBy } from '../support/lists.ts';
import { clip, count, firstFew } from '../support/words.ts';
import type { Tally, TestCount } from './tally.ts';
import { nameText, rate, section, sentence, table } from './words.ts';

/** Fewer submissions than this can all fail a good test by chance. */
const MIN_SUBMISSIONS = 5;
const SUSPECT_SHARE = 0.8;
const MAX_TESTS = 1000;
const MAX_TITLE = 240;

export function testsInOrder({ tests }: Tally): TestCount[] {
  return [...tests.values()].sort((a, b) => a.position - b.position || compareText(a.id, b.id));
}

/** Plain text by test id. Tests that share a title also get their file and a number. */
export function testNames(
  tests: Pick<PlannedTest, 'id' | 'suite' | 'titles' | 'hidden'>[],
): Map<string, string> {
  const names = new Map<string, string>();
  for (const [title, twins] of groupBy(tests, ({ titles }) => [clip(titles.join(' › '), MAX_TITLE)])) {
    for (const [index, { id, suite, hidden }] of twins.entries()) {
      const which =
        twins.length > 1 ? ` (${index + 1} of ${twins.length} so named) in ${basename(suite)}` : '';
      names.set(id, `${title}${which}${hidden ? ' (hidden)' : ''}`);
    }
  }
  return names;
}

export function suspectsSection({ criteria }: Rubric, tally: Tally, names: Map<string, string>): string[] {
  const extra = new Set(criteria.filter(({ extraCredit }) => extraCredit).map(({ id }) => id));
  const isOptional = ({ tags }: TestCount): boolean => tags.length > 0 && tags.every((tag) => extra.has(tag));
  const failing = testsInOrder(tally)
    .filter(
      ({ tried, triedAndFailed }) => tried >= MIN_SUBMISSIONS && triedAndFailed / tried >= SUSPECT_SHARE,
    )
    .sort((a, b) => b.triedAndFailed / b.tried - a.triedAndFailed / a.tried);
  const rows = failing
    .filter((test) => !isOptional(test))
    .slice(0, MAX_TESTS)
    .map((test) => testRow(test, names, rate(test.triedAndFailed, test.tried)));
  const optional = [...new Set(failing.filter(isOptional).flatMap(({ tags }) => tags))].map(nameText);
  const { total, working } = tally.submissions;
  const blocks = [
    rows.length > 0 &&
      'Most submissions that otherwise work fail these. Check each test against the handout before you release marks.',
    rows.length > 0 && table(['Test', 'Line', 'Failed:'], rows),
    total >= MIN_SUBMISSIONS &&
      (total - working) / total >= SUSPECT_SHARE &&
      `${total - working} of ${total} submissions do not build or fail most tests. Check that this is the right assignment, and that its starter fits its tests.`,
    optional.length > 0 &&
      `Most submissions ${rows.length > 0 ? 'also ' : ''}fail tests for extra credit, which they may not have tried: ${firstFew(optional, 20).join(', ')}`,
  ];
  return section(
    '## Suspect tests',
    blocks.filter((block) => block !== false),
  );
}

export function testsSection(tally: Tally, names: Map<string, string>): string[] {
  const tests = testsInOrder(tally).sort((a, b) => a.passed / a.total - b.passed / b.total);
  if (tests.length === 0) return [];
  const rows = tests.slice(0, MAX_TESTS).map((test) => testRow(test, names, rate(test.passed, test.total)));
  const more =
    tests.length > MAX_TESTS
      ? ` This leaves out the ${count(tests.length - MAX_TESTS, 'test')} passed most.`
      : '';
  return section('## Tests', [
    `Lowest pass rate first. A team counts once.${more}`,
    table(['Test', 'Line', 'Passed:'], rows),
  ]);
}

function testRow({ id, tags }: TestCount, names: Map<string, string>, figure: string): string[] {
  return [sentence(names.get(id) ?? id), tags.map(nameText).join(', '), figure];
}
