import { execFileSync } from 'node:child_process';
import { chmodSync, closeSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { commandFor, scriptIn } from '../../../grader/languages/commands.ts';
import { findInterpreter } from '../../../grader/languages/python/interpreter.ts';
import { pythonRuntime } from '../../../grader/languages/python/runtime.ts';
import { findIsolation } from '../../../grader/sandbox/probe/probe.ts';
import { watchForEvasion } from '../../../grader/sandbox/supervisor/evasion.ts';
import { cachedFolder } from '../../../grader/support/cache.ts';
import { runtimeFile } from '../../../grader/support/paths.ts';
import { makeFolder } from '../../helpers/assignment.ts';

function stubEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

describe.skipIf(process.platform === 'win32')('finding Python', () => {
  /** Each stands for a Python whose real path is `/é`. */
  function install(answers, under = '') {
    const scripts = Object.entries(answers).map(([name, answer]) => [
      under + name,
      `#!/bin/sh\necho ${answer} 00002f0000e9`,
    ]);
    const folder = makeFolder(Object.fromEntries(scripts));
    for (const [path] of scripts) chmodSync(join(folder, path), 0o755);
    stubEnvironment({ PATH: join(folder, under), RUBRICON_PYTHON: '' });
  }

  test('passes over one that is too old', () => {
    install({ python3: 'cpython 3.9.18', python: 'cpython 3.10.0' });
    expect(findInterpreter()).toEqual({ program: '/é', version: '3.10.0' });
  });

  test('says what is wrong with each, and what to do', () => {
    install({ python3: 'pypy 3.11.1', python: 'cpython 2.7.18' });
    expect(findInterpreter).toThrow(
      /not CPython, and .* is Python 2.7.18, which is too old.\nInstall Python 3.10/,
    );
  });

  test('takes no other than the one that was chosen', () => {
    install({ python3: 'cpython 3.12.0' });
    stubEnvironment({ RUBRICON_PYTHON: 'python3.13' });
    expect(findInterpreter).toThrow('RUBRICON_PYTHON is set, but python3.13 is not installed');
  });

  test("never takes a project's own", () => {
    install({ python3: 'cpython 3.12.0' }, 'node_modules/.bin/');
    expect(findInterpreter).toThrow('python3 is not installed');
  });
});

test("without namespaces, Python runs only its user's own work", async () => {
  stubEnvironment({ RUBRICON_PORTABLE: '1' });
  await expect(findIsolation('auto', pythonRuntime())).rejects.toThrow(
    /no permission model.*Grade Python on Linux/s,
  );
  expect(await findIsolation('auto', pythonRuntime(), { isOwnWork: true })).toMatchObject({ level: 'node' });
});

test('a cached folder is made once, and is still made where the cache cannot be written to', () => {
  const fill = vi.fn((folder) => writeFileSync(join(folder, 'made'), ''));
  const home = makeFolder({ file: '' });
  stubEnvironment({ XDG_CACHE_HOME: home });
  expect(cachedFolder('name', fill)).toBe(cachedFolder('name', fill));
  expect(fill).toHaveBeenCalledOnce();
  stubEnvironment({ XDG_CACHE_HOME: join(home, 'file') });
  const temporary = cachedFolder('name', fill);
  onTestFinished(() => rmSync(temporary, { recursive: true }));
  expect(readdirSync(temporary)).toEqual(['made']);
});

test('a command may start Python on a file, and on nothing else', () => {
  expect(scriptIn(['/usr/bin/python3.12', '-u', 'a.py', '-c'])).toEqual({ file: 'a.py', args: ['-c'] });
  for (const line of ['python -c a.py', 'python3 -m a', 'python3 a.js', 'python3'])
    expect(scriptIn(line.split(' ')), line).toBeUndefined();
  expect([commandFor('a.py'), commandFor('a.ts')]).toEqual([
    ['python3', 'a.py'],
    ['node', 'a.ts'],
  ]);
});

test.each([
  [512, undefined],
  [513, 'memory-limit'],
])('a process with %i threads is stopped for: %s', (count, reason) => {
  const fd = openSync(join(makeFolder({ status: `State:\tS\nThreads:\t${count}\n` }), 'status'), 'r');
  onTestFinished(() => closeSync(fd));
  expect(watchForEvasion(process.pid, fd)(false)).toBe(reason);
});

// A machine can run only its own filter, so the other's is worked through here.
describe.skipIf(process.platform !== 'linux').each([
  ['x86_64', 0xc000003e, { read: 0, clone: 56, mmap: 9, socket: 41, execve: 59, kill: 62, exit: 231 }],
  ['aarch64', 0xc00000b7, { read: 63, clone: 220, mmap: 222, socket: 198, execve: 221, kill: 129, exit: 94 }],
])('the filter for %s', (machine, architecture, calls) => {
  const [ALLOW, KILL] = [0x7fff0000, 0x80000000];
  const [REFUSE, UNKNOWN] = [constants.errno.EPERM, constants.errno.ENOSYS].map((errno) => 0x50000 + errno);

  test('lets through threads and plain memory, and nothing that leads out', () => {
    const print = `import sys; sys.path.append(sys.argv[1]); from rubricon_guest.seccomp import assemble; print([list(one) for one in assemble('${machine}')])`;
    const args = ['-I', '-S', '-c', print, runtimeFile('python-guest.zip')];
    const code = JSON.parse(execFileSync(pythonRuntime().program, args, { encoding: 'utf8' }));
    const verdict = (number, args = [], kind = architecture) => {
      const words = [number, kind, 0, 0, ...args.flatMap((value) => [value, 0])];
      for (let at = 0, value = 0; ; at++) {
        const [operation, yes, no, operand] = code[at];
        if (operation === 0x06) return operand;
        if (operation === 0x15) at += value === operand ? yes : no;
        else value = operation === 0x20 ? (words[operand / 4] ?? 0) : (value & operand) >>> 0;
      }
    };
    const THREAD = 0x3d0f00;
    expect(code.flatMap(([, yes, no]) => [yes, no]).filter((jump) => jump > 255)).toEqual([]);
    expect([
      verdict(calls.read),
      verdict(calls.clone, [THREAD]),
      verdict(calls.mmap, [0, 1, 3, 0x22]),
    ]).toEqual([ALLOW, ALLOW, ALLOW]);
    expect([17, THREAD & ~0x400, THREAD | 0x40000000].map((flags) => verdict(calls.clone, [flags]))).toEqual([
      REFUSE,
      REFUSE,
      REFUSE,
    ]);
    for (const number of [calls.socket, calls.execve, calls.kill, 0x40000000 + calls.read])
      expect(verdict(number)).toBe(UNKNOWN);
    expect([
      verdict(calls.exit, [1]),
      verdict(calls.exit, [137]),
      verdict(calls.read, [], 0x40000003),
    ]).toEqual([ALLOW, KILL, KILL]);
  });
});
