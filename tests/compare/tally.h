/* Counts calls by how their outputs compare, and keeps the first example of each difference. */
#ifndef COMPARE_TALLY_H
#define COMPARE_TALLY_H

#include "kinds.h"

#include <stdbool.h>

enum { EXAMPLE_SIZE = 4096 };

typedef enum verdict { UNSEEN, IDENTICAL, ROUNDED, DIFFERENT } verdict;

typedef struct score {
    long compared, rounded, different;
    long seed, call; /* of the first that was different */
    char example[EXAMPLE_SIZE];
} score;

const score *score_of(driver by, kind of);

/* A run is one seed of one driver. A replay prints each differing call, and may watch one by its number. */
void begin_run(driver by, long seed);
void set_replay(long watched_call);
bool is_call_watched(void);

/* Nothing more is counted in this run. */
void abandon_run(void);

/* A call gets one verdict for each kind: the worst that was given. */
void begin_call(const char *name);
void give_verdict(kind of, verdict given);
verdict worst_verdict(void);
void end_call(void);

/* The call's inputs, and lines that explain a difference, for its example. */
void given(const char *name, double value);
void given_pair(const char *name, double x, double y);
__attribute__((format(printf, 1, 2))) void explain(const char *format, ...);

#endif
