import { constants } from 'node:os';
import type { Stop, StopReason } from '../types.ts';

/** A guest cannot send these to itself, so they come from a person, or from a kernel short of memory. */
const OUTSIDE_SIGNALS = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'];
/** The last words of V8, Node or the C++ runtime when memory runs out. */
const OUT_OF_MEMORY =
  /^.*(out of memory|Allocation failed|Fatal JavaScript invalid|Fatal \w+ OOM|bad_alloc).*$/im;
const DETAIL_CHARACTERS = 1000;

interface Exit {
  /** Both are null for a program that could not be run. */
  code: number | null;
  signal: NodeJS.Signals | null;
  stderr: string;
  isWrapped: boolean;
}

/** Why a process ended, for when the watchdog had no hand in it. */
export function explainExit({ code, signal, stderr, isWrapped }: Exit): Stop {
  const cause = signal ?? (isWrapped ? signalBehind(code) : undefined);
  const lastWords = OUT_OF_MEMORY.exec(stderr)?.[0];
  let reason: StopReason = 'exited';
  if (cause === undefined ? code === null : OUTSIDE_SIGNALS.includes(cause)) reason = 'fault';
  else if (lastWords !== undefined && code !== 0 && code !== 1) reason = 'memory-limit';

  const how = cause ? `signal ${cause}` : code === null ? 'could not start' : `exit code ${code}`;
  const said = (reason === 'memory-limit' && lastWords ? lastWords : stderr).trim().slice(-DETAIL_CHARACTERS);
  return { reason, detail: said ? `${how}: ${said}` : how };
}

function signalBehind(code: number | null): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => code === 128 + number)?.[0];
}
