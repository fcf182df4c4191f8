import type { Command } from 'commander';
import { EXIT } from './exit.ts';
import { colorsFor, print } from './print.ts';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .summary('say how well this machine can confine student code')
    .description(
      'Tries each isolation level, and says which one grading will use and how to get a stronger one.',
    )
    .addHelpText('after', '\nExample:\n  rubricon doctor')
    .action(doctor);
}

async function doctor(): Promise<void> {
  const { surveyIsolation } = await import('../sandbox/probe/probe.ts');
  const { javascript } = await import('../languages/javascript/index.ts');
  const { levels, best } = await surveyIsolation(javascript.runtime);
  const { bold, green, yellow } = colorsFor(process.stdout);
  print(`Node ${process.version} on ${process.platform}\n`);
  const bestIndex = best ? levels.findIndex(({ works }) => works) : levels.length;
  levels.forEach((finding, index) => {
    print(
      `${finding.level.padEnd(11)} ${finding.works ? green('works') : yellow(`does not work: ${finding.why}`)}`,
    );
    if (!finding.works && index < bestIndex) print(`${' '.repeat(12)}${finding.remedy}`);
  });
  if (!best) {
    print('\nNo isolation level works here, so nothing can be graded.');
    process.exitCode = EXIT.fault;
    return;
  }
  print(`\nIsolation level: ${bold(best.level)}\n${best.cpu}\n${best.memory}`);
  print('docs/reference/isolation.md says what each level stops and what it does not.');
  const { checkVitest } = await import('../authoring/self-check.ts');
  const problems = await checkVitest();
  print(
    problems.length === 0 ? '\nA trial submission was graded as it should be.' : `\n${problems.join('\n')}`,
  );
  if (problems.length > 0) process.exitCode = EXIT.fault;
}
