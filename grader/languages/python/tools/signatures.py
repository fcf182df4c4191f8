"""Reads an assignment's type hints, which tell the guest what a suite's values should become.

A hint becomes a shape: a kind followed by its parts. `None` says nothing about a value.

    ["list" | "tuple" | "set" | "frozenset", item]    ["fixed", first, second, ...]    ["dict", key, value]
    ["callable", result, parameter, ...]              ["union", option, ...]           ["class", name]
    ["int"]    ["float"]    ["str"]    ["none"]
"""

import ast
from typing import Any

# These are JSON.
Shape = list[Any] | None
Entry = dict[str, Any]

Function = ast.FunctionDef | ast.AsyncFunctionDef

COLLECTIONS = {
    **dict.fromkeys(["list", "List", "Sequence", "MutableSequence", "Iterable", "Collection"], "list"),
    **dict.fromkeys(["set", "Set", "AbstractSet", "MutableSet"], "set"),
    **dict.fromkeys(["frozenset", "FrozenSet"], "frozenset"),
}
MAPPINGS = {"dict", "Dict", "Mapping", "MutableMapping", "defaultdict", "OrderedDict"}
WRAPPERS = {"Annotated", "ClassVar", "Final", "NotRequired", "Required", "ReadOnly"}
CLASS_KINDS = {"TypedDict": "TypedDict", "NamedTuple": "NamedTuple"} | dict.fromkeys(
    ["Enum", "IntEnum", "StrEnum"], "Enum"
)


def read_signatures(files: dict[str, str]) -> dict[str, dict[str, Entry]]:
    """The functions by name, the methods by `Class.name` and `.name`, and the classes. Broken files add nothing."""
    trees = {}
    for path, text in files.items():
        try:
            trees[path] = ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return _Reader(trees).read()


class _Reader:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self.statements = [(path, node) for path, tree in trees.items() for node in tree.body]
        self.classes = {
            node.name: (path, node) for path, node in self.statements if isinstance(node, ast.ClassDef)
        }
        self.aliases = dict(filter(None, (_alias(node) for _, node in self.statements)))

    def read(self) -> dict[str, dict[str, Entry]]:
        functions = {
            node.name: self.signature(node, 0) for _, node in self.statements if isinstance(node, Function)
        }
        classes = {name: self.describe(path, node) for name, (path, node) in self.classes.items()}
        for name, (_, cls) in self.classes.items():
            if classes[name]["kind"] in ("dataclass", "NamedTuple"):
                shapes = list(classes[name]["fields"].values())
                functions[f"{name}.__init__"] = {
                    "parameters": shapes,
                    "required": 0,
                    "keywords": {},
                    "returns": None,
                }
            for node in cls.body:
                if isinstance(node, Function) and not _is_property(node):
                    signature = self.signature(node, "staticmethod" not in _decorators(node))
                    functions[f"{name}.{node.name}"] = signature
                    functions.setdefault(f".{node.name}", signature)
        return {"functions": functions, "classes": classes}

    def signature(self, function: Function, skipped: int) -> Entry:
        args = function.args
        positional = [*args.posonlyargs, *args.args][skipped:]
        signature = {
            "parameters": [self.shape(arg.annotation) for arg in positional],
            "required": max(len(positional) - len(args.defaults), 0),
            "keywords": {arg.arg: self.shape(arg.annotation) for arg in args.kwonlyargs},
            "returns": self.shape(function.returns),
        }
        return signature | {"rest": self.shape(args.vararg.annotation)} if args.vararg else signature

    def describe(self, path: str, cls: ast.ClassDef) -> Entry:
        line = self.ancestry(cls, ())
        bases = [_name(base) for one in line for base in one.bases]
        kind = next((CLASS_KINDS[base] for base in bases if base in CLASS_KINDS), "class")
        kind = "dataclass" if "dataclass" in _decorators(cls) else kind
        members = [node for one in reversed(line) for node in one.body]
        methods = [node for node in members if isinstance(node, Function)]
        hints = {_name(node.target): node.annotation for node in members if isinstance(node, ast.AnnAssign)}
        if kind == "class":
            for node in (inner for method in methods for inner in ast.walk(method)):
                if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Attribute):
                    hints[node.target.attr] = node.annotation
            hints |= {
                node.name: node.returns
                for node in methods
                if "property" in _decorators(node) and node.returns
            }
        return {
            "kind": kind,
            "module": path,
            "fields": {name: self.shape(hint) for name, hint in hints.items() if not name.startswith("_")},
            "isPlain": kind == "dataclass" and all(node.name.startswith("_") for node in methods),
            "isException": any(base.endswith(("Error", "Exception")) for base in bases),
        } | ({"members": _enum_members(members)} if kind == "Enum" else {})

    def ancestry(self, cls: ast.ClassDef, below: tuple[str, ...]) -> list[ast.ClassDef]:
        below = (*below, cls.name)
        parents = [
            self.classes[name][1]
            for name in map(_name, cls.bases)
            if name in self.classes and name not in below
        ]
        return [cls, *(one for parent in parents for one in self.ancestry(parent, below))]

    def shape(self, hint: ast.expr | None, inside: tuple[str, ...] = ()) -> Shape:
        """`inside` holds the aliases being followed, so that one which refers to itself comes to an end."""
        if hint is None:
            return None
        if isinstance(hint, ast.Constant):
            return ["none"] if hint.value is None else self.shape(_parse_hint(hint.value), inside)
        if isinstance(hint, ast.BinOp):
            return _union([self.shape(hint.left, inside), self.shape(hint.right, inside)])
        name, parts = _name(hint), _subscripts(hint)
        if name in self.classes:
            return ["class", name]
        if name in self.aliases:
            return None if name in inside else self.shape(self.aliases[name], (*inside, name))
        if name == "Literal":
            return _union([[type(getattr(part, "value", None)).__name__] for part in parts])
        if name == "Callable":
            parameters = getattr(parts[0], "elts", []) if parts else []
            result = self.shape(parts[1], inside) if parts[1:] else None
            return ["callable", result, *(self.shape(part, inside) for part in parameters)]
        shapes = [self.shape(part, inside) for part in parts]
        first, second, *_ = *shapes, None, None
        if name in ("tuple", "Tuple"):
            is_open = not parts or getattr(parts[-1], "value", None) is Ellipsis
            return ["tuple", first] if is_open else ["fixed", *shapes]
        if name in COLLECTIONS:
            return [COLLECTIONS[name], first]
        if name in MAPPINGS:
            return ["dict", first, second]
        if name in ("Union", "Optional"):
            return _union([*shapes, ["none"]] if name == "Optional" else shapes)
        return first if name in WRAPPERS else [name] if name in ("int", "float", "str") else None


def _enum_members(body: list[ast.stmt]) -> Entry:
    """A value is None where only running the code would tell it."""
    values = {_name(node.targets[0]): node.value for node in body if isinstance(node, ast.Assign)}
    return {
        name: value.value if isinstance(value, ast.Constant) and isinstance(value.value, str | int) else None
        for name, value in values.items()
    }


def _union(shapes: list[Shape]) -> Shape:
    options: list[Shape] = []
    for shape in shapes:
        options += [
            one for one in (shape[1:] if shape and shape[0] == "union" else [shape]) if one not in options
        ]
    return options[0] if len(options) == 1 else ["union", *options]


def _alias(node: ast.stmt) -> tuple[str, ast.expr] | None:
    """`Square = tuple[int, int]`, with or without `: TypeAlias` or `type`."""
    value = getattr(node, "value", None)
    target = (
        node.targets[0]
        if isinstance(node, ast.Assign)
        else getattr(node, "target", getattr(node, "name", None))
    )
    if isinstance(target, ast.Name) and isinstance(
        value, ast.Subscript | ast.BinOp | ast.Name | ast.Attribute
    ):
        return target.id, value
    return None


def _parse_hint(text: object) -> ast.expr | None:
    try:
        return ast.parse(text, mode="eval").body if isinstance(text, str) else None
    except SyntaxError:
        return None


def _name(node: ast.expr) -> str:
    """The last name in `typing.List[int]` or `dataclass(frozen=True)`."""
    if isinstance(node, ast.Subscript):
        return _name(node.value)
    if isinstance(node, ast.Call):
        return _name(node.func)
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _subscripts(node: ast.expr) -> list[ast.expr]:
    if not isinstance(node, ast.Subscript):
        return []
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def _decorators(node: Function | ast.ClassDef) -> list[str]:
    return [_name(decorator) for decorator in node.decorator_list]


def _is_property(function: Function) -> bool:
    return not {"property", "setter", "deleter"}.isdisjoint(_decorators(function))
