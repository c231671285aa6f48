/* Plays the fair, prints a save of it as a C array's bytes, and plays on. Then it loads the save that it was linked
   with, which another target printed, and plays on from that. It needs no C library. */
#include "../../support/fair.h"

#if __STDC_HOSTED__
#include <stdio.h>
static void print(const char *text) { (void)fputs(text, stdout); }
#elif defined(__wasm__)
__attribute__((import_module("env"), import_name("print"))) void print(const char *text);
#else
#include "../../../examples/bare_metal/board.h"
#define print board_print
#endif

/* After a shift, with bodies asleep, and between the frame's moves and its update. */
enum { SEED = 1, SAVE_STEP = 62 * FAIR_STEPS + FAIR_UPDATE, LATER_STEPS = 60 * FAIR_STEPS };

/* A world's save, and then each character's. */
extern const uint8_t parcel[];
extern const size_t parcel_size;

static AABB2D_WORLD_MEMORY(memory, 2 * FAIR_COLLIDERS);
static uint8_t bytes[32768];

static void print_hex(uint64_t value, int digits) {
    char text[20] = " 0x";
    for (int i = digits; i > 0; i--, value >>= 4) text[2 + i] = "0123456789abcdef"[value & 15];
    print(text);
}

static void print_save(size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (i % 16 == 0) print("bytes");
        print_hex(bytes[i], 2);
        print(i % 16 == 15 || i + 1 == size ? ",\n" : ",");
    }
}

static void play_on(fair *game, const char *label) {
    game->results = game->orders = 0;
    fair_play(game, LATER_STEPS);
    print(label);
    print_hex(aabb2d_world_hash(game->world), 16);
    print_hex(game->results, 16);
    print_hex(game->orders, 16);
    print("\n");
}

/* A save's third word is its length. */
static size_t size_of_save(const uint8_t *save) { return 4 * (size_t)(save[8] | save[9] << 8); }

static bool unpack(fair *game) {
    const uint8_t *save = parcel;
    bool is_whole = aabb2d_load(game->world, save, size_of_save(save)) && fair_rebind(game->world);
    for (int i = 0; i < FAIR_HERO_COUNT && is_whole; i++) {
        save += size_of_save(save);
        is_whole = aabb2d_load_character(&game->heroes[i], save, size_of_save(save));
    }
    return is_whole;
}

#ifdef __wasm__
__attribute__((export_name("run")))
#endif
int main(void) {
    const aabb2d_world_desc desc = fair_desc(SEED), larger = {.max_colliders = 2 * FAIR_COLLIDERS};
    fair game = fair_open(aabb2d_world_init(&memory, sizeof memory, &desc), SEED, FAIR_EVERYTHING);
    fair_play(&game, SAVE_STEP);
    print_save(aabb2d_save(game.world, bytes, sizeof bytes));
    for (int i = 0; i < FAIR_HERO_COUNT; i++) print_save(aabb2d_save_character(&game.heroes[i], bytes, sizeof bytes));
    play_on(&game, "original");
    if (aabb2d_last_error(game.world)) return 1;
    if (parcel_size < 16) return 0;

    fair twin = {aabb2d_world_init(&memory, sizeof memory, &larger), {{0}}, SEED, FAIR_EVERYTHING, SAVE_STEP, 0, 0};
    if (unpack(&twin)) play_on(&twin, "loaded");
    return aabb2d_last_error(twin.world) ? 1 : 0;
}
