"""What the words of a rubric's vocabulary have in common."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..codebase import Codebase, File
from .liveness import Liveness

# A match that earns a required rule its points, and does not break a ban.
MAYBE = "maybe"

Value = TypeVar("Value")


@dataclass
class Search:
    """One look through a codebase."""

    code: Codebase
    is_tested: Callable[[str], bool]
    _known: dict[object, Any] = field(default_factory=dict)

    def once(self, key: object, compute: Callable[[], Value]) -> Value:
        if key not in self._known:
            self._known[key] = compute()
        value: Value = self._known[key]
        return value


@dataclass
class Context:
    file: File
    search: Search

    @property
    def code(self) -> Codebase:
        return self.search.code

    @property
    def live(self) -> Liveness:
        return self.search.once(self.file, lambda: Liveness(self.file, self.code, self.search.is_tested))


# A node, and how to tell that it ran. instrument.py lists the kinds.
Probes = list[tuple[ast.AST, str]]


@dataclass
class Construct:
    """The defaults suit an expression. Each function takes a node of one of `types`, and its context."""

    types: tuple[type[ast.AST], ...]
    # True, false or MAYBE.
    matches: Callable[[Any, Context], object] = lambda node, at: True
    # What a rule's `name` is compared with.
    names: Callable[[Any, Context], Sequence[str]] = lambda node, at: []
    # Any one of them shows that it ran. None means that it need not run.
    probes: Callable[[Any, Context], Probes] = lambda node, at: [(node, "reach")]
    matters: Callable[[Any, Context], object] = lambda node, at: node in at.live.needed
    # The parts by which it is known as the starter's, whatever a student has filled in around them.
    heading: Callable[[Any, Context], Sequence[object]] = lambda node, at: [node]


def holds_needed_code(node: ast.AST, at: Context) -> bool:
    return node in at.live.holding
