"""Parses Tiled's XML into the shape of its JSON, so that one reader serves both."""

from pathlib import Path
from xml.parsers import expat

from refusal import Refusal

LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks", "property": "properties",
         "item": "items"}
MARKS = ("ellipse", "capsule", "point")


class Element(dict[str, object]):
    """An element's attributes and children, and the line where it starts."""

    __slots__ = ("tag", "line", "texts")

    def __init__(self, tag: str, line: int, attributes: dict[str, str]) -> None:
        super().__init__(attributes)
        self.tag = tag
        self.line = line
        self.texts: list[str] = []

    def append(self, key: str, item: object) -> None:
        items = self.get(key)
        if isinstance(items, list):
            items.append(item)
        else:
            self[key] = [item]


def attach(parent: Element, child: Element) -> None:
    """Puts a finished element where JSON would have it."""
    tag, text = child.tag, "".join(child.texts)
    if tag in ("data", "chunk"):
        child.setdefault("data", text if text.strip() else [])
    if tag == "text":
        child["text"] = text
    if tag in ("property", "item"):
        child.setdefault("value", text if "properties" not in child and "items" not in child else None)

    if tag in LAYER_TYPES and parent.tag in ("map", "group"):
        child["type"] = LAYER_TYPES[tag]
        parent.append("layers", child)
    elif tag == "tile" and parent.tag in ("data", "chunk"):
        parent.append("data", child.get("gid", "0"))
    elif tag in LISTS and parent.tag != "template":
        parent.append(LISTS[tag], child)
    elif tag in ("properties", "data"):
        parent.update(child)
    elif tag == "image":
        parent.update(image=child.get("source", ""), imagewidth=child.get("width"), imageheight=child.get("height"))
    elif tag in ("polygon", "polyline"):
        parent[tag] = child.get("points", "")
    else:
        parent[tag] = True if tag in MARKS else child


def parse_tmx(path: Path, data: bytes) -> Element:
    """The root of a map, a tileset or a template, with its tag as its type."""
    parser = expat.ParserCreate()
    open_elements = [Element("", 1, {})]
    roots: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_elements.append(Element(tag, parser.CurrentLineNumber, attributes))

    def end(tag: str) -> None:
        child = open_elements.pop()
        if len(open_elements) > 1:
            attach(open_elements[-1], child)
        else:
            child["type"] = tag
            roots.append(child)

    def refuse_entity(*declaration: object) -> None:
        raise Refusal(f"{path}:{parser.CurrentLineNumber}", "it declares an XML entity, which Tiled never does")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: open_elements[-1].texts.append(text)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise Refusal(f"{path}:{error.lineno}:{error.offset + 1}", cause) from None
    except (LookupError, ValueError) as error:
        raise Refusal(f"{path}:1", f"its encoding cannot be read: {error}") from None
    return roots[0]
