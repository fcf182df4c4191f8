import { readableFiles } from '../../intake/data.ts';
import type { Assignment } from '../../model/assignment.ts';
import type { Build } from '../../model/language.ts';

export function buildReference(assignment: Assignment): Promise<Build> {
  const files = assignment.referenceFiles;
  return assignment.toolchain.build({ files, readable: readableFiles(assignment, files) });
}
