"""displayio's TileGrid, with CircuitPython's rules for what a refresh redraws."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..machine.errors import in_range, integer
from ..probes import Area
from .bitmap import Bitmap, Palette, overlap, size_of, union
from .layers import Layer, Patch, Transform


def _check_palette(pixel_shader: object) -> Palette:
    if not isinstance(pixel_shader, Palette):
        raise TypeError("unsupported pixel_shader type")
    return pixel_shader


class TileGrid(Layer):
    __slots__ = (
        *("_area", "_bitmap", "_palette", "_tile_count", "_tile_size", "_tiles", "_turns"),
        *("_all_changed", "_changed", "_drawn", "_drawn_hidden", "_moved"),
    )

    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        super().__init__(x, y)
        if not isinstance(bitmap, Bitmap):
            raise TypeError("unsupported bitmap type")
        self._bitmap, self._palette = bitmap, _check_palette(pixel_shader)
        tile_width = integer(tile_width) or bitmap.width
        tile_height = integer(tile_height) or bitmap.height
        if bitmap.width % tile_width:
            raise ValueError("Tile width must exactly divide bitmap width")
        if bitmap.height % tile_height:
            raise ValueError("Tile height must exactly divide bitmap height")
        self._tile_size = tile_width, tile_height
        self._tile_count = bitmap.width // tile_width * (bitmap.height // tile_height)
        self._tiles = np.full((integer(height), integer(width)), integer(default_tile), np.intp)
        self._turns = (False, False, False)  # flip x, flip y, transpose
        self._drawn: Area | None = None
        self._changed: Area | None = None
        self._all_changed = self._drawn_hidden = False
        self._place(self._transform)

    width = property(lambda self: self._tiles.shape[1])
    height = property(lambda self: self._tiles.shape[0])
    tile_width = property(lambda self: self._tile_size[0])
    tile_height = property(lambda self: self._tile_size[1])
    flip_x = property(lambda self: self._turns[0], lambda self, on: self._turn(0, on))
    flip_y = property(lambda self: self._turns[1], lambda self, on: self._turn(1, on))
    transpose_xy = property(lambda self: self._turns[2], lambda self, on: self._turn(2, on))

    def _on_heap(self) -> tuple[int, Bitmap]:
        return 80 + self._tiles.size, self._bitmap

    def _turn(self, which: int, on: bool) -> None:
        turns = list(self._turns)
        if turns[which] != bool(on):
            turns[which] = bool(on)
            self._turns = turns[0], turns[1], turns[2]
            width, height = self._pixel_size()
            if which == 2 and width != height:
                self._place(self._transform)
            else:
                self._all_changed = True

    @property
    def pixel_shader(self) -> Palette:
        return self._palette

    @pixel_shader.setter
    def pixel_shader(self, palette: Palette) -> None:
        self._palette, self._all_changed = _check_palette(palette), True

    @property
    def bitmap(self) -> Bitmap:
        return self._bitmap

    @bitmap.setter
    def bitmap(self, bitmap: Bitmap) -> None:
        if not isinstance(bitmap, Bitmap):
            raise TypeError("unsupported bitmap type")
        if bitmap._values.shape != self._bitmap._values.shape:
            raise ValueError("New bitmap must be same size as old bitmap")
        self._bitmap, self._all_changed = bitmap, True

    def _locate(self, index: Any) -> tuple[int, int]:
        height, width = self._tiles.shape
        x, y = divmod(index, width)[::-1] if isinstance(index, int) else index
        if not (0 <= integer(x) < width and 0 <= integer(y) < height):
            raise IndexError("Tile index out of bounds")
        return y, x

    def __getitem__(self, index: Any) -> int:
        return int(self._tiles[self._locate(index)])

    def __setitem__(self, index: Any, tile: int) -> None:
        y, x = self._locate(index)
        self._tiles[y, x] = in_range(tile, 0, self._tile_count - 1, "tile")
        width, height = self._tile_size
        cell = x * width, y * height, (x + 1) * width, (y + 1) * height
        self._changed = union(self._changed, cell)

    def _pixel_size(self) -> tuple[int, int]:
        return self._tiles.shape[1] * self._tile_size[0], self._tiles.shape[0] * self._tile_size[1]

    def _place(self, transform: Transform) -> None:
        self._transform, self._moved = transform, True
        width, height = self._pixel_size()
        if self._turns[2]:
            width, height = height, width
        self._area = self._on_screen(0, 0, width, height)

    def _hide(self, itself: bool | None, by_parent: bool | None) -> None:
        if itself is not None:
            self._hidden = itself
        if by_parent is not None:
            self._hidden_by_parent = by_parent
        self._drawn_hidden = False
        if not (itself or by_parent):
            self._all_changed = True

    def _drawn_area(self) -> Area | None:
        return self._drawn

    def _add_changes(self, areas: list[Area]) -> None:
        if self._drawn_hidden:
            return
        if self._hidden or self._hidden_by_parent:
            self._drawn_hidden = True
            if self._drawn:
                areas.append(self._drawn)
            return
        if self._moved and self._drawn:
            both = union(self._drawn, self._area)
            width, height = self._pixel_size()
            close = both and size_of(both) <= 2 * width * height
            areas += [both] if both and close else [self._drawn, self._area]
            return
        if self._bitmap._dirty and not self._bitmap._read_only:
            if self._tile_count == 1:
                self._changed = self._bitmap._dirty
            else:
                self._all_changed = True
        if self._all_changed or self._palette._changed or not self._drawn:
            areas.append(self._area)
        elif self._changed:
            left, top, right, bottom = self._changed
            if any(self._turns):
                width, height = self._pixel_size()
                if self._turns[0]:
                    left, right = width - right, width - left
                if self._turns[1]:
                    top, bottom = height - bottom, height - top
                if self._turns[2]:
                    left, top, right, bottom = top, left, bottom, right
            areas.append(self._on_screen(left, top, right, bottom))

    def _indices(self, part: Area) -> NDArray[Any]:
        """The bitmap values that show in this part of the screen."""
        left, top = part[0] - self._area[0], part[1] - self._area[1]
        right, bottom = part[2] - self._area[0], part[3] - self._area[1]
        scale, values = self._transform[2], self._bitmap._values
        flip_x, flip_y, transpose = self._turns
        if self._tile_count == 1 == self._tiles.size:
            if flip_x or flip_y:
                values = values[:: -1 if flip_y else 1, :: -1 if flip_x else 1]
            if transpose:
                values = values.T
            if scale == 1:
                return values[top:bottom, left:right]
            rows, columns = np.arange(top, bottom) // scale, np.arange(left, right) // scale
            return values.take(rows, axis=0).take(columns, axis=1)
        xs, ys = np.arange(left, right) // scale, np.arange(top, bottom)[:, None] // scale
        if transpose:
            xs, ys = ys, xs
        (width, height), (tile_width, tile_height) = self._pixel_size(), self._tile_size
        column, x = np.divmod(width - 1 - xs if flip_x else xs, tile_width)
        row, y = np.divmod(height - 1 - ys if flip_y else ys, tile_height)
        tile_row, tile_column = np.divmod(self._tiles, values.shape[1] // tile_width)
        starts = tile_row * tile_height * values.shape[1] + tile_column * tile_width
        offsets: NDArray[np.intp] = starts[row, column] + (y * values.shape[1] + x)
        return values.take(offsets, mode="clip")

    def _add_patches(self, area: Area, grey: bool, patches: list[Patch]) -> bool:
        part = None if self._hidden or self._hidden_by_parent else overlap(area, self._area)
        if part is None:
            return False
        indices, palette = self._indices(part), self._palette
        colours, opacity = palette._table(grey)
        opaque = None
        if palette._clear or len(opacity) <= 1 << self._bitmap._bits:
            opaque = opacity.take(indices, mode="clip")
            if b"\0" not in opaque.tobytes():  # much quicker than all() on a few pixels
                opaque = None
        patches.append((part, colours.take(indices, mode="clip"), opaque))
        return opaque is None and part == area

    def _finish_refresh(self) -> None:
        if self._drawn and (self._hidden or self._hidden_by_parent):
            self._drawn = None
        elif self._moved or not self._drawn:
            self._drawn = self._area
        self._moved = self._all_changed = self._palette._changed = False
        self._changed = self._bitmap._dirty = None
