"""What Tiled's files can hold: encodings, tilesets, chunks, properties and entities."""

import base64
import gzip
import math
import struct
import zlib

from harness import ImporterTest, texts_of
from markup import (FLIP_X, TURN_120, block, chunked_layer, element, layer, objects, polygon, polyline, properties,
                    shapes, sheet, thing, tile, tmx)

GIDS = [1, 0, 2 | FLIP_X, 3 | TURN_120]
PACKED = struct.pack("<4I", *GIDS)
COMPRESSED = {"": PACKED, "zlib": zlib.compress(PACKED), "gzip": gzip.compress(PACKED)}
JSON_SHEET = {"name": "sheet", "image": "sheet.png", "tilewidth": 16, "tileheight": 16, "tilecount": 8}


def json_map(*layers: object, **fields: object) -> dict[str, object]:
    return {"type": "map", "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1} | JSON_SHEET], "layers": layers} | fields


def json_layer(**fields: object) -> dict[str, object]:
    return {"type": "tilelayer", "name": "Walls", "width": 4, "height": 1} | fields


class Cells(ImporterTest):
    def test_every_encoding_gives_the_same_header(self) -> None:
        world = self.load(tmx(sheet(), layer("Walls", [GIDS])))
        self.assertEqual("#.##", world.roles(4))
        elements = [element("data", *(element("tile", gid=gid) if gid else "<tile/>" for gid in GIDS))]
        others: list[object] = [json_map(json_layer(data=GIDS))]
        for compression, data in COMPRESSED.items():
            text = base64.b64encode(data).decode()
            elements.append(element("data", f"   {text}\n", encoding="base64", compression=compression))
            others.append(json_map(json_layer(data=text, encoding="base64", compression=compression)))
        others += [tmx(sheet(), element("layer", data, name="Walls", width=4, height=1)) for data in elements]
        for other in others:
            self.assertEqual(world.header, self.load(other).header, other)

    def test_a_byte_order_mark_utf16_and_a_doctype_are_fine(self) -> None:
        text = tmx(sheet(), layer("Wände", [GIDS]))
        header = self.load(text).header
        for data in (text.encode("utf-8-sig"), text.encode("utf-16"), text.replace("\n", "\r\n").encode(),
                     f'<!DOCTYPE map SYSTEM "map.dtd">{text}'.encode()):
            self.assertEqual(header, self.load(data).header)

    def test_a_cell_keeps_the_editors_column_row_and_tile(self) -> None:
        second = sheet(tile(2, properties(points=5), type="gem"), firstgid=9)
        world = self.load(tmx(sheet(), second, layer("Walls", [[0, 0, 0], [0, 0, 11 | FLIP_X]])))
        [cell] = world.contents((40, 24))["items"]
        self.assertEqual(("Walls", [2, 1], 11, "gem"), (cell["layer"], cell["cell"], cell["tile"], cell["type"]))
        self.assertEqual([{"name": "points", "text": "5", "number": 5}], cell["properties"])

    def test_cells_are_as_narrow_as_they_can_be(self) -> None:
        for count, bits in (255, 8), (256, 16):
            world = self.load(tmx(sheet(tilecount=300), layer("Walls", [range(1, count + 1)])))
            self.assertEqual(bits, world.levels[0]["tilemaps"][0]["bits"])
            self.assertEqual(count, world.contents((16 * count - 8, 8))["items"][0]["tile"])

    def test_chunks_that_are_far_apart_stay_small(self) -> None:
        walls = chunked_layer("Walls", {(0, 0): [[1, 0, 1]], (-40000, 90000): [[1]]})
        world = self.load(tmx(sheet(), walls, infinite=1))
        self.assertEqual([256, 256], [tilemap["cells"] for tilemap in world.levels[0]["tilemaps"]])
        self.assertEqual("#.#", world.roles(3))
        self.assertEqual(1, world.contents((-639992, 1440008))["solids"])

    def test_chunks_in_json_and_an_empty_infinite_layer(self) -> None:
        chunk = {"x": 1, "y": 0, "width": 4, "height": 1, "data": base64.b64encode(COMPRESSED["zlib"]).decode()}
        chunked = json_layer(chunks=[chunk], startx=1, encoding="base64", compression="zlib")
        self.assertEqual(".#.##", self.load(json_map(chunked, json_layer(chunks=[]), infinite=True)).roles(5))
        empty = element("layer", element("data", encoding="csv"), name="Walls", width=4, height=1)
        self.assertIn("nothing collides", self.load(tmx(sheet(), empty, infinite=1)).report)


class Tilesets(ImporterTest):
    def test_either_format_of_map_takes_either_format_of_tileset(self) -> None:
        half = {"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 12, "width": 16, "height": 4}]}}
        self.write("art/a set.tsj", JSON_SHEET | {"type": "tileset", "tiles": [half]})
        self.write("art/a set.tsx", sheet(tile(0, shapes(thing(x=0, y=12, width=16, height=4)))))
        for source in "art/a set.tsj", "art/a set.tsx":
            for content in (tmx(element("tileset", firstgid=5, source=source), layer("Walls", [[5]])),
                            json_map(json_layer(data=[5, 0, 0, 0]), tilesets=[{"firstgid": 5, "source": source}])):
                hit = self.load(content).ray((8, -8), (0, 32))
                self.assertEqual([8, 12], hit and hit["point"])

    def test_a_collection_has_gaps_and_pictures_of_any_size(self) -> None:
        image = element("image", source="a.png", width=32, height=48)
        tileset = element("tileset", tile(7, image), tile(9, image, x=4, y=4, width=8, height=8),
                          firstgid=1, tilewidth=32, tileheight=48, tilecount=2)
        world = self.load(tmx(tileset, layer("Walls", [[8, 0, 0, 10]])))
        hits = world.ray((30, -99), (0, 200)), world.ray((50, -99), (0, 200))
        self.assertEqual([[30, -32], [50, 8]], [hit and hit["point"] for hit in hits])

    def test_a_tile_drawn_at_the_grids_size(self) -> None:
        for fill_mode, top in ("stretch", 0), ("preserve-aspect-fit", 4):
            tileset = sheet(tilewidth=64, tileheight=32, tilerendersize="grid", fillmode=fill_mode)
            world = self.load(tmx(tileset, layer("Walls", [[1]])))
            hits = world.ray((8, -99), (0, 200)), world.ray((99, 8), (-200, 0))
            self.assertEqual([[8, top], [16, 8]], [hit and hit["point"] for hit in hits])

    def test_snap_closes_a_lip(self) -> None:
        text = tmx(sheet(tile(0, shapes(thing(polygon("0.25,15.25 16.5,0 15.5,15.5"))))), layer("Walls", [[1]]))
        self.assertIn("--snap 1", self.load(text).report)
        world = self.load(text, "--snap", "1")
        self.assertNotIn("--snap", world.report)
        self.assertIn("{0, 16}, {16, 0}, {16, 16}", world.header)


class Objects(ImporterTest):
    def test_every_object_is_an_entity(self) -> None:
        things = (thing(element("point"), id=4, name="Player", x=5, y=6),
                  thing(polyline("0,0 10,0"), id=5, type="route", x=1, y=2, rotation=90),
                  thing(element("text", "Hello", wrap=1), id=6, x=0, y=0, width=9, height=9),
                  thing(id=7, gid=2 | FLIP_X, x=32, y=16, width=16, height=32))
        tileset = sheet(tile(1, properties(hp=3, speed=1), type="bat"))
        world = self.load(tmx(tileset, element("group", objects("Things", *things), name="All", offsetx=100)))
        point, route, sign, bat = world.entities
        self.assertEqual(("4", "Player", "All/Things"), (point["id"], point["name"], point["layer"]))
        self.assertEqual(([105, 6], "4"), (point["position"], world.levels[0]["spawn"]))
        self.assertEqual([101, 2, 101, 12], route["path"])
        self.assertAlmostEqual(math.pi / 2, route["angle"], 6)
        self.assertEqual("Hello", texts_of(sign)["text"].strip())
        self.assertEqual(("bat", 2 | FLIP_X, [132, -16, 148, 16]), (bat["type"], bat["gid"], bat["bounds"]))
        self.assertEqual({"hp": "3", "speed": "1"}, texts_of(bat))

    def test_an_object_overrides_its_template_and_a_template_its_tile(self) -> None:
        self.write("set.tsx", sheet(tile(1, properties(a="tile", b="tile", c="tile"))))
        template = {"name": "box", "class": "crate", "gid": 2, "width": 16, "height": 16,
                    "properties": [{"name": name, "value": "template"} for name in "bc"]}
        self.write("kinds/box.tj", {"type": "template", "tileset": {"firstgid": 1, "source": "../set.tsx"},
                                    "object": template})
        instance = thing(properties(c="object"), template="kinds/box.tj", name="mine", x=0, y=16)
        tilesets = sheet(), element("tileset", firstgid=9, source="set.tsx")
        [box] = self.load(tmx(*tilesets, objects("a", instance))).entities
        self.assertEqual(("mine", "crate", 10), (box["name"], box["type"], box["gid"]))
        self.assertEqual({"a": "tile", "b": "template", "c": "object"}, texts_of(box))

    def test_properties_of_every_type_in_both_formats(self) -> None:
        member = element("properties", element("property", name="hp", type="int", value=7))
        in_xml = element("properties", element("property", name="on", type="bool", value="true"),
                         element("property", name="rate", type="float", value=-2.5),
                         '<property name="poem">two\nlines</property>',
                         element("property", member, name="stats", type="class", propertytype="Stats"))
        in_json = [{"name": "on", "type": "bool", "value": True}, {"name": "rate", "type": "float", "value": -2.5},
                   {"name": "poem", "type": "string", "value": "two\nlines"},
                   {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 7}}]
        for content in tmx(in_xml), json_map(properties=in_json):
            [level] = self.load(content).levels
            self.assertEqual([("on", "true", 1), ("poem", "two\nlines", 0), ("rate", "-2.5", -2.5),
                              ("stats", "Stats", 0), ("stats.hp", "7", 7)],
                             [tuple(each.values()) for each in level["properties"]])

    def test_a_line_may_cross_itself_and_be_very_long(self) -> None:
        hills = " ".join(f"{x},{x % 2}" for x in range(9000))
        loop = thing(polyline("0,0 40,0 40,-20 20,-20 20,20"), y=100)
        world = self.load(tmx(objects("Walls", thing(polyline(hills)), loop)))
        hits = world.ray((8998.5, -5), (0, 10)), world.ray((0, 110), (50, 0))
        self.assertEqual([[8998.5, 0.5], [20, 110]], [hit and hit["point"] for hit in hits])

    def test_odd_but_harmless_shapes_are_taken(self) -> None:
        keyhole = "0,0 16,0 16,16 0,16 0,0 4,4 4,12 12,12 12,4 4,4"
        things = (thing(polygon(keyhole)), thing(polygon("0,0 0,0 8,0 16,0 16,16 0,16 0,0"), x=16),
                  thing(polygon("0,0 8,0 16,0"), x=32), thing(polygon("1,1 1,1 1,1"), x=48), thing(x=64, height=16),
                  thing(x=96, y=16, width=-16, height=-16), thing(element("ellipse"), x=112))
        world = self.load(tmx(objects("Walls", *things, block(7, element("capsule")))))
        self.assertEqual(".#...#.#", world.roles(8))
        self.assertEqual(1, world.contents((2, 8))["solids"])
        self.assertTrue(world.ray((40, -4), (0, 8)) and world.ray((60, 8), (8, 0)))
