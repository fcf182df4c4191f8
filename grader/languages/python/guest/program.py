"""Runs one of the submission's files as `python3 file` would, in a sandbox that does nothing else.

The program runs until it reads or sleeps. It then tells the host what it is waiting for, and blocks until the host
sends input, a signal or a later time. So it behaves the same however busy the machine is.
"""

import atexit
import builtins
import gc
import io
import json
import os
import posixpath
import sys
from contextlib import suppress
from types import ModuleType
from typing import NoReturn

from . import errors, files, modules, steps
from .console import text_stream
from .devices import Device
from .installed import ROOT
from .values import Value

# What a shell reports for a program that Ctrl-C has ended.
INTERRUPTED_CODE = 130
MESSAGE_CHARACTERS = 1000


class Input(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Value) -> int:
        data = steps.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Output(io.RawIOBase):
    def __init__(self, descriptor: int, name: str) -> None:
        self._descriptor, self.name = descriptor, name

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Value) -> int:
        steps.write(self._descriptor, data)
        return len(data)


def run_program(text: str) -> NoReturn:
    start = json.loads(text)
    path = start["path"]
    files.set_folder(start["cwd"])
    os.environ.update(start["environment"])
    sys.argv[:] = [path, *start["args"]]
    sys.path.insert(0, posixpath.dirname(ROOT + path))
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=ROOT + path, __builtins__=builtins)
    _install_streams()
    vars(os)["_exit"] = lambda code: steps.end("exited", code & 255)
    steps.begin(start["epoch"])
    ending: list[Value] = ["exited", 0]
    try:
        steps.wait_for_first()
        exec(modules.code_of(path), vars(main))
    except SystemExit as request:
        ending = ["exited", _exit_code(request.code)]
    except BaseException as error:
        ending = _ending_after(error)
    _finish()
    steps.end(*ending)


def _install_streams() -> None:
    stdin = io.TextIOWrapper(io.BufferedReader(Input()), "utf-8", "surrogateescape", newline="\n")
    stdout, stderr = text_stream(Output(1, "<stdout>")), text_stream(Output(2, "<stderr>"))
    vars(sys).update(
        stdin=stdin, stdout=stdout, stderr=stderr, __stdin__=stdin, __stdout__=stdout, __stderr__=stderr
    )
    vars(builtins)["input"] = _input
    read, write = os.read, os.write
    vars(os).update(
        read=lambda descriptor, size: Device(0).read(size) if descriptor == 0 else read(descriptor, size),
        write=lambda descriptor, data: (
            Device(descriptor).write(data) if descriptor in (1, 2) else write(descriptor, data)
        ),
    )


def _input(prompt: object = "", /) -> str:
    sys.stdout.write(str(prompt))
    sys.stdout.flush()
    steps.flush_early()
    line: str = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def _exit_code(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) & 255
    steps.write(2, f"{code}\n".encode(errors="backslashreplace"))
    return 1


def _ending_after(error: BaseException) -> list[Value]:
    try:
        if sys.excepthook is sys.__excepthook__:
            steps.write(2, _traceback_of(error).encode(errors="backslashreplace"))
        else:
            sys.excepthook(type(error), error, error.__traceback__)
    except SystemExit as request:
        return ["exited", _exit_code(request.code)]
    except Exception:
        # A submission's own `token.py`, say, can break the `traceback` module.
        steps.write(2, f"{_headline(error)}\n".encode(errors="backslashreplace"))
    if isinstance(error, KeyboardInterrupt):
        return ["killed"] if steps.signal == "SIGINT" else ["exited", INTERRUPTED_CODE]
    return ["exited", 1, _headline(error), errors.stack_of(error), getattr(error, "uncompiledFile", "")]


def _headline(error: BaseException) -> str:
    return f"{type(error).__name__}: {errors.message_of(error)}".removesuffix(": ")[:MESSAGE_CHARACTERS]


def _traceback_of(error: BaseException) -> str:
    """As Python prints it, without the guest's frames."""
    from traceback import TracebackException

    whole = TracebackException.from_exception(error, lookup_lines=False)
    parts = [whole]
    for part in parts:
        part.stack[:] = [
            frame for frame in part.stack if not frame.filename.startswith(("<rubricon", "<frozen"))
        ]
        parts += filter(None, [part.__cause__, part.__context__, *(getattr(part, "exceptions", None) or ())])
    return "".join(whole.format())


def _finish() -> None:
    """What the interpreter does as it ends: waits for threads, runs `atexit`, and flushes the files left open."""
    threading: Value = sys.modules.get("threading")
    with suppress(BaseException):
        threading._shutdown()
    with suppress(BaseException):
        atexit._run_exitfuncs()
    buffered = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
    left_open = [one for one in gc.get_objects() if type(one) in buffered] if files.is_open else []
    for stream in [sys.stdout, sys.stderr, *left_open]:
        with suppress(Exception):
            stream.flush()
