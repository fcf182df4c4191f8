"""What `open` gives for a standard stream, as in `open(0)`, or for `os.devnull`."""

import io
import sys

from .values import Value


class Device(io.RawIOBase):
    """Closing it leaves the stream itself open."""

    def __init__(self, descriptor: int | None) -> None:
        streams: list[Value] = [sys.__stdin__, sys.__stdout__, sys.__stderr__]
        self._stream = None if descriptor is None else streams[descriptor].buffer
        self._descriptor = descriptor

    def readable(self) -> bool:
        return self._descriptor in (0, None)

    def writable(self) -> bool:
        return self._descriptor != 0

    def readinto(self, buffer: Value) -> int:
        return self._stream.readinto1(buffer) if self._stream else 0

    def write(self, data: Value) -> int:
        return self._stream.write(data) if self._stream else len(data)


def open_device(descriptor: int | None, mode: str) -> Value:
    stream: Value = io.BufferedReader(Device(descriptor)) if "r" in mode else Device(descriptor)
    return stream if "b" in mode else io.TextIOWrapper(stream, "utf-8", write_through=True)
