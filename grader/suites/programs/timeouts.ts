// Node times the `timeout` option by the machine's clock, which load would run down. This puts it on the timeline.
import childProcess, { type ChildProcess } from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { promisify } from 'node:util';

type Start = (...args: unknown[]) => ChildProcess | { child: ChildProcess };
type Options = { timeout?: unknown; killSignal?: NodeJS.Signals } | undefined;

export function moveTimeouts(): void {
  const api = childProcess as unknown as Record<'spawn' | 'execFile' | 'fork', Start>;
  // `exec` calls `execFile`.
  for (const name of ['spawn', 'execFile', 'fork'] as const) {
    const promised: Start | undefined = Reflect.get(api[name], promisify.custom);
    api[name] = Object.assign(timed(api[name]), promised && { [promisify.custom]: timed(promised) });
  }
  syncBuiltinESMExports();
}

function timed(start: Start): Start {
  return (...args) => {
    const at = args.findIndex((arg) => Number((arg as Options)?.timeout) > 0);
    if (at < 0) return start(...args);
    const { timeout, ...options } = args[at] as NonNullable<Options>;
    const started = start(...args.with(at, options));
    const child = 'child' in started ? started.child : started;
    const timer = setTimeout(() => child.kill(options.killSignal), Number(timeout));
    child.once('exit', () => clearTimeout(timer));
    return started;
  };
}
