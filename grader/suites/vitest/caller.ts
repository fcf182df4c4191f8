import { relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type EncodedSourceMap, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { WorkerGlobalState } from 'vitest';
import { runtimeFile } from '../../support/paths.ts';
import type { CommonJsFile } from '../messages.ts';

interface Place {
  file: string;
  line: number;
  column: number;
}

/** The line of the suite, or of one of its helpers, that is running: `file:line`, relative to the rubric. */
export function callerInSuite(
  state: WorkerGlobalState,
  commonJs: Record<string, CommonJsFile>,
): string | undefined {
  const places = callSites();
  const place = places.find(({ file }) => !file.includes('node_modules')) ?? places[0];
  if (!place) return undefined;
  const map =
    commonJs[place.file]?.map ??
    (state.evaluatedModules.getModuleSourceMapById(place.file)?.map as EncodedSourceMap | undefined);
  const line = (map && originalPositionFor(new TraceMap(map), place).line) ?? place.line;
  return `${relative(state.config.root, place.file).replaceAll(sep, '/')}:${line}`;
}

/** The places on the stack that are not Node's, Vitest's or the grader's, innermost first. */
export function callSites(): Place[] {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: 100, prepareStackTrace: (_: Error, sites: unknown) => sites });
  const sites = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return sites.flatMap((site) => {
    const name = site.getFileName() ?? 'node:';
    const file = name.startsWith('file:') ? fileURLToPath(name) : name;
    const isOurs = file.startsWith(runtimeFile('')) || /^node:|node_modules[\\/]@?vite/.test(file);
    return isOurs ? [] : [{ file, line: site.getLineNumber() ?? 1, column: site.getColumnNumber() ?? 1 }];
  });
}
