import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import vitestManifest from 'vitest/package.json' with { type: 'json' };
import { loadAssignment } from '../../grader/assignment/assignment.ts';
import { PACKAGE_ROOT } from '../../grader/support/paths.ts';
import { writeClass } from './classes.ts';
import { compareWithPlain } from './throughput.ts';

const SOURCE = join(PACKAGE_ROOT, 'test/bench/fixtures/react');
const PLAIN_CONFIG = {
  esbuild: { jsx: 'automatic' },
  test: { environment: 'jsdom', setupFiles: ['setup.js'] },
};

/** A class of a React assignment. Rubricon has no React, so the assignment's packages are installed first. */
export async function measureReact(home: string, size: number, sampleSize: number) {
  const assignment = join(home, 'assignment');
  cpSync(SOURCE, assignment, { recursive: true });
  // Every plain project finds them here too, as the nearest `node_modules` above it.
  cpSync(join(SOURCE, 'package.json'), join(home, 'package.json'));
  execFileSync(
    'npm',
    ['install', '--ignore-scripts', '--no-audit', '--no-fund', `vitest@${vitestManifest.version}`],
    {
      cwd: home,
      stdio: ['ignore', 'ignore', 'inherit'],
    },
  );
  symlinkSync(join(home, 'node_modules'), join(assignment, 'node_modules'));
  const rubric = loadAssignment(join(assignment, 'rubric.json'));
  const ids = await writeClass(rubric, join(home, 'class'), size);
  return compareWithPlain(rubric, home, ids, ids.slice(0, sampleSize), {
    vitest: join(home, 'node_modules/vitest/vitest.mjs'),
    write(submission, project) {
      cpSync(SOURCE, project, { recursive: true });
      cpSync(submission, join(project, 'starter'), { recursive: true });
      writeFileSync(join(project, 'vitest.config.mjs'), `export default ${JSON.stringify(PLAIN_CONFIG)};`);
    },
  });
}
