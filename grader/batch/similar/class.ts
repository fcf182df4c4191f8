// The comparison as a step of `batch`. It only reads what grading stored, and nothing that goes wrong in it stops a run.

import { basename } from 'node:path';
import type { Assignment } from '../../model/assignment.ts';
import { languagesOf } from '../../model/rubric.ts';
import type { SimilarWork } from '../../model/similar-work.ts';
import { digestOf } from '../../similarity/dismissals.ts';
import type { Gathered } from '../../similarity/download.ts';
import { readComparison, removeComparison, type StoredComparison } from '../../similarity/store.ts';
import { publishComparison, updateComparison } from '../../similarity/update.ts';
import type { NamedWork } from '../../similarity/works.ts';
import { messageOf } from '../../support/errors.ts';
import { displayPath } from '../../support/paths.ts';
import { nameAndId } from '../../support/words.ts';
import type { Inputs } from '../settings.ts';
import type { ClassMember } from '../store/graded.ts';
import { hashGrader, hashOf } from '../store/hashes.ts';

interface ToCompare {
  out: string;
  inputs: Inputs;
  enrolments: ClassMember[];
  /** Without it, as in `publish`, the last comparison is only listed again. */
  assignment?: Assignment;
  /** The name of the stored work that counts. */
  workOf(member: ClassMember): string;
}

export async function findSimilarWork(
  from: ToCompare,
): Promise<{ similar?: SimilarWork; notices: string[] }> {
  const { out, inputs, assignment } = from;
  const notices: string[] = [];
  try {
    if (inputs.similarity === 'off') removeComparison(out);
    else {
      const comparison = assignment ? await compareClass(from, assignment, notices) : readComparison(out);
      if (comparison) return { similar: publishComparison(out, comparison), notices };
    }
  } catch (error) {
    notices.push(`Similar work could not be listed, which changes no mark. ${messageOf(error)}`);
  }
  return { notices };
}

/** `notices` gains a word on each further source that could not be read. */
async function compareClass(
  { out, inputs, enrolments, workOf }: ToCompare,
  assignment: Assignment,
  notices: string[],
): Promise<StoredComparison> {
  const { title } = assignment;
  const languages = languagesOf(assignment);
  const references = languages.map(({ referenceFiles, provided, language }, at): NamedWork => {
    const name = at === 0 ? 'reference' : `${language.title} reference`;
    const files = new Map([...referenceFiles].filter(([path]) => !provided.includes(path)));
    return { id: name, name, authors: [], files, isOutside: true };
  });
  const given = new Map(
    languages.flatMap(({ starterFiles, starterTests, referenceFiles, provided }) => [
      ...starterFiles,
      ...starterTests,
      ...[...referenceFiles].filter(([path]) => provided.includes(path)),
    ]),
  );
  const usualNames = new Set(
    languages.flatMap(({ referenceFiles }) => [...referenceFiles.keys()].map((path) => basename(path))),
  );
  const sources: Gathered[] = [];
  for (const path of inputs.outside) {
    const { readOutside } = await import('./outside.ts');
    try {
      sources.push(await readOutside(displayPath(path), usualNames, inputs.paths));
    } catch (error) {
      notices.push(`The class was compared without one source. ${messageOf(error)}`);
    }
  }
  const outside: NamedWork[] = [...references, ...sources.flatMap(({ works }) => works)];
  const onSources = sources.flatMap((source) => source.notices);
  // The name of a stored work has a hash of its files in it.
  const members = enrolments.map((member) => [
    member.student,
    member.partners,
    member.handIn && workOf(member),
  ]);
  const others = outside.map((work) => ({ ...work, files: digestOf(work.files) }));
  return updateComparison(out, {
    title,
    key: hashOf([hashGrader(), title, members, others, onSources, [...given]]),
    async load() {
      const [{ readStoredWorks }, { joinWorks }] = await Promise.all([
        import('./stored-works.ts'),
        import('./outside.ts'),
      ]);
      const all = readStoredWorks(out, { enrolments, rubric: assignment }, workOf);
      const unread = all
        .filter(({ files }) => files.size === 0)
        .map(({ name, id }) => `${nameAndId(name, id)} was not compared. No source file could be read.`);
      const own = all.filter(({ files }) => files.size > 0);
      return { works: joinWorks(own, outside), given, notices: [...unread, ...onSources] };
    },
  });
}
