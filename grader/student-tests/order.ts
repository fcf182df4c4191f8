import { readableFiles } from '../intake/data.ts';
import { privateMembersOf } from '../languages/javascript/private-members.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Build } from '../model/language.ts';
import type { SourceFiles } from '../model/source.ts';
import type { Implementation, TrialRequest } from '../model/student-tests.ts';
import { AssignmentError } from '../support/errors.ts';
import type { BuiltImplementation, TrialOrder } from './messages.ts';

const DAY = 24 * 60 * 60 * 1000;

/** A whole class is tried on the same implementations. */
const built = new WeakMap<SourceFiles, Promise<Omit<BuiltImplementation, 'id'>>>();

/** Builds the tests and the implementations. `build` is that of the tests. */
export async function prepareOrder(
  assignment: Assignment,
  request: TrialRequest,
): Promise<{ order: TrialOrder; build: Build }> {
  const { language, toolchain, runner = 'vitest' } = assignment;
  const testKeys = new Set(request.tests.map(language.fileKey));
  const isOfTests = (path: string): boolean =>
    testKeys.has(language.fileKey(path)) || language.isTestOrConfiguration(path);
  const modules = [...(request.correct[0]?.files.keys() ?? [])].filter(
    (path) => language.isSource(path) && !isOfTests(path),
  );
  const moduleKeys = new Set(modules.map(language.fileKey));
  const own = new Map([...request.files].filter(([path]) => !moduleKeys.has(language.fileKey(path))));
  // The empty files let the tests' imports resolve.
  const files = new Map([...own, ...modules.map((path) => [path, ''] as const)]);
  const build = await toolchain.build({ files, readable: readableFiles(assignment, own) });
  const epoch = Math.floor(Date.now() / DAY) * DAY + DAY / 2;
  return {
    build,
    order: {
      program: build.program,
      plan: { runner, tests: request.tests, modules, epoch, skipped: [] },
      correct: await Promise.all(request.correct.map(buildOnce)),
      faults: await Promise.all(request.faults.map(buildOnce)),
    },
  };

  async function buildOnce({ id, files: all }: Implementation): Promise<BuiltImplementation> {
    const building =
      built.get(all) ??
      buildImplementation(assignment, id, new Map([...all].filter(([path]) => !isOfTests(path))));
    built.set(all, building);
    building.catch(() => built.delete(all));
    return { id, ...(await building) };
  }
}

async function buildImplementation(
  assignment: Assignment,
  id: string,
  files: SourceFiles,
): Promise<Omit<BuiltImplementation, 'id'>> {
  const { program } = await assignment.toolchain.build({ files, readable: readableFiles(assignment, files) });
  for (const [path, module] of Object.entries(program.modules)) {
    if ('syntaxError' in module)
      throw new AssignmentError(
        `${path} does not compile in "${id}", so any test would fail it. ${module.syntaxError.message}`,
      );
  }
  return { program, privateMembers: privateMembersOf(files) };
}
