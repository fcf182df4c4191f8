import { automaticScore } from '../marks/sheet.ts';
import type { ResultSummary, ScoreChange } from '../model/classroom.ts';
import type { Rubric } from '../model/rubric.ts';
import type { RecordedMark, RunRecord } from './store/record.ts';

type RecordedMarks = Pick<RunRecord, 'lines' | 'marks'>;

const UNLISTED = 'not in the class';

export function recordedMark(rubric: Rubric, summary: ResultSummary, earlier?: RecordedMark): RecordedMark {
  const { student, score, status, scores, late } = summary;
  const past = earlier?.shown ?? [automaticScore(rubric, earlier?.scores ?? [])];
  const shown = [...new Set([...past, automaticScore(rubric, scores)])].filter((one) => one !== null);
  return { id: student.id, name: student.name, mark: score ?? status, penalty: late?.penalty, scores, shown };
}

/** Whose marks differ between two runs, and on which criteria. */
export function changesBetween(before: RecordedMarks, after: RecordedMarks): ScoreChange[] {
  if (before.marks.length === 0) return [];
  const byId = ({ marks }: RecordedMarks): Map<string, RecordedMark> =>
    new Map(marks.map((mark) => [mark.id, mark]));
  const [earlier, later] = [byId(before), byId(after)];
  const lineIds = [...new Set([...after.lines, ...before.lines])];
  return [...new Map([...earlier, ...later]).values()].flatMap(({ id, name }) => {
    const [was, is] = [earlier.get(id), later.get(id)];
    const lines = (was && is ? lineIds : [])
      .map((line) => ({
        id: line,
        from: was?.scores[before.lines.indexOf(line)] ?? null,
        to: is?.scores[after.lines.indexOf(line)] ?? null,
      }))
      .filter(({ from, to }) => from !== to);
    const [from, to] = [was?.penalty ?? 0, is?.penalty ?? 0];
    if (was && is && from !== to) lines.push({ id: 'late penalty', from, to });
    const change = { student: { id, name }, from: was?.mark ?? UNLISTED, to: is?.mark ?? UNLISTED, lines };
    return change.from !== change.to || lines.length > 0 ? [change] : [];
  });
}
