"""What the guest does for each request of the host's."""

import json
import os
from collections.abc import Callable
from typing import NoReturn

from . import (
    calls,
    changes,
    files,
    frames,
    heap,
    installed,
    methods,
    modules,
    patches,
    promises,
    realm,
    reflect,
)
from .values import Value

Request = Callable[..., list[Value]]


def install(text: str, reply_limit: int) -> None:
    given = json.loads(text)
    installed.install(given["program"])
    files.provide_files(given["program"].get("files", {}))
    os.environ.update(given["environment"])
    frames.reply_limit = reply_limit
    realm.remember()


def reset(*pinned: int | str) -> None:
    patches.undo_patches()
    heap.reset()
    changes.reset(pinned)
    methods.forget()
    reflect.forget()
    calls.found_as.clear()
    modules.forget()
    mock_modules()


def check_realm() -> bool:
    patches.undo_patches()
    return realm.has_changed()


def mock_modules(*keys: str) -> None:
    modules.mocked = set(keys)


def run(text: str) -> NoReturn:
    from .program import run_program

    run_program(text)


def refuse_page(*_: Value) -> NoReturn:
    raise NotImplementedError("A suite that opens a page can grade only JavaScript, and not Python.")


def _one(perform: Callable[..., Value]) -> Request:
    return lambda *values: [perform(*values)]


def _nothing(perform: Callable[..., Value]) -> Request:
    return lambda *values: perform(*values) or []


REQUESTS: dict[str, Request] = {
    "install": _nothing(install),
    "reset": _nothing(reset),
    "reset-modules": _nothing(modules.forget),
    "mock-modules": _nothing(mock_modules),
    "patch": _nothing(patches.apply_patches),
    "import": lambda path, _query: [modules.import_file(path)],
    "require": _one(modules.import_file),
    "run": run,
    "page": refuse_page,
    "turn": _one(promises.take_turn),
    "drain": _one(promises.take_turn),
    "audit": lambda: [*changes.tracker.missed()],
    "check-realm": _one(check_realm),
    "apply": _one(calls.apply),
    "construct": _one(calls.construct),
    "get": _one(reflect.get),
    "set": _one(reflect.put),
    "has": _one(reflect.has),
    "deleteProperty": _one(reflect.delete),
    "defineProperty": _one(reflect.define),
    "ownKeys": lambda target: [*reflect.own_keys(target)],
    "getOwnPropertyDescriptor": reflect.describe,
    "getPrototypeOf": _one(reflect.prototype_of),
    "setPrototypeOf": lambda *_: [False],
    "isExtensible": lambda _: [True],
    "preventExtensions": lambda _: [False],
}
