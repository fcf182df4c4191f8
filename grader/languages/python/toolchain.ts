import { execFileSync } from 'node:child_process';
import type { Toolchain } from '../../model/language.ts';
import type { Program } from '../../model/program.ts';
import type { Rubric, Translation } from '../../model/rubric.ts';
import type { SourceFiles } from '../../model/source.ts';
import { once } from '../../support/once.ts';
import { runtimeFile } from '../../support/paths.ts';
import { isSource } from './files.ts';
import { interfaceFor, type Signatures } from './interface.ts';
import { pythonRuntime } from './runtime.ts';

export function openToolchain(rubric: Rubric, starter: SourceFiles, reference: SourceFiles): Toolchain {
  const hints = once(() => ({
    starter: ask<Signatures>('signatures', starter),
    reference: ask<Signatures>('signatures', reference),
  }));
  return {
    prove: async () => {},
    checkTypes: async () => [],
    inspect: async (files) => ({ instrumented: files, findings: async () => new Map() }),
    outline: async (files) => ({ traced: files, sites: [], slips: [], explain: () => undefined }),
    build: async ({ files, readable }) => ({
      program: {
        modules: ask<Program['modules']>('compile', files),
        interface: interfaceFor(files, rubric.translation as Translation, hints()),
        files: Object.fromEntries(
          [...readable].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]),
        ),
      },
      locate(file, line) {
        const code = files.get(file)?.split('\n')[line - 1];
        return code === undefined ? undefined : { file, line, code };
      },
    }),
  };
}

function ask<Answer>(tool: string, files: SourceFiles): Answer {
  const input = JSON.stringify({
    tool,
    files: Object.fromEntries([...files].filter(([path]) => isSource(path))),
  });
  const args = ['-I', '-S', runtimeFile('python-tools.zip')];
  return JSON.parse(
    execFileSync(pythonRuntime().program, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 }),
  );
}
