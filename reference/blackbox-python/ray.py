"""How a ray moves."""

from typing import NamedTuple

from board import FAR_EDGE, NEAR_EDGE, Board, Square, is_border


class Heading(NamedTuple):
    """What one step adds to the row and to the column."""

    down: int
    across: int

    def left(self) -> "Heading":
        """Return the heading after a left turn."""
        return Heading(-self.across, self.down)

    def right(self) -> "Heading":
        """Return the heading after a right turn."""
        return Heading(self.across, -self.down)

    def step_from(self, square: Square) -> Square:
        """Return the next square in this direction."""
        row, column = square
        return row + self.down, column + self.across


class Ray:
    """One ray on its way through a board. Turns are relative, so one set of rules serves all four sides."""

    def __init__(self, board: Board, entry: Square) -> None:
        self._board = board
        self._square = entry
        self._heading = inward_from(entry)

    def trace(self) -> Square | None:
        """Return the exit, or None for a hit. A path can be retraced to its entry, so it is never a loop."""
        while True:
            ahead = self._heading.step_from(self._square)
            on_left = self._board.has_atom(self._heading.left().step_from(ahead))
            on_right = self._board.has_atom(self._heading.right().step_from(ahead))

            if self._board.has_atom(ahead):
                return None
            if (on_left or on_right) and is_border(self._square):
                return self._square

            if on_left and on_right:
                self._heading = self._heading.left().left()
            elif on_left:
                self._heading = self._heading.right()
            elif on_right:
                self._heading = self._heading.left()
            elif is_border(ahead):
                return ahead
            else:
                self._square = ahead


def inward_from(entry: Square) -> Heading:
    """Return the heading that leads from a border square into the box."""
    row, column = entry
    if row == NEAR_EDGE:
        return Heading(1, 0)
    if row == FAR_EDGE:
        return Heading(-1, 0)
    return Heading(0, 1) if column == NEAR_EDGE else Heading(0, -1)
