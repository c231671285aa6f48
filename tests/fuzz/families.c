/* The model of attached colliders: who may be attached to whom, and where each child must be. */
#include "session.h"

#include <math.h>

/* Beyond this the manual promises nothing of an angle's sine and cosine. */
#define ACCURATE_ANGLE 1000

const thing *root_of(const session *s, const thing *t) {
    while (t->parent) t = find_thing(s, t->parent);
    return t;
}

/* How many levels `t` is below `top`: 0 for itself, and -1 if it is not below it. */
static int depth_below(const session *s, const thing *t, const thing *top) {
    int depth = 0;
    for (; t && t != top; t = find_thing(s, t->parent)) depth++;
    return t ? depth : -1;
}

bool may_attach(const session *s, const thing *child, const thing *parent) {
    int ancestors = 0;
    bool are_platforms = true;
    for (const thing *above = parent; above; above = find_thing(s, above->parent), ancestors++)
        are_platforms &= above->desc.kind == AABB2D_KIND_PLATFORM;
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        const int depth = depth_below(s, t, child);
        if (depth < 0) continue;
        if (t == parent || ancestors + depth > AABB2D_MAX_DEPTH) return false;
        if (!t->desc.is_trigger && (!are_platforms || t->desc.kind == AABB2D_KIND_BODY)) return false;
    }
    return true;
}

bool may_turn(const session *s, const thing *top) {
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        if (t->map && depth_below(s, t, top) >= 0) return false;
    }
    return true;
}

void check_angle(double expected, float got, double largest) {
    if (largest <= ACCURATE_ANGLE) CHECK(fabs(remainder(got - expected, 4 * acos(0))) <= 1e-6 * (largest + 7));
}

static double reach_of(aabb2d_vec v) { return fmaxf(fabsf(v.x), fabsf(v.y)); }

static void check_place(const thing *child, pose parent, pose own) {
    const pose then = child->placed_at, parent_then = child->parent_placed_at;
    const double turn = (double)parent.angle - parent_then.angle;
    const double x = (double)then.position.x - parent_then.position.x;
    const double y = (double)then.position.y - parent_then.position.y;
    const double largest = fmaxf(fabsf(parent.angle), fabsf(parent_then.angle));
    check_angle(then.angle + turn, own.angle, largest + fabsf(then.angle));
    const bool is_capped = fmax(reach_of(own.position), reach_of(then.position)) == AABB2D_MAX_COORDINATE;
    if (largest > ACCURATE_ANGLE || is_capped) return;
    const double margin =
        4e-6 * (fabs(x) + fabs(y) + reach_of(parent.position) + reach_of(then.position)) + child->rounding + 1e-30;
    CHECK(fabs(parent.position.x + x * cos(turn) - y * sin(turn) - own.position.x) <= margin);
    CHECK(fabs(parent.position.y + x * sin(turn) + y * cos(turn) - own.position.y) <= margin);
}

/* A child that the limit on coordinates holds back may be any distance from its place. */
void shift_thing(thing *t, aabb2d_vec by) {
    const double reach = reach_of(t->desc.position);
    t->rounding += reach == AABB2D_MAX_COORDINATE ? HUGE_VAL : 1e-6 * (reach + reach_of(by));
    t->desc.position = (aabb2d_vec){t->desc.position.x + by.x, t->desc.position.y + by.y};
}

static pose pose_of(const session *s, aabb2d_id id) {
    return (pose){aabb2d_position(s->world, id), aabb2d_angle(s->world, id)};
}

void follow_children(session *s) {
    for (thing *t = s->things; t < s->things + s->count; t++) {
        if (!t->parent) continue;
        const pose own = pose_of(s, t->id), parent = pose_of(s, t->parent);
        if (t->has_moved_itself) {
            t->placed_at = own;
            t->parent_placed_at = parent;
            t->has_moved_itself = false;
        }
        check_place(t, parent, own);
        t->desc.position = own.position;
        t->desc.angle = own.angle;
    }
}
