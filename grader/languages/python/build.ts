import type { Build, Sources } from '../../model/language.ts';
import type { Interface, Program } from '../../model/program.ts';
import type { SourceLocation } from '../../model/source.ts';
import { compileFiles, locator, textOf } from './compile.ts';
import { probesIn } from './counters.ts';
import { askTool } from './tools.ts';
import { versionFlags } from './versions.ts';

/** Far above honest work. */
const MOST_LOOPS = 500;

export async function buildProgram(sources: Sources, hints: Interface): Promise<Build> {
  const { files, instrumented = files, readable } = sources;
  const compiled = await compileFiles(files);
  const locate = locator(files);
  const encoded = [...readable].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]);

  /** Watches as many loops as `seconds` has items. */
  async function assemble(seconds: number[]): Promise<{ build: Build; loops: SourceLocation[] }> {
    const stopwatch = { milliseconds: 0 };
    const modules: Program['modules'] = {};
    const loops: SourceLocation[] = [];
    for (const [path, result] of compiled) {
      modules[path] = 'error' in result ? { syntaxError: result.error } : { format: 'bytecode', ...result };
      const probes = probesIn(instrumented, path);
      if ('error' in result || probes.length + seconds.length === 0) continue;
      const input = {
        path,
        text: textOf(files, path),
        probes,
        first_loop: loops.length,
        seconds: seconds.slice(loops.length),
      };
      const copy = await askTool<{ code: string; loops: number[] }>('instrument', input, stopwatch);
      if (!copy) throw new Error(`${path} compiles, but the grader's copy of it does not.`);
      modules[path] = { format: 'bytecode', code: copy.code };
      loops.push(...copy.loops.map((line) => locate(path, line) ?? { file: path, line }));
    }
    const build: Build = {
      program: { modules, interface: hints, files: Object.fromEntries(encoded) },
      locate,
      flagsFor: (run) => versionFlags(compiled, run),
      watchLoops: (secondsFor) => assemble(Array.from({ length: MOST_LOOPS }, (_, loop) => secondsFor(loop))),
    };
    return { build, loops };
  }

  return (await assemble([])).build;
}
