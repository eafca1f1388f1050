"""The RPG's furniture, walls and plants. Each stands on the origin and faces +z."""

from random import Random

import rpg_palette as c
from solids import Solid, ball, box, cone, disc, pair, pane, post, put, shade, tile, turned


def courses(wide: float, deep: float, long: float, row: float, colour: str, luck: Random) -> Solid:
    """Staggered boards or stones that face up, each a slightly different shade."""
    solid: Solid = []
    rows = round(deep / row)
    for j in range(rows):
        joints = [(i + j % 2 / 2) * long for i in range(int(wide / long) + 1)]
        cuts = [0, *(x for x in joints if 0 < x < wide), wide]
        for left, right in zip(cuts, cuts[1:]):
            at = ((left + right - wide) / 2, 0, (j + 0.5) * deep / rows - deep / 2)
            solid += tile(right - left, deep / rows, shade(colour, luck.uniform(0.88, 1.06)), at)
    return solid


def doorway(inside: str, frame: str) -> Solid:
    solid = pane(1.1, 1.9, inside, (0, 0, 0.08)) + box((1.5, 0.2, 0.24), frame, (0, 1.9, 0.1))
    return solid + pair(box((0.16, 1.9, 0.2), frame, (0.62, 0, 0.1)))


def window(curtains: str) -> Solid:
    solid = box((1.1, 1.1, 0.06), c.WOOD) + box((1.3, 0.07, 0.24), c.WOOD, (0, -0.04, 0.06))
    for y in (0.1, 0.58):
        solid += pair(pane(0.42, 0.42, "#c9efff", (0.24, y, 0.04)))
    return solid + pair(box((0.24, 1.15, 0.1), curtains, (0.62, 0.04, 0.04)))


def bed() -> Solid:
    solid = box((1.3, 0.35, 2.1), c.WOOD) + box((1.3, 0.95, 0.1), c.WOOD, (0, 0, -1.02))
    solid += box((1.2, 0.18, 1.95), c.WHITE, (0, 0.35, 0)) + box(
        (0.75, 0.13, 0.38), c.CREAM, (0, 0.53, -0.7)
    )
    for i in range(9):
        patch = (c.TEAL, c.CREAM, c.RED, c.CREAM)[i % 4]
        solid += box((0.44, 0.28, 0.46), patch, (0.44 * (i % 3 - 1), 0.3, 0.46 * (i // 3) - 0.1))
    return solid


def hearth() -> Solid:
    solid = pair(box((0.35, 1.0, 0.6), c.STONE, (0.62, 0, 0))) + pane(0.9, 1, c.INK, (0, 0, -0.2))
    solid += box((1.8, 0.14, 0.72), c.WOOD, (0, 1, 0)) + box(
        (1.15, 1.44, 0.45), c.STONE, (0, 1.14, -0.08)
    )
    solid += box((0.9, 0.4, 0.1), c.BARK, (0, -0.25, 0.2)) + tile(1.9, 0.6, c.SLATE, (0, 0.01, 0.5))
    for x, height, colour in ((-0.2, 0.45, c.ORANGE), (0.02, 0.7, c.GOLD), (0.22, 0.5, c.ORANGE)):
        solid += cone(0.18, height, colour, (x, 0.05, 0.05), 5)
    return solid + pair(post(0.05, 0.22, c.WHITE, (0.74, 1.14, 0.18)))


def table() -> Solid:
    solid = turned(
        [(0.4, 0), (0.12, 0.15), (0.12, 0.6), (0.75, 0.62), (0.75, 0.72)],
        f"{c.BARK} " * 3 + c.PINE,
        10,
    )
    solid += disc(0.52, c.WHITE, (0, 0.73, 0)) + ball((0.17, 0.14, 0.17), c.TEAL, (0, 0.86, 0))
    solid += put(cone(0.05, 0.24, c.TEAL, sides=4), (0.1, 0.84, 0), (0, 0, -55))
    solid += pair(post(0.06, 0.09, f"{c.RED} {c.BARK}", (0.3, 0.73, 0.2)))
    return solid + pair(post(0.24, 0.42, f"{c.WOOD} {c.RED}", (1.08, 0, 0), 8))


def shelves(luck: Random) -> Solid:
    solid = pair(box((0.07, 1.8, 0.42), c.WOOD, (0.6, 0, 0))) + pane(
        1.2, 1.8, c.BARK, (0, 0, -0.15)
    )
    for y in (0.05, 0.6, 1.15):
        solid += box((1.2, 0.06, 0.42), c.WOOD, (0, y, 0))
        for i in range(5):
            colour = luck.choice((c.RED, c.TEAL, c.GOLD, c.PLUM, c.CREAM, c.LEAF))
            solid += box(
                (0.16, luck.uniform(0.24, 0.42), 0.24), colour, (0.21 * (i - 2), y + 0.06, 0.06)
            )
    return solid + box((1.35, 0.07, 0.48), c.WOOD, (0, 1.8, 0))


def pot_plant() -> Solid:
    pot = turned([(0.18, 0), (0.27, 0.42)], f"{c.ORANGE} {c.BARK}", 6)
    return pot + ball(0.34, c.LEAF, (0, 0.72, 0)) + ball(0.22, c.GRASS, (0.1, 1.05, 0.04))


def barrel() -> Solid:
    profile = [(0.36, 0), (0.44, 0.24), (0.45, 0.32), (0.45, 0.68), (0.44, 0.76), (0.36, 1)]
    return turned(profile, f"{c.WOOD} {c.SLATE} " * 2 + f"{c.WOOD} {c.PINE}")


def crate() -> Solid:
    solid = box((0.76, 0.8, 0.76), c.PINE) + box(
        (0.82, 0.1, 0.82), f"{c.WOOD} {c.PINE}", (0, 0.72, 0)
    )
    for z in (-0.36, 0.36):
        solid += pair(box((0.1, 0.72, 0.1), c.WOOD, (0.36, 0, z)))
    return solid


def sack() -> Solid:
    return turned([(0.28, 0), (0.38, 0.25), (0.28, 0.55), (0.08, 0.68), (0.16, 0.8)], c.SAND, 6)


def lantern() -> Solid:
    solid = box((0.06, 0.06, 0.36), c.INK, (0, 0.46, 0.16)) + cone(
        0.2, 0.18, c.INK, (0, 0.3, 0.3), 4
    )
    return solid + put(turned([(0.1, 0), (0.16, 0.3)], "#fff0b0", 4), (0, 0, 0.3))


def tree(luck: Random) -> Solid:
    solid = turned([(0.28, 0), (0.17, 1.6)], c.BARK, 5)
    green = shade(luck.choice((c.LEAF, c.LEAF, c.GRASS, "#d9a441")), luck.uniform(0.9, 1.05))
    if luck.random() < 0.45:
        for level in range(3):
            solid += cone(
                1.35 - 0.33 * level,
                1.6,
                shade(c.MOSS, 0.95 + 0.1 * level),
                (0, 0.9 + 0.85 * level, 0),
            )
    else:
        solid += ball((1.35, 1.15, 1.35), green, (0, 2.3, 0)) + ball(
            0.8, shade(green, 1.1), (0.6, 3, 0.4), 5
        )
    return put(solid, turn=(0, luck.uniform(0, 360), 0), scale=luck.uniform(0.85, 1.3))


def mushroom() -> Solid:
    return post(0.06, 0.14, c.CREAM, sides=4) + turned(
        [(0.19, 0.13), (0.13, 0.24)], f"{c.RED} {c.PINK}", 6
    )


def flower(luck: Random) -> Solid:
    """Low enough to walk over."""
    petals = disc(0.08, luck.choice((c.WHITE, c.GOLD, c.PINK)), (0, 0.1, 0), 5)
    return cone(0.07, 0.1, c.LEAF, sides=3) + petals


def fence(length: float) -> Solid:
    """Along x, about the origin."""
    solid = box((length, 0.1, 0.06), c.PINE, (0, 0.58, 0)) + box(
        (length, 0.1, 0.06), c.PINE, (0, 0.28, 0)
    )
    spans = round(length / 2)
    for i in range(spans + 1):
        solid += box((0.15, 0.85, 0.15), c.WOOD, (length * (i / spans - 0.5), 0, 0))
    return solid


def cottage() -> Solid:
    """Its front wall is at z = 0."""
    solid = box((6.4, 2.6, 4), c.CREAM, (0, 0, -2)) + box((6.5, 0.4, 4.1), c.STONE, (0, 0, -2))
    solid += pair(box((0.2, 2.6, 0.2), c.BARK, (3.15, 0, 0))) + doorway(c.TEAL, c.BARK)
    solid += ball(0.06, c.GOLD, (0.35, 0.95, 0.12), 4) + pair(put(window(c.TEAL), (1.95, 1, 0.02)))
    roof = put(turned([(1, -3.6), (1, 3.6)], f"{c.RED} {c.RED}", 3), turn=(90, 90, 0))
    solid += put(roof, (0, 3.15, -2), scale=(1, 1.15, 2.85))
    return solid + box((0.7, 1.9, 0.7), f"{c.STONE} {c.INK}", (-1.8, 3, -2.2))
