// One student's work, and what has been said about it.
import { assignmentOf } from '../assignment/assignment.ts';
import type { Marking } from '../batch/marking.ts';
import type { ClassMember } from '../batch/store/graded.ts';
import { findPassage, standing } from '../marks/index.ts';
import { inLanguage, type Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { AssignmentError } from '../support/errors.ts';
import { compareText } from '../support/lists.ts';
import { renderAnswer } from './answers.ts';
import type { FileView, StudentView } from './api.ts';

export function showWork(
  marking: Marking,
  member: ClassMember,
  starterOf: (rubric: Rubric) => SourceFiles,
): Omit<StudentView, 'row'> {
  const result = marking.resultOf(member);
  const rubric = inLanguage(marking.rubric, result.language);
  const starter = starterOf(rubric);
  const files = marking.filesOf(member);
  const history = marking.historyOf(member);
  const views = Array.from(
    files,
    ([path, text]): FileView => ({
      path,
      text,
      starter: starter.get(path),
      isProvided: rubric.provided.includes(path),
      html: renderAnswer(path, text),
    }),
  );
  const passages = history.flatMap(({ id, kind, value }) =>
    (kind === 'comment' || kind === 'use') && value?.passage ? [[id, findPassage(value.passage, files)]] : [],
  );
  return {
    result,
    files: views.sort((a, b) => Number(a.isProvided) - Number(b.isProvided) || compareText(a.path, b.path)),
    history,
    heads: standing(history).map(({ id }) => id),
    passages: Object.fromEntries(passages),
  };
}

/** Reads each language's starter once. */
export function starterReader(): (rubric: Rubric) => SourceFiles {
  const starters = new Map<Rubric, SourceFiles>();
  return (rubric) => {
    const files = starters.get(rubric) ?? readStarter(rubric);
    starters.set(rubric, files);
    return files;
  };
}

/** Empty where a marker has the output folder without the assignment. */
function readStarter(rubric: Rubric): SourceFiles {
  try {
    return assignmentOf({ ...rubric, otherLanguages: undefined }).starterFiles;
  } catch (error) {
    if (error instanceof AssignmentError) return new Map();
    throw error;
  }
}
