import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { nodeRuntime } from '../../grader/languages/javascript/runtime.ts';
import { askResidentBytes } from '../../grader/sandbox/meter.ts';
import { findIsolation, surveyIsolation, weakIsolationWarning } from '../../grader/sandbox/probe/probe.ts';
import { UsageError } from '../../grader/support/errors.ts';
import { launchReady, run } from './fixtures/talk.ts';
import { makeFolder, startLauncher } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

/** Leaves only these shell scripts on the PATH. */
function installOnly(scripts) {
  const folder = makeFolder();
  for (const [name, text] of Object.entries(scripts))
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}`, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  vi.stubEnv('RUBRICON_PORTABLE', '');
  return folder;
}

test('auto picks the strongest level that works, and leaves no files', async () => {
  const temporary = makeFolder();
  vi.stubEnv('TMPDIR', temporary);
  const { levels, best } = await surveyIsolation(nodeRuntime);
  const isolation = await findIsolation('auto', nodeRuntime);
  expect(levels.map(({ level }) => level)).toEqual(['bubblewrap', 'unshare', 'node']);
  expect([isolation.level, best.level]).toEqual(Array(2).fill(levels.find(({ works }) => works).level));
  expect(JSON.parse(JSON.stringify(isolation))).toEqual(isolation);
  expect(readdirSync(temporary)).toEqual([]);
});

test('only the level without namespaces warns', () => {
  expect(weakIsolationWarning({ level: 'node' })).toContain('rubricon doctor');
  expect(weakIsolationWarning({ level: 'unshare' })).toBeUndefined();
});

test('the portable path uses nothing that Windows lacks, even without ps', async () => {
  installOnly({});
  vi.stubEnv('RUBRICON_PORTABLE', '1');
  const isolation = await findIsolation('auto', nodeRuntime);
  expect(isolation).toMatchObject({
    level: 'node',
    channel: 'relay',
    meter: { kind: 'none' },
    shell: undefined,
  });
  expect((await surveyIsolation(nodeRuntime)).best.memory).toContain('Only the JavaScript heap');
  await expect(findIsolation('strict', nodeRuntime)).rejects.toThrow(UsageError);
  const sandbox = launchReady(startLauncher(isolation, { limits: { memoryMegabytes: 32 } }));
  expect(run(sandbox, 'let list; for (;;) list = { list }').stop.reason).toBe('memory-limit');
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('with nothing installed, auto falls back and strict names the remedy', async () => {
    installOnly({});
    expect((await findIsolation('auto', nodeRuntime)).level).toBe('node');
    await expect(findIsolation('strict', nodeRuntime)).rejects.toThrow(
      /needs namespaces.*bwrap is not installed.*apt install bubblewrap/s,
    );
  });

  test('a program that fails is quoted', async () => {
    installOnly({ bwrap: 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1' });
    await expect(findIsolation('bubblewrap', nodeRuntime)).rejects.toThrow(
      /"bubblewrap" does not work.*uid map.*namespaces/s,
    );
  });

  test('a program that runs but hides nothing is caught by the canary', async () => {
    const findScript = 'for word; do case $word in */trial.cjs) script=$word;; esac; done';
    installOnly({ bwrap: `${findScript}; echo $$ >&4; exec "${process.execPath}" "$script"` });
    await expect(findIsolation('bubblewrap', nodeRuntime)).rejects.toThrow(
      'a file outside the sandbox could be read',
    );
  });

  test('a temporary folder that is missing is named', async () => {
    vi.stubEnv('TMPDIR', join(makeFolder(), 'absent'));
    await expect(findIsolation('auto', nodeRuntime)).rejects.toThrow(
      /No sandbox can start.*temporary folder \(.*absent\)/s,
    );
  });

  test.each([
    ['"node.exe","1234","Console","1","45,678 K"', 45_678 * 1024],
    ['"node.exe","1234","Console","1","1.045.678 K"', 1_045_678 * 1024],
    ['INFO: No tasks are running which match the specified criteria.', undefined],
  ])('tasklist saying %s is understood', async (line, bytes) => {
    const program = join(installOnly({ tasklist: `printf '%s\\r\\n' '${line}'` }), 'tasklist');
    expect(await askResidentBytes({ kind: 'tasklist', program }, 1234)).toBe(bytes);
  });
});
