/* Measures the stack that calls really use. The linker wraps each public function in these two. */
#ifndef PAINT_H
#define PAINT_H

#include <stdint.h>

typedef struct stack_record {
    const char *name;
    uint32_t deepest;
} stack_record;

/* `top` is the caller's stack pointer. Each new record is printed as "stack NAME BYTES". */
void paint_stack(uint32_t *top);
void measure_stack(const uint32_t *top, stack_record *record);

#endif
