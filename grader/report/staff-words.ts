// What a report says of the things that only a class's run adds. All of it is Markdown.

import type { Remark } from '../model/result.ts';
import { sumPoints } from '../score/points.ts';
import { compareText } from '../support/lists.ts';
import { clip, count } from '../support/words.ts';
import { codeSpan, fence, inlineText } from './escape.ts';
import { criterionName, titleText } from './state.ts';
import type { StudentResult } from './student-view.ts';
import { summariseCriterion } from './summary.ts';

const MAX_QUOTED = 4000;

export function whoseReport({ student, partners = [] }: StudentResult): string[] {
  if (!student) return [];
  const { id, name } = student;
  const team = partners.length > 0 ? `, who worked with ${partners.map(titleText).join(' and ')}` : '';
  return [`Report for ${titleText(name || id)}${team}`];
}

/** Why the score is not the sum of the criteria. */
export function adjustments(view: StudentResult): string[] {
  const { late, setByStaff, criteria, score } = view;
  const isScored = criteria.some((criterion) => criterion.score !== null);
  const total = `Staff set your total${isScored ? ', in place of the sum of the lines below' : ''}.`;
  const sum = sumPoints(criteria.map((criterion) => criterion.score ?? 0));
  const before = sumPoints([score ?? 0, late?.penalty ?? 0]);
  const isAdjusted = view.remarks?.some(({ points, criterion }) => points && !criterion);
  const adjusted = `The lines below add up to ${sum}. The changes under “On your total” make that ${before}.`;
  const blocks = setByStaff?.total ? [total] : isAdjusted ? [adjusted] : [];
  if (!late) return blocks;
  const lateness = `Your work was ${count(late.days, 'day')} late`;
  if (late.excused) return [...blocks, `${lateness}. That was excused, so there is no penalty.`];
  if (late.penalty === 0) return [...blocks, `${lateness}. No points were taken off this score for that.`];
  if (isAdjusted)
    return [adjusted, `${lateness}. A late penalty of ${count(late.penalty, 'point')} leaves ${score}.`];
  return [
    `${lateness}. The lines below add up to ${before}, and a late penalty of ${count(late.penalty, 'point')} leaves ${score}.`,
  ];
}

export function slipDaysSentence({ slipDays }: StudentResult): string[] {
  if (!slipDays) return [];
  const [used, left] = [slipDays.used, slipDays.left].map((days) => count(days, 'slip day'));
  return [`You used ${used} on this assignment, and have ${left} left after it.`];
}

export function faultyTestSentences({ faultyTests = [] }: StudentResult): string[] {
  const sentences = faultyTests.map(({ action, title }) => {
    const test = title === undefined ? 'A hidden test' : `The test ${codeSpan(title)}`;
    return `${test} was faulty, so ${action === 'credit' ? 'everyone has its points' : 'failing it costs nothing'}.`;
  });
  return [...new Set(sentences)];
}

export function commentsSection(view: StudentResult): string[] {
  const { comments = [], remarks = [], criteria } = view;
  const under = (heading: string, own: Remark[]): string[] =>
    own.length > 0 ? [`### ${heading}`, ...own.flatMap(remarkBlocks)] : [];
  const general = remarks.filter((remark) => !criteria.some(({ id }) => id === remark.criterion));
  const blocks = [
    ...comments.flatMap(paragraphsOf),
    ...criteria.flatMap((criterion) =>
      under(
        `${criterionName(criterion)}: ${summariseCriterion(criterion, view).points}`,
        remarks.filter((remark) => remark.criterion === criterion.id),
      ),
    ),
    ...under('On your code', general.filter(({ points, passage }) => passage && !points).sort(byPlace)),
    ...under(
      'On your total',
      general.filter(({ points, passage }) => points || !passage),
    ),
  ];
  return blocks.length > 0 ? ['## Comments from staff', ...blocks] : [];
}

function remarkBlocks({ text, points, passage, isOutdated }: Remark): string[] {
  const [first = '', ...rest] = paragraphsOf(text);
  const amount = points
    ? `**${points < 0 ? '−' : '+'}${count(Math.abs(points), 'point')}${first && ':'}** `
    : '';
  const words = [`${amount}${first}`.trim(), ...rest].filter(Boolean);
  if (!passage) return words;
  const { file, from, to, code } = passage;
  const place = `In ${codeSpan(file)}, ${from === to ? `line ${from}` : `lines ${from}–${to}`}`;
  return [`${place}${isOutdated ? ' of an earlier version' : ''}:`, fence(clip(code, MAX_QUOTED)), ...words];
}

function byPlace({ passage: a }: Remark, { passage: b }: Remark): number {
  return a && b ? compareText(a.file, b.file) || a.from - b.from : 0;
}

function paragraphsOf(text: string): string[] {
  return text
    .split('\n')
    .filter((line) => line.trim())
    .map(inlineText);
}
