// Try it with: node src/split.js 2
// process.argv holds the words of that command, and node:readline reads what is typed.
console.log('TODO: split the bill');
