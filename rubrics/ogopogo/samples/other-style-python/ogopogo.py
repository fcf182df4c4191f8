from dataclasses import dataclass, replace
from enum import Enum

LAKES = ("okanagan", "skaha", "vaseux")
DEFAULT = {
    "okanagan": {2: "camera", 4: "canal", 6: "searchlight"},
    "skaha": {0: "canal", 1: "camera", 2: "juvenile", 3: "camera", 4: "canal", 6: "juvenile"},
    "vaseux": {0: "canal", 2: "juvenile", 5: "camera", 7: "camera"},
}


class Status(Enum):
    ONGOING = "ongoing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class State:
    things: dict
    inventory: list
    lake: str = "vaseux"
    shore: int = 4
    arrived_by: str | None = None
    startled: int = 0
    status: Status = Status.ONGOING

    @property
    def here(self):
        return self.things.get((self.lake, self.shore), "nothing")

    def cleared(self):
        return self.things | {(self.lake, self.shore): "nothing"}

    def spent(self):
        at = self.inventory.index("camera")
        return self.inventory[:at] + self.inventory[at + 1 :]


def after(state, word):
    match word, state.here:
        case "left" | "right", "juvenile" | "parent" if word == state.arrived_by:
            return replace(state, status=Status.LOST), "You capsize."
        case "left" | "right", _:
            shore = (state.shore + (1 if word == "right" else -1)) % 8
            return replace(state, shore=shore, arrived_by=word), "You paddle."
        case "portage", "canal":
            lake = LAKES[LAKES.index(state.lake) + (1 if state.shore else -1)]
            return replace(state, lake=lake, shore=4 - state.shore), "You walk."
        case "grab", "camera" | "searchlight" if len(state.inventory) < 3:
            return replace(state, things=state.cleared(), inventory=[*state.inventory, state.here]), "Taken."
        case "shoot", "juvenile" if "camera" in state.inventory:
            things = state.cleared() | ({("okanagan", 0): "parent"} if state.startled == 2 else {})
            return replace(
                state, things=things, inventory=state.spent(), startled=state.startled + 1
            ), "Gone."
        case "shoot", "parent" if "camera" in state.inventory:
            status = Status.WON if "searchlight" in state.inventory else Status.ONGOING
            return replace(state, inventory=state.spent(), status=status), "Click."
        case "portage" | "grab" | "shoot", _:
            return state, f"This is no time or place to {word}."
        case "inventory", _:
            return state, " ".join(state.inventory)
        case "help", _:
            return state, "left right portage grab shoot inventory help"
    return state, f"{word}?"


class Game:
    def __init__(self, setup=None):
        given = {"inventory": [], **(setup or {})}
        given.pop("random", None)
        placements = given.pop("placements", None)
        things = (
            {(lake, shore): thing for lake in LAKES for shore, thing in DEFAULT[lake].items()}
            if placements is None
            else {(one["lake"], one["shore"]): one["thing"] for one in placements}
        )
        self.state = State(things, **given)

    def command(self, text):
        if self.status() is Status.ONGOING:
            self.state, message = after(self.state, text.strip().casefold())
            print(message, f"Here: {self.state.here}.", sep="\n")

    def lake(self):
        return self.state.lake

    def shore(self):
        return self.state.shore

    def inventory(self):
        return self.state.inventory

    def thing_at(self, lake, shore):
        return self.state.things.get((lake, shore), "nothing")

    def status(self):
        return self.state.status


def play(ask, setup=None):
    game = Game(setup)
    while game.status() is Status.ONGOING and (line := ask("> ")) is not None:
        game.command(line)
    return game.status()
