"""The fox cub, posed from a head, a scarf, a body and a tail."""

from pixels import Picture, compose, grid, grids, mirror, outline, sheet

HEAD, HEAD_SWEPT, HEAD_STARTLED = grids(
    """
    .b........b.. ............. .b........b..
    .OO......OO.. bOO.....bO... .OO......OO..
    .OcO....OcO.. .OcOO...OcO.. .OcO....OcO..
    .OcCOaaaOOO.. .OcCOaaaOOO.. .OcCOaaaOOO..
    .oOOaaaaaaOO. .oOOaaaaaaOO. .oOOOkaaakOO.
    .oOOOkOOOkOO. .oOOOkOOOkOO. .oOOOkOOOkOO.
    ooOOOkOOOkOO. ooOOOkOOOkOO. ooOOOkOOOkOO.
    cccpOOOOOOOck cccpOOOOOOOck cccpOOOOOOOck
    .Cccccccccccc .Cccccccmcccc .Cccccccmmccc
    ...CCccccC... ...CCcccRC... ...CCcccRR...
    """
)
SCARVES = grids(
    """
    ............ ............ sU..........
    ............ ............ .UU.........
    ............ sUU......... ..uU........
    ..UuUUssUUU. ..uuUUssUUU. ...uUUssUUU.
    .sU..uUUUu.. .....uUUUu.. .....uUUUu..
    """
)
STAND, REACH, GATHER, PUSH, PASS, LEAP, DROP = grids(
    """
    ..aaOOOOOO.. ..aaOOOOOO.. ..aaOOOOOO.. ..aaOOOOOO.. ..aaOOOOOO.. ...aOOOOOOOd ..aaOOOOOO..
    .OOOOOOOOc.. .OOOOOOOOc.. .OOOOOOOOc.. .OOOOOOOOc.. .OOOOOOOOc.. ..aOOOOOOOOd .OOOOOOOOc..
    .OOOOOOccc.. .OOOOOOccc.. .OOOOOOccc.. .OOOOOOccc.. .OOOOOOccc.. .OOOOOOccc.. .OOOOOOccc..
    .oOOoCCOOC.. .OOooCCcOO.. .oOOoCCOOC.. .ooOOCOOCo.. .oOOoCCOOC.. .OOOoCCCC... OOOooCCCOOOb
    .oO....oO... oO..o..o.OO. ..oO...oO... oo.oO.Oo.oo. .oOb...oOb.. oOo......... bo.......oOb
    .bb....bb... bb..d..d..bb ..bb...bb... d..bb.bb..dd .bb.....bb.. bb.......... b...........
    """
)
TAILS = grids(
    """
    ..cw... ...cw.. ....... ....... .ww....
    .cww... ..cww.. ....... ....... cwww...
    ccwc... .ccwc.. wwc.... ....... ccwcO..
    cOcOa.. .cOcOa. cwcOa.. ....... OcOOa..
    OOOOa.. OOOOOa. ccOOOa. ...aaOO oOOOa..
    oOOOOa. oOOOOa. .cOOOOa ..aOOOO .oOOOa.
    ooOOOOO ooOOOOO .ooOOOO .cOOOOo ..oOOOO
    .ooOOOO .ooOOOO ..ooOOO ccOcOo. ...ooOO
    ...ooo. ...ooo. ....oo. wwcco.. .....o.
    """
)
TAIL_UP, TAIL_FORWARD, TAIL_BACK, TAIL_LOW, TAIL_HIGH = TAILS
CLIMBING = grid(
    """
    ...dd......dd...
    ...ddO....Odd...
    ...oOOO..OOOo...
    ...oOOaaaaOOo.bb
    ...OOaaaaaaOO.bb
    ...OOOaaaaOOO.OO
    ..cOOOOOOOOOOcoO
    ..ccoOOOOOOoccOO
    ....CooooooCoOO.
    bb..uUUssUUuOO..
    bbOOOOuUUuOOo...
    .ooooOUOOUOOo...
    ....oOOOOOOOOOb.
    ....OOooooOOoob.
    ....Oo..........
    ....bb..........
    """
)
CLIMBING_TAIL = grid("..oOO. .oOaOo .OOaOo cOcOo. cwcc.. ww....")
FACE = grid(
    """
    dd......dd
    dpO....Opd
    OppOaaOppO
    OOOaaaaOOO
    OOkOOOOkOO
    OOkOOOOkOO
    cccOOOOccc
    .ccckkccc.
    ..CccccC..
    """
)


def pose(body: Picture, tail: Picture, scarf: int, nod: int, head: Picture = HEAD) -> Picture:
    """One side-on frame; `nod` lowers the head by that many pixels."""
    trunk = compose(22, 22, (body, 6, 16), (SCARVES[scarf], 7, 13 + nod))
    return compose(
        24,
        24,
        (outline(tail), 1, 9),
        (outline(trunk), 0, 0),
        (outline(head), 8, 5 + nod),
        (SCARVES[scarf], 8, 14 + nod),
    )


def build() -> dict[str, Picture]:
    climb = compose(24, 24, (outline(CLIMBING), 3, 4), (outline(CLIMBING_TAIL), 9, 16))
    frames = [
        pose(STAND, TAIL_UP, 0, 0),
        pose(STAND, TAIL_FORWARD, 0, 0),
        pose(STAND, TAIL_UP, 0, 1),
        pose(STAND, TAIL_BACK, 0, 1),
        pose(REACH, TAIL_BACK, 1, 1),
        pose(GATHER, TAIL_UP, 0, 0),
        pose(PUSH, TAIL_BACK, 1, 1),
        pose(PASS, TAIL_UP, 0, 0),
        pose(LEAP, TAIL_BACK, 1, -1, HEAD_SWEPT),
        pose(LEAP, TAIL_LOW, 0, -1, HEAD_SWEPT),
        pose(DROP, TAIL_HIGH, 2, 0, HEAD_STARTLED),
        climb,
        mirror(climb),
    ]
    return {"player": sheet(frames), "life": compose(12, 12, (outline(FACE), 0, 0))}
