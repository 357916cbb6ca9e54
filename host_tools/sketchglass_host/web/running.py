"""Helpers for a command that serves a page until it is stopped."""

import contextlib
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterator


@contextlib.contextmanager
def stop_request() -> Iterator[threading.Event]:
    """Gives an event that Ctrl-C, SIGTERM or closing the terminal sets.

    A KeyboardInterrupt could land anywhere: in simulated firmware, or in an upload.
    """
    stop = threading.Event()
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        numbers.remove(signal.SIGHUP)  # started under nohup
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def open_browser(url: str) -> None:
    # With no screen, Python would start a text browser in this very terminal.
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform != "linux" or any(os.environ.get(name) for name in screens):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
