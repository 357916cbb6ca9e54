"""The cache of coloured glyphs never changes what is drawn."""

from sketchglass_host.drive import drive_files
from support.bare import bare

__all__ = ["bare"]

PROGRAM = """
from sketchglass.gfx.inks import PanelInks
from sketchglass.gfx.surface import Surface
from sketchglass.text import Font

font, colours = Font(open("/fonts/title.sgf", "rb")), tuple(range(0x102030, 0xFFFFFF, 0x151109))
used = Surface(300, 60, PanelInks(colours))
same = []
for ink in 5, 6, 7, 8, 9, 5, 9:
    pictures = []
    for surface in used, Surface(300, 60, PanelInks(colours)):
        for ground in 4, 15:
            surface.rounded(-3, 0, 300, 64, 2 * ink, ground, ink)
            for text in "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz":
                surface.text(text, font, ink - 7, 9, ink, ground)
        pictures.append(bytes(memoryview(surface.bitmap)))
        surface.bitmap.fill(0)
    same.append(pictures[0] == pictures[1] and any(pictures[0]))
"""


def test_text_looks_the_same_after_the_cache_has_been_overwritten_several_times(bare):
    files = {name: data for name, data in drive_files("lcd").items() if "/" in name}
    _, unit = bare.run(PROGRAM, files=files)
    assert unit.globals["same"] == [True] * 7
