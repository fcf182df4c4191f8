import { join } from 'node:path';
import type { Command } from 'commander';
import type { SimilarOptions } from '../batch/similar/command.ts';
import { terminalText } from '../report/escape.ts';
import { firstFew } from '../support/words.ts';
import { withOption } from './options.ts';
import { print } from './print.ts';

const MOST_NOTICES = 8;

export function addSimilar(program: Command): void {
  program
    .command('similar')
    .summary('find submissions that are much alike')
    .description(
      'Compares submissions in TypeScript, JavaScript, Python or Java, on this machine and with no rubric, and lists the pairs that a person should read. Without the submissions, it acts on the comparison that similar or batch left in --out.',
    )
    .argument('[submissions]', "an LMS's bulk download, or a folder of folders, clones, zips or files")
    .option('--out <folder>', 'where to keep the results', 'out')
    .option('--starter <folder>', 'the code that students were handed, which counts for nothing')
    .option('--roster <file>', 'a CSV of the class, so that names and partners are known')
    .addOption(withOption())
    .option('--pair <ids...>', 'save these two side by side, as one page to hand on')
    .option('--dismiss <ids...>', 'set the lead between these two aside')
    .option('--note <text>', 'why it is dismissed')
    .option('--marker <name>', 'who dismisses it')
    .option('--reopen <ids...>', 'take a dismissal back')
    .addHelpText(
      'after',
      `
Examples:
  rubricon similar submissions.zip --starter handout --with last-year.zip --out alike
  rubricon similar --out alike --pair ada bo
  rubricon similar --out alike --dismiss ada bo --note "Both followed the lecture's example."`,
    )
    .action(similar);
}

async function similar(submissions: string | undefined, options: SimilarOptions): Promise<void> {
  const [{ runSimilar }, { similarWorkLines }] = await Promise.all([
    import('../batch/similar/command.ts'),
    import('../review/similar-work.ts'),
  ]);
  const { similar: found, saved } = await runSimilar(submissions, options);
  const notices = firstFew(found.notices, MOST_NOTICES).map((notice) => `  ${notice}`);
  const isAlike = found.open.length + found.groups.length > 0;
  const lines = [
    ...similarWorkLines(found, '  '),
    ...(submissions !== undefined && options.starter === undefined && isAlike
      ? ['If students were handed any code, name it with --starter, so that it counts for nothing.']
      : []),
    ...(notices.length > 0 ? ['', 'Check these', ...notices] : []),
    '',
    `Review:   ${join(options.out, found.classPage)}`,
    ...(saved ? [`Pair:     ${saved}`] : []),
  ];
  print(lines.map((line) => /^ */.exec(line)?.[0] + terminalText(line.trimStart())).join('\n'));
}
