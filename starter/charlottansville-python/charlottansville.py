"""The map of the town, and a game to play in it. This file is provided: changes to it are not graded."""

from collections.abc import Callable
from itertools import pairwise

from adventure import Ask, Person, Place, RandomSource, World

# Each path has a direction onward, a direction back (None if it is one-way), and its places in order.
PATHS = [
    ("west", "east", ["The Green", "Somdergal Library", "Oldbrushe Hall", "Old Dorms", "New Dorms"]),
    ("south", "north", ["U Haul", "Cricket Street", "Cdrs Hill", "University Ave", "The Recursa"]),
    ("south", "north", ["The Recursa", "The Green", "Bart Statue", "Cabal Hall", "South Green"]),
    ("west", "east", ["U Haul", "Cloakner Stadium"]),
    ("south", "north", ["Oldbrushe Hall", "Dumplings Truck", "Sture G. Hall"]),
    ("secret passage", "secret passage", ["Sture G. Hall", "Noodles Hall"]),
    ("enter", "exit", ["Noodles Hall", "Witten's Noodles"]),
    ("enter", None, ["The Recursa", "Lambda Dome"]),
    ("north", "south", ["Lambda Dome", "Lambda Dome"]),
    ("east", "west", ["Lambda Dome", "Lambda Dome"]),
]


def setup_Cville(random: RandomSource | None = None) -> World:
    """A new Charlottansville, with every place and nobody in it."""
    world = World("Charlottansville", random)
    world.add_place(Place("Jail"))
    for onward, back, names in PATHS:
        for name in names:
            if not world.has_place(name):
                world.add_place(Place(name))
        for previous, place in pairwise(map(world.get_place, names)):
            previous.add_neighbor(onward, place)
            if back is not None:
                place.add_neighbor(back, previous)
    return world


def play_game_as_APH(
    ask: Ask = input,
    random: RandomSource | None = None,
    extension: Callable[[World, Person], None] | None = None,
) -> None:
    """Plays as Alyssa, in a town with one other student and one police officer."""
    # Imported here, so that ps6.py is free to import this file.
    from ps6 import PoliceOfficer, Student

    cville = setup_Cville(random)
    alyssa = Student("Alyssa P. Hacker")
    ben = Student("Ben Bitdiddle")
    ben.set_restlessness(0.2)
    cville.install_thing(alyssa, "The Green")
    cville.install_thing(ben, "Cdrs Hill")
    cville.install_thing(PoliceOfficer("Officer Krumpke", cville.get_place("Jail")), "Bart Statue")
    cville.add_command("get undressed", lambda *_: alyssa.get_undressed())
    cville.add_command("get dressed", lambda *_: alyssa.get_dressed())
    if extension is not None:
        extension(cville, alyssa)
    cville.play_interactively(alyssa, ask)
