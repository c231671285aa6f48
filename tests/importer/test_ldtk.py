"""LDtk's IntGrids, entities, worlds and level files."""

from harness import ImporterTest, texts_of

Fields = dict[str, object]

VALUES = [{"value": 1, "identifier": "dirt", "groupUid": 1}, {"value": 2, "identifier": "ladder", "groupUid": 0},
          {"value": 3, "identifier": None, "groupUid": 0}]
DEFINITIONS = {"layers": [{"uid": 1, "identifier": "Grid", "intGridValues": VALUES,
                           "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}]}, {"uid": 2}],
               "tilesets": [{"uid": 9, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]},
                                                    {"enumValueId": "Lava", "tileIds": [5]}], "customData": []}]}


def int_grid(values: list[int], **fields: object) -> Fields:
    return {"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": len(values), "__cHei": 1,
            "__gridSize": 16, "intGridCsv": values} | fields


def level(name: str, *layers: Fields, **fields: object) -> Fields:
    return {"identifier": name, "worldX": 0, "worldY": 0, "worldDepth": 0, "pxWid": 32, "pxHei": 16,
            "externalRelPath": None, "layerInstances": layers} | fields


def project(*levels: Fields, **fields: object) -> Fields:
    return {"jsonVersion": "1.5.3", "defs": DEFINITIONS, "worldLayout": "Free", "levels": levels, "worlds": []} | fields


class Ldtk(ImporterTest):
    def test_values_go_by_their_names_groups_and_numbers(self) -> None:
        content = project(level("A", int_grid([1, 2, 3, 0])))
        world = self.load(content)
        self.assertEqual("#t..", world.roles(4))
        self.assertEqual([(2, "ladder")], [(cell["tile"], cell["type"]) for cell in world.contents((24, 8))["items"]])
        self.assertEqual("t#-.", self.load(content, "--trigger=walls", "--solid=ladder", "--one-way=Grid:3").roles(4))
        self.assertEqual("#t#.", self.load(project(level("A", int_grid([1, 2, 3, 0], __identifier="Solids")))).roles(4))

    def test_levels_lie_where_the_world_and_the_layer_put_them(self) -> None:
        far = level("B", int_grid([1, 0], __pxTotalOffsetX=16, __pxTotalOffsetY=32), worldX=48, worldY=-32)
        self.assertEqual("#...#.", self.load(project(level("A", int_grid([1, 0])), far)).roles(6))

    def test_a_linear_worlds_levels_lie_end_to_end_and_may_be_in_files(self) -> None:
        entries = []
        for name, values in ("A", [1, 0]), ("B", [0, 1]):
            self.write(f"level/{name}.ldtkl", level(name, int_grid(values)))
            entries.append(level(name, layerInstances=None, externalRelPath=f"level/{name}.ldtkl", worldX=-1))
        self.assertEqual("#..#", self.load(project(*entries, worldLayout="LinearHorizontal")).roles(4))
        world = self.load(project(*entries, worldLayout="LinearVertical"))
        self.assertEqual([[0, 0, 32, 16], [0, 16, 32, 32]], [each["bounds"] for each in world.levels])
        self.assertEqual(1, world.contents((24, 24))["solids"])

    def test_other_worlds_and_depths_are_kept_apart(self) -> None:
        upper = [level("A", int_grid([1, 0, 0])), level("Cellar", int_grid([0, 1, 0]), worldDepth=-1)]
        worlds = [{"identifier": "Earth", "worldLayout": "GridVania", "levels": upper},
                  {"identifier": "Moon", "worldLayout": "Free", "levels": [level("C", int_grid([0, 0, 1]))]}]
        content = project(worlds=worlds, worldLayout=None)
        world = self.load(content)
        self.assertEqual("#..", world.roles(3))
        self.assertEqual(["Earth", "Earth", "Moon"], [each["world"] for each in world.levels])
        self.assertIn("2 levels of other worlds or depths", world.report)
        self.assertEqual(".#.", self.load(content, "--level", "Cellar").roles(3))
        self.assertEqual("..#", self.load(content, "--level", "Moon").roles(3))

    def test_entities_hang_from_their_pivots_and_keep_their_fields(self) -> None:
        fields = [{"__identifier": "bag", "__value": ["Knife", "Rope"]}, {"__identifier": "pet", "__value": None},
                  {"__identifier": "home", "__value": {"cx": 3, "cy": 4}}]
        player = {"__identifier": "Player", "iid": "p", "px": [8, 16], "__pivot": [0.5, 1], "width": 10, "height": 12,
                  "fieldInstances": fields}
        plank = {"__identifier": "Plank", "__tags": ["one_way"], "px": [0, 0], "__pivot": [0, 0],
                 "width": 16, "height": 16}
        things: Fields = {"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "__pxTotalOffsetX": 16,
                          "entityInstances": [player, plank]}
        dark = {"__identifier": "dark", "__value": True}
        world = self.load(project(level("A", things, worldX=16, fieldInstances=[dark])))
        hero = world.entities[0]
        self.assertEqual(([40, 16], [35, 4, 45, 16]), (hero["position"], hero["bounds"]))
        self.assertEqual({"bag.0": "Knife", "bag.1": "Rope", "home.cx": "3", "home.cy": "4"}, texts_of(hero))
        self.assertEqual(("p", {"dark": "true"}), (world.levels[0]["spawn"], texts_of(world.levels[0])))
        self.assertEqual("..-", world.roles(3))

    def test_painted_tiles_go_by_their_enum_tags(self) -> None:
        tiles = [{"px": [16 * column, 0], "t": index} for column, index in enumerate((0, 5, 2))]
        painted = int_grid([0, 0, 0, 0], __type="Tiles", __tilesetDefUid=9, intGridCsv=[], gridTiles=tiles)
        self.assertEqual("#t..", self.load(project(level("A", painted))).roles(4))

    def test_refusals(self) -> None:
        place = "level.map: levels[0].layerInstances[0]: "
        self.assert_refused(project(level("A", int_grid([1, 7]))), place, "column 1 of row 0 holds 7")
        self.assert_refused(project(level("A", int_grid([1], __cHei=2))), place, "has 1 cells", "calls for 2")
        self.assert_refused(project(level("A", int_grid([1], layerDefUid=5))), place, "layerDefUid")
        self.assert_refused(project(level("A", int_grid([1], __cWid=9999, __cHei=9999))), place, "limit is 16,777,216")
        self.assert_refused(project(level("A", layerInstances=None, externalRelPath="gone.ldtkl")),
                            "level.map: levels[0]: ", '"gone.ldtkl", cannot be read')
        self.assert_refused(project(), "no levels")
        self.assert_refused(level("A", int_grid([1])), "import the .ldtk file")
        self.assert_refused(project(level("A")), 'no level or world is named "B"', '"A"', options=("--level", "B"))
