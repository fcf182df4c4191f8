"""Calls a student's function as a Python caller would, with arguments of the types that the hints give."""

from collections.abc import Callable
from functools import cache
from types import FunctionType, MethodType

from . import errors, heap, installed
from .classes import class_for
from .convert import convert
from .counters import count_object
from .names import python_name, spellings
from .shapes import Shape, Signature, choose, signature_of
from .values import UNDEFINED, Callback, Method, Native, Shaped, Shared, Tagged, Value

# The flag of a code object that has `*args`.
TAKES_REST = 4

# By `id()`, the name under which a suite found a function. A decorator or a lambda may have given it another.
found_as: dict[int, str] = {}

_signature: Callable[..., Signature | None] = cache(signature_of)


def apply(function: Value, this: Value, *args: Value) -> Value:
    if type(function) is Method:
        instance = convert(this, None)
        if instance is None:
            raise TypeError(f"{function.__name__} is a method, and the test called it without an object.")
        name = function.__name__
        return _call(MethodType(function.function, instance), name, _signature(name, type(instance)), args)
    if type(function) is Native:
        return function.perform(this, *args)
    if isinstance(function, type):
        return construct(function, function, *args)
    name = found_as.get(id(function), function.__name__ if type(function) is MethodType else "")
    signature = _signature(name) or _signature(name, object) if name else None
    return _call(function, name, signature or _signature_of_value(function), args)


def construct(cls: Value, new_target: Value, *args: Value) -> Value:
    if not isinstance(cls, type):
        return apply(cls, UNDEFINED, *args)
    made = class_for(new_target.prototype) if type(new_target) is Callback and new_target.prototype else cls
    return Shaped(count_object(_call(made, "", _signature("__init__", cls), args).value), None)


def as_result(value: Value, name: str, shape: Shape) -> Shaped:
    """Where Python has one type for two of JavaScript's, the rubric's `returns` says which the suite expects."""
    wanted = installed.returns.get(name)
    if value is None and (wanted == "undefined" or shape == ["none"]):
        return Shaped(UNDEFINED, None)
    if wanted == "bigint" and type(value) is int:
        return Shaped(Tagged(("bigint", f"{value:x}")), None)
    if wanted in ("Map", "object") and isinstance(value, dict):
        return Shaped(value, [wanted, *(choose(shape, ("dict",)) or ["dict", None, None])[1:]])
    return Shaped(value, shape)


def _signature_of_value(function: Value) -> Signature | None:
    """A function that was returned has no name in the assignment, but the hint that it came with may describe it."""
    if type(function) is not FunctionType or function.__code__.co_flags & TAKES_REST:
        return None
    _, returns, *parameters = heap.hints.get(id(function)) or ["callable", None]
    count = function.__code__.co_argcount
    return {
        "parameters": (parameters + [None] * count)[:count],
        "required": count - len(function.__defaults__ or ()),
        "keywords": dict.fromkeys(function.__kwdefaults__ or ()),
        "returns": returns,
    }


def _call(function: Value, name: str, signature: Signature | None, given: tuple[Value, ...]) -> Shaped:
    args, keywords = _arguments(signature, list(given))
    try:
        result = function(*args, **keywords)
    except TypeError as error:
        errors.note_callee(error, function)
        raise
    return as_result(result, name, signature["returns"] if signature else None)


def _arguments(signature: Signature | None, given: list[Value]) -> tuple[list[Value], dict[str, Value]]:
    shapes: list[Shape] = signature["parameters"] if signature else []
    keywords = {}
    if signature and "rest" in signature:
        shapes = shapes + [signature["rest"]] * len(given)
    elif signature and len(given) > len(shapes):
        keywords = _keywords(signature["keywords"], given[len(shapes)])
        # JavaScript passes more than is asked for, as `map` does.
        del given[len(shapes) :]
    required = signature["required"] if signature else 0
    while len(given) > required and given[-1] is UNDEFINED:
        given.pop()
    return list(map(convert, given, shapes + [None] * len(given))), keywords


def _keywords(shapes: dict[str, Shape], options: Value) -> dict[str, Value]:
    """An object of options fills the keyword-only parameters."""
    if not shapes or type(options) is not Shared or options.kind != "object":
        return {}
    keywords = {}
    for key, value in zip(options.items[::2], options.items[1::2], strict=True):
        name = next((name for name in spellings(key) if name in shapes), python_name(key))
        if value is not UNDEFINED:
            keywords[name] = convert(value, shapes.get(name))
    return keywords
