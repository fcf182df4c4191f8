// The faulty and the further correct implementations that a student's tests are tried on.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sourceText } from '../intake/texts.ts';
import type { Assignment } from '../model/assignment.ts';
import type { Variant } from '../model/rubric.ts';
import type { SourceFiles } from '../model/source.ts';
import { AssignmentError } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { asJson, didYouMean, oneOf } from './rubric/mistakes.ts';
import { type Edit, loadSamples, type Sample } from './rubric/samples.ts';
import { variantPaths, variantsOf } from './rubric/variants.ts';

export function readVariantFolder(folder: string): SourceFiles {
  return new Map(variantPaths(folder).map((path) => [path, sourceText(readFileSync(join(folder, path)))]));
}

export function sampleNamed(assignment: Assignment, name: string): Sample {
  const samples = loadSamples(assignment);
  const sample = samples.find((one) => one.name === name);
  if (sample) return sample;
  const names = samples.map((one) => one.name);
  throw new AssignmentError(
    `${displayPath(assignment.path)} names the sample ${asJson(name)}${didYouMean(name, names)}, but the samples are ${oneOf(names)}.`,
  );
}

/** What each variant is made from, besides the reference: a folder of files, or a sample's edits. */
export function variantSources(
  assignment: Assignment,
): (Pick<Variant, 'id' | 'folder'> & { edits?: Edit[] })[] {
  return variantsOf(assignment).map((variant) => {
    const { folder, edits } = variant.sample
      ? sampleNamed(assignment, variant.sample)
      : { ...variant, edits: undefined };
    return { id: variant.id, folder, edits };
  });
}

/** An error's message follows the name of the sample. */
export function applyEdits(original: SourceFiles, edits: Edit[]): SourceFiles {
  const files = new Map(original);
  for (const { file, find, replace } of edits) {
    const parts = files.get(file)?.split(find);
    if (!parts)
      throw new AssignmentError(`edits ${file}. Name one of the reference's own files, not a provided one.`);
    if (parts.length !== 2) {
      throw new AssignmentError(
        `finds ${JSON.stringify(find)} ${parts.length - 1} times in ${file}. Choose text that occurs once.`,
      );
    }
    files.set(file, parts.join(replace));
  }
  return files;
}
