"""The values that Python lacks, and stand-ins for what stays in the host."""

from collections.abc import Callable
from types import MethodType
from typing import Any, NamedTuple

from .shapes import Shape

# Whatever a suite or a student's code has made.
Value = Any

# The flags of a property that is listed, and of one that is not.
ORDINARY, HIDDEN = 7, 6
MISSING = object()


class Tagged(NamedTuple):
    """A value that crosses by name, such as `undefined` or `Symbol.iterator`."""

    wire: tuple[str | int, ...]


UNDEFINED = Tagged(("undefined",))


def builtin(name: str) -> Tagged:
    return Tagged(("builtin", name))


class Shaped(NamedTuple):
    """A value on its way to the host, with the hint that says what it should become there."""

    value: Value
    shape: Shape


class Accessor(NamedTuple):
    get: Value
    set: Value


class Shared:
    """Data that exists on both sides. The host's becomes a Python object only once its shape is known."""

    __slots__ = (
        "checked_in", "children", "holders", "id", "is_locked", "items", "keys", "kind",
        "prototype", "shape", "snapshot", "touched_in", "value",
    )  # fmt: skip

    def __init__(self, number: int, kind: str, value: Value = None, shape: Shape = None) -> None:
        self.id = number
        self.kind = kind
        self.value = value
        self.shape = shape
        self.prototype: Value = None
        # As last agreed. An object's and a map's are key, value, key, value.
        self.items: list[Value] = []
        self.is_locked = False
        # The suite's key for each Python name that differs from it.
        self.keys: dict[Value, str] | None = None
        # What `value` held when both sides last agreed. Only for a value that can change.
        self.snapshot: list[Value] | None = None
        self.children: list[Shared] = []
        # Those whose values hold a tuple that was made from this.
        self.holders: list[Shared] = []
        self.touched_in = self.checked_in = 0


class Callback:
    """A function or a class of the suite's."""

    # Sends a request to the host. The link provides it.
    ask: Callable[[str, list[Value], Shape], Value]

    def __init__(self, name: str, prototype: Value) -> None:
        self.__name__ = self.__qualname__ = name or "<lambda>"
        self.prototype = prototype
        self.shape: Shape = None

    def __call__(self, /, *args: Value, **keywords: Value) -> Value:
        if self.prototype:
            return Callback.ask("construct", [self, self, *args, *keywords.values()], None)
        return self.call_on(UNDEFINED, *args, **keywords)

    def __get__(self, instance: Value, owner: type | None = None) -> Value:
        return self if instance is None else MethodType(CallbackMethod(self), instance)

    def __repr__(self) -> str:
        return f"<function {self.__name__} from the test>"

    def call_on(self, this: Value, /, *args: Value, **keywords: Value) -> Value:
        _, returns, *parameters = self.shape or ["callable", None]
        values = [*args, *keywords.values()]
        values[: len(parameters)] = map(Shaped, values, parameters)
        return Callback.ask("apply", [self, this, *values], returns)


class CallbackMethod:
    """A callback that takes its `this` as a method takes `self`."""

    def __init__(self, callback: Callback) -> None:
        self.callback = callback
        self.__name__ = callback.__name__

    def __call__(self, /, *args: Value, **keywords: Value) -> Value:
        return self.callback.call_on(*args, **keywords)


class Method:
    """A method as JavaScript has one: a function of the class's that gets its instance as `this`."""

    def __init__(self, function: Value, name: str) -> None:
        self.function = function
        self.__name__ = name


class Native:
    """A member that every JavaScript object or function has. It takes `this`, then values as they came."""

    def __init__(self, perform: Callable[..., Value]) -> None:
        self.perform = perform
        self.__name__ = perform.__name__


class Prototype:
    """Where JavaScript looks for a class's methods."""

    def __init__(self, cls: type) -> None:
        self.cls = cls


class TestObject:
    """An object of the suite's that has methods, or that the hints call an instance of a class."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(vars(self))})"
