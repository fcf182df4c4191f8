"""What a theme is, and two ways to tell the story. This file is provided: changes to it are not graded."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    """Everything that the game ever says."""

    welcome: str  # Opens the game.
    prompt: str  # Asks for a move.
    prize: str  # The player picks up the prize.
    pit: str  # The player dies in a pit.
    monster: str  # A monster kills the player.
    near_monster: str  # A monster is next door.
    near_pit: str  # A pit is next door.
    all_clear: str  # No danger is next door.
    wall: str  # The outer wall is in the way.
    unknown: str  # The move was not N, S, E or W.
    won: str  # The player got out with the prize.
    escaped: str  # The player got out without it.
    lost: str  # The player did not get out.


CAVE = Theme(
    welcome="You light your lamp in the southwest corner of the cave. Find the gold and bring it back here.",
    prompt="Which way (N, S, E or W)? ",
    prize="Gold glitters at your feet. You fill your pockets.",
    pit="The floor is missing. It is a very long way down.",
    monster="The wumpus wakes up, and is glad that you came for dinner.",
    near_monster="Something close by smells terrible.",
    near_pit="A cold draught tugs at your lamp.",
    all_clear="The air is still.",
    wall="That way is solid rock.",
    unknown="Your compass shows only N, S, E and W.",
    won="You climb into the daylight, rich.",
    escaped="You climb into the daylight, poor but alive.",
    lost="The cave keeps you.",
)

STATION = Theme(
    welcome="You dock at the southwest corner of a dead space station. Fetch its data core and return.",
    prompt="Heading (N, S, E or W)? ",
    prize="The data core floats past. You clip it to your suit.",
    pit="This module has no hull. You drift away among the stars.",
    monster="The guard robot asks for a password that you do not have.",
    near_monster="Metal feet clank behind a hatch.",
    near_pit="Air is hissing away somewhere near.",
    all_clear="Your scanner shows green.",
    wall="There is no hatch on that side.",
    unknown="Your thrusters accept only N, S, E and W.",
    won="You undock with the core. Mission control cheers.",
    escaped="You undock without the core. Mission control sighs.",
    lost="Mission control has lost your signal.",
)

THEMES = {"cave": CAVE, "station": STATION}
