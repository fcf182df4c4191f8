import type { SourceLocation } from '../../../model/source.ts';
import type { FindingCode, StructureFinding, StructureRule } from '../../../model/structure.ts';
import { type Codebase, type File, livenessAtLoadOf, livenessOf, memoize } from './analysis/codebase.ts';
import type { Liveness } from './analysis/liveness.ts';
import { describeRule } from './constructs/vocabulary.ts';
import type { ConstructMatch, RuleKind } from './search.ts';

const MAX_PLACES = 20;
const MAX_LINE_LENGTH = 200;

/** What a rule found before any test ran. */
export interface Survey {
  rule: StructureRule;
  kind: RuleKind;
  /** The student's own matches in the right place, with the sites that show each to have run. */
  own: Map<ConstructMatch, number[]>;
  /** Required matches that make no difference to the program. */
  idle: ConstructMatch[];
  inherited: ConstructMatch[];
  /** Matches outside the rule's `inside`. */
  elsewhere: ConstructMatch[];
}

export interface SitesRun {
  inPublicTests: ReadonlySet<number>;
  inAnyTest: ReadonlySet<number>;
  atLoad: ReadonlySet<number>;
}

export function makesADifference({ node, construct, context }: ConstructMatch, liveness?: Liveness): boolean {
  const known = liveness ?? livenessOf(context.file, context.code);
  return construct.matters?.(node, known, context) ?? known.needed.has(node);
}

export function judgeBanned({ rule, own }: Survey, code: Codebase): StructureFinding {
  const found = [...own.keys()];
  const finding = { kind: 'banned' as const, description: describeRule(rule) };
  if (countOf(found) > (rule.atMost ?? 0)) return { ...finding, met: false, places: placesOf(found) };
  // A file that could not be checked fails the ban, or a banned construct could be hidden in one.
  if (code.unreadable.length > 0) return { ...finding, met: false, ...unchecked(code) };
  return { ...finding, met: true, places: [] };
}

export function judgeRequired(survey: Survey, ran: SitesRun, code: Codebase): StructureFinding {
  const { rule, own, idle, inherited, elsewhere } = survey;
  const finding = { kind: 'required' as const, description: describeRule(rule) };
  const ranIn = (tests: ReadonlySet<number>): ConstructMatch[] =>
    [...own].filter(([match, sites]) => counts(match, sites, tests, ran.atLoad)).map(([match]) => match);
  const count = countOf(ranIn(ran.inAnyTest));
  // Which lines ran in a hidden test could spell out its inputs, so places come from the public ones.
  const places = placesOf(ranIn(ran.inPublicTests));
  if (count >= (rule.atLeast ?? 1)) return { ...finding, met: true, places };

  const unmet = (code: FindingCode, reason: string, matches: ConstructMatch[]): StructureFinding => ({
    ...finding,
    met: false,
    code,
    reason,
    places: placesOf(matches),
  });
  if (code.unreadable.length + code.broken.length > 0) return { ...finding, met: false, ...unchecked(code) };
  if (count > 0)
    return {
      ...finding,
      met: false,
      code: 'too-few-ran',
      reason: `only ${count} of them ran and made a difference`,
      places,
    };
  if (certain([...own.keys()]).length > 0)
    return unmet('never-ran', 'it never ran in a test', certain([...own.keys()]));
  if (certain(idle).length > 0)
    return unmet('no-effect', 'it makes no difference to what the program does', certain(idle));
  if (certain(inherited).length > 0)
    return unmet('from-starter', 'it came with the starter', certain(inherited));
  if (certain(elsewhere).length > 0)
    return unmet('elsewhere', `it is not inside \`${rule.inside}\``, certain(elsewhere));
  return { ...finding, met: false, places: [] };
}

function counts(
  match: ConstructMatch,
  sites: number[],
  tests: ReadonlySet<number>,
  atLoad: ReadonlySet<number>,
): boolean {
  if (sites.length === 0 || sites.some((site) => tests.has(site))) return true;
  const { file, code } = match.context;
  return sites.some((site) => atLoad.has(site)) && makesADifference(match, livenessAtLoadOf(file, code));
}

/** Leaves out matches that only a run could confirm, such as `a[i]` where `a` may be no array. */
function certain(matches: ConstructMatch[]): ConstructMatch[] {
  return matches.filter(({ node, construct, context }) => construct.matches?.(node, context) !== 'maybe');
}

/** A place that fits two alternatives is still one place. */
function countOf(matches: ConstructMatch[]): number {
  return new Set(matches.map(({ node }) => node)).size;
}

function unchecked({ unreadable, broken }: Codebase): Pick<StructureFinding, 'code' | 'reason' | 'places'> {
  const [files, code, reason] =
    unreadable.length > 0
      ? ([unreadable, 'unreadable', 'a file is too large or too deeply nested to check'] as const)
      : ([broken, 'broken', 'a file with a syntax error could not be checked'] as const);
  return { code, reason, places: files.slice(0, MAX_PLACES).map((file) => ({ file, line: 1 })) };
}

function placesOf(matches: ConstructMatch[]): SourceLocation[] {
  const inOrder = [...new Map(matches.map((match) => [match.node, match])).values()].sort(
    (a, b) => a.context.file.path.localeCompare(b.context.file.path, 'en') || a.node.start - b.node.start,
  );
  return inOrder.slice(0, MAX_PLACES).map(({ node, context: { file } }) => {
    const starts = lineStarts(file);
    const index = starts.findLastIndex((start) => start <= node.start);
    const start = starts[index] ?? 0;
    const code = file.source
      .slice(start, starts[index + 1])
      .slice(0, MAX_LINE_LENGTH)
      .trimEnd();
    return { file: file.path, line: index + 1, column: node.start - start + 1, code };
  });
}

const lineStarts = memoize(({ source }: File): number[] => [
  0,
  ...[...source.matchAll(/\r\n?|\n/g)].map((lineBreak) => lineBreak.index + lineBreak[0].length),
]);
