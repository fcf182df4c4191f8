import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MAX_SCRATCH_ENTRIES } from '../../grader/sandbox/scratch.ts';
import { launchReady, run } from './fixtures/talk.ts';
import { isolationFor, startLauncher } from './support.ts';

const burn = (seconds) => `{
  const start = process.cpuUsage();
  const used = () => Object.values(process.cpuUsage(start)).reduce((sum, part) => sum + part) / 1e6;
  while (used() < ${seconds});
}`;
const sleep = (seconds) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${seconds * 1000})`;
const DEEPEST =
  'function deepest(depth) { try { return deepest(depth + 1) } catch { return depth } } deepest(0)';

// One watchdog serves every level, and confinement.test.ts shows that it reaches the guest at each.
for (const mode of ['auto', 'portable']) {
  const isolation = await isolationFor(mode);
  describe.skipIf(!isolation)(mode, () => {
    const hasProc = isolation?.meter.kind === 'proc';
    const start = (limits) => launchReady(startLauncher(isolation, { limits }));

    test('an endless loop meets the CPU limit, and is charged for it', () => {
      const { stop, seconds } = run(start(), 'for (;;);', 0.1);
      expect(stop.reason).toBe('cpu-limit');
      expect(seconds).toBeGreaterThanOrEqual(0.099);
    });

    test('endless waiting meets the wall limit', () => {
      expect(run(start(), sleep(100), 20, 0.1).stop.reason).toBe('wall-limit');
    });

    test.runIf(hasProc)('each clock is a fresh allowance, which waiting does not use up', () => {
      const sandbox = start();
      for (let turn = 0; turn < 3; turn++) expect(run(sandbox, burn(0.12), 0.25).stop).toBeUndefined();
      expect(run(sandbox, sleep(0.4), 0.05).stop).toBeUndefined();
    });

    test.each([
      ['small objects', '{ let list = null; for (;;) list = { list } }'],
      ['one array', '{ const all = []; for (;;) all.push(all.length) }'],
      [
        'filled Buffers',
        '{ const all = []; while (all.length < 500) all.push(Buffer.alloc(2 ** 21, 1)); for (;;); }',
      ],
    ])('endless allocation of %s meets the memory limit', (_, code) => {
      expect(run(start({ memoryMegabytes: 48 }), code).stop.reason).toBe('memory-limit');
    });

    test.runIf(hasProc)('so does memory that is never touched, even if the error is caught', () => {
      const code = 'const all = []; try { for (;;) all.push(new ArrayBuffer(2 ** 24)) } catch {}';
      expect(run(start({ memoryMegabytes: 48 }), code).stop.reason).toBe('memory-limit');
    });

    test.runIf(hasProc)('when time runs out, memory is blamed only if it grew on that clock', () => {
      const grow = 'globalThis.kept = Buffer.alloc(1e8, 1); 0';
      expect(run(start({ memoryMegabytes: 128 }), `${grow}; for (;;);`, 0.7).stop.reason).toBe(
        'memory-limit',
      );
      const sandbox = start({ memoryMegabytes: 128 });
      run(sandbox, grow);
      expect(run(sandbox, 'for (;;);', 0.05).stop.reason).toBe('cpu-limit');
    });

    test('garbage does not count against the memory limit', () => {
      const code = `(async () => {
        await fs.promises.writeFile('note', 'this starts the pool of I/O threads');
        const kept = Array.from({ length: 36 }, () => new Array(2 ** 17).fill(0.5));
        for (let turn = 0; turn < 400; turn++) {
          kept[turn % kept.length] = new Array(2 ** 17).fill(0.5);
          Buffer.alloc(2 ** 20, 1);
        }
        return kept.length;
      })()`;
      expect(run(start({ memoryMegabytes: 64 }), code)).toEqual({ value: 36, seconds: expect.any(Number) });
    });

    test.each([
      ['one huge write', `try { fs.writeFileSync('a', Buffer.alloc(3e7)) } catch {}`],
      [
        'one byte too many',
        `fs.mkdirSync('a'); fs.writeFileSync('a/b', Buffer.alloc(2 ** 20)); fs.writeFileSync('c', 'x')`,
      ],
      [
        'endless writing',
        `for (let i = 0; ; i++) { fs.writeFileSync('f' + i, Buffer.alloc(2 ** 18)); ${sleep(0.005)} }`,
      ],
      ['too many files', `for (let i = 0; i <= ${MAX_SCRATCH_ENTRIES}; i++) fs.writeFileSync('f' + i, '')`],
    ])('%s meets the disk limit', (_, code) => {
      expect(run(start({ scratchMegabytes: 1 }), code).stop.reason).toBe('disk-limit');
    });

    test('a scratch folder may be filled to the brim', () => {
      const code = `fs.writeFileSync('a', Buffer.alloc(2 ** 20)); fs.statSync('a').size`;
      expect(run(start({ scratchMegabytes: 1 }), code)).toEqual({
        value: 2 ** 20,
        seconds: expect.any(Number),
      });
    });

    test.runIf(hasProc)('deleted files count while they are open', () => {
      const code = `for (const name of 'abc') {
        const fd = fs.openSync(name, 'w'); fs.unlinkSync(name); fs.writeSync(fd, Buffer.alloc(2 ** 19));
      } ${sleep(100)}`;
      expect(run(start({ scratchMegabytes: 1 }), code).stop.reason).toBe('disk-limit');
    });

    test.runIf(process.platform === 'linux')(
      'folders nested out of reach count as full, and are still removed',
      () => {
        const launcher = startLauncher(isolation);
        const code = `const name = 'n'.repeat(200); fs.mkdirSync(name);
        for (let i = 0; i < 40; i++) { fs.mkdirSync('t'); fs.renameSync(name, 't/' + name); fs.renameSync('t', name) }`;
        expect(run(launchReady(launcher), code).stop.reason).toBe('disk-limit');
        launcher.close();
        expect(readdirSync(launcher.scratchRoot)).toEqual([]);
      },
    );

    test('recursion goes deeper than under Vitest, and ends in an ordinary error', () => {
      // biome-ignore lint/security/noGlobalEval: the same text must run on both sides
      expect(run(start(), DEEPEST).value).toBeGreaterThan(eval(DEEPEST));
    });
  });
}
