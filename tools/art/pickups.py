"""Coins, stars, the checkpoint flag and the small effects that go with them."""

import numpy as np
from PIL import Image

from pixels import Picture, centred, compose, grid, grids, mirror, outline, recolour, sheet

COINS = grids(
    """
    ....YYYy.... ...YYyO... ..YyO. Yy
    ..YYyyyyya.. ..YyyyyaO. .YyyaO wy
    .YwyaaaayyO. .YwyaayyaO .wayaO wy
    .YyayyYyYya. .YyayYYyaO YyaYaO Ya
    YyayyYwyyYya YyayYwyYaO YaYYaO ya
    YyayYwwYyYya YyayYwyYaO YawYaO ya
    YyayYwwYyYya YyayYwyYaO YawYaO ya
    yyayyYYyyYyO yyayYYyYaO yaYYaO ya
    .yyayyyyYya. .yyayyYyaO yyyYaO ya
    .ayyYYYYyaO. .ayyYYyaOO .yYaOO aO
    ..aayyyaaO.. ..aayyaOO. .ayaO. aO
    ....aaOO.... ...aaOO... ..aO.. OO
    """
)
STAR = grid(
    """
    ......Yy......
    ......Yy......
    .....YYya.....
    .....Ywya.....
    YYYYYYwyyyyyya
    .yyYYYwyyyyaO.
    ..ayyywYaaaO..
    ...ayYYyaOO...
    ...yYYyayaa...
    ..yYYyaOayya..
    ..YYyaaOOaya..
    .YyaaO..OOaya.
    .yaO......OOa.
    """
)
LAST_STAR = grid(
    """
    ..........Yy..........
    ..........Yy..........
    .........YYya.........
    .........Ywya.........
    ........YYwyya........
    ........YwYyya........
    .......YYYYyyya.......
    YYYYYYYYYYaayyyyyyyyya
    yyYwwwYYYasUaYyyyyyaaO
    .ayyyYYYasSsUaYyaaaOO.
    ..aayyyasSwsUUaaaaOO..
    ...aayyassssUuaaOOO...
    ....aayyaUUUuaaOOO....
    .....yyYYaUuayyaa.....
    .....yYYYyaaayyya.....
    ....yYYYyyaOaayyya....
    ....YYYyyaaOOaayya....
    ...YYYyyaaOOOOaayya...
    ...YYyaaaO..OOOaaya...
    ..YyyaaO......OOOaya..
    ..yaaO..........OOOa..
    """
)
POLE = grid(".Yy. Yyya yyaO .aO. " + ".Ct. " * 22 + ".tB. 4553 4332 3322")
BANNERS = grids(
    """
    RRR....... RRRRR..... R...RRRR.. RR.....RR.
    RRRRr..RRR RRRRRRr... RRrRRRRRRr RRrrRRRRRR
    RRRyrrRRR. RRRyRRrrR. RRryRRRRr. RRryRRRRR.
    RRyyrrRR.. RRyyRRrrRR RRyyRRRR.. RRyyRRRR..
    RRyYarRR.. RRyYyRrr.. RRaYyRRR.. RRaYyRRR..
    RRyYarRRR. RRyYyRrr.. RRaYyRRRr. RRaYyRRRR.
    rrRRrrRRrr rrrrRRrrR. rRrRrrrrrr rRrrRRRrrr
    ..rrmmrr.. ....rrmmrr .rmr...... .rmmrrr...
    """
)
LIMP_BANNER = grid("44... 454.. 4544. 4534. 45344 44343 34.33 33..3 3....")
SPARKLES = grids(
    """
    ........ ........ .......Y .......y ........
    ........ ........ .......w ..y....Y .a......
    ........ .......Y ...Y...w .yYy.... ........
    ........ .......w ....w..Y ..y..... ........
    ........ .....y.w ........ ........ ........
    .......Y ......Yw ........ ........ ........
    ......Yw .....Yww ........ ........ ........
    .....Yww ..YwwwwY YwwY.... yY...... a.......
    """
)
DUST = grids(
    """
    ............ ............ ............ ...cc.......
    ............ ............ ...ww....... ...cC....c..
    ............ ............ ..wwwc..ww.. ............
    ............ ....www..... ..wwcC.wwcC. ............
    ............ ...wwwwcww.. ...CC..wcCC. c.......cc..
    .....ww..... .wwcwwwwwwc. ........CC.. ........CC..
    ....wwwc.... wwwwwwwwwwc. ww...wc..... ............
    ...wwwwcc... wwwccwwwccC. cC..wccC.... ....C.......
    ...cwccCC... .ccCCcccCC.. .....CC...c. ............
    ....CCCC.... ..CC..CC.... ............ ............
    """
)


def shimmer(picture: Picture, position: int) -> Picture:
    """Brighten a diagonal band."""
    y, x = np.indices((picture.height, picture.width))
    band = Image.fromarray(abs(x + y - position) < 3)
    return Image.composite(recolour(picture, "OayY", "yYww"), picture, band)


def sparkle(quarter: Picture) -> Picture:
    half = sheet([quarter, mirror(quarter)])
    return compose(16, 16, (half, 0, 0), (half.rotate(180), 0, 8))


def flag(banner: Picture, y: int) -> Picture:
    return compose(16, 32, (outline(banner), 4, y), (outline(POLE), 0, 0))


def build() -> dict[str, Picture]:
    coins = [*[COINS[0]] * 3, *COINS, mirror(COINS[2]), mirror(COINS[1])]  # Lingers face on.
    stars = [recolour(STAR, "OayY", ramp) for ramp in ("OayY", "gGlL", "mrRp")]
    last_stars = [shimmer(LAST_STAR, position) for position in (-9, 13, 22, 31)]
    return {
        "coin": sheet(centred(outline(coin, "b"), 16) for coin in coins),
        "star": sheet(centred(outline(star), 16) for star in stars),
        "last_star": sheet(centred(outline(star), 24) for star in last_stars),
        "flag": sheet([flag(LIMP_BANNER, 16), *(flag(banner, 5) for banner in BANNERS)]),
        "sparkle": sheet(sparkle(quarter) for quarter in SPARKLES),
        "dust": sheet(compose(12, 12, (puff, 0, 2)) for puff in DUST),
    }
