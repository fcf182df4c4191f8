// Structure criteria are judged in two steps. Before the tests, a language looks each rule up in its syntax
// trees and gives the required constructs counters. After them, the counters say which ones ran.
import type { PlannedTest, SuiteRun } from '../../model/run.ts';
import type { SourceLocation } from '../../model/source.ts';
import type { FindingCode, StructureFinding, StructureRule } from '../../model/structure.ts';
import type { RuleKind } from './rules.ts';

const MAX_PLACES = 20;

/** What a rule found before any test ran. */
export interface Survey<Match> {
  rule: StructureRule;
  kind: RuleKind;
  /** The student's own matches in the right place, with the sites that show each to have run. */
  own: Map<Match, number[]>;
  /** Required matches that make no difference to the program. */
  idle: Match[];
  inherited: Match[];
  /** Matches outside the rule's `inside`. */
  elsewhere: Match[];
}

/** What a language knows of one submission, and of the matches in it. */
export interface Reading<Match> {
  /** Paths of the student's files that could run but are too large or too deeply nested to check. */
  unreadable: string[];
  /** Paths of the student's files with a syntax error. */
  broken: string[];
  describe(rule: StructureRule, kind: RuleKind): string;
  /** False for a match that only a run could confirm, such as `a[i]` where `a` may be no array. */
  isCertain(match: Match): boolean;
  /** Whether it makes a difference even if it ran only as the files loaded. */
  mattersAtLoad(match: Match): boolean;
  /** Equal for the matches of one piece of code. */
  nodeOf(match: Match): unknown;
  /** In the order of the source. */
  compare(a: Match, b: Match): number;
  locate(match: Match): SourceLocation;
}

interface SitesRun {
  inPublicTests: ReadonlySet<number>;
  inAnyTest: ReadonlySet<number>;
  atLoad: ReadonlySet<number>;
}

/** The matches that are the student's `own` have no sites yet. */
export function sortMatches<Match>(
  { rule, kind }: Pick<Survey<Match>, 'rule' | 'kind'>,
  matches: Match[],
  { isInside, isGiven, matters }: Record<'isInside' | 'isGiven' | 'matters', (match: Match) => boolean>,
): Survey<Match> {
  const found: Survey<Match> = { rule, kind, own: new Map(), idle: [], inherited: [], elsewhere: [] };
  for (const match of matches) {
    if (!isInside(match)) found.elsewhere.push(match);
    else if (isGiven(match)) found.inherited.push(match);
    else if (kind === 'required' && !matters(match)) found.idle.push(match);
    else found.own.set(match, []);
  }
  return found;
}

/** By criterion id: a finding for each of its surveys. */
export function judgeSurveys<Match>(
  surveys: ReadonlyMap<string, Survey<Match>[]>,
  reading: Reading<Match>,
  run: SuiteRun,
  plan: PlannedTest[],
): Map<string, StructureFinding[]> {
  const ran = sitesRun(run, plan);
  const judge = (survey: Survey<Match>): StructureFinding => ({
    kind: survey.kind,
    description: reading.describe(survey.rule, survey.kind),
    ...(survey.kind === 'required' ? judgeRequired(survey, ran, reading) : judgeBanned(survey, reading)),
  });
  return new Map(Array.from(surveys, ([id, rules]) => [id, rules.map(judge)]));
}

type Judgement = Omit<StructureFinding, 'kind' | 'description'>;

function judgeBanned<Match>({ rule, own }: Survey<Match>, reading: Reading<Match>): Judgement {
  const found = distinct([...own.keys()], reading);
  if (found.length > (rule.atMost ?? 0)) return { met: false, places: placesOf(found, reading) };
  // A file that could not be checked fails the ban, or a banned construct could be hidden in one.
  return reading.unreadable.length > 0 ? unchecked(reading) : { met: true, places: [] };
}

function judgeRequired<Match>(survey: Survey<Match>, ran: SitesRun, reading: Reading<Match>): Judgement {
  const { rule, own, idle, inherited, elsewhere } = survey;
  const counts = (match: Match, sites: number[], tests: ReadonlySet<number>): boolean =>
    sites.length === 0 ||
    sites.some((site) => tests.has(site)) ||
    (sites.some((site) => ran.atLoad.has(site)) && reading.mattersAtLoad(match));
  const ranIn = (tests: ReadonlySet<number>): Match[] =>
    [...own].filter(([match, sites]) => counts(match, sites, tests)).map(([match]) => match);
  const count = distinct(ranIn(ran.inAnyTest), reading).length;
  // Which lines ran in a hidden test could spell out its inputs, so places come from the public ones.
  const places = placesOf(ranIn(ran.inPublicTests), reading);
  if (count >= (rule.atLeast ?? 1)) return { met: true, places };
  if (reading.unreadable.length + reading.broken.length > 0) return unchecked(reading);
  if (count > 0)
    return {
      met: false,
      code: 'too-few-ran',
      reason: `only ${count} of them ran and made a difference`,
      places,
    };

  const nearMisses: [FindingCode, string, Match[]][] = [
    ['never-ran', 'it never ran in a test', [...own.keys()]],
    ['no-effect', 'it makes no difference to what the program does', idle],
    ['from-starter', 'it came with the starter', inherited],
    ['elsewhere', `it is not inside \`${rule.inside}\``, elsewhere],
  ];
  for (const [code, reason, matches] of nearMisses) {
    const certain = matches.filter(reading.isCertain);
    if (certain.length > 0) return { met: false, code, reason, places: placesOf(certain, reading) };
  }
  return { met: false, places: [] };
}

function unchecked({ unreadable, broken }: Pick<Reading<unknown>, 'unreadable' | 'broken'>): Judgement {
  const [files, code, reason] =
    unreadable.length > 0
      ? ([unreadable, 'unreadable', 'a file is too large or too deeply nested to check'] as const)
      : ([broken, 'broken', 'a file with a syntax error could not be checked'] as const);
  return { met: false, code, reason, places: files.slice(0, MAX_PLACES).map((file) => ({ file, line: 1 })) };
}

/** A place that fits two alternatives is still one place. */
function distinct<Match>(matches: Match[], { nodeOf }: Reading<Match>): Match[] {
  return [...new Map(matches.map((match) => [nodeOf(match), match])).values()];
}

function placesOf<Match>(matches: Match[], reading: Reading<Match>): SourceLocation[] {
  return distinct(matches, reading).sort(reading.compare).slice(0, MAX_PLACES).map(reading.locate);
}

function sitesRun(run: SuiteRun, plan: PlannedTest[]): SitesRun {
  const sitesOf = (tests: PlannedTest[]): Set<number> => {
    const sites = new Set<number>();
    for (const { id } of tests) for (const site of run.verdicts.get(id)?.ranSites ?? []) sites.add(site);
    return sites;
  };
  return {
    inPublicTests: sitesOf(plan.filter(({ hidden }) => !hidden)),
    inAnyTest: sitesOf(plan),
    atLoad: new Set(run.loadSites),
  };
}
