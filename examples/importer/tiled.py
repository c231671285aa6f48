"""Reads a Tiled map."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from document import Files, Node
from drawing import Entity, Label, Layer, Level, ObjectLayer, Piece, Tile, TileLayer
from geometry import Vec, translation
from refusal import MAX_DEPTH, Budget, Refusal
from tiled_cells import read_chunks
from tiled_layout import read_layout
from tiled_objects import MapObject, read_object, read_properties
from tiled_tilesets import GID_BITS, Tilesets


@dataclass(frozen=True)
class Setting:
    """What a layer has from itself and from the groups around it."""

    path: str = ""
    labels: tuple[Label, ...] = ()
    offset: Vec = Vec()
    parallax: Vec = Vec(1, 1)

    def within(self, node: Node) -> "Setting":
        name = node.text("name", "")
        path = f"{self.path}/{name}" if self.labels else name
        label = Label(node.place, (name, node.text("class", "")), read_properties(node), aliases=(path,))
        offset = Vec(self.offset.x + node.number("offsetx", 0), self.offset.y + node.number("offsety", 0))
        parallax = Vec(self.parallax.x * node.number("parallaxx", 1), self.parallax.y * node.number("parallaxy", 1))
        return Setting(path, (label, *self.labels), offset, parallax)


class MapReader:
    def __init__(self, root: Node, files: Files) -> None:
        self.root, self.files = root, files
        self.budget = Budget()
        self.layout = read_layout(root)
        self.tilesets = Tilesets(root.children("tilesets"), files, self.budget)
        self.template_tilesets: dict[Node, Tilesets] = {}

    def tile(self, gid: int) -> Tile | None:
        picture, layout = self.tilesets.picture(gid), self.layout
        if picture is None:
            return None
        transform = picture.fitted(picture.size_in_cell(layout.tile_size), gid, layout.orientation)
        piece = picture.piece(transform.then(translation(0, layout.tile_size.y)))
        if layout.orientation != "orthogonal":
            piece = replace(piece, body=layout.cell)
        return Tile(gid & GID_BITS, picture.type, picture.labels[0].properties, piece)

    def tilesets_of(self, thing: MapObject) -> Tilesets:
        """A gid that comes from a template counts in the template's own tileset."""
        template = thing.template
        if template is None or thing.node.has("gid"):
            return self.tilesets
        if template not in self.template_tilesets:
            self.template_tilesets[template] = Tilesets([template.child("tileset")], self.files, self.budget)
        return self.template_tilesets[template]

    def with_picture(self, entity: Entity, thing: MapObject, offset: Vec) -> Entity:
        """A tile object has the class and properties of its tile, unless it has its own."""
        tilesets = self.tilesets_of(thing)
        picture = tilesets.picture(thing.gid)
        if picture is None:
            raise Refusal(thing.node.place, f"its tile, {thing.gid & GID_BITS}, is in no tileset")
        size = Vec(thing.size.x or picture.size.x, thing.size.y or picture.size.y)
        anchor = picture.alignment(self.layout.orientation)
        piece = picture.piece(picture.fitted(size, thing.gid, self.layout.orientation).then(
            translation(-anchor.x * size.x, (1 - anchor.y) * size.y),
            thing.placement(self.layout.projection), translation(*offset)))
        return replace(entity, type=entity.type or picture.type,
                       properties=picture.labels[0].properties | entity.properties,
                       piece=replace(piece, labels=(*entity.piece.labels, *piece.labels)),
                       gid=self.tilesets.gid_of(picture, tilesets, thing.gid))

    def entity(self, node: Node, offset: Vec) -> Entity:
        thing = read_object(node, self.files, self.budget)
        label, shift = thing.label(is_in_tileset=False), translation(*offset)
        figure = None if thing.gid else thing.figure(self.layout.projection)
        body = figure.moved(shift) if figure else None
        entity = Entity(str(node.integer("id", 0)), thing.name, thing.type, label.properties, Piece((label,), body),
                        self.layout.projection.then(shift).point(thing.position), thing.degrees,
                        path=body.corners() if body and thing.figure_key in ("polygon", "polyline") else ())
        if thing.figure_key == "text":
            text = thing.source("text").child("text").text("text", "")
            entity = replace(entity, properties={"text": text} | entity.properties)
        return self.with_picture(entity, thing, offset) if thing.gid else entity

    def layers(self, parent: Node, outer: Setting) -> Iterator[Layer]:
        for node in parent.children("layers"):
            setting = outer.within(node)
            if len(setting.labels) > MAX_DEPTH:
                raise Refusal(node.place, f"groups are nested more than {MAX_DEPTH} deep")
            kind = node.choice("type", ("tilelayer", "objectgroup", "imagelayer", "group"))
            heading = setting.path, setting.labels, setting.parallax != Vec(1, 1)
            if kind == "group":
                yield from self.layers(node, setting)
            elif kind == "tilelayer":
                grid = replace(self.layout.grid, origin=translation(*setting.offset).point(self.layout.grid.origin))
                yield TileLayer(*heading, grid, read_chunks(node, self.root.flag("infinite"), self.budget), self.tile)
            elif kind == "objectgroup":
                yield ObjectLayer(*heading, [self.entity(child, setting.offset) for child in node.children("objects")])
            else:
                yield Layer(*heading)


def read_map(root: Node, files: Files) -> Level:
    reader = MapReader(root, files)
    layers = list(reader.layers(root, Setting()))
    bounds = None if root.flag("infinite") else reader.layout.bounds
    return Level(root.path.stem, root.place, bounds, reader.layout.tile_size, read_properties(root), layers)
