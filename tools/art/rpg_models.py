"""Regenerate the RPG's models. This needs only Python: `python3 tools/art/rpg_models.py`."""

from pathlib import Path

import glb
import rpg_cast
import rpg_places

ASSETS = Path(__file__).resolve().parents[2] / "examples/rpg/assets"


def save() -> None:
    for name, model in rpg_cast.build().items():
        glb.save(model, ASSETS / f"models/{name}.glb")
    for make in (rpg_places.room, rpg_places.marker):
        glb.save(glb.still(make()), ASSETS / f"models/{make.__name__}.glb")
    for name, solid in rpg_places.build().items():
        glb.save(glb.still(solid), ASSETS / f"scenes/{name}.glb")


if __name__ == "__main__":
    save()
