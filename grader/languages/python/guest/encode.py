"""Python's values as the host's, with every change that the host has yet to hear of."""

import sys
from binascii import b2a_base64
from collections import deque
from collections.abc import Awaitable, ItemsView, Iterable, KeysView, ValuesView
from enum import Enum
from itertools import chain
from math import isfinite

from . import changes, errors, frames, heap, installed, promises
from .frames import Message
from .names import suite_key
from .shapes import SEQUENCE_KINDS, Shape, attribute_shape, choose, fields_of, item_shapes, kind_of
from .values import HIDDEN, ORDINARY, Method, Native, Shaped, Shared, Tagged, Value

LARGEST_EXACT = 2**53 - 1
MAPPING_KINDS = ("dict", "TypedDict", "Map", "object")
UNCHANGING_SEQUENCES = (tuple, range, KeysView, ValuesView, ItemsView)


def encode(values: list[Value], changed: list[Shared]) -> Message:
    return _Encoder(changed).message(values)


class _Encoder:
    def __init__(self, changed: list[Shared]) -> None:
        self.headers: list[list[Value]] = []
        self.unsent = changed
        # A tuple is copied anew for each message, since the suite may change the copy that it has.
        self.copies: dict[int, int] = {}
        # The data that the values being written refer to.
        self.children: list[Shared] = []

    def message(self, values: list[Value]) -> Message:
        message: Message = {"values": [self.write(value, None) for value in values]}
        if promises.settled:
            message["settled"] = [
                [number, ok, self.write(value, None)] for number, ok, value in promises.settled
            ]
            promises.settled.clear()
        mentioned = self.children
        if self.unsent:
            message["states"] = self.states()
        if self.headers:
            message["headers"] = self.headers
        if mentioned:
            changes.tracker.touch(mentioned, "sending")
        return message

    def states(self) -> list[Value]:
        states = []
        slots = 0
        # The list grows as it is read, so data of any depth needs no recursion.
        for data in self.unsent:
            slots += 8 + (len(data.value) if hasattr(data.value, "__len__") else 0)
            # No value takes fewer than two bytes.
            if slots > frames.reply_limit // 2:
                frames.refuse_too_large()
            self.children = data.children = []
            states.append([data.id, *self.contents(data), 0])
            if data.snapshot is not None:
                changes.tracker.agree(data)
        return states

    def write(self, value: Value, shape: Shape) -> Value:
        cls = type(value)
        if cls is str or cls is bool or value is None:
            return value
        if cls is int:
            return value if -LARGEST_EXACT <= value <= LARGEST_EXACT else ["bigint", f"{value:x}"]
        if cls is float:
            # To Python, -0.0 equals 0.
            return (
                value + 0.0
                if isfinite(value)
                else ["number", str(value).replace("inf", "Infinity").replace("nan", "NaN")]
            )
        if cls is Shaped:
            return self.write(*value)
        if cls is Tagged:
            return value.wire
        number = value.id if cls is Shared else heap.id_of(value) or self.copies.get(id(value))
        if number is None:
            plain = _as_primitive(value)
            if plain is not value:
                return self.write(plain, None)
            number = self.introduce(value, shape)
        known = heap.objects[number]
        if type(known) is Shared:
            self.children.append(known)
        return ["ref", number]

    def introduce(self, value: Value, shape: Shape) -> int:
        number = heap.new_id()
        if callable(value):
            heap.hints[id(value)] = choose(shape, ("callable",))
        kind, shape = _data_kind(value, shape)
        if kind is None:
            heap.objects[number] = value
            heap.know(value, number)
            self.headers.append([number, self.remote_kind(number, value)])
            return number
        data = heap.objects[number] = Shared(number, kind, value, shape)
        if isinstance(value, (list, dict, set, deque)) or kind == "object":
            data.snapshot = []
        if data.snapshot is not None or kind == "error":
            heap.know(value, number)
        else:
            self.copies[id(value)] = number
        self.headers.append([number, kind, *_details(kind, value)])
        self.unsent.append(data)
        return number

    def remote_kind(self, number: int, value: Value) -> str:
        if isinstance(value, Awaitable):
            promises.start(number, value)
            return "promise"
        return "function" if callable(value) or isinstance(value, (Method, Native)) else "handle"

    def contents(self, data: Shared) -> tuple[list[Value], list[Value]]:
        value, kind, shape = data.value, data.kind, data.shape
        if kind in ("array", "set"):
            items = data.items = list(value)
            # A named tuple is an array whose fields can be read too.
            named = [
                (suite_key(name), item, None)
                for name, item in zip(getattr(value, "_fields", ()), items, strict=False)
            ]
            return list(map(self.write, items, item_shapes(shape, len(items)))), self.properties(
                named, HIDDEN
            )
        if kind == "map":
            data.items = list(chain.from_iterable(value.items()))
            return list(map(self.write, data.items, (shape[1:] if shape else [None, None]) * len(value))), []
        if kind == "object":
            entries = _entries(data)
            data.items = [part for key, item, _ in entries for part in (key, item)]
            return [], self.properties(entries, ORDINARY)
        if kind == "error":
            own = [
                (suite_key(name), item, None)
                for name, item in vars(value).items()
                if not name.startswith("_")
            ]
            hidden = [(key, item, None) for key, item in errors.hidden_properties(value).items()]
            return [], self.properties(own, ORDINARY) + self.properties(hidden, HIDDEN)
        if kind == "date":
            return [_milliseconds(value)], []
        return [b2a_base64(value, newline=False).decode()], []

    def properties(self, entries: Iterable[tuple[str, Value, Shape]], flags: int) -> list[Value]:
        return [
            part for key, value, shape in entries for part in (key, flags, self.write(value, shape), None)
        ]


def _as_primitive(value: Value) -> Value:
    """The string or number that a value stands for, or else the value itself."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, (str, int, float)) else value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if (
        isinstance(value, float)
        or _is_a(value, "decimal", "Decimal")
        or _is_a(value, "fractions", "Fraction")
    ):
        return float(value)
    return value


def _is_a(value: Value, module: str, name: str) -> bool:
    """Loads no module: if it is not loaded, nothing has been made from it."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _data_kind(value: Value, shape: Shape) -> tuple[str | None, Shape]:
    if isinstance(value, (list, deque, *UNCHANGING_SEQUENCES)):
        return "array", shape and choose(shape, SEQUENCE_KINDS)
    if isinstance(value, dict):
        shape = choose(shape, MAPPING_KINDS, lambda option: value.keys() <= fields_of(option).keys())
        return "map" if _is_map(value, shape) else "object", shape
    if isinstance(value, (set, frozenset)):
        return "set", choose(shape, SEQUENCE_KINDS)
    if isinstance(value, BaseException):
        return "error", None
    if isinstance(value, (bytes, bytearray)):
        return "Uint8Array", None
    if _is_a(value, "datetime", "date"):
        return "date", None
    return "object" if _is_record(type(value)) else None, None


def _is_map(value: dict[Value, Value], shape: Shape) -> bool:
    kind = kind_of(shape)
    if kind in ("Map", "object", "TypedDict"):
        return kind == "Map"
    if value:
        return not all(isinstance(key, str) for key in value)
    return shape is not None and kind_of(shape[1]) not in ("any", "str", "Enum")


def _is_record(cls: type) -> bool:
    """A dataclass is plain data if the assignment's own has no methods. A student may add some to theirs."""
    listed = installed.classes.get(cls.__name__)
    return hasattr(cls, "__dataclass_fields__") and listed is not None and listed["isPlain"]


def _details(kind: str, value: Value) -> list[Value]:
    if kind == "error":
        return [["builtin", f"{errors.paired_class(value) or 'Error'}.prototype"], errors.stack_of(value)]
    return [True, len(value)] if kind == "Uint8Array" else [True]


def _entries(data: Shared) -> list[tuple[str, Value, Shape]]:
    value, keys = data.value, data.keys or {}
    if not isinstance(value, dict):
        attributes = changes.attributes_of(value).items()
        return [
            (keys.get(name) or suite_key(name), item, attribute_shape(type(value), name))
            for name, item in attributes
        ]
    if kind_of(data.shape) == "TypedDict":
        fields = fields_of(data.shape)
        return [
            (keys.get(name) or suite_key(str(name)), item, fields.get(name)) for name, item in value.items()
        ]
    shape = data.shape[2] if data.shape else None
    return [(str(_as_primitive(key)), item, shape) for key, item in value.items()]


def _milliseconds(moment: Value) -> float:
    """The sandbox's zone is UTC, and a date is its midnight."""
    if hasattr(moment, "timestamp"):
        return round(float(moment.timestamp()) * 1000)
    return float(moment.toordinal() - type(moment)(1970, 1, 1).toordinal()) * 86_400_000
