// Reduces each work to the code that is its own and does something.
import type { Lexicon } from '../../languages/lexicon.ts';
import type { Work } from '../../model/similarity.ts';
import type { SourceFiles } from '../../model/source.ts';
import { compareText } from '../../support/lists.ts';
import { coverage, findDeadCode } from './dead-code.ts';
import { gramsOf, shapeOf, wordingOf } from './grams.ts';
import { outline } from './outline.ts';
import { lexiconOf, type Token, tokenize } from './tokens.ts';

export interface Reading {
  /** Each file's live code, without layout, imports and modifiers. */
  code: Token[][];
  comments: Token[];
  /** The tokens of each dead statement. */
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
  const users = countUsers(works);
  const isAskedFor = (name: string) =>
    givenNames.has(name) || (users.get(name) ?? 0) >= Math.max(2, works.length / 3);

  return (sources) => {
    const files = outlineAll(sources);
    for (const { valueOf: toValue, length, grams } of starter.length > 0 ? givenRuns : []) {
      for (const { plain } of files) {
        gramsOf(plain.map(toValue), length).forEach((gram, at) => {
          if (grams.has(gram)) for (const token of plain.slice(at, at + length)) token.isGiven = true;
        });
      }
    }
    const deadStatements = findDeadCode(files, isAskedFor);
    const dead: Token[][] = [];
    const alive = files.map((file) => {
      const covered = coverage(file, (statement) => {
        if (deadStatements.has(statement)) dead.push(file.tokens.slice(statement.from, statement.to));
        return deadStatements.has(statement);
      });
      return file.tokens.filter((_, at) => file.counts[at] && !covered[at]);
    });
    const whole = files.map(({ plain }) => plain);
    const comments = files.flatMap((file) => file.comments);
    return sizeOf(alive) < LEAST_ALIVE * sizeOf(whole)
      ? { code: whole, comments, dead: [] }
      : { code: alive, comments, dead };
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

/** How many works define or call each name. What much of the class defines, the assignment asked for. */
function countUsers(works: Work[]): Map<string, number> {
  const users = new Map<string, number>();
  for (const { files } of works) {
    const names = new Set(
      [...files].flatMap(([path, text]) => (lexiconOf(path) && text.match(CALLED)) || []),
    );
    for (const name of names) users.set(name, (users.get(name) ?? 0) + 1);
  }
  return users;
}
