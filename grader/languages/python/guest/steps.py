"""A program's side of its turns with the host: its input, its output, its clock and the signals that it gets."""

import _thread
import json
import time
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from . import ambient, link, modules, outbox
from .console import BLOCK_LENGTH, PROMPT_LINES
from .values import Value

# Time moves on once every thread waits for it. One that is busy, or waits for a lock, is given this many naps.
MOST_NAPS, NAP_SECONDS = 20, 0.001


class Wait(NamedTuple):
    is_over: Callable[[], bool]
    deadline: float | None = None
    is_reading: bool = False


# The one that came with the latest step.
signal: str | None = None

_signals: Value = __import__("_signal")
_signal_count = 0
# Milliseconds since the program started, by the host's clock.
_now = 0.0
_input = bytearray()
_has_input_ended = False
_output = bytearray()
_output_descriptor = 1
_early_flushes = 0
# By the thread's id.
_waits: dict[int, Wait] = {}
# Taken by all waiting threads together, since anything last happened.
_naps = 0


def begin(epoch: float) -> None:
    started = ambient.real_clock()

    def elapsed() -> float:
        return _now / 1000 + ambient.real_clock() - started

    vars(time).update(
        sleep=_sleep, time=lambda: epoch / 1000 + elapsed(), monotonic=elapsed, perf_counter=elapsed
    )
    modules.on_load.update(
        selectors=_adjust_selectors, signal=lambda module: setattr(module, "pause", _pause)
    )


def wait_for_first() -> None:
    _take_step(None, False)


def read(size: int) -> bytes:
    _wait(Wait(lambda: bool(_input) or _has_input_ended, is_reading=True))
    data = bytes(_input[:size])
    del _input[:size]
    return data


def write(descriptor: int, data: bytes) -> None:
    global _output_descriptor
    with outbox.speaking:
        if descriptor != _output_descriptor:
            _flush()
            _output_descriptor = descriptor
        _output.extend(data)
        if len(_output) >= BLOCK_LENGTH:
            _flush()
        elif _early_flushes < PROMPT_LINES and _output.endswith(b"\n"):
            flush_early()


def flush_early() -> None:
    """The first lines and prompts go out one by one, so that they survive a hang, and show where input was typed."""
    global _early_flushes
    if _early_flushes < PROMPT_LINES:
        _early_flushes += 1
        _flush()


def end(*values: Value) -> NoReturn:
    """The host fetches the program's files, and then ends the sandbox."""
    with outbox.speaking:
        _flush()
        outbox.notify("return", *values)
        while True:
            link.receive()


def _flush() -> None:
    with outbox.speaking:
        for start in range(0, len(_output), BLOCK_LENGTH * 2):
            block = b2a_base64(_output[start : start + BLOCK_LENGTH * 2], newline=False)
            outbox.notify("output", _output_descriptor, block.decode())
        _output.clear()


def _sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    deadline = _now + round(seconds * 1000, 6)
    _wait(Wait(lambda: _now >= deadline, deadline))


def _pause() -> None:
    count = _signal_count
    _wait(Wait(lambda: _signal_count > count))


def _wait(wait: Wait) -> None:
    """Any thread that waits may take the next step, for all of them."""
    global _naps
    _waits[_thread.get_ident()] = wait
    _naps = 0
    try:
        while not wait.is_over():
            with outbox.speaking:
                waits = list(_waits.values())
                is_quiet = len(waits) > _thread._count() or _naps >= MOST_NAPS * len(waits)
                if is_quiet and not any(one.is_over() for one in waits):
                    deadlines = [one.deadline for one in waits if one.deadline is not None]
                    _take_step(min(deadlines, default=None), any(one.is_reading for one in waits))
                    _naps = 0
                    continue
            ambient.real_sleep(NAP_SECONDS)
            _naps += 1
    finally:
        _naps = 0
        _waits.pop(_thread.get_ident(), None)


def _take_step(deadline: float | None, wants_input: bool) -> None:
    global _now, _has_input_ended, signal, _signal_count
    _flush()
    outbox.notify("return", "waiting", deadline, wants_input)
    step = json.loads(link.receive()["values"][0])
    _now, _has_input_ended, signal = max(_now, step["now"]), step["inputEnded"], step.get("signal")
    _input.extend(a2b_base64(step["input"]))
    if not signal:
        return
    number = getattr(_signals, signal, None)
    handler = _signals.getsignal(number) if number else None
    if callable(handler):
        _signal_count += 1
        _thread.interrupt_main(number)  # type: ignore[arg-type]
    elif handler != _signals.SIG_IGN:
        end("killed")


def _adjust_selectors(selectors: Value) -> None:
    """This is where `asyncio.sleep` waits. Only another thread could wake it early."""
    select = selectors.DefaultSelector.select

    def select_or_sleep(self: Value, timeout: float | None = None) -> Value:
        if not timeout or _thread._count():
            return select(self, timeout)
        if not (ready := select(self, 0)):
            _sleep(timeout)
        return ready

    selectors.DefaultSelector.select = select_or_sleep
