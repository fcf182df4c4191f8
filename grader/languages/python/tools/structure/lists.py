"""Source cannot say whether `things[i]` or `x in things` works on a list, so these are confirmed as the code runs."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from ..tree import COMPREHENSIONS, FOR_LOOPS, is_read, is_super, name_of, parent
from .construct import MAYBE, Construct, Context

READING_METHODS = {"copy", "count", "index"}
CHANGING_METHODS = set("append appendleft clear extend insert pop popleft remove reverse sort".split())  # noqa: SIM905
READING_FUNCTIONS = set("all any choice enumerate join len list max min set sum tuple zip".split())  # noqa: SIM905
COPYING_FUNCTIONS = {"filter", "map", "reversed", "sorted"}


class Use(NamedTuple):
    """One use of things that may be lists."""

    lists: list[ast.expr]
    # A method's or a function's name, or `[]`, `in`, `for`, `*`, `+` or `unpacking`.
    how: str
    reads: bool = True
    # It changes the list, or makes a changed copy.
    updates: bool = False


def _use_of(node: ast.AST) -> Use | None:
    if isinstance(node, ast.Subscript):
        is_cut = isinstance(node.slice, ast.Slice) and any(
            (node.slice.lower, node.slice.upper, node.slice.step)
        )
        return Use([node.value], "[]", is_read(node), is_cut or not is_read(node))
    if isinstance(node, (*FOR_LOOPS, ast.comprehension)):
        holder = parent(node)
        is_copy = isinstance(holder, ast.ListComp) or (
            isinstance(holder, COMPREHENSIONS)
            and name_of(getattr(parent(holder), "func", None)) in ("list", "tuple")
        )
        return Use([node.iter], "for", updates=is_copy)
    if isinstance(node, ast.Compare):
        pairs = zip(node.ops, node.comparators, strict=True)
        return Use([right for operator, right in pairs if isinstance(operator, ast.In | ast.NotIn)], "in")
    if isinstance(node, ast.Starred) and is_read(node):
        return Use([node.value], "*", updates=len(getattr(parent(node), "elts", [])) > 1)
    if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Tuple | ast.List):
        return Use(
            [node.value], "unpacking", updates=any(isinstance(one, ast.Starred) for one in target.elts)
        )
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and _may_be_list(node.left, node.right):
        return Use([node.left], "+", updates=True)
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add) and _may_be_list(node.value):
        return Use([node.value], "+", reads=False, updates=True)
    return _use_in_call(node) if isinstance(node, ast.Call) else None


def _may_be_list(*operands: ast.expr) -> bool:
    return not any(isinstance(one, ast.Constant | ast.JoinedStr) for one in operands)


def _use_in_call(call: ast.Call) -> Use | None:
    name = name_of(call.func)
    if isinstance(call.func, ast.Attribute) and name in READING_METHODS | CHANGING_METHODS:
        changes = name in CHANGING_METHODS
        return None if is_super(call.func.value) else Use([call.func.value], name, not changes, changes)
    if name not in READING_FUNCTIONS | COPYING_FUNCTIONS:
        return None
    return Use(
        [one for one in call.args if not isinstance(one, ast.Starred)],
        name,
        updates=name in COPYING_FUNCTIONS,
    )


def _list_use(kind: str, fits: Callable[[Use], bool]) -> Construct:
    def use(node: ast.AST) -> Use:
        return _use_of(node) or Use([], "")

    def matches(node: ast.AST, at: Context) -> object:
        # Nobody keeps anything in the brackets of `x in ("a", "b")` or `a, b = b, a`.
        found = use(node)
        return any(not isinstance(one, ast.Tuple) for one in found.lists) and fits(found) and MAYBE

    def evidence(node: ast.AST) -> ast.AST:
        return node.iter if isinstance(node, FOR_LOOPS) else node

    types = (ast.Subscript, ast.Compare, ast.Starred, ast.Assign, ast.BinOp, ast.AugAssign, ast.Call)
    return Construct(
        (*types, *FOR_LOOPS, ast.comprehension),
        matches=matches,
        names=lambda node, at: [use(node).how],
        probes=lambda node, at: [(one, kind) for one in use(node).lists],
        matters=lambda node, at: evidence(node) in at.live.needed,
        heading=lambda node, at: [evidence(node)],
    )


def is_tuple(node: ast.AST) -> bool:
    """False where the commas are only syntax, as in `a, b = b, a`, `grid[x, y]` and `except (A, B)`."""
    holder = parent(node)
    is_unpacked = isinstance(holder, ast.Assign) and isinstance(holder.targets[0], ast.Tuple)
    is_type = isinstance(holder, ast.ExceptHandler) or name_of(getattr(holder, "func", None)) == "isinstance"
    is_index = isinstance(holder, ast.Subscript) and holder.slice is node
    return is_read(node) and not (is_unpacked or is_type or is_index)


def _makes_list(node: ast.AST, at: Context) -> object:
    if isinstance(node, ast.Call):
        name = name_of(node.func)
        return name in ("list", "sorted", "split", "splitlines") or (name in ("tuple", "deque") and MAYBE)
    if isinstance(node, ast.Tuple):
        return is_tuple(node) and not isinstance(parent(node), ast.Compare) and MAYBE
    return isinstance(node, ast.ListComp) or is_read(node)


LIST_CONSTRUCTS = {
    "array": Construct((ast.List, ast.ListComp, ast.Tuple, ast.Call), matches=_makes_list),
    "array-read": _list_use("list", lambda use: use.reads),
    "array-update": _list_use("list", lambda use: use.updates),
    "nested-array": _list_use("nested-list", lambda use: True),
}
