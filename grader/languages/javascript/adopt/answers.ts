// Model answers that a project keeps beside the files that students write.
import { posix } from 'node:path';
import type { ProjectFiles } from '../../../model/adoption.ts';
import { isSource } from '../files.ts';
import { parseJson } from './config.ts';
import { fields, list } from './settings.ts';

const ANSWER_FOLDER = /^[._]*(?:solutions?|solved|answers?)$/i;
const ANSWER_ENDING = /[-._](?:solution|solved|answer)(?=\.[^/]+$)/i;
/** What may stand in a stub's path where its answer's has a folder of answers. */
const STUB_FOLDERS = [
  '',
  'src',
  'starter',
  'start',
  'unsolved',
  'problem',
  'problems',
  'exercise',
  'exercises',
];
const EXERCISM_CONFIG = /(?:^|\/)\.meta\/config\.json$/;

/** By the file that each answers. A `solution.js` with no counterpart is only a file with that name. */
export function findAnswers(files: ProjectFiles): Map<string, string> {
  const answers = new Map<string, string>();
  for (const [path, bytes] of files) {
    if (EXERCISM_CONFIG.test(path)) {
      const { solution, example, exemplar } = fields(parseJson(bytes).files);
      const [[stub], [answer]] = [solution, example ?? exemplar].map((names) =>
        list(names).map((name) => posix.join(path, '../..', name)),
      ) as [string[], string[]];
      if (stub && answer && files.has(stub) && files.has(answer)) answers.set(stub, answer);
    } else if (isSource(path)) {
      const stub = counterpartsOf(path).find((other) => other !== path && files.has(other));
      if (stub) answers.set(stub, path);
    }
  }
  return answers;
}

/** Whether a path says that it is an answer, though no file is known that it answers. */
export function looksLikeAnswer(path: string): boolean {
  return ANSWER_ENDING.test(path) || path.split('/').some((name) => ANSWER_FOLDER.test(name));
}

function counterpartsOf(path: string): string[] {
  const parts = path.replace(ANSWER_ENDING, '').split('/');
  const at = parts.findLastIndex((name) => ANSWER_FOLDER.test(name));
  return at < 0 ? [parts.join('/')] : STUB_FOLDERS.map((name) => posix.join(...parts.with(at, name)));
}
