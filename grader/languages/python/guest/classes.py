"""Finds the Python class for a name in a hint, and makes one for a class of the suite's."""

import sys
from importlib import import_module

from . import heap, installed
from .names import python_name, spellings
from .shapes import signature_of
from .values import Accessor, Callback, Prototype, Shared, TestObject, Value


def class_named(name: str) -> Value:
    """The submission's own, in the module where the assignment has it or else in any. None if it has none."""
    path: str = installed.classes[name]["module"]
    if path in installed.modules:
        found = getattr(import_module(path.removesuffix(".py").replace("/", ".")), name, None)
        if isinstance(found, type):
            return found
    for module in list(sys.modules.values()):
        own = getattr(module, "__dict__", {})
        if str(own.get("__file__")).startswith(installed.ROOT) and isinstance(own.get(name), type):
            return own[name]
    return None


def class_for(prototype: Value) -> type:
    """The class whose instances have this prototype. A suite's class may extend one of the student's."""
    if isinstance(prototype, Prototype):
        return prototype.cls
    if not isinstance(prototype, Shared):
        return TestObject
    if not isinstance(prototype.value, type):
        base = class_for(prototype.prototype)
        members = dict(zip(prototype.items[::2], prototype.items[1::2], strict=True))
        maker = members.pop("constructor", None)
        body = dict(_member(base, key, value) for key, value in members.items())
        prototype.value = type(base)(getattr(maker, "__name__", "TestObject"), (base,), body)
        heap.know(heap.once(Prototype, prototype.value), prototype.id)
        maker_id = heap.id_of(maker)
        if maker_id:
            heap.know(prototype.value, maker_id)
    cls: type = prototype.value
    return cls


def as_property(accessor: Accessor) -> property:
    get, put = (part.call_on if isinstance(part, Callback) else None for part in accessor)
    return property(get, put)


def _member(base: type, key: str, value: Value) -> tuple[str, Value]:
    inherited = (name for name in spellings(key) if hasattr(base, name))
    name = "__str__" if key == "toString" else next(inherited, python_name(key))
    signature = signature_of(name, base)
    if isinstance(value, Callback) and signature:
        value.shape = ["callable", signature["returns"], *signature["parameters"]]
    return name, as_property(value) if isinstance(value, Accessor) else value
