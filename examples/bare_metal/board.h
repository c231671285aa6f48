/* A Cortex-M with no C library. Text and main's result go to the debugger, or to qemu, by semihosting. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void board_print(const char *text);
void board_print_number(uint32_t number);

#endif
