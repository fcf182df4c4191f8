import { readFileSync } from 'node:fs';
import { isVitestConfig } from '../languages/javascript/files.ts';
import { importedPackages, packageJson } from '../languages/javascript/kit/package-json.ts';
import {
  gitignore,
  HINT_TYPES,
  TSCONFIG,
  vitestConfig,
  WORKFLOW,
} from '../languages/javascript/kit/templates.ts';
import { BAKED_FILE, type BakedAssignment, KIT_FOLDER, PRISTINE_FOLDER } from '../model/kit.ts';
import type { Rubric } from '../model/rubric.ts';
import { runtimeFile, runtimeNames } from '../support/paths.ts';
import { decodeText } from '../support/text.ts';
import type { FileContents } from '../support/zip.ts';
import { handoutHtml } from './handout.ts';

/** A lock file would not fit the kit's package.json. */
const REPLACED =
  /^(?:\.rubricon\/|(?:package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$)/;
/** Tools would take a second copy of these for a second project. */
const PROJECT_FILE = /^(?:\.github\/|\.gitignore$|package\.json$)/;

/** Every file of a kit, given the starter's. */
export function kitFiles(rubric: Rubric, baked: BakedAssignment, starter: Map<string, Buffer>): FileContents {
  const given = [...starter].filter(([path]) => !REPLACED.test(path));
  const textOf = (path = ''): string | undefined => {
    const bytes = starter.get(path);
    return bytes && decodeText(bytes);
  };
  const handout = textOf(given.find(([path]) => /^readme\.md$/i.test(path))?.[0]);
  const files = new Map<string, string | Uint8Array>([
    ['tsconfig.json', json(TSCONFIG)],
    ['.github/workflows/check.yml', WORKFLOW],
    ...given,
    ['.gitignore', gitignore(textOf('.gitignore'))],
    [
      'package.json',
      json(packageJson(rubric, textOf('package.json'), importedPackages(starter, baked.suites))),
    ],
    [`${KIT_FOLDER}/package.json`, json({ private: true, type: 'module' })],
    // Keeps the student's own tsconfig.json away from the pristine suites.
    [`${KIT_FOLDER}/tsconfig.json`, json({ compilerOptions: { target: 'es2023' } })],
    [`${KIT_FOLDER}/hints.d.ts`, HINT_TYPES],
    [`${KIT_FOLDER}/${BAKED_FILE}`, json(baked)],
  ]);
  if (handout) files.set('README.html', handoutHtml(rubric.title, handout, starter));
  if (!given.some(([path]) => isVitestConfig(path))) files.set('vitest.config.ts', vitestConfig(baked));
  for (const [path, bytes] of given) {
    if (!PROJECT_FILE.test(path) && !isVitestConfig(path))
      files.set(`${KIT_FOLDER}/${PRISTINE_FOLDER}/${path}`, bytes);
  }
  for (const name of runtimeNames('kit'))
    files.set(`${KIT_FOLDER}/dist/${name}`, readFileSync(runtimeFile(name)));
  return files;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
