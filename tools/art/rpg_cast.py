"""The RPG's characters. Each stands on the origin and faces +z."""

import rpg_palette as c
from glb import Clip, Model, Part
from solids import Solid, Vec, ball, box, cone, mirror, pair, post, put, turned


def nod(*degrees: float) -> list[Vec]:
    return [(each, 0, 0) for each in degrees]


def wag(*degrees: float) -> list[Vec]:
    return [(0, each, 0) for each in degrees]


def rock(*degrees: float) -> list[Vec]:
    return [(0, 0, each) for each in degrees]


def hop(*metres: float) -> list[Vec]:
    return [(0, each, 0) for each in metres]


def squash(*heights: float) -> list[Vec]:
    return [(height**-0.5, height, height**-0.5) for height in heights]


HURT = Clip(0.4, turn={"body": nod(0, -28, -18, -6, 0)}, scale={"body": squash(1, 0.8, 1.05, 1)})


def face(y: float) -> Solid:
    head = ball((0.29, 0.27, 0.27), c.SKIN, (0, y, 0), 8)
    eye = box((0.05, 0.085, 0.04), c.INK, (0.095, y - 0.045, 0.24))
    return head + pair(eye + ball((0.045, 0.03, 0.03), c.PINK, (0.16, y - 0.085, 0.2), 4))


def hero() -> Model:
    body = turned(
        [(0.27, 0.36), (0.21, 0.54), (0.21, 0.6), (0.16, 0.86)], f"{c.TEAL} {c.BARK} {c.TEAL}"
    )
    body += turned([(0.21, 0.78), (0.2, 0.89)], c.RED) + box(
        (0.13, 0.3, 0.04), c.RED, (0.06, 0.54, -0.22)
    )
    head = face(1.1) + ball((0.31, 0.24, 0.29), c.ORANGE, (0, 1.2, -0.05), 8)
    head += put(cone(0.09, 0.2, c.ORANGE, sides=4), (0.03, 1.39, 0.04), (25, 0, -20))
    arm = box((0.11, 0.26, 0.12), c.TEAL, (0.27, 0.54, 0)) + ball(0.075, c.SKIN, (0.27, 0.5, 0))
    sword = box((0.04, 0.16, 0.04), c.BARK, (0, -0.08, 0)) + box(
        (0.22, 0.04, 0.06), c.GOLD, (0, 0.08, 0)
    )
    sword += put(turned([(0.06, 0.12), (0.06, 0.52), (0, 0.62)], c.STEEL, 4), scale=(1, 1, 0.5))
    leg = box((0.12, 0.28, 0.13), c.NAVY, (0.1, 0.12, 0)) + box(
        (0.15, 0.13, 0.22), c.BARK, (0.1, 0, 0.03)
    )
    parts = [
        Part("body", body),
        Part("head", head, (0, 0.88, 0), "body"),
        Part("left_arm", arm, (0.27, 0.78, 0), "body"),
        Part(
            "right_arm",
            mirror(arm) + put(sword, (-0.27, 0.5, 0.02), (65, 0, 0)),
            (-0.27, 0.78, 0),
            "body",
        ),
        Part("left_leg", leg, (0.1, 0.4, 0), "body"),
        Part("right_leg", mirror(leg), (-0.1, 0.4, 0), "body"),
    ]
    step, other = nod(0, 40, 0, -40, 0), nod(0, -40, 0, 40, 0)
    stride = {"left_leg": step, "right_leg": other, "left_arm": other, "right_arm": step}
    swing = {"right_arm": nod(0, -130, -160, 10, 15, 0), "body": nod(0, -8, -10, 18, 10, 0)}
    clips = {
        "idle": Clip(1.8, turn={"head": rock(-2, 2, -2)}, scale={"body": squash(1, 0.97, 1)}),
        "walk": Clip(0.5, turn=stride, move={"body": hop(0.05, 0, 0.05, 0, 0.05)}),
        "attack": Clip(0.5, turn=swing),
        "hurt": HURT,
    }
    return Model(parts, clips)


def nan() -> Model:
    body = turned([(0.38, 0), (0.33, 0.4), (0.24, 0.62), (0.17, 0.88)], c.PLUM)
    body += turned([(0.33, 0.62), (0.18, 0.9)], c.CREAM)
    body += put(box((0.3, 0.44, 0.03), c.WHITE), (0, 0.12, 0.345), (-10, 0, 0))
    head = face(1.1) + ball((0.31, 0.23, 0.29), c.STEEL, (0, 1.2, -0.06), 8)
    head += ball(0.14, c.STEEL, (0, 1.47, -0.1))
    head += pair(
        put(post(0.085, 0.015, f"{c.GOLD} {c.WHITE}", sides=8), (0.095, 1.1, 0.24), (90, 0, 0))
    )
    arm = box((0.11, 0.26, 0.12), c.PLUM, (0.32, 0.48, 0.04)) + ball(
        0.07, c.SKIN, (0.32, 0.45, 0.05)
    )
    parts = [
        Part("body", body),
        Part("head", head, (0, 0.88, 0), "body"),
        Part("left_arm", arm, (0.3, 0.72, 0), "body"),
        Part("right_arm", mirror(arm), (-0.3, 0.72, 0), "body"),
    ]
    fidget = {
        "head": rock(-5, 5, -5),
        "left_arm": nod(-20, -45, -20),
        "right_arm": nod(-45, -20, -45),
    }
    clips = {
        "idle": Clip(2.2, turn=fidget),
        "walk": Clip(0.7, turn={"body": rock(-6, 6, -6)}),
        "attack": Clip(0.5, turn={"right_arm": nod(0, -150, -150, -20, 0)}),
        "hurt": HURT,
    }
    return Model(parts, clips)


def rat() -> Model:
    fur, forward = "#a3949a", (90, 0, 0)
    body = ball((0.24, 0.22, 0.34), f"{c.CREAM} {fur}", (0, 0.25, -0.04), 8)
    skull = turned([(0, -0.12), (0.15, -0.04), (0.15, 0.06), (0.03, 0.3)], fur, 6)
    head = put(skull, (0, 0.33, 0.28), forward) + ball(0.045, c.PINK, (0, 0.33, 0.59), 4)
    ear = post(0.115, 0.025, fur, sides=8) + post(0.08, 0.035, c.PINK, sides=8)
    head += pair(
        put(ear, (0.15, 0.52, 0.24), (75, 20, 0)) + ball(0.036, c.INK, (0.085, 0.41, 0.4), 4)
    )
    head += box((0.05, 0.06, 0.02), c.WHITE, (0, 0.23, 0.52))
    for slant in (78, 102):
        head += pair(put(box((0.008, 0.2, 0.008), c.WHITE), (-0.03, 0.33, 0.52), (0, 0, slant)))
    tail = put(turned([(0.04, 0), (0.028, 0.3)], c.PINK, 4), (0, 0.2, -0.34), (-95, 0, 0))
    tail += put(cone(0.028, 0.34, c.PINK, sides=4), (0, 0.175, -0.62), (-45, 0, 0))
    paw = box((0.09, 0.08, 0.14), c.PINK)
    paws = put(paw, (0.14, 0, 0.18)) + put(paw, (-0.17, 0, -0.14))
    parts = [
        Part("body", body, (0, 0.1, -0.2)),
        Part("head", head, (0, 0.3, 0.22), "body"),
        Part("tail", tail, (0, 0.2, -0.34), "body"),
        Part("paws", paws, parent="body"),
        Part("other_paws", mirror(paws), parent="body"),
    ]
    ahead, behind = (0, 0, 0.07), (0, 0, -0.07)
    scurry: dict[str, list[Vec]] = {
        "paws": [ahead, behind, ahead],
        "other_paws": [behind, ahead, behind],
    }
    clips = {
        "idle": Clip(1.2, turn={"head": nod(0, -12, -4, -12, 0, 0, 0), "tail": wag(-20, 20, -20)}),
        "walk": Clip(0.26, turn={"tail": wag(-25, 25, -25), "body": wag(4, -4, 4)}, move=scurry),
        "attack": Clip(0.5, turn={"body": nod(0, -35, -50, 8, 0), "head": nod(0, -15, -20, 25, 0)}),
        "hurt": HURT,
    }
    return Model(parts, clips)


def bouncy(parts: list[Part]) -> Model:
    """The clips of a creature with no legs."""
    leap = {"body": hop(0, 0, 0.5, 0, 0)}
    clips = {
        "idle": Clip(1.2, scale={"body": squash(1, 0.9, 1)}),
        "walk": Clip(
            0.5,
            move={"body": hop(0, 0.16, 0.2, 0.08, 0)},
            scale={"body": squash(0.82, 1.12, 1, 0.82)},
        ),
        "attack": Clip(
            0.5, {"body": nod(0, -15, 5, 35, 0)}, leap, {"body": squash(1, 0.7, 1.2, 0.8, 1)}
        ),
        "hurt": HURT,
    }
    return Model(parts, clips)


def toadstool() -> Model:
    body = turned([(0.3, 0.04), (0.42, 0.25), (0.38, 0.6), (0.3, 1.0)], c.CREAM)
    brow = put(box((0.2, 0.045, 0.04), c.BARK), (0.14, 0.64, 0.35), (0, 0, 22))
    body += pair(box((0.07, 0.12, 0.05), c.INK, (0.13, 0.48, 0.35)) + brow)
    body += box((0.18, 0.04, 0.04), c.INK, (0, 0.32, 0.37)) + pair(
        ball((0.15, 0.09, 0.2), c.WOOD, (0.22, 0.07, 0.22))
    )
    body += pair(ball((0.14, 0.09, 0.09), c.CREAM, (0.45, 0.42, 0.08)))
    cap = turned(
        [(0.3, 0), (0.78, 0.02), (0.72, 0.25), (0.45, 0.52), (0, 0.64)], f"{c.SAND} {c.RED}", 10
    )
    for spot in range(5):
        cap += put(
            put(ball((0.15, 0.04, 0.13), c.WHITE), (0, 0.38, 0.56), (46, 0, 0)),
            turn=(0, 72 * spot, 0),
        )
    cap += turned([(0.17, 0.56), (0.2, 0.72)], c.GOLD, 5)
    for point in range(5):
        cap += put(cone(0.07, 0.16, c.GOLD, (0, 0.72, 0.14), 4), turn=(0, 36 + 72 * point, 0))
    return bouncy([Part("body", body + put(cap, (0, 0.92, -0.04), (-14, 0, 0)))])


def blob() -> Model:
    """Pale, so that an entity's colour tints it."""
    body = turned(
        [(0.28, 0), (0.42, 0.14), (0.39, 0.38), (0.22, 0.6), (0.07, 0.7), (0, 0.84)], "#e4ecec", 10
    )
    eye = ball((0.055, 0.08, 0.04), c.INK, (0.13, 0.38, 0.35)) + ball(
        0.022, c.WHITE, (0.145, 0.41, 0.385), 4
    )
    return bouncy([Part("body", body + pair(eye) + box((0.1, 0.03, 0.03), c.INK, (0, 0.24, 0.38)))])


def cheese() -> Model:
    wheel = turned(
        [(0.3, 0.05), (0.36, 0.12), (0.36, 0.28), (0.3, 0.35)], f"{c.ORANGE} {c.GOLD}", 10
    )
    for x, z, radius in ((0.12, 0.1, 0.07), (-0.14, 0.03, 0.05), (0.02, -0.15, 0.06)):
        wheel += post(radius, 0.01, c.ORANGE, (x, 0.35, z))
    idle = Clip(4, {"body": wag(0, 90, 180, 270, 360)}, {"body": hop(0, 0.1, 0, 0.1, 0)})
    return Model([Part("body", wheel)], {"idle": idle})


def build() -> dict[str, Model]:
    return {make.__name__: make() for make in (hero, nan, rat, toadstool, blob, cheese)}
