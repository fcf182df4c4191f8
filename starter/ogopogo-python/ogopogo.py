"""Your game goes here. README.md has the rules, and definitions.py describes Setup."""

from definitions import Ask, Item, Lake, Setup, Status, Thing


class Game:
    """One game, with its own board and inventory."""

    def __init__(self, setup: Setup | None = None) -> None:
        """Make a game that is ready for its first command."""
        if setup is None:
            setup = {}
        # TODO: make variables here for the board, the position, the inventory and the status.
        # Give them names such as self._shore, and the six methods below can all read them and change them.
        # Keep the underscore: a variable called self.shore would hide the method of that name.

    def command(self, text: str) -> None:
        """Carry out one line that the player typed, and print what happened."""
        raise NotImplementedError("TODO: write command")

    def lake(self) -> Lake:
        """Return the player's lake."""
        raise NotImplementedError("TODO: write lake")

    def shore(self) -> int:
        """Return the number of the player's shore."""
        raise NotImplementedError("TODO: write shore")

    def inventory(self) -> list[Item]:
        """Return the items that the player holds."""
        raise NotImplementedError("TODO: write inventory")

    def thing_at(self, lake: Lake, shore: int) -> Thing:
        """Return what is on one shore of one lake."""
        raise NotImplementedError("TODO: write thing_at")

    def status(self) -> Status:
        """Tell whether the game is going on, or how it ended."""
        raise NotImplementedError("TODO: write status")


def play(ask: Ask, setup: Setup | None = None) -> Status:
    """Play one whole game, asking for commands until it ends or the input runs out."""
    raise NotImplementedError("TODO: write play")
