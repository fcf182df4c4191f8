import { join } from 'node:path';
import type { Rubric } from '../../../model/rubric.ts';
import type { SuiteRun } from '../../../model/run.ts';
import type { SourceFiles } from '../../../model/source.ts';
import type { StructureFinding } from '../../../model/structure.ts';
import { AssignmentError, messageOf } from '../../../support/errors.ts';
import { displayPath, entryAt } from '../../../support/paths.ts';
import { count } from '../../../support/words.ts';
import { CODE_EXTENSIONS, fileKey, isCode, isSource } from '../files.ts';
import { passesSomeTest } from '../working-code.ts';
import { lintConfigs } from './config.ts';
import { runEslint } from './eslint.ts';
import type { LintError, LintReport } from './linter-process.ts';

/** The findings for each `lint` criterion. Without one, ESLint is never started. */
export async function judgeLint(
  rubric: Rubric,
  files: SourceFiles,
  run: SuiteRun,
): Promise<[string, StructureFinding[]][]> {
  const findings: [string, StructureFinding[]][] = [];
  for (const [id, config] of lintConfigs(rubric)) {
    const { errors, errorCount, covered } = await lintOwn(rubric, config, files);
    const unlisted = errorCount - errors.length;
    const faults = [
      ...errors.map((error) => {
        const { file, line, column } = error;
        return { description: describe(error), places: [{ file, line, column }] };
      }),
      ...(unlisted > 0 ? [{ description: count(unlisted, 'more lint error'), places: [] }] : []),
      ...(await renamedPast(rubric, config, files, covered)),
    ];
    const banned = faults.map((fault) => ({ kind: 'banned' as const, met: false, ...fault }));
    findings.push([id, [passesSomeTest(run), ...banned]]);
  }
  return findings;
}

/** A set-up that objects to the reference would cost every student the points, so nobody is graded with it. */
export async function proveLint(rubric: Rubric, reference: SourceFiles): Promise<void> {
  for (const config of new Set(lintConfigs(rubric).values())) {
    const { errors, covered } = await lintOwn(rubric, config, reference).catch((error: unknown) => {
      throw new AssignmentError(
        `${messageOf(error)}\nNobody was graded. Install ESLint and its plugins in that file's folder or above it, or mend the file.`,
      );
    });
    if (covered.length === 0) {
      throw new AssignmentError(
        `${displayPath(config)} has rules for none of the reference's own files. Write its "files" and "ignores" as paths from a submission's root.`,
      );
    }
    if (errors.length === 0) continue;
    throw new AssignmentError(
      [
        `The reference does not pass ${displayPath(config)}, so nobody was graded.`,
        ...errors.map((error) => `  ${error.file}:${error.line}: ${describe(error)}`),
        'Mend the reference or the configuration. Comments such as eslint-disable and global have no effect.',
      ].join('\n'),
    );
  }
}

function lintOwn({ reference, provided }: Rubric, config: string, files: SourceFiles): Promise<LintReport> {
  const own = [...files].filter(([path]) => isCode(path) && !provided.includes(path));
  return runEslint({ config, root: reference, files: own });
}

function describe({ rule, message }: LintError): string {
  return `a lint error${rule ? ` (\`${rule}\`)` : ''}: ${message.replace(/\.$/, '')}`;
}

/** The files that escape the rules by their extension, as `work.ts` does where the rules are for `work.js`. */
async function renamedPast(
  rubric: Rubric,
  config: string,
  files: SourceFiles,
  covered: string[],
): Promise<Pick<StructureFinding, 'description' | 'places'>[]> {
  const passedOver = [...files.keys()].filter(
    (path) => isSource(path) && !rubric.provided.includes(path) && !covered.includes(path),
  );
  if (passedOver.length === 0) return [];
  const renamed = passedOver.flatMap((path) =>
    CODE_EXTENSIONS.map((extension) => [path.replace(/\.\w+$/, extension), ''] as const),
  );
  const { covered: others } = await lintOwn(rubric, config, new Map(renamed));
  return passedOver.flatMap((file) => {
    const wanted = others.find(
      (other) => fileKey(other) === fileKey(file) && entryAt(join(rubric.reference, other)) === 'file',
    );
    const description = `a file that the lint rules do not cover: name it \`${wanted}\``;
    return wanted ? { description, places: [{ file, line: 1 }] } : [];
  });
}
