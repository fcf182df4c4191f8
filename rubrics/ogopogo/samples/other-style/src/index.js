import { advance, begin, ONGOING, thingAt } from './rules.js';

class Expedition {
  #now;

  constructor(setup) {
    this.#now = begin(setup);
  }

  command(text) {
    this.#now = this.#now.status === ONGOING ? advance(this.#now, text.trim().toLowerCase()) : this.#now;
    console.log('%s\nAhead: %s', this.#now.news, thingAt(this.#now).toUpperCase());
  }

  lake = () => this.#now.lake;
  shore = () => this.#now.shore;
  inventory = () => this.#now.inventory.toReversed();
  thingAt = (lake, shore) => thingAt({ ...this.#now, lake, shore });
  status = () => this.#now.status;
}

export const newGame = (setup) => new Expedition(setup);

export function play(ask, setup) {
  const game = newGame(setup);
  const next = () => (game.status() === ONGOING ? ask('What now? ') : null);
  for (let line = next(); line !== null; line = next()) game.command(line);
  return game.status();
}
