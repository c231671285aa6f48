/* Paints the stack under a whole program. Link with --wrap=main. */
#include "paint.h"

int program_main(void) __asm__("__real_main");
int painted_main(void) __asm__("__wrap_main");

int painted_main(void) {
    static stack_record record = {"main", 0};
    uint32_t *stack_top;
#ifdef __riscv
    __asm__ volatile("mv %0, sp" : "=r"(stack_top));
#else
    __asm__ volatile("mov %0, sp" : "=r"(stack_top));
#endif
    paint_stack(stack_top);
    const int status = program_main();
    measure_stack(stack_top, &record);
    return status;
}
