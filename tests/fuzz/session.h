/* One playing of an input: a world, and a plain model of what should be in it. */
#ifndef FUZZ_SESSION_H
#define FUZZ_SESSION_H

#include "check.h"
#include "input.h"

enum { MAX_THINGS = 40, MAX_SIDE = 8, MAX_TILES = 4, MAX_GROUP = 3, MAX_OPEN = 512, MAX_LIST = 8 };

/* A tilemap's borrowed arrays. The cells have a block of their own, so that a stray read is caught. */
typedef struct map_data {
    aabb2d_tilemap_desc desc;
    aabb2d_tile tiles[MAX_TILES];
    aabb2d_vec points[MAX_TILES][MAX_POINTS];
    aabb2d_tile groups[MAX_TILES][MAX_GROUP];
    aabb2d_vec group_points[MAX_TILES][MAX_GROUP][MAX_POINTS];
    uint32_t values[MAX_SIDE][MAX_SIDE];
    uint8_t *block;
    size_t block_size;
} map_data;

typedef struct pose {
    aabb2d_vec position;
    float angle;
} pose;

typedef struct thing {
    aabb2d_id id;
    aabb2d_collider_desc desc;
    aabb2d_character character;
    bool is_outline;
    map_data *map;
    aabb2d_id parent;
    bool has_moved_itself;            /* so its place on its parent is to be taken afresh: */
    pose placed_at, parent_placed_at; /* where the two then were */
    double rounding;                  /* what shifts of the origin may have done to its place */
} thing;

typedef struct session {
    input in;
    aabb2d_world *world;
    aabb2d_world_desc desc;
    size_t size;
    int dirt; /* what new memory is filled with */
    thing things[MAX_THINGS];
    int count;
    aabb2d_id stale;
    aabb2d_event open[MAX_OPEN]; /* ENTERs that await their EXIT */
    int open_count;
    uint64_t digest; /* of every output so far */
} session;

/* A step takes its arguments from the input and makes a call. It is false when a change was refused, and has
   then left the session as it was. */
typedef bool step_fn(session *s);

/* session.c */
bool begin_session(session *s, input in, int dirt); /* false when the world's desc is refused */
step_fn take_step;
void end_session(session *s);

/* changes.c and questions.c: each picks one of its steps. */
step_fn make_change, ask_question;

/* moves.c */
step_fn move, step_character, update;

/* masks.c */
void test_two_masks(session *s);

/* arguments.c */
thing *take_thing(session *s); /* sometimes a stand-in with a stale id or none */
thing *take_thing_among(session *s, int32_t least_kind, int32_t most_kind); /* usually of such a kind */
aabb2d_world_desc take_world_desc(input *in);
const aabb2d_filter *take_filter(session *s, aabb2d_filter *storage);
void *dirty_block(const session *s, size_t size);
map_data *take_map(input *in);
void edit_map(map_data *map, input *in);
void move_map(map_data *map);
void free_map(map_data *map);

/* outputs.c: each checks that an output is sound, and adds it to the digest. */
void note_int(session *s, int64_t value);
void note_float(session *s, float value);
void note_vec(session *s, aabb2d_vec value);
void note_normal(session *s, aabb2d_vec normal);
void note_item(session *s, aabb2d_item item);
void note_hits(session *s, const aabb2d_hit *hits, int count);
void note_contact(session *s, const aabb2d_contact *contact);
void note_count(session *s, int count, int capacity, int total);

/* families.c */
const thing *root_of(const session *s, const thing *t);
bool may_attach(const session *s, const thing *child, const thing *parent); /* if there is room */
bool may_turn(const session *s, const thing *top);
void check_angle(double expected, float got, double largest); /* of the angles that went into it */
void shift_thing(thing *t, aabb2d_vec by);
void follow_children(session *s); /* checks where they are, and learns that */

/* model.c */
const thing *find_thing(const session *s, aabb2d_id id);
bool same_vec(aabb2d_vec a, aabb2d_vec b);
void check_things(const session *s);
void check_pairs(const session *s, aabb2d_world *world);
void check_box_query(const session *s, aabb2d_box box);
void check_events(session *s);
typedef enum clearance { NOT_COVERED, CLEAR, IN_A_WALL } clearance;
clearance clearance_of(session *s, const thing *t); /* from the statics */

#endif
