"""Draws the colliders and entities, one unit to a pixel of the map."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

from geometry import Vec, box_around
from scene import Part, PlacedEntity, Stage, Tilemap, first_plane
from shapes import Kind

BACKGROUND, ENTITY_COLOR = "#14162b", "#e879f9"
SOLID_COLOR, ONE_WAY_COLOR, TRIGGER_COLOR = "#9fb4d9", "#fbbf24", "#4ade80"
LONGEST_SIDE = 1600  # on the screen


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def text(name: str) -> str:
    return escape("".join(c if c.isprintable() else "\ufffd" for c in name))


def path(points: Sequence[Vec]) -> str:
    return "M" + " ".join(f"{number(x)},{number(y)}" for x, y in points)


def part_element(part: Part) -> str:
    (kind, points, radius), surface = part
    color = TRIGGER_COLOR if surface.is_trigger else ONE_WAY_COLOR if any(surface.one_way) else SOLID_COLOR
    if radius > 0 and len(points) == 1:
        x, y = map(number, points[0])
        return f'<circle cx="{x}" cy="{y}" r="{number(radius)}" fill="{color}" stroke="{color}"/>'
    if radius > 0:
        return f'<path d="{path(points)}" stroke="{color}" stroke-width="{number(2 * radius)}" stroke-opacity=".6"/>'
    if kind is Kind.LINE:
        return f'<path d="{path(points)}" fill="none" stroke="{color}"/>'
    return f'<path d="{path(points)}Z" fill="{color}" stroke="{color}"/>'


def tilemap_elements(tilemap: Tilemap, name: str) -> Iterator[str]:
    """A run of equal full cells is one rectangle. Any other tile is defined once, and used in each of its cells."""
    (width, height), (left, top) = tilemap.cell_size, tilemap.position
    yield f"<g><title>{text(tilemap.name)}</title><defs>"
    for value, entry in enumerate(tilemap.table, 1):
        yield f'<g id="{name}-{value}">{"".join(map(part_element, entry.parts))}</g>'
    yield "</defs>"
    for row in range(tilemap.rows):
        x, y = left, top + row * height
        for value, run in groupby(tilemap.cells[row * tilemap.columns:(row + 1) * tilemap.columns]):
            count = len(list(run))
            parts = tilemap.table[value - 1].parts if value else ()
            if len(parts) == 1 and parts[0].shape.kind is Kind.FULL:
                corners = Vec(x, y), Vec(x + count * width, y), Vec(x + count * width, y + height), Vec(x, y + height)
                yield part_element(parts[0]._replace(shape=parts[0].shape._replace(points=corners)))
            elif parts:
                for i in range(count):
                    yield f'<use href="#{name}-{value}" x="{number(x + i * width)}" y="{number(y)}"/>'
            x += count * width
    yield "</g>"


def entity_element(placed: PlacedEntity, dot: float) -> str:
    """Its colliders; or, if it has none but has a name or no size, a mark."""
    entity = placed.entity
    name = text(entity.name or entity.type)
    x, y = map(number, entity.position)
    elements = [part_element(part) for part in placed.parts]
    if not elements and (name or entity.piece.body is None):
        outline = entity.path or (entity.piece.body.corners() if entity.piece.body else [entity.position])
        closing = "Z" if entity.piece.body and entity.piece.body.is_closed else ""
        elements = [f'<path d="{path(outline)}{closing}" fill="none" stroke="{ENTITY_COLOR}"/>',
                    f'<circle cx="{x}" cy="{y}" r="{number(3 * dot)}" fill="{ENTITY_COLOR}"/>',
                    f'<text x="{x}" y="{y}" dx=".5em" dy="1em" fill="{ENTITY_COLOR}" fill-opacity="1">{name}</text>']
    title = f"{text(placed.layer)}: {name or text(entity.id)}"
    return f'<g><title>{title}</title>{"".join(elements)}</g>' if elements else ""


def picture(stages: list[Stage]) -> str:
    stages = first_plane(stages)
    (left, top), (right, bottom) = box_around(corner for stage in stages for corner in stage.bounds)
    width, height = max(1, right - left), max(1, bottom - top)
    dot = max(1, max(width, height) / LONGEST_SIDE)  # a pixel of the screen, in the map's
    view = f'x="{number(left)}" y="{number(top)}" width="{number(width)}" height="{number(height)}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{number(width / dot)}" height="{number(height / dot)}" '
             f'viewBox="{" ".join(map(number, (left, top, width, height)))}" fill-opacity=".6" '
             f'stroke-width="{number(dot)}" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" '
             f'font-size="{number(11 * dot)}">',
             f'<rect {view} fill="{BACKGROUND}" fill-opacity="1"/>']
    for index, tilemap in enumerate(tilemap for stage in stages for tilemap in stage.tilemaps):
        lines += tilemap_elements(tilemap, f"tile{index}")
    lines += filter(None, (entity_element(placed, dot) for stage in stages for placed in stage.entities))
    return "\n".join([*lines, "</svg>\n"])
