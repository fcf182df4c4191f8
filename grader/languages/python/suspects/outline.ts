import type { Rubric } from '../../../model/rubric.ts';
import type { SourceFiles } from '../../../model/source.ts';
import type { Outline } from '../../../model/suspect.ts';

export async function outlineSource(
  files: SourceFiles,
  _rubric: Rubric,
  _starter: SourceFiles,
): Promise<Outline> {
  return { traced: files, sites: [], slips: [], explain: () => undefined };
}
