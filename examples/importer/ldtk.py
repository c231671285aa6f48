"""Reads an LDtk project."""

from array import array
from collections import defaultdict
from collections.abc import Callable

from document import Files, Node
from drawing import (Chunk, Entity, Grid, Label, Layer, Level, ObjectLayer, Piece, Properties, Tile, TileLayer,
                     cell_values)
from geometry import Box, Vec, rectangle, translation
from refusal import MAX_SIDE, Budget, Limit, Refusal, quoted

LAYOUTS = ("Free", "GridVania", "LinearHorizontal", "LinearVertical")
FAR = 10**9


def read_fields(node: Node) -> Properties:
    properties: Properties = {}
    for field in node.children("fieldInstances"):
        properties.update(field.flattened(field.text("__identifier"), field.fields.get("__value")))
    return properties


def int_grid_tiles(definition: Node, cell_size: Vec) -> Callable[[int], Tile | None]:
    """A value goes by its name, by LAYER:NUMBER, and by the name of its group."""
    groups = {group.integer("uid"): Label(group.place, (group.text("identifier", ""),))
              for group in definition.children("intGridValuesGroups")}
    tiles = {}
    for node in definition.children("intGridValues"):
        value, name, group = node.integer("value"), node.text("identifier", ""), groups.get(node.integer("groupUid", 0))
        label = Label(node.place, (name,), aliases=(f"{definition.text('identifier')}:{value}",))
        tiles[value] = Tile(value, name, {}, Piece((label, group) if group else (label,), rectangle(*cell_size), True))
    return tiles.get


def tileset_tiles(tileset: Node, cell_size: Vec) -> Callable[[int], Tile | None]:
    """A tile goes by its enum tags. A cell holds the tile's id plus 1."""
    tags = defaultdict(list)
    for tag in tileset.children("enumTags"):
        ids = tag.value("tileIds")
        if not isinstance(ids, list) or not all(isinstance(index, int) for index in ids):
            raise tag.mismatch("tileIds", "a list of whole numbers")
        for index in ids:
            tags[index].append(tag.text("enumValueId"))
    texts = {entry.integer("tileId"): entry.text("data") for entry in tileset.children("customData")}

    def tile(value: int) -> Tile:
        names, properties = tags[value - 1], {"data": texts[value - 1]} if value - 1 in texts else {}
        piece = Piece((Label(tileset.place, tuple(names), is_in_tileset=True),), rectangle(*cell_size), True)
        return Tile(value - 1, ",".join(names), properties, piece)

    return tile


def painted_cells(layer: Node, columns: int, rows: int, side: int) -> "array[int]":
    """The top tile of each cell."""
    values = array("I", [0]) * (columns * rows)
    for tile in layer.children("gridTiles"):
        column, row = (int(part // side) for part in tile.pair("px"))
        if not (0 <= column < columns and 0 <= row < rows):
            raise tile.mismatch("px", "within the layer")
        values[row * columns + column] = tile.integer("t") + 1
    return values


class ProjectReader:
    def __init__(self, root: Node, files: Files) -> None:
        self.root, self.files = root, files
        self.budget = Budget()
        self.definitions = {(kind, node.integer("uid")): node
                            for kind in ("layers", "tilesets") for node in root.child("defs").children(kind)}

    def definition(self, kind: str, node: Node, key: str) -> Node:
        if (kind, node.integer(key)) not in self.definitions:
            raise node.mismatch(key, f"the uid of one of the project's {kind}")
        return self.definitions[kind, node.integer(key)]

    def entity(self, node: Node, origin: Vec) -> Entity:
        """Its position is its pivot."""
        self.budget.spend(Limit.OBJECTS, 1, node.place)
        name, properties = node.text("__identifier"), read_fields(node)
        position, pivot = translation(*origin).point(Vec(*node.pair("px"))), Vec(*node.pair("__pivot"))
        width, height = node.integer("width"), node.integer("height")
        body = rectangle(width, height).moved(translation(position.x - pivot.x * width, position.y - pivot.y * height))
        label = Label(node.place, (name, *node.texts("__tags")), properties)
        return Entity(node.text("iid", ""), name, name, properties, Piece((label,), body), position)

    def layer(self, node: Node, corner: Vec) -> Layer:
        name, kind = node.text("__identifier"), node.choice("__type", ("IntGrid", "Entities", "Tiles", "AutoLayer"))
        definition = self.definition("layers", node, "layerDefUid")
        has_parallax = any(definition.number(f"parallaxFactor{axis}", 0) != 0 for axis in "XY")
        labels = (Label(node.place, (name,)),)
        origin = Vec(corner.x + node.number("__pxTotalOffsetX", 0), corner.y + node.number("__pxTotalOffsetY", 0))
        if kind == "Entities":
            entities = [self.entity(child, origin) for child in node.children("entityInstances")]
            return ObjectLayer(name, labels, has_parallax, entities)
        if kind == "AutoLayer" or (kind == "Tiles" and not node.has("__tilesetDefUid")):
            return Layer(name, labels, has_parallax)

        columns, rows = (node.integer(key, least=1, most=MAX_SIDE) for key in ("__cWid", "__cHei"))
        side = node.integer("__gridSize", least=1)
        self.budget.spend(Limit.CELLS, columns * rows, node.place)
        grid = Grid(Vec(side, side), origin)
        if kind == "Tiles":
            values = painted_cells(node, columns, rows, side)
            tile = tileset_tiles(self.definition("tilesets", node, "__tilesetDefUid"), grid.cell_size)
        else:
            items = node.value("intGridCsv")
            if not isinstance(items, list):
                raise node.mismatch("intGridCsv", "a list")
            values, tile = cell_values(node, items, columns * rows, columns), int_grid_tiles(definition, grid.cell_size)
        return TileLayer(name, labels, has_parallax, grid, [Chunk(0, 0, columns, values)], tile)

    def levels(self, world: Node) -> list[Level]:
        """A linear world gives its levels no place, so they are laid end to end."""
        layout = world.choice("worldLayout", LAYOUTS, "Free")
        side = self.root.integer("defaultGridSize", 16, least=1)
        levels, end = [], Vec()
        for entry in world.children("levels"):
            node = entry if entry.has("layerInstances") else self.files.follow(entry, "externalRelPath")
            if not node.has("layerInstances"):
                raise Refusal(node.place, f"this is not the level {quoted(entry.text('identifier'))}: it has no layers")
            if layout.startswith("Linear"):
                corner = Vec(end.x, 0) if layout == "LinearHorizontal" else Vec(0, end.y)
            else:
                corner = Vec(entry.integer("worldX", least=-FAR), entry.integer("worldY", least=-FAR))
            end = Vec(corner.x + entry.integer("pxWid"), corner.y + entry.integer("pxHei"))
            layers = [self.layer(layer, corner) for layer in node.children("layerInstances")]
            levels.append(Level(entry.text("identifier"), entry.place, Box(corner, end), Vec(side, side),
                                read_fields(node), layers, world.text("identifier", ""),
                                entry.integer("worldDepth", 0, least=-FAR)))
        return levels


def read_project(root: Node, files: Files) -> list[Level]:
    reader = ProjectReader(root, files)
    levels = [level for world in root.children("worlds") or [root] for level in reader.levels(world)]
    if not levels:
        raise Refusal(root.place, "the project has no levels")
    return levels
