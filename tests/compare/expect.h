/* Compares one output of this tree (`now`) with the release's (`was`), and gives the tally its verdict. */
#ifndef COMPARE_EXPECT_H
#define COMPARE_EXPECT_H

#include "convert.h"
#include "tally.h"

/* Lengths may differ by this many of the manual's tolerances and still count as rounding. */
enum { TOLERANCES = 4 };

/* The longest list that a driver may ask for, or meet. */
enum { MAX_HITS = 64, MAX_ENTRIES = 16384 };

/* What counts as rounding in one call. */
typedef struct margins {
    double length;
    double angle;  /* in each part of a unit vector: that length, as seen across the shape */
    double travel; /* the delta's length, which turns a time into a length */
} margins;

/* For a shape on its way from a position. NULL is a point. */
margins margins_for(const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec delta);

/* Begins a call in the tally, with these as its inputs. */
margins begin_sweep(const char *name, const aabb2d_shape *shape, aabb2d_vec position, aabb2d_vec delta);
void given_vec(const char *name, aabb2d_vec vec);
void given_shape(const aabb2d_shape *shape);
void given_filter(const aabb2d_filter *filter);

/* Each is false for a difference. Floats have a few steps of their own spacing on top of the margin. */
bool expect_int(kind of, const char *field, int64_t now, int64_t was);
bool expect_float(kind of, const char *field, float now, float was, double margin);
bool expect_vec(kind of, const char *field, aabb2d_vec now, prior_vec was, double margin);
bool expect_item(kind of, aabb2d_item now, prior_item was);

/* That both libraries have refused, or neither has, since this was last asked or they were forgotten. */
bool expect_same_refusals(void);
void forget_refusals(void);

void expect_box(kind of, aabb2d_box now, prior_box was, double margin);
void expect_material(kind of, aabb2d_material now, prior_material was);
void expect_shape(kind of, const aabb2d_shape *now, const prior_shape *was);
void expect_contact(const aabb2d_contact *now, const prior_contact *was, margins within);
void expect_hit(kind of, const char *name, const aabb2d_hit *now, const prior_hit *was, margins within);

/* lists.c. The same entries in another order are a difference of the kind `order` alone. */
void expect_hits(kind of, kind order, const aabb2d_hit *now, int now_count, const prior_hit *was, int was_count,
                 margins within);
void expect_events(const aabb2d_event *now, int now_count, const aabb2d_event *was, int was_count);
void expect_item_set(const aabb2d_item *now, int now_count, const prior_item *was, int was_count);
void expect_pair_set(const aabb2d_pair *now, int now_count, const prior_pair *was, int was_count);

/* Ends the program, when the harness itself cannot go on. */
void insist(bool condition, const char *complaint);

#endif
