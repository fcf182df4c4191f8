"""The characters of the quest for the diploma."""

from adventure import OwnableObject, Person, World
from ps6 import PoliceOfficer, streakers_at

MOST_DUMPLINGS = 3


class Dumpling(OwnableObject):
    """The one thing that the squirrel wants more than a diploma."""

    def __init__(self) -> None:
        super().__init__("dumpling")


class Cook(Person):
    """Runs the dumpling truck."""

    def __init__(self, name: str, world: World) -> None:
        super().__init__(name)
        self._world = world

    def say(self, utterance: str) -> None:
        """Rings a bell before speaking."""
        print("A bell rings.")
        super().say(utterance)

    def tick(self) -> None:
        """Keeps a dumpling on the counter, unless the town has plenty."""
        counter = self.here()
        dumplings = [thing for thing in self._world.get_things() if isinstance(thing, Dumpling)]
        if len(dumplings) < MOST_DUMPLINGS and not any(counter.has_thing(one) for one in dumplings):
            self._world.install_thing(Dumpling(), counter.name)
            self.say("Order up!")


class Squirrel(Person):
    """A shy thief."""

    def say(self, utterance: str) -> None:
        """Whatever it means to say, it only chitters."""
        print(f"At {self.here().name}: {self.name} chitters.")

    def tick(self) -> None:
        """Runs from people, unless one of them smells of dumplings."""
        place = self.here()
        people = [thing for thing in place.get_things() if isinstance(thing, Person)]
        if len(people) == 1 or any(dumpling_of(person) for person in people):
            return
        # It stays outdoors, since nothing comes back from the Lambda Dome.
        exits = [direction for direction in place.get_exits() if direction != "enter"]
        chosen = int(place.random() * len(exits))
        if exits:
            self.go(exits[chosen])

    def be_fed_by(self, feeder: Person, world: World) -> None:
        """Drops all that it carries, in return for a dumpling."""
        dumpling = dumpling_of(feeder)
        if feeder.location is not self.location:
            feeder.say("I see no squirrel to feed.")
        elif dumpling is None:
            feeder.say("I have nothing that a squirrel would eat.")
        else:
            world.remove_thing(dumpling)
            for loot in self.get_possessions():
                print(f"{self.name} drops the {loot.name} to eat.")
                self.lose(loot)


class Detective(PoliceOfficer):
    """An officer who waits in silence."""

    def tick(self) -> None:
        """Arrests the streakers here, or else gives chase to one who is next door."""
        place = self.here()
        if streakers_at(place):
            super().tick()
            return
        for direction in place.get_exits():
            if streakers_at(place.neighbor_towards(direction)):
                self.go(direction)
                return


def dumpling_of(person: Person) -> Dumpling | None:
    """A dumpling that the person carries, if there is one."""
    return next((thing for thing in person.get_possessions() if isinstance(thing, Dumpling)), None)
