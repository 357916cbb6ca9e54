from contextlib import ExitStack

import pytest

from sketchglass_host.usb import ports
from support.usb import Bench


@pytest.fixture(autouse=True)
def nothing_plugged_in(monkeypatch):
    """No test sees this machine's own ports or drives."""
    monkeypatch.setattr(ports, "system_ports", list)
    monkeypatch.setattr(ports, "system_drives", list)


@pytest.fixture
def plug_in(monkeypatch):
    """Takes World's options. By default there is one installed LCD table unit."""
    with ExitStack() as benches:
        yield lambda **options: benches.enter_context(
            Bench(monkeypatch, **{"pad": False} | options)
        )


@pytest.fixture
def bench(plug_in):
    return plug_in()


@pytest.fixture
def word_list(tmp_path):
    def write(name, terms):
        path = tmp_path / f"{name}.txt"
        path.write_text("\n".join(terms), encoding="utf-8")
        return path

    return write
