// biome-ignore-all lint: the point of this sample is code that does nothing.

// if (inventory.includes('camera') && ready || done) status = 'won';
const note = "board = [[1], [2]]; if (a && b || c) inventory.push('camera')";

const board = [['canal'], ['camera'], ['juvenile']];
board[1][0] = 'nothing';

if ((true && true) || false) {
}

export function neverCalled(inventory: string[], game: { status: string }) {
  if (inventory.includes('camera') && inventory.includes('searchlight')) game.status = 'won';
  inventory.push('camera');
}

export function calledForNothing(items: string[]) {
  if (items.includes('camera') || items.length > 2) return 'won';
  return 'lost';
}
calledForNothing(['camera']);

function showOff(text: string) {
  const bag: string[] = [];
  const unused = [[1]];
  let state = 'ongoing';
  bag.push(text);
  if (bag.includes('camera') && text !== 'left') state = 'won';
  else if (text === 'right' || unused[0][0] === 1) state = 'lost';
  bag.splice(0, 1);
  if (false) {
    console.log(text.split(' ').includes('grab') && text ? 'won' : 'lost');
  }
}

export function newGame(setup: { lake?: string; shore?: number } = {}) {
  const steps: Record<string, number> = { left: 7, right: 1 };
  let shore = setup.shore ?? 4;
  return {
    command(text: string) {
      showOff(text);
      shore = (shore + (steps[text] ?? 0)) % 8;
    },
    lake: () => setup.lake ?? 'vaseux',
    shore: () => shore,
    inventory: () => [],
    thingAt: () => 'nothing',
    status: () => 'ongoing',
  };
}

export function play() {
  return 'ongoing';
}
