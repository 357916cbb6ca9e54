"""Seeded changes to a scene. It runs on the simulated board, and on Adafruit's Blinka displayio.

As a script it prints, as JSON, what Blinka sends to a panel for each step.
"""

import io

import displayio

import bitmaptools  # isort: skip (Blinka needs displayio first)

WIDTH, HEIGHT = 48, 32
STEPS = 150


def steps(display):
    """Yields the name of each change, once it is made."""
    state = [7]

    def pick(count):
        state[0] = (state[0] * 1103515245 + 12345) % 2**31
        return (state[0] >> 8) % count

    def palette(clear):
        colours = displayio.Palette(4)
        for index in range(4):
            colours[index] = pick(1 << 23) * 2
        if clear:
            colours.make_transparent(0)
        return colours

    def noise(width, height):
        bitmap = displayio.Bitmap(width, height, 4)
        for index in range(width * height):
            bitmap[index] = pick(4)
        return bitmap

    paper, stamp = noise(WIDTH, HEIGHT), noise(5, 4)
    back = displayio.TileGrid(paper, pixel_shader=palette(False))
    sprite = displayio.TileGrid(noise(7, 5), pixel_shader=palette(True), x=3, y=4)
    tiles = displayio.TileGrid(
        noise(6, 4), pixel_shader=palette(True), width=3, height=2, tile_width=3, tile_height=2
    )
    root, large = displayio.Group(), displayio.Group(scale=2, x=20, y=10)
    large.append(tiles)
    for layer in back, large, sprite:
        root.append(layer)
    display.root_group = root
    yield "first"
    yield "settle"

    names = ["pixel", "fill", "blit", "array", "read", "move", "slide", "tile", "colour", "flip"]
    names += ["hide", "remove", "sprite"]
    for _ in range(STEPS):
        name, x, y = names[pick(len(names))], pick(WIDTH - 8), pick(HEIGHT - 8)
        if name == "pixel":
            paper[x, y] = paper[pick(WIDTH), pick(HEIGHT)] = pick(4)
        elif name == "fill":
            bitmaptools.fill_region(paper, x, y, x + 1 + pick(8), y + 1 + pick(8), pick(4))
        elif name == "blit":
            bitmaptools.blit(paper, stamp, x, y, x1=1, y1=0, x2=5, y2=3, skip_source_index=2)
        elif name == "array":
            data = bytes([pick(4) for _ in range(35)])  # all of it: Blinka fails on a part
            bitmaptools.arrayblit(sprite.bitmap, data, skip_index=1)
        elif name == "read":
            rows = io.BytesIO(bytes([pick(256) for _ in range(10)]))
            bitmaptools.readinto(sprite.bitmap, rows, 2, 1, bool(pick(2)))
        elif name == "move":
            sprite.x, sprite.y = (x - 3, y) if pick(2) else (sprite.x + 1, sprite.y)
        elif name == "slide":
            if not large.hidden:  # unlike the board, Blinka later redraws the old place too
                large.x = x
        elif name == "tile":
            tiles[pick(3), pick(2)] = pick(4)
        elif name == "colour":
            tiles.pixel_shader[1] = pick(1 << 23)
        elif name == "flip":
            sprite.flip_x = not sprite.flip_x
        elif name == "hide":
            large.hidden = not large.hidden
        elif name == "sprite":
            sprite.bitmap[pick(7), pick(5)] = pick(4)
        elif len(root) == 3:
            root.remove(sprite)
        else:
            root.append(sprite)
        yield name


def on_blinka():
    import json
    import struct

    import busdisplay
    import fourwire

    class Recorder(fourwire.FourWire):
        def __init__(self):
            self.glass = [[0] * WIDTH for _ in range(HEIGHT)]
            self.written, self.window, self.command = [], {}, 0

        def _send(self, is_data, _chip_select, data):
            data = bytes(data)
            if not is_data:
                self.command = data[0]
            elif self.command != 0x2C:
                self.window[self.command] = struct.unpack(">HH" if len(data) == 4 else "BB", data)
            else:
                (left, right), (top, _) = self.window[0x2A], self.window[0x2B]
                for index, (value,) in enumerate(struct.iter_unpack(">H", data)):
                    row, column = divmod(index, right + 1 - left)
                    self.glass[top + row][left + column] = value
                    self.written.append([left + column, top + row])

        def _free(self):
            return True

        _begin_transaction = _end_transaction = reset = _free

    bus = Recorder()
    display = busdisplay.BusDisplay(bus, b"", width=WIDTH, height=HEIGHT, auto_refresh=False)
    for name in steps(display):
        bus.written = []
        display.refresh()
        print(json.dumps({"name": name, "glass": bus.glass, "written": sorted(bus.written)}))


if __name__ == "__main__":
    on_blinka()
