import { assert, chai, expect, vi, type WorkerGlobalState } from 'vitest';
import type { Trust } from '../../bridge/host-objects.ts';

export function trustFor(state: WorkerGlobalState): Trust {
  const known = new Map<string, boolean>();
  // Vitest evaluates the suites and their helpers itself, and leaves libraries to Node.
  const isEvaluated = (source: string): boolean =>
    [...state.evaluatedModules.idToModuleMap.values()].some(
      ({ meta }) => meta && 'code' in meta && meta.code.includes(source),
    );
  return {
    secrets: new Set<unknown>([vi, expect, assert, chai, process.env, state]),
    isSuiteCode(source) {
      const isSuites = known.get(source) ?? isEvaluated(source);
      known.set(source, isSuites);
      return isSuites;
    },
  };
}
