from dataclasses import dataclass

Room = tuple[int, int]


@dataclass
class Dungeon:
    size: int
    things: dict[Room, str]


def read_replay(text: str) -> tuple[Dungeon, str]:
    lines = [line.strip() for line in text.removeprefix("\ufeff").upper().splitlines()]
    size, *placements, moves = [line for line in lines if line]

    things = {}
    for line in placements:
        letter, row, column = line.split()
        things[int(row), int(column)] = letter
    return Dungeon(int(size), things), moves


def is_inside(dungeon: Dungeon, room: Room) -> bool:
    row, column = room
    return 0 <= row < dungeon.size and 0 <= column < dungeon.size
