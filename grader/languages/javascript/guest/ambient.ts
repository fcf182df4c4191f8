import { AMBIENT, type AmbientName, locateAmbient } from '../../../protocol/ambient.ts';
import { dateWithClock } from '../../../protocol/clock.ts';
import { seededRandom } from '../../../protocol/random.ts';
import { forgetTime } from './clock.ts';
import { callHost, watchMessages } from './link.ts';
import { forgetStoppedLoop } from './loops.ts';
import { originals } from './names.ts';
import { forgetSites } from './outbox.ts';
import { restartOutput } from './output.ts';

const restorers = new Map<AmbientName, () => void>();
let random = seededRandom(0);

/** Keeps the guest's globals in step with the host's: seeded where it has no mock, forwarded where it has. */
export function installAmbient(): void {
  Math.random = () => random();
  // A spy on `fetch` passes its calls back to this one.
  originals.set('fetch', fetch);
  watchMessages(({ mocked, seed }) => {
    forgetTime();
    if (mocked !== undefined) followMocks(mocked);
    if (seed === undefined) return;
    random = seededRandom(seed);
    forgetSites();
    forgetStoppedLoop();
    restartOutput();
  });
}

export function followMocks(mocked: number): void {
  AMBIENT.forEach((name, bit) => {
    const isMocked = (mocked & (1 << bit)) !== 0;
    if (isMocked === restorers.has(name)) return;
    if (isMocked) {
      restorers.set(name, forward(name));
    } else {
      restorers.get(name)?.();
      restorers.delete(name);
    }
  });
}

/** Returns the function that undoes it. */
function forward(name: AmbientName): () => void {
  const [owner, key] = locateAmbient(name);
  const original = Object.getOwnPropertyDescriptor(owner, key);
  const value =
    name === 'Date'
      ? dateWithClock(() => callHost('ambient', ['Date']) as number)
      : (...args: unknown[]) => callHost('ambient', [name, ...args]);
  Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () => (original ? Reflect.defineProperty(owner, key, original) : Reflect.deleteProperty(owner, key));
}
