// What a kit needs so that its suites reach work in another language just as the instructor's run does.
import { relative, sep } from 'node:path';
import type { HandedOut } from '../authoring/handed-out.ts';
import { snakeCase } from '../languages/python/names.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Translation } from '../model/rubric.ts';
import { decodeText } from '../support/text.ts';

/** Keeps only what concerns the names that students can see, so that it tells nothing of the solution's insides. */
export async function bakeTranslation(
  { translation, toolchain, starterFiles, language }: Assignment,
  { files, suitesFolder }: HandedOut,
): Promise<Translation | undefined> {
  if (!translation) return undefined;
  const written = new Set([...files.values()].flatMap((bytes) => decodeText(bytes).match(/\w+/g) ?? []));
  const names = Object.entries(translation.names).filter(([name]) => written.has(name));
  const known = new Set([
    ...[...written].flatMap((word) => [word, snakeCase(word), snakeCase(word).toUpperCase()]),
    ...names.map(([, name]) => name),
  ]);
  // A submission is given the reference's hints for the names in its text, so this one has all the public names.
  const probe = new Map([
    ...starterFiles,
    [language.likelyFile('public names'), [...known].map((word) => `"${word}"`).join('\n')],
  ]);
  const { program } = await toolchain.build({ files: probe, readable: new Map() });
  const modules = Object.entries(translation.modules)
    .map(([from, to]) => [relative(suitesFolder, from).replaceAll(sep, '/'), to] as const)
    .filter(([from]) => files.has(from));
  return {
    modules: Object.fromEntries(modules),
    names: Object.fromEntries(names),
    spellings: Object.fromEntries(
      Object.entries(translation.spellings).filter(([, name]) => written.has(name.replace(/\.py$/, ''))),
    ),
    errors: translation.errors,
    returns: Object.fromEntries(
      Object.entries(translation.returns).filter(([key]) => key.split('.').every((name) => known.has(name))),
    ),
    camelCase: translation.camelCase,
    hints: program.interface && {
      functions: program.interface.functions,
      classes: program.interface.classes,
    },
  };
}
