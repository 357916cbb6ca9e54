"""A unit gets precompiled modules only where they are known to work, and sources elsewhere."""

import pytest

from sketchglass_host import precompiled
from support.usb import Bench, contents


def endings(unit):
    return {
        name.rpartition(".")[2] for name in contents(unit) if name.startswith("lib/sketchglass/")
    }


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


@pytest.mark.parametrize("trouble", ["refused", "untried"])
def test_sources_go_on_where_the_check_fails_or_the_version_is_untried(bench, monkeypatch, trouble):
    if trouble == "refused":
        bench.pad.inject("foreign bytecode")
    else:
        monkeypatch.setattr(precompiled, "TRIED_VERSIONS", ())
    result = bench.run("install", "pad", "--json").json
    assert result["running"] and "source files" in result["notes"][0]
    assert not [name for name in contents(bench.pad) if name.endswith(".mpy")]
