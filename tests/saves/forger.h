/* Makes the fuzzer's inputs: true saves of the fair, and changes to them that keep their records whole. */
#ifndef FORGER_H
#define FORGER_H

#include "../support/random.h"

#include <stddef.h>

/* Each returns the new size, or 0 if it has nothing to offer. */
size_t make_true_save(rng *random, uint8_t *out, size_t capacity);
size_t forge_records(rng *random, uint8_t *data, size_t size, size_t capacity);

#endif
