"""Short ways to write Tiled's XML. Each element starts on a line of its own. Cells are 16 pixels unless said."""

from collections.abc import Sequence
from xml.sax.saxutils import quoteattr

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28


def element(tag: str, /, *children: str, **attributes: object) -> str:
    pairs = "".join(f" {name}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{tag}{pairs}>\n{''.join(children)}</{tag}>\n" if children else f"<{tag}{pairs}/>\n"


def properties(**values: object) -> str:
    return element("properties", *(element("property", name=name, value=value) for name, value in values.items()))


def thing(*children: str, **attributes: object) -> str:
    return element("object", *children, **attributes)


def block(column: int, *children: str, **attributes: object) -> str:
    """An object that fills a cell of the first row."""
    return thing(*children, x=16 * column, y=0, width=16, height=16, **attributes)


def polygon(points: str) -> str:
    return element("polygon", points=points)


def polyline(points: str) -> str:
    return element("polyline", points=points)


def shapes(*things: str) -> str:
    return element("objectgroup", *things)


def tile(index: int, *children: str, **attributes: object) -> str:
    return element("tile", *children, id=index, **attributes)


def sheet(*children: str, **attributes: object) -> str:
    """A tileset of 8 tiles."""
    usual = {"firstgid": 1, "name": "sheet", "tilewidth": 16, "tileheight": 16, "tilecount": 8, "columns": 8}
    image = element("image", source="sheet.png", width=128, height=16)
    return element("tileset", image, *children, **usual | attributes)


def csv(rows: Sequence[Sequence[int]]) -> str:
    return ",\n".join(",".join(map(str, row)) for row in rows) + "\n"


def layer(name: str, rows: Sequence[Sequence[int]], *children: str, **attributes: object) -> str:
    data = element("data", csv(rows), encoding="csv")
    return element("layer", *children, data, name=name, width=len(rows[0]), height=len(rows), **attributes)


def chunked_layer(name: str, chunks: dict[tuple[int, int], list[list[int]]]) -> str:
    parts = (element("chunk", csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows))
             for (x, y), rows in chunks.items())
    return element("layer", element("data", *parts, encoding="csv"), name=name, width=1, height=1)


def objects(name: str, *children: str, **attributes: object) -> str:
    return element("objectgroup", *children, name=name, **attributes)


def tmx(*children: str, **attributes: object) -> str:
    usual = {"version": "1.8", "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16}
    return element("map", *children, **usual | attributes)
