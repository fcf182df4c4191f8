// One student's page for staff. It is written as HTML directly, since a run makes thousands of them.

import type { CriterionResult, Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import type { StructureFinding } from '../model/structure.ts';
import { lineTitle } from '../report/summary.ts';
import { count, firstFew } from '../support/words.ts';
import { htmlDocument, htmlList, htmlSection, htmlText } from './html.ts';
import { showFailures } from './page-failures.ts';
import { type ShownFiles, showFiles } from './page-files.ts';
import { STATUSES } from './words.ts';

const MAX_PLACES = 5;

export function renderStaffPage(result: Result, files: SourceFiles, rubric: Rubric): string {
  const { id = '', name = '' } = result.student ?? {};
  const shown = showFiles(files, rubric);
  const texts = (items: string[] = []): string => htmlList(items.map(htmlText));
  const body = [
    '<nav><a href="../summary.html">Class summary</a> · <a href="../feedback/">Feedback for students</a></nav>\n',
    `<h1>${htmlText(name || id)}</h1>\n`,
    `<p class="soft">ID ${htmlText(id)} · ${htmlText(result.assignment)} · For staff only</p>\n`,
    `<p><strong>${headline(result)}</strong></p>\n`,
    texts(facts(result)),
    htmlSection('Flags', texts(result.flags)),
    htmlSection('Comments for the student', texts(result.comments)),
    htmlSection('Notes', texts(result.notes)),
    htmlSection('Marks', result.status === 'graded' ? marksTable(result, shown) : ''),
    htmlSection('Written answers', shown.answers),
    htmlSection('Failures', showFailures(result.tests, shown)),
    htmlSection('Source', shown.source),
  ];
  return htmlDocument(`${name || id}: ${result.assignment}`, body.join(''));
}

function headline({ status, score, maxScore, pendingPoints }: Result): string {
  if (score === null) return `${STATUSES[status]}: no mark`;
  return `Mark: ${score} / ${maxScore}${pendingPoints > 0 ? `, with ${count(pendingPoints, 'point')} pending` : ''}`;
}

function facts({ reason, excused, override, late, partners }: Result): string[] {
  return [
    reason,
    excused && 'Excused from this assignment.',
    override && `Staff set the total: ${override.reason}`,
    late &&
      `${count(late.days, 'day')} late: ${late.excused ? 'excused' : `${count(late.penalty, 'point')} taken off`}.`,
    partners?.length ? `Handed in with ${partners.join('; ')}.` : undefined,
  ].filter((fact) => fact !== undefined);
}

function marksTable({ criteria, tests }: Result, files: ShownFiles): string {
  const rows = criteria.map((line) => {
    const own = tests.filter(({ tags }) => tags.includes(line.id));
    const passed = own.filter(({ outcome }) => outcome === 'passed').length;
    const details = [
      own.length > 0 ? `${passed} of ${count(own.length, 'test')} passed` : '',
      ...remarks(line),
    ].filter(Boolean);
    const evidence = htmlList((line.findings ?? []).map((finding) => showFinding(finding, files)));
    const isShort = line.score !== null && line.score < line.maxScore && !line.extraCredit;
    return `<tr><td>${htmlText(lineTitle(line))} <code class="soft">${htmlText(line.id)}</code></td><td class="number${isShort ? ' short' : ''}">${line.score ?? '–'} / ${line.maxScore}</td><td>${htmlText(details.join('. '))}${evidence}</td></tr>`;
  });
  return `<table><thead><tr><th>Line</th><th class="number">Points</th><th>Evidence</th></tr></thead><tbody>\n${rows.join('\n')}\n</tbody></table>`;
}

function remarks({ kind, score, blockedBy, override }: CriterionResult): string[] {
  return [
    kind === 'manual' ? (score === null ? 'Pending: a person marks this' : 'Marked by a person') : '',
    blockedBy ? `Depends on ${blockedBy.join(', ')}` : '',
    override ? `Staff set this line: ${override.reason}` : '',
  ];
}

function showFinding(
  { kind, description, met, reason, places }: StructureFinding,
  files: ShownFiles,
): string {
  const verdict = kind === 'required' ? (met ? 'Has' : 'Lacks') : met ? 'Avoids' : 'Has, though banned,';
  const words = htmlText(`${met ? '✓' : '✗'} ${verdict} ${description}${reason ? ` (${reason})` : ''}`);
  const lines = new Set(places.map(({ file, line }) => files.place({ file, line })));
  const where = lines.size > 0 ? `, at ${firstFew([...lines], MAX_PLACES).join(', ')}` : '';
  return words.replace(/`([^`]+)`/g, '<code>$1</code>') + where;
}
