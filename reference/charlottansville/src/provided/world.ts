import { OwnableObject, type PhysicalObject } from './objects';
import type { Person } from './person';
import type { Place } from './place';

/** Shows a prompt and gives the line that was typed, or null when there is no more input. */
export type Ask = (prompt: string) => string | null;

/** Carries out a command. `rest` is what was typed after its name, in lower case, and may be ''. */
export type Command = (player: Person, rest: string) => void;

/** The places, the things in them, the clock and the player's commands. */
export class World {
  readonly name: string;
  readonly random: () => number;
  readonly #places = new Map<string, Place>();
  readonly #things = new Set<PhysicalObject>();
  readonly #commands = new Map<string, Command>();
  #isOver = false;

  constructor(name: string, random: () => number = () => Math.random()) {
    this.name = name;
    this.random = random;
    this.addCommand('look', (player) => player.look());
    this.addCommand('go', (player, direction) => player.go(direction || 'nowhere'));
    this.addCommand('help', () => console.log(`Commands: ${this.getCommands().join(', ')}, quit`));
  }

  addPlace(place: Place): void {
    place.random = this.random;
    this.#places.set(place.name, place);
  }

  hasPlace(name: string): boolean {
    return this.#places.has(name);
  }

  getPlace(name: string): Place {
    const place = this.#places.get(name);
    if (!place) throw new Error(`${this.name} has no place called "${name}". Check the spelling.`);
    return place;
  }

  getPlaces(): Place[] {
    return [...this.#places.values()];
  }

  /** Puts a thing in the place of that name, and on the clock. */
  installThing(thing: PhysicalObject, placeName: string): void {
    thing.install(this.getPlace(placeName));
    this.#things.add(thing);
  }

  /** Takes a thing out of its place and off the clock. Its owner, if any, loses it first. */
  removeThing(thing: PhysicalObject): void {
    if (thing instanceof OwnableObject) thing.owner?.lose(thing);
    thing.uninstall();
    this.#things.delete(thing);
  }

  getThings(): PhysicalObject[] {
    return [...this.#things];
  }

  /** Things tick in the order installed. One that is installed during a tick waits for the next. */
  tick(): void {
    for (const thing of this.getThings()) {
      if (this.#things.has(thing)) thing.tick();
    }
  }

  /** Adds a command of one or more words, or replaces the one of that name. */
  addCommand(name: string, command: Command): void {
    this.#commands.set(tidy(name), command);
  }

  getCommands(): string[] {
    return [...this.#commands.keys()];
  }

  /** Stops `playInteractively` before its next prompt. */
  endGame(): void {
    this.#isOver = true;
  }

  playInteractively(player: Person, ask: Ask): void {
    this.#isOver = false;
    while (!this.#isOver) {
      const line = tidy(ask('what next? ') ?? 'quit');
      if (line === 'quit') {
        console.log('Better luck next time.  Play again soon!');
        return;
      }
      this.#obey(player, line);
    }
  }

  #obey(player: Person, line: string): void {
    // The longest name wins, so that "look at" can live beside "look".
    const [match] = [...this.#commands]
      .filter(([name]) => `${line} `.startsWith(`${name} `))
      .sort(([one], [other]) => other.length - one.length);
    if (!match) {
      console.log(`I don't know how to "${line}". Type help for the commands.`);
      return;
    }
    const [name, command] = match;
    command(player, line.slice(name.length).trim());
    if (!this.#isOver) this.tick();
  }
}

function tidy(text: string): string {
  return text.trim().toLowerCase().replace(/\s+/g, ' ');
}
