// Python's counters go into the syntax tree as a file is compiled, so an instrumented copy has the same text.
import type { SourceFiles } from '../../model/source.ts';

/** A node's number in its file, how to tell that it ran, and the site to report. See tools/instrument.py. */
export type Probe = [node: number, kind: string, site: number];

const probesByCopy = new WeakMap<SourceFiles, ReadonlyMap<string, Probe[]>>();

/** A copy of the files that is built with these probes, by path. */
export function withCounters(files: SourceFiles, probes: ReadonlyMap<string, Probe[]>): SourceFiles {
  const copy = new Map(files);
  probesByCopy.set(copy, probes);
  return copy;
}

export function probesIn(copy: SourceFiles, path: string): Probe[] {
  return probesByCopy.get(copy)?.get(path) ?? [];
}
