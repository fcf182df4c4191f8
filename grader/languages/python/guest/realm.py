"""Tells whether the student's code has left anything behind that another suite file must not find."""

import builtins
import os
import sys
from _thread import _count as count_threads

from . import files, promises
from .values import Value

_before: list[dict[str, Value]] = []


def remember() -> None:
    _before[:] = _look()


def has_changed() -> bool:
    if files.is_open or promises.has_loop() or count_threads() > 0:
        return True
    return any(now != before for now, before in zip(_look(), _before, strict=True))


def _look() -> list[dict[str, Value]]:
    settings = {"path": list(sys.path), "depth": sys.getrecursionlimit()}
    return [dict(vars(builtins)), dict(vars(sys)), dict(os.environ), settings]
