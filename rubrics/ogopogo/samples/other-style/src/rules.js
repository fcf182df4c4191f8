export const ONGOING = 'ongoing';
const Ending = Object.freeze({ PHOTO: 'won', SUNK: 'lost' });
const CHAIN = 'okanagan skaha vaseux'.split(' ');

const USUAL = Object.entries({
  canal: 'o4 s0 s4 v0',
  camera: 'o2 s1 s3 v5 v7',
  searchlight: 'o6',
  juvenile: 's2 s6 v2',
}).flatMap(([thing, spots]) =>
  spots
    .split(' ')
    .map((spot) => ({ thing, lake: CHAIN.find((name) => name[0] === spot[0]), shore: +spot[1] })),
);

export const begin = (setup) =>
  Object.freeze({
    placements: USUAL,
    lake: 'vaseux',
    shore: 4,
    inventory: [],
    startled: 0,
    status: ONGOING,
    ...setup,
  });

const isAt = (now) => (placement) => placement.lake === now.lake && placement.shore === now.shore;
const cleared = (now) => now.placements.filter((placement) => !isAt(now)(placement));

export const thingAt = (now) => now.placements.find(isAt(now))?.thing ?? 'nothing';

export const advance = (now, word) =>
  Object.freeze({ ...now, news: 'Done.', ...changes(now, word, thingAt(now)) });

function changes(now, word, thing) {
  switch (word) {
    case 'left':
    case 'right':
      return ['juvenile', 'parent'].includes(thing) && now.arrivedBy === word
        ? { status: Ending.SUNK, news: 'Glug.' }
        : { shore: (now.shore + { left: 7, right: 1 }[word]) & 7, arrivedBy: word };
    case 'portage':
      return thing === 'canal'
        ? { lake: CHAIN[CHAIN.indexOf(now.lake) + now.shore / 2 - 1], shore: 4 - now.shore }
        : { news: 'No way through.' };
    case 'grab':
      return /camera|searchlight/.test(thing) && now.inventory.length < 3
        ? { inventory: [...now.inventory, thing], placements: cleared(now) }
        : { news: 'You leave it.' };
    case 'shoot':
      return now.inventory.includes('camera') ? shot(now, thing) : { news: 'With what?' };
    case 'inventory':
      return { news: `Aboard: ${now.inventory.join(' + ')}` };
    case 'help':
      return { news: 'LEFT | RIGHT | PORTAGE | GRAB | SHOOT | INVENTORY | HELP' };
    default:
      return { news: `${word}?` };
  }
}

function shot(now, thing) {
  const inventory = now.inventory.toSpliced(now.inventory.indexOf('camera'), 1);
  const newcomers = now.startled === 2 ? [{ lake: 'okanagan', shore: 0, thing: 'parent' }] : [];
  switch (thing) {
    case 'juvenile':
      return { inventory, startled: now.startled + 1, placements: cleared(now).concat(newcomers) };
    case 'parent':
      return { inventory, status: inventory.includes('searchlight') ? Ending.PHOTO : ONGOING };
    default:
      return { news: 'Only water.' };
  }
}
