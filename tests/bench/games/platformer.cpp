#include "platformer.hpp"

namespace {

constexpr aabb2d_vec hat_half = {4, 2}, hat_offset = {0, -walker_half.y - hat_half.y};

} // namespace

Platformer::Platformer(const Course &chosen)
    : course(chosen), level(side_view_level(chosen)), world(2 * chosen.walker_count + coin_count + crate_count + 1),
      right(aabb2d_direction(chosen.tilt)), down{-right.y, right.x} {
    if (course.terrain == Terrain::hills)
        add_hills();
    else
        add_tilemap();
    for (int i = 0; i < course.walker_count; i++) add_walker();
    if (course.has_coins) add_coins();
    if (course.has_crates) add_crates();
}

void Platformer::prepare() {
    world.check();
    for (size_t i = 0; i < characters.size(); i++) steer(characters[i], speeds[i]);
    replace_lost_hats();
}

void Platformer::run() {
    int on_floor = 0;
    for (aabb2d_character &character : characters) {
        aabb2d_move_and_slide(world, &character, dt);
        on_floor += character.on_floor;
    }
    const int enters = course.updates ? update_and_count_enters(world) : 0;
    record(course.has_coins || course.has_trigger_tiles ? enters : on_floor, characters.size());
}

void Platformer::add_tilemap() {
    tiles[solid].type = tiles[ledge].type = tiles[grass].type = AABB2D_TILE_FULL;
    if (course.has_one_way_ledges) tiles[ledge].one_way = {0, -1};
    tiles[grass].is_trigger = course.has_trigger_tiles;
    for (const Cell slope : {rising, falling}) {
        tiles[slope].type = AABB2D_TILE_POLYGON;
        tiles[slope].count = 3;
        tiles[slope].points = slope == rising ? rising_points : falling_points;
    }
    if (course.terrain == Terrain::split_slopes) split_slope_tiles();
    aabb2d_tilemap_desc map = level.desc();
    if (course.terrain != Terrain::blocks || course.has_one_way_ledges || course.has_trigger_tiles) {
        map.tiles = tiles;
        map.tile_count = cell_kinds;
    }
    if (course.terrain == Terrain::flipped_slopes) {
        // Each slope is stored as the other's mirror image, so the level is the same.
        const uint32_t stored[] = {empty, solid, falling | AABB2D_FLIP_X, rising | AABB2D_FLIP_X, ledge, grass};
        for (const uint8_t cell : level.cells) flipped_cells.push_back(stored[cell]);
        map.cells = flipped_cells.data();
        map.cell_bits = 32;
    }
    aabb2d_add_tilemap(world, &map);
}

// Each slope becomes a tip and a heel, so the level is the same. A header with no groups keeps its plain slopes.
void Platformer::split_slope_tiles() {
#ifdef AABB2D_MAX_TILE_SHAPES
    constexpr float half = tile / 2;
    static constexpr aabb2d_vec tips[2][3] = {{{0, tile}, {half, half}, {half, tile}},
                                              {{tile, tile}, {half, half}, {half, tile}}};
    static constexpr aabb2d_vec heels[2][4] = {{{half, half}, {tile, 0}, {tile, tile}, {half, tile}},
                                               {{half, half}, {0, 0}, {0, tile}, {half, tile}}};
    for (int i = 0; i < 2; i++) {
        aabb2d_tile &slope = tiles[i == 0 ? rising : falling], (&parts)[2] = slope_parts[i];
        parts[0] = parts[1] = slope;
        parts[0].points = tips[i];
        parts[1].points = heels[i];
        parts[1].count = 4;
        slope = {};
        slope.type = AABB2D_TILE_GROUP;
        slope.count = 2;
        slope.shapes = parts;
    }
#endif
}

void Platformer::add_hills() {
    std::vector<aabb2d_vec> points = hills_outline();
    for (aabb2d_vec &point : points) point = tilted(point);
    const aabb2d_collider_desc desc{};
    aabb2d_add_outline(world, &desc, points.data(), int(points.size()), true);
}

void Platformer::add_walker() {
    const aabb2d_shape upright = shape_of(course.figure, walker_half);
    const aabb2d_vec at = tilted({random.between(2 * tile, (course_columns - 2) * tile), 10 * tile});
    aabb2d_collider_desc desc =
        collider(AABB2D_KIND_ACTOR, aabb2d_shape_rotated(&upright, course.tilt), at, hero_layer);
    desc.ignore = hero_layer;

    aabb2d_character character{};
    character.id = aabb2d_add(world, &desc);
    if (course.tilt != 0) character.up = -1 * down;
    character.step_height = course.step_height;
    character.corner_slip = course.corner_slip;
    if (course.pushes) character.push_layers = crate_layer;
    character.carries_riders = course.carries;
    character.filter = filter_of(course.filtering);
    character.hits = course.lists_hits ? hits : nullptr;
    character.hit_capacity = course.lists_hits ? int32_t(std::size(hits)) : 0;
    characters.push_back(character);
    const float speed = random.between(60, 180);
    speeds.push_back(random.one_in(2) ? speed : -speed);

    if (!course.has_hats) return;
    desc = collider(AABB2D_KIND_ACTOR, shape_of(Figure::box, hat_half), at + hat_offset, crate_layer);
    desc.ignore = crate_layer;
    hats.push_back(aabb2d_add(world, &desc));
}

void Platformer::add_coins() {
    Random placer(305);
    for (int i = 0; i < coin_count; i++) {
        const float x = placer.between(2 * tile, (course_columns - 2) * tile);
        coins.push_back({x, ground_height(level, int(x / tile)) - placer.between(8, 96)});
        aabb2d_collider_desc desc =
            collider(AABB2D_KIND_STATIC, aabb2d_shape_circle(0, 0, coin_radius), coins.back(), pickup_layer);
        desc.is_trigger = true;
        aabb2d_add(world, &desc);
    }
}

void Platformer::add_crates() {
    constexpr aabb2d_vec half = {4, 4};
    for (int i = 0; i < crate_count; i++) {
        const int column = 4 + 5 * i;
        const aabb2d_vec at = {tile * (float(column) + 0.5f), ground_height(level, column) - half.y};
        const aabb2d_collider_desc desc = collider(AABB2D_KIND_ACTOR, shape_of(Figure::box, half), at, crate_layer);
        aabb2d_add(world, &desc);
    }
}

void Platformer::steer(aabb2d_character &character, float &speed) {
    if (random.one_in(character.on_wall ? 20 : 300)) speed = -speed;
    const bool jumps = character.on_floor && random.one_in(character.on_wall ? 5 : 60);
    character.velocity = tilted({speed, jumps ? -500 : dot(character.velocity, down) + gravity * dt});
}

void Platformer::replace_lost_hats() {
    for (size_t i = 0; i < hats.size(); i++) {
        const aabb2d_vec head = aabb2d_position(world, characters[i].id) + hat_offset;
        const aabb2d_vec slip = aabb2d_position(world, hats[i]) + -1 * head;
        if (dot(slip, slip) > 1 && aabb2d_fits(world, hats[i], nullptr, head, nullptr))
            aabb2d_set_position(world, hats[i], head);
    }
}
