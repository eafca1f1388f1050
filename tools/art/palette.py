"""The game's palette. Each colour has a one-character key, which the ASCII grids use.

Ramps run dark to light; shadows lean towards plum and highlights towards yellow.
"""

Colour = tuple[int, int, int, int]

RAMPS = (
    ("k12345w", "#26172e #3d3150 #585070 #7f7c99 #aab0c6 #dbe3ee #fffaf0"),  # ink, stone, steel
    ("mrRp", "#7a2440 #c4343f #f0605a #ffa8a0"),  # reds
    ("oOayY", "#cf5229 #f58733 #ffb347 #ffdd55 #fff5b0"),  # fur, fire, gold
    ("dbBtCc", "#4a2b38 #72423c #9c6142 #c68c55 #e8b98f #ffeccd"),  # earth, wood, cream
    ("egGlL", "#1f4d4a #2e7d4f #58ab47 #9bd64f #d9f590"),  # leaves
    ("nuUsS", "#28356e #2f62b5 #3f9be0 #7fd3f2 #cdf4fa"),  # water
    ("vVx", "#522c70 #8549a8 #bd7fd9"),  # venom
)


def colour(name: str) -> Colour:
    """Resolve a palette key, or a #rrggbb[aa] value for the hazy tints of the scenery."""
    red, green, blue, alpha = bytes.fromhex(PALETTE.get(name, name)[1:].ljust(8, "f"))
    return red, green, blue, alpha


PALETTE = {".": "#00000000"} | {
    key: value for keys, values in RAMPS for key, value in zip(keys, values.split(), strict=True)
}
