"""Which code makes a difference?

This works backwards from what can be seen from outside (names that others use, unknown calls, changes to shared
objects) through the variables and conditions that feed it. In doubt, code is live: a decoy let through harms
nobody's mark.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..codebase import Codebase, File, Variable
from ..tree import (
    COMPREHENSIONS,
    DEFINITIONS,
    FOR_LOOPS,
    FUNCTIONS,
    LOOPS,
    TRIES,
    ancestors,
    binder_of,
    children,
    class_of,
    descendants,
    function_of,
    is_read,
    name_of,
    parent,
)

# `int` and `float` are not here, since code may call them only to have them raise.
HARMLESS_FUNCTIONS = set(
    "abs all any bool chr dict divmod enumerate frozenset isinstance len list max min ord range repr reversed round "  # noqa: SIM905
    "set sorted str sum tuple type zip".split()
)
CHANGING_METHODS = set(
    "add append appendleft clear discard extend insert pop popitem popleft remove reverse setdefault sort update".split()  # noqa: E501, SIM905
)
HARMLESS_METHODS = {name for kind in (str, frozenset) for name in dir(kind)} - {"index"} | set(
    "get items keys values".split()  # noqa: SIM905
)
ALWAYS_VISIBLE = (ast.Raise, ast.Assert, ast.Await, ast.Yield, ast.YieldFrom, ast.Delete, ast.withitem)
COLLECTIONS = (ast.List, ast.Dict, ast.Set, ast.Tuple)


class Liveness:
    def __init__(self, file: File, code: Codebase, is_tested: Callable[[str], bool]) -> None:
        """`is_tested` says whether a suite may use a top-level name."""
        # Nodes whose value or effect is needed.
        self.needed: set[ast.AST] = set()
        # Those, and every node that holds one.
        self.holding: set[ast.AST] = set()
        self._file, self._code = file, code
        self._pending: list[ast.AST] = []
        # Nodes that become needed once a variable is, or once a function or a loop holds something needed.
        self._waiting: dict[ast.AST | Variable, list[ast.AST]] = defaultdict(list)
        self._find_effects()
        read = {variable for node, variable in file.variables.items() if is_read(node)}
        for variable, writes in file.writes.items():
            scope, name = variable
            self._waiting[variable] += map(_writer, writes)
            # A definition that its file never uses can only have run for someone else.
            is_for_others = variable not in read and isinstance(writes[0], DEFINITIONS)
            if scope is file.tree and (
                is_for_others
                or is_tested(name)
                or any(name in other.borrowed for other in code.files if other is not file)
            ):
                self._release(variable)
        while self._pending:
            self._need(self._pending.pop())

    def _find_effects(self) -> None:
        file = self._file
        self._pending += file.all(*ALWAYS_VISIBLE)
        self._pending += [
            node for node in file.all(*FUNCTIONS) if class_of(node) or vars(node)["decorator_list"]
        ]
        for node in file.all(ast.Attribute, ast.Subscript):
            if not is_read(node):
                self._change(binder_of(node), vars(node)["value"])
        for update in file.all(ast.AugAssign):
            # `+=` changes a list in place, and the list may be someone else's.
            if isinstance(update.target, ast.Name) and not self._is_own(update.target):
                self._pending.append(update)
        for call in file.all(ast.Call):
            self._add_call(call)
        for result in file.all(ast.Return):
            self._waiting[function_of(result) or file.tree].append(result)
        for jump in file.all(ast.Break, ast.Continue):
            self._waiting[next(one for one in ancestors(jump) if isinstance(one, LOOPS))].append(jump)

    def _add_call(self, call: ast.Call) -> None:
        callee, name = call.func, name_of(call.func)
        if isinstance(callee, ast.Name):
            writes = self._file.writes_to(callee)
            if (
                len(writes) == 1
                and isinstance(writes[0], DEFINITIONS)
                and not getattr(writes[0], "bases", None)
            ):
                self._waiting[writes[0]].append(call)
            elif writes or name not in HARMLESS_FUNCTIONS:
                self._pending.append(call)
        elif (
            not isinstance(callee, ast.Attribute)
            or name in self._code.methods
            or name in self._code.top_level
        ):
            self._pending.append(call)
        elif name in CHANGING_METHODS:
            self._change(call, callee.value)
        elif name not in HARMLESS_METHODS:
            self._pending.append(call)

    def _change(self, node: ast.AST, collection: ast.AST) -> None:
        """A change to a collection that came from elsewhere can be seen from elsewhere."""
        if isinstance(collection, COLLECTIONS):
            return
        is_deep = isinstance(collection, ast.Subscript)
        while isinstance(collection, ast.Subscript):
            collection = collection.value
        if isinstance(collection, ast.Name) and self._is_own(collection, is_deep):
            self._waiting[self._file.variables[collection]].append(node)
        else:
            self._pending.append(node)

    def _is_own(self, name: ast.Name, is_deep: bool = False) -> bool:
        """Whether a variable only ever holds a value that was made for it."""
        binders = [parent(write) for write in self._file.writes_to(name)]
        values = [getattr(one, "value", None) for one in binders if not isinstance(one, ast.AugAssign)]
        if not values or any(len(getattr(one, "targets", [])) > 1 for one in binders):
            return False
        if is_deep:
            return all(
                isinstance(value, COLLECTIONS) and children(value) and is_fixed(value, self._file, False)
                for value in values
            )
        return all(
            isinstance(value, (*COLLECTIONS, *COMPREHENSIONS, ast.Constant))
            or (isinstance(value, ast.Call) and name_of(value.func) in ("list", "dict", "set", "sorted"))
            for value in values
        )

    def _release(self, key: ast.AST | Variable) -> None:
        self._pending += self._waiting.pop(key, ())

    def _need(self, node: ast.AST) -> None:
        if node in self.needed:
            return
        self.needed.add(node)
        child: ast.AST | None = node
        while child and child not in self.holding:
            self.holding.add(child)
            self._release(child)
            above = parent(child)
            self._pending += _conditions(child, above)
            child = above
        if isinstance(node, ast.Name):
            if node in self._file.variables and is_read(node):
                self._release(self._file.variables[node])
        elif isinstance(node, FUNCTIONS):
            self._pending += [node.args, *node.decorator_list]
        elif not isinstance(node, LOOPS):
            self._pending += children(node)


def is_fixed(node: ast.AST, file: File, follow: bool = True) -> bool:
    """Whether an expression is made only of literals, or of local variables that are given one once."""
    if isinstance(node, ast.Name):
        writes = file.writes_to(node)
        given = parent(writes[0]) if follow and len(writes) == 1 else None
        return (
            isinstance(given, ast.Assign)
            and isinstance(given.value, ast.Constant)
            and bool(function_of(given))
        )
    is_plain = isinstance(node, (*COLLECTIONS, ast.Constant, ast.Compare, ast.BoolOp, ast.BinOp, ast.UnaryOp))
    return is_plain and all(is_fixed(child, file, follow) for child in children(node))


def _writer(write: ast.AST) -> ast.AST:
    if isinstance(write, ast.Name) and not isinstance(binder := binder_of(write), FOR_LOOPS):
        return binder
    return write


def _conditions(child: ast.AST, holder: ast.AST | None) -> Iterable[ast.AST]:
    """The code that decides whether, or how often, a child runs."""
    if isinstance(holder, (ast.If, ast.IfExp, ast.While)):
        return [holder.test]
    if isinstance(holder, FOR_LOOPS):
        return [holder.iter, holder.target]
    if isinstance(holder, ast.BoolOp):
        return holder.values[: children(holder).index(child)]
    if isinstance(holder, COMPREHENSIONS):
        return holder.generators
    if isinstance(holder, ast.Match):
        guards = [case.guard for case in holder.cases if case.guard]
        return [holder.subject, *guards, *(case.pattern for case in holder.cases)]
    if isinstance(holder, TRIES) and child not in (body := vars(holder)["body"]):
        # Anything in the body may be there to raise.
        return [node for step in body for node in descendants(step) if isinstance(node, ast.expr)]
    return ()
