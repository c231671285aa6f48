/* The browser front end's half in WebAssembly: page.html calls these. */
#include "swarm.h"
#include "view.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

static app demo;
static uint32_t pixels[SWARM_WIDTH * SWARM_HEIGHT];

/* A canvas wants the bytes red, green, blue and alpha. */
static const uint32_t *as_image(int count) {
    for (int i = 0; i < count; i++)
        pixels[i] = 0xff000000u | (pixels[i] & 0xff) << 16 | (pixels[i] & 0xff00) | pixels[i] >> 16;
    return pixels;
}

void EXPORT(start)(void) { app_start(&demo); }
void EXPORT(key)(int code, bool is_down) { app_key(&demo, code, is_down); }
void EXPORT(pad)(uint32_t buttons) { app_pad(&demo, buttons); }
bool EXPORT(isOn)(int key) { return app_is_on(&demo, key); }
int EXPORT(setWidth)(int width) {
    app_set_width(&demo, width);
    return demo.width;
}
void EXPORT(advance)(float seconds) { app_advance(&demo, seconds); }
const uint32_t *EXPORT(draw)(void) {
    view_draw(&demo, pixels);
    return as_image(demo.width * APP_HEIGHT);
}

void EXPORT(startSwarm)(int count) { swarm_start(count); }
void EXPORT(stepSwarm)(bool has_pointer, float x, float y) { swarm_step(has_pointer ? &(aabb2d_vec){x, y} : NULL); }
int EXPORT(swarmBodies)(void) { return aabb2d_world_stats(swarm_world()).bodies.used - 1; /* less the stirrer */ }
const uint32_t *EXPORT(drawSwarm)(void) {
    swarm_draw(pixels);
    return as_image(SWARM_WIDTH * SWARM_HEIGHT);
}

/* For the page's test. */
float EXPORT(heroX)(void) { return game_feet(&demo.play).x; }
float EXPORT(heroY)(void) { return game_feet(&demo.play).y; }
float EXPORT(heroSpeed)(void) { return demo.play.hero.velocity.x; }
float EXPORT(cameraX)(void) { return demo.camera_x; }
int EXPORT(frame)(void) { return demo.play.frame; }
int EXPORT(finishedAt)(void) { return demo.play.finished_at; }
uint64_t EXPORT(hash)(void) { return aabb2d_world_hash(demo.play.world); }
bool EXPORT(isSwarmSound)(void) { return !aabb2d_last_error(swarm_world()) && aabb2d_validate(swarm_world()); }
