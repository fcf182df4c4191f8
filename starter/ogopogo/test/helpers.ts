import { format } from 'node:util';
import { vi } from 'vitest';

/** Everything that an action prints with `console.log`, in lower case. */
export function printedBy(action: () => void): string {
  const lines: string[] = [];
  const spy = vi.spyOn(console, 'log').mockImplementation((...parts) => {
    lines.push(format(...parts));
  });
  try {
    action();
  } finally {
    spy.mockRestore();
  }
  return lines.join('\n').toLowerCase();
}

/** A pretend player. `ask` gives each line in turn and then null, and `unread` keeps the rest. */
export function typing(...unread: string[]) {
  let hasLeft = false;
  const ask = () => {
    if (hasLeft) throw new Error('play kept asking for commands after ask returned null.');
    hasLeft = unread.length === 0;
    return unread.shift() ?? null;
  };
  return { ask, unread };
}

/** Like `Math.random`, but the same seed always gives the same numbers. */
export function randomFrom(seed: number): () => number {
  let count = seed * 1000;
  return () => Math.abs(Math.sin(++count) * 10_000) % 1;
}

/** The items in alphabetical order, since a game may keep them in any order. */
export function sorted(items: string[]): string[] {
  return Array.isArray(items) ? [...items].sort() : items;
}
