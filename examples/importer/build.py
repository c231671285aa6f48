"""Makes colliders of what was drawn, and keeps count of what it takes and leaves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from drawing import Label, Layer, Level, ObjectLayer, Piece, Tile, TileLayer
from geometry import Figure, Transform, Vec, box_around, rectangle, translation
from packing import pack
from refusal import MAX_OVERHANG, MAX_TILE_SHAPES, Budget, Limit, Refusal
from roles import Basis, Chooser, Role, Verdict
from scene import Part, PlacedEntity, Stage, TableEntry, Tilemap, extremes, find_spawn
from shapes import Kind, check_range, rounded, shapes_of
from surfaces import is_set, surface_of

DRAWN = Verdict(Role.SOLID, Basis.DEFAULT, "collision shapes")
NAMELESS = Verdict(Role.SOLID, Basis.DEFAULT, "a shape with no name")
FULLEST = Verdict(Role.SOLID, Basis.DEFAULT, "the fullest layer, as nothing else is solid")
PARALLAX = Verdict(Role.NONE, Basis.DEFAULT, "parallax")
PICTURE = Verdict(Role.NONE, Basis.DEFAULT, "only a picture")
UNDRAWN = Verdict(Role.NONE, Basis.DEFAULT, "no collision shapes")
UNMARKED = Verdict(Role.NONE, Basis.DEFAULT, "not marked as colliding")
NO_AREA = Verdict(Role.NONE, Basis.DEFAULT, "a point or a text")

# For each layer's name: how many of what ("cell", "object" or "layer") got each role, and why.
Tally = dict[str, Counter[tuple[Role, str, str]]]
Choice = tuple[Verdict, Figure | None, list[Label]]


def snapped(figure: Figure, size: Vec, reach: float) -> Figure:
    """Moves the corners that are near a side of the picture onto it."""

    def snap(value: float, length: float) -> float:
        return 0 if abs(value) <= reach else length if abs(value - length) <= reach else value

    if figure.radius > 0:
        return figure
    return Figure(tuple(Vec(snap(x, size.x), snap(y, size.y)) for x, y in figure.corners()), figure.is_closed)


def used_values(layer: TileLayer) -> Counter[int]:
    counts: Counter[int] = Counter()
    for chunk in layer.chunks:
        counts.update(chunk.values)
    del counts[0]
    return counts


def find_tile(layer: TileLayer, value: int) -> Tile:
    if tile := layer.tile(value):
        return tile
    chunk = next(chunk for chunk in layer.chunks if value in chunk.values)
    row, column = divmod(chunk.values.index(value), chunk.columns)
    raise Refusal(layer.labels[0].place, f"the cell in column {chunk.column + column} of row {chunk.row + row} holds "
                                         f"{value}, which the map defines no tile for")


def fitted_to_cell(parts: list[Part], cell_size: Vec, place: str) -> tuple[Part, ...]:
    """Checks a tile against the library's limits, and finds the shapes that just fill the cell."""
    if len(parts) > MAX_TILE_SHAPES:
        raise Refusal(place, f"the tile has {len(parts):,} shapes, and the limit is {MAX_TILE_SHAPES}")
    for part in parts:
        low, high = part.shape.bounds
        if any(max(-low[axis], high[axis] - side) > MAX_OVERHANG * side for axis, side in enumerate(cell_size)):
            raise Refusal(place, f"the tile reaches over {MAX_OVERHANG} cells out of its own: place it as an object")
    whole = sorted(rectangle(*cell_size).points)
    return tuple(Part(shape._replace(kind=Kind.FULL), surface)
                 if shape.kind is Kind.POLYGON and sorted(shape.points) == whole else Part(shape, surface)
                 for shape, surface in parts)


class Builder:
    def __init__(self, chooser: Chooser, snap: float, fills: bool) -> None:
        self.chooser, self.snap, self.fills = chooser, snap, fills
        self.tally: Tally = defaultdict(Counter)
        self.budget = Budget()
        self.tiles: dict[int, list[tuple[int, Tile, int]]] = {}  # by a layer's identity: values, tiles and counts
        self.fullest_layer: str | None = None
        self.marks_tiles = False  # some tile of the map says by a property that it is solid
        self.has_lips = False

    # ---- Choosing ----

    def layer_verdict(self, layer: Layer) -> Verdict | None:
        verdict = self.chooser.verdict(layer.labels)
        if layer.has_parallax and (verdict is None or verdict.basis is Basis.NAME):
            return PARALLAX
        return verdict or (FULLEST if layer.name == self.fullest_layer else None)

    def tiles_of(self, layer: TileLayer) -> list[tuple[int, Tile, int]]:
        """Empty for a layer that is left out, whose tiles need not even exist."""
        verdict = self.layer_verdict(layer)
        if verdict and verdict.role is Role.NONE:
            return []
        if id(layer) not in self.tiles:
            counts = used_values(layer)
            self.budget.spend(Limit.OBJECTS, len(counts), layer.labels[0].place)
            self.tiles[id(layer)] = [(value, find_tile(layer, value), counts[value]) for value in sorted(counts)]
        return self.tiles[id(layer)]

    def is_marked_solid(self, piece: Piece) -> bool:
        verdict = self.chooser.verdict(piece.labels)
        if verdict is None or not piece.is_picture:
            return False
        return verdict.role is Role.SOLID and verdict.basis is Basis.PROPERTY

    def fills_pictures(self, outer: Verdict | None, pieces: Sequence[tuple[Piece, int]], is_from_above: bool) -> bool:
        """Whether a picture that has no shapes and says nothing of itself takes the layer's role.

        Where only a name suggests that the layer is solid, and its author marked what collides, the rest is scenery.
        """
        if outer is None or not self.fills:
            return False
        if outer.basis is not Basis.NAME or outer.role is not Role.SOLID:
            return True
        if (outer.may_be_floor and is_from_above) or any(self.is_marked_solid(piece) for piece, _ in pieces):
            return False
        return sum(count if piece.drawn else -count for piece, count in pieces if piece.is_picture) <= 0

    def body_verdict(self, piece: Piece, outer: Verdict | None, fills: bool) -> Verdict:
        verdict = self.chooser.verdict(piece.labels, outer)
        if piece.body is None:
            return NO_AREA
        if not piece.is_picture:
            is_nameless = not any(any(label.names) or label.properties for label in piece.labels)
            return verdict or (NAMELESS if is_nameless and self.chooser.guesses else UNMARKED)
        if verdict is None or (verdict.role is not Role.NONE and not self.fills):
            return UNDRAWN
        return verdict if fills or verdict.role is Role.NONE or self.chooser.verdict(piece.labels) else UNDRAWN

    def choose(self, piece: Piece, outer: Verdict | None, fills: bool) -> list[Choice]:
        """Each figure of a piece with its verdict and labels. In a layer that is left out, only an object's own
        statement can bring it back, and not its tile's."""
        labels = list(piece.labels)
        if outer and outer.role is Role.NONE:
            own = self.chooser.verdict([label for label in labels if not label.is_in_tileset], outer)
            if own is None or own.role is Role.NONE or own.basis is Basis.NAME:
                return [(outer, None, labels)]
        if not piece.drawn:
            return [(self.body_verdict(piece, outer, fills), piece.body, labels)]
        chosen: list[Choice] = []
        for figure, label in piece.drawn:
            verdict = self.chooser.verdict([label, *labels], outer) or (DRAWN if self.chooser.guesses else UNMARKED)
            if verdict.role is not Role.NONE and self.snap == 0:
                self.has_lips |= snapped(figure, piece.picture_size, 1) != snapped(figure, piece.picture_size, 0.01)
            figure = snapped(figure, piece.picture_size, self.snap).moved(piece.transform)
            chosen.append((verdict, figure, [label, *labels]))
        return chosen

    # ---- Making ----

    def parts_of(self, piece: Piece, layer: Layer, fills: bool, move: Transform) -> tuple[list[Part], list[Verdict]]:
        parts, verdicts = [], []
        for verdict, figure, labels in self.choose(piece, self.layer_verdict(layer), fills):
            verdicts.append(verdict)
            if figure is None or verdict.role is Role.NONE:
                continue
            labels += layer.labels
            shapes = shapes_of(figure.moved(move), is_set(self.chooser, labels, "hollow"), labels[0].place)
            self.budget.spend(Limit.POINTS, sum(len(shape.points) for shape in shapes), labels[0].place)
            surface = surface_of(self.chooser, verdict, labels, piece.transform)
            parts += [Part(shape, surface) for shape in shapes]
        return parts, verdicts

    def count(self, layer: Layer, verdicts: Iterable[Verdict], noun: str, amount: int) -> None:
        for key in dict.fromkeys((verdict.role, noun, verdict.reason) for verdict in verdicts):
            self.tally[layer.name][key] += amount

    def add_tiles(self, stage: Stage, layer: TileLayer) -> None:
        """Tiles that the editor flipped or shifted get table entries of their own, so the cells need no flip bits."""
        grid, outer, tiles = layer.grid, self.layer_verdict(layer), self.tiles_of(layer)
        if not tiles:
            self.count(layer, [outer or UNDRAWN], "cell", sum(used_values(layer).values()))
        fills = self.fills_pictures(outer, [(tile.piece, count) for _, tile, count in tiles],
                                    self.marks_tiles or not grid.is_orthogonal)
        table: list[TableEntry] = []
        entries: dict[tuple[int, tuple[Part, ...]], int] = {}
        values: dict[tuple[int, bool], int] = {}
        for value, tile, count in tiles:
            for is_shifted in (False,) if grid.is_orthogonal else (False, True):
                move = translation(*grid.shift) if is_shifted else Transform()
                parts, verdicts = self.parts_of(tile.piece, layer, fills, move)
                self.count(layer, verdicts, "cell", 0 if is_shifted else count)
                key = tile.id, fitted_to_cell(parts, grid.cell_size, tile.piece.labels[0].place)
                if parts and key not in entries:
                    table.append(TableEntry(tile, key[1]))
                    entries[key] = len(table)
                if parts:
                    values[value, is_shifted] = entries[key]

        merges = is_set(self.chooser, layer.labels, "mergescontacts")
        to_world = Transform(Vec(grid.cell_size.x, 0), Vec(0, grid.cell_size.y), grid.origin)
        for column, row, columns, rows, cells in pack(layer.chunks, grid, values):
            corner = to_world.point(Vec(column, row))
            check_range([corner, to_world.point(Vec(column + columns, row + rows))], layer.labels[0].place)
            stage.tilemaps.append(
                Tilemap(layer.name, columns, rows, grid.cell_size, rounded(corner), cells, table, merges))

    def add_objects(self, stage: Stage, layer: ObjectLayer) -> None:
        fills = self.fills_pictures(self.layer_verdict(layer), [(each.piece, 1) for each in layer.entities], False)
        for entity in layer.entities:
            parts, verdicts = self.parts_of(entity.piece, layer, fills, Transform())
            self.count(layer, verdicts, "object", 1)
            place = entity.piece.labels[0].place
            corners = entity.piece.body.corners() if entity.piece.body else [entity.position]
            check_range([entity.position, *corners], place)
            self.budget.spend(Limit.PROPERTIES, len(entity.properties), place)
            stage.entities.append(PlacedEntity(entity, layer.name, box_around(map(rounded, corners)), parts))

    def stage(self, level: Level) -> Stage:
        stage = Stage(level)
        for layer in level.layers:
            if isinstance(layer, TileLayer):
                self.add_tiles(stage, layer)
            elif isinstance(layer, ObjectLayer):
                self.add_objects(stage, layer)
            else:
                self.count(layer, [PICTURE], "layer", 1)
        stage.bounds = box_around(extremes(stage) or [Vec()])
        check_range(list(stage.bounds), level.place)
        stage.spawn = find_spawn(stage)
        return stage

    def stages(self, levels: Sequence[Level]) -> list[Stage]:
        layers = [layer for level in levels for layer in level.layers if isinstance(layer, TileLayer)]
        self.marks_tiles = any(self.is_marked_solid(tile.piece)
                               for layer in layers for _, tile, _ in self.tiles_of(layer))
        stages = [self.stage(level) for level in levels]
        has_ground = any(role in (Role.SOLID, Role.ONE_WAY) and amount > 0
                         for counts in self.tally.values() for (role, _, _), amount in counts.items())
        sizes: Counter[str] = Counter()
        for layer in layers:
            if self.layer_verdict(layer) is None:
                sizes[layer.name] += sum(count for _, _, count in self.tiles_of(layer))
        if has_ground or not self.chooser.guesses or not +sizes:
            return stages
        self.fullest_layer = sizes.most_common(1)[0][0]
        self.tally.clear()
        self.budget = Budget()
        return [self.stage(level) for level in levels]
