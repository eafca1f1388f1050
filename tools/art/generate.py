"""Regenerate every picture, the font, the sounds and the music of the examples.

Run as `/usr/bin/python3 tools/art/generate.py`. The output is deterministic and is committed.
Debian packages needed: python3-pil, python3-numpy, python3-fonttools, python3-shapely,
vorbis-tools.
"""

from pathlib import Path

import creatures
import fog
import font
import gallery
import gallery_models
import grass_scenery
import hazards
import hero
import interface
import logo
import mine
import music
import orchard
import party
import pickups
import props
import rpg_audio
import rpg_models
import sounds
import synth
import tiles
import volcano_scenery
from pixels import save_png

ASSETS = Path(__file__).resolve().parents[2] / "examples/platformer/assets"
PICTURES = {
    "sprites": (
        hero.build,
        creatures.build,
        pickups.build,
        hazards.build,
        props.build,
        interface.build,
        logo.build,
    ),
    "tiles": (tiles.build,),
    "backgrounds": (grass_scenery.build, volcano_scenery.build, fog.build),
}


def main() -> None:
    for folder in (*PICTURES, "fonts", "sounds", "music"):
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    for folder, builders in PICTURES.items():
        for build in builders:
            for name, picture in build().items():
                save_png(picture, ASSETS / folder / f"{name}.png")
    font.save(ASSETS / "fonts/pixel.ttf")
    for name, samples in sounds.build().items():
        synth.save_wav(samples, ASSETS / "sounds" / f"{name}.wav")
    for name, samples in music.build().items():
        synth.save_ogg(samples, ASSETS / "music" / f"{name}.ogg")
    orchard.save()
    party.save()
    mine.save()
    gallery.save()
    gallery_models.save()
    rpg_models.save()
    rpg_audio.save(rpg_models.ASSETS)
    font.save(rpg_models.ASSETS / "pixel.ttf")


if __name__ == "__main__":
    main()
