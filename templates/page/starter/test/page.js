import '@testing-library/jest-dom/vitest';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { screen } from '@testing-library/dom';
import userEvent from '@testing-library/user-event';
import { vi } from 'vitest';

const read = (name) => readFileSync(join(import.meta.dirname, '..', name), 'utf8');

/** Shows the HTML with its styles, and runs no script. */
export function showPage() {
  const page = new DOMParser().parseFromString(read('index.html'), 'text/html');
  document.body.innerHTML = page.body.innerHTML;
  const style = document.createElement('style');
  style.textContent = read('style.css');
  document.head.replaceChildren(style);
}

/** Loads the page afresh, as a browser would. */
export async function openPage() {
  showPage();
  vi.resetModules();
  await import('../app.js');
}

export async function addBook(title) {
  await userEvent.type(screen.getByLabelText('Title'), title);
  await userEvent.click(screen.getByRole('button', { name: 'Add' }));
}

export function shownBooks() {
  return screen.queryAllByRole('listitem').map((item) => item.textContent);
}
