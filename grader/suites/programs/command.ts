// Works out which of the submission's files a suite means to start, and how.
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import { commandFor, resolveScript, scriptIn } from '../../languages/commands.ts';
import { SUBMISSION_ROOT } from '../../model/program.ts';
import { type AuthoredFile, authoredFinder } from '../authored-files.ts';
import type { SharedFiles } from '../files/shared-files.ts';
import { UNDER_TEST } from '../messages.ts';
import { parseShellLine, quoteWord, type ShellLine } from './shell.ts';

/** What Node is about to ask of the operating system. */
export interface SpawnRequest {
  file: string;
  args: string[];
  cwd?: string | null;
  envPairs?: string[];
}

export interface Command extends Pick<ShellLine, 'input' | 'outputs' | 'environment'> {
  /** The file's path in the submission. */
  path: string;
  args: string[];
  cwd: string;
  /** As a student would type it. */
  shown: string;
}

/** The grader's own environment may hold secrets. A program gets only what the suite has added or changed. */
const inherited = { ...process.env };

/** The command, or else the words for why it is refused. */
export function readCommand(
  request: SpawnRequest,
  authored: AuthoredFile[],
  files: SharedFiles,
): Command | string {
  const isShell =
    /^(?:(?:ba|da|z)?sh|cmd\.exe)$/.test(basename(request.file)) && /^[-/]c$/.test(request.args.at(-2) ?? '');
  const text = request.args.at(-1) ?? '';
  const words = [request.file, ...request.args.slice(1)];
  const line: ShellLine | undefined = isShell
    ? parseShellLine(request.file.endsWith('.exe') ? text.slice(1, -1).replaceAll('\\', '/') : text)
    : { words, environment: {}, outputs: { 1: 1, 2: 2 } };
  const script = line && scriptIn(line.words);
  const cwd = resolve(files.cwd, request.cwd ?? '', line?.folder ?? '');
  const path = script && submissionPath(resolve(cwd, script.file), authored, files);
  if (!line || !script || path === undefined) {
    const example = commandFor(authored.find(({ isProvided }) => !isProvided)?.path ?? 'main').join(' ');
    return (
      `starts another program (${(isShell ? text : words.map(quoteWord).join(' ')).slice(0, 200)}), which cannot run in a sandbox. ` +
      `Import the student's file instead, or start it as in \`${example}\`. See docs/reference/programs.md.`
    );
  }
  const given = (request.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2) as [string, string]);
  const own = given.filter(([name, value]) => value !== inherited[name] || name in UNDER_TEST);
  const environment = { ...Object.fromEntries(own), ...line.environment };
  const settings = Object.entries(environment)
    .filter(([name, value]) => value !== inherited[name] && !/^(?:PATH$|VITEST)/i.test(name))
    .map(([name, value]) => `${name}=${quoteWord(value)}`);
  const shown = [...settings, ...[...commandFor(path), ...script.args].map(quoteWord)].join(' ');
  return { path, args: script.args, cwd, environment, input: line.input, outputs: line.outputs, shown };
}

function submissionPath(location: string, authored: AuthoredFile[], files: SharedFiles): string | undefined {
  try {
    return authoredFinder(authored)(createRequire(location).resolve(location))?.path;
  } catch {
    // The starter may lack a file that students are to write.
    const seen = files.inSandbox(location);
    if (!seen.startsWith(SUBMISSION_ROOT)) return undefined;
    // A file of another language's solution has one name for the suite, and another in the submission.
    const paths = new Map(
      authored.flatMap(({ path, location }) => [
        [files.inSandbox(location).slice(1), path],
        [SUBMISSION_ROOT.slice(1) + path, path],
      ]),
    );
    return paths.get(resolveScript([...paths.keys()], seen.slice(1)) ?? '');
  }
}
