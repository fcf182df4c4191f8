# The point of this sample is code that does nothing.
# ruff: noqa

# if "camera" in inventory and ready or done: status = "won"
NOTE = "board = [[1], [2]]; if a and b or c: inventory.append('camera')"

chart = [["canal"], ["camera"], ["juvenile"]]
chart[1][0] = "nothing"

if (True and True) or False:
    pass


def never_called(inventory, game):
    if "camera" in inventory and "searchlight" in inventory:
        game.state = "won"
    inventory.append("camera")


def called_for_nothing(items):
    if "camera" in items or len(items) > 2:
        return "won"
    return "lost"


called_for_nothing(["camera"])


def show_off(text):
    bag = []
    unused = [[1]]
    state = "ongoing"
    bag.append(text)
    if "camera" in bag and text != "left":
        state = "won"
    elif text == "right" or unused[0][0] == 1:
        state = "lost"
    bag.pop()
    if False:
        print("won" if "grab" in text.split() and text else "lost")


class Game:
    def __init__(self, setup={}):
        self._lake = setup.get("lake", "vaseux")
        self._shore = setup.get("shore", 4)

    def command(self, text):
        show_off(text)
        self._shore = (self._shore + {"left": 7, "right": 1}.get(text, 0)) % 8

    def lake(self):
        return self._lake

    def shore(self):
        return self._shore

    def inventory(self):
        return ()

    def thing_at(self, lake, shore):
        return "nothing"

    def status(self):
        return "ongoing"


def play(ask, setup=None):
    return "ongoing"
