import { join } from 'node:path';
import { SUBMISSION_FILE } from '../model/kit.ts';
import type { SourceFiles } from '../model/source.ts';
import { terminalText } from '../report/escape.ts';
import { placeOf } from '../report/failure.ts';
import { writeWhole } from '../support/files.ts';
import { count } from '../support/words.ts';
import { zipFiles } from '../support/zip.ts';
import type { Kit } from './open.ts';
import { readStudentWork } from './open.ts';

/** Zips the files that will be graded, and tells which they are. */
export async function writeSubmission(kit: Kit): Promise<{ summary: string; notes: string[] }> {
  const { files, data = [], notes } = await readStudentWork(kit);
  const own = [...new Map<string, string | Uint8Array>([...files, ...data])]
    .filter(([path]) => !kit.assignment.provided.includes(path))
    .sort(([a], [b]) => a.localeCompare(b, 'en'));
  writeWhole(join(kit.root, SUBMISSION_FILE), await zipFiles(new Map(own)));
  const starter = kit.assignment.layout.starter;
  const summary = [
    `Wrote ${SUBMISSION_FILE}, with ${count(own.length, 'file')}:`,
    ...own.map(
      ([path, text]) =>
        `  ${terminalText(path)}${starter.get(path) === text ? ' (as it was handed out)' : ''}`,
    ),
    `Nothing was sent. Hand in ${SUBMISSION_FILE} as your teacher asks.`,
  ].join('\n');
  return { summary, notes: [...notes, ...(await buildWarnings(kit, files))] };
}

async function buildWarnings({ assignment }: Kit, files: SourceFiles): Promise<string[]> {
  const { program } = await assignment.toolchain.build({ files, readable: new Map() });
  return Object.entries(program.modules).flatMap(([path, module]) => {
    if (!('syntaxError' in module)) return [];
    const { message, location } = module.syntaxError;
    return `${location ? placeOf(location) : path} does not build (${message}), so every test that needs it will fail. Run \`npm run check\`, fix it, and submit again.`;
  });
}
