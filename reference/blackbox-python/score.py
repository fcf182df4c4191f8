"""What the player has paid."""

from board import Square

STARTING_POINTS = 25


class Score:
    """The player's points, and the squares that have been paid for."""

    def __init__(self) -> None:
        self._points = STARTING_POINTS
        self._paid: set[Square] = set()

    @property
    def points(self) -> int:
        """The points that are left, which are never fewer than 0."""
        return self._points

    def charge_once(self, square: Square, cost: int) -> None:
        """Charge for a square, unless it has been paid for."""
        # Rays use border squares and guesses use inner ones, so one set can remember both.
        if square not in self._paid:
            self._paid.add(square)
            self._points = max(0, self._points - cost)
