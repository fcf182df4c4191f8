"""The operations of JavaScript's `Reflect`, on Python's modules, classes and instances."""

from types import FunctionType, MethodType, ModuleType

from . import calls, heap, installed, methods, outbox
from .classes import as_property
from .convert import convert
from .names import python_name, spellings, suite_key, suite_keys
from .natives import is_function, native_member
from .shapes import attribute_shape, signature_of
from .values import (
    HIDDEN,
    MISSING,
    ORDINARY,
    UNDEFINED,
    Accessor,
    Callback,
    CallbackMethod,
    Method,
    Prototype,
    Shared,
    Value,
    builtin,
)

# The exported functions that the host has been given, and may have kept.
_bindings: list[tuple[dict[str, Value], str, Value]] = []


def forget() -> None:
    _bindings.clear()


def check_bindings() -> None:
    for namespace, name, value in _bindings:
        if namespace.get(name) is not value:
            outbox.raise_flag("rebound")
            return forget()


def get(target: Value, key: Value, receiver: Value = None) -> Value:
    name = _name_in(target, key)
    if name is None:
        if isinstance(target, ModuleType) and key in _exception_names():
            # As `undefined`, it would let `toThrow` accept any error at all.
            raise ImportError(f"cannot import name '{key}' from '{target.__name__}'")
        return native_member(target, key)
    if type(target) is Prototype:
        member = getattr(target.cls, name)
        if isinstance(member, property):
            return member.__get__(receiver) if isinstance(receiver, target.cls) else UNDEFINED
        return heap.once(Method, member, name) if type(member) is FunctionType else member
    value = getattr(target, name)
    if type(value) is MethodType and value.__self__ is target and not isinstance(target, type):
        if type(value.__func__) is CallbackMethod:
            return value.__func__.callback
        method = heap.once(Method, value.__func__, name)
        methods.note(target, key, method)
        return method
    if callable(value):
        calls.found_as[id(value)] = name
    if isinstance(target, ModuleType) and callable(value):
        _bindings.append((vars(target), name, value))
    return calls.as_result(value, name, attribute_shape(type(target), name))


def put(target: Value, key: Value, value: Value, receiver: Value = MISSING) -> bool:
    if type(key) is not str or (receiver is not MISSING and receiver is not target):
        return False
    name = _name_in(target, key) or python_name(key)
    if type(target) is Prototype:
        setattr(target.cls, name, _replacement(target.cls, name, value))
    elif isinstance(target, (ModuleType, type)) or not _is_method(target, name, value):
        setattr(target, name, convert(value, attribute_shape(type(target), name)))
    else:
        # A spy is no change to the object's state, so even a frozen dataclass takes one.
        object.__setattr__(target, name, _replacement(type(target), name, value).__get__(target))
    return True


def define(target: Value, key: Value, descriptor: Shared) -> bool:
    parts = dict(zip(descriptor.items[::2], descriptor.items[1::2], strict=True))
    if "value" in parts:
        return put(target, key, parts["value"])
    if type(target) is not Prototype or type(key) is not str:
        return False
    accessor = Accessor(parts.get("get"), parts.get("set"))
    setattr(target.cls, _name_in(target, key) or python_name(key), as_property(accessor))
    return True


def delete(target: Value, key: Value) -> bool:
    name = _name_in(target, key)
    if name in _own(target):
        delattr(target.cls if type(target) is Prototype else target, name)
    return True


def has(target: Value, key: Value) -> bool:
    return _name_in(target, key) is not None or native_member(target, key) is not UNDEFINED


def own_keys(target: Value) -> list[str]:
    if isinstance(target, ModuleType):
        names = [name for name, value in vars(target).items() if not isinstance(value, ModuleType)]
        names += _exception_names()
        return list({key: None for name in names if not name.startswith("__") for key in suite_keys(name)})
    return list({suite_key(name): None for name in _own(target) if not name.startswith("_")})


def describe(target: Value, key: Value) -> list[Value]:
    name = _name_in(target, key)
    if name not in _own(target):
        return []
    return [HIDDEN if type(target) is Prototype else ORDINARY, get(target, key), None]


def prototype_of(target: Value) -> Value:
    if is_function(target):
        has_parent = isinstance(target, type) and target.__base__ is not object
        return target.__base__ if has_parent else builtin("Function.prototype")
    cls = target.cls.__base__ if type(target) is Prototype else type(target)
    return builtin("Object.prototype") if cls in (object, ModuleType, None) else heap.once(Prototype, cls)


def _name_in(target: Value, key: Value) -> str | None:
    """Runs no property of the student's, so an error in one is never taken for a missing name."""
    if type(key) is not str or key.startswith("__"):
        return None
    cls = target.cls if type(target) is Prototype else target if isinstance(target, type) else type(target)
    if cls is Method:
        return None
    own = getattr(target, "__dict__", ()) if type(target) is not Prototype else ()
    for name in spellings(key):
        if name in own or any(name in vars(base) for base in cls.__mro__):
            return name
    if hasattr(cls, "__getattr__") and type(target) is not Prototype:
        return next((name for name in spellings(key) if hasattr(target, name)), None)
    return None


def _exception_names() -> list[str]:
    return [name for name, listed in installed.classes.items() if listed.get("isException")]


def _own(target: Value) -> list[str]:
    if type(target) is Method:
        return []
    if type(target) is Prototype:
        return list(vars(target.cls))
    if isinstance(target, type):
        return [
            name for name, member in vars(target).items() if not isinstance(member, (FunctionType, property))
        ]
    slots = [name for name in getattr(type(target), "__slots__", ()) if hasattr(target, name)]
    return [*getattr(target, "__dict__", ()), *slots]


def _is_method(instance: Value, name: str, value: Value) -> bool:
    return type(value) is Method or (
        type(value) is Callback and callable(getattr(type(instance), name, None))
    )


def _replacement(cls: type, name: str, value: Value) -> Value:
    signature = signature_of(name, cls)
    return convert(value, ["callable", signature["returns"], *signature["parameters"]] if signature else None)
