"""Everything that has crossed since the last reset."""

from typing import TypeVar

from .shapes import Shape
from .values import Value

Made = TypeVar("Made")

# By id: a `Shared` for data, and the object itself for all else.
objects: dict[int, Value] = {}
# By `id()` of the Python object. Each is kept alive beside its id, so that no other takes its address.
_ids: dict[int, tuple[int, Value]] = {}
# By `id()`, the hint with which a function crossed.
hints: dict[int, Shape] = {}
_made: dict[object, Value] = {}
_next_id = 1


def reset() -> None:
    global _next_id
    objects.clear()
    _ids.clear()
    hints.clear()
    _made.clear()
    _next_id = 1


def new_id() -> int:
    global _next_id
    _next_id += 2
    return _next_id - 2


def know(value: Value, number: int) -> None:
    _ids[id(value)] = (number, value)


def forget(value: Value) -> None:
    _ids.pop(id(value), None)


def id_of(value: Value) -> int | None:
    entry = _ids.get(id(value))
    return entry and entry[0]


def once(make: type[Made], *parts: object) -> Made:
    """The same stand-in each time for the same parts, so that the suite can compare them."""
    key = (make, *parts)
    made: Made | None = _made.get(key)
    if made is None:
        made = _made[key] = make(*parts)
    return made
