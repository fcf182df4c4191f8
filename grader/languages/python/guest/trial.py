"""Shows the probe whether this sandbox confines. It runs in place of the guest's service, and with its filter."""

import os
from collections.abc import Callable
from typing import NoReturn

from .frames import CHANNEL, leave


def report(verdict: str) -> NoReturn:
    os.write(CHANNEL, verdict.encode())
    os.read(CHANNEL, 1)
    leave()


def judge(canary: str, is_confined: bool) -> str:
    forbidden: dict[str, Callable[[], object]] = {
        "a file outside the sandbox could be read": lambda: os.open(canary, os.O_RDONLY),
        "a process could be started": lambda: os.fork() or leave(),
        "a socket could be opened": lambda: __import__("_socket").socket(),
        "a signal could be sent": lambda: os.kill(os.getpid(), 0),
    }
    for failure, attempt in forbidden.items() if is_confined else ():
        try:
            attempt()
        except OSError:
            continue
        return failure
    os.close(os.open("scratch-file", os.O_WRONLY | os.O_CREAT))
    return "ok"
