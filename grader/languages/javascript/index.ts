import type { Language } from '../../model/language.ts';
import { once } from '../../support/once.ts';
import { nodeRuntime } from './runtime.ts';

export const javascript: Language = {
  runtime: nodeRuntime,
  openToolchain(rubric, starter) {
    // The compilers take long to load, and many commands build nothing.
    const load = once(async () => (await import('./toolchain.ts')).openToolchain(rubric, starter));
    return {
      inspect: async (files) => (await load()).inspect(files),
      build: async (sources) => (await load()).build(sources),
    };
  },
};
