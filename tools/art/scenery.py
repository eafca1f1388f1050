"""Shapes for the backgrounds, as masks that wrap seamlessly from the right edge to the left."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from palette import colour
from pixels import Picture

Mask: TypeAlias = NDArray[np.bool_]
Field: TypeAlias = NDArray[np.float64]
Coat = tuple[Mask, str]

WIDTH, HEIGHT = 400, 300
Y, X = np.indices((HEIGHT, WIDTH)).astype(float)
BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def paint(*coats: Coat) -> Picture:
    """Fill each mask with its colour, back to front."""
    canvas = np.zeros((*coats[0][0].shape, 4), np.uint8)
    for mask, name in coats:
        canvas[mask] = colour(name)
    return Image.fromarray(canvas)


def dither(level: Field) -> Mask:
    """Ordered dither: nothing at level 0, everything at 1."""
    y, x = np.indices(level.shape)
    covered: Mask = level > BAYER[y % 4, x % 4]
    return covered


def below(line: float | Field, blend: float) -> Mask:
    """Everything under a line, fading in over `blend` rows."""
    return dither((Y - line) / blend + 0.5)


def gradient(colours: str, top: float, bottom: float) -> list[Coat]:
    first, *rest = colours.split()
    lines = np.linspace(top, bottom, len(rest))
    return [(Y >= 0, first), *((below(line, 8), name) for line, name in zip(lines, rest))]


def across(centre: float) -> Field:
    """Signed distance from a column, the short way round."""
    distance: Field = (X - centre + WIDTH / 2) % WIDTH - WIDTH / 2
    return distance


def wobble(along: Field, seed: int, knots: int) -> Field:
    """Angular noise between -1 and 1 that repeats every WIDTH."""
    heights = np.random.RandomState(seed).uniform(-1, 1, knots)
    return np.interp(along, np.arange(knots) * WIDTH / knots, heights, period=WIDTH)


def swell(cycles: int, phase: float) -> Field:
    height: Field = np.sin(X * 2 * np.pi * cycles / WIDTH + phase)
    return height


def oval(x: float, y: float, radius: float, squash: float = 1) -> Mask:
    inside: Mask = np.hypot(across(x), (Y - y) / squash) < radius
    return inside


def shift(mask: Mask, right: int, down: int) -> Mask:
    return np.roll(mask, (down, right), (0, 1))


def peak(x: int, top: float, slope: float) -> tuple[Mask, Mask]:
    """A mountain, and the part of it that is in shade."""
    side, depth = across(x), Y - top
    rough = (4 * wobble(X, x, 36) + 1.2 * wobble(X, x + 1, 110)) * np.minimum(abs(side) / 14, 1)
    body = depth > abs(side) * slope + rough
    zigzag = 9 * wobble(Y, x + 2, 40) * np.clip(depth / 30, 0, 1)
    shade = side > zigzag + depth * 0.14
    for spur, (start, lean) in enumerate(((22, -0.55), (46, -0.3))):
        line = depth * lean + 3 * wobble(Y, x + 3 + spur, 60)
        shade |= (side > line) & (
            side < line + np.minimum(depth - start, start + 70 - depth) * 0.24
        )
    return body, body & shade


def billow(puffs: Sequence[tuple[float, float, float]], tones: str, floor: float) -> list[Coat]:
    """Round puffs (x, y, radius), cut off at `floor`, in a shadow, a middle and a light tone."""
    shadow, middle, light = tones.split()
    coats: list[Coat] = []
    for x, y, radius in puffs:
        puff = oval(x, y, radius, 0.8) & (Y < floor)
        coats += [
            (puff, middle),
            (puff & oval(x - radius * 0.15, y - radius * 0.25, radius * 0.9, 0.75), light),
            (puff & (Y > floor - 4 + swell(17, y)), shadow),
        ]
    return coats


def liquid(tones: str, fleck: str) -> Picture:
    """A 64 x 31 strip: a crest, then ever deeper bands, with streaks of `fleck`."""
    y, x = np.indices((31, 64))
    angle = x * 2 * np.pi / 64
    depth = y - np.round(1.5 + 1.4 * np.sin(2 * angle))
    crest, *bands = tones.split()
    coats = [(depth >= 0, crest)]
    for index, (start, name) in enumerate(zip((1.5, 4.5, 12, 22), bands, strict=True)):
        ripple = index * 0.5 * np.sin(3 * angle + index * 2)
        coats.append((dither((depth - start + ripple) / (1 + index * 1.5) + 0.5), name))
    for left, row, length in ((5, 9, 7), (38, 10, 9), (23, 14, 5), (54, 17, 6), (11, 21, 4)):
        coats.append(((y == row) & (x >= left) & (x < left + length), fleck))
    return paint(*coats)
