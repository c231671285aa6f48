/* What most suites need: the runner, the library, seeded cases, refusals, and short ways to build a scene. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "greatest.h"
#include "aabb2d.h"
#include "cases.h"
#include "refusals.h"

static inline aabb2d_vec vec(float x, float y) { return (aabb2d_vec){x, y}; }

/* An empty world in memory that is dirty and exactly as large as it must be. It lasts until the next call of
   either function, which also clears the refusals. */
aabb2d_world *fresh_world(int max_colliders);
aabb2d_world *fresh_world_from(const aabb2d_world_desc *desc);

/* Adds a box whose position is its minimum corner. */
aabb2d_id add_box(aabb2d_world *world, int32_t kind, float x, float y, float width, float height);
aabb2d_id add_shape(aabb2d_world *world, int32_t kind, aabb2d_shape shape, float x, float y);

/* True when each part is within the tolerance, which NaN never is. Otherwise it prints both. */
bool vec_is_near(double x, double y, aabb2d_vec got, double tolerance);
bool is_near(double expected, double got, double tolerance);

#define ASSERT_NEAR(expected, got, tolerance) ASSERTm(#got, is_near(expected, got, tolerance))
#define ASSERT_VEC_NEAR(x, y, got, tolerance) ASSERTm(#got, vec_is_near(x, y, got, tolerance))
#define ASSERT_VEC_EQ(x, y, got) ASSERTm(#got, vec_is_near(x, y, got, 0))

#endif
