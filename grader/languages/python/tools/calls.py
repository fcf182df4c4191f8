"""Which function calls which."""

import ast
from typing import NamedTuple

from .codebase import Codebase, File
from .tree import (
    FUNCTIONS,
    Function,
    closest,
    function_of,
    is_called,
    is_read,
    is_self,
    is_super,
    name_of,
)

BUILT_IN_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}


class Call(NamedTuple):
    """A mention of a function, which calls it or hands it on."""

    mention: ast.AST
    caller: Function | None
    target: Function
    # False where only the method's name suggests the target, as in `self.left.insert()`.
    is_certain: bool


class CallGraph:
    def __init__(self, code: Codebase) -> None:
        self.calls = [
            Call(node, function_of(node), target, is_certain and is_called(node))
            for file in code.own
            for node in (*file.all(ast.Name), *file.all(ast.Attribute))
            if is_read(node)
            for target, is_certain in targets_of(node, file, code)
        ]
        self._by_caller: dict[Function | None, list[Call]] = {}
        for call in self.calls:
            self._by_caller.setdefault(call.caller, []).append(call)

    def reach(self, start: list[Function], certain_only: bool) -> set[Function]:
        """Those functions, and all that they call, directly or through others."""
        found, pending = set(start), list(start)
        while pending:
            for call in self._by_caller.get(pending.pop(), []):
                if call.target not in found and (call.is_certain or not certain_only):
                    found.add(call.target)
                    pending.append(call.target)
        return found


def targets_of(node: ast.AST, file: File, code: Codebase) -> list[tuple[Function, bool]]:
    """The functions that a name may stand for, each with whether that is certain. A class stands for `__init__`."""
    name = name_of(node)
    if isinstance(node, ast.Name):
        writes = file.writes_to(node)
        if not writes or isinstance(writes[0], ast.alias):
            writes = [*code.top_level.get(vars(writes[0])["name"] if writes else name, [])]
        return _functions(writes, code)
    if not isinstance(node, ast.Attribute) or not (name in code.methods or name in code.top_level):
        return []
    receiver, holder = node.value, closest(node, ast.ClassDef)
    if holder and is_super(receiver):
        inherited = code.find_method(code.lineage(holder)[1:], name)
        return [(inherited, True)] if inherited else []
    owners = [holder] if holder and is_self(receiver) else code.classes.get(name_of(receiver), [])
    if owners and (own := code.find_method(code.lineage(owners[0]), name)):
        return [(own, True)]
    if any(isinstance(write, ast.alias) for write in file.writes_to(receiver)):
        return (
            _functions([*code.top_level.get(name, [])], code) if _is_own_module(receiver, file, code) else []
        )
    return [(method, False) for method in code.methods.get(name, [])]


def _is_own_module(name: ast.AST, file: File, code: Codebase) -> bool:
    module = vars(file.writes_to(name)[0]).get("name", "").rpartition(".")[2]
    return any(module in one.path.removesuffix(".py").split("/") for one in code.files)


def _functions(definitions: list[ast.AST], code: Codebase) -> list[tuple[Function, bool]]:
    found = [
        code.find_method(code.lineage(node), "__init__") if isinstance(node, ast.ClassDef) else node
        for node in definitions
    ]
    return [(node, len(definitions) == 1) for node in found if isinstance(node, FUNCTIONS)]
