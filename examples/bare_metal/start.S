/* The parts of a Cortex-M's start-up that C cannot express. */
    .syntax unified
    .thumb

    .section .vectors, "a"
    .word board_stack_top, board_reset, board_fault, board_fault

    .text
    .global board_reset
    .thumb_func
board_reset:
#ifdef __ARM_FP
    ldr r0, =0xE000ED88 /* the floating-point unit is off until this register grants access */
    ldr r1, =0xF << 20
    str r1, [r0]
    dsb
    isb
#endif
    bl board_start

    .global board_semihost
    .thumb_func
board_semihost:
    bkpt 0xab
    bx lr
