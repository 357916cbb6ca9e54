"""Fills the rounded, slanted shapes of a tumbling die."""

from bitmaptools import fill_region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap


class Outline:
    """A convex polygon whose opposite edges are equal and parallel (a zonogon).

    Add half of each pair of edges, trace it once, and then fill it wherever it is wanted.
    """

    def __init__(self) -> None:
        self._edges: list[int] = []  # slope in 256ths, then 10 bits of height in quarter rows
        self._lefts = [0] * 176  # for each row. Its right end mirrors the opposite row's left
        self.half_height = 0

    def add(self, across: float, down: float) -> None:
        if down < 0:
            across, down = -across, -down
        height = int(8 * down + 0.5) or 1
        self._edges.append(int(2048 * across / height) << 10 | height)

    def add_rounded(
        self, ax: float, ay: float, bx: float, by: float, straight: float, radius: float
    ) -> None:
        """A square on the axes a and b, with three facets to each quarter of a circle."""
        add, facet = self.add, 0.268 * radius
        straight += facet
        add(straight * ax, straight * ay)
        add(straight * bx, straight * by)
        long, short = 0.866 * facet, 0.5 * facet
        for _ in range(2):
            add(long * ax + short * bx, long * ay + short * by)
            add(long * ax - short * bx, long * ay - short * by)
            long, short = short, long

    def trace(self) -> int:
        """Computes the outline's left side from the edges that were added.

        Returns half its width.
        """
        edges, lefts = self._edges, self._lefts
        edges.sort()
        x = y = widest = 0  # in 1024ths of a pixel, and eighths of a row
        for edge in edges:
            x -= (edge >> 10) * (edge & 1023) >> 1
            y -= edge & 1023
        self.half_height = 3 - y >> 3
        row, middle = 0, 4 - 8 * self.half_height
        for edge in edges:
            slope, end = edge >> 10, y + 2 * (edge & 1023)
            left = x + (slope * (middle - y) >> 1) + 512
            while middle <= end:
                lefts[row] = left >> 10
                left += 4 * slope
                row += 1
                middle += 8
            x, y = x + slope * (edge & 1023), end
            if x < widest:
                widest = x
        edges.clear()
        return -widest >> 10

    def fill(self, bitmap: "Bitmap", x: int, y: int, value: int) -> None:
        lefts, fill = self._lefts, fill_region
        half = self.half_height
        last, row = 2 * half - 1, 0
        while row < half:
            left, right = lefts[row], lefts[last - row]
            top = half - row
            row += 1
            while row < half and lefts[row] == left and lefts[last - row] == right:
                row += 1
            if left < -right:
                fill(bitmap, x + left, y - top, x - right, y - half + row, value)
                fill(bitmap, x + right, y + half - row, x - left, y + top, value)
