"""A palette that also holds the in-between shades that smooth edges need."""

import displayio

# Glyphs load as the values 0 to 3 and are then recoloured, so no colour may use those.
FIRST = 4


def _blend(ink: int, ground: int, thirds: int) -> int:
    mixed = 0
    for shift in (16, 8, 0):
        channel = (ink >> shift & 255) * thirds + (ground >> shift & 255) * (3 - thirds)
        mixed |= channel // 3 << shift
    return mixed


class Inks:
    """`colours[n]` becomes index `FIRST + n`. The first `grounds` of them blend with all others.

    Every shade is made here, because a later change of the palette would redraw the whole screen.
    """

    def __init__(self, colours: "tuple[int, ...]", grounds: int) -> None:
        shades = [colours[0]] * FIRST + list(colours)
        self._edges: dict[int, tuple[int, int]] = {}
        for ground in range(FIRST, FIRST + grounds):
            for ink in range(ground + 1, FIRST + len(colours)):
                faint = len(shades)
                shades.append(_blend(shades[ink], shades[ground], 1))
                shades.append(_blend(shades[ink], shades[ground], 2))
                self._edges[ink << 8 | ground] = (faint, faint + 1)
                self._edges[ground << 8 | ink] = (faint + 1, faint)
        self.palette = displayio.Palette(len(shades))
        for index, shade in enumerate(shades):
            self.palette[index] = shade

    def edge(self, ink: int, ground: int) -> "tuple[int, int]":
        """One third and two thirds of `ink` on `ground`; a hard edge if neither is a ground."""
        return self._edges.get(ink << 8 | ground) or (ground, ink)
