import { type Command, InvalidArgumentError } from 'commander';
import { print, printError, printProgress } from './print.ts';

const LAST_PORT = 65_535;

export function addDesk(program: Command): void {
  program
    .command('desk')
    .summary('mark and comment in a browser')
    .description(
      'Serves a graded class to this machine alone, and prints the address to open. Each change is saved in the folder at once.',
    )
    .argument('<folder>', 'an output folder of batch')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', parsePort, 0)
    .option('--marker <name>', 'who is marking; without it, the page asks')
    .addHelpText('after', '\nExample:\n  rubricon desk week3 --marker Robin')
    .action(desk);
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > LAST_PORT)
    throw new InvalidArgumentError(`Give a whole number from 0 to ${LAST_PORT}.`);
  return Number(text);
}

async function desk(out: string, options: { port: number; marker?: string }): Promise<void> {
  const { serveDesk } = await import('../desk/serve.ts');
  const { address } = await serveDesk(out, {
    ...options,
    onFault: (error) => printError(error.stack ?? error.message),
  });
  print(address);
  printProgress('Open that address in a browser. Each change is saved at once. Press Ctrl+C to stop.');
}
