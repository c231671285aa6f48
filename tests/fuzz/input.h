/* Turns the fuzzer's bytes into arguments. Most bytes give values of a small scene in which things meet; a few
   give limits, bad values, or any float at all. Zeros, which also follow the end, give the plainest value. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "aabb2d.h"

enum { MAX_POINTS = 20 };

typedef struct input {
    const uint8_t *next, *end;
    bool keeps_to_1_0; /* it makes only the calls, and sets only the fields, that version 1.0 has */
} input;

int take_below(input *in, int limit); /* at most 256 */
bool take_one_in(input *in, int times);
bool take_newer(input *in, int times); /* as take_one_in, for what 1.0 lacks */
uint32_t take_bits(input *in);
float take_float(input *in);
float take_size(input *in);
float take_dt(input *in);
float take_angle(input *in);
aabb2d_vec take_vec(input *in);
aabb2d_vec take_direction(input *in); /* often zero */
aabb2d_box take_box(input *in);
int take_points(input *in, aabb2d_vec points[MAX_POINTS]);
aabb2d_shape take_shape(input *in);
aabb2d_material take_material(input *in);
aabb2d_body_desc take_body(input *in);
aabb2d_collider_desc take_collider(input *in);

#endif
