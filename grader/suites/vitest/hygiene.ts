import { vi } from 'vitest';
import { AMBIENT, locateAmbient } from '../../protocol/ambient.ts';
import { timeline } from '../worker/timeline.ts';

const MATCHERS = Symbol.for('$$jest-matchers-object');

/**
 * Returns the function that puts the globals back as they are now. A test that a submission cut short
 * never cleaned up after itself, and the next student must not inherit its mocks.
 */
export function rememberGlobals(): () => void {
  const restoreGlobals = rememberProperties(globalThis);
  const restoreEnvironment = rememberProperties(process.env);
  const realPerformance = performance;
  const ambient = AMBIENT.map(locateAmbient).map(([owner, key]) => ({ owner, key, value: owner[key] }));
  return () => {
    vi.useRealTimers();
    vi.restoreAllMocks();
    forgetMocks();
    vi.unstubAllGlobals();
    vi.unstubAllEnvs();
    timeline.restart();
    Reflect.get(globalThis, MATCHERS).customEqualityTesters.length = 0;
    restoreGlobals();
    restoreEnvironment();
    if (performance !== realPerformance) Reflect.set(globalThis, 'performance', realPerformance);
    for (const { owner, key, value } of ambient) if (owner[key] !== value) owner[key] = value;
  };
}

/** Leaves Vitest's own alone, and getters too: Node's replace themselves on first use. */
function rememberProperties(owner: object): () => void {
  const before = Object.getOwnPropertyDescriptors(owner);
  const values = Object.entries(before).filter(([name, one]) => 'value' in one && !name.startsWith('__vi'));
  return () => {
    for (const name of Object.keys(owner)) {
      if (!Object.hasOwn(before, name) && !name.startsWith('__vi')) Reflect.deleteProperty(owner, name);
    }
    for (const [name, { value }] of values) {
      if (!Object.is(Reflect.get(owner, name), value)) Reflect.set(owner, name, value);
    }
  };
}

/** Vitest lists every mock for ever, and a mock holds its whole run. `clearAllMocks` walks that list. */
function forgetMocks(): void {
  const { forEach } = Set.prototype;
  Set.prototype.forEach = Set.prototype.clear;
  try {
    vi.clearAllMocks();
  } finally {
    Set.prototype.forEach = forEach;
  }
}
