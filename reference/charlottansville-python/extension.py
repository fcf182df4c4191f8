"""A squirrel has the player's diploma, and will swap it for a dumpling."""

from adventure import OwnableObject, Person, World
from inventory import add_inventory_commands
from ps6 import Student
from quest import Cook, Detective, Squirrel


def extend(world: World, player: Person) -> None:
    """Adds the quest's characters and commands to the town."""
    squirrel = Squirrel("Squirrel")
    diploma = OwnableObject("diploma")
    world.install_thing(squirrel, "Somdergal Library")
    world.install_thing(diploma, "Somdergal Library")
    squirrel.take(diploma)
    world.install_thing(Cook("Cook", world), "Dumplings Truck")
    world.install_thing(Detective("Detective Lambda", world.get_place("Jail")), "Cabal Hall")

    add_inventory_commands(world)
    world.add_command("feed", lambda feeder, _: squirrel.be_fed_by(feeder, world))
    world.add_command("graduate", lambda candidate, _: graduate(candidate, diploma, world))
    player.say("A squirrel has my diploma! I must get it back, and graduate at The Recursa.")


def graduate(candidate: Person, diploma: OwnableObject, world: World) -> None:
    """Wins the game, or says what is still missing."""
    if diploma.owner is not candidate:
        candidate.say("I need my diploma. Perhaps that squirrel is hungry.")
    elif candidate.here().name != "The Recursa":
        candidate.say("The ceremony is at The Recursa.")
    elif isinstance(candidate, Student) and not candidate.is_dressed():
        candidate.say("Not without a gown.")
    else:
        print(f"{candidate.name} graduates. You win!")
        world.end_game()
