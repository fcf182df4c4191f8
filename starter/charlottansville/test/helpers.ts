import { format } from 'node:util';
import { vi } from 'vitest';
import type { Place, PoliceOfficer, Student } from '../src/index';

/** The lines that an action prints with `console.log`, with runs of spaces collapsed. */
export function printedBy(action: () => void): string[] {
  const lines: string[] = [];
  const spy = vi.spyOn(console, 'log').mockImplementation((...parts) => {
    lines.push(...format(...parts).split('\n'));
  });
  try {
    action();
  } finally {
    spy.mockRestore();
  }
  return lines.map((line) => line.replace(/\s+/g, ' ').trim()).filter((line) => line !== '');
}

/** Installs a person or thing, and gives it back. */
export function installed<T extends { install(place: Place): void }>(thing: T, place: Place): T {
  thing.install(place);
  return thing;
}

/** Fixes what a student's `isDressed` says, so that a slip in question 5 costs nothing in question 7. */
export function wearing(student: Student, outfit: 'clothes' | 'nothing'): Student {
  try {
    if (outfit === 'nothing') student.getUndressed();
  } catch {
    // The tests of question 5 report this.
  }
  student.isDressed = () => outfit === 'clothes';
  return student;
}

/** Ticks an officer once and names those arrested. A stand-in plays `arrest`, which has its own tests. */
export function arrestedOnTick(officer: PoliceOfficer, jail: Place): string[] {
  const names: string[] = [];
  officer.arrest = (suspect) => {
    names.push(suspect.name);
    suspect.move(jail);
  };
  officer.tick();
  return names.sort();
}

/** Like `Math.random`, but the same seed always gives the same numbers. */
export function randomFrom(seed: number): () => number {
  let count = seed * 1000;
  return () => Math.abs(Math.sin(++count) * 10_000) % 1;
}
