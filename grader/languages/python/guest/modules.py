"""Imports a submission's files, which arrive compiled. They find each other as they would in a folder."""

import marshal
import posixpath
import sys
from binascii import a2b_base64
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType

from . import installed, link
from .installed import ROOT
from .names import python_name
from .values import Value

# By name, what to do to a module of the standard library once it has loaded.
on_load: dict[str, Callable[[Value], None]] = {}
# The keys of the files that the suite has replaced.
mocked: set[str] = set()

# The folders that a plain `import` looks in: the submission's own, and that of each file which the suite has named.
_folders = [""]
_loaded: dict[str, ModuleType] = {}


class Importer:
    """Both a finder and a loader, in `importlib`'s terms."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        folders = [*_folders, *map(_as_folder, sys.path)] if path is None else map(_as_folder, path)
        stems = [folder + name.rpartition(".")[2] for folder in folders]
        for stem in stems:
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if file in installed.modules:
                    return self._spec(name, file, stem if file.endswith("/__init__.py") else None)
        # A folder without `__init__.py` never hides a module of the standard library.
        for stem in stems if name not in sys.stdlib_module_names else ():
            if any(file.startswith(f"{stem}/") for file in installed.modules):
                return self._spec(name, None, stem)
        return _watched_spec(name) if name in on_load else None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        # A file is one module, whether it is imported as `board` or as `game.board`.
        return _loaded.get(spec.loader_state)

    def exec_module(self, module: ModuleType) -> None:
        path: str | None = getattr(module.__spec__, "loader_state", None)
        if path is None or path in _loaded:
            return
        _loaded[path] = module
        try:
            if f"./{path}" in mocked:
                exports = link.ask("module", [f"./{path}"], ["dict", None, None])
                vars(module).update({python_name(key): value for key, value in exports.items()})
            else:
                exec(code_of(path), vars(module))
        except BaseException:
            del _loaded[path]
            raise

    def _spec(self, name: str, file: str | None, package: str | None) -> ModuleSpec:
        loader: Value = self
        spec = ModuleSpec(name, loader, origin=file and ROOT + file, loader_state=file)
        spec.has_location = file is not None
        spec.submodule_search_locations = [ROOT + package] if package else None
        return spec


def install_importer() -> None:
    # Built-in and frozen modules come first, as they do before a script's own folder.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Importer())


def import_file(path: str) -> ModuleType:
    if path not in installed.modules:
        raise ImportError(f"The tests need the file {path}, which was not handed in.")
    if path in _loaded:
        return _loaded[path]
    search_beside(path)
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    # The guest's own use of the standard library must not hide a student's file of the same name.
    sys.modules.pop(name, None)
    return import_module(name)


def search_beside(path: str) -> None:
    folder = path[: path.rfind("/") + 1]
    if folder not in _folders:
        _folders.append(folder)


def code_of(path: str) -> CodeType:
    module = installed.modules[path]
    if "syntaxError" in module:
        error = SyntaxError(module["syntaxError"]["message"])
        vars(error)["uncompiledFile"] = path
        raise error
    code: CodeType = marshal.loads(a2b_base64(module["code"]))
    return code


def forget(*kept: str) -> None:
    for path in _loaded.keys() - kept:
        del _loaded[path]
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and isinstance(spec.loader, Importer) and spec.loader_state not in kept:
            del sys.modules[name]


def _as_folder(entry: str) -> str:
    """An entry of a search path, as the beginning of a path in the submission. Code may add to `sys.path`."""
    return f"{posixpath.normpath(posixpath.join(ROOT, entry))}/".removeprefix(ROOT)


def _watched_spec(name: str) -> ModuleSpec | None:
    spec: Value = PathFinder.find_spec(name)
    load = spec.loader.exec_module

    def load_and_adjust(module: ModuleType) -> None:
        load(module)
        on_load[name](module)

    spec.loader.exec_module = load_and_adjust
    found: ModuleSpec = spec
    return found
