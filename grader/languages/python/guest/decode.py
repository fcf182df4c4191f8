"""Takes a message of the host's into the heap."""

from collections.abc import Iterator

from . import changes, errors, heap
from .convert import convert, refresh
from .frames import Message
from .promises import HostPromise
from .values import UNDEFINED, Accessor, Callback, Shared, Tagged, TestObject, Value

ACCESSOR = 8
FROZEN = 3
# The kinds whose contents are all in the header.
FIXED_KINDS = ("regexp", "Number", "String", "Boolean")


def decode(message: Message) -> list[Value]:
    """Returns the message's values. Data is still a `Shared`, for `convert` to give a shape."""
    for header in message.get("headers", ()):
        _create(*header)
    if "states" in message:
        filled = [_fill(*state) for state in message["states"]]
        for data in filled:
            if data.value is not None or data.holders:
                refresh(data)
    for number, is_fulfilled, wire in message.get("settled", ()):
        future, value = heap.objects[number].future, convert(_read(wire), None)
        if not future.done():
            future.set_result(value) if is_fulfilled else future.set_exception(as_exception(value))
    values = _read_all(message["values"])
    changes.tracker.touch([value for value in values if type(value) is Shared], "receiving")
    return values


def as_exception(thrown: Value) -> BaseException:
    return thrown if isinstance(thrown, BaseException) else Exception(thrown)


def _create(number: int, kind: str, *wire: Value) -> None:
    details = _read_all(wire)
    made = _stand_in(number, kind, details)
    if made is None:
        made = Shared(number, kind)
        made.prototype = None if details[0] is True else details[0]
        made.items = details[1:]
    else:
        heap.know(made, number)
    heap.objects[number] = made


def _stand_in(number: int, kind: str, details: list[Value]) -> Value:
    """None for data."""
    if kind == "callback":
        return Callback(details[0], details[2])
    if kind == "promise":
        return HostPromise()
    if kind == "symbol":
        return Tagged(("ref", number))
    if kind == "iterator":
        return _iterate(details[0])
    if kind == "foreign-error":
        return errors.exception_for(details[0], details[1])
    if kind == "global" and details[1]:
        return _unavailable(details[0])
    return TestObject() if kind in ("global", "opaque", "node-object", "async-iterator", "page") else None


def _iterate(step: Callback) -> Iterator[Value]:
    while not (result := step()).get("done"):
        yield result.get("value")


def _unavailable(name: str) -> Value:
    def refuse(*_: Value) -> None:
        raise TypeError(
            f"The test passed {name}, which Python cannot call. Wrap it in a function of the test's own."
        )

    return refuse


def _fill(number: int, items: list[Value], properties: list[Value], lock: int) -> Shared:
    data: Shared = heap.objects[number]
    data.is_locked = lock == FROZEN
    if data.kind in ("object", "error"):
        data.items = []
        parts = iter(_read_all(properties))
        for key, flags, value, setter in zip(parts, parts, parts, parts, strict=True):
            if type(key) is str:
                data.items += key, Accessor(value, setter) if flags & ACCESSOR else value
    elif data.kind not in FIXED_KINDS:
        data.items = _read_all(items)
    return data


def _read_all(wire: Value) -> list[Value]:
    return [_read(one) if type(one) is list else one for one in wire]


def _read(wire: Value) -> Value:
    if type(wire) is not list:
        return wire
    tag = wire[0]
    if tag == "ref":
        return heap.objects[wire[1]]
    if tag in ("undefined", "hole"):
        return UNDEFINED
    if tag == "number":
        return 0 if wire[1] == "-0" else float(wire[1])
    return int(wire[1], 16) if tag == "bigint" else Tagged(tuple(wire))
