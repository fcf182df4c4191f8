"""The files of a submission as trees, with their variables, classes and functions."""

import ast
from collections import defaultdict
from functools import cached_property, lru_cache

from .tree import (
    DEFINITIONS,
    FUNCTIONS,
    Definition,
    Function,
    Node,
    class_of,
    is_read,
    link_nodes,
    name_of,
    parent,
)

MOST_NODES = 100_000
DEEPEST = 400
# Only small files are kept for the next submission, which has the same provided ones.
LONGEST_KEPT = 50_000

# The function, class or module that it belongs to, and its name. Comprehensions share their holder's.
Variable = tuple[ast.AST, str]

_SCOPES = (*DEFINITIONS, ast.Lambda, ast.Module)


class File:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.tree = ast.parse(text)
        self.nodes = link_nodes(self.tree)
        self.is_readable = len(self.nodes) <= MOST_NODES and all(
            node.__dict__["depth"] <= DEEPEST for node in self.nodes
        )
        self._by_type: dict[type, list[ast.AST]] = defaultdict(list)
        for node in self.nodes:
            self._by_type[type(node)].append(node)

    def all(self, *types: type[Node]) -> list[Node]:
        return [node for one in dict.fromkeys(types) for node in self._by_type[one]]  # type: ignore[misc]

    @cached_property
    def variables(self) -> dict[ast.AST, Variable]:
        """For each name, parameter, definition and import. A built-in's name has none."""
        shared = {
            (_scope_of(node), name): node
            for node in (*self.all(ast.Global), *self.all(ast.Nonlocal))
            for name in vars(node)["names"]
        }
        uses = [(node, (_scope_of(node), name)) for node in self.nodes if (name := _variable_name(node))]
        bound = {
            (self.tree, use[1]) if isinstance(shared.get(use), ast.Global) else use
            for node, use in uses
            if not is_read(node) and not isinstance(shared.get(use), ast.Nonlocal)
        }

        def resolve(scope: ast.AST, name: str) -> Variable | None:
            if isinstance(shared.get((scope, name)), ast.Global):
                scope = self.tree
            while (scope, name) not in bound and scope is not self.tree:
                scope = _scope_of(scope)
                while isinstance(scope, ast.ClassDef):
                    scope = _scope_of(scope)
            return (scope, name) if (scope, name) in bound else None

        resolved = {use: resolve(*use) for use in {use for _, use in uses}}
        return {node: variable for node, use in uses if (variable := resolved[use])}

    @cached_property
    def writes(self) -> dict[Variable, list[ast.AST]]:
        return {variable: [one for one in uses if not is_read(one)] for variable, uses in self._uses.items()}

    def writes_to(self, name: ast.AST) -> list[ast.AST]:
        variable = self.variables.get(name)
        return self.writes.get(variable, []) if variable else []

    def uses_of(self, name: ast.AST) -> list[ast.AST]:
        """Every read and write of its variable."""
        return self._uses[self.variables[name]] if name in self.variables else []

    @cached_property
    def _uses(self) -> dict[Variable, list[ast.AST]]:
        found: dict[Variable, list[ast.AST]] = {}
        for node, variable in self.variables.items():
            found.setdefault(variable, []).append(node)
        return found

    @cached_property
    def borrowed(self) -> set[str]:
        """The names that it may take from another file."""
        found = {node.attr for node in self.all(ast.Attribute)} | {node.name for node in self.all(ast.alias)}
        return found | {node.id for node in self.all(ast.Name) if node not in self.variables}


class Codebase:
    """Every file must compile. Provided ones are read only to learn what they define."""

    def __init__(self, files: dict[str, str], provided: list[str]) -> None:
        read = [(_kept if len(text) <= LONGEST_KEPT else File)(path, text) for path, text in files.items()]
        self.files = [file for file in read if file.is_readable]
        self.own = [file for file in self.files if file.path not in provided]
        self.unreadable = [file.path for file in read if not file.is_readable and file.path not in provided]
        self.classes: dict[str, list[ast.ClassDef]] = {}
        self.methods: dict[str, list[Function]] = {}
        self.top_level: dict[str, list[Definition]] = {}
        for file in self.files:
            for node in file.nodes:
                if not isinstance(node, DEFINITIONS):
                    continue
                if isinstance(node, ast.ClassDef):
                    self.classes.setdefault(node.name, []).append(node)
                elif class_of(node):
                    self.methods.setdefault(node.name, []).append(node)
                if parent(node) is file.tree:
                    self.top_level.setdefault(node.name, []).append(node)

    @cached_property
    def fields(self) -> set[str]:
        """The attributes under which the code keeps data."""
        found = {node.attr for file in self.files for node in file.all(ast.Attribute) if not is_read(node)}
        return found | {
            node.id
            for file in self.files
            for node in file.all(ast.Name)
            if not is_read(node) and class_of(parent(node))
        }

    @cached_property
    def read_names(self) -> set[str]:
        """Of variables and attributes alike."""
        return {name_of(node) for file in self.files for node in file.nodes if is_read(node)}

    def lineage(self, cls: ast.ClassDef) -> list[ast.ClassDef]:
        """A class and its ancestors, nearest first. They are found by name."""
        found = [cls]
        for one in found:
            for name in base_names(one):
                found += [other for other in self.classes.get(name, []) if other not in found][:1]
        return found

    def ancestor_names(self, cls: ast.ClassDef) -> list[str]:
        return [name for one in self.lineage(cls) for name in base_names(one)]

    def find_method(self, classes: list[ast.ClassDef], name: str) -> Function | None:
        found = (node for cls in classes for node in cls.body if isinstance(node, FUNCTIONS))
        return next((node for node in found if node.name == name), None)


def base_names(cls: ast.ClassDef) -> list[str]:
    names = [name_of(base.value if isinstance(base, ast.Subscript) else base) for base in cls.bases]
    return [name for name in names if name != "object"]


_kept = lru_cache(maxsize=16)(File)


def _scope_of(node: ast.AST) -> ast.AST:
    """Decorators, bases and default values belong to the scope around their definition."""
    child, above = node, parent(node)
    while above:
        if isinstance(above, _SCOPES) and (
            isinstance(child, ast.stmt) or isinstance(node, ast.arg) or child is above.body  # type: ignore[comparison-overlap, unused-ignore]
        ):
            return above
        child, above = above, above.__dict__["parent"]
    return child


def _variable_name(node: ast.AST) -> str | None:
    own = node.__dict__
    if type(node) is ast.Name:
        return node.id
    if type(node) is ast.arg:
        return node.arg
    if type(node) is ast.alias:
        return node.asname or node.name.partition(".")[0]
    # Definitions, `except ... as` and the captures of `match`.
    name = own.get("name") or own.get("rest")
    return name if isinstance(name, str) else None
