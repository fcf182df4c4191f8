from dataclasses import dataclass

from dungeon import Dungeon, Room, is_inside
from themes import Theme

START = (0, 0)
DIRECTIONS = {"N": (1, 0), "S": (-1, 0), "E": (0, 1), "W": (0, -1)}


@dataclass
class Player:
    room: Room = START
    is_alive: bool = True
    has_prize: bool = False


def move(dungeon: Dungeon, player: Player, letter: str, theme: Theme) -> None:
    if letter not in DIRECTIONS:
        print(theme.unknown)
        return
    room = neighbour(player.room, letter)
    if not is_inside(dungeon, room):
        print(theme.wall)
        return
    player.room = room
    enter_room(dungeon, player, theme)


def enter_room(dungeon: Dungeon, player: Player, theme: Theme) -> None:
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
    row, column = room
    rows, columns = DIRECTIONS[letter]
    return row + rows, column + columns
