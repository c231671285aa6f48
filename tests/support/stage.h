/* Plays a scene in 24 views: mirrored, with y up, on its side, and at three scales. A scene is written once, in
   pixels with y down, and every stage_ call converts. Positions are top left corners, or the centres of circles. */
#ifndef STAGE_H
#define STAGE_H

#include "fixture.h"

enum { STAGE_COLLIDERS = 64 };

typedef enum greatest_test_res stage_scene(void);

/* Runs the scene in each view, on an empty world, and prints the first view that fails. */
enum greatest_test_res stage_play(stage_scene *scene, bool is_scaled);

/* `SCENE(name) { ... }` defines a test. A PIXEL_SCENE is never scaled. */
#define STAGE_DEFINE(name, is_scaled)                                   \
    static enum greatest_test_res name##_in_view(void);                 \
    TEST name(void) { return stage_play(name##_in_view, (is_scaled)); } \
    static enum greatest_test_res name##_in_view(void)
#define SCENE(name) STAGE_DEFINE(name, true)
#define PIXEL_SCENE(name) STAGE_DEFINE(name, false)

aabb2d_world *stage_world(void);
void stage_clear(void);

/* From the scene to the world. */
float stage_length(float length);
aabb2d_vec stage_vec(float x, float y);
aabb2d_shape stage_shape(aabb2d_shape shape);

/* From the world to the scene. Cells are those of the latest tilemap. */
aabb2d_vec scene_vec(aabb2d_vec world_vec);
aabb2d_vec scene_normal(aabb2d_vec world_normal);
aabb2d_vec scene_cell(int32_t cell_x, int32_t cell_y);
aabb2d_vec scene_position(aabb2d_id id);

aabb2d_id stage_add(aabb2d_collider_desc desc);
aabb2d_id stage_box(int32_t kind, float x, float y, float width, float height);
aabb2d_id stage_solid(float x, float y, float width, float height);
aabb2d_id stage_platform(float x, float y, float width, float height);
aabb2d_id stage_actor(float x, float y, float width, float height);
aabb2d_id stage_ledge(int32_t kind, float x, float y, float width, float height); /* open above */
aabb2d_id stage_ball(float x, float y, float radius);                             /* an actor */
aabb2d_id stage_segment(float ax, float ay, float bx, float by);
aabb2d_id stage_triangle(float ax, float ay, float bx, float by, float cx, float cy);
aabb2d_id stage_ramp(void); /* the triangle (0,100), (100,50), (100,100) */
aabb2d_id stage_outline(aabb2d_collider_desc desc, const aabb2d_vec *points, int count, bool is_closed);

/* A map of 16-pixel cells whose values are the characters of `rows`, which ends with NULL:
     #  solid     I  solid, with a friction of 0.25    -  solid, open above    >  a conveyor, at 2 to the right
     /  a slope that rises to the right     L  one that falls      r  as /, but it begins with a 1-pixel lip */
aabb2d_id stage_tiles(int32_t kind, float x, float y, const char *const *rows);

/* Actors 12 wide and 16 high, whatever their shape. The position is the top left corner of the bounds. */
enum { FIGURE_BOX, FIGURE_CAPSULE, FIGURE_CIRCLE, FIGURE_COUNT };
aabb2d_character stage_figure(int figure, float x, float y); /* the circle fills the lower 12 */
aabb2d_character stage_hero(float x, float y);               /* the box */

aabb2d_move_result stage_move(aabb2d_id id, float dx, float dy);
aabb2d_move_result stage_move_with(aabb2d_id id, float dx, float dy, aabb2d_move_desc desc);
void stage_teleport(aabb2d_id id, float x, float y);

/* Steps of aabb2d_move_character. stage_walk is true when every one of them ends on the floor. */
void stage_step(aabb2d_character *character, float dx, float dy);
bool stage_walk(aabb2d_character *character, float dx, float dy, int frames);

/* True when the collider is at this position of the world, bit for bit. */
bool stage_is_unmoved(aabb2d_id id, aabb2d_vec world_position);

/* 0, but for the scale of 0.1, where whole pixels are not floats. */
double stage_rounding(void);

#define ASSERT_AT(x, y, id) ASSERT_VEC_NEAR(x, y, scene_position(id), stage_rounding())
#define ASSERT_ABOUT_AT(x, y, id) ASSERT_VEC_NEAR(x, y, scene_position(id), 0.02)
#define ASSERT_SCENE_VEC(x, y, got) ASSERT_VEC_NEAR(x, y, scene_vec(got), 0.002)
#define ASSERT_NORMAL(x, y, got) ASSERT_VEC_NEAR(x, y, scene_normal(got), 1e-4)

#endif
