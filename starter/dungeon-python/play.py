from collections.abc import Callable

from my_theme import MY_THEME
from themes import Theme


def play(text: str, ask: Callable[[str], str | None], theme: Theme = MY_THEME) -> int:
    raise NotImplementedError("TODO: write play")
