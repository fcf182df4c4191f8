import type { Result } from '../../model/result.ts';
import { showControls } from '../escape.ts';
import { studentView } from '../student-view.ts';
import { lineTitle, NO_MARK_YET } from '../summary.ts';
import { type Case, casesOf } from './cases.ts';

/** JUnit XML as GitLab reads it. A result without a mark is one case with an error. */
export function renderJunit(result: Result): string {
  const view = studentView(result);
  const cases = view.status === 'graded' ? casesOf(view) : [];
  const titles = new Map(view.criteria.map((criterion) => [criterion.id, lineTitle(criterion)]));
  const elements = cases.map((one) => testcase(one, titles.get(one.criteria[0] ?? '') ?? view.assignment));
  if (view.status !== 'graded') {
    const named = attributes({ classname: view.assignment, name: 'No mark yet. This is not a zero.' });
    const error = `<error ${attributes({ type: view.status })}>${xmlText(NO_MARK_YET[view.status])}</error>`;
    elements.push(`<testcase ${named}>${error}</testcase>`);
  }
  const totals = attributes({
    name: view.assignment,
    tests: elements.length,
    failures: cases.filter(({ state }) => state === 'failed').length,
    errors: elements.length - cases.length,
    skipped: cases.filter(({ state }) => state === 'waiting').length,
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite ${totals}>`,
    ...elements.map((element) => `    ${element}`),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function testcase({ name, state, details, location }: Case, classname: string): string {
  const opening = `<testcase ${attributes({ classname, name, ...(location && { file: location.file }) })}`;
  if (state === 'passed') return `${opening}/>`;
  const tag = state === 'failed' ? 'failure' : 'skipped';
  const message = attributes({ message: details.split('\n')[0] ?? '' });
  return `${opening}><${tag} ${message}>${xmlText(details)}</${tag}></testcase>`;
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${xmlText(String(value))}"`)
    .join(' ');
}

/** XML cannot hold most controls, U+FFFE or U+FFFF, even as character references. */
function xmlText(text: string): string {
  return showControls(text)
    .replace(/[\ufffe\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
