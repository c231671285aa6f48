#include "allowances.h"

#include "tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 256 };

#define LABEL "%s by %s: "
#define BETWEEN " of "

static allowance allowances[DRIVER_COUNT][KIND_COUNT];

allowance allowance_of(driver by, kind of) { return allowances[by][of]; }

static bool read_counts(const char *text, allowance *out) {
    char *end = NULL;
    out->different = strtol(text, &end, 10);
    if (strncmp(end, BETWEEN, strlen(BETWEEN)) != 0) return false;
    out->compared = strtol(end + strlen(BETWEEN), &end, 10);
    return *end == '\0' && out->different > 0 && out->different <= out->compared;
}

static bool read_line(const char *line) {
    char label[LINE_SIZE];
    for (kind of = 0; of < KIND_COUNT; of++) {
        for (driver by = 0; by < DRIVER_COUNT; by++) {
            const int length = snprintf(label, sizeof label, LABEL, kind_names[of], driver_names[by]);
            if (strncmp(line, label, (size_t)length) == 0) return read_counts(line + length, &allowances[by][of]);
        }
    }
    return line[0] == '#' || line[0] == '\0';
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) perror(path);
    return file;
}

bool read_allowances(const char *path) {
    FILE *file = open_file(path, "r");
    if (!file) return false;
    char line[LINE_SIZE];
    bool is_sound = true;
    for (int number = 1; is_sound && fgets(line, sizeof line, file); number++) {
        line[strcspn(line, "\r\n")] = '\0';
        is_sound = read_line(line);
        if (!is_sound) (void)fprintf(stderr, "%s:%d: expected \"KIND by DRIVER: N of M\"\n", path, number);
    }
    return fclose(file) == 0 && is_sound;
}

bool record_allowances(const char *path) {
    FILE *file = open_file(path, "w");
    if (!file) return false;
    (void)fputs("# Written by make compare-record. README.md gives the reason for each kind.\n", file);
    for (kind of = 0; of < KIND_COUNT; of++) {
        for (driver by = 0; by < DRIVER_COUNT; by++) {
            const score *counts = score_of(by, of);
            if (counts->different == 0) continue;
            (void)fprintf(file, LABEL "%ld" BETWEEN "%ld\n", kind_names[of], driver_names[by], counts->different,
                          counts->compared);
        }
    }
    if (fclose(file) == 0) return true;
    perror(path);
    return false;
}
