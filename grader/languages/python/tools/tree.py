"""Syntax trees with links to parents, and what things in them are called. Type hints are left out."""

import ast
from collections.abc import Iterator
from typing import TypeVar

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
For = ast.For | ast.AsyncFor
Loop = For | ast.While
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
FOR_LOOPS = (ast.For, ast.AsyncFor)
LOOPS = (*FOR_LOOPS, ast.While)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
TRIES: tuple[type[ast.AST], ...] = (ast.Try, getattr(ast, "TryStar", ast.Try))

TYPE_FIELDS = {"annotation", "returns", "type_params", "type_comment"}
# The parser shares one node among all uses of an operator or a context.
_SKIPPED = TYPE_FIELDS | {"ctx", "op", "ops"}

Node = TypeVar("Node", bound=ast.AST)


def link_nodes(tree: ast.Module) -> list[ast.AST]:
    """Parents come before their children. A node's place in the list is its number."""
    nodes: list[ast.AST] = []
    pending: list[ast.AST] = [tree]
    vars(tree).update(parent=None, depth=0)
    while pending:
        node = pending.pop()
        own = node.__dict__
        own["number"] = len(nodes)
        nodes.append(node)
        found: list[ast.AST] = []
        for field in node._fields:
            value = None if field in _SKIPPED else own.get(field)
            if type(value) is list:
                found += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST):
                found.append(value)
        own["children"] = found
        for child in reversed(found):
            child.__dict__.update(parent=node, depth=own["depth"] + 1)
            pending.append(child)
    return nodes


def parent(node: ast.AST | None) -> ast.AST | None:
    found: ast.AST | None = getattr(node, "parent", None)
    return found


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = node.__dict__["children"]
    return found


def number_of(node: ast.AST) -> int:
    found: int = node.__dict__["number"]
    return found


def ancestors(node: ast.AST) -> Iterator[ast.AST]:
    while above := node.__dict__["parent"]:
        yield (node := above)


def descendants(node: ast.AST) -> list[ast.AST]:
    """The node itself comes first."""
    found = [node]
    for one in found:
        found.extend(children(one))
    return found


def closest(node: ast.AST, *types: type[Node]) -> Node | None:
    return next((above for above in ancestors(node) if isinstance(above, types)), None)


def function_of(node: ast.AST) -> Function | None:
    return next((above for above in ancestors(node) if isinstance(above, FUNCTIONS)), None)


def class_of(method: ast.AST | None) -> ast.ClassDef | None:
    holder = parent(method)
    return holder if isinstance(holder, ast.ClassDef) else None


def position(node: ast.AST) -> tuple[int, int]:
    """The line, and the offset in its UTF-8 bytes."""
    placed = next((one for one in (node, *children(node)) if hasattr(one, "lineno")), None)
    return getattr(placed, "lineno", 1), getattr(placed, "col_offset", 0)


def owner_names(node: ast.AST) -> list[str]:
    """The names of the classes and functions that hold a node, outermost first, and its own."""
    return [one.name for one in (node, *ancestors(node)) if isinstance(one, DEFINITIONS)][::-1]


def names_of(node: ast.AST) -> list[str]:
    """What an expression can be called: `floor` and `math.floor` for `math.floor`."""
    if isinstance(node, ast.Name):
        return [node.id]
    if not isinstance(node, ast.Attribute):
        return []
    owner = "super" if is_super(node.value) else name_of(node.value)
    return [node.attr, f"{owner}.{node.attr}"] if owner else [node.attr]


def name_of(node: ast.AST | None) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def is_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) == "super"


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def is_called(node: ast.AST) -> bool:
    call = parent(node)
    return isinstance(call, ast.Call) and call.func is node


def is_self(node: ast.AST) -> bool:
    """Whether it names the first parameter of a method that it is in."""
    return isinstance(node, ast.Name) and any(
        isinstance(above, FUNCTIONS)
        and class_of(above)
        and "staticmethod" not in decorators(above)
        and parameters(above)[:1] == [node.id]
        for above in ancestors(node)
    )


def is_docstring(statement: ast.AST | None) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and any(name_of(part) == "__name__" for part in descendants(node.test))


def decorators(node: Definition) -> list[str]:
    return [name_of(one.func if isinstance(one, ast.Call) else one) for one in node.decorator_list]


def parameters(function: Function) -> list[str]:
    return [one.arg for one in function.args.posonlyargs + function.args.args]


def binder_of(target: ast.AST) -> ast.AST:
    """The assignment, loop or other node that gives a target its value."""
    return next(one for one in ancestors(target) if not isinstance(one, ast.Tuple | ast.List | ast.Starred))
