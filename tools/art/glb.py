"""Write solids as binary glTF, with vertex colours and node animations.

There are no normals, which in glTF means flat shading.
"""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import cos, radians, sin
from pathlib import Path
from typing import Any

from solids import Solid, Vec


@dataclass(frozen=True)
class Part:
    """A node. Its solid and its pivot are both in the model's space."""

    name: str
    solid: Solid
    pivot: Vec = (0, 0, 0)
    parent: str | None = None


@dataclass(frozen=True)
class Clip:
    """Evenly spaced keys for each part: degrees about the pivot, offsets, and scales."""

    seconds: float
    turn: dict[str, list[Vec]] = field(default_factory=dict)
    move: dict[str, list[Vec]] = field(default_factory=dict)
    scale: dict[str, list[Vec]] = field(default_factory=dict)


@dataclass(frozen=True)
class Model:
    parts: list[Part]
    clips: dict[str, Clip] = field(default_factory=dict)


def still(solid: Solid) -> Model:
    return Model([Part("model", solid)])


def minus(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def quaternion(degrees: Vec) -> tuple[float, ...]:
    (sx, cx), (sy, cy), (sz, cz) = ((sin(radians(d) / 2), cos(radians(d) / 2)) for d in degrees)
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


def linear(colour: str) -> tuple[int, ...]:
    parts = (part / 255 for part in bytes.fromhex(colour[1:] + "ff"))
    return tuple(
        round(65535 * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4)) for c in parts
    )


class Writer:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def add_view(self, packed: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        return len(self.views) - 1

    def add(self, rows: Sequence[Sequence[float]], code: str = "f", **more: Any) -> int:
        """An accessor of floats, or of unsigned shorts for the code "H"."""
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        accessor = {
            "bufferView": self.add_view(packed),
            "componentType": 5126 if code == "f" else 5123,
            "count": len(rows),
            "type": f"VEC{width}" if width > 1 else "SCALAR",
        }
        self.accessors.append(accessor | more)
        return len(self.accessors) - 1

    def add_bounded(self, rows: Sequence[Sequence[float]]) -> int:
        columns = list(zip(*rows))
        return self.add(rows, min=list(map(min, columns)), max=list(map(max, columns)))

    def mesh(self, part: Part) -> dict[str, Any]:
        vertices: dict[tuple[tuple[float, ...], str], int] = {}
        indices = []
        for points, colour in part.solid:
            snapped = [tuple(round(v * 1024) / 1024 for v in minus(p, part.pivot)) for p in points]
            first, *rest = (vertices.setdefault((p, colour), len(vertices)) for p in snapped)
            indices += [[index] for b, c in zip(rest, rest[1:]) for index in (first, b, c)]
        attributes = {
            "POSITION": self.add_bounded([point for point, _ in vertices]),
            "COLOR_0": self.add([linear(colour) for _, colour in vertices], "H", normalized=True),
        }
        indexed = self.add(indices, "H")
        return {"primitives": [{"attributes": attributes, "indices": indexed, "material": 0}]}

    def animation(self, name: str, clip: Clip, rests: dict[str, Vec]) -> dict[str, Any]:
        tracks: list[tuple[str, str, Sequence[Sequence[float]]]] = []
        tracks += [(p, "rotation", list(map(quaternion, keys))) for p, keys in clip.turn.items()]
        tracks += [(p, "scale", keys) for p, keys in clip.scale.items()]
        for part, offsets in clip.move.items():
            places = [[a + b for a, b in zip(rests[part], offset)] for offset in offsets]
            tracks.append((part, "translation", places))
        samplers, channels = [], []
        for index, (part, path, keys) in enumerate(tracks):
            times = [[round(clip.seconds * i / (len(keys) - 1), 4)] for i in range(len(keys))]
            samplers.append({"input": self.add_bounded(times), "output": self.add(keys)})
            target = {"node": list(rests).index(part), "path": path}
            channels.append({"sampler": index, "target": target})
        return {"name": name, "samplers": samplers, "channels": channels}

    def save(self, document: dict[str, Any], path: Path) -> None:
        """Its first node is the root."""
        document = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]} | document
        document["accessors"], document["bufferViews"] = self.accessors, self.views
        document["buffers"] = [{"byteLength": len(self.data)}]

        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def save(model: Model, path: Path) -> None:
    """The first part is the root."""
    writer = Writer()
    pivots = {part.name: part.pivot for part in model.parts}
    rests = {p.name: minus(p.pivot, pivots[p.parent]) if p.parent else p.pivot for p in model.parts}
    nodes = []
    for index, part in enumerate(model.parts):
        children = [i for i, child in enumerate(model.parts) if child.parent == part.name]
        node = {"name": part.name, "mesh": index, "translation": rests[part.name]}
        nodes.append(node | ({"children": children} if children else {}))
    document: dict[str, Any] = {
        "nodes": nodes,
        "meshes": [writer.mesh(part) for part in model.parts],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
    }
    if model.clips:
        document["animations"] = [writer.animation(*each, rests) for each in model.clips.items()]
    writer.save(document, path)
