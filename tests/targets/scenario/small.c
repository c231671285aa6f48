/* A capsule, a lift, a coin and a crate in a room with a ramp. */
#include "scenario.h"

enum { COLLIDERS = 8, SHAPES = 2, EXTRAS = 3, BODIES = AABB2D_NONE, CONTACTS = 8 };

static aabb2d_id add_to_room(aabb2d_world *world, int32_t kind, aabb2d_shape shape, bool is_trigger) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = kind, .shape = shape, .is_trigger = is_trigger});
}

static void build_room(aabb2d_world *world) {
    static const uint8_t cells[] = {0xFF, 0x81, 0x81, 0x81, 0x81, 0xFF};
    static const aabb2d_tilemap_desc map = {
        .cells = cells, .cell_bits = 1, .columns = 8, .rows = 6, .tile_size = {16, 16}};
    static const aabb2d_vec ramp[] = {{70.3f, 80}, {112, 80}, {112, 57.9f}};
    aabb2d_add_tilemap(world, &map);
    add_to_room(world, AABB2D_KIND_STATIC, aabb2d_shape_polygon(ramp, LENGTH(ramp)), false);
    add_to_room(world, AABB2D_KIND_STATIC, aabb2d_shape_circle(64, 66, 9), true);
    add_to_room(world, AABB2D_KIND_ACTOR, aabb2d_shape_rect(24, 42, 7.7f, 7.7f), false);
}

void run_small(void) {
    static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(COLLIDERS, SHAPES, EXTRAS, BODIES, CONTACTS, AABB2D_NONE));
    static const aabb2d_world_desc desc = {.max_colliders = COLLIDERS,
                                           .max_shapes = SHAPES,
                                           .max_extras = EXTRAS,
                                           .max_bodies = BODIES,
                                           .max_contacts = CONTACTS,
                                           .max_pairs = AABB2D_NONE};
    static aabb2d_character hero = {.push_layers = 1};
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &desc);
    build_room(world);
    const aabb2d_id lift = add_to_room(world, AABB2D_KIND_PLATFORM, aabb2d_shape_rect(16, 50, 20, 3), false);
    hero.id = add_to_room(world, AABB2D_KIND_ACTOR, aabb2d_shape_capsule(50, 40, 50, 46, 3.9f), false);

    int landings = 0, event_total = 0;
    for (int frame = 0; frame < 300; frame++) {
        const aabb2d_move_result result = aabb2d_move(world, lift, (aabb2d_vec){0, frame & 32 ? 0.3f : -0.3f}, NULL);
        fold_move(&result);
        if (hero.velocity.x == 0 || one_in(60)) hero.velocity.x = random_float(-120, 120);
        hero.velocity.y = hero.on_floor && one_in(30) ? -170 : (float)((int)hero.velocity.y + 9);
        fold(aabb2d_move_and_slide(world, &hero, 1.0f / 60));
        fold_character(&hero);
        landings += hero.just_landed;

        aabb2d_hit hit;
        const aabb2d_vec ray = random_vec(-100, 100);
        if (folded(aabb2d_cast_ray(world, (aabb2d_vec){64.1f, 24.7f}, ray, NULL, &hit))) fold_hits(&hit, 1);

        int count = 0;
        aabb2d_update(world, 1.0f / 60);
        const aabb2d_event *events = aabb2d_events(world, &count);
        fold_events(events, count);
        fold_wide(aabb2d_world_hash(world));
        event_total += count;
    }
    require(aabb2d_last_error(world) == NULL && landings >= 2 && event_total >= 2, "landings and events in the room");
    end_stage("small");
}
