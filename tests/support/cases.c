#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REASONS = 8, LISTED_MISSES = 6 };

typedef struct skip_count {
    const char *reason;
    int most_percent;
    long skipped, judged;
} skip_count;

/* The counts of the running property. A seed counts as skipped when any case within it was. */
typedef struct tally {
    long run, skipped, missed;
    long missed_seeds[LISTED_MISSES];
    bool seed_has_skipped, is_survey;
    int reason_count;
    skip_count reasons[MAX_REASONS];
} tally;

static tally counts;

static long environment_number(const char *name) {
    const char *text = getenv(name);
    return text != NULL ? strtol(text, NULL, 10) : 0;
}

int scaled_size(int usual, int full) {
    const long scale = environment_number("AABB2D_TEST_SCALE");
    if (scale > full / usual) return full;
    return scale > 0 ? usual * (int)scale : usual;
}

bool is_surveying(void) { return counts.is_survey; }

bool skips(bool is_skipped, int most_percent, const char *reason) {
    int i = 0;
    while (i < counts.reason_count && strcmp(counts.reasons[i].reason, reason) != 0) i++;
    if (i == MAX_REASONS) abort();
    if (i == counts.reason_count) counts.reasons[counts.reason_count++] = (skip_count){reason, most_percent, 0, 0};
    counts.reasons[i].skipped += is_skipped;
    counts.reasons[i].judged += !is_skipped;
    counts.seed_has_skipped = counts.seed_has_skipped || is_skipped;
    return is_skipped;
}

static double percent_skipped(const skip_count *count) {
    return 100.0 * (double)count->skipped / (double)(count->skipped + count->judged);
}

static void print_counts(const char *name) {
    printf("%-72s %7ld run %6ld skipped %4ld missed", name, counts.run, counts.skipped, counts.missed);
    for (int i = 0; i < counts.missed && i < LISTED_MISSES; i++)
        printf("%s %ld", i == 0 ? ", at seeds" : "", counts.missed_seeds[i]);
    printf("%s\n", counts.missed > LISTED_MISSES ? " ..." : "");
    for (const skip_count *count = counts.reasons; count < counts.reasons + counts.reason_count; count++) {
        printf("    %s: %ld skipped, %ld judged (%.1f%%, at most %d%%)\n", count->reason, count->skipped, count->judged,
               percent_skipped(count), count->most_percent);
    }
    fflush(stdout);
}

static bool has_skipped_too_many(void) {
    for (int i = 0; i < counts.reason_count; i++) {
        if (percent_skipped(&counts.reasons[i]) > counts.reasons[i].most_percent) return true;
    }
    return false;
}

enum greatest_test_res run_property(const char *name, seeded_property *property, int count, void (*describe)(void)) {
    const long scale = environment_number("AABB2D_TEST_SCALE"), only = environment_number("AABB2D_TEST_SEED");
    const long last = only > 0 ? only : count * (scale > 0 ? scale : 1);
    counts = (tally){.is_survey = environment_number("AABB2D_TEST_SURVEY") > 0};
    for (long seed = only > 0 ? only : 1; seed <= last; seed++) {
        counts.seed_has_skipped = false;
        const enum greatest_test_res verdict = property((uint64_t)seed);
        counts.run++;
        counts.skipped += counts.seed_has_skipped;
        if (verdict == GREATEST_TEST_RES_PASS) continue;
        if (!counts.is_survey) {
            printf("  at AABB2D_TEST_SEED=%ld\n", seed);
            if (describe != NULL) describe();
            return verdict;
        }
        if (counts.missed < LISTED_MISSES) counts.missed_seeds[counts.missed] = seed;
        counts.missed++;
    }
    const bool is_vacuous = only <= 0 && has_skipped_too_many();
    if (is_vacuous || counts.is_survey || environment_number("AABB2D_TEST_COUNTS") > 0) print_counts(name);
    counts.is_survey = false;
    ASSERTm("too many cases were skipped", !is_vacuous);
    PASS();
}
