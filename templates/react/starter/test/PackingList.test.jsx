import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { PackingList } from '../src/PackingList.jsx';

test('each item has a checkbox, which starts unticked', { tags: ['show'] }, () => {
  render(<PackingList items={['Map', 'Boots']} />);
  expect(screen.getByRole('checkbox', { name: 'Map' })).not.toBeChecked();
  expect(screen.getByRole('checkbox', { name: 'Boots' })).not.toBeChecked();
});

test('ticking an item leaves one fewer to pack', { tags: ['pack'] }, async () => {
  render(<PackingList items={['Map', 'Boots']} />);
  await userEvent.click(screen.getByRole('checkbox', { name: 'Map' }));
  expect(screen.getByRole('status')).toHaveTextContent('1 left to pack');
});

test('a ticked item has the class "packed"', { tags: ['pack'] }, async () => {
  render(<PackingList items={['Map', 'Boots']} />);
  await userEvent.click(screen.getByRole('checkbox', { name: 'Boots' }));
  const [map, boots] = screen.getAllByRole('listitem');
  expect(boots).toHaveClass('packed');
  expect(map).not.toHaveClass('packed');
});
