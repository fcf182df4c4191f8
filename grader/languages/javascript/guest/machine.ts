import { realBuiltin, standIns } from './guards/builtins.ts';

export const HOME = '/home/student';
export const TEMPORARY = '/tmp';
const GIGABYTE = 1024 ** 3;

/** `node:os` describes one made-up machine, so that neither the real one nor the isolation level shows. */
export function installMachine(): void {
  const core = { model: 'CPU', speed: 2000, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } };
  const user = { uid: 1000, gid: 1000, username: 'student', homedir: HOME, shell: '/bin/sh' };
  standIns.set('os', () => ({
    ...realBuiltin('node:os'),
    homedir: () => HOME,
    tmpdir: () => TEMPORARY,
    userInfo: () => ({ ...user }),
    hostname: () => 'localhost',
    networkInterfaces: () => ({}),
    cpus: () => [structuredClone(core)],
    availableParallelism: () => 1,
    loadavg: () => [0, 0, 0],
    uptime: () => 3600 + process.uptime(),
    totalmem: () => 8 * GIGABYTE,
    freemem: () => 4 * GIGABYTE,
  }));
}
