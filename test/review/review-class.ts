import { renderSummary } from '../../grader/review/summary.ts';
import { digestTests, startTally } from '../../grader/review/tally.ts';
import { grade, rubricOf } from '../score/grade.ts';

export const CRITERIA = [{ id: 'years' }, { id: 'days' }];
export const rubric = rubricOf(CRITERIA);

/** Six tests, which pass unless `changes` has something else at their index. */
export function work(changes = {}, criteria = CRITERIA) {
  const tests = [0, 1, 2, 3, 4, 5].map((index) => ({
    tags: [index < 3 ? 'years' : 'days'],
    outcome: 'passed',
    ...changes[index],
  }));
  return grade(criteria, tests);
}

/** Enrolments are `{ result, name, folder, team }`, and are tallied in the order that `reorder` gives. */
export function summarise(enrolments, { reorder = (all) => all, ...input } = {}) {
  const tally = startTally();
  const rows = enrolments.map(({ result, name, id, folder, team = {} }, index) => {
    const student = { id: id ?? `s${index}`, name: name ?? `Student ${index}`, aliases: [] };
    const scores = result.criteria.map(({ score }) => score);
    return { result, team, summary: { ...result, student, folder: folder ?? `s${index}`, scores } };
  });
  for (const { summary, result, team } of reorder(rows)) {
    const digest = digestTests(result);
    if (digest) tally.add(summary.folder, digest, result.tests, team);
  }
  const summaries = rows.map(({ summary }) => summary);
  return renderSummary({ rubric, kind: 'folder', summaries, tally, changes: [], notices: [], ...input });
}
