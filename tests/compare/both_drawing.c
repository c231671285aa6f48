/* Drawings, as sets of strokes. The grid and the contacts are left out: they show a library's insides. */
#include "twin.h"

#include <math.h>

enum { MAX_STROKES = 65536, FILLED = 1 << 24 };

/* A line, or an edge of a filled shape. */
typedef struct stroke {
    aabb2d_vec from, to;
    uint32_t color;
} stroke;

typedef struct picture {
    stroke strokes[MAX_STROKES];
    int count;
} picture;

static picture now, was;

static void add_stroke(picture *to, stroke added) {
    insist(to->count < MAX_STROKES, "raise MAX_STROKES");
    to->strokes[to->count++] = added;
}

static void keep_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    add_stroke(context, (stroke){*from, *to, color});
}

static void keep_fill(const aabb2d_vec *points, int32_t count, uint32_t color, void *context) {
    for (int i = 0; i < count; i++) add_stroke(context, (stroke){points[i], points[(i + 1) % count], color | FILLED});
}

static void keep_prior_line(const prior_vec *from, const prior_vec *to, uint32_t color, void *context) {
    add_stroke(context, (stroke){from_vec(*from), from_vec(*to), color});
}

static void keep_prior_fill(const prior_vec *points, int32_t count, uint32_t color, void *context) {
    keep_fill((const aabb2d_vec *)points, count, color, context);
}

static aabb2d_draw_desc begin_drawing(const char *name, const aabb2d_draw_desc *desc, prior_draw_desc *copy) {
    const uint32_t hide = desc->hide | AABB2D_DRAW_GRID | AABB2D_DRAW_CONTACTS;
    begin_call(name);
    forget_refusals();
    now.count = was.count = 0;
    *copy = (prior_draw_desc){.line = keep_prior_line,
                              .fill = desc->fill ? keep_prior_fill : NULL,
                              .context = &was,
                              .view = to_box(desc->view),
                              .hide = hide,
                              .mark_size = desc->mark_size};
    return (aabb2d_draw_desc){.line = keep_line,
                              .fill = desc->fill ? keep_fill : NULL,
                              .context = &now,
                              .view = desc->view,
                              .hide = hide,
                              .mark_size = desc->mark_size};
}

static double gap_between(const stroke *a, const stroke *b) {
    if (a->color != b->color) return INFINITY;
    return fabsf(a->from.x - b->from.x) + fabsf(a->from.y - b->from.y) + fabsf(a->to.x - b->to.x) +
           fabsf(a->to.y - b->to.y);
}

/* Pairs each stroke with the nearest that is left. */
static void end_drawing(void) {
    const bool is_as_long = expect_same_refusals() && expect_int(DRAWING, "strokes", now.count, was.count);
    for (int i = 0; is_as_long && i < now.count && worst_verdict() != DIFFERENT; i++) {
        const stroke *drawn = &now.strokes[i];
        stroke *best = &was.strokes[i];
        for (stroke *other = best + 1; other < was.strokes + was.count && gap_between(drawn, best) > 0; other++) {
            if (gap_between(drawn, other) < gap_between(drawn, best)) best = other;
        }
        const aabb2d_shape line = {.type = AABB2D_SHAPE_CIRCLE,
                                   .count = 1,
                                   .radius = hypotf(drawn->to.x - drawn->from.x, drawn->to.y - drawn->from.y) / 2};
        const double margin = margins_for(&line, drawn->from, (aabb2d_vec){0, 0}).length;
        expect_int(DRAWING, "color", drawn->color, best->color);
        expect_vec(DRAWING, "from", drawn->from, to_vec(best->from), margin);
        expect_vec(DRAWING, "to", drawn->to, to_vec(best->to), margin);
        *best = was.strokes[i];
    }
    end_call();
}

bool both_draw(const aabb2d_world *world, const aabb2d_draw_desc *desc) {
    prior_draw_desc copy;
    const aabb2d_draw_desc kept = begin_drawing("draw", desc, &copy);
    aabb2d_draw(world, &kept);
    prior_draw(twin.world, &copy);
    end_drawing();
    return aabb2d_draw(world, desc);
}

bool both_draw_cast(const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta, const aabb2d_hit *hit,
                    const aabb2d_draw_desc *desc) {
    prior_draw_desc copy;
    prior_shape shape_copy;
    const prior_hit hit_copy = hit ? to_hit(hit) : (prior_hit){0};
    const aabb2d_draw_desc kept = begin_drawing("draw_cast", desc, &copy);
    aabb2d_draw_cast(shape, origin, delta, hit, &kept);
    prior_draw_cast(to_shape(shape, &shape_copy), to_vec(origin), to_vec(delta), hit ? &hit_copy : NULL, &copy);
    end_drawing();
    return aabb2d_draw_cast(shape, origin, delta, hit, desc);
}
