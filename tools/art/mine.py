"""The pictures of the digging example: its rock and floor, the miner and the beetle."""

from pathlib import Path

import font
from orchard import paint, speckle
from pixels import Picture, centred, compose, grid, grids, outline, save_png, sheet

ASSETS = Path(__file__).resolve().parents[2] / "examples/mine/assets"

PEBBLE = grid(".CC. CttB .BB.")
GEM = grid(".SSs. SwssU sssUu .sUu. ..u..")
MINER = grids(
    """
    ..yyyy......  ..yyyy......  ..yyyy..544.  ..yyyy......
    .yYyyySw....  .yYyyySw....  .yYyyySw.B.4  .yYyyySw....
    .aaaaaaa....  .aaaaaaa....  .aaaaaaa.B..  .aaaaaaa....
    ..CCkCk.....  ..CCkCk.....  ..CCkCk.B...  ..CCkCk...5.
    ..CCCCC.....  ..CCCCC.....  ..CCCCC.B...  ..CCCCC....4
    ..b555......  ..b555......  ..b555.C....  ..b555.....4
    .UuUUUU.....  .UuUUUU.....  .UuUUUU.....  .UuUUUUCBBB4
    .CuUUUC.....  .CuUUUC.....  ..uUUU......  ..uUUU....3.
    ..uuuu......  ..uuuu......  ..uuuu......  ..uuuu......
    ..b..b......  ...bb.......  ..b..b......  ..b..b......
    """
)
BEETLE = grids(
    """
    ...........  .2..2..2...  ..2..2..2..
    ..VVVVV....  ..VVVVV..5.  ..VVVVV...5
    .VxxxVVV2..  .VxxxVVV2.5  .VxxxVVV2.5
    VxVVVVVV23.  VxVVVVVV2y.  VxVVVVVV2y.
    vvvvvvvv22.  vvvvvvvv22.  vvvvvvvv22.
    VVVVVVVV23.  VVVVVVVV2y.  VVVVVVVV2y.
    .VVVVVVv2..  .VVVVVVv2.5  .VVVVVVv2.5
    ..vvvvv....  ..vvvvv..5.  ..vvvvv...5
    ...........  ..2..2..2..  .2..2..2...
    """
)


def earth() -> Picture:
    def key_at(x: int, y: int) -> str:
        grain = speckle(x // 2, y, 5)
        return "t" if grain < 0.08 else "#87523e" if grain > 0.84 else "B"

    return paint(16, 16, key_at)


def stone() -> Picture:
    def key_at(x: int, y: int) -> str:
        if x == 15 or y == 15 or (x in (0, 14) and y in (0, 14)):
            return "1"
        if x == 14 or y > 12:
            return "2"
        return "4" if x == 0 or y == 0 else "2" if speckle(x // 2, y, 6) < 0.07 else "3"

    return paint(16, 16, key_at)


def save() -> None:
    rock = (
        earth(),
        compose(16, 16, (earth(), 0, 0), (PEBBLE, 2, 3), (PEBBLE, 9, 10)),
        compose(16, 16, (earth(), 0, 0), (outline(GEM, "n"), 1, 2), (outline(GEM, "n"), 8, 7)),
        stone(),
    )
    pictures = {
        "rock": sheet(rock),
        "floor": paint(32, 32, lambda x, y: "#3b2433" if speckle(x // 2, y, 7) < 0.12 else "d"),
        "miner": sheet(compose(16, 16, (outline(pose), 2, 3)) for pose in MINER),
        "beetle": sheet(centred(outline(pose), 16) for pose in BEETLE),
    }
    for name, picture in pictures.items():
        save_png(picture, ASSETS / f"{name}.png")
    font.save(ASSETS / "pixel.ttf")
