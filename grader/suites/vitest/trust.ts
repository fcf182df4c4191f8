import { assert, chai, expect, vi, type WorkerGlobalState } from 'vitest';
import type { Trust } from '../../bridge/host-objects.ts';
import type { CommonJsFile } from '../messages.ts';
import { MATCHERS } from './matchers.ts';

export function trustFor(state: WorkerGlobalState, commonJs: Record<string, CommonJsFile>): Trust {
  const known = new Map<string, boolean>();
  // Vitest evaluates the suites and their helpers itself, and leaves libraries to Node.
  const suites = new Set(state.ctx.files.map(({ filepath }) => filepath));
  const textsOf = (isWanted: (file: string) => boolean): string[] => [
    ...Object.entries(commonJs).flatMap(([file, { code }]) =>
      isWanted(file.replaceAll('\\', '/')) ? code : [],
    ),
    ...[...state.evaluatedModules.idToModuleMap.values()].flatMap(({ id, meta }) =>
      meta && 'code' in meta && isWanted(id) ? meta.code : [],
    ),
  ];
  return {
    matchers: MATCHERS,
    suiteTexts: () => textsOf((file) => !suites.has(file) || file === state.ctx.files[0]?.filepath),
    secrets: new Set<unknown>([vi, expect, assert, chai, state]),
    isSuiteCode(source) {
      const isSuites = known.get(source) ?? textsOf(() => true).some((text) => text.includes(source));
      known.set(source, isSuites);
      return isSuites;
    },
  };
}

/** `Math.random`, fast-check and the passing of time are fixed. The date, the disk and the process itself are not. */
const CHANCE =
  /\bcrypto\b|Date\.now\(|new Date\(\)|\bprocess\b(?!\.(?:env|std|exit|argv|execPath))|\bglobalThis\[(?!Symbol\.for\('rubricon)|["'](?:node:)?(?:fs|os)\b/;
const chanceIn = new WeakMap<object, boolean>();

export function namesChance(
  { evaluatedModules }: WorkerGlobalState,
  commonJs: Record<string, CommonJsFile>,
): boolean {
  if (Object.values(commonJs).some(({ code }) => CHANCE.test(code))) return true;
  return [...evaluatedModules.idToModuleMap.values()].some(({ id, meta }) => {
    if (id.includes('\0') || !meta || !('code' in meta)) return false;
    const hasChance = chanceIn.get(meta) ?? CHANCE.test(meta.code);
    chanceIn.set(meta, hasChance);
    return hasChance;
  });
}
