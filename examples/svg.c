/* Debug drawing needs only a callback for lines. These write a world, and a cast through it, to world.svg. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

typedef struct picture {
    FILE *file;
    int lines, fills;
} picture;

static AABB2D_WORLD_MEMORY(memory, 16);

static void write_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    picture *svg = context;
    fprintf(svg->file, "<path d='M%g %gL%g %g' stroke='#%06x'/>\n", from->x, from->y, to->x, to->y, (unsigned)color);
    svg->lines++;
}

static void write_fill(const aabb2d_vec *points, int32_t count, uint32_t color, void *context) {
    picture *svg = context;
    fprintf(svg->file, "<polygon fill='#%06x' opacity='.25' points='", (unsigned)color);
    for (int32_t i = 0; i < count; i++) fprintf(svg->file, "%g,%g ", points[i].x, points[i].y);
    fputs("'/>\n", svg->file);
    svg->fills++;
}

static aabb2d_world *make_scene(void) {
    static const aabb2d_vec ground[] = {{10, 190},  {120, 190}, {190, 150}, {250, 150},
                                        {290, 190}, {390, 190}, {390, 215}, {10, 215}};
    aabb2d_world *world =
        aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 16, .gravity = {0, 600}});
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.material.friction = 1}, ground, 8, true);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_segment(190, 80, 260, 80), .one_way = {0, -1}});
    aabb2d_add(world,
               &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_rect(300, 60, 70, 10)});
    aabb2d_add(world,
               &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_capsule(50, 160, 50, 180, 10)});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(72, 160, 18), .is_trigger = true});
    for (int i = 0; i < 3; i++) {
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                  .shape = aabb2d_shape_rect(0, 0, 24, 24),
                                                  .position = {330 + 4 * (float)i, 160 - 30 * (float)i}});
    }
    for (int frame = 0; frame < 120; frame++) aabb2d_update(world, 1.0f / 60);
    return world;
}

int main(void) {
    const aabb2d_world *world = make_scene();
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 10);
    const aabb2d_vec origin = {50, 40}, delta = {130, 160};
    aabb2d_hit hit;
    const bool has_hit = aabb2d_cast_shape(world, &ball, origin, delta, NULL, &hit);

    picture svg = {.file = fopen("world.svg", "w")};
    if (!svg.file) {
        perror("world.svg");
        return 1;
    }
    fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 225' stroke-linecap='round'>\n"
          "<rect width='400' height='225' fill='#14162b'/>\n",
          svg.file);
    const aabb2d_draw_desc pen = {.line = write_line, .fill = write_fill, .context = &svg, .hide = AABB2D_DRAW_GRID};
    const bool is_drawn =
        aabb2d_draw(world, &pen) && aabb2d_draw_cast(&ball, origin, delta, has_hit ? &hit : NULL, &pen);
    fputs("</svg>\n", svg.file);
    const bool is_saved = fclose(svg.file) == 0;

    printf("Wrote world.svg: %d lines and %d fills.\n", svg.lines, svg.fills);
    return is_drawn && is_saved && has_hit && svg.lines > 0 && svg.fills > 0 ? 0 : 1;
}
