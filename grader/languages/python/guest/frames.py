"""JSON messages on descriptor 3, each after its length in bytes."""

import json
import os
from typing import Any, NoReturn

# JSON, which has no type of its own.
Message = dict[str, Any]

CHANNEL = 3
PREFIX_BYTES = 4

# Kept from the start, since a submission may replace them.
_read = open(CHANNEL, "rb", closefd=False).read  # noqa: SIM115
_write = os.write
_exit = os._exit
_parse = json.JSONDecoder().raw_decode
_serialise = json.JSONEncoder(separators=(",", ":"), check_circular=False, ensure_ascii=False).encode

reply_limit = 2**32


def receive() -> Message:
    size = int.from_bytes(_read(PREFIX_BYTES), "little")
    if size == 0:
        leave()
    message: Message = _parse(_read(size).decode())[0]
    return message


def send(message: Message) -> None:
    # Half of a surrogate pair can only be inside a string, where its escape is valid JSON.
    body = _serialise(message).encode(errors="backslashreplace")
    if len(body) > reply_limit:
        refuse_too_large()
    frame = len(body).to_bytes(PREFIX_BYTES, "little") + body
    while frame:
        frame = frame[_write(CHANNEL, frame) :]


def refuse_too_large() -> NoReturn:
    send({"type": "too-large", "values": [""]})
    leave()


def leave() -> NoReturn:
    _exit(0)
