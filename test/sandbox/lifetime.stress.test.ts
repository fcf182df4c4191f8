import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  everyIsolation,
  hasProc,
  makeFolder,
  makePythonGuest,
  processesUnder,
  startOwner,
} from './support.ts';

const patiently = { timeout: 30_000 };

const modes = await everyIsolation();
const python = { language: 'python', script: await makePythonGuest() };
const guests = [
  ...modes.map((one) => ({ ...one, title: one.mode, guest: {} })),
  ...modes
    .filter(({ isolation }) => isolation?.namespaces)
    .map((one) => ({ ...one, title: `${one.mode}, with Python`, guest: python })),
];

for (const { mode, isolation, title, guest } of guests) {
  describe.skipIf(!isolation || !hasProc)(title, () => {
    async function startBlocked(job) {
      const scratchRoot = makeFolder();
      const owner = startOwner({ mode, role: 'block', scratchRoot, spare: true, ...guest, ...job });
      const { pid } = JSON.parse(await owner.nextLine());
      // The owner, its janitor and at least one guest.
      expect(processesUnder(scratchRoot).length).toBeGreaterThanOrEqual(3);
      return { scratchRoot, ownerPid: pid, child: owner.child };
    }

    test('a killed owner leaves nothing but the root that it was lent', async () => {
      const { scratchRoot, ownerPid } = await startBlocked({ exitWithParent: mode === 'node' });
      process.kill(ownerPid, 'SIGKILL');
      // The folder comes first: the janitor has no command line to be found by while it becomes Node.
      await expect.poll(() => readdirSync(scratchRoot), patiently).toEqual([]);
      await expect.poll(() => processesUnder(scratchRoot), patiently).toEqual([]);
    });

    test.each([
      ['a killed parent', (pid) => process.kill(pid, 'SIGKILL')],
      ['Ctrl-C', (pid) => process.kill(-pid, 'SIGINT')],
    ])('%s leaves nothing at all', async (_, end) => {
      const { scratchRoot, child } = await startBlocked({ viaParent: true, exitWithParent: true });
      end(child.pid);
      await expect.poll(() => existsSync(scratchRoot), patiently).toBe(false);
      await expect.poll(() => processesUnder(scratchRoot), patiently).toEqual([]);
    });

    test.runIf(mode === 'node')('a caller is killed only when one stretch passes its allowance', async () => {
      const scratchRoot = makeFolder();
      const owner = startOwner({ mode, role: 'spin', scratchRoot, journalFd: 1 });
      expect([await owner.nextLine(), await owner.nextLine()]).toEqual(['"survived"', 'stuck']);
      expect(await owner.exited).toBe('SIGKILL');
      expect(processesUnder(scratchRoot)).toEqual([]);
      expect(readdirSync(scratchRoot)).toEqual([]);
    });
  });
}
