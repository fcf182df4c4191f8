import type { Rubric } from '../../../model/rubric.ts';
import type { SuiteRun } from '../../../model/run.ts';
import type { SourceFiles } from '../../../model/source.ts';
import type { StructureFinding } from '../../../model/structure.ts';
import { isCode, isTypeScript } from '../files.ts';
import { passesSomeTest } from '../working-code.ts';
import { checkTypes } from './tsc.ts';

const MOST_ERRORS_SHOWN = 10;
const SILENCER = /^\s*(?:\/\/|\/\*)[\s/*]*@ts-(?:nocheck|ignore|expect-error)/;

/** The findings for each `typecheck` criterion. Without one, the compiler is never started. */
export async function judgeTypes(
  rubric: Rubric,
  files: SourceFiles,
  run: SuiteRun,
): Promise<[string, StructureFinding[]][]> {
  const ids = rubric.criteria.filter(({ kind }) => kind === 'typecheck').map(({ id }) => id);
  if (ids.length === 0) return [];
  const isOwn = (path = ''): boolean => !rubric.provided.includes(path);
  const own = [...files].filter(([path]) => isOwn(path));
  const errors = (await checkTypes(files, rubric.packages)).filter(({ location }) => isOwn(location?.file));
  const unchecked = own
    .filter(([path]) => isCode(path) && !isTypeScript(path))
    .map(([file]) => ({ file, line: 1 }));
  const silenced = own.flatMap(([file, text]) =>
    text.split('\n').flatMap((code, index) => (SILENCER.test(code) ? [{ file, line: index + 1 }] : [])),
  );
  const faults = [
    ...errors.slice(0, MOST_ERRORS_SHOWN).map(({ message, location }) => ({
      description: `a type error: ${message.replace(/\.$/, '')}`,
      places: location ? [location] : [],
    })),
    ...(silenced.length > 0
      ? [{ description: 'a comment that switches type checking off', places: silenced }]
      : []),
    ...(unchecked.length > 0
      ? [{ description: 'JavaScript, which has no types to check', places: unchecked }]
      : []),
  ];
  const findings: StructureFinding[] = [
    passesSomeTest(run),
    ...faults.map((fault) => ({ kind: 'banned' as const, met: false, ...fault })),
  ];
  return ids.map((id) => [id, findings]);
}
