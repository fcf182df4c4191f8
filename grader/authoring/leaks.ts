// Searches everything that students receive for the solution, and for what belongs to the hidden tests.

import { join, relative, sep } from 'node:path';
import { readVariantFolder, variantSources } from '../assignment/variants.ts';
import { shapeOf } from '../languages/javascript/authoring/disguises.ts';
import {
  declarationsIn,
  namesUsedIn,
  tablesIn,
  testPassagesIn,
} from '../languages/javascript/authoring/passages.ts';
import { isCode, isMarkup } from '../languages/javascript/files.ts';
import { DISK, importsIn } from '../languages/javascript/imports.ts';
import { functionsIn, readerFor } from '../languages/passages.ts';
import type { Assignment } from '../model/assignment.ts';
import type { FunctionPassage, Passage } from '../model/passage.ts';
import type { Result } from '../model/result.ts';
import type { PlannedTest } from '../model/run.ts';
import type { SourceFiles } from '../model/source.ts';
import { selectsTests } from '../score/selectors.ts';
import { suiteName } from '../suites/runner/run.ts';
import { displayPath, entryAt, isInside } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import { tokensOf } from '../support/tokens.ts';
import { type Check, earnsTestedCriterion } from './checks.ts';
import { type StarterFunction, starterFunctions } from './given.ts';
import { type HandedOut, isHandout } from './handed-out.ts';
import { originalOf, siblingsOf } from './languages.ts';
import { findRuns, readForSearch, runsOf, SHORTEST_RUN } from './search.ts';

/** This many tokens in a row, from a longer function, are no coincidence. */
const RUN_LENGTH = 30;
/** With their names blanked, or with no code about them, fewer tokens than this may match by chance. */
const SHORTEST_SHAPE = 20;

/** Something that students must not receive. */
interface Secret {
  name: string;
  /** The words that follow "holds". */
  description: string;
  runs: string[][];
  /** The starter's files in which it is no leak. */
  allowedIn?: string[];
}

/** `untouched` is the starter's own result. */
export async function checkLeaks(
  assignment: Assignment,
  tests: PlannedTest[],
  handed: HandedOut,
  untouched?: Result,
): Promise<Check> {
  const { searchable, unread } = await readForSearch(handed.files);
  const functions = starterFunctions(assignment, handed);
  const siblings = siblingsOf(assignment);
  const solution = [
    ...solutionSecrets("the solution's", assignment),
    ...markupSecrets(assignment, handed),
    ...siblings.flatMap((other) => solutionSecrets(`the ${other.language.title} solution's`, other)),
  ];
  const given = [
    givenRuns(assignment, functions),
    ...siblings.map((other) => givenRuns(other, starterFunctions(other, handed))),
  ].join('\n');
  const written = writtenAnswers(assignment, handed);
  const secrets = [
    ...solution,
    ...hiddenSecrets(assignment, tests, handed),
    ...trialSecrets(assignment, handed),
  ].map((secret) => ({
    ...secret,
    runs: secret.runs.filter((run) => !given.includes(joined(run))),
  }));
  secrets.push(...written);
  const found = findRuns(secrets, searchable);
  // A course's own starter often has code to mend or finish, and its handout may work an exercise through.
  const mayShare = selectsTests(assignment);
  const ofSolution = new Set(solution.map(({ description }) => description));
  const isSolved = ({ path, name, tokens }: StarterFunction): boolean =>
    (!untouched || earnsTestedCriterion(untouched)) &&
    functionsIn(path, assignment.referenceFiles.get(path) ?? '').some(
      (one) => one.name === name && joined(one.tokens) === joined(tokens),
    );
  const copies = secrets.flatMap((secret) =>
    [...(found.get(secret) ?? [])]
      .filter((path) => !secret.allowedIn?.includes(path))
      .map((path) => {
        const stub = functions.find((one) => one.path === path && one.name === secret.name);
        const remedy = stub
          ? `Turn ${secret.name} back into a stub, or write @given in a comment above it if students are meant to have it.`
          : 'Take it out.';
        const isAllowed =
          mayShare && ofSolution.has(secret.description) && (stub ? !isSolved(stub) : isHandout(path));
        return { isAllowed, sentence: `The starter's ${path} holds ${secret.description}. ${remedy}` };
      }),
  );
  const sentences = (isAllowed: boolean): string[] =>
    copies.filter((copy) => copy.isAllowed === isAllowed).map(({ sentence }) => sentence);
  return {
    claim: 'A search of what students receive finds no copy of the solution or of a hidden test',
    problems: [
      ...sentences(false),
      ...handed.uncut.map(
        (what) => `The starter's ${what}. Move the hidden tests, with what they use, to a file of their own.`,
      ),
      ...strayHiddenTests(tests, handed),
      ...hiddenHelpers(originalOf(assignment), handed),
    ],
    warnings: [
      ...sentences(true),
      ...presumedGiven(solution, functions),
      ...written
        .filter((secret) => found.get(secret)?.has(secret.name))
        .map(
          ({ name }) =>
            `The starter's ${name} has all of the solution's text. If that holds answers, take them out.`,
        ),
      ...handed.leftOut.map(
        (path) =>
          `The kit leaves out the starter's ${path}, which only hidden tests use. Move it beside them. If it is for students, list it in "provided".`,
      ),
      ...handed.doubtful.map(
        (path) =>
          `Students receive ${path}, in a folder that both public and hidden tests read. If it is for hidden tests, move it out of the starter.`,
      ),
      ...unread.map((path) => `The starter's ${path} could not be searched. Check it yourself.`),
    ],
  };
}

function solutionSecrets(owner: string, { referenceFiles, provided }: Assignment): Secret[] {
  return [...referenceFiles]
    .filter(([path]) => !provided.includes(path))
    .flatMap(([path, text]) => functionSecrets(owner, path, text));
}

/** The faults that students' tests are to catch, the other correct solutions, and the reference's own tests. */
function trialSecrets(assignment: Assignment, { publicFiles, suitesFolder: starter }: HandedOut): Secret[] {
  const { referenceFiles, referenceTests, layout } = assignment;
  const secretsIn = (owner: string, files: SourceFiles): Secret[] =>
    [...files].flatMap(([path, text]) => functionSecrets(owner, path, text));
  const variants = variantSources(assignment).flatMap(({ id, folder }) =>
    folder && entryAt(folder) ? secretsIn(`${id}'s`, readVariantFolder(folder)) : [],
  );
  const known = new Set(
    variants.length > 0 ? secretsIn('', referenceFiles).flatMap(({ runs }) => runs.map(joined)) : [],
  );
  // A stub may be wrong in the same way as a fault, and the reference may keep the tests that students are given.
  const allowedIn = [
    ...layout.starter.keys(),
    ...publicFiles.map((path) => relative(starter, path).replaceAll(sep, '/')),
  ];
  const given = allowedIn
    .filter((path) => isCode(path) && entryAt(join(starter, path)) === 'file')
    .flatMap((path) => testPassagesIn(path, DISK.read(join(starter, path))))
    .map(({ tokens }) => joined(tokens));
  const tests = [...referenceTests]
    .filter(([path]) => isCode(path))
    .flatMap(([path, text]) =>
      testPassagesIn(path, text)
        .filter(({ tokens }) => !given.includes(joined(tokens)))
        .map(({ name, line, tokens }) => ({
          name,
          description: `the reference's test "${name}" (${path}:${line})`,
          runs: runsOf(tokens),
        })),
    );
  return [
    ...variants.map((secret) => ({
      ...secret,
      runs: secret.runs.filter((run) => !known.has(joined(run))),
      allowedIn,
    })),
    ...tests,
  ];
}

/** The solution's files that are not code. The starter's own may be the same, where they hold only questions. */
function writtenAnswers(assignment: Assignment, { data }: HandedOut): Secret[] {
  return [...assignment.referenceFiles]
    .filter(([path]) => !assignment.language.isCode(path) && !assignment.provided.includes(path))
    .map(([path, text]) => ({
      name: path,
      description: `the solution's ${path}`,
      runs: runsOf(tokensOf(text)),
      allowedIn: [path, ...data],
    }));
}

/** What the solution adds to the starter's HTML and CSS. A public test may spell out the markup that it expects. */
function markupSecrets(assignment: Assignment, { publicFiles, data }: HandedOut): Secret[] {
  const markupIn = (files: SourceFiles): [string, string][] => [...files].filter(([path]) => isMarkup(path));
  const given = markupIn(assignment.starterFiles).map(([, text]) => joined(tokensOf(text)));
  const tests = publicFiles.map((path) => relative(assignment.starter ?? '', path).replaceAll(sep, '/'));
  const isNew = (run: string[]): boolean => !given.some((text) => text.includes(joined(run)));
  return markupIn(assignment.referenceFiles)
    .filter(([path]) => !assignment.provided.includes(path))
    .map(([path, text]) => ({
      name: path,
      description: `part of the solution's ${path}`,
      // A run that only begins or ends in the new text is mostly the starter's.
      runs: runsOf(tokensOf(text), RUN_LENGTH).filter((run) => runsOf(run, SHORTEST_SHAPE).every(isNew)),
      allowedIn: [...tests, ...data],
    }));
}

function functionSecrets(owner: string, path: string, text: string): Secret[] {
  const forms = builtForms(path, text);
  return functionsIn(path, text).map((passage) => ({
    name: passage.name,
    description: `part of ${owner} ${passage.name} (${path}:${passage.line})`,
    runs: runsFor(passage, forms),
  }));
}

interface BuiltForms {
  plain: FunctionPassage[];
  minified: FunctionPassage[];
}

function builtForms(path: string, text: string): BuiltForms {
  const form = (minify: boolean): FunctionPassage[] => {
    const built = readerFor(path)?.built(path, text, minify);
    return built ? functionsIn(built.path, built.text) : [];
  };
  return { plain: form(false), minified: form(true) };
}

/** The runs by which a function is known: as it was written, as a build leaves it, and under other names. */
function runsFor(passage: FunctionPassage, { plain, minified }: BuiltForms): string[][] {
  const among = (form: FunctionPassage[]): FunctionPassage[] => [
    passage,
    ...form.filter(({ name }) => name === passage.name),
  ];
  // A very short body is an answer only together with its name.
  const words = among(plain).map(({ tokens, declaration }) =>
    tokens.length > 0 && tokens.length < SHORTEST_RUN && passage.isTopLevel ? declaration : tokens,
  );
  const shapes = among(minified).filter(({ tokens }) => tokens.length >= SHORTEST_SHAPE);
  return [
    ...words.flatMap((tokens) => runsOf(tokens, RUN_LENGTH)),
    ...shapes.map(({ tokens }) => shapeOf(tokens)),
  ];
}

/** The given functions in every form, as one text. */
function givenRuns(assignment: Assignment, functions: StarterFunction[]): string {
  return [...assignment.starterFiles]
    .filter(([path]) => assignment.language.isCode(path))
    .flatMap(([path, text]) => {
      const given = functions.filter((one) => one.path === path && one.purpose !== 'exercise');
      const { plain, minified } = builtForms(path, text);
      return [
        ...given,
        ...[...plain, ...minified].filter(({ name }) => given.some((one) => one.name === name)),
      ];
    })
    .flatMap(({ declaration }) => [joined(declaration), joined(shapeOf(declaration))])
    .join('\n');
}

function presumedGiven(solution: Secret[], functions: StarterFunction[]): string[] {
  const presumed = functions
    .filter(({ purpose }) => purpose === 'presumed')
    .map(({ path, name, declaration }) => ({
      path: `${name} in the starter's ${path}`,
      readings: [declaration],
    }));
  const shared = new Set([...findRuns(solution, presumed).values()].flatMap((places) => [...places]));
  return [...shared].map(
    (place) =>
      `Students receive ${place}, which shares code with the solution. If they are to write it, make it a stub. If not, write @given in a comment above it.`,
  );
}

/** The hidden tests, and the helpers, tables and data that they alone use. */
function hiddenSecrets(
  assignment: Assignment,
  tests: PlannedTest[],
  { hiddenFiles, publicFiles, data, suitesFolder }: HandedOut,
): Secret[] {
  // A public test may use the same inputs, or the same small helper, as a hidden one.
  const allowedIn = publicFiles.map((path) => relative(suitesFolder, path).replaceAll(sep, '/'));
  const publicTests = publicFiles.filter(isCode).flatMap((path) => testPassagesIn(path, DISK.read(path)));
  const isPublic = (test: Passage, suite: string): boolean => {
    const namesakes = tests.filter((one) => one.suite === suite && one.titles.at(-1) === test.name);
    return (
      (namesakes.length > 0 && namesakes.every(({ hidden }) => !hidden)) ||
      publicTests.some(({ name, tokens }) => name === test.name && joined(tokens) === joined(test.tokens))
    );
  };
  return hiddenFiles.flatMap((path): Secret[] => {
    const [text, source] = [DISK.read(path), displayPath(path)];
    if (!isCode(path)) {
      const description = `the hidden tests' data (${source})`;
      return [
        { name: source, description, runs: runsOf(tokensOf(text)), allowedIn: [...allowedIn, ...data] },
      ];
    }
    const whole = (what: string, { name, line, tokens }: Passage): Secret => ({
      name,
      description: `${what} (${source}:${line})`,
      runs: runsOf(tokens),
    });
    const ownTests = testPassagesIn(path, text);
    const isSuite = ownTests.length > 0 || assignment.suites.includes(path);
    const declared = new Set(declarationsIn(path, text).map(({ name }) => name));
    return [
      ...ownTests
        .filter((test) => !isPublic(test, suiteName(assignment, path)))
        .map((test) => whole(`the hidden test "${test.name}"`, test)),
      ...tablesIn(path, text)
        .filter(({ tokens }) => tokens.length >= SHORTEST_SHAPE)
        .map((table) => ({ ...whole(`the hidden tests' table ${table.name}`, table), allowedIn })),
      ...functionSecrets("the hidden tests' helper", source, text)
        .filter(({ name }) => !isSuite || declared.has(name))
        .map((secret) => (isSuite ? { ...secret, allowedIn } : secret)),
    ];
  });
}

/** Hidden tests that no run meets, because they are skipped or in an unlisted file, and hidden tests' snapshots. */
function strayHiddenTests(tests: PlannedTest[], { files }: HandedOut): string[] {
  // Vitest and Jest join a snapshot's titles in different ways, and each may add a hint after them.
  const titlesOf = (hidden: boolean): string[] =>
    tests
      .filter((test) => test.hidden === hidden)
      .flatMap(({ titles }) => [titles.join(' > '), titles.join(' ')]);
  const publicTitles = new Set(titlesOf(false));
  const hiddenTitles = new Set(titlesOf(true).filter((title) => !publicTitles.has(title)));
  return [...files].flatMap(([path, bytes]) => {
    if (isCode(path)) {
      return testPassagesIn(path, decodeText(bytes))
        .filter(({ isTaggedHidden }) => isTaggedHidden)
        .map(
          ({ name, line }) =>
            `The starter's ${path}:${line} holds "${name}", which is tagged hidden. Move it out of the starter.`,
        );
    }
    return [...decodeText(bytes).matchAll(/^exports\[`(.*) \d+`\] = /gm)]
      .map(([, title = '']) => title.replace(/\\(.)/g, '$1'))
      .filter(
        (title) =>
          hiddenTitles.has(title) ||
          (!publicTitles.has(title) && hiddenTitles.has(title.replace(/(?:: | > )[^:>]*$/, ''))),
      )
      .map((title) => `The starter's ${path} holds the snapshot of the hidden test "${title}". Take it out.`);
  });
}

/** What only hidden tests take from a helper file that public tests use too. */
function hiddenHelpers(assignment: Assignment, { publicFiles, hiddenFiles }: HandedOut): string[] {
  const usedIn = (paths: string[]): Set<string> =>
    new Set(paths.filter(isCode).flatMap((path) => [...namesUsedIn(path, DISK.read(path))]));
  const starter = assignment.starter ?? '';
  const stubs = [...assignment.starterFiles.keys()].filter((path) => !assignment.provided.includes(path));
  const usedByStudents = usedIn([...publicFiles, ...stubs.map((path) => join(starter, path))]);
  const hiddenCode = hiddenFiles.filter(isCode).map((path) => ({ path, text: DISK.read(path) }));
  const takenFrom = (helper: string): Set<string> =>
    new Set(
      hiddenCode
        .filter(({ path, text }) =>
          importsIn(path, text).some(({ specifier }) => DISK.resolve(path, specifier) === helper),
        )
        .flatMap(({ text }) => tokensOf(text)),
    );
  return publicFiles
    .filter((path) => isCode(path) && isInside(starter, path))
    .flatMap((path) => {
      const taken = takenFrom(path);
      return declarationsIn(path, DISK.read(path))
        .filter(({ name }) => !usedByStudents.has(name) && taken.has(name))
        .map(
          ({ name, line }) =>
            `The starter's ${relative(starter, path)}:${line} holds ${name}, which only hidden tests use. Move it to a file beside them.`,
        );
    });
}

function joined(tokens: string[]): string {
  return ` ${tokens.join(' ')} `;
}
