// Bundles grader/ into dist/. Processes and threads that start often get one file each.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { zipPackage } from './python.mjs';
import { compileSchemas } from './schemas.mjs';

const STORED = ['entry', 'settings', 'run', 'class', 'evidence', 'sources', 'result'];
const STALE_MILLISECONDS = 60 * 60 * 1000;

const root = join(dirname(fileURLToPath(import.meta.url)), '..');
const dist = join(root, 'dist');
const shared = {
  absWorkingDir: root,
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  write: false,
  metafile: true,
};

const inSandbox = {
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': '"file:///"' },
};
/** A student's own tests run in a sandbox, where the runners' styles have another Vitest beneath them. */
const vitestInSandbox = {
  name: 'vitest-in-sandbox',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/vitest\/(api|hooks)\.ts$/ }, () => ({
      path: join(root, 'grader/suites/vitest/in-sandbox.ts'),
    })),
};

const bundles = [
  { entryPoints: { cli: 'grader/cli/main.ts', index: 'grader/index.ts' }, format: 'esm', splitting: true },
  { entryPoints: { kit: 'grader/cli/kit.ts' }, format: 'esm', splitting: true },
  { entryPoints: { worker: 'grader/suites/worker/main.ts' }, format: 'esm', splitting: true },
  { entryPoints: { parser: 'grader/languages/javascript/build/parser-process.ts' }, format: 'esm' },
  { entryPoints: { linter: 'grader/languages/javascript/lint/linter-process.ts' }, format: 'esm' },
  { entryPoints: { player: 'grader/play/player.ts' }, format: 'esm' },
  { entryPoints: { supervisor: 'grader/sandbox/supervisor/main.ts' }, format: 'esm' },
  { entryPoints: { trial: 'grader/student-tests/thread.ts' }, format: 'esm' },
  { ...inSandbox, entryPoints: { guest: 'grader/languages/javascript/guest/main.ts' } },
  { ...inSandbox, entryPoints: { implementation: 'grader/student-tests/sandboxes/implementation.ts' } },
  {
    ...inSandbox,
    entryPoints: { 'student-tests': 'grader/student-tests/sandboxes/tests.ts' },
    packages: 'bundle',
    minifyWhitespace: true,
    plugins: [vitestInSandbox],
  },
  {
    entryPoints: [
      { in: 'grader/desk/page/main.tsx', out: 'desk-page' },
      { in: 'grader/desk/page/style.css', out: 'desk-page' },
    ],
    format: 'iife',
    platform: 'browser',
    target: 'es2023',
    packages: 'bundle',
    minify: true,
  },
];
const RUNTIME = ['worker.js', 'player.js', 'parser.js', 'linter.js', 'supervisor.js', 'guest.cjs'];

/** Modules that are loaded on demand, and never by a kit. */
const STAFF_ONLY = ['grader/grade/trials.ts'];

const results = await Promise.all(bundles.map((bundle) => build({ ...shared, ...bundle })));
const outputs = Object.assign({}, ...results.map(({ metafile }) => metafile.outputs));
const importsOf = (name) => outputs[`dist/${name}`].imports;
const manifest = Object.fromEntries(
  ['cli', 'index', 'kit'].map((entry) => [
    entry,
    withChunks([`${entry}.js`, ...RUNTIME], entry === 'kit' ? STAFF_ONLY : []),
  ]),
);
for (const entry of ['cli', 'index'])
  manifest[entry].push('schemas.cjs', 'trial.js', 'implementation.cjs', 'student-tests.cjs');
manifest.cli.push('batch-schemas.cjs');
const kitPackages = manifest.kit
  .flatMap(importsOf)
  .filter(({ external, path }) => external && !isBuiltin(path))
  .map(({ path }) => /^(?:@[^/]+\/)?[^/]+/.exec(path)[0]);

const python = join(root, 'grader/languages/python');
const pythonZips = [
  ['python-guest.zip', await zipPackage(join(python, 'guest'), 'rubricon_guest')],
  ['python-tools.zip', await zipPackage(join(python, 'tools'), 'rubricon_tools')],
];
for (const names of Object.values(manifest)) names.push(...pythonZips.map(([name]) => name));

const files = new Map([
  ...pythonZips,
  ...results
    .flatMap(({ outputFiles }) => outputFiles)
    .map(({ path, contents }) => [basename(path), contents])
    // Chunks come before the entries that import them.
    .sort(([a], [b]) => Number(b.includes('-')) - Number(a.includes('-'))),
  [
    'schemas.cjs',
    compileSchemas(join(root, 'schema'), {
      rubric: 'rubric',
      samples: 'samples',
      mutants: 'mutants',
      course: 'course',
    }),
  ],
  [
    'batch-schemas.cjs',
    compileSchemas(join(root, 'schema'), {
      ...Object.fromEntries(STORED.map((name) => [name, `batch#/definitions/${name}`])),
      similarity: 'similarity',
    }),
  ],
  ['kit-packages.json', `${JSON.stringify([...new Set(kitPackages)].sort(), null, 2)}\n`],
  ['manifest.json', `${JSON.stringify(manifest, null, 2)}\n`],
]);

mkdirSync(dist, { recursive: true });
removeStale();
for (const [name, contents] of files) {
  // A grading run that is under way must never read half a file.
  const path = join(dist, name);
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}

function withChunks(entries, leftOut) {
  const names = new Set(entries);
  for (const name of names) {
    for (const { external, path } of importsOf(name))
      if (!external && !leftOut.includes(outputs[path].entryPoint)) names.add(basename(path));
  }
  return [...names].sort();
}

/** A run that is under way may yet load a chunk of its own build, so a chunk outlives that by an hour. */
function removeStale() {
  const path = join(dist, 'manifest.json');
  const previous = existsSync(path) ? Object.values(JSON.parse(readFileSync(path, 'utf8'))).flat() : [];
  const now = new Date();
  for (const name of readdirSync(dist).filter((name) => !files.has(name))) {
    const file = join(dist, name);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    if (previous.includes(name)) utimesSync(file, now, now);
    else if (now - stats.mtime > STALE_MILLISECONDS) rmSync(file, { force: true });
  }
}
