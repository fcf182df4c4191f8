from adventure import *
from charlottansville import *


def sum(a, b):
    return a + b


def sum_of_products(a, b, c, d):
    return sum(a * b, c * d)


def choose(a, b, c, d):
    if a > b:
        return c
    else:
        return d


square = lambda x: x**2


class Professor(Lecturer):
    def __init__(self, name):
        Lecturer.__init__(self, name)

    def profess(self, stuff):
        self.lecture("It is intuitively obvious that " + stuff)


class Dean(Professor):
    def say(self, stuff):
        Professor.say(self, stuff + " - We need your help, please send money now.")


class Student(Person):
    def __init__(self, name):
        Person.__init__(self, name)
        self.clothes = ["shirt", "jeans"]

    def is_dressed(self):
        return len(self.clothes) > 0

    def get_undressed(self):
        if self.clothes == []:
            self.say("There is nothing left to take off.")
        else:
            self.clothes = []
            self.say("Chilly!")

    def get_dressed(self):
        if self.clothes == []:
            self.clothes = ["shirt", "jeans"]
            self.say("I feel much better now.")


class PoliceOfficer(Person):
    def __init__(self, name, jail):
        Person.__init__(self, name)
        self.__cells = jail
        self.set_restlessness(0.5)

    def arrest(self, who):
        if who.location == self.location:
            self.say("Got you, " + who.name + ".")
            self.say("You may remain silent.")
            who.move(self.__cells)
            return True
        self.say("I cannot see " + who.name)
        return False

    def tick(self):
        count = 0
        for thing in tuple(self.location.get_things()):
            if isinstance(thing, Student):
                if thing.is_dressed() == False:
                    self.arrest(thing)
                    count = count + 1
        if count == 0:
            Person.tick(self)


if __name__ == "__main__":
    play_game_as_APH()
