// Pieces that the summary's sections share.

import type { ResultSummary } from '../model/classroom.ts';
import type { Status } from '../model/result.ts';
import { codeSpan, inlineText, tableCell } from '../report/escape.ts';
import { clip } from '../support/words.ts';

export const STATUSES: Record<Status, string> = {
  graded: 'Graded',
  'needs-attention': 'Needs attention',
  'grader-fault': 'Grader fault',
  missing: 'Missing',
};

const MAX_NAME = 80;
const MAX_SENTENCE = 600;

/** A name or an id as Markdown. Its backticks are its own, and not the marks of a code span. */
export function nameText(name: string): string {
  const short = clip(name, MAX_NAME);
  return short.includes('`') ? codeSpan(short) : inlineText(short);
}

export function sentence(text: string): string {
  return inlineText(clip(text, MAX_SENTENCE));
}

/** Never start a block with this: a name with `]:` in it would make a link definition of it. */
export function studentLink({ student, folder }: ResultSummary): string {
  const address = encodeURIComponent(folder).replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${nameText(student.name) || nameText(student.id)}](staff/${address}.html)`;
}

export function studentLinks(summaries: ResultSummary[], limit = summaries.length): string {
  const more = summaries.length > limit ? `; and ${summaries.length - limit} more` : '';
  // Names often hold commas.
  return summaries.slice(0, limit).map(studentLink).join('; ') + more;
}

/** A heading that ends in `:` is a column of numbers. */
export function table(headings: string[], rows: string[][]): string {
  return [
    headings.map((heading) => heading.replace(/:$/, '')),
    headings.map((heading) => (heading.endsWith(':') ? '--:' : '---')),
    ...rows,
  ]
    .map((cells) => `| ${cells.map(tableCell).join(' | ')} |`)
    .join('\n');
}

/** Nothing, where there is nothing to say. */
export function section(heading: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [heading, ...blocks] : [];
}

/** Rounded down, so that 100% appears only when it was reached. */
export function rate(part: number, whole: number): string {
  return whole === 0 ? '–' : `${part} of ${whole} (${Math.floor((part * 100) / whole)}%)`;
}
