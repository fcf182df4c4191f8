"""Your answer to question 8."""

from adventure import Person, World


def extend(world: World, player: Person) -> None:
    """Called once before a game starts, when the player is already installed."""
    # TODO: add your own people, places, things and commands.
