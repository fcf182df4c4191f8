import { type Command, CommanderError } from 'commander';
import { AssignmentError, UsageError } from '../support/errors.ts';
import { printError } from './print.ts';

export const EXIT = { done: 0, checkFailed: 1, usage: 2, fault: 3 } as const;

const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** The one place where errors become messages and exit codes. */
export async function runProgram(program: Command): Promise<void> {
  // Exiting, rather than being killed, lets the scratch folders be removed.
  for (const [signal, code] of Object.entries(SIGNAL_EXITS)) process.on(signal, () => process.exit(code));
  // The reader has gone, as in `rubricon list | head -1`.
  process.stdout.on('error', () => {});
  process.on('uncaughtException', (error) => process.exit(report(error)));
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (error instanceof UsageError || error instanceof AssignmentError) {
    printError(error.message);
    return error instanceof UsageError ? EXIT.usage : EXIT.fault;
  }
  printError(`The grader failed, and no mark was given.\n${error instanceof Error ? error.stack : error}`);
  return EXIT.fault;
}
