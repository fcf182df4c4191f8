// Mistakes in how files are joined: a name that is not exported, and work in a file that nothing uses.

import { meantName } from '../../spelling.ts';
import { resolveModule } from '../resolve.ts';
import type { Codebase, File } from '../structure/analysis/codebase.ts';
import { targetsIn } from '../structure/analysis/scopes.ts';
import { literalText } from '../structure/syntax/names.ts';
import { is, type Node } from '../structure/syntax/tree.ts';
import { type Finding, nodesOf } from './places.ts';

/** Names that one file imports from another, which does not export them. */
export function unexportedImports(file: File, code: Codebase): Finding[] {
  const paths = code.files.map(({ path }) => path);
  return nodesOf(file, 'ImportDeclaration', 'ExportNamedDeclaration').flatMap(({ source, specifiers }) => {
    const path = source && resolveModule(paths, file.path, source.value);
    const from = code.files.find((other) => other.path === path);
    if (!from) return [];
    return specifiers.flatMap((specifier): Finding[] => {
      if (!is(specifier, 'ImportSpecifier', 'ExportSpecifier')) return [];
      const word = nameOf(is(specifier, 'ImportSpecifier') ? specifier.imported : specifier.local);
      const finding = notExported(from, word);
      const harms = file.bindings.get(specifier.local)?.reads ?? [];
      return finding ? [{ ...finding, harms, word }] : [];
    });
  });
}

/** Why a file does not export a name, if it has that name or one like it. */
export function notExported(file: File, name: string): Finding | undefined {
  const exported = exportedBy(file);
  if (file.provided || exported.has(name)) return undefined;
  const declared = topLevel(file);
  const node = declared.get(name);
  const lead = `${file.path} does not export \`${name}\`.`;
  if (node && is(node.parent, 'ExportDefaultDeclaration'))
    return { file, node, advice: `${lead} Take out the word \`default\`.` };
  // A file that assigns to `exports` or passes on another's may export the name in ways not seen here.
  const isOpaque = /\bexports\b|\bexport\s*\*/.test(file.source);
  if (isOpaque) return undefined;
  if (node) return { file, node, advice: `${lead} Put \`export\` before it.` };
  const meant = meantName(name, exported) ?? '';
  const twin = declared.get(meant);
  return twin && { file, node: twin, advice: `${lead} It has \`${meant}\`: spell the two alike.` };
}

/** For a function of an untouched starter file: the student's own, in a file that nothing imports. */
export function strandedWork(stub: File, names: string[], code: Codebase): Finding | undefined {
  const paths = code.files.map(({ path }) => path);
  const imported = new Set(
    code.files.flatMap((file) =>
      nodesOf(file, 'ImportDeclaration', 'ExportNamedDeclaration', 'ExportAllDeclaration').map(
        ({ source }) => source && resolveModule(paths, file.path, source.value),
      ),
    ),
  );
  for (const file of code.files.filter((one) => one !== stub && !one.provided && !imported.has(one.path))) {
    const declared = topLevel(file);
    const node = names.map((name) => declared.get(name)).find(Boolean);
    const advice = `${file.path} looks like the work, but the tests use ${stub.path}, which holds none. Move the work there.`;
    if (node) return { file, node, advice };
  }
  return undefined;
}

function exportedBy(file: File): Set<string> {
  return new Set(
    nodesOf(file, 'ExportNamedDeclaration').flatMap(({ declaration, specifiers }) => [
      ...(declaration ? declaredBy(declaration).map(([name]) => name) : []),
      ...specifiers.map(({ exported }) => nameOf(exported)),
    ]),
  );
}

function topLevel({ program }: File): Map<string, Node> {
  return new Map(
    program.body.flatMap((step) => declaredBy(('declaration' in step && step.declaration) || step)),
  );
}

function declaredBy(node: Node): [string, Node][] {
  if (is(node, 'VariableDeclaration'))
    return node.declarations.flatMap((one) =>
      targetsIn(one.id).map((id): [string, Node] => [nameOf(id), one.init ?? one]),
    );
  const isValue = is(node, 'FunctionDeclaration', 'ClassDeclaration', 'TSEnumDeclaration');
  return isValue && node.id ? [[node.id.name, node]] : [];
}

function nameOf(node: Node): string {
  return is(node, 'Identifier') ? node.name : (literalText(node) ?? '');
}
