// An independent account of a turn among frozen enemies. It works on one string, the rows joined.

export function expected(map: string[], keys: string, { health = 5, hasKey = false } = {}) {
  const tiles = [...map.join('\n')];
  const stride = map[0].length + 1;
  const offsets = { W: -stride, A: -1, S: stride, D: 1, K: 0 };
  const near = (a: number, b: number) =>
    Math.abs((a % stride) - (b % stride)) + Math.abs(Math.floor(a / stride) - Math.floor(b / stride)) < 4;
  let status = 'playing';
  for (const key of keys) {
    const from = tiles.indexOf('@');
    const ahead = tiles[from + offsets[key]];
    const to = (hasKey ? '.hkD' : '.hk').includes(ahead) ? from + offsets[key] : from;
    tiles[from] = '.';
    tiles[to] = '@';
    if (ahead === 'k') hasKey = true;
    if (ahead === 'h' && health < 5) health++;
    tiles.forEach((tile, at) => {
      if (tile !== 'E' || !near(at, from) || !near(at, to)) return;
      tiles[at] = '.';
      if (key !== 'K') health -= 2;
    });
    if (ahead === 'D' && hasKey) status = 'won';
    if (health <= 0) status = 'lost';
    if (status !== 'playing') break;
  }
  return { rows: tiles.join('').split('\n'), health: Math.max(health, 0), status };
}
