"""Sets the guest up, and serves the host until it hangs up."""

import sys
from typing import NoReturn

from . import link, reflect
from .ambient import install_ambient
from .console import install_console
from .counters import install_counters
from .files import install_file_system
from .machine import install_machine
from .modules import install_importer
from .refusals import install_refusals
from .requests import REQUESTS
from .seccomp import CannotFilter, install_filter

# The guest's own frames must not use up the depth that plain Python allows.
OWN_FRAMES = 50


def main() -> NoReturn:
    level, *canary = sys.argv[1:]
    # Without namespaces, a student is running their own work.
    is_confined = level != "node"
    try:
        if is_confined:
            install_filter()
    except CannotFilter as error:
        sys.exit(str(error))
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    install_importer()
    install_ambient()
    install_console()
    install_counters()
    link.requests.update(REQUESTS)
    link.finishers.append(reflect.check_bindings)
    if canary:
        from .trial import judge, report

        # The functions below would refuse or move what the trial tries, and so prove nothing.
        report(judge(canary[0], is_confined))
    install_machine()
    install_file_system()
    install_refusals()
    sys.argv[:] = [""]
    link.serve()
