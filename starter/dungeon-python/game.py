"""The tests import only this file. Keep these four names in it, wherever you put the code."""

from my_theme import MY_THEME
from play import play
from replay import replay
from themes import THEMES

__all__ = ["MY_THEME", "THEMES", "play", "replay"]
