"""The warm-up, and the people of the town."""

from __future__ import annotations

from adventure import Lecturer, Person, Place


def sum(a: float, b: float) -> float:
    """(+ a b)"""
    return a + b


def sum_of_products(a: float, b: float, c: float, d: float) -> float:
    """(+ (* a b) (* c d))"""
    return a * b + c * d


def choose(a: float, b: float, c: float, d: float) -> float:
    """(if (> a b) c d)"""
    return c if a > b else d


def square(x: float) -> float:
    """(* x x)"""
    return x * x


class Professor(Lecturer):
    """A lecturer who finds everything obvious."""

    def profess(self, statement: str) -> None:
        """Lectures, as though nobody could doubt the statement."""
        self.lecture(f"It is intuitively obvious that {statement}")


class Dean(Professor):
    """A professor who raises funds."""

    def say(self, utterance: str) -> None:
        """Ends every remark with a request for money."""
        super().say(f"{utterance} - We need your help, please send money now.")


class Student(Person):
    """A person who is either dressed or not."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._dressed = True

    def is_dressed(self) -> bool:
        """Whether the student has clothes on."""
        return self._dressed

    def get_undressed(self) -> None:
        """Takes off any clothes, and remarks on it."""
        self.say("Brr! It's cold!" if self._dressed else "I have no more clothes left to remove.")
        self._dressed = False

    def get_dressed(self) -> None:
        """Puts clothes on, and remarks on it."""
        self._dressed = True
        self.say("I feel much better now.")


class PoliceOfficer(Person):
    """A restless person with a jail."""

    def __init__(self, name: str, jail: Place) -> None:
        super().__init__(name)
        self.jail = jail
        self.set_restlessness(0.5)

    def arrest(self, suspect: Person) -> None:
        """Sends the suspect to jail, if the suspect is here."""
        if suspect.location is not self.location:
            self.say(f"{suspect.name} is not here")
            return
        self.say(f"{suspect.name}, you are under arrest!")
        self.say("You have the right to remain silent, call methods, and mutate instance variables.")
        suspect.move(self.jail)

    def tick(self) -> None:
        """Arrests every streaker here. With none, acts like any other person."""
        streakers = streakers_at(self.location)
        for streaker in streakers:
            self.arrest(streaker)
        if not streakers:
            self.say("No one to arrest.  Must find donuts.")
            super().tick()


def streakers_at(place: Place | None) -> list[Student]:
    """The undressed students in a place."""
    things = [] if place is None else place.get_things()
    return [thing for thing in things if isinstance(thing, Student) and not thing.is_dressed()]
