import './PackingList.css';

export function PackingList({ items }) {
  // TODO: show a checkbox for each item, and how many are left to pack
  return <p>{items.join(', ')}</p>;
}
