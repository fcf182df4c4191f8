"""Values, operators and assignments."""

import ast

from ..tree import ancestors, binder_of, descendants, is_read, name_of, names_of, parent
from .construct import MAYBE, Construct, Context, holds_needed_code
from .functions import called_names
from .lists import is_tuple

OPERATORS = {
    "Add": "+", "Sub": "-", "Mult": "*", "MatMult": "@", "Div": "/", "FloorDiv": "//", "Mod": "%", "Pow": "**",
    "LShift": "<<", "RShift": ">>", "BitOr": "|", "BitXor": "^", "BitAnd": "&", "And": "and", "Or": "or",
    "Invert": "~", "Not": "not", "UAdd": "+", "USub": "-", "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=",
    "Gt": ">", "GtE": ">=", "Is": "is", "IsNot": "is not", "In": "in", "NotIn": "not in",
}  # fmt: skip


def _made_by(types: tuple[type[ast.AST], ...], *makers: str) -> Construct:
    def matches(node: ast.AST, at: Context) -> bool:
        if isinstance(node, ast.Call):
            return name_of(node.func) in makers
        return not isinstance(node, ast.Tuple) or is_tuple(node)

    return Construct((*types, ast.Call), matches=matches)


def _operators(node: ast.AST, at: Context) -> list[str]:
    own = vars(node)
    if isinstance(node, ast.Assign | ast.NamedExpr):
        return ["=" if isinstance(node, ast.Assign) else ":="]
    signs = [OPERATORS[type(one).__name__] for one in own.get("ops") or [own["op"]]]
    # `x *= 2` uses `*` as well, and `not in` uses `in`.
    also = [f"{sign}=" for sign in signs] if isinstance(node, ast.AugAssign) else []
    return signs + also + [word for sign in signs if " " in sign for word in sign.split()]


def _is_passed_on(node: ast.Constant, at: Context) -> bool:
    """False for a value that is only compared with, that names a key, or that is a docstring."""
    holder = binder_of(node)
    if not isinstance(node.value, str | int | float) or isinstance(holder, ast.Expr | ast.JoinedStr):
        return False
    if isinstance(holder, ast.Compare):
        return isinstance(holder.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
    if isinstance(holder, ast.Subscript):
        return isinstance(node.value, int) or parent(node) is holder.value
    is_key = isinstance(holder, ast.Dict) and node in holder.keys
    return not is_key and not any(isinstance(above, ast.pattern) for above in ancestors(node))


def _value_names(node: ast.Constant, at: Context) -> list[str]:
    value = node.value
    if isinstance(value, int) and value.bit_length() > 1000:
        return []
    return [str(value), str(int(value))] if isinstance(value, float) and value.is_integer() else [str(value)]


def _changed(node: ast.AST, at: Context) -> list[ast.AST]:
    """The first value that a variable gets declares it, and is no change."""
    if vars(node)["value"] is None:
        return []
    return [
        one
        for target in vars(node).get("targets") or [vars(node)["target"]]
        for one in descendants(target)
        if isinstance(one, ast.Name | ast.Attribute | ast.Subscript)
        and not is_read(one)
        and at.file.writes_to(one)[:1] != [one]
    ]


def _target_names(target: ast.AST) -> list[str]:
    if isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Constant):
        return [target.slice.value] if isinstance(target.slice.value, str) else []
    return names_of(target)


def _spreads(node: ast.AST, at: Context) -> object:
    if isinstance(node, ast.Call):
        is_changed_copy = {"dataclasses.replace", "copy.replace", "_replace"} & set(
            called_names(node.func, at)
        )
        return any(one.arg is None for one in node.keywords) or (is_changed_copy and MAYBE)
    return None in node.keys if isinstance(node, ast.Dict) else is_read(node)


def _fills_in(node: ast.JoinedStr | ast.Call, at: Context) -> object:
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Attribute) and node.func.attr == "format" and MAYBE
    return any(isinstance(part, ast.FormattedValue) for part in node.values)


_DICT = _made_by((ast.Dict, ast.DictComp), "dict", "defaultdict", "OrderedDict", "Counter")

DATA_CONSTRUCTS = {
    "object": _DICT,
    "dict": _DICT,
    "set": _made_by((ast.Set, ast.SetComp), "set", "frozenset"),
    "tuple": _made_by((ast.Tuple,), "tuple"),
    "regex": Construct(
        (ast.Call,),
        matches=lambda node, at: any(name.startswith("re.") for name in called_names(node.func, at)),
    ),
    "template": Construct((ast.JoinedStr, ast.Call), matches=_fills_in),
    "value": Construct((ast.Constant,), matches=_is_passed_on, names=_value_names),
    "spread": Construct((ast.Starred, ast.Dict, ast.Call), matches=_spreads),
    "destructuring": Construct((ast.Tuple, ast.List), matches=lambda node, at: not is_read(node)),
    "operator": Construct(
        (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.AugAssign, ast.Assign, ast.NamedExpr),
        names=_operators,
        matters=holds_needed_code,
    ),
    "assignment": Construct(
        (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.NamedExpr),
        matches=_changed,
        names=lambda node, at: [name for target in _changed(node, at) for name in _target_names(target)],
    ),
}
