import type { SourceFiles } from '../../../model/source.ts';
import type { Outline, Slip, Suspect } from '../../../model/suspect.ts';
import { readCodebase } from '../structure/analysis/codebase.ts';
import { instrument, type Site } from '../structure/instrument.ts';
import { closest, FUNCTIONS, is, type Node } from '../structure/syntax/tree.ts';
import { explainFailure } from './errors.ts';
import { ownerOf, suspectAt } from './places.ts';
import { findSlips } from './slips.ts';

const MOST_SITES = 5000;
const MOST_SLIPS = 50;
/** A statement that only passes work on is seldom the one that is wrong. */
const PLAIN_WEIGHT = 0.3;
const FALLIBLE = [
  'BinaryExpression',
  'LogicalExpression',
  'UnaryExpression',
  'UpdateExpression',
  'AssignmentExpression',
  'ConditionalExpression',
] as const;

/** Puts a counter on each statement of the student's functions, and looks for common slips. */
export async function outlineSource(
  files: SourceFiles,
  provided: readonly string[],
  starter: SourceFiles,
): Promise<Outline> {
  const code = await readCodebase(files, provided);
  const traced = new Map(files);
  const sites: Outline['sites'] = [];
  const numbers = new Map<Node, number>();
  const owners = new Map<Node, Suspect>();
  const siteOf = (node?: Node | null): number | undefined =>
    node ? (numbers.get(node) ?? siteOf(node.parent)) : undefined;

  for (const file of code.files.filter((one) => !one.provided)) {
    const probes: Site[] = [];
    for (const node of file.nodes) {
      if (isStep(node) && sites.length < MOST_SITES) {
        const holder = ownerOf(node) ?? closest(node, ...FUNCTIONS) ?? node;
        const owner = owners.get(holder) ?? suspectAt('guess', file, holder);
        owners.set(holder, owner);
        numbers.set(node, sites.length);
        probes.push({ kind: is(node, ...FUNCTIONS) ? 'call' : 'reach', node, id: sites.length });
        sites.push({ owner, weight: PLAIN_WEIGHT });
      }
      const site = is(node, ...FALLIBLE) ? sites[siteOf(node) ?? -1] : undefined;
      if (site) site.weight++;
    }
    traced.set(file.path, instrument(file, probes, code));
  }

  const slips = findSlips(code)
    .slice(0, MOST_SLIPS)
    .map(({ file, node, advice, harms = [node], word }): Slip => {
      const harmed = harms.map(siteOf);
      const isInFunctions = harmed.every((site) => site !== undefined);
      return {
        suspect: suspectAt('slip', file, node, advice),
        word,
        ...(isInFunctions && { sites: harmed }),
      };
    });
  return { traced, sites, slips, explain: (failure) => explainFailure(failure, code, starter) };
}

/** A statement inside a function, or an arrow function that is one expression. */
function isStep(node: Node): boolean {
  if (is(node, 'ArrowFunctionExpression')) return !is(node.body, 'BlockStatement');
  const isStatement = is(node, 'VariableDeclaration')
    ? is(node.parent, 'BlockStatement', 'SwitchCase')
    : node.type.endsWith('Statement') && !is(node, 'BlockStatement', 'EmptyStatement');
  const mustStayInPlace =
    is(node.parent, 'LabeledStatement') || ('directive' in node && Boolean(node.directive));
  return isStatement && !mustStayInPlace && closest(node, ...FUNCTIONS) !== undefined;
}
