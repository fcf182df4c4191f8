import { dirname, normalize } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Rubric } from '../../model/rubric.ts';

/** The files that run with the suites, though no suite imports them: set-up files, stand-ins and mocks. */
export function impliedFiles({ path, setup = [], replace = {} }: Rubric): string[] {
  const mocks = globSync('**/__mocks__/**', {
    cwd: dirname(path),
    absolute: true,
    ignore: ['**/node_modules/**'],
  });
  return [...setup, ...Object.entries(replace).flat(), ...mocks.map(normalize).sort()];
}
