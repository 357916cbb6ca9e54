"""Starts the simulator, says where it is, and stops it cleanly."""

import asyncio
import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sketchglass_host.cli.output import print_json, progress
from sketchglass_host.errors import UserError
from sketchglass_host.sim import World
from sketchglass_host.sim.console import UsbPorts
from sketchglass_host.sim.web.server import Links, serve
from sketchglass_host.sim.web.stage import Stage
from sketchglass_host.usb.ports import drive_beside
from sketchglass_host.web import lan
from sketchglass_host.web.running import open_browser, stop_request
from sketchglass_host.web.serving import LOOPBACK, listen
from sketchglass_host.web.state_lock import sole_use

_SAVE_EVERY_S = 0.05
_TITLES = {"pad": "Pad", "table": "Table unit"}


@dataclass(frozen=True)
class Options:
    table: str
    state: Path | None
    blank: bool
    http_port: int
    phones: tuple[str | None, int] | None  # address (None to choose one) and port
    browser: bool
    quiet: bool
    board: str | None = None
    pad_board: str | None = None
    factory: bool = False
    games: tuple[Path, ...] = ()


def run(options: Options) -> None:
    if options.factory and sys.platform == "win32":
        raise UserError("--factory needs simulated USB ports, which Windows does not allow.")
    with stop_request() as stop:
        asyncio.run(_run(options, stop))


async def _run(options: Options, stop: threading.Event) -> None:
    with contextlib.ExitStack() as stack:
        page = stack.enter_context(listen(LOOPBACK, options.http_port, "--http-port"))
        phones = None
        if options.phones:
            address, port = options.phones
            phones = listen(lan.listening_address(address), port, "--lan-address or --lan-port")
            stack.enter_context(phones)
        if options.state:
            stack.enter_context(sole_use(options.state))
        world = World(
            seed=int.from_bytes(os.urandom(4)),  # or every run would deal the same words
            table=options.table,
            state=options.state,
            installed=not options.blank,
            paired=not options.blank,
            board=options.board,
            pad_board=options.pad_board,
            games=options.games,
        )
        stack.enter_context(world)
        usb = stack.enter_context(UsbPorts(world))
        images = usb.start_from_the_factory() if options.factory else {}
        # A unit that fails to start is worth looking at too.
        with contextlib.suppress(TimeoutError):
            world.run_until(lambda: all(unit.port.enumerated for unit in world.units))
            if not options.blank:
                world.boot()
        stage = Stage(world)
        async with serve(stage, usb.paths, page, phones) as links:
            drives = {name: str(prop.unit.drive.resolve()) for name, prop in stage.props.items()}
            for name, path in (usb.paths or {}).items():
                if path:
                    drive_beside(path).symlink_to(drives[name])
            places = {"url": links.url, "ports": usb.paths, "drives": drives, "lan": links.lan}
            print_json(places | {"images": images} if images else places)
            if not options.quiet:
                _greet(options, links, usb, drives, images)
            if options.browser:
                open_browser(links.url)
            await stage.keep_time(_chores(world, usb), stop)


def _chores(world: World, usb: UsbPorts) -> Callable[[], None]:
    """The work between time slices: USB traffic, and saving often in case of a kill."""
    saved_s = 0.0

    def each_pass() -> None:
        nonlocal saved_s
        usb.pump()
        if (now_s := time.monotonic()) - saved_s >= _SAVE_EVERY_S:
            saved_s = now_s
            world.save()

    return each_pass


def _greet(
    options: Options, links: Links, usb: UsbPorts, drives: dict[str, str], images: dict[str, str]
) -> None:
    for name, link in (links.lan or {}).items():
        progress(f"\n{_TITLES[name]}: scan this with a phone on the same Wi-Fi, or open {link}")
        progress(lan.qr_for_terminal(link, sys.stderr.encoding))
    progress(f"Sketchglass is running at {links.url}")
    if images and usb.paths:
        given = [f'--port "{path}"' for path in usb.paths.values()]
        given += [f'--image "{path}"' for path in dict.fromkeys(images.values())]
        progress("The boards are new. The image is a stand-in, only for them. In another terminal:")
        progress(f"  sketchglass setup {' '.join(given)}")
    elif options.blank:
        progress("The boards are blank. In another terminal:")
        for name, drive in drives.items():
            port = f' --port "{usb.paths[name]}"' if usb.paths else ""
            progress(f'  sketchglass install {name} --drive "{drive}"{port}')
    elif usb.paths:
        progress(f'Add your own words: sketchglass deck flash FILE --port "{usb.paths["table"]}"')
    if options.state:
        progress(f"Ctrl-C stops it. Games and decks are kept in {options.state}.")
    else:
        progress("Ctrl-C stops it. To keep games and decks for next time, use --state DIR.")
