"""The file system as a submission sees it, the same at every isolation level.

Its root is the scratch folder, and it holds the project, a home and a temporary folder. So a path outside the project
is simply not there. This is for fairness, and confines nothing: the namespaces do that.
"""

import builtins
import io
import json
import os
import posixpath
import sys
from collections.abc import Callable, Iterator

from . import link, modules, outbox
from .installed import ROOT
from .synced import SyncedFolder
from .values import Value

PROJECT, HOME, TEMPORARY = ROOT[:-1], "/home/student", "/tmp"
# The functions of `os` that take paths, with the names of those parameters.
TAKE_PATHS = {
    **dict.fromkeys(
        ["access", "chmod", "listdir", "lstat", "mkdir", "open", "readlink", "remove"], ("path",)
    ),
    **dict.fromkeys(["rmdir", "stat", "statvfs", "truncate", "unlink", "utime", "listxattr"], ("path",)),
    **dict.fromkeys(["rename", "replace"], ("src", "dst")),
}
# A sandbox has no `/dev`. These stand for a descriptor, or for nothing.
DEVICES = {0: 0, 1: 1, 2: 2, "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2, os.devnull: None}

is_open = False

_scratch = os.getcwd()
_library = os.path.dirname(os.__file__)
_shared = SyncedFolder(_scratch)
_open, _open_descriptor, _chdir, _scandir = open, os.open, os.chdir, os.scandir
# The suite's names for the project's folder.
_roots: list[str] = []
_folder = PROJECT
# The project's files that nothing has looked at yet, in base64. Only the others use up the disk limit.
_unwritten: dict[str, str] = {}


class Replacement:
    """Stands for a built-in function. Unlike a `def`, it does not turn into a method when a class holds it."""

    def __init__(self, original: Value, perform: Callable[..., Value]) -> None:
        self._perform = perform
        self.__name__ = self.__qualname__ = original.__name__
        self.__wrapped__ = original

    def __call__(self, /, *args: Value, **options: Value) -> Value:
        return self._perform(*args, **options)


def install_file_system() -> None:
    link.asides["files"] = lambda text: [_exchange(text)]
    os.environ.update(HOME=HOME, PWD=_folder)
    replaced = {
        name: _moving(getattr(os, name), paths) for name, paths in TAKE_PATHS.items() if hasattr(os, name)
    }
    replaced.update(
        chdir=_change_folder, scandir=Listing, getcwd=lambda: _folder, getcwdb=lambda: os.fsencode(_folder)
    )
    for name, perform in replaced.items():
        setattr(os, name, Replacement(getattr(os, name), perform))
    vars(builtins)["open"] = vars(io)["open"] = Replacement(_open, _open_file)
    # On Windows these do not go through `os.stat`.
    for name in ("exists", "lexists", "isfile", "isdir") if sys.platform == "win32" else ():
        setattr(os.path, name, _moving(getattr(os.path, name), ("path",)))
    modules.on_load["sqlite3"] = _adjust_sqlite


def provide_files(files: dict[str, str]) -> None:
    _unwritten.update({ROOT + path: data for path, data in files.items()})


def set_folder(path: str) -> None:
    global _folder
    _folder = os.environ["PWD"] = path
    if is_open:
        _shared.apply(path, True)
        _chdir(_scratch + path)


def _exchange(text: str) -> str:
    """Takes the suite's changes to the shared files, and returns the submission's. Both are JSON."""
    message = json.loads(text)
    _roots[:] = message["roots"]
    _open_scratch()
    for path, contents in message["changes"]:
        if contents is not True:
            _unwritten.pop(path, None)
        _shared.apply(path, contents)
    if message.get("cwd"):
        set_folder(_as_seen(message["cwd"]))
    return json.dumps(_shared.take_changes())


def _open_scratch() -> None:
    global is_open
    if is_open:
        return
    is_open = True
    outbox.raise_flag("usesFiles")
    for folder in {PROJECT, HOME, TEMPORARY, *map(posixpath.dirname, _unwritten)}:
        _shared.apply(folder, True)
    set_folder(_folder)


def _as_seen(text: str) -> str:
    """The whole path, as `pathInSandbox` in protocol/folder.ts has it."""
    text = text.replace(os.sep, "/")
    root = next((one for one in _roots if text == one or text.startswith(f"{one}/")), None)
    if root is not None:
        text = PROJECT + text[len(root) :]
    elif sys.platform == "win32" and text[1:3] == ":/":
        text = text[2:] if text[2:].startswith(PROJECT) else f"/{text[0]}{text[2:]}"
    return "/" + posixpath.normpath(posixpath.join(_folder, text)).lstrip("/")


def _to_real(given: Value) -> Value:
    """Leaves alone what is no path, such as a descriptor."""
    text = os.fsdecode(given) if isinstance(given, (str, bytes, os.PathLike)) else ""
    if not text or text.startswith(_library + os.sep):
        return given
    path = _as_seen(text)
    _open_scratch()
    inside = posixpath.join(path, "")
    for file in [file for file in _unwritten if file == path or file.startswith(inside)]:
        _shared.apply(file, _unwritten.pop(file))
    real = _scratch + (inside if text.endswith("/") else path)
    return os.fsencode(real) if isinstance(given, bytes) else real


def _moving(operation: Callable[..., Value], names: tuple[str, ...]) -> Callable[..., Value]:
    def moved(*args: Value, **options: Value) -> Value:
        if any(key.endswith("dir_fd") and value is not None for key, value in options.items()):
            return operation(*args, **options)
        given = [*args[: len(names)], *(options.pop(name) for name in names[len(args) :] if name in options)]
        if operation.__name__ == "listdir" and given in ([], [None]):
            given = ["."]
        try:
            return operation(*map(_to_real, given), *args[len(names) :], **options)
        except OSError as error:
            # Python repeats a path as it was given.
            for field, path in zip(("filename", "filename2"), given, strict=False):
                setattr(error, field, os.fspath(path) if isinstance(path, os.PathLike) else path)
            raise

    return moved


def _open_file(file: Value, mode: str = "r", *args: Value, **options: Value) -> Value:
    name = os.fspath(file) if isinstance(file, os.PathLike) else file
    if type(name) in (int, str) and name in DEVICES:
        from .devices import open_device

        return open_device(DEVICES[name], mode)
    if options.get("opener") is None:
        options["opener"] = lambda path, flags: _moving(_open_descriptor, ("path",))(path, flags, 0o666)
    return _open(file, mode, *args, **options)


def _change_folder(path: Value) -> None:
    _moving(_chdir, ("path",))(path)
    set_folder(_as_seen(os.fsdecode(path)))


def _adjust_sqlite(sqlite3: Value) -> None:
    """SQLite opens its files by itself."""
    connect = sqlite3.connect
    sqlite3.connect = lambda database, *args, **options: connect(
        database if database == ":memory:" or options.get("uri") else _to_real(database), *args, **options
    )


class Listing:
    """What `os.scandir` returns. It is in order of name, which a disk's own order would not be on every machine."""

    def __init__(self, path: Value = None) -> None:
        path = "." if path is None else path
        with _moving(_scandir, ("path",))(path) as entries:
            found = sorted(entries, key=lambda entry: entry.name)
        self._entries = (entry if type(path) is int else Entry(entry, path) for entry in found)

    def __iter__(self) -> Iterator[Value]:
        return self

    def __next__(self) -> Value:
        return next(self._entries)

    def __enter__(self) -> Iterator[Value]:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries.close()


class Entry:
    """An `os.DirEntry` whose path begins as the folder's was given."""

    def __init__(self, entry: Value, folder: Value) -> None:
        self._entry = entry
        self.path = os.path.join(folder, entry.name)

    def __getattr__(self, name: str) -> Value:
        return getattr(self._entry, name)

    def __fspath__(self) -> Value:
        return self.path

    def __repr__(self) -> str:
        return repr(self._entry)
