/* A move is the same however many small things lie around it, and misses none that matters. */
#include "fixture.h"
#include "random.h"

#include <math.h>
#include <string.h>

enum { OBSTACLES = 6, MOST_SPECKS = 260, SAMPLES = 48, MAX_HITS = 40, SIDE = 128, FIGURES = 3 };

/* Its position is the middle of its feet. */
static aabb2d_shape figure_shape(int figure, float width) {
    const float half = width / 2;
    return figure == 0   ? aabb2d_shape_rect(-half, -width, width, width)
           : figure == 1 ? aabb2d_shape_circle(0, -half, half)
                         : aabb2d_shape_capsule(0, -width, 0, -half, half);
}

/* ---- Specks beside the path ---- */

typedef struct outcome {
    aabb2d_vec position;
    aabb2d_character character;
    aabb2d_hit hits[MAX_HITS];
    int hit_count;
} outcome;

typedef struct scene {
    rng random;
    aabb2d_world *world;
    aabb2d_id mover;
    aabb2d_vec start, delta;
    int32_t response;
    bool is_character;
    aabb2d_box trail[SAMPLES + 1]; /* the mover's bounds along its path */
} scene;

static void attempt(const scene *s, float fraction, outcome *out) {
    const aabb2d_vec delta = {s->delta.x * fraction, s->delta.y * fraction};
    *out = (outcome){.character = {.id = s->mover, .hits = out->hits, .hit_capacity = MAX_HITS}};
    aabb2d_set_position(s->world, s->mover, s->start);
    if (s->is_character) {
        /* After landing on a slope it would reach far down for more ground, which a speck might be. */
        out->character.max_slope_degrees = delta.y > 0 ? (float)AABB2D_NONE : 0;
        aabb2d_move_character(s->world, &out->character, delta);
        out->hit_count = out->character.listed_count;
    } else {
        const aabb2d_move_desc desc = {.response = s->response, .hits = out->hits, .hit_capacity = MAX_HITS};
        out->hit_count = aabb2d_move(s->world, s->mover, delta, &desc).listed_count;
    }
    out->position = aabb2d_position(s->world, s->mover);
}

/* The margin is more than the path runs between two samples. */
static bool is_off_the_trail(const scene *s, aabb2d_vec point) {
    const float margin = 8;
    for (const aabb2d_box *box = s->trail; box <= s->trail + SAMPLES; box++) {
        if (point.x > box->min.x - margin && point.x < box->max.x + margin && point.y > box->min.y - margin &&
            point.y < box->max.y + margin)
            return false;
    }
    return true;
}

/* A place on a lattice of 2, within the box that the move spans. */
static bool find_idle_place(scene *s, aabb2d_vec *out) {
    for (int tries = 0; tries < 100; tries++) {
        out->x = 2 * floorf((s->start.x + s->delta.x * rng_float(&s->random, 0, 1)) / 2);
        out->y = 2 * floorf((s->start.y + s->delta.y * rng_float(&s->random, 0, 1)) / 2);
        if (is_off_the_trail(s, *out)) return true;
    }
    return false;
}

static aabb2d_shape any_shape(rng *random, bool is_box, float size) {
    const aabb2d_vec corners[] = {{0, 0}, {size, size / 3}, {size / 4, size}};
    const int kind = is_box ? 0 : rng_int(random, 0, 2);
    return kind == 0   ? aabb2d_shape_rect(0, 0, size, size)
           : kind == 1 ? aabb2d_shape_circle(size / 2, size / 2, size / 2)
                       : aabb2d_shape_polygon(corners, 3);
}

TEST hits_agree(const aabb2d_hit *expected, const aabb2d_hit *got) {
    ASSERT_EQ(expected->id, got->id);
    ASSERT_NEAR(expected->time, got->time, 0);
    ASSERT_VEC_EQ(expected->normal.x, expected->normal.y, got->normal);
    ASSERT_VEC_EQ(expected->point.x, expected->point.y, got->point);
    PASS();
}

TEST outcomes_agree(const outcome *expected, const outcome *got) {
    ASSERT_VEC_EQ(expected->position.x, expected->position.y, got->position);
    ASSERT_EQ_FMT(expected->hit_count, got->hit_count, "%d");
    for (int i = 0; i < got->hit_count; i++) CHECK_CALL(hits_agree(&expected->hits[i], &got->hits[i]));
    CHECK_CALL(hits_agree(&expected->character.floor_hit, &got->character.floor_hit));
    CHECK_CALL(hits_agree(&expected->character.wall_hit, &got->character.wall_hit));
    return hits_agree(&expected->character.ceiling_hit, &got->character.ceiling_hit);
}

/* The obstacles take random slots among the specks, which begin disabled. Specks are colliders or lone cells. */
TEST specks_change_nothing(uint64_t seed, int speck_count) {
    static const int32_t responses[] = {AABB2D_RESPONSE_SLIDE, AABB2D_RESPONSE_SLIDE, AABB2D_RESPONSE_BOUNCE,
                                        AABB2D_RESPONSE_STOP, AABB2D_RESPONSE_CROSS};
    static uint8_t cells[SIDE][SIDE];
    scene s = {.random = {seed}, .world = fresh_world(MOST_SPECKS + OBSTACLES + 2), .is_character = seed % 2 == 0};
    const bool is_boxes = rng_one_in(&s.random, 2), has_cells = rng_one_in(&s.random, 3);
    s.response = responses[rng_int(&s.random, 0, 4)];
    s.start.x = rng_one_in(&s.random, 2) ? 4 : SIDE - 4;
    s.start.y = rng_one_in(&s.random, 2) ? 4 : SIDE - 4;
    s.delta.x = (SIDE - 2 * s.start.x) * rng_float(&s.random, 0.8f, 1);
    s.delta.y = (SIDE - 2 * s.start.y) * rng_float(&s.random, 0.8f, 1);
    s.mover = add_shape(s.world, AABB2D_KIND_ACTOR, figure_shape((int)(seed % FIGURES), 12), 0, 0);
    memset(cells, 0, sizeof cells);
    if (has_cells) {
        aabb2d_add_tilemap(s.world,
                           &(aabb2d_tilemap_desc){.cells = cells, .columns = SIDE, .rows = SIDE, .tile_size = {1, 1}});
    }
    aabb2d_id specks[MOST_SPECKS + OBSTACLES] = {0};
    for (int left = speck_count + OBSTACLES, count = 0; left > 0; left--) {
        const bool is_speck = rng_int(&s.random, 1, left) <= speck_count - count;
        const float along = rng_float(&s.random, 0.3f, 1), aside = rng_float(&s.random, -20, 20);
        const aabb2d_collider_desc desc = {
            .shape = any_shape(&s.random, is_boxes, is_speck ? 1 : 6),
            .position = {s.start.x + s.delta.x * along + aside, s.start.y + s.delta.y * along},
            .is_disabled = is_speck};
        const aabb2d_id id = aabb2d_add(s.world, &desc);
        if (is_speck) specks[count++] = id;
    }

    outcome alone, crowded;
    for (int i = 0; i <= SAMPLES; i++) {
        attempt(&s, (float)i / SAMPLES, &alone);
        s.trail[i] = aabb2d_bounds(s.world, s.mover);
    }
    bool has_room = true;
    for (int i = 0; i < speck_count && has_room; i++) {
        aabb2d_vec at;
        has_room = find_idle_place(&s, &at);
        if (has_cells) cells[(int)at.y][(int)at.x] = 1;
        if (!has_cells) ASSERT(aabb2d_set_position(s.world, specks[i], at));
        if (!has_cells) ASSERT(aabb2d_set_enabled(s.world, specks[i], true));
    }
    if (skips(!has_room || alone.hit_count == 0, 20, "no room for the specks, or nothing is hit")) PASS();
    attempt(&s, 1, &crowded);
    return outcomes_agree(&alone, &crowded);
}

TEST among_dozens(uint64_t seed) { return specks_change_nothing(seed, 26 + (int)(seed % 48)); }
TEST among_hundreds(uint64_t seed) { return specks_change_nothing(seed, MOST_SPECKS); }

TEST dozens_of_specks_beside_a_move_change_nothing(void) { return for_each_seed(among_dozens, 192); }
TEST hundreds_of_specks_beside_a_move_change_nothing(void) { return for_each_seed(among_hundreds, 60); }

/* ---- A floor of slivers, all under the mover at once ---- */

enum { WIDTH = 256 };

typedef struct comb {
    aabb2d_world *world;
    aabb2d_id teeth[MOST_SPECKS]; /* from left to right */
    int count;
} comb;

/* Teeth 1 wide, with their tops at 0, from x = 0 on. They are added in a random order. */
static comb make_comb(rng *random) {
    static const int counts[] = {31, 32, 33, 64, 65, 201, 250};
    comb c = {.world = fresh_world(MOST_SPECKS), .count = counts[rng_int(random, 0, 6)]};
    for (int i = 0; i < c.count; i++) {
        const int other = rng_int(random, 0, i);
        c.teeth[i] = c.teeth[other];
        c.teeth[other] = add_box(c.world, AABB2D_KIND_STATIC, 0, 0, 1, 40);
    }
    for (int i = 0; i < c.count; i++) aabb2d_set_position(c.world, c.teeth[i], vec((float)i, 0));
    return c;
}

TEST the_raised_tooth_holds(uint64_t seed) {
    rng random = {seed};
    const comb c = make_comb(&random);
    const int raised = rng_int(&random, 0, c.count - 1), figure = (int)(seed % FIGURES);
    const float x = figure == 0 ? (float)c.count / 2 : (float)raised + 0.5f;
    aabb2d_set_position(c.world, c.teeth[raised], vec((float)raised, -2));
    aabb2d_character hero = {.id = add_shape(c.world, AABB2D_KIND_ACTOR, figure_shape(figure, WIDTH), x, -10)};
    aabb2d_hit hit = {0};
    const aabb2d_move_desc desc = {.hits = &hit, .hit_capacity = 1, .is_dry_run = true};
    ASSERT_VEC_NEAR(x, -2, aabb2d_move(c.world, hero.id, vec(0, 30), &desc).position, 0.001);
    ASSERT_EQ(c.teeth[raised], hit.id);
    for (int is_sunk = 0; is_sunk < 2; is_sunk++) {
        if (is_sunk) aabb2d_set_position(c.world, hero.id, vec(x, figure == 0 ? 0.25f : -1));
        ASSERT(aabb2d_move_character(c.world, &hero, vec(0, 30)));
        ASSERT_VEC_NEAR(x, -2, aabb2d_position(c.world, hero.id), 0.001);
        ASSERT(hero.on_floor && !hero.is_stuck);
        ASSERT_EQ(c.teeth[raised], hero.floor_hit.id);
    }
    PASS();
}

TEST one_raised_sliver_among_many_holds_a_mover_up(void) { return for_each_seed(the_raised_tooth_holds, 90); }

TEST a_walk_reaches_the_wall(uint64_t seed) {
    rng random = {seed};
    const comb c = make_comb(&random);
    const float middle = (float)c.count / 2, direction = rng_one_in(&random, 2) ? 1 : -1;
    const aabb2d_shape shape = figure_shape((int)(seed % FIGURES), WIDTH);
    const aabb2d_id wall =
        add_box(c.world, AABB2D_KIND_STATIC, middle + direction * (WIDTH / 2.0f + 6) - 1, -WIDTH, 2, WIDTH);
    aabb2d_character hero = {.id = add_shape(c.world, AABB2D_KIND_ACTOR, shape, middle - 5 * direction, 0)};
    for (int frame = 1; frame <= 5; frame++) {
        ASSERT(aabb2d_move_character(c.world, &hero, vec(3 * direction, 2)));
        ASSERT_VEC_NEAR(middle + direction * fmin(5, 3 * frame - 5), 0, aabb2d_position(c.world, hero.id), 0.5);
        ASSERT(hero.on_floor);
        ASSERT_EQ(frame >= 4 ? wall : 0, hero.wall_hit.id);
    }
    PASS();
}

TEST a_floor_of_slivers_neither_slows_a_walk_nor_hides_a_wall(void) {
    return for_each_seed(a_walk_reaches_the_wall, 30);
}

TEST every_tooth_is_listed(uint64_t seed) {
    rng random = {seed};
    const comb c = make_comb(&random);
    const aabb2d_id mover = add_box(c.world, AABB2D_KIND_ACTOR, -10, 10, 8, 8);
    aabb2d_hit hits[MOST_SPECKS];
    const aabb2d_move_desc desc = {.response = AABB2D_RESPONSE_CROSS, .hits = hits, .hit_capacity = MOST_SPECKS};
    ASSERT_EQ(c.count, aabb2d_move(c.world, mover, vec(300, 0), &desc).listed_count);
    for (int i = 0; i < c.count; i++) ASSERT_EQ(c.teeth[i], hits[i].id);
    PASS();
}

TEST crossing_many_slivers_lists_each_once_in_the_order_met(void) { return for_each_seed(every_tooth_is_listed, 14); }

SUITE(many_neighbours) {
    RUN_TEST(dozens_of_specks_beside_a_move_change_nothing);
    RUN_TEST(hundreds_of_specks_beside_a_move_change_nothing);
    RUN_TEST(one_raised_sliver_among_many_holds_a_mover_up);
    RUN_TEST(a_floor_of_slivers_neither_slows_a_walk_nor_hides_a_wall);
    RUN_TEST(crossing_many_slivers_lists_each_once_in_the_order_met);
}
