/* aabb2d.h 1.0.0 - 2D collision for games, in one C99 header. MIT-0 or Unlicense: see the end.

   Boxes, circles, capsules, segments, polygons, outlines and tilemaps; a broadphase with nothing to tune;
   queries and casts; swept moves; a platformer controller; triggers; and arcade bodies that do not rotate.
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
     [queries] [move] [character]                asking and moving
     [bodies] [events] [debug]                   the frame's update, and seeing it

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

   Items 1-3 are tested to 100,000 sizes from the origin and items 4-7 to 10,000. Item 1 is checked on every move.
   The rest are measured, not proved: at the far end of that range, about one awkward case in 50,000 misses item 3,
   4 or 7 for a frame. Farther out floats are too coarse: a step under half a float's spacing vanishes. A mover
   with no thickness, such as a point, can slip through a segment that it rests on, or along a seam. Fitting a gap
   is not finding it: a fast walker crosses a narrow hole.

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
     AABB2D_BOXES_ONLY         drop the code for other shapes, and refuse them; no struct changes
*/
#ifndef AABB2D_H
#define AABB2D_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AABB2D_VERSION_MAJOR 1
#define AABB2D_VERSION_MINOR 0
#define AABB2D_VERSION_PATCH 0
#define AABB2D_VERSION (AABB2D_VERSION_MAJOR * 10000 + AABB2D_VERSION_MINOR * 100 + AABB2D_VERSION_PATCH)

/* Turns off a setting whose zero picks a default. It suits int32_t and float fields alike. */
#define AABB2D_NONE (-2147483647 - 1)

/* Limits. Coordinates bound positions and a shape's own points and radius, in absolute value. */
#define AABB2D_MAX_COORDINATE 2e9f
#define AABB2D_MAX_DELTA 1e30f          /* each part of a move, a cast or a character's velocity */
#define AABB2D_MAX_COLLIDERS 4194304    /* in a world, and in each set of a batch */
#define AABB2D_MAX_POLYGON_POINTS 8     /* corners of a convex polygon */
#define AABB2D_MAX_OUTLINE_POINTS 4096  /* points of an outline */
#define AABB2D_MAX_TILEMAP_SIDE 1048576 /* columns, and rows; a map has at most 2^30 cells */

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
   diagonal flip first), and the top four bits are left out of the lookup. */
#define AABB2D_FLIP_X 0x80000000u
#define AABB2D_FLIP_Y 0x40000000u
#define AABB2D_FLIP_DIAGONAL 0x20000000u

enum {
    AABB2D_TILE_EMPTY,  /* whatever its other fields say: a trigger tile needs a type too */
    AABB2D_TILE_FULL,   /* fills its cell */
    AABB2D_TILE_POLYGON /* `points`, as for aabb2d_shape_polygon */
};

/* What one cell value means. A table of these can be static const. */
typedef struct aabb2d_tile {
    int32_t type;
    int32_t count;
    const aabb2d_vec *points; /* in world units from the cell's minimum corner; may poke out by half a cell */
    aabb2d_vec one_way;
    aabb2d_material material;
    uint32_t layer; /* 0 is the tilemap's layer */
    bool is_trigger;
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
} aabb2d_tilemap_desc;

/* ---- [storage] The world is one block of your memory ----

   The block holds offsets, and no pointers but borrowed tile arrays. So memcpy or struct assignment, to any
   address aligned to 8 bytes, is a snapshot, and the copy's address is a world. A snapshot is for the
   running process only: it is not a file format. Tile cells and character structs are yours to save.

   ```c
   static struct game_state { AABB2D_WORLD_MEMORY(block, 256); aabb2d_character hero; } now, saved;
   aabb2d_world_init(&now.block, sizeof now.block, &(aabb2d_world_desc){.max_colliders = 256});
   saved = now;
   now = saved;
   aabb2d_update((aabb2d_world *)&now.block, dt);
   ```

   A snapshot costs its whole block, about 100 KB plus 1.5 KB a collider with default pools. A game that takes one
   every frame, or runs on a microcontroller, should shrink the pools that it does not fill. */

typedef struct aabb2d_world aabb2d_world;

/* For each pool, 0 is a roomy default and AABB2D_NONE turns it off. aabb2d_world_stats shows their use. */
typedef struct aabb2d_world_desc {
    int32_t max_colliders; /* at least 1 */
    aabb2d_vec up;         /* any length; zero is (0,-1) */
    aabb2d_vec gravity;    /* for bodies */
    /* One for a polygon or a tilemap, and one for every 7 edges of an outline. */
    int32_t max_shapes;
    /* One for a collider that is a platform or one-way, has a material, or is a character with its own up,
       slope limit or whole pixels. Also the most colliders that one move can carry and push. */
    int32_t max_extras;
    /* Each brings room for six contacts of the solver. */
    int32_t max_bodies;
    /* Contacts that have had their ENTER and await their EXIT. With AABB2D_NONE there are no events. */
    int32_t max_contacts;
    /* Pairs that aabb2d_pairs remembers between calls. More are still found. AABB2D_NONE also drops its
       scratch, and leaves it correct but slower. */
    int32_t max_pairs;
} aabb2d_world_desc;

#define A2_POOL(asked, usual) ((asked) == 0 ? (uint64_t)(usual) : (asked) < 0 ? (uint64_t)0 : (uint64_t)(asked))
#define A2_POOL_BYTES(count, colliders, each, per_collider, fixed) \
    ((count) == 0 ? 0 : (count) * (each) + (uint64_t)(colliders) * (per_collider) + (fixed))
#define A2_SHAPES(colliders, asked) A2_POOL(asked, (colliders) + 600)
#define A2_CONTACTS(colliders, asked) A2_POOL(asked, 2 * (colliders) + 128)
#define A2_PAIRS(colliders, asked) A2_POOL(asked, 4 * (colliders))

/* aabb2d_world_size as a constant expression. The arguments are the desc's fields, with the same meaning. */
#define AABB2D_WORLD_SIZE(colliders, shapes, extras, bodies, contacts, pairs)                   \
    ((uint64_t)(colliders)*109 + ((colliders) < 32 ? 1440 : (uint64_t)(colliders) / 8 + 1120) + \
     A2_POOL_BYTES(A2_SHAPES(colliders, shapes), colliders, 112, 4, 16) +                       \
     A2_POOL_BYTES(A2_POOL(extras, colliders), colliders, 120, 8, 32) +                         \
     A2_POOL_BYTES(A2_POOL(bodies, colliders), colliders, 608, 4, 6144) +                       \
     A2_POOL_BYTES(A2_CONTACTS(colliders, contacts), colliders, 200, 4, 32) +                   \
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
} aabb2d_collider_desc;

/* Adds a collider, and returns its id. It sweeps nothing and pushes nothing. */
AABB2D_API aabb2d_id aabb2d_add(aabb2d_world *world, const aabb2d_collider_desc *desc);

/* Adds an editor's outline under one id, static or a platform. The points are copied, are local, and take
   the place of desc->shape. They may be concave, wind either way, repeat and lie in line. A closed outline
   is filled, and has no inner edges to snag on; an open one is a line of no thickness. One whose edges
   cross is refused, as is one with fewer than two distinct points. */
AABB2D_API aabb2d_id aabb2d_add_outline(aabb2d_world *world, const aabb2d_collider_desc *desc, const aabb2d_vec *points,
                                        int count, bool is_closed);

/* Adds a tilemap under one id. Hits and queries name its cells one by one. */
AABB2D_API aabb2d_id aabb2d_add_tilemap(aabb2d_world *world, const aabb2d_tilemap_desc *desc);

/* Points a tilemap at other arrays of the same layout and lengths, as after copying a game's whole state.
   A NULL `tiles` keeps the table, and checks it again. */
AABB2D_API bool aabb2d_rebind_tilemap(aabb2d_world *world, aabb2d_id id, const void *cells, const aabb2d_tile *tiles);

AABB2D_API bool aabb2d_remove(aabb2d_world *world, aabb2d_id id);

/* True when the id is live, enabled or not. Asking about a stale id is not an error here. */
AABB2D_API bool aabb2d_exists(const aabb2d_world *world, aabb2d_id id);

/* Lists every live id. */
AABB2D_API int aabb2d_colliders(const aabb2d_world *world, aabb2d_id *out, int capacity, int *total);

/* Reads a collider back as a desc that would add its twin. Defaults are filled in, and one_way has unit
   length. An outline or a tilemap gives its local bounds as the shape. */
AABB2D_API bool aabb2d_get(const aabb2d_world *world, aabb2d_id id, aabb2d_collider_desc *out);

/* Single fields; zero when refused. Bounds are rounded to floats, and are what aabb2d_pairs compares. For a box
   they are its sides in every test. A tilemap's have room for its tiles to poke out. */
AABB2D_API aabb2d_vec aabb2d_position(const aabb2d_world *world, aabb2d_id id);
AABB2D_API aabb2d_box aabb2d_bounds(const aabb2d_world *world, aabb2d_id id);
AABB2D_API uint32_t aabb2d_tag(const aabb2d_world *world, aabb2d_id id);
AABB2D_API uint64_t aabb2d_user(const aabb2d_world *world, aabb2d_id id);

/* Teleports a collider of any kind: it sweeps, carries and pushes nothing. */
AABB2D_API bool aabb2d_set_position(aabb2d_world *world, aabb2d_id id, aabb2d_vec position);

/* Teleports many, and returns how many. Stale ids are skipped; one bad position refuses the whole call. */
AABB2D_API int aabb2d_set_positions(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *positions, int count);

/* Each takes what the desc's field takes. A shape is refused for an outline or a tilemap, and a one-way
   direction for a tilemap. To ask first whether a new shape has room, use aabb2d_fits. */
AABB2D_API bool aabb2d_set_shape(aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape);
AABB2D_API bool aabb2d_set_filter(aabb2d_world *world, aabb2d_id id, uint32_t layer, uint32_t ignore, uint32_t group);
AABB2D_API bool aabb2d_set_one_way(aabb2d_world *world, aabb2d_id id, aabb2d_vec one_way);
AABB2D_API bool aabb2d_set_material(aabb2d_world *world, aabb2d_id id, const aabb2d_material *material);
AABB2D_API bool aabb2d_set_enabled(aabb2d_world *world, aabb2d_id id, bool is_enabled);
AABB2D_API bool aabb2d_set_tag(aabb2d_world *world, aabb2d_id id, uint32_t tag);
AABB2D_API bool aabb2d_set_user(aabb2d_world *world, aabb2d_id id, uint64_t user);

/* Copies a world into a separate block with the desc's capacities, none smaller than before, and returns
   the copy. Ids, contacts, events and sleep carry over, as do up and gravity: the desc's are not used. */
AABB2D_API aabb2d_world *aabb2d_world_grow(const aabb2d_world *world, void *memory, size_t size,
                                           const aabb2d_world_desc *desc);

/* A hash of the colliders, bodies and contacts, equal on every target, for finding a desync between peers
   that run one version. It leaves out tile cells and tables, user values, capacities and the last error. */
AABB2D_API uint64_t aabb2d_world_hash(const aabb2d_world *world);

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

/* ---- [move] Swept moves, carrying and pushing ---- */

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
   One move passes its push on to at most 128 others, and the rest of a packed crowd stands firm.

   A trigger of either kind passes through everything. */
AABB2D_API aabb2d_move_result aabb2d_move(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta,
                                          const aabb2d_move_desc *desc);

/* True when the collider, with this shape (NULL for its own) at this position, would overlap nothing that
   blocks its moves. One-way surfaces and triggers never do. Ask before standing up from a crouch. */
AABB2D_API bool aabb2d_fits(const aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape, aabb2d_vec position,
                            const aabb2d_filter *filter);

/* ---- [character] The platformer controller ---- */

/* Zero it, set `id` to an actor, and keep it from frame to frame. Settings may change at any time. To respawn,
   call aabb2d_set_position, and zero `velocity` and `on_floor`: the next step renews the results. */
typedef struct aabb2d_character {
    aabb2d_id id;
    aabb2d_vec velocity; /* add gravity yourself */

    /* Settings */
    aabb2d_vec up;                /* any length; zero is the world's */
    float max_slope_degrees;      /* the steepest floor, inclusive, up to 89; 0 is 50; AABB2D_NONE is flat only */
    float step_height;            /* walks up, and down, ledges this high; a round one may gain a quarter radius */
    float corner_slip;            /* shifts this far to pass a corner that clips a jump or an airborne dash */
    uint32_t push_layers;         /* as in aabb2d_move_desc */
    bool carries_riders;          /* as in aabb2d_move_desc */
    bool keeps_surface_speed;     /* on slopes, keep the speed along the surface, not the horizontal speed */
    bool inherits_floor_velocity; /* on leaving a floor, add its velocity; a jump leaves out a downward part */
    bool is_whole_pixel;          /* positions are integers, and the fraction is kept; up must be an axis */
    bool drops_through;           /* set it to fall through the one-way floor underfoot; it clears itself */
    const aabb2d_filter *filter;  /* optional: narrows the collider's own filter */
    aabb2d_hit *hits;             /* optional: gets every hit of the step */
    int32_t hit_capacity;

    /* Results. The three flags say what it touches where it ends, whether or not it presses that way. */
    bool on_floor, on_wall, on_ceiling;
    bool just_landed;                            /* on the floor now, and not after the last step */
    bool is_stuck;                               /* as in aabb2d_move_result */
    bool was_crushed;                            /* by a platform, since the last step or teleport */
    aabb2d_hit floor_hit, wall_hit, ceiling_hit; /* zero when the flag is false */
    aabb2d_vec floor_velocity;       /* the floor's displacement since the last step over dt, plus its surface's */
    aabb2d_vec remainder;            /* in whole-pixel mode, the motion not yet shown in the position */
    float air_time;                  /* since it left the floor, for coyote time; 0 on the floor */
    int32_t hit_count, listed_count; /* as in aabb2d_move_result */

    /* Private */
    aabb2d_vec a2_floor_position;
    uint32_t a2_clock;
} aabb2d_character;

/* Moves by velocity * dt (dt >= 0) and takes from the velocity what surfaces stopped. Floors keep its
   horizontal speed, never let it creep, and hold it over crests unless it is moving up. It slides down
   steeper faces and cannot climb them. False when refused, leaving the character as it was too.

   A step is several times quicker for a box among full tiles with nothing else near, if it has no filter or hit list
   and neither pushes, carries nor keeps to whole pixels. The result is the same. */
AABB2D_API bool aabb2d_move_and_slide(aabb2d_world *world, aabb2d_character *character, float dt);

/* The same step by a displacement, leaving `velocity` alone. It counts as a dt of 1, so air time is in
   steps, and the velocities of floors and conveyors are per step. */
AABB2D_API bool aabb2d_move_character(aabb2d_world *world, aabb2d_character *character, aabb2d_vec delta);

/* ---- [bodies] Crates, balls and crowds, which move by themselves and do not rotate ----

   aabb2d_update sweeps each body against the level, which it never enters, and against other bodies by
   their relative motion. To a body, an actor is part of the level: it neither pushes nor carries one.
   Bodies that have rested for half a second sleep, until they are hit or changed, or something beside them
   moves, goes or is dug out.

   Contacts between bodies are resolved in a fixed number of passes. So a crowd that is pressed hard overlaps a
   little, and very fast bodies in a crowd may overlap for a frame. Bodies that touch bounce as one, crowded
   bouncy ones lose energy, and those that are packed under a load do not bounce. */

/* Changing a body wakes it. Any other kind of collider is refused. */
AABB2D_API aabb2d_vec aabb2d_velocity(const aabb2d_world *world, aabb2d_id id);
AABB2D_API bool aabb2d_set_velocity(aabb2d_world *world, aabb2d_id id, aabb2d_vec velocity);
AABB2D_API bool aabb2d_apply_impulse(aabb2d_world *world, aabb2d_id id, aabb2d_vec impulse);
AABB2D_API bool aabb2d_set_body(aabb2d_world *world, aabb2d_id id, const aabb2d_body_desc *body);
AABB2D_API bool aabb2d_is_asleep(const aabb2d_world *world, aabb2d_id id);

/* Wakes every body. */
AABB2D_API bool aabb2d_set_gravity(aabb2d_world *world, aabb2d_vec gravity);

/* ---- [events] The frame's update, and what met and parted ----

   A trigger is in contact with whatever overlaps it and passes its filter, other triggers too. Two solids
   are in contact while they touch or overlap, if either reports touches. Two statics never are, nor are two
   colliders that are each an outline or a tilemap. Each cell of a tilemap is a contact of its own.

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
    /* Optional: fills a convex shape, before its edges are drawn as lines. An outline gets lines only. */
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

#if defined(AABB2D_IMPLEMENTATION) && !defined(A2_IMPLEMENTED)
#define A2_IMPLEMENTED

/* 32-bit Arm stays scalar, because its NEON flushes subnormals. gcc's SSE header needs a hosted library. */
#if defined(AABB2D_NO_SIMD) || defined(__TINYC__)
#elif (defined(__SSE2__) && (defined(__clang__) || __STDC_HOSTED__)) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define A2_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)
#define A2_NEON
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define A2_WASM
#include <wasm_simd128.h>
#endif

/* A fused multiply-add rounds once where other targets round twice. gcc's vectorisers fuse even with
   contraction off, and its pragma would turn loops back into calls to memset. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC push_options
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

/* A2_HOT is for the bodies of inner loops. A2_APART keeps a large frame or a rare path out of its caller. */
#if defined(__GNUC__) || defined(__clang__)
#define A2_APART static __attribute__((noinline))
#else
#define A2_APART static
#endif
#if (defined(__GNUC__) || defined(__clang__)) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define A2_HOT static inline __attribute__((always_inline))
#else
#define A2_HOT static inline
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__) && !defined(__OPTIMIZE_SIZE__)
#define A2_PREFETCH(address) __builtin_prefetch(address)
#define A2_RARELY(condition) __builtin_expect((condition), 0)
#else
#define A2_PREFETCH(address) ((void)0)
#define A2_RARELY(condition) (condition)
#endif

#if !defined(__OPTIMIZE_SIZE__) && defined(__GNUC__) && __GNUC__ >= 8 && !defined(__TINYC__)
#define A2_UNROLLED _Pragma("GCC unroll 4")
#else
#define A2_UNROLLED
#endif

/* ==== [math] ================================================================================================== */

typedef uint32_t A2_ALIAS a2_u32;
typedef uint16_t A2_ALIAS a2_u16;
typedef uint64_t A2_ALIAS a2_u64;
typedef float A2_ALIAS a2_f32;

#define A2_NIL 0xFFFFFFFFu
#define A2_HUGE 3e38f
#define A2_GOLDEN 0x9E3779B9u
#define A2_EPSILON (1.0f / 4194304) /* 2^-22: two to four float steps, as a fraction of the value */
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
A2_HOT uint32_t a2_bits(float value) {
    a2_pun pun;
    pun.value = value;
#if AABB2D_DETERMINISTIC
    return pun.bits;
#else
    const volatile uint32_t bits = pun.bits;
    return bits;
#endif
}

A2_HOT float a2_from_bits(uint32_t bits) {
    a2_pun pun;
    pun.bits = bits;
    return pun.value;
}

A2_HOT float a2_abs(float value) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
    return __builtin_fabsf(value);
#else
    return a2_from_bits(a2_bits(value) & 0x7FFFFFFFu);
#endif
}

/* gcc turns chains of these into branches, which are then mispredicted. The instructions mean just the same. */
#if defined(A2_SSE2) && defined(__SSE2_MATH__) && !defined(__clang__) && !defined(__AVX__)
A2_HOT float a2_min(float a, float b) {
    __asm__("minss {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}

A2_HOT float a2_max(float a, float b) {
    __asm__("maxss {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}

A2_HOT double a2_wide_min(double a, double b) {
    __asm__("minsd {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}

A2_HOT double a2_wide_max(double a, double b) {
    __asm__("maxsd {%1,%0|%0,%1}" : "+x"(a) : "xm"(b));
    return a;
}
#else
A2_HOT float a2_min(float a, float b) { return a < b ? a : b; }
A2_HOT float a2_max(float a, float b) { return a > b ? a : b; }
#ifndef AABB2D_BOXES_ONLY
A2_HOT double a2_wide_min(double a, double b) { return a < b ? a : b; }
A2_HOT double a2_wide_max(double a, double b) { return a > b ? a : b; }
#endif
#endif

A2_HOT float a2_clamp(float value, float low, float high) { return a2_min(a2_max(value, low), high); }
A2_HOT uint32_t a2_least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* False for NaN and infinity too. */
A2_HOT bool a2_within(float value, float limit) { return (a2_bits(value) & 0x7FFFFFFFu) <= a2_bits(limit); }
static bool a2_is_amount(float value, float limit) { return a2_within(value, limit) && value >= 0; }
static bool a2_is_none(float value) { return a2_bits(value) == a2_bits((float)AABB2D_NONE); }

/* The neighbouring float on the side that `direction` has the sign of. */
static float a2_next_float(float value, float direction) {
    if (value == 0) return direction > 0 ? 1e-37f : -1e-37f;
    return a2_from_bits((value > 0) == (direction > 0) ? a2_bits(value) + 1 : a2_bits(value) - 1);
}

/* Toward zero, and clamped, so it never decreases as the value grows: all that an index needs. */
A2_HOT int32_t a2_cell(float value) { return (int32_t)a2_clamp(value, -1e9f, 1e9f); }

static float a2_truncate(float value) { return a2_abs(value) < 8388608 ? (float)(int32_t)value : value; }

A2_HOT uint32_t a2_lowest_bit(uint32_t bits) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1)) index++;
    return index;
#endif
}

A2_HOT size_t a2_lowest_of_64(uint64_t bits) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__) && UINTPTR_MAX > 0xFFFFFFFFu
    return (size_t)__builtin_ctzll(bits);
#else
    return (uint32_t)bits ? a2_lowest_bit((uint32_t)bits) : 32 + a2_lowest_bit((uint32_t)(bits >> 32));
#endif
}

/* Steps through the set bits of a list of nonzero words that ends in a zero, without branching. */
A2_HOT uint32_t a2_next_lanes(uint32_t lanes, const a2_u32 *words, size_t *index) {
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

A2_HOT float a2_sqrt(float value) {
#ifdef A2_ROOT
    A2_ROOT(value);
    return value;
#else
    return value > 0 ? a2_from_bits((uint32_t)a2_root_bits(a2_bits(value), 23, 127)) : value;
#endif
}

#ifndef AABB2D_BOXES_ONLY
A2_HOT double a2_wide_sqrt(double value) {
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

A2_HOT aabb2d_vec a2_vec(float x, float y) {
    const aabb2d_vec vec = {x, y};
    return vec;
}

A2_HOT aabb2d_vec a2_add(aabb2d_vec a, aabb2d_vec b) { return a2_vec(a.x + b.x, a.y + b.y); }
A2_HOT aabb2d_vec a2_sub(aabb2d_vec a, aabb2d_vec b) { return a2_vec(a.x - b.x, a.y - b.y); }
A2_HOT aabb2d_vec a2_scale(aabb2d_vec a, float k) { return a2_vec(a.x * k, a.y * k); }
A2_HOT aabb2d_vec a2_negate(aabb2d_vec a) { return a2_vec(0 - a.x, 0 - a.y); }
A2_HOT aabb2d_vec a2_perp(aabb2d_vec a) { return a2_vec(0 - a.y, a.x); }
A2_HOT aabb2d_vec a2_along(aabb2d_vec from, aabb2d_vec way, float k) { return a2_add(from, a2_scale(way, k)); }
A2_HOT float a2_dot(aabb2d_vec a, aabb2d_vec b) { return a.x * b.x + a.y * b.y; }
A2_HOT bool a2_same(aabb2d_vec a, aabb2d_vec b) { return a.x == b.x && a.y == b.y; }
A2_HOT bool a2_is_zero(aabb2d_vec a) { return (a2_bits(a.x) | a2_bits(a.y)) << 1 == 0; }
A2_HOT bool a2_is_axis(aabb2d_vec a) { return a2_bits(a.x) << 1 == 0 || a2_bits(a.y) << 1 == 0; }

A2_HOT bool a2_has_minus_zero(aabb2d_vec a) { return a2_bits(a.x) == 0x80000000u || a2_bits(a.y) == 0x80000000u; }

/* The larger part: a length that needs no root and cannot overflow. */
A2_HOT float a2_reach(aabb2d_vec a) { return a2_max(a2_abs(a.x), a2_abs(a.y)); }

A2_HOT bool a2_vec_within(aabb2d_vec a, float limit) { return a2_within(a.x, limit) && a2_within(a.y, limit); }

A2_HOT aabb2d_vec a2_capped(aabb2d_vec a) {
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

/* Cosine and sine by their series, for angles within an eighth of a turn. */
static aabb2d_vec a2_small_turn(float angle) {
    const float s = angle * angle;
    const float cosine = s * s * (1.0f / 24 + s * (-1.0f / 720 + s * (1.0f / 40320 + s * (-1.0f / 3628800))));
    const float sine = s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880))));
    return a2_vec(1 + (cosine - 0.5f * s), angle + angle * sine);
}

static aabb2d_vec a2_direction(float radians) {
    const double quarter = 1.57079632679489661923;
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

A2_HOT aabb2d_box a2_box(aabb2d_vec min, aabb2d_vec max) {
    const aabb2d_box box = {{min.x, min.y}, {max.x, max.y}};
    return box;
}

/* Meets nothing, and vanishes in a union. */
static aabb2d_box a2_no_box(void) { return a2_box(a2_vec(A2_HUGE, A2_HUGE), a2_vec(-A2_HUGE, -A2_HUGE)); }

A2_HOT aabb2d_box a2_union(aabb2d_box a, aabb2d_box b) {
    return a2_box(a2_vec(a2_min(a.min.x, b.min.x), a2_min(a.min.y, b.min.y)),
                  a2_vec(a2_max(a.max.x, b.max.x), a2_max(a.max.y, b.max.y)));
}

A2_HOT aabb2d_box a2_span(aabb2d_vec a, aabb2d_vec b) { return a2_union(a2_box(a, a), a2_box(b, b)); }
A2_HOT aabb2d_box a2_shifted(aabb2d_box box, aabb2d_vec by) { return a2_box(a2_add(box.min, by), a2_add(box.max, by)); }
A2_HOT aabb2d_box a2_swept(aabb2d_box box, aabb2d_vec by) { return a2_union(box, a2_shifted(box, by)); }
A2_HOT aabb2d_vec a2_sides(aabb2d_box box) { return a2_sub(box.max, box.min); }
A2_HOT aabb2d_vec a2_center(aabb2d_box box) { return a2_scale(a2_add(box.min, box.max), 0.5f); }
A2_HOT float a2_box_reach(aabb2d_box box) { return a2_max(a2_reach(box.min), a2_reach(box.max)); }

A2_HOT aabb2d_box a2_grown(aabb2d_box box, float by) {
    return a2_box(a2_vec(box.min.x - by, box.min.y - by), a2_vec(box.max.x + by, box.max.y + by));
}

static aabb2d_box a2_bounds_of(const aabb2d_vec *points, int32_t count) {
    aabb2d_box box = a2_no_box();
    for (int32_t i = 0; i < count; i++) box = a2_union(box, a2_box(points[i], points[i]));
    return box;
}

A2_HOT bool a2_overlaps(const aabb2d_box *a, const aabb2d_box *b) {
    return a->min.x < b->max.x && b->min.x < a->max.x && a->min.y < b->max.y && b->min.y < a->max.y;
}

A2_HOT bool a2_touches(const aabb2d_box *a, const aabb2d_box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

A2_HOT bool a2_contains(const aabb2d_box *outer, const aabb2d_box *inner) {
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

static const char *a2_check_list(const void *out, int capacity) {
    if (capacity < 0) return "the capacity is negative";
    return out || capacity == 0 ? NULL : "the output array is NULL";
}

/* The first of two causes. */
A2_HOT const char *a2_either(const char *first, const char *second) { return first ? first : second; }

/* Ends a call that lists: sets `total`, and returns the count written. */
static int a2_listed(uint64_t found, int capacity, int *total) {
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
A2_HOT a2_f4 a2_load4(const a2_f32 *from) { return _mm_loadu_ps(from); }
A2_HOT a2_f4 a2_splat4(float value) { return _mm_set1_ps(value); }
A2_HOT a2_f4 a2_sub4(a2_f4 a, a2_f4 b) { return _mm_sub_ps(a, b); }
A2_HOT a2_f4 a2_mul4(a2_f4 a, a2_f4 b) { return _mm_mul_ps(a, b); }
A2_HOT a2_f4 a2_min4(a2_f4 a, a2_f4 b) { return _mm_min_ps(a, b); }
A2_HOT a2_f4 a2_max4(a2_f4 a, a2_f4 b) { return _mm_max_ps(a, b); }
A2_HOT a2_f4 a2_even4(a2_f4 a, a2_f4 b) { return _mm_shuffle_ps(a, b, 0x88); }
A2_HOT a2_f4 a2_odd4(a2_f4 a, a2_f4 b) { return _mm_shuffle_ps(a, b, 0xDD); }
A2_HOT a2_m4 a2_less4(a2_f4 a, a2_f4 b) { return _mm_cmplt_ps(a, b); }
A2_HOT a2_m4 a2_at_most4(a2_f4 a, a2_f4 b) { return _mm_cmple_ps(a, b); }
A2_HOT a2_m4 a2_both4(a2_m4 a, a2_m4 b) { return _mm_and_ps(a, b); }
A2_HOT uint32_t a2_lanes(a2_m4 mask) { return (uint32_t)_mm_movemask_ps(mask); }
A2_HOT a2_f4 a2_make4(float a, float b, float c, float d) { return _mm_setr_ps(a, b, c, d); }
A2_HOT void a2_store4(a2_f32 *to, a2_f4 a) { _mm_storeu_ps(to, a); }
A2_HOT void a2_truncate4(void *to, a2_f4 a) { _mm_storeu_si128((__m128i *)to, _mm_cvttps_epi32(a)); }
A2_HOT a2_f4 a2_add4(a2_f4 a, a2_f4 b) { return _mm_add_ps(a, b); }
A2_HOT a2_f4 a2_div4(a2_f4 a, a2_f4 b) { return _mm_div_ps(a, b); }
A2_HOT a2_f4 a2_abs4(a2_f4 a) { return _mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32(0x7FFFFFFF))); }
A2_HOT a2_f4 a2_swap_halves4(a2_f4 a) { return _mm_shuffle_ps(a, a, 0x4E); }
A2_HOT a2_f4 a2_swap_pairs4(a2_f4 a) { return _mm_shuffle_ps(a, a, 0xB1); }
A2_HOT a2_f4 a2_pick4(a2_m4 mask, a2_f4 a, a2_f4 b) { return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b)); }
A2_HOT a2_f4 a2_keep4(a2_m4 mask, a2_f4 a) { return _mm_and_ps(mask, a); }
A2_HOT float a2_first4(a2_f4 a) { return _mm_cvtss_f32(a); }
A2_HOT a2_f4 a2_lows4(a2_f4 a, a2_f4 b) { return _mm_movelh_ps(a, b); }
A2_HOT a2_f4 a2_highs4(a2_f4 a, a2_f4 b) { return _mm_movehl_ps(b, a); }
A2_HOT a2_f4 a2_sqrt4(a2_f4 a) { return _mm_sqrt_ps(a); }
A2_HOT a2_f4 a2_next4(a2_f4 a, a2_f4 b) { return _mm_shuffle_ps(a, _mm_shuffle_ps(a, b, 0x0F), 0x89); }
A2_HOT __m128i a2_bytes_of(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return _mm_packs_epi16(_mm_packs_epi32(_mm_castps_si128(a), _mm_castps_si128(b)),
                           _mm_packs_epi32(_mm_castps_si128(c), _mm_castps_si128(d)));
}
A2_HOT uint32_t a2_low_pairs(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return a2_lanes(_mm_castsi128_ps(_mm_cmpeq_epi32(a2_bytes_of(a, b, c, d), _mm_set1_epi32(0xFFFF))));
}
A2_HOT uint32_t a2_sixteen_lanes(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return (uint32_t)_mm_movemask_epi8(a2_bytes_of(a, b, c, d));
}
A2_HOT a2_m4 a2_unless4(a2_m4 a, a2_m4 unwanted) { return _mm_andnot_ps(unwanted, a); }
A2_HOT a2_f4 a2_whole4(a2_f4 a) { return _mm_cvtepi32_ps(_mm_cvttps_epi32(a)); }
A2_HOT a2_f4 a2_load_vecs(const aabb2d_vec *a, const aabb2d_vec *b) {
    return _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)(const void *)a),
                                               _mm_loadl_epi64((const __m128i *)(const void *)b)));
}
A2_HOT void a2_store_vec(aabb2d_vec *to, a2_f4 a) { _mm_storel_epi64((__m128i *)(void *)to, _mm_castps_si128(a)); }
#elif defined(A2_NEON)
typedef float32x4_t a2_f4;
typedef uint32x4_t a2_m4;
A2_HOT a2_f4 a2_load4(const a2_f32 *from) { return vld1q_f32(from); }
A2_HOT a2_f4 a2_splat4(float value) { return vdupq_n_f32(value); }
A2_HOT a2_f4 a2_sub4(a2_f4 a, a2_f4 b) { return vsubq_f32(a, b); }
A2_HOT a2_f4 a2_mul4(a2_f4 a, a2_f4 b) { return vmulq_f32(a, b); }
A2_HOT a2_f4 a2_min4(a2_f4 a, a2_f4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
A2_HOT a2_f4 a2_max4(a2_f4 a, a2_f4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
A2_HOT a2_f4 a2_even4(a2_f4 a, a2_f4 b) { return vuzp1q_f32(a, b); }
A2_HOT a2_f4 a2_odd4(a2_f4 a, a2_f4 b) { return vuzp2q_f32(a, b); }
A2_HOT a2_m4 a2_less4(a2_f4 a, a2_f4 b) { return vcltq_f32(a, b); }
A2_HOT a2_m4 a2_at_most4(a2_f4 a, a2_f4 b) { return vcleq_f32(a, b); }
A2_HOT a2_m4 a2_both4(a2_m4 a, a2_m4 b) { return vandq_u32(a, b); }
A2_HOT uint32_t a2_lanes(a2_m4 mask) {
    const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}
A2_HOT a2_f4 a2_make4(float a, float b, float c, float d) {
    const float lanes[4] = {a, b, c, d};
    return vld1q_f32(lanes);
}
A2_HOT void a2_store4(a2_f32 *to, a2_f4 a) { vst1q_f32(to, a); }
A2_HOT void a2_truncate4(void *to, a2_f4 a) { vst1q_s32((int32_t *)to, vcvtq_s32_f32(a)); }
A2_HOT a2_f4 a2_add4(a2_f4 a, a2_f4 b) { return vaddq_f32(a, b); }
A2_HOT a2_f4 a2_div4(a2_f4 a, a2_f4 b) { return vdivq_f32(a, b); }
A2_HOT a2_f4 a2_abs4(a2_f4 a) { return vabsq_f32(a); }
A2_HOT a2_f4 a2_swap_halves4(a2_f4 a) { return vextq_f32(a, a, 2); }
A2_HOT a2_f4 a2_swap_pairs4(a2_f4 a) { return vrev64q_f32(a); }
A2_HOT a2_f4 a2_pick4(a2_m4 mask, a2_f4 a, a2_f4 b) { return vbslq_f32(mask, a, b); }
A2_HOT a2_f4 a2_keep4(a2_m4 mask, a2_f4 a) { return vbslq_f32(mask, a, vdupq_n_f32(0)); }
A2_HOT float a2_first4(a2_f4 a) { return vgetq_lane_f32(a, 0); }
A2_HOT a2_f4 a2_load_vecs(const aabb2d_vec *a, const aabb2d_vec *b) { return a2_make4(a->x, a->y, b->x, b->y); }
A2_HOT a2_f4 a2_lows4(a2_f4 a, a2_f4 b) { return vcombine_f32(vget_low_f32(a), vget_low_f32(b)); }
A2_HOT a2_f4 a2_highs4(a2_f4 a, a2_f4 b) { return vcombine_f32(vget_high_f32(a), vget_high_f32(b)); }
A2_HOT a2_f4 a2_sqrt4(a2_f4 a) { return vsqrtq_f32(a); }
A2_HOT a2_f4 a2_next4(a2_f4 a, a2_f4 b) { return vextq_f32(a, b, 1); }
A2_HOT uint32_t a2_low_pairs(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    const uint16x8_t low = vcombine_u16(vmovn_u32(a), vmovn_u32(b)), high = vcombine_u16(vmovn_u32(c), vmovn_u32(d));
    return a2_lanes(vceqq_u32(vreinterpretq_u32_u8(vcombine_u8(vmovn_u16(low), vmovn_u16(high))), vdupq_n_u32(0xFFFF)));
}
A2_HOT uint32_t a2_sixteen_lanes(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return a2_lanes(a) | a2_lanes(b) << 4 | a2_lanes(c) << 8 | a2_lanes(d) << 12;
}
A2_HOT a2_m4 a2_unless4(a2_m4 a, a2_m4 unwanted) { return vbicq_u32(a, unwanted); }
A2_HOT a2_f4 a2_whole4(a2_f4 a) { return vrndq_f32(a); }
A2_HOT void a2_store_vec(aabb2d_vec *to, a2_f4 a) { vst1_f32((a2_f32 *)to, vget_low_f32(a)); }
#elif defined(A2_WASM)
typedef v128_t a2_f4;
typedef v128_t a2_m4;
A2_HOT a2_f4 a2_load4(const a2_f32 *from) { return wasm_v128_load(from); }
A2_HOT a2_f4 a2_splat4(float value) { return wasm_f32x4_splat(value); }
A2_HOT a2_f4 a2_sub4(a2_f4 a, a2_f4 b) { return wasm_f32x4_sub(a, b); }
A2_HOT a2_f4 a2_mul4(a2_f4 a, a2_f4 b) { return wasm_f32x4_mul(a, b); }
A2_HOT a2_f4 a2_min4(a2_f4 a, a2_f4 b) { return wasm_f32x4_pmin(b, a); }
A2_HOT a2_f4 a2_max4(a2_f4 a, a2_f4 b) { return wasm_f32x4_pmax(b, a); }
A2_HOT a2_f4 a2_even4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 0, 2, 4, 6); }
A2_HOT a2_f4 a2_odd4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 1, 3, 5, 7); }
A2_HOT a2_m4 a2_less4(a2_f4 a, a2_f4 b) { return wasm_f32x4_lt(a, b); }
A2_HOT a2_m4 a2_at_most4(a2_f4 a, a2_f4 b) { return wasm_f32x4_le(a, b); }
A2_HOT a2_m4 a2_both4(a2_m4 a, a2_m4 b) { return wasm_v128_and(a, b); }
A2_HOT uint32_t a2_lanes(a2_m4 mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }
A2_HOT a2_f4 a2_make4(float a, float b, float c, float d) { return wasm_f32x4_make(a, b, c, d); }
A2_HOT void a2_store4(a2_f32 *to, a2_f4 a) { wasm_v128_store(to, a); }
A2_HOT void a2_truncate4(void *to, a2_f4 a) { wasm_v128_store(to, wasm_i32x4_trunc_sat_f32x4(a)); }
A2_HOT a2_f4 a2_add4(a2_f4 a, a2_f4 b) { return wasm_f32x4_add(a, b); }
A2_HOT a2_f4 a2_div4(a2_f4 a, a2_f4 b) { return wasm_f32x4_div(a, b); }
A2_HOT a2_f4 a2_abs4(a2_f4 a) { return wasm_f32x4_abs(a); }
A2_HOT a2_f4 a2_swap_halves4(a2_f4 a) { return wasm_i32x4_shuffle(a, a, 2, 3, 0, 1); }
A2_HOT a2_f4 a2_swap_pairs4(a2_f4 a) { return wasm_i32x4_shuffle(a, a, 1, 0, 3, 2); }
A2_HOT a2_f4 a2_pick4(a2_m4 mask, a2_f4 a, a2_f4 b) { return wasm_v128_bitselect(a, b, mask); }
A2_HOT a2_f4 a2_keep4(a2_m4 mask, a2_f4 a) { return wasm_v128_and(mask, a); }
A2_HOT float a2_first4(a2_f4 a) { return wasm_f32x4_extract_lane(a, 0); }
A2_HOT a2_f4 a2_load_vecs(const aabb2d_vec *a, const aabb2d_vec *b) { return a2_make4(a->x, a->y, b->x, b->y); }
A2_HOT a2_f4 a2_lows4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 0, 1, 4, 5); }
A2_HOT a2_f4 a2_highs4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 2, 3, 6, 7); }
A2_HOT a2_f4 a2_sqrt4(a2_f4 a) { return wasm_f32x4_sqrt(a); }
A2_HOT a2_f4 a2_next4(a2_f4 a, a2_f4 b) { return wasm_i32x4_shuffle(a, b, 1, 2, 3, 4); }
A2_HOT v128_t a2_bytes_of(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d));
}
A2_HOT uint32_t a2_low_pairs(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return a2_lanes(wasm_i32x4_eq(a2_bytes_of(a, b, c, d), wasm_i32x4_splat(0xFFFF)));
}
A2_HOT uint32_t a2_sixteen_lanes(a2_m4 a, a2_m4 b, a2_m4 c, a2_m4 d) {
    return (uint32_t)wasm_i8x16_bitmask(a2_bytes_of(a, b, c, d));
}
A2_HOT a2_m4 a2_unless4(a2_m4 a, a2_m4 unwanted) { return wasm_v128_andnot(a, unwanted); }
A2_HOT a2_f4 a2_whole4(a2_f4 a) { return wasm_f32x4_trunc(a); }
A2_HOT void a2_store_vec(aabb2d_vec *to, a2_f4 a) { wasm_v128_store64_lane(to, a, 0); }
#else
#define A2_SCALAR
#endif

#ifndef A2_SCALAR
A2_HOT a2_f4 a2_join4(aabb2d_vec a, aabb2d_vec b) { return a2_load_vecs(&a, &b); }

/* For a vector that is in registers, where a2_join4 suits one that is in memory or is an argument. */
A2_HOT a2_f4 a2_twice4(aabb2d_vec a) { return a2_make4(a.x, a.y, a.x, a.y); }

A2_HOT a2_m4 a2_within4(a2_f4 a, float limit) { return a2_at_most4(a2_abs4(a), a2_splat4(limit)); }

/* A box is (min.x, min.y, max.x, max.y) in lanes. */
A2_HOT bool a2_overlaps4(a2_f4 a, a2_f4 b) { return a2_lanes(a2_less4(a2_lows4(b, a), a2_highs4(a, b))) == 15; }

A2_HOT a2_f4 a2_grown4(a2_f4 box, a2_f4 by) { return a2_add4(box, a2_mul4(by, a2_make4(-1, -1, 1, 1))); }

/* Four boxes, side by side. */
typedef struct {
    a2_f4 min_x, min_y, max_x, max_y;
} a2_box4;

A2_HOT a2_box4 a2_four_boxes(const aabb2d_box *first, const aabb2d_box *second, const aabb2d_box *third,
                             const aabb2d_box *fourth) {
    const a2_f4 a = a2_load4((const a2_f32 *)first), b = a2_load4((const a2_f32 *)second);
    const a2_f4 c = a2_load4((const a2_f32 *)third), d = a2_load4((const a2_f32 *)fourth);
    const a2_f4 ab_x = a2_even4(a, b), ab_y = a2_odd4(a, b), cd_x = a2_even4(c, d), cd_y = a2_odd4(c, d);
    const a2_box4 four = {a2_even4(ab_x, cd_x), a2_even4(ab_y, cd_y), a2_odd4(ab_x, cd_x), a2_odd4(ab_y, cd_y)};
    return four;
}

A2_HOT a2_box4 a2_load_boxes(const aabb2d_box *boxes) { return a2_four_boxes(boxes, boxes + 1, boxes + 2, boxes + 3); }

/* The greatest lane, in every lane. */
A2_HOT a2_f4 a2_peak4(a2_f4 a) {
    const a2_f4 pairs = a2_max4(a, a2_swap_pairs4(a));
    return a2_max4(pairs, a2_swap_halves4(pairs));
}

A2_HOT a2_f4 a2_clamp_cells4(a2_f4 a) { return a2_min4(a2_max4(a, a2_splat4(-1e9f)), a2_splat4(1e9f)); }

/* a2_cell of each lane. */
A2_HOT void a2_cells4(void *to, a2_f4 a) { a2_truncate4(to, a2_clamp_cells4(a)); }
#endif

/* a2_overlaps, with no branch where there is SIMD. */
A2_HOT bool a2_overlaps_at_once(const aabb2d_box *a, const aabb2d_box *b) {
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
A2_HOT a2_cells a2_cells_of(aabb2d_vec first, aabb2d_vec second, aabb2d_vec scale) {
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

A2_HOT aabb2d_box a2_local_bounds(const aabb2d_shape *shape) {
    if (shape->type == AABB2D_SHAPE_BOX) return a2_box_of(shape);
    return a2_grown(a2_bounds_of(shape->points, shape->count), shape->radius);
}

/* True for a known type with a count that suits it. */
A2_HOT bool a2_is_counted(const aabb2d_shape *shape) {
    static const uint16_t counts[AABB2D_SHAPE_POLYGON + 1] = {0, 1 << 4, 1 << 1, 1 << 2, 1 << 2, 0x3F << 3};
    const uint32_t type = (uint32_t)shape->type, count = (uint32_t)shape->count;
    return type <= AABB2D_SHAPE_POLYGON && count <= AABB2D_MAX_POLYGON_POINTS && (counts[type] >> count & 1);
}

/* Shapes are plain structs, so every call checks what could make it misbehave. Convexity is not among that:
   a forged concave polygon gives wrong answers, but finite ones. */
A2_APART const char *a2_check_any_shape(const aabb2d_shape *shape) {
    if (!shape) return a2_shape_fault(A2_UNMADE);
    if (shape->type == AABB2D_SHAPE_INVALID) return a2_shape_fault(shape->count);
    if (!a2_is_counted(shape)) return a2_shape_fault(A2_UNMADE);
    bool is_finite = a2_within(shape->radius, AABB2D_MAX_COORDINATE);
    for (int32_t i = 0; i < shape->count; i++) is_finite &= a2_vec_within(shape->points[i], AABB2D_MAX_COORDINATE);
    if (!is_finite) return a2_shape_fault(A2_NOT_FINITE);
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

/* Only two corners of a box are ever read. */
A2_HOT const char *a2_check_shape(const aabb2d_shape *shape) {
    if (shape && shape->type == AABB2D_SHAPE_BOX) {
        const aabb2d_box box = a2_box_of(shape);
        if (!a2_check_box(&box)) return NULL;
    }
    return a2_check_any_shape(shape);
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

#ifndef AABB2D_BOXES_ONLY
/* Differences of floats, and products of those, are exact or nearly so in double. */
typedef struct {
    double x, y;
} a2_wide;

A2_HOT a2_wide a2_wide_vec(double x, double y) {
    const a2_wide vec = {x, y};
    return vec;
}

A2_HOT a2_wide a2_widen(aabb2d_vec a) { return a2_wide_vec((double)a.x, (double)a.y); }
A2_HOT a2_wide a2_between(aabb2d_vec from, aabb2d_vec to) {
    return a2_wide_vec((double)to.x - (double)from.x, (double)to.y - (double)from.y);
}
A2_HOT aabb2d_vec a2_narrow(const a2_wide *a, double scale) {
    return a2_vec((float)(a->x * scale) + 0, (float)(a->y * scale) + 0); /* adding zero clears a negative zero */
}
A2_HOT a2_wide a2_wide_add(a2_wide a, const a2_wide *b) { return a2_wide_vec(a.x + b->x, a.y + b->y); }
A2_HOT double a2_wide_dot(const a2_wide *a, const a2_wide *b) { return a->x * b->x + a->y * b->y; }
A2_HOT double a2_wide_cross(const a2_wide *a, const a2_wide *b) { return a->x * b->y - a->y * b->x; }

/* Zero stays zero. What is added is far too small to change the square of any difference of floats. */
A2_HOT a2_wide a2_wide_unit(const a2_wide *a) {
    const double scale = 1 / a2_wide_sqrt(a2_wide_dot(a, a) + 1e-300);
    return a2_wide_vec(a->x * scale, a->y * scale);
}

/* Positive when the way from a through b to c turns from +x toward +y. */
static double a2_turn(aabb2d_vec a, aabb2d_vec b, aabb2d_vec c) {
    const a2_wide ab = a2_between(a, b), ac = a2_between(a, c);
    return a2_wide_cross(&ab, &ac);
}

static double a2_distance_squared(aabb2d_vec a, aabb2d_vec b) {
    const a2_wide ab = a2_between(a, b);
    return a2_wide_dot(&ab, &ab);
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

/* What the walk below gives for a triangle that is plainly not flat. Slopes are remade from their table at each use. */
static bool a2_make_triangle(aabb2d_shape *shape, const aabb2d_vec *points, float slack) {
    const double opposite[3] = {a2_distance_squared(points[1], points[2]), a2_distance_squared(points[0], points[2]),
                                a2_distance_squared(points[0], points[1])};
    const double turn = a2_turn(points[0], points[1], points[2]);
    if (turn * turn <= 4 * (opposite[0] + opposite[1] + opposite[2]) * (double)slack * (double)slack) return false;
    const int end = opposite[1] > opposite[2] ? 2 : 1, first = opposite[0] > opposite[3 - end] ? 3 - end : 0;
    for (int i = 0; i < 3; i++) shape->points[i] = points[(first + (turn > 0 ? i : 3 - i)) % 3];
    shape->type = AABB2D_SHAPE_POLYGON;
    shape->count = 3;
    return true;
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
    if (count == 3 && a2_make_triangle(shape, points, slack)) return 0;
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

static aabb2d_shape a2_refuse_shape(const char *call, int32_t fault) {
    a2_report(call, a2_shape_fault(fault));
    return a2_invalid_shape(fault);
}

/* The one way that any shape but a rect is made. */
static aabb2d_shape a2_construct(const char *call, const aabb2d_vec *points, int32_t count, float radius) {
    aabb2d_shape shape = A2_ZERO;
    shape.radius = radius + 0;
    int32_t fault = a2_within(radius, AABB2D_MAX_COORDINATE) ? a2_points_fault(points, count) : A2_NOT_FINITE;
    if (!fault) fault = radius < 0 ? A2_NEGATIVE : a2_make_polygon(&shape, points, count);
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
    a2_report(call, a2_check_any_shape(shape));
    return a2_invalid_shape(shape && shape->type == AABB2D_SHAPE_INVALID ? shape->count : A2_UNMADE);
}

AABB2D_API aabb2d_shape aabb2d_shape_rounded(const aabb2d_shape *shape, float radius) {
    if (a2_check_any_shape(shape)) return a2_refuse_derived(__func__, shape);
    return a2_construct(__func__, shape->points, shape->count, radius);
}

AABB2D_API aabb2d_shape aabb2d_shape_rotated(const aabb2d_shape *shape, float radians) {
    if (a2_check_any_shape(shape)) return a2_refuse_derived(__func__, shape);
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
    const char *fault = a2_either(a2_check_shape(shape), a2_check_position(position));
    if (!fault) return a2_shifted(a2_local_bounds(shape), position);
    a2_report(__func__, fault);
    return a2_box(a2_vec(0, 0), a2_vec(0, 0));
}

/* ==== [narrowphase] =========================================================================================== */

/* Every test of A against B is a test of A's position against their Minkowski difference, B minus A. Between
   two boxes that is a box, handled in float. Otherwise it is a rounded convex polygon, the hull, handled in
   double. Both are closed forms, so contact, distance and sweep cannot disagree, and nothing iterates. */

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
} a2_touch;

enum { A2_MISS, A2_GRAZE, A2_HIT, A2_INSIDE };

/* Where a sweep ends. Its faces are those that oppose the motion. A graze is a miss by exactly nothing, with no
   tolerance: it lasts from `time` to `until`, with B on one `side` of the path, or 0 for along it. */
typedef struct {
    float time;
    aabb2d_vec end;
    aabb2d_vec normal;
    int32_t face_count;
    aabb2d_vec faces[A2_MAX_FACES];
    float until;
    int32_t side;
} a2_impact;

A2_HOT float a2_size_of(aabb2d_box local) { return a2_min(local.max.x - local.min.x, local.max.y - local.min.y); }

#define A2_SEAM (1.0f / 4096) /* of a shape's size: its tolerance near the origin */

/* The first term covers rounding where the shape is. The second covers seams, whose error follows the map's
   origin and not their own place. */
A2_HOT float a2_tolerance_for(float size, float reach) {
    const float tolerance = a2_max(reach * A2_EPSILON, size * A2_SEAM);
    return size > 0 ? a2_min(tolerance, size / 4) : tolerance;
}

A2_HOT float a2_tolerance(aabb2d_box local, aabb2d_vec position) {
    return a2_tolerance_for(a2_size_of(local), a2_max(a2_box_reach(a2_shifted(local, position)), a2_reach(position)));
}

/* -- Boxes */

A2_HOT aabb2d_box a2_difference(const aabb2d_box *local, const aabb2d_box *b) {
    return a2_box(a2_sub(b->min, local->max), a2_sub(b->max, local->min));
}

/* Beside a corner `gap` is the larger of the two axes' gaps, not the distance. */
A2_HOT void a2_box_touch(const aabb2d_box *local, aabb2d_vec at, const aabb2d_box *b, float tolerance, a2_touch *out) {
    const aabb2d_box hull = a2_difference(local, b);
    const aabb2d_vec before = a2_sub(hull.min, at), after = a2_sub(at, hull.max);
    const float gap_x = a2_max(before.x, after.x), gap_y = a2_max(before.y, after.y);
    const aabb2d_vec face_x = a2_vec(before.x >= after.x ? -1.0f : 1.0f, 0);
    const aabb2d_vec face_y = a2_vec(0, before.y >= after.y ? -1.0f : 1.0f);
    const bool is_x = gap_x > gap_y;
    out->gap = out->face_gaps[0] = a2_max(gap_x, gap_y);
    out->normal = out->faces[0] = is_x ? face_x : face_y;
    out->faces[1] = is_x ? face_y : face_x;
    out->face_gaps[1] = a2_min(gap_x, gap_y);
    out->face_count = out->face_gaps[1] >= -tolerance ? 2 : out->gap >= -tolerance ? 1 : 0;
}

/* One axis of a box sweep, turned to face the motion: the distances to the difference's two sides. */
typedef struct {
    float enter, leave, speed, sign;
} a2_slab;

A2_HOT a2_slab a2_slab_of(float low, float high, float at, float delta) {
    float sign = a2_from_bits((a2_bits(delta) & 0x80000000u) | a2_bits(1));
    if (delta == 0) sign = high - at < at - low ? 1.0f : -1.0f;
    const float to_low = (low - at) * sign, to_high = (high - at) * sign;
    const a2_slab slab = {a2_min(to_low, to_high), a2_max(to_low, to_high), a2_abs(delta), sign};
    return slab;
}

/* The resting coordinate comes from the face that was hit, since at + time * delta can land inside it. */
static float a2_rest(float face, float own_side, float sign) {
    const float rest = face - own_side;
    return (rest + own_side - face) * sign > 0 ? a2_next_float(rest, -sign) : rest;
}

/* A point enters by one slab just as it leaves the other, or runs along the other's side. */
A2_APART int a2_box_graze(const a2_slab *x, const a2_slab *y, bool enters_x, a2_impact *out) {
    const a2_slab *entered = enters_x ? x : y, *other = enters_x ? y : x;
    out->face_count = 0;
    if (entered->speed == 0) return A2_MISS;
    out->time = a2_max(entered->enter / entered->speed, -1) + 0;
    out->until = other->speed == 0 ? a2_min(entered->leave / entered->speed, 2) : out->time;
    out->side = other->enter == other->leave && other->speed == 0 ? 0 : (x->sign == y->sign) == enters_x ? -1 : 1;
    out->normal = enters_x ? a2_vec(-x->sign, 0) : a2_vec(0, -y->sign);
    return A2_GRAZE;
}

/* A box that overlaps by no more than the tolerance on an axis, and is not closing on it, is passed. That rule
   alone rejects the buried faces of a row of tiles. */
A2_HOT int a2_box_sweep(const aabb2d_box *local, aabb2d_vec at, aabb2d_vec delta, const aabb2d_box *b, float tolerance,
                        a2_impact *out) {
    const aabb2d_box hull = a2_difference(local, b);
    const a2_slab x = a2_slab_of(hull.min.x, hull.max.x, at.x, delta.x);
    const a2_slab y = a2_slab_of(hull.min.y, hull.max.y, at.y, delta.y);
    if (x.enter > x.speed || y.enter > y.speed) return A2_MISS;
    if (x.leave <= tolerance || y.leave <= tolerance) {
        const bool is_along_x = y.leave == 0 && y.speed == 0, is_along_y = x.leave == 0 && x.speed == 0;
        return tolerance == 0 && is_along_x != is_along_y ? a2_box_graze(&x, &y, is_along_x, out) : A2_MISS;
    }
    const float time_x = x.enter > 0 ? x.enter / x.speed : 0, time_y = y.enter > 0 ? y.enter / y.speed : 0;
    const bool is_x = time_x != time_y ? time_x > time_y : x.enter > y.enter;
    const a2_slab *other = is_x ? &y : &x;
    const float time = a2_max(time_x, time_y);
    out->time = time;
    out->end = at;
    if (x.enter < -tolerance && y.enter < -tolerance) {
        a2_touch touch;
        a2_box_touch(local, at, b, tolerance, &touch);
        out->normal = touch.normal;
        out->face_count = 0;
        return A2_INSIDE;
    }
    if (time > 0) {
        const float leaves = other->speed > 0 ? (other->leave - tolerance) / other->speed : 2;
        if (leaves <= time) return tolerance == 0 && leaves == time ? a2_box_graze(&x, &y, is_x, out) : A2_MISS;
        out->end = a2_along(at, delta, time);
        if (time_x == time)
            out->end.x = x.sign > 0 ? a2_rest(b->min.x, local->max.x, 1) : a2_rest(b->max.x, local->min.x, -1);
        if (time_y == time)
            out->end.y = y.sign > 0 ? a2_rest(b->min.y, local->max.y, 1) : a2_rest(b->max.y, local->min.y, -1);
    }
    out->normal = out->faces[0] = is_x ? a2_vec(-x.sign, 0) : a2_vec(0, -y.sign);
    out->faces[1] = is_x ? a2_vec(0, -y.sign) : a2_vec(-x.sign, 0);
    const bool is_corner = (time > 0 && time_x == time_y) || other->enter - other->speed * time >= -tolerance;
    out->face_count = is_corner && other->speed > 0 ? 2 : 1;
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

/* -- Hulls */

/* A shape and where it is. */
typedef struct {
    const aabb2d_shape *shape;
    aabb2d_vec at;
} a2_placed;

A2_HOT a2_placed a2_place(const aabb2d_shape *shape, aabb2d_vec at) {
    const a2_placed placed = {shape, at};
    return placed;
}

#ifndef AABB2D_BOXES_ONLY
/* Corners are relative to A's position. Edges come straight from the shapes, not from differences of corners,
   so a tiny one keeps its direction. Edge i leaves corner i, and (y,-x) of it points outward. */
typedef struct {
    int32_t count; /* a single point has one corner and no edges */
    int32_t edge_count;
    double radius;
    a2_wide corners[2 * AABB2D_MAX_POLYGON_POINTS];
    a2_wide edges[2 * AABB2D_MAX_POLYGON_POINTS];
} a2_hull;

/* A shape's distinct corners times `sign`, from the least in x, then y, round to that one again. */
typedef struct {
    int32_t edge_count;
    float radius;
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS + 2];
} a2_ring;

A2_HOT void a2_make_ring(a2_ring *ring, const aabb2d_shape *shape, float sign) {
    if (shape->type == AABB2D_SHAPE_BOX) {
        const aabb2d_box box = a2_span(a2_scale(shape->points[0], sign), a2_scale(shape->points[2], sign));
        const bool is_wide = box.min.x < box.max.x, is_tall = box.min.y < box.max.y;
        ring->radius = 0;
        ring->edge_count = 2 * ((int32_t)is_wide + (int32_t)is_tall);
        ring->points[0] = ring->points[4] = ring->points[5] = box.min;
        ring->points[1] = is_wide ? a2_vec(box.max.x, box.min.y) : box.max;
        ring->points[2] = is_wide && is_tall ? box.max : box.min;
        ring->points[3] = a2_vec(box.min.x, box.max.y);
        return;
    }
    const int32_t count = shape->count;
    int32_t first = 0;
    aabb2d_vec least = a2_scale(shape->points[0], sign);
    for (int32_t i = 1; i < count; i++) {
        const aabb2d_vec point = a2_scale(shape->points[i], sign);
        const bool is_less = (point.x < least.x) | ((point.x == least.x) & (point.y < least.y));
        first = is_less ? i : first;
        least = is_less ? point : least;
    }
    for (int32_t i = 0; i < count + 2; i++) {
        ring->points[i] = a2_scale(shape->points[first], sign);
        first = first + 1 == count ? 0 : first + 1;
    }
    ring->radius = shape->radius;
    ring->edge_count = count > 1 ? count : 0;
}

/* What a2_make_hull gives for the commonest pair: a circle or an upright or level capsule, and a box with an area. */
A2_HOT bool a2_make_upright_hull(a2_hull *hull, a2_placed a, a2_placed b) {
    if (b.shape->type != AABB2D_SHAPE_BOX || a.shape->type == AABB2D_SHAPE_BOX || a.shape->count > 2) return false;
    const aabb2d_box p = a2_span(a2_scale(a.shape->points[0], -1), a2_scale(a.shape->points[a.shape->count - 1], -1)),
                     q = a2_box_of(b.shape);
    if ((p.min.x < p.max.x && p.min.y < p.max.y) || q.min.x >= q.max.x || q.min.y >= q.max.y) return false;
    const a2_wide offset = a2_between(a.at, b.at), own = a2_between(p.min, p.max), other = a2_between(q.min, q.max);
    const a2_wide sides = a2_wide_vec(own.x > 0 ? own.x : other.x, own.y > 0 ? own.y : other.y);
    const a2_wide low =
        a2_wide_vec((double)p.min.x + (double)q.min.x + offset.x, (double)p.min.y + (double)q.min.y + offset.y);
    const a2_wide high =
        a2_wide_vec((double)p.max.x + (double)q.max.x + offset.x, (double)p.max.y + (double)q.max.y + offset.y);
    hull->count = hull->edge_count = 4;
    hull->radius = (double)a.shape->radius;
    hull->corners[0] = low;
    hull->corners[1] = a2_wide_vec(high.x, low.y);
    hull->corners[2] = high;
    hull->corners[3] = a2_wide_vec(low.x, high.y);
    hull->edges[0] = a2_wide_vec(sides.x, 0);
    hull->edges[1] = a2_wide_vec(0, sides.y);
    hull->edges[2] = a2_wide_vec(-sides.x, 0);
    hull->edges[3] = a2_wide_vec(0, -sides.y);
    return true;
}

/* Merges the two rings' edges by angle. Parallel edges become one. */
A2_APART void a2_make_hull(a2_hull *hull, a2_placed a, a2_placed b) {
    a2_ring p, q;
    if (a2_make_upright_hull(hull, a, b)) return;
    a2_make_ring(&p, a.shape, -1);
    a2_make_ring(&q, b.shape, 1);
    const a2_wide offset = a2_between(a.at, b.at);
    int32_t i = 0, k = 0, count = 0;
    hull->radius = (double)p.radius + (double)q.radius;
    do {
        const a2_wide from_p = a2_between(p.points[i], p.points[i + 1]);
        const a2_wide from_q = a2_between(q.points[k], q.points[k + 1]);
        const double turn = a2_wide_cross(&from_p, &from_q);
        const bool takes_p = (i < p.edge_count) & ((k == q.edge_count) | (turn >= 0));
        const bool takes_q = (k < q.edge_count) & ((i == p.edge_count) | (turn <= 0));
        hull->corners[count] = a2_wide_vec((double)p.points[i].x + (double)q.points[k].x + offset.x,
                                           (double)p.points[i].y + (double)q.points[k].y + offset.y);
        const a2_wide edge = hull->edges[count] = takes_p ? from_p : from_q;
        if (edge.x != 0 || edge.y != 0) count++;
        i += takes_p;
        k += takes_q;
    } while (i < p.edge_count || k < q.edge_count);
    hull->edge_count = count;
    hull->count = count ? count : 1;
}

static void a2_normalize_hull(a2_hull *hull) {
    for (int32_t i = 0; i < hull->edge_count; i++) hull->edges[i] = a2_wide_unit(&hull->edges[i]);
}

A2_HOT a2_wide a2_outward(const a2_hull *hull, int32_t i) { return a2_wide_vec(hull->edges[i].y, -hull->edges[i].x); }
A2_HOT const a2_wide *a2_corner_after(const a2_hull *hull, int32_t i) {
    return &hull->corners[i + 1 == hull->count ? 0 : i + 1];
}

/* How far A is outside edge i of the core, times the edge's length. */
A2_HOT double a2_outside(const a2_hull *hull, int32_t i) { return a2_wide_cross(&hull->edges[i], &hull->corners[i]); }

A2_HOT bool a2_is_over_edge(const a2_hull *hull, int32_t i) {
    return a2_wide_dot(&hull->corners[i], &hull->edges[i]) <= 0 &&
           a2_wide_dot(a2_corner_after(hull, i), &hull->edges[i]) >= 0;
}

/* The signed distance. Distances are compared as signed squares, so only the winner needs a root. */
static double a2_hull_gap(const a2_hull *hull, aabb2d_vec *normal) {
    double best = -1e300;
    int32_t edge = -1;
    for (int32_t i = 0; i < hull->edge_count; i++) {
        const double outside = a2_outside(hull, i), size = outside < 0 ? -outside : outside;
        const double square = outside * size / a2_wide_dot(&hull->edges[i], &hull->edges[i]);
        edge = square > best ? i : edge;
        best = square > best ? square : best;
    }
    if (edge < 0 || ((best > 0 || hull->edge_count < 3) && !a2_is_over_edge(hull, edge))) {
        int32_t corner = 0, over = -1;
        double nearest = 1e300;
        for (int32_t i = 0; i < hull->count; i++) {
            const double square = a2_wide_dot(&hull->corners[i], &hull->corners[i]);
            corner = square < nearest ? i : corner;
            nearest = square < nearest ? square : nearest;
            if (i < hull->edge_count && a2_outside(hull, i) > 0 && a2_is_over_edge(hull, i)) over = i;
        }
        if (over < 0 && (nearest > 0 || edge < 0)) {
            const double distance = a2_wide_sqrt(nearest);
            *normal = distance > 0 ? a2_narrow(&hull->corners[corner], -1 / distance) : a2_vec(0, -1);
            return distance - hull->radius;
        }
        if (over >= 0) edge = over; /* edges that are all but parallel tie, and rounding chose the wrong one */
    }
    const a2_wide outward = a2_outward(hull, edge);
    const double scale = 1 / a2_wide_sqrt(a2_wide_dot(&outward, &outward));
    *normal = a2_narrow(&outward, scale);
    return a2_outside(hull, edge) * scale - hull->radius;
}

/* Faces are listed only when the gap is at most `reach`. */
A2_APART void a2_hull_touch(a2_placed a, a2_placed b, float tolerance, float reach, a2_touch *out) {
    a2_hull hull;
    a2_make_hull(&hull, a, b);
    out->gap = (float)a2_hull_gap(&hull, &out->normal);
    out->face_count = 0;
    if (out->gap < -tolerance || out->gap > reach) return;
    a2_normalize_hull(&hull);
    for (int32_t i = 0; i < hull.edge_count && out->face_count < A2_MAX_FACES; i++) {
        const float gap = (float)(a2_outside(&hull, i) - hull.radius);
        if (gap < -tolerance) continue;
        const a2_wide outward = a2_outward(&hull, i);
        out->faces[out->face_count] = a2_narrow(&outward, 1);
        out->face_gaps[out->face_count++] = gap;
    }
}

/* A sweep's line. `delta` is exact, so a corner that lies on the line is found to be exactly on it. */
typedef struct {
    a2_wide delta, way;
    double length, tolerance;
    double ahead; /* how far along the line the hull ends */
} a2_line;

A2_HOT a2_line a2_line_of(aabb2d_vec delta, float tolerance) {
    a2_line line = {a2_widen(delta), a2_widen(delta), 0, (double)tolerance, 0};
    line.length = a2_wide_sqrt(a2_wide_dot(&line.delta, &line.delta));
    if (line.length > 0) line.way = a2_wide_vec(line.delta.x / line.length, line.delta.y / line.length);
    return line;
}

A2_APART int a2_hull_graze(a2_hull *hull, const a2_line *line, int32_t side, a2_impact *out) {
    double first = 1e300, last = -1e300, facing = 0;
    out->normal = a2_narrow(&line->way, -1);
    a2_normalize_hull(hull);
    for (int32_t i = 0; i < hull->count; i++) {
        const bool starts = a2_wide_cross(&line->delta, &hull->corners[i]) == side * hull->radius * line->length;
        const bool ends = a2_wide_cross(&line->delta, a2_corner_after(hull, i)) == 0;
        const double time = a2_wide_dot(&hull->corners[i], &line->way) / line->length;
        if (starts && time < first) first = time;
        if (starts && time > last) last = time;
        if (hull->radius > 0 || i >= hull->edge_count || !(starts || ends)) continue;
        const a2_wide outward = a2_outward(hull, i);
        if (a2_wide_dot(&outward, &line->way) >= facing) continue;
        facing = a2_wide_dot(&outward, &line->way);
        out->normal = a2_narrow(&outward, 1);
    }
    if (first > 1 || last < 0) return A2_MISS;
    out->time = first < -1 ? -1 : (float)first;
    out->until = last > 2 ? 2 : (float)last;
    out->side = side;
    return A2_GRAZE;
}

/* True when some side keeps the whole path out. A slide along a slanted face is parallel only to within
   rounding, so one that closes very slowly, and not by more than the tolerance, counts as parallel. */
static bool a2_is_kept_out(const a2_hull *hull, const a2_line *line) {
    const double run = line->ahead < line->length ? line->ahead : line->length;
    for (int32_t i = 0; i < hull->edge_count; i++) {
        const double room = a2_outside(hull, i) - hull->radius + line->tolerance;
        const double closing = a2_wide_cross(&hull->edges[i], &line->way);
        if (room >= 0 && (closing <= 0 || (closing < 1.0 / 16384 && room >= closing * run))) return true;
    }
    return false;
}

/* How far along the line it enters the circle about a corner; 1e300 if it does not. */
A2_HOT double a2_arc_distance(const a2_line *line, const a2_wide *corner, double radius, a2_wide *outward) {
    const double aside = a2_wide_cross(&line->way, corner), square = (radius - aside) * (radius + aside);
    if (square < 0) return 1e300;
    const double back = a2_wide_sqrt(square), scale = 1 / radius;
    const a2_wide way = a2_wide_vec(line->way.x * scale, line->way.y * scale);
    *outward = a2_wide_vec(aside * way.y - back * way.x, -aside * way.x - back * way.y);
    return a2_wide_dot(&line->way, corner) - back;
}

/* How far along the line it first meets the hull, which it is known to cross; negative if that is behind. */
static double a2_entry_distance(const a2_hull *hull, const a2_line *line, aabb2d_vec *normal) {
    const double radius = hull->radius;
    double best = radius > 0 ? 1e300 : -1e300;
    a2_wide outward = a2_wide_vec(-line->way.x, -line->way.y);
    for (int32_t i = 0; i < hull->edge_count; i++) {
        const double closing = a2_wide_cross(&hull->edges[i], &line->way);
        if (closing <= 0) continue;
        const double distance = (a2_outside(hull, i) - radius) / closing;
        if (radius > 0) { /* the nearest of the pieces, where a sharp hull takes the farthest of the planes */
            const double place = distance * a2_wide_dot(&hull->edges[i], &line->way);
            if (distance >= best || place < a2_wide_dot(&hull->corners[i], &hull->edges[i]) ||
                place > a2_wide_dot(a2_corner_after(hull, i), &hull->edges[i]))
                continue;
        } else if (distance <= best) {
            continue;
        }
        best = distance;
        outward = a2_outward(hull, i);
    }
    for (int32_t i = 0; radius > 0 && i < hull->count; i++) {
        a2_wide radial = outward;
        const double distance = a2_arc_distance(line, &hull->corners[i], radius, &radial);
        if (distance >= best) continue;
        best = distance;
        outward = radial;
    }
    *normal = a2_narrow(&outward, 1);
    return best;
}

/* Floats near zero are finer than the noise in a double, and a rest at 0 must be 0. */
A2_HOT float a2_round_off(double value, float tolerance) {
    return a2_abs((float)value) < tolerance * A2_EPSILON ? 0 : (float)value;
}

/* Sets the time and the end for a distance along the line. False if the sweep stops short of it. */
A2_HOT bool a2_arrive(const a2_line *line, aabb2d_vec at, double distance, a2_impact *out) {
    if (distance > line->length * (1 + 1e-15)) return false;
    out->time = a2_min((float)(distance / line->length), 1);
    out->end = a2_vec(a2_round_off((double)at.x + line->way.x * distance, (float)line->tolerance),
                      a2_round_off((double)at.y + line->way.y * distance, (float)line->tolerance));
    return true;
}

static int a2_hull_impact(const a2_hull *hull, const a2_line *line, aabb2d_vec at, a2_impact *out) {
    const float tolerance = (float)line->tolerance;
    out->normal = a2_vec(0, 0);
    double distance = line->length > 0 ? a2_entry_distance(hull, line, &out->normal) : 0;
    out->time = 0;
    out->end = at;
    out->face_count = 0;
    if (distance <= a2_wide_min((double)(tolerance * A2_EPSILON), line->length * (1 + 1e-15))) {
        aabb2d_vec nearest;
        const float gap = (float)a2_hull_gap(hull, &nearest);
        const a2_wide outward = a2_widen(nearest);
        if (distance < 0 || line->length == 0) out->normal = nearest;
        if (gap < -tolerance) return A2_INSIDE;
        if (line->length == 0 || (distance < 0 && a2_wide_dot(&outward, &line->way) >= 0)) return A2_MISS;
        distance = 0;
    } else if (!a2_arrive(line, at, distance, out)) {
        return A2_MISS;
    }
    const double least = hull->radius - line->tolerance - distance * 1e-12;
    const a2_wide rounded = a2_between(at, out->end); /* a lip may be within the tolerance only of where it rests */
    for (int32_t i = 0; i < hull->edge_count && out->face_count < A2_MAX_FACES; i++) {
        const double closing = a2_wide_cross(&hull->edges[i], &line->way);
        const a2_wide outward = a2_outward(hull, i);
        const double outside = a2_outside(hull, i);
        if (closing > 0 &&
            (outside - closing * distance >= least || outside + a2_wide_dot(&outward, &rounded) >= least))
            out->faces[out->face_count++] = a2_narrow(&outward, 1);
    }
    return A2_HIT;
}

A2_APART int a2_hull_sweep(a2_placed a, aabb2d_vec delta, a2_placed b, float tolerance, a2_impact *out) {
    a2_hull hull;
    a2_line line = a2_line_of(delta, tolerance);
    a2_make_hull(&hull, a, b);
    if (line.length > 0) {
        double left = -1e300, right = 1e300;
        for (int32_t i = 0; i < hull.count; i++) {
            const double aside = a2_wide_cross(&line.delta, &hull.corners[i]);
            const double ahead = a2_wide_dot(&line.way, &hull.corners[i]) + hull.radius;
            left = aside > left ? aside : left;
            right = aside < right ? aside : right;
            line.ahead = ahead > line.ahead ? ahead : line.ahead;
        }
        const double clear = (hull.radius - line.tolerance) * line.length;
        if (tolerance == 0 && (right == clear || left == -clear))
            return a2_hull_graze(&hull, &line, (int32_t)(right == clear) - (int32_t)(left == -clear), out);
        if (right >= clear || left <= -clear) return A2_MISS;
        a2_normalize_hull(&hull);
        if (a2_is_kept_out(&hull, &line)) return A2_MISS;
    }
    return a2_hull_impact(&hull, &line, a.at, out);
}

/* The edge of a shape that best faces a direction. Its ends are in order of x, which runs across the
   direction; y runs along it. */
typedef struct {
    a2_wide from, to;
} a2_front;

A2_HOT uint32_t a2_corner_next(const aabb2d_shape *shape, uint32_t corner) {
    return (corner + 1) * (corner + 1 < (uint32_t)shape->count);
}

/* Two corners of a shape, or one twice, in order of x. */
typedef struct {
    uint32_t from, to;
} a2_ends;

/* Takes the flatter edge at the shape's foremost corner, its tip. Choices are sums, which never become branches. */
A2_HOT a2_ends a2_ends_at(const aabb2d_shape *shape, uint32_t tip, aabb2d_vec normal) {
    const aabb2d_vec *points = shape->points, across = a2_perp(normal);
    const uint32_t before = (tip ? tip : (uint32_t)shape->count) - 1, after = a2_corner_next(shape, tip);
    const aabb2d_vec back = a2_sub(points[before], points[tip]), on = a2_sub(points[after], points[tip]);
    const float run[2] = {a2_dot(back, across), a2_dot(on, across)};
    const float rise[2] = {a2_abs(a2_dot(back, normal)), a2_abs(a2_dot(on, normal))};
    const uint32_t is_after = (run[0] == 0) | (rise[1] * a2_abs(run[0]) < rise[0] * a2_abs(run[1]));
    /* A steep edge would magnify rounding, and only its tip meets. */
    const uint32_t step = (before - tip + (after - before) * is_after) * (rise[is_after] < a2_abs(run[is_after]));
    const uint32_t from = tip + step * (run[is_after] < 0);
    const a2_ends ends = {from, 2 * tip + step - from};
    return ends;
}

A2_HOT a2_wide a2_in_frame(aabb2d_vec point, const a2_wide *offset, const a2_wide *normal) {
    const a2_wide moved = a2_wide_add(a2_widen(point), offset);
    return a2_wide_vec(a2_wide_cross(normal, &moved), a2_wide_dot(normal, &moved));
}

A2_HOT a2_wide a2_front_at(const a2_front *front, double x) {
    const double held = a2_wide_min(a2_wide_max(x, front->from.x), front->to.x);
    const double share = (held - front->from.x) / (front->to.x - front->from.x + 1e-300);
    return a2_wide_vec(held, front->from.y + share * (front->to.y - front->from.y));
}

/* Clips the two facing edges against each other. The deeper end is a contact point. So is the other, if it is
   as deep or, between sharp shapes with a tolerance, if it is in contact at all. */
A2_HOT void a2_clip_fronts(a2_placed a, a2_placed b, const a2_ends *edges, aabb2d_vec normal, float tolerance,
                           aabb2d_contact *out) {
    const aabb2d_vec *p = a.shape->points, *q = b.shape->points;
    const a2_wide n = a2_widen(normal), none = {0, 0}, offset = a2_between(a.at, b.at);
    const a2_front own = {a2_in_frame(p[edges[0].from], &none, &n), a2_in_frame(p[edges[0].to], &none, &n)};
    const a2_front other = {a2_in_frame(q[edges[1].from], &offset, &n), a2_in_frame(q[edges[1].to], &offset, &n)};
    const double start = a2_wide_max(own.from.x, other.from.x), end = a2_wide_min(own.to.x, other.to.x);
    const a2_wide ends[2] = {a2_front_at(&other, start), a2_front_at(&other, end)};
    const double first = ends[0].y - a2_front_at(&own, start).y, second = ends[1].y - a2_front_at(&own, end).y;
    const bool is_sharp = a.shape->radius + b.shape->radius == 0 && tolerance > 0;
    const double least = a2_wide_min(a2_wide_max(first, second), is_sharp ? 0 : 1e300) - (double)tolerance;
    const bool has_two = (end - start > (double)tolerance) & (a2_wide_min(first, second) >= least);
    const int chosen[2] = {!has_two & (second > first), has_two | (second > first)};
    const double scale = 1 / a2_wide_dot(&n, &n);
    for (int i = 0; i < 2; i++) {
        const double x = ends[chosen[i]].x * scale, y = ends[chosen[i]].y * scale + (double)b.shape->radius;
        out->points[i] =
            a2_vec((float)((double)a.at.x + n.x * y - n.y * x), (float)((double)a.at.y + n.y * y + n.x * x));
    }
    out->point_count = 1 + has_two;
    out->point = a2_center(a2_box(out->points[0], out->points[1]));
}

/* The point of an edge of B that is nearest to a corner of A, moved out to B's surface. */
A2_HOT aabb2d_vec a2_foot(a2_placed a, uint32_t corner, a2_placed b, a2_ends ends, aabb2d_vec normal) {
    const aabb2d_vec from = b.shape->points[ends.from];
    const double radius = (double)b.shape->radius;
    a2_wide foot = a2_wide_vec((double)from.x + (double)b.at.x + radius * (double)normal.x,
                               (double)from.y + (double)b.at.y + radius * (double)normal.y);
    if (ends.from != ends.to) {
        const a2_wide offset = a2_between(b.at, a.at), edge = a2_between(from, b.shape->points[ends.to]);
        const a2_wide way = a2_wide_add(a2_between(from, a.shape->points[corner]), &offset);
        const double share = a2_wide_min(a2_wide_max(a2_wide_dot(&way, &edge) / a2_wide_dot(&edge, &edge), 0), 1);
        foot = a2_wide_add(a2_wide_vec(share * edge.x, share * edge.y), &foot);
    }
    return a2_vec((float)foot.x, (float)foot.y);
}

/* The corner that is foremost in a direction. A box is first given all its corners, in `spare`. */
static uint32_t a2_find_tip(a2_placed *placed, aabb2d_vec direction, aabb2d_shape *spare) {
    if (placed->shape->type == AABB2D_SHAPE_BOX) {
        a2_make_box(spare, a2_box_of(placed->shape));
        placed->shape = spare;
    }
    const aabb2d_vec *points = placed->shape->points;
    int32_t tip = 0;
    for (int32_t i = 1; i < placed->shape->count; i++)
        tip = a2_dot(a2_sub(points[i], points[tip]), direction) > 0 ? i : tip;
    return (uint32_t)tip;
}

/* False for a front that falls away from its tip by more than the tolerance and the normal's own rounding. */
static bool a2_lies_flat(const aabb2d_shape *shape, a2_ends ends, aabb2d_vec normal, float tolerance) {
    const aabb2d_vec edge = a2_sub(shape->points[ends.to], shape->points[ends.from]);
    return ends.from != ends.to && a2_abs(a2_dot(edge, normal)) <= tolerance + a2_reach(edge) * (2 * A2_EPSILON);
}

/* Shapes that just meet do so at a tip, unless both fronts lie flat. */
A2_APART void a2_hull_points(a2_placed a, a2_placed b, aabb2d_vec normal, float tolerance, bool just_meet,
                             aabb2d_contact *out) {
    aabb2d_shape boxes[2];
    const uint32_t a_tip = a2_find_tip(&a, a2_negate(normal), &boxes[0]), b_tip = a2_find_tip(&b, normal, &boxes[1]);
    a2_ends edges[2] = {a2_ends_at(a.shape, a_tip, normal), a2_ends_at(b.shape, b_tip, normal)};
    const bool is_flat = a2_lies_flat(b.shape, edges[1], normal, tolerance);
    if (!just_meet || (is_flat && a2_lies_flat(a.shape, edges[0], normal, tolerance))) {
        a2_clip_fronts(a, b, edges, normal, tolerance, out);
        return;
    }
    if (!is_flat) edges[1].from = edges[1].to = b_tip;
    out->points[0] = out->points[1] = out->point = a2_foot(a, a_tip, b, edges[1], normal);
    out->point_count = 1;
}
#endif

/* -- Any two shapes */

#ifdef AABB2D_BOXES_ONLY
#define A2_UNLESS_BOXES(are_boxes, statement) (void)(are_boxes)
#else
#define A2_UNLESS_BOXES(are_boxes, statement) \
    do {                                      \
        if (!(are_boxes)) {                   \
            statement;                        \
        }                                     \
    } while (0)
#endif

A2_HOT bool a2_are_boxes(a2_placed a, a2_placed b) {
    return a.shape->type == AABB2D_SHAPE_BOX && b.shape->type == AABB2D_SHAPE_BOX;
}

A2_HOT void a2_shape_touch(a2_placed a, a2_placed b, float tolerance, float reach, a2_touch *out) {
    (void)reach;
    A2_UNLESS_BOXES(a2_are_boxes(a, b), a2_hull_touch(a, b, tolerance, reach, out); return );
    const aabb2d_box local = a2_box_of(a.shape), box = a2_shifted(a2_box_of(b.shape), b.at);
    a2_box_touch(&local, a.at, &box, tolerance, out);
}

A2_HOT int a2_shape_sweep(a2_placed a, aabb2d_vec delta, a2_placed b, float tolerance, a2_impact *out) {
    A2_UNLESS_BOXES(a2_are_boxes(a, b), return a2_hull_sweep(a, delta, b, tolerance, out));
    const aabb2d_box local = a2_box_of(a.shape), box = a2_shifted(a2_box_of(b.shape), b.at);
    return a2_box_sweep(&local, a.at, delta, &box, tolerance, out);
}

A2_HOT void a2_shape_points(a2_placed a, a2_placed b, aabb2d_vec normal, float tolerance, bool just_meet,
                            aabb2d_contact *out) {
    (void)tolerance;
    (void)just_meet;
    A2_UNLESS_BOXES(a2_are_boxes(a, b), a2_hull_points(a, b, normal, tolerance, just_meet, out); return );
    const aabb2d_box own = a2_shifted(a2_box_of(a.shape), a.at), box = a2_shifted(a2_box_of(b.shape), b.at);
    a2_box_points(&own, &box, normal, out);
}

/* The true distance, which beside a box's corner is more than a2_box_touch gives. */
static void a2_shape_gap(a2_placed a, a2_placed b, aabb2d_gap *out) {
    a2_touch touch;
    aabb2d_contact contact;
    a2_shape_touch(a, b, 0, -A2_HUGE, &touch);
    if (touch.face_count == 2 && touch.face_gaps[1] > 0) {
        const aabb2d_vec apart = a2_along(a2_scale(touch.faces[0], touch.gap), touch.faces[1], touch.face_gaps[1]);
        touch.normal = a2_unit(apart);
        touch.gap = a2_dot(touch.normal, apart);
    }
    a2_shape_points(a, b, touch.normal, 0, false, &contact);
    out->distance = touch.gap;
    out->normal = touch.normal;
    out->b_point = contact.point;
    out->a_point = a2_along(contact.point, touch.normal, touch.gap);
}

A2_HOT bool a2_collide(a2_placed a, a2_placed b, float tolerance, aabb2d_contact *out) {
    a2_touch touch;
    a2_shape_touch(a, b, tolerance, -A2_HUGE, &touch);
    if (touch.gap >= -tolerance) return false;
    if (!out) return true;
    out->normal = touch.normal;
    out->depth = -touch.gap;
    a2_shape_points(a, b, touch.normal, tolerance, false, out);
    return true;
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

A2_HOT void a2_fill_hit(const a2_impact *impact, aabb2d_vec point, aabb2d_hit *out) {
    a2_clear_hit(out);
    out->time = impact->time;
    out->normal = impact->normal;
    out->point = point;
}

A2_HOT bool a2_sweep(a2_placed a, aabb2d_vec delta, a2_placed b, float tolerance, aabb2d_hit *out) {
    a2_impact impact;
    aabb2d_contact contact;
    const int outcome = a2_shape_sweep(a, delta, b, tolerance, &impact);
    if (outcome < A2_HIT) return false;
    if (!out) return true;
    a2_shape_points(a2_place(a.shape, impact.end), b, impact.normal, tolerance, outcome == A2_HIT, &contact);
    a2_fill_hit(&impact, contact.point, out);
    out->starts_inside = outcome == A2_INSIDE;
    return true;
}

static const aabb2d_shape a2_point_shape = {AABB2D_SHAPE_BOX, 4, 0, {{0, 0}}};

A2_HOT const char *a2_check_placed(const aabb2d_shape *shape, aabb2d_vec position) {
    return a2_either(a2_check_shape(shape), a2_check_position(position));
}

/* What stands behind a shortcut is kept apart, so that the shortcut does not pay for its registers. Where stack is
   dearer, it is the shortcut that is kept apart. */
#ifdef A2_SCALAR
#define A2_ATTEMPT A2_APART
#define A2_FALLBACK static
#else
#define A2_ATTEMPT A2_HOT
#define A2_FALLBACK A2_APART
#endif

/* The box calls are the shape calls with no tolerance, on boxes that are placed at the origin. */
A2_FALLBACK bool a2_sweep_boxes(const char *call, aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *out) {
    const char *fault = a2_either(a2_either(a2_check_box(&a), a2_check_box(&b)), a2_check_delta(delta));
    if (fault) return a2_report(call, fault);
    aabb2d_shape own, other;
    a2_make_box(&own, a);
    a2_make_box(&other, b);
    return a2_sweep(a2_place(&own, a2_vec(0, 0)), delta, a2_place(&other, a2_vec(0, 0)), 0, out);
}

A2_FALLBACK bool a2_sweep_shapes(const char *call, const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta,
                                 const aabb2d_shape *b, aabb2d_vec b_position, aabb2d_hit *out) {
    const char *fault = a2_either(a2_check_placed(a, a_position), a2_check_placed(b, b_position));
    if (fault || a2_check_delta(delta)) return a2_report(call, a2_either(fault, a2_check_delta(delta)));
    const float tolerance = a2_tolerance(a2_local_bounds(a), a_position);
    return a2_sweep(a2_place(a, a_position), delta, a2_place(b, b_position), tolerance, out);
}

/* -- Shortcuts. With SIMD, the public calls first try to settle the usual case without branching on the data. A
   shortcut gives the very bits of the general route, and leaves to it all else: ties, grazes and bad input.
   Loose maths goes without, because it does not keep NaN out of comparisons. */

#if !defined(A2_SCALAR) && AABB2D_DETERMINISTIC
#define A2_UNSURE (-1)
#define A2_SHORTCUT(attempt)                                \
    do {                                                    \
        const int outcome = (attempt);                      \
        if (outcome != A2_UNSURE) return outcome == A2_HIT; \
    } while (0)

/* A vector is in the lanes twice here. */
A2_HOT aabb2d_box a2_split4(a2_f4 lanes) {
    aabb2d_box box;
    a2_store4((a2_f32 *)&box, lanes);
    return box;
}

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

A2_HOT int a2_quick_box_collide(a2_f4 a, a2_f4 b, aabb2d_contact *out) {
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

A2_HOT int a2_quick_box_sweep(a2_f4 a, a2_f4 delta, a2_f4 b, aabb2d_hit *out) {
    if (!a2_are_boxes4(a, b) || a2_lanes(a2_within4(delta, AABB2D_MAX_COORDINATE)) != 15) return A2_UNSURE;
    const a2_f4 zero = a2_splat4(0), gaps = a2_sub4(a2_lows4(b, a), a2_highs4(a, b)), speed = a2_abs4(delta);
    const a2_m4 is_forward = a2_less4(zero, delta);
    /* How far the box is from entering each slab, then how far it is past leaving it. */
    const a2_f4 sides = a2_pick4(is_forward, gaps, a2_swap_halves4(gaps));
    /* It passes aside if it leaves one slab before it enters the other. Products tell that sooner than times. */
    const a2_f4 scaled = a2_mul4(sides, a2_swap_pairs4(speed));
    const a2_f4 aside = a2_add4(scaled, a2_swap_pairs4(a2_swap_halves4(scaled)));
    const a2_f4 doubt = a2_add4(a2_mul4(a2_abs4(scaled), a2_splat4(4 * A2_EPSILON)), a2_splat4(1e-15f));
    if (a2_lanes(a2_less4(a2_lows4(speed, zero), sides)) | a2_lanes(a2_less4(doubt, aside))) return A2_MISS;
    const a2_f4 enter = a2_div4(a2_lows4(sides, sides), a2_pick4(a2_less4(zero, speed), speed, a2_splat4(1)));
    const a2_f4 other = a2_swap_pairs4(enter), time = a2_max4(enter, other);
    const a2_m4 is_entry = a2_less4(a2_max4(other, zero), enter);
    if (a2_lanes(a2_less4(doubt, a2_abs4(aside))) != 15 || !a2_lanes(is_entry)) return A2_UNSURE;
    if (!out) return A2_HIT;
    const a2_f4 normal = a2_keep4(is_entry, a2_pick4(is_forward, a2_splat4(-1), a2_splat4(1)));
    const a2_f4 moved = a2_add4(a, a2_add4(zero, a2_mul4(delta, time)));
    a2_fill_hit4(a2_first4(time), normal, moved, a2_add4(b, zero), out);
    return A2_HIT;
}

#ifndef AABB2D_BOXES_ONLY
/* For other shapes, floats look at all the edges at once to find the part of the hull that decides. Only that
   part is then worked out in double, and only if it stands out by more than floats can err. */
typedef struct {
    a2_f4 x, y;
} a2_vec4;

/* Corners and their edges come in sixteens, as four quads or as the bits of a mask: eight of A, then eight of B.
   The second quad of each is left out unless one of the shapes `is_large`. */
typedef struct {
    a2_vec4 corners[4];
    a2_f4 lengths[4];   /* of the edge that leaves each corner */
    a2_vec4 normals[4]; /* the hull's for that edge, times its length: nothing waits for a division */
    a2_f4 gaps[4];      /* how far A is outside it, times its length */
    a2_vec4 offset;     /* B's position less A's */
} a2_quads;

/* One test of two shapes. Its quads are apart, so that the rest can stay in registers. */
typedef struct {
    const a2_placed *pair; /* A and B */
    a2_quads *quads;
    float radius;  /* of both */
    float doubt;   /* more than the error of any length that floats work out here */
    bool is_ball;  /* A has one corner, and so no edges */
    bool is_large; /* one of the two has more than four */
} a2_duel;

#define A2_NO_EDGE (-1e23f) /* a gap below any real one, which can still be divided */

A2_HOT a2_vec4 a2_vec4_of(a2_f4 x, a2_f4 y) {
    const a2_vec4 vec = {x, y};
    return vec;
}

A2_HOT a2_vec4 a2_spread(aabb2d_vec a) { return a2_vec4_of(a2_splat4(a.x), a2_splat4(a.y)); }
A2_HOT a2_vec4 a2_moved4(a2_vec4 a, a2_vec4 by) { return a2_vec4_of(a2_add4(a.x, by.x), a2_add4(a.y, by.y)); }
A2_HOT a2_f4 a2_dot4(a2_vec4 a, a2_vec4 b) { return a2_add4(a2_mul4(a.x, b.x), a2_mul4(a.y, b.y)); }
A2_HOT a2_f4 a2_cross4(a2_vec4 a, a2_vec4 b) { return a2_sub4(a2_mul4(a.x, b.y), a2_mul4(a.y, b.x)); }

/* The box around four points or, if the duel is large, around four more too. */
A2_HOT a2_f4 a2_bounds4(const a2_duel *duel, a2_vec4 points, a2_vec4 more) {
    const a2_vec4 low = duel->is_large ? a2_vec4_of(a2_min4(points.x, more.x), a2_min4(points.y, more.y)) : points;
    const a2_vec4 high = duel->is_large ? a2_vec4_of(a2_max4(points.x, more.x), a2_max4(points.y, more.y)) : points;
    const a2_f4 lows = a2_min4(a2_even4(low.x, low.y), a2_odd4(low.x, low.y));
    const a2_f4 highs = a2_max4(a2_even4(high.x, high.y), a2_odd4(high.x, high.y));
    const a2_f4 even = a2_even4(lows, highs), odd = a2_odd4(lows, highs);
    return a2_lows4(a2_min4(even, odd), a2_swap_halves4(a2_max4(even, odd)));
}

A2_HOT a2_f4 a2_local_bounds4(const a2_duel *duel, int side) {
    const aabb2d_shape *shape = duel->pair[side].shape;
    const a2_vec4 *corners = duel->quads->corners + 2 * side;
    const a2_f4 core = side == 0 && duel->is_ball ? a2_join4(shape->points[0], shape->points[0])
                                                  : a2_bounds4(duel, corners[0], corners[duel->is_large]);
    return a2_grown4(core, a2_splat4(shape->radius));
}

/* Loads four corners, and returns their sizes. Those past the count repeat the first, which closes the ring. */
A2_HOT a2_f4 a2_load_quad(const a2_duel *duel, int quad) {
    static const uint8_t rings[9][8] = {{0},
                                        {0},
                                        {0, 1},
                                        {0, 1, 2},
                                        {0, 1, 2, 3},
                                        {0, 1, 2, 3, 4},
                                        {0, 1, 2, 3, 4, 5},
                                        {0, 1, 2, 3, 4, 5, 6},
                                        {0, 1, 2, 3, 4, 5, 6, 7}};
    const aabb2d_shape *shape = duel->pair[quad / 2].shape;
    const uint8_t *ring = rings[quad < 2 && duel->is_ball ? 1 : shape->count] + 4 * (quad % 2);
    const a2_f4 low = a2_join4(shape->points[quad % 2 ? ring[0] : 0], shape->points[ring[1]]);
    const a2_f4 high = a2_join4(shape->points[ring[2]], shape->points[ring[3]]);
    duel->quads->corners[quad] = a2_vec4_of(a2_even4(low, high), a2_odd4(low, high));
    return a2_add4(a2_abs4(low), a2_abs4(high));
}

/* True for a type, count and radius that a constructor could have given, and for a box with all its corners. */
A2_HOT bool a2_is_well_made(const aabb2d_shape *shape) {
    if (!a2_is_counted(shape) || a2_bits(shape->radius) > a2_bits(AABB2D_MAX_COORDINATE)) return false;
    if (shape->type != AABB2D_SHAPE_BOX) return true;
    const aabb2d_vec *p = shape->points;
    const a2_u32 *bits = (const a2_u32 *)(const void *)p;
    return !(a2_bits(shape->radius) | (bits[2] ^ bits[4]) | (bits[3] ^ bits[1]) | (bits[6] ^ bits[0]) |
             (bits[7] ^ bits[5])) &&
           p[0].x < p[2].x && p[0].y < p[2].y;
}

A2_HOT bool a2_can_duel(const aabb2d_shape *a, const aabb2d_shape *b) {
    return a && b && (a->type != AABB2D_SHAPE_BOX || b->type != AABB2D_SHAPE_BOX) && a2_is_well_made(a) &&
           a2_is_well_made(b);
}

/* False unless every number is plainly within the limit. Sizes are summed, since a maximum would lose a NaN. */
A2_HOT bool a2_begin_duel(a2_duel *duel, a2_f4 positions, a2_f4 delta) {
    const a2_f4 offset = a2_sub4(a2_highs4(positions, positions), a2_lows4(positions, positions));
    duel->quads->offset = a2_vec4_of(a2_even4(offset, offset), a2_odd4(offset, offset));
    duel->radius = duel->pair[0].shape->radius + duel->pair[1].shape->radius;
    a2_f4 sizes = a2_add4(a2_load_quad(duel, 0), a2_load_quad(duel, 2));
    if (duel->is_large) sizes = a2_add4(sizes, a2_add4(a2_load_quad(duel, 1), a2_load_quad(duel, 3)));
    sizes = a2_add4(sizes, a2_abs4(a2_lows4(offset, delta)));
    const a2_f4 pairs = a2_add4(sizes, a2_swap_pairs4(sizes));
    duel->doubt = (a2_first4(a2_add4(pairs, a2_swap_halves4(pairs))) + duel->radius) * (8 * A2_EPSILON) + 1e-9f;
    return a2_lanes(a2_less4(a2_add4(sizes, a2_abs4(positions)), a2_splat4(AABB2D_MAX_COORDINATE))) == 15;
}

/* Finds the normals of a quad of edges, which for A are turned round. Returns their gaps, short of what the other
   shape's corners add. */
A2_HOT a2_f4 a2_aim_quad(const a2_duel *duel, int quad) {
    const a2_vec4 from = duel->quads->corners[quad], next = duel->quads->corners[quad ^ duel->is_large];
    const a2_vec4 to = a2_vec4_of(a2_next4(from.x, next.x), a2_next4(from.y, next.y));
    const bool is_b = quad >= 2;
    const a2_vec4 outward = is_b ? a2_vec4_of(a2_sub4(to.y, from.y), a2_sub4(from.x, to.x))
                                 : a2_vec4_of(a2_sub4(from.y, to.y), a2_sub4(to.x, from.x));
    const a2_f4 square = a2_dot4(outward, outward);
    const a2_m4 is_absent = a2_less4(square, a2_splat4(1e-34f));
    const a2_f4 length = duel->quads->lengths[quad] = a2_sqrt4(a2_add4(square, a2_keep4(is_absent, a2_splat4(1))));
    duel->quads->normals[quad] = outward;
    const a2_vec4 offset = duel->quads->offset;
    const a2_vec4 place =
        is_b ? a2_moved4(from, offset) : a2_vec4_of(a2_sub4(offset.x, from.x), a2_sub4(offset.y, from.y));
    const a2_f4 gap = a2_sub4(a2_keep4(is_absent, a2_splat4(A2_NO_EDGE)), a2_dot4(outward, place));
    return a2_sub4(gap, a2_mul4(length, a2_splat4(duel->radius)));
}

/* For each normal, the height of the highest of four points. */
A2_HOT a2_f4 a2_support4(a2_vec4 normals, a2_vec4 points) {
    const a2_vec4 b = a2_vec4_of(a2_swap_pairs4(points.x), a2_swap_pairs4(points.y));
    const a2_vec4 c = a2_vec4_of(a2_swap_halves4(points.x), a2_swap_halves4(points.y));
    const a2_vec4 d = a2_vec4_of(a2_swap_halves4(b.x), a2_swap_halves4(b.y));
    return a2_max4(a2_max4(a2_dot4(normals, points), a2_dot4(normals, b)),
                   a2_max4(a2_dot4(normals, c), a2_dot4(normals, d)));
}

A2_HOT void a2_measure_own_quad(const a2_duel *duel, int quad) {
    a2_quads *quads = duel->quads;
    const a2_f4 gaps = a2_aim_quad(duel, quad);
    a2_f4 support = a2_support4(quads->normals[quad], quads->corners[2]);
    if (duel->is_large) support = a2_max4(support, a2_support4(quads->normals[quad], quads->corners[3]));
    quads->gaps[quad] = a2_sub4(gaps, support);
}

A2_HOT bool a2_has_edges(const a2_duel *duel, int quad) {
    return (duel->is_large || quad % 2 == 0) &&
           (quad >= 2 || (!duel->is_ball && (quad == 0 || duel->pair[0].shape->count > 4)));
}

/* Fills in the lengths, normals and gaps. A's count may steer the work: a game tests one mover against many
   obstacles, so the processor foresees it. */
A2_HOT void a2_measure_edges(const a2_duel *duel) {
    const aabb2d_shape *a = duel->pair[0].shape;
    a2_quads *quads = duel->quads;
    const a2_f4 gaps = a2_aim_quad(duel, 2), more_gaps = duel->is_large ? a2_aim_quad(duel, 3) : gaps;
    a2_f4 low = a2_splat4(A2_HUGE), high = low;
    int32_t i = 0;
    do {
        low = a2_min4(low, a2_dot4(quads->normals[2], a2_spread(a->points[i])));
        if (duel->is_large) high = a2_min4(high, a2_dot4(quads->normals[3], a2_spread(a->points[i])));
    } while (!duel->is_ball && ++i < a->count);
    quads->gaps[2] = a2_add4(gaps, low);
    if (duel->is_large) quads->gaps[3] = a2_add4(more_gaps, high);
    if (a2_has_edges(duel, 0)) a2_measure_own_quad(duel, 0);
    if (a2_has_edges(duel, 1)) a2_measure_own_quad(duel, 1);
}

A2_HOT a2_f4 a2_true_gaps(const a2_duel *duel, int quad) {
    return a2_has_edges(duel, quad) ? a2_div4(duel->quads->gaps[quad], duel->quads->lengths[quad])
                                    : a2_splat4(-A2_HUGE);
}

/* The greatest of four quads, in every lane. */
A2_HOT a2_f4 a2_peak16(const a2_duel *duel, const a2_f4 *quads) {
    const a2_f4 low = a2_max4(quads[0], quads[2]);
    return a2_peak4(duel->is_large ? a2_max4(low, a2_max4(quads[1], quads[3])) : low);
}

A2_HOT uint32_t a2_reaching8(const a2_duel *duel, const a2_f4 *quads, a2_f4 least) {
    return a2_lanes(a2_at_most4(least, quads[0])) | (duel->is_large ? a2_lanes(a2_at_most4(least, quads[1])) << 4 : 0);
}

A2_HOT uint32_t a2_reaching16(const a2_duel *duel, const a2_f4 *quads, a2_f4 least) {
    return a2_reaching8(duel, quads, least) | a2_reaching8(duel, quads + 2, least) << 8;
}

/* The corners of A (side 0) or B (side 1) that make up the part of the hull with this normal, give or take the
   slack. */
A2_HOT uint32_t a2_crest(const a2_duel *duel, uint32_t side, aabb2d_vec normal, float slack) {
    static const float signs[2] = {-1, 1};
    const a2_vec4 *corners = duel->quads->corners + 2 * side, way = a2_spread(a2_scale(normal, signs[side]));
    const a2_f4 heights[2] = {a2_dot4(corners[0], way), a2_dot4(corners[duel->is_large], way)};
    const a2_f4 peak = a2_peak4(duel->is_large ? a2_max4(heights[0], heights[1]) : heights[0]);
    return a2_reaching8(duel, heights, a2_sub4(peak, a2_splat4(slack))) & ((1u << duel->pair[side].shape->count) - 1);
}

/* One edge of the hull: an edge of the shape on one side, and the tip of the other. */
typedef struct {
    uint32_t side;
    uint32_t tips;        /* all the other's corners that may be the tip */
    uint32_t ends[2][2];  /* at its start and at its end, the corner of A and that of B */
    a2_wide corner, edge; /* as a2_make_hull makes them */
    aabb2d_vec normal;    /* roughly, and times the length */
    float length;
} a2_facet;

A2_HOT double a2_wide_radius(const a2_placed *pair) {
    return (double)pair[0].shape->radius + (double)pair[1].shape->radius;
}

A2_HOT a2_wide a2_hull_corner(const a2_placed *pair, const uint32_t *corners) {
    const a2_wide offset = a2_between(pair[0].at, pair[1].at);
    return a2_wide_add(a2_between(pair[0].shape->points[corners[0]], pair[1].shape->points[corners[1]]), &offset);
}

A2_HOT void a2_find_facet(const a2_duel *duel, uint32_t lane, float slack, a2_facet *facet) {
    const a2_f32 *normal = (const a2_f32 *)&duel->quads->normals[lane / 4] + lane % 4;
    const uint32_t side = facet->side = duel->is_ball ? 1 : lane / 8, other = 1 - side;
    const aabb2d_shape *owner = duel->pair[side].shape;
    const uint32_t ends[2] = {lane % 8, a2_corner_next(owner, lane % 8)};
    facet->normal = a2_vec(normal[0], normal[4]);
    facet->length = ((const a2_f32 *)duel->quads->lengths)[lane];
    facet->tips = duel->is_ball ? 1 : a2_crest(duel, other, facet->normal, slack * facet->length);
    const uint32_t tip = a2_lowest_bit(facet->tips), swaps = 0 - side; /* by a mask, since `side` is a toss-up */
    facet->ends[0][0] = ends[0] ^ ((ends[0] ^ tip) & swaps);
    facet->ends[0][1] = tip ^ ((ends[0] ^ tip) & swaps);
    facet->ends[1][0] = ends[1] ^ ((ends[1] ^ tip) & swaps);
    facet->ends[1][1] = tip ^ ((ends[1] ^ tip) & swaps);
    facet->corner = a2_hull_corner(duel->pair, facet->ends[0]);
    facet->edge = a2_between(owner->points[ends[other]], owner->points[ends[side]]); /* A's edges run backward */
}

/* True when no other corner comes within the slack of the facet's line. */
A2_HOT bool a2_is_sole_facet(const a2_duel *duel, const a2_facet *facet, float slack) {
    const uint32_t ends = 1u << facet->ends[0][facet->side] | 1u << facet->ends[1][facet->side];
    return !(facet->tips & (facet->tips - 1)) &&
           a2_crest(duel, facet->side, facet->normal, slack * facet->length) == ends;
}

/* True when this corner of the hull, and no other, faces that way. */
A2_HOT bool a2_is_sole_corner(const a2_duel *duel, const uint32_t *corners, aabb2d_vec normal, float slack) {
    return (duel->is_ball || a2_crest(duel, 0, normal, slack) == 1u << corners[0]) &&
           a2_crest(duel, 1, normal, slack) == 1u << corners[1];
}

/* a2_tolerance, from bounds in lanes. */
A2_HOT float a2_tolerance4(a2_f4 local, a2_f4 positions) {
    const a2_f4 at = a2_lows4(positions, positions), sides = a2_sub4(a2_swap_halves4(local), local);
    const a2_f4 reach = a2_peak4(a2_max4(a2_abs4(a2_add4(local, at)), a2_abs4(at)));
    return a2_tolerance_for(a2_first4(a2_min4(sides, a2_swap_pairs4(sides))), a2_first4(reach));
}

/* The way out is by the edge with the widest gap or, for rounded shapes, perhaps by one of that edge's ends. */
A2_HOT int a2_leave_by(const a2_duel *duel, uint32_t rivals, float tolerance, aabb2d_contact *out) {
    const a2_placed *pair = duel->pair;
    a2_facet facet;
    a2_find_facet(duel, a2_lowest_bit(rivals), duel->doubt, &facet);
    const double square = a2_wide_dot(&facet.edge, &facet.edge), place = -a2_wide_dot(&facet.corner, &facet.edge);
    const double scale = 1 / a2_wide_sqrt(square + 1e-300);
    const bool is_flat = a2_wide_min(place, square - place) * scale > (double)duel->doubt;
    const uint32_t *from = facet.ends[0], *to = facet.ends[1];
    aabb2d_vec normal;
    double distance;
    if (is_flat) {
        if ((rivals & (rivals - 1)) || !a2_is_sole_facet(duel, &facet, duel->doubt)) return A2_UNSURE;
        const a2_wide outward = a2_wide_vec(facet.edge.y, -facet.edge.x);
        normal = a2_narrow(&outward, scale);
        distance = a2_wide_cross(&facet.edge, &facet.corner) * scale;
    } else {
        from = to = facet.ends[2 * place > square];
        const a2_wide corner = a2_hull_corner(pair, from);
        distance = a2_wide_sqrt(a2_wide_dot(&corner, &corner));
        if (distance < (double)duel->doubt) return A2_UNSURE;
        normal = a2_narrow(&corner, -1 / distance);
        if (!a2_is_sole_corner(duel, from, normal, duel->doubt)) return A2_UNSURE;
    }
    const float gap = (float)(distance - a2_wide_radius(pair));
    if (gap >= -tolerance) return A2_MISS;
    if (!out) return A2_HIT;
    a2_ends edges[2] = {{to[0], from[0]}, {from[1], to[1]}};
    const uint32_t other = 1 - facet.side;
    edges[other] = a2_ends_at(pair[other].shape, from[other], normal);
    if (!is_flat) edges[facet.side] = a2_ends_at(pair[facet.side].shape, from[facet.side], normal);
    out->normal = normal;
    out->depth = -gap;
    a2_clip_fronts(pair[0], pair[1], edges, normal, tolerance, out);
    return A2_HIT;
}

A2_HOT int a2_duel_collide(const a2_placed *pair, a2_f4 positions, bool is_ball, bool is_large, aabb2d_contact *out) {
    a2_quads quads;
    a2_duel duel = {pair, &quads, 0, 0, is_ball, is_large};
    if (!a2_begin_duel(&duel, positions, a2_splat4(0))) return A2_UNSURE;
    const a2_f4 local = a2_local_bounds4(&duel, 0), own = a2_add4(local, a2_lows4(positions, positions));
    const a2_f4 other = a2_add4(a2_local_bounds4(&duel, 1), a2_highs4(positions, positions));
    if (a2_lanes(a2_less4(a2_highs4(own, other), a2_lows4(other, own)))) return A2_MISS;
    a2_measure_edges(&duel);
    const a2_f4 gaps[4] = {a2_true_gaps(&duel, 0), a2_true_gaps(&duel, 1), a2_true_gaps(&duel, 2),
                           a2_true_gaps(&duel, 3)};
    const a2_f4 widest = a2_peak16(&duel, gaps);
    if (a2_first4(widest) > duel.doubt) return A2_MISS;
    const uint32_t rivals = a2_reaching16(&duel, gaps, a2_sub4(widest, a2_splat4(duel.doubt)));
    return a2_leave_by(&duel, rivals, a2_tolerance4(local, positions), out);
}

/* How deep the line of a sweep cuts the hull, times the length of the delta. */
A2_HOT float a2_depth_aside(const a2_duel *duel, a2_vec4 back, float length) {
    const a2_vec4 *corners = duel->quads->corners, offset = duel->quads->offset;
    const a2_vec4 low = a2_vec4_of(a2_cross4(corners[0], back), a2_cross4(a2_moved4(corners[2], offset), back));
    const a2_vec4 high =
        duel->is_large ? a2_vec4_of(a2_cross4(corners[1], back), a2_cross4(a2_moved4(corners[3], offset), back)) : low;
    const a2_f4 spans = a2_bounds4(duel, low, high); /* x is A's, and y is B's */
    const a2_f4 depths = a2_sub4(a2_swap_pairs4(a2_swap_halves4(spans)), spans);
    return a2_first4(a2_min4(depths, a2_swap_pairs4(depths))) + duel->radius * length;
}

/* How a path lies against the lines of the edges so far. */
typedef struct {
    a2_f4 clear;   /* positive for an edge that the whole path is outside of */
    a2_f4 sliding; /* the greatest gap of an edge that the path hardly closes on */
} a2_passage;

/* When the path crosses the lines of a quad of edges. */
A2_HOT a2_f4 a2_cross_quad(const a2_duel *duel, int quad, a2_vec4 back, float length, a2_passage *passage) {
    if (!a2_has_edges(duel, quad)) return a2_splat4(-A2_HUGE);
    const a2_f4 gap = duel->quads->gaps[quad], lengths = duel->quads->lengths[quad];
    const a2_f4 slow = a2_mul4(lengths, a2_splat4(length * (1.0f / 8192)));
    const a2_f4 closing = a2_dot4(duel->quads->normals[quad], back);
    passage->clear =
        a2_max4(passage->clear, a2_sub4(a2_min4(gap, a2_sub4(gap, closing)), a2_mul4(lengths, a2_splat4(duel->doubt))));
    passage->sliding = a2_max4(
        passage->sliding, a2_add4(a2_true_gaps(duel, quad), a2_keep4(a2_less4(slow, closing), a2_splat4(A2_NO_EDGE))));
    return a2_div4(gap, a2_max4(closing, slow));
}

/* A's tip meets these ends of B, this far along the line. */
A2_HOT int a2_finish_entry(const a2_placed *pair, const a2_line *line, double distance, const a2_wide *outward,
                           uint32_t tip, a2_ends ends, aabb2d_hit *out) {
    a2_impact impact;
    if (!a2_arrive(line, pair[0].at, distance, &impact)) return A2_MISS;
    if (!out) return A2_HIT;
    impact.normal = a2_narrow(outward, 1);
    a2_fill_hit(&impact, a2_foot(a2_place(pair[0].shape, impact.end), tip, pair[1], ends, impact.normal), out);
    return A2_HIT;
}

/* A line enters by the edge whose own line it crosses last, or else by the arc at one of that edge's ends. */
A2_HOT int a2_enter_by(const a2_duel *duel, uint32_t lane, const a2_line *line, float slack, aabb2d_hit *out) {
    const a2_placed *pair = duel->pair;
    const double radius = a2_wide_radius(pair);
    a2_facet facet;
    a2_find_facet(duel, lane, slack, &facet);
    /* How far the edge's ends, moved out by the radius, are to either side of the line, times its length. */
    const a2_wide shift = a2_widen(a2_scale(facet.normal, duel->radius / facet.length));
    const double before = a2_wide_cross(&line->delta, &facet.corner) + a2_wide_cross(&line->delta, &shift);
    const double after = a2_wide_cross(&facet.edge, &line->delta) - before;
    const uint32_t *from = facet.ends[0], *to = facet.ends[1];
    a2_wide outward = {0, 0};
    double distance;
    if (a2_wide_min(before, after) > (double)duel->doubt * line->length) {
        if (A2_RARELY(!a2_is_sole_facet(duel, &facet, slack))) return A2_UNSURE;
        const a2_wide edge = a2_wide_unit(&facet.edge);
        outward = a2_wide_vec(edge.y, -edge.x);
        distance = (a2_wide_cross(&edge, &facet.corner) - radius) / a2_wide_cross(&edge, &line->way);
    } else {
        if (duel->radius < duel->doubt) return A2_UNSURE;
        from = to = facet.ends[before > after];
        const a2_wide corner = a2_hull_corner(pair, from);
        distance = a2_arc_distance(line, &corner, radius, &outward);
        if (A2_RARELY(distance == 1e300 || !a2_is_sole_corner(duel, from, a2_narrow(&outward, 1), slack)))
            return A2_UNSURE;
    }
    const a2_ends ends = {from[1], to[1]};
    return A2_RARELY(distance < (double)slack) ? A2_UNSURE
                                               : a2_finish_entry(pair, line, distance, &outward, from[0], ends, out);
}

/* Two circles need no search. */
A2_APART int a2_circles_sweep(const aabb2d_shape *a, const aabb2d_shape *b, a2_f4 positions, a2_f4 delta,
                              aabb2d_hit *out) {
    const a2_placed pair[2] = {{a, a2_split4(positions).min}, {b, a2_split4(positions).max}};
    const a2_f4 centers = a2_load_vecs(a->points, b->points);
    if (a2_lanes(a2_within4(a2_add4(a2_add4(a2_abs4(centers), a2_abs4(positions)), a2_abs4(delta)),
                            AABB2D_MAX_COORDINATE / 2)) != 15)
        return A2_UNSURE;
    const uint32_t corners[2] = {0, 0};
    const a2_ends ends = {0, 0};
    const a2_f4 local = a2_grown4(a2_lows4(centers, centers), a2_splat4(a->radius));
    const a2_line line = a2_line_of(a2_split4(delta).min, a2_tolerance4(local, positions));
    const a2_wide corner = a2_hull_corner(pair, corners);
    const double radius = a2_wide_radius(pair), aside = a2_wide_cross(&line.delta, &corner);
    a2_wide outward = {0, 0};
    if (line.length == 0 || line.tolerance == 0) return A2_UNSURE;
    if (a2_wide_max(aside, -aside) >= (radius - line.tolerance) * line.length ||
        a2_wide_dot(&line.way, &corner) < -radius)
        return A2_MISS;
    const double distance = a2_arc_distance(&line, &corner, radius, &outward);
    return distance < line.tolerance ? A2_UNSURE : a2_finish_entry(pair, &line, distance, &outward, 0, ends, out);
}

/* A path that is short, shallow, or sliding along an edge is a matter for the tolerance, and so is left unsure. */
A2_HOT int a2_duel_sweep(const a2_placed *pair, a2_f4 positions, a2_f4 delta, bool is_ball, bool is_large,
                         aabb2d_hit *out) {
    a2_quads quads;
    a2_duel duel = {pair, &quads, 0, 0, is_ball, is_large};
    if (A2_RARELY(!a2_begin_duel(&duel, positions, delta))) return A2_UNSURE;
    const a2_f4 reverse = a2_sub4(a2_splat4(0), delta);
    const a2_vec4 back = a2_vec4_of(a2_even4(reverse, reverse), a2_odd4(reverse, reverse));
    const float length = a2_sqrt(a2_first4(a2_dot4(back, back))), depth = a2_depth_aside(&duel, back, length);
    if (A2_RARELY(length < duel.doubt)) return A2_UNSURE;
    if (depth < -duel.doubt * length) return A2_MISS;
    a2_measure_edges(&duel);
    a2_passage passage = {a2_splat4(A2_NO_EDGE), a2_splat4(A2_NO_EDGE)};
    a2_f4 times[4];
    times[0] = a2_cross_quad(&duel, 0, back, length, &passage);
    times[1] = a2_cross_quad(&duel, 1, back, length, &passage);
    times[2] = a2_cross_quad(&duel, 2, back, length, &passage);
    times[3] = a2_cross_quad(&duel, 3, back, length, &passage);
    if (a2_lanes(a2_less4(a2_splat4(0), passage.clear))) return A2_MISS;
    const float tolerance = a2_tolerance4(a2_local_bounds4(&duel, 0), positions), slack = tolerance + duel.doubt;
    if (A2_RARELY(a2_lanes(a2_less4(a2_splat4(-slack), passage.sliding)) || depth < slack * length)) return A2_UNSURE;
    const a2_line line = a2_line_of(a2_split4(delta).min, tolerance);
    return a2_enter_by(&duel, a2_lowest_bit(a2_reaching16(&duel, times, a2_peak16(&duel, times))), &line, slack, out);
}

A2_HOT bool a2_are_small(const a2_placed *pair) {
    return ((pair[0].shape->count - 1) | (pair[1].shape->count - 1)) < 4;
}

/* The flags are constants, so that each case is compiled by itself: small shapes do half the work, a ball less.
   `positions` is A's and then B's. */
A2_HOT int a2_quick_collide(const aabb2d_shape *a, const aabb2d_shape *b, a2_f4 positions, aabb2d_contact *out) {
    if (!a2_can_duel(a, b)) return A2_UNSURE;
    const a2_placed pair[2] = {{a, a2_split4(positions).min}, {b, a2_split4(positions).max}};
    return a2_are_small(pair) ? a2_duel_collide(pair, positions, a->count == 1, false, out)
                              : a2_duel_collide(pair, positions, a->count == 1, true, out);
}

A2_HOT int a2_quick_sweep(const aabb2d_shape *a, const aabb2d_shape *b, a2_f4 positions, a2_f4 delta, aabb2d_hit *out) {
    if (A2_RARELY(!a2_can_duel(a, b))) return A2_UNSURE;
    const a2_placed pair[2] = {{a, a2_split4(positions).min}, {b, a2_split4(positions).max}};
    if (a->count == 1) {
        if (b->count == 1) return a2_circles_sweep(a, b, positions, delta, out);
        return a2_are_small(pair) ? a2_duel_sweep(pair, positions, delta, true, false, out)
                                  : a2_duel_sweep(pair, positions, delta, true, true, out);
    }
    return a2_are_small(pair) ? a2_duel_sweep(pair, positions, delta, false, false, out)
                              : a2_duel_sweep(pair, positions, delta, false, true, out);
}
#endif
#else
#define A2_SHORTCUT(attempt) (void)0
#endif

/* -- Public */

AABB2D_API bool aabb2d_box_collide(aabb2d_box a, aabb2d_box b, aabb2d_contact *out) {
    A2_SHORTCUT(a2_quick_box_collide(a2_join4(a.min, a.max), a2_join4(b.min, b.max), out));
    const char *fault = a2_either(a2_check_box(&a), a2_check_box(&b));
    if (fault) return a2_report(__func__, fault);
    if (!a2_overlaps(&a, &b)) return false;
    if (!out) return true;
    a2_touch touch;
    a2_box_touch(&a, a2_vec(0, 0), &b, 0, &touch);
    out->normal = touch.normal;
    out->depth = -touch.gap;
    a2_box_points(&a, &b, touch.normal, out);
    return true;
}

AABB2D_API bool aabb2d_box_sweep(aabb2d_box a, aabb2d_vec delta, aabb2d_box b, aabb2d_hit *out) {
    A2_SHORTCUT(a2_quick_box_sweep(a2_join4(a.min, a.max), a2_join4(delta, delta), a2_join4(b.min, b.max), out));
    return a2_sweep_boxes(__func__, a, delta, b, out);
}

AABB2D_API bool aabb2d_box_ray(aabb2d_vec origin, aabb2d_vec delta, aabb2d_box box, aabb2d_hit *out) {
    A2_SHORTCUT(a2_quick_box_sweep(a2_join4(origin, origin), a2_join4(delta, delta), a2_join4(box.min, box.max), out));
    return a2_sweep_boxes(__func__, a2_box(origin, origin), delta, box, out);
}

AABB2D_API bool aabb2d_collide(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                               aabb2d_vec b_position, aabb2d_contact *out) {
#ifndef AABB2D_BOXES_ONLY
    A2_SHORTCUT(a2_quick_collide(a, b, a2_join4(a_position, b_position), out));
#endif
    const char *fault = a2_either(a2_check_placed(a, a_position), a2_check_placed(b, b_position));
    if (fault) return a2_report(__func__, fault);
    const aabb2d_box local = a2_local_bounds(a);
    const aabb2d_box own = a2_shifted(local, a_position), other = a2_shifted(a2_local_bounds(b), b_position);
    if (!a2_touches(&own, &other)) return false;
    return a2_collide(a2_place(a, a_position), a2_place(b, b_position), a2_tolerance(local, a_position), out);
}

AABB2D_API bool aabb2d_distance(const aabb2d_shape *a, aabb2d_vec a_position, const aabb2d_shape *b,
                                aabb2d_vec b_position, aabb2d_gap *out) {
    const char *fault = a2_either(a2_check_placed(a, a_position), a2_check_placed(b, b_position));
    if (fault) return a2_report(__func__, fault);
    if (out) a2_shape_gap(a2_place(a, a_position), a2_place(b, b_position), out);
    return true;
}

AABB2D_API bool aabb2d_sweep(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec delta, const aabb2d_shape *b,
                             aabb2d_vec b_position, aabb2d_hit *out) {
#ifndef AABB2D_BOXES_ONLY
    A2_SHORTCUT(a2_quick_sweep(a, b, a2_join4(a_position, b_position), a2_join4(delta, delta), out));
#endif
    return a2_sweep_shapes(__func__, a, a_position, delta, b, b_position, out);
}

AABB2D_API bool aabb2d_sweep_both(const aabb2d_shape *a, aabb2d_vec a_position, aabb2d_vec a_delta,
                                  const aabb2d_shape *b, aabb2d_vec b_position, aabb2d_vec b_delta, aabb2d_hit *out) {
    const char *fault = a2_either(a2_either(a2_check_any_shape(a), a2_check_position(a_position)),
                                  a2_either(a2_check_any_shape(b), a2_check_position(b_position)));
    if (!fault) fault = a2_either(a2_check_delta(a_delta), a2_check_delta(b_delta));
    if (fault) return a2_report(__func__, fault);
    const float tolerance = a2_tolerance(a2_local_bounds(a), a_position);
    if (!a2_sweep(a2_place(a, a_position), a2_sub(a_delta, b_delta), a2_place(b, b_position), tolerance, out))
        return false;
    if (out) out->point = a2_along(out->point, b_delta, out->time);
    return true;
}

AABB2D_API bool aabb2d_ray(aabb2d_vec origin, aabb2d_vec delta, const aabb2d_shape *shape, aabb2d_vec position,
                           aabb2d_hit *out) {
    const char *fault = a2_either(a2_check_position(origin), a2_check_delta(delta));
    if (!fault) fault = a2_check_placed(shape, position);
    if (fault) return a2_report(__func__, fault);
    return a2_sweep(a2_place(&a2_point_shape, origin), delta, a2_place(shape, position), 0, out);
}

AABB2D_API bool aabb2d_shape_contains_point(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec point) {
    const char *fault = a2_either(a2_check_placed(shape, position), a2_check_position(point));
    if (fault) return a2_report(__func__, fault);
    a2_touch touch;
    a2_shape_touch(a2_place(&a2_point_shape, point), a2_place(shape, position), 0, -A2_HUGE, &touch);
    return touch.gap <= 0;
}

/* ==== [batch] ================================================================================================= */

/* All pairs are found by bands. Boxes are dealt into horizontal bands a few boxes tall, and each band is sorted
   and swept along x while it is in the cache. Band numbers wrap round a small table, so far outliers cost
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
    char *benches; /* where bands are sorted */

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
    size_t capacity, bench;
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

static size_t a2_bench_size(size_t count) { return sizeof(a2_burst) + a2_padded(36 * (count + A2_OVERRUN)); }
static uint32_t a2_most_bands(uint32_t count) { return a2_least(A2_MAX_BANDS, count / 32 + 1); }

/* The scratch for finding pairs by bands, on one thread or on many. */
static size_t a2_bands_size(uint32_t count, uint32_t tasks) {
    const size_t lists = a2_padded(4 * ((size_t)(2 * tasks + 1) * a2_most_bands(count) + 1)) + 8 * (size_t)count;
    return lists + (tasks == 1 ? a2_bench_size(count) : tasks * (a2_bench_size(0) + 8) + 72 * (size_t)count);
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

A2_HOT void a2_pour(a2_sink *sink, const aabb2d_pair *pairs, size_t count) {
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

A2_HOT void a2_drip(a2_sink *sink, aabb2d_pair pair) {
    if (sink->total < sink->capacity) sink->out[sink->total] = pair;
    sink->total++;
}

A2_HOT aabb2d_pair a2_ordered(uint32_t a, uint32_t b) {
    const uint32_t least = a2_least(a, b);
    const aabb2d_pair pair = {least, a ^ b ^ least};
    return pair;
}

static void a2_deliver(const a2_batch *batch, aabb2d_pair *pairs, uint32_t count, a2_sink *sink) {
    a2_pour(sink, pairs, batch->refine ? batch->refine(batch->context, pairs, count) : count);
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

/* Deals values out by their keys. With no `values`, they are the keys' indices. */
A2_HOT void a2_deal(a2_u32 *out, a2_u32 *cursors, const a2_u32 *keys, const a2_u32 *values, size_t first, size_t end,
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

/* -- Dealing boxes into bands */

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

/* While boxes are dealt, the benches hold each one's first band and last, and a list of those that are tall
   enough to be in more than one. Keeping these apart leaves the main loops without a branch to mispredict. */
typedef struct {
    a2_u32 *firsts, *lasts, *tall, *cursors, *tall_cursors;
    uint32_t begin, end;
} a2_hand;

A2_HOT a2_hand a2_hand_of(const a2_batch *batch, uint32_t task) {
    a2_u32 *firsts = (a2_u32 *)(void *)batch->benches, *cursors = batch->cursors + task * (batch->band_mask + 1);
    const uint32_t begin = a2_share_start(batch, batch->count, task);
    const a2_hand hand = {firsts,
                          firsts + batch->count,
                          firsts + 2 * batch->count + begin,
                          cursors,
                          cursors + batch->tasks * (batch->band_mask + 1),
                          begin,
                          a2_share_start(batch, batch->count, task + 1)};
    return hand;
}

/* Notes the bands of up to 32 boxes. Returns, as bits, those whose last is not their first. */
A2_HOT uint32_t a2_note_bands(const a2_batch *batch, const a2_hand *hand, size_t first, size_t count) {
    const aabb2d_box *boxes = batch->boxes + first;
    a2_u32 *firsts = hand->firsts + first, *lasts = hand->lasts + first;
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
A2_HOT void a2_deal_tall(const a2_hand *hand, uint32_t mask, uint32_t i, a2_u32 *members) {
    const uint32_t first = hand->firsts[i];
    for (uint32_t more = a2_least(hand->lasts[i] - first, mask); more > 0; more--) {
        const uint32_t place = hand->tall_cursors[(first + more) & mask]++;
        if (members) members[place] = i;
    }
}

/* An inside-out box is the one whose last band is before its first. */
A2_HOT bool a2_is_left_out(const a2_hand *hand, size_t i) { return (int32_t)hand->lasts[i] < (int32_t)hand->firsts[i]; }

static void a2_count_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    const a2_hand hand = a2_hand_of(batch, (uint32_t)task);
    const uint32_t mask = batch->band_mask;
    uint32_t tall_count = 0;
    batch->shares[task].leaves_some_out = false;
    for (uint32_t first = hand.begin; first < hand.end; first += 32)
        for (uint32_t odd = a2_note_bands(batch, &hand, first, a2_least(hand.end - first, 32)); odd; odd &= odd - 1) {
            const uint32_t i = first + a2_lowest_bit(odd);
            if (a2_is_left_out(&hand, i)) {
                hand.cursors[hand.firsts[i] & mask]--;
                batch->shares[task].leaves_some_out = true;
            } else {
                a2_deal_tall(&hand, mask, hand.tall[tall_count++] = i, NULL);
            }
        }
    a2_count_keys(hand.cursors, hand.firsts + hand.begin, hand.end - hand.begin, mask, false);
    batch->shares[task].tall_count = tall_count;
}

static void a2_list_task(int32_t task, void *data) {
    const a2_batch *batch = (const a2_batch *)data;
    const a2_hand hand = a2_hand_of(batch, (uint32_t)task);
    const uint32_t mask = batch->band_mask, tall_count = batch->shares[task].tall_count;
    a2_u32 *members = batch->members;
    if (batch->shares[task].leaves_some_out) {
        for (size_t i = hand.begin; i < hand.end; i++)
            if (!a2_is_left_out(&hand, i)) members[hand.cursors[hand.firsts[i] & mask]++] = (uint32_t)i;
    } else if (batch->desc) { /* the order must not depend on the number of tasks */
        a2_deal(members, hand.cursors, hand.firsts, NULL, hand.begin, hand.end, mask, true);
    } else {
        a2_deal(members, hand.cursors, hand.firsts, NULL, hand.begin, hand.end, mask, false);
    }
    for (uint32_t k = 0; k < tall_count; k++) a2_deal_tall(&hand, mask, hand.tall[k], members);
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

static void a2_lay_out_band(a2_band *band, char *bench) {
    const size_t length = band->count + A2_OVERRUN;
    band->burst = (a2_burst *)(void *)bench;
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
    a2_deal(sorted, counts, keys, members, 0, count, A2_NIL, true);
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
        a2_lay_out_band(&band, batch->benches + (batch->tasks > 1 ? batch->shares[task].bench : 0));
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
    batch->benches = (char *)(batch->members + 2 * (size_t)batch->count);
    a2_choose_bands(batch);
    a2_fill_bands(batch);
    size_t offset = 0;
    for (uint32_t task = 0; batch->tasks > 1 && task < batch->tasks; task++) {
        const uint32_t first = a2_share_start(batch, batch->band_mask + 1, task);
        const uint32_t end = a2_share_start(batch, batch->band_mask + 1, task + 1);
        batch->shares[task].bench = offset;
        offset += a2_bench_size(batch->starts[end] - batch->starts[first]);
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
} a2_tray;

A2_HOT void a2_test_targets(const a2_batch *batch, uint32_t index, const aabb2d_box *box, const a2_strips *strips,
                            uint32_t group, a2_tray *tray, a2_sink *sink) {
    uint64_t low = a2_near_targets(batch->tables + group, strips, 0),
             high = a2_near_targets(batch->tables + group, strips, 1);
    while (low | high) {
        const uint64_t is_high = low == 0;
        const aabb2d_pair pair = {index, group * A2_GROUP +
                                             (uint32_t)(64 * is_high + a2_lowest_of_64(low | (high & (0 - is_high))))};
        high &= high - is_high;
        low &= low - 1;
        tray->pairs[tray->count] = pair;
        tray->count +=
            batch->circles ? true : a2_overlaps_at_once(box, batch->targets + pair.b); /* circles are tested after */
        if (!A2_RARELY(tray->count == A2_SUSPECTS)) continue;
        a2_deliver(batch, tray->pairs, A2_SUSPECTS, sink);
        tray->count = 0;
    }
}

static void a2_find_targets(const a2_batch *batch, uint32_t task, a2_sink *sink) {
    const uint32_t end = a2_share_start(batch, batch->count, task + 1),
                   groups = (batch->target_count + A2_GROUP - 1) / A2_GROUP;
    a2_strips strips[A2_SUSPECTS];
    aabb2d_box bounds[A2_SUSPECTS];
    a2_tray tray;
    tray.count = 0;
    for (uint32_t first = a2_share_start(batch, batch->count, task); first < end; first += A2_SUSPECTS) {
        const uint32_t count = a2_least(end - first, A2_SUSPECTS);
        uint32_t suspects = 0;
        const aabb2d_box *boxes = batch->circles ? bounds : batch->boxes + first;
        A2_UNLESS_BOXES(!batch->circles, a2_bound_circles(batch->circles + first, count, bounds));
        a2_find_strips(batch, boxes, count, strips);
        for (uint32_t group = 0; group < groups; group++)
            suspects |= a2_find_suspects(batch->tables + group, strips, count);
        for (; suspects; suspects &= suspects - 1)
            for (uint32_t group = 0, i = a2_lowest_bit(suspects); group < groups; group++)
                a2_test_targets(batch, first + i, boxes + i, strips + i, group, &tray, sink);
    }
    a2_deliver(batch, tray.pairs, tray.count, sink);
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
        a2_pour(&sink, share->pairs, (size_t)share->found);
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

static int a2_batch_pairs(const char *call, const aabb2d_batch_desc *desc, void *scratch, size_t scratch_size,
                          aabb2d_pair *out, int capacity, int *total) {
    a2_plan plan;
    const char *fault = a2_make_plan(&plan, desc);
    if (!fault) fault = a2_either(a2_check_list(out, capacity), a2_check_block(scratch, scratch_size, plan.size));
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

/* Each box is stored once, in the cell of its minimum corner. Most boxes share the finest cells. Larger ones are in a
   few other classes, each with cells as wide and as tall as it needs, so a long thin box costs no more than a square.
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

/* The fields from `extent` to `lone` describe whatever has been in the class since the last packing. */
typedef struct A2_ALIAS {
    aabb2d_vec scale;  /* cells per unit */
    aabb2d_vec extent; /* the longest sides, with room for rounding */
    uint32_t layers;   /* ored together */
    uint32_t group;    /* that all share, or 0 */
    uint32_t lone;     /* the slot of the only one, or A2_NIL */
    uint8_t index;     /* its own */
    bool has_packed, has_loose;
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
    const a2_class empty = {{scale.x, scale.y}, {0, 0}, 0, 0, A2_NIL, (uint8_t)grid->class_count, false, false};
    grid->classes[grid->class_count] = empty;
    return grid->class_count++;
}

static float a2_scale_for(const a2_grid *grid, float side) {
    float size = grid->coarse_size;
    while (side > A2_SPILL * size) size *= 4;
    return 1 / size;
}

/* When the classes run out, a box joins the tightest that holds it. The last is one cell, and holds anything. */
A2_APART uint32_t a2_coarse_class(a2_grid *grid, aabb2d_vec sides) {
    const aabb2d_vec wanted = a2_vec(a2_scale_for(grid, sides.x), a2_scale_for(grid, sides.y));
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
    if (grid->class_count < A2_CLASSES) a2_open_class(grid, a2_vec(1e-11f, 1e-11f));
    return best;
}

/* Chooses a box's class, and tells the class of it. `sides` are the true ones: far from the origin a box's own may
   have been rounded away. `layers` is never 0. */
A2_HOT uint32_t a2_admit(a2_grid *grid, uint32_t slot, aabb2d_vec sides, uint32_t layers, uint32_t group) {
    const uint32_t size_class =
        a2_max(sides.x, sides.y) <= A2_SPILL * grid->cell_size ? 0 : a2_coarse_class(grid, sides);
    a2_class *own = &grid->classes[size_class];
    const aabb2d_vec extent = a2_scale(sides, 1 + 4 * A2_EPSILON);
    if (extent.x > own->extent.x) own->extent.x = extent.x;
    if (extent.y > own->extent.y) own->extent.y = extent.y;
    if (own->group != group) own->group = own->layers ? 0 : group;
    if (own->lone != slot) own->lone = own->layers ? A2_NIL : slot;
    own->layers |= layers;
    return size_class;
}

/* -- Occupancy: a hashed bit for each block that holds a corner. Bits are cleared only by packing. */

A2_HOT uint32_t a2_block_of(int32_t cell, uint32_t tier) { return ((uint32_t)cell + 0x40000000u) >> 3 * tier; }

A2_HOT uint32_t a2_mark_bit(const a2_grid *grid, uint32_t size_class, uint32_t tier, uint32_t x, uint32_t y) {
    const uint32_t hash = (x + y * 0x7FEB352Du + (size_class * 4 + tier) * 0x846CA68Bu) * A2_GOLDEN;
    return (hash ^ hash >> 15) & (8 * grid->mask + 7);
}

/* True when the bit was not set before. */
A2_HOT bool a2_mark(a2_grid *grid, uint32_t size_class, uint32_t tier, int32_t column, int32_t row) {
    const uint32_t bit = a2_mark_bit(grid, size_class, tier, a2_block_of(column, tier), a2_block_of(row, tier));
    uint8_t *byte = A2_AT(uint8_t, grid, grid->marks) + bit / 8;
    const bool is_new = !(*byte >> bit % 8 & 1);
    *byte = (uint8_t)(*byte | 1u << bit % 8);
    return is_new;
}

A2_HOT void a2_mark_tiers(a2_grid *grid, uint32_t size_class, int32_t column, int32_t row) {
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
    if (grid->top <= A2_FEW) return false;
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

static void a2_begin_packing(a2_grid *grid) {
    const uint32_t bits = a2_least(a2_bits_for(grid->count | (A2_LEAST_BUCKETS - 1)), a2_bits_for(grid->most_buckets));
    grid->mask = ((uint32_t)1 << bits) - 1;
    /* Rows step round the table by the golden ratio, which spreads any block of them evenly. */
    grid->row_stride = (A2_GOLDEN & ~grid->mask) | A2_GOLDEN >> (32 - bits) | 1;
    if (grid->count > A2_FEW) a2_choose_cell_size(grid);
    a2_clear_marks(grid);
    a2_fill(A2_AT(a2_u32, grid, grid->starts), grid->mask + 3, 0);
    a2_fill(A2_AT(a2_u32, grid, grid->heads), grid->mask + 1, A2_NIL);
    a2_fill(A2_AT(a2_u32, grid, grid->busy), grid->mask / 32 + 1, 0);
    for (uint32_t i = 0; i < A2_BLOCK; i++) A2_AT(aabb2d_box, grid, grid->boxes)[grid->count + i] = a2_no_box();
    grid->top = grid->count;
    grid->first_free = A2_NIL;
    grid->loose = grid->added = grid->work = grid->any_bits = grid->class_count = 0;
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
    for (uint32_t i = 0; i < grid->class_count; i++) grid->classes[i].has_packed = true;
}

A2_HOT uint32_t a2_pack(a2_grid *grid, aabb2d_box box, uint32_t bits, aabb2d_id id) {
    const a2_entry entry = {A2_AT(a2_link, grid, grid->links)[bits & A2_SLOT_MASK].next, bits, id};
    const uint32_t index = A2_AT(a2_u32, grid, grid->starts)[(entry.key & grid->mask) + 1]++;
    A2_AT(aabb2d_box, grid, grid->boxes)[index] = box;
    A2_AT(a2_entry, grid, grid->entries)[index] = entry;
    grid->any_bits |= bits;
    return index;
}

/* -- Paths */

typedef struct a2_path a2_path;
typedef struct a2_haul a2_haul;

/* A box that moves by delta; a box that stands still has zero. A walk visits, once each, everything that the box
   touches up to time `end`. The visitor may lower `end`, and ends the walk by making it negative. */
struct a2_path {
    aabb2d_box box;
    aabb2d_vec delta;
    float end;
    void (*visit)(a2_path *path, const a2_entry *entry, const aabb2d_box *box);
    /* The rest are set by a2_aim, and the first three may then be changed. */
    void (*take)(a2_path *path, const a2_haul *haul, uint64_t lanes); /* a2_visit_haul, or a quicker way to do so */
    uint32_t ignore, group; /* the walk may pass over what is on these layers only, or in this group */
    bool is_moving;
    aabb2d_box wide;    /* `box`, with room for rounding */
    aabb2d_vec inverse; /* of delta */
    float from, until;  /* the piece being walked: it takes what the box first meets in [from, until) */
};

#define A2_EARLY (1 - 4 * A2_EPSILON) /* makes an entry time err on the early side */

/* The times at which the path's span on one axis is over [low, high]. */
A2_HOT aabb2d_vec a2_crossing(float low, float high, float own_low, float own_high, float inverse) {
    const float a = (low - own_high) * inverse, b = (high - own_low) * inverse;
    return a2_vec(a2_min(a, b), a2_max(a, b));
}

/* When a moving path first and last meets a box, as x and y. */
A2_HOT aabb2d_vec a2_meeting_times(const a2_path *path, const aabb2d_box *box) {
    const aabb2d_vec x = a2_crossing(box->min.x, box->max.x, path->wide.min.x, path->wide.max.x, path->inverse.x);
    const aabb2d_vec y = a2_crossing(box->min.y, box->max.y, path->wide.min.y, path->wide.max.y, path->inverse.y);
    return a2_vec(a2_max(a2_max(x.x, y.x), 0) * A2_EARLY, a2_min(a2_min(x.y, y.y), path->end));
}

A2_HOT bool a2_meets(const a2_path *path, const aabb2d_box *box) {
    if (!path->is_moving) return a2_touches(&path->box, box);
    const aabb2d_vec times = a2_meeting_times(path, box);
    return times.x <= times.y;
}

/* Everything that the path covers between two times. */
A2_HOT aabb2d_box a2_stretch(const a2_path *path, float from, float until) {
    const aabb2d_box way = a2_span(a2_scale(path->delta, from * (1 - 8 * A2_EPSILON)),
                                   a2_scale(path->delta, a2_min(until, path->end) * (1 + 16 * A2_EPSILON)));
    return a2_box(a2_add(path->wide.min, way.min), a2_add(path->wide.max, way.max));
}

/* -- Areas. A walk looks into one at a time. It is a box grown by more than rounding can hide, and what is near it
   may be sent on too. With SIMD it is held as (max, min), so that one comparison sets it against a box. */

#define A2_BEHIND (1 - 16 * A2_EPSILON) /* as shares of the way, these leave the same room at a stretch's ends */
#define A2_BEYOND (1 + 24 * A2_EPSILON)

#ifdef A2_SCALAR
typedef aabb2d_box a2_area;

A2_HOT float a2_widened(float side, float sign) { return side + (a2_abs(side) * (4 * A2_EPSILON) + 1e-20f) * sign; }

A2_HOT a2_area a2_area_of(aabb2d_box box) {
    return a2_box(a2_vec(a2_widened(box.min.x, -1), a2_widened(box.min.y, -1)),
                  a2_vec(a2_widened(box.max.x, 1), a2_widened(box.max.y, 1)));
}

A2_HOT a2_area a2_area_between(const a2_path *path, float from, float until) {
    const a2_area start = a2_area_of(path->wide);
    const aabb2d_box way = a2_span(a2_scale(a2_scale(path->delta, A2_BEHIND), from),
                                   a2_scale(a2_scale(path->delta, A2_BEYOND), a2_min(until, path->end)));
    return a2_box(a2_add(start.min, way.min), a2_add(start.max, way.max));
}

/* The cells of a class whose entries could be in the area. */
A2_HOT a2_cells a2_cells_for(const a2_class *own, a2_area area) {
    return a2_cells_of(a2_sub(area.min, own->extent), area.max, own->scale);
}

A2_HOT uint32_t a2_is_in_area(a2_area area, const aabb2d_box *box) {
    return box->min.x < area.max.x && box->min.y < area.max.y && area.min.x <= box->max.x && area.min.y <= box->max.y;
}

/* The same for a block of boxes, as bits. Those beyond the count may be tested or not. */
A2_HOT uint32_t a2_are_in_area(a2_area area, const aabb2d_box *boxes, uint32_t count) {
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < count && i < A2_BLOCK; i++) lanes |= a2_is_in_area(area, boxes + i) << i;
    return lanes;
}
#else
typedef a2_f4 a2_area;

A2_HOT a2_area a2_widened(a2_f4 sides) {
    const a2_f4 share = a2_make4(4 * A2_EPSILON, 4 * A2_EPSILON, -4 * A2_EPSILON, -4 * A2_EPSILON);
    return a2_add4(sides, a2_add4(a2_mul4(a2_abs4(sides), share), a2_make4(1e-20f, 1e-20f, -1e-20f, -1e-20f)));
}

A2_HOT a2_area a2_area_of(aabb2d_box box) { return a2_widened(a2_join4(box.max, box.min)); }

A2_HOT a2_area a2_area_between(const a2_path *path, float from, float until) {
    const a2_f4 ways =
        a2_mul4(a2_join4(path->delta, path->delta), a2_make4(A2_BEHIND, A2_BEHIND, A2_BEYOND, A2_BEYOND));
    const a2_f4 first = a2_mul4(a2_lows4(ways, ways), a2_splat4(from)),
                last = a2_mul4(a2_highs4(ways, ways), a2_splat4(a2_min(until, path->end)));
    return a2_add4(a2_widened(a2_swap_halves4(a2_load4((const a2_f32 *)&path->wide))),
                   a2_lows4(a2_max4(first, last), a2_min4(first, last)));
}

A2_HOT a2_cells a2_cells_for(const a2_class *own, a2_area area) {
    const a2_f4 sizes = a2_load4((const a2_f32 *)own);
    a2_cells cells;
    a2_cells4(&cells, a2_mul4(a2_sub4(a2_swap_halves4(area), a2_highs4(sizes, a2_splat4(0))), a2_lows4(sizes, sizes)));
    return cells;
}

A2_HOT a2_m4 a2_against(a2_area area, const aabb2d_box *box) { return a2_less4(a2_load4((const a2_f32 *)box), area); }
A2_HOT uint32_t a2_is_in_area(a2_area area, const aabb2d_box *box) { return a2_lanes(a2_against(area, box)) == 3; }

A2_HOT uint32_t a2_four_in_area(a2_area area, const aabb2d_box *boxes) {
    return a2_low_pairs(a2_against(area, boxes), a2_against(area, boxes + 1), a2_against(area, boxes + 2),
                        a2_against(area, boxes + 3));
}

A2_HOT uint32_t a2_are_in_area(a2_area area, const aabb2d_box *boxes, uint32_t count) {
    (void)count;
    return a2_four_in_area(area, boxes) | a2_four_in_area(area, boxes + 4) << 4;
}
#endif

/* -- Hauls. The boxes that are in an area are gathered without branching on the test, as a byte of `lanes` for each
   block, and are then taken together. */

#define A2_RUNS 8

/* A block, and the run of cells that it was found for. Other cells share their buckets. */
typedef struct {
    uint32_t first;
    uint32_t key, more; /* of the first cell, and how many follow */
    uint32_t bits;      /* the class, and whether loose */
} a2_run;

/* What a taker is given. The run of the lowest byte of lanes is first. */
struct a2_haul {
    const a2_entry *entries;
    const aabb2d_box *boxes;
    const a2_run *runs;
    uint32_t bit_mask;
};

/* A haul in the making. Its runs are filled from the last to the first. */
typedef struct {
    a2_haul haul;
    a2_run runs[A2_RUNS];
} a2_net;

/* The part of it that changes with every block, kept apart so that it stays in registers. */
typedef struct {
    a2_run *newest;
    uint64_t lanes;
} a2_tally;

/* What the lowest of some lanes stands for. */
typedef struct {
    const a2_run *run;
    const a2_entry *entry;
    const aabb2d_box *box;
} a2_catch;

A2_HOT a2_catch a2_catch_of(const a2_haul *haul, uint64_t lanes) {
    const size_t lane = a2_lowest_of_64(lanes), place = lane % A2_BLOCK;
    const a2_run *run = A2_CONST_AT(a2_run, haul->runs, (lane - place) * (sizeof(a2_run) / A2_BLOCK));
    const size_t index = run->first + (uint32_t)place;
    const a2_catch caught = {run, haul->entries + index, haul->boxes + index};
    return caught;
}

/* True for the one time that an area yields an entry from its own cell. */
A2_HOT bool a2_belongs(const a2_haul *haul, a2_catch caught) {
    return caught.entry->key - caught.run->key <= caught.run->more &&
           (caught.entry->bits & haul->bit_mask) == caught.run->bits;
}

/* An earlier visit may have ended the path, or brought its end nearer. */
A2_HOT bool a2_is_due(const a2_path *path, const aabb2d_box *box) {
    if (!path->is_moving) return path->end >= 0 && a2_touches(&path->box, box);
    const aabb2d_vec times = a2_meeting_times(path, box);
    return (times.x >= path->from) & (times.x < path->until) & (times.x <= times.y);
}

A2_APART void a2_visit_haul(a2_path *path, const a2_haul *haul, uint64_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        const a2_catch caught = a2_catch_of(haul, lanes);
        if (a2_belongs(haul, caught) && a2_is_due(path, caught.box)) path->visit(path, caught.entry, caught.box);
    }
}

A2_HOT a2_tally a2_begin_haul(a2_net *net, const a2_grid *grid, uint32_t bit_mask) {
    const a2_tally tally = {net->runs + A2_RUNS, 0};
    net->haul.entries = A2_CONST_AT(a2_entry, grid, grid->entries);
    net->haul.boxes = A2_CONST_AT(aabb2d_box, grid, grid->boxes);
    net->haul.bit_mask = bit_mask;
    return tally;
}

A2_HOT void a2_land(a2_path *path, a2_net *net, a2_tally *tally) {
    net->haul.runs = tally->newest;
    if (tally->lanes) path->take(path, &net->haul, tally->lanes);
    tally->newest = net->runs + A2_RUNS;
    tally->lanes = 0;
}

/* Tests the entries from run.first up to `end`. */
A2_HOT void a2_haul_run(a2_path *path, a2_net *net, a2_tally *tally, a2_area area, a2_run run, uint32_t end) {
    do {
        if (A2_RARELY(tally->newest == net->runs)) a2_land(path, net, tally);
        A2_PREFETCH(net->haul.entries + run.first);
        tally->lanes = tally->lanes << A2_BLOCK | a2_are_in_area(area, net->haul.boxes + run.first, end - run.first);
        *--tally->newest = run;
        run.first += A2_BLOCK;
    } while (run.first < end);
}

/* The same as a haul of its own. */
A2_APART void a2_scan(const a2_grid *grid, a2_path *path, a2_area area, a2_run run, uint32_t end, uint32_t bit_mask) {
    a2_net net;
    a2_tally tally = a2_begin_haul(&net, grid, bit_mask);
    a2_haul_run(path, &net, &tally, area, run, end);
    a2_land(path, &net, &tally);
}

/* Takes any entry that has these bits under the mask. */
A2_HOT void a2_scan_all(const a2_grid *grid, a2_path *path, a2_area area, uint32_t bits, uint32_t bit_mask) {
    const a2_run all = {0, 0, A2_NIL, bits};
    a2_scan(grid, path, area, all, grid->top, bit_mask);
}

/* A run of cells that wraps round the table is two. */
A2_APART void a2_scan_wrapped(const a2_grid *grid, a2_path *path, a2_area area, a2_run run) {
    const a2_u32 *starts = A2_CONST_AT(a2_u32, grid, grid->starts);
    const uint32_t before = grid->mask + 1 - (run.key & grid->mask);
    const a2_run head = {starts[run.key & grid->mask], run.key, before - 1, run.bits},
                 tail = {0, run.key + before, run.more - before, run.bits};
    a2_scan(grid, path, area, head, starts[grid->mask + 1], A2_CLASS_BITS | A2_LOOSE);
    a2_scan(grid, path, area, tail, starts[tail.more + 1], A2_CLASS_BITS | A2_LOOSE);
}

/* Tests a run of cells in each of some rows. */
A2_HOT void a2_haul_packed(const a2_grid *grid, a2_path *path, a2_net *net, a2_tally *tally, a2_area area, a2_run run,
                           uint32_t rows) {
    const a2_u32 *starts = A2_CONST_AT(a2_u32, grid, grid->starts);
    do {
        const size_t bucket = run.key & grid->mask, last = bucket + run.more;
        if (A2_RARELY(last > grid->mask)) {
            a2_scan_wrapped(grid, path, area, run);
        } else {
            run.first = starts[bucket];
            a2_haul_run(path, net, tally, area, run, starts[last + 1]);
        }
        run.key += grid->row_stride;
    } while (--rows);
}

#define A2_CHAINS 16

/* The lists of loose entries that are being followed. They take turns, so that none waits for its own next link and
   one loop serves them all. */
typedef struct {
    uint32_t nexts[A2_CHAINS], keys[A2_CHAINS];
} a2_chains;

A2_HOT void a2_follow_chains(const a2_grid *grid, a2_path *path, a2_net *net, a2_tally *tally, a2_area area, a2_run run,
                             a2_chains *chains, size_t count) {
    const a2_link *links = A2_CONST_AT(a2_link, grid, grid->links);
    for (size_t turn = 0; turn < count; turn++) {
        if (A2_RARELY(tally->newest == net->runs)) a2_land(path, net, tally);
        run.first = chains->nexts[turn % A2_CHAINS];
        run.key = chains->keys[count % A2_CHAINS] = chains->keys[turn % A2_CHAINS];
        const uint32_t next = chains->nexts[count % A2_CHAINS] = links[run.first].next,
                       is_in = a2_is_in_area(area, net->haul.boxes + run.first);
        count += next != A2_NIL;
        tally->newest[-1] = run;
        tally->newest -= is_in;
        tally->lanes = tally->lanes << A2_BLOCK * is_in | is_in;
    }
}

/* The same for loose entries. Their cells are asked about four at a time, without branching on the answers. */
A2_APART a2_tally a2_haul_loose(const a2_grid *grid, a2_path *path, a2_net *net, a2_tally tally, a2_area area,
                                a2_run run, uint32_t rows) {
    const a2_u32 *heads = A2_CONST_AT(a2_u32, grid, grid->heads), *busy = A2_CONST_AT(a2_u32, grid, grid->busy);
    const uint32_t mask = grid->mask;
    run.bits |= A2_LOOSE;
    for (uint32_t key = run.key, done = 0; rows > 0;) {
        uint32_t keys[A2_CHAINS / 4], firsts[A2_CHAINS / 4], cells = 0;
        for (uint32_t i = 0; i < A2_CHAINS / 4 && rows > 0; i++) {
            const uint32_t first = firsts[i] = (key + done) & mask, more = run.more - done;
            const uint64_t words = busy[first / 32] | (uint64_t)busy[((first + 32) & mask) / 32] << 32;
            cells |= ((uint32_t)(words >> first % 32) & ((2u << a2_least(more, 3)) - 1)) << 4 * i;
            keys[i] = key;
            done += 4;
            if (A2_RARELY(more > 3)) continue;
            done = 0;
            key += grid->row_stride;
            rows--;
        }
        a2_chains chains;
        size_t count = 0;
        for (; cells; cells &= cells - 1, count++) {
            const uint32_t cell = a2_lowest_bit(cells);
            chains.nexts[count] = heads[(firsts[cell / 4] + cell % 4) & mask];
            chains.keys[count] = keys[cell / 4];
        }
        a2_follow_chains(grid, path, net, &tally, area, run, &chains, count);
    }
    return tally;
}

/* Hauls what one class has in an area, and returns the cost in blocks, roughly. It tests every entry when that is
   cheaper, or when the cells are too many for their keys to stay distinct. */
A2_HOT uint32_t a2_haul_class(const a2_grid *grid, a2_path *path, a2_net *net, a2_tally *tally, a2_area area,
                              const a2_class *own) {
    const a2_cells cells = a2_cells_for(own, area);
    const uint32_t more = (uint32_t)(cells.right - cells.left), rows = (uint32_t)(cells.bottom - cells.top) + 1;
    const a2_run run = {0, a2_key(grid, own->index, cells.left, cells.top), more,
                        (uint32_t)own->index << A2_CLASS_SHIFT};
    const uint32_t cost = rows * (more / 4 + 1);
    if (A2_RARELY((rows | more) >= 8) && (more > grid->mask || (rows | more) >= 32768 || cost > grid->top / 4)) {
        a2_scan_all(grid, path, area, run.bits, A2_CLASS_BITS);
        return grid->top;
    }
    if (own->has_packed) a2_haul_packed(grid, path, net, tally, area, run, rows);
    if (own->has_loose) *tally = a2_haul_loose(grid, path, net, *tally, area, run, rows);
    return cost;
}

/* -- Walking */

A2_HOT float a2_inverse(float delta) { return a2_abs(delta) > 1e-28f ? 1 / delta : 1e28f; }

A2_HOT void a2_reset_path(a2_path *path, bool is_moving) {
    path->end = 1;
    path->take = a2_visit_haul;
    path->ignore = path->group = 0;
    path->is_moving = is_moving;
    path->from = 0;
    path->until = 2;
}

A2_HOT void a2_aim(a2_path *path, aabb2d_box box, aabb2d_vec delta) {
    a2_reset_path(path, !a2_is_zero(delta));
    path->box = path->wide = box;
    path->delta = delta;
    path->inverse = a2_vec(0, 0);
    if (!path->is_moving) return;
    path->wide = a2_grown(box, a2_box_reach(box) * (2 * A2_EPSILON) + 1e-27f);
    path->inverse = a2_vec(a2_inverse(delta.x), a2_inverse(delta.y));
}

A2_HOT bool a2_wants_class(const a2_class *own, uint32_t ignore, uint32_t group) {
    return (own->layers & ~ignore) && (!group || own->group != group);
}

A2_APART void a2_walk_still(const a2_grid *grid, a2_path *path, a2_area area) {
    a2_net net;
    a2_tally tally = a2_begin_haul(&net, grid, A2_CLASS_BITS | A2_LOOSE);
    const a2_class *own = grid->classes;
    do {
        if (a2_wants_class(own, path->ignore, path->group)) a2_haul_class(grid, path, &net, &tally, area, own);
    } while (own++->index + 1u < grid->class_count);
    a2_land(path, &net, &tally);
}

#define A2_PIECE 1.5f /* cells */
#define A2_LONG 128   /* cells of a path that make it worth asking the occupancy bits from the start, */
#define A2_QUIET 3    /* or else empty pieces in a row */

A2_HOT bool a2_is_vacant(const a2_grid *grid, const a2_class *own, uint32_t tier, a2_area area) {
    const a2_cells cells = a2_cells_for(own, area);
    const uint8_t *marks = A2_CONST_AT(uint8_t, grid, grid->marks);
    const uint32_t left = a2_block_of(cells.left, tier), right = a2_block_of(cells.right, tier);
    const uint32_t top = a2_block_of(cells.top, tier), bottom = a2_block_of(cells.bottom, tier);
    if (right - left > 3 || bottom - top > 3) return false;
    for (uint32_t y = top; y <= bottom; y++)
        for (uint32_t x = left; x <= right; x++) {
            const uint32_t bit = a2_mark_bit(grid, own->index, tier, x, y);
            if (marks[bit / 8] >> bit % 8 & 1) return false;
        }
    return true;
}

/* How a long path is getting on in one class. */
typedef struct {
    float cell;                         /* the time that it takes to cross one */
    float occupied_until[A2_TIERS + 1]; /* no tier is asked again before this */
    uint32_t cost;
} a2_progress;

/* Moves `from` on over what is vacant, asking the coarsest tier first. False if that is all the rest. */
A2_APART bool a2_leap(const a2_grid *grid, a2_path *path, const a2_class *own, a2_progress *progress) {
    for (uint32_t tier = A2_TIERS; tier > 0 && path->from <= path->end && progress->cost <= grid->top / 4;) {
        if (path->from >= progress->occupied_until[tier]) {
            const float until = path->from + progress->cell * (float)((uint32_t)1 << 3 * tier);
            progress->cost++;
            if (a2_is_vacant(grid, own, tier, a2_area_between(path, path->from, until))) {
                path->from = until;
                tier = A2_TIERS;
                continue;
            }
            progress->occupied_until[tier] = until;
        }
        tier--;
    }
    return path->from <= path->end;
}

/* A moving path is walked a short piece at a time, so that a hit saves the rest. Once the pieces have cost as much as
   testing every entry would, or are too fine for a float time, the rest is one piece. */
A2_HOT void a2_walk_pieces(const a2_grid *grid, a2_path *path, a2_net *net, a2_tally *tally, const a2_class *own) {
    const aabb2d_vec scale = own->scale, sides = a2_sides(path->box);
    const float length = a2_max(a2_reach(a2_vec(path->delta.x * scale.x, path->delta.y * scale.y)), 1e-9f);
    uint32_t quiet = length * path->end > A2_LONG ? A2_QUIET : 0;
    a2_progress progress = {1 / length, {0}, 0};
    const float step = progress.cell * a2_max(a2_max(sides.x * scale.x, sides.y * scale.y), A2_PIECE);
    for (path->from = 0; path->from <= path->end; path->from = path->until) {
        if (A2_RARELY(quiet >= A2_QUIET) && !a2_leap(grid, path, own, &progress)) return;
        path->until = path->from + step;
        if (A2_RARELY(progress.cost > grid->top / 4 || path->until <= path->from)) path->until = 2;
        progress.cost += a2_haul_class(grid, path, net, tally, a2_area_between(path, path->from, path->until), own);
        quiet = tally->lanes ? 0 : quiet + 1;
        a2_land(path, net, tally);
    }
}

A2_APART void a2_walk_moving(const a2_grid *grid, a2_path *path) {
    a2_net net;
    a2_tally tally = a2_begin_haul(&net, grid, A2_CLASS_BITS | A2_LOOSE);
    const a2_class *own = grid->classes;
    do {
        if (a2_wants_class(own, path->ignore, path->group)) a2_walk_pieces(grid, path, &net, &tally, own);
    } while (own++->index + 1u < grid->class_count);
}

A2_HOT void a2_walk_area(const a2_grid *grid, a2_path *path, a2_area area) {
    if (grid->top <= A2_FEW) {
        a2_scan_all(grid, path, area, 0, 0);
    } else {
        a2_walk_still(grid, path, area);
    }
}

A2_HOT void a2_grid_walk(const a2_grid *grid, a2_path *path) {
    if (!path->is_moving) {
        a2_walk_area(grid, path, a2_area_of(path->box));
    } else if (grid->top <= A2_FEW) {
        a2_scan_all(grid, path, a2_area_between(path, 0, 1), 0, 0);
    } else {
        a2_walk_moving(grid, path);
    }
}

/* ==== [tiles] ================================================================================================= */

typedef struct A2_ALIAS {
    const void *cells;
    const aabb2d_tile *tiles;
    int32_t cell_bits, columns, rows, row_stride, cell_stride, tile_count;
    aabb2d_vec tile_size;
    aabb2d_vec overhang; /* how far any tile pokes out of its cell */
    aabb2d_material material;
    bool has_triggers;
    aabb2d_vec scale; /* cells per unit */
    aabb2d_vec last;  /* column and row */
} a2_tilemap;

A2_HOT uint32_t a2_cell_value(const a2_tilemap *map, int32_t column, int32_t row) {
    const uint8_t *line = (const uint8_t *)map->cells + (ptrdiff_t)row * map->row_stride;
    if (map->cell_bits == 1) return (uint32_t)line[column / 8] >> (7 - column % 8) & 1;
    const void *cell = line + (ptrdiff_t)column * map->cell_stride;
    if (map->cell_bits == 8) return *(const uint8_t *)cell;
    return map->cell_bits == 16 ? *(const a2_u16 *)cell : *(const a2_u32 *)cell;
}

/* NULL when the map has no table or the value is past its end. */
A2_HOT const aabb2d_tile *a2_tile_for(const a2_tilemap *map, uint32_t value) {
    value &= 0x0FFFFFFFu;
    return value < (uint32_t)map->tile_count ? &map->tiles[value] : NULL;
}

A2_HOT bool a2_is_filled(const a2_tilemap *map, uint32_t value) {
    const aabb2d_tile *tile = a2_tile_for(map, value);
    return map->tiles ? tile && tile->type != AABB2D_TILE_EMPTY : value != 0;
}

/* Neighbours compute their shared edge by the same expression, so a map has no seams. */
A2_HOT aabb2d_box a2_cell_box(const a2_tilemap *map, aabb2d_vec origin, int32_t column, int32_t row) {
    const aabb2d_vec size = map->tile_size;
    return a2_box(a2_vec(origin.x + (float)column * size.x, origin.y + (float)row * size.y),
                  a2_vec(origin.x + (float)(column + 1) * size.x, origin.y + (float)(row + 1) * size.y));
}

/* Applies a value's flip bits to a point of a cell of this size, or with a zero size to a direction. */
static aabb2d_vec a2_flip(aabb2d_vec point, uint32_t value, aabb2d_vec size) {
    if (value & AABB2D_FLIP_DIAGONAL)
        point =
            size.x == size.y ? a2_vec(point.y, point.x) : a2_vec(point.y / size.y * size.x, point.x / size.x * size.y);
    return a2_vec(value & AABB2D_FLIP_X ? size.x - point.x : point.x,
                  value & AABB2D_FLIP_Y ? size.y - point.y : point.y);
}

/* The shape of a polygon tile, from its cell's minimum corner. A table that was spoiled after it was checked
   gives a full cell. */
A2_APART void a2_tile_shape(const a2_tilemap *map, uint32_t value, aabb2d_shape *out) {
    const aabb2d_tile *tile = a2_tile_for(map, value);
    out->radius = 0;
    if (!tile || a2_points_fault(tile->points, tile->count) || a2_make_polygon(out, tile->points, tile->count))
        a2_make_box(out, a2_box(a2_vec(0, 0), map->tile_size));
    if (value < AABB2D_FLIP_DIAGONAL) return;
    for (int32_t i = 0; i < out->count; i++) out->points[i] = a2_flip(out->points[i], value, map->tile_size);
    const bool is_mirrored = (value >> 31 ^ value >> 30 ^ value >> 29) & 1;
    for (int32_t i = 0; is_mirrored && i < out->count / 2; i++)
        a2_swap(&out->points[i], &out->points[out->count - 1 - i], sizeof(aabb2d_vec));
    a2_classify(out);
}

static const char *a2_check_material(const aabb2d_material *material) {
    if (!a2_is_amount(material->friction, AABB2D_MAX_COORDINATE)) return A2_BAD_AMOUNT("the material's friction");
    if (!a2_is_amount(material->bounce, 1)) return A2_BAD_AMOUNT("the material's bounce");
    return a2_check_position(material->surface_velocity) ? A2_BAD_NUMBER("the material's surface_velocity") : NULL;
}

static const char *a2_check_one_way(aabb2d_vec one_way) {
    return a2_vec_within(one_way, A2_HUGE) ? NULL : A2_BAD_NUMBER("one_way");
}

/* Checks the table, and notes what the walk must know of it. */
static const char *a2_survey_table(a2_tilemap *map) {
    const aabb2d_vec size = map->tile_size;
    float poke = 0; /* in cells, since a diagonal flip trades the axes */
    map->has_triggers = false;
    for (int32_t i = 0; i < map->tile_count; i++) {
        const aabb2d_tile *tile = &map->tiles[i];
        const char *fault = a2_either(a2_check_material(&tile->material), a2_check_one_way(tile->one_way));
        if (fault) return fault;
        if (tile->type < AABB2D_TILE_EMPTY || tile->type > AABB2D_TILE_POLYGON) return "a tile's type is unknown";
        map->has_triggers |= tile->is_trigger;
        if (tile->type != AABB2D_TILE_POLYGON) continue;
        aabb2d_shape shape;
        shape.radius = 0;
        int32_t flaw = a2_points_fault(tile->points, tile->count);
        if (!flaw) flaw = a2_make_polygon(&shape, tile->points, tile->count);
        if (flaw) return a2_shape_fault(flaw);
        const aabb2d_box box = a2_local_bounds(&shape);
        poke = a2_max(poke, a2_max(a2_max(-box.min.x, box.max.x - size.x) / size.x,
                                   a2_max(-box.min.y, box.max.y - size.y) / size.y));
    }
    map->overhang = a2_scale(size, a2_min(poke, 0.5f));
    return poke <= 0.5f ? NULL : "a tile pokes out of its cell by more than half a cell";
}

static const char *a2_check_cells(const a2_tilemap *map) {
    const int32_t bytes = (map->cell_bits + 7) / 8;
    if (!map->cells) return "cells is NULL";
    const bool is_aligned =
        (((uintptr_t)map->cells | (uint32_t)map->row_stride | (uint32_t)map->cell_stride) & (uint32_t)(bytes - 1)) == 0;
    return is_aligned ? NULL : "cells, or a stride, is not aligned for the cell type";
}

static const char *a2_make_tilemap(a2_tilemap *map, const aabb2d_tilemap_desc *desc) {
    const int32_t bits = desc->cell_bits ? desc->cell_bits : 8, columns = desc->columns, rows = desc->rows;
    const aabb2d_vec size = desc->tile_size;
    if (bits != 1 && bits != 8 && bits != 16 && bits != 32) return "cell_bits is not 1, 8, 16 or 32";
    if (columns < 1 || rows < 1 || columns > AABB2D_MAX_TILEMAP_SIDE || rows > AABB2D_MAX_TILEMAP_SIDE ||
        columns > (1 << 30) / rows)
        return "columns or rows is under 1 or beyond the limit";
    if (a2_check_position(size) || a2_check_position(a2_vec(size.x * (float)columns, size.y * (float)rows)) ||
        a2_min(size.x, size.y) < 1e-9f)
        return "tile_size is zero, negative, NaN, infinite or beyond the limit";
    if (desc->tile_count < 0 || (desc->tile_count > 0) != (desc->tiles != NULL))
        return "tiles and tile_count must be given together";
    const int32_t stride = desc->cell_stride ? desc->cell_stride : bits / 8;
    if (stride < bits / 8 || (bits == 1 && stride != 0) || stride > 0x7FFFFFFF / columns)
        return "cell_stride is shorter than a cell, beyond the limit, or given for 1-bit cells";
    map->cells = desc->cells;
    map->tiles = desc->tiles;
    map->cell_bits = bits;
    map->columns = columns;
    map->rows = rows;
    map->cell_stride = stride;
    map->row_stride = desc->row_stride ? desc->row_stride : bits == 1 ? (columns + 7) / 8 : columns * stride;
    map->tile_count = desc->tile_count;
    map->tile_size = size;
    map->scale = a2_vec(1 / size.x, 1 / size.y);
    map->last = a2_vec((float)(columns - 1), (float)(rows - 1));
    map->material = desc->material;
    if (map->row_stride > PTRDIFF_MAX / rows || map->row_stride < -(PTRDIFF_MAX / rows))
        return "row_stride is beyond the limit";
    return a2_either(a2_either(a2_check_cells(map), a2_check_material(&desc->material)), a2_survey_table(map));
}

static aabb2d_box a2_tilemap_bounds(const a2_tilemap *map) {
    const aabb2d_vec far_corner = a2_cell_box(map, a2_vec(0, 0), map->columns - 1, map->rows - 1).max;
    return a2_box(a2_negate(map->overhang), a2_add(far_corner, map->overhang));
}

/* The cells of one axis that [low, high] could touch, as first and last; none if first > last. */
typedef struct {
    int32_t first, last;
} a2_range;

A2_HOT a2_range a2_cell_range(float low, float high, float origin, float size, float overhang, int32_t count) {
    const float slack = overhang + a2_abs(origin) * A2_EPSILON, end = (float)count;
    const float from = (low - origin - slack - a2_abs(low) * A2_EPSILON) / size * (1 - A2_EPSILON);
    const float to = (high - origin + slack + a2_abs(high) * A2_EPSILON) / size * (1 + A2_EPSILON);
    const a2_range range = {(int32_t)a2_clamp(from, 0, end), to < 0 ? -1 : (int32_t)a2_min(to, end - 1)};
    return range;
}

/* A place in a walk over the filled cells that a path could touch. Rows and columns are taken in the path's
   direction, and each is checked against its `end`, so a hit cuts the walk short. */
typedef struct {
    const a2_tilemap *map;
    const a2_path *path;
    aabb2d_vec origin;
    a2_range rows, columns; /* what is left */
    int32_t column, row;
    uint32_t value;
    aabb2d_box box; /* the cell's */
} a2_tile_walk;

A2_HOT void a2_begin_tiles(a2_tile_walk *walk, const a2_tilemap *map, aabb2d_vec origin, const a2_path *path) {
    const aabb2d_box area = path->is_moving ? a2_stretch(path, 0, 1) : path->box;
    walk->map = map;
    walk->path = path;
    walk->origin = origin;
    walk->rows = a2_cell_range(area.min.y, area.max.y, origin.y, map->tile_size.y, map->overhang.y, map->rows);
    walk->columns.first = 0;
    walk->columns.last = -1;
    walk->row = 0;
}

A2_HOT aabb2d_box a2_with_overhang(const a2_tilemap *map, aabb2d_box cell) {
    return a2_box(a2_sub(cell.min, map->overhang), a2_add(cell.max, map->overhang));
}

A2_HOT bool a2_next_row(a2_tile_walk *walk) {
    const a2_tilemap *map = walk->map;
    const a2_path *path = walk->path;
    aabb2d_box area = path->box;
    if (walk->rows.first > walk->rows.last) return false;
    walk->row = path->delta.y < 0 ? walk->rows.last-- : walk->rows.first++;
    if (path->is_moving) {
        const aabb2d_box line = a2_with_overhang(map, a2_cell_box(map, walk->origin, 0, walk->row));
        const aabb2d_vec times =
            a2_crossing(line.min.y, line.max.y, path->wide.min.y, path->wide.max.y, path->inverse.y);
        if (times.x * A2_EARLY > path->end && path->delta.y != 0) return false;
        area = a2_stretch(path, a2_clamp(times.x, 0, 1), a2_max(times.y, 0));
    }
    walk->columns =
        a2_cell_range(area.min.x, area.max.x, walk->origin.x, map->tile_size.x, map->overhang.x, map->columns);
    return true;
}

A2_HOT bool a2_next_tile(a2_tile_walk *walk) {
    const a2_path *path = walk->path;
    while (path->end >= 0) {
        if (walk->columns.first > walk->columns.last) {
            if (!a2_next_row(walk)) return false;
            continue;
        }
        walk->column = path->delta.x < 0 ? walk->columns.last-- : walk->columns.first++;
        walk->value = a2_cell_value(walk->map, walk->column, walk->row);
        if (!a2_is_filled(walk->map, walk->value)) continue;
        walk->box = a2_cell_box(walk->map, walk->origin, walk->column, walk->row);
        const aabb2d_box reach = a2_with_overhang(walk->map, walk->box);
        if (a2_meets(path, &reach)) return true;
        if (path->delta.x == 0) continue;
        const aabb2d_vec times =
            a2_crossing(reach.min.x, reach.max.x, path->wide.min.x, path->wide.max.x, path->inverse.x);
        if (times.x * A2_EARLY > path->end) walk->columns.last = -1;
    }
    return false;
}

/* ==== [storage] =============================================================================================== */

enum {
    A2_KIND_MASK = 3,
    A2_TYPE_SHIFT = 2, /* an AABB2D_SHAPE_, or one of the two below */
    A2_TYPE_MASK = 7,
    A2_TRIGGER = 1 << 5,
    A2_REPORTS = 1 << 6,
    A2_DISABLED = 1 << 7,
    A2_ONE_WAY = 1 << 8,
    A2_CLOSED = 1 << 9,      /* of an outline */
    A2_WOUND_BACK = 1 << 10, /* its inside is on the other hand from a polygon's */
    A2_DROPPING = 1 << 11,
    A2_WHOLE_PIXEL = 1 << 12,
    A2_CRUSHED = 1 << 13,
    A2_HASHED_FLAGS = (1 << 14) - 1,
    A2_HAS_EXTRA = 1 << 14,
    A2_DIRTY = 1 << 15,     /* listed for the next update; this outlives the slot's collider */
    A2_IN_CONVOY = 1 << 16, /* these two last for one move */
    A2_PASSED = 1 << 17,
    A2_HAS_MATERIAL = 1 << 18,
    A2_CARRIED = 1 << 19 /* since it last moved in any other way; `carried_at` says when */
    /* and from A2_CLASS_SHIFT on, a copy of its class in the grid */
};
enum { A2_OUTLINE = AABB2D_SHAPE_POLYGON + 1, A2_TILEMAP };

/* The grid's copy of what most tests ask, which saves them a visit to the collider. */
#define A2_ENTRY_STATIC 0x20000000u
#define A2_ENTRY_PLAIN 0x40000000u  /* a solid box with no material that blocks every way */
#define A2_ENTRY_CHOOSY 0x80000000u /* it has a filter, or is a tilemap */

/* One cache line. A circle, capsule or segment has its core in a and b; anything else has its core's bounds. */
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
#define A2_RUN_NODES 16

/* A polygon, or up to seven edges of an outline. The first of every A2_RUN_NODES can skip them all. */
typedef struct A2_ALIAS {
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
    aabb2d_box bounds, run_bounds;
    uint32_t next_run;
    int32_t count;
} a2_piece;

typedef struct A2_ALIAS {
    uint32_t next; /* each pool's record begins with its link in the free list */
    union A2_ALIAS {
        a2_piece piece;
        a2_tilemap map;
    } as;
} a2_node;

typedef struct A2_ALIAS {
    uint32_t next;
    aabb2d_vec one_way;
    aabb2d_material material;
    aabb2d_vec up;      /* a character's; zero is the world's */
    float floor_cosine; /* a character's; zero is the default */
    aabb2d_vec remainder;
    aabb2d_vec shift; /* a platform's last move, */
    uint32_t clock;   /* and when it was */
} a2_extra;

/* A collider that a move carries or pushes. */
typedef struct A2_ALIAS {
    uint32_t slot;
    uint32_t parent; /* the member that moves it; A2_NIL for the mover itself */
    aabb2d_vec wanted, left;
    aabb2d_vec normal; /* from the parent */
    float time, place; /* when it was met, and how far ahead it lies */
    aabb2d_item blocker;
    bool is_rider, began_inside, has_begun, is_done;
} a2_member;

typedef struct A2_ALIAS {
    uint32_t next; /* asleep, the next body round its island */
    uint32_t slot; /* A2_NIL when free */
    aabb2d_body_desc desc;
    float rest_time;
    uint32_t tile_sum; /* of the cells around a sleeper; 0 for none */
    uint32_t first_memory;
    uint32_t motion;   /* its place in the step that is under way, or 0 */
    uint8_t is_asleep; /* not a bool: aabb2d_validate may find any byte here */
} a2_body;

/* What the solver learnt of a contact, to start the next step from. */
typedef struct A2_ALIAS {
    uint32_t next;
    uint32_t key;     /* the other body's id, or a hash of the level's part */
    float push, drag; /* as forces, since the next dt may differ */
    aabb2d_vec normal;
} a2_memory;

#define A2_JOINTS_PER_BODY 6
#define A2_SPARE_JOINTS 16
#define A2_STEP_BYTES 416 /* of scratch for each body */

typedef struct A2_ALIAS {
    aabb2d_event event;
    uint32_t next; /* in its hash bucket */
    bool holds;    /* it outlasts the update that is under way */
} a2_record;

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
    a2_pool colliders, nodes, extras, bodies, memories, records, pairs;
    size_t node_of, extra_of, carried_at, body_of; /* for each slot */
    size_t members, step_scratch;
    size_t events, record_heads, dirty;
    size_t moved, moved_marks, pair_scratch;
    uint32_t record_mask, open_count, event_count, dirty_count;
    uint32_t sensor_count; /* colliders that can cause events */
    uint32_t moved_count;
    uint32_t sleeper_count, tile_sleeper_count;
    uint32_t dropped_contacts, clock;
    aabb2d_vec up, gravity;
    uint8_t is_locked; /* not a bool: aabb2d_validate may find any byte here */
    bool are_pairs_known, has_dropped;
    char error[A2_MESSAGE_SIZE];
    a2_grid grid;
};

#define A2_MAGIC 0x61326432u

/* The sizes that AABB2D_WORLD_SIZE counts on. */
typedef char a2_sizes_hold[sizeof(aabb2d_world) <= 896 && sizeof(a2_entry) == 4 * A2_NAME_STRIDE &&
                                   sizeof(a2_collider) <= 64 && sizeof(a2_node) <= 112 &&
                                   sizeof(a2_extra) + sizeof(a2_member) <= 120 && sizeof(a2_record) <= 64 &&
                                   sizeof(a2_body) + A2_JOINTS_PER_BODY * sizeof(a2_memory) + A2_STEP_BYTES <= 608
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
A2_HOT bool a2_has_node(const a2_collider *collider) { return a2_type(collider) >= AABB2D_SHAPE_POLYGON; }
A2_HOT aabb2d_box a2_local_of(const a2_collider *c) { return a2_grown(a2_span(c->a, c->b), c->radius); }
A2_HOT aabb2d_box a2_bounds(const a2_collider *c) { return a2_shifted(a2_local_of(c), c->position); }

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

A2_HOT a2_body *a2_body_at(const aabb2d_world *world, uint32_t index) {
    return A2_ARRAY(a2_body, world, bodies.offset) + index;
}

A2_HOT a2_body *a2_body_of(const aabb2d_world *world, const a2_collider *collider) {
    return a2_body_at(world, A2_ARRAY(a2_u32, world, body_of)[a2_slot_of(world, collider)]);
}

A2_HOT a2_extra *a2_own_extra(const aabb2d_world *world, const a2_collider *collider) {
    return A2_ARRAY(a2_extra, world, extras.offset) + A2_ARRAY(a2_u32, world, extra_of)[a2_slot_of(world, collider)];
}

static const a2_extra a2_no_extra = {0, {0, 0}, {0, 0, {0, 0}}, {0, 0}, 0, {0, 0}, {0, 0}, 0};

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

A2_HOT bool a2_interact(const a2_collider *a, const a2_collider *b, uint32_t b_layer) {
    return (a->layer & ~b->ignore) && (b_layer & ~a->ignore) && (a->group != b->group || !a->group);
}

/* -- Refusals */

#define A2_STALE_ID "the id is stale or was never given out"
#define A2_FULL(pool, field) "the pool of " pool " is full: raise " field

A2_HOT const char *a2_check_world(const aabb2d_world *world) {
    return world && (uintptr_t)world % 8 == 0 && world->magic == A2_MAGIC ? NULL : "the world is NULL or not a world";
}

A2_HOT const char *a2_check_changeable(const aabb2d_world *world) {
    if (a2_check_world(world)) return a2_check_world(world);
    return world->is_locked ? "the world cannot be changed from a callback" : NULL;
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

/* Slots that were never used are the oldest. */
static a2_collider *a2_take_slot(aabb2d_world *world) {
    const bool is_fresh = world->slot_top < world->colliders.capacity;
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
    if (is_disturbed) body->rest_time = 0;
    while (body->is_asleep) {
        body->is_asleep = false;
        if (is_disturbed) body->rest_time = 0;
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

static a2_u32 *a2_record_head(const aabb2d_world *world, const aabb2d_event *key) {
    const uint32_t hash =
        a2_mix(a2_mix(a2_mix(a2_mix(0, key->a), key->b), (uint32_t)key->cell_x), (uint32_t)key->cell_y);
    return A2_ARRAY(a2_u32, world, record_heads) + (hash & world->record_mask);
}

static void a2_link_record(aabb2d_world *world, uint32_t index) {
    a2_u32 *head = a2_record_head(world, &a2_record_at(world, index)->event);
    a2_record_at(world, index)->next = *head;
    *head = index;
}

static void a2_label_event(aabb2d_event *event, const a2_collider *a, const a2_collider *b) {
    event->a_tag = a->tag;
    event->b_tag = b->tag;
    event->a_user = a->user;
    event->b_user = b->user;
}

/* Finds or makes the record of a contact. NULL, and counted, when the pool is full. */
static a2_record *a2_record_for(aabb2d_world *world, const aabb2d_event *key) {
    for (uint32_t i = *a2_record_head(world, key); i != A2_NIL; i = a2_record_at(world, i)->next) {
        const aabb2d_event *event = &a2_record_at(world, i)->event;
        if (event->a == key->a && event->b == key->b && event->cell_x == key->cell_x && event->cell_y == key->cell_y &&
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

static uint32_t a2_power_at_most(uint32_t count) { return (uint32_t)1 << a2_bits_for(count + 1) >> 1; }

static size_t a2_lay_out(aabb2d_world *world, const aabb2d_world_desc *desc) {
    size_t end = a2_padded(sizeof *world);
    const int32_t asked = desc->max_colliders;
    const size_t slots = a2_carve_pool(&world->colliders, &end, (uint64_t)asked, sizeof(a2_collider));
    const size_t buckets = a2_power_at_most((uint32_t)slots | A2_LEAST_BUCKETS), here = offsetof(aabb2d_world, grid);
    a2_grid *grid = &world->grid;
    grid->most_buckets = (uint32_t)buckets;
    grid->boxes = a2_carve(&end, 1, (slots + A2_BLOCK) * sizeof(aabb2d_box)) - here;
    grid->entries = a2_carve(&end, 1, slots * sizeof(a2_entry)) - here;
    grid->links = a2_carve(&end, 1, slots * sizeof(a2_link)) - here;
    grid->starts = a2_carve(&end, 1, 4 * (buckets + 2)) - here;
    grid->heads = a2_carve(&end, 1, 4 * buckets) - here;
    grid->marks = a2_carve(&end, 1, buckets) - here;
    grid->busy = a2_carve(&end, 1, buckets / 8) - here;

    uint32_t count = a2_carve_pool(&world->nodes, &end, A2_SHAPES(asked, desc->max_shapes), sizeof(a2_node));
    world->node_of = a2_carve(&end, count, 4 * slots);
    count = a2_carve_pool(&world->extras, &end, A2_POOL(desc->max_extras, asked), sizeof(a2_extra));
    world->members = a2_carve(&end, count, count * sizeof(a2_member));
    world->extra_of = a2_carve(&end, count, 4 * slots);
    world->carried_at = a2_carve(&end, count, 4 * slots);
    count = a2_carve_pool(&world->bodies, &end, A2_POOL(desc->max_bodies, asked), sizeof(a2_body));
    a2_carve_pool(&world->memories, &end, count ? count * A2_JOINTS_PER_BODY + A2_SPARE_JOINTS : 0, sizeof(a2_memory));
    world->body_of = a2_carve(&end, count, 4 * slots);
    world->step_scratch = a2_carve(&end, count, count * (size_t)A2_STEP_BYTES + 5120);
    count = a2_carve_pool(&world->records, &end, A2_CONTACTS(asked, desc->max_contacts), sizeof(a2_record));
    world->record_mask = a2_power_at_most(count) - 1;
    world->events = a2_carve(&end, count, 2 * (size_t)count * sizeof(aabb2d_event));
    world->record_heads = a2_carve(&end, count, 4 * ((size_t)world->record_mask + 1));
    world->dirty = a2_carve(&end, count, 4 * slots);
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
    world->up = a2_is_zero(desc->up) ? a2_vec(0, -1) : a2_unit(desc->up);
    world->gravity = desc->gravity;
    if (world->records.capacity) a2_fill(A2_ARRAY(a2_u32, world, record_heads), world->record_mask + 1, A2_NIL);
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

/* -- Keeping the grid, the pairs, the events and the sleepers informed */

A2_HOT uint32_t a2_entry_bits(const a2_collider *collider, uint32_t slot) {
    const bool is_plain =
        a2_type(collider) == AABB2D_SHAPE_BOX && !(collider->flags & (A2_TRIGGER | A2_ONE_WAY | A2_HAS_MATERIAL));
    const bool is_choosy = collider->ignore || collider->group || a2_type(collider) == A2_TILEMAP;
    return slot | (collider->flags & A2_CLASS_BITS) | (a2_kind(collider) == AABB2D_KIND_STATIC ? A2_ENTRY_STATIC : 0) |
           (is_plain ? A2_ENTRY_PLAIN : 0) | (is_choosy ? A2_ENTRY_CHOOSY : 0);
}

/* Returns its class, which it also keeps. A tilemap's tiles may be on any layer. */
A2_HOT uint32_t a2_admit_collider(a2_grid *grid, a2_collider *collider, uint32_t slot, aabb2d_box local) {
    const uint32_t size_class = a2_admit(grid, slot, a2_sides(local),
                                         a2_type(collider) == A2_TILEMAP ? A2_NIL : collider->layer, collider->group);
    collider->flags = (collider->flags & ~(uint32_t)A2_CLASS_BITS) | size_class << A2_CLASS_SHIFT;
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
        a2_reserve(grid, slot, a2_admit_collider(grid, collider, slot, local), a2_add(local.min, collider->position));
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
    if (is_loaded || a2_needs_packing(&world->grid)) a2_pack_grid(world);
}

/* Past this many movers it is quicker to find all pairs afresh than to mend the old ones. */
A2_HOT uint32_t a2_most_movers(const aabb2d_world *world) { return world->grid.count / 12; }

static void a2_mark_dirty(aabb2d_world *world, a2_collider *collider) {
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

typedef struct {
    a2_path path;
    aabb2d_world *world;
    const a2_collider *cause;
} a2_alarm;

static void a2_wake_entry(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    const a2_alarm *alarm = (const a2_alarm *)(void *)path;
    const a2_collider *collider = a2_collider_at(alarm->world, entry->bits & A2_SLOT_MASK);
    (void)box;
    if (a2_kind(collider) != AABB2D_KIND_BODY || (collider->flags & A2_TRIGGER)) return;
    if (a2_type(alarm->cause) == A2_TILEMAP || a2_interact(collider, alarm->cause, alarm->cause->layer))
        a2_wake(alarm->world, a2_body_of(alarm->world, collider), true);
}

/* Wakes a collider's own body, and those that may rest against it. */
A2_APART void a2_disturb(aabb2d_world *world, const a2_collider *collider) {
    if (a2_kind(collider) == AABB2D_KIND_BODY) a2_wake(world, a2_body_of(world, collider), true);
    if (!world->sleeper_count || (collider->flags & (A2_TRIGGER | A2_DISABLED))) return;
    const aabb2d_box box = a2_bounds(collider);
    a2_alarm alarm;
    alarm.world = world;
    alarm.cause = collider;
    alarm.path.visit = a2_wake_entry;
    const float margin = a2_max(a2_reach(a2_sides(box)) / 32, a2_box_reach(box) * (8 * A2_EPSILON));
    a2_aim(&alarm.path, a2_grown(box, margin), a2_vec(0, 0));
    a2_grid_walk(&world->grid, &alarm.path);
}

A2_HOT bool a2_leaves_cell(const a2_cells *step) {
    return ((const a2_u64 *)(const void *)step)[0] != ((const a2_u64 *)(const void *)step)[1];
}

#ifndef A2_SCALAR
A2_HOT a2_f4 a2_local_of4(const a2_collider *collider) {
    const a2_f4 core = a2_load4((const a2_f32 *)&collider->a), swapped = a2_swap_halves4(core);
    return a2_grown4(a2_lows4(a2_min4(core, swapped), a2_max4(core, swapped)), a2_splat4(collider->radius));
}

/* Writes a position and its box, and the cells that it goes from and to. */
A2_HOT void a2_put4(a2_collider *collider, a2_f4 local, a2_f4 position, a2_f4 scale, aabb2d_box *box, a2_cells *step) {
    const a2_f4 both = a2_lows4(a2_load_vecs(&collider->position, &collider->position), position);
    a2_store_vec(&collider->position, position);
    a2_store4((a2_f32 *)box, a2_add4(local, position));
    a2_cells4(step, a2_mul4(a2_add4(a2_lows4(local, local), both), scale));
}
#endif

/* Sets a position, and wakes nothing. A move within a cell reads nothing of the grid's entry. */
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
    a2_mark_changed(world, collider);
}

A2_APART void a2_put_among_bodies(aabb2d_world *world, a2_collider *collider, aabb2d_vec position) {
    a2_disturb(world, collider);
    a2_put(world, collider, position);
    if (world->sleeper_count) a2_disturb(world, collider);
}

A2_HOT void a2_put_and_wake(aabb2d_world *world, a2_collider *collider, aabb2d_vec position) {
    if (!((a2_bits(collider->position.x) ^ a2_bits(position.x)) |
          (a2_bits(collider->position.y) ^ a2_bits(position.y))))
        return;
    if (A2_RARELY(world->bodies.used != 0)) {
        a2_put_among_bodies(world, collider, position);
    } else {
        a2_put(world, collider, position);
    }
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
    world->sensor_count -= a2_is_sensor(world, collider);
    a2_grid_remove(&world->grid, collider->entry);
    collider->entry = A2_NIL;
}

static void a2_enrol(aabb2d_world *world, a2_collider *collider) {
    if (!(collider->flags & A2_DISABLED)) {
        const uint32_t slot = a2_slot_of(world, collider);
        a2_admit_collider(&world->grid, collider, slot, a2_local_of(collider));
        collider->entry =
            a2_grid_insert(&world->grid, a2_bounds(collider), a2_entry_bits(collider, slot), collider->id);
        world->sensor_count += a2_is_sensor(world, collider);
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

/* An outline or a tilemap gives its bounds. */
static void a2_load_shape(const aabb2d_world *world, const a2_collider *collider, aabb2d_shape *shape) {
    (void)world;
#ifndef AABB2D_BOXES_ONLY
    if (a2_type(collider) != AABB2D_SHAPE_BOX && !a2_is_compound(collider)) {
        shape->type = a2_type(collider);
        shape->radius = collider->radius;
        shape->count = shape->type == AABB2D_SHAPE_CIRCLE ? 1 : 2;
        shape->points[0] = collider->a;
        shape->points[1] = collider->b;
        if (shape->type != AABB2D_SHAPE_POLYGON) return;
        const a2_piece *piece = &a2_node_at(world, a2_first_node(world, collider))->as.piece;
        shape->count = piece->count;
        for (int32_t i = 0; i < piece->count; i++) shape->points[i] = piece->points[i];
        return;
    }
#endif
    a2_make_box(shape, a2_box(collider->a, collider->b));
}

static void a2_drop_nodes(aabb2d_world *world, const a2_collider *collider) {
    for (uint32_t index = a2_has_node(collider) ? a2_first_node(world, collider) : A2_NIL; index != A2_NIL;) {
        const uint32_t next = a2_node_at(world, index)->next;
        a2_give_back(world, &world->nodes, sizeof(a2_node), index);
        index = next;
    }
}

/* -- Adding */

static bool a2_is_plain_material(const aabb2d_material *material) {
    return material->friction == 0 && material->bounce == 0 && a2_is_zero(material->surface_velocity);
}

static bool a2_wants_extra(const aabb2d_collider_desc *desc) {
    return desc->kind == AABB2D_KIND_PLATFORM || !a2_is_zero(desc->one_way) || !a2_is_plain_material(&desc->material);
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

/* Everything but the shape, which takes `nodes` from their pool. */
static const char *a2_check_adding(const aabb2d_world *world, const aabb2d_collider_desc *desc, uint32_t nodes) {
    if (desc->kind < AABB2D_KIND_STATIC || desc->kind > AABB2D_KIND_BODY) return "the kind is unknown";
    const char *fault = a2_either(a2_check_position(desc->position), a2_check_one_way(desc->one_way));
    if (!fault) fault = a2_either(a2_check_material(&desc->material), a2_check_body(&desc->body));
    if (fault) return fault;
    if (!a2_has_room(&world->colliders, 1)) return A2_FULL("colliders", "max_colliders");
    if (!a2_has_room(&world->nodes, nodes)) return A2_FULL("shapes", "max_shapes");
    if (desc->kind == AABB2D_KIND_BODY && !a2_has_room(&world->bodies, 1)) return A2_FULL("bodies", "max_bodies");
    return a2_wants_extra(desc) ? a2_check_extra_room(world, NULL) : NULL;
}

static const char *a2_check_compound_kind(int32_t kind) {
    return kind == AABB2D_KIND_ACTOR || kind == AABB2D_KIND_BODY ? "the kind must be static or platform" : NULL;
}

/* The caller goes on to store a shape, and then enrols it. */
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
    if (a2_wants_extra(desc)) {
        a2_extra *extra = a2_need_extra(world, collider);
        extra->one_way = a2_unit(desc->one_way);
        extra->material = desc->material;
    }
    if (desc->kind == AABB2D_KIND_BODY) {
        const uint32_t slot = a2_slot_of(world, collider);
        A2_ARRAY(a2_u32, world, body_of)[slot] = a2_take(world, &world->bodies, sizeof(a2_body));
        a2_body *body = a2_body_of(world, collider);
        a2_fill((a2_u32 *)body, sizeof *body / 4, 0);
        body->slot = slot;
        body->first_memory = A2_NIL;
        a2_store_body(body, &desc->body);
    }
    return collider;
}

#ifndef AABB2D_BOXES_ONLY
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
static bool a2_crosses_itself(const a2_outline *outline) {
    const float slack = a2_box_reach(a2_bounds_of(outline->points, outline->count)) * (A2_EPSILON / 2);
    for (int32_t i = 0; i < outline->edge_count; i++) {
        const aabb2d_vec a = outline->points[i], b = a2_point_after(outline, i);
        const aabb2d_box own = a2_span(a, b);
        for (int32_t k = i + 2; k < outline->edge_count; k++) {
            const aabb2d_vec c = outline->points[k], d = a2_point_after(outline, k);
            const aabb2d_box other = a2_span(c, d);
            if (!a2_touches(&own, &other)) continue;
            if (a2_bend(a, c, b, slack) * a2_bend(a, d, b, slack) < 0 &&
                a2_bend(c, a, d, slack) * a2_bend(c, b, d, slack) < 0)
                return true;
            if (a2_crosses_at_end(outline, i, k, slack) || a2_crosses_at_end(outline, k, i, slack)) return true;
        }
    }
    return false;
}

static uint32_t a2_outline_nodes(const a2_outline *outline) {
    uint32_t edges = 0;
    for (int32_t i = 0; i < outline->edge_count; i++) edges += !a2_same(outline->points[i], a2_point_after(outline, i));
    return (edges + A2_NODE_EDGES - 1) / A2_NODE_EDGES;
}

static void a2_store_outline(aabb2d_world *world, a2_collider *collider, const a2_outline *outline) {
    a2_node *node = a2_take_first_node(world, collider);
    a2_piece *run = &node->as.piece;
    uint32_t nodes = 1;
    run->count = 1;
    run->points[0] = outline->points[0];
    run->run_bounds = a2_no_box();
    run->next_run = A2_NIL;
    for (int32_t i = 0; i < outline->edge_count; i++) {
        const aabb2d_vec point = a2_point_after(outline, i);
        if (a2_same(outline->points[i], point)) continue;
        if (node->as.piece.count > A2_NODE_EDGES) {
            const uint32_t index = node->next = a2_take(world, &world->nodes, sizeof(a2_node));
            node = a2_node_at(world, index);
            node->next = node->as.piece.next_run = A2_NIL;
            node->as.piece.count = 1;
            node->as.piece.points[0] = outline->points[i];
            node->as.piece.run_bounds = a2_no_box();
            if (nodes++ % A2_RUN_NODES == 0) {
                run->next_run = index;
                run = &node->as.piece;
            }
        }
        a2_piece *piece = &node->as.piece;
        piece->points[piece->count++] = point;
        piece->bounds = a2_bounds_of(piece->points, piece->count);
        run->run_bounds = a2_union(run->run_bounds, piece->bounds);
    }
    a2_set_core(collider, A2_OUTLINE, a2_bounds_of(outline->points, outline->count), 0);
    a2_set_flag(collider, A2_CLOSED, outline->edge_count == outline->count);
    a2_set_flag(collider, A2_WOUND_BACK, a2_twice_area(outline->points, outline->count) < 0);
}
#endif

static void a2_teleport(aabb2d_world *world, a2_collider *collider, aabb2d_vec position) {
    if (collider->flags & A2_WHOLE_PIXEL) a2_own_extra(world, collider)->remainder = a2_vec(0, 0);
    a2_set_flag(collider, A2_CRUSHED | A2_CARRIED, false);
    a2_put_and_wake(world, collider, position);
}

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
        if (A2_RARELY(collider->id != id ||
                      (collider->flags & (A2_WHOLE_PIXEL | A2_CRUSHED | A2_CARRIED | A2_DISABLED))))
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

/* -- Growing and hashing */

static void a2_copy(aabb2d_world *to, size_t to_offset, const aabb2d_world *from, size_t from_offset, size_t bytes) {
    for (size_t i = 0; i < bytes / 4; i++) A2_AT(a2_u32, to, to_offset)[i] = A2_CONST_AT(a2_u32, from, from_offset)[i];
}

/* Each pool of the copy, from `colliders` on, is the same one of the original, and needs only its peak copied. */
static void a2_copy_pools(aabb2d_world *to, const aabb2d_world *from) {
    a2_pool *const pools[6] = {&to->colliders, &to->nodes, &to->extras, &to->bodies, &to->memories, &to->records};
    const a2_pool *const old[6] = {&from->colliders, &from->nodes,    &from->extras,
                                   &from->bodies,    &from->memories, &from->records};
    const size_t sizes[6] = {sizeof(a2_collider), sizeof(a2_node),   sizeof(a2_extra),
                             sizeof(a2_body),     sizeof(a2_memory), sizeof(a2_record)};
    for (int i = 0; i < 6; i++) {
        a2_copy(to, pools[i]->offset, from, old[i]->offset, (i ? old[i]->peak : from->slot_top) * sizes[i]);
        pools[i]->used = old[i]->used;
        pools[i]->peak = old[i]->peak;
        pools[i]->first_free = old[i]->first_free;
    }
    const size_t slots = 4 * (size_t)from->slot_top;

    a2_copy(to, to->node_of, from, from->node_of, from->nodes.capacity ? slots : 0);
    a2_copy(to, to->extra_of, from, from->extra_of, from->extras.capacity ? slots : 0);
    a2_copy(to, to->carried_at, from, from->carried_at, from->extras.capacity ? slots : 0);
    a2_copy(to, to->body_of, from, from->body_of, from->bodies.capacity ? slots : 0);
    a2_copy(to, to->dirty, from, from->dirty, 4 * (size_t)from->dirty_count);
    a2_copy(to, to->events, from, from->events, from->event_count * sizeof(aabb2d_event));
}

static void a2_copy_world(aabb2d_world *to, const aabb2d_world *from) {
    a2_copy_pools(to, from);
    to->first_slot_mask = from->first_slot_mask;
    to->first_generation = from->first_generation;
    to->slot_top = from->slot_top;
    to->last_free = from->last_free;
    to->open_count = from->open_count;
    to->event_count = from->event_count;
    to->dirty_count = from->dirty_count;
    to->sensor_count = from->sensor_count;
    to->sleeper_count = from->sleeper_count;
    to->tile_sleeper_count = from->tile_sleeper_count;
    to->dropped_contacts = from->dropped_contacts;
    to->has_dropped = from->has_dropped;
    to->clock = from->clock;
    to->up = from->up;
    to->gravity = from->gravity;
    for (uint32_t slot = 0; slot < to->slot_top; slot++) {
        a2_collider *collider = a2_collider_at(to, slot);
        const aabb2d_id last = collider->id ? collider->id : collider->tag;
        /* With a wider mask, new ids begin above every old one. */
        if (to->slot_mask != from->slot_mask && last > to->first_generation) to->first_generation = last;
        if (!collider->id || collider->entry == A2_NIL) continue;
        A2_AT(aabb2d_box, &to->grid, to->grid.boxes)[to->grid.count++] = a2_bounds(collider);
        if (!from->records.capacity) a2_mark_dirty(to, collider);
    }
    to->first_generation &= ~to->slot_mask;
    to->grid.top = to->grid.count;
    a2_pack_grid(to);
    for (uint32_t i = 0; i < to->records.used; i++) a2_link_record(to, i);
}

static bool a2_is_smaller(const aabb2d_world_desc *desc, const aabb2d_world *world) {
    const int32_t asked = desc->max_colliders;
    return (uint32_t)asked < world->colliders.capacity || A2_SHAPES(asked, desc->max_shapes) < world->nodes.capacity ||
           A2_POOL(desc->max_extras, asked) < world->extras.capacity ||
           A2_POOL(desc->max_bodies, asked) < world->bodies.capacity ||
           A2_CONTACTS(asked, desc->max_contacts) < world->records.capacity ||
           A2_PAIRS(asked, desc->max_pairs) < world->pairs.capacity;
}

/* Takes whole 32-bit fields, so byte order does not matter. */
static uint64_t a2_hash_words(uint64_t hash, const void *fields, size_t bytes) {
    for (size_t i = 0; i < bytes / 4; i++) {
        hash = (hash ^ ((const a2_u32 *)fields)[i]) * ((uint64_t)A2_GOLDEN << 32 | 0x7F4A7C15u);
        hash ^= hash >> 29;
    }
    return hash;
}

#define A2_HASH_FIELDS(hash, record, type, first, stop) \
    a2_hash_words(hash, (const char *)(record) + offsetof(type, first), offsetof(type, stop) - offsetof(type, first))

static uint64_t a2_hash_collider(const aabb2d_world *world, const a2_collider *collider, uint64_t hash) {
    const uint32_t flags = collider->flags & A2_HASHED_FLAGS;
    hash = A2_HASH_FIELDS(hash, collider, a2_collider, position, entry);
    hash = A2_HASH_FIELDS(a2_hash_words(hash, &flags, 4), collider, a2_collider, layer, user);
    hash = A2_HASH_FIELDS(hash, a2_extra_of(world, collider), a2_extra, one_way, clock);
    if (a2_type(collider) == A2_TILEMAP) {
        hash = A2_HASH_FIELDS(hash, a2_map_of(world, collider), a2_tilemap, cell_bits, row_stride);
        hash = A2_HASH_FIELDS(hash, a2_map_of(world, collider), a2_tilemap, tile_count, has_triggers);
    } else if (a2_has_node(collider)) {
        for (uint32_t i = a2_first_node(world, collider); i != A2_NIL; i = a2_node_at(world, i)->next) {
            const a2_piece *piece = &a2_node_at(world, i)->as.piece;
            hash = a2_hash_words(hash, piece->points, (size_t)piece->count * sizeof(aabb2d_vec));
        }
    }
    if (a2_kind(collider) != AABB2D_KIND_BODY) return hash;
    const a2_body *body = a2_body_of(world, collider);
    const a2_memory *memories = A2_ARRAY(a2_memory, world, memories.offset);
    const uint32_t is_asleep = body->is_asleep;
    for (uint32_t i = body->first_memory; i != A2_NIL; i = memories[i].next)
        hash = A2_HASH_FIELDS(hash, &memories[i], a2_memory, key, normal);
    return A2_HASH_FIELDS(a2_hash_words(hash, &is_asleep, 4), body, a2_body, desc, tile_sum);
}

/* -- Public */

AABB2D_API aabb2d_id aabb2d_add(aabb2d_world *world, const aabb2d_collider_desc *desc) {
    const char *fault =
        a2_either(a2_check_changeable(world), desc ? a2_check_any_shape(&desc->shape) : "the desc is NULL");
    if (!fault) fault = a2_check_adding(world, desc, desc->shape.type == AABB2D_SHAPE_POLYGON);
    if (fault) return a2_refuse(world, __func__, fault);
    a2_collider *collider = a2_create(world, desc);
    a2_store_shape(world, collider, &desc->shape);
    a2_enrol(world, collider);
    return collider->id;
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
    a2_store_outline(world, collider, &outline);
    a2_enrol(world, collider);
    return collider->id;
#endif
}

AABB2D_API aabb2d_id aabb2d_add_tilemap(aabb2d_world *world, const aabb2d_tilemap_desc *desc) {
    a2_tilemap map;
    const char *fault =
        a2_either(a2_check_changeable(world), desc ? a2_check_compound_kind(desc->kind) : "the desc is NULL");
    if (!fault) fault = a2_make_tilemap(&map, desc);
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
    a2_set_core(collider, A2_TILEMAP, a2_tilemap_bounds(&map), 0);
    a2_enrol(world, collider);
    return collider->id;
}

AABB2D_API bool aabb2d_rebind_tilemap(aabb2d_world *world, aabb2d_id id, const void *cells, const aabb2d_tile *tiles) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    if (a2_type(collider) != A2_TILEMAP) return a2_refuse(world, __func__, "the collider is not a tilemap");
    a2_tilemap *old = a2_map_of(world, collider), map = *old;
    if (tiles && !map.tiles) return a2_refuse(world, __func__, "the tilemap was added with no table");
    map.cells = cells;
    if (tiles) map.tiles = tiles;
    const char *fault = a2_either(a2_check_cells(&map), a2_survey_table(&map));
    if (fault) return a2_refuse(world, __func__, fault);
    /* Rebinding to equal data, as a rollback does, must leave no trace. */
    const bool differs = map.has_triggers != old->has_triggers || !a2_same(map.overhang, old->overhang);
    if (differs) a2_withdraw(world, collider);
    *old = map;
    a2_set_core(collider, A2_TILEMAP, a2_tilemap_bounds(&map), 0);
    if (differs) a2_enrol(world, collider);
    return true;
}

AABB2D_API bool aabb2d_remove(aabb2d_world *world, aabb2d_id id) {
    a2_collider *collider = a2_to_change(world, id, __func__, NULL);
    if (!collider) return false;
    const uint32_t slot = a2_slot_of(world, collider);
    a2_withdraw(world, collider);
    a2_drop_nodes(world, collider);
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
    out->tag = collider->tag;
    out->user = collider->user;
    out->material =
        a2_type(collider) == A2_TILEMAP ? a2_map_of(world, collider)->material : a2_extra_of(world, collider)->material;
    if (out->kind == AABB2D_KIND_BODY) out->body = a2_body_of(world, collider)->desc;
    out->reports_touches = (collider->flags & A2_REPORTS) != 0;
    out->is_disabled = (collider->flags & A2_DISABLED) != 0;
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

AABB2D_API bool aabb2d_set_position(aabb2d_world *world, aabb2d_id id, aabb2d_vec position) {
    a2_collider *collider = a2_to_change(world, id, __func__, a2_check_position(position));
    if (!collider) return false;
    a2_teleport(world, collider, position);
    world->grid.work++;
    a2_tidy(world);
    return true;
}

AABB2D_API int aabb2d_set_positions(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *positions, int count) {
    const char *fault = a2_either(a2_check_changeable(world), count < 0 ? "the count is negative" : NULL);
    if (!fault && count > 0 && (!ids || !positions)) fault = "an array is NULL";
    if (fault) return a2_refuse(world, __func__, fault);
    if (!a2_are_positions(positions, (size_t)count)) return a2_refuse(world, __func__, A2_BAD_NUMBER("a position"));
    if ((uint32_t)count > a2_most_movers(world)) world->are_pairs_known = false;
    int moved = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
#ifndef A2_SCALAR
        if (!world->bodies.used && !world->sensor_count) {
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

AABB2D_API bool aabb2d_set_shape(aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape) {
    a2_collider *collider = a2_to_change(world, id, __func__, a2_check_any_shape(shape));
    if (!collider) return false;
    if (a2_is_compound(collider)) return a2_refuse(world, __func__, "the collider is an outline or a tilemap");
    if (shape->type == AABB2D_SHAPE_POLYGON && !a2_has_node(collider) && !a2_has_room(&world->nodes, 1))
        return a2_refuse(world, __func__, A2_FULL("shapes", "max_shapes"));
    a2_withdraw(world, collider);
    a2_drop_nodes(world, collider);
    a2_store_shape(world, collider, shape);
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

AABB2D_API aabb2d_world *aabb2d_world_grow(const aabb2d_world *world, void *memory, size_t size,
                                           const aabb2d_world_desc *desc) {
    size_t needed = 0;
    const char *fault = a2_either(a2_check_changeable(world), a2_check_world_desc(desc, &needed));
    if (!fault && a2_is_smaller(desc, world)) fault = "a capacity is smaller than before";
    if (!fault) {
        const size_t own =
            world->pair_scratch + (world->pairs.capacity ? a2_bands_size(world->colliders.capacity, 1) : 0);
        if ((uintptr_t)memory - (uintptr_t)world < own || (uintptr_t)world - (uintptr_t)memory < needed)
            fault = "the memory overlaps the world's own";
    }
    if (fault) a2_report(__func__, fault);
    aabb2d_world *copy = fault ? NULL : a2_make_world(__func__, memory, size, desc);
    if (copy) a2_copy_world(copy, world);
    return copy;
}

AABB2D_API uint64_t aabb2d_world_hash(const aabb2d_world *world) {
    if (a2_check_world(world)) return a2_report(__func__, a2_check_world(world));
    uint64_t hash = A2_HASH_FIELDS(A2_MAGIC, world, aabb2d_world, up, is_locked);
    for (uint32_t slot = 0; slot < world->slot_top; slot++)
        if (a2_collider_at(world, slot)->id) hash = a2_hash_collider(world, a2_collider_at(world, slot), hash);
    uint64_t contacts = 0; /* a sum, since new ones are in no order yet */
    for (uint32_t i = 0; i < world->records.used; i++)
        contacts += A2_HASH_FIELDS((uint64_t)(i < world->open_count), a2_record_at(world, i), aabb2d_event, a, a_user);
    return hash + contacts;
}

/* ==== [queries] =============================================================================================== */

/* Everything from here on sees a world as convex parts: a simple collider is one, a tilemap has one for each
   filled cell, and an outline one for each edge. A closed outline has one more, its inside, which holds whatever
   has its centre there and stops nothing else. Ties between parts are broken by their names, never by the order
   in which they were found, so no result depends on how the grid happens to be packed. */

enum { A2_PART_BOX, A2_PART_SHAPE, A2_PART_TILE, A2_PART_EDGE, A2_PART_INSIDE };

typedef struct {
    aabb2d_box box; /* the part itself if it is a box, and otherwise bounds on it */
    aabb2d_item item;
    uint32_t slot;
    uint32_t edge; /* a node, times 8, plus a place in it */
    uint8_t form, response;
    bool is_trigger, is_one_way;
    bool is_plain; /* known to have no material */
} a2_part;

typedef struct a2_search a2_search;
struct a2_search {
    a2_path path;
    const aabb2d_world *world;
    const aabb2d_filter *filter; /* may be NULL */
    const a2_collider *self;     /* may be NULL; if not, only what it interacts with is found */
    bool finds_triggers, finds_solids;
    void (*visit)(a2_search *search, a2_part *part);
};

/* The shape that is tested against parts. */
typedef struct {
    const aabb2d_shape *shape;
    aabb2d_box local;
    float tolerance;
} a2_probe;

A2_HOT a2_probe a2_probe_of(const aabb2d_shape *shape, aabb2d_vec at, bool is_exact) {
    const aabb2d_box local = a2_local_bounds(shape);
    const a2_probe probe = {shape, local, is_exact ? 0 : a2_tolerance(local, at)};
    return probe;
}

A2_HOT bool a2_item_before(const aabb2d_item *a, const aabb2d_item *b) {
    if (a->id != b->id) return a->id < b->id;
    return a->cell_y != b->cell_y ? a->cell_y < b->cell_y : a->cell_x < b->cell_x;
}

/* An outline's edges are always found in order, so the first of them to be found stays first. */
A2_HOT bool a2_part_before(const a2_part *a, const a2_part *b) { return a2_item_before(&a->item, &b->item); }

/* -- Finding parts */

A2_HOT void a2_offer_part(a2_search *search, const a2_collider *owner, uint32_t layer, a2_part *part) {
    const aabb2d_filter *filter = search->filter;
    if (!(part->is_trigger ? search->finds_triggers : search->finds_solids)) return;
    if (search->self && !a2_interact(search->self, owner, layer)) return;
    if (filter && (!(layer & ~filter->ignore) ||
                   (filter->accept && !filter->accept(search->world, &part->item, filter->context))))
        return;
    search->visit(search, part);
}

A2_APART void a2_search_tiles(a2_search *search, const a2_collider *owner, a2_part *part) {
    const a2_tilemap *map = a2_map_of(search->world, owner);
    a2_tile_walk walk;
    if (!search->finds_solids && !map->has_triggers) return;
    a2_begin_tiles(&walk, map, owner->position, &search->path);
    while (a2_next_tile(&walk)) {
        const aabb2d_tile *tile = a2_tile_for(map, walk.value);
        part->box = walk.box;
        part->item.cell_x = walk.column;
        part->item.cell_y = walk.row;
        part->item.cell_value = walk.value;
        part->form = A2_PART_BOX;
        part->is_trigger = tile && tile->is_trigger;
        part->is_one_way = tile && !a2_is_zero(tile->one_way);
        if (tile && tile->type == AABB2D_TILE_POLYGON) {
            aabb2d_shape shape;
            a2_tile_shape(map, walk.value, &shape);
            const aabb2d_box local = a2_local_bounds(&shape);
            part->box = a2_shifted(local, walk.box.min);
            if (local.max.x == map->tile_size.x) part->box.max.x = walk.box.max.x;
            if (local.max.y == map->tile_size.y) part->box.max.y = walk.box.max.y;
            if (shape.type != AABB2D_SHAPE_BOX) part->form = A2_PART_TILE;
        }
        a2_offer_part(search, owner, tile && tile->layer ? tile->layer : owner->layer, part);
    }
}

#ifndef AABB2D_BOXES_ONLY
/* The next node of an outline, from `index` on, whose bounds the path meets; runs that it misses are skipped. */
static uint32_t a2_next_node(const aabb2d_world *world, uint32_t index, aabb2d_vec offset, const a2_path *path) {
    while (index != A2_NIL) {
        const a2_node *node = a2_node_at(world, index);
        const aabb2d_box run = a2_shifted(node->as.piece.run_bounds, offset);
        const aabb2d_box own = a2_shifted(node->as.piece.bounds, offset);
        const bool skips_run = run.min.x <= run.max.x && !a2_meets(path, &run);
        if (!skips_run && a2_meets(path, &own)) break;
        index = skips_run ? node->as.piece.next_run : node->next;
    }
    return index;
}

/* By counting the edges that cross the line from the point toward +x. A point on an edge is not inside. */
A2_APART bool a2_outline_holds(const aabb2d_world *world, const a2_collider *outline, aabb2d_vec point) {
    const aabb2d_vec local = a2_sub(point, outline->position), zero = a2_vec(0, 0);
    bool is_inside = false;
    a2_path line;
    a2_aim(&line, a2_box(local, a2_vec(A2_HUGE, local.y)), zero);
    for (uint32_t i = a2_first_node(world, outline); (i = a2_next_node(world, i, zero, &line)) != A2_NIL;) {
        const a2_piece *piece = &a2_node_at(world, i)->as.piece;
        for (int32_t k = 1; k < piece->count; k++) {
            const aabb2d_vec a = piece->points[k - 1], b = piece->points[k];
            const aabb2d_box span = a2_span(a, b);
            if (!a2_touches(&span, &line.box)) continue;
            const double turn = a2_turn(a, b, local);
            if (turn == 0 && span.min.x <= local.x) return false;
            is_inside ^= (a.y > local.y) != (b.y > local.y) && (turn > 0) == (b.y > a.y);
        }
        i = a2_node_at(world, i)->next;
    }
    return is_inside;
}

A2_APART void a2_search_outline(a2_search *search, const a2_collider *owner, a2_part *part) {
    const aabb2d_world *world = search->world;
    const aabb2d_vec offset = owner->position;
    part->form = A2_PART_INSIDE;
    if (owner->flags & A2_CLOSED) a2_offer_part(search, owner, owner->layer, part);
    part->form = A2_PART_EDGE;
    for (uint32_t i = a2_first_node(world, owner); (i = a2_next_node(world, i, offset, &search->path)) != A2_NIL;) {
        const a2_piece *piece = &a2_node_at(world, i)->as.piece;
        for (int32_t k = 1; k < piece->count; k++) {
            part->box = a2_shifted(a2_span(piece->points[k - 1], piece->points[k]), offset);
            part->edge = 8 * i + (uint32_t)k - 1;
            if (a2_meets(&search->path, &part->box)) a2_offer_part(search, owner, owner->layer, part);
        }
        i = a2_node_at(world, i)->next;
    }
}
#endif

static void a2_search_collider(a2_search *search, uint32_t slot, const aabb2d_box *bounds) {
    const a2_collider *owner = a2_collider_at(search->world, slot);
    const aabb2d_filter *filter = search->filter;
    if (owner == search->self) return;
    if (filter && (owner->id == filter->exclude || (filter->group && owner->group == filter->group))) return;
    a2_part part = {*bounds, {owner->id, 0, 0, 0}, slot, 0, A2_PART_BOX, 0, false, false, false};
    part.is_trigger = (owner->flags & A2_TRIGGER) != 0;
    part.is_one_way = (owner->flags & A2_ONE_WAY) != 0;
    if (a2_type(owner) == A2_TILEMAP) {
        a2_search_tiles(search, owner, &part);
        return;
    }
    A2_UNLESS_BOXES(a2_type(owner) != A2_OUTLINE, a2_search_outline(search, owner, &part); return );
    if (a2_type(owner) != AABB2D_SHAPE_BOX) part.form = A2_PART_SHAPE;
    a2_offer_part(search, owner, owner->layer, &part);
}

static void a2_search_entry(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    a2_search *search = (a2_search *)(void *)path;
    const uint32_t slot = entry->bits & A2_SLOT_MASK;
    if (!(entry->bits & A2_ENTRY_PLAIN) || search->filter || search->self) {
        a2_search_collider(search, slot, box);
    } else if (search->finds_solids) {
        a2_part part = {*box, {entry->id, 0, 0, 0}, slot, 0, A2_PART_BOX, 0, false, false, true};
        search->visit(search, &part);
    }
}

A2_HOT void a2_begin_search(a2_search *search, const aabb2d_world *world, const aabb2d_filter *filter,
                            void (*visit)(a2_search *, a2_part *)) {
    search->path.visit = a2_search_entry;
    search->world = world;
    search->filter = filter;
    search->self = NULL;
    search->finds_triggers = filter && filter->includes_triggers;
    search->finds_solids = true;
    search->visit = visit;
}

A2_APART void a2_search_world(a2_search *search, aabb2d_box box, aabb2d_vec delta) {
    const aabb2d_filter *filter = search->filter;
    a2_aim(&search->path, box, delta);
    if (search->self || filter) {
        search->path.ignore = search->self ? search->self->ignore : filter->ignore;
        search->path.group = search->self ? search->self->group : filter->group;
    }
    a2_grid_walk(&search->world->grid, &search->path);
}

static void a2_search_one(a2_search *search, const a2_collider *collider, aabb2d_box box, aabb2d_vec delta) {
    const aabb2d_box bounds = a2_bounds(collider);
    a2_aim(&search->path, box, delta);
    a2_search_collider(search, a2_slot_of(search->world, collider), &bounds);
}

/* A simple collider as a part. */
static a2_part a2_whole_part(const aabb2d_world *world, const a2_collider *collider) {
    const a2_part part = {a2_bounds(collider),
                          {collider->id, 0, 0, 0},
                          a2_slot_of(world, collider),
                          0,
                          a2_type(collider) == AABB2D_SHAPE_BOX ? (uint8_t)A2_PART_BOX : (uint8_t)A2_PART_SHAPE,
                          0,
                          (collider->flags & A2_TRIGGER) != 0,
                          (collider->flags & A2_ONE_WAY) != 0,
                          false};
    return part;
}

/* -- Testing parts */

static a2_placed a2_part_shape(const aabb2d_world *world, const a2_part *part, aabb2d_shape *shape) {
    (void)world;
#ifndef AABB2D_BOXES_ONLY
    const a2_collider *owner = a2_collider_at(world, part->slot);
    if (part->form == A2_PART_TILE) {
        const a2_tilemap *map = a2_map_of(world, owner);
        a2_tile_shape(map, part->item.cell_value, shape);
        return a2_place(shape, a2_cell_box(map, owner->position, part->item.cell_x, part->item.cell_y).min);
    }
    if (part->form == A2_PART_EDGE) {
        const aabb2d_vec *points = a2_node_at(world, part->edge / 8)->as.piece.points + part->edge % 8;
        shape->type = AABB2D_SHAPE_SEGMENT;
        shape->count = 2;
        shape->radius = 0;
        shape->points[0] = points[0];
        shape->points[1] = points[1];
        return a2_place(shape, owner->position);
    }
    if (part->form == A2_PART_SHAPE) {
        a2_load_shape(world, owner, shape);
        return a2_place(shape, owner->position);
    }
#endif
    a2_make_box(shape, part->box);
    return a2_place(shape, a2_vec(0, 0));
}

A2_HOT bool a2_meets_as_box(const a2_probe *probe, const a2_part *part) {
    return part->form == A2_PART_BOX && probe->shape->type == AABB2D_SHAPE_BOX;
}

#ifndef AABB2D_BOXES_ONLY
/* A point that is within the probe. */
static aabb2d_vec a2_probe_center(const a2_probe *probe) {
    const aabb2d_vec *points = probe->shape->points;
    if (probe->shape->type != AABB2D_SHAPE_POLYGON) return a2_center(probe->local);
    return a2_scale(a2_add(a2_add(points[0], points[1]), points[2]), 1.0f / 3);
}

/* True when a circle or a capsule is plainly outside a side of a box, and a motion does not close on that side. */
A2_HOT bool a2_stays_outside(const a2_probe *probe, const a2_part *part, aabb2d_vec at, aabb2d_vec delta) {
    const aabb2d_shape *shape = probe->shape;
    if (part->form != A2_PART_BOX || shape->count > 2 || shape->type == AABB2D_SHAPE_BOX || probe->tolerance == 0)
        return false;
    const aabb2d_box core = a2_span(shape->points[0], shape->points[shape->count - 1]);
    const a2_wide low = a2_between(core.max, part->box.min), high = a2_between(part->box.max, core.min),
                  place = a2_widen(at);
    const double radius = (double)shape->radius;
    return ((low.x - place.x >= radius) & (delta.x <= 0)) | ((low.y - place.y >= radius) & (delta.y <= 0)) |
           ((high.x + place.x >= radius) & (delta.x >= 0)) | ((high.y + place.y >= radius) & (delta.y >= 0));
}

/* How a probe whose centre is inside a closed outline leaves it: by the boundary point nearest that centre. */
A2_APART void a2_way_out(const aabb2d_world *world, const a2_part *inside, const a2_probe *probe, aabb2d_vec at,
                         aabb2d_gap *out) {
    const a2_collider *outline = a2_collider_at(world, inside->slot);
    const aabb2d_vec center = a2_probe_center(probe), point = a2_add(at, center);
    aabb2d_gap nearest = {A2_HUGE, world->up, point, point};
    a2_part edge = *inside;
    edge.form = A2_PART_EDGE;
    for (uint32_t i = a2_first_node(world, outline); i != A2_NIL; i = a2_node_at(world, i)->next) {
        const a2_piece *piece = &a2_node_at(world, i)->as.piece;
        const aabb2d_box around = a2_grown(a2_shifted(piece->bounds, outline->position), nearest.distance);
        for (int32_t k = 1; k < piece->count && aabb2d_box_contains_point(around, point); k++) {
            aabb2d_shape shape;
            aabb2d_gap gap;
            edge.edge = 8 * i + (uint32_t)k - 1;
            a2_shape_gap(a2_place(&a2_point_shape, point), a2_part_shape(world, &edge, &shape), &gap);
            if (gap.distance < nearest.distance) nearest = gap;
        }
    }
    float behind = 0;
    for (int32_t i = 0; i < probe->shape->count; i++)
        behind = a2_max(behind, a2_dot(a2_sub(probe->shape->points[i], center), nearest.normal));
    out->distance = -(nearest.distance + behind + probe->shape->radius);
    out->normal = a2_negate(nearest.normal);
    out->b_point = nearest.b_point;
    out->a_point = a2_along(out->b_point, out->normal, out->distance);
}

/* An outline's inside has no depth of its own to give: it says to go up, by the probe's size. */
A2_APART void a2_other_touch(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                             float reach, a2_touch *out) {
    aabb2d_shape shape;
    if (part->form != A2_PART_INSIDE) {
        a2_hull_touch(a2_place(probe->shape, at), a2_part_shape(world, part, &shape), probe->tolerance, reach, out);
        return;
    }
    const bool holds = a2_outline_holds(world, a2_collider_at(world, part->slot), a2_add(at, a2_probe_center(probe)));
    out->gap = holds ? -a2_max(a2_size_of(probe->local), 2 * probe->tolerance + 1e-30f) : A2_HUGE;
    out->normal = world->up;
    out->face_count = 0;
}

A2_APART int a2_other_sweep(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                            aabb2d_vec delta, a2_impact *out) {
    if (part->form != A2_PART_INSIDE) {
        aabb2d_shape shape;
        if (a2_stays_outside(probe, part, at, delta)) return A2_MISS;
        return a2_hull_sweep(a2_place(probe->shape, at), delta, a2_part_shape(world, part, &shape), probe->tolerance,
                             out);
    }
    a2_touch touch;
    a2_other_touch(world, part, probe, at, 0, &touch);
    out->time = 0;
    out->end = at;
    out->normal = touch.normal;
    out->face_count = 0;
    return touch.gap < 0 ? A2_INSIDE : A2_MISS;
}
#endif

/* Faces are given when the gap is at most `reach`. */
A2_HOT void a2_part_touch(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                          float reach, a2_touch *out) {
    (void)world, (void)reach;
    A2_UNLESS_BOXES(a2_meets_as_box(probe, part), a2_other_touch(world, part, probe, at, reach, out); return );
    a2_box_touch(&probe->local, at, &part->box, probe->tolerance, out);
}

static float a2_part_gap(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at) {
    a2_touch touch;
    a2_part_touch(world, part, probe, at, -A2_HUGE, &touch);
    return touch.gap;
}

A2_HOT int a2_part_sweep(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                         aabb2d_vec delta, a2_impact *out) {
    (void)world;
    A2_UNLESS_BOXES(a2_meets_as_box(probe, part), return a2_other_sweep(world, part, probe, at, delta, out));
    return a2_box_sweep(&probe->local, at, delta, &part->box, probe->tolerance, out);
}

A2_HOT void a2_part_points(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                           aabb2d_vec normal, bool just_meet, aabb2d_contact *out) {
    const aabb2d_box own = a2_shifted(probe->local, at);
    (void)world;
    (void)just_meet;
#ifndef AABB2D_BOXES_ONLY
    if (part->form == A2_PART_INSIDE) {
        out->point = out->points[0] = out->points[1] = a2_center(own);
        out->point_count = 1;
        return;
    }
    if (!a2_meets_as_box(probe, part)) {
        aabb2d_shape shape;
        a2_hull_points(a2_place(probe->shape, at), a2_part_shape(world, part, &shape), normal, probe->tolerance,
                       just_meet, out);
        return;
    }
#endif
    a2_box_points(&own, &part->box, normal, out);
}

static const aabb2d_material *a2_item_material(const aabb2d_world *world, const a2_collider *owner, uint32_t value) {
    if (a2_type(owner) != A2_TILEMAP) return &a2_extra_of(world, owner)->material;
    const aabb2d_tile *tile = a2_tile_for(a2_map_of(world, owner), value);
    return tile ? &tile->material : &a2_map_of(world, owner)->material;
}

static const aabb2d_material *a2_part_material(const aabb2d_world *world, const a2_part *part) {
    return part->is_plain ? &a2_no_extra.material
                          : a2_item_material(world, a2_collider_at(world, part->slot), part->item.cell_value);
}

static void a2_make_hit(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                        aabb2d_vec normal, bool just_meet, aabb2d_hit *out) {
    aabb2d_contact contact;
    a2_part_points(world, part, probe, at, normal, just_meet, &contact);
    out->id = part->item.id;
    out->time = 0;
    out->normal = normal;
    out->point = contact.point;
    out->cell_x = part->item.cell_x;
    out->cell_y = part->item.cell_y;
    out->cell_value = part->item.cell_value;
    out->material = *a2_part_material(world, part);
    out->response = part->response;
    out->starts_inside = out->is_crushed = false;
}

/* -- One-way surfaces */

/* +1 or -1 for an edge of a closed outline, by which of its sides is the inside; otherwise 0. */
static float a2_edge_hand(const aabb2d_world *world, const a2_part *part, aabb2d_vec *edge) {
    const uint32_t flags = a2_collider_at(world, part->slot)->flags;
    if (part->form != A2_PART_EDGE || !(flags & A2_CLOSED)) return 0;
    const aabb2d_vec *points = a2_node_at(world, part->edge / 8)->as.piece.points + part->edge % 8;
    *edge = a2_unit(a2_sub(points[1], points[0]));
    return flags & A2_WOUND_BACK ? -1 : 1;
}

#ifndef AABB2D_BOXES_ONLY
/* A symmetric probe centred on an edge overlaps it equally both ways, but only one leads out of a closed outline. */
static aabb2d_vec a2_prefer_outward(const aabb2d_world *world, const a2_part *part, const a2_probe *probe,
                                    aabb2d_vec at, aabb2d_vec normal) {
    aabb2d_vec edge = a2_vec(0, 0);
    const float hand = a2_edge_hand(world, part, &edge);
    if (probe->shape->type == AABB2D_SHAPE_POLYGON || hand * a2_dot(a2_perp(edge), normal) <= 0) return normal;
    aabb2d_shape shape;
    const a2_placed placed = a2_part_shape(world, part, &shape);
    const aabb2d_vec center = a2_sub(a2_add(at, a2_probe_center(probe)), placed.at);
    const bool is_centred = a2_turn(shape.points[0], shape.points[1], center) == 0 &&
                            aabb2d_box_contains_point(a2_span(shape.points[0], shape.points[1]), center);
    return is_centred && a2_abs(a2_dot(edge, normal)) < 1e-4f ? a2_negate(normal) : normal;
}
#endif

#define A2_SQUARE 1e-4f /* directions whose dot product is under this are at right angles */

/* The way a one-way part is open. The underside of a closed outline is open nowhere, and gives zero. */
A2_APART aabb2d_vec a2_open_side(const aabb2d_world *world, const a2_part *part) {
    const a2_collider *owner = a2_collider_at(world, part->slot);
    aabb2d_vec edge = a2_vec(0, 0);
    if (a2_type(owner) == A2_TILEMAP) {
        const aabb2d_tile *tile = a2_tile_for(a2_map_of(world, owner), part->item.cell_value);
        return tile ? a2_unit(a2_flip(tile->one_way, part->item.cell_value, edge)) : edge;
    }
    const aabb2d_vec open = a2_extra_of(world, owner)->one_way;
    const float hand = a2_edge_hand(world, part, &edge);
    return hand != 0 && hand * a2_dot(a2_perp(edge), open) > -A2_SQUARE ? a2_vec(0, 0) : open;
}

/* A round shape that comes sideways at a ledge's corner, from below its top, did not begin on the open side. */
static bool a2_clips_ledge(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                           aabb2d_vec delta) {
    const aabb2d_vec open = a2_open_side(world, part);
    const aabb2d_box own = a2_shifted(probe->local, at);
    if (!a2_is_axis(open) || (part->form != A2_PART_BOX && a2_dot(a2_sides(part->box), open) != 0)) return false;
    const bool is_forward = open.x + open.y > 0;
    const float height =
        a2_dot(a2_sub(is_forward ? own.min : own.max, is_forward ? part->box.max : part->box.min), open);
    return height < -probe->tolerance && a2_abs(a2_dot(delta, a2_perp(open))) > -a2_dot(delta, open) &&
           a2_part_gap(world, part, probe, at) > probe->tolerance;
}

/* Keeps the faces of a hit that are open, and says whether it still is one. */
A2_APART bool a2_one_way_blocks(const aabb2d_world *world, const a2_part *part, const a2_probe *probe, aabb2d_vec at,
                                aabb2d_vec delta, a2_impact *impact) {
    const aabb2d_vec open = a2_open_side(world, part);
    int32_t kept = 0;
    for (int32_t i = 0; i < impact->face_count; i++)
        if (a2_dot(impact->faces[i], open) > A2_SQUARE) impact->faces[kept++] = impact->faces[i];
    if (impact->face_count == 0)
        return a2_dot(impact->normal, open) > A2_SQUARE && !a2_clips_ledge(world, part, probe, at, delta);
    impact->face_count = kept;
    if (kept && a2_dot(impact->normal, open) <= A2_SQUARE) impact->normal = impact->faces[0];
    return kept > 0;
}

/* -- Overlaps */

typedef struct {
    a2_search search;
    a2_probe probe;
    aabb2d_vec at;
    float reach; /* a gap under this is an overlap */
    aabb2d_item *out;
    int capacity;
    uint64_t total;
    uint32_t last_outline;
} a2_overlap;

static void a2_list_overlap(a2_search *search, a2_part *part) {
    a2_overlap *query = (a2_overlap *)(void *)search;
    a2_touch touch;
    if (part->slot == query->last_outline) return;
    a2_part_touch(search->world, part, &query->probe, query->at, -A2_HUGE, &touch);
    if (touch.gap >= query->reach) return;
    if (part->form >= A2_PART_EDGE) query->last_outline = part->slot;
    if (query->total < (uint64_t)query->capacity) query->out[query->total] = part->item;
    query->total++;
}

#define A2_JUST_OVER_ZERO 1.2e-38f

A2_HOT void a2_begin_overlap(a2_overlap *query, const aabb2d_world *world, const a2_probe *probe, aabb2d_vec at,
                             float reach, const aabb2d_filter *filter, aabb2d_item *out, int capacity) {
    a2_begin_search(&query->search, world, filter, a2_list_overlap);
    query->probe = *probe;
    query->at = at;
    query->reach = reach;
    query->out = out;
    query->capacity = capacity;
    query->total = 0;
    query->last_outline = A2_NIL;
}

A2_APART uint64_t a2_list_overlaps(const aabb2d_world *world, const a2_probe *probe, aabb2d_vec at, float reach,
                                   const aabb2d_filter *filter, aabb2d_item *out, int capacity) {
    a2_overlap query;
    a2_begin_overlap(&query, world, probe, at, reach, filter, out, capacity);
    a2_search_world(&query.search, a2_shifted(probe->local, at), a2_vec(0, 0));
    return query.total;
}

#ifdef A2_UNSURE
/* The shortcut for a box with no filter: a plain box needs nothing but what the grid holds. */
typedef struct {
    a2_path path;
    const aabb2d_world *world;
    aabb2d_item *out;
    size_t capacity;
    uint64_t total;
} a2_box_query;

/* From the first that is not plain, the rest of a haul goes the general way. */
A2_APART uint64_t a2_list_other(const a2_box_query *list, uint64_t total, const a2_haul *haul, uint64_t lanes) {
    aabb2d_shape shape;
    a2_overlap query;
    a2_make_box(&shape, list->path.box);
    const a2_probe probe = {&shape, list->path.box, 0};
    a2_begin_overlap(&query, list->world, &probe, a2_vec(0, 0), 0, NULL, list->out, (int)list->capacity);
    a2_aim(&query.search.path, probe.local, a2_vec(0, 0));
    query.total = total;
    a2_visit_haul(&query.search.path, haul, lanes);
    return query.total;
}

static void a2_take_for_list(a2_path *path, const a2_haul *given, uint64_t lanes) {
    a2_box_query *list = (a2_box_query *)(void *)path;
    const a2_haul haul = *given;
    const aabb2d_box own = path->box;
    uint64_t total = list->total;
    do {
        const a2_catch caught = a2_catch_of(&haul, lanes);
        if (A2_RARELY(!(caught.entry->bits & A2_ENTRY_PLAIN))) break;
        if (A2_RARELY(!a2_belongs(&haul, caught) || !a2_overlaps_at_once(&own, caught.box))) continue;
        const aabb2d_item item = {caught.entry->id, 0, 0, 0};
        if (!A2_RARELY(total >= list->capacity)) list->out[total] = item;
        total++;
    } while (lanes &= lanes - 1);
    list->total = lanes ? a2_list_other(list, total, given, lanes) : total;
}

A2_HOT uint64_t a2_quick_list(const aabb2d_world *world, a2_f4 box, aabb2d_item *out, int capacity) {
    a2_box_query list;
    a2_reset_path(&list.path, false);
    a2_store4((a2_f32 *)&list.path.box, box);
    list.path.take = a2_take_for_list;
    list.world = world;
    list.out = out;
    list.capacity = (size_t)capacity;
    list.total = 0;
    a2_walk_area(&world->grid, &list.path, a2_widened(a2_swap_halves4(box)));
    return list.total;
}
#endif

A2_FALLBACK int a2_query_box(const char *call, const aabb2d_world *world, aabb2d_box box, const aabb2d_filter *filter,
                             aabb2d_item *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_world(world), a2_either(a2_check_box(&box), a2_check_list(out, capacity)));
    if (fault) return a2_refuse_list(call, fault, total);
    aabb2d_shape shape;
    a2_make_box(&shape, box);
    const a2_probe probe = {&shape, box, 0};
    return a2_listed(a2_list_overlaps(world, &probe, a2_vec(0, 0), 0, filter, out, capacity), capacity, total);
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

/* -- Casts */

/* A part, and how a sweep meets it. */
typedef struct {
    a2_part part;
    a2_impact impact;
    int outcome; /* A2_MISS for none */
} a2_block;

typedef struct {
    a2_search search;
    a2_probe probe;
    aabb2d_vec origin;
    a2_block best; /* of all; or with a list, of the outline being walked */
    a2_hits *list; /* may be NULL */
    uint32_t inside_slot;
    /* A ray's earliest grazes, on each side, that last until after `after` */
    a2_block grazes[2];
    float after;
    bool seeks_grazes, is_past_after;
} a2_cast;

A2_HOT bool a2_block_before(const a2_part *part, const a2_impact *impact, const a2_block *other) {
    if (other->outcome == A2_MISS) return true;
    return impact->time != other->impact.time ? impact->time < other->impact.time : a2_part_before(part, &other->part);
}

A2_HOT void a2_keep_block(a2_block *block, const a2_part *part, const a2_impact *impact, int outcome) {
    block->part = *part;
    block->impact = *impact;
    block->outcome = outcome;
}

/* A step off a corner, out through one face and in past another. If a neighbour is there, the first is buried. */
static aabb2d_vec a2_past_corner(const a2_block *block, int32_t face, float tolerance) {
    const a2_impact *impact = &block->impact;
    const float step = a2_max(
        4 * tolerance, a2_max(a2_reach(impact->end) * (8 * A2_EPSILON), a2_size_of(block->part.box) * (1.0f / 65536)));
    return a2_along(impact->end, a2_sub(impact->faces[face], impact->faces[!face]), step);
}

static void a2_finish_hit(const a2_cast *cast, const a2_block *block, aabb2d_hit *out) {
    a2_make_hit(cast->search.world, &block->part, &cast->probe, block->impact.end, block->impact.normal,
                block->outcome == A2_HIT, out);
    out->time = block->impact.time;
    out->starts_inside = block->outcome == A2_INSIDE;
#ifndef AABB2D_BOXES_ONLY
    if (out->starts_inside)
        out->normal = a2_prefer_outward(cast->search.world, &block->part, &cast->probe, cast->origin, out->normal);
    if (block->part.form != A2_PART_INSIDE) return;
    aabb2d_gap gap;
    a2_way_out(cast->search.world, &block->part, &cast->probe, cast->origin, &gap);
    out->normal = gap.normal;
    out->point = gap.b_point;
#endif
}

static void a2_list_best(a2_cast *cast) {
    aabb2d_hit hit;
    if (cast->best.outcome == A2_MISS) return;
    a2_finish_hit(cast, &cast->best, &hit);
    a2_add_hit(cast->list, &hit);
    cast->best.outcome = A2_MISS;
}

A2_APART void a2_note_graze(a2_cast *cast, const a2_part *part, a2_impact *impact) {
    const aabb2d_world *world = cast->search.world;
    const aabb2d_vec delta = cast->search.path.delta;
    aabb2d_vec edge = a2_vec(0, 0);
    if (impact->side == 0) { /* along an edge: a closed outline's inside is on one side of it */
        const float hand = a2_edge_hand(world, part, &edge);
        if (hand == 0) return;
        impact->side = hand * a2_dot(edge, a2_unit(delta)) > 0 ? 1 : -1;
    }
    if (impact->until < cast->after || (cast->is_past_after && impact->until == cast->after)) return;
    if (part->is_one_way && a2_dot(impact->normal, a2_open_side(world, part)) <= A2_SQUARE) return;
    a2_block *side = &cast->grazes[impact->side > 0];
    if (a2_block_before(part, impact, side)) a2_keep_block(side, part, impact, A2_HIT);
}

static void a2_cast_part(a2_search *search, a2_part *part) {
    a2_cast *cast = (a2_cast *)(void *)search;
    a2_impact impact;
    const int outcome = a2_part_sweep(search->world, part, &cast->probe, cast->origin, search->path.delta, &impact);
    if (outcome == A2_MISS || part->slot == cast->inside_slot) return;
    if (outcome == A2_INSIDE && !(search->filter && search->filter->includes_start && !part->is_one_way)) {
        if (part->form == A2_PART_INSIDE && !part->is_one_way) cast->inside_slot = part->slot;
        return;
    }
    if (outcome == A2_GRAZE) a2_note_graze(cast, part, &impact);
    if (outcome == A2_GRAZE || cast->seeks_grazes) return;
    if (part->is_one_way &&
        !a2_one_way_blocks(search->world, part, &cast->probe, cast->origin, search->path.delta, &impact))
        return;
    if (cast->list && !(part->form == A2_PART_EDGE && cast->best.outcome && part->slot == cast->best.part.slot))
        a2_list_best(cast);
    if (!a2_block_before(part, &impact, &cast->best)) return;
    a2_keep_block(&cast->best, part, &impact, outcome);
    if (!cast->list) search->path.end = a2_min(impact.time * (1 + 4 * A2_EPSILON), 1);
}

/* Walks ever longer stretches from `after` on, until each side has a graze. Starting from the origin each time would
   make a long seam cost the square of its length. */
static void a2_find_grazes(a2_cast *cast, float span, float end) {
    const aabb2d_vec delta = cast->search.path.delta;
    const float start = a2_min(cast->after, end);
    const aabb2d_vec way = a2_scale(delta, start), from = a2_add(cast->origin, way);
    const aabb2d_box box = a2_grown(a2_box(from, from), (a2_reach(cast->origin) + a2_reach(way)) * (2 * A2_EPSILON));
    const a2_block *grazes = cast->grazes;
    for (span = a2_max(span, a2_max(start * A2_EPSILON, A2_JUST_OVER_ZERO));; span *= 4) {
        const float stop = a2_min(start + span, end);
        cast->grazes[0].outcome = cast->grazes[1].outcome = A2_MISS;
        a2_aim(&cast->search.path, box, delta);
        cast->search.path.end = a2_min(stop - start + stop * (4 * A2_EPSILON), 1);
        a2_grid_walk(&cast->search.world->grid, &cast->search.path);
        const bool has_both = grazes[0].outcome && grazes[1].outcome;
        if (stop == end || (has_both && a2_max(grazes[0].impact.time, grazes[1].impact.time) <= stop)) return;
    }
}

/* Finds the next time, up to `end`, at which a ray is grazed on both sides at once, by stepping past the grazes
   of whichever side is behind. Each round begins with the earliest of each side known. */
A2_APART const a2_block *a2_next_seam(a2_cast *cast, float end) {
    const a2_path *path = &cast->search.path;
    cast->seeks_grazes = true;
    while (cast->grazes[0].outcome && cast->grazes[1].outcome) {
        const bool is_second = !a2_block_before(&cast->grazes[1].part, &cast->grazes[1].impact, &cast->grazes[0]);
        a2_block *later = &cast->grazes[is_second];
        const a2_block *earlier = &cast->grazes[!is_second];
        const float time = later->impact.time;
        const bool is_new = time > cast->after || (time == 0 && cast->after == 0 && later->impact.until > 0);
        const bool is_seam = earlier->impact.until >= time;
        if (time > end) break;
        if (is_seam && is_new && earlier->impact.until > 0) {
            if (earlier->impact.time == time) later = &cast->grazes[!is_second];
            later->impact.end = a2_along(cast->origin, path->delta, time);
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

A2_HOT void a2_begin_cast(a2_cast *cast, const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                          const aabb2d_filter *filter, a2_hits *list) {
    a2_begin_search(&cast->search, world, filter, a2_cast_part);
    cast->probe = a2_probe_of(shape, origin, shape == &a2_point_shape);
    cast->origin = origin;
    cast->list = list;
    cast->inside_slot = A2_NIL;
    cast->best.outcome = cast->grazes[0].outcome = cast->grazes[1].outcome = A2_MISS;
    cast->after = 0;
    cast->seeks_grazes = false;
    cast->is_past_after = true;
}

A2_HOT const char *a2_check_cast(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta) {
    return a2_either(a2_check_world(world), a2_either(a2_check_position(origin), a2_check_delta(delta)));
}

A2_APART bool a2_finish_cast(a2_cast *cast, aabb2d_hit *out) {
    if (cast->grazes[0].outcome && cast->grazes[1].outcome) {
        const a2_block *seam = a2_next_seam(cast, cast->best.outcome ? cast->best.impact.time : 1);
        if (seam && a2_block_before(&seam->part, &seam->impact, &cast->best)) cast->best = *seam;
    }
    if (!cast->best.outcome || !out) return cast->best.outcome != A2_MISS;
    a2_impact *impact = &cast->best.impact;
    if (impact->face_count >= 2) {
        bool is_buried[2];
        for (int32_t face = 0; face < 2; face++)
            is_buried[face] = a2_list_overlaps(cast->search.world, &cast->probe,
                                               a2_past_corner(&cast->best, face, cast->probe.tolerance),
                                               -cast->probe.tolerance, cast->search.filter, NULL, 0) > 0;
        if (is_buried[0] != is_buried[1]) impact->normal = impact->faces[is_buried[0]];
    }
    a2_finish_hit(cast, &cast->best, out);
    return true;
}

A2_APART bool a2_cast_first(const char *call, const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                            aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out) {
    const char *fault =
        a2_either(a2_check_cast(world, origin, delta), shape == &a2_point_shape ? NULL : a2_check_any_shape(shape));
    if (fault) return a2_report(call, fault);
    a2_cast cast;
    a2_begin_cast(&cast, world, shape, origin, filter, NULL);
    a2_search_world(&cast.search, a2_shifted(cast.probe.local, origin), delta);
    return a2_finish_cast(&cast, out);
}

#ifdef A2_UNSURE
/* The shortcut for a slanting ray with no filter. Among plain boxes it only keeps the one that is reached first, so
   meeting one twice does no harm. All else is cast against as usual. */
typedef struct {
    a2_path path;
    a2_f4 origin, delta;
    uint64_t first; /* the time's bits, and then the id: negative times sort last */
    const aabb2d_box *box;
    const aabb2d_world *world;
    bool has_cast;
    a2_cast cast;
} a2_ray;

/* When a ray enters each slab of a box, and when it leaves the first of them. */
A2_HOT a2_f4 a2_ray_times(const a2_ray *ray, const aabb2d_box *box, a2_f4 *leave) {
    const a2_f4 times = a2_div4(a2_sub4(a2_load4((const a2_f32 *)box), ray->origin), ray->delta),
                swapped = a2_swap_halves4(times);
    const a2_f4 leaves = a2_max4(times, swapped);
    *leave = a2_min4(leaves, a2_swap_pairs4(leaves));
    return a2_min4(times, swapped);
}

A2_APART void a2_cast_at_others(a2_ray *ray, const a2_haul *haul, uint64_t lanes) {
    a2_path *path = &ray->cast.search.path;
    if (!ray->has_cast) {
        a2_begin_cast(&ray->cast, ray->world, &a2_point_shape, ray->path.box.min, NULL, NULL);
        a2_aim(path, ray->path.box, ray->path.delta);
        ray->has_cast = true;
    }
    path->from = ray->path.from;
    path->until = ray->path.until;
    path->end = ray->path.end;
    a2_visit_haul(path, haul, lanes);
    ray->path.end = a2_min(path->end, ray->path.end);
}

static void a2_take_for_ray(a2_path *path, const a2_haul *haul, uint64_t lanes) {
    a2_ray *ray = (a2_ray *)(void *)path;
    uint64_t first = ray->first, others = 0;
    const aabb2d_box *box = ray->box;
    for (; lanes; lanes &= lanes - 1) {
        const a2_catch caught = a2_catch_of(haul, lanes);
        if (A2_RARELY(!(caught.entry->bits & A2_ENTRY_PLAIN))) {
            others |= lanes & (0 - lanes);
            continue;
        }
        a2_f4 leave;
        const a2_f4 enters = a2_ray_times(ray, caught.box, &leave), enter = a2_max4(enters, a2_swap_pairs4(enters));
        const float time = a2_first4(a2_add4(enter, a2_keep4(a2_less4(leave, enter), a2_splat4(A2_HUGE))));
        const uint64_t order = (uint64_t)a2_bits(time) << 32 | caught.entry->id;
        box = order < first ? caught.box : box;
        first = order < first ? order : first;
    }
    ray->first = first;
    ray->box = box;
    path->end = a2_min(a2_from_bits((uint32_t)(first >> 32)) * (1 + 4 * A2_EPSILON), path->end);
    if (others) a2_cast_at_others(ray, haul, others);
}

/* It is sure only of a clean hit on one face. */
A2_HOT int a2_finish_ray(const a2_ray *ray, aabb2d_hit *out) {
    a2_f4 leave;
    const a2_f4 zero = a2_splat4(0), enters = a2_ray_times(ray, ray->box, &leave), other = a2_swap_pairs4(enters),
                enter = a2_max4(enters, other);
    const a2_m4 is_entry = a2_less4(other, a2_mul4(enters, a2_splat4(A2_EARLY))),
                is_forward = a2_less4(zero, ray->delta);
    if (!a2_lanes(a2_both4(is_entry, a2_both4(a2_less4(zero, enter), a2_less4(enter, a2_min4(leave, a2_splat4(1)))))))
        return A2_UNSURE;
    if (!out) return A2_HIT;
    const a2_f4 normal = a2_keep4(is_entry, a2_pick4(is_forward, a2_splat4(-1), a2_splat4(1)));
    const a2_f4 end = a2_add4(zero, a2_add4(ray->origin, a2_mul4(ray->delta, enter)));
    a2_fill_hit4(a2_first4(enter), normal, end, a2_load4((const a2_f32 *)ray->box), out);
    out->id = (uint32_t)ray->first;
    return A2_HIT;
}

A2_HOT int a2_quick_ray(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta, aabb2d_hit *out) {
    a2_ray ray;
    a2_cast *cast = &ray.cast;
    ray.origin = a2_join4(origin, origin);
    ray.delta = a2_join4(delta, delta);
    const a2_m4 is_slanting = a2_less4(a2_splat4(1e-20f), a2_abs4(ray.delta));
    if (a2_check_world(world) ||
        a2_lanes(a2_both4(is_slanting, a2_within4(a2_lows4(ray.origin, ray.delta), AABB2D_MAX_COORDINATE))) != 15)
        return A2_UNSURE;
    ray.first = (uint64_t)(a2_bits(1) + 1) << 32;
    ray.box = NULL;
    ray.world = world;
    ray.has_cast = false;
    const a2_f4 reach = a2_abs4(ray.origin);
    const a2_f4 margin =
        a2_add4(a2_mul4(a2_max4(reach, a2_swap_pairs4(reach)), a2_splat4(2 * A2_EPSILON)), a2_splat4(1e-27f));
    a2_reset_path(&ray.path, true);
    a2_store4((a2_f32 *)&ray.path.box, ray.origin);
    a2_store4((a2_f32 *)&ray.path.wide, a2_grown4(ray.origin, margin));
    ray.path.delta = delta;
    ray.path.take = a2_take_for_ray;
    a2_grid_walk(&world->grid, &ray.path);
    if (ray.has_cast) {
        const float time = a2_from_bits((uint32_t)(ray.first >> 32));
        if (cast->grazes[0].outcome | cast->grazes[1].outcome) return A2_UNSURE;
        if (cast->best.outcome && cast->best.impact.time <= time)
            return cast->best.impact.time < time && a2_finish_cast(cast, out) ? A2_HIT : A2_UNSURE;
    }
    return ray.box ? a2_finish_ray(&ray, out) : A2_MISS;
}
#endif

static int a2_cast_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta,
                       const aabb2d_filter *filter, a2_hits *list, int *total) {
    a2_cast cast;
    a2_begin_cast(&cast, world, shape, origin, filter, list);
    a2_search_world(&cast.search, a2_shifted(cast.probe.local, origin), delta);
    a2_list_best(&cast);
    for (const a2_block *seam; (seam = a2_next_seam(&cast, 1)) != NULL;) {
        bool is_listed = false; /* an outline has one hit, its first */
        for (uint32_t i = 0; i < list->count && seam->part.form == A2_PART_EDGE; i++) {
            if (list->out[i].id != seam->part.item.id) continue;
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

/* -- The nearest part, and the deepest */

typedef struct {
    a2_search search;
    a2_probe probe;
    aabb2d_vec at;
    a2_part part;
    aabb2d_gap gap;
    bool is_found, clamps; /* with `clamps`, all that hold the probe are equally near */
} a2_closest;

static void a2_weigh_part(a2_search *search, a2_part *part) {
    a2_closest *closest = (a2_closest *)(void *)search;
    aabb2d_gap gap;
    if (part->form == A2_PART_INSIDE) {
        gap.distance = a2_part_gap(search->world, part, &closest->probe, closest->at);
        gap.normal = search->world->up;
        gap.a_point = gap.b_point = a2_add(closest->at, a2_center(closest->probe.local));
        if (gap.distance > 0) return;
        A2_UNLESS_BOXES(closest->clamps, a2_way_out(search->world, part, &closest->probe, closest->at, &gap));
    } else {
        aabb2d_shape shape;
        a2_shape_gap(a2_place(closest->probe.shape, closest->at), a2_part_shape(search->world, part, &shape), &gap);
    }
    if (closest->clamps) gap.distance = a2_max(gap.distance, 0);
    if (closest->is_found && (gap.distance == closest->gap.distance ? !a2_part_before(part, &closest->part)
                                                                    : gap.distance > closest->gap.distance))
        return;
    closest->part = *part;
    closest->gap = gap;
    closest->is_found = true;
}

/* -- Pairs */

static bool a2_are_pair(const aabb2d_world *world, uint32_t a_bits, uint32_t b_bits) {
    const a2_collider *a = a2_collider_at(world, a_bits & A2_SLOT_MASK),
                      *b = a2_collider_at(world, b_bits & A2_SLOT_MASK);
    return a2_type(a) != A2_TILEMAP && a2_type(b) != A2_TILEMAP && a2_interact(a, b, b->layer);
}

A2_HOT bool a2_make_pair(const aabb2d_world *world, const a2_entry *a, const a2_entry *b, aabb2d_pair *out) {
    const uint32_t a_bits = a->bits, b_bits = b->bits;
    *out = a2_ordered(a->id, b->id);
    if (((a_bits | b_bits) & A2_ENTRY_CHOOSY) && !a2_are_pair(world, a_bits, b_bits)) return false;
    return (a_bits & b_bits & A2_ENTRY_STATIC) == 0;
}

/* Pairs go both to the caller and to the world's memory of them. */
typedef struct {
    a2_path path;
    const aabb2d_world *world;
    const a2_entry *entry;
    const uint8_t *marks; /* of the slots that are being asked about; NULL for all but statics */
    a2_sink out, known;
} a2_pairing;

static uint32_t a2_remember_pairs(void *context, aabb2d_pair *pairs, uint32_t count) {
    a2_pour(&((a2_pairing *)context)->known, pairs, count);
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

static void a2_take_pairs(a2_path *path, const a2_haul *haul, uint64_t lanes) {
    a2_pairing *pairing = (a2_pairing *)(void *)path;
    const a2_entry *own = pairing->entry;
    do {
        const a2_catch caught = a2_catch_of(haul, lanes);
        const a2_entry *entry = caught.entry;
        aabb2d_pair pair;
        if (entry == own || !a2_belongs(haul, caught) || !a2_overlaps_at_once(&path->box, caught.box)) continue;
        const bool asks_too =
            pairing->marks ? pairing->marks[entry->bits & A2_SLOT_MASK] : !(entry->bits & A2_ENTRY_STATIC);
        if ((asks_too & (entry < own)) || !a2_make_pair(pairing->world, own, entry, &pair)) continue;
        a2_drip(&pairing->out, pair);
        a2_drip(&pairing->known, pair);
    } while (lanes &= lanes - 1);
}

A2_HOT void a2_ask_pairs(a2_pairing *pairing, uint32_t index) {
    const a2_grid *grid = &pairing->world->grid;
    const aabb2d_box *box = A2_CONST_AT(aabb2d_box, grid, grid->boxes) + index;
    pairing->entry = A2_CONST_AT(a2_entry, grid, grid->entries) + index;
    pairing->path.box = *box;
    a2_walk_area(grid, &pairing->path, a2_area_of(*box));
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
    a2_pour(&pairing->out, known, kept);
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

/* Sweeping all boxes wins unless few of them are not statics, or there is no scratch for it. */
A2_APART void a2_find_all_pairs(aabb2d_world *world, a2_pairing *pairing) {
    const a2_grid *grid = &world->grid;
    const a2_entry *entries = A2_CONST_AT(a2_entry, grid, grid->entries);
    const uint32_t most = a2_most_movers(world), top = grid->top;
    uint32_t movers = 0;
    for (uint32_t i = 0; i < top && movers <= most; i++)
        movers += entries[i].id && !(entries[i].bits & A2_ENTRY_STATIC);
    if (world->pairs.capacity && movers > most) {
        const bool takes_all = !(grid->any_bits & (A2_ENTRY_STATIC | A2_ENTRY_CHOOSY));
        a2_all_pairs(A2_CONST_AT(aabb2d_box, grid, grid->boxes), takes_all ? &entries->id : NULL, top, false,
                     A2_ARRAY(char, world, pair_scratch), takes_all ? a2_remember_pairs : a2_refine_entries, pairing,
                     &pairing->out);
    } else {
        for (uint32_t i = 0; i < top; i++)
            if (entries[i].id && !(entries[i].bits & A2_ENTRY_STATIC)) a2_ask_pairs(pairing, i);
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
    a2_reset_path(&pairing.path, false);
    pairing.path.take = a2_take_pairs;
    pairing.world = world;
    pairing.marks = NULL;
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
    const a2_collider *first = a2_to_read(world, a, __func__, a == b ? "the two ids are the same" : NULL);
    const a2_collider *second = first ? a2_to_read(world, b, __func__, NULL) : NULL;
    if (!second) return false;
    const bool is_swapped = a2_is_compound(first);
    const a2_collider *simple = is_swapped ? second : first, *other = is_swapped ? first : second;
    if (a2_is_compound(simple)) return a2_report(__func__, "both colliders are outlines or tilemaps");
    aabb2d_shape shape;
    a2_closest deepest;
    a2_load_shape(world, simple, &shape);
    a2_begin_search(&deepest.search, world, NULL, a2_weigh_part);
    deepest.search.finds_triggers = a2_type(other) != A2_TILEMAP;
    deepest.probe = a2_probe_of(&shape, simple->position, false);
    deepest.at = simple->position;
    deepest.is_found = deepest.clamps = false;
    a2_search_one(&deepest.search, other, a2_bounds(simple), a2_vec(0, 0));
    if (!deepest.is_found || deepest.gap.distance >= -deepest.probe.tolerance) return false;
    if (!out) return true;
#ifndef AABB2D_BOXES_ONLY
    deepest.gap.normal = a2_prefer_outward(world, &deepest.part, &deepest.probe, deepest.at, deepest.gap.normal);
#endif
    a2_part_points(world, &deepest.part, &deepest.probe, deepest.at, deepest.gap.normal, false, out);
    if (deepest.part.form == A2_PART_INSIDE) out->points[0] = out->points[1] = deepest.gap.b_point;
    out->depth = -deepest.gap.distance;
    out->normal = is_swapped ? a2_negate(deepest.gap.normal) : deepest.gap.normal;
    for (int i = 0; is_swapped && i < 2; i++) out->points[i] = a2_along(out->points[i], out->normal, out->depth);
    out->point = a2_center(a2_box(out->points[0], out->points[1]));
    return true;
}

AABB2D_API int aabb2d_query_point(const aabb2d_world *world, aabb2d_vec point, const aabb2d_filter *filter,
                                  aabb2d_item *out, int capacity, int *total) {
    const char *fault =
        a2_either(a2_check_world(world), a2_either(a2_check_position(point), a2_check_list(out, capacity)));
    if (fault) return a2_refuse_list(__func__, fault, total);
    const a2_probe probe = a2_probe_of(&a2_point_shape, point, true);
    return a2_listed(a2_list_overlaps(world, &probe, point, A2_JUST_OVER_ZERO, filter, out, capacity), capacity, total);
}

AABB2D_API int aabb2d_query_box(const aabb2d_world *world, aabb2d_box box, const aabb2d_filter *filter,
                                aabb2d_item *out, int capacity, int *total) {
#ifdef A2_UNSURE
    const a2_f4 lanes = a2_join4(box.min, box.max);
    if (!filter && !a2_check_world(world) && !a2_check_list(out, capacity) && a2_are_boxes4(lanes, lanes))
        return a2_listed(a2_quick_list(world, lanes, out, capacity), capacity, total);
#endif
    return a2_query_box(__func__, world, box, filter, out, capacity, total);
}

AABB2D_API int aabb2d_query_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                                  const aabb2d_filter *filter, aabb2d_item *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_world(world), a2_check_any_shape(shape));
    if (!fault) fault = a2_either(a2_check_position(position), a2_check_list(out, capacity));
    if (fault) return a2_refuse_list(__func__, fault, total);
    const a2_probe probe = a2_probe_of(shape, position, false);
    return a2_listed(a2_list_overlaps(world, &probe, position, -probe.tolerance, filter, out, capacity), capacity,
                     total);
}

AABB2D_API bool aabb2d_cast_ray(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta,
                                const aabb2d_filter *filter, aabb2d_hit *out) {
    A2_SHORTCUT(filter ? A2_UNSURE : a2_quick_ray(world, origin, delta, out));
    return a2_cast_first(__func__, world, &a2_point_shape, origin, delta, filter, out);
}

AABB2D_API bool aabb2d_cast_shape(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                                  aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out) {
    return a2_cast_first(__func__, world, shape, origin, delta, filter, out);
}

AABB2D_API int aabb2d_cast_ray_all(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta,
                                   const aabb2d_filter *filter, aabb2d_hit *out, int capacity, int *total) {
    const char *fault = a2_either(a2_check_cast(world, origin, delta), a2_check_list(out, capacity));
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_hits list = {out, (uint32_t)capacity, 0, 0};
    return a2_cast_all(world, &a2_point_shape, origin, delta, filter, &list, total);
}

AABB2D_API int aabb2d_cast_shape_all(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec origin,
                                     aabb2d_vec delta, const aabb2d_filter *filter, aabb2d_hit *out, int capacity,
                                     int *total) {
    const char *fault = a2_either(a2_check_cast(world, origin, delta), a2_check_any_shape(shape));
    if (!fault) fault = a2_check_list(out, capacity);
    if (fault) return a2_refuse_list(__func__, fault, total);
    a2_hits list = {out, (uint32_t)capacity, 0, 0};
    return a2_cast_all(world, shape, origin, delta, filter, &list, total);
}

/* Searches ever larger squares, until one holds something that is no farther than the square's own side. */
AABB2D_API bool aabb2d_query_nearest(const aabb2d_world *world, aabb2d_vec point, float max_distance,
                                     const aabb2d_filter *filter, aabb2d_nearest *out) {
    const char *fault = a2_either(a2_check_world(world), a2_check_position(point));
    if (!fault && !a2_is_amount(max_distance, AABB2D_MAX_DELTA)) fault = A2_BAD_AMOUNT("max_distance");
    if (fault) return a2_report(__func__, fault);
    a2_closest nearest;
    a2_begin_search(&nearest.search, world, filter, a2_weigh_part);
    nearest.probe = a2_probe_of(&a2_point_shape, point, true);
    nearest.at = point;
    nearest.is_found = false;
    nearest.clamps = true;
    const float limit = a2_min(max_distance, 8 * AABB2D_MAX_COORDINATE);
    float reach = a2_min(a2_max(a2_min(world->grid.cell_size, 64) / 4, 1e-3f), limit);
    for (;;) {
        const float slack = (reach + a2_reach(point)) * (2 * A2_EPSILON);
        a2_search_world(&nearest.search, a2_grown(a2_box(point, point), reach + slack), a2_vec(0, 0));
        if (reach == limit || (nearest.is_found && nearest.gap.distance <= reach)) break;
        reach = a2_min(nearest.is_found ? nearest.gap.distance : 4 * reach, limit);
    }
    if (!nearest.is_found || nearest.gap.distance > max_distance) return false;
    if (!out) return true;
    out->item = nearest.part.item;
    out->distance = nearest.gap.distance;
    out->point = nearest.gap.distance > 0 ? nearest.gap.b_point : point;
    return true;
}

/* ==== [move] ================================================================================================== */

/* A move is a series of straight legs. Each is swept, ends on the true surface, is rounded to floats, and is then
   checked and nudged out of whatever the rounding put it in. So the position is always a clear float one. */

#define A2_MAX_TURNS 32
#define A2_MAX_PROPOSALS 5
#define A2_MAX_NUDGES 4
#define A2_MAX_SHOVED 128   /* colliders that one move pushes by way of others */
#define A2_SPARE_SLIDES 512 /* for a convoy whose members are in each other's way, beyond four each */
#define A2_NO_FLOOR 2.0f    /* as a floor_cosine: nothing is walkable */
#define A2_DEFAULT_FLOOR_COSINE (0.64278761f - A2_SQUARE) /* 50 degrees, inclusive */

/* Parts near the mover are gathered once. When there are more, each leg searches the world instead, with the
   same result, so the size only trades stack for speed. */
#if UINTPTR_MAX > 0xFFFFFFFFu || defined(__wasm__)
#define A2_NEARBY 32
#else
#define A2_NEARBY 8
#endif

typedef struct a2_mover a2_mover;

/* What a move is asked to do. Later sections add their own behaviour through the hooks. */
typedef struct {
    aabb2d_move_desc desc;
    aabb2d_vec up;
    float floor_cosine;
    aabb2d_vec heading; /* clipped and reflected along with the move */
    bool is_dropping, is_whole_pixel, passes_bodies;
    void (*run)(a2_mover *mover, aabb2d_vec delta);
    /* Optional. May deal with a block in place of a slide, by moving or changing the aim, and says if it did. */
    bool (*intervene)(a2_mover *mover, a2_block *block, aabb2d_vec *aim, float share);
    void *data;
} a2_order;

struct a2_mover {
    a2_search search;
    aabb2d_world *world;
    const a2_order *order;
    a2_collider *collider;
    aabb2d_shape shape;
    a2_probe probe;
    aabb2d_vec origin, position, heading, remainder;
    aabb2d_vec goal; /* where a free move would end */
    float elapsed;   /* the fraction of the move that is used up */
    float until;     /* the fraction at which the present slide ends */
    bool is_live;    /* it leaves contacts for the events; a trial does not */
    bool is_trial;   /* it passes what the move will push */
    bool is_stuck, has_landed, has_left;
    a2_hits hits;
    aabb2d_vec noted[2]; /* the last normals that were listed, and whose */
    aabb2d_item blocker, earlier_blocker;
    /* The present pass over the parts */
    void (*each)(a2_mover *mover, const a2_part *part, void *data);
    void *data;
    aabb2d_box region;    /* what `nearby` covers */
    int32_t nearby_count; /* over A2_NEARBY when they did not fit */
    a2_part nearby[A2_NEARBY];
};

/* -- Contacts for the events */

static bool a2_may_report(const a2_collider *self, const a2_collider *other, const a2_part *part) {
    return (a2_kind(self) != AABB2D_KIND_STATIC || a2_kind(other) != AABB2D_KIND_STATIC) &&
           (part->is_trigger || ((self->flags | other->flags) & (A2_TRIGGER | A2_REPORTS)));
}

static bool a2_comes_first(const a2_collider *self, const a2_collider *other, const a2_part *part) {
    const bool is_trigger = (self->flags & A2_TRIGGER) != 0;
    return is_trigger != part->is_trigger ? part->is_trigger : a2_type(other) == A2_TILEMAP || self->id < other->id;
}

/* Notes that a simple collider met a part, whose normal points at it. */
A2_APART a2_record *a2_sight(aabb2d_world *world, a2_collider *self, const a2_part *part, aabb2d_vec normal) {
    const a2_collider *other = a2_collider_at(world, part->slot);
    if (!world->records.capacity || !a2_may_report(self, other, part)) return NULL;
    const bool is_first = a2_comes_first(self, other, part);
    aabb2d_event key = {AABB2D_EVENT_ENTER,    0,      0, 0, 0, part->item.cell_x, part->item.cell_y,
                        part->item.cell_value, {0, 0}, 0, 0};
    key.a = is_first ? self->id : other->id;
    key.b = is_first ? other->id : self->id;
    key.normal = is_first ? normal : a2_negate(normal);
    a2_label_event(&key, is_first ? self : other, is_first ? other : self);
    a2_mark_dirty(world, self);
    return a2_record_for(world, &key);
}

/* A straight stretch of the path of `collider`, as seen from the parts around it. */
typedef struct {
    a2_search search;
    aabb2d_world *world;
    a2_collider *collider;
    const a2_probe *probe;
    aabb2d_vec from;
} a2_trail;

/* True when the stretch is, at some time, deeper in the part than the tolerance. */
static bool a2_passes_through(int outcome, const a2_impact *impact, aabb2d_vec delta, float tolerance) {
    if (outcome != A2_HIT) return outcome == A2_INSIDE;
    float depth = -(1 - impact->time) * a2_dot(delta, impact->normal);
    for (int32_t i = 0; i < impact->face_count; i++)
        depth = a2_min(depth, -(1 - impact->time) * a2_dot(delta, impact->faces[i]));
    return depth > tolerance;
}

static void a2_sight_part(a2_search *search, a2_part *part) {
    const a2_trail *trail = (const a2_trail *)(void *)search;
    a2_impact impact;
    if (!a2_may_report(trail->collider, a2_collider_at(trail->world, part->slot), part)) return;
    const int outcome = a2_part_sweep(trail->world, part, trail->probe, trail->from, search->path.delta, &impact);
    if (a2_passes_through(outcome, &impact, search->path.delta, trail->probe->tolerance))
        a2_sight(trail->world, trail->collider, part, impact.normal);
}

static void a2_begin_trail(a2_trail *trail, aabb2d_world *world, a2_collider *collider, const a2_probe *probe) {
    a2_begin_search(&trail->search, world, NULL, a2_sight_part);
    trail->search.self = trail->collider = collider;
    trail->search.finds_triggers = true;
    trail->world = world;
    trail->probe = probe;
    trail->from = collider->position;
}

/* Solids that are passed, by a response or a one-way side, count only for a trigger: between solids, what is
   swept is being blocked. */
A2_APART void a2_sight_path(aabb2d_world *world, a2_collider *collider, const a2_probe *probe, aabb2d_vec from,
                            aabb2d_vec delta) {
    a2_trail trail;
    a2_begin_trail(&trail, world, collider, probe);
    trail.search.finds_solids = (collider->flags & A2_TRIGGER) != 0;
    trail.from = from;
    a2_search_world(&trail.search, a2_shifted(probe->local, from), delta);
}

/* -- The parts around a mover */

static bool a2_can_be_pushed(const a2_collider *collider) {
    return a2_kind(collider) >= AABB2D_KIND_ACTOR && !(collider->flags & A2_TRIGGER);
}

static uint8_t a2_response_to(const a2_mover *mover, const a2_part *part) {
    const aabb2d_move_desc *desc = &mover->order->desc;
    const a2_collider *other = a2_collider_at(mover->world, part->slot);
    if ((other->flags & A2_PASSED) || (mover->order->passes_bodies && a2_kind(other) == AABB2D_KIND_BODY))
        return AABB2D_RESPONSE_IGNORE;
    const int32_t response = desc->respond ? desc->respond(mover->world, &part->item, desc->context) : desc->response;
    if (response == AABB2D_RESPONSE_IGNORE) return AABB2D_RESPONSE_IGNORE;
    if (response == AABB2D_RESPONSE_CROSS || part->is_trigger || (mover->collider->flags & A2_TRIGGER))
        return AABB2D_RESPONSE_CROSS;
    if (mover->is_trial && a2_can_be_pushed(other) &&
        ((other->layer & desc->push_layers) || (other->flags & A2_IN_CONVOY)))
        return AABB2D_RESPONSE_IGNORE;
    return response == AABB2D_RESPONSE_SLIDE || response == AABB2D_RESPONSE_BOUNCE ? (uint8_t)response
                                                                                   : (uint8_t)AABB2D_RESPONSE_STOP;
}

/* With no `each`, this gathers. */
static void a2_mover_part(a2_search *search, a2_part *part) {
    a2_mover *mover = (a2_mover *)(void *)search;
    part->response = a2_response_to(mover, part);
    if (part->response == AABB2D_RESPONSE_IGNORE) return;
    if (mover->each) {
        mover->each(mover, part, mover->data);
    } else if (mover->nearby_count++ < A2_NEARBY) {
        mover->nearby[mover->nearby_count - 1] = *part;
    } else {
        search->path.end = -1;
    }
}

static void a2_gather(a2_mover *mover, aabb2d_box region) {
    mover->region = region;
    mover->nearby_count = 0;
    mover->each = NULL;
    a2_search_world(&mover->search, region, a2_vec(0, 0));
}

static void a2_forget_nearby(a2_mover *mover) {
    mover->region = a2_no_box();
    mover->nearby_count = 0;
}

/* Calls `each` for at least every part within twice the tolerance of the mover's way from `from` by `delta`. */
A2_HOT void a2_each_part(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta,
                         void (*each)(a2_mover *, const a2_part *, void *), void *data) {
    const aabb2d_box box = a2_grown(a2_shifted(mover->probe.local, from), 2 * mover->probe.tolerance);
    const aabb2d_box way = a2_swept(box, delta);
    bool is_gathered = a2_contains(&mover->region, &way);
    if (!is_gathered && a2_reach(delta) <= 4 * a2_reach(a2_sides(box))) {
        a2_gather(mover, a2_grown(way, 8 * mover->probe.tolerance));
        is_gathered = true;
    }
    if (is_gathered && mover->nearby_count <= A2_NEARBY) {
        for (int32_t i = 0; i < mover->nearby_count; i++)
            if (a2_touches(&way, &mover->nearby[i].box)) each(mover, &mover->nearby[i], data);
        return;
    }
    mover->each = each;
    mover->data = data;
    a2_search_world(&mover->search, box, delta);
}

A2_HOT bool a2_is_solid(const a2_part *part) { return part->response < AABB2D_RESPONSE_CROSS; }

A2_HOT void a2_stand_at(a2_mover *mover, aabb2d_vec position) {
    mover->position = position;
    mover->probe.tolerance = a2_tolerance(mover->probe.local, position);
}

static void a2_begin_move(a2_mover *mover, aabb2d_world *world, a2_collider *collider, const a2_order *order) {
    const aabb2d_item nothing = {0, 0, 0, 0};
    const a2_hits hits = {order->desc.hits, (uint32_t)order->desc.hit_capacity, 0, 0};
    a2_begin_search(&mover->search, world, order->desc.filter, a2_mover_part);
    mover->search.self = mover->collider = collider;
    mover->world = world;
    mover->order = order;
    a2_load_shape(world, collider, &mover->shape);
    mover->probe.shape = &mover->shape;
    mover->probe.local = a2_local_of(collider);
    a2_stand_at(mover, collider->position);
    mover->origin = mover->goal = collider->position;
    mover->heading = order->heading;
    mover->remainder = order->is_whole_pixel ? a2_extra_of(world, collider)->remainder : a2_vec(0, 0);
    mover->elapsed = 0;
    mover->until = 1;
    mover->is_live = !order->desc.is_dry_run && world->sensor_count;
    mover->is_trial = mover->is_stuck = mover->has_landed = mover->has_left = false;
    mover->hits = hits;
    mover->blocker = mover->earlier_blocker = nothing;
    mover->noted[0] = mover->noted[1] = a2_vec(0, 0);
    a2_forget_nearby(mover);
}

/* -- Asking, without moving */

typedef struct {
    aabb2d_vec from, delta;
    a2_block *block;
} a2_sweeping;

/* A dropping mover falls through the one-way faces that it began on or behind. */
static bool a2_drops_through(const a2_mover *mover, aabb2d_vec surface, aabb2d_vec normal) {
    return mover->order->is_dropping && a2_dot(normal, mover->order->up) > 0 &&
           a2_dot(a2_sub(mover->origin, surface), normal) <= 1.5f * mover->probe.tolerance;
}

static void a2_sweep_part(a2_mover *mover, const a2_part *part, void *data) {
    const a2_sweeping *sweep = (const a2_sweeping *)data;
    a2_block *best = sweep->block;
    a2_impact impact;
    if (!a2_is_solid(part)) return;
    if (best->outcome && best->impact.time == 0 && best->impact.face_count == 1 && !a2_part_before(part, &best->part))
        return; /* nothing is sooner than a face that it already touches, and this part would lose a tie */
    const int outcome = a2_part_sweep(mover->world, part, &mover->probe, sweep->from, sweep->delta, &impact);
    if (outcome < A2_HIT) return;
    if (outcome == A2_INSIDE) { /* what it is stuck in stops only a move that goes deeper */
        if (part->is_one_way) return;
        if (part->form == A2_PART_INSIDE) impact.normal = a2_negate(a2_unit(sweep->delta));
        if (a2_dot(impact.normal, sweep->delta) >= -a2_reach(sweep->delta) * (4 * A2_EPSILON)) return;
    } else if (part->is_one_way &&
               (!a2_one_way_blocks(mover->world, part, &mover->probe, sweep->from, sweep->delta, &impact) ||
                a2_drops_through(mover, impact.end, impact.normal))) {
        return;
    }
    if (impact.face_count == 0) impact.faces[impact.face_count++] = impact.normal;
    const bool is_tie =
        best->outcome && impact.time == best->impact.time && impact.face_count != best->impact.face_count;
    if (is_tie ? impact.face_count > best->impact.face_count : !a2_block_before(part, &impact, best)) return;
    a2_keep_block(best, part, &impact, outcome);
    mover->search.path.end = a2_min(impact.time * (1 + 4 * A2_EPSILON), 1);
}

/* The first solid in the way. At equal times a face is preferred to a corner, whose faces may be buried. */
A2_APART bool a2_is_blocked(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta, a2_block *block) {
    a2_sweeping sweep = {from, delta, block};
    block->outcome = A2_MISS;
    a2_each_part(mover, from, delta, a2_sweep_part, &sweep);
    return block->outcome != A2_MISS;
}

/* The deepest part at a position, and the face to leave it by. */
typedef struct {
    aabb2d_vec at;
    const aabb2d_vec *from; /* where the leg began, if this checks the end of one */
    float gap, face_gap;
    aabb2d_vec face;
    a2_part part;
} a2_depth;

/* Rounding may put a mover a hair inside a one-way face that it stands on, and that alone is put right. */
static void a2_sound_part(a2_mover *mover, const a2_part *part, void *data) {
    a2_depth *depth = (a2_depth *)data;
    const float tolerance = mover->probe.tolerance;
    a2_touch touch;
    if (!a2_is_solid(part) || (part->is_one_way && !depth->from)) return;
#ifndef AABB2D_BOXES_ONLY
    if (a2_stays_outside(&mover->probe, part, depth->at, a2_vec(0, 0))) return;
#endif
    a2_part_touch(mover->world, part, &mover->probe, depth->at, 0, &touch);
    if (touch.gap >= -tolerance * A2_EPSILON || touch.gap > depth->gap) return;
    if (touch.gap == depth->gap && !a2_part_before(part, &depth->part)) return;
    if (part->is_one_way && touch.gap < -2 * tolerance) return;
    if (touch.gap < -tolerance && depth->from &&
        a2_part_gap(mover->world, part, &mover->probe, *depth->from) < -tolerance)
        return;
    aabb2d_vec face = touch.normal;
    float face_gap = touch.gap;
    for (int32_t i = 0; depth->from && !part->is_one_way && touch.face_count > 1 && i < touch.face_count; i++) {
        const aabb2d_vec way = a2_sub(depth->at, *depth->from);
        if (a2_dot(face, way) >= 0 || a2_dot(touch.faces[i], way) < 0) continue;
        face = touch.faces[i]; /* over a lip, not back from it */
        face_gap = touch.face_gaps[i];
    }
    if (part->is_one_way &&
        (a2_dot(face, a2_open_side(mover->world, part)) <= A2_SQUARE || a2_drops_through(mover, depth->at, face)))
        return;
    depth->gap = touch.gap;
    depth->face = face;
    depth->face_gap = face_gap;
    depth->part = *part;
}

A2_APART float a2_sound(a2_mover *mover, aabb2d_vec at, const aabb2d_vec *from, a2_depth *depth) {
    depth->at = at;
    depth->from = from;
    depth->gap = depth->face_gap = 0;
    depth->face = a2_vec(0, 0);
    depth->part.response = AABB2D_RESPONSE_SLIDE;
    a2_each_part(mover, at, a2_vec(0, 0), a2_sound_part, depth);
    return depth->gap;
}

static bool a2_is_clear(a2_mover *mover, aabb2d_vec at) {
    a2_depth depth;
    return a2_sound(mover, at, NULL, &depth) >= -mover->probe.tolerance;
}

typedef struct {
    aabb2d_vec at, way;
    float limit, distance;
    aabb2d_vec end;
} a2_exit;

/* Where the mover would leave a part that it is in: the same place as it would hit it, coming back. */
static void a2_exit_part(a2_mover *mover, const a2_part *part, void *data) {
    a2_exit *exit = (a2_exit *)data;
    a2_impact impact;
    if (!a2_is_solid(part) || part->is_one_way) return;
    if (a2_part_gap(mover->world, part, &mover->probe, exit->at) >= -mover->probe.tolerance) return;
    const aabb2d_vec out = a2_scale(exit->way, 2 * exit->limit), beyond = a2_add(exit->at, out);
    float distance = A2_HUGE;
    if (part->form == A2_PART_INSIDE) {
        distance = a2_size_of(mover->probe.local) / 4;
        impact.end = a2_along(exit->at, exit->way, distance);
    } else if (a2_part_sweep(mover->world, part, &mover->probe, beyond, a2_negate(out), &impact) == A2_HIT) {
        distance = a2_dot(a2_sub(impact.end, exit->at), exit->way);
    } else {
        impact.end = beyond;
    }
    if (distance <= exit->distance) return;
    exit->distance = distance;
    exit->end = impact.end;
}

/* Moves a position along a unit direction to the first place that is clear, if there is one within the limit. */
A2_APART bool a2_find_exit(a2_mover *mover, aabb2d_vec *at, aabb2d_vec way, float limit) {
    a2_exit exit = {*at, way, limit + mover->probe.tolerance, 0, *at};
    for (int hop = 0; hop < 8; hop++) {
        exit.distance = 0;
        a2_each_part(mover, exit.at, a2_vec(0, 0), a2_exit_part, &exit);
        if (exit.distance == 0) {
            *at = exit.at;
            return true;
        }
        if (exit.distance > exit.limit || a2_dot(a2_sub(exit.end, *at), way) > exit.limit) break;
        exit.at = exit.end;
    }
    return false;
}

/* -- Legs */

/* Out along one axis, rounding outward. A floor is left straight up, so that standing on it does not creep. */
static aabb2d_vec a2_nudge(const a2_mover *mover, const a2_depth *depth) {
    const aabb2d_vec face = depth->face, up = mover->order->up;
    const bool is_floor = a2_dot(face, up) >= mover->order->floor_cosine && a2_is_axis(up);
    const bool is_y = is_floor ? up.y != 0 : a2_abs(face.y) >= a2_abs(face.x);
    const float start = is_y ? depth->at.y : depth->at.x, step = -depth->face_gap / (is_y ? face.y : face.x);
    float end = start + step;
    if (a2_abs(end - start) < a2_abs(step)) end = a2_next_float(end, step);
    return is_y ? a2_vec(depth->at.x, end) : a2_vec(end, depth->at.y);
}

/* Keeps the shallowest of a few nudges. If even that overlaps, it backs off along the leg, at worst to its start. */
static void a2_settle(a2_mover *mover, aabb2d_vec from) {
    a2_depth depth;
    aabb2d_vec best = mover->position;
    float best_gap = a2_sound(mover, best, &from, &depth);
    if (best_gap == 0) return;
    for (int nudge = 0; nudge < A2_MAX_NUDGES && best_gap < 0; nudge++) {
        if (a2_sound(mover, a2_nudge(mover, &depth), &from, &depth) <= best_gap) continue;
        best_gap = depth.gap;
        best = depth.at;
    }
    const aabb2d_vec back = a2_sub(from, mover->position);
    float distance = mover->probe.tolerance;
    for (int retreat = 0; best_gap < -mover->probe.tolerance; retreat++, distance *= 4) {
        const bool is_last = retreat == 6 || distance >= a2_reach(back);
        best = is_last ? from : a2_along(mover->position, back, distance / a2_reach(back));
        best_gap = is_last ? 0 : a2_sound(mover, best, &from, &depth);
    }
    a2_stand_at(mover, best);
}

typedef struct {
    aabb2d_vec from, delta;
    float share; /* of the whole move */
    a2_hits list;
    uint32_t last_outline;
} a2_crossings;

/* What a leg begins in was listed by the leg that entered it. */
static void a2_cross_part(a2_mover *mover, const a2_part *part, void *data) {
    a2_crossings *leg = (a2_crossings *)data;
    a2_impact impact;
    aabb2d_hit hit;
    if (part->response != AABB2D_RESPONSE_CROSS || part->slot == leg->last_outline) return;
    const int outcome = a2_part_sweep(mover->world, part, &mover->probe, leg->from, leg->delta, &impact);
    if (outcome < A2_HIT) return;
    if (outcome == A2_HIT && (1 - impact.time) * a2_dot(leg->delta, impact.normal) >= -mover->probe.tolerance) return;
    if (part->is_one_way &&
        (outcome == A2_INSIDE || !a2_one_way_blocks(mover->world, part, &mover->probe, leg->from, leg->delta, &impact)))
        return;
    if (part->form >= A2_PART_EDGE) leg->last_outline = part->slot;
    if (outcome == A2_INSIDE && mover->has_left) return;
    a2_make_hit(mover->world, part, &mover->probe, impact.end, impact.normal, false, &hit);
    hit.time = mover->elapsed + impact.time * leg->share;
    hit.starts_inside = outcome == A2_INSIDE;
    a2_add_hit(&leg->list, &hit);
}

A2_APART void a2_list_crossings(a2_mover *mover, aabb2d_vec from, aabb2d_vec delta, float share) {
    a2_hits *hits = &mover->hits;
    a2_crossings leg = {from, delta, share, {NULL, hits->capacity - hits->count, 0, 0}, A2_NIL};
    if (leg.list.capacity) leg.list.out = hits->out + hits->count;
    a2_each_part(mover, from, delta, a2_cross_part, &leg);
    a2_sort(leg.list.out, sizeof(aabb2d_hit), leg.list.count, a2_hit_before);
    hits->count += leg.list.count;
    hits->total += leg.list.total;
}

A2_HOT bool a2_may_cross(const a2_mover *mover) {
    const aabb2d_move_desc *desc = &mover->order->desc;
    return desc->respond || desc->response == AABB2D_RESPONSE_CROSS || mover->search.finds_triggers ||
           (mover->collider->flags & A2_TRIGGER);
}

/* Accounts for the leg that has brought the mover from `from`. */
A2_HOT void a2_leave(a2_mover *mover, aabb2d_vec from, float share) {
    if (!a2_same(from, mover->position)) {
        const aabb2d_vec delta = a2_sub(mover->position, from);
        if (a2_may_cross(mover)) a2_list_crossings(mover, from, delta, share);
        if (mover->is_live) a2_sight_path(mover->world, mover->collider, &mover->probe, from, delta);
        mover->has_left = true;
    }
    mover->elapsed = a2_min(mover->elapsed + share, 1);
}

/* Goes to the end of a leg that is known to be free, and that takes this share of the whole move. */
static void a2_go(a2_mover *mover, aabb2d_vec end, float share) {
    const aabb2d_vec from = mover->position;
    if (!a2_same(from, end)) {
        a2_stand_at(mover, end);
        a2_settle(mover, from);
    }
    a2_leave(mover, from, share);
}

/* An axis that no surface has turned ends where it would have in one leg, whatever the legs' rounding. */
A2_HOT float a2_toward_goal(float end, float delta, float goal, float origin) {
    return delta != 0 && a2_abs(end - goal) <= (a2_abs(goal) + a2_abs(origin)) * (A2_EPSILON / 2) ? goal : end;
}

/* A graze may take a mover a little behind a seam's faces, so that it catches on the lip. It is put back beside the
   face that passes it, unless that is a floor, which it would only hover over. */
A2_APART void a2_add_faces(a2_mover *mover, a2_block *block, aabb2d_vec delta) {
    a2_impact *impact = &block->impact;
    a2_probe loose = mover->probe;
    a2_touch touch;
    loose.tolerance *= 1.5f;
    a2_part_touch(mover->world, &block->part, &loose, mover->position, A2_HUGE, &touch);
    for (int32_t i = 0; i < touch.face_count && impact->face_count < A2_MAX_FACES; i++) {
        const aabb2d_vec face = touch.faces[i];
        bool is_new = a2_dot(face, delta) < 0 &&
                      (!block->part.is_one_way || a2_dot(face, a2_open_side(mover->world, &block->part)) > A2_SQUARE);
        for (int32_t k = 0; k < impact->face_count; k++) is_new = is_new && !a2_same(face, impact->faces[k]);
        const bool is_behind = touch.face_gaps[i] < -mover->probe.tolerance;
        if (!is_new || (is_behind && a2_dot(face, mover->order->up) >= mover->order->floor_cosine)) continue;
        impact->faces[impact->face_count++] = face;
        if (is_behind) a2_go(mover, a2_along(mover->position, face, -touch.face_gaps[i]), 0);
    }
}

/* Moves by delta until something blocks it. The block's time is then a fraction of delta. */
static bool a2_travel(a2_mover *mover, aabb2d_vec delta, float share, a2_block *block) {
    const float far_away = 512 * a2_size_of(mover->probe.local);
    float used = 0;
    for (int approach = 0;; approach++) {
        const aabb2d_vec from = mover->position;
        if (!a2_is_blocked(mover, from, delta, block)) {
            const aabb2d_vec end = a2_add(from, delta);
            a2_go(mover,
                  a2_vec(a2_toward_goal(end.x, delta.x, mover->goal.x, mover->origin.x),
                         a2_toward_goal(end.y, delta.y, mover->goal.y, mover->origin.y)),
                  share);
            return false;
        }
        a2_impact *impact = &block->impact;
        const float tolerance = mover->probe.tolerance, distance = impact->time * a2_reach(delta);
        const bool is_far = distance > far_away && far_away > 0 && approach < 4;
        if (is_far) { /* a float time cannot tell two far walls apart, so stop short and look again */
            impact->time *= 1 - 1.0f / 1024;
            impact->end = a2_along(from, delta, impact->time);
        } else if (!a2_is_axis(impact->normal) && distance <= 64 * tolerance &&
                   -impact->time * a2_dot(delta, impact->normal) <= 0.75f * tolerance) {
            impact->time = 0; /* no float is flush with a slanted face, and chasing it would jitter */
            impact->end = from;
        }
        a2_go(mover, impact->end, share * impact->time);
        const float rest = 1 - impact->time;
        impact->time = used += (1 - used) * impact->time;
        const bool may_be_lip = a2_reach(a2_sub(mover->position, impact->end)) > tolerance / 16 ||
                                (rest < 1 && !a2_meets_as_box(&mover->probe, &block->part));
        if (!is_far && may_be_lip && block->part.response == AABB2D_RESPONSE_SLIDE) a2_add_faces(mover, block, delta);
        if (!is_far) return true;
        delta = a2_scale(delta, rest);
        share *= rest;
    }
}

/* -- Sliding */

A2_HOT bool a2_is_floor(const a2_order *order, aabb2d_vec face) {
    return a2_dot(face, order->up) >= order->floor_cosine;
}

/* Lists a contact, unless it repeats one of the last two. */
static void a2_note_hit(a2_mover *mover, const a2_part *part, aabb2d_vec face) {
    if ((a2_same(face, mover->noted[0]) && part->item.id == mover->blocker.id) ||
        (a2_same(face, mover->noted[1]) && part->item.id == mover->earlier_blocker.id))
        return;
    mover->noted[1] = mover->noted[0];
    mover->noted[0] = face;
    mover->earlier_blocker = mover->blocker;
    mover->blocker = part->item;
    mover->has_landed |= a2_is_floor(mover->order, face);
    mover->hits.total++;
    if (mover->is_live) a2_sight(mover->world, mover->collider, part, face);
    if (mover->hits.count == mover->hits.capacity) return;
    aabb2d_hit *hit = &mover->hits.out[mover->hits.count++];
    a2_make_hit(mover->world, part, &mover->probe, mover->position, face, false, hit);
    hit->time = mover->elapsed;
}

/* The motion that a face leaves of one into it. A floor keeps the part across `up`, a steep face is never
   climbed, and anything else takes away the part along its normal. */
static aabb2d_vec a2_deflect(const a2_order *order, aabb2d_vec motion, aabb2d_vec face) {
    const aabb2d_vec up = order->up, side = a2_perp(up), tangent = a2_perp(face);
    const float height = a2_dot(face, up), rise = a2_dot(motion, up);
    if (height >= order->floor_cosine) return a2_scale(tangent, a2_dot(motion, side) / height);
    float along = a2_dot(motion, tangent);
    if (order->floor_cosine != A2_NO_FLOOR && height > 0) {
        const float slope = a2_dot(tangent, up), most = rise > 0 ? rise : rise * slope * slope;
        if (along * slope > most) along = most / slope;
    }
    return a2_scale(tangent, along);
}

/* A floor only stops a fall: walking uphill must not leave a velocity that reads as a jump. */
static aabb2d_vec a2_clip(const a2_order *order, aabb2d_vec heading, aabb2d_vec face) {
    if (a2_dot(heading, face) >= 0) return heading;
    if (!a2_is_floor(order, face)) return a2_add(a2_deflect(order, heading, face), a2_vec(0, 0));
    return a2_along(heading, order->up, -a2_min(a2_dot(heading, order->up), 0));
}

static aabb2d_vec a2_reflect(aabb2d_vec motion, aabb2d_vec face, float bounce) {
    return a2_along(motion, face, -(1 + bounce) * a2_min(a2_dot(motion, face), 0) / a2_dot(face, face));
}

/* At a corner, the face that is not buried in a neighbour. */
static aabb2d_vec a2_true_face(a2_mover *mover, const a2_block *block) {
    const a2_impact *impact = &block->impact;
    if (impact->face_count < 2) return impact->faces[0];
    const bool is_first_clear = a2_is_clear(mover, a2_past_corner(block, 0, mover->probe.tolerance));
    const bool is_second_clear = a2_is_clear(mover, a2_past_corner(block, 1, mover->probe.tolerance));
    return is_first_clear == is_second_clear ? impact->normal : impact->faces[is_second_clear];
}

/* The faces that have blocked the mover where it now is. Each proposes a way on. */
typedef struct {
    a2_part parts[A2_MAX_PROPOSALS];
    aabb2d_vec faces[A2_MAX_PROPOSALS];
    int32_t count;
    uint32_t tried;
} a2_proposals;

/* On an arc, the faces beside it may all lead back into it. Only then does the arc itself propose. */
static void a2_propose(a2_proposals *list, const a2_block *block, aabb2d_vec aim) {
    const a2_impact *impact = &block->impact;
    const int32_t before = list->count;
    for (int32_t i = 0; i < impact->face_count + (list->count == before) && list->count < A2_MAX_PROPOSALS; i++) {
        const aabb2d_vec face = i < impact->face_count ? impact->faces[i] : impact->normal;
        bool is_new = a2_dot(face, aim) < 0;
        for (int32_t k = 0; k < list->count; k++) is_new = is_new && !a2_same(face, list->faces[k]);
        if (!is_new) continue;
        list->parts[list->count] = block->part;
        list->faces[list->count++] = face;
    }
}

/* The untried face that turns the aim least; -1 for none. */
static int32_t a2_next_proposal(a2_proposals *list, aabb2d_vec aim) {
    int32_t best = -1;
    for (int32_t i = 0; i < list->count; i++)
        if (!(list->tried >> i & 1) && (best < 0 || a2_dot(list->faces[i], aim) > a2_dot(list->faces[best], aim)))
            best = i;
    if (best >= 0) list->tried |= 1u << best;
    return best;
}

/* Stops or bounces; true if the move goes on. */
static bool a2_rebound(a2_mover *mover, const a2_block *block, aabb2d_vec *aim, aabb2d_vec *heading) {
    const aabb2d_vec face = a2_true_face(mover, block);
    const bool bounces = block->part.response == AABB2D_RESPONSE_BOUNCE;
    mover->noted[0] = mover->noted[1] = a2_vec(0, 0);
    a2_note_hit(mover, &block->part, face);
    *aim = a2_reflect(*aim, face, 1);
    *heading = mover->heading = bounces ? a2_reflect(mover->heading, face, 1) : a2_vec(0, 0);
    return bounces;
}

/* A mover that was stopped dead within the tolerance of its start stays there, if it is against a slant or in a tight
   fit. No float is flush with both sides of those, and it would creep or jitter. */
A2_APART void a2_hold_still(a2_mover *mover, aabb2d_vec start) {
    a2_depth depth;
    if (a2_reach(a2_sub(mover->position, start)) > mover->probe.tolerance) return;
    if (!a2_is_axis(mover->noted[0]) || !a2_is_axis(mover->noted[1]) || a2_sound(mover, start, NULL, &depth) < 0)
        a2_stand_at(mover, start);
}

/* True when, on one axis, a position is flush with a side of a difference and heads into it. */
A2_HOT bool a2_presses(float low, float high, float at, float delta) {
    return delta > 0 ? at == low : delta < 0 && at == high;
}

/* Most moves of a box among boxes meet nothing new: they run along what it is already flush with, or through the
   air. This makes such a move in one pass, just as sliding by turns would, and declines any other. */
A2_APART bool a2_glide(a2_mover *mover, aabb2d_vec aim) {
    const aabb2d_vec at = mover->position, end = a2_add(at, aim);
    const aabb2d_box way = a2_grown(a2_swept(a2_shifted(mover->probe.local, at), aim), 2 * mover->probe.tolerance);
    const float tolerance = mover->probe.tolerance;
    const a2_part *across = NULL, *along = NULL; /* what blocks x, and y */
    if (mover->nearby_count > A2_NEARBY || !a2_contains(&mover->region, &way) || a2_has_minus_zero(at)) return false;
    const a2_part *const stop = mover->nearby + mover->nearby_count;
    for (const a2_part *part = mover->nearby; part < stop; part++) {
        if (part->form != A2_PART_BOX || part->is_one_way || part->response != AABB2D_RESPONSE_SLIDE) return false;
        const aabb2d_box hull = a2_difference(&mover->probe.local, &part->box);
        if (a2_presses(hull.min.x, hull.max.x, at.x, aim.x) &&
            a2_min(at.y - hull.min.y, hull.max.y - at.y) > tolerance && (!across || a2_part_before(part, across)))
            across = part;
        if (a2_presses(hull.min.y, hull.max.y, at.y, aim.y) &&
            a2_min(at.x - hull.min.x, hull.max.x - at.x) > tolerance && (!along || a2_part_before(part, along)))
            along = part;
    }
    const aabb2d_vec face = across ? a2_vec(aim.x > 0 ? -1.0f : 1.0f, 0) : a2_vec(0, aim.y > 0 ? -1.0f : 1.0f);
    const aabb2d_vec other_face = a2_vec(0, aim.y > 0 ? -1.0f : 1.0f),
                     to = a2_vec(across ? at.x : end.x, along ? at.y : end.y);
    if ((across || along) && mover->order->intervene && !a2_is_floor(mover->order, face)) return false;
    if (across && along && mover->order->intervene) return false;
    aabb2d_box path = a2_span(at, to); /* reaching a face counts as a hit, so the far end must stay clear of one */
    path = a2_union(path, a2_span(to, a2_add(to, a2_vec(across || aim.x == 0 ? 0
                                                        : aim.x > 0          ? tolerance
                                                                             : -tolerance,
                                                        along || aim.y == 0 ? 0
                                                        : aim.y > 0         ? tolerance
                                                                            : -tolerance))));
    for (const a2_part *part = mover->nearby; part < stop; part++) {
        const aabb2d_box hull = a2_difference(&mover->probe.local, &part->box);
        if (a2_overlaps(&hull, &path)) return false;
    }
    const bool is_along_first = across && along && a2_part_before(along, across);
    if (is_along_first) a2_note_hit(mover, along, other_face);
    if (across) a2_note_hit(mover, across, face);
    if (along && !is_along_first) a2_note_hit(mover, along, other_face);
    if (across || along) mover->heading = across && along ? a2_vec(0, 0) : a2_clip(mover->order, mover->heading, face);
    a2_stand_at(mover, to);
    a2_leave(mover, at, across && along ? 0 : a2_max(mover->until - mover->elapsed, 0));
    return true;
}

/* Every turn starts again from what is left of the original aim, not from the deflected motion, so a mover never
   turns back on itself and a wedge simply stops it. */
A2_APART void a2_slide_by_turns(a2_mover *mover, aabb2d_vec aim) {
    const a2_order *order = mover->order;
    a2_proposals list;
    a2_block block;
    const aabb2d_vec start = mover->position;
    aabb2d_vec way = aim, heading = mover->heading;
    int32_t chosen = -1;
    float share = 1;
    list.count = 0;
    list.tried = 0;
    mover->goal = a2_add(mover->position, aim);
    for (int turns = 0; turns < A2_MAX_TURNS;) {
        const aabb2d_vec delta = a2_scale(way, share);
        const float elapsed = mover->elapsed;
        /* A proposal counts as a hit only once it is known to be free, but belongs before what its leg lists. */
        const bool is_moving = !a2_is_zero(delta),
                   must_ask = chosen >= 0 && (mover->hits.capacity || a2_may_cross(mover));
        if (must_ask && (!is_moving || !a2_is_blocked(mover, mover->position, delta, &block) ||
                         block.impact.time * a2_reach(delta) > mover->probe.tolerance))
            a2_note_hit(mover, &list.parts[chosen], list.faces[chosen]);
        const bool is_blocked = is_moving && a2_travel(mover, delta, a2_max(mover->until - elapsed, 0), &block);
        const bool has_slid =
            chosen >= 0 && (!is_blocked || block.impact.time * a2_reach(delta) > mover->probe.tolerance);
        if (has_slid) {
            a2_note_hit(mover, &list.parts[chosen], list.faces[chosen]);
            mover->heading = a2_clip(order, heading, list.faces[chosen]);
        }
        if (!is_moving && !a2_same(start, mover->position)) a2_hold_still(mover, start);
        if (!is_blocked) return;
        share *= 1 - block.impact.time;
        bool starts_again = true;
        if (block.part.response != AABB2D_RESPONSE_SLIDE) {
            aim = way;
            if (!a2_rebound(mover, &block, &aim, &heading)) return;
        } else if (order->intervene && order->intervene(mover, &block, &aim, share)) {
            heading = mover->heading;
        } else {
            if (block.impact.face_count == 1) a2_note_hit(mover, &block.part, block.impact.faces[0]);
            starts_again = has_slid && share * a2_reach(aim) > 0;
        }
        if (starts_again || has_slid) {
            list.count = 0;
            list.tried = 0;
            turns++;
        }
        if (!starts_again) a2_propose(&list, &block, aim);
        chosen = starts_again ? -1 : a2_next_proposal(&list, aim);
        if (!starts_again && chosen < 0) break;
        way = starts_again ? aim : a2_deflect(order, aim, list.faces[chosen]);
    }
    if (!mover->hits.total && block.outcome) a2_note_hit(mover, &block.part, block.impact.faces[0]);
    if (list.count) mover->heading = a2_vec(0, 0);
    a2_hold_still(mover, start);
}

static void a2_slide(a2_mover *mover, aabb2d_vec aim) {
    const bool may_glide =
        mover->shape.type == AABB2D_SHAPE_BOX && a2_is_axis(mover->order->up) && mover->probe.tolerance > 0;
    if (!may_glide || !a2_glide(mover, aim)) a2_slide_by_turns(mover, aim);
}

/* -- Patches: a shortcut for the commonest move of all, a box that slides among full tiles with nothing else near.
   It gives the very bits of the general route, and leaves to it whatever is unusual, such as the slightest overlap.

   A patch is four columns by four rows. How a box lies against a cell depends on the column along x and on the row
   along y, so 16 gaps tell it all. A set of gaps is four bits for each side, in the order of the sides' normals: -x,
   -y, +x, +y. A set of lines is four bits for the columns and four for the rows; of cells, four for each row. */

#define A2_PATCH_LEGS 12

#define A2_AXIS_X 1u
#define A2_AXIS_Y 2u
#define A2_BOTH_AXES 3u
#define A2_COLUMNS 0x0Fu
#define A2_ROWS 0xF0u

/* A number for each side of each line. */
typedef union {
    float of[4][4], all[16];
#ifndef A2_SCALAR
    a2_f4 sides[4];
#endif
} a2_sixteen;

typedef struct {
    a2_sixteen edges; /* of the cells */
    a2_sixteen faces; /* of the differences */
    a2_sixteen gaps;
    const a2_collider *self, *owner;
    const a2_tilemap *map;
    int32_t column, row;
    uint32_t solid; /* cells */
    aabb2d_vec position;
    float size, tolerance;
    bool is_far;      /* from the origin, so that the tolerance follows the position */
    uint8_t lines[8]; /* without SIMD, those that are laid */
    uint32_t line_count;
    uint32_t shallow, flush; /* the gaps that are no deeper than the tolerance, and those that are zero */
    uint32_t met, stopped;   /* the axes that have been hit, and those on which the heading is lost */
} a2_patch;

/* Each of four bits, four bits apart. */
A2_HOT uint32_t a2_spaced(uint32_t bits) {
    static const uint16_t spaced[16] = {0x0,    0x1,    0x10,   0x11,   0x100,  0x101,  0x110,  0x111,
                                        0x1000, 0x1001, 0x1010, 0x1011, 0x1100, 0x1101, 0x1110, 0x1111};
    return spaced[bits];
}

A2_HOT uint32_t a2_cells_on(uint32_t lines) { return (lines & A2_COLUMNS) * a2_spaced(lines >> 4 & 15); }
A2_HOT uint32_t a2_lines_of(uint32_t gaps) { return gaps | gaps >> 8; }

/* The solid cells that have none of these gaps. */
A2_HOT uint32_t a2_solids_without(const a2_patch *patch, uint32_t gaps) {
    return patch->solid & a2_cells_on(~a2_lines_of(gaps));
}

/* The solid cells that are shallow at no side but one, which is on an axis and is among these gaps. */
A2_HOT uint32_t a2_solids_facing(const a2_patch *patch, uint32_t gaps, uint32_t axis) {
    const uint32_t own = axis == A2_AXIS_X ? A2_COLUMNS : A2_ROWS;
    return patch->solid & a2_cells_on((a2_lines_of(gaps) & own) | ~(a2_lines_of(patch->shallow) | own));
}

#ifdef A2_SCALAR
/* One at a time, only the lines that have a solid cell are worth working out. */
A2_HOT void a2_lay_lines(a2_patch *patch, uint32_t axis, int32_t first, float origin, float size, float own_low,
                         float own_high) {
    for (uint32_t i = 0; i < 4; i++) {
        if (!(patch->solid & (axis ? 0xFu << 4 * i : 0x1111u << i))) continue;
        const int32_t line = first + (int32_t)i;
        patch->faces.of[axis][i] = (patch->edges.of[axis][i] = origin + (float)line * size) - own_high;
        patch->faces.of[axis + 2][i] = (patch->edges.of[axis + 2][i] = origin + (float)(line + 1) * size) - own_low;
        patch->lines[patch->line_count++] = (uint8_t)(4 * axis + i);
    }
}

/* Returns the gaps that are not negative. Floats are compared by their bits, which is quicker on small chips. */
A2_HOT uint32_t a2_measure_gaps(a2_patch *patch) {
    const uint32_t deepest = a2_bits(-patch->tolerance);
    uint32_t inside = 0, shallow = 0, flush = 0;
    for (uint32_t k = 0; k < patch->line_count; k++) {
        const uint32_t i = patch->lines[k];
        const float at = i < 4 ? patch->position.x : patch->position.y;
        const uint32_t low = a2_bits(patch->gaps.all[i] = patch->faces.all[i] - at),
                       high = a2_bits(patch->gaps.all[i + 8] = at - patch->faces.all[i + 8]);
        inside |= (low >> 31 | high >> 31 << 8) << i;
        shallow |= ((uint32_t)(low <= deepest) | (uint32_t)(high <= deepest) << 8) << i;
        flush |= ((uint32_t)!low | (uint32_t)!high << 8) << i;
    }
    patch->shallow = shallow;
    patch->flush = flush;
    return ~inside;
}

/* The limits are not negative. */
A2_HOT uint32_t a2_gaps_over(const a2_patch *patch, aabb2d_vec limit) {
    uint32_t found = 0;
    for (uint32_t k = 0; k < patch->line_count; k++) {
        const uint32_t i = patch->lines[k];
        const int32_t most = (int32_t)a2_bits(i < 4 ? limit.x : limit.y);
        if ((int32_t)a2_bits(patch->gaps.all[i]) > most) found |= 1u << i;
        if ((int32_t)a2_bits(patch->gaps.all[i + 8]) > most) found |= 0x100u << i;
    }
    return found;
}

/* All the gaps that a motion closes. */
A2_HOT uint32_t a2_gaps_ahead(aabb2d_vec way) {
    return (way.x > 0 ? 0xFu : way.x < 0 ? 0xF00u : 0) | (way.y > 0 ? 0xF0u : way.y < 0 ? 0xF000u : 0);
}
#else
A2_HOT void a2_lay_lines(a2_patch *patch, uint32_t axis, int32_t first, float origin, float size, float own_low,
                         float own_high) {
    const a2_f4 lines = a2_add4(a2_splat4((float)first), a2_make4(0, 1, 2, 3)), start = a2_splat4(origin),
                step = a2_splat4(size);
    const a2_f4 low = patch->edges.sides[axis] = a2_add4(start, a2_mul4(lines, step));
    const a2_f4 high = patch->edges.sides[axis + 2] = a2_add4(start, a2_mul4(a2_add4(lines, a2_splat4(1)), step));
    patch->faces.sides[axis] = a2_sub4(low, a2_splat4(own_high));
    patch->faces.sides[axis + 2] = a2_sub4(high, a2_splat4(own_low));
}

A2_HOT uint32_t a2_gaps_over(const a2_patch *patch, aabb2d_vec limit) {
    const a2_f4 x = a2_splat4(limit.x), y = a2_splat4(limit.y), *gaps = patch->gaps.sides;
    return a2_sixteen_lanes(a2_less4(x, gaps[0]), a2_less4(y, gaps[1]), a2_less4(x, gaps[2]), a2_less4(y, gaps[3]));
}

A2_HOT uint32_t a2_gaps_from(const a2_patch *patch, float least) {
    const a2_f4 limit = a2_splat4(least), *gaps = patch->gaps.sides;
    return a2_sixteen_lanes(a2_at_most4(limit, gaps[0]), a2_at_most4(limit, gaps[1]), a2_at_most4(limit, gaps[2]),
                            a2_at_most4(limit, gaps[3]));
}

A2_HOT uint32_t a2_measure_gaps(a2_patch *patch) {
    const a2_f4 x = a2_splat4(patch->position.x), y = a2_splat4(patch->position.y), *faces = patch->faces.sides;
    patch->gaps.sides[0] = a2_sub4(faces[0], x);
    patch->gaps.sides[1] = a2_sub4(faces[1], y);
    patch->gaps.sides[2] = a2_sub4(x, faces[2]);
    patch->gaps.sides[3] = a2_sub4(y, faces[3]);
    const uint32_t outside = a2_gaps_from(patch, 0);
    patch->shallow = a2_gaps_from(patch, -patch->tolerance);
    patch->flush = outside & ~a2_gaps_over(patch, a2_vec(0, 0));
    return outside;
}

A2_HOT uint32_t a2_gaps_ahead(aabb2d_vec way) {
    return 15 * a2_spaced(a2_lanes(a2_less4(a2_splat4(0), a2_mul4(a2_twice4(way), a2_make4(1, 1, -1, -1)))));
}
#endif

/* The columns and rows that an area could touch, or else the nearest. The area has room for its own rounding. */
A2_HOT a2_cells a2_cells_under(const a2_tilemap *map, const aabb2d_vec *origin, const aabb2d_box *area) {
#ifdef A2_SCALAR
    const aabb2d_vec slack = a2_along(map->overhang, a2_vec(a2_abs(origin->x), a2_abs(origin->y)), 4 * A2_EPSILON);
    const aabb2d_vec low = a2_sub(a2_sub(area->min, *origin), slack), high = a2_add(a2_sub(area->max, *origin), slack);
    const a2_cells cells = {(int32_t)a2_clamp(low.x * map->scale.x, 0, map->last.x),
                            (int32_t)a2_clamp(low.y * map->scale.y, 0, map->last.y),
                            (int32_t)a2_clamp(high.x * map->scale.x, 0, map->last.x),
                            (int32_t)a2_clamp(high.y * map->scale.y, 0, map->last.y)};
#else
    const a2_f4 start = a2_load_vecs(origin, origin), sizes = a2_load4((const a2_f32 *)&map->scale);
    const a2_f4 slack =
        a2_add4(a2_load_vecs(&map->overhang, &map->overhang), a2_mul4(a2_abs4(start), a2_splat4(4 * A2_EPSILON)));
    const a2_f4 places = a2_grown4(a2_sub4(a2_load4((const a2_f32 *)area), start), slack);
    a2_cells cells;
    a2_truncate4(&cells,
                 a2_min4(a2_max4(a2_mul4(places, a2_lows4(sizes, sizes)), a2_splat4(0)), a2_highs4(sizes, sizes)));
#endif
    return cells;
}

#ifndef A2_SCALAR
A2_HOT uint32_t a2_four_bytes(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* A bit for each of four bytes, and of the four a stride on, that is not zero. */
A2_HOT uint32_t a2_nonzero_bytes(const uint8_t *bytes, ptrdiff_t stride) {
    const uint64_t eight = a2_four_bytes(bytes) | (uint64_t)a2_four_bytes(bytes + stride) << 32,
                   low = 0x7F7F7F7F7F7F7F7Fu;
    return (uint32_t)(((((eight & low) + low) | eight) & ~low) * 0x0002040810204081u >> 56);
}
#endif

A2_HOT uint32_t a2_patch_value(const a2_patch *patch, uint32_t cell) {
    return a2_cell_value(patch->map, patch->column + (int32_t)(cell % 4), patch->row + (int32_t)(cell / 4));
}

A2_HOT uint32_t a2_nonzero_cells(const a2_patch *patch, uint32_t cells) {
    uint32_t found = 0;
#ifndef A2_SCALAR
    const a2_tilemap *map = patch->map;
    if (!A2_RARELY(map->cell_stride != 1 || patch->column + 4 > map->columns || patch->row + 4 > map->rows)) {
        const ptrdiff_t stride = map->row_stride;
        const uint8_t *first = (const uint8_t *)map->cells + patch->row * stride + patch->column;
        return (a2_nonzero_bytes(first, stride) | a2_nonzero_bytes(first + 2 * stride, stride) << 8) & cells;
    }
#endif
    for (; cells; cells &= cells - 1) found |= a2_patch_value(patch, a2_lowest_bit(cells)) ? cells & (0 - cells) : 0;
    return found;
}

/* Which of some cells a table makes solid; A2_NIL if one is not plainly solid or empty. */
A2_APART uint32_t a2_solid_by_table(const a2_patch *patch, uint32_t cells) {
    uint32_t solid = 0;
    for (; cells; cells &= cells - 1) {
        const aabb2d_tile *tile = a2_tile_for(patch->map, a2_patch_value(patch, a2_lowest_bit(cells)));
        if (!tile || tile->type == AABB2D_TILE_EMPTY ||
            !a2_interact(patch->self, patch->owner, tile->layer ? tile->layer : patch->owner->layer))
            continue;
        if (tile->type != AABB2D_TILE_FULL || tile->is_trigger || !a2_is_zero(tile->one_way)) return A2_NIL;
        solid |= cells & (0 - cells);
    }
    return solid;
}

/* Puts the patch on a tilemap's cells under an area, and returns those that are solid, or A2_NIL. */
A2_HOT uint32_t a2_place_patch(a2_patch *patch, const a2_collider *owner, const a2_tilemap *map,
                               const aabb2d_box *area) {
    static const uint16_t blocks[4][4] = {
        {0x1, 0x3, 0x7, 0xF}, {0x11, 0x33, 0x77, 0xFF}, {0x111, 0x333, 0x777, 0xFFF}, {0x1111, 0x3333, 0x7777, 0xFFFF}};
    const a2_cells cells = a2_cells_under(map, &owner->position, area);
    const uint32_t across = (uint32_t)(cells.right - cells.left), down = (uint32_t)(cells.bottom - cells.top);
    if (A2_RARELY((across | down) > 3)) return A2_NIL;
    patch->owner = owner;
    patch->map = map;
    patch->column = cells.left;
    patch->row = cells.top;
    const uint32_t wanted = blocks[down][across], nonzero = a2_nonzero_cells(patch, wanted);
    if (map->tiles) return a2_solid_by_table(patch, map->tiles[0].type == AABB2D_TILE_EMPTY ? nonzero : wanted);
    return a2_interact(patch->self, owner, owner->layer) ? nonzero : 0;
}

/* A walk that finds the patch. It spoils it on finding anything else that matters. */
typedef struct {
    a2_path path;
    const aabb2d_world *world;
    a2_patch *patch;
    a2_patch spare; /* for other tilemaps, once one has solid cells */
} a2_scout;

static void a2_take_for_patch(a2_path *path, const a2_haul *haul, uint64_t lanes) {
    a2_scout *scout = (a2_scout *)(void *)path;
    a2_patch *patch = scout->patch;
    for (; lanes && patch->solid != A2_NIL; lanes &= lanes - 1) {
        const a2_catch caught = a2_catch_of(haul, lanes);
        const a2_collider *other = a2_collider_at(scout->world, caught.entry->bits & A2_SLOT_MASK);
        if (!a2_belongs(haul, caught) || other == patch->self) continue;
        if (a2_type(other) == A2_TILEMAP) {
            const uint32_t solid =
                a2_place_patch(patch->solid ? &scout->spare : patch, other, a2_map_of(scout->world, other), &path->box);
            patch->solid = solid && patch->solid ? A2_NIL : solid | patch->solid;
        } else if (a2_interact(patch->self, other, other->layer)) {
            patch->solid = A2_NIL;
        }
    }
}

A2_APART uint32_t a2_scout_for_patch(const aabb2d_world *world, a2_patch *patch, const aabb2d_box *area) {
    a2_scout scout;
    scout.path.box = *area;
    scout.path.take = a2_take_for_patch;
    scout.path.ignore = patch->self->ignore;
    scout.path.group = patch->self->group;
    scout.world = world;
    scout.patch = patch;
    scout.spare.self = patch->self;
    patch->solid = 0;
    a2_walk_area(&world->grid, &scout.path, a2_area_of(*area));
    return patch->solid;
}

/* The slot of the tilemap that is alone in its class, if a collider wants no other class; or A2_NIL. */
A2_HOT uint32_t a2_lone_tilemap(const aabb2d_world *world, const a2_collider *self) {
    const a2_class *own = world->grid.classes, *const end = own + world->grid.class_count;
    const uint32_t own_slot = a2_slot_of(world, self);
    uint32_t found = A2_NIL;
    do {
        if (!a2_wants_class(own, self->ignore, self->group) || own->lone == own_slot) continue;
        if (found != A2_NIL || own->lone == A2_NIL) return A2_NIL;
        found = own->lone;
    } while (++own < end);
    const uint32_t telling = A2_TYPE_MASK << A2_TYPE_SHIFT | A2_DISABLED;
    if (found == A2_NIL) return A2_NIL;
    return (a2_collider_at(world, found)->flags & telling) == A2_TILEMAP << A2_TYPE_SHIFT ? found : A2_NIL;
}

/* Sets the size and the tolerance, and finds all that a move could touch. False for a box that is too small, too fast
   or too far out. */
A2_FALLBACK bool a2_size_up(a2_patch *patch, aabb2d_vec at, aabb2d_vec delta, aabb2d_box *area) {
    const aabb2d_box local = a2_box(patch->self->a, patch->self->b), way = a2_swept(a2_shifted(local, at), delta);
    const float size = patch->size = a2_size_of(local), reach = a2_max(a2_box_reach(way), a2_reach(at)) + 16 * size;
    patch->is_far = reach > 1000 * size;
    patch->tolerance = patch->is_far ? a2_tolerance(local, at) : size * A2_SEAM;
    *area = a2_grown(way, 16 * patch->tolerance);
    return a2_reach(delta) <= 8 * size && size >= 1e-9f && reach <= a2_min(size * 262144, AABB2D_MAX_COORDINATE / 2);
}

/* The same, for one that is plainly none of those and is near the origin. */
A2_HOT bool a2_size_up_quickly(a2_patch *patch, const aabb2d_vec *from, aabb2d_vec delta, aabb2d_box *area) {
#ifdef A2_SCALAR
    return (void)patch, (void)from, (void)delta, (void)area, false;
#else
    const a2_f4 at = a2_load_vecs(from, from), local = a2_load4((const a2_f32 *)&patch->self->a),
                way = a2_twice4(delta);
    const a2_f4 sides = a2_abs4(a2_sub4(a2_swap_halves4(local), local)), size = a2_min4(sides, a2_swap_pairs4(sides));
    const a2_f4 ahead = a2_lows4(a2_min4(way, a2_splat4(0)), a2_max4(way, a2_splat4(0)));
    const a2_f4 margin = a2_mul4(size, a2_make4(-16 * A2_SEAM, -16 * A2_SEAM, 16 * A2_SEAM, 16 * A2_SEAM));
    a2_store4((a2_f32 *)area, a2_add4(a2_add4(a2_add4(local, at), ahead), margin));
    patch->size = a2_first4(size);
    patch->tolerance = patch->size * A2_SEAM;
    patch->is_far = false;
    const a2_f4 reach = a2_add4(a2_add4(a2_abs4(at), a2_abs4(local)), a2_splat4(1e-6f));
    return a2_lanes(a2_less4(a2_max4(reach, a2_mul4(a2_abs4(way), a2_splat4(125))),
                             a2_min4(a2_mul4(size, a2_splat4(1000)), a2_splat4(1e9f)))) == 15;
#endif
}

/* Finds the patch for a move. False when the shortcut does not apply. */
A2_HOT bool a2_find_patch(a2_patch *patch, const aabb2d_world *world, const a2_collider *actor, const aabb2d_vec *from,
                          aabb2d_vec delta) {
    const uint32_t telling =
        A2_KIND_MASK | A2_TYPE_MASK << A2_TYPE_SHIFT | A2_TRIGGER | A2_REPORTS | A2_DISABLED | A2_WHOLE_PIXEL;
    aabb2d_box area;
    if (A2_RARELY((actor->flags & telling) != (AABB2D_KIND_ACTOR | AABB2D_SHAPE_BOX << A2_TYPE_SHIFT) ||
                  a2_has_minus_zero(*from)))
        return false;
    const uint32_t slot = a2_lone_tilemap(world, actor);
    patch->self = actor;
    if (A2_RARELY(!a2_size_up_quickly(patch, from, delta, &area)) && !a2_size_up(patch, *from, delta, &area))
        return false;
    patch->solid = A2_RARELY(slot == A2_NIL)
                       ? a2_scout_for_patch(world, patch, &area)
                       : a2_place_patch(patch, a2_collider_at(world, slot), a2_map_at(world, slot), &area);
    return patch->solid != A2_NIL;
}

/* False if that is in a cell. */
A2_HOT bool a2_stand_in_patch(a2_patch *patch, aabb2d_vec position) {
    patch->position = position;
    return !a2_solids_without(patch, a2_measure_gaps(patch));
}

A2_HOT bool a2_go_in_patch(a2_patch *patch, aabb2d_vec position) {
    if (A2_RARELY(patch->is_far)) patch->tolerance = a2_tolerance(a2_box(patch->self->a, patch->self->b), position);
    return a2_stand_in_patch(patch, position);
}

A2_HOT aabb2d_box a2_patch_box(const a2_patch *patch, uint32_t cell) {
    const a2_sixteen *edges = &patch->edges;
    return a2_box(a2_vec(edges->of[0][cell % 4], edges->of[1][cell / 4]),
                  a2_vec(edges->of[2][cell % 4], edges->of[3][cell / 4]));
}

/* The cells that a motion, which closes these gaps, may hit. */
A2_HOT uint32_t a2_solids_ahead(const a2_patch *patch, aabb2d_vec delta, uint32_t ahead) {
    const uint32_t beyond = a2_gaps_over(patch, a2_vec(a2_abs(delta.x), a2_abs(delta.y)));
    return a2_solids_without(patch, (beyond & ahead) | (patch->shallow & ~ahead));
}

/* Where a sweep in a patch ends. */
typedef struct {
    float time;
    aabb2d_vec end;
    uint32_t axis; /* of the face */
    uint32_t axes; /* both at a corner */
} a2_bump;

/* a2_is_blocked, where cells come in the order of their names. */
A2_APART bool a2_bumps(const a2_patch *patch, aabb2d_vec delta, a2_bump *best) {
    const aabb2d_box local = a2_box(patch->self->a, patch->self->b);
    const a2_bump none = {2, {0, 0}, 0, 0};
    *best = none;
    for (uint32_t cells = a2_solids_ahead(patch, delta, a2_gaps_ahead(delta)); cells; cells &= cells - 1) {
        const aabb2d_box box = a2_patch_box(patch, a2_lowest_bit(cells));
        a2_impact impact;
        if (a2_box_sweep(&local, patch->position, delta, &box, patch->tolerance, &impact) != A2_HIT) continue;
        if (impact.time != best->time ? impact.time > best->time : impact.face_count > 1 || best->axes != A2_BOTH_AXES)
            continue;
        best->time = impact.time;
        best->end = impact.end;
        best->axis = impact.normal.x != 0 ? A2_AXIS_X : A2_AXIS_Y;
        best->axes = impact.face_count > 1 ? A2_BOTH_AXES : best->axis;
    }
    return best->axis != 0;
}

A2_HOT aabb2d_vec a2_without_axes(aabb2d_vec motion, uint32_t axes) {
    static const aabb2d_vec kept[4] = {{1, 1}, {0, 1}, {1, 0}, {0, 0}};
    return a2_vec(motion.x * kept[axes].x, motion.y * kept[axes].y);
}

/* a2_slide_by_turns, where all that a face can do is take away its own axis. It begins along what has been met. */
A2_APART bool a2_turn_in_patch(a2_patch *patch, aabb2d_vec aim) {
    const aabb2d_vec origin = patch->position, goal = a2_add(origin, aim);
    uint32_t chosen = patch->met, proposed = chosen, tried = chosen;
    float share = 1;
    patch->stopped = 0;
    for (int leg = 0; leg < A2_PATCH_LEGS; leg++) {
        const aabb2d_vec delta = a2_scale(a2_without_axes(aim, chosen), share), end = a2_add(patch->position, delta);
        a2_bump bump;
        const bool is_blocked = a2_bumps(patch, delta, &bump);
        if (!is_blocked)
            bump.end = a2_vec(a2_toward_goal(end.x, delta.x, goal.x, origin.x),
                              a2_toward_goal(end.y, delta.y, goal.y, origin.y));
        if (!a2_same(bump.end, patch->position) && !a2_go_in_patch(patch, bump.end)) return false;
        const bool has_slid = chosen && (!is_blocked || bump.time * a2_reach(delta) > patch->tolerance);
        if (has_slid) {
            patch->met |= patch->stopped = chosen;
            proposed = tried = chosen = 0;
        }
        if (!is_blocked) return true;
        if (bump.axes != A2_BOTH_AXES) patch->met |= bump.axis;
        share *= 1 - bump.time;
        if (has_slid && share * a2_reach(aim) > 0) continue;
        proposed |= bump.axes;
        chosen = proposed & ~tried;
        if (!chosen) {
            patch->met = patch->met ? patch->met : bump.axis;
            patch->stopped = A2_BOTH_AXES;
            return true;
        }
        if (chosen == A2_BOTH_AXES)
            chosen = a2_abs(aim.x) == a2_abs(aim.y) ? bump.axis : a2_abs(aim.x) < a2_abs(aim.y) ? A2_AXIS_X : A2_AXIS_Y;
        tried |= chosen;
    }
    return false;
}

A2_HOT bool a2_enter_patch(a2_patch *patch, aabb2d_vec position) {
    const a2_collider *self = patch->self;
    const aabb2d_vec origin = patch->owner->position, size = patch->map->tile_size;
    patch->line_count = 0;
    a2_lay_lines(patch, 0, patch->column, origin.x, size.x, self->a.x, self->b.x);
    a2_lay_lines(patch, 1, patch->row, origin.y, size.y, self->a.y, self->b.y);
    return a2_stand_in_patch(patch, position);
}

/* Most moves meet nothing, or only run along the faces that they begin flush with. */
A2_HOT bool a2_slide_in_patch(a2_patch *patch, aabb2d_vec aim) {
    static const uint16_t gaps_on[4] = {0, 0x0F0F, 0xF0F0, 0xFFFF};
    const a2_collider *self = patch->self;
    if (!patch->solid) {
        patch->position = a2_add(self->position, aim);
        patch->met = patch->stopped = 0;
        return true;
    }
    if (A2_RARELY(!a2_enter_patch(patch, self->position))) return false;
    const uint32_t ahead = a2_gaps_ahead(aim), pressed = patch->flush & ahead;
    const uint32_t met = patch->met = (a2_solids_facing(patch, pressed, A2_AXIS_X) ? A2_AXIS_X : 0) |
                                      (a2_solids_facing(patch, pressed, A2_AXIS_Y) ? A2_AXIS_Y : 0);
    if (A2_RARELY(a2_solids_ahead(patch, aim, ahead & ~gaps_on[met]) != 0)) return a2_turn_in_patch(patch, aim);
    patch->stopped = met;
    return a2_go_in_patch(patch, a2_add(self->position, a2_without_axes(aim, met)));
}

/* A move lists one tilemap once for each face. */
A2_HOT int32_t a2_hits_in(const a2_patch *patch) { return (int32_t)(patch->met - patch->met / 2); }

/* -- Starting inside */

typedef struct {
    aabb2d_vec from, delta;
    bool is_cut;
} a2_tether;

static void a2_tether_part(a2_mover *mover, const a2_part *part, void *data) {
    a2_tether *tether = (a2_tether *)data;
    const float size = a2_size_of(mover->probe.local) / 64;
    aabb2d_shape dot;
    a2_impact impact;
    aabb2d_vec edge = a2_vec(0, 0);
    a2_make_box(&dot, a2_grown(a2_box(a2_center(mover->probe.local), a2_center(mover->probe.local)), size));
    const a2_probe probe = {&dot, a2_box_of(&dot), size / 4};
    if (!a2_is_solid(part) || part->is_one_way) return;
    const float hand = a2_edge_hand(mover->world, part, &edge);
    if (hand * a2_dot(a2_perp(edge), tether->delta) < 0) return; /* on its way out of an outline */
    tether->is_cut |= a2_part_sweep(mover->world, part, &probe, tether->from, tether->delta, &impact) == A2_HIT;
}

/* The mover's centre may leave what it is in, but enter nothing: so it never goes through a wall, nor along a
   row of tiles. A way out on a slant then slides back to the nearest clear place. */
static bool a2_find_way_out(a2_mover *mover, aabb2d_vec way, float limit, aabb2d_vec *end) {
    const aabb2d_vec start = *end = mover->position;
    if (!a2_find_exit(mover, end, way, limit)) return false;
    a2_tether tether = {start, a2_sub(*end, start), false};
    a2_each_part(mover, start, tether.delta, a2_tether_part, &tether);
    for (int axis = 0; axis < 2 && !tether.is_cut && !a2_is_axis(way); axis++) {
        const aabb2d_vec back = axis ? a2_vec(0, start.y - end->y) : a2_vec(start.x - end->x, 0);
        a2_block block;
        if (a2_is_zero(back)) continue;
        *end = a2_is_blocked(mover, *end, back, &block) ? block.impact.end
               : axis                                   ? a2_vec(end->x, start.y)
                                                        : a2_vec(start.x, end->y);
    }
    return !tether.is_cut;
}

A2_APART void a2_escape(a2_mover *mover, aabb2d_vec normal) {
    const aabb2d_vec start = mover->position, up = mover->order->up, side = a2_perp(up);
    const float limit = a2_reach(a2_sides(mover->probe.local));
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
        const float distance = a2_sqrt(a2_dot(a2_sub(end, start), a2_sub(end, start)));
        if (distance >= shortest - mover->probe.tolerance || distance > limit + mover->probe.tolerance) continue;
        shortest = distance;
        best = end;
    }
    mover->is_stuck = a2_same(best, start);
    a2_go(mover, best, 0);
    mover->origin = mover->position;
}

/* False when the move is over, because it began in something that stops it: a point-blank shot must hit. */
static bool a2_unstick(a2_mover *mover) {
    a2_depth depth;
    if (a2_sound(mover, mover->position, NULL, &depth) >= -mover->probe.tolerance) return true;
    const bool stops = depth.part.response == AABB2D_RESPONSE_STOP;
    if (stops) {
        a2_note_hit(mover, &depth.part, depth.face);
        if (mover->hits.count) mover->hits.out[0].starts_inside = true;
        mover->heading = a2_vec(0, 0);
    }
    a2_escape(mover, depth.face);
    return !stops;
}

/* Gathers for the likely course of a move, with room to spare around it. */
static void a2_expect(a2_mover *mover, aabb2d_vec delta) {
    const aabb2d_box box = a2_shifted(mover->probe.local, mover->position);
    if (a2_reach(delta) <= 4 * a2_reach(a2_sides(box)))
        a2_gather(mover, a2_grown(a2_swept(box, delta), 16 * mover->probe.tolerance));
}

/* With no leg to list them, what the mover stands in is listed here. */
A2_HOT void a2_list_if_unmoved(a2_mover *mover) {
    if (!mover->has_left && a2_may_cross(mover)) a2_list_crossings(mover, mover->position, a2_vec(0, 0), 0);
}

static void a2_run_move(a2_mover *mover, aabb2d_vec delta) {
    a2_expect(mover, delta);
    if (a2_unstick(mover)) a2_slide(mover, delta);
    a2_list_if_unmoved(mover);
}

/* -- Whole pixels. Across `up` a mover takes whole steps and saves the rest. Along `up` it keeps its true height,
   so that it stands exactly on slopes and platforms, and shows a clear whole position beside it. */

static aabb2d_vec a2_true_height(const a2_order *order, aabb2d_vec remainder) {
    return a2_scale(order->up, a2_dot(remainder, order->up));
}

static void a2_resume_height(a2_mover *mover) {
    const aabb2d_vec rise = a2_true_height(mover->order, mover->remainder);
    a2_block block;
    mover->remainder = a2_sub(mover->remainder, rise);
    if (a2_is_zero(rise)) return;
    const aabb2d_vec from = mover->position;
    a2_stand_at(mover, a2_is_blocked(mover, from, rise, &block) ? block.impact.end : a2_add(from, rise));
    a2_settle(mover, from);
    mover->origin = mover->position;
}

static aabb2d_vec a2_whole_steps(a2_mover *mover, aabb2d_vec delta) {
    const aabb2d_vec up = mover->order->up, side = a2_perp(up);
    const float wanted = a2_dot(a2_add(delta, mover->remainder), side);
    const float whole = a2_truncate(wanted + (wanted < 0 ? -1e-4f : 1e-4f));
    mover->remainder = a2_scale(side, wanted - whole);
    return a2_along(a2_scale(up, a2_dot(delta, up)), side, whole);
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
    const aabb2d_vec toward = mover->order->is_dropping ? a2_sub(exact, mover->order->up) : start;
    const aabb2d_vec x = a2_whole_neighbours(exact.x, toward.x, tolerance),
                     y = a2_whole_neighbours(exact.y, toward.y, tolerance);
    aabb2d_vec shown = a2_truncate(start.x) == start.x && a2_truncate(start.y) == start.y ? start : exact;
    for (int i = 0; i < 8; i++) { /* the second four may overlap what it is stuck in */
        const aabb2d_vec whole = a2_vec(i & 1 ? x.y : x.x, i & 2 ? y.y : y.x), step = a2_sub(whole, exact);
        a2_block block;
        const bool is_cut = !a2_is_zero(step) && a2_is_blocked(mover, exact, step, &block) && block.part.is_one_way &&
                            (1 - block.impact.time) * a2_reach(step) > 2 * tolerance;
        a2_depth depth;
        if (is_cut) continue;
        if (a2_sound(mover, whole, i < 4 ? NULL : &exact, &depth) >= -mover->probe.tolerance) {
            shown = whole;
            break;
        }
        if (depth.part.item.id != mover->blocker.id) mover->earlier_blocker = mover->blocker;
        mover->blocker = depth.part.item;
    }
    const aabb2d_vec rise = a2_true_height(mover->order, a2_sub(exact, shown));
    if (a2_reach(rise) < 1 && (a2_is_zero(rise) || a2_is_clear(mover, exact)))
        mover->remainder = a2_add(mover->remainder, rise);
    a2_stand_at(mover, shown);
}

static void a2_commit(a2_mover *mover) {
    if (mover->order->is_whole_pixel) {
        a2_round_to_pixels(mover);
        a2_own_extra(mover->world, mover->collider)->remainder = mover->remainder;
    }
    /* Once anything is pushed it is too late to refuse. */
    if (a2_reach(mover->position) > AABB2D_MAX_COORDINATE) a2_stand_at(mover, a2_capped(mover->position));
    a2_put_and_wake(mover->world, mover->collider, mover->position);
}

/* -- Standing */

enum { A2_FLOOR, A2_WALL, A2_CEILING, A2_CORNER };

static int a2_face_role(const a2_order *order, aabb2d_vec face) {
    const float height = a2_dot(face, order->up);
    return height >= order->floor_cosine ? A2_FLOOR : -height >= order->floor_cosine ? A2_CEILING : A2_WALL;
}

/* What a touched part is to a character. One that is touched only at a corner, between faces of two roles or
   walls on two sides, is nothing. The normal is left as the face that is most nearly level. */
static int a2_role_of(const aabb2d_world *world, const a2_order *order, const a2_part *part, a2_touch *touch) {
    if (touch->face_count) touch->normal = touch->faces[0];
    const int role = a2_face_role(order, touch->normal);
    for (int32_t i = 1; i < touch->face_count; i++) {
        const aabb2d_vec face = touch->faces[i];
        if (a2_face_role(order, face) != role || (role == A2_WALL && a2_dot(face, touch->normal) < 0)) return A2_CORNER;
        if (a2_abs(a2_dot(face, order->up)) > a2_abs(a2_dot(touch->normal, order->up))) touch->normal = face;
    }
    return part->is_one_way && a2_dot(touch->normal, a2_open_side(world, part)) <= A2_SQUARE ? A2_CORNER : role;
}

/* How a collider moves when something else moves it. */
static void a2_passive_order(const aabb2d_world *world, const a2_collider *collider, a2_order *order) {
    const a2_order none = A2_ZERO;
    const a2_extra *extra = a2_extra_of(world, collider);
    *order = none;
    order->up = a2_is_zero(extra->up) ? world->up : extra->up;
    if (a2_kind(collider) == AABB2D_KIND_BODY && !a2_is_zero(world->gravity))
        order->up = a2_negate(a2_unit(world->gravity));
    order->floor_cosine = extra->floor_cosine != 0 ? extra->floor_cosine : A2_DEFAULT_FLOOR_COSINE;
    order->is_dropping = (collider->flags & A2_DROPPING) != 0;
    order->is_whole_pixel = (collider->flags & A2_WHOLE_PIXEL) != 0;
}

/* -- Convoys: everything that a move carries or pushes. It is listed first, breadth first and changing nothing,
   and then each member slides by its own share. Members stay solid to each other throughout. */

typedef struct {
    a2_path path;
    aabb2d_world *world;
    const aabb2d_move_desc *desc;
    a2_collider *root;
    a2_member *members;
    uint32_t count;
    uint32_t own_count; /* the first so many ride the root, stacks too, or are pushed by the root itself */
    bool carries, pushes, is_full;
    /* The one whose neighbours are being looked at */
    const a2_collider *leader;
    uint32_t leader_index;
    aabb2d_vec shift;
} a2_convoy;

/* How a leader that moves by `shift` meets one other collider. */
typedef struct {
    a2_search search;
    aabb2d_shape shape;
    a2_probe probe;
    a2_order order;
    aabb2d_vec at, shift;
    float reach;
    float gap, depth, time; /* the least gap to a solid part; the deepest that it is run into, and when */
    float floor_gap;        /* A2_HUGE unless it stands on the leader */
    aabb2d_vec normal, floor_normal;
} a2_meeting;

static void a2_meet_part(a2_search *search, a2_part *part) {
    a2_meeting *meeting = (a2_meeting *)(void *)search;
    const aabb2d_vec back = a2_negate(meeting->shift);
    a2_touch touch;
    a2_impact impact;
    if (part->is_one_way && meeting->order.is_dropping) return;
    a2_part_touch(search->world, part, &meeting->probe, meeting->at, meeting->reach, &touch);
    if (!part->is_one_way) meeting->gap = a2_min(meeting->gap, touch.gap);
    if (a2_abs(touch.gap) <= meeting->reach && touch.gap < meeting->floor_gap &&
        a2_role_of(search->world, &meeting->order, part, &touch) == A2_FLOOR) {
        meeting->floor_gap = touch.gap;
        meeting->floor_normal = touch.normal;
    }
    const int outcome = a2_part_sweep(search->world, part, &meeting->probe, meeting->at, back, &impact);
    if (outcome < A2_HIT) return;
    if (part->is_one_way &&
        (outcome == A2_INSIDE || !a2_one_way_blocks(search->world, part, &meeting->probe, meeting->at, back, &impact)))
        return;
    for (int32_t i = 0; i < impact.face_count; i++) /* at a corner, the face that asks least */
        if (i == 0 || a2_dot(impact.faces[i], back) > a2_dot(impact.normal, back)) impact.normal = impact.faces[i];
    float depth = (1 - impact.time) * a2_dot(meeting->shift, impact.normal);
    const bool is_tie = a2_abs(impact.time - meeting->time) * a2_reach(back) <= meeting->probe.tolerance;
    if (depth <= 0 || (meeting->depth > 0 && (is_tie ? impact.face_count > 1 : impact.time > meeting->time))) return;
    a2_probe loose = meeting->probe;
    loose.tolerance *= 2;
    a2_part_touch(search->world, part, &loose, impact.end, A2_HUGE, &touch);
    for (int32_t i = 0; i < touch.face_count; i++) /* a corner is met a little way behind its faces */
        if (a2_same(touch.faces[i], impact.normal)) depth -= a2_min(touch.face_gaps[i], 0);
    meeting->depth = depth;
    meeting->time = impact.time;
    meeting->normal = impact.normal;
}

/* Bodies rest on each other less exactly than movers do. */
A2_APART void a2_meet(a2_meeting *meeting, const aabb2d_world *world, const a2_collider *leader,
                      const a2_collider *other, aabb2d_vec offset, aabb2d_vec shift) {
    a2_begin_search(&meeting->search, world, NULL, a2_meet_part);
    meeting->search.self = other;
    a2_passive_order(world, other, &meeting->order);
    a2_load_shape(world, other, &meeting->shape);
    meeting->at = a2_add(other->position, offset);
    if (other->flags & A2_WHOLE_PIXEL)
        meeting->at = a2_add(meeting->at, a2_true_height(&meeting->order, a2_extra_of(world, other)->remainder));
    meeting->probe = a2_probe_of(&meeting->shape, meeting->at, false);
    meeting->shift = shift;
    meeting->reach = meeting->probe.tolerance;
    if (a2_kind(other) == AABB2D_KIND_BODY)
        meeting->reach = a2_max(meeting->reach, a2_size_of(meeting->probe.local) / 100);
    meeting->gap = meeting->floor_gap = A2_HUGE;
    meeting->depth = meeting->time = 0;
    meeting->normal = meeting->floor_normal = meeting->order.up;
    a2_search_one(&meeting->search, leader, a2_grown(a2_shifted(meeting->probe.local, meeting->at), 2 * meeting->reach),
                  a2_negate(shift));
}

/* From where a collider truly is to where it is shown. */
static aabb2d_vec a2_shown_offset(const aabb2d_world *world, const a2_collider *collider) {
    const a2_extra *extra = a2_extra_of(world, collider);
    return collider->flags & A2_WHOLE_PIXEL ? a2_scale(extra->up, -a2_dot(extra->remainder, extra->up)) : a2_vec(0, 0);
}

static uint32_t a2_carried_at(const aabb2d_world *world, uint32_t slot) {
    return a2_collider_at(world, slot)->flags & A2_CARRIED ? A2_ARRAY(a2_u32, world, carried_at)[slot] : 0;
}

/* Of two platforms under one rider, only the first to move in a frame carries it. */
static bool a2_was_carried(const a2_convoy *convoy, uint32_t slot) {
    if (a2_kind(convoy->root) != AABB2D_KIND_PLATFORM) return false;
    const uint32_t when = a2_carried_at(convoy->world, slot);
    if (!when || when - a2_extra_of(convoy->world, convoy->root)->clock - 1 >= 0x7FFFFFFFu) return false;
    uint32_t below = convoy->leader_index; /* what is pushed still takes its riders along */
    while (below != A2_NIL && convoy->members[below].is_rider) below = convoy->members[below].parent;
    return below == A2_NIL;
}

/* A level or upright face pushes straight, so that only standing on something carries. So does a member, whose push
   then dies away in a crowd. */
static aabb2d_vec a2_push_for(const a2_meeting *meeting, bool is_root) {
    const aabb2d_vec push = a2_is_axis(meeting->normal) || !is_root ? a2_scale(meeting->normal, meeting->depth)
                                                                    : a2_scale(meeting->shift, 1 - meeting->time);
    if (!meeting->order.is_whole_pixel) return push;
    const aabb2d_vec side = a2_perp(meeting->order.up);
    const float across = a2_dot(push, side), fraction = across - a2_truncate(across);
    if (a2_abs(fraction) <= meeting->probe.tolerance) return push;
    const bool rounds_up = across * a2_dot(meeting->normal, side) > 0; /* always away from the face */
    return a2_along(push, side, (!rounds_up ? 0 : across > 0 ? 1.0f : -1.0f) - fraction);
}

static bool a2_is_accepted(const aabb2d_world *world, const aabb2d_move_desc *desc, const a2_collider *other) {
    const aabb2d_filter *filter = desc->filter;
    const aabb2d_item item = {other->id, 0, 0, 0};
    if (filter && (other->id == filter->exclude || !(other->layer & ~filter->ignore) ||
                   (filter->group && other->group == filter->group) ||
                   (filter->accept && !filter->accept(world, &item, filter->context))))
        return false;
    const int32_t response = desc->respond ? desc->respond(world, &item, desc->context) : desc->response;
    return response != AABB2D_RESPONSE_CROSS && response != AABB2D_RESPONSE_IGNORE;
}

/* A rider only lifts what is above it, and an actor does not press down on what it stands on. */
static bool a2_may_push(const a2_convoy *convoy, uint32_t leader, const a2_collider *other, aabb2d_vec normal) {
    a2_order order;
    a2_passive_order(convoy->world, other, &order);
    const float height = a2_dot(normal, order.up);
    if (leader != A2_NIL && !(other->flags & A2_IN_CONVOY) && convoy->count >= convoy->own_count + A2_MAX_SHOVED)
        return false;
    if (leader != A2_NIL && convoy->members[leader].is_rider) return height > A2_SQUARE;
    return a2_kind(convoy->root) == AABB2D_KIND_PLATFORM ||
           ((other->layer & convoy->desc->push_layers) && -height < A2_DEFAULT_FLOOR_COSINE);
}

/* NULL when there is no room. */
static a2_member *a2_enlist(a2_convoy *convoy, a2_collider *collider, uint32_t parent) {
    const a2_member none = A2_ZERO;
    convoy->is_full |= convoy->count == convoy->world->extras.capacity;
    if (convoy->is_full) return NULL;
    a2_member *member = &convoy->members[convoy->count++];
    *member = none;
    member->slot = a2_slot_of(convoy->world, collider);
    member->parent = parent;
    member->time = parent == A2_NIL ? 0 : convoy->members[parent].time;
    collider->flags |= A2_IN_CONVOY;
    return member;
}

static void a2_recruit_entry(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    a2_convoy *convoy = (a2_convoy *)(void *)path;
    const uint32_t slot = entry->bits & A2_SLOT_MASK;
    a2_collider *other = a2_collider_at(convoy->world, slot);
    const bool is_root = convoy->leader == convoy->root;
    a2_meeting meeting;
    if (!a2_can_be_pushed(other) || other == convoy->root || (other->flags & A2_IN_CONVOY)) return;
    if (!a2_is_accepted(convoy->world, convoy->desc, other)) return;
    a2_meet(&meeting, convoy->world, convoy->leader, other, a2_vec(0, 0), convoy->shift);
    const bool carries = is_root ? convoy->carries : !convoy->desc->leaves_riders;
    const bool rides = carries && meeting.floor_gap != A2_HUGE && !a2_was_carried(convoy, slot);
    const float sunk =
        (other->flags & A2_WHOLE_PIXEL) && meeting.gap > -1 ? a2_max(-meeting.gap, 0) : 0; /* below where it is shown */
    if (!rides && meeting.depth == 0 && (other->flags & A2_WHOLE_PIXEL))
        a2_meet(&meeting, convoy->world, convoy->leader, other, a2_shown_offset(convoy->world, other), convoy->shift);
    const bool is_pushed = convoy->pushes && meeting.depth > (is_root ? 0 : meeting.probe.tolerance) &&
                           a2_may_push(convoy, convoy->leader_index, other, meeting.normal);
    a2_member *member = rides || is_pushed ? a2_enlist(convoy, other, convoy->leader_index) : NULL;
    if (!member) return;
    member->is_rider = rides;
    member->began_inside = is_root && meeting.gap < -meeting.reach - sunk;
    member->normal = rides ? meeting.floor_normal : meeting.normal;
    if (!rides) member->time += (1 - member->time) * meeting.time;
    member->wanted = rides ? convoy->shift : a2_push_for(&meeting, is_root);
    if (sunk > meeting.reach) member->wanted = a2_along(member->wanted, member->normal, sunk);
    member->place = a2_dot(a2_center(*box), a2_unit(convoy->shift));
    if (!rides && a2_is_compound(convoy->leader)) { /* pushed off one face, it may meet another */
        const aabb2d_vec rest = a2_sub(a2_scale(convoy->shift, 1 - meeting.time), member->wanted);
        a2_meet(&meeting, convoy->world, convoy->leader, other, a2_scale(convoy->shift, -meeting.time), rest);
        if (meeting.depth > 0) member->wanted = a2_along(member->wanted, rest, 1 - meeting.time);
    }
    /* Closing the hair's gap that rounding leaves keeps a rider that never moves itself in contact. */
    member->left = rides && meeting.floor_gap > 0 ? a2_along(member->wanted, meeting.order.up, -meeting.floor_gap)
                                                  : member->wanted;
}

/* From back to front, so that one pass hands a push down a row, and the next moves it all. */
static bool a2_member_before(const void *a, const void *b) {
    const a2_member *first = (const a2_member *)a, *second = (const a2_member *)b;
    return first->place != second->place ? first->place < second->place : first->slot < second->slot;
}

static void a2_recruit_around(a2_convoy *convoy, const a2_collider *leader, uint32_t index, aabb2d_vec shift) {
    const aabb2d_box box = a2_bounds(leader);
    const uint32_t first = convoy->count;
    convoy->leader = leader;
    convoy->leader_index = index;
    convoy->shift = shift;
    convoy->path.visit = a2_recruit_entry;
    /* A whole-pixel rider is shown up to one unit from where it stands. */
    const float margin = a2_reach(a2_sides(box)) / 16 + a2_box_reach(box) * (8 * A2_EPSILON) + 1;
    a2_aim(&convoy->path, a2_grown(box, margin), shift);
    a2_grid_walk(&convoy->world->grid, &convoy->path);
    a2_sort(convoy->members + first, sizeof(a2_member), convoy->count - first, a2_member_before);
}

static void a2_disband(a2_convoy *convoy) {
    for (; convoy->count; convoy->count--)
        a2_collider_at(convoy->world, convoy->members[convoy->count - 1].slot)->flags &=
            ~(uint32_t)(A2_IN_CONVOY | A2_PASSED);
}

/* Riders come first, or the top of a fast stack would be taken for something in the way. */
static const char *a2_recruit(a2_convoy *convoy, aabb2d_vec shift) {
    for (int round = convoy->carries ? 0 : 1; round < 2; round++) {
        convoy->pushes = round == 1;
        a2_recruit_around(convoy, convoy->root, A2_NIL, shift);
        convoy->own_count = convoy->count;
        for (uint32_t i = 0; i < convoy->count && !convoy->is_full; i++)
            a2_recruit_around(convoy, a2_collider_at(convoy->world, convoy->members[i].slot), i,
                              convoy->members[i].wanted);
    }
    return convoy->is_full ? "the move carries and pushes more colliders than fit: raise max_extras" : NULL;
}

static void a2_begin_convoy(a2_convoy *convoy, aabb2d_world *world, a2_collider *root, const aabb2d_move_desc *desc) {
    convoy->world = world;
    convoy->desc = desc;
    convoy->root = root;
    convoy->members = A2_ARRAY(a2_member, world, members);
    convoy->count = convoy->own_count = 0;
    convoy->carries = a2_kind(root) == AABB2D_KIND_PLATFORM ? !desc->leaves_riders : desc->carries_riders;
    convoy->pushes = convoy->is_full = false;
}

/* The rise that keeps a rider on a sloping floor which goes on without it by `lag`. */
static aabb2d_vec a2_lift_for(const a2_order *order, aabb2d_vec lag, aabb2d_vec floor) {
    return a2_is_floor(order, floor) ? a2_scale(order->up, a2_dot(lag, floor) / a2_dot(order->up, floor))
                                     : a2_vec(0, 0);
}

/* A member that is held up by something that it may push asks for as much room as it still needs. The list could
   not foresee that: a row closes up, and a slope turns a member toward strangers. True if that asks for more. */
static bool a2_shove(a2_convoy *convoy, const a2_member *member, aabb2d_id id, aabb2d_vec face, float tolerance) {
    a2_collider *other = a2_find(convoy->world, id);
    const uint32_t index = (uint32_t)(member - convoy->members);
    const aabb2d_vec way = a2_negate(face);
    const float need = a2_dot(member->left, way);
    if (!other || other == convoy->root || !a2_can_be_pushed(other) || need <= tolerance ||
        a2_dot(member->wanted, way) <= 0 || !a2_may_push(convoy, index, other, way))
        return false;
    a2_member *next = convoy->members;
    if (other->flags & A2_IN_CONVOY) {
        while (next->slot != a2_slot_of(convoy->world, other)) next++;
    } else {
        if (!a2_is_accepted(convoy->world, convoy->desc, other) || !(next = a2_enlist(convoy, other, index)))
            return false;
        next->normal = way;
    }
    const float lack = need - a2_dot(next->left, way);
    const aabb2d_vec along =
        a2_along(way, next->normal, -a2_min(a2_dot(way, next->normal), 0)); /* not into its parent */
    const float gain = a2_dot(along, way);
    if (lack <= tolerance || gain < 0.1f) return false;
    next->wanted = a2_along(next->wanted, along, lack / gain);
    next->left = a2_along(next->left, along, lack / gain);
    next->is_done = false;
    return true;
}

/* Slides a member by what it has left, and says whether that got anywhere. It is done unless another member was in
   its way. A platform has already arrived, so its own members pass it. */
A2_APART bool a2_advance_member(a2_convoy *convoy, a2_member *member, a2_mover *mover) {
    aabb2d_world *world = convoy->world;
    a2_collider *collider = a2_collider_at(world, member->slot);
    const a2_member *parent = member->parent == A2_NIL ? NULL : &convoy->members[member->parent];
    const bool is_platform = a2_kind(convoy->root) == AABB2D_KIND_PLATFORM;
    a2_order order;
    a2_passive_order(world, collider, &order);
    if (convoy->desc->leaves_riders) order.floor_cosine = A2_NO_FLOOR;
    a2_set_flag(convoy->root, A2_PASSED, is_platform && member < convoy->members + convoy->own_count);
    a2_begin_move(mover, world, collider, &order);
    a2_resume_height(mover);
    if (!member->has_begun && member->is_rider) {
        if (parent && parent->is_done) member->left = a2_sub(member->left, parent->left);
        if (order.is_whole_pixel) {
            const aabb2d_vec whole = a2_whole_steps(mover, member->left);
            member->left = a2_add(whole, a2_lift_for(&order, a2_sub(member->left, whole), member->normal));
        }
    }
    member->has_begun = true;
    const aabb2d_vec start = mover->position;
    a2_slide(mover, member->left);
    const aabb2d_vec lift = a2_lift_for(&order, a2_sub(a2_add(start, member->left), mover->position), member->normal);
    if (!parent && mover->hits.total && a2_dot(lift, order.up) > mover->probe.tolerance) a2_slide(mover, lift);
    const aabb2d_vec moved = a2_sub(mover->position, start);
    const a2_collider *last = a2_find(world, mover->blocker.id), *earlier = a2_find(world, mover->earlier_blocker.id);
    member->left = a2_sub(member->left, moved);
    if (last) member->blocker = mover->blocker;
    if (a2_dot(mover->noted[1], member->normal) < a2_dot(mover->noted[0], member->normal) && earlier)
        member->blocker = mover->earlier_blocker;
    bool has_shoved = a2_shove(convoy, member, mover->blocker.id, mover->noted[0], mover->probe.tolerance);
    has_shoved |= a2_shove(convoy, member, mover->earlier_blocker.id, mover->noted[1], mover->probe.tolerance);
    member->is_done = a2_reach(member->left) <= mover->probe.tolerance ||
                      !((last && (last->flags & A2_IN_CONVOY)) || (earlier && (earlier->flags & A2_IN_CONVOY)));
    convoy->root->flags &= ~(uint32_t)A2_PASSED;
    if (is_platform && (!a2_is_zero(moved) || !mover->hits.total)) { /* what is pinned stays bit for bit */
        a2_forget_nearby(mover);
        a2_settle(mover, mover->position);
    }
    const aabb2d_vec exact = mover->position;
    a2_commit(mover);
    if (!member->blocker.id) /* it may be squeezed only by having no whole position to go to */
        member->blocker = mover->blocker.id != convoy->root->id ? mover->blocker : mover->earlier_blocker;
    if (!member->blocker.id && parent) member->blocker = parent->blocker;
    const aabb2d_vec lost = a2_sub(exact, mover->position);
    if (a2_reach(lost) >= 1) member->left = a2_add(member->left, lost);
    return has_shoved || !a2_is_zero(moved);
}

/* Passes run forward and back by turns, which frees a stack whichever way it is going. */
static void a2_advance_convoy(a2_convoy *convoy, a2_mover *mover) {
    for (uint32_t pass = 0, idle = 0, slides = 0;
         convoy->count && slides < 4 * convoy->count + A2_SPARE_SLIDES && idle < 2; pass++) {
        bool has_moved = false, is_done = true;
        for (uint32_t i = 0, last = convoy->count - 1; pass % 2 ? i <= last : i < convoy->count; i++) {
            a2_member *member = &convoy->members[pass % 2 ? last - i : i];
            if (member->is_done) continue;
            has_moved |= a2_advance_member(convoy, member, mover);
            slides++;
        }
        for (uint32_t i = 0; i < convoy->count; i++) is_done &= convoy->members[i].is_done;
        idle = is_done ? 2 : has_moved ? 0 : idle + 1;
    }
}

/* -- Platforms */

/* A fast thin platform passes right through what it pins, so falling short in its path is a crush too. */
A2_APART void a2_judge_member(a2_convoy *convoy, const a2_member *member, aabb2d_vec shift, a2_hits *hits,
                              aabb2d_move_result *result) {
    aabb2d_world *world = convoy->world;
    a2_collider *collider = a2_collider_at(world, member->slot);
    const bool is_direct = member->parent == A2_NIL;
    a2_meeting meeting;
    a2_meet(&meeting, world, convoy->root, collider, a2_shown_offset(world, collider), a2_vec(0, 0));
    const float slack = 2 * meeting.probe.tolerance;
    bool is_crushed = meeting.gap < -meeting.reach;
    if (!is_crushed && a2_dot(member->left, member->normal) > slack && !(convoy->root->flags & A2_ONE_WAY)) {
        a2_meet(&meeting, world, convoy->root, collider, shift, shift);
        is_crushed = meeting.depth > slack && meeting.gap != A2_HUGE;
    }
    is_crushed &= member->blocker.id || !member->began_inside; /* going along freely is no squeeze */

    if (member->is_rider && a2_reach(member->left) < a2_reach(shift) / 2 &&
        (is_direct || a2_carried_at(world, convoy->members[member->parent].slot) == world->clock)) {
        A2_ARRAY(a2_u32, world, carried_at)[member->slot] = world->clock;
        collider->flags |= A2_CARRIED;
    }
    if (is_crushed) collider->flags |= A2_CRUSHED;
    if (is_crushed && (!result->is_crushing || collider->id < result->crushed)) {
        result->is_crushing = true;
        result->crushed = collider->id;
        result->crushed_against = member->blocker;
    }
    const a2_part part = a2_whole_part(world, convoy->root);
    if (is_direct && world->sensor_count && !a2_is_compound(convoy->root))
        a2_sight(world, collider, &part, member->normal);
    if (!is_crushed && member->is_rider) return;
    const aabb2d_box own = a2_bounds(collider);
    aabb2d_hit hit = A2_ZERO;
    hit.id = collider->id;
    hit.time = member->time;
    hit.normal = a2_negate(member->normal);
    hit.point = a2_add(a2_center(own), a2_vec(hit.normal.x * a2_sides(own).x / 2, hit.normal.y * a2_sides(own).y / 2));
    hit.material = a2_extra_of(world, collider)->material;
    hit.is_crushed = is_crushed;
    a2_add_hit(hits, &hit);
}

/* An outline or a tilemap that moves is swept as its neighbours see it: each of them passes by the other way. */
typedef struct {
    a2_path path;
    aabb2d_world *world;
    const a2_collider *platform;
} a2_wake_trail;

static void a2_sight_passer(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    const a2_wake_trail *passing = (const a2_wake_trail *)(void *)path;
    a2_collider *other = a2_collider_at(passing->world, entry->bits & A2_SLOT_MASK);
    aabb2d_shape shape;
    a2_trail trail;
    if (a2_is_compound(other)) return;
    a2_load_shape(passing->world, other, &shape);
    const a2_probe probe = a2_probe_of(&shape, other->position, false);
    a2_begin_trail(&trail, passing->world, other, &probe);
    trail.search.finds_solids = (other->flags & A2_TRIGGER) != 0;
    a2_search_one(&trail.search, passing->platform, *box, a2_negate(path->delta));
}

A2_APART void a2_sight_platform(aabb2d_world *world, a2_collider *platform, aabb2d_vec shift) {
    if (a2_is_compound(platform)) {
        a2_wake_trail passing;
        passing.world = world;
        passing.platform = platform;
        passing.path.visit = a2_sight_passer;
        a2_aim(&passing.path, a2_bounds(platform), shift);
        a2_grid_walk(&world->grid, &passing.path);
        return;
    }
    aabb2d_shape shape;
    a2_load_shape(world, platform, &shape);
    const a2_probe probe = a2_probe_of(&shape, platform->position, false);
    a2_sight_path(world, platform, &probe, platform->position, shift);
}

#define A2_OUT_OF_RANGE "the move would end beyond the limit on coordinates"

static const char *a2_move_platform(aabb2d_world *world, a2_collider *platform, aabb2d_vec delta,
                                    const aabb2d_move_desc *desc, a2_mover *mover, aabb2d_move_result *result) {
    const aabb2d_vec end = a2_add(platform->position, delta), shift = a2_sub(end, platform->position);
    a2_convoy convoy;
    if (a2_check_position(end)) return A2_OUT_OF_RANGE;
    a2_begin_convoy(&convoy, world, platform, desc);
    const char *fault =
        desc->is_dry_run || (platform->flags & A2_TRIGGER) || a2_is_zero(shift) ? NULL : a2_recruit(&convoy, shift);
    if (!fault) {
        result->position = end;
        result->deflected = delta;
    }
    if (!fault && !desc->is_dry_run) {
        a2_hits hits = {desc->hits, (uint32_t)desc->hit_capacity, 0, 0};
        if (world->sensor_count && !a2_is_zero(shift)) a2_sight_platform(world, platform, shift);
        a2_put_and_wake(world, platform, end);
        world->clock = world->clock == A2_NIL ? 1 : world->clock + 1;
        a2_own_extra(world, platform)->shift = shift;
        a2_own_extra(world, platform)->clock = world->clock;
        a2_advance_convoy(&convoy, mover);
        for (uint32_t i = 0; i < convoy.count; i++) a2_judge_member(&convoy, &convoy.members[i], shift, &hits, result);
        a2_sort(hits.out, sizeof(aabb2d_hit), hits.count, a2_hit_before);
        result->listed_count = a2_listed(hits.total, desc->hit_capacity, NULL);
        result->hit_count = (int32_t)hits.total;
    }
    a2_disband(&convoy);
    return fault;
}

/* -- Actors */

/* Where a move would end; in a trial, if all that it may push gave way. It lists no hits. */
static aabb2d_vec a2_try_move(aabb2d_world *world, a2_collider *actor, const a2_order *order, aabb2d_vec delta,
                              a2_mover *mover, bool is_trial) {
    a2_begin_move(mover, world, actor, order);
    mover->is_live = false;
    mover->is_trial = is_trial;
    mover->hits.capacity = 0;
    order->run(mover, delta);
    if (order->is_whole_pixel) a2_round_to_pixels(mover);
    return mover->position;
}

/* Sends ahead what is in the actor's way. Riders that it does not lift wait to follow it. */
static void a2_clear_the_way(a2_convoy *convoy, aabb2d_vec shift, a2_mover *mover) {
    for (uint32_t i = 0; i < convoy->count; i++) {
        a2_member *member = &convoy->members[i];
        member->is_done = member->is_rider && (member->parent == A2_NIL ? a2_dot(member->normal, shift) <= 0
                                                                        : convoy->members[member->parent].is_done);
    }
    a2_advance_convoy(convoy, mover);
}

/* Lets the actor pass the riders that wait, as it may have to over a crest, unless `shift` would end in one. True
   if any is passed. */
static bool a2_pass_riders(a2_convoy *convoy, aabb2d_vec shift) {
    bool is_safe = true, is_any = false;
    for (uint32_t i = 0; i < convoy->count; i++)
        is_safe &= convoy->members[i].has_begun || convoy->members[i].parent != A2_NIL ||
                   a2_dot(convoy->members[i].normal, shift) <= 0;
    for (uint32_t i = 0; i < convoy->count; i++) {
        const a2_member *member = &convoy->members[i];
        const bool is_passed = is_safe && !member->has_begun && member->parent == A2_NIL;
        a2_set_flag(a2_collider_at(convoy->world, member->slot), A2_PASSED, is_passed);
        is_any |= is_passed;
    }
    return is_any;
}

/* Riders end where the actor really went, which may be short of its trial. */
static void a2_bring_riders(a2_convoy *convoy, aabb2d_vec shortfall, a2_mover *mover) {
    for (uint32_t i = 0; i < convoy->count; i++) {
        a2_member *member = &convoy->members[i];
        a2_collider_at(convoy->world, member->slot)->flags &= ~(uint32_t)A2_PASSED;
        member->is_done = !member->is_rider || (member->parent != A2_NIL && convoy->members[member->parent].is_done);
        member->left = a2_sub(member->left, shortfall);
    }
    a2_advance_convoy(convoy, mover);
}

/* An actor that pushes or carries first tries its move through them, sends them ahead by as much, and then makes
   the real move against whatever is still in the way. `finish` sees the mover just after it is committed. */
static const char *a2_move_actor(aabb2d_world *world, a2_collider *actor, const a2_order *order, aabb2d_vec delta,
                                 a2_mover *mover, void (*finish)(a2_mover *mover)) {
    const aabb2d_move_desc *desc = &order->desc;
    const bool leads = (desc->push_layers || desc->carries_riders) && !desc->is_dry_run && !(actor->flags & A2_TRIGGER);
    /* The steepest floor multiplies a move by 58. */
    const float most = a2_reach(actor->position) + 256 * a2_reach(delta) + 8 * a2_reach(a2_sides(a2_local_of(actor)));
    aabb2d_vec hoped = actor->position, hoped_heading = order->heading;
    const char *fault = NULL;
    a2_convoy convoy;
    a2_begin_convoy(&convoy, world, actor, desc);
    if (leads && desc->carries_riders) fault = a2_recruit(&convoy, a2_vec(0, 0));
    if (!fault && (leads || most > AABB2D_MAX_COORDINATE)) {
        hoped = a2_try_move(world, actor, order, delta, mover, !desc->is_dry_run);
        hoped_heading = mover->heading;
        if (a2_check_position(hoped)) fault = A2_OUT_OF_RANGE;
    }
    a2_disband(&convoy);
    const aabb2d_vec shift = a2_sub(hoped, actor->position);
    if (!fault && leads && !a2_is_zero(shift)) fault = a2_recruit(&convoy, shift);
    if (!fault) {
        a2_clear_the_way(&convoy, shift, mover);
        if (a2_pass_riders(&convoy, shift))
            a2_pass_riders(&convoy, a2_sub(a2_try_move(world, actor, order, delta, mover, false), actor->position));
        a2_begin_move(mover, world, actor, order);
        order->run(mover, delta);
        if (!desc->is_dry_run) a2_commit(mover);
        const aabb2d_vec shortfall = a2_sub(hoped, mover->position);
        /* What gave way did not slow it. Each axis is judged alone, since a trial sinks into a pushable floor. */
        if (convoy.count && a2_abs(shortfall.x) <= 2 * mover->probe.tolerance) mover->heading.x = hoped_heading.x;
        if (convoy.count && a2_abs(shortfall.y) <= 2 * mover->probe.tolerance) mover->heading.y = hoped_heading.y;
        if (!desc->is_dry_run) a2_set_flag(actor, A2_CARRIED, false);
        finish(mover);
        a2_bring_riders(&convoy, shortfall, mover);
    }
    a2_disband(&convoy);
    return fault;
}

static void a2_finish_move(a2_mover *mover) {
    aabb2d_move_result *result = (aabb2d_move_result *)mover->order->data;
    int found = 0;
    result->position = mover->position;
    result->deflected = a2_add(mover->heading, a2_vec(0, 0));
    result->listed_count = a2_listed(mover->hits.total, (int)mover->hits.capacity, &found);
    result->hit_count = found;
    result->is_stuck = mover->is_stuck;
}

/* True when it has made the move. Otherwise it has changed nothing. */
A2_APART bool a2_move_in_patch(aabb2d_world *world, a2_collider *actor, aabb2d_vec delta, const aabb2d_move_desc *desc,
                               aabb2d_move_result *result) {
    a2_patch patch;
    if (desc->response != AABB2D_RESPONSE_SLIDE || desc->respond || desc->filter || desc->hit_capacity ||
        desc->push_layers || desc->carries_riders || desc->is_dry_run ||
        !a2_find_patch(&patch, world, actor, &actor->position, delta) || !a2_slide_in_patch(&patch, delta))
        return false;
    result->position = patch.position;
    result->deflected = a2_add(a2_without_axes(delta, patch.stopped), a2_vec(0, 0));
    result->hit_count = a2_hits_in(&patch);
    a2_put_and_wake(world, actor, result->position);
    a2_set_flag(actor, A2_CARRIED, false);
    return true;
}

A2_APART const char *a2_move_anywhere(aabb2d_world *world, a2_collider *collider, aabb2d_vec delta,
                                      const aabb2d_move_desc *desc, aabb2d_move_result *result) {
    a2_order order = A2_ZERO;
    a2_mover mover;
    order.desc = *desc;
    order.up = world->up;
    order.floor_cosine = A2_NO_FLOOR;
    order.heading = delta;
    order.run = a2_run_move;
    order.data = result;
    world->is_locked = true;
    const char *fault = a2_kind(collider) == AABB2D_KIND_PLATFORM
                            ? a2_move_platform(world, collider, delta, &order.desc, &mover, result)
                            : a2_move_actor(world, collider, &order, delta, &mover, a2_finish_move);
    world->is_locked = false;
    return fault;
}

static const char *a2_check_movable(const a2_collider *collider, const aabb2d_hit *hits, int32_t capacity) {
    if (a2_kind(collider) == AABB2D_KIND_STATIC) return "the collider's kind is static: use aabb2d_set_position";
    if (a2_kind(collider) == AABB2D_KIND_BODY) return "the collider's kind is body: set its velocity";
    return collider->flags & A2_DISABLED ? "the collider is disabled" : a2_check_list(hits, capacity);
}

typedef struct {
    a2_search search;
    a2_probe probe;
    aabb2d_vec at;
} a2_fitting;

static void a2_fit_part(a2_search *search, a2_part *part) {
    const a2_fitting *fitting = (const a2_fitting *)(void *)search;
    if (!part->is_one_way && a2_part_gap(search->world, part, &fitting->probe, fitting->at) < -fitting->probe.tolerance)
        search->path.end = -1;
}

/* -- Public */

AABB2D_API aabb2d_move_result aabb2d_move(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta,
                                          const aabb2d_move_desc *desc) {
    static const aabb2d_move_desc usual = A2_ZERO;
    aabb2d_move_result result = A2_ZERO;
    a2_collider *collider = a2_check_world(world) ? NULL : a2_find(world, id);
    if (!desc) desc = &usual;
    if (collider) result.position = collider->position;
    const char *fault = collider ? a2_check_movable(collider, desc->hits, desc->hit_capacity) : NULL;
    if (desc->response < AABB2D_RESPONSE_SLIDE || desc->response > AABB2D_RESPONSE_IGNORE)
        fault = "the response is unknown";
    collider = a2_to_change(world, id, __func__, a2_either(fault, a2_check_delta(delta)));
    result.is_refused = !collider;
    if (!collider) return result;
    const bool is_dry_run = desc->is_dry_run;
    fault = a2_move_in_patch(world, collider, delta, desc, &result)
                ? NULL
                : a2_move_anywhere(world, collider, delta, desc, &result);
    if (fault) result.is_refused = !a2_refuse(world, __func__, fault);
    if (!fault && !is_dry_run) a2_tidy(world);
    return result;
}

AABB2D_API bool aabb2d_fits(const aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape, aabb2d_vec position,
                            const aabb2d_filter *filter) {
    const char *fault = a2_either(shape ? a2_check_any_shape(shape) : NULL, a2_check_position(position));
    const a2_collider *collider = a2_to_read(world, id, __func__, fault);
    if (!collider) return false;
    if (!shape && a2_is_compound(collider)) return a2_report(__func__, "the collider is an outline or a tilemap");
    aabb2d_shape own;
    a2_fitting fitting;
    a2_load_shape(world, collider, &own);
    a2_begin_search(&fitting.search, world, filter, a2_fit_part);
    fitting.search.self = collider;
    fitting.search.finds_triggers = false;
    fitting.search.finds_solids = !(collider->flags & A2_TRIGGER);
    fitting.probe = a2_probe_of(shape ? shape : &own, position, false);
    fitting.at = position;
    a2_search_world(&fitting.search, a2_shifted(fitting.probe.local, position), a2_vec(0, 0));
    return fitting.search.path.end >= 0;
}

/* ==== [character] ============================================================================================= */

/* The floor, wall and ceiling that a character touches. */
typedef struct {
    a2_part parts[A2_CORNER];
    aabb2d_vec normals[A2_CORNER];
    float scores[A2_CORNER]; /* the least is best; A2_HUGE for none */
    float floor_gap;
    aabb2d_vec at;
    bool is_dropping;
} a2_stance;

typedef struct {
    aabb2d_character *character;
    float dt;
    aabb2d_vec up;
    float floor_cosine, floor_tangent;
    bool clips_velocity;
    bool is_rising;
    a2_stance stance;
} a2_stride;

/* The distance, along the axes. */
A2_HOT float a2_blocks_from(const aabb2d_box *box, aabb2d_vec point) {
    return a2_max(a2_max(box->min.x - point.x, point.x - box->max.x), 0) +
           a2_max(a2_max(box->min.y - point.y, point.y - box->max.y), 0);
}

/* Of two parts in one role, the one more nearly under the middle wins. */
static void a2_feel_part(a2_mover *mover, const a2_part *part, void *data) {
    a2_stance *stance = (a2_stance *)data;
    const float tolerance = mover->probe.tolerance;
    a2_touch touch;
    if (!a2_is_solid(part) || part->form == A2_PART_INSIDE) return;
    a2_part_touch(mover->world, part, &mover->probe, stance->at, 2 * tolerance, &touch);
    if (touch.gap > 2 * tolerance || (touch.gap < -tolerance && part->is_one_way)) return;
    const int role = a2_role_of(mover->world, mover->order, part, &touch);
    /* Nothing draws a character back to a wall after an uneven seam, as it is drawn to a floor. */
    if (role == A2_CORNER || (role == A2_FLOOR && touch.gap > tolerance)) return;
    if (part->is_one_way && a2_drops_through(mover, stance->at, touch.normal)) {
        stance->is_dropping = true;
        return;
    }
    const float score =
        role == A2_WALL || a2_is_axis(touch.normal)
            ? a2_blocks_from(&part->box, a2_add(stance->at, a2_center(mover->probe.local)))
            : a2_reach(a2_sides(mover->probe.local)) * (4 - a2_abs(a2_dot(touch.normal, mover->order->up)));
    if (role == A2_FLOOR) stance->floor_gap = a2_min(stance->floor_gap, touch.gap);
    if (score > stance->scores[role] || (score == stance->scores[role] && !a2_part_before(part, &stance->parts[role])))
        return;
    stance->scores[role] = score;
    stance->parts[role] = *part;
    stance->normals[role] = touch.normal;
}

A2_APART bool a2_feel(a2_mover *mover, aabb2d_vec at, a2_stance *stance) {
    stance->scores[A2_FLOOR] = stance->scores[A2_WALL] = stance->scores[A2_CEILING] = stance->floor_gap = A2_HUGE;
    stance->at = at;
    stance->is_dropping = false;
    a2_each_part(mover, at, a2_vec(0, 0), a2_feel_part, stance);
    return stance->floor_gap != A2_HUGE;
}

A2_HOT bool a2_is_grounded(const a2_mover *mover, const a2_stride *stride) {
    return !stride->is_rising && (stride->character->on_floor || mover->has_landed);
}

/* Goes to `end` by way of `turn`, if nothing is in the way of either leg. */
static bool a2_sidestep(a2_mover *mover, aabb2d_vec turn, aabb2d_vec end, a2_block *block) {
    const aabb2d_vec ends[3] = {mover->position, turn, end};
    for (int leg = 0; leg < 2; leg++) {
        const aabb2d_vec delta = a2_sub(ends[leg + 1], ends[leg]);
        if (!a2_is_zero(delta) && a2_is_blocked(mover, ends[leg], delta, block) &&
            (1 - block->impact.time) * -a2_dot(delta, block->impact.normal) > mover->probe.tolerance)
            return false;
    }
    a2_go(mover, turn, 0);
    a2_go(mover, end, 0);
    return true;
}

/* Where the floor touches a mover at this position, if one does. */
static bool a2_find_footing(a2_mover *mover, aabb2d_vec at, aabb2d_vec *point, aabb2d_vec *normal) {
    a2_stance *stance = &((a2_stride *)mover->order->data)->stance;
    aabb2d_contact contact;
    if (!a2_feel(mover, at, stance)) return false;
    *normal = stance->normals[A2_FLOOR];
    a2_part_points(mover->world, &stance->parts[A2_FLOOR], &mover->probe, at, *normal, false, &contact);
    *point = contact.point;
    return true;
}

/* Looks a little way past the face for a floor within the step height. A round mover must look far enough to
   find a walkable part of its own curve. */
A2_APART bool a2_step_up(a2_mover *mover, aabb2d_vec face, aabb2d_vec *aim, float share) {
    const a2_stride *stride = (const a2_stride *)mover->order->data;
    const aabb2d_vec up = mover->order->up, start = mover->position;
    const aabb2d_vec forward = a2_scale(a2_perp(up), a2_dot(face, a2_perp(up)) < 0 ? 1.0f : -1.0f);
    const float tolerance = mover->probe.tolerance, run = a2_dot(*aim, forward) * share;
    const float height = stride->character->step_height + (1 + 4 * stride->floor_tangent) * tolerance;
    const float walkable = 0.98f * stride->floor_tangent * mover->order->floor_cosine;
    const float ahead = a2_max(mover->shape.radius * (-a2_dot(face, forward) - walkable), 0) + 4 * tolerance;
    aabb2d_vec end = a2_along(start, forward, ahead), ledge, top;
    a2_block block;
    if (a2_dot(*aim, forward) <= 0 ||
        !a2_find_exit(mover, &end, up, height + stride->floor_tangent * (ahead - 4 * tolerance)) ||
        !a2_find_footing(mover, end, &ledge, &top))
        return false;
    if (mover->shape.radius > 0) { /* its curve would add to the height, so measure from the plane of the floor */
        const aabb2d_box own = a2_shifted(mover->probe.local, start);
        aabb2d_vec foothold = a2_vec(up.x > 0 ? own.min.x : own.max.x, up.y > 0 ? own.min.y : own.max.y), ground = up;
        a2_find_footing(mover, start, &foothold, &ground);
        const aabb2d_vec climb = a2_sub(ledge, foothold);
        if (a2_min(a2_dot(climb, up), a2_dot(climb, ground) / a2_dot(ground, up)) > height) return false;
    }
    if (!a2_sidestep(mover, a2_along(start, up, a2_dot(a2_sub(end, start), up)), end, &block)) return false;
    if (run > 0) *aim = a2_along(*aim, forward, -a2_min(ahead, run) / share);
    mover->has_landed = true;
    return true;
}

/* Shifts across a jump or a dash by the least that clears the corner, but never against the way it is going. */
A2_APART bool a2_slip_corner(a2_mover *mover, aabb2d_vec forward, aabb2d_vec aim) {
    const a2_stride *stride = (const a2_stride *)mover->order->data;
    const aabb2d_vec start = mover->position, across = a2_perp(forward);
    const float tolerance = mover->probe.tolerance, run = a2_dot(aim, forward);
    const float drift = a2_dot(aim, across), ahead = mover->shape.radius + 4 * tolerance;
    const bool is_jump = a2_dot(forward, mover->order->up) > 0.5f;
    aabb2d_vec best = start;
    float least = A2_HUGE;
    a2_block block;
    if (run <= tolerance || (!is_jump && a2_abs(drift) > run)) return false;
    for (int side = -1; side <= 1; side += 2) {
        aabb2d_vec end = a2_along(start, forward, ahead);
        if (is_jump && (float)side * drift < 0) continue;
        if (!a2_find_exit(mover, &end, a2_scale(across, (float)side), stride->character->corner_slip)) continue;
        const float shift = a2_dot(a2_sub(end, start), across);
        if (a2_abs(shift) <= tolerance || a2_abs(shift) >= least) continue;
        /* On a slanted face there is always a little room to one side, but no corner has been passed. */
        if (a2_is_blocked(mover, end, a2_scale(forward, a2_size_of(mover->probe.local) / 16), &block) &&
            !a2_is_floor(mover->order, block.impact.faces[0]))
            continue;
        least = a2_abs(shift);
        best = !a2_is_axis(across) ? a2_along(start, across, shift)
               : across.x != 0     ? a2_vec(end.x, start.y)
                                   : a2_vec(start.x, end.y);
    }
    return least != A2_HUGE && a2_sidestep(mover, best, best, &block);
}

static bool a2_dodge(a2_mover *mover, a2_block *block, aabb2d_vec *aim, float share) {
    const a2_stride *stride = (const a2_stride *)mover->order->data;
    const aabb2d_vec face = block->impact.faces[0], up = mover->order->up, side = a2_perp(up);
    const int role = a2_face_role(mover->order, face);
    if (block->impact.face_count > 1 || block->outcome == A2_INSIDE || role == A2_FLOOR) return false;
    if (a2_is_grounded(mover, stride))
        return role == A2_WALL && stride->character->step_height > 0 && a2_step_up(mover, face, aim, share);
    if (stride->character->corner_slip == 0) return false;
    const bool is_overhead =
        a2_dot(face, up) < -A2_SQUARE && (role == A2_CEILING || a2_dot(*aim, up) > a2_abs(a2_dot(*aim, side)));
    return a2_slip_corner(mover, is_overhead ? up : a2_dot(face, side) < 0 ? side : a2_negate(side), *aim);
}

/* A round mover leaves a ledge by the steep part of its own curve. It skips that, if there is a floor below. */
A2_APART void a2_step_down(a2_mover *mover, a2_stride *stride, aabb2d_vec face, aabb2d_vec down) {
    const aabb2d_vec side = a2_perp(mover->order->up);
    const float lean = a2_dot(face, side),
                ahead = mover->shape.radius * (1 - a2_abs(lean)) + 4 * mover->probe.tolerance;
    const aabb2d_vec turn = a2_along(mover->position, side, lean > 0 ? ahead : -ahead);
    const aabb2d_vec fall = a2_along(down, mover->order->up, -ahead * stride->floor_tangent);
    a2_block block;
    if (a2_is_blocked(mover, turn, fall, &block) && a2_feel(mover, block.impact.end, &stride->stance))
        a2_sidestep(mover, turn, block.impact.end, &block);
}

/* True when a floor far below is the foot of a slope, and not of a cliff: looking back, it meets more floor.
   A second look, from a little higher, keeps a small lip from passing for a cliff. */
A2_APART bool a2_slopes_down_to(a2_mover *mover, aabb2d_vec landing, float run) {
    const aabb2d_vec back = a2_scale(a2_perp(mover->order->up), -run);
    a2_block block;
    for (int look = 0; look < 2 && run != 0; look++) {
        const aabb2d_vec eye = a2_along(landing, mover->order->up, (float)look * a2_size_of(mover->probe.local) / 8);
        if (a2_is_blocked(mover, eye, back, &block) && a2_is_floor(mover->order, block.impact.faces[0])) return true;
    }
    return false;
}

A2_HOT float a2_ground_reach(const a2_stride *stride, float run) {
    return a2_min(2 * a2_abs(run) * stride->floor_tangent + stride->character->step_height, AABB2D_MAX_DELTA);
}

/* A grounded character follows the ground down as far as a crest between two of the steepest floors could have
   left it behind in this run from `from`, provided that it finds a floor there. */
static void a2_keep_to_ground(a2_mover *mover, a2_stride *stride, aabb2d_vec from, float run) {
    const float step = stride->character->step_height, reach = a2_ground_reach(stride, run);
    a2_stance *stance = &stride->stance;
    const aabb2d_vec start = mover->position;
    const bool is_on_floor = a2_feel(mover, start, stance);
    a2_block block;
    if (stride->is_rising || (is_on_floor ? stance->floor_gap <= 0 || !a2_is_axis(stance->normals[A2_FLOOR])
                                          : !a2_is_grounded(mover, stride)))
        return;
    const aabb2d_vec down = a2_scale(mover->order->up, -2 * mover->probe.tolerance - (is_on_floor ? 0 : reach));
    if (!a2_is_blocked(mover, start, down, &block)) return;
    const float drop = a2_min(a2_dot(a2_sub(start, block.impact.end), mover->order->up),
                              a2_dot(a2_sub(from, block.impact.end), mover->order->up));
    const float short_drop = step + a2_size_of(mover->probe.local) / 4;
    const bool is_near = drop <= short_drop;
    if ((is_near || a2_slopes_down_to(mover, block.impact.end, run)) && a2_feel(mover, block.impact.end, stance)) {
        a2_go(mover, block.impact.end, 0);
    } else if (mover->shape.radius > 0 && step > 0 && !a2_is_floor(mover->order, block.impact.normal) &&
               a2_dot(block.impact.normal, a2_perp(mover->order->up)) * run > 0) {
        a2_step_down(mover, stride, block.impact.normal, a2_scale(mover->order->up, -a2_min(reach, short_drop)));
    }
    if (!a2_same(mover->position, stance->at)) a2_feel(mover, mover->position, stance);
}

#define A2_MAX_PACES 16

/* A fast walker goes about its own size at a time, keeping to the ground, or a ramp would launch it. It takes
   every pace but the last, and returns what is left; also on leaving the ground or coming to a stop. */
A2_APART aabb2d_vec a2_pace(a2_mover *mover, a2_stride *stride, aabb2d_vec delta, float pace) {
    const aabb2d_vec side = a2_perp(mover->order->up), goal = a2_add(mover->position, delta);
    const float run = a2_dot(delta, side), share = pace / run;
    float left = 1;
    bool is_on_time = true;
    while (left > 1.001f * share) {
        const aabb2d_vec start = mover->position;
        left -= share;
        mover->until = 1 - left;
        a2_slide(mover, a2_scale(delta, share));
        a2_keep_to_ground(mover, stride, start, pace);
        mover->elapsed = mover->until;
        mover->until = 1;
        is_on_time &= a2_abs(a2_dot(a2_sub(mover->position, start), side) - pace) <= 8 * mover->probe.tolerance;
        if (stride->stance.floor_gap == A2_HUGE || a2_same(mover->position, start)) break;
    }
    if (!is_on_time) return a2_scale(delta, left);
    /* The paces' rounding is made up, so that it ends where one long step would have. */
    const aabb2d_vec fall = a2_scale(mover->order->up, a2_dot(delta, mover->order->up) * left);
    return a2_along(fall, side, a2_dot(a2_sub(goal, mover->position), side));
}

/* One that stood idle on a floor stays just where it was. Only the gap to a level floor is worth closing. */
A2_APART void a2_stay_put(a2_mover *mover, a2_stance *stance) {
    const aabb2d_vec moved = a2_sub(mover->position, mover->origin);
    if (a2_feel(mover, mover->origin, stance) && !(a2_is_axis(stance->normals[A2_FLOOR]) && a2_is_axis(moved))) {
        a2_stand_at(mover, mover->origin);
    } else {
        a2_feel(mover, mover->position, stance);
    }
}

A2_HOT bool a2_rises(aabb2d_vec delta, aabb2d_vec up) { return a2_dot(delta, up) > a2_reach(delta) * (4 * A2_EPSILON); }

/* True when the floor must be known before the move, since it may change it. */
A2_HOT bool a2_needs_floor(const a2_stride *stride) {
    const aabb2d_character *character = stride->character;
    return (character->keeps_surface_speed || character->a2_clock == 0 ||
            !a2_is_zero(character->floor_hit.material.surface_velocity)) &&
           !stride->is_rising;
}

static void a2_run_stride(a2_mover *mover, aabb2d_vec delta) {
    a2_stride *stride = (a2_stride *)mover->order->data;
    const aabb2d_character *character = stride->character;
    const aabb2d_vec up = mover->order->up, side = a2_perp(up);
    a2_expect(mover, delta);
    a2_unstick(mover);
    a2_resume_height(mover);
    stride->is_rising = a2_rises(delta, up);
    if (a2_needs_floor(stride) && a2_feel(mover, mover->position, &stride->stance)) {
        const aabb2d_vec belt = a2_part_material(mover->world, &stride->stance.parts[A2_FLOOR])->surface_velocity;
        const float scale = character->keeps_surface_speed ? a2_dot(stride->stance.normals[A2_FLOOR], up) : 1;
        delta = a2_along(delta, side, a2_dot(delta, side) * (scale - 1) + a2_dot(belt, side) * stride->dt);
        mover->has_landed = true;
    }
    if (mover->order->is_whole_pixel) delta = a2_whole_steps(mover, delta);
    const float across = a2_dot(delta, side), run = a2_abs(across);
    const float longest = a2_max(a2_size_of(mover->probe.local), run / A2_MAX_PACES);
    const float pace = a2_clamp(across, -longest, longest);
    if (run > longest && a2_is_grounded(mover, stride)) delta = a2_pace(mover, stride, delta, pace);
    const aabb2d_vec from = mover->position;
    a2_slide(mover, delta);
    a2_keep_to_ground(mover, stride, from, pace);
    if (run == 0 && character->on_floor && !stride->is_rising && !a2_same(mover->position, mover->origin))
        a2_stay_put(mover, &stride->stance);
    if (a2_abs(a2_dot(a2_sub(mover->position, mover->origin), side)) < run - 0.5f) mover->remainder = a2_vec(0, 0);
    a2_list_if_unmoved(mover);
}

/* -- Results */

/* How a step came out, by either route, besides the three hits. */
typedef struct {
    const a2_collider *floor; /* NULL for none */
    aabb2d_id last_floor;
    aabb2d_vec heading, remainder;
    int hit_count, listed_count;
    bool is_stuck, is_dropping;
} a2_ending;

/* A floor that it also stood on after the last step has moved by the difference in its position. Of a new one,
   only a platform's last move is known. */
A2_HOT aabb2d_vec a2_floor_velocity(const aabb2d_world *world, aabb2d_character *character, const a2_ending *ending,
                                    float dt) {
    const a2_collider *floor = ending->floor;
    const a2_extra *extra = a2_extra_of(world, floor);
    const bool has_moved = extra->clock - character->a2_clock < 0x7FFFFFFFu;
    const aabb2d_vec shift = floor->id == ending->last_floor ? a2_sub(floor->position, character->a2_floor_position)
                             : has_moved                     ? extra->shift
                                                             : a2_vec(0, 0);
    character->a2_floor_position = floor->position;
    const aabb2d_vec surface = character->floor_hit.material.surface_velocity;
    return dt >= 1e-9f && !a2_is_zero(shift) ? a2_add(a2_vec(shift.x / dt, shift.y / dt), surface) : surface;
}

A2_HOT void a2_end_stride(const aabb2d_world *world, a2_collider *actor, const a2_stride *stride,
                          const a2_ending *ending) {
    aabb2d_character *character = stride->character;
    const aabb2d_vec up = stride->up;
    const bool was_on_floor = character->on_floor;
    aabb2d_vec velocity = ending->heading;
    if (ending->floor) {
        velocity = a2_along(velocity, up, -a2_min(a2_dot(velocity, up), 0));
        character->floor_velocity = a2_floor_velocity(world, character, ending, stride->dt);
        character->air_time = 0;
    } else {
        if (character->inherits_floor_velocity && was_on_floor) {
            const float sinking = stride->is_rising ? a2_min(a2_dot(character->floor_velocity, up), 0) : 0;
            velocity = a2_add(velocity, a2_along(character->floor_velocity, up, -sinking));
        }
        character->floor_velocity = a2_vec(0, 0);
        character->air_time += stride->dt;
    }
    if (stride->clips_velocity) character->velocity = a2_add(velocity, a2_vec(0, 0));
    character->on_floor = ending->floor != NULL;
    character->on_wall = character->wall_hit.id != 0;
    character->on_ceiling = character->ceiling_hit.id != 0;
    character->just_landed = ending->floor && !was_on_floor;
    character->is_stuck = ending->is_stuck;
    character->was_crushed = (actor->flags & A2_CRUSHED) != 0;
    character->drops_through = ending->is_dropping && !ending->floor;
    character->remainder = ending->remainder;
    character->hit_count = ending->hit_count;
    character->listed_count = ending->listed_count;
    character->a2_clock = world->clock + 1;
    a2_set_flag(actor, A2_CRUSHED | A2_CARRIED, false);
    a2_set_flag(actor, A2_DROPPING, ending->is_dropping && !ending->floor);
}

static void a2_describe(const a2_mover *mover, const a2_stance *stance, int role, aabb2d_hit *out) {
    if (stance->scores[role] != A2_HUGE) {
        a2_make_hit(mover->world, &stance->parts[role], &mover->probe, stance->at, stance->normals[role], false, out);
    } else if (out->id) {
        a2_clear_hit(out);
    }
}

static void a2_finish_stride(a2_mover *mover) {
    const a2_stride *stride = (const a2_stride *)mover->order->data;
    const a2_stance *stance = &stride->stance;
    aabb2d_character *character = stride->character;
    a2_ending ending = {NULL, character->floor_hit.id, mover->heading,     mover->remainder, 0,
                        0,    mover->is_stuck,         stance->is_dropping};
    ending.listed_count = a2_listed(mover->hits.total, (int)mover->hits.capacity, &ending.hit_count);
    a2_describe(mover, stance, A2_FLOOR, &character->floor_hit);
    a2_describe(mover, stance, A2_WALL, &character->wall_hit);
    a2_describe(mover, stance, A2_CEILING, &character->ceiling_hit);
    if (character->floor_hit.id) ending.floor = a2_collider_at(mover->world, stance->parts[A2_FLOOR].slot);
    a2_end_stride(mover->world, mover->collider, stride, &ending);
}

/* -- The same step in a patch */

/* The cells that a character touches in each role. */
typedef struct {
    uint32_t cells[A2_CORNER];
    uint32_t flush; /* the floors, if it is plainly flush with them */
} a2_touched;

/* a2_feel. False if a cell is too near the edge of touching to be sure. */
A2_HOT bool a2_feel_patch(const a2_patch *patch, aabb2d_vec up, a2_touched *touched) {
    const uint32_t apart = a2_gaps_over(patch, a2_vec(patch->tolerance, patch->tolerance)),
                   touching = patch->shallow & ~apart;
    const uint32_t below = a2_gaps_ahead(a2_vec(-up.x, -up.y));
    const uint32_t in_rows = a2_solids_facing(patch, touching, A2_AXIS_Y),
                   in_columns = a2_solids_facing(patch, touching, A2_AXIS_X);
    const bool is_upright = (below & 0xF0F0) != 0;
    const uint32_t level = is_upright ? in_rows : in_columns;
    touched->cells[A2_FLOOR] = level & ~a2_cells_on(~a2_lines_of(touching & below));
    touched->cells[A2_CEILING] = level ^ touched->cells[A2_FLOOR];
    touched->cells[A2_WALL] = is_upright ? in_columns : in_rows;
    touched->flush = touching == patch->flush ? touched->cells[A2_FLOOR] : 0;
    return apart == a2_gaps_over(patch, a2_vec(3 * patch->tolerance, 3 * patch->tolerance));
}

/* a2_keep_to_ground, over a short drop. That has a patch of its own, which takes the other's place if it lands. */
A2_APART bool a2_drop_in_patch(a2_patch *patch, const aabb2d_world *world, aabb2d_vec up, float reach, float step,
                               a2_touched *touched) {
    const aabb2d_vec start = patch->position;
    const float tolerance = a2_tolerance(a2_box(patch->self->a, patch->self->b), start);
    const aabb2d_vec down = a2_scale(up, -2 * tolerance - (touched->cells[A2_FLOOR] ? 0 : reach));
    a2_patch lower;
    a2_bump bump;
    if (!a2_find_patch(&lower, world, patch->self, &start, down)) return false;
    if (!lower.solid) return true;
    if (!a2_enter_patch(&lower, start)) return false;
    if (!a2_bumps(&lower, down, &bump)) return true;
    lower.met = patch->met;
    lower.stopped = patch->stopped;
    *patch = lower;
    return a2_dot(a2_sub(start, bump.end), up) <= step + patch->size / 4 && a2_stand_in_patch(patch, bump.end) &&
           a2_feel_patch(patch, up, touched) && touched->cells[A2_FLOOR];
}

/* Describes the best of some cells. */
A2_HOT void a2_describe_cells(const a2_patch *patch, uint32_t cells, aabb2d_hit *out) {
    static const aabb2d_vec normals[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    const aabb2d_box local = a2_box(patch->self->a, patch->self->b), own = a2_shifted(local, patch->position);
    const aabb2d_vec middle = a2_add(patch->position, a2_center(local));
    uint32_t best = 0;
    float least = A2_HUGE;
    do {
        const aabb2d_box box = a2_patch_box(patch, a2_lowest_bit(cells));
        const float score = a2_blocks_from(&box, middle);
        best = score < least ? a2_lowest_bit(cells) : best;
        least = a2_min(score, least);
    } while (cells &= cells - 1);
    const aabb2d_box box = a2_patch_box(patch, best);
    const uint32_t gap = a2_lowest_bit(patch->shallow & (0x0101u << best % 4 | 0x1010u << best / 4)),
                   value = a2_patch_value(patch, best);
    const aabb2d_tile *tile = a2_tile_for(patch->map, value);
    aabb2d_contact contact;
    a2_box_points(&own, &box, a2_vec(0, 0), &contact);
    out->id = patch->owner->id;
    out->normal = normals[gap / 4];
    out->point = contact.point;
    ((a2_f32 *)&out->point)[gap / 4 % 2] = patch->edges.of[gap / 4][gap % 4];
    out->cell_x = patch->column + (int32_t)(best % 4);
    out->cell_y = patch->row + (int32_t)(best / 4);
    out->cell_value = value;
    out->material = tile ? tile->material : patch->map->material;
}

/* a2_run_stride. It leaves to the general route a fast walker's paces, dodging, and an idle one that has shifted. */
A2_HOT bool a2_walk_in_patch(a2_patch *patch, const aabb2d_world *world, a2_stride *stride, aabb2d_vec delta,
                             a2_touched *touched) {
    const aabb2d_character *character = stride->character;
    const aabb2d_vec up = stride->up;
    if (!a2_slide_in_patch(patch, delta) || (patch->solid && !a2_feel_patch(patch, up, touched))) return false;
    if (!patch->solid && !character->on_floor) return true;
    stride->is_rising = a2_rises(delta, up);
    const float run = a2_abs(a2_dot(delta, a2_perp(up)));
    const uint32_t upright = a2_bits(up.y) << 1 ? A2_AXIS_Y : A2_AXIS_X,
                   landed = patch->met & upright * (a2_dot(delta, up) < 0);
    const bool was_grounded = character->on_floor & !stride->is_rising;
    if (A2_RARELY((patch->solid && a2_needs_floor(stride)) ||
                  (character->step_height + character->corner_slip > 0 && patch->met != landed) ||
                  (run > patch->size && was_grounded)))
        return false;
    if (A2_RARELY(!touched->flush & !stride->is_rising & ((was_grounded | landed | touched->cells[A2_FLOOR]) != 0)) &&
        !a2_drop_in_patch(patch, world, up, a2_ground_reach(stride, run), character->step_height, touched))
        return false;
    return run > 0 || !was_grounded || a2_same(patch->position, patch->self->position);
}

/* True when it has made the step. Otherwise it has changed nothing. */
A2_HOT bool a2_stride_in_patch(aabb2d_world *world, a2_collider *actor, a2_stride *stride, aabb2d_vec delta) {
    aabb2d_character *character = stride->character;
    a2_touched touched = {{0, 0, 0}, 0};
    a2_patch patch;
    if (A2_RARELY(character->filter || character->hit_capacity || character->push_layers || character->carries_riders ||
                  character->is_whole_pixel || !a2_is_axis(stride->up)))
        return false;
    if (A2_RARELY(!a2_find_patch(&patch, world, actor, &actor->position, delta) ||
                  !a2_walk_in_patch(&patch, world, stride, delta, &touched)))
        return false;
    const a2_ending ending = {touched.cells[A2_FLOOR] ? patch.owner : NULL,
                              character->floor_hit.id,
                              a2_without_axes(character->velocity, patch.stopped),
                              {0, 0},
                              a2_hits_in(&patch),
                              0,
                              false,
                              false};
    a2_clear_hit(&character->floor_hit);
    a2_clear_hit(&character->wall_hit);
    if (A2_RARELY(character->ceiling_hit.id != 0)) a2_clear_hit(&character->ceiling_hit);
    if (touched.cells[A2_FLOOR]) a2_describe_cells(&patch, touched.cells[A2_FLOOR], &character->floor_hit);
    if (touched.cells[A2_WALL]) a2_describe_cells(&patch, touched.cells[A2_WALL], &character->wall_hit);
    if (A2_RARELY(touched.cells[A2_CEILING] != 0))
        a2_describe_cells(&patch, touched.cells[A2_CEILING], &character->ceiling_hit);
    a2_end_stride(world, actor, stride, &ending);
    a2_put_and_wake(world, actor, patch.position);
    return true;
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
    if (!a2_vec_within(character->floor_velocity, AABB2D_MAX_DELTA) || !a2_within(character->air_time, A2_HUGE) ||
        a2_check_position(character->a2_floor_position) || !a2_vec_within(character->floor_hit.normal, 2))
        return A2_BAD_NUMBER("a result of the last step");
    return a2_check_delta(a2_scale(rate, dt)) ? bad_rate : NULL;
}

/* True only if a2_check_step would find nothing. Sizes are summed, since a maximum would lose a NaN. */
A2_HOT bool a2_is_plainly_valid(const aabb2d_character *character, aabb2d_vec rate, float dt) {
#ifdef A2_UNSURE
    const a2_f4 amounts = a2_make4(character->max_slope_degrees, character->step_height, character->corner_slip, dt);
    const a2_f4 given = a2_abs4(a2_join4(rate, character->up)),
                floor = a2_abs4(a2_load_vecs(&character->floor_velocity, &character->a2_floor_position));
    const a2_f4 rest =
        a2_mul4(a2_abs4(a2_lows4(a2_load_vecs(&character->floor_hit.normal, &character->floor_hit.normal),
                                 a2_splat4(character->air_time))),
                a2_make4(6e8f, 6e8f, 1, 1));
    const a2_m4 in_range =
        a2_both4(a2_at_most4(a2_splat4(0), amounts), a2_at_most4(amounts, a2_make4(89, 1e9f, 1e9f, 1e6f)));
    return a2_lanes(a2_both4(in_range, a2_less4(a2_add4(a2_add4(given, floor), rest), a2_splat4(1e9f)))) == 15;
#else
    return (void)character, (void)rate, (void)dt, false;
#endif
}

/* The least cosine of a floor, and its greatest tangent, as x and y. */
A2_APART aabb2d_vec a2_slope_limit(float degrees) {
    const aabb2d_vec half = a2_small_turn(a2_is_none(degrees) ? 0 : degrees * (3.14159265f / 360));
    const float cosine = half.x * half.x - half.y * half.y, sine = 2 * half.x * half.y;
    return a2_vec(cosine - A2_SQUARE * a2_max(sine, 0.01f), sine / cosine);
}

A2_HOT void a2_begin_stride(a2_stride *stride, const aabb2d_world *world, aabb2d_character *character, float dt,
                            bool clips_velocity) {
    const aabb2d_vec limit = a2_bits(character->max_slope_degrees) << 1 == 0
                                 ? a2_vec(A2_DEFAULT_FLOOR_COSINE, 1.1917536f)
                                 : a2_slope_limit(character->max_slope_degrees);
    stride->character = character;
    stride->dt = dt;
    stride->up = a2_is_zero(character->up) ? world->up : a2_unit(character->up);
    stride->floor_cosine = limit.x;
    stride->floor_tangent = limit.y;
    stride->clips_velocity = clips_velocity;
    stride->is_rising = false;
}

/* True when the collider already holds what a platform needs to know of the character's up and slope limit. */
A2_HOT bool a2_is_told(const aabb2d_world *world, const a2_collider *actor, const a2_stride *stride) {
    if (!(actor->flags & A2_HAS_EXTRA))
        return a2_same(stride->up, world->up) && stride->floor_cosine == A2_DEFAULT_FLOOR_COSINE;
    const a2_extra *extra = a2_own_extra(world, actor);
    return a2_same(stride->up, extra->up) && stride->floor_cosine == extra->floor_cosine;
}

/* Leaves that on the collider, just before the step is committed. */
static void a2_run_and_tell(a2_mover *mover, aabb2d_vec delta) {
    const a2_order *order = mover->order;
    a2_run_stride(mover, delta);
    if (mover->is_trial) return;
    a2_extra *extra = a2_need_extra(mover->world, mover->collider);
    extra->up = a2_add(order->up, a2_vec(0, 0));
    extra->floor_cosine = order->floor_cosine;
    if (!order->is_whole_pixel) extra->remainder = a2_vec(0, 0);
    a2_set_flag(mover->collider, A2_WHOLE_PIXEL, order->is_whole_pixel);
}

static void a2_character_order(a2_stride *stride, a2_order *order) {
    const aabb2d_character *character = stride->character;
    order->desc.filter = character->filter;
    order->desc.hits = character->hits;
    order->desc.hit_capacity = character->hit_capacity;
    order->desc.push_layers = character->push_layers;
    order->desc.carries_riders = character->carries_riders;
    order->up = stride->up;
    order->floor_cosine = stride->floor_cosine;
    order->heading = stride->clips_velocity ? character->velocity : a2_vec(0, 0);
    order->is_dropping = character->drops_through;
    order->is_whole_pixel = character->is_whole_pixel;
    order->run = a2_run_stride;
    order->intervene = character->step_height > 0 || character->corner_slip > 0 ? a2_dodge : NULL;
    order->data = stride;
}

A2_APART const char *a2_stride_anywhere(aabb2d_world *world, a2_collider *actor, aabb2d_character *character,
                                        aabb2d_vec delta, float dt, bool clips_velocity) {
    a2_order order = A2_ZERO;
    a2_stride stride;
    a2_mover mover;
    a2_begin_stride(&stride, world, character, dt, clips_velocity);
    a2_character_order(&stride, &order);
    const char *fault = a2_kind(actor) == AABB2D_KIND_PLATFORM
                            ? "the collider's kind is platform: use aabb2d_move"
                            : a2_check_movable(actor, character->hits, character->hit_capacity);
    if (order.is_whole_pixel && !a2_is_axis(order.up)) fault = "up must be an axis in whole-pixel mode";
    if ((actor->flags & A2_HAS_EXTRA) || order.is_whole_pixel || !a2_is_told(world, actor, &stride)) {
        fault = a2_either(fault, a2_check_extra_room(world, actor));
        order.run = a2_run_and_tell;
    }
    world->is_locked = true;
    if (!fault) fault = a2_move_actor(world, actor, &order, delta, &mover, a2_finish_stride);
    world->is_locked = false;
    return fault;
}

A2_ATTEMPT bool a2_stride_on_tiles(aabb2d_world *world, a2_collider *actor, aabb2d_character *character,
                                   aabb2d_vec delta, float dt, bool clips_velocity) {
    a2_stride stride;
    a2_begin_stride(&stride, world, character, dt, clips_velocity);
    const bool is_usual = /* implies a2_is_told, in fewer branches */
        !(actor->flags & A2_HAS_EXTRA) && a2_is_zero(character->up) && a2_bits(character->max_slope_degrees) == 0;
    return (is_usual || a2_is_told(world, actor, &stride)) && a2_stride_in_patch(world, actor, &stride, delta);
}

A2_APART bool a2_step_character(const char *call, aabb2d_world *world, aabb2d_character *character, aabb2d_vec rate,
                                float dt, bool clips_velocity) {
    const char *fault = A2_RARELY(!a2_is_plainly_valid(character, rate, dt))
                            ? a2_check_step(character, rate, dt, clips_velocity)
                            : NULL;
    a2_collider *actor = a2_to_change(world, character->id, call, fault);
    if (A2_RARELY(!actor)) return false;
    const aabb2d_vec delta = a2_scale(rate, dt);
    const uint32_t work = world->grid.work;
    if (A2_RARELY(!a2_stride_on_tiles(world, actor, character, delta, dt, clips_velocity)))
        fault = a2_stride_anywhere(world, actor, character, delta, dt, clips_velocity);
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

/* A step joins bodies to each other, and to the level that they touch or are about to land on. A joint lets its
   two sides close their gap and no more. Impulses solve the joints for velocity, starting from the last step's;
   overlap is then taken out of each body's shift without touching its velocity; and stacks are made stiff from
   the ground up. Last, each body slides by its shift like any mover, so the level is never entered. */

#define A2_VELOCITY_PASSES 6
#define A2_POSITION_PASSES 3
#define A2_WAKING_ROUNDS 8
#define A2_WAITING_ROUNDS 3
#define A2_SLEEP_SECONDS 0.5f
#define A2_SKIN (1.0f / 32) /* of a body's size: bodies this close are joined whatever their speed */

/* An awake body, for one step. Motion 0 is the level, which nothing moves. */
typedef struct A2_ALIAS {
    aabb2d_vec velocity, shift;
    float inverse_mass, size;
    float friction, bounce;
    uint32_t slot, body;
    uint32_t island;     /* toward the root of its island */
    uint32_t first_load; /* a joint to a body that stands on it */
    uint32_t supports;   /* joints under it that are still to be stiffened */
    float rest_time;
    float impact; /* the speed of its hardest hit that bounces */
    bool is_near_level : 1, is_joined : 1, is_grounded : 1;
    bool is_packed : 1;                   /* with other bodies, by more than its own weight: then it does not bounce */
    bool is_struck : 1, is_scattered : 1; /* an island's root speaks for all of it */
} a2_motion;

typedef struct A2_ALIAS {
    uint32_t a, b;
    aabb2d_vec normal; /* from b to a */
    float gap, mass;
    float push, drag;     /* impulses so far, along the normal and across it */
    float friction, slip; /* the speed across the normal that friction works toward */
    float bounce;         /* 0 for one that bears a load */
    uint32_t key;         /* for the next step's memory; then the next load on b */
} a2_joint;

typedef struct {
    aabb2d_world *world;
    a2_motion *motions;
    aabb2d_box *boxes; /* all that each could touch; the level's is inside out */
    a2_joint *joints;
    void *scratch;
    uint32_t count, joint_count;
    float dt;
    aabb2d_vec down;
    bool has_woken, has_dropped;
} a2_step;

typedef char
    a2_step_fits[sizeof(a2_motion) + 16 + A2_JOINTS_PER_BODY * sizeof(a2_joint) + 45 <= A2_STEP_BYTES ? 1 : -1];

static aabb2d_vec a2_gravity_on(const aabb2d_world *world, const a2_body *body) {
    return a2_is_none(body->desc.gravity_scale) ? a2_vec(0, 0) : a2_scale(world->gravity, body->desc.gravity_scale);
}

/* What this step leaves a body with if it meets nothing. */
A2_HOT aabb2d_vec a2_free_velocity(const a2_step *step, const a2_body *body) {
    const aabb2d_vec pulled = a2_along(body->desc.velocity, a2_gravity_on(step->world, body), step->dt);
    return a2_capped(body->desc.damping > 0 ? a2_scale(pulled, 1 / (1 + body->desc.damping * step->dt)) : pulled);
}

/* An approach no faster than a few steps of gravity is resting, and does not bounce. */
A2_HOT bool a2_is_impact(const a2_step *step, float approach, aabb2d_vec normal) {
    return approach > 3 * step->dt * a2_abs(a2_dot(step->world->gravity, normal));
}

/* -- Joining */

A2_HOT a2_joint *a2_join(a2_step *step, uint32_t a, uint32_t b, aabb2d_vec normal, float gap, uint32_t key) {
    aabb2d_world *world = step->world;
    if (step->joint_count == world->memories.capacity) {
        world->dropped_contacts++;
        step->has_dropped = true;
        return NULL;
    }
    const a2_motion *p = &step->motions[a], *q = &step->motions[b];
    const a2_memory *memories = A2_ARRAY(a2_memory, world, memories.offset);
    uint32_t memory = a2_body_at(world, p->body)->first_memory;
    while (memory != A2_NIL && memories[memory].key != key) memory = memories[memory].next;
    const bool is_known = memory != A2_NIL && a2_dot(memories[memory].normal, normal) > 0.9f;
    const a2_joint joint = {a,
                            b,
                            normal,
                            gap,
                            1 / (p->inverse_mass + q->inverse_mass),
                            is_known ? memories[memory].push * step->dt : 0,
                            is_known ? memories[memory].drag * step->dt : 0,
                            (p->friction + q->friction) / 2,
                            0,
                            0,
                            key};
    step->joints[step->joint_count] = joint;
    return &step->joints[step->joint_count++];
}

A2_HOT float a2_approach(const a2_step *step, const a2_joint *joint) {
    return a2_dot(a2_sub(step->motions[joint->b].velocity, step->motions[joint->a].velocity), joint->normal);
}

A2_HOT void a2_set_bounce(const a2_step *step, a2_joint *joint, float b_bounce) {
    const float bounce = a2_max(step->motions[joint->a].bounce, b_bounce);
    if (bounce > 0 && (joint->push == 0 || (!joint->b && a2_is_impact(step, a2_approach(step, joint), step->down))))
        joint->bounce = bounce;
}

typedef struct {
    a2_step *step;
    uint32_t motion;
} a2_landing;

static void a2_join_level(const a2_landing *landing, const a2_part *part, aabb2d_vec normal, float gap) {
    a2_step *step = landing->step;
    const aabb2d_material *material = a2_part_material(step->world, part);
    const uint32_t key =
        a2_mix(a2_mix(a2_mix(part->item.id, (uint32_t)part->item.cell_x), (uint32_t)part->item.cell_y), part->edge % 8);
    a2_joint *joint = a2_join(step, landing->motion, 0, normal, gap, key);
    if (!joint) return;
    a2_set_bounce(step, joint, material->bounce);
    joint->friction += material->friction / 2;
    joint->slip = a2_dot(material->surface_velocity, a2_perp(normal));
}

/* A corner may be a buried one, and is left to the move. */
static void a2_join_touched(a2_mover *mover, const a2_part *part, void *data) {
    const float reach = 2 * mover->probe.tolerance;
    a2_touch touch;
    if (!a2_is_solid(part)) return;
    a2_part_touch(mover->world, part, &mover->probe, mover->position, reach, &touch);
    if (touch.gap > reach || touch.gap < -mover->probe.tolerance || touch.face_count > 1) return;
    const aabb2d_vec normal = touch.face_count ? touch.faces[0] : touch.normal;
    if (part->is_one_way && a2_dot(normal, a2_open_side(mover->world, part)) <= A2_SQUARE) return;
    a2_join_level((const a2_landing *)data, part, normal, 0);
}

static bool a2_joint_before(const void *a, const void *b) {
    return ((const a2_joint *)a)->key < ((const a2_joint *)b)->key;
}

static void a2_body_order(const aabb2d_world *world, a2_order *order) {
    const a2_order none = A2_ZERO;
    *order = none;
    order->up = world->up;
    order->floor_cosine = A2_NO_FLOOR;
    order->passes_bodies = true;
}

A2_APART void a2_join_to_level(a2_step *step, uint32_t index, a2_mover *mover) {
    a2_motion *motion = &step->motions[index];
    a2_landing landing = {step, index};
    const uint32_t first = step->joint_count;
    a2_order order;
    a2_block block;
    a2_body_order(step->world, &order);
    a2_begin_move(mover, step->world, a2_collider_at(step->world, motion->slot), &order);
    a2_gather(mover, step->boxes[index]);
    motion->is_near_level = mover->nearby_count > 0;
    if (!motion->is_near_level) return;
    a2_each_part(mover, mover->position, a2_vec(0, 0), a2_join_touched, &landing);
    a2_sort(step->joints + first, sizeof(a2_joint), step->joint_count - first, a2_joint_before);
    if (a2_is_zero(motion->shift) || !a2_is_blocked(mover, mover->position, motion->shift, &block)) return;
    const aabb2d_vec normal = a2_true_face(mover, &block);
    const float gap = -block.impact.time * a2_dot(motion->shift, normal);
    if (gap > 2 * mover->probe.tolerance) a2_join_level(&landing, &block.part, normal, gap);
}

typedef struct {
    a2_path path;
    a2_step *step;
    const a2_collider *self;
    bool finds_level;
    uint32_t other_count;    /* of `others`; A2_NIL when there are too many to list */
    uint32_t others[A2_FEW]; /* the entries that are not awake bodies */
} a2_lookout;

/* Wakes the sleepers that a body could reach, and notes whether anything but bodies is there. */
static void a2_look_at_entry(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    a2_lookout *lookout = (a2_lookout *)(void *)path;
    aabb2d_world *world = lookout->step->world;
    const a2_collider *other = a2_collider_at(world, entry->bits & A2_SLOT_MASK);
    (void)box;
    if (other->flags & A2_TRIGGER) return;
    if (a2_type(other) == A2_TILEMAP) {
        a2_tile_walk walk;
        a2_begin_tiles(&walk, a2_map_of(world, other), other->position, path);
        lookout->finds_level |= a2_next_tile(&walk);
    } else if (a2_kind(other) != AABB2D_KIND_BODY) {
        lookout->finds_level = true;
    } else if (world->sleeper_count && a2_body_of(world, other)->is_asleep &&
               a2_interact(lookout->self, other, other->layer)) {
        a2_wake(world, a2_body_of(world, other), false);
        lookout->step->has_woken = true;
    }
}

static void a2_begin_motion(a2_step *step, uint32_t body_index) {
    aabb2d_world *world = step->world;
    a2_body *body = a2_body_at(world, body_index);
    const a2_collider *collider = a2_collider_at(world, body->slot);
    const aabb2d_material *material = &a2_extra_of(world, collider)->material;
    const aabb2d_box box = a2_bounds(collider);
    const aabb2d_vec velocity = a2_free_velocity(step, body);
    const uint32_t index = body->motion = step->count++;
    const a2_motion motion = {velocity,
                              a2_scale(velocity, step->dt),
                              1 / body->desc.mass,
                              a2_size_of(a2_local_of(collider)),
                              material->friction,
                              material->bounce,
                              body->slot,
                              body_index,
                              index,
                              A2_NIL,
                              0,
                              body->rest_time,
                              0,
                              false,
                              false,
                              false,
                              false,
                              false,
                              false};
    step->motions[index] = motion;
    step->boxes[index] =
        collider->flags & A2_TRIGGER
            ? a2_no_box()
            : a2_grown(a2_swept(box, motion.shift), motion.size * A2_SKIN + a2_box_reach(box) * (8 * A2_EPSILON));
}

/* In a crowd, most of what the grid would offer each body is other bodies, which are paired by another way. */
static void a2_list_others(a2_lookout *lookout) {
    const aabb2d_world *world = lookout->step->world;
    const a2_entry *entries = A2_CONST_AT(a2_entry, &world->grid, world->grid.entries);
    lookout->other_count = world->grid.count < lookout->step->count + A2_FEW ? 0 : A2_NIL;
    for (uint32_t i = 0; lookout->other_count != A2_NIL && i < world->grid.top; i++) {
        const a2_collider *collider = a2_collider_at(world, entries[i].bits & A2_SLOT_MASK);
        if (entries[i].id && (a2_kind(collider) != AABB2D_KIND_BODY || !a2_body_of(world, collider)->motion))
            lookout->others[lookout->other_count++] = i;
    }
}

static void a2_look_around(a2_lookout *lookout, aabb2d_box box) {
    const a2_grid *grid = &lookout->step->world->grid;
    const aabb2d_box *boxes = A2_CONST_AT(aabb2d_box, grid, grid->boxes);
    lookout->finds_level = false;
    a2_aim(&lookout->path, box, a2_vec(0, 0));
    if (lookout->other_count == A2_NIL) a2_grid_walk(grid, &lookout->path);
    for (uint32_t i = 0; lookout->other_count != A2_NIL && i < lookout->other_count; i++) {
        const uint32_t index = lookout->others[i];
        if (a2_touches(&box, boxes + index))
            a2_look_at_entry(&lookout->path, A2_CONST_AT(a2_entry, grid, grid->entries) + index, boxes + index);
    }
}

/* Takes up the awake bodies in the pool's order, then those that they wake, and so on. */
static void a2_begin_motions(a2_step *step, a2_mover *mover) {
    aabb2d_world *world = step->world;
    a2_lookout lookout;
    lookout.step = step;
    lookout.path.visit = a2_look_at_entry;
    step->has_woken = true;
    for (int round = 0; round < A2_WAKING_ROUNDS && step->has_woken; round++) {
        const uint32_t first = step->count;
        step->has_woken = false;
        for (uint32_t i = 0; i < world->bodies.peak; i++) {
            const a2_body *body = a2_body_at(world, i);
            if (body->slot == A2_NIL || body->is_asleep || body->motion) continue;
            if (!(a2_collider_at(world, body->slot)->flags & A2_DISABLED)) a2_begin_motion(step, i);
        }
        a2_list_others(&lookout);
        for (uint32_t i = first; i < step->count; i++) {
            if (step->boxes[i].min.x > step->boxes[i].max.x) continue;
            lookout.self = a2_collider_at(world, step->motions[i].slot);
            a2_look_around(&lookout, step->boxes[i]);
            if (lookout.finds_level) a2_join_to_level(step, i, mover);
        }
    }
}

/* The plane to keep two bodies apart by. One that they will not cross is harmless, and one that they rest on is
   right. Any other might be passed by, so only a sweep can tell. False when it finds that they miss. */
A2_APART bool a2_choose_plane(const aabb2d_world *world, const a2_collider *a, const a2_collider *b, aabb2d_vec closing,
                              float skin, aabb2d_vec *normal, float *gap) {
    aabb2d_shape shape;
    a2_touch touch;
    a2_impact impact;
    const a2_part part = a2_whole_part(world, b);
    a2_load_shape(world, a, &shape);
    const a2_probe probe = {&shape, a2_local_of(a), skin / 4};
    a2_part_touch(world, &part, &probe, a->position, skin, &touch);
    *normal = touch.normal;
    *gap = touch.gap;
    for (int32_t i = 0; touch.face_count > 1 && i < touch.face_count; i++) {
        if (touch.face_gaps[i] + a2_dot(closing, touch.faces[i]) <= *gap + a2_dot(closing, *normal)) continue;
        *normal = touch.faces[i];
        *gap = touch.face_gaps[i];
    }
    if (*gap + a2_dot(closing, *normal) >= -probe.tolerance || *gap <= probe.tolerance) return true;
    if (a2_part_sweep(world, &part, &probe, a->position, closing, &impact) != A2_HIT) return false;
    *normal = impact.normal;
    *gap = -impact.time * a2_dot(closing, impact.normal);
    return true;
}

/* The commonest pair, in float. True when its nearest plane is the one that a2_choose_plane would take. */
A2_HOT bool a2_circles_plane(const a2_collider *a, const a2_collider *b, aabb2d_vec closing, float skin,
                             aabb2d_vec *normal, float *gap) {
    const aabb2d_vec apart = a2_add(a2_sub(a->position, b->position), a2_sub(a->a, b->a));
    const float distance = a2_sqrt(a2_dot(apart, apart));
    if (distance < 1e-15f) return false;
    *normal = a2_scale(apart, 1 / distance);
    *gap = distance - a->radius - b->radius;
    return *gap <= 4 * skin || *gap + a2_dot(closing, *normal) >= 0;
}

static bool a2_lets_through(const aabb2d_world *world, const a2_collider *collider, aabb2d_vec normal, bool is_deep) {
    return (collider->flags & A2_ONE_WAY) &&
           (is_deep || a2_dot(normal, a2_extra_of(world, collider)->one_way) <= A2_SQUARE);
}

A2_HOT void a2_join_bodies(a2_step *step, uint32_t first, uint32_t second) {
    const aabb2d_world *world = step->world;
    const bool is_swapped = step->motions[first].slot > step->motions[second].slot; /* so that memories match */
    const uint32_t i = is_swapped ? second : first, k = is_swapped ? first : second;
    const a2_motion *p = &step->motions[i], *q = &step->motions[k];
    const a2_collider *a = a2_collider_at(world, p->slot), *b = a2_collider_at(world, q->slot);
    const aabb2d_vec closing = a2_sub(p->shift, q->shift);
    const float skin = a2_min(p->size, q->size) * A2_SKIN;
    aabb2d_vec normal;
    float gap;
    if (!a2_interact(a, b, b->layer)) return;
    const bool are_circles = a2_type(a) == AABB2D_SHAPE_CIRCLE && a2_type(b) == AABB2D_SHAPE_CIRCLE;
    if (!(are_circles && a2_circles_plane(a, b, closing, skin, &normal, &gap)) &&
        !a2_choose_plane(world, a, b, closing, skin, &normal, &gap))
        return;
    if (gap > 2 * skin + a2_abs(a2_dot(p->shift, normal)) + a2_abs(a2_dot(q->shift, normal))) return;
    if (((a->flags | b->flags) & A2_ONE_WAY) && (a2_lets_through(world, b, normal, gap < -2 * skin) ||
                                                 a2_lets_through(world, a, a2_negate(normal), gap < -2 * skin)))
        return;
    a2_joint *joint = a2_join(step, i, k, normal, gap, b->id);
    if (!joint) return;
    a2_set_bounce(step, joint, q->bounce);
    step->motions[i].is_joined = step->motions[k].is_joined = true;
    if (joint->push > 2 * joint->mass * a2_reach(world->gravity) * step->dt)
        step->motions[i].is_packed = step->motions[k].is_packed = true;
}

static uint32_t a2_refine_motions(void *step, aabb2d_pair *pairs, uint32_t count) {
    for (const aabb2d_pair *end = pairs + count; pairs < end; pairs++)
        a2_join_bodies((a2_step *)step, pairs->a, pairs->b);
    return 0;
}

static uint32_t a2_island_of(a2_motion *motions, uint32_t index) {
    while (motions[index].island != index) index = motions[index].island = motions[motions[index].island].island;
    return index;
}

/* Merges the islands of joined bodies, and marks those in which something will bounce. A body on its own loses the
   joints that it would bounce on: its move does that, at the very place and time. */
static void a2_form_islands(a2_step *step) {
    a2_motion *motions = step->motions;
    uint32_t count = 0;
    for (a2_joint *joint = step->joints; joint < step->joints + step->joint_count; joint++) {
        if (motions[joint->a].is_packed && motions[joint->b].is_packed) joint->bounce = 0; /* or a heap would boil */
        const float approach = joint->bounce > 0 ? a2_approach(step, joint) : 0;
        const bool is_hit = approach > 0 && a2_is_impact(step, approach, joint->normal);
        if (is_hit && !motions[joint->a].is_joined) continue;
        if (is_hit) motions[joint->a].impact = a2_max(motions[joint->a].impact, approach);
        if (is_hit && joint->b) motions[joint->b].impact = a2_max(motions[joint->b].impact, approach);
        const uint32_t own = a2_island_of(motions, joint->a), root = joint->b ? a2_island_of(motions, joint->b) : own;
        motions[own].island = root;
        if (is_hit || motions[own].is_struck) motions[root].is_struck = true;
        step->joints[count++] = *joint;
    }
    step->joint_count = count;
    for (uint32_t i = 1; i < step->count; i++) motions[i].island = a2_island_of(motions, i);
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
A2_APART void a2_recall_impulses(const a2_step *step) {
    a2_motion *motions = step->motions;
    a2_joint *const end = step->joints + step->joint_count;
    aabb2d_vec *sums = (aabb2d_vec *)step->scratch; /* gain and cost; then the scale */
    const aabb2d_vec sway = a2_scale(step->world->gravity, 4 * step->dt);
    const float rate = 1 / step->dt;
    for (uint32_t i = 1; i < step->count; i++) sums[i] = motions[i].shift = a2_vec(0, 0);
    for (const a2_joint *joint = step->joints; joint < end; joint++) {
        a2_motion *p = &motions[joint->a], *q = &motions[joint->b];
        a2_exchange(&p->shift, &q->shift, p, q,
                    a2_along(a2_scale(joint->normal, joint->push), a2_perp(joint->normal), joint->drag));
        sums[p->island].x += joint->drag * joint->slip - joint->push * a2_max(joint->gap, 0) * rate;
    }
    for (const a2_motion *p = motions + 1; p < motions + step->count; p++) {
        const aabb2d_vec impulse = a2_scale(p->shift, 1 / p->inverse_mass);
        sums[p->island] = a2_add(sums[p->island], a2_vec(-a2_dot(impulse, p->velocity), a2_dot(impulse, p->shift)));
        const float creep = p->size * A2_SKIN * rate; /* the inside of a settling heap or crowd may stir by these */
        if (!p->is_near_level) sums[p->island].x += a2_max(a2_dot(sway, sway), creep * creep) / p->inverse_mass;
    }
    for (uint32_t i = 1; i < step->count; i++) {
        const float gain = sums[i].x, cost = sums[i].y;
        sums[i].x = !(gain > 0 && cost < 1e30f) ? 0 : cost <= 1.2f * gain ? 1 : gain / cost;
    }
    for (a2_motion *p = motions + 1; p < motions + step->count; p++)
        if (sums[p->island].x > 0) p->velocity = a2_along(p->velocity, p->shift, sums[p->island].x);
    for (a2_joint *joint = step->joints; joint < end; joint++) {
        joint->push *= sums[motions[joint->a].island].x;
        joint->drag *= sums[motions[joint->a].island].x;
    }
    motions[0].shift = a2_vec(0, 0);
}

A2_APART void a2_solve_velocities(const a2_step *step) {
    a2_motion *motions = step->motions;
    a2_joint *const end = step->joints + step->joint_count;
    const float rate = 1 / step->dt;
    for (int pass = 0; pass < A2_VELOCITY_PASSES; pass++)
        for (a2_joint *joint = step->joints; joint < end; joint++) {
            a2_motion *p = &motions[joint->a], *q = &motions[joint->b];
            const aabb2d_vec normal = joint->normal, tangent = a2_vec(-normal.y, normal.x),
                             relative = a2_sub(p->velocity, q->velocity);
            const float push =
                a2_max(joint->push - joint->mass * (a2_dot(relative, normal) + a2_max(joint->gap, 0) * rate), 0);
            aabb2d_vec impulse = a2_scale(normal, push - joint->push);
            joint->push = push;
            if (!a2_is_zero(a2_vec(joint->friction, joint->drag))) {
                const float grip = joint->friction * push;
                const float drag =
                    a2_clamp(joint->drag - joint->mass * (a2_dot(relative, tangent) - joint->slip), -grip, grip);
                impulse = a2_along(impulse, tangent, drag - joint->drag);
                joint->drag = drag;
            }
            a2_exchange(&p->velocity, &q->velocity, p, q, impulse);
        }
}

/* The gap that the shifts would leave. A deep overlap is counted as a shallow one, to be undone over some steps. */
A2_HOT float a2_gap_after(const a2_joint *joint, const a2_motion *p, const a2_motion *q) {
    return a2_max(joint->gap, p->size * -0.25f) + a2_dot(a2_sub(p->shift, q->shift), joint->normal);
}

A2_APART void a2_solve_positions(const a2_step *step) {
    a2_motion *motions = step->motions;
    const a2_joint *const end = step->joints + step->joint_count;
    for (uint32_t i = 1; i < step->count; i++) {
        motions[i].velocity = a2_capped(motions[i].velocity);
        motions[i].shift = a2_scale(motions[i].velocity, step->dt);
    }
    for (int pass = 0; pass < A2_POSITION_PASSES; pass++)
        for (const a2_joint *joint = step->joints; joint < end; joint++) {
            a2_motion *p = &motions[joint->a], *q = &motions[joint->b];
            const float overlap = a2_max(-a2_gap_after(joint, p, q) - p->size * (1.0f / 8192), 0);
            a2_exchange(&p->shift, &q->shift, p, q, a2_scale(joint->normal, overlap * joint->mass));
        }
}

/* The speed of the hit that a joint passes on; 0 when it does not bounce. */
A2_HOT float a2_impact_on(const a2_step *step, const a2_joint *joint) {
    return joint->bounce > 0 ? a2_max(step->motions[joint->a].impact, step->motions[joint->b].impact) : 0;
}

/* Stores each joint for the next step. A bounce will not come again, so at most the weight is kept of it. */
static void a2_remember_joints(const a2_step *step) {
    aabb2d_world *world = step->world;
    a2_motion *motions = step->motions;
    a2_memory *memories = A2_ARRAY(a2_memory, world, memories.offset);
    const float rate = 1 / step->dt;
    for (uint32_t i = 1; i < step->count; i++) a2_body_at(world, motions[i].body)->first_memory = A2_NIL;
    for (uint32_t i = 0; i < step->joint_count; i++) {
        const a2_joint *joint = &step->joints[i];
        a2_body *body = a2_body_at(world, motions[joint->a].body);
        const bool lasts = joint->push + a2_abs(joint->drag) < 1e24f * step->dt;
        const bool bounces = a2_impact_on(step, joint) > 0;
        const float push =
            bounces ? a2_min(joint->push * rate, joint->mass * a2_reach(world->gravity)) : joint->push * rate;
        const a2_memory memory = {body->first_memory, joint->key, lasts ? push : 0,
                                  lasts && !bounces ? joint->drag * rate : 0, joint->normal};
        memories[i] = memory;
        body->first_memory = i;
    }
    a2_set_used(&world->memories, step->joint_count);
}

/* What stands on the ground, or on something that does, cannot be pressed down. So going up from the ground, each
   body gives way to its supports alone. A few passes of impulses would leave a tall or top-heavy stack springy. */
A2_APART void a2_stiffen_stacks(const a2_step *step) {
    a2_motion *motions = step->motions;
    a2_u32 *queue = (a2_u32 *)step->scratch;
    uint32_t length = 0;
    for (uint32_t i = 0; i < step->joint_count; i++) {
        a2_joint *joint = &step->joints[i];
        const float height = -a2_dot(joint->normal, step->down);
        if (joint->b ? a2_abs(height) < 0.98f : height < 0.98f) continue;
        const uint32_t upper = height > 0 ? joint->a : joint->b, lower = joint->a + joint->b - upper;
        joint->key = motions[lower].first_load;
        motions[lower].first_load = i;
        motions[upper].supports++;
    }
    for (uint32_t i = 0; i < step->count; i++)
        if (!motions[i].supports) queue[length++] = i;
    for (uint32_t head = 0; head < length; head++) {
        const a2_motion *lower = &motions[queue[head]];
        for (uint32_t i = lower->first_load; i != A2_NIL; i = step->joints[i].key) {
            const a2_joint *joint = &step->joints[i];
            const uint32_t index = joint->a + joint->b - queue[head];
            a2_motion *upper = &motions[index];
            if (--upper->supports == 0) queue[length++] = index;
            if (!lower->is_grounded) continue;
            const aabb2d_vec normal = index == joint->a ? joint->normal : a2_negate(joint->normal);
            const float gap = a2_gap_after(joint, &motions[joint->a], &motions[joint->b]);
            const float closing =
                a2_dot(a2_sub(lower->velocity, upper->velocity), normal) - a2_max(joint->gap, 0) / step->dt;
            if (a2_impact_on(step, joint) == 0) upper->velocity = a2_along(upper->velocity, normal, a2_max(closing, 0));
            upper->shift = a2_along(upper->shift, normal, a2_max(-gap, 0));
            if (gap <= upper->size * (A2_SKIN / 4)) upper->is_grounded = true;
        }
    }
}

/* A pair that reports touches is noted even if it never rests in contact. */
static void a2_sight_joints(const a2_step *step) {
    aabb2d_world *world = step->world;
    for (const a2_joint *joint = step->joints; joint < step->joints + step->joint_count; joint++) {
        if (!joint->b || joint->push == 0) continue;
        const a2_part part = a2_whole_part(world, a2_collider_at(world, step->motions[joint->b].slot));
        a2_sight(world, a2_collider_at(world, step->motions[joint->a].slot), &part, joint->normal);
    }
}

static void a2_give_back_impulses(const a2_step *step) {
    a2_motion *motions = step->motions;
    aabb2d_vec *kicks = (aabb2d_vec *)step->scratch, *sums = kicks + step->count; /* energy taken, and given */
    for (uint32_t i = 0; i < step->count; i++) kicks[i] = sums[i] = a2_vec(0, 0);
    for (const a2_joint *joint = step->joints; joint < step->joints + step->joint_count; joint++) {
        const a2_motion *p = &motions[joint->a], *q = &motions[joint->b];
        const float lightness = joint->b ? a2_min(p->inverse_mass, q->inverse_mass) : p->inverse_mass;
        const float push = a2_min(joint->push, 4 * a2_impact_on(step, joint) / lightness); /* the hit, not the load */
        a2_exchange(&kicks[joint->a], &kicks[joint->b], p, q, a2_scale(joint->normal, joint->bounce * push));
    }
    for (int pass = 0; pass < A2_VELOCITY_PASSES; pass++) /* the other joints absorb what is kicked into them */
        for (const a2_joint *joint = step->joints; joint < step->joints + step->joint_count; joint++) {
            const float closing = a2_dot(a2_sub(kicks[joint->b], kicks[joint->a]), joint->normal);
            if (closing > 0 && a2_impact_on(step, joint) == 0)
                a2_exchange(&kicks[joint->a], &kicks[joint->b], &motions[joint->a], &motions[joint->b],
                            a2_scale(joint->normal, closing * joint->mass));
        }
    for (uint32_t i = 1; i < step->count; i++) {
        const a2_motion *p = &motions[i];
        const aabb2d_vec lost = a2_sub(p->velocity, a2_free_velocity(step, a2_body_at(step->world, p->body)));
        sums[p->island] =
            a2_along(sums[p->island], a2_vec(a2_dot(lost, lost), a2_dot(kicks[i], kicks[i])), 1 / p->inverse_mass);
    }
    for (uint32_t i = 1; i < step->count; i++) { /* a wedge that bounces on one side only would gain energy */
        const aabb2d_vec sum = sums[motions[i].island];
        if (!(sum.x < 1e36f && sum.y < 1e36f)) continue;
        motions[i].velocity =
            a2_capped(a2_along(motions[i].velocity, kicks[i], sum.y > sum.x ? a2_sqrt(sum.x / sum.y) : 1));
    }
}

/* The shifts have closed the gaps of the joints that push. In a struck island these now stop their bodies fully, and
   then give a share of that impulse again. So a crate on the ground returns a ball as the ground would. */
static void a2_rebound_islands(a2_step *step) {
    a2_motion *motions = step->motions;
    uint32_t count = 0;
    for (const a2_joint *joint = step->joints; joint < step->joints + step->joint_count; joint++) {
        if (joint->push == 0 || !motions[motions[joint->a].island].is_struck) continue;
        step->joints[count] = *joint;
        step->joints[count++].gap = 0;
    }
    step->joint_count = count;
    if (!count) return;
    a2_solve_velocities(step);
    a2_give_back_impulses(step);
}

/* -- Moving */

typedef struct {
    const a2_step *step;
    const a2_motion *motion;
    bool has_bounced, is_elastic;
} a2_flight;

static aabb2d_vec a2_bounce_off(aabb2d_vec velocity, aabb2d_vec face, float bounce, float friction, aabb2d_vec belt) {
    const aabb2d_vec tangent = a2_perp(face);
    const float grip = friction * (1 + bounce) * a2_max(-a2_dot(velocity, face), 0);
    return a2_along(a2_reflect(velocity, face, bounce), tangent,
                    a2_clamp(a2_dot(a2_sub(belt, velocity), tangent), -grip, grip));
}

static bool a2_bounce_body(a2_mover *mover, a2_block *block, aabb2d_vec *aim, float share) {
    a2_flight *flight = (a2_flight *)mover->order->data;
    const aabb2d_material *material = a2_part_material(mover->world, &block->part);
    const float bounce = flight->motion->is_packed ? 0 : a2_max(flight->motion->bounce, material->bounce);
    const float friction = (flight->motion->friction + material->friction) / 2;
    (void)share;
    const aabb2d_vec face = bounce > 0 ? a2_true_face(mover, block) : a2_vec(0, 0);
    const bool bounces = bounce > 0 && a2_is_impact(flight->step, -a2_dot(mover->heading, face), face);
    flight->is_elastic &= bounces && bounce == 1 && friction == 0;
    if (!bounces) return false;
    a2_note_hit(mover, &block->part, face);
    mover->heading = a2_bounce_off(mover->heading, face, bounce, friction, material->surface_velocity);
    *aim = a2_bounce_off(*aim, face, bounce, friction, a2_scale(material->surface_velocity, flight->step->dt));
    flight->has_bounced = true;
    return true;
}

/* Steps of gravity keep |v + g dt / 2|^2 - 2 g.p constant in free flight. A perfect bounce is made to keep it too,
   or rounding, and where in the step it fell, would add up. */
static aabb2d_vec a2_keep_energy(const a2_flight *flight, const a2_mover *mover) {
    const aabb2d_vec gravity = a2_gravity_on(mover->world, a2_body_at(mover->world, flight->motion->body));
    const aabb2d_vec half = a2_scale(gravity, flight->step->dt / 2);
    const aabb2d_vec before = a2_sub(flight->motion->velocity, half), after = a2_add(mover->heading, half);
    const float wanted = a2_dot(before, before) + 2 * a2_dot(gravity, a2_sub(mover->position, mover->origin));
    const float found = a2_dot(after, after);
    if (!(wanted > found / 4 && wanted < 4 * found)) return mover->heading;
    return a2_sub(a2_scale(after, a2_sqrt(wanted / found)), half);
}

A2_APART aabb2d_vec a2_slide_body(const a2_step *step, a2_motion *motion, a2_mover *mover) {
    a2_flight flight = {step, motion, false, true};
    a2_order order;
    a2_collider *collider = a2_collider_at(step->world, motion->slot);
    a2_body_order(step->world, &order);
    if (collider->flags & A2_TRIGGER) order.desc.response = AABB2D_RESPONSE_IGNORE;
    order.heading = motion->velocity;
    order.intervene = a2_bounce_body;
    order.data = &flight;
    a2_begin_move(mover, step->world, collider, &order);
    if (collider->flags & A2_TRIGGER) mover->search.finds_solids = false;
    a2_run_move(mover, motion->shift);
    motion->velocity = flight.has_bounced && flight.is_elastic ? a2_keep_energy(&flight, mover) : mover->heading;
    return mover->position;
}

/* A hard hit throws a body out of the box in which its joints were sought. */
static void a2_find_scattered(const a2_step *step) {
    for (uint32_t i = 1; i < step->count; i++) {
        const a2_motion *motion = &step->motions[i];
        if (!motion->is_joined || a2_reach(motion->shift) <= motion->size / 2) continue;
        const aabb2d_box room = a2_grown(step->boxes[i], motion->size / 2);
        const aabb2d_box box = a2_shifted(a2_bounds(a2_collider_at(step->world, motion->slot)), motion->shift);
        if (!a2_contains(&room, &box)) step->motions[a2_island_of(step->motions, i)].is_scattered = true;
    }
}

/* The fraction of its shift that a body can go before it runs into another, as they now stand. */
A2_APART float a2_free_share(const a2_step *step, const a2_motion *motion, a2_mover *mover) {
    a2_order order;
    a2_block block;
    a2_body_order(step->world, &order);
    order.passes_bodies = false;
    a2_begin_move(mover, step->world, a2_collider_at(step->world, motion->slot), &order);
    if (!a2_is_blocked(mover, mover->position, motion->shift, &block)) return 1;
    return a2_kind(a2_collider_at(step->world, block.part.slot)) == AABB2D_KIND_BODY ? block.impact.time : 1;
}

A2_HOT void a2_move_body(const a2_step *step, uint32_t index, a2_mover *mover) {
    aabb2d_world *world = step->world;
    a2_motion *motion = &step->motions[index];
    a2_collider *collider = a2_collider_at(world, motion->slot);
    aabb2d_vec end = a2_add(collider->position, motion->shift);
    const aabb2d_box box = a2_shifted(a2_local_of(collider), end);
    if (motion->is_near_level || world->sensor_count || !a2_contains(&step->boxes[index], &box))
        end = a2_slide_body(step, motion, mover);
    end = a2_capped(end);
    motion->shift = a2_sub(end, collider->position);
    if (!a2_is_zero(motion->shift)) a2_put(world, collider, end);
}

/* The fast bodies of a scattered island wait for those in their way to move, and at last stop at them. They keep
   their velocity, so the next step makes the hit. */
static void a2_move_bodies(const a2_step *step, a2_mover *mover) {
    a2_u32 *waiting = (a2_u32 *)step->scratch;
    uint32_t count = 0;
    a2_find_scattered(step);
    for (uint32_t i = 1; i < step->count; i++) {
        a2_motion *motion = &step->motions[i];
        motion->shift = a2_capped(motion->shift);
        if (a2_reach(motion->shift) > motion->size / 2 && step->motions[a2_island_of(step->motions, i)].is_scattered) {
            waiting[count++] = i;
        } else {
            a2_move_body(step, i, mover);
        }
    }
    for (int round = 1; round <= A2_WAITING_ROUNDS; round++) {
        const uint32_t length = count;
        count = 0;
        for (uint32_t k = 0; k < length; k++) {
            a2_motion *motion = &step->motions[waiting[k]];
            const float share = a2_free_share(step, motion, mover);
            if (share < 1 && round < A2_WAITING_ROUNDS) {
                waiting[count++] = waiting[k];
                continue;
            }
            motion->shift = a2_scale(motion->shift, share);
            a2_move_body(step, waiting[k], mover);
        }
    }
    step->world->grid.work += step->count;
}

/* Bodies move one after another, so a trigger and a body whose paths cross would each find the other elsewhere.
   This traces their relative motion back from where they ended. */
static uint32_t a2_refine_crossings(void *data, aabb2d_pair *pairs, uint32_t count) {
    const a2_step *step = (const a2_step *)data;
    for (const aabb2d_pair *end = pairs + count; pairs < end; pairs++) {
        const a2_motion *p = &step->motions[pairs->a], *q = &step->motions[pairs->b];
        a2_collider *a = a2_collider_at(step->world, p->slot), *b = a2_collider_at(step->world, q->slot);
        if (!((a->flags | b->flags) & A2_TRIGGER) || !a2_interact(a, b, b->layer)) continue;
        aabb2d_shape shape;
        a2_impact impact = A2_ZERO;
        a2_load_shape(step->world, a, &shape);
        const a2_probe probe = a2_probe_of(&shape, a->position, false);
        const a2_part part = a2_whole_part(step->world, b);
        const aabb2d_vec closing = a2_sub(p->shift, q->shift);
        const int outcome = a2_part_sweep(step->world, &part, &probe, a2_sub(a->position, closing), closing, &impact);
        if (outcome == A2_HIT && a2_passes_through(outcome, &impact, closing, probe.tolerance))
            a2_sight(step->world, a, &part, impact.normal);
    }
    return 0;
}

/* Only bodies that went farther than half their size can have passed each other unseen. */
A2_APART void a2_sight_crossings(a2_step *step) {
    a2_sink nowhere = {NULL, 0, 0};
    uint32_t triggers = 0;
    for (uint32_t i = 1; i < step->count; i++) {
        const a2_motion *motion = &step->motions[i];
        const a2_collider *collider = a2_collider_at(step->world, motion->slot);
        const bool is_fast = a2_reach(motion->shift) > motion->size / 2;
        step->boxes[i] = is_fast ? a2_swept(a2_bounds(collider), a2_negate(motion->shift)) : a2_no_box();
        triggers += is_fast && (collider->flags & A2_TRIGGER);
    }
    if (triggers)
        a2_all_pairs(step->boxes, NULL, step->count, false, step->scratch, a2_refine_crossings, step, &nowhere);
}

/* -- Sleeping */

typedef struct {
    a2_search search;
    uint32_t sum;
} a2_tile_tally;

static void a2_tally_tile(a2_search *search, a2_part *part) {
    if (a2_type(a2_collider_at(search->world, part->slot)) != A2_TILEMAP) return;
    uint64_t hash = a2_hash_words(part->is_one_way, &part->item, sizeof part->item);
    hash = a2_hash_words(hash, &part->box, sizeof part->box);
    hash = a2_hash_words(hash, a2_part_material(search->world, part), sizeof(aabb2d_material));
    ((a2_tile_tally *)(void *)search)->sum += (uint32_t)hash | 1;
}

/* Cells and tables are the game's to edit, so a sleeper can only notice by looking. */
A2_APART uint32_t a2_tile_sum(const aabb2d_world *world, const a2_body *body) {
    const a2_collider *collider = a2_collider_at(world, body->slot);
    a2_tile_tally tally;
    a2_begin_search(&tally.search, world, NULL, a2_tally_tile);
    tally.search.self = collider;
    tally.sum = 0;
    a2_search_world(&tally.search, a2_grown(a2_bounds(collider), a2_size_of(a2_local_of(collider)) * A2_SKIN),
                    a2_vec(0, 0));
    return tally.sum;
}

static void a2_put_to_sleep(const a2_step *step, uint32_t index, uint32_t root) {
    aabb2d_world *world = step->world;
    a2_body *body = a2_body_at(world, step->motions[index].body), *first = a2_body_at(world, step->motions[root].body);
    body->is_asleep = true;
    body->desc.velocity = a2_vec(0, 0);
    body->first_memory = A2_NIL;
    body->tile_sum = a2_tile_sum(world, body);
    world->sleeper_count++;
    world->tile_sleeper_count += body->tile_sum != 0;
    if (index == root) return;
    body->next = first->next;
    first->next = step->motions[index].body;
}

/* A body that touches nothing must be all but still, or a slow drift would be cut short. */
static void a2_finish_motions(const a2_step *step) {
    aabb2d_world *world = step->world;
    a2_motion *motions = step->motions;
    for (uint32_t i = 1; i < step->count; i++) {
        a2_motion *motion = &motions[i];
        a2_body *body = a2_body_at(world, motion->body);
        const float slow = motion->size * (motion->is_joined || motion->is_near_level ? 0.03f : 0.0005f);
        const bool rests = a2_reach(motion->velocity) <= slow && a2_reach(motion->shift) <= 4 * slow * step->dt;
        body->desc.velocity = a2_capped(motion->velocity);
        body->rest_time = motion->rest_time = rests ? a2_min(body->rest_time + step->dt, A2_SLEEP_SECONDS) : 0;
        body->motion = 0;
        body->next = motion->body;
        a2_set_flag(a2_collider_at(world, motion->slot), A2_CARRIED, false);
    }
    for (uint32_t i = 1; i < step->count; i++)
        if (motions[i].rest_time < A2_SLEEP_SECONDS) motions[a2_island_of(motions, i)].rest_time = 0;
    for (uint32_t i = 1; i < step->count; i++)
        if (motions[i].rest_time > 0 && motions[a2_island_of(motions, i)].rest_time > 0)
            a2_put_to_sleep(step, i, a2_island_of(motions, i));
}

A2_APART void a2_step_bodies(aabb2d_world *world, float dt) {
    for (uint32_t i = 0; i < world->bodies.peak && world->tile_sleeper_count; i++) {
        a2_body *body = a2_body_at(world, i);
        if (body->slot != A2_NIL && body->tile_sum && body->tile_sum != a2_tile_sum(world, body))
            a2_wake(world, body, true);
    }
    if (world->sleeper_count == world->bodies.used) return;
    const a2_motion level = {{0, 0}, {0, 0}, 0, 0,     0,     0,    A2_NIL, A2_NIL, 0,    A2_NIL,
                             0,      0,      0, false, false, true, true,   false,  false};
    a2_sink nowhere = {NULL, 0, 0};
    a2_mover mover;
    a2_step step;
    step.world = world;
    step.motions = A2_ARRAY(a2_motion, world, step_scratch);
    step.boxes = (aabb2d_box *)(step.motions + world->bodies.used + 1);
    step.joints = (a2_joint *)(step.boxes + world->bodies.used + 1);
    step.scratch = A2_AT(char, step.motions,
                         a2_padded((size_t)((char *)(step.joints + world->memories.capacity) - (char *)step.motions)));
    step.count = 1;
    step.joint_count = 0;
    step.has_dropped = false;
    step.dt = dt;
    step.down = a2_unit(world->gravity);
    step.motions[0] = level;
    step.boxes[0] = a2_no_box();
    a2_begin_motions(&step, &mover);
    /* In spatial order, one pass of the solver hands a push a long way through a crowd. */
    a2_all_pairs(step.boxes, NULL, step.count, true, step.scratch, a2_refine_motions, &step, &nowhere);
    a2_form_islands(&step);
    a2_recall_impulses(&step);
    a2_solve_velocities(&step);
    a2_solve_positions(&step);
    a2_remember_joints(&step);
    if (!a2_is_zero(step.down)) a2_stiffen_stacks(&step);
    if (world->sensor_count) a2_sight_joints(&step);
    a2_rebound_islands(&step);
    a2_move_bodies(&step, &mover);
    if (world->sensor_count) a2_sight_crossings(&step);
    a2_finish_motions(&step);
    if (step.has_dropped) a2_refuse(world, "aabb2d_update", A2_FULL("body contacts", "max_bodies"));
}

#define A2_NOT_A_BODY "the collider's kind is not body"

/* Wakes a body that is about to be changed; or refuses, and gives NULL. */
static a2_body *a2_body_to_change(aabb2d_world *world, aabb2d_id id, const char *call, const char *fault) {
    const a2_collider *collider = a2_check_world(world) ? NULL : a2_find(world, id);
    collider = a2_to_change(world, id, call, collider && a2_kind(collider) != AABB2D_KIND_BODY ? A2_NOT_A_BODY : fault);
    if (!collider) return NULL;
    a2_wake(world, a2_body_of(world, collider), true);
    return a2_body_of(world, collider);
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
    stored->first_memory = A2_NIL;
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

typedef struct {
    a2_search search;
    aabb2d_world *world;
    a2_collider *collider;
    a2_probe probe;
    bool must_return; /* at the next update, even if it does not change */
} a2_survey;

/* Between two simple colliders the tolerance is always a's, so both of them come to the same answer. */
static void a2_survey_part(a2_search *search, a2_part *part) {
    a2_survey *survey = (a2_survey *)(void *)search;
    aabb2d_world *world = survey->world;
    a2_collider *self = survey->collider, *other = a2_collider_at(world, part->slot);
    a2_touch touch;
    if (!a2_may_report(self, other, part)) return;
    float tolerance = survey->probe.tolerance;
    if (a2_is_compound(other) || a2_comes_first(self, other, part)) {
        a2_part_touch(world, part, &survey->probe, self->position, -A2_HUGE, &touch);
    } else {
        aabb2d_shape shape;
        a2_load_shape(world, other, &shape);
        const a2_probe probe = a2_probe_of(&shape, other->position, false);
        const a2_part own = a2_whole_part(world, self);
        a2_part_touch(world, &own, &probe, other->position, -A2_HUGE, &touch);
        touch.normal = a2_negate(touch.normal);
        tolerance = probe.tolerance;
    }
    if (part->is_trigger || (self->flags & A2_TRIGGER) ? touch.gap >= -tolerance : touch.gap > tolerance) return;
    a2_record *record = a2_sight(world, self, part, touch.normal);
    if (record) record->holds = true;
    survey->must_return |= !record;
}

/* A cell beside it may be edited into one that gives events, and nothing would say so. */
static void a2_survey_entry(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    a2_survey *survey = (a2_survey *)(void *)path;
    const a2_collider *self = survey->collider, *other = a2_collider_at(survey->world, entry->bits & A2_SLOT_MASK);
    const bool has_sensor = (self->flags & (A2_TRIGGER | A2_REPORTS)) || a2_is_sensor(survey->world, other);
    if (!has_sensor || (a2_kind(self) == AABB2D_KIND_STATIC && a2_kind(other) == AABB2D_KIND_STATIC)) return;
    survey->must_return |= a2_type(other) == A2_TILEMAP;
    a2_search_entry(path, entry, box);
}

/* A compound collider is surveyed from the side of its neighbours. */
static void a2_dirty_entry(a2_path *path, const a2_entry *entry, const aabb2d_box *box) {
    aabb2d_world *world = ((a2_survey *)(void *)path)->world;
    (void)box;
    a2_mark_dirty(world, a2_collider_at(world, entry->bits & A2_SLOT_MASK));
}

/* Returns whether it must be surveyed again. The margin allows for a neighbour with a larger tolerance. */
A2_APART bool a2_survey_collider(aabb2d_world *world, a2_collider *collider) {
    aabb2d_shape shape;
    a2_survey survey;
    const aabb2d_box box = a2_bounds(collider);
    a2_load_shape(world, collider, &shape);
    a2_begin_search(&survey.search, world, NULL, a2_survey_part);
    survey.search.path.visit = a2_is_compound(collider) ? a2_dirty_entry : a2_survey_entry;
    survey.search.self = survey.collider = collider;
    survey.search.finds_triggers = true;
    survey.world = world;
    survey.probe = a2_probe_of(&shape, collider->position, false);
    survey.must_return = false;
    const float margin = a2_max(a2_reach(a2_sides(box)) / 16, a2_box_reach(box) * (4 * A2_EPSILON));
    a2_search_world(&survey.search, a2_grown(box, margin), a2_vec(0, 0));
    return survey.must_return;
}

static bool a2_event_before(const void *first, const void *second) {
    const aabb2d_event *p = (const aabb2d_event *)first, *q = (const aabb2d_event *)second;
    if (p->a != q->a) return p->a < q->a;
    if (p->b != q->b) return p->b < q->b;
    if (p->cell_y != q->cell_y) return p->cell_y < q->cell_y;
    return p->cell_x != q->cell_x ? p->cell_x < q->cell_x : p->cell_value < q->cell_value;
}

/* A record ends when a side has gone, or when a side was surveyed and did not find it. */
static void a2_judge_records(aabb2d_world *world) {
    for (uint32_t i = 0; i < world->records.used; i++) {
        a2_record *record = a2_record_at(world, i);
        const a2_collider *a = a2_find(world, record->event.a), *b = a2_find(world, record->event.b);
        const bool is_quiet = a && b && !((a->flags | b->flags) & A2_DIRTY) && i < world->open_count;
        if (a && b) a2_label_event(&record->event, a, b);
        if (is_quiet) record->holds = true;
        *a2_record_head(world, &record->event) = A2_NIL;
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
    for (uint32_t i = 0; i < world->open_count; i++) {
        records[i].holds = false;
        a2_link_record(world, i);
    }
}

static void a2_publish(aabb2d_world *world) {
    const uint32_t open = world->open_count, used = world->records.used;
    a2_sort(a2_record_at(world, open), sizeof(a2_record), used - open, a2_event_before);
    a2_publish_run(world, 0, open, AABB2D_EVENT_EXIT);
    const aabb2d_event *entered = A2_ARRAY(aabb2d_event, world, events) + world->event_count;
    a2_publish_run(world, open, used, AABB2D_EVENT_ENTER);
    a2_publish_run(world, open, used, AABB2D_EVENT_EXIT);
    a2_merge_records(world, entered);
}

#define A2_RETURNS 0x80000000u /* in the dirty list, beside a slot */

A2_APART void a2_update_events(aabb2d_world *world) {
    a2_u32 *dirty = A2_ARRAY(a2_u32, world, dirty);
    for (uint32_t i = 0; i < world->dirty_count && world->sensor_count; i++) {
        a2_collider *collider = a2_collider_at(world, dirty[i]);
        if (collider->id && collider->entry != A2_NIL && a2_survey_collider(world, collider)) dirty[i] |= A2_RETURNS;
    }
    a2_judge_records(world);
    a2_publish(world);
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

/* -- Public */

AABB2D_API void aabb2d_update(aabb2d_world *world, float dt) {
    const char *fault = a2_either(a2_check_changeable(world), a2_is_amount(dt, 1e6f) ? NULL : A2_BAD_AMOUNT("dt"));
    if (fault) {
        a2_refuse(world, __func__, fault);
        return;
    }
    if (dt >= 1e-9f && world->bodies.used) a2_step_bodies(world, dt);
    world->event_count = 0;
    if (world->dirty_count) a2_update_events(world);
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
    uint32_t found = 0;
    for (uint32_t i = 0; i < world->open_count; i++) {
        const aabb2d_event *event = &a2_record_at(world, i)->event;
        if (id && event->a != id && event->b != id) continue;
        if (found < (uint32_t)capacity) out[found] = *event;
        found++;
    }
    return a2_listed(found, capacity, total);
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

typedef struct {
    a2_search search;
    const aabb2d_draw_desc *desc;
} a2_painter;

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
A2_APART void a2_draw_shape(const aabb2d_draw_desc *desc, a2_placed placed, uint32_t color, bool fills) {
    const aabb2d_shape *shape = placed.shape;
    aabb2d_vec points[A2_ARC_STEPS + 2 * AABB2D_MAX_POLYGON_POINTS];
    const aabb2d_vec turn = a2_small_turn(6.2831853f / A2_ARC_STEPS);
    int32_t count = 0;
    for (int32_t i = 0; i < shape->count; i++) {
        const aabb2d_vec corner = shape->points[i], at = a2_add(corner, placed.at);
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
    a2_draw_shape(desc, a2_place(&shape, a2_vec(0, 0)), color, false);
}

static uint32_t a2_color_of(const aabb2d_world *world, const a2_part *part) {
    const a2_collider *owner = a2_collider_at(world, part->slot);
    const uint32_t by_kind[4] = {A2_COLOR_STATIC, A2_COLOR_PLATFORM, A2_COLOR_ACTOR, A2_COLOR_BODY};
    if (part->is_trigger) return A2_COLOR_TRIGGER;
    if (a2_kind(owner) == AABB2D_KIND_BODY && a2_body_of(world, owner)->is_asleep) return A2_COLOR_SLEEPER;
    return a2_type(owner) == A2_TILEMAP && a2_kind(owner) == AABB2D_KIND_STATIC ? (uint32_t)A2_COLOR_TILE
                                                                                : by_kind[a2_kind(owner)];
}

/* A body's contacts are drawn where its bounds face them. */
static void a2_draw_joints(const aabb2d_world *world, const aabb2d_draw_desc *desc, const a2_collider *collider) {
    const a2_memory *memories = A2_ARRAY(a2_memory, world, memories.offset);
    const aabb2d_box box = a2_bounds(collider);
    const aabb2d_vec half = a2_scale(a2_sides(box), 0.5f);
    for (uint32_t i = a2_body_of(world, collider)->first_memory; i != A2_NIL; i = memories[i].next) {
        const aabb2d_vec normal = memories[i].normal,
                         point = a2_sub(a2_center(box), a2_vec(normal.x * half.x, normal.y * half.y));
        if (memories[i].push > 0) a2_draw_arrow(desc, point, normal, a2_size_of(box), A2_COLOR_CONTACT);
    }
}

static void a2_draw_part(a2_search *search, a2_part *part) {
    const aabb2d_draw_desc *desc = ((const a2_painter *)(void *)search)->desc;
    const aabb2d_world *world = search->world;
    const a2_collider *owner = a2_collider_at(world, part->slot);
    const aabb2d_vec sides = a2_sides(part->box);
    aabb2d_shape shape;
    if (part->form == A2_PART_INSIDE) return;
    if (!(desc->hide & (uint32_t)(a2_type(owner) == A2_TILEMAP ? AABB2D_DRAW_TILES : AABB2D_DRAW_COLLIDERS)))
        a2_draw_shape(desc, a2_part_shape(world, part, &shape), a2_color_of(world, part), true);
    if (part->is_one_way && !(desc->hide & AABB2D_DRAW_ONE_WAYS) && !a2_is_zero(a2_open_side(world, part)))
        a2_draw_arrow(desc, a2_center(part->box), a2_open_side(world, part),
                      a2_max(a2_size_of(part->box), a2_reach(sides) / 3), A2_COLOR_ONE_WAY);
    if (a2_kind(owner) == AABB2D_KIND_BODY && !(desc->hide & AABB2D_DRAW_CONTACTS)) a2_draw_joints(world, desc, owner);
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

static const char *a2_check_collider(const aabb2d_world *world, const a2_collider *collider, a2_census *census) {
    const uint32_t slot = a2_slot_of(world, collider);
    census->colliders++;
    if (a2_find(world, collider->id) != collider) return "an id does not lead to its slot";
    if (a2_check_position(collider->position) || !a2_vec_within(collider->a, A2_HUGE) ||
        !a2_vec_within(collider->b, A2_HUGE) || !a2_is_amount(collider->radius, AABB2D_MAX_COORDINATE) ||
        !a2_type(collider) || !collider->layer || (collider->flags & (A2_IN_CONVOY | A2_PASSED)))
        return "a collider's fields are out of range";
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

static int32_t a2_as_asked(const a2_pool *pool) { return pool->capacity ? (int32_t)pool->capacity : AABB2D_NONE; }

/* Laying out the same capacities again must change nothing. Only then is it safe to follow an offset. */
A2_APART const char *a2_check_layout(const aabb2d_world *world) {
    const aabb2d_world_desc desc = {a2_as_asked(&world->colliders),
                                    world->up,
                                    world->gravity,
                                    a2_as_asked(&world->nodes),
                                    a2_as_asked(&world->extras),
                                    a2_as_asked(&world->bodies),
                                    a2_as_asked(&world->records),
                                    a2_as_asked(&world->pairs)};
    size_t size = 0;
    if (a2_check_world_desc(&desc, &size)) return "the world's settings are out of range";
    aabb2d_world twin;
    a2_u32 *copy = (a2_u32 *)(void *)&twin;
    const a2_u32 *words = (const a2_u32 *)(const void *)world;
    for (size_t i = 0; i < sizeof twin / 4; i++) copy[i] = words[i];
    a2_lay_out(&twin, &desc);
    a2_pool *const pools[7] = {&twin.colliders, &twin.nodes,   &twin.extras, &twin.bodies,
                               &twin.memories,  &twin.records, &twin.pairs};
    for (int i = 0; i < 7; i++) {
        pools[i]->first_free = A2_CONST_AT(a2_pool, world, (char *)pools[i] - (char *)&twin)->first_free;
        if (pools[i]->used > pools[i]->peak || pools[i]->peak > pools[i]->capacity)
            return "a count is beyond its capacity";
    }
    for (size_t i = 0; i < sizeof twin / 4; i++)
        if (copy[i] != words[i]) return "an array is out of place";
    return world->first_slot_mask <= world->slot_mask &&
                   world->slot_mask == ((uint32_t)1 << a2_bits_for(world->colliders.capacity)) - 1
               ? NULL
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
    const char *fault = a2_either(a2_check_world(world), a2_check_drawing(desc));
    if (fault) return a2_report(__func__, fault);
    const aabb2d_box view = a2_box_reach(desc->view) > 0 ? desc->view : a2_grown(desc->view, 8 * AABB2D_MAX_COORDINATE);
    a2_painter painter;
    a2_begin_search(&painter.search, world, NULL, a2_draw_part);
    painter.search.finds_triggers = true;
    painter.desc = desc;
    if (!(desc->hide & AABB2D_DRAW_GRID) && world->grid.top > A2_FEW) a2_draw_grid(&world->grid, desc, &view);
    a2_search_world(&painter.search, view, a2_vec(0, 0));
    if (!(desc->hide & AABB2D_DRAW_CONTACTS)) a2_draw_records(world, desc, &view);
    return true;
}

AABB2D_API bool aabb2d_draw_cast(const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta, const aabb2d_hit *hit,
                                 const aabb2d_draw_desc *desc) {
    const char *fault = a2_either(a2_check_drawing(desc), shape ? a2_check_any_shape(shape) : NULL);
    if (!fault) fault = a2_either(a2_check_position(origin), a2_check_delta(delta));
    if (!fault && hit &&
        (!a2_is_amount(hit->time, 1) || !a2_vec_within(hit->point, 1e10f) || !a2_vec_within(hit->normal, 2)))
        fault = A2_BAD_NUMBER("a field of the hit");
    if (fault) return a2_report(__func__, fault);
    const aabb2d_vec end = a2_along(origin, delta, hit ? hit->time : 1);
    const aabb2d_box local = a2_local_bounds(shape ? shape : &a2_point_shape);
    a2_draw_line(desc, a2_add(origin, a2_center(local)), a2_add(end, a2_center(local)), A2_COLOR_CAST);
    if (shape) a2_draw_shape(desc, a2_place(shape, origin), A2_COLOR_CAST, false);
    if (shape) a2_draw_shape(desc, a2_place(shape, end), A2_COLOR_CAST, false);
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
    stats.body_contacts = a2_pool_stats(&world->memories);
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
#pragma STDC FP_CONTRACT DEFAULT
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC pop_options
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
