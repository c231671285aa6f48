#include "paint.h"

#include "../../../examples/bare_metal/board.h"

/* The words just under the top are left alone, for they hold these functions' own frames. */
enum { PAINTED_WORDS = 2560, SPARED_WORDS = 16, PAINT = 0x5AC3A53C };

void paint_stack(uint32_t *top) {
    for (uint32_t *word = top - PAINTED_WORDS; word < top - SPARED_WORDS; word++) *word = PAINT;
}

void measure_stack(const uint32_t *top, stack_record *record) {
    const uint32_t *word = top - PAINTED_WORDS;
    while (word < top - SPARED_WORDS && *word == PAINT) word++;
    const uint32_t bytes = (uint32_t)((top - word) * sizeof *word);
    if (word == top - SPARED_WORDS || bytes <= record->deepest) return;
    if (word == top - PAINTED_WORDS) board_print("the stack outran its paint\n");
    record->deepest = bytes;
    board_print("stack ");
    board_print(record->name);
    board_print(" ");
    board_print_number(bytes);
    board_print("\n");
}
