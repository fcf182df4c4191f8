// The handout's rules, written apart from the reference so that each checks the other.
export type Thing = [letter: string, row: number, column: number];
export interface Layout {
  size: number;
  things: Thing[];
}

export function textOf({ size, things }: Layout): string {
  return [size, ...things.map((thing) => thing.join(' '))].join('\n');
}

/** What a game says and scores, and the moves that it uses up. */
export function outcomeOf({ size, things }: Layout, moves: string, mode: 'play' | 'replay') {
  const said = ['welcome'];
  const taken = new Set<Thing>();
  const visit = (row: number, column: number) => {
    const at = (distance: number, letter: string) =>
      things.find(([l, r, c]) => l === letter && Math.abs(r - row) + Math.abs(c - column) === distance);
    if (at(0, 'P') || at(0, 'W')) {
      said.push(at(0, 'P') ? 'pit' : 'monster');
      return false;
    }
    const prize = at(0, 'G');
    if (prize && !taken.has(prize)) {
      taken.add(prize);
      said.push('prize');
    }
    const warnings = [at(1, 'W') && 'nearMonster', at(1, 'P') && 'nearPit'].filter(
      (name) => name !== undefined,
    );
    said.push(...(warnings.length > 0 ? warnings : ['allClear']));
    return true;
  };

  let [row, column, steps, used] = [0, 0, 0, ''];
  let alive = visit(0, 0);
  const isOut = () => row + column === 0 && (mode === 'replay' || steps > 0);
  for (const letter of moves) {
    if (!alive || (mode === 'play' && isOut())) break;
    used += letter;
    const next = after([row, column], letter);
    if (!'NSEW'.includes(letter)) said.push('unknown');
    else if (Math.min(...next) < 0 || Math.max(...next) >= size) said.push('wall');
    else {
      [row, column] = next;
      steps++;
      alive = visit(row, column);
    }
  }

  const ending = !alive || !isOut() ? 'lost' : taken.size > 0 ? 'won' : 'escaped';
  const scores = mode === 'play' ? [1000 - steps, size ** 2 * steps - steps ** 2] : [1000, 0];
  const score = { won: scores[0], escaped: scores[1], lost: -1000 }[ending];
  return { said: [...said, ending], ending, score, used };
}

export function after([row, column]: [number, number], letter: string): [number, number] {
  const is = (direction: string) => Number(letter === direction);
  return [row + is('N') - is('S'), column + is('E') - is('W')];
}
