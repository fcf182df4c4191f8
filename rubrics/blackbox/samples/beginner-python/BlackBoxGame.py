class BlackBoxGame:
    START = 25

    def __init__(self, atoms):
        self.__grid = []
        for _ in range(10):
            self.__grid.append(["x"] * 10)
        for atom in atoms:
            self.__grid[atom[0]][atom[1]] = "o"
        self.__left = len(atoms)
        self.__score = BlackBoxGame.START
        self.__used = []

    def pay(self, square, points):
        if square not in self.__used:
            self.__used.append(square)
            self.__score = self.__score - points
            if self.__score < 0:
                self.__score = 0

    def on_border(self, r, c):
        if (r == 0 or r == 9) and 1 <= c <= 8:
            return True
        return (c == 0 or c == 9) and 1 <= r <= 8

    def follow(self, r, c):
        if r == 0:
            dr, dc = 1, 0
        elif r == 9:
            dr, dc = -1, 0
        elif c == 0:
            dr, dc = 0, 1
        else:
            dr, dc = 0, -1
        moved = False
        while not (moved and self.on_border(r, c)):
            if self.__grid[r + dr][c + dc] == "o":
                return None
            one = self.__grid[r + dr + dc][c + dc + dr] == "o"
            two = self.__grid[r + dr - dc][c + dc - dr] == "o"
            if (one or two) and not moved:
                break
            if one and two:
                dr, dc = -dr, -dc
            elif one:
                dr, dc = -dc, -dr
            elif two:
                dr, dc = dc, dr
            else:
                r += dr
                c += dc
                moved = True
        return [r, c]

    def shoot_ray(self, row, column):
        if self.status() != "playing" or not self.on_border(row, column):
            return False
        out = self.follow(row, column)
        self.pay([row, column], 1)
        if out:
            self.pay(out, 1)
            return out

    def guess_atom(self, row, column):
        if self.status() != "playing":
            return False
        if self.__grid[row][column] == "o":
            if [row, column] not in self.__used:
                self.__left -= 1
            self.pay([row, column], 0)
            return True
        self.pay([row, column], 5)
        return False

    def get_score(self):
        return self.__score

    def atoms_left(self):
        return self.__left

    def status(self):
        if self.__left == 0:
            return "won"
        elif self.__score == 0:
            return "lost"
        else:
            return "playing"

    def display_board(self):
        text = ""
        for row in self.__grid[1:9]:
            text += "".join(row[1:9]) + "\n"
        return text
