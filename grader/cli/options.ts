import { Option } from 'commander';
import { ISOLATION_LEVELS } from '../model/limits.ts';

export const ASSIGNMENT_HELP = 'a built-in id (see `rubricon list`), or the path of a rubric file';

export function isolationOption(): Option {
  return new Option(
    '--isolation <level>',
    'how to confine student code; strict refuses to run without namespaces',
  )
    .choices(['auto', 'strict', ...ISOLATION_LEVELS])
    .default('auto');
}
