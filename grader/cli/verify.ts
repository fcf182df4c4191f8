import type { Command } from 'commander';
import type { IsolationChoice } from '../grade/grader.ts';
import { UsageError } from '../support/errors.ts';
import { EXIT } from './exit.ts';
import { ASSIGNMENT_HELP, isolationOption } from './options.ts';
import { colorsFor, print, printWarning } from './print.ts';

export function addVerify(program: Command): void {
  program
    .command('verify')
    .summary('prove an assignment sound before handing it out')
    .description('Checks the reference, the starter and the samples. Exits 1 if anything needs mending.')
    .argument('[assignment]', `${ASSIGNMENT_HELP}; all built-ins if left out`)
    .addOption(isolationOption())
    .addHelpText('after', '\nExamples:\n  rubricon verify\n  rubricon verify leap/rubric.json')
    .action(verify);
}

async function verify(
  assignment: string | undefined,
  { isolation }: { isolation: IsolationChoice },
): Promise<void> {
  const { verifyAssignment } = await import('../authoring/verify.ts');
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
  for (const name of assignment ? [assignment] : listBuiltins().map(({ id }) => id)) {
    const verification = await verifyAssignment(name, { isolation, onWarning });
    print(`${renderVerification(verification, colorsFor(process.stdout))}\n`);
    if (!isSound(verification)) process.exitCode = EXIT.checkFailed;
  }
}
