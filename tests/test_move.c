/* aabb2d_move on an actor: responses, filters, lists of hits, shapes and extremes. */
#include "stage.h"

#include <math.h>

enum { MAX_HITS = 8 };

static aabb2d_id add_tagged(float x, float y, float width, float height, int32_t response) {
    const aabb2d_id id = stage_solid(x, y, width, height);
    aabb2d_set_tag(stage_world(), id, (uint32_t)response);
    return id;
}

static int32_t respond_by_tag(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    if (context != NULL) ++*(int *)context;
    return (int32_t)aabb2d_tag(world, obstacle->id);
}

SCENE(a_free_move_goes_all_the_way) {
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    const aabb2d_move_result result = stage_move(actor, 30, -7);
    ASSERT_AT(30, -7, actor);
    ASSERT(stage_is_unmoved(actor, result.position));
    ASSERT_SCENE_VEC(30, -7, result.deflected);
    ASSERT(result.hit_count == 0 && !result.is_crushing && !result.is_stuck && !result.is_refused);
    ASSERT(stage_is_unmoved(actor, stage_move(actor, 0, 0).position));
    ASSERT_AT(30, -7, actor);
    PASS();
}

SCENE(each_response_is_the_same_by_desc_and_by_callback) {
    static const struct {
        int32_t response, hit_count;
        aabb2d_vec end, deflected;
    } cases[] = {{AABB2D_RESPONSE_SLIDE, 1, {20, 40}, {0, 40}},
                 {AABB2D_RESPONSE_STOP, 1, {20, 10}, {0, 0}},
                 {AABB2D_RESPONSE_BOUNCE, 1, {-40, 40}, {-80, 40}},
                 {AABB2D_RESPONSE_CROSS, 1, {80, 40}, {80, 40}},
                 {AABB2D_RESPONSE_IGNORE, 0, {80, 40}, {80, 40}}};
    for (int i = 0; i < 5 * FIGURE_COUNT * 2; i++) {
        const int which = i % 5, figure = i / 5 % FIGURE_COUNT;
        stage_clear();
        const aabb2d_id wall = add_tagged(32, -100, 8, 300, cases[which].response);
        const aabb2d_id actor = stage_figure(figure, 0, 0).id;
        aabb2d_hit hits[MAX_HITS];
        int calls = 0;
        aabb2d_move_desc desc = {.response = cases[which].response, .hits = hits, .hit_capacity = MAX_HITS};
        if (i >= 5 * FIGURE_COUNT) {
            desc.response = AABB2D_RESPONSE_STOP;
            desc.respond = respond_by_tag;
            desc.context = &calls;
        }
        const aabb2d_move_result result = stage_move_with(actor, 80, 40, desc);
        ASSERT_SCENE_VEC(cases[which].end.x, cases[which].end.y, result.position);
        ASSERT_SCENE_VEC(cases[which].deflected.x, cases[which].deflected.y, result.deflected);
        ASSERT_EQ(desc.respond != NULL, calls > 0);
        ASSERT_EQ_FMT(cases[which].hit_count, result.hit_count, "%d");
        ASSERT_EQ(result.hit_count, result.listed_count);
        if (result.hit_count == 0) continue;
        ASSERT(hits[0].id == wall && hits[0].response == cases[which].response && !hits[0].starts_inside);
        ASSERT_NEAR(0.25, hits[0].time, 1e-5);
        ASSERT_NORMAL(-1, 0, hits[0].normal);
        ASSERT_SCENE_VEC(32, figure == FIGURE_CIRCLE ? 20 : 18, hits[0].point);
    }
    PASS();
}

SCENE(an_unknown_answer_from_the_callback_stops) {
    add_tagged(32, -100, 8, 300, 77);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    stage_move_with(actor, 80, 40, (aabb2d_move_desc){.respond = respond_by_tag});
    ASSERT_AT(20, 10, actor);
    PASS();
}

SCENE(one_move_mixes_responses_and_lists_them_as_met) {
    const aabb2d_id wall = add_tagged(112, -100, 8, 300, AABB2D_RESPONSE_BOUNCE);
    const aabb2d_id coin = add_tagged(72, 28, 4, 4, AABB2D_RESPONSE_CROSS);
    const aabb2d_id ground = add_tagged(-100, 36, 212, 8, AABB2D_RESPONSE_SLIDE);
    add_tagged(20, -100, 4, 136, AABB2D_RESPONSE_IGNORE);
    add_tagged(200, 28, 4, 4, AABB2D_RESPONSE_CROSS);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    aabb2d_hit hits[MAX_HITS];
    const aabb2d_move_result result = stage_move_with(
        actor, 120, 120, (aabb2d_move_desc){.respond = respond_by_tag, .hits = hits, .hit_capacity = MAX_HITS});
    ASSERT_SCENE_VEC(80, 20, result.position);
    ASSERT_SCENE_VEC(-120, 0, result.deflected);
    ASSERT_EQ_FMT(3, result.hit_count, "%d");
    ASSERT(hits[0].id == ground && hits[1].id == coin && hits[2].id == wall);
    ASSERT_NEAR(20.0 / 120, hits[0].time, 1e-5);
    ASSERT_NEAR(60.0 / 120, hits[1].time, 1e-5);
    ASSERT_NEAR(100.0 / 120, hits[2].time, 1e-5);
    PASS();
}

SCENE(what_lies_beyond_a_stop_is_not_crossed) {
    add_tagged(40, 0, 4, 16, AABB2D_RESPONSE_STOP);
    add_tagged(50, 0, 4, 16, AABB2D_RESPONSE_CROSS);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    ASSERT_EQ(1, stage_move_with(actor, 100, 0, (aabb2d_move_desc){.respond = respond_by_tag}).hit_count);
    ASSERT_AT(28, 0, actor);
    PASS();
}

SCENE(a_crossed_solid_pushes_nothing_out) {
    const aabb2d_id water = stage_solid(0, 0, 40, 40), actor = stage_actor(2, 2, 12, 16);
    aabb2d_hit hit;
    const aabb2d_move_result result = stage_move_with(
        actor, 1, 1, (aabb2d_move_desc){.response = AABB2D_RESPONSE_CROSS, .hits = &hit, .hit_capacity = 1});
    ASSERT_AT(3, 3, actor);
    ASSERT(!result.is_stuck && result.hit_count == 1 && hit.id == water && hit.starts_inside);
    PASS();
}

SCENE(a_slide_into_a_corner_names_both_sides) {
    const aabb2d_id wall = stage_solid(52, -100, 8, 136), ground = stage_solid(-100, 36, 300, 8);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    aabb2d_hit hits[MAX_HITS];
    const aabb2d_move_result result =
        stage_move_with(actor, 80, 80, (aabb2d_move_desc){.hits = hits, .hit_capacity = MAX_HITS});
    ASSERT_AT(40, 20, actor);
    ASSERT_SCENE_VEC(0, 0, result.deflected);
    ASSERT(result.hit_count == 2 && hits[0].id == ground && hits[1].id == wall);
    PASS();
}

SCENE(a_slide_projects_onto_a_slope_whichever_way_is_up) {
    stage_ramp();
    const aabb2d_id actor = stage_actor(28, 64, 12, 16);
    const aabb2d_move_result result = stage_move(actor, 0, 10);
    ASSERT_ABOUT_AT(24, 66, actor);
    ASSERT_SCENE_VEC(-4, 2, result.deflected);
    PASS();
}

SCENE(bounces_keep_the_length_of_the_move) {
    stage_solid(-8, -500, 8, 1000);
    stage_solid(32, -500, 8, 1000);
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        const aabb2d_id actor = stage_figure(figure, 0, 0).id;
        const aabb2d_move_result result =
            stage_move_with(actor, 105, 30, (aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE});
        ASSERT_SCENE_VEC(15, 30, result.position);
        ASSERT_SCENE_VEC(-105, 30, result.deflected);
        ASSERT_EQ(5, result.hit_count);
        aabb2d_remove(stage_world(), actor);
    }
    PASS();
}

SCENE(a_bounce_in_an_exact_corner_comes_straight_back) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        stage_solid(32, -100, 8, 136);
        stage_solid(-100, 36, 140, 8);
        const aabb2d_move_result result = stage_move_with(stage_figure(figure, 0, 0).id, 30, 30,
                                                          (aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE});
        ASSERT_SCENE_VEC(10, 10, result.position);
        ASSERT_SCENE_VEC(-30, -30, result.deflected);
    }
    PASS();
}

SCENE(a_bounce_on_a_seam_is_a_bounce_on_a_flat_wall) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        const float direction = i % 2 == 0 ? 1 : -1,
                    seam = i / 2 == FIGURE_BOX ? 6 + 26 * direction : 6 + 20 * direction;
        stage_clear();
        stage_solid(seam - 64, 36, 64, 16);
        stage_solid(seam, 36, 64, 16);
        const aabb2d_move_result result = stage_move_with(stage_figure(i / 2, 0, 0).id, 30 * direction, 30,
                                                          (aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE});
        ASSERT_SCENE_VEC(30 * direction, 10, result.position);
        ASSERT_SCENE_VEC(30 * direction, -30, result.deflected);
    }
    PASS();
}

SCENE(a_bounce_off_a_slope_turns_a_right_angle) {
    stage_segment(0, 100, 100, 0);
    const aabb2d_id ball = stage_ball(50, 0, 5);
    const aabb2d_move_result result =
        stage_move_with(ball, 0, 60, (aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE});
    const double fall = 50 - 5 * sqrt(2);
    ASSERT_ABOUT_AT(50 - (60 - fall), fall, ball);
    ASSERT_SCENE_VEC(-60, 0, result.deflected);
    PASS();
}

SCENE(endless_bouncing_ends_after_32_turns) {
    stage_solid(-8, -500, 8, 1000);
    stage_solid(13, -500, 8, 1000);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    ASSERT_EQ_FMT(32, stage_move_with(actor, 1e6f, 0, (aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE}).hit_count,
                  "%d");
    ASSERT_VEC_NEAR(0.5, 0, scene_position(actor), 0.501);
    PASS();
}

SCENE(a_short_list_keeps_the_first_hits_and_the_same_motion) {
    aabb2d_id coins[5];
    for (int i = 4; i >= 0; i--) coins[i] = add_tagged((float)(20 + 10 * i), 0, 2, 16, AABB2D_RESPONSE_CROSS);
    add_tagged(100, 0, 8, 16, AABB2D_RESPONSE_SLIDE);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    for (int capacity = 0; capacity < MAX_HITS; capacity++) {
        aabb2d_hit hits[MAX_HITS] = {{0}};
        stage_teleport(actor, 0, 0);
        const aabb2d_move_result result = stage_move_with(
            actor, 200, 0, (aabb2d_move_desc){.respond = respond_by_tag, .hits = hits, .hit_capacity = capacity});
        ASSERT_AT(88, 0, actor);
        ASSERT_EQ(6, result.hit_count);
        ASSERT_EQ(capacity < 6 ? capacity : 6, result.listed_count);
        for (int i = 0; i < result.listed_count && i < 5; i++) ASSERT_EQ(coins[i], hits[i].id);
        ASSERT_EQ(0, hits[result.listed_count].id);
    }
    PASS();
}

static int32_t cross_ice(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    (void)world;
    (void)context;
    return obstacle->cell_value == 'I' ? AABB2D_RESPONSE_CROSS : AABB2D_RESPONSE_STOP;
}

SCENE(each_cell_has_its_own_response_and_hit) {
    const aabb2d_id map = stage_tiles(AABB2D_KIND_STATIC, 0, 0, (const char *const[]){"      ", "  II #", NULL});
    const aabb2d_id actor = stage_actor(0, 18, 12, 12);
    aabb2d_hit hits[MAX_HITS];
    const aabb2d_move_desc desc = {.respond = cross_ice, .hits = hits, .hit_capacity = MAX_HITS};
    ASSERT_EQ(3, stage_move_with(actor, 100, 0, desc).hit_count);
    ASSERT_AT(68, 18, actor);
    for (int i = 0; i < 3; i++) {
        ASSERT(hits[i].id == map && hits[i].cell_value == (i < 2 ? 'I' : '#'));
        ASSERT_VEC_EQ(i < 2 ? 2 + i : 5, 1, scene_cell(hits[i].cell_x, hits[i].cell_y));
        ASSERT_NEAR(i < 2 ? 0.25 : 0, hits[i].material.friction, 0);
    }
    PASS();
}

static bool accept_others(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    (void)world;
    return item->id != *(const aabb2d_id *)context;
}

SCENE(filters_choose_what_blocks) {
    aabb2d_id near = stage_solid(32, 0, 8, 16);
    aabb2d_set_filter(stage_world(), near, 2, 8, 7);
    stage_solid(62, 0, 8, 16);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    const struct {
        uint32_t layer, ignore, group;
        aabb2d_filter filter;
        float end;
    } cases[] = {{1, 0, 0, {0}, 20},
                 {1, 2, 0, {0}, 50},
                 {8, 0, 0, {0}, 50},
                 {9, 0, 6, {0}, 20},
                 {1, 0, 7, {0}, 50},
                 {1, 0, 0, {.ignore = 2}, 50},
                 {1, 1, 0, {.ignore = 2}, 100},
                 {1, 0, 6, {.group = 7}, 50},
                 {1, 0, 7, {.group = 6}, 50},
                 {1, 0, 0, {.exclude = near}, 50},
                 {1, 0, 0, {.accept = accept_others, .context = &near}, 50}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        aabb2d_set_filter(stage_world(), actor, cases[i].layer, cases[i].ignore, cases[i].group);
        stage_teleport(actor, 0, 0);
        stage_move_with(actor, 100, 0, (aabb2d_move_desc){.filter = &cases[i].filter});
        ASSERT_AT(cases[i].end, 0, actor);
        stage_teleport(actor, 0, 0);
        stage_step(&(aabb2d_character){.id = actor, .filter = &cases[i].filter}, 100, 0);
        ASSERT_AT(cases[i].end, 0, actor);
        stage_teleport(actor, 0, 0);
        ASSERT_EQ(cases[i].end > 20, aabb2d_fits(stage_world(), actor, NULL, stage_vec(30, 0), &cases[i].filter));
    }
    PASS();
}

SCENE(triggers_never_block_and_are_listed_only_on_request) {
    const aabb2d_id trigger =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(30, 0, 8, 16), .is_trigger = true});
    aabb2d_set_enabled(stage_world(), stage_solid(50, 0, 8, 16), false);
    const aabb2d_id actor = stage_actor(0, 0, 12, 16);
    ASSERT_EQ(0, stage_move(actor, 100, 0).hit_count);
    aabb2d_hit hit;
    const aabb2d_filter filter = {.includes_triggers = true};
    const aabb2d_move_desc desc = {
        .response = AABB2D_RESPONSE_STOP, .filter = &filter, .hits = &hit, .hit_capacity = 1};
    ASSERT_EQ(1, stage_move_with(actor, -100, 0, desc).hit_count);
    ASSERT(hit.id == trigger && hit.response == AABB2D_RESPONSE_CROSS);
    ASSERT_AT(0, 0, actor);
    PASS();
}

SCENE(a_moving_trigger_passes_through_everything) {
    stage_solid(30, 0, 8, 16);
    const aabb2d_id bystander = stage_actor(50, 0, 12, 16);
    for (int32_t kind = AABB2D_KIND_PLATFORM; kind <= AABB2D_KIND_ACTOR; kind++) {
        const aabb2d_id ghost = stage_add(
            (aabb2d_collider_desc){.kind = kind, .shape = aabb2d_shape_rect(0, 0, 12, 16), .is_trigger = true});
        ASSERT_FALSE(stage_move(ghost, 100, 0).is_crushing);
        ASSERT_AT(100, 0, ghost);
        ASSERT_AT(50, 0, bystander);
    }
    PASS();
}

SCENE(a_dry_run_foretells_the_move_and_changes_nothing) {
    stage_ramp();
    stage_solid(-100, 100, 100, 8);
    const aabb2d_id actor = stage_actor(-40, 60, 12, 16);
    const uint64_t before = aabb2d_world_hash(stage_world());
    const aabb2d_move_result foretold = stage_move_with(actor, 90, 90, (aabb2d_move_desc){.is_dry_run = true});
    ASSERT_EQ(before, aabb2d_world_hash(stage_world()));
    ASSERT_AT(-40, 60, actor);
    const aabb2d_move_result real = stage_move(actor, 90, 90);
    ASSERT(stage_is_unmoved(actor, foretold.position));
    ASSERT(real.hit_count == 2 && foretold.hit_count == 2);
    ASSERT_VEC_EQ(real.deflected.x, real.deflected.y, foretold.deflected);
    PASS();
}

enum { POINT = 7, MOVER_SHAPES };

/* Each reaches to x = 12 and y = 16. */
static aabb2d_id add_mover(int which, float x, float y) {
    const aabb2d_shape diamond = aabb2d_shape_polygon((const aabb2d_vec[]){{6, 0}, {12, 8}, {6, 16}, {0, 8}}, 4);
    const aabb2d_shape core = aabb2d_shape_rect(2, 2, 8, 12);
    const aabb2d_shape shapes[MOVER_SHAPES] = {aabb2d_shape_rect(0, 0, 12, 16),
                                               aabb2d_shape_circle(6, 10, 6),
                                               aabb2d_shape_capsule(6, 6, 6, 10, 6),
                                               aabb2d_shape_capsule(3, 3, 9, 13, 3),
                                               diamond,
                                               aabb2d_shape_rounded(&core, 2),
                                               aabb2d_shape_segment(0, 16, 12, 0),
                                               aabb2d_shape_circle(12, 16, 0)};
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = shapes[which], .position = {x, y}});
}

SCENE(every_shape_slides_over_seams_into_a_corner) {
    for (int i = 0; i < 2 * MOVER_SHAPES; i++) {
        stage_clear();
        if (i < MOVER_SHAPES) {
            stage_tiles(AABB2D_KIND_STATIC, 0, 0, (const char *const[]){"     #", "     #", "     #", "######", NULL});
        } else {
            const aabb2d_vec corner[] = {{0, 48}, {30, 48}, {80, 48}, {80, 0}, {96, 0}, {96, 64}, {0, 64}};
            stage_outline((aabb2d_collider_desc){0}, corner, 7, true);
        }
        const aabb2d_id actor = add_mover(i % MOVER_SHAPES, 0, 10);
        stage_move(actor, 30, 60);
        ASSERT_ABOUT_AT(30, 32, actor);
        if (i % MOVER_SHAPES == POINT) continue; /* with no thickness, it fits between the wall and the floor */
        stage_move(actor, 100, 10);
        ASSERT_ABOUT_AT(68, 32, actor);
    }
    PASS();
}

SCENE(an_open_outline_blocks_from_both_sides) {
    const aabb2d_vec cup[] = {{0, 0}, {0, 50}, {60, 50}, {60, 0}};
    const aabb2d_id outline = stage_outline((aabb2d_collider_desc){0}, cup, 4, false);
    const aabb2d_id actor = stage_actor(20, -30, 12, 16);
    aabb2d_hit hit;
    stage_move_with(actor, 0, 200, (aabb2d_move_desc){.hits = &hit, .hit_capacity = 1});
    ASSERT_AT(20, 34, actor);
    ASSERT_EQ(outline, hit.id);
    stage_teleport(actor, 20, 100);
    stage_move(actor, 5, -200);
    ASSERT_AT(25, 50, actor);
    PASS();
}

SCENE(enormous_moves_stop_at_a_thin_wall) {
    static const float lengths[] = {1e9f, 1e20f, 1e29f};
    for (int i = 0; i < 3 * 3 * (MOVER_SHAPES - 2); i++) {
        stage_clear();
        if (i / 3 % 3 == 0) stage_solid(112, -100, 0.01f, 200);
        if (i / 3 % 3 == 1) stage_segment(112, -100, 112, 100);
        if (i / 3 % 3 == 2) stage_tiles(AABB2D_KIND_STATIC, 112, -16, (const char *const[]){"#", "#", "#", NULL});
        const aabb2d_id actor = add_mover(i / 9, 0, 0);
        ASSERT(stage_move(actor, lengths[i % 3], 0).hit_count > 0);
        ASSERT_ABOUT_AT(100, 0, actor);
    }
    PASS();
}

TEST a_move_of_a_billion_through_nothing_arrives(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, 5e8f, 0, 1000, 1000);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16);
    ASSERT_VEC_EQ(1e9f, -1e9f, aabb2d_move(world, actor, vec(1e9f, -1e9f), NULL).position);
    PASS();
}

TEST thousands_of_candidates_hide_no_obstacle(void) {
    enum { COUNT = 3000 };
    for (int figure = 0; figure < 2; figure++) {
        aabb2d_world *world = fresh_world(COUNT + 2);
        for (int i = 0; i < COUNT; i++) add_box(world, AABB2D_KIND_STATIC, (float)i / 8, 100, 0.125f, 1);
        const aabb2d_id post = add_box(world, AABB2D_KIND_STATIC, 300, 0, 1, 100);
        const aabb2d_shape shape = figure == 0 ? aabb2d_shape_rect(0, 0, 64, 64) : aabb2d_shape_circle(32, 32, 32);
        aabb2d_character hero = {.id = add_shape(world, AABB2D_KIND_ACTOR, shape, 0, 0)};
        ASSERT_VEC_NEAR(50, 36, aabb2d_move(world, hero.id, vec(50, 100), NULL).position, 0.001);
        ASSERT(aabb2d_move_character(world, &hero, vec(1000, 1)));
        ASSERT_VEC_NEAR(236, 36, aabb2d_position(world, hero.id), 0.001);
        ASSERT(hero.on_floor && hero.on_wall && hero.wall_hit.id == post);
    }
    PASS();
}

TEST thousands_of_crossings_are_all_counted(void) {
    enum { COUNT = 2000 };
    aabb2d_world *world = fresh_world(COUNT + 1);
    aabb2d_id nearest = 0;
    for (int i = COUNT; i > 0; i--) nearest = add_box(world, AABB2D_KIND_STATIC, (float)(20 + i), 0, 1, 16);
    aabb2d_hit hit;
    const aabb2d_move_result result =
        aabb2d_move(world, add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16), vec(3000, 0),
                    &(aabb2d_move_desc){.response = AABB2D_RESPONSE_CROSS, .hits = &hit, .hit_capacity = 1});
    ASSERT_EQ_FMT(COUNT, result.hit_count, "%d");
    ASSERT_EQ(nearest, hit.id);
    ASSERT_VEC_EQ(3000, 0, result.position);
    PASS();
}

TEST a_point_blank_shot_hits_what_it_starts_in(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id enemy = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 8), 100, 0);
    const aabb2d_id bullet = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 2), 104, 0);
    aabb2d_hit hits[2];
    const aabb2d_move_desc desc = {.response = AABB2D_RESPONSE_STOP, .hits = hits, .hit_capacity = 2};
    const aabb2d_move_result result = aabb2d_move(world, bullet, vec(20, 0), &desc);
    ASSERT_EQ(1, result.hit_count);
    ASSERT_EQ(enemy, hits[0].id);
    ASSERT(hits[0].starts_inside);
    ASSERT_NEAR(0, hits[0].time, 0);
    ASSERT_VEC_EQ(104, 0, result.position);
    ASSERT_VEC_EQ(0, 0, result.deflected);
    PASS();
}

SUITE(move) {
    RUN_TEST(a_free_move_goes_all_the_way);
    RUN_TEST(each_response_is_the_same_by_desc_and_by_callback);
    RUN_TEST(an_unknown_answer_from_the_callback_stops);
    RUN_TEST(one_move_mixes_responses_and_lists_them_as_met);
    RUN_TEST(what_lies_beyond_a_stop_is_not_crossed);
    RUN_TEST(a_crossed_solid_pushes_nothing_out);
    RUN_TEST(a_slide_into_a_corner_names_both_sides);
    RUN_TEST(a_slide_projects_onto_a_slope_whichever_way_is_up);
    RUN_TEST(bounces_keep_the_length_of_the_move);
    RUN_TEST(a_bounce_in_an_exact_corner_comes_straight_back);
    RUN_TEST(a_bounce_on_a_seam_is_a_bounce_on_a_flat_wall);
    RUN_TEST(a_bounce_off_a_slope_turns_a_right_angle);
    RUN_TEST(endless_bouncing_ends_after_32_turns);
    RUN_TEST(a_short_list_keeps_the_first_hits_and_the_same_motion);
    RUN_TEST(each_cell_has_its_own_response_and_hit);
    RUN_TEST(filters_choose_what_blocks);
    RUN_TEST(triggers_never_block_and_are_listed_only_on_request);
    RUN_TEST(a_moving_trigger_passes_through_everything);
    RUN_TEST(a_dry_run_foretells_the_move_and_changes_nothing);
    RUN_TEST(every_shape_slides_over_seams_into_a_corner);
    RUN_TEST(an_open_outline_blocks_from_both_sides);
    RUN_TEST(enormous_moves_stop_at_a_thin_wall);
    RUN_TEST(a_move_of_a_billion_through_nothing_arrives);
    RUN_TEST(thousands_of_candidates_hide_no_obstacle);
    RUN_TEST(thousands_of_crossings_are_all_counted);
    RUN_TEST(a_point_blank_shot_hits_what_it_starts_in);
}
