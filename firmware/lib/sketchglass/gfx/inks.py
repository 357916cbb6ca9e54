"""Palettes of numbered colours ("inks"), with the in-between shades that anti-aliasing needs."""

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.gfx.stamps import Stamps

# Glyphs load as the values 0 to 3 and are then recoloured, so no colour may use those.
FIRST = 4


def _blend(ink: int, ground: int, thirds: int) -> int:
    mixed = 0
    for shift in (16, 8, 0):
        channel = (ink >> shift & 255) * thirds + (ground >> shift & 255) * (3 - thirds)
        mixed |= channel // 3 << shift
    return mixed


def panel_value(rgb: int) -> int:
    """RGB565 with its bytes swapped, so that a 16-bit bitmap holds what the panel is sent."""
    value = rgb >> 8 & 0xF800 | rgb >> 5 & 0x07E0 | rgb >> 3 & 0x001F
    return max(FIRST, value >> 8 | (value & 255) << 8)


class Inks:
    """A palette. `colours[n]` becomes ink `FIRST + n`. The first `grounds` of them are backgrounds.

    All blends of an ink with a background are made here, because changing the palette later would
    redraw the whole screen.
    """

    value_count = 256

    def __init__(self, colours: "tuple[int, ...]", grounds: int) -> None:
        self._keep(colours)
        shades = self._shades
        for ground in range(FIRST, FIRST + grounds):
            for ink in range(ground + 1, FIRST + len(colours)):
                faint = len(shades)
                shades.append(_blend(shades[ink], shades[ground], 1))
                shades.append(_blend(shades[ink], shades[ground], 2))
                self._edges[ink << 8 | ground] = (faint, faint + 1)
                self._edges[ground << 8 | ink] = (faint + 1, faint)
        self.values = list(range(len(shades)))  # what a bitmap holds for each ink
        self.palette = displayio.Palette(len(shades))
        for index in self.values:
            self.palette[index] = shades[index]

    def _keep(self, colours: "tuple[int, ...]") -> None:
        self.colours = colours
        self._shades = [colours[0]] * FIRST + list(colours)
        self._edges: dict[int, tuple[int, int]] = {}
        # Surfaces that share these inks also share the letters and discs made of them.
        self.stamps: Stamps | None = None

    def edge(self, ink: int, ground: int) -> "tuple[int, int]":
        """The shades of one and two thirds of `ink` on `ground`.

        Without such blends, edges are hard.
        """
        return self._edges.get(ink << 8 | ground) or (ground, ink)


class PanelInks(Inks):
    """A palette for bitmaps that hold the LCD's own 16-bit colours. Any two inks can be blended."""

    value_count = 65536

    def __init__(self, colours: "tuple[int, ...]") -> None:
        self._keep(colours)
        self.values = [panel_value(shade) for shade in self._shades]

    def edge(self, ink: int, ground: int) -> "tuple[int, int]":
        key = ink << 8 | ground
        if key not in self._edges:
            on, under = self._shades[ink], self._shades[ground]
            self._edges[key] = (
                panel_value(_blend(on, under, 1)),
                panel_value(_blend(on, under, 2)),
            )
        return self._edges[key]


class TwoInks(Inks):
    """A palette for a black-and-white display, on whose bitmap odd values are white."""

    def __init__(self, colours: "tuple[int, ...]") -> None:
        self._keep(colours)
        self.values = [FIRST + (shade >= 0x800000) for shade in self._shades]

    def edge(self, ink: int, ground: int) -> "tuple[int, int]":
        return self.values[ground], self.values[ink]
