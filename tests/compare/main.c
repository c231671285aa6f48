/* Runs the drivers, or replays one seed. Exits 1 when the libraries differ by too much, and 2 on bad input. */
#include "allowances.h"
#include "drivers.h"
#include "report.h"
#include "tally.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USAGE                                                                                \
    "usage: compare [OPTION]... FILE.level...\n"                                             \
    "  --scale N      N times the usual number of seeds\n"                                   \
    "  --seed N       the first seed; 1 by default\n"                                        \
    "  --only NAME    run only this driver\n"                                                \
    "  --allow FILE   allow the differences that FILE lists\n"                               \
    "  --record FILE  write this run's differences to FILE, and allow them\n"                \
    "  --replay NAME  replay that one seed of a driver, and print each call that differs\n"  \
    "  --call N       in a replay, print only this call, with the colliders that lie near\n" \
    "The seed picks one of the levels for the box, circle and capsule drivers. No other needs any.\n"

enum { STATUS_SAME, STATUS_DIFFERENT, STATUS_BAD_INPUT };
enum { FUZZ_SEEDS = 2000, BOT_SEEDS = 12, SCENE_SEEDS = 24, MAX_NUMBER = 1000000000 };

typedef struct options {
    const char *program;
    const char *allowed, *recorded; /* paths, or NULL */
    long scale, seed, call;
    driver only, replayed; /* DRIVER_COUNT for none */
    char **levels;
    int level_count;
} options;

static bool read_number(const char *text, long *out) {
    char *end = NULL;
    *out = strtol(text, &end, 10);
    return *end == '\0' && *out >= 1 && *out <= MAX_NUMBER;
}

static bool read_driver(const char *text, driver *out) {
    *out = 0;
    while (*out < DRIVER_COUNT && strcmp(text, driver_names[*out]) != 0) ++*out;
    return *out < DRIVER_COUNT;
}

static bool read_option(options *o, const char *name, const char *text) {
    if (strcmp(name, "--allow") == 0) return (o->allowed = text)[0] != '\0';
    if (strcmp(name, "--record") == 0) return (o->recorded = text)[0] != '\0';
    if (strcmp(name, "--scale") == 0) return read_number(text, &o->scale);
    if (strcmp(name, "--seed") == 0) return read_number(text, &o->seed);
    if (strcmp(name, "--call") == 0) return read_number(text, &o->call);
    if (strcmp(name, "--only") == 0) return read_driver(text, &o->only);
    return strcmp(name, "--replay") == 0 && read_driver(text, &o->replayed);
}

static bool read_options(options *o, int argc, char **argv) {
    int i = 1;
    for (; i < argc && strncmp(argv[i], "--", 2) == 0; i += 2) {
        if (i + 1 == argc || !read_option(o, argv[i], argv[i + 1])) return false;
    }
    o->levels = argv + i;
    o->level_count = argc - i;
    return o->level_count > 0 || (o->replayed < DRIVER_COUNT && !is_bot(o->replayed));
}

/* A broken invariant or a failed check of the fuzzer's ends the program. This says in which run. */
static char last_words[1024];
static size_t last_words_length;

static void say_last_words(int number) {
    (void)number;
    _exit(write(STDERR_FILENO, last_words, last_words_length) < 0 ? STATUS_BAD_INPUT : STATUS_DIFFERENT);
}

static bool run_seed(const options *o, driver by, long seed) {
    const char *level = is_bot(by) && o->level_count > 0 ? o->levels[seed % o->level_count] : "";
    (void)snprintf(last_words, sizeof last_words, "FAILED: a crash. To replay it: %s --replay %s --seed %ld %s\n",
                   o->program, driver_names[by], seed, level);
    last_words_length = strlen(last_words);
    begin_run(by, seed);
    if (is_bot(by)) return drive_bot(by, seed, level);
    if (by == BY_FUZZ) {
        drive_fuzzer(seed);
    } else if (by == BY_SHAPES) {
        drive_shapes(seed);
    } else {
        drive_scene(by, seed);
    }
    return true;
}

static int replay(const options *o) {
    long different = 0;
    set_replay(o->call);
    if (!run_seed(o, o->replayed, o->seed)) return STATUS_BAD_INPUT;
    for (kind of = 0; of < KIND_COUNT; of++) different += score_of(o->replayed, of)->different;
    printf("%ld differences in this seed.\n", different);
    return different > 0 ? STATUS_DIFFERENT : STATUS_SAME;
}

int main(int argc, char **argv) {
    options o = {.program = argv[0], .scale = 1, .seed = 1, .only = DRIVER_COUNT, .replayed = DRIVER_COUNT};
    if (!read_options(&o, argc, argv)) {
        (void)fputs(USAGE, stderr);
        return STATUS_BAD_INPUT;
    }
    if (o.replayed < DRIVER_COUNT) return replay(&o);
    if (o.allowed && !read_allowances(o.allowed)) return STATUS_BAD_INPUT;

    (void)signal(SIGABRT, say_last_words);
    (void)signal(SIGSEGV, say_last_words);
    for (driver by = 0; by < DRIVER_COUNT; by++) {
        if (o.only != DRIVER_COUNT && o.only != by) continue;
        const long seeds = o.scale * (by == BY_FUZZ ? FUZZ_SEEDS : is_bot(by) ? BOT_SEEDS : SCENE_SEEDS);
        for (long seed = o.seed; seed < o.seed + seeds; seed++) {
            if (!run_seed(&o, by, seed)) return STATUS_BAD_INPUT;
        }
    }
    if (o.recorded && !(record_allowances(o.recorded) && read_allowances(o.recorded))) return STATUS_BAD_INPUT;
    return report(o.program, o.levels, o.level_count, o.only == DRIVER_COUNT) ? STATUS_SAME : STATUS_DIFFERENT;
}
