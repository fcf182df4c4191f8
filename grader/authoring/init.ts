import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../assignment/assignment.ts';
import { RUBRIC_FILE_NAME } from '../assignment/rubric/file.ts';
import { writeNewFolder } from '../support/files.ts';
import { PACKAGE_ROOT } from '../support/paths.ts';
import { assignmentFiles } from './copy.ts';

const TEMPLATE = join(PACKAGE_ROOT, 'templates', 'leap');
const SCHEMAS = ['rubric.schema.json', 'structure.schema.json'];

/** Writes a working assignment into a new folder, and returns the path of its rubric. */
export function initAssignment(folder: string, from: string = TEMPLATE): string {
  const files = assignmentFiles(loadAssignment(from));
  // With the schemas beside it, an editor completes the rubric on any machine.
  for (const name of SCHEMAS) files.set(`schema/${name}`, readFileSync(join(PACKAGE_ROOT, 'schema', name)));
  const rubric = { $schema: `schema/${SCHEMAS[0]}`, ...JSON.parse(String(files.get(RUBRIC_FILE_NAME))) };
  files.set(RUBRIC_FILE_NAME, Buffer.from(`${JSON.stringify(rubric, null, 2)}\n`));
  writeNewFolder(folder, files);
  return join(folder, RUBRIC_FILE_NAME);
}
