"""The daytime layers. The further a layer is, the nearer its colours are to the sky's."""

import numpy as np

from pixels import Picture
from scenery import (
    Coat,
    Mask,
    X,
    Y,
    across,
    below,
    billow,
    gradient,
    liquid,
    oval,
    paint,
    peak,
    shift,
    swell,
    wobble,
)


def sky() -> Picture:
    bands = gradient("#5fb0ec #6dbcf0 #7dc8f2 #90d3f4 #a5def5 #bbe8f5 #d2f1f2", 26, 176)
    return paint(*bands)


def clouds() -> Picture:
    coats: list[Coat] = []
    for x, floor, size in ((58, 66, 1.2), (188, 42, 0.7), (300, 84, 1.0), (372, 36, 0.5)):
        shape = ((4, -14, 14), (-11, -8, 12), (19, -6, 11), (-25, -3, 8), (3, -4, 11), (31, -2, 7))
        puffs = [(x + dx * size, floor + dy * size, radius * size) for dx, dy, radius in shape]
        coats += billow(puffs, "#bfe2f7 #dcf1fb #f4fbfc", floor)
    for x, y, length in ((150, 98, 26), (166, 103, 18), (388, 112, 30), (245, 60, 12)):
        coats.append((oval(x, y, length, 2 / length), "#cdebf8"))
    return paint(*coats)


def mountains() -> Picture:
    coats: list[Coat] = []
    for x, top in ((20, 122), (160, 128), (222, 118), (345, 132)):
        body, shade = peak(x, top, 0.8)
        coats += [(body, "#b0d8ee"), (shade, "#a5cdea")]
    for x, top in ((92, 88), (286, 104), (188, 142)):
        body, shade = peak(x, top, 0.92)
        snow = Y < 126 + top * 0.06 + 7 * wobble(X, top, 70)
        coats += [(body, "#9dc1e3"), (shade, "#87abd8")]
        coats += [(body & snow, "#eef7fa"), (shade & snow, "#c3d9f1")]
    land = np.any([mask for mask, _ in coats], axis=0)
    return paint(*coats, (land & below(186, 10), "#9cc3e1"), (below(200, 10), "#abd6e5"))


def pine(x: float, top: float, height: float, tier: float) -> Mask:
    depth = Y - top
    reach = depth * 0.2 + depth % tier * 0.38 + 0.6
    tree: Mask = (depth >= 0) & (depth < height) & (abs(across(x)) < reach)
    return tree


def hills() -> Picture:
    random = np.random.RandomState(4)
    coats: list[Coat] = []
    for line, tones in (
        (190 + 10 * swell(2, 1) + 5 * swell(3, 4), ("#8cc6c4", "#abdcc6", "#9ad2c2")),
        (212 + 9 * swell(2, 3.6) + 4 * swell(5, 1), ("#78b9ae", "#a3d9b0", "#8ccbaf")),
    ):
        trees, rim, turf = tones
        for grove in random.randint(0, 400, 6):
            for x in (grove + random.randint(-18, 18, 5)) % 400:
                coats.append((pine(x, line[0, x] - random.randint(7, 15), 18, 4), trees))
        coats += [(Y > line, rim), (below(line + 5.0, 5) & (Y > line), turf)]
    return paint(*coats)


def broadleaf(x: int, y: int, size: float) -> list[Coat]:
    side = across(x)
    trunk = (Y > y) & (abs(side) < 2.4 + np.clip(Y - 238, 0, 12) * 0.2)
    coats = [(trunk, "#5f9490"), (trunk & (side > 0), "#528787")]
    for dx, dy, radius in ((0, -13, 13), (-13, -3, 11), (13, -3, 12), (-6, 6, 10), (8, 7, 10)):
        coats += foliage(x + dx * size, y + dy * size, radius * size)
    return coats


def foliage(x: float, y: float, radius: float) -> list[Coat]:
    """A scalloped clump of leaves, lit from the upper left."""
    angle = np.arctan2(Y - y, across(x))
    clump = np.hypot(across(x), Y - y) < radius - 1 + 1.6 * abs(np.sin(angle * 5 + x))
    return [
        (clump, "#5ba592"),
        (clump & shift(clump, -2, -4), "#6bb597"),
        (clump & shift(clump, -4, -int(radius)), "#80c49d"),
    ]


def trees() -> Picture:
    coats: list[Coat] = []
    for x, top in (
        (18, 178),
        (40, 196),
        (128, 190),
        (152, 168),
        (236, 198),
        (318, 176),
        (340, 192),
    ):
        tree = pine(x, top, 80, 10)
        shade = (across(x) > 1 + (Y - top) % 10 * 0.4) | ((Y - top) % 10 < 2) & (Y > top + 9)
        coats += [(tree, "#68b0a2"), (tree & shade, "#5aa29c")]
    for x, y, size in ((84, 206, 1.15), (198, 216, 0.85), (276, 202, 1.2), (378, 216, 0.9)):
        coats += broadleaf(x, y, size)
    random = np.random.RandomState(9)
    for x in range(0, 400, 16):
        coats += foliage(x + random.randint(-4, 5), random.randint(246, 255), random.randint(9, 14))
    return paint(*coats, (below(254, 6), "#4a8d87"), (below(264, 8), "#3c7579"))


def build() -> dict[str, Picture]:
    return {
        "grass_sky": sky(),
        "grass_clouds": clouds(),
        "grass_mountains": mountains(),
        "grass_hills": hills(),
        "grass_trees": trees(),
        "water": liquid("w s U #377fcb u", "s"),
    }
