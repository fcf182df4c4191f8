"""Compiles one file to the bytecode that the guest runs."""

import ast
import marshal
import sys
from binascii import b2a_base64

from .instrument import Probe, add_counters, watch_loops
from .syntax_errors import explain
from .tree import link_nodes

ROOT = "/submission/"


def compile_file(path: str, text: str) -> dict[str, object] | None:
    """None if the file is too complex to compile."""
    try:
        return {"code": _bytecode(path, text)}
    except (SyntaxError, ValueError) as error:
        return explain(text, error)
    except (OverflowError, SystemError):
        return None


def compile_instrumented(
    path: str, text: str, probes: list[Probe], first_loop: int, seconds: list[float]
) -> dict[str, object]:
    """With counters, and a watch on as many loops as `seconds` has items. Also gives the lines of those loops."""
    tree = ast.parse(text)
    nodes = link_nodes(tree)
    add_counters(nodes, probes)
    lines = watch_loops(nodes, first_loop, seconds)
    return {"code": _bytecode(path, tree), "loops": lines}


def describe_version() -> dict[str, object]:
    return {"minor": sys.version_info.minor, "modules": sorted(sys.stdlib_module_names)}


def _bytecode(path: str, source: str | ast.Module) -> str:
    code = compile(source, ROOT + path, "exec", dont_inherit=True)
    return b2a_base64(marshal.dumps(code), newline=False).decode()
