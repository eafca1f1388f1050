"""The RPG's colours: warm indoors, and fresh outside."""

INK, WHITE, CREAM, SKIN = "#2b2233", "#fffaf0", "#f3e2bf", "#f5c49c"
BARK, WOOD, PINE = "#6b4636", "#9c6644", "#cf9a62"
SLATE, STONE, STEEL = "#5d5c74", "#9493a5", "#d3dbe6"
RED, PINK, ORANGE, GOLD = "#cf4a48", "#f0a0a4", "#e8833a", "#ffd05a"
MOSS, LEAF, GRASS, SAND = "#3f7f55", "#5da653", "#86bd5a", "#e0c48c"
NAVY, TEAL, WATER, PLUM = "#3d4f80", "#3f9a9c", "#7cc8e0", "#8a5a9e"
