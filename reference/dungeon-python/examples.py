"""Dungeons to play and replays to watch. This file is provided: changes to it are not graded."""

# None is larger than 7. From size 8 on, a long walk would score more than the prize does.
DUNGEONS = {
    "cellar": "3\nG 1 2\nP 2 0\n",
    "crypt": "4\nG 3 2\nP 0 3\nP 2 0\nW 2 3\n",
    "quarry": "5\nG 4 3\nP 0 4\nP 3 0\nP 2 2\nW 4 1\n",
    "catacombs": "6\nG 5 4\nP 0 3\nP 3 1\nP 4 5\nP 5 0\nW 3 3\n",
    "labyrinth": "7\nG 6 5\nP 0 4\nP 3 0\nP 2 6\nP 5 2\nP 6 0\nW 3 3\nW 5 6\n",
}

REPLAYS = {
    "triumph": DUNGEONS["crypt"] + "ENNNESSSWW\n",
    "retreat": DUNGEONS["cellar"] + "NSENSW\n",
    "tumble": DUNGEONS["quarry"] + "NENEEN\n",
    "dinner": DUNGEONS["catacombs"] + "NEEENNN\n",
    "stranded": DUNGEONS["labyrinth"] + "NEEEENNNNNE\n",
}
