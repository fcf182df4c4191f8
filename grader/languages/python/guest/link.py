"""The conversation with the host. Requests nest like a call stack, and a reply answers the latest open one."""

import os
import sys
from collections.abc import Callable
from typing import NoReturn

from . import changes, frames, heap, methods, outbox
from .convert import convert
from .decode import as_exception, decode
from .encode import encode
from .frames import Message
from .shapes import Shape
from .values import Callback, Shaped, Shared, Value

# Endless recursion must overflow in the student's code, and not halfway through a message.
SPARE_FRAMES = 200

# By type, what carries out each request of the host's and returns the values of the reply.
requests: dict[str, Callable[..., list[Value]]] = {}
# The requests that use no objects, and may come between a request of the guest's and its reply.
asides: dict[str, Callable[..., list[Value]]] = {}
# These hear of each message that sets the mocks or the seed, before it is acted on.
watchers: list[Callable[[Message], None]] = []
# These run once the code that a request started has returned.
finishers: list[Callable[[], None]] = []

_get_limit, _set_limit = sys.getrecursionlimit, sys.setrecursionlimit


def serve() -> NoReturn:
    Callback.ask = ask
    outbox.notify("ready")
    while True:
        with outbox.speaking:
            message = receive()
        _answer(message)


def ask(kind: str, values: list[Value], shape: Shape = None) -> Value:
    """Sends a request, and serves the host's own until the answer comes."""
    limit = _get_limit()
    _set_limit(limit + SPARE_FRAMES)
    try:
        with outbox.speaking:
            _send(kind, values, _collect(values))
            while (message := receive())["type"] not in ("return", "throw"):
                _answer(message)
            answer = convert(decode(message)[0], shape)
    finally:
        _set_limit(limit)
    if message["type"] == "throw":
        raise as_exception(answer)
    return answer


def receive() -> Message:
    while (message := frames.receive())["type"] in asides:
        frames.send({"type": "return", "values": asides[message["type"]](*message["values"])})
    if "seed" in message or "mocked" in message:
        for watcher in watchers:
            watcher(message)
    return message


def _answer(message: Message) -> None:
    values: list[Value] = []
    try:
        values = decode(message)
        try:
            kind, results = "return", requests[message["type"]](*values)
        finally:
            for finish in finishers:
                finish()
    except BaseException as error:
        kind, results = "throw", [error]
    with outbox.speaking:
        changes.tracker.touch([value for value in values if type(value) is Shared], "answering")
        changed = _collect(results)
        if kind == "return" and changed and any(data.is_locked for data in changed):
            kind, results = (
                "throw",
                [TypeError("Your code changed a value that it was given. Change a copy instead.")],
            )
        _send(kind, results, changed, values[1] if len(values) > 1 else None)


def _collect(values: list[Value]) -> list[Shared]:
    numbers = [heap.id_of(value.value if type(value) is Shaped else value) for value in values]
    known = [heap.objects[number] for number in numbers if number]
    changes.tracker.touch([data for data in known if type(data) is Shared], "sending")
    return changes.tracker.collect()


def _send(kind: str, values: list[Value], changed: list[Shared], this: Value = None) -> None:
    try:
        message = encode(values, changed)
        message["type"] = kind
        if kind == "return" and values:
            methods.attach(message, values[0], this)
        outbox.post(message)
    except BaseException as error:
        # The two heaps no longer agree, so the student's code must not catch this and go on.
        os.write(2, f"{type(error).__name__}: {error}\n".encode(errors="replace"))
        frames.leave()
