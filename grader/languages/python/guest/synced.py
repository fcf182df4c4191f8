"""Keeps a folder in step with the host's copy, as `SyncedFolder` in protocol/folder.ts does."""

from binascii import a2b_base64, b2a_base64
from io import FileIO
from os import listdir, lstat, mkdir, rmdir, stat_result, unlink
from stat import S_ISDIR, S_ISREG
from time import time

# A file's bytes in base64, True for a folder, or None for what has gone.
Contents = str | bool | None
Stamp = tuple[int, int, int]

# A file can change twice within one tick of its timestamp, so a younger timestamp proves nothing.
SETTLED_SECONDS = 0.05


class SyncedFolder:
    """Only files and folders cross. It uses the functions above, from before the guest replaced them."""

    def __init__(self, top: str) -> None:
        self._top = top
        # What the other side has.
        self._known: dict[str, tuple[Contents, Stamp | None]] = {}

    def take_changes(self) -> list[tuple[str, Contents]]:
        """Removals come first, and a folder before what it holds."""
        before, self._known = self._known, {}
        changes: list[tuple[str, Contents]] = []
        folders = [""]
        for folder in folders:
            for path in self._paths_in(folder):
                old = before.get(path, (None, None))
                contents, _ = entry = self._look(path, old)
                if contents is None:
                    continue
                self._known[path] = entry
                if contents is True:
                    folders.append(path)
                if contents != old[0]:
                    changes.append((path, contents))
        return [*((path, None) for path in before if path not in self._known), *changes]

    def apply(self, path: str, contents: Contents) -> None:
        above, old = path.rpartition("/")[0], self._stat(path)
        is_folder = old is not None and S_ISDIR(old.st_mode)
        if old and (contents is None or is_folder != (contents is True)):
            self._remove(path)
        if contents is None:
            self._known.pop(path, None)
            return
        if above and old is None:
            self.apply(above, True)
        if isinstance(contents, str):
            with FileIO(self._top + path, "w") as file:
                file.write(a2b_base64(contents))
        elif not is_folder:
            mkdir(self._top + path)
        self._known[path] = contents, None

    def _look(self, path: str, known: tuple[Contents, Stamp | None]) -> tuple[Contents, Stamp | None]:
        stats = self._stat(path)
        if stats is None or not S_ISREG(stats.st_mode):
            return (True if stats and S_ISDIR(stats.st_mode) else None), None
        stamp = stats.st_ino, stats.st_size, max(stats.st_ctime_ns, stats.st_mtime_ns)
        if stamp == known[1]:
            return known
        try:
            with FileIO(self._top + path) as file:
                contents = b2a_base64(file.readall(), newline=False).decode()
        except OSError:
            return None, None
        return contents, stamp if time() - stamp[2] / 1e9 > SETTLED_SECONDS else None

    def _remove(self, path: str) -> None:
        stats = self._stat(path)
        if stats and S_ISDIR(stats.st_mode):
            for inner in self._paths_in(path):
                self._remove(inner)
            rmdir(self._top + path)
        else:
            unlink(self._top + path)
        self._known.pop(path, None)

    def _paths_in(self, folder: str) -> list[str]:
        try:
            return [f"{folder}/{name}" for name in listdir(self._top + folder)]
        except OSError:
            return []

    def _stat(self, path: str) -> stat_result | None:
        try:
            return lstat(self._top + path)
        except OSError:
            return None
