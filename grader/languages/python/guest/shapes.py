"""The assignment's type hints, which decide what a value becomes as it crosses.

A shape is a kind followed by its parts, such as `["list", ["float"]]`. `None` says nothing about a value.
tools/signatures.py lists the kinds.
"""

from collections.abc import Callable, Iterable
from typing import Any

from . import installed

# These are JSON.
Shape = list[Any] | None
Signature = dict[str, Any]

SEQUENCE_KINDS = ("list", "tuple", "fixed", "set", "frozenset", "NamedTuple")


def kind_of(shape: Shape) -> str:
    """A class's kind is `dataclass`, `TypedDict`, `NamedTuple`, `Enum` or `class`."""
    if shape is None:
        return "any"
    kind: str = installed.classes.get(shape[1], {}).get("kind", "class") if shape[0] == "class" else shape[0]
    return kind


def options(shape: Shape) -> list[Shape]:
    return shape[1:] if shape and shape[0] == "union" else [shape]


def choose(shape: Shape, kinds: Iterable[str], fits: Callable[[list[Any]], bool] | None = None) -> Shape:
    """The first of a union's options that is of one of these kinds, and that fits if any does."""
    found = [option for option in options(shape) if option and kind_of(option) in kinds]
    if len(found) > 1 and fits:
        found = [option for option in found if fits(option)] or found
    return found[0] if found else None


def fields_of(shape: Shape) -> dict[str, Shape]:
    is_class = shape is not None and shape[0] == "class"
    fields: dict[str, Shape] = (
        installed.classes.get(shape[1], {}).get("fields", {}) if shape and is_class else {}
    )
    return fields


def item_shapes(shape: Shape, count: int) -> list[Shape]:
    if shape is None:
        return [None] * count
    if shape[0] not in ("fixed", "class"):
        return [shape[1]] * count
    listed = shape[1:] if shape[0] == "fixed" else list(fields_of(shape).values())
    return (listed + [None] * count)[:count]


def signature_of(name: str, owner: type | None = None) -> Signature | None:
    """A student's class may have any name, so a method is at last looked for in every class."""
    if owner is None:
        return installed.functions.get(name)
    keys = [f"{cls.__name__}.{name}" for cls in owner.__mro__]
    if name != "__init__":
        keys.append(f".{name}")
    return next((installed.functions[key] for key in keys if key in installed.functions), None)


def attribute_shape(owner: type, name: str) -> Shape:
    for cls in owner.__mro__:
        shape = fields_of(["class", cls.__name__]).get(name)
        if shape:
            return shape
    return None
