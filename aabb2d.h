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
   Descs     Zero every field that you do not set. Zero is literal wherever it is a value you might want;
             elsewhere it picks a default, and AABB2D_NONE turns the setting off.
   Filters   Two colliders interact when a.layer & ~b.ignore and b.layer & ~a.ignore are both nonzero and
             they do not share a nonzero group. A layer of 0 in a desc means bit 0.
   Lists     go to your array, which may be NULL when its capacity is 0. The count written is returned, and
             `total`, if not NULL, gets the count found. A full list never changes motion.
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

   Items 1-3 are tested to 100,000 sizes from the origin and items 4-7 to 10,000. Farther out floats are too
   coarse: a step under half a float's spacing vanishes. A mover with no thickness, such as a point, can slip
   through a segment that it rests on. Fitting a gap is not finding it: a fast walker crosses a narrow hole.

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

/* A surface. Two combine as the mean of their frictions and the larger of their bounces. Friction and
   bounce act on bodies; a character only reports them, for the game to use. */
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
    int32_t point_count; /* 2 where two edges lie against each other, else 1 */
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

/* True when a, moving by delta, meets b at a time in 0..1, or starts inside it. A path that only grazes b,
   never more than the tolerance deep however far it went on, is a miss. */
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
typedef struct aabb2d_set {
    const aabb2d_box *boxes;
    const aabb2d_circle *circles;
    int32_t count;
} aabb2d_set;

/* Your job system: call task(i, task_data) once for each i in 0..count-1, on any threads and in any order,
   and return when all are done. */
typedef void aabb2d_task_fn(int32_t index, void *task_data);
typedef void aabb2d_parallel_for_fn(aabb2d_task_fn *task, void *task_data, int32_t count, void *context);

typedef struct aabb2d_batch_desc {
    aabb2d_set a;
    aabb2d_set b;                         /* with both pointers NULL, `a` is tested against itself */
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
   threads. Circles are compared by squared distance in float, strictly. AABB2D_BOXES_ONLY refuses them. */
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
    AABB2D_TILE_EMPTY,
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
   running process only: it is not a file format. Tile cells and character structs are yours to save. */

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
    /* Contacts that have had their ENTER and await their EXIT. */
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
#define AABB2D_WORLD_SIZE(colliders, shapes, extras, bodies, contacts, pairs) \
    (A2_POOL_BYTES((uint64_t)(colliders), 0, 109, 0, 960) +                   \
     A2_POOL_BYTES(A2_SHAPES(colliders, shapes), colliders, 112, 4, 16) +     \
     A2_POOL_BYTES(A2_POOL(extras, colliders), colliders, 120, 4, 16) +       \
     A2_POOL_BYTES(A2_POOL(bodies, colliders), colliders, 600, 4, 4096) +     \
     A2_POOL_BYTES(A2_CONTACTS(colliders, contacts), colliders, 200, 4, 32) + \
     A2_POOL_BYTES(A2_PAIRS(colliders, pairs), colliders, 8, 56, 3072))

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

/* The last refusal by a call that could have changed this world, or NULL. It stays until cleared. */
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
    bool is_trigger; /* never blocks, pushes or is blocked; gives events */
    /* The direction that the open side faces, of any length: (0,-1) is a ledge open above, and zero is off.
       It blocks only what arrives from outside at a surface facing that way, and never pushes anything out. */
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

/* Single fields; zero when refused. Bounds are what aabb2d_pairs compares, and for a box are its sides. */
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
   a shape misses it, but one grazed from both sides at once is hit, so no ray leaks through a seam. */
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

/* The collider or cell nearest to a point, within max_distance (0..AABB2D_MAX_DELTA). Ties go as in casts. */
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
    int32_t hit_count;    /* 0 for a free move. A platform's hits are what it pushed or crushed */
    int32_t listed_count; /* how many of them are in desc->hits */
    bool is_crushing;     /* a platform squeezed `crushed` against `crushed_against` */
    bool is_stuck;        /* it began inside a solid, with no way out nearby */
    bool is_refused;      /* then position is where it still is, and the rest is zero */
    aabb2d_id crushed;    /* the lowest id, if there are several */
    aabb2d_item crushed_against;
} aabb2d_move_result;

/* Moves an actor or a platform by delta; a NULL desc slides. Statics, bodies and disabled colliders are
   refused, as is a move that would end beyond AABB2D_MAX_COORDINATE. A move turns at most 32 times.

   An actor that begins inside a solid is first pushed out by the shortest free way, no farther than its
   own longer side and never through a wall. Failing that it is stuck, and cannot go deeper.

   A platform always arrives. It carries the actors and bodies that stand on it, stacks too, and pushes
   those in its way, rows too. What cannot give way stays out of the wall, is left overlapping or behind
   the platform, and is reported as crushed. An exact fit is no crush, and a one-way platform never crushes.

   A trigger of either kind passes through everything. */
AABB2D_API aabb2d_move_result aabb2d_move(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta,
                                          const aabb2d_move_desc *desc);

/* True when the collider, with this shape (NULL for its own) at this position, would overlap nothing that
   blocks its moves. One-way surfaces and triggers never do. Ask before standing up from a crouch. */
AABB2D_API bool aabb2d_fits(const aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape, aabb2d_vec position,
                            const aabb2d_filter *filter);

/* ---- [character] The platformer controller ---- */

/* Zero it, set `id` to an actor, and keep it from frame to frame. Settings may change at any time. */
typedef struct aabb2d_character {
    aabb2d_id id;
    aabb2d_vec velocity; /* add gravity yourself */

    /* Settings */
    aabb2d_vec up;                /* any length; zero is the world's */
    float max_slope_degrees;      /* the steepest floor, inclusive, up to 89; 0 is 50; AABB2D_NONE is flat only */
    float step_height;            /* walks up, and down, ledges this high */
    float corner_slip;            /* shifts this far to pass a corner that clips a jump or an airborne dash */
    uint32_t push_layers;         /* as in aabb2d_move_desc */
    bool carries_riders;          /* as in aabb2d_move_desc */
    bool keeps_surface_speed;     /* on slopes, keep the speed along the surface, not the horizontal speed */
    bool inherits_floor_velocity; /* on leaving a floor, add its velocity to `velocity` */
    bool is_whole_pixel;          /* positions are integers, and the fraction is kept; up must be an axis */
    bool drops_through;           /* set it to fall through the one-way floor underfoot; it clears itself */
    const aabb2d_filter *filter;  /* optional: narrows the collider's own filter */
    aabb2d_hit *hits;             /* optional: gets every hit of the step */
    int32_t hit_capacity;

    /* Results. The three flags say what it touches where it ends, whether or not it presses that way. */
    bool on_floor, on_wall, on_ceiling;
    bool just_landed;                            /* on the floor now, and not after the last step */
    bool is_stuck;                               /* as in aabb2d_move_result */
    bool was_crushed;                            /* by a platform, since the last step */
    aabb2d_hit floor_hit, wall_hit, ceiling_hit; /* zero when the flag is false */
    aabb2d_vec floor_velocity; /* the floor's displacement since the last step over dt, plus its surface's */
    aabb2d_vec remainder;      /* in whole-pixel mode, the motion not yet shown in the position */
    float air_time;            /* since it left the floor, for coyote time; 0 on the floor */
    int32_t hit_count, listed_count;

    /* Private */
    aabb2d_vec a2_floor_position;
    uint32_t a2_clock;
} aabb2d_character;

/* Moves by velocity * dt (dt >= 0) and takes from the velocity what surfaces stopped. Floors keep its
   horizontal speed, never let it creep, and hold it over crests unless it is moving up. It slides down
   steeper faces and cannot climb them. False when refused, leaving the character as it was too. */
AABB2D_API bool aabb2d_move_and_slide(aabb2d_world *world, aabb2d_character *character, float dt);

/* The same step by a displacement, leaving `velocity` alone. It counts as a dt of 1, so air time is in
   steps, and the velocities of floors and conveyors are per step. */
AABB2D_API bool aabb2d_move_character(aabb2d_world *world, aabb2d_character *character, aabb2d_vec delta);

/* ---- [bodies] Crates, balls and crowds, which move by themselves and do not rotate ----

   aabb2d_update sweeps each body against the level, which it never enters, and against other bodies by
   their relative motion. To a body, an actor is part of the level. Contacts between bodies are resolved in
   a fixed number of passes, so a crowd that is pressed hard overlaps a little. Bodies that have rested for
   half a second sleep, until they are hit or changed, or something beside them moves, goes or is dug out. */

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
   in one frame. Adding and teleporting count only where the collider is at the update.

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
    /* Optional: fills a convex shape, before its edges are drawn as lines. */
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
    float cell_size;           /* the index's smallest cell */
} aabb2d_stats;

AABB2D_API aabb2d_stats aabb2d_world_stats(const aabb2d_world *world);

/* Checks that the world's structures agree with each other, and reports the first fault as an error. It
   finds a stray write or a partial snapshot, and takes time in proportion to the world. */
AABB2D_API bool aabb2d_validate(const aabb2d_world *world);

#ifdef __cplusplus
}
#endif

#endif /* AABB2D_H */
