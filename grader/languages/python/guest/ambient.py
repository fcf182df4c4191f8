"""Chance and time: seeded and unhurried where the suite has no mock, and the suite's own where it has."""

import sys
import time
from collections.abc import Callable

from . import changes, link, modules, outbox
from .frames import Message
from .values import Value

# In the order of `AMBIENT`, in protocol/ambient.ts.
NAMES = [
    "console.log", "console.info", "console.warn", "console.error", "console.debug", "console.table",
    "console.clear", "process.stdout.write", "process.stderr.write", "process.exit", "Math.random", "Date",
    "Date.now", "performance.now", "crypto.randomUUID", "fetch", "prompt", "alert", "confirm",
]  # fmt: skip

# The globals that the suite has replaced.
mocked: set[str] = set()
real_clock, real_sleep = time.monotonic, time.sleep

_seed = 0
# In seconds: all the sleep so far, and how much of it the host has heard of.
_slept = _reported = 0.0


def install_ambient() -> None:
    link.watchers.append(_follow)
    link.finishers.append(_report_sleep)
    modules.on_load["random"] = _adjust_random
    _install_clock()


def call(name: str, *args: Value) -> Value:
    return link.ask("ambient", [name, *args])


def _follow(message: Message) -> None:
    global _seed
    if "mocked" in message:
        mocked.clear()
        mocked.update(name for bit, name in enumerate(NAMES) if message["mocked"] >> bit & 1)
    if "seed" in message:
        _seed = message["seed"]
        generator = getattr(sys.modules.get("random"), "_inst", None)
        if generator:
            generator.seed(_seed)
        outbox.forget_sites()
        changes.tracker.begin_test()


def _adjust_random(random: Value) -> None:
    """All of the module's functions draw from these two methods of one hidden generator."""
    generator = random._inst
    fraction, below = generator.random, generator._randbelow
    generator.seed(_seed)
    generator.random = random.random = lambda: (
        float(call("Math.random")) if "Math.random" in mocked else fraction()
    )
    generator._randbelow = lambda n: int(call("Math.random") * n) if "Math.random" in mocked else below(n)


def _report_sleep() -> None:
    """Once for each call, so that a loop which sleeps for ever meets its limit as soon as any other."""
    global _reported
    if _slept > _reported:
        seconds, _reported = _slept - _reported, _slept
        call("slept", seconds * 1000)


def _install_clock() -> None:
    """Sleeping takes no time, but the clocks move as if it did."""

    def sleep(seconds: float) -> None:
        global _slept
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        _slept += seconds

    def clock(real: Callable[[], float], *mocks: str) -> Callable[[], float]:
        return lambda: real() + _slept if mocked.isdisjoint(mocks) else float(call(mocks[0])) / 1000

    vars(time).update(
        sleep=sleep,
        time=clock(time.time, "Date.now", "Date"),
        perf_counter=clock(time.perf_counter, "performance.now"),
        monotonic=clock(time.monotonic),
    )
