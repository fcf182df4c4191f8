import { createInterface } from 'node:readline';

const people = Number(process.argv[2]);
if (!Number.isInteger(people) || people < 1) {
  console.error('Usage: node src/split.js PEOPLE');
  process.exit(2);
}

let total = 0;
process.stdout.write('Price: ');
for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'done') break;
  total += Number(line);
  process.stdout.write('Price: ');
}
console.log(`Total: ${total.toFixed(2)}`);
console.log(`Each pays: ${(total / people).toFixed(2)}`);
process.stdin.destroy();
