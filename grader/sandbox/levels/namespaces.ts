import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { INSIDE, type Mount } from '../../model/runtime.ts';
import type { SandboxPaths } from '../scratch.ts';
import type { Isolation, Namespaces } from '../types.ts';

/** Both wrappers write the guest's process id here, as the rest of the machine knows it. */
export const PID_FD = 4;

interface Files {
  isolation: Isolation;
  script: string;
  folders: SandboxPaths;
}

/**
 * At both levels the guest is process 1 of its namespace and the only child of a wrapper, which exits
 * with 128 plus the number of any signal that ended it. It has no `/proc`, `/dev` or `/etc`.
 */
export function wrapInNamespaces(command: string[], namespaces: Namespaces, files: Files): string[] {
  const { programs } = namespaces;
  return 'bwrap' in programs
    ? [programs.bwrap, ...bubblewrapArguments(namespaces, files), '--', ...command]
    : [programs.unshare, ...unshareArguments(programs, namespaces, files), ...command];
}

function bubblewrapArguments({ privileged, mounts }: Namespaces, { script, folders }: Files): string[] {
  return [
    // Inside a user namespace even root cannot reach a Node that lies in another user's home.
    ...(privileged ? [] : ['--unshare-user-try']),
    ...['--unshare-net', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--as-pid-1'],
    ...(process.geteuid?.() === 0 ? ['--cap-drop', 'ALL'] : []),
    ...mounts.flatMap(({ outside, inside }) => ['--ro-bind', outside, inside]),
    ...['--ro-bind', script, INSIDE.script, '--bind', folders.scratch, INSIDE.scratch, '--remount-ro', '/'],
    ...['--chdir', INSIDE.scratch, '--setenv', 'LD_LIBRARY_PATH', INSIDE.libraries],
    ...['--die-with-parent', '--info-fd', `${PID_FD}`],
  ];
}

/**
 * The first `unshare` makes the namespaces, and one run of `mount` fills an empty root. The second
 * enters that root as a user without a mapping, who loses every capability on starting Node.
 */
const UNSHARE_SCRIPT = `
mount=$1 table=$2; shift 2
(
  read -r pid rest </proc/self/stat && echo "$pid" >&${PID_FD} && "$mount" --no-mtab --all --fstab "$table" &&
  LD_LIBRARY_PATH=${INSIDE.libraries} exec "$@" ${PID_FD}>&-
)
exit $?`;

function unshareArguments(
  { unshare, mount }: { unshare: string; mount: string },
  { privileged, mounts }: Namespaces,
  { isolation, script, folders }: Files,
): string[] {
  const root = join(dirname(folders.folder), 'root');
  if (!existsSync(join(root, INSIDE.scratch)))
    makeMountPoints(root, [...mounts, { outside: script, inside: INSIDE.script }]);
  const line = (outside: string, inside: string, options: string): string =>
    `${escapeField(outside)} ${escapeField(join(root, inside))} none bind,nosuid,nodev${options} 0 0\n`;
  const table = join(folders.folder, 'fstab');
  const lines = [
    line(root, '.', ',noexec,ro'),
    ...mounts.map(({ outside, inside }) => line(outside, inside, ',ro')),
    line(script, INSIDE.script, ',noexec,ro'),
    line(folders.scratch, INSIDE.scratch, ',noexec'),
  ];
  writeFileSync(table, lines.join(''));
  return [
    ...(privileged ? [] : ['--user', '--map-root-user']),
    ...['--mount', '--net', '--pid', '--ipc', '--uts'],
    ...[isolation.shell ?? '/bin/sh', '-c', UNSHARE_SCRIPT, 'sh', mount, table],
    ...[unshare, '--user', `--root=${root}`, `--wd=${INSIDE.scratch}`],
  ];
}

/** All of a launcher's sandboxes share these empty files and folders. */
function makeMountPoints(root: string, mounts: Mount[]): void {
  for (const { outside, inside } of mounts) {
    const point = join(root, inside);
    const isFolder = statSync(outside).isDirectory();
    mkdirSync(isFolder ? point : dirname(point), { recursive: true });
    if (!isFolder) writeFileSync(point, '');
  }
  mkdirSync(join(root, INSIDE.scratch));
}

function escapeField(path: string): string {
  return path.replace(
    /[ \t\r\n\\#]/g,
    (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
}
