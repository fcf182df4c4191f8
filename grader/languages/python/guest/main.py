"""Sets the guest up, and serves the host until it hangs up."""

import sys
from typing import NoReturn

from . import link, reflect
from .ambient import install_ambient
from .console import install_console
from .modules import install_importer
from .requests import REQUESTS

# The guest's own frames must not use up the depth that plain Python allows.
OWN_FRAMES = 50


def main() -> NoReturn:
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    install_importer()
    install_ambient()
    install_console()
    link.requests.update(REQUESTS)
    link.asides["files"] = lambda _: ["[]"]
    link.finishers.append(reflect.check_bindings)
    link.serve()
