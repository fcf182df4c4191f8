import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { environmentMatcher, isIgnored } from '../intake/ignored.ts';
import { describeLayout } from '../intake/layout.ts';
import { ownTestMatcher, withImports } from '../intake/own-tests.ts';
import { scopeOf } from '../intake/scope.ts';
import { sourceText } from '../intake/texts.ts';
import { languageOf } from '../languages/index.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Language } from '../model/language.ts';
import { languagesOf, type Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { AssignmentError, messageOf, UsageError } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import { findRubric } from './rubric/builtins.ts';
import { variantsOf } from './rubric/variants.ts';

/** Loads a built-in id, a rubric file, or a folder that holds `rubric.json`. */
export function loadAssignment(idOrPath: string): Assignment {
  return assignmentOf(findRubric(idOrPath));
}

/** The assignment for work in one language. */
export function assignmentIn(assignment: Assignment, name: string): Assignment {
  const all = languagesOf(assignment);
  const found = all.find(({ language }) => language.name === name);
  if (found) return found;
  const names = all.map(({ language }) => language.name).join(' or ');
  throw new UsageError(`${assignment.title} is not offered in "${name}". Choose ${names}.`);
}

export function assignmentOf(rubric: Rubric): Assignment {
  const language = languageOf(rubric);
  const referenceFiles = readAuthored(rubric, language, rubric.reference);
  const starterFiles = rubric.starter
    ? readAuthored(rubric, language, rubric.starter)
    : new Map<string, string>();
  const referenceTests = readOwnTests(rubric, language, rubric.reference, referenceFiles);
  const starterTests = readOwnTests(
    rubric,
    language,
    rubric.starter,
    new Map([...referenceFiles, ...starterFiles]),
  );
  const isOwnTest = ownTestMatcher(language, rubric.criteria);
  const layout = describeLayout(
    rubric,
    language,
    new Map([...referenceFiles, ...referenceTests]),
    new Map([...starterFiles, ...starterTests]),
    [...referenceTests.keys(), ...starterTests.keys()].filter((path) => !isOwnTest(path)),
  );
  return {
    ...rubric,
    otherLanguages: rubric.otherLanguages?.map(assignmentOf),
    referenceFiles,
    starterFiles,
    referenceTests,
    starterTests,
    layout,
    language,
    toolchain: language.openToolchain(rubric, starterFiles, referenceFiles),
  };
}

/** Every file in the starter's folder that students are given. */
export function starterContents({ starter, languageName }: Rubric): Map<string, Buffer> {
  if (!starter) return new Map();
  const ignore = [
    '**/node_modules/**',
    '**/.git/**',
    '**/.DS_Store',
    '**/__pycache__/**',
    'dist/**',
    'coverage/**',
    'out/**',
  ];
  ignore.push(...(languageOf({ languageName }).litter ?? []).map((name) => `**/${name}/**`));
  const paths = globSync('**', { cwd: starter, dot: true, ignore }).sort();
  return new Map(paths.map((path) => [path, readFileSync(join(starter, path))]));
}

function readAuthored(rubric: Rubric, language: Language, root: string): SourceFiles {
  const isInScope = scopeOf(rubric, language);
  const isOwnTest = ownTestMatcher(language, rubric.criteria);
  const own = listAuthored(rubric, root, rubric.files).filter(
    (path) => isInScope(path) && !isOwnTest(path) && !rubric.provided.includes(path),
  );
  return new Map([
    ...own.map((path) => readOne(root, path)),
    ...rubric.provided.map((path) => readOne(rubric.reference, path)),
  ]);
}

/** The tests that a student is to write, with whatever they import that is not among `code`. */
function readOwnTests(
  rubric: Rubric,
  language: Language,
  root: string | undefined,
  code: SourceFiles,
): SourceFiles {
  if (!root || !rubric.criteria.some(({ files }) => files)) return new Map();
  const paths = listAuthored(rubric, root, ['**']).filter((path) => !code.has(path));
  const tests = paths.filter(ownTestMatcher(language, rubric.criteria));
  const reached = withImports(language, tests, [...paths, ...code.keys()], (path) =>
    code.has(path) ? '' : readOne(root, path)[1],
  );
  return new Map([...reached].filter((path) => !code.has(path)).map((path) => readOne(root, path)));
}

/** The folders of faults may lie inside the reference's, and are no part of it. */
function listAuthored(rubric: Rubric, root: string, patterns: string[]): string[] {
  const apart = variantsOf(rubric).flatMap(({ folder }) =>
    folder && folder !== root && isInside(root, folder) ? folder : [],
  );
  const options = { cwd: root, expandDirectories: false, ignore: ['**/node_modules/**'] };
  const isInEnvironment = environmentMatcher(rubric.languageName ? globSync('{,*/}pyvenv.cfg', options) : []);
  return globSync(patterns, options)
    .filter(
      (path) =>
        !isIgnored(path) &&
        !isInEnvironment(path) &&
        !apart.some((folder) => isInside(folder, join(root, path))),
    )
    .sort();
}

function readOne(root: string, path: string): [string, string] {
  try {
    return [path, sourceText(readFileSync(join(root, path)))];
  } catch (error) {
    throw new AssignmentError(`The assignment's file ${path} cannot be read: ${messageOf(error)}`);
  }
}
