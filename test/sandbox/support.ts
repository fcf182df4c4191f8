import { spawn, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildSync } from 'esbuild';
import { afterAll, onTestFinished, vi } from 'vitest';
import { nodeRuntime } from '../../grader/languages/javascript/runtime.ts';
import { DEFAULT_LIMITS } from '../../grader/model/limits.ts';
import { createLauncher } from '../../grader/sandbox/caller/launcher.ts';
import { findIsolation } from '../../grader/sandbox/probe/probe.ts';
import { removeFolder } from '../../grader/sandbox/scratch.ts';
import { PACKAGE_ROOT, runtimeFile } from '../../grader/support/paths.ts';
import { zipPackage } from '../../scripts/python.mjs';
import { REQUIRES_ISOLATION } from '../helpers/requirements.ts';

export const MODES = ['bubblewrap', 'unshare', 'node', 'portable'];
export const hasProc = process.platform === 'linux';

/** A small installed package, in a folder with an awkward name that any user can read. */
export const home = mkdtempSync(join(realpathSync(tmpdir()), "rubricon é #1 'x' "));
export const guestScript = join(home, 'dist/guest.cjs');
chmodSync(home, 0o755);
writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
bundle('fixtures/guest.ts', guestScript, 'cjs');
bundle('fixtures/owner.ts', join(home, 'dist/owner.js'), 'esm');
bundle('../../grader/sandbox/supervisor/main.ts', join(home, 'dist/supervisor.js'), 'esm');
afterAll(() => removeFolder(home));

function bundle(entry, outfile, format) {
  buildSync({
    entryPoints: [join(import.meta.dirname, entry)],
    outfile,
    format,
    bundle: true,
    platform: 'node',
  });
}

/** The real Python guest, but talking as fixtures/guest.ts does. It also gives the owner what it needs to run one. */
export async function makePythonGuest() {
  const [sources, script] = [join(home, 'python'), join(home, 'dist/talking.zip')];
  cpSync(join(PACKAGE_ROOT, 'grader/languages/python/guest'), sources, { recursive: true });
  appendFileSync(
    join(sources, 'link.py'),
    readFileSync(join(import.meta.dirname, 'fixtures/python/serve.py')),
  );
  writeFileSync(script, await zipPackage(sources, 'rubricon_guest'));
  for (const name of ['python-guest.zip', 'python-tools.zip'])
    cpSync(runtimeFile(name), join(home, 'dist', name));
  return script;
}

export function makeFolder() {
  const folder = join(mkdtempSync(join(home, 'run-')), 'scratch root');
  mkdirSync(folder);
  for (const path of [folder, join(folder, '..')]) chmodSync(path, 0o777);
  return folder;
}

/** Undefined for a level that this machine lacks. Throws instead if the levels are required. */
export async function isolationFor(mode, runtime = nodeRuntime) {
  vi.stubEnv('RUBRICON_PORTABLE', mode === 'portable' ? '1' : '');
  try {
    return await findIsolation(mode === 'portable' ? 'auto' : mode, runtime, { isOwnWork: true });
  } catch (error) {
    if (REQUIRES_ISOLATION) throw error;
  } finally {
    vi.unstubAllEnvs();
  }
}

export async function everyIsolation() {
  const found = [];
  for (const mode of MODES) found.push({ mode, isolation: await isolationFor(mode) });
  return found;
}

/** A launcher in this process, closed when the test ends. */
export function startLauncher(isolation, { limits = {}, ...options } = {}) {
  const scratchRoot = makeFolder();
  const launcher = createLauncher({
    isolation,
    script: guestScript,
    scratchRoot,
    limits: { ...DEFAULT_LIMITS, ...limits },
    ...options,
  });
  onTestFinished(() => launcher.close());
  return { ...launcher, scratchRoot };
}

/** Starts fixtures/owner.ts in a process group of its own. */
export function startOwner({ mode, node = process.execPath, uid = undefined, ...job }) {
  const level = mode === 'portable' ? 'auto' : mode;
  const child = spawn(
    node,
    [join(home, 'dist/owner.js'), JSON.stringify({ level, script: guestScript, ...job })],
    {
      env: {
        PATH: process.env.PATH,
        RUBRICON_PYTHON: process.env.RUBRICON_PYTHON,
        XDG_CACHE_HOME: process.env.XDG_CACHE_HOME,
        GRADER_SECRET: 'swordfish',
        RUBRICON_PORTABLE: mode === 'portable' ? '1' : '',
      },
      stdio: ['ignore', 'pipe', 'inherit'],
      cwd: home,
      detached: true,
      uid,
      gid: uid,
    },
  );
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    child,
    nextLine: async () => (await lines.next()).value,
    exited: new Promise((resolve) => child.on('exit', (code, signal) => resolve(signal ?? code))),
  };
}

/** Every live process that names this folder in its arguments, or works inside it. Needs `/proc`. */
export function processesUnder(folder) {
  const traces = [
    (pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8'),
    (pid) => readlinkSync(`/proc/${pid}/cwd`),
    (pid) =>
      readFileSync(`/proc/${pid}/mountinfo`, 'utf8').replace(/\\(\d{3})/g, (_, code) =>
        String.fromCharCode(Number.parseInt(code, 8)),
      ),
  ];
  const mark = folder.slice(home.length);
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid))
    .filter((pid) =>
      traces.some((trace) => {
        try {
          return trace(pid).includes(mark);
        } catch {
          return false;
        }
      }),
    );
}

/** The files of the launcher's sandbox with this number. */
export function sandboxFolder(scratchRoot, id = 1) {
  return join(scratchRoot, readdirSync(scratchRoot)[0], `${id}`);
}

/** Only root can, and only with a Node that the other user may run. */
export function canRunAs(node, uid) {
  return process.getuid?.() === 0 && spawnSync(node, ['-v'], { uid, gid: uid, cwd: home }).status === 0;
}
