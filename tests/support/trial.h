/* One random case of the mover's guarantees: a box, circle or capsule of some size, somewhere, among obstacles that
   the oracle knows too. Lengths in a trial_ call are in sizes from the trial's origin, with y down. */
#ifndef TRIAL_H
#define TRIAL_H

#include "fixture.h"
#include "oracle.h"
#include "random.h"

enum { TRIAL_BOX, TRIAL_CIRCLE, TRIAL_CAPSULE, TRIAL_OBSTACLES = 256 };

/* Cell values. A slope is named for the corner that it fills. */
enum { CELL_EMPTY, CELL_FULL, CELL_LOW_RIGHT, CELL_LOW_LEFT, CELL_HIGH_RIGHT, CELL_HIGH_LEFT, CELL_VALUES };

typedef struct trial_obstacle {
    aabb2d_shape shape;
    aabb2d_vec position;
    oracle_box bounds;
} trial_obstacle;

typedef struct trial {
    rng random;
    aabb2d_world *world;
    int figure;
    float size; /* the mover's width: 16, 1, 0.1, or anything from 0.01 to 1000 */
    aabb2d_vec origin;
    aabb2d_shape shape; /* 1 to 2 sizes high; its position is the middle of its feet */
    aabb2d_character mover;
    int count;
    trial_obstacle obstacles[TRIAL_OBSTACLES];
} trial;

/* As for_each_seed, but a refusal fails the seed too, and a failure describes its trial. */
#define trial_run(property, count) trial_run_named(__func__, property, count)
enum greatest_test_res trial_run_named(const char *name, seeded_property *property, int count);

/* An empty world, 0, 100, 1e4 or 1e5 sizes from the origin but no more than `farthest`. It lasts until the next. */
trial *trial_begin(uint64_t seed, float farthest);

float trial_between(trial *t, float low, float high);
float trial_magnitude(trial *t, float low, float high); /* even in its logarithm */
aabb2d_vec trial_heading(trial *t, float length);       /* in the world's units, like all that is returned */
aabb2d_vec trial_at(const trial *t, float x, float y);
aabb2d_vec trial_anywhere(trial *t, float reach);
aabb2d_shape trial_any_shape(trial *t, bool is_box);

/* These take the world's units. trial_note tells only the oracle. */
void trial_note(trial *t, aabb2d_shape shape, aabb2d_vec position);
aabb2d_id trial_add(trial *t, int32_t kind, aabb2d_shape shape, aabb2d_vec position);
void trial_add_tiles(trial *t, const uint8_t *cells, int columns, int rows, aabb2d_vec position); /* of one size */
void trial_place(trial *t, aabb2d_vec position); /* adds the mover, or teleports it */

/* Ground through points that run from left to right, as segments, polygons, or an open or closed outline;
   solid or one-way. */
void trial_add_terrain(trial *t, const aabb2d_vec *points, int count);

/* Four walls of little or no thickness, `reach` from the origin. */
void trial_add_cage(trial *t, float reach, bool is_boxes);
bool trial_is_caged(const trial *t, aabb2d_vec position, float reach);

aabb2d_vec trial_position(const trial *t);
double trial_tolerance(const trial *t);
double trial_ulp(const trial *t); /* the spacing of floats at the mover's largest coordinate */

/* The least signed distance from a shape to an obstacle, if that is under one size. */
double trial_distance(const trial *t, const aabb2d_shape *shape, aabb2d_vec position);
double trial_clearance(const trial *t); /* that of the mover */
int trial_count_within(const trial *t, double distance);

/* Checks that the mover is no more than its tolerance deep in anything. */
enum greatest_test_res trial_is_clear(const trial *t);

#endif
