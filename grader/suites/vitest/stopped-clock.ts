// Vitest's runner keeps the timers and the clock that it finds as it loads. These never fire and never move, so its
// timeouts cannot depend on the machine. Import this file first.
const idle = (): void => {};

Reflect.set(globalThis, Symbol.for('vitest:SAFE_TIMERS'), { setTimeout: idle, clearTimeout: idle });
Object.defineProperty(globalThis, 'performance', { value: { now: () => 0 }, writable: true });
