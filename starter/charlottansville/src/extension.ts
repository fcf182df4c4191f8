import type { Person, World } from './provided/index';

/** Question 8. Called once before a game starts, when the player is already installed. */
export function extend(_world: World, _player: Person): void {
  // TODO: add your own people, places, things and commands.
}
