#include "convert.h"

prior_vec to_vec(aabb2d_vec vec) { return (prior_vec){vec.x, vec.y}; }
prior_box to_box(aabb2d_box box) { return (prior_box){to_vec(box.min), to_vec(box.max)}; }

prior_material to_material(aabb2d_material material) {
    return (prior_material){.friction = material.friction,
                            .bounce = material.bounce,
                            .surface_velocity = to_vec(material.surface_velocity)};
}

prior_body_desc to_body(aabb2d_body_desc body) {
    return (prior_body_desc){.velocity = to_vec(body.velocity),
                             .mass = body.mass,
                             .gravity_scale = body.gravity_scale,
                             .damping = body.damping};
}

prior_hit to_hit(const aabb2d_hit *hit) {
    return (prior_hit){.id = hit->id,
                       .time = hit->time,
                       .normal = to_vec(hit->normal),
                       .point = to_vec(hit->point),
                       .cell_x = hit->cell_x,
                       .cell_y = hit->cell_y,
                       .cell_value = hit->cell_value,
                       .material = to_material(hit->material),
                       .response = hit->response,
                       .starts_inside = hit->starts_inside,
                       .is_crushed = hit->is_crushed};
}

prior_tile to_tile(const aabb2d_tile *tile) {
    return (prior_tile){.type = tile->type,
                        .count = tile->count,
                        .points = (const prior_vec *)tile->points,
                        .one_way = to_vec(tile->one_way),
                        .material = to_material(tile->material),
                        .layer = tile->layer,
                        .is_trigger = tile->is_trigger};
}

prior_world_desc to_world_desc(const aabb2d_world_desc *desc) {
    return (prior_world_desc){.max_colliders = desc->max_colliders,
                              .up = to_vec(desc->up),
                              .gravity = to_vec(desc->gravity),
                              .max_shapes = desc->max_shapes,
                              .max_extras = desc->max_extras,
                              .max_bodies = desc->max_bodies,
                              .max_contacts = desc->max_contacts,
                              .max_pairs = desc->max_pairs};
}

prior_collider_desc to_collider_desc(const aabb2d_collider_desc *desc) {
    prior_collider_desc out = {.kind = desc->kind,
                               .position = to_vec(desc->position),
                               .layer = desc->layer,
                               .ignore = desc->ignore,
                               .group = desc->group,
                               .is_trigger = desc->is_trigger,
                               .one_way = to_vec(desc->one_way),
                               .tag = desc->tag,
                               .user = desc->user,
                               .material = to_material(desc->material),
                               .body = to_body(desc->body),
                               .reports_touches = desc->reports_touches,
                               .is_disabled = desc->is_disabled};
    to_shape(&desc->shape, &out.shape);
    return out;
}

prior_tilemap_desc to_tilemap_desc(const aabb2d_tilemap_desc *desc, const prior_tile *tiles) {
    return (prior_tilemap_desc){.cells = desc->cells,
                                .cell_bits = desc->cell_bits,
                                .columns = desc->columns,
                                .rows = desc->rows,
                                .tile_size = to_vec(desc->tile_size),
                                .position = to_vec(desc->position),
                                .row_stride = desc->row_stride,
                                .cell_stride = desc->cell_stride,
                                .tiles = tiles,
                                .tile_count = desc->tile_count,
                                .kind = desc->kind,
                                .layer = desc->layer,
                                .ignore = desc->ignore,
                                .group = desc->group,
                                .material = to_material(desc->material),
                                .tag = desc->tag,
                                .user = desc->user};
}

void to_character(const aabb2d_character *character, prior_character *out) {
    out->id = character->id;
    out->velocity = to_vec(character->velocity);
    out->up = to_vec(character->up);
    out->max_slope_degrees = character->max_slope_degrees;
    out->step_height = character->step_height;
    out->corner_slip = character->corner_slip;
    out->push_layers = character->push_layers;
    out->carries_riders = character->carries_riders;
    out->keeps_surface_speed = character->keeps_surface_speed;
    out->inherits_floor_velocity = character->inherits_floor_velocity;
    out->is_whole_pixel = character->is_whole_pixel;
    out->drops_through = character->drops_through;
    out->hit_capacity = character->hit_capacity;
    out->on_floor = character->on_floor;
    out->on_wall = character->on_wall;
    out->on_ceiling = character->on_ceiling;
    out->just_landed = character->just_landed;
    out->is_stuck = character->is_stuck;
    out->was_crushed = character->was_crushed;
    out->floor_hit = to_hit(&character->floor_hit);
    out->wall_hit = to_hit(&character->wall_hit);
    out->ceiling_hit = to_hit(&character->ceiling_hit);
    out->floor_velocity = to_vec(character->floor_velocity);
    out->remainder = to_vec(character->remainder);
    out->air_time = character->air_time;
    out->hit_count = character->hit_count;
    out->listed_count = character->listed_count;
}

const prior_shape *to_shape(const aabb2d_shape *shape, prior_shape *storage) {
    if (!shape) return NULL;
    *storage = (prior_shape){.type = shape->type, .count = shape->count, .radius = shape->radius};
    for (int i = 0; i < PRIOR_MAX_POLYGON_POINTS; i++) storage->points[i] = to_vec(shape->points[i]);
    return storage;
}

static bool forward_accept(const prior_world *world, const prior_item *item, void *context) {
    const filter_storage *storage = context;
    const aabb2d_item asked = from_item(*item);
    (void)world;
    return storage->source->accept(storage->world, &asked, storage->source->context);
}

const prior_filter *to_filter(const aabb2d_world *world, const aabb2d_filter *filter, filter_storage *storage) {
    if (!filter) return NULL;
    storage->source = filter;
    storage->world = world;
    storage->filter = (prior_filter){.ignore = filter->ignore,
                                     .group = filter->group,
                                     .exclude = filter->exclude,
                                     .includes_triggers = filter->includes_triggers,
                                     .includes_start = filter->includes_start,
                                     .accept = filter->accept ? forward_accept : NULL,
                                     .context = storage};
    return &storage->filter;
}

aabb2d_vec from_vec(prior_vec vec) { return (aabb2d_vec){vec.x, vec.y}; }
aabb2d_box from_box(prior_box box) { return (aabb2d_box){from_vec(box.min), from_vec(box.max)}; }

aabb2d_material from_material(prior_material material) {
    return (aabb2d_material){.friction = material.friction,
                             .bounce = material.bounce,
                             .surface_velocity = from_vec(material.surface_velocity)};
}

aabb2d_item from_item(prior_item item) {
    return (aabb2d_item){.id = item.id, .cell_x = item.cell_x, .cell_y = item.cell_y, .cell_value = item.cell_value};
}

aabb2d_shape from_shape(const prior_shape *shape) {
    aabb2d_shape out = {.type = shape->type, .count = shape->count, .radius = shape->radius};
    for (int i = 0; i < PRIOR_MAX_POLYGON_POINTS; i++) out.points[i] = from_vec(shape->points[i]);
    return out;
}

aabb2d_hit from_hit(const prior_hit *hit) {
    return (aabb2d_hit){.id = hit->id,
                        .time = hit->time,
                        .normal = from_vec(hit->normal),
                        .point = from_vec(hit->point),
                        .cell_x = hit->cell_x,
                        .cell_y = hit->cell_y,
                        .cell_value = hit->cell_value,
                        .material = from_material(hit->material),
                        .response = hit->response,
                        .starts_inside = hit->starts_inside,
                        .is_crushed = hit->is_crushed};
}

aabb2d_event from_event(const prior_event *event) {
    return (aabb2d_event){.type = event->type,
                          .a = event->a,
                          .b = event->b,
                          .a_tag = event->a_tag,
                          .b_tag = event->b_tag,
                          .cell_x = event->cell_x,
                          .cell_y = event->cell_y,
                          .cell_value = event->cell_value,
                          .normal = from_vec(event->normal),
                          .a_user = event->a_user,
                          .b_user = event->b_user};
}
