/* Copies public structs to the released layouts and back, field by field. Fields that came later are left zero. */
#ifndef COMPARE_CONVERT_H
#define COMPARE_CONVERT_H

#include "aabb2d.h"
#include "prior.h"

prior_vec to_vec(aabb2d_vec vec);
prior_box to_box(aabb2d_box box);
prior_material to_material(aabb2d_material material);
prior_body_desc to_body(aabb2d_body_desc body);
prior_hit to_hit(const aabb2d_hit *hit);
prior_tile to_tile(const aabb2d_tile *tile);
prior_world_desc to_world_desc(const aabb2d_world_desc *desc);
prior_collider_desc to_collider_desc(const aabb2d_collider_desc *desc);
prior_tilemap_desc to_tilemap_desc(const aabb2d_tilemap_desc *desc, const prior_tile *tiles);

/* Every public field but the filter and the hit list. */
void to_character(const aabb2d_character *character, prior_character *out);

/* These return `storage`, or NULL for NULL. A filter's callback is handed the tree's world. */
typedef struct filter_storage {
    prior_filter filter;
    const aabb2d_filter *source;
    const aabb2d_world *world;
} filter_storage;

const prior_shape *to_shape(const aabb2d_shape *shape, prior_shape *storage);
const prior_filter *to_filter(const aabb2d_world *world, const aabb2d_filter *filter, filter_storage *storage);

aabb2d_vec from_vec(prior_vec vec);
aabb2d_box from_box(prior_box box);
aabb2d_material from_material(prior_material material);
aabb2d_item from_item(prior_item item);
aabb2d_shape from_shape(const prior_shape *shape);
aabb2d_hit from_hit(const prior_hit *hit);
aabb2d_event from_event(const prior_event *event);

#endif
