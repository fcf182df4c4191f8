"""The three lakes, and what lies on their shores."""

from definitions import Lake, Placement, Thing

# From north to south.
LAKES: list[Lake] = ["okanagan", "skaha", "vaseux"]
SHORE_COUNT = 8
NORTH = 0
SOUTH = 4

# A list of lakes, each a list of what is on its shores.
Board = list[list[Thing]]


def default_board() -> Board:
    """Return a new copy of the board that a game usually has."""
    return [
        ["nothing", "nothing", "camera", "nothing", "canal", "nothing", "searchlight", "nothing"],
        ["canal", "camera", "juvenile", "camera", "canal", "nothing", "juvenile", "nothing"],
        ["canal", "nothing", "juvenile", "nothing", "nothing", "camera", "nothing", "camera"],
    ]


def board_with(placements: list[Placement]) -> Board:
    """Return a board that is empty but for these placements."""
    board: Board = [["nothing"] * SHORE_COUNT for _ in LAKES]
    for placement in placements:
        put(board, placement["lake"], placement["shore"], placement["thing"])
    return board


def look(board: Board, lake: Lake, shore: int) -> Thing:
    """Return what is on a shore."""
    return board[LAKES.index(lake)][shore]


def put(board: Board, lake: Lake, shore: int, thing: Thing) -> None:
    """Put a thing on a shore, in place of what was there."""
    board[LAKES.index(lake)][shore] = thing


def empty_shores(board: Board, lake: Lake) -> list[int]:
    """Return the numbers of a lake's shores that hold nothing."""
    return [shore for shore in range(SHORE_COUNT) if look(board, lake, shore) == "nothing"]
