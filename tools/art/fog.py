"""Drifting mist and ash: long wisps in a few steps of opacity, clear at both ends."""

import numpy as np

from pixels import Picture
from scenery import dither, paint

WIDTH, HEIGHT = 800, 300
OPACITIES = (20, 40, 62, 84)


def fog(tint: str, seed: int, flakes: int) -> Picture:
    random = np.random.RandomState(seed)
    y, x = np.indices((HEIGHT, WIDTH))
    density = np.zeros((HEIGHT, WIDTH))
    for row in np.linspace(70, 275, 14):
        centre, length = random.uniform(140, 660), random.uniform(70, 170)
        spine = row + 4 * np.sin(x / 47 + row) + 1.5 * np.sin(x / 17 + centre)
        wisp = np.exp(-(((x - centre) / length) ** 2) - ((y - spine) / random.uniform(7, 14)) ** 2)
        density += wisp * row / 270
    density *= np.clip(np.minimum(x, WIDTH - 1 - x) / 150, 0, 1)
    coats = [
        (dither((density * 4.5 - step - 0.5) * 3), f"{tint}{opacity:02x}")
        for step, opacity in enumerate(OPACITIES)
    ]
    for _ in range(flakes):
        left, top, size = random.randint(60, 740), random.randint(290), random.randint(1, 3)
        flake = (x >= left) & (x < left + size) & (y >= top) & (y < top + size)
        coats.append((flake, random.choice(("a", "O", "4"))))
    return paint(*coats)


def build() -> dict[str, Picture]:
    return {"mist": fog("#f4fbfc", 3, 0), "ash": fog("#c9a0a4", 8, 90)}
