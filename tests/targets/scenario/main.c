#include "scenario.h"

#ifdef __wasm__
__attribute__((export_name("run")))
#endif
int main(void) {
    run_small();
#ifndef SMALL_ONLY
    run_stateless();
    run_game();
    run_crowd();
    run_corners();
    run_machines();
    run_terrain();
#endif
    return has_failed();
}
