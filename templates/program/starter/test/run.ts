import { type SpawnSyncReturns, spawnSync } from 'node:child_process';

/** Runs the program with these arguments, and types these lines. */
export function run(args: string[], typed: string[] = []): SpawnSyncReturns<string> {
  const input = typed.map((line) => `${line}\n`).join('');
  return spawnSync('node', ['src/split.js', ...args], { input, encoding: 'utf8', timeout: 5000 });
}
