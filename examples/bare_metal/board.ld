/* A micro:bit's memory, which the MPS2 board has too. Link with --defsym=board_ram_size=N for more RAM. */
PROVIDE(board_ram_size = 16K);
ENTRY(board_reset)

MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .data : { board_data_start = .; *(.data*) . = ALIGN(4); board_data_end = .; } > ram AT > flash
    .bss : { *(.bss*) *(COMMON) . = ALIGN(4); board_bss_end = .; } > ram
}

board_data_source = LOADADDR(.data);
board_stack_top = ORIGIN(ram) + board_ram_size;
board_systick = 0xE000E010;
ASSERT(board_bss_end + 7K <= board_stack_top, "less than 7 KB of RAM is left for the stack")
