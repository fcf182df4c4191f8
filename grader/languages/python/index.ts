import type { Language } from '../../model/language.ts';
import { lazyToolchain } from '../lazy-toolchain.ts';
import * as files from './files.ts';
import * as patterns from './patterns.ts';
import { pythonRuntime } from './runtime.ts';

export const python: Language = {
  name: 'python',
  title: 'Python',
  ...files,
  ...patterns,
  writes: {
    comment: (words) => `# ${words}`,
    constant: (name, value) => `${name} = ${value}`,
    easilyForgotten: /(?<=^ *def .*):$/gm,
  },
  isCode: files.isSource,
  isWork: files.isSource,
  isImportable: files.isSource,
  usualExtensions: ['.py'],
  litter: ['__pycache__', '.mypy_cache', '.pytest_cache', '.ruff_cache', '.venv', 'venv'],
  compiledFrom: () => undefined,
  // Nobody needs Python until there is Python to grade.
  get runtime() {
    return pythonRuntime();
  },
  openToolchain: (rubric, starter, reference) =>
    lazyToolchain(async () => (await import('./toolchain.ts')).openToolchain(rubric, starter, reference)),
};
