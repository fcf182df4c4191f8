"""Makes the suite's patches here too. Only a module's names and the environment mean anything to Python."""

import os
from types import ModuleType

from .convert import convert
from .names import python_name, spellings
from .values import MISSING, Value

# By the owner's `id()` and the name: the owner, and what it held before.
_originals: dict[tuple[int, str], tuple[Value, Value]] = {}


def apply_patches(*changes: Value) -> None:
    parts = iter(changes)
    for owner, key, action, value in zip(parts, parts, parts, parts, strict=True):
        if isinstance(owner, ModuleType):
            names = vars(owner)
            name = next((name for name in spellings(key) if name in names), python_name(key))
            _patch(names, name, action, convert(value, None))
        elif owner == "process.env":
            _patch(os.environ, key, action, str(value))


def undo_patches() -> None:
    for (_, name), (owner, original) in _originals.items():
        _put(owner, name, original)
    _originals.clear()


def _patch(owner: Value, name: str, action: str, value: Value) -> None:
    _, original = _originals.setdefault((id(owner), name), (owner, owner.get(name, MISSING)))
    _put(owner, name, {"set": value, "delete": MISSING}.get(action, original))


def _put(owner: Value, name: str, value: Value) -> None:
    if value is MISSING:
        owner.pop(name, None)
    else:
        owner[name] = value
