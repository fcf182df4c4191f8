// All that the page knows. Any update draws the page again.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ClassView, StudentView } from '../api.ts';
import type { Question } from './ask.tsx';
import type { Draft } from './facts.ts';
import type { Listing } from './listing.ts';

/** A change on its way to the disk. */
export interface Save {
  draft: Draft;
  /** Tells one fact from another across the whole class. */
  fact: string;
  replaces: string[];
  reason?: string;
  /** What happened, in words. */
  summary: string;
  /** The change that takes this one back. */
  inverse?: Draft;
}

interface State {
  route: string;
  view?: ClassView;
  student?: StudentView;
  classError?: string;
  studentError?: string;
  marker: string;
  hidesNames: boolean;
  listing: Listing;
  queue: Save[];
  saveError?: string;
  undoable: Save[];
  message: string;
  question?: Question;
}

export const state: State = {
  route: location.hash,
  marker: sessionStorage.getItem('marker') ?? '',
  hidesNames: localStorage.getItem('hidesNames') === 'true',
  listing: { search: '', filter: 'all', sort: 'attention', onlyMine: false },
  queue: [],
  undoable: [],
  message: '',
};

let redraw = () => {};

export function update(changes: Partial<State>): void {
  Object.assign(state, changes);
  redraw();
}

export function useUpdates(): void {
  const [, setCount] = useState(0);
  useLayoutEffect(() => {
    redraw = () => setCount((count) => count + 1);
  }, []);
}

/** Shows a message, and has a screen reader say it. */
export const announce = (message: string) => update({ message });
