// Solutions that are long enough to judge, and have nothing in common.

export const PYTHON = `def shortest_route(grid, start, goal):
    # breadth frist, so the first hit is the best
    frontier = [(start, 0)]
    seen = {start}
    while frontier:
        (row, column), steps = frontier.pop(0)
        if (row, column) == goal:
            return steps
        for down, across in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            there = (row + down, column + across)
            if there in seen or not 0 <= there[0] < len(grid):
                continue
            if 0 <= there[1] < len(grid[0]) and grid[there[0]][there[1]] != "#":
                seen.add(there)
                frontier.append((there, steps + 1))
    return None

def draw(grid, marks):
    for number, cells in enumerate(grid):
        shown = ["*" if (number, at) in marks else cell for at, cell in enumerate(cells)]
        print(str(number).rjust(3), "".join(shown), len(marks) % 7)

def load(name):
    with open(name) as handle:
        rows = [text.rstrip() for text in handle if text.strip()]
    widest = max(len(text) for text in rows)
    return [text.ljust(widest, "#") for text in rows]

maze = load(input("Which maze? "))
draw(maze, {(0, 0)})
print(shortest_route(maze, (0, 0), (len(maze) - 1, len(maze[0]) - 1)))
`;

export const JAVA = `public class Primes {
  static boolean[] sieve(int limit) {
    boolean[] crossed = new boolean[limit + 1];
    for (int base = 2; base * base <= limit; base++) {
      if (crossed[base]) continue;
      for (int multiple = base * base; multiple <= limit; multiple += base) crossed[multiple] = true;
    }
    return crossed;
  }
  static int divisor(int larger, int smaller) {
    while (smaller != 0) { int rest = larger % smaller; larger = smaller; smaller = rest; }
    return Math.abs(larger);
  }
  public static void main(String[] words) {
    int limit = Integer.parseInt(words[0]);
    boolean[] crossed = sieve(limit);
    StringBuilder found = new StringBuilder();
    int last = 2, widest = 0;
    for (int number = 2; number <= limit; number++) {
      if (!crossed[number]) { found.append(number).append(' '); widest = Math.max(widest, number - last); last = number; }
    }
    System.out.println(found.toString().trim() + " widest gap " + widest + " " + divisor(limit, widest));
  }
}
`;

export const LEDGER = `export function settle(debts) {
  // the biggest debtor pays frist
  const balances = new Map();
  for (const { from, to, cents } of debts) {
    balances.set(from, (balances.get(from) ?? 0) - cents);
    balances.set(to, (balances.get(to) ?? 0) + cents);
  }
  const order = [...balances].sort((left, right) => left[1] - right[1]);
  const payments = [];
  let low = 0;
  let high = order.length - 1;
  while (low < high) {
    const cents = Math.min(-order[low][1], order[high][1]);
    if (cents > 0) payments.push({ from: order[low][0], to: order[high][0], cents });
    order[low][1] += cents;
    order[high][1] -= cents;
    if (order[low][1] === 0) low++;
    if (order[high][1] === 0) high--;
  }
  return payments;
}
export function statement(payments, who) {
  const own = payments.filter((payment) => payment.from === who || payment.to === who);
  if (own.length === 0) throw new RangeError('Nothing is owed by or to ' + who);
  return own.map((payment) => [payment.from, 'pays', payment.to, (payment.cents / 100).toFixed(2)].join(' '));
}
`;

export const QUEUE = `export class Ring {
  constructor(room) { this.slots = new Array(room); this.head = 0; this.size = 0; }
  push(item) {
    if (this.size === this.slots.length) this.grow();
    this.slots[(this.head + this.size) % this.slots.length] = item;
    this.size += 1;
  }
  shift() {
    if (!this.size) return undefined;
    const item = this.slots[this.head];
    this.head = (this.head + 1) % this.slots.length;
    this.size -= 1;
    return item;
  }
  grow() {
    const wider = new Array(this.slots.length * 2);
    for (let at = 0; at < this.size; at += 1) wider[at] = this.slots[(this.head + at) % this.slots.length];
    this.slots = wider;
    this.head = 0;
  }
  toString() {
    switch (this.size) {
      case 0: return 'empty';
      case 1: return String(this.slots[this.head]);
      default: return this.size + ' of ' + this.slots.length;
    }
  }
}
`;

/** Six answers that are too short to judge, so that two copies are far less than a third of the class. */
export function shortAnswers(pathOf) {
  return Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [pathOf(`s${number}`), `x = ${number}\n`]));
}
