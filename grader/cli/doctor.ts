import type { Command } from 'commander';
import type { Language } from '../model/language.ts';
import type { LevelFinding } from '../sandbox/probe/probe.ts';
import { UsageError } from '../support/errors.ts';
import { EXIT } from './exit.ts';
import { colorsFor, print } from './print.ts';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .summary('say how well this machine can confine student code')
    .description(
      'Tries each isolation level, for JavaScript and for Python, and says which one grading will use and how to get a stronger one.',
    )
    .addHelpText('after', '\nExample:\n  rubricon doctor')
    .action(doctor);
}

async function doctor(): Promise<void> {
  const { surveyIsolation } = await import('../sandbox/probe/probe.ts');
  const { LANGUAGES } = await import('../languages/index.ts');
  const { javascript, ...others } = LANGUAGES;
  const { levels, best } = await surveyIsolation(javascript.runtime);
  const { bold } = colorsFor(process.stdout);
  print(`Node ${process.version} on ${process.platform}\n`);
  printLevels(levels);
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
  for (const language of Object.values(others)) await examine(language);
}

/** Many courses use one language alone, so nothing found here is a failure. */
async function examine(language: Language): Promise<void> {
  const { surveyIsolation } = await import('../sandbox/probe/probe.ts');
  const { title } = language;
  const cannot = `Work in ${title} cannot be graded here. Work in other languages does not need it.`;
  try {
    const { runtime } = language;
    print(`\n${runtime.name} ${runtime.version} at ${runtime.program}\n`);
    const { levels, best } = await surveyIsolation(runtime);
    printLevels(levels);
    print(
      `\n${best ? `Isolation level for ${title}: ${colorsFor(process.stdout).bold(best.level)}` : cannot}`,
    );
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    print(`\n${error.message}\n${cannot}`);
  }
}

function printLevels(levels: LevelFinding[]): void {
  const { green, yellow } = colorsFor(process.stdout);
  let isSettled = false;
  for (const finding of levels) {
    print(
      `${finding.level.padEnd(11)} ${finding.works ? green('works') : yellow(`does not work: ${finding.why}`)}`,
    );
    if (finding.works) isSettled = true;
    else if (!isSettled) print(`${' '.repeat(12)}${finding.remedy}`);
  }
}
