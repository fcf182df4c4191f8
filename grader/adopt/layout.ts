// Lays a project out as an assignment: its files, and all of the rubric but the criteria.
import { posix } from 'node:path';
import { RUBRIC_VERSION, type RubricFile } from '../assignment/rubric/file.ts';
import { isSame } from '../languages/javascript/adopt/ownership.ts';
import type { Project, ProjectFiles, Survey, SurveyedSuite } from '../model/adoption.ts';
import { DEFAULT_LIMITS } from '../model/limits.ts';

const [REFERENCE, STARTER, STAND_INS] = ['reference', 'starter', 'stand-ins'];

export interface PlacedSuite extends SurveyedSuite {
  /** Its path from the rubric. */
  name: string;
  /** What the starter has of it, if that is not the same suite. */
  inStarter?: 'nothing' | 'another version';
}

export interface Layout {
  files: Map<string, Buffer | string>;
  suites: PlacedSuite[];
  fields: Omit<RubricFile, 'criteria' | 'suites'>;
}

/** `answered` are the files whose model answers take their place. The project is then the starter, if there is no other. */
export function layOut(project: Project, survey: Survey, answered: string[]): Layout {
  const withoutAnswers = (files: ProjectFiles): Map<string, Buffer> =>
    new Map([...files].filter(([path]) => !survey.staffOnly.has(path)));
  const reference = withoutAnswers(project.files);
  for (const path of answered)
    reference.set(path, project.files.get(survey.answers.get(path) as string) as Buffer);
  const given = project.starter ?? (answered.length > 0 ? project.files : undefined);
  const starter = given && withoutAnswers(given);

  const filesOf = ({ path, needs }: SurveyedSuite): string[] => [path, ...needs];
  const lacksTests = !survey.suites.some(({ path }) => starter?.has(path));
  for (const path of [...survey.provided, ...(lacksTests ? survey.suites.flatMap(filesOf) : [])])
    if (!starter?.has(path)) starter?.set(path, reference.get(path) as Buffer);

  // Students run the starter's suites, so those grade them too, wherever they are the project's.
  const rootOf = (paths: string[]): string =>
    paths.every((path) => isSame(starter?.get(path), reference.get(path))) && starter ? STARTER : REFERENCE;
  const setupRoot = rootOf(survey.setup);
  const suites = survey.suites.map((suite): PlacedSuite => {
    const root = rootOf(filesOf(suite));
    const inStarter =
      starter && root === REFERENCE ? (starter.has(suite.path) ? 'another version' : 'nothing') : undefined;
    return { ...suite, name: `${root}/${suite.path}`, inStarter };
  });

  const files: Layout['files'] = new Map([...under(REFERENCE, reference), ...under(STARTER, starter)]);
  const replace: Record<string, string> = {};
  for (const [helper, write] of survey.standIns) {
    const roots = suites
      .filter(({ needs }) => needs.includes(helper))
      .map(({ name }) => name.split('/')[0] as string);
    if (survey.setup.includes(helper)) roots.push(setupRoot);
    files.set(`${STAND_INS}/${helper}`, write(`../${roots.includes(STARTER) ? STARTER : REFERENCE}`));
    for (const root of roots) replace[`${root}/${helper}`] = `${STAND_INS}/${helper}`;
  }
  const { title, runner, environment, extraSetup, runSkipped, testSeconds = 0 } = survey;
  if (extraSetup) files.set(extraSetup.name, extraSetup.text);
  const aliasRoot = (target: string): string =>
    [...(starter?.keys() ?? [])].some((path) => target === '.' || `${path}/`.startsWith(`${target}/`)) &&
    suites.every(({ inStarter }) => !inStarter)
      ? STARTER
      : REFERENCE;
  const optional = {
    provided: survey.provided,
    scripts: survey.scripts.map(asGlob),
    packages: survey.packages,
    setup: [...(extraSetup ? [extraSetup.name] : []), ...survey.setup.map((path) => `${setupRoot}/${path}`)],
    aliases: Object.fromEntries(
      Object.entries(survey.aliases).map(([name, target]) => [name, posix.join(aliasRoot(target), target)]),
    ),
    replace,
    limits: testSeconds > DEFAULT_LIMITS.testSeconds ? { testSeconds } : {},
  };
  const fields: Layout['fields'] = {
    version: RUBRIC_VERSION,
    title,
    runner,
    ...(environment && { environment }),
    reference: REFERENCE,
    ...(starter && { starter: STARTER }),
    files: [...survey.owned.map(asGlob), ...survey.addable],
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => Object.keys(value).length > 0)),
    ...(runSkipped && { runSkipped }),
  };
  return { files, suites, fields };
}

function under(folder: string, files: ProjectFiles = new Map()): [string, Buffer][] {
  return [...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]);
}

/** A rubric reads a backslash as a slash, so a character that means something in a glob cannot be escaped. */
function asGlob(path: string): string {
  return path.replace(/[()[\]{}*|]|^!/g, '?');
}
