// Work that is right in the student's Python may fail in the grader's older one. A person should then look.
import type { Failure, SuiteRun } from '../../model/run.ts';
import type { Compiled } from './compile.ts';
import { askTool } from './tools.ts';

const MOST_FLAGS = 5;
const REMEDY = 'If students may use it, set RUBRICON_PYTHON to a newer Python and grade again.';
const LACKING =
  /cannot import name '(?<name>\w+)' from '(?<from>[\w.]+)'|module '(?<module>[\w.]+)' has no attribute '(?<member>\w+)'/;
/** From this version on, a type hint may name a class that is not yet defined. */
const LAZY_HINTS = 14;

export async function versionFlags(
  compiled: ReadonlyMap<string, Compiled>,
  { verdicts }: SuiteRun,
): Promise<string[]> {
  const failures = [...verdicts.values()].flatMap(({ failure }) => failure ?? []);
  const unbuilt = [...compiled].flatMap(([path, result]) =>
    'error' in result && failures.some(({ location }) => location?.file === path) ? [result] : [],
  );
  const suspicious = failures.filter((failure) => LACKING.test(failure.message) || isEarlyHint(failure));
  if (!unbuilt.some(({ newer }) => newer) && suspicious.length === 0) return [];

  const { minor = 0, modules = [] } =
    (await askTool<{ minor: number; modules: string[] }>('version', {})) ?? {};
  const has = `this machine has Python 3.${minor}. ${REMEDY}`;
  const flags = unbuilt.flatMap(({ error: { location }, newer }) =>
    newer ? `${location?.file}:${location?.line} seems to use the syntax of Python ${newer}, and ${has}` : [],
  );
  for (const failure of suspicious) {
    const { name, from, module = from, member = name } = LACKING.exec(failure.message)?.groups ?? {};
    const isOwn = [...compiled.keys()].some((path) => `/${path}`.endsWith(`/${module}.py`));
    if (module && !isOwn && modules.includes(module.replace(/\..*/, '')))
      flags.push(
        `Tests failed for lack of ${module}.${member}. It may be a slip or a newer feature, and ${has}`,
      );
    if (!module && minor < LAZY_HINTS)
      flags.push(
        `${failure.location?.file}:${failure.location?.line} has a type hint that names a class before it is defined, which needs Python 3.${LAZY_HINTS}, and ${has}`,
      );
  }
  return [...new Set(flags)].slice(0, MOST_FLAGS);
}

function isEarlyHint({ message, location, whileLoading }: Failure): boolean {
  const [, name] = /^NameError: name '([A-Z]\w*)' is not defined/.exec(message) ?? [];
  return Boolean(
    whileLoading && name && new RegExp(`(?:->|:)[^=#]*\\b${name}\\b`).test(location?.code ?? ''),
  );
}
