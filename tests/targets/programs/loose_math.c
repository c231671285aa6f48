/* Built with flags that void the promise of the same bits. Prints what the macro and the run-time check say,
   and fails if NaN or infinity gets in. The library is in this file, where the optimiser sees the most. */
#ifndef __clang_analyzer__ /* the header is analysed on its own */
#define AABB2D_IMPLEMENTATION
#define AABB2D_STATIC
#endif
#include "aabb2d.h"

#include <fenv.h>
#include <stdio.h>
#include <string.h>
#include <xmmintrin.h>

static int accepted_count;

static void note_result(bool is_accepted, const char *call) {
    if (is_accepted) printf("accepted: %s\n", call);
    accepted_count += is_accepted;
}
#define MUST_REFUSE(is_accepted) note_result(is_accepted, #is_accepted)

static void offer_to_shapes(float value) {
    const aabb2d_vec vec = {1, value}, zero = {0, 0};
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 8, 8);
    const aabb2d_box boxes[] = {{{0, 0}, {4, 4}}, {{0, 0}, {1, value}}};
    static AABB2D_MEMORY(scratch, 1 << 16);
    aabb2d_pair pair;
    MUST_REFUSE(aabb2d_shape_rect(0, 0, value, 1).type != AABB2D_SHAPE_INVALID);
    MUST_REFUSE(aabb2d_shape_circle(0, 0, value).type != AABB2D_SHAPE_INVALID);
    MUST_REFUSE(aabb2d_shape_rotated(&box, value).type != AABB2D_SHAPE_INVALID);
    MUST_REFUSE(aabb2d_distance(&box, vec, &box, zero, NULL));
    MUST_REFUSE(aabb2d_box_sweep(boxes[0], vec, boxes[0], NULL));
    MUST_REFUSE(aabb2d_find_pairs(boxes, 2, &scratch, sizeof scratch, &pair, 1, NULL) != 0);
}

static void offer_to_world(float value) {
    static AABB2D_WORLD_MEMORY(memory, 8);
    const aabb2d_vec vec = {1, value};
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 8});
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY, .shape = aabb2d_shape_rect(0, 0, 8, 8)};
    const aabb2d_id body = aabb2d_add(world, &desc);
    desc.kind = AABB2D_KIND_ACTOR;
    desc.position.x = 100;
    const aabb2d_id actor = aabb2d_add(world, &desc);
    desc.position = vec;
    MUST_REFUSE(aabb2d_add(world, &desc) != 0);
    MUST_REFUSE(aabb2d_set_position(world, actor, vec));
    MUST_REFUSE(aabb2d_set_positions(world, &actor, &vec, 1) != 0);
    MUST_REFUSE(aabb2d_set_velocity(world, body, vec));
    MUST_REFUSE(aabb2d_set_gravity(world, vec));
    MUST_REFUSE(aabb2d_set_material(world, body, &(aabb2d_material){.friction = value}));
    MUST_REFUSE(aabb2d_query_nearest(world, vec, 1000, NULL, NULL));
    MUST_REFUSE(!aabb2d_move(world, actor, vec, NULL).is_refused);
    MUST_REFUSE(aabb2d_move_and_slide(world, &(aabb2d_character){.id = actor, .velocity = vec}, 1));
    MUST_REFUSE(aabb2d_move_and_slide(world, &(aabb2d_character){.id = actor}, value));
}

/* How many of the calls take the float with these bits. */
static int count_accepting(uint32_t bits) {
    const volatile uint32_t hidden = bits;
    const uint32_t seen = hidden;
    float value;
    memcpy(&value, &seen, sizeof value);
    accepted_count = 0;
    offer_to_shapes(value);
    offer_to_world(value);
    return accepted_count;
}

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    if (strcmp(mode, "finite") == 0) return count_accepting(0x40000000);
    if (strcmp(mode, "flush") == 0) _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    if (strcmp(mode, "upward") == 0) fesetround(FE_UPWARD);
    if (strcmp(mode, "truncate") == 0) fesetround(FE_TOWARDZERO);
    printf("macro %d, run time %d\n", AABB2D_DETERMINISTIC, aabb2d_is_deterministic());

    static const uint32_t non_finite[] = {0x7FC00000, 0xFFC00000, 0x7F800001, 0x7F800000, 0xFF800000};
    for (size_t i = 0; i < sizeof non_finite / sizeof non_finite[0]; i++) {
        if (count_accepting(non_finite[i]) != 0) return 1;
    }
    return 0;
}
