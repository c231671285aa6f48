"""The colliders lie where Tiled's own tmxrasterizer draws the tiles and objects.

Each tile's picture shows just its collision shapes, so what Tiled paints is what should collide.
"""

import os
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unittest import mock

from harness import ImporterTest, Point, run
from images import Image, read_png, strays, write_xpm
from markup import FLIP_X, chunked_layer, element, layer, objects, polygon, polyline, shapes, thing, tile, tmx

ALPHA, GREEN = 3, 1
PEN = 6  # Tiled draws an object with a thick outline, a shadow, and a dot on its first point
FLIPS = [flips << 29 for flips in range(8)]
HEXAGONAL_FLIPS = [flips << 28 for flips in range(16)]
LAYOUTS: list[dict[str, object]] = [
    {"orientation": "orthogonal"}, {"orientation": "isometric"},
    *({"orientation": orientation, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 16}
      for orientation, axis, index in product(("staggered", "hexagonal"), "xy", ("odd", "even")))]
ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright".split()

PLAIN_OBJECTS = (thing(x=20, y=20, width=50, height=24), thing(x=130, y=20, width=50, height=24, rotation=35),
                 thing(element("ellipse"), x=20, y=90, width=40, height=40),
                 thing(element("ellipse"), x=120, y=90, width=70, height=30, rotation=-20),
                 thing(polygon("0,0 50,0 50,14 16,14 16,40 0,40"), x=50, y=150, rotation=70),
                 thing(polyline("0,0 30,30 60,0 10,20"), x=110, y=160, rotation=10))


def plain_objects(orientation: object) -> list[str]:
    """Tiled 1.8 fills an isometric ellipse in the wrong place, away from the outline that it draws."""
    return [each for each in PLAIN_OBJECTS if orientation != "isometric" or "ellipse" not in each]


def scattered(gids: list[int], side: int = 14) -> list[list[int]]:
    """Each in a cell of its own, in odd and even rows and columns, and away from the edges."""
    rows = [[0] * side for _ in range(side)]
    for i, gid in enumerate(gids):
        rows[2 + i // 4 * 3][2 + i % 4 * 3] = gid
    return rows


class Rendering(ImporterTest):
    def setUp(self) -> None:
        super().setUp()
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self.folder))
        self.enterContext(mock.patch.dict(os.environ, private, QT_QPA_PLATFORM="offscreen"))

    def tileset(self, width: int, height: int, *children: str, **attributes: object) -> str:
        """One tile, with no symmetry: an L, and a disc in its top right."""
        def covers(x: float, y: float) -> bool:
            in_l = (2 < x < 8 and 2 < y < height - 2) or (2 < x < width - 10 and height - 8 < y < height - 2)
            return in_l or (x - width + 7) ** 2 + (y - 9) ** 2 < 25

        name = f"{width}x{height}.xpm"
        write_xpm(self.folder / name, width, height, covers)
        low, right = height - 4, width - 12
        drawn = shapes(thing(polygon(f"0,0 6,0 6,{low - 6} {right},{low - 6} {right},{low} 0,{low}"), x=2, y=2),
                       thing(element("ellipse"), x=width - 12, y=4, width=10, height=10))
        only = tile(0, element("image", source=name, width=width, height=height), drawn)
        return element("tileset", *children, only, **{"firstgid": 1, "name": name, "tilewidth": width,
                                                      "tileheight": height, "tilecount": 1, "columns": 0} | attributes)

    def painted(self, text: str, name: str = "tiled.png") -> Path:
        path = self.write("painted.tmx", text)
        if "template=" in text:  # which the editor reads, but its rasterizer does not
            run("tiled", "--export-map", "tmx", "--detach-templates", self.write("attached.tmx", text), path)
        run("tmxrasterizer", "--no-smoothing", path, self.folder / name)
        return self.folder / name

    def differences(self, one: Image, other: Image, tolerance: int) -> list[tuple[int, int]]:
        self.assertEqual((len(one), len(one[0])), (len(other), len(other[0])))
        self.assertGreater("".join(one).count("1"), 500)
        return (strays(one, other, tolerance) + strays(other, one, tolerance))[:5]

    def assert_as_painted(self, text: str, corner: Point = (0, 0), tolerance: int = 1) -> None:
        """`corner` is the point of the map where Tiled's image starts."""
        image = read_png(self.painted(text), ALPHA, 0)
        world = self.load(text)
        ours = world.picture(corner, len(image[0]), len(image), 0.5 if tolerance == PEN else 0.01)
        self.assertEqual([], self.differences(image, ours, tolerance))

    def layouts(self, side: int) -> Iterator[tuple[dict[str, object], list[int]]]:
        for layout in LAYOUTS:
            flips = HEXAGONAL_FLIPS if layout["orientation"] == "hexagonal" else FLIPS
            yield {"width": side, "height": side, "tilewidth": 32, "tileheight": 28} | layout, flips

    def test_the_comparison_sees_a_wrong_flip_and_a_shift(self) -> None:
        def text(flips: int) -> str:
            return tmx(self.tileset(32, 32), layer("a", [[1, 1 | flips]]), width=2, tilewidth=32, tileheight=32)

        image = read_png(self.painted(text(0)), ALPHA, 0)
        self.assertEqual([], self.differences(image, self.load(text(0)).picture((0, 0), 64, 32), 1))
        self.assertTrue(self.differences(image, self.load(text(0)).picture((2, 0), 64, 32), 1))
        self.assertTrue(self.differences(image, self.load(text(FLIP_X)).picture((0, 0), 64, 32), 1))

    def test_every_flip_in_every_layout(self) -> None:
        """Of a tile that is the size of its cell, and of one that is larger, with an offset."""
        for layout, flips in self.layouts(14):
            for tileset in self.tileset(32, 28), self.tileset(26, 44, element("tileoffset", x=3, y=-5)):
                with self.subTest(tileset=tileset[:40], **layout):
                    self.assert_as_painted(tmx(tileset, layer("a", scattered([1 | f for f in flips])), **layout))

    def test_a_tile_with_no_shapes_fills_its_cell(self) -> None:
        """The picture is the diamond or hexagon that Tiled's grid shows."""
        for layout, _ in self.layouts(6):
            is_hexagon = layout["orientation"] == "hexagonal"
            run_x = 8 if is_hexagon and layout["staggeraxis"] == "x" else 16
            run_y = 6 if is_hexagon and layout["staggeraxis"] == "y" else 14
            write_xpm(self.folder / "cell.xpm", 32, 28, lambda x, y: layout["orientation"] == "orthogonal"
                      or min(x, 32 - x) / run_x + min(y, 28 - y) / run_y >= 1)
            tileset = element("tileset", element("image", source="cell.xpm", width=32, height=28),
                              firstgid=1, name="cell", tilewidth=32, tileheight=28, tilecount=1, columns=1)
            rows = [[int((x * 7 + y * y) % 3 == 0) for x in range(6)] for y in range(6)]
            with self.subTest(**layout):
                self.assert_as_painted(tmx(tileset, layer("Walls", rows), **layout))

    def test_chunks_on_both_sides_of_the_origin(self) -> None:
        chunks = {(-16, -16): scattered([1 | flips for flips in FLIPS * 2], 16), (0, -16): scattered([1] * 7, 16)}
        corners = {"orthogonal": (-512, -448), "isometric": (-512, -448), "staggeredx": (-256, -448),
                   "staggeredy": (-512, -224), "hexagonalx": (-384, -448), "hexagonaly": (-512, -352)}
        for layout, _ in self.layouts(4):
            with self.subTest(**layout):
                self.assert_as_painted(tmx(self.tileset(32, 28), chunked_layer("a", chunks), infinite=1, **layout),
                                       corners[f"{layout['orientation']}{layout.get('staggeraxis', '')}"])

    def test_groups_add_their_offsets(self) -> None:
        tiles = layer("a", scattered([1, 1 | FLIP_X], 7), offsetx=5, offsety=1)
        pictures = objects("b", thing(gid=1, x=70, y=150, width=32, height=28), offsetx=2, offsety=9)
        inner = element("group", tiles, pictures, name="inner", offsetx=11, offsety=3)
        outer = element("group", inner, offsetx=7, offsety=20)
        for layout, _ in self.layouts(7):
            with self.subTest(**layout):
                self.assert_as_painted(tmx(self.tileset(32, 28), outer, **layout))

    def test_plain_objects(self) -> None:
        for layout, _ in self.layouts(14):
            if layout.get("staggerindex") != "even":
                with self.subTest(**layout):
                    things = objects("a", *plain_objects(layout["orientation"]))
                    self.assert_as_painted(tmx(things, **layout), tolerance=PEN)

    def test_tile_objects_flipped_stretched_and_turned(self) -> None:
        things = [thing(gid=1 | FLIPS[i % 4 * 2], x=70 + i % 4 * 80, y=80 + i // 4 * 100, width=26 + i % 3 * 13,
                        height=44 - i % 2 * 6, rotation=(0, 90, -33)[i // 4]) for i in range(12)]
        for orientation, alignment in product(("orthogonal", "isometric"), ALIGNMENTS):
            tileset = self.tileset(26, 44, element("tileoffset", x=4, y=-6), objectalignment=alignment)
            with self.subTest(orientation=orientation, alignment=alignment):
                self.assert_as_painted(tmx(tileset, objects("a", *things), orientation=orientation, width=13, height=13,
                                           tilewidth=36, tileheight=28), tolerance=2)

    def test_templates(self) -> None:
        self.write("sets/one.tsx", self.tileset(26, 44).replace('source="', 'source="../'))
        self.write("kinds/picture.tx", element("template", element("tileset", firstgid=1, source="../sets/one.tsx"),
                                               thing(gid=1 | FLIP_X, width=39, height=66)))
        self.write("kinds/wedge.tx", element("template", thing(polygon("0,0 40,0 0,30"), rotation=15)))
        things = (thing(template="kinds/picture.tx", x=10, y=80),
                  thing(template="kinds/picture.tx", x=70, y=80, width=26, height=44, rotation=20),
                  thing(template="kinds/picture.tx", x=140, y=80, gid=1), thing(template="kinds/wedge.tx", x=30, y=100),
                  thing(polygon("0,0 20,0 20,40"), template="kinds/wedge.tx", x=110, y=100))
        self.assert_as_painted(tmx(self.tileset(32, 28), element("tileset", firstgid=2, source="sets/one.tsx"),
                                   objects("a", *things), width=12, height=10), tolerance=PEN)

    def test_every_kind_of_shape_on_a_tile(self) -> None:
        """Here Tiled paints the picture too, from a map of one cell that has the same objects."""
        for orientation, width in ("orthogonal", 200), ("isometric", 300):
            cell = {"orientation": orientation, "tilewidth": width, "tileheight": 200}
            things = plain_objects(orientation)
            self.painted(tmx(objects("a", *things), width=1, height=1, **cell), "tile.png")
            only = tile(0, element("image", source="tile.png", width=width, height=200), shapes(*things))
            tileset = element("tileset", element("grid", orientation=orientation, width=width, height=200), only,
                              firstgid=1, name="all", tilewidth=width, tileheight=200, tilecount=1, columns=0)
            with self.subTest(orientation=orientation):
                self.assert_as_painted(tmx(tileset, layer("a", [[1, 0], [0, 1 | FLIP_X]]), width=2, height=2, **cell),
                                       tolerance=PEN)

    def test_the_svg_shows_the_colliders(self) -> None:
        rows = scattered([1 | flips for flips in FLIPS], 12)
        rows[10] = [2, 2, 2, 0] * 3
        rows[2][11] = rows[5][11] = 0  # which would widen the picture
        plain = element("tileset", element("image", source="plain.png", width=32, height=28),
                        firstgid=2, name="plain", tilewidth=32, tileheight=28, tilecount=1, columns=1)
        things = objects("b", *PLAIN_OBJECTS, thing(element("capsule"), x=250, y=200, width=30, height=70, rotation=9))
        text = tmx(self.tileset(26, 44), plain, layer("a", rows), things,
                   width=12, height=12, tilewidth=32, tileheight=28)
        world = self.load(text, "--solid", "a", "--svg", str(self.folder / "map.svg"))
        run("rsvg-convert", self.folder / "map.svg", "-o", self.folder / "svg.png")
        image = read_png(self.folder / "svg.png", GREEN, 60)
        self.assertEqual([], self.differences(image, world.picture((0, 0), 384, 336, 0.5), 1))

    def test_a_map_that_tiled_exports_as_json_gives_the_same_header(self) -> None:
        pictures = objects("c", thing(gid=1 | FLIP_X, x=9, y=50, width=30, height=40, rotation=5, name="é", type="b"))
        for layout, flips in list(self.layouts(14))[::3]:
            numbered = [each.replace("<object ", f'<object id="{i}" ', 1) for i, each in enumerate(PLAIN_OBJECTS, 2)]
            text = tmx(self.tileset(26, 44, element("tileoffset", x=3, y=-5)),
                       element("group", layer("a", scattered([1 | f for f in flips])), name="g", offsetx=3),
                       objects("b", *numbered), pictures.replace("<object ", '<object id="1" '), **layout)
            with self.subTest(**layout):
                run("tiled", "--export-map", "json", self.write("twin.tmx", text), self.folder / "twin.json")
                self.assertEqual(self.load(text).header, self.load((self.folder / "twin.json").read_bytes()).header)
