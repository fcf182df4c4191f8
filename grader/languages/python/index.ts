import type { Language } from '../../model/language.ts';
import { once } from '../../support/once.ts';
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
  openToolchain(rubric, starter, reference) {
    const load = once(async () => (await import('./toolchain.ts')).openToolchain(rubric, starter, reference));
    return {
      prove: async (work) => (await load()).prove(work),
      inspect: async (work) => (await load()).inspect(work),
      outline: async (work) => (await load()).outline(work),
      build: async (sources) => (await load()).build(sources),
      checkTypes: async (work) => (await load()).checkTypes(work),
    };
  },
};
