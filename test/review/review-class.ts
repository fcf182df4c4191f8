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

/** Seats are `{ result, name, folder, team }`, and are tallied in the order that `reorder` gives. */
export function summarise(seats, { reorder = (all) => all, ...input } = {}) {
  const tally = startTally();
  const rows = seats.map(({ result, name, id, folder, team = {} }, index) => {
    const student = { id: id ?? `s${index}`, name: name ?? `Student ${index}`, aliases: [] };
    const scores = result.criteria.map(({ score }) => score);
    return { result, team, standing: { ...result, student, folder: folder ?? `s${index}`, scores } };
  });
  for (const { standing, result, team } of reorder(rows)) {
    const digest = digestTests(result);
    if (digest) tally.add(standing.folder, digest, result.tests, team);
  }
  const standings = rows.map(({ standing }) => standing);
  return renderSummary({ rubric, kind: 'folder', standings, tally, moves: [], notices: [], ...input });
}
