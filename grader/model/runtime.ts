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

/** Where a sandbox has a shared library. The kernel looks for the dynamic loader at the very path that a program names. */
export function mountOfLibrary(path: string): Mount {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return { outside: path, inside: /^ld(64)?[-.]/.test(name) ? path : `${INSIDE.libraries}/${name}` };
}

/** The program that runs a language's code inside a sandbox. */
export interface Runtime {
  /** What a sentence calls it. */
  name: string;
  /** Such as `3.12.4`. Absent for the Node that runs the grader. */
  version?: string;
  program: string;
  /**
   * What refuses new processes and the like: checks inside the runtime, or a system-call filter that the guest sets.
   * Code under a filter can make any call that it lets through, so only namespaces keep that code from the machine's files.
   */
  confinedBy: 'permissions' | 'filter';
  /**
   * Each sandbox fills in `{script}`, `{scratch}`, `{level}`, `{heapMegabytes}` and `{youngMegabytes}`. The probe
   * adds `{trial}`, a file outside the sandbox, and `{canary}`, the same file where namespaces should hide it.
   * An argument with nothing to fill in is left out.
   */
  arguments: string[];
  /** Variables that it reads as it starts. The guest removes them. */
  environment?: Record<string, string>;
  /** Everything besides the program itself that it needs in order to start. */
  mounts(): Mount[];
  /** The guest: one file that speaks the bridge's protocol. */
  guestScript: string;
  /**
   * A script that writes `ok` to the host if it is confined and cannot read the canary, and then waits.
   * Absent if the guest itself does so when it is given `{trial}`.
   */
  trialScript?(canary: string): string;
}
