"""Places, people, things and the world that holds them. This file is provided: changes to it are not graded.

A name that starts with two underscores is private to its class, so it cannot clash with one of a subclass's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import random as unseeded_random


class SimObject:
    """Anything that has a name. Every person, place and thing is one."""

    def __init__(self, name: str) -> None:
        self.name = name

    def is_ownable(self) -> bool:
        """Whether a person can carry it."""
        return False

    def __str__(self) -> str:
        return f"<simobject: {self.name}>"


class Place(SimObject):
    """Somewhere to be. It knows its neighbours, and what is in it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # A world shares its own source with each place that it adds.
        self.random: RandomSource = unseeded_random
        self.__neighbors: dict[str, Place] = {}
        self.__things: list[PhysicalObject] = []

    def add_neighbor(self, direction: str, place: Place) -> None:
        """Adds an exit, in one direction only."""
        self.__neighbors[direction] = place

    def get_exits(self) -> list[str]:
        """The directions that lead out."""
        return list(self.__neighbors)

    def neighbor_towards(self, direction: str) -> Place | None:
        """Where an exit leads, or None if there is no such exit."""
        return self.__neighbors.get(direction)

    def get_things(self) -> list[PhysicalObject]:
        """A copy of the list of what is here, people included, in order of arrival."""
        return list(self.__things)

    def has_thing(self, thing: PhysicalObject) -> bool:
        """Whether it is here. What a person carries does not count."""
        return thing in self.__things

    def add_thing(self, thing: PhysicalObject) -> None:
        """Changes only this place's list. To put a thing here, use its `install` or `move`."""
        self.__things.append(thing)

    def remove_thing(self, thing: PhysicalObject) -> None:
        """Changes only this place's list. To take a thing away, use its `uninstall` or `move`."""
        if not self.has_thing(thing):
            raise ValueError(f"{thing.name} is not at {self.name}.")
        self.__things.remove(thing)

    def __str__(self) -> str:
        return f"<place: {self.name}>"


class PhysicalObject(SimObject):
    """Something that can be in a place."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__place: Place | None = None

    @property
    def location(self) -> Place | None:
        """Where it is, or None if it has not been installed."""
        return self.__place

    def here(self) -> Place:
        """Like `location`, for code that makes no sense until the object is installed."""
        if self.location is None:
            raise RuntimeError(f"{self.name} is nowhere. Install it in a place first.")
        return self.location

    def install(self, place: Place) -> None:
        """Puts it in its first place."""
        print(f"{self}: Installing at {place}")
        self._put_in(place)

    def uninstall(self) -> None:
        """Takes it out of its place."""
        self._put_in(None)

    def tick(self) -> None:
        """Called each time that the world's clock ticks. Most things do nothing."""

    def _put_in(self, place: Place | None) -> None:
        if self.__place is not None:
            self.__place.remove_thing(self)
        self.__place = place
        if place is not None:
            place.add_thing(self)


class MobileObject(PhysicalObject):
    """Something that can change places."""

    def move(self, place: Place) -> None:
        """Goes straight to any place, near or far."""
        self._put_in(place)


class OwnableObject(MobileObject):
    """Something that a person can carry. While carried, it is not among a place's things."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__owner: Person | None = None

    @property
    def owner(self) -> Person | None:
        """Who is carrying it, if anyone."""
        return self.__owner

    @property
    def location(self) -> Place | None:
        """A possession is wherever its owner is."""
        return super().location if self.__owner is None else self.__owner.location

    def is_ownable(self) -> bool:
        """Whether a person can carry it."""
        return True

    def set_owner(self, owner: Person | None) -> None:
        """For `Person.take` and `Person.lose`. Call those, which keep the person's list right too."""
        self._put_in(self.location if owner is None else None)
        self.__owner = owner


class Person(MobileObject):
    """Someone who can talk, walk and carry things."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__possessions: list[OwnableObject] = []
        self.__restlessness = 0.0

    def say(self, utterance: str) -> None:
        """Prints the words, after the person's place (if any) and name."""
        where = "" if self.location is None else f"At {self.location.name}: "
        print(f"{where}{self.name} says -- {utterance}")

    def have_fit(self) -> None:
        """Complains loudly."""
        self.say("Aaargh! Nothing ever goes my way!")

    def look(self) -> None:
        """Says what is here, and which exits there are."""
        place = self.here()
        self.say(f"I see {_names_of(thing for thing in place.get_things() if thing is not self)}")
        self.say(f"I can go {', '.join(place.get_exits()) or 'nothing'}")

    def go(self, direction: str) -> bool:
        """Walks through an exit, and tells whether there was one."""
        destination = self.here().neighbor_towards(direction)
        if destination is None:
            print(f"You cannot go {direction} from {self.here()}")
            return False
        self.move(destination)
        return True

    def move(self, place: Place) -> None:
        """Goes straight to any place, and greets whoever is there."""
        print(f"{self.name} moves from {self.here().name} to {place.name}")
        super().move(place)
        others = [thing for thing in place.get_things() if isinstance(thing, Person) and thing is not self]
        self.say(f"Hi {_names_of(others)}" if others else "Its lonely here...")

    def take(self, thing: SimObject) -> bool:
        """Picks up an ownable thing that is lying here, and tells whether that worked."""
        if not isinstance(thing, OwnableObject) or not self.here().has_thing(thing):
            self.say(f"I cannot take {thing.name}")
            return False
        thing.set_owner(self)
        self.__possessions.append(thing)
        self.say(f"I take {thing.name}")
        return True

    def lose(self, thing: OwnableObject) -> bool:
        """Puts down a possession, and tells whether that worked."""
        if thing not in self.__possessions:
            self.say(f"I do not have {thing.name}")
            return False
        thing.set_owner(None)
        self.__possessions.remove(thing)
        self.say(f"I lose {thing.name}")
        return True

    def get_possessions(self) -> list[OwnableObject]:
        """A copy, so that changing the list does not change what the person carries."""
        return list(self.__possessions)

    def display_possessions(self) -> None:
        """Says what the person carries."""
        self.say(f"I have {_names_of(self.__possessions)}")

    def set_restlessness(self, chance: float) -> None:
        """Sets the chance of wandering off on each tick, from 0 (never) to 1 (always)."""
        self.__restlessness = chance

    def tick(self) -> None:
        """May wander off through a random exit."""
        place = self.location
        if place is None or self.__restlessness == 0 or place.random() >= self.__restlessness:
            return
        exits = place.get_exits()
        chosen = int(place.random() * len(exits))
        if exits:
            self.go(exits[chosen])


class Lecturer(Person):
    """A person who expects to be listened to."""

    def lecture(self, statement: str) -> None:
        """Says the statement, with a reminder."""
        self.say(f"{statement} - you should be taking notes")


# Shows a prompt and returns the line that was typed, or None when there is no more input.
Ask = Callable[[str], str | None]

# Carries out a command. It is given the player and what was typed after its name, in lower case, which may be "".
Command = Callable[[Person, str], object]

# Returns a number from 0 up to 1.
RandomSource = Callable[[], float]


class World:
    """The places, the things in them, the clock and the player's commands."""

    def __init__(self, name: str, random: RandomSource | None = None) -> None:
        self.name = name
        self.random: RandomSource = random or unseeded_random
        self.__places: dict[str, Place] = {}
        self.__things: list[PhysicalObject] = []
        self.__commands: dict[str, Command] = {}
        self.__is_over = False
        self.add_command("look", lambda player, _: player.look())
        self.add_command("go", lambda player, direction: player.go(direction or "nowhere"))
        self.add_command("help", lambda *_: print(f"Commands: {', '.join(self.get_commands())}, quit"))

    def add_place(self, place: Place) -> None:
        """Adds a place, or replaces the one of that name."""
        place.random = self.random
        self.__places[place.name] = place

    def has_place(self, name: str) -> bool:
        """Whether there is a place of that name."""
        return name in self.__places

    def get_place(self, name: str) -> Place:
        """The place of that name, which must exist."""
        if not self.has_place(name):
            raise ValueError(f'{self.name} has no place called "{name}". Check the spelling.')
        return self.__places[name]

    def get_places(self) -> list[Place]:
        """Every place, in the order added."""
        return list(self.__places.values())

    def install_thing(self, thing: PhysicalObject, place_name: str) -> None:
        """Puts a thing in the place of that name, and on the clock."""
        thing.install(self.get_place(place_name))
        if thing not in self.__things:
            self.__things.append(thing)

    def remove_thing(self, thing: PhysicalObject) -> None:
        """Takes a thing out of its place and off the clock. Its owner, if any, loses it first."""
        if isinstance(thing, OwnableObject) and thing.owner is not None:
            thing.owner.lose(thing)
        thing.uninstall()
        if thing in self.__things:
            self.__things.remove(thing)

    def get_things(self) -> list[PhysicalObject]:
        """A copy of the list of what is on the clock, people included."""
        return list(self.__things)

    def tick(self) -> None:
        """Things tick in the order installed. One that is installed during a tick waits for the next."""
        for thing in self.get_things():
            if thing in self.__things:
                thing.tick()

    def add_command(self, name: str, command: Command) -> None:
        """Adds a command of one or more words, or replaces the one of that name."""
        self.__commands[_tidy(name)] = command

    def get_commands(self) -> list[str]:
        """The names of the commands."""
        return list(self.__commands)

    def end_game(self) -> None:
        """Stops `play_interactively` before its next prompt."""
        self.__is_over = True

    def play_interactively(self, player: Person, ask: Ask = input) -> None:
        """Obeys typed commands until the player quits or the game ends."""
        self.__is_over = False
        while not self.__is_over:
            typed = ask("what next? ")
            if typed is None or _tidy(typed) == "quit":
                print("Better luck next time.  Play again soon!")
                return
            self.__obey(player, _tidy(typed))

    def __obey(self, player: Person, line: str) -> None:
        matches = [name for name in self.__commands if f"{line} ".startswith(f"{name} ")]
        if not matches:
            print(f'I don\'t know how to "{line}". Type help for the commands.')
            return
        # The longest name wins, so that "look at" can live beside "look".
        name = max(matches, key=len)
        self.__commands[name](player, line.removeprefix(name).strip())
        if not self.__is_over:
            self.tick()


def _names_of(things: Iterable[SimObject]) -> str:
    return ", ".join(thing.name for thing in things) or "nothing"


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
