/** @module-tag hidden */
import { beforeEach, expect, test } from 'vitest';
import { addBook, openPage, shownBooks } from '../starter/test/page.js';

beforeEach(async () => {
  localStorage.clear();
  await openPage();
});

test('a blank title is not added', { tags: ['add'] }, async () => {
  await addBook('Kim');
  await addBook('  ');
  expect(shownBooks()).toEqual(['Kim']);
});

test('a title is shown as text, even if it looks like HTML', { tags: ['add'] }, async () => {
  await addBook('<b>Kim</b>');
  expect(shownBooks()).toEqual(['<b>Kim</b>']);
});

test('the books are still there after a reload', { tags: ['remember'] }, async () => {
  await addBook('Kim');
  await addBook('Ulysses');
  await openPage();
  expect(shownBooks()).toEqual(['Kim', 'Ulysses']);
});
