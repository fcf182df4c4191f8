"""Says where a submission's counters go, and what suspects/outline.ts needs in order to explain its failures."""

import ast

from ..calls import BUILT_IN_METHODS, CallGraph
from ..codebase import Codebase, File
from ..tree import (
    DEFINITIONS,
    FUNCTIONS,
    Definition,
    ancestors,
    class_of,
    descendants,
    function_of,
    is_docstring,
    is_main_guard,
    name_of,
    number_of,
    parent,
    position,
)
from .slips import find_slips

MOST_SITES = 5000
MOST_SLIPS = 50
# A statement that only passes work on is seldom the one that is wrong.
PLAIN_WEIGHT = 0.3
FALLIBLE = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.AugAssign, ast.Assign, ast.IfExp)


def outline(files: dict[str, str], provided: list[str]) -> dict[str, object]:
    code = Codebase(files, provided)
    steps = [(file, node) for file in code.own for node in file.nodes if _is_step(node)][:MOST_SITES]
    numbers = {node: site for site, (_, node) in enumerate(steps)}
    weights = [PLAIN_WEIGHT] * len(steps)

    def site_of(node: ast.AST) -> int | None:
        return next((numbers[one] for one in (node, *ancestors(node)) if one in numbers), None)

    for file in code.own:
        for node in file.all(*FALLIBLE):
            if (site := site_of(node)) is not None and not _sets_up(node):
                weights[site] += 1

    slips = []
    for file, slip in find_slips(code)[:MOST_SLIPS]:
        harmed = [site_of(node) for node in ([slip.node] if slip.harms is None else slip.harms)]
        sites = None if None in harmed else harmed
        slips.append({**_place(file, slip.node), "advice": slip.advice, "word": slip.word, "sites": sites})
    return {
        "sites": [
            {**_place(file, function_of(node) or node), "node": number_of(node), "weight": weight}
            for (file, node), weight in zip(steps, weights, strict=True)
        ],
        "slips": slips,
        "definitions": [
            {**_place(file, node), "name": _full_name(node), "isUsed": node.name in code.read_names}
            for file in code.own
            for node in file.nodes
            if isinstance(node, DEFINITIONS)
        ],
        "rejections": [
            _place(file, node) for file in code.own for node in file.all(ast.Raise) if _is_rejection(node)
        ],
        "starts": _starts(code),
        "variables": sorted({name for file in code.files for _, name in file.writes}),
        "members": sorted(code.fields | code.methods.keys()) + sorted(BUILT_IN_METHODS),
    }


def _place(file: File, node: ast.AST) -> dict[str, object]:
    line = position(node)[0]
    return {"file": file.path, "line": line, "end": getattr(node, "end_lineno", line)}


def _full_name(node: Definition) -> str:
    holder = class_of(node)
    return f"{holder.name}.{node.name}" if holder else node.name


def _is_step(node: ast.AST) -> bool:
    function = function_of(node) if isinstance(node, ast.stmt) else None
    # A function that is nothing but its docstring may well be what is missing.
    return function is not None and (not is_docstring(node) or getattr(function, "body", None) == [node])


def _sets_up(node: ast.AST) -> bool:
    """Every test runs the constructor's many assignments, which would otherwise outweigh the method at fault."""
    return isinstance(node, ast.Assign) and getattr(function_of(node), "name", "") == "__init__"


def _is_rejection(node: ast.Raise) -> bool:
    """An error that the code raises on purpose when a check fails. The mistake is in whatever led to it."""
    return isinstance(parent(node), ast.If)


def _starts(code: Codebase) -> list[dict[str, object]]:
    """The statements that call something as their file is imported, each with the functions that it may run."""
    graph = CallGraph(code)
    files = {node: file for file in code.own for node in file.all(*FUNCTIONS)}
    found = []
    for file in code.own:
        for statement in file.tree.body:
            if isinstance(statement, DEFINITIONS) or is_main_guard(statement):
                continue
            inside = set(descendants(statement))
            if not any(isinstance(node, ast.Call | ast.While) for node in inside):
                continue
            reached = graph.reach([call.target for call in graph.calls if call.mention in inside], False)
            inside.update(node for function in reached for node in descendants(function))
            found.append(
                {
                    **_place(file, statement),
                    "runs": [_place(files[function], function) for function in files if function in reached],
                    "asks": any(name_of(node) in ("input", "stdin") for node in inside),
                }
            )
    return found
