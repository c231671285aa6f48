/* What a sweep for triggers takes into account: the other's motion, the move's filter, and a teleport before it. */
#include "motion.h"

/* ---- Bodies that follow each other ---- */

static aabb2d_id stage_pellet(float x, float speed, bool is_trigger) {
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                            .shape = aabb2d_shape_circle(0, 0, 2),
                                            .position = {x, 0},
                                            .is_trigger = is_trigger,
                                            .body.velocity = stage_vec(speed, 0)});
}

/* The chaser starts 5 short of its quarry. Bit 0 of `way` adds it last, and bits 1 and 2 each make one a trigger. */
static int count_catches(int way, float chaser_speed, float quarry_speed, float rate) {
    int catches = 0;
    stage_clear();
    if (!(way & 1)) stage_pellet(-9, chaser_speed, (way & 2) != 0);
    stage_pellet(0, quarry_speed, (way & 4) != 0);
    if (way & 1) stage_pellet(-9, chaser_speed, (way & 2) != 0);
    for (int frame = 0; frame < 10; frame++) {
        aabb2d_update(stage_world(), 1 / rate);
        catches += count_events(stage_world(), AABB2D_EVENT_ENTER, 0, 0);
    }
    return catches;
}

SCENE(a_trigger_body_meets_what_it_overtakes_and_not_what_it_follows) {
    for (int way = 2; way < 8; way++) {
        for (int i = 0; i < RATE_COUNT; i++) {
            const float rate = frame_rate(i);
            ASSERT_EQ_FMT(0, count_catches(way, 600, 600, rate), "%d");
            ASSERT_EQ_FMT(0, count_catches(way, 6000, 6000, rate), "%d");
            ASSERT_EQ_FMT(0, count_catches(way, 600, 900, rate), "%d");
            ASSERT_EQ_FMT(1, count_catches(way, 900, 600, rate), "%d");
            ASSERT_EQ_FMT(1, count_catches(way, 6000, 600, rate), "%d");
        }
    }
    PASS();
}

SCENE(a_trigger_that_is_attached_to_a_body_follows_as_harmlessly) {
    const aabb2d_id carrier = stage_pellet(-30, 600, false);
    const aabb2d_id lance =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(-28, -1, 21, 2), .is_trigger = true});
    stage_pellet(0, 600, false);
    ASSERT(aabb2d_attach(stage_world(), lance, carrier));
    for (int frame = 0; frame < 10; frame++) {
        aabb2d_update(stage_world(), FRAME);
        ASSERT_EQ_FMT(0, count_events(stage_world(), AABB2D_EVENT_ENTER, 0, 0), "%d");
    }
    PASS();
}

/* ---- A move's filter ---- */

enum { BY_NOTHING, BY_LAYER, BY_GROUP, BY_ID, BY_CALLBACK, FILTER_WAYS };
enum { ACTOR_PASSES_TRIGGER, CHARACTER_PASSES_TRIGGER, ACTOR_PASSES_CELL, TRIGGER_PASSES_SOLID, PASSES };
enum { MARK_LAYER = 4, MARK_GROUP = 7 };

static bool is_not(const aabb2d_world *world, const aabb2d_item *item, void *id) {
    (void)world;
    return item->id != *(const aabb2d_id *)id;
}

static aabb2d_id add_mark(aabb2d_world *world, int pass) {
    static const uint8_t cell = 1;
    static const aabb2d_tile tiles[] = {{0}, {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    if (pass == ACTOR_PASSES_CELL) {
        return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = &cell,
                                                                .columns = 1,
                                                                .rows = 1,
                                                                .tile_size = {16, 16},
                                                                .tiles = tiles,
                                                                .tile_count = 2,
                                                                .layer = MARK_LAYER,
                                                                .group = MARK_GROUP});
    }
    return aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 16, 16),
                                                     .layer = MARK_LAYER,
                                                     .group = MARK_GROUP,
                                                     .is_trigger = pass != TRIGGER_PASSES_SOLID});
}

/* The mover passes the mark, and then a bystander that no filter names. */
TEST passes(int pass, int way) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_id mark = add_mark(world, pass);
    const aabb2d_id bystander =
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(30, 0, 4, 16), .is_trigger = true});
    const aabb2d_id mover = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                      .shape = aabb2d_shape_rect(-40, 4, 8, 8),
                                                                      .is_trigger = pass == TRIGGER_PASSES_SOLID});
    const aabb2d_filter filter = {.ignore = way == BY_LAYER ? MARK_LAYER : 0,
                                  .group = way == BY_GROUP ? MARK_GROUP : 0,
                                  .exclude = way == BY_ID ? mark : 0,
                                  .accept = way == BY_CALLBACK ? is_not : NULL,
                                  .context = &mark};
    if (pass == CHARACTER_PASSES_TRIGGER) {
        aabb2d_move_character(world, &(aabb2d_character){.id = mover, .filter = &filter}, vec(100, 0));
    } else {
        aabb2d_move(world, mover, vec(100, 0), &(aabb2d_move_desc){.filter = &filter});
    }
    aabb2d_update(world, FRAME);
    ASSERT_EQ_FMT(way == BY_NOTHING, count_events(world, AABB2D_EVENT_ENTER, mover, mark), "%d");
    ASSERT_EQ_FMT(1, count_events(world, AABB2D_EVENT_ENTER, mover, bystander), "%d");
    PASS();
}

TEST a_move_fires_nothing_that_its_filter_rules_out(void) {
    for (int i = 0; i < PASSES * FILTER_WAYS; i++) CHECK_CALL(passes(i / FILTER_WAYS, i % FILTER_WAYS));
    PASS();
}

/* ---- A move of nothing ---- */

TEST visits(int32_t kind, bool is_visitor_the_trigger, bool is_character) {
    stage_clear();
    aabb2d_collider_desc desc = {
        .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 16, 16), .is_trigger = !is_visitor_the_trigger};
    const aabb2d_id host = stage_add(desc);
    desc.kind = kind;
    desc.position.x = 100;
    desc.is_trigger = is_visitor_the_trigger;
    const aabb2d_id visitor = stage_add(desc);
    aabb2d_update(stage_world(), FRAME);
    stage_teleport(visitor, 4, 4);
    if (is_character) {
        stage_step(&(aabb2d_character){.id = visitor}, 0, 0);
    } else {
        stage_move(visitor, 0, 0);
    }
    stage_teleport(visitor, 100, 0);
    aabb2d_update(stage_world(), FRAME);
    ASSERT_EQ_FMT(1, count_events(stage_world(), AABB2D_EVENT_ENTER, host, visitor), "%d");
    ASSERT_EQ_FMT(1, count_events(stage_world(), AABB2D_EVENT_EXIT, host, visitor), "%d");
    PASS();
}

SCENE(a_move_of_zero_counts_where_a_teleport_put_the_collider) {
    CHECK_CALL(visits(AABB2D_KIND_ACTOR, true, false));
    CHECK_CALL(visits(AABB2D_KIND_PLATFORM, true, false));
    CHECK_CALL(visits(AABB2D_KIND_ACTOR, false, false));
    CHECK_CALL(visits(AABB2D_KIND_PLATFORM, false, false));
    CHECK_CALL(visits(AABB2D_KIND_ACTOR, false, true));
    PASS();
}

SUITE(trigger_sweeps) {
    RUN_TEST(a_trigger_body_meets_what_it_overtakes_and_not_what_it_follows);
    RUN_TEST(a_trigger_that_is_attached_to_a_body_follows_as_harmlessly);
    RUN_TEST(a_move_fires_nothing_that_its_filter_rules_out);
    RUN_TEST(a_move_of_zero_counts_where_a_teleport_put_the_collider);
}
