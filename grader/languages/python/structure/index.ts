// Looks each structure rule up in Python's syntax trees, and gives its required constructs counters.
import type { Inspection } from '../../../model/language.ts';
import type { Rubric, Translation } from '../../../model/rubric.ts';
import type { SourceFiles, SourceLocation } from '../../../model/source.ts';
import type { StructureRule } from '../../../model/structure.ts';
import { AssignmentError } from '../../../support/errors.ts';
import { groupBy } from '../../../support/lists.ts';
import { locationOn } from '../../location.ts';
import { judgeSurveys, type Reading, type Survey, sortMatches } from '../../structure/findings.ts';
import { describeRule, patternsOf, type RuleKind, rulesOf } from '../../structure/rules.ts';
import { type MatchKeys, pairWithStarter } from '../../structure/starter.ts';
import { linesOf, soundFiles, textOf } from '../compile.ts';
import { type Probe, withCounters } from '../counters.ts';
import { askTool } from '../tools.ts';
import { alternativesOf, spellingsOf } from './vocabulary.ts';

/** See tools/structure/search.py. */
interface Match {
  file: string;
  node: number;
  line: number;
  /** In the line's UTF-8 bytes. */
  offset: number;
  isCertain: boolean;
  isInside: boolean;
  matters: boolean;
  probes: [file: string, node: number, kind: string][];
  keys: Record<keyof MatchKeys<Match>, string> | null;
}

/** `matches` has a list for each rule. */
type Found = { matches: Match[][] } & Pick<Reading<Match>, 'unreadable' | 'broken'>;

const KEYS: MatchKeys<Match> = {
  place: ({ keys }) => keys?.place ?? '',
  heading: ({ keys }) => keys?.heading ?? '',
  code: ({ keys }) => keys?.code ?? '',
};
const TOP_LEVEL_NAME = /^(?:(?:async +)?def +|class +)?(\w+)/gm;

export function structureChecker(
  rubric: Rubric,
  starter: SourceFiles,
  reference: SourceFiles,
): { prove(reference: SourceFiles): Promise<void>; inspect(files: SourceFiles): Promise<Inspection> } {
  const translation = rubric.translation as Translation;
  const rules = rubric.criteria.flatMap((criterion) =>
    rulesOf(criterion.structure).map((one) => ({ criterion, ...one })),
  );
  // Python exports every name, so the assignment's own code tells which of them a suite may use.
  const tested = [...starter.values(), ...reference.values()].flatMap((text) =>
    Array.from(text.matchAll(TOP_LEVEL_NAME), ([, name = '']) => name.toLowerCase().replaceAll('_', '')),
  );
  // Only a finished reading is kept, so that one fault does not fail the rest of the class.
  let originals: Match[][] | undefined;
  return { prove, inspect };

  async function inspect(files: SourceFiles): Promise<Inspection> {
    if (rules.length === 0) return { instrumented: files, findings: async () => new Map() };
    const { surveys, ...unchecked } = await survey(files);
    const reading: Reading<Match> = {
      ...unchecked,
      describe,
      isCertain: ({ isCertain }) => isCertain,
      mattersAtLoad: ({ matters }) => matters,
      nodeOf: ({ file, node }) => `${node} ${file}`,
      compare: (a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line || a.offset - b.offset,
      locate: (match) => locate(files, match),
    };
    return {
      instrumented: withCounters(files, numberSites(surveys.filter(({ kind }) => kind === 'required'))),
      findings: async (run, plan) =>
        judgeSurveys(
          groupBy(surveys, ({ id }) => id),
          reading,
          run,
          plan,
        ),
    };
  }

  /** A rule that was written for JavaScript may ask for what no Python has. It must not cost every student its points. */
  async function prove(files: SourceFiles): Promise<void> {
    if (rules.length === 0) return;
    const { matches, broken, unreadable } = await search(files, () => false);
    for (const [index, { criterion, rule, kind }] of rules.entries()) {
      if (kind === 'banned' || criterion.kind !== 'structure') continue;
      const remedy = `Give it rules for Python, in "python": { "criteria": { "${criterion.id}": { "structure": ... } } }.`;
      if (alternativesOf(rule, kind, translation).length === 0) {
        const words = patternsOf(rule).map(({ construct }) => `"${construct}"`);
        const next = translation.camelCase ? remedy : 'Choose another construct.';
        throw new AssignmentError(
          `The criterion "${criterion.id}" requires ${words.join(' or ')}, which Python does not have. ${next}`,
        );
      }
      const isNamed = rule.inside !== undefined || patternsOf(rule).every(({ name }) => name !== undefined);
      const isAbsent =
        broken.length + unreadable.length === 0 && !matches[index]?.some(({ isInside }) => isInside);
      if (translation.camelCase && isNamed && isAbsent && !criterion.extraCredit)
        throw new AssignmentError(
          `The criterion "${criterion.id}" requires ${describe(rule, kind)}, which the Python reference does not have. ${remedy}`,
        );
    }
  }

  async function survey(
    files: SourceFiles,
  ): Promise<Omit<Found, 'matches'> & { surveys: (Survey<Match> & { id: string })[] }> {
    const given = originals ?? (await search(starter, () => true)).matches;
    originals = given;
    const { matches, ...unchecked } = await search(files, (index) => Boolean(given[index]?.length));
    const surveys = rules.map(({ criterion, rule, kind }, index) => {
      const found = matches[index] ?? [];
      const inherited = pairWithStarter(found, (!rule.includeStarter && given[index]) || [], KEYS);
      const sorted = sortMatches({ rule: respelt(rule), kind }, found, {
        isInside: ({ isInside }) => isInside,
        isGiven: (match) => inherited.has(match),
        matters: ({ matters }) => matters,
      });
      return { id: criterion.id, ...sorted };
    });
    return { surveys, ...unchecked };
  }

  async function search(files: SourceFiles, wantsKeys: (rule: number) => boolean): Promise<Found> {
    const { sound, broken } = await soundFiles(files);
    const isOwn = (path: string): boolean => !rubric.provided.includes(path);
    const found = await askTool<Omit<Found, 'broken'>>('structure', {
      files: sound,
      provided: rubric.provided,
      tested,
      rules: rules.map(({ rule, kind }, index) => ({
        isBanned: kind === 'banned',
        patterns: alternativesOf(rule, kind, translation).map(({ word, spellings }) => [word, spellings]),
        inside: rule.inside?.split('.').map((part) => spellingsOf(part, translation)) ?? null,
        throughCalls: rule.throughCalls ?? false,
        wantsKeys: wantsKeys(index),
      })),
    });
    return {
      matches: [],
      unreadable: Object.keys(sound).filter(isOwn),
      ...found,
      broken: broken.filter(isOwn),
    };
  }

  function describe(rule: StructureRule, kind: RuleKind): string {
    const alternatives = alternativesOf(rule, kind, translation);
    if (alternatives.length === 0) return 'syntax that Python does not have';
    return describeRule(respelt(rule), alternatives);
  }

  function respelt(rule: StructureRule): StructureRule {
    const inside = rule.inside?.replace(/[^.]+/g, (part) => spellingsOf(part, translation)[0] ?? part);
    return { ...rule, inside };
  }
}

/** Gives each match its site numbers, and each file its probes. Rules that watch one node in one way share a site. */
function numberSites(surveys: Survey<Match>[]): Map<string, Probe[]> {
  const sites = new Map<string, number>();
  const byFile = new Map<string, Probe[]>();
  for (const [{ probes }, numbers] of surveys.flatMap(({ own }) => [...own])) {
    for (const [file, node, kind] of probes) {
      const key = `${node} ${kind} ${file}`;
      const site = sites.get(key) ?? sites.size;
      if (!byFile.has(file)) byFile.set(file, []);
      if (!sites.has(key)) byFile.get(file)?.push([node, kind, site]);
      sites.set(key, site);
      numbers.push(site);
    }
  }
  return byFile;
}

function locate(files: SourceFiles, { file, line, offset }: Match): SourceLocation {
  const code = (linesOf(textOf(files, file))[line - 1] ?? '').trimEnd();
  return locationOn(file, code, { line, column: Buffer.from(code).toString('utf8', 0, offset).length + 1 });
}
