"""Gathers all that the tests import. This file is provided: changes to it are not graded."""

# With *, a class or a function that is missing from your files fails only the tests that need it.
from extension import *  # noqa: F403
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
