import { render } from 'preact';
import { App } from './app.tsx';
import { loadClass } from './load.ts';
import { state, update } from './state.ts';

const root = document.getElementById('desk') as HTMLElement;
root.replaceChildren();
render(<App />, root);
loadClass();

addEventListener('hashchange', () => update({ route: location.hash }));
// Other markers may have been at work in the meantime.
addEventListener('focus', loadClass);
addEventListener('beforeunload', (event) => {
  if (state.queue.length > 0) event.preventDefault();
});
