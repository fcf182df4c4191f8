"""The rules of Ogopogo."""

from board import LAKES, NORTH, SHORE_COUNT, SOUTH, board_with, default_board, empty_shores, look, put
from definitions import Ask, Direction, Item, Lake, Setup, Status, Thing
from messages import HELP, WELCOME, describe_inventory, describe_shore

MOST_ITEMS = 3
JUVENILES = 3


class Game:
    """One game, with its own board and inventory."""

    def __init__(self, setup: Setup | None = None) -> None:
        """Make a game that is ready for its first command."""
        if setup is None:
            setup = {}
        self._board = board_with(setup["placements"]) if "placements" in setup else default_board()
        self._lake = setup.get("lake", "vaseux")
        self._shore = setup.get("shore", SOUTH)
        self._inventory = list(setup.get("inventory", []))
        self._arrived_by = setup.get("arrived_by")
        self._startled = setup.get("startled", 0)
        self._random = setup.get("random")
        self._status: Status = "ongoing"

    def command(self, text: str) -> None:
        """Carry out one line that the player typed, and print what happened."""
        if self._status != "ongoing":
            return
        self._obey(text.strip().lower())
        if self._status == "ongoing":
            self.show_shore()

    def lake(self) -> Lake:
        """Return the player's lake."""
        return self._lake

    def shore(self) -> int:
        """Return the number of the player's shore."""
        return self._shore

    def inventory(self) -> list[Item]:
        """Return the items that the player holds."""
        return list(self._inventory)

    def thing_at(self, lake: Lake, shore: int) -> Thing:
        """Return what is on one shore of one lake."""
        return look(self._board, lake, shore)

    def status(self) -> Status:
        """Tell whether the game is going on, or how it ended."""
        return self._status

    def show_shore(self) -> None:
        """Print where the player is, and what is there."""
        print(describe_shore(self._lake, self._shore, self._thing_here()))

    def _thing_here(self) -> Thing:
        return self.thing_at(self._lake, self._shore)

    def _obey(self, command: str) -> None:
        if command == "left":
            self._paddle("left")
        elif command == "right":
            self._paddle("right")
        elif command == "portage":
            self._portage()
        elif command == "grab":
            self._grab()
        elif command == "shoot":
            self._shoot()
        elif command == "inventory":
            print(describe_inventory(self._inventory))
        elif command == "help":
            print(HELP)
        else:
            print(f'"{command}" is not a command. Type help to see them all.')

    def _paddle(self, direction: Direction) -> None:
        if self._thing_here() in ("juvenile", "parent") and direction == self._arrived_by:
            print("The Ogopogo rises under your canoe and tips you into the lake. You lose.")
            self._status = "lost"
            return
        step = 1 if direction == "right" else -1
        self._shore = (self._shore + step) % SHORE_COUNT
        self._arrived_by = direction

    def _portage(self) -> None:
        if self._thing_here() != "canal":
            print("You cannot portage from here.")
            return
        print("You carry your canoe to the next lake.")
        going_north = self._shore == NORTH
        self._lake = LAKES[LAKES.index(self._lake) + (-1 if going_north else 1)]
        self._shore = SOUTH if going_north else NORTH

    def _grab(self) -> None:
        thing = self._thing_here()
        if thing != "camera" and thing != "searchlight":
            print("There is no item here to pick up.")
        elif len(self._inventory) >= MOST_ITEMS:
            print(f"Your canoe holds only {MOST_ITEMS} items.")
        else:
            self._inventory.append(thing)
            put(self._board, self._lake, self._shore, "nothing")
            print(f"You stow the {thing}.")

    def _shoot(self) -> None:
        target = self._thing_here()
        if "camera" not in self._inventory:
            print("You have no camera.")
        elif target == "juvenile":
            self._spend_camera()
            self._startle_juvenile()
        elif target == "parent":
            self._spend_camera()
            self._photograph_parent()
        else:
            print("No Ogopogo is in sight, so you save your shot.")

    def _spend_camera(self) -> None:
        self._inventory.remove("camera")
        print("Flash! A great tail soaks the camera, and it will never work again.")

    def _startle_juvenile(self) -> None:
        put(self._board, self._lake, self._shore, "nothing")
        self._startled += 1
        print("The young Ogopogo dives and flees.")
        if self._startled == JUVENILES:
            put(self._board, "okanagan", self._shore_for_parent(), "parent")
            print("A roar rolls over the water. Something huge has surfaced on Okanagan Lake.")

    def _shore_for_parent(self) -> int:
        if self._random is None:
            return NORTH
        # The juvenile has already left, so the player's own shore can be among the empty ones.
        choices = empty_shores(self._board, "okanagan")
        return choices[int(self._random() * len(choices))]

    def _photograph_parent(self) -> None:
        if "searchlight" in self._inventory:
            print("In the beam of your searchlight, the picture is perfect. You win!")
            self._status = "won"
        else:
            print("The picture is too dark. You need more light.")


def play(ask: Ask, setup: Setup | None = None) -> Status:
    """Play one whole game, asking for commands until it ends or the input runs out."""
    game = Game(setup)
    print(WELCOME)
    game.show_shore()
    while game.status() == "ongoing":
        line = ask("> ")
        if line is None:
            break
        game.command(line)
    return game.status()
