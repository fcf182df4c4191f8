import { Command } from 'commander';
import { type Kit, openKit } from '../kit/open.ts';
import { EXIT, runProgram } from './exit.ts';
import { addOutputOptions, deliver, type OutputOptions } from './outputs.ts';
import { parseSeed } from './play.ts';
import { colorsFor, print, printError, printProgress, printWarning } from './print.ts';
import { removeOutputs } from './stale.ts';

export function runKit(): Promise<void> {
  const program = new Command('npm run')
    .showHelpAfterError('Options go after two dashes, as in: npm run check -- --help')
    .exitOverride();
  addOutputOptions(program.command('check'))
    .description('Scores your work on the public tests, and writes report.md and report.html.')
    .option('--only <test>', 'run one test, named by its code from a report or by words of its title')
    .option('--work <folder>', 'check the work in another folder')
    .action((options: OutputOptions & { only?: string; work?: string }) =>
      options.only === undefined ? check(options) : rerun(openKit(), options.only),
    );
  program
    .command('test')
    .description('Runs the public tests, and says why the first ones fail.')
    .argument(
      '[words...]',
      'run only the tests with these words in their titles, or of the criterion with this id',
    )
    .action((words: string[]) => test(openKit(), words.join(' ')));
  program
    .command('play')
    .description('Plays your game.')
    .argument('[words...]', "the game's own options, if it has any")
    .option('--seed <digits>', 'the same seed gives the same game', parseSeed)
    .option('--save <file>', 'where a game that can be saved keeps its state', 'game.save')
    .action((args: string[], options: { seed?: string; save: string }) => play(openKit(), args, options));
  program
    .command('submit')
    .description('Writes the zip to hand in. It sends nothing anywhere.')
    .action(() => submit(openKit()));
  return runProgram(program);
}

async function rerun(kit: Kit, name: string): Promise<void> {
  const { rerunTest } = await import('../kit/rerun.ts');
  const { hasPassed, text } = await rerunTest(kit, name);
  print(text);
  if (!hasPassed) process.exitCode = EXIT.checkFailed;
}

async function test(kit: Kit, words: string): Promise<void> {
  const { runTests } = await import('../kit/run-tests.ts');
  const { hasPassed, text } = await runTests(kit, words, colorsFor(process.stdout));
  print(text);
  if (!hasPassed) process.exitCode = EXIT.checkFailed;
}

async function check(options: OutputOptions & { work?: string }): Promise<void> {
  removeOutputs(options.out);
  const own = openKit();
  const kit = { ...own, root: options.work ?? own.root };
  const { checkWork } = await import('../kit/check.ts');
  const result = await checkWork(kit, { isOwnWork: options.work === undefined, onProgress: printProgress });
  await deliver(result, options, kit.root);
}

async function play(kit: Kit, args: string[], options: { seed?: string; save: string }): Promise<void> {
  const { playGame } = await import('../play/play.ts');
  // The student's folder stands where the solution would.
  const { assignmentOf } = await import('../assignment/assignment.ts');
  const assignment = assignmentOf({ ...kit.assignment, reference: kit.root });
  const problem = await playGame(assignment, { ...options, args, isolation: 'auto', isOwnWork: true });
  if (problem) printError(problem);
}

async function submit(kit: Kit): Promise<void> {
  const { writeSubmission } = await import('../kit/submit.ts');
  const { summary, notes } = await writeSubmission(kit);
  print(summary);
  for (const note of notes) printWarning(note);
}
