"""The rules of Black Box."""

from typing import Literal

# A row, then a column.
Square = tuple[int, int]
Status = Literal["playing", "won", "lost"]


class BlackBoxGame:
    """One game: the hidden atoms, the player's moves and the score."""

    def __init__(self, atoms: list[Square]) -> None:
        # TODO: set up the board and the score.
        raise NotImplementedError("BlackBoxGame.__init__ is not written yet.")

    def shoot_ray(self, row: int, column: int) -> Square | Literal[False] | None:
        """Return the ray's exit, None for a hit, or False if the ray cannot be shot."""
        # TODO
        raise NotImplementedError("shoot_ray is not written yet.")

    def guess_atom(self, row: int, column: int) -> bool:
        """Tell whether an atom is on this square."""
        # TODO
        raise NotImplementedError("guess_atom is not written yet.")

    def get_score(self) -> int:
        """Return the points that the player has left."""
        # TODO
        raise NotImplementedError("get_score is not written yet.")

    def atoms_left(self) -> int:
        """Count the atoms that have not been found."""
        # TODO
        raise NotImplementedError("atoms_left is not written yet.")

    def status(self) -> Status:
        """Tell whether the game is still being played, or how it ended."""
        # TODO
        raise NotImplementedError("status is not written yet.")

    def display_board(self) -> str:
        """Return eight lines of eight letters: o for an atom, x for an empty square."""
        # TODO
        raise NotImplementedError("display_board is not written yet.")
