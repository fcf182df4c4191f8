import { appendFileSync, existsSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Result } from '../model/result.ts';
import { renderAnnotations, renderJobSummary, SUMMARY_BYTES } from '../report/formats/github.ts';
import { messageOf } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import { print, printWarning } from './print.ts';

/** Gives GitHub Actions the annotations, the job summary and the step's outputs. */
export function tellActions(result: Result, submissionPath: string): void {
  for (const line of renderAnnotations(result, ({ file }) => workspacePath(submissionPath, file)))
    print(line);
  append('GITHUB_STEP_SUMMARY', (size) => renderJobSummary(result, SUMMARY_BYTES - size));
  append(
    'GITHUB_OUTPUT',
    () => `score=${result.score ?? ''}\nmax-score=${result.maxScore}\nstatus=${result.status}\n`,
  );
}

function append(variable: string, textAfter: (size: number) => string): void {
  const path = process.env[variable];
  if (!path) return;
  try {
    appendFileSync(path, textAfter(statSync(path, { throwIfNoEntry: false })?.size ?? 0));
  } catch (error) {
    printWarning(`Cannot write to ${variable} (${messageOf(error)}). The marks are in result.json.`);
  }
}

function workspacePath(submissionPath: string, file: string): string | undefined {
  const workspace = resolve(process.env.GITHUB_WORKSPACE || '.');
  const found = findFile(submissionPath, file);
  if (!found || !existsSync(workspace)) return undefined;
  const [root, path] = [realpathSync(workspace), realpathSync(found)];
  return isInside(root, path) ? relative(root, path).replaceAll(sep, '/') : undefined;
}

/** The project may lie deeper than the folder that was named. A zip's files have no path on disk. */
function findFile(submissionPath: string, file: string): string | undefined {
  const kind = statSync(submissionPath, { throwIfNoEntry: false });
  if (!kind || (kind.isFile() && /\.zip$/i.test(submissionPath))) return undefined;
  if (kind.isFile()) return submissionPath;
  if (existsSync(join(submissionPath, file))) return join(submissionPath, file);
  const options = { cwd: submissionPath, ignore: ['**/node_modules/**'], followSymbolicLinks: false };
  const [only, other] = globSync('**', options).filter(
    (path) => path.endsWith(`/${file}`) || file.endsWith(`/${path}`),
  );
  return only && !other ? join(submissionPath, only) : undefined;
}
