#include "report.h"

#include "allowances.h"
#include "tally.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_WIDTH = 6 };

/* Any change to a path changes all that follows, and a mover that it wedges repeats a difference on every frame. */
enum { TIMES_RECORDED = 3, MOST_SPARE = 200, CALLS_PER_SPARE = 20 };

static long least(long a, long b) { return a < b ? a : b; }

/* It goes by shares, so that a run may be of any length. */
static long most_allowed(driver by, kind of) {
    const long compared = score_of(by, of)->compared;
    const allowance recorded = allowance_of(by, of);
    long in_all = 0;
    for (driver other = 0; other < DRIVER_COUNT; other++) in_all += allowance_of(other, of).different;
    const long spare = least(least(TIMES_RECORDED * in_all, compared / CALLS_PER_SPARE), MOST_SPARE);
    if (recorded.different == 0) return spare;
    return spare + (long)((long long)TIMES_RECORDED * recorded.different * compared / recorded.compared);
}

static bool is_over(driver by, kind of) { return score_of(by, of)->different > most_allowed(by, of); }

static int width_of(driver by) {
    const int length = (int)strlen(driver_names[by]);
    return length > LEAST_WIDTH ? length : LEAST_WIDTH;
}

/* Returns how many calls were compared. */
static long print_row(kind of) {
    long compared = 0, rounded = 0;
    printf("%-14s", kind_names[of]);
    for (driver by = 0; by < DRIVER_COUNT; by++) {
        const score *counts = score_of(by, of);
        if (counts->compared == 0) printf(" %*s ", width_of(by), ".");
        if (counts->compared > 0) printf(" %*ld%c", width_of(by), counts->different, is_over(by, of) ? '!' : ' ');
        compared += counts->compared;
        rounded += counts->rounded;
    }
    printf("| %9ld %8ld\n", compared, rounded);
    return compared;
}

/* False when a row is empty. */
static bool print_table(void) {
    bool is_complete = true;
    printf("Calls that differ by more than rounding. ! is over its allowance, and . is not driven.\n%-14s", "");
    for (driver by = 0; by < DRIVER_COUNT; by++) printf(" %*s ", width_of(by), driver_names[by]);
    printf("| %9s %8s\n", "compared", "rounded");
    for (kind of = 0; of < KIND_COUNT; of++) is_complete &= print_row(of) > 0;
    return is_complete;
}

/* Returns the first driver that is over, or DRIVER_COUNT. */
static driver print_excesses(kind of) {
    driver first = DRIVER_COUNT;
    for (driver by = 0; by < DRIVER_COUNT; by++) {
        if (!is_over(by, of)) continue;
        const score *counts = score_of(by, of);
        if (first == DRIVER_COUNT) {
            first = by;
            printf("\n");
        }
        printf("OVER: %s by %s: %ld of %ld, with %ld allowed; first in seed %ld, call %ld\n", kind_names[of],
               driver_names[by], counts->different, counts->compared, most_allowed(by, of), counts->seed, counts->call);
    }
    return first;
}

bool report(const char *program, char *const *levels, int level_count, bool is_full_run) {
    bool is_passed = print_table() || !is_full_run;
    if (!is_passed) printf("\nA kind was never compared.\n");
    for (kind of = 0; of < KIND_COUNT; of++) {
        const driver by = print_excesses(of);
        if (by == DRIVER_COUNT) continue;
        const score *counts = score_of(by, of);
        printf("%s  To replay it: %s --replay %s --seed %ld --call %ld", counts->example, program, driver_names[by],
               counts->seed, counts->call);
        if (is_bot(by)) printf(" '%s'", levels[counts->seed % level_count]);
        printf("\n");
        is_passed = false;
    }
    printf("\n%s\n", is_passed ? "Every kind is within its allowance." : "FAILED.");
    return is_passed;
}
