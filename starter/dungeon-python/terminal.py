"""Connects the game to a keyboard. This file is provided: changes to it are not graded."""

import random
import sys
from typing import Protocol

from examples import DUNGEONS, REPLAYS
from game import MY_THEME, play, replay
from themes import THEMES


class Terminal(Protocol):
    """What the game needs of whoever runs it."""

    seed: str  # Decimal digits. They pick the dungeon when none is named.
    args: list[str]  # The name of a dungeon or a replay, and of a theme, in any order.

    def ask(self, prompt: str) -> str | None:
        """Shows a prompt and returns the line that was typed, or None when there is no more input."""


def run(terminal: Terminal) -> str | None:
    """Plays the dungeon, or shows the replay, that the words on the command line name. Returns any complaint."""
    games = DUNGEONS | REPLAYS
    themes = THEMES | {"mine": MY_THEME}
    words = [word.lower() for word in terminal.args]
    game_names = [word for word in words if word in games]
    theme_names = [word for word in words if word in themes]
    wrong = [word for word in words if word not in games and word not in themes]

    if wrong or len(game_names) > 1 or len(theme_names) > 1:
        return "\n".join(
            [
                f'There is no dungeon, replay or theme called "{wrong[0]}".'
                if wrong
                else "There are too many words.",
                "Name one dungeon or replay, and one theme if you like, such as: crypt station",
                f"  Dungeons: {', '.join(DUNGEONS)}",
                f"  Replays:  {', '.join(REPLAYS)}",
                f"  Themes:   {', '.join(themes)}",
            ]
        )

    name = game_names[0] if game_names else list(DUNGEONS)[int(terminal.seed) % len(DUNGEONS)]
    text = games[name]
    theme = themes[theme_names[0] if theme_names else "cave"]
    size = text.split()[0]
    print(f"{'Replay' if name in REPLAYS else 'Dungeon'}: {name}, {size} by {size}")
    score = replay(text, theme) if name in REPLAYS else play(text, terminal.ask, theme)
    print(f"Score: {score}")
    return None


class Keyboard:
    """The terminal for `python3 terminal.py`, with a new seed each time."""

    def __init__(self) -> None:
        self.seed = str(random.getrandbits(63))
        self.args = sys.argv[1:]

    def ask(self, prompt: str) -> str | None:
        """Reads a line. Ctrl+D and Ctrl+C both end the input."""
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt):
            print()
            return None


if __name__ == "__main__":
    sys.exit(run(Keyboard()))
