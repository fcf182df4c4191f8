import type { Toolchain } from '../../model/language.ts';
import type { Rubric, Translation } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { AssignmentError } from '../../support/errors.ts';
import { buildProgram } from './build.ts';
import { soundFiles } from './compile.ts';
import { interfaceFor, type Signatures } from './interface.ts';
import { structureChecker } from './structure/index.ts';
import { outlineSource } from './suspects/outline.ts';
import { askTool } from './tools.ts';

/** The kinds of criterion that need a tool of JavaScript's. */
const NOT_FOR_PYTHON = new Set(['typecheck', 'lint', 'student-tests']);

export function openToolchain(rubric: Rubric, starter: SourceFiles, reference: SourceFiles): Toolchain {
  const translation = rubric.translation as Translation;
  const structure = structureChecker(rubric, starter, reference);
  // Only a finished reading is kept, so that one fault does not fail the rest of the class.
  let hints: Record<'starter' | 'reference', Signatures> | undefined;
  return {
    async prove(files) {
      refuseOtherKinds(rubric);
      await structure.prove(files);
    },
    checkTypes: async () => [],
    async inspect(files) {
      refuseOtherKinds(rubric);
      return structure.inspect(files);
    },
    outline: (files) => outlineSource(files, rubric.provided),
    async build(sources) {
      hints ??= { starter: await signaturesIn(starter), reference: await signaturesIn(reference) };
      return buildProgram(sources, interfaceFor(sources.files, translation, hints));
    },
  };
}

function refuseOtherKinds({ criteria }: Rubric): void {
  const other = criteria.find(({ kind }) => NOT_FOR_PYTHON.has(kind));
  if (!other) return;
  throw new AssignmentError(
    `The criterion "${other.id}" is of the kind "${other.kind}", which cannot judge Python. Make it a "manual" or a "structure" criterion, or give Python a rubric of its own without it.`,
  );
}

async function signaturesIn(files: SourceFiles): Promise<Signatures> {
  const signatures = await askTool<Signatures>('signatures', { files: (await soundFiles(files)).sound });
  if (!signatures)
    throw new AssignmentError("The assignment's Python files are too large to read. Split them up.");
  return signatures;
}
