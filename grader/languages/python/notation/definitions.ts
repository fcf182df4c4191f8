// The names that a submission defines. The guest accepts several spellings, and pasted calls need the one that is there.
import type { Definitions } from '../../../model/program.ts';
import type { SourceFiles } from '../../../model/source.ts';
import { isSource } from '../files.ts';

const CLASS = /^[ \t]*class[ \t]+(\w{1,100})[ \t]*(?:\(([^()]{0,300})\))?/gm;
const OTHER = /^[ \t]*(?:(?:async[ \t]+)?def[ \t]+(\w{1,100})|(?:self\.)?(\w{1,100})[ \t]*[:=](?!=))/gm;
const MOST = 5000;

export function definitionsIn(files: SourceFiles): Definitions {
  const sources = [...files].filter(([path]) => isSource(path));
  const classes = sources.flatMap(([module, text]) =>
    Array.from(text.matchAll(CLASS), ([, name = '', bases = '']) => ({
      name,
      module,
      bases: bases.match(/\w+(?![\w.])/g) ?? [],
    })),
  );
  const names = sources.flatMap(([, text]) =>
    Array.from(text.matchAll(OTHER), ([, defined, assigned = '']) => defined ?? assigned),
  );
  return { classes: classes.slice(0, MOST), names: [...new Set(names)].slice(0, MOST) };
}
