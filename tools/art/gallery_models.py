"""The gallery's models, which show glTF's maps and morph targets."""

import io
from typing import Any

import numpy as np

import glb
from gallery import ASSETS, Array, inset, mix, noise, normals, picture, rgb
from pixels import Picture
from solids import cone, post


def save_mesh(
    name: str, writer: glb.Writer, mesh: dict[str, Any], material: dict[str, Any], *maps: Picture
) -> None:
    document: dict[str, Any] = {"nodes": [{"mesh": 0}], "meshes": [mesh], "materials": [material]}
    for index, each in enumerate(maps):
        png = io.BytesIO()
        each.save(png, "PNG", optimize=True)
        image = {"bufferView": writer.add_view(png.getvalue()), "mimeType": "image/png"}
        document.setdefault("images", []).append(image)
        document.setdefault("textures", []).append({"source": index})
    writer.save(document, ASSETS / name)


def save_reactor() -> None:
    """A box with a painted panel and a glowing ring on each side."""
    corners = [(-1, 1), (-1, -1), (1, -1), (-1, 1), (1, -1), (1, 1)]
    x, y, z = np.eye(3)
    sides = [(x, y), (-x, y), (z, y), (-z, y), (x, z), (x, -z)]
    rows = [(u, v, right, up) for right, up in sides for u, v in corners]
    writer = glb.Writer()
    attributes = {
        "POSITION": writer.add_bounded(
            [list(0.7 * (u * a + v * b + np.cross(a, b))) for u, v, a, b in rows]
        ),
        "NORMAL": writer.add([list(np.cross(a, b)) for _, _, a, b in rows]),
        "TEXCOORD_0": writer.add([[(1 + u) / 2, (1 - v) / 2] for u, v, _, _ in rows]),
    }
    row, column = np.mgrid[:128, :128]
    depth = inset(column, row, 128, 128)
    panel = np.clip((depth - 14) / 3, 0, 1)
    ring = np.clip(5 - abs(np.hypot(row - 63.5, column - 63.5) - 28), 0, 1)
    bolts = np.sqrt(
        np.clip(16 - (abs(row - 63.5) - 56) ** 2 - (abs(column - 63.5) - 56) ** 2, 0, 16)
    )
    colour = mix(mix(rgb("#c8ccd4"), rgb("#27467a"), panel), rgb("#102028"), ring)
    occlusion = 1 - 0.6 * panel * np.clip((26 - depth) / 10, 0, 1)
    finish = np.dstack((occlusion, 0.3 + 0.2 * panel + 0.1 * noise(128, 128, 30, 9), 1 - panel))
    material = {
        "pbrMetallicRoughness": {
            "baseColorTexture": {"index": 0},
            "metallicRoughnessTexture": {"index": 1},
        },
        "occlusionTexture": {"index": 1},
        "normalTexture": {"index": 2},
        "emissiveTexture": {"index": 3},
        "emissiveFactor": [0.1, 1, 0.9],
    }
    bumps = normals(np.minimum(depth, 2) - 4 * panel - 2 * ring + bolts)
    mesh = {"primitives": [{"attributes": attributes, "material": 0}]}
    maps = picture(colour), picture(finish), bumps, picture(ring)
    save_mesh("reactor.glb", writer, mesh, material, *maps)


def unit(way: Array) -> Array:
    return way / np.linalg.norm(way)


def save_urchin() -> None:
    """A ball, with a morph target that draws out the middle of each face into a spine."""
    signs = [np.diag((a, b, c)) for a in (1, -1) for b in (1, -1) for c in (1, -1)]
    faces = [tuple(s if np.linalg.det(s) > 0 else s[::-1]) for s in signs]
    halved = [(a, b, c, unit(a + b), unit(b + c), unit(c + a)) for a, b, c in faces]
    faces = [f for a, b, c, d, e, g in halved for f in ((a, d, g), (d, b, e), (g, e, c), (d, e, g))]
    fans = [(f[i], f[(i + 1) % 3], unit(sum(f))) for f in faces for i in range(3)]
    writer = glb.Writer()
    rest = np.array(fans) * 0.36
    drawn_out = rest * np.array([1, 1, 1.7])[:, None]

    def facing(triangles: Array) -> Array:
        return np.repeat([unit(np.cross(b - a, c - a)) for a, b, c in triangles], 3, 0)

    smooth = np.array(fans).reshape(-1, 3)
    attributes = {
        "POSITION": writer.add_bounded(rest.reshape(-1, 3).tolist()),
        "NORMAL": writer.add(smooth.tolist()),
    }
    target = {
        "POSITION": writer.add_bounded((drawn_out - rest).reshape(-1, 3).tolist()),
        "NORMAL": writer.add((facing(drawn_out) - smooth).tolist()),
    }
    mesh = {
        "primitives": [{"attributes": attributes, "targets": [target], "material": 0}],
        "extras": {"targetNames": ["spines"]},
    }
    finish = {"baseColorFactor": [0.05, 0.6, 0.4, 1], "metallicFactor": 0, "roughnessFactor": 0.35}
    save_mesh("urchin.glb", writer, mesh, {"pbrMetallicRoughness": finish})


def save() -> None:
    save_reactor()
    save_urchin()
    crown = [
        face
        for i in range(3)
        for face in cone(0.9 - 0.22 * i, 1.2, "#5fae6a", (0, 0.5 + 0.6 * i, 0))
    ]
    glb.save(glb.still(post(0.14, 0.5, "#8a5a3a") + crown), ASSETS / "pine.glb")
