"""Loops, decisions and jumps."""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from ..tree import (
    COMPREHENSIONS,
    FOR_LOOPS,
    LOOPS,
    TRIES,
    is_docstring,
    is_main_guard,
    name_of,
    parent,
)
from .construct import MAYBE, Construct, Context, Probes, holds_needed_code
from .liveness import is_fixed


def _loop(types: tuple[type[ast.AST], ...], fits: Callable[[Any], bool] = lambda node: True) -> Construct:
    """Each `for` of a comprehension earns what a loop does, and breaks no ban on loops."""
    return Construct(
        types,
        matches=lambda node, at: fits(node) and (isinstance(node, LOOPS) or MAYBE),
        probes=_first_turn,
        matters=_loop_matters,
        heading=lambda node, at: [node.test] if isinstance(node, ast.While) else [node.target, node.iter],
    )


def _first_turn(node: ast.AST, at: Context) -> Probes:
    if isinstance(node, LOOPS):
        return [(node.body[0], "reach")]
    whole = vars(parent(node))
    return [(step, "reach") for step in (*vars(node)["ifs"][:1], whole.get("elt") or whole["key"])]


def _loop_matters(node: ast.AST, at: Context) -> bool:
    if isinstance(node, ast.While):
        # `while step(): pass` does its work in the condition.
        return _hold(node.body, at) or (node.test in at.live.needed and not is_fixed(node.test, at.file))
    if isinstance(node, FOR_LOOPS):
        return _hold(node.body, at) or node.target in at.live.needed
    return node in at.live.needed


def _counts(node: ast.AST) -> bool:
    items = vars(node)["iter"]
    if isinstance(items, ast.Call) and name_of(items.func) == "reversed" and items.args:
        items = items.args[0]
    return isinstance(items, ast.Call) and name_of(items.func) == "range"


def _hold(branch: Sequence[ast.AST], at: Context) -> bool:
    return any(step in at.live.holding and not is_docstring(step) for step in branch)


def _decides(question: ast.AST, branch: Sequence[ast.AST], at: Context) -> bool:
    return not is_fixed(question, at.file) and _hold(branch, at)


def _question(node: ast.If | ast.comprehension) -> ast.expr:
    return node.test if isinstance(node, ast.If) else node.ifs[0]


def _is_decision(node: ast.If | ast.comprehension, at: Context) -> object:
    if isinstance(node, ast.comprehension):
        return bool(node.ifs) and MAYBE
    # These two are set phrases, which neither earn nor cost anything.
    return not is_main_guard(node) and name_of(node.test) != "TYPE_CHECKING"


def _logical(operator: type[ast.boolop]) -> Construct:
    return Construct(
        (ast.BoolOp,),
        matches=lambda node, at: isinstance(node.op, operator),
        matters=lambda node, at: (
            _decides(node.values[0], node.values[1:], at)
            and not all(isinstance(getattr(one, "value", None), bool) for one in node.values[1:])
        ),
    )


CONTROL = {
    "loop": _loop((*LOOPS, ast.comprehension)),
    "for": _loop((*FOR_LOOPS, ast.comprehension)),
    "counting-for": _loop((*FOR_LOOPS, ast.comprehension), _counts),
    "for-of": _loop((*FOR_LOOPS, ast.comprehension), lambda node: not _counts(node)),
    "while": _loop((ast.While,)),
    "comprehension": Construct(COMPREHENSIONS, matters=holds_needed_code),
    "break": Construct((ast.Break,)),
    "continue": Construct((ast.Continue,)),
    "if": Construct(
        (ast.If, ast.comprehension),
        matches=_is_decision,
        probes=lambda node, at: [(node if isinstance(node, ast.If) else _question(node), "reach")],
        matters=lambda node, at: _decides(
            _question(node), node.body + node.orelse if isinstance(node, ast.If) else [node], at
        ),
        heading=lambda node, at: [_question(node)],
    ),
    "else": Construct(
        (ast.If,),
        matches=lambda node, at: node.orelse,
        probes=lambda node, at: [(node.orelse[0], "reach")],
        matters=lambda node, at: _decides(node.test, node.orelse, at),
        heading=lambda node, at: [node.test],
    ),
    "switch": Construct(
        (ast.Match,),
        matters=lambda node, at: _decides(
            node.subject, [step for case in node.cases for step in case.body], at
        ),
        heading=lambda node, at: [node.subject],
    ),
    "ternary": Construct(
        (ast.IfExp,), matters=lambda node, at: _decides(node.test, [node.body, node.orelse], at)
    ),
    "and": _logical(ast.And),
    "or": _logical(ast.Or),
    "try": Construct(TRIES, matters=holds_needed_code, heading=lambda node, at: []),
    "throw": Construct((ast.Raise,)),
    "await": Construct((ast.Await,)),
    "yield": Construct((ast.Yield, ast.YieldFrom)),
    "with": Construct(
        (ast.With, ast.AsyncWith), matters=holds_needed_code, heading=lambda node, at: node.items
    ),
}
