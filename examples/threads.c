/* The batch calls run on the game's own job system. This one is a few lines of pthreads, and the pairs come out
   the same, in the same order, for any number of workers. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): POSIX names it */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BOXES = 1000000, MAX_PAIRS = 2 * BOXES, MAX_WORKERS = 4 };

typedef struct job {
    aabb2d_task_fn *task;
    void *task_data;
    int32_t count, next;
    pthread_mutex_t lock;
} job;

static void *work(void *argument) {
    job *shared = argument;
    for (;;) {
        pthread_mutex_lock(&shared->lock);
        const int32_t index = shared->next++;
        pthread_mutex_unlock(&shared->lock);
        if (index >= shared->count) return NULL;
        shared->task(index, shared->task_data);
    }
}

/* The caller works too, so the job is done even if no thread starts. A game would keep its threads in a pool. */
static void parallel_for(aabb2d_task_fn *task, void *task_data, int32_t count, void *context) {
    const int *workers = context;
    job shared = {task, task_data, count, 0, PTHREAD_MUTEX_INITIALIZER};
    pthread_t threads[MAX_WORKERS];
    int started = 0;
    while (started < *workers - 1 && pthread_create(&threads[started], NULL, work, &shared) == 0) started++;
    work(&shared);
    while (started > 0) pthread_join(threads[--started], NULL);
    pthread_mutex_destroy(&shared.lock);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static float random_up_to(float limit) { return limit * (float)rand() / (float)RAND_MAX; }

static aabb2d_box boxes[BOXES];
static aabb2d_pair expected[MAX_PAIRS], pairs[MAX_PAIRS];

int main(void) {
    for (int i = 0; i < BOXES; i++) {
        const float x = random_up_to(20000), y = random_up_to(20000), side = 4 + random_up_to(12);
        boxes[i] = aabb2d_box_from_center(x, y, side, side);
    }
    int workers = 1;
    const aabb2d_batch_desc plain = {.a = {.boxes = boxes, .count = BOXES}};
    const aabb2d_batch_desc threaded = {.a = plain.a, .parallel_for = parallel_for, .context = &workers};
    const size_t size = aabb2d_batch_size(&threaded);
    void *scratch = malloc(size);

    const int count = aabb2d_batch_pairs(&plain, scratch, size, expected, MAX_PAIRS, NULL);
    printf("%d boxes overlap in %d pairs.\n", BOXES, count);
    aabb2d_batch_pairs(&threaded, scratch, size, pairs, MAX_PAIRS, NULL); /* so that no timing pays for new pages */

    bool is_same = count > 0;
    for (; is_same && workers <= MAX_WORKERS; workers *= 2) {
        memset(pairs, 0, sizeof pairs);
        const double start = milliseconds();
        const int found = aabb2d_batch_pairs(&threaded, scratch, size, pairs, MAX_PAIRS, NULL);
        const double time = milliseconds() - start;
        is_same = found == count && memcmp(pairs, expected, (size_t)count * sizeof *pairs) == 0;
        printf("workers: %d  %6.1f ms  %s\n", workers, time, is_same ? "the same list" : "a different list");
    }
    free(scratch);
    return is_same ? 0 : 1;
}
