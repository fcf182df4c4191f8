"""`print`, `input` and `exit`, for code that a suite calls. They lead to the suite's spies, or to the report."""

import builtins
import io
import sys
from typing import NoReturn

from . import ambient, link, outbox
from .frames import Message
from .values import Value

# The first lines of a test go out at once, so that they survive a hang. Later ones go in blocks.
PROMPT_LINES = 200
BLOCK_LENGTH = 32 * 1024
NO_KEYBOARD = "Your code asked for keyboard input, but nobody types while it is being graded."
MOST_UNANSWERED = 20

_lines = 0
_unanswered = 0


class NoKeyboard(BaseException):
    """Ends a loop that catches every `Exception` and asks again."""


class Outlet(io.RawIOBase):
    def __init__(self, line_spy: str, text_spy: str) -> None:
        self._line_spy, self._text_spy = line_spy, text_spy
        self._unfinished = ""

    def writable(self) -> bool:
        return True

    def write(self, data: Value) -> int:
        text = bytes(data).decode(errors="replace")
        if self._line_spy in ambient.mocked:
            *lines, self._unfinished = (self._unfinished + text).split("\n")
            for line in lines:
                ambient.call(self._line_spy, line)
        elif self._text_spy in ambient.mocked:
            ambient.call(self._text_spy, text)
        else:
            _report(text)
        return len(data)

    def finish_line(self) -> None:
        if self._unfinished:
            self.write(b"\n")


class Keyboard(io.RawIOBase):
    def __init__(self) -> None:
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Value) -> int:
        if not self._unread:
            line = _ask("")
            self._unread = b"" if line is None else f"{line}\n".encode()
        taken, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)


def install_console() -> None:
    outlets = Outlet("console.log", "process.stdout.write"), Outlet("console.error", "process.stderr.write")
    stdout, stderr = map(text_stream, outlets)
    stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    vars(sys).update(
        stdout=stdout, stderr=stderr, stdin=stdin, __stdout__=stdout, __stderr__=stderr, __stdin__=stdin
    )
    vars(builtins).update(input=_input, exit=_exit, quit=_exit)
    link.finishers.extend(outlet.finish_line for outlet in outlets)
    link.watchers.append(_restart)


def text_stream(outlet: Value) -> io.TextIOWrapper:
    return io.TextIOWrapper(outlet, "utf-8", "backslashreplace", write_through=True)


def _restart(message: Message) -> None:
    global _lines, _unanswered
    if "seed" in message:
        _lines = _unanswered = 0


def _report(text: str) -> None:
    global _lines
    for start in range(0, len(text), BLOCK_LENGTH):
        waiting = outbox.add_printed(text[start : start + BLOCK_LENGTH])
        ends_line = text.endswith("\n")
        _lines += ends_line
        if waiting >= BLOCK_LENGTH or (ends_line and _lines <= PROMPT_LINES):
            outbox.notify("print")


def _input(prompt: object = "") -> str:
    line = _ask(str(prompt))
    if line is None:
        raise EOFError("EOF when reading a line")
    return line


def _ask(prompt: str) -> str | None:
    global _unanswered
    if "prompt" in ambient.mocked:
        answer = ambient.call("prompt", prompt)
        return None if answer is None else str(answer)
    outbox.raise_flag("wantsInput")
    _unanswered += 1
    raise (EOFError if _unanswered <= MOST_UNANSWERED else NoKeyboard)(NO_KEYBOARD)


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)
