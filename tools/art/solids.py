"""Low-poly solids: coloured convex faces, in metres with y up, wound anticlockwise from outside."""

from collections.abc import Sequence
from math import cos, pi, radians, sin

Vec = tuple[float, float, float]
Face = tuple[list[Vec], str]  # Corners, and a colour as #rrggbb.
Solid = list[Face]


def shade(colour: str, factor: float) -> str:
    return "#" + bytes(min(255, round(part * factor)) for part in bytes.fromhex(colour[1:])).hex()


def spin(a: float, b: float, degrees: float) -> tuple[float, float]:
    angle = radians(degrees)
    return a * cos(angle) - b * sin(angle), a * sin(angle) + b * cos(angle)


def put(solid: Solid, at: Vec = (0, 0, 0), turn: Vec = (0, 0, 0), scale: Vec | float = 1) -> Solid:
    """Scale, turn about z, x and then y as the engine does, and move."""
    wide, high, deep = scale if isinstance(scale, tuple) else (scale, scale, scale)

    def move(point: Vec) -> Vec:
        x, y = spin(point[0] * wide, point[1] * high, turn[2])
        y, z = spin(y, point[2] * deep, turn[0])
        z, x = spin(z, x, turn[1])
        return x + at[0], y + at[1], z + at[2]

    return [([move(point) for point in points], colour) for points, colour in solid]


def mirror(solid: Solid) -> Solid:
    return [([(-x, y, z) for x, y, z in reversed(points)], colour) for points, colour in solid]


def pair(solid: Solid) -> Solid:
    return solid + mirror(solid)


def turned(profile: Sequence[tuple[float, float]], colours: str, sides: int = 8) -> Solid:
    """Revolve (radius, y) points about y, from the bottom up, and close both ends.

    `colours` gives one for each band and then one for the top; the last fills in for the rest.
    """
    angles = [(2 * side + 1) * pi / sides for side in range(sides)]
    rings = [[(r * sin(angle), y, r * cos(angle)) for angle in angles] for r, y in profile]
    paints = colours.split() + colours.split()[-1:] * len(profile)
    solid: Solid = [(rings[0][::-1], paints[0])] if profile[0][0] else []
    for low, high, paint in zip(rings, rings[1:], paints):
        for i in range(sides):
            solid.append((list(dict.fromkeys([low[i - 1], low[i], high[i], high[i - 1]])), paint))
    return solid + ([(rings[-1], paints[len(rings) - 1])] if profile[-1][0] else [])


def box(size: Vec, colours: str, at: Vec = (0, 0, 0)) -> Solid:
    """`at` is the middle of its bottom."""
    return put(turned([(0.5**0.5, 0), (0.5**0.5, 1)], colours, 4), at, scale=size)


def post(radius: float, height: float, colours: str, at: Vec = (0, 0, 0), sides: int = 6) -> Solid:
    return put(turned([(radius, 0), (radius, height)], colours, sides), at)


def cone(radius: float, height: float, colour: str, at: Vec = (0, 0, 0), sides: int = 6) -> Solid:
    return put(turned([(radius, 0), (0, height)], colour, sides), at)


def ball(radii: Vec | float, colours: str, at: Vec = (0, 0, 0), sides: int = 6) -> Solid:
    bands = sides // 2 + 1
    waist = [(sin(pi * i / bands), -cos(pi * i / bands)) for i in range(1, bands)]
    return put(turned([(0, -1), *waist, (0, 1)], colours, sides), at, scale=radii)


def disc(radius: float, colour: str, at: Vec, sides: int = 10) -> Solid:
    """It faces up."""
    return put(turned([(radius, 0)], colour, sides)[1:], at)


def tile(wide: float, deep: float, colour: str, at: Vec) -> Solid:
    """It faces up."""
    return put(disc(0.5**0.5, colour, (0, 0, 0), 4), at, scale=(wide, 1, deep))


def pane(wide: float, high: float, colour: str, at: Vec) -> Solid:
    """It faces +z, and `at` is the middle of its bottom edge."""
    return put(tile(wide, high, colour, (0, 0, -high / 2)), at, (90, 0, 0))
