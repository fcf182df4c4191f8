"""A square grid of rooms, and the things in them."""

from dataclasses import dataclass, field

Room = tuple[int, int]  # A row and a column, counted from 0.


@dataclass
class Dungeon:
    """`things` has the letter of each room that holds something."""

    size: int
    things: dict[Room, str] = field(default_factory=dict)


def is_inside(dungeon: Dungeon, room: Room) -> bool:
    """Whether the dungeon has this room."""
    row, column = room
    return 0 <= row < dungeon.size and 0 <= column < dungeon.size
