"""Build the TrueType font: every run of pixels becomes a rectangle on a 100-unit grid."""

import re
import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph

from glyphs import ACCENTS, SHAPES, UNDER_ACCENT

UNIT = 100
ASCENT, DESCENT = 8, 2
Shape = list[str]


def parse(text: str) -> dict[str, Shape]:
    """Read shapes, padded above so that a row's index is its place in the line."""
    shapes = {}
    for line in text.strip().splitlines():
        character, top, *rows = line.split()
        shapes[character] = ["." * len(rows[0])] * int(top) + rows
    return shapes


def all_shapes() -> dict[str, Shape]:
    shapes = parse(SHAPES) | {" ": ["..."], "\u00a0": ["..."]}
    bases, accents = shapes | parse(UNDER_ACCENT), parse(ACCENTS)
    for character in map(chr, range(0xC0, 0x100)):
        if character not in shapes:
            letter, accent = list(unicodedata.normalize("NFD", character))
            base = bases[letter]
            mark = [row.center(len(base[0]), ".") for row in accents[accent]]
            shapes[character] = mark + base[len(mark) :]
    return shapes


def trace(shape: Shape) -> Glyph:
    pen = TTGlyphPen(None)
    for index, row in enumerate(shape):
        top = (ASCENT - index) * UNIT
        for run in re.finditer("#+", row):
            left, right = run.start() * UNIT, run.end() * UNIT
            pen.moveTo((left, top))
            for corner in ((right, top), (right, top - UNIT), (left, top - UNIT)):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def save(path: Path) -> None:
    shapes = all_shapes()
    names = {ord(character): f"uni{ord(character):04X}" for character in sorted(shapes)}
    named = {".notdef": ["....", "####", *["#..#"] * 5, "####"]}
    named |= {name: shapes[chr(code)] for code, name in names.items()}
    glyphs = {name: trace(shape) for name, shape in named.items()}
    ascent, descent = ASCENT * UNIT, DESCENT * UNIT
    epoch = timestampFromString("Thu Jan  1 00:00:00 2026")

    builder = FontBuilder(ascent + descent, isTTF=True)
    builder.updateHead(created=epoch, modified=epoch)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: ((len(named[name][0]) + 1) * UNIT, glyph.xMin) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "Ember Pixel", "styleName": "Regular"})
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        usWinAscent=ascent,
        usWinDescent=descent,
        sCapHeight=7 * UNIT,
        sxHeight=5 * UNIT,
        fsType=0,
    )
    builder.setupPost(keepGlyphNames=False)
    builder.save(path)
