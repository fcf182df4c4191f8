// The entry of a student's kit. It imports no package itself, so that it can say when they are missing.
import { removeOutputs } from './stale.ts';

try {
  await (await import('./kit-commands.ts')).runKit();
} catch (error) {
  if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
  if (process.argv.slice(2).join() === 'check') removeOutputs('out');
  process.stderr.write('error: A package is missing. Run `npm install` in this folder, then try again.\n');
  process.exitCode = 2;
}
