/* Smoothed normals on pixel terrain, for casts and bodies. */
#include "support/fixture.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

enum { SIDE = 256, MIDDLE = SIDE / 2, RADIUS = 6, PIXEL_SMOOTHING = 8 };

#define DEGREE 0.017453292519943295

static uint8_t pixels[SIDE][SIDE / 8];

static aabb2d_tilemap_desc terrain(int32_t smoothing) {
    return (aabb2d_tilemap_desc){
        .cells = pixels, .cell_bits = 1, .columns = SIDE, .rows = SIDE, .tile_size = {1, 1}, .smoothing = smoothing};
}

/* The outward normal of ground that falls to the right by this angle. */
static aabb2d_vec normal_at(double degrees) { return vec((float)sin(degrees * DEGREE), (float)-cos(degrees * DEGREE)); }

/* Fills the pixels whose centres are behind a line through the middle. */
static aabb2d_world *slope(aabb2d_vec normal, int32_t smoothing) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity = {0, 400}});
    memset(pixels, 0, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double height = (x + 0.5 - MIDDLE) * normal.x + (y + 0.5 - MIDDLE) * normal.y;
            if (height < 0) pixels[y][x / 8] |= (uint8_t)(0x80 >> x % 8);
        }
    }
    const aabb2d_tilemap_desc desc = terrain(smoothing);
    aabb2d_add_tilemap(world, &desc);
    return world;
}

/* A point by its distances along the slope from the middle, and above it. */
static aabb2d_vec over(aabb2d_vec normal, float along, float height) {
    return vec(MIDDLE - normal.y * along + normal.x * height, MIDDLE + normal.x * along + normal.y * height);
}

static double degrees_between(aabb2d_vec a, aabb2d_vec b) {
    return fabs(atan2((double)a.x * b.y - (double)a.y * b.x, (double)a.x * b.x + (double)a.y * b.y)) / DEGREE;
}

static bool cast(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec from, aabb2d_vec to,
                 aabb2d_hit *hit) {
    const aabb2d_vec delta = {to.x - from.x, to.y - from.y};
    return shape ? aabb2d_cast_shape(world, shape, from, delta, NULL, hit)
                 : aabb2d_cast_ray(world, from, delta, NULL, hit);
}

TEST casts_meet_one_slope(uint64_t seed) {
    rng random = {seed};
    const aabb2d_vec normal = normal_at((double)seed);
    const aabb2d_shape shapes[] = {aabb2d_shape_circle(0, 0, RADIUS), aabb2d_shape_rect(-2, -2, 4, 4)};
    const aabb2d_world *world = slope(normal, PIXEL_SMOOTHING);
    for (int i = 0; i < 12; i++) {
        const float along = rng_float(&random, -60, 60), lean = rng_float(&random, -30, 30);
        aabb2d_hit hit;
        ASSERT(cast(world, i % 3 < 2 ? &shapes[i % 3] : NULL, over(normal, along + lean, 20),
                    over(normal, along - lean, -20), &hit));
        ASSERT_NEAR(0, degrees_between(normal, hit.normal), 5);
        ASSERT_NEAR(1, hypotf(hit.normal.x, hit.normal.y), 1e-5);
    }
    PASS();
}

TEST a_cast_is_within_five_degrees_of_a_slope_at_every_angle(void) { return for_each_seed(casts_meet_one_slope, 360); }

TEST smoothing_changes_only_the_normal(void) {
    const aabb2d_vec normal = normal_at(30), from = over(normal, 3.3f, 20), to = over(normal, 0, -20);
    aabb2d_hit rough, smooth, listed;
    ASSERT(cast(slope(normal, 0), NULL, from, to, &rough));
    ASSERT(rough.normal.x == 0 || rough.normal.y == 0);
    const aabb2d_world *world = slope(normal, PIXEL_SMOOTHING);
    ASSERT(cast(world, NULL, from, to, &smooth));
    ASSERT(smooth.time == rough.time && smooth.cell_x == rough.cell_x && smooth.cell_y == rough.cell_y);
    ASSERT_VEC_EQ(rough.point.x, rough.point.y, smooth.point);
    ASSERT_EQ(1, aabb2d_cast_ray_all(world, from, vec(to.x - from.x, to.y - from.y), NULL, &listed, 1, NULL));
    ASSERT_VEC_EQ(smooth.normal.x, smooth.normal.y, listed.normal);
    PASS();
}

TEST a_lone_pixel_and_a_thin_wall_still_face_the_cast(void) {
    const aabb2d_world *world = slope(vec(0, 0), PIXEL_SMOOTHING);
    pixels[40][5] = 0x80;
    for (int y = 100; y < 200; y++) pixels[y][5] = 0x80;
    for (int i = 0; i < 4; i++) {
        const float y = i < 2 ? 40.5f : 150.5f, side = i % 2 ? 1.0f : -1.0f;
        aabb2d_hit hit;
        ASSERT(cast(world, NULL, vec(40 + 20 * side, y), vec(40 - 20 * side, y), &hit));
        ASSERT_NEAR(0, degrees_between(vec(side, 0), hit.normal), 5);
    }
    PASS();
}

static aabb2d_id add_ball(aabb2d_world *world, aabb2d_vec at, float bounce) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                     .shape = aabb2d_shape_circle(0, 0, RADIUS),
                                                     .position = at,
                                                     .material = {.bounce = bounce}});
}

TEST a_ball_slides_down_a_slope_and_stays_out_of_it(void) {
    static const double angles[] = {10, 20, 30, 45, 60, -10, -20, -30, -45, -60};
    const aabb2d_shape core = aabb2d_shape_circle(0, 0, RADIUS - 0.05f);
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        const aabb2d_vec normal = normal_at(angles[i]);
        const float downhill = angles[i] > 0 ? 1.0f : -1.0f;
        aabb2d_world *world = slope(normal, PIXEL_SMOOTHING);
        const aabb2d_id ball = add_ball(world, over(normal, -80 * downhill, RADIUS + 1), 0);
        /* Half as long again as 160 would take on a true slope. */
        const int frames = (int)(1.5 * 60 * sqrt(2 * 160 / (400 * fabs((double)normal.x))));
        float along = -80;
        for (int frame = 0; frame < frames && along < 80; frame++) {
            aabb2d_update(world, 1.0f / 60);
            const aabb2d_vec at = aabb2d_position(world, ball);
            along = ((at.y - MIDDLE) * normal.x - (at.x - MIDDLE) * normal.y) * downhill;
            ASSERT_EQ(
                0, aabb2d_query_shape(world, &core, at, &(aabb2d_filter){.exclude = ball}, &(aabb2d_item){0}, 1, NULL));
        }
        ASSERT_NEAR(80, fminf(along, 80), 0);
    }
    PASS();
}

TEST a_ball_bounces_off_the_slope_and_not_off_a_pixel(void) {
    for (int degrees = -40; degrees <= 40; degrees += 10) {
        aabb2d_world *world = slope(normal_at(degrees), PIXEL_SMOOTHING);
        const aabb2d_id ball = add_ball(world, vec(MIDDLE + 0.3f, MIDDLE - 30), 1);
        ASSERT(aabb2d_set_gravity(world, vec(0, 0)) && aabb2d_set_velocity(world, ball, vec(0, 200)));
        for (int frame = 0; frame < 12; frame++) aabb2d_update(world, 1.0f / 60);
        ASSERT_NEAR(0, degrees_between(normal_at(2 * degrees), aabb2d_velocity(world, ball)), 10);
    }
    PASS();
}

TEST a_ball_sleeps_on_level_ground(void) {
    aabb2d_world *world = slope(normal_at(0), PIXEL_SMOOTHING);
    const aabb2d_id ball = add_ball(world, vec(100.3f, 100), 0);
    for (int frame = 0; frame < 120; frame++) aabb2d_update(world, 1.0f / 60);
    ASSERT_VEC_NEAR(100.3, MIDDLE - RADIUS, aabb2d_position(world, ball), 0.01);
    ASSERT(aabb2d_is_asleep(world, ball));
    PASS();
}

TEST smoothing_is_from_0_to_16(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_tilemap_desc negative = terrain(-1), most = terrain(16), excessive = terrain(17);
    ASSERT_REFUSED(!aabb2d_add_tilemap(world, &negative), "aabb2d_add_tilemap", "smoothing");
    ASSERT_REFUSED(!aabb2d_add_tilemap(world, &excessive), "aabb2d_add_tilemap", "smoothing");
    ASSERT(aabb2d_add_tilemap(world, &most));
    PASS();
}

SUITE(smoothing) {
    RUN_TEST(a_cast_is_within_five_degrees_of_a_slope_at_every_angle);
    RUN_TEST(smoothing_changes_only_the_normal);
    RUN_TEST(a_lone_pixel_and_a_thin_wall_still_face_the_cast);
    RUN_TEST(a_ball_slides_down_a_slope_and_stays_out_of_it);
    RUN_TEST(a_ball_bounces_off_the_slope_and_not_off_a_pixel);
    RUN_TEST(a_ball_sleeps_on_level_ground);
    RUN_TEST(smoothing_is_from_0_to_16);
}
