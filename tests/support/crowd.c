#include "crowd.h"
#include "fixture.h"

#include <math.h>

aabb2d_vec crowd_point(crowd *all) { return sample_near(&all->from, all->center, all->reach); }

static aabb2d_shape member_shape(crowd *all) {
    float size = 1;
    if (all->has_mixed_sizes && rng_one_in(&all->from.random, 4)) size = exp2f(rng_float(&all->from.random, -4, 4));
    if (all->has_mixed_sizes && rng_one_in(&all->from.random, 100)) size = 5000;
    return all->has_only_boxes ? sample_shape(&all->from, SAMPLE_BOX, size) : sample_any_shape(&all->from, size);
}

static void choose_filter(crowd *all, aabb2d_collider_desc *desc) {
    if (!all->has_filters) return;
    desc->layer = rng_next(&all->from.random) & 0x80000003u;
    desc->ignore = rng_one_in(&all->from.random, 2) ? rng_next(&all->from.random) : 0;
    desc->group = (uint32_t)rng_int(&all->from.random, 0, 3);
}

static void add_member(crowd *all) {
    rng *random = &all->from.random;
    crowd_member member = {0};
    member.desc.kind = rng_int(random, AABB2D_KIND_STATIC, AABB2D_KIND_BODY);
    member.desc.shape = member_shape(all);
    member.desc.position = crowd_point(all);
    if (all->has_mixed_sizes && rng_one_in(random, 50)) member.desc.position = sample_vec(&all->from, 1e6f);
    member.desc.is_trigger = member.desc.kind != AABB2D_KIND_BODY && rng_one_in(random, 8);
    member.desc.is_disabled = rng_one_in(random, 20);
    choose_filter(all, &member.desc);
    member.id = aabb2d_add(all->world, &member.desc);
    int at = all->count++;
    for (; at > 0 && all->members[at - 1].id > member.id; at--) all->members[at] = all->members[at - 1];
    all->members[at] = member;
}

static bool has_children(const crowd *all, aabb2d_id id) {
    for (int i = 0; i < all->count; i++) {
        if (all->members[i].parent == id) return true;
    }
    return false;
}

static void turn_member(crowd *all, crowd_member *member) {
    const int quarters = rng_int(&all->from.random, -2, 2);
    if (member->parent || has_children(all, member->id)) return;
    aabb2d_set_angle(all->world, member->id, (float)quarters * QUARTER_TURN);
    member->desc.shape = shape_by_quarters(member->desc.shape, quarters - member->quarters);
    member->quarters = quarters;
}

/* A trigger goes to its new parent, so that the two would interact. Any other choice detaches it. */
static void attach_member(crowd *all, crowd_member *child) {
    const crowd_member *parent = &all->members[rng_int(&all->from.random, 0, all->count - 1)];
    const bool is_allowed =
        child->desc.is_trigger && parent != child && !parent->parent && !has_children(all, child->id);
    if (is_allowed) child->desc.position = parent->desc.position;
    child->parent = is_allowed ? parent->id : 0;
    if (is_allowed) aabb2d_set_position(all->world, child->id, child->desc.position);
    aabb2d_attach(all->world, child->id, child->parent);
}

static void follow_children(crowd *all) {
    for (crowd_member *member = all->members; member < all->members + all->count; member++) {
        if (member->parent) member->desc.position = aabb2d_position(all->world, member->id);
    }
}

static void remove_member(crowd *all, int index) {
    for (int i = 0; i < all->count; i++) {
        if (all->members[i].parent == all->members[index].id) all->members[i].parent = 0;
    }
    aabb2d_remove(all->world, all->members[index].id);
    all->count--;
    for (int i = index; i < all->count; i++) all->members[i] = all->members[i + 1];
}

static void change_member(crowd *all, int index) {
    const aabb2d_id id = all->members[index].id;
    aabb2d_collider_desc *desc = &all->members[index].desc;
    switch (rng_int(&all->from.random, 0, 8)) {
    case 0:
        desc->shape = member_shape(all);
        aabb2d_set_shape(all->world, id, &desc->shape);
        desc->shape = shape_by_quarters(desc->shape, all->members[index].quarters);
        break;
    case 1:
        choose_filter(all, desc);
        aabb2d_set_filter(all->world, id, desc->layer, desc->ignore, desc->group);
        break;
    case 2:
        desc->is_disabled = !desc->is_disabled && rng_one_in(&all->from.random, 2);
        aabb2d_set_enabled(all->world, id, !desc->is_disabled);
        break;
    case 3:
        remove_member(all, index);
        break;
    case 4:
        turn_member(all, &all->members[index]);
        break;
    case 5:
        attach_member(all, &all->members[index]);
        break;
    default:
        desc->position =
            rng_one_in(&all->from.random, 3) ? crowd_point(all) : sample_near(&all->from, desc->position, 0.2f);
        aabb2d_set_position(all->world, id, desc->position);
        follow_children(all);
    }
}

static void move_in_bulk(crowd *all, int one_in) {
    static aabb2d_id ids[CROWD_CAPACITY];
    static aabb2d_vec positions[CROWD_CAPACITY];
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        crowd_member *member = &all->members[i];
        if (member->desc.kind == AABB2D_KIND_STATIC || !rng_one_in(&all->from.random, one_in)) continue;
        ids[count] = member->id;
        positions[count++] = member->desc.position = sample_near(&all->from, member->desc.position, 0.5f);
    }
    aabb2d_set_positions(all->world, ids, positions, count);
    follow_children(all);
}

void stir_crowd(crowd *all) {
    rng *random = &all->from.random;
    if (rng_one_in(random, 8)) return;
    const int changes = rng_int(random, 0, rng_one_in(random, 4) ? all->capacity : 4);
    for (int i = 0; i < changes; i++) {
        if (all->count < all->capacity && (all->count == 0 || rng_one_in(random, 5))) {
            add_member(all);
        } else {
            change_member(all, rng_int(random, 0, all->count - 1));
        }
    }
    if (rng_one_in(random, 2)) move_in_bulk(all, rng_one_in(random, 2) ? 1 : 30);
}

crowd *fresh_crowd(uint64_t seed) {
    static const float units[] = {16, 1, 0.1f}, spreads[] = {0.1f, 0.4f, 0.4f, 1};
    static const int capacities[] = {5, 40, 120, 120, CROWD_CAPACITY}, pair_pools[] = {0, 0, AABB2D_NONE, 16};
    static crowd all;
    all.from = (sampler){{seed}, units[seed % 3], seed % 2 == 0};
    rng *random = &all.from.random;
    all.capacity = capacities[seed % 5];
    all.reach = sqrtf((float)all.capacity) * spreads[rng_int(random, 0, 3)];
    all.center = sample_vec(&all.from, rng_one_in(random, 3) ? 10000 : 0);
    all.has_only_boxes = rng_one_in(random, 3);
    all.has_mixed_sizes = rng_one_in(random, 2);
    all.has_filters = rng_one_in(random, 2);
    all.world = fresh_world_from(
        &(aabb2d_world_desc){.max_colliders = all.capacity, .max_pairs = pair_pools[rng_int(random, 0, 3)]});
    all.count = 0;
    while (all.count < all.capacity * 3 / 4) add_member(&all);
    return &all;
}

placed_shape member_as_obstacle(const crowd_member *member) {
    const aabb2d_collider_desc *desc = &member->desc;
    if (desc->shape.type != AABB2D_SHAPE_BOX) return (placed_shape){desc->shape, desc->position};
    return (placed_shape){shape_of_box(aabb2d_shape_bounds(&desc->shape, desc->position)), {0, 0}};
}

static bool is_accepted(aabb2d_id id) { return id % 3 != 0; }

static bool accept_some(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return world == ((const crowd *)context)->world && is_accepted(item->id);
}

aabb2d_filter crowd_filter(crowd *all) {
    rng *random = &all->from.random;
    aabb2d_filter filter = {.context = all};
    if (rng_one_in(random, 4)) filter.ignore = rng_next(random);
    if (rng_one_in(random, 4)) filter.group = (uint32_t)rng_int(random, 1, 3);
    if (rng_one_in(random, 2) && all->count > 0) filter.exclude = all->members[rng_int(random, 0, all->count - 1)].id;
    if (rng_one_in(random, 4)) filter.accept = accept_some;
    filter.includes_triggers = rng_one_in(random, 2);
    filter.includes_start = rng_one_in(random, 2);
    return filter;
}

static bool passes(const aabb2d_collider_desc *desc, uint32_t ignore, uint32_t group) {
    const uint32_t layer = desc->layer != 0 ? desc->layer : 1;
    return !desc->is_disabled && (layer & ~ignore) != 0 && (group == 0 || group != desc->group);
}

bool filter_sees(const aabb2d_filter *filter, const crowd_member *member) {
    return passes(&member->desc, filter->ignore, filter->group) && member->id != filter->exclude &&
           (filter->includes_triggers || !member->desc.is_trigger) &&
           (filter->accept == NULL || is_accepted(member->id));
}

bool members_interact(const crowd_member *a, const crowd_member *b) {
    if ((a->parent ? a->parent : a->id) == (b->parent ? b->parent : b->id)) return false;
    return passes(&a->desc, b->desc.ignore, b->desc.group) && passes(&b->desc, a->desc.ignore, a->desc.group);
}

bool member_is_static(const crowd_member *member) { return member->desc.kind == AABB2D_KIND_STATIC && !member->parent; }
