// What a failure's own words and place say about its cause, with a next step for the common errors.
import type { Failure } from '../../../model/run.ts';
import type { SourceFiles } from '../../../model/source.ts';
import type { Suspect } from '../../../model/suspect.ts';
import { meantName } from '../../spelling.ts';
import { splitLines } from '../build/positions.ts';
import type { Codebase, File } from '../structure/analysis/codebase.ts';
import { namesOf, ownerNames } from '../structure/syntax/names.ts';
import { closest, is, type Node } from '../structure/syntax/tree.ts';
import { builtInMembers } from './built-ins.ts';
import { notExported, strandedWork } from './exports.ts';
import { type Finding, suspectAt } from './places.ts';

const NOT_EXPORTED = /^(.+?) does not export ([\w$]+)\./;

const NEXT_STEPS: [RegExp, (name: string, file: File) => string][] = [
  [
    /^ReferenceError: ([\w$]+) is not defined/,
    (name, file) =>
      didYouMean(name, declaredIn(file)) ??
      `Check the spelling of \`${name}\`, and that it is declared or imported where this line can see it.`,
  ],
  [
    /([\w$]+) is not a function/,
    (name, file) =>
      didYouMean(name, [...builtInMembers(), ...declaredIn(file)]) ??
      `Check the spelling of \`${name}\`, and print the value that you call it on: it may be of another kind.`,
  ],
  [
    /Cannot (?:read|set) properties of undefined|undefined is not iterable|as it is undefined/,
    () =>
      'A value on this line is `undefined`. Print its parts, and look for an index past the end, a misspelt property, or a missing `return` or `await`.',
  ],
  [/Assignment to constant variable/, () => 'Declare the variable with `let`, since it changes.'],
  [/Must call super constructor/, () => 'Call `super(...)` first in the constructor.'],
  [/Class constructor ([\w$]+) cannot be invoked/, (name) => `Put \`new\` before \`${name}\`.`],
  [/Maximum call stack size/, () => 'A function keeps calling itself. Check the case that should stop it.'],
];

export function explainFailure(
  { message, location }: Failure,
  code: Codebase,
  starter: SourceFiles,
): Suspect | undefined {
  const [, path = location?.file, unexported] = NOT_EXPORTED.exec(message) ?? [];
  const file = code.files.find((one) => one.path === path && !one.provided);
  if (!file) return undefined;
  if (unexported) return asSlip(notExported(file, unexported) ?? strandedWork(file, [unexported], code));
  if (!location) return undefined;
  const node = nodeOnLine(file, location.line);
  const isStub = starter.get(file.path) === file.source;
  const stranded = isStub ? strandedWork(file, ownerNames(node), code) : undefined;
  const advice = NEXT_STEPS.flatMap(([pattern, say]) => {
    const match = pattern.exec(message);
    return match ? say(match[1] ?? '', file) : [];
  });
  if (!stranded && advice.length === 0 && isRejection(node)) return undefined;
  return asSlip(stranded) ?? { ...suspectAt('error', file, node, advice[0]), location };
}

/** An error that the code makes on purpose when a check fails. The mistake is in whatever led to it. */
function isRejection(node: Node): boolean {
  const statement = closest(node, 'ThrowStatement', 'ReturnStatement');
  if (is(statement, 'ThrowStatement')) return closest(statement, 'IfStatement') !== undefined;
  const made = statement?.argument;
  return is(made, 'NewExpression') && namesOf(made.callee).some((name) => name.endsWith('Error'));
}

function asSlip(finding: Finding | undefined): Suspect | undefined {
  return finding && suspectAt('slip', finding.file, finding.node, finding.advice);
}

/** The last piece of code that starts on a line, which is the innermost. */
function nodeOnLine({ source, nodes, program }: File, line: number): Node {
  const breaks = [...source.matchAll(/\r\n|[\n\r\u2028\u2029]/g)];
  const end = breaks[line - 1]?.index ?? source.length;
  const start = end - (splitLines(source)[line - 1]?.length ?? 0);
  return nodes.findLast((node) => node.start >= start && node.start < end) ?? program;
}

function declaredIn({ bindings }: File): Set<string> {
  return new Set([...bindings.keys()].flatMap((node) => (is(node, 'Identifier') ? node.name : [])));
}

function didYouMean(name: string, names: Iterable<string>): string | undefined {
  const known = new Set(names);
  const meant = known.has(name) ? undefined : meantName(name, known);
  return meant && `Did you mean \`${meant}\` for \`${name}\`?`;
}
