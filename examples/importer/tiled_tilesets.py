"""Tiled's tilesets: finding a tile by its global id, and how its picture is laid down."""

from bisect import bisect_right
from dataclasses import dataclass

from document import Files, Node
from drawing import Label, Piece
from geometry import Figure, Transform, Vec, rectangle, rotation, scaling, translation
from refusal import Budget, Refusal
from tiled_layout import isometric_projection
from tiled_objects import read_class, read_object, read_properties

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
GID_BITS = TURN_120 - 1

ALIGNMENTS = {"topleft": Vec(0, 0), "top": Vec(0.5, 0), "topright": Vec(1, 0),
              "left": Vec(0, 0.5), "center": Vec(0.5, 0.5), "right": Vec(1, 0.5),
              "bottomleft": Vec(0, 1), "bottom": Vec(0.5, 1), "bottomright": Vec(1, 1)}


@dataclass(frozen=True)
class Picture:
    """A tile as its tileset has it."""

    tileset: Node
    type: str
    labels: tuple[Label, Label]  # its own and the tileset's
    size: Vec
    drawn: list[tuple[Figure, Label]]

    def alignment(self, orientation: str) -> Vec:
        """The point of its box that is at an object's position, as fractions of the box."""
        name = self.tileset.choice("objectalignment", ("unspecified", *ALIGNMENTS), "unspecified")
        return ALIGNMENTS.get(name, ALIGNMENTS["bottom" if orientation == "isometric" else "bottomleft"])

    def size_in_cell(self, cell_size: Vec) -> Vec:
        return cell_size if self.tileset.choice("tilerendersize", ("tile", "grid"), "tile") == "grid" else self.size

    def fitted(self, box: Vec, gid: int, orientation: str) -> Transform:
        """Lays it in a box of this size whose bottom left is the origin, with the gid's flips."""
        scale = Vec(box.x / self.size.x, box.y / self.size.y)
        if self.tileset.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch":
            scale = Vec(min(scale), min(scale))
        turn = scaling(-1 if gid & FLIP_X else 1, -1 if gid & FLIP_Y else 1)
        if orientation == "hexagonal":
            turn = turn.then(rotation((60 if gid & FLIP_DIAGONAL else 0) + (120 if gid & TURN_120 else 0)))
        elif gid & FLIP_DIAGONAL:
            turn = Transform(Vec(0, 1), Vec(1, 0)).then(turn)
            box = Vec(box.y, box.x)
        offset = self.tileset.child("tileoffset")
        centre = Vec(box.x / 2 + offset.number("x", 0) * scale.x, offset.number("y", 0) * scale.y - box.y / 2)
        return translation(-self.size.x / 2, -self.size.y / 2).then(scaling(*scale), turn, translation(*centre))

    def piece(self, transform: Transform) -> Piece:
        return Piece(self.labels, rectangle(*self.size).moved(transform), True, self.drawn, self.size, transform)


class Tileset:
    def __init__(self, node: Node, files: Files, budget: Budget) -> None:
        self.node, self.files, self.budget = node, files, budget
        self.label = Label(node.place, (), read_properties(node), is_in_tileset=True)
        self.tiles = {tile.integer("id"): tile for tile in node.children("tiles")}
        self.pictures: dict[int, Picture | None] = {}

    def picture(self, index: int) -> Picture | None:
        if index not in self.pictures:
            self.pictures[index] = self.read_picture(index)
        return self.pictures[index]

    def read_size(self, index: int) -> Vec | None:
        """A tileset is one sheet cut into equal tiles, or a collection of images whose ids may have gaps."""
        tile = self.tiles.get(index)
        if tile and tile.has("image"):
            keys = ("width", "height") if tile.has("width") else ("imagewidth", "imageheight")
            return Vec(*(tile.integer(key, least=1) for key in keys))
        count = self.node.integer("tilecount", 0)
        if not tile and (not self.node.has("image") or 0 < count <= index):
            return None
        return Vec(self.node.integer("tilewidth", least=1), self.node.integer("tileheight", least=1))

    def read_projection(self, size: Vec) -> Transform:
        """The shapes of an isometric tileset lie on one cell of its grid, at the foot of the picture."""
        grid = self.node.child("grid")
        if grid.choice("orientation", ("orthogonal", "isometric"), "orthogonal") == "orthogonal":
            return Transform()
        cell = Vec(grid.integer("width", least=1), grid.integer("height", least=1))
        return isometric_projection(cell, 1).then(translation(0, size.y - cell.y))

    def read_picture(self, index: int) -> Picture | None:
        size = self.read_size(index)
        if size is None:
            return None
        tile = self.tiles.get(index, Node(self.node.path, {}, f"tile {index}"))
        projection = self.read_projection(size)
        drawn = []
        for node in tile.child("objectgroup").children("objects"):
            shape = read_object(node, self.files, self.budget)
            if figure := shape.figure(projection):
                drawn.append((figure, shape.label(is_in_tileset=True)))
        label = Label(tile.place, (read_class(tile),), read_properties(tile), is_in_tileset=True)
        return Picture(self.node, read_class(tile), (label, self.label), size, drawn)


class Tilesets:
    """Those of a map or a template, which numbers their tiles in one run."""

    def __init__(self, entries: list[Node], files: Files, budget: Budget) -> None:
        entries = sorted(entries, key=lambda entry: entry.integer("firstgid", least=1))
        self.first_gids = [entry.integer("firstgid") for entry in entries]
        self.tilesets = []
        for entry in entries:
            node = files.follow(entry, "source") if entry.has("source") else entry
            if node.text("type", "tileset") != "tileset" or not node.has("tilewidth"):
                raise Refusal(node.place, f"this is not a tileset, as {entry.place} takes it to be")
            self.tilesets.append(Tileset(node, files, budget))

    def picture(self, gid: int) -> Picture | None:
        at = bisect_right(self.first_gids, gid & GID_BITS) - 1
        return self.tilesets[at].picture((gid & GID_BITS) - self.first_gids[at]) if at >= 0 else None

    def gid_of(self, picture: Picture, others: "Tilesets", gid: int) -> int:
        """What another numbering's gid is in this one; 0 if this one lacks the tileset."""
        theirs = next(i for i, tileset in enumerate(others.tilesets) if tileset.node is picture.tileset)
        ours = (first for first, tileset in zip(self.first_gids, self.tilesets) if tileset.node is picture.tileset)
        return next((gid - others.first_gids[theirs] + first for first in ours), 0)
