import type { SourceLocation } from '../../../model/source.ts';
import type { Reading } from '../../structure/findings.ts';
import { describeRule } from '../../structure/rules.ts';
import { type Codebase, type File, livenessAtLoadOf, livenessOf, memoize } from './analysis/codebase.ts';
import type { Liveness } from './analysis/liveness.ts';
import { alternativesOf } from './constructs/vocabulary.ts';
import type { ConstructMatch } from './search.ts';

const MAX_LINE_LENGTH = 200;

/** Answers the judge's questions about a submission's matches. */
export function readingOf(code: Codebase): Reading<ConstructMatch> {
  return {
    unreadable: code.unreadable,
    broken: code.broken,
    describe: (rule) => describeRule(rule, alternativesOf(rule)),
    isCertain: ({ node, construct, context }) => construct.matches?.(node, context) !== 'maybe',
    mattersAtLoad: (match) => makesADifference(match, livenessAtLoadOf(match.context.file, code)),
    nodeOf: ({ node }) => node,
    compare: (a, b) =>
      a.context.file.path.localeCompare(b.context.file.path, 'en') || a.node.start - b.node.start,
    locate,
  };
}

export function makesADifference({ node, construct, context }: ConstructMatch, liveness?: Liveness): boolean {
  const known = liveness ?? livenessOf(context.file, context.code);
  return construct.matters?.(node, known, context) ?? known.needed.has(node);
}

function locate({ node, context: { file } }: ConstructMatch): SourceLocation {
  const starts = lineStarts(file);
  const index = starts.findLastIndex((start) => start <= node.start);
  const start = starts[index] ?? 0;
  const code = file.source
    .slice(start, starts[index + 1])
    .slice(0, MAX_LINE_LENGTH)
    .trimEnd();
  return { file: file.path, line: index + 1, column: node.start - start + 1, code };
}

const lineStarts = memoize(({ source }: File): number[] => [
  0,
  ...[...source.matchAll(/\r\n?|\n/g)].map((lineBreak) => lineBreak.index + lineBreak[0].length),
]);
