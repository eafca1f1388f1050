"""Floor and pillar sets: a repeating fill, shaded sides and a cap to walk on."""

from pixels import Picture, column, compose, grid, grids, mirror, recolour, sheet

SOIL, CLIFF, COBBLES, BASALT = grids(
    """
    BBBBBBBBBBBBBBBB bbbbbbbbbbbbbbbb 2222221133222221 1k22111k2211111k
    BBBttBBBBBBBBBBB bbbBBBbbbbbbbbbb 2222211322222221 1k21111k2111111k
    BBtCttBBBBBBbBBB bbBBBBbbbbbbbbbb 2222211222222211 1k21111k2111111k
    BBtttbBBBBBBBBBB bbBBbbdbbbbbbbbb 1222111222222211 1k21111kk111kkkk
    BBBbbBBBBBBBBBBB bbbdddbbbbbbbbbb 11111m1122221111 1k21111k2222211k
    BBBBBBBBBBBtBBBB bbbbbbbbbbbbbbbb 1133211m11111133 1k21111k2111111k
    BBBBBBBBBBBBBBBB bbbbbbbbbbbbBbbb 1322222133322132 1k21111k2111111k
    BBBBBBBbbBBBBBBB bbbbbbbbbbbbbbbb 1222222132222122 1k11111k2111111k
    bBBBBBBBBBBBBBBb bbbbbbbbbbbbbbbb 1222222122222122 1k11111k2111111k
    BBBBBBBBBBBBBBBB bbbbbbbbbbbbbbbb 1222221122222112 1k11111k1111111k
    BBBBBBBBBBttBBBB bbbbbbbbbbBBbbbb 1122211m12221111 kkk111kk1111111k
    BBtBBBBBBtttbBBB bbbbbbbbbbbddbbb 111111mmm1111331 1k22221k1111111k
    BBBBBBBBBBbbBBBB bbbbbbbbbbbbbbbb 2113321m11133222 1k21111k1111111k
    BBBBBbBBBBBBBBBB bbbbdbbbbbbbbbbb 2132222211322222 1k21111k1111111k
    BBBBBBBBBBBBBBBB bbbbbbbbbbbbbbbb 1122222111222221 1k21111k2111111k
    BBBBBBBBBBBBBBBB bbbbbbbbbbbbbbbb 1111111111111111 1k21111k2111111k
    """
)
TURF, CRUST = grids(
    """
    gggggggggggggggg kkkkkkkkkkkkkkkk
    LLLlLLLLLLlLLLLL CCCpCCCC4CCCpCCC
    lllllllLllllllll 4444444434444444
    llGlllllllllGlll 3433334323433333
    GlGGlGlGGllGGGlG 3333333223333323
    GGgGGGGGgGGGgGGG 2332233212233222
    gGegGGgeegGgegGg 1221122111122111
    egdeggeddegedege .11..11....11...
    dedbeedbbdedbded ................
    bdb.ddb..bdb.bdb ................
    """
)


def block(fill: Picture, cap: Picture, light: tuple[str, str], dark: tuple[str, str]) -> Picture:
    """Build the 3 x 3 set. `light` and `dark` are the colour swaps of the lit and shaded sides."""
    body = column([sheet([fill] * 3)] * 3)
    lit, shaded = recolour(body, *light), recolour(body, *dark)
    picture = compose(
        48,
        48,
        (body, 0, 0),
        (lit.crop((0, 0, 3, 48)), 0, 0),
        (shaded.crop((44, 0, 48, 48)), 44, 0),
        (shaded.crop((0, 45, 48, 48)), 0, 45),
        (sheet([cap] * 3), 0, 0),
    )
    side = grid(". " + "k " * 47)
    picture.paste(side, (0, 0))
    picture.paste(mirror(side), (47, 0))
    return picture


def build() -> dict[str, Picture]:
    earth = ("dbB", "bBt"), ("bBtC", "dbBt")
    stone = ("k12", "123"), ("123", "k12")
    return {
        "grass_floor": block(SOIL, TURF, *earth),
        "grass_pillar": block(CLIFF, recolour(TURF, "b", "."), *earth),
        "stone_floor": block(COBBLES, CRUST, *stone),
        "stone_pillar": block(BASALT, CRUST, *stone),
    }
