/**
 * Globals that a suite may replace, as `vi.spyOn(console, 'log')` does. While one is replaced in the
 * host, the guest's calls to it go there.
 */
export const AMBIENT = [
  'console.log',
  'console.info',
  'console.warn',
  'console.error',
  'console.debug',
  'console.table',
  'console.clear',
  'process.stdout.write',
  'process.stderr.write',
  'process.exit',
  'Math.random',
  'Date',
  'Date.now',
  'performance.now',
  'crypto.randomUUID',
  'fetch',
  'prompt',
  'alert',
  'confirm',
] as const;

export type AmbientName = (typeof AMBIENT)[number];

/** The guest's timers always run in the host, so that fake timers and real ones keep one order. */
export const TIMERS = ['setTimeout', 'setInterval', 'setImmediate'] as const;

/** In milliseconds: the longest that the guest may block in one go. */
export const LONGEST_SLEEP = 60_000;

export type TimerName = (typeof TIMERS)[number];

/** The object that holds an ambient global at this moment, and its key there. */
export function locateAmbient(name: AmbientName): [owner: Record<string, unknown>, key: string] {
  const path = name.split('.');
  const key = path.pop() as string;
  const owner = path.reduce<object>((parent, step) => Reflect.get(parent, step), globalThis);
  return [owner as Record<string, unknown>, key];
}
