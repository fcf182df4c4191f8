import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { assignmentOf } from '../assignment/assignment.ts';
import { RUBRIC_FILE_NAME } from '../assignment/rubric/file.ts';
import { arrangeSubmission, needsAttention } from '../intake/arrange.ts';
import { listEntries } from '../intake/list.ts';
import type { Assignment } from '../model/assignment.ts';
import { BAKED_FILE, type BakedAssignment, KEPT_ENDING, KIT_FOLDER, PRISTINE_FOLDER } from '../model/kit.ts';
import { movedSettings } from '../model/settings.ts';
import type { Submission } from '../model/source.ts';
import { KINDS } from '../score/kinds.ts';
import { messageOf, UsageError } from '../support/errors.ts';
import { atExit } from '../support/exit.ts';
import { PACKAGE_ROOT } from '../support/paths.ts';

export interface Kit {
  /** The student's project. */
  root: string;
  baked: BakedAssignment;
  /** It has only the criteria that the kit can run. Suites have the names that the student knows them by. */
  assignment: Assignment;
}

/** The kit that this code was bundled into. */
export function openKit(): Kit {
  const baked = readBaked();
  const { plan, criteria, suites, translation, ...fields } = baked;
  const starter = join(unpackKeptFiles(), PRISTINE_FOLDER);
  const inCopy = (path: string): string => join(starter, path);
  const assignment = assignmentOf({
    ...fields,
    ...movedSettings(baked, inCopy),
    // No such file exists. Suites are named from its folder, and so have the names that the student knows.
    path: join(starter, RUBRIC_FILE_NAME),
    // A kit has no solution, and runs none. The starter supplies the provided files in its place.
    reference: starter,
    starter,
    suites: suites.map(inCopy),
    translation: translation && {
      ...translation,
      modules: Object.fromEntries(
        Object.entries(translation.modules).map(([from, to]) => [inCopy(from), to]),
      ),
    },
    criteria: criteria
      .filter(({ id, kind }) => !KINDS[kind].hasTests || plan.some(({ tags }) => tags.includes(id)))
      .map(({ config, ...criterion }) => ({ ...criterion, config: config && inCopy(config) })),
  });
  return { root: dirname(PACKAGE_ROOT), baked, assignment };
}

/** Gives the kept files their own names again, in a temporary folder from which the project's packages are found. */
function unpackKeptFiles(): string {
  const folder = mkdtempSync(join(realpathSync.native(tmpdir()), 'rubricon-kit-'));
  atExit(() => rmSync(folder, { recursive: true, force: true }));
  const kept = globSync(`**/*${KEPT_ENDING}`, { cwd: PACKAGE_ROOT, dot: true, ignore: ['node_modules/**'] });
  for (const name of kept) cpSync(join(PACKAGE_ROOT, name), join(folder, name.slice(0, -KEPT_ENDING.length)));
  const packages = createRequire(join(dirname(PACKAGE_ROOT), 'package.json'))
    .resolve.paths('any')
    ?.find(existsSync);
  // On Windows a junction, unlike a link, needs no special rights.
  if (packages) symlinkSync(packages, join(folder, 'node_modules'), 'junction');
  return folder;
}

function readBaked(): BakedAssignment {
  try {
    return JSON.parse(readFileSync(join(PACKAGE_ROOT, BAKED_FILE), 'utf8')) as BakedAssignment;
  } catch (error) {
    throw new UsageError(
      `The ${KIT_FOLDER} folder is damaged (${messageOf(error)}). Copy it again from the project that your teacher gave you.`,
    );
  }
}

/** An earlier zip would count as a second copy of the work, and a report as a file of the student's. */
const OWN_OUTPUT = /\.zip$|^out\/(?:report\.(?:md|html)|results?\.json|junit\.xml)$/i;

/** The student's files, read as the instructor's run will read them. */
export async function readStudentWork(kit: Kit): Promise<Submission> {
  const intake = await listEntries(kit.root).then(
    (entries) =>
      arrangeSubmission(
        kit.assignment,
        entries.filter(({ path }) => !OWN_OUTPUT.test(path)),
      ),
    needsAttention,
  );
  if (intake.status !== 'ready') throw new UsageError(`Your work cannot be read. ${intake.reason}`);
  return intake.submission;
}
