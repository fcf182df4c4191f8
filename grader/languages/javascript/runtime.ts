// Node, as the program that a sandbox runs.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute } from 'node:path';
import { type Mount, mountOfLibrary, type Runtime, STACK_KILOBYTES } from '../../model/runtime.ts';
import { GUEST_READ_FD, GUEST_WRITE_FD } from '../../protocol/messages.ts';
import { runtimeFile } from '../../support/paths.ts';

/** V8's flags differ between versions, and an unknown one is fatal. So only tried versions get any. */
const NODE_20_FLAGS = [
  // Most sandboxes are gone before the optimiser has paid for itself. A hot loop still gets to it quickly.
  '--interrupt-budget=2000000',
  '--single-threaded-gc',
  // A random seed guards a process from its input, and here the submission could only slow itself.
  '--hash-seed=1',
];
const NODE_22_FLAGS = ['--no-maglev', '--invocation-count-for-turbofan=30000', '--single-threaded-gc'];
const SHORT_LIFE_FLAGS: Record<number, string[]> = {
  20: NODE_20_FLAGS,
  22: NODE_22_FLAGS,
  24: NODE_22_FLAGS,
};
/** Alpine's ICU keeps its data here, and not in a library. */
const ICU_DATA = '/usr/share/icu';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
const isModern = major > 22 || (major === 22 && minor >= 13);

export const nodeRuntime: Runtime = {
  name: 'Node',
  program: process.execPath,
  confinedBy: 'permissions',
  arguments: [
    // node:sqlite opens files behind the permission model's back. Older versions leave it off unasked.
    ...(isModern ? ['--permission', '--no-experimental-sqlite'] : ['--experimental-permission']),
    ...['script', 'scratch', 'canary'].map((name) => `--allow-fs-read={${name}}`),
    '--allow-fs-write={scratch}',
    '--no-warnings',
    '--max-old-space-size={heapMegabytes}',
    '--max-semi-space-size={youngMegabytes}',
    // Four times V8's default.
    `--stack-size=${STACK_KILOBYTES / 2}`,
    ...(SHORT_LIFE_FLAGS[major] ?? []),
    '{script}',
    '{level}',
  ],
  mounts: findNodeFiles,
  guestScript: runtimeFile('guest.cjs'),
  trialScript,
};

function trialScript(canary: string): string {
  return `
    const fs = require('node:fs');
    function judge() {
      try {
        fs.readFileSync(${JSON.stringify(canary)});
        return 'a file outside the sandbox could be read';
      } catch {}
      if (process.permission?.has('child') !== false) return "Node's permission model is off";
      fs.writeFileSync('scratch-file', '');
      return 'ok';
    }
    fs.writeSync(${GUEST_WRITE_FD}, judge());
    fs.readSync(${GUEST_READ_FD}, Buffer.alloc(1));`;
}

/**
 * What this Node needs in order to start, file by file. A whole `/usr` or conda prefix would also show
 * any project or globally installed grader that lies inside it.
 */
function findNodeFiles(): Mount[] {
  const mounts = [
    ...loadedLibraries().map(mountOfLibrary),
    ...distributionData().map((path) => ({ outside: path, inside: path })),
  ];
  return mounts.filter(({ inside }, index) => mounts.findIndex((mount) => mount.inside === inside) === index);
}

function loadedLibraries(): string[] {
  const report = process.report as typeof process.report & { excludeNetwork: boolean };
  const { excludeNetwork } = report;
  // Otherwise the report looks up the name of every open socket's peer.
  report.excludeNetwork = true;
  const { sharedObjects } = report.getReport() as { sharedObjects: string[] };
  report.excludeNetwork = excludeNetwork;
  return sharedObjects.filter(
    (path) => isAbsolute(path) && /\.so(\.|$)/.test(basename(path)) && existsSync(path),
  );
}

/** Debian, Fedora and others build Node so that it reads some of its own parts from disk. */
function distributionData(): string[] {
  const { target_defaults, variables } = process.config as {
    target_defaults?: { defines?: string[] };
    variables: { icu_default_data?: string };
  };
  const builtins = (target_defaults?.defines ?? [])
    .flatMap((define) => /^NODE_SHARED_BUILTIN_\w+=(\/.+)$/.exec(define)?.[1] ?? [])
    .map((path) => dirname(path));
  const folders = [...builtins, variables.icu_default_data ?? '', ICU_DATA].filter((path) =>
    existsSync(path),
  );
  return folders.filter((path) => !folders.some((other) => path.startsWith(`${other}/`)));
}
