import type { SourceFiles } from '../../../model/source.ts';
import { type Outline, type Suspect, suspectKey } from '../../../model/suspect.ts';
import { groupBy } from '../../../support/lists.ts';
import { soundFiles } from '../compile.ts';
import { type Probe, withCounters } from '../counters.ts';
import { askTool } from '../tools.ts';
import { explainFailure } from './errors.ts';
import { type Sketch, suspectMaker } from './sketch.ts';

/** Puts a counter on each statement of the student's functions, and looks for common slips. */
export async function outlineSource(files: SourceFiles, provided: readonly string[]): Promise<Outline> {
  const sketch = await askTool<Sketch>('outline', { files: (await soundFiles(files)).sound, provided });
  if (!sketch) return { traced: files, sites: [], slips: [], explain: () => undefined };
  const suspectAt = suspectMaker(files, sketch);
  const owners = new Map<string, Suspect>();
  const sites = sketch.sites.map(({ weight, ...place }) => {
    const owner = suspectAt('guess', place);
    if (!owners.has(suspectKey(owner))) owners.set(suspectKey(owner), owner);
    return { owner: owners.get(suspectKey(owner)) as Suspect, weight };
  });
  const numbered = sketch.sites.map(({ file, node }, site) => ({
    file,
    probe: [node, 'reach', site] as Probe,
  }));
  const probes = [...groupBy(numbered, ({ file }) => file)].map(
    ([file, own]) => [file, own.map(({ probe }) => probe)] as const,
  );
  const slips = sketch.slips.map(({ advice, word, sites: harmed, ...place }) => ({
    suspect: suspectAt('slip', place, advice),
    ...(word && { word }),
    ...(harmed && { sites: harmed }),
  }));
  return {
    traced: withCounters(files, new Map(probes)),
    sites,
    slips,
    explain: (failure) => explainFailure(failure, { ...sketch, provided, slips, suspectAt }),
  };
}
