// Puts an adopted assignment on the disk.
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { RUBRIC_FILE_NAME, type RubricFile } from '../assignment/rubric/file.ts';
import { writeNewFolder, writeWhole } from '../support/files.ts';
import { entryAt, PACKAGE_ROOT } from '../support/paths.ts';

const SCHEMAS = ['rubric.schema.json', 'structure.schema.json'];
const LINE_WIDTH = 110;

/** Returns the function that takes it all away again. The packages are copied, so that the project can go. */
export function startAssignment(folder: string, installed: Map<string, string>): () => void {
  const before = entryAt(folder) === 'folder' && readdirSync(folder);
  writeNewFolder(
    folder,
    SCHEMAS.map((name) => [`schema/${name}`, readFileSync(join(PACKAGE_ROOT, 'schema', name))]),
  );
  for (const [place, source] of installed) {
    const filter = (path: string): boolean => relative(source, path).split(sep)[0] !== 'node_modules';
    cpSync(source, join(folder, place), { recursive: true, dereference: true, filter });
  }
  return () => {
    const added = before ? readdirSync(folder).filter((name) => !before.includes(name)) : [''];
    for (const name of added) rmSync(join(folder, name), { recursive: true, force: true });
  };
}

/** Returns the rubric's path. */
export function writeRubric(folder: string, rubric: RubricFile): string {
  const path = join(folder, RUBRIC_FILE_NAME);
  writeWhole(path, `${asJson({ $schema: `schema/${SCHEMAS[0]}`, ...rubric }, '')}\n`);
  return path;
}

/** JSON as a person lays it out: whatever fits on a line stays on one. */
function asJson(value: unknown, indent: string): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  const isList = Array.isArray(value);
  const items = Object.entries(value as object).map(
    ([key, item]) => `${isList ? '' : `${JSON.stringify(key)}: `}${asJson(item, `${indent}  `)}`,
  );
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (indent.length + line.length <= LINE_WIDTH && !line.includes('\n')) return line;
  return `${line[0]}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${line.at(-1)}`;
}
