/* A mover deep in the filling of a closed outline touches no edge. However it came there, it is found to be inside. */
#include "fixture.h"

#include <stdio.h>

enum { MOVER_LAYER = 1, ROCK_LAYER = 2, FIGURES = 3, CAPACITY = 8 };

/* A cup, open toward -y. Its hollow is within its bounds, and both places are far from every edge. */
static const aabb2d_vec cup[] = {{0, 0}, {200, 0}, {200, 300}, {400, 300}, {400, 0}, {600, 0}, {600, 500}, {0, 500}};
static const aabb2d_vec hollow = {300, 200}, filling = {300, 400}, down = {0, 200}, up = {0, -200};

typedef struct scene {
    aabb2d_world *world;
    aabb2d_id rock;
    aabb2d_character mover;
    int figure;
    bool is_character;
} scene;

static aabb2d_shape figure_shape(int figure, float y) {
    return figure == 0   ? aabb2d_shape_rect(-6, y - 8, 12, 16)
           : figure == 1 ? aabb2d_shape_circle(0, y, 6)
                         : aabb2d_shape_capsule(0, y - 3, 0, y + 3, 6);
}

static aabb2d_id add_rock(aabb2d_world *world, int32_t kind, aabb2d_vec position) {
    const aabb2d_collider_desc desc = {.kind = kind, .position = position, .layer = ROCK_LAYER};
    return aabb2d_add_outline(world, &desc, cup, sizeof cup / sizeof *cup, true);
}

/* True when the move finds the mover stuck. */
static bool step(scene *s, aabb2d_vec delta, const aabb2d_filter *filter) {
    if (!s->is_character)
        return aabb2d_move(s->world, s->mover.id, delta, &(aabb2d_move_desc){.filter = filter}).is_stuck;
    s->mover.filter = filter;
    aabb2d_move_character(s->world, &s->mover, delta);
    s->mover.filter = NULL;
    return s->mover.is_stuck;
}

/* A few free moves, from which the library might learn that the mover is in the open. */
static bool roams_freely(scene *s) {
    const bool is_stuck = step(s, vec(2, 1), NULL) || step(s, vec(-2, -1), NULL);
    aabb2d_update(s->world, 1);
    return !is_stuck;
}

static bool refuse_all(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, (void)item, (void)context, false;
}

static int32_t ignore_all(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, (void)item, (void)context, AABB2D_RESPONSE_IGNORE;
}

/* ---- Ways in. Each begins with the mover in the hollow. ---- */

typedef enum greatest_test_res way_in(scene *s);

TEST teleport(scene *s) {
    ASSERT(aabb2d_set_position(s->world, s->mover.id, filling));
    PASS();
}

TEST teleport_in_a_batch(scene *s) {
    ASSERT_EQ(1, aabb2d_set_positions(s->world, &s->mover.id, &filling, 1));
    PASS();
}

TEST teleport_and_grow(scene *s) {
    static AABB2D_WORLD_MEMORY(larger, 2 * CAPACITY);
    CHECK_CALL(teleport(s));
    s->world = aabb2d_world_grow(s->world, &larger, sizeof larger, &(aabb2d_world_desc){.max_colliders = 2 * CAPACITY});
    PASS();
}

TEST reshape(scene *s) {
    const aabb2d_shape lower = figure_shape(s->figure, down.y);
    ASSERT(aabb2d_set_shape(s->world, s->mover.id, &lower));
    PASS();
}

TEST enter_while_filtered(scene *s, aabb2d_id id, uint32_t layer, uint32_t ignore) {
    ASSERT(aabb2d_set_filter(s->world, id, layer, ignore, 0));
    ASSERT(!step(s, down, NULL) && roams_freely(s));
    ASSERT(aabb2d_set_filter(s->world, id, layer, 0, 0));
    PASS();
}

TEST refilter_the_mover(scene *s) { return enter_while_filtered(s, s->mover.id, MOVER_LAYER, ROCK_LAYER); }
TEST refilter_the_outline(scene *s) { return enter_while_filtered(s, s->rock, ROCK_LAYER, MOVER_LAYER); }

TEST add_the_outline(scene *s) {
    const aabb2d_id old = s->rock;
    s->rock = add_rock(s->world, AABB2D_KIND_STATIC, up);
    ASSERT(aabb2d_remove(s->world, old));
    PASS();
}

TEST add_the_mover(scene *s) {
    ASSERT(aabb2d_remove(s->world, s->mover.id));
    s->mover.id = add_shape(s->world, AABB2D_KIND_ACTOR, figure_shape(s->figure, 0), filling.x, filling.y);
    PASS();
}

TEST enable_the_outline(scene *s) {
    ASSERT(aabb2d_set_enabled(s->world, s->rock, false));
    ASSERT(!step(s, down, NULL) && roams_freely(s));
    ASSERT(aabb2d_set_enabled(s->world, s->rock, true));
    PASS();
}

TEST teleport_the_outline(scene *s) {
    ASSERT(aabb2d_set_position(s->world, s->rock, up));
    PASS();
}

TEST teleport_the_outline_in_a_batch(scene *s) {
    ASSERT_EQ(1, aabb2d_set_positions(s->world, &s->rock, &up, 1));
    PASS();
}

TEST make_the_outline_two_way(scene *s) {
    ASSERT(aabb2d_set_one_way(s->world, s->rock, down));
    ASSERT(!step(s, down, NULL) && roams_freely(s));
    ASSERT(aabb2d_set_one_way(s->world, s->rock, vec(0, 0)));
    PASS();
}

TEST move_the_outline_with_a_filter(scene *s) {
    const aabb2d_filter filter = {.ignore = MOVER_LAYER};
    ASSERT_FALSE(aabb2d_move(s->world, s->rock, up, &(aabb2d_move_desc){.filter = &filter}).is_refused);
    PASS();
}

TEST move_the_outline_while_the_mover_is_disabled(scene *s) {
    ASSERT(aabb2d_set_enabled(s->world, s->mover.id, false));
    ASSERT_FALSE(aabb2d_move(s->world, s->rock, up, NULL).is_refused);
    ASSERT(aabb2d_set_enabled(s->world, s->mover.id, true));
    PASS();
}

TEST move_the_outline_to_crush(scene *s) {
    const aabb2d_id ceiling = add_box(s->world, AABB2D_KIND_STATIC, 250, 180, 100, 4);
    ASSERT(aabb2d_move(s->world, s->rock, up, NULL).is_crushing);
    ASSERT(aabb2d_remove(s->world, ceiling));
    PASS();
}

TEST enter_with(scene *s, aabb2d_filter filter) {
    ASSERT_FALSE(step(s, down, &filter));
    PASS();
}

TEST ignore_its_layer(scene *s) { return enter_with(s, (aabb2d_filter){.ignore = ROCK_LAYER}); }
TEST exclude_it(scene *s) { return enter_with(s, (aabb2d_filter){.exclude = s->rock}); }
TEST refuse_it(scene *s) { return enter_with(s, (aabb2d_filter){.accept = refuse_all}); }

TEST enter_by(scene *s, aabb2d_move_desc desc) {
    ASSERT_VEC_EQ(filling.x, filling.y, aabb2d_move(s->world, s->mover.id, down, &desc).position);
    PASS();
}

TEST cross_it(scene *s) { return enter_by(s, (aabb2d_move_desc){.response = AABB2D_RESPONSE_CROSS}); }
TEST ignore_it(scene *s) { return enter_by(s, (aabb2d_move_desc){.response = AABB2D_RESPONSE_IGNORE}); }
TEST ignore_it_by_callback(scene *s) { return enter_by(s, (aabb2d_move_desc){.respond = ignore_all}); }

/* ---- Judging ---- */

/* What happens between the way in and the move that must notice. None of it may leave the mover counted as outside. */
enum { NOTHING, AN_UPDATE, A_DRY_RUN, A_FILTERED_MOVE, A_PASSING_MOVE, INTERLUDES };

static void play_interlude(scene *s, int interlude) {
    const aabb2d_move_desc dry = {.is_dry_run = true}, passing = {.response = AABB2D_RESPONSE_IGNORE};
    if (interlude == AN_UPDATE) aabb2d_update(s->world, 1);
    if (interlude == A_DRY_RUN) aabb2d_move(s->world, s->mover.id, vec(1, 0), &dry);
    if (interlude == A_FILTERED_MOVE) step(s, vec(1, 0), &(aabb2d_filter){.exclude = s->rock});
    if (interlude == A_PASSING_MOVE) aabb2d_move(s->world, s->mover.id, vec(1, 0), &passing);
}

TEST is_found_once(way_in *enter, int figure, bool is_character, int interlude) {
    scene s = {.world = fresh_world(CAPACITY), .figure = figure, .is_character = is_character};
    s.rock = add_rock(s.world, AABB2D_KIND_PLATFORM, vec(0, 0));
    s.mover.id = add_shape(s.world, AABB2D_KIND_ACTOR, figure_shape(figure, 0), hollow.x, hollow.y);
    ASSERT(roams_freely(&s));
    CHECK_CALL(enter(&s));
    play_interlude(&s, interlude);
    ASSERT_FALSE(aabb2d_fits(s.world, s.mover.id, NULL, aabb2d_position(s.world, s.mover.id), NULL));
    for (int frame = 0; frame < 3; frame++) ASSERTm("it is stuck", step(&s, vec(1, 1), NULL));
    ASSERT(aabb2d_set_position(s.world, s.mover.id, vec(300, -600)) && roams_freely(&s));
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

TEST is_found_after(way_in *enter) {
    for (int i = 0; i < FIGURES * 2 * INTERLUDES; i++) {
        const int figure = i % FIGURES, is_character = i / FIGURES % 2, interlude = i / FIGURES / 2;
        const enum greatest_test_res verdict = is_found_once(enter, figure, is_character, interlude);
        if (verdict != GREATEST_TEST_RES_PASS)
            printf("  figure %d%s, interlude %d\n", figure, is_character ? " as a character" : "", interlude);
        CHECK_CALL(verdict);
    }
    PASS();
}

TEST a_mover_that_is_put_into_an_outline_is_found_inside(void) {
    CHECK_CALL(is_found_after(teleport));
    CHECK_CALL(is_found_after(teleport_in_a_batch));
    CHECK_CALL(is_found_after(teleport_and_grow));
    return is_found_after(add_the_mover);
}

TEST a_mover_that_is_reshaped_into_an_outline_is_found_inside(void) { return is_found_after(reshape); }

TEST a_mover_is_found_inside_an_outline_that_begins_to_block_it(void) {
    CHECK_CALL(is_found_after(refilter_the_mover));
    CHECK_CALL(is_found_after(refilter_the_outline));
    CHECK_CALL(is_found_after(enable_the_outline));
    return is_found_after(make_the_outline_two_way);
}

TEST a_mover_is_found_inside_an_outline_that_is_put_over_it(void) {
    CHECK_CALL(is_found_after(add_the_outline));
    CHECK_CALL(is_found_after(teleport_the_outline));
    return is_found_after(teleport_the_outline_in_a_batch);
}

TEST a_mover_is_found_inside_an_outline_that_moves_over_it(void) {
    CHECK_CALL(is_found_after(move_the_outline_with_a_filter));
    CHECK_CALL(is_found_after(move_the_outline_while_the_mover_is_disabled));
    return is_found_after(move_the_outline_to_crush);
}

TEST a_mover_is_found_inside_an_outline_that_a_filter_let_it_enter(void) {
    CHECK_CALL(is_found_after(ignore_its_layer));
    CHECK_CALL(is_found_after(exclude_it));
    return is_found_after(refuse_it);
}

TEST a_mover_is_found_inside_an_outline_that_a_response_let_it_enter(void) {
    CHECK_CALL(is_found_after(cross_it));
    CHECK_CALL(is_found_after(ignore_it));
    return is_found_after(ignore_it_by_callback);
}

SUITE(buried) {
    RUN_TEST(a_mover_that_is_put_into_an_outline_is_found_inside);
    RUN_TEST(a_mover_that_is_reshaped_into_an_outline_is_found_inside);
    RUN_TEST(a_mover_is_found_inside_an_outline_that_begins_to_block_it);
    RUN_TEST(a_mover_is_found_inside_an_outline_that_is_put_over_it);
    RUN_TEST(a_mover_is_found_inside_an_outline_that_moves_over_it);
    RUN_TEST(a_mover_is_found_inside_an_outline_that_a_filter_let_it_enter);
    RUN_TEST(a_mover_is_found_inside_an_outline_that_a_response_let_it_enter);
}
