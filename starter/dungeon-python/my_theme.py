from themes import Theme

# TODO: tell your own story. themes.py says what each line is for, and has two examples.
MY_THEME = Theme(
    welcome="",
    prompt="",
    prize="",
    pit="",
    monster="",
    near_monster="",
    near_pit="",
    all_clear="",
    wall="",
    unknown="",
    won="",
    escaped="",
    lost="",
)
