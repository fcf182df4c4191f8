import { useState } from 'react';
import './PackingList.css';

export function PackingList({ items }) {
  const [packed, setPacked] = useState([]);
  const left = items.length - packed.length;

  function toggle(item) {
    setPacked(packed.includes(item) ? packed.filter((other) => other !== item) : [...packed, item]);
  }

  return (
    <>
      <ul>
        {items.map((item) => (
          <li key={item} className={packed.includes(item) ? 'packed' : undefined}>
            <label>
              <input type="checkbox" checked={packed.includes(item)} onChange={() => toggle(item)} />
              {item}
            </label>
          </li>
        ))}
      </ul>
      <p role="status">{left === 0 ? 'All packed' : `${left} left to pack`}</p>
    </>
  );
}
