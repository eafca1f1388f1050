"""Write frames as an Aseprite file with one layer."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from pixels import Picture


def text(name: str) -> bytes:
    return struct.pack("<H", len(name.encode())) + name.encode()


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def save(frames: Sequence[Picture], tags: dict[str, range], milliseconds: int, path: Path) -> None:
    layer = chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + text("Layer 1"))
    listed = (struct.pack("<HH13x", r[0], r[-1]) + text(name) for name, r in tags.items())
    first = [layer, chunk(0x2018, struct.pack("<H8x", len(tags)) + b"".join(listed))]
    body = b""
    for index, frame in enumerate(frames):
        head = struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, *frame.size)
        chunks = ([] if index else first) + [chunk(0x2005, head + zlib.compress(frame.tobytes()))]
        data = b"".join(chunks)
        body += struct.pack(
            "<IHHH2xI", 16 + len(data), 0xF1FA, len(chunks), milliseconds, len(chunks)
        )
        body += data
    header = struct.pack(
        "<I5HIH", 128 + len(body), 0xA5E0, len(frames), *frames[0].size, 32, 1, 100
    )
    path.write_bytes(header.ljust(128, b"\0") + body)
