"""Connects the game to a keyboard. This file is provided: changes to it are not graded."""

import random
import re
import sys
from typing import Protocol

from BlackBoxGame import BlackBoxGame

# What the player has learned so far: a sign for each square.
Notes = dict[tuple[int, int], str]

USUAL_ATOMS = 4
MOST_ATOMS = 10
NUMBERS = range(10)
INSIDE = range(1, 9)
RAY_LETTERS = "abcdefgijklmnpqs"
ENDINGS = {"won": "You found every atom!", "lost": "You are out of points.", "playing": "You gave up."}
HELP = """\
shoot ROW COLUMN   shoots a ray from a border square (+), as in "shoot 0 3"
guess ROW COLUMN   guesses that an atom is on a square inside the box, as in "guess 4 5"
help, quit
On the border, H is a hit, R is a ray that came back, and a pair of letters is a ray's two ends.
In the box, o is an atom that you found and x is a wrong guess."""


class Terminal(Protocol):
    """What the game needs of the place where it is played."""

    # Decimal digits. The same seed hides the same atoms.
    seed: str
    # May hold the number of atoms to hide.
    args: list[str]

    def ask(self, prompt: str) -> str | None:
        """Return the line that the player types, or None when there is no more input."""


def run(terminal: Terminal) -> str | None:
    """Play one game."""
    count = terminal.args[0] if terminal.args else str(USUAL_ATOMS)
    if not count.isdecimal() or not 1 <= int(count) <= MOST_ATOMS:
        print(f'The number of atoms must be from 1 to {MOST_ATOMS}, not "{count}".')
        return None
    game = BlackBoxGame(hide_atoms(int(count), int(terminal.seed)))
    notes: Notes = {}
    print(f"Find every atom in the box before your points run out.\n{HELP}")
    show(game, notes)
    while game.status() == "playing":
        typed = terminal.ask("> ")
        line = "quit" if typed is None else typed.strip().lower()
        if line == "quit":
            break
        obey(line, game, notes)
    print(f"{ENDINGS[game.status()]} Score: {game.get_score()}. The box held:\n{game.display_board()}")
    return None


def obey(line: str, game: BlackBoxGame, notes: Notes) -> None:
    """Carry out a line that the player typed."""
    move = re.fullmatch(r"(shoot|guess)\s+(-?\d+)[\s,]+(-?\d+)", line)
    if move is None:
        print(HELP if line == "help" else 'Type a move such as "shoot 0 3" or "guess 4 5", or "help".')
        return
    act = shoot if move[1] == "shoot" else guess
    print(act(game, notes, int(move[2]), int(move[3])))
    show(game, notes)


def shoot(game: BlackBoxGame, notes: Notes, row: int, column: int) -> str:
    """Shoot a ray, note its ends, and return what to tell the player."""
    result = game.shoot_ray(row, column)
    entry = (row, column)
    if result is False:
        return "A ray starts on a border square, marked +. Corners do not count."
    if result is None:
        notes[entry] = "H"
        return "The ray hit an atom."
    exit_row, exit_column = result
    if (exit_row, exit_column) == entry:
        notes[entry] = "R"
        return "The ray came back to where it went in."
    unused = (letter for letter in RAY_LETTERS if letter not in notes.values())
    notes[entry] = notes[exit_row, exit_column] = notes.get(entry) or next(unused, "?")
    return f"The ray came out at row {exit_row}, column {exit_column}."


def guess(game: BlackBoxGame, notes: Notes, row: int, column: int) -> str:
    """Make a guess, note the answer, and return what to tell the player."""
    if row not in INSIDE or column not in INSIDE:
        return "Atoms lie in rows and columns 1 to 8."
    is_right = game.guess_atom(row, column)
    notes[row, column] = "o" if is_right else "x"
    return "Yes, an atom is there." if is_right else "No atom is there."


def show(game: BlackBoxGame, notes: Notes) -> None:
    """Print the box as the player knows it, and the score."""
    print("\n  ", *NUMBERS)
    for row in NUMBERS:
        signs = " ".join(notes.get((row, column), blank_sign(row, column)) for column in NUMBERS)
        print(f"{row}  {signs}".rstrip())
    print(f"Score: {game.get_score()}. Atoms left: {game.atoms_left()}.")


def blank_sign(row: int, column: int) -> str:
    """Return the sign of a square about which nothing is known."""
    if row in INSIDE and column in INSIDE:
        return "."
    return "+" if row in INSIDE or column in INSIDE else " "


def hide_atoms(count: int, seed: int) -> list[tuple[int, int]]:
    """Draw squares from a 64-bit linear congruential generator, whose top six bits name one of the 64."""
    atoms: list[tuple[int, int]] = []
    state = seed
    while len(atoms) < count:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        row, column = divmod(state >> 58, 8)
        if (row + 1, column + 1) not in atoms:
            atoms.append((row + 1, column + 1))
    return atoms


class Keyboard:
    """The terminal that `python3 terminal.py` plays at."""

    def __init__(self) -> None:
        self.seed = str(random.getrandbits(63))
        self.args = sys.argv[1:]

    def ask(self, prompt: str) -> str | None:
        """Return the line that the player types, or None when there is no more input."""
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt):
            print()
            return None


if __name__ == "__main__":
    run(Keyboard())
