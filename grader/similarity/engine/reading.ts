// Reduces each work to the code that is its own and does something.
import type { Lexicon } from '../../languages/lexicon.ts';
import type { Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { compareText } from '../../support/lists.ts';
import { coverage, findDeadCode } from './dead-code.ts';
import { gramsOf, shapeOf, wordingOf } from './grams.ts';
import { outline, type Statement } from './outline.ts';
import { findTeams } from './teams.ts';
import { lexiconOf, type Token, tokenize } from './tokens.ts';

export interface Reading {
  /** The code in order, without layout, imports, modifiers and dead statements, cut where a function begins or ends. */
  code: Token[][];
  comments: Token[];
  /** The tokens of each dead statement and uncalled function. */
  dead: Token[][];
}

const LAYOUT = new Set('{};,');
/** A run this long that is also in the starter came from the starter. */
const GIVEN_RUNS = [
  { valueOf: wordingOf, length: 6 },
  { valueOf: shapeOf, length: 24 },
];
/** If less than this share of a work seems alive, it is probably called from somewhere that we cannot see. */
const LEAST_ALIVE = 0.25;
const CALLED = /(?<![\w$])[\w$]+(?= ?[(=])/g;

/** Makes the function that reads the files of any of these works. */
export function createReader(works: Work[], given: SourceFiles): (files: SourceFiles) => Reading {
  const starter = outlineAll(given);
  const givenRuns = GIVEN_RUNS.map((run) => ({
    ...run,
    grams: new Set(starter.flatMap(({ plain }) => [...gramsOf(plain.map(run.valueOf), run.length)])),
  }));
  const givenNames = new Set(starter.flatMap(({ tokens }) => tokens.map(({ text }) => text)));
  const commonNames = findCommonNames(works);
  const isAskedFor = (name: string) => givenNames.has(name) || commonNames.has(name);

  return (sources) => {
    const files = outlineAll(sources);
    for (const { valueOf: toValue, length, grams } of starter.length > 0 ? givenRuns : []) {
      for (const { plain } of files) {
        gramsOf(plain.map(toValue), length).forEach((gram, at) => {
          if (grams.has(gram)) for (const token of plain.slice(at, at + length)) token.isGiven = true;
        });
      }
    }
    const { dead, uncalled } = findDeadCode(files, isAskedFor);
    const reading: Reading = { code: [], comments: files.flatMap((file) => file.comments), dead: [] };
    for (const file of files) {
      const cover = (chosen: Set<Statement>) =>
        coverage(file, (statement) => {
          if (chosen.has(statement)) reading.dead.push(file.tokens.slice(statement.from, statement.to));
          return chosen.has(statement);
        });
      const [isDead, isUncalled] = [cover(dead), cover(uncalled)];
      const isCut = new Uint8Array(file.tokens.length + 1);
      for (const { kind, from, to } of file.statements) if (kind === 'function') isCut[from] = isCut[to] = 1;
      let piece: Token[] = [];
      file.tokens.forEach((token, at) => {
        if (isCut[at] && piece.length > 0) piece = [];
        token.isUncalled = isUncalled[at] === 1;
        if (file.counts[at] && !isDead[at] && piece.push(token) === 1) reading.code.push(piece);
      });
    }
    const called = reading.code.filter(([first]) => !first?.isUncalled);
    if (sizeOf(called) < LEAST_ALIVE * sizeOf(reading.code)) {
      reading.dead = reading.dead.filter(([first]) => !first?.isUncalled);
      for (const token of reading.code.flat()) token.isUncalled = false;
    }
    return reading;
  };
}

/** How many tokens are not the starter's. */
export function sizeOf(code: Token[][]): number {
  let size = 0;
  for (const tokens of code) for (const { isGiven } of tokens) if (!isGiven) size++;
  return size;
}

function outlineAll(files: SourceFiles) {
  return [...files]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([path, text]) => {
      const lexicon = lexiconOf(path);
      return lexicon ? [outlineFile(path, text, lexicon)] : [];
    });
}

function outlineFile(path: string, text: string, lexicon: Lexicon) {
  const all = tokenize(path, text, lexicon);
  const tokens = all.filter(({ kind }) => kind !== 'comment');
  const file = { tokens, statements: outline(tokens, lexicon), entryPoints: lexicon.entryPoints };
  const imported = coverage(file, ({ kind }) => kind === 'import');
  const counts = tokens.map(
    ({ kind, text }, at) =>
      !imported[at] && (kind === 'text' || !(LAYOUT.has(text) || lexicon.modifiers.has(text))),
  );
  const plain = tokens.filter((_, at) => counts[at]);
  for (const token of plain)
    if (token.kind !== 'text') token.text = lexicon.synonyms.get(token.text) ?? token.text;
  return { ...file, counts, plain, comments: all.filter(({ kind }) => kind === 'comment') };
}

/** The names that a third of the class defines or calls: the assignment asked for them. */
function findCommonNames(works: Work[]): Set<string> {
  const users = new Map<string, number[]>();
  for (const [at, { files }] of works.entries()) {
    const names = new Set(
      [...files].flatMap(([path, text]) => (lexiconOf(path) && text.match(CALLED)) || []),
    );
    for (const name of names) if (!users.get(name)?.push(at)) users.set(name, [at]);
  }
  const teams = findTeams(works);
  const least = Math.max(2, teams.total / 3);
  return new Set([...users].flatMap(([name, some]) => (teams.among(some).all >= least ? [name] : [])));
}
