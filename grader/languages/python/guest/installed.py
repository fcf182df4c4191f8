"""The program that the host has installed. `Program`, in model/program.ts, describes each part."""

from typing import Any

ROOT = "/submission/"

# These are JSON.
modules: dict[str, dict[str, Any]] = {}
functions: dict[str, dict[str, Any]] = {}
classes: dict[str, dict[str, Any]] = {}
names: dict[str, str] = {}
errors: dict[str, str] = {}
returns: dict[str, str] = {}
# Whether the suites spell `shoot_ray` as `shootRay`.
camel_case = False


def install(program: dict[str, Any]) -> None:
    global camel_case
    modules.update(program["modules"])
    interface = program["interface"]
    functions.update(interface["functions"])
    classes.update(interface["classes"])
    names.update(interface["names"])
    errors.update(interface["errors"])
    returns.update(interface["returns"])
    camel_case = interface["camelCase"]
