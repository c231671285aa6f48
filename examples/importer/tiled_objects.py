"""Tiled's properties and objects, with their templates, wherever they are: in a map, or on a tile."""

from collections.abc import Iterator
from dataclasses import dataclass

from document import Files, Node, as_pair
from drawing import Label, Properties
from geometry import Figure, Transform, Vec, capsule, ellipse, rectangle, rotation, translation
from refusal import MAX_DEPTH, Budget, Limit, Refusal

FIGURE_KEYS = ("point", "text", "polygon", "polyline", "ellipse", "capsule")


def flattened(node: Node, name: str, depth: int) -> Iterator[tuple[str, str]]:
    """One property. A class has its own name for a value, and its members follow as `name.member`."""
    if depth > MAX_DEPTH:
        raise Refusal(node.place, f"a property is nested more than {MAX_DEPTH} deep")
    kind = node.text("type", "string")
    if kind == "class":
        yield name, node.text("propertytype", "")
        for member in node.children("properties"):
            yield from flattened(member, f"{name}.{member.text('name')}", depth + 1)
        yield from node.flattened(name, node.fields.get("value") or None)
    elif kind == "list":
        for index, item in enumerate(node.children("value" if node.fields.get("value") else "items")):
            yield from flattened(item, f"{name}.{index}", depth + 1)
    else:
        yield from node.flattened(name, node.fields.get("value"))


def read_properties(node: Node) -> Properties:
    properties: Properties = {}
    if isinstance(old_style := node.fields.get("properties"), dict):  # JSON, before Tiled 1.2
        for name, value in old_style.items():
            properties.update(node.flattened(name, value))
    else:
        for child in node.children("properties"):
            properties.update(flattened(child, child.text("name"), 0))
    return properties


def read_class(node: Node) -> str:
    """Of an object or a tile. Tiled 1.9 alone saves it as `class`."""
    return node.text("class" if node.has("class") else "type", "")


def read_points(node: Node, key: str) -> tuple[Vec, ...]:
    if isinstance(text := node.value(key), str):
        pairs = [as_pair(word.split(",")) for word in text.split()]
        if None in pairs:
            raise node.mismatch(key, "points such as 0,0 16,-8.5")
        return tuple(Vec(*pair) for pair in pairs if pair)
    return tuple(Vec(point.number("x"), point.number("y")) for point in node.children(key))


@dataclass(frozen=True)
class MapObject:
    node: Node
    template: Node | None  # the root of its file
    budget: Budget

    def source(self, *keys: str) -> Node:
        """The object if it has one of these values, and otherwise its template's object."""
        if self.template is None or any(self.node.has(key) for key in keys):
            return self.node
        return self.template.child("object")

    @property
    def name(self) -> str:
        return self.source("name").text("name", "")

    @property
    def type(self) -> str:
        return read_class(self.source("type", "class"))

    @property
    def position(self) -> Vec:
        return Vec(self.node.number("x", 0), self.node.number("y", 0))

    @property
    def size(self) -> Vec:
        return Vec(self.source("width").number("width", 0), self.source("height").number("height", 0))

    @property
    def degrees(self) -> float:
        return self.source("rotation").number("rotation", 0)

    @property
    def gid(self) -> int:
        return self.source("gid").integer("gid", 0, most=0xFFFFFFFF)

    @property
    def figure_key(self) -> str:
        """Empty for a rectangle."""
        source = self.source(*FIGURE_KEYS)
        return next((key for key in FIGURE_KEYS if source.value(key, False) is not False), "")

    def label(self, is_in_tileset: bool) -> Label:
        properties = read_properties(self.template.child("object")) if self.template else {}
        properties.update(read_properties(self.node))
        self.budget.spend(Limit.PROPERTIES, len(properties), self.node.place)
        return Label(self.node.place, (self.name, self.type), properties, is_in_tileset)

    def placement(self, projection: Transform) -> Transform:
        """It is turned on the screen, about its position there."""
        return rotation(self.degrees).then(translation(*projection.point(self.position)))

    def figure(self, projection: Transform) -> Figure | None:
        """None for a point, a text, or what has no size."""
        key = self.figure_key
        if key in ("polygon", "polyline"):
            figure = Figure(read_points(self.source(key), key), is_closed=key == "polygon")
        elif key in ("point", "text") or self.size == Vec():
            return None
        else:
            figure = {"": rectangle, "ellipse": ellipse, "capsule": capsule}[key](*self.size)
        self.budget.spend(Limit.POINTS, len(figure.points), self.node.place)
        return figure.moved(projection._replace(origin=Vec()), self.placement(projection)) if figure.points else None


def read_object(node: Node, files: Files, budget: Budget) -> MapObject:
    budget.spend(Limit.OBJECTS, 1, node.place)
    template = files.follow(node, "template") if node.has("template") else None
    if template and not template.has("object"):
        raise Refusal(template.place, f"this is not a template, as {node.place} takes it to be")
    return MapObject(node, template, budget)
