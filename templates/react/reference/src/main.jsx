import { createRoot } from 'react-dom/client';
import { PackingList } from './PackingList.jsx';

createRoot(document.querySelector('#root')).render(<PackingList items={['Map', 'Boots', 'Lunch']} />);
