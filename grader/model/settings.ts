import type { SuiteSettings } from './rubric.ts';

/** The same settings for an assignment that lies elsewhere. What `move` finds no place for is left out. */
export function movedSettings(
  { runner, environment, runSkipped, scripts, setup, aliases, replace }: SuiteSettings,
  move: (path: string) => string | undefined,
): SuiteSettings {
  const table = (pairs: (string | undefined)[][]): Record<string, string> =>
    Object.fromEntries(pairs.filter((pair) => !pair.includes(undefined)));
  return {
    runner,
    environment,
    runSkipped,
    scripts,
    setup: setup?.flatMap((path) => move(path) ?? []),
    aliases: aliases && table(Object.entries(aliases).map(([name, target]) => [name, move(target)])),
    replace: replace && table(Object.entries(replace).map((pair) => pair.map(move))),
  };
}
