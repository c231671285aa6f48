/* Made the files in format1/. `keep NAME` prints a scene's saves, and what the originals held, for test_kept_saves.c. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include "../support/fair.h"
#include "../support/inventory.h"
#include "../support/save_format.h"

#include <stdio.h>
#include <string.h>

static AABB2D_WORLD_MEMORY(memory, FAIR_COLLIDERS);
static AABB2D_WORLD_MEMORY(first_memory, 8);
static uint8_t bytes[32768];

/* Between them, these moments give a value to nearly every field. */
static const struct {
    const char *name;
    uint32_t seed, parts;
    int steps;
} fairs[] = {{"before_update", 7, FAIR_EVERYTHING, 468},
             {"after_update", 2, FAIR_EVERYTHING, 445},
             {"later", 9, FAIR_EVERYTHING, 806},
             {"litter", 12, FAIR_BODIES | FAIR_HEROES | FAIR_TRIGGERS | FAIR_LITTER, 146},
             {"machines_1", 11, FAIR_MACHINES | FAIR_BODIES | FAIR_HEROES, 484},
             {"machines_2", 2, FAIR_MACHINES | FAIR_BODIES | FAIR_HEROES, 614}};

/* What the fair lacks: a tilted world that has overflowed, grown and been shifted by fractions, and a stuck character. */
static fair oddities(void) {
    static aabb2d_hit hits[2];
    aabb2d_world_desc desc = {.max_colliders = 4, .up = {3, -4}, .gravity = {-30, 40}, .max_contacts = 1};
    aabb2d_collider_desc box = {.shape = aabb2d_shape_rect(0, 0, 10, 10), .is_trigger = true, .group = 3};
    aabb2d_world *world = aabb2d_world_init(&first_memory, sizeof first_memory, &desc);
    for (int i = 0; i < 9; i++) aabb2d_remove(world, aabb2d_add(world, &box));
    for (int i = 0; i < 2; i++) aabb2d_add(world, &box);
    aabb2d_character hero = {.hits = hits, .hit_capacity = 2};
    hero.id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = box.shape});
    aabb2d_update(world, 0.5f);

    desc.max_colliders = 8;
    fair game = {.world = aabb2d_world_grow(world, &memory, sizeof memory, &desc)};
    aabb2d_add(game.world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-90, -90, 200, 200), .group = 4});
    for (int i = 0; i < 3; i++) aabb2d_shift_origin(game.world, (aabb2d_vec){0.1f, -0.7f});
    aabb2d_update(game.world, 0.5f);
    aabb2d_move_character(game.world, &hero, (aabb2d_vec){1, 1});
    hero.drops_through = true;
    game.heroes[0] = hero;
    return game;
}

/* A line for the preamble, and one for each record. */
static void print_words(size_t size) {
    printf("WORDS(");
    for (size_t at = 0, end = SAVE_PREAMBLE_WORDS; at < size / 4; at++) {
        const uint32_t word = save_word(bytes, at), low = word & 0x07FFFFFFu;
        if (at == end) {
            printf("\n");
            end += 1 + (record_field_count(word >> 27) ? (size_t)__builtin_popcount(low) : low);
        }
        printf(at + 1 < size / 4 ? "0x%lx," : "0x%lx),\n", (unsigned long)word);
    }
}

static void print_save(size_t size, const char *inventory) {
    printf("{");
    print_words(size);
    printf("LINES(\n");
    for (const char *end; (end = strchr(inventory, '\n')) != NULL; inventory = end + 1)
        printf("\"%.*s\",\n", (int)(end - inventory), inventory);
    printf("NULL)},\n");
}

static int print_game(const char *name, fair game) {
    printf("/* Made by `keep %s` with aabb2d %d.%d. Never change it. */\n", name, AABB2D_VERSION_MAJOR,
           AABB2D_VERSION_MINOR);
    print_save(aabb2d_save(game.world, bytes, sizeof bytes), inventory_of_world(game.world));
    for (const aabb2d_character *hero = game.heroes; hero < game.heroes + FAIR_HERO_COUNT && hero->id; hero++)
        print_save(aabb2d_save_character(hero, bytes, sizeof bytes), inventory_of_character(hero));
    return 0;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "oddities") == 0) return print_game(argv[1], oddities());
    for (size_t i = 0; argc == 2 && i < sizeof fairs / sizeof *fairs; i++) {
        if (strcmp(argv[1], fairs[i].name) != 0) continue;
        const aabb2d_world_desc desc = fair_desc(fairs[i].seed);
        fair game = fair_open(aabb2d_world_init(&memory, sizeof memory, &desc), fairs[i].seed, fairs[i].parts);
        fair_play(&game, fairs[i].steps);
        return print_game(argv[1], game);
    }
    (void)fprintf(stderr, "usage: keep NAME, where NAME is a scene in keep.c\n");
    return 2;
}
