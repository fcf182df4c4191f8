"""Looks a rubric's rules up in a codebase. structure/index.ts, beside the toolchain, judges what is found."""

import ast
from collections.abc import Callable, Iterator
from hashlib import sha1
from typing import TypedDict

from ..codebase import Codebase
from ..tree import FUNCTIONS, TYPE_FIELDS, ancestors, is_docstring, number_of, owner_names, position
from .classes import CLASS_CONSTRUCTS
from .construct import MAYBE, Construct, Context, Search
from .control import CONTROL
from .data import DATA_CONSTRUCTS
from .functions import FUNCTION_CONSTRUCTS, call_graph
from .lists import LIST_CONSTRUCTS

VOCABULARY = CONTROL | FUNCTION_CONSTRUCTS | CLASS_CONSTRUCTS | LIST_CONSTRUCTS | DATA_CONSTRUCTS


class Rule(TypedDict):
    isBanned: bool
    # Each construct, with the spellings of its name or None for any name.
    patterns: list[tuple[str, list[str] | None]]
    # For each part of `Game.shoot`, its spellings.
    inside: list[list[str]] | None
    throughCalls: bool
    # Whether its matches are to be compared with the starter's.
    wantsKeys: bool


def find_matches(
    files: dict[str, str], provided: list[str], rules: list[Rule], tested: list[str]
) -> dict[str, object]:
    """`tested` are the top-level names that a suite may use, in lower case and without underscores."""
    known = set(tested)
    search = Search(
        Codebase(files, provided), lambda name: not known or name.lower().replace("_", "") in known
    )
    return {"unreadable": search.code.unreadable, "matches": [list(_matches(rule, search)) for rule in rules]}


def _matches(rule: Rule, search: Search) -> Iterator[dict[str, object]]:
    is_inside = _inside(rule, search)
    paths: dict[ast.AST, str] = {file.tree: file.path for file in search.code.own}
    for file in search.code.own:
        at = Context(file, search)
        for word, names in rule["patterns"]:
            construct = VOCABULARY[word]
            for node in file.all(*construct.types):
                fit = construct.matches(node, at)
                if not fit or (fit == MAYBE and rule["isBanned"]):
                    continue
                if names is not None and not any(name in names for name in construct.names(node, at)):
                    continue
                inside = is_inside(node)
                is_watched = inside and not rule["isBanned"]
                matters = is_watched and bool(construct.matters(node, at))
                line, offset = position(node)
                yield {
                    "file": file.path,
                    "node": number_of(node),
                    "line": line,
                    "offset": offset,
                    "isCertain": fit != MAYBE,
                    "isInside": inside,
                    "matters": matters,
                    "probes": [
                        (paths[[*ancestors(one)][-1]], number_of(one), kind)
                        for one, kind in (construct.probes(node, at) if matters else [])
                    ],
                    "keys": _keys(word, construct, node, at) if rule["wantsKeys"] else None,
                }


def _inside(rule: Rule, search: Search) -> Callable[[ast.AST], bool]:
    place = rule["inside"]
    if place is None:
        return lambda node: True

    def is_within(node: ast.AST) -> bool:
        owners = iter(owner_names(node))
        return all(any(owner in spellings for owner in owners) for spellings in place)

    if not rule["throughCalls"]:
        return is_within
    start = [
        node
        for file in search.code.own
        for node in file.nodes
        if isinstance(node, FUNCTIONS) and is_within(node)
    ]
    called = call_graph(search).reach(start, certain_only=rule["isBanned"])
    return lambda node: is_within(node) or any(one in called for one in (node, *ancestors(node)))


def _keys(word: str, construct: Construct, node: ast.AST, at: Context) -> dict[str, str]:
    shapes: dict[ast.AST, str] = at.search.once("shapes", dict)
    return {
        "place": ".".join(owner_names(node)),
        "heading": word + _shape([*construct.heading(node, at)], shapes),
        "code": _shape(node, shapes),
    }


def _shape(part: object, known: dict[ast.AST, str]) -> str:
    """A digest of some code that ignores layout, comments, quotes, docstrings and type hints."""
    if isinstance(part, list):
        return f"[{','.join(_shape(one, known) for one in part if not is_docstring(one))}]"
    if not isinstance(part, ast.AST):
        return hex(part) if type(part) is int else ascii(part)
    if part not in known:
        if isinstance(part, ast.AnnAssign):
            text = f"Assign({_shape([part.target], known)},{_shape(part.value, known)})"
        else:
            fields = [
                _shape(value, known) for name, value in ast.iter_fields(part) if name not in TYPE_FIELDS
            ]
            text = f"{type(part).__name__}({','.join(fields)})"
        known[part] = text if len(text) < 40 else sha1(text.encode(), usedforsecurity=False).hexdigest()
    return known[part]
