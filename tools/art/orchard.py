"""The pictures of the top-down example: a sheet of terrain, the things on it, and its people."""

import math
import random
from collections.abc import Callable
from pathlib import Path

import font
from palette import colour
from pixels import Picture, blank, column, compose, grid, grids, mirror, outline, save_png, sheet

ASSETS = Path(__file__).resolve().parents[2] / "examples/top-down/assets"
TILE = 16
GRASS, TUFT, SHADOW = "#6dbb4f", "#58a648", "#1f4d4a50"

# Gives the colour of a pixel from its place, and from how far inside its patch of terrain it is.
Painter = Callable[[int, int, float], str]


def paint(width: int, height: int, key_at: Callable[[int, int], str]) -> Picture:
    picture = blank(width, height)
    for y in range(height):
        for x in range(width):
            picture.putpixel((x, y), colour(key_at(x, y)))
    return picture


def speckle(x: int, y: int, seed: int) -> float:
    return random.Random(x * 7919 + y * 104729 + seed).random()


def corner_set(painter: Painter) -> Picture:
    """Draw 16 tiles. Bits 0 to 3 of a tile's number fill its NW, NE, SW and SE corner."""

    def ease(at: int) -> float:
        return (1 - math.cos(math.pi * (at + 0.5) / TILE)) / 2

    def tile(corners: int) -> Picture:
        def key_at(x: int, y: int) -> str:
            u, v = ease(x), ease(y)
            weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
            share = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
            ripple = math.sin(x * math.pi / 4) + math.cos(y * math.pi / 4)
            return painter(x, y, share + 0.035 * ripple)

        return paint(TILE, TILE, key_at)

    return sheet(tile(corners) for corners in range(16))


def path(x: int, y: int, depth: float) -> str:
    if depth < 0.42:
        return TUFT if depth > 0.32 else "."
    return "t" if depth < 0.52 else "#d9a574" if speckle(x // 2, y, 1) < 0.07 else "C"


def mud(x: int, y: int, depth: float) -> str:
    if depth < 0.42:
        return TUFT if depth > 0.3 else "."
    grain = speckle(x // 3, y, 2)
    return "b" if depth < 0.55 or grain < 0.12 else "t" if grain > 0.95 else "B"


def water(frame: int) -> Painter:
    def painter(x: int, y: int, depth: float) -> str:
        foam = 0.56 + 0.05 * (0, 1, 2, 1)[frame]
        for limit, key in ((0.2, "."), (0.3, "g"), (0.46, "B"), (foam, "S"), (0.82, "s")):
            if depth < limit:
                return key
        is_wave = (y == 4 and (x - frame) % TILE in (2, 3, 4)) or (
            y == 12 and (x + frame) % TILE in (11, 12, 13)
        )
        return "s" if is_wave else "U"

    return painter


def grass(seed: int) -> Picture:
    picture = paint(TILE, TILE, lambda x, y: GRASS)
    chance = random.Random(seed)
    for _ in range(seed):
        x, y = chance.randrange(1, 12), chance.randrange(1, 13)
        for dx, dy in ((0, 0), (1, 1), (2, 0)):
            picture.putpixel((x + dx, y + dy), colour(TUFT if seed % 3 else "l"))
    return picture


def flowers(petal: str, sway: int) -> Picture:
    head, stalk = grid(f".{petal}. {petal}a{petal} .{petal}."), grid("g g")
    spots = ((2, 2), (10, 5), (5, 9))
    stalks = ((stalk, x + 1, y + 3) for x, y in spots)
    return compose(TILE, TILE, *stalks, *((head, x + sway, y) for x, y in spots))


def shadow(width: int, height: int) -> Picture:
    def key_at(x: int, y: int) -> str:
        return SHADOW if math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1) < 1 else "."

    return paint(width, height, key_at)


def foliage(width: int, height: int, ramp: str, *clumps: tuple[int, int, int]) -> Picture:
    """Shade round clumps (x, y, radius), back to front, as lit from the top left."""

    def key_at(x: int, y: int) -> str:
        for left, top, radius in reversed(clumps):
            dx, dy = (x + 0.5 - left) / radius, (y + 0.5 - top) / radius
            if math.hypot(dx, dy) < 1:
                light = 1.9 - 0.6 * dx - 1.1 * dy - 0.9 * y / height + 0.6 * speckle(x // 2, y, 3)
                return ramp[max(0, min(len(ramp) - 1, int(light)))]
        return "."

    return outline(paint(width, height, key_at), ramp[0])


def planks(x: int, y: int) -> str:
    if y < 4:  # The rail. The other side of a bridge is this tile, flipped.
        return ("d", "C", "B", "d")[y] if x % 8 not in (3, 4) else ("d", "c", "t", "b")[y]
    return "B" if x % 4 == 3 else "C" if speckle(x, y // 4, 4) < 0.15 else "t"


def terrain() -> Picture:
    hedge = foliage(14, 13, "egGl", (7, 5, 5), (4, 8, 4), (10, 8, 4), (7, 9, 4))
    rock = foliage(12, 9, "2345", (5, 5, 5), (9, 6, 3))
    post = outline(grid("cC Ct Ct Ct Ct Ct Ct Ct tB"), "d")
    rails = paint(TILE, 6, lambda x, y: "tb.tb."[y])
    singles = [
        *(grass(seed) for seed in range(4)),
        *(flowers(petal, sway) for petal in "wp" for sway in (0, 1)),
        compose(TILE, TILE, (shadow(16, 6), 0, 10), (hedge, 0, 0)),
        compose(TILE, TILE, (shadow(16, 6), 0, 10), (rock, 1, 3)),
        compose(TILE, TILE, (shadow(8, 4), 4, 12), (rails, 0, 6), (post, 6, 3)),
        paint(TILE, TILE, planks),
    ]
    singles += [blank(TILE, TILE)] * (16 - len(singles))
    sets = [corner_set(painter) for painter in (path, mud, *(water(frame) for frame in range(4)))]
    return column([sheet(singles), *sets])


def tree() -> Picture:
    crown = foliage(30, 27, "egGlL", (15, 9, 9), (7, 14, 7), (23, 14, 7), (11, 20, 7), (20, 20, 7))
    trunk = outline(grid(".bbbb. " * 4 + ".tBBb. " * 5 + "tBBbBb"), "d")
    fruit = grid("pR Rr")
    apples = ((fruit, x, y) for x, y in ((9, 9), (20, 7), (24, 17), (13, 19)))
    return compose(32, 40, (shadow(26, 9), 3, 31), (trunk, 12, 25), (crown, 0, 0), *apples)


def cottage() -> Picture:
    def shingle(x: int, y: int) -> str:
        if min(x, 57 - x) < (24 - y) // 4:
            return "."
        is_gap = y % 5 == 4 or (x + y // 5 * 3) % 6 == 0
        return "p" if y == 0 else "m" if y == 24 else "r" if is_gap else "R"

    def plaster(x: int, y: int) -> str:
        if y > 17:
            return "3" if (x + y * 3) % 6 == 0 else "4"
        return "B" if x < 2 or x > 47 else "C" if y < 3 else "c"

    window = outline(grid("SSsbSss Sssbsss bbbbbbb ssUbsUU sUUbUUU"), "b")
    door = outline(grid(".tBttBt. " + "ttBttBtt " * 6 + "ttBttByt " + "ttBttBtt " * 6), "d")
    return compose(
        64,
        52,
        (shadow(64, 10), 0, 42),
        (outline(paint(50, 21, plaster), "d"), 6, 26),
        (outline(paint(58, 25, shingle), "d"), 2, 3),
        (outline(grid("55554 33332 " + "44343 43443 " * 3), "d"), 44, 0),
        (window, 12, 34),
        (window, 43, 34),
        (door, 27, 33),
    )


APPLE = grid("....bGl. .RRbRr.. RpRRRRr. RpRRRRr. RRRRRrr. RRRRrrm. .rr.rm..")
GARDENER = grids(
    """
    ...yYyya... ...yYyya... ...yYyya...
    ...yyyya... ...yyyya... ...yyyya...
    .yyRRRRraa. .yyRRRRraa. ..yRRRRraa.
    yYyyyyyyaaa yYyyyyyyaaa .yYyyyyyaaa
    .aabbbbbOO. .aaaaaaaOO. ..abbbbbOO.
    ..bckckcb.. ..bbbbbbb.. ..bbbcckc..
    ..ccccccC.. ..bbbbbbb.. ...bCcccc..
    ..wuwwwu5.. ..wuwwwu5.. ...uwwu....
    .cwUUUUU5c. .cwUuUuU5c. ...UwwUU...
    ...UUUUu... ...UUUUu... ...UccUu...
    """
)
LEGS = grids(
    """
    ...uu.uu... ...uu.bb... ...uu.uu... ...bb.uu...
    ...bb.bb... ...bb...... ...bb.bb... ......bb...
    """
)
SLIMES = grids(
    """
    ....xxxx.... ............
    ..xxwxxxxV.. ............
    .xxwxxxxxxV. ...xxxxxx...
    .xxxkxxkxxV. .xxwwxxxxxV.
    .xxxkxxkxVV. xxxxkxxkxxVV
    .VxxxxxxVVV. xxxxkxxkxVVV
    ..VVVVVVVV.. .VVVVVVVVVV.
    """
)


def standing(body: Picture) -> Picture:
    """Outline a figure, and stand it on its shadow at the bottom of a tile."""
    figure = outline(body)
    place = (TILE - figure.width) // 2, TILE - 1 - figure.height
    return compose(TILE, TILE, (shadow(12, 4), 2, 12), (figure, *place))


def gardener() -> Picture:
    """Four steps across; facing down, up, right and left from the top."""
    views = (*GARDENER, mirror(GARDENER[2]))
    rows = [
        sheet(standing(compose(11, 12, (body, 0, 0), (legs, 0, 10))) for legs in LEGS)
        for body in views
    ]
    return column(rows)


def save() -> None:
    pictures = {
        "terrain": terrain(),
        "tree": tree(),
        "cottage": cottage(),
        "apple": standing(APPLE),
        "gardener": gardener(),
        "slime": sheet(standing(slime) for slime in SLIMES),
    }
    for name, picture in pictures.items():
        save_png(picture, ASSETS / f"{name}.png")
    font.save(ASSETS / "pixel.ttf")
