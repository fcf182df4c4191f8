"""What has happened since the last message, and rides along with the next."""

from _thread import RLock

from . import frames

# Held by whichever thread is talking to the host.
speaking = RLock()

_extras: frames.Message = {}
_sites_seen: set[int] = set()


def count_site(site: int) -> None:
    if site not in _sites_seen:
        _sites_seen.add(site)
        _extras.setdefault("ran", []).append(site)


def forget_sites() -> None:
    _sites_seen.clear()


def add_printed(text: str) -> int:
    """Returns how much text is now waiting."""
    waiting: str = _extras.pop("printed", "")
    waiting += text
    _extras["printed"] = waiting
    return len(waiting)


def raise_flag(name: str) -> None:
    _extras[name] = True


def post(message: frames.Message) -> None:
    while _extras:
        name, value = _extras.popitem()
        message[name] = value
    frames.send(message)


def notify(kind: str, *values: object) -> None:
    """Sends a message that holds no objects, and waits for no answer."""
    with speaking:
        post({"type": kind, "values": values or [""]})
