/* A long outline is refused exactly when it crosses itself. Points are whole numbers, so the oracle is exact. */
#include "fixture.h"
#include "random.h"

#include <math.h>

enum { HILLS, STAR, SPIRAL, SERPENTINE, FORMS };
enum { APART, DOUBTFUL, CROSSING }; /* doubtful edges touch, or come within rounding of it */

static aabb2d_vec points[AABB2D_MAX_OUTLINE_POINTS];

/* ---- The oracle ---- */

static int side_of(aabb2d_vec from, aabb2d_vec to, aabb2d_vec point) {
    const double dx = to.x - from.x, dy = to.y - from.y, area = dx * (point.y - from.y) - dy * (point.x - from.x);
    const double doubt = 0.01 * (fabs(dx) + fabs(dy));
    return (area > doubt) - (area < -doubt);
}

static int judge_edges(aabb2d_vec a, aabb2d_vec b, aabb2d_vec c, aabb2d_vec d) {
    const int first = side_of(a, b, c) * side_of(a, b, d), second = side_of(c, d, a) * side_of(c, d, b);
    return first > 0 || second > 0 ? APART : first < 0 && second < 0 ? CROSSING : DOUBTFUL;
}

/* The worst that one edge does with those from `first` on, but for its neighbours. */
static int judge_edge(int count, bool is_closed, int edge, int first) {
    const int edges = is_closed ? count : count - 1;
    if (edge >= edges) return APART;
    const aabb2d_vec a = points[edge], b = points[(edge + 1) % count];
    const aabb2d_vec low = {fminf(a.x, b.x), fminf(a.y, b.y)}, high = {fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
    int worst = APART;
    for (int i = first; i < edges; i++) {
        const aabb2d_vec *c = &points[i], *d = i + 1 < count ? c + 1 : points;
        if ((c->x < low.x && d->x < low.x) || (c->x > high.x && d->x > high.x)) continue;
        if ((c->y < low.y && d->y < low.y) || (c->y > high.y && d->y > high.y)) continue;
        if (i == edge || (i + 1) % count == edge || (edge + 1) % count == i) continue;
        const int verdict = judge_edges(a, b, *c, *d);
        if (verdict > worst) worst = verdict;
    }
    return worst;
}

/* ---- Outlines ---- */

static aabb2d_vec polar(double radius, double turns) {
    return vec((float)round(radius * cos(turns * 6.283185307)), (float)round(radius * sin(turns * 6.283185307)));
}

/* Lanes 40 apart, of 16 points each, run to and fro. */
static aabb2d_vec serpentine_point(int i) {
    const int lane = i / 16, along = lane % 2 == 0 ? i % 16 : 15 - i % 16;
    return vec((float)(100 * along), (float)(40 * lane));
}

/* No form crosses itself while open. Closing one may make it. */
static void make_outline(rng *random, int form, int count) {
    const bool is_transposed = rng_one_in(random, 2), is_reversed = rng_one_in(random, 2);
    for (int i = 0; i < count; i++) {
        const int jitter = rng_int(random, 0, 15);
        aabb2d_vec point = serpentine_point(i);
        point = vec(i == 0 ? -50 : point.x, point.y + (float)jitter);
        if (form == HILLS) point = vec((float)(6 * i - 3 * count), roundf(300 * sinf((float)i / 40)) + (float)jitter);
        if (form == HILLS && (i == 0 || i == count - 1)) point.y = 1000;
        if (form == STAR) point = polar(9000 + 200 * jitter, (double)i / count);
        if (form == SPIRAL) point = polar(500 + 2 * i + jitter, i / 61.0);
        points[is_reversed ? count - 1 - i : i] = is_transposed ? vec(point.y, point.x) : point;
    }
}

TEST is_refused_if(bool crosses, int count, bool is_closed) {
    static const aabb2d_collider_desc plain = {0};
    aabb2d_world *world = fresh_world(1);
    if (crosses) ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, points, count, is_closed), "add_outline", "cross");
    if (!crosses) ASSERT(aabb2d_add_outline(world, &plain, points, count, is_closed) != 0);
    PASS();
}

/* Judges every pair of edges, then moves one point at a time, after which only its two edges can cross. */
TEST crossings_match_brute_force(uint64_t seed, int count, int changes) {
    rng random = {seed};
    const int form = (int)(seed % FORMS);
    make_outline(&random, form, count);
    for (int i = 0; i < count; i++) ASSERT_EQ(APART, judge_edge(count, false, i, i));
    CHECK_CALL(is_refused_if(false, count, false));
    const int closing = judge_edge(count, true, count - 1, 0);
    if (!skips(closing == DOUBTFUL, 25, "the closing edge touches another"))
        CHECK_CALL(is_refused_if(closing == CROSSING, count, true));

    const bool is_closed = closing == APART && rng_one_in(&random, 2);
    for (int change = 0; change < changes; change++) {
        const int moved = rng_one_in(&random, 6) ? change % 2 * (count - 1) : rng_int(&random, 0, count - 1);
        const int reach = 4 << rng_int(&random, 0, 9);
        const aabb2d_vec original = points[moved];
        points[moved].x += (float)rng_int(&random, -reach, reach);
        points[moved].y += (float)rng_int(&random, -reach, reach);
        const int before = judge_edge(count, is_closed, (moved + count - 1) % count, 0);
        const int after = judge_edge(count, is_closed, moved, 0), verdict = before > after ? before : after;
        if (!skips(verdict == DOUBTFUL, 15, "a moved edge touches another"))
            CHECK_CALL(is_refused_if(verdict == CROSSING, count, is_closed));
        points[moved] = original;
    }
    PASS();
}

TEST with_hundreds_of_points(uint64_t seed) {
    return crossings_match_brute_force(seed, 200 + (int)(seed * 97 % 500), 16);
}
TEST with_the_most_points(uint64_t seed) { return crossings_match_brute_force(seed, AABB2D_MAX_OUTLINE_POINTS, 2); }

TEST long_outlines_are_refused_exactly_when_they_cross(void) { return for_each_seed(with_hundreds_of_points, 24); }
TEST the_longest_outlines_are_refused_exactly_when_they_cross(void) {
    return for_each_seed(with_the_most_points, FORMS);
}

/* Three points of a lane reach out to another: the outer two lie on it, at its points or between them. The middle one
   falls short, so that they only touch, or goes beyond, so that they cross although no two edges do. */
TEST a_spur_touches_or_crosses(uint64_t seed) {
    enum { COUNT = 16 * 40 };
    rng random = {seed};
    const int middle = 16 * rng_int(&random, 1, 38) + rng_int(&random, 3, 12);
    const float toward = rng_one_in(&random, 2) ? 1 : -1, shift = rng_one_in(&random, 2) ? 0 : 30;
    for (int i = 0; i < COUNT; i++) points[i] = serpentine_point(i);
    const bool crosses = seed % 2 == 0;
    for (int i = middle - 1; i <= middle + 1; i++) points[i] = vec(points[i].x + shift, points[i].y + 40 * toward);
    points[middle].y += crosses ? 10 * toward : -10 * toward;
    for (int i = 0; i < COUNT && seed % 4 < 2; i++) points[i] = vec(points[i].y, points[i].x);
    return is_refused_if(crosses, COUNT, false);
}

TEST a_long_outline_may_touch_itself_but_not_cross_at_its_points(void) {
    return for_each_seed(a_spur_touches_or_crosses, 64);
}

SUITE(outline_crossing) {
    RUN_TEST(long_outlines_are_refused_exactly_when_they_cross);
    RUN_TEST(the_longest_outlines_are_refused_exactly_when_they_cross);
    RUN_TEST(a_long_outline_may_touch_itself_but_not_cross_at_its_points);
}
