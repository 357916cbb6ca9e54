import http.server
import threading
from contextlib import ExitStack

import pytest

from sketchglass_host.setup import steps
from sketchglass_host.sim.factory import stand_in_image
from sketchglass_host.usb import ports
from support.usb import Bench


class Downloads(http.server.BaseHTTPRequestHandler):
    """CircuitPython's download site. `spoil` may change what is sent after the headers."""

    def do_GET(self):
        self.server.asked.append(self.path)
        image = stand_in_image(self.path.split("/")[2])
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(image)))
        self.end_headers()
        self.wfile.write(self.server.spoil(image))

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(monkeypatch, tmp_path):
    """No test sees this machine's ports or drives, or the real download site."""
    server = http.server.HTTPServer(("127.0.0.1", 0), Downloads)
    server.asked, server.status, server.spoil = [], 200, bytes
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("SKETCHGLASS_DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("SKETCHGLASS_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(steps, "START_SECONDS", 0)
    monkeypatch.setattr(ports, "system_ports", list)
    monkeypatch.setattr(ports, "system_drives", list)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def plug_in(monkeypatch):
    """Takes the options of Bench and World."""
    with ExitStack() as benches:
        yield lambda **options: benches.enter_context(Bench(monkeypatch, **options))
