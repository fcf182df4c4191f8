import { join } from 'node:path';

/** The files of one sandbox. The guest can write only to `scratch`. */
export interface SandboxPaths {
  folder: string;
  scratch: string;
  /** Holds the guest's process id for as long as it lives, for the janitor. */
  pidFile: string;
}

export function sandboxPaths(launcherFolder: string, id: number | string): SandboxPaths {
  const folder = join(launcherFolder, String(id));
  return { folder, scratch: join(folder, 'scratch'), pidFile: join(folder, 'pid') };
}
