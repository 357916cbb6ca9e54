"""A unit gets precompiled modules only where they are known to work, and sources elsewhere."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from sketchglass_host import precompiled
from sketchglass_host.sim import World
from support.usb import Bench, contents


def endings(unit):
    names = (name for name in contents(unit) if name.startswith("lib/sketchglass/"))
    return {name.rpartition(".")[2] for name in names} & {"py", "mpy"}


@pytest.fixture
def bench(monkeypatch):
    with Bench(monkeypatch, table=None, compiled=False) as bench:
        yield bench


def test_an_update_replaces_sources_and_tracebacks_keep_their_lines(bench):
    assert bench.run("install", "pad", "--json").json["running"]
    assert endings(bench.pad) == {"mpy"}
    bench.wait_for_game(bench.pad)
    bench.pad.inject("exception")
    bench.world.run(1000)
    assert 'sketchglass/boards/base.py", line' in bench.pad.errors[-1]


@pytest.mark.parametrize("trouble", ["refused", "untried", "no compiler"])
def test_sources_go_on_where_the_check_fails_or_the_version_is_untried(bench, monkeypatch, trouble):
    if trouble == "refused":
        bench.pad.inject("foreign bytecode")
    elif trouble == "no compiler":
        monkeypatch.setitem(sys.modules, "mpy_cross", None)
    else:
        monkeypatch.setattr(precompiled, "TRIED_VERSIONS", ())
    result = bench.run("install", "pad", "--json").json
    assert result["running"] and "source files" in result["notes"][0]
    assert not [name for name in contents(bench.pad) if name.endswith(".mpy")]


def test_the_simulator_plays_without_the_compiler(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    with World(table=None) as world:
        assert endings(world.boot().pad) == {"py"}


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("darwin", "arm64", True),
        ("linux", "x86_64", True),
        ("linux", "armv6l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_pip_asks_for_the_compiler_only_where_it_has_a_wheel(system, machine, has_wheel):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    wanted = map(Requirement, project["project"]["dependencies"])
    marker = next(each.marker for each in wanted if each.name == "mpy-cross")
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel
