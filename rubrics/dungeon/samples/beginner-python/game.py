from my_theme import MY_THEME
from themes import THEMES


def is_number(word):
    """True if the word is only digits."""
    return word.isdigit()


def load(text, has_moves):
    """Returns a list of the grid and the moves. Raises an exception for a bad line."""
    lines = text.replace("\ufeff", "").upper().split("\n")
    kept = []
    for i in range(len(lines)):
        if lines[i].strip() != "":
            kept.append([i + 1, lines[i].split()])
    if len(kept) == 0:
        raise ValueError("line 1: the file is empty")
    moves = ""
    if has_moves:
        moves = kept.pop()[1][0]
    words = kept[0][1]
    if len(words) != 1 or not is_number(words[0]) or int(words[0]) == 0:
        raise ValueError("bad size on line " + str(kept[0][0]))
    size = int(words[0])
    grid = []
    for i in range(size):
        grid.append(["."] * size)
    for number, words in kept[1:]:
        if len(words) != 3 or words[0] not in ["G", "P", "W"]:
            raise ValueError("line %d is not a thing" % number)
        if not is_number(words[1]) or not is_number(words[2]):
            raise ValueError("line %d needs two whole numbers" % number)
        r = int(words[1])
        c = int(words[2])
        if r >= size or c >= size or grid[r][c] != ".":
            raise ValueError("line %d has a room that cannot be used" % number)
        grid[r][c] = words[0]
    return [grid, moves]


def describe(grid, me, theme):
    """Prints the room that the player is in, and changes the player."""
    r = me["at"][0]
    c = me["at"][1]
    if grid[r][c] == "P":
        print(theme.pit)
        me["dead"] = True
    elif grid[r][c] == "W":
        print(theme.monster)
        me["dead"] = True
    else:
        if grid[r][c] == "G":
            print(theme.prize)
            me["gold"] = True
            grid[r][c] = "."
        near = ""
        for a, b in [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]:
            if a >= 0 and b >= 0 and a < len(grid) and b < len(grid):
                near = near + grid[a][b]
        if "W" in near:
            print(theme.near_monster)
        if "P" in near:
            print(theme.near_pit)
        if not "W" in near and not "P" in near:
            print(theme.all_clear)


def start(grid, theme):
    """Prints the welcome and returns a new player."""
    me = {"at": [0, 0], "dead": False, "gold": False, "n": 0}
    print(theme.welcome)
    describe(grid, me, theme)
    return me


def step(grid, me, key, theme):
    """Makes one move, if it can be made."""
    r, c = me["at"]
    if key == "N":
        r += 1
    elif key == "S":
        r -= 1
    elif key == "E":
        c += 1
    elif key == "W":
        c -= 1
    else:
        print(theme.unknown)
        return
    if r in range(len(grid)) and c in range(len(grid)):
        me["at"] = [r, c]
        me["n"] += 1
        describe(grid, me, theme)
    else:
        print(theme.wall)


def ending(me, theme, with_gold, without_gold):
    """Prints the ending and returns the score that goes with it."""
    if me["dead"] == True or me["at"] != [0, 0]:
        print(theme.lost)
        return -1000
    if me["gold"]:
        print(theme.won)
        return with_gold
    print(theme.escaped)
    return without_gold


def replay(text, theme=THEMES["cave"]):
    """Acts out a replay file and returns the score."""
    grid, moves = load(text, True)
    me = start(grid, theme)
    for key in moves:
        if not me["dead"]:
            step(grid, me, key, theme)
    return ending(me, theme, 1000, 0)


def play(text, ask, theme=None):
    """Plays a dungeon file and returns the score."""
    if theme == None:
        theme = MY_THEME
    grid = load(text, False)[0]
    me = start(grid, theme)
    while not me["dead"] and (me["n"] == 0 or me["at"] != [0, 0]):
        line = ask(theme.prompt)
        if line == None:
            me["dead"] = True
        else:
            step(grid, me, line.upper().strip(), theme)
    return ending(me, theme, 1000 - me["n"], (len(grid) ** 2 - me["n"]) * me["n"])
