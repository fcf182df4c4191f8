import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { IsolationLevel } from '../../model/limits.ts';
import { messageOf } from '../../support/errors.ts';
import { isPortable, MissingProgram } from '../levels/machine.ts';

/** Kernel settings that forbid user namespaces: the value that does so, and one that allows them. */
const SWITCHES = [
  { name: 'kernel.apparmor_restrict_unprivileged_userns', forbids: '1', allows: '0' },
  { name: 'kernel.unprivileged_userns_clone', forbids: '0', allows: '1' },
  { name: 'user.max_user_namespaces', forbids: '0', allows: '15000' },
];

/** What to do about a level that failed with this error. */
export function remedyFor(level: IsolationLevel, error: unknown): string {
  const { syscall } = error as NodeJS.ErrnoException;
  if (level === 'node' || syscall === 'mkdtemp' || syscall === 'realpath') {
    return `Use Node 20.19 or later, and check that the temporary folder (${tmpdir()}) can be written to.`;
  }
  if (messageOf(error).includes('system-call filter'))
    return 'Grade on x86-64 or arm64 Linux that allows seccomp, with the Python of its distribution.';
  if (process.platform !== 'linux') return 'Grade on Linux: in WSL 2, a virtual machine or a CI job.';
  if (isPortable()) return 'Unset RUBRICON_PORTABLE.';
  if (error instanceof MissingProgram) {
    const name = level === 'bubblewrap' ? 'bubblewrap' : 'util-linux';
    return `Install the ${name} package, for example with \`sudo apt install ${name}\`.`;
  }
  const closed = SWITCHES.find(({ name, forbids }) => readSetting(name) === forbids);
  return closed
    ? `Allow user namespaces: \`sudo sysctl -w ${closed.name}=${closed.allows}\`.`
    : 'Grade where namespaces are allowed. A container usually forbids them: use its host or a virtual machine.';
}

function readSetting(name: string): string | undefined {
  const path = `/proc/sys/${name.replace('.', '/')}`;
  return existsSync(path) ? readFileSync(path, 'latin1').trim() : undefined;
}
