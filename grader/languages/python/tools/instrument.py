"""Adds counters and loop watches to a tree. The student's own nodes keep their lines. The guest has the hooks."""

import ast
from typing import Any

from .tree import FUNCTIONS, LOOPS, ancestors, is_docstring, parent, position

# A node's number, how to tell that it ran, and the site to report.
#   reach: it is about to run     call: the function is entered     create: a suite makes an object of the class
#   list: its value is a list     nested-list: its value is a list of lists
Probe = tuple[int, str, int]

# Names that end in two underscores are not mangled in a class.
COUNTER = "__rubricon_ran__"
LIST_COUNTER = "__rubricon_list__"
CLASS_COUNTER = "__rubricon_class__"
LOOP_WATCHER = "__rubricon_loop__"


def add_counters(nodes: list[ast.AST], probes: list[Probe]) -> None:
    before: dict[ast.AST, list[ast.AST]] = {}
    wrapped: dict[ast.AST, Any] = {}
    entered: list[tuple[Any, ast.AST]] = []
    for number, kind, site in probes:
        node = nodes[number]
        if kind == "create" and isinstance(node, ast.ClassDef):
            node.decorator_list.insert(0, _call(node, CLASS_COUNTER, site))
        elif kind == "call" and isinstance(node, FUNCTIONS):
            entered.append((node, _at(node, ast.Expr(_call(node, COUNTER, site)))))
        elif kind in ("list", "nested-list"):
            wrapped[node] = _call(node, LIST_COUNTER, site, kind == "nested-list", wrapped.get(node, node))
        else:
            node = _anchor(node.body if kind == "call" and isinstance(node, ast.Lambda) else node)
            counter = _call(node, COUNTER, site)
            if isinstance(node, ast.stmt):
                before.setdefault(node, []).append(_at(node, ast.Expr(counter)))
            else:
                # The counter gives None, so this is worth what the expression is.
                wrapped[node] = _at(node, ast.BoolOp(ast.Or(), [counter, wrapped.get(node, node)]))
    _replace(wrapped, before)
    for function, statement in entered:
        function.body.insert(int(is_docstring(function.body[0])), statement)


def watch_loops(nodes: list[ast.AST], first: int, seconds: list[float]) -> list[int]:
    """Numbers the loops from `first`, and returns their lines."""
    if not seconds:
        return []
    # A loop that yields may rightly be endless. The loop that reads from it must end.
    yielding = set()
    for node in nodes:
        for above in ancestors(node) if isinstance(node, ast.Yield | ast.YieldFrom) else ():
            if isinstance(above, (*FUNCTIONS, ast.Lambda)):
                break
            yielding.add(above)
    loops = [node for node in nodes if isinstance(node, LOOPS) and node not in yielding][: len(seconds)]
    watched: dict[ast.AST, Any] = {}
    for number, (loop, limit) in enumerate(zip(loops, seconds, strict=False), first):
        name = f"__rubricon_turn{number}__"
        # First in the body, it is outside every `try` of the loop's.
        loop.body.insert(0, _at(loop, ast.Expr(_call(loop, name))))
        watch = ast.withitem(_call(loop, LOOP_WATCHER, number, limit), _at(loop, ast.Name(name, ast.Store())))
        watched[loop] = _at(loop, ast.With([watch], [loop]))
    _replace(watched, {})
    return [loop.lineno for loop in loops]


def _anchor(node: ast.AST) -> ast.AST:
    """The nearest statement or expression that a counter can go before."""
    if isinstance(node, ast.stmt) or _can_wrap(node):
        return node
    return next(one for one in ancestors(node) if isinstance(one, ast.stmt) or _can_wrap(one))


def _can_wrap(node: ast.AST) -> bool:
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return False
    holder = parent(node)
    is_part = isinstance(node, ast.Starred | ast.Slice) or type(holder).__name__ in (
        "JoinedStr",
        "TemplateStr",
    )
    if is_part or getattr(holder, "format_spec", None) is node:
        return False
    return not any(isinstance(above, ast.pattern) for above in ancestors(node))


def _replace(replacements: dict[ast.AST, Any], before: dict[ast.AST, list[ast.AST]]) -> None:
    for holder in {parent(node) for node in (*replacements, *before)}:
        for field, value in ast.iter_fields(holder) if holder else ():
            if isinstance(value, list):
                value[:] = [
                    new for old in value for new in (*before.get(old, ()), replacements.get(old, old))
                ]
            elif isinstance(value, ast.AST) and value in replacements:
                setattr(holder, field, replacements[value])


def _call(place: ast.AST, name: str, *values: ast.AST | float) -> ast.expr:
    args = [_at(place, ast.Constant(one)) if isinstance(one, int | float) else one for one in values]
    call: ast.expr = _at(place, ast.Call(_at(place, ast.Name(name, ast.Load())), args, []))  # type: ignore[arg-type]
    return call


def _at(place: ast.AST, node: ast.AST) -> Any:  # noqa: ANN401
    line, column = position(place)
    vars(node).update(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)
    return node
