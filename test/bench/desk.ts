import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { readClass, writeClass } from '../../grader/batch/store/graded.ts';
import { appendEntries } from '../../grader/marks/index.ts';
import type { Rubric } from '../../grader/model/rubric.ts';
import { score, startDesk } from '../desk/client.ts';
import { RUBRICON, runBatch } from './classes.ts';
import { median, runNode } from './measure.ts';

const GRADED = 7;
const ROUNDS = 40;

/** Times the desk over loopback, on a class in which half of the students have a mark, an item and a comment. */
export async function measureDesk(rubric: Rubric, home: string, size: number) {
  const out = join(home, 'out');
  await runNode([RUBRICON, 'sample-class', rubric.path, join(home, 'class'), '--students', `${GRADED}`]);
  await runBatch(rubric, join(home, 'class/submissions.zip'), out);
  const ids = copyStudents(out, size);
  await runNode([RUBRICON, 'publish', out]);
  const criterion = (rubric.criteria.find(({ kind }) => kind === 'manual') ?? rubric.criteria[0]).id;
  const item = {
    kind: 'item',
    key: { id: 'names' },
    value: { text: 'Unclear names', points: -1, criterion },
  };
  const marks = ids
    .slice(size >> 1)
    .flatMap((student) => [
      score(student, criterion, 'items'),
      { kind: 'use', key: { student, item: 'names' }, value: {} },
      { kind: 'comment', key: { student, id: 'first' }, value: { text: 'Well organised.' } },
    ]);

  const [times, problems] = [new Map<string, number[]>(), new Set<string>()];
  const time = async (name: string, call) => {
    const start = performance.now();
    const answer = await call();
    times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
    if (answer.error) problems.add(`${name}: ${answer.error}`);
    return answer;
  };
  const first = await startDesk(['desk', out]);
  const { entries } = await time('Marking half the class at once', () =>
    first.save('Robin', item, ...marks),
  ).finally(first.kill);
  const desk = await time('Starting', () => startDesk(['desk', out]));
  try {
    await time('The list, the first time', () => desk.get('class'));
    for (const student of ids.slice(0, Math.min(ROUNDS, size >> 1))) {
      await time('Opening a student', () => desk.get(`students/${student}`));
      await time('Saving a mark', () => desk.save('Robin', score(student, criterion, 1)));
      await time('The list', () => desk.get('class'));
    }
    for (const student of ids.slice(-5)) {
      const note = (id) => ({ kind: 'comment', key: { student, id }, value: { text: id }, replaces: [] });
      appendEntries(out, 'Sam', [note('second')]);
      await time("Saving just after another marker's save", () => desk.save('Robin', note('third')));
      await time('The list after that', () => desk.get('class'));
    }
    const changed = { ...item, value: { ...item.value, points: -2 }, replaces: [entries[0].id] };
    await time('Changing an item that half have', () => desk.save('Robin', changed));
    await time('Failures by cause', () => desk.get('failures'));
  } finally {
    await desk.kill();
  }
  const show = (all: number[]) =>
    median(all).toFixed(0) + (all.length > 1 ? ` (slowest ${Math.max(...all).toFixed(0)})` : '');
  const figures = Object.fromEntries(Array.from(times, ([name, all]) => [`${name}, ms`, show(all)]));
  return { figures, problems: [...problems] };
}

/** Makes a large class of a small one, by copying its stored evidence. */
function copyStudents(out: string, size: number) {
  const graded = readClass(out).value;
  const enrolments = Array.from({ length: size }, (_, number) => {
    const { handIn, work, ...model } = graded.enrolments[number % GRADED];
    const id = `s${String(number).padStart(4, '0')}`;
    const student = { id, name: `Sample ${number}`, aliases: [] };
    for (const folder of ['evidence', 'sources'])
      copyFileSync(join(out, folder, `${work.name}.json`), join(out, folder, `${id}.json`));
    return {
      ...model,
      student,
      folder: id,
      handIn: { ...handIn, students: [student] },
      work: { ...work, name: id },
    };
  });
  writeClass(out, { ...graded, enrolments, handIns: [] });
  return enrolments.map(({ student }) => student.id);
}
