/* Carrying, pushing and crushing, by platforms and by actors. */
#include "stage.h"

SCENE(a_rider_stays_on_a_falling_platform) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8);
    aabb2d_character hero = stage_hero(20, 84);
    for (int frame = 1; frame <= 10; frame++) {
        stage_move(lift, 0, 5);
        ASSERT(stage_walk(&hero, 0, 0.5f, 1));
        ASSERT_AT(20, 84 + 5 * frame, hero.id);
    }
    PASS();
}

SCENE(a_rider_keeps_its_place_when_the_platform_turns) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8);
    aabb2d_character hero = stage_hero(20, 84);
    for (int frame = 0; frame < 10; frame++) {
        ASSERT_EQ(0, stage_move(lift, frame < 5 ? 9 : -9, 0).hit_count);
        ASSERT(stage_walk(&hero, 0, 1, 1));
        ASSERT_AT(scene_position(lift).x + 20, 84, hero.id);
    }
    PASS();
}

SCENE(a_platform_pushes_what_is_in_its_way) {
    const aabb2d_id ram = stage_platform(0, 0, 20, 40);
    aabb2d_character hero = stage_hero(25, 10);
    aabb2d_hit hit;
    const aabb2d_move_result result = stage_move_with(ram, 15, 0, (aabb2d_move_desc){.hits = &hit, .hit_capacity = 1});
    stage_step(&hero, 0, 0);
    ASSERT_AT(35, 10, hero.id);
    ASSERT(!result.is_crushing && !hero.was_crushed && hero.on_wall);
    ASSERT(result.hit_count == 1 && result.listed_count == 1 && hit.id == hero.id && !hit.is_crushed);
    PASS();
}

SCENE(a_crush_names_both_sides_and_leaves_the_actor_out_of_the_floor) {
    for (int figure = FIGURE_BOX; figure <= FIGURE_CAPSULE; figure++) {
        stage_clear();
        const aabb2d_id ground = stage_solid(0, 100, 100, 8), press = stage_platform(10, 60, 40, 20);
        aabb2d_character hero = stage_figure(figure, 20, 84);
        aabb2d_hit hit;
        const aabb2d_move_result result =
            stage_move_with(press, 0, 10, (aabb2d_move_desc){.hits = &hit, .hit_capacity = 1});
        ASSERT_AT(10, 70, press);
        ASSERT_AT(20, 84, hero.id);
        ASSERT(result.is_crushing && result.crushed == hero.id && result.crushed_against.id == ground);
        ASSERT(hit.id == hero.id && hit.is_crushed);
        stage_step(&hero, 0, 1);
        ASSERT(hero.was_crushed);
        ASSERT_AT(20, 84, hero.id);
        stage_move(press, 0, -20);
        stage_step(&hero, 0, 1);
        ASSERT(!hero.was_crushed && !hero.is_stuck && hero.on_floor);
    }
    PASS();
}

SCENE(an_exact_fit_is_no_crush) {
    stage_solid(0, 100, 100, 8);
    const aabb2d_id press = stage_platform(0, 60, 100, 20);
    aabb2d_character hero = stage_hero(20, 84);
    const aabb2d_vec start = aabb2d_position(stage_world(), hero.id);
    ASSERT_FALSE(stage_move(press, 0, 4).is_crushing);
    ASSERT(stage_walk(&hero, 0, 1, 1));
    ASSERT(!hero.was_crushed && stage_is_unmoved(hero.id, start));
    stage_step(&hero, 0, -1);
    ASSERT(hero.on_ceiling && stage_is_unmoved(hero.id, start));
    PASS();
}

SCENE(a_fast_thin_platform_pushes_all_the_way_or_crushes) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        const aabb2d_id blade = stage_platform(0, -20, 1, 60), actor = stage_figure(figure, 25, 0).id;
        const aabb2d_id map = stage_tiles(AABB2D_KIND_STATIC, 1000, -16, (const char *const[]){"#", "I", "#", NULL});
        ASSERT_FALSE(stage_move(blade, 500, 0).is_crushing);
        ASSERT_AT(501, 0, actor);
        const aabb2d_move_result result = stage_move(blade, 1e6f, 0);
        ASSERT_AT(988, 0, actor);
        ASSERT(result.is_crushing && result.crushed_against.id == map && result.crushed_against.cell_value == 'I');
    }
    PASS();
}

SCENE(a_lift_crushes_its_rider_against_a_ceiling) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8), roof = stage_solid(0, 70, 64, 2);
    const aabb2d_id left = stage_actor(4, 84, 12, 16), right = stage_actor(40, 84, 12, 16);
    ASSERT_FALSE(stage_move(lift, 0, -12).is_crushing);
    const aabb2d_move_result result = stage_move(lift, 0, -2);
    ASSERT(result.is_crushing && result.crushed == left && result.crushed_against.id == roof);
    ASSERT_EQ(2, result.hit_count);
    ASSERT_AT(4, 72, left);
    ASSERT_AT(40, 72, right);
    PASS();
}

SCENE(a_wall_scrapes_a_rider_off_without_a_crush) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8), actor = stage_actor(20, 84, 12, 16);
    stage_solid(40, 0, 8, 100);
    ASSERT_FALSE(stage_move(lift, 20, 0).is_crushing);
    ASSERT_AT(28, 84, actor);
    ASSERT_FALSE(stage_move(lift, 10, -5).is_crushing);
    ASSERT_AT(28, 79, actor);
    PASS();
}

SCENE(a_sloping_platform_lifts_a_rider_that_a_wall_holds_back) {
    for (int is_one_way = 0; is_one_way < 2; is_one_way++) {
        stage_clear();
        stage_solid(20, 0, 8, 100);
        const aabb2d_id wedge = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                                                 .shape = aabb2d_shape_segment(0, 100, 100, 50),
                                                                 .one_way = {0, (float)-is_one_way}});
        const aabb2d_id rider = stage_actor(28, 64, 12, 16);
        for (int frame = 0; frame < 10; frame++) ASSERT_FALSE(stage_move(wedge, -2, 0).is_crushing);
        ASSERT_ABOUT_AT(28, 54, rider);
    }
    PASS();
}

SCENE(a_pushed_actor_rides_up_a_slope) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_solid(-100, 100, 100, 8);
        stage_ramp();
        const aabb2d_id ram = stage_platform(-50, 0, 20, 100), actor = stage_figure(figure, -20, 84).id;
        for (int frame = 0; frame < 10; frame++) ASSERT_FALSE(stage_move(ram, 7, 0).is_crushing);
        ASSERT_NEAR(40, scene_position(actor).x, 0.02);
        ASSERT_NEAR(figure == FIGURE_BOX ? 58 : 60.292, scene_position(actor).y, 0.02);
    }
    PASS();
}

SCENE(only_standing_on_a_platform_carries) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 20);
    const aabb2d_id hovering = stage_actor(20, 83.5f, 12, 16), behind = stage_actor(-12, 102, 12, 16);
    const aabb2d_id below = stage_actor(20, 120, 12, 16), cornered = stage_actor(-12, 84, 12, 16);
    ASSERT_EQ(0, stage_move(lift, 5, 0).hit_count);
    ASSERT_AT(20, 83.5, hovering);
    ASSERT_AT(-12, 102, behind);
    ASSERT_AT(20, 120, below);
    ASSERT_AT(-12, 84, cornered);
    PASS();
}

SCENE(a_platform_slides_along_what_it_only_touches) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 20), beside = stage_actor(64, 90, 12, 16);
    ASSERT_EQ(0, stage_move(lift, 0, -30).hit_count);
    ASSERT_AT(64, 90, beside);
    PASS();
}

SCENE(a_stack_rides_together_whatever_its_order) {
    static const aabb2d_vec moves[] = {{7, 0}, {0, -30}, {-40, 9}, {0, 100}, {3, -3}};
    static const int levels[] = {2, 0, 3, 1};
    const aabb2d_id lift = stage_platform(0, 100, 64, 8);
    aabb2d_id stack[4];
    for (int i = 0; i < 4; i++) {
        stack[i] = stage_box(i == 3 ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR, (float)(20 + 3 * levels[i]),
                             (float)(84 - 16 * levels[i]), 12, 16);
    }
    for (int frame = 0; frame < 5; frame++) {
        ASSERT_FALSE(stage_move(lift, moves[frame].x, moves[frame].y).is_crushing);
        const aabb2d_vec at = scene_position(lift);
        for (int i = 0; i < 4; i++) ASSERT_AT(at.x + 20 + 3.0 * levels[i], at.y - 16 - 16.0 * levels[i], stack[i]);
    }
    PASS();
}

SCENE(riders_side_by_side_and_a_bridge_across_them_move_once) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 8);
    const aabb2d_id left = stage_actor(10, 84, 12, 16), right = stage_actor(22, 84, 12, 16);
    const aabb2d_id bridge = stage_actor(10, 80, 24, 4);
    ASSERT_FALSE(stage_move(lift, 30, -2).is_crushing);
    ASSERT_AT(40, 82, left);
    ASSERT_AT(52, 82, right);
    ASSERT_AT(40, 78, bridge);
    PASS();
}

SCENE(a_row_closes_up_and_is_crushed_at_the_wall) {
    const aabb2d_id ram = stage_platform(0, 0, 20, 40), wall = stage_solid(100, 0, 2, 40);
    const aabb2d_id middle = stage_actor(40, 10, 12, 16), last = stage_actor(55, 10, 12, 16);
    const aabb2d_id first = stage_actor(25, 10, 12, 16);
    aabb2d_move_result result = stage_move(ram, 30, 0);
    ASSERT(!result.is_crushing && result.hit_count == 3);
    ASSERT_AT(50, 10, first);
    ASSERT_AT(62, 10, middle);
    ASSERT_AT(74, 10, last);
    ASSERT_FALSE(stage_move(ram, 14, 0).is_crushing);
    result = stage_move(ram, 5, 0);
    ASSERT(result.is_crushing && result.crushed != 0);
    ASSERT(result.crushed_against.id == wall || result.crushed_against.id == middle);
    ASSERT_AT(64, 10, first);
    ASSERT_AT(76, 10, middle);
    ASSERT_AT(88, 10, last);
    PASS();
}

/* Boxes 4 wide and `pitch` apart from x = 10, added in a shuffled order. */
static void add_long_row(aabb2d_world *world, aabb2d_id *ids, int count, float pitch) {
    for (int i = 0; i < count; i++) {
        const int place = i * 37 % count;
        ids[place] = add_box(world, AABB2D_KIND_ACTOR, 10 + pitch * (float)place, 0, 4, 4);
    }
}

TEST a_hundred_in_a_row_are_pushed_and_carried_in_one_move(void) {
    enum { COUNT = 100 };
    aabb2d_id ids[COUNT];
    for (int length = 200; length <= 2000; length *= 10) {
        aabb2d_world *world = fresh_world(COUNT + 2);
        add_long_row(world, ids, COUNT, 5);
        const aabb2d_id ram = add_box(world, AABB2D_KIND_PLATFORM, -4, 0, 4, 4);
        const aabb2d_move_result result = aabb2d_move(world, ram, vec((float)length, 0), NULL);
        ASSERT(!result.is_crushing && result.hit_count == COUNT);
        for (int i = 0; i < COUNT; i++) ASSERT_VEC_NEAR(length + 4 * i, 0, aabb2d_position(world, ids[i]), 0.002);
        aabb2d_remove(world, ram);
        aabb2d_move(world, add_box(world, AABB2D_KIND_PLATFORM, 0, 4, 3000, 4), vec(-50, -50), NULL);
        for (int i = 0; i < COUNT; i++)
            ASSERT_VEC_NEAR(length + 4 * i - 50, -50, aabb2d_position(world, ids[i]), 0.002);
    }
    PASS();
}

SCENE(a_scoop_catches_with_its_floor_what_its_wall_pushes) {
    const aabb2d_id scoop = stage_tiles(AABB2D_KIND_PLATFORM, 0, 0, (const char *const[]){"#  ", "#  ", "###", NULL});
    const aabb2d_id actor = stage_actor(18, 6, 12, 16);
    ASSERT_FALSE(stage_move(scoop, 5, -5).is_crushing);
    ASSERT_AT(21, 6, actor);
    ASSERT_FALSE(stage_move(scoop, 40, -40).is_crushing);
    ASSERT_AT(61, -29, actor);
    PASS();
}

SCENE(a_rider_on_two_platforms_is_carried_once) {
    const aabb2d_id left = stage_platform(0, 100, 26, 8), right = stage_platform(26, 100, 26, 8);
    aabb2d_character hero = stage_hero(20, 84);
    for (int frame = 1; frame <= 5; frame++) {
        stage_move(right, 2, 0);
        stage_move(left, 2, 0);
        ASSERT(stage_walk(&hero, 0, 1, 1));
        ASSERT_AT(20 + 2 * frame, 84, hero.id);
    }
    PASS();
}

SCENE(two_platforms_crush_between_them) {
    const aabb2d_id left = stage_platform(0, 0, 20, 40), right = stage_platform(40, 0, 20, 40);
    const aabb2d_id actor = stage_actor(24, 10, 12, 16);
    ASSERT_FALSE(stage_move(left, 6, 0).is_crushing);
    const aabb2d_move_result result = stage_move(right, -6, 0);
    ASSERT(result.is_crushing && result.crushed == actor && result.crushed_against.id == left);
    ASSERT_AT(26, 10, actor);
    PASS();
}

SCENE(tilemaps_outlines_and_slopes_carry_too) {
    static const aabb2d_vec boat[] = {{0, 80}, {10, 100}, {54, 100}, {64, 80}, {64, 110}, {0, 110}};
    const aabb2d_collider_desc slope = {.kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_segment(0, 116, 64, 84)};
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) {
        stage_clear();
        const aabb2d_id lift = i % 3 == 0
                                   ? stage_tiles(AABB2D_KIND_PLATFORM, 0, 100, (const char *const[]){"####", NULL})
                               : i % 3 == 1 ? stage_outline(slope, boat, 6, true)
                                            : stage_add(slope);
        aabb2d_character hero = stage_figure(i / 3, 20, 60);
        ASSERT(stage_walk(&hero, 0, 50, 1));
        const float rest = scene_position(hero.id).y;
        for (int frame = 0; frame < 20; frame++) {
            ASSERT_FALSE(stage_move(lift, frame < 10 ? 7.3f : -4.3f, frame % 2 == 0 ? -9.1f : 8.1f).is_crushing);
            ASSERT(stage_walk(&hero, 0, 1, 1));
        }
        ASSERT_ABOUT_AT(50, rest - 10, hero.id);
    }
    PASS();
}

SCENE(a_platform_passes_through_statics_platforms_and_what_is_filtered) {
    const aabb2d_id ram = stage_platform(0, 0, 20, 40), other = stage_platform(30, 0, 8, 40);
    stage_solid(50, 0, 8, 40);
    const aabb2d_id ghost = stage_actor(70, 0, 12, 16), spared = stage_actor(70, 20, 12, 16);
    aabb2d_set_filter(stage_world(), ghost, 2, 1, 0);
    const aabb2d_filter filter = {.exclude = spared};
    ASSERT_EQ(0, stage_move_with(ram, 100, 0, (aabb2d_move_desc){.filter = &filter}).hit_count);
    ASSERT_AT(100, 0, ram);
    ASSERT_AT(30, 0, other);
    ASSERT_AT(70, 0, ghost);
    ASSERT_AT(70, 20, spared);
    PASS();
}

SCENE(a_platform_may_leave_its_riders_and_a_dry_run_moves_nothing) {
    const aabb2d_id lift = stage_platform(0, 100, 64, 20);
    const aabb2d_id rider = stage_actor(20, 84, 12, 16), ahead = stage_actor(66, 102, 12, 16);
    const uint64_t before = aabb2d_world_hash(stage_world());
    ASSERT_SCENE_VEC(10, 100, stage_move_with(lift, 10, 0, (aabb2d_move_desc){.is_dry_run = true}).position);
    ASSERT_EQ(before, aabb2d_world_hash(stage_world()));
    stage_move_with(lift, 10, 0, (aabb2d_move_desc){.leaves_riders = true});
    ASSERT_AT(20, 84, rider);
    ASSERT_AT(74, 102, ahead);
    PASS();
}

SCENE(an_actor_shoves_a_row_of_crates_until_the_wall) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        stage_clear();
        stage_solid(0, 100, 200, 8);
        stage_solid(120, 0, 8, 100);
        const aabb2d_id near = stage_actor(40, 84, 16, 16), far = stage_box(AABB2D_KIND_BODY, 60, 84, 16, 16);
        aabb2d_set_filter(stage_world(), near, 2, 0, 0);
        aabb2d_set_filter(stage_world(), far, 2, 0, 0);
        aabb2d_character hero = stage_figure(i / 2, 20, 84);
        hero.push_layers = 2;
        for (int frame = 1; frame <= 20; frame++) {
            if (i % 2 == 0) ASSERT(stage_walk(&hero, 5, 1, 1));
            if (i % 2 == 1) stage_move_with(hero.id, 5, 1, (aabb2d_move_desc){.push_layers = 2});
            ASSERT_ABOUT_AT(frame < 12 ? 20 + 5 * frame : 76, 84, hero.id);
        }
        ASSERT_ABOUT_AT(88, 84, near);
        ASSERT_ABOUT_AT(104, 84, far);
    }
    PASS();
}

SCENE(only_the_chosen_layers_are_shoved) {
    const aabb2d_id crate = stage_actor(40, 0, 16, 16), boulder = stage_actor(70, 0, 16, 16);
    aabb2d_set_filter(stage_world(), crate, 2, 0, 0);
    const aabb2d_id actor = stage_actor(20, 0, 12, 16);
    stage_move_with(actor, 100, 0, (aabb2d_move_desc){.push_layers = 4});
    ASSERT_AT(28, 0, actor);
    stage_move_with(actor, 100, 0, (aabb2d_move_desc){.push_layers = 2, .is_dry_run = true});
    ASSERT_AT(40, 0, crate);
    ASSERT_FALSE(stage_move_with(actor, 100, 0, (aabb2d_move_desc){.push_layers = 2}).is_crushing);
    ASSERT_AT(42, 0, actor);
    ASSERT_AT(54, 0, crate);
    ASSERT_AT(70, 0, boulder);
    PASS();
}

SCENE(a_character_stands_on_a_crate_that_it_could_push) {
    stage_solid(0, 100, 200, 8);
    const aabb2d_id crate = stage_actor(20, 84, 40, 16);
    aabb2d_character hero = stage_hero(20, 60);
    hero.push_layers = 1;
    ASSERT(stage_walk(&hero, 2, 10, 10));
    ASSERT_AT(40, 68, hero.id);
    ASSERT_AT(20, 84, crate);
    PASS();
}

SCENE(a_shoved_crate_goes_up_a_ramp) {
    stage_solid(-100, 100, 100, 8);
    stage_ramp();
    const aabb2d_id crate = stage_actor(-20, 84, 16, 16);
    aabb2d_character hero = stage_hero(-32, 84);
    hero.push_layers = 1;
    ASSERT(stage_walk(&hero, 2, 1, 30));
    ASSERT_ABOUT_AT(28, 64, hero.id);
    ASSERT_ABOUT_AT(40, 56, crate);
    PASS();
}

SCENE(an_actor_carries_its_riders_on_request_and_only_as_far_as_it_goes) {
    stage_solid(0, 100, 200, 8);
    stage_solid(80, 90, 8, 10);
    aabb2d_character mule = {.id = stage_actor(20, 84, 30, 16)};
    const aabb2d_id rider = stage_actor(30, 68, 12, 16), hat = stage_actor(30, 64, 12, 4);
    stage_move(mule.id, 5, 0);
    ASSERT_AT(30, 68, rider);
    stage_move_with(mule.id, 5, 0, (aabb2d_move_desc){.carries_riders = true});
    ASSERT_AT(35, 68, rider);
    mule.carries_riders = true;
    ASSERT(stage_walk(&mule, 100, 1, 1));
    ASSERT_AT(50, 84, mule.id);
    ASSERT_AT(55, 68, rider);
    stage_step(&mule, 0, -10);
    ASSERT_AT(50, 74, mule.id);
    ASSERT_AT(55, 54, hat);
    stage_step(&mule, 0, 20);
    ASSERT_AT(55, 68, rider);
    PASS();
}

SCENE(a_rider_never_holds_its_carrier_back_on_a_crest) {
    stage_triangle(-100, 150, 0, 100, 100, 150);
    aabb2d_character mule = {.id = stage_ball(-10, 80, 6), .carries_riders = true};
    ASSERT(stage_walk(&mule, 0, 30, 1));
    const float height = scene_position(mule.id).y;
    const aabb2d_id rider = stage_actor(-16, height - 22, 12, 16);
    ASSERT(stage_walk(&mule, 20, 1, 1));
    ASSERT_ABOUT_AT(10, height, mule.id);
    ASSERT_ABOUT_AT(4, height - 22, rider);
    PASS();
}

SCENE(a_carrying_actor_stops_when_its_rider_meets_the_ceiling) {
    stage_solid(0, 50, 100, 8);
    const aabb2d_id mule = stage_actor(20, 84, 30, 16), rider = stage_actor(30, 68, 12, 16);
    ASSERT_FALSE(stage_move_with(mule, 0, -30, (aabb2d_move_desc){.carries_riders = true}).is_crushing);
    ASSERT_AT(30, 58, rider);
    ASSERT_AT(20, 74, mule);
    PASS();
}

TEST a_pusher_that_glances_off_toward_infinity_reports_where_it_is(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id hero = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 0, 0);
    add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 20, 1);
    add_box(world, AABB2D_KIND_STATIC, 24, -1, 4, 4);
    const aabb2d_move_result result = aabb2d_move(world, hero, vec(1e30f, 0), &(aabb2d_move_desc){.push_layers = 1});
    ASSERT_VEC_EQ(result.position.x, result.position.y, aabb2d_position(world, hero));
    PASS();
}

static bool is_untagged(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    (void)context;
    return aabb2d_tag(world, item->id) == 0;
}

TEST each_field_of_a_filter_spares_what_a_platform_would_push(void) {
    for (int i = 0; i < 5; i++) {
        aabb2d_world *world = fresh_world(2);
        const aabb2d_id piston = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 16, 16);
        const aabb2d_id crate = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                          .shape = aabb2d_shape_rect(20, 0, 16, 16),
                                                                          .layer = 2,
                                                                          .group = 7,
                                                                          .tag = 1});
        const aabb2d_filter filters[] = {
            {.group = 8}, {.group = 7}, {.ignore = 2}, {.exclude = crate}, {.accept = is_untagged}};
        aabb2d_move(world, piston, vec(10, 0), &(aabb2d_move_desc){.filter = &filters[i]});
        ASSERT_VEC_EQ(i == 0 ? 6 : 0, 0, aabb2d_position(world, crate));
    }
    PASS();
}

TEST what_a_filter_excludes_is_not_shoved_by_a_crate_that_is_pushed_uphill(void) {
    aabb2d_world *world = fresh_world(4);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(-100, 70, 100, -70), 0, 0);
    const aabb2d_id piston = add_box(world, AABB2D_KIND_PLATFORM, -96, -150, 16, 200);
    add_box(world, AABB2D_KIND_ACTOR, -78, 23, 16, 16);
    const aabb2d_id spared = add_box(world, AABB2D_KIND_ACTOR, -29, -8, 16, 16);
    const aabb2d_move_desc desc = {.filter = &(aabb2d_filter){.exclude = spared}};
    ASSERT_EQ(spared, aabb2d_move(world, piston, vec(50, 0), &desc).crushed_against.id);
    ASSERT_VEC_EQ(-29, -8, aabb2d_position(world, spared));
    PASS();
}

SUITE(platforms) {
    RUN_TEST(a_rider_stays_on_a_falling_platform);
    RUN_TEST(a_rider_keeps_its_place_when_the_platform_turns);
    RUN_TEST(a_platform_pushes_what_is_in_its_way);
    RUN_TEST(a_crush_names_both_sides_and_leaves_the_actor_out_of_the_floor);
    RUN_TEST(an_exact_fit_is_no_crush);
    RUN_TEST(a_fast_thin_platform_pushes_all_the_way_or_crushes);
    RUN_TEST(a_lift_crushes_its_rider_against_a_ceiling);
    RUN_TEST(a_wall_scrapes_a_rider_off_without_a_crush);
    RUN_TEST(a_sloping_platform_lifts_a_rider_that_a_wall_holds_back);
    RUN_TEST(a_pushed_actor_rides_up_a_slope);
    RUN_TEST(only_standing_on_a_platform_carries);
    RUN_TEST(a_platform_slides_along_what_it_only_touches);
    RUN_TEST(a_stack_rides_together_whatever_its_order);
    RUN_TEST(riders_side_by_side_and_a_bridge_across_them_move_once);
    RUN_TEST(a_row_closes_up_and_is_crushed_at_the_wall);
    RUN_TEST(a_hundred_in_a_row_are_pushed_and_carried_in_one_move);
    RUN_TEST(a_scoop_catches_with_its_floor_what_its_wall_pushes);
    RUN_TEST(a_rider_on_two_platforms_is_carried_once);
    RUN_TEST(two_platforms_crush_between_them);
    RUN_TEST(tilemaps_outlines_and_slopes_carry_too);
    RUN_TEST(a_platform_passes_through_statics_platforms_and_what_is_filtered);
    RUN_TEST(a_platform_may_leave_its_riders_and_a_dry_run_moves_nothing);
    RUN_TEST(an_actor_shoves_a_row_of_crates_until_the_wall);
    RUN_TEST(only_the_chosen_layers_are_shoved);
    RUN_TEST(a_character_stands_on_a_crate_that_it_could_push);
    RUN_TEST(a_shoved_crate_goes_up_a_ramp);
    RUN_TEST(an_actor_carries_its_riders_on_request_and_only_as_far_as_it_goes);
    RUN_TEST(a_rider_never_holds_its_carrier_back_on_a_crest);
    RUN_TEST(a_carrying_actor_stops_when_its_rider_meets_the_ceiling);
    RUN_TEST(a_pusher_that_glances_off_toward_infinity_reports_where_it_is);
    RUN_TEST(each_field_of_a_filter_spares_what_a_platform_would_push);
    RUN_TEST(what_a_filter_excludes_is_not_shoved_by_a_crate_that_is_pushed_uphill);
}
