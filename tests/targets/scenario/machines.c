/* Things that turn and are attached, with their riders, in a world whose moves are simultaneous or not. */
#include "scenario.h"

enum { YARD_CAPACITY = 48, YARD_FRAMES = 120, RIDERS = 6, BALLS = 10, BULLETS = 3 };

static struct {
    aabb2d_id seesaw, cabin, flipper, sword, balls[BALLS], bullets[BULLETS];
    aabb2d_character riders[RIDERS];
} yard;
static struct { int rides, pushes, impacts, meetings; } met;

static aabb2d_id add_platform(aabb2d_world *world, aabb2d_shape shape, aabb2d_vec position, float angle) {
    return aabb2d_add(world, &(aabb2d_collider_desc){
                                 .kind = AABB2D_KIND_PLATFORM, .shape = shape, .position = position, .angle = angle});
}

static void add_machines(aabb2d_world *world) {
    static const aabb2d_vec walls[] = {{0, 0}, {400, 0}, {400, 300}, {200, 330}, {0, 300}};
    static const aabb2d_vec cup[] = {{-40, -30}, {-40, 0}, {40, 0}};
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.is_hollow = true}, walls, LENGTH(walls), true);
    yard.seesaw = add_platform(world, aabb2d_shape_rect(-70, 0, 140, 6), (aabb2d_vec){100, 120}, -0.1f);
    yard.flipper = add_platform(world, aabb2d_shape_capsule(0, 0, 70, 0, 5), (aabb2d_vec){160, 280}, 0.4f);
    const aabb2d_collider_desc cabin = {.kind = AABB2D_KIND_PLATFORM, .position = {290, 120}};
    yard.cabin = aabb2d_add_outline(world, &cabin, cup, LENGTH(cup), false);
    const aabb2d_id door = add_platform(world, aabb2d_shape_rect(0, -30, 4, 30), (aabb2d_vec){330, 120}, 0);
    fold(aabb2d_attach(world, door, yard.cabin));
    fold(aabb2d_parent(world, door));
    aabb2d_add(world, &(aabb2d_collider_desc){
                          .shape = aabb2d_shape_circle(0, 0, 20), .position = {300, 270}, .material.kick = 211.7f});
}

static aabb2d_character add_rider(aabb2d_world *world, int index) {
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR,
                                       .shape = index % 2 ? aabb2d_shape_capsule(0, -9, 0, -5, 4.9f)
                                                          : aabb2d_shape_rect(-5, -12, 10, 12),
                                       .position = {(float)(index < 3 ? 60 + 30 * index : 200 + 22 * index), 105},
                                       .reports_touches = index < 2,
                                       .yield_mass = index % 3 == 2 ? 2.0f : 0.0f};
    return (aabb2d_character){.id = aabb2d_add(world, &desc),
                              .step_height = 3,
                              .corner_slip = 3.3f,
                              .is_whole_pixel = index == 4,
                              .clings = index == 3,
                              .is_top_down = index == 5,
                              .ground_snap = index == 1 ? 2.5f : 0,
                              .max_depenetration = index == 2 ? 0.7f : 0,
                              .slip_ways = index == 0 ? AABB2D_SLIP_DOWN | AABB2D_SLIP_GROUNDED : 0};
}

static void add_movers(aabb2d_world *world) {
    for (int i = 0; i < RIDERS; i++) yard.riders[i] = add_rider(world, i);
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR,
                                 .shape = aabb2d_shape_rect(0, -1, 45, 2),
                                 .position = aabb2d_position(world, yard.riders[0].id),
                                 .is_trigger = true};
    yard.sword = aabb2d_add(world, &desc);
    fold(aabb2d_attach(world, yard.sword, yard.riders[0].id));
    desc.shape = aabb2d_shape_circle(0, 0, 2.1f);
    for (int i = 0; i < BULLETS; i++) yard.bullets[i] = aabb2d_add(world, &desc);
    for (int i = 0; i < BALLS; i++) {
        desc = (aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                      .shape = aabb2d_shape_circle(0, 0, 7.3f),
                                      .position = {(float)(60 + 30 * i), (float)(200 + i)},
                                      .material.bounce = i % 3 ? 0.9f : 1,
                                      .body.mass = (float)(1 + i % 4),
                                      .reports_touches = i % 2 == 0};
        yard.balls[i] = aabb2d_add(world, &desc);
    }
}

static void turn(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta, float radians) {
    aabb2d_hit hits[4];
    const aabb2d_move_desc desc = {.hits = hits, .hit_capacity = LENGTH(hits), .turn = radians};
    const aabb2d_move_result result = aabb2d_move(world, id, delta, &desc);
    fold_move(&result);
    fold_hits(hits, result.listed_count);
    fold_float(aabb2d_angle(world, id));
    met.pushes += result.hit_count;
}

static void move_machines(aabb2d_world *world, int frame) {
    const aabb2d_vec still = {0, 0};
    turn(world, yard.seesaw, still, frame / 30 % 2 ? -0.011f : 0.011f);
    turn(world, yard.cabin, (aabb2d_vec){frame / 20 % 2 ? -0.7f : 0.7f, 0.3f}, frame / 25 % 2 ? 0.005f : -0.005f);
    turn(world, yard.flipper, still, frame / 5 % 2 ? 0.21f : -0.21f);
    turn(world, yard.sword, still, random_float(-1, 2));
    if (frame % 40 == 39) fold(aabb2d_set_angle(world, yard.sword, random_float(-9, 9)));
    for (int i = 0; i < BULLETS; i++) {
        if (frame % 8 == i) fold(aabb2d_set_position(world, yard.bullets[i], random_vec(50, 280)));
        turn(world, yard.bullets[i], random_vec(-40, 40), 0);
    }
}

static void move_rider(aabb2d_world *world, aabb2d_character *rider) {
    if (one_in(15)) rider->velocity.x = random_float(-60, 60);
    rider->velocity.y = rider->on_floor && one_in(30) ? -200 : (float)((int)rider->velocity.y + 15);
    fold(aabb2d_move_and_slide(world, rider, FRAME_TIME));
    fold_character(rider);
    met.rides += rider->on_floor && rider->floor_velocity.y != 0;
    met.impacts += rider->wall_impact.speed > 0;
}

static void update_balls(aabb2d_world *world, int frame) {
    aabb2d_vec values[BALLS];
    for (int i = 0; i < BALLS; i++) values[i] = random_vec(-400, 400);
    if (frame % 50 == 0) fold((uint32_t)aabb2d_set_velocities(world, yard.balls, values, BALLS));
    aabb2d_update(world, frame % 7 ? FRAME_TIME : 1.0f / 45);
    fold_list(values, sizeof values[0], aabb2d_positions(world, yard.balls, values, BALLS), BALLS);
    fold_list(values, sizeof values[0], aabb2d_velocities(world, yard.balls, values, BALLS), BALLS);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    fold_events(events, count);
    for (int i = 0; i < count; i++) met.meetings += events[i].speed > 0 && events[i].time < 1;
}

/* Saves and loads in place, away from the origin. */
static void reload(aabb2d_world *world) {
    static unsigned char bytes[32768];
    aabb2d_world_desc least;
    fold(aabb2d_shift_origin(world, (aabb2d_vec){1000.3f, -64}));
    size_t size = aabb2d_save(world, bytes, sizeof bytes);
    require(size <= sizeof bytes && aabb2d_saved_desc(bytes, size, &least) && aabb2d_load(world, bytes, size),
            "a save");
    for (size_t i = 0; i < size && i < sizeof bytes; i++) fold(bytes[i]);
    size = aabb2d_save_character(&yard.riders[0], bytes, sizeof bytes);
    require(aabb2d_load_character(&yard.riders[0], bytes, size), "a saved character");
    fold(aabb2d_shift_origin(world, (aabb2d_vec){-1000.3f, 64}));
}

void run_machines(void) {
    static AABB2D_WORLD_MEMORY(memory, YARD_CAPACITY);
    for (int run = 0; run < 2; run++) {
        const aabb2d_world_desc desc = {
            .max_colliders = YARD_CAPACITY, .gravity = {0, 500}, .has_simultaneous_moves = run};
        aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &desc);
        add_machines(world);
        add_movers(world);
        for (int frame = 0; frame < YARD_FRAMES; frame++) {
            move_machines(world, frame);
            for (int i = 0; i < RIDERS; i++) move_rider(world, &yard.riders[i]);
            update_balls(world, frame);
            if (frame % 4 == 0) ask_world(world, frame % 8 ? yard.seesaw : yard.sword);
            if (frame == YARD_FRAMES / 2) reload(world);
            if (frame % 10 == 0) fold_wide(aabb2d_world_hash(world));
        }
        draw_world(world);
        require(aabb2d_validate(world) && aabb2d_last_error(world) == NULL, "machines that are not refused");
    }
    require(met.rides >= 100 && met.pushes >= 20, "rides on what turns, and pushes");
    require(met.impacts > 0 && met.meetings >= 50, "impacts and timed events");
    end_stage("machines");
}
