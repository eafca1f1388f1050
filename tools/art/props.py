"""Things to stand on, bounce off, climb and ride."""

from pixels import Picture, column, compose, grid, grids, outline, recolour, sheet

BRIDGE = grid(
    """
    .kkkkkkkkkkkkkk.
    kcCCCCCCCCCCCCtk
    kCttttttttttttBk
    kCt4tttBBttt4tBk
    kCtbttttttttbtBk
    kCttttttttBBttBk
    kBBBBBBBBBBBBBbk
    kddddddddddddddk
    kttttBBBttttttBk
    ktBBBBBBBBBbBBbk
    ktB4BBBBBBBB4Bbk
    ktBdBBbbbBBBdBbk
    ktBBBBBBBBBBBBbk
    kBbbbbbbbbbbbbdk
    .kkkkkkkkkkkkkk.
    ................
    """
)
FLOAT_PLATFORM = grids(
    """
    .kkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkk.
    kww5555555555555 5555555555555555 555555555555554k
    k554444444444444 4444444444444444 444444444444443k
    k544444444444444 4444444444444444 444444444444433k
    kaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaOOk
    k222222222222222 2222222222222222 222222222222221k
    k433333uu3333332 4333333uu3333332 4333333uu333322k
    k43333uSsu333332 433333uSsu333332 433333uSsu33322k
    .k3333usUu333332 333333usUu333332 333333usUu3322k.
    .k33333uu3333322 3333333uu3333322 3333333uu33221k.
    ..k2233333332221 2233333333332221 2233333332221k..
    ...kk22222222211 1222222222222211 12222222211kk...
    .....kkk11111kkk kkk1111111111kkk kkk11111kkk.....
    ........kUsUk... ...kkkUsSUkkk... ...kUsUk........
    .........kUk.... ......kUUk...... ....kUk.........
    ..........k..... .......kk....... .....k..........
    """
)
CRUMBLE_PLATFORM = grids(
    """
    .kkkkkkkkk.kkkkk kkkkk.kkkkkkkkkk kkkkkkk.kkkkkkk.
    kccccccccCkccccc ccccCkcccccccccc ccccccCkccccccCk
    kcCCCCCCCtbcCCCC CCCCtbcCCCCCCCCC CCCCCCtbcCCCCCtk
    kCCCCtCCtbcCCCCC CCCCCtbCCCCtCCCC CCtCCCCtbCCCCCtk
    kCCCCCCtbCCCCtCC CCCCCtbCCCCCCCtb CCCCCCCtbCCtCttk
    ktCCCCttbCCCCCCt tCCttbbbCCCCCtbC CCCCCttbCCCCttBk
    kbbtttbbdbttCttb bttbbCCtbbtttbCC ttttbbbdbtttBbk.
    ktCbbbCttdbbbbbC CbbCCtttBdbbbdtt bbbbCCttdbbbtBk.
    ktttBdttttBdCttt ttdttttBBdCttBdb CtBdtttBBdttBBk.
    .kBBBdtttBBdtttB BBdBttBBdtttBBdt tBBdBtBBdtBBbk..
    ..kkkkBBBBbkBBBB bkkkBBBbkBtBBbkB BBbkkBBbkkBbk...
    ......kBBbk.kBbk k...kkkk.kBBbk.k kkk..kbk..kk....
    .......kkk...kk. ..........kkk... ......k.........
    ...k............ ...k............ ..k.............
    ..ktk........... ..ktk........... .ktk............
    ...k............ ...k............ ..k.............
    """
)
PAD_CAP = grid(
    """
    ...LLLLLlll...
    .LLwwlllllllG.
    LlwwwllllwwlGG
    llllllwllwwGGg
    GGGGGGGGGGGggg
    """
)
PAD_COIL = grid("w55443 .2211.")
PAD_OPEN_COIL = grid("w554.. ..4433 .221..")
PAD_BASE = grid(".5444444443. 433333333322")
VINE = grids(
    """
    ....lLl..lLl.... ......lG........ ......lG........
    ..lLllGlLlllG... ......lG..LLl... ......lG........
    .LllGGglllGGGg.. .......lGLllGG.. .......lG..Ll...
    .lGGggGlGGgGGg.. .......lGglGGg.. .......lGgLlGG..
    ..Gg..gGGg.gg... ........lG.gg... ........lG.Ggg..
    .......lG....... ........lG...... ........lG......
    ........lG...... ........lG...... ........lG......
    ........lG...... ........lG...... ...LLl.lG.......
    ...LLl.lG....... ...LLl.lG....... ..LllGglG.......
    ..LllGglG....... ..LllGglG....... ..lGGg.G........
    ..lGGglG........ .LlGGglG........ ...gg..lG.......
    ...gg.lG........ .Gggg.lG........ ......LllG......
    .....lG......... .....lG......... ......llGg......
    .....lG......... .....lG......... .......Gg.......
    .....lG......... .....lG......... .......g........
    ......lG........ ......lG........ ................
    """
)
LADDER_RUNG = grid(
    """
    kCBk........kCBk
    ktBk........ktBk
    ktBkkkkkkkkkktBk
    k4BCCCCCCCCCC4Bk
    ktbBttttttttBtbk
    ktBkkkkkkkkkktBk
    ktBk........ktBk
    kCBk........kCBk
    """
)
LADDER_TOP = grid(".kk..........kk. kcCk........kcCk")
LADDER_FOOT = grid("kBbk........kBbk .kk..........kk.")
ROPE_TWIST = grid("kcCBk kCBtk kBtCk ktcCk")
ROPE_RING = grid("..5544.. .54..43. .4....3. .43..32. ..cCCt.. .cCtCtB. .CtCtBB. ..tBBb..")
ROPE_END = grid(".cCCt. cCtCtB CtCtBB .tBBb. .CtCt. cCtCtB C.t.tB")
RAIL_ARM = grid("1421 1421 1421 1321 1421 1421 1421 1421")
RAIL_JOINT = grid(".1111. 154431 143321 143321 132221 .1111.")
RAIL_CAP = grid(".kkkkkk. k555544k k544443k k441133k k441133k k443332k k332222k .kkkkkk.")


def pad(spring: list[Picture]) -> Picture:
    """A mushroom cap on a coil."""
    coil = column(spring)
    top = 15 - coil.height
    return compose(
        16,
        18,
        (outline(coil), 4, top - 1),
        (outline(PAD_BASE), 1, 14),
        (outline(PAD_CAP), 0, top - 6),
    )


def pads() -> Picture:
    green = sheet(pad(spring) for spring in ([PAD_COIL] * 3, [PAD_COIL], [PAD_OPEN_COIL] * 3))
    return sheet(recolour(green, "gGlL", ramp) for ramp in ("gGlL", "bBtC", "mrRp"))


def rail(neighbours: int) -> Picture:
    """Bits 0-3 join the track up, right, down and left."""
    up = compose(16, 16, (RAIL_ARM, 6, 0))
    down = compose(16, 16, (RAIL_ARM, 6, 8))
    arms = (up, down.rotate(90), down, up.rotate(90))
    cell = compose(16, 16, *((arm, 0, 0) for bit, arm in enumerate(arms) if neighbours >> bit & 1))
    if neighbours.bit_count() <= 1:
        cell.alpha_composite(RAIL_CAP, (4, 4))
    elif neighbours not in (0b0101, 0b1010):
        cell.alpha_composite(RAIL_JOINT, (5, 5))
    return cell


def ladder() -> Picture:
    picture = column([LADDER_RUNG] * 6)
    picture.paste(LADDER_TOP, (0, 0))
    picture.paste(LADDER_FOOT, (0, 46))
    return picture


def rope() -> Picture:
    strand = column([ROPE_TWIST] * 8)
    return compose(16, 48, (strand, 6, 8), (outline(ROPE_RING), 3, 0), (outline(ROPE_END), 4, 39))


def build() -> dict[str, Picture]:
    vine = outline(column(VINE), "e").crop((1, 1, 17, 49))
    return {
        "bridge": BRIDGE,
        "float_platform": sheet(FLOAT_PLATFORM),
        "crumble_platform": sheet(CRUMBLE_PLATFORM),
        "pad": pads(),
        "rail": sheet(rail(neighbours) for neighbours in range(16)),
        "vine_green": vine,
        "vine_brown": recolour(vine, "egGlL", "kbBtC"),
        "ladder": ladder(),
        "rope": rope(),
    }
