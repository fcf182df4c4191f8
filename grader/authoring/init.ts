import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssignment } from '../assignment/assignment.ts';
import { RUBRIC_FILE_NAME } from '../assignment/rubric/file.ts';
import { UsageError } from '../support/errors.ts';
import { writeNewFolder } from '../support/files.ts';
import { PACKAGE_ROOT } from '../support/paths.ts';
import { assignmentFiles } from './copy.ts';

/** Each folder here is a template, and an ordinary assignment. */
const TEMPLATES = join(PACKAGE_ROOT, 'templates');
const SCHEMAS = ['rubric.schema.json', 'structure.schema.json'];

export function listTemplates(): string[] {
  return readdirSync(TEMPLATES).filter((name) => !name.startsWith('.'));
}

export function templatePath(name: string): string {
  const names = listTemplates();
  if (!names.includes(name))
    throw new UsageError(`There is no template called "${name}". Choose one of: ${names.join(', ')}.`);
  return join(TEMPLATES, name);
}

/** Writes a working assignment into a new folder, and returns the path of its rubric. */
export function initAssignment(folder: string, from: string = templatePath('function')): string {
  const files = assignmentFiles(loadAssignment(from));
  // With the schemas beside it, an editor completes the rubric on any machine.
  for (const name of SCHEMAS) files.set(`schema/${name}`, readFileSync(join(PACKAGE_ROOT, 'schema', name)));
  const rubric = { $schema: `schema/${SCHEMAS[0]}`, ...JSON.parse(String(files.get(RUBRIC_FILE_NAME))) };
  files.set(RUBRIC_FILE_NAME, Buffer.from(`${JSON.stringify(rubric, null, 2)}\n`));
  writeNewFolder(folder, files);
  return join(folder, RUBRIC_FILE_NAME);
}
