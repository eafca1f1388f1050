"""Build a smooth TrueType font: every letter is a few strokes of one round pen.

A line below is a character, its width, and its strokes as an SVG path. Capitals run from y = 0 to
the baseline at 14, and small letters start at 4.
"""

import unicodedata
from pathlib import Path

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib.tables._g_l_y_f import Glyph
from shapely.affinity import translate
from shapely.geometry import LineString, Point
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient
from shapely.ops import unary_union

UNIT, PEN, MARGIN, BASELINE = 44, 1.3, 2.15, 15.3
BOWL = "M4.3 4A4.3 5 0 0 0 4.3 14A4.3 5 0 0 0 4.3 4"
RING = "M6.2 0A6.2 7 0 0 0 6.2 14A6.2 7 0 0 0 6.2 0"
STROKES = f"""
    A 11 M0 14L5.5 0L11 14M1.8 10H9.2
    B 9 M0 0V14H5A3.7 3.7 0 0 0 5 6.6H0M0 0H4.5A3.3 3.3 0 0 1 4.5 6.6
    C 10.5 M10.5 1.8A6.4 7 0 1 0 10.5 12.2
    D 10.5 M0 0V14H3.5A7 7 0 0 0 3.5 0H0
    E 8 M8 0H0V14H8M0 6.8H7
    F 7.5 M7.5 0H0V14M0 7H6.5
    G 11.5 M10.5 1.8A6.4 7 0 1 0 11.5 11.3V7.5H7
    H 10 M0 0V14M10 0V14M0 7H10
    I 0 M0 0V14
    J 6.5 M6.5 0V10.3A3.5 3.7 0 0 1 0 12
    K 9 M0 0V14M8.6 0L0 8.5M3 6L9 14
    L 7.2 M0 0V14H7.2
    M 13 M0 14V0L6.5 10L13 0V14
    N 10 M0 14V0L10 14V0
    O 12.4 {RING}
    P 8.8 M0 14V0H4.6A4.2 4.2 0 0 1 4.6 8.4H0
    Q 12.4 {RING}M7.6 10L12.2 15
    R 9 M0 14V0H4.6A4 4 0 0 1 4.6 8H0M4.6 8L9 14
    S 9 M8.3 1.4C5 -1.3 0.3 0.3 0.4 3.5C0.5 7.7 9 6 9 10.4C9 14 3.5 15.3 0 12.3
    T 10 M0 0H10M5 0V14
    U 10 M0 0V9A5 5 0 0 0 10 9V0
    V 10.6 M0 0L5.3 14L10.6 0
    W 16 M0 0L3.8 14L8 2L12.2 14L16 0
    X 10 M0 0L10 14M10 0L0 14
    Y 10 M0 0L5 7.6L10 0M5 7.6V14
    Z 9.4 M0 0H9.4L0 14H9.4
    a 8.6 {BOWL}M8.6 4V14
    b 8.6 {BOWL}M0 -0.6V14
    c 7.4 M7.4 5.2A4.5 5 0 1 0 7.4 12.8
    d 8.6 {BOWL}M8.6 -0.6V14
    e 8.6 M0 8.8H8.6A4.3 4.8 0 0 0 0 8.8C0 14 5 15 7.7 12.9
    f 5.4 M5.8 -0.4C3 -1.2 1.8 0.4 1.8 2.6V14M-0.2 4.5H5.2
    g 8.6 {BOWL}M8.6 4V14C8.6 19 3.4 19.2 0.9 17.2
    h 8 M0 -0.6V14M0 8A4 4 0 0 1 8 8V14
    i 0 M0 4.2V14M0 0
    j 1.5 M1.5 4.2V15.5Q1.5 18.4 -1.2 18.2M1.5 0
    k 7.2 M0 -0.6V14M6.8 4L0 10M2.8 8L7.2 14
    l 1.4 M0 -0.6V11.6Q0 14 1.8 14
    m 13 M0 4V14M0 7.3A3.25 3.3 0 0 1 6.5 7.3V14M6.5 7.3A3.25 3.3 0 0 1 13 7.3V14
    n 8 M0 4V14M0 8A4 4 0 0 1 8 8V14
    o 8.6 {BOWL}
    p 8.6 {BOWL}M0 4V18.4
    q 8.6 {BOWL}M8.6 4V18.4
    r 4.6 M0 4V14M0 8.8Q0.4 4 5 4
    s 7 M6.5 4.9C4 3.1 0.3 4 0.3 6.4C0.4 9.6 7 8.2 7 11.4C7 14 2.8 14.8 0 12.9
    t 5.4 M1.8 1V11C1.8 13.6 3.2 14.4 5.4 13.8M-0.3 4.3H5.2
    u 8 M8 4V14M8 10A4 4 0 0 1 0 10V4
    v 8 M0 4L4 14L8 4
    w 13 M0 4L3.1 14L6.5 5L9.9 14L13 4
    x 7.6 M0 4L7.6 14M7.6 4L0 14
    y 8.2 M0 4L4.2 13.6M8.2 4L3.8 16Q2.8 18.6 0.6 18.3
    z 7.2 M0 4H7.2L0 14H7.2
    ß 8.6 M0 14V3.4C0 -1.6 7.2 -1.6 7.2 3Q7.2 5.6 4 6.2C10.5 7 10 14.6 3.8 13.9
    0 9 M4.5 0A4.5 7 0 0 0 4.5 14A4.5 7 0 0 0 4.5 0
    1 4.6 M0 2.8L4 0V14
    2 8.6 M0.2 2.4C2 -1.4 8.4 -0.6 8.2 4C8 7 4 9.8 0.2 14H8.6
    3 8.6 M0.6 1.4C4 -1.6 8 0.4 8 3.2Q8 6.6 3.6 6.6C11 6.6 9.6 14 4.2 14Q1.6 14 0 12.4
    4 9.6 M7 14V0L0 10H9.6
    5 8.6 M7.8 0H1.4L0.8 6.2C4 4.4 8.6 5.8 8.6 9.6C8.6 14 3.2 15.2 0 12.6
    6 8.8 M4.4 5.2A4.4 4.4 0 0 0 4.4 14A4.4 4.4 0 0 0 4.4 5.2M0 9.6C0 4 2.6 0.4 6.8 0
    7 8.4 M0 0H8.4L2.8 14
    8 8.8 M4.4 0A3.7 3.2 0 0 0 4.4 6.4A4.4 3.8 0 0 1 4.4 14A4.4 3.8 0 0 1 4.4 6.4A3.7 3.2 0 0 0 4.4 0
    9 8.8 M4.4 0A4.4 4.4 0 0 0 4.4 8.8A4.4 4.4 0 0 0 4.4 0M8.8 4.4C8.8 10 6.2 13.6 2 14
    . 0 M0 13.7
    , 0.8 M0.8 13.2L0 16
    : 0 M0 5M0 13.7
    ! 0 M0 0V9M0 13.7
    ? 7.4 M0 1.8C2 -1.4 7.4 -0.4 7.4 3.2C7.4 6.4 3.4 6.2 3.4 9.2M3.4 13.7
    ' 0 M0 0V3.4
    " 3.8 M0 0V3.4M3.8 0V3.4
    - 5 M0 8.4H5
    + 8 M0 8H8M4 4V12
    = 7.4 M0 5.6H7.4M0 10.4H7.4
    < 6.4 M6.4 3.4L0 8L6.4 12.6
    > 6.4 M0 3.4L6.4 8L0 12.6
    / 6 M6 -0.6L0 15
    ( 3 M3 -1Q-3 7.8 3 16.6
    ) 3 M0 -1Q6 7.8 0 16.6
    % 12 M10.6 0L1.4 14M1.8 1.6V3.4M10.2 10.6V12.4
"""
# Centred on x = 0, and above a small letter.
ACCENTS = {
    "\u0300": "M-1.2 -1.4L0.8 0.2",
    "\u0301": "M1.2 -1.4L-0.8 0.2",
    "\u0302": "M-2.2 0.4L0 -1.4L2.2 0.4",
    "\u0303": "M-2.8 0.2C-1.4 -2.6 1.4 1.6 2.8 -1.2",
    "\u0308": "M-2.3 0M2.3 0",
}


def ink(path: str) -> BaseGeometry:
    """What the pen covers. A stroke of one point is a dot."""
    pen = RecordingPen()
    parse_path(path, pen)
    strokes: list[list[tuple[float, float]]] = []
    for verb, points in pen.value:
        if verb == "moveTo":
            strokes.append([points[0]])
        elif points:
            controls = np.array([strokes[-1][-1], *points])
            for share in np.linspace(0, 1, 13 if len(points) > 1 else 2)[1:]:
                level = controls
                while len(level) > 1:
                    level = level[:-1] * (1 - share) + level[1:] * share
                strokes[-1].append((level[0][0], level[0][1]))
    return unary_union(
        [
            LineString(stroke).buffer(PEN)
            if len(stroke) > 1
            else Point(stroke[0]).buffer(PEN * 1.2)
            for stroke in strokes
        ]
    )


def all_shapes() -> dict[str, tuple[float, BaseGeometry]]:
    lines = (line.split(maxsplit=2) for line in STROKES.strip().splitlines())
    shapes = {character: (float(width), ink(path)) for character, width, path in lines}
    bases = shapes | {"i": (0.0, ink("M0 4.2V14"))}
    for character in map(chr, range(0xC0, 0x100)):
        letter, *marks = list(unicodedata.normalize("NFD", character))
        if marks and marks[0] in ACCENTS:
            width, shape = bases[letter]
            mark = translate(ink(ACCENTS[marks[0]]), width / 2, -3.8 * letter.isupper())
            shapes[character] = (width, shape.union(mark))
    return shapes


def trace(shape: BaseGeometry) -> Glyph:
    pen = TTGlyphPen(None)
    for part in getattr(shape, "geoms", [shape]):
        polygon = orient(part.simplify(0.015))
        for ring in (polygon.exterior, *polygon.interiors):
            first, *rest = (
                (round((x + MARGIN) * UNIT), round((BASELINE - y) * UNIT))
                for x, y in ring.coords[:-1]
            )
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    return pen.glyph()


def save(path: Path) -> None:
    shapes = all_shapes()
    names = {ord(character): f"uni{ord(character):04X}" for character in sorted(shapes)}
    named = {".notdef": (8.0, ink("M0 0H8V14H0V0"))}
    named |= {name: shapes[chr(code)] for code, name in names.items()}
    glyphs = {name: trace(shape) for name, (_, shape) in named.items()}
    glyphs["space"] = TTGlyphPen(None).glyph()
    epoch = timestampFromString("Thu Jan  1 00:00:00 2026")

    builder = FontBuilder(1000, isTTF=True)
    builder.updateHead(created=epoch, modified=epoch)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names | {ord(" "): "space"})
    builder.setupGlyf(glyphs)
    metrics = {
        name: (round((width + 2 * MARGIN) * UNIT), glyphs[name].xMin)
        for name, (width, _) in named.items()
    }
    builder.setupHorizontalMetrics(metrics | {"space": (250, 0)})
    builder.setupHorizontalHeader(ascent=940, descent=-240)
    builder.setupNameTable({"familyName": "Floe Round", "styleName": "Regular"})
    builder.setupOS2(
        sTypoAscender=940, sTypoDescender=-240, usWinAscent=980, usWinDescent=240, fsType=0
    )
    builder.setupPost(keepGlyphNames=False)
    builder.save(path)
