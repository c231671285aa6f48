/* aabb2d.h 1.1.0 - 2D collision for games, in one C99 header. MIT-0 or Unlicense: see the end.

   Boxes, circles, capsules, segments, polygons, outlines and tilemaps; a broadphase with nothing to tune;
   queries and casts; swept moves; platforms that travel and turn; a controller for platformers and top-down
   games; triggers; arcade bodies that do not rotate; and saves that load on any target.
   It uses no heap, no libm and no globals, and gives the same bits on every target.

   Copy this file into your game. Define AABB2D_IMPLEMENTATION before including it in one C or C++ file:

   ```c
   #define AABB2D_IMPLEMENTATION
   #include "aabb2d.h"

   static AABB2D_WORLD_MEMORY(memory, 64);

   int main(void) {
       aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 64});
       aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 400, 800, 50)});
       aabb2d_character hero = {.id = aabb2d_add(world, &(aabb2d_collider_desc){
           .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 32, 32), .position = {100, 100}})};

       for (int frame = 0; frame < 120; frame++) {
           hero.velocity.x = 120;
           hero.velocity.y += 1800.0f / 60;
           aabb2d_move_and_slide(world, &hero, 1.0f / 60);
       }
       return hero.on_floor && aabb2d_position(world, hero.id).y == 368 ? 0 : 1;
   }
   ```

   A frame goes: move the platforms (aabb2d_move), move the characters (aabb2d_move_and_slide) and other
   actors (aabb2d_move), then, if you use triggers or bodies, call aabb2d_update and read aabb2d_events.

   Search for a tag to find a section's declarations, and again for its code:

     [math] [shapes] [narrowphase] [batch]       need no world
     [grid] [tiles] [storage] [world]            the world and what is in it
     [cursor] [obstacles] [queries]              asking
     [sensing] [slide] [convoys] [move] [character]   moving
     [bodies] [events]                           the frame's update
     [saving] [debug]                            keeping a world, and seeing it

   CONVENTIONS

   Geometry  No unit is assumed, and y may grow either way: `up` defaults to (0,-1). Touching is not
             overlapping. Calls on an aabb2d_box compare exactly; calls on shapes use the tolerance below.
             A normal points from the obstacle to the first or moving shape, so position + normal * depth
             separates them. A cast takes an origin and a delta and gives a time in 0..1. One that starts
             touching is blocked only when it heads inward. Finite input never yields NaN.
   Descs     Zero every field that you do not set. Zero is literal unless the field's comment gives a default.
             Where such a setting can be off, AABB2D_NONE turns it off.
   Versions  Source that builds with 1.0 builds with every 1.x. Structs may gain fields at their end, so a
             shared library must match in MAJOR and MINOR, and so must peers that compare bits or hashes.
   Filters   Two colliders interact when a.layer & ~b.ignore and b.layer & ~a.ignore are both nonzero and
             they do not share a nonzero group. A layer of 0 in a desc means bit 0.
   Lists     go to your array, which may be NULL when its capacity is 0. The count written is returned, and
             `total`, if not NULL, gets the count found: ask for that alone to learn whether anything is there.
             A full list never changes motion. An order that is not stated is repeatable, but means nothing.
   Outputs   A single result, such as `aabb2d_hit *out`, may be NULL, and is written only on a true return.
   Errors    A refused call changes nothing, returns 0, false or NULL, and calls AABB2D_ON_ERROR(message).
             One that could have changed the world also leaves the message in aabb2d_last_error. NULL where
             it is not allowed, NaN, infinity, stale ids and values beyond the limits are always refused.
   Threads   A call on a const world writes nothing, so any number of threads may query at once, while none
             changes it. Callbacks get a const world. Changing it from one is refused during a move, and
             forbidden during a query. A callback may be asked about one obstacle several times, or about
             one that is only near, and must give the same answer each time.

   GUARANTEES

   Every move is swept and aims at the true surface: there is no skin. One automatic tolerance decides only
   what counts as touching. It comes from the first or moving shape:

       tol = max(M / 2^22, size / 2^12)

   M is the largest absolute coordinate of its bounds and position, and size is its bounds' smaller side. For
   a 16-pixel character tol is 0.004 pixels near the origin and 0.04 at 10,000 sizes from it. Unless size is
   zero, tol never exceeds size / 4. For box, circle and upright capsule movers of size 0.01 to 1000:

     1. Overlap means penetration deeper than tol. A move that starts clear ends clear.
     2. No point of its path is deeper than tol, at any speed.
     3. Among integer boxes, rest is exactly flush. Other box-on-box rest is within one float step.
     4. Seams that mismatch by under tol, and exact corners, never stop a mover. It fits a gap of its width.
     5. Standing on walkable ground under gravity leaves the position bit-identical.
     6. Walking over slopes, crests and valleys is grounded on every frame. Wedges stop without oscillating.
     7. A platform carries or pushes without embedding or losing contact, or it reports a crush.

   Items 1-3 are tested to 100,000 sizes from the origin and items 4-7 to 10,000. Item 1 is checked on every move. The
   rest are measured, not proved: at the far end of that range, about one awkward case in 50,000 misses item 3, 4 or 7
   for a frame. Farther out floats are too coarse, and a step under half a float's spacing vanishes: see
   aabb2d_shift_origin. A mover with no thickness, such as a point, can slip through a segment that it rests on, or
   along a seam. Fitting a gap is not finding it: a fast walker crosses a narrow hole.

   The same calls give the same bits in the same order on every target, with or without SIMD or threads.
   These void that promise, though not the refusal of NaN: -ffast-math and its parts, -Ofast, clang's
   -ffp-contract=fast, x87 arithmetic (use -msse2 -mfpmath=sse), flushing subnormals to zero, and a changed
   rounding mode. AABB2D_DETERMINISTIC and aabb2d_is_deterministic detect them.

   SWITCHES, defined before the include

     AABB2D_IMPLEMENTATION     compile the code here
     AABB2D_STATIC             make every function private to this file
     AABB2D_API                a prefix for every function, such as an export attribute
     AABB2D_ON_ERROR(message)  hear of refusals; the text lasts only for the call
     AABB2D_ASSERT(condition)  check the library's own invariants, never its input; off by default
     AABB2D_NO_SIMD            use scalar code in place of SSE2, NEON or WebAssembly SIMD
     AABB2D_BOXES_ONLY         drop the code for other shapes and for angles, and refuse them; no struct changes
     AABB2D_MINIMAL            drop all that can be, and refuse it. Boxes, tiles, one-ways, queries, moves and the
                               character stay, and every search tests every collider. Platforms, pushing, carrying,
                               attaching, bodies and events go, as do step_height, corner_slip, max_depenetration, whole
                               pixels and top-down

   TOOLCHAINS

   Give the implementation a file of its own, so that it is compiled once. It needs an int of 32 bits and a double of
   64. With no FPU it is compiled for size at any optimising level. Under gcc it is lightly optimised even at -O0,
   unless AABB2D_ASSERT is defined. Where clang cannot restore FP_CONTRACT, as on Arm, that stays off to the end of the
   file. On ESP-IDF, malloc aligns to only 4 bytes: use AABB2D_WORLD_MEMORY or aligned_alloc. The Pico SDK's float
   routines flush subnormals, which changes bits: pico_set_float_implementation(T compiler) and its double twin avoid
   that.
*/
#if (defined(__SIZEOF_INT__) && __SIZEOF_INT__ < 4) || (defined(__DBL_MANT_DIG__) && __DBL_MANT_DIG__ < 53)
#error "aabb2d.h needs an int of 32 bits and a double of 64"
#elif !defined(AABB2D_H)
#define AABB2D_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AABB2D_VERSION_MAJOR 1
#define AABB2D_VERSION_MINOR 1
#define AABB2D_VERSION_PATCH 0
#define AABB2D_VERSION (AABB2D_VERSION_MAJOR * 10000 + AABB2D_VERSION_MINOR * 100 + AABB2D_VERSION_PATCH)

#if defined(AABB2D_MINIMAL) && !defined(AABB2D_BOXES_ONLY)
#define AABB2D_BOXES_ONLY
#endif

/* Turns off a setting whose zero picks a default. It suits int32_t and float fields alike. */
#define AABB2D_NONE (-2147483647 - 1)

/* Limits. Coordinates bound positions and a shape's own points and radius, in absolute value. */
#define AABB2D_MAX_COORDINATE 2e9f
#define AABB2D_MAX_DELTA 1e30f          /* each part of a move, a cast or a character's velocity */
#define AABB2D_MAX_COLLIDERS 4194304    /* in a world, and in each set of a batch */
#define AABB2D_MAX_POLYGON_POINTS 8     /* corners of a convex polygon */
#define AABB2D_MAX_OUTLINE_POINTS 4096  /* points of an outline */
#define AABB2D_MAX_TILEMAP_SIDE 1048576 /* columns, and rows; a map has at most 2^30 cells */
#define AABB2D_MAX_TILE_SHAPES 256      /* in a group */
#define AABB2D_MAX_OVERHANG 32          /* cells that a tile may reach out of its own */
#define AABB2D_MAX_TURN 6.3f            /* radians either way in one move: a whole turn */
#define AABB2D_MAX_DEPTH 8              /* ancestors of an attached collider */

/* 0 when the compiler admits to flags that void the promise of the same bits everywhere. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST) ||          \
    (defined(__FLT_EVAL_METHOD__) && (__FLT_EVAL_METHOD__ == 1 || __FLT_EVAL_METHOD__ == 2))
#define AABB2D_DETERMINISTIC 0
#else
#define AABB2D_DETERMINISTIC 1
#endif

#ifndef AABB2D_API
#if defined(AABB2D_STATIC) && (defined(__GNUC__) || defined(__clang__))
#define AABB2D_API static __attribute__((unused))
#elif defined(AABB2D_STATIC)
#define AABB2D_API static
#else
#define AABB2D_API extern
#endif
#endif

/* Names that start with A2_ or a2_ are private. A world lives in memory of the game's own type, and is
   restored by assignment, so every type stored there must be exempt from type-based alias analysis. */
#if defined(__GNUC__) || defined(__clang__)
#define A2_ALIAS __attribute__((may_alias))
#define A2_ALIGNED __attribute__((aligned(8)))
#else
#define A2_ALIAS
#define A2_ALIGNED
#endif

/* clang would work on vectors in 32-bit Arm's NEON, which flushes subnormals. So there the code is compiled
   without NEON, and is not inlined into the game's, which has it. */
#if defined(__clang__) && defined(__arm__) && defined(__ARM_NEON)
#define A2_BARS_NEON
#pragma clang attribute push(__attribute__((noinline)), apply_to = function)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- [math] Vectors, boxes, and arithmetic that is the same everywhere ---- */

typedef struct A2_ALIAS aabb2d_vec {
    float x, y;
} aabb2d_vec;

/* Valid when min <= max on both axes. */
typedef struct A2_ALIAS aabb2d_box {
    aabb2d_vec min, max;
} aabb2d_box;

/* The AABB2D_VERSION that the implementation was compiled with, for checking a shared library. */
AABB2D_API int32_t aabb2d_version(void);

/* False when this build, or this thread's floating-point mode, is seen to void the promise of the same
   bits everywhere. It catches what AABB2D_DETERMINISTIC cannot. */
AABB2D_API bool aabb2d_is_deterministic(void);

/* The correctly rounded square root. A negative or non-finite value is refused. */
AABB2D_API float aabb2d_sqrt(float value);

/* (cosine, sine), within 2e-7 for angles up to 1000. The floats nearest to the quarter turns of the first
   few revolutions give exact axes. A non-finite angle is refused. */
AABB2D_API aabb2d_vec aabb2d_direction(float radians);

/* These seven are plain arithmetic and check nothing: the calls that take their results do. */
AABB2D_API aabb2d_box aabb2d_box_from_corner(float x, float y, float width, float height);
AABB2D_API aabb2d_box aabb2d_box_from_center(float x, float y, float width, float height);
AABB2D_API aabb2d_box aabb2d_box_union(aabb2d_box a, aabb2d_box b);

/* True when each box reaches past the other's near side on both axes. Boxes that meet only along an edge
   or at a corner do not overlap; aabb2d_box_touches accepts those too. */
AABB2D_API bool aabb2d_box_overlaps(aabb2d_box a, aabb2d_box b);
AABB2D_API bool aabb2d_box_touches(aabb2d_box a, aabb2d_box b);

/* A box contains its own boundary. */
AABB2D_API bool aabb2d_box_contains(aabb2d_box outer, aabb2d_box inner);
AABB2D_API bool aabb2d_box_contains_point(aabb2d_box box, aabb2d_vec point);

/* ---- [shapes] A shape is a value: a convex core of 1-8 points, plus a radius ---- */

enum {
    AABB2D_SHAPE_INVALID, /* from a refused constructor, or all zero; every call refuses it */
    AABB2D_SHAPE_BOX,     /* 4 points, no radius; points[0] is the minimum corner and points[2] the maximum */
    AABB2D_SHAPE_CIRCLE,  /* 1 point */
    AABB2D_SHAPE_CAPSULE, /* 2 points and a radius */
    AABB2D_SHAPE_SEGMENT, /* 2 points */
    AABB2D_SHAPE_POLYGON  /* 3-8 points, each turning from +x toward +y, and perhaps a radius */
};

/* Read it freely, but make it with the calls below. Points are in local coordinates, so a position may be
   a corner, the centre or the feet. */
typedef struct aabb2d_shape {
    int32_t type;
    int32_t count;
    float radius;
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
} aabb2d_shape;

/* Sizes and radii may be zero, but not negative. A shape takes the simplest type that describes it: a
   capsule with equal ends is a circle, and a polygon that is an upright rectangle is a box. */
AABB2D_API aabb2d_shape aabb2d_shape_rect(float x, float y, float width, float height);
AABB2D_API aabb2d_shape aabb2d_shape_circle(float x, float y, float radius);
AABB2D_API aabb2d_shape aabb2d_shape_capsule(float ax, float ay, float bx, float by, float radius);
AABB2D_API aabb2d_shape aabb2d_shape_segment(float ax, float ay, float bx, float by);

/* Takes either winding, and drops repeated and collinear points; with no area it gives a segment or a
   point. One that is concave, crosses itself or keeps more than 8 corners is refused: add it as an outline. */
AABB2D_API aabb2d_shape aabb2d_shape_polygon(const aabb2d_vec *points, int count);

/* The same core with this radius in place of its own. */
AABB2D_API aabb2d_shape aabb2d_shape_rounded(const aabb2d_shape *shape, float radius);

/* Turned about the local origin, from +x toward +y. Turn the original each time: rounding accumulates. */
AABB2D_API aabb2d_shape aabb2d_shape_rotated(const aabb2d_shape *shape, float radians);

/* The box around a shape at a position, rounded to floats; all zero when refused. */
AABB2D_API aabb2d_box aabb2d_shape_bounds(const aabb2d_shape *shape, aabb2d_vec position);

/* ---- [narrowphase] Tests on two boxes or two shapes ---- */

/* Names a collider in a world; 0 is no collider. An id holds a slot and a generation, which takes all the
   bits that max_colliders leaves. Slots are reused oldest first, so a stale id stays stale until its own
   slot has been reused 2^32 / P - 1 times, where P is max_colliders rounded up to a power of two. */
typedef uint32_t aabb2d_id;

/* A surface. Two combine as the mean of their frictions and the larger of their bounces, so a crate needs
   friction only on itself to stop on plain ground, and ice is slippery only for what has little of its own. All
   zero has no friction and no bounce. These act on bodies; a character only reports them, for the game to use. */
typedef struct A2_ALIAS aabb2d_material {
    float friction;              /* 0 or more */
    float bounce;                /* 0..1 */
    aabb2d_vec surface_velocity; /* a conveyor: moves characters, and bodies by friction */
    float kick;                  /* a bumper: a body that hits it leaves with this much more speed along the normal */
} aabb2d_material;

/* How two overlapping shapes meet. Points lie on the second shape's surface. */
typedef struct aabb2d_contact {
    aabb2d_vec normal; /* with depth, the shortest way out for the first shape */
    float depth;
    aabb2d_vec point;    /* the middle of `points` */
    int32_t point_count; /* 2 where two edges lie against each other, and then one may be shallower; else 1 */
    aabb2d_vec points[2];
} aabb2d_contact;

/* How two shapes lie apart. a_point = b_point + normal * distance. */
typedef struct aabb2d_gap {
    float distance; /* negative when they overlap: minus the depth */
    aabb2d_vec normal;
    aabb2d_vec a_point, b_point;
} aabb2d_gap;

/* Where a cast or a move meets an obstacle. Fields that do not apply are zero. */
typedef struct aabb2d_hit {
    aabb2d_id id;
    float time; /* the fraction of the delta that was used */
    aabb2d_vec normal;
    aabb2d_vec point; /* on the obstacle; the middle of the stretch where two edges meet */
    int32_t cell_x, cell_y;
    uint32_t cell_value; /* as stored, flip bits included */
    aabb2d_material material;
    int32_t response;   /* in a move, the AABB2D_RESPONSE_ that was taken */
    bool starts_inside; /* time is 0, and the normal is the shortest way out */
    bool is_crushed;    /* in a platform's move, this collider could not get out of the way */
} aabb2d_hit;

/* The exact box versions of aabb2d_collide, aabb2d_sweep and aabb2d_ray. */
AABB2D_API bool aabb2d_box_collide(aabb2d_box a, aabb2d_box b, aabb2d_contact *out);
AABB2D_API bool aabb2d_box_sweep(aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *out);
AABB2D_API bool aabb2d_box_ray(aabb2d_vec origin, aabb2d_vec delta, aabb2d_box box, aabb2d_hit *out);

/* True when the shapes overlap by more than the tolerance. Pass NULL for a plain overlap test. */
AABB2D_API bool aabb2d_collide(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                               aabb2d_vec b_position, aabb2d_contact *out);

/* The distance and the closest points. False only when refused. */
AABB2D_API bool aabb2d_distance(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                                aabb2d_vec b_position, aabb2d_gap *out);

/* True when a, moving by delta, meets b at a time in 0..1, or starts inside it. A path that slides along a side
   of b, or passes a corner, by no more than the tolerance is a miss. */
AABB2D_API bool aabb2d_sweep(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                             aabb2d_vec b_position, aabb2d_hit *out);

/* The same with both moving. The point is where they meet. */
AABB2D_API bool aabb2d_sweep_both(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec a_delta,
                                  const aabb2d_shape *b, aabb2d_vec b_position, aabb2d_vec b_delta, aabb2d_hit *out);

/* A sweep of a point, with no tolerance. A ray along an edge or past a corner misses. */
AABB2D_API bool aabb2d_ray(aabb2d_vec origin, aabb2d_vec delta, const aabb2d_shape *shape, aabb2d_vec position,
                           aabb2d_hit *out);

/* True when the point is inside the shape or on its boundary, with no tolerance. */
AABB2D_API bool aabb2d_shape_contains_point(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec point);

/* ---- [batch] Every overlapping pair in arrays, with no world ---- */

/* Ids from a world, or indices from a batch. */
typedef struct A2_ALIAS aabb2d_pair {
    uint32_t a, b;
} aabb2d_pair;

typedef struct aabb2d_circle {
    aabb2d_vec center;
    float radius;
} aabb2d_circle;

/* `count` boxes or `count` circles: set one of the two pointers. */
typedef struct aabb2d_batch_set {
    const aabb2d_box *boxes;
    const aabb2d_circle *circles;
    int32_t count;
} aabb2d_batch_set;

/* Your job system: call task(i, task_data) once for each i in 0..count-1, on any threads and in any order,
   and return when all are done. */
typedef void aabb2d_task_fn(int32_t index, void *task_data);
typedef void aabb2d_parallel_for_fn(aabb2d_task_fn *task, void *task_data, int32_t count, void *context);

typedef struct aabb2d_batch_desc {
    aabb2d_batch_set a;
    aabb2d_batch_set b;                   /* with both pointers NULL, `a` is tested against itself */
    aabb2d_parallel_for_fn *parallel_for; /* optional; it needs more scratch, and never changes the output */
    void *context;
} aabb2d_batch_desc;

/* Lists each pair of boxes that aabb2d_box_overlaps accepts, once, as indices with a < b. Scratch is
   aligned to 8 bytes, has at least the size given for that count (0 for a bad count), and need not be
   kept. One bad box refuses the call. A total beyond INT_MAX is given as INT_MAX. */
AABB2D_API size_t aabb2d_find_pairs_size(int count);
AABB2D_API int aabb2d_find_pairs(const aabb2d_box *boxes, int count, void *scratch, size_t scratch_size,
                                 aabb2d_pair *out, int capacity, int *total);

/* The same for circles, for one set against another (pair.a indexes set a, and pair.b set b), and on many
   threads. Circles are compared by squared distance in float, strictly, and one whose centre is inside a box
   always meets it. AABB2D_BOXES_ONLY refuses them. Scratch for a desc also serves smaller sets of the same kinds. */
AABB2D_API size_t aabb2d_batch_size(const aabb2d_batch_desc *desc);
AABB2D_API int aabb2d_batch_pairs(const aabb2d_batch_desc *desc, void *scratch, size_t scratch_size, aabb2d_pair *out,
                                  int capacity, int *total);

/* ---- [grid] The spatial index is unbounded and sizes its own cells: it has nothing public ---- */

/* ---- [tiles] Tilemaps borrow the game's array ---- */

/* Tiled's flip bits. With 32-bit cells and a table, they turn the tile's shape and one-way direction (the
   diagonal flip first), but not its conveyor, and the top four bits are left out of the lookup. */
#define AABB2D_FLIP_X 0x80000000u
#define AABB2D_FLIP_Y 0x40000000u
#define AABB2D_FLIP_DIAGONAL 0x20000000u

enum {
    AABB2D_TILE_EMPTY, /* whatever its other fields say: a trigger tile needs a type too */
    AABB2D_TILE_FULL,  /* fills its cell */
    /* `points`, as for aabb2d_shape_polygon, and `radius`: so one point is a circle, and two a capsule */
    AABB2D_TILE_POLYGON,
    AABB2D_TILE_OUTLINE, /* `points`, as for a closed aabb2d_add_outline: concave, and of any number */
    AABB2D_TILE_LINE,    /* `points`, as for an open one */
    /* `count` of `shapes`, which are not groups. Each has its own one_way, material, layer and is_trigger */
    AABB2D_TILE_GROUP
};

/* What one cell value means. A table of these can be static const. */
typedef struct aabb2d_tile {
    int32_t type;
    int32_t count;
    /* in world units from the cell's minimum corner; the farther any pokes out, the more cells are read */
    const aabb2d_vec *points;
    aabb2d_vec one_way;
    aabb2d_material material;
    uint32_t layer; /* 0 is the tilemap's layer */
    bool is_trigger;
    float radius;
    const struct aabb2d_tile *shapes; /* a cell is listed once, however many of them are met */
} aabb2d_tile;

/* The world keeps `cells` and `tiles`, and copies neither. Edit cells whenever no call is running: the next
   call sees the change. After editing the table, call aabb2d_rebind_tilemap. Column i starts at the float
   position.x + i * tile_size.x, and rows follow toward +y in the same way. */
typedef struct aabb2d_tilemap_desc {
    const void *cells; /* aligned for its cell type */
    int32_t cell_bits; /* 1, 8, 16 or 32; 0 is 8. With 1, a byte's highest bit comes first */
    int32_t columns, rows;
    aabb2d_vec tile_size;
    aabb2d_vec position;
    int32_t row_stride;       /* bytes from a row to the next, negative if need be; 0 is packed whole bytes */
    int32_t cell_stride;      /* bytes from a cell to the next, as in an array of structs; 0 is packed */
    const aabb2d_tile *tiles; /* indexed by value; values past its end are empty. With NULL, nonzero is solid */
    int32_t tile_count;
    int32_t kind; /* static or platform */
    uint32_t layer, ignore, group;
    aabb2d_material material; /* for a map with no table */
    uint32_t tag;
    uint64_t user;
    /* one contact for each collider and cell value, not for each cell. It names the first cell met */
    bool merges_contacts;
    /* casts and bodies take their normal from the cells within this many, up to 16; 8 suits pixels */
    int32_t smoothing;
} aabb2d_tilemap_desc;

/* A picture of 1 bit a pixel, laid out as 1-bit cells are: a byte's highest bit comes first. */
typedef struct aabb2d_mask {
    const void *bits;
    int32_t columns, rows; /* 0..AABB2D_MAX_TILEMAP_SIDE */
    int32_t row_stride;    /* as in aabb2d_tilemap_desc */
} aabb2d_mask;

/* The pixels that are set in both of two masks, in the first one's columns and rows. */
typedef struct aabb2d_mask_overlap {
    int32_t first_x, first_y;           /* the first, row by row */
    int32_t min_x, min_y, max_x, max_y; /* bounds on all, inclusive */
    int32_t count;
} aabb2d_mask_overlap;

/* True when the masks share a set pixel, with b's first pixel at (x,y) of a. It is quicker when `out` is NULL. */
AABB2D_API bool aabb2d_masks_overlap(const aabb2d_mask *a, const aabb2d_mask *b, int32_t x, int32_t y,
                                     aabb2d_mask_overlap *out);

/* ---- [storage] The world is one block of your memory ----

   The block holds offsets, and no pointers but borrowed tile arrays. So memcpy or struct assignment, to any
   address aligned to 8 bytes, is a snapshot, and the copy's address is a world. A snapshot is for the
   running process only: for a file or a network, see [saving]. Tile cells and character structs are yours to copy.

   ```c
   static struct game_state { AABB2D_WORLD_MEMORY(block, 256); aabb2d_character hero; } now, saved;
   aabb2d_world_init(&now.block, sizeof now.block, &(aabb2d_world_desc){.max_colliders = 256});
   saved = now;
   now = saved;
   aabb2d_update((aabb2d_world *)&now.block, dt);
   ```

   A snapshot costs its whole block, about 100 KB plus 1.5 KB a collider with default pools, where a save costs only
   what is in use. A game on a microcontroller should shrink the pools that it does not fill. */

typedef struct aabb2d_world aabb2d_world;

/* For each pool, 0 is a roomy default and AABB2D_NONE turns it off. aabb2d_world_stats shows their use. */
typedef struct aabb2d_world_desc {
    int32_t max_colliders; /* at least 1 */
    aabb2d_vec up;         /* any length; zero is (0,-1) */
    aabb2d_vec gravity;    /* for bodies */
    /* One for a polygon or a tilemap, and one for every 7 edges of an outline. One more for a collider that has been
       given an angle, a parent or a child. */
    int32_t max_shapes;
    /* One for a collider that is a platform or one-way, has a material or a yield_mass, or is a character with its own
       up, slope limit or whole pixels, or that is top-down. Also the most colliders that one move can carry and
       push. */
    int32_t max_extras;
    /* Each brings room for six contacts of the solver. */
    int32_t max_bodies;
    /* Contacts that have had their ENTER and await their EXIT. With AABB2D_NONE there are no events. */
    int32_t max_contacts;
    /* Pairs that aabb2d_pairs remembers between calls. More are still found. AABB2D_NONE also drops its
       scratch, and leaves it correct but slower. */
    int32_t max_pairs;
    /* For triggers, all moves between two updates count as happening together, so a bullet meets what it would have if
       both had moved at once. Between two that are not static, each is then taken to have gone in a straight line, and
       a move's own filter does not apply. */
    bool has_simultaneous_moves;
} aabb2d_world_desc;

#define A2_POOL(asked, usual) ((asked) == 0 ? (uint64_t)(usual) : (asked) < 0 ? (uint64_t)0 : (uint64_t)(asked))
#define A2_POOL_BYTES(count, colliders, each, per_collider, fixed) \
    ((count) == 0 ? 0 : (count) * (each) + (uint64_t)(colliders) * (per_collider) + (fixed))
#define A2_SHAPES(colliders, asked) A2_POOL(asked, (colliders) + 600)
#define A2_CONTACTS(colliders, asked) A2_POOL(asked, 2 * (colliders) + 128)
#define A2_PAIRS(colliders, asked) A2_POOL(asked, 4 * (colliders))

/* The solver's scratch is needed only within an update, and the events only between two, so they share their room. */
#define A2_SHARED_BYTES(bodies, contacts) \
    ((bodies) != 0 && (bodies)*464 + 5120 > (contacts)*144 ? (bodies)*464 + 5120 : (contacts)*144)

/* aabb2d_world_size as a constant expression. The arguments are the desc's fields, with the same meaning. */
#define AABB2D_WORLD_SIZE(colliders, shapes, extras, bodies, contacts, pairs)                            \
    ((uint64_t)(colliders)*109 + ((colliders) < 32 ? 1440 : (uint64_t)(colliders) / 8 + 1120) +          \
     A2_POOL_BYTES(A2_SHAPES(colliders, shapes), colliders, 112, 8, 24) +                                \
     A2_POOL_BYTES(A2_POOL(extras, colliders), colliders, 200, 8, 32) +                                  \
     A2_POOL_BYTES(A2_POOL(bodies, colliders), colliders, 240, 4, 1000) +                                \
     A2_POOL_BYTES(A2_CONTACTS(colliders, contacts), colliders, 96, 4, 32) +                             \
     A2_SHARED_BYTES(A2_POOL(bodies, colliders), A2_CONTACTS(colliders, contacts)) +                     \
     A2_POOL_BYTES(A2_POOL(bodies, colliders) + A2_CONTACTS(colliders, contacts), colliders, 0, 16, 0) + \
     A2_POOL_BYTES(A2_PAIRS(colliders, pairs), colliders, 8, 48, 4096))

/* Declares `name`, a variable or a struct's field, as an aligned block of that many bytes. */
#define AABB2D_MEMORY(name, bytes)                    \
    struct A2_ALIAS {                                 \
        uint64_t A2_ALIGNED words[((bytes) + 7) / 8]; \
    } name

/* Declares `name` as a block for a world with default pools. */
#define AABB2D_WORLD_MEMORY(name, colliders) AABB2D_MEMORY(name, AABB2D_WORLD_SIZE(colliders, 0, 0, 0, 0, 0))

/* The bytes that a world needs; 0 when the desc is bad or the size does not fit a size_t. */
AABB2D_API size_t aabb2d_world_size(const aabb2d_world_desc *desc);

/* Makes an empty world and returns `memory`, which must be aligned to 8 bytes and need not be cleared.
   There is nothing to shut down. */
AABB2D_API aabb2d_world *aabb2d_world_init(void *memory, size_t size, const aabb2d_world_desc *desc);

/* The last refusal by a call that could have changed this world, or NULL. It stays until cleared. For a NULL
   world it says so, which makes it safe to print after a failed aabb2d_world_init. */
AABB2D_API const char *aabb2d_last_error(const aabb2d_world *world);
AABB2D_API void aabb2d_clear_error(aabb2d_world *world);

/* ---- [world] Adding, removing, reading and changing colliders ---- */

/* A solid is any collider that is not a trigger, so actors block actors unless a filter says otherwise. */
enum {
    AABB2D_KIND_STATIC,   /* moved by aabb2d_set_position only */
    AABB2D_KIND_PLATFORM, /* moved by aabb2d_move: nothing stops it, and it carries and pushes */
    AABB2D_KIND_ACTOR,    /* moved by aabb2d_move or as a character: stopped, carried and pushed */
    AABB2D_KIND_BODY      /* moved by aabb2d_update, by its velocity: stopped, carried and pushed */
};

typedef struct A2_ALIAS aabb2d_body_desc {
    aabb2d_vec velocity; /* each part at most AABB2D_MAX_COORDINATE, where it is also capped */
    float mass;          /* 1e-9..1e9; 0 is 1 */
    float gravity_scale; /* 0 is 1; AABB2D_NONE is weightless */
    float damping;       /* each update divides the velocity by 1 + damping * dt */
} aabb2d_body_desc;

typedef struct aabb2d_collider_desc {
    int32_t kind;
    aabb2d_shape shape;
    aabb2d_vec position;
    uint32_t layer;  /* the bits that it is on */
    uint32_t ignore; /* the layers that it passes through */
    uint32_t group;  /* colliders that share a nonzero group never interact: a bullet and its owner */
    bool is_trigger; /* never blocks or pushes, and is never blocked or carried; gives events */
    /* The direction that the open side faces, of any length: (0,-1) is a ledge open above, and zero is off.
       It blocks only what arrives from outside at a surface facing that way, and never pushes anything out. A
       round mover that flies sideways at a ledge's corner, from below its top, passes. */
    aabb2d_vec one_way;
    uint32_t tag;  /* yours */
    uint64_t user; /* yours; left out of the world's hash, so it may hold a pointer */
    aabb2d_material material;
    aabb2d_body_desc body; /* for AABB2D_KIND_BODY */
    bool reports_touches;  /* a solid that gives events for the solids that it touches */
    bool is_disabled;      /* keeps its id and fields, but nothing meets or finds it, and it cannot be moved */
    float angle;      /* radians from +x toward +y, about its position. Its shape, one_way and conveyor turn with it */
    float yield_mass; /* an actor is carried and pushed by bodies of at least this mass; 0 is by none */
    bool is_hollow;   /* a closed outline is only its edges, as an arena's wall is */
} aabb2d_collider_desc;

/* Adds a collider, and returns its id. It sweeps nothing and pushes nothing. */
AABB2D_API aabb2d_id aabb2d_add(aabb2d_world *world, const aabb2d_collider_desc *desc);

/* Adds an editor's outline under one id, static or a platform. The points are copied, are local, and take the place of
   desc->shape. They may be concave, wind either way, repeat and lie in line. A closed outline is filled unless it is
   hollow, and has no inner edges to snag on; an open one is a line of no thickness. One whose edges cross is refused,
   as is one with fewer than two distinct points. */
AABB2D_API aabb2d_id aabb2d_add_outline(aabb2d_world *world, const aabb2d_collider_desc *desc, const aabb2d_vec *points,
                                        int count, bool is_closed);

/* Adds a tilemap under one id. Hits and queries name its cells one by one. */
AABB2D_API aabb2d_id aabb2d_add_tilemap(aabb2d_world *world, const aabb2d_tilemap_desc *desc);

/* Points a tilemap at other arrays of the same layout and lengths, as after a load, or after copying a game's whole
   state. A NULL `tiles` keeps the table, if it has one bound, and checks it again. */
AABB2D_API bool aabb2d_rebind_tilemap(aabb2d_world *world, aabb2d_id id, const void *cells, const aabb2d_tile *tiles);

/* Reads a tilemap back as a desc that would add its twin. `cells` and `tiles` are NULL while it awaits its arrays. */
AABB2D_API bool aabb2d_get_tilemap(const aabb2d_world *world, aabb2d_id id, aabb2d_tilemap_desc *out);

AABB2D_API bool aabb2d_remove(aabb2d_world *world, aabb2d_id id);

/* True when the id is live, enabled or not. Asking about a stale id is not an error here. */
AABB2D_API bool aabb2d_exists(const aabb2d_world *world, aabb2d_id id);

/* Lists every live id. */
AABB2D_API int aabb2d_colliders(const aabb2d_world *world, aabb2d_id *out, int capacity, int *total);

/* Reads a collider back as a desc that would add its twin. Defaults are filled in, and one_way has unit
   length. The shape, one_way and material are as they were given, before the angle turns them. An outline or a tilemap
   gives its local bounds as the shape. */
AABB2D_API bool aabb2d_get(const aabb2d_world *world, aabb2d_id id, aabb2d_collider_desc *out);

/* Single fields; zero when refused. Bounds are rounded to floats, and are what aabb2d_pairs compares. For a box
   they are its sides in every test. A tilemap's have room for its tiles to poke out. */
AABB2D_API aabb2d_vec aabb2d_position(const aabb2d_world *world, aabb2d_id id);
AABB2D_API aabb2d_box aabb2d_bounds(const aabb2d_world *world, aabb2d_id id);
AABB2D_API uint32_t aabb2d_tag(const aabb2d_world *world, aabb2d_id id);
AABB2D_API uint64_t aabb2d_user(const aabb2d_world *world, aabb2d_id id);

/* Reads many, and returns how many were live. A stale id gives (0,0). */
AABB2D_API int aabb2d_positions(const aabb2d_world *world, const aabb2d_id *ids, aabb2d_vec *out, int count);

/* Teleports a collider of any kind: it sweeps, carries and pushes nothing. */
AABB2D_API bool aabb2d_set_position(aabb2d_world *world, aabb2d_id id, aabb2d_vec position);

/* Teleports many, and returns how many. Stale ids are skipped; one bad position refuses the whole call. */
AABB2D_API int aabb2d_set_positions(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *positions, int count);

/* Setting an angle is a teleport. It reads back as it was set, and a move that takes it past a whole turn either way
   drops that turn. A shape is always turned afresh from the one that was given, so no error builds up. A tilemap
   refuses an angle, as does what it is attached to; so does everything under AABB2D_BOXES_ONLY. */
AABB2D_API float aabb2d_angle(const aabb2d_world *world, aabb2d_id id);
AABB2D_API bool aabb2d_set_angle(aabb2d_world *world, aabb2d_id id, float radians);

/* The child stays where it is, and from then on follows its parent's moves, turns, carries, steps and teleports, even
   while it is disabled. A parent of 0 detaches it, as does removing the parent. Positions and angles are still the
   world's, and moving a child by itself changes its place on the parent. Colliders that are attached together,
   however indirectly, never interact.

   A trigger may be attached to anything, and is swept along the path that its parent takes. A solid may have only
   platforms as ancestors, and cannot be a body; the whole then carries, pushes and crushes as one piece. For events and
   pairs, a child does not count as static. A child that is swung by aabb2d_move must be an actor or a platform.
   Disabling a parent leaves its children enabled. A cycle is refused, as is a depth beyond AABB2D_MAX_DEPTH. */
AABB2D_API bool aabb2d_attach(aabb2d_world *world, aabb2d_id child, aabb2d_id parent);
AABB2D_API aabb2d_id aabb2d_parent(const aabb2d_world *world, aabb2d_id id);

/* Each takes what the desc's field takes. A shape is refused for an outline or a tilemap, and a one-way
   direction for a tilemap. To ask first whether a new shape has room, use aabb2d_fits. */
AABB2D_API bool aabb2d_set_shape(aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape);
AABB2D_API bool aabb2d_set_filter(aabb2d_world *world, aabb2d_id id, uint32_t layer, uint32_t ignore, uint32_t group);
AABB2D_API bool aabb2d_set_one_way(aabb2d_world *world, aabb2d_id id, aabb2d_vec one_way);
AABB2D_API bool aabb2d_set_material(aabb2d_world *world, aabb2d_id id, const aabb2d_material *material);
AABB2D_API bool aabb2d_set_enabled(aabb2d_world *world, aabb2d_id id, bool is_enabled);
AABB2D_API bool aabb2d_set_tag(aabb2d_world *world, aabb2d_id id, uint32_t tag);
AABB2D_API bool aabb2d_set_user(aabb2d_world *world, aabb2d_id id, uint64_t user);

/* ---- [cursor] [obstacles] How the calls below find and test what is near: nothing public ---- */

/* ---- [queries] Asking a world what is where ---- */

/* A collider, or one cell of a tilemap. The cell's fields are zero for anything else. */
typedef struct A2_ALIAS aabb2d_item {
    aabb2d_id id;
    int32_t cell_x, cell_y;
    uint32_t cell_value;
} aabb2d_item;

/* NULL, or all zero, sees every solid and skips triggers. */
typedef struct aabb2d_filter {
    uint32_t ignore;        /* skips what is on these layers only */
    uint32_t group;         /* skips this group, if nonzero */
    aabb2d_id exclude;      /* skips this collider; it may be stale */
    bool includes_triggers; /* in a move they are crossed */
    bool includes_start;    /* casts report the shapes that they start inside */
    bool (*accept)(const aabb2d_world *world, const aabb2d_item *item, void *context); /* optional, asked last */
    void *context;
} aabb2d_filter;

/* The broadphase: each pair of colliders whose bounds overlap, compared exactly, and whose filters let them
   interact. Triggers are included; tilemaps and pairs of two statics are not. Pairs are ids with a < b. */
AABB2D_API int aabb2d_pairs(aabb2d_world *world, aabb2d_pair *out, int capacity, int *total);

/* aabb2d_collide on two colliders, whatever their filters. One may be an outline or a tilemap, and then the
   deepest of its edges or solid cells is given. */
AABB2D_API bool aabb2d_contact_between(const aabb2d_world *world, aabb2d_id a, aabb2d_id b, aabb2d_contact *out);

/* A cell's box in the world, and the cell at a point, filled or not. A point on an edge is in the cell that begins
   there. False outside the map; anything but a tilemap is refused. */
AABB2D_API bool aabb2d_cell_box(const aabb2d_world *world, aabb2d_id id, int32_t cell_x, int32_t cell_y,
                                aabb2d_box *out);
AABB2D_API bool aabb2d_cell_at(const aabb2d_world *world, aabb2d_id id, aabb2d_vec point, aabb2d_item *out);

/* These list what contains a point, boundary included; what overlaps a box, exactly; and what overlaps a
   shape, by more than its tolerance. They test true shapes, one-way ones too. */
AABB2D_API int aabb2d_query_point(const aabb2d_world *world, aabb2d_vec point, const aabb2d_filter *filter,
                                  aabb2d_item *out, int capacity, int *total);
AABB2D_API int aabb2d_query_box(const aabb2d_world *world, aabb2d_box box, const aabb2d_filter *filter,
                                aabb2d_item *out, int capacity, int *total);
AABB2D_API int aabb2d_query_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                                  const aabb2d_filter *filter, aabb2d_item *out, int capacity, int *total);

/* The first hit of aabb2d_ray or aabb2d_sweep, by time, then id, then row, then column. Casts honour one-way
   surfaces, and skip the shapes that they start inside unless the filter includes them. A ray that grazes
   a shape misses it, but one grazed from both sides at once is hit, so no ray leaks through a seam. To cast
   from a collider's own surface, exclude it. */
AABB2D_API bool aabb2d_cast_ray(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta,
                                const aabb2d_filter *filter, aabb2d_hit *out);
AABB2D_API bool aabb2d_cast_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                                  aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out);

/* Every hit, in the same order, one for each collider or cell. A short array keeps the nearest. */
AABB2D_API int aabb2d_cast_ray_all(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta,
                                   const aabb2d_filter *filter, aabb2d_hit *out, int capacity, int *total);
AABB2D_API int aabb2d_cast_shape_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                                     aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out, int capacity,
                                     int *total);

typedef struct aabb2d_nearest {
    aabb2d_item item;
    float distance;   /* 0 from inside */
    aabb2d_vec point; /* the closest point of it; from inside, the point that was asked about */
} aabb2d_nearest;

/* The collider or cell nearest to a point, within max_distance (0..AABB2D_MAX_DELTA). Ties go as in casts.
   It reads every cell that is nearer, so on a large empty tilemap keep the distance short. */
AABB2D_API bool aabb2d_query_nearest(const aabb2d_world *world, aabb2d_vec point, float max_distance,
                                     const aabb2d_filter *filter, aabb2d_nearest *out);

/* The nearest `capacity` of them, from the nearest on, an outline once. Returns how many. */
AABB2D_API int aabb2d_query_nearest_many(const aabb2d_world *world, aabb2d_vec point, float max_distance,
                                         const aabb2d_filter *filter, aabb2d_nearest *out, int capacity);

/* ---- [sensing] [slide] [convoys] [move] Swept moves, carrying and pushing ---- */

enum {
    AABB2D_RESPONSE_SLIDE,  /* go on along the surface */
    AABB2D_RESPONSE_STOP,   /* end the move there */
    AABB2D_RESPONSE_BOUNCE, /* reflect the rest of the move */
    AABB2D_RESPONSE_CROSS,  /* pass through, and list the hit */
    AABB2D_RESPONSE_IGNORE  /* pass through */
};

typedef struct aabb2d_move_desc {
    int32_t response;
    /* Optional: chooses the response to each obstacle instead. An unknown value stops. */
    int32_t (*respond)(const aabb2d_world *world, const aabb2d_item *obstacle, void *context);
    void *context;
    const aabb2d_filter *filter; /* narrows the collider's own filter for this move */
    aabb2d_hit *hits;            /* optional: gets the hits in the order met */
    int32_t hit_capacity;
    uint32_t push_layers; /* an actor shoves actors and bodies on these layers, and is stopped when they are */
    bool carries_riders;  /* an actor takes along what stands on it */
    bool leaves_riders;   /* a platform only pushes, as in a top-down game */
    bool is_dry_run;      /* changes nothing: so it pushes nothing, and foresees no crush */
    float turn;           /* radians from +x toward +y, about the collider's position, during the move */
    /* an actor is pushed out by at most this in a move, and moves while it overlaps; 0 is no limit */
    float max_depenetration;
} aabb2d_move_desc;

typedef struct aabb2d_move_result {
    aabb2d_vec position;
    /* The whole delta as the surfaces turned it: reflected by bounces, flattened by a slide, zero after a
       stop. Divide it by dt for the new velocity. */
    aabb2d_vec deflected;
    int32_t hit_count;    /* all that were met; 0 for a free move. A platform's are what it pushed or crushed */
    int32_t listed_count; /* how many of them fitted in desc->hits: loop over this one */
    bool is_crushing;     /* a platform squeezed `crushed` against `crushed_against` */
    bool is_stuck;        /* it began inside a solid, with no way out nearby */
    bool is_refused;      /* then position is where it still is, and the rest is zero */
    aabb2d_id crushed;    /* the lowest id, if there are several */
    aabb2d_item crushed_against;
} aabb2d_move_result;

/* Moves an actor or a platform by delta; a NULL desc slides. Statics, bodies and disabled colliders are
   refused, as is a move that would end beyond AABB2D_MAX_COORDINATE. A move turns at most 32 times.

   An actor that begins inside a solid is first pushed out by the shortest free way, no farther than its
   own longer side and never through a wall. Failing that it is stuck, and cannot go deeper. That is a hit only
   if the response is to stop, and then it has `starts_inside` and the move goes no farther.

   A platform always arrives. It carries the actors and bodies that stand on it, stacks too, and pushes
   those in its way, rows too. What cannot give way stays out of the wall, is left overlapping or behind
   the platform, and is reported as crushed. An exact fit is no crush, and a one-way platform never crushes.
   A push is passed on as far as max_extras has room, and the rest of a crowd stands firm.

   A trigger of either kind passes through everything.

   Platforms and triggers may turn as they travel, both at a steady rate; a solid actor refuses to. Riders stay upright,
   and go along the arc of the point underfoot. With R the distance from the pivot to the farthest corner:

     - A platform turns 1/16 of a radian at a time, and each arc is taken as its chord. It ends overlapping nothing that
       it does not report as crushed, and passes through nothing, but for a graze of under R/2000 plus 1/16 of the
       other's longer side.
     - A trigger reports nothing that it did not overlap, and misses only a graze of under 1/1000 of R, or of that
       corner's path if that is longer. */
AABB2D_API aabb2d_move_result aabb2d_move(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta,
                                          const aabb2d_move_desc *desc);

/* True when the collider, with this shape (NULL for its own) at this position, would overlap nothing that
   blocks its moves. One-way surfaces and triggers never do. Ask before standing up from a crouch. */
AABB2D_API bool aabb2d_fits(const aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape, aabb2d_vec position,
                            const aabb2d_filter *filter);

/* ---- [character] The controller, for platformers and top-down games ---- */

/* The motions that corner_slip helps. Change them with the character's state: DOWN only during a dash, say. */
enum {
    AABB2D_SLIP_UP = 1,       /* a jump that clips a ceiling's corner */
    AABB2D_SLIP_SIDEWAYS = 2, /* in the air, a mostly level motion that clips a wall's */
    AABB2D_SLIP_DOWN = 4,     /* in the air, a mostly downward motion that clips a floor's */
    AABB2D_SLIP_GROUNDED = 8  /* on the ground, a motion that clips a wall's */
};

/* The hardest blow in one role during a step. All zero for none. */
typedef struct aabb2d_impact {
    aabb2d_item item;
    aabb2d_vec normal;
    float speed; /* the character's own, into the surface along the normal */
} aabb2d_impact;

/* Zero it, set `id` to an actor, and keep it from frame to frame. Settings may change at any time. To respawn,
   call aabb2d_set_position, and zero `velocity` and `on_floor`: the next step renews the results. */
typedef struct aabb2d_character {
    aabb2d_id id;
    aabb2d_vec velocity; /* add gravity yourself */

    /* Settings */
    aabb2d_vec up;           /* any length; zero is the world's */
    float max_slope_degrees; /* the steepest floor, inclusive, up to 89; 0 is 50; AABB2D_NONE is flat only */
    float step_height;    /* walks up, and down, ledges this high; it may gain a bevel's width, or a quarter radius */
    float corner_slip;    /* shifts this far to pass a corner that clips a jump or an airborne dash */
    uint32_t push_layers; /* as in aabb2d_move_desc */
    bool carries_riders;  /* as in aabb2d_move_desc */
    bool keeps_surface_speed; /* on slopes, keep the speed along the surface, not the horizontal speed */
    /* on leaving a floor, add its velocity, but not a jump's downward; landing gives it back */
    bool inherits_floor_velocity;
    bool is_whole_pixel;         /* positions are integers, and the fraction is kept; up must be an axis */
    bool drops_through;          /* set it to fall through the one-way floor underfoot; it clears itself */
    const aabb2d_filter *filter; /* optional: narrows the collider's own filter */
    aabb2d_hit *hits;            /* optional: gets every hit of the step */
    int32_t hit_capacity;

    /* Results. The three flags say what it touches where it ends, whether or not it presses that way. */
    bool on_floor, on_wall, on_ceiling;
    bool just_landed;                            /* on the floor now, and not after the last step */
    bool is_stuck;                               /* as in aabb2d_move_result */
    bool was_crushed;                            /* by a platform, since the last step or teleport */
    aabb2d_hit floor_hit, wall_hit, ceiling_hit; /* zero when the flag is false */
    aabb2d_vec floor_velocity;       /* of the point underfoot, by its moves since the last step, plus a conveyor's */
    aabb2d_vec remainder;            /* in whole-pixel mode, the motion not yet shown in the position */
    float air_time;                  /* since it left the floor, for coyote time; 0 on the floor */
    int32_t hit_count, listed_count; /* as in aabb2d_move_result */

    /* Private */
    aabb2d_vec a2_floor_position;
    uint32_t a2_clock;

    /* More settings */
    bool clings; /* from this step to the next, a platform carries it by a wall or a ceiling that it touches */
    /* Everything is a wall, and all directions are alike: nothing carries it, and `up`, slopes, steps, snapping and
       slip_ways do not apply. corner_slip eases it sideways round a corner, at no more than its own speed. A diagonal
       slide along a wall turns into any opening that it fits. */
    bool is_top_down;
    float ground_snap; /* how far down a step may draw it to stay on the floor; 0 is automatic; AABB2D_NONE is off */
    float max_depenetration; /* as in aabb2d_move_desc */
    uint32_t slip_ways;      /* AABB2D_SLIP_ bits; 0 is UP and SIDEWAYS */

    /* More results */
    aabb2d_vec wall_velocity, ceiling_velocity; /* as floor_velocity */
    /* Its own displacement in the step over dt, up and down slopes too. To leave a ramp's crest on a ballistic path,
       turn ground_snap off, and copy this to `velocity` when on_floor turns false. In that step it is the velocity at
       take-off. */
    aabb2d_vec real_velocity;
    /* What it struck during the step, even if it has since left it. Pressing on what it already touched counts too. */
    aabb2d_impact floor_impact, wall_impact, ceiling_impact;

    /* Private */
    aabb2d_vec a2_wall_position, a2_ceiling_position, a2_drop_place;
    float a2_angles[3], a2_sliding, a2_inherited;
    aabb2d_id a2_dropped;
    aabb2d_vec a2_origin[2];
} aabb2d_character;

/* Moves by velocity * dt (dt >= 0) and takes from the velocity what surfaces stopped. Floors keep its
   horizontal speed, never let it creep, and hold it over crests unless it is moving up. It slides down
   steeper faces, even if the game sets its horizontal speed every step, and cannot climb them. False when refused,
   leaving the character as it was too.

   Hand-drawn ground has tiny steep faces, so it needs a small step_height.
   A crush is fatal if `is_stuck` is set with `was_crushed`; `was_crushed` alone is a pinch that it has got out of.
   Platforms carry and push it by its collider's filter, not by the character's. */
AABB2D_API bool aabb2d_move_and_slide(aabb2d_world *world, aabb2d_character *character, float dt);

/* The same step by a displacement, leaving `velocity` alone. It counts as a dt of 1, so air time is in
   steps, and the velocities of floors and conveyors are per step. */
AABB2D_API bool aabb2d_move_character(aabb2d_world *world, aabb2d_character *character, aabb2d_vec delta);

/* ---- [bodies] Crates, balls and crowds, which move by themselves and do not rotate ----

   aabb2d_update sweeps each body against the level, which it never enters, and against other bodies by their relative
   motion. To a body, an actor is part of the level, unless the actor has a yield_mass. Bodies that have rested for half
   a second sleep, until they are hit or changed, or something beside them moves, goes, is dug out or is filled in.

   Bodies meet in one of two ways. Impacts, as on a pool table, are taken one at a time, at their true time and normal
   and in their true order. Contacts that rest or are crowded go to an iterative solver: those that bear a load, those
   among more than 64 bodies, and those with no bounce among more than 4. There a crowd that is pressed hard overlaps a
   little, bodies that touch bounce as one and lose some energy, nothing kicks, and what is packed under a load does not
   bounce.

   A bounce is taken in the frame of the surface where it is hit. The speed of a platform or an actor there is its moves
   since the last update over dt, so update once a frame. With no bounce and no kick, a body is only pushed. */

/* Changing a body wakes it. Any other kind of collider is refused. aabb2d_set_body sets the velocity too: to keep that,
   start from the `body` that aabb2d_get gives. */
AABB2D_API aabb2d_vec aabb2d_velocity(const aabb2d_world *world, aabb2d_id id);
AABB2D_API bool aabb2d_set_velocity(aabb2d_world *world, aabb2d_id id, aabb2d_vec velocity);
AABB2D_API bool aabb2d_apply_impulse(aabb2d_world *world, aabb2d_id id, aabb2d_vec impulse);
AABB2D_API bool aabb2d_set_body(aabb2d_world *world, aabb2d_id id, const aabb2d_body_desc *body);
AABB2D_API bool aabb2d_is_asleep(const aabb2d_world *world, aabb2d_id id);

/* These read and set many, and return how many were live. A stale id is skipped, and reads as (0,0). One bad velocity,
   or one collider that is not a body, refuses the whole call. */
AABB2D_API int aabb2d_velocities(const aabb2d_world *world, const aabb2d_id *ids, aabb2d_vec *out, int count);
AABB2D_API int aabb2d_set_velocities(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *velocities,
                                     int count);

/* Wakes every body. */
AABB2D_API bool aabb2d_set_gravity(aabb2d_world *world, aabb2d_vec gravity);

/* ---- [events] The frame's update, and what met and parted ----

   A trigger is in contact with whatever overlaps it and passes its filter, other triggers too. Two solids are in
   contact while they touch or overlap, if either reports touches; a whole-pixel character also touches what it does at
   its true height. Two statics never are, nor are two colliders that are each an outline or a tilemap. So two triggers
   of the default kind, which is static, give no events. Each cell of a tilemap is a contact of its own, unless the map
   merges them.

   Moves are swept along the path that they really took, so a fast pass or a bounce gives ENTER and then EXIT
   in one frame. Adding and teleporting sweep nothing: they count where the next move or update finds the collider.

   Every ENTER has exactly one EXIT: on leaving, removal, disabling, a teleport, a changed filter or shape,
   or an edited cell. When the pool is full, old contacts stay, and new ones are counted in the statistics,
   reported as an error, and tried again at the next update. */

enum { AABB2D_EVENT_ENTER = 1, AABB2D_EVENT_EXIT };

typedef struct A2_ALIAS aabb2d_event {
    int32_t type;
    /* The trigger is b. Between two triggers or two solids, a tilemap is b, or else a < b. In an EXIT either
       may be stale. */
    aabb2d_id a, b;
    uint32_t a_tag, b_tag;
    int32_t cell_x, cell_y;
    uint32_t cell_value; /* a cell that changes its value exits and enters again */
    aabb2d_vec normal;   /* from b toward a, when they met */
    uint64_t a_user, b_user;
    /* How they met, which an EXIT repeats. A contact that no motion made, as by a teleport, has speed 0 and time 1. */
    aabb2d_vec point; /* on b */
    /* closing, along the normal, per unit of dt. An aabb2d_move is taken to last the next update's dt, or 1 if that is
       0. A rider's is that of its carry or of its step, whichever met it */
    float speed;
    float time; /* 0..1 of that move or update */
} aabb2d_event;

/* Call it once a frame. It steps the bodies by dt, then publishes what happened since the last update.
   dt is 0..1e6; under 1e-9 the bodies stay as they are. A refusal leaves the last events in place. */
AABB2D_API void aabb2d_update(aabb2d_world *world, float dt);

/* The last update's events: the EXITs of older contacts, then the ENTERs, then the EXITs of contacts that
   have already ended; each run is ordered by a, b, row and column. The array is in the world's block and
   stays as it is, through adds and removals too, until the next update. */
AABB2D_API const aabb2d_event *aabb2d_events(const aabb2d_world *world, int *count);

/* The contacts that were open after the last update, as their ENTER events, in the same order: those of
   one collider, or all of them for an id of 0. This answers "is it still inside?". */
AABB2D_API int aabb2d_contacts(const aabb2d_world *world, aabb2d_id id, aabb2d_event *out, int capacity, int *total);

/* ---- [saving] Saving, loading, hashing, growing, and shifting the origin ----

   A save has the same bytes on every target, and every later version of the library loads it. Its size and time follow
   what is in the world: about 50 bytes for a static box, 150 for a body at rest, and 4 for a slot that was once used.

   ```c
   static AABB2D_WORLD_MEMORY(theirs, 64);
   static unsigned char bytes[16384];
   size_t size = aabb2d_save(world, bytes, sizeof bytes);
   aabb2d_world *copy = aabb2d_world_init(&theirs, sizeof theirs, &(aabb2d_world_desc){.max_colliders = 64});
   if (size <= sizeof bytes) aabb2d_load(copy, bytes, size);
   ```

   Tile arrays are the game's, and are not saved. A tilemap stays bound if the world holds one with its id, its layout
   and a like table. Any other awaits aabb2d_rebind_tilemap, and until then queries, moves, updates, shifts and drawing
   are refused. The data says how large those arrays are, so if a stranger sent it, check that with aabb2d_get_tilemap
   first. */

/* Returns the bytes that a save needs, and writes them only if they fit. `out` may be NULL when its capacity is 0. User
   values are saved as numbers. It is refused from a callback. */
AABB2D_API size_t aabb2d_save(const aabb2d_world *world, void *out, size_t capacity);

/* Replaces all that is in a world, `up` and gravity too. Every later call then returns what it would have in the
   original, new ids and the order of lists included, until the original would have run out of room. In a world of
   smaller capacities, new ids and unstated orders may come to differ. The data may come from anyone: it gives a valid
   world or is refused. */
AABB2D_API bool aabb2d_load(aabb2d_world *world, const void *data, size_t size);

/* Checks a save, and gives its settings and the least capacities that can load it, with AABB2D_NONE for an unused pool.
   Add room for what the game will do next. Every slot that was ever used counts, since ids name slots. */
AABB2D_API bool aabb2d_saved_desc(const void *data, size_t size, aabb2d_world_desc *out);

/* A character must be loaded with its world, or else respawned. This takes at most 600 bytes. A load keeps its
   `filter`, `hits` and `hit_capacity`, and the hits that were listed are not saved. */
AABB2D_API size_t aabb2d_save_character(const aabb2d_character *character, void *out, size_t capacity);
AABB2D_API bool aabb2d_load_character(aabb2d_character *character, const void *data, size_t size);

/* A hash of the colliders, bodies and contacts, equal on every target, for finding a desync between peers
   that run one version. It leaves out tile cells and tables, user values, capacities and the last error. */
AABB2D_API uint64_t aabb2d_world_hash(const aabb2d_world *world);

/* Copies a world into a separate block with the desc's capacities, none smaller than before, and returns the copy. Ids,
   contacts, events and sleep carry over, as do up, gravity and simultaneous moves: the desc's are not used. */
AABB2D_API aabb2d_world *aabb2d_world_grow(const aabb2d_world *world, void *memory, size_t size,
                                           const aabb2d_world_desc *desc);

/* Adds `by` to every position, and to the points of events, to keep an endless map where floats are fine. It is not
   motion: it gives no event, wakes nothing, and changes no floor velocity. Characters need no telling, though their
   hits keep the old points until their next step. Shift by whole numbers, toward the origin, and positions stay
   exact. */
AABB2D_API bool aabb2d_shift_origin(aabb2d_world *world, aabb2d_vec by);

/* ---- [debug] Drawing, statistics and validation ---- */

enum {
    AABB2D_DRAW_COLLIDERS = 1, /* coloured by kind; triggers and sleeping bodies have their own colours */
    AABB2D_DRAW_TILES = 2,
    AABB2D_DRAW_ONE_WAYS = 4, /* an arrow toward the open side */
    AABB2D_DRAW_GRID = 8,     /* the index's occupied cells */
    AABB2D_DRAW_CONTACTS = 16 /* those of events and of awake bodies, with their normals */
};

/* Coordinates are the world's, and colours are 0xRRGGBB. */
typedef struct aabb2d_draw_desc {
    void (*line)(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context);
    /* Optional: fills a convex shape, before its edges are drawn as lines. The points turn from +x toward +y, which is
       clockwise on a screen whose y grows down. An outline gets lines only. */
    void (*fill)(const aabb2d_vec *points, int32_t count, uint32_t color, void *context);
    void *context;
    aabb2d_box view; /* only what touches this is drawn; all zero is everything */
    uint32_t hide;   /* AABB2D_DRAW_ bits to leave out */
    float mark_size; /* the length of arrows; 0 suits each shape's size */
} aabb2d_draw_desc;

AABB2D_API bool aabb2d_draw(const aabb2d_world *world, const aabb2d_draw_desc *desc);

/* Draws a cast's path and, unless `hit` is NULL, where it stopped and the normal. A NULL shape is a ray. */
AABB2D_API bool aabb2d_draw_cast(const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta, const aabb2d_hit *hit,
                                 const aabb2d_draw_desc *desc);

typedef struct A2_ALIAS aabb2d_pool_stats {
    int32_t used, peak, capacity;
} aabb2d_pool_stats;

typedef struct aabb2d_stats {
    aabb2d_pool_stats colliders, shapes, extras, bodies, contacts, pairs;
    aabb2d_pool_stats body_contacts; /* the solver's; raise max_bodies for more */
    int32_t sleeping_bodies;
    uint32_t dropped_contacts; /* of either kind, for want of room, since the world began */
    float cell_size;           /* the index's smallest cell; 0 while there are too few colliders to need cells */
} aabb2d_stats;

AABB2D_API aabb2d_stats aabb2d_world_stats(const aabb2d_world *world);

/* Checks that the world's structures agree with each other, and reports the first fault as an error. It
   finds a stray write or a partial snapshot, and takes time in proportion to the world. */
AABB2D_API bool aabb2d_validate(const aabb2d_world *world);

#ifdef __cplusplus
}
#endif

#ifdef A2_BARS_NEON
#pragma clang attribute pop
#endif

#endif /* AABB2D_H */

#if defined(AABB2D_IMPLEMENTATION) && defined(AABB2D_H) && !defined(A2_IMPLEMENTED)
#define A2_IMPLEMENTED

/* 32-bit Arm stays scalar, because its NEON flushes subnormals. gcc's SSE header needs a hosted library. */
#if defined(AABB2D_NO_SIMD) || defined(__TINYC__)
#elif (defined(__SSE2__) && (defined(__clang__) || __STDC_HOSTED__)) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define A2_SSE2
#include <emmintrin.h>
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define A2_NEON
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define A2_WASM
#include <wasm_simd128.h>
#endif

/* With no FPU, the time goes in the compiler's float routines, and inlining buys nothing but flash. */
#if defined(__SOFTFP__) || (defined(__riscv) && !defined(__riscv_flen))
#define A2_SOFT_FLOAT
#endif
#if defined(__OPTIMIZE_SIZE__) || (defined(A2_SOFT_FLOAT) && defined(__OPTIMIZE__))
#define A2_SMALL
#elif !defined(__OPTIMIZE__)
#define A2_DEBUG_BUILD
#endif

/* A fused multiply-add rounds once where other targets round twice. gcc's vectorisers fuse even with
   contraction off, and its pragma would turn loops back into calls to memset. */
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(push)
#pragma clang diagnostic pop
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC push_options
#if defined(A2_SMALL) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("Os")
#elif defined(A2_DEBUG_BUILD) && !defined(AABB2D_ASSERT) && !defined(A2_SOFT_FLOAT)
#pragma GCC optimize("Og")
#endif
#pragma GCC optimize("fp-contract=off", "no-tree-loop-distribute-patterns")
#pragma GCC optimize("no-tree-slp-vectorize", "no-tree-loop-vectorize")
#if defined(__thumb__) && !defined(__thumb2__)
#pragma GCC optimize("no-ipa-ra") /* gcc 12 at -Os may trust a register that the callee's epilogue pops into */
#endif
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif
#ifdef A2_BARS_NEON
#pragma clang attribute push(__attribute__((target("no-neon"))), apply_to = function)
#endif

#ifndef AABB2D_ASSERT
#define AABB2D_ASSERT(condition) ((void)0)
#endif

#ifdef __cplusplus
#define A2_ZERO \
    {}
#else
#define A2_ZERO \
    { 0 }
#endif

/* A2_HOT is for the bodies of inner loops, and A2_TINY for the arithmetic that they are made of, which even a debug
   build inlines. A2_VECTOR is the same, but with no FPU is several calls, and stays one. A2_APART keeps a large frame
   or a rare path out of its caller. */
#if defined(__GNUC__) || defined(__clang__)
#define A2_APART static __attribute__((noinline, unused))
#define A2_INLINED static inline __attribute__((always_inline))
#else
#define A2_APART static
#define A2_INLINED static inline
#endif
#if defined(A2_SMALL) || defined(A2_DEBUG_BUILD)
#define A2_HOT static inline
#else
#define A2_HOT A2_INLINED
#endif
#if defined(A2_SMALL) || defined(A2_SOFT_FLOAT)
#define A2_TINY static inline
#else
#define A2_TINY A2_INLINED
#endif
#ifdef A2_SOFT_FLOAT
#define A2_VECTOR A2_APART
#else
#define A2_VECTOR A2_TINY
#endif

/* Code that a switch drops lies behind one of these, for the compiler to leave out. */
#ifdef AABB2D_BOXES_ONLY
#define A2_IF_SHAPES(condition) (0 && (condition))
#else
#define A2_IF_SHAPES(condition) (condition)
#endif
#ifdef AABB2D_MINIMAL
#define A2_IF_FULL(condition) (0 && (condition))
#define A2_DROPPED(condition, what) ((condition) ? what ": dropped by AABB2D_MINIMAL" : NULL)
#else
#define A2_IF_FULL(condition) (condition)
#define A2_DROPPED(condition, what) (0 && (condition) ? (what) : NULL)
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__) && !defined(A2_SMALL)
#define A2_PREFETCH(address) __builtin_prefetch(address)
#define A2_RARELY(condition) __builtin_expect((condition), 0)
#else
#define A2_PREFETCH(address) ((void)(address))
#define A2_RARELY(condition) (condition)
#endif

#if !defined(A2_SMALL) && !defined(A2_DEBUG_BUILD) && defined(__GNUC__) && __GNUC__ >= 8 && !defined(__TINYC__)
#define A2_UNROLLED _Pragma("GCC unroll 4")
#define A2_WRITTEN_OUT _Pragma("GCC unroll 32")
#else
#define A2_UNROLLED
#define A2_WRITTEN_OUT
#endif

/* ==== [math] ================================================================================================== */

typedef uint32_t A2_ALIAS a2_u32;
typedef uint16_t A2_ALIAS a2_u16;
typedef uint64_t A2_ALIAS a2_u64;
typedef float A2_ALIAS a2_f32;

#define A2_NIL 0xFFFFFFFFu
#define A2_HUGE 3e38f
#define A2_GOLDEN 0x9E3779B9u
#define A2_EPSILON (1.0f / 4194304)             /* 2^-22: two to four float steps, as a fraction of the value */
#define A2_WIDE(constant) ((double)constant##L) /* a double that -fsingle-precision-constant leaves alone */
#define A2_MESSAGE_SIZE 128

/* -- Refusals. A check returns the cause as text, or NULL when all is well. */

static inline void a2_compose(char *message, const char *call, const char *cause) {
    int length = 0;
    while (*call && length < A2_MESSAGE_SIZE - 3) message[length++] = *call++;
    message[length++] = ':';
    message[length++] = ' ';
    while (*cause && length < A2_MESSAGE_SIZE - 1) message[length++] = *cause++;
    message[length] = 0;
}

#ifdef AABB2D_ON_ERROR
A2_APART bool a2_report(const char *call, const char *cause) {
    char message[A2_MESSAGE_SIZE];
    a2_compose(message, call, cause);
    AABB2D_ON_ERROR(message);
    return false;
}
#else
static inline bool a2_report(const char *call, const char *cause) {
    (void)call;
    (void)cause;
    return false;
}
#endif

#define A2_BAD_NUMBER(what) what " is NaN, infinite or beyond the limit"
#define A2_BAD_AMOUNT(what) what " is negative, NaN, infinite or beyond the limit"
#define A2_NOT_A_BOX "only boxes are built in, under AABB2D_BOXES_ONLY"

/* -- Scalars */

typedef union {
    float value;
    uint32_t bits;
} a2_pun;

/* Fast-math compilers reason away a test of a float's bits, unless they pass through a volatile. */
A2_TINY uint32_t a2_bits(float value) {
    a2_pun pun;
    pun.value = value;
#if AABB2D_DETERMINISTIC
    return pun.bits;
#else
    const volatile uint32_t bits = pun.bits;
    return bits;
#endif
}

A2_TINY float a2_from_bits(uint32_t bits) {
    a2_pun pun;
    pun.bits = bits;
    return pun.value;
}

A2_TINY float a2_abs(float value) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
    return __builtin_fabsf(value);
#else
    return a2_from_bits(a2_bits(value) & 0x7FFFFFFFu);
#endif
}

/* a < b, for numbers. With no FPU that is a call of some 40 instructions, and comparing the bits takes a few. */
#ifdef A2_SOFT_FLOAT
A2_VECTOR bool a2_less(float a, float b) {
    const int32_t p = (int32_t)a2_bits(a), q = (int32_t)a2_bits(b);
    return (p & q) < 0 ? p > q : p < q && (a2_bits(a) | a2_bits(b)) << 1;
}
#else
A2_VECTOR bool a2_less(float a, float b) { return a < b; }
#endif

/* a * b, for finite numbers. Most directions are axes, and with no FPU a factor of 0 or 1 need not take 100
   instructions. */
#ifdef A2_SOFT_FLOAT
A2_APART float a2_times(float a, float b) {
    const uint32_t p = a2_bits(a), q = a2_bits(b), one = 0x7F000000u, sign = (p ^ q) & 0x80000000u;
    if (!(p << 1) || !(q << 1)) return a2_from_bits(sign);
    return q << 1 == one ? a2_from_bits(p << 1 >> 1 | sign) : p << 1 == one ? a2_from_bits(q << 1 >> 1 | sign) : a * b;
}
#else
A2_TINY float a2_times(float a, float b) { return a * b; }
#endif

/* gcc turns chains of these into branches, which are then mispredicted. The instructions mean just the same. */
#if defined(A2_SSE2) && defined(__SSE2_MATH__) && !defined(__clang__) && !defined(__AVX__)
A2_VECTOR float a2_min(float a, float b) {
    __asm__("minss {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}

A2_VECTOR float a2_max(float a, float b) {
    __asm__("maxss {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}

A2_TINY double a2_wide_min(double a, double b) {
    __asm__("minsd {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}

A2_TINY double a2_wide_max(double a, double b) {
    __asm__("maxsd {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}
#else
A2_VECTOR float a2_min(float a, float b) { return a2_less(a, b) ? a : b; }
A2_VECTOR float a2_max(float a, float b) { return a2_less(b, a) ? a : b; }
#ifndef AABB2D_BOXES_ONLY
A2_TINY double a2_wide_min(double a, double b) { return a < b ? a : b; }
A2_TINY double a2_wide_max(double a, double b) { return a > b ? a : b; }
#endif
#endif

A2_VECTOR float a2_clamp(float value, float low, float high) { return a2_min(a2_max(value, low), high); }
A2_TINY uint32_t a2_least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* False for NaN and infinity too. */
A2_TINY bool a2_within(float value, float limit) { return (a2_bits(value) & 0x7FFFFFFFu) <= a2_bits(limit); }
A2_TINY bool a2_is_amount(float value, float limit) {
    return a2_bits(value) <= a2_bits(limit) || a2_bits(value) == 0x80000000u;
}
static bool a2_is_none(float value) { return a2_bits(value) == a2_bits((float)AABB2D_NONE); }

/* The neighbouring float on the side that `direction` has the sign of. */
A2_TINY float a2_next_float(float value, float direction) {
    if (value == 0) return direction > 0 ? 1e-37f : -1e-37f;
    return a2_from_bits((value > 0) == (direction > 0) ? a2_bits(value) + 1 : a2_bits(value) - 1);
}

/* Toward zero, and clamped, so it never decreases as the value grows: all that an index needs. */
A2_TINY int32_t a2_cell(float value) { return (int32_t)a2_clamp(value, -1e9f, 1e9f); }

static float a2_truncate(float value) { return a2_abs(value) < 8388608 ? (float)(int32_t)value : value; }

/* In pairs, then fours, then bytes. */
static uint32_t a2_count_bits(uint32_t word) {
    word -= word >> 1 & 0x55555555u;
    word = (word & 0x33333333u) + (word >> 2 & 0x33333333u);
    return ((word + (word >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24;
}

A2_TINY uint32_t a2_lowest_bit(uint32_t bits) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1)) index++;
    return index;
#endif
}

A2_TINY uint32_t a2_leading_zeros(uint32_t bits) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
    return (uint32_t)__builtin_clz(bits);
#else
    uint32_t count = 0;
    while (!(bits << count >> 31)) count++;
    return count;
#endif
}

A2_TINY size_t a2_lowest_of_64(uint64_t bits) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__) && UINTPTR_MAX > 0xFFFFFFFFu
    return (size_t)__builtin_ctzll(bits);
#else
    return (uint32_t)bits ? a2_lowest_bit((uint32_t)bits) : 32 + a2_lowest_bit((uint32_t)(bits >> 32));
#endif
}

/* Steps through the set bits of a list of nonzero words that ends in a zero, without branching. */
A2_TINY uint32_t a2_next_lanes(uint32_t lanes, const a2_u32 *words, size_t *index) {
    const uint32_t rest = lanes & (lanes - 1), is_spent = rest == 0, next = words[*index + 1];
    *index += is_spent;
    return rest | (next & (0 - is_spent));
}

/* The least n with 2^n >= count. */
static uint32_t a2_bits_for(uint32_t count) {
    uint32_t bits = 0;
    while (bits < 31 && (uint32_t)1 << bits < count) bits++;
    return bits;
}

static size_t a2_padded(size_t bytes) { return (bytes + 7) & ~(size_t)7; }

static void a2_fill(a2_u32 *words, size_t count, uint32_t value) {
    const size_t odd = count && (uintptr_t)words % 8, pairs = (count - odd) / 2;
    if (count) words[0] = words[count - 1] = value;
    A2_UNROLLED
    for (size_t i = 0; i < pairs; i++) ((a2_u64 *)(void *)(words + odd))[i] = (uint64_t)value << 32 | value;
}

/* -- Square roots. The builtins would call libm, to set errno. */

#if defined(__TINYC__) || !(defined(__GNUC__) || defined(__clang__))
#elif defined(__SSE2_MATH__)
#define A2_ROOT(x) __asm__("sqrtss %0,%0" : "+x"(x))
#define A2_WIDE_ROOT(x) __asm__("sqrtsd %0,%0" : "+x"(x))
#elif defined(__aarch64__)
#define A2_ROOT(x) __asm__("fsqrt %s0,%s0" : "+w"(x))
#define A2_WIDE_ROOT(x) __asm__("fsqrt %d0,%d0" : "+w"(x))
#elif defined(__wasm__)
#define A2_ROOT(x) (x) = __builtin_sqrtf(x)
#define A2_WIDE_ROOT(x) (x) = __builtin_sqrt(x)
#elif defined(__ARM_FP) && (__ARM_FP & 4)
#define A2_ROOT(x) __asm__("vsqrt.f32 %0,%0" : "+t"(x))
#elif defined(__riscv_fsqrt)
#define A2_ROOT(x) __asm__("fsqrt.s %0,%0" : "+f"(x))
#endif
#if !defined(A2_ROOT) && defined(A2_SSE2)
#define A2_ROOT(x) (x) = _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(x)))
#define A2_WIDE_ROOT(x) (x) = _mm_cvtsd_f64(_mm_sqrt_sd(_mm_set_sd(x), _mm_set_sd(x)))
#elif !defined(A2_ROOT) && defined(A2_NEON)
#define A2_ROOT(x) (x) = vget_lane_f32(vsqrt_f32(vdup_n_f32(x)), 0)
#define A2_WIDE_ROOT(x) (x) = vgetq_lane_f64(vsqrtq_f64(vdupq_n_f64(x)), 0)
#endif

#if !defined(A2_ROOT) || (!defined(A2_WIDE_ROOT) && !defined(AABB2D_BOXES_ONLY))
/* The root of a positive IEEE number with `width` fraction bits, one bit at a time. It takes one bit more than
   it needs and rounds on that, since a root is never an exact tie. */
static uint64_t a2_root_bits(uint64_t bits, int32_t width, int32_t bias) {
    const uint64_t one = (uint64_t)1 << width;
    int32_t exponent = (int32_t)(bits >> width);
    uint64_t rest = bits & (one - 1);
    if (exponent) {
        rest |= one;
    } else {
        for (exponent = 1; rest < one; exponent--) rest <<= 1;
    }
    exponent += bias;
    rest <<= 1 + (exponent & 1);
    uint64_t root = 0;
    for (uint64_t bit = one << 1; bit; bit >>= 1) {
        if (2 * root + bit <= rest) {
            rest -= 2 * root + bit;
            root += bit;
        }
        rest <<= 1;
    }
    return ((uint64_t)(exponent / 2 - 1) << width) + ((root + 1) >> 1);
}
#endif

A2_VECTOR float a2_sqrt(float value) {
#ifdef A2_ROOT
    A2_ROOT(value);
    return value;
#else
    return value > 0 ? a2_from_bits((uint32_t)a2_root_bits(a2_bits(value), 23, 127)) : value;
#endif
}

#ifndef AABB2D_BOXES_ONLY
A2_TINY double a2_wide_sqrt(double value) {
#ifdef A2_WIDE_ROOT
    A2_WIDE_ROOT(value);
    return value;
#else
    union {
        double value;
        uint64_t bits;
    } pun;
    pun.value = value;
    if (value > 0) pun.bits = a2_root_bits(pun.bits, 52, 1023);
    return pun.value;
#endif
}
#endif

/* -- Vectors */

A2_TINY aabb2d_vec a2_vec(float x, float y) {
    const aabb2d_vec vec = {x, y};
    return vec;
}

A2_VECTOR aabb2d_vec a2_add(aabb2d_vec a, aabb2d_vec b) { return a2_vec(a.x + b.x, a.y + b.y); }
A2_VECTOR aabb2d_vec a2_sub(aabb2d_vec a, aabb2d_vec b) { return a2_vec(a.x - b.x, a.y - b.y); }
A2_VECTOR aabb2d_vec a2_scale(aabb2d_vec a, float k) { return a2_vec(a2_times(a.x, k), a2_times(a.y, k)); }
A2_VECTOR aabb2d_vec a2_negate(aabb2d_vec a) { return a2_vec(0 - a.x, 0 - a.y); }
A2_VECTOR aabb2d_vec a2_perp(aabb2d_vec a) { return a2_vec(0 - a.y, a.x); }
A2_VECTOR aabb2d_vec a2_along(aabb2d_vec from, aabb2d_vec way, float k) { return a2_add(from, a2_scale(way, k)); }
A2_VECTOR float a2_dot(aabb2d_vec a, aabb2d_vec b) { return a2_times(a.x, b.x) + a2_times(a.y, b.y); }
A2_VECTOR bool a2_same(aabb2d_vec a, aabb2d_vec b) { return a.x == b.x && a.y == b.y; }
#if UINTPTR_MAX > 0xFFFFFFFFu
A2_TINY uint64_t a2_vec_bits(aabb2d_vec a) {
    union {
        aabb2d_vec vec;
        uint64_t bits;
    } pun;
    pun.vec = a;
    return pun.bits;
}
#endif

A2_TINY bool a2_same_bits(aabb2d_vec a, aabb2d_vec b) {
#if UINTPTR_MAX > 0xFFFFFFFFu
    return a2_vec_bits(a) == a2_vec_bits(b);
#else
    return a2_bits(a.x) == a2_bits(b.x) && a2_bits(a.y) == a2_bits(b.y);
#endif
}
A2_TINY bool a2_is_zero(aabb2d_vec a) { return (a2_bits(a.x) | a2_bits(a.y)) << 1 == 0; }
A2_TINY bool a2_is_axis(aabb2d_vec a) { return a2_bits(a.x) << 1 == 0 || a2_bits(a.y) << 1 == 0; }
static float a2_length(aabb2d_vec a) { return a2_sqrt(a2_dot(a, a)); }

/* A rotation is a cosine and a sine. */
A2_VECTOR aabb2d_vec a2_rotate(aabb2d_vec a, aabb2d_vec rotation) {
    return a2_vec(a.x * rotation.x - a.y * rotation.y + 0, a.x * rotation.y + a.y * rotation.x + 0);
}

A2_TINY aabb2d_vec a2_unrotate(aabb2d_vec a, aabb2d_vec rotation) {
    return a2_rotate(a, a2_vec(rotation.x, -rotation.y));
}

/* The larger part: a length that needs no root and cannot overflow. */
A2_VECTOR float a2_reach(aabb2d_vec a) { return a2_max(a2_abs(a.x), a2_abs(a.y)); }

/* a2_within for both parts in one sum, which carries into the sign bit of a part that is too large. */
A2_TINY bool a2_vec_within(aabb2d_vec a, float limit) {
#if AABB2D_DETERMINISTIC && UINTPTR_MAX > 0xFFFFFFFFu
    const uint64_t both = (uint64_t)1 << 32 | 1, signs = both << 31;
    return !(((a2_vec_bits(a) & ~signs) + (0x7FFFFFFFu - a2_bits(limit)) * both) & signs);
#else
    return a2_within(a.x, limit) && a2_within(a.y, limit);
#endif
}

A2_VECTOR aabb2d_vec a2_capped(aabb2d_vec a) {
    const float limit = AABB2D_MAX_COORDINATE;
    return a2_vec(a2_clamp(a.x, -limit, limit), a2_clamp(a.y, -limit, limit));
}

/* Zero stays zero. */
static aabb2d_vec a2_unit(aabb2d_vec a) {
    const float reach = a2_reach(a);
    if (reach == 0) return a2_vec(0, 0);
    const aabb2d_vec scaled = a2_vec(a.x / reach, a.y / reach);
    return a2_is_axis(scaled) ? scaled : a2_scale(scaled, 1 / a2_sqrt(a2_dot(scaled, scaled)));
}

/* The sine of a right angle in float is not quite an axis, and would press a character into every upright wall. */
static aabb2d_vec a2_up_from(aabb2d_vec a) {
    const float noise = a2_reach(a) * (2 * A2_EPSILON);
    return a2_unit(a2_vec(a2_abs(a.x) < noise ? 0 : a.x, a2_abs(a.y) < noise ? 0 : a.y));
}

/* Cosine and sine by their series, for angles within an eighth of a turn. */
static aabb2d_vec a2_small_turn(float angle) {
    const float s = angle * angle;
    const float cosine = s * s * (1.0f / 24 + s * (-1.0f / 720 + s * (1.0f / 40320 + s * (-1.0f / 3628800))));
    const float sine = s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880))));
    return a2_vec(1 + (cosine - 0.5f * s), angle + angle * sine);
}

static aabb2d_vec a2_direction(float radians) {
    const double quarter = A2_WIDE(1.57079632679489661923);
    const double turns = (double)radians / quarter;
    if (!a2_within(radians, 1e15f)) return a2_vec(1, 0); /* floats this large are millions of turns apart */
    const int64_t whole = (int64_t)(turns + (turns < 0 ? -0.5 : 0.5));
    float rest = (float)((turns - (double)whole) * quarter);
    if (a2_abs(radians) < 13 && (float)((double)whole * quarter) == radians) rest = 0;
    aabb2d_vec direction = a2_small_turn(rest);
    for (uint32_t turn = (uint32_t)((uint64_t)whole & 3); turn; turn--) direction = a2_perp(direction);
    return direction;
}

/* -- Boxes */

A2_TINY aabb2d_box a2_box(aabb2d_vec min, aabb2d_vec max) {
    const aabb2d_box box = {{min.x, min.y}, {max.x, max.y}};
    return box;
}

/* Meets nothing, and vanishes in a union. */
static aabb2d_box a2_no_box(void) { return a2_box(a2_vec(A2_HUGE, A2_HUGE), a2_vec(-A2_HUGE, -A2_HUGE)); }

A2_VECTOR aabb2d_box a2_union(aabb2d_box a, aabb2d_box b) {
    return a2_box(a2_vec(a2_min(a.min.x, b.min.x), a2_min(a.min.y, b.min.y)),
                  a2_vec(a2_max(a.max.x, b.max.x), a2_max(a.max.y, b.max.y)));
}

A2_VECTOR aabb2d_box a2_span(aabb2d_vec a, aabb2d_vec b) { return a2_union(a2_box(a, a), a2_box(b, b)); }
A2_VECTOR aabb2d_box a2_shifted(aabb2d_box box, aabb2d_vec by) {
    return a2_box(a2_add(box.min, by), a2_add(box.max, by));
}
A2_VECTOR aabb2d_box a2_swept(aabb2d_box box, aabb2d_vec by) { return a2_union(box, a2_shifted(box, by)); }
A2_VECTOR aabb2d_vec a2_sides(aabb2d_box box) { return a2_sub(box.max, box.min); }
A2_VECTOR aabb2d_vec a2_center(aabb2d_box box) { return a2_scale(a2_add(box.min, box.max), 0.5f); }
A2_VECTOR float a2_box_reach(aabb2d_box box) {
    return a2_max(a2_max(box.max.x, box.max.y), 0 - a2_min(box.min.x, box.min.y));
}

A2_VECTOR aabb2d_vec a2_clamp_to(const aabb2d_box *box, aabb2d_vec point) {
    return a2_vec(a2_clamp(point.x, box->min.x, box->max.x), a2_clamp(point.y, box->min.y, box->max.y));
}

A2_VECTOR aabb2d_box a2_grown(aabb2d_box box, float by) {
    return a2_box(a2_vec(box.min.x - by, box.min.y - by), a2_vec(box.max.x + by, box.max.y + by));
}

A2_VECTOR aabb2d_box a2_bounds_of(const aabb2d_vec *points, int32_t count) {
    aabb2d_box box = a2_box(points[0], points[0]);
    for (const aabb2d_vec *point = points + 1; point < points + count; point++)
        box = a2_union(box, a2_box(*point, *point));
    return box;
}

A2_TINY bool a2_overlaps(const aabb2d_box *a, const aabb2d_box *b) {
    return a->min.x < b->max.x && b->min.x < a->max.x && a->min.y < b->max.y && b->min.y < a->max.y;
}

A2_TINY bool a2_touches(const aabb2d_box *a, const aabb2d_box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

A2_TINY bool a2_contains(const aabb2d_box *outer, const aabb2d_box *inner) {
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && inner->max.x <= outer->max.x &&
           inner->max.y <= outer->max.y;
}

/* -- Checks on input */

A2_HOT const char *a2_check_position(aabb2d_vec position) {
    return a2_vec_within(position, AABB2D_MAX_COORDINATE) ? NULL : A2_BAD_NUMBER("a position");
}

A2_HOT const char *a2_check_delta(aabb2d_vec delta) {
    return a2_vec_within(delta, AABB2D_MAX_DELTA) ? NULL : A2_BAD_NUMBER("the delta");
}

A2_HOT const char *a2_check_box(const aabb2d_box *box) {
    if (!a2_vec_within(box->min, AABB2D_MAX_COORDINATE) || !a2_vec_within(box->max, AABB2D_MAX_COORDINATE))
        return A2_BAD_NUMBER("a box's corner");
    return box->min.x <= box->max.x && box->min.y <= box->max.y ? NULL : "a box has a negative size";
}

A2_HOT const char *a2_check_list(const void *out, int capacity) {
    if (capacity < 0) return "the capacity is negative";
    return out || capacity == 0 ? NULL : "the output array is NULL";
}

/* The first of two causes. */
A2_HOT const char *a2_either(const char *first, const char *second) { return first ? first : second; }

/* Ends a call that lists: sets `total`, and returns the count written. */
A2_HOT int a2_listed(uint64_t found, int capacity, int *total) {
    const int count = found > 0x7FFFFFFF ? 0x7FFFFFFF : (int)found;
    if (total) *total = count;
    return count < capacity ? count : capacity;
}

static int a2_refuse_list(const char *call, const char *cause, int *total) {
    a2_report(call, cause);
    return a2_listed(0, 0, total);
}

/* -- Sorting, by a heap: bounded, in place and without recursion. Items are whole 32-bit words. */

typedef bool a2_before_fn(const void *a, const void *b);

static void a2_swap(void *a, void *b, size_t size) {
    for (size_t i = 0; i < size / 4; i++) {
        const uint32_t word = ((a2_u32 *)a)[i];
        ((a2_u32 *)a)[i] = ((a2_u32 *)b)[i];
        ((a2_u32 *)b)[i] = word;
    }
}

static void a2_sift(void *items, size_t size, size_t root, size_t count, a2_before_fn *before) {
    char *base = (char *)items;
    for (size_t child = 2 * root + 1; child < count; root = child, child = 2 * root + 1) {
        if (child + 1 < count && before(base + child * size, base + (child + 1) * size)) child++;
        if (!before(base + root * size, base + child * size)) return;
        a2_swap(base + root * size, base + child * size, size);
    }
}

/* Leaves the item that sorts last at the front. */
static void a2_make_heap(void *items, size_t size, size_t count, a2_before_fn *before) {
    for (size_t root = count / 2; root > 0; root--) a2_sift(items, size, root - 1, count, before);
}

static void a2_sort(void *items, size_t size, size_t count, a2_before_fn *before) {
    a2_make_heap(items, size, count, before);
    while (count > 1) {
        count--;
        a2_swap(items, (char *)items + count * size, size);
        a2_sift(items, size, 0, count, before);
    }
}

/* -- Four floats at once. Every variant gives the bits of the scalar one. Bit i of a2_lanes is lane i, and bit i of
   a2_low_pairs is set when, of mask i, just the first two lanes are. a2_whole4 is only for comparing: it may lose the
   sign of a zero. */

#if defined(A2_SSE2)
typedef __m128 a2_f4;
typedef __m128 a2_m4;
A2_TINY a2_f4 a2_load4(const a2_f32 *from) { return _mm_loadu_ps(from); }
A2_TINY a2_f4 a2_splat4(float value) { return _mm_set1_ps(value); }
A2_TINY a2_f4 a2_sub4(a2_f4 a, a2_f4 b) { return _mm_sub_ps(a, b); }
A2_TINY a2_f4 a2_mul4(a2_f4 a, a2_f4 b) { return _mm_mul_ps(a, b); }
A2_TINY a2_f4 a2_min4(a2_f4 a, a2_f4 b) { return _mm_min_ps(a, b); }
A2_TINY a2_f4 a2_max4(a2_f4 a, a2_f4 b) { return _mm_max_ps(a, b); }
A2_TINY a2_f4 a2_even4(a2_f4 a, a2_f4 b) { return _mm_shuffle_ps(a, b, 0x88); }
A2_TINY a2_f4 a2_odd4(a2_f4 a, a2_f4 b) { return _mm_shuffle_ps(a, b, 0xDD); }
A2_TINY a2_m4 a2_less4(a2_f4 a, a2_f4 b) { return _mm_cmplt_ps(a, b); }
A2_TINY a2_m4 a2_at_most4(a2_f4 a, a2_f4 b) { return _mm_cmple_ps(a, b); }
A2_TINY a2_m4 a2_both4(a2_m4 a, a2_m4 b) { return _mm_and_ps(a, b); }
A2_TINY uint32_t a2_lanes(a2_m4 mask) { return (uint32_t)_mm_movemask_ps(mask); }
A2_TINY a2_f4 a2_make4(float a, float b, float c, float d) { return _mm_setr_ps(a, b, c, d); }
A2_TINY void a2_store4(a2_f32 *to, a2_f4 a) { _mm_storeu_ps(to, a); }
A2_TINY void a2_truncate4(void *to, a2_f4 a) { _mm_storeu_si128((__m128i *)to, _mm_cvttps_epi32(a)); }
A2_TINY a2_f4 a2_add4(a2_f4 a, a2_f4 b) { return _mm_add_ps(a, b); }
A2_TINY a2_f4 a2_div4(a2_f4 a, a2_f4 b) { return _mm_div_ps(a, b); }
A2_TINY a2_f4 a2_abs4(a2_f4 a) { return _mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32(0x7FFFFFFF))); }
A2_TINY a2_f4 a2_swap_halves4(a2_f4 a) { return _mm_shuffle_ps(a, a, 0x4E); }
A2_TINY a2_f4 a2_swap_pairs4(a2_f4 a) { return _mm_shuffle_ps(a, a, 0xB1); }
A2_TINY a2_f4 a2_pick4(a2_m4 mask, a2_f4 a, a2_f4 b) { return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b)); }
A2_TINY a2_f4 a2_keep4(a2_m4 mask, a2_f4 a) { return _mm_and_ps(mask, a); }
A2_TINY float a2_first4(a2_f4 a) { return _mm_cvtss_f32(a); }
A2_TINY a2_f4 a2_lows4(a2_f4 a, a2_f4 b) { return _mm_movelh_ps(a, b); }
A2_TINY a2_f4 a2_highs4(a2_f4 a, a2_f4 b) { return _mm_movehl_ps(b, a); }
A2_TINY __m128i a2_bytes_of(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return _mm_packs_epi16(_mm_packs_epi32(_mm_castps_si128(a), _mm_castps_si128(b)),
                           _mm_packs_epi32(_mm_castps_si128(c), _mm_castps_si128(d)));
}
A2_TINY uint32_t a2_low_pairs(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return a2_lanes(_mm_castsi128_ps(_mm_cmpeq_epi32(a2_bytes_of(a, b, c, d), _mm_set1_epi32(0xFFFF))));
}
A2_TINY uint32_t a2_sixteen_lanes(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return (uint32_t)_mm_movemask_epi8(a2_bytes_of(a, b, c, d));
}
A2_TINY a2_m4 a2_unless4(a2_m4 a, a2_m4 unwanted) { return _mm_andnot_ps(unwanted, a); }
A2_TINY a2_f4 a2_whole4(a2_f4 a) { return _mm_cvtepi32_ps(_mm_cvttps_epi32(a)); }
A2_TINY a2_f4 a2_load_vecs(const aabb2d_vec *a, const aabb2d_vec *b) {
    return _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)(const void *)a),
                                               _mm_loadl_epi64((const __m128i *)(const void *)b)));
}
A2_TINY void a2_store_vec(aabb2d_vec *to, a2_f4 a) { _mm_storel_epi64((__m128i *)(void *)to, _mm_castps_si128(a)); }
#elif defined(A2_NEON)
typedef float32x4_t a2_f4;
typedef uint32x4_t a2_m4;
A2_TINY a2_f4 a2_load4(const a2_f32 *from) { return vld1q_f32(from); }
A2_TINY a2_f4 a2_splat4(float value) { return vdupq_n_f32(value); }
A2_TINY a2_f4 a2_sub4(a2_f4 a, a2_f4 b) { return vsubq_f32(a, b); }
A2_TINY a2_f4 a2_mul4(a2_f4 a, a2_f4 b) { return vmulq_f32(a, b); }
A2_TINY a2_f4 a2_min4(a2_f4 a, a2_f4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
A2_TINY a2_f4 a2_max4(a2_f4 a, a2_f4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
A2_TINY a2_f4 a2_even4(a2_f4 a, a2_f4 b) { return vuzp1q_f32(a, b); }
A2_TINY a2_f4 a2_odd4(a2_f4 a, a2_f4 b) { return vuzp2q_f32(a, b); }
A2_TINY a2_m4 a2_less4(a2_f4 a, a2_f4 b) { return vcltq_f32(a, b); }
A2_TINY a2_m4 a2_at_most4(a2_f4 a, a2_f4 b) { return vcleq_f32(a, b); }
A2_TINY a2_m4 a2_both4(a2_m4 a, a2_m4 b) { return vandq_u32(a, b); }
A2_TINY uint32_t a2_lanes(a2_m4 mask) {
    const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}
A2_TINY a2_f4 a2_make4(float a, float b, float c, float d) {
    const float lanes[4] = {a, b, c, d};
    return vld1q_f32(lanes);
}
A2_TINY void a2_store4(a2_f32 *to, a2_f4 a) { vst1q_f32(to, a); }
A2_TINY void a2_truncate4(void *to, a2_f4 a) { vst1q_s32((int32_t *)to, vcvtq_s32_f32(a)); }
A2_TINY a2_f4 a2_add4(a2_f4 a, a2_f4 b) { return vaddq_f32(a, b); }
A2_TINY a2_f4 a2_div4(a2_f4 a, a2_f4 b) { return vdivq_f32(a, b); }
A2_TINY a2_f4 a2_abs4(a2_f4 a) { return vabsq_f32(a); }
A2_TINY a2_f4 a2_swap_halves4(a2_f4 a) { return vextq_f32(a, a, 2); }
A2_TINY a2_f4 a2_swap_pairs4(a2_f4 a) { return vrev64q_f32(a); }
A2_TINY a2_f4 a2_pick4(a2_m4 mask, a2_f4 a, a2_f4 b) { return vbslq_f32(mask, a, b); }
A2_TINY a2_f4 a2_keep4(a2_m4 mask, a2_f4 a) { return vbslq_f32(mask, a, vdupq_n_f32(0)); }
A2_TINY float a2_first4(a2_f4 a) { return vgetq_lane_f32(a, 0); }
A2_TINY a2_f4 a2_load_vecs(const aabb2d_vec *a, const aabb2d_vec *b) { return a2_make4(a->x, a->y, b->x, b->y); }
A2_TINY a2_f4 a2_lows4(a2_f4 a, a2_f4 b) { return vcombine_f32(vget_low_f32(a), vget_low_f32(b)); }
A2_TINY a2_f4 a2_highs4(a2_f4 a, a2_f4 b) { return vcombine_f32(vget_high_f32(a), vget_high_f32(b)); }
A2_TINY uint32_t a2_low_pairs(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    const uint16x8_t low = vcombine_u16(vmovn_u32(a), vmovn_u32(b)), high = vcombine_u16(vmovn_u32(c), vmovn_u32(d));
    return a2_lanes(vceqq_u32(vreinterpretq_u32_u8(vcombine_u8(vmovn_u16(low), vmovn_u16(high))), vdupq_n_u32(0xFFFF)));
}
A2_TINY uint32_t a2_sixteen_lanes(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return a2_lanes(a) | a2_lanes(b) << 4 | a2_lanes(c) << 8 | a2_lanes(d) << 12;
}
A2_TINY a2_m4 a2_unless4(a2_m4 a, a2_m4 unwanted) { return vbicq_u32(a, unwanted); }
A2_TINY a2_f4 a2_whole4(a2_f4 a) { return vrndq_f32(a); }
A2_TINY void a2_store_vec(aabb2d_vec *to, a2_f4 a) { vst1_f32((a2_f32 *)to, vget_low_f32(a)); }
#elif defined(A2_WASM)
typedef v128_t a2_f4;
typedef v128_t a2_m4;
A2_TINY a2_f4 a2_load4(const a2_f32 *from) { return wasm_v128_load(from); }
A2_TINY a2_f4 a2_splat4(float value) { return wasm_f32x4_splat(value); }
A2_TINY a2_f4 a2_sub4(a2_f4 a, a2_f4 b) { return wasm_f32x4_sub(a, b); }
A2_TINY a2_f4 a2_mul4(a2_f4 a, a2_f4 b) { return wasm_f32x4_mul(a, b); }
A2_TINY a2_f4 a2_min4(a2_f4 a, a2_f4 b) { return wasm_f32x4_pmin(b, a); }
A2_TINY a2_f4 a2_max4(a2_f4 a, a2_f4 b) { return wasm_f32x4_pmax(b, a); }
A2_TINY a2_f4 a2_even4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 0, 2, 4, 6); }
A2_TINY a2_f4 a2_odd4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 1, 3, 5, 7); }
A2_TINY a2_m4 a2_less4(a2_f4 a, a2_f4 b) { return wasm_f32x4_lt(a, b); }
A2_TINY a2_m4 a2_at_most4(a2_f4 a, a2_f4 b) { return wasm_f32x4_le(a, b); }
A2_TINY a2_m4 a2_both4(a2_m4 a, a2_m4 b) { return wasm_v128_and(a, b); }
A2_TINY uint32_t a2_lanes(a2_m4 mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }
A2_TINY a2_f4 a2_make4(float a, float b, float c, float d) { return wasm_f32x4_make(a, b, c, d); }
A2_TINY void a2_store4(a2_f32 *to, a2_f4 a) { wasm_v128_store(to, a); }
A2_TINY void a2_truncate4(void *to, a2_f4 a) { wasm_v128_store(to, wasm_i32x4_trunc_sat_f32x4(a)); }
A2_TINY a2_f4 a2_add4(a2_f4 a, a2_f4 b) { return wasm_f32x4_add(a, b); }
A2_TINY a2_f4 a2_div4(a2_f4 a, a2_f4 b) { return wasm_f32x4_div(a, b); }
A2_TINY a2_f4 a2_abs4(a2_f4 a) { return wasm_f32x4_abs(a); }
A2_TINY a2_f4 a2_swap_halves4(a2_f4 a) { return wasm_i32x4_shuffle(a, a, 2, 3, 0, 1); }
A2_TINY a2_f4 a2_swap_pairs4(a2_f4 a) { return wasm_i32x4_shuffle(a, a, 1, 0, 3, 2); }
A2_TINY a2_f4 a2_pick4(a2_m4 mask, a2_f4 a, a2_f4 b) { return wasm_v128_bitselect(a, b, mask); }
A2_TINY a2_f4 a2_keep4(a2_m4 mask, a2_f4 a) { return wasm_v128_and(mask, a); }
A2_TINY float a2_first4(a2_f4 a) { return wasm_f32x4_extract_lane(a, 0); }
A2_TINY a2_f4 a2_load_vecs(const aabb2d_vec *a, const aabb2d_vec *b) { return a2_make4(a->x, a->y, b->x, b->y); }
A2_TINY a2_f4 a2_lows4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 0, 1, 4, 5); }
A2_TINY a2_f4 a2_highs4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 2, 3, 6, 7); }
A2_TINY v128_t a2_bytes_of(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d));
}
A2_TINY uint32_t a2_low_pairs(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return a2_lanes(wasm_i32x4_eq(a2_bytes_of(a, b, c, d), wasm_i32x4_splat(0xFFFF)));
}
A2_TINY uint32_t a2_sixteen_lanes(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return (uint32_t)wasm_i8x16_bitmask(a2_bytes_of(a, b, c, d));
}
A2_TINY a2_m4 a2_unless4(a2_m4 a, a2_m4 unwanted) { return wasm_v128_andnot(a, unwanted); }
A2_TINY a2_f4 a2_whole4(a2_f4 a) { return wasm_f32x4_trunc(a); }
A2_TINY void a2_store_vec(aabb2d_vec *to, a2_f4 a) { wasm_v128_store64_lane(to, a, 0); }
#else
#define A2_SCALAR
#endif

#ifndef A2_SCALAR
A2_TINY a2_f4 a2_join4(aabb2d_vec a, aabb2d_vec b) { return a2_load_vecs(&a, &b); }

/* For a vector that is in registers, where a2_join4 suits one that is in memory or is an argument. */
A2_TINY a2_f4 a2_twice4(aabb2d_vec a) { return a2_make4(a.x, a.y, a.x, a.y); }

A2_TINY a2_m4 a2_within4(a2_f4 a, float limit) { return a2_at_most4(a2_abs4(a), a2_splat4(limit)); }

/* A box is (min.x, min.y, max.x, max.y) in lanes. */
A2_TINY bool a2_overlaps4(a2_f4 a, a2_f4 b) { return a2_lanes(a2_less4(a2_lows4(b, a), a2_highs4(a, b))) == 15; }

A2_TINY a2_f4 a2_grown4(a2_f4 box, a2_f4 by) { return a2_add4(box, a2_mul4(by, a2_make4(-1, -1, 1, 1))); }

/* Four boxes, side by side. */
typedef struct {
    a2_f4 min_x, min_y, max_x, max_y;
} a2_box4;

A2_TINY a2_box4 a2_four_boxes(const aabb2d_box *first, const aabb2d_box *second, const aabb2d_box *third,
                              const aabb2d_box *fourth) {
    const a2_f4 a = a2_load4((const a2_f32 *)first), b = a2_load4((const a2_f32 *)second);
    const a2_f4 c = a2_load4((const a2_f32 *)third), d = a2_load4((const a2_f32 *)fourth);
    const a2_f4 ab_x = a2_even4(a, b), ab_y = a2_odd4(a, b), cd_x = a2_even4(c, d), cd_y = a2_odd4(c, d);
    const a2_box4 four = {a2_even4(ab_x, cd_x), a2_even4(ab_y, cd_y), a2_odd4(ab_x, cd_x), a2_odd4(ab_y, cd_y)};
    return four;
}

A2_TINY a2_box4 a2_load_boxes(const aabb2d_box *boxes) { return a2_four_boxes(boxes, boxes + 1, boxes + 2, boxes + 3); }

/* The greatest lane, in every lane. */
A2_TINY a2_f4 a2_peak4(a2_f4 a) {
    const a2_f4 pairs = a2_max4(a, a2_swap_pairs4(a));
    return a2_max4(pairs, a2_swap_halves4(pairs));
}

A2_TINY a2_f4 a2_clamp_cells4(a2_f4 a) { return a2_min4(a2_max4(a, a2_splat4(-1e9f)), a2_splat4(1e9f)); }

/* a2_cell of each lane. */
A2_TINY void a2_cells4(void *to, a2_f4 a) { a2_truncate4(to, a2_clamp_cells4(a)); }
#endif

/* a2_overlaps, with no branch where there is SIMD. */
A2_TINY bool a2_overlaps_at_once(const aabb2d_box *a, const aabb2d_box *b) {
#ifdef A2_SCALAR
    return a2_overlaps(a, b);
#else
    return a2_overlaps4(a2_load4((const a2_f32 *)a), a2_load4((const a2_f32 *)b));
#endif
}

typedef struct A2_ALIAS A2_ALIGNED {
    int32_t left, top, right, bottom;
} a2_cells;

/* The cells that two points are in, at this many cells a unit. */
A2_TINY a2_cells a2_cells_of(aabb2d_vec first, aabb2d_vec second, aabb2d_vec scale) {
#ifdef A2_SCALAR
    const a2_cells cells = {a2_cell(first.x * scale.x), a2_cell(first.y * scale.y), a2_cell(second.x * scale.x),
                            a2_cell(second.y * scale.y)};
#else
    a2_cells cells;
    a2_cells4(&cells,
              a2_mul4(a2_make4(first.x, first.y, second.x, second.y), a2_make4(scale.x, scale.y, scale.x, scale.y)));
#endif
    return cells;
}

static bool a2_are_positions(const aabb2d_vec *positions, size_t count) {
    bool are_valid = true;
    size_t i = 0;
#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
    a2_m4 valid = a2_within4(a2_splat4(0), AABB2D_MAX_COORDINATE);
    A2_UNROLLED
    for (; i < count / 2 * 2; i += 2)
        valid = a2_both4(valid, a2_within4(a2_load4((const a2_f32 *)(positions + i)), AABB2D_MAX_COORDINATE));
    are_valid = a2_lanes(valid) == 15;
#endif
    for (; i < count; i++) are_valid &= !a2_check_position(positions[i]);
    return are_valid;
}

/* The bounds of one point or more. False unless they are all positions. */
A2_TINY bool a2_bound_positions(const aabb2d_vec *points, int32_t count, aabb2d_box *out) {
#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
    const a2_f4 ends = a2_load_vecs(points, points + count - 1);
    a2_f4 low = ends, high = ends, sum = ends; /* a NaN is lost by the first two, but not by the sum */
    for (const aabb2d_vec *pair = points + 1, *last = points + count - 1; pair < last; pair += 2) {
        const a2_f4 both = a2_load4((const a2_f32 *)pair);
        low = a2_min4(low, both);
        high = a2_max4(high, both);
        sum = a2_add4(sum, both);
    }
    const a2_f4 box = a2_lows4(a2_min4(low, a2_swap_halves4(low)), a2_max4(high, a2_swap_halves4(high)));
    a2_store4((a2_f32 *)out, a2_add4(box, a2_splat4(0))); /* which of two zeros won must not show */
    return a2_lanes(a2_both4(a2_within4(box, AABB2D_MAX_COORDINATE), a2_at_most4(sum, sum))) == 15;
#else
    *out = a2_shifted(a2_bounds_of(points, count), a2_vec(0, 0));
    return a2_are_positions(points, (size_t)count);
#endif
}

/* -- Public */

AABB2D_API int32_t aabb2d_version(void) { return AABB2D_VERSION; }

AABB2D_API bool aabb2d_is_deterministic(void) {
    const volatile float odd = 1 + 1.0f / 4096, even = 1 + 1.0f / 2048, tiny = 1e-37f, large = 1e8f;
    const float big = large, little = tiny;
    const volatile float subnormal = little / 1024;
    const bool is_unfused = odd * odd - even == 0; /* the product's last bit must be rounded away */
    const bool keeps_order = (even + big) - big == 0;
    const bool rounds_to_nearest = big + 5 * odd == 100000008.0f;
    return AABB2D_DETERMINISTIC && is_unfused && keeps_order && rounds_to_nearest && subnormal * 1024 > 0;
}

AABB2D_API float aabb2d_sqrt(float value) {
    if (a2_is_amount(value, a2_from_bits(0x7F7FFFFFu))) return a2_sqrt(value);
    a2_report(__func__, "the value is negative, NaN or infinite");
    return 0;
}

AABB2D_API aabb2d_vec aabb2d_direction(float radians) {
    if (a2_within(radians, a2_from_bits(0x7F7FFFFFu))) return a2_direction(radians);
    a2_report(__func__, "the angle is NaN or infinite");
    return a2_vec(0, 0);
}

AABB2D_API aabb2d_box aabb2d_box_from_corner(float x, float y, float width, float height) {
    return a2_box(a2_vec(x, y), a2_vec(x + width, y + height));
}

AABB2D_API aabb2d_box aabb2d_box_from_center(float x, float y, float width, float height) {
    return a2_box(a2_vec(x - width / 2, y - height / 2), a2_vec(x + width / 2, y + height / 2));
}

AABB2D_API aabb2d_box aabb2d_box_union(aabb2d_box a, aabb2d_box b) { return a2_union(a, b); }
AABB2D_API bool aabb2d_box_overlaps(aabb2d_box a, aabb2d_box b) { return a2_overlaps(&a, &b); }
AABB2D_API bool aabb2d_box_touches(aabb2d_box a, aabb2d_box b) { return a2_touches(&a, &b); }
AABB2D_API bool aabb2d_box_contains(aabb2d_box outer, aabb2d_box inner) { return a2_contains(&outer, &inner); }

AABB2D_API bool aabb2d_box_contains_point(aabb2d_box box, aabb2d_vec point) {
    return aabb2d_box_contains(box, a2_box(point, point));
}

/* ==== [shapes] ================================================================================================ */

/* An invalid shape keeps its cause in `count`, so that the call that is handed it can say why. */
enum { A2_UNMADE, A2_NOT_FINITE, A2_NEGATIVE, A2_NO_POINTS, A2_CONCAVE, A2_OVERSIZED, A2_UNSUPPORTED };

static const char *a2_shape_fault(int32_t fault) {
    switch (fault) {
    case A2_NOT_FINITE:
        return A2_BAD_NUMBER("invalid shape: a number");
    case A2_NEGATIVE:
        return "invalid shape: a negative size or radius";
    case A2_NO_POINTS:
        return "invalid shape: the points are NULL, or their count is not 1..4096";
    case A2_CONCAVE:
        return "invalid shape: the polygon is concave or crosses itself";
    case A2_OVERSIZED:
        return "invalid shape: the polygon has more than 8 corners";
    case A2_UNSUPPORTED:
        return "invalid shape: " A2_NOT_A_BOX;
    default:
        return "invalid shape: NULL, or not made by a constructor";
    }
}

static aabb2d_shape a2_invalid_shape(int32_t fault) {
    aabb2d_shape shape = A2_ZERO;
    shape.count = fault;
    return shape;
}

A2_HOT aabb2d_box a2_box_of(const aabb2d_shape *shape) { return a2_box(shape->points[0], shape->points[2]); }

/* A shape as the tests read it. A box, a circle and an upright or level capsule are all a box with a radius, and need
   no points. */
typedef struct {
    aabb2d_box core; /* bounds on the core, which are the core itself unless it is a polygon */
    float radius;
    int32_t count; /* of points: 0 for a box, and 1 for a single point, which is read from `core` too */
    const aabb2d_vec *points;
    bool is_box; /* of AABB2D_SHAPE_BOX */
} a2_convex;

A2_HOT bool a2_is_polygon(const a2_convex *convex) { return convex->count > 1; }

A2_HOT a2_convex a2_convex_box(aabb2d_box box) {
    const a2_convex convex = {box, 0, 0, NULL, true};
    return convex;
}

#ifndef AABB2D_BOXES_ONLY
/* Two points or more, with these bounds. It keeps the pointer. */
A2_HOT a2_convex a2_convex_within(const aabb2d_vec *points, int32_t count, float radius, aabb2d_box core) {
    const bool is_upright = count == 2 && (core.min.x == core.max.x || core.min.y == core.max.y);
    const a2_convex convex = {core, radius, is_upright ? 0 : count, points, false};
    return convex;
}

A2_HOT a2_convex a2_convex_points(const aabb2d_vec *points, int32_t count, float radius) {
    const a2_convex circle = {a2_box(points[0], points[0]), radius, 1, points, false};
    return count == 1 ? circle : a2_convex_within(points, count, radius, a2_bounds_of(points, count));
}
#endif

A2_HOT a2_convex a2_convex_of(const aabb2d_shape *shape) {
#ifndef AABB2D_BOXES_ONLY
    if (shape->type != AABB2D_SHAPE_BOX) return a2_convex_points(shape->points, shape->count, shape->radius);
#endif
    return a2_convex_box(a2_box_of(shape));
}

A2_HOT aabb2d_box a2_convex_bounds(const a2_convex *convex) {
    return a2_bits(convex->radius) ? a2_grown(convex->core, convex->radius) : convex->core;
}

static aabb2d_box a2_local_bounds(const aabb2d_shape *shape) {
    const a2_convex convex = a2_convex_of(shape);
    return a2_convex_bounds(&convex);
}

/* True for a known type with a count that suits it. */
A2_HOT bool a2_is_counted(const aabb2d_shape *shape) {
    static const uint16_t counts[AABB2D_SHAPE_POLYGON + 1] = {0, 1 << 4, 1 << 1, 1 << 2, 1 << 2, 0x3F << 3};
    const uint32_t type = (uint32_t)shape->type, count = (uint32_t)shape->count;
    return type <= AABB2D_SHAPE_POLYGON && count <= AABB2D_MAX_POLYGON_POINTS && (counts[type] >> count & 1);
}

/* Shapes are plain structs, so every call checks what could make it misbehave. Convexity is not among that:
   a forged concave polygon gives wrong answers, but finite ones. */
A2_APART const char *a2_check_shape(const aabb2d_shape *shape) {
    if (!shape) return a2_shape_fault(A2_UNMADE);
    if (shape->type == AABB2D_SHAPE_INVALID) return a2_shape_fault(shape->count);
    if (!a2_is_counted(shape)) return a2_shape_fault(A2_UNMADE);
    if (!a2_within(shape->radius, AABB2D_MAX_COORDINATE)) return a2_shape_fault(A2_NOT_FINITE);
    for (int32_t i = 0; i < shape->count; i++)
        if (!a2_vec_within(shape->points[i], AABB2D_MAX_COORDINATE)) return a2_shape_fault(A2_NOT_FINITE);
    if (shape->radius < 0) return a2_shape_fault(A2_NEGATIVE);
    if (shape->type == AABB2D_SHAPE_BOX) {
        const aabb2d_box box = a2_box_of(shape);
        return a2_check_box(&box) ? a2_shape_fault(A2_NEGATIVE) : NULL;
    }
#ifdef AABB2D_BOXES_ONLY
    return a2_shape_fault(A2_UNSUPPORTED);
#else
    return NULL;
#endif
}

/* Checks a shape as it reads it. When this is false, a2_check_shape says why. Only two corners of a box are read. */
A2_HOT bool a2_read_shape(const aabb2d_shape *shape, a2_convex *out) {
    if (!shape) return false;
    if (shape->type == AABB2D_SHAPE_BOX) {
        *out = a2_convex_box(a2_box_of(shape));
        return !a2_check_box(&out->core);
    }
#ifdef AABB2D_BOXES_ONLY
    return false;
#else
    if (!a2_is_amount(shape->radius, AABB2D_MAX_COORDINATE)) return false;
    if (shape->type == AABB2D_SHAPE_CIRCLE) {
        *out = a2_convex_points(shape->points, 1, shape->radius);
        return shape->count == 1 && !a2_check_position(shape->points[0]);
    }
    aabb2d_box core;
    if (!a2_is_counted(shape) || !a2_bound_positions(shape->points, shape->count, &core)) return false;
    *out = a2_convex_within(shape->points, shape->count, shape->radius, core);
    return true;
#endif
}

static void a2_make_box(aabb2d_shape *shape, aabb2d_box box) {
    shape->type = AABB2D_SHAPE_BOX;
    shape->count = 4;
    shape->radius = 0;
    shape->points[0] = box.min;
    shape->points[1] = a2_vec(box.max.x, box.min.y);
    shape->points[2] = box.max;
    shape->points[3] = a2_vec(box.min.x, box.max.y);
}

/* True for the four corners of an upright rectangle, in order either way round. */
static bool a2_is_rectangle(const aabb2d_vec *p, int32_t count) {
    if (count != 4) return false;
    return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
           (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

#ifndef AABB2D_BOXES_ONLY
/* Differences of floats, and products of those, are exact or nearly so in double. */
#if defined(A2_SSE2) && defined(__GNUC__) && !defined(__clang__) /* which needs telling to work on both parts at once */
typedef union {
    __extension__ struct { double x, y; };
    __m128d lanes;
} a2_wide;

A2_HOT a2_wide a2_wide_of(__m128d lanes) {
    a2_wide vec;
    vec.lanes = lanes;
    return vec;
}

A2_HOT a2_wide a2_wide_vec(double x, double y) { return a2_wide_of(_mm_set_pd(y, x)); }
A2_HOT a2_wide a2_widen(aabb2d_vec a) {
    return a2_wide_of(_mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(const void *)&a))));
}
A2_HOT a2_wide a2_wide_add(a2_wide a, a2_wide b) { return a2_wide_of(a.lanes + b.lanes); }
A2_HOT a2_wide a2_wide_sub(a2_wide a, a2_wide b) { return a2_wide_of(a.lanes - b.lanes); }
A2_HOT a2_wide a2_wide_scale(a2_wide a, double k) { return a2_wide_of(a.lanes * k); }
A2_HOT double a2_wide_dot(a2_wide a, a2_wide b) {
    const __m128d p = a.lanes * b.lanes;
    return p[0] + p[1];
}
A2_HOT double a2_wide_cross(a2_wide a, a2_wide b) {
    const __m128d p = a.lanes * _mm_shuffle_pd(b.lanes, b.lanes, 1);
    return p[0] - p[1];
}
#else
typedef struct {
    double x, y;
} a2_wide;

A2_HOT a2_wide a2_wide_vec(double x, double y) {
    const a2_wide vec = {x, y};
    return vec;
}

A2_HOT a2_wide a2_widen(aabb2d_vec a) { return a2_wide_vec((double)a.x, (double)a.y); }
A2_HOT a2_wide a2_wide_add(a2_wide a, a2_wide b) { return a2_wide_vec(a.x + b.x, a.y + b.y); }
A2_HOT a2_wide a2_wide_sub(a2_wide a, a2_wide b) { return a2_wide_vec(a.x - b.x, a.y - b.y); }
A2_HOT a2_wide a2_wide_scale(a2_wide a, double k) { return a2_wide_vec(a.x * k, a.y * k); }
A2_HOT double a2_wide_dot(a2_wide a, a2_wide b) { return a.x * b.x + a.y * b.y; }
A2_HOT double a2_wide_cross(a2_wide a, a2_wide b) { return a.x * b.y - a.y * b.x; }
#endif

#define A2_WIDE_HUGE A2_WIDE(1e300)

A2_HOT a2_wide a2_between(aabb2d_vec from, aabb2d_vec to) { return a2_wide_sub(a2_widen(to), a2_widen(from)); }
A2_HOT aabb2d_vec a2_narrow(a2_wide a, double scale) {
    return a2_vec((float)(a.x * scale) + 0, (float)(a.y * scale) + 0); /* adding zero clears a negative zero */
}

/* Gives a core of distinct corners its simplest type. */
static void a2_classify(aabb2d_shape *shape) {
    if (shape->count == 2 && a2_same(shape->points[0], shape->points[1])) shape->count = 1;
    if (shape->count == 1) {
        shape->type = AABB2D_SHAPE_CIRCLE;
    } else if (shape->count == 2) {
        shape->type = shape->radius > 0 ? AABB2D_SHAPE_CAPSULE : AABB2D_SHAPE_SEGMENT;
    } else if (shape->radius == 0 && a2_is_rectangle(shape->points, shape->count)) {
        a2_make_box(shape, a2_span(shape->points[0], shape->points[2]));
    } else {
        shape->type = AABB2D_SHAPE_POLYGON;
    }
}

/* Positive when the way from a through b to c turns from +x toward +y. */
static double a2_turn(aabb2d_vec a, aabb2d_vec b, aabb2d_vec c) {
    return a2_wide_cross(a2_between(a, b), a2_between(a, c));
}

static double a2_distance_squared(aabb2d_vec a, aabb2d_vec b) {
    const a2_wide ab = a2_between(a, b);
    return a2_wide_dot(ab, ab);
}

/* The same as a sign, and 0 when b is within `slack` of the line from a to c. */
static int a2_bend(aabb2d_vec a, aabb2d_vec b, aabb2d_vec c, float slack) {
    const double turn = a2_turn(a, b, c);
    if (turn * turn <= a2_distance_squared(a, c) * (double)slack * (double)slack) return 0;
    return turn > 0 ? 1 : -1;
}

static double a2_twice_area(const aabb2d_vec *points, int32_t count) {
    double area = 0;
    for (int32_t i = 2; i < count; i++) area += a2_turn(points[0], points[i - 1], points[i]);
    return area;
}

static int32_t a2_farthest(const aabb2d_vec *points, int32_t count, int32_t from) {
    int32_t best = from;
    for (int32_t i = 0; i < count; i++)
        if (a2_distance_squared(points[from], points[i]) > a2_distance_squared(points[from], points[best])) best = i;
    return best;
}

/* Walks once round from a true corner, keeping the points where the way bends. A bend within rounding error
   is none, so points that an editor put along an edge never make a polygon concave. */
static int32_t a2_keep_corners(aabb2d_shape *shape, const aabb2d_vec *points, int32_t count, int32_t first,
                               float slack) {
    const int32_t step = a2_twice_area(points, count) > 0 ? 1 : count - 1;
    aabb2d_vec kept[AABB2D_MAX_POLYGON_POINTS + 1];
    int32_t length = 1;
    bool is_oversized = false;
    kept[0] = points[first];
    for (int32_t i = 1; i <= count; i++) {
        const aabb2d_vec point = points[(first + i * step) % count];
        if (a2_same(point, kept[length - 1])) continue;
        for (; length >= 2; length--) {
            const int bend = a2_bend(kept[length - 2], kept[length - 1], point, slack);
            const aabb2d_box chord = a2_grown(a2_span(kept[length - 2], point), 2 * slack);
            if (bend > 0) break;
            if (bend < 0 || !aabb2d_box_contains_point(chord, kept[length - 1])) return A2_CONCAVE;
        }
        if (length > AABB2D_MAX_POLYGON_POINTS) { /* go on, since concave is the more useful answer */
            is_oversized = true;
            kept[length - 2] = kept[length - 1];
            length--;
        }
        kept[length++] = point;
    }
    if (is_oversized) return A2_OVERSIZED;
    shape->count = length - 1;
    for (int32_t i = 0; i < shape->count; i++) {
        shape->points[i] = kept[i];
        for (int32_t k = 0; k < shape->count; k++) /* a star bends one way too, but goes round twice */
            if (a2_bend(kept[i], kept[k], kept[i + 1], slack) > 0 || (k < i && a2_same(kept[k], kept[i])))
                return A2_CONCAVE;
    }
    return shape->count > 0 ? 0 : A2_CONCAVE;
}
#endif

/* Makes the core from finite points and types it, keeping the radius. Returns a fault, or 0. */
static int32_t a2_make_polygon(aabb2d_shape *shape, const aabb2d_vec *points, int32_t count) {
    if (shape->radius == 0 && a2_is_rectangle(points, count) && points[0].x != points[2].x &&
        points[0].y != points[2].y) {
        a2_make_box(shape, a2_span(points[0], points[2]));
        return 0;
    }
#ifdef AABB2D_BOXES_ONLY
    return A2_UNSUPPORTED;
#else
    const float slack = a2_box_reach(a2_bounds_of(points, count)) * (A2_EPSILON / 2);

    const int32_t end = a2_farthest(points, count, 0), first = a2_farthest(points, count, end);
    bool is_flat = true;
    for (int32_t i = 0; i < count && is_flat; i++) is_flat = a2_bend(points[first], points[i], points[end], slack) == 0;
    shape->count = 2;
    shape->points[0] = points[first];
    shape->points[1] = points[end];
    const int32_t fault = is_flat ? 0 : a2_keep_corners(shape, points, count, first, slack);
    if (!fault) a2_classify(shape);
    return fault;
#endif
}

static int32_t a2_points_fault(const aabb2d_vec *points, int32_t count) {
    if (!points || count < 1 || count > AABB2D_MAX_OUTLINE_POINTS) return A2_NO_POINTS;
    return a2_are_positions(points, (size_t)count) ? 0 : A2_NOT_FINITE;
}

#ifndef AABB2D_BOXES_ONLY
/* -- Outlines */

/* An outline's points as the game gave them. Edge i runs from point i to the next, and may have no length. */
typedef struct {
    const aabb2d_vec *points;
    int32_t count, edge_count;
} a2_outline;

A2_HOT aabb2d_vec a2_point_after(const a2_outline *outline, int32_t i) {
    return outline->points[i + 1 == outline->count ? 0 : i + 1];
}

/* The next point after point i that differs from it; itself if an open outline ends first. */
static aabb2d_vec a2_next_distinct(const a2_outline *outline, int32_t i) {
    const aabb2d_vec point = outline->points[i % outline->count];
    const int32_t end = outline->edge_count == outline->count ? i + outline->count : outline->count;
    while (i < end && a2_same(outline->points[i % outline->count], point)) i++;
    return i < end ? outline->points[i % outline->count] : point;
}

/* Which side of the path from a through b to c a point is on, seen from b; 0 is on it. */
static int a2_side_of_corner(aabb2d_vec a, aabb2d_vec b, aabb2d_vec c, aabb2d_vec point, float slack) {
    const int first = a2_bend(a, point, b, slack), second = a2_bend(b, point, c, slack);
    return (a2_turn(a, b, c) > 0) == (first > second) ? first : second;
}

/* True when edge i ends on edge k, and the outline goes on to the other side. */
static bool a2_crosses_at_end(const a2_outline *outline, int32_t i, int32_t k, float slack) {
    const aabb2d_vec from = outline->points[i], end = a2_point_after(outline, i);
    const aabb2d_vec a = outline->points[k], b = a2_point_after(outline, k);
    if (a2_same(from, end) || a2_same(a, end) || !aabb2d_box_contains_point(a2_span(a, b), end)) return false;
    if (a2_bend(a, end, b, slack) != 0) return false;
    const aabb2d_vec c = a2_same(b, end) ? a2_next_distinct(outline, k + 1) : b;
    const int arrives = a2_side_of_corner(a, end, c, from, slack);
    const int leaves = a2_side_of_corner(a, end, c, a2_next_distinct(outline, i + 1), slack);
    return !a2_same(c, end) && !a2_same(c, a) && arrives * leaves < 0;
}

/* Edges that only touch, or miss by rounding, do not cross. */
static bool a2_edges_cross(const a2_outline *outline, int32_t i, int32_t k, float slack) {
    const aabb2d_vec a = outline->points[i], b = a2_point_after(outline, i);
    const aabb2d_vec c = outline->points[k], d = a2_point_after(outline, k);
    const aabb2d_box own = a2_span(a, b), other = a2_span(c, d);
    if (!a2_touches(&own, &other)) return false;
    return (a2_bend(a, c, b, slack) * a2_bend(a, d, b, slack) < 0 &&
            a2_bend(c, a, d, slack) * a2_bend(c, b, d, slack) < 0) ||
           a2_crosses_at_end(outline, i, k, slack) || a2_crosses_at_end(outline, k, i, slack);
}

#define A2_GROUP_EDGES 64

/* Edges are compared only between groups whose bounds touch, which for any outline but a scribble is few. */
A2_APART bool a2_crosses_itself(const a2_outline *outline) {
    const float slack = a2_box_reach(a2_bounds_of(outline->points, outline->count)) * (A2_EPSILON / 2);
    aabb2d_box groups[AABB2D_MAX_OUTLINE_POINTS / A2_GROUP_EDGES];
    for (int32_t first = 0; first < outline->edge_count; first += A2_GROUP_EDGES) {
        const int32_t end = first + A2_GROUP_EDGES < outline->edge_count ? first + A2_GROUP_EDGES : outline->edge_count;
        const aabb2d_vec last = a2_point_after(outline, end - 1);
        aabb2d_box *own = &groups[first / A2_GROUP_EDGES];
        *own = a2_union(a2_bounds_of(outline->points + first, end - first), a2_box(last, last));
        for (int32_t i = 0; i < end; i++) {
            if (i % A2_GROUP_EDGES == 0 && !a2_touches(&groups[i / A2_GROUP_EDGES], own)) {
                i += A2_GROUP_EDGES - 1;
                continue;
            }
            const aabb2d_box edge = a2_span(outline->points[i], a2_point_after(outline, i));
            for (int32_t k = i + 2 > first ? i + 2 : first; k < end && a2_touches(&edge, own); k++)
                if (a2_edges_cross(outline, i, k, slack)) return true;
        }
    }
    return false;
}

#endif

static aabb2d_shape a2_refuse_shape(const char *call, int32_t fault) {
    a2_report(call, a2_shape_fault(fault));
    return a2_invalid_shape(fault);
}

/* The one way that any shape but a rect is made. */
static aabb2d_shape a2_construct(const char *call, const aabb2d_vec *points, int32_t count, float radius) {
    aabb2d_shape shape = A2_ZERO;
    shape.radius = radius + 0;
    int32_t fault = a2_within(radius, AABB2D_MAX_COORDINATE) ? a2_points_fault(points, count) : (int32_t)A2_NOT_FINITE;
    if (!fault) fault = radius < 0 ? (int32_t)A2_NEGATIVE : a2_make_polygon(&shape, points, count);
    if (fault) return a2_refuse_shape(call, fault);
    for (int32_t i = shape.count; i < AABB2D_MAX_POLYGON_POINTS; i++) shape.points[i] = a2_vec(0, 0);
    return shape;
}

/* -- Public */

AABB2D_API aabb2d_shape aabb2d_shape_rect(float x, float y, float width, float height) {
    const aabb2d_box box = aabb2d_box_from_corner(x, y, width, height);
    if (!a2_vec_within(a2_vec(width, height), A2_HUGE) || a2_check_position(box.min) || a2_check_position(box.max))
        return a2_refuse_shape(__func__, A2_NOT_FINITE);
    if (width < 0 || height < 0) return a2_refuse_shape(__func__, A2_NEGATIVE);
    aabb2d_shape shape = A2_ZERO;
    a2_make_box(&shape, box);
    return shape;
}

AABB2D_API aabb2d_shape aabb2d_shape_circle(float x, float y, float radius) {
    const aabb2d_vec center = {x, y};
    return a2_construct(__func__, &center, 1, radius);
}

AABB2D_API aabb2d_shape aabb2d_shape_capsule(float ax, float ay, float bx, float by, float radius) {
    const aabb2d_vec ends[2] = {{ax, ay}, {bx, by}};
    return a2_construct(__func__, ends, 2, radius);
}

AABB2D_API aabb2d_shape aabb2d_shape_segment(float ax, float ay, float bx, float by) {
    const aabb2d_vec ends[2] = {{ax, ay}, {bx, by}};
    return a2_construct(__func__, ends, 2, 0);
}

AABB2D_API aabb2d_shape aabb2d_shape_polygon(const aabb2d_vec *points, int count) {
    return a2_construct(__func__, points, count, 0);
}

static aabb2d_shape a2_refuse_derived(const char *call, const aabb2d_shape *shape) {
    a2_report(call, a2_check_shape(shape));
    return a2_invalid_shape(shape && shape->type == AABB2D_SHAPE_INVALID ? shape->count : (int32_t)A2_UNMADE);
}

AABB2D_API aabb2d_shape aabb2d_shape_rounded(const aabb2d_shape *shape, float radius) {
    if (a2_check_shape(shape)) return a2_refuse_derived(__func__, shape);
    return a2_construct(__func__, shape->points, shape->count, radius);
}

AABB2D_API aabb2d_shape aabb2d_shape_rotated(const aabb2d_shape *shape, float radians) {
    if (a2_check_shape(shape)) return a2_refuse_derived(__func__, shape);
    if (!a2_within(radians, a2_from_bits(0x7F7FFFFFu))) return a2_refuse_shape(__func__, A2_NOT_FINITE);
    const aabb2d_vec turn = a2_direction(radians);
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS] = {{0, 0}};
    for (int32_t i = 0; i < shape->count; i++) { /* in double, so that only one rounding can dent an edge */
        const double x = (double)shape->points[i].x, y = (double)shape->points[i].y;
        points[i] =
            a2_vec((float)(x * (double)turn.x - y * (double)turn.y), (float)(x * (double)turn.y + y * (double)turn.x));
    }
    return a2_construct(__func__, points, shape->count, shape->radius);
}

AABB2D_API aabb2d_box aabb2d_shape_bounds(const aabb2d_shape *shape, aabb2d_vec position) {
    a2_convex convex;
    const char *fault = a2_read_shape(shape, &convex) ? a2_check_position(position) : a2_check_shape(shape);
    if (!fault) return a2_shifted(a2_local_bounds(shape), position);
    a2_report(__func__, fault);
    return a2_box(a2_vec(0, 0), a2_vec(0, 0));
}

/* ==== [narrowphase] =========================================================================================== */

/* Every test of shape A against shape B is a test of one point, A's position, against their Minkowski difference,
   B minus A. Two questions are put to a difference, and both have closed forms, so nothing iterates:

     separation      how far outside it is the point? This is the separating axis test (SAT): the sides of the
                     difference are the edges of both shapes, so its normals are the axes.
     time of impact  when does the moving point enter it? This is a ray cast.

   A difference takes one of four forms. Between two boxes it is a box, handled in float, because doubles are slow on
   microcontrollers. Between circles and rays it is a circle, among boxes, circles and upright capsules a rounded box,
   and otherwise a rounded convex polygon. Those three are handled in double, where differences of floats are exact or
   nearly so. GJK is not used: in float its normals fail near contact, tilting by a degree at a gap of 1e-3. */

#define A2_MAX_FACES 3

/* How A lies against B. `faces` are the flat sides of the difference that A is outside of, give or take the
   tolerance. Two or more mean a corner, where any of them may be buried in a neighbour. With none, A is inside
   or on an arc. */
typedef struct {
    float gap; /* signed distance */
    aabb2d_vec normal;
    int32_t face_count;
    aabb2d_vec faces[A2_MAX_FACES];
    float face_gaps[A2_MAX_FACES];
} a2_separation;

enum { A2_MISS, A2_GRAZE, A2_HIT, A2_INSIDE };

/* Where a sweep ends. Its faces are those that oppose the motion. A graze is a miss by exactly nothing, with no
   tolerance: it lasts from `time` to `until`, with B on one `side` of the path, or 0 for along it. For one that starts
   inside anything but a box, `until` is its depth. */
typedef struct {
    float time;
    aabb2d_vec end;
    aabb2d_vec normal;
    int32_t face_count;
    aabb2d_vec faces[A2_MAX_FACES];
    float until;
    int32_t side;
} a2_impact;

/* -- The tolerance. "Nothing ever overlaps" and "a mover fits a gap of its own width" cannot both hold exactly: of the
   first 1000 cells of a map of 0.1f tiles, 594 are narrower than 0.1f. So overlap begins at a small depth. */

#define A2_SEAM (1.0f / 4096) /* of a shape's size: its tolerance near the origin */

A2_HOT float a2_size_of(aabb2d_box local) { return a2_min(local.max.x - local.min.x, local.max.y - local.min.y); }

/* The first term covers rounding where the shape is; at half of it, exact gaps jam far out. The second covers seams,
   whose error follows the map's origin and not their own place. */
A2_HOT float a2_tolerance(aabb2d_box local, aabb2d_vec position) {
    const float size = a2_size_of(local);
    const float reach = a2_max(a2_box_reach(a2_shifted(local, position)), a2_reach(position));
    const float tolerance = a2_max(reach * A2_EPSILON, size * A2_SEAM);
    return size > 0 ? a2_min(tolerance, size / 4) : tolerance;
}

/* -- Two boxes */

A2_HOT aabb2d_box a2_box_difference(const aabb2d_box *local, const aabb2d_box *b) {
#ifdef A2_SCALAR
    return a2_box(a2_sub(b->min, local->max), a2_sub(b->max, local->min));
#else
    aabb2d_box difference;
    a2_store4((a2_f32 *)&difference,
              a2_sub4(a2_load4((const a2_f32 *)b), a2_swap_halves4(a2_load4((const a2_f32 *)local))));
    return difference;
#endif
}

/* Beside a corner `gap` is the larger of the two axes' gaps, not the distance. */
A2_HOT void a2_box_separation(const aabb2d_box *difference, aabb2d_vec at, float tolerance, a2_separation *out) {
    const aabb2d_vec before = a2_sub(difference->min, at), after = a2_sub(at, difference->max);
    const float gap_x = a2_max(before.x, after.x), gap_y = a2_max(before.y, after.y);
    const bool is_x = a2_less(gap_y, gap_x);
    const aabb2d_vec face_x = a2_vec(a2_less(before.x, after.x) ? 1.0f : -1.0f, 0);
    const aabb2d_vec face_y = a2_vec(0, a2_less(before.y, after.y) ? 1.0f : -1.0f);
    out->gap = out->face_gaps[0] = is_x ? gap_x : gap_y;
    out->face_gaps[1] = is_x ? gap_y : gap_x;
    out->normal = out->faces[0] = is_x ? face_x : face_y;
    out->faces[1] = is_x ? face_y : face_x;
    out->face_count = a2_less(out->gap, -tolerance) ? 0 : a2_less(out->face_gaps[1], -tolerance) ? 1 : 2;
}

/* True when that gap is under `reach`. */
A2_HOT bool a2_box_is_within(const aabb2d_box *difference, aabb2d_vec at, float reach) {
#ifdef A2_SCALAR
    const aabb2d_vec before = a2_sub(difference->min, at), after = a2_sub(at, difference->max);
    return a2_less(a2_max(a2_max(before.x, after.x), a2_max(before.y, after.y)), reach);
#else
    const a2_f4 gaps = a2_mul4(a2_sub4(a2_load4((const a2_f32 *)difference), a2_twice4(at)), a2_make4(1, 1, -1, -1));
    return a2_lanes(a2_less4(gaps, a2_splat4(reach))) == 15;
#endif
}

/* One axis of a box sweep, turned to face the motion: the distances to the difference's two sides. */
typedef struct {
    float enter, leave, speed, sign;
} a2_slab;

A2_HOT a2_slab a2_slab_of(float low, float high, float at, float delta) {
    const float to_low = low - at, from_high = at - high;
    const a2_slab forward = {to_low, -from_high, delta, 1}, backward = {from_high, -to_low, -delta, -1};
    if (a2_less(0, delta)) return forward;
    if (a2_less(delta, 0)) return backward;
    a2_slab still = a2_less(to_low, from_high) ? forward : backward;
    still.speed = 0;
    return still;
}

/* The resting coordinate comes from the face that was hit, since at + time * delta can land inside it. */
A2_HOT float a2_rest(float face, float own_side, float sign) {
    const float rest = face - own_side;
    return A2_RARELY(sign > 0 ? a2_less(face, rest + own_side) : a2_less(rest + own_side, face))
               ? a2_next_float(rest, -sign)
               : rest;
}

/* A point enters by one slab just as it leaves the other, or runs along the other's side. */
A2_APART int a2_box_graze(const aabb2d_box *difference, aabb2d_vec at, aabb2d_vec delta, bool enters_x,
                          a2_impact *out) {
    const a2_slab x = a2_slab_of(difference->min.x, difference->max.x, at.x, delta.x);
    const a2_slab y = a2_slab_of(difference->min.y, difference->max.y, at.y, delta.y);
    const a2_slab *entered = enters_x ? &x : &y, *other = enters_x ? &y : &x;
    out->face_count = 0;
    if (entered->speed == 0) return A2_MISS;
    out->time = a2_max(entered->enter / entered->speed, -1) + 0;
    out->until = other->speed == 0 ? a2_min(entered->leave / entered->speed, 2) : out->time;
    out->side = other->enter == other->leave && other->speed == 0 ? 0 : (x.sign == y.sign) == enters_x ? -1 : 1;
    out->normal = enters_x ? a2_vec(-x.sign, 0) : a2_vec(0, -y.sign);
    return A2_GRAZE;
}

/* The time of impact, by slabs. A box that overlaps by no more than the tolerance on an axis, and is not closing on it,
   is passed. That rule alone rejects the buried faces of a row of tiles. */
A2_HOT int a2_box_sweep(const aabb2d_box *difference, const aabb2d_box *local, const aabb2d_box *b, aabb2d_vec at,
                        aabb2d_vec delta, float tolerance, a2_impact *out) {
    const a2_slab x = a2_slab_of(difference->min.x, difference->max.x, at.x, delta.x);
    const a2_slab y = a2_slab_of(difference->min.y, difference->max.y, at.y, delta.y);
    if (a2_less(x.speed, x.enter) || a2_less(y.speed, y.enter)) return A2_MISS;
    if (!a2_less(tolerance, x.leave) || !a2_less(tolerance, y.leave)) {
        if (a2_less(0, tolerance)) return A2_MISS;
        const bool is_along_x = y.leave == 0 && y.speed == 0, is_along_y = x.leave == 0 && x.speed == 0;
        return is_along_x != is_along_y ? a2_box_graze(difference, at, delta, is_along_x, out) : A2_MISS;
    }
    const float time_x = a2_less(0, x.enter) ? x.enter / x.speed : 0,
                time_y = a2_less(0, y.enter) ? y.enter / y.speed : 0;
    const bool is_tie = a2_bits(time_x) == a2_bits(time_y);
    const bool is_x = A2_RARELY(is_tie) ? a2_less(y.enter, x.enter) : a2_less(time_y, time_x);
    const a2_slab entered = is_x ? x : y, other = is_x ? y : x;
    const float time = out->time = is_x ? time_x : time_y;
    const bool is_slanting = a2_less(0, other.speed);
    out->end = at;
    if (a2_less(0, time)) {
        const float leaves = is_slanting ? (other.leave - tolerance) / other.speed : 2;
        if (!a2_less(time, leaves))
            return tolerance == 0 && leaves == time ? a2_box_graze(difference, at, delta, is_x, out) : A2_MISS;
        out->end = a2_along(at, delta, time);
        if (is_x || is_tie)
            out->end.x = a2_less(0, x.sign) ? a2_rest(b->min.x, local->max.x, 1) : a2_rest(b->max.x, local->min.x, -1);
        if (!is_x || is_tie)
            out->end.y = a2_less(0, y.sign) ? a2_rest(b->min.y, local->max.y, 1) : a2_rest(b->max.y, local->min.y, -1);
    } else if (a2_less(entered.enter, -tolerance)) {
        a2_separation separation;
        a2_box_separation(difference, at, tolerance, &separation);
        out->normal = separation.normal;
        out->face_count = 0;
        return A2_INSIDE;
    }
    out->normal = out->faces[0] = is_x ? a2_vec(-x.sign, 0) : a2_vec(0, -y.sign);
    out->face_count = 1;
    if (is_slanting && ((is_tie && a2_less(0, time)) || !a2_less(other.enter - other.speed * time, -tolerance)))
        out->faces[out->face_count++] = is_x ? a2_vec(0, -y.sign) : a2_vec(-x.sign, 0);
    return A2_HIT;
}

/* The ends of the stretch that two boxes share, on the side of b that faces `normal`. */
A2_HOT void a2_box_points(const aabb2d_box *a, const aabb2d_box *b, aabb2d_vec normal, aabb2d_contact *out) {
    aabb2d_vec low = a2_vec(a2_clamp(a->min.x, b->min.x, b->max.x), a2_clamp(a->min.y, b->min.y, b->max.y));
    aabb2d_vec high = a2_vec(a2_clamp(a->max.x, b->min.x, b->max.x), a2_clamp(a->max.y, b->min.y, b->max.y));
    if (normal.x != 0) low.x = high.x = normal.x > 0 ? b->max.x : b->min.x;
    if (normal.y != 0) low.y = high.y = normal.y > 0 ? b->max.y : b->min.y;
    out->points[0] = low;
    out->points[1] = high;
    out->point_count = a2_same(low, high) ? 1 : 2;
    out->point = a2_center(a2_box(low, high));
}

#ifndef AABB2D_BOXES_ONLY
/* -- Building the Minkowski difference of any other pair */

#define A2_MAX_SIDES (2 * AABB2D_MAX_POLYGON_POINTS)

/* Edges come straight from the shapes, not from differences of corners, so a tiny one keeps its direction. They are
   not normalised, so a point that lies on one is found to be exactly on it. */
typedef struct {
    a2_wide corner;
    a2_wide edge; /* to the next corner; (y,-x) of it points outward */
    double scale; /* one over its length */
} a2_side;

/* A core and a radius, relative to B's position. With no sides, the core is the box from `low` to `high`. */
typedef struct {
    a2_wide low, high;
    double radius;
    const a2_side *sides;
    int32_t count;
    bool is_circle; /* `low` and `high` are one point */
    aabb2d_vec origin;
} a2_minkowski;

/* A core's distinct corners. */
typedef struct {
    const aabb2d_vec *points;
    int32_t count;
} a2_corners;

/* `spare` has room for four. */
A2_HOT a2_corners a2_corners_of(const a2_convex *shape, aabb2d_vec *spare) {
    a2_corners corners = {shape->points, shape->count};
    if (a2_is_polygon(shape)) return corners;
    const aabb2d_box box = shape->core;
    const bool is_wide = box.min.x < box.max.x, is_tall = box.min.y < box.max.y;
    spare[0] = box.min;
    spare[1] = is_wide ? a2_vec(box.max.x, box.min.y) : box.max;
    spare[2] = box.max;
    spare[3] = a2_vec(box.min.x, box.max.y);
    corners.points = spare;
    corners.count = (1 + (int32_t)is_wide) * (1 + (int32_t)is_tall);
    return corners;
}

/* Lists a core's corners in double, from the least in x and then y, as it will be if negated, round to that one again.
   Returns where its edges end. */
A2_HOT const a2_wide *a2_make_ring(const a2_convex *shape, bool is_negated, a2_wide *ring) {
    const aabb2d_vec first = is_negated ? shape->core.max : shape->core.min,
                     last = is_negated ? shape->core.min : shape->core.max;
    if (!a2_is_polygon(shape)) {
        const a2_wide from = ring[0] = a2_widen(first), to = a2_widen(last);
        if (first.x == last.x || first.y == last.y) {
            ring[1] = to;
            ring[2] = from;
            return a2_same(first, last) ? ring : ring + 2;
        }
        ring[1] = a2_wide_vec(to.x, from.y);
        ring[2] = to;
        ring[3] = a2_wide_vec(from.x, to.y);
        ring[4] = from;
        return ring + 4;
    }
    const aabb2d_vec *const points = shape->points, *const end = points + shape->count, *least = points;
    while (least->x != first.x && least + 1 < end) least++;
    const aabb2d_vec *other = least == points && end[-1].x == first.x ? end - 1 : least + 1; /* on an upright side */
    if (other < end && other->x == first.x && (is_negated ? other->y > least->y : other->y < least->y)) least = other;
    for (const aabb2d_vec *point = least; point < end; point++) *ring++ = a2_widen(*point);
    for (const aabb2d_vec *point = points; point < least; point++) *ring++ = a2_widen(*point);
    *ring = a2_widen(*least);
    return ring;
}

/* Returns the place for the next side, which is the same one if this edge has no length. */
A2_HOT a2_side *a2_add_side(a2_side *side, a2_wide corner, a2_wide edge) {
    const double square = a2_wide_dot(edge, edge);
    if (!(square > 0)) return side;
    side->corner = corner;
    side->edge = edge;
    side->scale = 1 / a2_wide_sqrt(square);
    return side + 1;
}

/* The sides of a sum of convex polygons are the edges of both, merged by angle. Parallel edges become one. */
A2_APART int32_t a2_merge_edges(const a2_convex *a, const a2_convex *b, a2_side *sides) {
    a2_wide a_ring[AABB2D_MAX_POLYGON_POINTS + 1], b_ring[AABB2D_MAX_POLYGON_POINTS + 1];
    const a2_wide *p = a_ring, *const p_end = a2_make_ring(a, true, a_ring);
    const a2_wide *q = b_ring, *const q_end = a2_make_ring(b, false, b_ring);
    a2_side *side = sides;
    while (p < p_end && q < q_end) {
        const a2_wide corner = a2_wide_sub(*q, *p), from_p = a2_wide_sub(p[0], p[1]), from_q = a2_wide_sub(q[1], q[0]);
        const double turn = a2_wide_cross(from_p, from_q);
        if (turn > 0) {
            side = a2_add_side(side, corner, from_p);
            p++;
        } else if (turn < 0) {
            side = a2_add_side(side, corner, from_q);
            q++;
        } else {
            side = a2_add_side(side, corner, a2_wide_add(from_p, from_q));
            p++, q++;
        }
    }
    for (; p < p_end; p++) side = a2_add_side(side, a2_wide_sub(*q, *p), a2_wide_sub(p[0], p[1]));
    for (; q < q_end; q++) side = a2_add_side(side, a2_wide_sub(*q, *p), a2_wide_sub(q[1], q[0]));
    return (int32_t)(side - sides);
}

/* A ray or a circle has no edges to merge, so the sides are B's own. */
A2_APART int32_t a2_shift_edges(aabb2d_vec point, const aabb2d_vec *points, int32_t count, a2_side *sides) {
    const a2_wide center = a2_widen(point);
    a2_wide corner = a2_widen(points[count - 1]);
    a2_side *side = sides;
    for (const aabb2d_vec *end = points + count; points < end; points++) {
        const a2_wide next = a2_widen(*points);
        side = a2_add_side(side, a2_wide_sub(corner, center), a2_wide_sub(next, corner));
        corner = next;
    }
    return (int32_t)(side - sides);
}

/* B minus A, where B is at `origin`. `sides` has room for A2_MAX_SIDES. */
A2_HOT void a2_subtract(const a2_convex *a, const a2_convex *b, aabb2d_vec origin, a2_side *sides, a2_minkowski *out) {
    out->radius = (double)a->radius + (double)b->radius;
    out->origin = origin;
    out->sides = NULL;
    out->count = 0;
    out->is_circle = a->count == 1 && b->count == 1;
    if (a2_is_polygon(a) || a2_is_polygon(b)) {
        out->count =
            a->count == 1 ? a2_shift_edges(a->core.min, b->points, b->count, sides) : a2_merge_edges(a, b, sides);
        if (out->count) out->sides = sides;
        if (out->count) return; /* or else a forged polygon is only a point */
    }
    out->low = a2_between(a->core.max, b->core.min);
    out->high = out->is_circle ? out->low : a2_between(a->core.min, b->core.max);
}

/* -- Separation. From here on, corners are taken relative to A's position, by adding an offset. */

A2_HOT aabb2d_vec a2_side_normal(const a2_side *side) {
    return a2_narrow(a2_wide_vec(side->edge.y, -side->edge.x), side->scale);
}

/* How far A is outside a side of the core. */
A2_HOT double a2_outside(const a2_side *side, a2_wide offset) {
    return a2_wide_cross(side->edge, a2_wide_add(side->corner, offset)) * side->scale;
}

/* Where a point lies along a side: -1 before its corner, 1 past its other end, and 0 between them. */
A2_HOT int a2_place_on(const a2_side *side, a2_wide offset) {
    const double place = -a2_wide_dot(a2_wide_add(side->corner, offset), side->edge);
    return place < 0 ? -1 : place > a2_wide_dot(side->edge, side->edge);
}

A2_HOT const a2_side *a2_side_beside(const a2_minkowski *difference, const a2_side *side, int step) {
    const a2_side *last = difference->sides + difference->count - 1;
    return step > 0 ? (side == last ? difference->sides : side + 1) : (side == difference->sides ? last : side - 1);
}

A2_HOT void a2_add_face(a2_separation *out, aabb2d_vec face, double gap) {
    out->faces[out->face_count] = face;
    out->face_gaps[out->face_count++] = (float)gap;
}

/* The separating axis test: the side that A is farthest outside of is the nearest, or else one of its ends is. */
A2_APART void a2_polygon_separation(const a2_minkowski *difference, a2_wide offset, float tolerance, float reach,
                                    a2_separation *out) {
    const double radius = difference->radius, touching = radius - (double)tolerance, beyond = radius + (double)reach;
    const a2_side *nearest = difference->sides;
    double widest = -A2_WIDE_HUGE;
    out->face_count = 0;
    for (const a2_side *side = nearest, *end = side + difference->count; side < end; side++) {
        const double outside = a2_outside(side, offset);
        if (outside > widest) {
            widest = outside;
            nearest = side;
        }
        if (outside < touching) continue;
        if (outside > beyond) {
            out->gap = A2_HUGE;
            return;
        }
        if (out->face_count < A2_MAX_FACES) a2_add_face(out, a2_side_normal(side), outside - radius);
    }
    const int step = widest > 0 || difference->count < 3 ? a2_place_on(nearest, offset) : 0;
    int place = step;
    for (int32_t i = 0; step && place == step && i < difference->count; i++) {
        const a2_side *next = a2_side_beside(difference, nearest, step);
        const a2_wide corner = a2_wide_add((step > 0 ? next : nearest)->corner, offset);
        const double square = a2_wide_dot(corner, corner);
        place = a2_place_on(next, offset);
        if (square == 0) break;
        if (place == -step || a2_outside(next, offset) <= 0) {
            const double distance = a2_wide_sqrt(square);
            out->gap = (float)(distance - radius);
            out->normal = a2_narrow(corner, -1 / distance);
            return;
        }
        nearest = next; /* sides that are all but parallel tie, and rounding chose the wrong one */
    }
    out->gap = (float)(widest - radius);
    out->normal = out->face_count == 1 ? out->faces[0] : a2_side_normal(nearest);
}

/* The same for a rounded box, which has two axes. A side with no length is no face. */
A2_HOT void a2_rounded_box_separation(const a2_minkowski *difference, a2_wide offset, float tolerance, bool lists_faces,
                                      a2_separation *out) {
    const a2_wide low = a2_wide_add(difference->low, offset), high = a2_wide_add(difference->high, offset);
    const double x = a2_wide_max(low.x, -high.x), y = a2_wide_max(low.y, -high.y), radius = difference->radius;
    const bool is_left = low.x > -high.x, is_above = low.y >= -high.y;
    const aabb2d_vec face_x = a2_vec(is_left ? -1.0f : 1.0f, 0), face_y = a2_vec(0, is_above ? -1.0f : 1.0f);
    if (x > 0 && y > 0) {
        const double distance = a2_wide_sqrt(x * x + y * y);
        out->gap = (float)(distance - radius);
        out->normal = a2_narrow(a2_wide_vec(is_left ? -x : x, is_above ? -y : y), 1 / distance);
    } else {
        out->gap = (float)(a2_wide_max(x, y) - radius);
        out->normal = x > y ? face_x : face_y;
    }
    out->face_count = 0;
    if (lists_faces && y - radius >= -(double)tolerance && low.x < high.x) a2_add_face(out, face_y, y - radius);
    if (lists_faces && x - radius >= -(double)tolerance && low.y < high.y) a2_add_face(out, face_x, x - radius);
}

A2_HOT void a2_circle_separation(const a2_minkowski *difference, a2_wide offset, a2_separation *out) {
    const a2_wide center = a2_wide_add(difference->low, offset);
    const double distance = a2_wide_sqrt(a2_wide_dot(center, center));
    out->gap = (float)(distance - difference->radius);
    out->normal = distance > 0 ? a2_narrow(center, -1 / distance) : a2_vec(0, -1);
    out->face_count = 0;
}

/* A gap of more than `reach`, which is at least -tolerance, may be given as A2_HUGE and nothing else. */
A2_HOT void a2_minkowski_separation(const a2_minkowski *difference, aabb2d_vec at, float tolerance, float reach,
                                    bool lists_faces, a2_separation *out) {
    const a2_wide offset = a2_between(at, difference->origin);
    if (difference->count) {
        a2_polygon_separation(difference, offset, tolerance, reach, out);
    } else if (difference->is_circle) {
        a2_circle_separation(difference, offset, out);
    } else {
        a2_rounded_box_separation(difference, offset, tolerance, lists_faces, out);
    }
}

/* -- Time of impact. The path misses if any side keeps all of it out, or if it passes to one side of the whole
   difference, each to within the tolerance. The first rule is what rejects the buried faces of a row of tiles, with no
   knowledge of neighbours. Otherwise it enters by the side whose line it crosses last, or by the arc at that side's
   end. */

#define A2_PARALLEL (1.0 / 16384) /* a slide along a slanted face may close on it by this share, from rounding alone */

typedef struct {
    aabb2d_vec at;
    float tolerance;
    a2_wide offset;
    a2_wide delta; /* exact, so a corner that lies on the path is found to be exactly on it */
    double length;
} a2_line;

/* A path that only grazes the core's corners, moved out by the radius, on one side. */
A2_APART int a2_minkowski_graze(a2_minkowski difference, a2_line line, int32_t side, a2_impact *out) {
    a2_side box[4];
    if (!difference.count) {
        const a2_wide low = difference.low, high = difference.high;
        const a2_wide corners[5] = {low, a2_wide_vec(high.x, low.y), high, a2_wide_vec(low.x, high.y), low};
        const a2_side point = {low, a2_wide_vec(0, 0), 0};
        a2_side *end = box;
        box[0] = point;
        for (int i = 0; i < 4; i++) end = a2_add_side(end, corners[i], a2_wide_sub(corners[i + 1], corners[i]));
        difference.sides = box;
        difference.count = end > box ? (int32_t)(end - box) : 1;
    }
    double first = A2_WIDE_HUGE, last = -A2_WIDE_HUGE, facing = 0;
    out->normal = a2_narrow(line.delta, -1 / line.length);
    for (const a2_side *own = difference.sides; own < difference.sides + difference.count; own++) {
        const a2_wide corner = a2_wide_add(own->corner, line.offset);
        const a2_wide next = a2_wide_add(a2_side_beside(&difference, own, 1)->corner, line.offset);
        const bool starts = a2_wide_cross(line.delta, corner) == side * difference.radius * line.length;
        const double time = a2_wide_dot(corner, line.delta) / a2_wide_dot(line.delta, line.delta);
        const double closing = a2_wide_cross(own->edge, line.delta) * own->scale;
        if (starts && time < first) first = time;
        if (starts && time > last) last = time;
        if (difference.radius > 0 || closing <= facing || !(starts || a2_wide_cross(line.delta, next) == 0)) continue;
        facing = closing;
        out->normal = a2_side_normal(own);
    }
    if (first > 1 || last < 0) return A2_MISS;
    out->time = first < -1 ? -1 : (float)first;
    out->until = last > 2 ? 2 : (float)last;
    out->side = side;
    return A2_GRAZE;
}

/* A2_HIT if the path's line cuts the difference, whose core reaches from `right` to `left` of it, times its length. */
A2_HOT int a2_passes_aside(const a2_minkowski *difference, const a2_line *line, double right, double left,
                           a2_impact *out) {
    const double clear = (difference->radius - (double)line->tolerance) * line->length;
    if (right < clear && left > -clear) return A2_HIT;
    if (!A2_RARELY(right == clear || left == -clear) || line->tolerance != 0) return A2_MISS;
    a2_impact graze = A2_ZERO;
    const int outcome =
        a2_minkowski_graze(*difference, *line, (int32_t)(right == clear) - (int32_t)(left == -clear), &graze);
    *out = graze;
    return outcome;
}

/* When the line enters the circle about a corner. One that rounding takes past it enters where it is nearest. */
A2_HOT double a2_enter_arc(const a2_line *line, a2_wide corner, double radius, aabb2d_vec *normal) {
    const double scale = 1 / line->length;
    const a2_wide way = a2_wide_scale(line->delta, scale);
    const double aside = a2_wide_max(a2_wide_min(a2_wide_cross(way, corner), radius), -radius);
    const double back = a2_wide_sqrt((radius - aside) * (radius + aside));
    *normal = a2_narrow(a2_wide_vec(aside * way.y - back * way.x, -aside * way.x - back * way.y), 1 / radius);
    return (a2_wide_dot(way, corner) - back) * scale;
}

/* The share of the path that is used up when it has passed the whole polygon. */
A2_APART double a2_time_past(const a2_minkowski *difference, const a2_line *line) {
    double ahead = 0;
    for (int32_t i = 0; i < difference->count; i++)
        ahead = a2_wide_max(ahead, a2_wide_dot(line->delta, a2_wide_add(difference->sides[i].corner, line->offset)));
    return (ahead / line->length + difference->radius) / line->length;
}

/* Each of the next three gives A2_HIT with the time at which the path's line enters, which may be outside 0..1. */
A2_HOT int a2_enter_circle(const a2_minkowski *difference, const a2_line *line, double *time, a2_impact *out) {
    const a2_wide center = a2_wide_add(difference->low, line->offset);
    const double aside = a2_wide_cross(line->delta, center);
    const int outcome = a2_passes_aside(difference, line, aside, aside, out);
    if (outcome == A2_HIT) *time = a2_enter_arc(line, center, difference->radius, &out->normal);
    return outcome;
}

A2_HOT int a2_enter_polygon(const a2_minkowski *difference, const a2_line *line, double *time, a2_impact *out) {
    const double radius = difference->radius, tolerance = (double)line->tolerance, slow = line->length * A2_PARALLEL;
    double left = -A2_WIDE_HUGE, right = A2_WIDE_HUGE, latest = -A2_WIDE_HUGE;
    const a2_side *entry = NULL;
    bool is_leaving = false;
    for (const a2_side *side = difference->sides, *end = side + difference->count; side < end; side++) {
        const a2_wide corner = a2_wide_add(side->corner, line->offset);
        const double gap = a2_wide_cross(side->edge, corner) * side->scale - radius;
        const double closing = a2_wide_cross(side->edge, line->delta) * side->scale;
        if (gap >= -tolerance) {
            if (closing <= 0 ? gap > -tolerance : gap > closing * (1 + A2_WIDE(1e-12))) return A2_MISS;
            if (closing > 0 && closing < slow &&
                (gap + tolerance >= closing || gap + tolerance >= closing * a2_time_past(difference, line)))
                return A2_MISS;
            is_leaving |= closing <= 0; /* it may still graze */
        }
        const double aside = a2_wide_cross(line->delta, corner);
        left = a2_wide_max(left, aside);
        right = a2_wide_min(right, aside);
        if (closing <= 0 || gap / closing <= latest) continue;
        latest = gap / closing;
        entry = side;
    }
    const int outcome = a2_passes_aside(difference, line, right, left, out);
    if (outcome != A2_HIT || is_leaving) return outcome == A2_GRAZE ? A2_GRAZE : A2_MISS;
    int place = -1;
    if (entry) {
        *time = latest;
        out->normal = a2_side_normal(entry);
        place = radius > 0 ? a2_place_on(entry, a2_wide_sub(line->offset, a2_wide_scale(line->delta, latest))) : 0;
    } else { /* it runs along a segment, and meets the nearer end */
        entry = difference->sides + (difference->count > 1 && a2_wide_dot(difference->sides->edge, line->delta) < 0);
        if (radius == 0) return A2_MISS;
    }
    if (place > 0) entry = a2_side_beside(difference, entry, 1);
    if (place) *time = a2_enter_arc(line, a2_wide_add(entry->corner, line->offset), radius, &out->normal);
    return A2_HIT;
}

/* One axis of a rounded box, turned to face the motion: the distances to the core's two sides. */
typedef struct {
    double enter, leave, speed, sign;
} a2_wide_slab;

A2_HOT a2_wide_slab a2_wide_slab_of(double low, double high, double delta) {
    const a2_wide_slab forward = {low, high, delta, 1}, backward = {-high, -low, -delta, -1};
    return delta < 0 ? backward : forward;
}

/* True when one of the slab's two sides keeps the whole path out. */
A2_HOT bool a2_slab_keeps_out(a2_wide_slab slab, a2_wide_slab other, double radius, const a2_line *line) {
    const double room = slab.enter - radius + (double)line->tolerance;
    if (slab.leave + radius <= (double)line->tolerance) return true;
    if (!A2_RARELY(slab.speed < line->length * A2_PARALLEL)) return false;
    return room >= slab.speed * a2_wide_max(a2_wide_min((other.leave + radius) / line->length, 1), 0);
}

A2_HOT int a2_enter_rounded_box(const a2_minkowski *difference, const a2_line *line, double *time, a2_impact *out) {
    const a2_wide low = a2_wide_add(difference->low, line->offset), high = a2_wide_add(difference->high, line->offset);
    const a2_wide delta = line->delta;
    const double radius = difference->radius;
    const double left = a2_wide_max(delta.x * low.y, delta.x * high.y) - a2_wide_min(delta.y * low.x, delta.y * high.x);
    const double right =
        a2_wide_min(delta.x * low.y, delta.x * high.y) - a2_wide_max(delta.y * low.x, delta.y * high.x);
    const int outcome = a2_passes_aside(difference, line, right, left, out);
    if (outcome != A2_HIT) return outcome;
    const a2_wide_slab x = a2_wide_slab_of(low.x, high.x, delta.x), y = a2_wide_slab_of(low.y, high.y, delta.y);
    if (a2_slab_keeps_out(x, y, radius, line) || a2_slab_keeps_out(y, x, radius, line)) return A2_MISS;
    const bool is_x = y.speed == 0 || (x.speed > 0 && (x.enter - radius) * y.speed > (y.enter - radius) * x.speed);
    const a2_wide_slab entered = is_x ? x : y, other = is_x ? y : x;
    *time = (entered.enter - radius) / entered.speed;
    const double place = other.speed * *time, end = a2_wide_max(a2_wide_min(place, other.leave), other.enter);
    if (place == end || radius == 0) {
        out->normal = is_x ? a2_vec((float)-x.sign, 0) : a2_vec(0, (float)-y.sign);
    } else {
        const a2_wide corner = a2_wide_vec(x.sign * (is_x ? x.enter : end), y.sign * (is_x ? end : y.enter));
        *time = a2_enter_arc(line, corner, radius, &out->normal);
    }
    return A2_HIT;
}

/* Floats near zero are finer than the noise in a double, and a rest at 0 must be 0. */
A2_HOT float a2_round_off(double value, float tolerance) {
    return a2_abs((float)value) < tolerance * A2_EPSILON ? 0 : (float)value + 0;
}

/* Where the path is at a time. A point that rounding would put beyond the surface is rounded outward instead. That
   saves a mover a nudge, and a ray that is cast on from there does not hit what it leaves. */
A2_HOT aabb2d_vec a2_arrival(const a2_line *line, double time, aabb2d_vec normal) {
    const a2_wide way = a2_wide_scale(line->delta, time), exact = a2_wide_add(a2_widen(line->at), way);
    aabb2d_vec end = a2_vec(a2_round_off(exact.x, line->tolerance), a2_round_off(exact.y, line->tolerance));
    const a2_wide error = a2_wide_sub(a2_widen(end), exact);
    const double x = error.x * (double)normal.x, y = error.y * (double)normal.y, depth = -(x + y);
    if (depth <= (double)(line->tolerance * A2_EPSILON) + time * line->length * A2_WIDE(1e-15)) return end;
    if (x < 0) end.x = a2_next_float(end.x, normal.x);
    if (y < 0) end.y = a2_next_float(end.y, normal.y);
    return end;
}

/* Lists the faces that the path closes on and ends outside of. A lip may be within the tolerance only of where the
   rounded position rests, so that counts too. */
A2_APART void a2_list_faces(const a2_minkowski *difference, const a2_line *line, double time, a2_impact *out) {
    const a2_wide exact = a2_wide_sub(line->offset, a2_wide_scale(line->delta, time));
    const a2_wide rounded = a2_between(out->end, difference->origin), low = difference->low, high = difference->high;
    const double least = difference->radius - (double)line->tolerance - time * line->length * A2_WIDE(1e-12);
    for (int32_t i = 0; i < difference->count; i++) {
        const a2_side *side = difference->sides + i;
        if (a2_wide_cross(side->edge, line->delta) > 0 && out->face_count < A2_MAX_FACES &&
            (a2_outside(side, exact) >= least || a2_outside(side, rounded) >= least))
            out->faces[out->face_count++] = a2_side_normal(side);
    }
    if (difference->count) return;
    if (low.x < high.x && line->delta.y > 0 && low.y + a2_wide_max(exact.y, rounded.y) >= least)
        out->faces[out->face_count++] = a2_vec(0, -1);
    if (low.x < high.x && line->delta.y < 0 && high.y + a2_wide_min(exact.y, rounded.y) <= -least)
        out->faces[out->face_count++] = a2_vec(0, 1);
    if (low.y < high.y && line->delta.x > 0 && low.x + a2_wide_max(exact.x, rounded.x) >= least)
        out->faces[out->face_count++] = a2_vec(-1, 0);
    if (low.y < high.y && line->delta.x < 0 && high.x + a2_wide_min(exact.x, rounded.x) <= -least)
        out->faces[out->face_count++] = a2_vec(1, 0);
}

/* Faces are listed only on request. */
A2_HOT int a2_minkowski_sweep(const a2_minkowski *difference, aabb2d_vec at, aabb2d_vec delta, float tolerance,
                              bool lists_faces, a2_impact *out) {
    a2_line line = {at, tolerance, a2_between(at, difference->origin), a2_widen(delta), 0};
    double time = -1;
    line.length = a2_wide_sqrt(a2_wide_dot(line.delta, line.delta));
    out->face_count = 0;
    out->normal = a2_vec(0, 0);
    if (line.length > 0) {
        const int outcome = difference->count       ? a2_enter_polygon(difference, &line, &time, out)
                            : difference->is_circle ? a2_enter_circle(difference, &line, &time, out)
                                                    : a2_enter_rounded_box(difference, &line, &time, out);
        if (outcome != A2_HIT) return outcome;
        if (time > 1 + A2_WIDE(1e-15)) return A2_MISS;
    }
    if (time * line.length > (double)(tolerance * A2_EPSILON)) {
        out->time = a2_min((float)time, 1);
        out->end = a2_arrival(&line, time, out->normal);
    } else { /* it starts at the surface, or past it */
        a2_separation start;
        start.normal = a2_vec(0, 0);
        a2_minkowski_separation(difference, at, tolerance, A2_HUGE, false, &start);
        out->time = 0;
        out->end = at;
        if (time < 0) out->normal = start.normal;
        out->until = -start.gap;
        if (start.gap < -tolerance) return A2_INSIDE;
        if (time < 0 && a2_wide_dot(a2_widen(start.normal), line.delta) >= 0) return A2_MISS;
        time = 0;
    }
    if (lists_faces && !difference->is_circle) a2_list_faces(difference, &line, time, out);
    return A2_HIT;
}

/* -- Contact points: the manifold. The two edges that face each other, reference and incident, are clipped against
   each other across the normal. */

/* The edge of a core that best faces a direction, with its ends in order across the normal; or one corner, twice. */
typedef struct {
    aabb2d_vec tip; /* the support point */
    aabb2d_vec from, to;
} a2_feature;

/* Takes the flatter edge at the core's foremost corner. A steep edge would magnify rounding, and only its tip meets. */
A2_HOT a2_feature a2_support_feature(const a2_convex *shape, aabb2d_vec direction, aabb2d_vec normal) {
    const aabb2d_vec across = a2_perp(normal), low = shape->core.min, high = shape->core.max;
    aabb2d_vec tip = {direction.x > 0 ? high.x : low.x, direction.y > 0 ? high.y : low.y}, other = tip;
    if (a2_is_polygon(shape)) {
        const aabb2d_vec *first = shape->points, *last = first + shape->count - 1, *best = first, base = *first;
        float highest = 0;
        for (const aabb2d_vec *point = first + 1; point <= last; point++) {
            const float height = a2_dot(a2_sub(*point, base), direction);
            if (height > highest) highest = height, best = point;
        }
        const aabb2d_vec before = best == first ? *last : best[-1], after = best == last ? *first : best[1];
        const aabb2d_vec back = a2_sub(before, *best), on = a2_sub(after, *best);
        const float back_run = a2_abs(a2_dot(back, across)), back_rise = a2_abs(a2_dot(back, normal));
        const float on_run = a2_abs(a2_dot(on, across)), on_rise = a2_abs(a2_dot(on, normal));
        const bool is_after = back_run == 0 || on_rise * back_run < back_rise * on_run;
        tip = *best;
        other = is_after ? (on_rise < on_run ? after : tip) : (back_rise < back_run ? before : tip);
    } else if (a2_abs(normal.x) < a2_abs(normal.y)) {
        other.x = direction.x > 0 ? low.x : high.x;
    } else if (a2_abs(normal.y) < a2_abs(normal.x)) {
        other.y = direction.y > 0 ? low.y : high.y;
    }
    const a2_feature forward = {tip, tip, other}, backward = {tip, other, tip};
    return a2_dot(a2_sub(other, tip), across) < 0 ? backward : forward;
}

/* False for an edge that falls away from its tip by more than the tolerance and the normal's own rounding. */
A2_HOT bool a2_lies_flat(const a2_feature *feature, aabb2d_vec normal, float tolerance) {
    const aabb2d_vec edge = a2_sub(feature->to, feature->from);
    return !a2_is_zero(edge) && a2_abs(a2_dot(edge, normal)) <= tolerance + a2_reach(edge) * (2 * A2_EPSILON);
}

/* The deeper end of the clipped edge is a contact point. So is the other, if it is as deep or, between sharp shapes
   with a tolerance, if it is in contact at all. Shapes that just meet do so at a tip, unless both edges lie flat. */
A2_APART void a2_polygon_points(const a2_convex *a, aabb2d_vec a_at, const a2_convex *b, aabb2d_vec b_at,
                                aabb2d_vec normal, float tolerance, bool just_meet, aabb2d_contact *out) {
    const aabb2d_vec offset = a2_sub(a_at, b_at), across = a2_perp(normal), lift = a2_scale(normal, b->radius);
    a2_feature p = a2_support_feature(a, a2_negate(normal), normal), q = a2_support_feature(b, normal, normal);
    const float tip = a2_dot(a2_sub(a2_sub(q.tip, offset), p.from), across),
                slack = 4 * tolerance + a2_reach(offset) * A2_EPSILON;
    const bool is_tip_aside =
        tip < -slack || tip > a2_dot(a2_sub(p.to, p.from), across) + slack; /* on an all but flat edge */
    if (just_meet && a->count != 1 && !is_tip_aside && !a2_lies_flat(&q, normal, tolerance)) q.from = q.to = q.tip;
    if (just_meet && !a2_lies_flat(&p, normal, tolerance)) p.from = p.to = p.tip;
    /* Across the normal, B's edge runs from 0 to `length`, and A's from `first` to `last`. */
    const aabb2d_vec edge = a2_sub(q.to, q.from), own = a2_sub(p.to, p.from),
                     to_own = a2_add(a2_sub(p.from, q.from), offset);
    const float length = a2_dot(edge, across), first = a2_dot(to_own, across), last = first + a2_dot(own, across);
    const float start = a2_clamp(first, 0, length), end = a2_clamp(last, 0, length);
    float places[2] = {start, start};
    if (end > start) {
        const float rise = a2_dot(edge, normal) / length, own_rise = a2_dot(own, normal) / (last - first);
        const float at_start = rise * start - a2_dot(to_own, normal) - own_rise * (start - first);
        const float at_end = at_start + (rise - own_rise) * (end - start), deepest = a2_max(at_start, at_end);
        const float least = (a->radius + b->radius == 0 && tolerance > 0 ? a2_min(deepest, 0) : deepest) - tolerance;
        const bool has_two = end - start > tolerance && a2_min(at_start, at_end) >= least;
        if (has_two || at_end > at_start) places[1] = end;
        if (!has_two) places[0] = places[1];
    }
    out->point_count = places[0] != places[1] ? 2 : 1;
    for (int i = 0; i < out->point_count; i++) {
        const aabb2d_vec point = places[i] == length ? q.to : a2_along(q.from, edge, places[i] / length);
        out->point = out->points[i] = out->points[1] = a2_add(a2_add(point, lift), b_at);
    }
    if (out->point_count > 1) out->point = a2_center(a2_box(out->points[0], out->points[1]));
}
#endif

/* -- Any two shapes */

A2_HOT void a2_contact_points(const a2_convex *a, aabb2d_vec a_at, const a2_convex *b, aabb2d_vec b_at,
                              aabb2d_vec normal, float tolerance, bool just_meet, aabb2d_contact *out) {
    const aabb2d_box own = a2_shifted(a->core, a_at), other = a2_shifted(b->core, b_at);
    (void)tolerance, (void)just_meet;
#ifndef AABB2D_BOXES_ONLY
    if (a2_is_polygon(a) || a2_is_polygon(b)) {
        a2_polygon_points(a, a_at, b, b_at, normal, tolerance, just_meet, out);
        return;
    }
    if (!a->is_box || !b->is_box) { /* the cores' points, moved out to B's surface */
        const aabb2d_vec lift = a2_scale(normal, b->radius);
        if (!a2_is_axis(normal)) {
            const aabb2d_vec corner = {normal.x > 0 ? other.max.x : other.min.x,
                                       normal.y > 0 ? other.max.y : other.min.y};
            out->point = out->points[0] = out->points[1] = a2_add(corner, lift);
            out->point_count = 1;
            return;
        }
        a2_box_points(&own, &other, normal, out);
        if (a2_reach(a2_sub(out->points[1], out->points[0])) <= tolerance) out->point_count = 1;
        out->point = a2_add(out->point, lift);
        for (int i = 0; i < 2; i++) out->points[i] = out->point_count > 1 ? a2_add(out->points[i], lift) : out->point;
        return;
    }
#endif
    a2_box_points(&own, &other, normal, out);
}

/* Beside a corner, turns the gap between two boxes into their true distance. */
A2_HOT void a2_round_corner(a2_separation *separation) {
    if (separation->face_count < 2 || separation->face_gaps[1] <= 0) return;
    const aabb2d_vec apart =
        a2_along(a2_scale(separation->faces[0], separation->gap), separation->faces[1], separation->face_gaps[1]);
    separation->normal = a2_unit(apart);
    separation->gap = a2_dot(separation->normal, apart);
}

A2_HOT void a2_convex_separation(const a2_convex *a, aabb2d_vec a_at, const a2_convex *b, aabb2d_vec b_at, float reach,
                                 a2_separation *out) {
    (void)reach;
#ifndef AABB2D_BOXES_ONLY
    if (!a->is_box || !b->is_box) {
        a2_side sides[A2_MAX_SIDES];
        a2_minkowski difference;
        a2_subtract(a, b, b_at, sides, &difference);
        a2_minkowski_separation(&difference, a_at, 0, reach, false, out);
        return;
    }
#endif
    const aabb2d_box box = a2_shifted(b->core, b_at), difference = a2_box_difference(&a->core, &box);
    a2_box_separation(&difference, a_at, 0, out);
    if (reach > 0) a2_round_corner(out);
}

/* The true distance, and the closest points. */
A2_APART void a2_convex_gap(const a2_convex *a, aabb2d_vec a_at, const a2_convex *b, aabb2d_vec b_at, aabb2d_gap *out) {
    a2_separation separation;
    aabb2d_contact contact;
    a2_convex_separation(a, a_at, b, b_at, A2_HUGE, &separation);
    a2_contact_points(a, a_at, b, b_at, separation.normal, 0, false, &contact);
    out->distance = separation.gap;
    out->normal = separation.normal;
    out->b_point = contact.point;
    out->a_point = a2_along(contact.point, separation.normal, separation.gap);
}

A2_HOT void a2_clear_hit(aabb2d_hit *hit) {
#ifdef A2_SCALAR
    const aabb2d_hit none = A2_ZERO;
    *hit = none;
#else /* gcc may choose a slow string instruction for the above */
    A2_UNROLLED
    for (size_t i = 0; i < sizeof *hit / 16; i++) a2_store4((a2_f32 *)hit + 4 * i, a2_splat4(0));
    a2_store4((a2_f32 *)(hit + 1) - 4, a2_splat4(0));
#endif
}

/* A ray hits where it ends. If it starts inside, the point is where the shortest way out leads. */
A2_HOT aabb2d_vec a2_ray_point(int outcome, const a2_impact *impact) {
    return outcome == A2_HIT ? impact->end : a2_along(impact->end, impact->normal, impact->until);
}

/* A ray is a box of no size, with no tolerance. */
A2_HOT bool a2_convex_sweep(const a2_convex *a, aabb2d_vec a_at, aabb2d_vec delta, const a2_convex *b, aabb2d_vec b_at,
                            bool is_ray, float tolerance, aabb2d_hit *out) {
    a2_impact impact;
    aabb2d_contact contact;
    int outcome;
#ifndef AABB2D_BOXES_ONLY
    if (!a->is_box || !b->is_box) {
        a2_side sides[A2_MAX_SIDES];
        a2_minkowski difference;
        a2_subtract(a, b, b_at, sides, &difference);
        outcome = a2_minkowski_sweep(&difference, a_at, delta, tolerance, false, &impact);
    } else
#endif
    {
        const aabb2d_box box = a2_shifted(b->core, b_at), difference = a2_box_difference(&a->core, &box);
        outcome = a2_box_sweep(&difference, &a->core, &box, a_at, delta, tolerance, &impact);
    }
    if (outcome < A2_HIT || !out) return outcome >= A2_HIT;
    if (is_ray && !b->is_box) {
        contact.point = a2_ray_point(outcome, &impact);
    } else {
        a2_contact_points(a, impact.end, b, b_at, impact.normal, tolerance, outcome == A2_HIT, &contact);
    }
    a2_clear_hit(out);
    out->time = impact.time;
    out->normal = impact.normal;
    out->point = contact.point;
    out->starts_inside = outcome == A2_INSIDE;
    return true;
}

A2_APART bool a2_sweep_convexes(const a2_convex *a, aabb2d_vec a_at, aabb2d_vec delta, const a2_convex *b,
                                aabb2d_vec b_at, float tolerance, aabb2d_hit *out) {
    return a2_convex_sweep(a, a_at, delta, b, b_at, false, tolerance, out);
}

A2_HOT a2_convex a2_convex_point(void) {
    const a2_convex point = {{{0, 0}, {0, 0}}, 0, 1, NULL, true};
    return point;
}

A2_HOT bool a2_read_placed(const aabb2d_shape *shape, aabb2d_vec position, a2_convex *out) {
    return a2_read_shape(shape, out) && !a2_check_position(position);
}

/* Says what a2_read_placed found wrong with one of two shapes; or else it was a delta. */
A2_APART bool a2_refuse_pair(const char *call, const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                             aabb2d_vec b_position) {
    const char *fault = a2_either(a2_check_shape(a), a2_check_position(a_position));
    if (!fault) fault = a2_either(a2_check_shape(b), a2_check_position(b_position));
    return a2_report(call, a2_either(fault, A2_BAD_NUMBER("the delta")));
}

A2_APART bool a2_sweep_shapes(const char *call, const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec a_delta,
                              const aabb2d_shape *b, aabb2d_vec b_position, aabb2d_vec b_delta, aabb2d_hit *out) {
    a2_convex first, second;
    if (!a2_read_placed(a, a_position, &first) || !a2_read_placed(b, b_position, &second) || a2_check_delta(a_delta) ||
        a2_check_delta(b_delta))
        return a2_refuse_pair(call, a, a_position, b, b_position);
    const float tolerance = a2_tolerance(a2_convex_bounds(&first), a_position);
    if (!a2_sweep_convexes(&first, a_position, a2_sub(a_delta, b_delta), &second, b_position, tolerance, out))
        return false;
    if (out) out->point = a2_along(out->point, b_delta, out->time);
    return true;
}

static const aabb2d_shape a2_point_shape = {AABB2D_SHAPE_BOX, 4, 0, {{0, 0}}};

/* These two are compiled once for any shapes, and again where the types are known, which leaves only the closed
   form. */
A2_HOT bool a2_collide(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b, aabb2d_vec b_position,
                       aabb2d_contact *out) {
    a2_convex first, second;
    a2_separation separation;
    if (!a2_read_placed(a, a_position, &first) || !a2_read_placed(b, b_position, &second))
        return a2_refuse_pair("aabb2d_collide", a, a_position, b, b_position);
    if (a2_is_polygon(&first) || a2_is_polygon(&second)) { /* bounds are quicker to test than a polygon is to build */
        const aabb2d_box own = a2_shifted(a2_convex_bounds(&first), a_position);
        const aabb2d_box other = a2_shifted(a2_convex_bounds(&second), b_position);
        if (!a2_touches(&own, &other)) return false;
    }
    a2_convex_separation(&first, a_position, &second, b_position, 0, &separation);
    if (separation.gap >= 0) return false;
    const float tolerance = a2_tolerance(a2_convex_bounds(&first), a_position);
    if (separation.gap >= -tolerance || !out) return separation.gap < -tolerance;
    out->normal = separation.normal;
    out->depth = -separation.gap;
    a2_contact_points(&first, a_position, &second, b_position, separation.normal, tolerance, false, out);
    return true;
}

/* True when a ray plainly misses a shape's bounds, by their two axes and its own. */
A2_HOT bool a2_ray_avoids(aabb2d_vec origin, aabb2d_vec delta, const a2_convex *shape, aabb2d_vec position) {
    const aabb2d_box local = a2_convex_bounds(shape);
    const aabb2d_vec center = a2_add(a2_center(local), a2_sub(position, origin)), half = a2_scale(delta, 0.5f);
    const float slack = (a2_box_reach(local) + a2_reach(center)) * (8 * A2_EPSILON);
    const aabb2d_vec room = a2_add(a2_scale(a2_sides(local), 0.5f), a2_vec(slack, slack));
    const aabb2d_vec run = a2_scale(a2_vec(a2_abs(half.x), a2_abs(half.y)), 1 + 4 * A2_EPSILON);
    return a2_abs(center.x - half.x) > room.x + run.x || a2_abs(center.y - half.y) > room.y + run.y ||
           a2_abs(half.x * center.y - half.y * center.x) > room.x * run.y + room.y * run.x + 1e-30f;
}

A2_HOT bool a2_ray(aabb2d_vec origin, aabb2d_vec delta, const aabb2d_shape *shape, aabb2d_vec position,
                   aabb2d_hit *out) {
    const a2_convex point = a2_convex_point();
    a2_convex convex;
    if (!a2_read_placed(shape, position, &convex) || a2_check_position(origin) || a2_check_delta(delta))
        return a2_refuse_pair("aabb2d_ray", &a2_point_shape, origin, shape, position);
    if (a2_is_polygon(&convex) && a2_ray_avoids(origin, delta, &convex, position)) return false;
    return a2_convex_sweep(&point, origin, delta, &convex, position, true, 0, out);
}

A2_HOT bool a2_is_of_type(const aabb2d_shape *shape, int32_t type) { return shape && shape->type == type; }

A2_APART bool a2_collide_any(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b, aabb2d_vec b_position,
                             aabb2d_contact *out) {
    return a2_collide(a, a_position, b, b_position, out);
}

A2_APART bool a2_ray_any(aabb2d_vec origin, aabb2d_vec delta, const aabb2d_shape *shape, aabb2d_vec position,
                         aabb2d_hit *out) {
    return a2_ray(origin, delta, shape, position, out);
}

/* The box calls are the shape calls with no tolerance, on boxes that are placed at the origin. */
A2_APART bool a2_sweep_boxes(const char *call, aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *out) {
    const char *fault = a2_either(a2_either(a2_check_box(&a), a2_check_box(&b)), a2_check_delta(delta));
    const a2_convex first = a2_convex_box(a), second = a2_convex_box(b);
    if (fault) return a2_report(call, fault);
    return a2_convex_sweep(&first, a2_vec(0, 0), delta, &second, a2_vec(0, 0), false, 0, out);
}

/* -- Two bare boxes in SIMD lanes. Only aabb2d_box_collide, aabb2d_box_sweep and aabb2d_box_ray use this block, and
   nothing depends on it. They do so little that mispredicted branches would be most of their cost. So both axes are
   worked at once, with a box as (min.x, min.y, max.x, max.y) and a vector in the lanes twice. Each gives the very bits
   of the scalar code, and leaves to it ties, grazes and bad input. Loose maths goes without, because it does not keep
   NaN out of comparisons. */

#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
#define A2_UNSURE (-1)
#define A2_TRY_IN_LANES(attempt)                            \
    do {                                                    \
        const int outcome = (attempt);                      \
        if (outcome != A2_UNSURE) return outcome == A2_HIT; \
    } while (0)

A2_HOT bool a2_are_boxes4(a2_f4 a, a2_f4 b) {
    const a2_m4 finite = a2_both4(a2_within4(a, AABB2D_MAX_COORDINATE), a2_within4(b, AABB2D_MAX_COORDINATE));
    return a2_lanes(a2_both4(finite, a2_at_most4(a2_lows4(a, b), a2_highs4(a, b)))) == 15;
}

/* a2_box_points, with the two points as a box. */
A2_HOT a2_f4 a2_box_points4(a2_f4 a, a2_f4 b, a2_f4 normal) {
    const a2_f4 zero = a2_splat4(0), low = a2_lows4(b, b), high = a2_highs4(b, b);
    const a2_f4 face = a2_pick4(a2_less4(zero, normal), high, low);
    return a2_pick4(a2_less4(zero, a2_abs4(normal)), face, a2_min4(a2_max4(a, low), high));
}

A2_HOT a2_f4 a2_center4(a2_f4 box) { return a2_mul4(a2_add4(box, a2_swap_halves4(box)), a2_splat4(0.5f)); }

A2_HOT void a2_fill_hit4(float time, a2_f4 normal, a2_f4 a, a2_f4 b, aabb2d_hit *out) {
    a2_clear_hit(out);
    out->time = time;
    a2_store_vec(&out->normal, normal);
    a2_store_vec(&out->point, a2_center4(a2_box_points4(a, b, normal)));
}

A2_HOT int a2_box_collide4(a2_f4 a, a2_f4 b, aabb2d_contact *out) {
    if (!a2_are_boxes4(a, b)) return A2_UNSURE;
    const a2_f4 gaps = a2_sub4(a2_lows4(b, a), a2_highs4(a, b)); /* before b on each axis, then after it */
    if (a2_lanes(a2_less4(gaps, a2_splat4(0))) != 15) return A2_MISS;
    if (!out) return A2_HIT;
    const a2_f4 before = a2_lows4(gaps, gaps), after = a2_highs4(gaps, gaps);
    const a2_f4 gap = a2_max4(before, after), other = a2_swap_pairs4(gap);
    const a2_m4 is_way_out = a2_less4(other, gap);
    if (!a2_lanes(is_way_out)) return A2_UNSURE;
    const a2_f4 normal = a2_keep4(is_way_out, a2_pick4(a2_less4(before, after), a2_splat4(1), a2_splat4(-1)));
    const a2_f4 points = a2_box_points4(a, b, normal);
    a2_store_vec(&out->normal, normal);
    out->depth = -a2_first4(a2_max4(gap, other));
    a2_store_vec(&out->point, a2_center4(points));
    out->point_count = a2_lanes(a2_less4(points, a2_swap_halves4(points))) ? 2 : 1;
    a2_store4((a2_f32 *)out->points, points);
    return A2_HIT;
}

A2_HOT int a2_box_sweep4(a2_f4 a, a2_f4 delta, a2_f4 b, aabb2d_hit *out) {
    if (!a2_are_boxes4(a, b) || a2_lanes(a2_within4(delta, AABB2D_MAX_COORDINATE)) != 15) return A2_UNSURE;
    const a2_f4 zero = a2_splat4(0), gaps = a2_sub4(a2_lows4(b, a), a2_highs4(a, b)), speed = a2_abs4(delta);
    const a2_m4 is_forward = a2_less4(zero, delta);
    /* How far the box is from entering each slab, then how far it is past leaving it. */
    const a2_f4 sides = a2_pick4(is_forward, gaps, a2_swap_halves4(gaps));
    /* It passes aside if it leaves one slab before it enters the other. Products tell that sooner than times. */
    const a2_f4 scaled = a2_mul4(sides, a2_swap_pairs4(speed));
    const a2_f4 aside = a2_add4(scaled, a2_swap_pairs4(a2_swap_halves4(scaled)));
    const a2_f4 error_bound = a2_add4(a2_mul4(a2_abs4(scaled), a2_splat4(4 * A2_EPSILON)), a2_splat4(1e-15f));
    if (a2_lanes(a2_less4(a2_lows4(speed, zero), sides)) | a2_lanes(a2_less4(error_bound, aside))) return A2_MISS;
    const a2_f4 enter = a2_div4(a2_lows4(sides, sides), a2_pick4(a2_less4(zero, speed), speed, a2_splat4(1)));
    const a2_f4 other = a2_swap_pairs4(enter), time = a2_max4(enter, other);
    const a2_m4 is_entry = a2_less4(a2_max4(other, zero), enter);
    if (a2_lanes(a2_less4(error_bound, a2_abs4(aside))) != 15 || !a2_lanes(is_entry)) return A2_UNSURE;
    if (!out) return A2_HIT;
    const a2_f4 normal = a2_keep4(is_entry, a2_pick4(is_forward, a2_splat4(-1), a2_splat4(1)));
    const a2_f4 moved = a2_add4(a, a2_add4(zero, a2_mul4(delta, time)));
    a2_fill_hit4(a2_first4(time), normal, moved, a2_add4(b, zero), out);
    return A2_HIT;
}

#else
#define A2_TRY_IN_LANES(attempt) (void)0
#endif

/* -- Public */

AABB2D_API bool aabb2d_box_collide(aabb2d_box a, aabb2d_box b, aabb2d_contact *out) {
    A2_TRY_IN_LANES(a2_box_collide4(a2_join4(a.min, a.max), a2_join4(b.min, b.max), out));
    const char *fault = a2_either(a2_check_box(&a), a2_check_box(&b));
    if (fault) return a2_report(__func__, fault);
    if (!a2_overlaps(&a, &b)) return false;
    if (!out) return true;
    const aabb2d_box difference = a2_box_difference(&a, &b);
    a2_separation separation;
    a2_box_separation(&difference, a2_vec(0, 0), 0, &separation);
    out->normal = separation.normal;
    out->depth = -separation.gap;
    a2_box_points(&a, &b, separation.normal, out);
    return true;
}

AABB2D_API bool aabb2d_box_sweep(aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *out) {
    A2_TRY_IN_LANES(a2_box_sweep4(a2_join4(a.min, a.max), a2_join4(delta, delta), a2_join4(b.min, b.max), out));
    return a2_sweep_boxes(__func__, a, delta, b, out);
}

AABB2D_API bool aabb2d_box_ray(aabb2d_vec origin, aabb2d_vec delta, aabb2d_box box, aabb2d_hit *out) {
    A2_TRY_IN_LANES(a2_box_sweep4(a2_join4(origin, origin), a2_join4(delta, delta), a2_join4(box.min, box.max), out));
    return a2_sweep_boxes(__func__, a2_box(origin, origin), delta, box, out);
}

AABB2D_API bool aabb2d_collide(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                               aabb2d_vec b_position, aabb2d_contact *out) {
    if (a2_is_of_type(a, AABB2D_SHAPE_CIRCLE) && a2_is_of_type(b, AABB2D_SHAPE_CIRCLE))
        return a2_collide(a, a_position, b, b_position, out);
    if (a2_is_of_type(a, AABB2D_SHAPE_CIRCLE) && a2_is_of_type(b, AABB2D_SHAPE_BOX))
        return a2_collide(a, a_position, b, b_position, out);
    return a2_collide_any(a, a_position, b, b_position, out);
}

AABB2D_API bool aabb2d_distance(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                                aabb2d_vec b_position, aabb2d_gap *out) {
    a2_convex first, second;
    if (!a2_read_placed(a, a_position, &first) || !a2_read_placed(b, b_position, &second))
        return a2_refuse_pair(__func__, a, a_position, b, b_position);
    if (out) a2_convex_gap(&first, a_position, &second, b_position, out);
    return true;
}

AABB2D_API bool aabb2d_sweep(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                             aabb2d_vec b_position, aabb2d_hit *out) {
    return a2_sweep_shapes(__func__, a, a_position, delta, b, b_position, a2_vec(0, 0), out);
}

AABB2D_API bool aabb2d_sweep_both(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec a_delta,
                                  const aabb2d_shape *b, aabb2d_vec b_position, aabb2d_vec b_delta, aabb2d_hit *out) {
    return a2_sweep_shapes(__func__, a, a_position, a_delta, b, b_position, b_delta, out);
}

AABB2D_API bool aabb2d_ray(aabb2d_vec origin, aabb2d_vec delta, const aabb2d_shape *shape, aabb2d_vec position,
                           aabb2d_hit *out) {
    return a2_is_of_type(shape, AABB2D_SHAPE_CIRCLE) ? a2_ray(origin, delta, shape, position, out)
                                                     : a2_ray_any(origin, delta, shape, position, out);
}

AABB2D_API bool aabb2d_shape_contains_point(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec point) {
    const a2_convex dot = a2_convex_point();
    a2_convex convex;
    a2_separation separation;
    if (!a2_read_placed(shape, position, &convex) || a2_check_position(point))
        return a2_refuse_pair(__func__, shape, position, &a2_point_shape, point);
    a2_convex_separation(&dot, point, &convex, position, 0, &separation);
    return separation.gap <= 0;
}

/* ==== [batch] ================================================================================================= */

/* The broadphase for all pairs at once is sort and sweep, in bands. A counting sort puts the boxes into horizontal
   bands a few boxes tall, and each band is sorted and swept along x while it is in the cache.
 Band numbers wrap round a small table, so far outliers cost
   nothing. A box is in every band that it spans, and a pair counts only in the band where its overlap begins. */

#define A2_MAX_TASKS 32
#define A2_MAX_BANDS 4096
#define A2_SAMPLES 128
#define A2_BURST 16   /* comparisons that hit are gathered this many at a time, and turned into pairs after */
#define A2_OVERRUN 12 /* sentinels after a band, for reads that are four wide */
#define A2_STRIP 256  /* slabs on each axis of a lookup table, */
#define A2_GROUP 128  /* and the targets that it covers */
#define A2_MAX_TARGETS 1024
#define A2_SUSPECTS 32             /* boxes that are looked up in one go */
#define A2_NAME_STRIDE ((size_t)3) /* words in an entry of the grid */
#define A2_BAND_HEIGHT 8           /* in mean heights of a box */
#define A2_STEPS_PER_WIDTH 2       /* of a sort's keys, in the mean width of a box */

/* Turns candidate pairs of indices into results, in place, and returns how many are left. */
typedef uint32_t a2_refine_fn(void *context, aabb2d_pair *pairs, uint32_t count);

typedef struct {
    aabb2d_pair *out;
    size_t capacity;
    uint64_t total;
} a2_sink;

/* Which targets could meet a box, as four bit sets that are looked up by the slab of each of its sides. */
typedef struct A2_ALIAS {
    uint64_t sets[2][4][A2_STRIP]; /* for each half of a group */
} a2_table;

typedef struct a2_batch a2_batch;
struct a2_batch {
    const aabb2d_box *boxes; /* those that are inside out are left out */
    uint32_t count;
    const a2_u32 *names; /* optional: what bands call each box in place of its index, A2_NAME_STRIDE words apart */
    bool goes_across;    /* gives a band's pairs from left to right, which is slower */
    a2_refine_fn *refine;
    void *context;
    const aabb2d_batch_desc *desc; /* NULL for the world's own use */
    uint32_t tasks;
    void (*find)(const a2_batch *batch, uint32_t task, a2_sink *sink);

    float band_scale, x_scale;
    uint32_t band_mask;
    a2_u32 *cursors; /* for each task, then each band: of the boxes that begin there; then likewise of the rest */
    a2_u32 *starts;
    a2_u32 *members;
    char *sort_scratch; /* where bands are sorted */

    const aabb2d_circle *circles; /* optional, in place of the boxes */
    const aabb2d_box *targets;
    uint32_t target_count;
    aabb2d_vec table_origin, table_scale;
    a2_table *tables;

    struct a2_share *shares;
    a2_sink result;
};

/* What one task found. It is kept aside until the counts of the tasks before it are known. */
typedef struct A2_ALIAS a2_share {
    aabb2d_pair *pairs;
    size_t capacity, sort_scratch;
    uint64_t found, offset;
    const char *fault;
    uint32_t tall_count;
    bool leaves_some_out;
} a2_share;

typedef struct A2_ALIAS {
    uint32_t places[A2_BURST + 1], others[A2_BURST + 1];
    uint32_t lanes[A2_BURST + 2]; /* four at each of four distances */
    aabb2d_pair pairs[16 * A2_BURST];
} a2_burst;

/* One band, sorted by min_x to within `slack`. */
typedef struct {
    a2_burst *burst;
    a2_f32 *min_x, *min_y, *max_x, *max_y;
    a2_u32 *indices, *keys, *spare, *counts;
    uint32_t count, number;
    float slack;
} a2_band;

static size_t a2_sort_scratch_size(size_t count) { return sizeof(a2_burst) + a2_padded(36 * (count + A2_OVERRUN)); }
static uint32_t a2_most_bands(uint32_t count) { return a2_least(A2_MAX_BANDS, count / 32 + 1); }

/* The scratch for finding pairs by bands, on one thread or on many. */
static size_t a2_bands_size(uint32_t count, uint32_t tasks) {
    const size_t lists = a2_padded(4 * ((size_t)(2 * tasks + 1) * a2_most_bands(count) + 1)) + 8 * (size_t)count;
    return lists +
           (tasks == 1 ? a2_sort_scratch_size(count) : tasks * (a2_sort_scratch_size(0) + 8) + 72 * (size_t)count);
}

static void a2_run_tasks(a2_batch *batch, aabb2d_task_fn *task) {
    if (batch->tasks > 1) {
        batch->desc->parallel_for(task, batch, (int32_t)batch->tasks, batch->desc->context);
    } else {
        task(0, batch);
    }
}

/* Where a task's part of `count` things begins. */
static uint32_t a2_share_start(const a2_batch *batch, uint32_t count, uint32_t task) {
    const uint32_t tasks = batch->tasks;
    return tasks > 1 ? count / tasks * task + a2_least(task, count % tasks) : count * task;
}

A2_HOT void a2_append_pairs(a2_sink *sink, const aabb2d_pair *pairs, size_t count) {
    const uint64_t total = sink->total;
    sink->total = total + count;
    if (total >= sink->capacity) return;
    aabb2d_pair *out = sink->out + total;
    const size_t room = sink->capacity - (size_t)total;
    size_t i = 0;
    if (count > room) count = room;
#ifndef A2_SCALAR
    for (; i + 2 <= count; i += 2) a2_store4((a2_f32 *)(out + i), a2_load4((const a2_f32 *)(pairs + i)));
#endif
    for (; i < count; i++) out[i] = pairs[i];
}

A2_HOT void a2_append_pair(a2_sink *sink, aabb2d_pair pair) {
    if (sink->total < sink->capacity) sink->out[sink->total] = pair;
    sink->total++;
}

A2_HOT aabb2d_pair a2_ordered(uint32_t a, uint32_t b) {
    const uint32_t least = a2_least(a, b);
    const aabb2d_pair pair = {least, a ^ b ^ least};
    return pair;
}

static void a2_deliver(const a2_batch *batch, aabb2d_pair *pairs, uint32_t count, a2_sink *sink) {
    a2_append_pairs(sink, pairs, batch->refine ? batch->refine(batch->context, pairs, count) : count);
}

/* -- Counting sorts. Four keys are read before any is acted on, since a load may have to wait for earlier stores. Where
   the order is free they come from the four quarters, since neighbours often share a key and wait for each other. */

A2_HOT void a2_count_keys(a2_u32 *counts, const a2_u32 *keys, size_t count, uint32_t mask, bool keeps_order) {
    const size_t quarter = count / 4, apart = keeps_order ? 1 : quarter, step = keeps_order ? 4 : 1;
    for (const a2_u32 *key = keys; key < keys + quarter * step; key += step) {
        const uint32_t a = key[0] & mask, b = key[apart] & mask, c = key[2 * apart] & mask, d = key[3 * apart] & mask;
        counts[a]++, counts[b]++, counts[c]++, counts[d]++;
    }
    for (size_t i = 4 * quarter; i < count; i++) counts[keys[i] & mask]++;
}

/* Scatters values by their keys. With no `values`, they are the keys' indices. */
A2_HOT void a2_scatter(a2_u32 *out, a2_u32 *cursors, const a2_u32 *keys, const a2_u32 *values, size_t first, size_t end,
                       uint32_t mask, bool keeps_order) {
    const size_t quarter = (end - first) / 4, apart = keeps_order ? 1 : quarter, step = keeps_order ? 4 : 1;
    for (size_t i = first; i < first + quarter * step; i += step) {
        const uint32_t a = keys[i] & mask, b = keys[i + apart] & mask, c = keys[i + 2 * apart] & mask,
                       d = keys[i + 3 * apart] & mask;
        uint32_t four[4], places[4];
        A2_UNROLLED
        for (size_t k = 0; k < 4; k++) four[k] = values ? values[i + k * apart] : (uint32_t)(i + k * apart);
        places[0] = cursors[a]++, places[1] = cursors[b]++, places[2] = cursors[c]++, places[3] = cursors[d]++;
        A2_UNROLLED
        for (size_t k = 0; k < 4; k++) out[places[k]] = four[k];
    }
    for (size_t i = first + 4 * quarter; i < end; i++)
        out[cursors[keys[i] & mask]++] = values ? values[i] : (uint32_t)i;
}

/* -- Sorting boxes into bands */

/* The mean size is of a sample, with giants capped. The number of bands follows the middle of the sample's range. */
static void a2_choose_bands(a2_batch *batch) {
    const uint32_t step = batch->count / A2_SAMPLES + 1;
    uint32_t taken = 0, log_sum = 0;
    aabb2d_box halves[2] = {a2_no_box(), a2_no_box()};
    for (uint32_t i = 0; i < batch->count; i += step) {
        const aabb2d_box box = batch->boxes[i];
        if (box.min.y > box.max.y) continue;
        log_sum += a2_bits(a2_reach(a2_sides(box))) >> 8;
        halves[taken & 1] = a2_union(halves[taken & 1], box);
        taken++;
    }
    const float cap = taken ? 16 * a2_min(a2_from_bits(log_sum / taken << 8), 1e30f) : 0;
    aabb2d_vec sum = a2_vec(0, 0);
    for (uint32_t i = 0; i < batch->count; i += step) {
        const aabb2d_box box = batch->boxes[i];
        if (box.min.y > box.max.y) continue;
        sum = a2_add(sum, a2_vec(a2_min(box.max.x - box.min.x, cap), a2_min(box.max.y - box.min.y, cap)));
    }
    const aabb2d_vec first = taken > 1 ? a2_sides(halves[0]) : sum, second = taken > 1 ? a2_sides(halves[1]) : sum;
    const aabb2d_vec range = a2_vec(a2_min(first.x, second.x), a2_min(first.y, second.y));
    const float share = 1 / (float)(taken + !taken), least = 1 / (float)(batch->count + 1) / 64;
    batch->x_scale = 1 / a2_max(a2_max(sum.x * share, range.x * least), 1e-20f);
    batch->band_scale = 1 / a2_clamp(a2_max(A2_BAND_HEIGHT * sum.y * share, range.y * least), 1e-20f, 1e20f);
    const uint32_t wanted = a2_bits_for((uint32_t)a2_cell(range.y * batch->band_scale) + 2);
    batch->band_mask = ((uint32_t)1 << a2_least(wanted, a2_bits_for(a2_most_bands(batch->count) + 1) - 1)) - 1;
}

/* Until the bands are filled, the sort scratch holds each one's first band and last, and a list of those that are tall
   enough to be in more than one. Keeping these apart leaves the main loops without a branch to mispredict. */
typedef struct {
    a2_u32 *firsts, *lasts, *tall, *cursors, *tall_cursors;
    uint32_t begin, end;
} a2_binning;

A2_HOT a2_binning a2_binning_of(const a2_batch *batch, uint32_t task) {
    a2_u32 *firsts = (a2_u32 *)(void *)batch->sort_scratch, *cursors = batch->cursors + task * (batch->band_mask + 1);
    const uint32_t begin = a2_share_start(batch, batch->count, task);
    const a2_binning binning = {firsts,
                                firsts + batch->count,
                                firsts + 2 * batch->count + begin,
                                cursors,
                                cursors + batch->tasks * (batch->band_mask + 1),
                                begin,
                                a2_share_start(batch, batch->count, task + 1)};
    return binning;
}

/* Notes the bands of up to 32 boxes. Returns, as bits, those whose last is not their first. */
A2_HOT uint32_t a2_note_bands(const a2_batch *batch, const a2_binning *binning, size_t first, size_t count) {
    const aabb2d_box *boxes = batch->boxes + first;
    a2_u32 *firsts = binning->firsts + first, *lasts = binning->lasts + first;
    const float scale = batch->band_scale;
    uint32_t odd = 0;
    size_t i = 0;
#ifndef A2_SCALAR
    for (; i + 4 <= count; i += 4) {
        const a2_box4 four = a2_load_boxes(boxes + i);
        const a2_f4 top = a2_clamp_cells4(a2_mul4(four.min_y, a2_splat4(scale))),
                    bottom = a2_clamp_cells4(a2_mul4(four.max_y, a2_splat4(scale)));
        a2_truncate4(firsts + i, top);
        a2_truncate4(lasts + i, bottom);
        odd |= a2_lanes(a2_less4(a2_splat4(0), a2_abs4(a2_sub4(a2_whole4(top), a2_whole4(bottom))))) << i;
    }
#endif
    for (; i < count; i++) {
        firsts[i] = (uint32_t)a2_cell(boxes[i].min.y * scale);
        lasts[i] = (uint32_t)a2_cell(boxes[i].max.y * scale);
        odd |= (uint32_t)(firsts[i] != lasts[i]) << i;
    }
    return odd;
}

/* Counts a tall box in its other bands and, with `members`, lists it there. */
A2_HOT void a2_bin_tall(const a2_binning *binning, uint32_t mask, uint32_t i, a2_u32 *members) {
    const uint32_t first = binning->firsts[i];
    for (uint32_t more = a2_least(binning->lasts[i] - first, mask); more > 0; more--) {
        const uint32_t place = binning->tall_cursors[(first + more) & mask]++;
        if (members) members[place] = i;
    }
}

/* An inside-out box is the one whose last band is before its first. */
A2_HOT bool a2_is_left_out(const a2_binning *binning, size_t i) {
    return (int32_t)binning->lasts[i] < (int32_t)binning->firsts[i];
}

static void a2_count_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    const a2_binning binning = a2_binning_of(batch, (uint32_t)task);
    const uint32_t mask = batch->band_mask;
    uint32_t tall_count = 0;
    batch->shares[task].leaves_some_out = false;
    for (uint32_t first = binning.begin; first < binning.end; first += 32)
        for (uint32_t odd = a2_note_bands(batch, &binning, first, a2_least(binning.end - first, 32)); odd;
             odd &= odd - 1) {
            const uint32_t i = first + a2_lowest_bit(odd);
            if (a2_is_left_out(&binning, i)) {
                binning.cursors[binning.firsts[i] & mask]--;
                batch->shares[task].leaves_some_out = true;
            } else {
                a2_bin_tall(&binning, mask, binning.tall[tall_count++] = i, NULL);
            }
        }
    a2_count_keys(binning.cursors, binning.firsts + binning.begin, binning.end - binning.begin, mask, false);
    batch->shares[task].tall_count = tall_count;
}

static void a2_list_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    const a2_binning binning = a2_binning_of(batch, (uint32_t)task);
    const uint32_t mask = batch->band_mask, tall_count = batch->shares[task].tall_count;
    a2_u32 *members = batch->members;
    if (batch->shares[task].leaves_some_out) {
        for (size_t i = binning.begin; i < binning.end; i++)
            if (!a2_is_left_out(&binning, i)) members[binning.cursors[binning.firsts[i] & mask]++] = (uint32_t)i;
    } else if (batch->desc) { /* the order must not depend on the number of tasks */
        a2_scatter(members, binning.cursors, binning.firsts, NULL, binning.begin, binning.end, mask, true);
    } else {
        a2_scatter(members, binning.cursors, binning.firsts, NULL, binning.begin, binning.end, mask, false);
    }
    for (uint32_t k = 0; k < tall_count; k++) a2_bin_tall(&binning, mask, binning.tall[k], members);
}

/* There is room for two entries a box. Bands grow until that is enough, as it is once none is shorter than a box. */
static void a2_fill_bands(a2_batch *batch) {
    const uint32_t bands = batch->band_mask + 1;
    uint64_t total;
    do {
        a2_fill(batch->cursors, 2 * batch->tasks * bands, 0);
        a2_run_tasks(batch, a2_count_task);
        total = 0;
        for (uint32_t band = 0; band < bands; band++) {
            batch->starts[band] = (uint32_t)total;
            for (uint32_t run = 0; run < 2 * batch->tasks; run++) {
                const uint32_t count = batch->cursors[run * bands + band];
                batch->cursors[run * bands + band] = (uint32_t)total;
                total += count;
            }
        }
        if (total > 2 * (uint64_t)batch->count) batch->band_scale /= 4;
    } while (total > 2 * (uint64_t)batch->count);
    batch->starts[bands] = (uint32_t)total;
    a2_run_tasks(batch, a2_list_task);
}

/* -- Sorting and sweeping one band */

static void a2_lay_out_band(a2_band *band, char *sort_scratch) {
    const size_t length = band->count + A2_OVERRUN;
    band->burst = (a2_burst *)(void *)sort_scratch;
    band->min_x = (a2_f32 *)(band->burst + 1);
    band->min_y = band->min_x + length;
    band->max_x = band->min_y + length;
    band->max_y = band->max_x + length;
    band->indices = (a2_u32 *)(band->max_y + length);
    band->keys = band->indices + length;
    band->spare = band->keys + length;
    band->counts = band->spare + length; /* two lengths */
}

/* Puts the members' left sides in `keys`, and returns the least and the greatest as x and y. */
A2_HOT aabb2d_vec a2_gather_lefts(const aabb2d_box *boxes, const a2_band *band, const a2_u32 *members) {
    a2_f32 *lefts = (a2_f32 *)band->keys;
    const size_t count = band->count;
    size_t i = 0;
#ifdef A2_SCALAR
    aabb2d_vec range = a2_vec(A2_HUGE, -A2_HUGE);
#else
    a2_f4 low = a2_splat4(A2_HUGE), high = a2_splat4(-A2_HUGE);
    for (; i + 4 <= count; i += 4) {
        const a2_f4 four = a2_even4(a2_load_vecs(&boxes[members[i]].min, &boxes[members[i + 1]].min),
                                    a2_load_vecs(&boxes[members[i + 2]].min, &boxes[members[i + 3]].min));
        a2_store4(lefts + i, four);
        low = a2_min4(low, four);
        high = a2_max4(high, four);
    }
    aabb2d_vec range = a2_vec(-a2_first4(a2_peak4(a2_sub4(a2_splat4(0), low))), a2_first4(a2_peak4(high)));
#endif
    for (; i < count; i++) {
        const float left = lefts[i] = boxes[members[i]].min.x;
        range = a2_vec(a2_min(range.x, left), a2_max(range.y, left));
    }
    return range;
}

/* Turns those left sides into whole steps from the origin. */
A2_HOT void a2_make_keys(const a2_band *band, float origin, float scale) {
    a2_u32 *keys = band->keys;
    const a2_f32 *lefts = (const a2_f32 *)keys;
    const size_t count = band->count;
    size_t i = 0;
#ifndef A2_SCALAR
    for (; i + 4 <= count; i += 4)
        a2_truncate4(keys + i, a2_mul4(a2_sub4(a2_load4(lefts + i), a2_splat4(origin)), a2_splat4(scale)));
#endif
    for (; i < count; i++) keys[i] = (uint32_t)(int32_t)((lefts[i] - origin) * scale);
}

/* One pass of the sort, by keys that are under `limit`. */
A2_HOT void a2_sort_by_keys(const a2_band *band, const a2_u32 *members, a2_u32 *sorted, size_t limit) {
    a2_u32 *counts = band->counts;
    const a2_u32 *keys = band->keys;
    const size_t count = band->count;
    uint32_t sum = 0;
    a2_fill(counts, limit + 1, 0);
    a2_count_keys(counts + 1, keys, count, A2_NIL, true);
    A2_UNROLLED
    for (size_t i = 0; i < limit; i++) counts[i] = sum += counts[i];
    a2_scatter(sorted, counts, keys, members, 0, count, A2_NIL, true);
}

A2_HOT void a2_gather_band(const aabb2d_box *boxes, const a2_band *band) {
    a2_f32 *min_x = band->min_x, *min_y = band->min_y, *max_x = band->max_x, *max_y = band->max_y;
    const a2_u32 *indices = band->indices;
    const size_t count = band->count;
    size_t i = 0;
#ifndef A2_SCALAR
    for (; i + 4 <= count; i += 4) {
        const a2_box4 four =
            a2_four_boxes(boxes + indices[i], boxes + indices[i + 1], boxes + indices[i + 2], boxes + indices[i + 3]);
        a2_store4(min_x + i, four.min_x);
        a2_store4(min_y + i, four.min_y);
        a2_store4(max_x + i, four.max_x);
        a2_store4(max_y + i, four.max_y);
    }
#endif
    for (; i < count + A2_OVERRUN; i++) {
        const aabb2d_box box = i < count ? boxes[indices[i]] : a2_no_box();
        min_x[i] = box.min.x;
        min_y[i] = box.min.y;
        max_x[i] = box.max.x;
        max_y[i] = box.max.y;
    }
}

/* A radix sort whose digits are about as wide as the band is long, so an evenly filled band takes one pass. */
A2_APART void a2_sort_band(const a2_batch *batch, a2_band *band, const a2_u32 *members) {
    const size_t count = band->count;
    const uint32_t bits = a2_bits_for(count < 24 ? 16 : band->count - band->count / 3),
                   mask = ((uint32_t)1 << bits) - 1;
    const aabb2d_vec lefts = a2_gather_lefts(batch->boxes, band, members);
    const float range = a2_max(lefts.y - lefts.x, 1e-20f), wanted = range * batch->x_scale / 2;
    uint32_t passes = 1;
    while (passes * bits < 24 && (float)((uint32_t)1 << passes * bits) < wanted) passes++;
    const uint32_t steps = passes > 1 ? (uint32_t)1 << a2_least(passes * bits, 24)
                                      : (uint32_t)a2_clamp(2 * A2_STEPS_PER_WIDTH * wanted, 16, (float)(mask + 1));
    const float scale = (float)(steps - 2) / range;
    band->slack = 1 / scale + 4 * A2_EPSILON * range;
    for (uint32_t pass = 0; pass < passes; pass++) {
        a2_u32 *sorted = (passes - pass) % 2 ? band->indices : band->spare, *keys = band->keys;
        if (pass > 0) a2_gather_lefts(batch->boxes, band, members);
        a2_make_keys(band, lefts.x, scale);
        for (size_t i = 0; passes > 1 && i < count; i++) keys[i] = keys[i] >> pass * bits & mask;
        a2_sort_by_keys(band, members, sorted, a2_least(steps, mask + 1));
        members = sorted;
    }
    a2_gather_band(batch->boxes, band);
    if (!batch->names) return;
    const a2_u32 *names = batch->names;
    a2_u32 *indices = band->indices;
    A2_UNROLLED
    for (size_t i = 0; i < count; i++) indices[i] = names[indices[i] * A2_NAME_STRIDE];
}

A2_APART void a2_emit_hits(const a2_batch *batch, const a2_band *band, size_t hit_count, a2_sink *sink) {
    a2_burst *burst = band->burst;
    const a2_f32 *min_y = band->min_y;
    const a2_u32 *indices = band->indices;
    const uint32_t mask = batch->band_mask, number = band->number;
    const float scale = batch->band_scale;
    aabb2d_pair *pair = burst->pairs;
    burst->lanes[hit_count] = 0;
    size_t h = 0;
    for (uint32_t lanes = burst->lanes[0]; lanes;) { /* one lane a turn, so that the loop has no other branch */
        const uint32_t lane = a2_lowest_bit(lanes), i = burst->places[h] + lane % 4,
                       k = burst->others[h] + lane % 4 + lane / 4;
        *pair = a2_ordered(indices[i], indices[k]);
        pair += (((uint32_t)a2_cell(a2_max(min_y[i], min_y[k]) * scale) ^ number) & mask) == 0;
        lanes = a2_next_lanes(lanes, burst->lanes, &h);
    }
    a2_deliver(batch, burst->pairs, (uint32_t)(pair - burst->pairs), sink);
}

#ifndef A2_SCALAR
A2_HOT a2_m4 a2_compare_four(const a2_band *band, const a2_box4 *own, size_t k) {
    const a2_m4 begins =
        a2_both4(a2_less4(a2_load4(band->min_x + k), own->max_x), a2_less4(a2_load4(band->min_y + k), own->max_y));
    return a2_unless4(a2_unless4(begins, a2_at_most4(a2_load4(band->max_x + k), own->min_x)),
                      a2_at_most4(a2_load4(band->max_y + k), own->min_y));
}
#endif

/* Which of the four boxes from i on overlap those that lie 0 to 3 places beyond k, lane by lane. `is_near` says
   whether any could overlap something later. */
A2_HOT uint32_t a2_compare_sixteen(const a2_band *band, size_t i, size_t k, bool *is_near) {
#ifdef A2_SCALAR
    uint32_t lanes = 0;
    *is_near = false;
    for (size_t lane = 0; lane < 4; lane++)
        *is_near |= band->min_x[k + 4 + lane] - band->slack <= band->max_x[i + lane];
    for (uint32_t lane = 0; lane < 16; lane++) {
        const size_t own = i + lane % 4, other = k + lane % 4 + lane / 4;
        if (band->min_x[other] < band->max_x[own] && band->min_y[other] < band->max_y[own] &&
            band->min_y[own] < band->max_y[other] && band->min_x[own] < band->max_x[other])
            lanes |= 1u << lane;
    }
    return lanes;
#else
    const a2_box4 own = {a2_load4(band->min_x + i), a2_load4(band->min_y + i), a2_load4(band->max_x + i),
                         a2_load4(band->max_y + i)};
    *is_near = a2_lanes(a2_at_most4(a2_sub4(a2_load4(band->min_x + k + 4), a2_splat4(band->slack)), own.max_x)) != 0;
    return a2_sixteen_lanes(a2_compare_four(band, &own, k), a2_compare_four(band, &own, k + 1),
                            a2_compare_four(band, &own, k + 2), a2_compare_four(band, &own, k + 3));
#endif
}

/* Compares each four boxes with the four that lie 1, 2, 3 and 4 places on. Those that may reach farther are listed for
   the next round, which looks four places more: so nothing branches on how far a box reaches. */
A2_APART void a2_sweep_band(const a2_batch *batch, const a2_band *sorted, a2_sink *sink) {
    const a2_band band = *sorted;
    a2_u32 *const quads = band.keys;
    size_t hit_count = 0;
    for (uint32_t next = 0; next < band.count;) {
        a2_u32 *end = quads;
        for (const uint32_t stop = batch->goes_across ? next + 1 : band.count; next < stop; next += 4) *end++ = next;
        for (size_t distance = 1; end > quads; distance += 4) {
            a2_u32 *kept = quads;
            for (const a2_u32 *quad = quads; quad < end; quad++) {
                const uint32_t i = *quad;
                bool is_near;
                const uint32_t lanes = a2_compare_sixteen(&band, i, i + distance, &is_near);
                *kept = band.burst->places[hit_count] = i;
                kept += is_near;
                band.burst->others[hit_count] = (uint32_t)(i + distance);
                band.burst->lanes[hit_count] = lanes;
                hit_count += lanes != 0;
                if (!A2_RARELY(hit_count == A2_BURST)) continue;
                a2_emit_hits(batch, sorted, hit_count, sink);
                hit_count = 0;
            }
            end = kept;
        }
    }
    a2_emit_hits(batch, sorted, hit_count, sink);
}

static void a2_find_in_bands(const a2_batch *batch, uint32_t task, a2_sink *sink) {
    const uint32_t bands = batch->band_mask + 1, end = a2_share_start(batch, bands, task + 1);
    a2_band band;
    for (band.number = a2_share_start(batch, bands, task); band.number < end; band.number++) {
        band.count = batch->starts[band.number + 1] - batch->starts[band.number];
        if (band.count < 2) continue;
        a2_lay_out_band(&band, batch->sort_scratch + (batch->tasks > 1 ? batch->shares[task].sort_scratch : 0));
        a2_sort_band(batch, &band, batch->members + batch->starts[band.number]);
        a2_sweep_band(batch, &band, sink);
    }
}

static void a2_prepare_bands(a2_batch *batch, void *scratch) {
    const size_t most = a2_most_bands(batch->count);
    batch->find = a2_find_in_bands;
    batch->cursors = (a2_u32 *)scratch;
    batch->starts = batch->cursors + 2 * most * batch->tasks;
    batch->members = (a2_u32 *)(void *)((char *)scratch + a2_padded(4 * ((2 * batch->tasks + 1) * most + 1)));
    batch->sort_scratch = (char *)(batch->members + 2 * (size_t)batch->count);
    a2_choose_bands(batch);
    a2_fill_bands(batch);
    size_t offset = 0;
    for (uint32_t task = 0; batch->tasks > 1 && task < batch->tasks; task++) {
        const uint32_t first = a2_share_start(batch, batch->band_mask + 1, task);
        const uint32_t end = a2_share_start(batch, batch->band_mask + 1, task + 1);
        batch->shares[task].sort_scratch = offset;
        offset += a2_sort_scratch_size(batch->starts[end] - batch->starts[first]);
    }
}

/* All pairs of trusted boxes on this thread, for the world's own use. */
static void a2_all_pairs(const aabb2d_box *boxes, const a2_u32 *names, uint32_t count, bool goes_across, void *scratch,
                         a2_refine_fn *refine, void *context, a2_sink *sink) {
    a2_batch batch = A2_ZERO;
    a2_share share;
    batch.boxes = boxes;
    batch.names = names;
    batch.goes_across = goes_across;
    batch.count = count;
    batch.refine = refine;
    batch.context = context;
    batch.tasks = 1;
    batch.shares = &share;
    a2_prepare_bands(&batch, scratch);
    a2_find_in_bands(&batch, 0, sink);
}

/* -- Many boxes against a few targets: sorting the many would cost more than looking each one up */

#ifndef AABB2D_BOXES_ONLY
#define A2_ROOMY (1 + 4 * A2_EPSILON) /* a circle's box must hold all that the float test could accept */

static void a2_bound_circles(const aabb2d_circle *circles, size_t count, aabb2d_box *boxes) {
#ifdef A2_SCALAR
    for (size_t i = 0; i < count; i++) {
        const aabb2d_vec center = circles[i].center;
        const float radius = circles[i].radius * A2_ROOMY + 1e-20f;
        const aabb2d_vec half = a2_vec(radius + a2_abs(center.x) * A2_EPSILON, radius + a2_abs(center.y) * A2_EPSILON);
        boxes[i] = a2_box(a2_sub(center, half), a2_add(center, half));
    }
#else
    const a2_f4 signs = a2_make4(-1, -1, 1, 1), roomy = a2_mul4(signs, a2_splat4(A2_ROOMY));
    const a2_f4 tiny = a2_mul4(signs, a2_splat4(1e-20f)), share = a2_mul4(signs, a2_splat4(A2_EPSILON));
    A2_UNROLLED
    for (size_t i = 0; i < count; i++) {
        const a2_f4 center = a2_load_vecs(&circles[i].center, &circles[i].center);
        const a2_f4 radius = a2_add4(a2_mul4(a2_splat4(circles[i].radius), roomy), tiny);
        a2_store4((a2_f32 *)(boxes + i), a2_add4(center, a2_add4(radius, a2_mul4(a2_abs4(center), share))));
    }
#endif
}
#endif

/* The slabs of a box's four sides. */
typedef struct {
    uint32_t of[4];
} a2_strips;

A2_HOT void a2_find_strips(const a2_batch *batch, const aabb2d_box *boxes, size_t count, a2_strips *strips) {
#ifdef A2_SCALAR
    const float origin[2] = {batch->table_origin.x, batch->table_origin.y},
                scale[2] = {batch->table_scale.x, batch->table_scale.y};
    for (size_t i = 0; i < 4 * count; i++)
        strips[i / 4].of[i % 4] = (uint32_t)(int32_t)a2_clamp(
            (((const a2_f32 *)(boxes + i / 4))[i % 4] - origin[i % 2]) * scale[i % 2], 0, A2_STRIP - 1);
#else
    const a2_f4 origin = a2_twice4(batch->table_origin), scale = a2_twice4(batch->table_scale);
    A2_UNROLLED
    for (size_t i = 0; i < count; i++) {
        const a2_f4 scaled = a2_mul4(a2_sub4(a2_load4((const a2_f32 *)(boxes + i)), origin), scale);
        a2_truncate4(strips + i, a2_min4(a2_max4(scaled, a2_splat4(0)), a2_splat4(A2_STRIP - 1)));
    }
#endif
}

A2_HOT uint64_t a2_near_targets(const a2_table *table, const a2_strips *strips, uint32_t half) {
    return table->sets[half][0][strips->of[0]] & table->sets[half][1][strips->of[1]] &
           table->sets[half][2][strips->of[2]] & table->sets[half][3][strips->of[3]];
}

/* Which of some boxes a table does not rule out, as bits. */
A2_HOT uint32_t a2_find_suspects(const a2_table *table, const a2_strips *strips, size_t count) {
    uint32_t suspects = 0;
    A2_UNROLLED
    for (size_t i = count; i-- > 0;)
        suspects =
            2 * suspects + ((a2_near_targets(table, strips + i, 0) | a2_near_targets(table, strips + i, 1)) != 0);
    return suspects;
}

/* Pairs that wait to be delivered together. */
typedef struct {
    aabb2d_pair pairs[A2_SUSPECTS];
    uint32_t count;
} a2_output;

A2_HOT void a2_test_targets(const a2_batch *batch, uint32_t index, const aabb2d_box *box, const a2_strips *strips,
                            uint32_t group, a2_output *output, a2_sink *sink) {
    uint64_t low = a2_near_targets(batch->tables + group, strips, 0),
             high = a2_near_targets(batch->tables + group, strips, 1);
    while (low | high) {
        const uint64_t is_high = low == 0;
        const aabb2d_pair pair = {index, group * A2_GROUP +
                                             (uint32_t)(64 * is_high + a2_lowest_of_64(low | (high & (0 - is_high))))};
        high &= high - is_high;
        low &= low - 1;
        output->pairs[output->count] = pair;
        output->count +=
            batch->circles ? true : a2_overlaps_at_once(box, batch->targets + pair.b); /* circles are tested after */
        if (!A2_RARELY(output->count == A2_SUSPECTS)) continue;
        a2_deliver(batch, output->pairs, A2_SUSPECTS, sink);
        output->count = 0;
    }
}

static void a2_find_targets(const a2_batch *batch, uint32_t task, a2_sink *sink) {
    const uint32_t end = a2_share_start(batch, batch->count, task + 1),
                   groups = (batch->target_count + A2_GROUP - 1) / A2_GROUP;
    a2_strips strips[A2_SUSPECTS];
    aabb2d_box bounds[A2_SUSPECTS];
    a2_output output;
    output.count = 0;
    for (uint32_t first = a2_share_start(batch, batch->count, task); first < end; first += A2_SUSPECTS) {
        const uint32_t count = a2_least(end - first, A2_SUSPECTS);
        uint32_t suspects = 0;
        const aabb2d_box *boxes = batch->circles ? bounds : batch->boxes + first;

#ifndef AABB2D_BOXES_ONLY
        if (batch->circles) a2_bound_circles(batch->circles + first, count, bounds);
#endif

        a2_find_strips(batch, boxes, count, strips);
        for (uint32_t group = 0; group < groups; group++)
            suspects |= a2_find_suspects(batch->tables + group, strips, count);
        for (; suspects; suspects &= suspects - 1)
            for (uint32_t group = 0, i = a2_lowest_bit(suspects); group < groups; group++)
                a2_test_targets(batch, first + i, boxes + i, strips + i, group, &output, sink);
    }
    a2_deliver(batch, output.pairs, output.count, sink);
}

static void a2_prepare_targets(a2_batch *batch, void *scratch) {
    const uint32_t groups = (batch->target_count + A2_GROUP - 1) / A2_GROUP;
    aabb2d_box all = a2_no_box();
    for (uint32_t i = 0; i < batch->target_count; i++) all = a2_union(all, batch->targets[i]);
    const aabb2d_vec sides = a2_sides(all);
    const aabb2d_vec slab = a2_vec(a2_max(sides.x, 1e-20f) / (A2_STRIP - 3), a2_max(sides.y, 1e-20f) / (A2_STRIP - 3));
    batch->find = a2_find_targets;
    batch->table_origin = a2_sub(all.min, slab);
    batch->table_scale = a2_vec(1 / slab.x, 1 / slab.y);
    batch->tables = (a2_table *)scratch;
    a2_fill((a2_u32 *)scratch, groups * sizeof(a2_table) / 4, 0);
    for (uint32_t i = 0; i < batch->target_count; i++) {
        a2_strips own;
        a2_find_strips(batch, batch->targets + i, 1, &own);
        for (int side = 0; side < 4; side++)
            batch->tables[i / A2_GROUP].sets[i / 64 % 2][side][own.of[side ^ 2]] |= (uint64_t)1 << i % 64;
    }
    for (a2_table *table = batch->tables; table < batch->tables + groups; table++)
        for (int side = 0; side < 4; side++)
            for (int i = 2; i < 2 * A2_STRIP; i++) { /* far sides reach down the slabs, and near sides up */
                const int to = side < 2 ? A2_STRIP - 1 - i / 2 : i / 2, from = side < 2 ? to + 1 : to - 1;
                table->sets[i % 2][side][to] |= table->sets[i % 2][side][from];
            }
}

/* -- Sets, and sharing the work */

/* How a desc is carried out, and where in the scratch. */
typedef struct {
    const aabb2d_batch_desc *desc;
    uint32_t tasks;
    bool has_two_sets, has_circles, uses_tables;
    bool is_copied; /* the sets are gathered as boxes, a and then b; of those that use tables, only the targets */
    bool targets_are_a;
    size_t copies, kept, work, size;
} a2_plan;

static const char *a2_check_set(const aabb2d_batch_set *set) {
    if (set->count < 0 || set->count > AABB2D_MAX_COLLIDERS) return "a count is negative or beyond the limit";
    if (set->boxes && set->circles) return "a set has both boxes and circles";
#ifdef AABB2D_BOXES_ONLY
    if (set->circles) return "circles: " A2_NOT_A_BOX;
#endif
    return set->boxes || set->circles || set->count == 0 ? NULL : "a set's array is NULL";
}

static size_t a2_kept_pairs(uint32_t count, uint32_t tasks) { return 2 * (size_t)(count / tasks) + 64; }

static const char *a2_make_plan(a2_plan *plan, const aabb2d_batch_desc *desc) {
    const char *fault = desc ? a2_either(a2_check_set(&desc->a), a2_check_set(&desc->b)) : "the desc is NULL";
    if (fault) return fault;
    const uint32_t a = (uint32_t)desc->a.count, b = (uint32_t)desc->b.count, few = a2_least(a, b), all = a + b;
    plan->desc = desc;
    plan->tasks = desc->parallel_for ? a2_least(all / 1024 + 2, A2_MAX_TASKS) : 1;
    plan->has_two_sets = desc->b.boxes || desc->b.circles;
    plan->has_circles = desc->a.circles || desc->b.circles;
    plan->uses_tables = few > 0 && few <= A2_MAX_TARGETS && all > A2_STRIP;
    plan->targets_are_a = a < b;
    plan->is_copied = plan->has_circles || (plan->has_two_sets && !plan->uses_tables);
    plan->copies = plan->tasks * a2_padded(sizeof(a2_share));
    plan->kept = plan->copies + (plan->is_copied ? all * sizeof(aabb2d_box) : 0);
    plan->work =
        plan->kept + (plan->tasks > 1 ? plan->tasks * a2_kept_pairs(all, plan->tasks) * sizeof(aabb2d_pair) : 0);
    /* Sized for either method, so that scratch for the largest counts serves any smaller ones. */
    const size_t tables = plan->has_two_sets ? (a2_least(few, A2_MAX_TARGETS) / A2_GROUP + 1) * sizeof(a2_table) : 0;
    plan->size = plan->work + tables + a2_bands_size(all, plan->tasks);
    if (plan->has_two_sets && !plan->is_copied) plan->size += all * sizeof(aabb2d_box);
    return NULL;
}

static bool a2_are_valid_boxes(const aabb2d_box *boxes, uint32_t first, uint32_t end) {
    bool is_valid = true;
#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
    const a2_f4 low = a2_splat4(-AABB2D_MAX_COORDINATE), high = a2_splat4(AABB2D_MAX_COORDINATE);
    a2_m4 valid = a2_less4(low, high);
    for (; first + 4 <= end; first += 4) {
        const a2_box4 four = a2_load_boxes(boxes + first);
        valid = a2_both4(valid, a2_both4(a2_at_most4(four.min_x, four.max_x), a2_at_most4(four.min_y, four.max_y)));
        valid = a2_both4(valid, a2_both4(a2_at_most4(low, a2_min4(four.min_x, four.min_y)),
                                         a2_at_most4(a2_max4(four.max_x, four.max_y), high)));
    }
    is_valid = a2_lanes(valid) == 15;
#endif
    for (; first < end; first++) is_valid &= !a2_check_box(&boxes[first]);
    return is_valid;
}

#ifndef AABB2D_BOXES_ONLY
/* Returns how many of the first circles are plainly valid. */
static size_t a2_valid_circles(const aabb2d_circle *circles, size_t count) {
#ifdef A2_UNSURE
    const float most = AABB2D_MAX_COORDINATE;
    const a2_f4 limit = a2_splat4(most), least[3] = {a2_make4(-most, -most, 0, -most), a2_make4(-most, 0, -most, -most),
                                                     a2_make4(0, -most, -most, 0)};
    a2_m4 valid = a2_less4(least[0], limit);
    for (size_t i = 0; i + 4 <= count; i += 4) {
        A2_UNROLLED
        for (size_t k = 0; k < 3; k++) {
            const a2_f4 four = a2_load4((const a2_f32 *)(circles + i) + 4 * k);
            valid = a2_both4(valid, a2_both4(a2_at_most4(least[k], four), a2_at_most4(four, limit)));
        }
    }
    return a2_lanes(valid) == 15 ? count / 4 * 4 : 0;
#else
    return (void)circles, (void)count, 0;
#endif
}
#endif

/* Checks a task's part of a set and, with `copies`, writes its boxes there. */
static const char *a2_take_set(const a2_batch *batch, uint32_t task, const aabb2d_batch_set *set, aabb2d_box *copies) {
    const uint32_t first = a2_share_start(batch, (uint32_t)set->count, task);
    const uint32_t end = a2_share_start(batch, (uint32_t)set->count, task + 1);
    if (set->boxes && !a2_are_valid_boxes(set->boxes, first, end))
        for (uint32_t i = first; i < end; i++)
            if (a2_check_box(&set->boxes[i])) return a2_check_box(&set->boxes[i]);
    for (uint32_t i = first; set->boxes && copies && i < end; i++) copies[i] = set->boxes[i];
#ifndef AABB2D_BOXES_ONLY
    if (!set->circles) return NULL;
    for (size_t i = first + a2_valid_circles(set->circles + first, end - first); i < end; i++) {
        if (a2_check_position(set->circles[i].center)) return A2_BAD_NUMBER("a circle's centre");
        if (!a2_is_amount(set->circles[i].radius, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("a radius");
    }
    if (copies) a2_bound_circles(set->circles + first, end - first, copies + first);
#endif
    return NULL;
}

/* The two ways in which a search finds pairs that are not yet (index in a, index in b). */
A2_HOT bool a2_is_swapped(const a2_plan *plan) { return plan->uses_tables && plan->targets_are_a; }
A2_HOT bool a2_is_joined(const a2_plan *plan) { return plan->has_two_sets && !plan->uses_tables; }

static void a2_take_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    const a2_plan *plan = (const a2_plan *)batch->context;
    aabb2d_box *copies = (aabb2d_box *)(void *)((char *)batch->shares + plan->copies);
    const bool copies_a = plan->is_copied && (!plan->uses_tables || plan->targets_are_a),
               copies_b = plan->is_copied && !a2_is_swapped(plan);
    batch->shares[task].fault =
        a2_either(a2_take_set(batch, (uint32_t)task, &plan->desc->a, copies_a ? copies : NULL),
                  a2_take_set(batch, (uint32_t)task, &plan->desc->b, copies_b ? copies + plan->desc->a.count : NULL));
}

A2_HOT bool a2_circle_meets(const aabb2d_circle *circle, const aabb2d_batch_set *set, uint32_t index) {
    aabb2d_vec nearest;
    float reach = circle->radius;
    if (set->circles) {
        nearest = set->circles[index].center;
        reach += set->circles[index].radius;
    } else {
        const aabb2d_box *box = &set->boxes[index], center = a2_box(circle->center, circle->center);
        if (a2_overlaps(box, &center)) return true;
        nearest =
            a2_vec(a2_clamp(center.min.x, box->min.x, box->max.x), a2_clamp(center.min.y, box->min.y, box->max.y));
    }
    const aabb2d_vec apart = a2_sub(circle->center, nearest);
    return a2_dot(apart, apart) < reach * reach;
}

static uint32_t a2_refine_sets(void *context, aabb2d_pair *pairs, uint32_t count) {
    const a2_plan *plan = (const a2_plan *)context;
    const aabb2d_batch_set a = plan->desc->a, b = plan->has_two_sets ? plan->desc->b : a;
    const bool is_swapped = a2_is_swapped(plan), is_joined = a2_is_joined(plan);
    uint32_t kept = 0, is_kept = 0; /* each test counts a turn late, so that the next does not wait for it */
    for (uint32_t i = 0; i < count; i++) {
        aabb2d_pair pair = pairs[i];
        if (is_swapped) {
            pair.a = pairs[i].b;
            pair.b = pairs[i].a;
        } else if (is_joined) {
            if (pair.a >= (uint32_t)a.count || pair.b < (uint32_t)a.count) continue;
            pair.b -= (uint32_t)a.count;
        }
        const bool meets = a.circles   ? a2_circle_meets(&a.circles[pair.a], &b, pair.b)
                           : b.circles ? a2_circle_meets(&b.circles[pair.b], &a, pair.a)
                                       : true;
        kept += is_kept;
        pairs[kept] = pair;
        is_kept = meets;
    }
    return kept + is_kept;
}

static void a2_find_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    a2_share *share = &batch->shares[task];
    a2_sink sink = {share->pairs, share->capacity, 0};
    batch->find(batch, (uint32_t)task, &sink);
    share->found = sink.total;
}

/* A task that found more than it could keep finds them again, now that it knows where they go. */
static void a2_publish_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    const a2_share *share = &batch->shares[task];
    a2_sink sink = {batch->result.out, batch->result.capacity, share->offset};
    if (share->found <= share->capacity) {
        a2_append_pairs(&sink, share->pairs, (size_t)share->found);
    } else if (sink.total < sink.capacity) {
        batch->find(batch, (uint32_t)task, &sink);
    }
}

static void a2_find_shared(a2_batch *batch, aabb2d_pair *kept, size_t capacity) {
    for (uint32_t task = 0; task < batch->tasks; task++) {
        batch->shares[task].pairs = kept + task * capacity;
        batch->shares[task].capacity = capacity;
    }
    a2_run_tasks(batch, a2_find_task);
    for (uint32_t task = 0; task < batch->tasks; task++) {
        batch->shares[task].offset = batch->result.total;
        batch->result.total += batch->shares[task].found;
    }
    a2_run_tasks(batch, a2_publish_task);
}

static void a2_carry_out(a2_batch *batch, const a2_plan *plan, char *scratch) {
    const uint32_t a_count = (uint32_t)plan->desc->a.count, b_count = (uint32_t)plan->desc->b.count;
    const aabb2d_box *a = plan->is_copied ? (aabb2d_box *)(void *)(scratch + plan->copies) : plan->desc->a.boxes;
    batch->refine = plan->has_circles || a2_is_swapped(plan) || a2_is_joined(plan) ? a2_refine_sets : NULL;
    if (a_count == 0 || (plan->has_two_sets && b_count == 0)) return;
    if (plan->uses_tables) {
        const aabb2d_box *b = plan->is_copied ? a + a_count : plan->desc->b.boxes;
        const aabb2d_batch_set *many = plan->targets_are_a ? &plan->desc->b : &plan->desc->a;
        batch->boxes = many->boxes;
        batch->circles = many->circles;
        batch->count = (uint32_t)many->count;
        batch->targets = plan->targets_are_a ? a : b;
        batch->target_count = a_count + b_count - batch->count;
        a2_prepare_targets(batch, scratch + plan->work);
    } else {
        batch->boxes = a;
        batch->count = a_count + b_count;
        a2_prepare_bands(batch, scratch + plan->work);
    }
    if (batch->tasks < 2) {
        batch->find(batch, 0, &batch->result);
    } else {
        a2_find_shared(batch, (aabb2d_pair *)(void *)(scratch + plan->kept),
                       a2_kept_pairs(a_count + b_count, batch->tasks));
    }
}

static const char *a2_check_block(const void *memory, size_t size, size_t needed) {
    if (!memory) return "the memory is NULL";
    if ((uintptr_t)memory % 8) return "the memory is not aligned to 8 bytes";
    return size < needed ? "the memory is too small" : NULL;
}

/* Compared as numbers, since the two need not be parts of one object. */
static bool a2_share_memory(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size && b_size && ((uintptr_t)a - (uintptr_t)b < b_size || (uintptr_t)b - (uintptr_t)a < a_size);
}

static const char *a2_check_apart(const aabb2d_batch_desc *desc, const void *scratch, size_t scratch_size,
                                  const aabb2d_pair *out, int capacity) {
    const size_t out_size = a2_least((uint32_t)capacity, (uint32_t)(SIZE_MAX / sizeof *out)) * sizeof *out;
    if (a2_share_memory(out, out_size, scratch, scratch_size)) return "the output array overlaps the scratch";
    for (int i = 0; i < 2; i++) {
        const aabb2d_batch_set *set = i ? &desc->b : &desc->a;
        const void *input = set->boxes ? (const void *)set->boxes : (const void *)set->circles;
        const size_t size = (size_t)set->count * (set->boxes ? sizeof(aabb2d_box) : sizeof(aabb2d_circle));
        if (a2_share_memory(input, size, scratch, scratch_size)) return "the scratch overlaps the input";
        if (a2_share_memory(input, size, out, out_size)) return "the output array overlaps the input";
    }
    return NULL;
}

static int a2_batch_pairs(const char *call, const aabb2d_batch_desc *desc, void *scratch, size_t scratch_size,
                          aabb2d_pair *out, int capacity, int *total) {
    a2_plan plan;
    const char *fault = a2_make_plan(&plan, desc);
    if (!fault) fault = a2_either(a2_check_list(out, capacity), a2_check_block(scratch, scratch_size, plan.size));
    if (!fault) fault = a2_check_apart(desc, scratch, plan.size, out, capacity);
    if (fault) return a2_refuse_list(call, fault, total);
    a2_batch batch = A2_ZERO;
    batch.desc = desc;
    batch.context = &plan;
    batch.tasks = plan.tasks;
    batch.shares = (a2_share *)scratch;
    batch.result.out = out;
    batch.result.capacity = (size_t)capacity;
    a2_run_tasks(&batch, a2_take_task);
    for (uint32_t task = 0; task < plan.tasks; task++)
        if (batch.shares[task].fault) return a2_refuse_list(call, batch.shares[task].fault, total);
    a2_carry_out(&batch, &plan, (char *)scratch);
    return a2_listed(batch.result.total, capacity, total);
}

static size_t a2_batch_size(const char *call, const aabb2d_batch_desc *desc) {
    a2_plan plan;
    const char *fault = a2_make_plan(&plan, desc);
    return fault ? a2_report(call, fault) : plan.size;
}

/* -- Public */

AABB2D_API size_t aabb2d_find_pairs_size(int count) {
    const aabb2d_box any = {{0, 0}, {0, 0}};
    const aabb2d_batch_desc desc = {{&any, NULL, count}, {NULL, NULL, 0}, NULL, NULL};
    return a2_batch_size(__func__, &desc);
}

AABB2D_API int aabb2d_find_pairs(const aabb2d_box *boxes, int count, void *scratch, size_t scratch_size,
                                 aabb2d_pair *out, int capacity, int *total) {
    const aabb2d_batch_desc desc = {{boxes, NULL, count}, {NULL, NULL, 0}, NULL, NULL};
    return a2_batch_pairs(__func__, &desc, scratch, scratch_size, out, capacity, total);
}

AABB2D_API size_t aabb2d_batch_size(const aabb2d_batch_desc *desc) { return a2_batch_size(__func__, desc); }

AABB2D_API int aabb2d_batch_pairs(const aabb2d_batch_desc *desc, void *scratch, size_t scratch_size, aabb2d_pair *out,
                                  int capacity, int *total) {
    return a2_batch_pairs(__func__, desc, scratch, scratch_size, out, capacity, total);
}

/* ==== [grid] ================================================================================================== */

/* The broadphase of a world is a hierarchical hashed grid.

   Each box is stored once, in the cell of its minimum corner. Most boxes share the finest cells. Larger ones are in a
   few other classes, each with cells as wide and as tall as it needs, so a long thin box costs no more than a square.
   Small triggers, and what ignores its own layer, have a class too, so that a swarm is not in every search's way.
   Cells hash into a fixed table, with neighbours in a row kept adjacent.

   Packing sorts the entries by bucket, so that a run of cells is a run of boxes to test together. An entry that
   later leaves its cell keeps its place but turns loose: it is found through a linked list instead. Packing again,
   which also chooses the cell size, waits until enough work has been done to pay for it. */

#define A2_CLASSES 8
#define A2_TIERS 3 /* occupancy is marked for blocks of 8, 64 and 512 cells a side */
#define A2_BLOCK 8 /* boxes that are tested in one go */
#define A2_LEAST_BUCKETS 32
#define A2_CACHED 32768 /* entries that are likely to stay in a near cache, and need no prefetching */
#define A2_SPILL 2.5f   /* cells that a side may span: a few more to walk cost less than another class */
#define A2_FEW 16       /* entries that are quicker to test than to look up */

enum {
    A2_SLOT_MASK = AABB2D_MAX_COLLIDERS - 1,
    A2_CLASS_SHIFT = 22,
    A2_CLASS_BITS = (A2_CLASSES - 1) << A2_CLASS_SHIFT,
    A2_LOOSE = 1 << 28 /* the three bits above this are for the grid's owner */
};

typedef struct A2_ALIAS {
    uint32_t key; /* the cell's hash, in full; its low bits are the bucket */
    uint32_t bits;
    aabb2d_id id;
} a2_entry;

typedef struct A2_ALIAS {
    uint32_t next, previous;
} a2_link;

enum { A2_SOLIDS = 1, A2_SENSORS = 2 }; /* roles: a sensor is what can cause events, and may be solid too */

/* The fields from `extent` to `roles` describe whatever has been in the class since the last packing. */
typedef struct A2_ALIAS {
    aabb2d_vec scale;  /* cells per unit */
    aabb2d_vec extent; /* the longest sides, with room for rounding */
    uint32_t layers;   /* ored together */
    uint32_t group;    /* that all share, or 0 */
    uint8_t roles;     /* ored together */
    uint8_t index;     /* its own */
    bool has_loose;
    uint32_t count, index_sum; /* of its entries: with only one, the sum is its index */
} a2_class;

typedef struct A2_ALIAS {
    size_t boxes, entries, links, starts, heads, marks; /* offsets from this struct */
    size_t busy;                                        /* a bit for each of `heads`, set when its list is not empty */
    uint32_t most_buckets, mask, row_stride;
    uint32_t count, top, first_free; /* entries from `top` on have not been used since the last packing */
    uint32_t loose, added, work;     /* since the last packing */
    uint32_t any_bits;               /* all the entries' bits, ored together since the last packing */
    uint32_t arrivals;               /* added since the last frame */
    float cell_size, coarse_size;    /* of the first class, and the least of any other */
    uint32_t class_count;
    a2_class classes[A2_CLASSES];
} a2_grid;

#define A2_AT(type, base, offset) ((type *)(void *)((char *)(base) + (offset)))
#define A2_CONST_AT(type, base, offset) ((const type *)(const void *)((const char *)(base) + (offset)))

A2_HOT uint32_t a2_class_of(uint32_t bits) { return bits >> A2_CLASS_SHIFT & (A2_CLASSES - 1); }

A2_HOT uint32_t a2_key(const a2_grid *grid, uint32_t size_class, int32_t column, int32_t row) {
    return (uint32_t)column + (uint32_t)row * grid->row_stride + size_class * 0x632BE5ABu;
}

/* In `left` and `top`. */
A2_HOT a2_cells a2_cell_at(const a2_grid *grid, uint32_t size_class, aabb2d_vec corner) {
    return a2_cells_of(corner, corner, grid->classes[size_class].scale);
}

/* -- Classes */

static uint32_t a2_open_class(a2_grid *grid, aabb2d_vec scale) {
    const a2_class empty = {{scale.x, scale.y}, {0, 0}, 0, 0, 0, (uint8_t)grid->class_count, false, 0, 0};
    grid->classes[grid->class_count] = empty;
    return grid->class_count++;
}

static float a2_scale_for(const a2_grid *grid, float side) {
    float size = grid->coarse_size;
    while (side > A2_SPILL * size) size *= 4;
    return 1 / size;
}

/* When the classes run out, a box joins the tightest that holds it. The last is one cell, and holds anything. */
A2_APART uint32_t a2_other_class(a2_grid *grid, aabb2d_vec sides, bool is_small) {
    const aabb2d_vec wanted =
        is_small ? grid->classes[0].scale : a2_vec(a2_scale_for(grid, sides.x), a2_scale_for(grid, sides.y));
    uint32_t best = A2_CLASSES - 1;
    float tightest = 0;
    for (uint32_t i = 1; i < grid->class_count; i++) {
        const aabb2d_vec scale = grid->classes[i].scale;
        if (a2_same(scale, wanted)) return i;
        if (scale.x > wanted.x || scale.y > wanted.y || scale.x * scale.y <= tightest) continue;
        tightest = scale.x * scale.y;
        best = i;
    }
    if (grid->class_count < A2_CLASSES - 1) return a2_open_class(grid, wanted);
    if (is_small) return 0;
    if (grid->class_count < A2_CLASSES) a2_open_class(grid, a2_vec(1e-11f, 1e-11f));
    return best;
}

/* `sides` are a box's true ones: far from the origin its own may have been rounded away. */
A2_HOT uint32_t a2_choose_class(a2_grid *grid, aabb2d_vec sides, bool is_ordinary) {
    const bool is_small = a2_max(sides.x, sides.y) <= A2_SPILL * grid->cell_size;
    return A2_IF_FULL(!is_small || !is_ordinary) ? a2_other_class(grid, sides, is_small) : 0;
}

/* Tells a class of a box that joins it. `layers` is never 0. */
A2_HOT void a2_admit(a2_class *own, aabb2d_vec sides, uint32_t layers, uint32_t group, uint32_t roles) {
    const aabb2d_vec extent = a2_scale(sides, 1 + 4 * A2_EPSILON);
    if (extent.x > own->extent.x) own->extent.x = extent.x;
    if (extent.y > own->extent.y) own->extent.y = extent.y;
    if (own->group != group) own->group = own->layers ? 0 : group;
    own->roles = (uint8_t)(own->roles | roles);
    own->layers |= layers;
}

/* -- Occupancy: a hashed bit for each block that holds a corner. Bits are cleared only by packing. */

A2_HOT uint32_t a2_block_of(int32_t cell, uint32_t tier) { return ((uint32_t)cell + 0x40000000u) >> 3 * tier; }

A2_HOT uint32_t a2_mark_bit(const a2_grid *grid, uint32_t size_class, uint32_t tier, uint32_t x, uint32_t y) {
    const uint32_t hash = x * A2_GOLDEN + y * 0xC13FA9A9u + (size_class * 4 + tier) * 0x846CA68Bu;
    return (uint32_t)((uint64_t)hash * (8 * grid->mask + 8) >> 32);
}

/* True when the bit was not set before. */
A2_HOT bool a2_mark(a2_grid *grid, uint32_t size_class, uint32_t tier, int32_t column, int32_t row) {
    const uint32_t bit = a2_mark_bit(grid, size_class, tier, a2_block_of(column, tier), a2_block_of(row, tier));
    a2_u32 *word = A2_AT(a2_u32, grid, grid->marks) + bit / 32;
    const bool is_new = !(*word >> bit % 32 & 1);
    *word |= 1u << bit % 32;
    return is_new;
}

A2_HOT void a2_mark_tiers(a2_grid *grid, uint32_t size_class, int32_t column, int32_t row) {
    A2_UNROLLED
    for (uint32_t tier = 1; tier <= A2_TIERS; tier++) a2_mark(grid, size_class, tier, column, row);
}

static void a2_clear_marks(a2_grid *grid) { a2_fill(A2_AT(a2_u32, grid, grid->marks), grid->mask / 4 + 1, 0); }

/* -- Changing */

/* Where there is no neighbour, a write goes to the entry's own link, which saves a branch. */
A2_HOT void a2_unlink(a2_grid *grid, uint32_t index) {
    const a2_entry *entry = A2_AT(a2_entry, grid, grid->entries) + index;
    if (!(entry->bits & A2_LOOSE)) return;
    a2_link *links = A2_AT(a2_link, grid, grid->links);
    const a2_link link = links[index];
    const uint32_t bucket = entry->key & grid->mask;
    a2_u32 *head = A2_AT(a2_u32, grid, grid->heads) + bucket, *busy = A2_AT(a2_u32, grid, grid->busy) + bucket / 32;
    links[link.next != A2_NIL ? link.next : index].previous = link.previous;
    links[link.previous != A2_NIL ? link.previous : index].next = link.next;
    *head = link.previous != A2_NIL ? *head : link.next;
    *busy &= ~((uint32_t)((link.previous & link.next) == A2_NIL) << bucket % 32);
    grid->loose--;
}

/* Makes an entry loose, in the cell that `step` ends in. */
A2_APART void a2_relink(a2_grid *grid, uint32_t index, const a2_cells *step) {
    a2_unlink(grid, index);
    a2_entry *entry = A2_AT(a2_entry, grid, grid->entries) + index;
    a2_link *links = A2_AT(a2_link, grid, grid->links);
    const uint32_t size_class = a2_class_of(entry->bits), key = a2_key(grid, size_class, step->right, step->bottom);
    a2_u32 *head = A2_AT(a2_u32, grid, grid->heads) + (key & grid->mask);
    const uint32_t next = *head;
    entry->key = key;
    entry->bits |= A2_LOOSE;
    links[next != A2_NIL ? next : index].previous = index;
    links[index].next = next;
    links[index].previous = A2_NIL;
    *head = index;
    A2_AT(a2_u32, grid, grid->busy)[(key & grid->mask) / 32] |= 1u << key % 32;
    grid->loose++;
    grid->work += 8;
    grid->classes[size_class].has_loose = true;
    if ((uint32_t)((step->left ^ step->right) | (step->top ^ step->bottom)) >= 8) /* it has left its block too */
        a2_mark_tiers(grid, size_class, step->right, step->bottom);
}

/* `change` is 1 for an entry that arrives and -1 for one that goes. */
A2_HOT void a2_count_entry(a2_grid *grid, uint32_t bits, uint32_t index, int32_t change) {
    a2_class *own = &grid->classes[a2_class_of(bits)];
    own->count += (uint32_t)change;
    own->index_sum += (uint32_t)change * index;
}

/* `bits` include the class that admitted it. */
static uint32_t a2_grid_insert(a2_grid *grid, aabb2d_box box, uint32_t bits, aabb2d_id id) {
    const uint32_t index = grid->first_free == A2_NIL ? grid->top++ : grid->first_free;
    if (index == grid->first_free) grid->first_free = A2_AT(a2_link, grid, grid->links)[index].next;
    a2_entry *entry = A2_AT(a2_entry, grid, grid->entries) + index;
    entry->bits = bits;
    entry->id = id;
    aabb2d_box *boxes = A2_AT(aabb2d_box, grid, grid->boxes);
    boxes[index] = box;
    boxes[grid->top + A2_BLOCK - 1] = a2_no_box(); /* tests read past the last */
    grid->count++;
    grid->added++;
    grid->arrivals++;
    a2_count_entry(grid, bits, index, 1);
    grid->any_bits |= bits;
    const a2_cells cell = a2_cell_at(grid, a2_class_of(bits), box.min);
    a2_relink(grid, index, &cell);
    a2_mark_tiers(grid, a2_class_of(bits), cell.left, cell.top);
    return index;
}

static void a2_grid_remove(a2_grid *grid, uint32_t index) {
    a2_unlink(grid, index);
    A2_AT(aabb2d_box, grid, grid->boxes)[index] = a2_no_box();
    A2_AT(a2_entry, grid, grid->entries)[index].id = 0;
    a2_count_entry(grid, A2_AT(a2_entry, grid, grid->entries)[index].bits, index, -1);
    A2_AT(a2_link, grid, grid->links)[index].next = grid->first_free;
    grid->first_free = index;
    grid->count--;
}

/* Starts to fetch where an entry's neighbours are. */
A2_HOT void a2_prefetch_buckets(const a2_grid *grid, uint32_t index) {
    uint32_t key = A2_CONST_AT(a2_entry, grid, grid->entries)[index].key;
    A2_PREFETCH(A2_CONST_AT(a2_u32, grid, grid->heads) + (key & grid->mask));
    A2_PREFETCH(A2_CONST_AT(a2_link, grid, grid->links) + index);
    key -= 1 + grid->row_stride;
    A2_UNROLLED
    for (int row = 0; row < 3; row++, key += grid->row_stride)
        A2_PREFETCH(A2_CONST_AT(a2_u32, grid, grid->starts) + (key & grid->mask));
}

/* Starts to fetch the neighbours themselves, which reads what the above fetched. */
A2_HOT void a2_prefetch_neighbours(const a2_grid *grid, uint32_t index) {
    const a2_u32 *starts = A2_CONST_AT(a2_u32, grid, grid->starts);
    uint32_t key = A2_CONST_AT(a2_entry, grid, grid->entries)[index].key - 1 - grid->row_stride;
    A2_UNROLLED
    for (int row = 0; row < 3; row++, key += grid->row_stride) {
        const aabb2d_box *boxes = A2_CONST_AT(aabb2d_box, grid, grid->boxes) + starts[key & grid->mask];
        A2_PREFETCH(boxes);
        A2_PREFETCH(boxes + A2_BLOCK / 2);
        A2_PREFETCH(boxes + A2_BLOCK - 1);
        (void)boxes;
    }
}

/* -- Packing. The owner calls a2_begin_packing, then a2_admit and a2_reserve for every box, then a2_open_buckets, then
   a2_pack for every box. */

A2_HOT bool a2_needs_packing(const a2_grid *grid) {
    if (!A2_IF_FULL(grid->top > A2_FEW)) return false;
    return grid->added > grid->count / 2 || grid->count < grid->top / 2 ||
           (grid->loose > grid->count / 8 && grid->work / 128 > grid->count);
}

/* How many cells of this size would be in use. */
static uint32_t a2_count_cells(a2_grid *grid, float size) {
    const aabb2d_box *boxes = A2_AT(aabb2d_box, grid, grid->boxes);
    const aabb2d_vec scale = a2_vec(1 / size, 1 / size);
    uint32_t cells = 0;
    a2_clear_marks(grid);
    for (uint32_t i = 0, top = grid->top; i < top; i++) {
        const a2_cells cell = a2_cells_of(boxes[i].min, boxes[i].max, scale);
        cells += a2_mark(grid, 0, 0, cell.left, cell.top);
    }
    return cells;
}

/* The fewer boxes are too large for the finest cells, the larger theirs are, so that those are as well filled. */
static float a2_coarse_size(const a2_grid *grid) {
    const aabb2d_box *boxes = A2_CONST_AT(aabb2d_box, grid, grid->boxes);
    uint32_t large = 1, taken = 1;
    for (uint32_t i = 0; i < grid->top; i += grid->top / A2_SAMPLES + 1, taken++)
        large += boxes[i].min.x <= boxes[i].max.x && a2_reach(a2_sides(boxes[i])) > A2_SPILL * grid->cell_size;
    return grid->cell_size * a2_sqrt((float)taken / (float)large);
}

/* Cells are no smaller than three typical boxes, and beyond that as large as gives each about two entries.
   The search starts from the last size, which usually still holds. */
static void a2_choose_cell_size(a2_grid *grid) {
    const aabb2d_box *boxes = A2_AT(aabb2d_box, grid, grid->boxes);
    uint32_t log_sum = 0, taken = 0;
    for (uint32_t i = 0; i < grid->top; i += grid->top / A2_SAMPLES + 1) {
        const aabb2d_vec sides = a2_sides(a2_grown(boxes[i], 1e-12f));
        if (boxes[i].min.x > boxes[i].max.x) continue;
        log_sum += a2_bits(a2_max(a2_reach(sides), 1e-12f)) >> 8;
        taken++;
    }
    const float least = taken ? 3 * a2_from_bits(log_sum / taken << 8) : 1;
    float size = a2_max(grid->cell_size, least);
    int direction = 0;
    for (int round = 0; round < 40; round++) {
        const uint32_t cells = a2_count_cells(grid, size);
        if (3 * cells > 2 * grid->count && direction >= 0 && size < 1e9f) {
            size *= 6 * cells > 5 * grid->count ? 2.5f : 1.5f;
            direction = 1;
        } else if (4 * cells < grid->count && direction <= 0 && size > least) {
            size = a2_max(size / (32 * cells < grid->count ? 4.0f : 1.5f), least);
            direction = -1;
        } else {
            break;
        }
    }
    grid->cell_size = size;
    grid->coarse_size = a2_coarse_size(grid);
}

static void a2_size_table(a2_grid *grid, uint32_t bits) {
    grid->mask = ((uint32_t)1 << bits) - 1;
    /* Rows step round the table by the golden ratio, which spreads any block of them evenly. */
    grid->row_stride = (A2_GOLDEN & ~grid->mask) | A2_GOLDEN >> (32 - bits) | 1u;
}

/* Leaves room for `count` entries, and no classes. */
static void a2_clear_grid(a2_grid *grid) {
    a2_clear_marks(grid);
    a2_fill(A2_AT(a2_u32, grid, grid->starts), grid->mask + 3, 0);
    a2_fill(A2_AT(a2_u32, grid, grid->heads), grid->mask + 1, A2_NIL);
    a2_fill(A2_AT(a2_u32, grid, grid->busy), grid->mask / 32 + 1, 0);
    for (uint32_t i = 0; i < A2_BLOCK; i++) A2_AT(aabb2d_box, grid, grid->boxes)[grid->count + i] = a2_no_box();
    grid->top = grid->count;
    grid->first_free = A2_NIL;
    grid->loose = grid->added = grid->work = grid->any_bits = grid->class_count = 0;
}

static void a2_begin_packing(a2_grid *grid) {
    a2_size_table(grid, a2_least(a2_bits_for(grid->count | (A2_LEAST_BUCKETS - 1)), a2_bits_for(grid->most_buckets)));
    if (A2_IF_FULL(grid->count > A2_FEW)) a2_choose_cell_size(grid);
    a2_clear_grid(grid);
    a2_open_class(grid, a2_vec(1 / grid->cell_size, 1 / grid->cell_size));
}

/* Links are idle during a packing, so the slot's keeps its key. */
A2_HOT void a2_reserve(a2_grid *grid, uint32_t slot, uint32_t size_class, aabb2d_vec corner) {
    const a2_cells cell = a2_cell_at(grid, size_class, corner);
    const uint32_t key = A2_AT(a2_link, grid, grid->links)[slot].next = a2_key(grid, size_class, cell.left, cell.top);
    A2_AT(a2_u32, grid, grid->starts)[(key & grid->mask) + 2]++;
    a2_mark_tiers(grid, size_class, cell.left, cell.top);
}

/* Bucket b's cursor is starts[b + 1], which filling moves on to where the next bucket begins. */
static void a2_open_buckets(a2_grid *grid) {
    a2_u32 *starts = A2_AT(a2_u32, grid, grid->starts);
    for (uint32_t i = 2, sum = 0, end = grid->mask + 2; i < end; i++) starts[i] = sum += starts[i];
}

A2_HOT uint32_t a2_pack(a2_grid *grid, aabb2d_box box, uint32_t bits, aabb2d_id id) {
    const a2_entry entry = {A2_AT(a2_link, grid, grid->links)[bits & A2_SLOT_MASK].next, bits, id};
    const uint32_t index = A2_AT(a2_u32, grid, grid->starts)[(entry.key & grid->mask) + 1]++;
    A2_AT(aabb2d_box, grid, grid->boxes)[index] = box;
    A2_AT(a2_entry, grid, grid->entries)[index] = entry;
    a2_count_entry(grid, bits, index, 1);
    grid->any_bits |= bits;
    return index;
}

/* -- Paths */

/* A box that moves by delta, up to time `end`; a box that stands still has zero. Whoever follows a path may lower
   `end` as it goes, which spares all that lies beyond. */
typedef struct {
    aabb2d_box box; /* if it moves, with room for rounding */
    aabb2d_vec delta, inverse;
    float end;
    bool is_moving;
} a2_path;

#define A2_EARLY (1 - 4 * A2_EPSILON) /* makes an entry time err on the early side */

A2_HOT float a2_inverse(float delta) { return a2_abs(delta) > 1e-28f ? 1 / delta : 1e28f; }

A2_HOT void a2_set_path(a2_path *path, aabb2d_box box, aabb2d_vec delta) {
    path->box = box;
    path->delta = delta;
    path->end = 1;
    path->is_moving = !a2_is_zero(delta);
    if (!path->is_moving) return;
    path->box = a2_grown(box, a2_box_reach(box) * (2 * A2_EPSILON) + 1e-27f);
    path->inverse = a2_vec(a2_inverse(delta.x), a2_inverse(delta.y));
}

/* Nothing that the path meets after this time matters. What ties with it, give or take rounding, still does. */
A2_HOT void a2_end_path_at(a2_path *path, float time) { path->end = a2_min(time * (1 + 4 * A2_EPSILON), 1); }

/* When a moving path first and last meets a box, as x and y. */
A2_HOT aabb2d_vec a2_meeting_times(const a2_path *path, const aabb2d_box *box) {
#ifdef A2_SCALAR
    const aabb2d_vec near_side = a2_sub(box->min, path->box.max), far_side = a2_sub(box->max, path->box.min);
    const aabb2d_box times = a2_span(a2_vec(near_side.x * path->inverse.x, near_side.y * path->inverse.y),
                                     a2_vec(far_side.x * path->inverse.x, far_side.y * path->inverse.y));
    const float first = a2_max(times.min.x, times.min.y), last = a2_min(times.max.x, times.max.y);
#else
    const a2_f4 sides = a2_sub4(a2_load4((const a2_f32 *)box), a2_swap_halves4(a2_load4((const a2_f32 *)&path->box)));
    const a2_f4 times = a2_mul4(sides, a2_load_vecs(&path->inverse, &path->inverse));
    const a2_f4 firsts = a2_min4(times, a2_swap_halves4(times)), lasts = a2_max4(times, a2_swap_halves4(times));
    const float first = a2_first4(a2_max4(firsts, a2_swap_pairs4(firsts)));
    const float last = a2_first4(a2_min4(lasts, a2_swap_pairs4(lasts)));
#endif
    return a2_vec(a2_max(first, 0) * A2_EARLY, a2_min(last, path->end));
}

/* -- Areas. An area is a box to test many boxes against. With SIMD it is held as (max, min), so that one comparison
   sets it against a box. */

#ifdef A2_SCALAR
typedef aabb2d_box a2_area;

A2_HOT a2_area a2_exact_area(aabb2d_box box) { return box; }
A2_HOT a2_area a2_area_around(float margin) { return a2_box(a2_vec(-margin, -margin), a2_vec(margin, margin)); }
A2_HOT a2_area a2_area_about(aabb2d_vec margin) { return a2_box(a2_negate(margin), margin); }
A2_HOT a2_area a2_area_at(a2_area area, aabb2d_vec at) { return a2_shifted(area, at); }
A2_HOT a2_area a2_area_sum(a2_area a, a2_area b) { return a2_box(a2_add(a.min, b.min), a2_add(a.max, b.max)); }
A2_HOT aabb2d_box a2_area_box(a2_area area) { return area; }
A2_HOT float a2_widened(float side, float sign) { return side + (a2_abs(side) * (4 * A2_EPSILON) + 1e-20f) * sign; }

/* Grown by more than rounding can hide. */
A2_HOT a2_area a2_padded_area(aabb2d_box box) {
    return a2_box(a2_vec(a2_widened(box.min.x, -1), a2_widened(box.min.y, -1)),
                  a2_vec(a2_widened(box.max.x, 1), a2_widened(box.max.y, 1)));
}

/* An area, swept from one share of a delta to another. */
A2_HOT a2_area a2_area_swept(a2_area area, aabb2d_vec delta, float from, float to) {
    const aabb2d_box way = a2_span(a2_scale(delta, from), a2_scale(delta, to));
    return a2_box(a2_add(area.min, way.min), a2_add(area.max, way.max));
}

/* From a point by delta, with a margin at only the sides that it heads for. */
A2_HOT a2_area a2_area_toward(aabb2d_vec from, aabb2d_vec delta, a2_area margin) {
    a2_area area = a2_box(from, from);
    if (a2_less(0, delta.x)) area.max.x = from.x + (delta.x + margin.max.x);
    if (a2_less(0, delta.y)) area.max.y = from.y + (delta.y + margin.max.y);
    if (a2_less(delta.x, 0)) area.min.x = from.x + (delta.x + margin.min.x);
    if (a2_less(delta.y, 0)) area.min.y = from.y + (delta.y + margin.min.y);
    return area;
}

/* The same from its start to its end. */
A2_HOT a2_area a2_area_along(a2_area area, aabb2d_vec delta) {
    const aabb2d_box way = a2_span(a2_vec(0, 0), delta);
    return a2_box(a2_add(area.min, way.min), a2_add(area.max, way.max));
}

/* The cells of a class whose entries could be in the area. */
A2_HOT a2_cells a2_cells_for(const a2_class *own, a2_area area) {
    return a2_cells_of(a2_sub(area.min, own->extent), area.max, own->scale);
}

A2_HOT uint32_t a2_is_in_area(a2_area area, const aabb2d_box *box) {
    return a2_less(box->min.x, area.max.x) && a2_less(box->min.y, area.max.y) && !a2_less(box->max.x, area.min.x) &&
           !a2_less(box->max.y, area.min.y);
}

/* The same for the box that two points span. */
A2_HOT bool a2_is_span_in_area(a2_area area, const aabb2d_vec *ends) {
    const aabb2d_box span = a2_span(ends[0], ends[1]);
    return a2_is_in_area(area, &span);
}

A2_HOT bool a2_area_covers(a2_area outer, a2_area inner) {
    return a2_less(inner.max.x, outer.max.x) && a2_less(inner.max.y, outer.max.y) &&
           !a2_less(inner.min.x, outer.min.x) && !a2_less(inner.min.y, outer.min.y);
}

A2_HOT bool a2_spans_an_axis_of(a2_area area, const aabb2d_box *box) {
    return (box->max.x < area.max.x && box->min.x >= area.min.x) ||
           (box->max.y < area.max.y && box->min.y >= area.min.y);
}

/* a2_is_in_area for a block of boxes, as bits. Those beyond the count may be tested or not. */
A2_HOT uint32_t a2_are_in_area(a2_area area, const aabb2d_box *boxes, uint32_t count) {
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < count && i < A2_BLOCK; i++) lanes |= a2_is_in_area(area, boxes + i) << i;
    return lanes;
}
#else
typedef a2_f4 a2_area;

A2_HOT a2_area a2_exact_area(aabb2d_box box) { return a2_make4(box.max.x, box.max.y, box.min.x, box.min.y); }
A2_HOT a2_area a2_area_around(float margin) { return a2_mul4(a2_splat4(margin), a2_make4(1, 1, -1, -1)); }
A2_HOT a2_area a2_area_about(aabb2d_vec margin) { return a2_mul4(a2_join4(margin, margin), a2_make4(1, 1, -1, -1)); }
A2_HOT a2_area a2_area_at(a2_area area, aabb2d_vec at) { return a2_add4(area, a2_twice4(at)); }
A2_HOT a2_area a2_area_sum(a2_area a, a2_area b) { return a2_add4(a, b); }

A2_HOT a2_area a2_area_toward(aabb2d_vec from, aabb2d_vec delta, a2_area margin) {
    const a2_f4 way = a2_twice4(delta);
    const a2_m4 is_ahead = a2_less4(a2_splat4(0), a2_mul4(way, a2_make4(1, 1, -1, -1)));
    return a2_add4(a2_twice4(from), a2_keep4(is_ahead, a2_add4(way, margin)));
}

A2_HOT aabb2d_box a2_area_box(a2_area area) {
    aabb2d_box box;
    a2_store4((a2_f32 *)&box, a2_swap_halves4(area));
    return box;
}

A2_HOT a2_area a2_padded_area(a2_area sides) {
    const a2_f4 share = a2_make4(4 * A2_EPSILON, 4 * A2_EPSILON, -4 * A2_EPSILON, -4 * A2_EPSILON);
    return a2_add4(sides, a2_add4(a2_mul4(a2_abs4(sides), share), a2_make4(1e-20f, 1e-20f, -1e-20f, -1e-20f)));
}

A2_HOT a2_area a2_area_swept(a2_area area, aabb2d_vec delta, float from, float to) {
    const a2_f4 first = a2_mul4(a2_twice4(delta), a2_splat4(from)), last = a2_mul4(a2_twice4(delta), a2_splat4(to));
    return a2_add4(area, a2_lows4(a2_max4(first, last), a2_min4(first, last)));
}

A2_HOT a2_area a2_area_along(a2_area area, aabb2d_vec delta) {
    return a2_add4(area, a2_lows4(a2_max4(a2_twice4(delta), a2_splat4(0)), a2_min4(a2_twice4(delta), a2_splat4(0))));
}

A2_HOT a2_cells a2_cells_for(const a2_class *own, a2_area area) {
    const a2_f4 sizes = a2_load4((const a2_f32 *)own);
    a2_cells cells;
    a2_cells4(&cells, a2_mul4(a2_sub4(a2_swap_halves4(area), a2_highs4(sizes, a2_splat4(0))), a2_lows4(sizes, sizes)));
    return cells;
}

A2_HOT a2_m4 a2_against(a2_area area, const aabb2d_box *box) { return a2_less4(a2_load4((const a2_f32 *)box), area); }
A2_HOT uint32_t a2_is_in_area(a2_area area, const aabb2d_box *box) { return a2_lanes(a2_against(area, box)) == 3; }
A2_HOT bool a2_area_covers(a2_area outer, a2_area inner) { return a2_lanes(a2_less4(inner, outer)) == 3; }

A2_HOT bool a2_is_span_in_area(a2_area area, const aabb2d_vec *ends) {
    const a2_f4 both = a2_load4((const a2_f32 *)ends), swapped = a2_swap_halves4(both);
    return a2_lanes(a2_less4(a2_lows4(a2_min4(both, swapped), a2_max4(both, swapped)), area)) == 3;
}

A2_HOT bool a2_spans_an_axis_of(a2_area area, const aabb2d_box *box) {
    const uint32_t lanes = a2_lanes(a2_less4(a2_swap_halves4(a2_load4((const a2_f32 *)box)), area));
    return (lanes & ~(lanes >> 2) & 3) != 0;
}

A2_HOT uint32_t a2_four_in_area(a2_area area, const aabb2d_box *boxes) {
    return a2_low_pairs(a2_against(area, boxes), a2_against(area, boxes + 1), a2_against(area, boxes + 2),
                        a2_against(area, boxes + 3));
}

A2_HOT uint32_t a2_are_in_area(a2_area area, const aabb2d_box *boxes, uint32_t count) {
    (void)count;
    return a2_four_in_area(area, boxes) | a2_four_in_area(area, boxes + 4) << 4;
}
#endif

A2_HOT a2_area a2_area_of(aabb2d_box box) { return a2_padded_area(a2_exact_area(box)); }

/* -- Scanning: the iterator over the entries that a path touches, each once.

   Class by class, it takes the cells under an area: the whole of a still path, or a short piece of a moving one, so
   that a hit saves the rest. Their boxes are tested a block at a time, until there is a batch of candidates to hand
   out. Other cells share the same buckets, so each is checked for its own key. */

#define A2_BATCH 24    /* candidates */
#define A2_PIECE 1.25f /* of a moving path, in cells */
#define A2_LONG 128    /* cells of a path that make it worth asking the occupancy bits from the start, */
#define A2_QUIET 3     /* or else empty pieces in a row */

/* A place in a rectangle of cells. It is taken a run at a time: up to 32 cells of a row, whose buckets are adjacent. */
typedef struct {
    uint32_t key, more;  /* of the run's first cell, and how many follow */
    uint32_t rows;       /* still to come */
    uint32_t first, end; /* the run's packed entries that are still to be tested */
    uint32_t link, busy; /* the next in a list of loose entries; and, as bits, the cells whose lists come after */
} a2_place;

typedef struct {
    a2_area area, start; /* that is being scanned; and the path's at time 0 */
    a2_path path;
    const a2_grid *grid;
    uint32_t ignore, group, roles; /* whole classes are passed over by these */
    uint32_t count;                /* in `found`, which is handed out from its end */
    const a2_class *next_class;
    const a2_class *own;     /* that is being scanned, or NULL before the first */
    bool is_paused, is_done; /* a full batch has left the place to go on from; or nothing is left */
    bool is_cut;             /* the row is taken in several runs */
    a2_place place;
    uint32_t columns, left;         /* in a row, and how many of them are beyond the run */
    uint32_t bit_mask;              /* of the bits that a packed entry must share with the class */
                                    /* The pieces of a moving path */
    float from, until;              /* a piece takes what the box first meets in [from, until) */
    float cell_time, step;          /* that it takes to cross a cell, and a piece */
    float occupied_until[A2_TIERS]; /* no tier is asked again before this */
    uint32_t cost, quiet;
    uint32_t found[A2_BATCH];
    float times[A2_BATCH]; /* no later than when a moving path reaches each */
} a2_scan;

A2_HOT const a2_entry *a2_entries(const a2_grid *grid) { return A2_CONST_AT(a2_entry, grid, grid->entries); }
A2_HOT const aabb2d_box *a2_boxes(const a2_grid *grid) { return A2_CONST_AT(aabb2d_box, grid, grid->boxes); }

A2_HOT a2_area a2_area_between(const a2_scan *scan, float from, float until) {
    const float behind = 1 - 16 * A2_EPSILON, beyond = 1 + 24 * A2_EPSILON; /* room for the rounding of times */
    return a2_area_swept(scan->start, scan->path.delta, from * behind, a2_min(until, scan->path.end) * beyond);
}

/* Sets out what a class has in the area. It takes every entry when that is cheaper, or when the cells are too many for
   their keys to stay distinct. */
A2_HOT a2_place a2_open_cells(a2_scan *scan) {
    const a2_grid *grid = scan->grid;
    const a2_class *own = scan->own;
    const a2_cells cells = a2_cells_for(own, scan->area);
    const uint32_t more = (uint32_t)(cells.right - cells.left), rows = (uint32_t)(cells.bottom - cells.top) + 1;
    const uint32_t cost = rows * (more / 4 + 1);
    scan->is_cut = false;
    if (A2_RARELY((rows | more) >= 8) && (more > grid->mask || (rows | more) >= 32768 || cost > grid->top / 4)) {
        const a2_place all = {0, A2_NIL, 0, 0, grid->top, A2_NIL, 0};
        scan->bit_mask = A2_CLASS_BITS;
        scan->cost += grid->top;
        return all;
    }
    const a2_place place = {
        a2_key(grid, own->index, cells.left, cells.top) - grid->row_stride, more, rows, 0, 0, A2_NIL, 0};
    scan->columns = more + 1;
    scan->bit_mask = A2_CLASS_BITS | A2_LOOSE;
    scan->cost += cost;
    return place;
}

/* Cuts a run that is too long, or that wraps round the table. */
A2_HOT void a2_cut_run(a2_scan *scan, a2_place *place, uint32_t cells) {
    place->more = a2_least(a2_least(cells - 1, 31), scan->grid->mask - (place->key & scan->grid->mask));
    scan->left = cells - 1 - place->more;
    scan->is_cut = true;
}

/* Moves on to the next run of cells; false if there is none. */
A2_HOT bool a2_next_run(a2_scan *scan, a2_place *place) {
    const a2_grid *grid = scan->grid;
    if (A2_RARELY(scan->is_cut)) {
        if (scan->left) {
            place->key += place->more + 1;
            a2_cut_run(scan, place, scan->left);
            return true;
        }
        place->key += place->more + 1 - scan->columns;
        place->more = scan->columns - 1;
        scan->is_cut = false;
    }
    if (!place->rows) return false;
    place->rows--;
    place->key += grid->row_stride;
    if (A2_RARELY((place->key & grid->mask) + place->more > grid->mask || place->more > 31))
        a2_cut_run(scan, place, scan->columns);
    return true;
}

/* True when an entry is in one of a run's cells, and has these bits under the mask. One subtraction tests both. */
A2_HOT bool a2_belongs(const a2_entry *entry, const a2_place *place, uint32_t bits, uint32_t bit_mask) {
    const uint64_t own = ((uint64_t)entry->bits << 32 | entry->key) & ((uint64_t)bit_mask << 32 | A2_NIL);
    return own - ((uint64_t)bits << 32 | place->key) <= place->more;
}

/* Adds what the present class has in the area to the batch, from `out` on, and returns its new end. */
A2_HOT uint32_t *a2_scan_runs(a2_scan *scan, uint32_t *out, bool has_loose) {
    const a2_grid *grid = scan->grid;
    const a2_u32 *starts = A2_CONST_AT(a2_u32, grid, grid->starts);
    const a2_entry *entries = a2_entries(grid);
    const aabb2d_box *boxes = a2_boxes(grid);
    const a2_area area = scan->area;
    const uint32_t *const full = scan->found + A2_BATCH - A2_BLOCK, bits = (uint32_t)scan->own->index << A2_CLASS_SHIFT;
    a2_place place = A2_RARELY(scan->is_paused) ? scan->place : a2_open_cells(scan);
    for (;;) {
        while (place.first < place.end) {
            uint32_t lanes = a2_are_in_area(area, boxes + place.first, place.end - place.first);
            place.first += A2_BLOCK;
            if (!lanes) continue;
            const uint32_t bit_mask = scan->bit_mask;
            do {
                *out = place.first - A2_BLOCK + a2_lowest_bit(lanes);
                out += a2_belongs(entries + *out, &place, bits, bit_mask);
            } while (lanes &= lanes - 1);
            if (A2_RARELY(out > full)) goto pause;
        }
        while (has_loose && (place.link != A2_NIL || place.busy)) {
            if (place.link == A2_NIL) {
                place.link =
                    A2_CONST_AT(a2_u32, grid, grid->heads)[(place.key & grid->mask) + a2_lowest_bit(place.busy)];
                place.busy &= place.busy - 1;
            }
            const uint32_t index = *out = place.link;
            place.link = A2_CONST_AT(a2_link, grid, grid->links)[index].next;
            if (!a2_is_in_area(area, boxes + index)) continue;
            out += a2_belongs(entries + index, &place, bits, A2_CLASS_BITS);
            if (A2_RARELY(out > full)) goto pause;
        }
        if (!a2_next_run(scan, &place)) break;
        const uint32_t bucket = place.key & grid->mask;
        place.first = starts[bucket];
        place.end = starts[bucket + place.more + 1];
        if (!has_loose) continue;
        const a2_u32 *busy = A2_CONST_AT(a2_u32, grid, grid->busy);
        const uint64_t words = busy[bucket / 32] | (uint64_t)busy[(bucket + place.more) / 32] << 32;
        place.busy = (uint32_t)(words >> bucket % 32) & ((2u << place.more) - 1);
    }
    scan->is_paused = false;
    return out;
pause:
    scan->is_paused = true;
    scan->place = place;
    return out;
}

/* It is compiled twice, since most classes of a level never have a loose entry. */
A2_APART uint32_t *a2_scan_packed(a2_scan *scan, uint32_t *out) { return a2_scan_runs(scan, out, false); }
A2_APART uint32_t *a2_scan_loose(a2_scan *scan, uint32_t *out) { return a2_scan_runs(scan, out, true); }
A2_HOT uint32_t *a2_scan_cells(a2_scan *scan, uint32_t *out) {
    return scan->own->has_loose ? a2_scan_loose(scan, out) : a2_scan_packed(scan, out);
}

A2_HOT bool a2_is_vacant(const a2_grid *grid, const a2_class *own, uint32_t tier, a2_area area) {
    const a2_cells cells = a2_cells_for(own, area);
    const a2_u32 *marks = A2_CONST_AT(a2_u32, grid, grid->marks);
    const uint32_t left = a2_block_of(cells.left, tier), right = a2_block_of(cells.right, tier);
    const uint32_t top = a2_block_of(cells.top, tier), bottom = a2_block_of(cells.bottom, tier);
    if (right - left > 3 || bottom - top > 3) return false;
    for (uint32_t y = top; y <= bottom; y++)
        for (uint32_t x = left; x <= right; x++) {
            const uint32_t bit = a2_mark_bit(grid, own->index, tier, x, y);
            if (marks[bit / 32] >> bit % 32 & 1) return false;
        }
    return true;
}

/* Moves `from` on over what is vacant, asking the coarsest tier first. */
A2_APART void a2_leap(a2_scan *scan) {
    for (uint32_t tier = A2_TIERS; tier > 0 && scan->from <= scan->path.end && scan->cost <= scan->grid->top / 4;) {
        if (scan->from >= scan->occupied_until[tier - 1]) {
            const float until = scan->from + scan->cell_time * (float)((uint32_t)1 << 3 * tier);
            scan->cost++;
            if (a2_is_vacant(scan->grid, scan->own, tier, a2_area_between(scan, scan->from, until))) {
                scan->from = until;
                tier = A2_TIERS;
                continue;
            }
            scan->occupied_until[tier - 1] = until;
        }
        tier--;
    }
}

A2_HOT void a2_begin_pieces(a2_scan *scan) {
    const aabb2d_vec scale = scan->own->scale, sides = a2_sides(scan->path.box), delta = scan->path.delta;
    const float length = a2_max(a2_reach(a2_vec(delta.x * scale.x, delta.y * scale.y)), 1e-9f);
    scan->cell_time = 1 / length;
    scan->step = scan->cell_time * a2_max(a2_max(sides.x * scale.x, sides.y * scale.y), A2_PIECE);
    scan->quiet = length * scan->path.end > A2_LONG ? A2_QUIET : 0;
    scan->until = scan->occupied_until[0] = scan->occupied_until[1] = scan->occupied_until[2] = 0;
    scan->cost = 0;
}

/* Makes the next piece the area. Once the pieces have cost as much as testing every entry would, or are too fine for a
   float time, the rest is one piece. False when the class has no more. */
A2_HOT bool a2_next_piece(a2_scan *scan) {
    scan->from = scan->until;
    if (A2_RARELY(scan->quiet++ >= A2_QUIET)) a2_leap(scan);
    if (scan->from > scan->path.end) return false;
    scan->until = scan->from + scan->step;
    if (A2_RARELY(scan->cost > scan->grid->top / 4 || scan->until <= scan->from)) scan->until = 2;
    scan->area = a2_area_between(scan, scan->from, scan->until);
    return true;
}

/* Makes all of a moving path one piece. */
A2_HOT void a2_take_whole_path(a2_scan *scan) {
    scan->from = 0;
    scan->until = 2;
    scan->quiet = 0;
    scan->area = a2_area_between(scan, 0, 1);
}

A2_HOT uint32_t *a2_scan_entry(const a2_scan *scan, uint32_t index, uint32_t *out) {
    *out = index;
    return out + a2_is_in_area(scan->area, a2_boxes(scan->grid) + index);
}

A2_HOT bool a2_wants_class(const a2_scan *scan, const a2_class *own) {
    if (own->group == scan->group && own->group) return false;
    return (own->layers & ~scan->ignore) && (own->roles & scan->roles) && own->count;
}

A2_HOT uint32_t *a2_scan_still(a2_scan *scan, uint32_t *out) {
    const a2_class *own = scan->next_class, *const end = scan->grid->classes + scan->grid->class_count;
    for (; own < end; own++) {
        if (!a2_wants_class(scan, own)) continue;
        if (A2_RARELY(out > scan->found + A2_BATCH - A2_BLOCK)) break;
        scan->own = own;
        out = own->count == 1 ? a2_scan_entry(scan, own->index_sum, out) : a2_scan_cells(scan, out);
    }
    scan->next_class = own;
    scan->is_done = own == end && !scan->is_paused;
    return out;
}

/* Moves on to the next class that may have something of interest. */
A2_HOT bool a2_next_class(a2_scan *scan) {
    for (const a2_class *end = scan->grid->classes + scan->grid->class_count; scan->next_class < end;)
        if (a2_wants_class(scan, scan->own = scan->next_class++)) return true;
    scan->is_done = true;
    return false;
}

/* Keeps the candidates that the path first meets in the present piece, in order from the latest to the earliest. */
A2_HOT uint32_t *a2_keep_due(a2_scan *scan, const uint32_t *end) {
    const aabb2d_box *boxes = a2_boxes(scan->grid);
    const a2_path path = scan->path;
    const float from = scan->from, until = scan->until;
    uint32_t count = 0;
    for (const uint32_t *next = scan->found; next < end; next++) {
        const uint32_t index = *next;
        const aabb2d_vec times = a2_meeting_times(&path, boxes + index);
        if (times.x > times.y || times.x < from || times.x >= until) continue;
        uint32_t place = count++;
        for (; place && scan->times[place - 1] < times.x; place--) {
            scan->times[place] = scan->times[place - 1];
            scan->found[place] = scan->found[place - 1];
        }
        scan->times[place] = times.x;
        scan->found[place] = index;
    }
    return scan->found + count;
}

/* As far as the first piece that has any candidates. */
A2_HOT uint32_t *a2_scan_moving(a2_scan *scan) {
    uint32_t *out = scan->found;
    while (out == scan->found) {
        if (scan->is_paused || (scan->own && a2_next_piece(scan))) {
            out = a2_scan_cells(scan, out);
        } else if (!a2_next_class(scan)) {
            break;
        } else if (scan->own->count == 1) {
            a2_take_whole_path(scan);
            out = a2_scan_entry(scan, scan->own->index_sum, out);
        } else {
            a2_begin_pieces(scan);
        }
        if (out == scan->found) continue;
        scan->quiet = 0;
        out = a2_keep_due(scan, out);
    }
    return out;
}

/* With few entries, or no grid, each is tested in turn. `cost` is how many have been. */
A2_HOT uint32_t *a2_scan_in_turn(a2_scan *scan, uint32_t first) {
    const uint32_t top = scan->grid->top, end = A2_IF_FULL(true) ? top : a2_least(top, first + A2_BATCH);
    uint32_t *out = scan->found;
    if (scan->path.is_moving) a2_take_whole_path(scan);
    for (uint32_t index = first; index < end; index++) out = a2_scan_entry(scan, index, out);
    for (uint32_t i = 0; scan->path.is_moving && scan->found + i < out; i++) scan->times[i] = 0;
    scan->cost = end;
    scan->is_done = end == top;
    return out;
}

/* Refills an empty batch. */
A2_APART void a2_refill_scan(a2_scan *scan) {
    uint32_t *out = scan->found;
    if (!A2_IF_FULL(true)) {
        out = a2_scan_in_turn(scan, scan->cost);
    } else if (scan->path.is_moving) {
        out = a2_scan_moving(scan);
    } else {
        out = a2_scan_still(scan, scan->is_paused ? a2_scan_cells(scan, out) : out);
    }
    scan->count = (uint32_t)(out - scan->found);
}

/* Classes are passed over that have none of the roles, or only what is on the ignored layers or in the group. */
A2_HOT void a2_begin_scan(a2_scan *scan, const a2_grid *grid, uint32_t roles, uint32_t ignore, uint32_t group) {
    scan->grid = grid;
    scan->roles = roles;
    scan->ignore = ignore;
    scan->group = group;
}

/* Starts, or starts again, along the path that has been set. */
A2_HOT void a2_rewind_scan(a2_scan *scan) {
    const a2_grid *grid = scan->grid;
    uint32_t *out = scan->found;
    scan->area = scan->start;
    scan->is_paused = false;
    if (!A2_IF_FULL(grid->top > A2_FEW)) {
        out = a2_scan_in_turn(scan, 0);
    } else {
        scan->is_done = false;

        scan->next_class = grid->classes;
        scan->own = NULL;
        scan->cost = 0;
        if (!scan->path.is_moving) out = a2_scan_still(scan, out);
    }
    scan->count = (uint32_t)(out - scan->found);
}

A2_HOT void a2_set_scan(a2_scan *scan, aabb2d_box box, aabb2d_vec delta) {
    a2_set_path(&scan->path, box, delta);
    scan->start = a2_area_of(scan->path.box);
}

/* The same for a path that stands still. Its box is not kept. */
A2_HOT void a2_set_still_scan(a2_scan *scan, a2_area area) {
    scan->path.is_moving = false;
    scan->path.end = 1;
    scan->start = a2_padded_area(area);
}

A2_HOT void a2_aim_scan(a2_scan *scan, aabb2d_box box, aabb2d_vec delta) {
    a2_set_scan(scan, box, delta);
    a2_rewind_scan(scan);
}

/* The index of the next entry, or A2_NIL. One that is only near the path may be given too. */
A2_HOT uint32_t a2_next_entry(a2_scan *scan) {
    while (!scan->count || (scan->path.is_moving && scan->times[scan->count - 1] > scan->path.end)) {
        if (scan->is_done) return A2_NIL;
        a2_refill_scan(scan);
    }
    const uint32_t index = scan->found[--scan->count];
    AABB2D_ASSERT(index < scan->grid->top && a2_entries(scan->grid)[index].id);
    return index & A2_SLOT_MASK; /* which tells the compiler that it is not A2_NIL */
}

/* The same, as a slot, for loops that are not worth a copy of it. */
A2_APART uint32_t a2_next_slot(a2_scan *scan) {
    const uint32_t index = a2_next_entry(scan);
    return index == A2_NIL ? A2_NIL : a2_entries(scan->grid)[index].bits & A2_SLOT_MASK;
}

/* Scans for all that has one of the roles. */
A2_APART void a2_scan_for(a2_scan *scan, const a2_grid *grid, uint32_t roles, aabb2d_box box, aabb2d_vec delta) {
    a2_begin_scan(scan, grid, roles, 0, 0);
    a2_aim_scan(scan, box, delta);
}

A2_APART void a2_place_scan(a2_scan *scan, aabb2d_box box) {
    a2_set_still_scan(scan, a2_exact_area(box));
    a2_rewind_scan(scan);
}

/* ==== [tiles] ================================================================================================= */

/* A tilemap is its own index: the cells under a path are found by arithmetic, row by row, and read in place, since the
   game may edit them between any two calls. Only the table is studied ahead of time, when it is bound. */

typedef struct A2_ALIAS {
    const void *cells;
    const aabb2d_tile *tiles;
    int32_t cell_bits, columns, rows, row_stride, cell_stride, tile_count;
    aabb2d_vec tile_size;
    aabb2d_vec overhang; /* how far any tile pokes out of its cell */
    aabb2d_material material;
    bool has_triggers;
    bool merges_contacts;
    uint8_t smoothing;
    bool uses_own_layer; /* some tile is on the map's layer, */
    uint32_t layers;     /* and these are those of the others */
    uint32_t untidy;     /* bit (value % 32) is set if such a tile has points that are not corners */
    aabb2d_vec scale;    /* cells per unit */
    aabb2d_vec counts;   /* columns and rows */
} a2_tilemap;

A2_HOT const uint8_t *a2_row_at(const a2_tilemap *map, int32_t row) {
    return (const uint8_t *)map->cells + (ptrdiff_t)row * map->row_stride;
}

A2_HOT uint32_t a2_cell_value(const a2_tilemap *map, const uint8_t *line, int32_t column) {
    const void *cell = line + (ptrdiff_t)column * map->cell_stride;
    if (map->cell_bits == 8) return *(const uint8_t *)cell;
    if (map->cell_bits == 1) return (uint32_t)line[(uint32_t)column / 8] >> (7 - (uint32_t)column % 8) & 1;
    return map->cell_bits == 16 ? *(const a2_u16 *)cell : *(const a2_u32 *)cell;
}

#define A2_VALUE_MASK 0x0FFFFFFFu /* leaves out the flip bits */

/* NULL when the map has no table or the value is past its end. */
A2_HOT const aabb2d_tile *a2_tile_for(const a2_tilemap *map, uint32_t value) {
    value &= A2_VALUE_MASK;
    return value < (uint32_t)map->tile_count ? &map->tiles[value] : NULL;
}

/* One of a cell's shapes. Those of a group count from 1. */
A2_HOT const aabb2d_tile *a2_tile_shape(const a2_tilemap *map, uint32_t value, uint32_t shape) {
    const aabb2d_tile *tile = a2_tile_for(map, value);
    return A2_RARELY(shape != 0) ? tile->shapes + (shape - 1) : tile;
}

A2_HOT float a2_tile_radius(const aabb2d_tile *tile) {
    return a2_is_amount(tile->radius, AABB2D_MAX_COORDINATE) ? tile->radius + 0 : 0;
}

/* Neighbours compute their shared edge by the same expression, so a map has no seams. */
A2_HOT float a2_column_edge(const a2_tilemap *map, aabb2d_vec origin, int32_t column) {
    return origin.x + (float)column * map->tile_size.x;
}

/* The box of a cell and of `more` to its right. */
A2_HOT aabb2d_box a2_run_box(const a2_tilemap *map, aabb2d_vec origin, int32_t column, int32_t row, int32_t more) {
    const float height = map->tile_size.y;
    return a2_box(a2_vec(a2_column_edge(map, origin, column), origin.y + (float)row * height),
                  a2_vec(a2_column_edge(map, origin, column + more + 1), origin.y + (float)(row + 1) * height));
}

A2_HOT aabb2d_box a2_cell_box(const a2_tilemap *map, aabb2d_vec origin, int32_t column, int32_t row) {
    return a2_run_box(map, origin, column, row, 0);
}

/* Applies a value's flip bits to a point of a cell of this size, or with a zero size to a direction. */
static aabb2d_vec a2_flip(aabb2d_vec point, uint32_t value, aabb2d_vec size) {
    if (value & AABB2D_FLIP_DIAGONAL)
        point =
            size.x == size.y ? a2_vec(point.y, point.x) : a2_vec(point.y / size.y * size.x, point.x / size.x * size.y);
    return a2_vec(value & AABB2D_FLIP_X ? size.x - point.x : point.x,
                  value & AABB2D_FLIP_Y ? size.y - point.y : point.y);
}

/* The corners of a polygon tile, from its cell's minimum corner, in either winding, and their bounds. They are the
   table's own unless they need tidying or flipping, which is done in `spare`. A table that was spoiled after it was
   checked gives a full cell. */
A2_HOT const aabb2d_vec *a2_tile_corners(const a2_tilemap *map, const aabb2d_tile *tile, uint32_t value,
                                         aabb2d_shape *spare, int32_t *count, aabb2d_box *bounds) {
    const aabb2d_vec *points = tile->points;
    const bool is_tidy =
        !(map->untidy >> value % 32 & 1) && points && (uint32_t)tile->count - 1 < AABB2D_MAX_POLYGON_POINTS;
    *count = tile->count;
    if (A2_RARELY(!is_tidy || !a2_bound_positions(points, tile->count, bounds))) {
        spare->radius = 0;
        if (a2_points_fault(points, tile->count) || a2_make_polygon(spare, points, tile->count))
            a2_make_box(spare, a2_box(a2_vec(0, 0), map->tile_size));
        points = spare->points;
        *count = spare->count;
        *bounds = a2_bounds_of(points, *count);
    }
    if (value < AABB2D_FLIP_DIAGONAL) return points;
    for (int32_t i = 0; i < *count; i++) spare->points[i] = a2_flip(points[i], value, map->tile_size);
    *bounds = a2_bounds_of(spare->points, *count);
    return spare->points;
}

static const char *a2_check_material(const aabb2d_material *material) {
    if (!a2_is_amount(material->friction, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("the material's friction");
    if (!a2_is_amount(material->bounce, 1)) return A2_BAD_AMOUNT("the material's bounce");
    if (!a2_is_amount(material->kick, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("the material's kick");
    return a2_check_position(material->surface_velocity) ? A2_BAD_NUMBER("the material's surface_velocity") : NULL;
}

static const char *a2_check_one_way(aabb2d_vec one_way) {
    return a2_vec_within(one_way, A2_HUGE) ? NULL : A2_BAD_NUMBER("one_way");
}

/* Checks the points of a tile that is neither empty, full nor a group, and gives their bounds. */
static const char *a2_study_points(a2_tilemap *map, const aabb2d_tile *tile, int32_t value, aabb2d_box *bounds) {
    aabb2d_shape shape;
    shape.radius = 0;
    int32_t flaw = a2_points_fault(tile->points, tile->count);
    if (!flaw && tile->type == AABB2D_TILE_POLYGON) flaw = a2_make_polygon(&shape, tile->points, tile->count);
    if (flaw) return a2_shape_fault(flaw);
    *bounds = a2_grown(a2_bounds_of(tile->points, tile->count), tile->radius);
    if (tile->type == AABB2D_TILE_POLYGON && shape.count != tile->count) map->untidy |= 1u << value % 32;
#ifdef AABB2D_BOXES_ONLY
    return tile->type == AABB2D_TILE_POLYGON && tile->radius == 0 ? NULL : A2_NOT_A_BOX;
#else
    const a2_outline outline = {tile->points, tile->count, tile->count - (tile->type == AABB2D_TILE_LINE)};
    if (tile->type == AABB2D_TILE_POLYGON) return NULL;
    if (tile->radius != 0) return "only a polygon can have a radius";
    if (a2_same(bounds->min, bounds->max)) return "the outline has fewer than two distinct points";
    return a2_crosses_itself(&outline) ? "the outline crosses itself" : NULL;
#endif
}

/* Checks one shape of a tile, and notes what the walk must know of it. */
static const char *a2_study_shape(a2_tilemap *map, const aabb2d_tile *tile, int32_t value) {
    const aabb2d_vec size = map->tile_size;
    aabb2d_box box = a2_box(a2_vec(0, 0), size);
    const char *fault = a2_either(a2_check_material(&tile->material), a2_check_one_way(tile->one_way));
    if (tile->type < AABB2D_TILE_EMPTY || tile->type > AABB2D_TILE_GROUP) return "the type is unknown";
    if (tile->type == AABB2D_TILE_GROUP) return "a group cannot be in a group";
    if (!fault && !a2_is_amount(tile->radius, AABB2D_MAX_COORDINATE)) fault = A2_BAD_AMOUNT("the radius");
    if (!fault && tile->type >= AABB2D_TILE_POLYGON) fault = a2_study_points(map, tile, value, &box);
    if (fault) return fault;
    map->has_triggers |= tile->is_trigger;
    map->uses_own_layer |= tile->type != AABB2D_TILE_EMPTY && !tile->layer;
    map->layers |= tile->layer;
    aabb2d_vec poke = {a2_max(-box.min.x, box.max.x - size.x) / size.x,
                       a2_max(-box.min.y, box.max.y - size.y) / size.y};
    if (a2_max(poke.x, poke.y) > AABB2D_MAX_OVERHANG)
        return "it pokes out of its cell by more than AABB2D_MAX_OVERHANG cells";
    if (map->cell_bits == 32)
        poke.x = poke.y = a2_max(poke.x, poke.y); /* a diagonal flip trades the axes, and keeps a radius */
    const float round = map->cell_bits == 32 && size.x != size.y ? tile->radius : 0;
    map->overhang =
        a2_vec(a2_max(map->overhang.x, poke.x * size.x + round), a2_max(map->overhang.y, poke.y * size.y + round));
    return NULL;
}

static char *a2_put_number(char *out, const char *label, int32_t number) {
    int32_t unit = 1;
    while (*label) *out++ = *label++;
    while (unit <= number / 10) unit *= 10;
    for (; unit; unit /= 10) *out++ = (char)('0' + number / unit % 10);
    *out = 0;
    return out;
}

/* Checks the table. A fault is written to `text`, after the tile's value and the shape's index. */
static const char *a2_study_table(a2_tilemap *map, char *text) {
    map->has_triggers = false;
    map->uses_own_layer = !map->tiles;
    map->layers = map->untidy = 0;
    map->overhang = a2_vec(0, 0);
    for (int32_t value = 0; map->tiles && value < map->tile_count; value++) {
        const aabb2d_tile *tile = &map->tiles[value];
        const char *fault = NULL;
        int32_t studied = 0;
        if (tile->type != AABB2D_TILE_GROUP) {
            fault = a2_study_shape(map, tile, value);
        } else if ((uint32_t)tile->count > AABB2D_MAX_TILE_SHAPES || (tile->count && !tile->shapes)) {
            fault = "a group's shapes are NULL, or their count is not 0..256";
        }
        while (!fault && tile->type == AABB2D_TILE_GROUP && studied < tile->count)
            fault = a2_study_shape(map, &tile->shapes[studied++], value);
        if (!fault) continue;
        char name[32];
        char *end = a2_put_number(name, "tile ", value);
        if (studied) a2_put_number(end, ", shape ", studied - 1);
        a2_compose(text, name, fault);
        return text;
    }
    return NULL;
}

static const char *a2_check_cells(const a2_tilemap *map) {
    const int32_t bytes = (map->cell_bits + 7) / 8;
    if (!map->cells) return "cells is NULL";
    const bool is_aligned =
        (((uintptr_t)map->cells | (uint32_t)map->row_stride | (uint32_t)map->cell_stride) & (uint32_t)(bytes - 1)) == 0;
    return is_aligned ? NULL : "cells, or a stride, is not aligned for the cell type";
}

static void a2_scale_tilemap(a2_tilemap *map) {
    map->scale = a2_vec(1 / map->tile_size.x, 1 / map->tile_size.y);
    map->counts = a2_vec((float)map->columns, (float)map->rows);
}

/* Checks and takes all of a desc but what is in its arrays. */
static const char *a2_lay_out_tilemap(a2_tilemap *map, const aabb2d_tilemap_desc *desc) {
    const int32_t bits = desc->cell_bits ? desc->cell_bits : 8, columns = desc->columns, rows = desc->rows;
    const aabb2d_vec size = desc->tile_size;
    if (bits != 1 && bits != 8 && bits != 16 && bits != 32) return "cell_bits is not 1, 8, 16 or 32";
    if (columns < 1 || rows < 1 || columns > AABB2D_MAX_TILEMAP_SIDE || rows > AABB2D_MAX_TILEMAP_SIDE ||
        columns > (1 << 30) / rows)
        return "columns or rows is under 1 or beyond the limit";
    if (a2_check_position(size) || a2_check_position(a2_vec(size.x * (float)columns, size.y * (float)rows)) ||
        a2_min(size.x, size.y) < 1e-9f)
        return "tile_size is zero, negative, NaN, infinite or beyond the limit";
    if (desc->tile_count < 0) return "tiles and tile_count must be given together";
    const int32_t stride = desc->cell_stride ? desc->cell_stride : bits / 8;
    if (stride < bits / 8 || (bits == 1 && stride != 0) || stride > 0x7FFFFFFF / columns)
        return "cell_stride is shorter than a cell, beyond the limit, or given for 1-bit cells";
    if (desc->smoothing < 0 || desc->smoothing > 16) return "smoothing is not 0..16";
    map->smoothing = (uint8_t)desc->smoothing;
    map->merges_contacts = desc->merges_contacts;
    map->cells = desc->cells;
    map->tiles = desc->tiles;
    map->cell_bits = bits;
    map->columns = columns;
    map->rows = rows;
    map->cell_stride = stride;
    map->row_stride = desc->row_stride ? desc->row_stride : bits == 1 ? (columns + 7) / 8 : columns * stride;
    map->tile_count = desc->tile_count;
    map->tile_size = size;
    a2_scale_tilemap(map);
    map->material = desc->material;
    if (map->row_stride > PTRDIFF_MAX / rows || map->row_stride < -(PTRDIFF_MAX / rows))
        return "row_stride is beyond the limit";
    return a2_check_material(&desc->material);
}

static const char *a2_bind_tilemap(a2_tilemap *map, char *text) {
    if ((map->tile_count > 0) != (map->tiles != NULL)) return "tiles and tile_count must be given together";
    return a2_either(a2_check_cells(map), a2_study_table(map, text));
}

static void a2_read_tilemap(const a2_tilemap *map, aabb2d_tilemap_desc *desc) {
    desc->cells = map->cells;
    desc->cell_bits = map->cell_bits;
    desc->columns = map->columns;
    desc->rows = map->rows;
    desc->tile_size = map->tile_size;
    desc->row_stride = map->row_stride;
    desc->cell_stride = map->cell_stride;
    desc->tiles = map->tiles;
    desc->tile_count = map->tile_count;
    desc->material = map->material;
    desc->merges_contacts = map->merges_contacts;
    desc->smoothing = map->smoothing;
}

static aabb2d_box a2_tilemap_bounds(const a2_tilemap *map) {
    const aabb2d_vec far_corner = a2_cell_box(map, a2_vec(0, 0), map->columns - 1, map->rows - 1).max;
    return a2_box(a2_negate(map->overhang), a2_add(far_corner, map->overhang));
}

/* -- Walking over the filled cells that a path could touch. Rows and columns are taken in the path's direction, and
   are cut short by its `end`. */

typedef struct {
    const a2_tilemap *map;
    const uint8_t *line;
    int32_t row, last_row, row_step;
    int32_t column, stop, step; /* the next cell of the row, and the one past its last */
    uint32_t nothing;           /* the last value that was of no interest */
    a2_cells cells;             /* all that are under the path: `right` and `bottom` are one past the last */
    /* Of a moving path: in row r it is over the columns from low + slope * (r - low_row), to the like for high */
    float slope, low, high, low_row, high_row;
    float end;     /* the path's, when `cells` were worked out */
    a2_area start; /* in the map's own space */
    /* A cell of several parts that is being walked, or NULL */
    const aabb2d_tile *tile;
    aabb2d_item item;
    int32_t shape, edge; /* the next; edge -1 is the shape itself, or an outline's inside */
} a2_tile_walk;

/* An area of the world in a map's own space, with room for overhang and for the rounding of its origin and of
   `reach`. */
A2_HOT a2_area a2_area_on_map(const a2_tilemap *map, aabb2d_vec origin, a2_area area, float reach) {
    const a2_area slack =
        a2_area_sum(a2_area_about(map->overhang), a2_area_around((a2_reach(origin) + reach) * (4 * A2_EPSILON)));
    return a2_area_sum(a2_area_at(area, a2_negate(origin)), slack);
}

A2_HOT a2_cells a2_cells_under(const a2_tilemap *map, a2_area area) {
#ifdef A2_SCALAR
    const a2_cells cells = {(int32_t)a2_clamp(area.min.x * map->scale.x, 0, map->counts.x),
                            (int32_t)a2_clamp(area.min.y * map->scale.y, 0, map->counts.y),
                            (int32_t)a2_clamp(area.max.x * map->scale.x + 1, 0, map->counts.x),
                            (int32_t)a2_clamp(area.max.y * map->scale.y + 1, 0, map->counts.y)};
#else
    const a2_f4 sizes = a2_load4((const a2_f32 *)&map->scale);
    const a2_f4 places = a2_add4(a2_mul4(a2_swap_halves4(area), a2_lows4(sizes, sizes)), a2_make4(0, 0, 1, 1));
    a2_cells cells;
    a2_truncate4(&cells, a2_min4(a2_max4(places, a2_splat4(0)), a2_highs4(sizes, sizes)));
#endif
    return cells;
}

/* Leaves out what lies beyond the end of a moving path. */
A2_HOT void a2_cut_walk(a2_tile_walk *walk, const a2_path *path) {
    walk->end = path->end;
    walk->cells = a2_cells_under(walk->map, a2_area_swept(walk->start, path->delta, 0, path->end));
    walk->last_row = walk->row_step > 0 ? walk->cells.bottom - 1 : walk->cells.top;
}

A2_HOT void a2_begin_moving_walk(a2_tile_walk *walk, aabb2d_vec origin, const a2_scan *scan) {
    const a2_tilemap *map = walk->map;
    const aabb2d_vec delta = scan->path.delta, size = map->tile_size, scale = map->scale;
    const float travel = a2_min(a2_reach(delta), a2_max(map->counts.x * size.x, map->counts.y * size.y));
    walk->start = a2_area_on_map(map, origin, scan->start, travel + size.y);
    walk->row_step = delta.y < 0 ? -1 : 1;
    walk->step = delta.x < 0 ? -1 : 1;
    a2_cut_walk(walk, &scan->path);
    walk->row = delta.y < 0 ? walk->cells.bottom : walk->cells.top - 1;
    const aabb2d_box box = a2_area_box(walk->start);
    const bool is_level = a2_abs(delta.y) <= a2_abs(delta.x) * 1e-9f; /* then every row has all the columns */
    walk->slope = is_level ? 0 : delta.x / delta.y * (size.y * scale.x);
    walk->low = is_level ? 0 : box.min.x * scale.x;
    walk->high = is_level ? map->counts.x : box.max.x * scale.x + 1;
    walk->low_row = walk->slope > 0 ? box.max.y * scale.y : box.min.y * scale.y - 1;
    walk->high_row = walk->slope > 0 ? box.min.y * scale.y - 1 : box.max.y * scale.y;
}

A2_HOT void a2_begin_tiles(a2_tile_walk *walk, const a2_tilemap *map, aabb2d_vec origin, const a2_scan *scan) {
    walk->map = map;
    walk->line = NULL;
    walk->tile = NULL;
    walk->column = walk->stop = 0;
    walk->nothing = map->tiles && map->tiles->type != AABB2D_TILE_EMPTY ? A2_VALUE_MASK : 0;
    if (scan->path.is_moving) {
        a2_begin_moving_walk(walk, origin, scan);
        return;
    }
    walk->cells = a2_cells_under(map, a2_area_on_map(map, origin, scan->start, 0));
    walk->row = walk->cells.top - 1;
    walk->last_row = walk->cells.bottom - 1;
}

/* The first column, from this one on, whose value is another; or else `stop`. 1-bit cells are read a word at a time, as
   far as the row has whole words. */
A2_HOT int32_t a2_skip_cells(const a2_tilemap *map, const uint8_t *line, int32_t column, int32_t stop, int32_t step,
                             uint32_t value) {
    if (map->cell_stride == 1) {
        ptrdiff_t at = column;
        while (at != stop && line[at] == value) at += step;
        return (int32_t)at;
    }
    while (map->cell_bits == 1 && step > 0 && value <= 1 && column < stop) {
        const uint8_t *bytes = line + (uint32_t)column / 8;
        const uint32_t skipped = (uint32_t)column % 8, is_word = (column | 7) + 17 < map->columns;
        const uint32_t word =
            is_word ? (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3]
                    : ((uint32_t)bytes[0] << 24 | (0 - value) >> 8);
        const uint32_t others = (word ^ (0 - value)) << skipped;
        column += (int32_t)(others ? a2_leading_zeros(others) : (is_word ? 32 : 8) - skipped);
        if (others || column >= stop) return column < stop ? column : stop;
    }
    while (column != stop && a2_cell_value(map, line, column) == value) column += step;
    return column;
}

/* Finds the next cell whose value is not `nothing`, at `row` and `column`. It is for the caller to step past it. */
A2_HOT bool a2_find_cell(a2_tile_walk *walk, const a2_path *path, bool is_moving) {
    const a2_tilemap *map = walk->map;
    const int32_t step = is_moving ? walk->step : 1, row_step = is_moving ? walk->row_step : 1;
    const uint32_t nothing = walk->nothing;
    const uint8_t *line = walk->line;
    int32_t row = walk->row, column = walk->column, stop = walk->stop;
    if (is_moving && walk->end != path->end) {
        a2_cut_walk(walk, path);
        const int32_t last = step > 0 ? walk->cells.right : walk->cells.left - 1;
        if ((stop - last) * step > 0) stop = (last - column) * step > 0 ? last : column;
    }
    while (column == stop || (column = a2_skip_cells(map, line, column, stop, step, nothing)) == stop) {
        if ((walk->last_row - row) * row_step <= 0) return false;
        row += row_step;
        line = a2_row_at(map, row);
        column = walk->cells.left;
        stop = walk->cells.right;
        if (!is_moving) continue;
        const float low = a2_clamp(walk->low + walk->slope * ((float)row - walk->low_row), (float)column, (float)stop);
        const float high = a2_clamp(walk->high + walk->slope * ((float)row - walk->high_row), low, (float)stop);
        column = step > 0 ? (int32_t)low : (int32_t)high - 1;
        stop = step > 0 ? (int32_t)high : (int32_t)low - 1;
    }
    AABB2D_ASSERT(row >= 0 && row < map->rows && column >= 0 && column < map->columns);
    walk->line = line;
    walk->row = row;
    walk->column = column;
    walk->stop = stop;
    return true;
}

/* -- Smoothing */

/* The way out of the solid cells around a point: away from the centroid of those in a disc. The disc is centred on a
   whole half cell, so that level ground is exactly level. The map's edge goes on as it ends. Zero if they lie
   evenly. */
A2_APART aabb2d_vec a2_density_normal(const a2_tilemap *map, aabb2d_vec local) {
    const int32_t half_x = a2_cell(2 * local.x * map->scale.x + 0.5f),
                  half_y = a2_cell(2 * local.y * map->scale.y + 0.5f);
    const int32_t reach = map->smoothing + 1, column = half_x / 2, row = half_y / 2;
    int32_t sum_x = 0, sum_y = 0;
    for (int32_t y = row - reach - 1; y <= row + reach; y++) {
        const uint8_t *line = a2_row_at(map, y < 0 ? 0 : y < map->rows ? y : map->rows - 1);
        for (int32_t x = column - reach - 1; x <= column + reach; x++) {
            const int32_t arm_x = 2 * x + 1 - half_x, arm_y = 2 * y + 1 - half_y;
            if (arm_x * arm_x + arm_y * arm_y >= 4 * reach * reach) continue;
            const uint32_t value = a2_cell_value(map, line, x < 0 ? 0 : x < map->columns ? x : map->columns - 1);
            const aabb2d_tile *tile = a2_tile_for(map, value);
            if (map->tiles ? !tile || tile->type == AABB2D_TILE_EMPTY || tile->is_trigger : !value) continue;
            sum_x -= arm_x;
            sum_y -= arm_y;
        }
    }
    return sum_x || sum_y ? a2_unit(a2_vec((float)sum_x * map->scale.x, (float)sum_y * map->scale.y)) : a2_vec(0, 0);
}

/* -- Masks */

static const char *a2_check_mask(const aabb2d_mask *mask) {
    if (!mask) return "a mask is NULL";
    if ((uint32_t)mask->columns > AABB2D_MAX_TILEMAP_SIDE || (uint32_t)mask->rows > AABB2D_MAX_TILEMAP_SIDE)
        return "a mask's columns or rows is negative or beyond the limit";
    if (!mask->columns || !mask->rows) return NULL;
    const int32_t stride = mask->row_stride ? mask->row_stride : (mask->columns + 7) / 8;
    if (stride > PTRDIFF_MAX / mask->rows || stride < -(PTRDIFF_MAX / mask->rows))
        return "a mask's row_stride is beyond the limit";
    return mask->bits ? NULL : "a mask's bits are NULL";
}

/* Up to 32 pixels of a row, the first in the highest bit. It reads no byte past the last of them. */
A2_HOT uint32_t a2_mask_word(const aabb2d_mask *mask, int32_t row, uint32_t column, uint32_t count) {
    const ptrdiff_t stride = mask->row_stride ? mask->row_stride : (mask->columns + 7) / 8;
    const uint8_t *bytes = (const uint8_t *)mask->bits + row * stride + column / 8;
    uint64_t bits = 0;
    for (uint32_t i = 0; 8 * i < column % 8 + count; i++) bits |= (uint64_t)bytes[i] << (32 - 8 * i);
    return (uint32_t)(bits >> (8 - column % 8)) & (uint32_t)((uint64_t)A2_NIL << (32 - count));
}

static void a2_add_shared_pixels(aabb2d_mask_overlap *overlap, int32_t x, int32_t y, uint32_t word) {
    const int32_t first = x + (int32_t)a2_leading_zeros(word), last = x + 31 - (int32_t)a2_lowest_bit(word);
    const aabb2d_mask_overlap begun = {first, y, first, y, last, y, 0};
    if (!overlap->count) *overlap = begun;
    if (first < overlap->min_x) overlap->min_x = first;
    if (last > overlap->max_x) overlap->max_x = last;
    overlap->max_y = y;
    overlap->count = (int32_t)a2_least((uint32_t)overlap->count + a2_count_bits(word), 0x7FFFFFFFu);
}

/* -- Public */

AABB2D_API bool aabb2d_masks_overlap(const aabb2d_mask *a, const aabb2d_mask *b, int32_t x, int32_t y,
                                     aabb2d_mask_overlap *out) {
    const char *fault = a2_either(a2_check_mask(a), a2_check_mask(b));
    if (fault) return a2_report(__func__, fault);
    if (x >= a->columns || y >= a->rows || x <= -b->columns || y <= -b->rows) return false;
    const int32_t right = x + b->columns < a->columns ? x + b->columns : a->columns,
                  bottom = y + b->rows < a->rows ? y + b->rows : a->rows;
    aabb2d_mask_overlap overlap = A2_ZERO;
    for (int32_t row = y > 0 ? y : 0; row < bottom; row++)
        for (int32_t column = x > 0 ? x : 0; column < right; column += 32) {
            const uint32_t count = a2_least((uint32_t)(right - column), 32);
            const uint32_t word =
                a2_mask_word(a, row, (uint32_t)column, count) & a2_mask_word(b, row - y, (uint32_t)(column - x), count);
            if (word && !out) return true;
            if (word) a2_add_shared_pixels(&overlap, column, row, word);
        }
    if (overlap.count && out) *out = overlap;
    return overlap.count > 0;
}

/* ==== [storage] =============================================================================================== */

/* A world is a header and the arrays that follow it. Colliders lie in slots, named by ids with generations. What only
   some of them need is in pools with free lists: nodes for shapes, extras, bodies, and contacts. */

enum { /* Those that are saved are part of the format: see [saving] */
       A2_KIND_MASK = 3,
       A2_PUSHABLE = 2,   /* the bit that the kinds actor and body share */
       A2_TYPE_SHIFT = 2, /* an AABB2D_SHAPE_, or one of the two below */
       A2_TYPE_MASK = 7,
       A2_TRIGGER = 1 << 5,
       A2_REPORTS = 1 << 6,
       A2_DISABLED = 1 << 7,
       A2_ONE_WAY = 1 << 8,
       A2_CLOSED = 1 << 9,      /* of an outline */
       A2_WOUND_BACK = 1 << 10, /* its inside is on the other hand from a polygon's; if not closed, it is hollow */
       A2_DROPPING = 1 << 11,
       A2_WHOLE_PIXEL = 1 << 12,
       A2_CRUSHED = 1 << 13,

       A2_HAS_EXTRA = 1 << 14,
       A2_DIRTY = 1 << 15,     /* listed for the next update; this outlives the slot's collider */
       A2_IS_MEMBER = 1 << 16, /* for one move: it is carried or pushed, */
       A2_IN_FRAME = 1 << 17,  /* or is a piece of what does that */
       A2_IN_CONVOY = A2_IS_MEMBER | A2_IN_FRAME,
       A2_HAS_MATERIAL = 1 << 18,
       A2_CARRIED = 1 << 19,    /* since it last moved in any other way; `carried_at` says when */
       A2_SENSOR = 1 << 20,     /* it can cause events */
       A2_IN_CONTACT = 1 << 21, /* it may have the record of a contact */
       /* A2_CLASS_BITS are a copy of its class in the grid */
       A2_OUTSIDE = 1 << 25, /* it is known to be inside no closed outline that blocks it */
       A2_HAS_POSE = 1 << 26,
       A2_IS_CHILD = 1 << 27,
       A2_CLINGS = 1 << 28,
       A2_REMEMBERS = 1 << 29, /* a character: no teleport has spoilt what it knows of the surfaces that it touched */
       A2_REMEMBERED = 1 << 30 /* it may be such a surface */
};
enum { A2_OUTLINE = AABB2D_SHAPE_POLYGON + 1, A2_TILEMAP };

/* The grid's copy of what most tests ask, which saves them a visit to the collider. */
#define A2_ENTRY_STATIC 0x20000000u
#define A2_ENTRY_PLAIN 0x40000000u  /* a solid box with no material that blocks every way */
#define A2_ENTRY_CHOOSY 0x80000000u /* it has a filter or a pose, or is a tilemap */

/* One cache line. A circle, capsule or segment has its core in a and b; anything else has its core's bounds. Those,
   and the type, are as its angle has turned them. */
typedef struct A2_ALIAS {
    aabb2d_vec position;
    aabb2d_vec a, b;
    float radius;
    aabb2d_id id;   /* 0 in a free slot */
    uint32_t entry; /* in the grid, or A2_NIL; in a free slot, the next free one */
    uint32_t flags;
    uint32_t layer, ignore, group;
    uint32_t tag; /* in a free slot, its last id */
    uint64_t user;
} a2_collider;

#define A2_NODE_EDGES (AABB2D_MAX_POLYGON_POINTS - 1)

/* A polygon, or up to seven edges of an outline. An outline's nodes are a list, in the order of its edges, and also a
   bounding volume hierarchy: a binary tree in preorder, in which each can skip its subtree. */
typedef struct A2_ALIAS {
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
    aabb2d_box bounds, tree_bounds;
    uint32_t after_tree;
    int32_t count;
} a2_piece;

/* What a collider needs for an angle, a parent or children. */
typedef struct A2_ALIAS {
    float angle, residue; /* the residue is what rounding has dropped of its turns */
    aabb2d_vec offset;    /* its place on its parent, before the parent's angle, */
    float own_angle;      /* and its angle there */
    /* These four are as they were given, before the angle */
    int32_t type;
    aabb2d_box core;
    aabb2d_vec one_way, surface_velocity;
    aabb2d_vec rotation;
    uint32_t root, parent, child, sibling; /* slots: its first child, and its parent's next */
} a2_pose;

typedef struct A2_ALIAS {
    uint32_t next; /* each pool's record begins with its link in the free list */
    union A2_ALIAS {
        a2_piece piece;
        a2_tilemap map;
        a2_pose pose;
    } as;
} a2_node;

typedef struct A2_ALIAS {
    uint32_t next;
    aabb2d_vec one_way;
    aabb2d_material material;
    aabb2d_vec up;      /* a character's; zero is the world's */
    float floor_cosine; /* a character's; zero is the default */
    aabb2d_vec remainder;
    float yield_mass;
    float fraction;   /* in whole pixels, 1 plus what platforms have carried it across and is not yet shown; or 0 */
    aabb2d_vec shift; /* a platform's last move, */
    float turn;
    uint32_t clock; /* and when it was */
} a2_extra;

/* A collider that a move carries or pushes: see [convoys]. */
typedef struct A2_ALIAS {
    uint32_t slot;
    uint32_t leader;         /* the member that carries or pushes it; A2_NIL for the frame */
    uint32_t stamp;          /* its `carried_at`, whose place holds its index meanwhile */
    aabb2d_vec start, carry; /* where it began, and how far the frame moves that place */
    aabb2d_vec push;         /* how far it is expected to go */
    aabb2d_vec outer, via;   /* how far it has got through the world, and by way of where */
    aabb2d_vec normal;       /* from its leader */
    float time;              /* when it was met */
    float bounce, kick;      /* of the face that met it */
    aabb2d_item blocker;     /* what in the world held it back */
    float rise, fraction;    /* in whole pixels: its true height and its saved fraction, when it began */
    /* A shove: it must gain `need` along `way`, and is going along `course` to do so */
    uint32_t asker;
    aabb2d_vec way, course;
    float need;
    uint8_t role, tries;
    bool is_busy : 1, is_still : 1, is_firm : 1; /* it is shoving; it has not yet moved; it has given all that it can */
    bool is_back : 1, is_settled : 1, is_rounded : 1, is_crushed : 1;
    bool is_alone : 1,
        is_seated : 1; /* a rider with nothing near it but the frame; then it is seated as it is carried */
} a2_member;

/* How a surface that moves has met a body. */
typedef struct A2_ALIAS {
    aabb2d_vec normal;    /* zero for not at all */
    float closing, depth; /* how far the surface goes in a whole move, and how far it pushed the body */
    float bounce, kick;
    float turn; /* the surface's */
} a2_strike;

typedef struct A2_ALIAS {
    uint32_t next; /* asleep, the next body round its island */
    uint32_t slot; /* A2_NIL when free */
    aabb2d_body_desc desc;
    a2_strike strike; /* the first since the last update */
    float rest_time;
    aabb2d_vec wander; /* how far it has gone in `wander_time` */
    float wander_time;
    float carried_speed; /* of the floor that it rests on, along that floor's normal */
    float owed_energy;   /* twice what changes of dt have taken from it in flight, for each unit of mass */
    uint32_t tile_sum;   /* of the cells around a sleeper; 0 if it is on no tilemap */
    uint32_t first_cached;
    uint32_t motion; /* its place in the step that is under way, or 0 */
    /* These are not bools: aabb2d_validate may find any byte here */
    uint8_t is_asleep;
    uint8_t has_bounced; /* off a moving surface, and nothing may carry it until it has come to rest on something */
    uint8_t was_jammed;  /* in the last update, by more impacts than could be taken one by one */
} a2_body;

/* What the solver learnt of a contact, to start the next step from. */
typedef struct A2_ALIAS {
    uint32_t next;
    uint32_t key;                          /* the other body's id, or a hash of the level's part */
    float normal_impulse, tangent_impulse; /* as forces, since the next dt may differ */
    aabb2d_vec normal;
} a2_cached_impulse;

#define A2_CONSTRAINTS_PER_BODY 6
#define A2_SPARE_CONSTRAINTS 16
#define A2_STEP_BYTES 464 /* of scratch for each body */

typedef struct A2_ALIAS {
    aabb2d_event event;
    uint32_t next;        /* in its hash bucket */
    uint32_t next_with_b; /* of the open ones, in order, in a bucket by b alone */
    float closing;        /* of a move, which becomes part of the speed once the update's dt is known */
    bool holds;           /* it outlasts the update that is under way */
    bool is_merged;       /* it stands for every cell of its value */
    bool is_blank;        /* how they met is still to be filled in */
} a2_record;

/* A collider's motion since the last update. It is kept in a world with bodies or with simultaneous moves. */
typedef struct A2_ALIAS {
    aabb2d_vec shift;
    float turn;
    uint32_t frame; /* it is stale unless this is the world's */
} a2_trail;

typedef struct A2_ALIAS {
    size_t offset;
    uint32_t capacity, used, peak, first_free;
} a2_pool;

/* Arrays that follow this header are found by offset. Those "for each slot" exist only with their pool. */
struct A2_ALIAS aabb2d_world {
    uint32_t magic;
    uint32_t slot_mask, first_slot_mask; /* they differ once a world has grown */
    uint32_t first_generation;
    uint32_t slot_top, last_free; /* slots from `slot_top` on have never been used */
    uint32_t slot_limit;          /* the capacity that new ids go by: after a load, the original's */
    uint32_t unbound_count;       /* of tilemaps that await their arrays */
    a2_pool colliders, nodes, extras, bodies, cache, records, pairs;
    size_t node_of, pose_of, extra_of, carried_at, body_of, trails; /* for each slot */
    size_t members, events;                                         /* the solver's scratch lies where the events do */
    size_t record_heads, b_heads, dirty;
    size_t moved, moved_marks, pair_scratch;
    uint32_t record_mask, open_count, event_count, dirty_count;
    uint32_t sensor_count, reporter_count; /* colliders that can cause events, and those that report touches */
    uint32_t moved_count;
    uint32_t sleeper_count, tile_sleeper_count;
    uint32_t dropped_contacts, clock, frame;
    aabb2d_vec up, gravity;
    float last_dt;
    uint32_t is_simultaneous;
    uint8_t is_locked; /* not a bool: aabb2d_validate may find any byte here */
    bool are_pairs_known, has_dropped, is_stepping;
    bool may_merge;       /* some tilemap has merged its contacts */
    bool has_events;      /* it has a pool of contacts, which a save must say */
    aabb2d_vec origin[2]; /* the sum of all shifts, and what rounding has dropped of it */
    char error[A2_MESSAGE_SIZE];
    a2_grid grid;
};

#define A2_MAGIC 0x61326432u

/* The sizes that AABB2D_WORLD_SIZE counts on. */
typedef char a2_sizes_hold[sizeof(aabb2d_world) <= 944 && sizeof(a2_entry) == 4 * A2_NAME_STRIDE &&
                                   sizeof(a2_collider) <= 64 && sizeof(a2_node) <= 112 &&
                                   sizeof(a2_extra) + sizeof(a2_member) <= 200 && sizeof(a2_record) <= 88 &&
                                   sizeof(a2_body) + A2_CONSTRAINTS_PER_BODY * sizeof(a2_cached_impulse) <= 240
                               ? 1
                               : -1];

/* Reading and writing share these, so they take a const world. Only calls that were given a mutable one write. */
#define A2_ARRAY(type, world, offset) A2_AT(type, (aabb2d_world *)(world), (world)->offset)

A2_HOT a2_collider *a2_collider_at(const aabb2d_world *world, uint32_t slot) {
    return A2_ARRAY(a2_collider, world, colliders.offset) + slot;
}

A2_HOT uint32_t a2_slot_of(const aabb2d_world *world, const a2_collider *collider) {
    return (uint32_t)(collider - a2_collider_at(world, 0));
}

A2_HOT int32_t a2_kind(const a2_collider *collider) { return (int32_t)(collider->flags & A2_KIND_MASK); }
A2_HOT int32_t a2_type(const a2_collider *c) { return (int32_t)(c->flags >> A2_TYPE_SHIFT & A2_TYPE_MASK); }
A2_HOT bool a2_is_compound(const a2_collider *collider) { return a2_type(collider) >= A2_OUTLINE; }
/* A turned box is a polygon whose list of nodes is empty. */
A2_HOT bool a2_has_node(const a2_collider *collider) { return a2_type(collider) >= AABB2D_SHAPE_POLYGON; }
A2_HOT aabb2d_box a2_local_of(const a2_collider *c) { return a2_grown(a2_span(c->a, c->b), c->radius); }

#ifdef A2_SCALAR
A2_HOT aabb2d_box a2_bounds(const a2_collider *c) { return a2_shifted(a2_local_of(c), c->position); }
#else
A2_HOT a2_f4 a2_local_of4(const a2_collider *collider) {
    const a2_f4 core = a2_load4((const a2_f32 *)&collider->a), swapped = a2_swap_halves4(core);
    return a2_grown4(a2_lows4(a2_min4(core, swapped), a2_max4(core, swapped)), a2_splat4(collider->radius));
}

A2_HOT aabb2d_box a2_bounds(const a2_collider *c) {
    aabb2d_box box;
    a2_store4((a2_f32 *)&box, a2_add4(a2_local_of4(c), a2_load_vecs(&c->position, &c->position)));
    return box;
}
#endif

A2_HOT void a2_set_flag(a2_collider *collider, uint32_t flag, bool is_set) {
    collider->flags = is_set ? collider->flags | flag : collider->flags & ~flag;
}

A2_HOT a2_node *a2_node_at(const aabb2d_world *world, uint32_t index) {
    return A2_ARRAY(a2_node, world, nodes.offset) + index;
}

A2_HOT uint32_t a2_first_node(const aabb2d_world *world, const a2_collider *collider) {
    return A2_ARRAY(a2_u32, world, node_of)[a2_slot_of(world, collider)];
}

A2_HOT a2_tilemap *a2_map_at(const aabb2d_world *world, uint32_t slot) {
    return &a2_node_at(world, A2_ARRAY(a2_u32, world, node_of)[slot])->as.map;
}

A2_HOT a2_tilemap *a2_map_of(const aabb2d_world *world, const a2_collider *collider) {
    return a2_map_at(world, a2_slot_of(world, collider));
}

A2_HOT a2_pose *a2_pose_of(const aabb2d_world *world, const a2_collider *collider) {
    return &a2_node_at(world, A2_ARRAY(a2_u32, world, pose_of)[a2_slot_of(world, collider)])->as.pose;
}

A2_HOT bool a2_has_pose(const a2_collider *collider) {
    return A2_IF_FULL(A2_RARELY((collider->flags & A2_HAS_POSE) != 0));
}
A2_HOT bool a2_is_static(const a2_collider *collider) { return !(collider->flags & (A2_KIND_MASK | A2_IS_CHILD)); }

static float a2_angle_of(const aabb2d_world *world, const a2_collider *collider) {
    return a2_has_pose(collider) ? a2_pose_of(world, collider)->angle : 0;
}

static aabb2d_vec a2_rotation_of(const aabb2d_world *world, const a2_collider *collider) {
    return a2_has_pose(collider) ? a2_pose_of(world, collider)->rotation : a2_vec(1, 0);
}

static a2_collider *a2_parent_of(const aabb2d_world *world, const a2_collider *collider) {
    return collider->flags & A2_IS_CHILD ? a2_collider_at(world, a2_pose_of(world, collider)->parent) : NULL;
}

A2_APART a2_collider *a2_next_below(const aabb2d_world *world, const a2_collider *top, const a2_collider *at) {
    if (a2_pose_of(world, at)->child != A2_NIL) return a2_collider_at(world, a2_pose_of(world, at)->child);
    for (; at != top; at = a2_parent_of(world, at))
        if (a2_pose_of(world, at)->sibling != A2_NIL) return a2_collider_at(world, a2_pose_of(world, at)->sibling);
    return NULL;
}

/* Walks from `top` through all that is attached below it, parents before their children, and then gives NULL. */
A2_HOT a2_collider *a2_next_piece_of(const aabb2d_world *world, const a2_collider *top, const a2_collider *at) {
    return a2_has_pose(at) ? a2_next_below(world, top, at) : NULL;
}

A2_HOT a2_body *a2_body_at(const aabb2d_world *world, uint32_t index) {
    return A2_ARRAY(a2_body, world, bodies.offset) + index;
}

A2_HOT a2_body *a2_body_of(const aabb2d_world *world, const a2_collider *collider) {
    return a2_body_at(world, A2_ARRAY(a2_u32, world, body_of)[a2_slot_of(world, collider)]);
}

A2_HOT a2_extra *a2_own_extra(const aabb2d_world *world, const a2_collider *collider) {
    return A2_ARRAY(a2_extra, world, extras.offset) + A2_ARRAY(a2_u32, world, extra_of)[a2_slot_of(world, collider)];
}

A2_HOT bool a2_has_trails(const aabb2d_world *world) { return (world->bodies.capacity | world->records.capacity) != 0; }
A2_HOT bool a2_keeps_trails(const aabb2d_world *world) { return (world->bodies.used | world->is_simultaneous) != 0; }

A2_HOT a2_trail a2_trail_of(const aabb2d_world *world, const a2_collider *collider) {
    const a2_trail *trail = A2_ARRAY(a2_trail, world, trails) + a2_slot_of(world, collider),
                   none = {{0, 0}, 0, world->frame};
    return trail->frame == world->frame ? *trail : none;
}

A2_HOT void a2_clear_trail(aabb2d_world *world, const a2_collider *collider) {
    A2_ARRAY(a2_trail, world, trails)[a2_slot_of(world, collider)].frame = 0;
}

static void a2_extend_trail(aabb2d_world *world, const a2_collider *collider, aabb2d_vec shift, float turn) {
    a2_trail trail = a2_trail_of(world, collider);
    trail.shift = a2_capped(a2_add(trail.shift, shift));
    trail.turn = a2_clamp(trail.turn + turn, -AABB2D_MAX_TURN, AABB2D_MAX_TURN);
    A2_ARRAY(a2_trail, world, trails)[a2_slot_of(world, collider)] = trail;
}

static const a2_extra a2_no_extra = {0, {0, 0}, {0, 0, {0, 0}, 0}, {0, 0}, 0, {0, 0}, 0, 0, {0, 0}, 0, 0};

A2_HOT const a2_extra *a2_extra_of(const aabb2d_world *world, const a2_collider *collider) {
    return collider->flags & A2_HAS_EXTRA ? a2_own_extra(world, collider) : &a2_no_extra;
}

/* An id from before the world grew is still in the slot that a narrower mask gave it. */
A2_APART a2_collider *a2_find_older(const aabb2d_world *world, aabb2d_id id) {
    for (uint32_t mask = world->first_slot_mask; mask < world->slot_mask; mask = 2 * mask + 1)
        if (id && (id & mask) < world->slot_top && a2_collider_at(world, id & mask)->id == id)
            return a2_collider_at(world, id & mask);
    return NULL;
}

A2_HOT a2_collider *a2_find(const aabb2d_world *world, aabb2d_id id) {
    const uint32_t slot = id & world->slot_mask;
    if (slot < world->slot_top && a2_collider_at(world, slot)->id == id && id) return a2_collider_at(world, slot);
    return a2_find_older(world, id);
}

A2_APART bool a2_are_attached(const aabb2d_world *world, const a2_collider *a, const a2_collider *b) {
    return a2_pose_of(world, a)->root == a2_pose_of(world, b)->root;
}

A2_HOT bool a2_interact(const aabb2d_world *world, const a2_collider *a, const a2_collider *b, uint32_t b_layer) {
    return (a->layer & ~b->ignore) && (b_layer & ~a->ignore) && (a->group != b->group || !a->group) &&
           !(A2_IF_FULL(A2_RARELY((a->flags & b->flags & A2_HAS_POSE) != 0)) && a2_are_attached(world, a, b));
}

/* -- Refusals */

#define A2_STALE_ID "the id is stale or was never given out"
#define A2_FULL(pool, field) "the pool of " pool " is full: raise " field

A2_HOT const char *a2_check_world(const aabb2d_world *world) {
    return world && (uintptr_t)world % 8 == 0 && world->magic == A2_MAGIC
               ? NULL
               : "the world is NULL or not a world; one needs a good desc, and enough memory, aligned to 8 bytes";
}

A2_HOT const char *a2_check_changeable(const aabb2d_world *world) {
    if (a2_check_world(world)) return a2_check_world(world);
    return world->is_locked ? "the world cannot be changed from a callback" : NULL;
}

#define A2_UNBOUND "a loaded tilemap awaits aabb2d_rebind_tilemap"

/* These two are for calls that may read cells. */
A2_HOT const char *a2_check_readable(const aabb2d_world *world) {
    if (a2_check_world(world)) return a2_check_world(world);
    return A2_RARELY(world->unbound_count != 0) ? A2_UNBOUND : NULL;
}

A2_HOT const char *a2_check_playable(const aabb2d_world *world) {
    if (a2_check_changeable(world)) return a2_check_changeable(world);
    return A2_RARELY(world->unbound_count != 0) ? A2_UNBOUND : NULL;
}

A2_APART bool a2_refuse(aabb2d_world *world, const char *call, const char *cause) {
    if (!a2_check_world(world)) a2_compose(world->error, call, cause);
    return a2_report(call, cause);
}

/* The collider that a call will read; or NULL, after refusing for the world, the id or `fault`. */
static const a2_collider *a2_to_read(const aabb2d_world *world, aabb2d_id id, const char *call, const char *fault) {
    const a2_collider *collider = a2_check_world(world) ? NULL : a2_find(world, id);
    fault = a2_either(a2_check_world(world), collider ? fault : A2_STALE_ID);
    if (fault) a2_report(call, fault);
    return fault ? NULL : collider;
}

A2_HOT a2_collider *a2_to_change(aabb2d_world *world, aabb2d_id id, const char *call, const char *fault) {
    const char *world_fault = a2_check_changeable(world);
    a2_collider *collider = world_fault ? NULL : a2_find(world, id);
    fault = a2_either(world_fault, collider ? fault : A2_STALE_ID);
    if (fault) a2_refuse(world, call, fault);
    return fault ? NULL : collider;
}

/* -- Pools */

static bool a2_has_room(const a2_pool *pool, uint32_t count) { return count <= pool->capacity - pool->used; }

static void a2_set_used(a2_pool *pool, uint32_t used) {
    pool->used = used;
    if (used > pool->peak) pool->peak = used;
}

/* Freed records are taken first, so all that were ever used lie below the peak. */
static uint32_t a2_take(aabb2d_world *world, a2_pool *pool, size_t size) {
    AABB2D_ASSERT(a2_has_room(pool, 1));
    const uint32_t index = pool->first_free == A2_NIL ? pool->peak : pool->first_free;
    if (index == pool->first_free) pool->first_free = *A2_AT(a2_u32, world, pool->offset + index * size);
    a2_set_used(pool, pool->used + 1);
    return index;
}

static void a2_give_back(aabb2d_world *world, a2_pool *pool, size_t size, uint32_t index) {
    *A2_AT(a2_u32, world, pool->offset + index * size) = pool->first_free;
    pool->first_free = index;
    pool->used--;
}

static const char *a2_check_extra_room(const aabb2d_world *world, const a2_collider *collider) {
    const bool has_one = collider && (collider->flags & A2_HAS_EXTRA);
    return has_one || a2_has_room(&world->extras, 1) ? NULL : A2_FULL("extras", "max_extras");
}

static a2_extra *a2_need_extra(aabb2d_world *world, a2_collider *collider) {
    if (!(collider->flags & A2_HAS_EXTRA)) {
        A2_ARRAY(a2_u32, world, extra_of)
        [a2_slot_of(world, collider)] = a2_take(world, &world->extras, sizeof(a2_extra));
        *a2_own_extra(world, collider) = a2_no_extra;
        collider->flags |= A2_HAS_EXTRA;
    }
    return a2_own_extra(world, collider);
}

static uint32_t a2_power_at_most(uint32_t count) { return (uint32_t)1 << a2_bits_for(count + 1) >> 1; }

static void a2_limit_slots(aabb2d_world *world, uint32_t limit) {
    world->slot_limit = limit;
    world->grid.most_buckets = a2_power_at_most(a2_least(limit, world->colliders.capacity) | A2_LEAST_BUCKETS);
}

/* After growing, or when a world that was loaded from a smaller one is as full as that could be. With a wider mask, new
   ids begin above every old one. */
A2_APART void a2_use_all_slots(aabb2d_world *world) {
    const uint32_t mask = ((uint32_t)1 << a2_bits_for(world->colliders.capacity)) - 1;
    if (world->slot_limit < world->colliders.capacity) a2_limit_slots(world, world->colliders.capacity);
    if (mask <= world->slot_mask) return;
    for (uint32_t slot = 0; slot < world->slot_top; slot++) {
        const a2_collider *collider = a2_collider_at(world, slot);
        const aabb2d_id last = collider->id ? collider->id : collider->tag;
        if (last > world->first_generation) world->first_generation = last;
    }
    world->first_generation &= ~mask;
    world->slot_mask = mask;
}

/* Slots that were never used are the oldest. */
static a2_collider *a2_take_slot(aabb2d_world *world) {
    if (world->colliders.used == world->slot_limit) a2_use_all_slots(world);
    const bool is_fresh = world->slot_top < a2_least(world->slot_limit, world->colliders.capacity);
    const uint32_t slot = is_fresh ? world->slot_top++ : world->colliders.first_free, mask = world->slot_mask;
    a2_collider *collider = a2_collider_at(world, slot);
    if (!is_fresh) world->colliders.first_free = collider->entry;
    collider->id = 0;
    aabb2d_id id = is_fresh || (collider->tag & mask) != slot ? world->first_generation | slot : collider->tag;
    do {
        id += mask + 1;
    } while (id <= mask || a2_find_older(world, id));
    collider->flags = is_fresh ? 0 : collider->flags & A2_DIRTY;
    collider->id = id;
    collider->entry = A2_NIL;

    a2_set_used(&world->colliders, world->colliders.used + 1);
    return collider;
}

static void a2_give_back_slot(aabb2d_world *world, a2_collider *collider) {
    const uint32_t slot = a2_slot_of(world, collider);
    collider->tag = collider->id;
    collider->id = 0;
    collider->entry = A2_NIL;
    collider->flags &= A2_DIRTY;
    if (world->colliders.first_free == A2_NIL) {
        world->colliders.first_free = slot;
    } else {
        a2_collider_at(world, world->last_free)->entry = slot;
    }
    world->last_free = slot;
    world->colliders.used--;
}

/* -- Sleep */

/* Bodies sleep and wake an island at a time. One that is only approached keeps its rest time, so that it drops
   off again at once if nothing comes of it. */
static void a2_wake(aabb2d_world *world, a2_body *body, bool is_disturbed) {
    if (is_disturbed) body->rest_time = body->wander_time = 0;
    while (body->is_asleep) {
        body->is_asleep = false;
        if (is_disturbed) body->rest_time = body->wander_time = 0;
        world->sleeper_count--;
        world->tile_sleeper_count -= body->tile_sum != 0;
        body->tile_sum = 0;
        body = a2_body_at(world, body->next);
    }
}

/* -- The records of contacts: those that are open, in order, and then those seen since the last update */

A2_HOT a2_record *a2_record_at(const aabb2d_world *world, uint32_t index) {
    return A2_ARRAY(a2_record, world, records.offset) + index;
}

A2_HOT uint32_t a2_mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * A2_GOLDEN;
    return hash ^ hash >> 15;
}

A2_HOT uint64_t a2_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * ((uint64_t)A2_GOLDEN << 32 | 0x7F4A7C15u);
    return hash ^ hash >> 29;
}

/* Takes whole 32-bit fields, so byte order does not matter. */
static uint64_t a2_hash_words(uint64_t hash, const void *fields, size_t bytes) {
    for (size_t i = 0; i < bytes / 4; i++) hash = a2_hash_word(hash, ((const a2_u32 *)fields)[i]);
    return hash;
}

static a2_u32 *a2_record_head(const aabb2d_world *world, const aabb2d_event *key, bool is_merged) {
    const uint32_t cell = is_merged ? key->cell_value : a2_mix((uint32_t)key->cell_x, (uint32_t)key->cell_y << 16);
    return A2_ARRAY(a2_u32, world, record_heads) +
           (a2_mix(a2_mix(a2_mix(0, key->a), key->b), cell) & world->record_mask);
}

A2_HOT bool a2_merges_contacts(const aabb2d_world *world, const a2_collider *collider) {
    return A2_RARELY(world->may_merge) && collider && a2_type(collider) == A2_TILEMAP &&
           a2_map_of(world, collider)->merges_contacts;
}

static bool a2_is_merged(const aabb2d_world *world, const aabb2d_event *event) {
    return world->may_merge &&
           (a2_merges_contacts(world, a2_find(world, event->a)) || a2_merges_contacts(world, a2_find(world, event->b)));
}

static void a2_link_record(aabb2d_world *world, uint32_t index) {
    a2_u32 *head = a2_record_head(world, &a2_record_at(world, index)->event, a2_record_at(world, index)->is_merged);
    a2_record_at(world, index)->next = *head;
    *head = index;
}

static a2_u32 *a2_b_head(const aabb2d_world *world, aabb2d_id b) {
    return A2_ARRAY(a2_u32, world, b_heads) + (a2_mix(0, b) & world->record_mask);
}

A2_HOT void a2_clear_buckets_of(aabb2d_world *world, const a2_record *record) {
    *a2_b_head(world, record->event.b) = A2_NIL;
    *a2_record_head(world, &record->event, record->is_merged) = A2_NIL;
}

/* Links every record, from the last to the first so that each list is in order. All their buckets are empty. */
static void a2_link_records(aabb2d_world *world) {
    for (uint32_t index = world->records.used; index-- > 0;) {
        a2_record *record = a2_record_at(world, index);
        record->is_merged = a2_is_merged(world, &record->event);
        a2_link_record(world, index);
        if (index >= world->open_count) continue;
        record->next_with_b = *a2_b_head(world, record->event.b);
        *a2_b_head(world, record->event.b) = index;
    }
}

static void a2_label_event(aabb2d_event *event, const a2_collider *a, const a2_collider *b) {
    event->a_tag = a->tag;
    event->b_tag = b->tag;
    event->a_user = a->user;
    event->b_user = b->user;
}

/* Finds or makes the record of a contact. NULL, and counted, when the pool is full. */
static a2_record *a2_record_for(aabb2d_world *world, const aabb2d_event *key, bool is_merged) {
    for (uint32_t i = *a2_record_head(world, key, is_merged); i != A2_NIL; i = a2_record_at(world, i)->next) {
        const aabb2d_event *event = &a2_record_at(world, i)->event;
        if (event->a == key->a && event->b == key->b &&
            (is_merged || (event->cell_x == key->cell_x && event->cell_y == key->cell_y)) &&
            event->cell_value == key->cell_value)
            return a2_record_at(world, i);
    }
    if (!a2_has_room(&world->records, 1)) {
        world->dropped_contacts++;
        world->has_dropped = true;
        return NULL;
    }
    a2_record *record = a2_record_at(world, world->records.used);
    record->event = *key;
    record->holds = false;
    record->is_blank = true;
    record->is_merged = is_merged;
    record->closing = 0;
    a2_link_record(world, world->records.used);
    a2_set_used(&world->records, world->records.used + 1);
    return record;
}

/* -- Layout */

static const char *a2_check_world_desc(const aabb2d_world_desc *desc, size_t *size) {
    if (!desc) return "the desc is NULL";
    if (desc->max_colliders < 1 || desc->max_colliders > AABB2D_MAX_COLLIDERS)
        return "max_colliders is under 1 or beyond the limit";
    const int32_t pools[5] = {desc->max_shapes, desc->max_extras, desc->max_bodies, desc->max_contacts,
                              desc->max_pairs};
    for (int i = 0; i < 5; i++)
        if ((pools[i] < 0 && pools[i] != AABB2D_NONE) || pools[i] > 64 * AABB2D_MAX_COLLIDERS)
            return "a pool's capacity is negative or beyond the limit";
    if (!a2_vec_within(desc->up, A2_HUGE)) return A2_BAD_NUMBER("up");
    if (a2_check_position(desc->gravity)) return A2_BAD_NUMBER("gravity");
    const uint64_t bytes = AABB2D_WORLD_SIZE(desc->max_colliders, pools[0], pools[1], pools[2], pools[3], pools[4]);
    *size = (size_t)bytes;
    return bytes <= (uint64_t)PTRDIFF_MAX ? NULL : "the capacities need more memory than can be addressed";
}

/* Sets aside an array, if its pool is on. */
static size_t a2_carve(size_t *end, uint32_t is_on, size_t bytes) {
    const size_t offset = *end;
    if (is_on) *end += a2_padded(bytes);
    return offset;
}

static uint32_t a2_carve_pool(a2_pool *pool, size_t *end, uint64_t capacity, size_t size) {
    pool->capacity = (uint32_t)capacity;
    pool->offset = a2_carve(end, 1, pool->capacity * size);
    pool->first_free = A2_NIL;
    return pool->capacity;
}

static size_t a2_lay_out(aabb2d_world *world, const aabb2d_world_desc *desc) {
    size_t end = a2_padded(sizeof *world);
    const int32_t asked = desc->max_colliders;
    const size_t slots = a2_carve_pool(&world->colliders, &end, (uint64_t)asked, sizeof(a2_collider));
    const size_t buckets = a2_power_at_most((uint32_t)slots | A2_LEAST_BUCKETS), here = offsetof(aabb2d_world, grid);
    a2_grid *grid = &world->grid;

    grid->boxes = a2_carve(&end, 1, (slots + A2_BLOCK) * sizeof(aabb2d_box)) - here;
    grid->entries = a2_carve(&end, 1, slots * sizeof(a2_entry)) - here;
    grid->links = a2_carve(&end, 1, slots * sizeof(a2_link)) - here;
    grid->starts = a2_carve(&end, 1, 4 * (buckets + 2)) - here;
    grid->heads = a2_carve(&end, 1, 4 * buckets) - here;
    grid->marks = a2_carve(&end, 1, buckets) - here;
    grid->busy = a2_carve(&end, 1, buckets / 8) - here;

    uint32_t count = a2_carve_pool(&world->nodes, &end, A2_SHAPES(asked, desc->max_shapes), sizeof(a2_node));
    world->node_of = a2_carve(&end, count, 4 * slots);
    world->pose_of = a2_carve(&end, count, 4 * slots);
    count = a2_carve_pool(&world->extras, &end, A2_POOL(desc->max_extras, asked), sizeof(a2_extra));
    world->members = a2_carve(&end, count, count * sizeof(a2_member));
    world->extra_of = a2_carve(&end, count, 4 * slots);
    world->carried_at = a2_carve(&end, count, 4 * slots);
    count = a2_carve_pool(&world->bodies, &end, A2_POOL(desc->max_bodies, asked), sizeof(a2_body));
    a2_carve_pool(&world->cache, &end, count ? count * A2_CONSTRAINTS_PER_BODY + A2_SPARE_CONSTRAINTS : 0,
                  sizeof(a2_cached_impulse));
    world->body_of = a2_carve(&end, count, 4 * slots);

    count = a2_carve_pool(&world->records, &end, A2_CONTACTS(asked, desc->max_contacts), sizeof(a2_record));
    world->record_mask = a2_power_at_most(count) - 1;
    world->events = a2_carve(&end, 1, A2_SHARED_BYTES((size_t)world->bodies.capacity, (size_t)count));
    world->record_heads = a2_carve(&end, count, 4 * ((size_t)world->record_mask + 1));
    world->b_heads = a2_carve(&end, count, 4 * ((size_t)world->record_mask + 1));
    world->dirty = a2_carve(&end, count, 4 * slots);
    world->trails = a2_carve(&end, count | world->bodies.capacity, slots * sizeof(a2_trail));
    count = a2_carve_pool(&world->pairs, &end, A2_PAIRS(asked, desc->max_pairs), sizeof(aabb2d_pair));
    world->moved = a2_carve(&end, count, 4 * (slots / 8 + 1));
    world->moved_marks = a2_carve(&end, count, slots);
    world->pair_scratch = a2_carve(&end, count, a2_bands_size((uint32_t)slots, 1));
    return end;
}

static aabb2d_world *a2_make_world(const char *call, void *memory, size_t size, const aabb2d_world_desc *desc) {
    size_t needed = 0;
    const char *fault = a2_check_world_desc(desc, &needed);
    if (!fault) fault = a2_check_block(memory, size, needed);
    if (fault) {
        a2_report(call, fault);
        return NULL;
    }
    aabb2d_world *world = (aabb2d_world *)memory;
    a2_fill((a2_u32 *)memory, sizeof *world / 4, 0);
    const size_t end = a2_lay_out(world, desc);
    AABB2D_ASSERT(end <= needed);
    (void)end;
    world->magic = A2_MAGIC;
    world->slot_mask = world->first_slot_mask = ((uint32_t)1 << a2_bits_for(world->colliders.capacity)) - 1;
    world->up = a2_is_zero(desc->up) ? a2_vec(0, -1) : a2_up_from(desc->up);
    world->gravity = desc->gravity;
    world->frame = 1;
    world->has_events = world->records.capacity != 0;
    a2_limit_slots(world, world->colliders.capacity);
    world->is_simultaneous = desc->has_simultaneous_moves && world->records.capacity;
    if (world->records.capacity) {
        a2_fill(A2_ARRAY(a2_u32, world, record_heads), world->record_mask + 1, A2_NIL);
        a2_fill(A2_ARRAY(a2_u32, world, b_heads), world->record_mask + 1, A2_NIL);
    }
    world->grid.cell_size = world->grid.coarse_size = 1e-6f;
    a2_begin_packing(&world->grid);
    return world;
}

/* -- Public */

AABB2D_API size_t aabb2d_world_size(const aabb2d_world_desc *desc) {
    size_t size = 0;
    const char *fault = a2_check_world_desc(desc, &size);
    return fault ? a2_report(__func__, fault) : size;
}

AABB2D_API aabb2d_world *aabb2d_world_init(void *memory, size_t size, const aabb2d_world_desc *desc) {
    return a2_make_world(__func__, memory, size, desc);
}

AABB2D_API const char *aabb2d_last_error(const aabb2d_world *world) {
    if (a2_check_world(world)) return a2_check_world(world);
    return world->error[0] ? world->error : NULL;
}

AABB2D_API void aabb2d_clear_error(aabb2d_world *world) {
    if (a2_check_world(world)) {
        a2_report(__func__, a2_check_world(world));
    } else {
        world->error[0] = 0;
    }
}

/* ==== [world] ================================================================================================= */

/* Every change to a collider is passed on to four things that depend on it: its entry in the grid, the remembered
   pairs, the list of those whose events must be looked at again, and the sleeping bodies beside it. */

/* -- Keeping the grid, the pairs, the events and the sleepers informed */

A2_HOT uint32_t a2_entry_bits(const a2_collider *collider, uint32_t slot) {
    const bool is_plain =
        a2_type(collider) == AABB2D_SHAPE_BOX && !(collider->flags & (A2_TRIGGER | A2_ONE_WAY | A2_HAS_MATERIAL));
    const bool is_choosy =
        collider->ignore || collider->group || a2_type(collider) == A2_TILEMAP || a2_has_pose(collider);
    return slot | (collider->flags & A2_CLASS_BITS) | (a2_is_static(collider) ? A2_ENTRY_STATIC : 0) |
           (is_plain ? A2_ENTRY_PLAIN : 0) | (is_choosy ? A2_ENTRY_CHOOSY : 0);
}

/* A tilemap's tiles may be on any layer. */
A2_HOT void a2_admit_collider_to(a2_grid *grid, a2_collider *collider, aabb2d_box local, uint32_t size_class) {
    const uint32_t layers = a2_type(collider) == A2_TILEMAP ? A2_NIL : collider->layer;
    const uint32_t roles = (collider->flags & A2_TRIGGER ? 0u : (uint32_t)A2_SOLIDS) |
                           (collider->flags & A2_SENSOR ? (uint32_t)A2_SENSORS : 0u);
    a2_admit(&grid->classes[size_class], a2_sides(local), layers, collider->group, roles);
    collider->flags = (collider->flags & ~(uint32_t)A2_CLASS_BITS) | size_class << A2_CLASS_SHIFT;
}

/* Returns its class, which it also keeps. */
A2_HOT uint32_t a2_admit_collider(a2_grid *grid, a2_collider *collider, aabb2d_box local) {
    const uint32_t size_class = a2_choose_class(
        grid, a2_sides(local), !(collider->flags & A2_TRIGGER) && (collider->layer & ~collider->ignore));
    a2_admit_collider_to(grid, collider, local, size_class);
    return size_class;
}

A2_APART void a2_pack_grid(aabb2d_world *world) {
    a2_grid *grid = &world->grid;
    a2_collider *colliders = a2_collider_at(world, 0);
    const uint32_t top = world->slot_top;
    a2_begin_packing(grid);
    for (uint32_t slot = 0; slot < top; slot++) {
        a2_collider *collider = &colliders[slot];
        if (!collider->id || collider->entry == A2_NIL) continue;
        const aabb2d_box local = a2_local_of(collider);
        a2_reserve(grid, slot, a2_admit_collider(grid, collider, local), a2_add(local.min, collider->position));
    }
    a2_open_buckets(grid);
    for (uint32_t slot = 0; slot < top; slot++) {
        a2_collider *collider = &colliders[slot];
        if (collider->id && collider->entry != A2_NIL)
            collider->entry = a2_pack(grid, a2_bounds(collider), a2_entry_bits(collider, slot), collider->id);
    }
}

/* Every call that changes the grid ends with this, since queries may not. */
A2_HOT void a2_tidy(aabb2d_world *world) {
    if (a2_needs_packing(&world->grid)) a2_pack_grid(world);
}

/* A level that has just been loaded is packed at its first frame, whatever the thresholds say. */
static void a2_end_frame(aabb2d_world *world) {
    const bool is_loaded =
        world->grid.arrivals > world->grid.count / 2 && world->grid.added && world->grid.top > A2_FEW;
    world->grid.arrivals = 0;
    if (A2_IF_FULL(is_loaded) || a2_needs_packing(&world->grid)) a2_pack_grid(world);
}

/* Past this many movers it is quicker to find all pairs afresh than to mend the old ones. */
A2_HOT uint32_t a2_most_movers(const aabb2d_world *world) { return world->grid.count / 12; }

A2_HOT void a2_mark_dirty(aabb2d_world *world, a2_collider *collider) {
    if (!world->records.capacity || (collider->flags & A2_DIRTY)) return;
    collider->flags |= A2_DIRTY;
    A2_ARRAY(a2_u32, world, dirty)[world->dirty_count++] = a2_slot_of(world, collider);
}

A2_HOT void a2_mark_moved(aabb2d_world *world, uint32_t slot) {
    uint8_t *mark = A2_ARRAY(uint8_t, world, moved_marks) + slot;
    if (*mark) return;
    world->are_pairs_known = world->moved_count < a2_most_movers(world);
    if (!world->are_pairs_known) return;
    *mark = 1;
    A2_ARRAY(a2_u32, world, moved)[world->moved_count++] = slot;
}

A2_HOT void a2_mark_changed(aabb2d_world *world, a2_collider *collider) {
    if (world->sensor_count) a2_mark_dirty(world, collider);
    if (world->are_pairs_known) a2_mark_moved(world, a2_slot_of(world, collider));
}

/* Wakes a collider's own body, and those that may rest against it. */
A2_APART void a2_disturb(aabb2d_world *world, const a2_collider *collider) {
    if (A2_IF_FULL(a2_kind(collider) == AABB2D_KIND_BODY)) a2_wake(world, a2_body_of(world, collider), true);
    if (!A2_IF_FULL(world->sleeper_count) || (collider->flags & (A2_TRIGGER | A2_DISABLED))) return;
    const aabb2d_box box = a2_bounds(collider);
    const float margin = a2_max(a2_reach(a2_sides(box)) / 32, a2_box_reach(box) * (8 * A2_EPSILON));
    a2_scan scan;
    a2_scan_for(&scan, &world->grid, A2_SOLIDS, a2_grown(box, margin), a2_vec(0, 0));
    for (uint32_t slot; (slot = a2_next_slot(&scan)) != A2_NIL;) {
        const a2_collider *other = a2_collider_at(world, slot);
        if (a2_kind(other) != AABB2D_KIND_BODY || (other->flags & A2_TRIGGER)) continue;
        if (a2_type(collider) == A2_TILEMAP || a2_interact(world, other, collider, collider->layer))
            a2_wake(world, a2_body_of(world, other), true);
    }
}

/* A closed outline has arrived, perhaps around them. */
A2_APART void a2_forget_outsiders(aabb2d_world *world, const a2_collider *outline) {
    a2_scan scan;
    a2_scan_for(&scan, &world->grid, A2_SOLIDS, a2_bounds(outline), a2_vec(0, 0));
    for (uint32_t slot; (slot = a2_next_slot(&scan)) != A2_NIL;)
        a2_set_flag(a2_collider_at(world, slot), A2_OUTSIDE, false);
}

A2_HOT bool a2_leaves_cell(const a2_cells *step) {
    return ((const a2_u64 *)(const void *)step)[0] != ((const a2_u64 *)(const void *)step)[1];
}

#ifndef A2_SCALAR

/* Writes a position and its box, and the cells that it goes from and to. */
A2_HOT void a2_put4(a2_collider *collider, a2_f4 local, a2_f4 position, a2_f4 scale, aabb2d_box *box, a2_cells *step) {
    const a2_f4 both = a2_lows4(a2_load_vecs(&collider->position, &collider->position), position);
    a2_store_vec(&collider->position, position);
    a2_store4((a2_f32 *)box, a2_add4(local, position));
    a2_cells4(step, a2_mul4(a2_add4(a2_lows4(local, local), both), scale));
}
#endif

/* Sets a position, and tells only the grid and the pairs. A move within a cell reads nothing of the grid's entry. */
A2_HOT void a2_put(aabb2d_world *world, a2_collider *collider, aabb2d_vec position) {
    a2_grid *grid = &world->grid;
    const uint32_t entry = collider->entry;
    if (A2_RARELY(entry == A2_NIL)) {
        collider->position = position;
        return;
    }
    const aabb2d_vec *scale = &grid->classes[a2_class_of(collider->flags)].scale;
    aabb2d_box *box = A2_AT(aabb2d_box, grid, grid->boxes) + entry;
#ifdef A2_SCALAR
    const aabb2d_box local = a2_local_of(collider);
    const a2_cells step = a2_cells_of(a2_add(local.min, collider->position), a2_add(local.min, position), *scale);
    collider->position = position;
    *box = a2_shifted(local, position);
#else
    a2_cells step;
    a2_put4(collider, a2_local_of4(collider), a2_twice4(position), a2_load_vecs(scale, scale), box, &step);
#endif
    if (A2_RARELY(a2_leaves_cell(&step))) a2_relink(grid, entry, &step);
    if (world->are_pairs_known) a2_mark_moved(world, a2_slot_of(world, collider));
}

static bool a2_is_sensor(const aabb2d_world *world, const a2_collider *collider) {
    return (collider->flags & (A2_TRIGGER | A2_REPORTS)) ||
           (a2_type(collider) == A2_TILEMAP && a2_map_of(world, collider)->has_triggers);
}

/* Any change but one of position is made between a2_withdraw and a2_enrol. */
static void a2_withdraw(aabb2d_world *world, a2_collider *collider) {
    a2_disturb(world, collider);
    if (collider->entry == A2_NIL) return;
    a2_mark_changed(world, collider);
    world->sensor_count -= (collider->flags & A2_SENSOR) != 0;
    world->reporter_count -= (collider->flags & A2_REPORTS) != 0;
    a2_grid_remove(&world->grid, collider->entry);
    collider->entry = A2_NIL;
}

static void a2_enrol(aabb2d_world *world, a2_collider *collider) {
    a2_set_flag(collider, A2_SENSOR, a2_is_sensor(world, collider));
    a2_set_flag(collider, A2_OUTSIDE, false);
    if (!(collider->flags & A2_DISABLED)) {
        const uint32_t slot = a2_slot_of(world, collider);
        a2_admit_collider(&world->grid, collider, a2_local_of(collider));
        collider->entry =
            a2_grid_insert(&world->grid, a2_bounds(collider), a2_entry_bits(collider, slot), collider->id);
        world->sensor_count += (collider->flags & A2_SENSOR) != 0;
        world->reporter_count += (collider->flags & A2_REPORTS) != 0;
        if (A2_IF_SHAPES(collider->flags & A2_CLOSED)) a2_forget_outsiders(world, collider);
        a2_mark_changed(world, collider);
        a2_disturb(world, collider);
    }
    a2_tidy(world);
}

/* -- Shapes in the block */

static void a2_set_core(a2_collider *collider, int32_t type, aabb2d_box core, float radius) {
    collider->flags = (collider->flags & ~(uint32_t)(A2_TYPE_MASK << A2_TYPE_SHIFT)) | (uint32_t)type << A2_TYPE_SHIFT;
    collider->a = a2_add(core.min, a2_vec(0, 0)); /* clears a negative zero, so every way of placing it agrees */
    collider->b = a2_add(core.max, a2_vec(0, 0));
    collider->radius = radius;
}

static a2_node *a2_take_first_node(aabb2d_world *world, const a2_collider *collider) {
    const uint32_t index = a2_take(world, &world->nodes, sizeof(a2_node));
    A2_ARRAY(a2_u32, world, node_of)[a2_slot_of(world, collider)] = index;
    a2_node_at(world, index)->next = A2_NIL;
    return a2_node_at(world, index);
}

static void a2_store_shape(aabb2d_world *world, a2_collider *collider, const aabb2d_shape *shape) {
    (void)world;
    a2_set_core(collider, AABB2D_SHAPE_BOX, a2_box_of(shape), 0);
#ifndef AABB2D_BOXES_ONLY
    if (shape->type == AABB2D_SHAPE_POLYGON) {
        a2_piece *piece = &a2_take_first_node(world, collider)->as.piece;
        piece->count = shape->count;
        for (int32_t i = 0; i < shape->count; i++) piece->points[i] = shape->points[i];
        a2_set_core(collider, shape->type, a2_bounds_of(shape->points, shape->count), shape->radius);
    } else if (shape->type != AABB2D_SHAPE_BOX) {
        a2_set_core(collider, shape->type, a2_box(shape->points[0], shape->points[shape->count - 1]), shape->radius);
    }
#endif
}

/* As it was given. An outline or a tilemap gives its bounds. */
static void a2_load_shape(const aabb2d_world *world, const a2_collider *collider, aabb2d_shape *shape) {
    const int32_t type = a2_has_pose(collider) ? a2_pose_of(world, collider)->type : a2_type(collider);
    const aabb2d_box core =
        a2_has_pose(collider) ? a2_pose_of(world, collider)->core : a2_box(collider->a, collider->b);
    a2_make_box(shape, core);
    if (type == AABB2D_SHAPE_BOX || type >= A2_OUTLINE) return;
#ifndef AABB2D_BOXES_ONLY
    shape->type = type;
    shape->radius = collider->radius;
    shape->count = type == AABB2D_SHAPE_CIRCLE ? 1 : 2;
    shape->points[1] = core.max;
    if (type != AABB2D_SHAPE_POLYGON) return;
    const a2_piece *piece = &a2_node_at(world, a2_first_node(world, collider))->as.piece;
    shape->count = piece->count;
    for (int32_t i = 0; i < piece->count; i++) shape->points[i] = piece->points[i];
#endif
}

static void a2_drop_nodes(aabb2d_world *world, const a2_collider *collider) {
    for (uint32_t index = a2_has_node(collider) ? a2_first_node(world, collider) : A2_NIL; index != A2_NIL;) {
        const uint32_t next = a2_node_at(world, index)->next;
        a2_give_back(world, &world->nodes, sizeof(a2_node), index);
        index = next;
    }
}

/* -- Angles. The points of polygons and outlines stay as they were given, and are turned as they are read. */

#define A2_WHOLE_TURN A2_WIDE(6.283185307179586476925)

static const char *a2_check_pose_room(const aabb2d_world *world, const a2_collider *a, const a2_collider *b) {
    const uint32_t needed = (uint32_t)!a2_has_pose(a) + (uint32_t)(b && !a2_has_pose(b));
    return a2_has_room(&world->nodes, needed) ? NULL : A2_FULL("shapes", "max_shapes");
}

static const char *a2_check_angle(float radians) {
    if (!a2_within(radians, A2_HUGE)) return A2_BAD_NUMBER("the angle");
#ifdef AABB2D_BOXES_ONLY
    if (radians != 0) return "an angle: " A2_NOT_A_BOX;
#endif
    return NULL;
}

/* Why a collider cannot take another angle. */
static const char *a2_check_turnable(const aabb2d_world *world, const a2_collider *collider) {
    for (const a2_collider *piece = collider; piece; piece = a2_next_piece_of(world, collider, piece))
        if (a2_type(piece) == A2_TILEMAP) return "a tilemap cannot have an angle, nor can what it is attached to turn";
    return a2_check_pose_room(world, collider, NULL);
}

/* Notes a shape that is not yet turned. */
static void a2_keep_unturned(const aabb2d_world *world, const a2_collider *collider) {
    a2_pose *pose = a2_pose_of(world, collider);
    pose->type = a2_type(collider);
    pose->core = a2_box(collider->a, collider->b);
    if (!a2_has_node(collider)) A2_ARRAY(a2_u32, world, node_of)[a2_slot_of(world, collider)] = A2_NIL;
}

#ifndef AABB2D_BOXES_ONLY
/* The corners of a turned polygon or box, and how many they are. */
A2_APART int32_t a2_turn_corners(const aabb2d_world *world, const a2_collider *collider, aabb2d_vec *out) {
    const a2_pose *pose = a2_pose_of(world, collider);
    const aabb2d_box core = pose->core;
    const aabb2d_vec corners[4] = {core.min, {core.max.x, core.min.y}, core.max, {core.min.x, core.max.y}};
    const a2_piece *piece =
        pose->type == AABB2D_SHAPE_BOX ? NULL : &a2_node_at(world, a2_first_node(world, collider))->as.piece;
    const int32_t count = piece ? piece->count : 4;
    for (int32_t i = 0; i < count; i++) out[i] = a2_rotate(piece ? piece->points[i] : corners[i], pose->rotation);
    return count;
}

static aabb2d_box a2_turned_bounds(const aabb2d_world *world, const a2_collider *collider) {
    const aabb2d_vec rotation = a2_pose_of(world, collider)->rotation;
    aabb2d_box box = a2_no_box();
    for (uint32_t i = a2_first_node(world, collider); i != A2_NIL; i = a2_node_at(world, i)->next) {
        const a2_piece *piece = &a2_node_at(world, i)->as.piece;
        for (int32_t k = 0; k < piece->count; k++) {
            const aabb2d_vec point = a2_rotate(piece->points[k], rotation);
            box = a2_union(box, a2_box(point, point));
        }
    }
    return box;
}
#endif

/* Works out all that follows from the angle. A box that is turned by right angles stays a box. */
static void a2_apply_angle(const aabb2d_world *world, a2_collider *collider) {
    const a2_pose *pose = a2_pose_of(world, collider);
    aabb2d_box core = a2_box(a2_rotate(pose->core.min, pose->rotation), a2_rotate(pose->core.max, pose->rotation));
    int32_t type = pose->type;
#ifndef AABB2D_BOXES_ONLY
    aabb2d_vec corners[AABB2D_MAX_POLYGON_POINTS];
    if (type == AABB2D_SHAPE_POLYGON || type == A2_OUTLINE) {
        core = a2_turned_bounds(world, collider);
    } else if (type == AABB2D_SHAPE_BOX && (a2_is_axis(pose->rotation) || a2_same(core.min, core.max))) {
        core = a2_span(core.min, core.max);
    } else if (type == AABB2D_SHAPE_BOX) {
        /* Rounding would merge the corners of a thinner one. */
        const bool has_area = a2_size_of(pose->core) > a2_box_reach(pose->core) * A2_EPSILON;
        type = has_area ? AABB2D_SHAPE_POLYGON : AABB2D_SHAPE_SEGMENT;
        if (type == AABB2D_SHAPE_POLYGON) core = a2_bounds_of(corners, a2_turn_corners(world, collider, corners));
    }
#endif
    a2_set_core(collider, type, core, collider->radius);
    if (!(collider->flags & A2_HAS_EXTRA)) return;
    a2_own_extra(world, collider)->one_way = a2_add(a2_rotate(pose->one_way, pose->rotation), a2_vec(0, 0));
    a2_own_extra(world, collider)->material.surface_velocity =
        a2_add(a2_rotate(pose->surface_velocity, pose->rotation), a2_vec(0, 0));
}

/* A collider that is in the grid must then have its entry renewed. */
static void a2_need_pose(aabb2d_world *world, a2_collider *collider) {
    if (a2_has_pose(collider)) return;
    const uint32_t slot = a2_slot_of(world, collider);
    const a2_extra *extra = a2_extra_of(world, collider);
    const a2_pose fresh = {
        0,      0,    {0, 0}, 0,      0,     {{0, 0}, {0, 0}}, extra->one_way, extra->material.surface_velocity,
        {1, 0}, slot, A2_NIL, A2_NIL, A2_NIL};
    A2_ARRAY(a2_u32, world, pose_of)[slot] = a2_take(world, &world->nodes, sizeof(a2_node));
    *a2_pose_of(world, collider) = fresh;
    collider->flags |= A2_HAS_POSE;
    a2_keep_unturned(world, collider);
    a2_apply_angle(world, collider);
}

static void a2_drop_pose(aabb2d_world *world, a2_collider *collider) {
    a2_give_back(world, &world->nodes, sizeof(a2_node), A2_ARRAY(a2_u32, world, pose_of)[a2_slot_of(world, collider)]);
    a2_set_flag(collider, A2_HAS_POSE, false);
}

static void a2_store_angle(const aabb2d_world *world, a2_collider *collider, float radians) {
    a2_pose_of(world, collider)->angle = radians;
    a2_pose_of(world, collider)->rotation = a2_direction(radians);
    a2_apply_angle(world, collider);
}

/* A sum of angles, less a whole turn if it has passed one. */
static double a2_wrapped(double radians) {
    return radians > A2_WHOLE_TURN + A2_WIDE(1e-6)    ? radians - A2_WHOLE_TURN
           : radians < -A2_WHOLE_TURN - A2_WIDE(1e-6) ? radians + A2_WHOLE_TURN
                                                      : radians;
}

/* -- Poses: positions and angles, which children follow. A move and a teleport both end here. */

#define A2_TELEPORT A2_HUGE

/* Renews the entry of a collider whose bounds have changed size. To the grid that is a move, not an arrival. */
static void a2_renew_entry(aabb2d_world *world, a2_collider *collider) {
    a2_grid *grid = &world->grid;
    if (collider->entry == A2_NIL) return;
    a2_grid_remove(grid, collider->entry);
    a2_admit_collider(grid, collider, a2_local_of(collider));
    collider->entry =
        a2_grid_insert(grid, a2_bounds(collider), a2_entry_bits(collider, a2_slot_of(world, collider)), collider->id);
    grid->added--;
    grid->arrivals--;
    a2_mark_changed(world, collider);
}

/* `turn` is how far the angle has gone to get there, or A2_TELEPORT. */
static void a2_write_pose(aabb2d_world *world, a2_collider *collider, aabb2d_vec position, float angle, float turn) {
    const bool disturbs =
        world->bodies.used && (a2_kind(collider) != AABB2D_KIND_BODY || !a2_body_of(world, collider)->motion);
    if (turn == A2_TELEPORT) {
        if (a2_has_trails(world)) a2_clear_trail(world, collider);
    } else if (a2_keeps_trails(world)) {
        a2_extend_trail(world, collider, a2_sub(position, collider->position), turn);
        if (world->is_simultaneous) a2_mark_dirty(world, collider);
    }
    if (disturbs) a2_disturb(world, collider);
    if (!A2_IF_SHAPES(a2_bits(angle) != a2_bits(a2_angle_of(world, collider)))) {
        a2_put(world, collider, position);
    } else {
        a2_need_pose(world, collider);
        a2_store_angle(world, collider, angle);
        if (turn == A2_TELEPORT) a2_pose_of(world, collider)->residue = 0;
        a2_set_flag(collider, A2_OUTSIDE, false);
        collider->position = position;
        a2_renew_entry(world, collider);
    }
    if (disturbs && world->sleeper_count) a2_disturb(world, collider);
    if (collider->flags & A2_CLOSED) a2_forget_outsiders(world, collider);
}

/* A child takes where it now is as its place on its parent. */
static void a2_keep_place(const aabb2d_world *world, const a2_collider *child) {
    const a2_collider *parent = a2_parent_of(world, child);
    a2_pose *pose = a2_pose_of(world, child);
    pose->offset = a2_unrotate(a2_sub(child->position, parent->position), a2_rotation_of(world, parent));
    pose->own_angle = a2_clamp(pose->angle - a2_angle_of(world, parent), -A2_HUGE, A2_HUGE);
}

/* Each child is placed afresh from its parent, so no error builds up between them. */
A2_APART void a2_set_pose(aabb2d_world *world, a2_collider *collider, aabb2d_vec position, float angle, float turn) {
    const bool turns = angle != a2_angle_of(world, collider);
    a2_write_pose(world, collider, position, angle, turn);
    if (collider->flags & A2_IS_CHILD) a2_keep_place(world, collider);
    for (a2_collider *child = collider; (child = a2_next_piece_of(world, collider, child)) != NULL;) {
        const a2_collider *parent = a2_parent_of(world, child);
        const a2_pose *own = a2_pose_of(world, child), *above = a2_pose_of(world, parent);
        const aabb2d_vec place = a2_capped(a2_add(parent->position, a2_rotate(own->offset, above->rotation)));
        a2_write_pose(world, child, place,
                      turns ? a2_clamp(above->angle + own->own_angle, -A2_HUGE, A2_HUGE) : own->angle, turn);
        a2_set_flag(child, A2_OUTSIDE, false);
        if (world->sensor_count) a2_mark_dirty(world, child);
    }
}

/* Sets a position, and tells all but the collider's own events. False if it is there already. */
A2_HOT bool a2_put_and_wake(aabb2d_world *world, a2_collider *collider, aabb2d_vec position, bool is_teleport) {
    if (a2_same_bits(collider->position, position)) return false;
    if (A2_IF_FULL(A2_RARELY(
            (world->bodies.used | world->is_simultaneous | (collider->flags & (A2_CLOSED | A2_HAS_POSE))) != 0))) {
        a2_set_pose(world, collider, position, a2_angle_of(world, collider), is_teleport ? A2_TELEPORT : 0);
    } else {
        a2_put(world, collider, position);
    }
    return true;
}

/* A whole-pixel rider is shown up to one unit from where it stands. */
A2_HOT float a2_rider_margin(aabb2d_box box) {
    return a2_reach(a2_sides(box)) / 16 + a2_box_reach(box) * (8 * A2_EPSILON) + 1;
}

/* A teleport is no motion, so the characters that touch a collider must not take it for one. */
A2_APART void a2_forget_surfaces(aabb2d_world *world, a2_collider *collider) {
    for (a2_collider *piece = collider; piece; piece = a2_next_piece_of(world, collider, piece)) {
        if (!(piece->flags & A2_REMEMBERED)) continue;
        const aabb2d_box box = a2_bounds(piece);
        a2_scan scan;
        a2_set_flag(piece, A2_REMEMBERED, false);
        a2_scan_for(&scan, &world->grid, A2_SOLIDS, a2_grown(box, a2_rider_margin(box)), a2_vec(0, 0));
        for (uint32_t slot; (slot = a2_next_slot(&scan)) != A2_NIL;)
            a2_set_flag(a2_collider_at(world, slot), A2_REMEMBERS, false);
    }
}

/* The flags that a teleport must deal with. */
#define A2_SPOILT_BY_TELEPORT (A2_CRUSHED | A2_CARRIED | A2_OUTSIDE | A2_REMEMBERS)

A2_HOT void a2_teleport(aabb2d_world *world, a2_collider *collider, aabb2d_vec position) {
    if (A2_RARELY((collider->flags & (A2_REMEMBERED | A2_HAS_POSE)) != 0)) a2_forget_surfaces(world, collider);
    if (collider->flags & A2_WHOLE_PIXEL) {
        a2_own_extra(world, collider)->remainder = a2_vec(0, 0);
        a2_own_extra(world, collider)->fraction = 0;
    }
    if (a2_kind(collider) == AABB2D_KIND_BODY) a2_body_of(world, collider)->strike.normal = a2_vec(0, 0);
    a2_set_flag(collider, A2_SPOILT_BY_TELEPORT, false);
    if (a2_put_and_wake(world, collider, position, true) && world->sensor_count) a2_mark_dirty(world, collider);
}

/* -- Attaching. A family is a tree, and each of its pieces knows the root. */

static const char *a2_check_attaching(const aabb2d_world *world, const a2_collider *child, const a2_collider *parent) {
    uint32_t ancestors = 0;
    bool are_platforms = true;
    for (const a2_collider *above = parent; above; above = a2_parent_of(world, above), ancestors++) {
        if (above == child) return "the parent is the child itself or is attached to it, which would make a cycle";
        are_platforms &= a2_kind(above) == AABB2D_KIND_PLATFORM;
    }
    for (const a2_collider *piece = child; piece; piece = a2_next_piece_of(world, child, piece)) {
        uint32_t depth = ancestors;
        for (const a2_collider *above = piece; above != child; above = a2_parent_of(world, above)) depth++;
        if (depth > AABB2D_MAX_DEPTH) return "the depth would be beyond AABB2D_MAX_DEPTH";
        if (piece->flags & A2_TRIGGER) continue;
        if (a2_kind(piece) == AABB2D_KIND_BODY) return "a solid body cannot have a parent";
        if (!are_platforms) return "a solid's parent, and all above that, must be platforms";
    }
    return a2_check_pose_room(world, child, parent);
}

/* Tells everything of a change of family. A pose that no longer says anything is given back. */
static void a2_renew_family(aabb2d_world *world, a2_collider *top) {
    const a2_collider *parent = a2_parent_of(world, top);
    const uint32_t root = parent ? a2_pose_of(world, parent)->root : a2_slot_of(world, top);
    const a2_pose *pose = a2_pose_of(world, top);
    if (!parent && pose->child == A2_NIL && pose->angle == 0) a2_drop_pose(world, top);
    for (a2_collider *piece = top; piece; piece = a2_next_piece_of(world, top, piece)) {
        if (a2_has_pose(piece)) a2_pose_of(world, piece)->root = root;
        a2_set_flag(piece, A2_OUTSIDE, false);
        a2_renew_entry(world, piece);
        a2_disturb(world, piece);
    }
}

/* Returns the parent that it had. */
static a2_collider *a2_unlink_child(const aabb2d_world *world, a2_collider *child) {
    a2_collider *parent = a2_parent_of(world, child);
    a2_pose *pose = a2_pose_of(world, child);
    a2_u32 *link = &a2_pose_of(world, parent)->child;
    while (*link != a2_slot_of(world, child)) link = &a2_pose_of(world, a2_collider_at(world, *link))->sibling;
    *link = pose->sibling;
    pose->parent = pose->sibling = A2_NIL;
    pose->offset = a2_vec(0, 0);
    pose->own_angle = 0;
    a2_set_flag(child, A2_IS_CHILD, false);
    return parent;
}

static void a2_link_child(aabb2d_world *world, a2_collider *child, a2_collider *parent) {
    a2_need_pose(world, child);
    a2_need_pose(world, parent);
    a2_pose_of(world, child)->parent = a2_slot_of(world, parent);
    a2_pose_of(world, child)->sibling = a2_pose_of(world, parent)->child;
    a2_pose_of(world, parent)->child = a2_slot_of(world, child);
    child->flags |= A2_IS_CHILD;
    a2_keep_place(world, child);
    a2_renew_entry(world, parent);
}

/* With no parent, it detaches. */
static void a2_set_parent(aabb2d_world *world, a2_collider *child, a2_collider *parent) {
    a2_collider *former = child->flags & A2_IS_CHILD ? a2_unlink_child(world, child) : NULL;
    if (parent) a2_link_child(world, child, parent);
    a2_renew_family(world, child);
    if (former && a2_pose_of(world, former)->child == A2_NIL) a2_renew_family(world, former);
}

static void a2_leave_family(aabb2d_world *world, a2_collider *collider) {
    for (a2_collider *child; (child = a2_next_piece_of(world, collider, collider)) != NULL;)
        a2_set_parent(world, child, NULL);
    if (collider->flags & A2_IS_CHILD) a2_set_parent(world, collider, NULL);
}

/* -- Adding */

static bool a2_is_plain_material(const aabb2d_material *material) {
    return (a2_bits(material->friction) | a2_bits(material->bounce) | a2_bits(material->kick)) << 1 == 0 &&
           a2_is_zero(material->surface_velocity);
}

static bool a2_wants_extra(const aabb2d_collider_desc *desc) {
    return desc->kind == AABB2D_KIND_PLATFORM || !a2_is_zero(desc->one_way) || !a2_is_plain_material(&desc->material) ||
           (desc->kind == AABB2D_KIND_ACTOR && desc->yield_mass > 0);
}

static const char *a2_check_body(const aabb2d_body_desc *body) {
    if (a2_check_position(body->velocity)) return A2_BAD_NUMBER("the velocity");
    if (!a2_is_amount(body->mass, 1e9f) || (body->mass > 0 && body->mass < 1e-9f)) return A2_BAD_AMOUNT("the mass");
    if (!a2_within(body->gravity_scale, 1e6f) && !a2_is_none(body->gravity_scale))
        return A2_BAD_NUMBER("gravity_scale");
    return a2_is_amount(body->damping, 1e9f) ? NULL : A2_BAD_AMOUNT("the damping");
}

static void a2_store_body(a2_body *body, const aabb2d_body_desc *desc) {
    body->desc = *desc;
    if (desc->mass == 0) body->desc.mass = 1;
    if (desc->gravity_scale == 0) body->desc.gravity_scale = 1;
}

static const char *a2_check_role(int32_t kind, bool reports_touches) {
    return a2_either(a2_either(A2_DROPPED(kind == AABB2D_KIND_PLATFORM, "platforms"),
                               A2_DROPPED(kind == AABB2D_KIND_BODY, "bodies")),
                     A2_DROPPED(reports_touches, "events"));
}

/* Everything but the shape, which takes `nodes` from their pool. */
static const char *a2_check_adding(const aabb2d_world *world, const aabb2d_collider_desc *desc, uint32_t nodes) {
    if (desc->kind < AABB2D_KIND_STATIC || desc->kind > AABB2D_KIND_BODY) return "the kind is unknown";
    const char *fault = a2_either(a2_check_role(desc->kind, desc->reports_touches),
                                  a2_either(a2_check_position(desc->position), a2_check_one_way(desc->one_way)));
    if (!fault) fault = a2_either(a2_check_material(&desc->material), a2_check_body(&desc->body));
    if (!fault)
        fault = a2_either(a2_check_angle(desc->angle),
                          a2_is_amount(desc->yield_mass, 1e9f) ? NULL : A2_BAD_AMOUNT("yield_mass"));
    if (fault) return fault;
    if (!a2_has_room(&world->colliders, 1)) return A2_FULL("colliders", "max_colliders");
    if (!a2_has_room(&world->nodes, nodes + (desc->angle != 0))) return A2_FULL("shapes", "max_shapes");
    if (desc->kind == AABB2D_KIND_BODY && !a2_has_room(&world->bodies, 1)) return A2_FULL("bodies", "max_bodies");
    return a2_wants_extra(desc) ? a2_check_extra_room(world, NULL) : NULL;
}

static const char *a2_check_compound_kind(int32_t kind) {
    return kind == AABB2D_KIND_ACTOR || kind == AABB2D_KIND_BODY ? "the kind must be static or platform" : NULL;
}

/* The caller goes on to store a shape, and then to a2_finish_adding. */
static a2_collider *a2_create(aabb2d_world *world, const aabb2d_collider_desc *desc) {
    a2_collider *collider = a2_take_slot(world);
    collider->position = desc->position;
    collider->flags |= (uint32_t)desc->kind;
    a2_set_flag(collider, A2_TRIGGER, desc->is_trigger);
    a2_set_flag(collider, A2_REPORTS, desc->reports_touches);
    a2_set_flag(collider, A2_DISABLED, desc->is_disabled);
    a2_set_flag(collider, A2_ONE_WAY, !a2_is_zero(desc->one_way));
    a2_set_flag(collider, A2_HAS_MATERIAL, !a2_is_plain_material(&desc->material));
    collider->layer = desc->layer ? desc->layer : 1;
    collider->ignore = desc->ignore;
    collider->group = desc->group;
    collider->tag = desc->tag;
    collider->user = desc->user;
    if (a2_has_trails(world)) a2_clear_trail(world, collider);
    if (world->extras.capacity) A2_ARRAY(a2_u32, world, carried_at)[a2_slot_of(world, collider)] = 0;
    if (a2_wants_extra(desc)) {
        a2_extra *extra = a2_need_extra(world, collider);
        extra->one_way = a2_unit(desc->one_way);
        extra->material = desc->material;
        if (desc->kind == AABB2D_KIND_ACTOR) extra->yield_mass = desc->yield_mass + 0;
    }
    if (A2_IF_FULL(desc->kind == AABB2D_KIND_BODY)) {
        const uint32_t slot = a2_slot_of(world, collider);
        A2_ARRAY(a2_u32, world, body_of)[slot] = a2_take(world, &world->bodies, sizeof(a2_body));
        a2_body *body = a2_body_of(world, collider);
        a2_fill((a2_u32 *)body, sizeof *body / 4, 0);
        body->slot = slot;
        body->first_cached = A2_NIL;
        a2_store_body(body, &desc->body);
    }
    return collider;
}

static aabb2d_id a2_finish_adding(aabb2d_world *world, a2_collider *collider, float angle) {
    if (A2_IF_SHAPES(angle != 0)) {
        a2_need_pose(world, collider);
        a2_store_angle(world, collider, angle);
    }
    a2_enrol(world, collider);
    return collider->id;
}

#ifndef AABB2D_BOXES_ONLY
static uint32_t a2_outline_nodes(const a2_outline *outline) {
    uint32_t edges = 0;
    for (int32_t i = 0; i < outline->edge_count; i++) edges += !a2_same(outline->points[i], a2_point_after(outline, i));
    return (edges + A2_NODE_EDGES - 1) / A2_NODE_EDGES;
}

/* Makes a list of nodes a tree: of the nodes after its root, the first half is one subtree and the rest the other. */
static void a2_link_tree(aabb2d_world *world, uint32_t index, uint32_t count) {
    uint32_t sizes[16], depth = 0; /* of the subtrees that are still to come */
    sizes[depth++] = count;
    for (; depth; index = a2_node_at(world, index)->next) {
        const uint32_t size = sizes[--depth], rest = size - 1;
        a2_piece *root = &a2_node_at(world, index)->as.piece;
        root->tree_bounds = root->bounds;
        root->after_tree = index;
        for (uint32_t i = 0; i < size; i++) {
            root->tree_bounds = a2_union(root->tree_bounds, a2_node_at(world, root->after_tree)->as.piece.bounds);
            root->after_tree = a2_node_at(world, root->after_tree)->next;
        }
        if (rest > 0) sizes[depth++] = rest - rest / 2;
        if (rest > 1) sizes[depth++] = rest / 2;
    }
}

static void a2_store_outline(aabb2d_world *world, a2_collider *collider, const a2_outline *outline, bool is_hollow) {
    a2_node *node = a2_take_first_node(world, collider);
    node->as.piece.count = 1;
    node->as.piece.points[0] = outline->points[0];
    for (int32_t i = 0; i < outline->edge_count; i++) {
        const aabb2d_vec point = a2_point_after(outline, i);
        if (a2_same(outline->points[i], point)) continue;
        if (node->as.piece.count > A2_NODE_EDGES) {
            node->next = a2_take(world, &world->nodes, sizeof(a2_node));
            node = a2_node_at(world, node->next);
            node->next = A2_NIL;
            node->as.piece.count = 1;
            node->as.piece.points[0] = outline->points[i];
        }
        a2_piece *piece = &node->as.piece;
        piece->points[piece->count++] = point;
        piece->bounds = a2_bounds_of(piece->points, piece->count);
    }
    a2_link_tree(world, a2_first_node(world, collider), a2_outline_nodes(outline));
    a2_set_core(collider, A2_OUTLINE, a2_bounds_of(outline->points, outline->count), 0);
    if (outline->edge_count != outline->count) return;
    a2_set_flag(collider, A2_CLOSED, !is_hollow);
    a2_set_flag(collider, A2_WOUND_BACK, is_hollow || a2_twice_area(outline->points, outline->count) < 0);
}
#endif

/* -- Teleporting many */

#ifndef A2_SCALAR
#define A2_STRAYS 64

/* Moves that are made in three passes: finding the colliders, writing their boxes, and relinking those that left their
   cells. So no branch is hard to predict. */
typedef struct {
    a2_cells steps[A2_STRAYS];
    a2_collider *colliders[A2_STRAYS];
    uint32_t entries[A2_STRAYS];
    uint32_t flags; /* ored together */
} a2_moves;

/* Finds colliders as far as the first that is stale or out of the ordinary, and returns how many. */
A2_HOT size_t a2_find_movers(aabb2d_world *world, const aabb2d_id *ids, size_t count, a2_moves *moves) {
    a2_collider *colliders = a2_collider_at(world, 0);
    const uint32_t mask = world->slot_mask, top = world->slot_top;
    uint32_t flags = 0;
    size_t i = 0;
    A2_UNROLLED
    for (; i < count; i++) {
        const aabb2d_id id = ids[i];
        if (A2_RARELY((id & mask) >= top || !id)) break;
        a2_collider *collider = moves->colliders[i] = colliders + (id & mask);
        if (A2_RARELY(collider->id != id || (collider->flags & (A2_SPOILT_BY_TELEPORT | A2_WHOLE_PIXEL | A2_DISABLED |
                                                                A2_CLOSED | A2_HAS_POSE | A2_REMEMBERED))))
            break;
        moves->entries[i] = collider->entry;
        flags |= collider->flags;
    }
    moves->flags = flags;
    return i;
}

/* Returns, as bits, those that left their cells. */
A2_HOT uint64_t a2_put_movers(a2_grid *grid, const aabb2d_vec *positions, size_t count, a2_moves *moves, bool are_boxes,
                              bool are_small) {
    aabb2d_box *boxes = A2_AT(aabb2d_box, grid, grid->boxes);
    const a2_f4 finest = a2_load_vecs(&grid->classes[0].scale, &grid->classes[0].scale);
    uint64_t strays = 0;
    A2_UNROLLED
    for (size_t i = 0; i < count; i++) {
        a2_collider *collider = moves->colliders[i];
        const aabb2d_vec *scale = &grid->classes[a2_class_of(collider->flags)].scale;
        a2_put4(collider, are_boxes ? a2_load4((const a2_f32 *)&collider->a) : a2_local_of4(collider),
                a2_load_vecs(positions + i, positions + i), are_small ? finest : a2_load_vecs(scale, scale),
                boxes + moves->entries[i], moves->steps + i);
    }
    A2_UNROLLED
    for (size_t i = count; i-- > 0;) strays = 2 * strays + a2_leaves_cell(moves->steps + i);
    return strays;
}

/* a2_put for many, while no body or sensor needs telling. Returns how many it dealt with. */
A2_APART size_t a2_put_many(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *positions, size_t count) {
    a2_grid *grid = &world->grid;
    const bool is_large = grid->top > A2_CACHED;
    a2_moves moves;
    size_t done = 0, taken;
    do {
        const size_t most = count - done < A2_STRAYS ? count - done : A2_STRAYS;
        taken = a2_find_movers(world, ids + done, most, &moves);
        for (size_t i = 0; is_large && i < taken; i++)
            A2_PREFETCH(A2_AT(aabb2d_box, grid, grid->boxes) + moves.entries[i]);
        const bool are_boxes = (moves.flags >> A2_TYPE_SHIFT & A2_TYPE_MASK) == AABB2D_SHAPE_BOX;
        const uint64_t strays = !are_boxes ? a2_put_movers(grid, positions + done, taken, &moves, false, false)
                                : moves.flags & A2_CLASS_BITS
                                    ? a2_put_movers(grid, positions + done, taken, &moves, true, false)
                                    : a2_put_movers(grid, positions + done, taken, &moves, true, true);
        for (uint64_t rest = is_large ? strays : 0; rest; rest &= rest - 1) {
            A2_PREFETCH(A2_AT(a2_entry, grid, grid->entries) + moves.entries[a2_lowest_of_64(rest)]);
            A2_PREFETCH(A2_AT(a2_link, grid, grid->links) + moves.entries[a2_lowest_of_64(rest)]);
        }
        for (uint64_t rest = strays; rest; rest &= rest - 1)
            a2_relink(grid, moves.entries[a2_lowest_of_64(rest)], &moves.steps[a2_lowest_of_64(rest)]);
        for (size_t i = done; world->are_pairs_known && i < done + taken; i++)
            a2_mark_moved(world, ids[i] & world->slot_mask);
        done += taken;
    } while (taken == A2_STRAYS);
    return done;
}
#endif

/* -- Public */

AABB2D_API aabb2d_id aabb2d_add(aabb2d_world *world, const aabb2d_collider_desc *desc) {
    const char *fault = a2_either(a2_check_changeable(world), desc ? a2_check_shape(&desc->shape) : "the desc is NULL");
    if (!fault) fault = a2_check_adding(world, desc, desc->shape.type == AABB2D_SHAPE_POLYGON);
    if (fault) return a2_refuse(world, __func__, fault);
    a2_collider *collider = a2_create(world, desc);
    a2_store_shape(world, collider, &desc->shape);
    return a2_finish_adding(world, collider, desc->angle);
}

AABB2D_API aabb2d_id aabb2d_add_outline(aabb2d_world *world, const aabb2d_collider_desc *desc, const aabb2d_vec *points,
                                        int count, bool is_closed) {
#ifdef AABB2D_BOXES_ONLY
    (void)desc, (void)points, (void)count, (void)is_closed;
    return a2_refuse(world, __func__, "outlines: " A2_NOT_A_BOX);
#else
    const char *fault =
        a2_either(a2_check_changeable(world), desc ? a2_check_compound_kind(desc->kind) : "the desc is NULL");
    if (!fault && a2_points_fault(points, count)) fault = a2_shape_fault(a2_points_fault(points, count));
    if (fault) return a2_refuse(world, __func__, fault);
    const a2_outline outline = {points, count, is_closed ? count : count - 1};
    const uint32_t nodes = a2_outline_nodes(&outline);
    fault = nodes ? a2_check_adding(world, desc, nodes) : "the outline has fewer than two distinct points";
    if (!fault && a2_crosses_itself(&outline)) fault = "the outline crosses itself";
    if (fault) return a2_refuse(world, __func__, fault);
    a2_collider *collider = a2_create(world, desc);
    a2_store_outline(world, collider, &outline, desc->is_hollow);
    return a2_finish_adding(world, collider, desc->angle);
#endif
}

AABB2D_API aabb2d_id aabb2d_add_tilemap(aabb2d_world *world, const aabb2d_tilemap_desc *desc) {
    a2_tilemap map;
    char text[A2_MESSAGE_SIZE];
    const char *fault =
        a2_either(a2_check_changeable(world), desc ? a2_check_compound_kind(desc->kind) : "the desc is NULL");
    if (!fault) fault = a2_lay_out_tilemap(&map, desc);
    if (!fault) fault = a2_bind_tilemap(&map, text);
    if (fault) return a2_refuse(world, __func__, fault);
    aabb2d_collider_desc common = A2_ZERO;
    common.kind = desc->kind;
    common.position = desc->position;
    common.layer = desc->layer;
    common.ignore = desc->ignore;
    common.group = desc->group;
    common.tag = desc->tag;
    common.user = desc->user;
    fault = a2_check_adding(world, &common, 1);
    if (fault) return a2_refuse(world, __func__, fault);
    a2_collider *collider = a2_create(world, &common);
    a2_take_first_node(world, collider)->as.map = map;
    world->may_merge |= map.merges_contacts;
    a2_set_core(collider, A2_TILEMAP, a2_tilemap_bounds(&map), 0);
    return a2_finish_adding(world, collider, 0);
}

AABB2D_API bool aabb2d_rebind_tilemap(aabb2d_world *world, aabb2d_id id, const void *cells, const aabb2d_tile *tiles) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    if (a2_type(collider) != A2_TILEMAP) return a2_refuse(world, __func__, "the collider is not a tilemap");
    a2_tilemap *old = a2_map_of(world, collider), map = *old;
    if (tiles && !map.tile_count) return a2_refuse(world, __func__, "the tilemap was added with no table");
    map.cells = cells;
    if (tiles) map.tiles = tiles;
    char text[A2_MESSAGE_SIZE];
    const char *fault =
        map.tiles || !map.tile_count ? a2_bind_tilemap(&map, text) : "the loaded tilemap needs its table";
    if (fault) return a2_refuse(world, __func__, fault);
    /* Rebinding to equal data, as a rollback does, must leave no trace. */
    const bool differs = map.has_triggers != old->has_triggers || map.layers != old->layers ||
                         map.uses_own_layer != old->uses_own_layer || !a2_same(map.overhang, old->overhang);
    world->unbound_count -= !old->cells;
    if (differs) a2_withdraw(world, collider);
    *old = map;
    a2_set_core(collider, A2_TILEMAP, a2_tilemap_bounds(&map), 0);
    if (a2_has_pose(collider)) a2_keep_unturned(world, collider);
    if (differs) a2_enrol(world, collider);
    return true;
}

static const a2_collider *a2_tilemap_to_read(const aabb2d_world *world, aabb2d_id id, const char *call,
                                             const char *fault) {
    const a2_collider *collider = a2_to_read(world, id, call, fault);
    if (collider && a2_type(collider) != A2_TILEMAP) a2_report(call, "the collider is not a tilemap");
    return collider && a2_type(collider) == A2_TILEMAP ? collider : NULL;
}

AABB2D_API bool aabb2d_get_tilemap(const aabb2d_world *world, aabb2d_id id, aabb2d_tilemap_desc *out) {
    const a2_collider *collider = a2_tilemap_to_read(world, id, __func__, NULL);
    if (!collider || !out) return collider != NULL;
    a2_read_tilemap(a2_map_of(world, collider), out);
    out->position = collider->position;
    out->kind = a2_kind(collider);
    out->layer = collider->layer;
    out->ignore = collider->ignore;
    out->group = collider->group;
    out->tag = collider->tag;
    out->user = collider->user;
    return true;
}

AABB2D_API bool aabb2d_remove(aabb2d_world *world, aabb2d_id id) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    const uint32_t slot = a2_slot_of(world, collider);
    world->unbound_count -= a2_type(collider) == A2_TILEMAP && !a2_map_of(world, collider)->cells;
    a2_leave_family(world, collider);
    a2_withdraw(world, collider);
    a2_drop_nodes(world, collider);
    if (a2_has_pose(collider)) a2_drop_pose(world, collider);
    if (collider->flags & A2_HAS_EXTRA)
        a2_give_back(world, &world->extras, sizeof(a2_extra), A2_ARRAY(a2_u32, world, extra_of)[slot]);
    if (a2_kind(collider) == AABB2D_KIND_BODY) {
        a2_body_of(world, collider)->slot = A2_NIL;
        a2_give_back(world, &world->bodies, sizeof(a2_body), A2_ARRAY(a2_u32, world, body_of)[slot]);
    }
    a2_give_back_slot(world, collider);
    a2_tidy(world);
    return true;
}

AABB2D_API bool aabb2d_exists(const aabb2d_world *world, aabb2d_id id) {
    return a2_check_world(world) ? a2_report(__func__, a2_check_world(world)) : a2_find(world, id) != NULL;
}

AABB2D_API int aabb2d_colliders(const aabb2d_world *world, aabb2d_id *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_world(world), a2_check_list(out, capacity));
    if (fault) return a2_refuse_list(__func__, fault, total);
    int count = 0;
    for (uint32_t slot = 0; slot < world->slot_top && count < capacity; slot++)
        if (a2_collider_at(world, slot)->id) out[count++] = a2_collider_at(world, slot)->id;
    return a2_listed(world->colliders.used, capacity, total);
}

AABB2D_API bool aabb2d_get(const aabb2d_world *world, aabb2d_id id, aabb2d_collider_desc *out) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    if (!collider || !out) return collider != NULL;
    const aabb2d_collider_desc none = A2_ZERO;
    *out = none;
    out->kind = a2_kind(collider);
    a2_load_shape(world, collider, &out->shape);
    for (int32_t i = out->shape.count; i < AABB2D_MAX_POLYGON_POINTS; i++) out->shape.points[i] = a2_vec(0, 0);
    out->position = collider->position;
    out->layer = collider->layer;
    out->ignore = collider->ignore;
    out->group = collider->group;
    out->is_trigger = (collider->flags & A2_TRIGGER) != 0;
    out->one_way = a2_extra_of(world, collider)->one_way;
    out->yield_mass = a2_extra_of(world, collider)->yield_mass;
    out->is_hollow = (collider->flags & (A2_CLOSED | A2_WOUND_BACK)) == A2_WOUND_BACK;
    out->tag = collider->tag;
    out->user = collider->user;
    out->material =
        a2_type(collider) == A2_TILEMAP ? a2_map_of(world, collider)->material : a2_extra_of(world, collider)->material;
    if (out->kind == AABB2D_KIND_BODY) out->body = a2_body_of(world, collider)->desc;
    out->reports_touches = (collider->flags & A2_REPORTS) != 0;
    out->is_disabled = (collider->flags & A2_DISABLED) != 0;
    if (!a2_has_pose(collider) || a2_type(collider) == A2_TILEMAP) return true;
    out->angle = a2_pose_of(world, collider)->angle;
    out->one_way = a2_pose_of(world, collider)->one_way;
    out->material.surface_velocity = a2_pose_of(world, collider)->surface_velocity;
    return true;
}

AABB2D_API aabb2d_vec aabb2d_position(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    return collider ? collider->position : a2_vec(0, 0);
}

AABB2D_API aabb2d_box aabb2d_bounds(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    return collider ? a2_bounds(collider) : a2_box(a2_vec(0, 0), a2_vec(0, 0));
}

AABB2D_API uint32_t aabb2d_tag(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    return collider ? collider->tag : 0;
}

AABB2D_API uint64_t aabb2d_user(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    return collider ? collider->user : 0;
}

/* Checks the arrays of a call on many ids. */
static const char *a2_check_many(const void *ids, const void *values, int count) {
    return count < 0 ? "the count is negative" : count > 0 && (!ids || !values) ? "an array is NULL" : NULL;
}

AABB2D_API int aabb2d_positions(const aabb2d_world *world, const aabb2d_id *ids, aabb2d_vec *out, int count) {
    const char *fault = a2_either(a2_check_world(world), a2_check_many(ids, out, count));
    int live = 0;
    if (fault) return a2_report(__func__, fault);
    for (int i = 0; i < count; i++) {
        const a2_collider *collider = a2_find(world, ids[i]);
        out[i] = collider ? collider->position : a2_vec(0, 0);
        live += collider != NULL;
    }
    return live;
}

AABB2D_API bool aabb2d_set_position(aabb2d_world *world, aabb2d_id id, aabb2d_vec position) {
    a2_collider *collider = a2_to_change(world, id, __func__, a2_check_position(position));
    if (!collider) return false;
    a2_teleport(world, collider, position);
    world->grid.work++;
    a2_tidy(world);
    return true;
}

AABB2D_API int aabb2d_set_positions(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *positions, int count) {
    const char *fault = a2_either(a2_check_changeable(world), a2_check_many(ids, positions, count));
    if (fault) return a2_refuse(world, __func__, fault);
    if (!a2_are_positions(positions, (size_t)count)) return a2_refuse(world, __func__, A2_BAD_NUMBER("a position"));
    if ((uint32_t)count > a2_most_movers(world)) world->are_pairs_known = false;
    int moved = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
#ifndef A2_SCALAR
        if (!a2_keeps_trails(world) && !world->sensor_count) {
            const size_t done = a2_put_many(world, ids + i, positions + i, (size_t)count - i);
            moved += (int)done;
            if ((i += done) == (size_t)count) break;
        }
#endif
        if (i + 4 < (size_t)count)
            A2_PREFETCH(a2_collider_at(world, a2_least(ids[i + 4] & world->slot_mask, world->slot_top)));
        a2_collider *collider = a2_find(world, ids[i]);
        if (!collider) continue;
        a2_teleport(world, collider, positions[i]);
        if (world->are_pairs_known)
            a2_mark_moved(world, a2_slot_of(world, collider)); /* even if it stays, as a2_put_many does */
        moved++;
    }
    world->grid.work += (uint32_t)moved;
    a2_tidy(world);
    return moved;
}

AABB2D_API float aabb2d_angle(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    return collider ? a2_angle_of(world, collider) : 0;
}

AABB2D_API bool aabb2d_set_angle(aabb2d_world *world, aabb2d_id id, float radians) {
    a2_collider *collider = a2_to_change(world, id, __func__, a2_check_angle(radians));
    if (!collider || radians == a2_angle_of(world, collider)) return collider != NULL;
    if (a2_check_turnable(world, collider)) return a2_refuse(world, __func__, a2_check_turnable(world, collider));
    a2_teleport(world, collider, collider->position);
    a2_set_pose(world, collider, collider->position, radians + 0, A2_TELEPORT);
    if (radians == 0) a2_renew_family(world, collider);
    a2_tidy(world);
    return true;
}

AABB2D_API bool aabb2d_attach(aabb2d_world *world, aabb2d_id child, aabb2d_id parent) {
    a2_collider *below = a2_to_change(world, child, __func__, NULL);
    if (!below) return false;
    a2_collider *above = a2_find(world, parent);
    if (parent && !above) return a2_refuse(world, __func__, "the parent's id is stale or was never given out");
    if (above == a2_parent_of(world, below)) return true;
    const char *fault =
        above ? a2_either(A2_DROPPED(above, "attaching"), a2_check_attaching(world, below, above)) : NULL;
    if (fault) return a2_refuse(world, __func__, fault);
    a2_set_parent(world, below, above);
    a2_tidy(world);
    return true;
}

AABB2D_API aabb2d_id aabb2d_parent(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_to_read(world, id, __func__, NULL);
    return collider && (collider->flags & A2_IS_CHILD) ? a2_parent_of(world, collider)->id : 0;
}

AABB2D_API bool aabb2d_set_shape(aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape) {
    a2_collider *collider = a2_to_change(world, id, __func__, a2_check_shape(shape));
    if (!collider) return false;
    if (a2_is_compound(collider)) return a2_refuse(world, __func__, "the collider is an outline or a tilemap");
    const bool has_node = a2_has_node(collider) && a2_first_node(world, collider) != A2_NIL;
    if (shape->type == AABB2D_SHAPE_POLYGON && !has_node && !a2_has_room(&world->nodes, 1))
        return a2_refuse(world, __func__, A2_FULL("shapes", "max_shapes"));
    a2_withdraw(world, collider);
    a2_drop_nodes(world, collider);
    a2_store_shape(world, collider, shape);
    if (a2_has_pose(collider)) {
        a2_keep_unturned(world, collider);
        a2_apply_angle(world, collider);
    }
    a2_enrol(world, collider);
    return true;
}

AABB2D_API bool aabb2d_set_filter(aabb2d_world *world, aabb2d_id id, uint32_t layer, uint32_t ignore, uint32_t group) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    a2_withdraw(world, collider);
    collider->layer = layer ? layer : 1;
    collider->ignore = ignore;
    collider->group = group;
    a2_enrol(world, collider);
    return true;
}

AABB2D_API bool aabb2d_set_one_way(aabb2d_world *world, aabb2d_id id, aabb2d_vec one_way) {
    a2_collider *collider = a2_to_change(world, id, __func__, a2_check_one_way(one_way));
    if (!collider) return false;
    if (a2_type(collider) == A2_TILEMAP)
        return a2_refuse(world, __func__, "a tilemap's one-way tiles are in its table");
    if (a2_is_zero(one_way) && !(collider->flags & A2_ONE_WAY)) return true;
    if (a2_check_extra_room(world, collider)) return a2_refuse(world, __func__, a2_check_extra_room(world, collider));
    a2_withdraw(world, collider);
    a2_need_extra(world, collider)->one_way = a2_unit(one_way);
    if (a2_has_pose(collider)) {
        a2_pose_of(world, collider)->one_way = a2_unit(one_way);
        a2_apply_angle(world, collider);
    }
    a2_set_flag(collider, A2_ONE_WAY, !a2_is_zero(one_way));
    a2_enrol(world, collider);
    return true;
}

AABB2D_API bool aabb2d_set_material(aabb2d_world *world, aabb2d_id id, const aabb2d_material *material) {
    a2_collider *collider =
        a2_to_change(world, id, __func__, material ? a2_check_material(material) : "the material is NULL");
    if (!collider || !material) return false;
    if (a2_type(collider) == A2_TILEMAP) {
        a2_map_of(world, collider)->material = *material;
    } else if ((collider->flags & A2_HAS_EXTRA) || !a2_is_plain_material(material)) {
        if (a2_check_extra_room(world, collider))
            return a2_refuse(world, __func__, a2_check_extra_room(world, collider));
        a2_withdraw(world, collider);
        a2_need_extra(world, collider)->material = *material;
        if (a2_has_pose(collider)) {
            a2_pose_of(world, collider)->surface_velocity = material->surface_velocity;
            a2_apply_angle(world, collider);
        }
        a2_set_flag(collider, A2_HAS_MATERIAL, !a2_is_plain_material(material));
        a2_enrol(world, collider);
    }
    a2_disturb(world, collider);
    return true;
}

AABB2D_API bool aabb2d_set_enabled(aabb2d_world *world, aabb2d_id id, bool is_enabled) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider || is_enabled == !(collider->flags & A2_DISABLED)) return collider != NULL;
    a2_withdraw(world, collider);
    a2_set_flag(collider, A2_DISABLED, !is_enabled);
    /* The next step overwrites the cache, and renews only the links of the bodies that take part. */
    if (a2_kind(collider) == AABB2D_KIND_BODY) a2_body_of(world, collider)->first_cached = A2_NIL;
    a2_enrol(world, collider);
    return true;
}

/* A contact has its own copy of these two, which the next update refreshes. */
AABB2D_API bool aabb2d_set_tag(aabb2d_world *world, aabb2d_id id, uint32_t tag) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    collider->tag = tag;
    if (world->records.used) a2_mark_dirty(world, collider);
    return true;
}

AABB2D_API bool aabb2d_set_user(aabb2d_world *world, aabb2d_id id, uint64_t user) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    collider->user = user;
    if (world->records.used) a2_mark_dirty(world, collider);
    return true;
}

/* ==== [cursor] ================================================================================================ */

/* Everything from here on sees a world as convex parts: a simple collider is one, a tilemap has one for each shape of
   each cell, and an outline one for each edge. A closed outline, in a tile too, has one more, its inside, which holds
   whatever has its centre there and stops nothing else.

   The cursor is the one iterator over them. It takes colliders from the broadphase, opens tilemaps and outlines, and
   applies the filters on the way:

       a2_begin_cursor(&cursor, world, self, filter);
       a2_aim_cursor(&cursor, box, delta);
       while (a2_next_part(&cursor, &part)) ...

   Ties between parts are broken by their names, never by the order in which they were found, so no result depends on
   how the grid happens to be packed. */

/* The form of a part is where a collider has its type. Any other is a simple collider's own shape. */
enum { A2_PART_INSIDE, A2_PART_BOX = AABB2D_SHAPE_BOX, A2_PART_EDGE = A2_OUTLINE, A2_PART_TILE = A2_TILEMAP };

typedef struct {
    aabb2d_box box; /* the part itself if it is a box, and otherwise bounds on it */
    aabb2d_item item;
    uint32_t slot;
    /* of an edge: its place, plus 8 times its node if it has one. Of a cell: how many to its right it includes */
    uint32_t more;
    uint32_t flags; /* its collider's, but with its own form, A2_TRIGGER, A2_ONE_WAY and A2_HAS_MATERIAL */
    int16_t response;
    uint16_t shape; /* its place in a tile's group, from 1; or 0 */
} a2_part;

A2_HOT bool a2_has_form(const a2_part *part, uint32_t form) {
    return (part->flags & A2_TYPE_MASK << A2_TYPE_SHIFT) == form << A2_TYPE_SHIFT;
}
A2_HOT bool a2_is_of_outline(const a2_part *part) {
    return a2_has_form(part, A2_PART_EDGE) || a2_has_form(part, A2_PART_INSIDE);
}

/* True if other parts may have the same name. They come one after another. */
A2_HOT bool a2_has_siblings(const a2_part *part) { return part->shape || a2_is_of_outline(part); }
A2_HOT bool a2_is_trigger(const a2_part *part) { return (part->flags & A2_TRIGGER) != 0; }
A2_HOT bool a2_is_one_way(const a2_part *part) { return (part->flags & A2_ONE_WAY) != 0; }

A2_HOT void a2_set_form(a2_part *part, uint32_t form) {
    part->flags = (part->flags & ~(uint32_t)(A2_TYPE_MASK << A2_TYPE_SHIFT)) | form << A2_TYPE_SHIFT;
}

A2_HOT bool a2_item_before(const aabb2d_item *a, const aabb2d_item *b) {
    if (a->id != b->id) return a->id < b->id;
    return a->cell_y != b->cell_y ? a->cell_y < b->cell_y : a->cell_x < b->cell_x;
}

A2_HOT bool a2_same_item(const aabb2d_item *a, const aabb2d_item *b) {
    return a->id == b->id && a->cell_x == b->cell_x && a->cell_y == b->cell_y;
}

A2_HOT bool a2_same_part(const a2_part *a, const a2_part *b) {
    return a->slot == b->slot && a->more == b->more && a->shape == b->shape && a->item.cell_x == b->item.cell_x &&
           a->item.cell_y == b->item.cell_y && !((a->flags ^ b->flags) & A2_TYPE_MASK << A2_TYPE_SHIFT);
}

/* An outline's edges are always found in order, so the first of them to be found stays first. */
A2_HOT bool a2_part_before(const a2_part *a, const a2_part *b) { return a2_item_before(&a->item, &b->item); }

A2_HOT void a2_describe_collider(const a2_collider *collider, uint32_t slot, a2_part *part) {
    const aabb2d_item item = {collider->id, 0, 0, 0};
    part->item = item;
    part->slot = slot;
    part->more = 0;
    part->flags = collider->flags;
    part->response = AABB2D_RESPONSE_SLIDE;
    part->shape = 0;
}

/* A simple collider as a part. */
static void a2_whole_part(const aabb2d_world *world, const a2_collider *collider, a2_part *part) {
    a2_describe_collider(collider, a2_slot_of(world, collider), part);
    part->box = a2_bounds(collider);
}

/* A place in an outline. Its nodes' bounds are tested in its own space, against one area for the whole path. */
typedef struct {
    a2_area area;
    uint32_t node;
    int32_t edge; /* the next of that node; 0 before its bounds are tested */
    int32_t response;
} a2_edge_walk;

typedef struct {
    a2_scan scan;
    const aabb2d_world *world;
    const a2_collider *self;       /* may be NULL; if not, only what it interacts with is found */
    const aabb2d_filter *filter;   /* may be NULL */
    const aabb2d_move_desc *asker; /* may be NULL; if not, its `respond` gives each part's response */
    bool finds_solids, finds_triggers;
    bool has_callbacks;
    bool merges_cells;     /* on a still path, equal full cells that lie side by side are one part */
    uint32_t seen, hidden; /* the flags of every collider that `self` interacts with, and of those the filter refused */
    uint32_t maps;         /* the same as `seen`, for tilemaps alone */
    uint32_t open_slot;
    const a2_collider *open; /* the tilemap or outline that is being walked, or NULL */
    union {
        a2_tile_walk tiles;
        a2_edge_walk edges;
    } walk;
} a2_cursor;

/* It finds solids, and triggers if the filter includes them. */
A2_HOT void a2_begin_cursor(a2_cursor *cursor, const aabb2d_world *world, const a2_collider *self,
                            const aabb2d_filter *filter) {
    a2_begin_scan(&cursor->scan, &world->grid, 0,
                  self     ? self->ignore
                  : filter ? filter->ignore
                           : 0,
                  self     ? self->group
                  : filter ? filter->group
                           : 0);
    cursor->world = world;
    cursor->self = self;
    cursor->filter = filter;
    cursor->asker = NULL;
    cursor->has_callbacks = filter && filter->accept;
    cursor->finds_solids = true;
    cursor->finds_triggers = filter && filter->includes_triggers;
    cursor->merges_cells = false;
    cursor->seen = cursor->hidden = cursor->maps = 0;
}

A2_HOT void a2_rewind_cursor(a2_cursor *cursor) {
    cursor->scan.roles =
        (cursor->finds_solids ? (uint32_t)A2_SOLIDS : 0u) | (cursor->finds_triggers ? (uint32_t)A2_SENSORS : 0u);
    cursor->open = NULL;
    a2_rewind_scan(&cursor->scan);
}

A2_HOT void a2_aim_cursor(a2_cursor *cursor, aabb2d_box box, aabb2d_vec delta) {
    a2_set_scan(&cursor->scan, box, delta);
    a2_rewind_cursor(cursor);
}

/* The same for a path that stands still. */
A2_HOT void a2_place_cursor(a2_cursor *cursor, a2_area area) {
    a2_set_still_scan(&cursor->scan, area);
    a2_rewind_cursor(cursor);
}

/* -- Filters */

A2_HOT bool a2_filter_passes(const aabb2d_filter *filter, const a2_collider *owner, uint32_t layers) {
    return (layers & ~filter->ignore) && owner->id != filter->exclude &&
           (owner->group != filter->group || !filter->group);
}

/* Whether a collider, or the part of it that is on these layers, passes all but the callbacks. */
A2_HOT bool a2_passes(a2_cursor *cursor, const a2_collider *owner, uint32_t layers) {
    if (cursor->self && (owner == cursor->self || !a2_interact(cursor->world, cursor->self, owner, layers)))
        return false;
    cursor->seen |= owner->flags;
    if (!cursor->filter || a2_filter_passes(cursor->filter, owner, layers)) return true;
    cursor->hidden |= owner->flags;
    return false;
}

A2_HOT bool a2_finds(const a2_cursor *cursor, bool is_trigger) {
    if (A2_RARELY(is_trigger)) return cursor->finds_triggers;
    return cursor->finds_solids;
}

#define A2_REFUSED (-1) /* in place of a response */

/* What the game's callbacks say. A trigger that is found only for the sake of events has no response to ask for. */
A2_APART int32_t a2_ask(a2_cursor *cursor, const a2_collider *owner, aabb2d_item item, bool is_trigger) {
    const aabb2d_filter *filter = cursor->filter;
    if (filter && filter->accept && !filter->accept(cursor->world, &item, filter->context)) {
        cursor->hidden |= owner->flags;
        return A2_REFUSED;
    }
    if (!cursor->asker || (is_trigger && !(filter && filter->includes_triggers))) return AABB2D_RESPONSE_SLIDE;
    const int32_t response = cursor->asker->respond(cursor->world, &item, cursor->asker->context);
    return response < 0 || response > AABB2D_RESPONSE_IGNORE ? (int32_t)AABB2D_RESPONSE_STOP : response;
}

A2_HOT bool a2_is_accepted(a2_cursor *cursor, const a2_collider *owner, a2_part *part) {
    if (!A2_RARELY(cursor->has_callbacks)) return true;
    part->response = (int16_t)a2_ask(cursor, owner, part->item, a2_is_trigger(part));
    return part->response != A2_REFUSED;
}

/* -- Cells */

/* A polygon that is an upright rectangle is a box, and shares its cell's edges exactly. */
A2_APART void a2_bound_tile(const a2_tilemap *map, const aabb2d_tile *tile, a2_part *part) {
    aabb2d_shape spare;
    int32_t count;
    aabb2d_box local;
    const aabb2d_vec *points = a2_tile_corners(map, tile, part->item.cell_value, &spare, &count, &local);
    const aabb2d_box cell = part->box;
    part->box = a2_shifted(local, cell.min);
    if (local.max.x == map->tile_size.x) part->box.max.x = cell.max.x;
    if (local.max.y == map->tile_size.y) part->box.max.y = cell.max.y;
    if (count != 4 || !a2_is_rectangle(points, count) || a2_bits(tile->radius)) a2_set_form(part, A2_PART_TILE);
    if (a2_bits(tile->radius)) part->box = a2_grown(part->box, a2_tile_radius(tile));
}

/* What a tile adds to a part. False if the cursor has no interest in it, nor in any other cell of its value. */
A2_HOT bool a2_describe_tile(a2_cursor *cursor, const aabb2d_tile *tile, a2_part *part) {
    const a2_collider *owner = cursor->open;
    if (!tile || tile->type == AABB2D_TILE_EMPTY || !a2_finds(cursor, tile->is_trigger)) return false;
    part->flags |=
        (tile->is_trigger ? (uint32_t)A2_TRIGGER : 0u) | (a2_is_zero(tile->one_way) ? 0u : (uint32_t)A2_ONE_WAY);
    return !cursor->walk.tiles.map->layers || a2_passes(cursor, owner, tile->layer ? tile->layer : owner->layer);
}

/* True for a full cell that nothing can meet the side of, where an equal one lies against it. */
A2_HOT bool a2_hides_sides(const a2_part *part, const aabb2d_tile *tile) {
    if (a2_is_trigger(part) || part->response >= AABB2D_RESPONSE_CROSS) return false;
    return !a2_is_one_way(part) || !tile || a2_flip(tile->one_way, part->item.cell_value, a2_vec(0, 0)).x == 0;
}

/* The column after the run of cells that a part begins: as far as they are equal, and get the same answers. */
A2_HOT int32_t a2_end_of_run(a2_cursor *cursor, const a2_part *part) {
    const a2_tile_walk *walk = &cursor->walk.tiles;
    const int32_t end = a2_skip_cells(walk->map, walk->line, walk->column, walk->stop, 1, part->item.cell_value);
    if (!A2_RARELY(cursor->has_callbacks)) return end;
    aabb2d_item item = part->item;
    while (++item.cell_x < end && a2_ask(cursor, cursor->open, item, false) == part->response) continue;
    return item.cell_x;
}

/* The ends of an edge of a tile's outline, from the cell's minimum corner. False if it has no length, or was
   spoiled. */
static bool a2_tile_edge(const a2_tilemap *map, const aabb2d_tile *tile, uint32_t value, int32_t edge,
                         aabb2d_vec *ends) {
    ends[0] = a2_flip(tile->points[edge], value, map->tile_size);
    ends[1] = a2_flip(tile->points[edge + 1 < tile->count ? edge + 1 : 0], value, map->tile_size);
    return !a2_same(ends[0], ends[1]) && a2_vec_within(ends[0], 1e12f) && a2_vec_within(ends[1], 1e12f);
}

/* Makes a part of what the walk has come to in one shape of a cell. Edge -1 of a line is nothing. */
static bool a2_make_tile_part(const a2_tile_walk *walk, const aabb2d_tile *tile, int32_t edge, a2_part *part) {
    const aabb2d_vec corner = part->box.min;
    aabb2d_vec ends[2];
    aabb2d_box bounds;
    if (tile->type == AABB2D_TILE_POLYGON) a2_bound_tile(walk->map, tile, part);
    if (tile->type <= AABB2D_TILE_POLYGON) return true;
    if (edge >= 0) {
        if (!a2_tile_edge(walk->map, tile, part->item.cell_value, edge, ends)) return false;
    } else {
        if (tile->type == AABB2D_TILE_LINE || !a2_bound_positions(tile->points, tile->count, &bounds)) return false;
        ends[0] = a2_flip(bounds.min, part->item.cell_value, walk->map->tile_size);
        ends[1] = a2_flip(bounds.max, part->item.cell_value, walk->map->tile_size);
    }
    part->box = a2_shifted(a2_span(ends[0], ends[1]), corner);
    part->more = edge >= 0 ? (uint32_t)edge : 0;
    part->flags |= tile->type == AABB2D_TILE_OUTLINE ? (uint32_t)A2_CLOSED : 0u;
    a2_set_form(part, edge >= 0 ? (uint32_t)A2_PART_EDGE : (uint32_t)A2_PART_INSIDE);
    return true;
}

A2_HOT int32_t a2_tile_edge_count(const aabb2d_tile *tile) {
#ifndef AABB2D_BOXES_ONLY
    if (tile->type > AABB2D_TILE_POLYGON && tile->points && (uint32_t)tile->count <= AABB2D_MAX_OUTLINE_POINTS)
        return tile->count - (tile->type == AABB2D_TILE_LINE);
#endif
    return (void)tile, 0;
}

/* The next part of a cell that is a group or an outline. Those that are nowhere near the path are left out. */
A2_APART bool a2_next_tile_part(a2_cursor *cursor, a2_part *part) {
    a2_tile_walk *walk = &cursor->walk.tiles;
    const a2_collider *owner = cursor->open;
    const bool is_group = walk->tile->type == AABB2D_TILE_GROUP;
    const int32_t count = !is_group                                                           ? 1
                          : walk->tile->shapes && walk->tile->count <= AABB2D_MAX_TILE_SHAPES ? walk->tile->count
                                                                                              : 0;
    const aabb2d_box cell = a2_cell_box(walk->map, owner->position, walk->item.cell_x, walk->item.cell_y);
    const a2_area area = cursor->scan.path.is_moving ? a2_area_between(&cursor->scan, 0, 1) : cursor->scan.start;
    while (count && walk->shape < count) {
        const aabb2d_tile *tile = is_group ? walk->tile->shapes + walk->shape : walk->tile;
        const int32_t edge = walk->edge, edges = a2_tile_edge_count(tile);
        part->shape = (uint16_t)(is_group ? walk->shape + 1 : 0);
        part->flags = owner->flags | A2_HAS_MATERIAL;
        a2_set_form(part, A2_PART_BOX);
        const bool is_wanted = (uint32_t)tile->type < AABB2D_TILE_GROUP &&
                               (tile->type <= AABB2D_TILE_POLYGON || edges > 0) && a2_describe_tile(cursor, tile, part);
        if (!is_wanted || ++walk->edge == edges) walk->shape++, walk->edge = -1;
        part->box = cell;
        part->item = walk->item;
        part->slot = cursor->open_slot;
        part->more = 0;
        part->response = AABB2D_RESPONSE_SLIDE;
        if (is_wanted && a2_make_tile_part(walk, tile, edge, part) && a2_is_in_area(area, &part->box) &&
            a2_is_accepted(cursor, owner, part))
            return true;
    }
    walk->tile = NULL;
    return false;
}

A2_HOT bool a2_next_cell(a2_cursor *cursor, a2_part *part, bool is_moving) {
    a2_tile_walk *walk = &cursor->walk.tiles;
    if (A2_RARELY(walk->tile != NULL) && a2_next_tile_part(cursor, part)) return true;
    while (a2_find_cell(walk, &cursor->scan.path, is_moving)) {
        const a2_tilemap *map = walk->map;
        const a2_collider *owner = cursor->open;
        const aabb2d_item item = {owner->id, walk->column, walk->row, a2_cell_value(map, walk->line, walk->column)};
        const aabb2d_tile *tile = a2_tile_for(map, item.cell_value);
        if (tile && A2_RARELY(tile->type > AABB2D_TILE_POLYGON)) {
            walk->column += is_moving ? walk->step : 1;
            walk->tile = tile;
            walk->item = item;
            walk->shape = 0;
            walk->edge = -1;
            if (a2_next_tile_part(cursor, part)) return true;
            continue;
        }
        part->flags = owner->flags | A2_HAS_MATERIAL;
        a2_set_form(part, A2_PART_BOX);
        if (map->tiles && !a2_describe_tile(cursor, tile, part)) {
            walk->nothing = item.cell_value;
            continue;
        }
        walk->column += is_moving ? walk->step : 1;
        part->item = item;
        part->slot = cursor->open_slot;
        part->more = 0;
        part->response = AABB2D_RESPONSE_SLIDE;
        part->shape = 0;
        if (!a2_is_accepted(cursor, owner, part)) continue;
        const bool is_full = !tile || tile->type != AABB2D_TILE_POLYGON;
        if (!is_moving && is_full && cursor->merges_cells && a2_hides_sides(part, tile)) {
            walk->column = a2_end_of_run(cursor, part);
            part->more = (uint32_t)(walk->column - item.cell_x - 1);
        }
        if (!is_moving && walk->column == walk->stop && walk->row == walk->last_row) cursor->open = NULL;
        part->box = a2_run_box(map, owner->position, item.cell_x, item.cell_y, (int32_t)part->more);
        if (!is_full) a2_bound_tile(map, tile, part);
        return true;
    }
    return false;
}

/* It is compiled once for each kind of path, which takes many tests out of its loops. */
A2_APART bool a2_next_still_cell(a2_cursor *cursor, a2_part *part) { return a2_next_cell(cursor, part, false); }
A2_APART bool a2_next_swept_cell(a2_cursor *cursor, a2_part *part) { return a2_next_cell(cursor, part, true); }

/* Narrows a run of cells to the one at x, or else the nearest. An edge goes with the cell to its left. */
A2_HOT void a2_pick_cell(const aabb2d_world *world, a2_part *part, float x) {
    const a2_tilemap *map = a2_map_at(world, part->slot);
    const aabb2d_vec origin = a2_collider_at(world, part->slot)->position;
    const int32_t first = part->item.cell_x, last = first + (int32_t)part->more;
    int32_t column = first + (int32_t)a2_clamp((x - part->box.min.x) * map->scale.x, 0, (float)(last - first));
    if (column > first && a2_column_edge(map, origin, column) >= x) column--;
    part->item.cell_x = column;
    part->more = 0;
    part->box.min.x = a2_column_edge(map, origin, column);
    part->box.max.x = a2_column_edge(map, origin, column + 1);
}

/* NULL for a cell of a map with no table. */
A2_HOT const aabb2d_tile *a2_tile_of(const aabb2d_world *world, const a2_part *part) {
    return a2_tile_shape(a2_map_at(world, part->slot), part->item.cell_value, part->shape);
}

/* What a part's points are measured from. */
A2_HOT aabb2d_vec a2_origin_of(const aabb2d_world *world, const a2_part *part) {
    const a2_collider *owner = a2_collider_at(world, part->slot);
    if (a2_type(owner) != A2_TILEMAP) return owner->position;
    return a2_cell_box(a2_map_at(world, part->slot), owner->position, part->item.cell_x, part->item.cell_y).min;
}

/* Passes over the parts that have the same name as the last. */
A2_HOT void a2_skip_siblings(a2_cursor *cursor) {
    if (cursor->open && a2_type(cursor->open) == A2_OUTLINE) cursor->open = NULL;
    if (cursor->open) cursor->walk.tiles.tile = NULL;
}

/* Passes over the edges of the outline whose inside came last. */
static void a2_skip_edges(a2_cursor *cursor) {
    if (a2_type(cursor->open) == A2_OUTLINE) cursor->open = NULL;
    if (cursor->open) cursor->walk.tiles.shape++, cursor->walk.tiles.edge = -1;
}

/* -- Edges */

#ifndef AABB2D_BOXES_ONLY
/* Two neighbouring points of an outline, as its angle turns them. `spare` has room for two. */
A2_HOT const aabb2d_vec *a2_turned_ends(const aabb2d_world *world, const a2_collider *outline, const aabb2d_vec *ends,
                                        aabb2d_vec *spare) {
    if (!a2_has_pose(outline)) return ends;
    for (int i = 0; i < 2; i++) spare[i] = a2_rotate(ends[i], a2_pose_of(world, outline)->rotation);
    return spare;
}

A2_HOT bool a2_is_of_tile(const aabb2d_world *world, const a2_part *part) {
    return a2_type(a2_collider_at(world, part->slot)) == A2_TILEMAP;
}

A2_HOT const aabb2d_vec *a2_edge_points(const aabb2d_world *world, const a2_part *edge, aabb2d_vec *spare) {
    if (A2_RARELY(a2_is_of_tile(world, edge))) {
        a2_tile_edge(a2_map_at(world, edge->slot), a2_tile_of(world, edge), edge->item.cell_value, (int32_t)edge->more,
                     spare);
        return spare;
    }
    const aabb2d_vec *ends = a2_node_at(world, edge->more / 8)->as.piece.points + edge->more % 8;
    return a2_turned_ends(world, a2_collider_at(world, edge->slot), ends, spare);
}

/* An area about a turned outline's position, in the space of its points. */
A2_APART a2_area a2_unturned_area(const aabb2d_world *world, const a2_collider *outline, a2_area area) {
    const aabb2d_box own = a2_box(outline->a, outline->b), asked = a2_area_box(area);
    const aabb2d_box box = a2_box(a2_clamp_to(&own, asked.min), a2_clamp_to(&own, asked.max));
    const aabb2d_vec rotation = a2_pose_of(world, outline)->rotation;
    const aabb2d_box first = a2_span(a2_unrotate(box.min, rotation), a2_unrotate(box.max, rotation));
    const aabb2d_box second = a2_span(a2_unrotate(a2_vec(box.min.x, box.max.y), rotation),
                                      a2_unrotate(a2_vec(box.max.x, box.min.y), rotation));
    return a2_area_of(a2_grown(a2_union(first, second), a2_box_reach(box) * (8 * A2_EPSILON)));
}

/* The next node of an outline, from `index` on, whose bounds are in the area; subtrees that are not are skipped. */
A2_HOT uint32_t a2_next_node(const aabb2d_world *world, uint32_t index, a2_area area) {
    const a2_node *nodes = a2_node_at(world, 0);
    while (index != A2_NIL) {
        const a2_node *node = nodes + index;
        if (!a2_is_in_area(area, &node->as.piece.tree_bounds)) {
            index = node->as.piece.after_tree;
        } else if (!a2_is_in_area(area, &node->as.piece.bounds)) {
            index = node->next;
        } else {
            break;
        }
    }
    return index;
}

A2_APART bool a2_next_edge(a2_cursor *cursor, a2_part *part) {
    const a2_node *nodes = a2_node_at(cursor->world, 0);
    const a2_path *path = &cursor->scan.path;
    a2_edge_walk *walk = &cursor->walk.edges;
    const a2_area area = walk->area;
    uint32_t index = walk->node;
    for (int32_t next = walk->edge;; next = 0, index = nodes[index].next) {
        if (next == 0 && (index = a2_next_node(cursor->world, index, area)) == A2_NIL) return false;
        const aabb2d_vec *points = nodes[index].as.piece.points, *last = points + nodes[index].as.piece.count - 1;
        for (const aabb2d_vec *ends = points + next; ends < last; ends++) {
            if (!a2_is_span_in_area(area, ends)) continue;
            aabb2d_vec spare[2];
            const aabb2d_vec *turned = a2_turned_ends(cursor->world, cursor->open, ends, spare);
            part->box = a2_shifted(a2_span(turned[0], turned[1]), cursor->open->position);
            if (path->is_moving) {
                const aabb2d_vec times = a2_meeting_times(path, &part->box);
                if (times.x > times.y) continue;
            }
            a2_describe_collider(cursor->open, cursor->open_slot, part);
            part->response = (int16_t)walk->response;
            part->more = 8 * index + (uint32_t)(ends - points);
            walk->node = index;
            walk->edge = (int32_t)(ends - points) + 1;
            return true;
        }
    }
}
#endif

/* -- Colliders */

A2_APART void a2_open_tilemap(a2_cursor *cursor, const a2_collider *owner, uint32_t slot) {
    const a2_tilemap *map = a2_map_at(cursor->world, slot);
    if (!a2_passes(cursor, owner, map->layers | (map->uses_own_layer ? owner->layer : 0))) return;
    cursor->maps |= owner->flags;
    if (!cursor->finds_solids && !map->has_triggers) return;
    cursor->open = owner;
    cursor->open_slot = slot;
    a2_begin_tiles(&cursor->walk.tiles, map, owner->position, &cursor->scan);
}

#ifndef AABB2D_BOXES_ONLY
/* `part` describes the outline as a whole. True if it is now the inside of a closed one. */
A2_APART bool a2_open_outline(a2_cursor *cursor, const a2_collider *owner, a2_part *part) {
    const a2_scan *scan = &cursor->scan;
    const a2_area swept = scan->path.is_moving ? a2_area_between(scan, 0, 1) : scan->start;
    const a2_area slack = a2_area_around(a2_reach(owner->position) * (4 * A2_EPSILON));
    cursor->open = owner;
    cursor->open_slot = part->slot;
    cursor->walk.edges.area = a2_area_sum(a2_area_at(swept, a2_negate(owner->position)), slack);
    if (a2_has_pose(owner)) cursor->walk.edges.area = a2_unturned_area(cursor->world, owner, cursor->walk.edges.area);
    cursor->walk.edges.node = a2_first_node(cursor->world, owner);
    cursor->walk.edges.edge = 0;
    cursor->walk.edges.response = part->response;
    a2_set_form(part, A2_PART_INSIDE);
    return (owner->flags & A2_CLOSED) != 0;
}
#endif

/* True if `part`, whose box is set, is now the collider's first or only part. */
A2_HOT bool a2_open_collider(a2_cursor *cursor, uint32_t slot, a2_part *part) {
    const a2_collider *owner = a2_collider_at(cursor->world, slot);
    if (a2_type(owner) == A2_TILEMAP) {
        a2_open_tilemap(cursor, owner, slot);
        return false;
    }
    if (!a2_passes(cursor, owner, owner->layer) || !a2_finds(cursor, (owner->flags & A2_TRIGGER) != 0)) return false;
    a2_describe_collider(owner, slot, part);
    if (!a2_is_accepted(cursor, owner, part)) return false;
#ifndef AABB2D_BOXES_ONLY
    if (A2_RARELY(a2_type(owner) == A2_OUTLINE)) return a2_open_outline(cursor, owner, part);
#endif
    return true;
}

A2_HOT bool a2_next_inner_part(a2_cursor *cursor, a2_part *part) {
#ifndef AABB2D_BOXES_ONLY
    if (a2_type(cursor->open) == A2_OUTLINE) return a2_next_edge(cursor, part);
#endif
    return cursor->scan.path.is_moving ? a2_next_swept_cell(cursor, part) : a2_next_still_cell(cursor, part);
}

/* True when it is known to have nothing more. */
A2_HOT bool a2_is_spent(const a2_cursor *cursor) {
    return !cursor->scan.count && cursor->scan.is_done && !cursor->open;
}

/* Every part that the path touches is found, and perhaps some that are only near it. */
A2_HOT bool a2_next_part(a2_cursor *cursor, a2_part *part) {
    for (;;) {
        if (cursor->open) {
            if (a2_next_inner_part(cursor, part)) return true;
            cursor->open = NULL;
        }
        const uint32_t index = a2_next_entry(&cursor->scan);
        if (index == A2_NIL) return false;
        const a2_entry *entry = a2_entries(cursor->scan.grid) + index;
        part->box = a2_boxes(cursor->scan.grid)[index];
        if ((entry->bits & A2_ENTRY_PLAIN) && !cursor->self && !cursor->filter) { /* which saves a cache miss */
            const a2_part plain = {
                part->box, {entry->id, 0, 0, 0}, entry->bits & A2_SLOT_MASK, 0, A2_PART_BOX << A2_TYPE_SHIFT, 0, 0};
            *part = plain;
            return true;
        }
        if (a2_open_collider(cursor, entry->bits & A2_SLOT_MASK, part)) return true;
    }
}

/* The same, for loops that are not worth a copy of it. */
A2_APART bool a2_call_next_part(a2_cursor *cursor, a2_part *part) { return a2_next_part(cursor, part); }

/* Aims the cursor at one collider alone, which need not be enabled, and finds its first part. */
A2_APART bool a2_first_part_of(a2_cursor *cursor, const a2_collider *owner, aabb2d_box box, aabb2d_vec delta,
                               a2_part *part) {
    a2_set_scan(&cursor->scan, box, delta);
    cursor->scan.count = 0;
    cursor->scan.is_done = true;
    cursor->open = NULL;
    part->box = a2_bounds(owner);
    return a2_open_collider(cursor, a2_slot_of(cursor->world, owner), part) || a2_call_next_part(cursor, part);
}

/* ==== [obstacles] ============================================================================================= */

/* A probe is the shape that is being tested or moved. An obstacle is one part as the probe's position sees it: their
   Minkowski difference. It is built when it is first needed, and then answers any number of questions, of which there
   are two: a2_separate and a2_time_of_impact. Only the builder knows of shapes, tiles, flips and edges. The tolerance
   follows the probe's position, so it is no part of an obstacle. */

/* The sides of polygons are kept in the probe. When there is no room, all are forgotten and built again, so the size
   only trades stack for speed. */
#if UINTPTR_MAX > 0xFFFFFFFFu || defined(__wasm__)
#define A2_HAS_DEEP_STACK
#define A2_SIDE_ROOM (4 * A2_MAX_SIDES)
#else
#define A2_SIDE_ROOM A2_MAX_SIDES
#endif

typedef struct {
    const aabb2d_world *world;
    a2_convex shape;
    aabb2d_box local; /* its bounds */
    float tolerance;
#ifndef AABB2D_BOXES_ONLY
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
    uint32_t side_count, generation;
    a2_side sides[A2_SIDE_ROOM];
#endif
} a2_probe;

typedef struct {
    a2_part part;
    aabb2d_box bounds; /* on the difference, which between two boxes is no more than this */
#ifndef AABB2D_BOXES_ONLY
    uint32_t generation; /* the probe's, when `difference` was built; 0 if it never was */
    a2_minkowski difference;
#endif
} a2_obstacle;

/* With no tolerance. */
A2_HOT void a2_begin_probe(a2_probe *probe, const aabb2d_world *world, a2_convex shape) {
    probe->world = world;
    probe->shape = shape;
    probe->local = a2_convex_bounds(&shape);
    probe->tolerance = 0;
#ifndef AABB2D_BOXES_ONLY
    probe->side_count = 0;
    probe->generation = 1;
#endif
}

/* A simple collider's shape. `spare` has room for the points of a polygon. */
A2_HOT a2_convex a2_collider_convex(const aabb2d_world *world, const a2_collider *collider, aabb2d_vec *spare) {
    a2_convex convex = a2_convex_box(a2_box(collider->a, collider->b));
    (void)world, (void)spare;
#ifndef AABB2D_BOXES_ONLY
    if (a2_type(collider) == AABB2D_SHAPE_BOX) return convex;
    convex.is_box = false;
    convex.radius = collider->radius;
    if (a2_type(collider) == AABB2D_SHAPE_CIRCLE) {
        convex.count = 1;
    } else if (a2_type(collider) == AABB2D_SHAPE_POLYGON && a2_has_pose(collider)) {
        convex.points = spare;
        convex.count = a2_turn_corners(world, collider, spare);
    } else if (a2_type(collider) == AABB2D_SHAPE_POLYGON) {
        const a2_piece *piece = &a2_node_at(world, a2_first_node(world, collider))->as.piece;
        convex.points = piece->points;
        convex.count = piece->count;
    } else {
        spare[0] = collider->a;
        spare[1] = collider->b;
        convex = a2_convex_points(spare, 2, collider->radius);
    }
#endif
    return convex;
}

A2_HOT void a2_begin_collider_probe(a2_probe *probe, const aabb2d_world *world, const a2_collider *collider) {
#ifdef AABB2D_BOXES_ONLY
    a2_begin_probe(probe, world, a2_collider_convex(world, collider, NULL));
#else
    a2_begin_probe(probe, world, a2_collider_convex(world, collider, probe->points));
#endif
}

/* The same, with its tolerance at this position. */
A2_HOT void a2_probe_collider(a2_probe *probe, const aabb2d_world *world, const a2_collider *collider, aabb2d_vec at) {
    a2_begin_collider_probe(probe, world, collider);
    probe->tolerance = a2_tolerance(probe->local, at);
}

/* -- Building */

/* Once its part is set. */
A2_HOT void a2_begin_obstacle(const a2_probe *probe, a2_obstacle *obstacle) {
    obstacle->bounds = a2_box_difference(&probe->local, &obstacle->part.box);
#ifndef AABB2D_BOXES_ONLY
    obstacle->generation = 0;
#endif
}

A2_HOT bool a2_meets_as_box(const a2_probe *probe, const a2_part *part) {
#ifdef AABB2D_BOXES_ONLY
    return (void)probe, (void)part, true;
#else
    return a2_has_form(part, A2_PART_BOX) && probe->shape.is_box;
#endif
}

#ifndef AABB2D_BOXES_ONLY
A2_APART a2_convex a2_tile_convex(const a2_tilemap *map, const aabb2d_tile *tile, uint32_t value, aabb2d_shape *spare) {
    int32_t count;
    aabb2d_box bounds;
    const aabb2d_vec *points = a2_tile_corners(map, tile, value, spare, &count, &bounds);
    if (count > 2 && a2_turn(points[0], points[1], points[2]) < 0) {
        for (int32_t i = 0, k = count - 1; i <= k; i++, k--) {
            const aabb2d_vec first = points[i], last = points[k];
            spare->points[i] = last;
            spare->points[k] = first;
        }
        points = spare->points;
    }
    return count == 1 ? a2_convex_points(points, 1, a2_tile_radius(tile))
                      : a2_convex_within(points, count, a2_tile_radius(tile), bounds);
}
#endif

/* A part's shape, and where it is. Its points may be kept in `spare`. */
A2_HOT a2_convex a2_part_convex(const aabb2d_world *world, const a2_part *part, aabb2d_shape *spare,
                                aabb2d_vec *origin) {
    (void)world, (void)spare;
#ifndef AABB2D_BOXES_ONLY
    if (!a2_has_form(part, A2_PART_BOX)) {
        const a2_collider *owner = a2_collider_at(world, part->slot);
        AABB2D_ASSERT(!a2_has_form(part, A2_PART_INSIDE));
        *origin = a2_origin_of(world, part);
        if (a2_has_form(part, A2_PART_EDGE)) return a2_convex_points(a2_edge_points(world, part, spare->points), 2, 0);
        if (!a2_has_form(part, A2_PART_TILE)) return a2_collider_convex(world, owner, spare->points);
        return a2_tile_convex(a2_map_at(world, part->slot), a2_tile_of(world, part), part->item.cell_value, spare);
    }
#endif
    *origin = a2_vec(0, 0);
    return a2_convex_box(part->box);
}

#ifndef AABB2D_BOXES_ONLY
A2_APART void a2_build_any(a2_probe *probe, a2_obstacle *obstacle) {
    aabb2d_shape spare;
    aabb2d_vec origin;
    const a2_convex shape = a2_part_convex(probe->world, &obstacle->part, &spare, &origin);
    if (A2_RARELY(probe->side_count > A2_SIDE_ROOM - A2_MAX_SIDES) &&
        (a2_is_polygon(&shape) || a2_is_polygon(&probe->shape))) {
        probe->side_count = 0;
        probe->generation++;
    }
    obstacle->generation = probe->generation;
    a2_subtract(&probe->shape, &shape, origin, probe->sides + probe->side_count, &obstacle->difference);
    probe->side_count += (uint32_t)obstacle->difference.count;
    AABB2D_ASSERT(probe->side_count <= A2_SIDE_ROOM);
}

/* The same, compiled again for the parts that are commonest and cannot make a polygon. */
A2_APART void a2_build_difference(a2_probe *probe, a2_obstacle *obstacle) {
    const a2_part *part = &obstacle->part;
    const a2_collider *owner = a2_collider_at(probe->world, part->slot);
    obstacle->generation = probe->generation;
    if (!a2_is_polygon(&probe->shape) && a2_has_form(part, A2_PART_BOX)) {
        const a2_convex box = a2_convex_box(part->box);
        a2_subtract(&probe->shape, &box, a2_vec(0, 0), NULL, &obstacle->difference);
    } else if (!a2_is_polygon(&probe->shape) && a2_has_form(part, AABB2D_SHAPE_CIRCLE)) {
        const a2_convex circle = a2_convex_points(&owner->a, 1, owner->radius);
        a2_subtract(&probe->shape, &circle, owner->position, NULL, &obstacle->difference);
    } else {
        a2_build_any(probe, obstacle);
    }
}

/* False for the inside of an outline, which has none. */
A2_HOT bool a2_has_difference(a2_probe *probe, a2_obstacle *obstacle) {
    if (obstacle->generation == probe->generation) return true;
    if (A2_RARELY(a2_has_form(&obstacle->part, A2_PART_INSIDE))) return false;
    a2_build_difference(probe, obstacle);
    return true;
}

/* -- The inside of a closed outline */

/* A point that is within the probe. */
static aabb2d_vec a2_probe_center(const a2_probe *probe) {
    const aabb2d_vec *points = probe->shape.points;
    if (probe->shape.count < 3) return a2_center(probe->local);
    return a2_scale(a2_add(a2_add(points[0], points[1]), points[2]), 1.0f / 3);
}

/* Whether a point is inside is found by counting the edges that cross the line from it toward +x. This gives 1 for one
   that does, and A2_ON_EDGE for one that the point is on, which makes it not inside. */
#define A2_ON_EDGE 0x10000
A2_HOT uint32_t a2_crossings(const aabb2d_vec *ends, a2_wide point) {
    const a2_wide a = a2_wide_sub(a2_widen(ends[0]), point), b = a2_wide_sub(a2_widen(ends[1]), point);
    const double turn = a2_wide_cross(a, a2_between(ends[0], ends[1]));
    if (turn == 0 && a2_wide_dot(a, b) <= 0) return A2_ON_EDGE;
    return (a.y > 0) != (b.y > 0) && (turn > 0) == (b.y > a.y);
}

A2_APART bool a2_outline_holds(const aabb2d_world *world, const a2_collider *outline, aabb2d_vec point) {
    const aabb2d_vec rounded = a2_unrotate(a2_sub(point, outline->position), a2_rotation_of(world, outline));
    const a2_wide local = a2_angle_of(world, outline) != 0 ? a2_widen(rounded) : a2_between(outline->position, point);
    const a2_area area = a2_area_of(a2_box(rounded, a2_vec(AABB2D_MAX_DELTA, rounded.y)));
    uint32_t count = 0;
    for (uint32_t i = a2_first_node(world, outline); (i = a2_next_node(world, i, area)) != A2_NIL;
         i = a2_node_at(world, i)->next) {
        const a2_piece *piece = &a2_node_at(world, i)->as.piece;
        for (int32_t k = 1; k < piece->count; k++)
            if (a2_is_span_in_area(area, piece->points + k - 1)) count += a2_crossings(piece->points + k - 1, local);
    }
    return count < A2_ON_EDGE && count % 2;
}

A2_APART bool a2_tile_holds(const aabb2d_world *world, const a2_part *inside, aabb2d_vec point) {
    const aabb2d_tile *tile = a2_tile_of(world, inside);
    const a2_wide local = a2_between(a2_origin_of(world, inside), point);
    aabb2d_vec ends[2];
    uint32_t count = 0;
    if (!aabb2d_box_contains_point(inside->box, point)) return false;
    for (int32_t i = 0; i < tile->count; i++)
        if (a2_tile_edge(a2_map_at(world, inside->slot), tile, inside->item.cell_value, i, ends))
            count += a2_crossings(ends, local);
    return count < A2_ON_EDGE && count % 2;
}

/* It has no depth of its own to give: it says to go up, by the probe's size. */
A2_APART void a2_inside_separation(const a2_probe *probe, const a2_part *inside, aabb2d_vec at, a2_separation *out) {
    const aabb2d_vec point = a2_add(at, a2_probe_center(probe));
    const bool holds = a2_is_of_tile(probe->world, inside)
                           ? a2_tile_holds(probe->world, inside, point)
                           : a2_outline_holds(probe->world, a2_collider_at(probe->world, inside->slot), point);
    out->gap = holds ? -a2_max(a2_size_of(probe->local), 2 * probe->tolerance + 1e-30f) : A2_HUGE;
    out->normal = probe->world->up;
    out->face_count = 0;
}

static void a2_keep_nearer_edge(aabb2d_vec point, const aabb2d_vec *ends, aabb2d_vec origin, aabb2d_gap *nearest) {
    const a2_convex dot = a2_convex_point(), edge = a2_convex_points(ends, 2, 0);
    aabb2d_gap gap;
    a2_convex_gap(&dot, point, &edge, origin, &gap);
    if (gap.distance < nearest->distance) *nearest = gap;
}

/* How a probe whose centre is inside leaves: by the boundary point nearest that centre. */
A2_APART void a2_way_out(const a2_probe *probe, const a2_part *inside, aabb2d_vec at, aabb2d_gap *out) {
    const aabb2d_world *world = probe->world;
    const a2_collider *outline = a2_collider_at(world, inside->slot);
    const aabb2d_vec center = a2_probe_center(probe), point = a2_add(at, center);
    const aabb2d_vec origin = a2_origin_of(world, inside),
                     local = a2_unrotate(a2_sub(point, origin), a2_rotation_of(world, outline));
    const aabb2d_tile *tile = a2_is_of_tile(world, inside) ? a2_tile_of(world, inside) : NULL;
    aabb2d_gap nearest = {A2_HUGE, world->up, point, point};
    aabb2d_vec spare[4];
    for (int32_t i = 0; tile && i < tile->count; i++)
        if (a2_tile_edge(a2_map_of(world, outline), tile, inside->item.cell_value, i, spare))
            a2_keep_nearer_edge(point, spare, origin, &nearest);
    for (uint32_t i = tile ? A2_NIL : a2_first_node(world, outline); i != A2_NIL; i = a2_node_at(world, i)->next) {
        const a2_piece *piece = &a2_node_at(world, i)->as.piece;
        for (int32_t k = 1;
             k < piece->count && aabb2d_box_contains_point(a2_grown(piece->bounds, nearest.distance), local); k++)
            a2_keep_nearer_edge(point, a2_turned_ends(world, outline, piece->points + k - 1, spare), origin, &nearest);
    }

    const a2_corners corners = a2_corners_of(&probe->shape, spare);
    float behind = 0;
    for (int32_t i = 0; i < corners.count; i++)
        behind = a2_max(behind, a2_dot(a2_sub(corners.points[i], center), nearest.normal));
    out->distance = -(nearest.distance + behind + probe->shape.radius);
    out->normal = a2_negate(nearest.normal);
    out->b_point = nearest.b_point;
    out->a_point = a2_along(out->b_point, out->normal, out->distance);
}

/* -- The two questions */

A2_APART void a2_separate_rounded(const a2_minkowski *difference, aabb2d_vec at, float tolerance, float reach,
                                  a2_separation *out) {
    a2_minkowski_separation(difference, at, tolerance, reach, true, out);
}

A2_APART int a2_sweep_rounded(const a2_minkowski *difference, aabb2d_vec at, aabb2d_vec delta, float tolerance,
                              a2_impact *out) {
    return a2_minkowski_sweep(difference, at, delta, tolerance, true, out);
}

A2_APART int a2_sweep_inside(const a2_probe *probe, const a2_obstacle *obstacle, aabb2d_vec at, a2_impact *out) {
    a2_separation separation;
    a2_inside_separation(probe, &obstacle->part, at, &separation);
    out->time = 0;
    out->end = at;
    out->normal = separation.normal;
    out->face_count = 0;
    return separation.gap < 0 ? A2_INSIDE : A2_MISS;
}
#endif

/* A gap of more than `reach`, which is at least -tolerance, may be given as A2_HUGE and nothing else. */
A2_HOT void a2_separate(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, float reach, a2_separation *out) {
    (void)reach;
#ifndef AABB2D_BOXES_ONLY
    if (!a2_meets_as_box(probe, &obstacle->part)) {
        if (a2_has_difference(probe, obstacle)) {
            a2_separate_rounded(&obstacle->difference, at, probe->tolerance, reach, out);
        } else {
            a2_inside_separation(probe, &obstacle->part, at, out);
        }
        return;
    }
#endif
    a2_box_separation(&obstacle->bounds, at, probe->tolerance, out);
}

A2_HOT int a2_time_of_impact(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, aabb2d_vec delta, a2_impact *out) {
#ifndef AABB2D_BOXES_ONLY
    if (!a2_meets_as_box(probe, &obstacle->part))
        return a2_has_difference(probe, obstacle)
                   ? a2_sweep_rounded(&obstacle->difference, at, delta, probe->tolerance, out)
                   : a2_sweep_inside(probe, obstacle, at, out);
#endif
    return a2_box_sweep(&obstacle->bounds, &probe->local, &obstacle->part.box, at, delta, probe->tolerance, out);
}

/* The same two, for loops that are not worth a copy of them. */
A2_APART void a2_call_separate(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, float reach, a2_separation *out) {
    a2_separate(probe, obstacle, at, reach, out);
}

A2_APART int a2_call_time_of_impact(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, aabb2d_vec delta,
                                    a2_impact *out) {
    return a2_time_of_impact(probe, obstacle, at, delta, out);
}

/* True when the gap is under `reach`. */
A2_HOT bool a2_is_within(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, float reach) {
    if (a2_meets_as_box(probe, &obstacle->part)) return a2_box_is_within(&obstacle->bounds, at, reach);
    a2_separation separation;
    a2_separate(probe, obstacle, at, reach, &separation);
    return separation.gap < reach;
}

/* True when the probe is deeper in the obstacle than the tolerance. */
A2_APART bool a2_penetrates(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at) {
    return a2_is_within(probe, obstacle, at, -probe->tolerance);
}

/* The cursor's next part, as an obstacle. */
static bool a2_next_obstacle(a2_cursor *cursor, const a2_probe *probe, a2_obstacle *obstacle) {
    if (!a2_call_next_part(cursor, &obstacle->part)) return false;
    a2_begin_obstacle(probe, obstacle);
    return true;
}

/* -- Describing a hit */

A2_APART void a2_part_points(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec normal,
                             bool just_meet, aabb2d_contact *out) {
    aabb2d_shape spare;
    aabb2d_vec origin;
    if (a2_has_form(part, A2_PART_INSIDE)) {
        out->point = out->points[0] = out->points[1] = a2_add(a2_center(probe->local), at);
        out->point_count = 1;
        return;
    }
    const a2_convex shape = a2_part_convex(probe->world, part, &spare, &origin);
    a2_contact_points(&probe->shape, at, &shape, origin, normal, probe->tolerance, just_meet, out);
}

/* Narrows a run of cells to the one that the probe touches nearest to x. A corner alone does not count as touching. */
A2_HOT void a2_pick_touched_cell(const a2_probe *probe, a2_part *part, aabb2d_vec at, aabb2d_vec normal, float x) {
    if (!a2_has_form(part, A2_PART_BOX) || !part->more) return;
    float low = probe->shape.core.min.x + at.x, high = probe->shape.core.max.x + at.x;
    if (a2_is_polygon(&probe->shape)) {
        aabb2d_contact contact;
        a2_part_points(probe, part, at, normal, true, &contact);
        low = a2_min(contact.points[0].x, contact.points[1].x);
        high = a2_max(contact.points[0].x, contact.points[1].x);
    }
    const float margin = a2_min(probe->tolerance, (high - low) / 2);
    a2_pick_cell(probe->world, part, a2_clamp(x, low + margin, high - margin));
}

A2_HOT const aabb2d_material *a2_part_material(const aabb2d_world *world, const a2_part *part) {
    if (!(part->flags & A2_HAS_MATERIAL)) return &a2_no_extra.material;
    const a2_collider *owner = a2_collider_at(world, part->slot);
    if (a2_type(owner) != A2_TILEMAP) return &a2_extra_of(world, owner)->material;
    const aabb2d_tile *tile = a2_tile_of(world, part);
    return tile ? &tile->material : &a2_map_at(world, part->slot)->material;
}

/* All but the point, at time 0. */
A2_HOT void a2_name_hit(const aabb2d_world *world, const a2_part *part, aabb2d_vec normal, aabb2d_hit *out) {
    out->id = part->item.id;
    out->time = 0;
    out->normal = normal;
    out->cell_x = part->item.cell_x;
    out->cell_y = part->item.cell_y;
    out->cell_value = part->item.cell_value;
    out->material = *a2_part_material(world, part);
    out->response = part->response;
    out->starts_inside = out->is_crushed = false;
}

A2_HOT void a2_fill_hit(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec normal, bool just_meet,
                        aabb2d_hit *out) {
    a2_name_hit(probe->world, part, normal, out);
    if (a2_meets_as_box(probe, part)) {
        const aabb2d_box own = a2_shifted(probe->local, at);
        aabb2d_contact contact;
        a2_box_points(&own, &part->box, normal, &contact);
        out->point = contact.point;
    } else {
        aabb2d_contact contact;
        a2_part_points(probe, part, at, normal, just_meet, &contact);
        out->point = contact.point;
    }
}

A2_APART void a2_make_hit(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec normal, bool just_meet,
                          aabb2d_hit *out) {
    a2_fill_hit(probe, part, at, normal, just_meet, out);
}

/* A part, and how a sweep meets it. */
typedef struct {
    a2_part part;
    a2_impact impact;
    int outcome; /* A2_MISS for none */
} a2_blocker;

A2_HOT bool a2_blocks_sooner(const a2_part *part, const a2_impact *impact, const a2_blocker *other) {
    if (other->outcome == A2_MISS) return true;
    return impact->time != other->impact.time ? impact->time < other->impact.time : a2_part_before(part, &other->part);
}

A2_HOT void a2_keep_blocker(a2_blocker *blocker, const a2_part *part, const a2_impact *impact, int outcome) {
    blocker->part = *part;
    blocker->impact = *impact;
    blocker->outcome = outcome;
}

/* A step off a corner, out through one face and in past another. If a neighbour is there, the first is buried. */
static aabb2d_vec a2_past_corner(const a2_blocker *blocker, int32_t face, float tolerance) {
    const a2_impact *impact = &blocker->impact;
    const float step = a2_max(4 * tolerance, a2_max(a2_reach(impact->end) * (8 * A2_EPSILON),
                                                    a2_size_of(blocker->part.box) * (1.0f / 65536)));
    return a2_along(impact->end, a2_sub(impact->faces[face], impact->faces[!face]), step);
}

/* The normal of a hit, as its tilemap smooths it. */
A2_APART aabb2d_vec a2_smooth_cells(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec normal) {
    const a2_tilemap *map = a2_map_at(probe->world, part->slot);
    aabb2d_contact contact;
    a2_part_points(probe, part, at, normal, true, &contact);
    const aabb2d_vec smooth =
        a2_density_normal(map, a2_sub(contact.point, a2_collider_at(probe->world, part->slot)->position));
    return a2_dot(smooth, normal) > -0.25f && !a2_is_zero(smooth) ? smooth : normal;
}

A2_HOT bool a2_is_smoothed(const aabb2d_world *world, const a2_part *part) {
    return (part->flags & A2_HAS_MATERIAL) && a2_type(a2_collider_at(world, part->slot)) == A2_TILEMAP &&
           A2_RARELY(a2_map_at(world, part->slot)->smoothing != 0) && !a2_is_trigger(part);
}

A2_HOT aabb2d_vec a2_smoothed(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec normal) {
    return a2_is_smoothed(probe->world, part) ? a2_smooth_cells(probe, part, at, normal) : normal;
}

/* -- One-way surfaces */

/* +1 or -1 for an edge of a closed outline, by which of its sides is the inside; otherwise 0. */
static float a2_edge_hand(const aabb2d_world *world, const a2_part *part, aabb2d_vec *edge) {
#ifdef AABB2D_BOXES_ONLY
    return (void)world, (void)part, *edge = a2_vec(0, 0), 0;
#else
    if (!a2_has_form(part, A2_PART_EDGE) || !(part->flags & A2_CLOSED)) return 0;
    aabb2d_vec spare[2];
    const aabb2d_vec *points = a2_edge_points(world, part, spare);
    *edge = a2_unit(a2_sub(points[1], points[0]));
    if (!a2_is_of_tile(world, part)) return part->flags & A2_WOUND_BACK ? -1 : 1;
    const uint32_t value = part->item.cell_value, is_mirrored = (value >> 31 ^ value >> 30 ^ value >> 29) & 1;
    return (a2_twice_area(a2_tile_of(world, part)->points, a2_tile_of(world, part)->count) < 0) != (is_mirrored != 0)
               ? -1
               : 1;
#endif
}

#ifndef AABB2D_BOXES_ONLY
/* A symmetric probe centred on an edge overlaps it equally both ways, but only one leads out of a closed outline. */
static aabb2d_vec a2_prefer_outward(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec normal) {
    aabb2d_vec edge = a2_vec(0, 0), origin;
    const float hand = a2_edge_hand(probe->world, part, &edge);
    if (probe->shape.count > 2 || hand * a2_dot(a2_perp(edge), normal) <= 0) return normal;
    aabb2d_shape spare;
    const aabb2d_vec *ends = a2_part_convex(probe->world, part, &spare, &origin).points;
    if (!ends) return normal;
    const aabb2d_vec center = a2_sub(a2_add(at, a2_probe_center(probe)), origin);
    const bool is_centred =
        a2_turn(ends[0], ends[1], center) == 0 && aabb2d_box_contains_point(a2_span(ends[0], ends[1]), center);
    return is_centred && a2_abs(a2_dot(edge, normal)) < 1e-4f ? a2_negate(normal) : normal;
}
#endif

#define A2_SQUARE 1e-4f /* directions whose dot product is under this are at right angles */

/* The way a one-way part is open. The underside of a closed outline is open nowhere, and gives zero. */
A2_APART aabb2d_vec a2_open_side(const aabb2d_world *world, const a2_part *part) {
    const a2_collider *owner = a2_collider_at(world, part->slot);
    const aabb2d_tile *tile = a2_type(owner) == A2_TILEMAP ? a2_tile_of(world, part) : NULL;
    aabb2d_vec edge = a2_vec(0, 0);
    const aabb2d_vec open =
        tile ? a2_unit(a2_flip(tile->one_way, part->item.cell_value, edge)) : a2_extra_of(world, owner)->one_way;
    const float hand = a2_edge_hand(world, part, &edge);
    return hand != 0 && hand * a2_dot(a2_perp(edge), open) > -A2_SQUARE ? a2_vec(0, 0) : open;
}

/* A round shape that comes sideways at a ledge's corner, from below its top, did not begin on the open side. */
static bool a2_clips_ledge(a2_probe *probe, a2_obstacle *ledge, aabb2d_vec open, aabb2d_vec at, aabb2d_vec delta) {
    const a2_part *part = &ledge->part;
    const aabb2d_box own = a2_shifted(probe->local, at);
    if (!a2_is_axis(open) || (!a2_has_form(part, A2_PART_BOX) && a2_dot(a2_sides(part->box), open) != 0)) return false;
    const bool is_forward = open.x + open.y > 0;
    const float height =
        a2_dot(a2_sub(is_forward ? own.min : own.max, is_forward ? part->box.max : part->box.min), open);
    if (height >= -probe->tolerance || a2_abs(a2_dot(delta, a2_perp(open))) <= -a2_dot(delta, open)) return false;
    a2_separation separation;
    a2_call_separate(probe, ledge, at, probe->tolerance, &separation);
    return separation.gap > probe->tolerance;
}

/* Keeps the faces of a hit that are open, and says whether it still is one. */
A2_APART bool a2_one_way_blocks(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, aabb2d_vec delta,
                                a2_impact *impact) {
    const aabb2d_vec open = a2_open_side(probe->world, &obstacle->part);
    int32_t kept = 0;
    for (int32_t i = 0; i < impact->face_count; i++)
        if (a2_dot(impact->faces[i], open) > A2_SQUARE) impact->faces[kept++] = impact->faces[i];
    if (impact->face_count == 0)
        return a2_dot(impact->normal, open) > A2_SQUARE && !a2_clips_ledge(probe, obstacle, open, at, delta);
    impact->face_count = kept;
    if (kept && a2_dot(impact->normal, open) <= A2_SQUARE) impact->normal = impact->faces[0];
    return kept > 0;
}

/* ==== [queries] =============================================================================================== */

/* Each query is one loop: the cursor finds the parts near a probe, and each is asked one question as an obstacle. */

/* -- Overlaps */

#define A2_JUST_OVER_ZERO 1.2e-38f

/* A box probe's area, less more than rounding and `reach` can hide. */
A2_HOT a2_area a2_inner_area(a2_area area, float reach) {
    return a2_area_sum(area,
                       a2_area_around(a2_min(reach, 0) - a2_box_reach(a2_area_box(area)) * (16 * A2_EPSILON) - 1e-20f));
}

/* A convex shape reaches every side of its bounds. So it overlaps a box that those overlap, and lie within on one
   axis. */
A2_HOT bool a2_is_plainly_within(const a2_part *part, a2_area inner) {
    if (!a2_is_in_area(inner, &part->box)) return false;
    const uint32_t form = part->flags >> A2_TYPE_SHIFT & A2_TYPE_MASK;
    return form == A2_PART_BOX ||
           (A2_IF_SHAPES(form - AABB2D_SHAPE_CIRCLE <= AABB2D_SHAPE_POLYGON - AABB2D_SHAPE_CIRCLE) &&
            a2_spans_an_axis_of(inner, &part->box));
}

A2_APART bool a2_overlaps_part(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec at, float reach) {
#ifndef AABB2D_BOXES_ONLY
    if (a2_has_form(&obstacle->part, AABB2D_SHAPE_CIRCLE) &&
        !a2_is_polygon(&probe->shape)) { /* the closed form, with nothing kept */
        const a2_collider *owner = a2_collider_at(probe->world, obstacle->part.slot);
        const a2_convex circle = a2_convex_points(&owner->a, 1, owner->radius);
        a2_separation separation;
        a2_convex_separation(&probe->shape, at, &circle, owner->position, reach, &separation);
        return separation.gap < reach;
    }
#endif
    a2_begin_obstacle(probe, obstacle);
    return a2_is_within(probe, obstacle, at, reach);
}

/* Lists the parts whose gap is under `reach`, an outline once, and returns how many there are. */
A2_HOT uint64_t a2_collect_overlaps(a2_cursor *cursor, a2_probe *probe, aabb2d_vec at, float reach, aabb2d_item *out,
                                    int capacity) {
    a2_obstacle obstacle;
    uint64_t total = 0;
    const a2_area area = a2_area_at(a2_exact_area(probe->local), at),
                  inner = probe->shape.is_box ? a2_inner_area(area, reach) : a2_exact_area(a2_no_box());
    a2_place_cursor(cursor, area);
    while (a2_next_part(cursor, &obstacle.part)) {
        if (!a2_is_plainly_within(&obstacle.part, inner) && !a2_overlaps_part(probe, &obstacle, at, reach)) continue;
        if (cursor->open) a2_skip_siblings(cursor);
        if (total < (uint64_t)capacity) out[total] = obstacle.part.item;
        total++;
    }
    return total;
}

A2_APART uint64_t a2_list_overlaps(a2_cursor *cursor, a2_probe *probe, aabb2d_vec at, float reach, aabb2d_item *out,
                                   int capacity) {
    return a2_collect_overlaps(cursor, probe, at, reach, out, capacity);
}

/* True only if a2_check_box would find nothing. */
A2_HOT bool a2_is_plainly_a_box(aabb2d_box box) {
#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
    const a2_f4 sides = a2_exact_area(box);
    return a2_lanes(a2_both4(a2_within4(sides, AABB2D_MAX_COORDINATE),
                             a2_at_most4(a2_swap_halves4(sides), a2_lows4(sides, sides)))) == 15;
#else
    return (void)box, false;
#endif
}

/* -- Lists of hits. A full one is a heap, so that the farthest hit is at hand to be replaced. */

typedef struct {
    aabb2d_hit *out;
    uint32_t capacity, count;
    uint64_t total;
} a2_hits;

static bool a2_hit_before(const void *first, const void *second) {
    const aabb2d_hit *a = (const aabb2d_hit *)first, *b = (const aabb2d_hit *)second;
    const aabb2d_item p = {a->id, a->cell_x, a->cell_y, 0}, q = {b->id, b->cell_x, b->cell_y, 0};
    return a->time != b->time ? a->time < b->time : a2_item_before(&p, &q);
}

static void a2_add_hit(a2_hits *list, const aabb2d_hit *hit) {
    list->total++;
    if (list->count < list->capacity) {
        list->out[list->count++] = *hit;
        if (list->count == list->capacity) a2_make_heap(list->out, sizeof *hit, list->count, a2_hit_before);
    } else if (list->count && a2_hit_before(hit, list->out)) {
        list->out[0] = *hit;
        a2_sift(list->out, sizeof *hit, 0, list->count, a2_hit_before);
    }
}

/* -- Casts. The first hit lowers the end of the cursor's path, so little beyond it is looked at.

   A ray that only grazes a shape misses it, or it would catch on every tile of a floor that it runs along. But then it
   would leak through a seam, where it grazes two shapes at once. So the earliest graze on each side is kept, and if
   both sides have one, a second search looks for a time that they share. */

typedef struct {
    a2_cursor cursor;
    a2_probe probe;
    aabb2d_vec origin, delta;
    bool is_ray;
    a2_blocker best; /* of all; or with a list, of the outline being walked */
    a2_hits *list;   /* may be NULL */
    /* A ray's earliest grazes, on each side, that last until after `after` */
    a2_blocker grazes[2];
    float after;
    bool seeks_grazes, is_past_after;
} a2_cast;

A2_HOT void a2_finish_hit(const a2_cast *cast, const a2_blocker *blocker, aabb2d_hit *out) {
    const a2_impact *impact = &blocker->impact;
    const bool is_rounded = !a2_has_form(&blocker->part, A2_PART_BOX) && !a2_has_form(&blocker->part, A2_PART_INSIDE);
    if (cast->is_ray && (blocker->outcome == A2_HIT || is_rounded)) {
        a2_name_hit(cast->probe.world, &blocker->part, impact->normal, out);
        out->point = a2_ray_point(blocker->outcome, impact);
        if (a2_has_form(&blocker->part, A2_PART_BOX)) out->point = a2_clamp_to(&blocker->part.box, impact->end);
    } else {
        a2_make_hit(&cast->probe, &blocker->part, impact->end, impact->normal, blocker->outcome == A2_HIT, out);
    }
    out->time = impact->time;
    out->starts_inside = blocker->outcome == A2_INSIDE;
    if (!out->starts_inside) out->normal = a2_smoothed(&cast->probe, &blocker->part, impact->end, out->normal);
#ifndef AABB2D_BOXES_ONLY
    if (!out->starts_inside) return;
    out->normal = a2_prefer_outward(&cast->probe, &blocker->part, cast->origin, out->normal);
    if (!a2_has_form(&blocker->part, A2_PART_INSIDE)) return;
    aabb2d_gap gap;
    a2_way_out(&cast->probe, &blocker->part, cast->origin, &gap);
    out->normal = gap.normal;
    out->point = gap.b_point;
#endif
}

A2_APART void a2_list_best(a2_cast *cast) {
    aabb2d_hit hit;
    if (cast->best.outcome == A2_MISS) return;
    a2_finish_hit(cast, &cast->best, &hit);
    a2_add_hit(cast->list, &hit);
    cast->best.outcome = A2_MISS;
}

A2_APART void a2_note_graze(a2_cast *cast, const a2_part *part, a2_impact *impact) {
    const aabb2d_world *world = cast->probe.world;
    aabb2d_vec edge = a2_vec(0, 0);
    if (impact->side == 0) { /* along an edge: a closed outline's inside is on one side of it */
        const float hand = a2_edge_hand(world, part, &edge);
        if (hand == 0) return;
        impact->side = hand * a2_dot(edge, a2_unit(cast->delta)) > 0 ? 1 : -1;
    }
    if (impact->until < cast->after || (cast->is_past_after && impact->until == cast->after)) return;
    if (a2_is_one_way(part) && a2_dot(impact->normal, a2_open_side(world, part)) <= A2_SQUARE) return;
    a2_blocker *side = &cast->grazes[impact->side > 0];
    if (a2_blocks_sooner(part, impact, side)) a2_keep_blocker(side, part, impact, A2_HIT);
}

/* Sweeps the probe against all that the cursor has been aimed at. */
A2_APART void a2_run_cast(a2_cast *cast) {
    const aabb2d_filter *filter = cast->cursor.filter;
    a2_obstacle obstacle;
    const a2_part *part = &obstacle.part;
    while (a2_next_part(&cast->cursor, &obstacle.part)) {
        a2_impact impact;
        a2_begin_obstacle(&cast->probe, &obstacle);
        const int outcome = a2_time_of_impact(&cast->probe, &obstacle, cast->origin, cast->delta, &impact);
        if (outcome == A2_MISS) continue;
        if (outcome == A2_INSIDE && (a2_is_one_way(part) || !filter || !filter->includes_start)) {
            if (a2_has_form(part, A2_PART_INSIDE) && !a2_is_one_way(part)) a2_skip_edges(&cast->cursor);
            continue;
        }
        if (outcome == A2_GRAZE) a2_note_graze(cast, part, &impact);
        if (outcome == A2_GRAZE || cast->seeks_grazes) continue;
        if (a2_is_one_way(part) && !a2_one_way_blocks(&cast->probe, &obstacle, cast->origin, cast->delta, &impact))
            continue;
        if (cast->list && !(cast->best.outcome && a2_same_item(&part->item, &cast->best.part.item))) a2_list_best(cast);
        if (!a2_blocks_sooner(part, &impact, &cast->best)) continue;
        a2_keep_blocker(&cast->best, part, &impact, outcome);
        if (!cast->list) a2_end_path_at(&cast->cursor.scan.path, impact.time);
    }
}

/* Walks ever longer stretches from `after` on, until each side has a graze. Starting from the origin each time would
   make a long seam cost the square of its length. */
static void a2_find_grazes(a2_cast *cast, float span, float end) {
    const aabb2d_vec delta = cast->delta;
    const float start = a2_min(cast->after, end);
    const aabb2d_vec way = a2_scale(delta, start), from = a2_add(cast->origin, way);
    const aabb2d_box box = a2_grown(a2_box(from, from), (a2_reach(cast->origin) + a2_reach(way)) * (2 * A2_EPSILON));
    const a2_blocker *grazes = cast->grazes;
    for (span = a2_max(span, a2_max(start * A2_EPSILON, A2_JUST_OVER_ZERO));; span *= 4) {
        const float stop = a2_min(start + span, end);
        cast->grazes[0].outcome = cast->grazes[1].outcome = A2_MISS;
        a2_set_scan(&cast->cursor.scan, box, delta);
        cast->cursor.scan.path.end = a2_min(stop - start + stop * (4 * A2_EPSILON), 1);
        a2_rewind_cursor(&cast->cursor);
        a2_run_cast(cast);
        const bool has_both = grazes[0].outcome && grazes[1].outcome;
        if (stop == end || (has_both && a2_max(grazes[0].impact.time, grazes[1].impact.time) <= stop)) return;
    }
}

/* Finds the next time, up to `end`, at which a ray is grazed on both sides at once, by stepping past the grazes
   of whichever side is behind. Each round begins with the earliest of each side known. */
A2_APART const a2_blocker *a2_next_seam(a2_cast *cast, float end) {
    cast->seeks_grazes = true;
    while (cast->grazes[0].outcome && cast->grazes[1].outcome) {
        const bool is_second = !a2_blocks_sooner(&cast->grazes[1].part, &cast->grazes[1].impact, &cast->grazes[0]);
        a2_blocker *later = &cast->grazes[is_second];
        const a2_blocker *earlier = &cast->grazes[!is_second];
        const float time = later->impact.time;
        const bool is_new = time > cast->after || (time == 0 && cast->after == 0 && later->impact.until > 0);
        const bool is_seam = earlier->impact.until >= time;
        if (time > end) break;
        if (is_seam && is_new && earlier->impact.until > 0) {
            if (earlier->impact.time == time) later = &cast->grazes[!is_second];
            later->impact.end = a2_along(cast->origin, cast->delta, time);
            later->impact.face_count = 0;
            return later;
        }
        cast->is_past_after = is_seam;
        cast->after = is_seam ? a2_min(earlier->impact.until, later->impact.until) : time * A2_EARLY;
        if (!is_seam && cast->after <= earlier->impact.until) {
            cast->after = earlier->impact.until;
            cast->is_past_after = true;
        }
        a2_find_grazes(cast, later->impact.until - earlier->impact.time, end);
    }
    return NULL;
}

/* Makes the first search. A NULL shape is a ray. */
A2_HOT void a2_begin_cast(a2_cast *cast, const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                          aabb2d_vec delta, const aabb2d_filter *filter, a2_hits *list) {
    a2_begin_cursor(&cast->cursor, world, NULL, filter);
    a2_begin_probe(&cast->probe, world, shape ? a2_convex_of(shape) : a2_convex_point());
    if (shape) cast->probe.tolerance = a2_tolerance(cast->probe.local, origin);
    cast->origin = origin;
    cast->delta = delta;
    cast->is_ray = !shape;
    cast->list = list;
    cast->best.outcome = cast->grazes[0].outcome = cast->grazes[1].outcome = A2_MISS;
    cast->after = 0;
    cast->seeks_grazes = false;
    cast->is_past_after = true;
    a2_aim_cursor(&cast->cursor, a2_shifted(cast->probe.local, origin), delta);
    a2_run_cast(cast);
}

A2_HOT const char *a2_check_cast(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta) {
    return a2_either(a2_check_readable(world), a2_either(a2_check_position(origin), a2_check_delta(delta)));
}

/* At a corner, takes the face that is not buried in a neighbour. */
A2_APART void a2_choose_cast_face(a2_cast *cast) {
    const float tolerance = cast->probe.tolerance;
    bool is_buried[2];
    for (int32_t face = 0; face < 2; face++)
        is_buried[face] = a2_list_overlaps(&cast->cursor, &cast->probe, a2_past_corner(&cast->best, face, tolerance),
                                           -tolerance, NULL, 0) > 0;
    if (is_buried[0] != is_buried[1]) cast->best.impact.normal = cast->best.impact.faces[is_buried[0]];
}

A2_HOT bool a2_cast_first(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                          const aabb2d_filter *filter, aabb2d_hit *out) {
    a2_cast cast;
    a2_begin_cast(&cast, world, shape, origin, delta, filter, NULL);
    if (cast.grazes[0].outcome && cast.grazes[1].outcome) {
        const a2_blocker *seam = a2_next_seam(&cast, cast.best.outcome ? cast.best.impact.time : 1);
        if (seam && a2_blocks_sooner(&seam->part, &seam->impact, &cast.best)) cast.best = *seam;
    }
    if (!cast.best.outcome || !out) return cast.best.outcome != A2_MISS;
    if (cast.best.impact.face_count >= 2) a2_choose_cast_face(&cast);
    a2_finish_hit(&cast, &cast.best, out);
    return true;
}

static int a2_cast_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                       const aabb2d_filter *filter, a2_hits *list, int *total) {
    a2_cast cast;
    a2_begin_cast(&cast, world, shape, origin, delta, filter, list);
    a2_list_best(&cast);
    for (const a2_blocker *seam; (seam = a2_next_seam(&cast, 1)) != NULL;) {
        bool is_listed = false; /* an outline has one hit, its first */
        for (uint32_t i = 0; i < list->count && a2_has_siblings(&seam->part); i++) {
            const aabb2d_item listed = {list->out[i].id, list->out[i].cell_x, list->out[i].cell_y, 0};
            if (!a2_same_item(&listed, &seam->part.item)) continue;
            is_listed = true;
            if (seam->impact.time < list->out[i].time) a2_finish_hit(&cast, seam, &list->out[i]);
            if (list->count == list->capacity) a2_make_heap(list->out, sizeof *list->out, list->count, a2_hit_before);
            break;
        }
        cast.best = *seam;
        if (!is_listed) a2_list_best(&cast);
        cast.after = a2_max(seam->impact.time, A2_JUST_OVER_ZERO);
    }
    a2_sort(list->out, sizeof *list->out, list->count, a2_hit_before);
    return a2_listed(list->total, (int)list->capacity, total);
}

/* -- The nearest parts. A full list is a heap, as one of hits is. */

static bool a2_is_nearer(const void *first, const void *second) {
    const aabb2d_nearest *a = (const aabb2d_nearest *)first, *b = (const aabb2d_nearest *)second;
    return a->distance != b->distance ? a->distance < b->distance : a2_item_before(&a->item, &b->item);
}

typedef struct {
    aabb2d_nearest *out;
    uint32_t count, capacity;
    float limit; /* nothing farther can be listed */
} a2_shortlist;

static void a2_add_nearest(a2_shortlist *list, const aabb2d_nearest *nearest) {
    if (list->count < list->capacity) {
        list->out[list->count++] = *nearest;
        if (list->count < list->capacity) return;
        if (list->count > 1) a2_make_heap(list->out, sizeof *nearest, list->count, a2_is_nearer);
    } else if (a2_is_nearer(nearest, list->out)) {
        list->out[0] = *nearest;
        if (list->count > 1) a2_sift(list->out, sizeof *nearest, 0, list->count, a2_is_nearer);
    }
    list->limit = list->out[0].distance;
}

/* False if the part is farther than the limit. */
A2_HOT bool a2_measure_part(a2_probe *probe, a2_obstacle *obstacle, aabb2d_vec point, float limit,
                            aabb2d_nearest *out) {
    a2_separation separation;
    a2_begin_obstacle(probe, obstacle);
    if (!a2_box_is_within(&obstacle->bounds, point,
                          limit + (limit + a2_reach(point)) * (4 * A2_EPSILON) + A2_JUST_OVER_ZERO))
        return false;
    a2_separate(probe, obstacle, point, A2_HUGE, &separation);
    if (a2_meets_as_box(probe, &obstacle->part)) a2_round_corner(&separation);
    if (separation.gap > limit) return false;
    out->item = obstacle->part.item;
    out->distance = a2_max(separation.gap, 0);
    out->point = point;
    if (separation.gap <= 0) return true;
    aabb2d_contact contact;
    if (a2_has_form(&obstacle->part, A2_PART_BOX)) {
        contact.point = a2_clamp_to(&obstacle->part.box, point);
    } else {
        a2_part_points(probe, &obstacle->part, point, separation.normal, false, &contact);
    }
    out->point = contact.point;
    return true;
}

/* An outline is listed once, by the nearest of its parts, which come together. */
A2_HOT void a2_list_nearest(a2_cursor *cursor, a2_probe *probe, aabb2d_vec point, a2_shortlist *list) {
    aabb2d_nearest found, of_outline;
    a2_obstacle obstacle;
    of_outline.item.id = 0;
    for (;;) {
        const bool has_part = a2_next_part(cursor, &obstacle.part);
        if (A2_RARELY(of_outline.item.id != 0) && (!has_part || !a2_same_item(&obstacle.part.item, &of_outline.item))) {
            a2_add_nearest(list, &of_outline);
            of_outline.item.id = 0;
        }
        if (!has_part) return;
        if (!a2_measure_part(probe, &obstacle, point, list->limit, &found)) continue;
        if (!a2_has_siblings(&obstacle.part)) {
            a2_add_nearest(list, &found);
        } else if (!of_outline.item.id || found.distance < of_outline.distance) {
            of_outline = found;
        }
    }
}

/* Searches ever larger squares, until one holds enough that is no farther than the square's own side. */
A2_APART int a2_find_nearest(const char *call, const aabb2d_world *world, aabb2d_vec point, float max_distance,
                             const aabb2d_filter *filter, aabb2d_nearest *out, int capacity) {
    const char *fault =
        a2_either(a2_either(a2_check_readable(world), a2_check_position(point)), a2_check_list(out, capacity));
    if (!fault && !a2_is_amount(max_distance, AABB2D_MAX_DELTA)) fault = A2_BAD_AMOUNT("max_distance");
    if (fault) return a2_report(call, fault);
    a2_shortlist list = {out, 0, (uint32_t)capacity, a2_min(max_distance, 8 * AABB2D_MAX_COORDINATE)};
    a2_cursor cursor;
    a2_probe probe;
    a2_begin_cursor(&cursor, world, NULL, filter);
    a2_begin_probe(&probe, world, a2_convex_point());
    for (float reach = a2_min(a2_max(a2_min(world->grid.cell_size, 64) / 2, 1e-3f), list.limit); capacity;) {
        list.count = 0;
        a2_place_cursor(&cursor,
                        a2_area_at(a2_area_around(reach + (reach + a2_reach(point)) * (2 * A2_EPSILON)), point));
        a2_list_nearest(&cursor, &probe, point, &list);
        if (list.limit <= reach) break;
        reach = list.count == list.capacity ? list.limit : a2_min(4 * reach, list.limit);
    }
    return (int)list.count;
}

/* -- The deepest part */

typedef struct {
    a2_cursor cursor;
    a2_probe probe;
    aabb2d_vec at;
    a2_part part;
    aabb2d_gap gap; /* its points are set only for the inside of an outline */
    bool is_found;
} a2_closest;

static void a2_weigh_obstacle(a2_closest *closest, a2_obstacle *obstacle) {
    const a2_part *part = &obstacle->part;
    a2_separation separation;
    a2_begin_obstacle(&closest->probe, obstacle);
    a2_call_separate(&closest->probe, obstacle, closest->at, A2_HUGE, &separation);
    aabb2d_gap gap = {separation.gap, separation.normal, closest->at, closest->at};
    if (gap.distance > 0) return;
#ifndef AABB2D_BOXES_ONLY
    if (a2_has_form(part, A2_PART_INSIDE)) a2_way_out(&closest->probe, part, closest->at, &gap);
#endif
    if (closest->is_found && (gap.distance == closest->gap.distance ? !a2_part_before(part, &closest->part)
                                                                    : gap.distance > closest->gap.distance))
        return;
    closest->part = *part;
    closest->gap = gap;
    closest->is_found = true;
}

/* -- Pairs. When few colliders have moved, the last call's pairs are mended by asking the grid about the movers.
   Otherwise all are found afresh, by the batch's sort and sweep. */

static bool a2_are_pair(const aabb2d_world *world, uint32_t a_bits, uint32_t b_bits) {
    const a2_collider *a = a2_collider_at(world, a_bits & A2_SLOT_MASK),
                      *b = a2_collider_at(world, b_bits & A2_SLOT_MASK);
    return a2_type(a) != A2_TILEMAP && a2_type(b) != A2_TILEMAP && a2_interact(world, a, b, b->layer);
}

A2_HOT bool a2_make_pair(const aabb2d_world *world, const a2_entry *a, const a2_entry *b, aabb2d_pair *out) {
    const uint32_t a_bits = a->bits, b_bits = b->bits;
    *out = a2_ordered(a->id, b->id);
    if (((a_bits | b_bits) & A2_ENTRY_CHOOSY) && !a2_are_pair(world, a_bits, b_bits)) return false;
    return (a_bits & b_bits & A2_ENTRY_STATIC) == 0;
}

/* Colliders of which no two interact, such as bullets. A sweep would try every pair of them that overlaps. */
typedef struct {
    uint32_t layers, ignore, group;
    uint32_t votes;
} a2_swarm;

A2_HOT bool a2_ignores_its_like(const a2_collider *collider) {
    return collider->group || !(collider->layer & ~collider->ignore);
}

A2_HOT bool a2_is_in_swarm(const a2_swarm *swarm, const a2_collider *collider) {
    return swarm->group ? collider->group == swarm->group
                        : !(collider->layer & ~swarm->layers) && !(swarm->ignore & ~collider->ignore);
}

/* A majority vote: if most of the voters are one swarm, it is left with votes. A swarm of layers takes in all that it
   can. */
A2_HOT void a2_vote_for_swarm(a2_swarm *swarm, const a2_collider *collider) {
    const uint32_t layers = swarm->layers | collider->layer, ignore = swarm->ignore & collider->ignore;
    if (!a2_ignores_its_like(collider)) {
        swarm->votes -= swarm->votes != 0;
    } else if (!swarm->votes) {
        const a2_swarm own = {collider->layer, collider->ignore,
                              collider->layer & ~collider->ignore ? collider->group : 0, 1};
        *swarm = own;
    } else if (swarm->group ? collider->group == swarm->group : !(layers & ~ignore)) {
        swarm->layers = layers;
        swarm->ignore = ignore;
        swarm->votes++;
    } else {
        swarm->votes--;
    }
}

/* Pairs go both to the caller and to the world's memory of them. */
typedef struct {
    a2_scan scan;
    const aabb2d_world *world;
    const uint8_t *marks; /* of the slots that are being asked about; NULL for all but statics */
    a2_sink out, known;
    a2_swarm swarm; /* with votes, all but its members are asked about instead */
} a2_pairing;

static uint32_t a2_remember_pairs(void *context, aabb2d_pair *pairs, uint32_t count) {
    a2_append_pairs(&((a2_pairing *)context)->known, pairs, count);
    return count;
}

static uint32_t a2_refine_entries(void *context, aabb2d_pair *pairs, uint32_t count) {
    const aabb2d_world *world = ((a2_pairing *)context)->world;
    const a2_entry *entries = A2_CONST_AT(a2_entry, &world->grid, world->grid.entries);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        kept += a2_make_pair(world, &entries[pairs[i].a], &entries[pairs[i].b], &pairs[kept]);
    return a2_remember_pairs(context, pairs, kept);
}

A2_HOT bool a2_is_asker(const a2_pairing *pairing, const a2_entry *entry) {
    if (!pairing->swarm.votes) return !(entry->bits & A2_ENTRY_STATIC);
    return !a2_is_in_swarm(&pairing->swarm, a2_collider_at(pairing->world, entry->bits & A2_SLOT_MASK));
}

/* Where both of a pair are being asked about, the one that is earlier in the grid lists it. */
A2_APART void a2_ask_pairs(a2_pairing *pairing, uint32_t own) {
    a2_scan *scan = &pairing->scan;
    const aabb2d_box box = a2_boxes(scan->grid)[own];
    const uint32_t bits = a2_entries(scan->grid)[own].bits;
    scan->ignore = bits & A2_ENTRY_CHOOSY ? a2_collider_at(pairing->world, bits & A2_SLOT_MASK)->ignore : 0;
    a2_set_still_scan(scan, a2_exact_area(box));
    a2_rewind_scan(scan);
    for (uint32_t index; (index = a2_next_entry(scan)) != A2_NIL;) {
        const a2_entry *entry = a2_entries(scan->grid) + index;
        aabb2d_pair pair;
        if (index == own || !a2_overlaps_at_once(&box, a2_boxes(scan->grid) + index)) continue;
        const bool asks_too = pairing->marks ? pairing->marks[entry->bits & A2_SLOT_MASK] : a2_is_asker(pairing, entry);
        if ((asks_too & (index < own)) || !a2_make_pair(pairing->world, a2_entries(scan->grid) + own, entry, &pair))
            continue;
        a2_append_pair(&pairing->out, pair);
        a2_append_pair(&pairing->known, pair);
    }
}

A2_APART bool a2_has_moved(const aabb2d_world *world, aabb2d_id id) {
    const a2_collider *collider = a2_find(world, id);
    return !collider || A2_ARRAY(uint8_t, world, moved_marks)[a2_slot_of(world, collider)];
}

/* Keeps the known pairs that no mover is in, and asks the grid about the movers. */
A2_APART void a2_mend_pairs(aabb2d_world *world, a2_pairing *pairing) {
    uint8_t *marks = A2_ARRAY(uint8_t, world, moved_marks);
    const a2_u32 *moved = A2_ARRAY(a2_u32, world, moved);
    aabb2d_pair *known = pairing->known.out;
    const uint32_t mask = world->slot_mask, count = world->pairs.used;
    const bool has_grown = mask != world->first_slot_mask;
    uint32_t kept = world->moved_count ? 0 : count;
    for (uint32_t i = kept; i < count && has_grown; i++) {
        const aabb2d_pair pair = known[kept] = known[i];
        kept += !a2_has_moved(world, pair.a) && !a2_has_moved(world, pair.b);
    }
    for (uint32_t i = world->moved_count && !has_grown ? 0 : count; i < count; i++) {
        const aabb2d_pair pair = known[i];
        const uint32_t has_moved = marks[pair.a & mask] | marks[pair.b & mask];
        known[kept] = pair;
        kept += 1 - has_moved;
    }
    a2_append_pairs(&pairing->out, known, kept);
    pairing->known.total = kept;
    pairing->marks = marks;
    a2_u32 *askers = A2_ARRAY(a2_u32, world, pair_scratch);
    uint32_t asker_count = 0;
    for (uint32_t i = 0; i < world->moved_count; i++) {
        const a2_collider *collider = a2_collider_at(world, moved[i]);
        askers[asker_count] = collider->entry;
        asker_count += collider->id && collider->entry != A2_NIL;
    }
    for (uint32_t i = 0; i < asker_count; i++) { /* each is a few cache misses, which are begun ahead of time */
        if (i + 3 < asker_count) {
            A2_PREFETCH(A2_CONST_AT(a2_entry, &world->grid, world->grid.entries) + askers[i + 3]);
            A2_PREFETCH(A2_CONST_AT(aabb2d_box, &world->grid, world->grid.boxes) + askers[i + 3]);
            a2_prefetch_buckets(&world->grid, askers[i + 2]);
            a2_prefetch_neighbours(&world->grid, askers[i + 1]);
        }
        a2_ask_pairs(pairing, askers[i]);
    }
    for (uint32_t i = 0; i < world->moved_count; i++) marks[moved[i]] = 0;
}

/* Sweeping all boxes wins unless few of them are not statics, most are a swarm, or there is no scratch for it. */
A2_APART void a2_find_all_pairs(aabb2d_world *world, a2_pairing *pairing) {
    const a2_grid *grid = &world->grid;
    const a2_entry *entries = A2_CONST_AT(a2_entry, grid, grid->entries);
    const uint32_t most = a2_most_movers(world), top = grid->top;
    uint32_t movers = 0;
    for (uint32_t i = 0; i < top && movers <= most; i++)
        movers += entries[i].id && !(entries[i].bits & A2_ENTRY_STATIC);
    for (uint32_t slot = 0; movers > most && (grid->any_bits & A2_ENTRY_CHOOSY) && slot < world->slot_top; slot++)
        if (a2_collider_at(world, slot)->id) a2_vote_for_swarm(&pairing->swarm, a2_collider_at(world, slot));
    if (pairing->swarm.votes < grid->count / 4) pairing->swarm.votes = 0;
    if (world->pairs.capacity && movers > most && !pairing->swarm.votes) {
        const bool takes_all = !(grid->any_bits & (A2_ENTRY_STATIC | A2_ENTRY_CHOOSY));
        a2_all_pairs(A2_CONST_AT(aabb2d_box, grid, grid->boxes), takes_all ? &entries->id : NULL, top, false,
                     A2_ARRAY(char, world, pair_scratch), takes_all ? a2_remember_pairs : a2_refine_entries, pairing,
                     &pairing->out);
    } else {
        for (uint32_t i = 0; i < top; i++)
            if (entries[i].id && a2_is_asker(pairing, entries + i)) a2_ask_pairs(pairing, i);
    }
    if (world->pairs.capacity) a2_fill(A2_ARRAY(a2_u32, world, moved_marks), (world->colliders.capacity + 3) / 4, 0);
}

/* -- Public */

AABB2D_API int aabb2d_pairs(aabb2d_world *world, aabb2d_pair *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_changeable(world), a2_check_list(out, capacity));
    if (fault) return a2_listed(a2_refuse(world, __func__, fault), 0, total);
    a2_end_frame(world);
    a2_pairing pairing;
    const a2_sink to_caller = {out, (size_t)capacity, 0};
    const a2_sink to_world = {A2_ARRAY(aabb2d_pair, world, pairs.offset), world->pairs.capacity, 0};
    a2_begin_scan(&pairing.scan, &world->grid, A2_SOLIDS | A2_SENSORS, 0, 0);
    pairing.world = world;
    pairing.marks = NULL;
    pairing.swarm.layers = pairing.swarm.ignore = pairing.swarm.group = pairing.swarm.votes = 0;
    pairing.out = to_caller;
    pairing.known = to_world;
    if (world->are_pairs_known) {
        a2_mend_pairs(world, &pairing);
    } else {
        a2_find_all_pairs(world, &pairing);
    }
    world->moved_count = 0;
    world->are_pairs_known = world->pairs.capacity && pairing.known.total <= world->pairs.capacity;
    a2_set_used(&world->pairs, world->are_pairs_known ? (uint32_t)pairing.known.total : world->pairs.capacity);
    return a2_listed(pairing.out.total, capacity, total);
}

AABB2D_API bool aabb2d_contact_between(const aabb2d_world *world, aabb2d_id a, aabb2d_id b, aabb2d_contact *out) {
    const a2_collider *first =
        a2_to_read(world, a, __func__, a == b ? "the two ids are the same" : a2_check_readable(world));
    const a2_collider *second = first ? a2_to_read(world, b, __func__, NULL) : NULL;
    if (!second) return false;
    const bool is_swapped = a2_is_compound(first);
    const a2_collider *simple = is_swapped ? second : first, *other = is_swapped ? first : second;
    if (a2_is_compound(simple)) return a2_report(__func__, "both colliders are outlines or tilemaps");
    a2_closest deepest;
    a2_obstacle obstacle;
    a2_begin_cursor(&deepest.cursor, world, NULL, NULL);
    a2_probe_collider(&deepest.probe, world, simple, simple->position);
    deepest.cursor.finds_triggers = a2_type(other) != A2_TILEMAP;
    deepest.at = simple->position;
    deepest.is_found = false;
    for (bool has_part = a2_first_part_of(&deepest.cursor, other, a2_bounds(simple), a2_vec(0, 0), &obstacle.part);
         has_part; has_part = a2_call_next_part(&deepest.cursor, &obstacle.part))
        a2_weigh_obstacle(&deepest, &obstacle);
    if (!deepest.is_found || deepest.gap.distance >= -deepest.probe.tolerance) return false;
    if (!out) return true;
#ifndef AABB2D_BOXES_ONLY
    deepest.gap.normal = a2_prefer_outward(&deepest.probe, &deepest.part, deepest.at, deepest.gap.normal);
#endif
    a2_part_points(&deepest.probe, &deepest.part, deepest.at, deepest.gap.normal, false, out);
    if (a2_has_form(&deepest.part, A2_PART_INSIDE)) out->points[0] = out->points[1] = deepest.gap.b_point;
    out->depth = -deepest.gap.distance;
    out->normal = is_swapped ? a2_negate(deepest.gap.normal) : deepest.gap.normal;
    for (int i = 0; is_swapped && i < 2; i++) out->points[i] = a2_along(out->points[i], out->normal, out->depth);
    out->point = a2_center(a2_box(out->points[0], out->points[1]));
    return true;
}

AABB2D_API bool aabb2d_cell_box(const aabb2d_world *world, aabb2d_id id, int32_t cell_x, int32_t cell_y,
                                aabb2d_box *out) {
    const a2_collider *collider = a2_tilemap_to_read(world, id, __func__, NULL);
    const a2_tilemap *map = collider ? a2_map_of(world, collider) : NULL;
    if (!map || cell_x < 0 || cell_y < 0 || cell_x >= map->columns || cell_y >= map->rows) return false;
    if (out) *out = a2_cell_box(map, collider->position, cell_x, cell_y);
    return true;
}

/* The last of a row's edges that is not past a value, or -1; by halving, since far out several edges may be one
   float. */
static int32_t a2_last_edge(float origin, float size, int32_t count, float value) {
    int32_t low = -1, high = count;
    while (low < high) {
        const int32_t middle = high - (high - low) / 2;
        if (origin + (float)middle * size <= value) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

AABB2D_API bool aabb2d_cell_at(const aabb2d_world *world, aabb2d_id id, aabb2d_vec point, aabb2d_item *out) {
    const a2_collider *collider =
        a2_tilemap_to_read(world, id, __func__, a2_either(a2_check_position(point), a2_check_readable(world)));
    if (!collider) return false;
    const a2_tilemap *map = a2_map_of(world, collider);
    const int32_t column = a2_last_edge(collider->position.x, map->tile_size.x, map->columns, point.x);
    const int32_t row = a2_last_edge(collider->position.y, map->tile_size.y, map->rows, point.y);
    if (column < 0 || row < 0 || column == map->columns || row == map->rows) return false;
    const aabb2d_item item = {id, column, row, a2_cell_value(map, a2_row_at(map, row), column)};
    if (out) *out = item;
    return true;
}

AABB2D_API int aabb2d_query_point(const aabb2d_world *world, aabb2d_vec point, const aabb2d_filter *filter,
                                  aabb2d_item *out, int capacity, int *total) {
    const char *fault =
        a2_either(a2_check_readable(world), a2_either(a2_check_position(point), a2_check_list(out, capacity)));
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_cursor cursor;
    a2_probe probe;
    a2_begin_cursor(&cursor, world, NULL, filter);
    a2_begin_probe(&probe, world, a2_convex_point());
    return a2_listed(a2_list_overlaps(&cursor, &probe, point, A2_JUST_OVER_ZERO, out, capacity), capacity, total);
}

AABB2D_API int aabb2d_query_box(const aabb2d_world *world, aabb2d_box box, const aabb2d_filter *filter,
                                aabb2d_item *out, int capacity, int *total) {
    const char *fault = a2_check_readable(world);
    if (!fault && A2_RARELY(!a2_is_plainly_a_box(box))) fault = a2_check_box(&box);
    if (!fault) fault = a2_check_list(out, capacity);
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_cursor cursor;
    a2_probe probe;
    a2_begin_cursor(&cursor, world, NULL, filter);
    a2_begin_probe(&probe, world, a2_convex_box(box));
    return a2_listed(a2_collect_overlaps(&cursor, &probe, a2_vec(0, 0), 0, out, capacity), capacity, total);
}

AABB2D_API int aabb2d_query_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                                  const aabb2d_filter *filter, aabb2d_item *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_readable(world), a2_check_shape(shape));
    if (!fault) fault = a2_either(a2_check_position(position), a2_check_list(out, capacity));
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_cursor cursor;
    a2_probe probe;
    a2_begin_cursor(&cursor, world, NULL, filter);
    a2_begin_probe(&probe, world, a2_convex_of(shape));
    probe.tolerance = a2_tolerance(probe.local, position);
    return a2_listed(a2_list_overlaps(&cursor, &probe, position, -probe.tolerance, out, capacity), capacity, total);
}

AABB2D_API bool aabb2d_cast_ray(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta,
                                const aabb2d_filter *filter, aabb2d_hit *out) {
    const char *fault = a2_check_cast(world, origin, delta);
    return fault ? a2_report(__func__, fault) : a2_cast_first(world, NULL, origin, delta, filter, out);
}

AABB2D_API bool aabb2d_cast_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                                  aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out) {
    const char *fault = a2_either(a2_check_cast(world, origin, delta), a2_check_shape(shape));
    return fault ? a2_report(__func__, fault) : a2_cast_first(world, shape, origin, delta, filter, out);
}

AABB2D_API int aabb2d_cast_ray_all(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta,
                                   const aabb2d_filter *filter, aabb2d_hit *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_cast(world, origin, delta), a2_check_list(out, capacity));
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_hits list = {out, (uint32_t)capacity, 0, 0};
    return a2_cast_all(world, NULL, origin, delta, filter, &list, total);
}

AABB2D_API int aabb2d_cast_shape_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                                     aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out, int capacity,
                                     int *total) {
    const char *fault = a2_either(a2_check_cast(world, origin, delta), a2_check_shape(shape));
    if (!fault) fault = a2_check_list(out, capacity);
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_hits list = {out, (uint32_t)capacity, 0, 0};
    return a2_cast_all(world, shape, origin, delta, filter, &list, total);
}

AABB2D_API bool aabb2d_query_nearest(const aabb2d_world *world, aabb2d_vec point, float max_distance,
                                     const aabb2d_filter *filter, aabb2d_nearest *out) {
    aabb2d_nearest nearest;
    if (!a2_find_nearest(__func__, world, point, max_distance, filter, &nearest, 1)) return false;
    if (out) *out = nearest;
    return true;
}

AABB2D_API int aabb2d_query_nearest_many(const aabb2d_world *world, aabb2d_vec point, float max_distance,
                                         const aabb2d_filter *filter, aabb2d_nearest *out, int capacity) {
    const int count = a2_find_nearest(__func__, world, point, max_distance, filter, out, capacity);
    a2_sort(out, sizeof *out, (size_t)count, a2_is_nearer);
    return count;
}

/* ==== [sensing] =============================================================================================== */

/* What a motion passes through leaves a record, from which [events] are made. A mover senses as it slides. This section
   is for all else that moves: platforms, what they carry, and attached triggers.

   A straight travel is a time of impact. One that turns has no closed form, and is by conservative advancement: no
   point moves faster than the farthest corner, so time may safely go on by the gap over that corner's speed. */

A2_HOT bool a2_may_report(const a2_collider *self, const a2_collider *other, const a2_part *part) {
    return (!a2_is_static(self) || !a2_is_static(other)) &&
           (a2_is_trigger(part) || ((self->flags | other->flags) & (A2_TRIGGER | A2_REPORTS)));
}

static bool a2_comes_first(const a2_collider *self, const a2_collider *other, const a2_part *part) {
    const bool is_trigger = (self->flags & A2_TRIGGER) != 0;
    return is_trigger != a2_is_trigger(part) ? a2_is_trigger(part)
                                             : a2_type(other) == A2_TILEMAP || self->id < other->id;
}

/* Records that a simple collider met a part, whose normal points at it. NULL if that is no event, or has no room. */
A2_APART a2_record *a2_record_contact(aabb2d_world *world, a2_collider *self, const a2_part *part, aabb2d_vec normal) {
    a2_collider *other = a2_collider_at(world, part->slot);
    if (!world->records.capacity || !a2_may_report(self, other, part)) return NULL;
    const bool is_first = a2_comes_first(self, other, part);
    aabb2d_event key = A2_ZERO;
    key.type = AABB2D_EVENT_ENTER;
    key.a = is_first ? self->id : other->id;
    key.b = is_first ? other->id : self->id;
    key.cell_x = part->item.cell_x;
    key.cell_y = part->item.cell_y;
    key.cell_value = part->item.cell_value;
    key.normal = is_first ? normal : a2_negate(normal);
    a2_label_event(&key, is_first ? self : other, is_first ? other : self);
    a2_mark_dirty(world, self);
    self->flags |= A2_IN_CONTACT;
    other->flags |= A2_IN_CONTACT;
    return a2_record_for(world, &key, a2_merges_contacts(world, other));
}

/* How a probe met a part. */
typedef struct {
    aabb2d_vec at;
    float time;
    float speed, closing; /* along the normal: for each unit of dt, and for a whole move */
} a2_encounter;

/* Fills in a record that is new. Of several parts that share one, the earliest counts. */
A2_APART void a2_describe_meeting(const aabb2d_world *world, a2_record *record, const a2_probe *probe,
                                  const a2_part *part, aabb2d_vec normal, a2_encounter how) {
    const bool is_latest =
        world->records.used > world->open_count && record == a2_record_at(world, world->records.used - 1);
    if (!record || !(record->is_blank ||
                     (is_latest && (a2_has_siblings(part) || record->is_merged) && how.time < record->event.time)))
        return;
    if (record->is_merged) record->event.cell_x = part->item.cell_x, record->event.cell_y = part->item.cell_y;
    record->is_blank = false;
    record->event.normal = record->event.b == part->item.id ? normal : a2_negate(normal);
    record->event.time = how.time + 0;
    record->event.speed = how.speed + 0;
    record->closing = how.closing;
    record->event.point = a2_add(a2_center(probe->local), how.at);
    if (a2_has_form(part, A2_PART_INSIDE)) return;
    aabb2d_shape spare;
    aabb2d_vec origin;
    aabb2d_gap gap;
    const a2_convex shape = a2_part_convex(world, part, &spare, &origin);
    a2_convex_gap(&probe->shape, how.at, &shape, origin, &gap);
    record->event.point = record->event.b == part->item.id ? gap.b_point : gap.a_point;
}

/* Both steps, for a probe that is the collider. */
static a2_record *a2_record_meeting(aabb2d_world *world, a2_collider *self, const a2_probe *probe, const a2_part *part,
                                    aabb2d_vec normal, a2_encounter how) {
    a2_record *record = a2_record_contact(world, self, part, normal);
    a2_describe_meeting(world, record, probe, part, normal, how);
    return record;
}

A2_APART bool a2_goes_with_body(const aabb2d_world *world, const a2_collider *collider) {
    while (collider && a2_kind(collider) != AABB2D_KIND_BODY) collider = a2_parent_of(world, collider);
    return collider != NULL;
}

/* True for what may be moving at the same time as whatever is moving now. The update senses that by relative motion. */
A2_HOT bool a2_moves_meanwhile(const aabb2d_world *world, const a2_collider *collider) {
    if (!A2_RARELY((world->is_simultaneous | world->is_stepping) != 0)) return false;
    return world->is_simultaneous ? !a2_is_static(collider) : a2_goes_with_body(world, collider);
}

/* True when a sweep is, at some time, deeper in the obstacle than the tolerance. */
static bool a2_passes_through(int outcome, const a2_impact *impact, aabb2d_vec delta, float tolerance) {
    if (outcome != A2_HIT) return outcome == A2_INSIDE;
    float depth = -(1 - impact->time) * a2_dot(delta, impact->normal);
    for (int32_t i = 0; i < impact->face_count; i++)
        depth = a2_min(depth, -(1 - impact->time) * a2_dot(delta, impact->faces[i]));
    return depth > tolerance;
}

#define A2_TURNS(turn) A2_IF_SHAPES(a2_bits(turn) << 1 != 0)

/* A rigid motion: a turn about a pivot, while that is shifted. */
typedef struct {
    aabb2d_vec pivot, shift;
    float turn;
} a2_travel;

static aabb2d_vec a2_turned(aabb2d_vec a, float turn) {
    return a2_rotate(a, A2_TURNS(turn) ? a2_direction(turn) : a2_vec(1, 0));
}

/* How far a travel moves a point. */
static aabb2d_vec a2_displacement(const a2_travel *travel, aabb2d_vec point) {
    const aabb2d_vec arm = a2_sub(point, travel->pivot);
    return !A2_TURNS(travel->turn) ? travel->shift : a2_add(travel->shift, a2_sub(a2_turned(arm, travel->turn), arm));
}

/* Room for a box to turn in, before it is shifted. */
A2_HOT aabb2d_box a2_room_to_turn(const a2_travel *travel, aabb2d_box box) {
    if (!A2_TURNS(travel->turn)) return box;
    const float radius = 1.42f * a2_box_reach(a2_shifted(box, a2_negate(travel->pivot)));
    return a2_abs(travel->turn) < 1 ? a2_grown(box, radius * a2_abs(travel->turn))
                                    : a2_grown(a2_box(travel->pivot, travel->pivot), radius);
}

#ifndef AABB2D_BOXES_ONLY
#define A2_LEAST_ADVANCE (1.0f / 1024) /* of the radius or the path: it bounds the work, and the graze that is missed */

/* When a shape that travels is first deeper than the tolerance in one that is still. The normal points at the first. */
A2_APART bool a2_advance_conservatively(const a2_travel *travel, const a2_convex *shape, aabb2d_vec at,
                                        const a2_convex *still, aabb2d_vec still_at, float tolerance, aabb2d_hit *out) {
    aabb2d_vec spare[4], points[AABB2D_MAX_POLYGON_POINTS];
    const a2_corners corners = a2_corners_of(shape, spare);
    const aabb2d_vec arm = a2_sub(at, travel->pivot);
    float radius = 1e-30f;
    for (int32_t i = 0; i < corners.count; i++) radius = a2_max(radius, a2_length(a2_add(corners.points[i], arm)));
    const float speed = a2_max(a2_length(travel->shift) + radius * a2_abs(travel->turn), 1e-30f);
    const float least = a2_max(speed, radius) * A2_LEAST_ADVANCE;
    for (float time = 0;;) {
        const aabb2d_vec rotation = a2_direction(travel->turn * time);
        points[0] = arm;
        for (int32_t i = 0; i < corners.count; i++) points[i] = a2_rotate(a2_add(corners.points[i], arm), rotation);
        const a2_convex turned = a2_convex_points(points, corners.count, shape->radius);
        aabb2d_gap gap;
        a2_convex_gap(&turned, a2_along(travel->pivot, travel->shift, time), still, still_at, &gap);
        out->time = time;
        out->normal = gap.normal;
        out->point = gap.b_point;
        out->starts_inside = time == 0;
        if (gap.distance < -tolerance || time == 1) return gap.distance < -tolerance;
        time = a2_min(time + a2_max(gap.distance, least) / speed, 1);
    }
}
#endif

/* One collider's travel, among others that stand still. */
typedef struct {
    aabb2d_world *world;
    a2_collider *collider;
    aabb2d_vec offset; /* from its position to where it begins */
    a2_travel travel;
    uint32_t mask, wanted;        /* it senses only colliders that have `wanted` of these flags */
    float from, until;            /* the part of its move that this is */
    float rate;                   /* moves in a unit of dt; 0 until the update says */
    bool is_relative;             /* this is its trail, among the trails of those that are no faster */
    const aabb2d_move_desc *desc; /* may be NULL */
    a2_hits *hits;                /* may be NULL; if not, it gets the crossings of a turn */
    aabb2d_hit crossing;          /* the earliest of an outline's, which is still to be listed; or its id is 0 */
    a2_cursor *cursor;
    a2_probe *probe;
} a2_sensing;

static void a2_list_crossing(a2_sensing *sensing) {
    if (sensing->crossing.id) a2_add_hit(sensing->hits, &sensing->crossing);
    sensing->crossing.id = 0;
}

#ifndef AABB2D_BOXES_ONLY
static void a2_note_crossing(a2_sensing *sensing, const a2_part *part, aabb2d_hit hit) {
    const aabb2d_move_desc *desc = sensing->desc;
    if ((desc->respond ? part->response : desc->response) == AABB2D_RESPONSE_IGNORE) return;
    if (a2_is_trigger(part) && !(desc->filter && desc->filter->includes_triggers)) return;
    if (a2_is_one_way(part) &&
        (hit.starts_inside || a2_dot(hit.normal, a2_open_side(sensing->world, part)) <= A2_SQUARE))
        return;
    const aabb2d_item waiting = {sensing->crossing.id, sensing->crossing.cell_x, sensing->crossing.cell_y, 0};
    if (!a2_same_item(&part->item, &waiting)) a2_list_crossing(sensing);
    if (sensing->crossing.id && sensing->crossing.time <= hit.time) return;
    a2_name_hit(sensing->world, part, hit.normal, &sensing->crossing);
    sensing->crossing.time = hit.time;
    sensing->crossing.point = hit.point;
    sensing->crossing.starts_inside = hit.starts_inside;
    sensing->crossing.response = AABB2D_RESPONSE_CROSS;
}

static bool a2_meets_in_turn(a2_sensing *sensing, const a2_collider *simple, const a2_part *part, aabb2d_hit *hit) {
    const a2_probe *probe = sensing->probe;
    aabb2d_shape spare;
    aabb2d_vec origin;
    if (a2_has_form(part, A2_PART_INSIDE)) return false;
    const a2_convex shape = a2_part_convex(sensing->world, part, &spare, &origin);
    if (simple == sensing->collider)
        return a2_advance_conservatively(&sensing->travel, &probe->shape, simple->position, &shape, origin,
                                         probe->tolerance, hit);
    const bool meets = a2_advance_conservatively(&sensing->travel, &shape, origin, &probe->shape, simple->position,
                                                 probe->tolerance, hit);
    hit->normal = a2_negate(hit->normal);
    return meets;
}

static void a2_record_turn(const a2_sensing *sensing, a2_collider *simple, const a2_part *part, const aabb2d_hit *hit) {
    const a2_travel *travel = &sensing->travel;
    const aabb2d_vec arm = a2_sub(hit->point, a2_along(travel->pivot, travel->shift, hit->time));
    const float closing =
        a2_dot(a2_along(travel->shift, a2_perp(arm), travel->turn), hit->normal) / (sensing->until - sensing->from);
    a2_record *record = a2_record_contact(sensing->world, simple, part, hit->normal);
    if (!record || !record->is_blank) return;
    record->is_blank = false;
    record->event.point = hit->point;
    record->event.time = sensing->from + (sensing->until - sensing->from) * hit->time;
    record->closing = simple == sensing->collider ? -closing : closing;
}
#endif

/* One of the two is the collider that travels. The probe is the simple one. */
static void a2_sense_obstacle(a2_sensing *sensing, a2_collider *simple, a2_obstacle *obstacle, aabb2d_vec from,
                              aabb2d_vec delta) {
    const a2_part *part = &obstacle->part;
    a2_impact impact;
    if (!a2_may_report(simple, a2_collider_at(sensing->world, part->slot), part)) return;
#ifndef AABB2D_BOXES_ONLY
    if (A2_TURNS(sensing->travel.turn)) {
        aabb2d_hit hit;
        if (!a2_meets_in_turn(sensing, simple, part, &hit)) return;
        if (sensing->hits) a2_note_crossing(sensing, part, hit);
        if (!sensing->desc || !sensing->desc->is_dry_run) a2_record_turn(sensing, simple, part, &hit);
        return;
    }
#endif
    a2_begin_obstacle(sensing->probe, obstacle);
    const int outcome = a2_call_time_of_impact(sensing->probe, obstacle, from, delta, &impact);
    if (!a2_passes_through(outcome, &impact, delta, sensing->probe->tolerance)) return;
    const float span = sensing->until - sensing->from, closing = span > 0 ? -a2_dot(delta, impact.normal) / span : 0;
    const a2_encounter how = {impact.end, sensing->from + span * impact.time, closing * sensing->rate,
                              sensing->rate > 0 ? 0 : closing};
    const uint32_t count = sensing->world->records.used;
    a2_record *record = a2_record_meeting(sensing->world, simple, sensing->probe, part, impact.normal, how);
    if (!record || sensing->world->records.used == count) return;
    /* The point was found on the part, where that now is. */
    const a2_collider *owner = a2_collider_at(sensing->world, part->slot);
    const aabb2d_vec then = sensing->is_relative ? a2_scale(a2_trail_of(sensing->world, owner).shift, impact.time - 1)
                            : owner == sensing->collider ? a2_along(sensing->offset, sensing->travel.shift, impact.time)
                                                         : a2_vec(0, 0);
    record->event.point = a2_add(record->event.point, then);
}

static void a2_begin_sensing_as(a2_sensing *sensing, const a2_collider *simple, aabb2d_vec at,
                                const aabb2d_filter *filter) {
    a2_probe_collider(sensing->probe, sensing->world, simple, at);
    a2_begin_cursor(sensing->cursor, sensing->world, simple, filter);
    sensing->cursor->finds_triggers = true;
    sensing->cursor->finds_solids = (simple->flags & A2_TRIGGER) != 0;
}

static bool a2_filter_accepts(const aabb2d_world *world, const aabb2d_filter *filter, const a2_collider *other) {
    const aabb2d_item item = {other->id, 0, 0, 0};
    return !filter || (a2_filter_passes(filter, other, other->layer) &&
                       (!filter->accept || filter->accept(world, &item, filter->context)));
}

/* How the collider moves as another sees it. False if that one is not to be sensed. Of two trails, the longer looks for
   the shorter. One that has mostly turned was swept as it did so. */
static bool a2_seen_from(const a2_sensing *sensing, const a2_collider *other, aabb2d_vec *offset, aabb2d_vec *shift) {
    const aabb2d_world *world = sensing->world;
    *offset = sensing->offset;
    *shift = sensing->travel.shift;
    if ((other->flags & sensing->mask) != sensing->wanted) return false;
    if (!sensing->is_relative) return A2_TURNS(sensing->travel.turn) || !a2_moves_meanwhile(world, other);
    if (!a2_moves_meanwhile(world, other)) return false;
    const a2_trail own = a2_trail_of(world, sensing->collider), theirs = a2_trail_of(world, other);
    const float lead = a2_reach(own.shift) - a2_reach(theirs.shift);
    const float swing = a2_abs(own.turn) * a2_box_reach(a2_local_of(sensing->collider)) +
                        a2_abs(theirs.turn) * a2_box_reach(a2_local_of(other));
    *shift = a2_sub(own.shift, theirs.shift);
    *offset = a2_negate(*shift);
    return (lead != 0 ? lead > 0 : sensing->collider < other) && a2_reach(*shift) > swing;
}

/* An outline or a tilemap is swept as its neighbours see it: each of them passes by the other way. */
A2_APART void a2_sense_compound(a2_sensing *sensing, aabb2d_box room) {
    a2_obstacle obstacle;
    a2_scan scan;
    a2_scan_for(&scan, &sensing->world->grid, A2_SOLIDS | A2_SENSORS, room, sensing->travel.shift);
    for (uint32_t slot; (slot = a2_next_slot(&scan)) != A2_NIL;) {
        a2_collider *other = a2_collider_at(sensing->world, slot);
        aabb2d_vec offset, shift;
        if (a2_is_compound(other) || !((other->flags | sensing->collider->flags) & A2_SENSOR) ||
            !a2_seen_from(sensing, other, &offset, &shift) ||
            (sensing->desc && !a2_filter_accepts(sensing->world, sensing->desc->filter, other)))
            continue;
        const a2_travel back = {sensing->travel.pivot, a2_negate(shift), sensing->travel.turn};
        const aabb2d_vec from = a2_sub(other->position, offset);
        a2_begin_sensing_as(sensing, other, from, NULL);
        const aabb2d_box path = a2_room_to_turn(&back, a2_swept(a2_shifted(sensing->probe->local, from), back.shift));
        for (bool has_part = a2_first_part_of(sensing->cursor, sensing->collider, path, a2_vec(0, 0), &obstacle.part);
             has_part; has_part = a2_call_next_part(sensing->cursor, &obstacle.part))
            a2_sense_obstacle(sensing, other, &obstacle, from, back.shift);
    }
}

A2_APART void a2_sense(a2_sensing *sensing) {
    a2_collider *collider = sensing->collider;
    const aabb2d_move_desc *desc = sensing->desc;
    const aabb2d_vec from = a2_add(collider->position, sensing->offset);
    const aabb2d_box box = a2_shifted(a2_local_of(collider), from);
    const aabb2d_box room =
        sensing->is_relative ? a2_grown(box, a2_reach(sensing->travel.shift)) : a2_room_to_turn(&sensing->travel, box);
    aabb2d_vec offset, shift;
    a2_obstacle obstacle;
    if (a2_is_compound(collider)) {
        a2_sense_compound(sensing, room);
        return;
    }
    a2_begin_sensing_as(sensing, collider, from, desc ? desc->filter : NULL);
    if (sensing->hits && desc && desc->respond) sensing->cursor->asker = desc, sensing->cursor->has_callbacks = true;
    a2_aim_cursor(sensing->cursor, room, sensing->travel.shift);
    while (a2_call_next_part(sensing->cursor, &obstacle.part))
        if (a2_seen_from(sensing, a2_collider_at(sensing->world, obstacle.part.slot), &offset, &shift))
            a2_sense_obstacle(sensing, collider, &obstacle, a2_add(collider->position, offset), shift);
    a2_list_crossing(sensing);
}

/* Senses for `first` and the pieces that come after it below `top`. A desc is for the top alone. */
static void a2_sense_family(a2_sensing *sensing, const a2_collider *top, a2_collider *first) {
    for (a2_collider *piece = first; piece; piece = a2_next_piece_of(sensing->world, top, piece)) {
        sensing->collider = piece;
        sensing->crossing.id = 0;
        if (!(piece->flags & A2_DISABLED)) a2_sense(sensing);
        sensing->desc = NULL;
        sensing->hits = NULL;
    }
}

/* Readies a straight leg of a collider, among all but the members of a convoy. */
static void a2_begin_sensing(a2_sensing *sensing, aabb2d_world *world, const a2_collider *collider, aabb2d_vec from,
                             aabb2d_vec delta) {
    const a2_travel travel = {from, delta, 0};
    sensing->world = world;
    sensing->offset = a2_sub(from, collider->position);
    sensing->travel = travel;
    sensing->mask = A2_IS_MEMBER;
    sensing->wanted = 0;
    sensing->from = sensing->rate = 0;
    sensing->until = 1;
    sensing->is_relative = false;
    sensing->desc = NULL;
    sensing->hits = NULL;
}

/* Takes the triggers that are attached to a mover along one of its legs. */
A2_APART void a2_sense_for_children(aabb2d_world *world, const a2_collider *parent, aabb2d_vec from, aabb2d_vec delta,
                                    aabb2d_vec times, float rate) {
    a2_cursor cursor;
    a2_probe probe;
    a2_sensing sensing;
    a2_begin_sensing(&sensing, world, parent, from, delta);
    sensing.cursor = &cursor;
    sensing.probe = &probe;
    sensing.from = times.x;
    sensing.until = times.y;
    sensing.rate = rate;
    a2_sense_family(&sensing, parent, a2_next_piece_of(world, parent, parent));
}

/* Senses a collider's whole trail against those of all that have moved meanwhile. */
A2_APART void a2_sense_trail(aabb2d_world *world, a2_collider *collider) {
    const aabb2d_vec shift = a2_trail_of(world, collider).shift;
    a2_cursor cursor;
    a2_probe probe;
    a2_sensing sensing;
    if (a2_is_zero(shift) || (collider->flags & A2_DISABLED)) return;
    a2_begin_sensing(&sensing, world, collider, a2_sub(collider->position, shift), shift);
    sensing.cursor = &cursor;
    sensing.probe = &probe;
    sensing.collider = collider;
    sensing.crossing.id = 0;
    sensing.is_relative = true;
    a2_sense(&sensing);
}

/* ==== [slide] ================================================================================================= */

/* Move and slide. The mover is a point among obstacles, and a move goes:

     gather       the neighbourhood: every obstacle that the move is likely to come near, once
     contacts     those that touch a position. They say whether it is clear, what it stands on, and what it presses
     depenetrate  if it begins inside something
     slide        a series of straight legs. Each is swept, ends on the true surface and is rounded to floats. The
                  contacts there then nudge it out of whatever the rounding put it in

   So the position is always a clear float one, with no skin. A slide returns each hit to its caller, which may deal
   with it or let the slide go on along the surface. */

/* Margins, in tolerances */
#define A2_TOUCHING 2     /* a contact is this near: two neighbours may each be rounded the other way by one */
#define A2_NEAR 3         /* what might be a contact, judged by float bounds */
#define A2_SPARE 16       /* gathered beyond what is asked for, so that nudges and snaps need no second gather */
#define A2_FLUSH 0.75f    /* no float is flush with a slanted face, and chasing one would jitter. It is reached when */
#define A2_FLUSH_RUN 64   /* it is within A2_FLUSH, unless that takes more than this far along it */
#define A2_LIP 1.5f       /* a face that a graze has taken the mover behind by no more than this can still be passed */
#define A2_NUDGED 0.0625f /* a leg that is nudged farther than this has ended at such a lip */
#define A2_PAST 4         /* a look past a face goes this far, which is plainly more than touching */

/* Margins, in the mover's sizes */
#define A2_SHORT_MOVE 4 /* a longer one is gathered along its path, as it is swept, and not as one box */
#define A2_FAR_HIT 512  /* a float time cannot tell two walls this far off apart, so it stops short and looks again */

#define A2_MAX_TURNS 32
#define A2_MAX_APPROACHES 4
#define A2_MAX_PROPOSALS 5
#define A2_MAX_NUDGES 4
#define A2_MAX_RETREATS 6
#define A2_MAX_HOPS 8
#define A2_NO_FLOOR 2.0f                                  /* as a floor_cosine: nothing is walkable */
#define A2_DEFAULT_FLOOR_COSINE (0.64278761f - A2_SQUARE) /* 50 degrees, inclusive */

/* When a neighbourhood has more obstacles than this, each loop takes them a chunk at a time, with the same result.
   So the number only trades stack for speed. */
#ifdef A2_HAS_DEEP_STACK
#define A2_NEIGHBOURS 48
#elif defined(AABB2D_BOXES_ONLY)
#define A2_NEIGHBOURS 4
#else
#define A2_NEIGHBOURS 6
#endif

enum { A2_PASSES_BODIES = 1, A2_PASSES_FRAME = 2, A2_PASSES_MEMBERS = 4, A2_PASSES_WORLD = 8 };

/* How a move treats what it meets. */
typedef struct {
    const aabb2d_move_desc *desc;
    aabb2d_vec up;
    float floor_cosine;
    float sliding; /* how far across it went for each unit of fall, when it last slid down a steep face */
    bool is_dropping, is_whole_pixel, is_top_down;
    uint8_t passes; /* the world is all that is neither the frame of a convoy nor a member */
} a2_rules;

static const aabb2d_move_desc a2_usual_move = A2_ZERO;

enum { A2_FLOOR, A2_WALL, A2_CEILING, A2_CORNER };

A2_HOT int a2_face_role(const a2_rules *rules, aabb2d_vec face) {
    const float height = a2_dot(face, rules->up);
    return height >= rules->floor_cosine ? A2_FLOOR : -height >= rules->floor_cosine ? A2_CEILING : A2_WALL;
}

/* The hardest hit in one role. */
typedef struct {
    a2_part part;
    aabb2d_vec at, face;
    float speed;
} a2_blow;

typedef struct a2_neighbour {
    a2_obstacle obstacle;
    struct a2_neighbour *next_contact;
    a2_separation contact;
    bool is_sensed; /* passing through it is an event */
} a2_neighbour;

typedef struct {
    aabb2d_world *world;
    a2_collider *collider;
    a2_rules rules;
    aabb2d_vec origin, position, remainder;
    aabb2d_vec leaning; /* in whole pixels, the way to round on each axis; 0 is toward its start */
    aabb2d_vec heading; /* clipped and reflected along with the move */
    float elapsed;      /* the fraction of the move that is used up */
    float until;        /* the fraction at which the present slide ends */
    float rate;         /* moves in a unit of dt, if `heading` is a velocity; 0 if it is the move's delta */
    bool is_ghost;      /* a trigger, which nothing blocks */
    bool may_cross;     /* it may have crossings to list */
    bool is_live;       /* it leaves contacts for the events; a trial does not */
    bool is_trial;      /* it passes what the move will push */
    bool names_cells;   /* `blocker` is read, so it must name a cell and not a run of them */
    bool is_easing;     /* out of an overlap, which therefore does not block it */
    bool is_stuck, has_landed, has_left;
    a2_hits hits;
    aabb2d_vec noted[2]; /* the last normals that were listed, and whose */
    aabb2d_item blocker, earlier_blocker;
    uint32_t struck; /* a bit for each role that has a blow */
    a2_blow blows[A2_CORNER];
    aabb2d_id dropped;     /* the floor that a character is still dropping through, or 0; */
    aabb2d_vec drop_place; /* and where it stood on that, as the floor now lies */
    /* The neighbourhood */
    a2_area region;      /* the positions that it is for */
    a2_area margin;      /* A2_NEAR, about the origin */
    float steady;        /* the tolerance is the same for any position of less reach; -1 if that is not known */
    float size, longest; /* its shorter side, and its longer */
    a2_neighbour *end;
    bool is_whole, has_more; /* it is all here; or the cursor has more of it */
    bool has_contacts;
    a2_neighbour *contacts;
    aabb2d_vec contacts_at;
    a2_cursor cursor;
    a2_probe probe;
    a2_neighbour neighbours[A2_NEIGHBOURS];
} a2_mover;

/* -- The neighbourhood */

A2_HOT bool a2_is_live(const a2_mover *mover) { return A2_IF_FULL(mover->is_live); }

A2_HOT bool a2_can_be_pushed(const a2_collider *collider) {
    return (collider->flags & (A2_PUSHABLE | A2_TRIGGER | A2_IS_CHILD)) == A2_PUSHABLE;
}

/* True for an actor that has chosen to give way to this body. */
static bool a2_yields_to(const aabb2d_world *world, const a2_collider *other, const a2_collider *body) {
    const float least = a2_extra_of(world, other)->yield_mass;
    return least > 0 && a2_body_of(world, body)->desc.mass >= least;
}

A2_HOT bool a2_is_passed(uint32_t passes, uint32_t flags) {
    const uint32_t side = flags & A2_IN_FRAME    ? A2_PASSES_FRAME
                          : flags & A2_IS_MEMBER ? A2_PASSES_MEMBERS
                                                 : A2_PASSES_WORLD;
    return (passes & (side | ((flags & A2_KIND_MASK) == AABB2D_KIND_BODY ? (uint32_t)A2_PASSES_BODIES : 0u))) != 0;
}

A2_HOT bool a2_is_solid(const a2_neighbour *neighbour) {
    return neighbour->obstacle.part.response < AABB2D_RESPONSE_CROSS;
}

A2_HOT int32_t a2_response_to(const a2_mover *mover, const a2_part *part) {
    const aabb2d_move_desc *desc = mover->rules.desc;
    const int32_t response = desc->respond ? part->response : desc->response;
    if ((A2_IF_FULL(A2_RARELY(mover->rules.passes != 0)) && a2_is_passed(mover->rules.passes, part->flags)) ||
        (a2_is_trigger(part) && !(desc->filter && desc->filter->includes_triggers)))
        return AABB2D_RESPONSE_IGNORE;
    if (response >= AABB2D_RESPONSE_CROSS) return response;
    if (a2_is_trigger(part) || mover->is_ghost) return AABB2D_RESPONSE_CROSS;
    const bool gives_way =
        A2_IF_FULL(mover->is_trial) && (part->flags & (A2_PUSHABLE | A2_IS_CHILD)) == A2_PUSHABLE &&
        ((part->flags & A2_IS_MEMBER) || (a2_collider_at(mover->world, part->slot)->layer & desc->push_layers));
    if (gives_way && a2_kind(mover->collider) == AABB2D_KIND_BODY &&
        !a2_yields_to(mover->world, a2_collider_at(mover->world, part->slot), mover->collider))
        return response;
    return gives_way ? (int32_t)AABB2D_RESPONSE_IGNORE : response;
}

/* Decides what a part is to the mover. False if it is nothing. */
A2_HOT bool a2_take_neighbour(a2_mover *mover, a2_neighbour *neighbour) {
    a2_part *part = &neighbour->obstacle.part;
    part->response = (int16_t)a2_response_to(mover, part);
    neighbour->is_sensed = a2_is_live(mover) && (a2_is_trigger(part) || mover->is_ghost) &&
                           !(part->flags & A2_IS_MEMBER) &&
                           !a2_moves_meanwhile(mover->world, a2_collider_at(mover->world, part->slot));
    if (A2_RARELY(a2_has_form(part, A2_PART_INSIDE)) && !a2_is_trigger(part)) {
        /* Edges keep out a mover that began outside, so it need not ask again until it has been let through one. */
        if (!a2_is_solid(neighbour)) mover->cursor.hidden |= A2_CLOSED;
        if (a2_is_solid(neighbour) &&
            (a2_is_one_way(part) || ((mover->collider->flags & A2_OUTSIDE) &&
                                     a2_type(a2_collider_at(mover->world, part->slot)) == A2_OUTLINE)))
            return false;
    }
    a2_begin_obstacle(&mover->probe, &neighbour->obstacle);
    return part->response != AABB2D_RESPONSE_IGNORE || neighbour->is_sensed;
}

/* Takes the next chunk from the cursor. On a moving path that is one obstacle, so that a hit can cut the path short. */
A2_APART void a2_fill_neighbours(a2_mover *mover) {
    a2_neighbour *next = mover->neighbours;
    const a2_neighbour *const full = next + (mover->cursor.scan.path.is_moving ? 1 : A2_NEIGHBOURS);
    while (next < full && a2_next_part(&mover->cursor, &next->obstacle.part)) next += a2_take_neighbour(mover, next);
    mover->end = next;
    mover->has_more = next == full;
}

A2_HOT void a2_load_neighbours(a2_mover *mover) {
    mover->end = mover->neighbours;
    mover->has_more = mover->has_contacts = false;
    if (!a2_is_spent(&mover->cursor)) a2_fill_neighbours(mover);
}

A2_HOT void a2_forget_neighbours(a2_mover *mover) {
    mover->region = a2_exact_area(a2_no_box());
    mover->has_contacts = false;
}

/* A neighbour that reports touches may have a larger tolerance than the mover. */
A2_HOT float a2_report_margin(aabb2d_box box) { return a2_reach(a2_sides(box)) / 16; }

/* Gathers what the mover could touch from any of these positions. */
A2_HOT void a2_gather(a2_mover *mover, a2_area positions) {
    mover->region = a2_area_sum(positions, a2_area_around(A2_SPARE * mover->probe.tolerance + 1e-30f));
    a2_area area = a2_area_sum(mover->region, a2_exact_area(mover->probe.local));
    if (A2_RARELY(mover->world->reporter_count != 0))
        area = a2_area_sum(area, a2_area_around(a2_report_margin(mover->probe.local)));
    a2_place_cursor(&mover->cursor, area);
    a2_load_neighbours(mover);
    mover->is_whole = !mover->has_more;
}

A2_HOT bool a2_is_short(const a2_mover *mover, aabb2d_vec delta) {
    return !a2_less(A2_SHORT_MOVE * mover->longest, a2_reach(delta));
}

/* Loads the first chunk of what is near a leg, which is all in `area`. */
A2_APART void a2_reopen_neighbours(a2_mover *mover, a2_area area, aabb2d_vec from, aabb2d_vec delta) {
    if (a2_area_covers(mover->region, area)) {
        a2_rewind_cursor(&mover->cursor);
        a2_load_neighbours(mover);
    } else if (a2_is_short(mover, delta)) {
        a2_gather(mover, area);
    } else {
        a2_forget_neighbours(mover);
        a2_aim_cursor(&mover->cursor, a2_grown(a2_shifted(mover->probe.local, from), A2_NEAR * mover->probe.tolerance),
                      delta);
        a2_load_neighbours(mover);
    }
}

A2_HOT void a2_open_neighbours(a2_mover *mover, a2_area area, aabb2d_vec from, aabb2d_vec delta) {
    if (A2_RARELY(!a2_area_covers(mover->region, area) || !mover->is_whole))
        a2_reopen_neighbours(mover, area, from, delta);
}

/* The first neighbour, from this one on, that a position in the area could contact; or NULL. Loops do not nest. */
A2_HOT a2_neighbour *a2_next_neighbour(a2_mover *mover, a2_neighbour *next, a2_area area) {
    for (;;) {
        for (; next < mover->end; next++)
            if (a2_is_in_area(area, &next->obstacle.bounds)) return next;
        if (!A2_RARELY(mover->has_more)) return NULL;
        a2_load_neighbours(mover);
        next = mover->neighbours;
    }
}

/* The positions that are near a leg. */
A2_HOT a2_area a2_area_near(const a2_mover *mover, aabb2d_vec from, aabb2d_vec delta) {
    return a2_area_along(a2_area_at(mover->margin, from), delta);
}

A2_HOT void a2_set_tolerance(a2_mover *mover, float tolerance) {
    mover->probe.tolerance = tolerance;
    mover->margin = a2_area_around(A2_NEAR * tolerance + 1e-35f);
}

A2_APART void a2_follow_tolerance(a2_mover *mover) {
    a2_set_tolerance(mover, a2_tolerance(mover->probe.local, mover->position));
    mover->steady = -1;
    mover->has_contacts = false;
}

A2_HOT void a2_stand_at(a2_mover *mover, aabb2d_vec position) {
    mover->position = position;
    if (A2_RARELY(!a2_less(a2_reach(position), mover->steady))) a2_follow_tolerance(mover);
}

/* True when it has been near the origin all along, by its own size, and so is also far from the limit on
   coordinates. */
A2_HOT bool a2_is_steady(const a2_mover *mover) { return a2_less(0, mover->steady); }

A2_HOT void a2_set_live(a2_mover *mover, bool is_live) {
    const aabb2d_filter *filter = mover->rules.desc->filter;
    mover->is_live = is_live;
    mover->cursor.finds_triggers = is_live || (filter && filter->includes_triggers);
}

A2_HOT void a2_begin_move(a2_mover *mover, aabb2d_world *world, a2_collider *collider, const a2_rules *rules,
                          aabb2d_vec heading) {
    const aabb2d_move_desc *desc = rules->desc;
    const aabb2d_item nothing = {0, 0, 0, 0};
    const a2_hits hits = {desc->hits, (uint32_t)desc->hit_capacity, 0, 0};
    mover->world = world;
    mover->collider = collider;
    mover->rules = *rules;
    mover->origin = collider->position;
    mover->remainder = a2_vec(0, 0);
    if (A2_IF_FULL(rules->is_whole_pixel))
        mover->remainder = a2_extra_of(world, collider)->remainder, mover->leaning = a2_vec(0, 0);
    mover->heading = heading;
    mover->elapsed = mover->rate = 0;
    mover->until = 1;
    mover->is_ghost = (collider->flags & A2_TRIGGER) != 0;
    mover->is_trial = mover->is_easing = mover->names_cells = mover->is_stuck = mover->has_landed = mover->has_left =
        false;
    mover->hits = hits;
    mover->blocker = mover->earlier_blocker = nothing;
    mover->dropped = mover->struck = 0;
    mover->noted[0] = mover->noted[1] = a2_vec(0, 0);
    a2_begin_collider_probe(&mover->probe, world, collider);
    const aabb2d_box local = mover->probe.local;
    const float size = mover->size = a2_size_of(local);
    mover->longest = a2_max(local.max.x - local.min.x, local.max.y - local.min.y);
    mover->steady = a2_min(size * (0.99f * A2_SEAM / A2_EPSILON), AABB2D_MAX_COORDINATE / 1024) - a2_reach(local.min) -
                    mover->longest;
    a2_set_tolerance(mover, size * A2_SEAM);
    a2_stand_at(mover, collider->position);
    a2_begin_cursor(&mover->cursor, world, collider, desc->filter);
    if (desc->respond) mover->cursor.asker = desc, mover->cursor.has_callbacks = true;
    mover->cursor.merges_cells = !mover->is_ghost && (desc->respond || desc->response < AABB2D_RESPONSE_CROSS);
    mover->may_cross = desc->respond || !mover->cursor.merges_cells || mover->cursor.finds_triggers;
    a2_set_live(mover, A2_IF_FULL(world->sensor_count) && world->records.capacity && !desc->is_dry_run);
    a2_forget_neighbours(mover);
}

/* The same, for callers that are not worth a copy of it. */
A2_APART void a2_call_begin_move(a2_mover *mover, aabb2d_world *world, a2_collider *collider, const a2_rules *rules,
                                 aabb2d_vec heading) {
    a2_begin_move(mover, world, collider, rules, heading);
}

/* -- Contacts: the solid neighbours that touch one position. The list lasts until another position is asked about. */

/* Lists the contacts of the present chunk, from this neighbour on, or of the next chunk that has any. */
A2_APART a2_neighbour *a2_measure_contacts(a2_mover *mover, a2_neighbour *next, a2_area area) {
    a2_neighbour **link = &mover->contacts;
    for (;;) {
        for (; next < mover->end; next++) {
            if (!a2_is_in_area(area, &next->obstacle.bounds) || !a2_is_solid(next)) continue;
            const float reach = A2_TOUCHING * mover->probe.tolerance;
            a2_separate(&mover->probe, &next->obstacle, mover->contacts_at, reach, &next->contact);
            if (a2_less(reach, next->contact.gap)) continue;
            *link = next;
            link = &next->next_contact;
        }
        *link = NULL;
        if (link != &mover->contacts || !A2_RARELY(mover->has_more)) return mover->contacts;
        a2_load_neighbours(mover);
        next = mover->neighbours;
    }
}

A2_HOT a2_neighbour *a2_find_contacts(a2_mover *mover, aabb2d_vec at) {
    if (mover->has_contacts && a2_same_bits(at, mover->contacts_at)) return mover->contacts;
    const a2_area area = a2_area_at(mover->margin, at);
    if (mover->is_ghost) return mover->contacts = NULL;
    a2_open_neighbours(mover, area, at, a2_vec(0, 0));
    mover->contacts_at = at;
    mover->has_contacts = mover->is_whole;
    return mover->contacts =
               mover->end > mover->neighbours ? a2_measure_contacts(mover, mover->neighbours, area) : NULL;
}

A2_APART a2_neighbour *a2_call_find_contacts(a2_mover *mover, aabb2d_vec at) { return a2_find_contacts(mover, at); }

/* The same, where it is likely to have the list already. */
A2_HOT a2_neighbour *a2_first_contact(a2_mover *mover, aabb2d_vec at) {
    return mover->has_contacts && a2_same_bits(at, mover->contacts_at) ? mover->contacts
                                                                       : a2_call_find_contacts(mover, at);
}

A2_HOT a2_neighbour *a2_next_contact(a2_mover *mover, const a2_neighbour *contact) {
    if (contact->next_contact || !A2_RARELY(mover->has_more)) return contact->next_contact;
    return a2_measure_contacts(mover, mover->end, a2_area_at(mover->margin, mover->contacts_at));
}

/* -- Asking, without moving */

A2_HOT bool a2_is_floor(const a2_rules *rules, aabb2d_vec face) {
    return a2_dot(face, rules->up) >= rules->floor_cosine;
}

/* A dropping mover falls through the one-way faces that it began on or behind, and goes on doing so however they
   move. */
static bool a2_drops_through(const a2_mover *mover, const a2_part *part, aabb2d_vec surface, aabb2d_vec normal) {
    const float lip = A2_LIP * mover->probe.tolerance;
    if (a2_dot(normal, mover->rules.up) <= 0) return false;
    if (part->item.id == mover->dropped) {
        const a2_collider *floor = a2_collider_at(mover->world, part->slot);
        const float tilt = a2_has_pose(floor) ? mover->size / 2 : 0;
        if (!a2_is_compound(floor) || a2_dot(a2_sub(mover->drop_place, surface), normal) <= 2 * lip + tilt) return true;
    }
    return mover->rules.is_dropping && a2_dot(a2_sub(mover->origin, surface), normal) <= lip;
}

/* True when a part holds against a mover at this face, which a one-way part does only on its open side. */
A2_HOT bool a2_holds(const a2_mover *mover, const a2_part *part, aabb2d_vec at, aabb2d_vec face) {
    return !a2_is_one_way(part) ||
           (a2_dot(face, a2_open_side(mover->world, part)) > A2_SQUARE && !a2_drops_through(mover, part, at, face));
}

/* Whether a sweep that hits a one-way part, or starts inside any, is stopped by it. What a mover is stuck in stops
   only a move that goes deeper. */
A2_APART bool a2_still_blocks(a2_mover *mover, a2_obstacle *obstacle, aabb2d_vec from, aabb2d_vec delta, int outcome,
                              a2_impact *impact) {
    if (a2_is_one_way(&obstacle->part))
        return outcome == A2_HIT && a2_one_way_blocks(&mover->probe, obstacle, from, delta, impact) &&
               !a2_drops_through(mover, &obstacle->part, impact->end, impact->normal);
    if (mover->is_easing) return false;
    if (a2_has_form(&obstacle->part, A2_PART_INSIDE)) impact->normal = a2_negate(a2_unit(delta));
    return a2_dot(impact->normal, delta) < -a2_reach(delta) * (4 * A2_EPSILON);
}

/* The next solid neighbour in the area, but for `passed`, which may be NULL. */
A2_HOT a2_neighbour *a2_next_obstructing(a2_mover *mover, a2_neighbour *next, a2_area area, const a2_part *passed) {
    for (; (next = a2_next_neighbour(mover, next, area)) != NULL; next++) {
        const a2_part *part = &next->obstacle.part;
        if (a2_is_solid(next) && !(passed && a2_same_part(part, passed) && !a2_has_form(part, A2_PART_INSIDE))) break;
    }
    return next;
}

/* Sweeps against this neighbour and the rest. At equal times a face is preferred to a corner, whose faces may be
   buried. */
A2_APART bool a2_find_blocker(a2_mover *mover, a2_neighbour *next, a2_area area, aabb2d_vec from, aabb2d_vec delta,
                              const a2_part *passed, a2_blocker *best) {
    for (; next; next = a2_next_obstructing(mover, next + 1, area, passed)) {
        a2_obstacle *obstacle = &next->obstacle;
        a2_impact impact;
        const int outcome = a2_time_of_impact(&mover->probe, obstacle, from, delta, &impact);
        if (outcome < A2_HIT) continue;
        if (A2_RARELY(outcome == A2_INSIDE || a2_is_one_way(&obstacle->part)) &&
            !a2_still_blocks(mover, obstacle, from, delta, outcome, &impact))
            continue;
        if (impact.face_count == 0) impact.faces[impact.face_count++] = impact.normal;
        const bool is_tie =
            best->outcome && impact.time == best->impact.time && impact.face_count != best->impact.face_count;
        if (is_tie ? impact.face_count > best->impact.face_count : !a2_blocks_sooner(&obstacle->part, &impact, best))
            continue;
        a2_keep_blocker(best, &obstacle->part, &impact, outcome);
        if (mover->cursor.scan.path.is_moving) a2_end_path_at(&mover->cursor.scan.path, impact.time);
    }
    return best->outcome != A2_MISS;
}

/* Finds the first solid in the way. What only touches the leg at a side that it does not head for cannot block it. */
A2_HOT bool a2_sweep_leg(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta, const a2_part *passed, a2_blocker *best) {
    const a2_area area = a2_area_toward(from, delta, mover->margin);
    best->outcome = A2_MISS;
    a2_open_neighbours(mover, area, from, delta);
    a2_neighbour *first = a2_next_obstructing(mover, mover->neighbours, area, passed);
    return first && a2_find_blocker(mover, first, area, from, delta, passed, best);
}

A2_APART bool a2_is_blocked(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta, a2_blocker *best) {
    return a2_sweep_leg(mover, from, delta, NULL, best);
}

/* The deepest penetration at a position, and the face to leave it by. */
typedef struct {
    aabb2d_vec at;
    float gap, face_gap;
    aabb2d_vec face;
    a2_part part;
} a2_depth;

/* Rounding may put a mover a hair inside a one-way face that it stands on, and that alone is put right. */
A2_APART void a2_weigh_depth(a2_mover *mover, a2_neighbour *neighbour, const aabb2d_vec *from, a2_depth *depth) {
    const a2_separation *contact = &neighbour->contact;
    const a2_part *part = &neighbour->obstacle.part;
    const float tolerance = mover->probe.tolerance;
    if (contact->gap > depth->gap || (contact->gap == depth->gap && !a2_part_before(part, &depth->part))) return;
    if (a2_is_one_way(part) && (!from || contact->gap < -A2_TOUCHING * tolerance)) return;
    if (contact->gap < -tolerance && from && a2_penetrates(&mover->probe, &neighbour->obstacle, *from)) return;
    aabb2d_vec face = contact->normal;
    float face_gap = contact->gap;
    for (int32_t i = 0; from && !a2_is_one_way(part) && contact->face_count > 1 && i < contact->face_count; i++) {
        const aabb2d_vec way = a2_sub(depth->at, *from);
        if (a2_dot(face, way) >= 0 || a2_dot(contact->faces[i], way) < 0) continue;
        face = contact->faces[i]; /* over a lip, not back from it */
        face_gap = contact->face_gaps[i];
    }
    if (!a2_holds(mover, part, a2_along(depth->at, face, -face_gap), face)) return;
    depth->gap = contact->gap;
    depth->face = face;
    depth->face_gap = face_gap;
    depth->part = *part;
}

/* Returns the gap, or 0 when it is in nothing. If this checks the end of a leg, `from` is where that began, and what
   the mover was already stuck in there is left out. Less than a float can resolve of the tolerance is no depth. */
A2_APART float a2_deepest(a2_mover *mover, aabb2d_vec at, const aabb2d_vec *from, a2_depth *depth) {
    const aabb2d_item nothing = {0, 0, 0, 0};
    depth->at = at;
    depth->gap = 0;
    depth->part.item = nothing;
    for (a2_neighbour *next = a2_first_contact(mover, at); next; next = a2_next_contact(mover, next))
        if (a2_less(next->contact.gap, 0) && next->contact.gap < -mover->probe.tolerance * A2_EPSILON)
            a2_weigh_depth(mover, next, from, depth);
    return depth->gap;
}

static bool a2_is_clear(a2_mover *mover, aabb2d_vec at) {
    a2_depth depth;
    return a2_deepest(mover, at, NULL, &depth) >= -mover->probe.tolerance;
}

/* Where the mover, going one way, would have left all that it is in at `at`: the same place as it would hit them,
   coming back. Returns the distance, which is 0 if it is in nothing and A2_HUGE if that is beyond twice the limit. */
A2_HOT float a2_hop_out(a2_mover *mover, aabb2d_vec at, aabb2d_vec way, float limit, aabb2d_vec *end) {
    const aabb2d_vec out = a2_scale(way, 2 * limit), beyond = a2_add(at, out);
    float farthest = 0;
    for (a2_neighbour *next = a2_first_contact(mover, at); next; next = a2_next_contact(mover, next)) {
        a2_impact impact;
        if (a2_is_one_way(&next->obstacle.part) || next->contact.gap >= -mover->probe.tolerance) continue;
        float distance = mover->size / 4;
        if (a2_has_form(&next->obstacle.part, A2_PART_INSIDE)) {
            impact.end = a2_along(at, way, distance);
        } else if (a2_call_time_of_impact(&mover->probe, &next->obstacle, beyond, a2_negate(out), &impact) == A2_HIT) {
            distance = a2_dot(a2_sub(impact.end, at), way);
        } else {
            return A2_HUGE;
        }
        if (distance <= farthest) continue;
        farthest = distance;
        *end = impact.end;
    }
    return farthest;
}

/* Moves a position along a unit direction to the first place that is clear, if there is one within the limit. */
A2_APART bool a2_find_exit(a2_mover *mover, aabb2d_vec *at, aabb2d_vec way, float limit) {
    aabb2d_vec end = *at;
    limit += mover->probe.tolerance;
    for (int hop = 0; hop < (A2_IF_FULL(mover->rules.is_top_down) ? 32 : 1) * A2_MAX_HOPS; hop++) {
        const float distance = a2_hop_out(mover, end, way, limit, &end);
        if (distance == 0) {
            *at = end;
            return true;
        }
        if (distance > limit || a2_dot(a2_sub(end, *at), way) > limit) break;
    }
    return false;
}

/* -- Legs */

/* Out along one axis, rounding outward. A floor is left straight up, so that standing on it does not creep. */
static aabb2d_vec a2_nudge(const a2_mover *mover, const a2_depth *depth) {
    const aabb2d_vec face = depth->face, up = mover->rules.up;
    const bool is_y = a2_is_floor(&mover->rules, face) && a2_is_axis(up) ? up.y != 0 : a2_abs(face.y) >= a2_abs(face.x);
    const float start = is_y ? depth->at.y : depth->at.x, step = -depth->face_gap / (is_y ? face.y : face.x);
    float end = start + step;
    if (a2_abs(end - start) < a2_abs(step)) end = a2_next_float(end, step);
    return is_y ? a2_vec(depth->at.x, end) : a2_vec(end, depth->at.y);
}

/* Keeps the shallowest of a few nudges. If even that overlaps, it backs off along the leg, at worst to its start. */
A2_APART void a2_nudge_out(a2_mover *mover, aabb2d_vec from) {
    a2_depth depth = A2_ZERO;
    aabb2d_vec best = mover->position;
    float best_gap = a2_deepest(mover, best, &from, &depth);
    for (int nudge = 0; nudge < A2_MAX_NUDGES && best_gap < 0; nudge++) {
        if (a2_deepest(mover, a2_nudge(mover, &depth), &from, &depth) <= best_gap) continue;
        best_gap = depth.gap;
        best = depth.at;
    }
    const aabb2d_vec back = a2_sub(from, mover->position);
    float distance = mover->probe.tolerance;
    for (int retreat = 0; best_gap < -mover->probe.tolerance; retreat++, distance *= 4) {
        const bool is_last = retreat == A2_MAX_RETREATS || distance >= a2_reach(back);
        best = is_last ? from : a2_along(mover->position, back, distance / a2_reach(back));
        best_gap = is_last ? 0 : a2_deepest(mover, best, &from, &depth);
    }
    a2_stand_at(mover, best);
}

/* Takes the mover out of whatever rounding has put it in, on a leg that began at `from`. */
A2_HOT void a2_settle(a2_mover *mover, aabb2d_vec from) {
    const a2_neighbour *next = a2_find_contacts(mover, mover->position);
    while (next && !a2_less(next->contact.gap, 0)) next = a2_next_contact(mover, next);
    if (next) a2_nudge_out(mover, from);
}

/* A straight stretch of the path that has been taken. */
typedef struct {
    aabb2d_vec from, delta;
    float share;       /* of the whole move */
    a2_hits crossings; /* listed apart, to be sorted */
    aabb2d_item last;  /* which is crossed once, however many parts that takes */
} a2_leg;

/* A body's velocity and a solid's trail count toward the speed of a meeting, as the mover's heading does. */
A2_APART void a2_record_for_mover(a2_mover *mover, const a2_part *part, aabb2d_vec at, aabb2d_vec normal, float time) {
    aabb2d_world *world = mover->world;
    const a2_collider *other = a2_collider_at(world, part->slot);
    const float own = -a2_dot(mover->heading, normal);
    a2_encounter how = {at, time, mover->rate > 0 ? own : 0, mover->rate > 0 ? 0 : own};
    if (a2_kind(other) == AABB2D_KIND_BODY) how.speed += a2_dot(a2_body_of(world, other)->desc.velocity, normal);
    if (world->is_stepping && a2_kind(other) != AABB2D_KIND_BODY)
        how.closing += a2_dot(a2_trail_of(world, other).shift, normal);
    a2_record_meeting(world, mover->collider, &mover->probe, part, normal, how);
}

/* Records the event, and lists the hit, of passing through a neighbour. What a leg begins in was listed by the leg
   that entered it. */
A2_APART void a2_pass_neighbour(a2_mover *mover, a2_neighbour *neighbour, a2_leg *leg) {
    const a2_part *part = &neighbour->obstacle.part;
    const float tolerance = mover->probe.tolerance;
    a2_impact impact;
    aabb2d_hit hit;
    const int outcome = a2_call_time_of_impact(&mover->probe, &neighbour->obstacle, leg->from, leg->delta, &impact);
    if (outcome < A2_HIT) return;
    if (A2_IF_FULL(neighbour->is_sensed) && a2_passes_through(outcome, &impact, leg->delta, tolerance))
        a2_record_for_mover(mover, part, impact.end, impact.normal,
                            a2_min(mover->elapsed + impact.time * leg->share, 1));
    if (part->response != AABB2D_RESPONSE_CROSS || a2_same_item(&part->item, &leg->last)) return;
    if (outcome == A2_HIT && (1 - impact.time) * a2_dot(leg->delta, impact.normal) >= -tolerance) return;
    if (a2_is_one_way(part) && (outcome == A2_INSIDE || !a2_one_way_blocks(&mover->probe, &neighbour->obstacle,
                                                                           leg->from, leg->delta, &impact)))
        return;
    leg->last = part->item;
    if (outcome == A2_INSIDE && mover->has_left) return;
    if (!leg->crossings.capacity) {
        leg->crossings.total++;
        return;
    }
    a2_make_hit(&mover->probe, part, impact.end, impact.normal, false, &hit);
    hit.time = mover->elapsed + impact.time * leg->share;
    hit.starts_inside = outcome == A2_INSIDE;
    a2_add_hit(&leg->crossings, &hit);
}

A2_APART void a2_pass_neighbours(a2_mover *mover, a2_neighbour *next, a2_area area, aabb2d_vec from, aabb2d_vec delta,
                                 float share) {
    a2_hits *hits = &mover->hits;
    a2_leg leg = {from, delta, share, {NULL, hits->capacity - hits->count, 0, 0}, {0, 0, 0, 0}};
    if (leg.crossings.capacity) leg.crossings.out = hits->out + hits->count;
    for (; next; next = a2_next_neighbour(mover, next + 1, area))
        if (!a2_is_solid(next)) a2_pass_neighbour(mover, next, &leg);
    if (leg.crossings.count > 1) a2_sort(leg.crossings.out, sizeof(aabb2d_hit), leg.crossings.count, a2_hit_before);
    hits->count += leg.crossings.count;
    hits->total += leg.crossings.total;
}

/* Deals with all that a leg has passed through: triggers, and solids that did not block it. */
A2_HOT void a2_pass_leg(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta, float share) {
    const a2_area area = a2_area_near(mover, from, delta);
    a2_open_neighbours(mover, area, from, delta);
    a2_neighbour *next = mover->neighbours;
    while ((next = a2_next_neighbour(mover, next, area)) != NULL && a2_is_solid(next)) next++;
    if (next) a2_pass_neighbours(mover, next, area, from, delta, share);
    if (a2_has_pose(mover->collider) && a2_is_live(mover))
        a2_sense_for_children(mover->world, mover->collider, from, delta,
                              a2_vec(mover->elapsed, a2_min(mover->elapsed + share, 1)), mover->rate);
}

/* Goes to the end of a leg that is known to be free, and that takes this share of the whole move. */
A2_HOT void a2_take_leg(a2_mover *mover, aabb2d_vec end, float share) {
    const aabb2d_vec from = mover->position;
    if (!a2_same_bits(from, end)) {
        a2_stand_at(mover, end);
        a2_settle(mover, from);
        if ((mover->may_cross | a2_is_live(mover)) && !a2_same(from, mover->position)) {
            a2_pass_leg(mover, from, a2_sub(mover->position, from), share);
            mover->has_left = true;
        }
    }
    mover->elapsed = a2_min(mover->elapsed + share, 1);
}

A2_APART void a2_go(a2_mover *mover, aabb2d_vec end, float share) { a2_take_leg(mover, end, share); }

/* With no leg to list them, what the mover stands in is listed here. */
A2_APART void a2_pass_unmoved(a2_mover *mover) { a2_pass_leg(mover, mover->position, a2_vec(0, 0), 0); }

A2_HOT void a2_pass_if_unmoved(a2_mover *mover) {
    if ((mover->may_cross | a2_is_live(mover)) && !mover->has_left) a2_pass_unmoved(mover);
}

/* An axis that no surface has turned ends where it would have in one leg, whatever the legs' rounding. */
A2_HOT float a2_toward_goal(float end, float delta, float goal, float origin) {
    if (a2_bits(end) == a2_bits(goal) || !(a2_bits(delta) << 1)) return end;
    return a2_abs(end - goal) <= (a2_abs(goal) + a2_abs(origin)) * (A2_EPSILON / 2) ? goal : end;
}

/* A graze may take a mover a little behind a seam's faces, so that it catches on the lip. It is put back beside the
   face that passes it, unless that is a floor, which it would only hover over. */
A2_APART void a2_add_faces(a2_mover *mover, a2_blocker *blocker, aabb2d_vec delta) {
    const float tolerance = mover->probe.tolerance;
    a2_impact *impact = &blocker->impact;
    a2_obstacle obstacle;
    a2_separation lip;
    obstacle.part = blocker->part;
    a2_begin_obstacle(&mover->probe, &obstacle);
    mover->probe.tolerance *= A2_LIP;
    a2_call_separate(&mover->probe, &obstacle, mover->position, A2_HUGE, &lip);
    mover->probe.tolerance = tolerance;
    for (int32_t i = 0; i < lip.face_count && impact->face_count < A2_MAX_FACES; i++) {
        const aabb2d_vec face = lip.faces[i];
        bool is_new = a2_dot(face, delta) < 0 && (!a2_is_one_way(&blocker->part) ||
                                                  a2_dot(face, a2_open_side(mover->world, &blocker->part)) > A2_SQUARE);
        for (int32_t k = 0; k < impact->face_count; k++) is_new = is_new && !a2_same(face, impact->faces[k]);
        const bool is_behind = lip.face_gaps[i] < -mover->probe.tolerance;
        if (!is_new || (is_behind && a2_is_floor(&mover->rules, face))) continue;
        impact->faces[impact->face_count++] = face;
        if (is_behind) a2_go(mover, a2_along(mover->position, face, -lip.face_gaps[i]), 0);
    }
}

/* True when the mover is as good as flush with a face, which is `gap` away and which a motion closes on by
   `closing`. */
A2_HOT bool a2_is_flush(const a2_mover *mover, aabb2d_vec face, float gap, float closing, float length) {
    const float tolerance = mover->probe.tolerance;
    if (a2_is_axis(face)) return !a2_less(0, gap);
    return gap <= a2_min(A2_FLUSH * tolerance, closing) && gap * length <= A2_FLUSH_RUN * tolerance * closing;
}

/* Nothing blocks a leg sooner than a flat face that the mover already presses, so that needs no sweep. */
A2_HOT bool a2_presses_contact(a2_mover *mover, aabb2d_vec delta, a2_blocker *blocker) {
    const aabb2d_vec at = mover->position;
    blocker->outcome = A2_MISS;
    for (a2_neighbour *next = a2_first_contact(mover, at); next; next = a2_next_contact(mover, next)) {
        const a2_separation *contact = &next->contact;
        const a2_part *part = &next->obstacle.part;
        const aabb2d_vec face = contact->normal;
        if (contact->face_count != 1) continue;
        const float closing = -a2_dot(face, delta), length = a2_reach(delta);
        if (!a2_less(0, closing) || !a2_less(length * (1.0f / 4096), closing) ||
            !a2_same_bits(face, contact->faces[0]) || !a2_is_flush(mover, face, contact->gap, closing, length) ||
            !a2_holds(mover, part, at, face) || (blocker->outcome && !a2_part_before(part, &blocker->part)))
            continue;
        blocker->part = *part;
        blocker->impact.time = 0;
        blocker->impact.end = at;
        blocker->impact.normal = blocker->impact.faces[0] = face;
        blocker->impact.face_count = 1;
        blocker->outcome = A2_HIT;
    }
    return blocker->outcome != A2_MISS;
}

/* Takes a leg that comes near no neighbour, as most in the air do. It has nothing to hit, settle against or pass. */
A2_HOT bool a2_go_if_alone(a2_mover *mover, aabb2d_vec delta) {
    const a2_area area = a2_area_near(mover, mover->position, delta);
    if (!a2_area_covers(mover->region, area) || !mover->is_whole || a2_has_pose(mover->collider)) return false;
    for (const a2_neighbour *next = mover->neighbours; next < mover->end; next++)
        if (a2_is_in_area(area, &next->obstacle.bounds)) return false;
    mover->has_left |= !a2_is_zero(delta);
    mover->elapsed = mover->until;
    a2_stand_at(mover, a2_add(mover->position, delta));
    mover->contacts = NULL;
    mover->contacts_at = mover->position;
    mover->has_contacts = true;
    return true;
}

/* -- Sliding. Each face that blocks the mover where it stands proposes a way on, and the one that turns the aim least
   is tried first. Every turn starts again from what is left of the original aim, not from the deflected motion, so a
   mover never turns back on itself, and a wedge simply stops it.

       a2_begin_slide(mover, &slide, aim);
       while (a2_next_hit(mover, &slide, A2_EVERY_HIT))
           if (the caller deals with slide.blocker) a2_aim_afresh(mover, &slide); */

enum { A2_NO_HITS, A2_ALL_BUT_FLOORS, A2_EVERY_HIT };

typedef struct {
    aabb2d_vec start, goal; /* the goal is where a free move would end */
    aabb2d_vec aim, way;    /* the whole motion, and that as the chosen face deflects it */
    aabb2d_vec heading;     /* the mover's, before any face clipped it */
    float share;            /* of the aim that is left */
    int32_t turns, approaches;
    bool has_slid;   /* the last leg got somewhere along the chosen face */
    bool is_blocked; /* by `blocker`, which is still to be answered */
    bool is_over;
    a2_blocker blocker;
    /* The proposals */
    int32_t count, chosen; /* -1 for none */
    uint32_t tried;
    aabb2d_vec faces[A2_MAX_PROPOSALS];
    a2_part parts[A2_MAX_PROPOSALS];
} a2_slide;

A2_APART void a2_list_hit(a2_mover *mover, a2_part part, aabb2d_vec face) {
    a2_pick_touched_cell(&mover->probe, &part, mover->position, face, -A2_HUGE);
    mover->blocker = part.item;
    if (a2_is_live(mover) && mover->world->reporter_count)
        a2_record_for_mover(mover, &part, mover->position, face, mover->elapsed);
    if (mover->hits.count == mover->hits.capacity) return;
    aabb2d_hit *hit = &mover->hits.out[mover->hits.count++];
    a2_make_hit(&mover->probe, &part, mover->position, face, false, hit);
    hit->time = mover->elapsed;
}

/* Counts a hit, unless it repeats one of the last two. */
A2_HOT void a2_note_hit(a2_mover *mover, const a2_part *part, aabb2d_vec face) {
    if ((part->item.id == mover->blocker.id && a2_same(face, mover->noted[0])) ||
        (part->item.id == mover->earlier_blocker.id && a2_same(face, mover->noted[1])))
        return;
    mover->noted[1] = mover->noted[0];
    mover->noted[0] = face;
    mover->earlier_blocker = mover->blocker;
    mover->blocker = part->item;
    const int role = a2_face_role(&mover->rules, face);
    const float speed = -a2_dot(mover->heading, face);
    a2_blow *blow = &mover->blows[role];
    mover->has_landed |= role == A2_FLOOR;
    if (!(mover->struck >> role & 1) || speed > blow->speed) {
        mover->struck |= 1u << role;
        blow->part = *part;
        blow->at = mover->position;
        blow->face = face;
        blow->speed = speed;
    }
    mover->hits.total++;
    if (mover->hits.capacity | mover->names_cells | mover->world->reporter_count) a2_list_hit(mover, *part, face);
}

A2_APART void a2_call_note_hit(a2_mover *mover, const a2_part *part, aabb2d_vec face) {
    a2_note_hit(mover, part, face);
}

/* The motion that a face leaves of one into it. A floor keeps the part across `up`, a steep face is never climbed, and
   anything else takes away the part along its normal. A game that sets the speed across at every step would undo a
   slide at every step, and so brake it by the frame rate; a steep face is given back the speed across that it gave. */
A2_HOT aabb2d_vec a2_deflect(const a2_rules *rules, aabb2d_vec motion, aabb2d_vec face) {
    const aabb2d_vec up = rules->up, side = a2_perp(up), tangent = a2_perp(face);
    const float height = a2_dot(face, up), rise = a2_dot(motion, up);
    if (height >= rules->floor_cosine) return a2_scale(tangent, a2_dot(motion, side) / height);
    float along = a2_dot(motion, tangent);
    if (rules->floor_cosine != A2_NO_FLOOR && height > 0) {
        const float slope = a2_dot(tangent, up), kept = a2_max(rules->sliding * a2_dot(face, side), 0) * height;
        const float most = rise > 0 ? rise : rise * a2_min(slope * slope + kept, 1);
        if (along * slope > most) along = most / slope;
    }
    return a2_scale(tangent, along);
}

/* A floor only stops a fall: walking uphill must not leave a velocity that reads as a jump. */
A2_HOT aabb2d_vec a2_clip(const a2_rules *rules, aabb2d_vec heading, aabb2d_vec face) {
    if (a2_dot(heading, face) >= 0) return heading;
    if (!a2_is_floor(rules, face)) return a2_add(a2_deflect(rules, heading, face), a2_vec(0, 0));
    return a2_along(heading, rules->up, -a2_min(a2_dot(heading, rules->up), 0));
}

static aabb2d_vec a2_reflect(aabb2d_vec motion, aabb2d_vec face, float bounce) {
    return a2_along(motion, face, -(1 + bounce) * a2_min(a2_dot(motion, face), 0) / a2_dot(face, face));
}

/* At a corner, the face that is not buried in a neighbour. */
static aabb2d_vec a2_true_face(a2_mover *mover, const a2_blocker *blocker) {
    const a2_impact *impact = &blocker->impact;
    if (impact->face_count < 2) return impact->faces[0];
    const bool is_first_clear = a2_is_clear(mover, a2_past_corner(blocker, 0, mover->probe.tolerance));
    const bool is_second_clear = a2_is_clear(mover, a2_past_corner(blocker, 1, mover->probe.tolerance));
    return is_first_clear == is_second_clear ? impact->normal : impact->faces[is_second_clear];
}

/* A mover that was stopped dead within the tolerance of its start stays there, if it is against a slant or in a tight
   fit. No float is flush with both sides of those, and it would creep or jitter. */
A2_APART void a2_hold_still(a2_mover *mover, aabb2d_vec start) {
    a2_depth depth;
    if (a2_same(mover->position, start) || a2_reach(a2_sub(mover->position, start)) > mover->probe.tolerance) return;
    if (!a2_is_axis(mover->noted[0]) || !a2_is_axis(mover->noted[1]) || a2_deepest(mover, start, NULL, &depth) < 0)
        a2_stand_at(mover, start);
}

A2_HOT void a2_begin_slide(const a2_mover *mover, a2_slide *slide, aabb2d_vec aim) {
    slide->start = mover->position;
    slide->goal = a2_add(mover->position, aim);
    slide->aim = slide->way = aim;
    slide->heading = mover->heading;
    slide->share = 1;
    slide->turns = slide->approaches = slide->count = 0;
    slide->chosen = -1;
    slide->tried = 0;
    slide->is_over = slide->is_blocked = false;
}

/* Takes a leg as far as its blocker. False if it stops short of a far one, to look again. */
A2_APART bool a2_reach_blocker(a2_mover *mover, a2_slide *slide, aabb2d_vec delta) {
    a2_impact *impact = &slide->blocker.impact;
    const float far_away = A2_FAR_HIT * mover->size;
    const bool is_far =
        impact->time * a2_reach(delta) > far_away && far_away > 0 && slide->approaches < A2_MAX_APPROACHES;
    slide->approaches = is_far ? slide->approaches + 1 : 0;
    if (is_far) {
        impact->time *= 1 - 0.5f / A2_FAR_HIT;
        impact->end = a2_along(mover->position, delta, impact->time);
    }
    a2_go(mover, impact->end, a2_max(mover->until - mover->elapsed, 0) * impact->time);
    slide->share *= 1 - impact->time;
    if (is_far) return false;
    const bool may_be_lip = a2_reach(a2_sub(mover->position, impact->end)) > A2_NUDGED * mover->probe.tolerance ||
                            !a2_meets_as_box(&mover->probe, &slide->blocker.part);
    if (may_be_lip && slide->blocker.part.response == AABB2D_RESPONSE_SLIDE)
        a2_add_faces(mover, &slide->blocker, delta);
    return true;
}

/* Ends a slide that has no way on, or has turned too often. */
A2_APART void a2_give_up(a2_mover *mover, a2_slide *slide) {
    if (!mover->hits.total) a2_call_note_hit(mover, &slide->blocker.part, slide->blocker.impact.faces[0]);
    if (slide->count) mover->heading = a2_vec(0, 0);
    a2_hold_still(mover, slide->start);
    slide->is_over = true;
}

/* The proposals were for another place, or another aim. */
A2_HOT void a2_begin_turn(a2_slide *slide) {
    slide->count = 0;
    slide->tried = 0;
    slide->chosen = -1;
    slide->way = slide->aim;
    slide->turns++;
}

/* Goes on toward slide->aim, once the caller has dealt with a hit by moving the mover or changing its aim and
   heading. */
A2_HOT void a2_aim_afresh(a2_mover *mover, a2_slide *slide) {
    slide->heading = mover->heading;
    slide->is_blocked = false;
    a2_begin_turn(slide);
    if (slide->turns >= A2_MAX_TURNS) a2_give_up(mover, slide);
}

A2_APART void a2_stop_or_bounce(a2_mover *mover, a2_slide *slide) {
    const aabb2d_vec face = a2_true_face(mover, &slide->blocker);
    slide->is_over = slide->blocker.part.response != AABB2D_RESPONSE_BOUNCE;
    mover->noted[0] = mover->noted[1] = a2_vec(0, 0);
    a2_call_note_hit(mover, &slide->blocker.part, face);
    slide->aim = a2_reflect(slide->way, face, 1);
    mover->heading = slide->is_over ? a2_vec(0, 0) : a2_reflect(mover->heading, face, 1);
    if (!slide->is_over) a2_aim_afresh(mover, slide);
}

/* Adds a face of the blocker, if the aim heads into it and it is new. */
A2_HOT bool a2_propose_face(a2_slide *slide, aabb2d_vec face) {
    const int32_t count = slide->count;
    if (count == A2_MAX_PROPOSALS || !a2_less(a2_dot(face, slide->aim), 0)) return false;
    for (int32_t i = 0; i < count; i++)
        if (a2_same(face, slide->faces[i])) return false;
    slide->parts[count] = slide->blocker.part;
    slide->faces[count] = face;
    slide->count = count + 1;
    return true;
}

/* On an arc, the faces beside it may all lead back into it. Only then does the arc itself propose. */
A2_HOT void a2_propose(a2_slide *slide) {
    const a2_impact *impact = &slide->blocker.impact;
    bool is_any = a2_propose_face(slide, impact->faces[0]);
    for (int32_t i = 1; A2_RARELY(i < impact->face_count + !is_any); i++)
        is_any |= a2_propose_face(slide, i < impact->face_count ? impact->faces[i] : impact->normal);
}

/* The untried face that turns the aim least; -1 for none. Top-down, a tie goes by hand and not by axis. */
A2_HOT int32_t a2_best_proposal(const a2_slide *slide, bool is_top_down) {
    int32_t best = -1;
    if (slide->count == 1) return slide->tried ? -1 : 0;
    for (int32_t i = 0; i < slide->count; i++) {
        if (slide->tried >> i & 1) continue;
        const float gain = best < 0 ? 1 : a2_dot(slide->faces[i], slide->aim) - a2_dot(slide->faces[best], slide->aim);
        if (gain > 0 || (gain == 0 && is_top_down && a2_dot(a2_perp(slide->faces[i]), slide->aim) > 0)) best = i;
    }
    return best;
}

/* Answers the last hit as its part's response says. */
A2_HOT void a2_respond(a2_mover *mover, a2_slide *slide) {
    const a2_blocker *blocker = &slide->blocker;
    AABB2D_ASSERT(blocker->outcome >= A2_HIT && blocker->impact.face_count > 0 && slide->share >= 0);
    if (A2_RARELY(blocker->part.response != AABB2D_RESPONSE_SLIDE)) {
        a2_stop_or_bounce(mover, slide);
        return;
    }
    if (blocker->impact.face_count == 1) a2_note_hit(mover, &blocker->part, blocker->impact.faces[0]);
    if (slide->has_slid) a2_begin_turn(slide);
    if (!slide->has_slid || slide->share * a2_reach(slide->aim) == 0) {
        a2_propose(slide);
        slide->chosen = a2_best_proposal(slide, A2_IF_FULL(mover->rules.is_top_down));
        if (slide->chosen < 0) slide->turns = A2_MAX_TURNS;
    }
    if (A2_RARELY(slide->turns >= A2_MAX_TURNS)) {
        a2_give_up(mover, slide);
    } else if (slide->chosen >= 0) {
        slide->tried |= 1u << slide->chosen;
        slide->way = a2_deflect(&mover->rules, slide->aim, slide->faces[slide->chosen]);
    }
}

/* Goes on along the present way, and returns true at a hit, which is slide->blocker. A proposal counts as a hit only
   once it is known to lead somewhere. */
A2_HOT bool a2_advance(a2_mover *mover, a2_slide *slide) {
    a2_blocker *blocker = &slide->blocker;
    a2_impact *impact = &blocker->impact;
    for (;;) {
        const aabb2d_vec delta = a2_scale(slide->way, slide->share);
        const bool may_meet = !a2_is_zero(delta) && !mover->is_ghost;
        slide->has_slid = false;
        /* A convex part never blocks a leg along its own face, unless that is long enough for rounding to add up. */
        const a2_part *passed = slide->chosen >= 0 && a2_is_short(mover, delta) ? &slide->parts[slide->chosen] : NULL;
        if (may_meet && slide->chosen < 0 && a2_presses_contact(mover, delta, blocker)) return true;
        const bool is_blocked = may_meet && a2_sweep_leg(mover, mover->position, delta, passed, blocker);
        if (is_blocked && !a2_is_axis(impact->normal)) {
            const float closing = -a2_dot(delta, impact->normal);
            if (a2_is_flush(mover, impact->normal, impact->time * closing, closing, a2_reach(delta)))
                impact->time = 0, impact->end = mover->position;
        }
        if (slide->chosen >= 0 && (!is_blocked || impact->time * a2_reach(delta) > mover->probe.tolerance)) {
            slide->has_slid = true;
            a2_note_hit(mover, &slide->parts[slide->chosen], slide->faces[slide->chosen]);
            mover->heading = a2_clip(&mover->rules, slide->heading, slide->faces[slide->chosen]);
        }
        if (is_blocked) {
            if (impact->time == 0 || a2_reach_blocker(mover, slide, delta)) return true;
        } else if (a2_is_zero(delta)) {
            a2_hold_still(mover, slide->start);
            return false;
        } else {
            aabb2d_vec end = a2_add(mover->position, delta);
            end = a2_vec(a2_toward_goal(end.x, delta.x, slide->goal.x, mover->origin.x),
                         a2_toward_goal(end.y, delta.y, slide->goal.y, mover->origin.y));

            a2_take_leg(mover, end, a2_max(mover->until - mover->elapsed, 0));
            return false;
        }
    }
}

/* Slides on as far as the next hit that the caller wants, and returns true there. The next call answers that hit too,
   unless the caller has dealt with it by a2_aim_afresh. */
A2_APART bool a2_next_hit(a2_mover *mover, a2_slide *slide, int wanted) {
    while (!slide->is_over) {
        if (slide->is_blocked) {
            slide->is_blocked = false;
            a2_respond(mover, slide);
            continue;
        }
        if (!a2_advance(mover, slide)) break;
        slide->is_blocked = true;
        if (wanted == A2_EVERY_HIT ||
            (wanted == A2_ALL_BUT_FLOORS && !a2_is_floor(&mover->rules, slide->blocker.impact.faces[0])))
            return true;
    }
    return false;
}

/* A whole slide, for a caller that has nothing to add. */
A2_HOT void a2_slide_by(a2_mover *mover, aabb2d_vec aim) {
    a2_slide slide;
    a2_begin_slide(mover, &slide, aim);
    a2_next_hit(mover, &slide, A2_NO_HITS);
}

/* -- Depenetration */

/* True when the mover's centre, as a small box, would enter something on this leg. Leaving an outline is not that. */
A2_APART bool a2_center_is_blocked(a2_mover *mover, aabb2d_vec delta) {
    const aabb2d_vec center = a2_center(mover->probe.local);
    const a2_convex dot = a2_convex_box(a2_grown(a2_box(center, center), mover->size / 64));
    const a2_area area = a2_area_near(mover, mover->position, delta);
    a2_open_neighbours(mover, area, mover->position, delta);
    for (a2_neighbour *next = mover->neighbours; (next = a2_next_neighbour(mover, next, area)) != NULL; next++) {
        const a2_part *part = &next->obstacle.part;
        aabb2d_vec edge = a2_vec(0, 0), origin;
        aabb2d_shape spare;
        aabb2d_hit hit;
        if (!a2_is_solid(next) || a2_is_one_way(part) || a2_has_form(part, A2_PART_INSIDE)) continue;
        const float hand = a2_edge_hand(mover->world, part, &edge);
        if (hand * a2_dot(a2_perp(edge), delta) < 0) continue;
        const a2_convex shape = a2_part_convex(mover->world, part, &spare, &origin);
        if (a2_sweep_convexes(&dot, mover->position, delta, &shape, origin, a2_size_of(dot.core) / 8, &hit) &&
            !hit.starts_inside)
            return true;
    }
    return false;
}

/* True when a leg would take the mover into a one-way face from its open side, whatever else is in the way. */
A2_APART bool a2_enters_one_way(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta) {
    const a2_area area = a2_area_near(mover, from, delta);
    a2_open_neighbours(mover, area, from, delta);
    for (a2_neighbour *next = mover->neighbours; (next = a2_next_neighbour(mover, next, area)) != NULL; next++) {
        a2_impact impact;
        if (!a2_is_solid(next) || !a2_is_one_way(&next->obstacle.part)) continue;
        const int outcome = a2_call_time_of_impact(&mover->probe, &next->obstacle, from, delta, &impact);
        if (outcome == A2_HIT && a2_still_blocks(mover, &next->obstacle, from, delta, outcome, &impact) &&
            a2_passes_through(outcome, &impact, delta, mover->probe.tolerance / 2))
            return true;
    }
    return false;
}

/* The mover's centre may leave what it is in, but enter nothing: so it never goes through a wall, nor along a
   row of tiles. A one-way floor holds it too. A way out on a slant then slides back to the nearest clear place. */
static bool a2_find_way_out(a2_mover *mover, aabb2d_vec way, float limit, aabb2d_vec *end) {
    const aabb2d_vec start = *end = mover->position;
    if (!a2_find_exit(mover, end, way, limit) || a2_center_is_blocked(mover, a2_sub(*end, start)) ||
        a2_enters_one_way(mover, start, a2_sub(*end, start)))
        return false;
    for (int axis = 0; axis < 2 && !a2_is_axis(way); axis++) {
        const aabb2d_vec back = axis ? a2_vec(0, start.y - end->y) : a2_vec(start.x - end->x, 0);
        a2_blocker blocker;
        if (a2_is_zero(back)) continue;
        *end = a2_is_blocked(mover, *end, back, &blocker) ? blocker.impact.end
               : axis                                     ? a2_vec(end->x, start.y)
                                                          : a2_vec(start.x, end->y);
    }
    return true;
}

/* Takes the shortest way out of nine: along the deepest contact's normal, and the eight points of the compass. */
A2_APART void a2_escape(a2_mover *mover, aabb2d_vec normal) {
    const aabb2d_vec start = mover->position, up = mover->rules.up, side = a2_perp(up);
    const float limit = mover->longest;
    const aabb2d_vec ways[9] = {up,
                                normal,
                                side,
                                a2_negate(side),
                                a2_negate(up),
                                a2_add(up, side),
                                a2_sub(up, side),
                                a2_sub(side, up),
                                a2_negate(a2_add(up, side))};
    aabb2d_vec best = start, end;
    float shortest = A2_HUGE;
    for (int i = 0; i < 9; i++) {
        if (!a2_find_way_out(mover, a2_unit(ways[i]), i < 5 ? limit : 1.5f * limit, &end)) continue;
        const float distance = a2_length(a2_sub(end, start));
        if (distance >= shortest - mover->probe.tolerance || distance > limit + mover->probe.tolerance) continue;
        shortest = distance;
        best = end;
    }
    mover->is_stuck = a2_same(best, start);
    const float most = mover->rules.desc->max_depenetration;
    if (A2_IF_FULL(most > 0) && shortest > most && !mover->is_stuck) {
        const aabb2d_vec step =
            a2_scale(a2_sub(best, start),
                     a2_min(a2_max(most, A2_IF_FULL(mover->rules.is_whole_pixel) ? 1.0f : 0.0f) / shortest, 1));
        a2_blocker blocker;
        mover->is_easing = true;
        best = a2_is_blocked(mover, start, step, &blocker) ? blocker.impact.end : a2_add(start, step);
        mover->is_easing = false;
    }
    a2_go(mover, best, 0);
    mover->origin = mover->position;
}

/* False when the move is over, because it began in something that stops it: a point-blank shot must hit. */
A2_APART bool a2_leave_overlap(a2_mover *mover) {
    a2_depth depth = A2_ZERO;
    mover->cursor.merges_cells = false; /* or it could leave along the inside of a wall */
    a2_forget_neighbours(mover);
    if (a2_deepest(mover, mover->position, NULL, &depth) >= -mover->probe.tolerance) return true;
    const bool stops = depth.part.response == AABB2D_RESPONSE_STOP;
    if (stops) {
        a2_call_note_hit(mover, &depth.part, depth.face);
        if (mover->hits.count) mover->hits.out[0].starts_inside = true;
        mover->heading = a2_vec(0, 0);
    }
    a2_escape(mover, depth.face);
    return !stops;
}

A2_HOT bool a2_depenetrate(a2_mover *mover) {
    for (a2_neighbour *next = a2_find_contacts(mover, mover->position); next; next = a2_next_contact(mover, next))
        if (A2_RARELY(a2_less(next->contact.gap, -mover->probe.tolerance)) && !a2_is_one_way(&next->obstacle.part))
            return a2_leave_overlap(mover);
    return true;
}

/* -- Whole pixels. Across `up` a mover takes whole steps and saves the rest. Along `up` it keeps its true height, so
   that it stands exactly on slopes and platforms, and shows a clear whole position beside it. Top-down, it takes whole
   steps on both axes. */

static aabb2d_vec a2_true_height(const a2_rules *rules, aabb2d_vec remainder) {
    return A2_IF_FULL(rules->is_top_down) ? a2_vec(0, 0) : a2_scale(rules->up, a2_dot(remainder, rules->up));
}

static void a2_resume_height(a2_mover *mover) {
    const aabb2d_vec rise = a2_true_height(&mover->rules, mover->remainder);
    a2_blocker blocker;
    mover->remainder = a2_sub(mover->remainder, rise);
    const aabb2d_vec from = mover->position;
    if (a2_is_zero(rise)) return;
    a2_stand_at(mover, a2_is_blocked(mover, from, rise, &blocker) ? blocker.impact.end : a2_add(from, rise));
    a2_settle(mover, from);
    mover->origin = mover->position;
}

static float a2_whole_part_of(float value) { return a2_truncate(value + (value < 0 ? -1e-4f : 1e-4f)); }

static aabb2d_vec a2_whole_steps(a2_mover *mover, aabb2d_vec delta) {
    const aabb2d_vec rise = a2_true_height(&mover->rules, delta),
                     wanted = a2_add(a2_sub(delta, rise), mover->remainder);
    const aabb2d_vec whole = a2_vec(a2_whole_part_of(wanted.x), a2_whole_part_of(wanted.y));
    mover->remainder = a2_sub(wanted, whole);
    return a2_add(rise, whole);
}

/* The whole numbers around a value, the one toward `start` first; both the same when it all but is one. */
static aabb2d_vec a2_whole_neighbours(float value, float start, float tolerance) {
    const float inner = a2_truncate(value), low = inner > value ? inner - 1 : inner, high = low + 1;
    if (value - low <= tolerance) return a2_vec(low, low);
    if (high - value <= tolerance) return a2_vec(high, high);
    return start < value || (start == value && value - low <= 0.5f) ? a2_vec(low, high) : a2_vec(high, low);
}

A2_APART void a2_round_to_pixels(a2_mover *mover) {
    const aabb2d_vec exact = mover->position, start = mover->collider->position;
    const float tolerance = a2_min(mover->probe.tolerance, 0.25f) / 2;
    /* One that is dropping must not be shown back on its ledge. */
    const aabb2d_vec usual = mover->rules.is_dropping ? a2_sub(exact, mover->rules.up) : start,
                     leaning = mover->leaning;
    const aabb2d_vec toward = {leaning.x != 0 ? exact.x + leaning.x : usual.x,
                               leaning.y != 0 ? exact.y + leaning.y : usual.y};
    const aabb2d_vec x = a2_whole_neighbours(exact.x, toward.x, tolerance),
                     y = a2_whole_neighbours(exact.y, toward.y, tolerance);
    aabb2d_vec shown = a2_truncate(start.x) == start.x && a2_truncate(start.y) == start.y ? start : exact;
    const bool is_sideways = A2_IF_FULL(mover->rules.is_top_down) && mover->rules.up.x != 0;
    for (int i = 0; i < 8; i++) { /* the second four may overlap what it is stuck in */
        const aabb2d_vec whole = a2_vec(i & (is_sideways ? 2 : 1) ? x.y : x.x, i & (is_sideways ? 1 : 2) ? y.y : y.x),
                         step = a2_sub(whole, exact);
        a2_depth depth = A2_ZERO;
        if (!a2_is_zero(step) && a2_enters_one_way(mover, exact, step)) continue;
        if (a2_deepest(mover, whole, i < 4 ? NULL : &exact, &depth) >= -mover->probe.tolerance) {
            shown = whole;
            break;
        }
        a2_pick_touched_cell(&mover->probe, &depth.part, whole, depth.face, -A2_HUGE);
        if (depth.part.item.id != mover->blocker.id) mover->earlier_blocker = mover->blocker;
        mover->blocker = depth.part.item;
    }
    const aabb2d_vec rise = a2_true_height(&mover->rules, a2_sub(exact, shown));
    if (a2_reach(rise) < 1 && (a2_is_zero(rise) || a2_is_clear(mover, exact)))
        mover->remainder = a2_add(mover->remainder, rise);
    a2_stand_at(mover, shown);
}

/* -- Arriving */

/* Keeps what the neighbourhood has shown. Events need a second look only at a mover that has come near something that
   gives them, or that had a contact; so a trigger far away costs nothing. */
A2_HOT void a2_note_arrival(a2_mover *mover) {
    a2_collider *collider = mover->collider;
    const uint32_t seen = mover->cursor.seen;
    if (a2_is_live(mover) &&
        ((collider->flags & A2_IN_CONTACT) || (collider->flags & A2_SENSOR ? seen : seen & A2_SENSOR)))
        a2_mark_dirty(mover->world, collider);
    if (!A2_IF_SHAPES(A2_RARELY(seen & A2_CLOSED))) return;
    /* Rounding to whole pixels could take a tiny mover right across an edge, and a point can slip through one. */
    const bool is_held = mover->size > (A2_IF_FULL(mover->rules.is_whole_pixel) ? 2.0f : 0.0f);
    const bool is_outside = is_held && !(mover->cursor.hidden & A2_CLOSED) && !mover->is_stuck &&
                            ((collider->flags & A2_OUTSIDE) || a2_is_clear(mover, mover->position));
    a2_set_flag(collider, A2_OUTSIDE, is_outside);
}

A2_HOT void a2_commit(a2_mover *mover) {
    if (A2_IF_FULL(mover->rules.is_whole_pixel)) {
        a2_round_to_pixels(mover);
        a2_own_extra(mover->world, mover->collider)->remainder = mover->remainder;
    }
    /* Once anything is pushed it is too late to refuse. */
    if (A2_RARELY(!a2_is_steady(mover)) && a2_check_position(mover->position))
        a2_stand_at(mover, a2_capped(mover->position));
    a2_note_arrival(mover);
    a2_put_and_wake(mover->world, mover->collider, mover->position, false);
}

/* -- Standing */

/* What a touched part is to a character. One that is touched only at a corner, between faces of two roles or
   walls on two sides, is nothing. The normal is the face that is most nearly level. */
A2_HOT int a2_role_of(const aabb2d_world *world, const a2_rules *rules, const a2_part *part,
                      const a2_separation *contact, aabb2d_vec *normal) {
    *normal = contact->face_count ? contact->faces[0] : contact->normal;
    const int role = a2_face_role(rules, *normal);
    for (int32_t i = 1; i < contact->face_count; i++) {
        const aabb2d_vec face = contact->faces[i];
        if (a2_face_role(rules, face) != role ||
            (role == A2_WALL && a2_dot(face, *normal) < (A2_IF_FULL(rules->is_top_down) ? 0.5f : 0)))
            return A2_CORNER;
        if (a2_abs(a2_dot(face, rules->up)) > a2_abs(a2_dot(*normal, rules->up))) *normal = face;
    }
    return a2_is_one_way(part) && a2_dot(*normal, a2_open_side(world, part)) <= A2_SQUARE ? A2_CORNER : role;
}

/* ==== [convoys] =============================================================================================== */

/* Carrying and pushing, by relative motion. The frame is what makes the move: a platform and all that is attached to
   it, or an actor. The members are what it carries and pushes, and the world is everything else.

   Seen from the frame, nothing in a convoy moves but what is left behind. So with the frame at the end of its travel:

     recruit    list the members, changing nothing: riders first, and then what is in the way
     carry      put every member where the frame's motion takes it. They then lie against the frame and each other just
                as they did, but for rounding and for staying upright in a turn; such overlaps are shoved out
     fall back  what is only pushed slides back toward where it was, among the frame and the members alone
     meet       each slides from its start to that place, through the world alone. If the world holds it back, it is
                shoved back within the convoy too. What then has no room is crushed
     follow     a rider makes up what the member under it has done
     seat       a rider closes the gap to its floor, and a whole-pixel member is rounded

   So a cabin's own motion never crushes or spills its passengers, at any speed. */

enum { A2_PUSHED, A2_FOLLOWS, A2_RIDES }; /* a follower stands on something that is pushed */

#define A2_MAX_ATTEMPTS 16 /* times that a convoy starts over, having run into something that it may push */
#define A2_MAX_ROUNDS 4    /* of anything that is repeated until it is right */
#define A2_MAX_PASSES 16   /* over the members, while they are in each other's way */
#define A2_MAX_DEFLECTIONS 8
#define A2_STEPS_EACH 256 /* sweeps that shoving may take, for each member; a row that is crushed takes four */
#define A2_LEAST_GAIN \
    0.0625f /* a shove goes along a face only if that is within 75 degrees of its way: a wedge has friction */
#define A2_ROOM_ENOUGH 0.75f /* tolerances that a member may lack without being crushed */

typedef struct {
    a2_mover *mover; /* scratch */
    aabb2d_world *world;
    const aabb2d_move_desc *desc;
    a2_collider *root; /* of the frame */
    a2_travel travel;
    a2_member *members;
    uint32_t count;
    float from, until;   /* the part of its move that the travel is */
    uint32_t last_move;  /* the clock at the root's */
    uint32_t steps_left; /* for all shoves together */
    aabb2d_id left_out;  /* one that the frame itself meets, and that there was no room for */
    bool is_platform, is_top_down, carries;
    bool pushes, has_bystanders; /* in recruiting: the second round, and the need for one */
    uint8_t passes;              /* what a shove passes, until a member has met the world */
    bool has_firm, unrounds, is_held_back;
    bool is_tangled; /* members are left in each other, or between whole pixels */
} a2_convoy;

A2_HOT a2_collider *a2_collider_of(const a2_convoy *convoy, const a2_member *member) {
    return a2_collider_at(convoy->world, member->slot);
}

A2_HOT a2_member *a2_member_at(const a2_convoy *convoy, uint32_t slot) {
    return convoy->members + A2_ARRAY(a2_u32, convoy->world, carried_at)[slot];
}

static aabb2d_vec a2_moved_by(const a2_convoy *convoy, const a2_member *member) {
    return a2_sub(a2_collider_of(convoy, member)->position, member->start);
}

/* How a collider moves when something else moves it. */
A2_HOT void a2_passive_rules(const aabb2d_world *world, const a2_collider *collider, a2_rules *rules) {
    const a2_extra *extra = a2_extra_of(world, collider);
    rules->desc = &a2_usual_move;
    rules->passes = 0;
    rules->up = a2_is_zero(extra->up) ? world->up : extra->up;
    if (a2_kind(collider) == AABB2D_KIND_BODY && !a2_is_zero(world->gravity))
        rules->up = a2_negate(a2_unit(world->gravity));
    rules->floor_cosine = extra->floor_cosine != 0 ? extra->floor_cosine : A2_DEFAULT_FLOOR_COSINE;
    rules->is_dropping = (collider->flags & A2_DROPPING) != 0;
    rules->is_whole_pixel = rules->is_top_down = false;
    rules->sliding = 0;
}

/* The most that carrying can put a member into its neighbours, or take it from them. */
A2_HOT float a2_carrying_error(const a2_convoy *convoy, const a2_probe *probe, aabb2d_vec at) {
    const float error = 4 * probe->tolerance;
    if (!A2_TURNS(convoy->travel.turn)) return error;
    return error + 3 * a2_abs(convoy->travel.turn) * a2_reach(a2_sides(probe->local)) +
           a2_reach(a2_sub(at, convoy->travel.pivot)) * (8 * A2_EPSILON);
}

static void a2_flag_family(const aabb2d_world *world, a2_collider *top, uint32_t flag, bool is_set) {
    for (a2_collider *piece = top; piece; piece = a2_next_piece_of(world, top, piece)) a2_set_flag(piece, flag, is_set);
}

/* -- Recruiting */

/* How a leader that moves by `shift` meets one other collider. */
typedef struct {
    a2_rules rules;
    aabb2d_vec at, shift;
    float reach;            /* how near is touching */
    float height, slack;    /* in whole pixels, how far it is shown above its floor, and may be from a wall */
    float gap, depth, time; /* the least gap; the deepest that it is run into, and when */
    float hold_gap;         /* A2_HUGE unless it stands on the leader or clings to it */
    aabb2d_vec normal, hold_normal, anchor;
    const aabb2d_material *material;
    bool clings, turns;
} a2_meeting;

/* A rider goes with the point of its core that is nearest its floor. That keeps a round one's gap, and a box's corner
   down. */
static void a2_meet_as_rider(a2_meeting *meeting, const a2_probe *probe, const a2_part *part,
                             const a2_separation *contact) {
    aabb2d_vec normal;
    const int role = a2_role_of(probe->world, &meeting->rules, part, contact, &normal);
    const float farthest =
        role == A2_FLOOR ? meeting->reach + meeting->height : A2_TOUCHING * meeting->reach + meeting->slack;
    if (role == A2_CORNER || (role != A2_FLOOR && !meeting->clings) || contact->gap > farthest) return;
    meeting->hold_gap = contact->gap;
    meeting->hold_normal = normal;
    meeting->material = a2_part_material(probe->world, part);
    if (!A2_IF_SHAPES(meeting->turns)) return;
    aabb2d_contact points;
    a2_part_points(probe, part, meeting->at, normal, false, &points);
    meeting->anchor = a2_along(points.point, normal, probe->shape.radius + contact->gap);
}

static void a2_meet_obstacle(a2_meeting *meeting, a2_probe *probe, a2_obstacle *obstacle, bool pushes) {
    const a2_part *part = &obstacle->part;
    const aabb2d_vec back = a2_negate(meeting->shift);
    a2_separation contact;
    a2_impact impact;
    if (a2_is_one_way(part) && meeting->rules.is_dropping) return;
    a2_begin_obstacle(probe, obstacle);
    a2_call_separate(probe, obstacle, meeting->at, A2_HUGE, &contact);
    if (contact.gap >= -meeting->reach && contact.gap < meeting->hold_gap)
        a2_meet_as_rider(meeting, probe, part, &contact);
    if (!pushes) return;
    if (contact.gap < meeting->gap && meeting->depth == 0) {
        meeting->normal = contact.normal;
        meeting->material = a2_part_material(probe->world, part);
    }
    meeting->gap = a2_min(meeting->gap, contact.gap);
    const int outcome = a2_call_time_of_impact(probe, obstacle, meeting->at, back, &impact);
    if (outcome < A2_HIT) return;
    if (a2_is_one_way(part) &&
        (outcome == A2_INSIDE || !a2_one_way_blocks(probe, obstacle, meeting->at, back, &impact)))
        return;
    for (int32_t i = 0; i < impact.face_count; i++) /* at a corner, the face that asks least */
        if (i == 0 || a2_dot(impact.faces[i], back) > a2_dot(impact.normal, back)) impact.normal = impact.faces[i];
    const float depth = (1 - impact.time) * a2_dot(meeting->shift, impact.normal);
    const bool is_tie = a2_abs(impact.time - meeting->time) * a2_reach(back) <= probe->tolerance;
    if (depth <= 0 || (meeting->depth > 0 && (is_tie ? impact.face_count > 1 : impact.time > meeting->time))) return;
    meeting->depth = depth;
    meeting->time = impact.time;
    meeting->normal = impact.normal;
    meeting->material = a2_part_material(probe->world, part);
}

/* Bodies rest on each other less exactly than movers do. Returns the gap within which a turn could reach it. */
A2_APART float a2_meet(a2_meeting *meeting, const a2_convoy *convoy, const a2_collider *leader,
                       const a2_collider *other) {
    const aabb2d_world *world = convoy->world;
    a2_cursor *cursor = &convoy->mover->cursor;
    a2_probe *probe = &convoy->mover->probe;
    a2_obstacle obstacle;
    a2_begin_cursor(cursor, world, other, NULL);
    a2_passive_rules(world, other, &meeting->rules);
    a2_probe_collider(probe, world, other, other->position);
    const bool is_whole_pixel = (other->flags & A2_WHOLE_PIXEL) != 0;
    meeting->at = meeting->anchor = other->position;
    meeting->reach = probe->tolerance;
    if (a2_kind(other) == AABB2D_KIND_BODY) meeting->reach = a2_max(meeting->reach, a2_size_of(probe->local) / 100);
    meeting->height = is_whole_pixel ? -a2_dot(a2_own_extra(world, other)->remainder, meeting->rules.up) : 0;
    meeting->slack = is_whole_pixel ? 1.0f : 0.0f;
    meeting->gap = meeting->hold_gap = A2_HUGE;
    meeting->depth = meeting->time = 0;
    meeting->normal = meeting->hold_normal = meeting->rules.up;
    meeting->clings = (other->flags & A2_CLINGS) && (leader->flags & A2_IN_FRAME) && convoy->is_platform;
    meeting->turns = A2_TURNS(convoy->travel.turn);
    meeting->material = &a2_no_extra.material;
    const float swing = meeting->turns ? a2_length(meeting->shift) + a2_carrying_error(convoy, probe, meeting->at) : 0;
    const aabb2d_box box =
        a2_grown(a2_shifted(probe->local, meeting->at), A2_NEAR * meeting->reach + meeting->slack + swing);
    const aabb2d_vec back = convoy->pushes ? a2_negate(meeting->shift) : a2_vec(0, 0);
    for (bool has_part = a2_first_part_of(cursor, leader, box, back, &obstacle.part); has_part;
         has_part = !a2_is_spent(cursor) && a2_call_next_part(cursor, &obstacle.part))
        a2_meet_obstacle(meeting, probe, &obstacle, convoy->pushes);
    return swing;
}

/* Of two platforms under one rider, only the first to move in a frame carries it, unless they are attached. */
static bool a2_was_carried(const a2_convoy *convoy, const a2_collider *collider) {
    const aabb2d_world *world = convoy->world;
    const uint32_t when = A2_ARRAY(a2_u32, world, carried_at)[a2_slot_of(world, collider)];
    if (!convoy->is_platform || !(collider->flags & A2_CARRIED) ||
        when - convoy->last_move - 1 >= world->clock - convoy->last_move)
        return false;
    const a2_collider *top =
        a2_has_pose(convoy->root) ? a2_collider_at(world, a2_pose_of(world, convoy->root)->root) : NULL;
    for (const a2_collider *piece = top; piece; piece = a2_next_piece_of(world, top, piece))
        if (a2_extra_of(world, piece)->clock == when + 1) return false;
    return true;
}

A2_HOT bool a2_may_move(const a2_convoy *convoy, const a2_collider *other) {
    const aabb2d_move_desc *desc = convoy->desc;
    const aabb2d_item item = {other->id, 0, 0, 0};
    if (!a2_can_be_pushed(other) || (other->flags & A2_IN_CONVOY) ||
        (desc->filter && !a2_filter_accepts(convoy->world, desc->filter, other)))
        return false;
    if (a2_kind(convoy->root) == AABB2D_KIND_BODY) return a2_yields_to(convoy->world, other, convoy->root);
    const int32_t response = desc->respond ? desc->respond(convoy->world, &item, desc->context) : desc->response;
    return response != AABB2D_RESPONSE_CROSS && response != AABB2D_RESPONSE_IGNORE;
}

/* An actor pushes only the layers that it asks to, though its riders lift anything. Neither an actor nor a rider
   presses down on what it would land on. */
static bool a2_may_push(const a2_convoy *convoy, const a2_member *leader, const a2_collider *other, aabb2d_vec normal) {
    const bool is_rider = leader && leader->role != A2_PUSHED;
    a2_rules rules;
    if (convoy->is_platform && !is_rider) return true;
    a2_passive_rules(convoy->world, other, &rules);
    const float height = a2_dot(normal, rules.up);
    const bool is_asked =
        convoy->is_platform || (other->layer & convoy->desc->push_layers) || (is_rider && height > A2_SQUARE);
    return is_asked && (convoy->is_top_down || -height < A2_DEFAULT_FLOOR_COSINE);
}

/* As one that is pushed. NULL when there is no room. */
static a2_member *a2_enlist(a2_convoy *convoy, a2_collider *collider, const a2_member *leader, aabb2d_vec normal) {
    aabb2d_world *world = convoy->world;
    if (convoy->count == world->extras.capacity) return NULL;
    a2_member *member = &convoy->members[convoy->count];
    member->slot = a2_slot_of(world, collider);
    member->leader = leader ? (uint32_t)(leader - convoy->members) : A2_NIL;
    member->stamp = A2_ARRAY(a2_u32, world, carried_at)[member->slot];
    member->start = member->outer = member->via = collider->position;
    member->carry = !A2_TURNS(convoy->travel.turn) ? convoy->travel.shift
                                                   : a2_displacement(&convoy->travel, a2_center(a2_bounds(collider)));
    member->push = member->way = a2_vec(0, 0);
    member->normal = normal;
    member->rise = a2_dot(a2_extra_of(world, collider)->remainder, a2_extra_of(world, collider)->up);
    member->fraction = a2_extra_of(world, collider)->fraction;
    member->time = leader ? leader->time : 0;
    member->bounce = member->kick = 0;
    member->blocker.id = 0;
    member->role = A2_PUSHED;
    member->is_busy = member->is_firm = member->is_back = member->is_settled = member->is_rounded = member->is_crushed =
        member->is_alone = member->is_seated = false;
    A2_ARRAY(a2_u32, world, carried_at)[member->slot] = convoy->count++;
    convoy->steps_left += A2_STEPS_EACH;
    a2_flag_family(world, collider, A2_IS_MEMBER, true);
    a2_set_flag(collider, A2_OUTSIDE, false);
    return member;
}

/* `leader` is NULL for a piece of the frame. */
static void a2_recruit_one(a2_convoy *convoy, const a2_collider *piece, const a2_member *leader, a2_collider *other) {
    const a2_travel *travel = &convoy->travel;
    a2_meeting meeting;
    meeting.shift = leader                    ? leader->push
                    : !A2_TURNS(travel->turn) ? travel->shift
                                              : a2_displacement(travel, a2_center(a2_bounds(other)));
    const float swing = a2_meet(&meeting, convoy, piece, other);
    const bool is_carried = !leader || leader->role == A2_RIDES;
    const bool carries = leader ? !convoy->desc->leaves_riders : convoy->carries;
    const bool is_flying = a2_kind(other) == AABB2D_KIND_BODY && a2_body_of(convoy->world, other)->has_bounced;
    const bool rides =
        carries && meeting.hold_gap != A2_HUGE && !is_flying && !(is_carried && a2_was_carried(convoy, other));
    /* A push that is handed on dies away in a crowd. What this misses is found when a member runs into it. */
    const float least = leader ? a2_min(meeting.reach, a2_reach(travel->shift) / 16) : 0;
    const bool is_pushed = (meeting.depth > least || (!leader && meeting.turns && meeting.gap <= swing)) &&
                           a2_may_push(convoy, leader, other, meeting.normal);
    convoy->has_bystanders |= !rides;
    if (!rides && !is_pushed) return;
    a2_member *member = a2_enlist(convoy, other, leader, rides ? meeting.hold_normal : meeting.normal);
    if (!member) {
        if (is_carried && (rides || !leader) && (!convoy->left_out || other->id < convoy->left_out))
            convoy->left_out = other->id;
        return;
    }
    if (rides) {
        member->role = is_carried ? A2_RIDES : A2_FOLLOWS;
        if (is_carried) member->carry = a2_displacement(travel, meeting.anchor);
        member->push = is_carried ? member->carry : meeting.shift;
    } else {
        member->time += (1 - member->time) * meeting.time;
        member->push = leader || a2_is_axis(meeting.normal) ? a2_scale(meeting.normal, meeting.depth)
                                                            : a2_scale(meeting.shift, 1 - meeting.time);
    }
    member->bounce = meeting.material->bounce;
    member->kick = meeting.material->kick;
    member->need = a2_dot(a2_center(a2_bounds(other)), member->carry);
}

/* From back to front, by how far ahead each lies, which is kept in `need`. */
static bool a2_member_before(const void *a, const void *b) {
    const a2_member *first = (const a2_member *)a, *second = (const a2_member *)b;
    return first->need != second->need ? first->need < second->need : first->slot < second->slot;
}

A2_APART void a2_recruit_around(a2_convoy *convoy, const a2_collider *piece, a2_member *leader) {
    const aabb2d_world *world = convoy->world;
    const aabb2d_box box = a2_bounds(piece), room = leader ? box : a2_room_to_turn(&convoy->travel, box);
    const uint32_t first = convoy->count;
    bool is_alone = true;
    a2_scan scan;
    a2_begin_scan(&scan, &world->grid, leader ? A2_SOLIDS | A2_SENSORS : A2_SOLIDS, piece->ignore, piece->group);
    const aabb2d_vec shift = leader ? leader->push : convoy->travel.shift;
    const bool is_short = a2_reach(shift) <= a2_reach(a2_sides(box));
    a2_aim_scan(&scan, a2_grown(is_short ? a2_swept(room, shift) : room, a2_rider_margin(box)),
                is_short ? a2_vec(0, 0) : shift);
    for (uint32_t index; (index = a2_next_entry(&scan)) != A2_NIL;) {
        a2_collider *other = a2_collider_at(world, a2_entries(&world->grid)[index].bits & A2_SLOT_MASK);
        if (other == piece || other == convoy->root) continue;
        is_alone = false;
        if (a2_may_move(convoy, other)) a2_recruit_one(convoy, piece, leader, other);
    }
    if (leader) leader->is_alone = is_alone && leader->role == A2_RIDES && !A2_TURNS(convoy->travel.turn);
    if (convoy->count - first < 2) return;
    a2_sort(convoy->members + first, sizeof(a2_member), convoy->count - first, a2_member_before);
    for (uint32_t i = first; i < convoy->count; i++) A2_ARRAY(a2_u32, world, carried_at)[convoy->members[i].slot] = i;
}

static void a2_recruit_from(a2_convoy *convoy, uint32_t first) {
    for (a2_member *member = convoy->members + first; member < convoy->members + convoy->count; member++)
        a2_recruit_around(convoy, a2_collider_of(convoy, member), member);
}

#define A2_TOO_MANY "the move carries and pushes more colliders than fit: raise max_extras"

/* Riders come first, or the top of a fast stack would be taken for something in the way. */
static void a2_recruit(a2_convoy *convoy, bool pushes) {
    a2_collider *root = convoy->root;
    a2_flag_family(convoy->world, root, A2_IN_FRAME, true);
    convoy->left_out = 0;
    convoy->steps_left = 8 * A2_STEPS_EACH;
    convoy->has_bystanders = !convoy->carries;
    for (int round = !convoy->carries; round <= (pushes && convoy->has_bystanders); round++) {
        convoy->pushes = round == 1;
        for (const a2_collider *piece = root; piece; piece = a2_next_piece_of(convoy->world, root, piece))
            if (!(piece->flags & (A2_TRIGGER | A2_DISABLED))) a2_recruit_around(convoy, piece, NULL);
        a2_recruit_from(convoy, 0);
    }
    convoy->pushes = true;
}

static void a2_begin_convoy(a2_convoy *convoy, aabb2d_world *world, a2_collider *root, const aabb2d_move_desc *desc,
                            a2_mover *mover) {
    const a2_travel still = {root->position, {0, 0}, 0};
    convoy->mover = mover;
    convoy->world = world;
    convoy->desc = desc;
    convoy->root = root;
    convoy->travel = still;
    convoy->members = A2_ARRAY(a2_member, world, members);
    convoy->count = convoy->left_out = 0;
    convoy->from = 0;
    convoy->until = 1;
    convoy->last_move = a2_extra_of(world, root)->clock;
    convoy->is_platform = a2_kind(root) == AABB2D_KIND_PLATFORM;
    convoy->carries = convoy->is_platform ? !desc->leaves_riders : desc->carries_riders;
    convoy->is_top_down = convoy->has_firm = convoy->unrounds = convoy->is_tangled = false;
}

static void a2_disband(a2_convoy *convoy) {
    while (convoy->count) {
        const a2_member *member = &convoy->members[--convoy->count];
        A2_ARRAY(a2_u32, convoy->world, carried_at)[member->slot] = member->stamp;
        a2_flag_family(convoy->world, a2_collider_of(convoy, member), A2_IN_CONVOY, false);
    }
    a2_flag_family(convoy->world, convoy->root, A2_IN_FRAME, false);
}

/* -- Shoving. A member must gain some distance along a way. It goes along the faces that it meets, as far as that
   takes, and hands the need on to a member that is in its way before it goes on: a depth-first search, whose stack is
   the chain of askers. So one shove moves a whole row exactly, where passes over the contacts would only converge. */

enum { A2_STRAIGHT, A2_SLIDING, A2_CRUSHING };

/* Readies the mover for a member. Its moves tell only the grid, until the convoy arrives. */
static a2_mover *a2_take_up(a2_convoy *convoy, const a2_member *member, uint32_t passes) {
    a2_mover *mover = convoy->mover;
    a2_rules rules;
    a2_passive_rules(convoy->world, a2_collider_of(convoy, member), &rules);
    if (convoy->desc->leaves_riders) rules.floor_cosine = A2_NO_FLOOR;
    rules.passes = (uint8_t)(passes | (member->is_crushed ? (uint32_t)A2_PASSES_FRAME : 0u));
    a2_call_begin_move(mover, convoy->world, a2_collider_of(convoy, member), &rules, a2_vec(0, 0));
    a2_set_live(mover, false);
    return mover;
}

A2_APART void a2_put_member(a2_convoy *convoy, a2_member *member, aabb2d_vec position) {
    a2_collider *collider = a2_collider_of(convoy, member);
    if (!a2_same_bits(collider->position, position)) a2_put(convoy->world, collider, a2_capped(position));
    if (member->is_settled) member->outer = collider->position;
}

/* The member that a part is, and that may be shoved this way; or NULL. A bystander becomes one where it stands. */
static a2_member *a2_member_to_shove(a2_convoy *convoy, const a2_member *asker, const a2_part *part, aabb2d_vec way) {
    a2_collider *other = a2_collider_at(convoy->world, part->slot);
    if (other->flags & A2_IS_MEMBER) {
        a2_member *member = a2_member_at(convoy, part->slot);
        return member->is_busy || member->is_firm || (member->is_rounded && !convoy->unrounds) ? NULL : member;
    }
    a2_member *member = a2_may_move(convoy, other) && a2_may_push(convoy, asker, other, way)
                            ? a2_enlist(convoy, other, asker, way)
                            : NULL;
    if (member) member->is_settled = member->is_back = true;
    return member;
}

static void a2_ask_for_room(a2_member *member, uint32_t asker, aabb2d_vec way, float need, bool is_new) {
    if (is_new || !a2_same(way, member->way)) member->course = way;
    member->asker = asker;
    member->way = way;
    member->need = need;
    member->tries = 0;
    member->is_busy = member->is_still = true;
}

/* Turns a member along a face that will not give. False if that leads nowhere. */
static bool a2_change_course(a2_member *member, aabb2d_vec face, bool has_moved) {
    const float into = a2_dot(member->way, face);
    member->course = into < 0 ? a2_along(member->way, face, -into) : member->way;
    if ((into < 0 || has_moved) && a2_dot(member->course, member->way) >= A2_LEAST_GAIN &&
        member->tries++ < A2_MAX_DEFLECTIONS)
        return true;
    member->course = member->way;
    return false;
}

static float a2_depth_in(a2_mover *mover, const a2_part *part) {
    a2_obstacle obstacle;
    a2_separation contact;
    obstacle.part = *part;
    a2_begin_obstacle(&mover->probe, &obstacle);
    a2_call_separate(&mover->probe, &obstacle, mover->position, 0, &contact);
    return a2_max(-contact.gap, 0);
}

/* Moves a member until it has gained its need, can go no farther, or must wait for another, which is returned. */
A2_APART a2_member *a2_give_way(a2_convoy *convoy, a2_member *member, int manner, const aabb2d_item *cause,
                                a2_member *last) {
    a2_mover *mover = a2_take_up(convoy, member, member->is_settled ? 0u : convoy->passes);
    a2_member *next = NULL;
    a2_blocker blocker;
    while (!next && member->need > 0 && convoy->steps_left) {
        const aabb2d_vec from = mover->position,
                         delta = a2_scale(member->course, member->need / a2_dot(member->course, member->way));
        const bool is_blocked = a2_is_blocked(mover, from, delta, &blocker);
        convoy->steps_left--;
        a2_go(mover, is_blocked ? blocker.impact.end : a2_add(from, delta), 0);
        member->need = is_blocked ? member->need * (1 - blocker.impact.time) : 0;
        if (member->need <= mover->probe.tolerance / 16) member->need = 0;
        if (!is_blocked || member->need == 0) break;
        /* One that has just given way, and is still in it, was asked at a corner by the wrong face. */
        const bool is_again = last && blocker.part.slot == last->slot;
        const aabb2d_vec face =
            is_again ? blocker.impact.faces[member->tries % blocker.impact.face_count] : a2_true_face(mover, &blocker);
        if (is_again && !last->is_firm && ++member->tries > A2_MAX_DEFLECTIONS / 2)
            last->is_firm = convoy->has_firm = true;
        if (manner == A2_CRUSHING && (blocker.part.flags & A2_IN_FRAME)) {
            member->is_crushed |= !a2_is_one_way(&blocker.part);
            member->blocker = *cause;
            mover->rules.passes |= A2_PASSES_FRAME;
            a2_forget_neighbours(mover);
        } else if ((next = a2_member_to_shove(convoy, member, &blocker.part, a2_negate(face))) != NULL) {
            const float need = a2_depth_in(mover, &blocker.part) - a2_dot(delta, face) * (1 - blocker.impact.time) +
                               (a2_is_axis(face) ? 0 : mover->probe.tolerance / 2);
            a2_ask_for_room(next, (uint32_t)(member - convoy->members), a2_negate(face), need, manner == A2_CRUSHING);
        } else {
            if (!(blocker.part.flags & A2_IN_CONVOY)) member->blocker = blocker.part.item;
            if (manner == A2_STRAIGHT || !a2_change_course(member, face, blocker.impact.time > 0)) break;
        }
    }
    if (!a2_same(mover->position, mover->origin)) member->is_rounded = member->is_still = false;
    a2_put_member(convoy, member, mover->position);
    return next;
}

/* Returns how much of the need is left. */
static float a2_shove(a2_convoy *convoy, a2_member *first, aabb2d_vec way, float need, int manner) {
    const aabb2d_item cause = first->blocker;
    for (uint32_t i = 0; convoy->has_firm && i < convoy->count; i++) convoy->members[i].is_firm = false;
    convoy->has_firm = false;
    a2_ask_for_room(first, A2_NIL, way, need, true);
    for (a2_member *member = first, *last = NULL; member;) {
        a2_member *next = a2_give_way(
            convoy, member, manner == A2_STRAIGHT && member != first ? (int)A2_SLIDING : manner, &cause, last);
        last = next ? NULL : member;
        if (!next) {
            member->is_busy = false;
            member->is_firm = member->need > 0 || member->is_still;
            convoy->has_firm |= member->is_firm;
            next = member->asker == A2_NIL ? NULL : &convoy->members[member->asker];
        }
        member = next;
    }
    return first->need;
}

/* -- Within the convoy */

/* The deepest overlap that carrying could have made. The solver sees to those between bodies. */
static bool a2_find_jam(a2_convoy *convoy, a2_mover *mover, a2_depth *depth) {
    const float error = a2_carrying_error(convoy, &mover->probe, mover->position);
    depth->gap = (A2_ROOM_ENOUGH - 1) * mover->probe.tolerance;
    bool is_found = false;
    for (a2_neighbour *next = a2_first_contact(mover, mover->position); next; next = a2_next_contact(mover, next)) {
        const a2_part *part = &next->obstacle.part;
        const float gap = next->contact.gap;
        if (gap > depth->gap || gap < -error || (is_found && gap == depth->gap && !a2_part_before(part, &depth->part)))
            continue;
        if (a2_has_form(part, A2_PART_INSIDE) || !a2_holds(mover, part, mover->position, next->contact.normal))
            continue;
        if ((part->flags & mover->collider->flags & A2_KIND_MASK) == AABB2D_KIND_BODY) continue;
        depth->gap = gap;
        depth->face = next->contact.normal;
        depth->part = *part;
        is_found = true;
    }
    return is_found;
}

/* A shove never deepens an overlap, so each is dealt with once. One that neither side has room for ends in an
   escape. */
A2_APART void a2_unjam(a2_convoy *convoy, a2_member *member) {
    for (int round = 0; round < 2 * A2_MAX_ROUNDS; round++) {
        a2_mover *mover = a2_take_up(convoy, member, convoy->passes);
        a2_depth depth;
        if (!a2_find_jam(convoy, mover, &depth)) return;
        const float tolerance = mover->probe.tolerance;
        float left = a2_shove(convoy, member, depth.face, -depth.gap, A2_SLIDING);
        if (left > 0 && (depth.part.flags & A2_IS_MEMBER))
            left = a2_shove(convoy, a2_member_at(convoy, depth.part.slot), a2_negate(depth.face), left, A2_SLIDING);
        if (left == 0) continue;
        if (left <= A2_ROOM_ENOUGH * tolerance || !A2_TURNS(convoy->travel.turn) || a2_is_one_way(&depth.part)) return;
        mover = a2_take_up(convoy, member, A2_PASSES_WORLD);
        a2_leave_overlap(mover);
        a2_put_member(convoy, member, mover->position);
        member->is_crushed |= mover->is_stuck;
        if (mover->is_stuck) member->blocker = depth.part.item;
        return;
    }
}

/* Where a member would stop, going by `delta`; or if nothing is there, where `otherwise` takes it. */
static aabb2d_vec a2_feel(a2_mover *mover, aabb2d_vec delta, aabb2d_vec otherwise) {
    a2_blocker blocker;
    if (!a2_is_zero(delta) && a2_is_blocked(mover, mover->position, delta, &blocker)) return blocker.impact.end;
    return a2_add(mover->position, otherwise);
}

A2_HOT bool a2_stands(const a2_mover *mover, const a2_member *member) {
    return a2_dot(member->normal, mover->rules.up) >= mover->rules.floor_cosine;
}

/* Takes a rider to the surface that holds it, from as far off as carrying and `slack` could have left it. */
static void a2_close_gap(const a2_convoy *convoy, a2_mover *mover, const a2_member *member, float slack) {
    const aabb2d_vec way = a2_stands(mover, member) ? mover->rules.up : member->normal;
    const float snap = 2 * a2_carrying_error(convoy, &mover->probe, mover->position) + slack;
    for (const a2_neighbour *next = a2_first_contact(mover, mover->position); next; next = a2_next_contact(mover, next))
        if (next->contact.gap == 0 && next->contact.face_count == 1 && a2_same(next->contact.normal, way)) return;
    a2_go(mover, a2_feel(mover, a2_scale(way, -snap), a2_vec(0, 0)), 0);
}

/* The frame's faces come first, since a one-way face holds only what is already out of it. */
static void a2_carry_members(a2_convoy *convoy) {
    a2_member *const end = convoy->members + convoy->count;
    for (a2_member *member = convoy->members; member < end; member++)
        a2_put_member(convoy, member, a2_add(member->start, member->carry));
    convoy->passes = A2_PASSES_WORLD | A2_PASSES_MEMBERS;
    for (a2_member *member = convoy->members; member < end && A2_TURNS(convoy->travel.turn); member++)
        a2_unjam(convoy, member);
    convoy->passes = A2_PASSES_WORLD;
    for (a2_member *member = convoy->members; member < end; member++) {
        a2_mover *mover = a2_take_up(convoy, member, A2_PASSES_WORLD);
        a2_depth depth;
        a2_settle(mover, mover->position);
        const bool is_jammed = a2_find_jam(convoy, mover, &depth);
        member->is_seated =
            member->is_alone && !is_jammed && member->leader == A2_NIL && !(mover->collider->flags & A2_WHOLE_PIXEL);
        if (member->is_seated) a2_close_gap(convoy, mover, member, 0);
        a2_put_member(convoy, member, mover->position);
        if (is_jammed) a2_unjam(convoy, member);
    }
}

/* A level or upright face pushes straight, so that only standing on something carries. A slanted face of the frame
   takes along what it meets, unless it is turning. True if the member moved. */
A2_APART bool a2_fall_back(a2_convoy *convoy, a2_member *member, uint32_t passes) {
    a2_mover *mover = a2_take_up(convoy, member, passes);
    a2_slide slide;
    bool meets_member = false;
    mover->rules.floor_cosine = A2_NO_FLOOR;
    a2_begin_slide(mover, &slide, a2_sub(member->start, mover->position));
    while (a2_next_hit(mover, &slide, A2_EVERY_HIT)) {
        meets_member |= (slide.blocker.part.flags & A2_IS_MEMBER) != 0;
        if ((slide.blocker.part.flags & A2_IN_FRAME) && !A2_TURNS(convoy->travel.turn) &&
            !a2_is_axis(slide.blocker.impact.normal))
            break;
    }
    const float rounding = (a2_reach(member->start) + a2_reach(mover->origin)) * A2_EPSILON;
    const bool is_free = !slide.turns && !slide.count && !slide.is_blocked &&
                         a2_reach(a2_sub(mover->position, member->start)) <= rounding;
    a2_put_member(convoy, member, is_free ? member->start : mover->position);
    member->is_back = !meets_member || a2_same(mover->position, member->start);
    return !a2_same(mover->position, mover->origin);
}

/* Passes run forward and back by turns, which frees a row whichever way it lies. */
A2_HOT a2_member *a2_in_turn(const a2_convoy *convoy, uint32_t pass, uint32_t i) {
    return &convoy->members[pass % 2 ? convoy->count - 1 - i : i];
}

static void a2_leave_behind(a2_convoy *convoy, uint32_t passes) {
    bool has_moved = true;
    for (uint32_t i = 0; i < convoy->count; i++)
        convoy->members[i].is_back = convoy->members[i].role == A2_RIDES || convoy->members[i].is_crushed;
    for (uint32_t pass = 0; has_moved && pass < A2_MAX_PASSES; pass++) {
        has_moved = false;
        for (uint32_t i = 0; i < convoy->count; i++)
            if (!a2_in_turn(convoy, pass, i)->is_back)
                has_moved |= a2_fall_back(convoy, a2_in_turn(convoy, pass, i), passes);
    }
}

/* -- Through the world */

/* Slides a member's place in the world toward its place in the convoy. What it runs into and may push is enlisted. */
A2_APART void a2_cross_world(a2_convoy *convoy, a2_member *member, bool may_enlist) {
    a2_mover *mover = a2_take_up(convoy, member, A2_PASSES_FRAME | A2_PASSES_MEMBERS);
    const aabb2d_vec goal = mover->position;
    a2_slide slide;
    bool is_free = true;
    mover->names_cells = true;
    a2_stand_at(mover, mover->origin = member->outer);
    a2_begin_slide(mover, &slide, a2_sub(goal, member->outer));
    for (; a2_next_hit(mover, &slide, A2_EVERY_HIT); is_free = false) {
        a2_collider *other = a2_collider_at(convoy->world, slide.blocker.part.slot);
        const aabb2d_vec way = a2_negate(slide.blocker.impact.normal);
        if (a2_same(member->via, member->start)) member->via = mover->position;
        if (!may_enlist || !a2_may_move(convoy, other) || !a2_may_push(convoy, member, other, way)) continue;
        a2_member *bystander = a2_enlist(convoy, other, member, way);
        if (!bystander) continue;
        bystander->push = a2_scale(way, a2_max(a2_dot(slide.way, way) * slide.share, 0));
        return;
    }
    const bool has_arrived =
        is_free && a2_reach(a2_sub(mover->position, goal)) <= (a2_reach(goal) + a2_reach(member->outer)) * A2_EPSILON;
    member->outer = has_arrived ? goal : a2_capped(mover->position);
    if (is_free) return;
    const bool is_earlier =
        mover->earlier_blocker.id && a2_dot(mover->noted[1], member->normal) < a2_dot(mover->noted[0], member->normal);
    member->blocker = is_earlier ? mover->earlier_blocker : mover->blocker;
    convoy->is_held_back = true;
}

/* A platform's rider does press down, rather than be crushed. */
static bool a2_enlist_blocker(a2_convoy *convoy, const a2_member *member, aabb2d_vec lack) {
    a2_collider *other = a2_find(convoy->world, member->blocker.id);
    a2_member *bystander = convoy->is_platform && other && a2_may_move(convoy, other)
                               ? a2_enlist(convoy, other, member, a2_unit(a2_negate(lack)))
                               : NULL;
    if (bystander) bystander->push = a2_negate(lack);
    return bystander != NULL;
}

/* Brings a member's two places together. If the convoy has no room, the world wins, and what stands against the frame
   is crushed. */
static void a2_meet_world(a2_convoy *convoy, a2_member *member, bool may_enlist) {
    const a2_collider *collider = a2_collider_of(convoy, member);
    const uint32_t count = convoy->count;
    float left = 0;
    if (member->is_alone && a2_reach(a2_sub(a2_moved_by(convoy, member), member->carry)) < 1)
        member->outer = collider->position;
    for (int round = 0; !a2_same(member->outer, collider->position); round++) {
        const bool crushes = left > 0 || round >= A2_MAX_ROUNDS;
        a2_cross_world(convoy, member, may_enlist);
        if (may_enlist && convoy->count > count) return;
        const aabb2d_vec lack = a2_sub(member->outer, collider->position), way = a2_unit(lack);
        const float need = a2_dot(lack, way), tolerance = a2_tolerance(a2_local_of(collider), member->outer);
        if (need <= (round ? A2_ROOM_ENOUGH : 0.125f) * tolerance) break;
        if (crushes && may_enlist && a2_enlist_blocker(convoy, member, lack)) return;
        const float rounding = 2 * need * A2_EPSILON;
        left = a2_shove(convoy, member, way, need, crushes ? A2_CRUSHING : A2_SLIDING);
        if (left == 0 && a2_reach(a2_sub(member->outer, collider->position)) <= rounding) break;
        if (round < 2 * A2_MAX_ROUNDS && !(crushes && left > 0)) continue;
        if (a2_length(a2_sub(member->outer, collider->position)) > A2_ROOM_ENOUGH * tolerance)
            member->is_crushed = convoy->is_tangled = true;
        break;
    }
    member->is_settled = true;
    a2_put_member(convoy, member, member->outer);
}

static void a2_set_true_height(a2_extra *extra, float rise) {
    const aabb2d_vec side = a2_perp(extra->up);
    extra->remainder = a2_add(a2_along(a2_scale(side, a2_dot(extra->remainder, side)), extra->up, rise), a2_vec(0, 0));
}

static void a2_start_over(a2_convoy *convoy) {
    for (a2_member *member = convoy->members; member < convoy->members + convoy->count; member++) {
        member->is_settled = true;
        a2_put_member(convoy, member, member->start);
        member->via = member->start;
        member->blocker.id = 0;
        member->is_settled = member->is_crushed = member->is_rounded = false;
        if (!(a2_collider_of(convoy, member)->flags & A2_WHOLE_PIXEL)) continue;
        a2_extra *extra = a2_own_extra(convoy->world, a2_collider_of(convoy, member));
        a2_set_true_height(extra, member->rise);
        extra->fraction = member->fraction;
    }
    convoy->steps_left = (8 + convoy->count) * A2_STEPS_EACH;
}

/* Takes the members as far as the world lets them go. The front meets the world first, so that one shove takes a row
   back. */
static void a2_advance_convoy(a2_convoy *convoy) {
    for (int attempt = 1; convoy->count; attempt++) {
        const uint32_t count = convoy->count;
        convoy->is_held_back = convoy->is_tangled = false;
        a2_carry_members(convoy);
        a2_leave_behind(convoy, A2_PASSES_WORLD);
        for (uint32_t i = count; i-- > 0;) a2_meet_world(convoy, &convoy->members[i], attempt < A2_MAX_ATTEMPTS);
        if (convoy->count == count || attempt == A2_MAX_ATTEMPTS) break;
        a2_start_over(convoy);
        a2_recruit_from(convoy, count);
    }
    if (convoy->count && convoy->is_held_back)
        a2_leave_behind(convoy, 0); /* some were pushed by what never got to them */
}

/* -- Arriving */

/* True if the rider moved. */
static bool a2_follow(a2_convoy *convoy, a2_member *member) {
    if (member->role == A2_PUSHED || member->is_crushed || member->leader == A2_NIL) return false;
    const aabb2d_vec lag = a2_sub(a2_moved_by(convoy, &convoy->members[member->leader]), a2_moved_by(convoy, member));
    if (a2_reach(lag) <= a2_reach(a2_collider_of(convoy, member)->position) * A2_EPSILON) return false;
    a2_mover *mover = a2_take_up(convoy, member, 0);
    a2_slide_by(mover, lag);
    a2_put_member(convoy, member, mover->position);
    return a2_reach(a2_sub(mover->position, mover->origin)) > mover->probe.tolerance;
}

/* Shoves a member to a whole number on an axis. */
static bool a2_shove_to(a2_convoy *convoy, a2_member *member, aabb2d_vec axis, float whole, int manner) {
    const a2_collider *collider = a2_collider_of(convoy, member);
    const float lack = whole - a2_dot(collider->position, axis),
                slack = a2_min(convoy->mover->probe.tolerance, 0.25f) / 2;
    return a2_abs(lack) <= slack ||
           a2_shove(convoy, member, lack > 0 ? axis : a2_negate(axis), a2_abs(lack), manner) <= slack;
}

/* The two whole places across `up` that a member lies between, the one that its saved fraction asks for first. The
   fraction stays in one window, so the member's place on its platform spreads by less than 1. The first motion picks
   the window, so as to round toward the start. */
static aabb2d_vec a2_whole_places(const a2_convoy *convoy, const a2_member *member, aabb2d_vec side) {
    const a2_collider *collider = a2_collider_of(convoy, member);
    a2_extra *extra = a2_own_extra(convoy->world, collider);
    const float start = a2_dot(member->start, side), place = a2_dot(collider->position, side), slack = 1.0f / 8192;
    const float carry = a2_dot(member->carry, side), moved = place == start + carry ? carry : place - start;
    const aabb2d_vec around = a2_whole_neighbours(place, place - 1, a2_min(convoy->mover->probe.tolerance, 0.25f) / 2);
    extra->fraction = member->fraction;
    if (moved == a2_truncate(moved) || around.x == around.y) return around;
    const float saved = member->fraction != 0 ? member->fraction - 1 : moved > 0 ? slack : 1 - slack;
    const float sum = saved + (moved - (around.x - start));
    const bool is_higher = sum >= 1;
    extra->fraction = 1 + a2_clamp(is_higher ? sum - 1 : sum, 0, 1 - A2_EPSILON);
    return is_higher ? a2_vec(around.x + 1, around.x) : sum < 0 ? a2_vec(around.x - 1, around.x) : around;
}

/* Tries one of the four whole places around a member. On a floor, the higher of two comes first. */
static bool a2_round_to(a2_convoy *convoy, a2_member *member, float place, bool is_second, float snap, bool needs_floor,
                        bool crushes) {
    const a2_collider *collider = a2_collider_of(convoy, member);
    a2_extra *extra = a2_own_extra(convoy->world, collider);
    const aabb2d_vec up = extra->up, side = a2_perp(up), rise = a2_scale(up, member->rise), down = a2_scale(up, -snap);
    if (!a2_shove_to(convoy, member, side, place, crushes ? A2_CRUSHING : A2_SLIDING)) return false;
    a2_mover *mover = a2_take_up(convoy, member, 0);
    a2_blocker blocker;
    const bool stands = snap > 0 && a2_is_blocked(mover, mover->position, down, &blocker);
    if (needs_floor && snap > 0 && !(stands && a2_is_floor(&mover->rules, blocker.impact.faces[0]))) return false;
    const float height = a2_dot(stands ? blocker.impact.end : a2_feel(mover, rise, rise), up),
                tolerance = mover->probe.tolerance;
    const aabb2d_vec heights =
        a2_whole_neighbours(height, stands ? height + 1 : a2_dot(member->start, up), a2_min(tolerance, 0.25f) / 2);
    const float shown = is_second ? heights.y : heights.x;
    const aabb2d_vec whole = a2_add(a2_along(a2_scale(side, place), up, shown), a2_vec(0, 0));
    if (!a2_shove_to(convoy, member, up, shown, crushes ? A2_CRUSHING : A2_STRAIGHT) ||
        a2_reach(a2_sub(whole, collider->position)) > tolerance)
        return false;
    a2_put_member(convoy, member, whole);
    a2_set_true_height(extra, height - shown);
    return true;
}

/* As when it moves by itself, a whole-pixel member keeps its true height, and is shown at a clear whole place beside
   it. It tries each place with a floor and with those that are rounded standing firm, and then without either. If the
   world leaves it no place, that is a crush. If the convoy leaves none, it stays between two. */
A2_APART void a2_round_member(a2_convoy *convoy, a2_member *member, float snap) {
    a2_extra *extra = a2_own_extra(convoy->world, a2_collider_of(convoy, member));
    const aabb2d_vec places = a2_whole_places(convoy, member, a2_perp(extra->up));
    a2_set_true_height(extra, 0);
    for (int i = 0; i < 12 && !member->is_rounded; i++) {
        const a2_collider *blocker = a2_find(convoy->world, member->blocker.id);
        if (i == 8 && convoy->is_platform && (!blocker || a2_can_be_pushed(blocker))) break;
        convoy->unrounds = i >= 4;
        member->is_rounded = a2_round_to(convoy, member, i & 2 ? places.y : places.x, i & 1, snap, i < 4, i >= 8);
    }
    convoy->unrounds = false;
}

/* Closing the gap that rounding or a turn leaves keeps a rider that never moves itself in contact. */
static void a2_seat(a2_convoy *convoy, a2_member *member, uint32_t pass) {
    const bool is_whole_pixel = (a2_collider_of(convoy, member)->flags & A2_WHOLE_PIXEL) != 0;
    const bool rides = member->role != A2_PUSHED && !member->is_crushed && pass < 2;
    member->is_rounded |= is_whole_pixel && !rides && a2_is_zero(a2_moved_by(convoy, member));
    if (member->is_rounded || member->is_seated || (!rides && !is_whole_pixel)) return;
    a2_mover *mover = a2_take_up(convoy, member, 0);
    const bool is_on_pixels =
        is_whole_pixel || (member->leader != A2_NIL && !a2_same(a2_moved_by(convoy, &convoy->members[member->leader]),
                                                                a2_moved_by(convoy, member)));
    const float snap =
        rides ? 2 * a2_carrying_error(convoy, &mover->probe, mover->position) + (is_on_pixels ? 3.0f : 0.0f) : 0;
    const bool stands = a2_stands(mover, member);
    if (rides && !(is_whole_pixel && stands)) {
        a2_close_gap(convoy, mover, member, is_on_pixels ? 3.0f : 0.0f);
        a2_put_member(convoy, member, mover->position);
    }
    if (!is_whole_pixel) return;
    if (pass >= 2) { /* it is wedged in a heap, and there is more room higher up */
        convoy->unrounds = true;
        a2_shove(convoy, member, mover->rules.up, 1, A2_SLIDING);
    }
    a2_round_member(convoy, member, stands ? snap : 0);
}

/* The world is sensed along the path through it, and the frame along the path relative to that. */
A2_APART void a2_sense_for_member(a2_convoy *convoy, const a2_member *member) {
    a2_collider *collider = a2_collider_of(convoy, member);
    const aabb2d_vec froms[3] = {member->start, member->via, a2_add(member->start, member->carry)};
    a2_sensing sensing;
    sensing.cursor = &convoy->mover->cursor;
    sensing.probe = &convoy->mover->probe;
    for (int leg = 0; leg < 3; leg++) {
        a2_begin_sensing(&sensing, convoy->world, collider, froms[leg],
                         a2_sub(leg ? collider->position : member->via, froms[leg]));
        sensing.mask = A2_IN_CONVOY;
        sensing.wanted = leg == 2 ? A2_IN_FRAME : 0;
        sensing.from = convoy->from;
        sensing.until = convoy->until;
        if (a2_reach(sensing.travel.shift) > (leg < 2 ? 0 : a2_reach(collider->position) * A2_EPSILON))
            a2_sense_family(&sensing, collider, collider);
    }
}

/* Moves the members, once the frame has arrived. */
static void a2_move_convoy(a2_convoy *convoy) {
    bool is_due = convoy->count > 1;
    a2_advance_convoy(convoy);
    for (uint32_t pass = 0; is_due && pass < A2_MAX_PASSES; pass++) {
        is_due = false;
        for (uint32_t i = 0; i < convoy->count; i++) is_due |= a2_follow(convoy, a2_in_turn(convoy, pass, i));
    }
    for (uint32_t pass = 0; pass < A2_MAX_PASSES && (pass == 0 || is_due); pass++) {
        is_due = false;
        for (uint32_t i = 0; i < convoy->count; i++) a2_seat(convoy, a2_in_turn(convoy, pass, i), pass);
        for (const a2_member *member = convoy->members; member < convoy->members + convoy->count; member++)
            is_due |= (a2_collider_of(convoy, member)->flags & A2_WHOLE_PIXEL) && !member->is_rounded;
    }
    convoy->is_tangled |= is_due;
}

/* A body bounces in the next update, when dt is known, as the frame first met it. */
static void a2_note_strike(const a2_convoy *convoy, const a2_member *member) {
    const a2_collider *collider = a2_collider_of(convoy, member);
    const aabb2d_material *own = &a2_extra_of(convoy->world, collider)->material;
    a2_body *body = a2_body_of(convoy->world, collider);
    const aabb2d_vec normal = a2_turned(member->normal, convoy->travel.turn * member->time);
    const aabb2d_vec velocity = a2_turned(member->carry, convoy->travel.turn * (member->time - 0.5f));
    const a2_strike strike = {normal,
                              a2_dot(velocity, normal) / (convoy->until - convoy->from),
                              a2_dot(a2_moved_by(convoy, member), normal),
                              a2_max(own->bounce, member->bounce),
                              a2_max(own->kick, member->kick),
                              convoy->travel.turn};
    if (member->leader == A2_NIL && a2_is_zero(body->strike.normal) && strike.bounce + strike.kick > 0)
        body->strike = strike;
}

static bool a2_was_pushed(const a2_convoy *convoy, const a2_member *member) {
    return member->role == A2_PUSHED && (!a2_is_zero(a2_moved_by(convoy, member)) || member->blocker.id);
}

/* A push is a touch, even if the two part before the update. An actor's own move may end just short of it. */
static void a2_record_push(const a2_convoy *convoy, const a2_member *member) {
    aabb2d_world *world = convoy->world;
    a2_collider *collider = a2_collider_of(convoy, member);
    const bool is_first = member->leader == A2_NIL;
    const a2_collider *leader = is_first ? convoy->root : a2_collider_of(convoy, &convoy->members[member->leader]);
    if (is_first && a2_kind(leader) != AABB2D_KIND_ACTOR &&
        (!convoy->is_platform || a2_is_compound(leader) || a2_next_piece_of(world, leader, leader)))
        return;
    const float span = convoy->until - convoy->from;
    const a2_encounter how = {
        collider->position, convoy->from + span * member->time,
        a2_kind(collider) == AABB2D_KIND_BODY ? -a2_dot(a2_body_of(world, collider)->desc.velocity, member->normal) : 0,
        a2_dot(member->carry, member->normal) / span};
    a2_part part;
    a2_whole_part(world, leader, &part);
    a2_probe_collider(&convoy->mover->probe, world, collider, collider->position);
    a2_record *record = a2_record_contact(world, collider, &part, member->normal);
    if (!record || record < a2_record_at(world, world->open_count)) return;
    /* An actor's own move meets what it has sent ahead only at its end. */
    record->is_blank |= is_first && !convoy->is_platform && record->event.time > 1 - A2_SEAM;
    if (!record->is_blank) return;
    a2_describe_meeting(world, record, &convoy->mover->probe, &part, member->normal, how);
    record->event.point = a2_sub(record->event.point, a2_moved_by(convoy, member));
}

/* Ends the members' moves, and tells all that depends on them. */
static void a2_land_convoy(a2_convoy *convoy) {
    aabb2d_world *world = convoy->world;

    for (const a2_member *member = convoy->members; member < convoy->members + convoy->count; member++) {
        a2_collider *collider = a2_collider_of(convoy, member);
        const aabb2d_vec end = collider->position;
        if (a2_kind(collider) == AABB2D_KIND_BODY && !a2_same(end, member->start)) a2_note_strike(convoy, member);
        if (a2_keeps_trails(world) || a2_has_pose(collider)) {
            a2_put(world, collider, member->start);
            a2_put_and_wake(world, collider, end, false);
        }
        if (!world->sensor_count || !world->records.capacity) continue;
        a2_mark_dirty(world, collider);
        a2_sense_for_member(convoy, member);
        if (world->reporter_count && a2_was_pushed(convoy, member)) a2_record_push(convoy, member);
    }
}

/* ==== [move] ================================================================================================== */

/* aabb2d_move, for each kind of collider. */

#define A2_OUT_OF_RANGE "the move would end beyond the limit on coordinates"

/* -- Platforms, and triggers that turn. Nothing stops them. A turn is taken in steps, in each of which arcs are
   chords. */

#define A2_TURN_STEP 0.0625f /* radians */

typedef struct {
    a2_convoy convoy;
    a2_hits hits;
    aabb2d_move_result *result;
    uint32_t step, steps;
} a2_voyage;

static void a2_note_crush(a2_voyage *voyage, aabb2d_id id, const aabb2d_item *against) {
    aabb2d_move_result *result = voyage->result;
    const aabb2d_item own = {voyage->convoy.root->id, 0, 0, 0};
    a2_find(voyage->convoy.world, id)->flags |= A2_CRUSHED;
    if (result->is_crushing && result->crushed <= id) return;
    result->is_crushing = true;
    result->crushed = id;
    result->crushed_against = against && against->id ? *against : own;
}

/* Lists what was pushed or crushed, once in a move. A move takes two ticks of the clock: a member's stamp is the first
   if it was carried, and the second if an earlier step has listed it. */
static void a2_list_member(a2_voyage *voyage, a2_member *member) {
    const a2_convoy *convoy = &voyage->convoy;
    a2_collider *collider = a2_collider_of(convoy, member);
    if (member->stamp == convoy->world->clock + 2) {
        for (uint32_t i = 0; member->is_crushed && i < voyage->hits.count; i++)
            voyage->hits.out[i].is_crushed |= voyage->hits.out[i].id == collider->id;
        return;
    }
    if (voyage->step < voyage->steps) {
        member->stamp = convoy->world->clock + 2;
        a2_set_flag(collider, A2_CARRIED, false);
    }
    const aabb2d_box own = a2_bounds(collider);
    aabb2d_hit hit = A2_ZERO;
    hit.id = collider->id;
    hit.time = convoy->from + (convoy->until - convoy->from) * member->time;
    hit.normal = a2_negate(member->normal);
    hit.point = a2_add(a2_center(own), a2_vec(hit.normal.x * a2_sides(own).x / 2, hit.normal.y * a2_sides(own).y / 2));
    hit.material = a2_extra_of(convoy->world, collider)->material;
    hit.is_crushed = member->is_crushed;
    a2_add_hit(&voyage->hits, &hit);
}

static void a2_report_member(a2_voyage *voyage, a2_member *member) {
    const a2_convoy *convoy = &voyage->convoy;
    aabb2d_world *world = convoy->world;
    a2_collider *collider = a2_collider_of(convoy, member);
    const aabb2d_vec moved = a2_moved_by(convoy, member);
    const float lag = a2_reach(a2_sub(moved, member->carry)) - (collider->flags & A2_WHOLE_PIXEL ? 1.0f : 0.0f);
    if (member->role == A2_RIDES && lag < a2_reach(member->carry) / 2 && member->stamp != world->clock + 2) {
        member->stamp = world->clock + 1;
        collider->flags |= A2_CARRIED;
    }
    if (member->is_crushed) a2_note_crush(voyage, collider->id, &member->blocker);
    if (member->is_crushed || a2_was_pushed(convoy, member)) a2_list_member(voyage, member);
}

A2_APART void a2_sense_for_frame(a2_voyage *voyage) {
    a2_convoy *convoy = &voyage->convoy;
    a2_sensing sensing;
    a2_begin_sensing(&sensing, convoy->world, convoy->root, convoy->root->position, convoy->travel.shift);
    sensing.travel.turn = convoy->travel.turn;
    sensing.from = convoy->from;
    sensing.until = convoy->until;
    sensing.cursor = &convoy->mover->cursor;
    sensing.probe = &convoy->mover->probe;
    sensing.desc = convoy->desc;
    sensing.hits = convoy->is_platform ? NULL : &voyage->hits;
    if (convoy->desc->is_dry_run) {
        sensing.collider = convoy->root;
        sensing.crossing.id = 0;
        a2_sense(&sensing);
    } else {
        a2_sense_family(&sensing, convoy->root, convoy->root);
    }
}

/* The angle after a turn. What a float cannot hold of it is kept for the next. */
static float a2_add_turn(aabb2d_world *world, a2_collider *collider, float turn) {
    if (!A2_TURNS(turn)) return a2_angle_of(world, collider);
    if (!a2_has_pose(collider)) {
        a2_need_pose(world, collider);
        a2_renew_entry(world, collider);
    }
    a2_pose *pose = a2_pose_of(world, collider);
    const double sum = a2_wrapped((double)pose->angle + (double)pose->residue + (double)turn);
    pose->residue = (float)(sum - (double)(float)sum);
    return (float)sum + 0;
}

/* Only the first step can be refused. After that, what there is no room for is reported as crushed. */
static const char *a2_take_voyage_step(a2_voyage *voyage, aabb2d_vec end, float turn) {
    a2_convoy *convoy = &voyage->convoy;
    aabb2d_world *world = convoy->world;
    a2_collider *root = convoy->root;
    const a2_travel travel = {root->position, a2_sub(end, root->position), turn};
    convoy->travel = travel;
    convoy->from = (float)(voyage->step - 1) / (float)voyage->steps;
    convoy->until = (float)voyage->step / (float)voyage->steps;
    if (A2_TURNS(turn) || !a2_is_zero(travel.shift)) a2_recruit(convoy, true);
    if (convoy->left_out && voyage->step == 1) return A2_TOO_MANY;
    if (convoy->left_out) a2_note_crush(voyage, convoy->left_out, NULL);
    if ((world->sensor_count && world->records.capacity) || !convoy->is_platform) a2_sense_for_frame(voyage);
    if (A2_TURNS(turn)) a2_set_pose(world, root, end, a2_add_turn(world, root, turn), turn);
    a2_put_and_wake(world, root, end, false);
    if (world->sensor_count) a2_mark_dirty(world, root);
    a2_move_convoy(convoy);
    a2_land_convoy(convoy);
    for (uint32_t i = 0; i < convoy->count; i++) a2_report_member(voyage, &convoy->members[i]);
    return NULL;
}

static uint32_t a2_steps_for(const aabb2d_world *world, const a2_collider *root, float turn) {
    for (const a2_collider *piece = root; piece && A2_TURNS(turn); piece = a2_next_piece_of(world, root, piece))
        if (!(piece->flags & A2_TRIGGER)) return (uint32_t)(a2_abs(turn) * (0.999f / A2_TURN_STEP)) + 1;
    return 1;
}

A2_APART const char *a2_move_platform(aabb2d_world *world, a2_collider *root, aabb2d_vec delta,
                                      const aabb2d_move_desc *desc, a2_mover *mover, aabb2d_move_result *result) {
    const aabb2d_vec start = root->position, end = a2_add(start, delta), shift = a2_sub(end, start);
    const a2_hits hits = {desc->hits, (uint32_t)desc->hit_capacity, 0, 0};
    a2_voyage voyage;
    if (a2_check_position(end)) return A2_OUT_OF_RANGE;
    a2_begin_convoy(&voyage.convoy, world, root, desc, mover);
    voyage.hits = hits;
    voyage.result = result;
    voyage.steps = desc->is_dry_run ? 0 : a2_steps_for(world, root, desc->turn);
    voyage.convoy.travel.shift = shift;
    voyage.convoy.travel.turn = desc->turn;
    if (desc->is_dry_run && !voyage.convoy.is_platform) a2_sense_for_frame(&voyage);
    for (voyage.step = 1; voyage.step <= voyage.steps; voyage.step++) {
        const aabb2d_vec to =
            voyage.step == voyage.steps ? end : a2_along(start, shift, (float)voyage.step / (float)voyage.steps);
        const char *fault = a2_take_voyage_step(&voyage, to, desc->turn / (float)voyage.steps);
        a2_disband(&voyage.convoy);
        if (fault) return fault;
    }
    if (voyage.convoy.is_platform && !desc->is_dry_run) {
        a2_extra *extra = a2_own_extra(world, root);
        extra->shift = shift;
        extra->turn = desc->turn + 0;
        extra->clock = world->clock = world->clock >= A2_NIL - 3 ? 2 : world->clock + 2;
    }
    if (voyage.hits.count > 1) a2_sort(voyage.hits.out, sizeof(aabb2d_hit), voyage.hits.count, a2_hit_before);
    result->position = end;
    result->deflected = delta;
    result->listed_count = (int32_t)voyage.hits.count;
    result->hit_count = a2_listed(voyage.hits.total, 0x7FFFFFFF, NULL);
    return NULL;
}

/* -- Actors. One that pushes or carries first tries its move through them, sends them ahead as a platform would, and
   then makes the real move against whatever is still in the way. So what a platform would crush stops it. The caller
   runs each of those moves:

       a2_begin_move(mover, ...);
       a2_begin_trials(&trials, mover, delta, positions);
       run the move after each a2_next_trial, until that is false: the last is the real one;
       a2_commit_actor(&trials, mover, delta), and read the mover;
       a2_end_trials(&trials); */

/* Riders go where it hopes to, and it must then pass them, as over a crest. That is safe only if it does get there, so
   it is tried too. If it falls short, the convoy is made again for that. */
enum { A2_NO_TRIAL, A2_UNTRIED, A2_THROUGH_ALL, A2_THROUGH_RIDERS, A2_LAST_TRIAL = A2_THROUGH_RIDERS + 2 };

typedef struct {
    int stage;
    const char *fault;
    bool leads;
    a2_rules rules;
    aabb2d_vec heading, hoped, hoped_heading; /* the last two are those of the first trial */
    a2_convoy convoy;
} a2_trials;

/* Gathers for a move by delta, which is likely to stay among these positions. There is nothing to try if that finds
   nothing to push or carry, unless it may end out of range: the steepest floor multiplies a move by 58. */
A2_HOT void a2_begin_trials(a2_trials *trials, a2_mover *mover, aabb2d_vec delta, a2_area positions) {
    const aabb2d_move_desc *desc = mover->rules.desc;
    const bool is_short = a2_is_short(mover, delta);
    bool leads =
        A2_IF_FULL(A2_RARELY((desc->push_layers | desc->carries_riders) != 0)) && !desc->is_dry_run && !mover->is_ghost;
    if (leads) {
        const float margin = a2_reach(delta) + (desc->carries_riders ? a2_rider_margin(mover->probe.local) : 0);
        positions = a2_area_sum(positions, a2_area_around(margin));
    }
    if (is_short) a2_gather(mover, positions);
    if (leads && is_short && mover->is_whole) leads = (mover->cursor.seen & A2_PUSHABLE) != 0;
    const bool may_leave_range =
        !(is_short && a2_is_steady(mover) && a2_less(mover->longest, 1e6f)) &&
        a2_reach(mover->position) + 256 * a2_reach(delta) + 8 * mover->longest > AABB2D_MAX_COORDINATE;
    trials->leads = leads;
    trials->stage = leads || may_leave_range ? A2_UNTRIED : A2_NO_TRIAL;
    trials->fault = NULL;
}

static void a2_call_off(a2_convoy *convoy) {
    a2_start_over(convoy);
    a2_disband(convoy);
}

/* A member that the world turns aside may end where the actor still is. */
static bool a2_is_root_in_member(a2_convoy *convoy) {
    const a2_rules rules = {
        &a2_usual_move, convoy->world->up, A2_NO_FLOOR, 0, false, false, false, A2_PASSES_FRAME | A2_PASSES_WORLD};
    a2_call_begin_move(convoy->mover, convoy->world, convoy->root, &rules, a2_vec(0, 0));
    return !a2_is_clear(convoy->mover, convoy->root->position);
}

/* Moves a convoy as if the actor were at `end`. True if it has riders that the actor must pass. */
static bool a2_clear_the_way(a2_convoy *convoy, aabb2d_vec end) {
    const aabb2d_vec start = convoy->root->position;
    bool has_riders = false;
    a2_call_off(convoy);
    convoy->travel.shift = a2_sub(end, start);
    if (!a2_is_zero(convoy->travel.shift)) a2_recruit(convoy, true);
    if (!convoy->count || convoy->left_out) return false;
    a2_put(convoy->world, convoy->root, end);
    a2_move_convoy(convoy);
    a2_put(convoy->world, convoy->root, start);
    for (const a2_member *member = convoy->members; member < convoy->members + convoy->count && !convoy->is_tangled;
         member++) {
        if (member->role != A2_RIDES || member->is_crushed) continue;
        a2_collider_of(convoy, member)->flags |= A2_IN_FRAME;
        has_riders = true;
    }
    if (!convoy->is_tangled && !a2_is_root_in_member(convoy)) return has_riders;
    a2_call_off(convoy);
    return false;
}

/* Acts on where a trial has ended, and says whether another must be run. */
static bool a2_judge_trial(a2_trials *trials, a2_mover *mover) {
    a2_convoy *convoy = &trials->convoy;
    if (A2_IF_FULL(mover->rules.is_whole_pixel)) a2_round_to_pixels(mover);
    const aabb2d_vec end = mover->position,
                     shortfall = a2_sub(a2_sub(end, convoy->root->position), convoy->travel.shift);
    if (!A2_IF_FULL(trials->stage != A2_THROUGH_ALL)) {
        trials->hoped = end;
        trials->hoped_heading = mover->heading;
        if (a2_check_position(end)) trials->fault = A2_OUT_OF_RANGE;
        if (trials->fault || !A2_IF_FULL(trials->leads)) return false;
    } else if (a2_reach(shortfall) <= mover->probe.tolerance / 4) {
        return false;
    } else if (trials->stage == A2_LAST_TRIAL) {
        a2_call_off(convoy);
        return false;
    }
    return a2_clear_the_way(convoy, end);
}

/* Readies the mover for a trial, which lists no hits and gives no events, or else for the real move. */
A2_APART bool a2_advance_trials(a2_trials *trials, a2_mover *mover) {
    a2_convoy *convoy = &trials->convoy;
    bool is_trial = true;
    if (trials->stage == A2_UNTRIED) {
        trials->rules = mover->rules;
        trials->heading = mover->heading;
        a2_begin_convoy(convoy, mover->world, mover->collider, mover->rules.desc, mover);
        convoy->is_top_down = A2_IF_FULL(mover->rules.is_top_down);
        if (A2_IF_FULL(trials->leads) && convoy->carries) a2_recruit(convoy, false);
    } else {
        is_trial = a2_judge_trial(trials, mover);
    }
    if (convoy->left_out) trials->fault = A2_TOO_MANY;
    if (trials->fault) return false;
    a2_call_begin_move(mover, convoy->world, convoy->root, &trials->rules, trials->heading);
    mover->rules.passes |= A2_PASSES_FRAME;
    if (!is_trial) return false;
    a2_set_live(mover, false);
    mover->is_trial = ++trials->stage == A2_THROUGH_ALL && trials->leads;
    mover->hits.capacity = 0;
    return true;
}

A2_HOT bool a2_next_trial(a2_trials *trials, a2_mover *mover) {
    return A2_RARELY(trials->stage != A2_NO_TRIAL) && a2_advance_trials(trials, mover);
}

/* An actor that a body has stopped still strikes it with all the motion that it meant to make. */
A2_APART void a2_follow_through(a2_mover *mover, aabb2d_vec delta) {
    for (int role = 0; role < A2_CORNER; role++) {
        const a2_blow *blow = &mover->blows[role];
        if (!(mover->struck >> role & 1) || (blow->part.flags & A2_KIND_MASK) != AABB2D_KIND_BODY) continue;
        const float lack = a2_dot(a2_sub(a2_sub(mover->position, mover->origin), delta), blow->face);
        a2_collider *body = a2_collider_at(mover->world, blow->part.slot);
        if (lack <= 0 || a2_max(a2_part_material(mover->world, &blow->part)->bounce,
                                a2_extra_of(mover->world, mover->collider)->material.bounce +
                                    a2_extra_of(mover->world, mover->collider)->material.kick) == 0)
            continue;
        a2_extend_trail(mover->world, mover->collider, a2_scale(blow->face, -lack), 0);
        if (-a2_dot(blow->face, a2_unit(mover->world->gravity)) < A2_DEFAULT_FLOOR_COSINE)
            a2_wake(mover->world, a2_body_of(mover->world, body), true);
    }
}

/* What gave way did not slow it. Each axis is judged alone, since a trial sinks into a pushable floor. */
A2_HOT void a2_keep_hoped_heading(const a2_trials *trials, a2_mover *mover) {
    if (!A2_RARELY(trials->stage != A2_NO_TRIAL) || !trials->leads) return;
    const aabb2d_vec shortfall = a2_sub(trials->hoped, mover->position);
    if (a2_abs(shortfall.x) <= A2_TOUCHING * mover->probe.tolerance) mover->heading.x = trials->hoped_heading.x;
    if (a2_abs(shortfall.y) <= A2_TOUCHING * mover->probe.tolerance) mover->heading.y = trials->hoped_heading.y;
}

A2_HOT void a2_commit_actor(a2_trials *trials, a2_mover *mover, aabb2d_vec delta) {
    if (!mover->rules.desc->is_dry_run) {
        if (A2_IF_FULL(A2_RARELY(mover->world->bodies.used != 0)) && mover->struck) a2_follow_through(mover, delta);
        a2_commit(mover);
        a2_set_flag(mover->collider, A2_CARRIED, false);
    }
    a2_keep_hoped_heading(trials, mover);
}

A2_APART void a2_land_followers(a2_trials *trials) {
    a2_convoy *convoy = &trials->convoy;
    for (a2_member *member = convoy->members; member < convoy->members + convoy->count; member++) {
        a2_set_flag(a2_collider_of(convoy, member), A2_IN_FRAME, false);
        if (a2_reach(a2_sub(a2_sub(convoy->root->position, convoy->travel.pivot), convoy->travel.shift)) >
            convoy->mover->probe.tolerance)
            member->carry =
                a2_moved_by(convoy, member); /* the actor went another way, so their relative path is not known */
    }
    if (trials->fault) a2_start_over(convoy);
    if (!trials->fault) a2_land_convoy(convoy);
    a2_disband(convoy);
}

/* Returns the fault, if there was one. */
A2_HOT const char *a2_end_trials(a2_trials *trials) {
    if (!A2_RARELY(trials->stage != A2_NO_TRIAL)) return NULL;
    if (A2_IF_FULL(true)) a2_land_followers(trials);
    return trials->fault;
}

A2_HOT void a2_run_move(a2_mover *mover, aabb2d_vec delta) {
    if (a2_go_if_alone(mover, delta)) return;
    if (a2_depenetrate(mover)) a2_slide_by(mover, delta);
    a2_pass_if_unmoved(mover);
}

A2_HOT const char *a2_move_actor(aabb2d_world *world, a2_collider *actor, aabb2d_vec delta,
                                 const aabb2d_move_desc *desc, a2_mover *mover, aabb2d_move_result *result) {
    const a2_rules rules = {desc, world->up, A2_NO_FLOOR, 0, false, false, false, 0};
    a2_trials trials;
    a2_begin_move(mover, world, actor, &rules, delta);
    a2_area positions = a2_area_near(mover, actor->position, delta);
    /* A slide along anything but the sides of boxes may leave the box that the delta spans, by up to half of it. */
    if (!mover->probe.shape.is_box && !mover->is_ghost)
        positions = a2_area_sum(positions, a2_area_around(a2_reach(delta) / 2));
    a2_begin_trials(&trials, mover, delta, positions);
    for (bool is_trial = true; is_trial;) {
        is_trial = a2_next_trial(&trials, mover);
        if (trials.fault) return a2_end_trials(&trials);
        a2_run_move(mover, delta);
    }
    a2_commit_actor(&trials, mover, delta);
    result->position = mover->position;
    result->deflected = a2_add(mover->heading, a2_vec(0, 0));
    result->listed_count = (int32_t)mover->hits.count;
    result->hit_count = a2_listed(mover->hits.total, 0x7FFFFFFF, NULL);
    result->is_stuck = mover->is_stuck;
    return a2_end_trials(&trials);
}

A2_HOT const char *a2_check_movable(const a2_collider *collider) {
    if (!A2_RARELY((collider->flags & (A2_KIND_MASK | A2_DISABLED)) != AABB2D_KIND_ACTOR)) return NULL;
    if (a2_kind(collider) == AABB2D_KIND_STATIC) return "the collider's kind is static: use aabb2d_set_position";
    if (a2_kind(collider) == AABB2D_KIND_BODY) return "the collider's kind is body: set its velocity";
    return collider->flags & A2_DISABLED ? "the collider is disabled" : NULL;
}

A2_HOT const char *a2_check_leading(uint32_t push_layers, bool carries_riders, float max_depenetration) {
    return a2_either(A2_DROPPED(push_layers || carries_riders, "pushing and carrying"),
                     A2_DROPPED(max_depenetration > 0, "max_depenetration"));
}

A2_APART const char *a2_check_turn(const aabb2d_world *world, const a2_collider *collider, float turn) {
    if (!a2_within(turn, AABB2D_MAX_TURN)) return A2_BAD_NUMBER("the turn");
    if (a2_kind(collider) != AABB2D_KIND_PLATFORM && !(collider->flags & A2_TRIGGER))
        return "a solid actor cannot turn: only platforms and triggers do";
    return a2_either(a2_check_angle(turn), a2_check_turnable(world, collider));
}

A2_HOT const char *a2_check_move_desc(const aabb2d_world *world, const a2_collider *collider,
                                      const aabb2d_move_desc *desc) {
    if (desc->response < AABB2D_RESPONSE_SLIDE || desc->response > AABB2D_RESPONSE_IGNORE)
        return "the response is unknown";
    if (!a2_is_amount(desc->max_depenetration, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("max_depenetration");
    const char *fault = a2_either(a2_check_list(desc->hits, desc->hit_capacity),
                                  a2_check_leading(desc->push_layers, desc->carries_riders, desc->max_depenetration));
    return !fault && A2_RARELY(a2_bits(desc->turn) << 1 != 0) ? a2_check_turn(world, collider, desc->turn) : fault;
}

/* -- Public */

AABB2D_API aabb2d_move_result aabb2d_move(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta,
                                          const aabb2d_move_desc *desc) {
    aabb2d_move_desc copy; /* a callback could change the caller's */
    if (desc) copy = *desc;
    desc = desc ? &copy : &a2_usual_move;
    aabb2d_move_result result = A2_ZERO;
    a2_collider *collider = a2_check_world(world) ? NULL : a2_find(world, id);
    const char *fault = a2_either(a2_check_playable(world), collider ? NULL : A2_STALE_ID);
    if (collider) result.position = collider->position;
    if (!fault) fault = a2_either(a2_check_movable(collider), a2_check_delta(delta));
    if (!fault && desc == &copy) fault = a2_check_move_desc(world, collider, desc);
    if (!fault) {
        a2_mover mover;
        const uint32_t work = world->grid.work;
        world->is_locked = true;
        fault = A2_IF_FULL(a2_kind(collider) == AABB2D_KIND_PLATFORM) || A2_TURNS(desc->turn)
                    ? a2_move_platform(world, collider, delta, desc, &mover, &result)
                    : a2_move_actor(world, collider, delta, desc, &mover, &result);
        world->is_locked = false;
        if (A2_RARELY(world->grid.work != work)) a2_tidy(world);
    }
    if (fault) result.is_refused = !a2_refuse(world, __func__, fault);

    return result;
}

AABB2D_API bool aabb2d_fits(const aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape, aabb2d_vec position,
                            const aabb2d_filter *filter) {
    const char *fault = a2_either(shape ? a2_check_shape(shape) : NULL, a2_check_position(position));
    const a2_collider *collider = a2_to_read(world, id, __func__, a2_either(fault, a2_check_readable(world)));
    if (!collider) return false;
    if (!shape && a2_is_compound(collider)) return a2_report(__func__, "the collider is an outline or a tilemap");
    if (collider->flags & A2_TRIGGER) return true;
    a2_cursor cursor;
    a2_probe probe;
    a2_obstacle obstacle;
    if (shape) {
        a2_begin_probe(&probe, world, a2_convex_of(shape));
        probe.tolerance = a2_tolerance(probe.local, position);
    } else {
        a2_probe_collider(&probe, world, collider, position);
    }
    a2_begin_cursor(&cursor, world, collider, filter);
    cursor.finds_triggers = false;
    a2_aim_cursor(&cursor, a2_shifted(probe.local, position), a2_vec(0, 0));
    while (a2_next_obstacle(&cursor, &probe, &obstacle))
        if (!a2_is_one_way(&obstacle.part) && a2_penetrates(&probe, &obstacle, position)) return false;
    return true;
}

/* ==== [character] ============================================================================================= */

/* A character's step is a move with a floor, a wall and a ceiling. From the top, a2_take_step goes:

     1. depenetrate, and in whole-pixel mode go back to the true height
     2. let the floor change the motion: a conveyor, or keeping the speed along a slope
     3. slide; a hit may be answered by a step up, by corner correction, or top-down by turning into an opening
     4. snap to the ground, if it was on it and is not rising
     5. classify the contacts where it ends

   A fast walker takes 3 and 4 in substeps. */

#define A2_MAX_SUBSTEPS 16
#define A2_ON_TIME 8 /* tolerances that a substep may fall short by at seams, and still count as unhindered */

/* The floor, wall and ceiling that a character touches. */
typedef struct {
    a2_part parts[A2_CORNER];
    aabb2d_vec normals[A2_CORNER];
    float gaps[A2_CORNER];
    uint32_t roles;  /* a bit for each that it has */
    float floor_gap; /* the least of any floor; A2_HUGE for none */
    aabb2d_vec at;
    aabb2d_vec rise; /* the motion of a rising step, and otherwise zero */
    bool is_dropping;
} a2_stance;

typedef struct {
    aabb2d_character *character;
    float dt, floor_tangent;
    aabb2d_vec saved; /* in whole pixels, the remainder that it began with */
    bool is_rising;
    a2_stance stance;
} a2_step;

/* -- Classifying contacts */

/* Of two parts in one role, the one more nearly under the middle wins; and on slopes, the more level. The least is
   best. */
static float a2_contact_score(const a2_mover *mover, const a2_part *part, int role, aabb2d_vec at, aabb2d_vec normal) {
    if (role != A2_WALL && !a2_is_axis(normal)) return mover->longest * (4 - a2_abs(a2_dot(normal, mover->rules.up)));
    const aabb2d_vec middle = a2_add(at, a2_center(mover->probe.local));
    const aabb2d_vec before = a2_sub(part->box.min, middle), after = a2_sub(middle, part->box.max);
    return a2_max(a2_max(before.x, after.x), 0) + a2_max(a2_max(before.y, after.y), 0);
}

A2_APART void a2_assign_roles(a2_mover *mover, const a2_neighbour *next, a2_stance *stance) {
    const float tolerance = mover->probe.tolerance;
    const aabb2d_vec at = stance->at;
    for (; next; next = a2_next_contact(mover, next)) {
        const a2_part *part = &next->obstacle.part;
        const float gap = next->contact.gap;
        aabb2d_vec normal;
        if (a2_has_form(part, A2_PART_INSIDE) || (a2_is_one_way(part) && gap < -tolerance)) continue;
        const int role = a2_role_of(mover->world, &mover->rules, part, &next->contact, &normal);
        /* Nothing draws a character back to a wall after an uneven seam, as it is drawn to a floor. */
        if (role == A2_CORNER || (role == A2_FLOOR && a2_less(tolerance, gap))) continue;
        if (a2_is_one_way(part) && role == A2_FLOOR && a2_dot(stance->rise, normal) > 0)
            continue; /* on its way up through it */
        if (a2_is_one_way(part) && a2_drops_through(mover, part, at, normal)) {
            stance->is_dropping = true;
            continue;
        }
        if (role == A2_FLOOR) stance->floor_gap = a2_min(stance->floor_gap, gap);
        if (stance->roles >> role & 1) {
            const float score = a2_contact_score(mover, part, role, at, normal);
            const float best = a2_contact_score(mover, &stance->parts[role], role, at, stance->normals[role]);
            if (score > best || (score == best && !a2_part_before(part, &stance->parts[role]))) continue;
        }
        stance->roles |= 1u << role;
        stance->parts[role] = *part;
        stance->normals[role] = normal;
        stance->gaps[role] = gap;
    }
}

/* True when there is a floor. */
A2_HOT bool a2_classify_contacts(a2_mover *mover, aabb2d_vec at, a2_stance *stance) {
    const a2_neighbour *first = a2_first_contact(mover, at);
    stance->roles = 0;
    stance->floor_gap = A2_HUGE;
    stance->at = at;
    stance->is_dropping = false;
    if (first) a2_assign_roles(mover, first, stance);
    return stance->roles >> A2_FLOOR & 1;
}

/* -- Step-up and corner correction */

A2_HOT bool a2_is_grounded(const a2_mover *mover, const a2_step *step) {
    return !step->is_rising && (step->character->on_floor || mover->has_landed);
}

/* Goes to `end` by way of `turn`, if nothing is in the way of either leg. */
static bool a2_sidestep(a2_mover *mover, aabb2d_vec turn, aabb2d_vec end, a2_blocker *blocker) {
    const aabb2d_vec ends[3] = {mover->position, turn, end};
    for (int leg = 0; leg < 2; leg++) {
        const aabb2d_vec delta = a2_sub(ends[leg + 1], ends[leg]);
        if (!a2_is_zero(delta) && a2_is_blocked(mover, ends[leg], delta, blocker) &&
            ((1 - blocker->impact.time) * -a2_dot(delta, blocker->impact.normal) > mover->probe.tolerance ||
             a2_enters_one_way(mover, ends[leg], delta)))
            return false;
    }
    a2_go(mover, turn, 0);
    a2_go(mover, end, 0);
    return true;
}

/* Where the floor touches a mover at this position, if one does. */
static bool a2_find_footing(a2_mover *mover, a2_stance *stance, aabb2d_vec at, aabb2d_vec *point, aabb2d_vec *normal) {
    aabb2d_contact contact;
    if (!a2_classify_contacts(mover, at, stance)) return false;
    *normal = stance->normals[A2_FLOOR];
    a2_part_points(&mover->probe, &stance->parts[A2_FLOOR], at, *normal, false, &contact);
    *point = contact.point;
    return true;
}

/* How far a steep face leans back for each unit of height. */
static float a2_lean_of(const a2_rules *rules, aabb2d_vec face) {
    return a2_max(a2_dot(face, rules->up), 0) / a2_max(a2_abs(a2_dot(face, a2_perp(rules->up))), 0.25f);
}

/* Where the mover would stand on a floor, if it were lifted by no more than the step height, this far ahead. */
static bool a2_find_tread(a2_mover *mover, a2_step *step, aabb2d_vec forward, float ahead, aabb2d_vec *end) {
    const aabb2d_vec up = mover->rules.up, start = mover->position;
    const float tolerance = mover->probe.tolerance, radius = mover->probe.shape.radius;
    const float height = step->character->step_height + (1 + A2_PAST * step->floor_tangent) * tolerance;
    aabb2d_vec ledge, top;
    *end = a2_along(start, forward, ahead);
    if (!a2_find_exit(mover, end, up,
                      height + (radius > 0 ? step->floor_tangent * (ahead - A2_PAST * tolerance) : 0)) ||
        !a2_find_footing(mover, &step->stance, *end, &ledge, &top))
        return false;
    if (radius == 0) return true;
    /* Its curve would add to the height, so measure from the plane of the floor. */
    const aabb2d_box own = a2_shifted(mover->probe.local, start);
    aabb2d_vec foothold = a2_vec(up.x > 0 ? own.min.x : own.max.x, up.y > 0 ? own.min.y : own.max.y), ground = up;
    a2_find_footing(mover, &step->stance, start, &foothold, &ground);
    const aabb2d_vec climb = a2_sub(ledge, foothold);
    return a2_min(a2_dot(climb, up), a2_dot(climb, ground) / a2_dot(ground, up)) <= height;
}

#define A2_LOOKS 8 /* at a leaning riser */

/* Looks a little way past the face for a floor within the step height. A round mover must look far enough to find a
   walkable part of its own curve, and any mover as far as the riser leans. */
A2_APART bool a2_step_up(a2_mover *mover, a2_step *step, aabb2d_vec face, aabb2d_vec *aim, float share) {
    const aabb2d_vec up = mover->rules.up, start = mover->position;
    const aabb2d_vec forward = a2_scale(a2_perp(up), a2_dot(face, a2_perp(up)) < 0 ? 1.0f : -1.0f);
    const float tolerance = mover->probe.tolerance, run = a2_dot(*aim, forward) * share;
    const float walkable = 0.98f * step->floor_tangent * mover->rules.floor_cosine;
    const float lean = a2_lean_of(&mover->rules, face) * step->character->step_height;
    const int looks = lean > A2_LOOKS * tolerance ? A2_LOOKS : 1;
    const float first =
        a2_max(mover->probe.shape.radius * (-a2_dot(face, forward) - walkable), 0) + A2_PAST * tolerance;
    float ahead = first;
    aabb2d_vec end;
    a2_blocker blocker;
    if (a2_dot(*aim, forward) <= 0) return false;
    for (int look = 0; !a2_find_tread(mover, step, forward, ahead, &end); look++) {
        if (look == looks || lean == 0) return false;
        ahead += lean / (float)looks;
    }
    aabb2d_vec farther; /* the look may have ended on the very corner */
    if (ahead > first && a2_find_tread(mover, step, forward, ahead + A2_PAST * tolerance, &farther)) end = farther;

    if (!a2_sidestep(mover, a2_along(start, up, a2_dot(a2_sub(end, start), up)), end, &blocker)) return false;
    if (run > 0) *aim = a2_along(*aim, forward, -a2_min(ahead, run) / share);
    if (ahead > first) mover->leaning = forward;
    mover->has_landed = true;
    return true;
}

/* How far across the mover must shift, toward one side and within a limit, to go on past a corner; or -1. `place` is
   where that puts it. */
A2_APART float a2_find_opening(a2_mover *mover, aabb2d_vec forward, aabb2d_vec side, float limit, aabb2d_vec *place) {
    const aabb2d_vec start = mover->position;
    aabb2d_vec end = a2_along(start, forward, mover->probe.shape.radius + A2_PAST * mover->probe.tolerance);
    a2_blocker blocker;
    if (!a2_find_exit(mover, &end, side, limit)) return -1;
    /* On a slanted face there is always a little room to one side, but no corner has been passed. */
    if (a2_is_blocked(mover, end, a2_scale(forward, mover->size / 16), &blocker) &&
        (a2_dot(forward, mover->rules.up) < -0.5f || !a2_is_floor(&mover->rules, blocker.impact.faces[0])))
        return -1;
    const float shift = a2_dot(a2_sub(end, start), side);
    *place = !a2_is_axis(side) ? a2_along(start, side, shift)
             : side.x != 0     ? a2_vec(end.x, start.y)
                               : a2_vec(start.x, end.y);
    return shift;
}

#define A2_STEERING 0.125f /* a drift of more than this share of the motion is meant, and no slip goes against it */

/* Shifts across a jump or a dash by the least that clears the corner. */
A2_APART bool a2_correct_corner(a2_mover *mover, const a2_step *step, aabb2d_vec forward, aabb2d_vec aim) {
    const aabb2d_vec across = a2_perp(forward);
    const float tolerance = mover->probe.tolerance, run = a2_dot(aim, forward), drift = a2_dot(aim, across);
    const float height = a2_dot(forward, mover->rules.up);
    aabb2d_vec best = mover->position, place;
    float least = A2_HUGE;
    a2_blocker blocker;
    if (run <= tolerance || (height < 0.5f && a2_abs(drift) > run)) return false;
    for (int side = -1; side <= 1; side += 2) {
        if (a2_abs(height) > 0.5f && (float)side * drift < -A2_STEERING * run) continue;
        const float shift =
            a2_find_opening(mover, forward, a2_scale(across, (float)side), step->character->corner_slip, &place);
        if (shift <= tolerance || shift >= least) continue;
        least = shift;
        best = place;
    }
    return least != A2_HUGE && a2_sidestep(mover, best, best, &blocker);
}

/* The axis that is nearest a direction. A tie goes by hand, so that all four are alike. */
static aabb2d_vec a2_nearest_axis(aabb2d_vec way) {
    const bool is_x = a2_abs(way.x) == a2_abs(way.y) ? (way.x > 0) == (way.y > 0) : a2_abs(way.x) > a2_abs(way.y);
    return is_x ? a2_vec(way.x > 0 ? 1.0f : -1.0f, 0) : a2_vec(0, way.y > 0 ? 1.0f : -1.0f);
}

/* How far a top-down character may go toward one side for an opening. It goes as far as it is sliding anyway, and as
   far as corner_slip if it is not steering away. A round one that has met the far post of a door turns back into it. */
static float a2_opening_limit(const a2_mover *mover, const a2_step *step, float run, float drift, float share,
                              bool is_on_post) {
    const float slip = a2_abs(drift) < run && drift >= -A2_STEERING * run ? step->character->corner_slip : 0;
    return is_on_post && drift < -A2_STEERING * run ? mover->probe.shape.radius : a2_max(slip, drift * share);
}

/* Answers a top-down hit by going across to an opening, at no more than the character's own speed. */
A2_APART bool a2_seek_opening(a2_mover *mover, const a2_step *step, a2_slide *slide) {
    const aabb2d_vec face = slide->blocker.impact.faces[0], aim = slide->aim, start = mover->position,
                     axis = a2_nearest_axis(aim);
    const bool is_on_post = mover->probe.shape.radius > 0 && !a2_is_axis(face);
    const bool is_straight = a2_abs(a2_dot(aim, a2_perp(axis))) <= A2_STEERING * a2_dot(aim, axis);
    const aabb2d_vec forward = !is_on_post ? a2_negate(face) : is_straight ? axis : a2_nearest_axis(a2_negate(face));
    const float run = a2_dot(aim, forward), speed = a2_length(aim), tolerance = mover->probe.tolerance;
    aabb2d_vec best = start, side = a2_perp(forward), place = start;
    float least = A2_HUGE, rate = speed;
    a2_blocker blocker;
    for (int i = 0; i < 2 && run > 0; i++, side = a2_negate(side)) {
        const float drift = a2_dot(aim, side),
                    limit = a2_opening_limit(mover, step, run, drift, slide->share, is_on_post);
        const float shift = limit > 0 ? a2_find_opening(mover, forward, side, limit, &place) : -1;
        if (shift <= tolerance || shift >= least - tolerance) continue;
        const aabb2d_vec within = a2_along(place, forward, mover->probe.shape.radius);
        if (drift < -A2_STEERING * run && !a2_is_blocked(mover, within, a2_scale(side, mover->size / 2), &blocker))
            continue; /* no door */
        least = shift;
        best = place;
        rate = shift <= drift * slide->share ? drift : speed;
    }
    if (least == A2_HUGE) return false;
    const float share = a2_min(least / rate, slide->share);
    if (least / rate > slide->share) best = a2_along(start, a2_sub(best, start), share * rate / least);
    if (!a2_sidestep(mover, best, best, &blocker)) return false;
    mover->leaning = a2_sub(best, start);
    slide->share -= share;
    mover->elapsed += share;
    if (slide->share == 0) return true;
    /* It goes straight in as far as its widest, where the sides begin to guide it. */
    const float depth = a2_min(mover->probe.shape.radius + A2_PAST * tolerance, run * slide->share);
    if (a2_sidestep(mover, mover->position, a2_along(mover->position, forward, depth), &blocker))
        slide->share = a2_max(slide->share - depth / run, 0);
    return true;
}

/* The role of a hit. Nearly parallel sides give several faces, and only a true corner has none. */
static int a2_role_of_hit(const a2_rules *rules, const a2_blocker *blocker) {
    const a2_impact *impact = &blocker->impact;
    const int role = a2_face_role(rules, impact->faces[0]);
    for (int32_t i = 1; i < impact->face_count; i++)
        if (a2_face_role(rules, impact->faces[i]) != role || a2_dot(impact->faces[i], impact->faces[0]) < 0.5f)
            return A2_CORNER;
    return blocker->outcome == A2_INSIDE ? A2_CORNER : role;
}

/* Answers a hit by moving the character round it, if it can. */
A2_APART bool a2_assist(a2_mover *mover, a2_step *step, a2_slide *slide) {
    const aabb2d_character *character = step->character;
    const aabb2d_vec face = slide->blocker.impact.faces[0], up = mover->rules.up, side = a2_perp(up), aim = slide->aim;
    const uint32_t ways =
        character->slip_ways ? character->slip_ways : (uint32_t)(AABB2D_SLIP_UP | AABB2D_SLIP_SIDEWAYS);
    const int role = a2_role_of_hit(&mover->rules, &slide->blocker);
    const bool is_grounded = a2_is_grounded(mover, step),
               is_upright = a2_abs(a2_dot(aim, up)) > a2_abs(a2_dot(aim, side));
    if (role == A2_CORNER) return false;
    if (A2_IF_FULL(mover->rules.is_top_down)) return a2_seek_opening(mover, step, slide);
    if (is_grounded && role != A2_WALL) return false;
    for (int32_t i = 0; is_grounded && character->step_height > 0 && i < slide->blocker.impact.face_count; i++)
        if (a2_step_up(mover, step, slide->blocker.impact.faces[i], &slide->aim, slide->share)) return true;
    const float height = a2_dot(face, up);
    const int way = is_grounded ? AABB2D_SLIP_GROUNDED
                    : height < -A2_SQUARE && (role == A2_CEILING || (is_upright && step->is_rising)) ? AABB2D_SLIP_UP
                    : role == A2_FLOOR || (height > A2_SQUARE && is_upright && !step->is_rising)     ? AABB2D_SLIP_DOWN
                                                                                                 : AABB2D_SLIP_SIDEWAYS;
    if (character->corner_slip == 0 || !(ways & (uint32_t)way)) return false;
    return a2_correct_corner(mover, step,
                             way == AABB2D_SLIP_UP     ? up
                             : way == AABB2D_SLIP_DOWN ? a2_negate(up)
                             : a2_dot(face, side) < 0  ? side
                                                       : a2_negate(side),
                             aim);
}

A2_HOT void a2_slide_character(a2_mover *mover, a2_step *step, aabb2d_vec aim) {
    if (a2_go_if_alone(mover, aim)) return;
    const aabb2d_character *character = step->character;
    const bool has_assists =
        !a2_is_zero(a2_vec(character->step_height, character->corner_slip)) || A2_IF_FULL(mover->rules.is_top_down);
    const int wanted = !has_assists                              ? A2_NO_HITS
                       : character->slip_ways & AABB2D_SLIP_DOWN ? A2_EVERY_HIT
                                                                 : A2_ALL_BUT_FLOORS;
    a2_slide slide;
    a2_begin_slide(mover, &slide, aim);
    while (a2_next_hit(mover, &slide, wanted))
        if (A2_IF_FULL(a2_assist(mover, step, &slide))) a2_aim_afresh(mover, &slide);
}

/* -- Snapping to the ground */

/* A mover leaves a ledge by the steep part of its own curve, or of a riser that leans. It skips that, if there is a
   floor below, and takes back what it can of the gain. */
A2_APART void a2_step_down(a2_mover *mover, a2_step *step, aabb2d_vec face, float depth) {
    const aabb2d_vec up = mover->rules.up, side = a2_perp(up);
    const float lean = a2_dot(face, side), radius = mover->probe.shape.radius;
    const float curve = radius * (1 - a2_abs(lean)) + A2_PAST * mover->probe.tolerance;
    a2_blocker blocker;
    for (int look = radius > 0 ? 0 : 1; look < 2; look++) {
        const float ahead = curve + (float)look * a2_lean_of(&mover->rules, face) * depth;
        const aabb2d_vec gain = a2_scale(side, lean > 0 ? ahead : -ahead), turn = a2_add(mover->position, gain);
        if (!a2_is_blocked(mover, turn, a2_scale(up, -depth - curve * step->floor_tangent), &blocker) ||
            !a2_classify_contacts(mover, blocker.impact.end, &step->stance))
            continue;
        const aabb2d_vec landing = blocker.impact.end, ground = step->stance.normals[A2_FLOOR];
        if (!a2_sidestep(mover, turn, landing, &blocker) || look == 0) return;
        mover->leaning = a2_unit(gain);
        if (a2_is_blocked(mover, mover->position, a2_deflect(&mover->rules, a2_negate(gain), ground), &blocker) &&
            a2_classify_contacts(mover, blocker.impact.end, &step->stance))
            a2_go(mover, blocker.impact.end, 0);
        return;
    }
}

/* True when a floor far below is the foot of a slope, and not of a cliff: looking back, it meets more floor.
   A second look, from a little higher, keeps a small lip from passing for a cliff. */
A2_APART bool a2_slopes_down_to(a2_mover *mover, aabb2d_vec landing, float run) {
    const aabb2d_vec back = a2_scale(a2_perp(mover->rules.up), -run);
    a2_blocker blocker;
    for (int look = 0; look < 2 && run != 0; look++) {
        const aabb2d_vec eye = a2_along(landing, mover->rules.up, (float)look * mover->size / 8);
        if (a2_is_blocked(mover, eye, back, &blocker) && a2_is_floor(&mover->rules, blocker.impact.faces[0]))
            return true;
    }
    return false;
}

A2_HOT float a2_ground_reach(const a2_step *step, float run) {
    const float snap = step->character->ground_snap;
    if (A2_RARELY(a2_bits(snap) << 1 != 0)) return a2_max(snap, 0);
    return a2_min(2 * a2_abs(run) * step->floor_tangent + step->character->step_height, AABB2D_MAX_DELTA);
}

/* A grounded character follows the ground down as far as a crest between two of the steepest floors could have
   left it behind in this run from `from`, provided that it finds a floor there. */
A2_APART void a2_drop_to_ground(a2_mover *mover, a2_step *step, aabb2d_vec from, float run, bool is_on_floor) {
    const float step_height = step->character->step_height, reach = a2_ground_reach(step, run);
    a2_stance *stance = &step->stance;
    const aabb2d_vec start = mover->position;

    a2_blocker blocker;
    const aabb2d_vec down =
        a2_scale(mover->rules.up, -A2_TOUCHING * mover->probe.tolerance - (is_on_floor ? 0 : reach));
    if (!a2_is_blocked(mover, start, down, &blocker)) return;
    const float drop = a2_min(a2_dot(a2_sub(start, blocker.impact.end), mover->rules.up),
                              a2_dot(a2_sub(from, blocker.impact.end), mover->rules.up));
    const float short_drop = step->character->ground_snap != 0 ? A2_HUGE : step_height + mover->size / 4;
    const bool is_near = drop <= short_drop;
    if ((is_near || a2_slopes_down_to(mover, blocker.impact.end, run)) &&
        a2_classify_contacts(mover, blocker.impact.end, stance)) {
        a2_go(mover, blocker.impact.end, 0);
    } else if (A2_IF_FULL(step_height > 0) && reach > 0 && !a2_is_floor(&mover->rules, blocker.impact.normal) &&
               a2_dot(blocker.impact.normal, a2_perp(mover->rules.up)) * run > 0) {
        a2_step_down(mover, step, blocker.impact.normal, a2_min(reach, short_drop));
    }
    if (!a2_same(mover->position, stance->at)) a2_classify_contacts(mover, mover->position, stance);
}

/* Classifies the contacts where it then stands. On a level floor, even a gap within the tolerance is closed. */
A2_HOT void a2_snap_to_ground(a2_mover *mover, a2_step *step, aabb2d_vec from, float run) {
    const a2_stance *stance = &step->stance;
    const bool is_on_floor = a2_classify_contacts(mover, mover->position, &step->stance);
    if (is_on_floor ? a2_less(0, stance->floor_gap) && a2_is_axis(stance->normals[A2_FLOOR]) && !step->is_rising
                    : a2_is_grounded(mover, step))
        a2_drop_to_ground(mover, step, from, run, is_on_floor);
}

/* -- The step */

/* A fast walker goes about its own size at a time, keeping to the ground, or a ramp would launch it. It takes
   every substep but the last, and returns what is left; also on leaving the ground or coming to a stop. */
A2_APART aabb2d_vec a2_take_substeps(a2_mover *mover, a2_step *step, aabb2d_vec delta, float substep) {
    const aabb2d_vec side = a2_perp(mover->rules.up), goal = a2_add(mover->position, delta);
    const float run = a2_dot(delta, side), share = substep / run;
    float left = 1;
    bool is_on_time = true;
    while (left > 1.001f * share) {
        const aabb2d_vec start = mover->position;
        left -= share;
        mover->until = 1 - left;
        a2_slide_character(mover, step, a2_scale(delta, share));
        a2_snap_to_ground(mover, step, start, substep);
        mover->elapsed = mover->until;
        mover->until = 1;
        is_on_time &=
            a2_abs(a2_dot(a2_sub(mover->position, start), side) - substep) <= A2_ON_TIME * mover->probe.tolerance;
        if (step->stance.floor_gap == A2_HUGE || a2_same(mover->position, start)) break;
    }
    if (!is_on_time) return a2_scale(delta, left);
    /* The substeps' rounding is made up, so that it ends where one long step would have. */
    const aabb2d_vec fall = a2_scale(mover->rules.up, a2_dot(delta, mover->rules.up) * left);
    return a2_along(fall, side, a2_dot(a2_sub(goal, mover->position), side));
}

/* One that stood idle on a floor stays just where it was. Only the gap to a level floor is worth closing. */
A2_APART void a2_stay_put(a2_mover *mover, a2_stance *stance) {
    const aabb2d_vec moved = a2_sub(mover->position, mover->origin);
    if (a2_classify_contacts(mover, mover->origin, stance) &&
        !(a2_is_axis(stance->normals[A2_FLOOR]) && a2_is_axis(moved))) {
        a2_stand_at(mover, mover->origin);
    } else {
        a2_classify_contacts(mover, mover->position, stance);
    }
}

A2_HOT bool a2_rises(aabb2d_vec delta, aabb2d_vec up) { return a2_dot(delta, up) > a2_reach(delta) * (4 * A2_EPSILON); }

/* True when the floor must be known before the move, since it may change it. */
A2_HOT bool a2_needs_floor(const a2_step *step) {
    const aabb2d_character *character = step->character;
    return ((character->keeps_surface_speed || character->a2_clock == 0) && !step->is_rising) ||
           (!a2_is_zero(character->floor_hit.material.surface_velocity) && (character->on_floor || !step->is_rising));
}

/* What is saved toward a wall would only make it start late when it turns away. Rounding back toward a steep face would
   lift it at every step, but rounding away must not take it up the other side of a wedge. */
static void a2_ready_to_round(a2_mover *mover, const a2_step *step, aabb2d_vec delta) {
    const aabb2d_vec moved = a2_sub(mover->position, mover->origin), side = a2_perp(mover->rules.up);
    if (a2_abs(moved.x) < a2_abs(delta.x) - 0.5f) mover->remainder.x = 0;
    if (a2_abs(moved.y) < a2_abs(delta.y) - 0.5f) mover->remainder.y = 0;
    if (step->stance.roles != 1u << A2_WALL || step->is_rising || A2_IF_FULL(mover->rules.is_top_down)) return;
    const aabb2d_vec wall = step->stance.normals[A2_WALL];
    if (a2_dot(wall, mover->rules.up) <= 0) return;
    const float place = a2_dot(mover->position, side), lean = a2_dot(wall, side);
    const float away = a2_whole_neighbours(place, place + (lean > 0 ? 1.0f : -1.0f), 0).x;
    if (a2_is_clear(mover, a2_along(mover->position, side, away - place))) mover->leaning = a2_scale(side, lean);
}

/* A place that a character remembers, after any shifts of the origin since its last step. */
static aabb2d_vec a2_place_now(const aabb2d_world *world, const aabb2d_character *character, aabb2d_vec place) {
    const aabb2d_vec by =
        a2_add(a2_sub(world->origin[0], character->a2_origin[0]), a2_sub(world->origin[1], character->a2_origin[1]));
    return a2_check_delta(by) ? place : a2_capped(a2_add(place, by));
}

/* A floor that sinks could overtake a character that has dropped into it, and catch it again. So the drop lasts until
   it lands or rises. */
A2_APART void a2_resume_drop(a2_mover *mover, const a2_step *step) {
    const aabb2d_character *character = step->character;
    const uint32_t flags = mover->collider->flags;
    const bool begins = character->drops_through && character->on_floor;
    const a2_collider *floor = a2_find(mover->world, begins ? character->floor_hit.id : character->a2_dropped);
    if (!floor || step->is_rising || !(flags & A2_REMEMBERS) || a2_check_delta(character->a2_drop_place)) return;
    const aabb2d_vec lag =
        flags & A2_CARRIED
            ? a2_vec(0, 0)
            : a2_sub(floor->position, a2_place_now(mover->world, character, character->a2_floor_position));
    mover->dropped = floor->id;
    mover->drop_place =
        begins ? a2_add(mover->position, lag)
               : a2_add(floor->position, a2_rotate(character->a2_drop_place, a2_rotation_of(mover->world, floor)));
}

/* In whole pixels, one that clings is shown up to a pixel from its wall. */
A2_APART void a2_resume_clinging(a2_mover *mover, const a2_step *step) {
    const aabb2d_vec side = a2_perp(mover->rules.up);
    const float lean = a2_dot(step->character->wall_hit.normal, side);
    a2_blocker blocker;
    if (a2_vec_within(step->character->wall_hit.normal, 2) &&
        a2_is_blocked(mover, mover->position, lean > 0 ? a2_negate(side) : side, &blocker) && blocker.impact.time < 1)
        a2_go(mover, blocker.impact.end, 0);
}

A2_HOT void a2_take_step(a2_mover *mover, a2_step *step, aabb2d_vec delta) {
    const aabb2d_character *character = step->character;
    const aabb2d_vec up = mover->rules.up, side = a2_perp(up);
    a2_depenetrate(mover);
    if (A2_IF_FULL(mover->rules.is_whole_pixel)) a2_resume_height(mover);
    step->is_rising = a2_rises(delta, up) && !A2_IF_FULL(mover->rules.is_top_down);
    step->stance.rise = a2_vec(0, 0);
    step->saved = mover->remainder;
    if (A2_RARELY((character->drops_through | character->a2_dropped) != 0)) a2_resume_drop(mover, step);
    if (a2_needs_floor(step) && a2_classify_contacts(mover, mover->position, &step->stance)) {
        const aabb2d_vec belt = a2_part_material(mover->world, &step->stance.parts[A2_FLOOR])->surface_velocity;
        const float scale =
            character->keeps_surface_speed && !step->is_rising ? a2_dot(step->stance.normals[A2_FLOOR], up) : 1;
        delta = a2_along(delta, side, a2_dot(delta, side) * (scale - 1) + a2_dot(belt, side) * step->dt);
        mover->has_landed = true;
    }
    if (step->is_rising) step->stance.rise = delta;
    if (A2_IF_FULL(mover->rules.is_whole_pixel)) {
        delta = a2_whole_steps(mover, delta);
        if (character->clings && character->on_wall && !A2_IF_FULL(mover->rules.is_top_down) &&
            a2_dot(delta, side) == 0)
            a2_resume_clinging(mover, step);
    }
    const float across = a2_dot(delta, side), run = a2_abs(across), size = mover->size;
    float substep = across;
    if (A2_RARELY(a2_less(size, run))) {
        const float longest = a2_max(size, run / A2_MAX_SUBSTEPS);
        substep = a2_clamp(across, -longest, longest);
        if (run > longest && a2_is_grounded(mover, step) && character->ground_snap == 0)
            delta = a2_take_substeps(mover, step, delta, substep);
    }
    const aabb2d_vec from = mover->position;
    a2_slide_character(mover, step, delta);
    a2_snap_to_ground(mover, step, from, substep);
    if (run <= a2_reach(delta) * A2_EPSILON && character->on_floor && !step->is_rising &&
        !a2_same(mover->position, mover->origin))
        a2_stay_put(mover, &step->stance);
    if (A2_IF_FULL(mover->rules.is_whole_pixel)) a2_ready_to_round(mover, step, delta);
    a2_pass_if_unmoved(mover);
}

/* -- Results */

/* How far the platforms' last moves since a time have taken a point of this collider. */
static aabb2d_vec a2_shift_since(const aabb2d_world *world, const a2_collider *collider, aabb2d_vec point,
                                 uint32_t clock) {
    aabb2d_vec shift = a2_vec(0, 0);
    for (; collider; collider = a2_parent_of(world, collider)) {
        const a2_extra *extra = a2_extra_of(world, collider);
        const a2_travel back = {collider->position, a2_negate(extra->shift), -extra->turn};
        if (extra->clock - clock < 0x7FFFFFFFu) shift = a2_sub(shift, a2_displacement(&back, point));
    }
    return shift;
}

/* What a character remembers of one surface from step to step, and is told of it. */
typedef struct {
    aabb2d_hit *hit;
    aabb2d_vec *velocity, *position;
    float *angle;
} a2_surface;

/* A surface that it also touched after the last step has moved by the difference in its pose. Of a new one, or after a
   teleport, only platforms' last moves are known. */
A2_APART void a2_add_surface_motion(const a2_mover *mover, const a2_step *step, a2_collider *owner,
                                    const a2_surface *surface, aabb2d_id last) {
    const bool is_known = owner->id == last && (mover->collider->flags & A2_REMEMBERS) &&
                          !a2_check_position(*surface->position) && a2_within(*surface->angle, 1e15f);
    const aabb2d_vec point = surface->hit->point;
    aabb2d_vec shift;
    if (is_known) {
        const a2_travel back = {owner->position, a2_sub(*surface->position, owner->position),
                                *surface->angle - a2_angle_of(mover->world, owner)};
        shift = a2_negate(a2_displacement(&back, point));
    } else {
        shift = a2_shift_since(mover->world, owner, point, step->character->a2_clock);
    }
    if (!a2_is_zero(shift) && step->dt >= 1e-9f)
        *surface->velocity = a2_add(a2_vec(shift.x / step->dt, shift.y / step->dt), *surface->velocity);
    owner->flags |= A2_REMEMBERED;
}

/* Where a box, a circle or an upright capsule touches a plain slant is its own foremost point, which needs no
   clipping. */
A2_APART void a2_describe_contact(const a2_mover *mover, a2_stance *stance, int role, aabb2d_hit *out) {
    const a2_convex *shape = &mover->probe.shape;
    const aabb2d_vec at = stance->at, normal = stance->normals[role];
    a2_part *part = &stance->parts[role];
    if (part->more)
        a2_pick_touched_cell(&mover->probe, part, at, normal,
                             at.x + (mover->probe.local.min.x + mover->probe.local.max.x) / 2);
    if (a2_is_axis(normal) || a2_abs(normal.x * normal.y) < 1.0f / 64 || a2_is_polygon(shape) || mover->is_stuck) {
        a2_fill_hit(&mover->probe, part, at, normal, !mover->is_stuck, out);
        return;
    }
    const aabb2d_vec tip = {normal.x > 0 ? shape->core.min.x : shape->core.max.x,
                            normal.y > 0 ? shape->core.min.y : shape->core.max.y};
    a2_name_hit(mover->world, part, normal, out);
    out->point = a2_clamp_to(&part->box, a2_add(a2_along(tip, normal, -(shape->radius + stance->gaps[role])), at));
}

A2_HOT bool a2_report_role(const a2_mover *mover, a2_step *step, int role, a2_surface surface) {
    const aabb2d_id last = surface.hit->id;
    if (!(step->stance.roles >> role & 1)) {
        if (!last) return false;
        a2_clear_hit(surface.hit);
        *surface.velocity = a2_vec(0, 0);
        return false;
    }
    a2_collider *owner = a2_collider_at(mover->world, step->stance.parts[role].slot);
    a2_describe_contact(mover, &step->stance, role, surface.hit);
    *surface.velocity = surface.hit->material.surface_velocity;
    if (!a2_is_static(owner)) {
        const a2_surface copy = surface;
        a2_add_surface_motion(mover, step, owner, &copy, last);
    }
    *surface.position = owner->position;
    *surface.angle = a2_has_pose(owner) ? a2_angle_of(mover->world, owner) : 0;
    return true;
}

A2_APART void a2_report_blow(a2_mover *mover, const a2_stance *stance, int role, const aabb2d_hit *hit,
                             aabb2d_impact *out) {
    a2_blow *blow = &mover->blows[role];
    const bool still_touches = hit->id == blow->part.item.id && hit->cell_y == blow->part.item.cell_y &&
                               !a2_less(0, a2_reach(a2_sub(blow->at, stance->at)) - mover->size);
    out->item = blow->part.item;
    out->normal = blow->face;
    out->speed = a2_max(blow->speed, 0);
    if (!blow->part.more) return;
    if (still_touches && (uint32_t)(hit->cell_x - blow->part.item.cell_x) <= blow->part.more &&
        a2_same_bits(blow->at, mover->origin)) {
        out->item.cell_x = hit->cell_x;
        return;
    }
    a2_pick_touched_cell(&mover->probe, &blow->part, blow->at, blow->face,
                         blow->at.x + a2_center(mover->probe.local).x);
    out->item = blow->part.item;
}

A2_HOT void a2_report_impact(a2_mover *mover, const a2_stance *stance, int role, const aabb2d_hit *hit,
                             aabb2d_impact *out) {
    const aabb2d_impact none = A2_ZERO;
    if (mover->struck >> role & 1) {
        a2_report_blow(mover, stance, role, hit, out);
    } else if (out->item.id) {
        *out = none;
    }
}

/* Before whole pixels round it. In the step that leaves a floor, it is along that floor. */
A2_HOT aabb2d_vec a2_real_velocity(const a2_mover *mover, const a2_step *step) {
    aabb2d_vec moved = a2_sub(mover->position, mover->origin);
    if (A2_IF_FULL(mover->rules.is_whole_pixel)) moved = a2_add(moved, a2_sub(mover->remainder, step->saved));
    if (A2_RARELY(mover->struck & ~step->stance.roles & 1u << A2_FLOOR) && !step->is_rising &&
        step->character->ground_snap != 0 && a2_is_floor(&mover->rules, mover->noted[0]))
        moved = a2_deflect(&mover->rules, moved, mover->noted[0]);
    return step->dt >= 1e-9f ? a2_vec(moved.x / step->dt + 0, moved.y / step->dt + 0) : a2_vec(0, 0);
}

/* A floor's velocity is added on leaving it. A landing takes back as much of that as the new floor has itself. */
A2_APART aabb2d_vec a2_inherit(const a2_mover *mover, const a2_step *step, aabb2d_vec velocity, aabb2d_vec last_floor) {
    aabb2d_character *character = step->character;
    const aabb2d_vec up = mover->rules.up, side = a2_perp(up);
    if (!character->on_floor) {
        character->a2_inherited = a2_dot(last_floor, side);
        return a2_add(velocity, a2_along(last_floor, up, step->is_rising ? -a2_min(a2_dot(last_floor, up), 0) : 0));
    }
    const float given = a2_within(character->a2_inherited, A2_HUGE) ? character->a2_inherited : 0;
    character->a2_inherited = 0;
    return a2_along(velocity, side,
                    -a2_clamp(a2_dot(character->floor_velocity, side), a2_min(given, 0), a2_max(given, 0)));
}

/* True when platforms, too, must let it through: it is not yet below where it dropped from. */
A2_APART bool a2_report_drop(const a2_mover *mover, aabb2d_character *character) {
    const a2_collider *floor = a2_find(mover->world, mover->dropped);
    if (character->on_floor || !floor) return false;
    character->a2_dropped = floor->id;
    character->a2_drop_place =
        a2_unrotate(a2_sub(mover->drop_place, floor->position), a2_rotation_of(mover->world, floor));
    return a2_dot(a2_sub(mover->position, mover->drop_place), mover->rules.up) > -mover->size / 4;
}

/* The origin has been shifted since its last step, and the places that it remembers go too. */
A2_APART void a2_follow_origin(const aabb2d_world *world, aabb2d_character *character) {
    aabb2d_vec *const places[3] = {&character->a2_floor_position, &character->a2_wall_position,
                                   &character->a2_ceiling_position};
    for (int i = 0; i < 3; i++) *places[i] = a2_place_now(world, character, *places[i]);

    character->a2_origin[0] = world->origin[0];
    character->a2_origin[1] = world->origin[1];
}

A2_HOT bool a2_knows_origin(const aabb2d_world *world, const aabb2d_character *character) {
    return a2_same_bits(world->origin[0], character->a2_origin[0]) &&
           a2_same_bits(world->origin[1], character->a2_origin[1]);
}

/* Writes the results, and returns the velocity that is left. */
A2_HOT aabb2d_vec a2_report_step(a2_mover *mover, a2_step *step) {
    const aabb2d_world *world = mover->world;
    const aabb2d_vec up = mover->rules.up;
    aabb2d_character *character = step->character;
    a2_stance *stance = &step->stance;
    const bool was_on_floor = character->on_floor;
    const aabb2d_vec last_floor_velocity = character->floor_velocity;
    const a2_surface floor = {&character->floor_hit, &character->floor_velocity, &character->a2_floor_position,
                              character->a2_angles},
                     wall = {&character->wall_hit, &character->wall_velocity, &character->a2_wall_position,
                             character->a2_angles + 1},
                     ceiling = {&character->ceiling_hit, &character->ceiling_velocity, &character->a2_ceiling_position,
                                character->a2_angles + 2};
    aabb2d_vec velocity = mover->heading;
    if (A2_RARELY(!a2_knows_origin(world, character))) a2_follow_origin(world, character);
    character->on_floor = a2_report_role(mover, step, A2_FLOOR, floor);
    character->on_wall = a2_report_role(mover, step, A2_WALL, wall);
    character->on_ceiling = a2_report_role(mover, step, A2_CEILING, ceiling);
    a2_report_impact(mover, stance, A2_FLOOR, &character->floor_hit, &character->floor_impact);
    a2_report_impact(mover, stance, A2_WALL, &character->wall_hit, &character->wall_impact);
    a2_report_impact(mover, stance, A2_CEILING, &character->ceiling_hit, &character->ceiling_impact);
    if (character->on_floor) {
        velocity = a2_along(velocity, up, -a2_min(a2_dot(velocity, up), 0));
        character->air_time = character->a2_sliding = 0;
    } else {
        character->floor_velocity = a2_vec(0, 0);
        character->air_time += step->dt;
        if (step->is_rising) character->a2_sliding = 0;
    }
    if (mover->struck >> A2_WALL & 1) {
        const bool slides = !character->on_floor && !step->is_rising && a2_dot(mover->blows[A2_WALL].face, up) > 0;
        character->a2_sliding = slides ? a2_dot(velocity, a2_perp(up)) : 0;
        character->a2_inherited = 0;
    }
    if (character->inherits_floor_velocity && was_on_floor != character->on_floor &&
        !A2_IF_FULL(mover->rules.is_top_down))
        velocity = a2_inherit(mover, step, velocity, last_floor_velocity);

    character->just_landed = character->on_floor && !was_on_floor;
    character->is_stuck = mover->is_stuck;
    const uint32_t flags = mover->collider->flags;
    bool is_dropping = character->drops_through = stance->is_dropping && !character->on_floor;
    character->a2_dropped = 0;
    if (A2_RARELY(mover->dropped != 0)) is_dropping |= a2_report_drop(mover, character);
    character->was_crushed = (flags & A2_CRUSHED) != 0;
    character->remainder = mover->remainder;
    character->listed_count = (int32_t)mover->hits.count;
    character->hit_count = a2_listed(mover->hits.total, 0x7FFFFFFF, NULL);
    character->a2_clock = world->clock + 1;
    mover->collider->flags = (flags & ~(uint32_t)(A2_CRUSHED | A2_DROPPING | A2_CLINGS)) | A2_REMEMBERS |
                             (is_dropping ? (uint32_t)A2_DROPPING : 0u) |
                             (character->clings && !A2_IF_FULL(mover->rules.is_top_down) ? (uint32_t)A2_CLINGS : 0u);
    return a2_add(velocity, a2_vec(0, 0));
}

/* -- Taking a step */

A2_APART const char *a2_check_step(const aabb2d_character *character, aabb2d_vec rate, float dt, bool is_velocity) {
    const char *bad_rate = is_velocity ? A2_BAD_NUMBER("the velocity") : A2_BAD_NUMBER("the delta");
    if (!a2_vec_within(rate, AABB2D_MAX_DELTA)) return bad_rate;
    if (!a2_is_amount(dt, 1e6f)) return A2_BAD_AMOUNT("dt");
    if (!a2_vec_within(character->up, A2_HUGE)) return A2_BAD_NUMBER("up");
    if (!a2_is_amount(character->max_slope_degrees, 89) && !a2_is_none(character->max_slope_degrees))
        return A2_BAD_AMOUNT("max_slope_degrees");
    if (!a2_is_amount(character->step_height, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("step_height");
    if (!a2_is_amount(character->corner_slip, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("corner_slip");
    if (!a2_is_amount(character->ground_snap, AABB2D_MAX_COORDINATE) && !a2_is_none(character->ground_snap))
        return A2_BAD_AMOUNT("ground_snap");
    if (!a2_is_amount(character->max_depenetration, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("max_depenetration");
    if (character->slip_ways >= 2 * AABB2D_SLIP_GROUNDED) return "slip_ways has an unknown bit";
    if (!a2_vec_within(character->floor_velocity, AABB2D_MAX_DELTA) || !a2_within(character->air_time, A2_HUGE) ||
        a2_check_position(character->a2_floor_position) || !a2_vec_within(character->floor_hit.normal, 2))
        return A2_BAD_NUMBER("a result of the last step");
    return a2_check_delta(a2_scale(rate, dt)) ? bad_rate : NULL;
}

/* True only if a2_check_step would find nothing. Sizes are summed, since a maximum would lose a NaN. */
A2_HOT bool a2_is_plainly_valid(const aabb2d_character *character, aabb2d_vec rate, float dt) {
#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
    const a2_f4 amounts = a2_make4(character->max_slope_degrees, character->step_height, character->corner_slip, dt);
    const a2_f4 given = a2_abs4(a2_join4(rate, character->up)),
                floor = a2_abs4(a2_load_vecs(&character->floor_velocity, &character->a2_floor_position));
    const a2_f4 rest =
        a2_mul4(a2_abs4(a2_lows4(a2_load_vecs(&character->floor_hit.normal, &character->floor_hit.normal),
                                 a2_splat4(character->air_time))),
                a2_make4(6e8f, 6e8f, 1, 1));
    const a2_m4 in_range =
        a2_both4(a2_at_most4(a2_splat4(0), amounts), a2_at_most4(amounts, a2_make4(89, 1e9f, 1e9f, 1e6f)));
    return a2_lanes(a2_both4(in_range, a2_less4(a2_add4(a2_add4(given, floor), rest), a2_splat4(1e9f)))) == 15 &&
           (a2_bits(character->ground_snap) | a2_bits(character->max_depenetration)) < a2_bits(1e9f) &&
           character->slip_ways < 2 * AABB2D_SLIP_GROUNDED;
#else
    return (void)character, (void)rate, (void)dt, false;
#endif
}

A2_HOT const char *a2_check_assists(const aabb2d_character *character) {
    return a2_either(
        a2_either(A2_DROPPED(character->step_height > 0 || character->corner_slip > 0, "step_height and corner_slip"),
                  A2_DROPPED(character->is_whole_pixel || character->is_top_down, "whole pixels and top-down")),
        a2_check_leading(character->push_layers, character->carries_riders, character->max_depenetration));
}

/* The least cosine of a floor, and its greatest tangent, as x and y. */
A2_APART aabb2d_vec a2_slope_limit(float degrees) {
    const aabb2d_vec half = a2_small_turn(a2_is_none(degrees) ? 0 : degrees * (3.14159265f / 360));
    const float cosine = half.x * half.x - half.y * half.y, sine = 2 * half.x * half.y;
    return a2_vec(cosine - A2_SQUARE * a2_max(sine, 0.01f), sine / cosine);
}

/* A platform moves its riders by their own rules, so those that are not the default are kept with the collider. */
A2_HOT bool a2_must_keep_rules(const aabb2d_world *world, const a2_rules *rules) {
    return A2_IF_FULL(rules->is_whole_pixel) || !a2_same(rules->up, world->up) ||
           a2_bits(rules->floor_cosine) != a2_bits(A2_DEFAULT_FLOOR_COSINE);
}

static void a2_keep_rules(aabb2d_world *world, a2_collider *actor, const a2_rules *rules) {
    a2_extra *extra = a2_need_extra(world, actor);
    extra->up = a2_add(rules->up, a2_vec(0, 0));
    extra->floor_cosine = rules->floor_cosine;
    if (!A2_IF_FULL(rules->is_whole_pixel)) extra->remainder = a2_vec(0, 0), extra->fraction = 0;
    a2_set_flag(actor, A2_WHOLE_PIXEL, A2_IF_FULL(rules->is_whole_pixel));
}

/* The positions that a step is likely to look at: on the ground, a slope or a step may lift it and a snap drop it. */
A2_HOT a2_area a2_likely_positions(const a2_mover *mover, const a2_step *step, aabb2d_vec delta) {
    a2_area positions = a2_area_near(mover, mover->position, delta);
    if (step->character->on_floor) {
        const float run = a2_abs(a2_dot(delta, a2_perp(mover->rules.up)));
        const float lift = a2_min(run * step->floor_tangent + step->character->step_height, mover->longest);
        positions =
            a2_area_swept(positions, mover->rules.up, lift, -a2_min(a2_ground_reach(step, run), mover->longest));
    }
    return A2_IF_FULL(mover->rules.is_whole_pixel) ? a2_area_sum(positions, a2_area_around(1)) : positions;
}

A2_APART float a2_sliding_of(const aabb2d_character *character, aabb2d_vec rate, aabb2d_vec up) {
    const float fall = -a2_dot(rate, up);
    return a2_within(character->a2_sliding, A2_HUGE) && fall > 0 ? a2_clamp(character->a2_sliding / fall, -1e3f, 1e3f)
                                                                 : 0;
}

/* Moves by rate * dt, and sets the velocity if that is what the rate is. Returns a fault, or NULL. */
A2_HOT const char *a2_step_actor(aabb2d_world *world, a2_collider *actor, aabb2d_character *character, aabb2d_vec rate,
                                 float dt, bool is_velocity) {
    const aabb2d_vec delta = a2_scale(rate, dt);
    const bool is_top_down = A2_IF_FULL(character->is_top_down);
    const aabb2d_vec limit = A2_RARELY(is_top_down) ? a2_vec(A2_NO_FLOOR, 0)
                             : a2_bits(character->max_slope_degrees) << 1 == 0
                                 ? a2_vec(A2_DEFAULT_FLOOR_COSINE, 1.1917536f)
                                 : a2_slope_limit(character->max_slope_degrees);
    const aabb2d_move_desc desc = {AABB2D_RESPONSE_SLIDE,
                                   NULL,
                                   NULL,
                                   character->filter,
                                   character->hits,
                                   character->hit_capacity,
                                   character->push_layers,
                                   character->carries_riders && !is_top_down,
                                   is_top_down,
                                   false,
                                   0,
                                   character->max_depenetration};
    /* Top-down, `up` only breaks ties. It turns with the motion, so that they turn too. */
    const aabb2d_vec up = A2_RARELY(is_top_down)      ? a2_nearest_axis(a2_negate(rate))
                          : a2_is_zero(character->up) ? world->up
                                                      : a2_up_from(character->up);
    const a2_rules rules = {&desc,
                            up,
                            limit.x,
                            A2_RARELY(a2_bits(character->a2_sliding) != 0) ? a2_sliding_of(character, rate, up) : 0,
                            character->drops_through && !is_top_down,
                            character->is_whole_pixel,
                            is_top_down,
                            0};
    const bool has_own_rules = is_top_down ? A2_IF_FULL(rules.is_whole_pixel) || world->extras.capacity
                                           : !a2_is_zero(character->up) || a2_bits(character->max_slope_degrees) ||
                                                 A2_IF_FULL(rules.is_whole_pixel);
    const bool keeps_rules =
        (actor->flags & A2_HAS_EXTRA) || (A2_RARELY(has_own_rules) && a2_must_keep_rules(world, &rules));

    if (a2_check_assists(character)) return a2_check_assists(character);
    if (A2_IF_FULL(rules.is_whole_pixel) && !a2_is_axis(rules.up)) return "up must be an axis in whole-pixel mode";
    if (a2_kind(actor) == AABB2D_KIND_PLATFORM) return "the collider's kind is platform: use aabb2d_move";
    const char *fault = a2_either(a2_either(a2_check_movable(actor), a2_check_list(desc.hits, desc.hit_capacity)),
                                  keeps_rules ? a2_check_extra_room(world, actor) : NULL);
    if (fault) return fault;

    a2_mover mover;
    a2_trials trials;
    a2_step step;
    step.character = character;
    step.dt = dt;
    step.floor_tangent = limit.y;
    a2_begin_move(&mover, world, actor, &rules, rate);
    a2_begin_trials(&trials, &mover, delta, a2_likely_positions(&mover, &step, delta));
    for (bool is_trial = true; is_trial;) {
        is_trial = a2_next_trial(&trials, &mover);
        if (trials.fault) return a2_end_trials(&trials);
        if (mover.is_live && is_velocity) mover.rate = dt > 0 ? 1 / a2_max(dt, 1e-9f) : 1;
        a2_take_step(&mover, &step, delta);
    }
    character->real_velocity = a2_real_velocity(&mover, &step);
    if (keeps_rules) a2_keep_rules(world, actor, &rules);
    a2_commit_actor(&trials, &mover, delta);
    const aabb2d_vec velocity = a2_report_step(&mover, &step);
    if (is_velocity) character->velocity = velocity;
    if (!is_velocity) character->a2_sliding = 0;
    return a2_end_trials(&trials);
}

A2_APART bool a2_step_character(const char *call, aabb2d_world *world, aabb2d_character *character, aabb2d_vec rate,
                                float dt, bool is_velocity) {
    a2_collider *actor = a2_to_change(
        world, character->id, call,
        A2_RARELY(!a2_is_plainly_valid(character, rate, dt)) ? a2_check_step(character, rate, dt, is_velocity) : NULL);
    if (A2_RARELY(!actor)) return false;
    if (A2_RARELY(world->unbound_count != 0)) return a2_refuse(world, call, A2_UNBOUND);
    const uint32_t work = world->grid.work;
    world->is_locked = true;
    const char *fault = a2_step_actor(world, actor, character, rate, dt, is_velocity);
    world->is_locked = false;
    if (A2_RARELY(fault != NULL)) return a2_refuse(world, call, fault);
    if (A2_RARELY(world->grid.work != work)) a2_tidy(world);
    return true;
}

/* -- Public */

AABB2D_API bool aabb2d_move_and_slide(aabb2d_world *world, aabb2d_character *character, float dt) {
    if (!character) return a2_refuse(world, __func__, "the character is NULL");
    return a2_step_character(__func__, world, character, character->velocity, dt, true);
}

AABB2D_API bool aabb2d_move_character(aabb2d_world *world, aabb2d_character *character, aabb2d_vec delta) {
    if (!character) return a2_refuse(world, __func__, "the character is NULL");
    return a2_step_character(__func__, world, character, delta, 1, false);
}

/* ==== [bodies] ================================================================================================ */

/* A step first makes a contact constraint between two bodies, or a body and the level, that touch or are about to.
   Constraints join bodies into islands, and each island goes one of two ways.

   Resting and crowded contact goes to an iterative solver: sequential impulses, with speculative contacts. A constraint
   lets its two sides close their gap and no more. Impulses solve the constraints for velocity, warm started from the
   last step's; overlap is then taken out of each body's shift without touching its velocity; and shock propagation
   makes stacks stiff from the ground up. That solves all contacts at once, on the normals that they begin with, so it
   cannot time a hit.

   Impacts are event-driven. The bodies of an island that is struck, and bears no load, fly: each knows its next time of
   impact, the earliest is taken from a heap and answered, and the two bodies look ahead again. That is exact, but
   never ends under a load or among bodies that do not bounce, which is why both are needed.

   Last, each body slides by what is left of its shift like any mover, so the level is never entered. */

#define A2_VELOCITY_PASSES 6
#define A2_POSITION_PASSES 3
#define A2_WAKING_ROUNDS 8

#define A2_SLEEP_SECONDS 0.5f
#define A2_HARD_CORE 0.2f          /* of a body's size: the overlap that pressing cannot pass */
#define A2_SPECULATIVE (1.0f / 32) /* of a body's size: bodies this close get a constraint whatever their speed */

#define A2_MOST_FLYING 64  /* bodies in an island that flies, */
#define A2_MOST_DEAD 4     /* or in one with no bounce */
#define A2_MAX_IMPACTS 400 /* of one body in a step; an impact with no bounce counts as A2_DEAD_IMPACT of them */
#define A2_DEAD_IMPACT 25
#define A2_SMALL_ISLAND 48 /* constraints that are solved until they converge */

/* An awake body, for one step. Motion 0 is the level, which nothing moves. */
typedef struct A2_ALIAS {
    aabb2d_vec velocity, shift; /* the shift is for a whole step, whatever part of it is left */
    float inverse_mass, size, longest;
    float friction, bounce;
    uint32_t slot, body;
    uint32_t island;     /* toward the root of its island */
    uint32_t first_load; /* a constraint to a body that stands on it */
    uint32_t supports;   /* constraints under it that are still to be stiffened */
    float rest_time;
    float impact; /* the speed of its hardest hit that bounces */
    /* In flight */

    float time, due;        /* the part of the step that it has reached, and that of its next impact */
    uint32_t partner;       /* the slot that the impact is with; A2_NIL for the level */
    uint32_t place;         /* in the heap, from 1; or 0 */
    uint16_t impacts, seen; /* that it has had; and that its partner had when the impact was foreseen */

    uint8_t population; /* of its island, up to more than A2_MOST_FLYING */
    bool is_choosy;     /* it has a filter or a pose */
    bool is_near_level : 1, is_near_sensor : 1, has_partner : 1, keeps_one : 1, is_grounded : 1;
    bool is_packed : 1; /* with other bodies, by more than its own weight: then it does not bounce */
    bool is_fast : 1, is_flying : 1, is_stopped : 1, is_in_swarm : 1;
    bool is_past_level : 1; /* its flight looks for no more of the level */
    bool leads : 1;         /* an actor near it gives way to it */
    /* An island's root speaks for all of it in these */
    bool is_struck : 1, is_closing : 1, is_loaded : 1, is_scattered : 1, is_unsolved : 1;
} a2_motion;

typedef struct A2_ALIAS {
    uint32_t a, b;
    aabb2d_vec normal; /* from b to a */
    float gap, mass;
    float normal_impulse, tangent_impulse; /* impulses so far, along the normal and across it */
    float friction, slip;                  /* the speed across the normal that friction works toward */
    float bounce;                          /* 0 for one that bears a load */
    uint32_t key;                          /* for the next step's cache; then the next load on b */
} a2_constraint;

typedef struct {
    aabb2d_world *world;
    a2_motion *motions;
    aabb2d_box *boxes; /* all that each could contact; the level's is inside out */
    a2_constraint *constraints;
    void *scratch;
    a2_u32 *fast; /* the motions that go farther than `drift` */
    uint32_t count, constraint_count, fast_count;
    uint32_t keepers;   /* motions that keep a constraint with another body */
    uint32_t due_count; /* the heap of impacts is in `scratch` */
    float dt, drift;
    aabb2d_vec down;
    a2_swarm swarm;
    a2_mover *mover;
    bool has_woken, has_dropped, has_sensor_body;
    bool has_rebounds; /* some island is struck, and does not fly */
} a2_solver;

typedef char a2_step_fits[sizeof(a2_motion) + 16 + A2_CONSTRAINTS_PER_BODY * sizeof(a2_constraint) + 49 <= A2_STEP_BYTES
                              ? 1
                              : -1];

static aabb2d_vec a2_gravity_on(const aabb2d_world *world, const a2_body *body) {
    return a2_is_none(body->desc.gravity_scale) ? a2_vec(0, 0) : a2_scale(world->gravity, body->desc.gravity_scale);
}

/* What this step leaves a body with if it meets nothing. */
A2_HOT aabb2d_vec a2_free_velocity(const a2_solver *solver, const a2_body *body) {
    const aabb2d_vec pulled = a2_along(body->desc.velocity, a2_gravity_on(solver->world, body), solver->dt);
    return a2_capped(body->desc.damping > 0 ? a2_scale(pulled, 1 / (1 + body->desc.damping * solver->dt)) : pulled);
}

/* An approach no faster than a few steps of gravity is resting, and does not bounce. */
A2_HOT bool a2_is_impact(const a2_solver *solver, float approach, aabb2d_vec normal) {
    return approach > 3 * solver->dt * a2_abs(a2_dot(solver->world->gravity, normal));
}

/* How fast a part of the level moves where a mover touches it. */
static aabb2d_vec a2_surface_velocity(const a2_solver *solver, const a2_mover *mover, const a2_part *part,
                                      aabb2d_vec normal) {
    const a2_collider *owner = a2_collider_at(solver->world, part->slot);
    const a2_trail trail = a2_trail_of(solver->world, owner);
    aabb2d_contact contact;
    contact.point = owner->position;
    if (trail.turn != 0) a2_part_points(&mover->probe, part, mover->position, normal, false, &contact);
    return a2_capped(
        a2_scale(a2_along(trail.shift, a2_perp(a2_sub(contact.point, owner->position)), trail.turn), 1 / solver->dt));
}

/* Bounces a body off a surface that has come to it. What a platform carries has a velocity relative to that platform,
   so it is thrown only by a change in the platform's speed. True if it bounced. */
static bool a2_launch(const a2_solver *solver, a2_motion *motion, const a2_strike *strike) {
    a2_body *body = a2_body_at(solver->world, motion->body);
    const bool is_floor = a2_dot(strike->normal, solver->down) < -A2_DEFAULT_FLOOR_COSINE;
    const float speed = strike->closing / solver->dt, own = a2_dot(motion->velocity, strike->normal);
    const float approach = speed - own - (is_floor ? body->carried_speed : 0);
    const bool bounces = a2_is_impact(solver, approach, strike->normal);

    if (!bounces && body->has_bounced && strike->turn != 0 && own > 0)
        return false; /* a flipper keeps up with what it throws */
    if (!bounces && is_floor && body->has_bounced && own > 0 && speed > 0) { /* a lift has caught up with it */
        motion->velocity = a2_along(motion->velocity, strike->normal, -a2_min(own, speed));
        motion->shift = a2_scale(motion->velocity, solver->dt);
    }
    body->has_bounced = bounces;
    if (is_floor || bounces)
        body->carried_speed = bounces ? 0 : a2_clamp(speed, -AABB2D_MAX_COORDINATE, AABB2D_MAX_COORDINATE);
    if (!bounces) return false;
    /* The surface has had its whole step, and the body now has one too. Gravity is paid for the height that this gives
       it. */
    const float rebound = strike->bounce * approach,
                excess = (speed + rebound + strike->bounce * own) * solver->dt - strike->bounce * strike->depth;
    const float paid = 2 * a2_max(excess, 0) * a2_max(-a2_dot(a2_gravity_on(solver->world, body), strike->normal), 0);
    const float left = paid > 0 ? a2_sqrt(a2_clamp(rebound * rebound - paid, 0, A2_HUGE)) : rebound;
    motion->velocity = a2_capped(a2_along(motion->velocity, strike->normal, speed + left + strike->kick - own));
    motion->shift = a2_scale(motion->velocity, solver->dt);
    motion->is_struck = true;
    return true;
}

/* -- Finding contact constraints */

static void a2_drop_constraint(a2_solver *solver) {
    solver->world->dropped_contacts++;
    solver->has_dropped = true;
}

A2_HOT a2_constraint *a2_add_constraint(a2_solver *solver, uint32_t a, uint32_t b, aabb2d_vec normal, float gap,
                                        float friction, uint32_t key) {
    aabb2d_world *world = solver->world;
    if (solver->constraint_count == world->cache.capacity) {
        a2_drop_constraint(solver);
        return NULL;
    }
    const a2_motion *p = &solver->motions[a], *q = &solver->motions[b];
    const a2_cached_impulse *cache = A2_ARRAY(a2_cached_impulse, world, cache.offset);
    uint32_t cached = a2_body_at(world, p->body)->first_cached;
    while (cached != A2_NIL && cache[cached].key != key) cached = cache[cached].next;
    const bool is_known = cached != A2_NIL && a2_dot(cache[cached].normal, normal) > 0.9f;
    const a2_constraint constraint = {a,
                                      b,
                                      normal,
                                      gap,
                                      1 / (p->inverse_mass + q->inverse_mass),
                                      is_known ? cache[cached].normal_impulse * solver->dt : 0,
                                      is_known && friction > 0 ? cache[cached].tangent_impulse * solver->dt : 0,
                                      friction,
                                      0,
                                      0,
                                      key};
    solver->constraints[solver->constraint_count] = constraint;
    return &solver->constraints[solver->constraint_count++];
}

A2_HOT float a2_approach(const a2_solver *solver, const a2_constraint *constraint) {
    return a2_dot(a2_sub(solver->motions[constraint->b].velocity, solver->motions[constraint->a].velocity),
                  constraint->normal);
}

A2_HOT void a2_set_bounce(const a2_solver *solver, a2_constraint *constraint, float b_bounce) {
    const float bounce = a2_max(solver->motions[constraint->a].bounce, b_bounce);
    if (bounce > 0 && (constraint->normal_impulse == 0 ||
                       (!constraint->b && a2_is_impact(solver, a2_approach(solver, constraint), solver->down))))
        constraint->bounce = bounce;
}

/* The cells or edges of one collider that face one way make one constraint, from `first` on. A body that has three
   takes more only while that leaves three each for the level and for other bodies. */
static void a2_add_level_constraint(a2_solver *solver, uint32_t motion, uint32_t first, const a2_part *part,
                                    aabb2d_vec normal, float gap) {
    aabb2d_world *world = solver->world;
    const aabb2d_material *material = a2_part_material(world, part);
    const uint32_t key =
        a2_mix(a2_mix(part->item.id, (uint32_t)(int32_t)(normal.x * 16)), (uint32_t)(int32_t)(normal.y * 16));
    const float friction = (solver->motions[motion].friction + material->friction) / 2,
                slip = a2_dot(material->surface_velocity, a2_perp(normal));
    for (const a2_constraint *old = solver->constraints + first; old < solver->constraints + solver->constraint_count;
         old++)
        if (a2_is_smoothed(world, part)
                ? a2_dot(old->normal, normal) > 0.9f
                : old->key == key && a2_same(old->normal, normal) && old->friction == friction && old->slip == slip)
            return;
    if (solver->constraint_count - first >= 3 &&
        solver->constraint_count + 3 * (2 * world->bodies.used - motion) >= world->cache.capacity) {
        a2_drop_constraint(solver);
        return;
    }
    a2_constraint *constraint = a2_add_constraint(solver, motion, 0, normal, gap, friction, key);
    if (!constraint) return;
    a2_set_bounce(solver, constraint, a2_max(material->bounce, material->kick > 0 ? 1e-9f : 0));
    constraint->slip = slip;
}

static bool a2_constraint_before(const void *a, const void *b) {
    const a2_constraint *first = (const a2_constraint *)a, *second = (const a2_constraint *)b;
    return first->key != second->key ? first->key < second->key : first->normal.x < second->normal.x;
}

static const aabb2d_move_desc a2_leading_move = {
    AABB2D_RESPONSE_SLIDE, NULL, NULL, NULL, NULL, 0, A2_NIL, true, false, false, 0, 0};

static a2_mover *a2_begin_body_move(const a2_solver *solver, const a2_motion *motion, bool passes_bodies) {
    const a2_rules rules = {
        motion->leads ? &a2_leading_move : &a2_usual_move, solver->world->up, A2_NO_FLOOR, 0, false, false, false,
        (uint8_t)(passes_bodies ? A2_PASSES_BODIES : 0)};
    a2_call_begin_move(solver->mover, solver->world, a2_collider_at(solver->world, motion->slot), &rules,
                       motion->velocity);
    solver->mover->may_cross = false;
    return solver->mover;
}

/* True for an actor that the body will move, and that therefore is no constraint. One that it stands on is. */
static bool a2_is_moved_by(const a2_solver *solver, const a2_motion *motion, const a2_part *part, aabb2d_vec normal) {
    const aabb2d_world *world = solver->world;
    return motion->leads &&
           a2_yields_to(world, a2_collider_at(world, part->slot), a2_collider_at(world, motion->slot)) &&
           a2_dot(normal, a2_is_zero(solver->down) ? world->up : a2_negate(solver->down)) < A2_DEFAULT_FLOOR_COSINE;
}

/* True if the part has struck the body away. */
static bool a2_is_struck_by(a2_solver *solver, a2_motion *motion, const a2_part *part, aabb2d_vec normal) {
    const aabb2d_material *material = a2_part_material(solver->world, part);
    const float bounce = a2_max(motion->bounce, material->bounce);
    if (bounce + material->kick == 0 || !(part->flags & (A2_KIND_MASK | A2_IS_CHILD))) return false;
    const float closing = a2_dot(a2_surface_velocity(solver, solver->mover, part, normal), normal) * solver->dt;
    const a2_strike strike = {
        normal, closing,        closing,
        bounce, material->kick, a2_trail_of(solver->world, a2_collider_at(solver->world, part->slot)).turn};
    return (strike.closing != 0 || a2_body_at(solver->world, motion->body)->carried_speed != 0) &&
           a2_launch(solver, motion, &strike);
}

/* A corner may be a buried one, and is left to the move. */
A2_APART void a2_collide_with_level(a2_solver *solver, uint32_t index) {
    a2_motion *motion = &solver->motions[index];
    a2_body *body = a2_body_at(solver->world, motion->body);
    const aabb2d_box box = solver->boxes[index];
    const uint32_t first = solver->constraint_count;
    const bool was_struck = !a2_is_zero(body->strike.normal);
    a2_mover *mover = a2_begin_body_move(solver, motion, true);
    a2_blocker blocker;
    a2_set_live(mover, false);
    motion->is_near_level = true;
    if (a2_is_short(mover, motion->shift)) {
        a2_gather(mover, a2_exact_area(
                             a2_box(a2_sub(box.min, mover->probe.local.min), a2_sub(box.max, mover->probe.local.max))));
        motion->is_near_level = mover->end > mover->neighbours;
    }
    if (!motion->is_near_level) return;
    for (const a2_neighbour *next = a2_first_contact(mover, mover->position); next;
         next = a2_next_contact(mover, next)) {
        const a2_part *part = &next->obstacle.part;
        const aabb2d_vec normal = next->contact.face_count ? next->contact.faces[0] : next->contact.normal;
        if (next->contact.gap < -mover->probe.tolerance || next->contact.face_count > 1 ||
            !a2_holds(mover, part, mover->position, normal))
            continue;
        if (a2_is_moved_by(solver, motion, part, normal) ||
            (!was_struck && a2_is_struck_by(solver, motion, part, normal)))
            continue;
        a2_add_level_constraint(solver, index, first, part, a2_smoothed(&mover->probe, part, mover->position, normal),
                                0);
    }
    if (solver->constraint_count - first > 1)
        a2_sort(solver->constraints + first, sizeof(a2_constraint), solver->constraint_count - first,
                a2_constraint_before);
    if (solver->constraint_count == first && !was_struck) body->carried_speed = 0;
    if (a2_is_zero(motion->shift) || !a2_is_blocked(mover, mover->position, motion->shift, &blocker)) return;
    const aabb2d_vec normal = a2_true_face(mover, &blocker);
    const float gap = -blocker.impact.time * a2_dot(motion->shift, normal);
    if (gap > 2 * mover->probe.tolerance && !a2_is_moved_by(solver, motion, &blocker.part, normal))
        a2_add_level_constraint(solver, index, solver->constraint_count, &blocker.part,
                                a2_smoothed(&mover->probe, &blocker.part, blocker.impact.end, normal), gap);
}

typedef struct {
    a2_solver *solver;
    uint32_t other_count;    /* of `others`; A2_NIL when there are too many to list */
    uint32_t others[A2_FEW]; /* the entries that are not awake bodies */
} a2_lookout;

/* Wakes a sleeper that a body could reach, and notes a sensor. True for a part of the level. */
A2_HOT bool a2_look_at(a2_solver *solver, uint32_t index, uint32_t slot) {
    aabb2d_world *world = solver->world;
    a2_motion *motion = &solver->motions[index];
    const a2_collider *other = a2_collider_at(world, slot);
    if (other->flags & A2_SENSOR) motion->is_near_sensor = true;
    if (other->flags & A2_TRIGGER) return false;
    if (a2_kind(other) == AABB2D_KIND_ACTOR && a2_yields_to(world, other, a2_collider_at(world, motion->slot)))
        motion->leads = true;
    if (a2_kind(other) != AABB2D_KIND_BODY) return true;
    if (world->sleeper_count && a2_body_of(world, other)->is_asleep &&
        a2_interact(world, a2_collider_at(world, motion->slot), other, other->layer)) {
        a2_wake(world, a2_body_of(world, other), false);
        solver->has_woken = true;
    }
    return false;
}

/* Steps of gravity keep v.v + g.v dt - 2 g.p constant in free flight, but only while dt is. */
static void a2_begin_motion(a2_solver *solver, uint32_t body_index) {
    aabb2d_world *world = solver->world;
    a2_body *body = a2_body_at(world, body_index);
    const a2_collider *collider = a2_collider_at(world, body->slot);
    const aabb2d_material *material = &a2_extra_of(world, collider)->material;
    const aabb2d_box local = a2_local_of(collider), box = a2_shifted(local, collider->position);
    const uint32_t index = body->motion = solver->count++;
    a2_motion motion = A2_ZERO;
    motion.velocity = a2_free_velocity(solver, body);
    motion.shift = a2_scale(motion.velocity, solver->dt);
    motion.inverse_mass = 1 / body->desc.mass;
    motion.size = a2_size_of(local);
    motion.longest = a2_reach(a2_sides(local));
    motion.friction = material->friction;
    motion.bounce = a2_max(material->bounce, material->kick > 0 ? 1e-9f : 0);
    motion.slot = body->slot;
    motion.body = body_index;
    motion.island = index;
    motion.first_load = A2_NIL;
    motion.rest_time = body->rest_time;
    motion.population = 1;
    motion.is_choosy = (collider->ignore | collider->group | (collider->flags & A2_HAS_POSE)) != 0;
    motion.is_loaded = body->was_jammed;
    body->was_jammed = false;
    if (A2_RARELY(solver->dt != world->last_dt) && world->last_dt > 0)
        body->owed_energy = a2_clamp(body->owed_energy + a2_dot(a2_gravity_on(world, body), body->desc.velocity) *
                                                             (world->last_dt - solver->dt),
                                     -1e30f, 1e30f);
    if (A2_RARELY(!a2_is_zero(body->strike.normal))) a2_launch(solver, &motion, &body->strike);
    solver->motions[index] = motion;
    solver->has_sensor_body |= (collider->flags & (A2_SENSOR | A2_HAS_POSE)) != 0;
    solver->boxes[index] = collider->flags & A2_TRIGGER
                               ? a2_no_box()
                               : a2_grown(a2_swept(box, motion.shift),
                                          motion.size * A2_SPECULATIVE + a2_box_reach(box) * (8 * A2_EPSILON));
    if (A2_RARELY((collider->ignore | collider->group | solver->swarm.votes) != 0))
        a2_vote_for_swarm(&solver->swarm, collider);
}

/* In a crowd, most of what the grid would offer each body is other bodies, which are paired by another way. */
static void a2_list_others(a2_lookout *lookout) {
    const aabb2d_world *world = lookout->solver->world;
    const a2_entry *entries = A2_CONST_AT(a2_entry, &world->grid, world->grid.entries);
    lookout->other_count = world->grid.count < lookout->solver->count + A2_FEW ? 0 : A2_NIL;
    for (uint32_t i = 0; lookout->other_count != A2_NIL && i < world->grid.top; i++) {
        const a2_collider *collider = a2_collider_at(world, entries[i].bits & A2_SLOT_MASK);
        if (entries[i].id && (a2_kind(collider) != AABB2D_KIND_BODY || !a2_body_of(world, collider)->motion))
            lookout->others[lookout->other_count++] = i;
    }
}

/* True when anything but bodies and triggers is near a body. */
static bool a2_look_around(const a2_lookout *lookout, uint32_t index) {
    a2_solver *solver = lookout->solver;
    const a2_grid *grid = &solver->world->grid;
    const aabb2d_box *box = solver->boxes + index;
    bool finds_level = false;
    if (lookout->other_count == A2_NIL) {
        a2_scan scan;
        const a2_collider *own = a2_collider_at(solver->world, solver->motions[index].slot);
        a2_begin_scan(&scan, grid, A2_SOLIDS | A2_SENSORS, own->ignore, own->group);
        a2_place_scan(&scan, *box);
        for (uint32_t slot; (slot = a2_next_slot(&scan)) != A2_NIL;) finds_level |= a2_look_at(solver, index, slot);
        return finds_level;
    }
    for (const uint32_t *other = lookout->others; other < lookout->others + lookout->other_count; other++)
        if (a2_touches(box, A2_CONST_AT(aabb2d_box, grid, grid->boxes) + *other))
            finds_level |=
                a2_look_at(solver, index, A2_CONST_AT(a2_entry, grid, grid->entries)[*other].bits & A2_SLOT_MASK);
    return finds_level;
}

/* Takes up the awake bodies in the pool's order, then those that they wake, and so on. */
static void a2_begin_motions(a2_solver *solver) {
    aabb2d_world *world = solver->world;
    a2_lookout lookout;
    lookout.solver = solver;

    solver->has_woken = true;
    for (int round = 0; round < A2_WAKING_ROUNDS && solver->has_woken; round++) {
        const uint32_t first = solver->count;
        solver->has_woken = false;
        for (uint32_t i = 0; i < world->bodies.peak; i++) {
            const a2_body *body = a2_body_at(world, i);
            if (body->slot == A2_NIL || body->is_asleep || body->motion) continue;
            if (!(a2_collider_at(world, body->slot)->flags & A2_DISABLED)) a2_begin_motion(solver, i);
        }
        a2_list_others(&lookout);
        for (uint32_t i = first; i < solver->count; i++) {
            if (solver->boxes[i].min.x > solver->boxes[i].max.x) continue;
            if (a2_look_around(&lookout, i)) a2_collide_with_level(solver, i);
        }
    }
}

/* The plane to keep two bodies apart by. One that they will not cross is harmless, and one that they rest on is
   right. Any other might be passed by, so only a sweep can tell. False when it finds that they miss. */
A2_APART bool a2_choose_plane(const aabb2d_world *world, const a2_collider *a, const a2_collider *b, aabb2d_vec closing,
                              float margin, aabb2d_vec *normal, float *gap) {
    a2_probe probe;
    a2_obstacle obstacle;
    a2_separation contact;
    a2_impact impact;
    a2_begin_collider_probe(&probe, world, a);
    probe.tolerance = margin / 4;
    a2_whole_part(world, b, &obstacle.part);
    a2_begin_obstacle(&probe, &obstacle);
    a2_separate(&probe, &obstacle, a->position, A2_HUGE, &contact);
    if (contact.gap > margin && !a2_meets_as_box(&probe, &obstacle.part)) contact.face_count = 0;
    *normal = contact.normal;
    *gap = contact.gap;
    for (int32_t i = 0; contact.face_count > 1 && i < contact.face_count; i++) {
        if (contact.face_gaps[i] + a2_dot(closing, contact.faces[i]) <= *gap + a2_dot(closing, *normal)) continue;
        *normal = contact.faces[i];
        *gap = contact.face_gaps[i];
    }
    if (*gap + a2_dot(closing, *normal) >= -probe.tolerance || *gap <= probe.tolerance) return true;
    if (a2_call_time_of_impact(&probe, &obstacle, a->position, closing, &impact) != A2_HIT) return false;
    *normal = impact.normal;
    *gap = -impact.time * a2_dot(closing, impact.normal);
    return true;
}

/* The commonest pair, in float. True when its nearest plane is the one that a2_choose_plane would take. */
A2_HOT bool a2_circles_plane(const a2_collider *a, const a2_collider *b, aabb2d_vec closing, float margin,
                             aabb2d_vec *normal, float *gap) {
    const aabb2d_vec apart = a2_add(a2_sub(a->position, b->position), a2_sub(a->a, b->a));
    const float distance = a2_sqrt(a2_dot(apart, apart));
    if (distance < 1e-15f) return false;
    *normal = a2_scale(apart, 1 / distance);
    *gap = distance - a->radius - b->radius;
    return *gap <= 4 * margin || *gap + a2_dot(closing, *normal) >= 0;
}

static bool a2_lets_through(const aabb2d_world *world, const a2_collider *collider, aabb2d_vec normal, bool is_deep) {
    return (collider->flags & A2_ONE_WAY) &&
           (is_deep || a2_dot(normal, a2_extra_of(world, collider)->one_way) <= A2_SQUARE);
}

A2_HOT void a2_collide_bodies(a2_solver *solver, uint32_t first, uint32_t second) {
    const aabb2d_world *world = solver->world;
    const a2_motion *one = &solver->motions[first], *two = &solver->motions[second];
    /* The smaller keeps the cache, so that no body's list is long. */
    const bool is_swapped = one->longest != two->longest ? one->longest > two->longest : one->slot > two->slot;
    const uint32_t i = is_swapped ? second : first, k = is_swapped ? first : second;
    const a2_motion *p = is_swapped ? two : one, *q = is_swapped ? one : two;
    const a2_collider *a = a2_collider_at(world, p->slot), *b = a2_collider_at(world, q->slot);
    const aabb2d_vec closing = a2_sub(p->shift, q->shift);
    const float margin = a2_min(p->size, q->size) * A2_SPECULATIVE;
    aabb2d_vec normal;
    float gap;
    if (A2_RARELY(p->is_choosy | q->is_choosy) && !a2_interact(world, a, b, b->layer)) return;
    const bool are_circles = a2_type(a) == AABB2D_SHAPE_CIRCLE && a2_type(b) == AABB2D_SHAPE_CIRCLE;
    if (!(are_circles && a2_circles_plane(a, b, closing, margin, &normal, &gap)) &&
        !a2_choose_plane(world, a, b, closing, margin, &normal, &gap))
        return;
    if (gap > 2 * margin + a2_abs(a2_dot(p->shift, normal)) + a2_abs(a2_dot(q->shift, normal))) return;
    if (((a->flags | b->flags) & A2_ONE_WAY) && (a2_lets_through(world, b, normal, gap < -2 * margin) ||
                                                 a2_lets_through(world, a, a2_negate(normal), gap < -2 * margin))) {
        /* With no constraint to record a touch, the events must look for one. */
        if ((a->flags | b->flags) & A2_REPORTS) a2_mark_dirty(solver->world, a2_collider_at(world, p->slot));
        return;
    }
    if (A2_RARELY(solver->constraint_count + solver->count - solver->keepers > world->cache.capacity) &&
        p->keeps_one) { /* a clump must leave one for each of the rest */
        a2_drop_constraint(solver);
        return;
    }
    a2_constraint *constraint = a2_add_constraint(solver, i, k, normal, gap, (p->friction + q->friction) / 2, b->id);
    if (!constraint) return;
    a2_set_bounce(solver, constraint, q->bounce);
    solver->keepers += !p->keeps_one;
    solver->motions[i].keeps_one = true;
    solver->motions[i].has_partner = solver->motions[k].has_partner = true;
    if (constraint->normal_impulse > 2 * constraint->mass * a2_reach(world->gravity) * solver->dt)
        solver->motions[i].is_packed = solver->motions[k].is_packed = true;
}

A2_APART void a2_refine_motion(a2_solver *solver, uint32_t first, uint32_t second) {
    a2_collide_bodies(solver, first, second);
}

static uint32_t a2_refine_motions(void *solver, aabb2d_pair *pairs, uint32_t count) {
    for (const aabb2d_pair *end = pairs + count; pairs < end; pairs++)
        a2_collide_bodies((a2_solver *)solver, pairs->a, pairs->b);
    return 0;
}

/* -- Searching among moving bodies. The grid has each where it last was put, so a search is widened by as far as most
   of them go, and the few that go farther are listed apart. */

A2_HOT void a2_note_if_fast(a2_solver *solver, uint32_t index) {
    a2_motion *motion = &solver->motions[index];
    if (motion->is_fast || a2_reach(motion->shift) <= solver->drift) return;
    motion->is_fast = true;
    solver->fast[solver->fast_count++] = index;
}

static void a2_list_fast(a2_solver *solver) {
    float sum = 0;
    for (uint32_t i = 1; i < solver->count; i++)
        sum += a2_reach(solver->motions[i].shift) + solver->motions[i].size / 8;
    solver->drift = 3 * sum / (float)solver->count;
    solver->fast_count = 0;
    for (uint32_t i = 1; i < solver->count; i++) solver->motions[i].is_fast = false;
    for (uint32_t i = 1; i < solver->count; i++) a2_note_if_fast(solver, i);
}

typedef struct {
    a2_scan scan;
    aabb2d_box box;
    const a2_collider *self;
    uint32_t next_fast;
} a2_search;

static void a2_begin_search(a2_search *search, const a2_solver *solver, const a2_collider *self, aabb2d_box box) {
    search->box = box;
    search->self = self;
    search->next_fast = 0;
    a2_begin_scan(&search->scan, &solver->world->grid, A2_SOLIDS, self->ignore, self->group);
    a2_place_scan(&search->scan, a2_grown(box, solver->drift));
}

/* The next solid body that could come into the box; or NULL. */
static a2_collider *a2_next_body(a2_search *search, const a2_solver *solver) {
    const aabb2d_world *world = solver->world;
    for (;;) {
        uint32_t slot = search->next_fast ? A2_NIL : a2_next_slot(&search->scan);
        const bool is_listed = slot == A2_NIL;
        if (is_listed && search->next_fast == solver->fast_count) return NULL;
        if (is_listed) slot = solver->motions[solver->fast[search->next_fast++]].slot;
        a2_collider *other = a2_collider_at(world, slot);
        if ((other->flags & (A2_KIND_MASK | A2_TRIGGER)) != AABB2D_KIND_BODY || other == search->self) continue;
        const a2_motion *motion = &solver->motions[a2_body_of(world, other)->motion];
        const aabb2d_box path = a2_grown(a2_swept(a2_bounds(other), motion->shift), motion->size * A2_SPECULATIVE);
        if (motion->is_fast == is_listed && a2_touches(&path, &search->box) &&
            a2_interact(world, search->self, other, other->layer))
            return other;
    }
}

static bool a2_constraint_precedes(const void *a, const void *b) {
    const a2_constraint *first = (const a2_constraint *)a, *second = (const a2_constraint *)b;
    return first->a + first->b < second->a + second->b;
}

/* A swarm is left out of the sweep, and the others search for its members. */
A2_APART void a2_collide_with_swarm(a2_solver *solver) {
    const aabb2d_world *world = solver->world;
    a2_list_fast(solver);
    for (uint32_t i = 1; i < solver->count; i++)
        solver->motions[i].is_in_swarm = a2_is_in_swarm(&solver->swarm, a2_collider_at(world, solver->motions[i].slot));
    for (uint32_t i = 1; i < solver->count; i++) {
        const uint32_t first = solver->constraint_count;
        a2_search search;
        if (solver->motions[i].is_in_swarm) solver->boxes[i] = a2_no_box();
        if (solver->boxes[i].min.x > solver->boxes[i].max.x) continue;
        a2_begin_search(&search, solver, a2_collider_at(world, solver->motions[i].slot), solver->boxes[i]);
        for (const a2_collider *other; (other = a2_next_body(&search, solver)) != NULL;)
            if (solver->motions[a2_body_of(world, other)->motion].is_in_swarm)
                a2_refine_motion(solver, i, a2_body_of(world, other)->motion);
        a2_sort(solver->constraints + first, sizeof(a2_constraint), solver->constraint_count - first,
                a2_constraint_precedes);
    }
}

/* -- Islands */

static uint32_t a2_island_of(a2_motion *motions, uint32_t index) {
    while (motions[index].island != index) index = motions[index].island = motions[motions[index].island].island;
    return index;
}

/* Marks what a constraint says of its island. */
A2_HOT void a2_weigh_constraint(const a2_solver *solver, a2_constraint *constraint, a2_motion *root) {
    a2_motion *p = &solver->motions[constraint->a], *q = &solver->motions[constraint->b];
    if (constraint->bounce == 0 && root->is_loaded) return;
    if (p->is_packed && q->is_packed) constraint->bounce = 0; /* or a heap would boil */
    if (constraint->b && constraint->normal_impulse > 0) root->is_loaded = true;
    if (constraint->bounce == 0 && (root->is_loaded || !constraint->b || constraint->gap <= p->size * A2_SEAM)) return;
    const float approach = a2_approach(solver, constraint);
    if (!a2_is_impact(solver, approach, constraint->normal)) return;
    root->is_closing |= approach * solver->dt > constraint->gap;
    if (constraint->bounce == 0) return;
    root->is_struck = true;
    p->impact = a2_max(p->impact, approach);
    if (constraint->b) q->impact = a2_max(q->impact, approach);
}

/* Merges the islands of bodies that share a constraint, by union and find. */
static void a2_form_islands(a2_solver *solver) {
    a2_motion *motions = solver->motions;
    for (a2_constraint *constraint = solver->constraints; constraint < solver->constraints + solver->constraint_count;
         constraint++) {
        a2_motion *own = &motions[a2_island_of(motions, constraint->a)];
        a2_motion *root = constraint->b ? &motions[a2_island_of(motions, constraint->b)] : own;
        if (root != own) {
            own->island = root->island;
            root->population = (uint8_t)a2_least((uint32_t)root->population + own->population, A2_MOST_FLYING + 1);
            root->is_struck |= own->is_struck;
            root->is_closing |= own->is_closing;
            root->is_loaded |= own->is_loaded;
        }
        a2_weigh_constraint(solver, constraint, root);
    }
    for (uint32_t i = 1; i < solver->count; i++) motions[i].island = a2_island_of(motions, i);
}

/* Takes the islands that will fly out of the solver, but for the level that they rest on. A body on its own also meets
   the level in its move, at the very place and time. Returns how many will fly. */
static uint32_t a2_choose_flyers(a2_solver *solver) {
    a2_motion *motions = solver->motions;
    uint32_t flyers = 0, count = 0;
    bool is_any_alone = false;
    for (a2_motion *motion = motions + 1; motion < motions + solver->count; motion++) {
        const a2_motion *root = &motions[motion->island];
        motion->is_loaded = root->is_loaded || root->population > A2_MOST_FLYING;
        motion->is_flying =
            !motion->is_loaded && (root->is_struck || (root->is_closing && root->population <= A2_MOST_DEAD));
        flyers += motion->is_flying;
        solver->has_rebounds |= motion->is_struck && !motion->is_flying;
        is_any_alone |= !motion->has_partner && motion->is_near_level;
    }
    if (!flyers && !is_any_alone) return 0;
    for (const a2_constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++) {
        const a2_motion *p = &motions[constraint->a];
        const bool rests =
            !constraint->b && constraint->gap == 0 &&
            (constraint->bounce == 0 || !a2_is_impact(solver, a2_approach(solver, constraint), constraint->normal));
        if (rests || (p->has_partner && !p->is_flying)) solver->constraints[count++] = *constraint;
    }
    solver->constraint_count = count;
    for (a2_motion *motion = motions + 1; motion < motions + solver->count; motion++)
        if (motion->is_flying) motion->is_struck = false, motion->impact = 0;
    return flyers;
}

/* -- Solving */

A2_HOT void a2_exchange(aabb2d_vec *a, aabb2d_vec *b, const a2_motion *p, const a2_motion *q, aabb2d_vec impulse) {
    const aabb2d_vec first = a2_along(*a, impulse, p->inverse_mass), second = a2_along(*b, impulse, -q->inverse_mass);
    *a = first;
    *b = second;
}

/* Applies the last step's impulses again. After a hit they are too strong, and would throw the bodies apart. Scaled
   by s they change an island's energy by s * s * cost / 2 - s * gain, so it takes the s that leaves
   the least, unless that is near 1 or more. The shifts hold the changes of velocity meanwhile. */
A2_APART void a2_warm_start(const a2_solver *solver) {
    a2_motion *motions = solver->motions;
    a2_constraint *const end = solver->constraints + solver->constraint_count;
    aabb2d_vec *sums = (aabb2d_vec *)solver->scratch; /* gain and cost; then the scale */
    const aabb2d_vec sway = a2_scale(solver->world->gravity, 4 * solver->dt);
    const float rate = 1 / solver->dt;
    for (uint32_t i = 1; i < solver->count; i++) sums[i] = motions[i].shift = a2_vec(0, 0);
    for (const a2_constraint *constraint = solver->constraints; constraint < end; constraint++) {
        a2_motion *p = &motions[constraint->a], *q = &motions[constraint->b];
        a2_exchange(&p->shift, &q->shift, p, q,
                    a2_along(a2_scale(constraint->normal, constraint->normal_impulse), a2_perp(constraint->normal),
                             constraint->tangent_impulse));
        sums[p->island].x += constraint->tangent_impulse * constraint->slip -
                             constraint->normal_impulse * a2_max(constraint->gap, 0) * rate;
    }
    for (const a2_motion *p = motions + 1; p < motions + solver->count; p++) {
        const aabb2d_vec impulse = a2_scale(p->shift, 1 / p->inverse_mass);
        sums[p->island] = a2_add(sums[p->island], a2_vec(-a2_dot(impulse, p->velocity), a2_dot(impulse, p->shift)));
        const float creep =
            p->size * A2_SPECULATIVE * rate; /* the inside of a settling heap or crowd may stir by these */
        if (!p->is_near_level) sums[p->island].x += a2_max(a2_dot(sway, sway), creep * creep) / p->inverse_mass;
    }
    for (uint32_t i = 1; i < solver->count; i++) {
        const float gain = sums[i].x, cost = sums[i].y;
        sums[i].x = !(gain > 0 && cost < 1e30f) ? 0 : cost <= 1.2f * gain ? 1 : gain / cost;
    }
    for (a2_motion *p = motions + 1; p < motions + solver->count; p++)
        if (sums[p->island].x > 0) p->velocity = a2_along(p->velocity, p->shift, sums[p->island].x);
    for (a2_constraint *constraint = solver->constraints; constraint < end; constraint++) {
        constraint->normal_impulse *= sums[motions[constraint->a].island].x;
        constraint->tangent_impulse *= sums[motions[constraint->a].island].x;
    }
    motions[0].shift = a2_vec(0, 0);
}

/* Returns the change in the normal impulse. */
A2_HOT float a2_solve_constraint(a2_motion *motions, a2_constraint *constraint, float rate) {
    a2_motion *p = &motions[constraint->a], *q = &motions[constraint->b];
    const aabb2d_vec normal = constraint->normal, tangent = a2_vec(-normal.y, normal.x),
                     relative = a2_sub(p->velocity, q->velocity);
    const float normal_impulse = a2_max(
        constraint->normal_impulse - constraint->mass * (a2_dot(relative, normal) + a2_max(constraint->gap, 0) * rate),
        0);
    const float change = normal_impulse - constraint->normal_impulse;
    aabb2d_vec impulse = a2_scale(normal, change);
    constraint->normal_impulse = normal_impulse;
    if (a2_bits(constraint->friction)) {
        const float grip = constraint->friction * normal_impulse;
        const float tangent_impulse =
            a2_clamp(constraint->tangent_impulse - constraint->mass * (a2_dot(relative, tangent) - constraint->slip),
                     -grip, grip);
        impulse = a2_along(impulse, tangent, tangent_impulse - constraint->tangent_impulse);
        constraint->tangent_impulse = tangent_impulse;
    }
    a2_exchange(&p->velocity, &q->velocity, p, q, impulse);
    return change;
}

#define A2_ROUGH 0.1f /* the precision under a steady load */

#define A2_MAX_ITERATIONS 200
/* The share of its impulse that a constraint may change by, and be solved. An impulse creeps through a light body. One
   under a steady load may be rougher, since each step goes on from the last. */
A2_HOT float a2_precision_of(const a2_motion *motions, const a2_constraint *constraint) {
    const float a = motions[constraint->a].inverse_mass, b = motions[constraint->b].inverse_mass;
    const float share =
        motions[constraint->a].is_loaded && !motions[motions[constraint->a].island].is_struck ? A2_ROUGH : 1e-3f;
    return constraint->b && a != b ? a2_max(a2_min(a, b) / a2_max(a, b) * 1e-3f, A2_EPSILON) : share;
}

/* Passes alone take as many as the ratio of the masses to hand an impulse through a light body. So a small island goes
   on by conjugate gradients, in their nonsmooth form: each pass's changes are the gradient, and are added to a
   direction that is dropped whenever they grow. `next` links its constraints. */
A2_APART void a2_converge(const a2_solver *solver, uint32_t first, const a2_u32 *next) {
    float directions[A2_SMALL_ISLAND], changes[A2_SMALL_ISLAND], last = 0, precision = 1;
    for (int iteration = 0;; iteration++) {
        float sum = 0, total = 0;
        for (uint32_t i = first, k = 0; i != A2_NIL; i = next[i], k++) {
            if (k == A2_SMALL_ISLAND) return;
            a2_constraint *constraint = &solver->constraints[i];
            changes[k] = a2_solve_constraint(solver->motions, constraint, 1 / solver->dt);
            if (!iteration) precision = a2_min(precision, a2_precision_of(solver->motions, constraint));
            sum += changes[k] * changes[k] / constraint->mass;
            total += constraint->normal_impulse * constraint->normal_impulse / constraint->mass;
        }
        if (!(sum > total * (precision * precision) && total < 1e30f) || iteration == A2_MAX_ITERATIONS) return;
        const float share = sum < last ? sum / last : 0;
        last = sum;
        for (uint32_t i = first, k = 0; i != A2_NIL; i = next[i], k++) {
            a2_constraint *constraint = &solver->constraints[i];
            a2_motion *p = &solver->motions[constraint->a], *q = &solver->motions[constraint->b];
            const float step = share > 0 ? a2_max(share * directions[k], -constraint->normal_impulse) : 0;
            constraint->normal_impulse += step;
            a2_exchange(&p->velocity, &q->velocity, p, q, a2_scale(constraint->normal, step));
            directions[k] = step + changes[k];
        }
    }
}

A2_APART void a2_solve_velocities(const a2_solver *solver) {
    a2_motion *motions = solver->motions;
    a2_constraint *const end = solver->constraints + solver->constraint_count;
    const float rate = 1 / solver->dt;
    bool is_any_unsolved = false;
    for (int pass = 1; pass < A2_VELOCITY_PASSES; pass++)
        for (a2_constraint *constraint = solver->constraints; constraint < end; constraint++)
            a2_solve_constraint(motions, constraint, rate);
    for (a2_constraint *constraint = solver->constraints; constraint < end; constraint++) {
        a2_motion *root = &motions[motions[constraint->a].island];
        const float change = a2_solve_constraint(motions, constraint, rate);
        if (root->population <= A2_SMALL_ISLAND / 3 &&
            a2_abs(change) > a2_precision_of(motions, constraint) * constraint->normal_impulse)
            root->is_unsolved = is_any_unsolved = true;
    }
    if (!is_any_unsolved) return;
    a2_u32 *firsts = (a2_u32 *)solver->scratch, *next = firsts + solver->count;
    a2_fill(firsts, solver->count, A2_NIL);
    for (uint32_t i = solver->constraint_count; i-- > 0;) {
        const uint32_t island = motions[solver->constraints[i].a].island;
        next[i] = firsts[island];
        firsts[island] = i;
    }
    for (uint32_t i = 1; i < solver->count; i++) {
        if (motions[i].is_unsolved) a2_converge(solver, firsts[i], next);
        motions[i].is_unsolved = false;
    }
}

/* The gap that the shifts would leave. A deep overlap is counted as a shallow one, to be undone over some steps. */
A2_HOT float a2_gap_after(const a2_constraint *constraint, const a2_motion *p, const a2_motion *q) {
    return a2_max(constraint->gap, p->size * -0.25f) + a2_dot(a2_sub(p->shift, q->shift), constraint->normal);
}

/* True if some overlap is deep, as it was last seen. */
A2_APART bool a2_solve_positions(const a2_solver *solver) {
    a2_motion *motions = solver->motions;
    const a2_constraint *const end = solver->constraints + solver->constraint_count;
    float worst = 0;
    for (uint32_t i = 1; i < solver->count; i++) {
        motions[i].velocity = a2_capped(motions[i].velocity);
        motions[i].shift = a2_scale(motions[i].velocity, solver->dt);
    }
    A2_UNROLLED
    for (int pass = 0; pass < A2_POSITION_PASSES; pass++) {
        for (const a2_constraint *constraint = solver->constraints; constraint < end; constraint++) {
            a2_motion *p = &motions[constraint->a], *q = &motions[constraint->b];
            const float overlap = a2_max(-a2_gap_after(constraint, p, q) - p->size * (1.0f / 8192), 0);
            if (pass == A2_POSITION_PASSES - 1) worst = a2_max(worst, overlap - p->size * (A2_HARD_CORE / 2));
            a2_exchange(&p->shift, &q->shift, p, q, a2_scale(constraint->normal, overlap * constraint->mass));
        }
    }
    return worst > 0;
}

/* A few passes cannot hold back a crowd that is dozens deep, and its middle would merge. So no overlap may grow past a
   hard core: whoever would press in is held back, at first only that way and then altogether, which always ends. */
A2_APART void a2_hold_back(const a2_solver *solver) {
    a2_motion *motions = solver->motions;
    bool is_any_held = true;
    for (uint32_t pass = 0; is_any_held && pass < A2_MAX_PASSES; pass++) {
        is_any_held = false;
        for (uint32_t i = 0; i < solver->constraint_count; i++) {
            const a2_constraint *constraint = &solver->constraints[pass % 2 ? i : solver->constraint_count - 1 - i];
            a2_motion *p = &motions[constraint->a], *q = &motions[constraint->b];
            const float p_in = -a2_dot(p->shift, constraint->normal), q_in = a2_dot(q->shift, constraint->normal);
            const float excess = p_in + q_in - a2_max(constraint->gap + p->size * A2_HARD_CORE, 0);
            if (excess <= p->size * A2_SEAM) continue;
            const float p_share = a2_max(p_in, 0) / (a2_max(p_in, 0) + a2_max(q_in, 0));
            p->shift = pass < 2 || p_in <= 0 ? a2_along(p->shift, constraint->normal, excess * p_share) : a2_vec(0, 0);
            q->shift =
                pass < 2 || q_in <= 0 ? a2_along(q->shift, constraint->normal, excess * (p_share - 1)) : a2_vec(0, 0);
            is_any_held = true;
        }
    }
}

/* The speed of the hit that a constraint passes on; 0 when it does not bounce. */
A2_HOT float a2_impact_on(const a2_solver *solver, const a2_constraint *constraint) {
    return constraint->bounce > 0 ? a2_max(solver->motions[constraint->a].impact, solver->motions[constraint->b].impact)
                                  : 0;
}

/* Stores each constraint for the next step. A bounce will not come again, so at most the weight is kept of it. */
static void a2_cache_impulses(const a2_solver *solver) {
    aabb2d_world *world = solver->world;
    a2_motion *motions = solver->motions;
    a2_cached_impulse *cache = A2_ARRAY(a2_cached_impulse, world, cache.offset);
    const float rate = 1 / solver->dt;
    for (uint32_t i = 1; i < solver->count; i++) a2_body_at(world, motions[i].body)->first_cached = A2_NIL;
    for (uint32_t i = 0; i < solver->constraint_count; i++) {
        const a2_constraint *constraint = &solver->constraints[i];
        a2_body *body = a2_body_at(world, motions[constraint->a].body);
        const bool lasts = constraint->normal_impulse + a2_abs(constraint->tangent_impulse) < 1e24f * solver->dt;
        const bool bounces = A2_RARELY(constraint->bounce > 0) && a2_impact_on(solver, constraint) > 0;
        if (A2_RARELY(body->has_bounced) && constraint->normal_impulse > 0 && !bounces) body->has_bounced = false;
        const float normal_impulse =
            bounces ? a2_min(constraint->normal_impulse * rate, constraint->mass * a2_reach(world->gravity))
                    : constraint->normal_impulse * rate;
        const a2_cached_impulse cached = {body->first_cached, constraint->key, lasts ? normal_impulse : 0,
                                          lasts && !bounces ? constraint->tangent_impulse * rate : 0,
                                          constraint->normal};
        cache[i] = cached;
        body->first_cached = i;
    }
    a2_set_used(&world->cache, solver->constraint_count);
}

/* What stands on the ground, or on something that does, cannot be pressed down. So going up from the ground, each
   body gives way to its supports alone. A few passes of impulses would leave a tall or top-heavy stack springy. */
A2_APART void a2_propagate_shock(const a2_solver *solver) {
    a2_motion *motions = solver->motions;
    a2_u32 *queue = (a2_u32 *)solver->scratch;
    uint32_t length = 0;
    for (uint32_t i = 0; i < solver->constraint_count; i++) {
        a2_constraint *constraint = &solver->constraints[i];
        const float height = -a2_dot(constraint->normal, solver->down);
        if (constraint->b ? a2_abs(height) < 0.98f : height < 0.98f) continue;
        const uint32_t upper = height > 0 ? constraint->a : constraint->b,
                       lower = constraint->a + constraint->b - upper;
        constraint->key = motions[lower].first_load;
        motions[lower].first_load = i;
        motions[upper].supports++;
    }
    for (uint32_t i = 0; i < solver->count; i++)
        if (!motions[i].supports) queue[length++] = i;
    for (uint32_t head = 0; head < length; head++) {
        const a2_motion *lower = &motions[queue[head]];
        for (uint32_t i = lower->first_load; i != A2_NIL; i = solver->constraints[i].key) {
            const a2_constraint *constraint = &solver->constraints[i];
            const uint32_t index = constraint->a + constraint->b - queue[head];
            a2_motion *upper = &motions[index];
            if (--upper->supports == 0) queue[length++] = index;
            if (!lower->is_grounded) continue;
            const aabb2d_vec normal = index == constraint->a ? constraint->normal : a2_negate(constraint->normal);
            const float gap = a2_gap_after(constraint, &motions[constraint->a], &motions[constraint->b]);
            const float closing =
                a2_dot(a2_sub(lower->velocity, upper->velocity), normal) - a2_max(constraint->gap, 0) / solver->dt;
            if (a2_impact_on(solver, constraint) == 0)
                upper->velocity = a2_along(upper->velocity, normal, a2_max(closing, 0));
            upper->shift = a2_along(upper->shift, normal, a2_max(-gap, 0));
            if (gap <= upper->size * (A2_SPECULATIVE / 4)) upper->is_grounded = true;
        }
    }
}

/* `ahead` is from where the second is to where it was when they met. */
static void a2_record_bodies(const a2_solver *solver, const a2_motion *p, const a2_motion *q, aabb2d_vec normal,
                             float time, float speed, aabb2d_vec ahead) {
    aabb2d_world *world = solver->world;
    a2_collider *own = a2_collider_at(world, p->slot), *other = a2_collider_at(world, q->slot);
    const uint32_t count = world->records.used;
    a2_part part;
    if (!((own->flags | other->flags) & A2_REPORTS)) return;
    a2_whole_part(world, other, &part);
    a2_probe_collider(&solver->mover->probe, world, own, own->position);
    const aabb2d_vec closing =
        a2_scale(a2_free_velocity(solver, a2_body_at(world, p->body)), (time - p->time) * solver->dt);
    const a2_encounter how = {a2_sub(a2_add(own->position, closing), ahead), time, speed, 0};
    a2_record *record = a2_record_meeting(world, own, &solver->mover->probe, &part, normal, how);
    if (world->records.used > count) record->event.point = a2_add(record->event.point, ahead);
}

/* A pair that reports touches is noted even if it never rests in contact. */
static void a2_record_constraints(const a2_solver *solver) {
    aabb2d_world *world = solver->world;
    for (const a2_constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++) {
        if (!constraint->b || constraint->normal_impulse == 0) continue;
        const a2_motion *p = &solver->motions[constraint->a], *q = &solver->motions[constraint->b];
        const aabb2d_vec velocity = a2_free_velocity(solver, a2_body_at(world, p->body));
        const float speed =
            a2_dot(a2_sub(a2_free_velocity(solver, a2_body_at(world, q->body)), velocity), constraint->normal);
        const float time =
            speed * solver->dt > a2_max(constraint->gap, 0) ? a2_max(constraint->gap, 0) / (speed * solver->dt) : 1;
        a2_record_bodies(solver, p, q, constraint->normal, time, speed,
                         a2_scale(a2_free_velocity(solver, a2_body_at(world, q->body)), time * solver->dt));
    }
}

static void a2_apply_restitution(const a2_solver *solver) {
    a2_motion *motions = solver->motions;
    aabb2d_vec *kicks = (aabb2d_vec *)solver->scratch, *sums = kicks + solver->count; /* energy taken, and given */
    for (uint32_t i = 0; i < solver->count; i++) kicks[i] = sums[i] = a2_vec(0, 0);
    for (const a2_constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++) {
        const a2_motion *p = &motions[constraint->a], *q = &motions[constraint->b];
        const float lightness = constraint->b ? a2_min(p->inverse_mass, q->inverse_mass) : p->inverse_mass;
        const float normal_impulse = a2_min(constraint->normal_impulse, 4 * a2_impact_on(solver, constraint) /
                                                                            lightness); /* the hit, not the load */
        a2_exchange(&kicks[constraint->a], &kicks[constraint->b], p, q,
                    a2_scale(constraint->normal, constraint->bounce * normal_impulse));
    }
    for (int pass = 0; pass < A2_VELOCITY_PASSES; pass++) /* the other constraints absorb what is kicked into them */
        for (const a2_constraint *constraint = solver->constraints;
             constraint < solver->constraints + solver->constraint_count; constraint++) {
            const float closing = a2_dot(a2_sub(kicks[constraint->b], kicks[constraint->a]), constraint->normal);
            if (closing > 0 && a2_impact_on(solver, constraint) == 0)
                a2_exchange(&kicks[constraint->a], &kicks[constraint->b], &motions[constraint->a],
                            &motions[constraint->b], a2_scale(constraint->normal, closing * constraint->mass));
        }
    for (uint32_t i = 1; i < solver->count; i++) {
        const a2_motion *p = &motions[i];
        const aabb2d_vec lost = a2_sub(p->velocity, a2_free_velocity(solver, a2_body_at(solver->world, p->body)));
        sums[p->island] =
            a2_along(sums[p->island], a2_vec(a2_dot(lost, lost), a2_dot(kicks[i], kicks[i])), 1 / p->inverse_mass);
    }
    for (uint32_t i = 1; i < solver->count; i++) { /* a wedge that bounces on one side only would gain energy */
        const aabb2d_vec sum = sums[motions[i].island];
        if (!(sum.x < 1e36f && sum.y < 1e36f)) continue;
        motions[i].velocity =
            a2_capped(a2_along(motions[i].velocity, kicks[i], sum.y > sum.x ? a2_sqrt(sum.x / sum.y) : 1));
    }
}

/* The shifts have closed the gaps of the constraints that push. In a struck island these now stop their bodies fully,
   and then give a share of that impulse again. So a crate on the ground returns a ball as the ground would. */
static void a2_rebound_islands(a2_solver *solver) {
    a2_motion *motions = solver->motions;
    uint32_t count = 0;
    for (const a2_constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++) {
        if (constraint->normal_impulse == 0 || !motions[motions[constraint->a].island].is_struck) continue;
        solver->constraints[count] = *constraint;
        solver->constraints[count++].gap = 0;
    }
    solver->constraint_count = count;
    if (!count) return;
    a2_solve_velocities(solver);
    a2_apply_restitution(solver);
}

/* -- Meeting the level */

static aabb2d_vec a2_bounce_off(aabb2d_vec velocity, aabb2d_vec face, float bounce, float friction, aabb2d_vec belt) {
    const aabb2d_vec tangent = a2_perp(face);
    const float grip = friction * (1 + bounce) * a2_max(-a2_dot(velocity, face), 0);
    return a2_along(a2_reflect(velocity, face, bounce), tangent,
                    a2_clamp(a2_dot(a2_sub(belt, velocity), tangent), -grip, grip));
}

/* A step's velocity is the true one at its middle. Reflecting the true one at the time of the hit, and paying back what
   changes of dt have cost, keeps the energy of a perfect bounce wherever in the step it falls. */
static aabb2d_vec a2_bounce_perfectly(const a2_solver *solver, a2_body *body, aabb2d_vec velocity, aabb2d_vec face,
                                      float time) {
    const float own = a2_dot(velocity, face),
                lag = a2_dot(a2_gravity_on(solver->world, body), face) * solver->dt * (time - 0.5f);
    const float square = (own + lag) * (own + lag), paid = a2_clamp(body->owed_energy, -square / 2, square);
    body->owed_energy -= paid;
    return a2_along(velocity, face, a2_sqrt(square + paid) - lag - own);
}

/* What a hit on the level leaves a body with. A surface that moves is already where it will be at the end of the step.
   So for the rest of the step the body's velocity is less `lead`, which leaves it as far from that surface as it truly
   would be. */
typedef struct {
    aabb2d_vec velocity, lead;
    bool bounces;
} a2_rebound;

static a2_rebound a2_hit_level(const a2_solver *solver, const a2_motion *motion, const a2_part *part, aabb2d_vec side) {
    const a2_mover *mover = solver->mover;
    const aabb2d_vec face = a2_smoothed(&mover->probe, part, mover->position, side);
    a2_body *body = a2_body_at(solver->world, motion->body);
    const aabb2d_material *material = a2_part_material(solver->world, part);
    const float bounce = motion->is_packed ? 0 : a2_max(motion->bounce, material->bounce),
                friction = (motion->friction + material->friction) / 2;
    const float kick = a2_max(material->kick, a2_extra_of(solver->world, mover->collider)->material.kick);
    const aabb2d_vec surface = bounce + kick > 0 ? a2_surface_velocity(solver, mover, part, face) : a2_vec(0, 0);
    const aabb2d_vec relative = a2_sub(mover->heading, surface);
    const bool is_floor = a2_dot(face, solver->down) < -A2_DEFAULT_FLOOR_COSINE;
    a2_rebound out = {mover->heading, {0, 0}, bounce + kick > 0 && a2_is_impact(solver, -a2_dot(relative, face), face)};
    if (out.bounces && bounce == 1 && friction + kick == 0 && a2_is_zero(surface)) {
        out.velocity = a2_bounce_perfectly(solver, body, relative, face, mover->elapsed);
        return out;
    }
    body->owed_energy = 0;
    if (out.bounces) {
        out.velocity = a2_capped(a2_along(
            a2_add(a2_bounce_off(relative, face, bounce, friction, material->surface_velocity), surface), face, kick));
        out.lead = a2_scale(face, (1 + bounce) * a2_dot(surface, face));
        body->has_bounced |= !a2_is_zero(surface);
    } else if (!is_floor && a2_dot(surface, face) < 0 &&
               a2_dot(relative, face) > 0) { /* it only follows a wall that goes away */
        out.bounces = true;
    } else {
        out.velocity = a2_bounce_off(mover->heading, face, 0, friction, material->surface_velocity);
        if (is_floor) body->carried_speed = a2_dot(surface, face), body->has_bounced = false;
    }
    return out;
}

/* Slides the mover by an aim that lasts `span` of the step. Unlike an actor's, a body's slide goes on from each turn
   with the velocity that it has by then, so a curve costs it only what each of its edges takes. */
static void a2_slide_body_by(const a2_solver *solver, const a2_motion *motion, aabb2d_vec aim, float span) {
    a2_mover *mover = solver->mover;
    a2_slide slide;
    mover->rate = 1 / solver->dt;
    mover->elapsed = motion->time;
    mover->until = motion->time + span;
    a2_depenetrate(mover);
    a2_begin_slide(mover, &slide, aim);
    while (a2_next_hit(mover, &slide, A2_EVERY_HIT)) {
        const aabb2d_material *material = a2_part_material(solver->world, &slide.blocker.part);
        const bool is_smoothed = a2_is_smoothed(solver->world, &slide.blocker.part);
        if (slide.has_slid) slide.aim = slide.way, slide.heading = mover->heading;
        if (!is_smoothed &&
            motion->bounce + motion->friction + material->bounce + material->friction + material->kick == 0)
            continue;
        const aabb2d_vec face = a2_true_face(mover, &slide.blocker);
        const a2_rebound rebound = a2_hit_level(solver, motion, &slide.blocker.part, face);
        const aabb2d_vec change =
            a2_scale(a2_sub(a2_sub(rebound.velocity, rebound.lead), mover->heading), solver->dt * span);
        if (is_smoothed && slide.turns >= A2_MAX_TURNS / 4)
            continue; /* it is caught in a pit, and the cells' own faces stop it */
        if (!is_smoothed && !rebound.bounces && (slide.blocker.impact.time == 0 || a2_dot(change, a2_perp(face)) == 0))
            continue;
        a2_call_note_hit(mover, &slide.blocker.part, face);
        mover->heading = rebound.velocity;
        slide.aim = a2_reflect(a2_add(slide.aim, change), face, 0);
        a2_aim_afresh(mover, &slide);
    }
}

/* A hit that a constraint has foreseen is no hit in the move. */
static void a2_record_landing(const a2_solver *solver, const a2_motion *motion) {
    a2_mover *mover = solver->mover;
    const aabb2d_vec velocity = mover->heading;
    mover->heading = a2_free_velocity(solver, a2_body_at(solver->world, motion->body));
    for (const a2_neighbour *next = a2_first_contact(mover, mover->position); next; next = a2_next_contact(mover, next))
        if (next->contact.gap <= mover->probe.tolerance && !a2_has_form(&next->obstacle.part, A2_PART_INSIDE) &&
            !next->obstacle.part.more && a2_dot(mover->heading, next->contact.normal) < 0 &&
            next->contact.face_count < 2 && !a2_is_one_way(&next->obstacle.part))
            a2_record_for_mover(mover, &next->obstacle.part, mover->position, next->contact.normal, 1);
    mover->heading = velocity;
}

/* Takes a body on to a time, and returns where that is. It moves the actors that give way to it as an actor would. */
A2_APART aabb2d_vec a2_slide_body(const a2_solver *solver, a2_motion *motion, float until) {
    const float span = until - motion->time;
    const aabb2d_vec aim = a2_scale(motion->shift, span);
    a2_mover *mover = a2_begin_body_move(solver, motion, true);
    a2_body *body = a2_body_at(solver->world, motion->body);
    const float owed_energy = body->owed_energy;
    a2_trials trials;
    a2_begin_trials(&trials, mover, aim, a2_area_near(mover, mover->position, aim));
    for (bool is_trial = true; is_trial;) {
        is_trial = a2_next_trial(&trials, mover);
        if (trials.fault) { /* with no room to lead, or at the edge of the world, it goes alone */
            a2_end_trials(&trials);
            a2_begin_body_move(solver, motion, true);
            trials.stage = A2_NO_TRIAL;
        }
        mover->may_cross = false;
        body->owed_energy = owed_energy;
        a2_slide_body_by(solver, motion, aim, span);
    }
    if (mover->is_live && solver->world->reporter_count && motion->has_partner) a2_record_landing(solver, motion);
    a2_note_arrival(mover);
    a2_keep_hoped_heading(&trials, mover);
    const aabb2d_vec end = a2_capped(mover->position);
    motion->velocity = mover->heading;
    if (trials.stage == A2_NO_TRIAL) return end;
    a2_put_and_wake(solver->world, a2_collider_at(solver->world, motion->slot), end, false);
    a2_end_trials(&trials);
    return end;
}

A2_HOT void a2_move_body(const a2_solver *solver, uint32_t index, float until) {
    aabb2d_world *world = solver->world;
    a2_motion *motion = &solver->motions[index];
    a2_collider *collider = a2_collider_at(world, motion->slot);
    aabb2d_vec end = a2_along(collider->position, motion->shift, until - motion->time);
    const aabb2d_box box = a2_shifted(a2_local_of(collider), end);
    const bool may_sense = motion->is_near_sensor || (collider->flags & (A2_IN_CONTACT | A2_HAS_POSE | A2_SENSOR));
    const bool stays_in_box =
        a2_contains(&solver->boxes[index], &box) || (motion->is_in_swarm && !motion->has_partner && !motion->is_flying);
    const aabb2d_vec start = collider->position;
    if (motion->is_near_level || may_sense || !stays_in_box) end = a2_slide_body(solver, motion, until);
    end = a2_capped(end);
    motion->time = until;
    if (until == 1 && !motion->is_flying && !solver->due_count) motion->shift = a2_sub(end, start);
    if (a2_same(end, collider->position)) return;
    if (A2_RARELY(solver->has_sensor_body || world->is_simultaneous)) {
        a2_set_pose(world, collider, end, a2_angle_of(world, collider), 0);
    } else {
        a2_put(world, collider, end);
    }
}

A2_APART void a2_call_move_body(const a2_solver *solver, uint32_t index, float until) {
    a2_move_body(solver, index, until);
}

/* -- Impacts. The heap holds each flying body that has one ahead, by its time. An entry is stale if its partner has had
   another impact since, which is found when it comes up. */

A2_HOT bool a2_is_due_before(const a2_solver *solver, uint32_t a, uint32_t b) {
    return solver->motions[a].due != solver->motions[b].due ? solver->motions[a].due < solver->motions[b].due : a < b;
}

/* Puts a body in its place in the heap, or takes it out if nothing is due. */
static void a2_schedule(a2_solver *solver, uint32_t index) {
    a2_u32 *heap = (a2_u32 *)solver->scratch;
    a2_motion *motions = solver->motions;
    uint32_t place = motions[index].place;
    if (motions[index].due > 1) {
        if (!place) return;
        motions[index].place = 0;
        index = heap[solver->due_count--];
        if (place > solver->due_count) return;
    } else if (!place) {
        place = ++solver->due_count;
    }
    for (uint32_t next;; place = next) {
        next = 2 * place +
               (2 * place < solver->due_count && a2_is_due_before(solver, heap[2 * place + 1], heap[2 * place]));
        if (place > 1 && a2_is_due_before(solver, index, heap[place / 2])) {
            next = place / 2;
        } else if (next > solver->due_count || !a2_is_due_before(solver, heap[next], index)) {
            break;
        }
        heap[place] = heap[next];
        motions[heap[place]].place = place;
    }
    heap[place] = index;
    motions[index].place = place;
}

A2_HOT const a2_motion *a2_motion_of(const a2_solver *solver, const a2_collider *collider) {
    return &solver->motions[a2_body_of(solver->world, collider)->motion];
}

/* When, from `now` on, the probe's body meets another; or more than 1. A sleeper has the level's motion. */
static float a2_time_of_meeting(const a2_solver *solver, const a2_motion *own, const a2_collider *other, float now,
                                aabb2d_vec *normal) {
    const aabb2d_world *world = solver->world;
    const a2_collider *self = a2_collider_at(world, own->slot);
    const a2_motion *theirs = a2_motion_of(solver, other);
    const aabb2d_vec at =
        a2_along(a2_along(self->position, own->shift, now - own->time), theirs->shift, theirs->time - now);
    const aabb2d_vec closing = a2_sub(own->shift, theirs->shift);
    a2_probe *probe = &solver->mover->probe;
    a2_obstacle obstacle;
    a2_impact impact;
    a2_whole_part(world, other, &obstacle.part);
    a2_begin_obstacle(probe, &obstacle);
    const int outcome = a2_call_time_of_impact(probe, &obstacle, at, a2_scale(closing, 1 - now), &impact);
    if (outcome < A2_HIT ||
        -a2_dot(closing, impact.normal) <= (a2_reach(own->shift) + a2_reach(theirs->shift)) * (64 * A2_EPSILON))
        return 2;
    if (a2_lets_through(world, other, impact.normal, outcome == A2_INSIDE) ||
        a2_lets_through(world, self, a2_negate(impact.normal), outcome == A2_INSIDE))
        return 2;
    *normal = impact.normal;
    return a2_min(now + (1 - now) * impact.time, 1);
}

/* Finds a body's next impact. Of two at one time, the level's comes first, and then that of the lower slot. */
A2_APART void a2_look_ahead(a2_solver *solver, uint32_t index, float now) {
    a2_motion *motion = &solver->motions[index];
    const a2_collider *self = a2_collider_at(solver->world, motion->slot);
    a2_mover *mover = a2_begin_body_move(solver, motion, true);
    const aabb2d_vec rest = a2_scale(motion->shift, 1 - motion->time);
    a2_blocker blocker;
    a2_search search;
    aabb2d_vec normal;
    a2_set_live(mover, false);
    mover->is_trial = motion->leads;
    motion->due = 2;
    motion->partner = A2_NIL;
    if (!motion->is_past_level && !a2_is_zero(rest) && a2_is_blocked(mover, self->position, rest, &blocker) &&
        blocker.outcome == A2_HIT)
        motion->due = a2_clamp(motion->time + (1 - motion->time) * blocker.impact.time, now, 1);
    a2_begin_search(&search, solver, self, a2_grown(a2_swept(a2_bounds(self), rest), mover->probe.tolerance));
    for (const a2_collider *other; (other = a2_next_body(&search, solver)) != NULL;) {
        const float time = a2_time_of_meeting(solver, motion, other, now, &normal);
        const uint32_t slot = a2_slot_of(solver->world, other);
        if (time > 1 || time > motion->due ||
            (time == motion->due && (motion->partner == A2_NIL || slot > motion->partner)))
            continue;
        motion->due = time;
        motion->partner = slot;
        motion->seen = a2_motion_of(solver, other)->impacts;
    }
    a2_schedule(solver, index);
}

/* A body that can be taken no farther waits for the rest of the step. It keeps its velocity, so the solver makes the
   hit in the next. */
static void a2_stop_flying(const a2_solver *solver, a2_motion *motion) {
    motion->is_stopped = motion->is_flying = true;
    a2_body_at(solver->world, motion->body)->was_jammed = true;
    motion->shift = a2_vec(0, 0);
    motion->impacts++;
}

static void a2_turn_flight(a2_solver *solver, a2_motion *motion, aabb2d_vec velocity, bool bounces) {
    motion->velocity = a2_capped(velocity);
    motion->shift = a2_capped(a2_scale(motion->velocity, solver->dt));
    motion->is_flying = true;
    motion->impacts = (uint16_t)(motion->impacts + (bounces ? 1 : A2_DEAD_IMPACT));

    if (motion->impacts >= A2_MAX_IMPACTS) a2_stop_flying(solver, motion);
    a2_note_if_fast(solver, (uint32_t)(motion - solver->motions));
}

static void a2_fly_into_level(a2_solver *solver, a2_motion *motion) {
    a2_collider *collider = a2_collider_at(solver->world, motion->slot);
    a2_mover *mover = a2_begin_body_move(solver, motion, true);
    const aabb2d_vec shift = motion->shift;
    a2_blocker blocker;
    mover->rate = 1 / solver->dt;
    mover->elapsed = motion->time;
    mover->is_trial = motion->leads;
    if (!a2_is_blocked(mover, mover->position, a2_scale(shift, 1 - motion->time), &blocker)) {
        motion->is_past_level = true;
        return;
    }
    a2_go(mover, blocker.impact.end, motion->due - motion->time);
    const aabb2d_vec face = a2_true_face(mover, &blocker);
    if (solver->world->reporter_count) a2_call_note_hit(mover, &blocker.part, face);
    const a2_rebound rebound = a2_hit_level(solver, motion, &blocker.part, face);
    a2_note_arrival(mover);
    a2_put_and_wake(solver->world, collider, a2_capped(mover->position), false);
    motion->time = motion->due;
    a2_turn_flight(solver, motion, rebound.velocity, rebound.bounces || blocker.impact.time > 0);
    if (!motion->is_stopped) motion->shift = a2_reflect(a2_along(motion->shift, rebound.lead, -solver->dt), face, 0);
}

/* The way that an impulse moves a body. What it rests against, and does not bounce on, takes whatever presses it that
   way. So a crate on the ground returns a ball as the ground would. */
static aabb2d_vec a2_way_to_give(const a2_solver *solver, const a2_motion *motion, aabb2d_vec way) {
    aabb2d_vec rest = way, first = a2_vec(0, 0);
    if (motion->bounce > 0 || !(motion->is_near_level || motion->is_flying)) return a2_scale(way, motion->inverse_mass);
    a2_mover *mover = a2_begin_body_move(solver, motion, true);
    a2_set_live(mover, false);
    for (const a2_neighbour *next = a2_first_contact(mover, mover->position); next;
         next = a2_next_contact(mover, next)) {
        const a2_part *part = &next->obstacle.part;
        const aabb2d_vec normal = next->contact.normal;
        if (next->contact.face_count > 1 || a2_dot(way, normal) >= 0 || a2_dot(motion->velocity, normal) > 0 ||
            a2_same(normal, first) || a2_part_material(solver->world, part)->bounce > 0 ||
            !a2_holds(mover, part, mover->position, normal) || a2_is_moved_by(solver, motion, part, normal))
            continue;
        rest = a2_is_zero(first) ? a2_reflect(way, normal, 0) : a2_vec(0, 0);
        first = normal;
    }
    return a2_scale(rest, motion->inverse_mass);
}

static void a2_exchange_impact(a2_solver *solver, a2_motion *p, a2_motion *q, aabb2d_vec normal) {
    const aabb2d_world *world = solver->world;
    const aabb2d_vec relative = a2_sub(p->velocity, q->velocity), tangent = a2_perp(normal);
    const aabb2d_vec p_way = a2_way_to_give(solver, p, normal), q_way = a2_way_to_give(solver, q, a2_negate(normal));
    const float approach = a2_max(-a2_dot(relative, normal), 0);
    const float kick = a2_max(a2_extra_of(world, a2_collider_at(world, p->slot))->material.kick,
                              a2_extra_of(world, a2_collider_at(world, q->slot))->material.kick);
    const bool bounces = p->bounce + q->bounce > 0 && a2_is_impact(solver, approach, normal);
    const float give = a2_max(a2_dot(a2_sub(p_way, q_way), normal), a2_min(p->inverse_mass, q->inverse_mass) / 1024);
    const float impulse = (approach + (bounces ? a2_max(p->bounce, q->bounce) * approach + kick : 0)) / give;
    const float grip = impulse * (p->friction + q->friction) / 2;
    const aabb2d_vec drag =
        a2_scale(tangent, a2_clamp(-a2_dot(relative, tangent) / (p->inverse_mass + q->inverse_mass), -grip, grip));
    if (world->reporter_count) a2_record_bodies(solver, p, q, normal, p->time, approach, a2_vec(0, 0));
    a2_turn_flight(solver, p, a2_along(a2_along(p->velocity, p_way, impulse), drag, p->inverse_mass), bounces);
    a2_turn_flight(solver, q, a2_along(a2_along(q->velocity, q_way, impulse), drag, -q->inverse_mass), bounces);
    p->has_partner = q->has_partner = true;
}

/* A sleeper joins the step where it lies, unless it may be part of a heap. */
static a2_motion *a2_rouse(a2_solver *solver, const a2_collider *collider) {
    aabb2d_world *world = solver->world;
    a2_body *body = a2_body_of(world, collider);
    if (body->motion) return &solver->motions[body->motion];
    const uint32_t index = A2_ARRAY(a2_u32, world, body_of)[a2_slot_of(world, collider)];
    const bool is_alone = body->is_asleep && body->next == index;
    a2_wake(world, body, true);
    a2_begin_motion(solver, index);
    a2_motion *motion = &solver->motions[body->motion];
    motion->is_loaded = !is_alone && !a2_is_zero(a2_gravity_on(world, body));
    motion->velocity = motion->shift = a2_vec(0, 0);
    motion->is_near_level = true;
    return motion;
}

static void a2_fly_into_body(a2_solver *solver, uint32_t index) {
    a2_motion *own = &solver->motions[index];
    const a2_collider *self = a2_collider_at(solver->world, own->slot),
                      *other = a2_collider_at(solver->world, own->partner);
    const float now = own->due;
    if (a2_motion_of(solver, other)->impacts != own->seen) return;
    a2_motion *theirs = a2_rouse(solver, other);
    const aabb2d_vec shift = own->shift, their_shift = theirs->shift;
    a2_separation contact;
    a2_obstacle obstacle;
    a2_call_move_body(solver, index, now);
    if (!own->is_stopped && (theirs->is_loaded || theirs->is_stopped)) {
        a2_stop_flying(solver, own);
        return;
    }
    a2_call_move_body(solver, (uint32_t)(theirs - solver->motions), now);
    if (own->is_stopped) {
        a2_stop_flying(solver, theirs);
        a2_look_ahead(solver, (uint32_t)(theirs - solver->motions), now);
        return;
    }
    a2_probe_collider(&solver->mover->probe, solver->world, self, self->position);
    a2_whole_part(solver->world, other, &obstacle.part);
    a2_begin_obstacle(&solver->mover->probe, &obstacle);
    a2_call_separate(&solver->mover->probe, &obstacle, self->position, A2_HUGE, &contact);
    for (int32_t i = 0; i < contact.face_count && a2_dot(a2_sub(shift, their_shift), contact.normal) >= 0; i++)
        contact.normal = contact.faces[i];
    a2_exchange_impact(solver, own, theirs, contact.normal);
    a2_look_ahead(solver, (uint32_t)(theirs - solver->motions), now);
}

A2_APART void a2_take_impacts(a2_solver *solver) {
    a2_motion *motions = solver->motions;
    a2_list_fast(solver);
    solver->due_count = 0;
    for (uint32_t i = 1; i < solver->count; i++)
        if (motions[i].is_flying) a2_look_ahead(solver, i, 0);
    while (solver->due_count) {
        const uint32_t index = ((const a2_u32 *)solver->scratch)[1];
        const float now = motions[index].due;
        if (motions[index].partner == A2_NIL) {
            a2_fly_into_level(solver, &motions[index]);
        } else {
            a2_fly_into_body(solver, index);
        }
        a2_look_ahead(solver, index, now);
    }
}

/* -- Moving */

#define A2_STRAY 0.2f /* of its size: a body that goes no farther unforeseen only overlaps a little */

/* A hard hit throws a body out of the box in which its constraints were sought. */
static void a2_find_scattered(const a2_solver *solver) {
    for (uint32_t i = 1; i < solver->count; i++) {
        const a2_motion *motion = &solver->motions[i];
        if (!motion->has_partner || motion->is_flying || a2_reach(motion->shift) <= motion->size * A2_STRAY) continue;
        const aabb2d_box room = a2_grown(solver->boxes[i], motion->size * A2_STRAY);
        const aabb2d_box box = a2_shifted(a2_bounds(a2_collider_at(solver->world, motion->slot)), motion->shift);
        if (!a2_contains(&room, &box)) solver->motions[a2_island_of(solver->motions, i)].is_scattered = true;
    }
}

/* The fraction of its shift that a body can go before it runs into another, as they now stand. */
A2_APART float a2_free_share(const a2_solver *solver, const a2_motion *motion) {
    a2_blocker blocker;
    a2_mover *mover = a2_begin_body_move(solver, motion, false);
    if (!a2_is_blocked(mover, mover->position, motion->shift, &blocker)) return 1;
    const bool is_short = (1 - blocker.impact.time) * a2_reach(motion->shift) > motion->size * A2_SPECULATIVE;
    return is_short && (blocker.part.flags & A2_KIND_MASK) == AABB2D_KIND_BODY ? blocker.impact.time : 1;
}

/* The fast bodies of a scattered island wait for those in their way to move, and at last stop at them. They keep
   their velocity, so the next step makes the hit. */
static void a2_move_bodies(const a2_solver *solver) {
    a2_u32 *waiting = (a2_u32 *)solver->scratch;
    uint32_t count = 0;
    a2_find_scattered(solver);
    for (uint32_t i = 1; i < solver->count; i++) {
        a2_motion *motion = &solver->motions[i];
        motion->shift = a2_capped(motion->shift);
        if (solver->motions[motion->island].is_scattered && a2_reach(motion->shift) > motion->size * A2_STRAY &&
            !motion->is_flying) {
            waiting[count++] = i;
        } else {
            a2_move_body(solver, i, 1);
        }
    }
    float enough = 1; /* when all are waiting, those that can go farthest go first */
    for (uint32_t round = 1; count; round++) {
        const uint32_t length = count;
        float best = 0;
        count = 0;
        for (uint32_t k = 0; k < length; k++) {
            a2_motion *motion = &solver->motions[waiting[k]];
            const float share = a2_free_share(solver, motion);
            if (share < enough && round < A2_MAX_PASSES) {
                best = a2_max(best, share);
                waiting[count++] = waiting[k];
                continue;
            }
            motion->shift = a2_scale(motion->shift, share);
            a2_call_move_body(solver, waiting[k], 1);
        }
        enough = count == length ? best / 2 : 1;
    }
    solver->world->grid.work += solver->count;
}

/* Bodies move one after another, so a trigger and a body would each find the other elsewhere. They sense each other by
   their trails instead, which must be of this step alone. */
static void a2_follow_trails(const a2_solver *solver, bool is_over) {
    aabb2d_world *world = solver->world;
    for (uint32_t i = 1;
         i < solver->count && solver->has_sensor_body && world->records.capacity && !world->is_simultaneous; i++) {
        a2_collider *top = a2_collider_at(world, solver->motions[i].slot);
        for (a2_collider *piece = top; piece; piece = a2_next_piece_of(world, top, piece)) {
            if (is_over) a2_sense_trail(world, piece);
            if (!is_over) a2_clear_trail(world, piece);
        }
    }
}

/* -- Sleeping */

/* Cells and tables are the game's to edit, so a sleeper can only notice by looking. */
A2_APART uint32_t a2_tile_sum(const aabb2d_world *world, const a2_body *body) {
    const a2_collider *collider = a2_collider_at(world, body->slot);
    const aabb2d_box box = a2_grown(a2_bounds(collider), a2_size_of(a2_local_of(collider)) * A2_SPECULATIVE);
    uint32_t sum = 0;
    a2_cursor cursor;
    a2_part part;
    a2_begin_cursor(&cursor, world, collider, NULL);
    a2_aim_cursor(&cursor, box, a2_vec(0, 0));
    while (a2_call_next_part(&cursor, &part)) {
        if (a2_type(a2_collider_at(world, part.slot)) != A2_TILEMAP) continue;
        uint64_t hash = a2_hash_words(a2_is_one_way(&part), &part.item, sizeof part.item);
        hash = a2_hash_words(hash, &part.box, sizeof part.box);
        sum += (uint32_t)a2_hash_words(hash, a2_part_material(world, &part), sizeof(aabb2d_material)) | 1u;
    }
    return cursor.maps ? sum | 1u : 0u;
}

static void a2_put_to_sleep(const a2_solver *solver, uint32_t index, uint32_t root) {
    aabb2d_world *world = solver->world;
    a2_body *body = a2_body_at(world, solver->motions[index].body),
            *first = a2_body_at(world, solver->motions[root].body);
    body->is_asleep = true;
    body->desc.velocity = a2_vec(0, 0);
    body->first_cached = A2_NIL;
    body->tile_sum = a2_tile_sum(world, body);
    world->sleeper_count++;
    world->tile_sleeper_count += body->tile_sum != 0;
    if (index == root) return;
    body->next = first->next;
    first->next = solver->motions[index].body;
}

#define A2_PEN 0.3f /* of its size */
#define A2_PEN_SECONDS 10

/* A body that touches nothing must be all but still, or a slow drift would be cut short. One in a heap may rattle for
   ever, so it also rests once it has long gone no farther than a resting one could. */
static void a2_finish_motions(const a2_solver *solver) {
    aabb2d_world *world = solver->world;
    a2_motion *motions = solver->motions;
    for (uint32_t i = 1; i < solver->count; i++) {
        a2_motion *motion = &motions[i];
        a2_body *body = a2_body_at(world, motion->body);
        const float slow = motion->size * (motion->has_partner || motion->is_near_level ? 0.03f : 0.0005f);
        const bool rests = a2_reach(motion->velocity) <= slow && a2_reach(motion->shift) <= 4 * slow * solver->dt;
        body->desc.velocity = a2_capped(motion->velocity);
        const aabb2d_vec wander =
            a2_add(body->wander, motion->is_flying ? a2_scale(motion->velocity, solver->dt) : motion->shift);
        const bool is_penned =
            motion->has_partner && !a2_is_zero(solver->down) && a2_reach(wander) <= motion->size * A2_PEN;
        body->wander = is_penned ? wander : a2_vec(0, 0);
        body->wander_time = is_penned ? a2_min(body->wander_time + solver->dt, A2_PEN_SECONDS) : 0;
        body->rest_time = motion->rest_time =
            rests || body->wander_time == A2_PEN_SECONDS ? a2_min(body->rest_time + solver->dt, A2_SLEEP_SECONDS) : 0;
        body->motion = 0;
        body->strike.normal = a2_vec(0, 0);
        if (!motion->is_near_level) body->carried_speed = 0;
        body->next = motion->body;
        a2_set_flag(a2_collider_at(world, motion->slot), A2_CARRIED, false);
    }
    for (uint32_t i = 1; i < solver->count; i++)
        if (motions[i].rest_time < A2_SLEEP_SECONDS) motions[a2_island_of(motions, i)].rest_time = 0;
    for (uint32_t i = 1; i < solver->count; i++)
        if (motions[i].rest_time > 0 && motions[a2_island_of(motions, i)].rest_time > 0)
            a2_put_to_sleep(solver, i, a2_island_of(motions, i));
}

A2_APART void a2_step_bodies(aabb2d_world *world, float dt) {
    for (uint32_t i = 0; i < world->bodies.peak && world->tile_sleeper_count; i++) {
        a2_body *body = a2_body_at(world, i);
        if (body->slot != A2_NIL && body->tile_sum && body->tile_sum != a2_tile_sum(world, body))
            a2_wake(world, body, true);
    }
    if (world->sleeper_count == world->bodies.used) return;
    a2_motion level = A2_ZERO;
    a2_sink nowhere = {NULL, 0, 0};
    a2_mover mover;
    a2_solver solver = A2_ZERO;
    level.slot = level.body = level.first_load = A2_NIL;
    level.is_grounded = level.is_packed = true;
    solver.world = world;
    solver.mover = &mover;
    solver.motions = A2_ARRAY(a2_motion, world, events);
    solver.boxes = (aabb2d_box *)(solver.motions + world->bodies.used + 1);
    solver.constraints = (a2_constraint *)(solver.boxes + world->bodies.used + 1);
    solver.fast = (a2_u32 *)(solver.constraints + world->cache.capacity);
    solver.scratch = A2_AT(char, solver.motions,
                           a2_padded((size_t)((char *)(solver.fast + world->bodies.used) - (char *)solver.motions)));
    solver.count = 1;
    solver.dt = dt;
    solver.down = a2_unit(world->gravity);
    solver.motions[0] = level;
    solver.boxes[0] = a2_no_box();
    world->is_stepping = true;
    a2_begin_motions(&solver);
    a2_follow_trails(&solver, false);
    if (solver.swarm.votes > A2_FEW + solver.count / 4) a2_collide_with_swarm(&solver);
    /* In spatial order, one pass of the step hands a push a long way through a crowd. */
    a2_all_pairs(solver.boxes, NULL, solver.count, true, solver.scratch, a2_refine_motions, &solver, &nowhere);
    a2_form_islands(&solver);
    const uint32_t flyers = a2_choose_flyers(&solver);
    a2_warm_start(&solver);
    a2_solve_velocities(&solver);
    const bool is_pressed = a2_solve_positions(&solver);
    a2_cache_impulses(&solver);

    if (!a2_is_zero(solver.down)) a2_propagate_shock(&solver);
    if (is_pressed) a2_hold_back(&solver);
    if (world->reporter_count) a2_record_constraints(&solver);
    if (solver.has_rebounds) a2_rebound_islands(&solver);
    if (flyers) a2_take_impacts(&solver);
    a2_move_bodies(&solver);
    a2_follow_trails(&solver, true);
    a2_finish_motions(&solver);
    world->is_stepping = false;
    if (solver.has_dropped) a2_refuse(world, "aabb2d_update", A2_FULL("body contacts", "max_bodies"));
}

#define A2_NOT_A_BODY "the collider's kind is not body"

/* Wakes a body that is about to be changed; or refuses, and gives NULL. */
A2_HOT a2_body *a2_body_to_change(aabb2d_world *world, aabb2d_id id, const char *call, const char *fault) {
    const a2_collider *collider = a2_to_change(world, id, call, NULL);
    if (!collider) return NULL;
    if (a2_kind(collider) != AABB2D_KIND_BODY) fault = A2_NOT_A_BODY;
    if (fault) {
        a2_refuse(world, call, fault);
        return NULL;
    }
    a2_body *body = a2_body_of(world, collider);
    a2_wake(world, body, true);
    body->owed_energy = 0;
    return body;
}

static const a2_body *a2_body_to_read(const aabb2d_world *world, aabb2d_id id, const char *call) {
    const a2_collider *collider = a2_to_read(world, id, call, NULL);
    if (collider && a2_kind(collider) == AABB2D_KIND_BODY) return a2_body_of(world, collider);
    if (collider) a2_report(call, A2_NOT_A_BODY);
    return NULL;
}

/* -- Public */

AABB2D_API aabb2d_vec aabb2d_velocity(const aabb2d_world *world, aabb2d_id id) {
    const a2_body *body = a2_body_to_read(world, id, __func__);
    return body ? body->desc.velocity : a2_vec(0, 0);
}

AABB2D_API bool aabb2d_set_velocity(aabb2d_world *world, aabb2d_id id, aabb2d_vec velocity) {
    a2_body *body =
        a2_body_to_change(world, id, __func__, a2_check_position(velocity) ? A2_BAD_NUMBER("the velocity") : NULL);
    if (body) body->desc.velocity = velocity;
    return body != NULL;
}

/* Checks the ids of a call on many bodies. */
static const char *a2_check_bodies(const aabb2d_world *world, const aabb2d_id *ids, const void *values, int count) {
    const char *fault = a2_check_many(ids, values, count);
    for (int i = 0; !fault && i < count; i++) {
        const a2_collider *collider = a2_find(world, ids[i]);
        if (collider && a2_kind(collider) != AABB2D_KIND_BODY) fault = A2_NOT_A_BODY;
    }
    return fault;
}

AABB2D_API int aabb2d_velocities(const aabb2d_world *world, const aabb2d_id *ids, aabb2d_vec *out, int count) {
    const char *fault = a2_check_world(world) ? a2_check_world(world) : a2_check_bodies(world, ids, out, count);
    int live = 0;
    if (fault) return a2_report(__func__, fault);
    for (int i = 0; i < count; i++) {
        const a2_collider *collider = a2_find(world, ids[i]);
        out[i] = collider ? a2_body_of(world, collider)->desc.velocity : a2_vec(0, 0);
        live += collider != NULL;
    }
    return live;
}

AABB2D_API int aabb2d_set_velocities(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *velocities,
                                     int count) {
    const char *fault =
        a2_check_changeable(world) ? a2_check_changeable(world) : a2_check_bodies(world, ids, velocities, count);
    int live = 0;
    if (!fault && !a2_are_positions(velocities, (size_t)count)) fault = A2_BAD_NUMBER("a velocity");
    if (fault) return a2_refuse(world, __func__, fault);
    for (int i = 0; i < count; i++) {
        const a2_collider *collider = a2_find(world, ids[i]);
        if (!collider) continue;
        a2_body *body = a2_body_of(world, collider);
        a2_wake(world, body, true);
        body->desc.velocity = velocities[i];
        body->owed_energy = 0;
        live++;
    }
    return live;
}

AABB2D_API bool aabb2d_apply_impulse(aabb2d_world *world, aabb2d_id id, aabb2d_vec impulse) {
    a2_body *body =
        a2_body_to_change(world, id, __func__, a2_vec_within(impulse, 1e20f) ? NULL : A2_BAD_NUMBER("the impulse"));
    if (!body) return false;
    body->desc.velocity =
        a2_capped(a2_add(body->desc.velocity, a2_vec(impulse.x / body->desc.mass, impulse.y / body->desc.mass)));
    return true;
}

AABB2D_API bool aabb2d_set_body(aabb2d_world *world, aabb2d_id id, const aabb2d_body_desc *body) {
    a2_body *stored = a2_body_to_change(world, id, __func__, body ? a2_check_body(body) : "the desc is NULL");
    if (!stored) return false;
    a2_store_body(stored, body);
    stored->first_cached = A2_NIL;
    return true;
}

AABB2D_API bool aabb2d_is_asleep(const aabb2d_world *world, aabb2d_id id) {
    const a2_body *body = a2_body_to_read(world, id, __func__);
    return body && body->is_asleep;
}

AABB2D_API bool aabb2d_set_gravity(aabb2d_world *world, aabb2d_vec gravity) {
    const char *fault =
        a2_either(a2_check_changeable(world), a2_check_position(gravity) ? A2_BAD_NUMBER("gravity") : NULL);
    if (fault) return a2_refuse(world, __func__, fault);
    world->gravity = gravity;
    for (uint32_t i = 0; i < world->bodies.peak; i++)
        if (a2_body_at(world, i)->slot != A2_NIL) a2_wake(world, a2_body_at(world, i), true);
    return true;
}

/* ==== [events] ================================================================================================ */

/* Events are never queued: they are the difference between two sets of contacts, so none can go unpaired. Moves
   add a record for all that they meet. An update looks around each collider that changed, marks the records that
   hold, and lets the others of that collider end. */

enum { A2_NO_CONTACT, A2_RECORDED, A2_NO_ROOM };

/* From where whole pixels show a character to its true height. */
static aabb2d_vec a2_hidden_rise(const aabb2d_world *world, const a2_collider *collider) {
    if (!(collider->flags & A2_WHOLE_PIXEL)) return a2_vec(0, 0);
    const a2_extra *extra = a2_extra_of(world, collider);
    return a2_scale(extra->up, a2_dot(extra->remainder, extra->up));
}

/* Records a collider's contact with a part, if they have one. Between two simple
   colliders the tolerance is always a's, so both of them come to the same answer. */
A2_APART int a2_update_contact(aabb2d_world *world, a2_collider *self, a2_part part) {
    const a2_collider *other = a2_collider_at(world, part.slot);
    const bool is_swapped = !a2_is_compound(other) && !a2_comes_first(self, other, &part);
    const a2_collider *first = is_swapped ? other : self;
    a2_probe probe;
    a2_obstacle obstacle;
    a2_separation contact;
    obstacle.part = part;
    if (is_swapped) a2_whole_part(world, self, &obstacle.part);
    a2_probe_collider(&probe, world, first, first->position);
    a2_begin_obstacle(&probe, &obstacle);
    a2_separate(&probe, &obstacle, first->position, probe.tolerance, &contact);
    const bool is_trigger = a2_is_trigger(&part) || (self->flags & A2_TRIGGER);
    if (A2_RARELY((self->flags | other->flags) & A2_WHOLE_PIXEL) && !is_trigger && contact.gap > probe.tolerance) {
        const aabb2d_vec rise = a2_sub(a2_hidden_rise(world, first), a2_hidden_rise(world, is_swapped ? self : other));
        a2_separate(&probe, &obstacle, a2_add(first->position, rise), probe.tolerance, &contact);
    }
    if (is_trigger ? contact.gap >= -probe.tolerance : contact.gap > probe.tolerance) return A2_NO_CONTACT;
    a2_record *record = a2_record_contact(world, self, &part, is_swapped ? a2_negate(contact.normal) : contact.normal);
    const a2_encounter how = {first->position, 1, 0, 0};
    if (record && record->is_blank) a2_describe_meeting(world, record, &probe, &obstacle.part, contact.normal, how);
    if (record) record->holds = true;
    return record ? A2_RECORDED : A2_NO_ROOM;
}

/* A tilemap or an outline is looked at from the side of its neighbours. */
A2_APART void a2_mark_neighbours(aabb2d_world *world, aabb2d_box box) {
    a2_scan scan;
    a2_scan_for(&scan, &world->grid, A2_SOLIDS | A2_SENSORS, box, a2_vec(0, 0));
    for (uint32_t slot; (slot = a2_next_slot(&scan)) != A2_NIL;) a2_mark_dirty(world, a2_collider_at(world, slot));
}

/* Finds a collider's contacts. Returns whether the next update must do so again, even if it does not change: for want
   of room, or since a cell beside it may be edited into one that gives events, and nothing would say so. */
A2_HOT bool a2_update_contacts(aabb2d_world *world, a2_collider *collider) {
    const bool is_sensor = (collider->flags & A2_SENSOR) != 0;
    aabb2d_box box = A2_CONST_AT(aabb2d_box, &world->grid, world->grid.boxes)[collider->entry];
    if (world->reporter_count) box = a2_grown(box, a2_max(a2_report_margin(box), a2_box_reach(box) * (4 * A2_EPSILON)));
    if (A2_RARELY(collider->flags & A2_WHOLE_PIXEL) && world->reporter_count) box = a2_grown(box, 1);
    if (A2_RARELY(a2_is_compound(collider))) {
        a2_mark_neighbours(world, box);
        return false;
    }
    a2_cursor cursor;
    a2_part part;
    bool must_return = false;
    aabb2d_item merged = A2_ZERO; /* the last cell that stood for all of its value */
    a2_begin_cursor(&cursor, world, collider, NULL);
    cursor.finds_triggers = true;
    cursor.finds_solids = is_sensor || world->reporter_count;
    a2_place_cursor(&cursor, a2_exact_area(box));
    while (a2_next_part(&cursor, &part)) {
        const a2_collider *other = a2_collider_at(world, part.slot);
        if (!a2_may_report(collider, other, &part) ||
            (part.item.id == merged.id && part.item.cell_value == merged.cell_value))
            continue;
        const int outcome = a2_update_contact(world, collider, part);
        must_return |= outcome == A2_NO_ROOM;
        if (outcome == A2_NO_CONTACT || !a2_merges_contacts(world, other)) continue;
        merged = part.item;
        if (a2_map_of(world, other)->cell_bits == 1 && !a2_map_of(world, other)->tiles)
            cursor.open = NULL; /* it has no other value */
    }

    if (a2_is_static(collider) && !(cursor.maps & (A2_KIND_MASK | A2_IS_CHILD))) return must_return;
    return must_return || (is_sensor ? cursor.maps : cursor.maps & A2_SENSOR);
}

static bool a2_event_before(const void *first, const void *second) {
    const aabb2d_event *p = (const aabb2d_event *)first, *q = (const aabb2d_event *)second;
    if (p->a != q->a) return p->a < q->a;
    if (p->b != q->b) return p->b < q->b;
    if (p->cell_y != q->cell_y) return p->cell_y < q->cell_y;
    return p->cell_x != q->cell_x ? p->cell_x < q->cell_x : p->cell_value < q->cell_value;
}

/* A record ends when a side has gone, or when a side was looked at and did not find it. */
static void a2_close_records(aabb2d_world *world) {
    for (uint32_t i = 0; i < world->records.used; i++) {
        a2_record *record = a2_record_at(world, i);
        a2_collider *a = a2_find(world, record->event.a), *b = a2_find(world, record->event.b);
        const bool is_quiet = a && b && !((a->flags | b->flags) & A2_DIRTY) && i < world->open_count;
        if (a && b) a2_label_event(&record->event, a, b);
        if (is_quiet) record->holds = true;
        if (record->holds && a && b) a->flags |= A2_IN_CONTACT, b->flags |= A2_IN_CONTACT;
        a2_clear_buckets_of(world, record);
    }
}

static void a2_publish_run(aabb2d_world *world, uint32_t first, uint32_t end, int32_t type) {
    for (uint32_t i = first; i < end; i++) {
        if (type == AABB2D_EVENT_EXIT && a2_record_at(world, i)->holds) continue;
        aabb2d_event *event = A2_ARRAY(aabb2d_event, world, events) + world->event_count++;
        *event = a2_record_at(world, i)->event;
        event->type = type;
    }
}

/* Closes up the old records that hold, and merges the new ones in from the back. Their copies among the events
   serve as the room to do it in. */
static void a2_merge_records(aabb2d_world *world, const aabb2d_event *entered) {
    a2_record *records = a2_record_at(world, 0);
    const aabb2d_event *ended = A2_ARRAY(aabb2d_event, world, events) + world->event_count;
    const aabb2d_event *fresh = entered + (world->records.used - world->open_count), *const first_ended = fresh;
    uint32_t old = 0;
    for (uint32_t i = 0; i < world->open_count; i++)
        if (records[i].holds) records[old++] = records[i];
    uint32_t end = world->open_count = world->records.used =
        old + (uint32_t)(fresh - entered) - (uint32_t)(ended - first_ended);
    while (fresh > entered) {
        if (ended > first_ended && !a2_event_before(ended - 1, fresh - 1)) {
            ended--;
            fresh--;
        } else if (old > 0 && a2_event_before(fresh - 1, &records[old - 1].event)) {
            records[--end] = records[--old];
        } else {
            records[--end].event = *--fresh;
        }
    }
    for (uint32_t i = 0; i < world->open_count; i++) records[i].holds = records[i].is_blank = false;
    a2_link_records(world);
}

static void a2_publish(aabb2d_world *world, float dt) {
    const uint32_t open = world->open_count, used = world->records.used;
    for (a2_record *record = a2_record_at(world, open); record < a2_record_at(world, used); record++)
        record->event.speed =
            a2_clamp(record->event.speed + (dt >= 1e-9f ? record->closing / dt : record->closing), 0, A2_HUGE) + 0;
    a2_sort(a2_record_at(world, open), sizeof(a2_record), used - open, a2_event_before);
    a2_publish_run(world, 0, open, AABB2D_EVENT_EXIT);
    const aabb2d_event *entered = A2_ARRAY(aabb2d_event, world, events) + world->event_count;
    a2_publish_run(world, open, used, AABB2D_EVENT_ENTER);
    a2_publish_run(world, open, used, AABB2D_EVENT_EXIT);
    a2_merge_records(world, entered);
}

#define A2_RETURNS 0x80000000u /* in the dirty list, beside a slot */

A2_APART void a2_update_events(aabb2d_world *world, float dt) {
    a2_u32 *dirty = A2_ARRAY(a2_u32, world, dirty);
    for (uint32_t i = 0; world->is_simultaneous && world->sensor_count && i < world->dirty_count; i++)
        if (a2_collider_at(world, dirty[i])->id) a2_sense_trail(world, a2_collider_at(world, dirty[i]));
    for (uint32_t i = 0; i < world->dirty_count && world->sensor_count; i++) {
        a2_collider *collider = a2_collider_at(world, dirty[i]);
        a2_set_flag(collider, A2_IN_CONTACT, false);
        if (collider->id && collider->entry != A2_NIL && a2_update_contacts(world, collider)) dirty[i] |= A2_RETURNS;
    }
    a2_close_records(world);
    a2_publish(world, dt);
    const uint32_t count = world->dirty_count;
    world->dirty_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = dirty[i] & ~A2_RETURNS;
        if (dirty[i] & A2_RETURNS) {
            dirty[world->dirty_count++] = slot;
        } else {
            a2_set_flag(a2_collider_at(world, slot), A2_DIRTY, false);
        }
    }
}

/* The first open record whose a is not below this id. */
static uint32_t a2_first_record_of(const aabb2d_world *world, aabb2d_id a) {
    uint32_t low = 0, high = world->open_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (a2_record_at(world, middle)->event.a < a) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* -- Public */

AABB2D_API void aabb2d_update(aabb2d_world *world, float dt) {
    const char *fault = a2_either(a2_check_playable(world), a2_is_amount(dt, 1e6f) ? NULL : A2_BAD_AMOUNT("dt"));
    if (!fault) fault = A2_DROPPED(world->sensor_count && world->records.capacity, "events");
    if (fault) {
        a2_refuse(world, __func__, fault);
        return;
    }
    if (dt >= 1e-9f && A2_IF_FULL(world->bodies.used)) a2_step_bodies(world, dt);
    if (dt >= 1e-9f) world->last_dt = dt;
    world->event_count = 0;
    if (A2_IF_FULL(world->dirty_count)) a2_update_events(world, dt);
    world->frame += world->frame == A2_NIL ? 2u : 1u;
    if (world->has_dropped) a2_refuse(world, __func__, A2_FULL("contacts", "max_contacts"));
    world->has_dropped = false;
    a2_end_frame(world);
}

AABB2D_API const aabb2d_event *aabb2d_events(const aabb2d_world *world, int *count) {
    const char *fault = a2_check_world(world);
    if (count) *count = fault ? 0 : (int)world->event_count;
    if (fault) a2_report(__func__, fault);
    return fault ? NULL : A2_ARRAY(aabb2d_event, world, events);
}

AABB2D_API int aabb2d_contacts(const aabb2d_world *world, aabb2d_id id, aabb2d_event *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_world(world), a2_check_list(out, capacity));
    if (!fault && id && !a2_find(world, id)) fault = A2_STALE_ID;
    if (fault) return a2_refuse_list(__func__, fault, total);
    /* Those in which it is a lie together, and those in which it is b are in one list. The two are merged. */
    uint32_t found = 0, as_a = a2_first_record_of(world, id);
    uint32_t as_b = id && world->open_count ? *a2_b_head(world, id) : A2_NIL;
    for (;; found++) {
        if (as_a != A2_NIL && (as_a == world->open_count || (id && a2_record_at(world, as_a)->event.a != id)))
            as_a = A2_NIL;
        while (as_b != A2_NIL && a2_record_at(world, as_b)->event.b != id)
            as_b = a2_record_at(world, as_b)->next_with_b;
        if (as_a == as_b) break;
        const a2_record *record = a2_record_at(world, a2_least(as_a, as_b));
        if (found < (uint32_t)capacity) out[found] = record->event;
        if (as_a < as_b) {
            as_a++;
        } else {
            as_b = record->next_with_b;
        }
    }
    return a2_listed(found, capacity, total);
}

/* ==== [saving] ================================================================================================ */

/* A world is described once, as a series of records: a2_describe_world makes them, and a table for each type lists its
   fields. Saving writes the records as bytes, hashing digests them, and a builder makes a world of them, whether they
   come from bytes, to load, or straight from another world, to grow. Whatever can be worked out again is left out.

   A load reads its data twice. The first pass checks each record alone and counts what the world must hold, so a
   refusal has changed nothing. The second cannot fail: links that only forged data could have wrong, such as a free
   list's, are replaced by sound ones.

   The types' numbers, the order of their fields and the saved flags are format 1, and never change. */

#define A2_FORMAT 1
#define A2_WORLD_MARK 0x77626161u     /* "aabw" */
#define A2_CHARACTER_MARK 0x63626161u /* "aabc" */
#define A2_PREAMBLE 16                /* bytes: the mark, the format, the length in words, and the checksum */
#define A2_RECORD_SHIFT 27 /* a record's first word has its type here, and below a bit for each field that is not 0 */
#define A2_LIST_WORDS 64

/* -- The records, in the order in which they come */

enum {
    A2_OF_WORLD = 1,
    A2_OF_POOLS,
    A2_OF_COLLIDER, /* those up to A2_OF_IMPULSE belong to the last collider */
    A2_OF_PIECE,
    A2_OF_TILEMAP,
    A2_OF_EXTRA,
    A2_OF_POSE,
    A2_OF_TRACES,
    A2_OF_BODY,
    A2_OF_IMPULSE,
    A2_OF_LINK,
    A2_OF_OPEN_CONTACT,
    A2_OF_NEW_CONTACT,
    A2_OF_EVENT,
    A2_OF_GRID,
    A2_OF_CLASS,
    A2_OF_ENTRIES, /* from here on they are lists of plain words, and give a count in place of the bits */
    A2_OF_LOOSE_ENTRIES,
    A2_OF_FREE_ENTRIES,
    A2_OF_FREE_SLOTS,
    A2_OF_FREE_BODIES,
    A2_OF_DIRTY_SLOTS,
    A2_OF_MOVED_SLOTS,
    A2_OF_PAIRS,
    A2_OF_NOTHING,
    A2_OF_SETTINGS = A2_OF_NOTHING, /* these are a character's */
    A2_OF_RESULTS,
    A2_OF_MEMORIES,
    A2_OF_HIT,
    A2_OF_IMPACT
};

enum {
    A2_SAVED_FLAGS = ((A2_HAS_EXTRA - 1) & ~A2_ONE_WAY) | A2_CLINGS,
    A2_TRACE_FLAGS = A2_CARRIED | A2_IN_CONTACT | A2_OUTSIDE | A2_REMEMBERS | A2_REMEMBERED
};

/* What a collider's recent past has left. */
typedef struct A2_ALIAS {
    uint32_t flags, carried_at;
    a2_trail trail;
} a2_traces;

/* Slots. A child comes after that sibling, or with A2_NIL is the first. */
typedef struct A2_ALIAS {
    uint32_t child, parent, after;
} a2_family_link;

typedef struct A2_ALIAS {
    uint32_t count, words[A2_LIST_WORDS];
} a2_list;

/* An entry of the grid is listed as its slot and class, and A2_LOOSE; or else as one of these. */
#define A2_LISTED_HOLE 0x40000000u
#define A2_LISTED_BUCKET \
    0x80000000u /* with a bucket: the holes and loose entries that follow lie among its packed ones */

/* -- Their fields. Each is one word of 32 bits, and its kind bounds it. */

enum { A2_WORD, A2_FINITE, A2_FORCE, A2_LENGTH, A2_PLACE, A2_UNIT, A2_BOOL, A2_BYTE, A2_LOW, A2_HIGH };

A2_HOT bool a2_is_in_range(uint32_t kind, uint32_t word) {
    /* As bits: any; the largest float, 2^83, 2^40, 2e9 and 1.001; a bool and a byte; and the halves of 64 bits */
    static const uint32_t limits[] = {A2_NIL,      0x7F7FFFFFu, 0x69000000u, 0x53800000u, 0x4EEE6B28u,
                                      0x3F8020C5u, 1,           255,         A2_NIL,      A2_NIL};
    return (kind == A2_BOOL || kind == A2_BYTE ? word : word & 0x7FFFFFFFu) <= limits[kind];
}

typedef struct {
    uint16_t offset, kind;
} a2_field;

#define A2_FIELD(type, name, kind) \
    { offsetof(type, name), kind }
#define A2_PAIR(type, name, kind) \
    {offsetof(type, name), kind}, { offsetof(type, name) + 4, kind }
#define A2_HALVES(type, name) \
    {offsetof(type, name), A2_LOW}, { offsetof(type, name), A2_HIGH }
#define A2_MATERIAL_FIELDS(T)                                                        \
    A2_FIELD(T, material.friction, A2_PLACE), A2_FIELD(T, material.bounce, A2_UNIT), \
        A2_PAIR(T, material.surface_velocity, A2_LENGTH), A2_FIELD(T, material.kick, A2_PLACE)

/* clang-format off */
#define A2_T aabb2d_world
static const a2_field a2_world_fields[] = {
    A2_PAIR(A2_T, up, A2_UNIT), A2_PAIR(A2_T, gravity, A2_PLACE), A2_FIELD(A2_T, last_dt, A2_PLACE),
    A2_FIELD(A2_T, is_simultaneous, A2_WORD),
    /* not hashed */
    A2_FIELD(A2_T, slot_top, A2_WORD), A2_FIELD(A2_T, slot_limit, A2_WORD), A2_FIELD(A2_T, slot_mask, A2_WORD),
    A2_FIELD(A2_T, first_slot_mask, A2_WORD), A2_FIELD(A2_T, first_generation, A2_WORD), A2_FIELD(A2_T, clock, A2_WORD),
    A2_FIELD(A2_T, dropped_contacts, A2_WORD), A2_FIELD(A2_T, has_dropped, A2_BOOL), A2_FIELD(A2_T, may_merge, A2_BOOL),
    A2_FIELD(A2_T, are_pairs_known, A2_BOOL), A2_FIELD(A2_T, has_events, A2_BOOL), A2_PAIR(A2_T, origin[0], A2_FORCE),
    A2_PAIR(A2_T, origin[1], A2_FORCE)};
static const a2_field a2_pool_fields[] = {
    A2_FIELD(A2_T, colliders.peak, A2_WORD), A2_FIELD(A2_T, nodes.peak, A2_WORD), A2_FIELD(A2_T, extras.peak, A2_WORD),
    A2_FIELD(A2_T, bodies.peak, A2_WORD), A2_FIELD(A2_T, cache.peak, A2_WORD), A2_FIELD(A2_T, records.peak, A2_WORD),
    A2_FIELD(A2_T, pairs.peak, A2_WORD), A2_FIELD(A2_T, cache.used, A2_WORD), A2_FIELD(A2_T, pairs.used, A2_WORD)};
#undef A2_T
#define A2_T a2_collider /* `entry` is how many free slots come before it, and `layer` is one less */
static const a2_field a2_collider_fields[] = {
    A2_FIELD(A2_T, id, A2_WORD), A2_FIELD(A2_T, entry, A2_WORD), A2_FIELD(A2_T, flags, A2_WORD),
    A2_PAIR(A2_T, position, A2_PLACE), A2_PAIR(A2_T, a, A2_PLACE), A2_PAIR(A2_T, b, A2_PLACE),
    A2_FIELD(A2_T, radius, A2_PLACE), A2_FIELD(A2_T, layer, A2_WORD), A2_FIELD(A2_T, ignore, A2_WORD),
    A2_FIELD(A2_T, group, A2_WORD), A2_FIELD(A2_T, tag, A2_WORD),
    /* not hashed */
    A2_HALVES(A2_T, user)};
#undef A2_T
#define A2_T a2_piece
static const a2_field a2_piece_fields[] = {
    A2_FIELD(A2_T, count, A2_WORD), A2_PAIR(A2_T, points[0], A2_PLACE), A2_PAIR(A2_T, points[1], A2_PLACE),
    A2_PAIR(A2_T, points[2], A2_PLACE), A2_PAIR(A2_T, points[3], A2_PLACE), A2_PAIR(A2_T, points[4], A2_PLACE),
    A2_PAIR(A2_T, points[5], A2_PLACE), A2_PAIR(A2_T, points[6], A2_PLACE), A2_PAIR(A2_T, points[7], A2_PLACE)};
#undef A2_T
#define A2_T a2_tilemap
static const a2_field a2_tilemap_fields[] = {
    A2_FIELD(A2_T, cell_bits, A2_WORD), A2_FIELD(A2_T, columns, A2_WORD), A2_FIELD(A2_T, rows, A2_WORD),
    A2_FIELD(A2_T, tile_count, A2_WORD), A2_PAIR(A2_T, tile_size, A2_PLACE), A2_PAIR(A2_T, overhang, A2_LENGTH),
    A2_MATERIAL_FIELDS(A2_T), A2_FIELD(A2_T, merges_contacts, A2_BOOL), A2_FIELD(A2_T, smoothing, A2_BYTE),
    /* not hashed */
    A2_FIELD(A2_T, row_stride, A2_WORD), A2_FIELD(A2_T, cell_stride, A2_WORD), A2_FIELD(A2_T, has_triggers, A2_BOOL),
    A2_FIELD(A2_T, uses_own_layer, A2_BOOL), A2_FIELD(A2_T, layers, A2_WORD), A2_FIELD(A2_T, untidy, A2_WORD)};
#undef A2_T
#define A2_T a2_extra /* before any angle */
static const a2_field a2_extra_fields[] = {
    A2_PAIR(A2_T, one_way, A2_UNIT), A2_MATERIAL_FIELDS(A2_T), A2_PAIR(A2_T, up, A2_UNIT),
    A2_FIELD(A2_T, floor_cosine, A2_PLACE), A2_PAIR(A2_T, remainder, A2_LENGTH), A2_FIELD(A2_T, yield_mass, A2_PLACE),
    A2_FIELD(A2_T, fraction, A2_PLACE), A2_PAIR(A2_T, shift, A2_LENGTH), A2_FIELD(A2_T, turn, A2_PLACE),
    /* not hashed */
    A2_FIELD(A2_T, clock, A2_WORD)};
#undef A2_T
static const a2_field a2_pose_fields[] = {
    A2_FIELD(a2_pose, angle, A2_FINITE), A2_FIELD(a2_pose, residue, A2_LENGTH), A2_PAIR(a2_pose, offset, A2_LENGTH),
    A2_FIELD(a2_pose, own_angle, A2_FINITE)};
static const a2_field a2_trace_fields[] = {
    A2_FIELD(a2_traces, flags, A2_WORD), A2_FIELD(a2_traces, carried_at, A2_WORD),
    A2_PAIR(a2_traces, trail.shift, A2_PLACE), A2_FIELD(a2_traces, trail.turn, A2_PLACE)};
#define A2_T a2_body /* `slot` is its place in the pool of bodies, which is the order of a step */
static const a2_field a2_body_fields[] = {
    A2_PAIR(A2_T, desc.velocity, A2_PLACE), A2_FIELD(A2_T, desc.mass, A2_PLACE),
    A2_FIELD(A2_T, desc.gravity_scale, A2_LENGTH), A2_FIELD(A2_T, desc.damping, A2_PLACE),
    A2_PAIR(A2_T, strike.normal, A2_UNIT), A2_FIELD(A2_T, strike.closing, A2_LENGTH),
    A2_FIELD(A2_T, strike.depth, A2_LENGTH), A2_FIELD(A2_T, strike.bounce, A2_UNIT),
    A2_FIELD(A2_T, strike.kick, A2_PLACE), A2_FIELD(A2_T, strike.turn, A2_PLACE), A2_FIELD(A2_T, rest_time, A2_UNIT),
    A2_PAIR(A2_T, wander, A2_LENGTH), A2_FIELD(A2_T, wander_time, A2_PLACE), A2_FIELD(A2_T, carried_speed, A2_PLACE),
    A2_FIELD(A2_T, owed_energy, A2_FINITE), A2_FIELD(A2_T, is_asleep, A2_BOOL), A2_FIELD(A2_T, has_bounced, A2_BOOL),
    A2_FIELD(A2_T, was_jammed, A2_BOOL),
    /* not hashed */
    A2_FIELD(A2_T, slot, A2_WORD), A2_FIELD(A2_T, next, A2_WORD), A2_FIELD(A2_T, tile_sum, A2_WORD)};
#undef A2_T
static const a2_field a2_impulse_fields[] = {
    A2_FIELD(a2_cached_impulse, key, A2_WORD), A2_FIELD(a2_cached_impulse, normal_impulse, A2_FORCE),
    A2_FIELD(a2_cached_impulse, tangent_impulse, A2_FORCE), A2_PAIR(a2_cached_impulse, normal, A2_UNIT)};
static const a2_field a2_link_fields[] = {
    A2_FIELD(a2_family_link, child, A2_WORD), A2_FIELD(a2_family_link, parent, A2_WORD),
    A2_FIELD(a2_family_link, after, A2_WORD)};
#define A2_T a2_record /* an event has all but the last two */
static const a2_field a2_contact_fields[] = {
    A2_FIELD(A2_T, event.a, A2_WORD), A2_FIELD(A2_T, event.b, A2_WORD), A2_FIELD(A2_T, event.a_tag, A2_WORD),
    A2_FIELD(A2_T, event.b_tag, A2_WORD), A2_FIELD(A2_T, event.cell_x, A2_WORD), A2_FIELD(A2_T, event.cell_y, A2_WORD),
    A2_FIELD(A2_T, event.cell_value, A2_WORD), A2_PAIR(A2_T, event.normal, A2_UNIT),
    A2_PAIR(A2_T, event.point, A2_FINITE), A2_FIELD(A2_T, event.speed, A2_FINITE), A2_FIELD(A2_T, event.time, A2_UNIT),
    /* not hashed */
    A2_FIELD(A2_T, event.type, A2_WORD), A2_HALVES(A2_T, event.a_user), A2_HALVES(A2_T, event.b_user),
    A2_FIELD(A2_T, closing, A2_FINITE), A2_FIELD(A2_T, is_blank, A2_BOOL)};
#undef A2_T
static const a2_field a2_grid_fields[] = {
    A2_FIELD(a2_grid, mask, A2_WORD), A2_FIELD(a2_grid, added, A2_WORD), A2_FIELD(a2_grid, work, A2_WORD),
    A2_FIELD(a2_grid, any_bits, A2_WORD), A2_FIELD(a2_grid, arrivals, A2_WORD), A2_FIELD(a2_grid, cell_size, A2_LENGTH),
    A2_FIELD(a2_grid, coarse_size, A2_FORCE)};
static const a2_field a2_class_fields[] = {
    A2_PAIR(a2_class, scale, A2_LENGTH), A2_PAIR(a2_class, extent, A2_LENGTH), A2_FIELD(a2_class, layers, A2_WORD),
    A2_FIELD(a2_class, group, A2_WORD), A2_FIELD(a2_class, roles, A2_BYTE), A2_FIELD(a2_class, has_loose, A2_BOOL)};

#define A2_T aabb2d_character
static const a2_field a2_setting_fields[] = {
    A2_FIELD(A2_T, id, A2_WORD), A2_PAIR(A2_T, velocity, A2_FINITE), A2_PAIR(A2_T, up, A2_FINITE),
    A2_FIELD(A2_T, max_slope_degrees, A2_FINITE), A2_FIELD(A2_T, step_height, A2_FINITE),
    A2_FIELD(A2_T, corner_slip, A2_FINITE), A2_FIELD(A2_T, ground_snap, A2_FINITE),
    A2_FIELD(A2_T, max_depenetration, A2_FINITE), A2_FIELD(A2_T, push_layers, A2_WORD),
    A2_FIELD(A2_T, slip_ways, A2_WORD), A2_FIELD(A2_T, carries_riders, A2_BOOL),
    A2_FIELD(A2_T, keeps_surface_speed, A2_BOOL), A2_FIELD(A2_T, inherits_floor_velocity, A2_BOOL),
    A2_FIELD(A2_T, is_whole_pixel, A2_BOOL), A2_FIELD(A2_T, drops_through, A2_BOOL), A2_FIELD(A2_T, clings, A2_BOOL),
    A2_FIELD(A2_T, is_top_down, A2_BOOL)};
static const a2_field a2_result_fields[] = {
    A2_FIELD(A2_T, on_floor, A2_BOOL), A2_FIELD(A2_T, on_wall, A2_BOOL), A2_FIELD(A2_T, on_ceiling, A2_BOOL),
    A2_FIELD(A2_T, just_landed, A2_BOOL), A2_FIELD(A2_T, is_stuck, A2_BOOL), A2_FIELD(A2_T, was_crushed, A2_BOOL),
    A2_PAIR(A2_T, floor_velocity, A2_FINITE), A2_PAIR(A2_T, wall_velocity, A2_FINITE),
    A2_PAIR(A2_T, ceiling_velocity, A2_FINITE), A2_PAIR(A2_T, real_velocity, A2_FINITE),
    A2_PAIR(A2_T, remainder, A2_FINITE), A2_FIELD(A2_T, air_time, A2_FINITE), A2_FIELD(A2_T, hit_count, A2_WORD),
    A2_FIELD(A2_T, listed_count, A2_WORD)};
static const a2_field a2_memory_fields[] = {
    A2_PAIR(A2_T, a2_floor_position, A2_FINITE), A2_PAIR(A2_T, a2_wall_position, A2_FINITE),
    A2_PAIR(A2_T, a2_ceiling_position, A2_FINITE), A2_PAIR(A2_T, a2_angles[0], A2_FINITE),
    A2_FIELD(A2_T, a2_angles[2], A2_FINITE), A2_PAIR(A2_T, a2_drop_place, A2_FINITE),
    A2_FIELD(A2_T, a2_dropped, A2_WORD), A2_FIELD(A2_T, a2_clock, A2_WORD), A2_FIELD(A2_T, a2_sliding, A2_FINITE),
    A2_FIELD(A2_T, a2_inherited, A2_FINITE), A2_PAIR(A2_T, a2_origin[0], A2_FORCE),
    A2_PAIR(A2_T, a2_origin[1], A2_FORCE)};
#undef A2_T
#define A2_T aabb2d_hit
static const a2_field a2_hit_fields[] = {
    A2_FIELD(A2_T, id, A2_WORD), A2_FIELD(A2_T, time, A2_FINITE), A2_PAIR(A2_T, normal, A2_FINITE),
    A2_PAIR(A2_T, point, A2_FINITE), A2_FIELD(A2_T, cell_x, A2_WORD), A2_FIELD(A2_T, cell_y, A2_WORD),
    A2_FIELD(A2_T, cell_value, A2_WORD), A2_MATERIAL_FIELDS(A2_T), A2_FIELD(A2_T, response, A2_WORD),
    A2_FIELD(A2_T, starts_inside, A2_BOOL), A2_FIELD(A2_T, is_crushed, A2_BOOL)};
#undef A2_T
#define A2_T aabb2d_impact
static const a2_field a2_impact_fields[] = {
    A2_FIELD(A2_T, item.id, A2_WORD), A2_FIELD(A2_T, item.cell_x, A2_WORD), A2_FIELD(A2_T, item.cell_y, A2_WORD),
    A2_FIELD(A2_T, item.cell_value, A2_WORD), A2_PAIR(A2_T, normal, A2_FINITE), A2_FIELD(A2_T, speed, A2_FINITE)};
#undef A2_T
/* clang-format on */

typedef struct {
    const a2_field *fields;
    uint8_t count, hashed; /* the hashed fields come first */

} a2_layout;

#define A2_LAYOUT(fields, hashed) \
    { fields, sizeof(fields) / sizeof *(fields), hashed }

static const a2_layout a2_layouts[A2_OF_ENTRIES] = {{NULL, 0, 0},
                                                    A2_LAYOUT(a2_world_fields, 6),
                                                    A2_LAYOUT(a2_pool_fields, 0),
                                                    A2_LAYOUT(a2_collider_fields, 14),
                                                    A2_LAYOUT(a2_piece_fields, 17),
                                                    A2_LAYOUT(a2_tilemap_fields, 15),
                                                    A2_LAYOUT(a2_extra_fields, 17),
                                                    A2_LAYOUT(a2_pose_fields, 5),
                                                    A2_LAYOUT(a2_trace_fields, 0),
                                                    A2_LAYOUT(a2_body_fields, 21),
                                                    A2_LAYOUT(a2_impulse_fields, 3),
                                                    A2_LAYOUT(a2_link_fields, 3),
                                                    A2_LAYOUT(a2_contact_fields, 13),
                                                    A2_LAYOUT(a2_contact_fields, 13),
                                                    {a2_contact_fields, 18, 0},
                                                    A2_LAYOUT(a2_grid_fields, 0),
                                                    A2_LAYOUT(a2_class_fields, 0)};

static const a2_layout a2_character_layouts[] = {A2_LAYOUT(a2_setting_fields, 0), A2_LAYOUT(a2_result_fields, 0),
                                                 A2_LAYOUT(a2_memory_fields, 0), A2_LAYOUT(a2_hit_fields, 0),
                                                 A2_LAYOUT(a2_impact_fields, 0)};

A2_HOT uint32_t a2_get_field(const void *record, a2_field field) {
    if (field.kind < A2_BOOL) return *A2_CONST_AT(a2_u32, record, field.offset);
    if (field.kind <= A2_BYTE) return *A2_CONST_AT(uint8_t, record, field.offset);
    return (uint32_t)(*A2_CONST_AT(a2_u64, record, field.offset) >> (field.kind == A2_LOW ? 0 : 32));
}

A2_HOT void a2_set_field(void *record, a2_field field, uint32_t word) {
    if (field.kind < A2_BOOL) {
        *A2_AT(a2_u32, record, field.offset) = word;
    } else if (field.kind <= A2_BYTE) {
        *A2_AT(uint8_t, record, field.offset) = (uint8_t)word;
    } else {
        a2_u64 *wide = A2_AT(a2_u64, record, field.offset);
        *wide = field.kind == A2_LOW ? word : *wide | (uint64_t)word << 32; /* the low half comes first */
    }
}

static void a2_copy_fields(void *to, const void *from, uint32_t type) {
    const a2_layout *layout = &a2_layouts[type];
    for (uint32_t i = 0; i < layout->count; i++)
        a2_set_field(to, layout->fields[i], a2_get_field(from, layout->fields[i]));
}

/* -- Describing a world */

/* Whatever takes records begins with this. */
typedef struct a2_listener {
    void (*take)(struct a2_listener *self, uint32_t type, const void *record);
} a2_listener;

static void a2_describe_pieces(const aabb2d_world *world, const a2_collider *collider, a2_listener *to) {
    for (uint32_t index = a2_first_node(world, collider); index != A2_NIL; index = a2_node_at(world, index)->next) {
        const a2_piece *own = &a2_node_at(world, index)->as.piece;
        a2_piece piece;
        piece.count = own->count;
        for (int32_t i = 0; i < AABB2D_MAX_POLYGON_POINTS; i++)
            piece.points[i] = i < own->count ? own->points[i] : a2_vec(0, 0);
        to->take(to, A2_OF_PIECE, &piece);
    }
}

static void a2_describe_traces(const aabb2d_world *world, const a2_collider *collider, a2_listener *to) {
    a2_traces traces = {collider->flags & A2_TRACE_FLAGS, 0, {{0, 0}, 0, 0}};
    if (world->extras.capacity) traces.carried_at = A2_ARRAY(a2_u32, world, carried_at)[a2_slot_of(world, collider)];
    if (a2_has_trails(world)) traces.trail = a2_trail_of(world, collider);
    if (traces.flags || traces.carried_at || !a2_is_zero(traces.trail.shift) || traces.trail.turn != 0)
        to->take(to, A2_OF_TRACES, &traces);
}

static void a2_describe_body(const aabb2d_world *world, const a2_collider *collider, a2_listener *to) {
    const a2_cached_impulse *cache = A2_ARRAY(a2_cached_impulse, world, cache.offset);
    a2_body body = *a2_body_of(world, collider);
    body.slot = A2_ARRAY(a2_u32, world, body_of)[body.slot];
    if (!body.is_asleep) body.next = 0;
    to->take(to, A2_OF_BODY, &body);
    for (uint32_t i = body.first_cached; i != A2_NIL; i = cache[i].next) to->take(to, A2_OF_IMPULSE, cache + i);
}

/* As it was given, before any angle. A shape that has pieces, or a tilemap, gives no core. */
static void a2_describe_one(const aabb2d_world *world, const a2_collider *collider, uint32_t skipped, a2_listener *to) {
    const a2_pose *pose = a2_has_pose(collider) ? a2_pose_of(world, collider) : NULL;
    const int32_t type = pose ? pose->type : a2_type(collider);
    a2_collider given = *collider;
    given.flags &= A2_SAVED_FLAGS;
    given.entry = skipped;
    given.layer--;
    if (pose) a2_set_core(&given, type, pose->core, collider->radius);
    if (type >= AABB2D_SHAPE_POLYGON) given.a = given.b = a2_vec(0, 0);
    to->take(to, A2_OF_COLLIDER, &given);
    if (type == AABB2D_SHAPE_POLYGON || type == A2_OUTLINE) a2_describe_pieces(world, collider, to);
    if (type == A2_TILEMAP) to->take(to, A2_OF_TILEMAP, a2_map_of(world, collider));
    if (collider->flags & A2_HAS_EXTRA) {
        a2_extra extra = *a2_own_extra(world, collider);
        if (pose) extra.one_way = pose->one_way, extra.material.surface_velocity = pose->surface_velocity;
        to->take(to, A2_OF_EXTRA, &extra);
    }
    if (pose) to->take(to, A2_OF_POSE, pose);
    a2_describe_traces(world, collider, to);
    if (a2_kind(collider) == AABB2D_KIND_BODY) a2_describe_body(world, collider, to);
}

/* Each piece's children in their order, and before any of theirs. */
static void a2_describe_family(const aabb2d_world *world, const a2_collider *root, a2_listener *to) {
    for (const a2_collider *piece = root; piece; piece = a2_next_below(world, root, piece)) {
        a2_family_link link = {a2_pose_of(world, piece)->child, a2_slot_of(world, piece), A2_NIL};
        for (; link.child != A2_NIL; link.child = a2_pose_of(world, a2_collider_at(world, link.child))->sibling) {
            to->take(to, A2_OF_LINK, &link);
            link.after = link.child;
        }
    }
}

/* All that the hash takes in. */
static void a2_describe_contents(const aabb2d_world *world, a2_listener *to) {
    uint32_t flags = 0;
    to->take(to, A2_OF_WORLD, world);
    to->take(to, A2_OF_POOLS, world);
    for (uint32_t slot = 0, next = 0; slot < world->slot_top; slot++) {
        const a2_collider *collider = a2_collider_at(world, slot);
        if (!collider->id) continue;
        a2_describe_one(world, collider, slot - next, to);
        flags |= collider->flags;
        next = slot + 1;
    }
    for (uint32_t slot = 0; slot < world->slot_top && (flags & A2_IS_CHILD); slot++) {
        const a2_collider *collider = a2_collider_at(world, slot);
        if ((collider->flags & (A2_HAS_POSE | A2_IS_CHILD)) == A2_HAS_POSE) a2_describe_family(world, collider, to);
    }
    for (uint32_t i = 0; i < world->records.used; i++)
        to->take(to, i < world->open_count ? A2_OF_OPEN_CONTACT : A2_OF_NEW_CONTACT, a2_record_at(world, i));
}

/* Gathers words into lists. */
typedef struct {
    a2_listener *to;
    uint32_t type;
    a2_list list;
} a2_lister;

static void a2_begin_list(a2_lister *lister, uint32_t type) {
    if (lister->list.count) lister->to->take(lister->to, lister->type, &lister->list);
    lister->list.count = 0;
    lister->type = type;
}

A2_HOT void a2_list_word(a2_lister *lister, uint32_t word) {
    lister->list.words[lister->list.count++] = word;
    if (lister->list.count == A2_LIST_WORDS) a2_begin_list(lister, lister->type);
}

static void a2_list_array(a2_lister *lister, uint32_t type, const a2_u32 *words, size_t count) {
    a2_begin_list(lister, type);
    for (size_t i = 0; i < count; i++) a2_list_word(lister, words[i]);
}

/* Where each entry lies decides the order of lists, so it is kept too. */
static void a2_describe_grid(const a2_grid *grid, a2_lister *lister) {
    const a2_u32 *starts = A2_CONST_AT(a2_u32, grid, grid->starts), *heads = A2_CONST_AT(a2_u32, grid, grid->heads);
    const a2_link *links = A2_CONST_AT(a2_link, grid, grid->links);
    lister->to->take(lister->to, A2_OF_GRID, grid);
    for (uint32_t i = 0; i < grid->class_count; i++) lister->to->take(lister->to, A2_OF_CLASS, grid->classes + i);
    a2_begin_list(lister, A2_OF_ENTRIES);
    for (uint32_t index = 0, bucket = 0, told = 0; index < grid->top; index++) {
        const a2_entry *entry = a2_entries(grid) + index;
        while (bucket <= grid->mask && starts[bucket + 1] <= index) bucket++;
        if (bucket != told && (!entry->id || (entry->bits & A2_LOOSE))) a2_list_word(lister, A2_LISTED_BUCKET | bucket);
        told = bucket;
        a2_list_word(lister, entry->id ? entry->bits & (A2_SLOT_MASK | A2_CLASS_BITS | A2_LOOSE) : A2_LISTED_HOLE);
    }
    a2_begin_list(lister, A2_OF_LOOSE_ENTRIES); /* each bucket's from last but one to first, to be moved to the front */
    for (uint32_t bucket = 0; bucket <= grid->mask && grid->loose; bucket++) {
        uint32_t index = heads[bucket];
        while (index != A2_NIL && links[index].next != A2_NIL) index = links[index].next;
        while (index != A2_NIL && (index = links[index].previous) != A2_NIL) a2_list_word(lister, index);
    }
    a2_begin_list(lister, A2_OF_FREE_ENTRIES);
    for (uint32_t index = grid->first_free; index != A2_NIL; index = links[index].next) a2_list_word(lister, index);
}

A2_APART void a2_describe_world(const aabb2d_world *world, a2_listener *to) {
    a2_lister lister;
    lister.to = to;
    lister.list.count = 0;
    a2_describe_contents(world, to);
    for (uint32_t i = 0; i < world->event_count; i++)
        to->take(to, A2_OF_EVENT, A2_ARRAY(aabb2d_event, world, events) + i);
    a2_describe_grid(&world->grid, &lister);
    a2_begin_list(&lister,
                  A2_OF_FREE_SLOTS); /* as last ids; one from before the world grew says nothing but its slot */
    for (uint32_t slot = world->colliders.first_free; slot != A2_NIL; slot = a2_collider_at(world, slot)->entry) {
        const aabb2d_id last = a2_collider_at(world, slot)->tag;
        a2_list_word(&lister, (last & world->slot_mask) == slot ? last : slot);
    }
    a2_begin_list(&lister, A2_OF_FREE_BODIES);
    for (uint32_t i = world->bodies.first_free; i != A2_NIL; i = a2_body_at(world, i)->next) a2_list_word(&lister, i);
    a2_list_array(&lister, A2_OF_DIRTY_SLOTS, A2_ARRAY(a2_u32, world, dirty), world->dirty_count);
    if (world->are_pairs_known) {
        a2_list_array(&lister, A2_OF_MOVED_SLOTS, A2_ARRAY(a2_u32, world, moved), world->moved_count);
        a2_list_array(&lister, A2_OF_PAIRS, A2_ARRAY(a2_u32, world, pairs.offset), 2 * (size_t)world->pairs.used);
    }
    a2_begin_list(&lister, A2_OF_NOTHING);
}

/* -- Hashing. Zeros are passed over, so a collider hashes the same with a blank extra as with none. */

typedef struct {
    a2_listener listener;
    uint64_t chain, contacts; /* the contacts are summed, since new ones are in no order yet */
} a2_hasher;

static void a2_hash_record(a2_listener *self, uint32_t type, const void *record) {
    a2_hasher *hasher = (a2_hasher *)self;
    const a2_layout *layout = &a2_layouts[type];
    uint64_t hash = type >= A2_OF_OPEN_CONTACT ? 0 : hasher->chain;
    for (uint32_t i = 0; i < layout->hashed; i++) {
        const uint32_t word = a2_get_field(record, layout->fields[i]);
        if (word) hash = a2_hash_word(hash, (uint64_t)(32 * type + i) << 32 | word);
    }
    if (type >= A2_OF_OPEN_CONTACT) {
        hasher->contacts += hash;
    } else {
        hasher->chain = hash;
    }
}

/* -- Building a world, in place of what a block held */

/* A tilemap's arrays, and what they must fit. It waits in the slot of the collider that had them. */
typedef struct A2_ALIAS {
    const void *cells;
    const aabb2d_tile *tiles;
    aabb2d_id id;
    int32_t layout[6];
    uint64_t table; /* a hash of what was learnt from it */
} a2_binding;

typedef struct {
    a2_listener listener;
    aabb2d_world *world;
    uint32_t type;            /* of the last record */
    uint32_t slot_top, bound; /* the slots that there will be, and those that hold a binding */
    a2_collider *collider;    /* that is being built, or NULL */
    a2_binding binding;       /* that was in its slot */
    a2_u32 *tail;             /* the link at the end of the list that is being built */
    uint32_t count;           /* of that list */
    uint32_t spare_body;      /* all before it are taken */
    uint32_t bucket;
    bool is_grid_sound;
    bool is_growing;  /* the records come from a live world, so their pointers hold */
    a2_pool pools[7]; /* as they were saved */
} a2_builder;

#define A2_UNPLACED (A2_NIL - 1) /* an enabled collider's entry, or a free record's link, until a list names it */

static a2_pool *a2_pool_at(const aabb2d_world *world, int index) {
    return A2_AT(a2_pool, (aabb2d_world *)world, offsetof(aabb2d_world, colliders) + (size_t)index * sizeof(a2_pool));
}

static a2_binding a2_binding_of(const a2_tilemap *map, aabb2d_id id) {
    const uint32_t learnt[3] = {map->layers, map->untidy, 2u * map->has_triggers + map->uses_own_layer};
    const aabb2d_box sizes = a2_box(map->tile_size, map->overhang);
    const a2_binding binding = {
        map->cells,
        map->tiles,
        id,
        {map->cell_bits, map->columns, map->rows, map->row_stride, map->cell_stride, map->tile_count},
        a2_hash_words(a2_hash_words(0, learnt, sizeof learnt), &sizes, sizeof sizes)};
    return binding;
}

/* Takes time in proportion to what the world held, not to its capacity. */
static void a2_empty_world(a2_builder *builder) {
    aabb2d_world *world = builder->world;
    for (uint32_t i = 0; i < world->records.used; i++) a2_clear_buckets_of(world, a2_record_at(world, i));
    builder->bound = world->slot_top;
    for (uint32_t slot = 0; slot < builder->bound; slot++) {
        a2_collider *collider = a2_collider_at(world, slot);
        a2_binding *place = (a2_binding *)(void *)collider;
        if (collider->id && a2_type(collider) == A2_TILEMAP) {
            *place = a2_binding_of(a2_map_at(world, slot), collider->id);
        } else {
            place->id = 0;
        }
    }
    for (int i = 0; i < 7; i++) {
        a2_pool_at(world, i)->used = a2_pool_at(world, i)->peak = 0;
        a2_pool_at(world, i)->first_free = A2_NIL;
    }
    world->open_count = world->event_count = world->dirty_count = world->moved_count = world->unbound_count = 0;
    world->sensor_count = world->reporter_count = world->sleeper_count = world->tile_sleeper_count = 0;
}

static void a2_build_settings(a2_builder *builder, const aabb2d_world *saved) {
    aabb2d_world *world = builder->world;
    a2_empty_world(builder);
    a2_copy_fields(world, saved, A2_OF_WORLD);
    builder->slot_top = saved->slot_top;
    world->slot_top = 0;
    world->is_simultaneous = saved->is_simultaneous && world->records.capacity;
    world->are_pairs_known = saved->are_pairs_known && world->pairs.capacity;
    a2_limit_slots(world, saved->slot_limit);
    if (world->are_pairs_known) a2_fill(A2_ARRAY(a2_u32, world, moved_marks), (world->colliders.capacity + 3) / 4, 0);
}

static void a2_build_pools(a2_builder *builder, const aabb2d_world *saved) {
    aabb2d_world *world = builder->world;
    for (int i = 0; i < 7; i++) builder->pools[i] = *a2_pool_at(saved, i);
    world->bodies.peak = saved->bodies.peak;
    for (uint32_t i = 0; i < world->bodies.peak; i++) {
        a2_body_at(world, i)->slot = A2_NIL;
        a2_body_at(world, i)->next = A2_UNPLACED;
    }
}

static void a2_skip_slots(aabb2d_world *world, uint32_t end) {
    while (world->slot_top < end) {
        a2_collider *collider = a2_collider_at(world, world->slot_top++);
        collider->id = collider->flags = 0;
        collider->entry = A2_UNPLACED;
    }
}

static void a2_build_collider(a2_builder *builder, const a2_collider *saved) {
    aabb2d_world *world = builder->world;
    const uint32_t slot = world->slot_top + saved->entry;
    a2_collider *collider = builder->collider = a2_collider_at(world, slot);
    a2_skip_slots(world, slot);
    builder->binding.id = 0;
    if (slot < builder->bound && a2_type(saved) == A2_TILEMAP)
        builder->binding = *(const a2_binding *)(const void *)collider;
    *collider = *saved;
    /* Only forged data, of a world that has grown, can give two colliders one id. */
    for (aabb2d_id other = slot; world->first_slot_mask != world->slot_mask && a2_find(world, collider->id);)
        collider->id = other += world->slot_mask + 1;
    a2_set_core(collider, a2_type(saved), a2_box(saved->a, saved->b), saved->radius);
    collider->layer++;
    collider->entry = saved->flags & A2_DISABLED ? A2_NIL : A2_UNPLACED;
    world->slot_top++;
    world->colliders.used++;
    builder->count = 0;
    if (a2_has_trails(world)) a2_clear_trail(world, collider);
    if (world->extras.capacity) A2_ARRAY(a2_u32, world, carried_at)[slot] = 0;
}

static void a2_build_piece(a2_builder *builder, const a2_piece *saved) {
    aabb2d_world *world = builder->world;
    a2_collider *collider = builder->collider;
    if (!builder->count) builder->tail = A2_ARRAY(a2_u32, world, node_of) + a2_slot_of(world, collider);
    a2_node *node = a2_node_at(world, *builder->tail = a2_take(world, &world->nodes, sizeof(a2_node)));
    a2_piece *piece = &node->as.piece;
    *(builder->tail = &node->next) = A2_NIL;
    *piece = *saved;
    piece->bounds = a2_bounds_of(piece->points, piece->count);
    a2_set_core(collider, a2_type(collider),
                builder->count++ ? a2_union(piece->bounds, a2_box(collider->a, collider->b)) : piece->bounds,
                collider->radius);
}

static void a2_build_tilemap(a2_builder *builder, const a2_tilemap *saved) {
    aabb2d_world *world = builder->world;
    a2_tilemap *map = &a2_take_first_node(world, builder->collider)->as.map;
    const a2_binding wanted = a2_binding_of(saved, builder->collider->id), *held = &builder->binding;
    bool is_held = held->id == wanted.id && held->table == wanted.table;
    for (int i = 0; i < 6 && is_held; i++) is_held = held->layout[i] == wanted.layout[i];
    *map = *saved;
    if (!builder->is_growing) {
        map->cells = is_held ? held->cells : NULL;
        map->tiles = is_held ? held->tiles : NULL;
    }
    a2_scale_tilemap(map);
    a2_set_core(builder->collider, A2_TILEMAP, a2_tilemap_bounds(map), 0);
    world->unbound_count += !map->cells;
    world->may_merge |= map->merges_contacts;
}

static void a2_build_extra(aabb2d_world *world, a2_collider *collider, const a2_extra *saved) {
    *a2_need_extra(world, collider) = *saved;
    a2_set_flag(collider, A2_ONE_WAY, !a2_is_zero(saved->one_way));
    a2_set_flag(collider, A2_HAS_MATERIAL, !a2_is_plain_material(&saved->material));
}

static void a2_build_pose(aabb2d_world *world, a2_collider *collider, const a2_pose *saved) {
    a2_need_pose(world, collider);
    a2_copy_fields(a2_pose_of(world, collider), saved, A2_OF_POSE);
    a2_store_angle(world, collider, saved->angle);
}

static void a2_build_traces(aabb2d_world *world, a2_collider *collider, const a2_traces *saved) {
    collider->flags |= saved->flags & A2_TRACE_FLAGS;
    if (!world->extras.capacity) a2_set_flag(collider, A2_CARRIED, false);
    if (world->extras.capacity) A2_ARRAY(a2_u32, world, carried_at)[a2_slot_of(world, collider)] = saved->carried_at;
    if (a2_has_trails(world)) a2_extend_trail(world, collider, saved->trail.shift, saved->trail.turn);
}

static void a2_build_body(a2_builder *builder, const a2_body *saved) {
    aabb2d_world *world = builder->world;
    uint32_t index = saved->slot;
    while (index >= world->bodies.peak || a2_body_at(world, index)->slot != A2_NIL) index = builder->spare_body++;
    a2_body *body = a2_body_at(world, index);
    *body = *saved;
    body->slot = a2_slot_of(world, builder->collider);
    body->motion = 0;
    *(builder->tail = &body->first_cached) = A2_NIL;
    A2_ARRAY(a2_u32, world, body_of)[body->slot] = index;
    world->bodies.used++;
    world->sleeper_count += body->is_asleep;
    world->tile_sleeper_count += body->tile_sum != 0;
}

static void a2_build_impulse(a2_builder *builder, const a2_cached_impulse *saved) {
    aabb2d_world *world = builder->world;
    a2_cached_impulse *cached =
        A2_ARRAY(a2_cached_impulse, world, cache.offset) + (*builder->tail = world->cache.used++);
    *cached = *saved;
    *(builder->tail = &cached->next) = A2_NIL;
}

static void a2_end_collider(a2_builder *builder) {
    aabb2d_world *world = builder->world;
    a2_collider *collider = builder->collider;
    builder->collider = NULL;
#ifndef AABB2D_BOXES_ONLY
    if (a2_type(collider) == A2_OUTLINE) a2_link_tree(world, a2_first_node(world, collider), builder->count);
#endif
    a2_set_flag(collider, A2_SENSOR, a2_is_sensor(world, collider));
    if (collider->flags & A2_DISABLED) return;
    world->sensor_count += (collider->flags & A2_SENSOR) != 0;
    world->reporter_count += (collider->flags & A2_REPORTS) != 0;
}

static a2_collider *a2_posed_at(const aabb2d_world *world, uint32_t slot) {
    return slot < world->slot_top && a2_has_pose(a2_collider_at(world, slot)) ? a2_collider_at(world, slot) : NULL;
}

static void a2_build_link(aabb2d_world *world, const a2_family_link *link) {
    a2_collider *child = a2_posed_at(world, link->child);
    const a2_collider *parent = a2_posed_at(world, link->parent), *sibling = a2_posed_at(world, link->after);
    if (!child || !parent || (child->flags & A2_IS_CHILD)) return;
    a2_pose *pose = a2_pose_of(world, child);
    if (pose->child != A2_NIL || a2_check_attaching(world, child, parent)) return;
    a2_u32 *before = sibling && a2_parent_of(world, sibling) == parent ? &a2_pose_of(world, sibling)->sibling
                                                                       : &a2_pose_of(world, parent)->child;
    pose->root = a2_pose_of(world, parent)->root;
    pose->parent = link->parent;
    pose->sibling = *before;
    *before = link->child;
    child->flags |= A2_IS_CHILD;
}

static void a2_build_contact(aabb2d_world *world, uint32_t type, const a2_record *saved) {
    a2_record *record = type == A2_OF_OPEN_CONTACT
                            ? a2_record_at(world, world->records.used++)
                            : a2_record_for(world, &saved->event, a2_is_merged(world, &saved->event));
    world->open_count += type == A2_OF_OPEN_CONTACT;
    record->event = saved->event;
    record->closing = saved->closing;
    record->is_blank = saved->is_blank;
    record->holds = false;
}

static void a2_build_grid(a2_builder *builder, const a2_grid *saved) {
    a2_grid *grid = &builder->world->grid;
    builder->is_grid_sound = saved->mask < grid->most_buckets;
    grid->count = 0;
    a2_size_table(grid, a2_bits_for(a2_least(saved->mask, grid->most_buckets - 1) + 1));
    a2_clear_grid(grid);
    const uint32_t mask = grid->mask;
    a2_copy_fields(grid, saved, A2_OF_GRID);
    grid->mask = mask;
}

static void a2_build_class(a2_grid *grid, const a2_class *saved) {
    a2_copy_fields(grid->classes + a2_open_class(grid, saved->scale), saved, A2_OF_CLASS);
}

/* Ends the runs of packed entries before a bucket's. False if it is past that already. */
static bool a2_reach_bucket(a2_builder *builder, uint32_t bucket) {
    a2_grid *grid = &builder->world->grid;
    while (builder->bucket < bucket && builder->bucket <= grid->mask)
        A2_AT(a2_u32, grid, grid->starts)[++builder->bucket] = grid->top;
    return builder->bucket == bucket;
}

static void a2_move_to_front(a2_grid *grid, uint32_t index) {
    const uint32_t work = grid->work;
    const a2_cells cell = a2_cell_at(grid, a2_class_of(a2_entries(grid)[index].bits), a2_boxes(grid)[index].min);
    a2_relink(grid, index, &cell);
    grid->work = work;
}

/* False if the word makes no sense. */
static bool a2_build_entry(a2_builder *builder, uint32_t word) {
    aabb2d_world *world = builder->world;
    a2_grid *grid = &world->grid;
    const uint32_t index = grid->top, slot = word & A2_SLOT_MASK, size_class = a2_class_of(word);
    if (word & A2_LISTED_BUCKET) return a2_reach_bucket(builder, word & ~A2_LISTED_BUCKET);
    if (index == world->slot_top) return false;
    a2_entry entry = {0, 0, 0};
    aabb2d_box box = a2_no_box();
    if (word != A2_LISTED_HOLE) {
        a2_collider *collider = a2_collider_at(world, a2_least(slot, world->slot_top - 1));
        if (slot >= world->slot_top || !collider->id || collider->entry != A2_UNPLACED ||
            size_class >= grid->class_count)
            return false;
        a2_admit_collider_to(grid, collider, a2_local_of(collider), size_class);
        box = a2_bounds(collider);
        const a2_cells cell = a2_cell_at(grid, size_class, box.min);
        entry.key = a2_key(grid, size_class, cell.left, cell.top);
        entry.bits = a2_entry_bits(collider, slot);
        entry.id = collider->id;
        if (!(word & A2_LOOSE) && !a2_reach_bucket(builder, entry.key & grid->mask)) return false;
        collider->entry = index;
        a2_count_entry(grid, entry.bits, index, 1);
        a2_mark_tiers(grid, size_class, cell.left, cell.top);
        grid->any_bits |= entry.bits;
        grid->count++;
    }
    A2_AT(a2_entry, grid, grid->entries)[index] = entry;
    A2_AT(aabb2d_box, grid, grid->boxes)[index] = box;
    A2_AT(a2_link, grid, grid->links)[grid->top++].next = A2_UNPLACED;
    if (word & A2_LOOSE) a2_move_to_front(grid, index);
    return true;
}

/* Adds a free record, by its link, to the end of the list that is being built. False if it is in that list already. */
static bool a2_append_free(a2_builder *builder, a2_u32 *link, uint32_t index) {
    if (*link != A2_UNPLACED) return false;
    *builder->tail = index;
    *(builder->tail = link) = A2_NIL;
    return true;
}

static void a2_build_free_slot(a2_builder *builder, aabb2d_id last) {
    aabb2d_world *world = builder->world;
    const uint32_t slot = last & world->slot_mask;
    if (slot >= world->slot_top) return;
    a2_collider *collider = a2_collider_at(world, slot);
    if (collider->id || !a2_append_free(builder, &collider->entry, slot)) return;
    collider->tag = last == slot ? slot ^ 1 : last;
    world->last_free = slot;
}

static void a2_build_pair_word(a2_builder *builder, aabb2d_id id) {
    aabb2d_world *world = builder->world;
    world->are_pairs_known &=
        (id & world->first_slot_mask) < world->slot_top && builder->count / 2 < world->pairs.capacity;
    if (!world->are_pairs_known) return;
    A2_ARRAY(a2_u32, world, pairs.offset)[builder->count++] = id;
    world->pairs.used = builder->count / 2;
}

static void a2_build_moved_slot(aabb2d_world *world, uint32_t slot) {
    world->are_pairs_known &= slot < world->slot_top && world->moved_count <= world->colliders.capacity / 8;
    if (!world->are_pairs_known || A2_ARRAY(uint8_t, world, moved_marks)[slot]) return;
    A2_ARRAY(uint8_t, world, moved_marks)[slot] = 1;
    A2_ARRAY(a2_u32, world, moved)[world->moved_count++] = slot;
}

A2_HOT void a2_build_word(a2_builder *builder, uint32_t type, uint32_t word) {
    aabb2d_world *world = builder->world;
    a2_grid *grid = &world->grid;
    const bool is_entry = builder->is_grid_sound && word < grid->top;
    switch (type) {
    case A2_OF_ENTRIES:
        builder->is_grid_sound = builder->is_grid_sound && a2_build_entry(builder, word);
        break;
    case A2_OF_LOOSE_ENTRIES:
        if (is_entry && (a2_entries(grid)[word].bits & A2_LOOSE)) a2_move_to_front(grid, word);
        break;
    case A2_OF_FREE_ENTRIES:
        if (is_entry && !a2_entries(grid)[word].id)
            builder->count += a2_append_free(builder, &A2_AT(a2_link, grid, grid->links)[word].next, word);
        break;
    case A2_OF_FREE_SLOTS:
        a2_build_free_slot(builder, word);
        break;
    case A2_OF_FREE_BODIES:
        if (word < world->bodies.peak && a2_body_at(world, word)->slot == A2_NIL)
            a2_append_free(builder, &a2_body_at(world, word)->next, word);
        break;
    case A2_OF_DIRTY_SLOTS:
        if (word < world->slot_top) a2_mark_dirty(world, a2_collider_at(world, word));
        break;
    case A2_OF_MOVED_SLOTS:
        a2_build_moved_slot(world, word);
        break;
    default:
        a2_build_pair_word(builder, word);
        break;
    }
}

/* Sleepers lie in rings, so each must be the next of exactly one. If not, each sleeps alone. */
static void a2_end_islands(aabb2d_world *world) {
    bool are_rings = true;
    for (uint32_t i = 0; i < world->bodies.peak && are_rings; i++) {
        const a2_body *body = a2_body_at(world, i);
        if (body->slot == A2_NIL || !body->is_asleep) continue;
        a2_body *next = a2_body_at(world, a2_least(body->next, world->bodies.peak - 1));
        are_rings = body->next < world->bodies.peak && next->slot != A2_NIL && next->is_asleep && !next->motion++;
    }
    for (uint32_t i = 0; i < world->bodies.peak; i++) {
        a2_body_at(world, i)->motion = 0;
        if (!are_rings && a2_body_at(world, i)->slot != A2_NIL) a2_body_at(world, i)->next = i;
    }
}

/* A grid that does not add up, or has more buckets than this world, is packed afresh. */
static void a2_end_grid(a2_builder *builder) {
    aabb2d_world *world = builder->world;
    a2_grid *grid = &world->grid;
    aabb2d_box *boxes = A2_AT(aabb2d_box, grid, grid->boxes);
    bool is_sound = builder->is_grid_sound && builder->count == grid->top - grid->count;
    for (uint32_t slot = 0; slot < world->slot_top && is_sound; slot++)
        is_sound = !a2_collider_at(world, slot)->id || a2_collider_at(world, slot)->entry != A2_UNPLACED;
    if (is_sound) {
        a2_reach_bucket(builder, grid->mask + 1);
        for (uint32_t i = 0; i < A2_BLOCK; i++) boxes[grid->top + i] = a2_no_box();
        return;
    }
    grid->count = 0;
    for (uint32_t slot = 0; slot < world->slot_top; slot++) {
        const a2_collider *collider = a2_collider_at(world, slot);
        if (collider->id && collider->entry != A2_NIL) boxes[grid->count++] = a2_bounds(collider);
    }
    grid->top = grid->count;
    a2_pack_grid(world);
}

/* Peaks are statistics, but in a pool with a free list they also count its records. */
static void a2_end_pools(const a2_builder *builder) {
    aabb2d_world *world = builder->world;
    for (int i = 0; i < 7; i++) {
        a2_pool *pool = a2_pool_at(world, i);
        const uint32_t peak = a2_least(builder->pools[i].peak, pool->capacity),
                       used = a2_least(builder->pools[i].used, peak);
        const size_t size = pool == &world->nodes ? sizeof(a2_node) : pool == &world->extras ? sizeof(a2_extra) : 0;
        for (; size && pool->peak < peak; pool->used++) a2_give_back(world, pool, size, pool->peak++);
        if (peak > pool->peak) pool->peak = peak;
        if ((pool == &world->cache || (pool == &world->pairs && !world->are_pairs_known)) && used > pool->used)
            pool->used = used;
        a2_set_used(pool, pool->used);
    }
}

/* Finishes with one type of record, whether or not any came, and gets ready for the next. */
static void a2_end_records(a2_builder *builder, uint32_t type) {
    aabb2d_world *world = builder->world;
    if (type == A2_OF_IMPULSE) a2_skip_slots(world, builder->slot_top);
    if (type == A2_OF_IMPULSE) a2_end_islands(world);
    if (type == A2_OF_OPEN_CONTACT) a2_link_records(world);
    if (type == A2_OF_LOOSE_ENTRIES) builder->tail = &world->grid.first_free;
    if (type == A2_OF_FREE_ENTRIES) {
        a2_end_grid(builder);
        builder->tail = &world->colliders.first_free;
    }
    if (type == A2_OF_FREE_SLOTS) {
        for (uint32_t slot = 0; slot < world->slot_top && world->colliders.used < world->slot_top; slot++)
            a2_build_free_slot(builder, slot);
        builder->tail = &world->bodies.first_free;
    }
    for (uint32_t i = 0; type == A2_OF_FREE_BODIES && i < world->bodies.peak; i++) a2_build_word(builder, type, i);
    if (type == A2_OF_DIRTY_SLOTS && !world->has_events) /* contacts have never been looked for */
        for (uint32_t slot = 0; slot < world->slot_top; slot++)
            if (a2_collider_at(world, slot)->id && a2_collider_at(world, slot)->entry != A2_NIL)
                a2_mark_dirty(world, a2_collider_at(world, slot));
    if (type == A2_OF_PAIRS) {
        world->has_events = world->records.capacity != 0;
        a2_end_pools(builder);
    }
    if (type >= A2_OF_IMPULSE) builder->count = 0;
}

/* The last call has A2_OF_NOTHING. */
static void a2_build_record(a2_listener *self, uint32_t type, const void *record) {
    a2_builder *builder = (a2_builder *)self;
    aabb2d_world *world = builder->world;
    if (builder->collider && (type == A2_OF_COLLIDER || type > A2_OF_IMPULSE)) a2_end_collider(builder);
    for (; type > A2_OF_IMPULSE && builder->type < type; builder->type++) a2_end_records(builder, builder->type);
    switch (type) {
    case A2_OF_WORLD:
        a2_build_settings(builder, (const aabb2d_world *)record);
        break;
    case A2_OF_POOLS:
        a2_build_pools(builder, (const aabb2d_world *)record);
        break;
    case A2_OF_COLLIDER:
        a2_build_collider(builder, (const a2_collider *)record);
        break;
    case A2_OF_PIECE:
        a2_build_piece(builder, (const a2_piece *)record);
        break;
    case A2_OF_TILEMAP:
        a2_build_tilemap(builder, (const a2_tilemap *)record);
        break;
    case A2_OF_EXTRA:
        a2_build_extra(world, builder->collider, (const a2_extra *)record);
        break;
    case A2_OF_POSE:
        a2_build_pose(world, builder->collider, (const a2_pose *)record);
        break;
    case A2_OF_TRACES:
        a2_build_traces(world, builder->collider, (const a2_traces *)record);
        break;
    case A2_OF_BODY:
        a2_build_body(builder, (const a2_body *)record);
        break;
    case A2_OF_IMPULSE:
        a2_build_impulse(builder, (const a2_cached_impulse *)record);
        break;
    case A2_OF_LINK:
        a2_build_link(world, (const a2_family_link *)record);
        break;
    case A2_OF_OPEN_CONTACT:
    case A2_OF_NEW_CONTACT:
        a2_build_contact(world, type, (const a2_record *)record);
        break;
    case A2_OF_EVENT:
        A2_ARRAY(aabb2d_event, world, events)[world->event_count++] = *(const aabb2d_event *)record;
        break;
    case A2_OF_GRID:
        a2_build_grid(builder, (const a2_grid *)record);
        break;
    case A2_OF_CLASS:
        a2_build_class(&world->grid, (const a2_class *)record);
        break;
    case A2_OF_NOTHING:
        break;
    default:
        for (uint32_t i = 0; i < ((const a2_list *)record)->count; i++)
            a2_build_word(builder, type, ((const a2_list *)record)->words[i]);
    }
}

static void a2_begin_building(a2_builder *builder, aabb2d_world *world) {
    a2_fill((a2_u32 *)(void *)builder, sizeof *builder / 4, 0);
    builder->listener.take = a2_build_record;
    builder->world = world;
    builder->collider = NULL;
    builder->type = A2_OF_IMPULSE;
}

/* -- Checking records, one at a time, and counting what they need */

typedef struct {
    a2_listener listener;
    const char *fault;
    uint32_t type;                    /* of the last record */
    uint32_t counts[A2_OF_NOTHING];   /* of each type of record, or of the words in its lists */
    uint32_t slots, slot_top, bodies; /* the slots so far and in all, and the bodies, free or not */
    uint32_t slot_mask, first_slot_mask;
    uint32_t flags, pieces;             /* the last collider's */
    uint32_t wanted, allowed;           /* as bits: the types that it still needs, and those that it may have */
    aabb2d_vec first_point, last_point; /* of its outline */
    float cell_size;
    aabb2d_event last_open;
    aabb2d_world_desc desc;
} a2_checker;

#define A2_DAMAGED(what) "the data is damaged: " what
#define A2_BAD_RECORD(what) A2_DAMAGED(what " is out of range")

static bool a2_is_mask(uint32_t mask) { return mask <= A2_SLOT_MASK && !(mask & (mask + 1)); }
static bool a2_is_direction(aabb2d_vec a) { return a2_is_zero(a) || a2_abs(a2_dot(a, a) - 1) < 1e-4f; }

static bool a2_are_ids_sound(const aabb2d_world *world) {
    return a2_is_mask(world->slot_mask) && a2_is_mask(world->first_slot_mask) &&
           world->first_slot_mask <= world->slot_mask && !(world->first_generation & world->slot_mask) &&
           world->slot_limit - 1 <= world->slot_mask && world->slot_top <= world->slot_limit;
}

static const char *a2_check_saved_settings(a2_checker *checker, const aabb2d_world *saved) {
    checker->slot_top = saved->slot_top;
    checker->slot_mask = saved->slot_mask;
    checker->first_slot_mask = saved->first_slot_mask;

    checker->desc.up = saved->up;
    checker->desc.gravity = saved->gravity;
    checker->desc.has_simultaneous_moves = saved->is_simultaneous != 0;
    const bool is_dt_sound = saved->last_dt == 0 || (saved->last_dt >= 1e-9f && saved->last_dt <= 1e6f);
    return a2_are_ids_sound(saved) && is_dt_sound && a2_is_direction(saved->up) && !a2_is_zero(saved->up) &&
                   saved->is_simultaneous <= 1 && saved->clock % 2 == 0
               ? NULL
               : A2_BAD_RECORD("a setting of the world");
}

static bool a2_is_id_of(const a2_checker *checker, aabb2d_id id, uint32_t slot) {
    for (uint32_t mask = checker->first_slot_mask; mask <= checker->slot_mask; mask = 2 * mask + 1)
        if ((id & mask) == slot && id > mask) return true;
    return false;
}

static bool a2_is_sound_core(const a2_collider *saved) {
    const int32_t type = a2_type(saved);
    if (type == AABB2D_SHAPE_BOX)
        return saved->a.x <= saved->b.x && saved->a.y <= saved->b.y && !a2_bits(saved->radius);
    if (type == AABB2D_SHAPE_CIRCLE) return a2_same(saved->a, saved->b) && saved->radius >= 0;
    return type >= A2_OUTLINE ? !a2_bits(saved->radius) && !(saved->flags & A2_PUSHABLE) : type && saved->radius >= 0;
}

static const char *a2_check_saved_collider(a2_checker *checker, const a2_collider *saved) {
    const int32_t type = a2_type(saved), kind = a2_kind(saved);
    const uint32_t barred = ~(uint32_t)A2_SAVED_FLAGS |
                            (type == A2_OUTLINE ? 0u : (uint32_t)(A2_CLOSED | A2_WOUND_BACK)) |
                            (type == A2_TILEMAP ? (uint32_t)(A2_TRIGGER | A2_REPORTS) : 0u) |
                            (kind == AABB2D_KIND_ACTOR ? 0u : (uint32_t)(A2_WHOLE_PIXEL | A2_DROPPING | A2_CLINGS));
    if (saved->entry >= checker->slot_top - checker->slots ||
        !a2_is_id_of(checker, saved->id, checker->slots + saved->entry))
        return A2_BAD_RECORD("an id");
    if ((saved->flags & barred) || saved->layer == A2_NIL || !a2_is_sound_core(saved))
        return A2_BAD_RECORD("a collider");
#ifdef AABB2D_BOXES_ONLY
    if (type != AABB2D_SHAPE_BOX && type != A2_TILEMAP) return A2_NOT_A_BOX;
#endif
    if (a2_check_role(kind, (saved->flags & A2_REPORTS) != 0))
        return a2_check_role(kind, (saved->flags & A2_REPORTS) != 0);
    checker->slots += saved->entry + 1;
    checker->flags = saved->flags;
    checker->pieces = 0;
    checker->wanted = (type == A2_TILEMAP             ? 1u << A2_OF_TILEMAP
                       : type >= AABB2D_SHAPE_POLYGON ? 1u << A2_OF_PIECE
                                                      : 0u) |
                      (kind == AABB2D_KIND_BODY ? 1u << A2_OF_BODY : 0u) |
                      (kind == AABB2D_KIND_PLATFORM || (saved->flags & A2_WHOLE_PIXEL) ? 1u << A2_OF_EXTRA : 0u);
    checker->allowed = checker->wanted | 1u << A2_OF_EXTRA | 1u << A2_OF_POSE | 1u << A2_OF_TRACES |
                       (kind == AABB2D_KIND_BODY && !(saved->flags & A2_DISABLED) ? 1u << A2_OF_IMPULSE : 0u);
    return NULL;
}

static int32_t a2_checked_type(const a2_checker *checker) {
    return (int32_t)(checker->flags >> A2_TYPE_SHIFT & A2_TYPE_MASK);
}

/* As with a forged shape, a polygon that is concave or an outline that crosses itself gives wrong answers, but safe
   ones. */
static const char *a2_check_saved_piece(a2_checker *checker, const a2_piece *saved) {
    const bool is_polygon = a2_checked_type(checker) == AABB2D_SHAPE_POLYGON;
    bool is_sound = saved->count >= 2 + is_polygon && saved->count <= AABB2D_MAX_POLYGON_POINTS &&
                    checker->pieces <= (is_polygon ? 0 : AABB2D_MAX_OUTLINE_POINTS / A2_NODE_EDGES);
    if (!checker->pieces++) checker->first_point = checker->last_point = saved->points[0];
    is_sound &= a2_same(checker->last_point, saved->points[0]);
    for (int32_t i = 1; is_sound && i < saved->count; i++) {
        is_sound = is_polygon || !a2_same(saved->points[i], checker->last_point);
        checker->last_point = saved->points[i];
    }
    return is_sound ? NULL : A2_BAD_RECORD("a shape");
}

static const char *a2_check_saved_tilemap(const a2_tilemap *saved) {
    aabb2d_tilemap_desc desc = A2_ZERO;
    a2_tilemap map;
    a2_read_tilemap(saved, &desc);
    const float most = 4 * AABB2D_MAX_OVERHANG * a2_reach(saved->tile_size);
    const bool is_sound = !a2_lay_out_tilemap(&map, &desc) && map.cell_bits == saved->cell_bits &&
                          map.cell_stride == saved->cell_stride && map.row_stride == saved->row_stride &&
                          a2_is_amount(saved->overhang.x, most) && a2_is_amount(saved->overhang.y, most);
    return is_sound ? NULL : A2_BAD_RECORD("a tilemap");
}

static const char *a2_check_saved_extra(const a2_checker *checker, const a2_extra *saved) {
    const bool is_sound = a2_is_direction(saved->one_way) && a2_is_direction(saved->up) &&
                          !a2_check_material(&saved->material) && a2_is_amount(saved->floor_cosine, A2_NO_FLOOR) &&
                          a2_is_amount(saved->yield_mass, 1e9f) && a2_is_amount(saved->fraction, 2) &&
                          a2_within(saved->turn, AABB2D_MAX_TURN) &&
                          (!(checker->flags & A2_WHOLE_PIXEL) || (a2_is_axis(saved->up) && !a2_is_zero(saved->up))) &&
                          (a2_checked_type(checker) != A2_TILEMAP || a2_is_zero(saved->one_way));
    return is_sound ? NULL : A2_BAD_RECORD("a surface or a character's rule");
}

static const char *a2_check_saved_pose(const a2_checker *checker, const a2_pose *saved) {
    if (a2_checked_type(checker) == A2_TILEMAP && saved->angle != 0) return A2_BAD_RECORD("an angle");
    return a2_either(a2_check_angle(saved->angle), A2_DROPPED(saved, "attaching"));
}

static const char *a2_check_saved_body(a2_checker *checker, const a2_body *saved) {
    if (saved->is_asleep) checker->allowed &= ~(1u << A2_OF_IMPULSE);
    const bool is_sound = !a2_check_body(&saved->desc) && saved->desc.mass > 0 &&
                          a2_is_direction(saved->strike.normal) && (saved->is_asleep || !saved->tile_sum) &&
                          a2_is_amount(saved->rest_time, A2_SLEEP_SECONDS) &&
                          a2_is_amount(saved->wander_time, A2_PEN_SECONDS);
    return is_sound ? NULL : A2_BAD_RECORD("a body");
}

static const char *a2_check_saved_event(a2_checker *checker, uint32_t type, const aabb2d_event *saved) {
    bool is_sound = saved->a && saved->b && saved->a != saved->b && saved->time >= 0 && saved->time <= 1 &&
                    a2_is_direction(saved->normal) &&
                    (saved->type == AABB2D_EVENT_ENTER || (saved->type == AABB2D_EVENT_EXIT && type == A2_OF_EVENT));
    if (type == A2_OF_OPEN_CONTACT) {
        is_sound &= a2_event_before(&checker->last_open, saved);
        checker->last_open = *saved;
    }
    return is_sound ? NULL : A2_BAD_RECORD("a contact");
}

static const char *a2_check_saved_grid(a2_checker *checker, const a2_grid *saved) {
    checker->cell_size = saved->cell_size;
    const bool is_sound = a2_is_mask(saved->mask) && saved->mask >= A2_LEAST_BUCKETS - 1 &&
                          saved->cell_size >= 1e-12f && saved->coarse_size >= 1e-15f && saved->coarse_size <= 1e15f;
    return is_sound ? NULL : A2_BAD_RECORD("the grid");
}

static const char *a2_check_saved_class(const a2_checker *checker, const a2_class *saved) {
    const uint32_t index = checker->counts[A2_OF_CLASS];
    const bool is_sound = index < A2_CLASSES && a2_min(saved->scale.x, saved->scale.y) >= 1e-18f &&
                          a2_min(saved->extent.x, saved->extent.y) >= 0 &&
                          (index || a2_same(saved->scale, a2_vec(1 / checker->cell_size, 1 / checker->cell_size)));
    return is_sound ? NULL : A2_BAD_RECORD("the grid");
}

/* Whether a type may come next, and the collider that it ends, if any, is whole. */
static bool a2_is_in_order(a2_checker *checker, uint32_t type) {
    const uint32_t last = checker->type;
    checker->type = type;
    if (last < A2_OF_POOLS) return type == last + 1;
    if (type > A2_OF_COLLIDER && type <= A2_OF_IMPULSE) {
        checker->wanted &= ~(1u << type);
        return (checker->allowed >> type & 1) &&
               (type > last || (type == last && (type == A2_OF_PIECE || type == A2_OF_IMPULSE)));
    }
    const bool is_whole =
        !checker->wanted && (!(checker->flags & A2_CLOSED) || a2_same(checker->first_point, checker->last_point));
    if (type == A2_OF_COLLIDER) return is_whole && last <= A2_OF_IMPULSE;
    const bool has_grid = type <= A2_OF_GRID || checker->counts[type == A2_OF_CLASS ? A2_OF_GRID : A2_OF_CLASS];
    return is_whole && has_grid && type > A2_OF_IMPULSE && (type > last || (type == last && type != A2_OF_GRID));
}

static const char *a2_check_record(a2_checker *checker, uint32_t type, const void *record) {
    if (!a2_is_in_order(checker, type)) return A2_DAMAGED("a record is missing or out of place");
    switch (type) {
    case A2_OF_WORLD:
        return a2_check_saved_settings(checker, (const aabb2d_world *)record);
    case A2_OF_POOLS:
        checker->bodies = ((const aabb2d_world *)record)->bodies.peak;
        return NULL;
    case A2_OF_COLLIDER:
        return a2_check_saved_collider(checker, (const a2_collider *)record);
    case A2_OF_PIECE:
        return a2_check_saved_piece(checker, (const a2_piece *)record);
    case A2_OF_TILEMAP:
        return a2_check_saved_tilemap((const a2_tilemap *)record);
    case A2_OF_EXTRA:
        return a2_check_saved_extra(checker, (const a2_extra *)record);
    case A2_OF_POSE:
        return a2_check_saved_pose(checker, (const a2_pose *)record);
    case A2_OF_BODY:
        return a2_check_saved_body(checker, (const a2_body *)record);
    case A2_OF_OPEN_CONTACT:
    case A2_OF_NEW_CONTACT:
    case A2_OF_EVENT:
        return a2_check_saved_event(checker, type, (const aabb2d_event *)record);
    case A2_OF_GRID:
        return a2_check_saved_grid(checker, (const a2_grid *)record);
    case A2_OF_CLASS:
        return a2_check_saved_class(checker, (const a2_class *)record);
    default:
        return NULL;
    }
}

static void a2_take_to_check(a2_listener *self, uint32_t type, const void *record) {
    a2_checker *checker = (a2_checker *)self;
    if (!checker->fault) checker->fault = a2_check_record(checker, type, record);
    if (type < A2_OF_NOTHING) checker->counts[type] += type < A2_OF_ENTRIES ? 1 : ((const a2_list *)record)->count;
}

static uint32_t a2_most(uint32_t a, uint32_t b) { return a > b ? a : b; }
static int32_t a2_as_capacity(uint32_t count) { return count ? (int32_t)a2_least(count, 0x7FFFFFFFu) : AABB2D_NONE; }

/* The least capacities. Every slot and body must be accounted for, so a little data cannot ask for much memory. */
static const char *a2_sum_up(a2_checker *checker) {
    const uint32_t *counts = checker->counts;
    if (counts[A2_OF_COLLIDER] + counts[A2_OF_FREE_SLOTS] != checker->slot_top ||
        counts[A2_OF_BODY] + counts[A2_OF_FREE_BODIES] != checker->bodies || checker->bodies > checker->slot_top)
        return A2_DAMAGED("a count is wrong");
    const uint32_t spare = a2_least(counts[A2_OF_IMPULSE], checker->bodies ? A2_SPARE_CONSTRAINTS : 0);
    checker->desc.max_colliders = (int32_t)a2_most(checker->slot_top, 1);
    checker->desc.max_shapes = a2_as_capacity(counts[A2_OF_PIECE] + counts[A2_OF_TILEMAP] + counts[A2_OF_POSE]);
    checker->desc.max_extras = a2_as_capacity(counts[A2_OF_EXTRA]);
    checker->desc.max_bodies = a2_as_capacity(a2_most(
        checker->bodies, (counts[A2_OF_IMPULSE] - spare + A2_CONSTRAINTS_PER_BODY - 1) / A2_CONSTRAINTS_PER_BODY));
    const uint32_t contacts =
        a2_most(counts[A2_OF_OPEN_CONTACT] + counts[A2_OF_NEW_CONTACT], (counts[A2_OF_EVENT] + 1) / 2);
    /* A world with no pool of contacts cannot keep that setting. */
    checker->desc.max_contacts = a2_as_capacity(a2_most(contacts, checker->desc.has_simultaneous_moves));
    checker->desc.max_pairs = a2_as_capacity(counts[A2_OF_PAIRS] / 2);
    return NULL;
}

/* Remembered pairs can be found again, so they need no room. */
static const char *a2_check_room(const aabb2d_world *world, const aabb2d_world_desc *needs) {
    if (needs->max_colliders > (int32_t)world->colliders.capacity)
        return "the data is too large for this world: raise max_colliders";
    if (needs->max_shapes > (int32_t)world->nodes.capacity)
        return "the data is too large for this world: raise max_shapes";
    if (needs->max_extras > (int32_t)world->extras.capacity)
        return "the data is too large for this world: raise max_extras";
    if (needs->max_bodies > (int32_t)world->bodies.capacity)
        return "the data is too large for this world: raise max_bodies";
    return needs->max_contacts > (int32_t)world->records.capacity
               ? "the data is too large for this world: raise max_contacts"
               : NULL;
}

/* -- Bytes. Words are little-endian. */

A2_HOT uint32_t a2_read_word(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

A2_HOT void a2_write_word(uint8_t *at, uint32_t word) {
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
    at[2] = (uint8_t)(word >> 16);
    at[3] = (uint8_t)(word >> 24);
}

/* Fletcher's two running sums, of words, stirred into one. It catches damage, and no more: anyone can mend it. */
static uint32_t a2_checksum(const uint8_t *data, size_t size) {
    uint64_t sum = 0, sum_of_sums = 0;
    A2_UNROLLED
    for (const uint8_t *at = data + A2_PREAMBLE; at < data + size; at += 4) sum_of_sums += sum += a2_read_word(at);
    return (uint32_t)(a2_hash_word(a2_hash_word(0, sum), sum_of_sums) >> 32);
}

typedef struct {
    a2_listener listener;
    uint8_t *out; /* NULL to measure */
    uint64_t size;
} a2_writer;

A2_HOT void a2_write_fields(a2_writer *writer, uint32_t type, const a2_layout *layout, const void *record) {
    uint32_t head = type << A2_RECORD_SHIFT;
    size_t used = 1;
    if (!writer->out) {
        A2_WRITTEN_OUT
        for (uint32_t i = 0; i < layout->count; i++) used += a2_get_field(record, layout->fields[i]) != 0;
    } else {
        uint8_t *out = writer->out + writer->size;
        A2_WRITTEN_OUT
        for (uint32_t i = 0; i < layout->count; i++) {
            const uint32_t word = a2_get_field(record, layout->fields[i]);
            if (!word) continue;
            a2_write_word(out + 4 * used++, word);
            head |= 1u << i;
        }
        a2_write_word(out, head);
    }
    writer->size += 4 * used;
}

static void a2_write_any_fields(a2_writer *writer, uint32_t type, const a2_layout *layout, const void *record) {
    a2_write_fields(writer, type, layout, record);
}

/* With its type a constant, a record's table compiles to straight code. These are common enough to be worth that. */
#define A2_FOR_COMMON_TYPES(DO) \
    DO(A2_OF_COLLIDER)          \
    DO(A2_OF_EXTRA) DO(A2_OF_TRACES) DO(A2_OF_BODY) DO(A2_OF_IMPULSE) DO(A2_OF_OPEN_CONTACT) DO(A2_OF_EVENT)

static void a2_write_record(a2_listener *self, uint32_t type, const void *record) {
    a2_writer *writer = (a2_writer *)self;
    const a2_list *list = (const a2_list *)record;
    switch (type) {
#define A2_WRITE(constant)                                                \
    case constant:                                                        \
        a2_write_fields(writer, constant, &a2_layouts[constant], record); \
        return;
        A2_FOR_COMMON_TYPES(A2_WRITE)
    default:
        break;
    }
    if (type < A2_OF_ENTRIES) {
        a2_write_any_fields(writer, type, &a2_layouts[type], record);
        return;
    }
    if (writer->out) {
        uint8_t *out = writer->out + writer->size;
        a2_write_word(out, type << A2_RECORD_SHIFT | list->count);
        for (size_t i = 0; i < list->count; i++) a2_write_word(out + 4 + 4 * i, list->words[i]);
    }
    writer->size += 4 + 4 * list->count;
}

static void a2_write_preamble(uint8_t *out, uint32_t mark, size_t size) {
    a2_write_word(out, mark);
    a2_write_word(out + 4, A2_FORMAT);
    a2_write_word(out + 8, (uint32_t)(size / 4));
    a2_write_word(out + 12, a2_checksum(out, size));
}

static const char *a2_check_preamble(const uint8_t *data, size_t size, uint32_t mark) {
    if (!data) return "the data is NULL";
    if (size < A2_PREAMBLE) return "the data is too short";
    if (a2_read_word(data) != mark)
        return mark == A2_WORLD_MARK ? "the data is not a saved world" : "the data is not a saved character";
    if (a2_read_word(data + 4) > A2_FORMAT) return "the data is from a newer version of the format";
    if (a2_read_word(data + 4) != A2_FORMAT) return A2_DAMAGED("its version is 0");
    if (size / 4 < a2_read_word(data + 8)) return "the data is too short";
    if (size % 4 || size / 4 != a2_read_word(data + 8)) return "the data goes on past its end";
    return a2_checksum(data, size) == a2_read_word(data + 12) ? NULL : A2_DAMAGED("its checksum is wrong");
}

/* Reads the record at `at`, which has at least its first word. Returns its end, or NULL. */
A2_HOT const uint8_t *a2_read_fields(const uint8_t *at, const uint8_t *end, const a2_layout *layout, void *record) {
    const uint32_t present = a2_read_word(at) & ((1u << A2_RECORD_SHIFT) - 1);
    if (present >> layout->count ||
        (end - at < 4 * A2_RECORD_SHIFT && a2_count_bits(present) >= (size_t)(end - at) / 4))
        return NULL;
    A2_WRITTEN_OUT
    for (uint32_t i = 0; i < layout->count; i++) {
        uint32_t word = 0;
        if (present >> i & 1) {
            word = a2_read_word(at += 4);
            if (A2_RARELY(!a2_is_in_range(layout->fields[i].kind, word))) return NULL;
        }
        a2_set_field(record, layout->fields[i], word);
    }
    return at + 4;
}

static const uint8_t *a2_read_any_fields(const uint8_t *at, const uint8_t *end, const a2_layout *layout, void *record) {
    return a2_read_fields(at, end, layout, record);
}

static const uint8_t *a2_read_list(const uint8_t *at, const uint8_t *end, a2_list *list) {
    list->count = a2_read_word(at) & ((1u << A2_RECORD_SHIFT) - 1);
    if (list->count > A2_LIST_WORDS || list->count >= (size_t)(end - at) / 4) return NULL;
    for (uint32_t i = 0; i < list->count; i++) list->words[i] = a2_read_word(at += 4);
    return at + 4;
}

/* Hands over every record, in a struct whose other fields mean nothing, and then A2_OF_NOTHING. False at one that
   cannot be read. */
A2_APART bool a2_read_records(const uint8_t *data, size_t size, a2_listener *to) {
    union {
        aabb2d_world world; /* the largest */
        a2_list list;
    } record;
    a2_fill((a2_u32 *)(void *)&record, sizeof record / 4, 0);
    for (const uint8_t *at = data + A2_PREAMBLE, *const end = data + size; at < end;) {
        const uint32_t type = a2_read_word(at) >> A2_RECORD_SHIFT;
        if (type - 1 >= A2_OF_NOTHING - 1) return false;
        switch (type) {
#define A2_READ(constant)                                             \
    case constant:                                                    \
        at = a2_read_fields(at, end, &a2_layouts[constant], &record); \
        break;
            A2_FOR_COMMON_TYPES(A2_READ)
        default:
            at = type < A2_OF_ENTRIES ? a2_read_any_fields(at, end, &a2_layouts[type], &record)
                                      : a2_read_list(at, end, &record.list);
        }

        if (!at) return false;
        to->take(to, type, &record);
    }
    to->take(to, A2_OF_NOTHING, NULL);
    return true;
}

A2_APART const char *a2_check_save(const void *data, size_t size, aabb2d_world_desc *needs) {
    const char *fault = a2_check_preamble((const uint8_t *)data, size, A2_WORLD_MARK);
    if (fault) return fault;
    a2_checker checker = A2_ZERO;
    checker.listener.take = a2_take_to_check;
    const bool is_legible = a2_read_records((const uint8_t *)data, size, &checker.listener);
    fault = a2_either(checker.fault, is_legible ? a2_sum_up(&checker) : A2_BAD_RECORD("a field"));
    *needs = checker.desc;
    return fault;
}

A2_APART void a2_load_checked(aabb2d_world *world, const void *data, size_t size) {
    a2_builder builder;
    a2_begin_building(&builder, world);
    a2_read_records((const uint8_t *)data, size, &builder.listener);
}

/* -- Characters: always these records, in this order */

#define A2_CHARACTER_PARTS 9
#define A2_CHARACTER_BYTES 600 /* at most */

static const a2_field a2_character_parts[A2_CHARACTER_PARTS] = {/* with a type in place of a kind */
                                                                {0, A2_OF_SETTINGS},
                                                                {0, A2_OF_RESULTS},
                                                                {0, A2_OF_MEMORIES},
                                                                A2_FIELD(aabb2d_character, floor_hit, A2_OF_HIT),
                                                                A2_FIELD(aabb2d_character, wall_hit, A2_OF_HIT),
                                                                A2_FIELD(aabb2d_character, ceiling_hit, A2_OF_HIT),
                                                                A2_FIELD(aabb2d_character, floor_impact, A2_OF_IMPACT),
                                                                A2_FIELD(aabb2d_character, wall_impact, A2_OF_IMPACT),
                                                                A2_FIELD(aabb2d_character, ceiling_impact,
                                                                         A2_OF_IMPACT)};

static bool a2_read_character(const uint8_t *data, size_t size, aabb2d_character *out) {
    const uint8_t *at = data + A2_PREAMBLE, *const end = data + size;
    for (const a2_field *part = a2_character_parts; at && part < a2_character_parts + A2_CHARACTER_PARTS; part++) {
        if (at == end || a2_read_word(at) >> A2_RECORD_SHIFT != part->kind) return false;
        at =
            a2_read_any_fields(at, end, &a2_character_layouts[part->kind - A2_OF_SETTINGS], (char *)out + part->offset);
    }
    return at == end && out->listed_count >= 0 && out->hit_count >= 0;
}

/* -- Growing and shifting */

static bool a2_is_smaller(const aabb2d_world_desc *desc, const aabb2d_world *world) {
    const int32_t asked = desc->max_colliders;
    return (uint32_t)asked < world->colliders.capacity || A2_SHAPES(asked, desc->max_shapes) < world->nodes.capacity ||
           A2_POOL(desc->max_extras, asked) < world->extras.capacity ||
           A2_POOL(desc->max_bodies, asked) < world->bodies.capacity ||
           A2_CONTACTS(asked, desc->max_contacts) < world->records.capacity ||
           A2_PAIRS(asked, desc->max_pairs) < world->pairs.capacity;
}

static bool a2_is_in_block(const aabb2d_world *world, const void *memory, size_t size) {
    return a2_share_memory(memory, size, world,
                           world->pair_scratch +
                               (world->pairs.capacity ? a2_bands_size(world->colliders.capacity, 1) : 0));
}

/* Knuth's two-sum. */
static void a2_add_to_origin(aabb2d_vec *origin, aabb2d_vec by) {
    const aabb2d_vec sum = a2_add(origin[0], by), taken = a2_sub(sum, origin[0]);
    const aabb2d_vec rest = a2_add(origin[1], a2_add(a2_sub(origin[0], a2_sub(sum, taken)), a2_sub(by, taken)));
    origin[0] = a2_add(sum, rest);
    origin[1] = a2_sub(rest, a2_sub(origin[0], sum));
}

/* A sleeper's sum of the cells around it depends on where they are. True sums are odd, so these two can stand in. */
enum { A2_SUM_HELD = 2, A2_SUM_FAILED = 4 };

static void a2_shift_colliders(aabb2d_world *world, aabb2d_vec by) {
    for (uint32_t i = 0; i < world->bodies.peak; i++) {
        a2_body *body = a2_body_at(world, i);
        if (body->slot != A2_NIL && body->tile_sum)
            body->tile_sum = body->tile_sum == a2_tile_sum(world, body) ? A2_SUM_HELD : A2_SUM_FAILED;
    }
    for (uint32_t slot = 0; slot < world->slot_top; slot++) {
        a2_collider *collider = a2_collider_at(world, slot);
        if (collider->id) collider->position = a2_add(collider->position, by);
    }
    a2_pack_grid(world);
    world->are_pairs_known = false;
    for (uint32_t i = 0; i < world->bodies.peak; i++) {
        a2_body *body = a2_body_at(world, i);
        if (body->slot == A2_NIL || body->tile_sum != A2_SUM_HELD) continue;
        body->tile_sum = a2_tile_sum(world, body);
        world->tile_sleeper_count -= !body->tile_sum;
    }
}

/* -- Public */

AABB2D_API size_t aabb2d_save(const aabb2d_world *world, void *out, size_t capacity) {
    const char *fault =
        a2_either(a2_check_changeable(world), out || !capacity ? NULL : "the output is NULL, with a capacity");
    if (!fault && a2_is_in_block(world, out, capacity)) fault = "the output overlaps the world's own memory";
    if (fault) return a2_report(__func__, fault);
    a2_writer writer = {{NULL}, NULL, A2_PREAMBLE};
    writer.listener.take = a2_write_record;
    a2_describe_world(world, &writer.listener);
    if (writer.size / 4 > A2_NIL) return a2_report(__func__, "the save would be beyond 16 GB");
    const size_t size = (size_t)writer.size;
    if (size > capacity || !out) return size;
    writer.out = (uint8_t *)out;
    writer.size = A2_PREAMBLE;
    a2_describe_world(world, &writer.listener);
    a2_write_preamble(writer.out, A2_WORLD_MARK, size);
    return size;
}

AABB2D_API bool aabb2d_saved_desc(const void *data, size_t size, aabb2d_world_desc *out) {
    aabb2d_world_desc needs;
    const char *fault = a2_check_save(data, size, &needs);
    if (!fault && out) *out = needs;
    return fault ? a2_report(__func__, fault) : true;
}

AABB2D_API bool aabb2d_load(aabb2d_world *world, const void *data, size_t size) {
    aabb2d_world_desc needs;
    const char *fault = a2_check_changeable(world);
    if (!fault)
        fault = a2_is_in_block(world, data, size) && data ? "the data overlaps the world's own memory"
                                                          : a2_check_save(data, size, &needs);
    if (!fault) fault = a2_check_room(world, &needs);
    if (fault) return a2_refuse(world, __func__, fault);
    a2_load_checked(world, data, size);
    return true;
}

AABB2D_API size_t aabb2d_save_character(const aabb2d_character *character, void *out, size_t capacity) {
    if (!character || (!out && capacity))
        return a2_report(__func__, character ? "the output is NULL, with a capacity" : "the character is NULL");
    uint8_t bytes[A2_CHARACTER_BYTES];
    aabb2d_character again = A2_ZERO;
    a2_writer writer = {{NULL}, bytes, A2_PREAMBLE};
    for (const a2_field *part = a2_character_parts; part < a2_character_parts + A2_CHARACTER_PARTS; part++)
        a2_write_any_fields(&writer, part->kind, &a2_character_layouts[part->kind - A2_OF_SETTINGS],
                            (const char *)character + part->offset);
    const size_t size = (size_t)writer.size;
    if (!a2_read_character(bytes, size, &again)) return a2_report(__func__, A2_BAD_NUMBER("a field of the character"));
    a2_write_preamble(bytes, A2_CHARACTER_MARK, size);
    for (size_t i = 0; i < size && size <= capacity; i++) ((uint8_t *)out)[i] = bytes[i];
    return size;
}

AABB2D_API bool aabb2d_load_character(aabb2d_character *character, const void *data, size_t size) {
    aabb2d_character loaded = A2_ZERO;
    if (!character) return a2_report(__func__, "the character is NULL");
    const char *fault = a2_check_preamble((const uint8_t *)data, size, A2_CHARACTER_MARK);
    if (!fault && !a2_read_character((const uint8_t *)data, size, &loaded)) fault = A2_BAD_RECORD("a field");
    if (fault) return a2_report(__func__, fault);
    loaded.filter = character->filter;
    loaded.hits = character->hits;
    loaded.hit_capacity = character->hit_capacity;
    if (loaded.listed_count > loaded.hit_capacity)
        loaded.listed_count = loaded.hit_capacity > 0 ? loaded.hit_capacity : 0;
    *character = loaded;
    return true;
}

AABB2D_API uint64_t aabb2d_world_hash(const aabb2d_world *world) {
    if (a2_check_world(world)) return a2_report(__func__, a2_check_world(world));
    a2_hasher hasher = {{NULL}, A2_MAGIC, 0};
    hasher.listener.take = a2_hash_record;
    a2_describe_contents(world, &hasher.listener);
    return hasher.chain + hasher.contacts;
}

AABB2D_API aabb2d_world *aabb2d_world_grow(const aabb2d_world *world, void *memory, size_t size,
                                           const aabb2d_world_desc *desc) {
    size_t needed = 0;
    const char *fault = a2_either(a2_check_changeable(world), a2_check_world_desc(desc, &needed));
    if (!fault && a2_is_smaller(desc, world)) fault = "a capacity is smaller than before";
    if (!fault && a2_is_in_block(world, memory, needed)) fault = "the memory overlaps the world's own";
    if (fault) a2_report(__func__, fault);
    aabb2d_world *copy = fault ? NULL : a2_make_world(__func__, memory, size, desc);
    if (!copy) return NULL;
    a2_builder builder;
    a2_begin_building(&builder, copy);
    builder.is_growing = true;
    a2_describe_world(world, &builder.listener);
    a2_build_record(&builder.listener, A2_OF_NOTHING, NULL);
    a2_use_all_slots(copy);
    return copy;
}

AABB2D_API bool aabb2d_shift_origin(aabb2d_world *world, aabb2d_vec by) {
    const char *fault = a2_either(a2_check_playable(world),
                                  a2_vec_within(by, 2 * AABB2D_MAX_COORDINATE) ? NULL : A2_BAD_NUMBER("the shift"));
    for (uint32_t slot = 0; !fault && slot < world->slot_top; slot++)
        if (a2_collider_at(world, slot)->id && a2_check_position(a2_add(a2_collider_at(world, slot)->position, by)))
            fault = "a position would be beyond AABB2D_MAX_COORDINATE";
    if (fault) return a2_refuse(world, __func__, fault);
    if (a2_is_zero(by)) return true;
    a2_shift_colliders(world, by);
    for (uint32_t i = 0; i < world->records.used; i++)
        a2_record_at(world, i)->event.point = a2_add(a2_record_at(world, i)->event.point, by);
    for (aabb2d_event *event = A2_ARRAY(aabb2d_event, world, events), *end = event + world->event_count; event < end;
         event++)
        event->point = a2_add(event->point, by);
    a2_add_to_origin(world->origin, by);
    return true;
}

/* ==== [debug] ================================================================================================= */

enum {
    A2_COLOR_STATIC = 0x9AA5B8,
    A2_COLOR_PLATFORM = 0x4FA8FF,
    A2_COLOR_ACTOR = 0x5BE37D,
    A2_COLOR_BODY = 0xFFA940,
    A2_COLOR_SLEEPER = 0x9C7BD8,
    A2_COLOR_TRIGGER = 0xFFE14D,
    A2_COLOR_TILE = 0x6F7F96,
    A2_COLOR_ONE_WAY = 0x3FE0D8,
    A2_COLOR_GRID = 0x39455A,
    A2_COLOR_CONTACT = 0xFF4D6A,
    A2_COLOR_CAST = 0xF0F0F0
};

#define A2_ARC_STEPS 24 /* in a full turn */

static void a2_draw_line(const aabb2d_draw_desc *desc, aabb2d_vec from, aabb2d_vec to, uint32_t color) {
    desc->line(&from, &to, color, desc->context);
}

static void a2_draw_arrow(const aabb2d_draw_desc *desc, aabb2d_vec from, aabb2d_vec way, float size, uint32_t color) {
    const float length = desc->mark_size > 0 ? desc->mark_size : size / 2;
    const aabb2d_vec tip = a2_along(from, way, length), neck = a2_along(from, way, 0.65f * length);
    a2_draw_line(desc, from, tip, color);
    a2_draw_line(desc, tip, a2_along(neck, a2_perp(way), length / 4), color);
    a2_draw_line(desc, tip, a2_along(neck, a2_perp(way), -length / 4), color);
}

/* A rounded shape is traced by its farthest point in each of a round of directions. */
A2_APART void a2_draw_shape(const aabb2d_draw_desc *desc, const aabb2d_shape *shape, aabb2d_vec position,
                            uint32_t color, bool fills) {
    aabb2d_vec points[A2_ARC_STEPS + 2 * AABB2D_MAX_POLYGON_POINTS];
    const aabb2d_vec turn = a2_small_turn(6.2831853f / A2_ARC_STEPS);
    int32_t count = 0;
    for (int32_t i = 0; i < shape->count; i++) {
        const aabb2d_vec corner = shape->points[i], at = a2_add(corner, position);
        const aabb2d_vec before = shape->points[(i + shape->count - 1) % shape->count];
        const aabb2d_vec onward = a2_unit(a2_sub(shape->points[(i + 1) % shape->count], corner));
        aabb2d_vec way = shape->count > 1 ? a2_perp(a2_unit(a2_sub(before, corner))) : a2_vec(1, 0);
        for (int32_t k = 0; shape->radius > 0 && k < A2_ARC_STEPS && count < A2_ARC_STEPS + 2 * i + 1; k++) {
            if (k > 0 && shape->count > 1 && a2_dot(way, onward) > -0.01f) break;
            points[count++] = a2_along(at, way, shape->radius);
            way = a2_along(a2_scale(way, turn.x), a2_perp(way), turn.y);
        }
        if (shape->count > 1 || count == 0) points[count++] = a2_along(at, a2_perp(onward), -shape->radius);
    }
    if (fills && desc->fill && count > 2) desc->fill(points, count, color, desc->context);
    for (int32_t i = count == 2; i < count; i++) a2_draw_line(desc, points[(i + count - 1) % count], points[i], color);
}

static void a2_draw_box(const aabb2d_draw_desc *desc, aabb2d_box box, uint32_t color) {
    aabb2d_shape shape;
    a2_make_box(&shape, box);
    a2_draw_shape(desc, &shape, a2_vec(0, 0), color, false);
}

static uint32_t a2_color_of(const aabb2d_world *world, const a2_part *part) {
    const a2_collider *owner = a2_collider_at(world, part->slot);
    const uint32_t by_kind[4] = {A2_COLOR_STATIC, A2_COLOR_PLATFORM, A2_COLOR_ACTOR, A2_COLOR_BODY};
    if (a2_is_trigger(part)) return A2_COLOR_TRIGGER;
    if (a2_kind(owner) == AABB2D_KIND_BODY && a2_body_of(world, owner)->is_asleep) return A2_COLOR_SLEEPER;
    return a2_type(owner) == A2_TILEMAP && a2_kind(owner) == AABB2D_KIND_STATIC ? (uint32_t)A2_COLOR_TILE
                                                                                : by_kind[a2_kind(owner)];
}

/* A body's contacts are drawn where its bounds face them. */
static void a2_draw_constraints(const aabb2d_world *world, const aabb2d_draw_desc *desc, const a2_collider *collider) {
    const a2_cached_impulse *cache = A2_ARRAY(a2_cached_impulse, world, cache.offset);
    const aabb2d_box box = a2_bounds(collider);
    const aabb2d_vec half = a2_scale(a2_sides(box), 0.5f);
    for (uint32_t i = a2_body_of(world, collider)->first_cached; i != A2_NIL; i = cache[i].next) {
        const aabb2d_vec normal = cache[i].normal,
                         point = a2_sub(a2_center(box), a2_vec(normal.x * half.x, normal.y * half.y));
        if (cache[i].normal_impulse > 0) a2_draw_arrow(desc, point, normal, a2_size_of(box), A2_COLOR_CONTACT);
    }
}

/* A part as a shape, and where it is. */
static aabb2d_vec a2_part_shape(const aabb2d_world *world, const a2_part *part, aabb2d_shape *out) {
    aabb2d_shape spare;
    aabb2d_vec origin;
    const a2_convex convex = a2_part_convex(world, part, &spare, &origin);
    a2_make_box(out, convex.core);
    if (convex.is_box) return origin;
    out->radius = convex.radius;
    out->count = a2_is_polygon(&convex) ? convex.count : a2_same(convex.core.min, convex.core.max) ? 1 : 2;
    out->points[1] = convex.core.max;
    for (int32_t i = 0; convex.points && i < out->count; i++) out->points[i] = convex.points[i];
    return origin;
}

static void a2_draw_part(const aabb2d_world *world, const aabb2d_draw_desc *desc, const a2_part *part) {
    const a2_collider *owner = a2_collider_at(world, part->slot);
    const aabb2d_vec sides = a2_sides(part->box);
    aabb2d_shape shape;
    const aabb2d_vec origin = a2_part_shape(world, part, &shape);
    if (!(desc->hide & (uint32_t)(a2_type(owner) == A2_TILEMAP ? AABB2D_DRAW_TILES : AABB2D_DRAW_COLLIDERS)))
        a2_draw_shape(desc, &shape, origin, a2_color_of(world, part), true);
    if (a2_is_one_way(part) && !(desc->hide & AABB2D_DRAW_ONE_WAYS) && !a2_is_zero(a2_open_side(world, part)))
        a2_draw_arrow(desc, a2_center(part->box), a2_open_side(world, part),
                      a2_max(a2_size_of(part->box), a2_reach(sides) / 3), A2_COLOR_ONE_WAY);
    if (a2_kind(owner) == AABB2D_KIND_BODY && !(desc->hide & AABB2D_DRAW_CONTACTS))
        a2_draw_constraints(world, desc, owner);
}

/* Cells are numbered toward zero, so the one at zero is twice as wide. */
static aabb2d_vec a2_cell_span(int32_t cell, float scale) {
    return a2_vec((float)(cell > 0 ? cell : cell - 1) / scale, (float)(cell < 0 ? cell : cell + 1) / scale);
}

static void a2_draw_grid(const a2_grid *grid, const aabb2d_draw_desc *desc, const aabb2d_box *view) {
    const a2_entry *entries = A2_CONST_AT(a2_entry, grid, grid->entries);
    for (uint32_t i = 0; i < grid->top; i++) {
        if (!entries[i].id || (i && entries[i - 1].id && entries[i].key == entries[i - 1].key)) continue;
        const uint32_t size_class = a2_class_of(entries[i].bits);
        const aabb2d_box *box = A2_CONST_AT(aabb2d_box, grid, grid->boxes) + i;
        const a2_cells at = a2_cell_at(grid, size_class, box->min);
        const aabb2d_vec scale = grid->classes[size_class].scale, x = a2_cell_span(at.left, scale.x),
                         y = a2_cell_span(at.top, scale.y);
        const aabb2d_box cell = a2_box(a2_vec(x.x, y.x), a2_vec(x.y, y.y));
        if (a2_touches(&cell, view)) a2_draw_box(desc, cell, A2_COLOR_GRID);
    }
}

/* Each is drawn in the middle of what the two bounds share. */
static void a2_draw_records(const aabb2d_world *world, const aabb2d_draw_desc *desc, const aabb2d_box *view) {
    for (uint32_t i = 0; i < world->open_count; i++) {
        const aabb2d_event *event = &a2_record_at(world, i)->event;
        const a2_collider *sides[2] = {a2_find(world, event->a), a2_find(world, event->b)};
        aabb2d_box boxes[2];
        if (!sides[0] || !sides[1]) continue;
        for (int k = 0; k < 2; k++)
            boxes[k] = a2_type(sides[k]) == A2_TILEMAP
                           ? a2_cell_box(a2_map_of(world, sides[k]), sides[k]->position, event->cell_x, event->cell_y)
                           : a2_bounds(sides[k]);
        aabb2d_contact shared;
        a2_box_points(&boxes[0], &boxes[1], a2_vec(0, 0), &shared);
        const float size = a2_min(a2_reach(a2_sides(boxes[0])), a2_reach(a2_sides(boxes[1])));
        if (aabb2d_box_contains_point(*view, shared.point))
            a2_draw_arrow(desc, shared.point, event->normal, size, A2_COLOR_CONTACT);
    }
}

static const char *a2_check_drawing(const aabb2d_draw_desc *desc) {
    if (!desc || !desc->line) return "the desc or its line callback is NULL";
    return a2_is_amount(desc->mark_size, AABB2D_MAX_COORDINATE) ? a2_check_box(&desc->view)
                                                                : A2_BAD_AMOUNT("mark_size");
}

/* -- Validation */

static const char *a2_check_entry(const aabb2d_world *world, const a2_collider *collider) {
    const a2_grid *grid = &world->grid;
    const uint32_t index = collider->entry;
    if (index >= grid->top) return "a collider's entry is outside the grid";
    const a2_entry *entry = A2_CONST_AT(a2_entry, grid, grid->entries) + index;
    const aabb2d_box box = a2_bounds(collider), *stored = A2_CONST_AT(aabb2d_box, grid, grid->boxes) + index;
    const uint32_t size_class = a2_class_of(entry->bits), bucket = entry->key & grid->mask;
    const a2_cells cell = a2_cell_at(grid, size_class, box.min);
    if (entry->id != collider->id ||
        (entry->bits & ~(uint32_t)A2_LOOSE) != a2_entry_bits(collider, a2_slot_of(world, collider)) ||
        !a2_same(box.min, stored->min) || !a2_same(box.max, stored->max) || size_class >= grid->class_count ||
        entry->key != a2_key(grid, size_class, cell.left, cell.top))
        return "a collider and its entry in the grid disagree";
    if (!(entry->bits & A2_LOOSE)) {
        const a2_u32 *starts = A2_CONST_AT(a2_u32, grid, grid->starts);
        return starts[bucket] <= index && index < starts[bucket + 1] ? NULL : "a packed entry is outside its bucket";
    }
    const a2_link *links = A2_CONST_AT(a2_link, grid, grid->links);
    const uint32_t previous = links[index].previous;
    const bool is_linked = previous == A2_NIL ? A2_CONST_AT(a2_u32, grid, grid->heads)[bucket] == index
                                              : previous < grid->top && links[previous].next == index;
    return is_linked ? NULL : "a loose entry is not in its list";
}

/* What the live colliders account for. */
typedef struct {
    uint32_t colliders, entries, nodes, extras, bodies, sleepers, sensors;
} a2_census;

/* The pose in a slot; NULL unless there is one, and it is safe to read. */
static const a2_pose *a2_checked_pose(const aabb2d_world *world, uint32_t slot) {
    if (slot >= world->slot_top || !world->nodes.peak) return NULL;
    const a2_collider *collider = a2_collider_at(world, slot);
    const bool is_safe =
        collider->id && a2_has_pose(collider) && A2_ARRAY(a2_u32, world, pose_of)[slot] < world->nodes.peak;
    return is_safe ? a2_pose_of(world, collider) : NULL;
}

static const char *a2_check_pose(const aabb2d_world *world, const a2_collider *collider, a2_census *census) {
    const uint32_t slot = a2_slot_of(world, collider);
    const a2_pose *pose = a2_checked_pose(world, slot);
    if (!pose) return collider->flags & (A2_HAS_POSE | A2_IS_CHILD) ? "a pose is outside its pool" : NULL;
    census->nodes++;
    if (a2_check_angle(pose->angle) || !a2_same(pose->rotation, a2_direction(pose->angle)))
        return "an angle is out of range";
    const a2_pose *parent = a2_checked_pose(world, pose->parent), *child = a2_checked_pose(world, pose->child),
                  *sibling = a2_checked_pose(world, pose->sibling);
    const bool is_linked = (parent != NULL) == ((collider->flags & A2_IS_CHILD) != 0) &&
                           pose->root == (parent ? parent->root : slot) &&
                           (child ? child->parent == slot : pose->child == A2_NIL) &&
                           (sibling ? parent && sibling->parent == pose->parent : pose->sibling == A2_NIL);
    return is_linked ? NULL : "a child and its parent disagree";
}

static const char *a2_check_collider(const aabb2d_world *world, const a2_collider *collider, a2_census *census) {
    const uint32_t slot = a2_slot_of(world, collider);
    census->colliders++;
    if (a2_find(world, collider->id) != collider) return "an id does not lead to its slot";
    if (a2_check_position(collider->position) || !a2_vec_within(collider->a, A2_HUGE) ||
        !a2_vec_within(collider->b, A2_HUGE) || !a2_is_amount(collider->radius, AABB2D_MAX_COORDINATE) ||
        !a2_type(collider) || !collider->layer || (collider->flags & A2_IN_CONVOY))
        return "a collider's fields are out of range";
    const char *fault = a2_check_pose(world, collider, census);
    if (fault) return fault;
    if (a2_has_node(collider) && !world->nodes.peak) return "a shape is outside its pool";
    for (uint32_t i = a2_has_node(collider) ? a2_first_node(world, collider) : A2_NIL; i != A2_NIL;
         i = a2_node_at(world, i)->next)
        if (i >= world->nodes.peak || ++census->nodes > world->nodes.used) return "a shape is outside its pool";
    if ((collider->flags & A2_HAS_EXTRA) &&
        (++census->extras > world->extras.used || A2_ARRAY(a2_u32, world, extra_of)[slot] >= world->extras.peak))
        return "an extra is outside its pool";
    if (a2_kind(collider) == AABB2D_KIND_BODY) {
        if (++census->bodies > world->bodies.used || A2_ARRAY(a2_u32, world, body_of)[slot] >= world->bodies.peak)
            return "a body is outside its pool";
        const a2_body *body = a2_body_of(world, collider);
        if (body->slot != slot || a2_check_body(&body->desc)) return "a body's fields are out of range";
        census->sleepers += body->is_asleep;
    }
    if ((collider->entry == A2_NIL) != ((collider->flags & A2_DISABLED) != 0))
        return "a collider is missing from the grid";
    if (collider->entry == A2_NIL) return NULL;
    census->entries++;
    census->sensors += a2_is_sensor(world, collider);
    return a2_check_entry(world, collider);
}

/* Laying out the same capacities again must change nothing. Only then is it safe to follow an offset. */
A2_APART const char *a2_check_layout(const aabb2d_world *world) {
    const aabb2d_world_desc desc = {a2_as_capacity(world->colliders.capacity),
                                    world->up,
                                    world->gravity,
                                    a2_as_capacity(world->nodes.capacity),
                                    a2_as_capacity(world->extras.capacity),
                                    a2_as_capacity(world->bodies.capacity),
                                    a2_as_capacity(world->records.capacity),
                                    a2_as_capacity(world->pairs.capacity),
                                    false};
    size_t size = 0;
    if (a2_check_world_desc(&desc, &size)) return "the world's settings are out of range";
    aabb2d_world twin;
    a2_u32 *copy = (a2_u32 *)(void *)&twin;
    const a2_u32 *words = (const a2_u32 *)(const void *)world;
    for (size_t i = 0; i < sizeof twin / 4; i++) copy[i] = words[i];
    a2_lay_out(&twin, &desc);
    for (int i = 0; i < 7; i++) {
        a2_pool *pool = a2_pool_at(&twin, i);
        pool->first_free = a2_pool_at(world, i)->first_free;
        if (pool->used > pool->peak || pool->peak > pool->capacity) return "a count is beyond its capacity";
    }

    for (size_t i = 0; i < sizeof twin / 4; i++)
        if (copy[i] != words[i]) return "an array is out of place";
    a2_limit_slots(&twin, world->slot_limit);
    return a2_are_ids_sound(world) && twin.grid.most_buckets == world->grid.most_buckets ? NULL
                                                                                         : "the ids' mask is wrong";
}

static const char *a2_check_contents(const aabb2d_world *world) {
    a2_census census = {0, 0, 0, 0, 0, 0, 0};
    if (world->slot_top > world->colliders.capacity || world->grid.top > world->colliders.capacity ||
        world->grid.mask >= world->grid.most_buckets || world->open_count > world->records.used ||
        world->records.used > world->records.capacity)
        return "a count is beyond its capacity";
    for (uint32_t slot = 0; slot < world->slot_top; slot++) {
        const a2_collider *collider = a2_collider_at(world, slot);
        const char *fault = collider->id ? a2_check_collider(world, collider, &census) : NULL;
        if (fault) return fault;
    }
    if (census.colliders != world->colliders.used || census.entries != world->grid.count ||
        census.nodes != world->nodes.used || census.extras != world->extras.used ||
        census.bodies != world->bodies.used || census.sleepers != world->sleeper_count ||
        census.sensors != world->sensor_count)
        return "a pool's count is wrong";
    for (uint32_t i = 1; i < world->open_count; i++)
        if (!a2_event_before(a2_record_at(world, i - 1), a2_record_at(world, i)))
            return "the contacts are out of order";
    return NULL;
}

static aabb2d_pool_stats a2_pool_stats(const a2_pool *pool) {
    const aabb2d_pool_stats stats = {(int32_t)pool->used, (int32_t)pool->peak, (int32_t)pool->capacity};
    return stats;
}

/* -- Public */

AABB2D_API bool aabb2d_draw(const aabb2d_world *world, const aabb2d_draw_desc *desc) {
    const char *fault = a2_either(a2_check_readable(world), a2_check_drawing(desc));
    if (fault) return a2_report(__func__, fault);
    const aabb2d_box view = a2_box_reach(desc->view) > 0 ? desc->view : a2_grown(desc->view, 8 * AABB2D_MAX_COORDINATE);
    a2_cursor cursor;
    a2_part part;
    a2_begin_cursor(&cursor, world, NULL, NULL);
    cursor.finds_triggers = true;
    if (!(desc->hide & AABB2D_DRAW_GRID) && world->grid.top > A2_FEW) a2_draw_grid(&world->grid, desc, &view);
    a2_aim_cursor(&cursor, view, a2_vec(0, 0));
    while (a2_call_next_part(&cursor, &part))
        if (!a2_has_form(&part, A2_PART_INSIDE) && a2_touches(&part.box, &view)) a2_draw_part(world, desc, &part);
    if (!(desc->hide & AABB2D_DRAW_CONTACTS)) a2_draw_records(world, desc, &view);
    return true;
}

AABB2D_API bool aabb2d_draw_cast(const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta, const aabb2d_hit *hit,
                                 const aabb2d_draw_desc *desc) {
    const char *fault = a2_either(a2_check_drawing(desc), shape ? a2_check_shape(shape) : NULL);
    if (!fault) fault = a2_either(a2_check_position(origin), a2_check_delta(delta));
    if (!fault && hit &&
        (!a2_is_amount(hit->time, 1) || !a2_vec_within(hit->point, 1e10f) || !a2_vec_within(hit->normal, 2)))
        fault = A2_BAD_NUMBER("a field of the hit");
    if (fault) return a2_report(__func__, fault);
    const aabb2d_vec end = a2_along(origin, delta, hit ? hit->time : 1);
    const aabb2d_box local = a2_local_bounds(shape ? shape : &a2_point_shape);
    a2_draw_line(desc, a2_add(origin, a2_center(local)), a2_add(end, a2_center(local)), A2_COLOR_CAST);
    if (shape) a2_draw_shape(desc, shape, origin, A2_COLOR_CAST, false);
    if (shape) a2_draw_shape(desc, shape, end, A2_COLOR_CAST, false);
    if (hit)
        a2_draw_arrow(desc, hit->point, hit->normal, a2_max(a2_size_of(local), a2_reach(delta) / 8), A2_COLOR_CONTACT);
    return true;
}

AABB2D_API aabb2d_stats aabb2d_world_stats(const aabb2d_world *world) {
    aabb2d_stats stats = A2_ZERO;
    if (a2_check_world(world)) {
        a2_report(__func__, a2_check_world(world));
        return stats;
    }
    stats.colliders = a2_pool_stats(&world->colliders);
    stats.shapes = a2_pool_stats(&world->nodes);
    stats.extras = a2_pool_stats(&world->extras);
    stats.bodies = a2_pool_stats(&world->bodies);
    stats.contacts = a2_pool_stats(&world->records);
    stats.pairs = a2_pool_stats(&world->pairs);
    stats.body_contacts = a2_pool_stats(&world->cache);
    stats.sleeping_bodies = (int32_t)world->sleeper_count;
    stats.dropped_contacts = world->dropped_contacts;
    stats.cell_size = world->grid.top > A2_FEW ? world->grid.cell_size : 0;
    return stats;
}

AABB2D_API bool aabb2d_validate(const aabb2d_world *world) {
    const char *fault = a2_check_changeable(world);
    if (!fault) fault = a2_check_layout(world);
    if (!fault) fault = a2_check_contents(world);
    return fault ? a2_report(__func__, fault) : true;
}

#ifdef A2_BARS_NEON
#pragma clang attribute pop
#endif
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(pop)
#pragma clang diagnostic pop
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC pop_options
#elif defined(_MSC_VER) && \
    (defined(_M_FP_CONTRACT) || defined(_M_FP_FAST) || (_MSC_VER < 1930 && !defined(_M_FP_STRICT)))
#pragma fp_contract(on) /* as the command line had it */
#endif

#endif /* AABB2D_IMPLEMENTATION */

/*
   aabb2d is offered under either of these two licences. Choose whichever you prefer.

   MIT No Attribution (MIT-0)

   Copyright 2026 The aabb2d authors

   Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated
   documentation files (the "Software"), to deal in the Software without restriction, including without limitation
   the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and
   to permit persons to whom the Software is furnished to do so.

   THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO
   THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
   AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF
   CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS
   IN THE SOFTWARE.

   The Unlicense

   This is free and unencumbered software released into the public domain.

   Anyone is free to copy, modify, publish, use, compile, sell, or distribute this software, either in source code
   form or as a compiled binary, for any purpose, commercial or non-commercial, and by any means.

   In jurisdictions that recognize copyright laws, the author or authors of this software dedicate any and all
   copyright interest in the software to the public domain. We make this dedication for the benefit of the public at
   large and to the detriment of our heirs and successors. We intend this dedication to be an overt act of
   relinquishment in perpetuity of all present and future rights to this software under copyright law.

   THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO
   THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
   AUTHORS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE,
   ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.

   For more information, please refer to <https://unlicense.org/>
*/
