"""The box, its border and its atoms."""

from collections.abc import Iterable

# A row, then a column.
Square = tuple[int, int]

# The rows, and the columns, in which atoms can lie.
INSIDE = range(1, 9)
NEAR_EDGE = 0
FAR_EDGE = 9
EDGES = (NEAR_EDGE, FAR_EDGE)


def is_border(square: Square) -> bool:
    """Tell whether a ray can go in or come out here. Corners do not count."""
    row, column = square
    return (row in EDGES and column in INSIDE) or (column in EDGES and row in INSIDE)


class Board:
    """Knows where the atoms are, and which of them have been found."""

    def __init__(self, atoms: Iterable[Square]) -> None:
        self._atoms = frozenset(atoms)
        self._found: set[Square] = set()

    def has_atom(self, square: Square) -> bool:
        """Tell whether an atom is on this square, found or not."""
        return square in self._atoms

    def mark_found(self, square: Square) -> None:
        """Remember that the player has found the atom on this square."""
        self._found.add(square)

    def count_hidden(self) -> int:
        """Count the atoms that have not been found."""
        return len(self._atoms - self._found)

    def draw(self) -> str:
        """Return a line for each row, with o for an atom and x for an empty square."""
        return "\n".join(self._draw_row(row) for row in INSIDE)

    def _draw_row(self, row: int) -> str:
        return "".join("o" if self.has_atom((row, column)) else "x" for column in INSIDE)
