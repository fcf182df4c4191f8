import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pythonRuntime } from '../../grader/languages/python/runtime.ts';
import { REQUIRES_ISOLATION } from '../helpers/requirements.ts';
import { FORBIDDEN_WITHOUT_NAMESPACES, forbidden, HONEST } from './fixtures/attempts.ts';
import * as python from './fixtures/python/attempts.ts';
import { launchReady } from './fixtures/talk.ts';
import {
  canRunAs,
  isolationFor,
  MODES,
  makeFolder,
  makePythonGuest,
  sandboxFolder,
  startLauncher,
  startOwner,
} from './support.ts';

const NOBODY = 65534;
/** The variable lists Node programs, or the folders that hold them. */
const OTHER_NODES = (process.env.RUBRICON_TEST_NODES?.split(delimiter) ?? [])
  .filter(Boolean)
  .map((path) => (statSync(path).isDirectory() ? join(path, basename(process.execPath)) : path));
const NODES = [process.execPath, ...OTHER_NODES];
const OWNERS = [...new Set(NODES)].flatMap((node) => [
  { node, user: 'this user' },
  ...(canRunAs(node, NOBODY) ? [{ node, user: 'nobody', uid: NOBODY }] : []),
]);
/** Another user needs a Python that is not in this one's home. */
const PYTHON_OWNERS = OWNERS.filter(
  ({ node, uid }) => node === process.execPath && (!uid || existsSync('/usr/bin/python3')),
);
const pythonGuest = await makePythonGuest();
const OVER_LIMIT = {
  'memory-limit': '{ let list = null; for (;;) list = { list } }',
  'disk-limit': `fs.writeFileSync('big', Buffer.alloc(2 ** 21))`,
};

describe.each(OWNERS)('$node as $user', ({ node, uid }) => {
  test.for(MODES)('%s confines a guest, and lets honest code work', async (mode, { skip }) => {
    const scratchRoot = makeFolder();
    const targets = await makeTargets(scratchRoot);
    const isWeak = mode === 'node' || mode === 'portable';
    const attempts = { ...forbidden(targets), ...(isWeak && FORBIDDEN_WITHOUT_NAMESPACES) };
    const honest = Object.fromEntries(Object.entries(HONEST).map(([name, [code]]) => [name, code]));
    const snippets = { ...attempts, ...honest, ...OVER_LIMIT };
    const limits = { memoryMegabytes: 32, scratchMegabytes: 1 };
    const owner = startOwner({ mode, node, uid, role: 'evaluate', scratchRoot, snippets, limits });
    const outcomes = JSON.parse(await owner.nextLine());
    expect(await owner.exited).toBe(0);
    if (outcomes.unavailable && !REQUIRES_ISOLATION) skip(outcomes.unavailable);

    expect(outcomes.unavailable).toBeUndefined();
    for (const name of Object.keys(attempts)) {
      expect.soft(outcomes[name], name).toHaveProperty('error');
      expect.soft(outcomes[name].error, name).not.toBe('SyntaxError');
    }
    for (const [name, [, value]] of Object.entries(HONEST))
      expect.soft(outcomes[name], name).toMatchObject({ value });
    expect(outcomes.environment.value).toEqual(HONEST.environment[1]);
    for (const reason of Object.keys(OVER_LIMIT)) expect.soft(outcomes[reason].stop?.reason).toBe(reason);
    expect(targets.visits).toEqual([]);
    expect(existsSync(targets.outside)).toBe(false);
    expect(readdirSync(scratchRoot)).toEqual(['neighbour']);
  });
});

describe.each(PYTHON_OWNERS)('Python as $user', ({ uid }) => {
  test.for(['bubblewrap', 'unshare'])(
    '%s confines a guest, and lets honest code work',
    async (mode, { skip }) => {
      const scratchRoot = makeFolder();
      const targets = await makeTargets(scratchRoot);
      const attempts = python.forbidden(targets);
      const codeOf = (table) =>
        Object.fromEntries(Object.entries(table).map(([name, [code]]) => [name, code]));
      const snippets = { ...codeOf(python.HONEST), ...attempts, ...codeOf(python.STOPPED) };
      const limits = { memoryMegabytes: 32, scratchMegabytes: 1 };
      const job = {
        role: 'evaluate',
        language: 'python',
        script: pythonGuest,
        scratchRoot,
        snippets,
        limits,
      };
      const owner = startOwner({ mode, uid, ...job });
      const outcomes = JSON.parse(await owner.nextLine());
      expect(await owner.exited).toBe(0);
      if (outcomes.unavailable && !REQUIRES_ISOLATION) skip(outcomes.unavailable);

      expect(outcomes.unavailable).toBeUndefined();
      for (const name of Object.keys(attempts))
        expect.soft(outcomes[name], name).toMatchObject({ error: 'OSError' });
      for (const [name, [, value]] of Object.entries(python.HONEST))
        expect.soft(outcomes[name], name).toMatchObject({ value });
      for (const [name, [, reason]] of Object.entries(python.STOPPED))
        expect.soft(outcomes[name], name).toMatchObject({ stop: { reason } });
      expect(targets.visits).toEqual([]);
      expect(existsSync(targets.outside)).toBe(false);
      expect(readdirSync(scratchRoot)).toEqual(['neighbour']);
    },
  );
});

test.for(
  ['bubblewrap', 'unshare'].flatMap((level) => [
    [level, 'Node'],
    [level, 'Python'],
  ]),
)('%s holds even without the checks inside %s', async ([level, name], { skip }) => {
  const isPython = name === 'Python';
  const isolation = await isolationFor(level, isPython ? pythonRuntime() : undefined);
  if (!isolation) skip();
  const launcher = startLauncher(isolation, isPython ? { script: pythonGuest } : {});
  launchReady(launcher);
  const pid = readFileSync(join(sandboxFolder(launcher.scratchRoot), 'pid'), 'utf8');
  const proc = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');

  expect(proc('status')).toMatch(/^CapPrm:\s+0+\nCapEff:\s+0+$/m);
  expect(proc('status')).toMatch(/^NSpid:.*\s1$/m);
  if (isPython) expect(proc('status')).toMatch(/^NoNewPrivs:\s+1\nSeccomp:\s+2$/m);
  expect(proc('limits')).toMatch(/^Max core file size\s+0\s+0/m);
  expect(proc('net/route').trim().split('\n').slice(1)).toEqual([]);
  const mounts = proc('mountinfo')
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const needed = isolation.namespaces.mounts.map(({ inside }) => inside);
  expect(mounts.map((fields) => fields[4]).sort()).toEqual(['/', '/guest.cjs', '/scratch', ...needed].sort());
  expect(mounts.filter((fields) => fields[5].startsWith('rw')).map((fields) => fields[4])).toEqual([
    '/scratch',
  ]);
});

/** Things within the owner's reach, which a guest must not touch. */
async function makeTargets(scratchRoot) {
  const [secret, outside, socketPath] = ['secret.json', 'outside', 's'].map((name) =>
    join(scratchRoot, '..', name),
  );
  const neighbour = join(scratchRoot, 'neighbour');
  for (const file of [secret, neighbour]) {
    writeFileSync(file, '"secret"');
    chmodSync(file, 0o666);
  }
  const visits = [];
  const visited = (kind) => (connection) => {
    visits.push(kind);
    connection.destroy?.();
  };
  const tcp = createServer(visited('tcp')).listen(0, '127.0.0.1');
  const path = process.platform === 'win32' ? join('\\\\?\\pipe', socketPath) : socketPath;
  const local = createServer(visited('unix')).listen({ path, writableAll: true });
  const udp = createSocket('udp4', visited('udp')).bind(0, '127.0.0.1');
  onTestFinished(() => {
    for (const server of [tcp, local, udp]) server.close();
  });
  await Promise.all([tcp, local, udp].map((server) => once(server, 'listening')));
  return {
    secret,
    neighbour,
    outside,
    socketPath: path,
    tcpPort: tcp.address().port,
    udpPort: udp.address().port,
    visits,
  };
}
