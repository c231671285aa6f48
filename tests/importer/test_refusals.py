"""What cannot be taken is refused with its file, place and cause, and nothing is written."""

import base64
import random
import subprocess
import sys
import zlib

from harness import IMPORTER, ImporterTest
from markup import block, chunked_layer, element, layer, objects, polygon, shapes, sheet, thing, tile, tmx
from test_tiled import json_layer, json_map


def with_data(text: str, size: int = 2, **attributes: object) -> str:
    """The layer is on line 5."""
    return tmx(sheet(), element("layer", element("data", text, **attributes), name="Walls", width=size, height=size))


def zipped(data: bytes, cut: int | None = None) -> str:
    return base64.b64encode(zlib.compress(data)[:cut]).decode()


class Refusals(ImporterTest):
    def test_files_that_are_not_maps(self) -> None:
        for content, *expected in (
                ("", "it is empty"), ('{\n"a": }', "level.map:2:6: this is not valid JSON"),
                ("<map>\n<layer></map>", "level.map:2:", "mismatched tag"), (b"\x89PNG\r\n", "not valid JSON"),
                ("[]", "not an object"), ("{}", "neither a Tiled map nor an LDtk project"), ("<html/>", "neither"),
                (sheet(), "this is a tileset"), ({"type": "world", "maps": []}, "import each of its maps"),
                ('<?xml version="1.0" encoding="nonsense"?><map/>', "encoding"), ("[" * 100000, "nested too deeply"),
                ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "level.map:1", "entity")):
            self.assert_refused(content, "level.map", *map(str, expected))

    def test_bad_values(self) -> None:
        self.assert_refused(tmx(orientation="spiral"), 'level.map:1: orientation is "spiral"', "hexagonal")
        self.assert_refused(tmx(tilewidth=0), 'level.map:1: tilewidth is "0"')
        self.assert_refused(tmx(objects("a", thing(x="1,5"))), 'level.map:3: x is "1,5"')
        self.assert_refused(tmx(objects("a", thing(rotation="nan"))), "level.map:3: rotation")
        self.assert_refused(tmx(objects("a", thing(polygon("0,0 1")))), "level.map:3: polygon")
        self.assert_refused(json_map({"type": "objectgroup", "objects": [{}, {"y": []}]}), "layers[0].objects[1]: y is")
        self.assert_refused(json_map({"type": "objectgroup", "name": "a\0b"}), "layers[0]", "a\\x00b", "C string")
        self.assert_refused(json_map({"name": "a"}), "level.map: layers[0]: type is missing")

    def test_bad_cells(self) -> None:
        place = "level.map:5: "
        self.assert_refused(with_data("1,1,1", encoding="csv"), place, "has 3 cells, but its size calls for 4")
        self.assert_refused(with_data("1,1,x,1", encoding="csv"), place, 'column 0 of row 1 is "x"')
        self.assert_refused(with_data("1,-1,1,1", encoding="csv"), place, "column 1 of row 0")
        self.assert_refused(with_data("1,1,1,9", encoding="csv"), place, "column 1 of row 1 holds 9")
        self.assert_refused(with_data("AA*A", encoding="base64"), place, "base64")
        self.assert_refused(with_data("AAAA", encoding="base64"), place, "fewer than the 4 cells")
        self.assert_refused(with_data("AAAA", encoding="base64", compression="zlib"), place, "zlib data is damaged")
        self.assert_refused(with_data(zipped(bytes(16), -2), encoding="base64", compression="zlib"), place, "cut short")
        self.assert_refused(with_data("AAAA", encoding="base64", compression="zstd"), place, "Tile Layer Format")
        self.assert_refused(json_map(json_layer(data=[1, 1.5, 1, 1])), "layers[0]", 'column 1 of row 0 is "1.5"')

    def test_what_cannot_be_found(self) -> None:
        self.assert_refused(tmx(element("tileset", firstgid=1, source="no.tsx")), 'level.map:2: its source, "no.tsx"')
        self.assert_refused(tmx(element("tileset", firstgid=1, source=".")), "level.map:2", "not a plain file")
        self.assert_refused(tmx(element("tileset", firstgid=1, source="level.map")), "this is not a tileset")
        self.assert_refused(tmx(objects("a", thing(template="gone.tx"))), 'level.map:3: its template, "gone.tx"')
        self.assert_refused(tmx(objects("a", thing(template="level.map"))), "this is not a template")
        self.assert_refused(tmx(objects("a", thing(gid=3))), "level.map:3: its tile, 3, is in no tileset")
        self.assert_refused(tmx(objects("Walls")), '--solid "Wals" names nothing', options=("--solid", "Wals"))

    def test_a_bad_shape_is_named_in_its_own_file_and_only_if_it_collides(self) -> None:
        self.write("set.tsx", sheet(tile(0, shapes(thing(polygon("0,0 9,9 9,0 0,9"))))))
        tileset = element("tileset", firstgid=1, source="set.tsx")
        self.assert_refused(tmx(tileset, layer("a", [[1]])), "set.tsx:5: the polygon crosses itself")
        self.assertEqual("#", self.load(tmx(tileset, layer("Walls", [[2]]), layer("Sky", [[1, 99]]))).roles(1))
        through_a_corner = polygon("0,0 4,4 8,8 8,0 4,4 0,8")
        self.assert_refused(tmx(objects("a", thing(through_a_corner))), "level.map:3: the polygon crosses itself")

    def test_limits(self) -> None:
        self.assert_refused(with_data("1", size=5000, encoding="csv"), "level.map:5", "limit is 16,777,216")
        self.assert_refused(with_data(zipped(bytes(1 << 26)), encoding="base64", compression="zlib"), "more than the 4")
        self.assert_refused(tmx(objects("a", "<object/>" * 100001)), "objects in all, and the limit is 100,000")
        self.assert_refused(tmx("<group>" * 5000 + "</group>" * 5000), "nested more than 64 deep")
        self.assert_refused(tmx(objects("a", thing(x=9e8, width=9e8, height=1))), "level.map:3", "farther than")
        self.assert_refused(tmx(sheet(), chunked_layer("Walls", {(10**9, 0): [[1]]}), infinite=1), "farther than")
        comb = " ".join(f"{x},{x % 2}" for x in range(4100))
        self.assert_refused(tmx(objects("a", thing(polygon(f"{comb} 0,9")))), "4,101 corners, and the limit is 4,096")
        self.assert_refused(tmx(sheet(tile(0, shapes(block(0) * 257))), layer("a", [[1]])), "level.map:4", "257 shapes")
        self.assert_refused(tmx(sheet(tile(0, shapes(block(33)))), layer("a", [[1]])), "level.map:4", "over 32 cells")
        with self.write("huge.tsx", "").open("wb") as file:
            file.truncate(65 << 20)
        self.assert_refused(tmx(element("tileset", firstgid=1, source="huge.tsx")), "limit of 64 MiB")

    def test_output_that_cannot_be_written_leaves_none(self) -> None:
        self.assert_refused(tmx(), "no/map.svg: it cannot be written", options=("--svg", "no/map.svg"))
        self.assert_refused(tmx(), "level.map: it is one of the map's own files", options=("--svg", "level.map"))
        self.assert_refused(tmx(), "not a plain file", options=("--svg", "."))

    def test_a_damaged_map_is_taken_or_refused_but_never_crashes(self) -> None:
        text = (IMPORTER / "meadow.tmx").read_text()
        words = text.split('"')
        taken = 0
        for seed in range(60):
            chance, damaged = random.Random(seed), list(words)
            damaged[chance.randrange(5, len(words), 2)] = chance.choice(["", "0", "-1", "1e9", "x", "0.001", "99999"])
            done = subprocess.run([sys.executable, "-B", str(IMPORTER), str(self.write("a.tmx", '"'.join(damaged)))],
                                  capture_output=True, text=True, cwd=self.folder)
            self.assertRegex(done.stderr, r"\A(.*a\.tmx:\d+: .*\n)?\Z", f"seed {seed}")
            taken += done.returncode == 0
        self.assertTrue(10 < taken < 50, taken)
