import { type Command, InvalidArgumentError, Option } from 'commander';
import type { AuditOptions } from '../authoring/mutants/audit.ts';
import { languagesOf } from '../model/rubric.ts';
import { UsageError } from '../support/errors.ts';
import { EXIT } from './exit.ts';
import { ASSIGNMENT_HELP, isolationOption, languageOption } from './options.ts';
import { colorsFor, print, printWarning } from './print.ts';

export function addVerify(program: Command): void {
  program
    .command('verify')
    .summary('prove an assignment sound before handing it out')
    .description('Checks the reference, the starter and the samples. Exits 1 if anything needs mending.')
    .argument('[assignment]', `${ASSIGNMENT_HELP}; all built-ins if left out`)
    .addOption(languageOption('prove only this language: javascript or python'))
    .option('--mutants', 'instead, make small faults in the reference, and list those that no test catches')
    .addOption(
      mutantOption('--min-caught <percent>', 'exit 1 if the tests catch fewer of the mutants').argParser(
        parsePercent,
      ),
    )
    .addOption(mutantOption('--strings', 'also make mutants that change a string'))
    .addOption(mutantOption('--only <glob>', 'make mutants only in these files of the reference'))
    .addOption(isolationOption())
    .addHelpText(
      'after',
      '\nExamples:\n  rubricon verify\n  rubricon verify leap/rubric.json\n  rubricon verify leap/rubric.json --mutants --min-caught 90',
    )
    .action(verify);
}

function mutantOption(flags: string, description: string): Option {
  return new Option(flags, description).implies({ mutants: true });
}

function parsePercent(text: string): number {
  const percent = Number.parseFloat(text);
  if (/^\d+(?:\.\d+)?%?$/.test(text) && percent <= 100) return percent;
  throw new InvalidArgumentError('Give a number from 0 to 100.');
}

async function verify(
  assignment: string | undefined,
  { mutants, ...options }: AuditOptions & { mutants?: true },
): Promise<void> {
  const { isolation, language } = options;
  const { verifyLanguages } = await import('../authoring/verify.ts');
  const { isSound } = await import('../authoring/checks.ts');
  const { renderVerification } = await import('../authoring/print.ts');
  const { listBuiltins } = await import('../assignment/rubric/builtins.ts');
  const warned = new Set<string>();
  const onWarning = (text: string): void => {
    if (!warned.has(text)) printWarning(text);
    warned.add(text);
  };
  const { checkVitest } = await import('../authoring/self-check.ts');
  const faults = await checkVitest({ isolation });
  if (faults.length > 0) throw new UsageError(`${faults.join('\n')}\nRun \`rubricon doctor\` for more.`);
  const { loadRubric } = await import('../assignment/rubric/load.ts');
  const isOffered = ({ path }: { path: string }): boolean => {
    const rubric = loadRubric(path);
    return languagesOf(rubric).some(({ languageName = 'javascript' }) => languageName === language);
  };
  const builtins = assignment ? [] : listBuiltins().filter((one) => !language || isOffered(one));
  if (!assignment && builtins.length === 0)
    throw new UsageError(`No built-in assignment is offered in "${language}".`);
  for (const name of assignment ? [assignment] : builtins.map(({ id }) => id)) {
    const verifications = mutants
      ? [(await import('../authoring/mutants/audit.ts')).auditMutants(name, { ...options, onWarning })]
      : verifyLanguages(name, { isolation, language, onWarning });
    for await (const verification of verifications) {
      print(`${renderVerification(verification, colorsFor(process.stdout))}\n`);
      if (!isSound(verification)) process.exitCode = EXIT.checkFailed;
    }
  }
}
