"""Functions, calls, names and imports."""

import ast
import re
from collections.abc import Callable
from typing import Any

from ..calls import BUILT_IN_METHODS, CallGraph
from ..tree import (
    FUNCTIONS,
    Function,
    children,
    class_of,
    decorators,
    function_of,
    is_called,
    is_read,
    is_super,
    name_of,
    names_of,
    parent,
)
from .construct import MAYBE, Construct, Context, Search, holds_needed_code


def as_function(
    matches: Callable[[Any, Context], object],
    heading: Callable[[Any, Context], list[object]] = lambda node, at: [node],
    types: tuple[type[ast.AST], ...] = FUNCTIONS,
) -> Construct:
    return Construct(
        types,
        matches=matches,
        names=lambda node, at: _own_names(node),
        probes=lambda node, at: [(node, "call")],
        matters=holds_needed_code,
        heading=heading,
    )


def call_graph(search: Search) -> CallGraph:
    return search.once("calls", lambda: CallGraph(search.code))


def called_names(callee: ast.AST, at: Context) -> list[str]:
    """Sees through `biggest = max`, `from math import floor as down` and `import numpy as np`."""
    names = names_of(callee)
    root = callee.value if isinstance(callee, ast.Attribute) else callee
    rest = f".{callee.attr}" if isinstance(callee, ast.Attribute) else ""
    for write in at.file.writes_to(root)[:1]:
        holder = parent(write)
        if isinstance(write, ast.alias):
            names.append(write.name + rest)
            if isinstance(holder, ast.ImportFrom):
                names.append(f"{holder.module}.{write.name}{rest}")
        elif isinstance(holder, ast.Assign) and not rest:
            names += names_of(holder.value)
    return names


def _own_names(node: Function | ast.Lambda) -> list[str]:
    if not isinstance(node, ast.Lambda):
        return [node.name]
    holder = parent(node)
    return [name_of(target) for target in holder.targets] if isinstance(holder, ast.Assign) else []


def _docstring(node: Function) -> str | None:
    words = " ".join((ast.get_docstring(node, clean=False) or "").split())
    return words if re.search(r"[^\W\d_]", words) and not re.match(r"(?i)(TODO|FIXME)\b", words) else None


def _needs_docstring(node: Function) -> bool:
    """Inner helpers, special methods such as `__init__`, and the other halves of a property need none."""
    is_special = node.name.startswith("__") and node.name.endswith("__")
    return not (function_of(node) or is_special or {"setter", "deleter", "overload"} & set(decorators(node)))


def _recursive_calls(search: Search) -> dict[ast.AST, object]:
    graph = call_graph(search)
    found: dict[ast.AST, object] = {}
    for mention, caller, target, is_certain in graph.calls:
        is_used = is_called(mention) or isinstance(parent(mention), ast.Call)
        if not is_used or caller not in graph.reach([target], False):
            continue
        if is_certain and caller in graph.reach([target], True):
            found[mention] = True
        elif is_certain or _may_be_own_kind(mention, target, search):
            found.setdefault(mention, MAYBE)
    return found


def _may_be_own_kind(mention: ast.AST, target: Function, search: Search) -> bool:
    """`self.items.append(x)` in a method named `append` is the list's method, and `self.next.append(x)` is not."""
    if not isinstance(mention, ast.Attribute) or target.name not in BUILT_IN_METHODS:
        return True
    return not any(
        isinstance(getattr(parent(field), "value", None), ast.List | ast.Dict | ast.Set)
        for file in search.code.own
        for field in file.all(ast.Attribute)
        if field.attr == name_of(mention.value) and not is_read(field)
    )


def _makes_object(node: ast.Call, at: Context) -> object:
    names = [name for name in called_names(node.func, at) if "." not in name]
    if any(name in at.code.classes for name in names):
        return True
    # Python needs no word for it, so another class is known only by its capital. Nobody means a `raise` by it.
    is_likely = any(name[:1].isupper() or name == "cls" for name in names)
    return is_likely and not isinstance(parent(node), ast.Raise) and MAYBE


def _call_names(node: ast.Call, at: Context) -> list[str]:
    names = called_names(node.func, at)
    # `Parent.tick(self)` is the older spelling of `super().tick()`.
    holder = class_of(function_of(node)) if isinstance(node.func, ast.Attribute) else None
    if holder and name_of(vars(node.func)["value"]) in at.code.ancestor_names(holder):
        names.append(f"super.{names[0]}")
    return names


def _modules(node: ast.Import | ast.ImportFrom | ast.Call) -> list[str]:
    """`os.path` is also `os`."""
    if isinstance(node, ast.Call):
        is_import = name_of(node.func) in ("__import__", "import_module")
        full = [str(one.value) for one in node.args[:1] if is_import and isinstance(one, ast.Constant)]
    else:
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) and node.module else ""
        full = [prefix + alias.name for alias in node.names]
    return [name.rsplit(".", cut)[0] for name in full for cut in range(name.count(".") + 1)]


FUNCTION_CONSTRUCTS = {
    "function": as_function(lambda node, at: _own_names(node), types=(*FUNCTIONS, ast.Lambda)),
    "arrow-function": as_function(lambda node, at: True, types=(ast.Lambda,)),
    "doc-comment": as_function(lambda node, at: _docstring(node), lambda node, at: [_docstring(node)]),
    "undocumented-function": as_function(
        lambda node, at: _needs_docstring(node) and not _docstring(node), lambda node, at: [node.name]
    ),
    "recursion": Construct(
        (ast.Name, ast.Attribute),
        matches=lambda node, at: at.search.once("recursion", lambda: _recursive_calls(at.search)).get(node),
        names=lambda node, at: names_of(node),
    ),
    "call": Construct((ast.Call,), matches=lambda node, at: not is_super(node), names=_call_names),
    "new": Construct((ast.Call,), matches=_makes_object, names=lambda node, at: called_names(node.func, at)),
    "name": Construct((ast.Name, ast.Attribute), names=called_names),
    "import": Construct(
        (ast.Import, ast.ImportFrom, ast.Call),
        matches=lambda node, at: _modules(node),
        names=lambda node, at: _modules(node),
        probes=lambda node, at: [],
        matters=lambda node, at: (
            node in at.live.holding or any(vars(one).get("name") == "*" for one in children(node))
        ),
        heading=lambda node, at: _modules(node)[-1:],
    ),
    "global": Construct(
        (ast.Global,),
        names=lambda node, at: node.names,
        matters=lambda node, at: parent(node) in at.live.holding,
    ),
}
