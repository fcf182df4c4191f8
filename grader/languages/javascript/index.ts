import type { Language } from '../../model/language.ts';
import { lazyToolchain } from '../lazy-toolchain.ts';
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
  openToolchain: (rubric, starter) =>
    lazyToolchain(async () => (await import('./toolchain.ts')).openToolchain(rubric, starter)),
};
