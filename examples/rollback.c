/* Rollback netcode. Each peer hears the other's input late, guesses meanwhile, and replays from a snapshot when it
   guessed wrong. A world is one block with no pointer to itself, so a snapshot is a struct assignment.
   A spectator joins late, perhaps on another kind of machine, so it is sent a save instead. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include "feel.h"

#include <inttypes.h>
#include <stdio.h>

enum { FRAMES = 600, JOINING = 250, HISTORY = 16, COLLIDERS = 16, LAYER_CRATE = 2, LEFT = 1, RIGHT = 2, JUMP = 4 };

typedef struct game {
    AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(COLLIDERS, 4, 0, 0, 0, AABB2D_NONE));
    aabb2d_character heroes[2];
    feel_state feels[2];
} game;

typedef struct peer {
    int player, lag;             /* the lag is in frames, and less than HISTORY */
    game live, history[HISTORY]; /* the state before each recent frame */
    uint8_t inputs[FRAMES][2];
    uint8_t last_heard;
    uint64_t hashes[FRAMES];
    int rollbacks;
} peer;

/* All that a late joiner is sent. A game would write its own state, here `feels`, in a portable form too. */
typedef struct welcome {
    unsigned char world[4096], heroes[2][600];
    size_t world_size, hero_sizes[2];
    feel_state feels[2];
} welcome;

static aabb2d_world *world_of(game *state) { return (aabb2d_world *)&state->memory; }

static aabb2d_world *empty_world(game *state) {
    return aabb2d_world_init(
        &state->memory, sizeof state->memory,
        &(aabb2d_world_desc){
            .max_colliders = COLLIDERS, .max_shapes = 4, .max_pairs = AABB2D_NONE, .gravity = {0, FEEL_GRAVITY}});
}

static bool start(game *state) {
    static const aabb2d_vec bowl[] = {{0, -400}, {0, -30}, {60, 0}, {240, 0}, {300, -30}, {300, -400}};
    aabb2d_world *world = empty_world(state);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.material.friction = 1}, bowl, 6, false);
    for (int i = 0; i < 4; i++) {
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                  .shape = aabb2d_shape_rect(0, 0, 16, 16),
                                                  .position = {140, -20 - 20 * (float)i},
                                                  .layer = LAYER_CRATE,
                                                  .material.friction = 1});
    }
    for (int i = 0; i < 2; i++) {
        state->heroes[i].push_layers = LAYER_CRATE;
        state->heroes[i].id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                        .shape = aabb2d_shape_rect(-5, -20, 10, 20),
                                                                        .position = {100 + 100 * (float)i, 0}});
    }
    return world && !aabb2d_last_error(world);
}

static void simulate(peer *self, int frame) {
    game *state = &self->live;
    self->history[frame % HISTORY] = *state;
    for (int i = 0; i < 2; i++) {
        const uint8_t buttons = self->inputs[frame][i];
        const feel_input input = {.run = (float)(!!(buttons & RIGHT) - !!(buttons & LEFT)), .jump = buttons & JUMP};
        feel_step(world_of(state), &state->heroes[i], &state->feels[i], input, 1.0f / 60);
    }
    aabb2d_update(world_of(state), 1.0f / 60);
    self->hashes[frame] = aabb2d_world_hash(world_of(state));
}

/* Stands in for two people with gamepads. */
static uint8_t buttons_of(int player, int frame) {
    const uint32_t beat = (uint32_t)frame / (player ? 17u : 23u) + 100u * (uint32_t)player;
    return (uint8_t)(beat * 2654435761u >> 29);
}

/* The other player's input for an old frame arrives, when `played` frames have been simulated. */
static void receive(peer *self, int frame, uint8_t buttons, int played) {
    const int other = 1 - self->player;
    self->last_heard = buttons;
    if (self->inputs[frame][other] == buttons) return;
    self->live = self->history[frame % HISTORY];
    self->rollbacks++;
    for (; frame < played; frame++) {
        self->inputs[frame][other] = buttons;
        simulate(self, frame);
    }
}

static welcome packet;

static void send_welcome(game *state) {
    packet.world_size = aabb2d_save(world_of(state), packet.world, sizeof packet.world);
    for (int i = 0; i < 2; i++) {
        packet.hero_sizes[i] = aabb2d_save_character(&state->heroes[i], packet.heroes[i], sizeof packet.heroes[i]);
        packet.feels[i] = state->feels[i];
    }
}

/* The spectator builds no level: ids, contacts and sleep all come with the save. It plays only confirmed inputs. */
static bool join_and_watch(peer *self) {
    game *state = &self->live;
    if (packet.world_size > sizeof packet.world || !aabb2d_load(empty_world(state), packet.world, packet.world_size))
        return false;
    for (int i = 0; i < 2; i++) {
        if (!aabb2d_load_character(&state->heroes[i], packet.heroes[i], packet.hero_sizes[i])) return false;
        state->feels[i] = packet.feels[i];
    }
    for (int frame = JOINING; frame < FRAMES; frame++) {
        for (int i = 0; i < 2; i++) self->inputs[frame][i] = buttons_of(i, frame);
        simulate(self, frame);
    }
    return true;
}

static void play(peer *self) {
    const int other = 1 - self->player;
    for (int now = 0; now < FRAMES + self->lag; now++) {
        const int sent = now - self->lag;
        if (sent >= 0) receive(self, sent, buttons_of(other, sent), now < FRAMES ? now : FRAMES);
        /* Every input before that frame is now known, so no rollback will change this state. */
        if (sent == JOINING && self->player == 0) send_welcome(&self->history[JOINING % HISTORY]);
        if (now >= FRAMES) continue;
        self->inputs[now][self->player] = buttons_of(self->player, now);
        self->inputs[now][other] = self->last_heard;
        simulate(self, now);
    }
}

static peer peers[2], spectator;

int main(void) {
    for (int i = 0; i < 2; i++) {
        peers[i].player = i;
        peers[i].lag = 3 + 6 * i;
        if (!start(&peers[i].live)) return 1;
        play(&peers[i]);
        printf("Peer %d: inputs %d frames late, %d rollbacks, last hash %016" PRIx64 "\n", i, peers[i].lag,
               peers[i].rollbacks, peers[i].hashes[FRAMES - 1]);
    }
    int agreed = 0;
    for (int frame = 0; frame < FRAMES; frame++) agreed += peers[0].hashes[frame] == peers[1].hashes[frame];
    printf("The hashes agree on %d of %d frames. A snapshot is %zu bytes.\n", agreed, FRAMES, sizeof(game));

    int followed = 0;
    if (!join_and_watch(&spectator)) return 1;
    for (int frame = JOINING; frame < FRAMES; frame++) followed += spectator.hashes[frame] == peers[1].hashes[frame];
    printf("A spectator joins at frame %d from a save of %zu bytes, and agrees on %d of the %d frames left.\n", JOINING,
           packet.world_size, followed, FRAMES - JOINING);

    const bool all_agree = agreed == FRAMES && followed == FRAMES - JOINING;
    const bool has_moved = peers[0].hashes[0] != peers[0].hashes[FRAMES - 1];
    return all_agree && has_moved && peers[0].rollbacks > 0 && peers[1].rollbacks > 0 ? 0 : 1;
}
