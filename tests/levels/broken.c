#include "broken.h"

#include <math.h>

static float width_of(const aabb2d_world *world, const aabb2d_character *hero) {
    const aabb2d_box bounds = aabb2d_bounds(world, hero->id);
    return bounds.max.x - bounds.min.x;
}

/* Teleports, if there is room. */
static bool put(aabb2d_world *world, const aabb2d_character *hero, float x, float y) {
    const aabb2d_vec position = {x, y};
    return aabb2d_fits(world, hero->id, NULL, position, NULL) && aabb2d_set_position(world, hero->id, position);
}

static bool sink_on_landing(aabb2d_world *world, aabb2d_character *hero, float dt) {
    if (!aabb2d_move_and_slide(world, hero, dt)) return false;
    aabb2d_vec position = aabb2d_position(world, hero->id);
    if (hero->just_landed) position.y += width_of(world, hero) / 2000;
    return aabb2d_set_position(world, hero->id, position);
}

static bool test_only_the_end(aabb2d_world *world, aabb2d_character *hero, float dt) {
    const aabb2d_vec from = aabb2d_position(world, hero->id);
    if (!put(world, hero, from.x + hero->velocity.x * dt, from.y + hero->velocity.y * dt)) {
        return aabb2d_move_and_slide(world, hero, dt);
    }
    return aabb2d_move_and_slide(world, hero, 0);
}

static bool catch_on_seams(aabb2d_world *world, aabb2d_character *hero, float dt) {
    const aabb2d_vec from = aabb2d_position(world, hero->id);
    const aabb2d_character before = *hero;
    if (!aabb2d_move_and_slide(world, hero, dt)) return false;
    const bool stays_level = before.on_floor && hero->on_floor && aabb2d_position(world, hero->id).y == from.y;
    if (stays_level && hero->floor_hit.cell_x != before.floor_hit.cell_x) put(world, hero, from.x, from.y);
    return true;
}

static bool creep_on_slopes(aabb2d_world *world, aabb2d_character *hero, float dt) {
    if (!aabb2d_move_and_slide(world, hero, dt)) return false;
    const aabb2d_vec at = aabb2d_position(world, hero->id);
    if (hero->floor_hit.normal.x != 0) put(world, hero, nextafterf(at.x, hero->floor_hit.normal.x * INFINITY), at.y);
    return true;
}

static bool skip_downhill(aabb2d_world *world, aabb2d_character *hero, float dt) {
    const aabb2d_vec from = aabb2d_position(world, hero->id);
    const bool was_on_floor = hero->on_floor;
    if (!aabb2d_move_and_slide(world, hero, dt)) return false;
    const aabb2d_vec to = aabb2d_position(world, hero->id);
    if (was_on_floor && hero->on_floor && to.y > from.y && put(world, hero, to.x, from.y)) hero->on_floor = false;
    return true;
}

static bool stand_on_walls(aabb2d_world *world, aabb2d_character *hero, float dt) {
    if (!aabb2d_move_and_slide(world, hero, dt)) return false;
    hero->on_floor |= hero->on_wall && hero->wall_hit.normal.y < 0;
    return true;
}

static bool is_solid(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    aabb2d_collider_desc desc;
    (void)context;
    return item->cell_value != '-' && aabb2d_get(world, item->id, &desc) && desc.one_way.y == 0;
}

static bool miss_ledges_at_speed(aabb2d_world *world, aabb2d_character *hero, float dt) {
    static const aabb2d_filter only_solids = {.accept = is_solid};
    hero->filter = hero->velocity.y * dt > width_of(world, hero) / 2 ? &only_solids : NULL;
    return aabb2d_move_and_slide(world, hero, dt);
}

const broken_mover broken_movers[FAULT_COUNT] = {
    [FAULT_EMBEDDING] = {"lands a 2000th of its width too low", sink_on_landing},
    [FAULT_TUNNELLING] = {"tests only where a move ends", test_only_the_end},
    [FAULT_SNAG] = {"stops at the seams between tiles", catch_on_seams},
    [FAULT_DRIFT] = {"creeps down slopes by one float a frame", creep_on_slopes},
    [FAULT_LOST_GROUND] = {"walks straight on where the ground descends", skip_downhill},
    [FAULT_FALSE_GROUND] = {"takes steep faces for floors", stand_on_walls},
    [FAULT_ONE_WAY] = {"misses one-way surfaces when falling fast", miss_ledges_at_speed}};
