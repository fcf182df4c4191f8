"""The game's longer texts."""

from definitions import Item, Lake, Thing

WELCOME = "Nobody has ever taken a clear picture of Ogopogo. Be the first! Type help for the commands."

HELP = """\
left       paddle counterclockwise
right      paddle clockwise
portage    carry your canoe to the next lake
grab       pick up the item on this shore
shoot      take a picture of an Ogopogo
inventory  list what you are carrying
help       show this list"""

SHORE_NAMES = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]

SIGHTS: dict[Thing, str] = {
    "nothing": "There is nothing here.",
    "canal": "A canal leads to another lake.",
    "camera": "A camera lies on the sand.",
    "searchlight": "A searchlight lies among the reeds.",
    "juvenile": "A juvenile Ogopogo blocks your way!",
    "parent": "The parent Ogopogo towers over your canoe!",
}


def describe_shore(lake: Lake, shore: int, thing: Thing) -> str:
    """Say where the player is, and what is there."""
    return f"{lake.capitalize()} Lake, {SHORE_NAMES[shore]} shore. {SIGHTS[thing]}"


def describe_inventory(inventory: list[Item]) -> str:
    """Say what the player holds."""
    return f"You have: {', '.join(inventory)}." if inventory else "Your canoe is empty."
