import { basename } from 'node:path/posix';
import { readReference, readStarter } from '../assignment/assignment.ts';
import type { Rubric } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { groupBy } from '../support/lists.ts';
import { isScript, keyOf, withExtension } from './names.ts';
import { scopeOf } from './scope.ts';

/** What an assignment says about where a submission's files belong. */
export interface Layout {
  reference: SourceFiles;
  starter: SourceFiles;
  provided: readonly string[];
  /** The student's own paths that the reference or the starter has. */
  places: string[];
  /** The places that a student was asked to fill. The reference may have helpers of its own besides. */
  asked: string[];
  /** Places and provided paths, by the key of their file name. */
  placesNamed: Map<string, string[]>;
  /** Whether `files` takes a path, in any letter case and as either TypeScript or JavaScript. */
  takes(path: string): boolean;
}

/** Only comments that start a line, which no ordinary string is mistaken for. */
const COMMENT = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S])))/gm;

const layouts = new WeakMap<Rubric, Layout>();

export function layoutOf(rubric: Rubric): Layout {
  const layout = layouts.get(rubric) ?? describe(rubric);
  layouts.set(rubric, layout);
  return layout;
}

/** Whether a text holds none of the student's work: spacing and comments aside, it is blank or the starter's. */
export function isUntouched(layout: Layout, place: string, text: string): boolean {
  const substanceOf = (whole: string): string =>
    (isScript(place) ? whole.replace(COMMENT, '') : whole).replace(/\s+/g, '');
  const substance = substanceOf(text);
  return substance === '' || substance === substanceOf(layout.starter.get(place) ?? '');
}

/** The files of an arranged submission that are the student's own doing. */
export function editedFiles(rubric: Rubric, files: SourceFiles): Map<string, string> {
  const layout = layoutOf(rubric);
  const placeOf = (path: string): string =>
    layout.places.find((place) => keyOf(place) === keyOf(path)) ?? path;
  return new Map(
    [...files].filter(
      ([path, text]) => !layout.provided.includes(path) && !isUntouched(layout, placeOf(path), text),
    ),
  );
}

/** Whether only the reference has a file there, so that no student was told what to call it. */
export function isUnasked({ asked }: Layout, place: string): boolean {
  return asked.length > 0 && !asked.includes(place);
}

function describe(rubric: Rubric): Layout {
  const { provided } = rubric;
  const reference = readReference(rubric);
  const starter = readStarter(rubric);
  const known = [...new Set([...starter.keys(), ...reference.keys()])];
  const distinct = known.filter(
    (path, at) => known.findIndex((other) => keyOf(other) === keyOf(path)) === at,
  );
  const places = distinct.filter((path) => !provided.includes(path));
  const asked = places.filter((path) => starter.has(path) || rubric.files.includes(path));
  const placesNamed = groupBy(distinct, (path) => keyOf(basename(path)));
  const isInScope = scopeOf(rubric, { nocase: true });
  const takes = (path: string): boolean =>
    isInScope(path) ||
    (isScript(path) && ['.ts', '.js'].some((kind) => isInScope(withExtension(path, kind))));
  return { reference, starter, provided, places, asked, placesNamed, takes };
}
