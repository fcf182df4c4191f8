// Vitest's runner keeps the timers and the clock that it finds as it loads. These never fire and never move, so its
// timeouts cannot depend on the machine. Import this file first.
import { setSafeTimers } from '@vitest/utils/timers';

const idle = (): object => ({});
const real = { setTimeout, clearTimeout };

Object.assign(globalThis, { setTimeout: idle, clearTimeout: idle });
setSafeTimers();
Object.assign(globalThis, real);
Object.defineProperty(globalThis, 'performance', { value: { now: () => 0 }, writable: true });
