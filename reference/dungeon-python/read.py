"""Turns the text of a file into a dungeon."""

import re
from typing import NamedTuple

from dungeon import Dungeon, is_inside


class Line(NamedTuple):
    """A line of a file, numbered as an editor does it: from 1, blank lines included."""

    number: int
    text: str


def read_dungeon(text: str) -> Dungeon:
    """Reads a dungeon file. Raises a ValueError that names the first bad line."""
    return build_dungeon(lines_of(text))


def read_replay(text: str) -> tuple[Dungeon, str]:
    """Like `read_dungeon`, for a file that ends with a line of moves. Returns those too, in capitals."""
    lines = lines_of(text)
    # A walk of no moves leaves a thing on the last line, and that must not be mistaken for moves.
    has_moves = len(lines) > 1 and not re.match(r"\S+\s+-?[0-9]", lines[-1].text)
    moves = lines.pop().text if has_moves else ""
    return build_dungeon(lines), moves


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank, in capitals and without a byte order mark."""
    lines = text.removeprefix("\ufeff").upper().splitlines()
    return [Line(number, line.strip()) for number, line in enumerate(lines, start=1) if line.strip()]


def build_dungeon(lines: list[Line]) -> Dungeon:
    """Makes a dungeon from a line with its size, followed by a line for each thing."""
    first, *rest = lines or [Line(1, "")]
    if not re.fullmatch(r"[0-9]+", first.text) or int(first.text) < 1:
        raise bad_line(first, "Start with the size, a whole number of at least 1.")
    dungeon = Dungeon(int(first.text))
    for line in rest:
        add_thing(dungeon, line)
    return dungeon


def add_thing(dungeon: Dungeon, line: Line) -> None:
    """Puts the thing that a line describes into the dungeon. Raises a ValueError if the line is bad."""
    match = re.fullmatch(r"([GPW])\s+([0-9]+)\s+([0-9]+)", line.text)
    if match is None:
        raise bad_line(line, 'Write G, P or W, then a row and a column, as in "P 2 0".')

    letter, row, column = match.groups()
    room = int(row), int(column)
    if not is_inside(dungeon, room):
        raise bad_line(line, f"Use a row and a column from 0 to {dungeon.size - 1}.")
    if room in dungeon.things:
        raise bad_line(line, "That room is already filled. Choose another.")
    dungeon.things[room] = letter


def bad_line(line: Line, advice: str) -> ValueError:
    """An error that names a line, quotes its start and gives `advice` on mending it."""
    return ValueError(f"Line {line.number} is {line.text[:40]!r}. {advice}")
