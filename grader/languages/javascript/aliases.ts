import { isPartOf } from './resolve.ts';

/** Rewrites an import such as `@/util` by the first alias that is the whole of it, or its leading folders. */
export function applyAlias(aliases: Record<string, string> | undefined, specifier: string): string {
  for (const [name, target] of Object.entries(aliases ?? {})) {
    if (isPartOf(name, specifier)) return target + specifier.slice(name.length);
  }
  return specifier;
}
