// Looks each structure rule up in the syntax trees, and gives its required constructs counters.

import type { Rubric } from '../../../model/rubric.ts';
import type { PlannedTest, SuiteRun } from '../../../model/run.ts';
import type { SourceFiles } from '../../../model/source.ts';
import type { StructureFinding, StructureRule } from '../../../model/structure.ts';
import { judgeSurveys, type Survey, sortMatches } from '../../structure/findings.ts';
import { type RuleKind, rulesOf } from '../../structure/rules.ts';
import { type Codebase, type File, readCodebase } from './analysis/codebase.ts';
import { reach } from './constructs/construct.ts';
import { instrument, type Site } from './instrument.ts';
import { makesADifference, readingOf } from './reading.ts';
import { type ConstructMatch, findMatches, keepInside } from './search.ts';
import { fromStarter, type Starter } from './starter.ts';
import { append } from './syntax/tree.ts';

export interface PreparedStructure {
  /** The submission with counters at the required constructs. Line numbers are unchanged. */
  instrumented: SourceFiles;
  /** By criterion id: a finding for each required rule, then for each banned one. */
  judge(run: SuiteRun, plan: PlannedTest[]): Map<string, StructureFinding[]>;
}

/** A whole class shares one starter, so it is read once. */
export function structureChecker(
  rubric: Rubric,
  starterFiles: SourceFiles,
): (files: SourceFiles) => Promise<PreparedStructure> {
  if (!rubric.criteria.some(({ structure }) => structure))
    return async (files) => ({ instrumented: files, judge: () => new Map() });
  // Only a finished reading is kept, so that one timeout does not fail the rest of the class.
  let starter: Starter | undefined;
  return async (files) => {
    starter ??= { code: await readCodebase(starterFiles, rubric.provided), matches: new Map() };
    return prepareStructure(rubric, files, starter);
  };
}

async function prepareStructure(
  rubric: Rubric,
  files: SourceFiles,
  starter: Starter,
): Promise<PreparedStructure> {
  const criteria = rubric.criteria.filter(({ structure }) => structure);
  const code = await readCodebase(files, rubric.provided, starter.code);
  const surveys = new Map(
    criteria.map(({ id, structure }) => [
      id,
      rulesOf(structure).map(({ rule, kind }) => survey(rule, kind, code, starter)),
    ]),
  );

  const instrumented = new Map(files);
  const required = [...surveys.values()].flat().filter(({ kind }) => kind === 'required');
  for (const [file, sites] of numberSites(required))
    instrumented.set(file.path, instrument(file, sites, code));

  return { instrumented, judge: (run, plan) => judgeSurveys(surveys, readingOf(code), run, plan) };
}

function survey(
  rule: StructureRule,
  kind: RuleKind,
  code: Codebase,
  starter: Starter,
): Survey<ConstructMatch> {
  const everywhere = findMatches(rule, kind, code);
  const given = rule.includeStarter
    ? new Set<ConstructMatch>()
    : fromStarter(everywhere, rule, kind, starter);
  const inside = new Set(keepInside(everywhere, rule, kind, code));
  return sortMatches({ rule, kind }, everywhere, {
    isInside: (match) => inside.has(match),
    isGiven: (match) => given.has(match),
    matters: makesADifference,
  });
}

/** Gives each match its site numbers. Rules that watch one node in the same way share a site. */
function numberSites(surveys: Survey<ConstructMatch>[]): Map<File, Site[]> {
  const sitesByFile = new Map<File, Site[]>();
  const sitesByNode = new Map<Site['node'], Site[]>();
  let count = 0;
  for (const [{ node, construct, context }, ids] of surveys.flatMap(({ own }) => [...own])) {
    for (const probe of construct.probes?.(node, context) ?? reach(node)) {
      let site = sitesByNode.get(probe.node)?.find(({ kind }) => kind === probe.kind);
      if (!site) {
        site = { ...probe, id: count++ };
        append(sitesByNode, probe.node, site);
        append(sitesByFile, context.file, site);
      }
      ids.push(site.id);
    }
  }
  return sitesByFile;
}
