/** Where a sandbox with namespaces has its parts. The paths tell a submission nothing about the machine. */
export const INSIDE = {
  program: '/runtime/bin/program',
  libraries: '/runtime/lib',
  script: '/guest.cjs',
  scratch: '/scratch',
};

/** The stack that the kernel allows a sandbox's main thread. */
export const STACK_KILOBYTES = 8192;

export interface Mount {
  outside: string;
  inside: string;
}

/** The program that runs a language's code inside a sandbox. */
export interface Runtime {
  program: string;
  /**
   * Each sandbox fills in `{script}`, `{scratch}`, `{level}`, `{heapMegabytes}` and `{youngMegabytes}`. The probe
   * adds `{canary}`, a file that only namespaces should hide. An argument with nothing to fill in is left out.
   */
  arguments: string[];
  /** Everything besides the program itself that it needs in order to start. */
  mounts(): Mount[];
  /** The guest: one file that speaks the bridge's protocol. */
  guestScript: string;
  /** A script that writes `ok` to the host if it is confined and cannot read the canary, and then waits. */
  trialScript(canary: string): string;
}
