import { type Command, InvalidArgumentError } from 'commander';
import type { PlayOptions } from '../play/play.ts';
import { ASSIGNMENT_HELP, isolationOption, languageOption } from './options.ts';
import { printError, printWarning } from './print.ts';

export function addPlay(program: Command): void {
  program
    .command('play')
    .summary("play an assignment's game")
    .description("Plays the reference's game, or a submission's, at the terminal or from piped input.")
    .argument('<assignment>', ASSIGNMENT_HELP)
    .argument('[words...]', "the game's own options, if it has any")
    .option('--from <submission>', 'play this folder, zip or file, in the sandbox')
    .addOption(languageOption('play the reference in this language: javascript or python'))
    .option('--seed <digits>', 'the same seed gives the same game', parseSeed)
    .option('--save <file>', 'where a game that can be saved keeps its state')
    .addOption(isolationOption())
    .addHelpText(
      'after',
      `
Examples:
  rubricon play ogopogo
  rubricon play ogopogo --seed 7 < moves.txt
  rubricon play ogopogo --language python
  rubricon play ogopogo --from submissions/ada`,
    )
    .action(play);
}

async function play(
  assignment: string,
  args: string[],
  { language, ...options }: Omit<PlayOptions, 'args'> & { language?: string },
): Promise<void> {
  const [{ loadInLanguage }, { playGame }] = await Promise.all([
    import('../authoring/languages.ts'),
    import('../play/play.ts'),
  ]);
  const problem = await playGame(loadInLanguage(assignment, language), {
    ...options,
    isOwnWork: options.from === undefined,
    args,
    onWarning: printWarning,
  });
  if (problem) printError(problem);
}

export function parseSeed(text: string): string {
  if (!/^\d{1,19}$/.test(text))
    throw new InvalidArgumentError('A seed is a whole number of up to 19 digits.');
  return text;
}
