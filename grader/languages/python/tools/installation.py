"""What the sandbox needs of this Python installation. languages/python/installation.ts calls these."""

import contextlib
import json
import marshal
import os
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from typing import Any

# What the guest and most submissions import.
COMMON = """abc argparse asyncio collections copy csv dataclasses datetime decimal enum fractions functools heapq
json pathlib random re signal statistics string textwrap threading traceback typing""".split()  # noqa: SIM905

# The compiled guest starts with this, and with `MODULES` and `PACKAGE` set.
LOADER = """
import marshal, sys
from _frozen_importlib import ModuleSpec

class Loader:
    def find_spec(name, path, target=None):
        return ModuleSpec(name, Loader, is_package=MODULES[name][0]) if name in MODULES else None
    def create_module(spec):
        return None
    def exec_module(module):
        exec(marshal.loads(MODULES[module.__name__][1]), vars(module))

del sys.path[0]
sys.meta_path.insert(0, Loader)
__import__(PACKAGE + ".main").main.main()
"""


def list_needs() -> None:
    """Prints where the standard library is, and every shared object that a module of it can load."""
    library = os.path.dirname(os.path.realpath(os.__file__))
    extensions = next((path for path in sys.path if path.endswith("lib-dynload")), library)
    needs = {
        "library": library,
        "extensions": os.path.realpath(extensions),
        "libraryName": sys.platlibdir,
        "sharedObjects": _shared_objects(extensions),
    }
    print(json.dumps(needs))


def compile_guest(archive: str, package: str, target: str) -> None:
    """Writes the guest as one `.pyc` file, which starts sooner than a zip does."""
    modules = {}
    with zipfile.ZipFile(archive) as sources:
        for path in sources.namelist():
            name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.startswith(package):
                code = compile(sources.read(path), f"<{name}>", "exec", dont_inherit=True, optimize=2)
                modules[name] = (path.endswith("/__init__.py"), marshal.dumps(code))
    loader = compile(f"MODULES = {modules!r}\nPACKAGE = {package!r}\n{LOADER}", f"<{package}>", "exec")
    with open(target, "wb") as file:
        file.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(loader))
    # Some container images leave out the library's own `.pyc` files. Importing makes them, as no sandbox can.
    for name in COMMON:
        import_module(name)


def _shared_objects(extensions: str) -> list[str]:
    try:
        import ctypes
    except ImportError:
        # The guest cannot be confined without it, and the probe says so.
        return []
    modules = [os.path.join(extensions, name) for name in os.listdir(extensions) if name.endswith(".so")]
    # The C library loads libgcc_s only once a thread ends.
    for path in [*modules, "libgcc_s.so.1"]:
        with contextlib.suppress(OSError):
            ctypes.CDLL(path)
    paths = []

    def note(info: Any, _size: int, _data: int) -> int:  # noqa: ANN401
        paths.append(os.fsdecode(info[1] or b""))
        return 0

    callback = ctypes.CFUNCTYPE(
        ctypes.c_int, ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t, ctypes.c_void_p
    )
    ctypes.CDLL(None).dl_iterate_phdr(callback(note), None)
    return [
        path
        for path in paths
        if os.path.isabs(path) and path not in modules and ".so" in os.path.basename(path)
    ]
