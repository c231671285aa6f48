#include "levels.hpp"

aabb2d_tilemap_desc TileLevel::desc() const {
    aabb2d_tilemap_desc map{};
    map.cells = cells.data();
    map.columns = columns;
    map.rows = rows;
    map.tile_size = {tile, tile};
    return map;
}

TileLevel side_view_level(const Course &course) {
    constexpr int columns = course_columns, rows = course_rows;
    TileLevel level{columns, rows};
    Random random(301);
    int ground = rows - 8;
    for (int x = 0; x < columns; x++) {
        const bool is_flat = x % 2 == 0 || random.one_in(3), is_edge = x == 0 || x == columns - 1;
        const bool rises = ground > rows - 14 && (ground == rows - 2 || random.one_in(2));
        const bool is_sloped = !is_flat && !random.one_in(5) && course.terrain != Terrain::blocks;
        if (!is_flat) ground += rises ? -1 : 1;
        for (int y = 0; y < rows; y++) level.at(x, y) = y == 0 || y >= ground || is_edge ? solid : empty;
        if (is_sloped && !is_edge) level.at(x, rises ? ground : ground - 1) = rises ? rising : falling;
        if (course.has_trigger_tiles && x % 8 == 2) level.at(x, ground - 1) = grass;
        if (x % 12 != 8) continue;
        for (int column = x - 3; column <= x; column++)
            level.at(column, ground - 5) = course.has_one_way_ledges ? ledge : solid;
    }
    return level;
}

float ground_height(const TileLevel &level, int column) {
    int row = level.rows;
    while (row > 0 && level.at(column, row - 1) != empty) row--;
    return tile * float(row);
}

TileLevel dungeon_level() {
    constexpr int room = 12, side = 9 * room + 1;
    TileLevel level{side, side};
    Random random(303);
    const auto is_door = [](int along) { return along % room >= 5 && along % room <= 7; };
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const bool is_edge = x == 0 || y == 0 || x == side - 1 || y == side - 1;
            const bool is_wall = (x % room == 0 && !is_door(y)) || (y % room == 0 && !is_door(x));
            level.at(x, y) = is_edge || is_wall || random.one_in(50) ? solid : empty;
        }
    return level;
}

std::vector<aabb2d_vec> hills_outline() {
    constexpr int edges = 127;
    constexpr float width = course_columns * tile, depth = course_rows * tile, run = (width - 2 * tile) / edges;
    Random random(304);
    std::vector<aabb2d_vec> points = {{0, depth}, {0, 0}, {tile, 0}};
    float height = depth - 8 * tile;
    for (int i = 0; i <= edges; i++) {
        points.push_back({tile + run * float(i), height});
        height += run * random.between(height < depth - 14 * tile ? 0 : -0.8f, height > depth - 4 * tile ? 0 : 0.8f);
    }
    points.insert(points.end(), {{width - tile, 0}, {width, 0}, {width, depth}});
    return points;
}
