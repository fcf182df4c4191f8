"""Acts out a recorded walk."""

from explore import Ending, begin, finish, move
from read import read_replay
from themes import THEMES, Theme

SCORES = {Ending.WON: 1000, Ending.ESCAPED: 0, Ending.LOST: -1000}


def replay(text: str, theme: Theme = THEMES["cave"]) -> int:
    """Acts out the replay file `text` until death or its last move, printing the lines of `theme`.

    Returns the score. Raises a ValueError if the file is malformed.
    """
    dungeon, moves = read_replay(text)
    player = begin(dungeon, theme)
    for letter in moves:
        if not player.is_alive:
            break
        move(dungeon, player, letter, theme)
    return SCORES[finish(player, theme)]
