"""Paints displayio groups and tile grids in black and white. The game itself does not use it."""

import bitmaptools
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def paint(canvas: displayio.Bitmap, layer: "Any", left: int, top: int, scale: int) -> None:
    if layer.hidden:
        return
    left, top = left + layer.x * scale, top + layer.y * scale
    if isinstance(layer, displayio.Group):
        for child in layer:
            paint(canvas, child, left, top, scale * layer.scale)
        return
    bitmap, shader = layer.bitmap, layer.pixel_shader
    wide, high = layer.tile_width, layer.tile_height
    width, height, across = layer.width * wide, layer.height * high, bitmap.width // wide
    indexed = isinstance(shader, displayio.Palette)
    for y in range(height):
        for x in range(width):
            tile = layer[x // wide, y // high]
            colour = bitmap[tile % across * wide + x % wide, tile // across * high + y % high]
            if indexed:
                if shader.is_transparent(colour):
                    continue
                colour = shader[colour]
            u, v = width - 1 - x if layer.flip_x else x, height - 1 - y if layer.flip_y else y
            if layer.transpose_xy:
                u, v = v, u
            u, v = left + u * scale, top + v * scale
            right, bottom = min(u + scale, canvas.width), min(v + scale, canvas.height)
            u, v = max(u, 0), max(v, 0)
            if u < right and v < bottom:
                white = colour >> (15 if indexed else 10) & 1  # the top bit of green
                bitmaptools.fill_region(canvas, u, v, right, bottom, white)
