/* Soaks levels with the bot, and prints what the oracle counted. Exits 1 on a fault and 2 on bad input. */
#include "broken.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE                                                        \
    "usage: soak [OPTION]... FILE.level...\n"                        \
    "  --frames N    for each spawn and mover; 100000 by default\n"  \
    "  --seed N      of the bot; 1 by default\n"                     \
    "  --spawn N     only this spawn, counting from 1\n"             \
    "  --mover NAME  only box, circle or capsule\n"                  \
    "  --all         print every faulty frame, not just the first\n" \
    "  --broken      run the broken movers instead, and expect each to be caught\n"

enum { STATUS_CLEAN, STATUS_FAULT, STATUS_BAD_INPUT };

typedef struct options {
    const char *program;
    long frames, seed, spawn;
    const char *mover;
    bool prints_all, runs_broken;
} options;

/* The first fault of all, and the run that it was in. */
typedef struct finding {
    incident event;
    const char *path;
    int spawn;
    mover_shape shape;
} finding;

static bool read_number(const char *name, const char *text, long least, long *out) {
    char *end = NULL;
    errno = 0;
    *out = strtol(text, &end, 10);
    if (end != text && *end == '\0' && errno == 0 && *out >= least) return true;
    (void)fprintf(stderr, "soak: %s takes a whole number, %ld or more, not \"%s\"\n", name, least, text);
    return false;
}

static bool read_value(options *o, const char *name, const char *text) {
    if (strcmp(name, "--frames") == 0) return read_number(name, text, 1, &o->frames);
    if (strcmp(name, "--seed") == 0) return read_number(name, text, 0, &o->seed);
    if (strcmp(name, "--spawn") == 0) return read_number(name, text, 1, &o->spawn);
    for (int i = 0; strcmp(name, "--mover") == 0 && i < MOVER_COUNT; i++) {
        if (strcmp(text, mover_names[i]) == 0) o->mover = mover_names[i];
    }
    return strcmp(name, "--mover") == 0 && o->mover;
}

/* The index of the first file, or argc when the arguments are bad. */
static int read_options(options *o, int argc, char **argv) {
    int i = 1;
    for (; i < argc && strncmp(argv[i], "--", 2) == 0; i++) {
        if (strcmp(argv[i], "--all") == 0) {
            o->prints_all = true;
        } else if (strcmp(argv[i], "--broken") == 0) {
            o->runs_broken = true;
        } else if (i + 1 < argc && read_value(o, argv[i], argv[i + 1])) {
            i++;
        } else {
            return argc;
        }
    }
    return i;
}

/* Runs one mover from each chosen spawn. */
static bool run_spawns(const options *o, const char *path, run_desc run, tally *counts, finding *first) {
    level_error error = {0, "has no such spawn"};
    bool is_run = false;
    for (run.spawn = 0; run.spawn < run.level->spawn_count; run.spawn++) {
        if (o->spawn != 0 && o->spawn != run.spawn + 1) continue;
        incident event = {0};
        is_run = bot_run(&run, counts, &event, &error);
        if (!is_run) break;
        if (!first->event.faults) *first = (finding){event, path, run.spawn, run.shape};
    }
    if (!is_run) level_print_error(path, &error);
    return is_run;
}

static void print_heading(void) {
    printf("%-18s %-7s %8s %8s %9s %6s %8s |", "level", "mover", "frames", "landings", "wall hits", "drops",
           "respawns");
    for (int i = 0; i < FAULT_COUNT; i++) printf("  %s", fault_names[i]);
    printf("\n");
}

static void print_row(const char *path, mover_shape shape, const tally *counts) {
    const char *const slash = strrchr(path, '/'), *const name = slash ? slash + 1 : path;
    printf("%-18.*s %-7s %8ld %8ld %9ld %6ld %8ld |", (int)strcspn(name, "."), name, mover_names[shape], counts->frames,
           counts->landings, counts->wall_hits, counts->drops, counts->respawns);
    for (int i = 0; i < FAULT_COUNT; i++) printf("  %*ld", (int)strlen(fault_names[i]), counts->faults[i]);
    printf("\n");
    (void)fflush(stdout);
}

static int soak(const options *o, const char *path, run_desc run, finding *first) {
    for (int shape = 0; shape < MOVER_COUNT; shape++) {
        if (o->mover && o->mover != mover_names[shape]) continue;
        tally counts = {0};
        run.shape = (mover_shape)shape;
        if (!run_spawns(o, path, run, &counts, first)) return STATUS_BAD_INPUT;
        print_row(path, run.shape, &counts);
    }
    return first->event.faults ? STATUS_FAULT : STATUS_CLEAN;
}

static int prove_counters(const options *o, const char *path, run_desc run) {
    int status = STATUS_CLEAN;
    printf("%-46s %-14s %7s %7s %7s\n", "a broken mover that", "is caught by", mover_names[0], mover_names[1],
           mover_names[2]);
    for (int i = 0; i < FAULT_COUNT; i++) {
        printf("%-46s %-14s", broken_movers[i].flaw, fault_names[i]);
        run.step = broken_movers[i].step;
        for (int shape = 0; shape < MOVER_COUNT; shape++) {
            tally counts = {0};
            finding first = {0};
            run.shape = (mover_shape)shape;
            if (!run_spawns(o, path, run, &counts, &first)) return STATUS_BAD_INPUT;
            printf(" %7ld", counts.faults[i]);
            if (counts.faults[i] == 0) status = STATUS_FAULT;
        }
        printf("\n");
    }
    printf("%s\n", status == STATUS_CLEAN ? "" : "FAILED: a broken mover was not caught");
    return status;
}

static int run_file(const options *o, const char *path, finding *first) {
    level_data level;
    level_error error;
    if (!level_load(&level, path, &error)) {
        level_print_error(path, &error);
        return STATUS_BAD_INPUT;
    }
    if (level.has_turned_one_ways) {
        level_print_error(path,
                          &(level_error){0, "has one-way surfaces that do not face up, which the oracle cannot judge"});
        level_free(&level);
        return STATUS_BAD_INPUT;
    }
    const run_desc run = {.level = &level,
                          .frames = o->frames,
                          .seed = o->seed,
                          .step = aabb2d_move_and_slide,
                          .prints_faults = o->prints_all};
    const int status = o->runs_broken ? prove_counters(o, path, run) : soak(o, path, run, first);
    level_free(&level);
    return status;
}

int main(int argc, char **argv) {
    options o = {.program = argv[0], .frames = 100000, .seed = 1};
    const int first_file = read_options(&o, argc, argv);
    if (first_file >= argc) {
        (void)fputs(USAGE, stderr);
        return STATUS_BAD_INPUT;
    }
    if (!o.runs_broken) print_heading();
    finding first = {0};
    int worst = STATUS_CLEAN;
    for (int i = first_file; i < argc; i++) {
        const int status = run_file(&o, argv[i], &first);
        if (status > worst) worst = status;
    }
    if (first.event.faults) {
        printf("\nFAILED. The first fault:\n");
        incident_print(&first.event);
        printf("  To replay it: %s --seed %ld --spawn %d --mover %s --frames %ld '%s'\n", o.program, o.seed,
               first.spawn + 1, mover_names[first.shape], first.event.frame_index + 1, first.path);
    } else if (worst == STATUS_CLEAN && !o.runs_broken) {
        printf("\nNo faults.\n");
    }
    return worst;
}
