import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Rubric } from '../../model/rubric.ts';
import { KINDS } from '../../score/kinds.ts';
import { displayPath } from '../../support/paths.ts';
import { decodeText } from '../../support/text.ts';
import { checkSchema } from './check-schema.ts';
import { parseJson } from './json.ts';
import { asJson, assignmentError, fieldName, type Mistake, oneOf } from './mistakes.ts';

export interface Edit {
  file: string;
  find: string;
  replace: string;
}

/** A submission whose marks are known: edits to the reference, or a folder with its absolute path. */
export interface Sample {
  name: string;
  about?: string;
  loses: string[];
  edits?: Edit[];
  folder?: string;
}

export function loadSamples(rubric: Rubric): Sample[] {
  const path = rubric.samples;
  if (path === undefined) return [];
  const name = displayPath(path);
  const { value, repeats, lineOf } = parseJson(decodeText(readFileSync(path)), name);
  const malformed = [...repeats, ...checkSchema(value, 'samples')];
  const samples = malformed.length > 0 ? [] : (value as { samples: Sample[] }).samples;
  const mistakes = [...malformed, ...samples.flatMap((sample, index) => mistakesIn(sample, index, rubric))];
  if (mistakes.length > 0) {
    throw assignmentError(
      mistakes.map(({ field, problem }) => `${name}:${lineOf(field)}: ${fieldName(field)} ${problem}.`),
    );
  }
  return samples.map((sample) =>
    sample.folder ? { ...sample, folder: resolve(dirname(path), sample.folder) } : sample,
  );
}

function mistakesIn({ loses, edits, folder }: Sample, index: number, rubric: Rubric): Mistake[] {
  const automatic = rubric.criteria.filter(({ kind }) => KINDS[kind].isAutomatic).map(({ id }) => id);
  const mistakes = loses
    .filter((id) => !automatic.includes(id))
    .map((id) => ({
      field: ['samples', index, 'loses'],
      problem: `names ${asJson(id)}, but it must name an automatic criterion: ${oneOf(automatic)}`,
    }));
  if (Boolean(edits) !== Boolean(folder)) return mistakes;
  return [...mistakes, { field: ['samples', index], problem: 'must have either "edits" or "folder"' }];
}
