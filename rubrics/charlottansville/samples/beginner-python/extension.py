import random

from adventure import *


class Goose(Person):
    def __init__(self, name, world, target):
        Person.__init__(self, name)
        self.world = world
        self.target = target
        self.eggs = 0

    def say(self, stuff):
        print(self.name, "honks.")

    def move(self, place):
        print("Flap, flap.")
        Person.move(self, place)

    def tick(self):
        if self.eggs < 2:
            self.eggs += 1
            self.world.install_thing(OwnableObject("egg"), self.location.name)
        for way in self.location.get_exits():
            if self.location.neighbor_towards(way) == self.target.location:
                self.go(way)
                return
        self.go(random.choice(self.location.get_exits()))


def grab(player, name):
    for thing in player.location.get_things():
        if thing.name == name:
            return player.take(thing)
    player.say("There is none here.")


def extend(world, player):
    world.install_thing(Goose("Goose", world, player), "Oldbrushe Hall")
    world.add_command("grab", grab)
