#include "save_format.h"

#include <string.h>

enum { TYPE_SHIFT = 27 };

uint32_t save_word(const uint8_t *bytes, size_t index) {
    uint32_t word = 0;
    for (size_t i = 4; i-- > 0;) word = word << 8 | bytes[4 * index + i];
    return word;
}

void set_save_word(uint8_t *bytes, size_t index, uint32_t word) {
    for (size_t i = 0; i < 4; i++) bytes[4 * index + i] = (uint8_t)(word >> 8 * i);
}

uint32_t record_field_count(uint32_t type) {
    static const uint8_t counts[RECORD_TYPES] = {
        [RECORD_WORLD] = 21,       [RECORD_POOLS] = 9,    [RECORD_COLLIDER] = 16, [RECORD_PIECE] = 17,
        [RECORD_TILEMAP] = 21,     [RECORD_EXTRA] = 18,   [RECORD_POSE] = 5,      [RECORD_TRACES] = 5,
        [RECORD_BODY] = 24,        [RECORD_IMPULSE] = 5,  [RECORD_LINK] = 3,      [RECORD_OPEN_CONTACT] = 20,
        [RECORD_NEW_CONTACT] = 20, [RECORD_EVENT] = 18,   [RECORD_GRID] = 7,      [RECORD_CLASS] = 8,
        [RECORD_SETTINGS] = 19,    [RECORD_RESULTS] = 19, [RECORD_MEMORIES] = 19, [RECORD_HIT] = 17,
        [RECORD_IMPACT] = 7};
    return type < RECORD_TYPES ? counts[type] : 0;
}

static uint64_t stir(uint64_t value) {
    value *= 0x9E3779B97F4A7C15u;
    return value ^ value >> 29;
}

void mend_save(uint8_t *bytes, size_t size) {
    uint64_t a = 0, b = 0;
    if (size / 4 < SAVE_PREAMBLE_WORDS) return;
    for (size_t i = SAVE_PREAMBLE_WORDS; i < size / 4; i++) {
        a += save_word(bytes, i);
        b += a;
    }
    set_save_word(bytes, SAVE_LENGTH, (uint32_t)(size / 4));
    set_save_word(bytes, SAVE_CHECKSUM, (uint32_t)(stir(stir(a) ^ b) >> 32));
}

bool parse_save(const uint8_t *bytes, size_t size, parsed_save *out) {
    const size_t end = size / 4;
    if (end < SAVE_PREAMBLE_WORDS) return false;
    out->mark = save_word(bytes, SAVE_MARK);
    out->count = 0;
    for (size_t at = SAVE_PREAMBLE_WORDS; at < end;) {
        if (out->count == MOST_RECORDS) return false;
        save_record *record = &out->records[out->count++];
        const uint32_t head = save_word(bytes, at++), low = head & ((1u << TYPE_SHIFT) - 1);
        const uint32_t fields = record_field_count(head >> TYPE_SHIFT);
        *record = (save_record){.type = head >> TYPE_SHIFT, .count = fields ? fields : low};
        if (record->count > MOST_RECORD_WORDS || (fields && low >> fields)) return false;
        for (uint32_t i = 0; i < record->count; i++) {
            if (fields && !(low >> i & 1)) continue;
            if (at == end) return false;
            record->words[i] = save_word(bytes, at++);
        }
    }
    return true;
}

size_t write_save(const parsed_save *save, uint8_t *out, size_t capacity) {
    size_t at = SAVE_PREAMBLE_WORDS;
    if (capacity / 4 < at) return 0;
    for (const save_record *record = save->records; record < save->records + save->count; record++) {
        if (capacity / 4 <= at + record->count) return 0;
        const bool is_list = record_field_count(record->type) == 0;
        const size_t head = at++;
        uint32_t present = 0;
        for (uint32_t i = 0; i < record->count; i++) {
            if (!is_list && !record->words[i]) continue;
            if (!is_list) present |= 1u << i;
            set_save_word(out, at++, record->words[i]);
        }
        set_save_word(out, head, record->type << TYPE_SHIFT | (is_list ? record->count : present));
    }
    set_save_word(out, SAVE_MARK, save->mark);
    set_save_word(out, SAVE_FORMAT, 1);
    mend_save(out, 4 * at);
    return 4 * at;
}

save_record *find_record(parsed_save *save, uint32_t type) {
    for (int i = 0; i < save->count; i++)
        if (save->records[i].type == type) return &save->records[i];
    return NULL;
}

void drop_record(parsed_save *save, int index) {
    save->count--;
    memmove(&save->records[index], &save->records[index + 1], (size_t)(save->count - index) * sizeof(save_record));
}

void insert_record(parsed_save *save, int index, save_record record) {
    if (save->count == MOST_RECORDS) return;
    memmove(&save->records[index + 1], &save->records[index], (size_t)(save->count - index) * sizeof(save_record));
    save->records[index] = record;
    save->count++;
}
