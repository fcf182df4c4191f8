from dungeon import read_replay
from explore import START, Player, enter_room, move
from themes import THEMES, Theme


def replay(text: str, theme: Theme = THEMES["cave"]) -> int:
    dungeon, moves = read_replay(text)
    player = Player()
    print(theme.welcome)
    enter_room(dungeon, player, theme)

    for letter in moves:
        if not player.is_alive:
            break
        move(dungeon, player, letter, theme)

    if not player.is_alive or player.room != START:
        print(theme.lost)
        return -1000
    print(theme.won if player.has_prize else theme.escaped)
    return 1000 if player.has_prize else 0
