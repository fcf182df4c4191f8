// term.html: the whole grid, for staff.
import { html } from 'hono/html';
import { htmlList, reviewPage } from '../review/html.ts';
import type { Html } from '../support/html.ts';
import { count, nameAndId } from '../support/words.ts';
import type { CourseOutcome } from './course.ts';
import type { GradedAssignment, TermRow } from './grid.ts';
import type { Course } from './model.ts';
import type { Mark } from './totals.ts';

export function renderTermPage({ title }: Course, { graded, rows, notices }: CourseOutcome): string {
  const enrolled = rows.filter(({ isEnrolled }) => isEnrolled);
  const others = rows.filter(({ isEnrolled }) => !isEnrolled);
  const { length } = graded.filter(({ outcome }) => outcome);
  return reviewPage(
    title,
    html`<h1>${title}</h1>
<p>${count(enrolled.length, 'student')}, with submissions for ${length} of ${count(graded.length, 'assignment')}.</p>
${notices.length > 0 && html`<h2>Check these</h2>${htmlList(notices)}`}
<h2>Stopped handing in</h2>
${htmlList(stoppedLines(rows)) ?? html`<p>Nobody has missed the last two assignments.</p>`}
<h2>Marks</h2>
<p class="soft">In a total, missing work counts as 0. Work that is pending, excused, dropped or not due (–) is left out.</p>
${table(graded, enrolled)}
${others.length > 0 && html`<h2>Not on the roster</h2>${table(graded, others)}`}
`,
  );
}

export function stoppedLines(rows: TermRow[]): string[] {
  return rows.flatMap(({ student, missed }) =>
    missed ? `${nameAndId(student.name, student.id)} has missed the last ${missed} assignments.` : [],
  );
}

function table(graded: GradedAssignment[], rows: TermRow[]): Html {
  const headings = graded.map(({ assignment: { id }, outcome }) => {
    const about = outcome ? `out of ${outcome.summaries[0]?.maxScore}` : 'not due';
    return html`<th scope="col" class="number">${outcome ? html`<a href="./${id}/summary.html">${id}</a>` : id}<br><small class="soft">${about}</small></th>`;
  });
  const lines = rows.map(
    ({ student, section, marks, dropped, percent, slipDaysLeft }) =>
      html`<tr><td>${student.name}<br><small class="soft">${student.id}${section && `, ${section}`}</small></td>${marks.map((mark) => cell(mark, dropped.includes(mark)))}<td class="number"><b>${percent === undefined ? '–' : `${percent}%`}</b></td><td class="number">${slipDaysLeft}</td></tr>\n`,
  );
  return html`<table>
<thead><tr><th scope="col">Student</th>${headings}<th scope="col" class="number">Total</th><th scope="col" class="number">Slip days<br>left</th></tr></thead>
<tbody>${lines}</tbody></table>`;
}

function cell({ assignment, standing, summary }: Mark, isDropped: boolean): Html {
  if (!summary || standing === 'not due') return html`<td class="number soft">–</td>`;
  const { score, folder, late, slipDays } = summary;
  const shown = {
    marked: score,
    missing: html`<span class="short">missing</span>`,
    waiting: html`<span class="label">${score === null ? 'no mark yet' : `${score}, pending`}</span>`,
    excused: 'excused',
  }[standing];
  const notes = [
    slipDays?.used && count(slipDays.used, 'slip day'),
    late?.penalty && `−${late.penalty} late`,
    isDropped && 'dropped',
  ].filter(Boolean);
  return html`<td class="number"><a href="./${assignment.id}/staff/${encodeURIComponent(folder)}.html">${shown}</a>${notes.map((note) => html`<br><small class="soft">${note}</small>`)}</td>`;
}
