// Bundles grader/ into dist/. Processes and threads that start often get one file each.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = join(dirname(fileURLToPath(import.meta.url)), '..');
const shared = {
  absWorkingDir: root,
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  write: false,
};

const bundles = [
  { entryPoints: { cli: 'grader/cli/main.ts', index: 'grader/index.ts' }, format: 'esm', splitting: true },
  { entryPoints: { worker: 'grader/suites/worker/main.ts' }, format: 'esm', splitting: true },
  { entryPoints: { player: 'grader/play/player.ts' }, format: 'esm' },
  { entryPoints: { supervisor: 'grader/sandbox/supervisor.ts' }, format: 'esm' },
  { entryPoints: { guest: 'grader/guest/main.ts' }, format: 'cjs', outExtension: { '.js': '.cjs' } },
];

mkdirSync(join(root, 'dist'), { recursive: true });
await Promise.all(
  bundles.map(async (bundle) => {
    const { outputFiles } = await build({ ...shared, ...bundle });
    for (const { path, contents } of outputFiles) {
      // A grading run that is under way must never read half a file.
      writeFileSync(`${path}.${process.pid}`, contents);
      renameSync(`${path}.${process.pid}`, path);
    }
  }),
);
