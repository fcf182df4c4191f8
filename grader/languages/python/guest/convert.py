"""Makes Python's values from the host's. The hints say which: an array may become a list, a tuple or a set."""

import re
from binascii import a2b_base64
from collections import deque

from . import changes, errors, heap
from .classes import class_for, class_named
from .names import python_name, spellings
from .shapes import SEQUENCE_KINDS, Shape, choose, fields_of, item_shapes, kind_of, options
from .values import UNDEFINED, Accessor, Callback, Method, Shared, Tagged, Value

OBJECT_KINDS = ("dict", "TypedDict", "dataclass", "NamedTuple", "class")
BYTES_KINDS = ("ArrayBuffer", "DataView", "Buffer", "Uint8Array")
ITEM_FORMATS = {
    "Int8Array": "b", "Uint8ClampedArray": "B", "Int16Array": "h", "Uint16Array": "H", "Int32Array": "i",
    "Uint32Array": "I", "Float32Array": "f", "Float64Array": "d", "BigInt64Array": "q", "BigUint64Array": "Q",
}  # fmt: skip
BUILTINS = {
    "Number": float,
    "String": str,
    "Boolean": bool,
    "Array": list,
    "Set": set,
    "Map": dict,
    "Object": dict,
}
# Data that lies deeper than this is filled afterwards, so that any depth fits on the stack.
DEEPEST = 20

# A set's member and a dict's key must be hashable, at every depth.
HASHABLE: list[Value] = ["tuple"]
HASHABLE.append(HASHABLE)

_postponed: list[Shared] = []


def convert(value: Value, shape: Shape) -> Value:
    converted = _convert(value, shape, None, 0)
    _fill_postponed()
    return converted


def refresh(data: Shared) -> None:
    """Brings Python's object up to date after the suite has changed the data."""
    if data.snapshot is not None:
        _postponed.append(data)
    elif data.kind != "error" and not isinstance(data.value, type):
        # It cannot change in place, so it is made again, and put into whatever holds it.
        heap.forget(data.value)
        data.value = None
    holders, data.holders = data.holders, []
    for holder in dict.fromkeys(holders):
        refresh(holder)
    _fill_postponed()


def _fill_postponed() -> None:
    while _postponed:
        _fill(_postponed.pop(), 0)


def _convert(value: Value, shape: Shape, holder: Shared | None, depth: int) -> Value:
    cls = type(value)
    if cls is Shared:
        if holder:
            holder.children.append(value)
        made = _from_data(value, shape, depth)
        if holder and (value.snapshot is None or made is not value.value):
            value.holders.append(holder)
        return made
    if cls is int or cls is str:
        return value if shape is None or shape[0] == cls.__name__ else _from_primitive(value, shape)
    if cls is Tagged:
        return None if value == UNDEFINED else BUILTINS.get(value.wire[1], value)
    if cls is Callback:
        value.shape = choose(shape, ("callable",)) or value.shape
    elif cls is Method:
        return value.function
    elif cls is Accessor:
        return value.get.call_on(holder) if isinstance(value.get, Callback) else None
    return value


def _from_primitive(value: int | str, shape: Shape) -> Value:
    kinds = [kind_of(option) for option in options(shape)]
    if "Enum" in kinds:
        for option in options(shape):
            members = class_named(option[1]) if option and kind_of(option) == "Enum" else None
            for member in getattr(members, "__members__", {}).values():
                if member.value == value:
                    return member
    return float(value) if type(value) is int and "float" in kinds and "int" not in kinds else value


def _from_data(data: Shared, shape: Shape, depth: int) -> Value:
    is_own = data.id % 2 == 1
    if data.kind in ("array", "set"):
        count = len(data.items)
        shape = shape and choose(
            shape, SEQUENCE_KINDS, lambda one: one[0] != "fixed" or len(one) == count + 1
        )
        kind = kind_of(shape)
        if kind in ("tuple", "fixed", "frozenset", "NamedTuple") and not (is_own and data.value is not None):
            return _unchanging(data, shape, depth)
        empty: Value = set() if kind == "set" or (kind == "any" and data.kind == "set") else []
    elif data.value is not None:
        return data.value
    elif data.kind == "map":
        shape, empty = choose(shape, ("dict",)), {}
    elif data.kind == "object":
        keys = [spellings(key) for key in data.items[::2]]
        shape = choose(shape, OBJECT_KINDS, lambda one: all(fields_of(one).keys() & names for names in keys))
        cls = class_named(shape[1]) if shape and kind_of(shape) in ("dataclass", "NamedTuple") else None
        if cls:
            return _record(data, cls, shape, depth)
        empty = _empty_object(data, shape)
    else:
        return _remember(data, _other(data), None)
    is_host_tuple = data.snapshot is None and not is_own
    if data.value is None or is_host_tuple:
        _remember(data, empty, shape)
        data.snapshot = []
        if depth < DEEPEST:
            _fill(data, depth)
        else:
            _postponed.append(data)
    return data.value


def _remember(data: Shared, value: Value, shape: Shape) -> Value:
    data.value, data.shape = value, shape
    heap.know(value, data.id)
    return value


def _unchanging(data: Shared, shape: Shape, depth: int) -> Value:
    if data.value is not None and data.snapshot is None and data.shape is shape:
        return data.value
    kind = kind_of(shape)
    if data.snapshot is None:
        data.children = []
    items = _items(data, shape, kind == "frozenset", depth)
    cls = class_named(shape[1]) if shape and kind == "NamedTuple" else None
    made = frozenset(items) if kind == "frozenset" else cls(*items) if cls else tuple(items)
    # All empty tuples are one object, which cannot stand for any one array.
    return _remember(data, made, shape) if data.snapshot is None and items else made


def _items(data: Shared, shape: Shape, must_hash: bool, depth: int) -> list[Value]:
    shapes = item_shapes(shape, len(data.items))
    fallback = HASHABLE if must_hash else None
    return [
        _convert(item, one or fallback, data, depth + 1) for item, one in zip(data.items, shapes, strict=True)
    ]


def _empty_object(data: Shared, shape: Shape) -> Value:
    kind = kind_of(shape)
    has_methods = data.prototype is not None or any(type(item) is Callback for item in data.items)
    if kind in ("dict", "TypedDict") or (kind == "any" and not has_methods):
        return {}
    return object.__new__(class_for(data.prototype))


def _record(data: Shared, cls: Value, shape: Shape, depth: int) -> Value:
    """An instance of a dataclass or a named tuple, made by its own constructor."""
    given = _attributes(data, shape, depth)
    fields = fields_of(shape)
    omitted = {name for name, key in (data.keys or {}).items() if _entry(data, key) is UNDEFINED}
    made = _remember(
        data, cls(**{name: given[name] for name in given if name in fields.keys() - omitted}), shape
    )
    if not isinstance(made, tuple):
        changes.tracker.agree(data)
    return made


def _entry(data: Shared, key: str) -> Value:
    return data.items[data.items[::2].index(key) * 2 + 1]


def _attributes(data: Shared, shape: Shape, depth: int) -> dict[str, Value]:
    fields = fields_of(shape)
    keys = data.keys = {}
    attributes = {}
    for key, item in zip(data.items[::2], data.items[1::2], strict=True):
        name = next((name for name in spellings(key) if name in fields), None) or python_name(key)
        keys[name] = key
        attributes[name] = _convert(item, fields.get(name), data, depth + 1)
    return attributes


def _fill(data: Shared, depth: int) -> None:
    value, shape = data.value, data.shape
    data.children = []
    if isinstance(value, list):
        value[:] = _items(data, shape, False, depth)
    elif isinstance(value, set | deque):
        items = _items(data, shape, isinstance(value, set), depth)
        value.clear()
        (value.update if isinstance(value, set) else value.extend)(items)
    elif isinstance(value, dict):
        is_record = kind_of(shape) == "TypedDict"
        entries = _attributes(data, shape, depth) if is_record else _entries(data, depth)
        value.clear()
        dict.update(value, entries)
    else:
        attributes = _attributes(data, shape or ["class", type(value).__name__], depth)
        for name in changes.attributes_of(value).keys() - attributes.keys():
            object.__delattr__(value, name)
        for name, item in attributes.items():
            is_method = type(item) is Callback and not hasattr(value, "__dataclass_fields__")
            object.__setattr__(value, name, item.__get__(value) if is_method else item)
    changes.tracker.agree(data)


def _entries(data: Shared, depth: int) -> dict[Value, Value]:
    _, key_shape, item_shape = data.shape or ["dict", None, None]
    entries = {}
    for key, item in zip(data.items[::2], data.items[1::2], strict=True):
        # An object's keys are all text, whatever the suite wrote.
        is_number = data.kind == "object" and key_shape == ["int"] and re.fullmatch(r"-?\d+", key)
        converted = int(key) if is_number else _convert(key, key_shape or HASHABLE, data, depth + 1)
        entries[converted] = _convert(item, item_shape, data, depth + 1)
    return entries


def _other(data: Shared) -> Value:
    kind, items = data.kind, data.items
    if kind == "error":
        own = dict(zip(items[::2], items[1::2], strict=True))
        cls = (
            str(data.prototype.wire[1]).removesuffix(".prototype")
            if type(data.prototype) is Tagged
            else "Error"
        )
        return errors.exception_for(own.get("name", cls), own.get("message", ""))
    if kind == "date":
        from datetime import datetime

        return datetime.fromtimestamp(items[0] / 1000)
    if kind == "regexp":
        flags = "".join(flag for flag in items[1] if flag in "ims")
        return re.compile(f"(?{flags}){items[0]}" if flags else items[0])
    if kind in BYTES_KINDS:
        return a2b_base64(items[0])
    if kind in ITEM_FORMATS:
        view: Value = memoryview(a2b_base64(items[0]))
        return view.cast(ITEM_FORMATS[kind]).tolist()
    return items if kind == "search-params" else items[0]
