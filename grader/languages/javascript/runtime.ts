import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute } from 'node:path';
import { INSIDE } from '../../sandbox/levels/namespaces.ts';
import type { Mount } from '../../sandbox/types.ts';

/** Alpine's ICU keeps its data here, and not in a library. */
const ICU_DATA = '/usr/share/icu';

/**
 * What this Node needs in order to start, file by file. A whole `/usr` or conda prefix would also show
 * any project or globally installed grader that lies inside it.
 */
export function findNodeFiles(): Mount[] {
  const mounts = [
    { outside: process.execPath, inside: INSIDE.node },
    ...loadedLibraries().map((path) => ({
      outside: path,
      // The kernel looks for the dynamic loader at the very path that the program names.
      inside: /^ld(64)?[-.]/.test(basename(path)) ? path : `${INSIDE.libraries}/${basename(path)}`,
    })),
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
