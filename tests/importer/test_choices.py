"""What becomes solid, one-way or a trigger: by default, by properties and by options."""

from harness import ImporterTest
from markup import (FLIP_DIAGONAL, FLIP_Y, block, element, layer, objects, polyline, properties, shapes, sheet, thing,
                    tile, tmx)

# Tile 1 has nothing, and tile 2 has a collision shape.
SHEET = sheet(tile(1, shapes(block(0))))
FLOOR = layer("Walls", [[0], [0], [0], [1]])  # so that something is solid


class Defaults(ImporterTest):
    def test_a_layers_name_gives_its_role(self) -> None:
        for name, expected in (("Collisions", "##"), ("solid_tiles", "##"), ("OneWayPlatforms", "--"),
                               ("Ladders", "tt"), ("Background walls", ".."), ("Tile Layer 1", ".#"),
                               ("Swallows", ".#")):
            self.assertEqual(expected, self.load(tmx(SHEET, layer(name, [[1, 2]]), FLOOR)).roles(2), name)

    def test_among_mostly_drawn_tiles_the_others_are_scenery(self) -> None:
        text = tmx(SHEET, layer("Terrain", [[2, 2, 1]]))
        self.assertEqual("##.", self.load(text).roles(3))
        self.assertEqual("###", self.load(text, "--solid", "terrain").roles(3))

    def test_where_tiles_are_marked_the_ground_is_a_floor_seen_from_above(self) -> None:
        tileset = sheet(tile(1, properties(collides="true")))
        text = tmx(tileset, layer("Ground", [[1, 1, 1]]), layer("World", [[0, 2, 1]]))
        self.assertEqual(".#.", self.load(text).roles(3))

    def test_with_no_other_clue_the_fullest_layer_is_solid(self) -> None:
        text = tmx(SHEET, layer("A", [[1, 0, 0]]), layer("B", [[0, 1, 1]]), layer("Sky", [[1, 1, 1]]))
        self.assertEqual(".##", self.load(text).roles(3))
        self.assertEqual("...", self.load(text, "--no-guessing").roles(3))

    def test_a_hidden_layer_collides_but_one_with_parallax_does_not(self) -> None:
        far = element("group", layer("Walls", [[0, 1]]), parallaxx=0.5)
        self.assertEqual("#.", self.load(tmx(SHEET, layer("Walls", [[1, 0]], visible=0), far)).roles(2))

    def test_objects_go_by_their_names_and_a_nameless_one_is_solid(self) -> None:
        things = (block(0), block(1, name="Camp"), block(2, type="KillZone"), block(3, name="wall 7"),
                  thing(gid=1, x=64, y=16), thing(gid=2, x=80, y=16), thing(gid=2, x=96, y=16, type="enemy"))
        self.assertEqual("#.t#.#.", self.load(tmx(SHEET, objects("Things", *things))).roles(7))

    def test_the_spawn_is_the_players_and_not_an_enemys(self) -> None:
        foes = objects("Enemies", thing(id=1, name="spawn"), thing(id=2, name="Enemy spawn"))
        self.assertEqual("3", self.load(tmx(foes, objects("a", thing(id=3, name="spawn")))).levels[0]["spawn"])
        self.assertEqual("", self.load(tmx(objects("a", thing(id=2, name="Enemy spawn")))).levels[0]["spawn"])

    def test_the_report_says_what_was_taken_and_left_and_why(self) -> None:
        report = self.load(tmx(SHEET, layer("Terrain", [[2, 2, 1]]), layer("Sky", [[1]]))).report
        self.assertRegex(report, r'Terrain +solid +2 cells +the word "terrain"')
        self.assertRegex(report, r"Terrain +left out +1 cell +no collision shapes")
        self.assertRegex(report, r'Sky +left out +1 cell +the word "sky"')


class Properties(ImporterTest):
    def test_each_property_gives_its_role(self) -> None:
        settings = ({"solid": "true"}, {"One Way": "true"}, {"oneWay": "up"}, {"trigger": "true"}, {"sensor": "1"},
                    {"collision": "trigger"}, {"collision": "none"}, {"collides": "false"}, {"bodyType": "static"},
                    {"bodyType": "dynamic"})
        things = (block(column, properties(**values), name="door") for column, values in enumerate(settings))
        self.assertEqual("#--ttt..#.", self.load(tmx(objects("a", *things))).roles(10))

    def test_the_inner_overrides_the_outer_unless_it_says_only_that_it_collides(self) -> None:
        tileset = sheet(tile(1, properties(solid="true")), tile(2, properties(collides="true")),
                        tile(3, properties(solid="false")))
        group = element("group", properties(one_way="true"), layer("a", [[1, 2, 3, 4]]))
        self.assertEqual("-#-.", self.load(tmx(tileset, group)).roles(4))

    def test_a_layer_that_is_left_out_keeps_only_objects_that_speak_for_themselves(self) -> None:
        tileset = sheet(tile(0, properties(solid="true")))
        things = objects("Decor", block(1, name="wall"), block(2, properties(solid="true")), thing(gid=1, x=48, y=16))
        self.assertEqual("..#.", self.load(tmx(tileset, layer("Decor", [[1]]), things)).roles(4))

    def test_a_ladders_top_is_a_ledge_and_a_trigger(self) -> None:
        top = tile(0, shapes(block(0), thing(properties(one_way="true"), polyline("0,0 16,0"))), type="ladder")
        world = self.load(tmx(sheet(top), layer("a", [[1]])))
        self.assertEqual("t", world.roles(1))
        self.assertTrue(world.ray((8, -8), (0, 32)))
        self.assertFalse(world.ray((8, 24), (0, -32)))

    def test_a_tiles_directions_turn_with_it_but_a_layers_do_not(self) -> None:
        own = properties(one_way="true", conveyor=3)
        from_above, from_below, from_left = ((8, -8), (0, 32)), ((8, 24), (0, -32)), ((-8, 8), (32, 0))
        for text, side, conveyor in ((tmx(sheet(tile(0, own)), layer("a", [[1 | FLIP_Y]])), from_below, [3, 0]),
                                     (tmx(sheet(tile(0, own)), layer("a", [[1 | FLIP_DIAGONAL]])), from_left, [0, 3]),
                                     (tmx(sheet(), layer("a", [[1 | FLIP_DIAGONAL]], own)), from_above, [3, 0])):
            world = self.load(text)
            hits = {ray: hit["conveyor"] for ray in (from_above, from_below, from_left) if (hit := world.ray(*ray))}
            self.assertEqual({side: conveyor}, hits)

    def test_materials_layers_and_merging(self) -> None:
        outer = properties(friction=0.25, kick=9, collision_layer=4, merges_contacts="true")
        world = self.load(tmx(sheet(tile(0, properties(friction=0.5, bounce=1))), layer("Walls", [[1]], outer)))
        hit = world.ray((8, -8), (0, 32))
        self.assertEqual((0.5, 1, 9), hit and (hit["friction"], hit["bounce"], hit["kick"]))
        self.assertEqual([1, 0], [world.contents((8, 8), ignore)["solids"] for ignore in (1, 4)])
        self.assertTrue(world.levels[0]["tilemaps"][0]["merges"])

    def test_a_hollow_shape_is_only_its_edges(self) -> None:
        hollow = properties(hollow="true")
        world = self.load(tmx(objects("Walls", block(0, hollow), block(1, hollow, element("ellipse")))))
        self.assertEqual("..", world.roles(2))
        hits = world.ray((8, 8), (-20, 0)), world.ray((24, 8), (0, 20))
        self.assertEqual([[0, 8], [24, 16]], [hit and hit["point"] for hit in hits])

    def test_a_value_that_means_something_else_is_noted_and_not_used(self) -> None:
        world = self.load(tmx(objects("Walls", block(0, properties(bounce=500, trigger="cutscene")))))
        self.assertEqual("#", world.roles(1))
        self.assertIn('level.map:3: bounce is "500", not a number from 0 to 1', world.report)
        self.assertIn('level.map:3: trigger is "cutscene"', world.report)


class Options(ImporterTest):
    def test_they_name_layers_groups_classes_and_objects(self) -> None:
        text = tmx(sheet(tile(1, type="ice")), element("group", layer("A [1]", [[1, 2]]), name="G"),
                   objects("B", block(2, name="Camp 1"), block(3, properties(solid="true"), name="Camp 2")))
        for options, expected in ((["--solid", "a [1]"], "##.#"), (["--one-way", "G", "--trigger", "ice"], "-t.#"),
                                  (["--trigger", "G/A*"], "tt.#"), (["--trigger", "camp*"], "##tt"),
                                  (["--ignore", "camp*", "--solid", "Camp 1"], "..#."), (["--ignore", "B"], "##..")):
            self.assertEqual(expected, self.load(text, *options).roles(4), options)

    def test_no_filling_takes_only_drawn_shapes(self) -> None:
        self.assertEqual(".#", self.load(tmx(SHEET, layer("a", [[1, 2]])), "--solid", "a", "--no-filling").roles(2))
