// Finds variables that nothing reads and functions that nothing calls: the usual padding of a copy.
import type { Statement } from './outline.ts';
import type { Token } from './tokens.ts';

export interface OutlinedFile {
  tokens: Token[];
  statements: Statement[];
  entryPoints: RegExp;
}

/** Removing padding can leave unread what only the padding read. */
const ROUNDS = 3;

/**
 * `dead` has unread variables and unreachable blocks. `uncalled` has functions, and is less sure, as a test
 * may call them. `isAskedFor` knows the names that tests may use.
 */
export function findDeadCode(files: OutlinedFile[], isAskedFor: (name: string) => boolean) {
  const dead = new Set(
    files.flatMap(({ statements }) => statements.filter(({ kind }) => kind === 'unreachable')),
  );
  const uncalled = new Set<Statement>();
  for (let round = 0, before = -1; round < ROUNDS && dead.size > before; round++) {
    before = dead.size;
    const reads = files.map((file) => readsIn(file, dead));
    const readAnywhere = new Set(reads.flatMap((names) => [...names.keys()]));
    for (const [index, { tokens, statements, entryPoints }] of files.entries()) {
      for (const statement of statements) {
        const name = tokens[statement.name]?.text;
        if (name === undefined || dead.has(statement)) continue;
        const scope = scopeOf(statement, tokens);
        if (scope) {
          if (!hasBetween(reads[index]?.get(name) ?? [], scope.from, scope.to)) dead.add(statement);
        } else if (!readAnywhere.has(name) && !entryPoints.test(name) && !isAskedFor(name)) {
          if (statement.kind === 'function') uncalled.add(statement);
          else if (tokens[statement.from]?.text !== 'export') dead.add(statement);
        }
      }
    }
  }
  return { dead, uncalled };
}

/** Marks the positions that the chosen statements cover. */
export function coverage(
  { tokens, statements }: OutlinedFile,
  isChosen: (statement: Statement) => boolean,
): Uint8Array {
  const covered = new Uint8Array(tokens.length);
  for (const statement of statements) {
    if (!covered[statement.from] && isChosen(statement)) covered.fill(1, statement.from, statement.to);
  }
  return covered;
}

/** The positions at which each name is used by live code, other than to declare or update it. */
function readsIn(file: OutlinedFile, dead: Set<Statement>): Map<string, number[]> {
  const skipped = coverage(file, (statement) => dead.has(statement) || statement.kind === 'import');
  for (const { name } of file.statements) if (name >= 0) skipped[name] = 1;
  const reads = new Map<string, number[]>();
  file.tokens.forEach(({ kind, text }, at) => {
    if (kind === 'name' && !skipped[at] && !reads.get(text)?.push(at)) reads.set(text, [at]);
  });
  return reads;
}

const DEEPEST = 50;

/** Where a local name can be read. Any other can be read from every file. */
function scopeOf(statement: Statement, tokens: Token[]): { from: number; to: number } | undefined {
  let scope = statement.parent;
  if (!scope || scope.kind === 'class' || statement.kind !== 'variable') return undefined;
  const isHoisted = statement.name === statement.from || tokens[statement.from]?.text === 'var';
  if (!isHoisted) return scope;
  for (let depth = 0; scope && scope.kind !== 'function' && depth < DEEPEST; depth++) scope = scope.parent;
  return scope;
}

function hasBetween(sorted: number[], from: number, to: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < from) low = middle + 1;
    else high = middle;
  }
  return (sorted[low] ?? to) < to;
}
