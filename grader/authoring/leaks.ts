import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readReference, readStarter, starterContents } from '../intake/authored.ts';
import { isCode } from '../languages/javascript/files.ts';
import type { Rubric } from '../model/rubric.ts';
import type { PlannedTest } from '../model/run.ts';
import { decodeText } from '../model/text.ts';
import { displayPath, isInside } from '../rubric/mistakes.ts';
import type { Check } from './checks.ts';
import { functionsIn, type Passage, testsIn, tokensOf, withoutComments } from './passages.ts';

/** Fewer tokens than this say nothing: `return this.score`. */
const SHORTEST_PASSAGE = 8;
/** This many tokens in a row, from a longer function, are no coincidence. */
const RUN_LENGTH = 30;

type Received = [path: string, tokens: string][];

/** Searches the contents of everything that students receive for hidden tests and for the solution. */
export function checkLeaks(rubric: Rubric, tests: PlannedTest[]): Check {
  const received: Received = [...starterContents(rubric)].map(([path, bytes]) => [
    path,
    joined(tokensOf(decodeText(bytes))),
  ]);
  const hiddenSuites = [
    ...new Set(tests.filter(({ hidden }) => hidden).map(({ suite }) => resolve(dirname(rubric.path), suite))),
  ];
  const publicTitles = new Set(tests.filter(({ hidden }) => !hidden).map(({ titles }) => titles.at(-1)));
  const given = givenCode(rubric);
  const problems: string[] = [];
  const search = (what: string, source: string, passage: Passage, runs: string[]): void => {
    const leak = received.find(([, tokens]) => runs.some((run) => tokens.includes(run)));
    if (leak)
      problems.push(`The starter's ${leak[0]} holds ${what} (${source}:${passage.line}). Take it out.`);
  };
  const searchFunctions = (what: string, path: string, text: string): void => {
    for (const passage of functionsIn(path, text)) {
      search(
        `part of ${what} ${passage.name}`,
        path,
        passage,
        runsOf(passage, RUN_LENGTH).filter((run) => !given.includes(run)),
      );
    }
  };

  for (const [path, text] of readReference(rubric)) {
    if (isCode(path) && !rubric.provided.includes(path)) searchFunctions("the solution's", path, text);
  }
  for (const [path, text] of staffFiles(rubric, hiddenSuites)) {
    const name = displayPath(path);
    const hiddenTests = testsIn(path, text).filter((test) => !publicTitles.has(test.name));
    for (const test of hiddenTests)
      search(`the hidden test "${test.name}"`, name, test, runsOf(test, Infinity));
    if (!hiddenSuites.includes(path) && hiddenTests.length === 0)
      searchFunctions("the hidden tests' helper", name, text);
  }
  return { claim: 'Students receive no hidden test and no part of the solution', problems };
}

/** What the author means students to have: provided files, and the starter's functions that are in use. */
function givenCode(rubric: Rubric): string {
  const code = [...readStarter(rubric)].filter(([path]) => isCode(path));
  const publicSuites = rubric.suites.filter((path) => isInside(rubric.starter ?? '', path));
  const words = [
    ...code.map(([path, text]) => withoutComments(path, text)),
    ...publicSuites.map((path) => readFileSync(path, 'utf8')),
  ].flatMap(tokensOf);
  const isInUse = ({ name }: Passage): boolean =>
    name === 'constructor' || words.indexOf(name) !== words.lastIndexOf(name);
  return code
    .flatMap(([path, text]) =>
      functionsIn(path, text).filter((passage) => rubric.provided.includes(path) || isInUse(passage)),
    )
    .map(({ tokens }) => joined(tokens))
    .join('\n');
}

/** The hidden suites, and whatever they import from outside the reference's own files and the starter. */
function staffFiles(rubric: Rubric, suites: string[]): Map<string, string> {
  const submission = [...readReference(rubric).keys()].map((path) => join(rubric.reference, path));
  const files = new Map<string, string>();
  const waiting = [...suites];
  for (const path of waiting) {
    if (files.has(path) || submission.includes(path) || isInside(rubric.starter ?? '', path)) continue;
    const text = decodeText(readFileSync(path));
    files.set(path, text);
    for (const [, specifier = ''] of text.matchAll(/(?:from|import)\s*\(?['"](\.[^'"]+)['"]/g)) {
      const base = resolve(dirname(path), specifier.replace(/\.js$/, ''));
      const candidates = ['', '.ts', '.js', '/index.ts'].map((ending) => base + ending);
      waiting.push(
        ...candidates.filter((file) => isCode(file) && existsSync(file) && statSync(file).isFile()),
      );
    }
  }
  return files;
}

function runsOf({ tokens }: Passage, longest: number): string[] {
  if (tokens.length < SHORTEST_PASSAGE) return [];
  const length = Math.min(tokens.length, longest);
  return Array.from({ length: tokens.length - length + 1 }, (_, start) =>
    joined(tokens.slice(start, start + length)),
  );
}

function joined(tokens: string[]): string {
  return ` ${tokens.join(' ')} `;
}
