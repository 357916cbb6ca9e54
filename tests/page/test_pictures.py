import io

import numpy as np
from PIL import Image

from sketchglass_host.sim.web.pictures import patches


def decoded(patch):
    return np.asarray(Image.open(io.BytesIO(patch.png)))


def test_only_what_changed_is_sent():
    before = np.zeros((320, 480, 3), np.uint8)
    after = before.copy()
    assert patches(before, after) == []
    after[10:19, 100:109] = 255
    after[319, 479, 2] = 1
    found = [(patch.x, patch.y, decoded(patch).shape) for patch in patches(before, after)]
    assert found == [(100, 10, (9, 9, 3)), (479, 319, (1, 1, 3))]


def test_patches_rebuild_any_picture():
    random = np.random.default_rng(1)
    sent, screen = None, random.integers(0, 256, (128, 96, 3), np.uint8)
    canvas = np.zeros_like(screen)
    for _ in range(100):
        for patch in patches(sent, screen):
            pixels = decoded(patch)
            canvas[patch.y : patch.y + len(pixels), patch.x : patch.x + pixels.shape[1]] = pixels
        assert np.array_equal(canvas, screen)
        sent, screen = screen, screen.copy()
        for y, x, size, channel in random.integers(0, (128, 96, 20, 3), (3, 4)):
            screen[y : y + size, x : x + size, channel] = random.integers(256)
