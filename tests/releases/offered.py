"""Compares what a release offered, as `surface.py` lists it, with today's code.

As a program, it prints all that is broken. It needs a process of its own, because it imports the
firmware with the simulator's stand-ins in place of CircuitPython's modules.
"""

import dis
import inspect
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

RELEASES = ("55a54da", "95b07cd")


def offered(name):
    """Each module's entries, such as "LIMIT", "Deck(file)" or "Deck.term(index)"."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    pairs = (line.split(": ") for line in lines if line and line[0] != "#")
    return {module: rest.split("; ") for module, rest in pairs}


def broken(module, entries):
    """Says of each entry that no longer works what is wrong with it."""
    for entry in entries:
        path, is_callable, parameters = entry.removesuffix(")").partition("(")
        *owners, name = path.split(".")
        owner = getattr(module, owners[0], None) if owners else module
        if not hasattr(owner, name):
            if owner is not None and name not in _set_on_objects(owner):
                yield f"{entry} is gone"
        elif is_callable:
            now = _signature(owner, name)
            if refusal := _refusal(now, parameters.split(", ") if parameters else []):
                yield f"{entry} is now ({', '.join(now.parameters)}): {refusal}"


def _signature(owner, name):
    found = getattr(owner, name)
    signature = inspect.signature(found)
    is_static = isinstance(inspect.getattr_static(owner, name, None), staticmethod)
    if inspect.isclass(owner) and inspect.isfunction(found) and not is_static:
        return signature.replace(parameters=list(signature.parameters.values())[1:])
    return signature


def _refusal(signature, old):
    """Tries the old calls, with the fewest arguments and with all, by position and by name."""
    star = next((n for n, part in enumerate(old) if part[0] == "*"), len(old))
    slash = old.index("/") if "/" in old else 0
    for optional in (False, True):
        given = [
            (n, part.removesuffix("="))
            for n, part in enumerate(old)
            if part[0] not in "*/" and (optional or part[-1] != "=")
        ]
        try:
            by_position, by_name = (
                signature.bind(
                    *(name for n, name in given if n < split),
                    **{name: name for n, name in given if n >= split},
                ).arguments
                for split in (star, slash)
            )
        except TypeError as error:
            return str(error)
        if any(by_position.get(name, name) != name for name in by_name if by_name[name] == name):
            return "the order differs"
    return None


@cache
def _set_on_objects(owner):
    """A property or a class's default may have become an attribute that its objects are given."""
    bases = owner.__mro__ if inspect.isclass(owner) else ()
    methods = [each for base in bases for each in vars(base).values() if inspect.isfunction(each)]
    steps = (step for method in methods for step in dis.get_instructions(method))
    return {step.argval for step in steps if step.opname == "STORE_ATTR"}


def _stand_in_for_circuitpython(world):
    from greenlet import getcurrent

    from sketchglass_host.sim.standins import MODULES

    import_module("circuitpython_typing.device_drivers")  # on a PC, the drivers need their types
    mcu = getcurrent().mcu = world.table.hardware.mcu
    for name in sorted(MODULES):
        parent, _, leaf = name.rpartition(".")
        if name.split(".")[0] not in {*sys.stdlib_module_names, "wifi"}:  # wifi starts the radio
            module = sys.modules[name] = ModuleType(name)
            vars(module).update(MODULES[name](mcu))
            if parent:
                setattr(sys.modules[parent], leaf, module)


def main():
    from sketchglass_host.sim import World

    with World(pad=False, installed=False) as world:
        world.run(1)
        _stand_in_for_circuitpython(world)
        for release in RELEASES:
            for name, entries in offered(release).items():
                try:
                    problems = list(broken(import_module(name), entries)) if name[0] != "$" else []
                except (ImportError, AttributeError) as error:
                    problems = [str(error)]
                for problem in problems:
                    print(f"{release} {name}: {problem}")


if __name__ == "__main__":
    main()
