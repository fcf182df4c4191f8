import { screen } from '@testing-library/dom';
import { beforeEach, expect, test } from 'vitest';
import { addBook, openPage, shownBooks, showPage } from './page.js';

beforeEach(() => localStorage.clear());

test('the form has a box labelled Title, and an Add button', { tags: ['look'] }, () => {
  showPage();
  expect(screen.getByRole('textbox', { name: 'Title' })).toBeVisible();
  expect(screen.getByRole('button', { name: 'Add' })).toBeVisible();
});

test('the form is a flex row', { tags: ['look'] }, () => {
  showPage();
  expect(document.querySelector('form')).toHaveStyle({ display: 'flex' });
});

test('Add puts the book in the list, and empties the box', { tags: ['add'] }, async () => {
  await openPage();
  await addBook('Emma');
  expect(shownBooks()).toEqual(['Emma']);
  expect(screen.getByLabelText('Title')).toHaveValue('');
});

test('a book is saved in localStorage', { tags: ['remember'] }, async () => {
  await openPage();
  await addBook('Emma');
  expect(JSON.parse(localStorage.getItem('books'))).toEqual(['Emma']);
});
