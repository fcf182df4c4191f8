"""Says in a sentence what the system-call filter would refuse with an error's number. This confines nothing."""

import _thread
import os
from collections.abc import Callable
from typing import NoReturn

from . import modules
from .values import Value

NO_PROGRAMS = "Your code tried to start another program, and graded code may not."
NO_NETWORK = "Your code tried to use the network, and graded code has no network."
NO_SIGNALS = "Your code tried to signal a process, and graded code may not."
STARTS_PROGRAM = [
    "fork",
    "forkpty",
    "execv",
    "execve",
    "posix_spawn",
    "posix_spawnp",
    "spawnv",
    "spawnve",
    "startfile",
]
LOOKS_UP_NAME = ["getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr", "getnameinfo"]
# Many a first program runs one of these, and loses nothing if the screen stays as it is.
SCREEN_COMMANDS = {"", "clear", "cls", "color", "title", "pause"}


def install_refusals() -> None:
    _refuse_all(os, STARTS_PROGRAM, NO_PROGRAMS)
    _refuse_all(os, ["killpg"], NO_SIGNALS)
    vars(os).update(system=_system, kill=_kill)
    modules.on_load.update(
        subprocess=_adjust_subprocess, socket=_adjust_socket, multiprocessing=_adjust_multiprocessing
    )


def _refusal(sentence: str) -> Callable[..., NoReturn]:
    def refuse(*_args: object, **_options: object) -> NoReturn:
        raise PermissionError(sentence)

    return refuse


def _refuse_all(module: Value, names: list[str], sentence: str) -> None:
    for name in vars(module).keys() & names:
        setattr(module, name, _refusal(sentence))


def _system(command: Value) -> int:
    line = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
    parts = line.lower().replace("||", ";").replace("&&", ";").split(";")
    if any(part.strip().partition(" ")[0] not in SCREEN_COMMANDS for part in parts):
        raise PermissionError(NO_PROGRAMS)
    return 0


def _kill(pid: int, number: Value) -> None:
    """Code may still call its own handler."""
    if pid != os.getpid() or not number or not callable(__import__("_signal").getsignal(number)):
        raise PermissionError(NO_SIGNALS)
    _thread.interrupt_main(number)


def _adjust_subprocess(subprocess: Value) -> None:
    def execute(self: Value, args: Value, *_: object) -> None:
        # `run` and `call` ask nothing more of a child that has ended.
        if self.stdout or self.stderr:
            raise PermissionError(NO_PROGRAMS)
        self.returncode = _system(args)

    subprocess.Popen._execute_child = execute


def _adjust_multiprocessing(multiprocessing: Value) -> None:
    multiprocessing.process.BaseProcess.start = _refusal(NO_PROGRAMS)
    # These fail sooner, for lack of the locks that processes share.
    for name in ("Lock", "RLock", "Semaphore", "BoundedSemaphore"):
        setattr(multiprocessing.context.BaseContext, name, _refusal(NO_PROGRAMS))


def _adjust_socket(socket: Value) -> None:
    begin = socket.socket.__init__

    def begin_if_paired(
        self: Value, family: int = -1, type: int = -1, proto: int = -1, fileno: Value = None
    ) -> None:
        # `asyncio` needs `socketpair`, which makes its two sockets from descriptors.
        if fileno is None:
            raise PermissionError(NO_NETWORK)
        begin(self, family, type, proto, fileno)

    # On Windows it makes them through the network.
    if os.name == "posix":
        socket.socket.__init__ = begin_if_paired
    _refuse_all(socket, LOOKS_UP_NAME, NO_NETWORK)
