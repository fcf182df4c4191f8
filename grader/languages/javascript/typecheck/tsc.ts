import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { BuildError } from '../../../model/program.ts';
import type { SourceFiles } from '../../../model/source.ts';
import { isCode, isTypeScript, syntaxOf } from '../files.ts';

const TIMEOUT_SECONDS = 120;
const DIAGNOSTIC = /^work\/(.+?)\((\d+),(\d+)\): error TS(\d+): (.*)$/gm;
/** Node's own types are not at hand on every machine, so its names are only declared to exist. */
const NODE_NAMES = `declare module 'node:*';
declare var process: any, Buffer: any, require: any, module: any, exports: any, setImmediate: any;`;
const JSX_NAMES = `declare namespace JSX {
  type Element = any;
  type ElementType = any;
  interface IntrinsicElements { [tag: string]: any }
  interface IntrinsicAttributes { key?: any }
  interface ElementChildrenAttribute { children: {} }
}`;
/** Packages are declared without their types. Sound components then get these errors, as for `useState<number>(0)`. */
const FOR_LACK_OF_REACT_TYPES = ['2347', '2503', '2694', '2709', '7006', '7031'];

/** `noResolve` confines the compiler to the files that it is given, whatever they import. */
const OPTIONS = {
  strict: true,
  noEmit: true,
  noResolve: true,
  skipLibCheck: true,
  target: 'es2023',
  lib: ['es2023', 'dom'],
  types: [],
  module: 'preserve',
  moduleDetection: 'force',
  allowImportingTsExtensions: true,
  allowJs: true,
  jsx: 'preserve',
};

/** The errors that strict `tsc` finds in the TypeScript among these files. `packages` may be imported. */
export async function checkTypes(
  files: SourceFiles,
  packages: readonly string[] = [],
): Promise<BuildError[]> {
  const sources = [...files].filter(([path]) => isCode(path));
  if (!sources.some(([path]) => isTypeScript(path))) return [];
  const folder = mkdtempSync(join(tmpdir(), 'rubricon-types-'));
  try {
    const declarations = [NODE_NAMES, JSX_NAMES, ...packages.map((name) => `declare module '${name}';`)].join(
      '\n',
    );
    const inputs = [
      ...sources.map(([path, text]) => [`work/${path}`, text] as const),
      ['names.d.ts', declarations] as const,
    ];
    const config = JSON.stringify({ compilerOptions: OPTIONS, files: inputs.map(([path]) => path) });
    for (const [path, text] of [...inputs, ['tsconfig.json', config] as const]) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const tsc = join(
      dirname(createRequire(import.meta.url).resolve('typescript/package.json')),
      'bin',
      'tsc',
    );
    const { execa } = await import('execa');
    const options = { cwd: folder, reject: false, timeout: TIMEOUT_SECONDS * 1000 } as const;
    const { stdout, failed, shortMessage } = await execa(
      process.execPath,
      [tsc, '--pretty', 'false'],
      options,
    );
    const diagnostics = [...stdout.matchAll(DIAGNOSTIC)];
    const errors = diagnostics.flatMap(([, file = '', line, column, number = '', message = '']) => {
      if (syntaxOf(file) === 'tsx' && FOR_LACK_OF_REACT_TYPES.includes(number)) return [];
      const code = files.get(file)?.split('\n')[Number(line) - 1]?.slice(0, 200);
      const location = { file, line: Number(line), column: Number(column), code };
      return { message: message.replaceAll(`${folder}/work/`, '').slice(0, 500), location };
    });
    if (failed && diagnostics.length === 0)
      throw new Error(`The type checker failed: ${shortMessage} ${stdout.slice(0, 500)}`);
    return errors;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
