import type { Edit, Sample } from '../assignment/rubric/samples.ts';
import { applyEdits } from '../assignment/variants.ts';
import type { Grader } from '../grade/grader.ts';
import { readSubmission } from '../intake/arrange.ts';
import type { Assignment } from '../model/assignment.ts';
import type { SourceFiles } from '../model/source.ts';
import { KINDS, ownTestCriteria } from '../score/kinds.ts';
import { AssignmentError, UsageError } from '../support/errors.ts';
import { type Check, criteriaLost, type SampleOutcome, whyLost } from './checks.ts';

const MOST_EDITED_LINES = 60;
/** A folder that has this share of the reference's lines is a copy, and would fall behind it. */
const COPY_SHARE = 0.85;

/** With `isStrict`, a criterion that no edit loses is a problem and not a warning. */
export async function checkSamples(
  assignment: Assignment,
  grader: Grader,
  declared: Sample[],
  isStrict: boolean,
): Promise<{ checks: Check[]; samples: SampleOutcome[] }> {
  const tried = await Promise.all(declared.map((sample) => trySample(assignment, grader, sample)));
  const witnesses = declared.filter(({ edits }) => edits || !isStrict);
  // The tests are the same in every language, so the samples of the first language prove them.
  const uncovered = assignment.criteria
    .filter(({ kind }) => !(assignment.translation?.camelCase && KINDS[kind].hasTests))
    .filter(({ id, kind }) => KINDS[kind].isAutomatic && !witnesses.some(({ loses }) => loses.includes(id)))
    .map(({ id }) => `No sample loses "${id}". Add one whose edits make a slip that it should catch.`);
  const coverage = isStrict ? { problems: uncovered } : { problems: [], warnings: uncovered };
  return {
    checks: [
      {
        claim: `Each of ${declared.length} samples loses exactly what it declares`,
        problems: tried.flatMap(({ problems }) => problems),
      },
      {
        claim: `Every ${assignment.translation?.camelCase ? 'criterion that judges the source' : 'automatic criterion'} has a wrong sample`,
        ...coverage,
      },
    ],
    samples: tried.map(({ outcome }) => outcome),
  };
}

async function trySample(
  assignment: Assignment,
  grader: Grader,
  sample: Sample,
): Promise<{ outcome: SampleOutcome; problems: string[] }> {
  const outcome: SampleOutcome = { name: sample.name, declared: sample.loses, lost: [] };
  const told = (problems: string[]) => ({
    outcome,
    problems: problems.map((text) => `Sample "${sample.name}" ${text}`),
  });
  let files: SourceFiles;
  try {
    files = await sampleFiles(assignment, sample);
  } catch (error) {
    if (error instanceof AssignmentError || error instanceof UsageError) return told([error.message]);
    throw error;
  }
  const result = await grader.grade({ files, notes: [] });
  if (result.reason) return told([`got no mark: ${result.reason}`]);
  const broken = result.tests.find((test) => test.outcome === 'build-error');
  if (broken && sample.edits)
    return told([`does not compile, so it proves nothing. Mend its edits: ${broken.failure?.message}`]);
  outcome.lost = criteriaLost(result);
  return told([
    ...outcome.lost
      .filter((id) => !sample.loses.includes(id))
      .map(
        (id) => `also loses "${id}", at ${whyLost(result, id)}. Narrow that test, or add the id to "loses".`,
      ),
    ...sample.loses
      .filter((id) => !outcome.lost.includes(id))
      .map((id) => `should lose "${id}" but keeps it. Add a test that catches its slip.`),
  ]);
}

export async function sampleFiles(
  assignment: Assignment,
  { edits = [], folder, loses }: Sample,
): Promise<SourceFiles> {
  if (folder === undefined) return editReference(assignment, edits);
  const intake = await readSubmission(assignment, folder);
  if (intake.status !== 'ready') throw new AssignmentError(`cannot be read. ${intake.reason}`);
  if (loses.length > 0 && isCopy(assignment, intake.submission.files)) {
    throw new AssignmentError('is a copy of the reference. Write its changes as "edits" instead.');
  }
  const { files } = intake.submission;
  // A sample that is about the code need not bring tests of its own.
  const isAboutTests =
    [...files.keys()].some(assignment.layout.isOwnTest) ||
    ownTestCriteria(assignment).some(({ id }) => loses.includes(id));
  return isAboutTests ? files : new Map([...assignment.referenceTests, ...files]);
}

function editReference({ layout, provided }: Assignment, edits: Edit[]): SourceFiles {
  if (edits.reduce((total, { replace }) => total + replace.split('\n').length, 0) > MOST_EDITED_LINES) {
    throw new AssignmentError(`writes more than ${MOST_EDITED_LINES} lines. Keep it to one slip.`);
  }
  const own = new Map([...layout.reference].filter(([path]) => !provided.includes(path)));
  return new Map([...layout.reference, ...applyEdits(own, edits)]);
}

function isCopy(assignment: Assignment, files: SourceFiles): boolean {
  const ownLines = (source: SourceFiles): string[] =>
    [...source]
      .filter(([path]) => !assignment.provided.includes(path))
      .flatMap(([, text]) => text.split('\n').map((line) => line.trim()))
      .filter((line) => /\w/.test(line));
  const reference = ownLines(assignment.layout.reference);
  const theirs = new Set(ownLines(files));
  return reference.filter((line) => theirs.has(line)).length >= reference.length * COPY_SHARE;
}
