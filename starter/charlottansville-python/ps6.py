"""Your answers to questions 1 and 3 to 7."""

from __future__ import annotations

from adventure import Person, Place

# Question 1. In this file, your `sum` hides the one that is built into Python.


def sum(a: float, b: float) -> float:
    """(+ a b)"""
    raise NotImplementedError("TODO: write sum")


def sum_of_products(a: float, b: float, c: float, d: float) -> float:
    """(+ (* a b) (* c d))"""
    raise NotImplementedError("TODO: write sum_of_products")


def choose(a: float, b: float, c: float, d: float) -> float:
    """(if (> a b) c d)"""
    raise NotImplementedError("TODO: write choose")


def square(x: float) -> float:
    """(* x x)"""
    raise NotImplementedError("TODO: write square")


# TODO: import Lecturer from adventure, and give Professor and Dean their real parents. Then delete this class.
class NoParentYet:
    """Stands in for a parent, so that a professor and a dean can be made."""

    def __init__(self, name: str) -> None:
        self.name = name


class Professor(NoParentYet):
    """Question 3."""

    def profess(self, statement: str) -> None:
        raise NotImplementedError("TODO: write Professor.profess")


class Dean(NoParentYet):
    """Question 4."""

    def say(self, utterance: str) -> None:
        raise NotImplementedError("TODO: write Dean.say")


class Student(Person):
    """Question 5."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # TODO: add an attribute that remembers whether this student is dressed.

    def is_dressed(self) -> bool:
        raise NotImplementedError("TODO: write Student.is_dressed")

    def get_undressed(self) -> None:
        raise NotImplementedError("TODO: write Student.get_undressed")

    def get_dressed(self) -> None:
        raise NotImplementedError("TODO: write Student.get_dressed")


class PoliceOfficer(Person):
    """A restless person with a jail."""

    def __init__(self, name: str, jail: Place) -> None:
        super().__init__(name)
        self.jail = jail
        self.set_restlessness(0.5)

    def arrest(self, suspect: Person) -> None:
        """Question 6."""
        raise NotImplementedError("TODO: write PoliceOfficer.arrest")

    def tick(self) -> None:
        """Question 7."""
        raise NotImplementedError("TODO: write PoliceOfficer.tick")
