"""The gallery's pictures and bitmap font. Its SVG files are written by hand."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

import aseprite
import font
import orchard
from pixels import Picture, compose, outline, save_png

ASSETS = Path(__file__).resolve().parents[2] / "examples/gallery/assets"
Array: TypeAlias = Any


def picture(rgb: Array) -> Picture:
    return Image.fromarray(np.clip(rgb * 255 + 0.5, 0, 255).astype(np.uint8))


def rgb(code: str) -> Array:
    return np.array(list(bytes.fromhex(code[1:]))) / 255


def mix(a: Array, b: Array, share: Array) -> Array:
    return a + (b - a) * np.clip(share, 0, 1)[..., None]


def noise(height: int, width: int, blob: float, seed: int) -> Array:
    """From 0 to 1, in blobs of about that many pixels. It tiles."""
    waves = np.hypot(*np.meshgrid(np.fft.fftfreq(width), np.fft.fftfreq(height)))
    white = np.random.RandomState(seed).rand(height, width)
    field = np.fft.ifft2(np.fft.fft2(white) / (1 + (waves * blob * 2) ** 3)).real
    return (field - field.min()) / (field.max() - field.min())


def normals(heights: Array) -> Picture:
    """With green up."""
    right, down = (np.roll(heights, -1, axis) - np.roll(heights, 1, axis) for axis in (1, 0))
    ways = np.dstack((-right / 2, down / 2, np.ones_like(right)))
    return picture(ways / np.linalg.norm(ways, axis=2, keepdims=True) / 2 + 0.5)


def inset(x: Array, y: Array, width: int, height: int) -> Array:
    """How far each pixel is inside its rectangle."""
    return np.minimum(np.minimum(x + 0.5, width - 0.5 - x), np.minimum(y + 0.5, height - 0.5 - y))


def save_masonry() -> None:
    y, x = np.mgrid[:128, :128]
    x = (x + y // 32 % 2 * 32) % 128
    raised = np.clip((inset(x % 64, y % 32, 64, 32) - 1) / 4, 0, 1) ** 0.6
    tones = np.random.RandomState(1).rand(4, 2)[y // 32, x // 64]
    stone = mix(rgb("#8f8a86"), rgb("#b3aaa0"), tones * 0.7 + noise(128, 128, 8, 2) * 0.3)
    picture(mix(rgb("#55504e"), stone, raised * 2)).save(ASSETS / "bricks.png")
    normals(raised * 4 + noise(128, 128, 8, 3) * 3).save(ASSETS / "bricks_normals.png")
    y, x = np.mgrid[:72, :72]
    depth = inset(x, y, 72, 72)
    heights = np.minimum(depth, 8) - np.clip(depth - 18, 0, 4)
    picture(mix(rgb("#e2d8c8"), rgb("#bfae98"), depth - 18)).save(ASSETS / "block.png")
    normals(heights).save(ASSETS / "block_normals.png")


def evening() -> Picture:
    """All the sky, equirectangular."""
    y = np.mgrid[:512, :1024][0]
    up = 1 - y / 256
    sky = mix(rgb("#ffd9ae"), rgb("#7fa6dd"), up * 3.2)
    sky = mix(sky, rgb("#3f68b8"), (up - 0.3) * 1.6)
    clouds = np.array(Image.fromarray(noise(512, 256, 24, 4)).resize((1024, 512), Image.BICUBIC))
    sky = mix(sky, rgb("#fff0e4"), (clouds - 0.55) * 4 * np.clip(up * 8, 0, 1))
    for seed, rise, colour in ((5, 34, "#a79bbd"), (6, 16, "#73809f"), (7, 2, "#55684f")):
        ridge = 260 - rise * noise(1, 1024, 60, seed) - 4 * noise(1, 1024, 12, seed)
        sky = mix(sky, mix(rgb(colour), rgb("#34452f"), -up * 2), y - ridge + 0.5)
    return picture(sky)


def save_gold_font() -> None:
    shapes = font.all_shapes()
    shades = ("#fff6c0", "#fff6c0", "#ffe066", "#ffd030", "#ffb020", "#f08a20", "#d86a20")
    lines, parts, left = [], [], 0
    for character in " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ":
        shape = shapes[character]
        glyph = Image.new("RGBA", (len(shape[0]), 10))
        for row, cells in enumerate(shape):
            for column in (at for at, cell in enumerate(cells) if cell != "."):
                glyph.paste(shades[min(row, 6)], (column, row, column + 1, row + 1))
        parts.append((outline(glyph), left, 0))
        lines.append(
            f"char id={ord(character)} x={left} y=0 width={glyph.width + 2} height=12 xoffset=0 "
            f"yoffset=0 xadvance={glyph.width + 1} page=0 chnl=15\n"
        )
        left += glyph.width + 3
    save_png(compose(left, 12, *parts), ASSETS / "gold.png")
    (ASSETS / "gold.fnt").write_text(
        f'info face="Gold" size=12\ncommon lineHeight=12 base=9 scaleW={left} scaleH=12 pages=1\n'
        f'page id=0 file="gold.png"\nchars count={len(lines)}\n' + "".join(lines)
    )


def save() -> None:
    save_masonry()
    save_gold_font()
    font.save(ASSETS / "pixel.ttf")
    picture(noise(128, 128, 20, 8)).save(ASSETS / "noise.png")
    evening().save(ASSETS / "evening.webp", quality=90)
    save_png(orchard.terrain().crop((0, 0, 192, 16)), ASSETS / "meadow.png")
    save_png(orchard.tree(), ASSETS / "tree.png")
    sheet = orchard.gardener()
    frames = [
        sheet.crop((x, y, x + 16, y + 16)) for y in range(0, 64, 16) for x in range(0, 64, 16)
    ]
    tags = {way: range(4 * i, 4 * i + 4) for i, way in enumerate(("down", "up", "right", "left"))}
    aseprite.save(frames, tags, 140, ASSETS / "gardener.aseprite")
