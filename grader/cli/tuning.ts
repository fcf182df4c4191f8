import { setFlagsFromString } from 'node:v8';

/** Suits the runtimes to a command that shares its cores with sandboxes. The library leaves its host alone. */
export function tuneRuntimes(): void {
  // V8 would spend more on optimising our code than that gives back. Later versions have no such flag.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=600000');
  // V8 would let a class's garbage grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  // esbuild is given one small file at a time, so Go's threads and frequent collections are waste.
  process.env.GOMAXPROCS ??= '1';
  process.env.GOGC ??= '400';
}
