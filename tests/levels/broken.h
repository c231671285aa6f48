/* For each fault, a controller that has it: the proof that its counter can fire. */
#ifndef BROKEN_H
#define BROKEN_H

#include "bot.h"

typedef struct broken_mover {
    const char *flaw;
    step_fn *step;
} broken_mover;

extern const broken_mover broken_movers[FAULT_COUNT];

#endif
