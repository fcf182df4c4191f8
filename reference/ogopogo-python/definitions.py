"""The names and shapes that the game uses. This file is provided: changes to it are not graded."""

from collections.abc import Callable
from typing import Literal, TypedDict

# Each of these is a string, which can be only one of the words that are listed.
Lake = Literal["okanagan", "skaha", "vaseux"]
Item = Literal["camera", "searchlight"]
Thing = Literal["camera", "searchlight", "canal", "juvenile", "parent", "nothing"]
Direction = Literal["left", "right"]
Status = Literal["ongoing", "won", "lost"]

# A function that shows a prompt and gives back the line that was typed, or None when there is no more input.
Ask = Callable[[str], str | None]


class Placement(TypedDict):
    """A dictionary that puts one thing on one shore."""

    lake: Lake
    # Shores are numbered clockwise, from 0 (north) to 7 (northwest).
    shore: int
    thing: Thing


class Setup(TypedDict, total=False):
    """A dictionary that says where a game begins. Every key may be left out."""

    # The whole board: any shore that is not listed is empty.
    placements: list[Placement]
    lake: Lake
    shore: int
    inventory: list[Item]
    # The move that brought the player to this shore.
    arrived_by: Direction
    # How many juveniles have already fled.
    startled: int
    # For extra credit. Like random.random, it gives a number that is at least 0 and below 1.
    random: Callable[[], float]
