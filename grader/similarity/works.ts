// similarity/works.json: the code that was compared, so that any pair can be shown without the download.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Enrolment } from '../model/classroom.ts';
import type { Work } from '../model/similarity.ts';
import type { SourceFiles } from '../model/source.ts';
import { idsOf } from '../roster/match.ts';
import { UsageError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { WORKS_FILE } from './store.ts';

const VERSION = 1;

export interface NamedWork extends Work {
  name: string;
}

/** All that goes into a comparison. */
export interface Corpus {
  works: NamedWork[];
  /** The starter and the provided files. */
  given: SourceFiles;
}

/** Partners have one work, under the first one's id. */
export function teamWork(team: Enrolment[], files: SourceFiles): NamedWork {
  const students = team.map(({ student }) => student);
  return {
    id: students[0]?.id ?? '',
    name: students.map(({ name }) => name).join(' & '),
    authors: [...new Set(team.flatMap(({ student, partners }) => [student, ...partners].flatMap(idsOf)))],
    files,
  };
}

export function writeCorpus(out: string, { works, given }: Corpus): void {
  const listed = works.map((work) => ({ ...work, files: [...work.files] }));
  writeWhole(
    join(out, WORKS_FILE),
    `${JSON.stringify({ version: VERSION, given: [...given], works: listed })}\n`,
  );
}

export function readCorpus(out: string): Corpus {
  const path = join(out, WORKS_FILE);
  try {
    const { version, works, given } = JSON.parse(readFileSync(path, 'utf8'));
    if (version !== VERSION) throw new Error('another version');
    return {
      given: new Map(given),
      works: works.map((work: NamedWork) => ({ ...work, files: new Map(work.files) })),
    };
  } catch {
    throw new UsageError(`${path} is missing or damaged. Delete it, and compare the submissions again.`);
  }
}
