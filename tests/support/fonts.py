"""A TrueType font made on the spot, for scripts that the shipped fonts lack."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def _bar(character, advance):
    """A bar whose height tells one character from the next."""
    top = 200 + ord(character) % 12 * 50
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for point in ((100, top), (advance - 100, top), (advance - 100, 0)):
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def make_ttf(path, characters, advance=1000, blank=""):
    names = {character: f"u{ord(character):05X}" for character in characters + blank}
    empty = TTGlyphPen(None).glyph()
    glyphs = {name: empty if c in blank else _bar(c, advance) for c, name in names.items()}
    glyphs = {".notdef": empty, **glyphs}
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (advance, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupOS2()
    builder.font["OS/2"].recalcUnicodeRanges(builder.font)
    builder.setupPost()
    builder.save(path)
    return path
