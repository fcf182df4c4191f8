"""Finds the shared data that the student's code has changed. protocol/changes.ts is its twin in the host.

A round compares only what the last two messages can reach, and a little recent data. If anything left out turns
out to have changed, `missed` lists it, and the suite is run again with that data pinned.
"""

from collections import deque
from collections.abc import Iterable
from operator import is_
from typing import Literal

from .values import Shared, Value

# Whatever happens to data after receiving it is in good time, and a call's arguments may change until answering it.
Occasion = Literal["sending", "receiving", "answering"]

# How much older data is compared before every message. An object itself weighs 32, and each item 1.
USUAL_WEIGHT = 256
WARY_WEIGHT = 4096
WARY_ROUNDS = 2000
MOST_MISSES_LISTED = 1000


def attributes_of(instance: Value) -> dict[str, Value]:
    fields = getattr(instance, "__dataclass_fields__", None)
    names = vars(instance) if fields is None or hasattr(instance, "__dict__") else fields
    return {name: getattr(instance, name, None) for name in names if not name.startswith("_")}


def contents_of(value: Value) -> list[Value]:
    """The items, or the keys and then the values."""
    if isinstance(value, (list, set, deque)):
        return list(value)
    mapping = value if isinstance(value, dict) else attributes_of(value)
    return [*mapping, *mapping.values()]


def has_changed(data: Shared) -> bool:
    before = data.snapshot
    if before is None:
        return False
    now = data.value if type(data.value) is list else contents_of(data.value)
    return len(now) != len(before) or not all(map(is_, now, before))


class Tracker:
    def __init__(self, pinned: Iterable[int | str] = ()) -> None:
        self._pinned = frozenset(pinned)
        self._all: dict[int, Shared] = {}
        self._due: list[Shared] = []
        self._recent: list[Shared] = []
        self._missed: set[int] = set()
        self._round = 1
        self._test_start = 0

    def begin_test(self) -> None:
        self._test_start = self._round

    def agree(self, data: Shared) -> None:
        """Call it whenever both sides hold the same contents."""
        data.snapshot = contents_of(data.value)
        data.checked_in = self._round - 1
        self._all[data.id] = data
        self._due.append(data)

    def touch(self, roots: Iterable[Shared], occasion: Occasion) -> None:
        """Brings all data that can be reached from these into the next round."""
        this_round = self._round
        reached = list(roots)
        for data in reached:
            if data.touched_in == this_round:
                continue
            data.touched_in = this_round
            reached += data.children
            if data.snapshot is None:
                continue
            self._due.append(data)
            if occasion != "sending" and data.checked_in < this_round - 1:
                if occasion == "receiving" and has_changed(data):
                    self._missed.add(data.id)
                data.checked_in = this_round - 1

    def collect(self) -> list[Shared]:
        """Ends a round, and returns what changed in it."""
        this_round = self._round
        self._round += 1
        is_wary = self._pinned and this_round - self._test_start < WARY_ROUNDS
        room = WARY_WEIGHT if is_wary else USUAL_WEIGHT
        compared = dict.fromkeys(self._due)
        for data in self._recent:
            if data in compared:
                continue
            if data.id not in self._pinned and "all" not in self._pinned:
                weight = 32 + len(data.snapshot or ())
                if weight > room:
                    continue
                room -= weight
            compared[data] = None
        changed = []
        for data in compared:
            if has_changed(data):
                changed.append(data)
                if data.checked_in < this_round - 1:
                    self._missed.add(data.id)
            data.checked_in = this_round
        self._due = []
        self._recent = list(compared)
        return changed

    def missed(self) -> list[int]:
        late = (
            data.id for data in self._all.values() if data.checked_in < self._round - 1 and has_changed(data)
        )
        return sorted({*self._missed, *late})[:MOST_MISSES_LISTED]


tracker = Tracker()


def reset(pinned: Iterable[int | str]) -> None:
    global tracker
    tracker = Tracker(pinned)
