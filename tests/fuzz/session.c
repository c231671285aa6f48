/* The life of a session: its world, each step, and the emptying at the end. */
#include "session.h"

#include <string.h>

bool begin_session(session *s, input in, int dirt) {
    memset(s, 0, sizeof *s);
    s->in = in;
    s->dirt = dirt;
    s->desc = take_world_desc(&s->in);
    s->size = aabb2d_world_size(&s->desc);
    void *memory = dirty_block(s, s->size);
    s->world = aabb2d_world_init(memory, s->size, &s->desc);
    if (!s->world) free(memory);
    return s->world != NULL;
}

void end_session(session *s) {
    while (s->count > 0) {
        CHECK(aabb2d_remove(s->world, s->things[--s->count].id));
        free_map(s->things[s->count].map);
    }
    aabb2d_update(s->world, 0);
    check_events(s);
    const aabb2d_stats stats = aabb2d_world_stats(s->world);
    CHECK(s->open_count == 0 && stats.shapes.used + stats.extras.used + stats.bodies.used + stats.contacts.used == 0);
    free(s->world);
}

bool take_step(session *s) {
    clear_refusals();
    aabb2d_clear_error(s->world);
    const bool is_done = (take_one_in(&s->in, 5) ? ask_question : make_change)(s);
    CHECK(is_done || refusal_count() > 0);
    if (is_done) follow_children(s);
    if (is_done) note_int(s, (int64_t)aabb2d_world_hash(s->world));
    return is_done;
}
