"""Writes the header. It has no designated initializers, which C++11 lacks, and nothing from the map but in strings."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from document import as_number
from drawing import Properties
from geometry import Box, Vec
from scene import Part, PlacedEntity, Stage, TableEntry, Tilemap, first_plane
from shapes import Kind, rounded, single

LONGEST_LITERAL = 4095  # in C99
EDGES_IN_A_SHAPE = 7  # of the world's pool
WIDTH = 120
NO_SURFACE = "{0, 0}, {0, 0, {0, 0}, 0}, 0u, false"
NO_PROPERTIES = "{NULL, 0}"


def prefix_for(name: str) -> str:
    prefix = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")
    is_free = prefix[:1].isalpha() and prefix.split("_")[0] not in ("aabb2d", "a2", "imported")
    return prefix if is_free else f"map_{prefix}".rstrip("_")


def real(value: float) -> str:
    """A short literal for the nearest float."""
    value = single(value)
    if value.is_integer() and abs(value) < 1 << 24:
        return str(int(value))
    for digits in range(6, 10):
        text = f"{value:.{digits}g}"
        if single(float(text)) == value:
            break
    return f"{text}f" if "." in text or "e" in text else f"{text}.0f"


def vec(v: Vec) -> str:
    return f"{{{real(v.x)}, {real(v.y)}}}"


def box(b: Box) -> str:
    return f"{{{vec(b.min)}, {vec(b.max)}}}"


def record(*fields: object) -> str:
    return "{" + ", ".join(str(field).lower() if isinstance(field, bool) else str(field) for field in fields) + "}"


def wrapped(items: Sequence[str], separator: str = ", ") -> list[str]:
    """As many on each line as fit."""
    step = max(1, (WIDTH - 4) // (max(map(len, items)) + len(separator)))
    return [separator.join(items[i:i + step]) for i in range(0, len(items), step)]


def pool_needs(stages: Iterable[Stage]) -> Counter[str]:
    """By the rules of aabb2d_world_desc."""
    needs: Counter[str] = Counter()
    for stage in stages:
        needs.update(COLLIDERS=len(stage.tilemaps), SHAPES=len(stage.tilemaps))
        for shape, surface in (part for placed in stage.entities for part in placed.parts):
            count = len(shape.points)
            if shape.kind is Kind.POLYGON:
                is_box = count == 4 and all(len(set(axis)) == 2 for axis in zip(*shape.points))
                shapes = int(count > 2 and not is_box)
            else:
                shapes = math.ceil((count - (shape.kind is Kind.LINE)) / EDGES_IN_A_SHAPE)
            needs.update(COLLIDERS=1, SHAPES=shapes, EXTRAS=surface.needs_extra)
    return needs


class HeaderWriter:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.arrays: dict[tuple[str, str], str] = {}  # names by type and body, each after those that it refers to
        self.counts: Counter[str] = Counter()
        self.texts: dict[str, str] = {}

    def array(self, kind: str, noun: str, lines: Sequence[str]) -> str:
        """Defines an array, unless an equal one is there, and returns its name."""
        if not lines:
            return "NULL"
        key = kind, ",\n    ".join(lines)
        if key not in self.arrays:
            self.counts[noun] += 1
            self.arrays[key] = f"{self.prefix}_{noun}_{self.counts[noun]}"
        return self.arrays[key]

    def text(self, text: str) -> str:
        """Only printable ASCII is written as it is. An escaped question mark cannot begin a trigraph."""
        if text not in self.texts:
            data = text.encode(errors="surrogateescape")  # which a file's name may need
            if len(data) > LONGEST_LITERAL:
                self.texts[text] = self.array("char", "text", wrapped([f"'\\{byte:o}'" for byte in data + b"\0"]))
            else:
                escaped = re.sub(rb'["?\\]|[^ -~]', lambda match: b"\\%03o" % match[0][0], data)
                literal = f'"{escaped.decode()}"'
                self.texts[text] = literal if len(data) < WIDTH else self.array("char", "text", [literal])
        return self.texts[text]

    def properties(self, properties: Properties) -> str:
        items = [record(self.text(name), self.text(text), repr(as_number(text) or int(text == "true")))
                 for name, text in sorted(properties.items())]
        return record(self.array("imported_property", "properties", items), len(items))

    def points(self, points: Sequence[Vec]) -> str:
        return self.array("aabb2d_vec", "points", wrapped([vec(point) for point in points]) if points else [])

    def part(self, part: Part) -> str:
        shape, surface = part
        points = () if shape.kind is Kind.FULL else shape.points
        material = record(real(surface.friction), real(surface.bounce), vec(surface.conveyor), real(surface.kick))
        return record(f"AABB2D_TILE_{shape.kind.name}", len(points), self.points(points), vec(surface.one_way),
                      material, f"{surface.layer}u", surface.is_trigger, real(shape.radius), "NULL")

    def parts(self, parts: Sequence[Part]) -> str:
        return self.array("aabb2d_tile", "shapes", [self.part(part) for part in parts])

    def tile(self, entry: TableEntry) -> str:
        if len(entry.parts) == 1:
            return self.part(entry.parts[0])
        return record("AABB2D_TILE_GROUP", len(entry.parts), "NULL", NO_SURFACE, 0, self.parts(entry.parts))

    def tilemap(self, tilemap: Tilemap) -> str:
        tiles = [record("AABB2D_TILE_EMPTY", 0, "NULL", NO_SURFACE, 0, "NULL"), *map(self.tile, tilemap.table)]
        sources = [record(0, '""', NO_PROPERTIES)]
        sources += [record(tile.id, self.text(tile.type), self.properties(tile.properties))
                    for tile, _ in tilemap.table]
        bits = next(bits for bits in (8, 16, 32) if len(tiles) <= 1 << bits)
        digits = [f"{value:{len(str(len(tilemap.table)))}}" for value in range(len(tiles))]
        lines = [line for start in range(0, len(tilemap.cells), tilemap.columns)
                 for line in wrapped([digits[value] for value in tilemap.cells[start:start + tilemap.columns]], ",")]
        return record(self.text(tilemap.name), self.array(f"uint{bits}_t", "cells", lines), bits, tilemap.columns,
                      tilemap.rows, vec(tilemap.cell_size), vec(tilemap.position),
                      self.array("aabb2d_tile", "tiles", tiles), self.array("imported_tile", "sources", sources),
                      len(tiles), tilemap.merges_contacts)

    def entity(self, placed: PlacedEntity) -> str:
        entity = placed.entity
        return record(*map(self.text, (entity.name, entity.type, placed.layer, entity.id)),
                      vec(rounded(entity.position)), real(math.radians(entity.degrees)), box(placed.bounds),
                      f"{entity.gid}u", self.points([rounded(point) for point in entity.path]), len(entity.path),
                      self.parts(placed.parts), len(placed.parts), self.properties(entity.properties))

    def level(self, stage: Stage, first_tag: int) -> str:
        level = stage.level
        entities = self.array("imported_entity", "entities", [self.entity(placed) for placed in stage.entities])
        tilemaps = self.array("imported_tilemap", "tilemaps", [self.tilemap(tilemap) for tilemap in stage.tilemaps])
        spawn = next((f"&{entities}[{i}]" for i, placed in enumerate(stage.entities) if placed is stage.spawn), "NULL")
        return record(self.text(level.name), self.text(level.world), level.depth, box(stage.bounds),
                      vec(level.tile_size), entities, len(stage.entities), tilemaps, len(stage.tilemaps), spawn,
                      first_tag, self.properties(level.properties))


def header(stages: list[Stage], prefix: str) -> str:
    """The levels of the first one's plane come first."""
    first = first_plane(stages)
    stages = first + [stage for stage in stages if stage.plane != first[0].plane]
    writer, levels, next_tag = HeaderWriter(prefix), [], 1
    for stage in stages:
        levels.append(writer.level(stage, next_tag))
        next_tag += len(stage.entities) + len(stage.tilemaps)
    needs: Counter[str] = Counter()
    for plane in {stage.plane for stage in stages}:
        needs |= pool_needs(stage for stage in stages if stage.plane == plane)

    upper = prefix.upper()
    arrays = "".join(f"static const {kind} {name}[] = {{\n    {body}\n}};\n"
                     for (kind, body), name in writer.arrays.items())
    level_lines = ",\n    ".join(levels)
    return f"""\
/* A map for aabb2d.h, written by its importer. To change it, edit the map and import it again. */
#ifndef {upper}_IMPORTED_H
#define {upper}_IMPORTED_H

{Path(__file__).with_name("imported.h").read_text(encoding="ascii")}
/* What it takes from a world's pools. Add your own needs: in a desc, 0 means a roomy default. */
#define {upper}_COLLIDERS {needs["COLLIDERS"]}
#define {upper}_SHAPES {needs["SHAPES"]}
#define {upper}_EXTRAS {needs["EXTRAS"]}

#define {upper}_LEVELS {len(stages)}
#define {upper}_ADDED_LEVELS {len(first)} /* the first ones, which share a world and a depth in the editor */
#define {upper}_FIRST_FREE_TAG {next_tag}

{arrays}
static const imported_level {prefix}_levels[{upper}_LEVELS] = {{
    {level_lines}
}};

/* Adds the map to a world, as imported_add_level does. */
static inline bool {prefix}_add(aabb2d_world *world) {{
    for (int i = 0; i < {upper}_ADDED_LEVELS; i++) {{
        if (!imported_add_level(world, &{prefix}_levels[i])) return false;
    }}
    return true;
}}

#endif
"""
