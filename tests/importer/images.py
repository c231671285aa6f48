"""Black and white images: painting one, reading one from a PNG, and comparing two. A row is a text of 1 and 0."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Image = list[str]


def write_xpm(path: Path, width: int, height: int, covers: Callable[[float, float], bool]) -> None:
    rows = ["".join("x" if covers(x + 0.5, y + 0.5) else "." for x in range(width)) for y in range(height)]
    lines = [f"{width} {height} 2 1", ". c None", "x c #ffffff", *rows]
    path.write_text("/* XPM */\nstatic char *image[] = {\n" + ",\n".join(f'"{line}"' for line in lines) + "};\n")


def unfilter(kind: int, row: bytearray, above: bytearray, step: int) -> None:
    for i in range(len(row) if kind else 0):
        left, up, corner = (row[i - step], above[i], above[i - step]) if i >= step else (0, above[i], 0)
        if kind == 4 and not left == up == corner:
            guess = left + up - corner
            up = min(left, up, corner, key=lambda value: abs(guess - value))
        row[i] = (row[i] + (left if kind == 1 else (left + up) // 2 if kind == 3 else up)) & 255


def read_png(path: Path, channel: int, threshold: int) -> Image:
    """Where a channel of an 8-bit RGB or RGBA image is above a threshold."""
    data, packed, at = path.read_bytes(), b"", 8
    width, height, depth, color_type = struct.unpack_from(">IIBB", data, 16)
    assert depth == 8 and color_type in (2, 6)
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + size] if name == b"IDAT" else b""
        at += size + 12
    step = 4 if color_type == 6 else 3
    raw, above, image = zlib.decompress(packed), bytearray(width * step), []
    for start in range(0, height * (width * step + 1), width * step + 1):
        row = bytearray(raw[start + 1:start + 1 + width * step])
        unfilter(raw[start], row, above, step)
        image.append("".join("1" if value > threshold else "0" for value in row[channel::step]))
        above = row
    return image


def strays(image: Image, other: Image, tolerance: int) -> list[tuple[int, int]]:
    """The set pixels of an image that are farther than this, on either axis, from every set pixel of the other."""
    found = []
    for y, row in enumerate(image):
        near = 0
        for other_row in other[max(0, y - tolerance):y + tolerance + 1]:
            near |= int(other_row[::-1], 2)
        for _ in range(tolerance):
            near |= near << 1 | near >> 1
        if stray := int(row[::-1], 2) & ~near:
            found += [(x, y) for x in range(len(row)) if stray >> x & 1]
    return found
