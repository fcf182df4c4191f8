"""Connects the game to a keyboard. This file is provided: changes to it are not graded."""

import random
from collections.abc import Callable
from typing import Protocol

from ogopogo import play


class Terminal(Protocol):
    """What the game needs of the place where it is played."""

    # Decimal digits. The same seed gives the same game.
    seed: str

    def ask(self, prompt: str) -> str | None:
        """Return the line that the player types, or None when there is no more input."""


def run(terminal: Terminal) -> str | None:
    """Play one game."""
    play(terminal.ask, {"random": seeded_random(int(terminal.seed))})
    return None


def seeded_random(seed: int) -> Callable[[], float]:
    """Return a 64-bit linear congruential generator. Its top 32 bits are the well-mixed ones."""
    state = seed

    def draw() -> float:
        nonlocal state
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (state >> 32) / 2**32

    return draw


class Keyboard:
    """The terminal that `python3 terminal.py` plays at."""

    def __init__(self) -> None:
        self.seed = str(random.getrandbits(63))

    def ask(self, prompt: str) -> str | None:
        """Return the line that the player types, or None when there is no more input."""
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt):
            print()
            return None


if __name__ == "__main__":
    run(Keyboard())
