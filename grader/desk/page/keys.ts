import { useLayoutEffect } from 'preact/hooks';

export const HELP: Record<string, [keys: string, action: string][]> = {
  Anywhere: [
    ['n', 'Next unmarked student'],
    ['u', 'Undo'],
    ['g', 'The class'],
    ['b', 'Failures by cause'],
    ['w', 'Similar work'],
    ['P', 'Publish'],
    ['?', 'These keys'],
  ],
  'The class': [
    ['/', 'Search'],
    ['j k', 'Down, up'],
    ['Enter', 'Open the student'],
  ],
  'Marking a student': [
    ['h l', 'Previous, next student'],
    ['1 … 9 0', 'Give an item, or take it back'],
    ['i', 'New item'],
    ['s', 'Type a score'],
    ['f', 'Full points, less items'],
    ['a', 'Adjust the total'],
    ['p', 'Preview their feedback'],
  ],
  'Reading code': [
    ['j k', 'Next, previous line'],
    ['J K', 'Select more lines'],
    ['d', 'Next change from the starter'],
    ['[ ]', 'Previous, next file'],
    ['c', 'Comment on the selection'],
    ['Esc', 'Clear the selection'],
  ],
  'Reading a pair': [
    ['j k', 'Next, previous passage'],
    ['h l', 'Previous, next lead'],
    ['x', 'Dismiss, or take that back'],
    ['s', 'Save as a page'],
  ],
};

/** Keys act unless the marker is typing, or a dialog is open. */
export function useKeys(actions: Record<string, () => unknown>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
      if (isShortcut || document.querySelector('dialog[open]')) return;
      const target = event.target as HTMLElement;
      if (target.matches('input:not([type=checkbox]), textarea, select')) {
        if (event.key === 'Escape') target.blur();
      } else if (actions[event.key]) {
        event.preventDefault();
        actions[event.key]?.();
      }
    };
    document.addEventListener('keydown', listen);
    return () => document.removeEventListener('keydown', listen);
  });
}
