"""A suite's name for something, and Python's."""

import re
from functools import cache

from . import installed


@cache
def spellings(key: str) -> tuple[str, ...]:
    """The names that a suite's key may stand for, the likeliest first."""
    snake = snake_case(key)
    return tuple(dict.fromkeys([key, installed.names.get(key, snake), snake, snake.upper()]))


def python_name(key: str) -> str:
    """What to call something that the suite makes."""
    return installed.names.get(key) or snake_case(key)


@cache
def suite_key(name: str) -> str:
    """The one key under which a suite sees an attribute listed."""
    listed = [key for key, python in installed.names.items() if python == name]
    if listed:
        return listed[0]
    return camel_case(name) if installed.camel_case and not name.isupper() else name


def suite_keys(name: str) -> list[str]:
    """Every key by which a suite may import a name."""
    return [name, suite_key(name), camel_case(name.lower() if name.isupper() else name)]


def snake_case(key: str) -> str:
    if not key[:1].islower():
        return key
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", key).lower()


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in rest) if first else name
