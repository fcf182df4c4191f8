import type { Language } from '../../model/language.ts';
import { once } from '../../support/once.ts';
import {
  compiledFrom,
  fileKey,
  isCode,
  isImportable,
  isMarkup,
  isSource,
  isTestOrConfiguration,
  likelyFile,
} from './files.ts';
import * as patterns from './patterns.ts';
import { importTarget, resolveModule } from './resolve.ts';
import { nodeRuntime } from './runtime.ts';

export const javascript: Language = {
  name: 'javascript',
  title: 'JavaScript',
  isCode,
  isSource,
  isWork: (path) => isSource(path) || isMarkup(path),
  isImportable,
  isTestOrConfiguration,
  fileKey,
  usualExtensions: ['.ts', '.js'],
  compiledFrom,
  resolveImport: resolveModule,
  importTarget,
  likelyFile,
  ...patterns,
  writes: {
    comment: (words) => `// ${words}`,
    constant: (name, value) => `const ${name} = ${value};`,
    easilyForgotten: /\n\}/g,
  },
  listMutants: async (files) => (await import('./mutants.ts')).listMutants(files),
  hasServers: true,
  runtime: nodeRuntime,
  openToolchain(rubric, starter) {
    // The compilers take long to load, and many commands build nothing.
    const load = once(async () => (await import('./toolchain.ts')).openToolchain(rubric, starter));
    return {
      prove: async (reference) => (await load()).prove(reference),
      inspect: async (files) => (await load()).inspect(files),
      outline: async (files) => (await load()).outline(files),
      build: async (sources) => (await load()).build(sources),
      checkTypes: async (files) => (await load()).checkTypes(files),
    };
  },
};
