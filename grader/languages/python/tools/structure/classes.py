"""Classes, their methods and their attributes."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from ..codebase import base_names
from ..tree import (
    FUNCTIONS,
    Function,
    binder_of,
    class_of,
    closest,
    decorators,
    descendants,
    is_read,
    is_self,
    is_super,
    name_of,
    parent,
)
from .construct import Construct, Context, Probes, holds_needed_code
from .functions import as_function

ENUMS = {"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"}
# Their attributes cannot be changed, or are not an object's own.
FIXED_KINDS = ENUMS | {"NamedTuple", "TypedDict", "Protocol"}
# Parents that only mark a class, and give it nothing.
MARKERS = {"ABC", "Generic", "Protocol"}


class Field(NamedTuple):
    owner: ast.ClassDef
    name: str
    access: str


def _class(matches: Callable[[ast.ClassDef, Context], object], by_ancestors: bool = False) -> Construct:
    return Construct(
        (ast.ClassDef,),
        matches=matches,
        names=lambda node, at: at.code.ancestor_names(node) if by_ancestors else [node.name],
        probes=_class_probes,
        matters=holds_needed_code,
        heading=lambda node, at: [node.name, *(node.bases if by_ancestors else [])],
    )


def _class_probes(cls: ast.ClassDef, at: Context) -> Probes:
    """A class ran if it or an heir had an object made, a member read or a method called."""
    heirs = [one for file in at.code.own for one in file.all(ast.ClassDef) if cls in at.code.lineage(one)]
    names = {one.name for one in heirs}
    mentions = [
        node
        for file in at.code.own
        for node in (*file.all(ast.Name), *file.all(ast.Attribute))
        if name_of(node) in names and is_read(node) and _puts_to_use(node)
    ]
    return [
        (cls, "create"),
        *((node, "call") for node in cls.body if isinstance(node, FUNCTIONS)),
        *((node, "reach") for node in mentions),
    ]


def _puts_to_use(mention: ast.AST) -> bool:
    holder = parent(mention)
    holder = parent(holder) if isinstance(holder, ast.Tuple) else holder
    is_test = isinstance(holder, ast.Call) and name_of(holder.func) in ("isinstance", "issubclass")
    return not is_test and not isinstance(
        holder, ast.ClassDef | ast.ExceptHandler | ast.Subscript | ast.BinOp
    )


def _kind(node: Function) -> str | None:
    if not class_of(node) or node.name == "__init__":
        return None
    marks = set(decorators(node))
    return (
        "getter" if marks & {"property", "cached_property"} else "setter" if "setter" in marks else "method"
    )


def _calls_parent(node: Function, at: Context) -> bool:
    cls = class_of(node)
    parents = at.code.ancestor_names(cls) if cls else []
    return any(
        isinstance(one, ast.Attribute)
        and one.attr == node.name
        and (is_super(one.value) or name_of(one.value) in parents)
        for one in descendants(node)
    )


def _overrides(node: Function, at: Context) -> bool:
    cls = class_of(node)
    if not cls or not _kind(node):
        return False
    return bool(at.code.find_method(at.code.lineage(cls)[1:], node.name)) or _calls_parent(node, at)


def _fields(at: Context) -> dict[ast.AST, Field]:
    """By the target that first gives each attribute a value, in the class's body or through `self`."""
    found: dict[ast.AST, Field] = {}
    seen: set[tuple[ast.ClassDef, str]] = set()
    for file in at.code.files:
        for node in (*file.all(ast.Name), *file.all(ast.Attribute)):
            if not isinstance(vars(node)["ctx"], ast.Store):
                continue
            is_member = is_self(node.value) if isinstance(node, ast.Attribute) else class_of(binder_of(node))
            owner, name = is_member and closest(node, ast.ClassDef), name_of(node)
            if owner and (owner, name) not in seen:
                seen.add((owner, name))
                found[node] = Field(owner, name, _access(node, owner, at))
    return {
        node: field
        for node, field in found.items()
        if not any((one, field.name) in seen for one in at.code.lineage(field.owner)[1:])
    }


def _access(target: ast.AST, owner: ast.ClassDef, at: Context) -> str:
    name, binder = name_of(target), binder_of(target)
    is_special = name.startswith("__") and name.endswith("__")
    is_function = isinstance(getattr(binder, "value", None), ast.Lambda) or (
        isinstance(binder, ast.Assign) and name_of(getattr(binder.value, "func", None)) == "property"
    )
    if is_special or is_function or at.code.find_method(at.code.lineage(owner), name):
        return "none"
    if name.startswith("_"):
        return "private"
    is_final = isinstance(binder, ast.AnnAssign) and "Final" in ast.dump(binder.annotation)
    is_frozen = any(
        option.arg == "frozen" and getattr(option.value, "value", None) is True
        for mark in owner.decorator_list
        for option in getattr(mark, "keywords", [])
    )
    is_fixed = name.isupper() or is_final or is_frozen or FIXED_KINDS & set(at.code.ancestor_names(owner))
    return "fixed" if is_fixed else "public"


def _field_of(node: ast.AST, at: Context) -> Field:
    return _all_fields(at)[node]


def _all_fields(at: Context) -> dict[ast.AST, Field]:
    return at.search.once("fields", lambda: _fields(at))


def _field(access: str) -> Construct:
    return Construct(
        (ast.Name, ast.Attribute),
        matches=lambda node, at: node in _all_fields(at) and _field_of(node, at).access == access,
        names=lambda node, at: [name_of(node)],
        probes=lambda node, at: _class_probes(_field_of(node, at).owner, at),
        matters=lambda node, at: node in at.live.holding and (access == "public" or _is_used(node, at)),
        heading=lambda node, at: [name_of(node)],
    )


def _is_used(target: ast.AST, at: Context) -> bool:
    return any(
        node.attr == name_of(target) and (is_read(node) or isinstance(parent(node), ast.AugAssign))
        for file in at.code.files
        for node in file.all(ast.Attribute)
    )


CLASS_CONSTRUCTS = {
    "class": _class(lambda node, at: True),
    "extends": _class(lambda node, at: set(base_names(node)) - MARKERS, by_ancestors=True),
    "enum": _class(lambda node, at: ENUMS & set(at.code.ancestor_names(node))),
    "method": as_function(lambda node, at: _kind(node) == "method"),
    "getter": as_function(lambda node, at: _kind(node) == "getter"),
    "setter": as_function(lambda node, at: _kind(node) == "setter"),
    "override": as_function(_overrides),
    "override-with-super": as_function(lambda node, at: _overrides(node, at) and _calls_parent(node, at)),
    "override-without-super": as_function(
        lambda node, at: _overrides(node, at) and not _calls_parent(node, at)
    ),
    "private-field": _field("private"),
    "public-field": _field("public"),
}
