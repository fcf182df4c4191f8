"""Connects the game to a keyboard. This file is provided: changes to it are not graded."""

import random
import sys
from typing import Protocol

from adventure import RandomSource
from charlottansville import play_game_as_APH
from extension import extend


class Terminal(Protocol):
    """What the game needs of whoever runs it."""

    seed: str  # Decimal digits. The same seed gives the same game.
    args: list[str]  # The word `classic` leaves the extension out.

    def ask(self, prompt: str) -> str | None:
        """Shows a prompt and returns the line that was typed, or None when there is no more input."""


def run(terminal: Terminal) -> str | None:
    """Plays one game. It never has a complaint to return."""
    print("Welcome to Charlottansville. You are Alyssa P. Hacker. Type help for the commands.")
    extension = None if "classic" in terminal.args else extend
    play_game_as_APH(terminal.ask, seeded_random(terminal.seed), extension)
    return None


def seeded_random(seed: str) -> RandomSource:
    """A 64-bit linear congruential generator. Its top 32 bits are the well-mixed ones."""
    state = int(seed)

    def draw() -> float:
        nonlocal state
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (state >> 32) / 2**32

    return draw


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
