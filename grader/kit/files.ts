import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { HandedOut } from '../authoring/handed-out.ts';
import { languageOf } from '../languages/index.ts';
import { isCode, isVitestConfig } from '../languages/javascript/files.ts';
import {
  checkerPackageJson,
  importedPackages,
  packageJson,
  usesVitest,
} from '../languages/javascript/kit/package-json.ts';
import {
  gitignore,
  HINT_TYPES,
  TSCONFIG,
  vitestConfig,
  WORKFLOW,
} from '../languages/javascript/kit/templates.ts';
import { BAKED_FILE, type BakedAssignment, KEPT_ENDING, KIT_FOLDER, PRISTINE_FOLDER } from '../model/kit.ts';
import type { Rubric } from '../model/rubric.ts';
import { selectsTests } from '../score/selectors.ts';
import { runtimeFile, runtimeNames } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import type { FileContents } from '../support/zip.ts';
import { handoutHtml } from './handout.ts';

/** A lock file would not fit the kit's package.json. */
const REPLACED =
  /^(?:\.rubricon\/|(?:package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$)/;
/** Keeps a course's linter off the grader's own code. */
const NOT_LINTED = '/* eslint-disable */';

/** Every file of a kit, given the starter's and those that the check needs besides. `rubric` is in the suites' language. */
export function kitFiles(
  rubric: Rubric,
  baked: BakedAssignment,
  { files: starter, backstage }: HandedOut,
  support: Map<string, Buffer>,
): FileContents {
  const given = [...starter].filter(([path]) => !REPLACED.test(path));
  const textOf = (path = ''): string | undefined => {
    const bytes = starter.get(path);
    return bytes && decodeText(bytes);
  };
  const handout = textOf(given.find(([path]) => /^readme\.md$/i.test(path))?.[0]);
  const imported = importedPackages(new Map([...starter, ...support]), baked);
  const manifest = packageJson(
    { ...rubric, play: baked.play, packages: baked.packages },
    textOf('package.json'),
    imported,
    baked,
  );
  const forVitest: [string, string][] = [
    ['tsconfig.json', json(TSCONFIG)],
    [`${KIT_FOLDER}/hints.d.ts`, HINT_TYPES],
  ];
  if (!given.some(([path]) => isVitestConfig(path)))
    forVitest.push([
      'vitest.config.ts',
      vitestConfig(baked, { hasOwnTags: selectsTests(rubric), hasJsx: rubric.packages.includes('react') }),
    ]);
  const files = new Map<string, string | Uint8Array>([
    ...(usesVitest(rubric) && !baked.translation ? forVitest : []),
    ['.github/workflows/check.yml', WORKFLOW],
    ...given.filter(([path]) => !backstage.includes(path)),
    ['.gitignore', gitignore(textOf('.gitignore'), languageOf(baked).litter)],
    ['package.json', json(manifest)],
    [`${KIT_FOLDER}/package.json`, json(checkerPackageJson(rubric))],
    [`${KIT_FOLDER}/${BAKED_FILE}`, json(baked)],
  ]);
  if (handout) files.set('README.html', handoutHtml(rubric.title, handout, starter));
  const kept = new Map<string, string | Uint8Array>([
    ['../tsconfig.json', json({ compilerOptions: { target: 'es2023' } })],
    ['../package.json', json({ private: true, type: manifest.type })],
    ...given,
    ...support,
    ['package.json', json(manifest)],
  ]);
  for (const [path, contents] of kept)
    files.set(posix.join(KIT_FOLDER, PRISTINE_FOLDER, path + KEPT_ENDING), contents);
  for (const name of runtimeNames('kit')) {
    const [path, bytes] = [`${KIT_FOLDER}/dist/${name}`, readFileSync(runtimeFile(name))];
    if (isCode(name)) files.set(path, NOT_LINTED + bytes.toString());
    // The other files are a further language's guest and tools, which have its name.
    else if (name.startsWith(`${baked.languageName}-`)) files.set(path, bytes);
  }
  return files;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
