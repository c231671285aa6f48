/* Plays the level with no front end: the whole tour, then each hazard. Its last line is the tour's outcome, which the
   page must match bit for bit. */
#include "check.h"
#include "tour.h"

#include <inttypes.h>

static game play;

static void hold(feel_input input, int frames) {
    while (frames-- > 0) game_step(&play, input);
}

static void start_at(float x, float y) {
    game_start(&play);
    aabb2d_set_position(play.world, play.hero.id, (aabb2d_vec){x, y});
}

static void test_tour(void) {
    bool stood_on[LEVEL_TILE_COUNT] = {false}, rode[MACHINE_COUNT] = {false};
    bool was_clear = true, has_pushed = false, has_kicked = false;
    tour guide = {0};
    for (game_start(&play); !play.finished_at && play.frame < 60 * 60;) {
        game_step(&play, tour_input(&guide, &play));
        stood_on[play.hero.floor_hit.cell_value] = true;
        for (int i = 0; i < MACHINE_COUNT; i++) rode[i] |= play.hero.floor_hit.id == play.machines[i];
        for (const crate *box = play.crates; box < play.crates + play.crate_count; box++) {
            has_pushed |=
                play.hero.floor_hit.id == box->id && aabb2d_position(play.world, box->id).x > box->home.x + TILE;
        }
        has_kicked |= play.feel.kick_left > 0;
        was_clear &= aabb2d_fits(play.world, play.hero.id, NULL, game_feet(&play), NULL);
    }
    check("the tour reaches the flag alive, with every coin",
          play.finished_at && play.deaths == 0 && play.coins == play.coin_total);
    check("it crosses slopes, planks, the belt and ice",
          stood_on['b'] && stood_on['`'] && stood_on[CELL_PLANK] && stood_on[CELL_BELT] && stood_on[CELL_ICE]);
    check("it rides both lifts, climbs a pushed crate and jumps off a wall",
          rode[MACHINE_LIFT] && rode[MACHINE_FERRY] && has_pushed && has_kicked);
    check("the hero is never inside anything", was_clear);
    check("no call is refused, and the world is sound", !aabb2d_last_error(play.world) && aabb2d_validate(play.world));
}

static void test_hazards(void) {
    const feel_input idle = {0};
    start_at(344, 304);
    hold((feel_input){.run = -1}, 45);
    check("spikes kill", play.deaths == 1);
    hold(idle, 60);
    check("the hero returns at the last lamp", game_feet(&play).x == 344 && play.hero.on_floor && play.deaths == 1);

    start_at(560, 304);
    hold(idle, 40);
    check("the belt carries", game_feet(&play).x > 585 && game_feet(&play).x < 591 && play.deaths == 0);
    hold(idle, 26);
    check("the crusher kills", play.deaths == 1);

    start_at(312, 112);
    hold(idle, 10);
    const float upper = game_feet(&play).y;
    hold((feel_input){.drop = true}, 1);
    hold(idle, 40);
    check("down drops through one plank and lands on the next", upper == 112 && game_feet(&play).y == 160);
}

/* True when the hero lands on the collider within a few frames, and then stands on it for all of these. */
static bool rides(aabb2d_id id, int frames) {
    hold((feel_input){0}, 10);
    while (frames-- > 0 && play.hero.floor_hit.id == id) hold((feel_input){0}, 1);
    return play.hero.floor_hit.id == id;
}

static void test_turning(void) {
    start_at(SEESAW_X + 28, SEESAW_Y - BEAM);
    check("the seesaw tips under the hero",
          rides(play.seesaw, 90) && aabb2d_angle(play.world, play.seesaw) > 0.2f && game_feet(&play).y > SEESAW_Y);

    start_at(WHEEL_X - 28, WHEEL_Y - BEAM);
    check("the wheel lifts the hero", rides(play.wheel, 50) && game_feet(&play).y < WHEEL_Y - 16);
    hold((feel_input){0}, 600);
    check("and tips it off unharmed",
          play.deaths == 0 && !play.hero.is_stuck && game_feet(&play).y > WHEEL_Y + WHEEL_ARM);
}

int main(void) {
    test_hazards();
    test_turning();
    test_tour();
    printf("%d %016" PRIx64 "\n", play.finished_at, aabb2d_world_hash(play.world));
    return failures > 0;
}
