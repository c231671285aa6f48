#include "tally.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_INPUTS = 64, LINE_WIDTH = 100 };

typedef struct call_input {
    const char *name;
    double x, y;
    bool is_pair;
} call_input;

static score scores[DRIVER_COUNT][KIND_COUNT];

static struct {
    driver by;
    long seed, call_count, watched_call;
    bool is_replay, is_abandoned;
} run;

/* Inputs are kept as numbers, since few calls are ever printed. */
static struct {
    const char *name;
    verdict verdicts[KIND_COUNT], worst;
    call_input inputs[MAX_INPUTS];
    int input_count;
    char explanation[EXAMPLE_SIZE];
} call;

const score *score_of(driver by, kind of) { return &scores[by][of]; }

void begin_run(driver by, long seed) {
    run.by = by;
    run.seed = seed;
    run.call_count = 0;
    run.is_abandoned = false;
}

void set_replay(long watched_call) {
    run.is_replay = true;
    run.watched_call = watched_call;
}

bool is_call_watched(void) { return run.call_count == run.watched_call; }

void abandon_run(void) { run.is_abandoned = true; }

void begin_call(const char *name) {
    run.call_count++;
    call.name = name;
    call.worst = UNSEEN;
    call.input_count = 0;
    call.explanation[0] = '\0';
    memset(call.verdicts, 0, sizeof call.verdicts);
}

void give_verdict(kind of, verdict given) {
    if (given > call.verdicts[of]) call.verdicts[of] = given;
    if (given > call.worst) call.worst = given;
}

verdict worst_verdict(void) { return call.worst; }

void given(const char *name, double value) {
    if (call.input_count < MAX_INPUTS) call.inputs[call.input_count++] = (call_input){name, value, 0, false};
}

void given_pair(const char *name, double x, double y) {
    if (call.input_count < MAX_INPUTS) call.inputs[call.input_count++] = (call_input){name, x, y, true};
}

void explain(const char *format, ...) {
    const size_t used = strlen(call.explanation);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(call.explanation + used, EXAMPLE_SIZE - used, format, arguments);
    va_end(arguments);
}

static void append(char text[EXAMPLE_SIZE], const char *more) { strncat(text, more, EXAMPLE_SIZE - 1 - strlen(text)); }

/* Nine digits give a float back exactly, and ten an id. */
static void describe_call(char text[EXAMPLE_SIZE]) {
    size_t line_start = 0;
    (void)snprintf(text, EXAMPLE_SIZE, "  call %ld, aabb2d_%s:", run.call_count, call.name);
    for (const call_input *input = call.inputs; input < call.inputs + call.input_count; input++) {
        char words[LINE_WIDTH];
        if (input->is_pair) {
            (void)snprintf(words, sizeof words, " %s (%.9g, %.9g)", input->name, input->x, input->y);
        } else {
            (void)snprintf(words, sizeof words, " %s %.10g", input->name, input->x);
        }
        if (strlen(text) - line_start > LINE_WIDTH) {
            line_start = strlen(text);
            append(text, "\n     ");
        }
        append(text, words);
    }
    append(text, "\n");
    append(text, call.explanation);
}

void end_call(void) {
    if (run.is_abandoned) return;
    for (int of = 0; of < KIND_COUNT; of++) {
        score *counts = &scores[run.by][of];
        counts->compared += call.verdicts[of] != UNSEEN;
        counts->rounded += call.verdicts[of] == ROUNDED;
        if (call.verdicts[of] != DIFFERENT || counts->different++ > 0) continue;
        counts->seed = run.seed;
        counts->call = run.call_count;
        describe_call(counts->example);
    }
    if (is_call_watched() || (run.is_replay && run.watched_call == 0 && call.worst == DIFFERENT)) {
        char text[EXAMPLE_SIZE];
        describe_call(text);
        puts(text);
    }
}
