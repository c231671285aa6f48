#include "scenario.h"

#if __STDC_HOSTED__
#include <stdio.h>
static void print(const char *text) { fputs(text, stdout); }
#elif defined(__wasm__)
__attribute__((import_module("env"), import_name("print"))) void print(const char *text);
#else
#include "../../../examples/bare_metal/board.h"
static void print(const char *text) { board_print(text); }
#endif

static uint64_t digest;
static bool is_failed;

void fold(uint32_t word) {
    digest = (digest + word + 1) * 0x9E3779B97F4A7C15u;
    digest ^= digest >> 32;
}

void fold_wide(uint64_t value) {
    fold((uint32_t)value);
    fold((uint32_t)(value >> 32));
}

void fold_words(const void *value, size_t size) {
    const unsigned char *bytes = value;
    for (size_t start = 0; start < size; start += 4) {
        const union {
            unsigned char bytes[4];
            uint32_t word;
        } field = {{bytes[start], bytes[start + 1], bytes[start + 2], bytes[start + 3]}};
        fold(field.word);
    }
}

void fold_float(float value) { fold_words(&value, sizeof value); }
void fold_vec(aabb2d_vec vec) { fold_words(&vec, sizeof vec); }

bool folded(bool flag) {
    fold(flag);
    return flag;
}

void fold_list(const void *entries, size_t entry_size, int count, int total) {
    fold((uint32_t)count);
    fold((uint32_t)total);
    fold_words(entries, entry_size * (size_t)count);
}

void fold_shape(const aabb2d_shape *shape) {
    fold_words(shape, offsetof(aabb2d_shape, points) + (size_t)shape->count * sizeof(aabb2d_vec));
}

void fold_hits(const aabb2d_hit *hits, int count) {
    for (int i = 0; i < count; i++) {
        fold_words(&hits[i], offsetof(aabb2d_hit, starts_inside));
        fold(hits[i].starts_inside);
        fold(hits[i].is_crushed);
    }
}

void fold_events(const aabb2d_event *events, int count) {
    fold((uint32_t)count);
    for (int i = 0; i < count; i++) {
        fold_words(&events[i], offsetof(aabb2d_event, normal) + sizeof(aabb2d_vec));
        fold_wide(events[i].a_user);
        fold_wide(events[i].b_user);
        fold_vec(events[i].point);
        fold_float(events[i].speed);
        fold_float(events[i].time);
    }
}

void fold_move(const aabb2d_move_result *result) {
    fold_words(result, offsetof(aabb2d_move_result, is_crushing));
    fold(result->is_crushing | result->is_stuck << 1 | result->is_refused << 2);
    fold(result->crushed);
    fold_words(&result->crushed_against, sizeof result->crushed_against);
}

void fold_character(const aabb2d_character *character) {
    fold(character->on_floor | character->on_wall << 1 | character->on_ceiling << 2 | character->just_landed << 3 |
         character->is_stuck << 4 | character->was_crushed << 5 | character->drops_through << 6);
    fold_vec(character->velocity);
    fold_vec(character->floor_velocity);
    fold_vec(character->remainder);
    fold_float(character->air_time);
    fold_hits(&character->floor_hit, 1);
    fold_hits(&character->wall_hit, 1);
    fold_hits(&character->ceiling_hit, 1);
    fold((uint32_t)character->hit_count);
    fold_hits(character->hits, character->listed_count);
    fold_vec(character->wall_velocity);
    fold_vec(character->ceiling_velocity);
    fold_vec(character->real_velocity);
    fold_words(&character->floor_impact, sizeof(aabb2d_impact));
    fold_words(&character->wall_impact, sizeof(aabb2d_impact));
    fold_words(&character->ceiling_impact, sizeof(aabb2d_impact));
}

void fold_collider(const aabb2d_collider_desc *desc) {
    const uint32_t words[] = {(uint32_t)desc->kind, desc->layer,           desc->ignore,     desc->group, desc->tag,
                              desc->is_trigger,     desc->reports_touches, desc->is_disabled};
    fold_words(words, sizeof words);
    fold_shape(&desc->shape);
    fold_vec(desc->position);
    fold_vec(desc->one_way);
    fold_wide(desc->user);
    fold_words(&desc->material, sizeof desc->material);
    fold_words(&desc->body, sizeof desc->body);
    fold_float(desc->angle);
    fold_float(desc->yield_mass);
    fold(desc->is_hollow);
}

void end_stage(const char *name) {
    char text[] = " 0000000000000000\n";
    for (int i = 16; i > 0; i--, digest >>= 4) text[i] = "0123456789abcdef"[digest & 15];
    print(name);
    print(text);
}

void require(bool condition, const char *what) {
    if (condition) return;
    is_failed = true;
    print("the scenario needs ");
    print(what);
    print("\n");
}

bool has_failed(void) { return is_failed; }
