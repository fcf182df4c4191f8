import { basename } from 'node:path/posix';
import type { Layout } from '../model/assignment.ts';
import type { Language } from '../model/language.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { groupBy } from '../support/lists.ts';
import { withExtension } from './names.ts';
import { ownTestMatcher } from './own-tests.ts';
import { scopeOf } from './scope.ts';

/** Whether a text holds none of the student's work: spacing and comments aside, it is blank or the starter's. */
export function isUntouched(layout: Layout, place: string, text: string): boolean {
  const { language } = layout;
  const substanceOf = (whole: string): string =>
    (language.isSource(place) ? language.withoutComments(whole) : whole).replace(/\s+/g, '');
  const substance = substanceOf(text);
  return substance === '' || substance === substanceOf(layout.starter.get(place) ?? '');
}

/** The files of an arranged submission that are the student's own doing. */
export function editedFiles(layout: Layout, files: SourceFiles): Map<string, string> {
  const { language } = layout;
  const placeOf = (path: string): string =>
    layout.places.find((place) => language.fileKey(place) === language.fileKey(path)) ?? path;
  return new Map(
    [...files].filter(
      ([path, text]) => !layout.provided.includes(path) && !isUntouched(layout, placeOf(path), text),
    ),
  );
}

/** Whether only the reference has a file there, so that no student was told what to call it. */
export function isUnasked({ asked, isOwnTest }: Layout, place: string): boolean {
  return asked.some((one) => isOwnTest(place) || !isOwnTest(one)) && !asked.includes(place);
}

export function describeLayout(
  rubric: Rubric,
  language: Language,
  reference: SourceFiles,
  starter: SourceFiles,
  testHelpers: string[] = [],
): Layout {
  const { provided, criteria } = rubric;
  const isOwnTest = ownTestMatcher(language, criteria);
  const named = [...rubric.files, ...criteria.flatMap(({ files = [] }) => files)];
  const known = [...new Set([...starter.keys(), ...reference.keys()])].filter(
    (path) => !testHelpers.includes(path),
  );
  const distinct = known.filter(
    (path, at) => known.findIndex((other) => language.fileKey(other) === language.fileKey(path)) === at,
  );
  const places = distinct.filter((path) => !provided.includes(path));
  const asked = places.filter((path) => starter.has(path) || named.includes(path));
  const placesNamed = groupBy(distinct, (path) => language.fileKey(basename(path)));
  const isInScope = scopeOf(rubric, language, { nocase: true });
  const takes = (path: string): boolean =>
    isInScope(path) ||
    isOwnTest(path) ||
    (language.isSource(path) &&
      language.usualExtensions.some((kind) => isInScope(withExtension(path, kind))));
  return { language, reference, starter, provided, places, asked, placesNamed, takes, isOwnTest };
}
