"""The rules that a game and a replay share."""

from dataclasses import dataclass
from enum import Enum, auto

from dungeon import Dungeon, Room, is_inside
from themes import Theme

START = (0, 0)  # This room is also the exit.
DIRECTIONS = {"N": (1, 0), "S": (-1, 0), "E": (0, 1), "W": (0, -1)}


class Ending(Enum):
    """How a walk turned out."""

    WON = auto()
    ESCAPED = auto()
    LOST = auto()


@dataclass
class Player:
    """How far one walk has got."""

    room: Room = START
    is_alive: bool = True
    has_prize: bool = False
    steps: int = 0


def begin(dungeon: Dungeon, theme: Theme) -> Player:
    """Welcomes a new player and describes the start room. Returns that player."""
    player = Player()
    print(theme.welcome)
    enter_room(dungeon, player, theme)
    return player


def move(dungeon: Dungeon, player: Player, letter: str, theme: Theme) -> None:
    """Takes a step in the direction of a capital `letter`, and enters the room there.

    A wall or an unknown letter only prints a message.
    """
    if letter not in DIRECTIONS:
        print(theme.unknown)
        return
    room = neighbour(player.room, letter)
    if not is_inside(dungeon, room):
        print(theme.wall)
        return
    player.room = room
    player.steps += 1
    enter_room(dungeon, player, theme)


def finish(player: Player, theme: Theme) -> Ending:
    """Prints the ending for a player whose walk is over, and returns which it was."""
    if not player.is_alive or player.room != START:
        print(theme.lost)
        return Ending.LOST
    print(theme.won if player.has_prize else theme.escaped)
    return Ending.WON if player.has_prize else Ending.ESCAPED


def enter_room(dungeon: Dungeon, player: Player, theme: Theme) -> None:
    """Describes the player's room. A pit or a monster kills the player, and a prize leaves the dungeon."""
    thing = dungeon.things.get(player.room)
    if thing in ("P", "W"):
        print(theme.pit if thing == "P" else theme.monster)
        player.is_alive = False
        return
    if thing == "G":
        print(theme.prize)
        player.has_prize = True
        del dungeon.things[player.room]

    nearby = {dungeon.things.get(neighbour(player.room, letter)) for letter in DIRECTIONS}
    if "W" in nearby:
        print(theme.near_monster)
    if "P" in nearby:
        print(theme.near_pit)
    if "W" not in nearby and "P" not in nearby:
        print(theme.all_clear)


def neighbour(room: Room, letter: str) -> Room:
    """The room next to this one in the direction of `letter`. It may lie outside the dungeon."""
    row, column = room
    rows, columns = DIRECTIONS[letter]
    return row + rows, column + columns
