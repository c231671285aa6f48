/* Adds an imported map to a world with just the room that its header asks for, and answers one question in JSON:

     describe                    the levels, and how much of each pool is used
     point X Y IGNORE            what is there, triggers too, but for these layers
     ray X Y DX DY               what a ray hits, or null
     picture X Y WIDTH HEIGHT R  rows of 1 and 0: whether anything is within R of each pixel's centre

   The tests link it with a few lines that define the linked_ names from the header. */
#include "../../examples/importer/imported.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const imported_level *const linked_levels;
extern const int linked_level_count, linked_colliders, linked_shapes, linked_extras;
bool linked_add(aabb2d_world *world);

/* Each byte becomes the character with its code. */
static void print_text(const char *key, const char *text) {
    printf("\"%s\": \"", key);
    for (; *text; text++) printf("\\u%04x", (unsigned char)*text);
    printf("\", ");
}

static void print_box(aabb2d_box box) {
    printf("\"bounds\": [%.9g, %.9g, %.9g, %.9g], ", box.min.x, box.min.y, box.max.x, box.max.y);
}

/* Ends an object. */
static void print_properties(const imported_properties *properties) {
    printf("\"properties\": [");
    for (int i = 0; i < properties->count; i++) {
        const imported_property *const property = imported_find(properties, properties->items[i].name);
        printf("%s{", i ? ", " : "");
        print_text("name", property->name);
        print_text("text", property->text);
        printf("\"number\": %.17g}", property->number);
    }
    printf("]}");
}

static void print_entity(const imported_entity *entity) {
    printf("{");
    print_text("name", entity->name);
    print_text("type", entity->type);
    print_text("layer", entity->layer);
    print_text("id", entity->id);
    print_box(entity->bounds);
    printf("\"position\": [%.9g, %.9g], \"angle\": %.9g, \"gid\": %lu, \"path\": [", entity->position.x,
           entity->position.y, entity->angle, (unsigned long)entity->gid);
    for (int i = 0; i < entity->path_count; i++)
        printf("%s%g, %g", i ? ", " : "", entity->path[i].x, entity->path[i].y);
    printf("], ");
    print_properties(&entity->properties);
}

static void print_level(const imported_level *level) {
    printf("{");
    print_text("name", level->name);
    print_text("world", level->world);
    print_text("spawn", level->spawn ? level->spawn->id : "");
    print_box(level->bounds);
    printf("\"entities\": [");
    for (int i = 0; i < level->entity_count; i++) {
        printf("%s", i ? ", " : "");
        print_entity(&level->entities[i]);
    }
    printf("], \"tilemaps\": [");
    for (int i = 0; i < level->tilemap_count; i++) {
        const imported_tilemap *const map = &level->tilemaps[i];
        printf("%s{\"cells\": %ld, \"bits\": %d, \"merges\": %d}", i ? ", " : "", (long)map->columns * map->rows,
               (int)map->cell_bits, map->merges_contacts);
    }
    printf("], ");
    print_properties(&level->properties);
}

static void describe(const aabb2d_world *world) {
    const aabb2d_stats stats = aabb2d_world_stats(world);
    printf("{\"used\": [%d, %d, %d], \"asked\": [%d, %d, %d], \"levels\": [", (int)stats.colliders.used,
           (int)stats.shapes.used, (int)stats.extras.used, linked_colliders, linked_shapes, linked_extras);
    for (int i = 0; i < linked_level_count; i++) {
        printf("%s", i ? ", " : "");
        print_level(&linked_levels[i]);
    }
    printf("]}");
}

static void print_item(const aabb2d_world *world, const aabb2d_item *item) {
    for (int i = 0; i < linked_level_count; i++) {
        const imported_entity *const entity = imported_entity_of(&linked_levels[i], aabb2d_tag(world, item->id));
        const imported_tilemap *const map = imported_tilemap_of(&linked_levels[i], aabb2d_tag(world, item->id));
        if (entity) print_entity(entity);
        if (!map) continue;
        printf("{\"cell\": [%d, %d], \"tile\": %lu, ", (int)item->cell_x, (int)item->cell_y,
               (unsigned long)map->sources[item->cell_value].id);
        print_text("layer", map->layer);
        print_text("type", map->sources[item->cell_value].type);
        print_properties(&map->sources[item->cell_value].properties);
    }
}

static void ask_point(const aabb2d_world *world, aabb2d_vec at, uint32_t ignore) {
    aabb2d_item items[16];
    const int solids = aabb2d_query_point(world, at, &(aabb2d_filter){.ignore = ignore}, items, 16, NULL);
    const int count =
        aabb2d_query_point(world, at, &(aabb2d_filter){.ignore = ignore, .includes_triggers = true}, items, 16, NULL);
    printf("{\"solids\": %d, \"items\": [", solids);
    for (int i = 0; i < count; i++) {
        printf("%s", i ? ", " : "");
        print_item(world, &items[i]);
    }
    printf("]}");
}

static void ask_ray(const aabb2d_world *world, aabb2d_vec origin, aabb2d_vec delta) {
    aabb2d_hit hit;
    if (!aabb2d_cast_ray(world, origin, delta, NULL, &hit)) {
        printf("null");
        return;
    }
    const aabb2d_material material = hit.material;
    printf("{\"point\": [%g, %g], \"friction\": %g, \"bounce\": %g, \"conveyor\": [%g, %g], \"kick\": %g}", hit.point.x,
           hit.point.y, material.friction, material.bounce, material.surface_velocity.x, material.surface_velocity.y,
           material.kick);
}

static void ask_picture(const aabb2d_world *world, aabb2d_vec corner, int width, int height, float reach) {
    const aabb2d_filter all = {.includes_triggers = true};
    for (int y = 0; y < height; y++) {
        printf("%s\"", y ? ", " : "[");
        for (int x = 0; x < width; x++) {
            const aabb2d_vec at = {corner.x + (float)x + 0.5f, corner.y + (float)y + 0.5f};
            aabb2d_nearest nearest;
            putchar(aabb2d_query_nearest(world, at, reach, &all, &nearest) ? '1' : '0');
        }
        printf("\"");
    }
    printf("]");
}

/* Every question is put to a world that has been saved, emptied, loaded and bound again. */
static bool reload(aabb2d_world *world, size_t world_size, const aabb2d_world_desc *desc) {
    const size_t size = aabb2d_save(world, NULL, 0);
    void *const bytes = malloc(size);
    aabb2d_id *const ids = malloc((size_t)desc->max_colliders * sizeof *ids);
    bool is_sound = bytes && ids && aabb2d_save(world, bytes, size) && aabb2d_world_init(world, world_size, desc) &&
                    aabb2d_load(world, bytes, size);
    const int count = is_sound ? aabb2d_colliders(world, ids, desc->max_colliders, NULL) : 0;
    for (int i = 0; i < linked_level_count; i++)
        is_sound = is_sound && imported_rebind_level(world, &linked_levels[i], ids, count);
    free(ids);
    free(bytes);
    return is_sound;
}

int main(int argc, char **argv) {
    const aabb2d_world_desc desc = {.max_colliders = linked_colliders > 0 ? linked_colliders : 1,
                                    .max_shapes = linked_shapes > 0 ? linked_shapes : AABB2D_NONE,
                                    .max_extras = linked_extras > 0 ? linked_extras : AABB2D_NONE};
    const size_t size = aabb2d_world_size(&desc);
    void *const memory = malloc(size);
    aabb2d_world *const world = aabb2d_world_init(memory, size, &desc);
    const bool is_sound =
        argc > 1 && world && linked_add(world) && reload(world, size, &desc) && aabb2d_validate(world);
    float numbers[5] = {0};
    for (int i = 2; i < argc && i < 7; i++) numbers[i - 2] = strtof(argv[i], NULL);
    const aabb2d_vec at = {numbers[0], numbers[1]};

    if (!is_sound) {
        (void)fprintf(stderr, "%s\n", argc > 1 ? aabb2d_last_error(world) : "probe: ask a question");
    } else if (strcmp(argv[1], "point") == 0) {
        ask_point(world, at, (uint32_t)numbers[2]);
    } else if (strcmp(argv[1], "ray") == 0) {
        ask_ray(world, at, (aabb2d_vec){numbers[2], numbers[3]});
    } else if (strcmp(argv[1], "picture") == 0) {
        ask_picture(world, at, (int)numbers[2], (int)numbers[3], numbers[4]);
    } else {
        describe(world);
    }
    free(memory);
    return is_sound ? 0 : 1;
}
