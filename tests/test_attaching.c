/* Parents and children: following, sweeping, moving as one piece, and refusals. */
#include "motion.h"
#include "random.h"

#include <math.h>
#include <string.h>

/* A round trigger of radius 2. */
static aabb2d_id add_sensor(int32_t kind, float x, float y) {
    return stage_add((aabb2d_collider_desc){
        .kind = kind, .shape = aabb2d_shape_circle(0, 0, 2), .position = {x, y}, .is_trigger = true});
}

static aabb2d_id attached(aabb2d_id child, aabb2d_id parent) {
    return aabb2d_attach(stage_world(), child, parent) ? child : 0;
}

static aabb2d_id attach_sensor(aabb2d_id parent, float x, float y) {
    return attached(add_sensor(AABB2D_KIND_STATIC, x, y), parent);
}

static int enters(aabb2d_id one, aabb2d_id other) {
    return count_events(stage_world(), AABB2D_EVENT_ENTER, one, other);
}

static void update(void) { aabb2d_update(stage_world(), FRAME); }

/* ---- Following ---- */

SCENE(a_child_follows_steps_carries_and_pushes) {
    const aabb2d_id lift = stage_platform(-100, 0, 200, 8), ram = stage_platform(-80, -60, 8, 50);
    aabb2d_character hero = stage_walker(FIGURE_CAPSULE, 0, 0);
    const aabb2d_id hat = attach_sensor(hero.id, 1, -30), feather = attach_sensor(hat, 5, -36);
    stage_step(&hero, 10, 1);
    ASSERT_ABOUT_AT(11, -30, hat);
    stage_move(lift, 5, -7);
    ASSERT_ABOUT_AT(16, -37, hat);
    stage_move(ram, 100, 0);
    ASSERT_ABOUT_AT(36, -7, hero.id);
    ASSERT_ABOUT_AT(41, -43, feather);
    stage_turn(lift, 0, 0, 0.3f);
    const aabb2d_vec feet = scene_position(hero.id);
    ASSERT(feet.y > 10);
    ASSERT_ABOUT_AT(feet.x + 5, feet.y - 36, feather);
    PASS();
}

SCENE(a_child_follows_a_body_as_it_falls_is_jostled_and_sleeps) {
    aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY));
    stage_solid(-100, 0, 200, 8);
    stage_crate(4, -45);
    const aabb2d_id crate = stage_crate(0, -40), label = attach_sensor(crate, 3, -70);
    for (int frame = 0; frame < 120; frame++) {
        update();
        ASSERT_ABOUT_AT(scene_position(crate).x + 3, scene_position(crate).y - 30, label);
    }
    ASSERT(aabb2d_is_asleep(stage_world(), crate));
    PASS();
}

SCENE(a_child_follows_a_tilemap_and_a_tilemap_follows_its_parent) {
    const aabb2d_id engine = stage_platform(-20, 0, 20, 16);
    const aabb2d_id deck =
        attached(stage_tiles(AABB2D_KIND_PLATFORM, 0, 0, (const char *const[]){"###", NULL}), engine);
    const aabb2d_id lamp = attach_sensor(deck, 40, -30), rider = stage_walker(FIGURE_BOX, 24, 0).id;
    stage_move(engine, 50, -5);
    ASSERT_ABOUT_AT(90, -35, lamp);
    ASSERT_ABOUT_AT(74, -5, rider);
    PASS();
}

SCENE(a_dry_run_leaves_children_alone) {
    const aabb2d_id hero = stage_actor(0, 0, 8, 8);
    attach_sensor(hero, 20, 0);
    add_sensor(AABB2D_KIND_STATIC, 40, 0);
    const uint64_t hash = aabb2d_world_hash(stage_world());
    stage_move_with(hero, 50, 0, (aabb2d_move_desc){.is_dry_run = true});
    ASSERT_EQ(hash, aabb2d_world_hash(stage_world()));
    update();
    ASSERT_EQ(0, enters(0, 0));
    PASS();
}

SCENE(a_child_never_drifts_on_its_parent) {
    const aabb2d_id hub = stage_platform(0, 0, 4, 4), rim = attach_sensor(hub, 100, 0);
    for (int frame = 0; frame < 2000; frame++) stage_turn(hub, frame % 2 ? 77.7f : -77.6f, 0, 0.0371f);
    aabb2d_set_angle(stage_world(), hub, 0);
    stage_teleport(hub, 0, 0);
    ASSERT_VEC_NEAR(100, 0, scene_position(rim), 1e-4);
    ASSERT_NEAR(0, sinf(aabb2d_angle(stage_world(), rim)), 1e-6);
    PASS();
}

/* A forest of triggers, beside a model of it. Each call starts from the poses that the world has. */
enum { NODES = 14, NO_NODE = -1 };

typedef struct node {
    aabb2d_id id;
    int parent;
    aabb2d_vec position;
    double angle;
    bool is_disabled;
} node;

typedef struct forest {
    rng random;
    aabb2d_world *world;
    node nodes[NODES];
} forest;

/* How many steps lead up from a node to another, or to NO_NODE; -1 if none do. */
static int steps_up(const forest *trees, int from, int to) {
    int steps = 0;
    for (; from != to; from = trees->nodes[from].parent, steps++) {
        if (from == NO_NODE) return -1;
    }
    return steps;
}

static aabb2d_vec any_vec(forest *trees) {
    const float x = rng_float(&trees->random, -50, 50);
    return vec(x, rng_float(&trees->random, -50, 50));
}

static void plant(forest *trees, int which) {
    const aabb2d_vec position = any_vec(trees);
    const aabb2d_collider_desc desc = {.kind = which % 2 ? AABB2D_KIND_ACTOR : AABB2D_KIND_PLATFORM,
                                       .shape = aabb2d_shape_rect(0, 0, 6, 2),
                                       .position = position,
                                       .group = 1,
                                       .is_trigger = true,
                                       .angle = which % 3 ? rng_float(&trees->random, -3, 3) : 0};
    trees->nodes[which] = (node){aabb2d_add(trees->world, &desc), NO_NODE, position, desc.angle, false};
}

static void model_motion(forest *trees, int which, aabb2d_vec to, double turn) {
    const aabb2d_vec pivot = trees->nodes[which].position;
    for (int i = 0; i < NODES; i++) {
        node *it = &trees->nodes[i];
        if (steps_up(trees, i, which) < 0) continue;
        const aabb2d_vec arm = turned_vec(vec(it->position.x - pivot.x, it->position.y - pivot.y), turn);
        it->position = vec(to.x + arm.x, to.y + arm.y);
        it->angle += turn;
    }
}

static enum greatest_test_res try_attaching(forest *trees, int child, int parent) {
    int height = 0;
    for (int i = 0; i < NODES; i++) height = (int)fmax(height, steps_up(trees, i, child));
    const bool is_allowed =
        steps_up(trees, parent, child) < 0 && steps_up(trees, parent, NO_NODE) + height <= AABB2D_MAX_DEPTH;
    ASSERT_EQ(is_allowed,
              aabb2d_attach(trees->world, trees->nodes[child].id, parent == NO_NODE ? 0 : trees->nodes[parent].id));
    if (is_allowed) trees->nodes[child].parent = parent;
    PASS();
}

static enum greatest_test_res change_something(forest *trees) {
    const int which = rng_int(&trees->random, 0, NODES - 1), choice = rng_int(&trees->random, 0, 15);
    node *it = &trees->nodes[which];
    const aabb2d_vec to = any_vec(trees);
    const float angle = rng_one_in(&trees->random, 3) ? 0 : rng_float(&trees->random, -3, 3);
    if (choice < 8) return try_attaching(trees, which, choice < 4 ? which - 1 : rng_int(&trees->random, -1, NODES - 1));
    if (choice == 8) {
        ASSERT(aabb2d_remove(trees->world, it->id));
        for (int i = 0; i < NODES; i++) {
            if (trees->nodes[i].parent == which) trees->nodes[i].parent = NO_NODE;
        }
        plant(trees, which);
    } else if (choice == 9) {
        it->is_disabled = !it->is_disabled;
        ASSERT(aabb2d_set_enabled(trees->world, it->id, !it->is_disabled));
    } else if (choice <= 11) {
        ASSERT(choice == 10 ? aabb2d_set_position(trees->world, it->id, to)
                            : aabb2d_set_positions(trees->world, &it->id, &to, 1) == 1);
        model_motion(trees, which, to, 0);
    } else if (choice == 12 || it->is_disabled) {
        ASSERT(aabb2d_set_angle(trees->world, it->id, angle));
        model_motion(trees, which, it->position, angle - it->angle);
    } else {
        const aabb2d_vec delta = {to.x - it->position.x, to.y - it->position.y};
        ASSERT_FALSE(aabb2d_move(trees->world, it->id, delta, &(aabb2d_move_desc){.turn = angle}).is_refused);
        model_motion(trees, which, to, angle);
    }
    PASS();
}

static enum greatest_test_res a_forest_matches_its_model(uint64_t seed) {
    forest trees = {.random = {seed}, .world = fresh_world(NODES)};
    for (int i = 0; i < NODES; i++) plant(&trees, i);
    for (int call = 0; call < 200; call++) {
        CHECK_CALL(change_something(&trees));
        for (node *it = trees.nodes; it < trees.nodes + NODES; it++) {
            const aabb2d_vec position = aabb2d_position(trees.world, it->id);
            const float angle = aabb2d_angle(trees.world, it->id);
            ASSERT_EQ(it->parent == NO_NODE ? 0 : trees.nodes[it->parent].id, aabb2d_parent(trees.world, it->id));
            ASSERT_VEC_NEAR(it->position.x, it->position.y, position, 0.01);
            ASSERT_VEC_NEAR(cos(it->angle), sin(it->angle), turned_vec(vec(1, 0), angle), 1e-4);
            it->position = position;
            it->angle = angle;
        }
        ASSERT(aabb2d_validate(trees.world));
    }
    for (int i = 0; i < NODES; i++) aabb2d_remove(trees.world, trees.nodes[i].id);
    ASSERT_EQ(0, aabb2d_world_stats(trees.world).shapes.used);
    PASS();
}

TEST descendants_follow_through_any_attaching_moving_and_removing(void) {
    return for_each_seed(a_forest_matches_its_model, 60);
}

TEST a_family_is_in_the_hash_and_survives_a_snapshot_and_growth(void) {
    static AABB2D_WORLD_MEMORY(snapshot, 4);
    static AABB2D_WORLD_MEMORY(larger, 16);
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id hub = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 4, 4);
    const aabb2d_id rim = add_box(world, AABB2D_KIND_PLATFORM, 50, 0, 4, 4);
    aabb2d_set_angle(world, hub, 1);
    aabb2d_set_angle(world, rim, 2);
    const uint64_t apart = aabb2d_world_hash(world);
    ASSERT(aabb2d_attach(world, rim, hub) && aabb2d_world_hash(world) != apart);
    memcpy(&snapshot, world, aabb2d_world_size(&(aabb2d_world_desc){.max_colliders = 4}));
    aabb2d_world *const copies[3] = {
        world, (aabb2d_world *)&snapshot,
        aabb2d_world_grow(world, &larger, sizeof larger, &(aabb2d_world_desc){.max_colliders = 16})};
    for (int i = 0; i < 3; i++) {
        aabb2d_move(copies[i], hub, vec(5, 0), &(aabb2d_move_desc){.turn = HALF_TURN / 2});
        ASSERT_VEC_NEAR(5, 50, aabb2d_position(copies[i], rim), 0.001);
        ASSERT(aabb2d_validate(copies[i]) && aabb2d_world_hash(copies[i]) == aabb2d_world_hash(world));
    }
    PASS();
}

TEST a_parents_new_angle_leaves_its_child_no_rounding_from_old_turns(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_collider_desc desc = {
        .kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_rect(0, 0, 8, 8), .angle = 1e9f};
    const aabb2d_id parent = aabb2d_add(world, &desc), child = aabb2d_add(world, &desc);
    ASSERT(aabb2d_attach(world, child, parent));
    aabb2d_move(world, child, vec(0, 0), &(aabb2d_move_desc){.turn = 0.05f});
    ASSERT(aabb2d_set_angle(world, parent, 1));
    const float before = aabb2d_angle(world, child);
    aabb2d_move(world, child, vec(0, 0), &(aabb2d_move_desc){.turn = 0.05f});
    ASSERT_NEAR(before + 0.05, aabb2d_angle(world, child), 1e-6);
    PASS();
}

/* ---- Events ---- */

SCENE(relatives_never_interact_until_they_part) {
    const aabb2d_id hero = stage_actor(-4, -4, 8, 8), son = attach_sensor(hero, 0, 0);
    attach_sensor(attach_sensor(hero, 1, 0), 0, 1);
    stage_move(hero, 30, 0);
    update();
    aabb2d_pair pairs[6];
    ASSERT_EQ(0, enters(0, 0));
    ASSERT_EQ(0, aabb2d_pairs(stage_world(), pairs, COUNT_OF(pairs), NULL));
    attached(son, 0);
    update();
    ASSERT(enters(son, 0) == 3 && enters(0, 0) == 3);
    ASSERT_EQ(3, aabb2d_pairs(stage_world(), pairs, COUNT_OF(pairs), NULL));
    attached(son, hero);
    update();
    ASSERT_EQ(3, count_events(stage_world(), AABB2D_EVENT_EXIT, son, 0));
    ASSERT_EQ(0, aabb2d_pairs(stage_world(), pairs, COUNT_OF(pairs), NULL));
    PASS();
}

SCENE(a_child_is_static_again_once_its_parent_is_removed) {
    const aabb2d_id post = stage_solid(-50, 0, 8, 8), child = attach_sensor(post, 0, 0);
    const aabb2d_id coin = add_sensor(AABB2D_KIND_STATIC, 1, 0);
    update();
    ASSERT_EQ(1, enters(child, coin));
    aabb2d_remove(stage_world(), post);
    update();
    ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_EXIT, child, coin));
    PASS();
}

/* The parent goes down to the floor at (50,50), and along it. Its child is 200 above, clear of it all. */
SCENE(a_child_is_swept_along_the_path_that_its_parent_really_took) {
    enum { BY_MOVE, BY_STEP, BY_UPDATE };
    for (int way = BY_MOVE; way <= BY_UPDATE; way++) {
        stage_clear();
        stage_solid(-100, 50, 400, 8);
        const aabb2d_id parent = stage_add((aabb2d_collider_desc){
            .kind = way == BY_UPDATE ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR, .shape = walker_shape(FIGURE_BOX)});
        const aabb2d_id child = attach_sensor(parent, 0, -200), at_the_bend = add_sensor(AABB2D_KIND_STATIC, 50, -150);
        add_sensor(AABB2D_KIND_STATIC, 60, -175); /* on the chord */
        add_sensor(AABB2D_KIND_STATIC, 90, -110); /* where it aimed */
        if (way == BY_MOVE) stage_move(parent, 120, 120);
        if (way == BY_STEP) stage_step(&(aabb2d_character){.id = parent}, 120, 120);
        if (way == BY_UPDATE) aabb2d_set_velocity(stage_world(), parent, stage_vec(120 / FRAME, 120 / FRAME));
        update();
        ASSERT_ABOUT_AT(120, -150, child);
        ASSERT(enters(child, at_the_bend) == 1 && enters(0, 0) == 1);
        ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_EXIT, child, at_the_bend));
    }
    PASS();
}

SCENE(a_child_is_swept_when_its_parent_is_carried_but_not_when_it_is_teleported) {
    const aabb2d_id lift = stage_platform(-20, 0, 40, 8), hero = stage_walker(FIGURE_BOX, 0, 0).id;
    const aabb2d_id hat = attach_sensor(hero, 0, -40), coin = add_sensor(AABB2D_KIND_STATIC, 50, -40);
    stage_move(lift, 100, 0);
    update();
    ASSERT_EQ(1, enters(hat, coin));
    stage_teleport(hero, 0, 0);
    update();
    ASSERT_EQ(0, enters(0, 0));
    PASS();
}

SCENE(a_child_is_swept_along_its_arc_unless_it_is_disabled) {
    const aabb2d_id hub = stage_platform(0, 0, 4, 4), blade = attach_sensor(attach_sensor(hub, 10, 0), 100, 0);
    const aabb2d_id on_the_arc = stage_ball(60, 80, 1);
    stage_ball(50, 50, 1); /* on the chord */
    stage_turn(hub, 0, 0, HALF_TURN / 2);
    update();
    ASSERT(enters(blade, on_the_arc) == 1 && enters(0, 0) == 1);
    aabb2d_set_enabled(stage_world(), blade, false);
    stage_turn(hub, 0, 0, -HALF_TURN / 2);
    update();
    ASSERT_EQ(0, enters(0, 0));
    ASSERT_ABOUT_AT(100, 0, blade);
    PASS();
}

SCENE(attached_spikes_spare_a_passenger_and_its_hurtbox) {
    static const aabb2d_vec deltas[] = {{-4, 0}, {-100, 0}, {100, 50}, {-30, -90}};
    const aabb2d_id ship = stage_platform(0, 0, 64, 8), hero = stage_walker(FIGURE_BOX, 22, 0).id;
    const aabb2d_id spikes = attach_sensor(ship, 34, -4), hurtbox = attach_sensor(hero, 28, -4);
    for (int i = 0; i < COUNT_OF(deltas); i++) {
        stage_turn(ship, deltas[i].x, deltas[i].y, i % 2 ? 0.01f : 0);
        update();
        ASSERT_EQ(0, enters(0, 0));
    }
    stage_move(hero, 4, 0);
    update();
    ASSERT(enters(spikes, hero) == 1 && enters(spikes, hurtbox) == 1);
    PASS();
}

TEST a_trigger_body_on_an_actor_meets_the_bodies_that_come_to_it(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 0, 100, 8, 8);
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY, .shape = aabb2d_shape_rect(0, 0, 8, 8), .is_trigger = true};
    ASSERT(aabb2d_attach(world, aabb2d_add(world, &desc), hero));
    desc.is_trigger = false;
    desc.position = vec(-25, 0);
    desc.body.velocity = vec(600, 0);
    aabb2d_add(world, &desc);
    for (int frame = 0; frame < 2; frame++) aabb2d_update(world, 1.0f / 60);
    ASSERT_EQ(1, aabb2d_contacts(world, 0, &(aabb2d_event){0}, 1, NULL));
    PASS();
}

/* ---- One piece ---- */

SCENE(a_cabin_of_pieces_carries_a_passenger_that_fits_it_exactly) {
    static const aabb2d_vec deltas[] = {{0, -3}, {0, 3}, {5, 0}, {-200, 300}, {100, -400}, {0.1f, 0.1f}};
    for (int root = 0; root < 4; root++) {
        stage_clear();
        const aabb2d_id pieces[] = {stage_platform(-12, 0, 24, 4), stage_platform(-12, -20, 24, 4),
                                    stage_platform(-12, -20, 4, 24), stage_platform(8, -20, 4, 24)};
        for (int i = 1; i < 4; i++) attached(pieces[(root + i) % 4], pieces[(root + i / 2) % 4]);
        aabb2d_character hero = stage_walker(root % 2 ? FIGURE_BOX : FIGURE_CIRCLE, 0, 0);
        stage_step(&hero, 0, 1);
        for (int i = 0; i < COUNT_OF(deltas); i++) {
            ASSERT_FALSE(stage_move(pieces[root], deltas[i].x, deltas[i].y).is_crushing);
            ASSERT(stage_walk(&hero, 0, 1, 1) && !hero.was_crushed);
            ASSERT_ABOUT_AT(scene_position(pieces[0]).x + 12, scene_position(pieces[0]).y, hero.id);
            ASSERT_SCENE_VEC(deltas[i].x, deltas[i].y, hero.floor_velocity);
        }
    }
    PASS();
}

SCENE(a_solid_child_pushes_and_crushes_in_its_parents_move) {
    for (int32_t kind = AABB2D_KIND_STATIC; kind <= AABB2D_KIND_PLATFORM; kind++) {
        stage_clear();
        const aabb2d_id engine = stage_platform(-100, 50, 8, 8), wall = stage_solid(50, -20, 8, 20);
        const aabb2d_id plough = attached(stage_box(kind, 0, -20, 4, 20), engine);
        const aabb2d_id victim = stage_walker(FIGURE_BOX, 20, 0).id;
        aabb2d_hit hit;
        aabb2d_move_result result = stage_move_with(engine, 30, 0, (aabb2d_move_desc){.hits = &hit, .hit_capacity = 1});
        ASSERT(!result.is_crushing && result.hit_count == 1 && hit.id == victim);
        ASSERT_ABOUT_AT(42, 0, victim);
        result = stage_move(engine, 5, 0);
        ASSERT(result.is_crushing && result.crushed == victim && result.crushed_against.id == wall);
        ASSERT_ABOUT_AT(35, -20, plough);
    }
    PASS();
}

SCENE(each_piece_has_its_own_filter_and_may_be_disabled) {
    const aabb2d_id engine = stage_platform(0, 0, 4, 20);
    const aabb2d_id disabled = attached(stage_platform(0, 40, 4, 20), engine);
    const aabb2d_id ghostly = attached(stage_platform(0, 80, 4, 20), engine);
    attached(stage_platform(0, 120, 4, 20), disabled);
    aabb2d_set_enabled(stage_world(), disabled, false);
    aabb2d_set_filter(stage_world(), ghostly, 1, 1, 0);
    aabb2d_id balls[4];
    for (int i = 0; i < 4; i++) balls[i] = stage_ball(20, (float)(10 + 40 * i), 5);
    ASSERT_EQ(2, stage_move(engine, 50, 0).hit_count);
    for (int i = 0; i < 4; i++) ASSERT_ABOUT_AT(i % 3 == 0 ? 59 : 20, 10 + 40 * i, balls[i]);
    PASS();
}

SCENE(a_piece_that_moves_by_itself_can_crush_against_its_relatives) {
    const aabb2d_id floor = stage_platform(-20, 0, 40, 4), press = attached(stage_platform(-20, -24, 40, 4), floor);
    const aabb2d_id victim = stage_walker(FIGURE_BOX, 0, 0).id;
    const aabb2d_move_result result = stage_move(press, 0, 8);
    ASSERT(result.is_crushing && result.crushed == victim && result.crushed_against.id == floor);
    PASS();
}

/* Each frame the wheel turns, and the gondola turns back about its own middle. */
SCENE(a_gondola_that_is_kept_level_takes_its_rider_round) {
    enum { FRAMES = 120 };
    const aabb2d_id hub = stage_platform(0, 0, 4, 4);
    const aabb2d_id gondola =
        attached(stage_add((aabb2d_collider_desc){
                     .kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_rect(-20, 0, 40, 4), .position = {100, 0}}),
                 hub);
    aabb2d_character hero = stage_walker(FIGURE_CIRCLE, 100, 0);
    stage_fall(&hero, FRAME);
    for (int frame = 1; frame <= FRAMES; frame++) {
        const aabb2d_vec from = scene_position(gondola);
        ASSERT_FALSE(stage_turn(hub, 0, 0, 2 * HALF_TURN / FRAMES).is_crushing);
        ASSERT_FALSE(stage_turn(gondola, 0, 0, -2 * HALF_TURN / FRAMES).is_crushing);
        stage_fall(&hero, FRAME);
        const aabb2d_vec to = turned_vec(vec(100, 0), 2.0 * HALF_TURN * frame / FRAMES);
        ASSERT(hero.on_floor);
        ASSERT_ABOUT_AT(to.x, to.y, gondola);
        ASSERT_VEC_NEAR(to.x, to.y, scene_position(hero.id), 5);
        ASSERT_VEC_NEAR((to.x - from.x) / FRAME, (to.y - from.y) / FRAME, scene_vec(hero.floor_velocity), 5);
    }
    PASS();
}

/* ---- Refusals ---- */

static aabb2d_id add_trigger(aabb2d_world *world, int32_t kind) {
    return aabb2d_add(
        world, &(aabb2d_collider_desc){.kind = kind, .shape = aabb2d_shape_rect(0, 0, 4, 4), .is_trigger = true});
}

#define ASSERT_NOT_ATTACHED(world, child, parent, cause) \
    ASSERT_REFUSED_IN(world, !aabb2d_attach(world, child, parent), "aabb2d_attach", cause)

TEST a_stale_id_or_no_world_is_refused(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id live = add_trigger(world, AABB2D_KIND_ACTOR), stale = add_trigger(world, AABB2D_KIND_ACTOR);
    aabb2d_remove(world, stale);
    ASSERT_NOT_ATTACHED(world, live, stale, "stale");
    ASSERT_NOT_ATTACHED(world, stale, live, "stale");
    ASSERT_NOT_ATTACHED(world, stale, 0, "stale");
    ASSERT_REFUSED(!aabb2d_parent(world, stale), "aabb2d_parent", "stale");
    ASSERT_REFUSED(!aabb2d_attach(NULL, live, 0), "aabb2d_attach", "NULL");
    ASSERT_REFUSED(!aabb2d_parent(NULL, live), "aabb2d_parent", "NULL");
    PASS();
}

TEST a_cycle_is_refused_as_is_too_deep_a_chain(void) {
    aabb2d_world *world = fresh_world(16);
    aabb2d_id chain[AABB2D_MAX_DEPTH + 2];
    for (int i = 0; i < COUNT_OF(chain); i++) chain[i] = add_trigger(world, AABB2D_KIND_ACTOR);
    for (int i = 1; i <= AABB2D_MAX_DEPTH; i++) ASSERT(aabb2d_attach(world, chain[i], chain[i - 1]));
    const aabb2d_id spare = chain[AABB2D_MAX_DEPTH + 1];
    ASSERT_NOT_ATTACHED(world, spare, spare, "cycle");
    ASSERT_NOT_ATTACHED(world, chain[1], chain[3], "cycle");
    ASSERT_NOT_ATTACHED(world, spare, chain[AABB2D_MAX_DEPTH], "AABB2D_MAX_DEPTH");
    ASSERT_NOT_ATTACHED(world, chain[0], spare, "AABB2D_MAX_DEPTH");
    ASSERT_EQ(chain[0], aabb2d_parent(world, chain[1]));
    PASS();
}

TEST a_solid_needs_platforms_for_ancestors_and_is_no_body(void) {
    aabb2d_world *world = fresh_world(16);
    const aabb2d_id piece = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 4, 4);
    const aabb2d_id body = add_box(world, AABB2D_KIND_BODY, 20, 0, 4, 4);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 40, 0, 4, 4);
    const aabb2d_id post = add_box(world, AABB2D_KIND_STATIC, 60, 0, 4, 4);
    const aabb2d_id pivot = add_trigger(world, AABB2D_KIND_PLATFORM);
    ASSERT_NOT_ATTACHED(world, piece, body, "platform");
    ASSERT_NOT_ATTACHED(world, piece, actor, "platform");
    ASSERT_NOT_ATTACHED(world, piece, post, "platform");
    ASSERT_NOT_ATTACHED(world, body, piece, "body");
    ASSERT(aabb2d_attach(world, pivot, actor));
    ASSERT_NOT_ATTACHED(world, piece, pivot, "platform");
    ASSERT(aabb2d_attach(world, pivot, 0) && aabb2d_attach(world, piece, pivot));
    ASSERT_NOT_ATTACHED(world, pivot, actor, "platform");
    PASS();
}

TEST what_a_tilemap_is_attached_to_cannot_turn(void) {
    static const uint8_t cell = 1;
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id engine = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 4, 4);
    const aabb2d_id coupling = add_box(world, AABB2D_KIND_PLATFORM, 4, 0, 4, 4);
    const aabb2d_id map =
        aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = &cell, .columns = 1, .rows = 1, .tile_size = {8, 8}});
    const aabb2d_move_desc turn = {.turn = 1};
    ASSERT(aabb2d_attach(world, coupling, engine) && aabb2d_attach(world, map, coupling));
    ASSERT_REFUSED_IN(world, !aabb2d_set_angle(world, engine, 1), "aabb2d_set_angle", "tilemap");
    ASSERT_REFUSED_IN(world, aabb2d_move(world, engine, vec(1, 0), &turn).is_refused, "aabb2d_move", "tilemap");
    ASSERT(aabb2d_attach(world, map, 0) && aabb2d_set_angle(world, engine, 1));
    PASS();
}

TEST attaching_is_refused_when_the_pool_has_room_for_only_one_of_the_two(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .max_shapes = 3});
    aabb2d_id ids[4];
    for (int i = 0; i < 4; i++) ids[i] = add_trigger(world, AABB2D_KIND_ACTOR);
    ASSERT(aabb2d_attach(world, ids[1], ids[0]));
    ASSERT_NOT_ATTACHED(world, ids[3], ids[2], "max_shapes");
    ASSERT(aabb2d_attach(world, ids[2], ids[0]));
    ASSERT_NOT_ATTACHED(world, ids[3], ids[0], "max_shapes");
    PASS();
}

SUITE(attaching) {
    RUN_TEST(a_child_follows_steps_carries_and_pushes);
    RUN_TEST(a_child_follows_a_body_as_it_falls_is_jostled_and_sleeps);
    RUN_TEST(a_child_follows_a_tilemap_and_a_tilemap_follows_its_parent);
    RUN_TEST(a_dry_run_leaves_children_alone);
    RUN_TEST(a_child_never_drifts_on_its_parent);
    RUN_TEST(descendants_follow_through_any_attaching_moving_and_removing);
    RUN_TEST(a_family_is_in_the_hash_and_survives_a_snapshot_and_growth);
    RUN_TEST(a_parents_new_angle_leaves_its_child_no_rounding_from_old_turns);
    RUN_TEST(relatives_never_interact_until_they_part);
    RUN_TEST(a_child_is_static_again_once_its_parent_is_removed);
    RUN_TEST(a_child_is_swept_along_the_path_that_its_parent_really_took);
    RUN_TEST(a_child_is_swept_when_its_parent_is_carried_but_not_when_it_is_teleported);
    RUN_TEST(a_child_is_swept_along_its_arc_unless_it_is_disabled);
    RUN_TEST(attached_spikes_spare_a_passenger_and_its_hurtbox);
    RUN_TEST(a_trigger_body_on_an_actor_meets_the_bodies_that_come_to_it);
    RUN_TEST(a_cabin_of_pieces_carries_a_passenger_that_fits_it_exactly);
    RUN_TEST(a_solid_child_pushes_and_crushes_in_its_parents_move);
    RUN_TEST(each_piece_has_its_own_filter_and_may_be_disabled);
    RUN_TEST(a_piece_that_moves_by_itself_can_crush_against_its_relatives);
    RUN_TEST(a_gondola_that_is_kept_level_takes_its_rider_round);
    RUN_TEST(a_stale_id_or_no_world_is_refused);
    RUN_TEST(a_cycle_is_refused_as_is_too_deep_a_chain);
    RUN_TEST(a_solid_needs_platforms_for_ancestors_and_is_no_body);
    RUN_TEST(what_a_tilemap_is_attached_to_cannot_turn);
    RUN_TEST(attaching_is_refused_when_the_pool_has_room_for_only_one_of_the_two);
}
