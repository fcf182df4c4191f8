"""Exceptions as JavaScript's errors, and the other way round."""

import builtins
from errno import errorcode

from . import installed
from .values import Value

# The host reads only the end of a stack, and the innermost frame must be in it.
STACK_CHARACTERS = 3000
SAME_IN_BOTH = {"TypeError": "TypeError", "SyntaxError": "SyntaxError"}


def paired_class(error: BaseException) -> str | None:
    """The JavaScript class that stands for this exception's."""
    pairs = SAME_IN_BOTH | installed.errors
    return next((pairs[cls.__name__] for cls in type(error).__mro__ if cls.__name__ in pairs), None)


def exception_for(name: str, message: str) -> Exception:
    pairs = {javascript: python for python, javascript in (SAME_IN_BOTH | installed.errors).items()}
    cls = getattr(builtins, pairs.get(name, name), None)
    return cls(message) if isinstance(cls, type) and issubclass(cls, Exception) else Exception(message)


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def hidden_properties(error: BaseException) -> dict[str, Value]:
    """`typeName` is Python's name even for a paired error, whose `name` is JavaScript's so that it equals one."""
    properties: dict[str, Value] = {"message": message_of(error), "typeName": type(error).__name__}
    if paired_class(error) is None:
        properties["name"] = type(error).__name__
    if isinstance(error, SystemExit):
        properties["askedToExit"] = "" if error.code is None else str(error.code)
    if isinstance(error, OSError) and error.errno and error.errno in errorcode:
        properties["code"] = errorcode[error.errno]
    return properties


def stack_of(error: BaseException) -> str:
    """The frames in the student's files, innermost first, as V8 would write them."""
    places: list[tuple[str, str, int | None]] = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename.startswith(installed.ROOT):
            places.append((code.co_name, code.co_filename, entry.tb_lineno))
        entry = entry.tb_next
    # A call with the wrong number of arguments fails before the function has a frame.
    called = getattr(error, "__rubricon_called__", None)
    if not places and called and called.co_filename.startswith(installed.ROOT):
        places.append((called.co_name, called.co_filename, called.co_firstlineno))
    frames = "".join(f"\n    at {name} ({file}:{line or 1}:1)" for name, file, line in places[:-100:-1])
    if len(frames) > STACK_CHARACTERS:
        frames = frames[: frames.rindex("\n", 0, STACK_CHARACTERS)]
    return type(error).__name__ + frames


def note_callee(error: BaseException, function: Value) -> None:
    function = getattr(function, "__init__", None) if isinstance(function, type) else function
    vars(error).setdefault("__rubricon_called__", getattr(function, "__code__", None))
