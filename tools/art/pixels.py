"""Turn ASCII grids into pictures, and combine pictures into frames and sheets."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageOps

from palette import colour

Picture: TypeAlias = Image.Image
Placed = tuple[Picture, int, int]


def blank(width: int, height: int) -> Picture:
    return Image.new("RGBA", (width, height))


def grid(text: str) -> Picture:
    """Read rows of palette keys, separated by whitespace; a dot is transparent."""
    rows = text.split()
    if len({len(row) for row in rows}) != 1:
        raise ValueError("rows differ in length:\n" + "\n".join(rows))
    return Image.fromarray(np.array([[colour(key) for key in row] for row in rows], np.uint8))


def grids(text: str) -> list[Picture]:
    """Read several grids written side by side."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(rows)) for rows in zip(*lines, strict=True)]


def compose(width: int, height: int, *parts: Placed) -> Picture:
    """Stack parts, back to front."""
    picture = blank(width, height)
    for part, x, y in parts:
        picture.alpha_composite(part, (x, y))
    return picture


def centred(part: Picture, size: int) -> Picture:
    return compose(size, size, (part, (size - part.width) // 2, (size - part.height) // 2))


def silhouette(picture: Picture, key: str) -> Picture:
    shape = blank(*picture.size)
    shape.paste(colour(key), mask=picture)
    return shape


def outline(picture: Picture, key: str = "k") -> Picture:
    """Surround with a one-pixel line; the result is two pixels wider and higher."""
    shape = silhouette(picture, key)
    rim = [(shape, x, y) for x, y in ((1, 0), (0, 1), (2, 1), (1, 2))]
    return compose(picture.width + 2, picture.height + 2, *rim, (picture, 1, 1))


def recolour(picture: Picture, old: str, new: str) -> Picture:
    """Swap each palette key of `old` for the one at the same place in `new`."""
    source = np.array(picture)
    result = source.copy()
    for before, after in zip(old, new, strict=True):
        result[(source == colour(before)).all(axis=2)] = colour(after)
    return Image.fromarray(result)


def mirror(picture: Picture) -> Picture:
    return ImageOps.mirror(picture)


def pinwheel(quarter: Picture) -> Picture:
    """Repeat a square top-left quarter at each quarter turn."""
    size = quarter.width * 2
    whole = compose(size, size, (quarter, 0, 0))
    return compose(size, size, *((whole.rotate(turn), 0, 0) for turn in (0, 90, 180, 270)))


def sheet(frames: Iterable[Picture]) -> Picture:
    """Lay equal frames in one row."""
    row = list(frames)
    width, height = row[0].size
    return compose(width * len(row), height, *((f, i * width, 0) for i, f in enumerate(row)))


def column(pieces: Sequence[Picture]) -> Picture:
    width, height = pieces[0].size
    return compose(width, height * len(pieces), *((p, 0, i * height) for i, p in enumerate(pieces)))


def save_png(picture: Picture, path: Path) -> None:
    """Write an indexed PNG with exactly the picture's colours."""
    packed = np.array(picture).view("<u4")[..., 0]
    colours, indices = np.unique(packed, return_inverse=True)
    if len(colours) > 256:
        raise ValueError(f"{path.name} has {len(colours)} colours")
    indexed = Image.frombytes("P", picture.size, indices.astype(np.uint8).tobytes())
    indexed.putpalette(colours.tobytes(), "RGBA")
    indexed.save(path, optimize=True)
