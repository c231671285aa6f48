// Tests on a circle.
#pragma once

#include "tree.hpp"

#include <box2d/b2_distance.h>

// In closed form, which is quicker than b2TestOverlap.
inline bool circle_overlaps_box(b2Vec2 center, float radius, const b2AABB &box) {
    return b2DistanceSquared(center, b2Clamp(center, box.lowerBound, box.upperBound)) < radius * radius;
}

inline b2DistanceProxy proxy_of(const b2Vec2 *points, int32 count, float radius) {
    b2DistanceProxy proxy;
    proxy.m_vertices = points;
    proxy.m_count = count;
    proxy.m_radius = radius;
    return proxy;
}

// The time at which a swept circle meets the target, or 1. It misses what it starts in.
inline float circle_cast_time(b2Vec2 origin, float radius, b2Vec2 delta, const b2DistanceProxy &target) {
    const b2Vec2 center(0, 0);
    b2ShapeCastInput input;
    input.proxyA = target;
    input.proxyB = proxy_of(&center, 1, radius);
    input.transformA = input.transformB = identity();
    input.transformA.p = -origin;
    input.translationB = delta;
    b2ShapeCastOutput hit;
    return b2ShapeCast(&hit, &input) && hit.lambda > 0 ? hit.lambda : 1;
}
