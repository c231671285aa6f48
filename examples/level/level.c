/* The level reader: text to plain data, then plain data to a world. */
#include "level.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Lines and words ---- */

typedef struct level_span {
    const char *start;
    size_t length;
} level_span;

typedef struct level_parser {
    level_span text; /* what follows the current line */
    level_span rest; /* what is left of the current line */
    int line;
    int first_uses[LEVEL_LETTERS]; /* the first row that holds each letter */
    char quoted[48];
    level_data *level;
    level_error *error;
} level_parser;

#ifdef __MINGW_PRINTF_FORMAT /* where a plain `printf` means Microsoft's, which lacks %zu */
__attribute__((format(__MINGW_PRINTF_FORMAT, 3, 4)))
#elif defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
static void
level_explain(level_error *error, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->line = line;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

/* Each fills in the error, and is false. */
#define LEVEL_FAIL(error, line, ...) (level_explain(error, line, __VA_ARGS__), false)
#define LEVEL_REFUSE(parser, ...) LEVEL_FAIL((parser)->error, (parser)->line, __VA_ARGS__)

/* A word made fit for a message: cut short, with anything but printable ASCII as \xNN. */
static const char *level_quote(level_parser *parser, level_span word) {
    size_t used = 0, i = 0;
    for (; i < word.length && used + 8 < sizeof parser->quoted; i++) {
        const unsigned char c = (unsigned char)word.start[i];
        used += (size_t)snprintf(parser->quoted + used, 5, c >= ' ' && c <= '~' ? "%c" : "\\x%02X", c);
    }
    (void)snprintf(parser->quoted + used, 4, "%s", i < word.length ? "..." : "");
    return parser->quoted;
}

static bool level_is_space(char c) { return c == ' ' || c == '\t'; }

static bool level_is(level_span word, const char *text) {
    return word.length == strlen(text) && memcmp(word.start, text, word.length) == 0;
}

static level_span level_take(level_span *from, size_t length) {
    const level_span taken = {from->start, length};
    from->start += length;
    from->length -= length;
    return taken;
}

static bool level_skip(level_span *from, const char *prefix) {
    const size_t length = strlen(prefix);
    if (from->length < length || memcmp(from->start, prefix, length) != 0) return false;
    level_take(from, length);
    return true;
}

static void level_skip_spaces(level_span *from) {
    while (from->length > 0 && level_is_space(from->start[0])) level_take(from, 1);
}

/* Moves to the next line that is not blank, and trims it. A line ends with LF, CRLF or CR. */
static bool level_next_line(level_parser *parser) {
    level_span *const text = &parser->text, *const rest = &parser->rest;
    while (text->length > 0) {
        size_t length = 0;
        while (length < text->length && text->start[length] != '\n' && text->start[length] != '\r') length++;
        *rest = level_take(text, length);
        level_skip(text, "\r");
        level_skip(text, "\n");
        parser->line++;
        level_skip(rest, "\xEF\xBB\xBF"); /* on any line, as joined files have several */
        level_skip_spaces(rest);
        while (rest->length > 0 && level_is_space(rest->start[rest->length - 1])) rest->length--;
        if (rest->length > 0) return true;
    }
    return false;
}

/* Empty at the end of the line. */
static level_span level_next_word(level_parser *parser) {
    size_t length = 0;
    level_skip_spaces(&parser->rest);
    while (length < parser->rest.length && !level_is_space(parser->rest.start[length])) length++;
    return level_take(&parser->rest, length);
}

/* ---- Values ---- */

static bool level_read_double(level_parser *parser, const char *name, double *out) {
    const level_span word = level_next_word(parser);
    char digits[64] = {0}, *end = digits;
    if (word.length == 0) return LEVEL_REFUSE(parser, "the line ends before its %s", name);
    if (word.length < sizeof digits) memcpy(digits, word.start, word.length);
    if (strspn(digits, "0123456789+-.eE") == word.length) *out = strtod(digits, &end);
    if ((size_t)(end - digits) != word.length) {
        return LEVEL_REFUSE(parser, "%s is \"%s\", which is not a number such as 12 or -0.5", name,
                            level_quote(parser, word));
    }
    if (*out < -AABB2D_MAX_COORDINATE || *out > AABB2D_MAX_COORDINATE) {
        return LEVEL_REFUSE(parser, "%s is %s, beyond the limit of %g", name, digits, AABB2D_MAX_COORDINATE);
    }
    return true;
}

static bool level_read_float(level_parser *parser, const char *name, float *out) {
    double value = 0;
    if (!level_read_double(parser, name, &value)) return false;
    *out = (float)value;
    return true;
}

static bool level_read_size(level_parser *parser, const char *name, bool may_be_zero, float *out) {
    if (!level_read_float(parser, name, out)) return false;
    if (*out > 0 || (may_be_zero && *out == 0)) return true;
    return LEVEL_REFUSE(parser, "%s is %g, but must be %s", name, *out, may_be_zero ? "0 or more" : "more than 0");
}

static bool level_read_count(level_parser *parser, const char *name, int least, int most, int *out) {
    double value = 0;
    if (!level_read_double(parser, name, &value)) return false;
    *out = (int)value;
    if (*out == value && *out >= least && *out <= most) return true;
    return LEVEL_REFUSE(parser, "%s is %.10g, but must be a whole number from %d to %d", name, value, least, most);
}

static bool level_read_vec(level_parser *parser, aabb2d_vec *out) {
    return level_read_float(parser, "x", &out->x) && level_read_float(parser, "y", &out->y);
}

static bool level_read_rect(level_parser *parser, bool may_be_flat, level_rect *out) {
    return level_read_float(parser, "x", &out->x) && level_read_float(parser, "y", &out->y) &&
           level_read_size(parser, "width", may_be_flat, &out->width) &&
           level_read_size(parser, "height", may_be_flat, &out->height);
}

/* The end of a line: `oneway` if there is somewhere to note it, then perhaps a comment. */
static bool level_read_end(level_parser *parser, bool *is_one_way) {
    level_span word = level_next_word(parser);
    if (is_one_way && level_is(word, "oneway")) {
        *is_one_way = true;
        word = level_next_word(parser);
    }
    if (word.length == 0 || word.start[0] == '#') return true;
    return LEVEL_REFUSE(parser, "expected %sthe end of the line, but found \"%s\"", is_one_way ? "\"oneway\" or " : "",
                        level_quote(parser, word));
}

/* How many words are left before `oneway` or a comment. */
static int level_count_values(level_parser *parser) {
    const level_span rest = parser->rest;
    int count = 0;
    for (;; count++) {
        const level_span word = level_next_word(parser);
        if (word.length == 0 || word.start[0] == '#' || level_is(word, "oneway")) break;
    }
    parser->rest = rest;
    return count;
}

/* A count and that many points. The caller owns *points, on failure too. */
static bool level_read_points(level_parser *parser, int least, aabb2d_vec **points, int *count) {
    if (!level_read_count(parser, "point count", least, AABB2D_MAX_OUTLINE_POINTS, count)) return false;
    const int found = level_count_values(parser);
    if (found != 2 * *count) {
        return LEVEL_REFUSE(parser, "%d points need %d numbers, but the line has %d", *count, 2 * *count, found);
    }
    *points = calloc((size_t)*count, sizeof **points);
    if (!*points) return LEVEL_REFUSE(parser, "out of memory");
    for (int i = 0; i < *count; i++) {
        if (!level_read_vec(parser, &(*points)[i])) return false;
    }
    return true;
}

/* ---- Statements ---- */

/* The array with room for one more item, or NULL. Its capacity doubles whenever the count is a power of two. */
static void *level_grown(void *items, int count, size_t item_size) {
    if ((count & (count - 1)) != 0) return items;
    return realloc(items, (count == 0 ? 1 : 2 * (size_t)count) * item_size);
}

static bool level_read_spawn(level_parser *parser) {
    level_data *const level = parser->level;
    level_rect *const spawns = level_grown(level->spawns, level->spawn_count, sizeof *spawns);
    if (!spawns) return LEVEL_REFUSE(parser, "out of memory");
    level->spawns = spawns;
    return level_read_rect(parser, false, &spawns[level->spawn_count++]) && level_read_end(parser, NULL);
}

static bool level_read_shape(level_parser *parser, level_kind kind) {
    level_data *const level = parser->level;
    level_shape *const shapes = level_grown(level->shapes, level->shape_count, sizeof *shapes);
    if (!shapes) return LEVEL_REFUSE(parser, "out of memory");
    level->shapes = shapes;
    level_shape *const shape = &shapes[level->shape_count++];
    *shape = (level_shape){.kind = kind, .line = parser->line};

    if (kind == LEVEL_CIRCLE) {
        return level_read_vec(parser, &shape->circle.center) &&
               level_read_size(parser, "radius", true, &shape->circle.radius) && level_read_end(parser, NULL);
    }
    const bool is_read = kind == LEVEL_BOX
                             ? level_read_rect(parser, true, &shape->box)
                             : level_read_points(parser, kind == LEVEL_POLY ? 3 : 2, &shape->points, &shape->count);
    return is_read && level_read_end(parser, &shape->is_one_way);
}

static bool level_is_letter(char c) { return (unsigned char)c > ' ' && (unsigned char)c <= '~'; }

static aabb2d_vec level_one_way(bool is_one_way) { return (aabb2d_vec){0, is_one_way ? -1.0f : 0.0f}; }

static bool level_read_tile(level_parser *parser) {
    level_data *const level = parser->level;
    const level_span word = level_next_word(parser);
    if (word.length != 1 || !level_is_letter(word.start[0]) || strchr(".#-", word.start[0])) {
        return LEVEL_REFUSE(parser, "a tile's letter is one ASCII character other than . # and -, not \"%s\"",
                            level_quote(parser, word));
    }
    const uint8_t letter = (uint8_t)word.start[0];
    if (level->tile_lines[letter] != 0) {
        return LEVEL_REFUSE(parser, "tile %c is already defined on line %d", letter, level->tile_lines[letter]);
    }
    aabb2d_vec *points = NULL;
    int count = 0;
    bool is_one_way = false;
    const bool is_read = level_read_points(parser, 3, &points, &count) && level_read_end(parser, &is_one_way);
    level->tile_lines[letter] = parser->line;
    level->tiles[letter] = (aabb2d_tile){
        .type = AABB2D_TILE_POLYGON, .count = count, .points = points, .one_way = level_one_way(is_one_way)};
    return is_read;
}

/* Checks a grid's rows, and copies them unless `cells` is NULL. */
static bool level_read_rows(level_parser *parser, const level_grid *grid, uint8_t *cells) {
    const size_t columns = (size_t)grid->columns;
    for (int row = 0; row < grid->rows; row++) {
        if (!level_next_line(parser)) {
            return LEVEL_FAIL(parser->error, grid->line, "the file ends after %d of this grid's %d rows", row,
                              grid->rows);
        }
        const level_span text = parser->rest;
        for (size_t i = 0; i < text.length; i++) {
            if (!level_is_letter(text.start[i])) {
                return LEVEL_REFUSE(parser, "row %d of the %d that line %d announces has \"%s\" as cell %zu", row + 1,
                                    grid->rows, grid->line, level_quote(parser, (level_span){text.start + i, 1}),
                                    i + 1);
            }
            int *const first_use = &parser->first_uses[(uint8_t)text.start[i]];
            if (*first_use == 0) *first_use = parser->line;
        }
        if (text.length != columns) {
            return LEVEL_REFUSE(parser, "the row has %zu cells, but line %d announces %zu columns", text.length,
                                grid->line, columns);
        }
        if (cells) memcpy(cells + (size_t)row * columns, text.start, columns);
    }
    return true;
}

static bool level_read_grid(level_parser *parser) {
    level_data *const level = parser->level;
    level_grid grid = {.line = parser->line};
    if (!level_read_count(parser, "column count", 1, AABB2D_MAX_TILEMAP_SIDE, &grid.columns) ||
        !level_read_count(parser, "row count", 1, AABB2D_MAX_TILEMAP_SIDE, &grid.rows) ||
        !level_read_size(parser, "tile width", false, &grid.tile_size.x) ||
        !level_read_size(parser, "tile height", false, &grid.tile_size.y) || !level_read_vec(parser, &grid.position) ||
        !level_read_end(parser, NULL)) {
        return false;
    }
    /* Nothing is allocated until the rows are known to be there. */
    level_parser ahead = *parser;
    if (!level_read_rows(&ahead, &grid, NULL)) return false;

    level_grid *const grids = level_grown(level->grids, level->grid_count, sizeof *grids);
    if (!grids) return LEVEL_REFUSE(parser, "out of memory");
    level->grids = grids;
    grid.cells = malloc((size_t)grid.columns * (size_t)grid.rows);
    if (!grid.cells) return LEVEL_REFUSE(parser, "out of memory");
    grids[level->grid_count++] = grid;
    return level_read_rows(parser, &grid, grid.cells);
}

/* True for a line such as "##..##" straight after a grid: a row too many would pass for a comment. */
static bool level_is_extra_row(const level_parser *parser, const level_grid *grid) {
    if (parser->rest.length != (size_t)grid->columns) return false;
    for (size_t i = 0; i < parser->rest.length; i++) {
        const char c = parser->rest.start[i];
        if (!level_is_letter(c) || !(strchr(".#-", c) || parser->level->tile_lines[(uint8_t)c] != 0)) return false;
    }
    return true;
}

static bool level_read_statement(level_parser *parser) {
    const level_span word = level_next_word(parser);
    if (word.start[0] == '#') return true;
    if (level_is(word, "spawn")) return level_read_spawn(parser);
    if (level_is(word, "box")) return level_read_shape(parser, LEVEL_BOX);
    if (level_is(word, "circle")) return level_read_shape(parser, LEVEL_CIRCLE);
    if (level_is(word, "poly")) return level_read_shape(parser, LEVEL_POLY);
    if (level_is(word, "chain")) return level_read_shape(parser, LEVEL_CHAIN);
    if (level_is(word, "tile")) return level_read_tile(parser);
    if (level_is(word, "tiles")) return level_read_grid(parser);
    return LEVEL_REFUSE(parser, "expected spawn, box, circle, poly, chain, tile, tiles or a # comment, not \"%s\"",
                        level_quote(parser, word));
}

static bool level_read_all(level_parser *parser) {
    const level_data *const level = parser->level;
    bool follows_grid = false;
    while (level_next_line(parser)) {
        const int grid_count = level->grid_count;
        if (follows_grid && level_is_extra_row(parser, &level->grids[grid_count - 1])) {
            const level_grid *const grid = &level->grids[grid_count - 1];
            return LEVEL_REFUSE(parser, "one row more than the %d that line %d announces", grid->rows, grid->line);
        }
        if (!level_read_statement(parser)) return false;
        follows_grid = level->grid_count > grid_count;
    }
    for (int letter = 0; letter < LEVEL_LETTERS; letter++) {
        if (parser->first_uses[letter] != 0 && letter != '.' && level->tiles[letter].type == AABB2D_TILE_EMPTY) {
            return LEVEL_FAIL(parser->error, parser->first_uses[letter], "no tile line defines the letter %c", letter);
        }
    }
    return true;
}

bool level_parse(level_data *level, const char *text, size_t size, level_error *error) {
    level_parser parser = {.text = {text, size}, .level = level, .error = error};
    *level = (level_data){0};
    *error = (level_error){0};
    if (size > LEVEL_MAX_BYTES) return LEVEL_FAIL(error, 0, "the level is over %ld MiB", LEVEL_MAX_BYTES >> 20);
    if (level_skip(&parser.text, "\xFF\xFE") || level_skip(&parser.text, "\xFE\xFF")) {
        return LEVEL_FAIL(error, 1, "the text is UTF-16: save it as UTF-8");
    }
    level->tiles = calloc(LEVEL_LETTERS, sizeof *level->tiles);
    if (!level->tiles) return LEVEL_FAIL(error, 0, "out of memory");
    level->tiles['#'] = (aabb2d_tile){.type = AABB2D_TILE_FULL};
    level->tiles['-'] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .one_way = level_one_way(true)};
    if (level_read_all(&parser)) return true;
    level_free(level);
    return false;
}

/* Reads to the end, or just past the limit. It never seeks, so pipes work. The caller owns *text. */
static bool level_read_file(FILE *file, char **text, size_t *size, level_error *error) {
    for (size_t capacity = 65536; *size <= LEVEL_MAX_BYTES; capacity *= 2) {
        char *const grown = realloc(*text, capacity + 1);
        if (!grown) return LEVEL_FAIL(error, 0, "out of memory");
        *text = grown;
        *size += fread(*text + *size, 1, capacity + 1 - *size, file);
        if (ferror(file)) return LEVEL_FAIL(error, 0, "cannot be read: %s", strerror(errno));
        if (feof(file)) break;
    }
    return true;
}

bool level_load(level_data *level, const char *path, level_error *error) {
    *level = (level_data){0};
    FILE *const file = fopen(path, "rb");
    if (!file) return LEVEL_FAIL(error, 0, "cannot be opened: %s", strerror(errno));
    char *text = NULL;
    size_t size = 0;
    const bool is_read = level_read_file(file, &text, &size, error) && level_parse(level, text, size, error);
    free(text);
    (void)fclose(file);
    return is_read;
}

void level_free(level_data *level) {
    for (int i = 0; i < level->shape_count; i++) free(level->shapes[i].points);
    for (int i = 0; i < level->grid_count; i++) free(level->grids[i].cells);
    for (int i = 0; level->tiles && i < LEVEL_LETTERS; i++) free((void *)level->tiles[i].points);
    free(level->spawns);
    free(level->shapes);
    free(level->grids);
    free(level->tiles);
    *level = (level_data){0};
}

void level_print_error(const char *path, const level_error *error) {
    if (error->line > 0) {
        (void)fprintf(stderr, "%s:%d: %s\n", path, error->line, error->message);
    } else {
        (void)fprintf(stderr, "%s: %s\n", path, error->message);
    }
}

/* ---- Bounds ---- */

static void level_cover(aabb2d_box *bounds, level_rect rect) {
    const aabb2d_box box = aabb2d_box_from_corner(rect.x, rect.y, rect.width, rect.height);
    *bounds = bounds->min.x > bounds->max.x ? box : aabb2d_box_union(*bounds, box);
}

aabb2d_box level_bounds(const level_data *level) {
    aabb2d_box bounds = {{1, 1}, {0, 0}};
    for (int i = 0; i < level->spawn_count; i++) level_cover(&bounds, level->spawns[i]);
    for (int i = 0; i < level->grid_count; i++) {
        const level_grid *const grid = &level->grids[i];
        level_cover(&bounds, (level_rect){grid->position.x, grid->position.y, (float)grid->columns * grid->tile_size.x,
                                          (float)grid->rows * grid->tile_size.y});
    }
    for (int i = 0; i < level->shape_count; i++) {
        const level_shape *const shape = &level->shapes[i];
        const aabb2d_vec center = shape->circle.center;
        const float r = shape->circle.radius;
        if (shape->kind == LEVEL_BOX) level_cover(&bounds, shape->box);
        if (shape->kind == LEVEL_CIRCLE) level_cover(&bounds, (level_rect){center.x - r, center.y - r, 2 * r, 2 * r});
        for (int k = 0; k < shape->count; k++) {
            level_cover(&bounds, (level_rect){shape->points[k].x, shape->points[k].y, 0, 0});
        }
    }
    return bounds.min.x > bounds.max.x ? (aabb2d_box){{0, 0}, {0, 0}} : bounds;
}

/* ---- Adding to a world ---- */

/* True when a polygon turns one way only, at no more corners than a shape holds. Asking the library instead
   would report an error for each polygon that then does well as an outline. */
static bool level_suits_shape(const aabb2d_vec *points, int count) {
    int lefts = 0, rights = 0;
    double last_x = 0, last_y = 0;
    for (int i = 0; i < 2 * count; i++) { /* the first lap only finds the last edge */
        const aabb2d_vec from = points[i % count], to = points[(i + 1) % count];
        const double x = (double)to.x - from.x, y = (double)to.y - from.y;
        if (x == 0 && y == 0) continue;
        lefts += i >= count && last_x * y < last_y * x;
        rights += i >= count && last_x * y > last_y * x;
        last_x = x;
        last_y = y;
    }
    return (lefts == 0 || rights == 0) && lefts + rights <= AABB2D_MAX_POLYGON_POINTS;
}

static aabb2d_id level_add_shape(const level_shape *shape, aabb2d_world *world) {
    aabb2d_collider_desc desc = {.one_way = level_one_way(shape->is_one_way), .tag = (uint32_t)shape->line};
    if (shape->kind == LEVEL_BOX) {
        desc.shape = aabb2d_shape_rect(shape->box.x, shape->box.y, shape->box.width, shape->box.height);
    } else if (shape->kind == LEVEL_CIRCLE) {
        desc.shape = aabb2d_shape_circle(shape->circle.center.x, shape->circle.center.y, shape->circle.radius);
    } else {
        const bool is_closed = shape->kind == LEVEL_POLY;
        if (is_closed && level_suits_shape(shape->points, shape->count)) {
            desc.shape = aabb2d_shape_polygon(shape->points, shape->count);
        }
        if (desc.shape.type == AABB2D_SHAPE_INVALID) {
            return aabb2d_add_outline(world, &desc, shape->points, shape->count, is_closed);
        }
    }
    return aabb2d_add(world, &desc);
}

static aabb2d_id level_add_grid(const level_data *level, const level_grid *grid, aabb2d_world *world) {
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = grid->cells,
                                                            .columns = grid->columns,
                                                            .rows = grid->rows,
                                                            .tile_size = grid->tile_size,
                                                            .position = grid->position,
                                                            .tiles = level->tiles,
                                                            .tile_count = LEVEL_LETTERS,
                                                            .tag = (uint32_t)grid->line});
}

bool level_add(const level_data *level, aabb2d_world *world, level_error *error) {
    for (int letter = 0; letter < LEVEL_LETTERS; letter++) {
        if (level->tile_lines[letter] == 0) continue;
        const aabb2d_tile *const tile = &level->tiles[letter];
        if (aabb2d_shape_polygon(tile->points, tile->count).type == AABB2D_SHAPE_INVALID) {
            return LEVEL_FAIL(error, level->tile_lines[letter], "tile %c must be convex, with at most %d corners",
                              letter, AABB2D_MAX_POLYGON_POINTS);
        }
    }
    for (int i = 0; i < level->shape_count; i++) {
        if (!level_add_shape(&level->shapes[i], world)) {
            return LEVEL_FAIL(error, level->shapes[i].line, "%s", aabb2d_last_error(world));
        }
    }
    for (int i = 0; i < level->grid_count; i++) {
        if (!level_add_grid(level, &level->grids[i], world)) {
            return LEVEL_FAIL(error, level->grids[i].line, "%s", aabb2d_last_error(world));
        }
    }
    return true;
}

aabb2d_world_desc level_world_desc(const level_data *level, int spare_colliders) {
    const int colliders = level->shape_count + level->grid_count + spare_colliders;
    int shapes = colliders;
    for (int i = 0; i < level->shape_count; i++) shapes += level->shapes[i].count / 7;
    return (aabb2d_world_desc){.max_colliders = colliders > 0 ? colliders : 1, .max_shapes = shapes};
}

aabb2d_world *level_new_world(const level_data *level, int spare_colliders, level_error *error) {
    const aabb2d_world_desc desc = level_world_desc(level, spare_colliders);
    const size_t size = aabb2d_world_size(&desc);
    void *const memory = size > 0 ? malloc(size) : NULL;
    if (!memory) {
        level_explain(error, 0, "no room for a world of %d colliders", (int)desc.max_colliders);
        return NULL;
    }
    if (level_add(level, aabb2d_world_init(memory, size, &desc), error)) return memory;
    free(memory);
    return NULL;
}

bool level_is_one_way(const level_data *level, const aabb2d_world *world, const aabb2d_item *item) {
    aabb2d_collider_desc desc;
    return level->tiles[item->cell_value].one_way.y != 0 || (aabb2d_get(world, item->id, &desc) && desc.one_way.y != 0);
}
