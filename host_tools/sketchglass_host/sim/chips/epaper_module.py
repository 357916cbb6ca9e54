"""The MagTag's whole e-ink display: the panel, one of the controllers, and six pins."""

from collections.abc import Callable, Mapping

from ..assumptions import Assumptions
from ..clock import Clock
from ..machine.pins import Pins
from ..probes import Probes
from .epaper import Epaper
from .epaper_controller import Controller, DataLine, Fitting
from .il0373 import Il0373
from .ssd1680 import A005, FPC_7519, Ssd1680

EDITIONS: dict[str, Callable[[Fitting], Controller]] = {
    "ssd1680": lambda fitting: Ssd1680(fitting, A005),
    "ssd1680-7519": lambda fitting: Ssd1680(fitting, FPC_7519),
    "il0373": Il0373,
}


class EpaperModule(Epaper):
    def __init__(
        self, clock: Clock, probes: Probes, assume: Assumptions, supply: Callable[[bool], None]
    ) -> None:
        super().__init__(clock, probes, assume.epaper_busy_us)
        slowness = assume.epaper_busy_us / Assumptions().epaper_busy_us
        self._fitting = Fitting(clock, self, supply, slowness)
        self.fit("ssd1680")

    def fit(self, edition: str) -> None:
        """Swaps in another type of panel.

        Call it before the firmware starts, or with the unit off.
        """
        if edition not in EDITIONS:
            raise ValueError(f"an e-ink panel is one of {', '.join(EDITIONS)}, not {edition!r}")
        self.controller = EDITIONS[edition](self._fitting)

    def connect(self, pins: Pins, wired: Mapping[str, int]) -> None:
        line = DataLine(lambda: self.controller)

        def high(job: str) -> bool:
            return pins.duty(wired["display_" + job], 1) == 1

        def clock_moved() -> None:
            if pins.duty(wired["display_clock"], 0) and not high("select"):
                line.clock(high("data"), high("command"))

        def reset_moved() -> None:
            if not high("reset"):
                self.controller.reset()

        pins.listeners[wired["display_clock"]] = clock_moved
        pins.listeners[wired["display_select"]] = line.deselect
        pins.listeners[wired["display_reset"]] = reset_moved
        pins.senders[wired["display_data"]] = line.level
        pins.senders[wired["display_busy"]] = lambda: self.controller.busy_line()
