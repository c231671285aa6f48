#include "board.h"

enum { SEMIHOST_PRINT = 4, SEMIHOST_EXIT = 0x18, EXIT_PASSED = 0x20026, EXIT_FAILED = 0x20023 };

/* From board.ld, start.S and the program. */
extern const uint32_t board_data_source[];
extern uint32_t board_data_start[], board_data_end[], board_bss_end[];
void board_semihost(uint32_t operation, uintptr_t argument);
int main(void);

void board_print(const char *text) { board_semihost(SEMIHOST_PRINT, (uintptr_t)text); }

void board_print_number(uint32_t number) {
    char text[11] = {0};
    char *first = &text[10];
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    board_print(first);
}

void board_start(void) {
    const uint32_t *source = board_data_source;
    for (uint32_t *word = board_data_start; word < board_data_end; word++) *word = *source++;
    for (uint32_t *word = board_data_end; word < board_bss_end; word++) *word = 0;
    board_semihost(SEMIHOST_EXIT, main() == 0 ? EXIT_PASSED : EXIT_FAILED);
}

void board_fault(void) {
    board_print("processor fault\n");
    board_semihost(SEMIHOST_EXIT, EXIT_FAILED);
}
