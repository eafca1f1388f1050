"""The dusk layers: a red sky, a smoking volcano and basalt that darkens as it nears."""

import numpy as np

from pixels import Picture
from scenery import (
    Coat,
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
    wobble,
)


def sky() -> Picture:
    coats = gradient("#351a38 #471e3d #5c2342 #762a45 #903346 #a84147 #bd5248 #d0674b", 20, 158)
    random = np.random.RandomState(2)
    for x, y in zip(random.randint(0, 400, 30), random.randint(4, 76, 30)):
        coats.append(((X == x) & (Y == y), "#9a5a6c"))
    return paint(*coats)


def smoke() -> Picture:
    coats: list[Coat] = []
    for x, floor, size in ((70, 62, 1.3), (215, 44, 0.8), (325, 88, 1.1)):
        shape = ((-4, -12, 13), (13, -7, 12), (-20, -5, 11), (29, -2, 8), (-34, -1, 8), (0, -2, 12))
        puffs = [(x + dx * size, floor + dy * size, radius * size) for dx, dy, radius in shape]
        coats += billow(puffs, "#8a3647 #763048 #672c48", floor)
    for x, y, length in ((150, 108, 40), (176, 114, 26), (385, 128, 44), (30, 102, 22)):
        coats.append((oval(x, y, length, 2.4 / length), "#a94548"))
    return paint(*coats)


def plume(x: int, crater: int) -> list[Coat]:
    """Smoke that widens and leans with the wind, lit from the crater below."""
    random = np.random.RandomState(5)
    coats: list[Coat] = []
    for rise in np.linspace(1, 0, 34):
        spread = 5 + 17 * rise
        centre = x + 52 * rise**2 + random.uniform(-spread, spread)
        y = crater + 2 - 66 * rise**0.9 + random.uniform(-3, 3)
        puff = oval(centre, y, random.uniform(5, 8) + 6 * rise, 0.85)
        tones = ("#c85d4b", "#b04c49") if rise < 0.2 else ("#9c3f49", "#833548")
        glow, body = ("#80344a", "#6c2d48") if rise > 0.55 else tones
        coats += [(puff, glow), (puff & shift(puff, 1, -3), body)]
    return coats


def volcano(x: int, top: int) -> list[Coat]:
    side, depth = across(x), Y - top
    reach = 13 + depth * 0.55 + np.maximum(depth, 0) ** 2 * 0.0055 + 2 * wobble(Y, 7, 60)
    cone = (abs(side) < reach) & (depth > 2.5 - abs(side) * 0.2 + wobble(X, 5, 130))
    coats = plume(x, top)
    coats += [(cone, "#6f2c47"), (cone & (side > reach * 0.25 + 5 * wobble(Y, 3, 45)), "#5c2643")]
    for seed, lean, length in ((11, -0.42, 74), (12, 0.02, 96), (13, 0.55, 52)):
        off = abs(side - reach * lean - 4 * wobble(Y, seed, 44) * np.clip(depth / 20, 0, 1))
        width = 2.6 * (1 - depth / length)
        coats += [(cone & (off < width + 0.6), "#a83f45"), (cone & (off < width - 0.9), "#d9683f")]
    return [*coats, (cone & ~shift(cone, 0, 2) & (abs(side) < 13), "#ec8a48")]


def mountains() -> Picture:
    coats: list[Coat] = []
    for x, top in ((20, 140), (96, 122), (165, 150), (362, 134)):
        body, shade = peak(x, top, 0.78)
        coats += [(body, "#953c48"), (shade, "#863547")]
    coats += volcano(252, 100)
    return paint(*coats, (below(204, 14), "#7a3045"), (below(218, 14), "#893646"))


def crags() -> Picture:
    coats: list[Coat] = []
    for x, top in (
        (10, 182),
        (62, 170),
        (120, 192),
        (176, 178),
        (238, 202),
        (300, 188),
        (352, 174),
    ):
        body, shade = peak(x, top, 1.25)
        coats += [(body, "#672944"), (shade, "#592541")]
    return paint(*coats, (below(240, 12), "#742d43"))


def spires() -> Picture:
    random = np.random.RandomState(6)
    columns = [(x, 238 + random.randint(-5, 8)) for x in range(0, 400, 8)]
    tall = [
        (centre + step * 8, top + abs(step) * 17 + random.randint(-7, 8))
        for centre, top in ((40, 168), (152, 198), (232, 184), (336, 176))
        for step in range(-3, 4)
    ]
    coats: list[Coat] = []
    for x, top in tall + columns:
        side = across(x)
        depth = Y - top - side * random.choice((-0.4, 0.4))
        body = (side >= -4) & (side < 4) & (depth > 0)
        joint = (depth + random.randint(20)) % 27 < 1
        coats += [
            (body, "#4b213d"),
            (body & ((side > 1) | joint), "#401d39"),
            (body & (depth < 1.5), "#873645"),
        ]
    return paint(*coats, (below(259, 8), "#6b2840"), (below(268, 8), "#9c3540"))


def build() -> dict[str, Picture]:
    return {
        "volcano_sky": sky(),
        "volcano_smoke": smoke(),
        "volcano_mountains": mountains(),
        "volcano_crags": crags(),
        "volcano_spires": spires(),
        "lava": liquid("Y a O o r", "y"),
    }
