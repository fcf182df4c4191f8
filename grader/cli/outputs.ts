import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { Result } from '../model/result.ts';
import { terminalText } from '../report/escape.ts';
import { renderJson } from '../report/formats/json.ts';
import { EXIT } from './exit.ts';
import { colorsFor, print, printError, printWarning } from './print.ts';

const FORMATS = {
  junit: {
    file: 'junit.xml',
    load: async () => (await import('../report/formats/junit.ts')).renderJunit,
  },
  gradescope: {
    file: 'results.json',
    load: async () => (await import('../report/formats/gradescope.ts')).renderGradescope,
  },
  prairielearn: {
    file: 'prairielearn.json',
    load: async () => (await import('../report/formats/prairielearn.ts')).renderPrairieLearn,
  },
  classroom50: {
    file: 'classroom50.json',
    load: async () => (await import('../report/formats/classroom50.ts')).renderClassroom50,
  },
};
type Format = keyof typeof FORMATS;

export interface OutputOptions {
  out: string;
  format?: Format[];
  minScore?: number;
}

export function addOutputOptions(command: Command): Command {
  return command
    .option('--out <folder>', 'where to write the report and the result', 'out')
    .option('--format <names>', 'also write junit, gradescope, prairielearn or classroom50', parseFormats)
    .option('--min-score <points>', 'exit with 1 unless the score is at least this', parsePoints);
}

/** Writes and prints one result everywhere that it is wanted, and sets the exit code. */
export async function deliver(result: Result, options: OutputOptions, submissionPath: string): Promise<void> {
  const { writeWhole } = await import('../support/files.ts');
  const { renderTerminal } = await import('../report/terminal.ts');
  const { renderReport } = await import('../report/markdown.ts');
  const { reportHtml } = await import('../report/html.ts');
  const report = renderReport(result);
  writeWhole(join(options.out, 'report.md'), report);
  writeWhole(join(options.out, 'report.html'), reportHtml(report));
  writeWhole(join(options.out, 'result.json'), renderJson(result));
  for (const name of options.format ?? []) {
    const render = await FORMATS[name].load();
    writeWhole(join(options.out, FORMATS[name].file), render(result));
  }
  print(renderTerminal(result, colorsFor(process.stdout)));
  print(`\nReport: ${terminalText(join(options.out, 'report.md'))}`);
  for (const flag of result.flags) printWarning(flag);
  if (result.reason) (result.status === 'grader-fault' ? printError : printWarning)(result.reason);
  if (process.env.GITHUB_ACTIONS) (await import('./actions.ts')).tellActions(result, submissionPath);

  const shortfall = options.minScore === undefined ? undefined : shortfallOf(result, options.minScore);
  if (shortfall) printError(shortfall);
  if (result.status === 'grader-fault') process.exitCode = EXIT.fault;
  else if (shortfall) process.exitCode = EXIT.checkFailed;
}

function shortfallOf({ score, maxScore, status }: Result, minScore: number): string | undefined {
  if (score === null) return `There is no mark (${status}), so --min-score ${minScore} is not met.`;
  return score < minScore
    ? `The score, ${score} / ${maxScore}, is below --min-score ${minScore}.`
    : undefined;
}

function parseFormats(text: string, earlier: Format[] = []): Format[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (!names.every((name): name is Format => Object.hasOwn(FORMATS, name)))
    throw new InvalidArgumentError(`Choose from ${Object.keys(FORMATS).join(', ')}.`);
  return [...new Set([...earlier, ...names])];
}

function parsePoints(text: string): number {
  if (!/^\d*\.?\d+$/.test(text))
    throw new InvalidArgumentError('Give a number of points, such as 70 or 12.5.');
  return Number(text);
}
