// Reads a runner's configuration file, whatever its form.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { execa } from 'execa';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { PACKAGE_ROOT } from '../../../support/paths.ts';
import { decodeText } from '../../../support/text.ts';
import { isCode, syntaxOf } from '../files.ts';

export type Config = Record<string, unknown>;

const MOST_MILLISECONDS = 30_000;
const RESULT_FD = 3;

export function parseJson(bytes: Uint8Array | undefined): Config {
  return Object(bytes && parseJsonc(decodeText(bytes), [], { allowTrailingComma: true }));
}

/** A configuration that is code is run, as its runner would run it. Its regular expressions come back as text. */
export async function readConfig(path: string): Promise<Config> {
  if (/\.jsonc?$/.test(path)) return parseJson(readFileSync(path));
  if (!isCode(path)) return Object(parseYaml(decodeText(readFileSync(path))));
  const contents = `
    import given from ${JSON.stringify(path)};
    const config = await (typeof given === 'function' ? given({ mode: 'test', command: 'serve' }) : given);
    const plain = (key, value) => (key === 'plugins' ? undefined : value instanceof RegExp ? value.source : value);
    require('node:fs').writeSync(${RESULT_FD}, JSON.stringify(config ?? {}, plain));
    process.exit();`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: dirname(path) },
    banner: {
      js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(path)});`,
    },
    ...{
      bundle: true,
      write: false,
      platform: 'node',
      format: 'esm',
      packages: 'external',
      logLevel: 'silent',
    },
    plugins: [asInPlace],
  });
  const { stdio, failed, stderr } = await execa(process.execPath, ['--input-type=module'], {
    input: outputFiles[0]?.text,
    cwd: dirname(path),
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
    timeout: MOST_MILLISECONDS,
    reject: false,
  });
  if (failed) throw new Error(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? 'it did not finish');
  return Object(JSON.parse(stdio[RESULT_FD]));
}

/** Each file of the bundle keeps its own name, and Vitest is the one that will run the suites. */
const asInPlace: Plugin = {
  name: 'as-in-place',
  setup(bundler) {
    bundler.onResolve({ filter: /^vitest\/config$/ }, ({ path, kind }) => {
      const own = createRequire(join(PACKAGE_ROOT, 'package.json')).resolve(path);
      return {
        path: kind === 'require-call' ? own : pathToFileURL(own.replace(/\.cjs$/, '.js')).href,
        external: true,
      };
    });
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/ }, ({ path }) => ({
      loader: syntaxOf(path),
      contents: decodeText(readFileSync(path))
        .replace(/(?<!(?:const|let|var)\s+)\b__dirname\b|\bimport\.meta\.dirname\b/g, () =>
          JSON.stringify(dirname(path)),
        )
        .replace(/\bimport\.meta\.url\b/g, () => JSON.stringify(pathToFileURL(path).href)),
    }));
  },
};
