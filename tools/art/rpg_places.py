"""The RPG's scenes. The camera looks along -z, so a room's front wall is cut away."""

from math import cos, hypot, sin, tau
from random import Random

import rpg_palette as c
import rpg_props as props
from solids import Solid, ball, box, disc, pair, pane, post, put, shade, turned

HEIGHT = 2.6


def shell(wide: float, deep: float, wall: str, trim: str, gap: float = 0) -> Solid:
    """The walls around a floor, with a `gap` in the middle of the low one in front."""
    paint, half = f"{wall} {trim}", (wide - gap) / 2 + 0.3
    solid = box((wide + 0.6, HEIGHT, 0.3), paint, (0, 0, -deep / 2 - 0.15))
    solid += pair(box((0.3, HEIGHT, deep), paint, (wide / 2 + 0.15, 0, 0)))
    solid += pair(box((half, 0.5, 0.3), paint, ((half + gap) / 2, 0, deep / 2 + 0.15)))
    return solid + box((wide + 0.6, 0.5, deep + 0.6), trim, (0, -0.52, 0))


def room() -> Solid:
    """Bare, for a new scene to start from."""
    solid = shell(9, 6, c.CREAM, c.BARK) + props.courses(9, 6, 2.25, 0.5, c.PINE, Random(1))
    return solid + pair(put(props.window(c.TEAL), (2.4, 1.1, -2.98)))


def flat() -> Solid:
    luck = Random(2)
    solid = shell(9, 6, c.CREAM, c.BARK, gap=1.4) + props.courses(9, 6, 2.25, 0.5, c.PINE, luck)
    panelling = "#7fa58c"
    solid += box((9, 0.8, 0.06), panelling, (0, 0, -2.98)) + pair(
        box((0.06, 0.8, 6), panelling, (4.48, 0, 0))
    )
    solid += box((1.4, 0.3, 0.9), c.STONE, (0, -0.3, 3.45))
    for radius, colour, y in ((1.5, c.RED, 0.01), (1.25, c.CREAM, 0.02), (1.1, c.RED, 0.03)):
        solid += put(disc(radius, colour, (0, y, 0), 14), (0, 0, 0), scale=(1.2, 1, 0.85))
    solid += put(props.bed(), (-3.7, 0, -1.85)) + put(props.window(c.RED), (-2.6, 1.15, -2.98))
    solid += put(props.hearth(), (-0.6, 0, -2.68)) + put(props.shelves(luck), (1.35, 0, -2.75))
    solid += put(props.doorway(c.INK, c.WOOD), (3.3, 0, -3)) + put(props.table(), (-2.9, 0, 1.6))
    solid += put(props.pot_plant(), (3.95, 0, 2.4)) + put(
        props.pot_plant(), (-2.4, 0, -2.55), scale=0.75
    )
    solid += put(props.window(c.RED), (4.48, 1.15, 0.2), (0, -90, 0))
    picture = box((1, 0.75, 0.06), c.GOLD) + pane(0.84, 0.6, c.WATER, (0, 0.08, 0.04))
    picture += pane(0.84, 0.24, c.LEAF, (0, 0.08, 0.05))
    return solid + put(picture, (-4.48, 1.35, 0.6), (0, 90, 0))


def vault(wide: float, deep: float, luck: Random) -> Solid:
    solid = shell(wide, deep, c.SLATE, shade(c.SLATE, 0.6)) + props.courses(
        wide, deep, 1, 0.75, c.STONE, luck
    )
    for length, at, yaw in (
        (wide, (0, -deep / 2 + 0.01), 0),
        (deep, (0.01 - wide / 2, 0), 90),
        (deep, (wide / 2 - 0.01, 0), -90),
    ):
        bricks = props.courses(length, HEIGHT, 1, 0.43, "#8a7f88", luck)
        solid += put(bricks, (at[0], HEIGHT / 2, at[1]), (90, yaw, 0))
    return solid


def cellar() -> Solid:
    luck = Random(3)
    solid = vault(14, 6, luck) + put(props.doorway("#ffe2a0", c.WOOD), (-5.5, 0, -3))
    for x in (-3.8, 0.4, 4.6):
        solid += box((0.35, HEIGHT, 0.3), c.BARK, (x, 0, -2.85)) + put(
            props.lantern(), (x, 1.6, -2.7)
        )
    for x, z in ((-2.9, -2.45), (-1.95, -2.45), (6.4, 2.3), (5.5, -2.45), (-6.4, 2.3)):
        solid += put(props.barrel(), (x, 0, z))
    for x, y, z, yaw in (
        (2.7, 0, -2.5, 0),
        (3.6, 0, -2.45, 8),
        (3.1, 0.82, -2.5, -12),
        (-5.4, 0, 2.45, 15),
    ):
        solid += put(props.crate(), (x, y, z), (0, yaw, 0))
    for x, z in ((1.3, -2.5), (6.45, -2.4), (5.5, 2.5)):
        solid += put(props.sack(), (x, 0, z))
    for _ in range(9):
        solid += disc(0.06, c.GOLD, (luck.uniform(-2, 6), 0.01, luck.uniform(-1.5, 1.5)), 3)
    hole = put(disc(0.4, c.INK, (0, 0, 0)), (6.97, 0.1, 0), (90, -90, 0))
    return solid + hole + put(props.shelves(luck), (-0.65, 0, -2.75))


def cellar_battle() -> Solid:
    luck = Random(4)
    solid = vault(16, 9, luck)
    for x in (-3.0, 3.0):
        solid += box((0.35, HEIGHT, 0.3), c.BARK, (x, 0, -4.35)) + put(
            props.lantern(), (x, 1.6, -4.2)
        )
    for x, make in (
        (-5.4, props.barrel),
        (-4.4, props.barrel),
        (-1.7, props.sack),
        (1.6, props.crate),
        (4.2, props.barrel),
        (5.3, props.crate),
    ):
        solid += put(make(), (x, 0, -3.9))
    return solid + put(props.shelves(luck), (-0.2, 0, -4.25))


def lawn(left: int, right: int, back: int, luck: Random) -> Solid:
    """Level grass, which rises into hills behind `back`."""
    step, solid = 3, []

    def point(x: int, z: int) -> tuple[float, float, float]:
        return x, max(0, back - 9 - z) * (0.16 + 0.1 * sin(x * 0.3)), z

    for x in range(left, right, step):
        for z in range(back - 24, 13, step):
            a, b, d, e = (
                point(x, z),
                point(x, z + step),
                point(x + step, z + step),
                point(x + step, z),
            )
            solid += [
                (corners, shade(c.GRASS, luck.uniform(0.95, 1.03)))
                for corners in ([a, b, d], [a, d, e])
            ]
    return solid


def woods(left: int, right: int, z: float, luck: Random) -> Solid:
    solid: Solid = []
    for x in range(left, right, 3):
        solid += put(
            props.tree(luck), (x + luck.uniform(-1, 1), 0, z - x % 2 * 3 - luck.uniform(0, 2))
        )
    return solid


def flowers(count: int, left: float, right: float, luck: Random) -> Solid:
    solid: Solid = []
    for _ in range(count):
        solid += put(
            props.flower(luck),
            (luck.uniform(left, right), 0, luck.choice((-1, 1)) * luck.uniform(1.4, 4.6)),
        )
    return solid


def meadow() -> Solid:
    luck = Random(5)
    solid = lawn(-30, 39, -6, luck) + put(props.cottage(), (0, 0, -4))
    solid += woods(-20, 29, -9.5, luck) + flowers(46, -8.5, 16.5, luck)
    for x, z in (
        (-6, -3.6),
        (6, -3.4),
        (-11, -3),
        (-11.5, 2),
        (19, -4),
        (19.5, 1),
        (11, -6.5),
        (15, -6.6),
        (-14, -1),
        (22, -2),
    ):
        solid += put(props.tree(luck), (x, 0, z))
    solid += (
        put(props.fence(26), (4, 0, 6))
        + put(props.fence(6), (-6, 0, -5))
        + put(props.fence(14), (10, 0, -5))
    )
    for x in (-9, 17):
        solid += put(props.fence(11), (x, 0, 0.5), (0, 90, 0))

    path = [(0.0, z - 3.4) for z in range(4)] + [(0.7 + x, 0.25 * sin(x)) for x in range(11)]
    for x, z in path:
        solid += put(
            disc(luck.uniform(0.75, 0.9), c.SAND, (0, 0.015, 0), 7),
            (x, 0, z),
            (0, 40 * x + 50 * z, 0),
        )
    solid += disc(3, shade(c.LEAF, 1.05), (13, 0.008, 0), 14)
    for i in range(14):
        x, z = 13 + 3 * cos(i * tau / 14), 3 * sin(i * tau / 14)
        if hypot(x - 10, z) > 1.5:
            solid += put(props.mushroom(), (x, 0, z), scale=luck.uniform(1.4, 2.3))
    solid += put(
        turned([(0.65, 0), (0.5, 0.2), (0.48, 0.5)], f"{c.BARK} {c.BARK} {c.PINE}"), (14.6, 0, 0)
    )

    solid += post(1.75, 0.42, f"{c.STONE} {c.STONE}", (-4.8, 0, 2.8), 10) + disc(
        1.5, c.WATER, (-4.8, 0.43, 2.8)
    )
    solid += disc(0.25, c.LEAF, (-4.3, 0.44, 3.1), 6) + disc(0.18, c.LEAF, (-5.3, 0.44, 2.3), 6)
    for x, z in ((-3.9, -4.2), (3.9, -4.2), (8.5, -4.2), (3.5, 5), (4.4, 5.2), (-8, 5), (16, 5)):
        solid += ball((0.7, 0.6, 0.65), shade(c.LEAF, luck.uniform(0.85, 1)), (x, 0.35, z))
    for x, z in ((7.5, 3.2), (9, -3), (-7.8, -1)):
        solid += put(ball((0.6, 0.5, 0.45), c.STONE, sides=5), (x, 0.2, z), (0, 30 * x, 0))
    return solid


def battle() -> Solid:
    luck = Random(6)
    solid = (
        lawn(-24, 24, -3, luck) + woods(-14, 15, -6.5, luck) + put(props.fence(20), (0, 0, -5.2))
    )
    solid += put(disc(2.6, c.SAND, (0, 0.01, 0), 14), scale=(1.6, 1, 1)) + flowers(24, -7, 7, luck)
    for x, z in ((-4.6, -2.6), (-4, -3.1), (4.4, -2.9), (5.2, 0.5)):
        solid += put(props.mushroom(), (x, 0, z), scale=luck.uniform(1.5, 2.4))
    return solid


def marker() -> Solid:
    """A ring that shows where a door is."""
    return turned([(0.5, 0.03), (0.4, 0.03)], c.WHITE, 16)[1:-1]


def build() -> dict[str, Solid]:
    return {make.__name__: make() for make in (flat, cellar, meadow, battle, cellar_battle)}
