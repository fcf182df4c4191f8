// Ties staff's words to the work as it is now: to its code, and to the ways in which it fails.
import { findPassage, type Marks } from '../marks/index.ts';
import type { Remark, Result } from '../model/result.ts';
import type { SourceFiles } from '../model/source.ts';
import { causeId, causesOf } from '../review/failure-causes.ts';
import { once } from '../support/once.ts';
import { clip } from '../support/words.ts';

const MAX_QUOTED = 60;

export function fitToWork(marks: Marks, { status, tests }: Result, readFiles: () => SourceFiles): Marks {
  const files = once(readFiles);
  const flags = [...marks.flags];
  const remarks = marks.remarks?.map((remark): Remark => {
    if (!remark.passage) return remark;
    const passage = findPassage(remark.passage, files());
    if (passage) return { ...remark, passage };
    const { file, from } = remark.passage;
    flags.push(
      `The code at ${file}:${from} has changed since the comment "${clip(remark.text, MAX_QUOTED)}". Check that it still fits.`,
    );
    return { ...remark, isOutdated: true };
  });
  const own = marks.causes && status === 'graded' ? causesOf(tests).map(causeId) : [];
  const byCause = (marks.causes ?? []).filter(({ id }) => own.includes(id)).map(({ text }) => text);
  return { ...marks, remarks, flags, comments: [...new Set([...marks.comments, ...byCause])] };
}
