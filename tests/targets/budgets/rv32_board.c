/* The example's board for rv32, as a Linux process under qemu with no C library. */
#include "../../../examples/bare_metal/board.h"

enum { LINUX_WRITE = 64, LINUX_EXIT = 93 };

int main(void);
void board_start(void) __asm__("_start");

static void call_linux(uintptr_t number, uintptr_t first, uintptr_t second, uintptr_t third) {
#ifdef __riscv
    __asm__ volatile("mv a7, %0\n mv a0, %1\n mv a1, %2\n mv a2, %3\n ecall"
                     :
                     : "r"(number), "r"(first), "r"(second), "r"(third)
                     : "a0", "a1", "a2", "a7", "memory");
#else
    (void)number, (void)first, (void)second, (void)third;
#endif
}

void board_print(const char *text) {
    for (; *text; text++) call_linux(LINUX_WRITE, 1, (uintptr_t)text, 1);
}

void board_print_number(uint32_t number) {
    uint32_t place = 1;
    while (number / place >= 10) place *= 10;
    for (; place > 0; place /= 10) board_print((char[]){(char)('0' + number / place % 10), 0});
}

void board_start(void) { call_linux(LINUX_EXIT, (uintptr_t)main(), 0, 0); }
