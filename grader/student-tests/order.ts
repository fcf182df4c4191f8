import { readableFiles } from '../intake/data.ts';
import { privateMembersOf } from '../languages/javascript/private-members.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Build, Toolchain } from '../model/language.ts';
import type { SourceFiles } from '../model/source.ts';
import type { Implementation, TrialRequest } from '../model/student-tests.ts';
import { AssignmentError } from '../support/errors.ts';
import { withImportsOfModules } from './imports.ts';
import type { BuiltImplementation, TrialOrder } from './messages.ts';

const DAY = 24 * 60 * 60 * 1000;
/** The tests' sandbox has its own copy of these. */
const OF_A_RUNNER = /^(?:@?vitest|@?jest|mocha|chai)(?:\/|$)/;

/** A whole class is tried on the same implementations. */
const built = new WeakMap<SourceFiles, Promise<Omit<BuiltImplementation, 'id'>>>();
const toolchains = new WeakMap<Assignment, Promise<Toolchain>>();

/** Builds the tests and the implementations. `build` is that of the tests. */
export async function prepareOrder(
  assignment: Assignment,
  request: TrialRequest,
): Promise<{ order: TrialOrder; build: Build }> {
  const { language, runner = 'vitest' } = assignment;
  const runSkipped = request.runSkipped ?? assignment.runSkipped ?? false;
  const testKeys = new Set(request.tests.map(language.fileKey));
  const isOfTests = (path: string): boolean =>
    testKeys.has(language.fileKey(path)) || language.isTestOrConfiguration(path);
  const reference = new Map(
    [...(request.correct[0]?.files ?? [])].filter(([path]) => language.isSource(path) && !isOfTests(path)),
  );
  const modules = [...reference.keys()];
  const moduleKeys = new Set(modules.map(language.fileKey));
  const own = new Map(
    [...withImportsOfModules(language, request.files, reference)].filter(
      ([path]) => !moduleKeys.has(language.fileKey(path)),
    ),
  );
  // The empty files let the tests' imports resolve.
  const files = new Map([...own, ...modules.map((path) => [path, ''] as const)]);
  const toolchain = toolchains.get(assignment) ?? toolchainForTests(assignment);
  toolchains.set(assignment, toolchain);
  const build = await (await toolchain).build({ files, readable: readableFiles(assignment, own) });
  const epoch = Math.floor(Date.now() / DAY) * DAY + DAY / 2;
  return {
    build,
    order: {
      program: build.program,
      plan: { runner, tests: request.tests, modules, epoch, skipped: [], runSkipped },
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

/** Tests may use whatever installed package the reference's tests do, besides those that the rubric allows. */
async function toolchainForTests(assignment: Assignment): Promise<Toolchain> {
  const { language, toolchain, referenceTests, packages, starterFiles } = assignment;
  const { program } = await toolchain.build({ files: referenceTests, readable: new Map() });
  const more = (program.idle ?? []).filter((name) => !OF_A_RUNNER.test(name));
  return more.length === 0
    ? toolchain
    : language.openToolchain(
        { ...assignment, packages: [...packages, ...more] },
        starterFiles,
        assignment.referenceFiles,
      );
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
