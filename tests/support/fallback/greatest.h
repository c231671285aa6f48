/* This is NOT upstream greatest (https://github.com/silentbicycle/greatest), and CI does not run upstream.
   It is this project's own small runner, with the part of greatest 1.5's macros that the tests use.
   To use the real one, run `make test GREATEST=DIR` or put its header at tests/greatest.h. */
#ifndef FALLBACK_GREATEST_H
#define FALLBACK_GREATEST_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum greatest_test_res { GREATEST_TEST_RES_FAIL = -1, GREATEST_TEST_RES_PASS, GREATEST_TEST_RES_SKIP };

typedef struct fallback_runner {
    const char *suite_filter, *test_filter;
    bool is_listing, is_verbose, stops_at_failure;
    int passed, failed, skipped;
    /* Where and why the running test failed or was skipped. */
    const char *file, *reason;
    int line;
} fallback_runner;

extern fallback_runner fallback_state;

static inline bool fallback_parse(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "-s") == 0 && i + 1 < argc) {
            fallback_state.suite_filter = argv[++i];
        } else if (strcmp(argv[i], "-t") == 0 && i + 1 < argc) {
            fallback_state.test_filter = argv[++i];
        } else if (strcmp(argv[i], "-l") == 0) {
            fallback_state.is_listing = true;
        } else if (strcmp(argv[i], "-v") == 0) {
            fallback_state.is_verbose = true;
        } else if (strcmp(argv[i], "-f") == 0) {
            fallback_state.stops_at_failure = true;
        } else {
            fprintf(stderr, "bad option '%s'\nusage: %s [-s SUITE] [-t TEST] [-l] [-v] [-f]\n", argv[i], argv[0]);
            return false;
        }
    }
    return true;
}

static inline bool fallback_selects(const char *filter, const char *name) {
    if (fallback_state.stops_at_failure && fallback_state.failed > 0) return false;
    return filter == NULL || strstr(name, filter) != NULL;
}

static inline void fallback_run_suite(void (*suite)(void), const char *name) {
    if (!fallback_selects(fallback_state.suite_filter, name)) return;
    if (fallback_state.is_listing || fallback_state.is_verbose) printf("suite %s\n", name);
    suite();
}

static inline bool fallback_should_run(const char *name) {
    if (!fallback_selects(fallback_state.test_filter, name)) return false;
    if (fallback_state.is_listing) printf("  %s\n", name);
    return !fallback_state.is_listing;
}

static inline void fallback_record(const char *name, enum greatest_test_res verdict) {
    if (verdict == GREATEST_TEST_RES_PASS) {
        fallback_state.passed++;
        if (fallback_state.is_verbose) printf("  PASS %s\n", name);
    } else if (verdict == GREATEST_TEST_RES_SKIP) {
        fallback_state.skipped++;
        printf("  SKIP %s: %s\n", name, fallback_state.reason);
    } else {
        fallback_state.failed++;
        printf("  FAIL %s: %s (%s:%d)\n", name, fallback_state.reason, fallback_state.file, fallback_state.line);
    }
    fflush(stdout);
}

static inline void fallback_note(const char *reason, const char *file, int line) {
    fallback_state.reason = reason != NULL ? reason : "";
    fallback_state.file = file;
    fallback_state.line = line;
}

static inline bool fallback_in_range(double expected, double got, double tolerance) {
    if (expected - got <= tolerance && got - expected <= tolerance) return true;
    printf("  expected %.9g within %.3g, got %.9g\n", expected, tolerance, got);
    return false;
}

static inline bool fallback_same_text(const char *expected, const char *got) {
    if (expected != NULL && got != NULL && strcmp(expected, got) == 0) return true;
    printf("  expected \"%s\", got \"%s\"\n", expected != NULL ? expected : "(null)", got != NULL ? got : "(null)");
    return false;
}

static inline bool fallback_same_bytes(const void *expected, const void *got, size_t size) {
    return memcmp(expected, got, size) == 0;
}

/* A run that selects no test fails, so that a mistyped filter cannot look like success. */
static inline int fallback_finish(void) {
    if (fallback_state.is_listing) return EXIT_SUCCESS;
    printf("%d passed, %d failed, %d skipped\n", fallback_state.passed, fallback_state.failed, fallback_state.skipped);
    return fallback_state.failed == 0 && fallback_state.passed + fallback_state.skipped > 0 ? EXIT_SUCCESS
                                                                                            : EXIT_FAILURE;
}

#define TEST static enum greatest_test_res
#define SUITE_EXTERN(name) void name(void)
#define SUITE(name)     \
    SUITE_EXTERN(name); \
    void name(void)

#define RUN_SUITE(name) fallback_run_suite(name, #name)
#define RUN_TEST(test) (fallback_should_run(#test) ? fallback_record(#test, test()) : (void)0)
#define RUN_TEST1(test, argument) (fallback_should_run(#test) ? fallback_record(#test, test(argument)) : (void)0)

#define PASS() return GREATEST_TEST_RES_PASS
#define FAILm(text) return (fallback_note(text, __FILE__, __LINE__), GREATEST_TEST_RES_FAIL)
#define SKIPm(text) return (fallback_note(text, __FILE__, __LINE__), GREATEST_TEST_RES_SKIP)

#define ASSERTm(text, condition)       \
    do {                               \
        if (!(condition)) FAILm(text); \
    } while (0)
#define ASSERT(condition) ASSERTm(#condition, condition)
#define ASSERT_FALSE(condition) ASSERTm("!(" #condition ")", !(condition))
#define ASSERT_EQ(expected, got) ASSERTm(#expected " != " #got, (expected) == (got))
#define ASSERT_IN_RANGE(expected, got, tolerance) \
    ASSERTm(#expected " != " #got, fallback_in_range((double)(expected), (double)(got), (double)(tolerance)))
#define ASSERT_STR_EQ(expected, got) ASSERTm(#expected " != " #got, fallback_same_text(expected, got))
#define ASSERT_MEM_EQ(expected, got, size) ASSERTm(#expected " != " #got, fallback_same_bytes(expected, got, size))
#define ASSERT_EQ_FMT(expected, got, format)                                  \
    do {                                                                      \
        if ((expected) != (got)) {                                            \
            printf("  expected " format ", got " format "\n", expected, got); \
            FAILm(#expected " != " #got);                                     \
        }                                                                     \
    } while (0)

#define CHECK_CALL(call)                                                         \
    do {                                                                         \
        const enum greatest_test_res fallback_verdict = (call);                  \
        if (fallback_verdict != GREATEST_TEST_RES_PASS) return fallback_verdict; \
    } while (0)

#define GREATEST_MAIN_DEFS() fallback_runner fallback_state
#define GREATEST_MAIN_BEGIN()                                 \
    do {                                                      \
        if (!fallback_parse(argc, argv)) return EXIT_FAILURE; \
    } while (0)
#define GREATEST_MAIN_END() return fallback_finish()

#endif
