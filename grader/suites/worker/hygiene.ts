import { vi } from 'vitest';
import { AMBIENT, locateAmbient } from '../../protocol/ambient.ts';
import { clearSuiteTimers } from './timers.ts';

/**
 * Returns the function that puts the globals back as they are now. A test that a submission cut short
 * never cleaned up after itself, and the next student must not inherit its mocks.
 */
export function rememberGlobals(): () => void {
  const names = new Set(Reflect.ownKeys(globalThis));
  const owners = { console, Date, performance };
  const ambient = AMBIENT.map(locateAmbient).map(([owner, key]) => ({ owner, key, value: owner[key] }));
  return () => {
    vi.useRealTimers();
    vi.restoreAllMocks();
    forgetMocks();
    vi.unstubAllGlobals();
    vi.unstubAllEnvs();
    clearSuiteTimers();
    for (const [name, owner] of Object.entries(owners)) {
      if (Reflect.get(globalThis, name) !== owner) Reflect.set(globalThis, name, owner);
    }
    for (const { owner, key, value } of ambient) if (owner[key] !== value) owner[key] = value;
    for (const name of Object.keys(globalThis)) {
      if (!names.has(name) && !name.startsWith('__vi')) Reflect.deleteProperty(globalThis, name);
    }
  };
}

/** Vitest lists every mock for ever, and a mock holds its whole pass. `clearAllMocks` walks that list. */
function forgetMocks(): void {
  const { forEach } = Set.prototype;
  Set.prototype.forEach = Set.prototype.clear;
  try {
    vi.clearAllMocks();
  } finally {
    Set.prototype.forEach = forEach;
  }
}
