"""The members that JavaScript expects of any object or function, in terms of Python's own protocols."""

from collections.abc import Iterator

from . import heap
from .calls import apply
from .classes import class_for
from .convert import convert
from .values import UNDEFINED, Callback, Method, Native, Prototype, Shared, Value, builtin

ITERATOR = builtin("Symbol.iterator")
HAS_INSTANCE = builtin("Symbol.hasInstance")


def native_member(target: Value, key: Value) -> Value:
    if key == "constructor" and not isinstance(target, type):
        return (
            target.cls
            if type(target) is Prototype
            else type(target)
            if not is_function(target)
            else UNDEFINED
        )
    if key == "toString":
        return _native(_to_string)
    if is_function(target):
        return _function_member(target, key)
    if key == ITERATOR and hasattr(target, "__iter__"):
        return _native(_iterate)
    if key == "next" and isinstance(target, Iterator):
        return _native(_next)
    if key in ("length", "size") and hasattr(target, "__len__"):
        return len(target)
    return UNDEFINED


def is_function(value: Value) -> bool:
    return callable(value) or isinstance(value, (Method, Native))


def _function_member(function: Value, key: Value) -> Value:
    if key == "name":
        return getattr(function, "__name__", "")
    if key == "length":
        code = getattr(function.function if type(function) is Method else function, "__code__", None)
        return code.co_argcount - (type(function) is Method) if code else 0
    if key == "prototype" and isinstance(function, type):
        return heap.once(Prototype, function)
    perform = {"call": apply, "apply": _apply, "bind": _bind, HAS_INSTANCE: _has_instance}.get(key)
    return _native(perform) if perform else UNDEFINED


def _native(perform: Value) -> Native:
    return heap.once(Native, perform)


def _apply(function: Value, this: Value = UNDEFINED, args: Value = None) -> Value:
    return apply(function, this, *(args.items if type(args) is Shared else ()))


def _bind(function: Value, this: Value = UNDEFINED, *first: Value) -> Native:
    def bound(_: Value, *rest: Value) -> Value:
        return apply(function, this, *first, *rest)

    return Native(bound)


def _has_instance(cls: Value, value: Value) -> bool:
    if type(cls) is Callback:
        cls = class_for(cls.prototype) if cls.prototype else None
    if not isinstance(cls, type):
        return False
    if type(value) is Prototype:
        return value.cls is not cls and issubclass(value.cls, cls)
    return isinstance(value.value if type(value) is Shared else value, cls)


def _to_string(this: Value) -> str:
    return f"<function {this.__name__}>" if isinstance(this, (Method, Native)) else str(convert(this, None))


def _iterate(this: Value) -> Value:
    return iter(this)


def _next(this: Value, sent: Value = UNDEFINED) -> dict[str, Value]:
    try:
        return {"value": next(this) if sent is UNDEFINED else this.send(convert(sent, None)), "done": False}
    except StopIteration as end:
        return {"value": UNDEFINED if end.value is None else end.value, "done": True}
