import { applyNamedMutant } from '../assignment/mutant-names.ts';
import { applyEdits, readVariantFolder, sampleNamed } from '../assignment/variants.ts';
import { readSubmission } from '../intake/arrange.ts';
import { quoteAll } from '../intake/entry.ts';
import { withoutOwnTests } from '../intake/own-tests.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Criterion, Variant } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import type { Implementation, TrialRequest } from '../model/student-tests.ts';
import { AssignmentError, UsageError } from '../support/errors.ts';

export type Implementations = Pick<TrialRequest, 'correct' | 'faults'>;

/** Makes all that a criterion tries tests on. Rejects with an `AssignmentError` if one of them cannot serve. */
export async function implementationsOf(
  assignment: Assignment,
  criterion: Criterion,
): Promise<Implementations> {
  const { referenceFiles } = assignment;
  const make = async (variant: Variant, isFault: boolean): Promise<Implementation> => {
    const name = `In "${criterion.id}", ${variant.id}`;
    const files = await filesOf(assignment, variant).catch((error: unknown) => {
      const isAuthors = error instanceof AssignmentError || error instanceof UsageError;
      throw isAuthors ? new AssignmentError(`${name} ${error.message}`) : error;
    });
    if (isFault && [...referenceFiles].every(([path, text]) => files.get(path) === text))
      throw new AssignmentError(
        `${name} is the same as the reference, so no test can catch it. Put a fault in it.`,
      );
    const { program } = await assignment.toolchain.build({ files, readable: new Map() });
    for (const [path, module] of Object.entries(program.modules)) {
      if ('syntaxError' in module && files.get(path) !== referenceFiles.get(path))
        throw new AssignmentError(
          `${name} does not compile. Mend its ${path}: ${module.syntaxError.message}`,
        );
    }
    return { id: variant.id, files };
  };
  const correct = [{ id: 'the reference', files: referenceFiles }];
  const faults: Implementation[] = [];
  for (const variant of criterion.correct ?? []) correct.push(await make(variant, false));
  for (const variant of criterion.faults ?? []) faults.push(await make(variant, true));
  return { correct, faults };
}

async function filesOf(assignment: Assignment, { folder, sample, mutant }: Variant): Promise<SourceFiles> {
  if (folder) return laidOver(assignment, readVariantFolder(folder));
  if (mutant) {
    const applied = applyNamedMutant(assignment.referenceFiles, mutant);
    if ('stale' in applied)
      throw new AssignmentError(`does not fit: ${applied.stale}. Pick it again, or take it out.`);
    return applied.files;
  }
  const { edits = [], folder: written } = sampleNamed(assignment, sample ?? '');
  if (!written) return withoutOwnTests(assignment.layout, applyEdits(assignment.layout.reference, edits));
  const intake = await readSubmission(assignment, written);
  if (intake.status !== 'ready') throw new AssignmentError(`cannot be read. ${intake.reason}`);
  return withoutOwnTests(assignment.layout, intake.submission.files);
}

function laidOver({ language, layout, referenceFiles }: Assignment, files: SourceFiles): SourceFiles {
  const own = [...files].filter(([path]) => !layout.isOwnTest(path));
  const keys = new Set(own.map(([path]) => language.fileKey(path)));
  const kept = [...referenceFiles].filter(([path]) => !keys.has(language.fileKey(path)));
  if (kept.length === referenceFiles.size) {
    throw new AssignmentError(
      `replaces no file of the reference. Give its files the paths that they have there: ${quoteAll([...referenceFiles.keys()])}.`,
    );
  }
  return new Map([...kept, ...own]);
}
