// An implementation uses the tests' own console, clock and random numbers, as it would in one process. So the
// tests' spies and fake timers reach it.
import { standIns } from '../../languages/javascript/guest/guards/builtins.ts';
import { AMBIENT, type AmbientName, locateAmbient, TIMERS } from '../../protocol/ambient.ts';
import { replaceDate } from '../../protocol/clock.ts';
import { createTimers } from '../../protocol/timers.ts';

export type UseGlobal = (name: string, ...args: unknown[]) => unknown;

const cancels = new Map<number, () => void>();

/** In the implementation's sandbox. */
export function borrowGlobals(use: UseGlobal): void {
  const write = (): boolean => true;
  // Node's own take long to load.
  for (const name of ['stdout', 'stderr']) Object.defineProperty(process, name, { value: { write } });
  Object.defineProperty(globalThis, 'performance', { value: {} });
  for (const name of AMBIENT.filter((one) => one !== 'Date' && !one.startsWith('crypto.'))) {
    const [owner, key] = locateAmbient(name);
    Object.defineProperty(owner, key, { value: (...args: unknown[]) => use(name, ...args), writable: true });
  }
  replaceDate(() => use('Date.now') as number);
  const { globals, promises } = createTimers({
    start: (name, task, delay) => use(name, task, delay) as number,
    cancel: (id) => void use('clearTimer', id),
  });
  Object.assign(globalThis, globals);
  standIns.set('timers', () => ({ ...globals, promises }));
  standIns.set('timers/promises', () => promises);
}

/** In the tests' sandbox. */
export const lendGlobal: UseGlobal = (name, ...args) => {
  if (name === 'clearTimer') return cancels.get(args[0] as number)?.();
  const [owner, key] = locateAmbient(name as AmbientName);
  const result: unknown = Reflect.apply(owner[key] as () => unknown, owner, args);
  if (!TIMERS.some((timer) => timer === name)) return result;
  const clear = Reflect.get(globalThis, name.replace('set', 'clear'));
  cancels.set(cancels.size + 1, () => clear(result));
  return cancels.size;
};
