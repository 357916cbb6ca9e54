"""displayio's Group, what it asks of its layers, and how they are put together.

Areas are in the program's coordinates; the display rotates them when it sends them.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..machine.errors import in_range, integer
from ..machine.mcu import current
from ..probes import Area
from .bitmap import union

Transform = tuple[int, int, int]  # x, y, scale
# A layer's part of an area: display values, and which of them are opaque (None: all).
Patch = tuple[Area, NDArray[np.uint16], NDArray[np.bool_] | None]


class Layer:
    __slots__ = ("_hidden", "_hidden_by_parent", "_in_group", "_transform", "_x", "_y")

    def __init__(self, x: int, y: int) -> None:
        self._x, self._y = integer(x), integer(y)
        self._hidden = self._hidden_by_parent = self._in_group = False
        self._transform: Transform = (0, 0, 1)  # the parent's

    @property
    def x(self) -> int:
        return self._x

    @x.setter
    def x(self, x: int) -> None:
        if integer(x) != self._x:
            self._x = x
            self._place(self._transform)

    @property
    def y(self) -> int:
        return self._y

    @y.setter
    def y(self, y: int) -> None:
        if integer(y) != self._y:
            self._y = y
            self._place(self._transform)

    @property
    def hidden(self) -> bool:
        return self._hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._hide(bool(hidden), None)

    def _on_screen(self, left: int, top: int, right: int, bottom: int) -> Area:
        x, y, scale = self._transform
        x, y = x + scale * self._x, y + scale * self._y
        return x + scale * left, y + scale * top, x + scale * right, y + scale * bottom

    def _count(self) -> int:
        return 1

    def _place(self, transform: Transform) -> None:
        raise NotImplementedError

    def _hide(self, itself: bool | None, by_parent: bool | None) -> None:
        raise NotImplementedError

    def _drawn_area(self) -> Area | None:
        raise NotImplementedError

    def _add_changes(self, areas: list[Area]) -> None:
        """Appends this layer's changed areas, in the reverse of the order in which the board draws
        them.
        """
        raise NotImplementedError

    def _add_patches(self, area: Area, grey: bool, patches: list[Patch]) -> bool:
        """Appends the layers' pixels in this area, from the top down.

        True once they cover it all.
        """
        raise NotImplementedError

    def _finish_refresh(self) -> None:
        raise NotImplementedError


class Group(Layer):
    __slots__ = ("_layers", "_scale", "_vacated")

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__(x, y)
        self._scale = in_range(scale, 1, 32767, "scale")
        self._layers: list[Layer] = []
        self._vacated: Area | None = None

    @property
    def scale(self) -> int:
        return self._scale

    @scale.setter
    def scale(self, scale: int) -> None:
        if in_range(scale, 1, 32767, "scale") != self._scale:
            self._scale = scale
            self._place(self._transform)

    def append(self, layer: Layer, /) -> None:
        self.insert(len(self._layers), layer)

    def insert(self, index: int, layer: Layer, /) -> None:
        if index != len(self._layers):
            self[index]
        self._adopt(layer)
        self._layers.insert(index, layer)

    def index(self, layer: Layer, /) -> int:
        if layer not in self._layers:
            raise ValueError("object not in sequence")
        return self._layers.index(layer)

    def pop(self, i: int = -1) -> Layer:
        self._drop(self[i])
        return self._layers.pop(i)

    def remove(self, layer: Layer, /) -> None:
        self.pop(self.index(layer))

    def __len__(self) -> int:
        return len(self._layers)

    def __iter__(self) -> Iterator[Layer]:
        return iter(self._layers)

    def __getitem__(self, index: int) -> Layer:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        return self._layers[index]

    def __setitem__(self, index: int, layer: Layer) -> None:
        old = self[index]
        self._adopt(layer)
        self._drop(old)
        self._layers[index] = layer

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def _count(self) -> int:
        return 1 + sum(layer._count() for layer in self._layers)

    def _on_heap(self) -> tuple[int, list[Layer]]:
        return 48, self._layers

    def _adopt(self, layer: Layer) -> None:
        if not isinstance(layer, Layer):
            raise ValueError("Layer must be a Group or TileGrid subclass")
        if layer._in_group:
            raise ValueError("Layer already in a group")
        layer._in_group = True
        layer._place(self._inner_transform())
        layer._hide(None, self._hidden or self._hidden_by_parent)

    def _drop(self, layer: Layer) -> None:
        layer._in_group = False
        self._vacated = union(self._vacated, layer._drawn_area())

    def _inner_transform(self) -> Transform:
        x, y, scale = self._transform
        return x + scale * self._x, y + scale * self._y, scale * self._scale

    def _place(self, transform: Transform) -> None:
        self._transform = transform
        inner = self._inner_transform()
        for layer in self._layers:
            layer._place(inner)

    def _hide(self, itself: bool | None, by_parent: bool | None) -> None:
        was_hidden = self._hidden or self._hidden_by_parent
        if itself is not None:
            self._hidden = itself
        if by_parent is not None:
            self._hidden_by_parent = by_parent
        if was_hidden != (self._hidden or self._hidden_by_parent):
            for layer in self._layers:
                layer._hide(None, not was_hidden)

    def _drawn_area(self) -> Area | None:
        area = self._vacated
        for layer in self._layers:
            area = union(area, layer._drawn_area())
        return area

    def _add_changes(self, areas: list[Area]) -> None:
        if self._vacated:
            areas.append(self._vacated)
        for layer in reversed(self._layers):
            layer._add_changes(areas)

    def _add_patches(self, area: Area, grey: bool, patches: list[Patch]) -> bool:
        if not self._hidden:
            for layer in reversed(self._layers):
                if layer._add_patches(area, grey, patches):
                    return True
        return False

    def _finish_refresh(self) -> None:
        self._vacated = None
        for layer in self._layers:
            layer._finish_refresh()


def composite(root: Group | None, area: Area, grey: bool) -> NDArray[np.uint16]:
    """The display values of an area. Where no layer is, they are black."""
    patches: list[Patch] = []
    if root is not None:
        root._add_patches(area, grey, patches)
    left, top, right, bottom = area
    if patches and patches[-1][0] == area and patches[-1][2] is None:
        pixels = patches.pop()[1]
    else:
        pixels = np.zeros((bottom - top, right - left), np.uint16)
    for part, values, opaque in reversed(patches):
        window = pixels[part[1] - top : part[3] - top, part[0] - left : part[2] - left]
        if opaque is None:
            window[:] = values
        else:
            np.putmask(window, opaque, values)
            if not grey:  # a clear pixel is looked up in this layer, and again in the one below
                mcu = current()
                mcu.compute((opaque.size - int(np.count_nonzero(opaque))) * mcu.assume.pixel_us)
    return pixels
