#include "parts.hpp"

aabb2d_shape shape_of(Figure figure, aabb2d_vec half) {
    const float x = half.x, y = half.y, cut = half.x / 2;
    if (figure == Figure::box) return aabb2d_shape_rect(-x, -y, 2 * x, 2 * y);
    if (figure == Figure::capsule) return aabb2d_shape_capsule(0, x - y, 0, y - x, x);
    if (figure == Figure::circle) return aabb2d_shape_circle(0, 0, x);
    const aabb2d_vec points[] = {{cut - x, -y}, {x - cut, -y}, {x, cut - y},  {x, y - cut},
                                 {x - cut, y},  {cut - x, y},  {-x, y - cut}, {-x, cut - y}};
    return aabb2d_shape_polygon(points, int(std::size(points)));
}

aabb2d_collider_desc collider(int32_t kind, const aabb2d_shape &shape, aabb2d_vec position, uint32_t layer) {
    aabb2d_collider_desc desc{};
    desc.kind = kind;
    desc.shape = shape;
    desc.position = position;
    desc.layer = layer;
    return desc;
}

const aabb2d_filter *filter_of(Filtering filtering) {
    static aabb2d_filter by_layer, by_callback;
    by_layer.ignore = shot_layer;
    by_callback.accept = [](const aabb2d_world *, const aabb2d_item *, void *) { return true; };
    if (filtering == Filtering::none) return nullptr;
    return filtering == Filtering::by_layer ? &by_layer : &by_callback;
}

int update_and_count_enters(aabb2d_world *world) {
    int count = 0, enters = 0;
    aabb2d_update(world, dt);
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++) enters += events[i].type == AABB2D_EVENT_ENTER;
    return enters;
}

Answer answer_of(const aabb2d_world *world, const std::vector<aabb2d_character> &characters) {
    Answer result;
    for (const aabb2d_character &character : characters) {
        const aabb2d_vec at = aabb2d_position(world, character.id);
        const float flags = flags_as_value(character.on_floor, character.on_wall, character.on_ceiling);
        result.values.insert(result.values.end(), {at.x, at.y, flags});
    }
    return result;
}
