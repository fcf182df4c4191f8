"""The game that a person plays."""

from collections.abc import Callable

from explore import START, Ending, Player, begin, finish, move
from my_theme import MY_THEME
from read import read_dungeon
from themes import Theme


def play(text: str, ask: Callable[[str], str | None], theme: Theme = MY_THEME) -> int:
    """Plays the dungeon file `text`, getting each move from `ask` and printing the lines of `theme`.

    Returns the score. Raises a ValueError if the file is malformed.
    """
    dungeon = read_dungeon(text)
    player = begin(dungeon, theme)
    while player.is_alive and not has_returned(player):
        typed = ask(theme.prompt)
        if typed is None:
            # Giving up loses even at the exit, so it counts as a death.
            player.is_alive = False
        else:
            move(dungeon, player, typed.strip().upper(), theme)
    return score_of(finish(player, theme), player.steps, dungeon.size)


def has_returned(player: Player) -> bool:
    """Whether the player has left the start room and come back to it."""
    return player.steps > 0 and player.room == START


def score_of(ending: Ending, steps: int, size: int) -> int:
    """The score of a game that took this many steps in a dungeon of this size."""
    if ending is Ending.LOST:
        return -1000
    if ending is Ending.WON:
        return 1000 - steps
    return (size * size - steps) * steps
