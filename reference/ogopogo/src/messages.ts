import { look } from './board';
import type { State } from './state';
import type { Lake, Thing } from './types';

const LAKE_NAMES: Record<Lake, string> = { okanagan: 'Okanagan', skaha: 'Skaha', vaseux: 'Vaseux' };

const SHORE_NAMES = ['north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest'];

const SIGHTS: Record<Thing, string> = {
  nothing: 'There is nothing here.',
  canal: 'A canal leads to another lake.',
  camera: 'A camera lies on the sand.',
  searchlight: 'A searchlight lies among the reeds.',
  juvenile: 'A juvenile Ogopogo blocks your way!',
  parent: 'The parent Ogopogo towers over your canoe!',
};

export function describeShore(state: State): void {
  const sight = SIGHTS[look(state.board, state)];
  console.log(`${LAKE_NAMES[state.lake]} Lake, ${SHORE_NAMES[state.shore]} shore. ${sight}`);
}

export function showInventory({ inventory }: State): void {
  console.log(inventory.length === 0 ? 'Your canoe is empty.' : `You have: ${inventory.join(', ')}.`);
}

export function showHelp(): void {
  console.log(`left       paddle counterclockwise
right      paddle clockwise
portage    carry your canoe to the next lake
grab       pick up the item on this shore
shoot      take a picture of an Ogopogo
inventory  list what you are carrying
help       show this list`);
}
