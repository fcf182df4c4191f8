"""Answers each line of JSON on standard input with one on standard output. It reads students' code, and runs none."""

import json
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from importlib import import_module

# By name, the module and the function. Each loads on first use.
TOOLS = {
    "compile": (".compiler", "compile_file"),
    "instrument": (".compiler", "compile_instrumented"),
    "version": (".compiler", "describe_version"),
    "signatures": (".signatures", "read_signatures"),
    "structure": (".structure.search", "find_matches"),
    "outline": (".suspects.outline", "outline"),
}
MEMORY_BYTES = 1024**3
# Room to recurse through the deepest tree that is analysed.
RECURSION_LIMIT = 2500


def main() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(RECURSION_LIMIT)
    _limit_memory()
    for line in sys.stdin.buffer:
        request = json.loads(line)
        module, name = TOOLS[request["tool"]]
        tool = getattr(import_module(module, __package__), name)
        _limit_cpu(request["seconds"])
        try:
            reply = {"answer": tool(**request["input"])}
        except (MemoryError, RecursionError):
            reply = {}
        except Exception:
            reply = {"fault": traceback.format_exc(-3)}
        _limit_cpu(0)
        print(json.dumps(reply), flush=True)


def _limit_memory() -> None:
    # Not every system has these limits, or lets them be set.
    with suppress(ImportError, OSError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _limit_cpu(seconds: float) -> None:
    """The signal has no handler, so it ends the process even in the middle of the compiler's C code."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
