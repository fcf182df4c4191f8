// The handout's rules as tables, written apart from the reference so that each checks the other.

export const LAKES = ['okanagan', 'skaha', 'vaseux'] as const;
export const SHORES = [0, 1, 2, 3, 4, 5, 6, 7];

const THINGS = { '.': 'nothing', '=': 'canal', c: 'camera', s: 'searchlight', j: 'juvenile' };

export const DEFAULT_BOARD = {
  okanagan: shoresOf('..c.=.s.'),
  skaha: shoresOf('=cjc=.j.'),
  vaseux: shoresOf('=.j..c.c'),
};

/** Every canal, and where it leads. */
export const CANALS = [
  { from: { lake: 'vaseux', shore: 0 }, to: { lake: 'skaha', shore: 4 } },
  { from: { lake: 'skaha', shore: 4 }, to: { lake: 'vaseux', shore: 0 } },
  { from: { lake: 'skaha', shore: 0 }, to: { lake: 'okanagan', shore: 4 } },
  { from: { lake: 'okanagan', shore: 4 }, to: { lake: 'skaha', shore: 0 } },
] as const;

const NEXT_SHORE = { right: [1, 2, 3, 4, 5, 6, 7, 0], left: [7, 0, 1, 2, 3, 4, 5, 6] };

/** The shore reached after each of some moves, on a lake with no Ogopogo. */
export function shoresVisited(start: number, moves: ('left' | 'right')[]): number[] {
  let shore = start;
  return moves.map((move) => {
    shore = NEXT_SHORE[move][shore];
    return shore;
  });
}

/** What comes of shooting at a thing. The inventory is in alphabetical order. */
export function outcomeOfShot(thing: string, inventory: string[]) {
  const cameras = inventory.filter((item) => item === 'camera');
  const lights = inventory.filter((item) => item === 'searchlight');
  const fires = cameras.length > 0 && ['juvenile', 'parent'].includes(thing);
  return {
    inventory: [...cameras.slice(fires ? 1 : 0), ...lights],
    thing: fires && thing === 'juvenile' ? 'nothing' : thing,
    status: fires && thing === 'parent' && lights.length > 0 ? 'won' : 'ongoing',
  };
}

function shoresOf(letters: string): string[] {
  return [...letters].map((letter) => THINGS[letter]);
}
