"""Stops a watched loop once it has run for its CPU seconds. suites/runner/loops.ts says what for."""

from collections.abc import Callable
from time import process_time

from .frames import Message
from .outbox import count_site

# Reading the CPU clock is dear, so short loops never do, and long ones do ever more rarely.
FIRST_LOOK = 16
LOOK_SPACING = 1.25
# A search that lacks its step still ends when the first item matches, which says nothing for the loop.
LEAST_TURNS = 2

# It holds for the rest of the test, so that no `except:` can go on looping.
_has_stopped = False


class LoopStopped(BaseException):
    pass


class LoopWatch:
    """Follows one run of one loop, which is inside its `with` and calls what that gives at each turn."""

    def __init__(self, loop: int, seconds: float) -> None:
        self._loop, self._seconds = loop, seconds
        self._turns = 0
        self._next_look: float = FIRST_LOOK
        self._deadline: float | None = None

    def __enter__(self) -> Callable[[], None]:
        return self._turn

    def __exit__(self, *error: object) -> None:
        # The sites are those of `loopSite`, in model/program.ts.
        if not _has_stopped and self._turns >= LEAST_TURNS:
            count_site(-2 * self._loop - 2)

    def _turn(self) -> None:
        global _has_stopped
        self._turns += 1
        if not _has_stopped:
            if self._turns < self._next_look:
                return
            now = process_time()
            self._deadline = self._deadline or now + self._seconds
            self._next_look = self._turns * LOOK_SPACING
            if now < self._deadline:
                return
            _has_stopped = True
            count_site(-2 * self._loop - 1)
        raise LoopStopped("The grader stopped this loop.")


def forget_stopped_loop(message: Message) -> None:
    global _has_stopped
    if "seed" in message:
        _has_stopped = False
