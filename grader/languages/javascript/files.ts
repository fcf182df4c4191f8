// The kinds of file that a JavaScript project is made of. This file imports nothing, so the guest may use it.

export type Syntax = 'js' | 'jsx' | 'ts' | 'tsx' | 'json';

interface FileKind {
  extension: string;
  syntax: Syntax;
  /** Its place among the extensions that Vitest tries for an import that names none. */
  implied?: number;
}

/** Where an import's own extension finds nothing, the first of these that exists stands in. */
const FILE_KINDS: readonly FileKind[] = [
  { extension: '.ts', syntax: 'ts', implied: 4 },
  { extension: '.js', syntax: 'js', implied: 2 },
  { extension: '.mts', syntax: 'ts', implied: 3 },
  { extension: '.mjs', syntax: 'js', implied: 1 },
  { extension: '.cts', syntax: 'ts' },
  { extension: '.cjs', syntax: 'js' },
  { extension: '.tsx', syntax: 'tsx', implied: 6 },
  { extension: '.jsx', syntax: 'jsx', implied: 5 },
  { extension: '.json', syntax: 'json', implied: 7 },
];

const TEST_FILE = /\.(?:test|spec)(?:-d)?\.[^/]+$/i;
const TOOLS = 'vite|vitest|jest|babel|eslint|prettier|rollup|webpack|tsup|esbuild|playwright';
const CONFIGURATION = new RegExp(
  `(?:^|/)(?:(?:${TOOLS})\\.(?:config|workspace|setup)\\.[^/]+|(?:package(?:-lock)?|[jt]sconfig[^/]*|biome)\\.jsonc?)$`,
  'i',
);

/** These change what the modules in their folder, and below it, mean. */
export const SETTINGS_FILES: readonly string[] = ['package.json', 'package-lock.json', 'tsconfig.json'];

export const IMPLIED_EXTENSIONS: readonly string[] = FILE_KINDS.filter(({ implied }) => implied)
  .sort((a, b) => Number(a.implied) - Number(b.implied))
  .map(({ extension }) => extension);

export const CODE_EXTENSIONS: readonly string[] = FILE_KINDS.map(({ extension }) => extension).filter(isCode);

export function syntaxOf(path: string): Syntax | undefined {
  const extension = path.slice(path.lastIndexOf('.')).toLowerCase();
  return FILE_KINDS.find((kind) => kind.extension === extension)?.syntax;
}

/** Whether a file is JavaScript or TypeScript, a file of type declarations included. */
export function isCode(path: string): boolean {
  return (syntaxOf(path) ?? 'json') !== 'json';
}

/** The syntax in which a file is compiled. Undefined for one that holds nothing to run, as a `.d.ts` does. */
export function moduleSyntaxOf(path: string): Syntax | undefined {
  const syntax = syntaxOf(path);
  return syntax === 'ts' && /\.d\.\w+$/i.test(path) ? undefined : syntax;
}

/** Whether a file holds code that runs. */
export function isSource(path: string): boolean {
  return isCode(path) && moduleSyntaxOf(path) !== undefined;
}

export function isTypeScript(path: string): boolean {
  return syntaxOf(path)?.startsWith('ts') ?? false;
}

export function isImportable(path: string): boolean {
  return moduleSyntaxOf(path) !== undefined || /\.css$/i.test(path);
}

export function fileKey(path: string): string {
  return path.toLowerCase().replace(/\.\w+$/, (extension) => (isCode(extension) ? '.ts' : extension));
}

export function compiledFrom(path: string): string | undefined {
  return /\.js$/i.test(path) ? path.replace(/js$/i, 'ts') : undefined;
}

export function likelyFile(target: string): string {
  return isImportable(target) ? (compiledFrom(target) ?? target) : `${target}.ts`;
}

export function isTestOrConfiguration(path: string): boolean {
  return TEST_FILE.test(path) || CONFIGURATION.test(path);
}

/** Whether a file configures the project or a tool, as `package.json` and `vitest.config.ts` do. */
export function isProjectSetting(path: string): boolean {
  return (isCode(path) && /\.config\.\w+$/.test(path)) || /^(?:package|[jt]sconfig.*)\.json$/i.test(path);
}

/** Whether a path, from a project's top, is one from which Jest, Mocha or `node:test` learns how to run the suites. */
export function isRunnerSetting(path: string): boolean {
  return /^(?:package\.json|tsconfig\.json|\.babelrc|\.swcrc|(?:\.babelrc|\.mocharc|babel\.config|jest\.config)\.\w+)$/.test(
    path,
  );
}

/** Whether a path, from a project's top, is the file that Vitest takes its settings from. */
export function isVitestConfig(path: string): boolean {
  return isCode(path) && /^vite(?:st)?\.config\.\w+$/.test(path);
}

/** Where Vitest keeps a suite's snapshots. */
export function snapshotOf(suite: string): string {
  return suite.replace(/[^/\\]+$/, (name) => `__snapshots__/${name}.snap`);
}

/** Whether a file is part of a page, and no code: a suite may read the submission's copy of it. */
export function isMarkup(path: string): boolean {
  return /\.(?:html?|css)$/i.test(path);
}
