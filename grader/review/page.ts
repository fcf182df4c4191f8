// One student's page for staff. It is written as HTML directly, since a run makes thousands of them.

import { html } from 'hono/html';
import type { CriterionResult, Remark, Result } from '../model/result.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import type { StructureFinding } from '../model/structure.ts';
import { lineTitle } from '../report/summary.ts';
import { trialDetail } from '../report/trial.ts';
import { KINDS } from '../score/kinds.ts';
import type { Html } from '../support/html.ts';
import { count } from '../support/words.ts';
import { anchorOf, htmlList, reviewPage } from './html.ts';
import { showFailures } from './page-failures.ts';
import { type ShownFiles, showFiles } from './page-files.ts';
import { STATUSES } from './words.ts';

const MAX_PLACES = 5;

export function renderStaffPage(result: Result, files: SourceFiles, rubric: Rubric): string {
  const { id = '', name = '' } = result.student ?? {};
  const shown = showFiles(files, rubric);
  const body = html`<nav><a href="../summary.html">Class summary</a> · <a href="../feedback/">Feedback for students</a></nav>
<h1>${name || id}</h1>
<p class="soft">ID ${id} · ${result.assignment} · For staff only</p>
<p><strong>${headline(result)}</strong></p>
${htmlList(facts(result))}
${section('Flags', htmlList(result.flags))}
${section('Comments for the student', htmlList([...(result.comments ?? []), ...(result.remarks ?? []).map(remarkText)]))}
${section('Notes', htmlList(result.notes))}
${result.status === 'graded' && section('Marks', marksTable(result, shown))}
${section('Written answers', ...shown.answers)}
${section('Failures', showFailures(result.tests, shown))}
${section('Source', ...shown.source)}`;
  return reviewPage(`${name || id}: ${result.assignment}`, body);
}

function section(heading: string, ...body: (Html | undefined)[]): Html | undefined {
  return body[0] && html`<h2 id="${anchorOf(heading)}">${heading}</h2>\n${body}`;
}

function headline({ status, score, maxScore, pendingPoints }: Result): string {
  if (score === null) return `${STATUSES[status]}: no mark`;
  return `Mark: ${score} / ${maxScore}${pendingPoints > 0 ? `, with ${count(pendingPoints, 'point')} pending` : ''}`;
}

function remarkText({ text, points, criterion, passage }: Remark): string {
  const about = [criterion, passage && `${passage.file}:${passage.from}`, points].filter(Boolean).join(', ');
  return about ? `${text} (${about})` : text;
}

function facts({ reason, excused, override, late, partners, faultyTests = [] }: Result): string[] {
  return [
    reason,
    excused && 'Excused from this assignment.',
    override && `Staff set the total: ${override.reason}`,
    late &&
      `${count(late.days, 'day')} late: ${late.excused ? 'excused' : `${count(late.penalty, 'point')} taken off`}.`,
    partners?.length ? `Handed in with ${partners.join('; ')}.` : undefined,
    ...faultyTests.map(
      ({ id, action }) => `${action === 'credit' ? 'Credited to' : 'Dropped for'} everyone: ${id}`,
    ),
  ].filter((fact) => fact !== undefined);
}

function marksTable({ criteria, tests }: Result, files: ShownFiles): Html {
  const rows = criteria.map((criterion) => {
    const own = tests.filter(({ tags }) => tags.includes(criterion.id));
    const passed = own.filter(({ outcome }) => outcome === 'passed').length;
    const details = [
      own.length > 0 ? `${passed} of ${count(own.length, 'test')} passed` : '',
      ...remarks(criterion),
    ].filter(Boolean);
    const evidence = htmlList((criterion.findings ?? []).map((finding) => showFinding(finding, files)));
    const isShort =
      criterion.score !== null && criterion.score < criterion.maxScore && !criterion.extraCredit;
    return html`<tr><td>${lineTitle(criterion)} <code class="soft">${criterion.id}</code></td><td class="number${isShort ? ' short' : ''}">${criterion.score ?? '–'} / ${criterion.maxScore}</td><td>${details.join('. ')}${evidence}</td></tr>\n`;
  });
  return html`<table><thead><tr><th>Line</th><th class="number">Points</th><th>Evidence</th></tr></thead><tbody>\n${rows}</tbody></table>`;
}

function remarks({ kind, score, blockedBy, override, trial }: CriterionResult): string[] {
  return [
    trial ? trialDetail(trial) : '',
    !KINDS[kind].isAutomatic ? (score === null ? 'Pending: a person marks this' : 'Marked by a person') : '',
    blockedBy ? `Depends on ${blockedBy.join(', ')}` : '',
    override ? `Staff set this line: ${override.reason}` : '',
  ];
}

function showFinding({ kind, description, met, reason, places }: StructureFinding, files: ShownFiles): Html {
  const verdict = kind === 'required' ? (met ? 'Has' : 'Lacks') : met ? 'Avoids' : 'Has, though banned,';
  const words = `${met ? '✓' : '✗'} ${verdict} ${description}${reason ? ` (${reason})` : ''}`
    .split(/`([^`]+)`/)
    .map((text, index) => (index % 2 === 1 ? html`<code>${text}</code>` : text));
  const lines = [...new Map(places.map(({ file, line }) => [`${file}:${line}`, { file, line }])).values()];
  const links = lines
    .slice(0, MAX_PLACES)
    .map((at, index) => html`, ${index === 0 && 'at '}${files.place(at)}`);
  return html`${words}${links}${lines.length > MAX_PLACES && `, and ${lines.length - MAX_PLACES} more`}`;
}
