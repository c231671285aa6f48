#include "mover.hpp"

#include <box2d/b2_circle_shape.h>

namespace {

constexpr float floor_cosine = 0.6428f, steepest_gradient = 1.1918f; // 50 degrees
constexpr int most_turns = 4;

bool is_floor(b2Vec2 normal) { return normal.y <= -floor_cosine; }

b2Vec2 along_surface(b2Vec2 delta, b2Vec2 normal) { return delta - b2Dot(delta, normal) * normal; }

} // namespace

// The shape is drawn in by the skin that b2ShapeCast keeps, so that it rests where ours does.
Mover::Mover(Figure figure, aabb2d_vec half_size, uint32_t ignored_layers, bool keeps_hits)
    : half(to_box2d(half_size)), ignored(ignored_layers), lists_hits(keeps_hits) {
    const float x = half.x - 2 * skin, y = half.y - 2 * skin, end = half.y - half.x;
    if (figure == Figure::box)
        core = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    else if (figure == Figure::capsule)
        core = {{0, -end}, {0, end}};
    else
        core = {b2Vec2(0, 0)};
    shape.Set(core.data(), int32(core.size()), figure == Figure::box ? 0 : half.x - skin);
}

void Mover::gather(const Solids &solids, const b2AABB &reach, const Solid *self) {
    solids.tree.query(reach, [&](const Solid &piece) {
        if (&piece != self && (piece.layer & ~ignored)) near.push_back(&piece);
    });
}

// Tests are made about the mover, where floats are finest.
template <class Input> void Mover::fill(Input &input, const Solid &piece, b2Vec2 position) const {
    input.proxyA.m_vertices = piece.points;
    input.proxyA.m_count = piece.count;
    input.proxyB = shape;
    input.transformA.SetIdentity();
    input.transformA.p = -position;
    input.transformB.SetIdentity();
}

bool Mover::cast_at(const Solid &piece, b2Vec2 position, b2Vec2 delta, b2ShapeCastOutput &hit) const {
    if (piece.count > 1) {
        b2ShapeCastInput input;
        fill(input, piece, position);
        input.translationB = delta;
        return b2ShapeCast(&hit, &input);
    }
    // Only circles meet circles, and for them a ray at the sum of the radii is quicker.
    b2CircleShape sum;
    sum.m_p = piece.points[0] - position;
    sum.m_radius = piece.radius + shape.m_radius;
    b2RayCastOutput ray_hit;
    if (!sum.RayCast(&ray_hit, {{0, 0}, delta, 1}, identity(), 0)) return false;
    hit = {position + sum.m_p + piece.radius * ray_hit.normal, ray_hit.normal, ray_hit.fraction, 0};
    return true;
}

bool Mover::cast(b2Vec2 position, b2Vec2 delta, const Solid *skipped, b2ShapeCastOutput &first) const {
    first.lambda = 1;
    b2AABB path = bounds(position, position + delta, -skin / 2);
    for (const Solid *piece : near) {
        if (piece == skipped || !b2TestOverlap(path, piece->bounds)) continue;
        b2ShapeCastOutput hit;
        if (!cast_at(*piece, position, delta, hit) || hit.lambda >= first.lambda) continue;
        first = hit;
        path = bounds(position, position + hit.lambda * delta, -skin / 2);
    }
    return first.lambda < 1;
}

// `turn` gives what is left of the move after a hit. True if there was one.
template <class Turn> bool Mover::slide(b2Vec2 &position, b2Vec2 delta, const Solid *skipped, Turn turn) {
    int turns = 0;
    for (; turns < most_turns && delta.LengthSquared() > skin * skin; turns++) {
        b2ShapeCastOutput hit;
        if (!cast(position, delta, skipped, hit)) {
            position += delta;
            break;
        }
        if (lists_hits) hits.push_back(hit);
        position += hit.lambda * delta + skin * hit.normal;
        delta = turn((1 - hit.lambda) * delta, hit.normal);
    }
    return turns > 0;
}

void Mover::read_flags(Walker &walker) const {
    walker.on_floor = walker.on_wall = walker.on_ceiling = false;
    const b2AABB touch = bounds(walker.position, walker.position, 2 * skin);
    for (const Solid *piece : near) {
        if (!b2TestOverlap(touch, piece->bounds)) continue;
        b2DistanceInput input;
        fill(input, *piece, walker.position);
        input.useRadii = false;
        b2SimplexCache cache{};
        b2DistanceOutput gap;
        b2Distance(&gap, &cache, &input);
        if (gap.distance == 0 || gap.distance > shape.m_radius + 4 * skin) continue;
        const b2Vec2 normal = 1 / gap.distance * (gap.pointB - gap.pointA);
        (is_floor(normal) ? walker.on_floor : is_floor(-normal) ? walker.on_ceiling : walker.on_wall) = true;
    }
}

void Mover::step(Walker &walker, const Solids &level) {
    const b2Vec2 delta = dt * walker.velocity;
    const float reach = steepest_gradient * b2Abs(delta.x) + 4 * skin;
    const float ride = walker.carrier ? b2Max(b2Abs(walker.carried_by.x), b2Abs(walker.carried_by.y)) : 0;
    const bool holds_floor = walker.on_floor && delta.y >= 0;
    near.clear();
    hits.clear();
    gather(level, bounds(walker.position, walker.position + delta, reach + ride), nullptr);
    if (walker.carrier) slide(walker.position, walker.carried_by, walker.carrier, along_surface);
    walker.carrier = nullptr;

    slide(walker.position, delta, nullptr, [&](b2Vec2 rest, b2Vec2 normal) {
        if (is_floor(normal)) {
            walker.velocity.y = 0;
            return b2Vec2(rest.x, -rest.x * normal.x / normal.y);
        }
        walker.velocity -= b2Min(b2Dot(walker.velocity, normal), 0.0f) * normal;
        return along_surface(rest, normal);
    });
    read_flags(walker);

    b2ShapeCastOutput hit;
    if (!holds_floor || walker.on_floor) return;
    if (!cast(walker.position, {0, reach}, nullptr, hit) || !is_floor(hit.normal)) return;
    walker.position += b2Vec2(0, reach * hit.lambda) + skin * hit.normal;
    walker.velocity.y = 0;
    walker.on_floor = true;
}

bool Mover::move(Solid &circle, b2Vec2 delta, const Solids &level, const Solids &crowd) {
    b2Vec2 position = circle.points[0];
    const b2AABB reach = bounds(position, position, delta.Length());
    near.clear();
    hits.clear();
    gather(level, reach, nullptr);
    gather(crowd, reach, &circle);
    const bool is_blocked = slide(position, delta, nullptr, along_surface);
    circle.shift(position - circle.points[0]);
    return is_blocked;
}
