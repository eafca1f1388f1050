"""The title: round-brush lettering, filled with fire, above a sweep of fox tail."""

import numpy as np

from hero import STAND, TAIL_UP, pose
from pixels import Picture, compose, grid, outline, silhouette
from scenery import Mask, paint

WIDTH, HEIGHT = 216, 65
BASELINE = 45
Stroke = list[tuple[float, float]]

# Advance and strokes of each letter; y is up from the baseline. Corners are cut into curves,
# so a repeated point makes a sharper one.
LETTERS: dict[str, tuple[int, list[Stroke]]] = {
    "E": (22, [[(0, 0), (0, 26)], [(0, 26), (14, 27)], [(0, 14), (10, 14)], [(0, 0), (13, 0)]]),
    "m": (
        30,
        [
            [(0, 0), (0, 16)],
            [(0, 10), (4, 17), (10, 16), (10, 8), (10, 0)],
            [(10, 10), (14, 17), (20, 16), (20, 8), (20, 0)],
        ],
    ),
    "b": (23, [[(0, 0), (0, 27)], [(0, 11), (6, 18), (14, 14), (14, 2), (6, -2), (0, 3)]]),
    "e": (22, [[(1, 8), (13, 8), (14, 9), (13, 17), (1, 17), (-1, 6), (4, -1), (12, 0)]]),
    "r": (17, [[(0, 0), (0, 16)], [(0, 8), (4, 16), (10, 16)]]),
    " ": (7, []),
    "T": (20, [[(9, 0), (9, 26)], [(-1, 26), (20, 27)]]),
    "a": (23, [[(13, 0), (13, 16)], [(13, 12), (7, 18), (-1, 14), (-1, 2), (6, -2), (13, 4)]]),
    "i": (13, [[(0, 0), (0, 15)]]),
    "l": (8, [[(0, 27), (0, 6), (0, 0), (4, 0)]]),
}
FLAME = grid("...O... ..OO... ..OaO.O .OaaOOO OOayaaO OayYyaO OaYwYaO .OyYyO. ..OOO..")


def smooth(stroke: Stroke) -> Stroke:
    """Chaikin corner cutting, keeping both ends."""
    points = np.array(stroke, float)
    for _ in range(5):
        cuts = np.stack([points[:-1] * 3 + points[1:], points[:-1] + points[1:] * 3], axis=1) / 4
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return [(x, y) for x, y in points]


def lettering() -> Mask:
    rows, columns = np.indices((HEIGHT, WIDTH))
    ink: Mask = np.zeros((HEIGHT, WIDTH), bool)
    left = 8
    for letter in "Ember Trail":
        advance, strokes = LETTERS[letter]
        for stroke in strokes:
            points = smooth(stroke)
            for start, end in zip(points, points[1:]):
                for x, y in np.linspace(start, end, 6):
                    ink |= np.hypot(columns - left - x, rows - BASELINE + y) < 2.95
        left += advance
    return ink


def tail() -> Picture:
    y, x = np.indices((HEIGHT, WIDTH))
    along = np.clip((x - 6) / 206, 0, 1)
    spine = 58 + 1.0 * np.sin(along * 6) - 1.5 * along**8
    girth = 4.4 * np.sin(np.pi * along**2.6) ** 0.8 + 0.6
    fur = (abs(y - spine) < girth) & (along > 0) & (along < 1)
    tip = x > 184 + 3 * abs(y % 4 - 2)
    under = y - spine > girth * 0.35
    over = spine - y > girth * 0.55
    return paint(
        (fur, "O"),
        (fur & over, "a"),
        (fur & under, "o"),
        (fur & tip, "w"),
        (fur & tip & under, "C"),
    )


def build() -> dict[str, Picture]:
    ink = lettering()
    y, x = np.indices(ink.shape)
    heat = y + 1.5 * np.sin(x * 0.7) + (x + y) % 2
    face = paint(
        (ink, "Y"),
        (ink & (heat > 22), "y"),
        (ink & (heat > 32), "a"),
        (ink & (heat > 41), "O"),
        (ink & ~np.roll(ink, -1, 0), "o"),
        (ink & ~np.roll(ink, 1, 0), "w"),
    )
    depth = [(silhouette(face, "m"), 0, drop) for drop in (3, 2, 1)]
    title = compose(WIDTH, HEIGHT, (tail(), 0, 0), *depth, (face, 0, 0), (FLAME, 189, 16))
    fox = pose(STAND, TAIL_UP, 1, 0)
    return {"logo": compose(220, 70, (outline(outline(title)), 0, 1), (fox, 86, 4))}
