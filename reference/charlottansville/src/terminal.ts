// Connects the game to a keyboard. This file is provided: changes to it are not graded.
import { extend, playGameAsAPH } from './index';

interface Terminal {
  ask(prompt: string): string | null;
  /** Decimal digits. The same seed gives the same game. */
  seed: string;
  /** The word `classic` leaves the extension out. */
  args: string[];
}

export function run(terminal: Terminal): void {
  console.log('Welcome to Charlottansville. You are Alyssa P. Hacker. Type help for the commands.');
  const extension = terminal.args.includes('classic') ? undefined : extend;
  playGameAsAPH((prompt) => terminal.ask(prompt), seededRandom(terminal.seed), extension);
}

/** A 64-bit linear congruential generator. Its top 32 bits are the well-mixed ones. */
function seededRandom(seed: string): () => number {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) / 2 ** 32;
  };
}
