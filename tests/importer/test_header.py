"""The C that is written."""

import sys

from harness import IMPORTER, ImporterTest, compile_strictly, run, texts_of
from markup import block, element, layer, objects, polygon, polyline, properties, sheet, thing, tmx

AWKWARD = ('*/ int x; /*', '"); abort(); ("', "back\\slash\\", "??/ ??=", "two\nlines\r", "é 漢字 🙂", "%s%n",
           "\x7f7", "</text><script>", "x" * 300, "é" * 3000)


class Header(ImporterTest):
    def test_names_stay_text(self) -> None:
        layers = (objects(name, block(0, properties(key=name), name=name, type=name)) for name in AWKWARD)
        world = self.load(tmx(*layers), "--svg", str(self.folder / "map.svg"))
        self.assertEqual([(name,) * 4 for name in AWKWARD],
                         [(one["name"], one["type"], one["layer"], texts_of(one)["key"]) for one in world.entities])
        self.assertTrue(world.header.isascii() and world.report.replace("\n", "").isprintable())
        compile_strictly('#include "map.h"\n', self.folder)
        run("rsvg-convert", self.folder / "map.svg", "-o", self.folder / "map.png")

    def test_any_files_name_makes_a_prefix_and_several_maps_share_a_program(self) -> None:
        prefixes = {"1-1": "map_1_1", "My Level": "my_level", "aabb2d": "map_aabb2d", "水": "map", "empty": "empty"}
        source = ""
        for stem, prefix in prefixes.items():
            text = tmx() if stem == "empty" else (IMPORTER / "meadow.tmx").read_text()
            run(sys.executable, "-B", IMPORTER, self.write(f"maps/{stem}.tmx", text), cwd=self.folder)
            (self.folder / f"{stem}.h").rename(self.folder / f"{prefix}.h")
            source += f'#include "{prefix}.h"\nbool add_{prefix}(aabb2d_world *w) {{ return {prefix}_add(w); }}\n'
        compile_strictly(source, self.folder)

    def test_extreme_numbers_compile(self) -> None:
        values = properties(friction=1e-30, kick=1e9, collision_layer=0xFFFFFFFF, a="1e308", b="1e999", c="nan",
                            d="1e-320")
        self.load(tmx(objects("Walls", thing(values, x=-987654321, y=123456.789, width=999, height=1, rotation=1e-40))))
        compile_strictly('#include "map.h"\n', self.folder)

    def test_the_needs_are_exact(self) -> None:
        zigzag = " ".join(f"{x},{x % 2}" for x in range(16))
        things = (block(0), block(1, rotation=30), block(2, element("ellipse")), block(3, properties(friction=1)),
                  thing(element("capsule"), width=4, height=9), thing(polyline("0,0 5,5")), thing(polyline(zigzag)),
                  thing(polygon(f"{zigzag} 15,9 0,9")), block(4, properties(one_way="true")), block(5, name="zone"))
        description = self.load(tmx(sheet(), layer("Walls", [[1]]), objects("Walls", *things))).description
        self.assertEqual(description["asked"], description["used"])
        self.assertEqual(11, description["used"][0])

    def test_all_its_data_is_read_only(self) -> None:
        self.load((IMPORTER / "meadow.tmx").read_text())
        run("gcc", "-c", "-fno-pic", "-I", IMPORTER.parents[1], "glue.c", cwd=self.folder)
        text, data, bss = run("size", self.folder / "glue.o").splitlines()[1].split()[:3]
        self.assertEqual((True, "0", "0"), (int(text) > 1000, data, bss))
