"""Coroutines as promises. `asyncio` takes long to load, so only a submission that awaits has an event loop."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING

from .values import Value

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Future

# The guest's promises that have settled since the last message: the id, whether it was fulfilled, and the value.
settled: list[tuple[int, bool, Value]] = []
_loop: AbstractEventLoop | None = None


class HostPromise:
    """A promise of the suite's, which a coroutine can await."""

    def __init__(self) -> None:
        self.future: Future[Value] = _event_loop().create_future()

    def __await__(self) -> Generator[Value, None, Value]:
        return self.future.__await__()


def start(number: int, awaitable: Value) -> None:
    import asyncio

    def report(task: Future[Value]) -> None:
        error = asyncio.CancelledError() if task.cancelled() else task.exception()
        settled.append((number, False, error) if error else (number, True, task.result()))

    asyncio.ensure_future(awaitable, loop=_event_loop()).add_done_callback(report)


def has_loop() -> bool:
    return _loop is not None


def take_turn() -> bool:
    """Runs all that is ready. Returns whether the loop still waits for a timer."""
    if _loop is None or _loop.is_running():
        return False
    # The loop has no public way to say what it holds.
    insides = vars(_loop)
    while True:
        _loop.call_soon(_loop.stop)
        _loop.run_forever()
        if not insides["_ready"]:
            return any(not timer.cancelled() for timer in insides["_scheduled"])


def _event_loop() -> AbstractEventLoop:
    global _loop
    if _loop is None:
        import asyncio

        _loop = asyncio.new_event_loop()
    return _loop
