import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { hear, launchReady, run, tell } from './fixtures/talk.ts';
import {
  everyIsolation,
  hasProc,
  makeFolder,
  processesUnder,
  sandboxFolder,
  startLauncher,
} from './support.ts';

const digest = (bytes) => createHash('sha1').update(bytes).digest('hex');
const guestPid = (scratchRoot, id) =>
  Number(readFileSync(join(sandboxFolder(scratchRoot, id), 'pid'), 'utf8'));
const patiently = { timeout: 30_000 };

for (const { mode, isolation } of await everyIsolation()) {
  describe.skipIf(!isolation)(mode, () => {
    test('every sandbox is fresh, and closing leaves nothing behind', async () => {
      const launcher = startLauncher(isolation, { spare: true });
      const first = launchReady(launcher);
      expect(run(first, `globalThis.kept = 1; fs.writeFileSync('note', ''); 6 * 7`).value).toBe(42);
      const second = launchReady(launcher);
      expect(run(second, `[typeof kept, fs.readdirSync('.')]`).value).toEqual(['undefined', []]);

      first.close();
      expect(first.read(Buffer.alloc(1))).toBe(0);
      await expect.poll(() => existsSync(sandboxFolder(launcher.scratchRoot, 1)), patiently).toBe(false);
      expect(run(second, '1 + 1').value).toBe(2);

      launcher.launch();
      launcher.close();
      expect(readdirSync(launcher.scratchRoot)).toEqual([]);
      if (hasProc) expect(processesUnder(launcher.scratchRoot)).toEqual([]);
      expect(() => launcher.launch()).toThrow('closed');
    });

    test('megabytes cross intact in both directions, and outlast their sender', () => {
      const sandbox = launchReady(startLauncher(isolation));
      const sent = randomBytes(5_000_001);
      sandbox.startClock(20, 100);
      tell(
        sandbox,
        `const all = Buffer.alloc(${sent.length}); fs.writeSync(3, '0\\n');
        for (let at = 0; at < all.length; ) at += fs.readSync(3, all, at, all.length - at);
        fs.writeFileSync(3, all); process.exit(0)`,
      );
      hear(sandbox);
      sandbox.write(sent);
      const back = Buffer.alloc(sent.length + 1);
      let at = 0;
      for (let count = 1; count > 0; at += count) count = sandbox.read(back.subarray(at, at + 50_000));
      expect(digest(back.subarray(0, at))).toBe(digest(sent));
      expect(sandbox.whyStopped()).toEqual({ reason: 'exited', detail: 'exit code 0' });
      sandbox.write(sent);
    });

    test.each([
      ['never reads', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'],
      ['only writes', 'for (;;) fs.writeSync(3, Buffer.alloc(65536))'],
    ])('a guest that %s cannot block a write past the clock', (_, code) => {
      const sandbox = launchReady(startLauncher(isolation));
      tell(sandbox, `fs.writeSync(3, '0\\n'); ${code}`);
      hear(sandbox);
      sandbox.startClock(20, 0.2);
      sandbox.write(Buffer.alloc(20_000_000));
      expect(sandbox.stopClock().stop?.reason).toBe('wall-limit');
    });

    test('a guest that closes its channel is ended', () => {
      const { stop } = run(launchReady(startLauncher(isolation)), 'fs.closeSync(3); for (;;);', 0.1);
      expect(stop.reason).toMatch(/exited|cpu-limit/);
    });

    test('floods of output block nobody, and the end of standard error is kept', () => {
      const { stop } = run(
        launchReady(startLauncher(isolation)),
        `for (let i = 0; i < 200; i++) for (const fd of [1, 2]) fs.writeFileSync(fd, 'x'.repeat(65536));
        fs.writeSync(2, 'last words'); process.exit(3)`,
      );
      expect(stop).toEqual({
        reason: 'exited',
        detail: expect.stringMatching(/^exit code 3: x{1,2000}last words$/),
      });
    });

    test('no way of ending itself passes for a fault of the machine', () => {
      const launcher = startLauncher(isolation, { spare: true });
      for (const code of [
        'process.exit(137)',
        'process.reallyExit(143)',
        `process.on('exit', () => { process.exitCode = 137 }); new Promise(() => {})`,
        `process.on('exit', () => { process.exitCode = 137 }); new Promise(() => setImmediate(() => { throw 1 }))`,
        `process.on('exit', () => queueMicrotask(() => { process.exitCode = 137 })); new Promise(() => {})`,
        `process._fatalException = () => false; process._exiting = true; process.exitCode = 137;
        new Promise(() => setImmediate(() => { throw 1 }))`,
        'process.abort()',
      ]) {
        expect(run(launchReady(launcher), code).stop.reason, code).toBe('exited');
      }
    });

    test.skipIf(process.platform === 'win32')(
      'a kill from outside is a fault, and a killed spare is replaced',
      async () => {
        const launcher = startLauncher(isolation, { spare: true });
        const sandbox = launchReady(launcher);
        const sparePid = await vi.waitFor(() => guestPid(launcher.scratchRoot, 2), patiently);
        for (const pid of [guestPid(launcher.scratchRoot, 1), sparePid]) process.kill(pid, 'SIGKILL');
        expect(hear(sandbox)).toBeUndefined();
        expect(sandbox.whyStopped().reason).toBe('fault');
        await expect
          .poll(() => existsSync(join(sandboxFolder(launcher.scratchRoot, 2), 'pid')), patiently)
          .toBe(false);
        expect(run(launchReady(launcher), '1').value).toBe(1);
      },
    );

    test('a script that is missing or cannot start is a fault', () => {
      const broken = join(makeFolder(), 'broken.cjs');
      writeFileSync(broken, 'throw new Error("no start")');
      for (const [script, detail] of [
        [broken, 'no start'],
        [`${broken}.missing`, 'missing'],
      ]) {
        const sandbox = startLauncher(isolation, { script }).launch();
        sandbox.write(Buffer.alloc(1_000_000));
        expect(hear(sandbox)).toBeUndefined();
        expect(sandbox.whyStopped()).toEqual({ reason: 'fault', detail: expect.stringContaining(detail) });
      }
    });

    test('a program that has gone since the probe is a fault', () => {
      const sandbox = startLauncher({ ...isolation, shell: join(makeFolder(), 'absent') }).launch();
      sandbox.write(Buffer.alloc(1_000_000));
      expect(hear(sandbox)).toBeUndefined();
      expect(sandbox.whyStopped()).toEqual({ reason: 'fault', detail: expect.stringContaining('ENOENT') });
    });

    test('staff see the error that ended a guest', () => {
      const code = 'new Promise(() => setImmediate(() => { throw new Error("oops") }))';
      expect(run(launchReady(startLauncher(isolation)), code).stop.detail).toMatch(
        /^exit code 1: Error: oops/,
      );
    });

    test('faked timers change nothing', () => {
      vi.useFakeTimers();
      onTestFinished(() => void vi.useRealTimers());
      expect(run(launchReady(startLauncher(isolation)), 'for (;;);', 0.05).stop.reason).toBe('cpu-limit');
    });
  });
}
