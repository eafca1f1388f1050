"""Hearts, the menu panel and its cursor."""

from pixels import Picture, compose, grid, grids, outline, pinwheel, sheet

HEARTS = grids(
    """
    .RRR..RRr. .333..332.
    RwpRRRRRRr 3111331112
    RpRRRRRRRr 3111111112
    RRRRRRRRrr 3111111112
    rRRRRRRrrm 2111111112
    .rRRRRrrm. .21111112.
    ..rRRrrm.. ..211112..
    ...rrrm... ...2112...
    ....rm.... ....22....
    """
)
PANEL_QUARTER = grid(
    """
    ..kkkkkkkkkk
    .kyyaCCCCCCC
    kyYaOBBBBBBB
    kyaOkkkkkkkk
    kaOkk1111111
    kCBk11111111
    kCBk11111111
    kCBk11111111
    kCBk11111111
    kCBk11111111
    kCBk11111111
    kCBk11111111
    """
)
CURSOR = grid("Yy.... YYyy.. Yyyyya yyyaaO yaaO.. aO....")


def build() -> dict[str, Picture]:
    return {
        "heart": sheet(compose(12, 12, (outline(heart), 0, 1)) for heart in HEARTS),
        "panel": pinwheel(PANEL_QUARTER),
        "cursor": outline(CURSOR),
    }
