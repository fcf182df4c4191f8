import { LAKES, makeBoard, NORTH, SHORE_NAMES, SOUTH } from './board';
import type { Ask, Direction, Game, Item, Setup, Status, Thing } from './types';

const MAX_ITEMS = 3;
const JUVENILES_BEFORE_PARENT = 3;
const SIGHTS: Record<Thing, string> = {
  nothing: 'Only reeds and pebbles here.',
  canal: 'A canal leads away through the trees.',
  camera: 'Someone has left a camera on a rock.',
  searchlight: 'A searchlight stands on the dock.',
  juvenile: 'A juvenile Ogopogo blocks the way!',
  parent: 'The parent Ogopogo towers over you!',
};

/** Makes a game that is ready for its first command. */
export function newGame(setup: Setup = {}): Game {
  const board = makeBoard(setup.placements);
  const items: Item[] = [...(setup.inventory ?? [])];
  let lakeIndex = LAKES.indexOf(setup.lake ?? 'vaseux');
  let shore = setup.shore ?? SOUTH;
  let arrivedBy = setup.arrivedBy;
  let startled = setup.startled ?? 0;
  let status: Status = 'ongoing';

  const here = () => board[lakeIndex][shore];
  const facingOgopogo = () => here() === 'juvenile' || here() === 'parent';

  function move(direction: Direction) {
    if (facingOgopogo() && direction === arrivedBy) {
      console.log('A great tail flips your canoe. You lose.');
      status = 'lost';
      return;
    }
    const step = direction === 'right' ? 1 : -1;
    shore = (shore + step + SHORE_NAMES.length) % SHORE_NAMES.length;
    arrivedBy = direction;
  }

  function portage() {
    if (here() !== 'canal') {
      console.log('There is no way to another lake from here.');
      return;
    }
    lakeIndex += shore === NORTH ? -1 : 1;
    shore = shore === NORTH ? SOUTH : NORTH;
    console.log('You haul the canoe to the next lake.');
  }

  function grab() {
    const thing = here();
    if (thing !== 'camera' && thing !== 'searchlight') {
      console.log('There is nothing that you can pick up.');
    } else if (items.length >= MAX_ITEMS) {
      console.log('Your canoe is full.');
    } else {
      items.push(thing);
      board[lakeIndex][shore] = 'nothing';
      console.log(`You take the ${thing}.`);
    }
  }

  function surfaceParent() {
    const okanagan = board[LAKES.indexOf('okanagan')];
    let spot = NORTH;
    if (setup.random) {
      const empty = [...okanagan.keys()].filter((index) => okanagan[index] === 'nothing');
      spot = empty[Math.floor(setup.random() * empty.length)];
    }
    okanagan[spot] = 'parent';
    console.log('Something huge surfaces in Okanagan Lake.');
  }

  function shoot() {
    if (!items.includes('camera')) {
      console.log('You need a camera for that.');
      return;
    }
    if (!facingOgopogo()) {
      console.log('There is no Ogopogo to photograph.');
      return;
    }
    items.splice(items.indexOf('camera'), 1);
    if (here() === 'juvenile') {
      console.log('Click! The youngster dives out of sight.');
      board[lakeIndex][shore] = 'nothing';
      startled += 1;
      if (startled === JUVENILES_BEFORE_PARENT) surfaceParent();
    } else if (items.includes('searchlight')) {
      console.log('Click! A perfect picture. You win!');
      status = 'won';
    } else {
      console.log('Click! The picture is too dark.');
    }
  }

  const actions = new Map<string, () => void>([
    ['left', () => move('left')],
    ['right', () => move('right')],
    ['portage', portage],
    ['grab', grab],
    ['shoot', shoot],
    [
      'inventory',
      () => console.log(items.length > 0 ? `You hold: ${items.join(', ')}.` : 'Your canoe is empty.'),
    ],
    ['help', () => console.log(`Commands: ${[...actions.keys()].join(', ')}.`)],
  ]);

  return {
    command(text) {
      if (status !== 'ongoing') {
        console.log('The game is over.');
        return;
      }
      const action = actions.get(text.trim().toLowerCase());
      if (action) action();
      else console.log(`I don't know "${text}".`);
      if (status === 'ongoing') {
        console.log(`[${LAKES[lakeIndex]}, ${SHORE_NAMES[shore]} shore] ${SIGHTS[here()]}`);
      }
    },
    lake: () => LAKES[lakeIndex],
    shore: () => shore,
    inventory: () => [...items],
    thingAt: (lake, index) => board[LAKES.indexOf(lake)][index],
    status: () => status,
  };
}

/** Plays one whole game, asking for commands until it ends or the input runs out. */
export function play(ask: Ask, setup: Setup = {}): Status {
  const game = newGame(setup);
  console.log('Welcome! Bring home a picture of Ogopogo. Type "help" for the commands.');
  while (game.status() === 'ongoing') {
    const line = ask('> ');
    if (line === null) break;
    game.command(line);
  }
  return game.status();
}
