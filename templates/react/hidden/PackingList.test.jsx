/** @module-tag hidden */
import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { PackingList } from '../starter/src/PackingList.jsx';

test('the items keep their order', { tags: ['show'] }, () => {
  render(<PackingList items={['Tent', 'Axe', 'Rope']} />);
  expect(screen.getAllByRole('listitem').map((item) => item.textContent.trim())).toEqual([
    'Tent',
    'Axe',
    'Rope',
  ]);
});

test('a second click unpacks an item', { tags: ['pack'] }, async () => {
  render(<PackingList items={['Tent', 'Axe', 'Rope']} />);
  await userEvent.click(screen.getByRole('checkbox', { name: 'Axe' }));
  await userEvent.click(screen.getByRole('checkbox', { name: 'Axe' }));
  expect(screen.getByRole('status')).toHaveTextContent('3 left to pack');
});

test('the status says when everything is packed', { tags: ['pack'] }, async () => {
  render(<PackingList items={['Tent']} />);
  await userEvent.click(screen.getByRole('checkbox', { name: 'Tent' }));
  expect(screen.getByRole('status')).toHaveTextContent('All packed');
});
