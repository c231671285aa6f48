/* Reads and writes format 1 as tests/saves/README.md describes it, sharing no code with the library. It is for looking
   inside a save, and for forging one. */
#ifndef SAVE_FORMAT_H
#define SAVE_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SAVE_MARK, SAVE_FORMAT, SAVE_LENGTH, SAVE_CHECKSUM, SAVE_PREAMBLE_WORDS };

enum {
    RECORD_WORLD = 1,
    RECORD_POOLS,
    RECORD_COLLIDER,
    RECORD_PIECE,
    RECORD_TILEMAP,
    RECORD_EXTRA,
    RECORD_POSE,
    RECORD_TRACES,
    RECORD_BODY,
    RECORD_IMPULSE,
    RECORD_LINK,
    RECORD_OPEN_CONTACT,
    RECORD_NEW_CONTACT,
    RECORD_EVENT,
    RECORD_GRID,
    RECORD_CLASS,
    RECORD_ENTRIES,
    RECORD_LOOSE_ENTRIES,
    RECORD_FREE_ENTRIES,
    RECORD_FREE_SLOTS,
    RECORD_FREE_BODIES,
    RECORD_DIRTY_SLOTS,
    RECORD_MOVED_SLOTS,
    RECORD_PAIRS,
    RECORD_SETTINGS,
    RECORD_RESULTS,
    RECORD_MEMORIES,
    RECORD_HIT,
    RECORD_IMPACT,
    RECORD_TYPES
};

enum { MOST_RECORD_WORDS = 64, MOST_RECORDS = 1024 };

/* Every field, zeros included, or a list's words. */
typedef struct save_record {
    uint32_t type, count;
    uint32_t words[MOST_RECORD_WORDS];
} save_record;

typedef struct parsed_save {
    uint32_t mark;
    int count;
    save_record records[MOST_RECORDS];
} parsed_save;

uint32_t save_word(const uint8_t *bytes, size_t index);
void set_save_word(uint8_t *bytes, size_t index, uint32_t word);

/* 0 for a list. */
uint32_t record_field_count(uint32_t type);

/* Makes the length and the checksum right for whatever follows the preamble. */
void mend_save(uint8_t *bytes, size_t size);

/* False unless the bytes divide into records. It judges neither their fields nor the preamble. */
bool parse_save(const uint8_t *bytes, size_t size, parsed_save *out);

/* Returns the size, or 0 if it does not fit. */
size_t write_save(const parsed_save *save, uint8_t *out, size_t capacity);

/* The first record of a type, or NULL. */
save_record *find_record(parsed_save *save, uint32_t type);

void drop_record(parsed_save *save, int index);
void insert_record(parsed_save *save, int index, save_record record); /* if there is room */

#endif
