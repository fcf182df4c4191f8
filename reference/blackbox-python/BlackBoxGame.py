"""The rules of Black Box."""

from typing import Literal

from board import Board, Square, is_border
from ray import Ray
from score import Score

Status = Literal["playing", "won", "lost"]

BORDER_COST = 1
WRONG_GUESS_COST = 5


class BlackBoxGame:
    """One game: the hidden atoms, the player's moves and the score."""

    def __init__(self, atoms: list[Square]) -> None:
        self._board = Board(atoms)
        self._score = Score()

    def shoot_ray(self, row: int, column: int) -> Square | Literal[False] | None:
        """Return the ray's exit, None for a hit, or False if the ray cannot be shot."""
        entry = (row, column)
        if self.status() != "playing" or not is_border(entry):
            return False
        exit_square = Ray(self._board, entry).trace()
        self._score.charge_once(entry, BORDER_COST)
        if exit_square is not None:
            self._score.charge_once(exit_square, BORDER_COST)
        return exit_square

    def guess_atom(self, row: int, column: int) -> bool:
        """Tell whether an atom is on this square."""
        if self.status() != "playing":
            return False
        guess = (row, column)
        if not self._board.has_atom(guess):
            self._score.charge_once(guess, WRONG_GUESS_COST)
            return False
        self._board.mark_found(guess)
        return True

    def get_score(self) -> int:
        """Return the points that the player has left."""
        return self._score.points

    def atoms_left(self) -> int:
        """Count the atoms that have not been found."""
        return self._board.count_hidden()

    def status(self) -> Status:
        """Tell whether the game is still being played, or how it ended."""
        if self.atoms_left() == 0:
            return "won"
        return "lost" if self.get_score() == 0 else "playing"

    def display_board(self) -> str:
        """Return eight lines of eight letters: o for an atom, x for an empty square."""
        return self._board.draw()
