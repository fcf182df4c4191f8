import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Connection } from '../../bridge/connection.ts';
import type { WorkerSetup } from '../messages.ts';
import { importThroughVitest } from '../vitest/mocks.ts';

/**
 * The suite and the submission each have a copy of a package. This loads the suite's before the suite can spy on it,
 * so that the bridge knows the real functions from their replacements.
 */
export async function sharePackages(
  connection: Connection,
  suite: string,
  setup: WorkerSetup,
): Promise<void> {
  for (const name of connection.channel.packages) {
    const user = [...setup.setup, suite].find((file) => {
      const text = readFileSync(file, 'utf8');
      return (
        /spy|stub|mock/i.test(text) && [`'${name}'`, `"${name}"`].some((quoted) => text.includes(quoted))
      );
    });
    if (user === undefined) continue;
    try {
      const exports =
        user in setup.commonJs
          ? createRequire(user)(name)
          : { ...(await importThroughVitest(name, user)), __esModule: true };
      connection.sharePackage(name, exports);
    } catch {
      // The suite may mock a package that would not load here. If it does not, its own import fails.
    }
  }
}
