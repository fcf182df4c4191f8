"""`game.move()` is two requests: one to find the method and one to call it.

So a reply that involves an instance also lists the methods that the host has asked of its class before. Nothing runs
between a reply and the next request, so until then the list is exactly what the host would be told.
"""

from types import MethodType

from . import heap
from .frames import Message
from .values import Method, Shaped, Value

MOST_METHODS = 16

_asked: dict[type, dict[str, Method]] = {}


def forget() -> None:
    _asked.clear()


def note(instance: Value, key: str, method: Method) -> None:
    cls: Value = type(instance)
    # Finding a method must run none of the student's code.
    is_plain = getattr(cls, method.__name__, None) is method.function
    is_plain = is_plain and cls.__getattribute__ is object.__getattribute__
    if is_plain and len(_asked.setdefault(cls, {})) < MOST_METHODS:
        _asked[cls][key] = method


def attach(message: Message, result: Value, this: Value) -> None:
    """Lists the methods of the reply's value if that is an instance, or else of the call's `this`."""
    result = result.value if type(result) is Shaped else result
    instance = result if type(result) in _asked else this
    asked = _asked.get(type(instance))
    if not asked:
        return
    listed: list[Value] = [heap.id_of(instance)]
    for key, method in asked.items():
        bound = getattr(instance, method.__name__, None)
        if type(bound) is MethodType and bound.__func__ is method.function:
            listed += key, heap.id_of(method)
    message["methods"] = listed
