// What a report says of the things that only a class's run adds. All of it is Markdown.
import { sumPoints } from '../score/points.ts';
import { count } from '../support/words.ts';
import { inlineText } from './escape.ts';
import { titleText } from './state.ts';
import type { StudentResult } from './student-view.ts';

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
  const blocks = setByStaff?.total ? [total] : [];
  if (!late) return blocks;
  const lateness = `Your work was ${count(late.days, 'day')} late`;
  if (late.excused) return [...blocks, `${lateness}. That was excused, so there is no penalty.`];
  if (late.penalty === 0) return [...blocks, `${lateness}. No points were taken off this score for that.`];
  const before = sumPoints([score ?? 0, late.penalty]);
  return [
    `${lateness}. The lines below add up to ${before}, and a late penalty of ${count(late.penalty, 'point')} leaves ${score}.`,
  ];
}

export function commentsSection({ comments = [] }: StudentResult): string[] {
  const paragraphs = comments.flatMap((comment) => comment.split('\n')).filter((line) => line.trim());
  return paragraphs.length > 0 ? ['## Comments from staff', ...paragraphs.map(inlineText)] : [];
}
