import { emptyPlaces, look, NORTH, type Place, put } from './board';
import type { State } from './state';

const MOST_ITEMS = 3;
const JUVENILES = 3;

export function grab(state: State): void {
  const here = look(state.board, state);
  if (here !== 'camera' && here !== 'searchlight') {
    console.log('There is no item here to pick up.');
  } else if (state.inventory.length >= MOST_ITEMS) {
    console.log(`Your canoe holds only ${MOST_ITEMS} items.`);
  } else {
    state.inventory.push(here);
    put(state.board, state, 'nothing');
    console.log(`You stow the ${here}.`);
  }
}

export function shoot(state: State): void {
  const target = look(state.board, state);
  if (!state.inventory.includes('camera')) {
    console.log('You have no camera.');
  } else if (target === 'juvenile') {
    spendCamera(state);
    startleJuvenile(state);
  } else if (target === 'parent') {
    spendCamera(state);
    photographParent(state);
  } else {
    console.log('No Ogopogo is in sight, so you save your shot.');
  }
}

function spendCamera(state: State): void {
  state.inventory.splice(state.inventory.indexOf('camera'), 1);
  console.log('Flash! A great tail soaks the camera, and it will never work again.');
}

function startleJuvenile(state: State): void {
  put(state.board, state, 'nothing');
  state.startled += 1;
  console.log('The young Ogopogo dives and flees.');
  if (state.startled === JUVENILES) {
    put(state.board, placeForParent(state), 'parent');
    console.log('A roar rolls over the water. Something huge has surfaced on Okanagan Lake.');
  }
}

/** The juvenile has already left, so the player's own shore is among the empty ones. */
function placeForParent({ board, random }: State): Place {
  const choices = emptyPlaces(board, 'okanagan');
  const chosen = random ? choices[Math.floor(random() * choices.length)] : undefined;
  return chosen ?? { lake: 'okanagan', shore: NORTH };
}

function photographParent(state: State): void {
  if (state.inventory.includes('searchlight')) {
    console.log('In the beam of your searchlight, the picture is perfect. You win!');
    state.status = 'won';
  } else {
    console.log('The picture is too dark. You need more light.');
  }
}
