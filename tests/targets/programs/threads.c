/* For ThreadSanitizer: several threads ask one const world everything at once, then share one batch. With an
   argument, one thread also moves a collider, which is a race that the sanitizer must report. */
#include "aabb2d.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREAD_COUNT = 4, COLLIDER_COUNT = 200, BOX_COUNT = 20000, PAIR_CAPACITY = 200000 };

typedef struct worker {
    pthread_t thread;
    int32_t index;
    uint64_t answer;
    aabb2d_task_fn *task;
    void *task_data;
    int32_t task_count;
} worker;

static aabb2d_world *shared_world;
static aabb2d_id ids[COLLIDER_COUNT];

static void start_workers(worker *workers, void *(*work)(void *)) {
    for (int32_t i = 0; i < THREAD_COUNT; i++) {
        workers[i].index = i;
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0) abort();
    }
}

static void join_workers(const worker *workers) {
    for (int i = 0; i < THREAD_COUNT; i++) pthread_join(workers[i].thread, NULL);
}

static aabb2d_vec place_of(int i, int spread) {
    return (aabb2d_vec){(float)(i * 7919 % spread), (float)(i * 104729 % (spread - 3))};
}

static void build_world(void) {
    static AABB2D_WORLD_MEMORY(memory, COLLIDER_COUNT + 2);
    static const uint8_t cells[] = {1, 0, 1, 1};
    static const aabb2d_vec hill[] = {{0, 300}, {150, 260}, {300, 310}};
    const aabb2d_shape shapes[] = {aabb2d_shape_rect(0, 0, 12, 9), aabb2d_shape_circle(0, 0, 7),
                                   aabb2d_shape_capsule(0, 0, 9, 5, 3)};
    aabb2d_world *world =
        aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = COLLIDER_COUNT + 2});
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells, .columns = 2, .rows = 2, .tile_size = {30, 30}});
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, hill, 3, true);
    for (int i = 0; i < COLLIDER_COUNT; i++) {
        ids[i] = aabb2d_add(
            world, &(aabb2d_collider_desc){
                       .kind = i % 4, .shape = shapes[i % 3], .position = place_of(i, 300), .is_trigger = i % 7 == 0});
    }
    aabb2d_update(world, 1.0f / 60);
    aabb2d_set_position(world, ids[2], (aabb2d_vec){-50, -50}); /* a change that no update has seen */
    shared_world = world;
}

static uint64_t ask_about(const aabb2d_world *world, int i) {
    const aabb2d_shape probe = aabb2d_shape_circle(0, 0, 10);
    const aabb2d_vec place = place_of(i + 1000, 300), delta = {90, -70};
    aabb2d_item items[4];
    aabb2d_hit hits[4];
    aabb2d_event events[4];
    aabb2d_collider_desc desc;
    const int counts[] = {
        aabb2d_query_point(world, place, NULL, items, 4, NULL),
        aabb2d_query_box(world, aabb2d_bounds(world, ids[i]), NULL, items, 4, NULL),
        aabb2d_query_shape(world, &probe, place, NULL, items, 4, NULL),
        aabb2d_query_nearest(world, place, 20, NULL, NULL),
        aabb2d_cast_ray(world, place, delta, NULL, hits),
        aabb2d_cast_shape(world, &probe, place, delta, NULL, hits),
        aabb2d_cast_ray_all(world, place, delta, NULL, hits, 4, NULL),
        aabb2d_cast_shape_all(world, &probe, place, delta, NULL, hits, 4, NULL),
        aabb2d_fits(world, ids[i], NULL, place, NULL),
        aabb2d_contact_between(world, ids[i], ids[0], NULL),
        aabb2d_contacts(world, ids[i], events, 4, NULL),
        aabb2d_get(world, ids[i], &desc),
        aabb2d_get(world, 0, &desc), /* a refusal writes nothing either */
    };
    uint64_t answer = 0;
    for (size_t k = 0; k < sizeof counts / sizeof counts[0]; k++) answer = answer * 5 + (uint64_t)counts[k];
    return answer;
}

static void count_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *answer) {
    (void)from;
    (void)to;
    *(uint64_t *)answer += color;
}

static void *ask_everything(void *self) {
    const aabb2d_world *world = shared_world;
    uint64_t answer = aabb2d_world_hash(world) + aabb2d_validate(world);
    answer += (uint64_t)aabb2d_world_stats(world).contacts.used;
    aabb2d_draw(world, &(aabb2d_draw_desc){.line = count_line, .context = &answer});
    for (int i = 0; i < COLLIDER_COUNT; i++) answer = answer * 31 + ask_about(world, i);
    ((worker *)self)->answer = answer;
    return NULL;
}

static bool queries_agree(bool has_race) {
    worker workers[THREAD_COUNT], alone;
    start_workers(workers, ask_everything);
    if (has_race) aabb2d_set_tag(shared_world, ids[0], 1);
    join_workers(workers);
    ask_everything(&alone);
    for (int i = 0; i < THREAD_COUNT; i++) {
        if (workers[i].answer != alone.answer) return false;
    }
    return true;
}

static void *run_share(void *self) {
    const worker *share = self;
    for (int32_t i = share->index; i < share->task_count; i += THREAD_COUNT) share->task(i, share->task_data);
    return NULL;
}

static void run_on_threads(aabb2d_task_fn *task, void *task_data, int32_t count, void *most_tasks) {
    worker workers[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (worker){.task = task, .task_data = task_data, .task_count = count};
    }
    start_workers(workers, run_share);
    join_workers(workers);
    if (count > *(int32_t *)most_tasks) *(int32_t *)most_tasks = count;
}

static int find_pairs(const aabb2d_batch_desc *desc, aabb2d_pair *out) {
    const size_t size = aabb2d_batch_size(desc);
    void *scratch = malloc(size);
    const int count = aabb2d_batch_pairs(desc, scratch, size, out, PAIR_CAPACITY, NULL);
    free(scratch);
    return count;
}

static bool batch_agrees(aabb2d_batch_desc desc) {
    static aabb2d_pair alone[PAIR_CAPACITY], threaded[PAIR_CAPACITY];
    int32_t most_tasks = 0;
    const int count = find_pairs(&desc, alone);
    desc.parallel_for = run_on_threads;
    desc.context = &most_tasks;
    return count > 0 && find_pairs(&desc, threaded) == count && most_tasks > 1 &&
           memcmp(alone, threaded, (size_t)count * sizeof alone[0]) == 0;
}

static bool batches_agree(void) {
    static aabb2d_box boxes[BOX_COUNT];
    static aabb2d_circle circles[BOX_COUNT];
    for (int i = 0; i < BOX_COUNT; i++) {
        circles[i] = (aabb2d_circle){place_of(i, 2000), (float)(2 + i % 9)};
        boxes[i] = aabb2d_box_from_corner(circles[i].center.y, circles[i].center.x, 14, (float)(3 + i % 17));
    }
    const aabb2d_batch_set all_boxes = {.boxes = boxes, .count = BOX_COUNT};
    const aabb2d_batch_set all_circles = {.circles = circles, .count = BOX_COUNT};
    return batch_agrees((aabb2d_batch_desc){.a = all_boxes}) && batch_agrees((aabb2d_batch_desc){.a = all_circles}) &&
           batch_agrees((aabb2d_batch_desc){.a = all_circles, .b = {.boxes = boxes, .count = 100}});
}

int main(int argc, char **argv) {
    (void)argv;
    build_world();
    const char *fault = !queries_agree(argc > 1) ? "queries" : !batches_agree() ? "batches" : NULL;
    if (fault != NULL) printf("threaded %s differ from those on one thread\n", fault);
    return fault != NULL;
}
