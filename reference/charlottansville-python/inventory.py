"""Commands for picking things up and putting them down."""

from adventure import Person, World


def add_inventory_commands(world: World) -> None:
    """Adds `inventory`, `take` and `drop`."""
    world.add_command("inventory", lambda player, _: player.display_possessions())
    world.add_command("take", take)
    world.add_command("drop", drop)


def take(player: Person, name: str) -> None:
    """Picks up the thing of that name, if it is here."""
    for thing in player.here().get_things():
        if thing.name.lower() == name:
            player.take(thing)
            return
    player.say(f"I see no {name}" if name else "Take what?")


def drop(player: Person, name: str) -> None:
    """Puts down the possession of that name, if the player has one."""
    for thing in player.get_possessions():
        if thing.name.lower() == name:
            player.lose(thing)
            return
    player.say(f"I have no {name}" if name else "Drop what?")
