import type { Toolchain } from '../model/language.ts';
import { once } from '../support/once.ts';

/** Opens a toolchain on its first use. Compilers take long to load, and many commands build nothing. */
export function lazyToolchain(open: () => Promise<Toolchain>): Toolchain {
  const load = once(open);
  return {
    prove: async (reference) => (await load()).prove(reference),
    inspect: async (files) => (await load()).inspect(files),
    outline: async (files) => (await load()).outline(files),
    build: async (sources) => (await load()).build(sources),
    checkTypes: async (files) => (await load()).checkTypes(files),
  };
}
