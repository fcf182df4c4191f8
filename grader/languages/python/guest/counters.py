"""What instrumented code calls to say that it ran. tools/instrument.py puts the calls in."""

import builtins
from collections import deque
from collections.abc import Callable
from weakref import WeakKeyDictionary

from . import link, loops
from .outbox import count_site
from .values import Value

# Nobody loses a point over list against tuple.
LISTS = (list, tuple, deque)

_class_sites: WeakKeyDictionary[type, int] = WeakKeyDictionary()


def install_counters() -> None:
    vars(builtins).update(
        __rubricon_ran__=count_site,
        __rubricon_list__=_count_list,
        __rubricon_class__=_note_class,
        __rubricon_loop__=loops.LoopWatch,
    )
    link.watchers.append(loops.forget_stopped_loop)


def count_object(made: Value) -> Value:
    """For an object that a suite made, whose class may have no code of its own to run."""
    for cls in type(made).__mro__ if _class_sites else ():
        if cls in _class_sites:
            count_site(_class_sites[cls])
    return made


def _count_list(site: int, is_nested: bool, value: Value) -> Value:
    if isinstance(value, LISTS) and (not is_nested or _holds_lists(value)):
        count_site(site)
    return value


def _holds_lists(value: Value) -> bool:
    # A subclass's own methods must not run an extra time.
    kind: Value = next(kind for kind in LISTS if isinstance(value, kind))
    first = next(kind.__iter__(value), None)
    # A named tuple is a record, and a list of records is flat.
    return isinstance(first, LISTS) and not hasattr(type(first), "_fields")


def _note_class(site: int) -> Callable[[Value], Value]:
    def note(cls: Value) -> Value:
        if isinstance(cls, type):
            _class_sites[cls] = site
        return cls

    return note
