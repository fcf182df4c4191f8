// `mutants.json`, beside the rubric: the mutants and the files for which the author wants no test.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkSchema } from '../../assignment/rubric/check-schema.ts';
import { parseJson } from '../../assignment/rubric/json.ts';
import { assignmentError, fieldName } from '../../assignment/rubric/mistakes.ts';
import type { MutantName } from '../../model/mutant.ts';
import type { Rubric } from '../../model/rubric.ts';
import { displayPath } from '../../support/paths.ts';
import { decodeText } from '../../support/text.ts';

export const RECORD_FILE = 'mutants.json';
export const NO_REASON = 'TODO';

export interface Equivalent extends MutantName {
  reason: string;
  /** Its line in the record. */
  line: number;
}

export interface MutantRecord {
  /** As it is shown to the author. */
  path: string;
  exists: boolean;
  openEnded: string[];
  equivalent: Equivalent[];
}

export function loadRecord(rubric: Rubric): MutantRecord {
  const file = join(dirname(rubric.path), RECORD_FILE);
  const path = displayPath(file);
  if (!existsSync(file)) return { path, exists: false, openEnded: [], equivalent: [] };
  const { value, repeats, lineOf } = parseJson(decodeText(readFileSync(file)), path);
  const mistakes = [...repeats, ...checkSchema(value, 'mutants')];
  if (mistakes.length > 0) {
    throw assignmentError(
      mistakes.map(({ field, problem }) => `${path}:${lineOf(field)}: ${fieldName(field)} ${problem}.`),
    );
  }
  const { openEnded = [], equivalent = [] } = value as Partial<MutantRecord>;
  return {
    path,
    exists: true,
    openEnded,
    equivalent: equivalent.map((one, index) => ({ ...one, line: lineOf(['equivalent', index]) })),
  };
}
