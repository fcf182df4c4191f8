// A submission holds the tests that its student wrote beside its code. Only a trial of those tests may see them.

import picomatch from 'picomatch';
import type { Layout } from '../model/assignment.ts';
import type { Language } from '../model/language.ts';
import type { Criterion } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';

/** Tells whether a path is among the criteria's `files`, in any letter case and kind of script. */
export function ownTestMatcher(language: Language, criteria: Criterion[]): (path: string) => boolean {
  const patterns = criteria.flatMap(({ files = [] }) => files);
  if (patterns.length === 0) return () => false;
  const keys = patterns.map(language.fileKey);
  const matches = picomatch([...patterns, ...keys], { nocase: true });
  return (path) =>
    language.isSource(path) &&
    (keys.includes(language.fileKey(path)) || matches(path) || matches(language.fileKey(path)));
}

/** The entries, and all that they import from among `paths`. */
export function withImports(
  language: Language,
  entries: string[],
  paths: string[],
  read: (path: string) => string,
): Set<string> {
  const reached = new Set(entries);
  for (const importer of reached) {
    for (const specifier of language.importsOf(importer, read(importer))) {
      const path = language.resolveImport(paths, importer, specifier);
      if (path) reached.add(path);
    }
  }
  return reached;
}

/** A submission without its own tests, and without the helpers that only they import. */
export function withoutOwnTests(layout: Layout, files: SourceFiles): SourceFiles {
  const { language, isOwnTest } = layout;
  const paths = [...files.keys()];
  const tests = paths.filter(isOwnTest);
  if (tests.length === 0) return files;
  const reach = (entries: string[]): Set<string> =>
    withImports(language, entries, paths, (path) => files.get(path) ?? '');
  const known = new Set([...layout.places, ...layout.provided].map(language.fileKey));
  const forTests = reach(tests);
  const code = reach(
    paths.filter((path) => !forTests.has(path) || (known.has(language.fileKey(path)) && !isOwnTest(path))),
  );
  return new Map([...files].filter(([path]) => code.has(path)));
}
