/* Triggers, touches, and the events that aabb2d_update publishes. */
#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DT (1.0f / 60)

static aabb2d_id add_trigger(aabb2d_world *world, int32_t kind, float x, float y, float width, float height) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = kind,
                                                     .shape = aabb2d_shape_rect(0, 0, width, height),
                                                     .position = {x, y},
                                                     .is_trigger = true});
}

static aabb2d_id add_reporter(aabb2d_world *world, int32_t kind, float x, float y, float width, float height) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = kind,
                                                     .shape = aabb2d_shape_rect(0, 0, width, height),
                                                     .position = {x, y},
                                                     .reports_touches = true});
}

/* Updates, and spells the events with + for an ENTER and - for an EXIT. */
static const char *next_events(aabb2d_world *world) {
    static char signs[64];
    int count = 0;
    aabb2d_update(world, DT);
    const aabb2d_event *events = aabb2d_events(world, &count);
    memset(signs, 0, sizeof signs);
    for (int i = 0; i < count && i < 63; i++) signs[i] = "?+-"[events[i].type];
    return signs;
}

#define ASSERT_EVENTS(world, signs)             \
    do {                                        \
        const char *spelt = next_events(world); \
        ASSERT_STR_EQ(signs, spelt);            \
    } while (0)

static aabb2d_event event_at(const aabb2d_world *world, int index) {
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    return index < count ? events[index] : (aabb2d_event){0};
}

static bool names(const aabb2d_world *world, int index, aabb2d_id a, aabb2d_id b) {
    return event_at(world, index).a == a && event_at(world, index).b == b;
}

static int contact_count(const aabb2d_world *world, aabb2d_id id) {
    int total = -1;
    aabb2d_contacts(world, id, NULL, 0, &total);
    return total;
}

/* ---- Entering and leaving ---- */

TEST a_walker_enters_and_exits_when_it_only_touches(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id zone = add_trigger(world, AABB2D_KIND_STATIC, 50, 0, 20, 40);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 30, 10, 12, 16);
    for (int frame = 1; frame <= 6; frame++) {
        ASSERT_EQ(0, aabb2d_move(world, hero, vec(10, 0), NULL).hit_count);
        ASSERT_EVENTS(world, frame == 1 ? "+" : frame == 4 ? "-" : "");
        if (frame == 1 || frame == 4) ASSERT(names(world, 0, hero, zone));
        ASSERT_EQ(frame < 4, contact_count(world, hero));
    }
    PASS();
}

typedef enum parting {
    REMOVE_VISITOR,
    REMOVE_ZONE,
    REMOVE_BOTH,
    TELEPORT_VISITOR,
    TELEPORT_ZONE,
    TELEPORT_IN_A_BATCH,
    DISABLE_VISITOR,
    DISABLE_ZONE,
    IGNORE_LAYER,
    SHARE_GROUP,
    SHRINK_ZONE,
    PARTING_COUNT
} parting;

static bool part(aabb2d_world *world, parting way, aabb2d_id visitor, aabb2d_id zone) {
    const aabb2d_shape speck = aabb2d_shape_circle(0, 0, 1);
    const aabb2d_vec away = {500, 10};
    switch (way) {
    case REMOVE_VISITOR:
        return aabb2d_remove(world, visitor);
    case REMOVE_ZONE:
        return aabb2d_remove(world, zone);
    case REMOVE_BOTH:
        return aabb2d_remove(world, zone) && aabb2d_remove(world, visitor);
    case TELEPORT_VISITOR:
        return aabb2d_set_position(world, visitor, away);
    case TELEPORT_ZONE:
        return aabb2d_set_position(world, zone, away);
    case TELEPORT_IN_A_BATCH:
        return aabb2d_set_positions(world, &visitor, &away, 1) == 1;
    case DISABLE_VISITOR:
        return aabb2d_set_enabled(world, visitor, false);
    case DISABLE_ZONE:
        return aabb2d_set_enabled(world, zone, false);
    case IGNORE_LAYER:
        return aabb2d_set_filter(world, zone, 1, 1, 0);
    case SHARE_GROUP:
        return aabb2d_set_filter(world, zone, 1, 0, 7) && aabb2d_set_filter(world, visitor, 1, 0, 7);
    default:
        return aabb2d_set_shape(world, zone, &speck);
    }
}

TEST every_way_of_parting_gives_one_exit_that_names_both(parting way) {
    aabb2d_world *world = fresh_world(2);
    const aabb2d_id zone = aabb2d_add(
        world, &(aabb2d_collider_desc){
                   .shape = aabb2d_shape_rect(0, 0, 40, 40), .is_trigger = true, .tag = 11, .user = 0x1100000022u});
    const aabb2d_id hero = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                     .shape = aabb2d_shape_rect(0, 0, 12, 16),
                                                                     .position = {10, 10},
                                                                     .tag = 33,
                                                                     .user = 0x3300000044u});
    for (int i = 0; i < 2; i++) {
        ASSERT_EVENTS(world, i == 0 ? "+" : "-");
        const aabb2d_event event = event_at(world, 0);
        ASSERT(event.a == hero && event.a_tag == 33 && event.a_user == 0x3300000044u);
        ASSERT(event.b == zone && event.b_tag == 11 && event.b_user == 0x1100000022u);
        ASSERT(event.cell_x == 0 && event.cell_y == 0 && event.cell_value == 0);
        ASSERT_VEC_EQ(-1, 0, event.normal);
        if (i == 0) ASSERT(part(world, way, hero, zone));
    }
    ASSERT_EVENTS(world, "");
    ASSERT_EQ(0, contact_count(world, 0));
    ASSERT_EQ(0, aabb2d_world_stats(world).contacts.used);
    PASS();
}

TEST a_change_that_is_undone_before_the_update_gives_nothing(void) {
    aabb2d_world *world = fresh_world(8);
    add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    add_trigger(world, AABB2D_KIND_STATIC, 100, 0, 40, 40);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 10, 10, 12, 16);
    ASSERT_EVENTS(world, "+");
    aabb2d_set_position(world, hero, vec(110, 10));
    aabb2d_set_position(world, hero, vec(10, 10));
    aabb2d_set_enabled(world, hero, false);
    aabb2d_set_enabled(world, hero, true);
    aabb2d_remove(world, add_box(world, AABB2D_KIND_ACTOR, 110, 10, 12, 16));
    ASSERT_EVENTS(world, "");
    PASS();
}

TEST a_reused_slot_is_a_new_contact(void) {
    aabb2d_world *world = fresh_world(2);
    const aabb2d_id zone = add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    const aabb2d_id first = add_box(world, AABB2D_KIND_ACTOR, 10, 10, 12, 16);
    ASSERT_EVENTS(world, "+");
    aabb2d_remove(world, first);
    const aabb2d_id second = add_box(world, AABB2D_KIND_ACTOR, 10, 10, 12, 16);
    ASSERT_EVENTS(world, "-+");
    ASSERT(names(world, 0, first, zone) && names(world, 1, second, zone));
    PASS();
}

TEST an_exit_carries_the_latest_tag_and_user(void) {
    aabb2d_world *world = fresh_world(8);
    add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 10, 10, 12, 16);
    ASSERT_EVENTS(world, "+");
    aabb2d_set_tag(world, hero, 5);
    aabb2d_set_user(world, hero, 6);
    ASSERT_EVENTS(world, "");
    aabb2d_remove(world, hero);
    ASSERT_EVENTS(world, "-");
    ASSERT(event_at(world, 0).a_tag == 5 && event_at(world, 0).a_user == 6);
    PASS();
}

TEST triggers_test_their_true_shapes(void) {
    const aabb2d_vec wedge[] = {{40, 0}, {40, 40}, {0, 40}};
    const aabb2d_shape shapes[] = {aabb2d_shape_circle(20, 20, 20), aabb2d_shape_capsule(5, 35, 35, 5, 5),
                                   aabb2d_shape_segment(0, 40, 40, 0), aabb2d_shape_polygon(wedge, 3)};
    for (int i = 0; i < 4; i++) {
        aabb2d_world *world = fresh_world(8);
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = shapes[i], .is_trigger = true});
        const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 4, 4);
        ASSERT_EVENTS(world, "");
        aabb2d_move(world, hero, vec(18, 18), NULL);
        ASSERT_EVENTS(world, "+");
        ASSERT_VEC_NEAR(-sqrt(0.5), -sqrt(0.5), event_at(world, 0).normal, 1e-3);
    }
    PASS();
}

TEST an_outline_is_one_contact_and_is_filled(void) {
    const aabb2d_vec cup[] = {{0, 0}, {30, 0}, {30, 60}, {60, 60}, {60, 0}, {90, 0}, {90, 90}, {0, 90}};
    aabb2d_world *world = fresh_world(8);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.is_trigger = true}, cup, 8, true);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 40, 10, 8, 8);
    ASSERT_EVENTS(world, "");
    aabb2d_move(world, hero, vec(-14, 46), NULL);
    ASSERT_EVENTS(world, "+");
    aabb2d_move(world, hero, vec(-14, 14), NULL);
    ASSERT_EVENTS(world, "");
    aabb2d_set_position(world, hero, vec(40, 10));
    ASSERT_EVENTS(world, "-");
    aabb2d_set_position(world, hero, vec(70, 70));
    ASSERT_EVENTS(world, "+");
    PASS();
}

/* ---- Who meets whom ---- */

TEST two_triggers_meet_with_the_lower_id_first(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id zone = add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    const aabb2d_id probe = add_trigger(world, AABB2D_KIND_ACTOR, 38, 10, 10, 10);
    ASSERT_EVENTS(world, "+");
    ASSERT(zone < probe && names(world, 0, zone, probe));
    ASSERT_VEC_EQ(-1, 0, event_at(world, 0).normal);
    PASS();
}

TEST statics_never_meet_and_plain_solids_are_silent(void) {
    aabb2d_world *world = fresh_world(8);
    add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    add_trigger(world, AABB2D_KIND_STATIC, 5, 5, 40, 40);
    add_reporter(world, AABB2D_KIND_STATIC, 10, 10, 40, 40);
    add_box(world, AABB2D_KIND_STATIC, 15, 15, 200, 40);
    add_box(world, AABB2D_KIND_ACTOR, 100, 10, 10, 10);
    ASSERT_EVENTS(world, "");
    PASS();
}

TEST outlines_and_tilemaps_never_meet_each_other(void) {
    static const uint8_t cells[] = {1};
    const aabb2d_vec corners[] = {{0, 0}, {30, 0}, {0, 30}};
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_PLATFORM, .position = {2, 2}, .is_trigger = true};
    aabb2d_world *world = fresh_world(8);
    ASSERT(aabb2d_add_tilemap(world,
                              &(aabb2d_tilemap_desc){.cells = cells, .columns = 1, .rows = 1, .tile_size = {16, 16}}));
    ASSERT(aabb2d_add_outline(world, &desc, corners, 3, true));
    aabb2d_move(world, aabb2d_add_outline(world, &desc, corners, 3, true), vec(1, 1), NULL);
    ASSERT_EVENTS(world, "");
    PASS();
}

TEST solids_report_touches_when_either_asks(bool is_floor_asking) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id ground = (is_floor_asking ? add_reporter : add_box)(world, AABB2D_KIND_STATIC, 0, 100, 100, 8);
    const aabb2d_id hero = (is_floor_asking ? add_box : add_reporter)(world, AABB2D_KIND_ACTOR, 20, 60, 12, 16);
    ASSERT_EVENTS(world, "");
    aabb2d_move(world, hero, vec(0, 50), NULL);
    ASSERT_EVENTS(world, "+");
    ASSERT(ground < hero && names(world, 0, ground, hero));
    ASSERT_VEC_EQ(0, 1, event_at(world, 0).normal);
    for (int frame = 0; frame < 10; frame++) {
        aabb2d_move(world, hero, vec(1.3f, (float)(frame % 2)), NULL);
        ASSERT_EVENTS(world, "");
    }
    aabb2d_set_position(world, hero, vec(20, 90));
    ASSERT_EVENTS(world, "");
    aabb2d_set_position(world, hero, vec(20, 83.9f));
    ASSERT_EVENTS(world, "-");
    PASS();
}

TEST a_touch_on_a_slope_does_not_flicker(void) {
    const aabb2d_vec ramp[] = {{0, 100}, {100, 50}, {100, 100}};
    aabb2d_world *world = fresh_world(8);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_polygon(ramp, 3), .reports_touches = true});
    aabb2d_character hero = {.id = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 6), 20, 70)};
    for (int frame = 0; frame < 100; frame++) {
        aabb2d_move_character(world, &hero, vec(frame < 50 ? 1.1f : -0.9f, 30));
        ASSERT_EVENTS(world, frame == 0 ? "+" : "");
    }
    PASS();
}

TEST a_push_along_a_row_is_a_touch_though_they_part_before_the_update(void) {
    for (int32_t kind = AABB2D_KIND_PLATFORM; kind <= AABB2D_KIND_ACTOR; kind++) {
        aabb2d_world *world = fresh_world(4);
        const aabb2d_id pusher = add_box(world, kind, 0, 0, 10, 10);
        add_box(world, AABB2D_KIND_ACTOR, 12, 0, 10, 10);
        const aabb2d_id last = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                         .shape = aabb2d_shape_rect(23, 0, 10, 10),
                                                                         .reports_touches = true});
        aabb2d_move(world, pusher, vec(5, 0), &(aabb2d_move_desc){.push_layers = 1});
        aabb2d_move(world, last, vec(5, 0), NULL);
        aabb2d_update(world, 1.0f / 60);
        int count = 0;
        aabb2d_events(world, &count);
        ASSERT_EQ(2, count);
    }
    PASS();
}

/* ---- Sweeping ---- */

TEST a_fast_pass_enters_and_exits_in_one_frame(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id wire = add_trigger(world, AABB2D_KIND_STATIC, 100, 0, 1, 200);
    const aabb2d_id bullet = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 2), 20, 50);
    ASSERT_VEC_EQ(320, 50, aabb2d_move(world, bullet, vec(300, 0), NULL).position);
    ASSERT_EVENTS(world, "+-");
    ASSERT(names(world, 0, bullet, wire) && names(world, 1, bullet, wire));
    ASSERT_VEC_EQ(-1, 0, event_at(world, 0).normal);
    ASSERT_EQ(0, contact_count(world, 0));
    ASSERT_EVENTS(world, "");
    PASS();
}

TEST a_pass_counts_even_when_the_mover_is_then_removed(void) {
    aabb2d_world *world = fresh_world(8);
    add_trigger(world, AABB2D_KIND_STATIC, 100, 0, 1, 200);
    const aabb2d_id bullet = add_box(world, AABB2D_KIND_ACTOR, 20, 50, 2, 2);
    aabb2d_set_tag(world, bullet, 9);
    aabb2d_move(world, bullet, vec(300, 0), NULL);
    aabb2d_remove(world, bullet);
    ASSERT_EVENTS(world, "+-");
    ASSERT(event_at(world, 0).a_tag == 9 && event_at(world, 1).a_tag == 9);
    PASS();
}

TEST teleports_dry_runs_and_grazes_sweep_nothing(void) {
    aabb2d_world *world = fresh_world(8);
    add_trigger(world, AABB2D_KIND_STATIC, 100, 0, 1, 200);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 20, 50, 10, 10);
    aabb2d_move(world, hero, vec(300, 0), &(aabb2d_move_desc){.is_dry_run = true});
    aabb2d_set_position(world, hero, vec(300, -10));
    aabb2d_move(world, hero, vec(-300, 0), NULL);
    ASSERT_EVENTS(world, "");
    PASS();
}

TEST the_sweep_follows_a_slide_and_not_its_chord(bool is_character) {
    aabb2d_world *world = fresh_world(8);
    add_box(world, AABB2D_KIND_STATIC, 0, 100, 400, 8);
    const aabb2d_id at_the_turn = add_trigger(world, AABB2D_KIND_STATIC, 104, 96, 2, 2);
    add_trigger(world, AABB2D_KIND_STATIC, 150, 50, 2, 2);  /* on the chord */
    add_trigger(world, AABB2D_KIND_STATIC, 200, 200, 2, 2); /* on the path that was asked for */
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 4, 4)};
    if (is_character) {
        aabb2d_move_character(world, &hero, vec(300, 300));
    } else {
        aabb2d_move(world, hero.id, vec(300, 300), NULL);
    }
    ASSERT_EVENTS(world, "+-");
    ASSERT(names(world, 0, hero.id, at_the_turn));
    PASS();
}

TEST a_bounce_reports_the_wall_and_the_trigger_before_it(bool is_body) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id ball =
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = is_body ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR,
                                                  .shape = aabb2d_shape_circle(0, 0, 2),
                                                  .material.bounce = 1,
                                                  .reports_touches = true});
    const aabb2d_id wall = add_box(world, AABB2D_KIND_STATIC, 100, -50, 1, 100);
    const aabb2d_id wire = add_trigger(world, AABB2D_KIND_STATIC, 80, -50, 1, 100);
    add_trigger(world, AABB2D_KIND_STATIC, 120, -50, 1, 100);
    if (is_body) {
        aabb2d_set_velocity(world, ball, vec(180 / DT, 0));
    } else {
        aabb2d_move(world, ball, vec(180, 0), &(aabb2d_move_desc){.response = AABB2D_RESPONSE_BOUNCE});
    }
    ASSERT_EVENTS(world, "++--");
    ASSERT(names(world, 0, ball, wall) && names(world, 1, ball, wire));
    ASSERT(names(world, 2, ball, wall) && names(world, 3, ball, wire));
    ASSERT_VEC_EQ(-1, 0, event_at(world, 0).normal);
    PASS();
}

TEST two_bodies_that_bounce_apart_report_it(void) {
    aabb2d_world *world = fresh_world(8);
    for (int side = -1; side <= 1; side += 2) {
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                  .shape = aabb2d_shape_circle(0, 0, 2),
                                                  .position = {50.0f * (float)side, 0},
                                                  .body.velocity = {-6000.0f * (float)side, 0},
                                                  .material.bounce = 1,
                                                  .reports_touches = side > 0});
    }
    char signs[128];
    const int length = snprintf(signs, sizeof signs, "%s", next_events(world));
    ASSERT_VEC_EQ(-1, 0, event_at(world, 0).normal);
    snprintf(signs + length, 64, "%s", next_events(world));
    ASSERT_STR_EQ("+-", signs);
    PASS();
}

TEST a_moving_trigger_sweeps_through_solids(int32_t kind) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id sword = add_trigger(world, kind, 0, 0, 2, 30);
    const aabb2d_id post = add_box(world, AABB2D_KIND_STATIC, 40, 10, 4, 4);
    const aabb2d_id enemy = add_box(world, AABB2D_KIND_ACTOR, 60, 10, 4, 4);
    if (kind == AABB2D_KIND_BODY) {
        aabb2d_set_velocity(world, sword, vec(100 / DT, 0));
    } else {
        aabb2d_move(world, sword, vec(100, 0), NULL);
    }
    ASSERT_EVENTS(world, "++--");
    ASSERT(names(world, 0, post, sword) && names(world, 1, enemy, sword));
    ASSERT_VEC_EQ(1, 0, event_at(world, 0).normal);
    ASSERT_VEC_NEAR(100, 0, aabb2d_position(world, sword), 1e-4);
    ASSERT_VEC_EQ(60, 10, aabb2d_position(world, enemy));
    PASS();
}

TEST a_moving_outline_sweeps_too(void) {
    const aabb2d_vec blade[] = {{0, 0}, {4, 15}, {0, 30}};
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id sword = aabb2d_add_outline(
        world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .is_trigger = true}, blade, 3, false);
    const aabb2d_id enemy = add_box(world, AABB2D_KIND_ACTOR, 60, 10, 4, 4);
    aabb2d_move(world, sword, vec(100, 0), NULL);
    ASSERT_EVENTS(world, "+-");
    ASSERT(names(world, 0, enemy, sword));
    PASS();
}

TEST what_a_platform_carries_or_pushes_is_swept(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, 0, 100, 40, 20);
    const aabb2d_id rider = add_box(world, AABB2D_KIND_ACTOR, 10, 84, 12, 16);
    const aabb2d_id crate = add_box(world, AABB2D_KIND_ACTOR, 50, 105, 10, 10);
    const aabb2d_id wire = add_trigger(world, AABB2D_KIND_STATIC, 100, 0, 1, 200);
    aabb2d_move(world, lift, vec(200, 0), NULL);
    ASSERT_EVENTS(world, "+++---");
    ASSERT(names(world, 0, lift, wire) && names(world, 1, rider, wire) && names(world, 2, crate, wire));
    PASS();
}

TEST two_fast_bodies_cross_by_relative_motion(bool do_paths_meet_in_time) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 2);
    aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                              .shape = ball,
                                              .position = {-100, 0},
                                              .body.velocity = {200 / DT, 0},
                                              .is_trigger = true});
    aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                              .shape = ball,
                                              .position = {0, do_paths_meet_in_time ? -100 : -200},
                                              .body.velocity = {0, 200 / DT}});
    ASSERT_EVENTS(world, do_paths_meet_in_time ? "+-" : "");
    PASS();
}

TEST a_sleeping_body_keeps_its_contacts(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 8, .gravity = {0, 900}});
    add_reporter(world, AABB2D_KIND_STATIC, 0, 100, 100, 8);
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, 20, 84, 16, 16);
    for (int frame = 0; frame < 60; frame++) ASSERT_EVENTS(world, frame == 0 ? "+" : "");
    ASSERT(aabb2d_is_asleep(world, crate));
    add_trigger(world, AABB2D_KIND_STATIC, 25, 90, 2, 2);
    ASSERT_EVENTS(world, "+");
    PASS();
}

/* ---- Tiles ---- */

static const aabb2d_tile tile_table[] = {{.type = AABB2D_TILE_EMPTY},
                                         {.type = AABB2D_TILE_FULL},
                                         {.type = AABB2D_TILE_FULL, .is_trigger = true},
                                         {.type = AABB2D_TILE_FULL, .is_trigger = true}};

static aabb2d_id add_row(aabb2d_world *world, const uint8_t cells[4], int32_t kind) {
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                            .columns = 4,
                                                            .rows = 1,
                                                            .tile_size = {16, 16},
                                                            .tiles = tile_table,
                                                            .tile_count = 4,
                                                            .kind = kind,
                                                            .tag = 77});
}

TEST each_trigger_cell_is_a_contact_and_edits_end_it(void) {
    uint8_t cells[4] = {0, 2, 3, 0};
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id map = add_row(world, cells, AABB2D_KIND_STATIC);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 26, 2, 12, 12);
    ASSERT_EVENTS(world, "++");
    for (int i = 0; i < 2; i++) {
        const aabb2d_event event = event_at(world, i);
        ASSERT(event.a == hero && event.b == map && event.b_tag == 77);
        ASSERT(event.cell_x == 1 + i && event.cell_y == 0 && event.cell_value == cells[1 + i]);
    }
    cells[1] = 3;
    ASSERT_EVENTS(world, "-+");
    ASSERT(event_at(world, 0).cell_value == 2 && event_at(world, 1).cell_value == 3);
    cells[2] = 0;
    ASSERT_EVENTS(world, "-");
    ASSERT(event_at(world, 0).cell_x == 2 && event_at(world, 0).cell_value == 3);
    aabb2d_remove(world, map);
    ASSERT_EVENTS(world, "-");
    PASS();
}

TEST trigger_cells_are_swept_whichever_side_moves(bool does_map_move) {
    const uint8_t cells[4] = {2, 0, 3, 2};
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id map = add_row(world, cells, AABB2D_KIND_PLATFORM);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, -20, 2, 12, 12);
    aabb2d_move(world, does_map_move ? map : hero, vec(does_map_move ? -70.0f : 70.0f, 0), NULL);
    ASSERT_EVENTS(world, "+++--");
    ASSERT(event_at(world, 2).cell_x == 3 && event_at(world, 4).cell_x == 2);
    PASS();
}

TEST solid_cells_are_b_for_a_touch_and_a_for_a_trigger(void) {
    const uint8_t cells[4] = {1, 1, 0, 1};
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id map = add_row(world, cells, AABB2D_KIND_STATIC);
    const aabb2d_id hero = add_reporter(world, AABB2D_KIND_ACTOR, 10, -16, 12, 16);
    ASSERT_EVENTS(world, "++");
    ASSERT(names(world, 0, hero, map) && names(world, 1, hero, map));
    ASSERT_VEC_EQ(0, -1, event_at(world, 1).normal);
    const aabb2d_id drill = add_trigger(world, AABB2D_KIND_ACTOR, 50, 2, 4, 4);
    ASSERT_EVENTS(world, "+");
    ASSERT(names(world, 0, map, drill) && event_at(world, 0).cell_x == 3);
    PASS();
}

/* ---- The array and the list ---- */

TEST old_exits_come_first_then_enters_then_new_exits(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id goal = add_trigger(world, AABB2D_KIND_STATIC, 90, 0, 30, 10);
    const aabb2d_id wire = add_trigger(world, AABB2D_KIND_STATIC, 50, 0, 1, 10);
    const aabb2d_id start = add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 10, 10);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 2, 2, 4, 4);
    ASSERT_EVENTS(world, "+");
    aabb2d_move(world, hero, vec(100, 0), NULL);
    ASSERT_EVENTS(world, "-++-");
    ASSERT(names(world, 0, hero, start) && names(world, 1, hero, goal));
    ASSERT(names(world, 2, hero, wire) && names(world, 3, hero, wire));
    PASS();
}

TEST the_array_survives_changes_made_while_walking_it(void) {
    aabb2d_world *world = fresh_world(32);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 100, 10);
    for (int i = 0; i < 10; i++) add_trigger(world, AABB2D_KIND_STATIC, 10.0f * (float)i, 2, 4, 4);
    ASSERT_EVENTS(world, "++++++++++");
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    aabb2d_event copy[10];
    memcpy(copy, events, sizeof copy);
    for (int i = 0; i < count; i++) {
        ASSERT(aabb2d_remove(world, events[i].b));
        add_trigger(world, AABB2D_KIND_STATIC, 0, 20.0f + (float)i, 4, 0.5f);
        aabb2d_move(world, hero, vec(0, 5), NULL);
        aabb2d_set_tag(world, hero, 3);
        aabb2d_pairs(world, NULL, 0, NULL);
        ASSERT_EQ(events, aabb2d_events(world, &count));
        ASSERT_MEM_EQ(copy, events, sizeof copy);
    }
    aabb2d_update(world, DT);
    for (int i = 0; i < 10; i++)
        ASSERT(event_at(world, i).type == AABB2D_EVENT_EXIT && names(world, i, hero, copy[i].b));
    PASS();
}

TEST contacts_are_listed_as_of_the_last_update(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id left = add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    const aabb2d_id right = add_trigger(world, AABB2D_KIND_STATIC, 40, 0, 40, 40);
    const aabb2d_id astride = add_box(world, AABB2D_KIND_ACTOR, 35, 0, 10, 10);
    const aabb2d_id inside = add_box(world, AABB2D_KIND_ACTOR, 5, 20, 10, 10);
    ASSERT_EQ(0, contact_count(world, 0));
    ASSERT_EVENTS(world, "+++");
    aabb2d_move(world, inside, vec(200, 0), NULL);
    aabb2d_event list[3] = {{0}};
    int total = 0;
    ASSERT_EQ(2, aabb2d_contacts(world, 0, list, 2, &total));
    ASSERT(total == 3 && list[0].b == left && list[1].b == right && list[2].type == 0);
    ASSERT_EQ(2, aabb2d_contacts(world, left, list, 3, NULL));
    ASSERT(list[0].a == astride && list[1].a == inside && list[1].type == AABB2D_EVENT_ENTER);
    ASSERT_EQ(1, contact_count(world, inside));
    PASS();
}

TEST a_bad_dt_is_refused_and_leaves_the_events(void) {
    const float bad[] = {-DT, NAN, INFINITY, 2e6f};
    aabb2d_world *world = fresh_world(8);
    add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 10, 10, 12, 16);
    ASSERT_EVENTS(world, "+");
    aabb2d_remove(world, hero);
    for (int i = 0; i < 4; i++) {
        ASSERT_REFUSED((aabb2d_update(world, bad[i]), true), "aabb2d_update", "dt");
        ASSERT_EQ(AABB2D_EVENT_ENTER, event_at(world, 0).type);
    }
    aabb2d_update(world, 0);
    ASSERT_EQ(AABB2D_EVENT_EXIT, event_at(world, 0).type);
    PASS();
}

TEST bad_lists_and_missing_worlds_are_refused(void) {
    aabb2d_world *world = fresh_world(8);
    int count = 5;
    ASSERT_REFUSED(!aabb2d_events(NULL, &count), "aabb2d_events", "NULL");
    ASSERT_EQ(0, count);
    ASSERT_REFUSED((aabb2d_update(NULL, DT), true), "aabb2d_update", "NULL");
    ASSERT_REFUSED(!aabb2d_contacts(world, 0, NULL, 1, NULL), "aabb2d_contacts", "NULL");
    PASS();
}

TEST an_open_contact_takes_a_new_tag_or_user_value_though_nothing_moves(void) {
    aabb2d_world *world = fresh_world(2);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 40, 40), .is_trigger = true});
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 8, 8, 16, 16);
    aabb2d_event contact;
    aabb2d_update(world, 1.0f / 64);
    aabb2d_set_user(world, actor, 77);
    aabb2d_update(world, 1.0f / 64);
    ASSERT(aabb2d_contacts(world, actor, &contact, 1, NULL) == 1 && contact.a_user == 77);
    aabb2d_set_tag(world, actor, 5);
    aabb2d_update(world, 1.0f / 64);
    ASSERT(aabb2d_contacts(world, actor, &contact, 1, NULL) == 1 && contact.a_tag == 5);
    PASS();
}

/* ---- Full pools ---- */

TEST in_a_full_pool_old_contacts_win_and_new_ones_wait(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 8, .max_contacts = 2});
    const aabb2d_id zone = add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 100, 40);
    const aabb2d_id late = add_box(world, AABB2D_KIND_ACTOR, 0, -50, 4, 4);
    const aabb2d_id first = add_box(world, AABB2D_KIND_ACTOR, 20, 10, 4, 4);
    add_box(world, AABB2D_KIND_ACTOR, 40, 10, 4, 4);
    ASSERT_EVENTS(world, "++");
    aabb2d_set_position(world, late, vec(0, 10));
    ASSERT_REFUSED(next_events(world)[0] == '\0', "aabb2d_update", "max_contacts");
    ASSERT(strstr(aabb2d_last_error(world), "max_contacts") != NULL);
    ASSERT_EQ(1, aabb2d_world_stats(world).dropped_contacts);
    aabb2d_remove(world, first);
    aabb2d_update(world, DT);
    ASSERT(event_at(world, 0).type == AABB2D_EVENT_EXIT && names(world, 0, first, zone));
    aabb2d_update(world, DT);
    ASSERT_EQ(1, contact_count(world, late));
    PASS();
}

TEST a_sweep_that_overflows_the_pool_still_pairs_its_events(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 16, .max_contacts = 3});
    for (int i = 1; i <= 10; i++) add_trigger(world, AABB2D_KIND_STATIC, 10.0f * (float)i, 0, 1, 10);
    const aabb2d_id bullet = add_box(world, AABB2D_KIND_ACTOR, 0, 2, 2, 2);
    ASSERT_VEC_EQ(200, 2, aabb2d_move(world, bullet, vec(200, 0), NULL).position);
    ASSERT_EVENTS(world, "+++---");
    ASSERT_EQ(7, aabb2d_world_stats(world).dropped_contacts);
    ASSERT(strstr(last_refusal(), "max_contacts") != NULL);
    PASS();
}

TEST a_world_without_a_pool_gives_no_events(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 8, .max_contacts = AABB2D_NONE});
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 10, 10, 12, 16);
    add_trigger(world, AABB2D_KIND_STATIC, 0, 0, 40, 40);
    aabb2d_move(world, hero, vec(1, 0), NULL);
    ASSERT_EVENTS(world, "");
    ASSERT_EQ(0, contact_count(world, 0));
    PASS();
}

TEST a_body_that_passes_into_a_one_way_body_touches_it_at_once(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY, .shape = aabb2d_shape_rect(0, 0, 8, 8)};
    desc.reports_touches = true;
    desc.one_way = vec(0, -1);
    aabb2d_add(world, &desc);
    aabb2d_add(world,
               &(aabb2d_collider_desc){
                   .kind = AABB2D_KIND_BODY, .shape = desc.shape, .position = {0, 24}, .body.velocity = {0, -600}});
    for (int frame = 0; frame < 2; frame++) aabb2d_update(world, 1.0f / 60);
    ASSERT_EQ(1, aabb2d_contacts(world, 0, &(aabb2d_event){0}, 1, NULL));
    PASS();
}

SUITE(events) {
    RUN_TEST(a_walker_enters_and_exits_when_it_only_touches);
    for (int way = 0; way < PARTING_COUNT; way++)
        RUN_TEST1(every_way_of_parting_gives_one_exit_that_names_both, (parting)way);
    RUN_TEST(a_change_that_is_undone_before_the_update_gives_nothing);
    RUN_TEST(a_reused_slot_is_a_new_contact);
    RUN_TEST(an_exit_carries_the_latest_tag_and_user);
    RUN_TEST(triggers_test_their_true_shapes);
    RUN_TEST(an_outline_is_one_contact_and_is_filled);
    RUN_TEST(two_triggers_meet_with_the_lower_id_first);
    RUN_TEST(statics_never_meet_and_plain_solids_are_silent);
    RUN_TEST(outlines_and_tilemaps_never_meet_each_other);
    RUN_TEST1(solids_report_touches_when_either_asks, false);
    RUN_TEST1(solids_report_touches_when_either_asks, true);
    RUN_TEST(a_touch_on_a_slope_does_not_flicker);
    RUN_TEST(a_push_along_a_row_is_a_touch_though_they_part_before_the_update);
    RUN_TEST(a_fast_pass_enters_and_exits_in_one_frame);
    RUN_TEST(a_pass_counts_even_when_the_mover_is_then_removed);
    RUN_TEST(teleports_dry_runs_and_grazes_sweep_nothing);
    RUN_TEST1(the_sweep_follows_a_slide_and_not_its_chord, false);
    RUN_TEST1(the_sweep_follows_a_slide_and_not_its_chord, true);
    RUN_TEST1(a_bounce_reports_the_wall_and_the_trigger_before_it, false);
    RUN_TEST1(a_bounce_reports_the_wall_and_the_trigger_before_it, true);
    RUN_TEST(two_bodies_that_bounce_apart_report_it);
    RUN_TEST(a_moving_outline_sweeps_too);
    RUN_TEST(what_a_platform_carries_or_pushes_is_swept);
    RUN_TEST1(two_fast_bodies_cross_by_relative_motion, false);
    RUN_TEST1(two_fast_bodies_cross_by_relative_motion, true);
    RUN_TEST(a_sleeping_body_keeps_its_contacts);
    RUN_TEST(each_trigger_cell_is_a_contact_and_edits_end_it);
    RUN_TEST1(trigger_cells_are_swept_whichever_side_moves, false);
    RUN_TEST1(trigger_cells_are_swept_whichever_side_moves, true);
    RUN_TEST(solid_cells_are_b_for_a_touch_and_a_for_a_trigger);
    RUN_TEST(old_exits_come_first_then_enters_then_new_exits);
    RUN_TEST(the_array_survives_changes_made_while_walking_it);
    RUN_TEST(contacts_are_listed_as_of_the_last_update);
    RUN_TEST(a_bad_dt_is_refused_and_leaves_the_events);
    RUN_TEST(bad_lists_and_missing_worlds_are_refused);
    RUN_TEST(an_open_contact_takes_a_new_tag_or_user_value_though_nothing_moves);
    RUN_TEST(in_a_full_pool_old_contacts_win_and_new_ones_wait);
    RUN_TEST(a_sweep_that_overflows_the_pool_still_pairs_its_events);
    RUN_TEST(a_world_without_a_pool_gives_no_events);
    for (int32_t kind = AABB2D_KIND_PLATFORM; kind <= AABB2D_KIND_BODY; kind++)
        RUN_TEST1(a_moving_trigger_sweeps_through_solids, kind);
    RUN_TEST(a_body_that_passes_into_a_one_way_body_touches_it_at_once);
}
