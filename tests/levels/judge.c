#include "judge.h"

#include <math.h>

const char *const fault_names[FAULT_COUNT] = {"embedding",   "tunnelling",   "snags",        "drift",
                                              "lost ground", "false ground", "one-way falls"};

/* The floor limit is 50 degrees. A surface within a tenth of a degree of it may count as floor or as wall. */
#define SURE_FLOOR_COSINE 0.6441
#define SURE_WALL_COSINE 0.6415
#define STEEP_SINE 0.7649
#define MAX_GRADIENT 1.2

#define LEAN 1e-5              /* a normal with less than this on an axis does not face along it */
#define PROGRESS_TOLS 8        /* the contract lets a frame's progress be off by this many tolerances */
#define EDGE_SAMPLES 16        /* per edge, in the search for exposed surfaces */
#define ARC_SAMPLES 180        /* per whole turn */
#define GROUND_SAMPLES 256     /* per size of the mover, in following the ground */
#define MAX_SIZES_FOLLOWED 100 /* beyond which those samples spread out */

/* ---- Which surfaces could the mover have touched? ---- */

enum {
    FACES_UP = 1,
    FACES_DOWN = 2,
    IS_FLOOR = 4,
    RAMP_FACES_LEFT = 8,
    RAMP_FACES_RIGHT = 16,
    WALL_FACES_LEFT = 32, /* a wall is anything that is not a floor */
    WALL_FACES_RIGHT = 64
};

static unsigned traits_of(point normal) {
    const bool may_be_floor = -normal.y >= SURE_WALL_COSINE, may_be_wall = -normal.y <= SURE_FLOOR_COSINE;
    const bool faces_left = normal.x<-LEAN, faces_right = normal.x> LEAN;
    return (normal.y < -LEAN ? FACES_UP : 0) | (normal.y > LEAN ? FACES_DOWN : 0) | (may_be_floor ? IS_FLOOR : 0) |
           (may_be_floor && faces_left ? RAMP_FACES_LEFT : 0) | (may_be_floor && faces_right ? RAMP_FACES_RIGHT : 0) |
           (may_be_wall && faces_left ? WALL_FACES_LEFT : 0) | (may_be_wall && faces_right ? WALL_FACES_RIGHT : 0);
}

/* A search of an area for a surface that has one of some traits and is exposed. The faces that meet in a seam
   are buried in each other's tiles, so they are never found. */
typedef struct survey {
    const space *in;
    const frame *move;
    area within;
    unsigned wanted;
    double depth; /* a point buried no deeper than this is exposed */
} survey;

static bool is_wanted(const survey *look, const piece *p, point normal) {
    return (traits_of(normal) & look->wanted) != 0 && (p->role == PIECE_SOLID || normal.y < 0);
}

static bool is_exposed(const survey *look, const piece *p, point core, point normal) {
    const point at = {core.x + normal.x * p->radius, core.y + normal.y * p->radius};
    return area_holds(look->within, at) && piece_depth(look->in, p, at) <= look->depth &&
           !space_solid_at(look->in, at, look->depth);
}

/* Narrows first..last to where start + t * rate is within min..max. */
static void clip(double start, double rate, double min, double max, double *first, double *last) {
    if (rate == 0) {
        if (start < min || start > max) *last = -HUGE_VAL;
        return;
    }
    *first = fmax(*first, ((rate > 0 ? min : max) - start) / rate);
    *last = fmin(*last, ((rate > 0 ? max : min) - start) / rate);
}

static bool edge_is_found(const survey *look, const piece *p, corner c) {
    if (c.length == 0 || !is_wanted(look, p, c.normal)) return false;
    const point along = {-c.normal.y, c.normal.x}, to = look->move->to;
    /* The ends are left out: a lip that stands out by less than the tolerance is no obstacle. */
    double first = fmin(1.4 * look->move->tol, c.length / 2), last = c.length - first;
    clip(c.at.x + c.normal.x * p->radius, along.x, look->within.min.x, look->within.max.x, &first, &last);
    clip(c.at.y + c.normal.y * p->radius, along.y, look->within.min.y, look->within.max.y, &first, &last);
    const double nearest = fmax(first, fmin(last, (to.x - c.at.x) * along.x + (to.y - c.at.y) * along.y));
    for (int i = -1; first <= last && i <= EDGE_SAMPLES; i++) {
        const double t = i < 0 ? nearest : first + (last - first) * i / EDGE_SAMPLES;
        if (is_exposed(look, p, (point){c.at.x + along.x * t, c.at.y + along.y * t}, c.normal)) return true;
    }
    return false;
}

static bool arc_has(const survey *look, const piece *p, point center, point normal) {
    return is_wanted(look, p, normal) && is_exposed(look, p, center, normal);
}

/* Tries the normals toward both ends of the move or, to be thorough, all round. */
static bool arc_is_found(const survey *look, const piece *p, point center, bool is_thorough) {
    const point nearest = {fmax(look->within.min.x, fmin(look->within.max.x, center.x)),
                           fmax(look->within.min.y, fmin(look->within.max.y, center.y))};
    if (p->radius == 0 || point_distance(nearest, center) > p->radius) return false;
    for (int i = 0; !is_thorough && i < 6; i++) {
        point end = i % 2 ? look->move->from : look->move->to;
        end.y += (i < 2 ? 0 : i < 4 ? -4 : 4) * look->move->tol; /* in a crease, the end itself may be buried */
        const double distance = point_distance(end, center);
        const point normal = {(end.x - center.x) / distance, (end.y - center.y) / distance};
        if (arc_has(look, p, center, normal)) return true;
    }
    for (int i = 0; is_thorough && i < ARC_SAMPLES; i++) {
        const double angle = 2 * acos(-1) * i / ARC_SAMPLES;
        if (arc_has(look, p, center, (point){cos(angle), sin(angle)})) return true;
    }
    return false;
}

static bool has_surface(survey look, unsigned wanted) {
    const space *const s = look.in;
    look.wanted = wanted;
    for (int pass = 0; pass < 2; pass++) {
        space_search search = space_find(s, look.within);
        for (const piece *p = space_next(&search); p; p = space_next(&search)) {
            for (int i = 0; p->role != PIECE_VEIL && !p->is_fill && i < p->corner_count; i++) {
                const corner c = piece_corner(s, p, i);
                if ((pass == 0 && edge_is_found(&look, p, c)) || arc_is_found(&look, p, c.at, pass == 1)) return true;
            }
        }
    }
    return false;
}

/* A floor, or a crevice between two walls, where the frame ends. A round mover is within the tolerance of a
   face for some way past its end. */
static bool is_supported(const space *s, const frame *f) {
    const area near = area_around(f->to, f->to, PROGRESS_TOLS * f->tol + sqrt(f->size * f->tol));
    const survey look = {s, f, near, 0, 2 * f->tol};
    return has_surface(look, IS_FLOOR) || (has_surface(look, WALL_FACES_LEFT) && has_surface(look, WALL_FACES_RIGHT));
}

/* ---- The rules ---- */

static point aim_of(const frame *f) { return (point){f->from.x + f->asked.x, f->from.y + f->asked.y}; }

/* A move that ended just where it aimed went straight there, unless a floor brought it there by chance. */
static bool went_straight(const frame *f) { return !f->is_on_floor && point_distance(f->to, aim_of(f)) <= f->tol / 2; }

/* A straight move is held to the tolerance, and as much again for its rounded end. The path of any other is
   unknown, so one is searched for, which may cut corners by a 32nd of the mover. Crossing even a wall of no
   thickness takes half of it. */
static bool has_tunnelled(const space *s, const frame *f) {
    if (went_straight(f) && f->assist == 0) return space_solid_between(s, f->from, f->to, 1.5 * f->tol) != NULL;
    const double run = fabs(f->asked.x), snap = f->was_on_floor || f->is_on_floor ? 2 * run * MAX_GRADIENT : 0;
    const double depth = fmax(f->size / 32, 4 * f->tol);
    const double fall = f->asked.y > 0 ? f->asked.y / STEEP_SINE : -f->asked.y; /* a steep face need not slow it */
    const double length = run / SURE_WALL_COSINE + fall + snap + 2 * f->assist + 2 * depth;
    return !space_has_path(s, f->from, f->to, length, depth);
}

/* How much less than was asked it got, on one axis. */
static double shortfall(double asked, double got) { return asked > 0 ? asked - got : asked < 0 ? got - asked : 0; }

static bool has_snagged(const space *s, const frame *f) {
    const double slack = PROGRESS_TOLS * f->tol;
    /* It may have crossed a crest or a valley, or gone on toward its aim before a slope threw it back. */
    const point aim = aim_of(f);
    area swept = area_union(area_around(f->from, f->to, slack + f->assist), (area){aim, aim});
    swept.min.y -= fabs(f->to.x - f->from.x) * MAX_GRADIENT;
    const survey look = {s, f, swept, 0, f->tol / 2};

    if (shortfall(f->asked.x, f->to.x - f->from.x) > slack) {
        const bool goes_right = f->asked.x > 0;
        if (!has_surface(look, goes_right ? WALL_FACES_LEFT : WALL_FACES_RIGHT) &&
            !(has_surface(look, goes_right ? RAMP_FACES_LEFT : RAMP_FACES_RIGHT) && has_surface(look, FACES_DOWN))) {
            return true;
        }
    }
    if (shortfall(f->asked.y, f->to.y - f->from.y) <= slack) return false;
    const bool hangs = f->asked.x == 0 && f->asked.y > 0 && point_distance(f->from, f->to) == 0;
    return hangs ? !is_supported(s, f) : !has_surface(look, f->asked.y > 0 ? FACES_UP : FACES_DOWN);
}

/* A jump may end within the tolerance of a floor, and then has that gap to close. */
static bool has_drifted(const frame *f) {
    const bool is_idle = f->was_on_floor && !f->was_rising && !f->is_dropping && f->asked.x == 0 && f->asked.y >= 0;
    return is_idle && (f->to.x != f->from.x || f->to.y != f->from.y);
}

/* True when the mover, at this point, is partly through the one-way shape or grid of that line. */
static bool is_within_one_way(const space *s, point at, int line, double tol) {
    space_search search = space_find(s, (area){at, at});
    for (const piece *p = space_next(&search); p; p = space_next(&search)) {
        if (p->line == line && p->role != PIECE_SOLID && piece_depth(s, p, at) > tol) return true;
    }
    return false;
}

/* Moves `at` to the highest surface within `reach` above or below it. True when that is a floor with room. */
static bool settle(const space *s, const frame *f, point *at, double reach) {
    point top = {at->x, HUGE_VAL}, top_normal = {0, 0};
    space_search search = space_find(s, (area){{at->x, at->y - reach}, {at->x, at->y + reach}});
    for (const piece *p = space_next(&search); p; p = space_next(&search)) {
        double y = 0;
        point normal = {0, 0};
        if (p->role == PIECE_VEIL || !piece_top(s, p, at->x, &y, &normal)) continue;
        if (fabs(y - at->y) > reach || y >= top.y) continue;
        if (p->role == PIECE_LEDGE && (f->is_dropping || is_within_one_way(s, f->from, p->line, f->tol / 2))) continue;
        top.y = y;
        top_normal = normal;
    }
    *at = top;
    /* A round mover on a corner is within the tolerance of the face beyond it for this angle, and may be told of that face. */
    const double blur = f->radius > 0 ? STEEP_SINE * sqrt(2 * f->tol / f->radius) : 0;
    return -top_normal.y >= SURE_FLOOR_COSINE + blur && !space_solid_at(s, top, f->tol / 2);
}

/* Follows the ground from where it last stood, or else from where it ends, to a little past the end. */
static bool has_lost_ground(const space *s, const frame *f) {
    if (f->is_on_floor || f->asked.y < 0) return false;
    point at = f->was_on_floor ? f->from : f->to;
    if (!settle(s, f, &at, f->was_on_floor ? 2 * f->tol : f->tol / 2)) return false;
    const double start = at.x, run = f->to.x - start;
    const int samples = 1 + (int)(fmin(fabs(run) / f->size, MAX_SIZES_FOLLOWED) * GROUND_SAMPLES);
    for (int i = 1; i <= samples + 2; i++) {
        const double x = i <= samples ? start + run * i / samples : f->to.x + (i % 2 ? 2 : -2) * f->tol;
        const double reach = fabs(x - at.x) * MAX_GRADIENT + f->tol;
        at.x = x;
        if (!settle(s, f, &at, reach)) return false;
    }
    return f->to.y <= at.y + PROGRESS_TOLS * f->tol; /* else it went off the end, and came back underneath */
}

/* True when the move went from above the piece's top to below it, without a chance to go round its end. */
static bool has_crossed_top(const space *s, const frame *f, const piece *p) {
    const point moved = {f->to.x - f->from.x, f->to.y - f->from.y};
    double first = 0, last = 1, first_top = 0, last_top = 0;
    point normal = {0, 0};
    clip(f->from.x, moved.x, p->bounds.min.x + 2 * f->tol, p->bounds.max.x - 2 * f->tol, &first, &last);
    const double to_end = fmin(f->from.x - p->bounds.min.x, p->bounds.max.x - f->from.x);
    const bool was_turned = fabs(f->to.x - aim_of(f).x) > PROGRESS_TOLS * f->tol;
    const bool may_go_round = first > 0 || last < 1 || (was_turned && to_end < fabs(f->asked.x) + fabs(f->asked.y));
    if (first > last || (may_go_round && !went_straight(f))) return false;
    const point end = {f->from.x + moved.x * last, f->from.y + moved.y * last};
    if (!piece_top(s, p, f->from.x + moved.x * first, &first_top, &normal)) return false;
    if (f->from.y + moved.y * first > first_top + f->tol || !piece_top(s, p, end.x, &last_top, &normal)) return false;
    return (end.y - last_top) * -normal.y > 2 * f->tol;
}

/* A round mover that flies sideways at the end of a ledge, with its feet below it, has not come from above. */
static bool comes_from_beside(const space *s, const frame *f, const piece *p) {
    const double end = fmax(p->bounds.min.x + p->radius, fmin(p->bounds.max.x - p->radius, f->from.x));
    double top = 0;
    point normal = {0, 0};
    return p->radius > 0 && end != f->from.x && fabs(f->asked.x) > f->asked.y && piece_depth(s, p, f->from) < -f->tol &&
           piece_top(s, p, end, &top, &normal) && f->from.y > top + f->tol;
}

/* A drop lasts until the mover lands or rises, so a slope that falls away under it does not catch it again. */
static bool is_dropped_through(const space *s, const frame *f, const piece *p) {
    const double underfoot = -f->size - fabs(f->asked.x);
    return (f->is_dropping && piece_depth(s, p, f->from) > underfoot) ||
           (f->has_dropped && piece_depth(s, p, f->dropped_from) > underfoot);
}

static bool has_fallen_through(const space *s, const frame *f) {
    space_search search = space_find(s, area_around(f->from, f->to, 0));
    for (const piece *p = space_next(&search); p; p = space_next(&search)) {
        if (p->role != PIECE_LEDGE || !has_crossed_top(s, f, p) || comes_from_beside(s, f, p)) continue;
        if (!is_dropped_through(s, f, p) && !is_within_one_way(s, f->from, p->line, f->tol)) return true;
    }
    return false;
}

unsigned judge_frame(const space *s, const frame *f) {
    /* The other rules mean nothing inside a solid. */
    if (space_solid_at(s, f->to, f->tol * (1 + 1e-6))) return 1u << FAULT_EMBEDDING;
    return (unsigned)has_tunnelled(s, f) << FAULT_TUNNELLING | (unsigned)has_snagged(s, f) << FAULT_SNAG |
           (unsigned)has_drifted(f) << FAULT_DRIFT | (unsigned)has_lost_ground(s, f) << FAULT_LOST_GROUND |
           (unsigned)(f->is_on_floor && !is_supported(s, f)) << FAULT_FALSE_GROUND |
           (unsigned)has_fallen_through(s, f) << FAULT_ONE_WAY;
}
