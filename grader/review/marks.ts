// The summary's sections on marks.

import { languageOf } from '../languages/index.ts';
import type { ResultSummary, ScoreChange } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import { lineTitle } from '../report/summary.ts';
import { sumPoints } from '../score/points.ts';
import { compareText, groupBy } from '../support/lists.ts';
import { count, firstFew } from '../support/words.ts';
import type { CauseCount } from './tally.ts';
import { nameText, rate, STATUSES, section, sentence, studentLink, table } from './words.ts';

const MAX_CHANGED_CRITERIA = 8;

/** The students whose marks make the averages and the chart. */
export function counted(summaries: ResultSummary[]): ResultSummary[] {
  return summaries.filter(({ score, excused }) => score !== null && !excused);
}

export function overview(summaries: ResultSummary[]): string[] {
  const statuses = Object.entries(STATUSES);
  const due = summaries.filter(({ excused }) => !excused);
  const counts = [
    summaries.length,
    ...statuses.map(([key]) => due.filter(({ status }) => status === key).length),
    summaries.length - due.length,
  ];
  const headings = ['All students', ...statuses.map(([, label]) => label), 'Excused'];
  const rows = headings.flatMap((heading, index) =>
    index < 2 || counts[index] ? [[heading, String(counts[index])]] : [],
  );
  const marked = counted(summaries);
  return [table(['Status', 'Count:'], rows), averages(marked), ...byLanguage(marked), ...pending(marked)];
}

function byLanguage(marked: ResultSummary[]): string[] {
  if (!isMixed(marked)) return [];
  const rows = Array.from(groupBy(marked, languageTitle), ([title, own]) => [
    title,
    String(own.length),
    String(mean(own.map(({ score }) => score ?? 0))),
  ]);
  return [table(['Language', 'Marks:', 'Mean:'], rows.sort())];
}

/** Empty for work that was not read far enough to tell. */
function languageTitle({ language, status }: ResultSummary): string {
  return language || status === 'graded' ? languageOf({ languageName: language }).title : '';
}

function isMixed(summaries: ResultSummary[]): boolean {
  return new Set(summaries.map(languageTitle).filter(Boolean)).size > 1;
}

function averages(marked: ResultSummary[]): string {
  const scores = marked.map(({ score }) => score ?? 0).sort((a, b) => a - b);
  if (scores.length === 0) return 'Nobody has a mark yet.';
  const median = mean(scores.slice(Math.floor((scores.length - 1) / 2), Math.floor(scores.length / 2) + 1));
  return `**Mean ${mean(scores)}, median ${median}**, out of ${marked[0]?.maxScore}. The lowest of the ${count(scores.length, 'mark')} is ${scores[0]} and the highest is ${scores.at(-1)}.`;
}

function pending(marked: ResultSummary[]): string[] {
  const waiting = marked.map(({ pendingPoints }) => pendingPoints).filter((points) => points > 0);
  if (waiting.length === 0) return [];
  return [
    `**Pending: ${count(sumPoints(waiting), 'point')}** for ${count(waiting.length, 'student')}, to be marked by a person. Until then, the figures here leave those points out.`,
  ];
}

function mean(scores: number[]): number {
  return Math.round((sumPoints(scores) * 100) / scores.length) / 100;
}

export function changesSection(changes: ScoreChange[], summaries: ResultSummary[]): string[] {
  if (changes.length === 0) return [];
  const byId = new Map(summaries.map((summary) => [summary.student.id, summary]));
  const rows = changes
    .toSorted((a, b) => compareText(a.student.id, b.student.id))
    .map(({ student, from, to, lines }) => {
      const summary = byId.get(student.id);
      const changes = lines.map(
        (criterion) => `${nameText(criterion.id)} ${criterion.from ?? '–'} → ${criterion.to ?? '–'}`,
      );
      return [
        summary ? studentLink(summary) : nameText(student.name),
        nameText(String(from)),
        nameText(String(to)),
        firstFew(changes, MAX_CHANGED_CRITERIA).join('; ') || 'The total only',
      ];
    });
  return section('## Marks that moved', [
    `${count(changes.length, 'mark')} changed since the last finished run.`,
    table(['Student', 'Was:', 'Now:', 'Lines'], rows),
  ]);
}

export function criteriaSection({ criteria }: Rubric, summaries: ResultSummary[]): string[] {
  const marked = counted(summaries);
  if (marked.length === 0) return [];
  const rows = criteria.map((criterion, index) => {
    const scores = marked.flatMap(({ scores }) => scores[index] ?? []);
    const full = scores.filter((score) => score >= criterion.points).length;
    const unmarked = marked.length - scores.length;
    return [
      sentence(
        lineTitle({
          ...criterion,
          score: null,
          maxScore: criterion.points,
          extraCredit: criterion.extraCredit || undefined,
        }),
      ) + (unmarked > 0 ? ` (${unmarked} not marked)` : ''),
      // Everyone has all the points of a criterion that is worth none.
      criterion.points > 0 ? rate(full, scores.length) : '–',
      `${scores.length > 0 ? mean(scores) : '–'} / ${criterion.points}`,
    ];
  });
  return section('## Criteria', [table(['Line', 'Full marks:', 'Mean:'], rows)]);
}

export function studentsSection(summaries: ResultSummary[], shared: CauseCount[]): string[] {
  if (summaries.length === 0) return [];
  const numbered = shared.map(({ folders }, index) => ({ folders, number: index + 1 }));
  const causes = groupBy(numbered, ({ folders }) => folders);
  const showsLanguage = isMixed(summaries);
  const rows = summaries.map((summary) => [
    studentLink(summary),
    nameText(summary.student.id),
    ...(showsLanguage ? [languageTitle(summary)] : []),
    summary.score === null ? '–' : `${summary.score} / ${summary.maxScore}`,
    stateOf(summary),
    (causes.get(summary.folder) ?? []).map(({ number }) => number).join(', '),
  ]);
  return section('## Students', [
    table(['Student', 'ID', ...(showsLanguage ? ['Language'] : []), 'Mark:', 'Status', 'Causes'], rows),
  ]);
}

function stateOf({ status, excused, pendingPoints, late, override, flags }: ResultSummary): string {
  return [
    excused ? 'Excused' : STATUSES[status],
    status === 'graded' && pendingPoints > 0 && `${count(pendingPoints, 'point')} pending`,
    late && `${count(late.days, 'day')} late${late.excused ? ' (excused)' : ''}`,
    override && 'overridden',
    flags.length > 0 && 'flagged',
  ]
    .filter(Boolean)
    .join(', ');
}
