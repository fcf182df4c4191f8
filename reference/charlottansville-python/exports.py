"""Gathers all that the tests import. This file is provided: changes to it are not graded."""

try:
    from extension import *  # noqa: F403
except ImportError as error:
    _import_error = error

    def extend(world: object, player: object) -> None:  # type: ignore[misc]
        """An extension that imports a class which is not written yet fails only its own test."""
        raise _import_error


# With *, a class or a function that is missing from your file fails only the tests that need it.
from ps6 import *  # noqa: F403

# isort: split
# These come last, so that no name of yours can hide one of them.
from adventure import (  # noqa: F401
    Lecturer,
    MobileObject,
    OwnableObject,
    Person,
    PhysicalObject,
    Place,
    SimObject,
    World,
)
from charlottansville import play_game_as_APH, setup_Cville  # noqa: F401
