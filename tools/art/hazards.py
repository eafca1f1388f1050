"""Blades, spikes and fireballs. Steel with a touch of red always means danger."""

from pixels import Picture, compose, grid, grids, mirror, outline, pinwheel, recolour, sheet

AXE_BLADE = grid(
    """
    .......w......
    .....ww5......
    ....w554......
    ...w5543......
    ..w55443......
    ..w544443.....
    .w5544443.....
    .w54444443....
    .w5444444433..
    w5544444444333
    w5443344444433
    w5433233333333
    w5432r23333333
    w5433233333333
    w5433333333322
    w5543333332222
    .w5433333222..
    .w54333322....
    .w5543332.....
    ..5543332.....
    ..554332......
    ...55432......
    ....5543......
    .....554......
    .......5......
    """
)
AXE_SHAFT = grid(
    "CtBb " * 18
    + "Rrrm rmmm " * 3
    + "CtBb " * 9
    + "Yyao yaOo "
    + "5432 " * 12
    + "Yyao yaOo 5432 5432 .43. .43. .4.."
)
AXE_PIVOT = grid(".5544. 544443 54kk32 44kk32 443322 .3222.")
SAW_QUARTER = grid(
    """
    ...........w...
    ...........ww5.
    .....w.....w555
    .....ww5..5w555
    .....w555555554
    .....w555554444
    .ww5555544444ww
    ..w555544445544
    ..5555444554444
    ...555445444333
    ....55445443222
    ...555454432rrr
    .5555445432rRRR
    ww555444432rRp4
    .w555444432rR4k
    """
)
SPIKE_BLOCK_QUARTER = grid(
    """
    ..........w
    .ww.......w
    .w55.....5w
    ..554....55
    ...443..455
    ....3333333
    .....344444
    .....342222
    ....4342mrr
    ..555342rRR
    55544342rRY
    """
)
SPIKE = grid(
    """
    ..w...
    ..w...
    ..w4..
    ..w4..
    ..w4..
    .5w43.
    .5w43.
    .5543.
    .5543.
    555433
    555433
    454332
    """
)
SPIKE_BASE = grid("kkkkkkkkkkkkkkkk RRrr3333RRrr3333 rrm2222rrrm2222r kkkkkkkkkkkkkkkk")
SHORT_SPIKE = grid("..w... ..w4.. .5w43. .5543. 555433")
SLAB = grids(
    """
    .kkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkk.
    k555444444444444 4444444444444444 444444444444443k
    k433333333333333 3333333333333333 333333333333332k
    k435311RRRR1111R RRR1111RRRR1111R RRR1111RRRR3532k
    k43211rrrr1111rr rr1111rrrr1111rr rr1111rrrr13212k
    k4333rrrr1111rrr r1111rrrr1111rrr r1111rrrr113332k
    k3333mmm1111mmmm 1111mmmm1111mmmm 1111mmmm1113332k
    k333333333333333 3333333333333333 333333333333322k
    k322222222222222 2222222222222222 222222222222221k
    .k11111111111111 1111111111111111 11111111111111k.
    ..kkkkkkkkkkkkkk kkkkkkkkkkkkkkkk kkkkkkkkkkkkkk..
    """
)
FIREBALLS = grids(
    """
    ....OOOOOO.... ....OOOOOO....
    ..OOayyyyaOO.. ..OOaayyaaOO..
    .OayyYYYYyyaO. .OaayYYYYyaaO.
    .OyYYwwwwYYyO. .OayYwwwwYyaO.
    OayYmwwwwmYyaO OayYmwwwwmYyaO
    OayYmmwwmmYyaO OayYmmwwmmYyaO
    OayYmmwwmmYyaO OayYmmwwmmYyaO
    OayyYYwwYYyyaO OaayYYwwYYyyaO
    oOayyYYYYyyaOo oOayyYYYYyaaOo
    oOaayyYYyyaaOo .OOayyYYyyaOOo
    .oOaayyyyaaOo. .oOaayyyyaOOo.
    .oOOaayyaOOOo. .ooOOayyaaOoo.
    .oo.OaaaOOoo.. ..ooOOaaaO.oo.
    .o..oOaOO.oo.. ..oo.OOaOo..o.
    ....oOOo...o.. ..o...oOOo....
    .....oOo...... ......oOo.....
    ..o...oo...... ......oo...O..
    ......o....... .......o......
    """
)


def axe() -> Picture:
    blades = outline(sheet([AXE_BLADE, mirror(AXE_BLADE)]))
    return compose(
        48, 64, (blades, 9, 33), (outline(AXE_SHAFT), 21, 5), (outline(AXE_PIVOT), 20, 0)
    )


def build() -> dict[str, Picture]:
    spikes = sheet([outline(SPIKE)] * 2)
    tips = sheet([outline(SHORT_SPIKE)] * 6)
    fire = sheet(outline(frame, "m") for frame in FIREBALLS)
    return {
        "axe": axe(),
        "saw": outline(pinwheel(SAW_QUARTER)),
        "spike_block": outline(pinwheel(SPIKE_BLOCK_QUARTER)),
        "spikes": compose(16, 16, (spikes, 0, 0), (SPIKE_BASE, 0, 12)),
        "spike_platform": compose(48, 16, (tips, 0, -1), (sheet(SLAB), 0, 5)),
        "flame_fire": fire,
        "flame_blue": recolour(fire, "moOayY", "nuUUsS"),
    }
