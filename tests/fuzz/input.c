/* Arguments are drawn in the compiler's order of evaluation, so an input replays only with the same compiler. */
#include "input.h"

#include <float.h>
#include <math.h>
#include <string.h>

int take_below(input *in, int limit) { return in->next < in->end ? *in->next++ % limit : 0; }

bool take_one_in(input *in, int times) { return take_below(in, times) == times - 1; }

bool take_newer(input *in, int times) { return !in->keeps_to_1_0 && take_one_in(in, times); }

static uint32_t take_word(input *in) {
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) word = word << 8 | (uint32_t)take_below(in, 256);
    return word;
}

uint32_t take_bits(input *in) { return take_one_in(in, 16) ? take_word(in) : (uint32_t)take_below(in, 4); }

float take_float(input *in) {
    static const float extremes[] = {0,
                                     FLT_MIN,
                                     1e-45f,
                                     1e-30f,
                                     1e-20f,
                                     1e-9f,
                                     1e-4f,
                                     0.01f,
                                     1000,
                                     1e6f,
                                     16777216,
                                     1e9f,
                                     1.9999999e9f,
                                     AABB2D_MAX_COORDINATE,
                                     2147483648.0f,
                                     1e19f,
                                     AABB2D_MAX_DELTA,
                                     FLT_MAX,
                                     INFINITY,
                                     NAN};
    const int choice = take_below(in, 256);
    const float sign = choice % 2 ? -1.0f : 1.0f;
    if (choice < 208) return sign * (float)(choice / 2 % 13) * 4 + 0;
    if (choice < 236) return sign * (float)take_below(in, 256) * 0.1f;
    if (choice < 242) return nextafterf((float)take_below(in, 13) * 4, sign * 100);
    if (choice < 246) return sign * (float)take_below(in, 256) * 30;
    if (choice < 252) return sign * extremes[take_below(in, sizeof extremes / sizeof *extremes)];
    const uint32_t word = take_word(in);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

float take_size(input *in) { return take_one_in(in, 4) ? take_float(in) : (float)(4 + 4 * take_below(in, 8)); }

float take_dt(input *in) { return take_one_in(in, 8) ? take_float(in) : 1.0f / 60; }

float take_angle(input *in) {
    const int choice = take_below(in, 8);
    if (choice == 7) return take_float(in);
    if (choice >= 5) return (float)(take_below(in, 9) - 4) * 1.57079633f;
    return (float)(take_below(in, 256) - 128) * (choice < 3 ? 0.001f : 0.025f);
}

aabb2d_vec take_vec(input *in) { return (aabb2d_vec){take_float(in), take_float(in)}; }

aabb2d_vec take_direction(input *in) {
    static const aabb2d_vec axes[] = {{0, -1}, {0, 1}, {1, 0}};
    const int choice = take_below(in, 16);
    return choice < 12 ? (aabb2d_vec){0, 0} : choice < 15 ? axes[choice - 12] : take_vec(in);
}

aabb2d_box take_box(input *in) {
    const aabb2d_vec at = take_vec(in);
    if (take_one_in(in, 8)) return (aabb2d_box){at, take_vec(in)};
    return (take_one_in(in, 2) ? aabb2d_box_from_center : aabb2d_box_from_corner)(at.x, at.y, take_size(in),
                                                                                  take_size(in));
}

/* Random points seldom make a polygon, so most lie in order around a centre. */
int take_points(input *in, aabb2d_vec points[MAX_POINTS]) {
    const int count = take_one_in(in, 4) ? take_below(in, MAX_POINTS + 1) : 3 + take_below(in, 3);
    const int style = take_below(in, 4);
    const float radius = take_size(in);
    for (int i = 0; i < count; i++) {
        const aabb2d_vec way = aabb2d_direction(6.2831853f * (float)i / (float)count);
        const float reach = style == 1 ? take_size(in) : radius;
        points[i] = style >= 2 ? take_vec(in) : (aabb2d_vec){way.x * reach, way.y * reach};
    }
    return count;
}

static aabb2d_shape take_plain_shape(input *in) {
    aabb2d_vec points[MAX_POINTS];
    switch (take_below(in, 10)) {
    case 3:
        return aabb2d_shape_rect(take_float(in), take_float(in), take_size(in), take_size(in));
    case 4:
        return aabb2d_shape_circle(0, 0, take_size(in) / 2);
    case 5:
        return aabb2d_shape_circle(take_float(in), take_float(in), take_size(in));
    case 6:
        return aabb2d_shape_capsule(0, 0, 0, take_size(in), take_size(in) / 2);
    case 7:
        return aabb2d_shape_capsule(take_float(in), take_float(in), take_float(in), take_float(in), take_size(in));
    case 8:
        return aabb2d_shape_segment(take_float(in), take_float(in), take_float(in), take_float(in));
    case 9:
        return aabb2d_shape_polygon(points, take_points(in, points));
    default:
        return aabb2d_shape_rect(0, 0, take_size(in), take_size(in));
    }
}

aabb2d_shape take_shape(input *in) {
    aabb2d_shape shape = take_plain_shape(in);
    switch (take_below(in, 64)) {
    case 55:
    case 56:
    case 57:
        return aabb2d_shape_rounded(&shape, take_size(in));
    case 58:
    case 59:
    case 60:
        return aabb2d_shape_rotated(&shape, take_float(in));
    case 61:
        shape.count = take_one_in(in, 2) ? -1 : AABB2D_MAX_POLYGON_POINTS + 1;
        break;
    case 62:
        shape.type = take_one_in(in, 2) ? -1 : AABB2D_SHAPE_POLYGON + 1;
        break;
    case 63:
        shape.points[0].y = NAN;
        break;
    default:
        break;
    }
    return shape;
}

aabb2d_material take_material(input *in) {
    const int choice = take_below(in, 8);
    if (choice < 4) return (aabb2d_material){0};
    const float kick = take_newer(in, 4) ? take_size(in) * 8 : 0;
    if (choice == 7) return (aabb2d_material){take_size(in), take_size(in) / 32, take_vec(in), kick};
    return (aabb2d_material){(float)take_below(in, 3) / 2, (float)take_below(in, 3) / 2, {0, 0}, kick};
}

aabb2d_body_desc take_body(input *in) {
    aabb2d_body_desc body = {.velocity = take_vec(in)};
    if (take_one_in(in, 2)) body.velocity = (aabb2d_vec){body.velocity.x * 60, body.velocity.y * 60};
    if (take_one_in(in, 3)) body.mass = take_size(in);
    if (take_one_in(in, 6)) body.gravity_scale = take_float(in);
    if (take_one_in(in, 6)) body.damping = take_size(in);
    return body;
}

aabb2d_collider_desc take_collider(input *in) {
    const int kind = take_below(in, 256), flags = take_below(in, 256);
    aabb2d_collider_desc desc = {.kind = kind < 254 ? kind % 4 : 5 * (kind - 254) - 1,
                                 .shape = take_shape(in),
                                 .position = take_vec(in),
                                 .is_trigger = flags % 4 == 3,
                                 .reports_touches = flags / 4 % 4 == 3,
                                 .is_disabled = flags >= 248,
                                 .one_way = take_direction(in),
                                 .tag = (uint32_t)flags,
                                 .user = (uint64_t)kind << 40,
                                 .material = take_material(in)};
    if (desc.kind == AABB2D_KIND_BODY) desc.body = take_body(in);
    desc.is_hollow = take_newer(in, 4);
    if (take_newer(in, 6)) desc.angle = take_angle(in);
    if (take_newer(in, desc.kind == AABB2D_KIND_ACTOR ? 3 : 32)) desc.yield_mass = take_size(in) / 8;
    if (take_one_in(in, 4)) {
        desc.layer = take_bits(in);
        desc.ignore = take_bits(in);
        desc.group = take_bits(in);
    }
    return desc;
}
