"""One made-up machine, so that neither the real one nor the isolation level shows."""

import _thread
import os

from .files import Replacement

# The others were for the interpreter's start, or are the wrappers' own. Windows needs the last.
KEPT_VARIABLES = {"TZ", "LANG", "SYSTEMROOT"}
# Each thread's stack counts toward the memory limit, used or not.
THREAD_STACK_BYTES = 2 * 1024**2


def install_machine() -> None:
    for name in os.environ.keys() - KEPT_VARIABLES:
        del os.environ[name]
    _thread.stack_size(THREAD_STACK_BYTES)
    answers = {"cpu_count": 1, "process_cpu_count": 1, "getlogin": "student"}
    for name in answers.keys() & vars(os):
        setattr(os, name, Replacement(getattr(os, name), lambda answer=answers[name]: answer))
    if hasattr(os, "uname"):
        system, _, *rest = os.uname()
        vars(os)["uname"] = lambda: os.uname_result((system, "localhost", *rest))
