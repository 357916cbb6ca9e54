"""A stand-in offers only what circuitpython-stubs lists for that board."""

import ast
import re
import sysconfig
from pathlib import Path

import pytest

from sketchglass_host.sim.standins import MODULES

SITE = Path(sysconfig.get_path("purelib"))
# The stubs leave these to the PC's standard library.
WITHOUT_STUBS = {"array", "binascii", "collections", "errno", "io", "json", "math", "os"}
WITHOUT_STUBS |= {"random", "re", "struct", "sys", "time"}
ALWAYS_BUILT_IN = {"__future__", "gc", "micropython"}
# ulab 6.5.3 has these in its source, switched on in ulab.h.
MISSING_FROM_STUBS = {
    f"ulab.numpy.{name}"
    for name in ("frombuffer", "ndarray.T", "ndarray.flatten", "ndarray.reshape")
}


def declared(body):
    names = {}
    for node in body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            names[node.name] = node
        elif isinstance(node, ast.AnnAssign):
            names[node.target.id] = node
        elif isinstance(node, ast.Assign):
            names[node.targets[0].id] = node
    return names


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def stub_of(module):
    package, *rest = module.split(".")
    return SITE.joinpath(f"{package}-stubs", *rest, "__init__.pyi")


@pytest.mark.parametrize("kind", ["lcd", "eink"])
def test_modules_classes_and_pins_are_the_boards(bare, kind):
    _, unit = bare.run(
        f"modules = {{n: __import__(n, None, None, ['*']) for n in {list(MODULES)}}}", kind=kind
    )
    folder = SITE / "board_definitions" / unit.board_id
    definition = (folder / "__init__.pyi").read_text()
    included = set(re.search(r"Included modules: (.*)", definition)[1].split(", "))
    extra = set()
    for name, module in unit.globals["modules"].items():
        assert name.split(".")[0] in included | ALWAYS_BUILT_IN
        if name in WITHOUT_STUBS | ALWAYS_BUILT_IN:
            continue
        stub = declared(
            ast.parse(definition if name == "board" else stub_of(name).read_text()).body
        )
        for member in public(module):
            path, node, value = f"{name}.{member}", stub.get(member), getattr(module, member)
            if node is None and path not in MODULES:
                extra.add(path)
            elif isinstance(node, ast.ClassDef) and not issubclass(value, Exception | tuple):
                extra |= {f"{path}.{n}" for n in public(value) - declared(node.body).keys()}
    assert extra == MISSING_FROM_STUBS

    pins = re.findall(r"(\w+): microcontroller.Pin  # GPIO(\d+)", definition)
    assert unit.hardware.board.pins == {name: int(number) for name, number in pins}


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import typing", "ImportError: no module named 'typing'"),
        ("import numpy", "ImportError: no module named 'numpy'"),
        ("from struct import Struct", "ImportError: can't import name Struct"),
        ("import random; random.shuffle", "AttributeError"),
        ("import os; os.path", "AttributeError"),
        ("import board; board.DISPLAY", "AttributeError"),
        ("FileNotFoundError", "NameError"),
        ("import json; json.dumps({}, indent=1)", "TypeError"),
    ],
)
def test_what_the_board_lacks_is_missing(bare, code, error):
    assert bare.error(code).startswith(error)
