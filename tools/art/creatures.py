"""Spiders, birds and fish. The second kind of each is a change of colours."""

from pixels import Picture, centred, compose, grid, grids, outline, recolour, sheet

SPIDER = grid(
    """
    ...xxxxx........
    .xxppxxxxV......
    .xpxxyxxxVvxxxx.
    xxxxyyyxVvxwwxww
    VVxxxyxVVvxwrxwr
    vVVVVVVVvvVVVVVV
    .vvvVVvvv.vvwvw.
    """
)
SPIDER_LEGS = grids(
    """
    ...xV................Vx... .......................... ..xVV.................Vx..
    ..V..V..............V..V.. ...xVV..............VVx... .V...V..............VV..V.
    .V....V............V....V. ..V...V............V...V.. V.....V............V.....V
    .V...xVV..........VVx...V. ..V..xVV..........VVx..V.. V.....xV..........VVVx...V
    V...V....V......V....V.... ..V..V...V......V....V..V. .....V...V......V....V....
    V...V....V......V.....V... ..x.V.....V.....V....V..x. .....V..V........V...V....
    x........x............x... ....x.....x.....x......... .....x...........x...x....
    """
)
BIRD = grid(
    """
    ..........uU......
    ...........sssU...
    ..........sUUkkk..
    uU.......UUUUwkUa.
    .uUU..UUUUUUUwwayy
    uuuUUUUUUUUUUUSoo.
    ..uuUUUUUUUSSSS...
    ....uuUUSSSSSs....
    ......ussSSss.....
    .......a..a.......
    """
)
WINGS = grids(
    """
    S.S..... ........ ........
    sSsS.... ........ ........
    UssSS... ........ ........
    .UsssS.. ........ ........
    .uUsss.. ........ ........
    ..uUss.. SSSSsss. ........
    ...uUU.. .UsssUU. ...sssU.
    ........ ..uuUu.. ..SssUU.
    ........ ........ ..SsUu..
    ........ ........ .SsUu...
    ........ ........ .sUu....
    """
)
FISH = grids(
    """
    .......a.a........ ........a.a.......
    ......aOaOa....... ......aaOaOa......
    ......OOOOOO...... ......OOOOOO......
    .......llLLll..... .......llLLll.....
    aa...GllllllkkG... .....GllllllkkG...
    OaO.GGGlGGGGwwkk.. .aa.GGGlGGGGwwkk..
    .OOgGGGGGGGGwwkGG. .OagGGGGGGGGwwkGG.
    .oOgGgGaaGGGGGGGGG ..OgGgGGGGGGGGGGGG
    .OOggGaOOGGmwmwmw. .OOggGaaOGGGGGGGGG
    OaO.ggOoGGLmmmm... .Oo.ggaOOGLkwkwkw.
    oo...gggLLLmwmwmw. .oo..ggoLLLLLLLLL.
    ......glLLLLLLLLL. ......glLLLLLLll..
    ........llllll.... ........lllll.....
    .......OO......... ........OO........
    """
)


def spider(legs: Picture, bob: int) -> Picture:
    return compose(28, 12, (outline(legs), 0, 4), (outline(SPIDER), 5, bob))


def bird(wing: Picture, lift: int) -> Picture:
    return compose(20, 16, (outline(BIRD), 0, 3 - lift), (outline(wing, "n"), 3, 2 - lift))


def build() -> dict[str, Picture]:
    spiders = sheet(spider(legs, bob) for legs, bob in zip(SPIDER_LEGS, (0, 1, 0)))
    birds = sheet(bird(wing, lift) for wing, lift in zip(WINGS, (0, 1, 1)))
    fish = sheet(centred(outline(frame), 20) for frame in FISH)
    return {
        "spider": spiders,
        "jumping_spider": recolour(spiders, "vVxpy", "oayYk"),
        "bird": birds,
        "fast_bird": recolour(birds, "nuUsS", "mrRpw"),
        "fish": fish,
        "fast_fish": recolour(fish, "gGlLoOa", "mrRpvVx"),
    }
