#include "refusals.h"

#include <stdio.h>
#include <string.h>

static char latest[256];
static int count;

void record_refusal(const char *message) {
    snprintf(latest, sizeof latest, "%s", message);
    count++;
}

void clear_refusals(void) {
    latest[0] = '\0';
    count = 0;
}

int refusal_count(void) { return count; }

const char *last_refusal(void) { return latest; }

bool was_refused(const char *call, const char *cause) {
    const bool matches = count == 1 && strstr(latest, call) != NULL && strstr(latest, cause) != NULL;
    if (!matches) printf("  expected one refusal with \"%s\" and \"%s\", got %d: \"%s\"\n", call, cause, count, latest);
    clear_refusals();
    return matches;
}
