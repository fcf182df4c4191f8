import type { DomEvent, DomWindow } from '../../../../protocol/page/dom.ts';

export type OnError = (error: unknown) => void;

/**
 * An error in a listener or a script reaches no caller, so the host is told of it. As under Jest, it is not told
 * while other code listens for errors, which is how React catches those that it will throw again.
 */
export function reportErrors(window: DomWindow, isGlobal: boolean, onError: OnError): void {
  let listeners = 0;
  window.addEventListener('error', (event: DomEvent & { error?: unknown }) => {
    if (listeners <= 0 && event.error) onError(event.error);
  });
  if (!isGlobal) return;
  for (const [key, step] of Object.entries({ addEventListener: 1, removeEventListener: -1 })) {
    const original = Reflect.get(globalThis, key) as (...args: unknown[]) => void;
    Reflect.set(globalThis, key, (...args: unknown[]) => {
      if (args[0] === 'error') listeners += step;
      original(...args);
    });
  }
}
