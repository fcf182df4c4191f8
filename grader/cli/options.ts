import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option } from 'commander';
import { ISOLATION_LEVELS } from '../model/limits.ts';

export const ASSIGNMENT_HELP = 'a built-in id (see `rubricon list`), or the path of a rubric file';

export function isolationOption(): Option {
  return new Option(
    '--isolation <level>',
    'how to confine student code; strict refuses to run without namespaces',
  )
    .choices(['auto', 'strict', ...ISOLATION_LEVELS])
    .default('auto');
}

export function countParser(most: number): (text: string) => number {
  return (text) => {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
    return Number(text);
  };
}

export function inFullOption(): Option {
  return new Option('--in-full', 'give every test its whole limit, even in a loop that seems endless');
}

const MOST_JOBS = 256;

export function jobsOption(): Option {
  return new Option('--jobs <count>', 'submissions to run at once')
    .argParser(countParser(MOST_JOBS))
    .default(availableParallelism());
}

export function withOption(): Option {
  return new Option(
    '--with <source>',
    'also compare with this solution, download or output folder of batch; may be repeated',
  ).argParser((path: string, earlier: string[] = []) => [...earlier, path]);
}

export function languageOption(description: string): Option {
  return new Option('--language <name>', description).argParser((name) => name.toLowerCase());
}
