import copy

NAMES = ["okanagan", "skaha", "vaseux"]
N = "nothing"
lake_o = [N, N, "camera", N, "canal", N, "searchlight", N]
lake_s = ["canal", "camera", "juvenile", "camera", "canal", N, "juvenile", N]
lake_v = ["canal", N, "juvenile", N, N, "camera", N, "camera"]


class Game:
    def __init__(self, setup=None):
        if setup is None:
            setup = {}
        self.board = copy.deepcopy([lake_o, lake_s, lake_v])
        if "placements" in setup:
            self.board = [[N] * 8, [N] * 8, [N] * 8]
            for p in setup["placements"]:
                self.board[NAMES.index(p["lake"])][p["shore"]] = p["thing"]
        self.row = NAMES.index(setup.get("lake", "vaseux"))
        self.spot = setup.get("shore", 4)
        self.bag = setup.get("inventory", [])
        self.last = setup.get("arrived_by", "")
        self.count = setup.get("startled", 0)
        self.dice = setup.get("random")
        self.state = "ongoing"

    def command(self, text):
        if self.state != "ongoing":
            return
        text = text.lower().strip()
        here = self.board[self.row][self.spot]
        if text == "left" or text == "right":
            if (here == "juvenile" or here == "parent") and text == self.last:
                print("Splash, you lose")
                self.state = "lost"
            elif text == "left":
                self.spot -= 1
                if self.spot == -1:
                    self.spot = 7
            else:
                self.spot += 1
                if self.spot == 8:
                    self.spot = 0
            self.last = text
        elif text == "portage":
            if here == "canal" and self.spot == 0:
                self.row -= 1
                self.spot = 4
            elif here == "canal":
                self.row += 1
                self.spot = 0
            else:
                print("No way through")
        elif text == "grab":
            if here not in ["camera", "searchlight"]:
                print("Can't grab that")
            elif len(self.bag) == 3:
                print("Too heavy")
            else:
                self.bag.append(here)
                self.board[self.row][self.spot] = N
        elif text == "shoot":
            self.shoot(here)
        elif text == "inventory":
            print("You have", self.bag)
        elif text == "help":
            for word in ["left", "right", "portage", "grab", "shoot", "inventory", "help"]:
                print(word, end=" ")
            print()
        else:
            print("I don't know", text)
        print("You see:", self.board[self.row][self.spot])

    def shoot(self, here):
        if "camera" not in self.bag:
            print("With what?")
        elif here == "juvenile":
            self.bag.remove("camera")
            self.board[self.row][self.spot] = N
            self.count += 1
            if self.count == 3:
                where = 0
                if self.dice:
                    where = int(self.dice() * 8)
                    while self.board[0][where] != N:
                        where = int(self.dice() * 8)
                self.board[0][where] = "parent"
        elif here == "parent":
            self.bag.remove("camera")
            if "searchlight" in self.bag:
                self.state = "won"
            else:
                print("Too dark")
        else:
            print("At what?")

    def lake(self):
        return NAMES[self.row]

    def shore(self):
        return self.spot

    def inventory(self):
        return tuple(self.bag)

    def thing_at(self, lake, shore):
        return self.board[NAMES.index(lake)][shore]

    def status(self):
        return self.state


def play(ask, setup=None):
    game = Game(setup)
    print("Welcome!")
    while game.status() == "ongoing":
        text = ask("> ")
        if text is None:
            break
        game.command(text)
    return game.status()


if __name__ == "__main__":
    play(input)
