"""Beginners' mistakes that show in the source. One is blamed only for failed tests that ran the code it harms."""

# ruff: noqa: E501

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ..calls import BUILT_IN_METHODS, targets_of
from ..codebase import Codebase, File
from ..structure.liveness import CHANGING_METHODS
from ..tree import (
    LOOPS,
    Function,
    class_of,
    decorators,
    descendants,
    function_of,
    is_called,
    is_docstring,
    is_read,
    is_self,
    name_of,
    parameters,
    parent,
)

# How alike two names must be for one to pass for a mistyping of the other.
LIKENESS = 0.8
TAKES_NOTHING = set("clear copy isdigit items keys lower pop reverse sort split strip upper values".split())  # noqa: SIM905
GIVES_NOTHING = {"append", "extend", "insert", "remove", "reverse", "sort"}
GIVES_A_COPY = {"lower", "replace", "sorted", "strip", "upper"}


class Slip(NamedTuple):
    node: ast.AST
    advice: str
    # The code that it harms, if that is not `node`.
    harms: list[ast.AST] | None = None
    # A failure that mentions this name may be its doing, wherever that happened.
    word: str | None = None


def find_slips(code: Codebase) -> list[tuple[File, Slip]]:
    rules = (
        _misplaced_functions,
        _missing_self_parameters,
        _misspelt_constructors,
        _lost_assignments,
        _idle_statements,
        _missing_returns,
        _uncalled_methods,
        _shared_collections,
        _returns_in_first_turn,
        _misread_expressions,
    )
    found: dict[ast.AST, tuple[File, Slip]] = {}
    for file in code.own:
        for slip in (slip for rule in rules for slip in rule(file, code)):
            found.setdefault(slip.node, (file, slip))
    return list(found.values())


def _functions(file: File) -> list[Function]:
    return [*file.all(ast.FunctionDef), *file.all(ast.AsyncFunctionDef)]


def _assignments(file: File) -> list[tuple[ast.Assign | ast.AnnAssign, ast.expr]]:
    """Each with its first target."""
    return [
        *((node, node.targets[0]) for node in file.all(ast.Assign)),
        *((node, node.target) for node in file.all(ast.AnnAssign)),
    ]


def _misplaced_functions(file: File, code: Codebase) -> Iterator[Slip]:
    for node in _functions(file):
        outer = function_of(node)
        before = outer.body[: outer.body.index(node)] if outer and node in outer.body else []
        is_used = node.decorator_list or any(is_read(one) for one in file.uses_of(node))
        if class_of(node) or (is_used and not any(isinstance(one, ast.Return) for one in before)):
            continue
        if outer:
            advice = f"`{node.name}` is indented inside `{outer.name}`, so nothing else can call it. Line the two `def`s up."
        elif parameters(node)[:1] == ["self"] and parent(node) is file.tree:
            advice = f"`{node.name}` takes `self`, but is outside its class. Indent it to line up with the other methods."
        else:
            continue
        yield Slip(node, advice, [file.tree] if node.name.endswith("__") else [], node.name)


def _missing_self_parameters(file: File, code: Codebase) -> Iterator[Slip]:
    for node in _functions(file):
        if not class_of(node) or node.args.vararg or {"staticmethod", "classmethod"} & set(decorators(node)):
            continue
        if node.name in ("__new__", "__init_subclass__", "__class_getitem__"):
            continue
        names = [one for one in descendants(node) if isinstance(one, ast.Name)]
        lacks_self = any(one.id == "self" and one not in file.variables for one in names)
        if lacks_self or "self" not in parameters(node):
            advice = f"`{node.name}` is a method, so its first parameter must be `self`."
            if not lacks_self:
                advice += " If it is meant to be a plain function, move it out of the class."
            # One that is called on its class, or calls its object something else, works as it is.
            if lacks_self or not parameters(node) or not _is_used_as_object(parameters(node)[0], names, code):
                yield Slip(node, advice, [], node.name)


def _is_used_as_object(first: str, names: list[ast.Name], code: Codebase) -> bool:
    return first in ("cls", "this", "_") or any(
        one.id == first and getattr(parent(one), "attr", None) in code.fields for one in names
    )


def _misspelt_constructors(file: File, code: Codebase) -> Iterator[Slip]:
    for node in _functions(file):
        cls = class_of(node)
        is_near = re.fullmatch(r"(?i)_+(init|int|inti|innit|intit|ini|nit|iint)_*|init_+", node.name)
        # A real `__int__` gives a number.
        if cls and is_near and not _answers(node) and node.name not in code.read_names - {"__init__"}:  # noqa: SIM102
            if not code.find_method([cls], "__init__"):
                advice = f"Python never calls `{node.name}`. Spell it `__init__`, with two underscores on each side."
                yield Slip(node, advice, [file.tree], "__init__")


def _missing_returns(file: File, code: Codebase) -> Iterator[Slip]:
    for node in _functions(file):
        hint = ast.unparse(node.returns) if node.returns else ""
        body = [one for one in descendants(node) if function_of(one) is node]
        if hint in ("None", "NoReturn", "Never") or any(
            isinstance(one, ast.Yield | ast.YieldFrom) for one in body
        ):
            continue
        must_answer = not re.search("None|Optional|Any", hint) if hint else _is_result_used(node, code)
        may_answer = must_answer or bool(hint) or _answers(node)
        ends = _ends(node.body)
        branch_ends = [one.body[-1] for one in body if isinstance(one, ast.If)]
        for last in dict.fromkeys(ends + branch_ends if may_answer else ends):
            value = last.value if isinstance(last, ast.Expr) else None
            if isinstance(value, ast.Call) and name_of(value.func) == "print":
                is_remark = last not in ends and any(isinstance(one, ast.Constant) for one in value.args)
                is_asked = node.name.startswith("get") if class_of(node) else node.name != "main"
                if (may_answer or is_asked) and not is_remark:
                    advice = f"`{node.name}` prints here, and printing gives nothing back. If this is its result, `return` it."
                    yield Slip(last, advice)
            elif last in ends and _loses_result(
                last, must_answer and (bool(hint) or not _answers(node)), file, code
            ):
                advice = f"`{node.name}` gave back nothing (`None`): it ends here with no `return`. Return its result."
                if may_answer or not isinstance(value, ast.Call):
                    yield Slip(last, advice)


def _loses_result(last: ast.stmt, must_answer: bool, file: File, code: Codebase) -> bool:
    if isinstance(last, ast.Assign) and isinstance(target := last.targets[0], ast.Name):
        return file.variables[target][0] is function_of(last)
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call) and not must_answer:
        return any(_answers(target) for target, _ in targets_of(last.value.func, file, code))
    return must_answer and not isinstance(last, ast.Return | ast.Raise | ast.While | ast.Assert | ast.Match)


def _ends(body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements with which a block may finish."""
    last = body[-1]
    if isinstance(last, ast.If):
        return _ends(last.body) + (_ends(last.orelse) if last.orelse else [])
    if isinstance(last, ast.Match):
        return [end for case in last.cases for end in _ends(case.body)]
    if isinstance(last, ast.Try):
        return _ends(last.orelse or last.body) + [end for one in last.handlers for end in _ends(one.body)]
    # A stub is unfinished, which is no slip.
    is_stub = isinstance(last, ast.Pass) or (is_docstring(last) and len(body) == 1)
    return _ends(last.body) if isinstance(last, ast.With) else [] if is_stub else [last]


def _answers(function: Function) -> bool:
    return any(
        isinstance(one, ast.Return) and one.value and function_of(one) is function
        for one in descendants(function)
    )


def _is_result_used(function: Function, code: Codebase) -> bool:
    namesakes = code.methods.get(function.name, []) + code.top_level.get(function.name, [])
    return (
        len(namesakes) == 1
        and function.name not in BUILT_IN_METHODS
        and any(
            name_of(call.func) == function.name
            and not isinstance(parent(call), ast.Expr | ast.Return | ast.Lambda)
            for file in code.files
            for call in file.all(ast.Call)
        )
    )


def _idle_statements(file: File, code: Codebase) -> Iterator[Slip]:
    for node in file.all(ast.Expr):
        value, name = node.value, name_of(node.value)
        function = function_of(node)
        if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
            is_result = function and node is function.body[-1] and name_of(function.returns) == "bool"
            step = "Put `return` before it." if is_result else "To store a value, write one `=`."
            advice = f"This line compares with `==`, and throws the answer away. {step}"
            yield Slip(node, advice, word=name_of(value.left) or None)
        elif isinstance(value, ast.Call):
            called = name_of(value.func)
            if called in GIVES_A_COPY and called not in code.methods:
                yield Slip(
                    node,
                    f"`{called}` gives a new value and leaves the old one as it was. Store what it gives.",
                )
        elif isinstance(value, ast.Name) and targets_of(value, file, code):
            yield Slip(node, f"This line does not call `{name}`. Put `()` after it.")
        elif not (
            isinstance(value, ast.Await | ast.Yield | ast.YieldFrom | ast.NamedExpr) or _is_remark(value)
        ):
            if name not in code.methods and name not in TAKES_NOTHING and not _does_work(value):
                yield Slip(
                    node, "This line works out a value and throws it away. Store it with `=`, or `return` it."
                )


def _is_remark(value: ast.expr) -> bool:
    return isinstance(value, ast.Constant) and (value.value in (None, ...) or isinstance(value.value, str))


def _does_work(value: ast.expr) -> bool:
    """As `[print(x) for x in items]` and `ready and go()` do."""
    is_control = isinstance(value, ast.ListComp | ast.BoolOp | ast.IfExp)
    return is_control and any(isinstance(one, ast.Call) for one in descendants(value))


def _lost_assignments(file: File, code: Codebase) -> Iterator[Slip]:
    """A value that is stored under a name which nothing reads, and which is close to one that something does."""
    wanted = sorted({node.attr for one in code.files for node in one.all(ast.Attribute) if is_read(node)})
    for assignment, target in _assignments(file):
        function, name = function_of(assignment), name_of(target)
        if not function or not name:
            continue
        if isinstance(target, ast.Attribute):
            others: Iterable[str] = (
                [] if name in code.read_names else [one for one in wanted if one not in code.methods]
            )
        elif any(is_read(use) for use in file.uses_of(target)) or file.variables[target][0] is not function:
            continue
        elif class_of(function) and (
            field := next((one for one in (name, f"_{name}") if one in wanted), None)
        ):
            yield Slip(
                assignment,
                f"This sets a local variable, which is then lost. Write `self.{field}`.",
                word=field,
            )
            continue
        elif (file.tree, name) in file.writes:
            yield Slip(
                assignment,
                f"This makes a new, local `{name}`. To change the file's, put `global {name}` first.",
            )
            continue
        else:
            others = [other for scope, other in file.writes if scope is function and other != name]
        for meant in get_close_matches(name, others, 1, LIKENESS):
            yield Slip(assignment, f"Nothing reads `{name}`. Did you mean `{meant}`?", word=meant)


def _uncalled_methods(file: File, code: Codebase) -> Iterator[Slip]:
    called = {name_of(call.func) for call in file.all(ast.Call)}
    for node in file.all(ast.Attribute):
        name, holder = node.attr, parent(node)
        own = code.methods.get(name, [])
        is_method = all(not one.decorator_list for one in own) if own else name in TAKES_NOTHING
        if (
            not is_method
            or name in code.fields
            or name.endswith("__")
            or is_called(node)
            or not is_read(node)
        ):
            continue
        is_handed_on = isinstance(holder, ast.keyword | ast.Dict | ast.List | ast.Tuple) or (
            isinstance(holder, ast.Call)
            and name_of(holder.func) not in ("len", "print", "str", "list", "append")
        )
        is_called_later = isinstance(holder, ast.Assign) and name_of(holder.targets[0]) in called
        if not is_handed_on and not is_called_later:
            yield Slip(node, f"`{name}` is a method, and this line does not call it. Put `()` after it.")


def _shared_collections(file: File, code: Codebase) -> Iterator[Slip]:
    attributes = file.all(ast.Attribute)
    for node, target in _assignments(file):
        name = name_of(target)
        uses = (
            [one for one in attributes if one.attr == name and is_self(one.value)] if class_of(node) else []
        )
        is_replaced = any(not is_read(one) and not isinstance(parent(one), ast.AugAssign) for one in uses)
        if _is_collection(node.value) and not is_replaced and any(map(_is_changed, uses)):
            advice = f"Every object of the class shares this one `{name}`. Make it in `__init__`, as `self.{name}`."
            yield Slip(node, advice, [*uses])
    for function in _functions(file):
        named = function.args.posonlyargs + function.args.args
        for parameter, default in zip(named[::-1], function.args.defaults[::-1], strict=False):
            reads = [one for one in file.uses_of(parameter) if is_read(one)]
            if _is_collection(default) and any(
                _is_changed(one) or isinstance(parent(one), ast.Assign) for one in reads
            ):
                advice = f"Every call shares this one default for `{parameter.arg}`. Make it `None`, and make a new one inside."
                yield Slip(default, advice, reads)


def _is_collection(value: ast.AST | None) -> bool:
    if isinstance(value, ast.Call):
        return name_of(value.func) in ("list", "dict", "set")
    return isinstance(value, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp)


def _is_changed(collection: ast.AST) -> bool:
    holder = parent(collection)
    if isinstance(holder, ast.Subscript) and holder.value is collection:
        return not is_read(holder) or _is_changed(holder)
    return not is_read(collection) or (isinstance(holder, ast.Attribute) and holder.attr in CHANGING_METHODS)


def _returns_in_first_turn(file: File, code: Codebase) -> Iterator[Slip]:
    for node in file.all(ast.Return):
        loop = parent(node)
        is_in_body = isinstance(loop, LOOPS) and node in loop.body
        if loop and is_in_body and not any(isinstance(one, ast.Continue) for one in descendants(loop)):
            yield Slip(
                node, "This `return` is inside the loop, so the loop stops in its first turn. Indent it less."
            )


def _misread_expressions(file: File, code: Codebase) -> Iterator[Slip]:
    for choice in file.all(ast.BoolOp):
        first, last = choice.values[0], choice.values[-1]
        if isinstance(choice.op, ast.Or) and isinstance(first, ast.Compare) and getattr(last, "value", None):  # noqa: SIM102
            if isinstance(last, ast.Constant):
                yield Slip(
                    choice, "`x == a or b` is always true. Write `x == a or x == b`, or `x in (a, b)`."
                )
    for product in file.all(ast.BinOp):
        rows = (
            product.left.elts
            if isinstance(product.left, ast.List) and isinstance(product.op, ast.Mult)
            else []
        )
        if any(_is_collection(row.left if isinstance(row, ast.BinOp) else row) for row in rows):
            yield Slip(
                product,
                "`*` repeats one and the same inner list. Make each anew: `[[...] for _ in range(n)]`.",
            )
    for call in file.all(ast.Call):
        name = call.func.attr if isinstance(call.func, ast.Attribute) else ""
        if (
            name in GIVES_NOTHING
            and name not in code.methods
            and isinstance(parent(call), ast.Assign | ast.Return)
        ):
            yield Slip(
                call, f"`{name}` changes the list and gives back `None`. Call it on a line of its own."
            )
