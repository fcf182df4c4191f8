import { type Candidate, candidateFor, type Pile } from './candidates.ts';
import { isScript, plainerNames } from './names.ts';
import { isTestOrConfiguration } from './scope.ts';

const EXPORTED_NAME =
  /^export\s+(?:default\s+)?(?:(?:async|abstract)\s+)?(?:function\*?|class|const|let|var|enum)\s+([\w$]+)/gm;

/**
 * For an assignment of one script: the submission's only script, under whatever name, if it mentions
 * everything that the reference exports. That keeps another assignment's file from being marked zero.
 */
export async function findRenamed({ layout, entries, read }: Pile): Promise<Candidate[]> {
  const [place, ...otherPlaces] = (layout.asked.length > 0 ? layout.asked : layout.places).filter(isScript);
  const [entry, ...otherScripts] = entries.filter(
    ({ path }) => isScript(path) && !isTestOrConfiguration(path),
  );
  if (!place || !entry || otherPlaces.length > 0 || otherScripts.length > 0) return [];
  const model = layout.starter.get(place) ?? layout.reference.get(place) ?? '';
  const exported = Array.from(model.matchAll(EXPORTED_NAME), ([, name = '']) => name);
  const words = new Set((await read(entry)).match(/[\w$]+/g));
  const isAlike = exported.length > 0 && exported.every((name) => words.has(name));
  return isAlike ? [candidateFor(entry, place, plainerNames(entry.path)[0] ?? '')] : [];
}
